//! The editor's playhead: how far the dialogue has been played, and the playthroughs that are
//! saved.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::{Approach, DialogueState, NodePart};
use crate::dialogue::check::{departures, discards};
use crate::dialogue::model::condition::Value;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::{Entry, ListChange, SavedPlaythrough};
use crate::dialogue::model::symbols::Symbol;
use crate::dialogue::playback::performance::Performance;
use crate::dialogue::playback::{Offer, Playthrough, Scene};
use crate::document::ObjectId;
use crate::tr;

/// Of the nodes that one step passes, only so many of the last are searched for differences.
const MAX_NODES_CHECKED: usize = 40;

/// A playthrough, and everything that is worked out from it.
#[derive(Clone, Default)]
pub(crate) struct Reading {
    is_source: bool,
    /// Another language, which is played in place of the document and has the same ids.
    translation: Option<Arc<Outline>>,
    playthrough: Playthrough,
    scene: Scene,
    path: HashSet<ObjectId>,
    differences: Vec<String>,
    performance: Performance,
}

impl Reading {
    pub(super) fn new(outline: &Outline, is_source: bool) -> Self {
        let mut reading = Self {
            is_source,
            ..Self::default()
        };
        reading.follow(outline);
        reading
    }

    /// The nodes that have been entered.
    pub fn path(&self) -> &HashSet<ObjectId> {
        &self.path
    }

    /// What the game would do differently at this step.
    pub fn differences(&self) -> &[String] {
        &self.differences
    }

    /// How far the latest step has unfolded in time.
    pub fn performance(&self) -> &Performance {
        &self.performance
    }

    /// The starting values and stand-ins that the user has given.
    pub fn values(&self) -> &BTreeMap<String, Value> {
        &self.playthrough.values
    }

    /// Finds the same place again after an edit, and shows it at once and in silence.
    pub(super) fn follow(&mut self, outline: &Outline) {
        let translation = self.translation.clone();
        let outline = translation.as_deref().unwrap_or(outline);
        let scene = self.playthrough.run_again(outline, &self.scene);
        self.show(scene, outline);
        self.performance.advance(f64::INFINITY);
    }

    /// As [`Self::follow`], when the nodes have kept their names and their order. It saves the search
    /// for the node to start at.
    pub(super) fn follow_from_same_start(&mut self, outline: &Outline) {
        let chosen = self.playthrough.start;
        self.playthrough.start = chosen.or(self.scene.path().first().copied());
        self.follow(outline);
        self.playthrough.start = chosen;
    }

    pub(super) fn follow_rename(&mut self, symbol: &Symbol, name: &str, outline: &Outline) {
        self.playthrough.rename(symbol, name);
        self.follow(outline);
    }

    fn show(&mut self, scene: Scene, outline: &Outline) {
        self.differences = self.differences_in(&scene, outline);
        self.path = scene.path().iter().copied().collect();
        self.performance = Performance::new(&scene.step);
        self.scene = scene;
    }

    fn differences_in(&self, scene: &Scene, outline: &Outline) -> Vec<String> {
        let names = Names::of(outline);
        let passed = &scene.step.passed;
        let mut nodes: Vec<ObjectId> = passed.iter().map(|(node, _)| *node).collect();
        nodes.dedup();
        let latest = nodes.iter().rev().take(MAX_NODES_CHECKED);
        let findings = latest
            .filter_map(|node| outline.node(*node))
            .flat_map(|node| {
                let lost = discards::in_node(node, self.is_source).into_iter();
                lost.map(discards::Lost::finding)
                    .chain(departures::in_node(node, &names))
            });
        let here =
            findings.filter(|finding| passed.iter().any(|(_, element)| *element == finding.at));
        let stale = scene
            .step
            .stale
            .iter()
            .map(|condition| tr!("dialogue-runtime-stale", condition = condition));
        let mut differences: Vec<String> =
            here.map(|finding| finding.message).chain(stale).collect();
        differences.dedup();
        differences
    }
}

impl DialogueState {
    pub fn scene(&self) -> &Scene {
        &self.reading.scene
    }

    pub(crate) fn reading(&self) -> &Reading {
        &self.reading
    }

    pub(crate) fn performance_mut(&mut self) -> &mut Performance {
        &mut self.reading.performance
    }

    /// The node that is being played, and the text of its latest page.
    pub(crate) fn playing(&self) -> Option<NodePart> {
        Some(NodePart {
            node: self.scene().node?,
            element: self.scene().item,
        })
    }

    /// Does what the player did, and has the graph follow.
    fn play(&mut self, act: impl FnOnce(&mut Playthrough, &Scene)) {
        let reading = &mut self.reading;
        act(&mut reading.playthrough, &reading.scene);
        let outline = reading
            .translation
            .as_ref()
            .unwrap_or(&self.outline)
            .clone();
        reading.show(reading.playthrough.run(&outline), &outline);
        if let Some(part) = self.playing() {
            self.show_part(part, Approach::Pan);
        }
    }

    /// Goes on from the same place in another language, or in the document's own again.
    pub(crate) fn read_translation(&mut self, translation: Option<Arc<Outline>>) {
        if translation.is_some() || self.reading.translation.is_some() {
            self.reading.translation = translation;
            self.reading.follow(&self.outline);
        }
    }

    pub fn turn_page(&mut self) {
        self.play(Playthrough::turn_page);
    }

    pub(crate) fn step_back(&mut self) {
        self.play(Playthrough::step_back);
    }

    pub(crate) fn choose(&mut self, offer: &Offer) {
        self.play(|playthrough, scene| playthrough.choose(scene, offer));
    }

    /// Plays from the node `start`, or else from where the last playthrough began.
    pub fn restart(&mut self, start: Option<ObjectId>) {
        self.play(|playthrough, _| {
            playthrough.restart();
            playthrough.start = start.or(playthrough.start);
        });
    }

    /// Sets what a variable starts as, or a stand-in for what the game supplies.
    pub(crate) fn set_starting_value(&mut self, name: String, value: Value) {
        self.reading.playthrough.values.insert(name, value);
        self.reading.follow(&self.outline);
    }

    pub(crate) fn reset_starting_values(&mut self) {
        self.reading.playthrough.values.clear();
        self.reading.follow(&self.outline);
    }

    pub(crate) fn load_playthrough(&mut self, saved: &SavedPlaythrough) {
        // It knows its options by their words in this document.
        self.play_in(self.locales.open);
        let loaded = Playthrough::from_saved(saved, &self.outline);
        self.play(|playthrough, _| *playthrough = loaded);
    }

    pub(crate) fn save_playthrough(&mut self) {
        let all = &self.side().playthroughs;
        let name = (all.len() + 1..)
            .map(|number| tr!("dialogue-saved-name", number = number))
            .find(|name| all.iter().all(|saved| saved.name != *name))
            .unwrap_or_default();
        let playthrough = &self.reading.playthrough;
        let new = playthrough.to_saved(name, &self.outline, &playthrough.run(&self.outline));
        self.change_playthroughs(
            "dialogue-save-playthrough",
            ListChange::Insert(usize::MAX, new.into()),
        );
    }

    pub(crate) fn rename_playthrough(&mut self, index: usize, name: String) {
        if let Some(old) = self.side().playthroughs.get(index) {
            let renamed = SavedPlaythrough {
                name,
                ..SavedPlaythrough::clone(old)
            };
            self.change_playthroughs(
                "dialogue-step-rename",
                ListChange::Replace(index, renamed.into()),
            );
        }
    }

    pub(crate) fn delete_playthrough(&mut self, index: usize) {
        self.change_playthroughs("dialogue-delete", ListChange::Remove(index));
    }

    fn change_playthroughs(&mut self, label: &str, change: ListChange<SavedPlaythrough>) {
        self.dialogue
            .edit_side(tr!(label), vec![Entry::Playthrough(change)], None);
    }
}

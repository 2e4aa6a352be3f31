//! Playback by the language's intended flow. A playthrough is only what the player did; it is run
//! again from the start whenever it or the dialogue changes, which is what makes stepping back and
//! live edits work.

pub mod effects;

pub(super) mod order;
mod page;
pub mod performance;
mod player;
pub(super) mod saved;
pub mod speaker;
pub(super) mod truth;

use std::collections::BTreeMap;

use self::player::Player;
use crate::dialogue::model::condition::{Call, Value};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::symbols::Use;
use crate::document::ObjectId;
use crate::tr;

/// How many pages an edit may put ahead of the one being read, which is then still found again.
const MAX_PAGES_INSERTED: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playthrough {
    /// The node to start at. Without one, play starts at `Start`, or else at the first node.
    pub start: Option<ObjectId>,
    pub choices: Vec<Pick>,
    /// Pages turned since the last choice.
    pub pages_turned: usize,
    /// What variables start as, and the stand-ins for what the game supplies: by name, or by a call
    /// as it is written.
    pub values: BTreeMap<String, Value>,
    /// What a game has said to each call, which may differ from one page to the next. `None` if it
    /// has no such function.
    pub answers: BTreeMap<Occasion, Option<Value>>,
}

/// How many choices had been made, how many pages since then, and the call as it is written.
pub type Occasion = (usize, usize, String);

/// An option that was taken. It is known again by its text or, once that has been edited, by its
/// id.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub id: Option<ObjectId>,
    pub text: String,
    /// Tells options with the same text apart.
    pub position: usize,
}

/// What the player has before them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub log: Vec<Entry>,
    /// The row that each entry of the log comes from.
    pub log_places: Vec<Use>,
    pub prompt: Prompt,
    pub node: Option<ObjectId>,
    /// The text of the latest page.
    pub item: Option<ObjectId>,
    pub step: Step,
    /// The variables that the dialogue has set so far.
    pub assigned: BTreeMap<String, Value>,
    /// The names and calls met so far that only the game can answer, each with a value of the kind
    /// that is expected.
    pub asked: BTreeMap<String, Value>,
    /// The first call that [`Playthrough::answers`] lacks.
    pub unanswered: Option<(Occasion, Call)>,
    path: Vec<ObjectId>,
    exits: Vec<ObjectId>,
    choices_made: usize,
    /// The first item of each step since the last choice.
    steps: Vec<ObjectId>,
}

/// What the player's latest action has set off: runs, and then a page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// In the order in which they fire. `at` is in seconds.
    pub runs: Vec<Firing>,
    /// How long the runs take.
    pub seconds: f64,
    pub text: String,
    /// In the order in which they fire. `at` is in characters of `text`.
    pub cues: Vec<Firing>,
    /// The items and options on the way here, with their nodes.
    pub passed: Vec<(ObjectId, ObjectId)>,
    /// The conditions on the way here for which the reference runtime would go by an older result.
    pub stale: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Firing {
    pub at: f64,
    /// The named event, if the actions come from one.
    pub event: Option<String>,
    pub actions: Vec<Call>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Page(String),
    Chosen(String),
    Ran(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Prompt {
    Continue,
    Choose(Vec<Offer>),
    #[default]
    Finished,
    MissingNode(String),
    /// The named node was reached again with nothing changed and nothing asked.
    Loop(String),
}

impl Prompt {
    /// Why the dialogue cannot go on, though it has not ended.
    pub fn fault(&self) -> Option<String> {
        match self {
            Self::MissingNode(name) => Some(tr!("dialogue-play-missing-node", name = name)),
            Self::Loop(name) => Some(tr!("dialogue-play-loop", name = name)),
            Self::Choose(offers) if offers.iter().all(|offer| offer.unmet.is_some()) => {
                Some(tr!("dialogue-play-dead-end"))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub id: ObjectId,
    /// Its position in its list, from 0.
    pub position: usize,
    pub text: String,
    /// The condition that fails, if the option is unavailable.
    pub unmet: Option<String>,
}

impl Scene {
    /// The latest page.
    pub fn page(&self) -> Option<&str> {
        self.log.iter().rev().find_map(|entry| match entry {
            Entry::Page(text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The nodes entered so far, in order.
    pub fn path(&self) -> &[ObjectId] {
        &self.path
    }

    /// The ways out taken so far, in order: an option's id or, for a node's `next`, the node's own.
    pub fn exits(&self) -> &[ObjectId] {
        &self.exits
    }

    pub fn choices_made(&self) -> usize {
        self.choices_made
    }

    pub fn can_step_back(&self) -> bool {
        self.choices_made > 0 || self.steps.len() > 1
    }
}

impl Playthrough {
    /// Choices that an edit has put out of reach are kept until the player acts, so that undoing it
    /// returns there.
    pub fn run(&self, outline: &Outline) -> Scene {
        self.run_with(&Names::of(outline))
    }

    pub(crate) fn run_with(&self, names: &Names) -> Scene {
        let outline = names.outline;
        let chosen = self.start.and_then(|id| outline.node(id));
        let first = chosen
            .or_else(|| outline.node_named("Start"))
            .or(outline.nodes.first());
        first
            .map(|first| Player::new(self, names).play(first))
            .unwrap_or_default()
    }

    /// As [`Self::run`], but stays on the page of `before` when pages ahead of it have come or
    /// gone.
    pub(crate) fn run_again(&mut self, outline: &Outline, before: &Scene) -> Scene {
        let names = Names::of(outline);
        let scene = self.run_with(&names);
        let anchor = before
            .steps
            .last()
            .filter(|_| before.choices_made == self.choices.len());
        if anchor.is_none()
            || (anchor == scene.steps.last() && before.steps.len() == scene.steps.len())
        {
            return scene;
        }
        let further = Self {
            pages_turned: before.steps.len() + MAX_PAGES_INSERTED,
            ..self.clone()
        }
        .run_with(&names);
        let found = further
            .steps
            .iter()
            .enumerate()
            .filter(|(_, step)| Some(*step) == anchor)
            .map(|(at, _)| at);
        match found.min_by_key(|at| at.abs_diff(before.steps.len() - 1)) {
            Some(at) if further.choices_made == self.choices.len() => {
                self.pages_turned = at;
                self.run_with(&names)
            }
            _ => scene,
        }
    }

    /// `scene` is the result of [`Self::run`], here and below.
    pub fn turn_page(&mut self, scene: &Scene) {
        self.choices.truncate(scene.choices_made);
        self.pages_turned = scene.steps.len();
    }

    pub(crate) fn has_turned_past(&self, scene: &Scene) -> bool {
        self.pages_turned >= scene.steps.len()
    }

    /// Forgets the answers that were given on the way from the page that `scene` shows to the next.
    pub(crate) fn forget_answers_after(&mut self, scene: &Scene) {
        self.answers
            .split_off(&(scene.choices_made, scene.steps.len(), String::new()));
    }

    /// Turns every page up to the next choice or the end.
    pub fn skip_to_choice(&mut self) {
        self.pages_turned = usize::MAX;
    }

    pub fn choose(&mut self, scene: &Scene, offer: &Offer) {
        self.choices.truncate(scene.choices_made);
        self.choices.push(Pick {
            id: Some(offer.id),
            text: offer.text.clone(),
            position: offer.position,
        });
        self.pages_turned = 0;
    }

    pub fn step_back(&mut self, scene: &Scene) {
        let is_first_page = scene.steps.len() <= 1;
        self.choices.truncate(
            scene
                .choices_made
                .saturating_sub(usize::from(is_first_page)),
        );
        self.pages_turned = if is_first_page && scene.choices_made > 0 {
            usize::MAX
        } else {
            scene.steps.len().saturating_sub(2)
        };
    }

    pub fn restart(&mut self) {
        self.choices.clear();
        self.pages_turned = 0;
    }
}

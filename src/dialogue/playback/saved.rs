//! Playthroughs as the side file keeps them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Pick, Playthrough, Prompt, Scene};
use crate::dialogue::model::names::Names;

use crate::dialogue::model::condition::Value;
use crate::dialogue::model::outline::{Element, Node, Outline};
use crate::dialogue::model::side::{Entry, ListChange, SavedPlaythrough};
use crate::dialogue::model::symbols::{Kind, Symbol};
use crate::document::ObjectId;
use crate::tr;

/// What keeps the playthroughs playing as they did, after a change that rewords options or renames
/// something.
pub(crate) fn following(
    all: &[Arc<SavedPlaythrough>],
    renamed: Option<(&Symbol, &str)>,
    before: &Outline,
    after: &Outline,
) -> Vec<Entry> {
    let options = |node: &Node| -> Vec<(ObjectId, String)> {
        let choices = node
            .elements()
            .into_iter()
            .filter(|found| matches!(found.element, Element::Choice(_)));
        choices
            .filter_map(|found| Some((found.element.id(), found.element.text()?)))
            .collect()
    };
    let changed = before
        .nodes
        .iter()
        .zip(&after.nodes)
        .filter(|(old, new)| !Arc::ptr_eq(old, new));
    let texts: HashMap<ObjectId, String> = changed.flat_map(|(_, new)| options(new)).collect();
    let followed = |saved: &SavedPlaythrough| {
        let mut playthrough = Playthrough::from_saved(saved, before);
        let mut new = saved.clone();
        let scene = playthrough.run(before);
        let taken = scene.exits.iter().filter(|exit| !scene.path.contains(exit));
        for (text, option) in new.choices.iter_mut().zip(taken) {
            text.clone_from(texts.get(option).unwrap_or(&text.clone()));
        }
        if let Some((symbol, name)) = renamed {
            playthrough.rename(symbol, name);
            new.variables = playthrough
                .values
                .iter()
                .map(|(name, value)| (name.clone(), value.to_json()))
                .collect();
        }
        (new != *saved).then_some(new)
    };
    all.iter()
        .enumerate()
        .filter_map(|(index, saved)| {
            Some(Entry::Playthrough(ListChange::Replace(
                index,
                followed(saved)?.into(),
            )))
        })
        .collect()
}

impl Playthrough {
    /// Follows a rename in its starting values and stand-ins.
    pub fn rename(&mut self, Symbol { kind, name: old }: &Symbol, new: &str) {
        let renamed = |(mut key, mut value): (String, Value)| {
            match (kind, &mut value) {
                (Kind::Value, _) if key == *old => new.clone_into(&mut key),
                (Kind::Function, _) if key.starts_with(&format!("{old}(")) => {
                    key.replace_range(..old.len(), new);
                }
                (Kind::Enum, Value::Text(member)) if member.starts_with(&format!("{old}.")) => {
                    member.replace_range(..old.len(), new);
                }
                (Kind::Variant(owner), Value::Text(member))
                    if *member == format!("{owner}.{old}") =>
                {
                    *member = format!("{owner}.{new}");
                }
                _ => {}
            }
            (key, value)
        };
        self.values = std::mem::take(&mut self.values)
            .into_iter()
            .map(renamed)
            .collect::<BTreeMap<_, _>>();
    }

    /// `scene` is where it has got to.
    pub fn to_saved(&self, name: String, outline: &Outline, scene: &Scene) -> SavedPlaythrough {
        let start = scene.path.first().and_then(|id| outline.node(*id));
        // From the log, which has each option as it reads now.
        let chosen = scene.log.iter().filter_map(|entry| match entry {
            super::Entry::Chosen(text) => Some(text.clone()),
            _ => None,
        });
        SavedPlaythrough {
            name,
            start: start.map(|node| node.name.clone()).unwrap_or_default(),
            start_id: start.map(|node| node.id),
            choices: chosen.collect(),
            positions: self
                .choices
                .iter()
                .take(scene.choices_made)
                .map(|pick| pick.position)
                .collect(),
            pages_turned: scene.steps.len().saturating_sub(1),
            has_ended: scene.prompt == Prompt::Finished,
            variables: self
                .values
                .iter()
                .map(|(name, value)| (name.clone(), value.to_json()))
                .collect(),
        }
    }

    pub fn from_saved(saved: &SavedPlaythrough, outline: &Outline) -> Self {
        let pick = |(index, text): (usize, &String)| Pick {
            id: None,
            text: text.clone(),
            position: saved.positions.get(index).copied().unwrap_or_default(),
        };
        Self {
            start: saved.start_node(outline).map(|node| node.id),
            choices: saved.choices.iter().enumerate().map(pick).collect(),
            pages_turned: if saved.has_ended {
                usize::MAX
            } else {
                saved.pages_turned
            },
            answers: Default::default(),
            values: saved
                .variables
                .iter()
                .filter_map(|(name, json)| Some((name.clone(), Value::from_json(json)?)))
                .collect(),
        }
    }
}

impl SavedPlaythrough {
    /// Why it no longer plays, and the node in which it stops.
    pub(crate) fn failure(&self, names: &Names) -> Option<(String, Option<ObjectId>)> {
        let playthrough = Playthrough::from_saved(self, names.outline);
        if playthrough.start.is_none() {
            return Some((tr!("dialogue-play-missing-node", name = &self.start), None));
        }
        let scene = playthrough.run_with(names);
        let reason = match (self.choices.get(scene.choices_made), &scene.prompt) {
            (Some(text), Prompt::Choose(offers)) => {
                match offers
                    .iter()
                    .find(|offer| offer.text == *text)
                    .and_then(|offer| offer.unmet.as_ref())
                {
                    Some(condition) => tr!(
                        "dialogue-saved-option-unmet",
                        text = text,
                        condition = condition
                    ),
                    None => tr!("dialogue-saved-option-gone", text = text),
                }
            }
            (Some(text), Prompt::Finished) => tr!("dialogue-saved-ends-early", text = text),
            (None, Prompt::Choose(_)) if self.has_ended => tr!("dialogue-saved-goes-on"),
            (_, prompt) => prompt.fault()?,
        };
        Some((reason, scene.path.last().copied()))
    }
}

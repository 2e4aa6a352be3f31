//! Playthroughs as the side file keeps them.

use super::names::Names;
use super::{Pick, Playthrough, Prompt, Scene};
use crate::dialogue::condition::Value;
use crate::dialogue::outline::Outline;
use crate::dialogue::side::SavedPlaythrough;
use crate::document::ObjectId;
use crate::tr;

impl Playthrough {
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
            positions: self.choices.iter().take(scene.choices_made).map(|pick| pick.position).collect(),
            pages_turned: scene.steps.len().saturating_sub(1),
            has_ended: scene.prompt == Prompt::Finished,
            variables: self.values.iter().map(|(name, value)| (name.clone(), value.to_json())).collect(),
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
            pages_turned: if saved.has_ended { usize::MAX } else { saved.pages_turned },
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
    pub fn failure(&self, names: &Names) -> Option<(String, Option<ObjectId>)> {
        let playthrough = Playthrough::from_saved(self, names.outline);
        if playthrough.start.is_none() {
            return Some((tr!("dialogue-play-missing-node", name = &self.start), None));
        }
        let scene = playthrough.run_with(names);
        let reason = match (self.choices.get(scene.choices_made), &scene.prompt) {
            (Some(text), Prompt::Choose(offers)) => {
                match offers.iter().find(|offer| offer.text == *text).and_then(|offer| offer.unmet.as_ref()) {
                    Some(condition) => tr!("dialogue-saved-option-unmet", text = text, condition = condition),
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

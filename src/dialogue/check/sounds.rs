//! Sounds that a dialogue names and that are not there.

use std::collections::HashMap;
use std::path::Path;

use super::Finding;
use crate::dialogue::model::condition::Call;
use crate::dialogue::model::outline::{Branch, DefinitionKind, Element, ItemKind, Outline};
use crate::dialogue::playback::effects::{Effect, SoundFolders, is_sound_file};
use crate::document::{ObjectId, Severity};
use crate::tr;

fn actions_of(branch: &Branch) -> impl Iterator<Item = &Call> {
    let cues = branch.cases.iter().flat_map(|case| &case.cues);
    cues.flat_map(|cue| &cue.actions)
}

/// Each with the item or the definition that holds it.
fn actions(outline: &Outline) -> Vec<(ObjectId, &Call)> {
    let mut found = Vec::new();
    for definition in &outline.definitions {
        let held = |action| (definition.id, action);
        match &definition.kind {
            DefinitionKind::Event(event) => found.extend(event.actions.iter().map(held)),
            DefinitionKind::Branch(branch) => found.extend(actions_of(branch).map(held)),
            _ => {}
        }
    }
    for located in outline.nodes.iter().flat_map(|node| node.elements()) {
        let Element::Item(item) = located.element else {
            continue;
        };
        let held = |action| (item.id, action);
        match &item.kind {
            ItemKind::Speech(speech) => {
                found.extend(speech.cues.iter().flat_map(|cue| &cue.actions).map(held));
            }
            ItemKind::Branch { branch, .. } => found.extend(actions_of(branch).map(held)),
            _ => {}
        }
    }
    found
}

/// Each missing file is reported where it is first named. If none of the sounds is found, the game
/// may well keep them elsewhere, and these are only notes.
pub(super) fn missing(outline: &Outline, path: &Path) -> Vec<Finding> {
    let mut folders = None;
    let mut is_there = HashMap::new();
    let mut lacking = Vec::new();
    for (at, action) in actions(outline) {
        if let Some(Effect::Sound(name)) = Effect::of(action)
            && is_sound_file(&name)
            && !is_there.contains_key(&name)
        {
            let folders = folders.get_or_insert_with(|| SoundFolders::of(path));
            let is_found = folders.find(&name).is_some();
            is_there.insert(name.clone(), is_found);
            if !is_found {
                lacking.push((at, name));
            }
        }
    }
    let severity = if lacking.len() < is_there.len() {
        Severity::Warning
    } else {
        Severity::Note
    };
    let findings = lacking.into_iter().map(|(at, name)| Finding {
        severity,
        code: "mortar-missing-sound",
        message: tr!("dialogue-sound-missing", name = name),
        at,
    });
    findings.collect()
}

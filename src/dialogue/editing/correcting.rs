//! Putting a misspelt word right.

use super::DialogueState;
use crate::dialogue::Change;
use crate::dialogue::model::symbols::Use;
use crate::dialogue::spelling::words_in;

/// The first byte of each place where `text` has this word.
fn starts_of(word: &str, text: &str) -> Vec<usize> {
    let same = words_in(text).filter(|(_, found)| *found == word);
    same.map(|(start, _)| start).collect()
}

pub(crate) fn corrected(text: &str, wrong: &str, right: &str) -> String {
    let mut corrected = text.to_owned();
    for start in starts_of(wrong, text).into_iter().rev() {
        corrected.replace_range(start..start + wrong.len(), right);
    }
    corrected
}

/// Replaces the word wherever it stands in these texts and options, as one undo step.
pub(crate) fn replace_word(state: &mut DialogueState, places: &[Use], wrong: &str, right: &str) {
    let run = state.new_run();
    for place in places {
        let placed = state.board.card(place.declaration);
        let found = placed.and_then(|placed| placed.card.node.locate(place.element));
        let Some(mut text) = found.and_then(|found| found.element.text()) else {
            continue;
        };
        // One at a time, so that the cues between two of them stay on their characters.
        for start in starts_of(wrong, &text).into_iter().rev() {
            text.replace_range(start..start + wrong.len(), right);
            let change = Change::SetText {
                node: place.declaration,
                element: place.element,
                text: text.clone(),
            };
            state.change(&change, Some(run));
        }
    }
}

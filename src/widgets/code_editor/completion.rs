//! The list of names that opens while a word is typed. The owner of the editor says which names
//! fit.

use egui::{Area, Frame, Key, Modifiers, Order, Response, Ui};

use super::CodeEditor;
use super::motion::Navigate;
use crate::widgets::controls::ListRow;

const MAX_SHOWN: usize = 8;

#[derive(Clone)]
pub struct Completion {
    pub word: String,
    /// What kind of name it is, or its signature.
    pub detail: String,
    /// It is offered only inside a string, and the others only outside.
    pub is_for_strings: bool,
}

pub(super) struct Completing {
    /// The byte at which the word begins.
    start: usize,
    /// `None` until the owner has been asked.
    candidates: Option<Vec<Completion>>,
    chosen: usize,
    is_in_code: bool,
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl CodeEditor {
    /// Call after [`Self::show`]. `candidates` runs only when a word is begun, and gets the line up
    /// to that word.
    pub(crate) fn complete_with(&mut self, candidates: impl FnOnce(&str) -> Vec<Completion>) {
        if let Some(Completing {
            start,
            candidates: unknown @ None,
            is_in_code,
            ..
        }) = &mut self.completing
        {
            let rope = self.buffer.rope();
            let mut found =
                candidates(&rope.text(rope.line_to_byte(rope.byte_to_line(*start))..*start));
            found.retain(|candidate| candidate.is_for_strings != *is_in_code);
            *unknown = Some(found);
        }
    }

    fn word_start(&self) -> usize {
        self.caret()
            - self
                .buffer
                .rope()
                .before(self.caret())
                .take_while(|&character| is_word(character))
                .count()
    }

    pub(super) fn begin_completing(&mut self, is_asked_for: bool) {
        let start = self.word_start();
        let caret = self.caret();
        let follows_sign = matches!(
            self.buffer.rope().before(caret).next(),
            Some('.' | ':' | '"' | '\'')
        );
        let is_in_code = start == 0
            || self
                .buffer
                .is_code(if start < caret { start } else { caret - 1 });
        let is_number =
            is_in_code && start < caret && self.buffer.rope().byte(start).is_ascii_digit();
        if !(is_asked_for || (start < caret || follows_sign) && !is_number) {
            self.completing = None;
        } else if self
            .completing
            .as_ref()
            .is_none_or(|completing| completing.start != start)
        {
            self.completing = Some(Completing {
                start,
                candidates: None,
                chosen: 0,
                is_in_code,
            });
        }
    }

    /// The candidates that start with the word so far, then those that hold it. There are none once
    /// the word is a whole name.
    pub(super) fn matches(&self) -> Vec<Completion> {
        let current = self.completing.as_ref().filter(|completing| {
            completing.start == self.word_start() && self.selection().is_empty()
        });
        let Some(Completing {
            start,
            candidates: Some(candidates),
            ..
        }) = current
        else {
            return Vec::new();
        };
        let word = self.buffer.rope().text(*start..self.caret());
        if candidates.iter().any(|candidate| candidate.word == word) {
            return Vec::new();
        }
        let lower = word.to_lowercase();
        let mut found: Vec<_> = candidates
            .iter()
            .filter_map(|candidate| {
                Some((candidate.word.to_lowercase().find(&lower)? > 0, candidate))
            })
            .collect();
        found.sort_by_key(|(is_inside, _)| *is_inside);
        found
            .into_iter()
            .take(MAX_SHOWN)
            .map(|(_, candidate)| candidate.clone())
            .collect()
    }

    fn accept(&mut self, completion: &Completion) {
        self.buffer
            .replace_around_carets(self.word_start()..self.caret(), &completion.word);
        self.completing = None;
    }

    /// Returns whether the key was for the list.
    pub(super) fn completion_takes(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let matches = self.matches();
        let Some(completing) = self
            .completing
            .as_mut()
            .filter(|_| !matches.is_empty() && modifiers.is_none())
        else {
            return false;
        };
        let chosen = completing.chosen.min(matches.len() - 1);
        match key {
            Key::ArrowDown => completing.chosen = (chosen + 1) % matches.len(),
            Key::ArrowUp => completing.chosen = (chosen + matches.len() - 1) % matches.len(),
            Key::Tab | Key::Enter => self.accept(&matches[chosen]),
            Key::Escape => self.completing = None,
            _ => return false,
        }
        true
    }

    pub(super) fn completion_ui(&mut self, ui: &Ui, response: &Response) {
        let start = self.word_start();
        self.completing
            .take_if(|completing| completing.start != start || response.clicked());
        let matches = self.matches();
        let Some((completing, caret)) = self
            .completing
            .as_ref()
            .zip(self.caret_rect)
            .filter(|_| !matches.is_empty())
        else {
            return;
        };
        let chosen = completing.chosen.min(matches.len() - 1);
        let list = Area::new(self.id.with("completion"))
            .order(Order::Foreground)
            .fixed_pos(caret.left_bottom())
            .show(ui, |ui| {
                Frame::menu(ui.style()).show(ui, |ui| {
                    ui.set_width(260.0);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for (index, candidate) in matches.iter().enumerate() {
                        if (ListRow {
                            label: &candidate.word,
                            detail: &candidate.detail,
                            is_selected: index == chosen,
                            ..ListRow::default()
                        })
                        .show(ui)
                        .clicked()
                        {
                            self.accept(candidate);
                            self.focus();
                        }
                    }
                });
            });
        self.completing
            .take_if(|_| !response.has_focus() && !list.response.contains_pointer());
    }
}

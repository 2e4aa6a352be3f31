//! Keeps the dialogue's misspelt words up to date in the background, and offers what to do about
//! one.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Button, Ui};

use crate::dialogue::editing::{DialogueState, correcting};
use crate::dialogue::model::symbols::Use;
use crate::dialogue::spelling::{
    Misspelling, Misspellings, Proofreader, dictionaries, word_list, words_in,
};
use crate::document::Severity;
use crate::document::job::{Derived, Job};
use crate::tr;
use crate::widgets::editor::Host;

/// Of one row, so many misspelt words have an entry in its context menu.
const MAX_WORDS_IN_MENU: usize = 3;

#[derive(Default)]
pub(super) struct Speller {
    reader: Derived<Arc<Proofreader>>,
    /// The file that `reader` is for, while its tab is in front. Another tab may change the word
    /// list or the dictionary meanwhile, so both are looked up again on coming back.
    read_for: Option<Tab>,
    found: Derived<Misspellings>,
    suggestions: HashMap<String, Vec<String>>,
    suggesting: Option<Job<(String, Vec<String>)>>,
}

#[derive(PartialEq)]
struct Tab {
    path: Option<PathBuf>,
}

impl Speller {
    pub fn reader(&self) -> Option<&Arc<Proofreader>> {
        self.reader.latest()?.ok()
    }

    pub(crate) fn misspellings(&self) -> &[Misspelling] {
        let found = self.found.latest().and_then(Result::ok);
        found.map_or(&[], |found| &found.list)
    }

    /// A tab that is not in front takes no results, so nothing waits for it.
    pub fn is_busy(&self) -> bool {
        self.read_for.is_some()
            && (self.reader.is_working() || self.found.is_working() || self.suggesting.is_some())
    }

    pub fn update(&mut self, state: &mut DialogueState, host: &Host) {
        if !host.is_active {
            self.read_for = None;
            return;
        }
        let path = host.path.map(PathBuf::from);
        let tab = Some(Tab { path: path.clone() });
        if self.read_for != tab {
            self.read_for = tab;
            self.reader.invalidate();
        }
        let has_reader_arrived = self.reader.update(0, host.waker, || {
            let environment = host.environment.clone();
            move || Arc::new(Proofreader::for_dialogue(path.as_deref(), &environment))
        });
        if has_reader_arrived {
            self.found.invalidate();
            self.suggestions.clear();
        }
        self.suggestions
            .extend(Job::take_finished(&mut self.suggesting).and_then(Result::ok));
        match self.reader().filter(|reader| reader.is_checking()).cloned() {
            Some(reader) => {
                self.found.update(state.version(), host.waker, || {
                    let outline = state.outline().clone();
                    move || reader.misspellings(&outline)
                });
            }
            None => self.found = Derived::default(),
        }
        let found = self.found.latest().and_then(Result::ok);
        state.misspelt = found.map(|found| found.words.clone()).unwrap_or_default();
    }

    /// `None` turns checking off for this language.
    pub fn choose(&mut self, dictionary: Option<PathBuf>, host: &mut Host) {
        let outcome = dictionaries::choose(host.path, dictionary, host.environment);
        self.read_again(outcome, host);
    }

    pub(crate) fn set_listed(&mut self, word: &str, is_listed: bool, host: &mut Host) {
        let path = host.path.ok_or_else(|| tr!("dialogue-spelling-save-first"));
        let outcome = path.and_then(|path| word_list::set(path, word, is_listed));
        self.read_again(outcome, host);
    }

    fn read_again(&mut self, outcome: Result<(), String>, host: &mut Host) {
        if let Err(reason) = outcome {
            host.toast(Severity::Warning, reason);
        }
        self.reader.invalidate();
        host.waker.wake();
    }

    /// A button for each suggestion, which puts the word right in `places`, and one that adds it to
    /// the word list.
    pub(crate) fn remedies_ui(
        &mut self,
        ui: &mut Ui,
        word: &str,
        places: &[Use],
        state: &mut DialogueState,
        host: &mut Host,
    ) {
        match (self.suggestions.get(word), self.reader().cloned()) {
            (Some(all), _) if all.is_empty() => _ = ui.weak(tr!("dialogue-spelling-no-idea")),
            (Some(all), _) => {
                for right in all {
                    if ui.add(Button::new(right).truncate()).clicked() {
                        correcting::replace_word(state, places, word, right);
                    }
                }
            }
            (None, Some(reader)) if self.suggesting.is_none() => {
                let word = word.to_owned();
                self.suggesting = Some(Job::spawn(host.waker, move |_| {
                    let found = reader.suggestions(&word);
                    (word, found)
                }));
            }
            (None, _) => _ = ui.spinner(),
        }
        if ui.button(tr!("dialogue-spelling-add")).clicked() {
            self.set_listed(word, true, host);
        }
    }

    /// The start of the context menu: a submenu for each misspelt word of the selected row.
    pub(crate) fn menu_ui(&mut self, ui: &mut Ui, state: &mut DialogueState, host: &mut Host) {
        let text = state
            .selected_element()
            .and_then(|found| found.element.text());
        let Some((part, text)) = state.selection().part().zip(text) else {
            return;
        };
        let place = Use {
            declaration: part.node,
            element: part.id(),
        };
        let mut words = Vec::new();
        for (_, word) in words_in(&text) {
            if state.misspelt.contains(word) && !words.contains(&word) {
                words.push(word);
            }
        }
        for word in words.iter().take(MAX_WORDS_IN_MENU) {
            let title = tr!("dialogue-spelling-of", word = *word);
            super::menus::submenu(ui, &title, |ui| {
                self.remedies_ui(ui, word, &[place], state, host);
            });
        }
        if !words.is_empty() {
            ui.separator();
        }
    }
}

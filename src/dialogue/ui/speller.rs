//! Keeps the dialogue's misspelt words up to date in the background, and offers what to do about
//! one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Button, Ui};

use super::menus::submenu;
use crate::dialogue::editing::{DialogueState, correcting};
use crate::dialogue::locale::lines::{self, Kind, Line};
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
    /// The file that `reader` is for, while its tab is in front. The word list or the dictionary may
    /// change meanwhile, so both are looked up again on coming back.
    read_for: Option<Tab>,
    found: Derived<Misspellings>,
    suggestions: HashMap<String, Vec<String>>,
    suggesting: Option<Job<(String, Vec<String>)>>,
}

#[derive(PartialEq)]
struct Tab {
    path: Option<PathBuf>,
}

/// Counts the changes to a word list or a choice of dictionary, which every speller has to follow.
#[derive(Default)]
struct SpellingChanges(u64);

/// A misspelt word, and what the user wants in its place.
pub(super) struct Correction {
    pub wrong: String,
    pub right: String,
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

    pub fn unknown_words(&self) -> Arc<HashSet<String>> {
        let found = self.found.latest().and_then(Result::ok);
        found.map(|found| found.words.clone()).unwrap_or_default()
    }

    /// Checks the texts and options of the open document.
    pub fn update(&mut self, state: &mut DialogueState, host: &mut Host) {
        if !host.is_active {
            self.read_for = None;
            return;
        }
        let outline = state.outline().clone();
        self.check(host.path, state.version(), host, move || {
            let mut all = lines::of_outline(&outline);
            all.retain(|line| matches!(line.kind, Kind::Text | Kind::Option));
            all
        });
        state.misspelt = self.unknown_words();
    }

    /// Checks `lines`, which are from the dialogue at `path`, whenever their `version` changes.
    pub fn check(
        &mut self,
        path: Option<&Path>,
        version: u64,
        host: &mut Host,
        lines: impl FnOnce() -> Vec<Line> + Send + 'static,
    ) {
        let path = path.map(PathBuf::from);
        let tab = Some(Tab { path: path.clone() });
        if self.read_for != tab {
            self.read_for = tab;
            self.reader.invalidate();
        }
        let changes = host.shared.get::<SpellingChanges>().0;
        let has_reader_arrived = self.reader.update(changes, host.waker, || {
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
                let work = move || reader.misspellings(&lines());
                self.found.update(version, host.waker, || work);
            }
            None => self.found = Derived::default(),
        }
    }

    fn path(&self) -> Option<&Path> {
        self.read_for.as_ref()?.path.as_deref()
    }

    /// `None` turns checking off for this language.
    pub fn choose(&self, dictionary: Option<PathBuf>, host: &mut Host) {
        let outcome = dictionaries::choose(self.path(), dictionary, host.environment);
        read_again(outcome, host);
    }

    pub(crate) fn set_listed(&self, word: &str, is_listed: bool, host: &mut Host) {
        let path = self
            .path()
            .ok_or_else(|| tr!("dialogue-spelling-save-first"));
        let outcome = path.and_then(|path| word_list::set(path, word, is_listed));
        read_again(outcome, host);
    }

    /// A button for each suggestion, and one that adds the word to the word list. Gives the
    /// suggestion that was clicked.
    pub(crate) fn remedies_ui(
        &mut self,
        ui: &mut Ui,
        word: &str,
        host: &mut Host,
    ) -> Option<String> {
        let mut clicked = None;
        match (self.suggestions.get(word), self.reader().cloned()) {
            (Some(all), _) if all.is_empty() => _ = ui.weak(tr!("dialogue-spelling-no-idea")),
            (Some(all), _) => {
                for right in all {
                    if ui.add(Button::new(right).truncate()).clicked() {
                        clicked = Some(right.clone());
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
        clicked
    }

    /// The start of a context menu: a submenu for each misspelt word of `text`.
    pub(crate) fn words_menu_ui(
        &mut self,
        ui: &mut Ui,
        text: &str,
        host: &mut Host,
    ) -> Option<Correction> {
        let unknown = self.unknown_words();
        let mut words = Vec::new();
        for (_, word) in words_in(text) {
            if unknown.contains(word) && !words.contains(&word) {
                words.push(word);
            }
        }
        let mut correction = None;
        for &word in words.iter().take(MAX_WORDS_IN_MENU) {
            submenu(ui, &tr!("dialogue-spelling-of", word = word), |ui| {
                if let Some(right) = self.remedies_ui(ui, word, host) {
                    let wrong = word.to_owned();
                    correction = Some(Correction { wrong, right });
                }
            });
        }
        if !words.is_empty() {
            ui.separator();
        }
        correction
    }

    /// A submenu of the dictionaries that this language can be checked with.
    pub(crate) fn dictionary_menu_ui(&self, ui: &mut Ui, host: &mut Host) {
        let Some(reader) = self.reader() else {
            return;
        };
        submenu(ui, &tr!("dialogue-spelling-dictionary"), |ui| {
            for choice in reader.choices() {
                let name = dictionary_name(&choice);
                if ui.selectable_label(choice == reader.chosen, name).clicked() {
                    self.choose(choice, host);
                }
            }
        });
    }

    /// The start of the graph's context menu, for the selected row.
    pub(crate) fn menu_ui(&mut self, ui: &mut Ui, state: &mut DialogueState, host: &mut Host) {
        let text = state
            .selected_element()
            .and_then(|found| found.element.text());
        if let Some((part, text)) = state.selection().part().zip(text)
            && let Some(Correction { wrong, right }) = self.words_menu_ui(ui, &text, host)
        {
            let place = Use {
                declaration: part.node,
                element: part.id(),
            };
            correcting::replace_word(state, &[place], &wrong, &right);
        }
    }
}

pub(super) fn dictionary_name(choice: &Option<PathBuf>) -> String {
    choice
        .as_deref()
        .map_or_else(|| tr!("dialogue-spelling-off"), dictionaries::name_of)
}

fn read_again(outcome: Result<(), String>, host: &mut Host) {
    if let Err(reason) = outcome {
        host.toast(Severity::Warning, reason);
    }
    host.shared.get::<SpellingChanges>().0 += 1;
    host.waker.wake();
}

//! The dictionary, the words that it does not know, and the project's own words.

use egui::{Label, RichText, ScrollArea, Ui};

use super::NavigatorCommand;
use crate::dialogue::editing::{DialogueState, correcting};
use crate::dialogue::spelling::Proofreader;
use crate::dialogue::ui::speller::{Speller, dictionary_name};
use crate::dialogue::ui::{form, look};
use crate::document::{Action, Severity};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Host;
use crate::widgets::theme::Theme;
use crate::widgets::{icons, property};

#[derive(Default)]
pub(super) struct SpellingList {
    /// The word whose suggestions are shown.
    word: Option<String>,
    /// How often it has been clicked, to go to another of its places each time.
    clicks: usize,
}

fn dictionary_ui(ui: &mut Ui, reader: &Proofreader, speller: &Speller, host: &mut Host) {
    ui.horizontal_top(|ui| {
        let label = form::unseen_label(ui, &tr!("dialogue-spelling-dictionary"));
        let chosen = form::cell(ui, form::room(ui, 1), |ui| {
            property::choice_field(ui, label, &reader.chosen, reader.choices(), dictionary_name)
        });
        if let Some(Action::Apply(dictionary)) = chosen {
            speller.choose(dictionary, host);
        }
        if form::button(ui, icons::ICON_FOLDER_OPEN, "dialogue-pick-dictionary") {
            host.run(NavigatorCommand::PickDictionary);
        }
    });
    for fault in &reader.faults {
        look::remark(ui, Theme::of(ui).severity(Severity::Warning), fault);
    }
}

impl SpellingList {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        speller: &mut Speller,
        state: &mut DialogueState,
        host: &mut Host,
    ) {
        let Some(reader) = speller.reader().cloned() else {
            return;
        };
        dictionary_ui(ui, &reader, speller, host);
        let summary = match speller.misspellings().len() {
            _ if !reader.is_checking() => tr!("dialogue-spelling-no-dictionary"),
            0 => tr!("dialogue-spelling-clean"),
            count => tr!("dialogue-spelling-count", count = count),
        };
        ui.add(
            Label::new(
                RichText::new(summary)
                    .small()
                    .color(Theme::of(ui).text_weak),
            )
            .wrap(),
        );
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.words_ui(ui, speller, state, host);
            own_words_ui(ui, &reader, speller, host);
        });
    }

    fn words_ui(
        &mut self,
        ui: &mut Ui,
        speller: &mut Speller,
        state: &mut DialogueState,
        host: &mut Host,
    ) {
        let all = speller.misspellings();
        let count = all.len();
        let open = all
            .iter()
            .position(|found| Some(&found.word) == self.word.as_ref());
        let above = open.map_or(count, |open| open + 1);
        controls::visible_rows(ui, above, |ui, index| {
            self.word_ui(ui, index, speller, state);
        });
        if let Some(open) = open {
            let found = &speller.misspellings()[open];
            let (word, places) = (found.word.clone(), found.places.clone());
            egui::Frame::new().inner_margin(6).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                if places.len() > 1 {
                    let scope = tr!("dialogue-spelling-everywhere", count = places.len());
                    ui.label(RichText::new(scope).small().color(Theme::of(ui).text_weak));
                }
                let remedies = ui.horizontal_wrapped(|ui| speller.remedies_ui(ui, &word, host));
                if let Some(right) = remedies.inner {
                    correcting::replace_word(state, &places, &word, &right);
                }
            });
        }
        controls::visible_rows(ui, count - above, |ui, index| {
            self.word_ui(ui, above + index, speller, state);
        });
    }

    fn word_ui(&mut self, ui: &mut Ui, index: usize, speller: &Speller, state: &mut DialogueState) {
        let found = &speller.misspellings()[index];
        let is_open = self.word.as_ref() == Some(&found.word);
        let row = ListRow {
            label: &found.word,
            detail: &found.places.len().to_string(),
            is_selected: is_open,
            ..ListRow::default()
        };
        if row.show(ui).clicked() {
            self.clicks = if is_open { self.clicks + 1 } else { 0 };
            self.word = Some(found.word.clone());
            state.show_place(found.places[self.clicks % found.places.len()]);
        }
    }
}

fn own_words_ui(ui: &mut Ui, reader: &Proofreader, speller: &Speller, host: &mut Host) {
    if reader.own_words.is_empty() {
        return;
    }
    controls::section_heading(ui, &tr!("dialogue-spelling-own"));
    let words: Vec<&String> = reader.own_words.iter().collect();
    controls::visible_rows(ui, words.len(), |ui, index| {
        ui.horizontal_top(|ui| {
            let row = ListRow {
                label: words[index],
                is_dimmed: true,
                ..ListRow::default()
            };
            form::cell(ui, form::room(ui, 1), |ui| row.show(ui));
            if form::button(ui, icons::ICON_CLOSE, "dialogue-spelling-remove") {
                speller.set_listed(words[index], false, host);
            }
        });
    });
}

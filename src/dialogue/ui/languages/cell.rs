//! One line in one language: its words, its state, and what can be done about that.

use egui::text::LayoutJob;
use egui::{Button, Id, Label, Response, RichText, Sense, Stroke, TextFormat, TextStyle, Ui};
use similar::DiffTag;
use unicode_segmentation::UnicodeSegmentation;

use crate::dialogue::editing::{DialogueState, correcting};
use crate::dialogue::locale::lines::{Kind, Line};
use crate::dialogue::locale::{Comparison, Language, State};
use crate::dialogue::model::translating::{Retranslation, Translation};
use crate::dialogue::ui::look::remark;
use crate::dialogue::ui::prose::{self, Ink, Writing};
use crate::dialogue::ui::speller::{Correction, Speller};
use crate::document::alignment::align;
use crate::document::{Action, Severity};
use crate::tr;
use crate::widgets::editor::{Host, Request};
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{controls, fonts, icons};

pub(super) struct Cell<'a> {
    pub comparison: &'a Comparison,
    /// The indices of the source's line and of the language.
    pub row: usize,
    pub language: usize,
}

impl<'a> Cell<'a> {
    pub fn source(&self) -> &'a Line {
        &self.comparison.story.source.all[self.row]
    }

    pub fn locale(&self) -> &'a str {
        &self.comparison.project.locales[self.language]
    }

    fn translation(&self) -> Option<&'a Language> {
        Some(&self.comparison.story.translations[self.language.checked_sub(1)?])
    }

    fn is_of_open_document(&self) -> bool {
        self.language == self.comparison.project.own_index()
    }

    /// Without any `text`, the line is missing again.
    fn retranslation(&self, before: Option<Translation>, text: String) -> Retranslation {
        let after = Translation {
            text,
            from: self.source().text.clone(),
            ..Translation::default()
        };
        Retranslation {
            file: None,
            locale: self.locale().to_owned(),
            line: self.source().id.clone(),
            spot: self.source().spot(),
            before,
            after: Some(after).filter(|after| !after.text.is_empty()),
        }
    }

    fn field_ui(
        &self,
        ui: &mut Ui,
        id: Id,
        text: &str,
        speller: &Speller,
        state: &DialogueState,
    ) -> (Response, Option<Action<String>>) {
        let writing = Writing {
            text,
            is_interpolated: self.source().is_interpolated,
            is_spoken: self.source().kind == Kind::Text,
        };
        let ink = Ink {
            survey: state.survey(),
            misspelt: &speller.unknown_words(),
            theme: Theme::of(ui),
        };
        prose::marked_field(ui, id, writing, ink)
    }

    /// Gives the text of the field with a word put right, if the user has picked one.
    fn menu_ui(
        &self,
        field: &Response,
        text: &str,
        speller: &mut Speller,
        host: &mut Host,
    ) -> Option<String> {
        let mut correction = None;
        field.context_menu(|ui| {
            correction = speller.words_menu_ui(ui, text, host);
            speller.dictionary_menu_ui(ui, host);
            let label = tr!("locale-open-file", locale = self.locale());
            let open = (controls::menu_icon_space(), label);
            if !self.is_of_open_document() && ui.button(open).clicked() {
                self.open_file(host);
            }
        });
        correction.map(|Correction { wrong, right }| correcting::corrected(text, &wrong, &right))
    }

    fn open_file(&self, host: &mut Host) {
        let project = &self.comparison.project;
        host.requests.push(Request::Open(
            project.path(self.language, &project.own_file),
        ));
    }
}

/// Gives the field and its text, if the cell can be typed in. `latest` is the translation, if that
/// is newer than the comparison.
pub(super) fn show(
    ui: &mut Ui,
    cell: &Cell,
    field: Id,
    latest: Option<Option<Translation>>,
    speller: &mut Speller,
    state: &mut DialogueState,
    host: &mut Host,
) -> Option<(Response, String)> {
    let source = cell.source();
    let language = cell.translation();
    let before = latest.unwrap_or_else(|| language?.translation(&source.id));
    let shown = if cell.is_of_open_document() {
        let line = cell.comparison.lines_of(cell.language).get(&source.id);
        // The comparison may be an edit behind.
        line.and_then(|line| line.as_in(state.outline()))
            .map(|line| {
                let (response, typed) = cell.field_ui(ui, field, &line.text, speller, state);
                let corrected = cell.menu_ui(&response, &line.text, speller, host);
                if let Some(typed) = corrected.map(Action::Apply).or(typed) {
                    state.retype_line(&line, typed);
                }
                (response, line.text)
            })
    } else if let Some(language) = language.filter(|language| language.fault.is_none()) {
        let untranslated = || match language.translation(&source.id) {
            None if !source.text.is_empty() => language.text_for(source).to_owned(),
            _ => String::new(),
        };
        let text = before
            .as_ref()
            .map_or_else(untranslated, |known| known.text.clone());
        let (response, typed) = cell.field_ui(ui, field, &text, speller, state);
        if let Some(corrected) = cell.menu_ui(&response, &text, speller, host) {
            let mut line = cell.retranslation(before.clone(), corrected);
            // A spelling that is put right does not bring an outdated line up to date.
            if let Some((after, before)) = line.after.as_mut().zip(before.as_ref()) {
                after.from.clone_from(&before.from);
            }
            state.translate(line, None);
        } else if let Some(Action::Merge(run, text)) = typed {
            state.translate(cell.retranslation(before.clone(), text), Some(run));
        }
        Some((response, text))
    } else {
        let text = language.map_or(&*source.text, |language| language.text_for(source));
        ui.add_space(4.0);
        let label = Label::new(text)
            .wrap()
            .selectable(false)
            .sense(Sense::CLICK);
        let hint = tr!("locale-open", file = cell.locale());
        if ui.add(label).on_hover_text(hint).double_clicked() {
            cell.open_file(host);
        }
        None
    };
    match language {
        Some(language) if language.fault.is_none() => {
            let text = shown.as_ref().map(|(_, text)| &**text);
            if let Some(text) = standing_ui(ui, cell, text) {
                state.translate(cell.retranslation(before, text), None);
            }
        }
        Some(_) => {}
        None => notes_ui(ui, cell),
    }
    shown
}

fn notes_ui(ui: &mut Ui, cell: &Cell) {
    let icon = (icons::ICON_STICKY_NOTE_2.codepoint, Theme::of(ui).text_weak);
    let comment = &cell.source().comment;
    if !comment.is_empty() {
        remark(
            ui,
            (icons::ICON_NOTES.codepoint, Theme::of(ui).text_weak),
            comment,
        );
    }
    let notes = cell.comparison.story.notes.get(&cell.source().id);
    for note in notes.into_iter().flat_map(|notes| notes.values()) {
        remark(ui, icon, note);
    }
}

/// Returns the words that the user has accepted as the translation. `text` is what the field holds,
/// if there is one.
fn standing_ui(ui: &mut Ui, cell: &Cell, text: Option<&str>) -> Option<String> {
    let theme = Theme::of(ui);
    let progress = &cell.comparison.progress[cell.language - 1];
    let standing = &progress.lines[cell.row];
    let source = cell.source();
    let mut accepted = None;
    let (icon, hue, offer) = match &standing.state {
        State::Missing => (
            icons::ICON_RADIO_BUTTON_UNCHECKED,
            Hue::Blue,
            "locale-same-as-source",
        ),
        State::Outdated(_) => (icons::ICON_UPDATE, Hue::Orange, "locale-still-right"),
        State::Done => (icons::ICON_CHECK, Hue::Green, ""),
    };
    if standing.state != State::Done {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            ui.spacing_mut().button_padding = egui::vec2(6.0, 1.0);
            ui.spacing_mut().item_spacing.x = 4.0;
            let colour = theme.hue(hue);
            ui.label(
                RichText::new(icon.codepoint)
                    .font(fonts::icon(13.0))
                    .color(colour),
            );
            let word = tr!(&format!("locale-state-{}", standing.state.word()));
            ui.label(RichText::new(word).small().color(colour));
            let Some(text) = text else { return };
            let button = Button::new(RichText::new(tr!(offer)).small());
            if ui
                .add(button)
                .on_hover_text(tr!(&format!("{offer}-tip")))
                .clicked()
            {
                accepted = Some(if text.is_empty() { &source.text } else { text }.to_owned());
            }
            let strays = progress.strays.get(&source.owner);
            if let Some(strays) = strays.filter(|_| text.is_empty()) {
                let menu = ui.menu_button(RichText::new(tr!("locale-use")).small(), |ui| {
                    ui.set_max_width(360.0);
                    for stray in strays {
                        if ui.add(Button::new(stray).wrap()).clicked() {
                            accepted = Some(stray.clone());
                        }
                    }
                });
                menu.response.on_hover_text(tr!("locale-use-tip"));
            }
        });
    }
    if let State::Outdated(old) = &standing.state
        && !old.is_empty()
    {
        let label = Label::new(change_in_source(ui, old, &source.text)).wrap();
        ui.add(label)
            .on_hover_text(tr!("locale-source-was", text = old));
    }
    if let Some(fault) = &standing.fault {
        remark(ui, theme.severity(Severity::Warning), fault);
    }
    accepted
}

/// The source with its old words struck out and its new ones underlined.
fn change_in_source(ui: &Ui, old: &str, new: &str) -> LayoutJob {
    let theme = Theme::of(ui);
    let plain = TextFormat::simple(TextStyle::Small.resolve(ui.style()), theme.text_weak);
    let (red, green) = (theme.hue(Hue::Red), theme.hue(Hue::Green));
    let removed = TextFormat {
        color: red,
        strikethrough: Stroke::new(1.0, red),
        ..plain.clone()
    };
    let added = TextFormat {
        color: green,
        underline: Stroke::new(1.0, green),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    for Stretch { old, new } in stretches(old, new) {
        if old == new {
            job.append(&new, 0.0, plain.clone());
            continue;
        }
        job.append(&old, 0.0, removed.clone());
        // Or a price that went from 10 to 12 would read 1012.
        if !old.is_empty() && !new.is_empty() {
            job.append(" ", 0.0, plain.clone());
        }
        job.append(&new, 0.0, added.clone());
    }
    job
}

/// A part of a text before and after a change.
struct Stretch {
    old: String,
    new: String,
}

/// Changed words that only a space divides are one stretch, so that both phrases can be read.
fn stretches(old: &str, new: &str) -> Vec<Stretch> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_word_bounds()));
    let runs = align(&old, &new, None);
    let mut stretches = Vec::<Stretch>::new();
    let mut was_changed = false;
    for (index, run) in runs.iter().enumerate() {
        let (old, new) = (old[run.old_range()].concat(), new[run.new_range()].concat());
        let is_link = was_changed && new.trim().is_empty() && index + 1 < runs.len();
        let is_changed = run.tag() != DiffTag::Equal || is_link;
        match stretches.last_mut().filter(|_| was_changed && is_changed) {
            Some(last) => {
                last.old += &old;
                last.new += &new;
            }
            None => stretches.push(Stretch { old, new }),
        }
        was_changed = is_changed;
    }
    stretches
}

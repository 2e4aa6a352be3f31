//! Who speaks and how much. Picking a speaker lists their lines, and dims all others on the graph.

use egui::{Label, RichText, ScrollArea, Ui};

use crate::dialogue::editing::DialogueState;
use crate::dialogue::editing::survey::Speaker;
use crate::dialogue::model::speakers::split_opening;
use crate::dialogue::model::symbols::Use;
use crate::dialogue::ui::prose::speaker_colour;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::icons;
use crate::widgets::theme::Theme;

pub(super) fn show(ui: &mut Ui, state: &mut DialogueState) {
    let survey = state.survey();
    let small = |ui: &mut Ui, text: String| {
        let text = RichText::new(text).small().color(Theme::of(ui).text_weak);
        ui.add(Label::new(text).wrap());
    };
    small(
        ui,
        tr!(
            "dialogue-words-total",
            count = survey.words(),
            options = survey.option_words,
            others = survey.other_words
        ),
    );
    if survey
        .speakers
        .iter()
        .all(|speaker| speaker.name.is_empty())
    {
        small(ui, tr!("dialogue-speakers-hint"));
    }
    let filter = state.speaker_filter.as_deref();
    let mut picked = None;
    let mut visited = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        controls::visible_rows(ui, survey.speakers.len(), |ui, index| {
            let speaker = &survey.speakers[index];
            let is_picked = filter == Some(&speaker.name);
            if speaker_ui(ui, speaker, is_picked) {
                picked = Some(Some(speaker.name.clone()).filter(|_| !is_picked));
            }
        });
        if let Some(speaker) = filter.and_then(|name| survey.speaker(name)) {
            let heading = tr!("dialogue-speaker-lines", count = speaker.lines.len());
            controls::section_heading(ui, &heading);
            controls::visible_rows(ui, speaker.lines.len(), |ui, index| {
                if line_ui(ui, speaker, speaker.lines[index], state) {
                    visited = Some(speaker.lines[index]);
                }
            });
        }
    });
    if let Some(filter) = picked {
        state.speaker_filter = filter;
    }
    if let Some(place) = visited {
        state.show_place(place);
    }
}

/// Returns whether it was clicked.
fn speaker_ui(ui: &mut Ui, speaker: &Speaker, is_selected: bool) -> bool {
    let nobody = tr!("dialogue-speaker-none");
    let row = ListRow {
        label: if speaker.name.is_empty() {
            &nobody
        } else {
            &speaker.name
        },
        icon: Some((
            icons::ICON_PERSON.codepoint,
            speaker_colour(speaker, Theme::of(ui)),
        )),
        detail: &speaker.words.to_string(),
        is_selected,
        ..ListRow::default()
    };
    row.show(ui).clicked()
}

/// Returns whether it was clicked.
fn line_ui(ui: &mut Ui, speaker: &Speaker, place: Use, state: &DialogueState) -> bool {
    let placed = state.board().card(place.declaration);
    let row = placed.and_then(|placed| placed.card.row(place.element));
    let text = row.map_or("", |row| &row.text);
    let split = split_opening(text).filter(|(name, _)| *name == speaker.name);
    let said = split.map_or(text, |(_, said)| said);
    let row = ListRow {
        label: &said.trim().replace('\n', " "),
        is_selected: state.selection().has_row(place.element),
        ..ListRow::default()
    };
    row.show(ui).clicked()
}

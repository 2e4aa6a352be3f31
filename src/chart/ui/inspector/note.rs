//! The fields of the selected notes.

use egui::{Align, Id, Layout, Ui};

use super::fields::{beat_field, choose_file_button, column_width, tick};
use super::form::Form;
use super::note_summary::{NUMBERS, NoteSummary, NumberField, X, length, tint};
use crate::chart::editing::picked::{set_kind, set_side};
use crate::chart::editing::{Change, ChartState};
use crate::chart::model::{Beat, Note, NoteKind, Rgb, WHITE};
use crate::chart::ui::commands::FileCommand;
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons, property};

pub(crate) const KINDS: [NoteKind; 4] = [
    NoteKind::Tap,
    NoteKind::Drag,
    NoteKind::Flick,
    NoteKind::Hold,
];

pub(crate) fn kind_name(kind: &NoteKind) -> String {
    match kind {
        NoteKind::Unknown(number) => tr!("chart-note-unknown", number = *number),
        known => tr!(&format!("chart-note-{known:?}").to_lowercase()),
    }
}

/// A change goes to every selected note.
pub(crate) fn page_ui(
    ui: &mut Ui,
    state: &mut ChartState,
    host: &mut Host,
    summary: Option<&NoteSummary>,
) {
    let Some(summary) = summary else {
        return controls::empty_state(ui, icons::ICON_TOUCH_APP.codepoint, &tr!("chart-no-note"));
    };
    let count = state.objects().note_count();
    controls::section_heading(ui, &tr!("chart-note-heading", count = count));
    if count == 2 && ui.button(tr!("chart-fill")).clicked() {
        state.show_notes();
        state.start_fill(state.fill());
    }
    let shown = state.note_as_dragged(&summary.shown);
    // Text that is half typed belongs to these notes, not to the next ones selected.
    let asked = ui.push_id((shown.origin.id, count), |ui| {
        let mut form = Form::new(ui);
        time_fields(&mut form, &shown, summary);
        look_fields(&mut form, host, &shown, &summary.mixed);
        form.asked
    });
    if let Some((label, action)) = asked.inner {
        state.change_selected(label, action.map(Change::Notes));
    }
}

fn time_fields(form: &mut Form<Note>, note: &Note, summary: &NoteSummary) {
    let mixed = &summary.mixed;
    let kind = (!mixed.contains(&"chart-note-kind")).then_some(note.kind);
    form.field(
        "chart-note-kind",
        |ui, label| mixed_choice(ui, label, kind, &KINDS, kind_name),
        set_kind,
    );
    // Notes at several times keep their rhythm.
    let (key, first) = if mixed.contains(&"chart-note-beat") {
        ("chart-note-first-beat", summary.first_start)
    } else {
        ("chart-note-beat", note.start_time)
    };
    form.field(
        key,
        |ui, label| {
            property::row(ui, label, |ui, label| beat_field(ui, label, first)).map(Action::Apply)
        },
        move |note, to: Beat| {
            note.start_time = note.start_time + (to - first);
            note.end_time = note.end_time + (to - first);
        },
    );
    if note.is_hold() {
        let text = if mixed.contains(&"chart-note-length") {
            tr!("field-mixed")
        } else {
            length(note).to_string()
        };
        let field = |ui: &mut Ui, label: &str| {
            property::row(ui, label, |ui, label| {
                let id = ui.scope_id().with("length");
                let (response, length) = property::parsed_field(ui, id, &text, |text| {
                    let length = Beat::parse(text).filter(|length| *length > Beat::ZERO);
                    length.ok_or_else(|| tr!("chart-bad-length", text = text))
                });
                response.labelled_by(label);
                length.map(Action::Apply)
            })
        };
        form.field("chart-note-length", field, |note, length| {
            if note.is_hold() {
                note.end_time = note.start_time + length;
            }
        });
    }
}

fn look_fields(form: &mut Form<Note>, host: &mut Host, note: &Note, mixed: &[&str]) {
    let is_mixed = |key: &str| mixed.contains(&key);
    let number = |form: &mut Form<Note>, field: &NumberField| {
        let value = (!is_mixed(field.key)).then(|| (field.get)(note));
        let show = |ui: &mut Ui, label: &str| {
            property::row(ui, label, |ui, label| {
                let width = ui.available_width();
                property::mixed_number_field(ui, label, width, value, field.speed, field.least..)
            })
        };
        form.field(field.key, show, field.set);
    };
    number(form, &X);
    let side = (!is_mixed("chart-note-side")).then_some(note.is_in_front());
    let side_name = |is_in_front: &bool| {
        tr!(if *is_in_front {
            "chart-note-front"
        } else {
            "chart-note-back"
        })
    };
    form.field(
        "chart-note-side",
        |ui, label| mixed_choice(ui, label, side, &[true, false], side_name),
        set_side,
    );
    let fake = |ui: &mut Ui, label: &str| {
        property::row(ui, label, |ui, label| {
            tick(ui, label, note.fake != 0, is_mixed("chart-note-fake"))
        })
    };
    form.field(
        "chart-note-fake",
        |ui, label| fake(ui, label).map(Action::Apply),
        |note, is_on| note.fake = is_on.into(),
    );
    for field in NUMBERS {
        number(form, field);
    }
    form.field(
        "chart-note-tint",
        |ui, label| colour_field(ui, label, tint(note), is_mixed("chart-note-tint")),
        |note, tint| match note.early_tint {
            Some(_) if note.tint.is_none() => note.early_tint = tint,
            Some(_) | None => {
                note.tint = tint;
                note.early_tint = None;
            }
        },
    );
    form.field(
        "chart-note-effect-tint",
        |ui, label| {
            colour_field(
                ui,
                label,
                note.hit_effect_tint,
                is_mixed("chart-note-effect-tint"),
            )
        },
        |note, tint| note.hit_effect_tint = tint,
    );
    let sound = if is_mixed("chart-note-sound") {
        tr!("field-mixed")
    } else {
        note.hit_sound.clone().unwrap_or_default()
    };
    form.field(
        "chart-note-sound",
        |ui, label| {
            property::row(ui, label, |ui, label| {
                let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    choose_file_button(ui, host, FileCommand::ChooseHitSound);
                    name_entry(ui, label, &sound)
                });
                row.inner.map(Action::Apply)
            })
        },
        |note, name| note.hit_sound = Some(name).filter(|name| !name.is_empty()),
    );
}

/// A click selects all of it, so that typing replaces a word such as "Mixed".
fn name_entry(ui: &mut Ui, label: Id, value: &str) -> Option<String> {
    let id = ui.scope_id().with("entry");
    let (response, text) = property::entry_field(ui, id, value);
    if response.gained_focus() || response.clicked() && value == tr!("field-mixed") {
        property::select_all(ui, id, value);
    }
    response.labelled_by(label);
    text
}

/// With no `value`, the notes differ.
fn mixed_choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: Option<T>,
    options: &[T],
    name: impl Fn(&T) -> String,
) -> Option<Action<T>> {
    let name = |value: &Option<T>| value.as_ref().map_or_else(|| tr!("field-mixed"), &name);
    match property::choice(ui, label, &value, options.iter().copied().map(Some), name)? {
        Action::Apply(chosen) => chosen.map(Action::Apply),
        _ => None,
    }
}

fn colour_field(
    ui: &mut Ui,
    label: &str,
    colour: Option<Rgb>,
    is_mixed: bool,
) -> Option<Action<Option<Rgb>>> {
    property::row(ui, label, |ui, label| {
        let ticked = tick(ui, label, colour.is_some(), is_mixed);
        let mut asked = ticked.map(|is_on| Action::Apply(is_on.then_some(colour.unwrap_or(WHITE))));
        let Some(colour) = colour.filter(|_| !is_mixed) else {
            return asked;
        };
        let [red, green, blue] = colour.map(|level| level.clamp(0, 255) as u8);
        let (swatch, _) =
            ui.allocate_exact_size(egui::vec2(12.0, ROW_HEIGHT), egui::Sense::hover());
        ui.painter()
            .rect_filled(swatch, 2, egui::Color32::from_rgb(red, green, blue));
        let width = column_width(ui, 3);
        for channel in 0..3 {
            let with = |level| {
                Some(std::array::from_fn(|other| {
                    if other == channel {
                        level
                    } else {
                        colour[other]
                    }
                }))
            };
            let action = property::number_field(ui, label, width, colour[channel], 1.0, 0..=255);
            asked = action.map(|action| action.map(with)).or(asked);
        }
        asked
    })
}

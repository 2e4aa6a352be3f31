//! The fields of the selected notes, and the form that fills a curve between two of them.

use egui::{Align, Id, Key, Layout, Ui};

use super::fields::{beat_field, choose_file_button, column_width, tick};
use super::{Change, Form, easing};
use crate::chart::editing::picked::{Fill, MOST_FILLED_NOTES, Picked, end_of, set_kind, set_side};
use crate::chart::model::{Beat, Note, NoteKind, Rgb, WHITE};
use crate::chart::ui::ChartEditor;
use crate::chart::ui::files::CHOOSE_HIT_SOUND;
use crate::chart::ui::notes::commands::{FILL, KINDS};
use crate::document::{Action, AnyDocument, ObjectId, Severity};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, dialog, property};

/// A field that is one number: its label, how to read and write it, the change for a point of
/// dragging, its least value.
type Number = (&'static str, fn(&Note) -> f64, fn(&mut Note, f64), f64, f64);

const ANY: f64 = -1e15;
const X: Number = (
    "chart-note-x",
    |note| note.x,
    |note, x| note.x = x,
    1.0,
    ANY,
);
const NUMBERS: [Number; 6] = [
    (
        "chart-note-speed",
        |note| note.speed,
        |note, speed| note.speed = speed,
        0.01,
        ANY,
    ),
    (
        "chart-note-size",
        |note| note.size,
        |note, size| note.size = size,
        0.01,
        ANY,
    ),
    (
        "chart-note-y-offset",
        |note| note.y_offset,
        |note, offset| note.y_offset = offset,
        1.0,
        ANY,
    ),
    (
        "chart-note-alpha",
        |note| note.alpha.into(),
        |note, alpha| note.alpha = alpha.round().min(255.0) as i32,
        1.0,
        0.0,
    ),
    (
        "chart-note-visible",
        |note| note.visible_seconds,
        |note, seconds| note.visible_seconds = seconds,
        0.05,
        0.0,
    ),
    (
        "chart-note-judge-area",
        |note| note.judge_area,
        |note, area| note.judge_area = area,
        0.01,
        0.0,
    ),
];

type Differs = fn(&Note, &Note) -> bool;

const OTHERS: [(&str, Differs); 8] = [
    ("chart-note-kind", |a, b| a.kind != b.kind),
    ("chart-note-beat", |a, b| a.start_time != b.start_time),
    ("chart-note-length", |a, b| {
        b.is_hold() && length(a) != length(b)
    }),
    ("chart-note-side", |a, b| a.is_in_front() != b.is_in_front()),
    ("chart-note-fake", |a, b| (a.fake == 0) != (b.fake == 0)),
    ("chart-note-sound", |a, b| a.hit_sound != b.hit_sound),
    ("chart-note-tint", |a, b| tint(a) != tint(b)),
    ("chart-note-effect-tint", |a, b| {
        a.hit_effect_tint != b.hit_effect_tint
    }),
];

#[derive(Default)]
pub struct NotePage {
    pub is_filling: bool,
    fill: Fill,
    /// What `summary` and `filled` were worked out from: the document's version, the selection and
    /// the fill.
    known: Option<(u64, Option<ObjectId>, Option<Fill>)>,
    summary: Option<Summary>,
    /// `None` if there would be too many.
    filled: Option<Vec<Note>>,
    /// What a drag on a field has come to, and whether the chart follows it before the release.
    dragged: Option<(Change<Note>, bool)>,
}

impl NotePage {
    /// By time.
    pub fn filled(&self) -> &[Note] {
        self.filled.as_deref().unwrap_or_default()
    }

    pub fn cancel_gesture(&mut self) {
        self.dragged = None;
    }
}

struct Summary {
    picked: Picked,
    /// A hold, if any is selected.
    shown: Note,
    first_start: Beat,
    /// The labels of the fields in which the notes differ.
    mixed: Vec<&'static str>,
}

impl Summary {
    fn of(picked: Picked) -> Option<Self> {
        let notes: Vec<&Note> = picked.all_notes().collect();
        let shown = *notes.iter().find(|note| note.is_hold()).or(notes.first())?;
        let numbers = NUMBERS
            .iter()
            .chain([&X])
            .filter(|(_, get, ..)| notes.iter().any(|note| get(note) != get(shown)));
        let others = OTHERS
            .iter()
            .filter(|(_, differs)| notes.iter().any(|note| differs(shown, note)));
        let mixed = numbers
            .map(|field| field.0)
            .chain(others.map(|field| field.0))
            .collect();
        let (shown, first_start) = (
            shown.clone(),
            notes.iter().map(|note| note.start_time).min()?,
        );
        Some(Self {
            picked,
            shown,
            first_start,
            mixed,
        })
    }
}

fn length(note: &Note) -> Beat {
    end_of(note) - note.start_time
}

fn tint(note: &Note) -> Option<Rgb> {
    note.tint.or(note.early_tint)
}

fn kind_name(kind: &NoteKind) -> String {
    match kind {
        NoteKind::Unknown(number) => tr!("chart-note-unknown", number = *number),
        known => tr!(&format!("chart-note-{known:?}").to_lowercase()),
    }
}

impl ChartEditor {
    pub(in crate::chart::ui) fn refresh_note_page(&mut self) {
        let page = &mut self.note_page;
        page.is_filling &= self.selection.note_count() == 2;
        // Looking for the notes again on each step of a drag would cost a pass over their list.
        if self.document.is_mid_gesture()
            && page
                .known
                .is_some_and(|(_, stamp, _)| stamp == self.selection.stamp())
        {
            return;
        }
        let key = Some((
            self.document.version(),
            self.selection.stamp(),
            page.is_filling.then_some(page.fill),
        ));
        if std::mem::replace(&mut page.known, key) != key {
            let picked = Picked::notes_of(&self.selection, self.document.model());
            let notes: Vec<&Note> = picked.all_notes().take(2).collect();
            page.filled = match notes[..] {
                [first, second] if page.is_filling => page.fill.between(first, second),
                _ => None,
            };
            page.summary = Summary::of(picked);
        }
    }

    pub(super) fn note_page(&mut self, ui: &mut Ui, host: &mut Host) {
        self.refresh_note_page();
        if self.note_page.is_filling {
            return self.fill_page(ui, host);
        }
        let Some(summary) = &self.note_page.summary else {
            return controls::empty_state(
                ui,
                crate::widgets::icons::ICON_TOUCH_APP.codepoint,
                &tr!("chart-no-note"),
            );
        };
        let count = self.selection.note_count();
        controls::section_heading(ui, &tr!("chart-note-heading", count = count));
        if count == 2 && ui.button(FILL.label()).clicked() {
            host.run(&FILL);
        }
        let mut shown = summary.shown.clone();
        self.field.apply_drag(&mut shown);
        if let Some((change, _)) = &self.note_page.dragged {
            change(&mut shown);
        }
        // Text that is half typed belongs to these notes, not to the next ones selected.
        let asked = ui.push_id((shown.origin.id, count), |ui| {
            let mut form = Form::new(ui);
            time_fields(&mut form, host, &shown, summary);
            look_fields(&mut form, host, &shown, &summary.mixed);
            form.asked
        });
        let Some((label, action)) = asked.inner else {
            return;
        };
        let edit = |change: &Change<Note>| {
            let mut picked = summary.picked.clone();
            picked.notes_mut().for_each(change);
            picked.into_edit()
        };
        let dragged = self.note_page.dragged.as_ref();
        let (action, dragged) = match (action, dragged) {
            (Action::Preview(change), _) => {
                let is_live =
                    dragged.map_or_else(|| self.can_preview_selection(), |(_, is_live)| *is_live);
                (
                    is_live.then(|| Action::Preview(edit(&change))),
                    Some((change, is_live)),
                )
            }
            (Action::Commit, Some((change, false))) => (Some(Action::Apply(edit(change))), None),
            (action, _) => (Some(action.map(|change| edit(&change))), None),
        };
        self.note_page.dragged = dragged;
        if let Some(action) = action {
            self.perform(label, action);
        }
    }

    fn fill_page(&mut self, ui: &mut Ui, host: &mut Host) {
        let page = &mut self.note_page;
        let count = page.filled().len();
        let heading = match page.filled {
            Some(_) => tr!("chart-fill-heading", count = count),
            None => tr!("chart-fill-too-many", most = MOST_FILLED_NOTES),
        };
        controls::section_heading(ui, &heading);
        let is_pressed = |ui: &Ui, key| host.has_keyboard && dialog::is_pressed(ui, key);
        let (is_accepted, is_cancelled) = ui
            .horizontal(|ui| {
                let accept = ui.add_enabled_ui(count > 0, |ui| {
                    controls::primary_button(ui, &tr!("chart-fill-accept"))
                });
                let is_accepted = accept.inner.clicked() || is_pressed(ui, Key::Enter);
                (
                    is_accepted && count > 0,
                    ui.button(tr!("cancel")).clicked() || is_pressed(ui, Key::Escape),
                )
            })
            .inner;
        let fill = &mut page.fill;
        property::choice(ui, &tr!("chart-note-kind"), &fill.kind, KINDS, kind_name)
            .map(|it| it.map(|to| fill.kind = to));
        let density = property::number(
            ui,
            &tr!("chart-fill-density"),
            fill.notes_per_beat,
            0.1,
            1..=192,
        );
        density.map(|action| action.map(|to| fill.notes_per_beat = to));
        property::read_only(ui, &tr!("chart-easing"), &easing::name(fill.easing));
        fill.easing = easing::picker(ui, Some(fill.easing)).unwrap_or(fill.easing);
        page.is_filling = !(is_accepted || is_cancelled);
        if let Some((line, _)) = self.line.filter(|_| is_accepted) {
            let picked = Picked {
                notes: vec![(line, self.note_page.filled().to_vec())],
                events: Vec::new(),
            };
            self.put(tr!("chart-step-fill"), None, picked);
        }
    }
}

fn time_fields(
    form: &mut Form<Note>,
    host: &mut Host,
    note: &Note,
    Summary {
        first_start, mixed, ..
    }: &Summary,
) {
    let kind = (!mixed.contains(&"chart-note-kind")).then_some(note.kind);
    form.field(
        "chart-note-kind",
        |ui, label| mixed_choice(ui, label, kind, &KINDS, kind_name),
        set_kind,
    );
    // Notes at several times keep their rhythm.
    let first_start = if mixed.contains(&"chart-note-beat") {
        first_start
    } else {
        &note.start_time
    };
    let (key, first) = (
        if mixed.contains(&"chart-note-beat") {
            "chart-note-first-beat"
        } else {
            "chart-note-beat"
        },
        *first_start,
    );
    form.field(
        key,
        |ui, label| {
            property::row(ui, label, |ui, label| beat_field(ui, host, label, first))
                .map(Action::Apply)
        },
        move |note, to: Beat| {
            (note.start_time, note.end_time) =
                (note.start_time + (to - first), note.end_time + (to - first))
        },
    );
    if note.is_hold() {
        let text = if mixed.contains(&"chart-note-length") {
            tr!("chart-mixed")
        } else {
            length(note).to_string()
        };
        let field = |ui: &mut Ui, label: &str| {
            let text = entry(ui, label, &text)?;
            let length = Beat::parse(&text).filter(|length| *length > Beat::ZERO);
            if length.is_none() {
                host.toast(Severity::Warning, tr!("chart-bad-length", text = text));
            }
            length.map(Action::Apply)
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
    let number = |form: &mut Form<Note>, (key, get, set, speed, least): Number| {
        let field = |ui: &mut Ui, label: &str| match is_mixed(key) {
            true => {
                let typed = entry(ui, label, &tr!("chart-mixed"))?
                    .trim()
                    .parse::<f64>()
                    .ok();
                typed
                    .filter(|number| number.is_finite())
                    .map(|number| Action::Apply(number.max(least)))
            }
            false => property::number(ui, label, get(note), speed, least..),
        };
        form.field(key, field, set);
    };
    number(form, X);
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
    NUMBERS.into_iter().for_each(|field| number(form, field));
    form.field(
        "chart-note-tint",
        |ui, label| colour_field(ui, label, tint(note), is_mixed("chart-note-tint")),
        |note, tint| match note.early_tint {
            Some(_) if note.tint.is_none() => note.early_tint = tint,
            _ => (note.tint, note.early_tint) = (tint, None),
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
        tr!("chart-mixed")
    } else {
        note.hit_sound.clone().unwrap_or_default()
    };
    form.field(
        "chart-note-sound",
        |ui, label| {
            property::row(ui, label, |ui, label| {
                let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    choose_file_button(ui, host, &CHOOSE_HIT_SOUND);
                    bare_entry(ui, label, &sound)
                });
                row.inner.map(Action::Apply)
            })
        },
        |note, name| note.hit_sound = Some(name).filter(|name| !name.is_empty()),
    );
}

fn entry(ui: &mut Ui, label: &str, value: &str) -> Option<String> {
    property::row(ui, label, |ui, label| bare_entry(ui, label, value))
}

/// A click selects all of it, so that typing replaces a word such as "Mixed".
fn bare_entry(ui: &mut Ui, label: Id, value: &str) -> Option<String> {
    let id = ui.scope_id().with("entry");
    let (response, text) = property::entry_field(ui, id, value);
    if response.gained_focus() || response.clicked() && value == tr!("chart-mixed") {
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
    let name = |value: &Option<T>| value.as_ref().map_or_else(|| tr!("chart-mixed"), &name);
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

//! What the selected notes have in common.

use crate::chart::editing::picked::end_of;
use crate::chart::model::{Beat, Note, Rgb};

/// A field of a note that is one number.
pub(crate) struct NumberField {
    /// The Fluent key of its label.
    pub key: &'static str,
    pub get: fn(&Note) -> f64,
    pub set: fn(&mut Note, f64),
    /// The change for each point that the pointer is dragged.
    pub speed: f64,
    pub least: f64,
}

const ANY: f64 = -1e15;

pub(crate) const X: NumberField = NumberField {
    key: "chart-note-x",
    get: |note| note.x,
    set: |note, value| note.x = value,
    speed: 1.0,
    least: ANY,
};

pub(crate) const NUMBERS: &[NumberField] = &[
    NumberField {
        key: "chart-note-speed",
        get: |note| note.speed,
        set: |note, value| note.speed = value,
        speed: 0.01,
        least: ANY,
    },
    NumberField {
        key: "chart-note-size",
        get: |note| note.size,
        set: |note, value| note.size = value,
        speed: 0.01,
        least: ANY,
    },
    NumberField {
        key: "chart-note-y-offset",
        get: |note| note.y_offset,
        set: |note, value| note.y_offset = value,
        speed: 1.0,
        least: ANY,
    },
    NumberField {
        key: "chart-note-alpha",
        get: |note| note.alpha.into(),
        set: |note, value| note.alpha = value.round().min(255.0) as i32,
        speed: 1.0,
        least: 0.0,
    },
    NumberField {
        key: "chart-note-visible",
        get: |note| note.visible_seconds,
        set: |note, value| note.visible_seconds = value,
        speed: 0.05,
        least: 0.0,
    },
    NumberField {
        key: "chart-note-judge-area",
        get: |note| note.judge_area,
        set: |note, value| note.judge_area = value,
        speed: 0.01,
        least: 0.0,
    },
];

type Differs = fn(&Note, &Note) -> bool;

/// The other fields, by the key of each one's label.
const OTHERS: &[(&str, Differs)] = &[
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

pub(crate) struct NoteSummary {
    /// The note whose values are shown: a hold, if any is selected.
    pub shown: Note,
    pub first_start: Beat,
    /// The keys of the fields in which the notes differ.
    pub mixed: Vec<&'static str>,
}

impl NoteSummary {
    pub(crate) fn of(notes: &[&Note]) -> Option<Self> {
        let shown = *notes.iter().find(|note| note.is_hold()).or(notes.first())?;
        let mut mixed = Vec::new();
        for field in NUMBERS.iter().chain([&X]) {
            if notes
                .iter()
                .any(|note| (field.get)(note) != (field.get)(shown))
            {
                mixed.push(field.key);
            }
        }
        for &(key, differs) in OTHERS {
            if notes.iter().any(|note| differs(shown, note)) {
                mixed.push(key);
            }
        }
        Some(Self {
            shown: shown.clone(),
            first_start: notes.iter().map(|note| note.start_time).min()?,
            mixed,
        })
    }
}

pub(crate) fn length(note: &Note) -> Beat {
    end_of(note) - note.start_time
}

pub(crate) fn tint(note: &Note) -> Option<Rgb> {
    note.tint.or(note.early_tint)
}

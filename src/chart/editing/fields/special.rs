//! The fields that are more than one member of a struct, or that change others with them.

use super::{ANY, Choices, Datum, Field, FieldKind, Scale};
use crate::chart::editing::events::set_easing;
use crate::chart::editing::files::FileUse;
use crate::chart::editing::picked::{end_of, set_kind, set_side};
use crate::chart::model::{Event, LineSettings, Note, Value};

/// A field whose values are one variant of [`Datum`]. `get` gives an `Option` of what that holds.
macro_rules! field {
    (
        $label:literal, $kind:expr, $variant:ident,
        get: |$read:ident| $get:expr,
        set: |$written:ident, $value:ident| $set:expr $(,)?
    ) => {
        Field {
            label: $label,
            kind: $kind,
            get: |$read| $get.map(Datum::$variant),
            set: |$written, datum| {
                if let Datum::$variant($value) = datum {
                    $set;
                }
            },
        }
    };
}

pub(super) const NOTE_KIND: Field<Note> = field!(
    "chart-note-kind", FieldKind::Choice(Choices::NoteKind), NoteKind,
    get: |note| Some(note.kind),
    set: |note, kind| set_kind(note, kind),
);

/// A hold keeps its length.
pub(super) const HIT_BEAT: Field<Note> = field!(
    "chart-note-beat", FieldKind::Beat, Beats,
    get: |note| Some(note.start_time),
    set: |note, beat| {
        note.end_time = note.end_time + (beat - note.start_time);
        note.start_time = beat;
    },
);

pub(super) const BEATS_HELD: Field<Note> = field!(
    "chart-note-length", FieldKind::Length, Beats,
    get: |note| note.is_hold().then(|| end_of(note) - note.start_time),
    set: |note, length| if note.is_hold() {
        note.end_time = note.start_time + length;
    },
);

pub(super) const SIDE: Field<Note> = field!(
    "chart-note-side", FieldKind::Choice(Choices::Side), Switch,
    get: |note| Some(note.is_in_front()),
    set: |note, is_in_front| set_side(note, is_in_front),
);

/// A note that has only the early key keeps that one.
pub(super) const TINT: Field<Note> = field!(
    "chart-note-tint", FieldKind::Colour { is_optional: true }, Colour,
    get: |note| Some(note.tint.or(note.early_tint)),
    set: |note, tint| if note.early_tint.is_some() && note.tint.is_none() {
        note.early_tint = tint;
    } else {
        note.tint = tint;
        note.early_tint = None;
    },
);

pub(super) const HIT_SOUND: Field<Note> = field!(
    "chart-note-sound", FieldKind::File(FileUse::HitSound), Text,
    get: |note| Some(note.hit_sound.clone().unwrap_or_default()),
    set: |note, name| note.hit_sound = Some(name).filter(|name| !name.is_empty()),
);

pub(super) const GROUP: Field<LineSettings> = field!(
    "chart-group", FieldKind::Choice(Choices::Group), Link,
    get: |line| Some(line.group),
    set: |line, group| line.group = group,
);

pub(super) const FATHER: Field<LineSettings> = field!(
    "chart-father", FieldKind::Choice(Choices::Father), Link,
    get: |line| Some(line.father),
    set: |line, father| line.father = father,
);

pub(super) const COVER: Field<LineSettings> = field!(
    "chart-cover", FieldKind::Switch, Switch,
    get: |line| Some(line.cover == 1),
    set: |line, is_on| line.cover = is_on.into(),
);

/// Clearing it brings back the plain line.
pub(super) const TEXTURE: Field<LineSettings> = field!(
    "chart-texture", FieldKind::File(FileUse::Texture), Text,
    get: |line| Some(line.texture.clone()),
    set: |line, path| line.texture = if path.trim().is_empty() {
        LineSettings::PLAIN_TEXTURE.to_owned()
    } else {
        path
    },
);

const SHARE_OF_TEXTURE: FieldKind = FieldKind::Number(Scale::fractional(0.01, [-100.0, 100.0]));

pub(super) const ANCHOR_X: Field<LineSettings> = field!(
    "chart-anchor-x", SHARE_OF_TEXTURE, Number,
    get: |line| Some(line.anchor[0]),
    set: |line, share| line.anchor[0] = share,
);

pub(super) const ANCHOR_Y: Field<LineSettings> = field!(
    "chart-anchor-y", SHARE_OF_TEXTURE, Number,
    get: |line| Some(line.anchor[1]),
    set: |line, share| line.anchor[1] = share,
);

pub(super) const ATTACHED_UI: Field<LineSettings> = field!(
    "chart-attached-ui", FieldKind::Choice(Choices::HudElement), Text,
    get: |line| Some(line.hud_element().unwrap_or_default().to_owned()),
    set: |line, element| line.attached_ui = Some(element).filter(|element| !element.is_empty()),
);

/// Moves the whole event.
pub(super) const EVENT_TIME: Field<Event> = field!(
    "chart-event-time", FieldKind::Beat, Beats,
    get: |event| Some(event.start_time),
    set: |event, beat| {
        event.end_time = event.end_time + (beat - event.start_time);
        event.start_time = beat;
    },
);

pub(super) const START_BEAT: Field<Event> = field!(
    "chart-start-beat", FieldKind::Beat, Beats,
    get: |event| Some(event.start_time),
    set: |event, beat| event.start_time = beat,
);

pub(super) const END_BEAT: Field<Event> = field!(
    "chart-end-beat", FieldKind::Beat, Beats,
    get: |event| Some(event.end_time),
    set: |event, beat| event.end_time = beat,
);

pub(super) const EASING: Field<Event> = field!(
    "chart-easing", FieldKind::Choice(Choices::Easing), Number,
    get: |event| Some(f64::from(event.easing)),
    set: |event, easing| set_easing(event, easing as i32),
);

pub(super) const FONT: Field<Event> = field!(
    "chart-font", FieldKind::Text, Text,
    get: |event| matches!(event.start, Value::Text(_)).then(|| event.details().font.clone()),
    set: |event, font| if matches!(event.start, Value::Text(_)) {
        event.change_details(|details| details.font = font);
    },
);

/// Its kind is that of a lane of numbers. It also takes the colours and texts of the other lanes.
pub(crate) static START_VALUE: Field<Event> = Field {
    label: "chart-start-value",
    kind: FieldKind::Number(Scale::fractional(1.0, ANY)),
    get: |event| datum_of(&event.start),
    set: |event, datum| assign(&mut event.start, datum),
};

/// Like [`START_VALUE`].
pub(crate) static END_VALUE: Field<Event> = Field {
    label: "chart-end-value",
    kind: FieldKind::Number(Scale::fractional(1.0, ANY)),
    get: |event| datum_of(&event.end),
    set: |event, datum| assign(&mut event.end, datum),
};

fn datum_of(value: &Value) -> Option<Datum> {
    match value {
        Value::Number(number) => Some(Datum::Number(*number)),
        Value::Colour(colour) => Some(Datum::Colour(Some(*colour))),
        Value::Text(text) => Some(Datum::Text(text.to_string())),
        Value::Vector(_) => None,
    }
}

fn assign(value: &mut Value, datum: Datum) {
    match (value, datum) {
        (Value::Number(old), Datum::Number(new)) => *old = new,
        (Value::Colour(old), Datum::Colour(Some(new))) => *old = new,
        (Value::Text(old), Datum::Text(new)) => *old = new.into(),
        _ => {}
    }
}

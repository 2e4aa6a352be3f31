//! The fields of notes, events and lines as the user edits them, in the inspector and in batches.
//! The lists come from the rows in `model/description.rs`.

mod special;

use std::sync::LazyLock;

use self::special::*;
pub(crate) use self::special::{END_VALUE, START_VALUE};
use super::files::FileUse;
use crate::chart::model::{
    Beat, Chart, Event, LineSettings, Link, Note, NoteKind, Rgb, with_event_fields,
    with_line_fields, with_note_fields,
};
use crate::chart::playback::EASINGS;
use crate::document::ObjectId;

/// The value of any field.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Number(f64),
    Beats(Beat),
    Switch(bool),
    NoteKind(NoteKind),
    Colour(Option<Rgb>),
    Text(String),
    Link(Link),
}

/// Which values a field takes, and so how it is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldKind {
    Number(Scale),
    /// A time, from beat 0 on.
    Beat,
    /// A number of beats above 0.
    Length,
    Switch,
    Choice(Choices),
    Colour {
        is_optional: bool,
    },
    Text,
    File(FileUse),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The change for each point that the pointer is dragged.
    pub speed: f64,
    /// The least and the greatest value.
    pub range: [f64; 2],
    pub is_whole: bool,
}

pub(crate) const ANY: [f64; 2] = [-1e15, 1e15];
const NOT_NEGATIVE: [f64; 2] = [0.0, 1e15];

impl Scale {
    pub(crate) const fn fractional(speed: f64, range: [f64; 2]) -> Self {
        Self {
            speed,
            range,
            is_whole: false,
        }
    }

    /// The nearest number that the field can hold.
    pub(crate) fn fit(self, number: f64) -> f64 {
        let [least, greatest] = self.range;
        let number = number.clamp(least, greatest);
        // Adding 0 turns -0 into 0.
        0.0 + if self.is_whole {
            number.round()
        } else {
            number
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choices {
    NoteKind,
    /// On is the front of the line.
    Side,
    Easing,
    /// An empty text is none.
    HudElement,
    Group,
    Father,
}

impl Choices {
    /// `lines` are those being edited. None of them may hang on itself or on one of its children.
    pub(crate) fn options(self, chart: &Chart, lines: &[ObjectId]) -> Vec<Datum> {
        match self {
            Self::NoteKind => NoteKind::ALL.map(Datum::NoteKind).to_vec(),
            Self::Side => [true, false].map(Datum::Switch).to_vec(),
            Self::Easing => (1..=EASINGS.len())
                .map(|number| Datum::Number(number as f64))
                .collect(),
            Self::HudElement => std::iter::once("")
                .chain(LineSettings::HUD_ELEMENTS)
                .map(|element| Datum::Text(element.to_owned()))
                .collect(),
            Self::Group => {
                let groups = chart.groups.iter();
                groups
                    .map(|group| Datum::Link(Link::To(group.id)))
                    .collect()
            }
            Self::Father => std::iter::once(Link::NO_FATHER)
                .chain(possible_fathers(chart, lines).into_iter().map(Link::To))
                .map(Datum::Link)
                .collect(),
        }
    }
}

fn possible_fathers(chart: &Chart, lines: &[ObjectId]) -> Vec<ObjectId> {
    let ancestry = chart.ancestry();
    let mut is_ruled_out = vec![false; chart.lines.len()];
    for &index in &ancestry.order {
        is_ruled_out[index] = lines.contains(&chart.lines[index].id())
            || ancestry.fathers[index].is_some_and(|father| is_ruled_out[father]);
    }
    let all = chart.lines.iter().zip(is_ruled_out);
    all.filter(|(_, is_ruled_out)| !is_ruled_out)
        .map(|(line, _)| line.id())
        .collect()
}

/// One field of a `T`.
pub struct Field<T> {
    /// The Fluent key of its name.
    pub label: &'static str,
    pub kind: FieldKind,
    /// `None` for an object that lacks the field, as a tap lacks a length.
    pub get: fn(&T) -> Option<Datum>,
    /// A value of another kind, or an object that lacks the field, is left alone.
    pub set: fn(&mut T, Datum),
}

impl<T> Field<T> {
    /// Whether any of `objects` has another value than `shown`.
    pub(crate) fn is_mixed<'a>(&self, shown: &T, objects: impl IntoIterator<Item = &'a T>) -> bool
    where
        T: 'a,
    {
        let value = (self.get)(shown);
        let mut values = objects.into_iter().filter_map(self.get);
        values.any(|other| Some(other) != value)
    }
}

/// A type in which a model keeps a number or a switch.
trait Stored: Copy + Into<f64> {
    const IS_WHOLE: bool = true;

    fn of(number: f64) -> Self;
}

impl Stored for f64 {
    const IS_WHOLE: bool = false;

    fn of(number: f64) -> Self {
        number
    }
}

impl Stored for i32 {
    fn of(number: f64) -> Self {
        number.round() as Self
    }
}

impl Stored for bool {
    fn of(number: f64) -> Self {
        number != 0.0
    }
}

/// The fields that one row of a description stands for.
macro_rules! fields_of_row {
    ($field:ident: $type:ty => number($label:literal, $speed:expr, $range:expr)) => {
        vec![Field {
            label: $label,
            kind: FieldKind::Number(Scale {
                speed: $speed,
                range: $range,
                is_whole: <$type>::IS_WHOLE,
            }),
            get: |object: &Object| Some(Datum::Number(object.$field.into())),
            set: |object, value| {
                if let Datum::Number(number) = value {
                    object.$field = Stored::of(number);
                }
            },
        }]
    };
    ($field:ident: $type:ty => switch($label:literal)) => {
        vec![Field {
            label: $label,
            kind: FieldKind::Switch,
            get: |object: &Object| Some(Datum::Switch(f64::from(object.$field) != 0.0)),
            set: |object, value| {
                if let Datum::Switch(is_on) = value {
                    object.$field = is_on.into();
                }
            },
        }]
    };
    ($field:ident: $type:ty => text($label:literal)) => {
        vec![Field {
            label: $label,
            kind: FieldKind::Text,
            get: |object: &Object| Some(Datum::Text(object.$field.clone())),
            set: |object, value| {
                if let Datum::Text(text) = value {
                    object.$field = text;
                }
            },
        }]
    };
    ($field:ident: $type:ty => colour($label:literal)) => {
        vec![Field {
            label: $label,
            kind: FieldKind::Colour { is_optional: true },
            get: |object: &Object| Some(Datum::Colour(object.$field)),
            set: |object, value| {
                if let Datum::Colour(colour) = value {
                    object.$field = colour;
                }
            },
        }]
    };
    (details $field:ident $([$index:literal])? => number($label:literal, $speed:expr, $range:expr)) => {
        vec![Field {
            label: $label,
            kind: FieldKind::Number(Scale::fractional($speed, $range)),
            get: |event: &Event| Some(Datum::Number(event.details().$field$([$index])?)),
            set: |event, value| {
                if let Datum::Number(number) = value {
                    event.change_details(|details| details.$field$([$index])? = number);
                }
            },
        }]
    };
    (details $field:ident $([$index:literal])? => special($($written_out:ident),*)) => {
        vec![$($written_out),*]
    };
    ($field:ident: $type:ty => special($($written_out:ident),*)) => {
        vec![$($written_out),*]
    };
}

macro_rules! field_list {
    (Event; $($(#[$help:meta])+ $field:ident, $key:literal => $form:ident $arguments:tt;)+
        details: $(
            $(#[$detail_help:meta])+
            $detail:ident $([$index:literal])?, $detail_key:literal
                => $detail_form:ident $detail_arguments:tt;
        )+
    ) => {{
        let rows = [
            $(fields_of_row!($field: i32 => $form $arguments),)+
            $(fields_of_row!(details $detail $([$index])? => $detail_form $detail_arguments),)+
        ];
        Vec::from_iter(rows.into_iter().flatten())
    }};
    ($object:ident; $(
        $(#[$help:meta])+
        $field:ident: $type:ty = $default:expr, $key:literal, $presence:ident $(, $loss:literal)?
            => $form:ident $arguments:tt;
    )+) => {{
        type Object = $object;
        let rows = [$(fields_of_row!($field: $type => $form $arguments)),+];
        Vec::from_iter(rows.into_iter().flatten())
    }};
}

pub static NOTE_FIELDS: LazyLock<Vec<Field<Note>>> =
    LazyLock::new(|| with_note_fields!(field_list));

pub static LINE_FIELDS: LazyLock<Vec<Field<LineSettings>>> = LazyLock::new(|| {
    let mut fields = with_line_fields!(field_list);
    // The links go straight after the name.
    fields.splice(1..1, [GROUP, FATHER]);
    fields
});

/// Without [`START_VALUE`] and [`END_VALUE`], whose kind depends on the event's lane.
pub(crate) static EVENT_FIELDS: LazyLock<Vec<Field<Event>>> =
    LazyLock::new(|| with_event_fields!(field_list));

//! What a batch edit can change.

use std::fmt;

use crate::chart::editing::fields::{
    ANY, Datum, END_VALUE, EVENT_FIELDS, Field, FieldKind, LINE_FIELDS, NOTE_FIELDS, START_VALUE,
    Scale,
};
use crate::chart::model::{Event, LineSettings, Note, Property};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Notes,
    Events,
    Lines,
}

impl Subject {
    pub const ALL: [Self; 3] = [Self::Notes, Self::Events, Self::Lines];

    pub fn targets(self) -> Vec<Target> {
        match self {
            Self::Notes => NOTE_FIELDS.iter().map(Target::Note).collect(),
            Self::Events => {
                let fields = [&START_VALUE, &END_VALUE].into_iter().chain(&*EVENT_FIELDS);
                let both = std::iter::once(Target::EventValues);
                both.chain(fields.map(Target::Event)).collect()
            }
            Self::Lines => {
                let stances = Property::LAYERED.map(Target::Stance).into_iter();
                stances
                    .chain(LINE_FIELDS.iter().map(Target::Line))
                    .collect()
            }
        }
    }

    /// The target whose label has this Fluent key.
    pub fn target(self, label: &str) -> Option<Target> {
        let mut targets = self.targets().into_iter();
        targets.find(|target| target.label_key() == label)
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    Note(&'static Field<Note>),
    Event(&'static Field<Event>),
    /// The start value and the end value.
    EventValues,
    Line(&'static Field<LineSettings>),
    /// A line's value for one of [`Property::LAYERED`] at the playhead, summed over its layers.
    Stance(Property),
}

impl Target {
    pub fn subject(self) -> Subject {
        match self {
            Self::Note(_) => Subject::Notes,
            Self::Event(_) | Self::EventValues => Subject::Events,
            Self::Line(_) | Self::Stance(_) => Subject::Lines,
        }
    }

    fn label_key(self) -> &'static str {
        match self {
            Self::Note(field) => field.label,
            Self::Event(field) => field.label,
            Self::EventValues => "chart-batch-both-values",
            Self::Line(field) => field.label,
            Self::Stance(property) => property.key(),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Stance(property) => property.label(),
            _ => tr!(self.label_key()),
        }
    }

    /// `sample` is one of its values, which tells a lane of colours or texts from one of numbers.
    pub(crate) fn kind(self, sample: &Datum) -> FieldKind {
        let described = match self {
            Self::Note(field) => field.kind,
            Self::Event(field) => field.kind,
            Self::Line(field) => field.kind,
            Self::EventValues | Self::Stance(_) => FieldKind::Number(Scale::fractional(1.0, ANY)),
        };
        match (described, sample) {
            (FieldKind::Number(_), Datum::Colour(_)) => FieldKind::Colour { is_optional: false },
            (FieldKind::Number(_), Datum::Text(_)) => FieldKind::Text,
            _ => described,
        }
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        self.subject() == other.subject() && self.label_key() == other.label_key()
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label_key())
    }
}

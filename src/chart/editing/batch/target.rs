//! What a batch edit can change.

use std::fmt;

use crate::chart::editing::fields::{
    ANY, END_VALUE, EVENT_FIELDS, Field, FieldKind, LINE_FIELDS, NOTE_FIELDS, START_VALUE, Scale,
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

    /// Without the values of events, which depend on the lanes that are selected.
    pub fn targets(self) -> Vec<Target> {
        match self {
            Self::Notes => NOTE_FIELDS.iter().map(Target::Note).collect(),
            Self::Events => EVENT_FIELDS.iter().map(Target::Event).collect(),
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

/// Which of an event's two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Both,
    Start,
    End,
}

impl Ends {
    pub(super) const ALL: [Self; 3] = [Self::Both, Self::Start, Self::End];

    pub(super) fn fields(self) -> Vec<&'static Field<Event>> {
        match self {
            Self::Both => vec![&START_VALUE, &END_VALUE],
            Self::Start => vec![&START_VALUE],
            Self::End => vec![&END_VALUE],
        }
    }
}

#[derive(Clone, Copy)]
pub enum Target {
    Note(&'static Field<Note>),
    Event(&'static Field<Event>),
    /// Of one property only, since an amount that suits an angle does not suit an alpha.
    EventValues(Property, Ends),
    Line(&'static Field<LineSettings>),
    /// A line's value for one of [`Property::LAYERED`] at the playhead, summed over its layers.
    Stance(Property),
}

impl Target {
    pub fn subject(self) -> Subject {
        match self {
            Self::Note(_) => Subject::Notes,
            Self::Event(_) | Self::EventValues(..) => Subject::Events,
            Self::Line(_) | Self::Stance(_) => Subject::Lines,
        }
    }

    fn label_key(self) -> &'static str {
        match self {
            Self::Note(field) => field.label,
            Self::Event(field) => field.label,
            Self::EventValues(_, Ends::Both) => "chart-batch-both-values",
            Self::EventValues(_, Ends::Start) => START_VALUE.label,
            Self::EventValues(_, Ends::End) => END_VALUE.label,
            Self::Line(field) => field.label,
            Self::Stance(property) => property.key(),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Stance(property) => property.label(),
            Self::EventValues(property, _) => {
                format!("{} · {}", property.label(), tr!(self.label_key()))
            }
            _ => tr!(self.label_key()),
        }
    }

    pub(crate) fn kind(self) -> FieldKind {
        match self {
            Self::Note(field) => field.kind,
            Self::Event(field) => field.kind,
            Self::Line(field) => field.kind,
            Self::EventValues(Property::Colour, _) => FieldKind::Colour { is_optional: false },
            Self::EventValues(Property::Text, _) => FieldKind::Text,
            Self::EventValues(..) | Self::Stance(_) => {
                FieldKind::Number(Scale::fractional(1.0, ANY))
            }
        }
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::EventValues(property, ends), Self::EventValues(other, other_ends)) => {
                property == other && ends == other_ends
            }
            _ => self.subject() == other.subject() && self.label_key() == other.label_key(),
        }
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label_key())
    }
}

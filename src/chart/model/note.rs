use serde::{Deserialize, Serialize};

use super::{Beat, Rgb, with_note_fields};
use crate::document::json::Origin;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoteKind {
    Tap,
    Hold,
    Flick,
    Drag,
    /// A `type` that RPE does not have. It is kept, and plays as a tap.
    Unknown(i32),
}

impl NoteKind {
    /// In the order of the keys that place them.
    pub const ALL: [Self; 4] = [Self::Tap, Self::Drag, Self::Flick, Self::Hold];

    /// The kind that RPE's `type` number stands for.
    pub fn numbered(number: i32) -> Self {
        match number {
            1 => Self::Tap,
            2 => Self::Hold,
            3 => Self::Flick,
            4 => Self::Drag,
            other => Self::Unknown(other),
        }
    }

    pub fn number(self) -> i32 {
        match self {
            Self::Tap => 1,
            Self::Hold => 2,
            Self::Flick => 3,
            Self::Drag => 4,
            Self::Unknown(other) => other,
        }
    }
}

macro_rules! declare_note {
    ($object:ident; $(
        $(#[doc = $help:literal])+
        $field:ident: $type:ty = $default:expr, $key:literal, $presence:ident $(, $loss:literal)?
            => $form:ident $arguments:tt;
    )+) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        // A recovery journal may hold notes from before a field was added.
        #[serde(default = "Note::with_defaults")]
        pub struct Note {
            pub origin: Origin,
            $($(#[doc = $help])+ pub $field: $type,)+
        }

        impl Note {
            fn with_defaults() -> Self {
                Self { origin: Origin::fresh(), $($field: $default,)+ }
            }

            /// For each field that is not at its default and that the official format has no place
            /// for, the key of the message that reports it.
            pub(crate) fn official_losses(&self) -> impl Iterator<Item = &'static str> {
                [$($((self.$field != $default).then_some($loss),)?)+].into_iter().flatten()
            }
        }
    };
}
with_note_fields!(declare_note);

impl Note {
    pub(crate) const ALWAYS_VISIBLE: f64 = 999_999.0;

    pub fn new(kind: NoteKind, time: Beat, x: f64) -> Self {
        Self {
            kind,
            start_time: time,
            end_time: time,
            x,
            ..Self::with_defaults()
        }
    }

    pub fn is_hold(&self) -> bool {
        self.kind == NoteKind::Hold
    }

    pub fn is_in_front(&self) -> bool {
        self.above == 1
    }
}

use serde::{Deserialize, Serialize};

use super::{Beat, Rgb};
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

/// The one description of a note's fields, which it hands to the macro `$then`. The struct, the
/// file format, edit scripts and the list of what the official format loses all come from it.
///
/// Each row is `name: type = default, "RPE's key", when the key is written`, and then, if the
/// official format has no place for the field, the message that counts the notes which lose it.
/// Rows are in the order in which RPE writes the keys. A new field needs `#[serde(default)]`, as
/// recovery journals hold notes.
macro_rules! with_note_fields {
    ($then:ident) => {
        $then! {
            /// 1 is the front of the line. For the back RPE writes 0 on holds and 2 on the rest.
            above: i32 = 1, "above", standard;
            alpha: i32 = 255, "alpha", standard, "chart-loss-alpha";
            /// What early builds of RPE 1.7 wrote in place of `tint`.
            early_tint: Option<Rgb> = None, "color", optional, "chart-loss-alpha";
            /// Equal to `start_time` unless this is a hold.
            end_time: Beat = Beat::ZERO, "endTime", required;
            hit_sound: Option<String> = None, "hitsound", optional, "chart-loss-hit-sound";
            /// If not 0, the note is drawn but not played.
            fake: i32 = 0, "isFake", standard;
            /// Multiplies the width that takes a touch.
            judge_area: f64 = 1.0, "judgeArea", optional, "chart-loss-size";
            /// Along the line from its anchor, in chart units.
            x: f64 = 0.0, "positionX", required;
            /// Multiplies its width.
            size: f64 = 1.0, "size", standard, "chart-loss-size";
            /// Multiplies its distance from the line.
            speed: f64 = 1.0, "speed", standard;
            start_time: Beat = Beat::ZERO, "startTime", required;
            tint: Option<Rgb> = None, "tint", optional, "chart-loss-alpha";
            hit_effect_tint: Option<Rgb> = None, "tintHitEffects", optional, "chart-loss-alpha";
            kind: NoteKind = NoteKind::Tap, "type", standard;
            /// How long before its hit it appears.
            visible_seconds: f64 = Note::ALWAYS_VISIBLE, "visibleTime", standard, "chart-loss-visible-time";
            y_offset: f64 = 0.0, "yOffset", standard, "chart-loss-y-offset";
        }
    };
}
pub(in crate::chart) use with_note_fields;

macro_rules! declare_note {
    ($(
        $(#[$attribute:meta])*
        $field:ident: $type:ty = $default:expr, $key:literal, $presence:ident $(, $loss:literal)?;
    )+) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct Note {
            pub origin: Origin,
            $($(#[$attribute])* pub $field: $type,)+
        }

        impl Note {
            fn with_defaults() -> Self {
                Self { origin: Origin::fresh(), $($field: $default,)+ }
            }

            /// For each field that is not at its default and that the official format has no place
            /// for, the key of the message that reports it.
            pub fn official_losses(&self) -> impl Iterator<Item = &'static str> {
                [$($((self.$field != $default).then_some($loss),)?)+].into_iter().flatten()
            }
        }
    };
}
with_note_fields!(declare_note);

impl Note {
    pub const ALWAYS_VISIBLE: f64 = 999_999.0;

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

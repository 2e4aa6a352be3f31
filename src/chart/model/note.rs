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
    /// From RPE's `type`.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub origin: Origin,
    pub kind: NoteKind,
    pub start_time: Beat,
    /// Equal to `start_time` unless this is a hold.
    pub end_time: Beat,
    /// Along the line from its anchor, in chart units.
    pub x: f64,
    /// 1 is the front of the line. For the back RPE writes 0 on holds and 2 on the rest.
    pub above: i32,
    /// If not 0, the note is drawn but not played.
    pub fake: i32,
    /// Multiplies its distance from the line.
    pub speed: f64,
    /// Multiplies its width.
    pub size: f64,
    pub y_offset: f64,
    /// How long before its hit it appears.
    pub visible_seconds: f64,
    pub alpha: i32,
    pub hit_sound: Option<String>,
    /// Multiplies the width that takes a touch.
    pub judge_area: f64,
    pub tint: Option<Rgb>,
    /// What early builds of RPE 1.7 wrote in place of `tint`.
    pub early_tint: Option<Rgb>,
    pub hit_effect_tint: Option<Rgb>,
}

impl Note {
    pub const ALWAYS_VISIBLE: f64 = 999_999.0;

    pub fn new(kind: NoteKind, time: Beat, x: f64) -> Self {
        Self {
            origin: Origin::fresh(),
            kind,
            start_time: time,
            end_time: time,
            x,
            above: 1,
            fake: 0,
            speed: 1.0,
            size: 1.0,
            y_offset: 0.0,
            visible_seconds: Self::ALWAYS_VISIBLE,
            alpha: 255,
            hit_sound: None,
            judge_area: 1.0,
            tint: None,
            early_tint: None,
            hit_effect_tint: None,
        }
    }

    pub fn is_hold(&self) -> bool {
        self.kind == NoteKind::Hold
    }

    pub fn is_in_front(&self) -> bool {
        self.above == 1
    }
}

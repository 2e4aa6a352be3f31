//! What the cells of the map and of the decoration layer hold.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Layer;
use super::grid::{Packed, SPILLED};

use crate::tr;

pub const NOTHING: i32 = 0;
pub const FLOOR: i32 = 1;
pub(crate) const GEM: i32 = 2;
pub(crate) const DEATH: i32 = 3;
pub(crate) const FLOATING: i32 = 8;
pub(crate) const BUTTON: i32 = 9;
pub(crate) const GOAL: i32 = 10;
pub(crate) const TELEPORTER: i32 = 11;
/// Green, yellow and red.
pub(crate) const APERTURES: RangeInclusive<i32> = 18..=20;
pub(crate) const HOLOGRAM_ON: i32 = 21;
pub(crate) const HOLOGRAM_OFF: i32 = 22;
/// Red, green and blue, like the doors.
pub const KEYS: RangeInclusive<i32> = 23..=25;
pub(crate) const DOORS: RangeInclusive<i32> = 26..=28;

/// IDs below this are their own code.
pub(in crate::level) const PLAIN_CODES: i32 = 64;
/// The codes after those stand for a stack of two of these.
const STACKABLE: RangeInclusive<i32> = 1..=13;
const NULL_CODE: u8 = SPILLED - 1;

impl Layer {
    /// The IDs that the format's description lists.
    pub(crate) fn listed_ids(self) -> RangeInclusive<i32> {
        match self {
            Self::Map => 0..=30,
            Self::Decoration => 0..=13,
        }
    }

    pub fn name_of(self, id: i32) -> String {
        match self {
            _ if !self.listed_ids().contains(&id) => tr!("level-unknown-id"),
            Self::Map => tr!(&format!("level-tile-{id}")),
            Self::Decoration => tr!(&format!("level-decoration-{id}")),
        }
    }
}

/// One cell as the file spells it: `3` and `[3]` look alike but are saved as found, and so are `0`
/// and `null`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tile {
    Id(i32),
    /// From the bottom up. Only decorations may be stacked.
    Stack(Vec<i32>),
    Null,
}

impl Tile {
    pub fn ids(&self) -> &[i32] {
        match self {
            Self::Id(NOTHING) | Self::Null => &[],
            Self::Id(id) => std::slice::from_ref(id),
            Self::Stack(ids) => ids,
        }
    }

    pub fn top(&self) -> i32 {
        self.ids().last().copied().unwrap_or(NOTHING)
    }
}

impl Packed for Tile {
    #[inline]
    fn code(&self) -> u8 {
        match *self {
            Self::Id(id @ 0..PLAIN_CODES) => id as u8,
            Self::Id(_) => SPILLED,
            Self::Null => NULL_CODE,
            Self::Stack(ref ids) => match ids[..] {
                [lower, upper] if STACKABLE.contains(&lower) && STACKABLE.contains(&upper) => {
                    (PLAIN_CODES + (lower - 1) * STACKABLE.end() + upper - 1) as u8
                }
                _ => SPILLED,
            },
        }
    }

    #[inline]
    fn from_code(code: u8) -> Self {
        match i32::from(code) - PLAIN_CODES {
            ..0 => Self::Id(code.into()),
            _ if code == NULL_CODE => Self::Null,
            pair => Self::Stack(vec![pair / STACKABLE.end() + 1, pair % STACKABLE.end() + 1]),
        }
    }
}

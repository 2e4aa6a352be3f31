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
/// Stands for any ID that does not fit 32 bits.
pub(crate) const OUTSIZED: i32 = i32::MIN;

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
    Outsized(Box<Outsized>),
}

/// A cell with an ID that does not fit 32 bits, such as one that Tiled has put its flags in. It has
/// no meaning, and is kept as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outsized {
    pub(in crate::level) exact: Vec<i64>,
    /// The same IDs, with [`OUTSIZED`] for each that does not fit.
    narrowed: Vec<i32>,
    pub(in crate::level) is_stack: bool,
}

impl Tile {
    /// Unless it `is_stack`, `ids` has one item.
    pub(in crate::level) fn of_exact(ids: impl IntoIterator<Item = i64>, is_stack: bool) -> Self {
        let exact = Vec::from_iter(ids);
        let narrowed = Vec::from_iter(exact.iter().map(|&id| id.try_into().unwrap_or(OUTSIZED)));
        match narrowed[..] {
            _ if narrowed.contains(&OUTSIZED) => Self::Outsized(Box::new(Outsized {
                exact,
                narrowed,
                is_stack,
            })),
            [id] if !is_stack => Self::Id(id),
            _ => Self::Stack(narrowed),
        }
    }

    /// As the file has them. [`Self::ids`] is quicker, and serves for all that has a meaning.
    pub fn exact_ids(&self) -> Vec<i64> {
        match self {
            Self::Outsized(outsized) => outsized.exact.clone(),
            _ => self.ids().iter().copied().map(i64::from).collect(),
        }
    }

    pub fn exact_top(&self) -> i64 {
        self.exact_ids().pop().unwrap_or(NOTHING.into())
    }

    pub(crate) fn is_stack(&self) -> bool {
        matches!(self, Self::Stack(_)) || matches!(self, Self::Outsized(tile) if tile.is_stack)
    }

    fn is_outsized(&self) -> bool {
        matches!(self, Self::Outsized(_))
    }

    /// Whether the two differ at most in their spelling.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        self.ids() == other.ids() && (!self.is_outsized() || self.exact_ids() == other.exact_ids())
    }

    pub fn ids(&self) -> &[i32] {
        match self {
            Self::Id(NOTHING) | Self::Null => &[],
            Self::Id(id) => std::slice::from_ref(id),
            Self::Stack(ids) => ids,
            Self::Outsized(outsized) => &outsized.narrowed,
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
            Self::Id(_) | Self::Outsized(_) => SPILLED,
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

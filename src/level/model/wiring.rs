//! The `data` layer: what happens when a player enters a cell.

use serde::{Deserialize, Serialize};

use super::grid::{Packed, SPILLED};
use super::sides::{CONVEYORS, TROUGHS};
use super::tiles::{HOLOGRAM_OFF, HOLOGRAM_ON};
use super::{Area, Cell};
use crate::document::ObjectId;
use crate::document::json::Origin;
use crate::tr;

/// The code of a newly painted button, which has a `group` and nothing else.
pub(in crate::level) const BARE_BUTTON: u8 = 1;

/// A cell's entry in `data`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub origin: Origin,
    pub actions: Vec<Action>,
    pub group: Group,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    /// There is no `group` key, which a button must have.
    Absent,
    Button,
    Switch {
        number: i32,
        is_ready: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub origin: Origin,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Move {
        field: FieldLink,
        to: Cell,
    },
    Teleport {
        to: Cell,
        width: Option<i32>,
        height: Option<i32>,
    },
    /// The corners are kept in the file's order.
    Range {
        kind: RangeKind,
        a: Cell,
        b: Cell,
    },
    /// `only_if` and `id` are map IDs.
    Replace {
        only_if: Option<i32>,
        id: i32,
        at: Cell,
    },
    /// Of an unknown type, or lacking a value that its type needs. It is saved as found.
    Unknown {
        type_name: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RangeKind {
    Conveyors,
    Troughs,
    Holograms,
}

impl RangeKind {
    /// The kind of range that acts on this map ID.
    pub(crate) fn acting_on(id: i32) -> Option<Self> {
        match id {
            HOLOGRAM_ON | HOLOGRAM_OFF => Some(Self::Holograms),
            _ if CONVEYORS.sides_of(id).is_some() => Some(Self::Conveyors),
            _ => TROUGHS.sides_of(id).map(|_| Self::Troughs),
        }
    }
}

/// The floating field that a `move` acts on. Links are equal when a file would spell them alike.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FieldLink {
    /// `None` if the file named a field that it did not have.
    pub id: Option<ObjectId>,
    /// The `tid` as it was read. Saving works out the present one from `id`.
    pub number: i32,
}

impl FieldLink {
    /// No field has this number, however many are painted later.
    pub const NONE: Self = Self {
        id: None,
        number: -1,
    };
}

impl PartialEq for FieldLink {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

const KNOWN_TYPES: [&str; 6] = [
    "move", "teleport", "rotate_c", "rotate_t", "hologram", "replace",
];

impl Effect {
    pub fn type_name(&self) -> &str {
        match self {
            Self::Move { .. } => "move",
            Self::Teleport { .. } => "teleport",
            Self::Range {
                kind: RangeKind::Conveyors,
                ..
            } => "rotate_c",
            Self::Range {
                kind: RangeKind::Troughs,
                ..
            } => "rotate_t",
            Self::Range {
                kind: RangeKind::Holograms,
                ..
            } => "hologram",
            Self::Replace { .. } => "replace",
            Self::Unknown { type_name } => type_name,
        }
    }

    pub(crate) fn has_known_type(&self) -> bool {
        KNOWN_TYPES.contains(&self.type_name())
    }

    pub fn label(&self) -> String {
        match self {
            Self::Unknown { type_name } => tr!("level-action-unknown", name = type_name.as_str()),
            known => tr!(&format!("level-action-{}", known.type_name())),
        }
    }

    /// One that acts on a single cell takes the first.
    pub(crate) fn aim_at(&mut self, area: Area) {
        match self {
            Self::Move { to: cell, .. } | Self::Replace { at: cell, .. } => *cell = area.first,
            Self::Teleport { to, width, height } => {
                *to = area.first;
                for (side, size) in [width, height]
                    .into_iter()
                    .zip(area.size())
                    .filter(|(side, size)| side.unwrap_or(1).max(1) != *size)
                {
                    *side = Some(size);
                }
            }
            Self::Range { a, b, .. } => {
                *a = area.first;
                *b = area.last;
            }
            Self::Unknown { .. } => {}
        }
    }

    /// The cells that it acts on or leads to.
    pub fn target(&self) -> Option<Area> {
        match *self {
            Self::Move { to: cell, .. } | Self::Replace { at: cell, .. } => {
                Some(Area::of_cell(cell))
            }
            Self::Teleport { to, width, height } => {
                let beyond_first = |side: Option<i32>| side.unwrap_or(1).max(1) - 1;
                Some(Area::between(
                    to,
                    to.offset(beyond_first(width), beyond_first(height)),
                ))
            }
            Self::Range { a, b, .. } => Some(Area::between(a, b)),
            Self::Unknown { .. } => None,
        }
    }
}

impl Trigger {
    pub fn button() -> Self {
        Self {
            origin: Origin::fresh(),
            actions: Vec::new(),
            group: Group::Button,
        }
    }

    pub fn field_links(&mut self) -> impl Iterator<Item = &mut FieldLink> {
        self.actions
            .iter_mut()
            .filter_map(|action| match &mut action.effect {
                Effect::Move { field, .. } => Some(field),
                _ => None,
            })
    }
}

impl Packed for Option<Trigger> {
    fn code(&self) -> u8 {
        match self {
            None => 0,
            Some(Trigger {
                origin,
                actions,
                group: Group::Button,
            }) if actions.is_empty() && origin.is_blank() => BARE_BUTTON,
            Some(_) => SPILLED,
        }
    }

    fn from_code(code: u8) -> Self {
        (code == BARE_BUTTON).then(Trigger::button)
    }
}

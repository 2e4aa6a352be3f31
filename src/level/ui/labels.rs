//! How tiles and cells are named to the user.

use crate::level::model::tiles::OUTSIZED;
use crate::level::model::wiring::Group;
use crate::level::model::{Cell, Layer};
use crate::tr;

/// Such as "Gem (2)".
pub(super) fn tile_label(layer: Layer, id: impl Into<i64>) -> String {
    let id: i64 = id.into();
    let name = layer.name_of(id.try_into().unwrap_or(OUTSIZED));
    tr!("level-tile-label", name = name, id = id.to_string())
}

/// A switch is named by its state, since it has the ID of a button.
pub(super) fn brush_label(layer: Layer, id: i32, group: Option<Group>) -> String {
    match group {
        Some(Group::Switch { is_ready: true, .. }) => tr!("level-switch-ready"),
        Some(Group::Switch { .. }) => tr!("level-switch-waiting"),
        _ => tile_label(layer, id),
    }
}

pub(super) fn coordinates(cell: Cell) -> String {
    tr!("level-coordinates", x = cell.x, y = cell.y)
}

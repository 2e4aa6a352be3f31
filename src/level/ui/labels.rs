//! How tiles and cells are named to the user.

use crate::level::model::{Cell, Layer};
use crate::tr;

/// Such as "Gem (2)".
pub(super) fn tile_label(layer: Layer, id: i32) -> String {
    tr!("level-tile-label", name = layer.name_of(id), id = id)
}

pub(super) fn coordinates(cell: Cell) -> String {
    tr!("level-coordinates", x = cell.x, y = cell.y)
}

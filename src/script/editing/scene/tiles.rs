//! Painting and erasing the tiles of the selected map.

use std::collections::HashMap;

use glam::{IVec2, Vec2};

use super::{SceneState, Selected, Tool};
use crate::script::model::edits::{self, MOST_CELLS};
use crate::tr;

/// The cell of the selected map that holds this point of the world.
pub(crate) fn cell_at(state: &SceneState, point: Vec2) -> Option<IVec2> {
    let Selected { index, entity } = state.selected()?;
    let map = entity.tilemap.as_ref()?;
    Some(map.cell_at(state.world()?.transform(index)?.position, point))
}

/// Takes the tile in this cell of the selected map onto the brush.
pub(crate) fn pick_tile(state: &mut SceneState, cell: IVec2) {
    let map = state
        .selected()
        .and_then(|selected| selected.entity.tilemap.as_ref());
    if let Some(tile) = map.and_then(|map| map.cells().remove(&cell)) {
        state.paint_with(tile);
    }
}

/// A line or a rectangle of tiles that is being laid. It is only previewed.
pub(crate) struct TileStroke {
    index: usize,
    /// The map as a line has left it, or as a rectangle found it.
    tiles: HashMap<IVec2, i32>,
    last: IVec2,
    /// The fixed corner of a rectangle.
    anchor: Option<IVec2>,
}

impl TileStroke {
    /// Lays the first tile. `None` unless a map is selected.
    pub fn begin(state: &mut SceneState, cell: IVec2, is_rectangle: bool) -> Option<Self> {
        let Selected { index, entity } = state.selected()?;
        let mut stroke = Self {
            index,
            tiles: entity.tilemap.as_ref()?.cells(),
            last: cell,
            anchor: is_rectangle.then_some(cell),
        };
        stroke.lay(state, cell);
        Some(stroke)
    }

    pub(crate) fn extend_to(&mut self, state: &mut SceneState, cell: IVec2) {
        if cell != self.last {
            self.lay(state, cell);
        }
    }

    fn lay(&mut self, state: &mut SceneState, to: IVec2) {
        let from = self.anchor.unwrap_or(self.last);
        self.last = to;
        let low = from.min(to);
        let high = from.max(to);
        let size = high.as_dvec2() - low.as_dvec2() + 1.0;
        let (tile, label) = if state.tool() == Tool::Paint {
            (Some(state.tile()), "scene-tool-paint")
        } else {
            (None, "scene-tool-erase")
        };
        let edit = if size.element_product() > MOST_CELLS as f64 {
            None
        } else if self.anchor.is_some() {
            let mut tiles = self.tiles.clone();
            for y in low.y..=high.y {
                for x in low.x..=high.x {
                    put(&mut tiles, IVec2::new(x, y), tile);
                }
            }
            edits::tiling(self.index, &tiles)
        } else {
            let steps = size.max_element() as i32;
            let mut has_changed = false;
            for step in 0..=steps {
                let point = from
                    .as_dvec2()
                    .lerp(to.as_dvec2(), f64::from(step) / f64::from(steps));
                has_changed |= put(&mut self.tiles, point.round().as_ivec2(), tile);
            }
            if !has_changed {
                return;
            }
            edits::tiling(self.index, &self.tiles)
        };
        match edit {
            Some(edit) => state.document.preview(tr!(label), edit),
            None => state.refuse(tr!("scene-map-limit", limit = MOST_CELLS)),
        }
    }
}

/// Lays a tile, or with `None` erases it. Returns whether the cell has changed.
fn put(tiles: &mut HashMap<IVec2, i32>, cell: IVec2, tile: Option<i32>) -> bool {
    let before = match tile {
        Some(tile) => tiles.insert(cell, tile),
        None => tiles.remove(&cell),
    };
    before != tile
}

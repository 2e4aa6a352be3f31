//! What the 2D canvas shows of tiles besides their art: shapes, the grid, and the stamp in hand.

use egui::{Color32, Mesh, Painter, Rect, StrokeKind, Ui, pos2};
use glam::{IVec2, Vec2};

use super::flat_lens::FlatLens;
use crate::cells::{Area, Cell};
use crate::script::editing::SceneState;
use crate::script::editing::scene::Tool;
use crate::script::editing::scene::tiles::SelectedMap;
use crate::script::model::tiles::cells_of;
use crate::script::ui::world::WorldPainter;
use crate::stage::world::StaticMap;
use crate::stage::world::tilemap::{EMPTY, FLIP_X, FLIP_Y};
use crate::widgets::theme;

/// The grid is left out for tiles smaller than this, in points.
const SMALLEST_GRID: f32 = 8.0;
/// So are shapes, and the tiles of the stamp.
const SMALLEST_SHAPE: f32 = 4.0;
const GRID_COLOUR: Color32 = Color32::from_rgba_premultiplied(40, 40, 40, 76);

/// The cells of the map that are in view.
pub(super) fn visible_cells(lens: FlatLens, selected: SelectedMap) -> Area {
    let visible = lens.visible();
    Area::between(selected.cell_at(visible.min), selected.cell_at(visible.max))
}

fn on_screen(lens: FlatLens, SelectedMap { map, origin, .. }: SelectedMap, area: Area) -> Rect {
    let [first, last] =
        [area.first, area.last].map(|cell| map.bounds_of(origin, IVec2::new(cell.x, cell.y)));
    lens.on_screen(first.union(last))
}

/// Tells which maps have the shapes of their tiles drawn: those that block, and the selected one.
pub(super) fn outlined_maps(
    lens: FlatLens,
    state: &SceneState,
) -> impl Fn(&StaticMap) -> bool + use<> {
    let are_shown = state.shows_tile_shapes() || state.game.session().viewing.overlays.colliders;
    let least_side = lens.pixels_in(SMALLEST_SHAPE);
    let selected = (state.world().zip(state.selected_index()))
        .and_then(|(world, index)| Some(world.map(index)?.entity));
    move |map: &StaticMap| {
        are_shown
            && (map.blocks || selected == Some(map.entity))
            && map.spec().size().min_element() >= least_side
    }
}

pub(super) fn paint_grid(painter: &Painter, lens: FlatLens, selected: SelectedMap) {
    if selected.map.size().min_element() < lens.pixels_in(SMALLEST_GRID) {
        return;
    }
    let Area { first, last } = visible_cells(lens, selected);
    let corner = |x, y| on_screen(lens, selected, Area::of_cell(Cell::new(x, y))).min;
    for x in first.x..=last.x {
        painter.vline(
            corner(x, first.y).x,
            lens.viewport.y_range(),
            (1.0, GRID_COLOUR),
        );
    }
    for y in first.y..=last.y {
        painter.hline(
            lens.viewport.x_range(),
            corner(first.x, y).y,
            (1.0, GRID_COLOUR),
        );
    }
}

pub(super) fn paint_cursor(
    ui: &Ui,
    painter: &Painter,
    lens: FlatLens,
    selected: SelectedMap,
    area: Area,
) {
    let accent = theme::accent(ui);
    let rect = on_screen(lens, selected, area);
    painter.rect(
        rect,
        0,
        accent.gamma_multiply(0.12),
        (2.0, accent),
        StrokeKind::Outside,
    );
}

/// Shows what a click at this point would lay.
pub(super) fn paint_stamp(
    ui: &Ui,
    painter: &Painter,
    lens: FlatLens,
    state: &SceneState,
    point: Vec2,
    world_painter: &mut WorldPainter,
) {
    let (Some(selected), Some(world)) = (state.selected_map(), state.world()) else {
        return;
    };
    let cell = selected.cell_at(point);
    let area = match state.tool() {
        Tool::Paint | Tool::Line => state.stamp().area_at(cell),
        _ => Area::of_cell(cell),
    };
    let is_large_enough = selected.map.size().min_element() >= lens.pixels_in(SMALLEST_SHAPE);
    if let Some((art, size)) = world.tileset(selected.index)
        && state.tool().uses_the_stamp()
        && is_large_enough
    {
        let mut mesh = Mesh::with_texture(world_painter.texture_of(ui, world, art));
        for cell in cells_of(area.intersection(visible_cells(lens, selected))) {
            let Some(tile) =
                (state.stamp().tile_in(area.first, cell)).filter(|tile| *tile != EMPTY)
            else {
                continue;
            };
            let [left, top, width, height] = selected.map.source_of(tile, size);
            let ends = |start: f32, length: f32, whole: f32, bit: i32| {
                let [near, far] = [start / whole, (start + length) / whole];
                if tile & bit == 0 {
                    [near, far]
                } else {
                    [far, near]
                }
            };
            let (across, down) = (
                ends(left, width, size.x, FLIP_X),
                ends(top, height, size.y, FLIP_Y),
            );
            let uv = Rect::from_min_max(pos2(across[0], down[0]), pos2(across[1], down[1]));
            let rect = on_screen(lens, selected, Area::of_cell(cell));
            mesh.add_rect_with_uv(rect, uv, Color32::WHITE.gamma_multiply(0.7));
        }
        painter.add(mesh);
    }
    paint_cursor(ui, painter, lens, selected, area);
}

//! The selection, drawn over the map.

use egui::{Mesh, Painter, Stroke, Ui};

use crate::level::editing::{CellSet, LevelState};
use crate::level::model::Area;
use crate::level::model::sides::Direction;
use crate::level::ui::drawing::mask::Mask;
use crate::level::ui::drawing::overlay;
use crate::level::ui::drawing::view::View;
use crate::widgets::theme::{self, Hue, Theme};

/// In points; a region is not outlined on smaller cells.
const SMALLEST_OUTLINED: f32 = 12.0;

pub(super) fn paint(ui: &Ui, painter: &Painter, view: View, state: &LevelState, mask: &mut Mask) {
    // The hint beneath the map says in words that it floats.
    let accent = if state.is_floating() {
        Theme::of(ui).hue(Hue::Yellow)
    } else {
        theme::accent(ui)
    };
    if let Some(cell) = state.selected_cell() {
        overlay::paint_outline(
            painter,
            view,
            Theme::of(ui),
            Area::of_cell(cell),
            Stroke::new(2.0, accent),
        );
        return;
    }
    let Some(CellSet { cells, bounds, id }) = state.selection().region() else {
        return;
    };
    mask.tint(
        painter,
        view,
        (*id, *bounds),
        accent.gamma_multiply(0.25),
        |cell| cells.contains(cell),
    );
    if view.cell_size() < SMALLEST_OUTLINED {
        return;
    }
    let mut edges = Mesh::default();
    for cell in view
        .visible()
        .intersection(*bounds)
        .cells()
        .filter(|&cell| cells.contains(cell))
    {
        let rect = view.cell_rect(cell);
        for direction in Direction::ALL {
            if !cells.contains(direction.step(cell)) {
                let side = match direction {
                    Direction::Up => rect.with_max_y(rect.top()),
                    Direction::Right => rect.with_min_x(rect.right()),
                    Direction::Down => rect.with_min_y(rect.bottom()),
                    Direction::Left => rect.with_max_x(rect.left()),
                };
                edges.add_colored_rect(side.expand(1.0), accent);
            }
        }
    }
    painter.add(edges);
}

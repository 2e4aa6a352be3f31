//! The grid, and the numbers of the rows and columns.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Ui, pos2};

use crate::level::model::{Area, Cell};
use crate::level::ui::drawing::view::View;
use crate::widgets::theme::{self, SMALL_TEXT_SIZE, Theme};

/// In points; the grid is left out for smaller cells.
const SMALLEST_GRID: f32 = 8.0;

pub(super) fn paint_grid(painter: &Painter, view: View, area: Area, colour: Color32) {
    let area = area.intersection(view.visible());
    let rect = view.area_rect(area);
    if view.cell_size() < SMALLEST_GRID || !rect.is_positive() {
        return;
    }
    let corner = |x: usize, y: usize| view.cell_rect(Cell::new(x as i32, y as i32)).min;
    for x in area.columns() {
        painter.vline(corner(x, 0).x, rect.y_range(), (1.0, colour));
    }
    for y in area.rows() {
        painter.hline(rect.x_range(), corner(0, y).y, (1.0, colour));
    }
}

/// Column numbers above the map and row numbers beside it, thinned out so that they never touch.
pub(super) fn paint_rulers(ui: &Ui, whole: Rect, view: View, hovered: Option<Cell>) {
    let theme = Theme::of(ui);
    let top = Rect::from_min_max(
        pos2(view.viewport.left(), whole.top()),
        view.viewport.right_top(),
    );
    let left = Rect::from_min_max(whole.min, view.viewport.left_bottom());
    for ruler in [top, left] {
        ui.painter().rect_filled(ruler, 0.0, theme.panel);
    }
    let visible = view.visible();
    let step_for = |room: f32| {
        let mut steps = [1, 10, 100, 1000, 10_000]
            .into_iter()
            .flat_map(|power| [power, 2 * power, 5 * power]);
        steps
            .find(|&step| step as f32 * view.cell_size() >= room)
            .unwrap_or(usize::MAX)
    };
    let number = |ruler: Rect, centre: Pos2, index: usize, is_hovered: bool| {
        let colour = if is_hovered {
            theme::accent(ui)
        } else {
            theme.text_weak
        };
        let galley = ui.painter().layout_no_wrap(
            index.to_string(),
            FontId::proportional(SMALL_TEXT_SIZE),
            colour,
        );
        let rect = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
        if ruler.contains_rect(rect) {
            ui.painter().galley(rect.min, galley, colour);
        }
    };
    let column_step = step_for(10.0 + 7.0 * visible.columns().end.to_string().len() as f32);
    for x in (visible.columns().start.next_multiple_of(column_step)..visible.columns().end)
        .step_by(column_step)
    {
        let centre = pos2(
            view.cell_rect(Cell::new(x as i32, 0)).center().x,
            top.center().y,
        );
        number(
            top,
            centre,
            x,
            hovered.is_some_and(|cell| cell.x == x as i32),
        );
    }
    let row_step = step_for(20.0);
    let beside = left.with_min_y(view.viewport.top());
    for y in (visible.rows().start.next_multiple_of(row_step)..visible.rows().end).step_by(row_step)
    {
        let centre = pos2(
            left.center().x,
            view.cell_rect(Cell::new(0, y as i32)).center().y,
        );
        number(
            beside,
            centre,
            y,
            hovered.is_some_and(|cell| cell.y == y as i32),
        );
    }
}

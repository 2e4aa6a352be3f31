//! The map in the tab: pointer input, and everything drawn around the tiles.

use egui::emath::GuiRounding;
use egui::{Align2, CursorIcon, Event, FontId, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, StrokeKind};
use egui::{Ui, WidgetInfo, pos2, vec2};

use super::board::View;
use super::tools::{Gesture, Tool};
use super::{LevelEditor, Selection, commands, overlay};
use crate::document::AnyDocument;
use crate::level::art::Sprite;
use crate::level::{Area, Cell};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, Hue, SMALL_TEXT_SIZE, Theme};

/// In points; the grid is left out for smaller cells.
const SMALLEST_GRID: f32 = 8.0;
const RULER_HEIGHT: f32 = 16.0;

impl LevelEditor {
    pub(super) fn canvas_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let (whole, theme) = (ui.available_rect_before_wrap(), Theme::of(ui));
        // Wide enough for the row numbers of this level and a little beyond it.
        let ruler_width = 10.0 + 7.0 * (self.level().extent().last.y + 50).to_string().len() as f32;
        let viewport = Rect::from_min_max(whole.min + vec2(ruler_width, RULER_HEIGHT), whole.max);
        if !viewport.is_positive() {
            return;
        }
        let response = ui.allocate_rect(viewport, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("level-canvas")));
        if self.viewport.replace(viewport).is_none() && self.selection.is_none() {
            self.frame_level();
        }
        self.camera.navigate(ui, &response);
        let view = View::new(self.camera, viewport);
        self.follow_pointer(ui, &response, view);
        response.context_menu(|ui| controls::command_menu_items(ui, host, self, commands::ON_SELECTION));

        let painter = ui.painter_at(viewport);
        let level = self.document.model();
        let map = view.area_rect(level.map.area());
        painter.rect_filled(viewport, 0.0, theme.canvas);
        painter.rect_filled(map, 0.0, theme.grid);
        if self.shows_grid {
            paint_grid(&painter, view, Area::LIMIT, theme.grid);
            paint_grid(&painter, view, level.map.area(), theme.grid_strong);
        }
        painter.rect_stroke(map, 0.0, (1.0, theme.border_strong), StrokeKind::Outside);
        self.board.paint(&painter, view, &mut self.sprites, level, self.document.version());
        if self.shows_wiring {
            let in_focus = self.hovered.filter(|_| self.gesture == Gesture::Idle);
            overlay::paint(&painter, view, theme, level, [in_focus, self.selected_cell()]);
        }
        self.paint_cursor(ui, &painter, view);
        paint_rulers(ui, whole, view, self.hovered);
    }

    /// Goes through the frame's events one by one, as a slow frame can hold a whole curved stroke.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response, view: View) {
        let is_ours = response.hovered() || response.is_pointer_button_down_on() || response.clicked();
        let before = (self.document.version(), self.hovered, self.selection);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if is_ours && view.viewport.contains(pos) =>
                {
                    match button {
                        PointerButton::Primary if !self.is_menu_open => self.press(view.cell_at(pos), modifiers.alt),
                        PointerButton::Secondary => self.select_at(view.cell_at(pos)),
                        _ => {}
                    }
                }
                Event::PointerMoved(pos) => {
                    self.drag_to(view.cell_at(view.viewport.clamp(pos)), view.viewport.contains(pos))
                }
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => self.finish_gesture(),
                _ => {}
            }
        }
        let pointer = ui.input(|input| input.pointer.latest_pos().filter(|_| input.pointer.primary_down()));
        match pointer {
            // The view can move under a pointer that does not.
            Some(pos) => self.drag_to(view.cell_at(view.viewport.clamp(pos)), view.viewport.contains(pos)),
            None if !ui.input(|input| input.pointer.primary_down()) => self.finish_gesture(),
            None => {}
        }
        self.hovered = response.hover_pos().map(|pos| view.cell_at(pos)).filter(|&cell| Area::LIMIT.contains(cell));
        if before != (self.document.version(), self.hovered, self.selection) {
            // The other panels may have been drawn already.
            ui.request_repaint();
        }
    }

    fn select_at(&mut self, cell: Cell) {
        let player = self.level().player_at(cell).map(|player| Selection::Player(player.origin.id));
        self.selection = player.or(Area::LIMIT.contains(cell).then_some(Selection::Cell(cell)));
    }

    /// The selection, and what a click or a release would do.
    fn paint_cursor(&mut self, ui: &Ui, painter: &Painter, view: View) {
        let (theme, accent) = (Theme::of(ui), theme::accent(ui));
        let outline = |area: Area, width: f32, colour| {
            let rect = view.area_rect(area).intersect(view.viewport.expand(8.0));
            painter.rect_stroke(rect, 2.0, (width + 2.0, theme.canvas), StrokeKind::Outside);
            painter.rect_stroke(rect.expand(1.0), 2.0, (width, colour), StrokeKind::Outside);
        };
        if let Some(cell) = self.selected_cell() {
            outline(Area::of_cell(cell), 2.0, accent);
        }
        if let Gesture::Rectangle { anchor, corner } = self.gesture {
            let area = Area::between(anchor, corner).intersection(Area::LIMIT);
            let (width, height) = (area.columns().len(), area.rows().len());
            if width * height > 0 {
                self.paint_ghost(painter, view, area);
                outline(area, 1.0, accent);
                let size = tr!("level-size", width = width, height = height);
                overlay::paint_label(painter, theme, view.cell_rect(corner).center_top(), size);
            }
            return;
        }
        let Some(cell) = self.hovered else { return };
        let is_on_player = self.level().player_at(cell).is_some();
        match self.tool {
            Tool::Select | Tool::Player if is_on_player => ui.set_cursor_icon(CursorIcon::Grab),
            Tool::Player if self.level().map.area().contains(cell) => {
                let mut batch = self.sprites.batch(painter, view.cell_size());
                batch.add(view.cell_rect(cell), Sprite::Player);
                batch.paint_faded(0.6);
            }
            Tool::Brush | Tool::Rectangle | Tool::Fill => self.paint_ghost(painter, view, Area::of_cell(cell)),
            Tool::Picker => ui.set_cursor_icon(CursorIcon::Crosshair),
            _ => {}
        }
        outline(Area::of_cell(cell), 1.0, if self.tool == Tool::Eraser { theme.hue(Hue::Red) } else { theme.text });
    }

    fn paint_ghost(&mut self, painter: &Painter, view: View, area: Area) {
        let (layer, id, area) = (self.brush.layer, self.brush.id, area.intersection(view.visible()));
        if view.shows_sprites() {
            let mut batch = self.sprites.batch(painter, view.cell_size());
            for cell in area.cells() {
                batch.add_tile(view.cell_rect(cell).round_to_pixels(painter.pixels_per_point()), layer, id);
            }
            batch.paint_faded(0.7);
        } else {
            let tint = super::sprites::colour(Sprite::of(layer, id).tint());
            painter.rect_filled(view.area_rect(area), 0.0, tint.gamma_multiply(0.7));
        }
    }
}

fn paint_grid(painter: &Painter, view: View, area: Area, colour: egui::Color32) {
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
fn paint_rulers(ui: &Ui, whole: Rect, view: View, hovered: Option<Cell>) {
    let theme = Theme::of(ui);
    let top = Rect::from_min_max(pos2(view.viewport.left(), whole.top()), view.viewport.right_top());
    let left = Rect::from_min_max(whole.min, view.viewport.left_bottom());
    for ruler in [top, left] {
        ui.painter().rect_filled(ruler, 0.0, theme.panel);
    }
    let visible = view.visible();
    let step_for = |room: f32| {
        let mut steps = [1, 10, 100, 1000, 10_000].into_iter().flat_map(|power| [power, 2 * power, 5 * power]);
        steps.find(|&step| step as f32 * view.cell_size() >= room).unwrap_or(usize::MAX)
    };
    let number = |ruler: Rect, centre: Pos2, index: usize, is_hovered: bool| {
        let colour = if is_hovered { theme::accent(ui) } else { theme.text_weak };
        let galley = ui.painter().layout_no_wrap(index.to_string(), FontId::proportional(SMALL_TEXT_SIZE), colour);
        let rect = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
        if ruler.contains_rect(rect) {
            ui.painter().galley(rect.min, galley, colour);
        }
    };
    let column_step = step_for(10.0 + 7.0 * visible.columns().end.to_string().len() as f32);
    for x in (visible.columns().start.next_multiple_of(column_step)..visible.columns().end).step_by(column_step) {
        let centre = pos2(view.cell_rect(Cell::new(x as i32, 0)).center().x, top.center().y);
        number(top, centre, x, hovered.is_some_and(|cell| cell.x == x as i32));
    }
    let (row_step, beside) = (step_for(20.0), left.with_min_y(view.viewport.top()));
    for y in (visible.rows().start.next_multiple_of(row_step)..visible.rows().end).step_by(row_step) {
        let centre = pos2(left.center().x, view.cell_rect(Cell::new(0, y as i32)).center().y);
        number(beside, centre, y, hovered.is_some_and(|cell| cell.y == y as i32));
    }
}

//! The map in the tab: pointer input, and everything drawn around the tiles.

use egui::{
    Align2, CursorIcon, Event, FontId, Modifiers, Painter, PointerButton, Pos2, Rect, Response,
    Role, Sense, StrokeKind,
};
use egui::{Ui, WidgetInfo, pos2, vec2};

use super::board::View;
use super::layers::{Layers, Part};
use super::playtest::shown_level;
use super::tools::{Gesture, Tool};
use super::wires::Handle;
use super::{LevelEditor, commands, overlay};
use crate::document::AnyDocument;
use crate::level::sides::Direction;
use crate::level::{Area, Cell, MAX_SIDE};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Host};
use crate::widgets::theme::{self, SMALL_TEXT_SIZE, Theme};

/// In points, from a handle or outwards from the map's border.
const REACH: f32 = 7.0;

/// What is taken hold of whatever the tool.
enum Grab {
    Handle(Handle),
    /// Across, and up or down.
    Border([Option<Direction>; 2]),
}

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
        self.follow_pointer(ui, &response, View::new(self.camera, viewport));
        self.follow_edits();
        let view = View::new(self.camera, viewport);
        response.context_menu(|ui| {
            for section in [
                commands::ON_SELECTION,
                &[
                    ClipboardCommand::Cut.command(),
                    ClipboardCommand::Copy.command(),
                    ClipboardCommand::Paste.command(),
                ],
                commands::REORIENTING,
                &[&commands::KEEP_STAMP, &commands::PLAY_HERE],
            ] {
                controls::command_menu_items(ui, host, self, section);
            }
        });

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
        let scene = shown_level(&self.document, self.playing.as_ref());
        self.board.paint(
            &painter,
            view,
            &mut self.sprites,
            scene,
            self.layers.those(Layers::is_shown),
        );
        self.paint_findings(&painter, view, theme);
        let in_focus = [
            self.hovered
                .filter(|_| matches!(self.gesture, Gesture::Idle)),
            self.selected_cell(),
        ];
        if self.layers.is_shown(Part::Wiring) {
            let mut faded = painter.clone();
            faded.multiply_opacity(if self.playing.is_some() { 0.35 } else { 1.0 });
            overlay::paint_wiring(&faded, view, theme, self.level(), in_focus);
        }
        if self.layers.is_shown(Part::Intro) && self.playing.is_none() {
            overlay::paint_messages(&painter, view, theme, self.level(), in_focus);
        }
        self.paint_selection(ui, &painter, view);
        match response
            .hover_pos()
            .filter(|_| matches!(self.gesture, Gesture::Idle))
            .and_then(|pointer| self.grab_at(pointer, view))
        {
            Some(Grab::Handle(_)) => ui.set_cursor_icon(CursorIcon::Grab),
            Some(Grab::Border(sides)) => {
                painter.rect_stroke(map, 0.0, (2.0, theme::accent(ui)), StrokeKind::Outside);
                ui.set_cursor_icon(match sides {
                    [_, None] => CursorIcon::ResizeHorizontal,
                    [None, _] => CursorIcon::ResizeVertical,
                    [Some(Direction::Left), Some(Direction::Up)]
                    | [Some(Direction::Right), Some(Direction::Down)] => CursorIcon::ResizeNwSe,
                    _ => CursorIcon::ResizeNeSw,
                });
            }
            None => self.paint_cursor(ui, &painter, view),
        }
        for side in [
            map.center_top(),
            map.center_bottom(),
            map.left_center(),
            map.right_center(),
        ]
        .into_iter()
        .filter(|_| map.is_positive())
        {
            let outwards = (side - map.center()).normalized();
            let size = outwards.abs().yx() * 20.0 + vec2(4.0, 4.0);
            painter.rect_filled(
                Rect::from_center_size(side + outwards * 4.0, size),
                2.0,
                theme.border_strong,
            );
        }
        self.paint_play(ui, &painter, view);
        let hint = match self.tool {
            Tool::Wire => Some("level-hint-wire"),
            Tool::Path => Some("level-hint-path"),
            Tool::Stamp => Some("level-hint-stamp"),
            _ => None,
        };
        hint.filter(|_| self.playing.is_none())
            .into_iter()
            .for_each(|key| overlay::banner_ui(ui, view, &tr!(key)));
        paint_rulers(ui, whole, view, self.hovered);
    }

    /// Goes through the frame's events one by one, as a slow frame can hold a whole curved stroke.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response, view: View) {
        let is_ours =
            response.hovered() || response.is_pointer_button_down_on() || response.clicked();
        let before = (self.document.version(), self.hovered, self.selection);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    modifiers,
                } if is_ours && view.viewport.contains(pos) => match button {
                    PointerButton::Primary if !self.is_menu_open => {
                        self.press_at(pos, view, modifiers)
                    }
                    PointerButton::Secondary
                        if !self
                            .region
                            .as_ref()
                            .is_some_and(|own| own.cells.contains(view.cell_at(pos))) =>
                    {
                        self.select_at(view.cell_at(pos))
                    }
                    _ => {}
                },
                Event::PointerMoved(pos) => self.drag_at(pos, view.viewport),
                Event::PointerButton {
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => self.release(),
                _ => {}
            }
        }
        let pointer = ui.input(|input| {
            input
                .pointer
                .latest_pos()
                .filter(|_| input.pointer.primary_down())
        });
        match pointer {
            // The view can move under a pointer that does not.
            Some(pos) => self.drag_at(pos, view.viewport),
            None if !ui.input(|input| input.pointer.primary_down()) => self.release(),
            None => {}
        }
        self.hovered = response
            .hover_pos()
            .map(|pos| view.cell_at(pos))
            .filter(|&cell| Area::LIMIT.contains(cell) || self.tool == Tool::Stamp);
        if before != (self.document.version(), self.hovered, self.selection) {
            // The other panels may have been drawn already.
            ui.request_repaint();
        }
    }

    fn grab_at(&self, pointer: Pos2, view: View) -> Option<Grab> {
        let near = self
            .handles(view)
            .into_iter()
            .filter(|(_, place, _)| place.distance(pointer) <= REACH);
        let handle = near
            .min_by(|a, b| a.1.distance(pointer).total_cmp(&b.1.distance(pointer)))
            .map(|(handle, ..)| Grab::Handle(handle));
        let map = view.area_rect(self.level().map.area());
        let beyond = |at: f32, range: egui::Rangef, [less, more]: [Direction; 2]| {
            (at < range.min)
                .then_some(less)
                .or((at > range.max).then_some(more))
        };
        let sides = [
            beyond(
                pointer.x,
                map.x_range(),
                [Direction::Left, Direction::Right],
            ),
            beyond(pointer.y, map.y_range(), [Direction::Up, Direction::Down]),
        ];
        let is_on_border = sides != [None; 2]
            && map.is_positive()
            && map.expand(REACH).contains(pointer)
            && self.layers.is_open(Part::Map);
        handle
            .or(is_on_border.then_some(Grab::Border(sides)))
            .filter(|_| !matches!(self.gesture, Gesture::Aim { .. }))
    }

    fn press_at(&mut self, pointer: Pos2, view: View, modifiers: Modifiers) {
        let cell = view.cell_at(pointer);
        match self.grab_at(pointer, view) {
            Some(Grab::Border(sides)) => self.hold(Gesture::Resize {
                area: self.level().map.area(),
                sides,
            }),
            Some(Grab::Handle(handle)) => {
                let from = self.level().map.area().nearest(cell);
                self.gesture = Gesture::Handle {
                    handle,
                    from,
                    at: from,
                };
            }
            None if self.click_in_play(cell) => {}
            None => self.press(cell, modifiers),
        }
    }

    fn drag_at(&mut self, pointer: Pos2, viewport: Rect) {
        let view = View::new(self.camera, viewport);
        let Gesture::Resize {
            area: Area { first, last },
            sides,
        } = &mut self.gesture
        else {
            return self.drag_to(
                view.cell_at(viewport.clamp(pointer)),
                viewport.contains(pointer),
            );
        };
        // The nearest grid line is at the left and the top of this cell.
        let line = view.cell_at(pointer + egui::Vec2::splat(view.cell_size() / 2.0));
        for side in sides.iter().flatten() {
            match side {
                Direction::Left => first.x = line.x.clamp(last.x + 1 - MAX_SIDE, last.x),
                Direction::Up => first.y = line.y.clamp(last.y + 1 - MAX_SIDE, last.y),
                Direction::Right => last.x = (line.x - 1).clamp(first.x, MAX_SIDE - 1),
                Direction::Down => last.y = (line.y - 1).clamp(first.y, MAX_SIDE - 1),
            }
        }
    }

    fn release(&mut self) {
        if !matches!(self.gesture, Gesture::Aim { .. }) {
            self.finish_gesture();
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
    let (row_step, beside) = (step_for(20.0), left.with_min_y(view.viewport.top()));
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

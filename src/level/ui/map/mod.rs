//! The map in the tab: its camera, the pointer's gestures, and the order in which it is drawn.

mod cursor;
mod findings;
mod gesture;
mod grips;
mod hint;
mod play;
mod rulers;
mod selected;
mod space_key;

use egui::{
    Context, CursorIcon, Event, Key, Modifiers, Painter, PointerButton, Pos2, Rect, Response, Role,
    Sense, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use self::cursor::Cursor;
use self::gesture::Gesture;
use self::grips::Grab;
use self::hint::HintBar;
use self::space_key::SpaceKey;
use super::drawing::board::Board;
use super::drawing::mask::Mask;
use super::drawing::overlay;
use super::drawing::sprites::Sprites;
use super::drawing::switches::paint_switches;
use super::drawing::view::{NORMAL_ZOOM, View, world_rect};
use crate::commands::CommandState;
use crate::document::AnyDocument;
use crate::document::operation::Operable;
use crate::level::editing::{LevelState, Part, Tool, ViewRequest, Visible};
use crate::level::model::sides::Direction;
use crate::level::model::{Area, Cell, MAX_SIDE};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, Theme};

const RULER_HEIGHT: f32 = 16.0;
const ZOOM_STEP: f32 = std::f32::consts::SQRT_2;

crate::commands! {
    pub(super) enum ViewCommand {
        [
            Grid = ("level-grid", ["Shift+G"], ICON_GRID_4X4),
            Wiring = ("level-wiring", ["W"], ICON_CONVERSION_PATH),
            ZoomOut = ("level-zoom-out", ["Minus"], ICON_ZOOM_OUT),
            ZoomIn = ("level-zoom-in", ["Plus", "Equals"], ICON_ZOOM_IN),
            Frame = ("level-frame", ["F"], ICON_FIT_SCREEN),
        ],
    }
}

pub(super) struct MapPanel {
    /// One world unit is one cell.
    camera: Camera,
    /// Where the map was last drawn; `None` until then.
    viewport: Option<Rect>,
    gesture: Gesture,
    /// A gesture that has ended in a large operation. It is drawn until that has ended too.
    ending: Option<Gesture>,
    /// Whether a menu was open as the frame began. The click that closes one must not paint too.
    was_menu_open: bool,
    pub space_key: SpaceKey,
    /// Whether Space is down, and is not being typed somewhere.
    is_panning_armed: bool,
    shows_grid: bool,
    board: Board,
    cursor: Cursor,
    selection_mask: Mask,
    unreached_mask: Mask,
}

impl Default for MapPanel {
    fn default() -> Self {
        Self {
            camera: Camera::new(NORMAL_ZOOM, 0.02..=256.0),
            viewport: None,
            gesture: Gesture::Idle,
            ending: None,
            was_menu_open: false,
            space_key: SpaceKey::default(),
            is_panning_armed: false,
            shows_grid: true,
            board: Board::default(),
            cursor: Cursor::default(),
            selection_mask: Mask::default(),
            unreached_mask: Mask::default(),
        }
    }
}

impl MapPanel {
    pub fn position_of(&self, cell: Cell) -> Option<Pos2> {
        Some(
            View::new(self.camera, self.viewport?)
                .cell_rect(cell)
                .center(),
        )
    }

    pub(crate) fn zoom_percent(&self) -> f32 {
        self.camera.zoom / NORMAL_ZOOM * 100.0
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.gesture.is_idle()
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
    }

    pub(crate) fn finish_gesture(&mut self, state: &mut LevelState) {
        // A border that is dragged out of the view is brought back in.
        let keeps_map_in_view =
            matches!(self.gesture, Gesture::Resize { .. }) && self.shows(state.level().map.area());
        let gesture = self.gesture.clone();
        self.gesture.finish(state);
        self.ending = state.agenda().has_waiting().then_some(gesture);
        self.update_view(state);
        if keeps_map_in_view && !self.shows(state.level().map.area()) {
            self.frame_level(state);
        }
    }

    /// Ends the gesture under way, and does `change`. A selection that is being dragged stays in
    /// hand, so that it can be flipped and turned on its way.
    pub(crate) fn interrupt(
        &mut self,
        state: &mut LevelState,
        change: impl FnOnce(&mut LevelState),
    ) {
        let was_carrying = matches!(self.gesture, Gesture::Carry { .. });
        let pointer = state.hovered.and_then(|cell| self.position_of(cell));
        self.finish_gesture(state);
        change(state);
        self.update_view(state);
        if was_carrying
            && state.is_floating()
            && !state.agenda().has_waiting()
            && let Some((pointer, viewport)) = pointer.zip(self.viewport)
        {
            let cell = View::new(self.camera, viewport).cell_at(pointer);
            self.gesture = Gesture::carrying(state, cell).unwrap_or(Gesture::Idle);
        }
    }

    pub(crate) fn command_state(&self, command: ViewCommand, state: &LevelState) -> CommandState {
        match command {
            ViewCommand::Grid => CommandState::Toggle(self.shows_grid),
            ViewCommand::Wiring => CommandState::Toggle(state.layers.is_shown(Part::Wiring)),
            ViewCommand::ZoomOut | ViewCommand::ZoomIn | ViewCommand::Frame => {
                CommandState::Enabled
            }
        }
    }

    pub fn run(&mut self, command: ViewCommand, state: &mut LevelState) {
        match command {
            ViewCommand::Grid => self.shows_grid ^= true,
            ViewCommand::Wiring => state.layers.switches_mut(Part::Wiring).is_hidden ^= true,
            ViewCommand::ZoomOut => self.zoom_by(ZOOM_STEP.recip()),
            ViewCommand::ZoomIn => self.zoom_by(ZOOM_STEP),
            ViewCommand::Frame => self.frame_level(state),
        }
    }

    pub fn update(&mut self, context: &Context, state: &LevelState, host: &Host) {
        self.ending = None;
        self.was_menu_open = egui::Popup::is_any_open(context);
        self.is_panning_armed =
            host.has_keyboard && context.input(|input| input.key_down(Key::Space));
        self.cursor
            .update_fill_preview(state, &self.gesture, host.waker);
    }

    /// Moves the camera as the state's operations have asked, and tells the state what is in view.
    pub(crate) fn update_view(&mut self, state: &mut LevelState) {
        for request in state.take_view_requests() {
            match request {
                ViewRequest::Show(cell) => self.scroll_to(cell),
                ViewRequest::ShowClosely(cell) => {
                    self.camera.zoom = self.camera.zoom.max(NORMAL_ZOOM / 2.0);
                    self.scroll_to(cell);
                }
                ViewRequest::CentreOn(point) => self.camera.centre = pos2(point.x, point.y),
                ViewRequest::Follow { right, down } => {
                    self.camera.centre += vec2(right as f32, down as f32);
                }
                ViewRequest::FrameLevel => self.frame_level(state),
                ViewRequest::FollowResize(before) => {
                    if self.shows(before) && !self.shows(state.level().map.area()) {
                        self.frame_level(state);
                    }
                }
            }
        }
        state.visible = self.viewport.map(|viewport| {
            let Rect { min, max } = self.camera.visible(viewport);
            Visible {
                min: glam::vec2(min.x, min.y),
                max: glam::vec2(max.x, max.y),
            }
        });
    }

    fn shows(&self, area: Area) -> bool {
        self.viewport.is_some_and(|viewport| {
            self.camera
                .visible(viewport)
                .contains_rect(world_rect(area))
        })
    }

    fn frame_level(&mut self, state: &LevelState) {
        if let Some(viewport) = self.viewport {
            self.camera.frame(
                viewport,
                world_rect(state.level().extent()),
                NORMAL_ZOOM * 1.5,
            );
        }
    }

    fn zoom_by(&mut self, factor: f32) {
        self.camera.zoom = self.camera.zoom_range.clamp(self.camera.zoom * factor);
    }

    fn scroll_to(&mut self, cell: Cell) {
        let target = Area::of_cell(Area::LIMIT.nearest(cell));
        if !self.shows(target) {
            self.camera.centre = world_rect(target).center();
        }
    }

    /// Returns the map's response, for a context menu, or `None` if there is no room for the map.
    /// `more_hint` is a further line for the bar beneath it.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut LevelState,
        sprites: &mut Sprites,
        more_hint: Option<String>,
    ) -> Option<Response> {
        let room = ui.available_rect_before_wrap();
        let hint = HintBar::new(ui, room, state, more_hint);
        let whole = room.with_max_y(hint.rect.top());
        // Wide enough for the row numbers of this level and a little beyond it.
        let ruler_width =
            10.0 + 7.0 * (state.level().extent().last.y + 50).to_string().len() as f32;
        let viewport = Rect::from_min_max(whole.min + vec2(ruler_width, RULER_HEIGHT), whole.max);
        if !viewport.is_positive() {
            return None;
        }
        let response = ui.allocate_rect(viewport, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("level-canvas")));
        self.take_viewport(viewport, state);
        hint.show(ui, &response);
        self.camera.navigate(ui, &response);
        self.follow_pointer(ui, &response, state, View::new(self.camera, viewport));
        self.update_view(state);
        state.update_playtest();

        let view = View::new(self.camera, viewport);
        let painter = ui.painter_at(viewport);
        self.paint_level(&painter, view, Theme::of(ui), state, sprites);
        selected::paint(ui, &painter, view, state, &mut self.selection_mask);
        grips::paint_handles(&painter, view, Theme::of(ui), state);
        let map = view.area_rect(state.level().map.area());
        let pointer = response.hover_pos().filter(|_| self.is_idle());
        match pointer.and_then(|pointer| grips::grab_at(pointer, view, state)) {
            _ if matches!(self.gesture, Gesture::Pan) => ui.set_cursor_icon(CursorIcon::Grabbing),
            _ if self.is_panning_armed && pointer.is_some() => ui.set_cursor_icon(CursorIcon::Grab),
            Some(Grab::Handle(_)) => ui.set_cursor_icon(CursorIcon::Grab),
            Some(Grab::Border(sides)) => {
                painter.rect_stroke(map, 0.0, (2.0, theme::accent(ui)), StrokeKind::Outside);
                ui.set_cursor_icon(grips::resize_icon(sides));
            }
            None => self.cursor.paint(
                ui,
                &painter,
                view,
                state,
                self.ending.as_ref().unwrap_or(&self.gesture),
                sprites,
            ),
        }
        grips::paint_border_grips(&painter, map, Theme::of(ui));
        if let Some(playtest) = state.playtest_mut() {
            play::ui(ui, &painter, view, playtest, sprites);
        }
        rulers::paint_rulers(ui, whole, view, state.hovered);
        Some(response)
    }

    /// When the hint's bar or the bottom panel takes or gives room, the map stays where it is on
    /// the screen, unless rows that were in view would be hidden.
    fn take_viewport(&mut self, viewport: Rect, state: &LevelState) {
        let has_same_top = |last: &Rect| last.with_max_y(viewport.bottom()) == viewport;
        let last = self.viewport.filter(has_same_top);
        let growth = last.map_or(0.0, |last| last.height() - viewport.height());
        let showed_level = self.shows(state.level().extent());
        if self.viewport.replace(viewport).is_none() {
            if state.selected_cell().is_none() {
                self.frame_level(state);
            }
            return;
        }
        self.camera.centre.y -= growth / 2.0 / self.camera.zoom;
        // The next click is meant for the cell that the pointer rests on.
        let may_move = self.is_idle() && (state.hovered.is_none() || state.is_playing());
        if growth > 0.0 && showed_level && may_move && !self.shows(state.level().extent()) {
            self.frame_level(state);
        }
    }

    fn paint_level(
        &mut self,
        painter: &Painter,
        view: View,
        theme: &Theme,
        state: &LevelState,
        sprites: &mut Sprites,
    ) {
        let level = state.level();
        let map = view.area_rect(level.map.area());
        painter.rect_filled(view.viewport, 0.0, theme.canvas);
        painter.rect_filled(map, 0.0, theme.grid);
        if self.shows_grid {
            rulers::paint_grid(painter, view, Area::LIMIT, theme.grid);
            rulers::paint_grid(painter, view, level.map.area(), theme.grid_strong);
        }
        painter.rect_stroke(map, 0.0, (1.0, theme.border_strong), StrokeKind::Outside);
        self.board
            .paint(painter, view, sprites, state.scene(), state.layers.shown());
        findings::paint_unreached(painter, view, theme, state, &mut self.unreached_mask);
        let in_focus = [
            state.hovered.filter(|_| self.is_idle()),
            state.selected_cell(),
        ];
        if state.layers.is_shown(Part::Wiring) {
            let mut faded = painter.clone();
            faded.multiply_opacity(if state.is_playing() { 0.35 } else { 1.0 });
            overlay::paint_wiring(&faded, view, theme, level, in_focus);
        }
        if state.layers.is_shown(Part::Map) {
            paint_switches(painter, view, theme, sprites, state.scene(), in_focus);
        }
        if state.layers.is_shown(Part::Players) && !state.is_playing() {
            let rects = level
                .players
                .iter()
                .map(|player| view.cell_rect(player.cell()));
            overlay::paint_player_numbers(painter, &Vec::from_iter(rects));
        }
        findings::paint_ways(painter, view, state);
        if state.layers.is_shown(Part::Intro) && !state.is_playing() {
            overlay::paint_messages(painter, view, theme, level, in_focus);
        }
    }

    /// Goes through the frame's events one by one, as a slow frame can hold a whole curved stroke.
    fn follow_pointer(&mut self, ui: &Ui, response: &Response, state: &mut LevelState, view: View) {
        let is_ours =
            response.hovered() || response.is_pointer_button_down_on() || response.clicked();
        let shown_elsewhere = |state: &LevelState| {
            (
                state.document.version(),
                state.hovered,
                state.selection().clone(),
                state.tool(),
            )
        };
        let before = shown_elsewhere(state);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    modifiers,
                } if is_ours && view.viewport.contains(pos) => {
                    let cell = view.cell_at(pos);
                    if button == PointerButton::Primary && !self.was_menu_open {
                        self.press_at(state, pos, view, modifiers);
                    } else if button == PointerButton::Secondary && self.is_idle() {
                        self.gesture = Gesture::Capture {
                            anchor: cell,
                            corner: cell,
                        };
                    }
                }
                Event::PointerMoved(pos) => self.drag_at(state, pos, view.viewport),
                Event::PointerButton {
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => self.release(state),
                _ => {}
            }
        }
        if matches!(self.gesture, Gesture::Pan) {
            self.camera.centre -= response.drag_delta() / self.camera.zoom;
        }
        if !ui.input(|input| input.pointer.secondary_down()) {
            self.end_capture(state, response.secondary_clicked());
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.release(state);
        } else if let Some(pos) = ui.input(|input| input.pointer.latest_pos()) {
            // The view can move under a pointer that does not.
            self.drag_at(state, pos, view.viewport);
        }
        let hovered = response.hover_pos().map(|pos| view.cell_at(pos));
        state.hovered =
            hovered.filter(|&cell| Area::LIMIT.contains(cell) || state.tool() == Tool::Stamp);
        if before != shown_elsewhere(state) {
            // The other panels may have been drawn already.
            ui.request_repaint();
        }
    }

    fn press_at(
        &mut self,
        state: &mut LevelState,
        pointer: Pos2,
        view: View,
        modifiers: Modifiers,
    ) {
        let cell = view.cell_at(pointer);
        let map = state.level().map.area();
        let is_aiming = matches!(self.gesture, Gesture::Aim { .. });
        match grips::grab_at(pointer, view, state).filter(|_| !is_aiming) {
            _ if self.is_panning_armed => {
                self.space_key.hold();
                self.finish_gesture(state);
                self.gesture = Gesture::Pan;
            }
            Some(Grab::Border(sides)) => {
                self.gesture = Gesture::Resize { area: map, sides }.held(state);
            }
            Some(Grab::Handle(handle)) => {
                let from = map.nearest(cell);
                self.gesture = Gesture::Handle {
                    handle,
                    from,
                    at: from,
                };
            }
            None => {
                let is_taken_by_play = state
                    .playtest_mut()
                    .is_some_and(|playtest| playtest.click(cell));
                if !is_taken_by_play {
                    self.gesture.press(state, cell, modifiers);
                }
            }
        }
    }

    fn drag_at(&mut self, state: &mut LevelState, pointer: Pos2, viewport: Rect) {
        // A stamp that made the level grow has moved every cell, and the camera must follow first.
        self.update_view(state);
        let view = View::new(self.camera, viewport);
        let Gesture::Resize {
            area: Area { first, last },
            sides,
        } = &mut self.gesture
        else {
            let cell = view.cell_at(viewport.clamp(pointer));
            self.gesture
                .drag_to(state, cell, viewport.contains(pointer));
            return;
        };
        // The nearest grid lines are at the left and the top of this cell.
        let line = view.cell_at(pointer + Vec2::splat(view.cell_size() / 2.0));
        for side in sides.iter().flatten() {
            match side {
                Direction::Left => first.x = line.x.clamp(last.x + 1 - MAX_SIDE, last.x),
                Direction::Up => first.y = line.y.clamp(last.y + 1 - MAX_SIDE, last.y),
                Direction::Right => last.x = (line.x - 1).clamp(first.x, MAX_SIDE - 1),
                Direction::Down => last.y = (line.y - 1).clamp(first.y, MAX_SIDE - 1),
            }
        }
    }

    /// A right click selects what its menu will act on, and a right drag captures a stamp.
    fn end_capture(&mut self, state: &mut LevelState, is_click: bool) {
        let Gesture::Capture { anchor, corner } = self.gesture else {
            return;
        };
        self.gesture = Gesture::Idle;
        if !is_click {
            state.capture_stamp(Area::between(anchor, corner));
        } else if !state.selection().region_contains(anchor) {
            state.select_at(anchor);
        }
    }

    fn release(&mut self, state: &mut LevelState) {
        if !matches!(self.gesture, Gesture::Aim { .. } | Gesture::Capture { .. }) {
            self.finish_gesture(state);
        }
    }
}

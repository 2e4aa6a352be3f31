//! The graph's canvas: its camera, its gestures, and typing on a card.

use egui::text::{CCursor, CCursorRange};
use egui::{
    CursorIcon, Event, Key, PointerButton, Pos2, Rect, Response, Role, Sense, TextEdit, Ui, UiBuilder, Vec2,
    WidgetInfo, pos2, vec2,
};

use super::paint::{self, Canvas, Marks};
use super::{DialogueEditor, Selection, View, commands};
use crate::dialogue::board::{Board, Placed};
use crate::dialogue::card::{HEADER_HEIGHT, TEXT_INSET, WIDTH};
use crate::dialogue::outline::Target;
use crate::dialogue::{Change, Dialogue};
use crate::document::{ObjectId, Place, Severity};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::editor::Host;
use crate::widgets::property::{self, Lines};
use crate::widgets::{controls, icons, shortcut};

/// In screen points.
const PORT_REACH: f32 = 9.0;

pub(super) struct GraphView {
    pub camera: Camera,
    /// Everything stays in view, whatever the size of the tab, until the user moves the camera or acts on a card.
    pub is_framing_all: bool,
    viewport: Rect,
    /// With whether to come close enough to read it.
    wanted_in_view: Option<(Selection, bool)>,
    gesture: Gesture,
    typing: Option<Typing>,
}

#[derive(Clone, Copy)]
enum Gesture {
    Idle,
    Pan,
    /// `grip` is the pointer's offset from the card's corner.
    Card {
        node: ObjectId,
        origin: Pos2,
        grip: Vec2,
    },
    /// Only previewed until the button is released.
    Wire {
        node: ObjectId,
        exit: ObjectId,
    },
}

/// A field lying over a card's title or one of its rows.
#[derive(Clone, Copy)]
struct Typing {
    on: Selection,
    has_begun: bool,
    selects_all: bool,
}

#[derive(Clone, Copy)]
enum Hit {
    Port { node: ObjectId, exit: ObjectId },
    Card(Selection),
}

impl Default for GraphView {
    fn default() -> Self {
        Self {
            camera: Camera::new(1.0, 0.0001..=2.5),
            is_framing_all: true,
            viewport: Rect::NOTHING,
            wanted_in_view: None,
            gesture: Gesture::Idle,
            typing: None,
        }
    }
}

/// The world rectangle of a card's title or of one of its rows.
fn rect_of(placed: &Placed, element: Option<ObjectId>) -> Rect {
    let row = element.and_then(|id| placed.card.row(id));
    let (top, height) = row.map_or((0.0, HEADER_HEIGHT), |row| (row.top, row.height()));
    Rect::from_min_size(paint::bounds(placed).min + vec2(0.0, top), vec2(WIDTH, height))
}

impl GraphView {
    pub fn bring_into_view(&mut self, selection: Selection, is_to_be_read: bool) {
        self.wanted_in_view = Some((selection, is_to_be_read));
    }

    /// For the corner of a card that has no better place.
    pub fn free_spot(&self) -> glam::Vec2 {
        glam::vec2(self.camera.centre.x - WIDTH / 2.0, self.camera.centre.y - HEADER_HEIGHT)
    }

    pub fn cancel_gesture(&mut self, board: &mut Board) {
        if let Gesture::Card { node, origin, .. } = std::mem::replace(&mut self.gesture, Gesture::Idle)
            && let Some(index) = board.index_of(node)
        {
            board.move_card(index, glam::vec2(origin.x, origin.y));
        }
    }

    fn aim(&mut self, board: &Board) {
        if self.is_framing_all {
            let lanes = board.edges.iter().filter_map(|edge| edge.lanes.as_deref()).flatten();
            let lanes = lanes.map(|lane| Rect::from_pos(pos2(lane.x, lane.y)));
            let all = board.cards.iter().map(paint::bounds).chain(lanes).fold(Rect::NOTHING, Rect::union);
            self.camera.frame(self.viewport, all, 1.0);
        }
        let Some((selection, is_to_be_read)) = self.wanted_in_view.take() else { return };
        let Some(wanted) = board.card(selection.node).map(|placed| rect_of(placed, selection.element)) else { return };
        if is_to_be_read && self.camera.zoom < 0.9 {
            self.camera.zoom_about(
                self.viewport,
                self.camera.to_screen(self.viewport, wanted.center()),
                1.0 / self.camera.zoom,
            );
        }
        self.is_framing_all &= !is_to_be_read;
        let (view, wanted) = (self.camera.visible(self.viewport), wanted.expand(16.0));
        self.camera.centre += (wanted.max - view.max).max(Vec2::ZERO) + (wanted.min - view.min).min(Vec2::ZERO);
    }

    fn hit(&self, board: &Board, screen: Pos2) -> Option<Hit> {
        let world = self.camera.to_world(self.viewport, screen);
        let has_rows = self.camera.zoom >= paint::DETAIL_ZOOM;
        let reach = if has_rows { PORT_REACH / self.camera.zoom } else { 0.0 };
        board.cards.iter().rev().filter(|placed| paint::bounds(placed).expand(reach).contains(world)).find_map(
            |placed| {
                let (node, rect) = (placed.id(), paint::bounds(placed));
                let mut rows = placed.card.rows.iter().filter(|_| has_rows);
                let mut ports = rows.clone().filter(|row| row.target.is_some());
                if let Some(row) =
                    ports.find(|row| pos2(rect.right(), rect.top() + row.port_y()).distance(world) <= reach)
                {
                    return Some(Hit::Port { node, exit: row.id });
                }
                let row = rows.find(|row| (row.top..row.top + row.height()).contains(&(world.y - rect.top())));
                let element = row.map(|row| row.id).filter(|id| *id != node);
                rect.contains(world).then_some(Hit::Card(Selection { node, element }))
            },
        )
    }
}

impl Hit {
    fn selection(self) -> Selection {
        match self {
            Self::Port { node, exit } => Selection { node, element: Some(exit).filter(|exit| *exit != node) },
            Self::Card(selection) => selection,
        }
    }
}

impl DialogueEditor {
    /// Where the graph was last drawn.
    pub fn viewport(&self) -> Rect {
        self.graph.viewport
    }

    /// Where a card's title, or its row with this id, is on the screen. The row of `next` has the node's own id.
    pub fn screen_rect(&self, node: ObjectId, row: Option<ObjectId>) -> Option<Rect> {
        Some(self.graph.camera.rect_to_screen(self.graph.viewport, rect_of(self.board.card(node)?, row)))
    }

    pub(super) fn begin_typing(&mut self, on: Selection, selects_all: bool) {
        self.select(Some(on));
        if on.element.is_none() || self.selected_element().is_some_and(|found| found.element.text().is_some()) {
            self.view = Some(View::Graph);
            self.graph.typing = Some(Typing { on, has_begun: false, selects_all: selects_all || on.element.is_none() });
            self.graph.bring_into_view(on, true);
        } else if matches!(self.dialogue, Dialogue::Source(_)) {
            self.source.is_shown = true;
            self.source.code.focus();
        }
    }

    pub(super) fn graph_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let viewport = ui.available_rect_before_wrap();
        ui.shrink_clip_rect(viewport);
        let response = ui.interact(viewport, ui.scope_id().with("graph"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("dialogue-graph")));
        self.graph.viewport = viewport;
        let before = self.graph.camera;
        self.graph.camera.navigate(ui, &response);
        self.graph.is_framing_all &= self.graph.camera == before;
        let hovered = response.hover_pos().and_then(|position| self.graph.hit(&self.board, position));
        self.handle_clicks(&response, hovered, host);
        self.handle_drags(ui, &response, host);
        self.graph.aim(&self.board);

        let canvas = Canvas::new(ui, self.graph.camera, viewport);
        let wire = match (self.graph.gesture, ui.input(|input| input.pointer.latest_pos())) {
            (Gesture::Wire { node, exit }, Some(pointer)) => Some((node, exit, pointer)),
            _ => None,
        };
        let aimed_at = wire.and_then(|(.., pointer)| self.graph.hit(&self.board, pointer));
        let marks = Marks {
            selection: self.selection,
            hovered: aimed_at.map(|hit| Selection { element: None, ..hit.selection() }).or(hovered.map(Hit::selection)),
            playing: self.scene.node.map(|node| Selection { node, element: self.scene.item }),
            faults: self.faults(host),
        };
        canvas.board(&self.board, &marks);
        if let Some((node, exit, pointer)) = wire {
            canvas.wire(&self.board, node, exit, pointer);
        }
        if wire.is_some() || matches!(hovered, Some(Hit::Port { .. })) {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        if self.board.cards.is_empty() {
            let advice = if self.arranging.is_some() { tr!("dialogue-arranging") } else { tr!("dialogue-no-nodes") };
            ui.style_mut().interaction.selectable_labels = false;
            controls::empty_state(ui, icons::ICON_ACCOUNT_TREE.codepoint, &advice);
        }
        self.typing_ui(ui, host);
        response.context_menu(|ui| self.context_menu_ui(ui, host));
        if !response.context_menu_opened() && host.requests.is_empty() {
            self.menu_spot = None;
        }
    }

    /// The nodes, items and options that have an error.
    fn faults(&self, host: &Host) -> Vec<ObjectId> {
        let errors = host.problems.iter().filter(|problem| problem.severity == Severity::Error).take(200);
        let ids = errors.flat_map(|problem| match (&problem.place, &self.dialogue) {
            (Place::Text { bytes, .. }, Dialogue::Source(document)) => {
                document.model().at(bytes.start).map(|(node, _)| node)
            }
            (Place::Object { id, .. }, _) => Some(*id),
            _ => None,
        });
        ids.collect()
    }

    fn handle_clicks(&mut self, response: &Response, hovered: Option<Hit>, host: &mut Host) {
        let Some(pointer) = response.interact_pointer_pos() else { return };
        let (selection, spot) = (hovered.map(Hit::selection), self.graph.camera.to_world(response.rect, pointer));
        if response.clicked() || response.secondary_clicked() {
            self.select(selection);
            self.menu_spot = response.secondary_clicked().then_some(spot);
        }
        match selection {
            _ if !response.double_clicked() => {}
            Some(selection) if self.graph.camera.zoom < paint::DETAIL_ZOOM => {
                self.graph.bring_into_view(selection, true)
            }
            Some(selection) => self.begin_typing(selection, false),
            None => self.add_node(None, Some(spot - vec2(WIDTH, HEADER_HEIGHT) / 2.0), host),
        }
    }

    fn handle_drags(&mut self, ui: &Ui, response: &Response, host: &mut Host) {
        let Some(pointer) = response.interact_pointer_pos() else { return };
        let camera = self.graph.camera;
        let world = camera.to_world(response.rect, pointer);
        if response.drag_started_by(PointerButton::Primary) {
            let pressed_at = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            let hit = self.graph.hit(&self.board, pressed_at);
            self.graph.is_framing_all = false;
            self.graph.gesture = match hit {
                Some(Hit::Port { node, exit }) => Gesture::Wire { node, exit },
                Some(Hit::Card(Selection { node, .. })) => {
                    let origin = self.board.card(node).map_or(world, |placed| paint::bounds(placed).min);
                    self.select(Some(Selection { node, element: None }));
                    Gesture::Card { node, origin, grip: camera.to_world(response.rect, pressed_at) - origin }
                }
                None => Gesture::Pan,
            };
        }
        let is_released = response.drag_stopped() && !ui.input(|input| input.key_pressed(Key::Escape));
        match self.graph.gesture {
            Gesture::Pan => self.graph.camera.centre -= response.drag_delta() / camera.zoom,
            Gesture::Card { node, grip, .. } => {
                if let Some(index) = self.board.index_of(node) {
                    self.board.move_card(index, glam::vec2(world.x - grip.x, world.y - grip.y));
                }
            }
            Gesture::Wire { node, exit } if is_released && response.rect.contains(pointer) => {
                match self.graph.hit(&self.board, pointer) {
                    None => self.add_node(Some((node, exit)), Some(world - vec2(0.0, HEADER_HEIGHT / 2.0)), host),
                    // Let go where it began: the user has thought better of it.
                    Some(Hit::Port { exit: same, .. }) if same == exit => {}
                    Some(hit) => self.connect(node, exit, hit.selection().node, host),
                }
            }
            Gesture::Wire { .. } | Gesture::Idle => {}
        }
        if is_released {
            self.graph.gesture = Gesture::Idle;
        } else if response.drag_stopped() {
            self.graph.cancel_gesture(&mut self.board);
        }
    }

    fn connect(&mut self, node: ObjectId, exit: ObjectId, to: ObjectId, host: &mut Host) {
        let Some(target) = self.outline.node(to).map(|to| Target::Node(to.name.clone())) else { return };
        let old = self.board.card(node).and_then(|placed| placed.card.row(exit)?.target.as_ref());
        if old != Some(&target) {
            self.change(&Change::Connect { node, exit, target }, None, host);
        }
    }

    fn context_menu_ui(&self, ui: &mut Ui, host: &mut Host) {
        use commands::*;
        let sections: &[&[_]] = match self.selection {
            None => &[&[&ADD_NODE], &[&FRAME, &ARRANGE]],
            Some(Selection { element: None, .. }) => {
                &[&[&PLAY_FROM], &[&ADD_TEXT, &ADD_OPTION], &[&EDIT, &DISCONNECT, &DELETE]]
            }
            Some(_) => &[&[&ADD_TEXT, &ADD_OPTION, &ADD_NESTED], &[&EDIT, &MOVE_UP, &MOVE_DOWN, &DISCONNECT, &DELETE]],
        };
        for (index, section) in sections.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            controls::command_menu_items(ui, host, self, section);
        }
    }

    fn typing_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        // The double click that asks for the field would, in the same frame, count as a click outside it.
        if self.graph.typing.is_some_and(|typing| !typing.has_begun) && ui.input(|input| input.pointer.any_click()) {
            return ui.request_repaint();
        }
        let Some(Typing { on, has_begun, selects_all }) = self.graph.typing.take() else { return };
        let Some(placed) = self.board.card(on.node) else { return };
        let (value, inset) = match on.element.map(|id| placed.card.row(id)) {
            None => (placed.card.node.name.clone(), 4.0),
            Some(Some(row)) => (row.text.clone(), TEXT_INSET + row.indent - 8.0),
            Some(None) => return,
        };
        let mut world = rect_of(placed, on.element);
        (world.min.x, world.max.x) = (world.min.x + inset, world.max.x - 4.0);
        let rect = self.graph.camera.rect_to_screen(self.graph.viewport, world);
        let id = ui.scope_id().with(("typing", on.id()));
        if !has_begun {
            let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
            let end = CCursor::new(value.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::two(if selects_all { CCursor::new(0) } else { end }, end)));
            state.store(ui, id);
            ui.memory_mut(|memory| memory.request_focus(id));
            // The letter of the shortcut that opened the field is not its first character.
            ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_) | Event::Key { .. })));
        }
        let mut field = ui.new_child(UiBuilder::new().max_rect(rect));
        let response = match on.element {
            None => {
                let (response, name) = property::entry_field(&mut field, id, &value);
                if let Some(name) = name {
                    self.change(&Change::Rename { node: on.node, name: name.trim().to_owned() }, None, host);
                }
                response
            }
            Some(element) => {
                let is_entered = !shortcut::is_composing(ui) && take_plain_enter(ui);
                let (response, action) = property::text_field(&mut field, id, &value, Lines::Many);
                self.perform(action, host, |text| Change::SetText { node: on.node, element, text });
                if is_entered {
                    response.surrender_focus();
                }
                response
            }
        };
        ui.ctx().accesskit_node_builder(id, |node| node.set_label(tr!("dialogue-card-field")));
        if self.graph.typing.is_none() && ui.memory(|memory| memory.has_focus(response.id)) {
            self.graph.typing = Some(Typing { on, has_begun: true, selects_all });
        } else {
            ui.request_repaint();
        }
    }
}

/// Enter ends typing; Shift+Enter is left for the field, where it breaks the line.
fn take_plain_enter(ui: &Ui) -> bool {
    ui.input_mut(|input| {
        let count = input.events.len();
        input.events.retain(
            |event| !matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.is_none()),
        );
        input.events.len() < count
    })
}

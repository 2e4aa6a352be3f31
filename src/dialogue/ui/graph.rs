//! The graph's canvas: its camera, what is under the pointer, and clicks.

use std::collections::HashSet;

use egui::{CursorIcon, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::gestures::Gesture;
use super::minimap::Minimap;
use super::paint::{self, Canvas, Marks};
use super::typing::Typing;
use super::{DialogueEditor, Selection, commands};
use crate::dialogue::Dialogue;
use crate::dialogue::board::card::{HEADER_HEIGHT, WIDTH};
use crate::dialogue::board::{Board, Placed};
use crate::dialogue::model::side::{PatchKind, Side};
use crate::document::{ObjectId, Place, Severity};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::editor::{ClipboardCommand, Host};
use crate::widgets::{controls, icons};

/// In screen points.
const PORT_REACH: f32 = 9.0;
const CORNER_REACH: f32 = 14.0;
/// Cards with a mark for an error.
const MAX_FAULTS: usize = 200;

pub(super) struct GraphView {
    pub camera: Camera,
    /// Everything stays in view, whatever the size of the tab, until the user moves the camera or
    /// acts on a card.
    pub is_framing_all: bool,
    viewport: Rect,
    /// With whether to come close enough to read it.
    wanted_in_view: Option<(Selection, bool)>,
    pub gesture: Gesture,
    pub typing: Option<Typing>,
    pub minimap: Minimap,
}

#[derive(Clone, Copy)]
pub(super) enum Hit {
    Port {
        node: ObjectId,
        exit: ObjectId,
    },
    Card(Selection),
    /// A note, or the title of a group.
    Patch(usize),
    PatchCorner(usize),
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
            minimap: Minimap::default(),
        }
    }
}

/// The world rectangle of a card's title or of one of its rows.
pub(super) fn rect_of(placed: &Placed, element: Option<ObjectId>) -> Rect {
    let row = element.and_then(|id| placed.card.row(id));
    let (top, height) = row.map_or((0.0, HEADER_HEIGHT), |row| (row.top, row.height()));
    Rect::from_min_size(
        paint::bounds(placed).min + vec2(0.0, top),
        vec2(WIDTH, height),
    )
}

impl GraphView {
    pub fn bring_into_view(&mut self, selection: Selection, is_to_be_read: bool) {
        self.wanted_in_view = Some((selection, is_to_be_read));
    }

    /// For the corner of a card that has no better place.
    pub fn free_spot(&self) -> Pos2 {
        self.camera.centre - vec2(WIDTH / 2.0, HEADER_HEIGHT)
    }

    fn aim(&mut self, board: &Board, side: &Side) {
        if self.is_framing_all {
            self.camera
                .frame(self.viewport, paint::everything(board, side), 1.0);
        }
        let Some((selection, is_to_be_read)) = self.wanted_in_view.take() else {
            return;
        };
        let Some(wanted) = board
            .card(selection.node)
            .map(|placed| rect_of(placed, selection.element))
        else {
            return;
        };
        if is_to_be_read && self.camera.zoom < 0.9 {
            let anchor = self.camera.to_screen(self.viewport, wanted.center());
            self.camera
                .zoom_about(self.viewport, anchor, 1.0 / self.camera.zoom);
        }
        self.is_framing_all &= !is_to_be_read;
        let (view, wanted) = (self.camera.visible(self.viewport), wanted.expand(16.0));
        if !view.intersects(wanted) {
            self.camera.centre = wanted.center();
        } else {
            self.camera.centre +=
                (wanted.max - view.max).max(Vec2::ZERO) + (wanted.min - view.min).min(Vec2::ZERO);
        }
    }
}

impl Hit {
    pub fn selection(self) -> Option<Selection> {
        match self {
            Self::Port { node, exit } => Some(Selection::of_row(node, exit)),
            Self::Card(selection) => Some(selection),
            Self::Patch(_) | Self::PatchCorner(_) => None,
        }
    }
}

impl DialogueEditor {
    /// Where the graph was last drawn.
    pub fn viewport(&self) -> Rect {
        self.graph.viewport
    }

    /// Where a card's title, or its row with this id, is on the screen. The row of `next` has the
    /// node's own id.
    pub fn screen_rect(&self, node: ObjectId, row: Option<ObjectId>) -> Option<Rect> {
        Some(
            self.graph
                .camera
                .rect_to_screen(self.graph.viewport, rect_of(self.board.card(node)?, row)),
        )
    }

    pub(super) fn pointed_spot(&self, context: &egui::Context) -> Option<Pos2> {
        let pointer = context
            .pointer_latest_pos()
            .filter(|pointer| self.viewport().contains(*pointer))?;
        Some(self.graph.camera.to_world(self.viewport(), pointer))
    }

    pub(super) fn hit(&self, screen: Pos2) -> Option<Hit> {
        let (world, zoom) = (
            self.graph.camera.to_world(self.graph.viewport, screen),
            self.graph.camera.zoom,
        );
        let has_rows = zoom >= paint::DETAIL_ZOOM;
        let reach = if has_rows { PORT_REACH / zoom } else { 0.0 };
        let on_card = |placed: &Placed| {
            let (node, rect) = (placed.id(), paint::bounds(placed));
            if !rect.expand(reach).contains(world) {
                return None;
            }
            let mut rows = placed.card.rows.iter().filter(|_| has_rows);
            let mut ports = rows.clone().filter(|row| row.target.is_some());
            if let Some(row) = ports
                .find(|row| pos2(rect.right(), rect.top() + row.port_y()).distance(world) <= reach)
            {
                return Some(Hit::Port { node, exit: row.id });
            }
            let row = rows
                .find(|row| (row.top..row.top + row.height()).contains(&(world.y - rect.top())));
            let element = row.map(|row| row.id).filter(|id| *id != node);
            rect.contains(world)
                .then_some(Hit::Card(Selection { node, element }))
        };
        let on_patch = |kind: PatchKind| {
            let patches = self.dialogue.side().patches.iter().enumerate().rev();
            patches
                .filter(|(_, patch)| patch.kind == kind)
                .find_map(|(index, patch)| match paint::patch_bounds(patch) {
                    rect if !rect.contains(world) => None,
                    rect if (rect.max - world).max_elem() * zoom < CORNER_REACH => {
                        Some(Hit::PatchCorner(index))
                    }
                    rect => (kind == PatchKind::Note
                        || world.y < rect.top() + paint::GROUP_TITLE_HEIGHT.max(16.0 / zoom))
                    .then_some(Hit::Patch(index)),
                })
        };
        let near = self
            .board
            .cards
            .iter()
            .rev()
            .filter(|placed| paint::bounds(placed).expand(reach).contains(world));
        on_patch(PatchKind::Note)
            .or_else(|| near.into_iter().find_map(on_card))
            .or_else(|| on_patch(PatchKind::Group))
    }

    pub(super) fn graph_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let viewport = ui.available_rect_before_wrap();
        ui.shrink_clip_rect(viewport);
        let response = ui.interact(
            viewport,
            ui.scope_id().with("graph"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("dialogue-graph")));
        self.graph.viewport = viewport;
        let before = self.graph.camera;
        self.graph.camera.navigate(ui, &response);
        self.graph.is_framing_all &= self.graph.camera == before;

        let hovered = response.hover_pos().and_then(|position| self.hit(position));
        self.handle_clicks(ui, &response, hovered, host);
        self.handle_drags(ui, &response, host);
        self.graph.aim(&self.board, self.dialogue.side());

        let canvas = Canvas::new(ui, self.graph.camera, viewport);
        let pointer = ui
            .input(|input| input.pointer.latest_pos())
            .unwrap_or_default();
        let is_wiring = matches!(self.graph.gesture, Gesture::Wire { .. });
        let aimed_at = is_wiring.then(|| self.hit(pointer)?.selection()).flatten();
        let scene = &self.preview.scene;
        let marks = Marks {
            selection: self.selection,
            selected: &self.selected,
            patch: self.patch,
            hovered: aimed_at
                .map(|own| Selection {
                    element: None,
                    ..own
                })
                .or(hovered.and_then(Hit::selection)),
            playing: scene.node.map(|node| Selection {
                node,
                element: scene.item,
            }),
            path: &self.preview.path,
            exits: scene.exits(),
            found: self.search.nodes(),
            faults: &self.faults(host),
            warned: &self.warned(host),
        };
        canvas.board(&self.board, self.dialogue.side(), &marks);
        match self.graph.gesture {
            Gesture::Wire { node, exit } => canvas.wire(&self.board, node, exit, pointer),
            Gesture::Box { from, .. } => canvas.selection_box(from, pointer),
            _ => {}
        }
        match hovered {
            _ if is_wiring => ui.set_cursor_icon(CursorIcon::Crosshair),
            Some(Hit::Port { .. }) => ui.set_cursor_icon(CursorIcon::Crosshair),
            Some(Hit::PatchCorner(_)) => ui.set_cursor_icon(CursorIcon::ResizeNwSe),
            _ => {}
        }
        if self.board.cards.is_empty() {
            let advice = if self.arranging.is_some() {
                tr!("dialogue-arranging")
            } else {
                tr!("dialogue-no-nodes")
            };
            ui.style_mut().interaction.selectable_labels = false;
            controls::empty_state(ui, icons::ICON_ACCOUNT_TREE.codepoint, &advice);
        }
        self.minimap_ui(ui);
        self.typing_ui(ui, host);
        response.context_menu(|ui| self.context_menu_ui(ui, host));
        if !response.context_menu_opened() && host.requests.is_empty() {
            self.menu_spot = None;
        }
    }

    /// The nodes, items and options that have an error.
    fn faults(&self, host: &Host) -> HashSet<ObjectId> {
        let errors = host
            .problems
            .iter()
            .take(MAX_FAULTS)
            .filter(|problem| problem.severity == Severity::Error);
        let ids = errors.flat_map(|problem| match (&problem.place, &self.dialogue) {
            (Place::Text { bytes, .. }, Dialogue::Source(document)) => {
                document.model().at(bytes.start).map(|(node, _)| node)
            }
            (Place::Object { id, .. }, _) => Some(*id),
            _ => None,
        });
        ids.collect()
    }

    /// The items and options that have a warning.
    fn warned(&self, host: &Host) -> HashSet<ObjectId> {
        let warnings = host
            .problems
            .iter()
            .take(MAX_FAULTS)
            .filter(|problem| problem.severity == Severity::Warning);
        let ids = warnings.filter_map(|problem| match (&problem.place, &self.dialogue) {
            (Place::Text { bytes, .. }, Dialogue::Source(document)) => {
                document.model().at(bytes.start)?.1
            }
            (Place::Object { id, .. }, _) => Some(*id),
            _ => None,
        });
        ids.collect()
    }

    fn handle_clicks(
        &mut self,
        ui: &Ui,
        response: &Response,
        hovered: Option<Hit>,
        host: &mut Host,
    ) {
        let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked() || response.secondary_clicked())
        else {
            return;
        };
        let (selection, spot) = (
            hovered.and_then(Hit::selection),
            self.graph.camera.to_world(response.rect, pointer),
        );
        self.menu_spot = response.secondary_clicked().then_some(spot);
        let is_adding = response.clicked()
            && ui.input(|input| input.modifiers.shift || input.modifiers.command);
        match (hovered, selection) {
            (Some(Hit::Patch(index) | Hit::PatchCorner(index)), _) => self.select_patch(index),
            (_, Some(Selection { node, .. })) if is_adding => {
                self.select_nodes(&self.selected ^ &HashSet::from([node]));
                return;
            }
            (_, Some(own))
                if response.secondary_clicked()
                    && self.selected.len() > 1
                    && self.selected.contains(&own.node) => {}
            _ => self.select(selection),
        }
        match selection {
            _ if !response.double_clicked() => {}
            None if self.patch.is_some() => self.begin_typing_on_patch(),
            Some(selection) if self.graph.camera.zoom < paint::DETAIL_ZOOM => {
                self.graph.bring_into_view(selection, true)
            }
            Some(selection) => self.begin_typing(selection, false),
            None => self.add_node(None, Some(spot - vec2(WIDTH, HEADER_HEIGHT) / 2.0), host),
        }
    }

    fn context_menu_ui(&self, ui: &mut Ui, host: &mut Host) {
        use commands::*;
        let adding = &[
            &ADD_TEXT,
            &ADD_LINE,
            &ADD_OPTION,
            &ADD_CONDITION,
            &ADD_ASSIGNMENT,
            &ADD_RUN,
        ][..];
        let sections: &[&[_]] = match self.selection {
            _ if self.patch.is_some() => &[&[&EDIT, &DELETE]],
            _ if self.selected.len() > 1 => &[
                ALIGNING,
                &[
                    &GROUP,
                    ClipboardCommand::Copy.command(),
                    &DUPLICATE,
                    &DELETE,
                ],
            ],
            None => &[
                &[&ADD_NODE, &ADD_NOTE, ClipboardCommand::Paste.command()],
                &[&FRAME, &ARRANGE],
            ],
            Some(Selection { element: None, .. }) => &[
                &[&PLAY_FROM, &FIND_USES],
                adding,
                &[&EDIT, &CONNECT, &DISCONNECT],
                &[ClipboardCommand::Copy.command(), &DUPLICATE, &DELETE],
            ],
            Some(_) => &[
                adding,
                &[&ADD_NESTED, &ADD_CUE, &UNWRAP],
                &[&EDIT, &CONNECT, &DISCONNECT],
                &[&MOVE_UP, &MOVE_DOWN, &DELETE],
            ],
        };
        for (index, section) in sections.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            controls::command_menu_items(ui, host, self, section);
        }
    }
}

//! The editor for smilie# levels.

mod board;
mod canvas;
mod commands;
mod inspector;
mod overlay;
mod palette;
mod preview;
mod sprites;
mod tools;

use egui::{Context, Pos2, Rect, Ui};

use self::board::{Board, View};
use self::sprites::Sprites;
use self::tools::{Gesture, Tool};
use super::tiles::FLOOR;
use super::{Area, BLANK, Brush, Cell, FORMATS, Layer, Level, SAMPLE};
use crate::commands::{Command, CommandState};
use crate::document::{AnyDocument, Document, ObjectId, Place};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::controls;
use crate::widgets::editor::{Editor, EditorKind, Host};
use crate::widgets::theme::Hue;

pub static KIND: EditorKind = EditorKind {
    formats: FORMATS,
    name: "level-kind",
    summary: "level-summary",
    icon: commands::NEW.icon,
    accent: Hue::Green,
    new_command: &commands::NEW,
    new_from_file: None,
    menus: &[&commands::MENU],
    blank: BLANK,
    sample: &[("solar-station.json", SAMPLE.as_bytes())],
    side_fraction: 0.26,
    create: |document| Box::new(LevelEditor::new(document.into_typed().ok().expect("the shell gives us a level"))),
};

/// Points a cell at 100%.
const NORMAL_ZOOM: f32 = 32.0;
const ZOOM_STEP: f32 = std::f32::consts::SQRT_2;

/// What the inspector shows and the arrow keys move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Selection {
    Cell(Cell),
    Player(ObjectId),
}

pub struct LevelEditor {
    document: Document<Level>,
    /// One world unit is one cell.
    camera: Camera,
    /// Where the map was last drawn; `None` until then.
    viewport: Option<Rect>,
    tool: Tool,
    brush: Brush,
    gesture: Gesture,
    selection: Option<Selection>,
    hovered: Option<Cell>,
    /// As the frame began. The click that closes a menu must not paint as well.
    is_menu_open: bool,
    shows_grid: bool,
    shows_wiring: bool,
    sprites: Sprites,
    board: Board,
    preview_board: Board,
}

impl LevelEditor {
    fn new(document: Document<Level>) -> Self {
        Self {
            document,
            camera: Camera::new(NORMAL_ZOOM, 0.02..=256.0),
            viewport: None,
            tool: Tool::Brush,
            brush: Brush::new(Layer::Map, FLOOR),
            gesture: Gesture::Idle,
            selection: None,
            hovered: None,
            is_menu_open: false,
            shows_grid: true,
            shows_wiring: true,
            sprites: Sprites::default(),
            board: Board::default(),
            preview_board: Board::default(),
        }
    }

    pub fn level(&self) -> &Level {
        self.document.model()
    }

    pub fn brush(&self) -> Brush {
        self.brush
    }

    /// Where the middle of a cell is on the screen, once the map has been drawn.
    pub fn position_of(&self, cell: Cell) -> Option<Pos2> {
        Some(View::new(self.camera, self.viewport?).cell_rect(cell).center())
    }

    fn selected_cell(&self) -> Option<Cell> {
        match self.selection? {
            Selection::Cell(cell) => Some(cell),
            Selection::Player(id) => Some(self.level().player(id)?.cell()),
        }
    }

    fn frame_level(&mut self) {
        if let Some(viewport) = self.viewport {
            self.camera.frame(viewport, board::world_rect(self.level().extent()), NORMAL_ZOOM * 1.5);
        }
    }

    fn zoom_by(&mut self, factor: f32) {
        self.camera.zoom = self.camera.zoom_range.clamp(self.camera.zoom * factor);
    }

    fn scroll_to(&mut self, cell: Cell) {
        let target = board::world_rect(Area::of_cell(Area::LIMIT.nearest(cell)));
        if !self.viewport.is_some_and(|viewport| self.camera.visible(viewport).contains_rect(target)) {
            self.camera.centre = target.center();
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::command_buttons(ui, host, self, commands::TOOLS);
        controls::toolbar_separator(ui);
        controls::command_buttons(ui, host, self, &[&commands::STACK]);
        controls::toolbar_separator(ui);
        controls::command_buttons(ui, host, self, commands::VIEW);
        controls::toolbar_separator(ui);
        self.current_tile_ui(ui);
    }
}

/// Such as "Gem (2)".
fn tile_label(layer: Layer, id: i32) -> String {
    tr!("level-tile-label", name = layer.name_of(id), id = id)
}

fn coordinates(cell: Cell) -> String {
    tr!("level-coordinates", x = cell.x, y = cell.y)
}

impl Editor for LevelEditor {
    fn document(&self) -> &dyn AnyDocument {
        &self.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn update(&mut self, context: &Context, _: &mut Host) {
        self.is_menu_open = egui::Popup::is_any_open(context);
        if self.selected_cell().is_none() {
            self.selection = None;
        }
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        self.palette_ui(ui);
        self.canvas_ui(ui, host);
    }

    fn preview_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        self.whole_level_ui(ui);
    }

    fn inspector_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        self.properties_ui(ui);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        match commands::tool_of(command) {
            Some(tool) => CommandState::Toggle(tool == self.tool),
            None if *command == commands::STACK => CommandState::Toggle(self.brush.stacks),
            None if *command == commands::GRID => CommandState::Toggle(self.shows_grid),
            None if *command == commands::WIRING => CommandState::Toggle(self.shows_wiring),
            None => CommandState::enabled_if(self.selection.is_some() || !commands::ON_SELECTION.contains(&command)),
        }
    }

    fn run_command(&mut self, command: &Command, _: &Context, _: &mut Host) {
        if !commands::VIEW.contains(&command) {
            self.finish_gesture();
        }
        if let Some(tool) = commands::tool_of(command) {
            self.tool = tool;
        } else if let Some((right, down)) = commands::step_of(command) {
            self.move_selection(right, down);
        }
        match command {
            _ if *command == commands::NEXT_TILE => self.step_through_palette(1),
            _ if *command == commands::PREVIOUS_TILE => self.step_through_palette(-1),
            _ if *command == commands::SWITCH_LAYER => self.switch_layer(),
            _ if *command == commands::STACK => self.brush.stacks ^= true,
            _ if *command == commands::GRID => self.shows_grid ^= true,
            _ if *command == commands::WIRING => self.shows_wiring ^= true,
            _ if *command == commands::ZOOM_IN => self.zoom_by(ZOOM_STEP),
            _ if *command == commands::ZOOM_OUT => self.zoom_by(ZOOM_STEP.recip()),
            _ if *command == commands::FRAME => self.frame_level(),
            _ => self.run_on_selection(command),
        }
    }

    fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
    }

    fn reveal(&mut self, place: &Place) {
        self.selection = match *place {
            Place::Cell { x, y } => Some(Selection::Cell(Cell::new(x as i32, y as i32))),
            Place::Object { id, .. } => Some(Selection::Player(id)),
            Place::WholeFile | Place::Text { .. } => None,
        };
        if let Some(cell) = self.selected_cell() {
            self.camera.zoom = self.camera.zoom.max(NORMAL_ZOOM / 2.0);
            self.scroll_to(cell);
        }
    }

    fn status(&self) -> Vec<String> {
        let level = self.level();
        let mut status = Vec::new();
        if let Some(cell) = self.hovered.or(self.selected_cell()) {
            status.push(coordinates(cell));
            status.push(tile_label(self.brush.layer, level.layer(self.brush.layer).get(cell).top()));
        }
        status.push(tr!("level-size", width = level.map.width(), height = level.map.height()));
        let percent = self.camera.zoom / NORMAL_ZOOM * 100.0;
        status.push(tr!("level-zoom", percent = format!("{percent:.*}", usize::from(percent < 10.0))));
        status
    }
}

//! The editor for smilie# levels.

mod actions;
mod board;
mod canvas;
mod commands;
mod cursor;
mod inspector;
mod layers;
mod mask;
mod overlay;
mod palette;
mod playtest;
mod preview;
mod selecting;
mod solving;
mod sprites;
mod still;
mod tile_images;
mod tools;
mod wires;

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Key, Modifiers, Pos2, Rect, Ui};

use self::board::{Board, View};
use self::cursor::{FillPreview, Masks};
pub use self::inspector::rules_form;
use self::layers::{Layers, Part};
use self::playtest::Playing;
use self::selecting::{Selected, Stamp};
use self::solving::Solving;
use self::sprites::Sprites;
pub use self::still::still;
use self::tools::{Gesture, Tool};
use super::sides::Family;
use super::tiles::FLOOR;
use super::{Area, BLANK, Brush, Cell, Clip, FORMATS, Layer, Level, Region, SAMPLES};
use crate::commands::{Command, CommandState};
use crate::document::disk::Fingerprint;
use crate::document::json::JsonFile;
use crate::document::{AnyDocument, Document, ObjectId, Place, Problem, Severity};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Editor, EditorKind, Host, Request, Wanted};
use crate::widgets::theme::{Hue, ROW_HEIGHT};

pub static KIND: EditorKind = EditorKind {
    formats: FORMATS,
    name: "level-kind",
    summary: "level-summary",
    icon: commands::NEW.icon,
    accent: Hue::Green,
    new_command: &commands::NEW,
    new_from_file: None,
    menus: &[&commands::MENU, &commands::TOOL_MENU, &commands::PLAY_MENU],
    blank: BLANK,
    sample: SAMPLES,
    side_fraction: 0.26,
    is_in_subfolder: |_| false,
    create: |document| {
        Box::new(LevelEditor::new(
            document
                .into_typed()
                .ok()
                .expect("the shell gives us a level"),
        ))
    },
};

/// Points a cell at 100%.
const NORMAL_ZOOM: f32 = 32.0;
const STAMP_KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];
/// What the path brush takes up if the chosen tile has no direction.
const FIRST_CONVEYOR: i32 = 4;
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
    /// Never together with `selection`.
    region: Option<Selected>,
    stamp: Option<Stamp>,
    /// Known by its text, so that pasting it back takes no parsing.
    last_copied: RefCell<Option<(Fingerprint, selecting::Copied)>>,
    stamps: [Option<Arc<Clip>>; STAMP_KEYS.len()],
    /// The reading of the file that the stamps come from.
    source_id: ObjectId,
    source: JsonFile,
    /// `None` to go by the tiles at the wire's ends.
    wire_kind: Option<wires::Kind>,
    message_to_type: Option<ObjectId>,
    layers: Layers,
    playing: Option<Playing>,
    solving: Solving,
    fill_preview: FillPreview,
    masks: Masks,
    tile_images: Option<tile_images::Loading>,
    /// To be shown at the next frame.
    notices: Vec<String>,
    /// At the last frame a drag, a menu or a field had the keys, so Escape is for that.
    was_busy: bool,
    is_new: bool,
    sprites: Sprites,
    board: Board,
    preview_board: Board,
}

impl LevelEditor {
    fn new(document: Document<Level>) -> Self {
        Self {
            source_id: document.model().source_id,
            source: document.model().file.clone(),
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
            region: None,
            stamp: None,
            last_copied: RefCell::default(),
            stamps: Default::default(),
            wire_kind: None,
            message_to_type: None,
            layers: Layers::default(),
            playing: None,
            solving: Solving::default(),
            fill_preview: FillPreview::default(),
            masks: Masks::default(),
            tile_images: None,
            notices: Vec::new(),
            was_busy: false,
            is_new: true,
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
        Some(
            View::new(self.camera, self.viewport?)
                .cell_rect(cell)
                .center(),
        )
    }

    fn selected_cell(&self) -> Option<Cell> {
        match self.selection? {
            Selection::Cell(cell) => Some(cell),
            Selection::Player(id) => Some(self.level().player(id)?.cell()),
        }
    }

    fn frame_level(&mut self) {
        if let Some(viewport) = self.viewport {
            self.camera.frame(
                viewport,
                board::world_rect(self.level().extent()),
                NORMAL_ZOOM * 1.5,
            );
        }
    }

    fn zoom_by(&mut self, factor: f32) {
        self.camera.zoom = self.camera.zoom_range.clamp(self.camera.zoom * factor);
    }

    fn scroll_to(&mut self, cell: Cell) {
        let target = board::world_rect(Area::of_cell(Area::LIMIT.nearest(cell)));
        if !self
            .viewport
            .is_some_and(|viewport| self.camera.visible(viewport).contains_rect(target))
        {
            self.camera.centre = target.center();
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        use commands::*;
        for group in [
            SELECTING_TOOLS,
            PAINTING_TOOLS,
            PLACING_TOOLS,
            &REORIENTING[..3],
            &[&STACK, &GRID, &FRAME],
            &[&PLAY],
        ] {
            controls::command_buttons(ui, host, self, group);
            controls::toolbar_separator(ui);
        }
    }

    /// In a row of its own that never wraps, so that the palette and the map stay put whatever is
    /// chosen.
    fn tool_options_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.set_min_height(ROW_HEIGHT);
        if self.playing.is_some() {
            controls::command_buttons(ui, host, self, &[&commands::UNDO_MOVE, &commands::RESTART]);
            controls::toolbar_separator(ui);
        }
        let in_hand = commands::command_of(self.tool)
            .map_or_else(|| tr!("level-step-stamp"), |own| tr!(own.id));
        ui.weak(tr!("level-tool-in-hand", tool = in_hand));
        match self.tool {
            Tool::Wire => self.wire_kind_ui(ui),
            tool if tool.uses_the_chosen_tile() => self.current_tile_ui(ui),
            _ => {}
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for slot in (0..self.stamps.len()).rev() {
                let Some([width, height]) =
                    self.stamps[slot].as_ref().map(|clip| clip.bounds.size())
                else {
                    continue;
                };
                let label = tr!(
                    "level-stamp",
                    number = slot + 1,
                    width = width,
                    height = height
                );
                if ui
                    .button(label)
                    .on_hover_text(tr!("level-stamp-hint", number = slot + 1))
                    .clicked()
                {
                    self.recall_stamp(slot);
                }
            }
        });
    }

    fn has_selection(&self) -> bool {
        self.selection.is_some() || self.region.is_some()
    }

    /// A number key takes up its stamp; with Ctrl it keeps the selection as that stamp.
    fn follow_stamp_keys(&mut self, context: &Context) {
        for (slot, key) in STAMP_KEYS.into_iter().enumerate() {
            if context.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))
                && self.has_selection()
            {
                self.keep_stamp(slot);
            } else if context.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                self.recall_stamp(slot);
            }
        }
    }

    /// Escape, with no drag to cancel, leaves one thing after another.
    fn back_out(&mut self) {
        match () {
            () if self.tool == Tool::Stamp => self.tool = Tool::Select,
            () if self.playing.is_some() => self.playing = None,
            () => self.select(None),
        }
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

    fn update(&mut self, context: &Context, host: &mut Host) {
        if std::mem::take(&mut self.is_new) {
            self.load_tile_images(host);
        }
        if host.has_keyboard && matches!(self.gesture, Gesture::Idle) {
            self.follow_stamp_keys(context);
            if context.input(|input| input.key_pressed(Key::Escape)) && !self.was_busy {
                self.back_out();
            }
        }
        self.is_menu_open = egui::Popup::is_any_open(context);
        if self.selected_cell().is_none() {
            self.selection = None;
        }
        self.follow_source();
        self.follow_edits();
        self.update_solver(host);
        self.update_fill_preview(host);
        self.poll_tile_images(context);
        self.notices.dedup();
        self.notices
            .drain(..)
            .for_each(|notice| host.toast(Severity::Warning, notice));
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        controls::toolbar(ui, |ui| ui.horizontal(|ui| self.tool_options_ui(ui, host)));
        self.palette_ui(ui);
        self.canvas_ui(ui, host);
        self.was_busy = !matches!(self.gesture, Gesture::Idle) || !host.has_keyboard;
        if !self.notices.is_empty() {
            ui.request_repaint();
        }
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.whole_level_ui(ui, host);
    }

    fn inspector_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        self.properties_ui(ui);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        use commands::*;
        match tool_of(command) {
            Some(tool) => CommandState::Toggle(tool == self.tool),
            None if *command == STACK => CommandState::Toggle(self.brush.stacks),
            None if *command == GRID => CommandState::Toggle(self.shows_grid),
            None if *command == WIRING => CommandState::Toggle(self.layers.is_shown(Part::Wiring)),
            None if *command == PLAY => CommandState::Toggle(self.playing.is_some()),
            None if *command == SOLVE => CommandState::Toggle(!self.solving.is_off),
            None if *command == SHOW_SOLUTION => CommandState::Toggle(self.solving.shows_solution),
            None if *command == SOLUTION_STEP => CommandState::enabled_if(self.solving.is_solved()),
            None if IN_PLAY.contains(&command) => CommandState::enabled_if(self.playing.is_some()),
            None if ON_SELECTION.contains(&command)
                || [
                    &DESELECT,
                    &KEEP_STAMP,
                    ClipboardCommand::Cut.command(),
                    ClipboardCommand::Copy.command(),
                ]
                .contains(&command) =>
            {
                CommandState::enabled_if(self.has_selection())
            }
            None => CommandState::Enabled,
        }
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        use commands::*;
        context.request_repaint();
        if !VIEW.contains(&command) {
            self.finish_gesture();
        }
        self.follow_edits();
        match command {
            _ if self.run_in_play(command) => {}
            _ if let Some(tool) = tool_of(command) => {
                if tool == Tool::Path && Family::of(self.brush.layer, self.brush.id).is_none() {
                    self.choose(Layer::Map, FIRST_CONVEYOR);
                }
                self.tool = tool;
            }
            _ if let Some(direction) = direction_of(command) => self.move_selection(direction),
            _ if let Some(orientation) = orientation_of(command) => {
                self.reorient(command.id, orientation)
            }
            _ if *command == NEXT_TILE => self.step_through_palette(1),
            _ if *command == PREVIOUS_TILE => self.step_through_palette(-1),
            _ if *command == SWITCH_LAYER => self.switch_layer(),
            _ if *command == STACK => self.brush.stacks ^= true,
            _ if *command == GRID => self.shows_grid ^= true,
            _ if *command == WIRING => self.layers.toggle(Part::Wiring),
            _ if *command == ZOOM_IN => self.zoom_by(ZOOM_STEP),
            _ if *command == ZOOM_OUT => self.zoom_by(ZOOM_STEP.recip()),
            _ if *command == FRAME => self.frame_level(),
            _ if *command == SELECT_ALL => {
                self.combine_region(Region::rectangle(self.level().extent()), Modifiers::NONE)
            }
            _ if *command == DESELECT => self.select(None),
            _ if *command == KEEP_STAMP => self.keep_stamp(
                self.stamps
                    .iter()
                    .position(Option::is_none)
                    .unwrap_or(self.stamps.len() - 1),
            ),
            _ if *command == PLAY && self.playing.is_some() => self.playing = None,
            _ if *command == PLAY => self.begin_playing(None),
            _ if *command == PLAY_HERE => self.begin_playing(self.hovered.or(self.selected_cell())),
            _ if *command == SOLVE => self.solving.is_off ^= true,
            _ if *command == SHOW_SOLUTION => self.solving.shows_solution ^= true,
            _ if *command == SOLUTION_STEP => self.step_through_solution(),
            _ if *command == TILE_IMAGES => host
                .requests
                .push(Request::Path(&TILE_IMAGES, Wanted::Folder)),
            _ if *command == OUR_TILES => self.use_tile_images(None, host),
            _ => self.run_on_selection(command),
        }
    }

    fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
    }

    fn fix(&mut self, problem: &Problem, _: &mut Host) {
        if let Some((edit, label)) = self.level().fix(problem).zip(problem.fix.clone()) {
            self.document.apply(label, edit);
        }
    }

    fn can_copy(&self) -> bool {
        self.has_selection()
    }

    fn copy(&self) -> Option<String> {
        self.copied_text()
    }

    fn delete_copied(&mut self, _: &mut Host) {
        self.clear_selection();
    }

    fn paste(&mut self, text: &str, context: &Context, _: &mut Host) {
        self.finish_gesture();
        self.take_up_pasted(text);
        context.request_repaint();
    }

    fn path_chosen(&mut self, _: &Command, folder: PathBuf, host: &mut Host) {
        self.use_tile_images(Some(folder), host);
    }

    fn live_problems(&self) -> &[Problem] {
        self.solving.problems()
    }

    fn is_busy(&self) -> bool {
        self.is_new || self.tile_images.is_some()
    }

    fn reveal(&mut self, place: &Place) {
        self.region = None;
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

    fn selection_for_scripts(&self) -> serde_json::Value {
        let lone = if let Some(Selection::Cell(cell)) = self.selection {
            Selected::of([cell].into_iter().collect())
        } else {
            None
        };
        let Some(Selected {
            cells,
            bounds: Area { first, last },
            ..
        }) = self.region.clone().or(lone)
        else {
            return serde_json::Value::Null;
        };
        let spans: Vec<_> = cells
            .spans()
            .map(|(y, columns)| [y, columns.start, columns.end])
            .collect();
        serde_json::json!({ "spans": spans, "area": { "x1": first.x, "y1": first.y, "x2": last.x, "y2": last.y } })
    }

    fn status(&self) -> Vec<String> {
        let level = self.level();
        let mut status = Vec::new();
        if let Some(cell) = self.hovered.or(self.selected_cell()) {
            status.push(coordinates(cell));
            status.push(tile_label(
                self.brush.layer,
                level.layer(self.brush.layer).get(cell).top(),
            ));
        }
        status.extend(
            self.region
                .as_ref()
                .map(|own| own.bounds.size())
                .map(|[width, height]| tr!("level-selected", width = width, height = height)),
        );
        status.push(tr!(
            "level-size",
            width = level.map.width(),
            height = level.map.height()
        ));
        let percent = self.camera.zoom / NORMAL_ZOOM * 100.0;
        status.push(tr!(
            "level-zoom",
            percent = format!("{percent:.*}", usize::from(percent < 10.0))
        ));
        status
    }
}

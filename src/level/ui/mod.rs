//! The editor for smilie# levels: lays its panels out, and routes commands to them.

mod drawing;
mod inspector;
mod labels;
mod map;
mod pack;
mod palette;
mod picture;
mod play_commands;
mod preview;
mod selection_commands;
mod solver_commands;
mod stamps;
mod tile_images;
mod tool_options;

use std::path::PathBuf;

use egui::{Context, Key, Pos2, Ui};

use self::drawing::sprites::Sprites;
pub(crate) use self::inspector::rules_form;
use self::labels::{coordinates, tile_label};
use self::map::{MapPanel, ViewCommand};
pub use self::pack::playing::PlayThroughCommand;
use self::pack::playing::Turn;
pub use self::pack::{PACK_KIND, PackCommand, PackView, Wish};
use self::palette::PaletteCommand;
pub(crate) use self::picture::render_picture;
use self::play_commands::PlayCommand;
use self::preview::PreviewPanel;
use self::selection_commands::SelectionCommand;
use self::solver_commands::SolverCommand;
use self::stamps::StampCommand;
use self::tile_images::{TileImageCommand, TileImages};
use self::tool_options::ToolCommand;
use super::editing::{LevelState, Selection, Way};
use super::model::{Area, Brush, Cell, Level};
use super::playback::session::Session;
use super::{BLANK, FORMATS, SAMPLES};
use crate::commands::{Command, CommandState, Menu};
use crate::document::operation::{AnyOperable, Operable, Report};
use crate::document::{AnyDocument, Document, Place, Problem, Severity};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Editor, EditorKind, Host};
use crate::widgets::theme::{Hue, ROW_HEIGHT};

pub static KIND: EditorKind = EditorKind {
    formats: FORMATS,
    name: "level-kind",
    summary: "level-summary",
    manual_page: "level.md",
    sample_picture: include_bytes!("../../../assets/welcome/level.png"),
    icon: NewCommand::Level.command().icon,
    accent: Hue::Green,
    new_command: NewCommand::Level.command(),
    new_from_file: None,
    menus: &[&LEVEL_MENU, &TOOL_MENU, &PLAY_MENU, &PACK_MENU],
    blank: BLANK,
    sample: SAMPLES,
    side_fraction: 0.26,
    is_in_subfolder: |_| false,
    create: |document| {
        let document = document
            .into_typed()
            .ok()
            .expect("the shell gives us a level");
        Box::new(LevelEditor::new(document))
    },
};

crate::commands! {
    /// The shell runs this itself.
    enum NewCommand {
        [Level = ("level-new", [], ICON_GRID_VIEW)],
    }
}

crate::command_routes! {
    enum LevelCommand {
        Selection(SelectionCommand),
        Stamp(StampCommand),
        View(ViewCommand),
        TileImages(TileImageCommand),
        Tool(ToolCommand),
        Palette(PaletteCommand),
        Play(PlayCommand),
        Solver(SolverCommand),
        Pack(PlayThroughCommand),
    }
}

static LEVEL_MENU: Menu = Menu {
    title: "level-menu",
    groups: &[
        SelectionCommand::SECTIONS,
        ViewCommand::SECTIONS,
        TileImageCommand::SECTIONS,
    ],
};

static TOOL_MENU: Menu = Menu {
    title: "level-tool-menu",
    groups: &[
        ToolCommand::SECTIONS,
        PaletteCommand::SECTIONS,
        StampCommand::SECTIONS,
    ],
};

static PLAY_MENU: Menu = Menu {
    title: "level-play-menu",
    groups: &[PlayCommand::SECTIONS, SolverCommand::SECTIONS],
};

static PACK_MENU: Menu = Menu {
    title: "level-pack-menu",
    groups: &[PlayThroughCommand::SECTIONS],
};

/// The groups of buttons that follow the tools in the tool bar.
const TOOLBAR: &[&[LevelCommand]] = &[
    &[
        LevelCommand::Selection(SelectionCommand::FlipAcross),
        LevelCommand::Selection(SelectionCommand::FlipDown),
        LevelCommand::Selection(SelectionCommand::TurnClockwise),
    ],
    &[
        LevelCommand::Palette(PaletteCommand::Stack),
        LevelCommand::View(ViewCommand::Grid),
        LevelCommand::View(ViewCommand::Frame),
    ],
    &[
        LevelCommand::Play(PlayCommand::Play),
        LevelCommand::Pack(PlayThroughCommand::ShowPack),
    ],
];

pub struct LevelEditor {
    state: LevelState,
    map: MapPanel,
    preview: PreviewPanel,
    tile_images: TileImages,
    turn: Turn,
    /// The tiles' textures, lent to each panel that draws tiles.
    sprites: Sprites,
    /// In the last frame a drag, a menu or a field had the keys, so an Escape is meant for that.
    were_keys_taken: bool,
}

impl LevelEditor {
    fn new(document: Document<Level>) -> Self {
        Self {
            state: LevelState::new(document),
            map: MapPanel::default(),
            preview: PreviewPanel::default(),
            tile_images: TileImages::default(),
            turn: Turn::default(),
            sprites: Sprites::default(),
            were_keys_taken: false,
        }
    }

    pub fn level(&self) -> &Level {
        self.state.level()
    }

    pub fn brush(&self) -> Brush {
        self.state.brush()
    }

    pub fn session(&self) -> Option<&Session> {
        self.state.session()
    }

    /// Where the middle of a cell is on the screen, once the map has been drawn.
    pub fn position_of(&self, cell: Cell) -> Option<Pos2> {
        self.map.position_of(cell)
    }

    fn state_of(&self, command: LevelCommand) -> CommandState {
        let state = &self.state;
        match command {
            LevelCommand::Selection(command) => command.state(state),
            LevelCommand::Stamp(command) => command.state(state),
            LevelCommand::View(command) => self.map.command_state(command, state),
            LevelCommand::TileImages(_) => CommandState::Enabled,
            LevelCommand::Tool(command) => command.state(state),
            LevelCommand::Palette(command) => command.state(state),
            LevelCommand::Play(command) => command.state(state),
            LevelCommand::Solver(command) => command.state(state),
            LevelCommand::Pack(command) => self.turn.command_state(command),
        }
    }

    fn run(&mut self, command: LevelCommand, host: &mut Host) {
        let state = &mut self.state;
        // The view can be changed in the middle of a drag. Anything else ends the drag first.
        if !matches!(command, LevelCommand::View(_) | LevelCommand::Selection(_)) {
            self.map.finish_gesture(state);
        }
        state.update_playtest();
        match command {
            LevelCommand::Selection(command) => {
                self.map.interrupt(state, |state| command.run(state));
            }
            LevelCommand::Stamp(command) => command.run(state, host),
            LevelCommand::View(command) => self.map.run(command, state),
            LevelCommand::TileImages(command) => {
                self.tile_images.run(command, &mut self.sprites, host);
            }
            LevelCommand::Tool(command) => command.run(state),
            LevelCommand::Palette(command) => command.run(state),
            LevelCommand::Play(PlayCommand::Confirm) if self.turn.is_over(state) => {
                self.turn.run(PlayThroughCommand::Next, state, host);
            }
            LevelCommand::Play(command) => command.run(state),
            LevelCommand::Pack(command) => self.turn.run(command, state, host),
            LevelCommand::Solver(command) => command.run(state),
        }
        self.map.update_view(state);
    }

    fn toolbar_ui(&self, ui: &mut Ui, host: &mut Host) {
        tool_options::tool_buttons_ui(ui, &self.state, host);
        for group in TOOLBAR {
            controls::buttons_for(ui, host, group, |command| self.state_of(command));
            if Some(group) != TOOLBAR.last() {
                controls::toolbar_separator(ui);
            }
        }
    }

    /// This row never wraps, so that the palette and the map stay put whatever tool is chosen.
    fn options_row_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.set_min_height(ROW_HEIGHT);
        if self.state.is_playing() {
            let commands = [PlayCommand::UndoMove, PlayCommand::Restart];
            controls::buttons_for(ui, host, &commands, |command| command.state(&self.state));
            let commands = [
                SolverCommand::BackToWinnable,
                SolverCommand::Hint,
                SolverCommand::Record,
            ];
            controls::buttons_for(ui, host, &commands, |command| command.state(&self.state));
            controls::toolbar_separator(ui);
        }
        if self.turn.is_under_way() {
            let commands = [PlayThroughCommand::Previous, PlayThroughCommand::Next];
            controls::buttons_for(ui, host, &commands, |command| {
                self.turn.command_state(command)
            });
            controls::toolbar_separator(ui);
        }
        tool_options::options_ui(ui, &mut self.state, &mut self.sprites, host);
    }

    fn context_menu_ui(&self, ui: &mut Ui, host: &mut Host) {
        use SelectionCommand::*;
        let state_of = |command: SelectionCommand| command.state(&self.state);
        if self.state.is_floating() {
            controls::menu_items_for(ui, host, &[PutDown, PutBack], state_of);
        }
        let mut advice = vec![SolverCommand::ShowWithout, SolverCommand::BackToWinnable];
        advice.extend(self.state.is_playing().then_some(SolverCommand::Hint));
        advice.retain(|command| command.state(&self.state).is_enabled());
        controls::menu_items_for(ui, host, &advice, |_| CommandState::Enabled);
        controls::menu_items_for(
            ui,
            host,
            &[PaintHere, PickHere, AddPlayer, AddMessage, Delete],
            state_of,
        );
        let clipboard = [
            ClipboardCommand::Cut,
            ClipboardCommand::Copy,
            ClipboardCommand::Paste,
        ];
        controls::menu_items_for(ui, host, &clipboard, |command| match command {
            ClipboardCommand::Cut | ClipboardCommand::Copy => {
                CommandState::enabled_if(self.can_copy())
            }
            ClipboardCommand::Paste => CommandState::Enabled,
        });
        let reorienting = [FlipAcross, FlipDown, TurnClockwise, TurnAnticlockwise];
        controls::menu_items_for(ui, host, &reorienting, state_of);
        let others = [
            LevelCommand::Stamp(StampCommand::Keep),
            LevelCommand::Stamp(StampCommand::Opaque),
            LevelCommand::Play(PlayCommand::PlayHere),
        ];
        controls::menu_items_for(ui, host, &others, |command| self.state_of(command));
    }
}

impl Editor for LevelEditor {
    fn document(&self) -> &dyn AnyDocument {
        &self.state.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.state.document
    }

    fn operable(&mut self) -> Option<&mut dyn AnyOperable> {
        Some(&mut self.state)
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        if self.map.space_key.take_tap(context) {
            self.run(LevelCommand::Play(PlayCommand::Play), host);
        }
        if host.has_keyboard && self.map.is_idle() {
            stamps::follow_keys(context, &mut self.state, host);
            let is_pressed =
                |key| !self.were_keys_taken && context.input(|input| input.key_pressed(key));
            if is_pressed(Key::Escape) {
                self.state.back_out();
            } else if is_pressed(Key::Enter) {
                self.state.put_down();
            } else if is_pressed(Key::Backspace) && !self.state.is_playing() {
                // It is the delete key of a Mac. In play it is a command of its own.
                SelectionCommand::Delete.run(&mut self.state);
            }
        }
        self.turn.update(&mut self.state, host);
        self.state.update(host.waker, host.is_active);
        self.map.update(context, &self.state, host);
        self.tile_images.update(context, &mut self.sprites, host);
        for notice in self.state.take_notices() {
            host.toast(Severity::Warning, notice);
        }
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        controls::toolbar(ui, |ui| ui.horizontal(|ui| self.options_row_ui(ui, host)));
        palette::ui(ui, &mut self.state, &mut self.sprites);
        let hint = self.turn.hint(&self.state);
        if let Some(map) = self.map.ui(ui, &mut self.state, &mut self.sprites, hint) {
            map.context_menu(|ui| self.context_menu_ui(ui, host));
        }
        self.were_keys_taken = !self.map.is_idle() || !host.has_keyboard;
        if self.state.has_notices() {
            ui.request_repaint();
        }
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.preview
            .ui(ui, &mut self.state, &mut self.sprites, host);
        self.map.update_view(&mut self.state);
    }

    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        inspector::ui(ui, &mut self.state, host);
        self.map.update_view(&mut self.state);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        LevelCommand::of(command).map_or(CommandState::Disabled, |command| self.state_of(command))
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        let Some(command) = LevelCommand::of(command) else {
            return;
        };
        let play = LevelCommand::Play(PlayCommand::Play);
        if command == play && self.map.space_key.delays_play(context) {
            return;
        }
        // A quick player presses the first arrow before Space is up again.
        if matches!(command, LevelCommand::Play(_) | LevelCommand::Solver(_))
            && self.map.space_key.hold()
        {
            self.run(play, host);
        }
        self.run(command, host);
        context.request_repaint();
    }

    fn cancel_gesture(&mut self) {
        self.map.cancel_gesture();
    }

    fn fix(&mut self, problem: &Problem, _: &mut Host) {
        if let Some(way) = Way::behind(problem) {
            self.state.solver.show(way);
        } else if let Some((edit, label)) = self.level().fix(problem).zip(problem.fix.clone()) {
            self.state.document.apply(label, edit);
        }
    }

    fn can_copy(&self) -> bool {
        self.state.has_selection()
    }

    fn copy_selection(&mut self, command: ClipboardCommand, _: &Context) {
        let (title, size) = (command.command().label(), self.state.selection_size());
        self.state.operate(title, size, move |state| {
            let copied = state.copy();
            if command == ClipboardCommand::Cut && copied.is_some() {
                state.remove_copied();
            }
            Report::copying(copied)
        });
    }

    fn paste(&mut self, text: String, context: &Context, _: &mut Host) {
        self.map.finish_gesture(&mut self.state);
        // A cell takes a byte of the text at the least.
        let size = text.len();
        self.state
            .operate(tr!("paste"), size, move |state| state.paste(&text));
        context.request_repaint();
    }

    fn path_chosen(&mut self, _: &Command, folder: PathBuf, host: &mut Host) {
        self.tile_images
            .use_folder(Some(folder), &mut self.sprites, host);
    }

    fn live_problems(&self) -> &[Problem] {
        self.state.solver.problems()
    }

    fn is_busy(&self) -> bool {
        self.tile_images.is_loading()
    }

    fn reveal(&mut self, place: &Place) {
        self.state.reveal(place);
        self.map.update_view(&mut self.state);
    }

    fn selection_for_scripts(&self) -> serde_json::Value {
        let selected = match self.state.selection() {
            Selection::Cell(_) | Selection::Region(_) => self.state.selected_cells(),
            Selection::Nothing | Selection::Player(_) => None,
        };
        let Some(selected) = selected else {
            return serde_json::Value::Null;
        };
        let Area { first, last } = selected.bounds;
        let spans: Vec<_> = selected
            .cells
            .spans()
            .map(|(y, columns)| [y, columns.start, columns.end])
            .collect();
        serde_json::json!({
            "spans": spans,
            "area": { "x1": first.x, "y1": first.y, "x2": last.x, "y2": last.y },
        })
    }

    fn status(&self) -> Vec<String> {
        let level = self.level();
        let mut status = Vec::new();
        if let Some(cell) = self.state.hovered.or(self.state.selected_cell()) {
            let layer = self.brush().layer;
            status.push(coordinates(cell));
            status.push(tile_label(layer, level.layer(layer).get(cell).exact_top()));
        }
        if let Some(region) = self.state.selection().region() {
            let [width, height] = region.bounds.size();
            status.push(tr!("level-selected", width = width, height = height));
        }
        status.push(tr!(
            "level-size",
            width = level.map.width(),
            height = level.map.height()
        ));
        let percent = self.map.zoom_percent();
        let decimals = usize::from(percent < 10.0);
        status.push(tr!("percent", percent = format!("{percent:.decimals$}")));
        status
    }
}

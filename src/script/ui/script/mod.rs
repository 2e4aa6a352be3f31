//! A script's tab: its code, beside the running game. This file only lays out and routes.

mod breakpoints;
mod code;
mod navigation;
mod reloading;
mod renaming;
mod values;

use std::cell::Ref;
use std::path::{Path, PathBuf};

use egui::{Context, Ui};

pub(super) use self::code::BreakpointCommand;
use self::code::CodePanel;
pub(super) use self::navigation::NameCommand;
pub(super) use self::values::WatchCommand;
use super::game::{GameCommand, GamePanels, GameRoute, RunInspector, stage_ui};
use super::with_tab;
use crate::commands::{Command, CommandState};
use crate::document::operation::AnyOperable;
use crate::document::{AnyDocument, Document, Place, Problem, Severity};
use crate::script::Script;
use crate::script::editing::ScriptState;
use crate::script::playback::session::Session;
use crate::widgets::code_editor::CodeEditor;
use crate::widgets::controls;
use crate::widgets::editor::{Editor, Host};

crate::command_routes! {
    enum ScriptRoute {
        Breakpoint(BreakpointCommand),
        Watch(WatchCommand),
        Name(NameCommand),
        Game(GameRoute),
    }
}

pub struct ScriptEditor {
    state: ScriptState,
    code: CodePanel,
    game: GamePanels,
}

impl ScriptEditor {
    pub(super) fn new(document: Document<Script>) -> Self {
        Self {
            state: ScriptState::new(document),
            code: CodePanel::new(),
            game: GamePanels::default(),
        }
    }

    pub fn session(&self) -> Ref<'_, Session> {
        self.state.game.session()
    }

    pub fn code(&self) -> &CodeEditor {
        self.code.editor()
    }

    /// Whether the game has yet to run the text as it stands.
    fn is_reloading(&self) -> bool {
        !self.state.is_published() || self.game.is_busy(&self.state.game)
    }

    /// With no expression at the caret, the user types one.
    fn add_watch(&mut self) {
        match values::expression_to_watch(&self.state, self.code().selection()) {
            Some(expression) => self.state.game.add_watch(&expression),
            None => self.game.inspector.begin_watch(),
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.code.toolbar_ui(ui, &self.state, host);
        let is_shown = self.game.preview.is_shown();
        if let Some(place) = reloading::status_ui(ui, &self.state, is_shown, self.is_reloading()) {
            self.reveal(&place);
        }
    }
}

impl Editor for ScriptEditor {
    fn document(&self) -> &dyn AnyDocument {
        &*self.state.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut *self.state.document
    }

    fn operable(&mut self) -> Option<&mut dyn AnyOperable> {
        Some(&mut self.state.document)
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        let publishes = self.code.is_time_to_publish(&self.state, context);
        with_tab(host, |tab| self.state.update_game(publishes, tab));
        self.game
            .preview
            .update(&mut self.state.game, context, host);
        if let Some(place) = with_tab(host, |tab| self.state.exchange_messages(tab)) {
            self.reveal(&place);
        }
        if host.is_active {
            with_tab(host, |tab| self.state.update_problems(tab));
        }
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.game.preview.is_large() {
            self.game.preview.large_ui(ui, &mut self.state.game, host);
            // The code takes the keys as soon as it shows again.
            return self.code.focus();
        }
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        self.code.ui(ui, &mut self.state, host);
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.game.preview.panel_ui(ui, &mut self.state.game, host) {
            self.code.focus();
        }
    }

    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let fitting = self.state.fitting_starter();
        let game = &mut self.state.game;
        RunInspector::stack_ui(ui, game);
        self.game.inspector.values_ui(ui, game);
        stage_ui(ui, game, host, Some(fitting));
        RunInspector::timings_ui(ui, game);
    }

    fn enlarging_command(&self) -> Option<&'static Command> {
        Some(GameCommand::Large.command())
    }

    fn console_lines(&self) -> usize {
        self.state.game.session().console.len()
    }

    fn has_console(&self) -> bool {
        true
    }

    fn console_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.game.console_ui(ui, &mut self.state.game, host);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        match ScriptRoute::of(command) {
            Some(ScriptRoute::Breakpoint(_) | ScriptRoute::Watch(_)) => CommandState::Enabled,
            Some(ScriptRoute::Name(_)) if self.game.preview.is_large() => CommandState::Disabled,
            Some(ScriptRoute::Name(command)) => self.code.navigation().command_state(command),
            Some(ScriptRoute::Game(command)) => self.game.command_state(command, &self.state.game),
            None => CommandState::Disabled,
        }
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        let Some(route) = ScriptRoute::of(command) else {
            return;
        };
        match route {
            ScriptRoute::Breakpoint(command) => self.code.run_breakpoint(command, &mut self.state),
            ScriptRoute::Watch(WatchCommand::Add) => self.add_watch(),
            ScriptRoute::Name(command) => self.code.run_on_name(command, &mut self.state, host),
            ScriptRoute::Game(command) => {
                self.game.run(command, &mut self.state.game, context, host);
            }
        }
    }

    fn code_editor(&mut self) -> Option<&mut CodeEditor> {
        (!self.game.preview.is_large()).then(|| self.code.editor_mut())
    }

    fn shows_only_code(&self) -> bool {
        true
    }

    fn cancel_gesture(&mut self) {
        self.code.cancel_gesture();
    }

    fn reveal(&mut self, place: &Place) {
        if let Place::Text { bytes, .. } = place {
            self.code.reveal(bytes.clone());
            self.game.preview.shrink();
        } else if let Place::Object { id, .. } = place {
            self.state.game.go_to_problem(*id);
        }
    }

    fn fix(&mut self, problem: &Problem, host: &mut Host) {
        if let Some(note) = self.state.fix(problem) {
            host.toast(Severity::Note, note);
        }
    }

    fn folder_changed(&mut self) {
        self.state.look_at_files_again();
    }

    fn path_chosen(&mut self, command: &Command, path: PathBuf, host: &mut Host) {
        if let Some(command) = GameRoute::of(command) {
            GamePanels::path_chosen(command, &path, &self.state.game, host);
        }
    }

    fn saved(&mut self, _: &mut Host) {
        self.state.game.debugging_mut().write_moves();
    }

    fn plays(&self, file: &Path) -> bool {
        self.state.game.game().uses(file)
    }

    fn selection_for_scripts(&self) -> serde_json::Value {
        let selection = self.code().selection();
        serde_json::json!({ "first": selection.start + 1, "last": selection.end })
    }

    fn status(&self) -> Vec<String> {
        self.code().status()
    }

    fn live_problems(&self) -> &[Problem] {
        self.state.problems()
    }

    fn is_busy(&self) -> bool {
        self.state.is_analysing()
            || self.code.navigation().is_busy()
            || self.game.preview.is_shown() && self.is_reloading()
    }
}

//! The panels of a running game, which a script's tab and a scene's both have. This file only
//! routes to them.

mod commands;
mod composition;
mod console;
mod inspector;
mod keys;
mod preview;
mod restart_notice;
mod stage;
mod viewport;

use std::path::Path;

use egui::{Context, Ui};

pub(crate) use self::commands::GameCommand;
pub(super) use self::commands::{StepCommand, StopCommand};
use self::console::Console;
pub(super) use self::inspector::RunInspector;
pub(super) use self::preview::Preview;
pub(super) use self::stage::{DefinitionsCommand, RootCommand, StageCommand, stage_ui};
use crate::commands::CommandState;
use crate::script::editing::GameState;
use crate::widgets::editor::Host;

crate::command_routes! {
    pub(super) enum GameRoute {
        Game(GameCommand),
        Step(StepCommand),
        Stop(StopCommand),
        Stage(StageCommand),
        Root(RootCommand),
        Definitions(DefinitionsCommand),
    }
}

#[derive(Default)]
pub(super) struct GamePanels {
    pub preview: Preview,
    pub inspector: RunInspector,
    console: Console,
}

impl GamePanels {
    pub(crate) fn console_ui(&mut self, ui: &mut Ui, state: &mut GameState, host: &mut Host) {
        self.console.ui(ui, state, host);
    }

    pub fn is_busy(&self, state: &GameState) -> bool {
        state.is_pending() || self.preview.is_shown() && state.game().is_behind()
    }

    pub(crate) fn command_state(&self, command: GameRoute, state: &GameState) -> CommandState {
        match command {
            GameRoute::Game(command) => self.preview.command_state(command, state),
            GameRoute::Step(_) => Preview::stepping_state(state),
            GameRoute::Stop(command) => command.state(state),
            GameRoute::Stage(command) => command.state(state),
            GameRoute::Root(command) => command.state(state),
            GameRoute::Definitions(DefinitionsCommand::Export) => CommandState::Enabled,
        }
    }

    pub fn run(
        &mut self,
        command: GameRoute,
        state: &mut GameState,
        context: &Context,
        host: &mut Host,
    ) {
        context.request_repaint();
        match command {
            GameRoute::Game(command) => self.preview.run(command, state, context, host),
            GameRoute::Step(command) => Preview::step(command, state),
            GameRoute::Stop(command) => command.run(state),
            GameRoute::Stage(command) => command.run(state, host),
            GameRoute::Root(command) => command.run(state, host),
            GameRoute::Definitions(command) => command.run(host),
        }
    }

    pub(crate) fn path_chosen(command: GameRoute, path: &Path, state: &GameState, host: &mut Host) {
        match command {
            GameRoute::Stage(StageCommand::Save) => stage::save_stage(path, state, host),
            GameRoute::Root(RootCommand::Choose) => stage::choose_root(path, host),
            GameRoute::Definitions(DefinitionsCommand::Export) => {
                stage::export_definitions(path, host);
            }
            // These ask for no path.
            GameRoute::Game(_)
            | GameRoute::Step(_)
            | GameRoute::Stop(_)
            | GameRoute::Stage(StageCommand::OpenScene)
            | GameRoute::Root(RootCommand::AllowIo) => {}
        }
    }
}

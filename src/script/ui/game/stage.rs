//! Choosing a game's stage and asset root, and what it may do there.

use std::path::Path;

use egui::Ui;

use crate::commands::{Command, CommandState};
use crate::document::writing::{Batch, Replacing};
use crate::document::{Action, Model, Severity, disk};
use crate::script::SCENE;
use crate::script::editing::{GameState, OpenGames};
use crate::script::model::Starter;
use crate::script::playback::setting::{Choice, Preferences, Setting, scenes_in};
use crate::script::ui::with_tab;
use crate::stage::{asset_root_of, reference};
use crate::tr;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::{controls, property};

crate::commands! {
    pub(crate) enum StageCommand {
        [
            OpenScene = ("script-open-scene", [], ICON_LANDSCAPE),
            Save = ("script-save-stage", [], ICON_SAVE_AS),
        ],
    }
}

crate::commands! {
    pub(crate) enum RootCommand {
        [
            Choose = ("script-choose-root", [], ICON_FOLDER_OPEN),
            AllowIo = ("script-allow-io", []),
        ],
    }
}

crate::commands! {
    pub(crate) enum DefinitionsCommand {
        [Export = ("script-export-definitions", [], ICON_FILE_EXPORT)],
    }
}

impl StageCommand {
    pub(super) fn state(self, state: &GameState) -> CommandState {
        CommandState::enabled_if(match self {
            Self::OpenScene => state.is_script() && state.has_scene_file(),
            Self::Save => !state.has_scene_file(),
        })
    }

    pub(super) fn run(self, state: &GameState, host: &mut Host) {
        let Some(root) = &state.setting().root else {
            return host.toast(Severity::Warning, tr!("script-save-first"));
        };
        match self {
            Self::OpenScene => {
                let file = root.join(state.game().scene_path().unwrap_or_default());
                host.requests.push(Request::Open(file));
            }
            Self::Save => {
                let stem = Path::new(&state.setting().path)
                    .file_stem()
                    .unwrap_or_default();
                let file = root.join(format!("{}.{}", stem.display(), SCENE.extension));
                ask_for_new_file(
                    self.command(),
                    file.display().to_string(),
                    SCENE.extension,
                    host,
                );
            }
        }
    }
}

impl RootCommand {
    pub(super) fn state(self, state: &GameState) -> CommandState {
        if state.setting().root.is_none() {
            return CommandState::Disabled;
        }
        match self {
            Self::Choose => CommandState::Enabled,
            Self::AllowIo => CommandState::Toggle(state.setting().allows_io),
        }
    }

    pub(super) fn run(self, state: &GameState, host: &mut Host) {
        let Some(root) = &state.setting().root else {
            return;
        };
        match self {
            Self::Choose => host
                .requests
                .push(Request::Path(self.command(), Wanted::Folder)),
            Self::AllowIo => change_preferences(host, |preferences| {
                if !preferences.roots_with_io.remove(root) {
                    preferences.roots_with_io.insert(root.clone());
                }
            }),
        }
    }
}

impl DefinitionsCommand {
    pub(super) fn run(self, host: &mut Host) {
        match self {
            Self::Export => ask_for_new_file(self.command(), "njin.d.lua".into(), "lua", host),
        }
    }
}

fn ask_for_new_file(
    command: &'static Command,
    name: String,
    extension: &'static str,
    host: &mut Host,
) {
    host.requests
        .push(Request::Path(command, Wanted::NewFile { name, extension }));
}

/// The inspector's section on the stage. A script gives the starter stage that suits it, and can
/// choose another; a scene is its own stage, and gives `None`.
pub(crate) fn stage_ui(
    ui: &mut Ui,
    state: &mut GameState,
    host: &mut Host,
    fitting: Option<Starter>,
) {
    controls::section_heading(ui, &tr!("script-section-stage"));
    if let Some(fitting) = fitting {
        choice_ui(ui, state, host, fitting);
    }
    start_scene_ui(ui, state, host);
    let Some(root) = &state.setting().root else {
        return property::read_only(ui, &tr!("script-root"), &tr!("script-no-root"));
    };
    property::row(ui, &tr!("script-root"), |ui, _| {
        controls::buttons_for(ui, host, &[RootCommand::Choose], |command| {
            command.state(state)
        });
        let name = egui::Label::new(root.display().to_string()).truncate();
        ui.horizontal(|ui| ui.add(name));
    });
    if property::toggle(ui, &tr!("script-io"), state.setting().allows_io).is_some() {
        host.run(RootCommand::AllowIo);
    }
}

/// For a game that has several scenes.
fn start_scene_ui(ui: &mut Ui, state: &mut GameState, host: &Host) {
    let mut game = state.game_mut();
    let names = game.scene().map_or(&[][..], |file| &file.scene().scenes);
    let Some(start) = game.start_scene().filter(|_| names.len() > 1) else {
        return;
    };
    let (label, options) = (tr!("script-starts-in"), names.iter().cloned());
    let chosen = property::choice(ui, &label, start, options, String::clone);
    if let Some(Action::Apply(name)) = chosen {
        game.start_in(name, host.environment, host.waker);
    }
}

fn choice_ui(ui: &mut Ui, state: &mut GameState, host: &mut Host, fitting: Starter) {
    let name = |choice: &Choice| match choice {
        Choice::Fitting => tr!("script-starter-fitting", name = fitting.name()),
        Choice::Starter(starter) => starter.name(),
        Choice::Scene(path) => path.clone(),
    };
    let setting = state.setting();
    // The iterator is lazy, so the folder is read only while the list is open.
    let scenes = setting
        .root
        .iter()
        .flat_map(|root| scenes_in(root))
        .map(Choice::Scene);
    let choices = [Choice::Fitting]
        .into_iter()
        .chain(Starter::ALL.map(Choice::Starter))
        .chain(scenes);
    let action = property::choice(ui, &tr!("script-runs-in"), &setting.choice, choices, name);
    if let Some(Action::Apply(choice)) = action {
        match host.path.map(disk::resolve) {
            Some(file) => change_preferences(host, |preferences| {
                preferences.stages.insert(file, choice);
            }),
            None => with_tab(host, |tab| {
                state.move_to(
                    Setting {
                        choice,
                        ..Setting::default()
                    },
                    tab,
                );
            }),
        }
    }
    let command = if state.has_scene_file() {
        StageCommand::OpenScene
    } else {
        StageCommand::Save
    };
    if property::row(ui, "", |ui, _| {
        ui.button(command.command().label()).clicked()
    }) {
        host.run(command);
    }
}

fn change_preferences(host: &mut Host, change: impl FnOnce(&mut Preferences)) {
    if let Err(error) = Preferences::change(&host.environment.state_folder, change) {
        host.toast(
            Severity::Error,
            tr!("script-choice-not-kept", cause = error.to_string()),
        );
    }
    host.shared.get::<OpenGames>().settings_changed();
}

pub(super) fn choose_root(folder: &Path, host: &mut Host) {
    let folder = disk::resolve(folder);
    let file = host.path.map(disk::resolve).unwrap_or_default();
    if !file.starts_with(&folder) {
        return host.toast(Severity::Error, tr!("script-root-elsewhere"));
    }
    change_preferences(host, |preferences| {
        preferences.roots.insert(asset_root_of(&file), folder);
    });
}

pub(super) fn export_definitions(file: &Path, host: &mut Host) {
    let definitions = reference::njin().lua_definitions().into_bytes();
    if let Err(cause) = write_chosen(&disk::resolve(file), definitions, host) {
        host.toast(Severity::Error, cause);
    }
}

/// Writes the starter stage as a scene file, has the script run in that, and opens it.
pub(super) fn save_stage(file: &Path, state: &GameState, host: &mut Host) {
    let file = disk::resolve(file);
    let script = host.path.map(disk::resolve).unwrap_or_default();
    let saved = Setting::of_scene(&file, &Preferences::read(&host.environment.state_folder));
    let written = state
        .stage_as_scene(&file, &saved, &script)
        .and_then(|scene| scene.write_bytes().map_err(|problem| problem.message))
        .and_then(|bytes| write_chosen(&file, bytes, host));
    if let Err(cause) = written {
        return host.toast(Severity::Error, cause);
    }
    change_preferences(host, |preferences| {
        preferences.stages.insert(script, saved.choice);
    });
    host.requests.push(Request::Open(file));
}

/// The dialog has already asked about replacing a file that is there.
fn write_chosen(file: &Path, bytes: Vec<u8>, host: &mut Host) -> Result<(), String> {
    let mut batch = Batch::new(&host.versions());
    let written = batch
        .add_file(file, bytes, Replacing::Chosen)
        .and_then(|()| batch.write());
    if let Some(warning) = written.map_err(|error| error.to_string())? {
        host.toast(Severity::Error, warning);
    }
    Ok(())
}

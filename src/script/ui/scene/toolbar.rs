//! The tool bar of a scene, with the menu that adds an entity.

use egui::{ComboBox, Popup, SetOpenCommand, Ui};

use super::commands::{AddCommand, EntityCommand, ToolCommand, ViewCommand};
use crate::commands::CommandState;
use crate::script::editing::SceneState;
use crate::script::editing::scene::presets::Preset;
use crate::script::ui::game::GameCommand;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;

/// What the user has picked from one of the bar's lists.
pub(super) enum ToolbarChoice {
    /// An entity to add.
    Preset(Preset),
    /// A scene to show.
    Scene(String),
}

#[derive(Default)]
pub(super) struct Toolbar {
    opens_add_menu: bool,
}

impl Toolbar {
    pub fn run(&mut self, command: AddCommand) {
        match command {
            AddCommand::Add => self.opens_add_menu = true,
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        state: &SceneState,
        host: &mut Host,
        game_state: impl Fn(GameCommand) -> CommandState,
    ) -> Option<ToolbarChoice> {
        use ToolCommand::*;
        let preset = self.add_menu_ui(ui, state.is_spatial());
        let actions = [
            EntityCommand::Duplicate,
            EntityCommand::Delete,
            EntityCommand::OpenScript,
        ];
        controls::buttons_for(ui, host, &actions, |command| command.state(state));
        controls::toolbar_separator(ui);
        let (tools, views): (&[_], &[_]) = if state.is_spatial() {
            (&[Turn, Scale], &[ViewCommand::Frame, ViewCommand::Spatial])
        } else {
            (ToolCommand::FOR_TILES, ViewCommand::IN_ORDER)
        };
        for tools in [&[Select], tools] {
            controls::buttons_for(ui, host, tools, |command| command.state(state));
        }
        controls::toolbar_separator(ui);
        controls::buttons_for(ui, host, views, |command| command.state(state));
        if state.is_spatial() {
            controls::toolbar_separator(ui);
            let overlays = [
                GameCommand::Colliders,
                GameCommand::Navmesh,
                GameCommand::Paths,
            ];
            controls::buttons_for(ui, host, &overlays, game_state);
        }
        let scene = scenes_ui(ui, state);
        preset
            .map(ToolbarChoice::Preset)
            .or(scene.map(ToolbarChoice::Scene))
    }

    fn add_menu_ui(&mut self, ui: &mut Ui, is_spatial: bool) -> Option<Preset> {
        let button =
            controls::command_icon_button(ui, AddCommand::Add.command(), CommandState::Enabled);
        let mut menu = Popup::menu(&button);
        if std::mem::take(&mut self.opens_add_menu) {
            menu = menu.open_memory(SetOpenCommand::Bool(true));
        }
        let shown = menu.show(|ui| {
            let fitting = presets_ui(ui, is_spatial);
            ui.separator();
            let title = tr!(if is_spatial {
                "scene-presets-2d"
            } else {
                "scene-presets-3d"
            });
            let other = ui.menu_button(title, |ui| presets_ui(ui, !is_spatial));
            fitting.or(other.inner.flatten())
        });
        shown?.inner
    }
}

fn presets_ui(ui: &mut Ui, is_spatial: bool) -> Option<Preset> {
    let mut clicked = None;
    for (index, preset) in Preset::all(is_spatial).enumerate() {
        let row = ui.button(preset.label());
        if index == 0 && ui.memory(|memory| memory.focused().is_none()) {
            row.request_focus();
        }
        if row.clicked() {
            clicked = Some(preset);
            ui.close();
        }
    }
    clicked
}

/// The list of the game's scenes, if it has several. Returns the one that was clicked.
fn scenes_ui(ui: &mut Ui, state: &SceneState) -> Option<String> {
    let names = &state.scene().scenes;
    if names.len() < 2 {
        return None;
    }
    let mut clicked = None;
    let list = ComboBox::from_id_salt("showing")
        .width(64.0)
        .selected_text(state.showing());
    let list = list.show_ui(ui, |ui| {
        for name in names {
            if ui.selectable_label(name == state.showing(), name).clicked() {
                clicked = Some(name.clone());
            }
        }
    });
    list.response.on_hover_text(tr!("scene-showing"));
    clicked
}

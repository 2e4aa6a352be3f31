//! The menus, and the few buttons at the other end of their bar.

use egui::containers::menu::MenuConfig;
use egui::{Align, Frame, Layout, Margin, Panel, ScrollArea, Ui};

use super::LayoutCommand;
use super::focus::{PanelFocus, Region};
use crate::commands::{Command, CommandState, Menu};
use crate::document::disk::file_name;
use crate::shell::commands::{
    CommandStates, FILE_MENU, FileCommand, HistoryCommand, PaletteCommand,
};
use crate::shell::file_icon;
use crate::shell::kinds;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Request;
use crate::widgets::theme::{BAR_HEIGHT, ROW_HEIGHT, Theme};

const ROOMY_BAR_WIDTH: f32 = 820.0;

/// From the right. All of them are in the menus too, so a narrow window can leave them out.
const BUTTON_GROUPS: [&[&Command]; 3] = [
    &[
        LayoutCommand::ShowSide.command(),
        LayoutCommand::ShowBottom.command(),
        LayoutCommand::ShowFiles.command(),
    ],
    &[PaletteCommand::Show.command()],
    &[
        HistoryCommand::Redo.command(),
        HistoryCommand::Undo.command(),
    ],
];

/// Gives what the user has chosen.
pub fn show(ui: &mut Ui, states: &CommandStates, focus: &mut PanelFocus) -> Option<Request> {
    let mut bar = MenuBar {
        states,
        chosen: None,
    };
    let frame = Frame::new()
        .fill(Theme::of(ui).chrome)
        .inner_margin(Margin::symmetric(4, 4));
    Panel::top("menu bar")
        .exact_size(BAR_HEIGHT)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            focus.enter(ui, Region::Menus);
            egui::MenuBar::new()
                .style(menu_style)
                .config(MenuConfig::new().style(menu_style))
                .ui(ui, |ui| bar.content_ui(ui));
        });
    bar.chosen
}

struct MenuBar<'a> {
    states: &'a CommandStates<'a>,
    chosen: Option<Request>,
}

impl MenuBar<'_> {
    fn content_ui(&mut self, ui: &mut Ui) {
        if ui.available_width() < ROOMY_BAR_WIDTH {
            ui.spacing_mut().button_padding.x = 4.0;
        }
        for menu in self.states.menus() {
            ui.menu_button(tr!(menu.title), |ui| self.menu_ui(ui, menu));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for group in BUTTON_GROUPS {
                if ui.available_width() < group.len() as f32 * ROW_HEIGHT {
                    break;
                }
                for command in group {
                    self.quiet_button_ui(ui, command);
                }
                ui.add_space(8.0);
            }
        });
    }

    /// A switch here is never lit, since three lit switches would outshine the document.
    fn quiet_button_ui(&mut self, ui: &mut Ui, command: &'static Command) {
        let state = CommandState::enabled_if(self.states.of(command).is_enabled());
        if controls::command_icon_button(ui, command, state).clicked() {
            self.chosen = Some(Request::Run(command));
        }
    }

    fn menu_ui(&mut self, ui: &mut Ui, menu: &'static Menu) {
        let is_file_menu = std::ptr::eq(menu, &FILE_MENU);
        let area = ScrollArea::vertical()
            .max_height(ui.content_rect().height() - 2.0 * BAR_HEIGHT)
            .min_scrolled_height(f32::INFINITY);
        area.show(ui, |ui| {
            for (index, section) in menu.sections().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                for &command in section {
                    self.item_ui(ui, command);
                    if FileCommand::of(command) == Some(FileCommand::New) {
                        for (_, new) in kinds::new_commands() {
                            self.item_ui(ui, new);
                        }
                        ui.separator();
                    }
                }
                if is_file_menu && index == 0 {
                    self.recent_files_menu_ui(ui);
                }
            }
            controls::reveal_focus(ui);
        });
    }

    fn item_ui(&mut self, ui: &mut Ui, command: &'static Command) {
        if controls::command_menu_item(ui, command, self.states.of(command)).clicked() {
            self.chosen = Some(Request::Run(command));
        }
    }

    fn recent_files_menu_ui(&mut self, ui: &mut Ui) {
        let session = &self.states.workspace.session;
        ui.add_enabled_ui(session.recents().next().is_some(), |ui| {
            ui.menu_button((controls::menu_icon_space(), tr!("open-recent")), |ui| {
                ui.set_width(360.0);
                for path in session.recents() {
                    let row = ListRow {
                        label: &file_name(path),
                        icon: Some(file_icon::of(ui, path)),
                        detail: &path.parent().map(file_name).unwrap_or_default(),
                        ..Default::default()
                    };
                    if row.show(ui).clicked() {
                        self.chosen = Some(Request::Open(path.clone()));
                    }
                }
            });
        });
    }
}

fn menu_style(style: &mut egui::Style) {
    egui::containers::menu::menu_style(style);
    style.spacing.button_padding = egui::vec2(8.0, 0.0);
    style.spacing.item_spacing = egui::Vec2::ZERO;
}

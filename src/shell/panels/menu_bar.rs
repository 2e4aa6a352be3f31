use egui::{Align, Frame, Layout, Margin, MenuBar, Panel, ScrollArea, Ui};

use super::file_tree::file_icon;
use super::focus::Region;
use crate::commands::{Command, CommandState, Menu};
use crate::document::disk::file_name;
use crate::shell::commands::{
    self, FILE_MENU, NEW, PALETTE, REDO, SHOW_BOTTOM, SHOW_FILES, SHOW_SIDE, UNDO,
};
use crate::shell::{App, kinds};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Request;
use crate::widgets::theme::{BAR_HEIGHT, ROW_HEIGHT, Theme};

const ROOMY_BAR_WIDTH: f32 = 820.0;

impl App {
    pub(super) fn menu_bar_ui(&mut self, ui: &mut Ui) {
        let frame = Frame::new()
            .fill(Theme::of(ui).chrome)
            .inner_margin(Margin::symmetric(4, 4));
        Panel::top("menu bar")
            .exact_size(BAR_HEIGHT)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| {
                self.panel_focus.enter(ui, Region::Menus);
                MenuBar::new()
                    .style(menu_style)
                    .config(egui::containers::menu::MenuConfig::new().style(menu_style))
                    .ui(ui, |ui| {
                        if ui.available_width() < ROOMY_BAR_WIDTH {
                            ui.spacing_mut().button_padding.x = 4.0;
                        }
                        for menu in commands::menus(self.active_kind()) {
                            ui.menu_button(tr!(menu.title), |ui| self.menu_ui(ui, menu));
                        }
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            for group in [
                                &[&SHOW_SIDE, &SHOW_BOTTOM, &SHOW_FILES][..],
                                &[&PALETTE],
                                &[&REDO, &UNDO],
                            ] {
                                // All of them are in the menus too.
                                if ui.available_width() < group.len() as f32 * ROW_HEIGHT {
                                    break;
                                }
                                group
                                    .iter()
                                    .for_each(|command| self.quiet_button_ui(ui, command));
                                ui.add_space(8.0);
                            }
                        });
                    });
            });
    }

    /// Never lit: three lit switches would outshine the document.
    fn quiet_button_ui(&mut self, ui: &mut Ui, command: &'static Command) {
        let state = CommandState::enabled_if(self.command_state(command).is_enabled());
        if controls::command_icon_button(ui, command, state).clicked() {
            self.workspace.services.requests.push(Request::Run(command));
        }
    }

    fn menu_ui(&mut self, ui: &mut Ui, menu: &'static Menu) {
        let is_file_menu = std::ptr::eq(menu, &FILE_MENU);
        ScrollArea::vertical()
            .max_height(ui.content_rect().height() - 2.0 * BAR_HEIGHT)
            .min_scrolled_height(f32::INFINITY)
            .show(ui, |ui| {
                for (index, section) in menu.sections().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for &command in section {
                        self.item_ui(ui, command);
                        if *command == NEW {
                            kinds::new_commands()
                                .for_each(|(_, command)| self.item_ui(ui, command));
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
        if controls::command_menu_item(ui, command, self.command_state(command)).clicked() {
            self.workspace.services.requests.push(Request::Run(command));
        }
    }

    fn recent_files_menu_ui(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(self.session.recents().next().is_some(), |ui| {
            ui.menu_button((controls::menu_icon_space(), tr!("open-recent")), |ui| {
                ui.set_width(360.0);
                for path in self.session.recents() {
                    let folder = path.parent().map(file_name).unwrap_or_default();
                    let icon = Some(file_icon(path, Theme::of(ui)));
                    if (ListRow {
                        label: &file_name(path),
                        icon,
                        detail: &folder,
                        ..Default::default()
                    })
                    .show(ui)
                    .clicked()
                    {
                        self.workspace
                            .services
                            .requests
                            .push(Request::Open(path.clone()));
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

//! Carries out commands and requests.

use std::collections::BTreeSet;
use std::path::Path;

use egui::{Context, ViewportCommand};
use egui_tiles::LinearDir;

use super::closing::Closing;
use super::commands::*;
use super::dialogs::Dialog;
use super::dialogs::palette::Palette;
use super::dialogs::path_picker::Purpose;
use super::dialogs::versions::VersionBrowser;
use super::session::{BottomPage, Panels};
use super::settings::{Page, SettingsDialog};
use super::tab::Tab;
use super::workspace::Workspace;
use super::{App, kinds, project};
use crate::commands::{Command, CommandState};
use crate::document::project::{file_in, is_project_file};
use crate::document::{Format, disk};
use crate::formats;
use crate::project::moving::Move;
use crate::settings::ThemeChoice;
use crate::widgets::editor::{Request, Wanted};

impl App {
    fn is_editors_own(&self, command: &Command) -> bool {
        self.workspace
            .active_document()
            .is_some_and(|document| document.kind.has_command(command))
    }

    pub(super) fn command_state(&self, command: &Command) -> CommandState {
        let document = self.workspace.active_document();
        if let Some(document) = document.filter(|_| self.is_editors_own(command)) {
            return document.editor.command_state(command);
        }
        if project::MENU.contains(command) {
            return self.project_command_state(command);
        }
        let history = document.map(|document| document.editor.document());
        let (panels, theme) = (&self.session.panels, self.settings.theme);
        let active_tab = self.workspace.services.active_tab;
        CommandState::enabled_if(match command.id {
            "save" | "save-as" | "paste" => document.is_some(),
            "earlier-versions" => self
                .workspace
                .active()
                .is_some_and(|tab| tab.source().is_some()),
            "automate-run" => {
                self.session.panels.bottom_page == BottomPage::Automate
                    && !panels.hides_bottom
                    && self.script_global().is_some()
                    && self.automation.running().is_none()
            }
            "automate-keep" => self.script_global().is_some(),
            "automate-cancel" => self.automation.running().is_some(),
            "cut" | "copy" => document.is_some_and(|document| document.editor.can_copy()),
            "save-all" => self.workspace.tabs.values().any(|tab| tab.is_dirty()),
            "close-other-tabs" | "next-tab" | "previous-tab" => self.workspace.tabs.len() > 1,
            "reopen-tab" => !self.workspace.closed.is_empty(),
            "undo" => history.is_some_and(|history| history.steps_done() > 0),
            "redo" => history.is_some_and(|history| history.steps_done() < history.step_count()),
            "split-right" | "split-down" => {
                active_tab.is_some_and(|tab| self.workspace.dock.group(tab).len() > 1)
            }
            "show-files" => return CommandState::Toggle(!panels.hides_files),
            "show-side" => return CommandState::Toggle(!panels.hides_side),
            "show-bottom" => return CommandState::Toggle(!panels.hides_bottom),
            "theme-dark" => return CommandState::Toggle(theme == ThemeChoice::Dark),
            "theme-light" => return CommandState::Toggle(theme == ThemeChoice::Light),
            "theme-system" => return CommandState::Toggle(theme == ThemeChoice::System),
            _ => true,
        })
    }

    pub(super) fn carry_out_requests(&mut self, context: &Context) {
        while !self.workspace.services.requests.is_empty() {
            for request in std::mem::take(&mut self.workspace.services.requests) {
                match request {
                    Request::Run(command) => self.run(command, context),
                    Request::Path(command, wanted) => {
                        if let Some(tab) = self.workspace.services.active_tab {
                            self.pick_path(Purpose::Editor(tab, command), wanted);
                        }
                    }
                    Request::Export(format) => self.ask_where_to_export(format),
                    Request::Open(path) => self.open(&path),
                    Request::Move(to) => {
                        if let Some(from) = self.workspace.active().and_then(|tab| tab.path.clone())
                        {
                            self.review_move(Move { from, to });
                        }
                    }
                    Request::Reveal(path, place) => self.workspace.reveal(&path, place),
                    Request::Definition(name) => self.project.sought = Some(name),
                    Request::Toast(severity, message) => self.toasts.add(severity, message),
                }
            }
            context.request_repaint();
        }
    }

    /// A folder becomes the root of the file tree.
    pub(super) fn open(&mut self, path: &Path) {
        let project = if is_project_file(path) {
            Some(path.to_owned())
        } else {
            file_in(path)
        };
        if project.is_some_and(|file| self.open_project(&file)) {
            return;
        }
        if path.is_dir() {
            self.session.folder = Some(disk::resolve(path));
            self.session.panels.hides_files = false;
        } else {
            self.workspace.open(path);
        }
    }

    fn run(&mut self, command: &'static Command, context: &Context) {
        if [&UNDO, &REDO].contains(&command) {
            return self.undo_or_redo(command, context);
        }
        if !self.command_state(command).is_enabled() {
            return;
        }
        if self.is_editors_own(command) {
            return self
                .workspace
                .with_active_editor(|editor, host| editor.run_command(command, context, host));
        }
        let Workspace { tabs, services, .. } = &mut self.workspace;
        let is_own = |tab: &&mut Tab| {
            tab.document()
                .is_some_and(|own| own.kind.has_command(command))
        };
        if let Some(game) = services
            .shown_game
            .and_then(|id| tabs.get_mut(&id))
            .filter(is_own)
        {
            return game.with_editor(services, |editor, host| {
                editor.run_command(command, context, host)
            });
        }
        if project::MENU.contains(command) {
            self.run_project_command(command);
            return;
        }
        match kinds::new_commands()
            .find(|&(_, new)| new == command)
            .map(|(kind, _)| (kind, kind.new_from_file))
        {
            Some((_, Some((from_file, format)))) if from_file == command => {
                self.pick_path(Purpose::Open, Wanted::File(format.extensions().to_vec()));
            }
            Some((kind, _)) => self.workspace.new_document(kind),
            None => self.run_own(command, context),
        }
    }

    fn run_own(&mut self, command: &Command, context: &Context) {
        let active = self.workspace.services.active_tab;
        let all_tabs = self.workspace.dock.in_order();
        let panels = &mut self.session.panels;
        match command.id {
            "new" => self.dialog = Some(Dialog::Palette(Palette::of_new_documents())),
            "open" => {
                let extensions = formats::all()
                    .flat_map(Format::extensions)
                    .copied()
                    .collect::<BTreeSet<_>>();
                self.pick_path(
                    Purpose::Open,
                    Wanted::Files(extensions.into_iter().collect()),
                );
            }
            "open-folder" => self.pick_path(Purpose::Open, Wanted::Folder),
            "open-by-path" => self.pick_path(Purpose::Open, Wanted::Typed),
            "save" => self.save_tabs(active),
            "save-as" => active
                .into_iter()
                .for_each(|tab| self.ask_where_to_save(tab)),
            "save-all" => self.save_tabs(self.unsaved_among(&all_tabs)),
            "earlier-versions" => self.browse_versions(),
            "close-tab" => self.close_tabs(Closing {
                tabs: active.into_iter().collect(),
                quits: false,
            }),
            "close-other-tabs" => {
                let tabs = all_tabs
                    .into_iter()
                    .filter(|&tab| Some(tab) != active)
                    .collect();
                self.close_tabs(Closing { tabs, quits: false });
            }
            "reopen-tab" => self
                .workspace
                .closed
                .pop()
                .into_iter()
                .for_each(|path| self.workspace.open(&path)),
            "quit" => self.close_tabs(Closing {
                tabs: all_tabs,
                quits: true,
            }),
            "cut" | "copy" => self.workspace.with_active_editor(|editor, host| {
                let Some(text) = editor.copy() else { return };
                context.copy_text(text);
                if command.id == "cut" {
                    editor.delete_copied(host);
                }
            }),
            "paste" => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            "palette" => self.dialog = Some(Dialog::Palette(Palette::of_everything(self))),
            "show-files" => panels.hides_files ^= true,
            "show-side" => panels.hides_side ^= true,
            "show-bottom" => panels.hides_bottom ^= true,
            "show-problems" => {
                (panels.hides_bottom, panels.bottom_page) = (false, BottomPage::Problems)
            }
            "show-history" => {
                (panels.hides_bottom, panels.bottom_page) = (false, BottomPage::History)
            }
            "show-automate" => self.show_automate(),
            "automate-run" => self.run_console(),
            "automate-cancel" => self.automation.cancel(),
            "automate-keep" => self.keep_console(),
            "next-tab" => self.workspace.cycle(1),
            "previous-tab" => self.workspace.cycle(-1),
            "split-right" => active
                .into_iter()
                .for_each(|tab| self.workspace.dock.split(tab, LinearDir::Horizontal)),
            "split-down" => active
                .into_iter()
                .for_each(|tab| self.workspace.dock.split(tab, LinearDir::Vertical)),
            "reset-layout" => {
                *panels = Panels::default();
                self.panel_generation += 1;
                self.workspace.dock.join_all();
                active
                    .into_iter()
                    .for_each(|tab| self.workspace.activate(tab));
            }
            "theme-dark" => self.settings.theme = ThemeChoice::Dark,
            "theme-light" => self.settings.theme = ThemeChoice::Light,
            "theme-system" => self.settings.theme = ThemeChoice::System,
            "scale-up" => self.settings.change_scale(1),
            "scale-down" => self.settings.change_scale(-1),
            "scale-reset" => self.settings.scale_steps = 0,
            "settings" => {
                self.dialog = Some(Dialog::Settings(SettingsDialog::at(Page::General).into()))
            }
            "shortcuts" => {
                self.dialog = Some(Dialog::Settings(SettingsDialog::at(Page::Shortcuts).into()))
            }
            "next-panel" => self.panel_focus.advance(),
            "welcome" => self.workspace.show_welcome(),
            "about" => self.dialog = Some(Dialog::About),
            // An editor's command that was asked for just as another tab came forward.
            _ => {}
        }
    }

    /// For a page that needs more than the few rows that the panel begins with.
    pub(super) fn show_bottom(&mut self, page: BottomPage) {
        let panels = &mut self.session.panels;
        (panels.hides_bottom, panels.bottom_page) = (false, page);
        let height = panels.sizes.entry("bottom".to_owned()).or_default();
        *height = height.max(220.0);
    }

    fn browse_versions(&mut self) {
        let Some((tab, services)) = self.workspace.active_mut() else {
            return;
        };
        let Some(path) = tab.source() else { return };
        let versions = services.versions();
        let browser = VersionBrowser::new(
            tab.id,
            path,
            versions,
            services.writing.take(),
            &services.waker,
        );
        self.dialog = Some(Dialog::Versions(Box::new(browser)));
    }

    fn undo_or_redo(&mut self, command: &Command, context: &Context) {
        if self
            .automation
            .console
            .undo_or_redo(*command == REDO, context)
        {
            return;
        }
        let Some(document) = self.workspace.active_document_mut() else {
            return;
        };
        // In the middle of a drag, undo takes back the drag and nothing more.
        let was_mid_gesture = document.editor.document().is_mid_gesture()
            || context.input(|input| input.pointer.primary_down());
        document.cancel_gesture();
        if *command == REDO {
            document.editor.document_mut().redo();
        } else if !was_mid_gesture {
            document.editor.document_mut().undo();
        }
    }
}

//! Carries out commands and requests.

use std::path::Path;

use egui::Context;
use egui_tiles::LinearDir;

use super::closing::Closing;
use super::commands::*;
use super::dialogs::Dialog;
use super::dialogs::palette::Palette;
use super::dialogs::path_picker::{PathPicker, Purpose};
use super::session::{BottomPage, Panels, ThemeChoice};
use super::{App, kinds};
use crate::commands::{Command, CommandState};
use crate::document::disk;
use crate::widgets::editor::Request;

impl App {
    fn is_editors_own(&self, command: &Command) -> bool {
        self.workspace.active_document().is_some_and(|document| document.kind.menu.commands().any(|own| own == command))
    }

    pub(super) fn command_state(&self, command: &Command) -> CommandState {
        let document = self.workspace.active_document();
        if let Some(document) = document.filter(|_| self.is_editors_own(command)) {
            return document.editor.command_state(command);
        }
        let history = document.map(|document| document.editor.document());
        let (panels, theme) = (&self.session.panels, self.session.theme);
        let active_tab = self.workspace.services.active_tab;
        CommandState::enabled_if(match command.id {
            "save" | "save-as" => document.is_some(),
            "save-all" => self.workspace.tabs.values().any(|tab| tab.is_dirty()),
            "close-other-tabs" | "next-tab" | "previous-tab" => self.workspace.tabs.len() > 1,
            "reopen-tab" => !self.workspace.closed.is_empty(),
            "undo" => history.is_some_and(|history| history.steps_done() > 0 || history.is_mid_gesture()),
            "redo" => history.is_some_and(|history| history.steps_done() < history.step_count()),
            "split-right" | "split-down" => active_tab.is_some_and(|tab| self.workspace.dock.group(tab).len() > 1),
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
                    Request::Open(path) => self.open(&path),
                    Request::Toast(severity, message) => self.toasts.add(severity, message),
                }
            }
            context.request_repaint();
        }
    }

    /// A folder becomes the root of the file tree.
    pub(super) fn open(&mut self, path: &Path) {
        if path.is_dir() {
            self.session.folder = Some(disk::resolve(path));
            self.session.panels.hides_files = false;
        } else {
            self.workspace.open(path);
        }
    }

    pub(super) fn pick_path(&mut self, purpose: Purpose) {
        let beside_file = self.workspace.active().and_then(|tab| tab.path.as_deref()?.parent());
        let beside_recent = || self.session.recent_files.first()?.parent();
        let folder =
            beside_file.or(self.session.folder.as_deref()).or_else(beside_recent).filter(|folder| folder.is_dir());
        let folder = folder.map(Path::to_owned).or_else(std::env::home_dir).unwrap_or_default();
        self.dialog = Some(Dialog::Path(Box::new(PathPicker::new(purpose, &folder, &self.workspace.services))));
    }

    fn run(&mut self, command: &'static Command, context: &Context) {
        if !self.command_state(command).is_enabled() {
            return;
        }
        if self.is_editors_own(command) {
            if let Some((tab, services)) = self.workspace.active_mut() {
                tab.with_editor(services, |editor, host| editor.run_command(command, context, host));
            }
        } else if let Some(kind) = kinds::all().find(|kind| kind.new_command == command) {
            self.workspace.new_document(kind);
        } else {
            self.run_own(command);
        }
    }

    fn run_own(&mut self, command: &Command) {
        let active = self.workspace.services.active_tab;
        let all_tabs = self.workspace.dock.in_order();
        let panels = &mut self.session.panels;
        match command.id {
            "new" => self.dialog = Some(Dialog::Palette(Palette::of_new_documents())),
            "open" => self.pick_path(Purpose::OpenFiles),
            "open-folder" => self.pick_path(Purpose::OpenFolder),
            "open-by-path" => self.pick_path(Purpose::OpenTyped),
            "save" => self.save_tabs(active),
            "save-as" => active.into_iter().for_each(|tab| self.ask_where_to_save(tab)),
            "save-all" => self.save_tabs(self.unsaved_among(&all_tabs)),
            "close-tab" => self.close_tabs(Closing { tabs: active.into_iter().collect(), quits: false }),
            "close-other-tabs" => {
                let tabs = all_tabs.into_iter().filter(|&tab| Some(tab) != active).collect();
                self.close_tabs(Closing { tabs, quits: false });
            }
            "reopen-tab" => self.workspace.closed.pop().into_iter().for_each(|path| self.workspace.open(&path)),
            "quit" => self.close_tabs(Closing { tabs: all_tabs, quits: true }),
            "undo" | "redo" => self.undo_or_redo(command),
            "palette" => self.dialog = Some(Dialog::Palette(Palette::of_everything(self))),
            "show-files" => panels.hides_files ^= true,
            "show-side" => panels.hides_side ^= true,
            "show-bottom" => panels.hides_bottom ^= true,
            "show-problems" => (panels.hides_bottom, panels.bottom_page) = (false, BottomPage::Problems),
            "show-history" => (panels.hides_bottom, panels.bottom_page) = (false, BottomPage::History),
            "next-tab" => self.workspace.cycle(1),
            "previous-tab" => self.workspace.cycle(-1),
            "split-right" => active.into_iter().for_each(|tab| self.workspace.dock.split(tab, LinearDir::Horizontal)),
            "split-down" => active.into_iter().for_each(|tab| self.workspace.dock.split(tab, LinearDir::Vertical)),
            "reset-layout" => {
                *panels = Panels::default();
                self.panel_generation += 1;
                self.workspace.dock.join_all();
                active.into_iter().for_each(|tab| self.workspace.activate(tab));
            }
            "theme-dark" => self.session.theme = ThemeChoice::Dark,
            "theme-light" => self.session.theme = ThemeChoice::Light,
            "theme-system" => self.session.theme = ThemeChoice::System,
            "scale-up" => self.session.change_scale(1),
            "scale-down" => self.session.change_scale(-1),
            "scale-reset" => self.session.scale_steps = 0,
            "welcome" => self.workspace.show_welcome(),
            "about" => self.dialog = Some(Dialog::About),
            // An editor's command that was asked for just as another tab came forward.
            _ => {}
        }
    }

    fn undo_or_redo(&mut self, command: &Command) {
        let Some(document) = self.workspace.active_document_mut() else { return };
        // In the middle of a drag, undo takes back the drag and nothing more.
        let was_mid_gesture = document.editor.document().is_mid_gesture();
        document.cancel_gesture();
        if *command == REDO {
            document.editor.document_mut().redo();
        } else if !was_mid_gesture {
            document.editor.document_mut().undo();
        }
    }
}

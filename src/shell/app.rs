//! The state of the window, and the order of one frame.

use std::any::Any;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use egui::{Context, Event, Id, Key, Popup, TextEdit, Ui, ViewportCommand};

use super::automation::{self, Automation};
use super::closing::SaveQueue;
use super::commands::{self, NEXT_PANEL, QUIT, REDO, SAVE, SAVE_ALL, UNDO};
use super::dialogs::Dialog;
use super::games::Games;
use super::kept_file::KeptFile;
use super::open_document::OpenDocument;
use super::panels::file_tree::FileTree;
use super::panels::focus::PanelFocus;
use super::panels::toasts::Toasts;
use super::paths::Exporting;
use super::project::ProjectState;
use super::recovery::Recovery;
use super::session::Session;
use super::tab::{Content, Services, Tab};
use super::type_ahead::TypeAhead;
use super::workspace::Workspace;
use super::{keys, kinds};
use crate::document::job::{Waker, guarded};
use crate::document::watch::FolderWatcher;
use crate::document::{AnyDocument, Problem, Severity, side_path};
use crate::settings::{Environment, Settings};
use crate::tr;
use crate::widgets::editor::{ClipboardCommand, Editor, EditorKind, Request};
use crate::widgets::{shortcut, theme};

/// Past this the fault is the shell's own, and the window gives up. Recovery then brings the work
/// back.
const MAX_FAILED_FRAMES: u8 = 3;

pub struct App {
    pub(super) workspace: Workspace,
    pub(super) session: Session,
    pub(super) session_file: KeptFile<Session>,
    pub(super) settings: Settings,
    pub(super) settings_file: KeptFile<Settings>,
    pub(super) panel_focus: PanelFocus,
    pub(super) file_tree: FileTree,
    pub(super) dialog: Option<Dialog>,
    pub(super) save_queue: SaveQueue,
    pub(super) exports: Vec<Exporting>,
    pub(super) recovery: Recovery,
    pub(super) automation: Automation,
    pub(super) project: ProjectState,
    pub(super) games: Games,
    pub(super) toasts: Toasts,
    /// The editor whose sizes the side panel uses.
    pub(super) side_kind: Option<&'static EditorKind>,
    /// Part of each panel's id, so that egui forgets their sizes when the session's change.
    pub(super) panel_generation: u32,
    /// For the file tree and the bottom panel, while the window is too small for them.
    pub(super) hidden_before_cramping: [Option<bool>; 2],
    pub(super) is_quitting: bool,
    watcher: Option<FolderWatcher>,
    /// What had the focus before a dialog or a save took it, and the tab that it is in.
    interrupted_focus: Option<(Id, Option<super::tab::TabId>)>,
    window_title: String,
    type_ahead: TypeAhead,
    /// In a row.
    failed_frames: u8,
}

impl App {
    /// Brings back the last session, then opens `paths`.
    pub fn new(context: &Context, environment: Environment, paths: &[PathBuf]) -> Self {
        theme::install(context);
        // The registry has commands for these, which can be seen and rebound.
        context.options_mut(|options| {
            (options.zoom_with_keyboard, options.quit_shortcuts) = (false, Vec::new())
        });
        let repainter = context.clone();
        let waker = Waker::new(move || repainter.request_repaint());
        let (settings_file, settings, settings_complaint) =
            KeptFile::<Settings>::load(&environment.state_folder);
        settings
            .chosen_language()
            .unwrap_or(environment.system_language)
            .make_current();
        let (session_file, session, complaint) =
            KeptFile::<Session>::load(&environment.state_folder);
        let mut services = Services {
            environment,
            waker,
            requests: Vec::new(),
            active_tab: None,
            shown_game: None,
            shared: Default::default(),
            is_keyboard_free: true,
            writing: None,
        };
        settings_complaint
            .into_iter()
            .chain(complaint)
            .for_each(|message| services.toast(Severity::Warning, message));
        let watcher = FolderWatcher::new(services.waker.clone()).inspect_err(|error| {
            services.toast(
                Severity::Error,
                tr!("watching-failed", cause = error.to_string()),
            )
        });
        let recovery = Recovery::search(&services.recovery_folder(), &services.waker);
        let mut workspace = Workspace::new(services);
        if let Some(layout) = &session.layout {
            workspace.restore(layout, session.active_file.as_deref());
        }
        let mut app = Self {
            workspace,
            session,
            session_file,
            settings,
            settings_file,
            panel_focus: PanelFocus::default(),
            file_tree: FileTree::default(),
            dialog: None,
            save_queue: SaveQueue::default(),
            exports: Vec::new(),
            recovery,
            automation: Automation::default(),
            project: ProjectState::default(),
            games: Games::default(),
            toasts: Toasts::default(),
            side_kind: None,
            panel_generation: 0,
            hidden_before_cramping: [None; 2],
            is_quitting: false,
            watcher: watcher.ok(),
            interrupted_focus: None,
            window_title: String::new(),
            type_ahead: TypeAhead::default(),
            failed_frames: 0,
        };
        paths.iter().for_each(|path| app.open(path));
        app.apply_settings(context);
        app.name_window(context);
        app
    }

    /// The editor in front, if it is an `E`.
    pub fn editor<E: Editor>(&self) -> Option<&E> {
        (self.workspace.active_document()?.editor.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn editor_mut<E: Editor>(&mut self) -> Option<&mut E> {
        (self.workspace.active_document_mut()?.editor.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// That of the game which shows beside the tab in front, if it is an `E`.
    pub fn game_editor<E: Editor>(&self) -> Option<&E> {
        let tab = self
            .workspace
            .tabs
            .get(&self.workspace.services.shown_game?)?;
        (tab.document()?.editor.as_ref() as &dyn Any).downcast_ref()
    }

    /// The document in front.
    pub fn document(&self) -> Option<&dyn AnyDocument> {
        Some(self.workspace.active_document()?.editor.document())
    }

    /// Those of the document in front.
    pub fn problems(&self) -> Vec<&Problem> {
        self.workspace
            .active_document()
            .into_iter()
            .flat_map(|document| document.problems())
            .collect()
    }

    /// What the status bar says of the document in front.
    pub fn status(&self) -> Vec<String> {
        self.workspace
            .active_document()
            .map(|document| document.editor.status())
            .unwrap_or_default()
    }

    /// Whether loading, saving, checking or an editor's own work is under way.
    pub fn is_busy(&self) -> bool {
        let is_saving =
            self.dialog.is_none() && !(self.save_queue.is_empty() && self.exports.is_empty());
        let is_listing =
            self.file_tree.is_busy() || self.dialog.as_ref().is_some_and(Dialog::is_busy);
        let is_working = self.workspace.services.writing.is_some()
            || self.automation.running().is_some()
            || self.project.is_busy();
        is_saving
            || is_working
            || is_listing
            || self.recovery.is_busy()
            || self.workspace.tabs.values().any(|tab| tab.is_busy())
    }

    /// Whether the last frame panicked, or an editor still stands stopped.
    pub fn has_crashed(&self) -> bool {
        let has_stopped = |tab: &Tab| match &tab.content {
            Content::Failed(problem) => problem.code == "internal-error",
            _ => tab.document().is_some_and(OpenDocument::is_stopped),
        };
        self.failed_frames > 0 || self.workspace.tabs.values().any(has_stopped)
    }

    pub fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    pub(super) fn active_kind(&self) -> Option<&'static EditorKind> {
        self.workspace
            .active_document()
            .map(|document| document.kind)
    }

    /// The folder that the user chose, or else that of the first open file.
    pub(super) fn tree_root(&self) -> Option<&Path> {
        let beside_tab = || {
            let file = self
                .workspace
                .tabs
                .values()
                .find_map(|tab| tab.path.as_deref())?;
            let (folder, is_part) = (
                file.parent()?,
                kinds::all().any(|kind| (kind.is_in_subfolder)(file)),
            );
            folder.parent().filter(|_| is_part).or(Some(folder))
        };
        self.session.folder.as_deref().or_else(beside_tab)
    }

    fn follow_disk(&mut self, context: &Context) {
        let changes = self
            .watcher
            .as_mut()
            .map(FolderWatcher::take_changes)
            .unwrap_or_default();
        // A network drive sends no events, and nor does a folder further up that is renamed.
        let has_come_forward =
            context.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if has_come_forward {
            self.settings_file.read_again(&mut self.settings);
        }
        for tab in self
            .workspace
            .tabs
            .values_mut()
            .filter(|_| has_come_forward || !changes.is_empty())
        {
            let Some(path) = tab.path.clone() else {
                continue;
            };
            let is_touched = changes.touch_file(&path) || changes.touch_file(&side_path(&path));
            if is_touched || has_come_forward && tab.document().is_some() {
                tab.notice_disk_change(&self.workspace.services.waker);
            }
            let Some(document) = tab.document_mut() else {
                continue;
            };
            document.notice_other_names(&path, &changes);
            if has_come_forward
                || path
                    .parent()
                    .is_some_and(|folder| changes.touch_entries_of(folder))
            {
                document.notice_folder_change();
            }
        }
        let Some(watcher) = &mut self.watcher else {
            return;
        };
        self.file_tree.notice(&changes);
        let beside_tabs = self
            .workspace
            .tabs
            .values()
            .filter_map(|tab| tab.path.as_deref()?.parent());
        watcher.watch_only(
            &beside_tabs
                .chain(self.file_tree.folders())
                .collect::<BTreeSet<_>>(),
        );
    }

    fn read_input(&mut self, context: &Context) {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        self.workspace.services.requests.extend(
            dropped
                .iter()
                .map(|file| Request::Open(file.path().to_owned())),
        );

        let has_dialog =
            self.dialog.is_some() || context.memory(|memory| memory.top_modal_layer().is_some());
        let is_taken = has_dialog || shortcut::is_composing(context);
        let is_menu_open = Popup::is_any_open(context);
        self.workspace.services.is_keyboard_free =
            !(is_taken || is_menu_open || context.egui_wants_keyboard_input());
        if is_taken {
            return;
        }
        if context.input(|input| input.key_pressed(Key::Escape))
            && let Some(document) = self.workspace.active_document_mut()
        {
            document.cancel_gesture();
        }
        if self.workspace.services.is_keyboard_free {
            self.take_clipboard_events(context);
        }
        // A text field has its own idea of undo, so it must not see these even when there is
        // nothing to undo.
        let is_live = |command: &_| {
            [&UNDO, &REDO].contains(&command) || self.command_state(command).is_enabled()
        };
        let is_elsewhere = is_menu_open || self.automation.console.has_focus(context);
        let offered = commands::registry(self.active_kind().filter(|_| !is_elsewhere))
            .map(|(_, command)| command)
            .chain(Games::shortcuts(&self.workspace).filter(|_| !is_elsewhere));
        for command in keys::take_pressed(
            context,
            offered.filter(|command| {
                is_live(command) && *command != ClipboardCommand::Paste.command()
            }),
        ) {
            let is_own = commands::registry(None).any(|(_, own)| own == command);
            if is_own && ![&UNDO, &REDO, &NEXT_PANEL].contains(&command) {
                self.finish_typing(
                    context,
                    [&SAVE, &SAVE_ALL, &automation::RUN].contains(&command),
                );
            }
            self.workspace.services.requests.push(Request::Run(command));
        }
    }

    fn take_clipboard_events(&mut self, context: &Context) {
        let is_clipboard =
            |event: &mut Event| matches!(event, Event::Cut | Event::Copy | Event::Paste(_));
        for event in context.input_mut(|input| {
            input
                .events
                .extract_if(.., is_clipboard)
                .collect::<Vec<_>>()
        }) {
            match event {
                Event::Paste(text) => self
                    .workspace
                    .with_active_editor(|editor, host| editor.paste(&text, context, host)),
                Event::Cut => self
                    .workspace
                    .services
                    .requests
                    .push(Request::Run(ClipboardCommand::Cut.command())),
                _ => self
                    .workspace
                    .services
                    .requests
                    .push(Request::Run(ClipboardCommand::Copy.command())),
            }
        }
    }

    /// Some fields hand over their text only on losing the focus. Commands run after the panels are
    /// drawn, so a save then includes what was being typed.
    fn finish_typing(&mut self, context: &Context, is_saving: bool) {
        let Some(focused) = context.memory(|memory| memory.focused()) else {
            return;
        };
        if !is_saving || TextEdit::load_state(context, focused).is_some() {
            context.memory_mut(|memory| memory.surrender_focus(focused));
            self.interrupted_focus = Some((focused, self.workspace.services.active_tab));
        }
    }

    fn give_focus_back(&mut self, context: &Context) {
        if let Some((id, tab)) = self.interrupted_focus.take_if(|_| self.dialog.is_none())
            && tab == self.workspace.services.active_tab
            && context.read_response(id).is_some()
        {
            context.memory_mut(|memory| memory.request_focus(id));
        }
    }

    pub(super) fn record_layout(&mut self) {
        let storable = |path: &PathBuf| path.to_str().is_some();
        self.session.layout = self.workspace.layout();
        self.session.active_file = self
            .workspace
            .active()
            .and_then(|tab| tab.path.clone())
            .filter(storable);
    }

    fn keep_session(&mut self, context: &Context) {
        // Not while a splitter or a tab is being dragged.
        if !self.is_quitting && !context.input(|input| input.pointer.any_down()) {
            self.record_layout();
            let waker = &self.workspace.services.waker;
            let failures = [
                self.settings_file.keep(&self.settings, waker),
                self.session_file.keep(&self.session, waker),
            ];
            failures
                .into_iter()
                .flatten()
                .for_each(|message| self.toasts.add(Severity::Warning, message));
        }
    }

    fn name_window(&mut self, context: &Context) {
        let title = match self.workspace.active() {
            Some(tab) if tab.is_dirty() => format!("• {} - Trowel", tab.title),
            Some(tab) => format!("{} - Trowel", tab.title),
            None => "Trowel".to_owned(),
        };
        if title != self.window_title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }

    fn frame_ui(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        self.follow_disk(context);
        self.update_recovery();
        self.report_exports();
        self.update_automation(context);
        self.read_input(context);
        for file in self.workspace.update(context) {
            self.session.remember(file);
        }
        self.games
            .update(&mut self.workspace, !self.session.panels.hides_side);
        self.update_project();

        let version = self.document().map(AnyDocument::version);
        self.panels_ui(ui);
        self.dialog_ui(context);
        self.toasts.show(context);

        self.give_focus_back(context);
        self.carry_out_requests(context);
        self.advance_saving(context);
        self.apply_settings(context);
        self.name_window(context);
        self.keep_session(context);
        // Panels drawn before the one that made an edit have yet to show it.
        if self.document().map(AnyDocument::version) != version {
            context.request_repaint();
        }
    }
}

impl eframe::App for App {
    /// The ground of every tab. With no graphics card, painting that much would take most of a
    /// frame.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        if visuals.dark_mode {
            &theme::DARK
        } else {
            &theme::LIGHT
        }
        .canvas
        .to_normalized_gamma_f32()
    }

    /// Runs before each frame, and also while the window is minimised.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.finish_typing(context, false);
            self.workspace.services.requests.push(Request::Run(&QUIT));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let Err(cause) = guarded(|| self.frame_ui(ui)) else {
            self.failed_frames = 0;
            return;
        };
        self.failed_frames += 1;
        assert!(self.failed_frames <= MAX_FAILED_FRAMES, "{cause}");
        // Whatever is outside an editor's own calls, such as an undo, works on the document in
        // front.
        match self
            .workspace
            .active_mut()
            .filter(|(tab, _)| tab.document().is_some())
        {
            Some((tab, services)) => tab.stop_editor(cause, services),
            None => self.toasts.add(Severity::Error, cause.message),
        }
        ui.request_repaint();
    }

    fn raw_input_hook(&mut self, context: &Context, input: &mut egui::RawInput) {
        let saving = || shortcut::bound(&shortcut::rebindings(context), &SAVE);
        if self.type_ahead.pass(&mut input.events, saving) {
            context.request_repaint();
        }
    }

    /// Widget ids hold tab numbers, which mean nothing to the next run.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}

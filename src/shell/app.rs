//! The parts of the window, the order of one frame, and which part carries out what.

use std::any::Any;
use std::path::PathBuf;

use egui::{Context, Event, Key, Popup, Ui, ViewportCommand};

use super::automation::Automation;
use super::click_timing::{self, ClickTiming};
use super::code_commands::CodeCommands;
use super::commands::{self, CommandStates, FileCommand, HelpCommand, HistoryCommand};
use super::commands::{PaletteCommand, ShellCommand};
use super::dialogs::palette::{Choice, Palette};
use super::dialogs::path_picker::Purpose;
use super::dialogs::{Answer, Dialog, Dialogs};
use super::exports::Exports;
use super::games::Games;
use super::help::Help;
use super::input_queue::InputQueue;
use super::interrupted_focus::InterruptedFocus;
use super::kept_file::KeptFile;
use super::open_document::OpenDocument;
use super::operations::Operations;
use super::pack;
use super::panels::toasts::Toasts;
use super::panels::{PanelRequest, Panels, Parts};
use super::project::{self, ProjectState};
use super::recovery::Recovery;
use super::saving::{self, Closing, SaveQueue};
use super::session::{BottomPage, Session};
use super::settings::{Page, Preferences};
use super::tab::{Services, Tab};
use super::thumbnails::Thumbnails;
use super::watching::DiskWatch;
use super::workspace::Workspace;
use super::{clipboard, keys, kinds, text_file};
use crate::commands::Command;
use crate::document::job::{Waker, guarded};
use crate::document::{AnyDocument, Problem, Severity, disk};
use crate::project::moving::Move;
use crate::settings::Environment;
use crate::widgets::code_editor::commands::CodeCommand;
use crate::widgets::editor::{ClipboardCommand, Editor, Request, Wanted};
use crate::widgets::long_tasks::LongTasks;
use crate::widgets::{shortcut, theme};
use crate::{formats, tr};

/// Past this the fault is the shell's own, and the window gives up. Recovery then brings the work
/// back.
const MAX_FAILED_FRAMES: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Life {
    Running,
    /// The system has asked the window to close, but earlier input has yet to act.
    AskedToClose,
    Quitting,
}

/// The window. The workspace is what its parts share; each of the others is lent what it needs.
pub struct App {
    workspace: Workspace,
    session_file: KeptFile<Session>,
    preferences: Preferences,
    panels: Panels,
    dialogs: Dialogs,
    toasts: Toasts,
    saves: SaveQueue,
    exports: Exports,
    recovery: Recovery,
    automation: Automation,
    code: CodeCommands,
    project: ProjectState,
    games: Games,
    help: Help,
    /// Empty unless the window can be read back cheaply.
    thumbnails: Option<Thumbnails>,
    operations: Operations,
    disk_watch: DiskWatch,
    input: InputQueue,
    clicks: ClickTiming,
    interrupted_focus: InterruptedFocus,
    window_title: String,
    life: Life,
    /// How many frames in a row have panicked.
    failed_frames: u8,
}

impl App {
    /// Brings back the last session, then opens `paths`.
    pub fn new(context: &Context, environment: Environment, paths: &[PathBuf]) -> Self {
        theme::install(context);
        // The registry has commands for these, which can be seen and rebound.
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
        });
        let repainter = context.clone();
        let waker = Waker::new(move || repainter.request_repaint());
        let mut services = Services::new(environment, waker);
        let preferences = Preferences::load(&mut services);
        let (session_file, session) = KeptFile::load(&mut services);
        let mut app = Self {
            disk_watch: DiskWatch::start(&mut services),
            recovery: Recovery::search(&services),
            workspace: Workspace::new(services, session),
            session_file,
            preferences,
            panels: Panels::default(),
            dialogs: Dialogs::default(),
            toasts: Toasts::default(),
            saves: SaveQueue::default(),
            exports: Exports::default(),
            automation: Automation::default(),
            code: CodeCommands::default(),
            project: ProjectState::default(),
            games: Games::default(),
            help: Help::default(),
            thumbnails: None,
            operations: Operations::default(),
            input: InputQueue::default(),
            clicks: ClickTiming::default(),
            interrupted_focus: InterruptedFocus::default(),
            window_title: String::new(),
            life: Life::Running,
            failed_frames: 0,
        };
        Panels::restore(context, &app.workspace.session);
        for path in project::in_opening_order(paths.to_vec()) {
            project::open_path(&mut app.workspace, &path);
        }
        app.apply_settings(context);
        app.name_window(context);
        app
    }

    /// The editor in front, if it is an `E`.
    pub fn editor<E: Editor>(&self) -> Option<&E> {
        (self.workspace.active_document()?.editor.as_ref() as &dyn Any).downcast_ref()
    }

    /// The editor that shows the beginning of the file in front, while the rest is being read.
    pub fn glimpse<E: Editor>(&self) -> Option<&E> {
        (self.workspace.active()?.glimpse()?.editor.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn editor_mut<E: Editor>(&mut self) -> Option<&mut E> {
        (self.workspace.active_document_mut()?.editor.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// The editor of the game that shows beside the tab in front, if it is an `E`.
    pub fn game_editor<E: Editor>(&self) -> Option<&E> {
        (self.workspace.shown_game()?.editor.as_ref() as &dyn Any).downcast_ref()
    }

    /// The document in front.
    pub fn document(&self) -> Option<&dyn AnyDocument> {
        Some(self.workspace.active_document()?.editor.document())
    }

    /// The problems of the document in front.
    pub fn problems(&self) -> Vec<&Problem> {
        let document = self.workspace.active_document();
        document
            .into_iter()
            .flat_map(OpenDocument::problems)
            .collect()
    }

    /// What the status bar says of the document in front.
    pub fn status(&self) -> Vec<String> {
        let document = self.workspace.active_document();
        document.map_or_else(Vec::new, |document| document.editor.status())
    }

    /// Whether loading, saving, checking or an editor's own work is under way.
    pub fn is_busy(&self) -> bool {
        // Saves and exports stand still while a dialog waits for the user.
        let is_saving = !self.saves.is_empty() || self.exports.is_busy();
        (is_saving && !self.dialogs.is_open())
            || self.is_operating()
            || self.workspace.is_busy()
            || self.automation.is_busy()
            || self.code.is_busy()
            || self.project.is_busy()
            || self.panels.file_tree().is_busy()
            || self.dialogs.is_busy()
            || self.recovery.is_busy()
    }

    /// Whether a large operation is under way, for which all input waits.
    pub fn is_operating(&self) -> bool {
        self.operations.is_running()
    }

    /// Whether some of the input that the window was given has yet to act.
    pub fn has_input_waiting(&self) -> bool {
        !self.input.is_idle()
    }

    /// Whether the last frame panicked, or an editor still stands stopped.
    pub fn has_crashed(&self) -> bool {
        self.failed_frames > 0 || self.workspace.tabs.values().any(Tab::has_crashed)
    }

    pub fn is_quitting(&self) -> bool {
        self.life == Life::Quitting
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.workspace.tabs.values().any(Tab::is_dirty)
    }

    /// Opens files that come from outside the window.
    pub fn open(&mut self, paths: Vec<PathBuf>) {
        let paths = project::in_opening_order(paths);
        let requests = &mut self.workspace.services.requests;
        requests.extend(paths.into_iter().map(Request::Open));
    }

    /// Does as Quit does, once the input so far has acted.
    pub fn ask_to_quit(&mut self, context: &Context) {
        context.send_viewport_cmd(ViewportCommand::Minimized(false));
        self.life = Life::AskedToClose;
    }

    /// For a window that can no longer draw, and so cannot ask about unsaved work either.
    pub fn close_keeping_journals(&mut self, context: &Context) {
        for tab in self.workspace.tabs.values_mut() {
            if let Some(document) = tab.document_mut() {
                document.editor.document_mut().keep_gesture();
            }
        }
        self.close_window(context);
    }

    /// Takes up what [`Self::close_keeping_journals`] has left, without asking.
    pub fn resume_lost_work(&mut self) {
        self.recovery.stop_asking();
        self.toasts.add(Severity::Warning, tr!("graphics-lost"));
    }

    /// From now on, keeps a picture of each file for the welcome page.
    pub fn keep_thumbnails(&mut self) {
        self.thumbnails = Some(Thumbnails::default());
    }

    pub(super) fn start_file_dialogs_from(&mut self, dialog: rfd::AsyncFileDialog) {
        self.workspace.services.file_dialog = dialog;
    }

    pub(super) fn session_mut(&mut self) -> &mut Session {
        &mut self.workspace.session
    }

    fn frame_ui(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        self.operations.update(&mut self.workspace, context);
        self.take_in_background_work(context);
        self.read_input(context);
        self.workspace.update(context, self.operations.tab());
        let has_preview =
            self.workspace.session.panels.allows_preview() || self.workspace.enlargement.is_some();
        self.games.update(&mut self.workspace, has_preview);

        let version = self.document().map(AnyDocument::version);
        self.panels_ui(ui);
        let settings = self.preferences.settings_mut();
        let index = self.project.index();
        if let Some(answer) = self
            .dialogs
            .show(context, &mut self.workspace, settings, index)
        {
            self.act_on_answer(answer, context);
        }
        self.toasts.show(context);
        self.help.show(context);

        if !self.dialogs.is_open() {
            self.interrupted_focus.give_back(context, &self.workspace);
        }
        self.act_on_documents(context);
        self.operations.show(context);
        self.apply_settings(context);
        self.name_window(context);
        self.keep_session(context);
        if let Some(thumbnails) = &mut self.thumbnails {
            thumbnails.update(context, &self.workspace);
        }
        // Panels drawn before the one that made an edit have yet to show it.
        if self.document().map(AnyDocument::version) != version {
            context.request_repaint();
        }
    }

    fn take_in_background_work(&mut self, context: &Context) {
        // A network drive reports no changes, and nor does a folder further up that is renamed. So
        // everything is read again when the user comes back to the window.
        let has_come_forward =
            context.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if has_come_forward {
            self.preferences.read_again();
        }
        let workspace = &mut self.workspace;
        self.disk_watch
            .update(workspace, self.panels.file_tree_mut(), has_come_forward);
        self.recovery.update(workspace, &mut self.dialogs);
        self.exports
            .update(&mut workspace.services, &mut self.dialogs);
        for (severity, message) in workspace.services.shared.get::<LongTasks>().take_messages() {
            self.toasts.add(severity, message);
        }
    }

    fn read_input(&mut self, context: &Context) {
        click_timing::set_usual_limits(context);
        let services = &mut self.workspace.services;
        for file in context.input(|input| input.raw.dropped_files.clone()) {
            services
                .requests
                .push(Request::Open(file.path().to_owned()));
        }
        let has_dialog =
            self.dialogs.is_open() || context.memory(|memory| memory.top_modal_layer().is_some());
        let is_taken = has_dialog || shortcut::is_composing(context);
        let is_menu_open = Popup::is_any_open(context);
        services.is_keyboard_free =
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
            clipboard::take_events(context, &mut self.workspace, self.input.take_long_paste());
        }
        for command in self.take_shortcuts(context, is_menu_open) {
            self.interrupted_focus
                .before(command, context, &self.workspace);
            self.workspace.services.run(command);
        }
    }

    fn take_shortcuts(&self, context: &Context, is_menu_open: bool) -> Vec<&'static Command> {
        let reaches_editor = !is_menu_open && !self.automation.has_focus(context);
        let states = self.command_states();
        let is_live = |command: &&Command| match ShellCommand::of(command) {
            // A text field has its own idea of undo, so it must not see these keys even when there
            // is nothing to undo.
            Some(command) if command.is_undo_or_redo() => true,
            Some(ShellCommand::Clipboard(ClipboardCommand::Paste)) => false,
            Some(_) | None => states.of(command).is_enabled(),
        };
        let kind = self.workspace.active_kind().filter(|_| reaches_editor);
        let offered = commands::registry(kind)
            .map(|(_, command)| command)
            .chain(Games::shortcuts(&self.workspace).filter(|_| reaches_editor));
        let [before, after] = self
            .code
            .shortcuts(context)
            .map(|code| code.into_iter().filter(|_| !is_menu_open));
        let offered = before.chain(offered).chain(after);
        keys::take_pressed(context, offered.filter(is_live))
    }

    fn command_states(&self) -> CommandStates<'_> {
        CommandStates {
            workspace: &self.workspace,
            settings: self.preferences.settings(),
            project: &self.project,
            automation: &self.automation,
            code: &self.code,
        }
    }

    fn panels_ui(&mut self, ui: &mut Ui) {
        let background_work = (self.automation.background_work())
            .or_else(|| self.exports.background_work())
            .or_else(|| self.workspace.background_work())
            .or_else(|| self.project.background_work());
        let parts = &mut Parts {
            workspace: &mut self.workspace,
            settings: self.preferences.settings(),
            project: &mut self.project,
            automation: &mut self.automation,
            code: &self.code,
            games: &mut self.games,
        };
        for request in self.panels.show(ui, parts, background_work) {
            let workspace = &mut self.workspace;
            let dialogs = &mut self.dialogs;
            match request {
                PanelRequest::Close(tab) => {
                    self.saves.close(Closing::of([tab]), workspace, dialogs);
                }
                PanelRequest::OnFile(command, path) => command.run_on(&path, workspace, dialogs),
                PanelRequest::ShowPack(path) => pack::open(&path, workspace),
                PanelRequest::Move(moving) => project::review_move(moving, workspace, dialogs),
                PanelRequest::Review(review) => dialogs.open(Dialog::Review(review)),
            }
            ui.request_repaint();
        }
    }

    fn act_on_answer(&mut self, answer: Answer, context: &Context) {
        let workspace = &mut self.workspace;
        let dialogs = &mut self.dialogs;
        match answer {
            Answer::Palette(Choice::Request(request)) => workspace.services.requests.push(request),
            Answer::Palette(Choice::Sample(kind)) => workspace.open_sample(kind),
            Answer::Palette(Choice::Template(template)) => {
                project::ask_where_to_create(template, workspace, dialogs);
            }
            Answer::Palette(Choice::Script { name, code }) => {
                self.automation.run_script(name, code, workspace);
            }
            Answer::Paths(purpose, paths) => {
                for path in paths {
                    if let Err(refusal) = self.use_path(purpose, path) {
                        self.toasts.add(Severity::Error, refusal);
                    }
                }
                if let Purpose::Setting(setting) = purpose {
                    self.dialogs.open_settings(setting.page());
                }
            }
            Answer::PickForSetting(setting) => {
                dialogs.pick_path(Purpose::Setting(setting), setting.wanted(), workspace);
            }
            Answer::NoPath => self.saves.cancel(),
            Answer::SaveAndClose(closing) => self.saves.save_and_close(closing, workspace),
            Answer::DiscardAndClose(closing) => self.close_without_asking(&closing, context),
            Answer::Recover(found) => self.recovery.recover(found, &workspace.services),
            Answer::Name(naming, path) => {
                if naming.carry_out(&path, workspace, dialogs) {
                    self.panels.file_tree_mut().unfold_to(&path);
                }
            }
            Answer::Review(approved) => {
                if let Some(moved_to) = self.project.carry_out(*approved, workspace) {
                    self.panels.file_tree_mut().unfold_to(&moved_to);
                }
            }
            Answer::Trash(path) => project::trash(path, workspace),
        }
    }

    /// The dialog has already asked about replacing an existing file.
    fn use_path(&mut self, purpose: Purpose, path: PathBuf) -> Result<(), String> {
        let workspace = &mut self.workspace;
        match purpose {
            Purpose::Open | Purpose::NewFrom(_) => {
                workspace.services.requests.push(Request::Open(path));
            }
            Purpose::Editor(tab, command) => {
                workspace.with_editor(tab, |editor, host| editor.path_chosen(command, path, host));
            }
            Purpose::Setting(setting) => {
                setting.set(
                    path,
                    self.preferences.settings_mut(),
                    &mut workspace.services,
                );
            }
            Purpose::NewProject(template) => self.project.create(template, &path, workspace)?,
            Purpose::ExportProject => self.project.export_to(path, workspace, &mut self.saves),
            Purpose::SaveAs(tab) => saving::save_as(tab, disk::resolve(&path), workspace)?,
            Purpose::Export(tab, format) => {
                self.exports
                    .start(tab, format, disk::resolve(&path), workspace)?;
            }
        }
        Ok(())
    }

    /// All that may change or save a document, besides the panels and dialogs that input reaches.
    /// Whatever comes after a large operation stays in line until that has ended.
    fn act_on_documents(&mut self, context: &Context) {
        let workspace = &mut self.workspace;
        if self.operations.attend(workspace, context).is_break() {
            return;
        }
        self.automation.update(workspace, context);
        self.project
            .update(workspace, &mut self.saves, &mut self.dialogs);
        self.code.update(workspace, &mut self.automation, context);
        pack::update(workspace, &mut self.saves, &mut self.dialogs, context);
        while (self.operations.attend(&mut self.workspace, context)).is_continue() {
            if self.workspace.services.requests.is_empty() {
                return self.advance_saving(context);
            }
            let request = self.workspace.services.requests.remove(0);
            self.carry_out(request, context);
            context.request_repaint();
        }
    }

    /// What was typed or chosen meanwhile was meant for the operation's result, so it goes too.
    fn cancel_operation(&mut self) {
        self.operations.cancel(&mut self.workspace);
        self.input.drop_presses();
        let requests = &mut self.workspace.services.requests;
        requests.retain(|request| !matches!(request, Request::Run(_)));
    }

    fn carry_out(&mut self, request: Request, context: &Context) {
        let workspace = &mut self.workspace;
        let dialogs = &mut self.dialogs;
        match request {
            Request::Run(command) => self.run(command, context),
            Request::Path(command, wanted) => {
                if let Some(tab) = workspace.services.active_tab {
                    dialogs.pick_path(Purpose::Editor(tab, command), wanted, workspace);
                }
            }
            Request::Export(format) => Exports::ask_where(format, workspace, dialogs),
            Request::Open(path) => project::open_path(workspace, &path),
            Request::Save(files) => self.saves.add_requested(&files, workspace),
            Request::Move(to) => {
                if let Some(from) = workspace.active().and_then(|tab| tab.path.clone()) {
                    project::review_move(Move { from, to }, workspace, dialogs);
                }
            }
            Request::Reveal(path, place) => workspace.reveal(&path, place),
            Request::ShowPack(path) => pack::open(&path, workspace),
            Request::Close => {
                if let Some(tab) = workspace.active().filter(|tab| !tab.is_dirty()) {
                    workspace.close(tab.id);
                }
            }
            Request::Show(path, spot) => project::show_spot(workspace, &path, &spot),
            Request::ListReferences(name, places) => {
                self.project.list_references(&name, places, workspace);
            }
            Request::Rewrite(rewriting) => {
                project::review::review_rewriting(rewriting, workspace, dialogs);
            }
            Request::Definition(name) => self.project.go_to_definition(name),
            Request::Toast(severity, message) => self.toasts.add(severity, message),
        }
    }

    fn run(&mut self, command: &'static Command, context: &Context) {
        let of_shell = ShellCommand::of(command);
        // With no step to take back, undo still ends a drag or acts on the console's text.
        let is_enabled = of_shell.is_some_and(ShellCommand::is_undo_or_redo)
            || self.command_states().of(command).is_enabled();
        if !is_enabled || pack::run(command, &mut self.workspace) {
            return;
        }
        if let Some(command) = CodeCommand::of(command) {
            self.code
                .run(command, &mut self.workspace, &mut self.automation);
        } else if let Some(tab) = self.workspace.tab_that_runs(command) {
            self.workspace.with_editor(tab, |editor, host| {
                editor.run_command(command, context, host);
            });
        } else if let Some(command) = of_shell {
            self.run_shell_command(command, context);
        } else if let Some((kind, _)) = kinds::new_commands().find(|&(_, new)| new == command) {
            match kind.new_from_file.filter(|&(new, _)| new == command) {
                Some((new, format)) => {
                    let wanted = Wanted::File(format.extensions().to_vec());
                    self.dialogs
                        .pick_path(Purpose::NewFrom(new), wanted, &self.workspace);
                }
                None => self.workspace.new_document(kind),
            }
        }
        // Anything else is an editor's command, asked for just as another tab came forward.
    }

    fn run_shell_command(&mut self, command: ShellCommand, context: &Context) {
        let workspace = &mut self.workspace;
        let dialogs = &mut self.dialogs;
        match command {
            ShellCommand::File(command) => self.run_file_command(command),
            ShellCommand::History(command) => self.run_history_command(command, context),
            ShellCommand::Clipboard(command) => clipboard::run(command, context, workspace),
            ShellCommand::Automation(command) => self.automation.run(command, workspace),
            ShellCommand::Palette(PaletteCommand::Show) => {
                let palette = Palette::of_everything(&self.command_states(), self.project.index());
                self.dialogs.open(Dialog::Palette(palette));
            }
            ShellCommand::Layout(command) => self.panels.run(command, workspace, context),
            ShellCommand::Appearance(command) => self.preferences.run(command),
            ShellCommand::Project(command) => self.project.run(command, workspace, dialogs),
            ShellCommand::Tree(command) => command.run(workspace, dialogs),
            ShellCommand::Export(command) => {
                self.project
                    .run_export(command, workspace, &mut self.saves, dialogs);
            }
            ShellCommand::Help(HelpCommand::Manual) => {
                self.help.open(workspace.active_kind(), context);
            }
            ShellCommand::Help(HelpCommand::Welcome) => workspace.show_welcome(),
            ShellCommand::Help(HelpCommand::Shortcuts) => dialogs.open_settings(Page::Shortcuts),
            ShellCommand::Help(HelpCommand::About) => dialogs.open(Dialog::About),
        }
    }

    fn run_file_command(&mut self, command: FileCommand) {
        let workspace = &mut self.workspace;
        let dialogs = &mut self.dialogs;
        let active = workspace.services.active_tab;
        let all = workspace.dock.in_order();
        match command {
            FileCommand::New => dialogs.open(Dialog::Palette(Palette::of_new_documents())),
            FileCommand::Open => {
                let mut extensions: Vec<_> = formats::all()
                    .flat_map(|format| format.extensions())
                    .chain(text_file::EXTENSIONS)
                    .copied()
                    .collect();
                extensions.sort_unstable();
                extensions.dedup();
                self.ask_what_to_open(Wanted::Files(extensions));
            }
            FileCommand::OpenFolder => self.ask_what_to_open(Wanted::Folder),
            FileCommand::OpenByPath => self.ask_what_to_open(Wanted::Typed),
            FileCommand::Save => self.saves.add(active),
            FileCommand::SaveAs => {
                if let Some(tab) = active {
                    saving::ask_where_to_save(tab, workspace, dialogs);
                }
            }
            FileCommand::SaveAll => self.saves.add(workspace.unsaved_among(&all)),
            FileCommand::EarlierVersions => dialogs.browse_versions(workspace),
            FileCommand::CloseTab => self.saves.close(Closing::of(active), workspace, dialogs),
            FileCommand::CloseOtherTabs => {
                let others = all.into_iter().filter(|&tab| Some(tab) != active);
                self.saves.close(Closing::of(others), workspace, dialogs);
            }
            FileCommand::ReopenTab => workspace.reopen_tab(),
            FileCommand::Settings => dialogs.open_settings(Page::General),
            FileCommand::Quit => {
                let closing = Closing {
                    tabs: all,
                    quits: true,
                };
                self.saves.close(closing, workspace, dialogs);
            }
        }
    }

    fn run_history_command(&mut self, command: HistoryCommand, context: &Context) {
        match command {
            HistoryCommand::Undo => {
                if !self.automation.undo_typing(context)
                    && let Some(document) = self.workspace.active_document_mut()
                {
                    document.undo(context);
                }
            }
            HistoryCommand::Redo => {
                if !self.automation.redo_typing(context)
                    && let Some(document) = self.workspace.active_document_mut()
                {
                    document.redo();
                }
            }
            HistoryCommand::Show => self.workspace.session.panels.show_page(BottomPage::History),
        }
    }

    fn ask_what_to_open(&mut self, wanted: Wanted) {
        self.dialogs
            .pick_path(Purpose::Open, wanted, &self.workspace);
    }

    fn advance_saving(&mut self, context: &Context) {
        self.saves.advance(&mut self.workspace, &mut self.dialogs);
        if !self.dialogs.is_open()
            && !self.exports.is_busy()
            && let Some(closing) = self.saves.take_ready_closing(&mut self.workspace)
        {
            self.close_without_asking(&closing, context);
        }
    }

    fn close_without_asking(&mut self, closing: &Closing, context: &Context) {
        if closing.quits {
            self.close_window(context);
        }
        for &tab in &closing.tabs {
            self.workspace.close(tab);
        }
    }

    fn close_window(&mut self, context: &Context) {
        self.workspace.record_layout();
        self.workspace.record_viewpoints();
        self.session_file.flush(&self.workspace.session);
        self.preferences.flush();
        self.workspace.services.wait_for_writes();
        self.life = Life::Quitting;
        context.send_viewport_cmd(ViewportCommand::Close);
    }

    fn apply_settings(&mut self, context: &Context) {
        let environment = &mut self.workspace.services.environment;
        let has_new_language = self.preferences.apply(context, environment);
        if has_new_language {
            // The index holds the project's problems, in the old language.
            self.project.forget_index();
            self.workspace.translate_titles();
            context.request_repaint();
        }
    }

    fn keep_session(&mut self, context: &Context) {
        // Not while a splitter or a tab is being dragged.
        if !self.is_quitting() && !context.input(|input| input.pointer.any_down()) {
            self.workspace.record_layout();
            Panels::record(context, &mut self.workspace.session);
            let Workspace {
                session, services, ..
            } = &mut self.workspace;
            self.preferences.keep(services);
            self.session_file.keep(session, services);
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
}

impl eframe::App for App {
    /// The ground of every tab. With no graphics card, painting that much would take most of a
    /// frame.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        let theme = if visuals.dark_mode {
            &theme::DARK
        } else {
            &theme::LIGHT
        };
        theme.canvas.to_normalized_gamma_f32()
    }

    /// Runs before each frame, and also while the window is minimised.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) && !self.is_quitting() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ask_to_quit(context);
        }
        if self.life == Life::AskedToClose && self.input.is_idle() {
            self.life = Life::Running;
            let quit = FileCommand::Quit.command();
            self.interrupted_focus
                .before(quit, context, &self.workspace);
            self.workspace.services.run(quit);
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
        match self.workspace.active_mut() {
            Some((tab, services)) if tab.document().is_some() => tab.stop_editor(cause, services),
            Some(_) | None => self.toasts.add(Severity::Error, cause.message),
        }
        ui.request_repaint();
    }

    fn raw_input_hook(&mut self, context: &Context, input: &mut egui::RawInput) {
        input.events.extend(self.panels.take_preview_keys());
        // What is typed in Help's window is not for the documents.
        if input.viewport_id != egui::ViewportId::ROOT {
            return;
        }
        if let Some(index) = self.operations.find_cancellation(context, input) {
            let later = input.events.split_off(index + 1);
            self.input.hold(context, &mut input.events);
            self.cancel_operation();
            input.events = later;
        }
        if self.is_operating() {
            return self.input.hold(context, &mut input.events);
        }
        if !self.dialogs.is_open()
            && let Some(document) = self.workspace.active_document_mut()
        {
            document.editor.take_raw_input(self.input.waiting_mut());
            document.editor.take_raw_input(&mut input.events);
        }
        let save_keys = || match self.workspace.active() {
            Some(tab) if tab.path.is_some() => {
                shortcut::bound(&shortcut::rebindings(context), FileCommand::Save.command())
            }
            Some(_) | None => Vec::new(),
        };
        self.input.exchange(context, &mut input.events, save_keys);
        self.clicks.prepare(context, input);
    }
}

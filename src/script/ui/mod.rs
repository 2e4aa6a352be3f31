//! The editor for njin Lua scripts: the code in the tab, the running game in the preview.

pub mod commands;
mod console;
pub mod highlight;
mod inspector;
mod keys;
mod viewport;

use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, Id, Label, RichText, Sense, Ui, vec2};

use self::viewport::Viewport;
use super::session::{News, Origin, Session, Status};
use super::{LUA, Script};
use crate::commands::{Command, CommandState};
use crate::document::text::Splice;
use crate::document::{Action, AnyDocument, Document, Place, Problem, Severity, disk};
use crate::stage::SourceLine;
use crate::tr;
use crate::widgets::code_editor::commands::{FIND, GO_TO_LINE, REPLACE, TOGGLE_COMMENT};
use crate::widgets::code_editor::{self, CodeEditor};
use crate::widgets::editor::{Editor, EditorKind, Host, Request};
use crate::widgets::theme::{Hue, ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons, shortcut};

pub static KIND: EditorKind = EditorKind {
    formats: &[&LUA],
    name: "script-kind",
    summary: "script-summary",
    icon: icons::ICON_CODE.codepoint,
    accent: Hue::Blue,
    new_command: &commands::NEW,
    new_from_file: None,
    menus: &[&commands::MENU],
    blank: include_str!("../../../assets/samples/script/blank.lua"),
    sample: &[("fireflies.lua", include_bytes!("../../../assets/samples/script/fireflies.lua"))],
    side_fraction: 0.36,
    create: |document| Box::new(ScriptEditor::new(document)),
};

const TYPING_PAUSE_SECONDS: f64 = 0.3;

/// A link from one script's console to a line of another, left for the editor that has that file open.
#[derive(Clone, Default)]
struct PendingLink {
    file: PathBuf,
    line: usize,
}

fn pending_link_id() -> Id {
    Id::unique("pending script link")
}

pub struct ScriptEditor {
    document: Document<Script>,
    code: CodeEditor,
    session: Session,
    viewport: Viewport,
    /// The document's version and file when the stage was last given its code.
    sent: Option<(u64, Option<PathBuf>)>,
    /// On the window's clock.
    typed_at: f64,
    /// The stage has yet to be given the text as it stands, and will be.
    is_code_due: bool,
}

impl ScriptEditor {
    fn new(document: Box<dyn AnyDocument>) -> Self {
        let Ok(document) = document.into_typed() else { unreachable!("the Lua format opens as a script") };
        Self {
            document,
            code: CodeEditor::new(tr!("script-code"), highlight::Lua),
            session: Session::default(),
            viewport: Viewport::default(),
            sent: None,
            typed_at: f64::NEG_INFINITY,
            is_code_due: false,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn code(&self) -> &CodeEditor {
        &self.code
    }

    fn perform(&mut self, context: &Context, actions: Vec<Action<Vec<Splice>>>) {
        for action in actions {
            self.document.perform(code_editor::step_label(&action), action);
            self.typed_at = context.input(|input| input.time);
        }
    }

    fn restart(&mut self, host: &Host) {
        self.session.start(&host.environment.executable, host.waker, Origin::of(host.path), self.document.model());
        self.sent = Some((self.document.version(), host.path.map(PathBuf::from)));
    }

    /// Gives the stage the text once typing pauses. A save, or a change from outside, does not wait.
    fn keep_code_current(&mut self, context: &Context, host: &Host) {
        let sent = self.sent.as_mut().filter(|(_, file)| file.as_deref() == host.path);
        let Some((sent_version, _)) = sent else { return self.restart(host) };
        if *sent_version == self.document.version() || shortcut::is_composing(context) {
            return;
        }
        let pause_left = self.typed_at + TYPING_PAUSE_SECONDS - context.input(|input| input.time);
        if pause_left > 0.0 && self.document.is_dirty() {
            self.is_code_due = true;
            context.request_repaint_after(Duration::from_secs_f64(pause_left));
        } else if self.session.is_awaiting_frame() {
            // Versions that come and go meanwhile are never run.
            self.is_code_due = true;
        } else if self.session.is_running() {
            *sent_version = self.document.version();
            self.session.reload(self.document.model());
        } else {
            self.restart(host);
        }
    }

    fn follow_link(&mut self, context: &Context, host: &mut Host, place: &SourceLine) {
        let origin = self.session.origin();
        if place.path == origin.path {
            self.reveal(&self.document.model().place_of_line(place.line));
        } else if let Some(root) = &origin.asset_root {
            // A script can give any name to code that it loads from a string.
            let Some(file) = crate::stage::file_inside(root, &place.path) else { return };
            host.requests.push(Request::Open(file.clone()));
            context.data_mut(|data| data.insert_temp(pending_link_id(), PendingLink { file, line: place.line }));
        }
    }

    fn take_pending_link(&mut self, context: &Context, host: &Host) {
        let link = context.data(|data| data.get_temp::<PendingLink>(pending_link_id()));
        if let Some(link) = link.filter(|link| host.path.is_some_and(|path| disk::resolve(path) == link.file)) {
            context.data_mut(|data| data.remove_temp::<PendingLink>(pending_link_id()));
            self.reveal(&self.document.model().place_of_line(link.line));
        }
    }

    /// Says whether the game is running the text as it stands. A click goes to what is in the way.
    fn reload_state_ui(&mut self, ui: &mut Ui) {
        let theme = Theme::of(ui);
        let (error_icon, error_colour) = theme.severity(Severity::Error);
        let problem = self.session.problems().first().cloned();
        let (icon, colour, text) = match &problem {
            Some(problem) => (error_icon, error_colour, problem.to_string()),
            None if !self.viewport.is_shown() => return,
            None if self.is_busy() => (icons::ICON_SYNC.codepoint, theme.text_weak, tr!("script-code-pending")),
            None => (icons::ICON_BOLT.codepoint, theme.hue(Hue::Green), tr!("script-code-live")),
        };
        controls::toolbar_separator(ui);
        ui.label(controls::icon(icon).color(colour));
        let label = Label::new(RichText::new(text).color(if problem.is_some() { colour } else { theme.text_weak }));
        // The bar would scroll sideways rather than cut the text.
        let room = vec2((ui.clip_rect().right() - ui.cursor().left() - 4.0).max(0.0), ROW_HEIGHT);
        let response = ui.allocate_ui(room, |ui| ui.add(label.truncate().sense(Sense::click()))).inner;
        if let Some(problem) = problem.filter(|_| response.clicked()) {
            self.reveal(&problem.place);
        }
    }
}

impl Editor for ScriptEditor {
    fn document(&self) -> &dyn AnyDocument {
        &self.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        while let Some(news) = self.session.poll() {
            match news {
                News::Picture(scale) => self.viewport.take_picture(context, &self.session, scale),
                News::Message(severity, message) => host.toast(severity, message),
            }
        }
        self.take_pending_link(context, host);
        self.is_code_due = false;
        let Some(scale) = self.viewport.begin_frame(&mut self.session).filter(|_| host.is_active) else {
            return self.session.rest();
        };
        self.keep_code_current(context, host);
        if let Some(seconds) = self.session.order_frame(context.input(|input| input.time), scale) {
            context.request_repaint_after(Duration::from_secs_f64(seconds));
        }
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::toolbar(ui, |ui| {
            controls::command_buttons(ui, host, self, &[&FIND, &REPLACE, &GO_TO_LINE, &TOGGLE_COMMENT]);
            self.reload_state_ui(ui);
        });
        let live = self.session.problems().iter().filter(|problem| !host.problems.contains(problem));
        let problems: Vec<Problem> = host.problems.iter().chain(live).cloned().collect();
        let actions = self.code.show(ui, &self.document.model().text, self.document.version(), &problems);
        self.perform(ui, actions);
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let sections = [commands::TRANSPORT, &[&commands::SAVE_STATE, &commands::LOAD_STATE]];
        controls::toolbar(ui, |ui| {
            for section in sections {
                controls::command_buttons(ui, host, self, section);
                controls::toolbar_separator(ui);
            }
            ui.weak(status_text(&self.session));
        });
        if self.viewport.show(ui, &mut self.session) {
            self.code.focus();
        }
    }

    fn inspector_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        inspector::show(ui, &self.session);
    }

    fn has_console(&self) -> bool {
        true
    }

    fn console_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if let Some(place) = console::show(ui, host, self, self.session.console()) {
            self.follow_link(ui, host, &place);
        }
    }

    fn command_state(&self, command: &Command) -> CommandState {
        let (session, status) = (&self.session, self.session.status());
        let is_alive = matches!(status, Status::Playing | Status::Paused);
        self.code.command_state(command).unwrap_or_else(|| match command {
            _ if command == &commands::PLAY => CommandState::Toggle(status == Status::Playing),
            _ if command == &commands::PAUSE => CommandState::Toggle(status == Status::Paused),
            _ if command == &commands::RESTART => CommandState::Enabled,
            _ if command == &commands::CAPTURE && self.viewport.is_shown() => {
                CommandState::Toggle(self.viewport.has_keys())
            }
            _ if command == &commands::STEP || command == &commands::SAVE_STATE => CommandState::enabled_if(is_alive),
            _ if command == &commands::LOAD_STATE => {
                CommandState::enabled_if(is_alive && session.saved_state().is_some())
            }
            _ if command == &commands::COPY_STATE => CommandState::enabled_if(session.saved_state().is_some()),
            _ if command == &commands::CLEAR_CONSOLE => CommandState::enabled_if(!session.console().is_empty()),
            _ => CommandState::Disabled,
        })
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        context.request_repaint();
        match command {
            _ if command == &commands::PLAY => {
                self.session.set_paused(false);
                if self.session.status() == Status::Stopped {
                    self.restart(host);
                }
            }
            _ if command == &commands::PAUSE => self.session.set_paused(self.session.status() != Status::Paused),
            _ if command == &commands::STEP => self.session.step(),
            _ if command == &commands::RESTART => self.restart(host),
            _ if command == &commands::CAPTURE && self.viewport.has_keys() => self.code.focus(),
            _ if command == &commands::CAPTURE => self.viewport.take_keys(),
            _ if command == &commands::SAVE_STATE => self.session.save_state(),
            _ if command == &commands::LOAD_STATE => self.session.load_state(),
            _ if command == &commands::COPY_STATE => {
                context.copy_text(self.session.saved_state().unwrap_or_default().to_owned());
            }
            _ if command == &commands::CLEAR_CONSOLE => self.session.clear_console(),
            _ => {
                let (text, version) = (&self.document.model().text, self.document.version());
                let actions = self.code.run_command(command, context, text, version);
                self.perform(context, actions);
            }
        }
    }

    fn cancel_gesture(&mut self) {
        self.code.cancel_gesture();
    }

    fn reveal(&mut self, place: &Place) {
        if let Place::Text { bytes, .. } = place {
            self.code.reveal(bytes.clone());
            self.code.focus();
        }
    }

    fn status(&self) -> Vec<String> {
        self.code.status()
    }

    fn live_problems(&self) -> &[Problem] {
        self.session.problems()
    }

    fn is_busy(&self) -> bool {
        self.viewport.is_shown() && (self.sent.is_none() || self.is_code_due || self.session.is_catching_up())
    }
}

fn status_text(session: &Session) -> String {
    match session.status() {
        Status::Starting => tr!("script-status-starting"),
        Status::Playing => tr!("script-status-playing", frame = session.frame_count()),
        Status::Paused => tr!("script-status-paused", frame = session.frame_count()),
        Status::Stopped => tr!("script-status-stopped"),
    }
}

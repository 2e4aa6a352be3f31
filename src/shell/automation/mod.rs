//! Runs edit scripts on the document in front.

mod console;

use egui::{Context, Ui};

use self::console::Console;
use super::App;
use super::commands::NEW;
use super::open_document::OpenDocument;
use super::plain_text::{self, Language, PlainText};
use super::session::BottomPage;
use super::tab::{Content, TabId};
use crate::automation::process::Run;
use crate::automation::{self, Script, reference};
use crate::commands::Command;
use crate::document::Severity;
use crate::script::edit_script::{self, EditScript};
use crate::script::ui::highlight::Lua;
use crate::tr;
use crate::widgets::code_editor::{CodeEditor, Completion};
use crate::widgets::editor::{EditorKind, Host};
use crate::widgets::icons::*;
use crate::widgets::theme::Hue;

pub static SHOW: Command =
    Command::new("show-automate", ICON_TERMINAL.codepoint, &["Ctrl+Shift+E"]);
pub static RUN: Command = Command::new("automate-run", ICON_PLAY_ARROW.codepoint, &["Ctrl+Enter"]);
pub static CANCEL: Command = Command::new("automate-cancel", ICON_STOP.codepoint, &[]);
pub static KEEP: Command = Command::new("automate-keep", ICON_OPEN_IN_NEW.codepoint, &[]);

pub static KIND: EditorKind = EditorKind {
    formats: &[&edit_script::FORMAT],
    name: "format-edit-script",
    summary: "automate-file-inspector",
    icon: ICON_TERMINAL.codepoint,
    accent: Hue::Teal,
    new_command: &NEW,
    new_from_file: None,
    menus: &[&plain_text::MENU],
    blank: "",
    sample: &[],
    side_fraction: 0.2,
    is_in_subfolder: |_| false,
    create: |document| Box::new(PlainText::<EditScript>::new(document, Lua)),
};

impl Language for EditScript {
    const ADVICE: [&str; 2] = ["automate-file-preview", "automate-file-inspector"];

    fn assist(editor: &mut PlainText<Self>, _: &mut Ui, _: &mut Host) {
        let first_line = editor.document.model().as_ref().rope().line(0).to_string();
        complete(
            &mut editor.code,
            edit_script::subject_of(&first_line).unwrap_or_default(),
        );
    }
}

fn complete(code: &mut CodeEditor, global: &str) {
    code.complete_with(|before| {
        let completion = |own: reference::Member| {
            let detail = own
                .signature
                .find(['(', '{'])
                .map_or(own.help, |at| &own.signature[at..]);
            Completion {
                word: own.name.to_owned(),
                detail: detail.replace('`', ""),
                is_for_strings: false,
            }
        };
        reference::candidates(global, before)
            .into_iter()
            .map(completion)
            .collect()
    });
}

struct Running {
    run: Run,
    name: String,
    tab: TabId,
    /// Of the document that it began with.
    version: u64,
}

#[derive(Default)]
pub struct Automation {
    pub console: Console,
    running: Option<Running>,
}

impl Automation {
    pub fn running(&self) -> Option<&str> {
        self.running.as_ref().map(|own| own.name.as_str())
    }

    pub fn cancel(&mut self) {
        if self.running.take().is_some() {
            self.console
                .say(Some(Severity::Warning), &tr!("automate-cancelled"));
        }
    }
}

impl App {
    /// By which scripts know the document in front.
    pub(super) fn script_global(&self) -> Option<&'static str> {
        automation::global_for(self.workspace.active_document()?.format)
    }

    pub(super) fn show_automate(&mut self) {
        self.show_bottom(BottomPage::Automate);
        self.automation.console.code.focus();
    }

    pub(super) fn run_console(&mut self) {
        self.run_edit_script(tr!("automate-console"), self.automation.console.text());
    }

    pub(super) fn run_edit_script(&mut self, name: String, code: String) {
        self.show_bottom(BottomPage::Automate);
        let Some((tab, services)) = self.workspace.active_mut() else {
            return;
        };
        let (id, Some(open)) = (tab.id, tab.document_mut()) else {
            return;
        };
        open.cancel_gesture();
        let (document, console) = (open.editor.document(), &mut self.automation.console);
        let script = Script {
            name: name.clone(),
            code,
            selection: open.editor.selection_for_scripts(),
        };
        console.begin();
        let started = Run::start(
            &services.environment.executable,
            open.format,
            document,
            script,
            &services.waker,
        );
        let run = started
            .inspect_err(|error| console.say(Some(Severity::Error), &error.to_string()))
            .ok();
        self.automation.running = run.map(|run| Running {
            run,
            name,
            tab: id,
            version: document.version(),
        });
    }

    pub(super) fn keep_console(&mut self) {
        let (code, global) = (
            self.automation.console.text(),
            self.script_global().unwrap_or_default(),
        );
        let code = if edit_script::subject_of(&code).is_some() {
            code
        } else {
            format!("-- edits: {global}\n{code}")
        };
        if let Ok(mut document) = (edit_script::FORMAT.open)(code.into()) {
            document.mark_saved(None);
            let content = Content::Document(Box::new(OpenDocument::new(
                &edit_script::FORMAT,
                document,
                None,
            )));
            self.workspace.add(
                self.workspace.untitled_name(&edit_script::FORMAT),
                None,
                content,
            );
        }
    }

    pub(super) fn update_automation(&mut self, context: &Context) {
        let Automation { console, running } = &mut self.automation;
        let Some(Running {
            run,
            name,
            tab,
            version,
        }) = running
        else {
            return;
        };
        let outcome = run.job.poll();
        run.printed
            .try_iter()
            .take(automation::process::LINES_IN_FLIGHT)
            .for_each(|line| console.say(None, &line));
        let Some(outcome) = outcome else { return };
        let open = self
            .workspace
            .tabs
            .get_mut(tab)
            .and_then(|tab| tab.document_mut());
        let (severity, message) = match (outcome.unwrap_or_else(|crash| Err(crash.message)), open) {
            (Err(cause), _) => (Severity::Error, cause),
            (Ok(edited), _) if edited.step_count() == 0 => {
                (Severity::Note, tr!("automate-unchanged"))
            }
            (Ok(edited), Some(open)) if open.editor.document().version() == *version => {
                open.editor
                    .document_mut()
                    .absorb(tr!("automate-step", name = &*name), edited);
                (Severity::Note, tr!("automate-done"))
            }
            _ => (Severity::Warning, tr!("automate-overtaken")),
        };
        console.say(Some(severity), &message);
        *running = None;
        context.request_repaint();
    }
}

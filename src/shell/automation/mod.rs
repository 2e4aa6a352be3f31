//! Runs edit scripts on the document in front.

mod console;

use egui::{Context, Ui};

use self::console::Console;
use super::commands::FileCommand;
use super::open_document::OpenDocument;
use super::plain_text::{Language, PlainText};
use super::session::BottomPage;
use super::tab::{Content, TabId};
use super::workspace::Workspace;
use crate::automation::process::Run;
use crate::automation::{self, Script, reference};
use crate::commands::CommandState;
use crate::document::Extent;
use crate::document::Severity;
use crate::script::edit_script::{self, EditScript};
use crate::script::ui::highlight::Lua;
use crate::tr;
use crate::widgets::code_editor::{CodeEditor, Completion};
use crate::widgets::controls;
use crate::widgets::editor::{EditorKind, Host};
use crate::widgets::icons::ICON_TERMINAL;
use crate::widgets::theme::Hue;

crate::commands! {
    pub enum AutomationCommand {
        [
            Show = ("show-automate", ["Ctrl+Shift+E"], ICON_TERMINAL),
            Run = ("automate-run", ["Ctrl+Enter"], ICON_PLAY_ARROW),
            Cancel = ("automate-cancel", [], ICON_STOP),
            Keep = ("automate-keep", [], ICON_OPEN_IN_NEW),
        ],
    }
}

pub static KIND: EditorKind = EditorKind {
    formats: &[&edit_script::FORMAT],
    name: "format-edit-script",
    summary: "automate-file-inspector",
    manual_page: "automation.md",
    sample_picture: &[],
    icon: ICON_TERMINAL.codepoint,
    accent: Hue::Teal,
    new_command: FileCommand::New.command(),
    new_from_file: None,
    menus: &[],
    blank: "",
    sample: &[],
    side_fraction: 0.2,
    is_in_subfolder: |_| false,
    create: |document| Box::new(PlainText::<EditScript>::new(document, Lua)),
};

impl Language for EditScript {
    const PREVIEW_ADVICE: &str = "automate-file-preview";
    const INSPECTOR_ADVICE: &str = "automate-file-inspector";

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
        let completion = |member: reference::Member| {
            let detail = member
                .signature
                .find(['(', '{'])
                .map_or(member.help, |at| &member.signature[at..]);
            Completion {
                word: member.name.to_owned(),
                detail: detail.replace('`', ""),
            }
        };
        reference::candidates(global, before)
            .into_iter()
            .map(completion)
            .collect()
    });
}

/// The name by which edit scripts know the document in front, if they can edit it.
pub(crate) fn script_global(workspace: &Workspace) -> Option<&'static str> {
    automation::global_for(workspace.active_document()?.format)
}

struct Running {
    run: Run,
    name: String,
    tab: TabId,
    /// The version that the document had when the script began.
    version: u64,
}

#[derive(Default)]
pub struct Automation {
    console: Console,
    running: Option<Running>,
}

impl Automation {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub(crate) fn background_work(&self) -> Option<String> {
        Some(tr!("automate-running", name = &self.running.as_ref()?.name))
    }

    pub(crate) fn code_editor(&mut self) -> &mut CodeEditor {
        self.console.code_editor()
    }

    /// Whether the user is typing in the console.
    pub fn has_focus(&self, context: &Context) -> bool {
        self.console.has_focus(context)
    }

    /// Returns false if undo is for the document instead.
    pub(crate) fn undo_typing(&mut self, context: &Context) -> bool {
        self.has_focus(context) && self.console.undo()
    }

    /// Returns false if redo is for the document instead.
    pub(crate) fn redo_typing(&mut self, context: &Context) -> bool {
        self.has_focus(context) && self.console.redo()
    }

    pub(crate) fn command_state(
        &self,
        command: AutomationCommand,
        workspace: &Workspace,
    ) -> CommandState {
        let can_edit = script_global(workspace).is_some();
        let is_shown = workspace.session.panels.shown_page() == Some(BottomPage::Automate);
        CommandState::enabled_if(match command {
            AutomationCommand::Show => true,
            AutomationCommand::Run => is_shown && can_edit && !self.is_busy(),
            AutomationCommand::Cancel => self.is_busy(),
            AutomationCommand::Keep => can_edit,
        })
    }

    pub fn run(&mut self, command: AutomationCommand, workspace: &mut Workspace) {
        match command {
            AutomationCommand::Show => {
                workspace.session.panels.show_page(BottomPage::Automate);
                self.console.focus();
            }
            AutomationCommand::Run => {
                self.run_script(tr!("automate-console"), self.console.text(), workspace);
            }
            AutomationCommand::Cancel => {
                if self.running.take().is_some() {
                    self.console
                        .say(Some(Severity::Warning), &tr!("automate-cancelled"));
                }
            }
            AutomationCommand::Keep => open_as_tab(self.console.text(), workspace),
        }
    }

    /// The page of the bottom panel.
    pub fn page_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(global) = script_global(workspace) else {
            controls::empty_state(ui, ICON_TERMINAL.codepoint, &tr!("automate-empty"));
            return;
        };
        let buttons = [
            AutomationCommand::Run,
            AutomationCommand::Cancel,
            AutomationCommand::Keep,
        ]
        .map(|command| (command, self.command_state(command, workspace)));
        if let Some(command) = self.console.show(ui, global, &buttons) {
            workspace.services.run(command);
        }
    }

    /// Starts a script on the document in front.
    pub(crate) fn run_script(&mut self, name: String, code: String, workspace: &mut Workspace) {
        workspace.session.panels.show_page(BottomPage::Automate);
        let Some((tab, services)) = workspace.active_mut() else {
            return;
        };
        let id = tab.id;
        let Some(open) = tab.document_mut() else {
            return;
        };
        open.cancel_gesture();
        let document = open.editor.document();
        let script = Script {
            name: name.clone(),
            code,
            selection: open.editor.selection_for_scripts(),
        };
        self.console.begin();
        let executable = &services.environment.executable;
        self.running = match Run::start(executable, open.format, document, script, &services.waker)
        {
            Ok(run) => Some(Running {
                run,
                name,
                tab: id,
                version: document.version(),
            }),
            Err(error) => {
                self.console.say(Some(Severity::Error), &error.to_string());
                None
            }
        };
    }

    /// Shows what the running script has printed, and takes over its edits once it has ended.
    pub fn update(&mut self, workspace: &mut Workspace, context: &Context) {
        let Some(running) = &self.running else {
            return;
        };
        let outcome = running.run.job.poll();
        let printed = running.run.printed.try_iter();
        for line in printed.take(automation::process::LINES_IN_FLIGHT) {
            self.console.say(None, &line);
        }
        let Some(outcome) = outcome else { return };
        let open = workspace
            .tabs
            .get_mut(&running.tab)
            .and_then(|tab| tab.document_mut());
        let (severity, message) = match (outcome.unwrap_or_else(|crash| Err(crash.message)), open) {
            (Err(cause), _) => (Severity::Error, cause),
            (Ok(edited), _) if edited.step_count() == 0 => {
                (Severity::Note, tr!("automate-unchanged"))
            }
            (Ok(edited), Some(open)) if open.editor.document().version() == running.version => {
                let label = tr!("automate-step", name = &running.name);
                open.operate(label.clone(), Extent::Unknown, move |document| {
                    document.absorb(label, edited);
                });
                (Severity::Note, tr!("automate-done"))
            }
            _ => (Severity::Warning, tr!("automate-overtaken")),
        };
        self.console.say(Some(severity), &message);
        self.running = None;
        context.request_repaint();
    }
}

/// Makes an untitled edit script of the code, marked as being for the kind of document in front.
fn open_as_tab(mut code: String, workspace: &mut Workspace) {
    if edit_script::subject_of(&code).is_none() {
        let global = script_global(workspace).unwrap_or_default();
        code = format!("-- edits: {global}\n{code}");
    }
    let format = &edit_script::FORMAT;
    if let Ok(mut document) = (format.open)(code.into()) {
        document.mark_saved(None);
        let content = Content::Document(Box::new(OpenDocument::new(format, document, None)));
        workspace.add(workspace.untitled_name(format), None, content);
    }
}

//! The editor for a document that is only text, with no preview.

use egui::{Context, Ui};

use crate::commands::{Command, CommandState, Menu};
use crate::document::text::{Splice, Text};
use crate::document::{Action, AnyDocument, Document, Model, Place};
use crate::tr;
use crate::widgets::code_editor::commands::NavigationCommand::{
    Find, FindNext, FindPrevious, GoToBracket, GoToLine, Replace,
};
use crate::widgets::code_editor::commands::{CodeCommand, LineCommand};
use crate::widgets::code_editor::{self, CodeEditor, Highlighter};
use crate::widgets::editor::{Editor, Host};
use crate::widgets::{controls, icons};

pub(crate) static MENU: Menu = Menu {
    title: "plain-text-menu",
    groups: &[
        &[
            &[
                Find.command(),
                Replace.command(),
                FindNext.command(),
                FindPrevious.command(),
            ],
            &[GoToLine.command(), GoToBracket.command()],
        ],
        LineCommand::SECTIONS,
    ],
};

pub trait Language: Model<Edit = Vec<Splice>> + AsRef<Text> {
    /// The Fluent key of what the preview panel says.
    const PREVIEW_ADVICE: &str;
    /// The Fluent key of what the inspector says.
    const INSPECTOR_ADVICE: &str;

    /// Each frame, before the text is drawn.
    fn assist(editor: &mut PlainText<Self>, ui: &mut Ui, host: &mut Host);
}

pub struct PlainText<L: Language> {
    pub document: Document<L>,
    pub code: CodeEditor,
    pub has_revealed: bool,
}

impl<L: Language> PlainText<L> {
    pub fn new(document: Box<dyn AnyDocument>, highlighter: impl Highlighter) -> Self {
        let document = document
            .into_typed()
            .ok()
            .expect("the shell gives each editor its own format");
        Self {
            document,
            code: CodeEditor::new(tr!("plain-text"), highlighter),
            has_revealed: false,
        }
    }

    fn perform(&mut self, actions: Vec<Action<Vec<Splice>>>) {
        for action in actions {
            self.document
                .perform(code_editor::step_label(&action), action);
        }
    }
}

impl<L: Language> Editor for PlainText<L> {
    fn document(&self) -> &dyn AnyDocument {
        &self.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn update(&mut self, _: &Context, _: &mut Host) {}

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        L::assist(self, ui, host);
        let actions = self.code.show(
            ui,
            self.document.model().as_ref(),
            self.document.version(),
            host.problems,
        );
        self.perform(actions);
    }

    fn preview_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        controls::empty_state(
            ui,
            icons::ICON_PLAY_CIRCLE.codepoint,
            &tr!(L::PREVIEW_ADVICE),
        );
    }

    fn inspector_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        ui.weak(tr!(L::INSPECTOR_ADVICE));
    }

    fn command_state(&self, command: &Command) -> CommandState {
        CommandState::enabled_if(CodeCommand::of(command).is_some())
    }

    fn run_command(&mut self, command: &Command, context: &Context, _: &mut Host) {
        let Some(command) = CodeCommand::of(command) else {
            return;
        };
        let actions = self.code.run_command(
            command,
            context,
            self.document.model().as_ref(),
            self.document.version(),
        );
        self.perform(actions);
    }

    fn cancel_gesture(&mut self) {
        self.code.cancel_gesture();
    }

    fn reveal(&mut self, place: &Place) {
        if let Place::Text { bytes, .. } = place {
            self.code.reveal(bytes.start..bytes.start);
        }
        self.has_revealed = true;
        self.code.focus();
    }

    fn status(&self) -> Vec<String> {
        self.code.status()
    }
}

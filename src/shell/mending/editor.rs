use egui::{Context, Ui};

use super::{FORMAT, Unparsed};
use crate::commands::{Command, CommandState, Menu};
use crate::document::text::Splice;
use crate::document::{Action, AnyDocument, Document, Place, Severity};
use crate::shell::commands::{NEW, SAVE};
use crate::shell::notice;
use crate::tr;
use crate::widgets::code_editor::commands::{FIND, FIND_NEXT, FIND_PREVIOUS, GO_TO_BRACKET, GO_TO_LINE, REPLACE};
use crate::widgets::code_editor::{self, CodeEditor, Highlighter, Span, Token};
use crate::widgets::editor::{Editor, EditorKind, Host};
use crate::widgets::theme::Hue;
use crate::widgets::{controls, icons};

static MENU: Menu = Menu {
    title: "mending-menu",
    sections: &[&[&FIND, &REPLACE, &FIND_NEXT, &FIND_PREVIOUS], &[&GO_TO_LINE, &GO_TO_BRACKET]],
};

/// Not among [`crate::shell::kinds::all`], since nobody makes such a document on purpose.
pub static KIND: EditorKind = EditorKind {
    formats: &[&FORMAT],
    name: "format-unparsed",
    summary: "mending-inspector",
    icon: icons::ICON_DATA_OBJECT.codepoint,
    accent: Hue::Yellow,
    new_command: &NEW,
    new_from_file: None,
    menus: &[&MENU],
    blank: "",
    sample: &[],
    side_fraction: 0.2,
    create: |document| {
        let document = document.into_typed().ok().expect("the shell gives us unparsed text");
        Box::new(Mending { document, code: CodeEditor::new(tr!("mending-text"), Json), has_shown_fault: false })
    },
};

struct Mending {
    document: Document<Unparsed>,
    code: CodeEditor,
    has_shown_fault: bool,
}

impl Mending {
    fn perform(&mut self, actions: Vec<Action<Vec<Splice>>>) {
        actions.into_iter().for_each(|action| self.document.perform(code_editor::step_label(&action), action));
    }
}

impl Editor for Mending {
    fn document(&self) -> &dyn AnyDocument {
        &self.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn update(&mut self, _: &Context, host: &mut Host) {
        if let Some(fault) = host.problems.first().filter(|_| !self.has_shown_fault) {
            self.has_shown_fault = true;
            self.reveal(&fault.place);
        }
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let (severity, message, answer) = match host.problems.first() {
            Some(fault) => (Severity::Error, tr!("mending-fault", cause = fault.to_string()), tr!("mending-go-to")),
            None if self.document.is_dirty() => (Severity::Note, tr!("mending-done"), tr!("mending-save")),
            None => (Severity::Note, tr!("mending-checking"), tr!("mending-go-to")),
        };
        let is_chosen = notice::bar_ui(ui, "mending", severity, &message, |ui| ui.button(answer).clicked());
        match host.problems.first().filter(|_| is_chosen) {
            Some(fault) => self.reveal(&fault.place),
            None if is_chosen => host.run(&SAVE),
            None => {}
        }
        let actions = self.code.show(ui, &self.document.model().0, self.document.version(), host.problems);
        self.perform(actions);
    }

    fn preview_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        controls::empty_state(ui, icons::ICON_PLAY_CIRCLE.codepoint, &tr!("mending-preview"));
    }

    fn inspector_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        ui.weak(tr!("mending-inspector"));
    }

    fn command_state(&self, command: &Command) -> CommandState {
        self.code.command_state(command).unwrap_or(CommandState::Disabled)
    }

    fn run_command(&mut self, command: &Command, context: &Context, _: &mut Host) {
        let actions = self.code.run_command(command, context, &self.document.model().0, self.document.version());
        self.perform(actions);
    }

    fn cancel_gesture(&mut self) {
        self.code.cancel_gesture();
    }

    fn reveal(&mut self, place: &Place) {
        if let Place::Text { bytes, .. } = place {
            self.code.reveal(bytes.start..bytes.start);
        }
        self.code.focus();
    }

    fn status(&self) -> Vec<String> {
        self.code.status()
    }
}

struct Json;

impl Highlighter for Json {
    type State = ();

    const LINE_COMMENT: &'static str = "//";

    fn highlight(&self, line: &str, (): &mut (), spans: &mut Vec<Span>) {
        let (bytes, mut start) = (line.as_bytes(), 0);
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        while let Some(first) = bytes.get(start) {
            let mut end = start + 1;
            let token = if *first == b'"' {
                while bytes.get(end).is_some_and(|byte| *byte != b'"') {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end = (end + 1).min(bytes.len());
                Some(if line[end..].trim_start().starts_with(':') { Token::Property } else { Token::String })
            } else if is_word(first) {
                end += bytes[end..].iter().take_while(|byte| is_word(byte)).count();
                let word = &line[start..end];
                (word.parse::<f64>().is_ok() || ["true", "false", "null"].contains(&word)).then_some(Token::Number)
            } else {
                b"{}[],:".contains(first).then_some(Token::Punctuation)
            };
            spans.extend(token.map(|token| Span { bytes: start..end, token }));
            start = end;
        }
    }
}

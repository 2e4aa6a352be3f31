//! The script's text, with its breakpoints.

use std::ops::Range;
use std::time::Duration;

use egui::{Context, Ui};

use super::breakpoints::GutterLink;
use super::hints;
use super::values::{ValueHints, WatchCommand};
use crate::commands::{Command, CommandState};
use crate::document::text::Splice;
use crate::document::{Action, AnyDocument, Place, Problem};
use crate::script::editing::{Destination, ScriptState};
use crate::script::ui::highlight;
use crate::tr;
use crate::widgets::code_editor::commands::{AssistCommand, LineCommand, NavigationCommand};
use crate::widgets::code_editor::{self, CodeEditor, Landmark};
use crate::widgets::editor::{Host, Request};
use crate::widgets::{controls, shortcut};

const TYPING_PAUSE_SECONDS: f64 = 0.3;

crate::commands! {
    pub(crate) enum BreakpointCommand {
        [Toggle = ("script-breakpoint", ["F9"], ICON_RADIO_BUTTON_CHECKED)],
    }
}

const CONTEXT_MENU: &[&Command] = &[
    BreakpointCommand::Toggle.command(),
    WatchCommand::Add.command(),
];

pub(super) struct CodePanel {
    editor: CodeEditor,
    gutter: GutterLink,
    values: ValueHints,
    /// When the user last typed, on the window's clock.
    typed_at: f64,
}

impl CodePanel {
    pub fn new() -> Self {
        let mut editor = CodeEditor::new(tr!("script-code"), highlight::Lua);
        editor.has_breakpoints = true;
        editor.add_to_context_menu(CONTEXT_MENU);
        Self {
            editor,
            gutter: GutterLink::default(),
            values: ValueHints::default(),
            typed_at: f64::NEG_INFINITY,
        }
    }

    pub fn editor(&self) -> &CodeEditor {
        &self.editor
    }

    pub fn editor_mut(&mut self) -> &mut CodeEditor {
        &mut self.editor
    }

    pub fn focus(&mut self) {
        self.editor.focus();
    }

    pub fn reveal(&mut self, bytes: Range<usize>) {
        self.editor.reveal(bytes);
        self.editor.focus();
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.editor.cancel_gesture();
    }

    /// Games get a new text once typing pauses. A save, or a change from outside, does not wait.
    pub(crate) fn is_time_to_publish(&self, state: &ScriptState, context: &Context) -> bool {
        if state.is_published() || shortcut::is_composing(context) {
            return false;
        }
        let pause_left = self.typed_at + TYPING_PAUSE_SECONDS - context.input(|input| input.time);
        if pause_left > 0.0 && state.document.is_dirty() {
            context.request_repaint_after(Duration::from_secs_f64(pause_left));
            return false;
        }
        true
    }

    pub(crate) fn run_breakpoint(&mut self, command: BreakpointCommand, state: &mut ScriptState) {
        let rope = state.text().rope();
        let line = rope.byte_to_line(self.editor.caret().min(rope.len_bytes()));
        match command {
            BreakpointCommand::Toggle => self.editor.toggle_breakpoint(line),
        }
        // The code may be hidden behind the game.
        if self.gutter.has_begun() {
            self.gutter.exchange(&mut self.editor, state);
        }
    }

    fn perform(
        &mut self,
        actions: Vec<Action<Vec<Splice>>>,
        state: &mut ScriptState,
        context: &Context,
    ) {
        for action in actions {
            state
                .document
                .perform(code_editor::step_label(&action), action);
            // A number that is being dragged reaches the game at once.
            self.typed_at = if self.editor.is_tuning() {
                f64::NEG_INFINITY
            } else {
                context.input(|input| input.time)
            };
        }
    }

    pub(crate) fn toolbar_ui(&mut self, ui: &mut Ui, state: &ScriptState, host: &mut Host) {
        let commands = [
            NavigationCommand::Find.command(),
            NavigationCommand::Replace.command(),
            NavigationCommand::GoToLine.command(),
            LineCommand::ToggleComment.command(),
            AssistCommand::Format.command(),
            BreakpointCommand::Toggle.command(),
        ];
        controls::buttons_for(ui, host, &commands, |_| CommandState::Enabled);
        let outline = state
            .analysis()
            .map_or(&[][..], |analysis| &analysis.names.outline);
        let caret = self.editor.caret();
        let at_caret = outline
            .iter()
            .rposition(|function| (function.bytes.start..=function.bytes.end).contains(&caret));
        let landmark = |index: usize| Landmark {
            name: outline[index].name.clone(),
            bytes: outline[index].bytes.clone(),
        };
        self.editor
            .outline_ui(ui, outline.len(), landmark, at_caret);
    }

    pub fn ui(&mut self, ui: &mut Ui, state: &mut ScriptState, host: &mut Host) {
        let live = state
            .problems()
            .iter()
            .filter(|problem| !host.problems.contains(problem));
        let problems: Vec<Problem> = host.problems.iter().chain(live).cloned().collect();
        self.editor.stand_at(stopped_line(state));
        let actions = self
            .editor
            .show(ui, state.text(), state.document.version(), &problems);
        self.perform(actions, state, ui);
        if self.gutter.exchange(&mut self.editor, state) {
            ui.request_repaint();
        }

        self.editor
            .complete_with(|before| hints::completions(state, before));
        self.editor.sign_with(ui, hints::signature);
        self.editor.explain_with(|word, line| {
            let help = hints::explanation(state, word.clone(), line);
            self.values.add_to(help, state, word.start, line)
        });
        self.values.ask(state);
        if let Some(byte) = self.editor.take_definition_request() {
            match state.go_to_definition(byte) {
                Some(Destination::Bytes(bytes)) => self.editor.reveal(bytes),
                Some(Destination::File(file)) => {
                    host.requests.push(Request::Reveal(file, Place::WholeFile));
                }
                Some(Destination::Name(name)) => host.requests.push(Request::Definition(name)),
                None => {}
            }
            ui.request_repaint();
        }
    }
}

/// The line of this script, counted from 0, at which the chosen call on the stack stands.
fn stopped_line(state: &ScriptState) -> Option<usize> {
    let session = state.game.session();
    let place = &session.stack.get(session.questions().call)?.place;
    (place.path == state.game.setting().path).then(|| place.line - 1)
}

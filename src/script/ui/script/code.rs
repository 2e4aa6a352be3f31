//! The script's text, with its breakpoints.

use std::ops::Range;
use std::time::Duration;

use egui::{Context, Ui};

use super::breakpoints::GutterLink;
use super::navigation::{NameCommand, Navigation};
use super::values::{ValueHints, WatchCommand};
use crate::commands::{Command, CommandState};
use crate::document::operation::{Operable, TextDocument};
use crate::document::text::Splice;
use crate::document::{Action, AnyDocument, Problem};
use crate::script::Script;
use crate::script::editing::ScriptState;
use crate::script::ui::highlight;
use crate::script::ui::hints;
use crate::tr;
use crate::widgets::code_editor::commands::{AssistCommand, LineCommand, NavigationCommand};
use crate::widgets::code_editor::marks::MOST_MARKED;
use crate::widgets::code_editor::{self, CodeEditor, Landmark};
use crate::widgets::editor::Host;
use crate::widgets::{controls, shortcut};

const TYPING_PAUSE_SECONDS: f64 = 0.3;

crate::commands! {
    pub(crate) enum BreakpointCommand {
        [Toggle = ("script-breakpoint", ["F9"], ICON_RADIO_BUTTON_CHECKED)],
    }
}

const CONTEXT_MENU: &[&Command] = &[
    NameCommand::FindReferences.command(),
    NameCommand::Rename.command(),
    BreakpointCommand::Toggle.command(),
    WatchCommand::Add.command(),
];

pub(super) struct CodePanel {
    editor: CodeEditor,
    gutter: GutterLink,
    values: ValueHints,
    navigation: Navigation,
    /// When the user last typed, on the window's clock.
    typed_at: f64,
}

impl CodePanel {
    pub fn new() -> Self {
        let mut editor = CodeEditor::new(tr!("script-code"), highlight::Lua)
            .with_most_at_once(TextDocument::<Script>::MOST_AT_ONCE);
        editor.has_breakpoints = true;
        editor.add_to_context_menu(CONTEXT_MENU);
        Self {
            editor,
            gutter: GutterLink::default(),
            values: ValueHints::default(),
            navigation: Navigation::default(),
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
        self.navigation.cancel();
    }

    pub fn navigation(&self) -> &Navigation {
        &self.navigation
    }

    pub(crate) fn run_on_name(
        &mut self,
        command: NameCommand,
        state: &mut ScriptState,
        host: &mut Host,
    ) {
        self.navigation.run(command, &mut self.editor, state, host);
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
        let jumps = [NameCommand::GoBack, NameCommand::GoForward];
        controls::buttons_for(ui, host, &jumps, |command| {
            self.navigation.command_state(command)
        });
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
            .map_or(&[][..], |analysis| &analysis.outline);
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
        let checked = &host.problems[..host.problems.len().min(MOST_MARKED)];
        let live = state.problems().iter();
        let live = live.filter(|problem| !checked.contains(problem));
        let problems: Vec<Problem> = live.chain(checked).cloned().collect();
        Navigation::take_input(ui, &self.editor, host);
        self.editor.stand_at(stopped_line(state));
        let actions = self
            .editor
            .show(ui, state.text(), state.document.version(), &problems);
        self.perform(actions, state, ui);
        if let Some(edit) = self.editor.take_large_edit() {
            edit.operate_on(&mut state.document);
        }
        if self.gutter.exchange(&mut self.editor, state) {
            ui.request_repaint();
        }

        let (analysis, edition) = (state.analysis(), state.analysis_edition());
        hints::assist_typing(ui, &mut self.editor, state.text(), analysis, edition);
        self.editor.explain_with(|word, line| {
            let analysis = state.current_analysis().map(|analysis| &**analysis);
            let help = hints::explanation(state.text(), analysis, word.clone());
            self.values.add_to(help, state, word.start, line)
        });
        self.values.ask(state);
        self.navigation.ui(ui, &mut self.editor, state, host);
    }
}

/// The line of this script, counted from 0, at which the chosen call on the stack stands.
fn stopped_line(state: &ScriptState) -> Option<usize> {
    let session = state.game.session();
    let place = &session.stack.get(session.questions().call)?.place;
    (place.path == state.game.setting().path).then(|| place.line - 1)
}

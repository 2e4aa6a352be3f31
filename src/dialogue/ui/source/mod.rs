//! The source beside the graph. Each follows the other's selection.

mod completion;
pub mod highlight;

use std::collections::HashSet;
use std::ops::Range;

use egui::{Context, Event, Ui};

use self::highlight::Mortar;
use super::clipboard;
use crate::dialogue::editing::{Approach, Attention, DialogueState};
use crate::dialogue::file::source::Script;
use crate::dialogue::locale::Carried;
use crate::dialogue::model::content::Content;
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::symbols::{Kind, Symbol};
use crate::document::operation::Operable;
use crate::document::text::Splice;
use crate::document::{Action, ObjectId, Severity};
use crate::tr;
use crate::widgets::code_editor::commands::{CodeCommand, NavigationCommand};
use crate::widgets::code_editor::{self, CodeEditor, Landmark, LargeEdit};
use crate::widgets::controls;
use crate::widgets::editor::{Host, Request};

pub(super) struct SourcePanel {
    code: CodeEditor,
}

impl Default for SourcePanel {
    fn default() -> Self {
        Self {
            code: CodeEditor::new(tr!("dialogue-source"), Mortar)
                .with_most_at_once(DialogueState::MOST_AT_ONCE),
        }
    }
}

impl SourcePanel {
    pub fn has_focus(&self) -> bool {
        self.code.has_focus()
    }

    pub fn code_editor(&mut self) -> &mut CodeEditor {
        &mut self.code
    }

    pub fn focus(&mut self) {
        self.code.focus();
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.code.cancel_gesture();
    }

    pub fn status(&self) -> Vec<String> {
        self.code.status()
    }

    pub(crate) fn attend(&mut self, attention: &mut Attention) {
        if let Some(bytes) = attention.source.take() {
            self.code.reveal(bytes);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut DialogueState, host: &mut Host) {
        let Some(script) = state.script() else {
            return;
        };
        let nodes = &state.outline().nodes;
        let caret = self.code.caret();
        let node_at_caret = state
            .part_at(caret)
            .and_then(|part| state.board().index_of(part.node))
            .filter(|index| *index < nodes.len());
        let landmark = |index: usize| Landmark {
            name: nodes[index].name.clone(),
            bytes: script
                .bytes_of(nodes[index].id, nodes[index].id)
                .unwrap_or_default(),
        };
        controls::toolbar(ui, |ui| {
            self.code
                .outline_ui(ui, nodes.len(), landmark, node_at_caret);
        });
        let caret = self.code.caret();
        let has_focus = self.code.has_focus();
        let has_event = |is_it: fn(&Event) -> bool| {
            has_focus && ui.input(|input| input.events.iter().any(is_it))
        };
        let is_pasting = has_event(|event| matches!(event, Event::Paste(_)));
        if has_event(|event| matches!(event, Event::Copy | Event::Cut))
            && let Some(copied) = state.copied(|| elements_at(script, self.code.selection()))
        {
            clipboard::keep(copied, host);
        }
        let actions = self
            .code
            .show(ui, script.text(), state.document().version(), host.problems);
        let translations = is_pasting.then(|| clipboard::translations(host)).flatten();
        if let Some(edit) = self.code.take_large_edit() {
            perform(actions, state);
            state.operate(LargeEdit::title(), usize::MAX, move |state| {
                let actions = state.script().map(|script| edit.run(script.text()));
                perform_with(translations.as_deref(), actions.unwrap_or_default(), state);
            });
        } else {
            perform_with(translations.as_deref(), actions, state);
        }
        self.code
            .complete_with(|before| completion::candidates(state.outline(), before));
        if self.code.take_definition_request().is_some() {
            self.go_to_declaration(state, host);
        }
        if self.code.has_focus()
            && self.code.caret() != caret
            && let Some(part) = state.part_at(self.code.caret())
        {
            state.select_from_source(part, Approach::Pan);
        }
    }

    pub(crate) fn open_find(&mut self, state: &mut DialogueState, context: &Context) {
        if let Some(script) = state.script() {
            let find = CodeCommand::Navigation(NavigationCommand::Find);
            let actions =
                self.code
                    .run_command(find, context, script.text(), state.document().version());
            perform(actions, state);
        }
    }

    fn go_to_declaration(&mut self, state: &DialogueState, host: &mut Host) {
        let found = self.symbol_at_caret(state).and_then(|symbol| {
            let id = declaration_of(&symbol, state.outline())?;
            Some((symbol, state.script()?.bytes_of(id, id)?))
        });
        let Some((symbol, bytes)) = found else {
            return host.toast(Severity::Note, tr!("code-no-definition"));
        };
        if symbol.kind == Kind::Function && bytes.contains(&self.code.caret()) {
            // From a function's declaration, the next place is the script that has its body.
            host.requests.push(Request::Definition(symbol.name));
        } else {
            self.code.reveal(bytes.start..bytes.start);
        }
    }

    /// The declared name that the caret is on.
    pub(crate) fn symbol_at_caret(&self, state: &DialogueState) -> Option<Symbol> {
        let rope = state.script()?.text().rope();
        let caret = rope.try_byte_to_char(self.code.caret()).ok()?;
        let is_word = |character: &char| character.is_ascii_alphanumeric() || *character == '_';
        let start = caret - rope.chars_at(caret).reversed().take_while(is_word).count();
        let name: String = rope.chars_at(start).take_while(is_word).collect();
        let outline = state.outline();
        let variants = outline
            .definitions
            .iter()
            .map(|owner| Kind::Variant(owner.name.clone()));
        [
            Kind::Node,
            Kind::Value,
            Kind::Function,
            Kind::Event,
            Kind::Enum,
        ]
        .into_iter()
        .chain(variants)
        .map(|kind| Symbol {
            kind,
            name: name.clone(),
        })
        .find(|symbol| symbol.is_declared(outline))
    }
}

fn perform(actions: Vec<Action<Vec<Splice>>>, state: &mut DialogueState) {
    for action in actions {
        state.edit_source(code_editor::step_label(&action), action);
    }
    state.catch_up();
}

/// In the same undo step it gives pasted lines the translations that they had, if they had any.
fn perform_with(
    translations: Option<&Carried>,
    actions: Vec<Action<Vec<Splice>>>,
    state: &mut DialogueState,
) {
    let Some(translations) = translations else {
        return perform(actions, state);
    };
    let (before, run) = (state.outline().clone(), state.new_run());
    let joined = actions.into_iter().map(|action| match action {
        Action::Apply(splices) => Action::Merge(run, splices),
        other => other,
    });
    perform(joined.collect(), state);
    state.translate_pasted(&before, Some(translations), run);
}

/// All that is written in these bytes or, if there are none, on their line.
fn elements_at(script: &Script, mut bytes: Range<usize>) -> HashSet<ObjectId> {
    if bytes.is_empty() {
        let rope = script.text().rope();
        let line = rope.byte_to_line(bytes.start);
        bytes = rope.line_to_byte(line)..rope.line_to_byte(line + 1);
    }
    let extents = script.extents().into_iter();
    let within = extents.filter(|(_, extent)| extent.start < bytes.end && bytes.start < extent.end);
    within.map(|(id, _)| id).collect()
}

/// The node or the definition that declares this name.
fn declaration_of(symbol: &Symbol, outline: &Outline) -> Option<ObjectId> {
    let mut definitions = outline.definitions.iter();
    let definition = match &symbol.kind {
        Kind::Node => return outline.node_named(&symbol.name).map(|node| node.id),
        Kind::Variant(owner) => definitions.find(|definition| definition.name == *owner),
        _ => definitions.find(|definition| definition.symbol() == *symbol),
    };
    Some(definition?.id)
}

//! The source beside the graph. Each follows the other's selection.

use egui::{Context, Ui};

use super::highlight::Mortar;
use super::{DialogueEditor, Selection};
use crate::dialogue::Dialogue;
use crate::dialogue::format::Edit;
use crate::dialogue::model::symbols::{Kind, Symbol};
use crate::document::AnyDocument;
use crate::tr;
use crate::widgets::code_editor::commands::CodeCommand;
use crate::widgets::code_editor::{self, CodeEditor, Landmark};
use crate::widgets::controls;
use crate::widgets::editor::{Host, Request};

pub(super) struct SourcePane {
    pub code: CodeEditor,
    pub is_shown: bool,
}

impl Default for SourcePane {
    fn default() -> Self {
        Self {
            code: CodeEditor::new(tr!("dialogue-source"), Mortar),
            is_shown: false,
        }
    }
}

impl DialogueEditor {
    pub(super) fn source_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let Dialogue::Source(document) = &mut self.dialogue else {
            return;
        };
        let (code, nodes, model) = (&mut self.source.code, &self.outline.nodes, document.model());
        let node_at_caret = model
            .at(code.caret())
            .and_then(|(id, _)| self.board.index_of(id))
            .filter(|index| *index < nodes.len());
        let landmark = |index: usize| Landmark {
            name: nodes[index].name.clone(),
            bytes: model
                .bytes_of(nodes[index].id, nodes[index].id)
                .unwrap_or_default(),
        };
        controls::toolbar(ui, |ui| {
            code.outline_ui(ui, nodes.len(), landmark, node_at_caret)
        });
        let caret = code.caret();
        for action in code.show(
            ui,
            document.model().text(),
            document.version(),
            host.problems,
        ) {
            document.perform(code_editor::step_label(&action), action.map(Edit::Content));
        }
        let has_moved = code.has_focus() && code.caret() != caret;
        let at_caret = document.model().at(code.caret()).filter(|_| has_moved);
        self.catch_up(host);
        self.source
            .code
            .complete_with(|before| super::completion::candidates(&self.outline, before));
        if self.source.code.take_definition_request().is_some() {
            self.go_to_declaration(host);
        }
        if let Some(selection) = at_caret.map(|(node, element)| Selection { node, element }) {
            self.mark(Some(selection));
            self.graph.bring_into_view(selection, false);
        }
    }

    fn go_to_declaration(&mut self, host: &mut Host) {
        let declaration = self
            .symbol_at_caret()
            .and_then(|Symbol { kind, name }| match kind {
                Kind::Node => self.outline.node_named(&name).map(|node| node.id),
                Kind::Variant(owner) => self
                    .outline
                    .definitions
                    .iter()
                    .find(|own| own.name == owner)
                    .map(|own| own.id),
                kind => self
                    .outline
                    .definitions
                    .iter()
                    .find(|own| {
                        own.symbol()
                            == Symbol {
                                kind: kind.clone(),
                                name: name.clone(),
                            }
                    })
                    .map(|own| own.id),
            });
        let Dialogue::Source(document) = &self.dialogue else {
            return;
        };
        let function = self
            .symbol_at_caret()
            .filter(|symbol| symbol.kind == Kind::Function);
        match declaration.and_then(|id| document.model().bytes_of(id, id)) {
            // From a function's declaration, on to the script that has its body.
            Some(bytes)
                if let Some(function) =
                    function.filter(|_| bytes.contains(&self.source.code.caret())) =>
            {
                host.requests.push(Request::Definition(function.name));
            }
            Some(bytes) => self.source.code.reveal(bytes.start..bytes.start),
            None => host.toast(crate::document::Severity::Note, tr!("code-no-definition")),
        }
    }

    /// The declared name that the caret is on.
    pub(super) fn symbol_at_caret(&self) -> Option<Symbol> {
        let Dialogue::Source(document) = &self.dialogue else {
            return None;
        };
        let rope = document.model().text().rope();
        let caret = rope.try_byte_to_char(self.source.code.caret()).ok()?;
        let is_word = |own: &char| own.is_ascii_alphanumeric() || *own == '_';
        let start = caret - rope.chars_at(caret).reversed().take_while(is_word).count();
        let name: String = rope.chars_at(start).take_while(is_word).collect();
        let variants = self
            .outline
            .definitions
            .iter()
            .map(|own| Kind::Variant(own.name.clone()));
        let kinds = [
            Kind::Node,
            Kind::Value,
            Kind::Function,
            Kind::Event,
            Kind::Enum,
        ]
        .into_iter()
        .chain(variants);
        kinds
            .map(|kind| Symbol {
                kind,
                name: name.clone(),
            })
            .find(|symbol| symbol.is_declared(&self.outline))
    }

    pub(super) fn run_in_source(&mut self, command: CodeCommand, context: &Context) {
        let Dialogue::Source(document) = &mut self.dialogue else {
            return;
        };
        self.source.is_shown = true;
        for action in self.source.code.run_command(
            command,
            context,
            document.model().text(),
            document.version(),
        ) {
            document.perform(code_editor::step_label(&action), action.map(Edit::Content));
        }
    }
}

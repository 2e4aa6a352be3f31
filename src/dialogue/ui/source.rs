//! The source beside the graph. Each follows the other's selection.

use egui::{Context, Ui};

use super::highlight::Mortar;
use super::{DialogueEditor, Selection};
use crate::commands::Command;
use crate::dialogue::Dialogue;
use crate::dialogue::side::Edit;
use crate::dialogue::symbols::{Kind, Symbol};
use crate::document::AnyDocument;
use crate::tr;
use crate::widgets::code_editor::{self, CodeEditor};
use crate::widgets::editor::Host;

pub(super) struct SourcePane {
    pub code: CodeEditor,
    pub is_shown: bool,
}

impl Default for SourcePane {
    fn default() -> Self {
        Self { code: CodeEditor::new(tr!("dialogue-source"), Mortar), is_shown: false }
    }
}

impl DialogueEditor {
    pub(super) fn source_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let Dialogue::Source(document) = &mut self.dialogue else { return };
        let code = &mut self.source.code;
        let caret = code.caret();
        for action in code.show(ui, document.model().text(), document.version(), host.problems) {
            document.perform(code_editor::step_label(&action), action.map(Edit::Content));
        }
        let has_moved = code.has_focus() && code.caret() != caret;
        let at_caret = document.model().at(code.caret()).filter(|_| has_moved);
        self.catch_up(host);
        self.source.code.complete_with(|before| super::completion::candidates(&self.outline, before));
        if let Some(selection) = at_caret.map(|(node, element)| Selection { node, element }) {
            self.mark(Some(selection));
            self.graph.bring_into_view(selection, false);
        }
    }

    /// The declared name that the caret is on.
    pub(super) fn symbol_at_caret(&self) -> Option<Symbol> {
        let Dialogue::Source(document) = &self.dialogue else { return None };
        let rope = document.model().text().rope();
        let caret = rope.try_byte_to_char(self.source.code.caret()).ok()?;
        let is_word = |own: &char| own.is_ascii_alphanumeric() || *own == '_';
        let start = caret - rope.chars_at(caret).reversed().take_while(is_word).count();
        let name: String = rope.chars_at(start).take_while(is_word).collect();
        let variants = self.outline.definitions.iter().map(|own| Kind::Variant(own.name.clone()));
        let kinds = [Kind::Node, Kind::Value, Kind::Function, Kind::Event, Kind::Enum].into_iter().chain(variants);
        kinds.map(|kind| Symbol { kind, name: name.clone() }).find(|symbol| symbol.is_declared(&self.outline))
    }

    pub(super) fn run_in_source(&mut self, command: &Command, context: &Context) {
        let Dialogue::Source(document) = &mut self.dialogue else { return };
        self.source.is_shown = true;
        for action in self.source.code.run_command(command, context, document.model().text(), document.version()) {
            document.perform(code_editor::step_label(&action), action.map(Edit::Content));
        }
    }
}

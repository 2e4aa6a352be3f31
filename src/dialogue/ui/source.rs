//! The source beside the graph. Each follows the other's selection.

use egui::{Context, Ui};

use super::highlight::Mortar;
use super::{DialogueEditor, Selection};
use crate::commands::Command;
use crate::dialogue::Dialogue;
use crate::dialogue::side::Edit;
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
        if let Some(selection) = at_caret.map(|(node, element)| Selection { node, element }) {
            self.selection = Some(selection);
            self.graph.bring_into_view(selection, false);
        }
    }

    pub(super) fn run_in_source(&mut self, command: &Command, context: &Context) {
        let Dialogue::Source(document) = &mut self.dialogue else { return };
        self.source.is_shown = true;
        for action in self.source.code.run_command(command, context, document.model().text(), document.version()) {
            document.perform(code_editor::step_label(&action), action.map(Edit::Content));
        }
    }
}

//! Keeps the marks in the code editor's gutter the same as the breakpoints that are stored.

use crate::script::editing::ScriptState;
use crate::script::playback::debugging::KeptBreakpoint;
use crate::widgets::code_editor::CodeEditor;

#[derive(Default)]
pub(super) struct GutterLink {
    /// What both sides had when they were last compared. `None` until the editor has its text.
    agreed: Option<Vec<KeptBreakpoint>>,
}

impl GutterLink {
    pub fn has_begun(&self) -> bool {
        self.agreed.is_some()
    }

    /// Gives either side the changes of the other. Returns whether there were any.
    pub fn exchange(&mut self, editor: &mut CodeEditor, state: &mut ScriptState) -> bool {
        let (stored, text) = (state.game.own_breakpoints(), state.text().rope());
        if self.agreed.as_ref() != Some(&stored) {
            for (line, _) in editor.breakpoints() {
                editor.set_breakpoint(line, None);
            }
            for kept in stored {
                editor.set_breakpoint(kept.line_in(text) - 1, Some(kept.condition));
            }
        }
        let keep = |(line, condition)| KeptBreakpoint::new(text, line + 1, condition);
        let marked: Vec<_> = editor.breakpoints().into_iter().map(keep).collect();
        state.game.set_own_breakpoints(marked.clone());
        let before = self.agreed.replace(marked);
        before != self.agreed
    }
}

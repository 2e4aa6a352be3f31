//! The running game's values in the code: under the pointer, and as watches.

use std::ops::Range;

use crate::script::check::analysis::help::is_word_part;
use crate::script::editing::{Expression, ScriptState};
use crate::stage::{Field, FieldKind, Pointed, SourceLine};
use crate::widgets::code_editor::Hint;

const MOST_HINTED_FIELDS: usize = 12;
/// A longer selection is no expression that anybody wants to watch.
const MOST_WATCHED_BYTES: usize = 500;

crate::commands! {
    pub(crate) enum WatchCommand {
        [Add = ("script-add-watch", ["Shift+F9"], ICON_VISIBILITY)],
    }
}

/// The selection if there is one, and otherwise the expression at the caret.
pub(super) fn expression_to_watch(state: &ScriptState, selection: Range<usize>) -> Option<String> {
    let rope = state.text().rope();
    let selected = rope.get_byte_slice(selection.clone())?;
    if !selection.is_empty() {
        let is_short = selection.len() <= MOST_WATCHED_BYTES && selected.len_lines() == 1;
        return is_short.then(|| selected.to_string());
    }
    let line = rope.byte_to_line(selection.start);
    let code = rope.line(line).to_string();
    let after = &code[selection.start - rope.line_to_byte(line)..];
    let word_end = code.len() - after.trim_start_matches(is_word_part).len();
    Some(Expression::ending(&code[..word_end])?.code.to_owned())
}

#[derive(Default)]
pub(super) struct ValueHints {
    /// In the frame that is being drawn.
    pointed: Option<Pointed>,
    /// What the game was last asked about from this tab.
    asked: Option<Pointed>,
}

impl ValueHints {
    /// Puts the value of the word at `byte`, with which `line` ends, above any other help for it.
    pub fn add_to(
        &mut self,
        help: Option<Hint>,
        state: &ScriptState,
        byte: usize,
        line: &str,
    ) -> Option<Hint> {
        let Some(expression) = Expression::ending(line) else {
            return help;
        };
        let pointed = self.pointed.insert(Pointed {
            place: SourceLine {
                path: state.game.setting().path.clone(),
                line: state.text().rope().try_byte_to_line(byte).ok()? + 1,
            },
            variable: expression.variable.to_owned(),
            keys: expression.keys,
        });
        let session = state.game.session();
        let answer = session.inspection.pointed.as_ref();
        let Some((_, field)) = answer.filter(|(answered, _)| answered == pointed) else {
            return help;
        };
        let mut code = format!("{} = ", expression.code);
        let start = code.len();
        code += &spell(field);
        let emphasis = start..code.len();
        let (definition, help) = help.map(|hint| (hint.code, hint.help)).unwrap_or_default();
        if !definition.is_empty() {
            code += &format!("\n\n{definition}");
        }
        Some(Hint {
            code,
            emphasis,
            help,
        })
    }

    /// Once the code is drawn: tells the game what is under the pointer, if that has changed.
    pub fn ask(&mut self, state: &mut ScriptState) {
        let pointed = self.pointed.take();
        if pointed != self.asked {
            self.asked.clone_from(&pointed);
            let mut session = state.game.session_mut();
            session.ask(|questions| questions.pointed = pointed);
        }
    }
}

/// A table gets a line for each of its first fields.
fn spell(field: &Field) -> String {
    match &field.kind {
        FieldKind::Table { fields, has_more } if !fields.is_empty() => {
            let row = |row: &Field| format!("  {} = {}\n", row.name, row.value);
            let rows: String = fields.iter().take(MOST_HINTED_FIELDS).map(row).collect();
            let is_cut = *has_more || fields.len() > MOST_HINTED_FIELDS;
            format!("{{\n{rows}{}}}", if is_cut { "  …\n" } else { "" })
        }
        _ => field.value.clone(),
    }
}

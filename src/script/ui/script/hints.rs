//! What the code editor offers while the user types or points: completions, signatures and help.

use std::ops::Range;

use crate::script::check::analysis::{Definition, help};
use crate::script::editing::ScriptState;
use crate::stage::reference::Function;
use crate::tr;
use crate::widgets::code_editor::{Completion, Hint};

/// How much of the line that defines a name is quoted.
const MOST_QUOTED_CHARACTERS: usize = 200;

pub(super) fn completions(state: &ScriptState, before: &str) -> Vec<Completion> {
    let (words, is_for_strings) = help::candidates(before, state.analysis());
    words
        .into_iter()
        .map(|(word, detail)| Completion {
            word,
            detail,
            is_for_strings,
        })
        .collect()
}

/// The signature of the call that is open at the end of `before`.
pub(super) fn signature(before: &str) -> Option<Hint> {
    let call = help::open_call(before)?;
    let mut hint = function_hint(call.function);
    hint.emphasis = parameter_in(&hint.code, call.function, call.argument).unwrap_or_default();
    Some(hint)
}

/// Help for the word at these bytes, with which `line` ends.
pub(super) fn explanation(state: &ScriptState, word: Range<usize>, line: &str) -> Option<Hint> {
    if let Some(function) = help::function_ending(line) {
        return Some(function_hint(function));
    }
    let rope = state.text().rope();
    let name = rope.get_byte_slice(word.clone())?.to_string();
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(plain_hint(String::new(), tr!("code-number-hint")));
    }
    if let Some(help) = help::callback_help(&name) {
        return Some(plain_hint(name, help));
    }
    let Definition::Here(bytes) = state.definition_at(word.start)? else {
        return None;
    };
    let line = rope.byte_to_line(bytes.start);
    let quoted: String = rope
        .line(line)
        .chars()
        .take(MOST_QUOTED_CHARACTERS)
        .collect();
    Some(plain_hint(
        quoted.trim().to_owned(),
        tr!("code-defined-at", line = line + 1),
    ))
}

fn plain_hint(code: String, help: String) -> Hint {
    Hint {
        code,
        emphasis: 0..0,
        help,
    }
}

fn function_hint(function: &Function) -> Hint {
    plain_hint(function.signature(), function.help.to_owned())
}

/// The bytes of a function's signature that name the parameter for this argument.
fn parameter_in(signature: &str, function: &Function, argument: usize) -> Option<Range<usize>> {
    let variadic = function.parameters.last().filter(|last| last.name == "...");
    let label = function.parameters.get(argument).or(variadic)?.label();
    let before = ["(", " "]
        .iter()
        .find_map(|before| signature.find(&format!("{before}{label}")))?;
    Some(before + 1..before + 1 + label.len())
}

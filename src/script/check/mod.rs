//! What is wrong in a script or a scene, found without running it.

pub mod analysis;
mod known_levels;
pub(super) mod level;
pub(super) mod scene;

use self::analysis::{Fix, Lint};
use super::model::Script;
use crate::document::Problem;
use crate::stage;

pub(super) fn syntax_problems(script: &Script) -> Vec<Problem> {
    if script.text.is_blank() {
        return vec![Problem::empty_file()];
    }
    let Some(fault) = stage::find_syntax_error(&script.code()) else {
        return Vec::new();
    };
    let line = fault.stack.first().map(|place| place.line);
    vec![script.error("lua-syntax", &fault.cause, line)]
}

pub(super) fn warning_for(script: &Script, lint: &Lint) -> Problem {
    let place = script.text.place(lint.bytes.clone());
    Problem {
        fix: lint.fix.as_ref().map(Fix::label),
        ..Problem::warning(lint.code, place, lint.message.clone())
    }
}

//! The shaders of effects: Phira's dialect of GLSL, and its translation for the graphics device.
//!
//! The built-in effects are written in that dialect too, so all take one route. A custom shader
//! comes from a stranger: its size is limited before naga sees it, and its loops after.

mod budget;
mod built_in;
mod compiling;
mod declared;
mod dialect;
mod limits;
mod strictness;
pub mod tokens;

use std::ops::Range;

pub use self::built_in::{BUILT_IN, BuiltIn, STARTER};
pub use self::compiling::{Program, compile};
pub use self::declared::{Declared, MOST_UNIFORMS, declared_in};
use crate::document::{Place, Problem, Severity};
use crate::tr;

/// All that is wrong with a custom shader, at places in `text`, which has no BOM. Blocks.
pub fn problems(text: &str) -> Vec<Problem> {
    let mut problems = declared::default_problems(text);
    if problems.is_empty() {
        problems.extend(compile(text).err());
    }
    problems
}

/// Why a shader cannot be played.
struct Fault {
    severity: Severity,
    code: &'static str,
    message: String,
    /// In the shader's own text.
    bytes: Range<usize>,
}

impl Fault {
    /// Phira cannot compile it either.
    fn mistake(bytes: Range<usize>, cause: String) -> Self {
        Self {
            severity: Severity::Error,
            code: "chart-shader-broken",
            message: tr!("chart-shader-broken", cause = cause),
            bytes,
        }
    }

    /// It is past a limit of Trowel's own, and Phira may well play it.
    fn beyond_preview(bytes: Range<usize>, cause: String) -> Self {
        Self {
            severity: Severity::Warning,
            code: "chart-shader-unplayed",
            message: tr!("chart-shader-unplayed", cause = cause),
            bytes,
        }
    }

    fn into_problem(self, text: &str) -> Problem {
        Problem {
            severity: self.severity,
            ..Problem::error(self.code, Place::in_text(text, self.bytes), self.message)
        }
    }
}

//! Takes a shader through naga, from Phira's dialect to WGSL.

use std::error::Error;
use std::ops::Range;

use naga::back::wgsl;
use naga::front::glsl::{self, ErrorKind};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage, Span};

use super::declared::{Declared, declared_in};
use super::dialect::{Constants, Translation, in_own_words};
use super::tokens::{Token, tokens};
use super::{Fault, budget, limits, strictness};
use crate::document::{Problem, Severity, job};
use crate::tr;

/// naga goes one call deeper for each operator of an expression. Only what is used of this is
/// ever backed by memory.
const STACK_BYTES: usize = 256 << 20;

/// The words by which naga says that it cannot do something which GLSL may well allow.
const GAPS: [&str; 5] = [
    "Not implemented",
    "lookup field",
    "is infinite",
    "is NaN",
    "by zero",
];

/// A fragment shader in WGSL whose entry point is `main`. It takes `uv` at location 0, and binds
/// the picture, a sampler and a block of `vec4`s: the screen's size with `UVScale`, the time, and
/// one for each of [`Self::declared`].
#[derive(Debug)]
pub struct Program {
    pub wgsl: String,
    pub declared: Vec<Declared>,
    /// It has loops that are cut short if they run too long. It gives such a pixel an alpha of
    /// 1, and any other an alpha of 0.
    pub may_run_out: bool,
}

/// `text` has no BOM. The problem has its place in that text. Blocks.
pub fn compile(text: &str) -> Result<Program, Problem> {
    compile_on_deep_stack(text, false)
}

/// For Trowel's own shaders, whose loops need no budget.
pub(super) fn compile_trusted(text: &str) -> Result<Program, Problem> {
    compile_on_deep_stack(text, true)
}

fn compile_on_deep_stack(text: &str, is_trusted: bool) -> Result<Program, Problem> {
    let crashed = |cause: String| Fault::beyond_preview(0..0, cause);
    let compiled = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let work = || job::guarded(|| translate(text, is_trusted));
        let thread = thread
            .spawn_scoped(scope, work)
            .map_err(|error| crashed(error.to_string()))?;
        let outcome = thread.join().map_err(|_| crashed(String::new()))?;
        outcome.map_err(|problem| crashed(problem.message))?
    });
    compiled.map_err(|fault| fault.into_problem(text))
}

fn translate(text: &str, is_trusted: bool) -> Result<Program, Fault> {
    if text.len() > limits::MOST_BYTES {
        return Err(limits::too_large());
    }
    let tokens = tokens(text);
    limits::check(&tokens)?;
    strictness::check_tokens(&tokens)?;
    let declared = declared_in(text);
    let attempt = |constants| {
        let compiling = Compiling {
            tokens: &tokens,
            translation: Translation::of(&tokens, &declared, constants),
        };
        compiling.parse().map(|module| (compiling, module))
    };
    let (compiling, mut module) =
        attempt(Constants::Compiler).or_else(|fault| match fault.severity {
            Severity::Error => Err(strictness::plainer_than(fault, &tokens)),
            Severity::Warning | Severity::Note => attempt(Constants::Device),
        })?;
    strictness::check_conversions(&module, &compiling.translation, &tokens)?;
    budget::tidy(&mut module)?;
    compiling.validate(&module)?;
    let may_run_out = !is_trusted && budget::bound(&mut module)?;
    let info = compiling.validate(&module)?;
    let wgsl = wgsl::write_string(&module, &info, wgsl::WriterFlags::empty())
        .map_err(|error| Fault::beyond_preview(0..0, error.to_string()))?;
    Ok(Program {
        wgsl,
        declared,
        may_run_out,
    })
}

/// Turns naga's errors into faults at the shader's own tokens.
struct Compiling<'a> {
    tokens: &'a [Token<'a>],
    translation: Translation,
}

impl Compiling<'_> {
    fn tokens_in(&self, span: Span) -> Option<Range<usize>> {
        self.translation.tokens_in(span.to_range()?)
    }

    fn bytes_of(&self, indices: Option<Range<usize>>) -> Range<usize> {
        indices.map_or(0..0, |indices| {
            self.tokens[indices.start].bytes.start..self.tokens[indices.end - 1].bytes.end
        })
    }

    fn parse(&self) -> Result<Module, Fault> {
        let options = glsl::Options::from(ShaderStage::Fragment);
        let parsed = glsl::Frontend::default().parse(&options, &self.translation.text);
        parsed.map_err(|errors| match errors.errors.first() {
            Some(first) => self.parse_fault(first),
            None => Fault::beyond_preview(0..0, errors.to_string()),
        })
    }

    fn parse_fault(&self, error: &glsl::Error) -> Fault {
        let indices = self.tokens_in(error.meta);
        let bytes = self.bytes_of(indices.clone());
        let is_added = |span: Span| {
            span.to_range()
                .and_then(|bytes| self.translation.token_at(bytes))
                .is_none()
        };
        let cause = match &error.kind {
            ErrorKind::NotImplemented(_) | ErrorKind::InternalError(_) => {
                return Fault::beyond_preview(bytes, error.to_string());
            }
            ErrorKind::SemanticError(cause) if GAPS.iter().any(|gap| cause.contains(gap)) => {
                return Fault::beyond_preview(bytes, error.to_string());
            }
            ErrorKind::InvalidToken(_, expected) => {
                let index = indices.map_or(0, |indices| indices.start);
                let expected: Vec<String> = expected.iter().map(ToString::to_string).collect();
                if index > 0 && expected.iter().any(|token| token == "Semicolon") {
                    // It belongs after the token before, which is mostly on an earlier line.
                    let before = index - usize::from(!is_added(error.meta));
                    return Fault::mistake(
                        self.tokens[before].bytes.clone(),
                        tr!("chart-shader-no-semicolon"),
                    );
                }
                tr!("chart-shader-unexpected", found = self.tokens[index].text)
            }
            ErrorKind::UnknownVariable(name) | ErrorKind::UnknownType(name) => {
                tr!("chart-shader-unknown", name = in_own_words(name))
            }
            other => in_own_words(&other.to_string()) + ".",
        };
        Fault::mistake(bytes, cause)
    }

    fn validate(&self, module: &Module) -> Result<ModuleInfo, Fault> {
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        validator.validate(module).map_err(|error| {
            // The later spans are the narrower ones.
            let spans = error.spans();
            let indices = spans.filter_map(|(span, _)| self.tokens_in(*span)).last();
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| {
                (*cause).source()
            });
            let cause = causes.last().map(ToString::to_string).unwrap_or_default();
            // naga names values by numbers of its own, which would mean nothing to the author.
            let cause = if cause.contains('[') {
                tr!("chart-shader-types")
            } else {
                in_own_words(&cause) + "."
            };
            Fault::mistake(self.bytes_of(indices), cause)
        })
    }
}

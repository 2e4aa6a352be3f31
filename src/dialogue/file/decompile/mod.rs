//! From `.mortared` back to source. The result is compiled again and compared, so no difference
//! goes unlisted.

mod calls;
mod declarations;
mod differences;
mod nodes;
mod printer;

use mortar_compiler::{DiagnosticKind, ParseHandler};
use serde_json::Value;

use self::printer::{Mends, Printer};
use crate::dialogue::file::compiled::Compiled;
use crate::dialogue::file::compiler;
use crate::document::job::guarded;
use crate::document::text::Text;
use crate::document::{Export, Model, Place, Problem, Severity, Source};
use crate::tr;

/// The whole file as source. Needs the deep stack of a [`crate::document::job::Job`].
pub fn export(compiled: &Compiled) -> Result<Export, Problem> {
    let file = json_of(&compiled.write()?)?;
    let compile = |source: &str| compiler::compile(&Text::new(&source.into()));
    let mut source = Printer::new(&file, Mends::default()).file();
    let mut compilation = compile(&source);
    if compilation.json.is_none() {
        source = Printer::new(&file, mends_for(&source)).file();
        compilation = compile(&source);
    }
    let losses = match compilation.json {
        Some(json) => differences::between(&file, &json_of(&json)?),
        None => {
            let errors = compilation
                .problems
                .iter()
                .filter(|problem| problem.severity == Severity::Error);
            errors
                .map(|problem| tr!("decompile-needs-mending", problem = problem.to_string()))
                .collect()
        }
    };
    Ok(Export {
        bytes: source.into_bytes().into(),
        losses,
    })
}

/// Whether two compiled files say the same, whatever their layout and `metadata`.
pub fn say_the_same(first: &str, second: &str) -> bool {
    matches!((json_of(first), json_of(second)), (Ok(first), Ok(second)) if differences::between(&first, &second).is_empty())
}

fn json_of(json: &str) -> Result<Value, Problem> {
    serde_json::from_str(Source::from(json).without_bom())
        .map_err(|error| Problem::error("json-syntax", Place::WholeFile, error.to_string()))
}

/// Asks the compiler what it misses, since it checks calls in some places and not in others.
fn mends_for(source: &str) -> Mends {
    let mut mends = Mends::default();
    let checked = guarded(|| {
        ParseHandler::parse_source_code_with_diagnostics(source, String::new(), false).1
    });
    for diagnostic in checked
        .iter()
        .flat_map(|collector| collector.get_diagnostics())
    {
        match diagnostic.kind.clone() {
            DiagnosticKind::NodeNotFound { node_name } => mends.nodes.insert(node_name),
            DiagnosticKind::FunctionNotFound { function_name } => {
                mends.functions.insert(function_name)
            }
            DiagnosticKind::ArgumentTypeMismatch {
                function_name,
                parameter,
                ..
            } => mends.string_parameters.insert((function_name, parameter)),
            _ => false,
        };
    }
    mends
}

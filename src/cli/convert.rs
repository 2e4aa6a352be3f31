use std::path::{Path, PathBuf};

use super::{Failure, describe};
use crate::dialogue::script::Script;
use crate::dialogue::{self, compiler};
use crate::document::{Format, disk};
use crate::{formats, tr};

#[derive(clap::Args)]
pub struct Arguments {
    input: PathBuf,
    output: PathBuf,
    /// The format to write; by default the one that OUTPUT's extension names
    #[arg(long, value_name = "FORMAT", value_parser = format_named)]
    to: Option<&'static Format>,
}

fn format_named(id: &str) -> Result<&'static Format, String> {
    let known = || formats::all().map(|format| format.id).collect::<Vec<_>>().join(", ");
    formats::by_id(id).ok_or_else(|| tr!("cli-unknown-format", known = known()))
}

pub(super) fn run(Arguments { input, output, to }: &Arguments) -> Result<(), Failure> {
    let opened = formats::open(input).map_err(|problem| Failure::of_file(input, &problem))?;
    let named: Vec<_> = formats::with_extension_of(output).collect();
    let target = match (to, named.as_slice()) {
        (Some(format), _) => *format,
        (None, named) if named.contains(&opened.format) => opened.format,
        (None, [only]) => only,
        (None, _) => return Err(Failure::Unusable(tr!("cli-format-unclear", file = output.display().to_string()))),
    };
    let text = match opened.document.model::<Script>() {
        _ if target == opened.format => {
            opened.document.snapshot().text().map_err(|problem| Failure::of_file(input, &problem))?
        }
        Some(script) if *target == dialogue::COMPILED => compile(input, script)?,
        _ => return Err(Failure::Unusable(tr!("cli-no-route", from = opened.format.name(), to = target.name()))),
    };
    let saved = disk::save(output, text.as_bytes(), None);
    saved.map(drop).map_err(|error| Failure::Unusable(format!("{}: {error}", output.display())))
}

fn compile(input: &Path, script: &Script) -> Result<String, Failure> {
    let compilation = compiler::export(script.text());
    for problem in &compilation.problems {
        eprintln!("{}", describe(input, problem));
    }
    compilation.json.ok_or(Failure::Content)
}

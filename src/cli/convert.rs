use std::path::PathBuf;

use super::{Failure, describe, open, save};
use crate::document::{Format, Signature, disk};
use crate::{formats, tr};

#[derive(clap::Args)]
pub struct Arguments {
    input: PathBuf,
    output: PathBuf,
    #[arg(long, value_name = "FORMAT", value_parser = format_named, help = tr!("help-convert-to"))]
    to: Option<&'static Format>,
    #[arg(long, help = tr!("help-convert-force"))]
    force: bool,
}

fn format_named(id: &str) -> Result<&'static Format, String> {
    let known = || formats::all().map(|format| format.id).collect::<Vec<_>>().join(", ");
    formats::by_id(id).ok_or_else(|| tr!("cli-unknown-format", known = known()))
}

pub(super) fn run(Arguments { input, output, to, force }: &Arguments) -> Result<(), Failure> {
    let opened = open(input)?;
    let own = opened.document.imported_as().unwrap_or(opened.format);
    let refusal = |key| Failure::Unusable(tr!(key, file = output.display().to_string()));
    let named: Vec<_> = formats::with_extension_of(output).collect();
    // `.json` means the main format of whichever editor this file belongs to.
    let related = formats::related_to(own).iter().find(|format| named.contains(format));
    let target = to.or(related.copied()).or(named.first().copied()).ok_or_else(|| refusal("cli-format-unclear"))?;
    if target != opened.format && disk::resolve(input) == disk::resolve(output) {
        return Err(refusal("cli-would-replace-source"));
    }
    let export =
        formats::convert(&*opened.document.snapshot(), own, target, Some(input)).map_err(
            |problems| match &problems[..] {
                [only] if only.code == "no-route" => Failure::of_file(input, only),
                _ => {
                    problems.iter().for_each(|problem| eprintln!("{}", describe(input, problem)));
                    Failure::Content
                }
            },
        )?;
    export.losses.iter().for_each(|loss| eprintln!("{}", tr!("cli-lost", loss = loss)));
    if !export.losses.is_empty() && output.exists() && !force {
        return Err(refusal("cli-needs-force"));
    }
    let is_generated_source = target != own && matches!(target.signature, Signature::Text(_));
    if is_generated_source && output.exists() && !force {
        return Err(refusal("cli-would-replace-written-source"));
    }
    save(output, &export.bytes)
}

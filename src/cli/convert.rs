use std::path::PathBuf;

use super::chart_choice::ChartChoice;
use super::output::{self, Force};
use super::{Failure, describe};
use crate::dialogue::{self, COMPILED};
use crate::document::writing::Replacing;
use crate::document::{Format, disk};
use crate::{formats, tr};

#[derive(clap::Args)]
pub struct Arguments {
    input: PathBuf,
    output: PathBuf,
    #[arg(long, value_name = "FORMAT", value_parser = format_named, help = tr!("help-convert-to"))]
    to: Option<&'static Format>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    chart: ChartChoice,
}

fn format_named(id: &str) -> Result<&'static Format, String> {
    let known = || {
        formats::targets()
            .map(|format| format.id)
            .collect::<Vec<_>>()
            .join(", ")
    };
    formats::targets()
        .find(|format| format.id == id)
        .ok_or_else(|| tr!("cli-unknown-format", known = known()))
}

pub(super) fn run(
    Arguments {
        input,
        output,
        to,
        force,
        chart,
    }: &Arguments,
) -> Result<(), Failure> {
    let (input, opened) = chart.open(input)?;
    let input = &input;
    let format = opened.document.imported_as().unwrap_or(opened.format);
    let refusal = |key| Failure::Unusable(tr!(key, file = output.display().to_string()));
    let named: Vec<_> = formats::with_extension_of(output).collect();
    // `.json` means the main format of whichever editor this file belongs to.
    let related = formats::related_to(format)
        .iter()
        .find(|format| named.contains(format));
    let target = to
        .or(related.copied())
        .or(named.first().copied())
        .ok_or_else(|| refusal("cli-format-unclear"))?;
    let is_in_place = disk::resolve(input) == disk::resolve(output);
    if target != opened.format && is_in_place {
        return Err(refusal("cli-would-replace-source"));
    }
    let snapshot = opened.document.snapshot();
    let (export, needed) = formats::convert_to(&*snapshot, format, target, Some(input), output)
        .map_err(|problems| match &problems[..] {
            [only] if only.code == "no-route" => Failure::of_file(input, only),
            _ => {
                for problem in problems.iter() {
                    eprintln!("{}", describe(input, problem));
                }
                Failure::Content
            }
        })?;
    for loss in &export.losses {
        eprintln!("{}", tr!("cli-lost", loss = loss));
    }
    if !export.losses.is_empty() && output.exists() && !force.is_given {
        return Err(refusal("cli-needs-force"));
    }
    let is_generated_source = target != format && *target == dialogue::SOURCE;
    if is_generated_source && output.exists() && !force.is_given {
        return Err(refusal("cli-would-replace-written-source"));
    }

    // Each compilation has another time stamp, so the bytes alone cannot tell that a compiled file
    // is up to date.
    let is_up_to_date =
        *target == COMPILED && target != format && dialogue::export::holds(output, &export.bytes);
    let replacing = if is_in_place {
        Replacing::Unchanged(opened.fingerprint)
    } else if is_up_to_date {
        Replacing::Chosen
    } else {
        force.rule()
    };
    let mut batch = if is_in_place {
        output::batch()
    } else {
        output::batch().made_from(input)
    };
    if target != format {
        batch.add_shared(output, export.bytes, replacing)?;
        batch.add_new_beside(output, needed)?;
        return output::write(batch);
    }
    batch.add_with_side(&*snapshot, export.bytes, output, replacing)?;
    let copied = batch.add_companions(&*snapshot, Some(input), output, replacing)?;
    output::write(batch)?;
    output::report_move(&*opened.document, input, output, &copied);
    Ok(())
}

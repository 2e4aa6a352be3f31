use std::path::PathBuf;

use super::chart_choice::ChartChoice;
use super::output::{self, Force};
use super::{Failure, print};
use crate::automation::{self, Script};
use crate::document::disk;
use crate::document::writing::Replacing;
use crate::formats::{self, Opened};
use crate::tr;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("code").required(true))]
pub struct Arguments {
    file: PathBuf,
    #[arg(short = 'e', value_name = "LUA", group = "code", allow_hyphen_values = true, help = tr!("help-edit-lua"))]
    lua: Option<String>,
    #[arg(long, value_name = "F", group = "code", help = tr!("help-edit-script"))]
    script: Option<PathBuf>,
    #[arg(short, long, value_name = "OUT", help = tr!("help-edit-output"))]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    chart: ChartChoice,
}

pub(super) fn run(
    Arguments {
        file,
        lua,
        script,
        output,
        force,
        chart,
    }: &Arguments,
) -> Result<(), Failure> {
    let (name, code) = match script {
        Some(path) => {
            let source =
                disk::read_source(path).map_err(|problem| Failure::of_file(path, &problem))?;
            (path.display().to_string(), source.without_bom().to_owned())
        }
        None => ("-e".to_owned(), lua.clone().unwrap_or_default()),
    };
    let (
        file,
        Opened {
            format,
            document,
            fingerprint,
        },
    ) = chart.open(file)?;
    let file = &file;
    let unusable = |message: String| Failure::Unusable(format!("{}: {message}", file.display()));
    let target = output.as_ref().unwrap_or(file);
    let is_in_place = disk::resolve(target) == disk::resolve(file);
    if is_in_place && document.imported_as().is_some() {
        return Err(unusable(tr!("edit-needs-output", kind = format.name())));
    }
    let format = document.imported_as().unwrap_or(format);
    automation::global_for(format)
        .ok_or_else(|| unusable(tr!("edit-wrong-kind", kind = format.name())))?;
    if !formats::may_be_saved_as(format, target) && !is_in_place {
        return Err(unusable(tr!(
            "save-as-misnamed",
            file = target.display().to_string(),
            extension = format.extension
        )));
    }

    let script = Script {
        name,
        code,
        selection: Default::default(),
    };
    let calls = automation::run(format, document.fork(), script, |line| drop(print(line)));
    let edited = calls
        .and_then(|calls| automation::replay(format, document, &calls))
        .map_err(|message| {
            eprintln!("{message}");
            Failure::Content
        })?;
    if is_in_place && edited.steps_done() == 0 {
        return Ok(());
    }
    let mut batch = if is_in_place {
        output::batch()
    } else {
        output::batch().made_from(file)
    };
    let replacing = if is_in_place {
        Replacing::Unchanged(fingerprint)
    } else {
        force.rule()
    };
    let added = batch.add_document(&*edited.snapshot(), Some(file), target, replacing)?;
    if is_in_place {
        batch.add_linked_to(&*edited.snapshot(), target)?;
    }
    output::write(batch)?;
    output::report_move(&*edited, file, target, &added.copied);
    Ok(())
}

pub(super) fn serve_window() -> Result<(), Failure> {
    automation::process::serve().map_err(Failure::unusable)
}

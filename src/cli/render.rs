use std::path::{Path, PathBuf};

use image::RgbaImage;

use super::chart_choice::ChartChoice;
use super::output::{self, Force};
use super::{Failure, describe, refuse_over, sample};
use crate::chart::assets::Assets;
use crate::chart::check;
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Field, Meta};
use crate::chart::ui::preview;
use crate::dialogue::Dialogue;
use crate::document::{Problem, Severity, disk};
use crate::formats::Opened;
use crate::project::named_files;
use crate::tr;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(short, long, value_name = "OUT.png", help = tr!("help-render-output"))]
    output: PathBuf,
    #[arg(long, value_name = "SECONDS", default_value = "0", allow_hyphen_values = true, value_parser = sample::seconds, help = tr!("help-render-at"))]
    at: f64,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    chart: ChartChoice,
}

pub(super) fn run(
    Arguments {
        file,
        output,
        at,
        force,
        chart,
    }: &Arguments,
) -> Result<(), Failure> {
    let is_png = output
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if !is_png || disk::resolve(output) == disk::resolve(file) {
        return Err(Failure::Unusable(tr!(
            "render-bad-output",
            file = output.display().to_string()
        )));
    }
    let (file, opened) = chart.open(file)?;
    let file = &file;
    let opened = without_output_as_background(opened, file, output);
    // An earlier picture that the chart has since taken as its background is no longer just a
    // result.
    if !force.is_given && output.exists() && named_files::names(&*opened.document, file, output) {
        return Err(Failure::Unusable(tr!(
            "cli-output-in-use",
            file = output.display().to_string()
        )));
    }
    let picture = if let Some(chart) = opened.document.model::<Chart>() {
        draw_chart(chart, file, *at)?
    } else if let Some(level) = opened.document.model::<crate::level::Level>() {
        crate::level::ui::still(level).map_err(Failure::unusable)?
    } else if let Some(dialogue) = Dialogue::new(opened.document) {
        refuse_over(file, &dialogue.syntax_errors())?;
        crate::dialogue::ui::still(&dialogue).map_err(Failure::unusable)?
    } else {
        let file = file.display().to_string();
        return Err(Failure::Unusable(tr!(
            "render-wrong-kind",
            file = file,
            kind = opened.format.name()
        )));
    };
    let mut batch = output::batch().made_from(file);
    batch.add_file(output, output::png_of(&picture)?, force.rule())?;
    output::write(batch)
}

/// The picture from an earlier run may be the only one in the chart's folder, and so be taken for
/// its background.
fn without_output_as_background(opened: Opened, path: &Path, output: &Path) -> Opened {
    let is_output = |chart: &Chart| {
        let background = disk::resolve(&path.with_file_name(&chart.meta.background));
        chart.package.is_none()
            && chart.is_guessed(Field::Background)
            && background == disk::resolve(output)
    };
    let document = match opened.document.into_typed::<Chart>() {
        Ok(mut document) => {
            if is_output(document.model()) {
                let meta = Meta {
                    background: String::new(),
                    ..document.model().meta.clone()
                };
                document.apply(String::new(), Edit::Meta(meta.into()));
            }
            Box::new(document)
        }
        Err(other) => other,
    };
    Opened { document, ..opened }
}

fn draw_chart(chart: &Chart, path: &Path, seconds: f64) -> Result<RgbaImage, Failure> {
    refuse_over(path, &check::undefined_playback(chart))?;
    let drawn = preview::still(chart, &Assets::of(chart, Some(path)), seconds);
    let (picture, missing) = drawn.map_err(Failure::unusable)?;
    for problem in missing {
        eprintln!(
            "{}",
            describe(
                path,
                &Problem {
                    severity: Severity::Warning,
                    ..problem
                }
            )
        );
    }
    Ok(picture)
}

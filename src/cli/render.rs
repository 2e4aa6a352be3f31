use std::path::{Path, PathBuf};

use super::chart_choice::ChartChoice;
use super::output::{self, Force};
use super::video::VideoOptions;
use super::{Failure, refuse_over, sample, warn_of};
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Field, Meta};
use crate::chart::ui::video;
use crate::document::abilities::{DrawError, Drawing};
use crate::document::disk;
use crate::formats::Opened;
use crate::project::named_files;
use crate::tr;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(short, long, value_name = "OUT.png|OUT.mp4", help = tr!("help-render-output"))]
    output: PathBuf,
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = sample::seconds, help = tr!("help-render-at"))]
    at: Option<f64>,
    #[command(flatten)]
    video: VideoOptions,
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
        video,
        force,
        chart,
    }: &Arguments,
) -> Result<(), Failure> {
    let is_png = disk::path_has_extension(output, &["png"]);
    let is_video = disk::path_has_extension(output, &[video::EXTENSION]);
    if !(is_png || is_video) || disk::resolve(output) == disk::resolve(file) {
        return Err(Failure::Unusable(tr!(
            "render-bad-output",
            file = output.display().to_string()
        )));
    }
    if is_png && video.is_any_given() {
        return Err(Failure::Unusable(tr!("video-options-for-picture")));
    }
    if is_video && at.is_some() {
        return Err(Failure::Unusable(tr!("video-at-for-video")));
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
    if is_video {
        let no_chart = || tr!("video-only-charts", file = file.display().to_string());
        let chart = opened
            .document
            .model()
            .ok_or_else(no_chart)
            .map_err(Failure::Unusable)?;
        return video.render(chart, file, output, force);
    }
    let Some(draw) = opened.format.abilities.draw else {
        let file = file.display().to_string();
        return Err(Failure::Unusable(tr!(
            "render-wrong-kind",
            file = file,
            kind = opened.format.name()
        )));
    };
    let Drawing {
        picture,
        grain,
        gaps,
    } = match draw(opened.document, file, at.unwrap_or(0.0)) {
        Ok(drawing) => drawing,
        Err(DrawError::Content(errors)) => return refuse_over(file, &errors),
        Err(DrawError::Graphics(cause)) => return Err(Failure::Unusable(cause)),
    };
    warn_of(file, gaps);
    let mut batch = output::batch().made_from(file);
    batch.add_file(output, output::png_of(&picture, grain)?, force.rule())?;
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

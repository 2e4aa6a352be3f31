//! Exports a package that Phira plays as the preview does, or names what stands in the way.
//!
//! It applies the checker's quick fixes to a copy, checks that, and is refused over any error that
//! is left. So where Phira plainly misplays a chart, the preview can show what the chart means.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{ImageFormat, RgbImage};

use crate::chart::assets::{Assets, entry_name};
use crate::chart::check;
use crate::chart::convert::mending::{self, Mending};
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Meta, Package};
use crate::chart::surroundings::files_of;
use crate::document::{Export, Model, Place, Problem, Severity};

/// The warnings that are about something which the package, as Phira plays it, will lack.
const LOSS_CODES: [&str; 3] = [
    "chart-asset-missing",
    "chart-asset-guessed",
    "chart-note-after-song",
];
/// In pixels.
const BLACK_PICTURE_SIZE: [u32; 2] = [64, 36];

/// `chart` must be located at `path`.
pub fn export(mut chart: Chart, path: Option<&Path>) -> Result<Export, Vec<Problem>> {
    let one = |problem| vec![problem];
    if chart.package.is_none() {
        pack(&mut chart, path).map_err(one)?;
    }
    if chart
        .package
        .as_ref()
        .is_some_and(|package| !package.is_new())
    {
        chart.apply(Edit::PlayedChart(Some(chart.surroundings.name.clone())));
    }
    check::mend_refusals(&mut chart);
    let Mending { edit, mut losses } = mending::for_phira(&chart);
    chart.apply(edit);
    let problems = check::problems(&chart, None);
    let (errors, others): (Vec<_>, Vec<_>) = problems
        .into_iter()
        .partition(|problem| problem.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(errors);
    }
    ensure_background(&mut chart).map_err(one)?;
    losses.extend(
        others
            .iter()
            .filter(|problem| LOSS_CODES.contains(&problem.code))
            .map(Problem::to_string),
    );
    Ok(Export {
        bytes: chart.write_shared().map_err(one)?,
        losses,
    })
}

/// Moves a loose chart into a new package with its files.
fn pack(chart: &mut Chart, path: Option<&Path>) -> Result<(), Problem> {
    let files = files_of(chart, &Assets::of(chart, path))?;
    chart.state_what_plays();
    chart.meta.song = entry_name(&chart.meta.song);
    chart.meta.background = entry_name(&chart.meta.background);
    // An unrelated info file has stayed behind, so the package is free to have its own.
    Arc::make_mut(&mut chart.surroundings.found).is_unrelated = false;
    let package = Package::new(
        &chart.meta,
        files
            .into_iter()
            .map(|(name, bytes)| (name, Arc::new(bytes))),
    );
    chart.package = Some(Arc::new(package));
    Ok(())
}

/// Phira does not start a chart that has no picture. The preview shows black behind such a chart.
fn ensure_background(chart: &mut Chart) -> Result<(), Problem> {
    let assets = Assets::of(chart, None);
    if assets.has(&chart.meta.background) {
        return Ok(());
    }
    let mut name = "black.png".to_owned();
    while assets.has(&name) {
        name.insert_str(0, "plain-");
    }
    let mut png = Cursor::new(Vec::new());
    let [width, height] = BLACK_PICTURE_SIZE;
    let written = RgbImage::new(width, height).write_to(&mut png, ImageFormat::Png);
    written.map_err(|error| {
        Problem::error(
            "chart-picture-unreadable",
            Place::WholeFile,
            error.to_string(),
        )
    })?;
    chart.apply(Edit::put_entry(name.clone(), Some(png.into_inner())));
    chart.apply(Edit::Meta(Box::new(Meta {
        background: name,
        ..chart.meta.clone()
    })));
    Ok(())
}

//! Writes a chart as a package, as a loose RPE chart or in the official format, and says what each
//! of them loses.

mod official;
mod packing;

use std::path::Path;

use super::model::{Chart, PhiraSettings};
use super::{OFFICIAL, PEZ, RPE};
use crate::document::{Export, Format, Problem};
use crate::tr;

pub(super) fn export(
    chart: &Chart,
    target: &Format,
    path: Option<&Path>,
) -> Option<Result<Export, Vec<Problem>>> {
    if ![&RPE, &PEZ, &OFFICIAL].contains(&target) {
        return None;
    }
    let located = chart.located(path);
    let stays_loose = *target == RPE && chart.package.is_none();
    // The offset that plays is unknown, so any result might be out of time.
    if let Some(problem) = located
        .surroundings
        .found
        .info_problem
        .clone()
        .filter(|_| !stays_loose)
    {
        return Some(Err(vec![problem]));
    }
    let export = if *target == PEZ {
        packing::export(located, path)
    } else if *target == RPE {
        as_json(located).map_err(|problem| vec![problem])
    } else {
        as_official(&located).map_err(|problem| vec![problem])
    };
    Some(export.map(|mut export| {
        export.losses.extend(
            chart
                .import
                .iter()
                .flat_map(|losses| losses.iter().cloned()),
        );
        export
    }))
}

/// The package's other files, which a chart on its own leaves behind.
fn package_loss(chart: &Chart) -> Option<String> {
    let names: Vec<&str> = chart
        .package
        .as_ref()?
        .names()
        .filter(|name| *name != chart.surroundings.name)
        .collect();
    (!names.is_empty()).then(|| tr!("chart-loss-package", names = names.join(", ")))
}

fn as_official(chart: &Chart) -> Result<Export, Problem> {
    let mut export = official::export(chart)?;
    if (PhiraSettings {
        offset_seconds: 0.0,
        ..chart.phira.clone()
    }) != PhiraSettings::default()
    {
        export.losses.push(tr!("chart-loss-phira-settings"));
    }
    if chart.package.is_none() && chart.extra_text().is_some() {
        export.losses.push(tr!("chart-loss-extra"));
    }
    Ok(export)
}

/// A loose chart's surroundings come along with it. A package's stay behind, so `META` takes over
/// what it can.
fn as_json(mut chart: Chart) -> Result<Export, Problem> {
    if chart.package.is_some() {
        chart.state_what_plays();
        chart.meta.offset_ms += (chart.phira.offset_seconds * 1000.0).round();
    }
    Ok(Export {
        bytes: chart.shared_text()?,
        losses: package_loss(&chart).into_iter().collect(),
    })
}

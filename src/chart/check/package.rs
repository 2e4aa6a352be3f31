//! Whether Phira finds the chart and its files: the info files, and the layout of a package.

use super::spelling;
use crate::chart::assets::{Assets, entry_name};
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Field, Package, PhiraSettings};
use crate::document::disk::has_extension;
use crate::document::{Place, Problem, Severity};
use crate::tr;

pub fn problems(chart: &Chart, assets: &Assets) -> Vec<Problem> {
    let mut problems = Vec::from_iter(chart.surroundings.found.info_problem.clone());
    if !chart.is_spelt_for_phira && chart.surroundings.found.played_instead.is_none() {
        problems.extend(info_problems(chart, assets));
    }
    if let Some(package) = &chart.package {
        problems.extend(layout_problems(chart, package));
        problems.extend(other_charts(chart, package));
        // A new package gets the flag by itself.
        if !package.is_new() && chart.phira.eases_speed.is_none() && chart.has_eased_speed() {
            let problem = Problem::warning(
                "chart-eased-speed-flag",
                Place::WholeFile,
                tr!("chart-eased-speed-flag"),
            );
            problems.push(problem.with_fix(tr!("chart-eased-speed-flag-fix")));
        }
    }
    for loss in chart.import.iter().flat_map(|losses| losses.iter()) {
        problems.push(Problem::note(
            "chart-import-loss",
            Place::WholeFile,
            tr!("chart-import-loss", loss = loss),
        ));
    }
    problems
}

fn info_problems(chart: &Chart, assets: &Assets) -> Vec<Problem> {
    let found = &chart.surroundings.found;
    let file = found.info_file.map_or("", |kind| kind.file_name());
    let refusal = |code, message| spelling::problem(chart, code, Place::WholeFile, message);
    let mut problems = Vec::new();
    if found.info.is_misspelt {
        problems.push(refusal(
            "chart-phira-info-spelling",
            tr!("chart-phira-info-spelling", file = file),
        ));
    }
    if let Some(format) = found
        .info
        .format
        .as_deref()
        .filter(|format| *format != "rpe" && chart.import.is_none())
    {
        problems.push(refusal(
            "chart-phira-info-format",
            tr!("chart-phira-info-format", format = format),
        ));
    }
    for field in [Field::Chart, Field::Song, Field::Background] {
        let name = if field == Field::Chart {
            &found.chart_name
        } else {
            chart.meta.text(field)
        };
        let is_blank = found.info.texts.get(&field).is_some_and(String::is_empty);
        if is_blank && assets.has(name) && !chart.is_edited(field) {
            problems.push(refusal(
                "chart-phira-info-blank",
                tr!("chart-phira-info-blank", file = file, name = name),
            ));
        }
    }
    let is_named = found
        .info
        .text(Field::Chart)
        .is_some_and(|named| entry_name(named) == found.chart_name);
    let is_guessable =
        !found.chart_name.contains('/') && has_extension(&found.chart_name, &["json", "pec"]);
    // Phira takes any `.json` for the chart, `extra.json` included, unless one is called
    // `chart.json`.
    let has_rivals = found.chart_name != "chart.json"
        && assets
            .root_names()
            .iter()
            .any(|name| *name != found.chart_name && has_extension(name, &["json", "pec"]));
    let is_in_archive = chart
        .package
        .as_ref()
        .is_some_and(|package| !package.is_new());
    if is_in_archive && !is_named && (!is_guessable || has_rivals) {
        problems.push(refusal(
            "chart-phira-chart-unnamed",
            tr!("chart-phira-chart-unnamed", name = &found.chart_name),
        ));
    }
    problems
}

fn layout_problems(chart: &Chart, package: &Package) -> Vec<Problem> {
    let escape = |name| {
        Problem::error(
            "chart-entry-escapes",
            Place::WholeFile,
            tr!("chart-entry-escapes", name = name),
        )
    };
    let mut problems: Vec<Problem> = package
        .escaping_names()
        .map(|name| escape(name).with_fix(tr!("chart-entry-escapes-fix")))
        .collect();
    let refusal = |code| spelling::problem(chart, code, Place::WholeFile, tr!(code));
    if !chart.is_spelt_for_phira && package.hides_files_from_phira() {
        problems.push(refusal("chart-phira-top-folder"));
    }
    if !chart.is_spelt_for_phira && package.has_ambiguous_names() {
        // Phira still finds a song or a background by its extension.
        problems.push(Problem {
            severity: Severity::Warning,
            ..refusal("chart-phira-entry-names")
        });
    }
    problems
}

fn other_charts(chart: &Chart, package: &Package) -> Option<Problem> {
    let others: Vec<&str> = package
        .chart_names()
        .filter(|name| *name != chart.surroundings.name)
        .collect();
    let message = tr!(
        "chart-other-charts",
        name = &chart.surroundings.name,
        others = others.join(", "),
        played = package.played_chart()
    );
    (!others.is_empty()).then(|| Problem::note("chart-other-charts", Place::WholeFile, message))
}

pub(crate) fn without_escaping_entries(package: &Package) -> Edit {
    Edit::Batch(
        package
            .escaping_names()
            .map(|name| Edit::put_entry(name.to_owned(), None))
            .collect(),
    )
}

pub(crate) fn with_eased_speed(chart: &Chart) -> Edit {
    Edit::Phira(Box::new(PhiraSettings {
        eases_speed: Some(true),
        ..chart.phira.clone()
    }))
}

pub fn fix(chart: &Chart, problem: &Problem) -> Option<Edit> {
    match problem.code {
        "chart-entry-escapes" => chart.package.as_deref().map(without_escaping_entries),
        "chart-eased-speed-flag" => Some(with_eased_speed(chart)),
        _ => None,
    }
}

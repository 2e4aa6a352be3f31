//! Spellings of a chart that Phira refuses. An export mends them, and so does one quick fix for all
//! of them.

use crate::chart::edit::Edit;
use crate::chart::file::phira::{self, Fault};
use crate::chart::model::Chart;
use crate::document::{Model, Place, Problem, Severity};
use crate::tr;

/// A package goes to Phira as it is. A loose chart gets there by an export, and RPE and PhiZone
/// read it anyway.
pub(crate) fn severity_of_refusal(chart: &Chart) -> Severity {
    if chart.package.is_some() {
        Severity::Error
    } else {
        Severity::Warning
    }
}

/// `code` starts with `chart-phira-`.
pub fn problem(chart: &Chart, code: &'static str, place: Place, message: String) -> Problem {
    Problem {
        severity: severity_of_refusal(chart),
        code,
        message,
        place,
        fix: Some(tr!("chart-phira-fix")),
    }
}

pub fn fix(problem: &Problem) -> Option<Edit> {
    problem
        .code
        .starts_with("chart-phira-")
        .then_some(Edit::SpellForPhira(true))
}

pub fn problems(chart: &Chart) -> Vec<Problem> {
    if chart.is_spelt_for_phira {
        return Vec::new();
    }
    let mut problems = Vec::new();
    if !chart.has_meta_object {
        problems.push(problem(
            chart,
            "chart-phira-no-meta",
            Place::WholeFile,
            tr!("chart-phira-no-meta"),
        ));
    }
    // Edits follow the file's own style, so they bring no fault to a file that has none.
    if *chart
        .source_has_phira_faults
        .get_or_init(|| !phira::faults(chart.file.source()).is_empty())
    {
        let text = chart.write().unwrap_or_default();
        let mut faults = phira::faults(&text);
        faults.sort_by_key(|mend| mend.fault);
        for alike in faults.chunk_by(|a, b| a.fault == b.fault) {
            let code = match alike[0].fault {
                Fault::Preamble => "chart-phira-preamble",
                Fault::Fraction => "chart-phira-fraction",
                Fault::NegativeBeatPart => "chart-phira-negative-beat",
                Fault::MissingKey => "chart-phira-missing-key",
                Fault::EmptyList => "chart-phira-empty-list",
                Fault::RepeatedKey => "chart-phira-repeated-key",
            };
            problems.push(problem(
                chart,
                code,
                Place::in_text(&text, alike[0].bytes.clone()),
                tr!(code, count = alike.len()),
            ));
        }
    }
    problems
}

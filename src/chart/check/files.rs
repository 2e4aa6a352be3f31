//! The chart as a file: its spelling, the files that it names, and the package around it.

use crate::chart::assets::{self, Assets, Role};
use crate::chart::convert::parse_extra;
use crate::chart::edit::Edit;
use crate::chart::file::phira::{self, Fault};
use crate::chart::model::{Beat, Chart, Tempo};
use crate::chart::package::info::{self, Info};
use crate::chart::package::{EXTRA_FILE, Package};
use crate::chart::playback::TempoMap;
use crate::document::{Model, Place, Problem, Severity};
use crate::tr;

pub fn problems(chart: &Chart, assets: &Assets) -> Vec<Problem> {
    let mut problems = spelling_problems(chart);
    for (name, (role, line)) in assets::named_by(chart) {
        let Some(mut problem) = assets.problem_with(name) else { continue };
        if let Some((id, index)) = line.and_then(|id| Some((id, chart.line_index(id)?))) {
            problem.place = Place::Object { id, description: tr!("chart-place-line", line = index) };
        }
        // Phira refuses the whole chart over one of these.
        if matches!(role, Role::Texture | Role::HitSound) {
            problem.severity = Severity::Error;
        }
        problems.push(problem);
    }
    if assets.read(EXTRA_FILE).is_ok_and(|extra| has_other_tempo(chart, &parse_extra(&extra)["bpm"])) {
        problems.push(warning("chart-extra-bpm-stale"));
    }
    problems.extend(chart.package.iter().flat_map(|package| package_problems(chart, package)));
    let import_losses = chart.import.iter().flat_map(|losses| losses.iter());
    problems.extend(
        import_losses
            .map(|loss| Problem::note("chart-import-loss", Place::WholeFile, tr!("chart-import-loss", loss = loss))),
    );
    problems
}

fn warning(code: &'static str) -> Problem {
    Problem::warning(code, Place::WholeFile, tr!(code))
}

/// Warnings, because RPE and PhiZone read such a file, and a package that Trowel exports is mended anyway.
fn spelling_problems(chart: &Chart) -> Vec<Problem> {
    if chart.is_spelt_for_phira {
        return Vec::new();
    }
    let mut problems: Vec<Problem> =
        (!chart.has_meta_object).then(|| warning("chart-phira-no-meta")).into_iter().collect();
    // Edits follow the file's own style, so they bring no fault to a file that has none.
    if *chart.source_has_phira_faults.get_or_init(|| !phira::faults(chart.file.source()).is_empty()) {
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
            };
            problems.push(Problem::warning(
                code,
                Place::in_text(&text, alike[0].bytes.clone()),
                tr!(code, count = alike.len()),
            ));
        }
    }
    problems.into_iter().map(|problem| problem.with_fix(tr!("chart-phira-fix"))).collect()
}

/// `extra.json` times its effects by a BPM list of its own: a number, or `[{time, bpm}]`.
fn has_other_tempo(chart: &Chart, bpm: &serde_json::Value) -> bool {
    let tempo = |start_time, bpm: &serde_json::Value| Some(Tempo::new(start_time, bpm.as_f64()?));
    let entry = |entry: &serde_json::Value| tempo(serde_json::from_value(entry["time"].clone()).ok()?, &entry["bpm"]);
    let tempos: Vec<Tempo> =
        tempo(Beat::ZERO, bpm).into_iter().chain(bpm.as_array().into_iter().flatten().filter_map(entry)).collect();
    let (own, other) = (TempoMap::new(&chart.tempos), TempoMap::new(&tempos));
    let mut probes = chart
        .tempos
        .iter()
        .chain(&tempos)
        .flat_map(|tempo| [0.0, 256.0].map(|later| tempo.start_time.to_f64() + later));
    !tempos.is_empty() && probes.any(|beat| (own.seconds_at(beat) - other.seconds_at(beat)).abs() > 0.005)
}

fn package_problems(chart: &Chart, package: &Package) -> Vec<Problem> {
    let escape =
        |name| Problem::error("chart-entry-escapes", Place::WholeFile, tr!("chart-entry-escapes", name = name));
    let mut problems: Vec<Problem> =
        package.escaping_names().map(|name| escape(name).with_fix(tr!("chart-entry-escapes-fix"))).collect();
    // A new package gets the flag by itself.
    if !package.is_new()
        && chart.has_eased_speed()
        && Info::of(|name| package.read(name)).is_ok_and(|info| !info.plays_eased_speed)
    {
        problems.push(warning("chart-eased-speed-flag").with_fix(tr!("chart-eased-speed-flag-fix")));
    }
    if chart.meta.background.is_empty() && package.entry_for("").is_none() {
        problems.push(Problem::note("chart-no-background", Place::WholeFile, tr!("chart-no-background")));
    }
    problems
}

pub fn fix(chart: &Chart, code: &str) -> Option<Edit> {
    match (code, &chart.package) {
        _ if code.starts_with("chart-phira-") => Some(Edit::SpellForPhira(true)),
        ("chart-entry-escapes", Some(package)) => {
            Some(Edit::Batch(package.escaping_names().map(|name| Edit::put_entry(name.to_owned(), None)).collect()))
        }
        ("chart-eased-speed-flag", Some(package)) => Some(Edit::put_entry(
            info::YAML_FILE.to_owned(),
            Some(info::yaml_with_eased_speed(chart, package).into_bytes()),
        )),
        _ => None,
    }
}

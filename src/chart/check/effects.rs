//! `extra.json`, and the shaders and videos that it names.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::spelling::severity_of_refusal;
use crate::chart::assets::Assets;
use crate::chart::edit::Edit;
use crate::chart::extra::{BUILT_IN_EFFECTS, EXTRA_FILE, Extra};
use crate::chart::model::{Chart, Tempo};
use crate::chart::playback::TempoMap;
use crate::document::{Place, Problem, Source};
use crate::tr;

static VERSION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\s*#\s*version[ \t]+(?<version>\d+(?: es)?)"));
/// A uniform with a comment after it that holds a value between percent signs.
static DEFAULT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\buniform\s+(?<type>\w+)\s+(?<name>\w+);\s+/{2}\s+%(?<value>[^%]+)%")
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

fn error(code: &'static str, message: String) -> Problem {
    Problem::error(code, Place::WholeFile, message)
}

pub fn problems(chart: &Chart, assets: &Assets) -> Vec<Problem> {
    let extra = match Extra::read(assets) {
        None => return Vec::new(),
        Some(Err(problem)) => return vec![problem],
        Some(Ok(extra)) => extra,
    };
    let mut problems = Vec::new();
    for name in respelt_files(&extra, assets)
        .into_iter()
        .map(|(name, _)| name)
    {
        let message = tr!("chart-extra-spelling", name = name);
        problems.push(Problem {
            severity: severity_of_refusal(chart),
            ..error("chart-extra-spelling", message)
        });
    }
    let names: BTreeSet<&str> = extra
        .effects
        .iter()
        .map(|effect| effect.shader.as_str())
        .collect();
    for name in names
        .into_iter()
        .filter(|name| !name.starts_with('/') && !BUILT_IN_EFFECTS.contains(name))
    {
        let message = tr!(
            "chart-extra-unknown-effect",
            name = name,
            known = BUILT_IN_EFFECTS.join(", ")
        );
        problems.push(error("chart-extra-unknown-effect", message));
    }
    let shaders: BTreeSet<String> = extra.shader_files().collect();
    let videos: BTreeSet<String> = extra.video_files().collect();
    for name in shaders.union(&videos) {
        if !assets.has(name) {
            problems.push(error(
                "chart-extra-missing-file",
                tr!("chart-extra-missing-file", name = name),
            ));
        } else if shaders.contains(name) {
            problems.extend(shader_problems(name, assets));
        }
    }
    let attached_lines = extra
        .videos
        .iter()
        .filter_map(|video| Some(video.attach.as_ref()?.line));
    for line in attached_lines.filter(|line| *line >= chart.lines.len()) {
        problems.push(error(
            "chart-extra-bad-line",
            tr!("chart-extra-bad-line", line = line),
        ));
    }
    if has_other_tempo(chart, &extra.tempos) {
        problems.push(Problem::warning(
            "chart-extra-bpm-stale",
            Place::WholeFile,
            tr!("chart-extra-bpm-stale"),
        ));
    }
    problems
}

fn shader_problems(name: &str, assets: &Assets) -> Vec<Problem> {
    let source = match assets.read(name).and_then(Source::from_bytes) {
        Ok(source) => source,
        Err(cause) => return vec![error(cause.code, format!("{name}: {cause}"))],
    };
    let text = source.without_bom();
    let at = |found: &regex::Captures, message: String| {
        format!(
            "{name}: {}: {message}",
            Place::in_text(text, found.get_match().range())
        )
    };
    let mut problems = Vec::new();
    if let Some(found) = VERSION
        .captures(text)
        .filter(|found| &found["version"] != "100")
    {
        let message = tr!("chart-shader-version", version = &found["version"]);
        problems.push(error("chart-shader-version", at(&found, message)));
    }
    for found in DEFAULT
        .captures_iter(text)
        .filter(|found| !is_valid_default(&found["type"], &found["value"]))
    {
        let message = tr!(
            "chart-shader-default",
            name = &found["name"],
            kind = &found["type"]
        );
        problems.push(error("chart-shader-default", at(&found, message)));
    }
    problems
}

fn is_valid_default(kind: &str, value: &str) -> bool {
    let is_number = |text: &str| text.parse::<f32>().is_ok();
    let has_numbers =
        |count| value.split(',').count() == count && value.split(',').map(str::trim).all(is_number);
    match kind {
        "float" => is_number(value),
        "vec2" => has_numbers(2),
        "vec4" => has_numbers(4),
        _ => false,
    }
}

/// `extra.json` and each shader that Phira would refuse over its spelling alone, with the text that
/// it takes.
fn respelt_files(extra: &Extra, assets: &Assets) -> Vec<(String, String)> {
    let without_bom = |name: String| {
        let source = assets.read(&name).and_then(Source::from_bytes).ok()?;
        (source.without_bom().len() < source.len()).then(|| (name, source.without_bom().to_owned()))
    };
    let shaders: BTreeSet<String> = extra.shader_files().collect();
    let own_file = extra
        .respelt
        .clone()
        .map(|text| (EXTRA_FILE.to_owned(), text));
    own_file
        .into_iter()
        .chain(shaders.into_iter().filter_map(without_bom))
        .collect()
}

pub fn respelling(assets: &Assets) -> Edit {
    let files = Extra::read(assets)
        .and_then(Result::ok)
        .map(|extra| respelt_files(&extra, assets));
    Edit::Batch(
        files
            .into_iter()
            .flatten()
            .map(|(name, text)| Edit::put_entry(name, Some(text.into())))
            .collect(),
    )
}

fn has_other_tempo(chart: &Chart, tempos: &[Tempo]) -> bool {
    let (of_chart, of_effects) = (TempoMap::new(&chart.tempos), TempoMap::new(tempos));
    let starts = chart
        .tempos
        .iter()
        .chain(tempos)
        .map(|tempo| tempo.start_time.to_f64());
    let mut probes = starts.flat_map(|beat| [beat, beat + 256.0]);
    probes.any(|beat| (of_chart.seconds_at(beat) - of_effects.seconds_at(beat)).abs() > 0.005)
}

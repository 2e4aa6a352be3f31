//! `extra.json`, and the shaders and videos that it names.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::spelling::severity_of_refusal;
use crate::chart::assets::Assets;
use crate::chart::edit::{Edit, ExtraEdit};
use crate::chart::extra;
use crate::chart::model::{Chart, EXTRA_FILE, Effect, EffectKind, Link};
use crate::document::{Place, Problem, Source};
use crate::tr;

const STALE_BPM: &str = "chart-extra-bpm-stale";
const CHANGED_OUTSIDE: &str = "chart-extra-changed-outside";
const BUILT_IN_EFFECTS: [&str; 10] = [
    "chromatic",
    "circleBlur",
    "fisheye",
    "glitch",
    "grayscale",
    "noise",
    "pixel",
    "radialBlur",
    "shockwave",
    "vignette",
];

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
    if let Some(cause) = chart.extra_fault() {
        let message = tr!("chart-extra-unreadable", cause = cause);
        return vec![error("chart-extra-unreadable", message)];
    }
    let mut problems = Vec::new();
    for (name, _) in respelt_files(chart) {
        let message = tr!("chart-extra-spelling", name = name);
        problems.push(Problem {
            severity: severity_of_refusal(chart),
            ..error("chart-extra-spelling", message)
        });
    }
    let mut names = BTreeSet::new();
    for effect in &chart.extra.effects {
        let mut found = Vec::new();
        if names.insert(effect.name()) {
            found = name_problems(chart, effect, assets);
        }
        if let EffectKind::Video {
            attachment: Some(Link::Index(line)),
            ..
        } = effect.kind
            && line as usize >= chart.lines.len()
        {
            let message = tr!("chart-extra-bad-line", line = line);
            found.push(error("chart-extra-bad-line", message));
        }
        problems.extend(found);
    }
    if !extra::follows_tempo(chart) {
        problems.push(warning_with_fix(STALE_BPM, tr!(STALE_BPM)));
    }
    let outside = chart.extra_files_changed_outside().into_iter();
    problems.extend(
        outside.filter(|change| change.loses_edits).map(|change| {
            warning_with_fix(CHANGED_OUTSIDE, tr!(CHANGED_OUTSIDE, name = change.name))
        }),
    );
    problems
}

fn warning_with_fix(code: &'static str, message: String) -> Problem {
    Problem {
        fix: Some(tr!(&format!("{code}-fix"))),
        ..Problem::warning(code, Place::WholeFile, message)
    }
}

pub fn fix(chart: &Chart, problem: &Problem) -> Option<Edit> {
    match problem.code {
        STALE_BPM => Some(extra::with_tempos_of(chart, &chart.tempos)),
        CHANGED_OUTSIDE => {
            let mut changes = chart.extra_files_changed_outside().into_iter();
            let named =
                changes.find(|change| problem.message == tr!(CHANGED_OUTSIDE, name = &change.name));
            named.map(|change| change.edit)
        }
        _ => None,
    }
}

/// What is wrong with the shader or the video that an effect names.
fn name_problems(chart: &Chart, effect: &Effect, assets: &Assets) -> Vec<Problem> {
    let Some(file) = effect.file() else {
        if BUILT_IN_EFFECTS.contains(&effect.name()) {
            return Vec::new();
        }
        let message = tr!(
            "chart-extra-unknown-effect",
            name = effect.name(),
            known = BUILT_IN_EFFECTS.join(", ")
        );
        return vec![error("chart-extra-unknown-effect", message)];
    };
    if let Some(source) = chart.shader(&file) {
        shader_problems(&file, source)
    } else if let Some(Err(cause)) = chart.surroundings.found.extra_files.get(&file) {
        vec![error(cause.code, format!("{file}: {cause}"))]
    } else if assets.has(&file) {
        Vec::new()
    } else {
        let message = tr!("chart-extra-missing-file", name = file);
        vec![error("chart-extra-missing-file", message)]
    }
}

fn shader_problems(name: &str, source: &Source) -> Vec<Problem> {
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

/// `extra.json` and each shader that Phira would refuse over its spelling alone, with the edit that
/// mends it.
fn respelt_files(chart: &Chart) -> Vec<(String, ExtraEdit)> {
    let without_bom = |file: String| {
        let source = chart.shader(&file)?;
        let text = Some(source.without_bom().to_owned());
        (source.without_bom().len() < source.len())
            .then(|| (file.clone(), ExtraEdit::Shader { file, text }))
    };
    let effects = chart.extra.effects.iter();
    let shaders: BTreeSet<String> = effects.filter_map(|effect| effect.shader_file()).collect();
    let own_file = chart.extra_text().and_then(|text| extra::respelt(&text));
    own_file
        .map(|text| (EXTRA_FILE.to_owned(), ExtraEdit::Load(Some(text))))
        .into_iter()
        .chain(shaders.into_iter().filter_map(without_bom))
        .collect()
}

pub fn respelling(chart: &Chart) -> Edit {
    let edits = respelt_files(chart).into_iter();
    Edit::Batch(edits.map(|(_, edit)| edit.into()).collect())
}

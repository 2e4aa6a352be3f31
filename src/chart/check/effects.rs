//! `extra.json`, and the shaders and videos that it names.

use std::collections::BTreeSet;

use super::spelling::severity_of_refusal;
use crate::chart::assets::Assets;
use crate::chart::edit::{Edit, ExtraEdit};
use crate::chart::extra;
use crate::chart::model::{Chart, EXTRA_FILE, Effect, EffectKind, Event, Link, Variable};
use crate::chart::shader::{self, BUILT_IN, BuiltIn};
use crate::document::{Place, Problem};
use crate::tr;

const STALE_BPM: &str = "chart-extra-bpm-stale";
const CHANGED_OUTSIDE: &str = "chart-extra-changed-outside";
const STARTS_LATE: &str = "chart-effect-starts-late";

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
        if effect.end().is_some_and(|end| end <= effect.start) {
            let message = tr!("chart-effect-empty");
            found.push(Problem::warning(
                "chart-effect-empty",
                Place::WholeFile,
                message,
            ));
        }
        let mut variables = effect.variables.iter();
        if let Some(late) = variables.find(|variable| starts_late(effect, variable)) {
            found.push(warning_with_fix(
                STARTS_LATE,
                tr!(STARTS_LATE, name = late.uniform.name()),
            ));
        }
        problems.extend(found.into_iter().map(|problem| Problem {
            place: place_of(effect),
            ..problem
        }));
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
    Problem::warning(code, Place::WholeFile, message).with_fix(tr!(&format!("{code}-fix")))
}

pub fn fix(chart: &Chart, problem: &Problem) -> Option<Edit> {
    match problem.code {
        STALE_BPM => Some(extra::with_tempos_of(chart, &chart.tempos)),
        STARTS_LATE => match problem.place {
            Place::Object { id, .. } => chart.extra.effect(id).map(with_holds),
            _ => None,
        },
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
        if BuiltIn::named(effect.name()).is_some() {
            return Vec::new();
        }
        let message = tr!(
            "chart-extra-unknown-effect",
            name = effect.name(),
            known = BUILT_IN.each_ref().map(|built_in| built_in.name).join(", ")
        );
        return vec![error("chart-extra-unknown-effect", message)];
    };
    if let Some(source) = chart.shader(&file) {
        let problems = shader::problems(source.without_bom()).into_iter();
        problems.map(|problem| problem.within(&file)).collect()
    } else if let Some(Err(cause)) = chart.surroundings.found.extra_files.get(&file) {
        vec![cause.clone().within(&file)]
    } else if assets.has(&file) {
        Vec::new()
    } else {
        let message = tr!("chart-extra-missing-file", name = file);
        vec![error("chart-extra-missing-file", message)]
    }
}

/// Before its first event Phira runs a variable's curve backwards, which nobody means.
fn starts_late(effect: &Effect, variable: &Variable) -> bool {
    let first = variable
        .list
        .events
        .iter()
        .min_by_key(|event| event.start_time);
    !effect.is_video()
        && first.is_some_and(|first| first.start_time > effect.start && first.start != first.end)
}

/// The effect with an event that holds the first value of each variable that starts late.
fn with_holds(effect: &Effect) -> Edit {
    let late = effect
        .variables
        .iter()
        .filter(|variable| starts_late(effect, variable));
    let hold = |variable: &Variable| {
        let first = variable
            .list
            .events
            .iter()
            .min_by_key(|event| event.start_time)?;
        let hold = Event::new(
            effect.start,
            first.start_time,
            first.start.clone(),
            first.start.clone(),
        );
        Some(Edit::put_events(effect.id(), variable.lane(), vec![hold]))
    };
    Edit::Batch(late.filter_map(hold).collect())
}

fn place_of(effect: &Effect) -> Place {
    let beat = effect.start.to_string();
    Place::object(effect.id(), &tr!("chart-place-effect", beat = beat))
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

pub(crate) fn respelling(chart: &Chart) -> Edit {
    let edits = respelt_files(chart).into_iter();
    Edit::Batch(edits.map(|(_, edit)| edit.into()).collect())
}

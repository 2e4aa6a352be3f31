//! The song, pictures and sounds that a chart names: whether they are there, and whether Phira can
//! decode them.

use super::spelling::severity_of_refusal;
use super::{Spot, subjects};
use crate::audio::SONG_EXTENSIONS;
use crate::chart::assets::{self, Assets, Role};
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Field, Lane, Line, LineSettings, Property};
use crate::chart::playback::Playback;
use crate::chart::surroundings::PICTURE_EXTENSIONS;
use crate::document::disk::has_extension;
use crate::document::list_edit::ListEdit;
use crate::document::{Place, Problem, Severity};
use crate::tr;

/// Phira goes on for this long after the song has ended.
const ENDING_SECONDS: f64 = 0.5;

pub fn problems(chart: &Chart, assets: &Assets, playback: &Playback) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (name, usage) in assets::named_by(chart) {
        let Some(mut problem) = problem_with(chart, assets, name, usage.role) else {
            continue;
        };
        if let Some(index) = usage.line.and_then(|id| chart.line_index(id)) {
            problem.place = place_of_line(chart, index);
        }
        problems.push(problem);
    }
    problems.extend(unnamed_file(chart, assets, Field::Song));
    problems.extend(unnamed_file(chart, assets, Field::Background));
    for (field, missing) in &chart.surroundings.found.guessed {
        let Some(missing) = missing.as_ref().filter(|_| !chart.is_edited(*field)) else {
            continue;
        };
        let message = tr!(
            "chart-asset-guessed",
            name = missing,
            other = chart.meta.text(*field)
        );
        problems.push(Problem::warning(
            "chart-asset-guessed",
            Place::WholeFile,
            message,
        ));
    }
    for index in lines_with_idle_gif_events(chart, assets) {
        let message = tr!(
            "chart-gif-events-on-still",
            name = &chart.lines[index].settings.texture
        );
        let problem = Problem::error(
            "chart-gif-events-on-still",
            place_of_line(chart, index),
            message,
        );
        problems.push(problem.with_fix(tr!("chart-gif-events-on-still-fix")));
    }
    problems.extend(notes_after_song(chart, assets, playback));
    problems
}

fn place_of_line(chart: &Chart, index: usize) -> Place {
    Place::Object {
        id: chart.lines[index].id(),
        description: tr!("chart-place-line", line = index),
    }
}

fn problem_with(chart: &Chart, assets: &Assets, name: &str, role: Role) -> Option<Problem> {
    if let Some(absence) = assets.problem_with(name) {
        let severity = match role {
            Role::Texture | Role::HitSound => Severity::Error,
            Role::Song => absence.severity.min(severity_of_refusal(chart)),
            Role::Background | Role::Font => absence.severity,
        };
        return Some(Problem {
            severity,
            ..absence
        });
    }
    let fault = match role {
        Role::Song | Role::HitSound => chart.media.song_seconds(assets, name).err(),
        Role::Background | Role::Texture => chart.media.is_gif(assets, name).err(),
        Role::Font => None,
    };
    fault.map(|fault| Problem {
        severity: Severity::Error,
        ..fault
    })
}

/// The first file of the package that could be the song or the background.
fn candidate(chart: &Chart, field: Field) -> Option<&str> {
    let extensions = if field == Field::Song {
        SONG_EXTENSIONS
    } else {
        PICTURE_EXTENSIONS
    };
    let named = assets::named_by(chart);
    chart
        .package
        .as_ref()?
        .names()
        .find(|name| has_extension(name, extensions) && !named.contains_key(name))
}

fn unnamed_file(chart: &Chart, assets: &Assets, field: Field) -> Option<Problem> {
    // A loose chart that has only just been started is not yet missing anything.
    let is_under_way =
        *assets != Assets::Nowhere && chart.lines.iter().any(|line| !line.notes.is_empty());
    let (code, severity) = match field {
        _ if !chart.meta.text(field).is_empty() => return None,
        Field::Song if chart.package.is_some() || is_under_way => {
            ("chart-no-song", severity_of_refusal(chart))
        }
        Field::Background if chart.package.is_some() => ("chart-no-background", Severity::Warning),
        _ => return None,
    };
    let fix = candidate(chart, field).map(|name| tr!("chart-step-use-file", name = name));
    Some(Problem {
        severity,
        code,
        message: tr!(code),
        place: Place::WholeFile,
        fix,
    })
}

fn gif_lane() -> Lane {
    Lane::new(0, Property::Gif)
}

/// With GIF events, Phira reads a line's texture as a GIF whatever it is.
fn lines_with_idle_gif_events<'a>(
    chart: &'a Chart,
    assets: &'a Assets,
) -> impl Iterator<Item = usize> + 'a {
    let is_still = |texture: &str| {
        texture != LineSettings::PLAIN_TEXTURE && chart.media.is_gif(assets, texture) == Ok(false)
    };
    (0..chart.lines.len()).filter(move |&index| {
        let line = &chart.lines[index];
        !line.events(gif_lane()).is_empty() && is_still(&line.settings.texture)
    })
}

fn without_gif_events(line: &Line) -> Edit {
    let ids = line
        .events(gif_lane())
        .iter()
        .map(|event| event.origin.id)
        .collect();
    Edit::Events {
        line: line.id(),
        lane: gif_lane(),
        change: ListEdit::remove(ids),
    }
}

pub(crate) fn without_idle_gif_events(chart: &Chart, assets: &Assets) -> Edit {
    Edit::Batch(
        lines_with_idle_gif_events(chart, assets)
            .map(|index| without_gif_events(&chart.lines[index]))
            .collect(),
    )
}

fn notes_after_song(chart: &Chart, assets: &Assets, playback: &Playback) -> Option<Problem> {
    let song_end =
        chart.media.song_seconds(assets, &chart.meta.song).ok()? - chart.offset_seconds();
    let mut late = Vec::new();
    for subject in subjects(chart, playback) {
        let tempo = &playback.lines()[subject.index].tempo;
        for note in subject.line.notes.iter().filter(|note| note.fake == 0) {
            let is_held_too_long =
                note.is_hold() && tempo.seconds(note.end_time) > song_end + ENDING_SECONDS;
            if tempo.seconds(note.start_time) > song_end || is_held_too_long {
                late.push((subject, note));
            }
        }
    }
    let (subject, first) = late.iter().min_by_key(|(_, note)| note.start_time)?;
    let message = tr!("chart-note-after-song", count = late.len());
    Some(Problem::warning(
        "chart-note-after-song",
        subject.place(Spot::Note(first)),
        message,
    ))
}

pub fn fix(chart: &Chart, problem: &Problem) -> Option<Edit> {
    let field = match (problem.code, &problem.place) {
        ("chart-gif-events-on-still", Place::Object { id, .. }) => {
            return chart.line(*id).map(without_gif_events);
        }
        ("chart-no-song", _) => Field::Song,
        ("chart-no-background", _) => Field::Background,
        _ => return None,
    };
    let mut meta = Box::new(chart.meta.clone());
    meta.set_text(field, candidate(chart, field)?.to_owned());
    Some(Edit::Meta(meta))
}

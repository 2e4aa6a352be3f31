//! The BPM list, and the links and factors of lines.

use super::{Rule, Subject};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, LineSettings, Link, Tempo};
use crate::document::Severity::{Error, Warning};
use crate::document::{Place, Problem};
use crate::tr;

pub(crate) static RULES: &[Rule] = &[
    Rule {
        code: "chart-bad-father",
        severity: Error,
        find: |subject| {
            subject
                .line_if(matches!(subject.line.settings.father, Link::Index(index) if index != -1))
        },
        fix: Some(|subject, _| {
            change_settings(subject, |settings| settings.father = Link::NO_FATHER)
        }),
    },
    Rule {
        code: "chart-father-cycle",
        severity: Error,
        find: |subject| {
            let cuts = &subject.playback.ancestry().cuts;
            subject.line_if(cuts.binary_search(&subject.index).is_ok())
        },
        fix: Some(|subject, _| {
            change_settings(subject, |settings| settings.father = Link::NO_FATHER)
        }),
    },
    Rule {
        code: "chart-bad-group",
        severity: Warning,
        // A file with no list of groups still has the default one.
        find: |subject| {
            subject.line_if(matches!(subject.line.settings.group, Link::Index(index) if index != 0))
        },
        fix: Some(|subject, _| {
            let first = subject
                .chart
                .groups
                .first()
                .map_or(Link::Index(0), |group| Link::To(group.id));
            change_settings(subject, |settings| settings.group = first)
        }),
    },
    Rule {
        code: "chart-bad-bpm-factor",
        severity: Error,
        find: |subject| subject.line_if(subject.line.settings.bpm_factor <= 0.0),
        fix: Some(|subject, _| change_settings(subject, |settings| settings.bpm_factor = 1.0)),
    },
    Rule {
        code: "chart-zero-denominator",
        severity: Error,
        find: |subject| {
            let is_broken = |beats: [Beat; 2]| beats.into_iter().any(Beat::has_zero_denominator);
            let mut spots =
                subject.events_where(|_, event| is_broken([event.start_time, event.end_time]));
            spots.extend(subject.notes_where(|note| is_broken([note.start_time, note.end_time])));
            spots
        },
        fix: Some(|subject, spots| {
            subject.change(
                spots,
                |event| {
                    [event.start_time, event.end_time] =
                        [event.start_time, event.end_time].map(reduced);
                },
                |note| {
                    [note.start_time, note.end_time] =
                        [note.start_time, note.end_time].map(reduced);
                },
            )
        }),
    },
];

fn reduced(beat: Beat) -> Beat {
    beat + Beat::ZERO
}

pub(super) fn change_settings(subject: Subject, change: impl FnOnce(&mut LineSettings)) -> Edit {
    let mut settings = Box::new(subject.line.settings.clone());
    change(&mut settings);
    Edit::LineSettings {
        line: subject.line.id(),
        settings,
    }
}

pub(crate) fn tempo_problems(chart: &Chart) -> Vec<Problem> {
    let problem = |code: &'static str, tempo: Option<&Tempo>| {
        let place = tempo.map_or(Place::WholeFile, |tempo| Place::Object {
            id: tempo.origin.id,
            description: tr!("chart-place-tempo", beat = tempo.start_time.to_string()),
        });
        Problem::error(
            code,
            place,
            tr!(code, bpm = tempo.map_or(0.0, |tempo| tempo.bpm)),
        )
        .with_fix(tr!(&format!("{code}-fix")))
    };
    let mut problems: Vec<Problem> = chart
        .tempos
        .is_empty()
        .then(|| problem("chart-no-bpm", None))
        .into_iter()
        .collect();
    problems.extend(
        chart
            .tempos
            .iter()
            .filter(|tempo| tempo.bpm <= 0.0)
            .map(|tempo| problem("chart-bad-bpm", Some(tempo))),
    );
    let broken = chart
        .tempos
        .iter()
        .filter(|tempo| tempo.start_time.has_zero_denominator());
    problems.extend(broken.map(|tempo| problem("chart-bpm-zero-denominator", Some(tempo))));
    let unsorted = chart
        .tempos
        .windows(2)
        .find(|pair| pair[1].start_time < pair[0].start_time);
    problems.extend(unsorted.map(|pair| problem("chart-bpm-unsorted", Some(&pair[1]))));
    problems
}

/// Makes the list say what the preview already plays.
pub(crate) fn fix_tempos(chart: &Chart, code: &str) -> Option<Edit> {
    let mut tempos = chart.tempos.clone();
    match code {
        "chart-no-bpm" | "chart-bad-bpm" => tempos.retain(|tempo| tempo.bpm > 0.0),
        "chart-bpm-zero-denominator" => tempos
            .iter_mut()
            .for_each(|tempo| tempo.start_time = reduced(tempo.start_time)),
        "chart-bpm-unsorted" => {}
        _ => return None,
    }
    if tempos.is_empty() {
        tempos.push(Tempo::new(Beat::ZERO, Tempo::FALLBACK_BPM));
    }
    Some(Edit::tempos(tempos))
}

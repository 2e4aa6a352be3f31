//! What is wrong with a chart that opened, and the edits that mend it.
//!
//! A fault that a line has many times is one problem, placed at the first, and its fix mends all of
//! them in that line.

mod effects;
mod events;
mod files;
mod notes;
mod package;
pub mod playability;
mod players;
mod spelling;
mod structure;
mod values;

use std::path::Path;

use super::assets::Assets;
use super::edit::Edit;
use super::model::{Chart, Event, Lane, Line, Note};
use super::playback::Playback;
use crate::document::{Model as _, ObjectId, Place, Problem, Severity};
use crate::tr;

/// With more lines than this to one fault, they are summed up in one problem for the whole chart.
const MAX_LINES_LISTED: usize = 3;

/// One line, as a rule sees it.
#[derive(Clone, Copy)]
struct Subject<'a> {
    chart: &'a Chart,
    playback: &'a Playback,
    index: usize,
    line: &'a Line,
}

/// Where in a line a rule has found its fault.
#[derive(Clone, Copy)]
enum Spot<'a> {
    Line,
    Event(Lane, &'a Event),
    Note(&'a Note),
}

struct Rule {
    /// Also the Fluent key of the message, which gets `$count`. With a fix, `<code>-fix` is its
    /// label.
    code: &'static str,
    severity: Severity,
    find: for<'a> fn(Subject<'a>) -> Vec<Spot<'a>>,
    fix: Option<fn(Subject, &[Spot]) -> Edit>,
}

fn rules() -> impl Iterator<Item = &'static Rule> {
    [
        structure::RULES,
        events::RULES,
        notes::RULES,
        players::RULES,
        values::MENDED,
        values::REFUSED,
    ]
    .into_iter()
    .flatten()
}

fn subjects<'a>(chart: &'a Chart, playback: &'a Playback) -> impl Iterator<Item = Subject<'a>> {
    chart
        .lines
        .iter()
        .enumerate()
        .map(move |(index, line)| Subject {
            chart,
            playback,
            index,
            line,
        })
}

impl<'a> Subject<'a> {
    fn events(self) -> impl Iterator<Item = (Lane, &'a Event)> {
        self.line
            .lists()
            .flat_map(|(lane, list)| list.events.iter().map(move |event| (lane, event)))
    }

    fn events_where(self, is_faulty: impl Fn(Lane, &Event) -> bool) -> Vec<Spot<'a>> {
        self.events()
            .filter(|(lane, event)| is_faulty(*lane, event))
            .map(|(lane, event)| Spot::Event(lane, event))
            .collect()
    }

    fn notes_where(self, is_faulty: impl Fn(&Note) -> bool) -> Vec<Spot<'a>> {
        self.line
            .notes
            .iter()
            .filter(|note| is_faulty(note))
            .map(Spot::Note)
            .collect()
    }

    fn line_if(self, is_faulty: bool) -> Vec<Spot<'a>> {
        is_faulty.then_some(Spot::Line).into_iter().collect()
    }

    /// The edit that changes what is at each spot.
    fn change(
        self,
        spots: &[Spot],
        change_event: impl Fn(&mut Event),
        change_note: impl Fn(&mut Note),
    ) -> Edit {
        let (mut events, mut notes) = (
            std::collections::BTreeMap::<Lane, Vec<Event>>::new(),
            Vec::new(),
        );
        for spot in spots {
            match *spot {
                Spot::Event(lane, event) => {
                    change_event(events.entry(lane).or_default().push_mut(event.clone()));
                }
                Spot::Note(note) => change_note(notes.push_mut(note.clone())),
                Spot::Line => {}
            }
        }
        let line = self.line.id();
        let notes = (!notes.is_empty()).then(|| Edit::put_notes(line, notes));
        Edit::Batch(
            events
                .into_iter()
                .map(|(lane, events)| Edit::put_events(line, lane, events))
                .chain(notes)
                .collect(),
        )
    }

    /// Lines go by RPE's own numbers, from 0, which are what `father` holds.
    fn place(self, spot: Spot) -> Place {
        let line = self.index;
        let (id, description) = match spot {
            Spot::Line => (self.line.id(), tr!("chart-place-line", line = line)),
            Spot::Event(lane, event) => {
                let (property, beat) = (lane.property.label(), event.start_time.to_string());
                (
                    event.origin.id,
                    tr!(
                        "chart-place-event",
                        line = line,
                        property = property,
                        beat = beat
                    ),
                )
            }
            Spot::Note(note) => (
                note.origin.id,
                tr!(
                    "chart-place-note",
                    line = line,
                    beat = note.start_time.to_string()
                ),
            ),
        };
        Place::Object { id, description }
    }

    fn holds(self, id: ObjectId) -> bool {
        self.line.id() == id
            || self.line.notes.iter().any(|note| note.origin.id == id)
            || self.events().any(|(_, event)| event.origin.id == id)
    }
}

impl Rule {
    /// Each line that has the fault, with its spots.
    fn findings<'a>(
        &self,
        chart: &'a Chart,
        playback: &'a Playback,
    ) -> Vec<(Subject<'a>, Vec<Spot<'a>>)> {
        subjects(chart, playback)
            .map(|subject| (subject, (self.find)(subject)))
            .filter(|(_, spots)| !spots.is_empty())
            .collect()
    }

    fn problems(&self, chart: &Chart, playback: &Playback) -> Vec<Problem> {
        let findings = self.findings(chart, playback);
        findings
            .chunks(lines_per_problem(findings.len()))
            .map(|findings| self.problem(findings))
            .collect()
    }

    fn problem(&self, findings: &[(Subject, Vec<Spot>)]) -> Problem {
        let mut message = tr!(
            self.code,
            count = findings.iter().map(|(_, spots)| spots.len()).sum::<usize>()
        );
        if findings.len() > 1 {
            message = tr!(
                "chart-on-many-lines",
                message = message,
                lines = findings.len()
            );
        }
        let fix = self.fix.map(|_| tr!(&format!("{}-fix", self.code)));
        Problem {
            severity: self.severity,
            code: self.code,
            message,
            place: findings[0].0.place(findings[0].1[0]),
            fix,
        }
    }
}

fn lines_per_problem(faulty_lines: usize) -> usize {
    if faulty_lines > MAX_LINES_LISTED {
        faulty_lines
    } else {
        1
    }
}

/// `chart` must be located at `path`.
pub fn problems(chart: &Chart, path: Option<&Path>) -> Vec<Problem> {
    let (playback, assets) = (Playback::new(chart), Assets::of(chart, path));
    let mut problems = structure::tempo_problems(chart);
    problems.extend(spelling::problems(chart));
    problems.extend(package::problems(chart, &assets));
    problems.extend(files::problems(chart, &assets, &playback));
    problems.extend(effects::problems(chart, &assets));
    problems.extend(rules().flat_map(|rule| rule.problems(chart, &playback)));
    problems.extend(playability::problems(&playback));
    problems
}

/// The errors under which lines have no times or no places, so that the preview shows only a guess.
pub(crate) fn undefined_playback(chart: &Chart) -> Vec<Problem> {
    const CODES: [&str; 5] = [
        "chart-no-bpm",
        "chart-bad-bpm",
        "chart-bad-bpm-factor",
        "chart-bad-father",
        "chart-father-cycle",
    ];
    let playback = Playback::new(chart);
    let of_lines = rules()
        .filter(|rule| CODES.contains(&rule.code))
        .flat_map(|rule| rule.problems(chart, &playback));
    structure::tempo_problems(chart)
        .into_iter()
        .filter(|problem| CODES.contains(&problem.code))
        .chain(of_lines)
        .collect()
}

/// Mends whatever Phira would refuse in a packaged chart, where the preview shows what is meant.
pub(super) fn mend_refusals(chart: &mut Chart) {
    // One rule at a time, since two may change the same note.
    let mut playback = Playback::new(chart);
    for rule in values::MENDED {
        playback.update(chart);
        let findings = rule.findings(chart, &playback);
        let edits = findings
            .iter()
            .filter_map(|(subject, spots)| Some(rule.fix?(*subject, spots)))
            .collect();
        chart.apply(Edit::Batch(edits));
    }
    let assets = Assets::of(chart, None);
    chart.apply(files::without_idle_gif_events(chart, &assets));
    chart.apply(effects::respelling(chart));
    if let Some(package) = &chart.package {
        chart.apply(package::without_escaping_entries(package));
    }
    if chart.phira.eases_speed.is_none() && chart.has_eased_speed() {
        chart.apply(package::with_eased_speed(chart));
    }
    chart.apply(Edit::SpellForPhira(true));
}

/// The edit for a problem's quick fix, worked out from the chart as it is now. `None` if the fault
/// has gone.
pub fn fix(chart: &Chart, problem: &Problem) -> Option<Edit> {
    let Some(rule) = rules().find(|rule| rule.code == problem.code) else {
        return structure::fix_tempos(chart, problem.code)
            .or_else(|| spelling::fix(problem))
            .or_else(|| effects::fix(chart, problem))
            .or_else(|| playability::fix(chart, problem))
            .or_else(|| package::fix(chart, problem))
            .or_else(|| files::fix(chart, problem));
    };
    let (Place::Object { id, .. }, fix) = (&problem.place, rule.fix?) else {
        return None;
    };
    let playback = Playback::new(chart);
    let findings = rule.findings(chart, &playback);
    let mut groups = findings.chunks(lines_per_problem(findings.len()));
    let group = groups.find(|group| group.iter().any(|(subject, _)| subject.holds(*id)))?;
    Some(Edit::Batch(
        group
            .iter()
            .map(|(subject, spots)| fix(*subject, spots))
            .collect(),
    ))
}

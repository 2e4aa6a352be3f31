//! Notes that are valid, but that a player would suffer from under Phira's judging.
//!
//! These rules look across lines, and each finding is a problem of its own: one may be meant and
//! the next a slip.

mod rules;
mod strokes;

use std::collections::BTreeMap;

use self::strokes::Strokes;
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Note, NoteKind};
use crate::chart::playback::Playback;
use crate::document::{ObjectId, Place, Problem, Severity};
use crate::tr;

/// Of one kind. The last of them stands for all the rest.
const MOST_LISTED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    InsideHold,
    StackedAcrossLines,
    NearDuplicate,
    NearDouble,
    Unseen,
    TapBehindSwipe,
}

impl Hazard {
    pub const ALL: [Self; 6] = [
        Self::InsideHold,
        Self::StackedAcrossLines,
        Self::NearDuplicate,
        Self::NearDouble,
        Self::Unseen,
        Self::TapBehindSwipe,
    ];

    /// Also the Fluent key of the message. `<code>-name` names the kind, and `<code>-fix` its fix.
    pub fn code(self) -> &'static str {
        match self {
            Self::InsideHold => "chart-note-inside-hold",
            Self::StackedAcrossLines => "chart-notes-stacked-across-lines",
            Self::NearDuplicate => "chart-near-duplicate",
            Self::NearDouble => "chart-near-double",
            Self::Unseen => "chart-note-unseen",
            Self::TapBehindSwipe => "chart-tap-behind-drag-or-flick",
        }
    }

    pub fn name(self) -> String {
        tr!(&format!("{}-name", self.code()))
    }

    /// Charters do the last three on purpose now and then.
    fn severity(self) -> Severity {
        match self {
            Self::InsideHold | Self::StackedAcrossLines | Self::NearDuplicate => Severity::Warning,
            Self::NearDouble | Self::Unseen | Self::TapBehindSwipe => Severity::Note,
        }
    }
}

#[derive(Clone)]
pub struct Finding {
    pub hazard: Hazard,
    pub note: PlacedNote,
    /// In chart seconds.
    pub hit: f64,
    /// The note that it clashes with.
    other: Option<PlacedNote>,
    /// How long after that one it is hit.
    gap_seconds: f64,
    /// What the quick fix makes of one of the two.
    mended: Option<PlacedNote>,
}

#[derive(Clone)]
pub struct PlacedNote {
    /// The index of its line.
    pub line: usize,
    pub note: Note,
}

impl PlacedNote {
    pub fn id(&self) -> ObjectId {
        self.note.origin.id
    }

    fn description(&self) -> String {
        let beat = self.note.start_time.to_string();
        tr!("chart-place-note", line = self.line, beat = beat)
    }
}

/// By kind, and within a kind in the order of play. The cost is that of sorting the notes.
pub fn findings(playback: &Playback) -> Vec<Finding> {
    let strokes = Strokes::of(playback);
    Hazard::ALL
        .into_iter()
        .flat_map(|hazard| rules::find(hazard, &strokes))
        .collect()
}

/// The findings that each problem stands for.
fn groups(findings: &[Finding]) -> impl Iterator<Item = &[Finding]> {
    findings
        .chunk_by(|a, b| a.hazard == b.hazard)
        .flat_map(|of_kind| {
            let (single, rest) = of_kind.split_at((MOST_LISTED - 1).min(of_kind.len() - 1));
            single.chunks(1).chain([rest])
        })
}

pub(super) fn problems(playback: &Playback) -> Vec<Problem> {
    let findings = findings(playback);
    let totals = (findings.len() > 1).then(|| totals_problem(&findings));
    totals
        .into_iter()
        .chain(groups(&findings).map(problem))
        .collect()
}

fn totals_problem(findings: &[Finding]) -> Problem {
    let totals: Vec<String> = findings
        .chunk_by(|a, b| a.hazard == b.hazard)
        .map(|of_kind| {
            let kind = of_kind[0].hazard.name();
            tr!(
                "chart-playability-total",
                kind = kind,
                count = of_kind.len()
            )
        })
        .collect();
    let message = tr!("chart-playability-totals", totals = totals.join(" "));
    Problem::note("chart-playability-totals", Place::WholeFile, message)
}

fn problem(group: &[Finding]) -> Problem {
    let first = &group[0];
    let code = first.hazard.code();
    let mut message = tr!(
        code,
        other = first
            .other
            .as_ref()
            .map(PlacedNote::description)
            .unwrap_or_default(),
        ms = format!("{:.0}", (first.gap_seconds * 1000.0).ceil())
    );
    let mut fix =
        (group.iter().any(|finding| finding.mended.is_some())).then(|| tr!(&format!("{code}-fix")));
    if group.len() > 1 {
        message = tr!(
            "chart-playability-more",
            message = message,
            count = group.len() - 1
        );
        fix = fix.map(|fix| tr!("chart-playability-fix-all", fix = fix));
    }
    Problem {
        severity: first.hazard.severity(),
        code,
        message,
        place: Place::object(first.note.id(), &first.note.description()),
        fix,
    }
}

pub(super) fn fix(chart: &Chart, problem: &Problem) -> Option<Edit> {
    let hazard = Hazard::ALL
        .into_iter()
        .find(|hazard| hazard.code() == problem.code)?;
    let Place::Object { id, .. } = problem.place else {
        return None;
    };
    let findings = rules::find(hazard, &Strokes::of(&Playback::new(chart)));
    let group = groups(&findings).find(|group| group[0].note.id() == id)?;
    // Of several changes to one note the first is kept, so a hold ends at the first note in it.
    let mut seen = std::collections::HashSet::new();
    let mut by_line = BTreeMap::<usize, Vec<Note>>::new();
    for mended in group.iter().filter_map(|finding| finding.mended.as_ref()) {
        if seen.insert(mended.id()) {
            by_line
                .entry(mended.line)
                .or_default()
                .push(mended.note.clone());
        }
    }
    let edits: Vec<Edit> = by_line
        .into_iter()
        .map(|(line, notes)| Edit::put_notes(chart.lines[line].id(), notes))
        .collect();
    (!edits.is_empty()).then_some(Edit::Batch(edits))
}

/// Whether it takes a finger's coming down. A drag or a flick is hit by one that is down already.
fn needs_touch(note: &Note) -> bool {
    !matches!(note.kind, NoteKind::Drag | NoteKind::Flick)
}

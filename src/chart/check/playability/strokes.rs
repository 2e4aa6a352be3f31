//! The notes of all lines in the order of play, and where each is on the screen.

use std::ops::Range;

use glam::{DVec2, dvec2};

use super::PlacedNote;
use crate::chart::model::Note;
use crate::chart::playback::{Lineage, Playback, Pose, TimedNote};

/// How many neighbours in time a note is compared with. No hand plays more, and the limit keeps a
/// heap of notes from costing its square.
pub(super) const MOST_NEIGHBOURS: usize = 32;
/// Lines often jump on the very beat of a note, and the player aims at where the note was.
const MOMENT_SECONDS: f64 = 0.002;

#[derive(Clone, Copy)]
pub(super) struct Stroke<'a> {
    pub line: usize,
    pub note: &'a Note,
    pub timed: &'a TimedNote,
    /// That of its line as it is hit.
    pub pose: Pose,
}

impl Stroke<'_> {
    pub fn hit(&self) -> f64 {
        self.timed.hit
    }

    /// Where on the screen it meets its line.
    pub fn target(&self) -> DVec2 {
        self.pose.place(dvec2(self.note.x, 0.0))
    }

    /// How far a finger at this point is from it. Only the distance along its line counts.
    pub(crate) fn distance_along(&self, finger: DVec2) -> f64 {
        (self.pose.local(finger).x - self.note.x).abs()
    }

    pub fn placed(&self) -> PlacedNote {
        self.changed(|_| {})
    }

    pub fn changed(&self, change: impl FnOnce(&mut Note)) -> PlacedNote {
        let mut note = self.note.clone();
        change(&mut note);
        PlacedNote {
            line: self.line,
            note,
        }
    }
}

pub(super) struct Strokes<'a> {
    pub playback: &'a Playback,
    /// Each is sorted by the time of the hit.
    pub real: Vec<Stroke<'a>>,
    pub fake: Vec<Stroke<'a>>,
    /// By line, for those that have notes.
    lineages: Vec<Option<Lineage<'a>>>,
}

impl<'a> Strokes<'a> {
    pub fn of(playback: &'a Playback) -> Self {
        let mut all = Vec::new();
        let mut lineages = Vec::new();
        for (line, played) in playback.lines().iter().enumerate() {
            let notes = played.notes.timed();
            let lineage = (!notes.is_empty()).then(|| playback.lineage(line));
            if let Some(lineage) = &lineage {
                all.extend(notes.iter().map(|timed| Stroke {
                    line,
                    note: played.notes.note(timed),
                    timed,
                    pose: lineage.pose(timed.hit - MOMENT_SECONDS, 1.0),
                }));
            }
            lineages.push(lineage);
        }
        all.sort_by(|a, b| a.hit().total_cmp(&b.hit()));
        let (real, fake) = all.into_iter().partition(|stroke| stroke.note.fake == 0);
        Self {
            playback,
            real,
            fake,
            lineages,
        }
    }

    /// That of the stroke's line just before this time.
    pub(crate) fn pose_at(&self, stroke: &Stroke, seconds: f64) -> Pose {
        self.lineages[stroke.line]
            .as_ref()
            .map_or(stroke.pose, |lineage| {
                lineage.pose(seconds - MOMENT_SECONDS, 1.0)
            })
    }

    /// Where its head is drawn this long before its hit, if it can be seen then.
    pub(crate) fn seen_at(&self, stroke: &Stroke, lead_seconds: f64) -> Option<DVec2> {
        let seconds = (stroke.hit() - lead_seconds).max(0.0);
        let pose = self.pose_at(stroke, seconds);
        self.playback
            .where_seen(stroke.line, stroke.timed, pose, seconds)
    }

    /// The real notes that come before the one at `index` by at most this long, the latest first.
    pub fn before(&self, index: usize, seconds: f64) -> impl Iterator<Item = &Stroke<'a>> {
        let earliest = self.real[index].hit() - seconds;
        (self.real[..index].iter().rev())
            .take(MOST_NEIGHBOURS)
            .take_while(move |other| other.hit() >= earliest)
    }
}

/// Those of a sorted list that are hit within a stretch of time.
pub(super) fn hit_within<'a, 'b>(
    strokes: &'b [Stroke<'a>],
    seconds: Range<f64>,
) -> impl Iterator<Item = &'b Stroke<'a>> {
    let first = strokes.partition_point(|stroke| stroke.hit() < seconds.start);
    (strokes[first..].iter())
        .take(MOST_NEIGHBOURS)
        .take_while(move |stroke| stroke.hit() < seconds.end)
}

//! Notes that cannot be played as they stand.

use glam::DVec2;

use super::{Rule, Spot, Subject};
use crate::chart::edit::Edit;
use crate::chart::model::{Note, NoteKind};
use crate::chart::playback::scene::SCREEN;
use crate::document::Severity::{self, Error, Warning};
use crate::document::list_edit::ListEdit;

/// About half a note: part of one that is this far out still shows.
const EDGE_MARGIN: f64 = 90.0;
/// Lines often jump on the very beat of a note, and the player aims at where the note was.
const MOMENT_SECONDS: f64 = 0.002;

pub(crate) static RULES: &[Rule] = &[
    Rule {
        code: "chart-note-unknown-type",
        severity: Error,
        find: |subject| subject.notes_where(|note| matches!(note.kind, NoteKind::Unknown(_))),
        fix: Some(|subject, spots| subject.change(spots, |_| {}, |note| note.kind = NoteKind::Tap)),
    },
    Rule {
        code: "chart-hold-without-length",
        severity: Warning,
        find: |subject| {
            subject.notes_where(|note| {
                note.is_hold() && note.fake == 0 && note.end_time <= note.start_time
            })
        },
        fix: Some(|subject, spots| {
            subject.change(
                spots,
                |_| {},
                |note| (note.kind, note.end_time) = (NoteKind::Tap, note.start_time),
            )
        }),
    },
    Rule {
        code: "chart-notes-stacked",
        severity: Warning,
        find: stacked,
        fix: Some(remove),
    },
    // Only a note: charters do this on purpose, since a touch anywhere across the line counts.
    Rule {
        code: "chart-note-off-screen",
        severity: Severity::Note,
        find: off_screen,
        fix: None,
    },
];

/// Those that lie exactly on another of their kind, so that the player sees one and must hit two.
fn stacked<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let mut notes: Vec<&Note> = subject
        .line
        .notes
        .iter()
        .filter(|note| note.fake == 0)
        .collect();
    notes.sort_by(|a, b| a.start_time.cmp(&b.start_time).then(a.x.total_cmp(&b.x)));
    let looks = |note: &Note| {
        (
            note.kind,
            note.end_time,
            note.is_in_front(),
            note.speed,
            note.y_offset,
            note.size,
        )
    };
    let mut spots = Vec::new();
    for heap in notes
        .chunk_by(|a, b| a.start_time == b.start_time && b.x - a.x < 1.0)
        .filter(|heap| heap.len() > 1)
    {
        let mut seen = Vec::new();
        for note in heap {
            if seen.contains(&looks(note)) {
                spots.push(Spot::Note(note));
            } else {
                seen.push(looks(note));
            }
        }
    }
    spots
}

fn remove(subject: Subject, spots: &[Spot]) -> Edit {
    let ids = spots.iter().filter_map(|spot| {
        if let Spot::Note(note) = spot {
            Some(note.origin.id)
        } else {
            None
        }
    });
    Edit::Notes {
        line: subject.line.id(),
        change: ListEdit::remove(ids.collect()),
    }
}

fn off_screen<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let played = &subject.playback.lines()[subject.index];
    let lineage = subject.playback.lineage(subject.index);
    subject.notes_where(|note| {
        let height = note.speed * note.y_offset * if note.is_in_front() { 1.0 } else { -1.0 };
        let is_outside = |seconds: f64| {
            let place = lineage.pose(seconds, 1.0).place(DVec2::new(note.x, height));
            place.abs().cmpgt(SCREEN / 2.0 + EDGE_MARGIN).any()
        };
        let hit = played.tempo.seconds(note.start_time);
        note.fake == 0 && is_outside(hit - MOMENT_SECONDS) && is_outside(hit)
    })
}

//! Placing and selecting the notes of the current line.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::fill::OpenFill;
use super::picked::{Picked, PickedNotes, set_kind};
use super::selection::{ListId, Objects};
use super::{ChartState, View};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Note, NoteKind};
use crate::document::{Action, ObjectId};
use crate::tr;

impl ChartState {
    /// Brings the notes into sight, if they are not.
    pub(crate) fn show_notes(&mut self) {
        if self.view != Some(View::Notes) {
            self.view = Some(View::Both);
        }
    }

    /// Makes its line the current one.
    pub(crate) fn select_note(&mut self, line: ObjectId, note: ObjectId) {
        if let Some(index) = self.chart().line_index(line) {
            self.choose_line(index);
            self.select(Objects::of(ListId::Notes { line }, [note]));
        }
    }

    /// Steps on from the selected note or, with none, from the playhead.
    pub(crate) fn select_next_note(&mut self, is_forward: bool) {
        let Some(played) = self.played_line() else {
            return;
        };
        let line = played.line.id();
        let timed = played.notes.timed();
        let id = |index: usize| played.notes.note(&timed[index]).origin.id;
        let selected = (0..timed.len())
            .find(|&index| self.objects().contains(ListId::Notes { line }, id(index)));
        let after_playhead = timed.partition_point(|note| note.hit < self.player.seconds() - 1e-9);
        let index = if is_forward {
            selected.map_or(after_playhead, |index| index + 1)
        } else {
            selected.unwrap_or(after_playhead).saturating_sub(1)
        };
        if let Some(hit) = timed.get(index).map(|note| note.hit) {
            self.select_note(line, id(index));
            self.player.go_to(hit);
        }
    }

    /// A new note on the grid, as near as can be to this place along the line and this time.
    pub(crate) fn note_on_grid(&self, kind: NoteKind, x: f64, seconds: f64) -> Note {
        let beat = self.snap(seconds).max(Beat::ZERO);
        let mut note = Note::new(NoteKind::Tap, beat, self.grid.snap_x(x));
        set_kind(&mut note, kind);
        note
    }

    /// Adds it to the current line and selects it. If the same note is already there, that one is
    /// selected and `false` is returned, so that a key held down stacks nothing.
    pub(crate) fn add_note(&mut self, note: Note) -> bool {
        let Some(line) = self.line().map(|line| line.id) else {
            return false;
        };
        let twin = self.twin_of(&note);
        let id = note.origin.id;
        if twin.is_none() {
            self.put_new_note(note);
        }
        self.select_note(line, twin.unwrap_or(id));
        twin.is_none()
    }

    /// A note of the current line that has the same time, kind, place and side.
    pub(super) fn twin_of(&self, note: &Note) -> Option<ObjectId> {
        let played = self.played_line()?;
        let hit = played.tempo.seconds(note.start_time);
        let (_, at_same_time) = played.notes.between([hit; 2]);
        at_same_time
            .iter()
            .map(|timed| played.notes.note(timed))
            .find(|other| (other.kind, other.x, other.above) == (note.kind, note.x, note.above))
            .map(|twin| twin.origin.id)
    }

    /// Putting a note again straight after adding it joins the same undo step, so placing a hold
    /// and setting its end are undone together.
    pub(crate) fn put_new_note(&mut self, note: Note) {
        let Some(line) = self.line() else { return };
        let run = BuildHasherDefault::<DefaultHasher>::default().hash_one(note.origin.id);
        let edit = Edit::put_notes(line.id, vec![note]);
        self.perform(tr!("chart-step-add-note"), Action::Merge(run, edit));
    }

    /// Adds the notes that the open fill proposes.
    pub(crate) fn accept_fill(&mut self) {
        if let Some(OpenFill::Notes(notes)) = self.close_fill()
            && let Some(line) = self.line()
        {
            let picked = Picked {
                notes: vec![PickedNotes {
                    line: line.id,
                    notes,
                }],
                events: Vec::new(),
            };
            self.put(tr!("chart-step-fill"), picked);
        }
    }
}

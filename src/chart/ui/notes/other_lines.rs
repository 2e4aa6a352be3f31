//! The faint notes of the lines that are not current, which a click goes to.

use egui::{Pos2, Response, vec2};

use super::NoteField;
use super::axis::NOTE_HEIGHT;
use crate::chart::editing::ChartState;
use crate::chart::editing::selection::ListId;
use crate::chart::playback::PlayedLine;
use crate::chart::ui::labels::line_title;
use crate::document::ObjectId;
use crate::tr;

#[derive(Clone, Copy)]
pub(super) struct OtherNote {
    pub line: ObjectId,
    pub note: ObjectId,
}

impl OtherNote {
    /// A click that `extends` the selection stays on the current line.
    pub(super) fn click(self, state: &mut ChartState, extends: bool) {
        if extends {
            let list = ListId::Notes { line: self.line };
            state.change_selection(|objects| objects.toggle(list, self.note));
        } else {
            state.select_note(self.line, self.note);
        }
    }
}

impl NoteField {
    /// Those whose notes the field shows.
    pub(super) fn other_lines<'a>(
        &self,
        state: &'a ChartState,
    ) -> impl Iterator<Item = &'a PlayedLine> + Clone + use<'a> {
        let lines = if self.shows_other_lines {
            state.playback().lines()
        } else {
            &[]
        };
        let current = state.line().map(|line| line.id);
        lines.iter().map(|played| &**played).filter(move |played| {
            let id = played.line.id();
            !played.line.notes.is_empty() && Some(id) != current && state.visibility.is_shown(id)
        })
    }

    /// A note of the current line comes first, and a note tool places its note over the others. Only
    /// the head of a hold counts, so that the room along it stays free to click in.
    pub(super) fn other_note_at(&self, state: &ChartState, pointer: Pos2) -> Option<OtherNote> {
        if self.tool.is_some() || self.note_at(state, pointer).is_some() {
            return None;
        }
        let seconds = [NOTE_HEIGHT, -NOTE_HEIGHT].map(|by| self.axis.seconds(pointer.y + by));
        let candidates = self.other_lines(state).flat_map(|played| {
            let (_, within) = played.notes.between(seconds);
            within.iter().filter_map(move |timed| {
                let note = played.notes.note(timed);
                let head = self.axis.note_rect(note, [timed.hit; 2]);
                let found = OtherNote {
                    line: played.line.id(),
                    note: note.origin.id,
                };
                let is_under = head.expand2(vec2(0.0, 1.0)).contains(pointer);
                is_under.then(|| (head.center().distance(pointer), found))
            })
        });
        let (_, nearest) = candidates.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(nearest)
    }

    /// Says which line the pointed note is on.
    pub(super) fn name_other_line(&self, state: &ChartState, field: Response) {
        let chart = state.chart();
        if let Some(pointer) = self.pointer
            && let Some(pointed) = self.other_note_at(state, pointer)
            && let Some(index) = chart.line_index(pointed.line)
        {
            let line = line_title(index, &chart.lines[index]);
            field.on_hover_text_at_pointer(tr!("chart-note-on-line", line = line));
        }
    }
}

//! Tapping notes in while the song plays.

use std::collections::HashMap;

use super::ChartState;
use super::selection::{ListId, Objects};
use crate::chart::edit::Edit;
use crate::chart::model::{Note, NoteKind};
use crate::document::{Action, ObjectId};
use crate::tr;

/// A tap whose key stays down for this long in real seconds becomes a hold.
const SHORTEST_HOLD_SECONDS: f64 = 0.3;

/// What a key places, and where along the line in chart units.
#[derive(Clone, Copy)]
pub(crate) struct Pad {
    pub kind: NoteKind,
    pub x: f64,
}

struct Held {
    /// `None` if that note was there already.
    note: Option<Note>,
    pressed_seconds: f64,
}

/// One run of tapping on one line, which is one undo step. `Key` tells the keys apart.
pub(crate) struct Take<Key> {
    line: ObjectId,
    /// Names the undo step.
    run: u64,
    held: HashMap<Key, Held>,
    placed: Vec<ObjectId>,
}

impl<Key: Eq + std::hash::Hash> Take<Key> {
    /// Starts the song unless it is playing. `now` is the window's clock.
    pub(crate) fn begin(state: &mut ChartState, now: f64) -> Option<Self> {
        let line = state.line()?.id;
        state.clear_selection();
        if !state.player.transport.is_playing() {
            state.play_or_pause(now);
        }
        Some(Self {
            line,
            run: fastrand::u64(..),
            held: HashMap::new(),
            placed: Vec::new(),
        })
    }

    /// It ends with the playback, and on going to another line.
    pub(crate) fn is_over(&self, state: &ChartState) -> bool {
        !state.player.transport.is_playing() || state.line().is_none_or(|line| line.id != self.line)
    }

    /// A key that repeats while it is down places nothing more.
    pub(crate) fn press(&mut self, key: Key, pad: Pad, seconds: f64, state: &mut ChartState) {
        if self.held.contains_key(&key) {
            return;
        }
        let note = state.note_on_grid(pad.kind, pad.x, seconds);
        let note = state.twin_of(&note).is_none().then_some(note);
        if let Some(note) = &note {
            self.placed.push(note.origin.id);
            self.put(note.clone(), state);
        }
        let held = Held {
            note,
            pressed_seconds: seconds,
        };
        self.held.insert(key, held);
    }

    pub(crate) fn release(&mut self, key: &Key, seconds: f64, state: &mut ChartState) {
        if let Some(held) = self.held.remove(key) {
            self.lengthen(held, seconds, state);
        }
    }

    fn lengthen(&self, held: Held, seconds: f64, state: &mut ChartState) {
        let real_seconds = (seconds - held.pressed_seconds) / state.player.transport.rate();
        let end_time = state.snap(seconds);
        if let Some(note) = held.note
            && note.kind == NoteKind::Tap
            && real_seconds >= SHORTEST_HOLD_SECONDS
            && end_time > note.start_time
        {
            let hold = Note {
                kind: NoteKind::Hold,
                end_time,
                ..note
            };
            self.put(hold, state);
        }
    }

    fn put(&self, note: Note, state: &mut ChartState) {
        let edit = Edit::put_notes(self.line, vec![note]);
        state.perform(tr!("chart-step-tap-in"), Action::Merge(self.run, edit));
    }

    /// Keys that are still down are let go at `seconds`. What was placed ends up selected, ready to
    /// be nudged or deleted.
    pub(crate) fn finish(mut self, seconds: f64, state: &mut ChartState) {
        for held in std::mem::take(&mut self.held).into_values() {
            self.lengthen(held, seconds, state);
        }
        if !self.placed.is_empty() && state.line().is_some_and(|line| line.id == self.line) {
            let mut placed = Objects::of(ListId::Notes { line: self.line }, self.placed);
            placed.forget_missing(state.chart());
            state.select(placed);
        }
    }
}

//! The keyboard as a row of pads, for tapping notes in.

use egui::{Context, Event, Key};

use crate::chart::editing::ChartState;
use crate::chart::editing::take::{Pad, Take};
use crate::chart::model::NoteKind;

/// Where each column of keys places its note, in chart units. Both middle ones give the middle.
const COLUMNS: [f64; 10] = [
    -540.0, -405.0, -270.0, -135.0, 0.0, 0.0, 135.0, 270.0, 405.0, 540.0,
];

/// `key` is a place on the keyboard, named as on an American one.
fn pad_of(key: Key) -> Option<Pad> {
    use Key::*;
    let rows = [
        (NoteKind::Drag, [Q, W, E, R, T, Y, U, I, O, P]),
        (NoteKind::Tap, [A, S, D, F, G, H, J, K, L, Semicolon]),
        (NoteKind::Flick, [Z, X, C, V, B, N, M, Comma, Period, Slash]),
    ];
    rows.into_iter().find_map(|(kind, row)| {
        let column = row.iter().position(|other| *other == key)?;
        let x = COLUMNS[column];
        Some(Pad { kind, x })
    })
}

struct Stroke {
    key: Key,
    pad: Pad,
    is_press: bool,
}

pub(super) struct Tapping {
    take: Take<Key>,
    /// Since the last frame.
    strokes: Vec<Stroke>,
    /// The playhead in the last frame.
    seconds: f64,
    wants_to_stop: bool,
}

impl Tapping {
    pub(super) fn begin(context: &Context, state: &mut ChartState) -> Option<Self> {
        context.memory_mut(egui::Memory::stop_text_input);
        Some(Self {
            take: Take::begin(state, context.input(|input| input.time))?,
            strokes: Vec::new(),
            seconds: state.player.seconds(),
            wants_to_stop: false,
        })
    }

    /// Takes the presses of pads out of `events`, so that they fire no shortcut and a chord arrives
    /// in one frame. Escape or a shortcut ends the tapping.
    pub(super) fn catch(&mut self, events: &mut Vec<Event>) {
        events.retain(|event| match *event {
            _ if self.wants_to_stop => true,
            Event::Text(_) | Event::Ime(_) => false,
            Event::Key {
                key,
                physical_key,
                pressed,
                modifiers,
                ..
            } => {
                let key = physical_key.unwrap_or(key);
                let is_shortcut = pressed && (modifiers.command || modifiers.alt);
                self.wants_to_stop = is_shortcut || pressed && key == Key::Escape;
                let Some(pad) = pad_of(key).filter(|_| !is_shortcut) else {
                    return true;
                };
                self.strokes.push(Stroke {
                    key,
                    pad,
                    is_press: pressed,
                });
                // egui must hear of a release, or the key that began the take would stay down.
                !pressed
            }
            // A window that is left does not hear that its keys were let go.
            Event::WindowFocused(false) => {
                self.wants_to_stop = true;
                true
            }
            _ => true,
        });
    }

    pub(super) fn stop(&mut self) {
        self.wants_to_stop = true;
    }

    /// Once a frame, after the playhead has moved. Gives `None` once it is over.
    pub(super) fn update(mut self, context: &Context, state: &mut ChartState) -> Option<Self> {
        if self.take.is_over(state) {
            self.take.finish(self.seconds, state);
            return None;
        }
        let now = state.player.seconds();
        let before = std::mem::replace(&mut self.seconds, now);
        // The system does not say when within the frame a key came, and the middle is least wrong.
        // A loop that has just begun again has no middle.
        let seconds = before.min(now).midpoint(now);
        for stroke in self.strokes.drain(..) {
            if stroke.is_press {
                self.take.press(stroke.key, stroke.pad, seconds, state);
            } else {
                self.take.release(&stroke.key, seconds, state);
            }
        }
        if self.wants_to_stop || context.text_edit_focused() {
            self.take.finish(now, state);
            state.player.pause();
            return None;
        }
        Some(self)
    }
}

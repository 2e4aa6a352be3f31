//! Keeps typing in order with shortcuts when several keys arrive in one frame.
//!
//! A shortcut may move the focus, as a save or the palette does. What was typed before it must
//! reach the old field, and what follows the new one, which takes a frame or two to appear.

use egui::{Event, Key, KeyboardShortcut};

const FRAMES_FOR_FOCUS: u8 = 2;

#[derive(Default)]
pub struct TypeAhead {
    held: Vec<Event>,
    frames_to_wait: u8,
}

fn shortcut_key(event: &Event) -> Option<Key> {
    match *event {
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } if modifiers.command || key == Key::F1 => Some(key),
        _ => None,
    }
}

fn is_typed(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_) | Event::Ime(_)
    )
}

impl TypeAhead {
    /// Leaves in `events` those for this frame. Returns whether another frame is needed.
    pub fn pass(
        &mut self,
        events: &mut Vec<Event>,
        saving: impl FnOnce() -> Vec<KeyboardShortcut>,
    ) -> bool {
        self.held.append(events);
        if self.held.iter().filter_map(shortcut_key).nth(1).is_some() {
            self.drop_overtaken_saves(&saving());
        }
        let first_typed = self.held.iter().position(is_typed);
        let shortcut = first_typed.and_then(|at| shortcut_key(&self.held[at]));
        let end = if self.frames_to_wait > 0 {
            self.frames_to_wait -= 1;
            first_typed
        } else {
            self.frames_to_wait = if shortcut.is_some() {
                FRAMES_FOR_FOCUS
            } else {
                0
            };
            // The repeats of a held shortcut go together, or they would outlast the key.
            self.held
                .iter()
                .position(|event| is_typed(event) && shortcut_key(event) != shortcut)
        };
        events.extend(self.held.drain(..end.unwrap_or(self.held.len())));
        self.frames_to_wait > 0 || !self.held.is_empty()
    }

    /// Each shortcut takes several frames. Where those are slow, frequent saves would leave the
    /// typing ever further behind, where a crash would lose it. Of saves with only typing between
    /// them, the last does for all.
    fn drop_overtaken_saves(&mut self, saving: &[KeyboardShortcut]) {
        let mut has_save_ahead = false;
        self.held.reverse();
        self.held.retain(|event| match *event {
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } if saving
                .iter()
                .any(|own| own.logical_key == key && modifiers.matches_exact(own.modifiers)) =>
            {
                !std::mem::replace(&mut has_save_ahead, true)
            }
            _ => {
                let is_click = matches!(
                    event,
                    Event::PointerButton { .. }
                        | Event::Key {
                            key: Key::Enter,
                            ..
                        }
                );
                has_save_ahead &= !is_click && shortcut_key(event).is_none();
                true
            }
        });
        self.held.reverse();
    }
}

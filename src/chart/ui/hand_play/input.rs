//! Turns the window's events into a player's keys and fingers.

use std::collections::BTreeSet;

use egui::{Event, Key, PointerButton, Pos2, Rect, TouchPhase};
use glam::DVec2;

use crate::chart::judging::Input;

/// Each button of the mouse is a finger, with a number that no touch screen gives.
fn finger_of(button: PointerButton) -> u64 {
    u64::MAX - button as u64
}

#[derive(Default)]
pub(super) struct Catcher {
    /// As they came, since the last frame.
    caught: Vec<Event>,
    /// The fingers that stand for the mouse's buttons which are down.
    buttons: BTreeSet<u64>,
    touches: BTreeSet<u64>,
}

impl Catcher {
    /// Takes all that is play out of `events`, so that it fires no shortcut and presses no widget.
    /// A click outside `screen` is not play.
    pub(super) fn catch(&mut self, events: &mut Vec<Event>, screen: Rect) {
        events.retain(|event| {
            let is_left = match *event {
                Event::Key {
                    key: Key::Escape, ..
                } => return true,
                Event::PointerButton {
                    pos, pressed: true, ..
                } if !screen.contains(pos) => return true,
                Event::Text(_) | Event::Ime(_) | Event::Cut | Event::Copy | Event::Paste(_) => {
                    return false;
                }
                // egui must hear of a release, or it would think that the key which began the play
                // is still down.
                Event::Key { pressed, .. } | Event::PointerButton { pressed, .. } => !pressed,
                Event::PointerMoved(_) => true,
                Event::Touch { .. } => false,
                _ => return true,
            };
            self.caught.push(event.clone());
            is_left
        });
    }

    /// What has been caught since the last call. `place_of` gives a point's place on the screen.
    pub(super) fn take(&mut self, place_of: impl Fn(Pos2) -> DVec2) -> Vec<Input> {
        let mut inputs = Vec::new();
        for event in std::mem::take(&mut self.caught) {
            match event {
                Event::Key {
                    key,
                    physical_key,
                    pressed,
                    ..
                } => {
                    // Shift can change what a key is called between its press and its release.
                    let key = physical_key.unwrap_or(key) as u32;
                    inputs.push(if pressed {
                        Input::KeyDown(key)
                    } else {
                        Input::KeyUp(key)
                    });
                }
                Event::Touch { id, phase, pos, .. } => {
                    inputs.push(self.touch(id.0, phase, place_of(pos)));
                }
                // The window also reports the first finger as the mouse.
                Event::PointerButton { pressed: true, .. } if !self.touches.is_empty() => {}
                Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    ..
                } => {
                    let finger = finger_of(button);
                    if pressed {
                        self.buttons.insert(finger);
                        let place = place_of(pos);
                        inputs.push(Input::Touch { finger, place });
                    } else if self.buttons.remove(&finger) {
                        inputs.push(Input::Lift { finger });
                    }
                }
                Event::PointerMoved(pos) => {
                    let place = place_of(pos);
                    inputs.extend(
                        self.buttons
                            .iter()
                            .map(|&finger| Input::Move { finger, place }),
                    );
                }
                _ => {}
            }
        }
        inputs
    }

    fn touch(&mut self, finger: u64, phase: TouchPhase, place: DVec2) -> Input {
        match phase {
            TouchPhase::Start => {
                self.touches.insert(finger);
                Input::Touch { finger, place }
            }
            TouchPhase::Move => Input::Move { finger, place },
            TouchPhase::End | TouchPhase::Cancel => {
                self.touches.remove(&finger);
                Input::Lift { finger }
            }
        }
    }
}

//! Which keys are down, and where the fingers are.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

/// In half screens a second, each axis by its own length.
const LEAST_FLICK_SPEED: f64 = 1.14;
/// A speed over less time than this says more about the clock than about the finger.
const SHORTEST_TIMED_SECONDS: f64 = 0.004;

/// One thing that the player does. Keys and fingers are told apart by any numbers. Places are in
/// chart units from the centre of the screen, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    KeyDown(u32),
    KeyUp(u32),
    Touch { finger: u64, place: DVec2 },
    Move { finger: u64, place: DVec2 },
    Lift { finger: u64 },
}

#[derive(Clone)]
struct Finger {
    place: DVec2,
    /// Where its speed was last measured, and when in real seconds.
    timed_place: DVec2,
    timed_at: f64,
    /// It has moved quickly, and no flick note has used that yet.
    is_flicking: bool,
}

/// What an input began, which may hit a note.
pub(super) enum Press {
    Key,
    Finger(DVec2),
}

#[derive(Clone)]
pub(super) struct Hands {
    half_screen: DVec2,
    keys: BTreeSet<u32>,
    fingers: BTreeMap<u64, Finger>,
}

impl Hands {
    pub fn new(screen_size: DVec2) -> Self {
        Self {
            half_screen: screen_size / 2.0,
            keys: BTreeSet::new(),
            fingers: BTreeMap::new(),
        }
    }

    /// A key that the system repeats while it is held is no new press.
    pub fn take(&mut self, input: Input, real_seconds: f64) -> Option<Press> {
        match input {
            Input::KeyDown(key) => return self.keys.insert(key).then_some(Press::Key),
            Input::KeyUp(key) => {
                self.keys.remove(&key);
            }
            Input::Touch { finger, place } => {
                let touching = Finger {
                    place,
                    timed_place: place,
                    timed_at: real_seconds,
                    is_flicking: false,
                };
                self.fingers.insert(finger, touching);
                return Some(Press::Finger(place));
            }
            Input::Move { finger, place } => {
                let finger = self.fingers.get_mut(&finger)?;
                finger.place = place;
                let elapsed = real_seconds - finger.timed_at;
                if elapsed >= SHORTEST_TIMED_SECONDS {
                    let moved = ((place - finger.timed_place) / self.half_screen).length();
                    finger.is_flicking |= moved / elapsed >= LEAST_FLICK_SPEED;
                    finger.timed_place = place;
                    finger.timed_at = real_seconds;
                }
            }
            Input::Lift { finger } => {
                self.fingers.remove(&finger);
            }
        }
        None
    }

    /// For when the clock is put back.
    pub(crate) fn forget_times(&mut self) {
        for finger in self.fingers.values_mut() {
            finger.timed_at = f64::MIN;
        }
    }

    pub(crate) fn holds_key(&self) -> bool {
        !self.keys.is_empty()
    }

    pub fn places(&self) -> impl Iterator<Item = DVec2> {
        self.fingers.values().map(|finger| finger.place)
    }

    /// The fingers that are flicking, and where they are.
    pub(crate) fn flicks(&self) -> Vec<(u64, DVec2)> {
        let flicking = self.fingers.iter().filter(|(_, finger)| finger.is_flicking);
        flicking.map(|(id, finger)| (*id, finger.place)).collect()
    }

    pub(crate) fn spend_flick(&mut self, finger: u64) {
        if let Some(finger) = self.fingers.get_mut(&finger) {
            finger.is_flicking = false;
        }
    }
}

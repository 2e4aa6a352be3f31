//! The recording of a game's input, from which any earlier frame can be reached again.

use crate::stage::input::{Buttons, InputEvent};
use crate::stage::process::Step;

/// Half an hour at 60 frames a second. The game then runs on unrecorded.
const MOST_STEPS: usize = 108_000;

#[derive(Default)]
pub(super) struct Tape {
    steps: Vec<Step>,
    /// How many steps the stage has been given since it started.
    pub position: usize,
    /// Seconds that have passed in a replay and are not yet a whole step.
    owed: f32,
    /// The buttons that are down are the recording's, not the user's.
    has_replayed: bool,
}

impl Tape {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub(crate) fn is_rewound(&self) -> bool {
        self.position < self.steps.len()
    }

    /// The next recorded steps, up to that position.
    pub(crate) fn play_until(&mut self, end: usize) -> Vec<Step> {
        self.has_replayed = true;
        let start = std::mem::replace(&mut self.position, end);
        self.steps[start..end].to_vec()
    }

    /// What the game does in this much time; with `None`, in exactly one frame. A key that goes
    /// down during a replay takes over from the recording, whose rest is dropped.
    pub fn advance(&mut self, mut input: Vec<InputEvent>, seconds: Option<f32>) -> Vec<Step> {
        if self.is_rewound()
            && input
                .iter()
                .any(|event| matches!(event, InputEvent::Down(buttons) if buttons.has_key()))
        {
            self.steps.truncate(self.position);
        }
        if self.is_rewound() {
            self.owed += seconds.unwrap_or_default();
            let affords = |step: &&Step| {
                let is_due = self.owed >= step.real_seconds / 2.0;
                if is_due {
                    self.owed -= step.real_seconds;
                }
                is_due
            };
            let count = if seconds.is_some() {
                self.steps[self.position..]
                    .iter()
                    .take_while(affords)
                    .count()
            } else {
                1
            };
            return self.play_until(self.position + count);
        }
        if std::mem::take(&mut self.has_replayed) {
            input.insert(0, InputEvent::Up(Buttons::ALL));
        }
        let step = Step {
            input,
            real_seconds: seconds.unwrap_or(crate::stage::FIXED_STEP_SECONDS),
        };
        if self.position < MOST_STEPS {
            self.steps.push(step.clone());
        }
        self.position += 1;
        vec![step]
    }
}

#[cfg(test)]
mod tests {
    use super::{Buttons, InputEvent, Tape};

    #[test]
    fn a_key_that_the_recording_holds_is_let_go_where_it_ends() {
        let mut tape = Tape::default();
        tape.advance(vec![InputEvent::Down(Buttons::named("d"))], None);
        tape.position = 0;
        let mut next = || tape.advance(Vec::new(), None).remove(0).input;
        assert!(matches!(next()[..], [InputEvent::Down(_)]));
        assert!(matches!(next()[..], [InputEvent::Up(buttons)] if buttons == Buttons::ALL));
        assert!(next().is_empty());
    }
}

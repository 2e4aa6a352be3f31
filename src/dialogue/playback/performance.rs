//! A step as it unfolds in time: its runs, and then its text one character after another.

use super::{Firing, Step};

pub const CHARACTERS_PER_SECOND: f64 = 40.0;

#[derive(Clone, Debug, Default)]
pub struct Performance {
    step: Step,
    length: usize,
    elapsed_seconds: f64,
    /// Counts the runs and then the cues.
    fired: usize,
}

/// When something fired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Seconds(f64),
    Character(f64),
}

impl Performance {
    pub fn new(step: &Step) -> Self {
        Self {
            step: step.clone(),
            length: step.text.chars().count(),
            elapsed_seconds: 0.0,
            fired: 0,
        }
    }

    pub fn step(&self) -> &Step {
        &self.step
    }

    /// Returns what has fired in that time. An infinite time goes to the end.
    pub fn advance(&mut self, seconds: f64) -> Vec<(Moment, Firing)> {
        self.elapsed_seconds += seconds;
        let shown = self.shown() as f64;
        let is_due = |(moment, _): &(Moment, &Firing)| match *moment {
            Moment::Seconds(at) => at <= self.elapsed_seconds,
            Moment::Character(at) => self.run_progress().is_none() && at <= shown,
        };
        let due = self.all().skip(self.fired).take_while(is_due);
        let due: Vec<_> = due
            .map(|(moment, firing)| (moment, firing.clone()))
            .collect();
        self.fired += due.len();
        due
    }

    fn all(&self) -> impl Iterator<Item = (Moment, &Firing)> {
        let runs = self
            .step
            .runs
            .iter()
            .map(|run| (Moment::Seconds(run.at), run));
        runs.chain(
            self.step
                .cues
                .iter()
                .map(|cue| (Moment::Character(cue.at), cue)),
        )
    }

    pub fn fired(&self) -> impl Iterator<Item = (Moment, &Firing)> {
        self.all().take(self.fired)
    }

    /// How many characters of the text have been typed.
    pub fn shown(&self) -> usize {
        match self.elapsed_seconds {
            f64::INFINITY => self.length,
            elapsed => {
                (((elapsed - self.step.seconds) * CHARACTERS_PER_SECOND) as usize).min(self.length)
            }
        }
    }

    /// The seconds gone by, while the runs last.
    pub(crate) fn run_progress(&self) -> Option<f64> {
        Some(self.elapsed_seconds).filter(|elapsed| *elapsed < self.step.seconds)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.run_progress().is_none() && self.shown() == self.length
    }
}

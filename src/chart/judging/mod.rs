//! Playing a chart by hand, judged as Phira judges it.
//!
//! A [`Run`] is told what the player did and when, in chart seconds. Its windows are in real time,
//! so at half speed each covers half as much of the chart.

mod hands;
mod picture;
mod tally;

use std::collections::HashMap;

use glam::DVec2;

pub use self::hands::Input;
use self::hands::{Hands, Press};
pub use self::tally::{Judgement, Tally};
use super::model::{Note, NoteKind};
use super::playback::scene::{SCREEN, Scene};
use super::playback::{HOLD_PULSE_SECONDS, Playback, TimedNote};
use crate::document::ObjectId;

/// The greatest errors for each judgement, in real seconds.
pub(crate) const PERFECT_SECONDS: f64 = 0.08;
pub(crate) const GOOD_SECONDS: f64 = 0.16;
pub(crate) const BAD_SECONDS: f64 = 0.22;
/// A finger that is late by this much counts as on time. A key does not.
const FORGIVEN_SECONDS: f64 = 0.07;
/// A hold may be let go for this long.
const LONGEST_GAP_SECONDS: f64 = 0.05;
/// Allows for rounding, so that a hit on the very edge of a window is inside it.
const HAIR_SECONDS: f64 = 1e-9;
/// How far along the line a finger may be from a note, in half widths of the play area.
const REACH: f64 = 0.236_25;
/// Beyond this distance, each as much again counts as [`DISTANCE_COST_SECONDS`] of error when a
/// finger could mean several notes.
const FREE_DISTANCE: f64 = 0.131_75;
const DISTANCE_COST_SECONDS: f64 = 0.2;

/// How a note was played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub judgement: Judgement,
    /// In real seconds, and negative if early. Only a tap or a hold that was struck has one.
    pub error_seconds: Option<f64>,
    /// The note's time as it was played, in chart seconds.
    pub hit: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    /// A drag or a flick that has been earned, and is awarded at its time.
    Caught,
    Held {
        head: Mark,
        /// Since when no finger or key has been on it.
        let_go_at: Option<f64>,
        pulsed_at: f64,
    },
    /// A tap that was struck far too early. For a moment it still takes touches, which spares its
    /// neighbours.
    Spoilt,
    Over,
}

/// A real note.
struct Target {
    line: usize,
    timed: TimedNote,
    kind: NoteKind,
    stage: Stage,
}

impl Target {
    /// It needs a new press. The others need only a finger or a key that is down.
    fn is_struck(&self) -> bool {
        !matches!(self.kind, NoteKind::Drag | NoteKind::Flick)
    }

    /// The greatest error with which a press can mean it.
    fn window_seconds(&self) -> f64 {
        match self.kind {
            NoteKind::Tap | NoteKind::Unknown(_) => BAD_SECONDS,
            NoteKind::Hold | NoteKind::Drag | NoteKind::Flick => GOOD_SECONDS,
        }
    }
}

/// Something to show on the screen: a hit, a pulse of a hold, or a tap that was spoilt.
struct Flash {
    target: usize,
    seconds: f64,
    judgement: Judgement,
}

/// One attempt at a stretch of a chart.
pub struct Run {
    playback: Playback,
    span: [f64; 2],
    play_size: DVec2,
    /// Chart seconds in a real second.
    rate: f64,
    /// In order of time.
    targets: Vec<Target>,
    target_of: HashMap<ObjectId, usize>,
    /// The first target that is still too far ahead to be played.
    coming: usize,
    /// The earlier targets that are not over, in order.
    open: Vec<usize>,
    hands: Hands,
    now: f64,
    tally: Tally,
    /// In the order in which they were earned. A hold that is dropped has a second.
    marks: Vec<(ObjectId, Mark)>,
    flashes: Vec<Flash>,
    unheard: Vec<usize>,
}

impl Run {
    /// The real notes that begin from the first time of `span` and before its second are to be
    /// played. `aspect` is the screen's width over its height.
    pub fn new(playback: &Playback, span: [f64; 2], aspect: f64, rate: f64) -> Self {
        let mut targets = Vec::new();
        for (line, played) in playback.lines().iter().enumerate() {
            let within = played
                .notes
                .timed()
                .iter()
                .filter(|timed| is_within(timed.hit, span));
            for timed in within.filter(|timed| played.notes.note(timed).fake == 0) {
                targets.push(Target {
                    line,
                    timed: *timed,
                    kind: played.notes.note(timed).kind,
                    stage: Stage::Waiting,
                });
            }
        }
        targets.sort_by(|a, b| a.timed.hit.total_cmp(&b.timed.hit));
        let mut run = Self {
            playback: playback.clone(),
            span,
            play_size: Scene::play_size(playback.phira(), aspect),
            rate,
            tally: Tally::out_of(targets.len()),
            targets,
            target_of: HashMap::new(),
            coming: 0,
            open: Vec::new(),
            hands: Hands::new(Scene::screen_size(playback.phira(), aspect)),
            now: f64::MIN,
            marks: Vec::new(),
            flashes: Vec::new(),
            unheard: Vec::new(),
        };
        let ids = (0..run.targets.len()).map(|index| (run.note(index).origin.id, index));
        run.target_of = ids.collect();
        run
    }

    /// The same notes from the start, with the keys and fingers that are down still down.
    pub(crate) fn begin_again(&mut self) {
        for target in &mut self.targets {
            target.stage = Stage::Waiting;
        }
        self.hands.forget_times();
        self.coming = 0;
        self.open.clear();
        self.now = f64::MIN;
        self.tally = Tally::out_of(self.targets.len());
        self.marks.clear();
        self.flashes.clear();
    }

    /// When the first note comes and the last one ends. `None` if there is nothing to play.
    pub(crate) fn note_span(&self) -> Option<[f64; 2]> {
        let ends = self.targets.iter().map(|target| target.timed.end);
        Some([self.targets.first()?.timed.hit, ends.reduce(f64::max)?])
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Of two marks for one note, the later counts.
    pub fn marks(&self) -> &[(ObjectId, Mark)] {
        &self.marks
    }

    /// The notes that have been hit since the last call, whose sounds are due.
    pub fn take_unheard(&mut self) -> Vec<&Note> {
        let unheard = std::mem::take(&mut self.unheard);
        unheard.into_iter().map(|index| self.note(index)).collect()
    }

    /// Inputs must come in order. One that is dated before an earlier call counts as at that time.
    pub fn input(&mut self, seconds: f64, input: Input) {
        self.advance(seconds);
        match self.hands.take(input, seconds / self.rate) {
            Some(Press::Key) => self.press_key(),
            Some(Press::Finger(place)) => self.touch(place),
            None => {}
        }
        self.advance(seconds);
    }

    /// Lets time pass with the hands as they are. Call it at least once a frame, as a line may move
    /// away from under a finger.
    pub fn advance(&mut self, seconds: f64) {
        self.now = self.now.max(seconds);
        while let Some(target) = self.targets.get(self.coming)
            && self.lateness(target.timed.hit) >= -BAD_SECONDS - HAIR_SECONDS
        {
            self.open.push(self.coming);
            self.coming += 1;
        }
        for (finger, place) in self.hands.flicks() {
            self.flick(finger, place);
        }
        let mut open = std::mem::take(&mut self.open);
        open.retain(|&index| {
            self.targets[index].stage = self.next_stage(index);
            self.targets[index].stage != Stage::Over
        });
        self.open = open;
    }

    fn note(&self, index: usize) -> &Note {
        let target = &self.targets[index];
        self.playback.lines()[target.line].notes.note(&target.timed)
    }

    fn stretch(&self) -> f64 {
        self.play_size.x / SCREEN.x
    }

    /// How long ago a chart time was, in real seconds.
    fn lateness(&self, seconds: f64) -> f64 {
        (self.now - seconds) / self.rate
    }

    /// Along the line only, in the units of [`REACH`]. `None` if the place is out of reach.
    fn distance(&self, index: usize, place: DVec2) -> Option<f64> {
        let note = self.note(index);
        let lineage = self.playback.lineage(self.targets[index].line);
        let along = lineage
            .pose(self.now.max(0.0), self.stretch())
            .local(place)
            .x;
        let distance = (along - note.x * self.stretch()).abs() / (self.play_size.x / 2.0);
        Some(distance / note.judge_area).filter(|distance| *distance <= REACH)
    }

    fn is_covered(&self, index: usize) -> bool {
        let mut places = self.hands.places();
        self.hands.holds_key() || places.any(|place| self.distance(index, place).is_some())
    }

    /// How far from a note's time a finger counts as being, in real seconds.
    fn forgiven_error(&self, index: usize) -> f64 {
        let lateness = self.lateness(self.targets[index].timed.hit);
        (lateness - FORGIVEN_SECONDS).max(-lateness).max(0.0)
    }

    /// The note that a finger means, among those that pass `is_candidate`.
    fn meant_by(&self, place: DVec2, is_candidate: impl Fn(&Target) -> bool) -> Option<usize> {
        let distance_cost =
            |distance: f64| (distance / FREE_DISTANCE - 1.0).max(0.0) * DISTANCE_COST_SECONDS;
        let cost_of = |&index: &usize| {
            let target = &self.targets[index];
            let error = self.forgiven_error(index);
            let is_free = matches!(target.stage, Stage::Waiting | Stage::Caught | Stage::Spoilt);
            if !is_free || !is_candidate(target) || error > target.window_seconds() + HAIR_SECONDS {
                return None;
            }
            let handicap = if target.is_struck() {
                0.0
            } else {
                GOOD_SECONDS
            };
            let cost = error + handicap + distance_cost(self.distance(index, place)?);
            (cost < BAD_SECONDS + distance_cost(REACH) + HAIR_SECONDS).then_some((index, cost))
        };
        let costs = self.open.iter().filter_map(cost_of);
        let cheapest = costs.min_by(|(_, a), (_, b)| a.total_cmp(b));
        cheapest.map(|(index, _)| index)
    }

    /// If a drag or a flick is what the finger means, it hits nothing.
    fn touch(&mut self, place: DVec2) {
        if let Some(index) = self.meant_by(place, |_| true)
            && self.targets[index].is_struck()
            && self.targets[index].stage == Stage::Waiting
        {
            self.strike(index, self.forgiven_error(index));
        }
    }

    fn flick(&mut self, finger: u64, place: DVec2) {
        if let Some(index) = self.meant_by(place, |target| !target.is_struck())
            && self.targets[index].kind == NoteKind::Flick
        {
            self.targets[index].stage = Stage::Caught;
            self.hands.spend_flick(finger);
        }
    }

    fn press_key(&mut self) {
        let is_due = |index: &usize| {
            let target = &self.targets[*index];
            target.is_struck() && target.stage == Stage::Waiting
        };
        let Some(index) = self.open.iter().copied().find(is_due) else {
            return;
        };
        let target = &self.targets[index];
        let error = self.lateness(target.timed.hit).abs();
        if error <= target.window_seconds() + HAIR_SECONDS {
            self.strike(index, error);
        }
    }

    /// `counted_error` decides the judgement. The mark keeps the true one.
    fn strike(&mut self, index: usize, counted_error: f64) {
        let judgement = match counted_error - HAIR_SECONDS {
            ..=PERFECT_SECONDS => Judgement::Perfect,
            ..=GOOD_SECONDS => Judgement::Good,
            _ => Judgement::Bad,
        };
        let error_seconds = self.lateness(self.targets[index].timed.hit);
        let head = self.mark(index, judgement, Some(error_seconds));
        self.targets[index].stage = if self.targets[index].kind == NoteKind::Hold {
            Stage::Held {
                head,
                let_go_at: None,
                pulsed_at: self.now,
            }
        } else {
            self.tally.add(judgement);
            if judgement == Judgement::Bad {
                Stage::Spoilt
            } else {
                Stage::Over
            }
        };
    }

    /// Also sets off what is seen and heard of it.
    fn mark(&mut self, index: usize, judgement: Judgement, error_seconds: Option<f64>) -> Mark {
        let mark = Mark {
            judgement,
            error_seconds,
            hit: self.targets[index].timed.hit,
        };
        self.marks.push((self.note(index).origin.id, mark));
        if judgement != Judgement::Miss {
            self.flash(index, judgement);
        }
        if judgement.keeps_combo() {
            self.unheard.push(index);
        }
        mark
    }

    fn flash(&mut self, target: usize, judgement: Judgement) {
        self.flashes.push(Flash {
            target,
            seconds: self.now,
            judgement,
        });
    }

    /// For a note whose outcome has no error to go with it.
    fn conclude(&mut self, index: usize, judgement: Judgement) -> Stage {
        self.mark(index, judgement, None);
        self.tally.add(judgement);
        Stage::Over
    }

    fn next_stage(&mut self, index: usize) -> Stage {
        let Target {
            timed, kind, stage, ..
        } = self.targets[index];
        let lateness = self.lateness(timed.hit);
        let is_caught = match (stage, kind) {
            (Stage::Waiting, NoteKind::Drag) => self.is_covered(index),
            (Stage::Waiting, NoteKind::Flick) => self.hands.holds_key(),
            _ => stage == Stage::Caught,
        };
        match stage {
            _ if is_caught && lateness >= 0.0 => self.conclude(index, Judgement::Perfect),
            _ if is_caught => Stage::Caught,
            Stage::Waiting if lateness > BAD_SECONDS + HAIR_SECONDS => {
                self.conclude(index, Judgement::Miss)
            }
            Stage::Spoilt if lateness >= -GOOD_SECONDS => Stage::Over,
            Stage::Held {
                head,
                let_go_at,
                pulsed_at,
            } => self.go_on_holding(index, head, let_go_at, pulsed_at),
            Stage::Waiting | Stage::Caught | Stage::Spoilt | Stage::Over => stage,
        }
    }

    fn go_on_holding(
        &mut self,
        index: usize,
        head: Mark,
        let_go_at: Option<f64>,
        mut pulsed_at: f64,
    ) -> Stage {
        let end = self.targets[index].timed.end;
        let needed_until = self.now.min(end - BAD_SECONDS * self.rate);
        let gap_seconds = let_go_at.map_or(0.0, |since| (needed_until - since) / self.rate);
        if gap_seconds > LONGEST_GAP_SECONDS + HAIR_SECONDS {
            return self.conclude(index, Judgement::Miss);
        }
        if self.now >= end {
            self.tally.add(head.judgement);
            return Stage::Over;
        }
        if self.lateness(pulsed_at) >= HOLD_PULSE_SECONDS {
            pulsed_at = self.now;
            self.flash(index, head.judgement);
        }
        Stage::Held {
            head,
            let_go_at: (!self.is_covered(index)).then(|| let_go_at.unwrap_or(self.now)),
            pulsed_at,
        }
    }
}

/// Notes on the same beat as an end of the span may differ from it by rounding.
fn is_within(seconds: f64, [from, to]: [f64; 2]) -> bool {
    (from..to).contains(&(seconds + 1e-6))
}

//! Playing the open chart by hand: it joins a [`Run`] to the playhead and the sound, and keeps what
//! came of the last one.

use std::collections::HashMap;

use super::{ChartState, Refusal};
use crate::chart::edit::Edit;
use crate::chart::judging::{Input, Mark, Run, Tally};
use crate::chart::model::Meta;
use crate::chart::playback::TimedNote;
use crate::document::ObjectId;
use crate::tr;

/// These are in real seconds: the least time before the first note, and the time after the last.
const LEAD_IN_SECONDS: f64 = 2.0;
const RUN_OUT_SECONDS: f64 = 1.0;
/// Phira judges nothing later than this after the end of the song.
const AFTER_SONG_SECONDS: f64 = 0.5;
/// The mean of fewer hits is chance.
const LEAST_HITS_FOR_OFFSET: usize = 4;

/// What is to be played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Excerpt {
    /// In chart seconds. A note on the second time is left out, as it is from a loop.
    pub span: [f64; 2],
    /// It begins again at its end, until the player stops.
    pub repeats: bool,
}

impl Excerpt {
    pub(crate) const WHOLE: Self = Self::onwards_from(f64::NEG_INFINITY);

    pub(crate) const fn onwards_from(seconds: f64) -> Self {
        Self {
            span: [seconds, f64::INFINITY],
            repeats: false,
        }
    }
}

#[derive(Default)]
pub struct HandPlay {
    session: Option<Session>,
    outcome: Option<Outcome>,
}

struct Session {
    run: Run,
    /// Where playback starts and stops, in chart seconds.
    ends: [f64; 2],
    /// The playhead at the last update.
    seconds: f64,
    /// Of the document. The run cannot go on with another chart.
    version: u64,
    /// What the rounds that are over have come to.
    outcome: Outcome,
}

pub struct Outcome {
    pub excerpt: Excerpt,
    /// Of the last round that was played to its end or, with none, of the one that was stopped.
    pub tally: Tally,
    pub finished_rounds: usize,
    /// In real seconds, for every tap and hold that was hit in any round. A Bad is left out, since
    /// a finger can earn one only by being early.
    pub errors: Vec<f64>,
    marks: HashMap<ObjectId, Mark>,
    rate: f64,
    /// The chart's offset as it was played.
    offset_ms: f64,
}

impl Outcome {
    fn take_in(&mut self, run: &Run, is_finished: bool) {
        if is_finished || self.finished_rounds == 0 {
            self.tally = run.tally();
        }
        self.finished_rounds += usize::from(is_finished);
        self.marks.extend(run.marks().iter().copied());
        let hits = run
            .marks()
            .iter()
            .filter(|(_, mark)| mark.judgement.keeps_combo());
        self.errors
            .extend(hits.filter_map(|(_, mark)| mark.error_seconds));
    }

    /// In real seconds, and negative if early.
    pub(crate) fn mean_error(&self) -> Option<f64> {
        let count = self.errors.len();
        (count > 0).then(|| self.errors.iter().sum::<f64>() / count as f64)
    }

    /// The offset that would have put the notes where the player struck. A player who is late hears
    /// the music later than the notes come, and a greater offset makes them come later.
    pub(crate) fn fitting_offset_ms(&self) -> Option<f64> {
        let mean = self
            .mean_error()
            .filter(|_| self.errors.len() >= LEAST_HITS_FOR_OFFSET)?;
        Some(self.offset_ms + (mean * self.rate * 1000.0).round())
    }

    /// The speed that it was played at.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// `None` if the note was not played, or has been given another time since.
    pub fn mark_of(&self, note: ObjectId, timed: &TimedNote) -> Option<Mark> {
        let mark = self.marks.get(&note)?;
        ((mark.hit - timed.hit).abs() < 1e-6).then_some(*mark)
    }
}

impl HandPlay {
    /// While the user is playing.
    pub fn run(&self) -> Option<&Run> {
        self.session.as_ref().map(|session| &session.run)
    }

    /// Of the last play in which a note was judged.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub(crate) fn forget_outcome(&mut self) {
        self.outcome = None;
    }
}

/// It plays at the transport's speed. `aspect` is that of the screen, and `now` is the window's
/// clock.
pub(crate) fn start(
    state: &mut ChartState,
    excerpt: Excerpt,
    aspect: f64,
    now: f64,
) -> Result<(), Refusal> {
    let rate = state.player.transport.rate();
    let run = Run::new(state.playback(), excerpt.span, aspect, rate);
    let song_end = state.player.song_end();
    let last_judged = song_end.map_or(f64::INFINITY, |end| end + AFTER_SONG_SECONDS);
    let notes = run.note_span().filter(|[first, _]| *first < last_judged);
    let [first, last] = notes.ok_or_else(|| tr!("hand-no-notes"))?;
    let [from, _] = excerpt.span;
    let start = from
        .max(state.player.start())
        .min(first - LEAD_IN_SECONDS * rate);
    let outcome = Outcome {
        excerpt,
        tally: run.tally(),
        finished_rounds: 0,
        errors: Vec::new(),
        marks: HashMap::new(),
        rate,
        offset_ms: state.chart().meta.offset_ms,
    };
    state.hand_play.session = Some(Session {
        run,
        ends: [start, (last + RUN_OUT_SECONDS * rate).min(last_judged)],
        seconds: start,
        version: state.version(),
        outcome,
    });
    hand_over(state, true);
    state.player.seek(start);
    state.player.transport.play(now);
    Ok(())
}

/// Once a frame, after the playhead has moved, with what the player has done since the last frame.
/// Returns whether the play has just ended with a result.
pub(crate) fn advance(state: &mut ChartState, inputs: &[Input]) -> bool {
    let version = state.version();
    let player = &mut state.player;
    let Some(session) = &mut state.hand_play.session else {
        return false;
    };
    if session.version != version || !player.transport.is_playing() {
        return stop(state);
    }
    let [start, end] = session.ends;
    let seconds = player.seconds().min(end);
    let since = std::mem::replace(&mut session.seconds, seconds);
    // The system does not say when within the frame each came. The middle is least wrong for a
    // press, and keeps a chord together. Movements are spread out, since they must have a speed.
    for (index, input) in inputs.iter().enumerate() {
        let share = match input {
            Input::Move { .. } => (index + 1) as f64 / (inputs.len() + 1) as f64,
            Input::KeyDown(_) | Input::KeyUp(_) | Input::Touch { .. } | Input::Lift { .. } => 0.5,
        };
        session.run.input(since + (seconds - since) * share, *input);
    }
    session.run.advance(seconds);
    for note in session.run.take_unheard() {
        player.sound_hit(note);
    }
    if seconds < end {
        return false;
    }
    session.outcome.take_in(&session.run, true);
    session.run.begin_again();
    if session.outcome.excerpt.repeats {
        session.seconds = start;
        player.seek(start);
        return false;
    }
    let has_result = stop(state);
    state.player.sound_ending();
    has_result
}

/// The playhead goes back to the start of what was played. Returns whether there is a new result.
pub(crate) fn stop(state: &mut ChartState) -> bool {
    let Some(Session {
        run, mut outcome, ..
    }) = state.hand_play.session.take()
    else {
        return false;
    };
    hand_over(state, false);
    let [from, _] = outcome.excerpt.span;
    state.player.go_to(from);
    outcome.take_in(&run, false);
    let has_result = !outcome.marks.is_empty();
    if has_result {
        state.hand_play.outcome = Some(outcome);
    }
    has_result
}

/// Pauses, and leaves the notes to the user or takes them back.
fn hand_over(state: &mut ChartState, is_by_hand: bool) {
    let tempo = state.playback().tempo().clone();
    state.player.pause();
    state.player.set_played_by_hand(is_by_hand, &tempo);
}

/// The offset that the last play suggests, unless the chart has it already.
pub(crate) fn offered_offset_ms(state: &ChartState) -> Option<f64> {
    let offset = state.hand_play.outcome()?.fitting_offset_ms()?;
    (offset != state.chart().meta.offset_ms).then_some(offset)
}

/// Makes one undo step.
pub(crate) fn take_offered_offset(state: &mut ChartState) {
    if let Some(offset_ms) = offered_offset_ms(state) {
        let meta = Meta {
            offset_ms,
            ..state.chart().meta.clone()
        };
        state.apply(tr!("hand-step-offset"), Edit::Meta(meta.into()));
    }
}

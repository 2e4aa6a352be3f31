//! One game running in a stage process, as the window knows it. Nothing here waits.

mod cadence;
mod questions;
mod reports;
mod tape;

use std::collections::{BTreeSet, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::rc::Rc;

use glam::UVec2;

pub use self::cadence::Cadence;
pub use self::reports::{Finding, News};
use self::tape::Tape;
use crate::document::job::Waker;
use crate::stage::debugger::{Breakpoint, Resume, Scope, StackFrame};
use crate::stage::input::InputEvent;
use crate::stage::log::{Level, LogLine};
use crate::stage::process::{FrameOrder, Launch, Order, StageProcess, Step};
use crate::stage::world::Overlays;
use crate::stage::{FIXED_STEP_SECONDS, Inspection, SCREEN_SIZE, Timing};
use crate::tr;

/// After a longer wait the game slows down rather than jumps.
const MAX_FRAME_SECONDS: f64 = 0.1;
/// Values that changed faster could not be read.
const INSPECT_SECONDS: f64 = 0.2;
/// Between two such orders a seek can be aimed elsewhere.
const STEPS_A_SEEK_ORDER: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Starting,
    Playing,
    Paused,
    AtBreakpoint,
    /// The script ran out of time, or its process has ended. New code sets it going again.
    Stopped,
}

/// What the user has asked to see. It outlasts a restart.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewing {
    pub overlays: Overlays,
    /// The ratio of the game's time to real time.
    pub speed: f32,
}

impl Default for Viewing {
    fn default() -> Self {
        Self {
            overlays: Overlays::default(),
            speed: 1.0,
        }
    }
}

#[derive(Default)]
pub struct Session {
    process: Option<StageProcess>,
    /// What would start the game as it now stands.
    launch: Launch,
    pub viewing: Viewing,
    shown: Option<(Viewing, UVec2)>,
    is_paused: bool,
    is_stopped: bool,
    has_first_frame: bool,
    is_awaiting_frame: bool,
    /// Whether the outstanding frame is the first to show new code or state.
    is_awaiting_change: bool,
    has_unshown_change: bool,
    /// The stage has been asked something, and has sent no inspection since.
    is_awaiting_answer: bool,
    steps_wanted: usize,
    /// On the window's clock, in seconds.
    advanced_at: Option<f64>,
    cadence: Cadence,
    inspected_at: f64,
    inspected_frame: u64,
    input: Vec<InputEvent>,
    tape: Tape,
    seek: Option<Seek>,
    breakpoints: Vec<Breakpoint>,
    stops_on_errors: bool,
    /// The messages of the reasons for a restart that the user wants to hear no more of.
    dismissed_reasons: BTreeSet<String>,
    /// For each evaluation that is under way, whether the console shows it.
    evaluations: VecDeque<bool>,
    saved_state: Option<String>,
    frame_count: u64,
    screen: Option<UVec2>,
    pub is_pixelated: bool,
    /// The game draws nothing.
    pub is_bare: bool,
    /// Its top and bottom in the game's pixels, while a text field of the game is typed in.
    pub caret: Option<[glam::Vec2; 2]>,
    pub console: VecDeque<LogLine>,
    pub findings: Vec<Finding>,
    pub inspection: Rc<Inspection>,
    /// The time that each callback takes in one frame.
    pub timings: Vec<Timing>,
    /// Innermost first. Empty unless the game stands at a breakpoint.
    pub stack: Vec<StackFrame>,
    /// The error at which the game stands, if it was no breakpoint that stopped it.
    pub error: Option<String>,
    /// The files that this run has asked for.
    pub used_files: Vec<String>,
    /// The files that any run has asked for. A restart empties `used_files`, but the game must stay
    /// beside the tabs of those files.
    files_ever_used: BTreeSet<String>,
}

/// A move to another frame of the recording.
#[derive(Clone, Copy)]
struct Seek {
    frame: usize,
    /// The game must first begin again.
    restarts: bool,
}

impl Session {
    pub fn status(&self) -> Status {
        if self.is_stopped {
            Status::Stopped
        } else if !self.stack.is_empty() {
            Status::AtBreakpoint
        } else if !self.has_first_frame {
            Status::Starting
        } else if self.is_paused {
            Status::Paused
        } else {
            Status::Playing
        }
    }

    pub fn frame_count(&self) -> u64 {
        self.frame_count
    }

    pub fn screen(&self) -> UVec2 {
        self.screen.unwrap_or(SCREEN_SIZE)
    }

    /// The frame that the game is at or on its way to, and how many are recorded.
    pub fn tape_position(&self) -> [usize; 2] {
        [
            self.seek.map_or(self.tape.position, |seek| seek.frame),
            self.tape.len(),
        ]
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.tape.is_rewound()
    }

    /// The state that the user has saved, in njin's JSON. It outlasts a restart.
    pub fn saved_state(&self) -> Option<&str> {
        self.saved_state.as_deref()
    }

    pub fn picture(&self, size: UVec2) -> Option<&[u8]> {
        Some(self.process.as_ref()?.picture(size))
    }

    pub(crate) fn has_ever_used(&self, path: &str) -> bool {
        self.files_ever_used.contains(path)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// The stage is at work, or at a breakpoint. Versions of a text that come and go meanwhile need
    /// never be run.
    pub(crate) fn is_occupied(&self) -> bool {
        self.is_awaiting_frame || !self.stack.is_empty()
    }

    /// Something was asked for that the window does not show yet. Mere playing is not that.
    pub(crate) fn is_catching_up(&self) -> bool {
        let is_due = self.has_unshown_change
            || self.is_awaiting_change
            || self.steps_wanted > 0
            || self.seek.is_some();
        let is_asked = self.is_awaiting_answer || !self.evaluations.is_empty();
        self.is_running() && (is_due && self.stack.is_empty() || is_asked)
    }

    /// Starts the game afresh. A process that is sound is kept, and with it the graphics device.
    pub fn start(&mut self, executable: &Path, waker: &Waker, launch: Launch) {
        let is_sound = matches!(self.status(), Status::Playing | Status::Paused)
            && self.breakpoints.is_empty()
            && !self.stops_on_errors;
        let kept = self.process.take().filter(|_| is_sound);
        *self = Self {
            launch: Launch {
                seed: RandomState::new().hash_one(()),
                breakpoints: self.breakpoints.clone(),
                stops_on_errors: self.stops_on_errors,
                questions: std::mem::take(&mut self.launch.questions),
                ..launch
            },
            is_awaiting_frame: self.is_awaiting_frame && kept.is_some(),
            has_first_frame: kept.is_some(),
            has_unshown_change: true,
            // Without a frame there would be nothing to look at.
            steps_wanted: usize::from(self.is_paused),
            saved_state: self.saved_state.take(),
            files_ever_used: std::mem::take(&mut self.files_ever_used),
            breakpoints: std::mem::take(&mut self.breakpoints),
            stops_on_errors: self.stops_on_errors,
            is_paused: self.is_paused,
            viewing: self.viewing,
            screen: self.screen,
            ..Self::default()
        };
        match kept.map_or_else(|| StageProcess::spawn(executable, waker), Ok) {
            Ok(process) => self.process = Some(process),
            Err(error) => self.stop(Some(tr!(
                "script-stage-not-started",
                cause = error.to_string()
            ))),
        }
        self.send(Order::Start(self.launch.clone().into()));
    }

    /// Tells the stage that a file has changed. With no draft, it reads the file from the disk.
    pub(crate) fn change_file(&mut self, path: &str, draft: Option<String>) {
        self.launch.drafts.retain(|(listed, _)| listed != path);
        self.launch
            .drafts
            .extend(draft.clone().map(|text| (path.to_owned(), text)));
        let is_used = self.used_files.iter().any(|used| used == path);
        self.change(
            Order::File {
                path: path.to_owned(),
                draft,
            },
            is_used,
        );
    }

    pub(crate) fn change_scene(&mut self, json: String) {
        self.launch.scene.clone_from(&json);
        self.change(Order::Scene(json), true);
    }

    /// A game that is paused in its past is played up to there again, so that it shows what the
    /// change would have done.
    fn change(&mut self, order: Order, matters: bool) {
        match self.tape_position() {
            [frame, length] if frame < length && self.is_paused && matters => {
                self.seek = Some(Seek {
                    frame,
                    restarts: true,
                });
            }
            _ => self.send(order),
        }
        self.has_unshown_change = true;
    }

    pub fn set_breakpoints(&mut self, breakpoints: Vec<Breakpoint>) {
        self.breakpoints = breakpoints;
        self.arm_breakpoints();
    }

    pub(crate) fn stop_on_errors(&mut self, stops: bool) {
        self.stops_on_errors = stops;
        self.arm_breakpoints();
    }

    /// Tells the stage where to stop, which is nowhere while it seeks a frame.
    fn arm_breakpoints(&mut self) {
        let stops = self.stops_on_errors && self.seek.is_none();
        if std::mem::replace(&mut self.launch.stops_on_errors, stops) != stops {
            self.send(Order::StopOnErrors(stops));
        }
        let wanted = if self.seek.is_some() {
            &[][..]
        } else {
            &self.breakpoints
        };
        if self.launch.breakpoints != wanted {
            self.launch.breakpoints = wanted.to_vec();
            self.send(Order::Breakpoints(wanted.to_vec()));
        }
    }

    pub fn resume(&mut self, resume: Resume) {
        if !std::mem::take(&mut self.stack).is_empty() {
            self.error = None;
            self.send(Order::Resume(resume));
            self.advanced_at = None;
            self.is_awaiting_change = self.is_awaiting_frame;
        }
    }

    /// The console shows the code and its result if `is_shown`. A failure is told either way.
    pub fn evaluate(&mut self, code: String, scope: Scope, is_shown: bool) {
        if is_shown {
            self.say(Level::Info, &format!("> {code}"));
        }
        if self.is_running() {
            self.evaluations.push_back(is_shown);
        }
        self.send(Order::Evaluate { code, scope });
        self.has_unshown_change = true;
    }

    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        // The inspector may be a few frames behind.
        self.has_unshown_change = true;
    }

    pub fn step(&mut self) {
        self.is_paused = true;
        self.steps_wanted += 1;
    }

    /// Pauses at a recorded frame, reached with the code as it is now.
    pub fn go_to(&mut self, frame: usize) {
        self.is_paused = true;
        self.seek = Some(Seek {
            frame: frame.max(1).min(self.tape.len()),
            restarts: self.seek.is_some_and(|seek| seek.restarts),
        });
        self.input.clear();
    }

    pub fn save_state(&self) {
        self.send(Order::SaveState);
    }

    pub fn load_state(&mut self) {
        if let Some(json) = self.saved_state.clone() {
            self.send(Order::LoadState { json });
            self.has_unshown_change = true;
        }
    }

    pub fn feed(&mut self, event: InputEvent) {
        if !self.stack.is_empty() && matches!(event, InputEvent::Down(_) | InputEvent::Typed(_)) {
            return;
        }
        if let InputEvent::Pointer(_) = event {
            self.input
                .retain(|earlier| !matches!(earlier, InputEvent::Pointer(_)));
        }
        self.input.push(event);
    }

    /// Call when nobody has been looking. That time does not pass in the game.
    pub fn rest(&mut self) {
        self.advanced_at = None;
    }

    /// Asks for a frame if one is due. Returns the seconds until one will be, if only time is
    /// lacking.
    pub fn order_frame(&mut self, now: f64, refresh_seconds: f64, room: UVec2) -> Option<f64> {
        if self.is_occupied() || !self.is_running() {
            return None;
        }
        self.arm_breakpoints();
        let is_playing = !self.is_paused && !self.is_stopped;
        let is_seeking = self.seek.is_some();
        let is_change = self.has_unshown_change
            || self.steps_wanted > 0
            || is_seeking
            || self.shown != Some((self.viewing, room));
        if is_playing
            && !is_change
            && let Some(seconds) = self.cadence.wait(now, refresh_seconds)
        {
            return Some(seconds);
        }
        let passed = self
            .advanced_at
            .map_or(FIXED_STEP_SECONDS.into(), |then| now - then);
        let steps = match self.seek.take() {
            Some(seek) => self.steps_towards(seek),
            None if is_playing || self.steps_wanted > 0 => {
                let seconds =
                    is_playing.then_some(passed.min(MAX_FRAME_SECONDS) as f32 * self.viewing.speed);
                self.steps_wanted = self.steps_wanted.saturating_sub(1);
                if self.is_stopped {
                    Vec::new()
                } else {
                    self.tape.advance(std::mem::take(&mut self.input), seconds)
                }
            }
            None if is_change => Vec::new(),
            None => return None,
        };
        self.advanced_at = is_playing.then_some(now);
        let inspects = is_change || now - self.inspected_at >= INSPECT_SECONDS;
        if inspects {
            self.inspected_at = now;
        }
        let overlays = self.viewing.overlays;
        let has_arrived = self.seek.is_none();
        self.send(Order::Frame(FrameOrder {
            steps,
            room: has_arrived.then_some(room),
            overlays,
            is_playing,
            is_seeking,
            speed: self.viewing.speed,
            inspects,
        }));
        self.shown = Some((self.viewing, room));
        self.has_unshown_change = false;
        self.is_awaiting_frame = true;
        self.is_awaiting_change = is_change;
        None
    }

    fn steps_towards(&mut self, Seek { frame, restarts }: Seek) -> Vec<Step> {
        if restarts || frame < self.tape.position {
            self.console.clear();
            self.dismissed_reasons.clear();
            self.tape.position = 0;
            self.inspected_frame = 0;
            self.send(Order::Start(self.launch.clone().into()));
        }
        let end = frame.min(self.tape.position + STEPS_A_SEEK_ORDER);
        self.seek = (end < frame).then_some(Seek {
            frame,
            restarts: false,
        });
        self.tape.play_until(end)
    }

    pub fn stop(&mut self, message: Option<String>) {
        self.process = None;
        self.is_stopped = true;
        self.is_awaiting_frame = false;
        self.stack.clear();
        self.error = None;
        self.findings.extend(message.map(Finding::of_stage));
    }

    fn send(&self, order: Order) {
        if let Some(process) = &self.process {
            process.send(order);
        }
    }
}

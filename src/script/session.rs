//! One script running in a stage process, as the window knows it. Nothing here waits.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use super::Script;
use crate::document::job::Waker;
use crate::document::{Place, Problem, Severity, disk};
use crate::stage::input::InputEvent;
use crate::stage::log::LogLine;
use crate::stage::process::{FrameOrder, Order, Report, StageProcess};
use crate::stage::{self, EntityView, FIXED_STEP_SECONDS};
use crate::tr;

const MAX_CONSOLE_LINES: usize = 5000;
const MAX_PROBLEMS: usize = 20;
/// A little under a sixtieth, so that a 60 Hz display gets a frame at each refresh.
const MIN_FRAME_SECONDS: f64 = 0.014;
/// After a longer wait the game slows down rather than jumps.
const MAX_FRAME_SECONDS: f64 = 0.1;
/// Values that changed faster could not be read.
const INSPECT_SECONDS: f64 = 0.1;

/// Where a script is, as the game would name it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub asset_root: Option<PathBuf>,
    /// Relative to the root, with forward slashes.
    pub path: String,
}

impl Origin {
    pub fn of(file: Option<&Path>) -> Self {
        let Some(file) = file.map(disk::resolve) else {
            return Self { asset_root: None, path: "untitled.lua".to_owned() };
        };
        let root = stage::asset_root_of(&file);
        let path = file.strip_prefix(&root).unwrap_or(&file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Self { asset_root: Some(root), path }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Starting,
    Playing,
    Paused,
    /// The script ran out of time, or its process has ended. New code sets it going again.
    Stopped,
}

/// What the window should act on.
pub enum News {
    /// A picture at this scale is ready in [`Session::picture`].
    Picture(f32),
    Message(Severity, String),
}

#[derive(Default)]
pub struct Session {
    process: Option<StageProcess>,
    origin: Origin,
    /// The text that the stage was last given, which its line numbers refer to.
    script: Option<Script>,
    is_paused: bool,
    is_stopped: bool,
    has_first_frame: bool,
    is_awaiting_frame: bool,
    /// Whether the outstanding frame is the first to show new code or state.
    is_awaiting_change: bool,
    has_unshown_change: bool,
    steps_wanted: usize,
    scale: f32,
    /// On the window's clock, in seconds.
    advanced_at: Option<f64>,
    inspected_at: f64,
    input: Vec<InputEvent>,
    saved_state: Option<String>,
    frame_count: u64,
    console: VecDeque<LogLine>,
    problems: Vec<Problem>,
    entities: Vec<EntityView>,
}

impl Session {
    pub fn status(&self) -> Status {
        match self {
            Self { is_stopped: true, .. } => Status::Stopped,
            Self { has_first_frame: false, .. } => Status::Starting,
            Self { is_paused: true, .. } => Status::Paused,
            _ => Status::Playing,
        }
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn frame_count(&self) -> u64 {
        self.frame_count
    }

    pub fn console(&self) -> &VecDeque<LogLine> {
        &self.console
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn entities(&self) -> &[EntityView] {
        &self.entities
    }

    /// In njin's JSON. It outlasts a restart.
    pub fn saved_state(&self) -> Option<&str> {
        self.saved_state.as_deref()
    }

    pub fn picture(&self, scale: f32) -> Option<&[u8]> {
        Some(self.process.as_ref()?.picture(scale))
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    pub fn is_awaiting_frame(&self) -> bool {
        self.is_awaiting_frame
    }

    /// Something was asked for that the picture does not show yet. Mere playing is not that.
    pub fn is_catching_up(&self) -> bool {
        self.is_running() && (self.has_unshown_change || self.is_awaiting_change || self.steps_wanted > 0)
    }

    /// Starts the script afresh. A process that is sound is kept, and with it the graphics device.
    pub fn start(&mut self, executable: &Path, waker: &Waker, origin: Origin, script: &Script) {
        let is_sound = self.has_first_frame && !self.is_stopped;
        let kept = self.process.take().filter(|_| is_sound);
        *self = Self {
            origin,
            script: Some(script.clone()),
            is_paused: self.is_paused,
            is_awaiting_frame: self.is_awaiting_frame && kept.is_some(),
            has_first_frame: kept.is_some(),
            has_unshown_change: true,
            // Without a frame there would be nothing to look at.
            steps_wanted: usize::from(self.is_paused),
            saved_state: self.saved_state.take(),
            ..Self::default()
        };
        match kept.map_or_else(|| StageProcess::spawn(executable, waker), Ok) {
            Ok(process) => self.process = Some(process),
            Err(error) => self.stop(Some(tr!("script-stage-not-started", cause = error.to_string()))),
        }
        let Origin { asset_root, path } = self.origin.clone();
        self.send(Order::Start { asset_root, path, code: script.code(), seed: RandomState::new().hash_one(()) });
    }

    pub fn reload(&mut self, script: &Script) {
        self.script = Some(script.clone());
        self.send(Order::Reload { code: script.code() });
        self.has_unshown_change = true;
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        // The inspector may be a few frames behind.
        self.has_unshown_change = true;
    }

    pub fn step(&mut self) {
        self.is_paused = true;
        self.steps_wanted += 1;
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

    pub fn clear_console(&mut self) {
        self.console.clear();
    }

    pub fn feed(&mut self, event: InputEvent) {
        if let InputEvent::Pointer(_) = event {
            self.input.retain(|earlier| !matches!(earlier, InputEvent::Pointer(_)));
        }
        self.input.push(event);
    }

    /// Call instead of [`Self::order_frame`] while nobody is looking. That time does not pass in the game.
    pub fn rest(&mut self) {
        self.advanced_at = None;
    }

    /// Asks for a frame if one is due. Returns the seconds until one will be, if only time is lacking.
    pub fn order_frame(&mut self, now: f64, scale: f32) -> Option<f64> {
        if self.is_awaiting_frame || !self.is_running() {
            return None;
        }
        let is_playing = !self.is_paused && !self.is_stopped;
        let is_change = self.has_unshown_change || self.steps_wanted > 0;
        let real_seconds = if is_playing {
            let passed = self.advanced_at.map_or(FIXED_STEP_SECONDS.into(), |then| now - then);
            if passed < MIN_FRAME_SECONDS {
                return Some(MIN_FRAME_SECONDS - passed);
            }
            Some(passed.min(MAX_FRAME_SECONDS) as f32)
        } else {
            (self.steps_wanted > 0).then_some(FIXED_STEP_SECONDS)
        };
        self.advanced_at = is_playing.then_some(now);
        if is_playing || is_change || scale != self.scale {
            let wants_entities = is_change || now - self.inspected_at >= INSPECT_SECONDS;
            self.inspected_at = if wants_entities { now } else { self.inspected_at };
            let input = std::mem::take(&mut self.input);
            self.send(Order::Frame(FrameOrder { input, real_seconds, scale, wants_entities }));
            self.steps_wanted = self.steps_wanted.saturating_sub(1);
            (self.scale, self.has_unshown_change) = (scale, false);
            (self.is_awaiting_frame, self.is_awaiting_change) = (true, is_change);
        }
        None
    }

    /// Takes in the stage's reports, up to the next that the window has to act on.
    pub fn poll(&mut self) -> Option<News> {
        loop {
            let report = self.process.as_ref()?.reports().try_recv().ok()?;
            if let Some(news) = self.take_in(report) {
                return Some(news);
            }
        }
    }

    fn take_in(&mut self, report: Report) -> Option<News> {
        match report {
            Report::Loading => self.problems.clear(),
            Report::Log(lines) => lines.into_iter().for_each(|line| self.take_line(line)),
            Report::Frame(frame) => {
                (self.is_awaiting_frame, self.is_awaiting_change, self.has_first_frame) = (false, false, true);
                (self.frame_count, self.is_stopped) = (frame.frame_count, frame.is_halted);
                self.entities = frame.entities.unwrap_or_else(|| std::mem::take(&mut self.entities));
                match frame.picture {
                    // A stopped game keeps its last whole picture.
                    Ok(scale) => return (!frame.is_halted).then_some(News::Picture(scale)),
                    Err(cause) => self.stop(Some(cause)),
                }
            }
            Report::Saved(Ok(saved)) if saved.entity_count > 0 => {
                self.saved_state = Some(saved.json);
                return Some(News::Message(Severity::Note, tr!("script-state-saved")));
            }
            Report::Saved(Ok(_)) => return Some(News::Message(Severity::Warning, tr!("script-nothing-saved"))),
            Report::Saved(Err(cause)) => return Some(News::Message(Severity::Error, cause)),
            Report::Loaded(0) => return Some(News::Message(Severity::Warning, tr!("script-nothing-loaded"))),
            Report::Loaded(_) => {}
            Report::Ended(how) => self.stop(how.map(|how| tr!("script-stage-ended", cause = how))),
        }
        None
    }

    fn take_line(&mut self, line: LogLine) {
        if let Some((fault, script)) = line.fault.as_ref().zip(self.script.as_ref()) {
            let own_place = fault.stack.iter().find(|place| place.path == self.origin.path);
            let mut problem = script.problem(fault, own_place.map(|place| place.line));
            if let Some(module) = fault.stack.first().filter(|place| place.path != self.origin.path) {
                problem.message = format!("{module}: {}", problem.message);
            }
            // One for each place, as an error that quotes a changing value is new in every frame.
            self.problems.retain(|earlier| earlier.place != problem.place);
            if self.problems.len() < MAX_PROBLEMS && !script.text.is_blank() {
                self.problems.push(problem);
            }
        }
        if self.console.len() == MAX_CONSOLE_LINES {
            self.console.pop_front();
        }
        self.console.push_back(line);
    }

    fn stop(&mut self, message: Option<String>) {
        (self.process, self.is_stopped, self.is_awaiting_frame) = (None, true, false);
        self.problems.extend(message.map(|message| Problem::error("stage-ended", Place::WholeFile, message)));
    }

    fn send(&self, order: Order) {
        if let Some(process) = &self.process {
            process.send(order);
        }
    }
}

//! The stage as a child process. Orders go down its standard input and reports come up its standard
//! output; pixels cross in shared memory.
//!
//! The child acts only on orders, so a stage that gets none costs nothing. It writes pixels only
//! between an [`Order::Frame`] and its report, and the window reads them only outside that time, so
//! one buffer needs no lock.

mod child;
mod handle;

use std::path::PathBuf;

use glam::UVec2;
use serde::{Deserialize, Serialize};

pub use child::serve;
pub use handle::StageProcess;

use super::debugger::{Breakpoint, Resume, Scope, StackFrame};
use super::input::InputEvent;
use super::log::LogLine;
use super::world::Overlays;
use super::{Inspection, Questions, SavedState, Timing};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    pub asset_root: Option<PathBuf>,
    pub allows_io: bool,
    pub has_sound: bool,
    pub sound_device: Option<String>,
    pub seed: u64,
    /// As JSON.
    pub scene: String,
    /// Each path with the text that takes the place of its file.
    pub drafts: Vec<(String, String)>,
    pub breakpoints: Vec<Breakpoint>,
    pub stops_on_errors: bool,
    pub questions: Questions,
    /// The one of the scene's `scenes` to begin in, in place of the first.
    pub start_scene: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Drops the game that is running, if any, and starts this one.
    Start(Box<Launch>),
    /// An edit of the running game's scene, as JSON.
    Scene(String),
    /// A file or its draft may have changed. With no draft, the file on disk counts.
    File {
        path: String,
        draft: Option<String>,
    },
    Frame(FrameOrder),
    Breakpoints(Vec<Breakpoint>),
    StopOnErrors(bool),
    /// What inspections are to answer. One is sent at once.
    Ask(Questions),
    Resume(Resume),
    Evaluate {
        code: String,
        scope: Scope,
    },
    SaveState,
    LoadState {
        json: String,
    },
}

/// All that one frame of the game depends on, apart from its code.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub input: Vec<InputEvent>,
    pub real_seconds: f32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct FrameOrder {
    /// If there are no steps, the game is only drawn as it stands.
    pub steps: Vec<Step>,
    /// The pixels that the picture may take. With none, there is no picture.
    pub room: Option<UVec2>,
    pub overlays: Overlays,
    /// More frames follow at once, so this one may be drawn more coarsely. If not, sounds wait.
    pub is_playing: bool,
    /// The steps are being hurried through, and make no sound.
    pub is_seeking: bool,
    /// Seconds of the game in a real second, which the sounds follow.
    pub speed: f32,
    pub inspects: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// Code is about to load, so the faults reported so far are out of date.
    Loading,
    Log(Vec<LogLine>),
    Frame(Box<FrameReport>),
    /// At a breakpoint or at an error, until [`Order::Resume`].
    Stopped {
        /// Innermost first.
        stack: Vec<StackFrame>,
        error: Option<String>,
    },
    /// The stack of a game that is stopped already, once more.
    Stack(Vec<StackFrame>),
    Inspected(Box<Inspection>),
    Evaluated(Result<String, String>),
    Saved(Result<SavedState, String>),
    /// Holds the number of entities that were restored.
    Loaded(usize),
    /// The last report. Says how the process ended, unless the log already has.
    Ended(Option<String>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FrameReport {
    pub frame_count: u64,
    pub is_halted: bool,
    /// The size of the picture in shared memory, or why there is none.
    pub picture: Result<Option<UVec2>, String>,
    /// In the game's own pixels.
    pub screen: UVec2,
    pub is_pixelated: bool,
    /// Nothing at all is drawn.
    pub is_bare: bool,
    /// See [`super::Stage::caret`].
    pub caret: Option<[glam::Vec2; 2]>,
    pub inspection: Option<(Inspection, Vec<Timing>)>,
    /// When there are more than before.
    pub used_files: Option<Vec<String>>,
}

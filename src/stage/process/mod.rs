//! The stage as a child process. Orders go down its standard input and reports come up its standard output; pixels
//! cross in shared memory.
//!
//! The child acts only on orders, so a stage that gets none costs nothing. It writes pixels only between an
//! [`Order::Frame`] and its report, and the window reads them only outside that time, so one buffer needs no lock.

mod child;
mod handle;

use std::io::{self, Read, Write};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use child::serve;
pub use handle::StageProcess;

use super::input::InputEvent;
use super::log::LogLine;
use super::{EntityView, SavedState, render};

/// The most pixels of a picture, along each side, to one of the game's.
pub const MAX_SCALE: f32 = 2.0;

fn picture_bytes(scale: f32) -> usize {
    render::picture_size(scale).iter().map(|&side| side as usize).product::<usize>() * 4
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Drops the game that is running, if any, and starts this script.
    Start {
        asset_root: Option<PathBuf>,
        path: String,
        code: String,
        seed: u64,
    },
    Reload {
        code: String,
    },
    Frame(FrameOrder),
    SaveState,
    LoadState {
        json: String,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FrameOrder {
    pub input: Vec<InputEvent>,
    /// `None` only draws the game as it stands.
    pub real_seconds: Option<f32>,
    /// At most [`MAX_SCALE`].
    pub scale: f32,
    pub wants_entities: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// Code is about to load, so the faults reported so far are out of date.
    Loading,
    Log(Vec<LogLine>),
    Frame(FrameReport),
    Saved(Result<SavedState, String>),
    /// With the number of entities restored.
    Loaded(usize),
    /// The last report. Says how the process ended, unless the log already has.
    Ended(Option<String>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FrameReport {
    pub frame_count: u64,
    pub is_halted: bool,
    /// The scale of the picture in shared memory, or why there is none.
    pub picture: Result<f32, String>,
    pub entities: Option<Vec<EntityView>>,
}

fn write_message(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    output.write_all(&[&(bytes.len() as u64).to_le_bytes()[..], &bytes].concat())?;
    output.flush()
}

fn read_message<T: DeserializeOwned>(input: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    input.read_exact(&mut length)?;
    let mut bytes = Vec::new();
    input.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

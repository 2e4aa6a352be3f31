//! FFmpeg, which decodes and encodes video. It is another program, and Trowel works without it.

mod decoding;
mod encoding;
mod process;
mod scratch;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub use self::decoding::{Frame, Frames, Video};
pub use self::encoding::{Encoder, VideoFormat};
pub use self::scratch::ScratchFile;
use crate::document::stored;
use crate::tr;

const PROGRAM_NAME: &str = if cfg!(windows) {
    "ffmpeg.exe"
} else {
    "ffmpeg"
};
/// A program that Finder starts does not have the package managers' folders on its `PATH`.
const USUAL_FOLDERS: &[&str] = if cfg!(target_os = "macos") {
    &["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"]
} else {
    &[]
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FfmpegError {
    #[error("{}", tr!("ffmpeg-missing", system = std::env::consts::OS))]
    Missing,
    #[error("{}", tr!("ffmpeg-not-where-named", file = .0.display().to_string()))]
    NotWhereNamed(PathBuf),
    #[error("{}", tr!("ffmpeg-not-started", file = program.display().to_string(), cause = cause.as_str()))]
    NotStarted { program: PathBuf, cause: String },
    /// The file is of a kind that could name other files, or of no kind at all.
    #[error("{}", tr!("ffmpeg-not-a-video"))]
    NotAVideo,
    #[error("{}", tr!("ffmpeg-video-too-large", limit = decoding::MOST_SIDE_PIXELS))]
    TooLarge,
    #[error("{}", tr!("ffmpeg-no-encoder"))]
    NoEncoder,
    /// With the start of what FFmpeg printed, or the system's reason.
    #[error("{}", tr!("ffmpeg-failed", cause = .0.as_str()))]
    Failed(String),
}

impl From<std::io::Error> for FfmpegError {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

/// The program, once it has been found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ffmpeg {
    program: PathBuf,
}

impl Ffmpeg {
    /// `named` is what the settings say: the program, or a folder that has it. With none, `PATH` is
    /// searched. This starts nothing.
    pub fn find(named: Option<&Path>) -> Result<Self, FfmpegError> {
        let Some(named) = named else {
            return Self::on_path(&std::env::var_os("PATH").unwrap_or_default());
        };
        let places = [
            named.to_owned(),
            named.join(PROGRAM_NAME),
            named.join("bin").join(PROGRAM_NAME),
        ];
        Self::first_of(places).ok_or_else(|| FfmpegError::NotWhereNamed(named.to_owned()))
    }

    /// For the command line, which has no window to hand it the settings.
    pub(crate) fn of_this_user() -> Result<Self, FfmpegError> {
        Self::find(stored::settings_of_this_user().ffmpeg.as_deref())
    }

    fn on_path(path: &OsStr) -> Result<Self, FfmpegError> {
        let folders = std::env::split_paths(path).chain(USUAL_FOLDERS.iter().map(PathBuf::from));
        Self::first_of(folders.map(|folder| folder.join(PROGRAM_NAME))).ok_or(FfmpegError::Missing)
    }

    /// A relative path is passed over, since the current folder may be a stranger's chart.
    fn first_of(places: impl IntoIterator<Item = PathBuf>) -> Option<Self> {
        let program = places
            .into_iter()
            .find(|place| place.is_absolute() && place.is_file())?;
        Some(Self { program })
    }

    pub fn program(&self) -> &Path {
        &self.program
    }
}

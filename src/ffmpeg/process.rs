//! A running FFmpeg, which never outlives its owner.

use std::io::{self, Read};
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::thread::{self, JoinHandle};

use super::{Ffmpeg, FfmpegError};

/// FFmpeg gives the cause first and its consequences after. A damaged video can make it print
/// without end.
const MOST_MESSAGE_BYTES: u64 = 2048;
const MOST_MESSAGE_LINES: usize = 3;

impl Ffmpeg {
    /// No shell reads the arguments. It prints only errors, and its input and output are closed
    /// until the caller says otherwise.
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(["-hide_banner", "-nostdin", "-loglevel", "error"])
            .env_remove("FFREPORT")
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        command
    }
}

pub(super) struct Process {
    pub child: Child,
    messages: Option<JoinHandle<String>>,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self, FfmpegError> {
        let child = command.spawn().map_err(|error| FfmpegError::NotStarted {
            program: command.get_program().into(),
            cause: error.to_string(),
        })?;
        let mut process = Self {
            child,
            messages: None,
        };
        if let Some(errors) = process.child.stderr.take() {
            process.messages = Some(thread::Builder::new().spawn(|| first_messages(errors))?);
        }
        Ok(process)
    }

    /// Also gives what it writes to its standard output.
    pub(crate) fn start_piped(command: &mut Command) -> Result<(Self, ChildStdout), FfmpegError> {
        let mut process = Self::start(command.stdout(Stdio::piped()))?;
        let output = process.child.stdout.take();
        let output = output.ok_or_else(|| io::Error::from(io::ErrorKind::BrokenPipe))?;
        Ok((process, output))
    }

    /// Waits for it to end by itself.
    pub fn finish(&mut self) -> Result<(), FfmpegError> {
        let status = self.child.wait()?;
        if status.success() {
            return Ok(());
        }
        let messages = self.messages.take().and_then(|reader| reader.join().ok());
        let cause = messages.filter(|text| !text.is_empty());
        Err(FfmpegError::Failed(
            cause.unwrap_or_else(|| status.to_string()),
        ))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Reads to the end, since FFmpeg would stop at a full pipe.
fn first_messages(mut errors: ChildStderr) -> String {
    let mut bytes = Vec::new();
    let _ = (&mut errors)
        .take(MOST_MESSAGE_BYTES)
        .read_to_end(&mut bytes);
    let _ = io::copy(&mut errors, &mut io::sink());
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.lines().take(MOST_MESSAGE_LINES).map(without_speaker);
    let joined = lines.collect::<Vec<_>>().join("; ");
    joined.replace(char::is_control, " ")
}

/// A line may begin with the part of FFmpeg that wrote it, as in `[mov @ 0x55d0] moov atom not
/// found`.
fn without_speaker(line: &str) -> &str {
    line.strip_prefix('[')
        .and_then(|rest| rest.split_once("] "))
        .map_or(line, |(_, message)| message)
        .trim()
}

//! How the window talks to a child process of its own, such as the stage or an edit script. Each
//! message is its length in bytes, then its value in postcard's encoding.

use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A running child, with the two ends that the window holds.
pub(crate) struct PipedChild {
    pub child: Child,
    pub input: ChildStdin,
    pub output: BufReader<ChildStdout>,
}

/// Starts a hidden subcommand of `executable`, which is the `trowel` binary.
pub(crate) fn spawn(executable: &Path, subcommand: &str) -> io::Result<PipedChild> {
    let mut child = Command::new(executable)
        .arg(subcommand)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    Ok(PipedChild {
        input: child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?,
        output: BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?),
        child,
    })
}

/// For a child that has read its one request. The window keeps the input open for as long as it
/// waits for an answer.
pub(crate) fn end_with_window() {
    std::thread::spawn(|| {
        let _ = io::stdin().read(&mut [0]);
        std::process::exit(0)
    });
}

pub(crate) fn write_message(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    output.write_all(&[&(bytes.len() as u64).to_le_bytes()[..], &bytes].concat())?;
    output.flush()
}

pub(crate) fn read_message<T: DeserializeOwned>(input: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    input.read_exact(&mut length)?;
    let mut bytes = Vec::new();
    input
        .take(u64::from_le_bytes(length))
        .read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

/// For `#[serde(with = ...)]` on a JSON value in a message. Postcard's encoding does not say what
/// type a value has, so the value crosses as its text.
pub(crate) mod json_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};
    use serde_json::Value;

    pub(crate) fn serialize<S: Serializer>(
        value: &Value,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&value.to_string())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Value, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

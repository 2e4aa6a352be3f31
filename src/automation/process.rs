//! An edit script in a child process, which gets one request and reports until the script ends.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, SyncSender};

use serde::{Deserialize, Serialize};

use super::{Script, open_text, replay, run};
use crate::document::job::{Job, Waker};
use crate::document::pipe::{self, PipedChild, read_message, write_message};
use crate::document::{AnyDocument, Contents, Format};
use crate::i18n::Language;
use crate::{formats, tr};

/// A script that prints faster than the window reads has to wait.
pub(crate) const LINES_IN_FLIGHT: usize = 4096;

#[derive(Serialize, Deserialize)]
struct Request {
    language: Language,
    format: String,
    text: String,
    side: Option<String>,
    script: Script,
}

#[derive(Serialize, Deserialize)]
enum Report {
    Printed(String),
    /// With the calls that the script made, or why it failed.
    Ended(Result<Vec<u8>, String>),
}

/// Dropping it ends the script.
pub struct Run {
    child: Child,
    pub printed: Receiver<String>,
    /// Gives what [`AnyDocument::absorb`] takes.
    pub job: Job<Result<Box<dyn AnyDocument>, String>>,
}

impl Run {
    /// `executable` is the `trowel` binary.
    pub fn start(
        executable: &Path,
        format: &'static Format,
        document: &dyn AnyDocument,
        script: Script,
        waker: &Waker,
    ) -> io::Result<Self> {
        let PipedChild {
            child,
            input,
            output,
        } = pipe::spawn(executable, "edit-process")?;
        let (lines, printed) = mpsc::sync_channel(LINES_IN_FLIGHT);
        let fork = document.fork();
        let print_waker = waker.clone();
        let job = Job::spawn(waker, move |_| {
            let snapshot = fork.snapshot();
            let side = snapshot
                .side()
                .and_then(|side| String::from_utf8(side).ok());
            let request = Request {
                language: Language::current(),
                format: format.id.to_owned(),
                text: snapshot
                    .text_for_scripts()
                    .map_err(|problem| problem.message)?,
                side,
                script,
            };
            let calls = converse(&request, input, output, &lines, &print_waker)
                .map_err(|error| tr!("edit-process-failed", cause = error.to_string()))??;
            let mut edited = replay(format, fork, &calls)?;
            for _ in 0..edited.steps_done() {
                edited.undo();
            }
            Ok(edited)
        });
        Ok(Self {
            child,
            printed,
            job,
        })
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn converse(
    request: &Request,
    mut input: impl Write,
    mut output: impl Read,
    lines: &SyncSender<String>,
    waker: &Waker,
) -> io::Result<Result<Vec<u8>, String>> {
    write_message(&mut input, request)?;
    loop {
        match read_message(&mut output)? {
            Report::Printed(line) => {
                lines.send(line).map_err(io::Error::other)?;
                waker.wake();
            }
            Report::Ended(calls) => return Ok(calls),
        }
    }
}

/// The child's side.
pub fn serve() -> io::Result<()> {
    let Request {
        language,
        format,
        text,
        side,
        script,
    } = read_message(&mut io::stdin().lock())?;
    language.make_current();
    pipe::end_with_window();
    let format = formats::by_id(&format).ok_or(io::ErrorKind::InvalidInput)?;
    let contents = Contents {
        side: side.map(|side| side.into_bytes().into()),
        ..text.into()
    };
    let print = |line: &str| {
        let _ = write_message(&mut io::stdout().lock(), &Report::Printed(line.to_owned()));
    };
    let calls = open_text(format, contents)
        .map_err(|problem| problem.message)
        .and_then(|document| run(format, document, script, print));
    write_message(&mut io::stdout().lock(), &Report::Ended(calls))
}

//! An edit script in a child process. The request and each report are a line of JSON; the calls
//! follow the last.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};

use serde::{Deserialize, Serialize};

use super::{Script, open_text, replay, run};
use crate::document::job::{Job, Waker};
use crate::document::{AnyDocument, Contents, Format};
use crate::i18n::Language;
use crate::{formats, tr};

/// A script that prints faster than the window reads has to wait.
pub const LINES_IN_FLIGHT: usize = 4096;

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
    Ended(Result<(), String>),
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
        let mut child = Command::new(executable)
            .arg("edit-process")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let ((lines, printed), fork, own_waker) = (
            mpsc::sync_channel(LINES_IN_FLIGHT),
            document.fork(),
            waker.clone(),
        );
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
            let calls = converse(&request, input, output, &lines, &own_waker);
            let mut edited = replay(
                format,
                fork,
                &calls.map_err(|error| tr!("edit-process-failed", cause = error.to_string()))??,
            )?;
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
    output: impl Read,
    lines: &SyncSender<String>,
    waker: &Waker,
) -> io::Result<Result<Vec<u8>, String>> {
    send(&mut input, request)?;
    let mut output = BufReader::new(output);
    loop {
        match receive(&mut output)? {
            Report::Printed(line) => lines
                .send(line)
                .map(|()| waker.wake())
                .map_err(io::Error::other)?,
            Report::Ended(Err(message)) => return Ok(Err(message)),
            Report::Ended(Ok(())) => {
                let mut calls = vec![0; receive(&mut output)?];
                return output.read_exact(&mut calls).map(|()| Ok(calls));
            }
        }
    }
}

fn send(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    output
        .write_all((serde_json::to_string(message)? + "\n").as_bytes())
        .and_then(|()| output.flush())
}

fn receive<T: serde::de::DeserializeOwned>(input: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    input.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

/// The child's side.
pub fn serve() -> io::Result<()> {
    let Request {
        language,
        format,
        text,
        side,
        script,
    } = receive(&mut io::stdin().lock())?;
    language.make_current();
    // The window keeps this open for as long as it waits.
    std::thread::spawn(|| {
        let _ = io::stdin().read(&mut [0]);
        std::process::exit(0)
    });
    let format = formats::by_id(&format).ok_or(io::ErrorKind::InvalidInput)?;
    let contents = Contents {
        side: side.map(|side| side.into_bytes().into()),
        ..text.into()
    };
    let print = |line: &str| {
        drop(send(
            &mut io::stdout().lock(),
            &Report::Printed(line.to_owned()),
        ))
    };
    let calls = open_text(format, contents)
        .map_err(|problem| problem.message)
        .and_then(|document| run(format, document, script, print));
    let output = &mut io::stdout().lock();
    send(
        output,
        &Report::Ended(calls.as_ref().map(drop).map_err(String::clone)),
    )?;
    calls.map_or(Ok(()), |calls| {
        send(output, &calls.len())
            .and(output.write_all(&calls))
            .and(output.flush())
    })
}

//! Crash recovery: the text that a document was opened from, plus everything done to it since.
//!
//! Each document that has been edited owns a folder:
//!
//! | File | Holds |
//! |---|---|
//! | `unsaved.json` | [`Header`]; present only while there is unsaved work |
//! | `0.text` or `0.binary`, `0.side`, `1.text`, ... | the file and its side file as opened, and as reloaded |
//! | `journal.jsonl` | one record a line; locked while its window runs |
//!
//! A thread does the serialising and writing, so an edit costs the window one clone.

mod recovered;
mod writer;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use serde::{Deserialize, Serialize};

pub use self::recovered::Recovered;
use self::writer::{Message, WriteRecord};
use super::Contents;
use super::disk::Fingerprint;
use crate::tr;

/// Since version 3, an object that was pasted from another file holds its unknown keys. Version 2
/// reads as having none. It also spells a level's list edits in another way, which `ListEdit` reads.
const FORMAT_VERSION: u32 = 3;
/// No release wrote an earlier one.
const FIRST_RELEASED_VERSION: u32 = 2;
const HEADER_FILE: &str = "unsaved.json";
const RECORDS_FILE: &str = "journal.jsonl";

/// Which document a journal belongs to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub title: String,
    pub path: Option<PathBuf>,
    /// Of the file as last read or written, so that a recovered tab does not overwrite a newer one
    /// unasked.
    pub fingerprint: Option<Fingerprint>,
}

struct Running {
    messages: Sender<Message>,
    failures: Receiver<io::Error>,
    thread: JoinHandle<Option<PathBuf>>,
}

/// Writes nothing until the document is first dirty. Dropping it leaves its folder, as a crash
/// would.
pub struct Journal {
    bases: Vec<Contents>,
    /// Held back until there is a reason and a place to write.
    pending: Vec<WriteRecord>,
    destination: Option<(PathBuf, Header)>,
    is_dirty: bool,
    has_started: bool,
    writer: Option<Running>,
}

impl Journal {
    pub(super) fn new(base: Contents) -> Self {
        Self {
            bases: vec![base],
            pending: Vec::new(),
            destination: None,
            is_dirty: false,
            has_started: false,
            writer: None,
        }
    }

    /// Turns recovery on, in a new folder under `root`. Call it again whenever the header changes.
    pub fn keep_in(&mut self, root: &Path, header: Header) {
        self.destination = Some((root.to_owned(), header));
        self.publish();
    }

    /// Removes the folder: the work has been saved, or the user has chosen to drop it.
    pub fn discard(&mut self) {
        self.send(Message::Discard);
        self.stop_writing();
    }

    /// Stops writing, and gives what was written as a later start would find it.
    pub(crate) fn hand_over(&mut self) -> Option<Recovered> {
        self.set_dirty(true);
        self.flush()
            .then(|| Recovered::claim(self.stop_writing()?))?
    }

    fn stop_writing(&mut self) -> Option<PathBuf> {
        let Running {
            messages, thread, ..
        } = self.writer.take()?;
        drop(messages);
        thread.join().ok()?
    }

    /// Waits until everything so far is on disk, and returns whether it is.
    pub fn flush(&mut self) -> bool {
        let (done, wait) = mpsc::channel();
        self.send(Message::Flush(done));
        wait.recv() == Ok(true)
    }

    /// Reports that writing has begun to fail. Nothing is dropped, and it is tried again until it
    /// works.
    pub fn take_failure(&mut self) -> Option<String> {
        let error = self.writer.as_ref()?.failures.try_recv().ok()?;
        Some(tr!("recovery-write-failed", cause = error.to_string()))
    }

    /// What the document was opened from.
    pub(crate) fn first_base(&self) -> Contents {
        self.bases[0].clone()
    }

    pub(super) fn add_base(&mut self, contents: Contents) -> usize {
        self.bases.push(contents.clone());
        self.send(Message::Base(self.bases.len() - 1, contents));
        self.bases.len() - 1
    }

    pub(super) fn replace_last_base(&mut self, contents: Contents) {
        self.bases.pop();
        self.add_base(contents);
    }

    pub(super) fn append(&mut self, record: impl Serialize + Send + 'static) {
        self.add_record(Box::new(move |out| serde_json::to_writer(out, &record)));
    }

    /// One that writes nothing, and only collects what [`Self::take_over`] will add to this.
    pub(super) fn working_copy(&self) -> Self {
        Self {
            bases: self.bases.clone(),
            ..Self::new(self.first_base())
        }
    }

    pub(super) fn take_over(&mut self, copy: &mut Self) {
        for base in copy.bases.iter().skip(self.bases.len()) {
            self.add_base(base.clone());
        }
        for write in std::mem::take(&mut copy.pending) {
            self.add_record(write);
        }
    }

    fn add_record(&mut self, write: WriteRecord) {
        if self.has_started {
            self.send(Message::Record(write));
        } else {
            self.pending.push(write);
        }
    }

    pub(super) fn set_dirty(&mut self, is_dirty: bool) {
        if self.is_dirty != is_dirty {
            self.is_dirty = is_dirty;
            self.publish();
        }
    }

    fn publish(&mut self) {
        let Some((root, header)) = self.destination.clone() else {
            return;
        };
        if self.is_dirty && !self.has_started {
            self.has_started = true;
            let ((messages, inbox), (complaints, failures)) = (mpsc::channel(), mpsc::channel());
            let thread = thread::spawn(move || writer::run(&root, &inbox, &complaints));
            self.writer = Some(Running {
                messages,
                failures,
                thread,
            });
            for (index, base) in self.bases.iter().enumerate() {
                self.send(Message::Base(index, base.clone()));
            }
            for record in std::mem::take(&mut self.pending) {
                self.send(Message::Record(record));
            }
        }
        self.send(Message::Unsaved(self.is_dirty.then_some(header)));
    }

    fn send(&self, message: Message) {
        if let Some(writer) = &self.writer {
            let _ = writer.messages.send(message);
        }
    }
}

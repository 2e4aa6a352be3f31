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

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{self, Fingerprint};
use super::{Body, Contents, Place, Problem, Source, stored};
use crate::tr;

const FORMAT_VERSION: u32 = 1;
const HEADER_FILE: &str = "unsaved.json";
const RECORDS_FILE: &str = "journal.jsonl";

/// Which document a journal belongs to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub title: String,
    pub path: Option<PathBuf>,
    /// Of the file as last read or written, so that a recovered tab does not overwrite a newer one unasked.
    pub fingerprint: Option<Fingerprint>,
}

type WriteRecord = Box<dyn FnOnce(&mut dyn Write) -> serde_json::Result<()> + Send>;

enum Message {
    Base(usize, Contents),
    Record(WriteRecord),
    Unsaved(Option<Header>),
    Flush(Sender<()>),
    Discard,
}

struct Running {
    messages: Sender<Message>,
    thread: JoinHandle<io::Result<()>>,
}

/// Writes nothing until the document is first dirty. Dropping it leaves its folder, as a crash would.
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
        if let Some(writer) = self.writer.take() {
            // A folder left behind only means one needless offer of recovery.
            let _ = writer.thread.join();
        }
    }

    /// Waits until everything so far is on disk, and returns whether it is.
    pub fn flush(&mut self) -> bool {
        let (done, wait) = mpsc::channel();
        self.send(Message::Flush(done));
        wait.recv().is_ok()
    }

    /// Reports, once, that writing has stopped.
    pub fn take_failure(&mut self) -> Option<String> {
        let error = self.writer.take_if(|writer| writer.thread.is_finished())?.thread.join().ok()?.err()?;
        Some(tr!("recovery-write-failed", cause = error.to_string()))
    }

    pub(super) fn first_base(&self) -> Contents {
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
        let write: WriteRecord = Box::new(move |out| serde_json::to_writer(out, &record));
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
        let Some((root, header)) = self.destination.clone() else { return };
        if self.is_dirty && !self.has_started {
            self.has_started = true;
            let (messages, inbox) = mpsc::channel();
            self.writer = Some(Running { messages, thread: thread::spawn(move || write_until_told(&root, &inbox)) });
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
            // A writer that has stopped is reported by `take_failure`.
            let _ = writer.messages.send(message);
        }
    }
}

fn write_base(folder: &Path, index: usize, Contents { body, side }: &Contents) -> io::Result<()> {
    let is_text = matches!(body, Body::Text(_));
    let parts = [
        ("text", is_text.then(|| body.bytes())),
        ("binary", (!is_text).then(|| body.bytes())),
        ("side", side.as_deref().map(Vec::as_slice)),
    ];
    parts.into_iter().try_for_each(|(part, bytes)| {
        let path = folder.join(format!("{index}.{part}"));
        bytes.map_or_else(|| disk::remove(&path), |bytes| disk::replace(&path, bytes))
    })
}

fn write_until_told(root: &Path, inbox: &Receiver<Message>) -> io::Result<()> {
    fs::create_dir_all(root)?;
    // The lock is taken under another name, so that a window starting now never sees this journal unlocked.
    let folder = tempfile::Builder::new().prefix("document-").tempdir_in(root)?.keep();
    let file = File::create(folder.join("starting"))?;
    file.lock()?;
    fs::rename(folder.join("starting"), folder.join(RECORDS_FILE))?;
    let mut records = BufWriter::new(file);
    while let Ok(first) = inbox.recv() {
        for message in std::iter::once(first).chain(inbox.try_iter()) {
            match message {
                Message::Base(index, contents) => write_base(&folder, index, &contents)?,
                Message::Record(write) => {
                    write(&mut records)?;
                    records.write_all(b"\n")?;
                }
                Message::Unsaved(Some(content)) => {
                    records.flush()?;
                    stored::write(&folder.join(HEADER_FILE), FORMAT_VERSION, &content)?;
                }
                Message::Unsaved(None) => disk::remove(&folder.join(HEADER_FILE))?,
                Message::Flush(done) => {
                    records.flush()?;
                    records.get_ref().sync_data()?;
                    let _ = done.send(());
                }
                Message::Discard => {
                    drop(records);
                    return fs::remove_dir_all(folder);
                }
            }
        }
        records.flush()?;
        records.get_ref().sync_data()?;
    }
    Ok(())
}

/// Unsaved work that a window left behind. While this value lives, no other window offers it.
pub struct Recovered {
    pub folder: PathBuf,
    pub header: Result<Header, Problem>,
    lock: File,
    records: Vec<u8>,
}

impl Recovered {
    /// Also clears away the journals of crashed windows that had nothing unsaved.
    pub fn find_all(root: &Path) -> Vec<Self> {
        let folders = fs::read_dir(root).into_iter().flatten().flatten();
        let mut found: Vec<Self> = folders.filter_map(|entry| Self::claim(entry.path())).collect();
        found.sort_by(|a, b| a.folder.cmp(&b.folder));
        found
    }

    fn claim(folder: PathBuf) -> Option<Self> {
        let mut lock = File::open(folder.join(RECORDS_FILE)).ok()?;
        lock.try_lock().ok()?;
        let header = match stored::read(&folder.join(HEADER_FILE), FORMAT_VERSION) {
            Err(stored::ReadError::Missing) => {
                drop(lock);
                let _ = fs::remove_dir_all(&folder);
                return None;
            }
            header => {
                header.map_err(|error| Problem::error("recovery-unreadable", Place::WholeFile, error.to_string()))
            }
        };
        let mut records = Vec::new();
        let header = io::Read::read_to_end(&mut lock, &mut records).map_err(damaged).and(header);
        Some(Self { folder, header, lock, records })
    }

    pub fn base(&self, index: usize) -> Result<Contents, Problem> {
        let read = |part: &str| fs::read(self.folder.join(format!("{index}.{part}")));
        let body = match read("binary") {
            Ok(bytes) => Body::Binary(bytes.into()),
            Err(_) => Body::Text(Source::from_bytes(read("text").map_err(damaged)?)?),
        };
        Ok(Contents { body, side: read("side").ok().map(Into::into) })
    }

    /// A last line that the crash cut short is left out.
    pub(super) fn records<R: DeserializeOwned>(&self) -> impl Iterator<Item = Result<R, Problem>> {
        let lines = self.records.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
        lines.map(|line| serde_json::from_slice(line).map_err(damaged))
    }

    pub fn discard(self) {
        drop(self.lock);
        // If this fails the work is offered once more, which loses nothing.
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn damaged(cause: impl ToString) -> Problem {
    Problem::error("recovery-unreadable", Place::WholeFile, tr!("stored-damaged", cause = cause.to_string()))
}

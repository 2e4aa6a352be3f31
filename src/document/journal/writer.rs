//! The thread that writes one journal. What it cannot write, it holds and tries again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::{FORMAT_VERSION, HEADER_FILE, Header, RECORDS_FILE};
use crate::document::{Body, Contents, disk, stored};

const RETRY_TIME: Duration = Duration::from_secs(1);

pub(super) type WriteRecord = Box<dyn FnOnce(&mut Vec<u8>) -> serde_json::Result<()> + Send>;

pub(super) enum Message {
    Base(usize, Contents),
    Record(WriteRecord),
    Unsaved(Option<Header>),
    /// Answered with whether everything so far is on disk.
    Flush(Sender<bool>),
    Discard,
}

#[derive(Default)]
struct Backlog {
    bases: BTreeMap<usize, Contents>,
    lines: Vec<u8>,
    header: Option<Option<Header>>,
}

struct Folder {
    path: PathBuf,
    /// Locked for as long as it is open.
    records: File,
    /// A write that failed may have left more.
    whole_bytes: u64,
}

/// Runs until the sender goes, and gives the folder that it leaves. Sends a cause each time that
/// writing begins to fail.
pub(super) fn run(
    root: &Path,
    inbox: &Receiver<Message>,
    failures: &Sender<io::Error>,
) -> Option<PathBuf> {
    let (mut folder, mut backlog, mut is_failing) = (None::<Folder>, Backlog::default(), false);
    loop {
        let first = inbox.recv_timeout(if is_failing {
            RETRY_TIME
        } else {
            Duration::MAX
        });
        let is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
        let mut waiting = Vec::new();
        for message in first.into_iter().chain(inbox.try_iter()) {
            match message {
                Message::Base(index, contents) => drop(backlog.bases.insert(index, contents)),
                Message::Record(write) => {
                    // A record that is cut short ends the replay there, with a message.
                    let _ = write(&mut backlog.lines);
                    backlog.lines.push(b'\n');
                }
                Message::Unsaved(header) => backlog.header = Some(header),
                Message::Flush(done) => waiting.push(done),
                Message::Discard => {
                    let path = folder.take()?.path;
                    // A folder left behind only means one needless offer of recovery.
                    return fs::remove_dir_all(&path).err().map(|_| path);
                }
            }
        }
        let written = match &mut folder {
            Some(folder) => folder.write(&mut backlog),
            None => Folder::create_in(root)
                .and_then(|created| folder.insert(created).write(&mut backlog)),
        };
        let was_failing = std::mem::replace(&mut is_failing, written.is_err());
        if let Some(error) = written.err().filter(|_| !was_failing) {
            let _ = failures.send(error);
        }
        for done in waiting {
            let _ = done.send(!is_failing);
        }
        if is_last {
            return folder.map(|folder| folder.path);
        }
    }
}

impl Folder {
    fn create_in(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("document-").tempdir_in(root)?;
        // The lock is taken under another name, so that a window starting now never sees this
        // journal unlocked.
        let records = File::create(folder.path().join("starting"))?;
        records.lock()?;
        fs::rename(
            folder.path().join("starting"),
            folder.path().join(RECORDS_FILE),
        )?;
        Ok(Self {
            path: folder.keep(),
            records,
            whole_bytes: 0,
        })
    }

    /// In the order that leaves something whole at every point: a header only once there is work to
    /// go with it.
    fn write(&mut self, backlog: &mut Backlog) -> io::Result<()> {
        while let Some(base) = backlog.bases.first_entry() {
            write_base(&self.path, *base.key(), base.get())?;
            base.remove();
        }
        if !backlog.lines.is_empty() {
            self.records.seek(SeekFrom::Start(self.whole_bytes))?;
            self.records.write_all(&backlog.lines)?;
            self.records.sync_data()?;
            self.whole_bytes += std::mem::take(&mut backlog.lines).len() as u64;
        }
        match &backlog.header {
            Some(Some(header)) => {
                stored::write(&self.path.join(HEADER_FILE), FORMAT_VERSION, header)?;
            }
            Some(None) => disk::remove(&self.path.join(HEADER_FILE))?,
            None => {}
        }
        backlog.header = None;
        Ok(())
    }
}

fn write_base(folder: &Path, index: usize, Contents { body, side }: &Contents) -> io::Result<()> {
    let is_text = matches!(body, Body::Text(_));
    let parts = [
        ("text", is_text.then(|| body.shared())),
        ("binary", (!is_text).then(|| body.shared())),
        ("side", side.clone()),
    ];
    parts.into_iter().try_for_each(|(part, bytes)| {
        let path = folder.join(format!("{index}.{part}"));
        bytes.map_or_else(
            || disk::remove(&path),
            |bytes| disk::replace_in_pieces(&path, bytes.pieces()),
        )
    })
}

//! The content of a file, which need not be in memory.
//!
//! A package may hold a video of hundreds of megabytes, which is only ever copied and compared. So
//! much is kept in a temporary file that has no name. The user's own file could not serve, since
//! another program may change it at any time.

#![expect(
    unsafe_code,
    reason = "large content is read through a memory-mapped file"
)]

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::{Deref, Range};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use memmap2::Mmap;

use super::Source;
use super::disk::Fingerprint;

/// Less is not worth a file.
pub const LEAST_BYTES_ON_DISK: u64 = 16 << 20;
/// How much a pass over the content has in memory at a time.
const PIECE_BYTES: usize = 2 << 20;
/// Small enough to stay in the processor's cache.
const BUFFER_BYTES: usize = 128 << 10;

/// All content that is on disk. A file is read again to save over it, to index it and whenever its
/// folder changes, and need not be copied each time.
static ON_DISK: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

/// Never changes, and is cheap to clone. Whatever is looked at through the slice comes into memory,
/// so a pass over all of it should use [`Self::pieces`] or [`Self::reader`].
#[derive(Clone)]
pub struct Bytes(Arc<Shared>);

struct Shared {
    store: Store,
    fingerprint: OnceLock<Fingerprint>,
}

enum Store {
    Memory(Vec<u8>),
    Text(Source),
    Disk(Mmap),
}

/// What [`Bytes::written`] lends out.
pub trait Sink: Write + Seek {}

impl<T: Write + Seek> Sink for T {}

impl Bytes {
    fn in_store(store: Store) -> Self {
        Self(Arc::new(Shared {
            store,
            fingerprint: OnceLock::new(),
        }))
    }

    /// What `write` gives, which should come to about `expected_bytes`. If there is no room on
    /// disk, it is called again to write into memory.
    pub(crate) fn written(
        expected_bytes: u64,
        write: impl Fn(&mut dyn Sink) -> io::Result<()>,
    ) -> io::Result<Self> {
        let fill = |file: &mut File| {
            let mut buffered = BufWriter::with_capacity(BUFFER_BYTES, file);
            write(&mut buffered)?;
            buffered.flush()
        };
        if expected_bytes >= LEAST_BYTES_ON_DISK
            && let Ok(bytes) = Self::on_disk(fill)
        {
            return Ok(bytes);
        }
        let mut memory = Cursor::new(Vec::<u8>::new());
        write(&mut memory)?;
        Ok(memory.into_inner().into())
    }

    /// What `file` holds now, kept on disk.
    pub(super) fn copy_of(mut file: &File) -> io::Result<Self> {
        let existing: Vec<Self> = {
            let all = ON_DISK.lock().unwrap_or_else(PoisonError::into_inner);
            all.iter().filter_map(Weak::upgrade).map(Self).collect()
        };
        if let Some(same) = existing.into_iter().rfind(|bytes| bytes.are_in(file)) {
            return Ok(same);
        }
        file.rewind()?;
        Self::on_disk(|copy| io::copy(&mut file, copy).map(drop))
    }

    fn on_disk(fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<Self> {
        let mut file = nameless_file()?;
        fill(&mut file)?;
        // SAFETY: no other program can open the file, and nothing here writes to it again.
        let bytes = Self::in_store(Store::Disk(unsafe { Mmap::map(&file)? }));
        let mut all = ON_DISK.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|shared| shared.strong_count() > 0);
        all.push(Arc::downgrade(&bytes.0));
        Ok(bytes)
    }

    /// Whether these bytes are all that the file holds.
    pub(super) fn are_in(&self, mut file: &File) -> bool {
        let is_same_size = file
            .metadata()
            .is_ok_and(|metadata| metadata.len() == self.len() as u64);
        let mut buffer = vec![0_u8; BUFFER_BYTES];
        is_same_size
            && file.rewind().is_ok()
            && self
                .pieces()
                .flat_map(|piece| piece.chunks(BUFFER_BYTES))
                .all(|expected| {
                    let found = &mut buffer[..expected.len()];
                    file.read_exact(found).is_ok() && found == expected
                })
    }

    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.pieces_of(0..self.len())
    }

    pub fn pieces_of(&self, range: Range<usize>) -> impl Iterator<Item = &[u8]> {
        self[range]
            .chunks(PIECE_BYTES)
            .inspect(move |_| self.give_back_memory())
    }

    pub fn reader(&self) -> BytesReader {
        BytesReader(Cursor::new(self.clone()))
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let of_all = || Fingerprint::of_pieces(self.pieces());
        *self.0.fingerprint.get_or_init(of_all)
    }

    pub fn is_on_disk(&self) -> bool {
        matches!(self.0.store, Store::Disk(_))
    }

    /// Copies only what is shared or on disk.
    pub fn into_vec(mut self) -> Vec<u8> {
        match Arc::get_mut(&mut self.0).map(|shared| &mut shared.store) {
            Some(Store::Memory(bytes)) => std::mem::take(bytes),
            _ => self.to_vec(),
        }
    }

    /// Windows takes the pages of a mapped file back by itself, and does not count them as ours.
    fn give_back_memory(&self) {
        #[cfg(unix)]
        if let Store::Disk(map) = &self.0.store {
            // SAFETY: the map is read-only and the file never changes, so a page that is dropped
            // comes back the same, even under a slice that is in use.
            let _ = unsafe { map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }
}

fn nameless_file() -> io::Result<File> {
    // Many Linux systems keep `/tmp` itself in memory.
    if cfg!(target_os = "linux") && std::env::var_os("TMPDIR").is_none() {
        tempfile::tempfile_in("/var/tmp").or_else(|_| tempfile::tempfile())
    } else {
        tempfile::tempfile()
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::in_store(Store::Memory(bytes))
    }
}

impl From<Source> for Bytes {
    fn from(text: Source) -> Self {
        Self::in_store(Store::Text(text))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.0.store {
            Store::Memory(bytes) => bytes.as_slice(),
            Store::Text(text) => text.as_bytes(),
            Store::Disk(map) => &map[..],
        }
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.len() == other.len() && self.pieces().eq(other.pieces())
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}

/// Keeps in memory only what it has read lately.
#[derive(Clone, Debug)]
pub struct BytesReader(Cursor<Bytes>);

impl Read for BytesReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece_before = self.0.position() / PIECE_BYTES as u64;
        let count = self.0.read(buffer)?;
        if self.0.position() / PIECE_BYTES as u64 != piece_before {
            self.0.get_ref().give_back_memory();
        }
        Ok(count)
    }
}

impl Seek for BytesReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

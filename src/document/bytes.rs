//! The content of a file, which need not be in memory.
//!
//! A package may hold a video of hundreds of megabytes, which is only ever copied and compared. So
//! much is kept in a temporary file that has no name. The user's own file could not serve, since
//! another program may change it at any time.
//!
//! A chart or a package that is being saved is nearly all as it was read. It is a list of parts of
//! other content, which are written one after another and never put together.

#![expect(
    unsafe_code,
    reason = "large content is read through a memory-mapped file"
)]

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use memmap2::Mmap;

use super::disk::Fingerprint;
use super::locking::lock;
use super::{Source, buffer};

/// Less is not worth a file.
pub const LEAST_BYTES_ON_DISK: u64 = 16 << 20;
/// How much a pass over the content has in memory at a time.
const PIECE_BYTES: usize = 2 << 20;
/// Small enough to stay in the processor's cache.
const BUFFER_BYTES: usize = 128 << 10;
/// Less is hashed in about the time that a thread takes to start.
const LEAST_BYTES_HASHED_AHEAD: usize = 4 << 20;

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
    Joined {
        parts: Vec<Part>,
        length: usize,
        /// Made only if somebody asks for the slice.
        whole: OnceLock<Bytes>,
    },
}

/// A stretch of other content.
pub(super) type Part = (Bytes, Range<usize>);

/// A place in some content, and the stretch of another that belongs there.
pub(super) type Insertion = (usize, Range<usize>);

/// `base`, with stretches of `source` put into it. They come in the order of their places.
pub(super) fn interleaved(base: &Bytes, source: &Bytes, insertions: Vec<Insertion>) -> Vec<Part> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, range) in insertions {
        parts.extend([(base.clone(), start..at), (source.clone(), range)]);
        start = at;
    }
    parts.push((base.clone(), start..base.len()));
    parts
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

    /// The parts one after another. Nothing is copied.
    pub(super) fn joined(parts: Vec<Part>) -> Self {
        match &parts[..] {
            [(only, range)] if range.len() == only.len() => only.clone(),
            _ => Self::in_store(Store::Joined {
                length: parts.iter().map(|(_, range)| range.len()).sum(),
                parts,
                whole: OnceLock::new(),
            }),
        }
    }

    pub fn len(&self) -> usize {
        match &self.0.store {
            Store::Joined { length, .. } => *length,
            Store::Memory(_) | Store::Text(_) | Store::Disk(_) => self.deref().len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What `write` gives, which should come to about `expected_bytes`. If there is no room on
    /// disk, it is called again to write into memory.
    pub(crate) fn written(
        expected_bytes: u64,
        mut write: impl FnMut(&mut dyn Sink) -> io::Result<()>,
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
            let all = lock(&ON_DISK);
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
        let mut all = lock(&ON_DISK);
        all.retain(|shared| shared.strong_count() > 0);
        all.push(Arc::downgrade(&bytes.0));
        Ok(bytes)
    }

    /// Whether these bytes are all that the file at `path` holds.
    pub(crate) fn are_at(&self, path: &Path) -> bool {
        path.is_file() && File::open(path).is_ok_and(|file| self.are_in(&file))
    }

    fn are_in(&self, mut file: &File) -> bool {
        let is_same_size = file
            .metadata()
            .is_ok_and(|metadata| metadata.len() == self.len() as u64);
        is_same_size
            && file.rewind().is_ok()
            && self.come_next_in(BufReader::with_capacity(BUFFER_BYTES, file))
    }

    fn come_next_in(&self, mut content: impl BufRead) -> bool {
        self.pieces().all(|mut expected| {
            while !expected.is_empty() {
                let found = content.fill_buf().unwrap_or_default();
                let count = found.len().min(expected.len());
                if count == 0 || found[..count] != expected[..count] {
                    return false;
                }
                content.consume(count);
                expected = &expected[count..];
            }
            true
        })
    }

    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.pieces_of(0..self.len())
    }

    /// None of them is empty.
    pub fn pieces_of(&self, range: Range<usize>) -> Box<dyn Iterator<Item = &[u8]> + '_> {
        let Store::Joined { parts, .. } = &self.0.store else {
            let mut pieces = self[range].chunks(PIECE_BYTES);
            return Box::new(std::iter::from_fn(move || {
                self.give_back_memory();
                pieces.next()
            }));
        };
        let mut end = 0;
        Box::new(parts.iter().flat_map(move |(bytes, part)| {
            let start = end;
            end += part.len();
            let within_part = |edge: usize| part.start + edge.clamp(start, end) - start;
            bytes.pieces_of(within_part(range.start)..within_part(range.end))
        }))
    }

    fn concatenated(&self) -> Vec<u8> {
        let mut whole = buffer::with_capacity(self.len());
        for piece in self.pieces() {
            whole.extend_from_slice(piece);
        }
        whole
    }

    /// What was kept out of memory stays out of it.
    fn in_one_piece(&self) -> Self {
        let fill = |file: &mut File| self.pieces().try_for_each(|piece| file.write_all(piece));
        let on_disk = self.is_on_disk().then(|| Self::on_disk(fill).ok());
        on_disk
            .flatten()
            .unwrap_or_else(|| self.concatenated().into())
    }

    pub fn reader(&self) -> BytesReader {
        BytesReader {
            bytes: self.clone(),
            position: 0,
        }
    }

    /// As much from `start` on as lies together, with the content that holds it.
    fn stretch_at(&self, mut start: usize) -> (&Self, &[u8]) {
        let Store::Joined { parts, .. } = &self.0.store else {
            return (self, self.get(start..).unwrap_or_default());
        };
        for (bytes, part) in parts {
            if start < part.len() {
                let (holder, stretch) = bytes.stretch_at(part.start + start);
                return (holder, &stretch[..stretch.len().min(part.len() - start)]);
            }
            start -= part.len();
        }
        (self, &[])
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let of_all = || Fingerprint::of_pieces(self.pieces());
        *self.0.fingerprint.get_or_init(of_all)
    }

    /// Lets another core work out the fingerprint of large content, which will be asked for soon.
    pub(super) fn hash_ahead(&self) {
        if self.len() >= LEAST_BYTES_HASHED_AHEAD {
            let bytes = self.clone();
            // Without the thread, whoever asks does the work.
            let _ = std::thread::Builder::new().spawn(move || bytes.fingerprint());
        }
    }

    /// Whether any of it is.
    pub fn is_on_disk(&self) -> bool {
        match &self.0.store {
            Store::Disk(_) => true,
            Store::Joined { parts, .. } => parts.iter().any(|(bytes, _)| bytes.is_on_disk()),
            Store::Memory(_) | Store::Text(_) => false,
        }
    }

    /// Copies only what is shared or on disk.
    pub fn into_vec(mut self) -> Vec<u8> {
        match Arc::get_mut(&mut self.0).map(|shared| &mut shared.store) {
            Some(Store::Memory(bytes)) => std::mem::take(bytes),
            _ => self.concatenated(),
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
            Store::Joined { whole, .. } => whole.get_or_init(|| self.in_one_piece()),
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
        let theirs = || PieceReader {
            piece: &[],
            later: other.pieces_of(0..other.len()),
        };
        Arc::ptr_eq(&self.0, &other.0) || self.len() == other.len() && self.come_next_in(theirs())
    }
}

struct PieceReader<'a> {
    piece: &'a [u8],
    later: Box<dyn Iterator<Item = &'a [u8]> + 'a>,
}

impl Read for PieceReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.piece.read(buffer)
    }
}

impl BufRead for PieceReader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.piece.is_empty() {
            self.piece = self.later.next().unwrap_or_default();
        }
        Ok(self.piece)
    }

    fn consume(&mut self, count: usize) {
        self.piece = &self.piece[count..];
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}

/// Keeps in memory only what it has read lately.
#[derive(Clone, Debug)]
pub struct BytesReader {
    bytes: Bytes,
    position: usize,
}

impl Read for BytesReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece_before = self.position / PIECE_BYTES;
        let (holder, mut stretch) = self.bytes.stretch_at(self.position);
        let count = stretch.read(buffer)?;
        self.position += count;
        if self.position / PIECE_BYTES != piece_before {
            holder.give_back_memory();
        }
        Ok(count)
    }
}

impl Seek for BytesReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => (self.position as u64).checked_add_signed(step),
            SeekFrom::End(step) => (self.bytes.len() as u64).checked_add_signed(step),
        };
        self.position = position
            .and_then(|position| usize::try_from(position).ok())
            .ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position as u64)
    }
}

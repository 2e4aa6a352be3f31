//! Lets a library that copies from a reader to a writer refer to a stretch of its input instead.
//!
//! The zip crate moves every byte of an entry that it keeps, which for a video takes as long as the
//! save itself. Here its reader ends at once, and its writer counts the stretch as written.

use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use zip::read::ZipFile;

use super::Bytes;
use super::bytes::{BytesReader, Insertion, Sink, interleaved};

/// Where the packed bytes of an entry lie, unless that is past the end of its zip.
pub fn packed_range<R: Read>(entry: &ZipFile<R>, zip_bytes: usize) -> Option<Range<usize>> {
    let start = usize::try_from(entry.data_start()?).ok()?;
    let end = start.checked_add(usize::try_from(entry.compressed_size()).ok()?)?;
    (end <= zip_bytes).then_some(start..end)
}

/// It is the writer, and gives the reader.
pub struct Splicer<'a> {
    source: &'a Bytes,
    state: RefCell<State<'a>>,
}

struct State<'a> {
    /// Takes all but the stretches.
    sink: &'a mut dyn Sink,
    insertions: Vec<Insertion>,
    inserted_bytes: u64,
    next_stretch: Option<Range<usize>>,
}

impl Splicer<'_> {
    /// As [`Bytes::written`], where `own_bytes` leaves out the stretches of `source`.
    pub fn written(
        source: &Bytes,
        own_bytes: u64,
        write: impl Fn(&Splicer) -> io::Result<()>,
    ) -> io::Result<Bytes> {
        let mut insertions = Vec::new();
        let base = Bytes::written(own_bytes, |sink| {
            let state = RefCell::new(State {
                sink,
                insertions: Vec::new(),
                inserted_bytes: 0,
                next_stretch: None,
            });
            let splicer = Splicer { source, state };
            write(&splicer)?;
            insertions = splicer.state.into_inner().insertions;
            Ok(())
        })?;
        Ok(Bytes::joined(interleaved(&base, source, insertions)))
    }

    pub fn reader(&self) -> impl Read + Seek {
        SplicingReader {
            plain: self.source.reader(),
            splicer: self,
        }
    }

    /// Says that the next read is the start of a copy of this stretch to the end of the output.
    pub fn expect_copy_of(&self, stretch: Range<usize>) {
        self.state.borrow_mut().next_stretch = Some(stretch);
    }
}

impl Write for &Splicer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.state.borrow_mut().sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.state.borrow_mut().sink.flush()
    }
}

/// It cannot go back before the last stretch.
impl Seek for &Splicer<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let state = &mut *self.state.borrow_mut();
        let in_sink = match to {
            SeekFrom::Start(position) => position
                .checked_sub(state.inserted_bytes)
                .map(SeekFrom::Start),
            relative => Some(relative),
        };
        let position = state
            .sink
            .seek(in_sink.ok_or(io::ErrorKind::Unsupported)?)?;
        match state.insertions.last() {
            Some((at, _)) if position < *at as u64 => Err(io::ErrorKind::Unsupported.into()),
            _ => Ok(position + state.inserted_bytes),
        }
    }
}

struct SplicingReader<'a, 'b> {
    plain: BytesReader,
    splicer: &'a Splicer<'b>,
}

impl Read for SplicingReader<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let state = &mut *self.splicer.state.borrow_mut();
        let Some(stretch) = state.next_stretch.take() else {
            return self.plain.read(buffer);
        };
        let at = state.sink.stream_position()? as usize;
        state.inserted_bytes += stretch.len() as u64;
        state.insertions.push((at, stretch));
        Ok(0)
    }
}

impl Seek for SplicingReader<'_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.plain.seek(to)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Read, Write};

    use zip::write::SimpleFileOptions;
    use zip::{ZipArchive, ZipWriter};

    use super::{Bytes, Splicer, packed_range};

    #[test]
    fn a_spliced_zip_has_the_bytes_of_a_copied_one() {
        // A stream puts a descriptor after each entry.
        let mut stream = ZipWriter::new_stream(Vec::new());
        for name in ["a", "b", "c"] {
            stream.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
            stream.write_all(name.repeat(5000).as_bytes()).unwrap();
        }
        let source = Bytes::from(stream.finish().unwrap().into_inner());
        let written = |spliced: &[usize]| {
            let copy = Splicer::written(&source, 0, |splicer| {
                let (mut zip, mut out) =
                    (ZipArchive::new(splicer.reader())?, ZipWriter::new(splicer));
                for index in 0..zip.len() {
                    let entry = zip.by_index_raw(index)?;
                    if spliced.contains(&index) {
                        splicer.expect_copy_of(packed_range(&entry, source.len()).unwrap());
                    }
                    out.raw_copy_file(entry)?;
                    out.start_file(format!("new {index}"), SimpleFileOptions::DEFAULT)?;
                    out.write_all(b"new")?;
                }
                Ok(out.finish().map(drop)?)
            });
            copy.unwrap()
        };
        let (copied, spliced) = (written(&[]).into_vec(), written(&[0, 2]));
        assert_eq!(spliced.pieces().count(), 5);
        let mut read = Vec::new();
        spliced.reader().read_to_end(&mut read).unwrap();
        assert_eq!(read, copied);
        assert_eq!(spliced[..], copied);
        assert_eq!(ZipArchive::new(Cursor::new(copied)).unwrap().len(), 6);
    }
}

use std::sync::Arc;

use super::{FromJson, JsonError, Old, Reader, Span, Style, ToJson, Writer};
use crate::document::{Bytes, Place, Problem, Source, disk};

/// The source of a JSON document. A model keeps it for life, across saves, as its spans point into
/// it.
#[derive(Clone, Debug)]
pub struct JsonFile {
    pub(super) source: Source,
    pub(super) style: Style,
    /// Large containers, sorted by start, so that the writer steps over them without a scan.
    pub(super) landmarks: Arc<[Span]>,
    root: Span,
    /// See [`Self::into_pattern`].
    is_pattern: bool,
}

impl JsonFile {
    pub fn read<T: FromJson>(source: Source) -> Result<(Self, T), Problem> {
        Self::read_with(source, T::read)
    }

    pub fn read_with<T>(
        source: Source,
        read_root: impl FnOnce(&mut Reader) -> Result<T, JsonError>,
    ) -> Result<(Self, T), Problem> {
        // Spans are 32 bits wide, and a pasted text has not come through the limit on files.
        disk::require_size(source.len() as u64)?;
        let mut reader = Reader::new(&source);
        let read = reader
            .spanned(read_root)
            .and_then(|root| reader.end().map(|()| root));
        let (value, root) = read.map_err(|error| error.into_problem(&source))?;
        let landmarks = reader.into_landmarks().into();
        Ok((
            Self {
                style: Style::of(&source[root.range()]),
                source,
                landmarks,
                root,
                is_pattern: false,
            },
            value,
        ))
    }

    /// For a model that was not read from this text, and only takes its layout. Objects that claim
    /// to have bytes, as those from an older journal do, are written as new ones.
    pub fn into_pattern(self) -> Self {
        Self {
            is_pattern: true,
            ..self
        }
    }

    /// The bytes that a value carries along, if they are in this source.
    pub(super) fn own(&self, span: Option<Span>) -> Option<Span> {
        span.filter(|_| !self.is_pattern)
    }

    pub fn write(&self, root: &dyn ToJson) -> String {
        let mut out = Writer::new(self);
        self.write_with(root, &mut out);
        out.into_text()
    }

    /// The same as [`Self::write`] gives, of which little is in memory.
    pub fn write_shared(&self, root: &dyn ToJson) -> Bytes {
        let mut out = Writer::without_room(self);
        out.parts.is_wanted = true;
        self.write_with(root, &mut out);
        out.into_bytes()
    }

    fn write_with(&self, root: &dyn ToJson, out: &mut Writer) {
        out.raw(&self.source[..self.root.start as usize]);
        root.write(out, Some(Old::of_itself(self.root)));
        out.raw(&self.source[self.root.end as usize..]);
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn text(&self, span: Span) -> &str {
        &self.source[span.range()]
    }

    pub fn place(&self, span: Span) -> Place {
        Place::in_text(&self.source, span.range())
    }
}

/// Makes the beginning of a file whole JSON. It must break off in the root's array `key`, of which
/// the complete items stay, up to the first that passes `enough_bytes`. `None` if there are none.
pub fn closed_beginning(beginning: &str, key: &str, enough_bytes: usize) -> Option<String> {
    let mut reader = Reader::new(beginning).into_member(key)?.into_first_item()?;
    let mut end = reader.skip().ok()?.end as usize;
    while end < enough_bytes {
        // A list that ends this early is not what makes the file large.
        if reader.eat(b']') {
            return None;
        }
        match reader.eat(b',').then(|| reader.skip()) {
            Some(Ok(item)) => end = item.end as usize,
            _ => break,
        }
    }
    Some([&beginning[..end], "]}"].concat())
}

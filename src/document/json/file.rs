use std::sync::Arc;

use super::{FromJson, JsonError, Old, Reader, Span, Style, ToJson, Writer};
use crate::document::{Place, Problem, Source, disk};

/// The source of a JSON document. A model keeps it for life, across saves, as its spans point into
/// it.
#[derive(Clone, Debug)]
pub struct JsonFile {
    pub(super) source: Source,
    pub(super) style: Style,
    /// Large containers, sorted by start, so that the writer steps over them without a scan.
    pub(super) landmarks: Arc<[Span]>,
    root: Span,
}

impl JsonFile {
    pub fn read<T: FromJson>(source: Source) -> Result<(Self, T), Problem> {
        Self::read_with(source, T::read)
    }

    pub fn read_with<T>(
        source: Source,
        read_root: impl FnOnce(&mut Reader) -> Result<T, JsonError>,
    ) -> Result<(Self, T), Problem> {
        // Spans are 32 bits wide, and an import's text has not come through the limit on files.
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
            },
            value,
        ))
    }

    pub fn write(&self, root: &dyn ToJson) -> String {
        let mut out = Writer::new(self);
        out.raw(&self.source[..self.root.start as usize]);
        root.write(&mut out, Some(Old::of_itself(self.root)));
        out.raw(&self.source[self.root.end as usize..]);
        out.into_text()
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

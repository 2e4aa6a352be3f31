//! A tab whose file is still being read.
//!
//! While a large chart is being read, a second job closes its beginning off as JSON and opens those
//! lines, which the tab draws greyed out.

use std::path::Path;

use super::{kinds, unparsed};
use crate::document::job::{Job, Waker, guarded};
use crate::document::{AnyDocument, Format, Problem};
use crate::formats::{self, Opened};
use crate::widgets::editor::{Editor, EditorKind};

type Beginning = Option<(&'static Format, Box<dyn AnyDocument>)>;

pub struct Loading {
    whole: Job<Result<Opened, Problem>>,
    beginning: Option<Job<Beginning>>,
    pub glimpse: Option<Glimpse>,
}

/// An editor on the beginning of a large file. It is only ever drawn, and since the tab has no
/// document yet, no command, save or journal can reach it.
pub struct Glimpse {
    pub kind: &'static EditorKind,
    pub editor: Box<dyn Editor>,
    /// It has yet to be taken to where the user last was in the file.
    pub is_just_opened: bool,
}

impl Loading {
    pub fn start(path: &Path, waker: &Waker) -> Self {
        let [whole, beginning] = [path.to_owned(), path.to_owned()];
        Self {
            beginning: Some(Job::spawn(waker, move |_| {
                formats::open_beginning(&beginning)
            })),
            whole: Job::spawn(waker, move |_| unparsed::open(&whole)),
            glimpse: None,
        }
    }

    /// The document, once all of it has been read.
    pub fn poll(&mut self) -> Option<Result<Opened, Problem>> {
        if let Some(result) = self.whole.poll() {
            return Some(result.flatten());
        }
        if let Some(Ok(Some((format, document)))) = Job::take_finished(&mut self.beginning) {
            let kind = kinds::of(format);
            let editor = guarded(|| (kind.create)(document)).ok();
            self.glimpse = editor.map(|editor| Glimpse {
                kind,
                editor,
                is_just_opened: true,
            });
        }
        None
    }
}

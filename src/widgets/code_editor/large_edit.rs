//! Commands on more lines or carets than a frame has time for.
//!
//! Such a command waits in the buffer. The editor's owner takes it from there with a copy of the
//! buffer, and runs it within a [large operation](crate::document::operation) on its document. The
//! editor takes that copy for its own once the document has the copy's text, so that carets, folds
//! and breakpoints are where the command would have left them within a frame.

use std::sync::mpsc::{self, Receiver, Sender};

use super::buffer::{Buffer, Work};
use super::shift::are_same;
use super::step_label;
use crate::document::job::discard;
use crate::document::operation::{Operable, TextDocument, stop_if_cancelled};
use crate::document::text::{Splice, Text};
use crate::document::{Action, Model};
use crate::tr;

#[must_use = "the user's command is lost unless this is run"]
pub struct LargeEdit {
    copy: Buffer,
    work: Vec<Work>,
    to_editor: Sender<Buffer>,
}

impl LargeEdit {
    /// What stands above the progress bar.
    pub fn title() -> String {
        tr!("code-step-edit")
    }

    /// For the operation's thread. Returns what the document, which has this text, must perform.
    pub fn run(mut self, text: &Text) -> Vec<Action<Vec<Splice>>> {
        // Another operation may have come first.
        if !are_same(self.copy.rope(), text.rope()) {
            return Vec::new();
        }
        for work in self.work {
            work(&mut self.copy);
        }
        stop_if_cancelled();
        let actions = self.copy.take_actions();
        _ = self.to_editor.send(self.copy);
        actions
    }

    pub fn operate_on<M>(self, document: &mut TextDocument<M>)
    where
        M: Model<Edit = Vec<Splice>> + AsRef<Text>,
    {
        document.operate(Self::title(), usize::MAX, move |document| {
            for action in self.run(document.model().as_ref()) {
                document.perform(step_label(&action), action);
            }
        });
    }
}

/// The editor's end of a [`LargeEdit`].
pub struct AwaitedBuffer {
    /// Of the buffer that was copied.
    revision: u64,
    coming: Receiver<Buffer>,
    arrived: Option<Buffer>,
}

/// `None` if no command waits in the buffer.
pub fn take_from(buffer: &mut Buffer) -> Option<(LargeEdit, AwaitedBuffer)> {
    let work = Some(buffer.take_waiting()).filter(|work| !work.is_empty())?;
    let (to_editor, coming) = mpsc::channel();
    let edit = LargeEdit {
        copy: buffer.working_copy(),
        work,
        to_editor,
    };
    let awaited = AwaitedBuffer {
        revision: buffer.revision,
        coming,
        arrived: None,
    };
    Some((edit, awaited))
}

impl AwaitedBuffer {
    /// Puts it in the place of `buffer` if `text`, the document's, has become its text. Gives itself
    /// back while that may still happen.
    pub fn replace(mut self, buffer: &mut Buffer, text: &Text) -> Option<Self> {
        if buffer.revision != self.revision {
            discard(self);
            return None;
        }
        self.arrived = self.arrived.take().or_else(|| self.coming.try_recv().ok());
        match self
            .arrived
            .take_if(|copy| are_same(copy.rope(), text.rope()))
        {
            Some(copy) => {
                discard(std::mem::replace(buffer, copy));
                None
            }
            None => Some(self),
        }
    }
}

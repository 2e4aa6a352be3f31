//! Source code that lies inside another document, such as a chart's shader or a scene's host
//! function, as a text for the code editor.

use super::text::{Splice, Text};
use super::{Action, Source};

pub(crate) struct EmbeddedText {
    /// What the document held when `text` was last made to agree with it.
    source: Source,
    text: Text,
    /// The text before the drag of a number, while that is under way.
    before_drag: Option<Text>,
    version: u64,
}

impl EmbeddedText {
    pub fn new(source: &Source) -> Self {
        Self {
            source: source.clone(),
            text: Text::new(source),
            before_drag: None,
            version: 0,
        }
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    /// Differs whenever the text does.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn cancel_gesture(&mut self) {
        self.before_drag = None;
    }

    /// Takes up a change that was not typed, such as an undo. It is made as one splice, so that the
    /// caret goes to it.
    pub fn follow(&mut self, source: &Source) {
        if self.source == *source {
            return;
        }
        let splice = Splice::between(self.source.without_bom(), source.without_bom(), 0);
        self.text.apply(Vec::from_iter(splice));
        if self.text.write() != **source {
            // Only its BOM has changed.
            self.text = Text::new(source);
        }
        self.source = source.clone();
        self.version += 1;
    }

    /// Takes what the code editor has done, and gives it as the whole new text for the document.
    pub fn perform(&mut self, action: Action<Vec<Splice>>) -> Action<String> {
        match action {
            // Each step of a drag is described from where it began.
            Action::Preview(_) => {
                self.text = self.before_drag.get_or_insert(self.text.clone()).clone();
            }
            Action::Apply(_) | Action::Merge(..) | Action::Commit | Action::Cancel => {
                self.before_drag = None;
            }
        }
        action.map(|splices| {
            self.text.apply(splices);
            self.source = self.text.write().into();
            self.version += 1;
            self.source.to_string()
        })
    }
}

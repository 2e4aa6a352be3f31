//! The editor for a document that is only text, with no preview.

use egui::{Context, Ui};

use crate::document::operation::{AnyOperable, Operable, TextDocument};
use crate::document::text::{Splice, Text};
use crate::document::{AnyDocument, Document, Model, Place};
use crate::tr;
use crate::widgets::code_editor::{self, CodeEditor, Highlighter};
use crate::widgets::editor::{Editor, Host};
use crate::widgets::{controls, icons};

pub trait Language: Model<Edit = Vec<Splice>> + AsRef<Text> {
    /// The Fluent key of what the preview panel says.
    const PREVIEW_ADVICE: &str;
    /// The Fluent key of what the inspector says.
    const INSPECTOR_ADVICE: &str;

    /// Each frame, before the text is drawn.
    fn assist(_editor: &mut PlainText<Self>, _ui: &mut Ui, _host: &mut Host) {}
}

pub struct PlainText<L: Language> {
    pub document: TextDocument<L>,
    pub code: CodeEditor,
    pub has_revealed: bool,
}

impl<L: Language> PlainText<L> {
    pub fn new(document: Box<dyn AnyDocument>, highlighter: impl Highlighter) -> Self {
        let document: Document<L> = document
            .into_typed()
            .ok()
            .expect("the shell gives each editor its own format");
        Self {
            document: document.into(),
            code: CodeEditor::new(tr!("plain-text"), highlighter)
                .with_most_at_once(TextDocument::<L>::MOST_AT_ONCE),
            has_revealed: false,
        }
    }
}

impl<L: Language> Editor for PlainText<L> {
    fn document(&self) -> &dyn AnyDocument {
        &*self.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut *self.document
    }

    fn operable(&mut self) -> Option<&mut dyn AnyOperable> {
        Some(&mut self.document)
    }

    fn update(&mut self, _: &Context, _: &mut Host) {}

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        L::assist(self, ui, host);
        let actions = self.code.show(
            ui,
            self.document.model().as_ref(),
            self.document.version(),
            host.problems,
        );
        for action in actions {
            self.document
                .perform(code_editor::step_label(&action), action);
        }
        if let Some(edit) = self.code.take_large_edit() {
            edit.operate_on(&mut self.document);
        }
    }

    fn has_preview(&self) -> bool {
        false
    }

    fn preview_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        controls::empty_state(
            ui,
            icons::ICON_PLAY_CIRCLE.codepoint,
            &tr!(L::PREVIEW_ADVICE),
        );
    }

    fn inspector_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        ui.weak(tr!(L::INSPECTOR_ADVICE));
    }

    fn code_editor(&mut self) -> Option<&mut CodeEditor> {
        Some(&mut self.code)
    }

    fn shows_only_code(&self) -> bool {
        true
    }

    fn cancel_gesture(&mut self) {
        self.code.cancel_gesture();
    }

    fn reveal(&mut self, place: &Place) {
        if let Place::Text { bytes, .. } = place {
            self.code.reveal(bytes.start..bytes.start);
        }
        self.has_revealed = true;
        self.code.focus();
    }

    fn status(&self) -> Vec<String> {
        self.code.status()
    }
}

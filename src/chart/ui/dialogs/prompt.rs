//! A dialog that asks for one line of text.

use egui::{Context, Key, TextEdit, Ui};

use crate::tr;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::property;

pub(crate) struct Prompt {
    /// The Fluent key of the title. With `-help` after it, that of the field's label.
    key: &'static str,
    text: String,
    /// The field has not had the focus yet, so all of its text is selected.
    is_new: bool,
    /// The Fluent key of the default button.
    accept_key: &'static str,
    width: f32,
}

/// What the text of a prompt stands for.
pub(crate) enum Answer<T> {
    Invalid,
    /// Enter would accept this.
    Valid(T),
    /// The user has accepted this with a click.
    Clicked(T),
}

impl Prompt {
    pub(crate) fn new(key: &'static str, text: &str) -> Self {
        Self {
            key,
            text: text.to_owned(),
            is_new: true,
            accept_key: "chart-ask-accept",
            width: 320.0,
        }
    }

    pub(crate) fn accepted_by(self, accept_key: &'static str) -> Self {
        Self { accept_key, ..self }
    }

    pub(crate) fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Accepts any text that is not blank.
    pub(crate) fn ask_for_name(&mut self, context: &Context) -> Outcome<String> {
        self.ask(context, |_, text| match text.trim() {
            "" => Answer::Invalid,
            name => Answer::Valid(name.to_owned()),
        })
    }

    /// `read` is given the text so far, and may draw under the field.
    pub(crate) fn ask<T>(
        &mut self,
        context: &Context,
        read: impl FnOnce(&mut Ui, &str) -> Answer<T>,
    ) -> Outcome<T> {
        dialog::modal(context, "chart prompt", self.width, |ui| {
            dialog::title_ui(ui, &tr!(self.key));
            let is_entered = dialog::is_pressed(ui, Key::Enter);
            self.field_ui(ui);
            let answer = read(ui, &self.text);
            let buttons = [
                (tr!(self.accept_key), Outcome::Chosen(())),
                (tr!("cancel"), Outcome::Cancelled),
            ];
            match (dialog::buttons_ui(ui, buttons), answer) {
                (Outcome::Cancelled, _) => Outcome::Cancelled,
                (_, Answer::Clicked(value)) | (Outcome::Chosen(()), Answer::Valid(value)) => {
                    Outcome::Chosen(value)
                }
                (Outcome::StillOpen, Answer::Valid(value)) if is_entered => Outcome::Chosen(value),
                (_, Answer::Valid(_) | Answer::Invalid) => Outcome::StillOpen,
            }
        })
    }

    fn field_ui(&mut self, ui: &mut Ui) {
        let label = ui.weak(tr!(&format!("{}-help", self.key))).id;
        let id = ui.scope_id().with("answer");
        if self.is_new {
            property::select_all(ui, id, &self.text);
        }
        let field = TextEdit::singleline(&mut self.text)
            .id(id)
            .desired_width(f32::INFINITY)
            .margin(egui::vec2(8.0, 4.0));
        if ui.add(field).labelled_by(label).has_focus() {
            self.is_new = false;
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
    }
}

//! The dialog that asks for a new name.

use std::sync::Arc;

use egui::{Context, Id, Key, TextEdit};

use crate::document::Severity;
use crate::script::check::analysis::{Analysis, Renaming};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal, title_ui};
use crate::widgets::property;
use crate::widgets::theme::Theme;

pub(super) struct RenameDialog {
    analysis: Arc<Analysis>,
    /// Where the name stands in the code that was analysed.
    byte: usize,
    old_name: String,
    typed: String,
    /// What the typed name would change, or why it cannot be used. `None` for the old name.
    result: Option<Result<Renaming, String>>,
}

/// What the user has asked for.
pub(super) struct Chosen {
    pub renaming: Renaming,
    pub new_name: String,
    pub title: String,
}

impl RenameDialog {
    /// An error says why the name at this byte can have no other.
    pub fn new(analysis: Arc<Analysis>, byte: usize) -> Result<Self, String> {
        if let Some(reason) = analysis.why_name_is_fixed(byte) {
            return Err(reason);
        }
        let old_name = analysis.code()[analysis.name_at(byte).unwrap_or_default()].to_owned();
        Ok(Self {
            typed: old_name.clone(),
            old_name,
            analysis,
            byte,
            result: None,
        })
    }

    pub fn show(&mut self, context: &Context) -> Outcome<Chosen> {
        modal(context, "rename", 420.0, |ui| {
            title_ui(ui, &tr!("lua-rename-title", name = &self.old_name));
            let id = Id::unique("new name");
            let had_focus = ui.memory(|memory| memory.has_focus(id));
            let is_entered = had_focus && is_pressed(ui, Key::Enter);
            let field = TextEdit::singleline(&mut self.typed)
                .id(id)
                .code_editor()
                .lock_focus(false);
            let field = ui.add(field.margin(6).desired_width(f32::INFINITY));
            ui.accesskit_node_builder(id, |node| node.set_label(tr!("lua-rename-field")));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            if self.typed == self.old_name && !had_focus {
                property::select(ui, id, 0..self.typed.chars().count());
            }
            let new_name = self.typed.trim();
            if field.changed() {
                self.result =
                    (new_name != self.old_name).then(|| self.analysis.rename(self.byte, new_name));
            }
            match &self.result {
                Some(Ok(Renaming { files, .. })) => {
                    let count: usize = files.iter().map(|file| file.bytes.len()).sum();
                    ui.weak(tr!("lua-rename-reach", count = count, files = files.len()))
                }
                Some(Err(cause)) if !new_name.is_empty() => {
                    ui.colored_label(Theme::of(ui).severity_colour(Severity::Error), cause)
                }
                Some(Err(_)) | None => ui.weak(tr!("lua-rename-advice")),
            };
            let buttons = [
                (tr!("files-rename-button"), Outcome::Chosen(())),
                (tr!("cancel"), Outcome::Cancelled),
            ];
            match buttons_ui(ui, buttons) {
                Outcome::Cancelled => return Outcome::Cancelled,
                Outcome::StillOpen if !is_entered => return Outcome::StillOpen,
                Outcome::StillOpen | Outcome::Chosen(()) => {}
            }
            match self.result.take() {
                Some(Ok(renaming)) => Outcome::Chosen(Chosen {
                    renaming,
                    new_name: new_name.to_owned(),
                    title: tr!("lua-rename-step", old = &self.old_name, new = new_name),
                }),
                Some(refusal) => {
                    self.result = Some(refusal);
                    Outcome::StillOpen
                }
                None => Outcome::Cancelled,
            }
        })
    }
}

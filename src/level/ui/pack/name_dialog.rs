//! Asks for a level's two names: its own, which players see, and its file's.

use std::path::PathBuf;

use egui::{Context, Id, Key, Response, TextEdit, Ui};

use crate::document::Severity;
use crate::document::disk::{self, file_name};
use crate::level::SMILIE;
use crate::level::pack::naming::Pattern;
use crate::level::pack::{Catalogue, Entry, Step};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal, title_ui};
use crate::widgets::property;
use crate::widgets::theme::Theme;

pub(super) struct NameDialog {
    /// `None` for a new level.
    original: Option<PathBuf>,
    /// `None` for a level that could not be read, of which only the file can be renamed.
    name: Option<String>,
    /// The file's name without its extension.
    stem: String,
    /// Makes the file's name follow the level's, until the user types one.
    pattern: Option<Pattern>,
}

impl NameDialog {
    pub(super) fn for_new(catalogue: &Catalogue) -> Self {
        let pattern = Pattern::after(&catalogue.paths());
        Self {
            original: None,
            name: Some(String::new()),
            stem: pattern.stem_for(""),
            pattern: Some(pattern),
        }
    }

    pub(super) fn for_entry(entry: &Entry) -> Self {
        Self {
            original: Some(entry.path.clone()),
            name: entry.level().map(|_| entry.name().to_owned()),
            stem: file_name(&entry.path.with_extension("")),
            pattern: Some(Pattern::of(&entry.path, entry.name())),
        }
    }

    fn target(&self, catalogue: &Catalogue) -> Result<PathBuf, String> {
        let stem = self.stem.trim();
        let stem = stem.strip_suffix(".json").unwrap_or(stem);
        if let Some(original) = &self.original
            && file_name(&original.with_extension("")) == stem
        {
            return Ok(original.clone());
        }
        let name = format!("{stem}.{}", SMILIE.extension);
        // A file whose name begins with a dot is hidden, and so would leave the pack.
        if name.starts_with('.') || name.contains(['/', '\\']) || !disk::windows_allows(&name) {
            return Err(tr!("level-pack-bad-name"));
        }
        let path = catalogue.folder().join(name);
        // Where letter case means nothing, the new spelling of a name exists already.
        let is_own = || self.original.as_deref().map(disk::resolve) == Some(disk::resolve(&path));
        if path.symlink_metadata().is_ok() && !is_own() {
            return Err(tr!("files-name-taken"));
        }
        Ok(path)
    }

    pub(super) fn show(&mut self, context: &Context, catalogue: &Catalogue) -> Outcome<Step> {
        let (title, button) = match self.original {
            Some(_) => (tr!("level-pack-rename-title"), tr!("files-rename-button")),
            None => (tr!("level-pack-add-title"), tr!("files-create")),
        };
        let outcome = modal(context, "level names", 420.0, |ui| {
            title_ui(ui, &title);
            let is_entered = ui.text_edit_focused() && is_pressed(ui, Key::Enter);
            self.fields_ui(ui);
            let target = self.target(catalogue);
            match &target {
                Err(cause) if !self.stem.is_empty() => {
                    ui.colored_label(Theme::of(ui).severity_colour(Severity::Error), cause)
                }
                _ => ui.weak(tr!("level-pack-name-advice")),
            };
            let answer = || target.clone().map_or(Outcome::StillOpen, Outcome::Chosen);
            let outcome = buttons_ui(
                ui,
                [(button, answer()), (tr!("cancel"), Outcome::Cancelled)],
            );
            if is_entered { answer() } else { outcome }
        });
        outcome.map(|path| {
            let name = self.name.take().unwrap_or_default();
            match &self.original {
                Some(original) => catalogue.naming(original, path, name),
                None => catalogue.adding(path, name),
            }
        })
    }

    fn fields_ui(&mut self, ui: &mut Ui) {
        if let Some(name) = &mut self.name
            && field_ui(ui, "level-pack-name", name).changed()
            && let Some(pattern) = &self.pattern
        {
            self.stem = pattern.stem_for(name);
        }
        if field_ui(ui, "level-pack-file-name", &mut self.stem).changed() {
            self.pattern = None;
        }
    }
}

/// The first of these takes the keys whenever nothing has them, with its text selected.
fn field_ui(ui: &mut Ui, label_key: &str, text: &mut String) -> Response {
    let label = ui.label(tr!(label_key));
    let id = Id::unique(label_key);
    let field = TextEdit::singleline(&mut *text).id(id).margin(6);
    let field = ui.add(field.desired_width(f32::INFINITY));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
        property::select_all(ui, id, text);
    }
    field.labelled_by(label.id)
}

//! The icon of a file that is not open.

use std::path::Path;

use egui::{Color32, Id, Ui};

use super::{glance, kinds, media};
use crate::document::Format;
use crate::formats;
use crate::widgets::icons;
use crate::widgets::theme::Theme;

/// Given what [`formats::guess`] makes of the file.
pub fn of_guess(path: &Path, format: Option<&Format>, theme: &Theme) -> (&'static str, Color32) {
    if let Some(kind) = format.map(kinds::of) {
        (kind.icon, theme.hue(kind.accent))
    } else if let Some(icon) = media::icon(path) {
        (icon, theme.text_weak)
    } else if formats::with_extension_of(path).next().is_some() {
        (icons::ICON_DATA_OBJECT.codepoint, theme.text_weak)
    } else {
        (icons::ICON_DRAFT.codepoint, theme.border_strong)
    }
}

/// For a list that has not looked into its files itself.
pub fn of(ui: &Ui, path: &Path) -> (&'static str, Color32) {
    let file = path.to_owned();
    let format = glance::get(ui, Id::unique(("format", path)), move |_| {
        formats::guess(&file)
    });
    of_guess(path, format.flatten(), Theme::of(ui))
}

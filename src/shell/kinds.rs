//! The registered editors.

use crate::document::Format;
use crate::widgets::editor::EditorKind;
use crate::{chart, dialogue, level, script};

pub fn all() -> impl Iterator<Item = &'static EditorKind> {
    [dialogue::ui::REGISTERED, level::ui::REGISTERED, chart::ui::REGISTERED, script::ui::REGISTERED]
        .into_iter()
        .flatten()
}

pub fn of(format: &Format) -> &'static EditorKind {
    all().find(|kind| kind.formats.contains(&format)).expect("every format has an editor")
}

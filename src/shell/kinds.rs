//! The registered editors.

use super::{automation, project, text_file, unparsed};
use crate::commands::Command;
use crate::document::Format;
use crate::widgets::editor::EditorKind;
use crate::{chart, dialogue, level, script};

pub fn all() -> impl Iterator<Item = &'static EditorKind> {
    [
        &dialogue::ui::KIND,
        &level::ui::KIND,
        &chart::ui::KIND,
        &script::ui::KIND,
    ]
    .into_iter()
}

/// Those whose commands can be rebound.
pub fn with_menus() -> impl Iterator<Item = &'static EditorKind> {
    // A scene's menus include a script's.
    all()
        .filter(|kind| !std::ptr::eq(*kind, &script::ui::KIND))
        .chain([
            &script::ui::SCENE_KIND,
            &level::ui::PACK_KIND,
            &script::ui::level::KIND,
        ])
}

pub fn of(format: &Format) -> &'static EditorKind {
    [&script::ui::SCENE_KIND]
        .into_iter()
        .chain(all())
        .chain([
            &script::ui::level::KIND,
            &unparsed::KIND,
            &text_file::KIND,
            &automation::KIND,
            &project::settings::KIND,
        ])
        .find(|kind| kind.formats.contains(&format))
        .expect("every format has an editor")
}

/// Every way to make a new document.
pub(crate) fn new_commands() -> impl Iterator<Item = (&'static EditorKind, &'static Command)> {
    all().chain(&script::ui::NEW_SCENES).flat_map(|kind| {
        let commands =
            std::iter::once(kind.new_command).chain(kind.new_from_file.map(|(command, _)| command));
        commands.map(move |command| (kind, command))
    })
}

//! The editor for such a file: its text, below a bar that says what is wrong.

use egui::Ui;

use super::{FORMAT, Unparsed};
use crate::document::{AnyDocument, Severity};
use crate::shell::commands::FileCommand;
use crate::shell::notice;
use crate::shell::plain_text::{Language, PlainText};
use crate::shell::text_file::Json;
use crate::tr;
use crate::widgets::editor::{Editor, EditorKind, Host};
use crate::widgets::icons;
use crate::widgets::theme::Hue;

/// Not among [`crate::shell::kinds::all`], since nobody makes such a document on purpose.
pub static KIND: EditorKind = EditorKind {
    formats: &[&FORMAT],
    name: "format-unparsed",
    summary: "unparsed-inspector",
    manual_page: "files.md",
    sample_picture: &[],
    icon: icons::ICON_DATA_OBJECT.codepoint,
    accent: Hue::Yellow,
    new_command: FileCommand::New.command(),
    new_from_file: None,
    menus: &[],
    blank: "",
    sample: &[],
    side_fraction: 0.2,
    is_in_subfolder: |_| false,
    create: |document| Box::new(PlainText::<Unparsed>::new(document, Json)),
};

impl Language for Unparsed {
    const PREVIEW_ADVICE: &str = "unparsed-preview";
    const INSPECTOR_ADVICE: &str = "unparsed-inspector";

    fn assist(editor: &mut PlainText<Self>, ui: &mut Ui, host: &mut Host) {
        let (severity, message, answer) = match host.problems.first() {
            Some(fault) => (
                Severity::Error,
                tr!("unparsed-fault", cause = fault.to_string()),
                tr!("unparsed-go-to"),
            ),
            None if editor.document.is_dirty() => {
                (Severity::Note, tr!("unparsed-done"), tr!("unparsed-save"))
            }
            None => (
                Severity::Note,
                tr!("unparsed-checking"),
                tr!("unparsed-go-to"),
            ),
        };
        let is_chosen = notice::bar_ui(ui, "unparsed", severity, &message, |ui| {
            ui.button(answer).clicked()
        });
        match host.problems.first() {
            Some(fault) if is_chosen || !editor.has_revealed => editor.reveal(&fault.place),
            None if is_chosen => host.run(FileCommand::Save),
            _ => {}
        }
    }
}

//! How the shell lists, offers and opens the chart editor.

use super::commands::NewCommand;
use super::{ACCENT, ChartEditor, menus};
use crate::widgets::editor::EditorKind;
use crate::widgets::icons;
use crate::{audio, chart};

pub static KIND: EditorKind = EditorKind {
    formats: chart::FORMATS,
    name: "chart-kind",
    summary: "chart-summary",
    manual_page: "chart.md",
    sample_picture: include_bytes!("../../../assets/welcome/chart.png"),
    icon: icons::ICON_TIMELINE.codepoint,
    accent: ACCENT,
    new_command: NewCommand::Blank.command(),
    new_from_file: Some((NewCommand::FromSong.command(), &chart::SONG)),
    blank: chart::convert::BLANK,
    menus: menus::ALL,
    sample: &[
        (
            "first-light.json",
            include_bytes!("../../../assets/samples/chart/first-light.json"),
        ),
        (
            "extra.json",
            include_bytes!("../../../assets/samples/chart/extra.json"),
        ),
        ("first-light.ogg", audio::SAMPLE_MUSIC),
        (
            "first-light.png",
            include_bytes!("../../../assets/samples/chart/first-light.png"),
        ),
    ],
    side_fraction: 0.34,
    is_in_subfolder: |_| false,
    create: |document| {
        let document = document.into_typed().ok();
        Box::new(ChartEditor::new(
            document.expect("the format opens a chart"),
        ))
    },
};

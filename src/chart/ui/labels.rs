//! How times and lines are named in every panel.

use egui::Ui;

use crate::chart::editing::passages::Passage;
use crate::chart::judging::Judgement;
use crate::chart::model::{Beat, Line};
use crate::tr;
use crate::widgets::{controls, icons};

/// Such as `1:02.500`.
pub(crate) fn clock_text(seconds: f64) -> String {
    let milliseconds = (seconds.abs() * 1000.0).round() as u64;
    let sign = if seconds < 0.0 && milliseconds > 0 {
        "-"
    } else {
        ""
    };
    format!(
        "{sign}{}:{:02}.{:03}",
        milliseconds / 60_000,
        milliseconds / 1000 % 60,
        milliseconds % 1000
    )
}

pub(crate) fn judgement_name(judgement: Judgement) -> String {
    match judgement {
        Judgement::Perfect => tr!("hand-perfect"),
        Judgement::Good => tr!("hand-good"),
        Judgement::Bad => tr!("hand-bad"),
        Judgement::Miss => tr!("hand-miss"),
    }
}

/// Such as "12 ms early".
pub(crate) fn error_text(seconds: f64) -> String {
    match (seconds * 1000.0).round() as i32 {
        0 => tr!("hand-on-time"),
        early @ ..0 => tr!("hand-early", milliseconds = early.unsigned_abs()),
        late => tr!("hand-late", milliseconds = late),
    }
}

/// The line's number as RPE shows it, from 0, and its name.
pub(crate) fn line_title(index: usize, line: &Line) -> String {
    format!("{index}  {}", line.settings.name)
}

/// Such as "8 beats · 2 lines".
pub(crate) fn size_text(beats: Beat, lines: usize) -> String {
    let length = match beats {
        _ if beats == Beat::whole(1) => tr!("chart-one-beat"),
        _ => tr!("chart-some-beats", beats = beats.to_string()),
    };
    tr!("chart-passage-size", length = length, lines = lines)
}

pub(crate) fn passage_text(Passage { lines, span }: &Passage) -> String {
    let size = size_text(span.length(), lines.len());
    tr!("chart-passage-status", span = span.to_string(), size = size)
}

/// What a panel about the current line says when there is none.
pub(crate) fn no_lines_ui(ui: &mut Ui) {
    controls::empty_state(
        ui,
        icons::ICON_PLAYLIST_ADD.codepoint,
        &tr!("chart-no-lines"),
    );
}

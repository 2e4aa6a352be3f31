//! The bar above the arrangement: the beats of the passage, and what can be done with it.

use egui::{Ui, vec2};

use crate::chart::editing::ChartState;
use crate::chart::editing::passages::{Span, select_span};
use crate::chart::model::Beat;
use crate::chart::ui::commands::{PassageCommand, SelectionCommand, buttons};
use crate::chart::ui::inspector::checked_beat_field;
use crate::chart::ui::labels::size_text;
use crate::tr;
use crate::widgets::controls::toolbar_separator;
use crate::widgets::editor::Host;
use crate::widgets::theme::ROW_HEIGHT;

const FIELD_WIDTH: f32 = 64.0;

pub(super) fn ui(ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
    let changes = [
        SelectionCommand::Duplicate,
        SelectionCommand::Repeat,
        SelectionCommand::Reverse,
        SelectionCommand::Stretch,
    ];
    buttons(ui, state, host, &changes);
    toolbar_separator(ui);
    let others = [
        PassageCommand::InsertBeats,
        PassageCommand::RemoveBeats,
        PassageCommand::SavePattern,
        PassageCommand::Patterns,
    ];
    buttons(ui, state, host, &others);
    toolbar_separator(ui);
    ui.spacing_mut().item_spacing.x = 6.0;
    let Some(passage) = state.selection().passage() else {
        ui.weak(tr!("chart-arrangement-advice"));
        return;
    };
    let (span, line_count) = (passage.span, passage.lines.len());
    let start = edge_field(ui, "chart-passage-start", span.start, |start| {
        start < span.end
    });
    let end = edge_field(ui, "chart-passage-end", span.end, |end| span.start < end);
    ui.weak(size_text(span.length(), line_count));
    if start.or(end).is_some()
        && let Some(typed) = Span::between(start.unwrap_or(span.start), end.unwrap_or(span.end))
    {
        select_span(state, typed);
    }
}

fn edge_field(ui: &mut Ui, key: &str, beat: Beat, fits: impl Fn(Beat) -> bool) -> Option<Beat> {
    let label = ui.weak(tr!(key)).id;
    let check = |beat| {
        fits(beat)
            .then_some(())
            .ok_or_else(|| tr!("chart-passage-empty"))
    };
    let field = |ui: &mut Ui| {
        ui.push_id(key, |ui| checked_beat_field(ui, label, Some(beat), check))
            .inner
    };
    ui.allocate_ui(vec2(FIELD_WIDTH, ROW_HEIGHT), field).inner
}

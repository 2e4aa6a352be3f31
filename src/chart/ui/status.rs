//! What the status bar says of a chart.

use super::labels::{clock_text, passage_text};
use crate::audio::Clock;
use crate::chart::editing::ChartState;
use crate::tr;

pub(super) fn of(state: &ChartState) -> Vec<String> {
    let seconds = state.player.seconds();
    // Adding 0 turns -0 into 0.
    let hundredths = (state.tempo().beat_at(seconds) * 100.0).round() + 0.0;
    let beat = format!("{:.2}", hundredths / 100.0);
    let mut status = vec![tr!(
        "chart-status-time",
        time = clock_text(seconds),
        beat = beat
    )];
    if !state.objects().is_empty() {
        status.push(tr!(
            "chart-status-selected",
            count = state.edited_objects().count()
        ));
    }
    status.extend(state.selection().passage().map(passage_text));
    if let Clock::Silent(_) = state.player.transport.clock() {
        status.push(tr!("chart-status-silent"));
    }
    status
}

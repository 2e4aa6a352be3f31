//! The values of a selected X event and its twin in Y, side by side.

use egui::Ui;

use super::fields::number_row;
use crate::chart::editing::{Change, ChartState};
use crate::chart::model::{Event, Lane, Value};
use crate::document::Action;
use crate::tr;

/// The X event and then the Y event, each with its lane.
pub(crate) type Twins = [(Lane, Event); 2];

/// Gives the label of the step and the change that a field asks for, if one does.
pub(crate) fn points_ui(
    ui: &mut Ui,
    twins: &Twins,
    state: &ChartState,
) -> Option<(String, Action<Change>)> {
    let lanes = twins.each_ref().map(|(lane, _)| *lane);
    let events = twins
        .each_ref()
        .map(|(lane, event)| state.event_as_dragged(*lane, event));
    let mut asked = None;
    for (key, is_end) in [("chart-path-start", false), ("chart-path-end", true)] {
        let label = tr!(key);
        let value_of = |event: &Event| {
            if is_end {
                event.end.number()
            } else {
                event.start.number()
            }
        };
        let shown = events.each_ref().map(|event| (value_of(event), false));
        let change = |(column, number): (usize, f64)| {
            Change::events(move |lane, event| {
                if lane == lanes[column] {
                    let value = if is_end {
                        &mut event.end
                    } else {
                        &mut event.start
                    };
                    *value = Value::Number(number);
                }
            })
        };
        if let Some(action) = number_row(ui, &label, shown, 1.0, -1e15..=1e15) {
            asked = Some((tr!("chart-step-change", field = label), action.map(change)));
        }
    }
    asked
}

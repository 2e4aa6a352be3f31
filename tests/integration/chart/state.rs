//! The editor's operations, without a window.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use trowel::chart::editing::selection::{ListId, Objects, Selection};
use trowel::chart::editing::{Change, ChartState};
use trowel::chart::model::{Beat, Lane, Property};
use trowel::document::{Action, AnyDocument, Document};

use super::{chart_json, event, note};

fn state(lines: Value) -> ChartState {
    ChartState::new(Document::open(chart_json(lines).to_string().into()).unwrap())
}

fn x_lane(layer: usize) -> Lane {
    Lane::new(layer, Property::MoveX)
}

/// Selects the X events at these places in one layer of one line, as well as what is selected.
fn select_moves(state: &mut ChartState, line: usize, layer: usize, places: &[usize]) {
    let line = state.chart().lines[line].clone();
    let lane = x_lane(layer);
    let ids = places
        .iter()
        .map(|&place| line.events(lane)[place].origin.id);
    let list = ListId::Events {
        line: line.id(),
        lane,
    };
    state.change_selection(|objects| objects.extend(list, ids));
}

fn start_value(state: &ChartState, line: usize, layer: usize) -> f64 {
    state.chart().lines[line].events(x_lane(layer))[0]
        .start
        .number()
}

fn drag_start_values_to(state: &mut ChartState, value: f64) {
    let change =
        Change::events(move |_, event| event.start = trowel::chart::model::Value::Number(value));
    state.change_selected("Drag".to_owned(), Action::Preview(change));
}

fn moves(count: i32) -> Value {
    let events: Value = (0..count)
        .map(|at| event([at, at + 1], json!([10, 50]), 1))
        .collect();
    json!({ "moveXEvents": events })
}

#[test]
fn objects_and_marked_lines_replace_one_another() {
    let mut state = state(json!([{ "notes": [note(1, [1, 1])] }, {}]));
    let lines: BTreeSet<_> = state.chart().lines.iter().map(|line| line.id()).collect();
    state.mark_lines(lines.clone());
    state.change_selection(|objects| *objects = Objects::default());
    assert_eq!(state.selection().lines(), &lines);

    state.select_all();
    assert!(
        matches!(state.selection(), Selection::Objects { objects, .. } if objects.count() == 1)
    );
    state.mark_lines(lines);
    assert!(state.objects().is_empty() && state.copy().unwrap().has_whole_lines);
}

#[test]
fn a_selection_across_lines_and_layers_changes_in_one_step() {
    let mut state =
        state(json!([{ "eventLayers": [moves(1), moves(1)] }, { "eventLayers": [moves(1)] }]));
    let lists = [(0, 0), (0, 1), (1, 0)];
    for (line, layer) in lists {
        select_moves(&mut state, line, layer, &[0]);
    }
    state.mirror("Mirror".to_owned()).unwrap();
    assert_eq!(
        lists.map(|(line, layer)| start_value(&state, line, layer)),
        [-10.0; 3]
    );
    assert_eq!(state.document().step_count(), 1);

    state.delete_copied().unwrap();
    assert!(state.selection().is_empty());
}

#[test]
fn a_nudge_into_a_neighbour_or_before_the_start_is_refused() {
    let mut state = state(json!([{ "eventLayers": [moves(2)] }]));
    select_moves(&mut state, 0, 0, &[0]);
    let refusal = state.nudge_in_time(String::new(), 1).unwrap_err();
    assert!(
        refusal.reason.contains("would overlap"),
        "{}",
        refusal.reason
    );
    assert!(state.nudge_in_time(String::new(), -1).is_err());
    assert_eq!(state.document().step_count(), 0);
}

#[test]
fn a_paste_goes_to_the_given_beat_of_the_current_line() {
    let mut state = state(json!([{ "notes": [note(1, [1, 1])] }, {}]));
    state.select_all();
    let clip = state.copy().unwrap();
    state.choose_line(1);
    state.paste(&clip, Beat::whole(8), false).unwrap();
    assert_eq!(state.chart().lines[1].notes[0].start_time, Beat::whole(8));
    assert_eq!(state.objects().note_count(), 1);
}

#[test]
fn a_heavy_drag_waits_for_the_release_and_ends_as_a_light_one_does() {
    // The second drag names two events too, but all that lie between them would be rewritten.
    for (last, is_heavy) in [(1, false), (3099, true)] {
        let mut state = state(json!([{ "eventLayers": [moves(3100)] }]));
        select_moves(&mut state, 0, 0, &[0, last]);
        drag_start_values_to(&mut state, 20.0);
        drag_start_values_to(&mut state, 30.0);
        assert_eq!(
            start_value(&state, 0, 0),
            if is_heavy { 10.0 } else { 30.0 }
        );
        state.rewind_drag();
        state.finish_drag();
        assert_eq!(state.document().step_count(), 0);

        drag_start_values_to(&mut state, 40.0);
        state.finish_drag();
        let events = state.chart().lines[0].events(x_lane(0));
        let values = [0, last, 2].map(|place| events[place].start.number());
        assert_eq!(values, [40.0, 40.0, 10.0]);
        assert_eq!(state.document().step_count(), 1);
    }
}

#[test]
fn linked_events_count_towards_the_weight_of_a_drag() {
    let mut layer = moves(3100);
    for place in [0, 3099] {
        layer["moveXEvents"][place]["linkgroup"] = json!(1);
    }
    let mut state = state(json!([{ "eventLayers": [layer] }]));
    select_moves(&mut state, 0, 0, &[0]);
    drag_start_values_to(&mut state, 20.0);
    assert_eq!(start_value(&state, 0, 0), 10.0);
    state.finish_drag();
    let follower = &state.chart().lines[0].events(x_lane(0))[3099];
    assert_eq!(follower.start.number(), 20.0);
}

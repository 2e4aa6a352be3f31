//! Editing events and lines through the lanes and the inspector.

use egui::{Modifiers, Pos2, vec2};
use serde_json::{Value as Json, json};
use trowel::chart::model::{Beat, Chart, Control, Event, Lane, Property};
use trowel::chart::ui::ChartEditor;
use trowel::widgets::editor::Editor;

use super::{chart_json, event};
use crate::support::{Scratch, Window};

const X: Property = Property::MoveX;

fn open(scratch: &Scratch, layers: Json, version: i32) -> Window {
    let mut source = chart_json(json!([{ "eventLayers": layers }, {}, {}]));
    source["META"]["RPEVersion"] = json!(version);
    Window::open(&[&scratch.write("chart.json", source.to_string())])
}

fn three_moves() -> Json {
    json!([{ "moveXEvents": [event([0, 1], json!([0, 50]), 1), event([1, 2], json!([50, -50]), 4), event([3, 4], json!([20, 20]), 1)] }])
}

fn point(window: &Window, property: Property, beat: f64, value: f64) -> Pos2 {
    window
        .editor::<ChartEditor>()
        .lane_point(property, beat, value)
        .unwrap()
}

fn events(window: &Window, line: usize, property: Property) -> &[Event] {
    window.model::<Chart>().lines[line].events(Lane::new(0, property))
}

fn starts(window: &Window, line: usize) -> Vec<f64> {
    events(window, line, X)
        .iter()
        .map(|event| event.start_time.to_f64())
        .collect()
}

fn enter(window: &mut Window, field: &str, text: &str) {
    window.node(field).scroll_to_me();
    window.frames(20);
    window.click(field);
    window.press("Ctrl+A");
    window.type_text(text);
    window.press("Enter");
}

fn reach(window: &mut Window, label: &str) {
    window.node(label).scroll_to_me();
    window.frames(20);
    window.click(label);
}

#[test]
fn a_box_selects_events_that_then_move_together_up_to_their_neighbour() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, three_moves(), 170);
    window.drag(point(&window, X, 0.4, -90.0), point(&window, X, 1.5, 90.0));
    assert_eq!(
        (
            window.editor::<ChartEditor>().state().objects().count(),
            window.document().step_count()
        ),
        (2, 0)
    );
    window.drag(point(&window, X, 0.5, -60.0), point(&window, X, 3.5, -60.0));
    assert_eq!(
        (starts(&window, 0), window.document().step_count()),
        (vec![1.0, 2.0, 3.0], 1)
    );

    window.click_at(point(&window, X, 2.5, -90.0));
    window.hold(Modifiers::SHIFT);
    window.click_at(point(&window, X, 3.5, -90.0));
    window.hold(Modifiers::NONE);
    enter(&mut window, "End value", "-50");
    let ends: Vec<f64> = events(&window, 0, X)
        .iter()
        .map(|event| event.end.number())
        .collect();
    assert_eq!(ends, [50.0, -50.0, -50.0]);
}

#[test]
fn checks_wait_for_a_drag_that_passes_its_start_and_go_on_after_it() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, three_moves(), 170);
    let is_waiting = |window: &Window| window.editor::<ChartEditor>().is_between_previews();
    let start = point(&window, X, 3.5, 20.0);
    window.begin_drag(start, point(&window, X, 4.5, 20.0));
    assert!(window.document().is_mid_gesture() && !is_waiting(&window));
    window.move_to(start);
    assert!(!window.document().is_mid_gesture() && is_waiting(&window));
    window.release_at(start);
    window.settle();
    assert!(!is_waiting(&window) && window.document().step_count() == 0);
}

#[test]
fn ctrl_drag_moves_the_point_where_two_events_meet() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, three_moves(), 170);
    window.hold(Modifiers::COMMAND);
    window.drag(point(&window, X, 1.0, 50.0), point(&window, X, 3.0, 50.0));
    assert_eq!(
        (
            events(&window, 0, X)[0].end_time.to_f64(),
            starts(&window, 0)
        ),
        (1.75, vec![0.0, 1.75, 3.0])
    );
}

#[test]
fn the_enter_that_ends_a_field_does_not_answer_the_question_about_the_version() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, three_moves(), 140);
    enter(&mut window, "Anchor Y", "0.25");
    window.frames(2);
    assert!(window.shows("Line anchors") && window.document().step_count() == 0);
    window.press("Enter");
    assert_eq!(
        window.model::<Chart>().lines[0].settings.anchor,
        [0.5, 0.25]
    );
}

#[test]
fn a_bezier_handle_is_dragged_in_the_lane() {
    let scratch = Scratch::default();
    let mut curved = event([0, 4], json!([-100, 100]), 1);
    curved["bezier"] = json!(1);
    curved["bezierPoints"] = json!([0.25, 0, 0.75, 1]);
    let mut window = open(&scratch, json!([{ "moveXEvents": [curved] }]), 170);
    window.press("Period");
    window.drag(point(&window, X, 1.0, -100.0), point(&window, X, 2.0, 0.0));
    assert_eq!(
        events(&window, 0, X)[0].details().bezier_points,
        [0.5, 0.5, 0.75, 1.0]
    );
}

#[test]
fn keys_split_merge_bake_simplify_and_clone() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, three_moves(), 170);
    for key in ["ArrowRight", "K"] {
        window.press(key);
    }
    assert_eq!(starts(&window, 0), [0.0, 0.25, 1.0, 3.0]);
    window.press("J");
    assert_eq!(starts(&window, 0), [0.0, 1.0, 3.0]);
    for (keys, typed, steps, count) in [
        ("Shift+K", "4", 3, 6),
        ("Shift+J", "1", 4, 3),
        ("Shift+U", "1:2", 5, 3),
    ] {
        window.press(keys);
        window.frames(2);
        window.press("Ctrl+A");
        window.type_text(typed);
        window.press("Enter");
        window.wait_until("the tool ends", |window| {
            window.document().step_count() == steps
        });
        window.frames(2);
        assert_eq!(events(&window, 0, X).len(), count);
    }
    assert_eq!([starts(&window, 1), starts(&window, 2)], [[0.0], [0.0]]);
}

#[test]
fn a_link_group_follows_a_drag_and_an_event_that_joins_takes_its_values() {
    let scratch = Scratch::default();
    let mut layers = three_moves();
    let mut twin = event([0, 1], json!([0, 50]), 1);
    twin["linkgroup"] = json!(7);
    layers[0]["moveXEvents"][0] = twin.clone();
    layers[0]["moveYEvents"] = json!([twin]);
    let mut window = open(&scratch, layers, 170);
    let handle = point(&window, Property::MoveY, 1.0, 50.0);
    window.drag(handle, handle + vec2(0.0, 20.0));
    let dragged = events(&window, 0, Property::MoveY)[0].end.clone();
    assert!(
        dragged.number() < 20.0
            && events(&window, 0, X)[0].end == dragged
            && window.document().step_count() == 1
    );

    window.click_at(point(&window, X, 3.5, 20.0));
    enter(&mut window, "Link group", "7");
    assert_eq!(
        (
            &events(&window, 0, X)[2].end,
            events(&window, 0, X)[2].link_group
        ),
        (&dragged, 7)
    );
}

#[test]
fn easing_a_speed_in_an_old_chart_asks_and_is_one_step_with_the_new_version() {
    let scratch = Scratch::default();
    let mut window = open(
        &scratch,
        json!([{ "speedEvents": [event([0, 4], json!([2, 8]), 1)] }]),
        150,
    );
    let before = window.text();
    window.click_at(point(&window, Property::Speed, 2.0, 5.0));
    window.press("G");
    window.frames(2);
    assert!(window.shows("Raise the RPE version to 170?"));
    window.press("Escape");
    assert_eq!(
        (window.text(), window.document().step_count()),
        (before.clone(), 0)
    );

    window.click_at(point(&window, Property::Speed, 1.0, 5.0));
    window.press("G");
    window.frames(2);
    window.click("Raise Version");
    assert_eq!(
        (
            window.model::<Chart>().meta.rpe_version,
            events(&window, 0, Property::Speed)[0].easing
        ),
        (Some(170), 2)
    );
    window.press("Ctrl+Z");
    assert_eq!(window.text(), before);
}

#[test]
fn a_dragged_field_that_needs_a_newer_version_asks_on_release() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, three_moves(), 140);
    let before = window.text();
    window.node("Anchor Y").scroll_to_me();
    window.frames(20);
    let field = window.node("Anchor Y").rect().center();
    window.drag(field, field - vec2(30.0, 0.0));
    window.frames(2);
    assert!(window.shows("Line anchors") && window.text() == before);
    window.click("Raise Version");
    let chart = window.model::<Chart>();
    assert!(
        chart.meta.rpe_version == Some(142)
            && chart.lines[0].settings.anchor[1] < 0.5
            && window.document().step_count() == 1
    );
}

#[test]
fn a_drag_in_a_very_long_list_shows_at_once_and_one_of_all_its_events_on_release() {
    let scratch = Scratch::default();
    let long: Json = (0..9000)
        .map(|at| event([2 * at, 2 * at + 1], json!([0, 50]), 1))
        .collect();
    let mut window = open(
        &scratch,
        json!([{ "moveXEvents": long, "alphaEvents": [event([0, 1], json!([255, 255]), 1)] }]),
        170,
    );
    let shown = |window: &Window| {
        window.editor::<ChartEditor>().scene().lines[0]
            .pose
            .position
            .x
    };
    let handle = point(&window, X, 0.0, 0.0);
    window.begin_drag(handle, handle + vec2(0.0, 16.0));
    assert!(shown(&window) < -20.0);
    window.press("Escape");
    window.release_at(handle);
    assert_eq!((shown(&window), window.document().step_count()), (0.0, 0));

    window.drag(handle, handle + vec2(0.0, 16.0));
    assert!(shown(&window) < -20.0 && events(&window, 0, X)[0].start.number() == shown(&window));
    assert_eq!(
        (events(&window, 0, X).len(), window.document().step_count()),
        (9000, 1)
    );

    window.press("Ctrl+Z");
    window.press("Shift+A");
    let version = window.document().version();
    let lane = egui::Rect::from_two_pos(
        point(&window, X, 2.0, 100.0),
        point(&window, X, 5.0, -100.0),
    );
    let before = window.pixels(lane);
    window.begin_drag(handle, handle + vec2(0.0, 16.0));
    assert!(window.document().version() == version && window.pixels(lane) != before);
    window.release_at(handle + vec2(0.0, 16.0));
    assert!(shown(&window) < -20.0 && events(&window, 0, X)[8999].start.number() == shown(&window));
}

#[test]
fn enter_ends_the_typing_of_a_text_event_and_of_a_group_name() {
    let scratch = Scratch::default();
    let extended = json!({ "textEvents": [event([0, 2], json!(["a", "b"]), 1)] });
    let chart = chart_json(json!([{ "extended": extended }]));
    let mut window = Window::open(&[&scratch.write("chart.json", chart.to_string())]);
    window.click("Extended");
    window.click_at(point(&window, Property::Text, 1.0, 0.0));
    enter(&mut window, "End value", "Go");
    assert_eq!(events(&window, 0, Property::Text)[0].end.text(), "Go");

    window.click("Add Group…");
    window.frames(2);
    window.type_text("Arms");
    window.press("Enter");
    assert_eq!(window.model::<Chart>().groups.last().unwrap().name, "Arms");
}

#[test]
fn layers_are_cleared_and_removed_and_the_later_ones_keep_their_numbers() {
    let scratch = Scratch::default();
    let layer = three_moves()[0].clone();
    let mut window = open(&scratch, json!([layer, layer]), 170);
    let layers = |window: &Window| {
        serde_json::from_str::<Json>(&window.text()).unwrap()["judgeLineList"][0]["eventLayers"]
            .clone()
    };
    window.run_from_palette("Clear Layer");
    assert_eq!(layers(&window), json!([{}, layer]));
    window.run_from_palette("Remove Layer");
    assert_eq!(layers(&window), json!([null, layer]));
}

#[test]
fn a_texture_is_typed_or_browsed_for_and_clearing_it_brings_back_the_plain_line() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, three_moves(), 170);
    for (typed, kept) in [("star.png", "star.png"), (" ", "line.png")] {
        enter(&mut window, "Texture", typed);
        assert_eq!(window.model::<Chart>().lines[0].settings.texture, kept);
    }
    assert!(window.shows(&trowel::tr!("chart-pick-texture")));
}

#[test]
fn a_control_gets_keys_and_values() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, three_moves(), 170);
    reach(&mut window, "Size control");
    window.frames(10);
    reach(&mut window, "Add Key");
    enter(&mut window, "Value", "2.5");
    let keys = &window.model::<Chart>().lines[0].controls[Control::Size as usize];
    let outline: Vec<_> = keys.iter().map(|key| (key.distance, key.value)).collect();
    assert_eq!(outline, [(0.0, 1.0), (225.0, 1.0), (9_999_999.0, 2.5)]);
}

#[test]
fn shift_drag_on_the_ruler_sets_the_loop_and_a_typed_beat_cannot_overlap() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, three_moves(), 170);
    let [from, to] = [3.05, 1.0].map(|beat| window.editor::<ChartEditor>().ruler_point(beat));
    window.hold(Modifiers::SHIFT);
    window.drag(from, to);
    window.hold(Modifiers::NONE);
    assert_eq!(
        window.editor::<ChartEditor>().player().loop_range(),
        Some([1.0, 3.0])
    );

    window.press("Period");
    enter(&mut window, "End beat", "1.5");
    assert!(window.shows("would overlap") && events(&window, 0, X)[0].end_time == Beat::whole(1));
}

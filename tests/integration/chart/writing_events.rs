//! Writing events by key, in lanes that lie either way, and X and Y as one path.

use egui::accesskit::Role;
use egui::{Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use serde_json::{Value as Json, json};
use trowel::chart::model::{Chart, Lane, Property};
use trowel::chart::ui::ChartEditor;

use super::{chart_json, event, note};
use crate::support::{Scratch, Window};

const X: Property = Property::MoveX;
const Y: Property = Property::MoveY;

fn open(scratch: &Scratch, line: Json) -> Window {
    let mut chart = chart_json(json!([line, {}]));
    // A beat is then 80 points in the note field, which has room for five of them.
    chart["BPMList"][0]["bpm"] = json!(120);
    let mut window = Window::open(&[&scratch.write("chart.json", chart.to_string())]);
    // Beside the notes, the lanes would show too few beats.
    window.press("2");
    window
}

fn with_layer(layer: Json) -> Json {
    json!({ "eventLayers": [layer] })
}

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn point(window: &Window, property: Property, beat: f64, value: f64) -> Pos2 {
    editor(window).lane_point(property, beat, value).unwrap()
}

/// The beats, the values and the easing of each event of a line's first layer.
fn outline_of(window: &Window, line: usize, property: Property) -> Vec<([f64; 2], [f64; 2], i32)> {
    let events = window.model::<Chart>().lines[line].events(Lane::new(0, property));
    let outline = events.iter().map(|event| {
        let beats = [event.start_time.to_f64(), event.end_time.to_f64()];
        let values = [event.start.number(), event.end.number()];
        (beats, values, event.easing)
    });
    outline.collect()
}

fn outline(window: &Window, property: Property) -> Vec<([f64; 2], [f64; 2], i32)> {
    outline_of(window, 0, property)
}

fn selected(window: &Window) -> usize {
    editor(window).state().objects().count()
}

fn press_r_at(window: &mut Window, property: Property, beat: f64) {
    window.move_to(point(window, property, beat, 0.0));
    window.press("R");
}

/// Counts the key presses and clicks that are made through it.
struct Counting<'a> {
    window: &'a mut Window,
    count: usize,
}

impl Counting<'_> {
    fn press_r_at(&mut self, beat: f64) {
        self.count += 1;
        press_r_at(self.window, X, beat);
    }

    fn press(&mut self, keys: &str) {
        self.count += 1;
        self.window.press(keys);
    }

    fn click(&mut self, label: &str) {
        self.count += 1;
        self.window.click(label);
    }
}

#[test]
fn an_eased_four_beat_move_takes_three_presses_or_clicks_and_its_value() {
    let scratch = Scratch::default();
    let first = event([0, 1], json!([20, 20]), 1);
    let mut window = open(&scratch, with_layer(json!({ "moveXEvents": [first] })));
    let mut user = Counting {
        window: &mut window,
        count: 0,
    };
    // The first move of a lane picks its easing.
    user.press_r_at(1.05);
    user.press_r_at(4.95);
    user.window.type_text("90");
    user.click("4 · Quad out");
    assert_eq!(std::mem::take(&mut user.count), 3);
    // The next one inherits it.
    user.press_r_at(6.0);
    user.press_r_at(10.0);
    user.window.type_text("-150/2");
    user.press("Enter");
    assert_eq!(user.count, 3);
    assert_eq!(
        outline(&window, X)[1..],
        [
            ([1.0, 5.0], [20.0, 90.0], 4),
            ([6.0, 10.0], [90.0, -75.0], 4)
        ]
    );
}

#[test]
fn keys_that_arrive_in_one_slow_frame_still_write_the_event() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!({}));
    let key = |key| {
        [true, false].map(|pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        })
    };
    press_r_at(&mut window, X, 1.0);
    window.move_to(point(&window, X, 3.0, 0.0));
    let mut events = key(egui::Key::R).to_vec();
    events.insert(1, egui::Event::Text("r".to_owned()));
    for (text, end) in [("123", egui::Key::Tab), ("9", egui::Key::Enter)] {
        events.push(egui::Event::Text(text.to_owned()));
        events.extend(key(end));
    }
    window.send_in_one_frame(events);
    assert_eq!(outline(&window, X)[1..], [([1.0, 3.0], [0.0, 123.0], 9)]);
}

#[test]
fn placing_stops_at_the_neighbours_runs_backwards_and_can_be_given_up() {
    let scratch = Scratch::default();
    let events = [
        event([0, 1], json!([0, 50]), 9),
        event([6, 7], json!([0, 0]), 1),
    ];
    let mut window = open(&scratch, with_layer(json!({ "moveXEvents": events })));
    let before = window.text();
    for (first, second, beats) in [(2.0, 9.0, [2.0, 6.0]), (4.0, 0.0, [1.0, 4.0])] {
        press_r_at(&mut window, X, first);
        press_r_at(&mut window, X, second);
        window.type_text("70");
        assert_eq!(outline(&window, X)[1], (beats, [50.0, 70.0], 9));
        window.press("Escape");
        assert_eq!(outline(&window, X)[1], (beats, [50.0, 50.0], 9));
        window.press("Ctrl+Z");
        assert_eq!(window.text(), before);
    }

    press_r_at(&mut window, X, 2.0);
    window.press("Escape");
    press_r_at(&mut window, X, 4.0);
    window.click_at(point(&window, X, 5.5, 0.0));
    window.type_text("seven");
    window.press("Enter");
    assert!(window.shows("seven") && window.shows("X to"));
    window.press("Ctrl+A");
    window.type_text("7");
    window.save();
    assert_eq!(
        outline(&window, X)[1..3],
        [([2.0, 3.0], [50.0, 50.0], 9), ([4.0, 5.5], [50.0, 7.0], 9)]
    );
}

#[test]
fn upright_lanes_share_the_time_axis_the_wheel_and_a_box_with_the_notes() {
    let scratch = Scratch::default();
    let mut line = with_layer(json!({
        "moveXEvents": [event([1, 2], json!([0, 50]), 1)],
        "moveYEvents": [event([1, 2], json!([0, 50]), 1)],
    }));
    line["notes"] = json!([note(1, [1, 1]), note(1, [3, 3])]);
    let mut window = open(&scratch, line);
    window.press("4");
    let is_level = |window: &Window| {
        (point(window, X, 2.0, 0.0).y - editor(window).field_point(0.0, 2.0).y).abs() < 0.01
    };
    assert!(is_level(&window));

    let corners = [
        editor(&window).field_point(-300.0, 0.5),
        point(&window, X, 2.4, 80.0),
    ];
    for [from, to] in [corners, [corners[1], corners[0]]] {
        window.drag(from, to);
        let objects = editor(&window).state().objects();
        assert_eq!((objects.note_count(), objects.count()), (1, 2));
        window.press("Ctrl+Shift+A");
    }

    window.drag(point(&window, X, 2.0, 50.0), point(&window, X, 3.0, 50.0));
    let start = point(&window, X, 1.0, 0.0);
    window.drag(start, start + vec2(12.0, 0.0));
    let (beats, values, _) = outline(&window, X)[0];
    assert!(beats == [1.0, 3.0] && values[0] > 30.0 && values[1] == 50.0);

    press_r_at(&mut window, Property::Rotate, 0.5);
    press_r_at(&mut window, Property::Rotate, 2.5);
    window.type_text("45");
    window.press("Enter");
    assert_eq!(
        outline(&window, Property::Rotate)[1..],
        [([0.5, 2.5], [0.0, 45.0], 1)]
    );
    window.move_to(editor(&window).field_point(400.0, 2.0));
    window.press("R");
    assert_eq!(window.model::<Chart>().lines[0].notes.len(), 3);

    window.move_to(point(&window, Y, 0.5, 0.0));
    turn_wheel(&mut window, 33.0);
    assert!(editor(&window).player().seconds() == 0.25 && is_level(&window));
}

fn turn_wheel(window: &mut Window, points: f32) {
    window.send(egui::Event::MouseWheel {
        source: egui::MouseWheelSource::Wheel,
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, points),
        phase: egui::TouchPhase::Move,
        modifiers: Modifiers::NONE,
    });
    window.frames(40);
}

#[test]
fn the_wheel_lands_on_the_grid_and_beat_zero_has_no_sign() {
    let scratch = Scratch::default();
    let mut chart = chart_json(json!([{}]));
    chart["META"]["offset"] = json!(2);
    let mut window = Window::open(&[&scratch.write("chart.json", chart.to_string())]);
    window.press("Home");
    assert!(editor(&window).player().seconds() < 0.0);
    assert!(window.app().status()[0].ends_with("beat 0.00"));

    window.press("1");
    window.move_to(editor(&window).field_point(0.0, 1.0));
    for (points, beat) in [(53.0, 0.5), (9.0, 0.75), (-9.0, 0.5)] {
        turn_wheel(&mut window, points);
        assert!((editor(&window).player().seconds() - beat).abs() < 1e-9);
    }
}

#[test]
fn linked_x_and_y_are_made_moved_eased_split_and_deleted_together() {
    let scratch = Scratch::default();
    let later = event([8, 9], json!([0, 0]), 1);
    let mut window = open(&scratch, with_layer(json!({ "moveYEvents": [later] })));
    window.press("Y");
    press_r_at(&mut window, X, 1.0);
    press_r_at(&mut window, X, 5.0);
    for (text, key) in [("80", "Tab"), ("-60", "Tab"), ("6", "Enter")] {
        window.type_text(text);
        window.press(key);
    }
    let pair = |window: &Window| [X, Y].map(|property| outline(window, property)[1]);
    let expected = |beats, easing| [(beats, [0.0, 80.0], easing), (beats, [0.0, -60.0], easing)];
    assert_eq!(pair(&window), expected([1.0, 5.0], 6));
    assert_eq!(window.document().step_count(), 1);

    // The Y lane's next event stops both.
    window.press("Ctrl+Shift+A");
    window.drag(point(&window, X, 5.0, 80.0), point(&window, X, 10.0, 80.0));
    window.press("G");
    assert_eq!(pair(&window), expected([1.0, 8.0], 7));

    window.hold(Modifiers::COMMAND);
    window.click_at(point(&window, Y, 3.0, 0.0));
    window.hold(Modifiers::NONE);
    assert_eq!(selected(&window), 0);

    window.click_at(editor(&window).ruler_point(3.0));
    window.press("K");
    let joint = point(&window, X, 3.0, pair(&window)[0].1[1]);
    window.hold(Modifiers::COMMAND);
    window.drag(joint, joint + vec2(36.0, 0.0));
    window.hold(Modifiers::NONE);
    assert_eq!(pair(&window).map(|(beats, ..)| beats), [[1.0, 4.0]; 2]);

    window.press("Ctrl+Shift+A");
    window.click_at(point(&window, X, 2.0, -50.0));
    window.press("Delete");
    assert_eq!(pair(&window).map(|(beats, ..)| beats), [[4.0, 8.0]; 2]);
}

#[test]
fn the_inspector_retimes_a_pair_where_both_have_room_and_keeps_its_values_apart() {
    let scratch = Scratch::default();
    let layer = json!({
        "moveXEvents": [event([0, 2], json!([0, 80]), 1)],
        "moveYEvents": [event([0, 2], json!([5, -60]), 1), event([4, 5], json!([0, 0]), 1)],
    });
    let mut window = open(&scratch, with_layer(layer));
    window.press("Period");
    window.press("Y");
    for (field, text) in [("End X, Y", "33"), ("End beat", "3"), ("End beat", "6")] {
        window.click(field);
        window.type_text(text);
        window.press("Enter");
    }
    assert!(window.shows("would overlap"));
    assert_eq!(
        [X, Y].map(|property| outline(&window, property)[0]),
        [([0.0, 3.0], [0.0, 80.0], 1), ([0.0, 3.0], [5.0, 33.0], 1)]
    );
}

#[test]
fn a_double_click_types_over_a_colour_and_a_click_elsewhere_keeps_it() {
    let scratch = Scratch::default();
    let fade = event([0, 4], json!([[0, 0, 0], [9, 9, 9]]), 1);
    let mut window = open(&scratch, json!({ "extended": { "colorEvents": [fade] } }));
    window.click("Extended");
    window.frames(40);
    let middle = point(&window, Property::Colour, 2.0, 0.0);
    window.click_at(middle);
    window.click_at(middle);
    window.type_text("255，128 0");
    window.click_at(point(&window, Property::ScaleX, 1.0, 0.0));
    let events = window.model::<Chart>().lines[0].events(Lane::new(0, Property::Colour));
    assert_eq!(events[0].end.colour(), [255, 128, 0]);
    assert_eq!((window.document().step_count(), selected(&window)), (1, 0));
}

/// Whether the headers of the lanes show a swatch of this colour, and no text that is cut short.
pub(super) fn headers_show(window: &Window, colour: egui::Color32) -> bool {
    let lanes = window.node(&trowel::tr!("chart-lanes")).rect();
    let headers = lanes.with_min_x(0.0).with_max_x(lanes.left() + 68.0);
    let shapes = || {
        window
            .harness
            .output()
            .shapes
            .iter()
            .map(|clipped| &clipped.shape)
    };
    let is_swatch = |shape: &egui::Shape| matches!(shape, egui::Shape::Rect(rect) if rect.fill == colour && headers.contains_rect(rect.rect));
    let is_cut = |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.elided && headers.contains(text.pos));
    shapes().any(is_swatch) && !shapes().any(is_cut)
}

#[test]
fn the_colour_lanes_header_shows_the_colour() {
    let scratch = Scratch::default();
    let fade = event([0, 4], json!([[200, 16, 48], [9, 9, 9]]), 1);
    let mut window = open(&scratch, json!({ "extended": { "colorEvents": [fade] } }));
    window.click("Extended");
    window.frames(40);
    assert!(headers_show(&window, egui::Color32::from_rgb(200, 16, 48)));
}

#[test]
fn a_selection_outlasts_a_change_of_layer_and_can_span_two() {
    let scratch = Scratch::default();
    let layer = json!({ "moveXEvents": [event([1, 2], json!([0, 50]), 1)] });
    let mut window = open(&scratch, json!({ "eventLayers": [layer, layer] }));
    window.press("Shift+A");
    window.press("L");
    assert_eq!(selected(&window), 1);
    window.press("Shift+A");
    assert_eq!(selected(&window), 2);
}

#[test]
fn a_clone_steps_each_property_by_its_own_amount() {
    let scratch = Scratch::default();
    let layer = json!({
        "rotateEvents": [event([1, 2], json!([0, 90]), 1)],
        "alphaEvents": [event([1, 2], json!([255, 0]), 1)],
    });
    let mut window = open(&scratch, with_layer(layer));
    window.press("Ctrl+A");
    window.press("Shift+U");
    window.frames(2);
    window.type_text("1");
    window.click("Rotation step");
    window.press("Ctrl+A");
    window.type_text("171");
    window.press("Enter");
    window.wait_until("the clone is made", |window| {
        window.document().step_count() == 1
    });
    assert_eq!(
        [Property::Rotate, Property::Alpha].map(|property| outline_of(&window, 1, property)[0].1),
        [[171.0, 261.0], [255.0, 0.0]]
    );
}

#[test]
fn the_first_event_of_a_lane_is_led_into_from_beat_zero_in_the_same_step() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!({}));
    let before = window.text();
    let lead_in = ([0.0, 1.0], [0.0; 2], 1);
    for (second, expected) in [
        (Some(6.0), vec![lead_in, ([4.0, 6.0], [0.0; 2], 1)]),
        (None, vec![lead_in, ([4.0, 5.0], [0.0; 2], 1)]),
        (Some(0.0), vec![([0.0, 4.0], [0.0; 2], 1)]),
    ] {
        press_r_at(&mut window, X, 4.0);
        if let Some(beat) = second {
            press_r_at(&mut window, X, beat);
        }
        window.press("Escape");
        assert_eq!((outline(&window, X), selected(&window)), (expected, 1));
        window.press("Ctrl+Z");
        assert_eq!(window.text(), before);
    }
}

#[test]
fn a_typed_end_keeps_a_fan_a_fan_and_is_the_same_alpha_on_each_line() {
    let scratch = Scratch::default();
    let lines = [-30, 15].map(|angle| {
        with_layer(json!({ "rotateEvents": [event([0, 1], json!([angle, angle]), 1)] }))
    });
    let mut chart = chart_json(json!(lines));
    chart["judgeLineList"][1]["Name"] = json!("other");
    chart["BPMList"][0]["bpm"] = json!(120);
    let mut window = Window::open(&[&scratch.write("chart.json", chart.to_string())]);
    window.hold(Modifiers::SHIFT);
    window.click("1  other");
    window.hold(Modifiers::NONE);
    assert_eq!(editor(&window).state().companion_count(), 1);
    for (property, ends) in [
        (Property::Rotate, [45.0, 90.0]),
        (Property::Alpha, [45.0; 2]),
    ] {
        press_r_at(&mut window, property, 2.0);
        press_r_at(&mut window, property, 4.0);
        for text in ["4", "5"] {
            window.type_text(text);
        }
        window.press("Enter");
        let written = [0, 1].map(|line| outline_of(&window, line, property));
        assert_eq!(
            written.map(|events| (events.len(), events[1].1[1])),
            ends.map(|end| (2, end))
        );
    }
}

#[test]
fn a_negative_zero_is_shown_without_its_sign_and_stays_in_the_file() {
    let scratch = Scratch::default();
    let layer = json!({ "moveXEvents": [event([0, 2], json!([5, -0.0]), 1)] });
    let mut window = open(&scratch, with_layer(layer));
    window.press("Period");
    let shown = |window: &Window, role, label: &str| {
        window.harness.get_by_role_and_label(role, label).value()
    };
    assert_eq!(shown(&window, Role::SpinButton, "End value").unwrap(), "0");
    window.click("End value");
    window.press("Enter");
    window.press("Shift+Enter");
    assert_eq!(shown(&window, Role::TextInput, "X to").unwrap(), "0");
    window.press("Enter");
    assert!(window.text().contains("-0.0") && window.document().step_count() == 0);
}

#[test]
fn the_inspector_shows_a_new_event_from_its_top_after_another_page_was_scrolled() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!({}));
    let tabs_top = |window: &Window| window.node("Phira").rect().top();
    let at_rest = tabs_top(&window);
    window.run_from_palette("Show Totals");
    window.frames(5);
    assert!(tabs_top(&window) < at_rest);
    press_r_at(&mut window, X, 1.0);
    window.frames(5);
    assert_eq!(tabs_top(&window), at_rest);
}

#[test]
fn an_event_and_the_value_typed_for_it_are_one_undo_step() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!({}));
    let before = window.text();
    press_r_at(&mut window, X, 2.0);
    press_r_at(&mut window, X, 4.0);
    window.type_text("90");
    window.press("Enter");
    assert_eq!(outline(&window, X)[1], ([2.0, 4.0], [0.0, 90.0], 1));
    window.press("Ctrl+Z");
    assert_eq!(window.text(), before);
}

#[test]
fn an_event_that_is_left_open_is_led_into_already() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!({}));
    press_r_at(&mut window, X, 4.0);
    let spans = Vec::from_iter(outline(&window, X).into_iter().map(|(beats, ..)| beats));
    assert_eq!(spans, [[0.0, 1.0], [4.0, 5.0]]);
}

#[test]
fn the_tools_stay_in_their_places_and_in_sight() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!({}));
    window.press("3");
    let last_tool = window.node("Add Effect…").rect();
    assert!(last_tool.right() < window.preview_rect().left());
    window.click_at(last_tool.right_center() - vec2(1.0, 0.0));
    assert!(window.shows("Vignette"));
    window.press("Escape");

    let before = window.node("Both").rect();
    let editor: &mut ChartEditor = window.harness.state_mut().editor_mut().unwrap();
    editor.player_mut().transport.seek(-0.5);
    window.frames(2);
    assert!(window.shows("-0:00.500"));
    assert_eq!(window.node("Both").rect(), before);
}

#[test]
fn the_labels_of_crowded_events_never_overlap() {
    let scratch = Scratch::default();
    let events = (0..10).map(|beat| event([beat, beat + 1], json!([-beat * 13, beat * 17]), 12));
    let layer = json!({ "moveXEvents": Json::from_iter(events) });
    let mut window = open(&scratch, with_layer(layer));
    window.press("2");
    for keys in ["F", "Ctrl+A", "4"] {
        window.press(keys);
        window.frames(2);
        let labels = lane_labels(&window);
        assert!(labels.len() > 4, "{keys}: {labels:?}");
        for (index, label) in labels.iter().enumerate() {
            let covered = labels[..index]
                .iter()
                .find(|other| other.intersects(label.shrink(0.5)));
            assert_eq!(covered, None, "{keys}: {label:?}");
        }
    }
}

/// The lanes' labels are the only texts in so small a font.
fn lane_labels(window: &Window) -> Vec<egui::Rect> {
    let shapes = window.harness.output().shapes.iter();
    let texts = shapes.filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => Some(text),
        _ => None,
    });
    let is_small = |section: &egui::text::LayoutSection| section.format.font_id.size <= 10.0;
    texts
        .filter(|text| text.galley.job.sections.iter().any(is_small))
        .map(|text| text.visual_bounding_rect())
        .filter(|rect| rect.is_finite())
        .collect()
}

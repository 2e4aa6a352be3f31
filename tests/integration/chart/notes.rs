//! The note field, the selection, the line tree and the overview, driven through the window.

use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use serde_json::{Value, json};
use trowel::chart::model::{Beat, Chart, Lane, NoteKind, Property};
use trowel::chart::ui::ChartEditor;

use super::{chart_json, event};
use crate::support::{Scratch, Window, files_below, read};

fn tap(beat: i32, x: f64) -> Value {
    json!({ "type": 1, "startTime": [beat, 0, 1], "endTime": [beat, 0, 1], "positionX": x, "above": 1 })
}

/// At 120 BPM, in the notes view.
fn open(scratch: &Scratch, lines: Value) -> Window {
    let mut chart = chart_json(lines);
    chart["BPMList"][0]["bpm"] = json!(120);
    chart["judgeLineGroup"] = json!(["Default"]);
    let mut window = Window::open(&[&scratch.write("chart.json", chart.to_string())]);
    window.press("1");
    window
}

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn at(window: &Window, x: f64, beat: f64) -> Pos2 {
    editor(window).field_point(x, beat)
}

/// Each note's start, end and place.
fn notes(window: &Window, line: usize) -> Vec<(f64, f64, f64)> {
    let notes = window.model::<Chart>().lines[line].notes.iter();
    notes
        .map(|note| (note.start_time.to_f64(), note.end_time.to_f64(), note.x))
        .collect()
}

fn saved(window: &Window, key: &str) -> Vec<Value> {
    let chart: Value = serde_json::from_str(&window.text()).unwrap();
    chart["judgeLineList"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| line[key].clone())
        .collect()
}

fn press_at(window: &mut Window, key: &str, x: f64, beat: f64) {
    window.move_to(at(window, x, beat));
    window.press(key);
}

pub(super) fn answer(window: &mut Window, text: &str) {
    window.frames(2);
    window.type_text(text);
    window.press("Enter");
}

pub(super) fn enter(window: &mut Window, field: &str, text: &str) {
    window.click(field);
    window.press("Ctrl+A");
    answer(window, text);
}

pub(super) fn paste(window: &mut Window, text: &str) {
    window.send(Event::Paste(text.to_owned()));
    window.frames(3);
}

#[test]
fn keys_place_each_kind_on_the_grid_and_a_hold_ends_at_the_second_press() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!([{}]));
    press_at(&mut window, "Q", 130.0, 0.52);
    window.press("Q");
    press_at(&mut window, "W", -270.0, 1.0);
    press_at(&mut window, "E", 0.0, 1.5);
    press_at(&mut window, "R", 405.0, 0.25);
    press_at(&mut window, "R", 405.0, 2.0);
    assert_eq!(
        notes(&window, 0),
        [
            (0.5, 0.5, 135.0),
            (1.0, 1.0, -270.0),
            (1.5, 1.5, 0.0),
            (0.25, 2.0, 405.0)
        ]
    );
    let kinds: Vec<_> = window.model::<Chart>().lines[0]
        .notes
        .iter()
        .map(|note| note.kind)
        .collect();
    assert_eq!(
        kinds,
        [
            NoteKind::Tap,
            NoteKind::Drag,
            NoteKind::Flick,
            NoteKind::Hold
        ]
    );
    assert_eq!(window.document().step_count(), 4);
}

#[test]
fn the_mouse_alone_places_and_drags_notes_and_hold_ends() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!([{}]));
    window.click("Hold Tool");
    window.drag(at(&window, 0.0, 0.5), at(&window, 0.0, 1.5));
    window.click("Select Tool");
    window.drag(at(&window, 0.0, 1.5), at(&window, 0.0, 2.0));
    window.drag(at(&window, 0.0, 0.5), at(&window, 270.0, 1.0));
    window.click_with(PointerButton::Secondary, at(&window, -405.0, 2.0));
    window.click("Place Flick");
    assert_eq!(notes(&window, 0), [(2.0, 2.0, -405.0), (1.0, 2.5, 270.0)]);

    window.begin_drag(at(&window, -405.0, 2.0), at(&window, -135.0, 1.0));
    assert_eq!(notes(&window, 0)[0], (1.0, 1.0, -135.0));
    window.press("Escape");
    window.release_at(at(&window, -135.0, 1.0));
    assert_eq!(
        (notes(&window, 0)[0], window.document().step_count()),
        ((2.0, 2.0, -405.0), 4)
    );
}

#[test]
fn a_drag_of_one_note_in_a_long_list_shows_at_once_and_one_of_thousands_on_release() {
    let scratch = Scratch::default();
    let many: Vec<_> = (1..3100).map(|beat| tap(beat, 10.0)).collect();
    let mut window = open(&scratch, json!([{ "notes": many }]));
    window.begin_drag(at(&window, 10.0, 1.0), at(&window, 10.0, 1.5));
    assert_eq!(notes(&window, 0)[..2], [(1.5, 1.5, 10.0), (2.0, 2.0, 10.0)]);
    assert_eq!(window.node("Hit beat").value().as_deref(), Some("1:1/2"));
    window.release_at(at(&window, 10.0, 1.5));

    window.press("Ctrl+A");
    let version = window.document().version();
    window.begin_drag(at(&window, 10.0, 1.5), at(&window, 10.0, 2.5));
    assert_eq!(window.document().version(), version);
    window.release_at(at(&window, 10.0, 2.5));
    assert_eq!(notes(&window, 0)[..2], [(2.5, 2.5, 10.0), (3.0, 3.0, 10.0)]);
    let field = window.node("Position").rect().center();
    window.drag(field, field + vec2(40.0, 0.0));
    let moved = notes(&window, 0);
    assert!(
        moved[0].2 > 30.0 && moved[3000].2 == moved[0].2 && window.document().step_count() == 3
    );
}

#[test]
fn a_boxed_selection_is_nudged_stretched_mirrored_flipped_duplicated_and_moved() {
    let scratch = Scratch::default();
    let mut window = open(
        &scratch,
        json!([{ "notes": [tap(1, 135.0), tap(2, 0.0), tap(9, 0.0)] }, { "Name": "Other" }]),
    );
    let before = window.text();
    window.drag(at(&window, -300.0, 0.5), at(&window, 300.0, 2.5));
    for key in ["Alt+ArrowUp", "Alt+ArrowRight", "X", "Shift+X", "Ctrl+T"] {
        window.press(key);
    }
    answer(&mut window, "1/3");
    let first = &window.model::<Chart>().lines[0].notes;
    assert_eq!(
        (
            first[1].start_time.0,
            first[1].x,
            first[1].above,
            first[2].above
        ),
        ([1, 7, 12], -135.0, 2, 1)
    );

    window.press("Ctrl+D");
    window.press("Ctrl+M");
    answer(&mut window, "oth");
    let moved: Vec<_> = window.model::<Chart>().lines[1]
        .notes
        .iter()
        .map(|note| note.start_time.0)
        .collect();
    assert_eq!(
        (
            moved,
            notes(&window, 0).len(),
            editor(&window).state().objects().count()
        ),
        (vec![[1, 3, 4], [2, 1, 12]], 3, 2)
    );
    for _ in 0..7 {
        window.press("Ctrl+Z");
    }
    assert_eq!(window.text(), before);
}

#[test]
fn a_paste_lands_at_the_playhead_and_keeps_unknown_keys_within_its_chart() {
    let scratch = Scratch::default();
    let elsewhere = Scratch::default();
    let mut odd = tap(1, 135.0);
    odd["zIndex"] = json!(7);
    let layers = json!([{ "moveXEvents": [event([1, 2], json!([10, 20]), 4)] }]);
    let mut window = open(
        &scratch,
        json!([{ "notes": [odd], "eventLayers": layers }, {}]),
    );
    window.press("3");
    window.press("Ctrl+A");
    let text = window.clipboard_after(Event::Copy);
    window.press("PageDown");
    window.press("ArrowRight");
    window.press("Alt+V");
    paste(&mut window, &text);
    assert_eq!(notes(&window, 1), [(0.25, 0.25, -135.0)]);
    assert_eq!(saved(&window, "notes")[1][0]["zIndex"], 7);
    assert_eq!(
        saved(&window, "eventLayers")[1][0]["moveXEvents"][0]["end"],
        -20
    );

    paste(&mut window, &text);
    assert!(window.shows("would overlap at beat 0:1/4"));
    paste(
        &mut window,
        "{\"trowel_chart_clip\":1,\"has_whole_lines\":true,\"chart\":[]}",
    );
    assert_eq!(window.document().step_count(), 1);

    let mut other = open(&elsewhere, json!([{}]));
    paste(&mut other, &text);
    let reread = super::parse(other.text());
    let event = &reread.lines[0].events(Lane::new(0, Property::MoveX))[0];
    assert_eq!(
        (reread.lines[0].notes[0].x, event.end_time, event.easing),
        (135.0, Beat::whole(1), 4)
    );
}

/// It has an unknown key on each kind of object.
fn unusual_line() -> Value {
    let mut note = tap(1, 135.0);
    note["zIndex"] = json!({ "order": [7, 7.5, null, "七"] });
    let mut moving = event([1, 2], json!([10, 20]), 4);
    moving["comment"] = json!("slide");
    json!({
        "Name": "odd",
        "locked": true,
        "notes": [note, tap(2, 0.0)],
        "eventLayers": [{ "moveXEvents": [moving], "shakeEvents": [{ "power": 3 }] }],
        "posControl": [{ "x": 0, "pos": 1, "easing": 1, "handle": 4 }],
    })
}

#[test]
fn notes_and_events_take_their_unknown_keys_to_another_chart_and_through_a_crash() {
    let scratch = Scratch::default();
    let elsewhere = Scratch::default();
    let mut window = open(&scratch, json!([unusual_line()]));
    window.press("3");
    window.press("Ctrl+A");
    let text = window.clipboard_after(Event::Copy);

    let mut native = tap(9, 0.0);
    native["native"] = json!(1);
    let path = elsewhere.write(
        "chart.json",
        format!("{:#}", chart_json(json!([{ "notes": [native] }]))),
    );
    let state = elsewhere.path("state");
    let mut other = Window::with_state_in(&state, &[&path]);
    paste(&mut other, &text);
    let notes = saved(&other, "notes").remove(0);
    let keys = |key: &str| {
        Vec::from_iter(
            notes
                .as_array()
                .unwrap()
                .iter()
                .map(|note| note[key].clone()),
        )
    };
    assert_eq!(
        keys("zIndex"),
        [
            unusual_line()["notes"][0]["zIndex"].clone(),
            Value::Null,
            Value::Null
        ]
    );
    assert_eq!(keys("native"), [Value::Null, Value::Null, json!(1)]);
    assert_eq!(
        saved(&other, "eventLayers")[0][0]["moveXEvents"][0]["comment"],
        "slide"
    );
    assert!(
        other.text().contains("\"zIndex\": {\n"),
        "they take the layout of the file that they come to"
    );

    let pasted = other.text();
    drop(other);
    let mut recovered = Window::restarted_with_recovery(&state);
    assert!(
        read(&files_below(&state, "jsonl")[0]).contains("zIndex"),
        "another process has only the journal to go by"
    );
    recovered.click("Recover");
    recovered.settle();
    assert_eq!(recovered.text(), pasted);
}

#[test]
fn a_line_takes_its_unknown_keys_to_another_chart() {
    let scratch = Scratch::default();
    let elsewhere = Scratch::default();
    let window = open(&scratch, json!([unusual_line()]));
    let chart = window.model::<Chart>();
    let text = trowel::chart::editing::clip::Clip::of_lines(chart, &[chart.lines[0].id()])
        .to_text()
        .unwrap();
    let mut other = open(&elsewhere, json!([{}]));
    paste(&mut other, &text);
    let line = &serde_json::from_str::<Value>(&other.text()).unwrap()["judgeLineList"][1];
    let places = [
        "/locked",
        "/notes/0/zIndex",
        "/eventLayers/0/shakeEvents",
        "/eventLayers/0/moveXEvents/0/comment",
        "/posControl/0/handle",
    ];
    for place in places {
        assert_eq!(
            line.pointer(place),
            Some(unusual_line().pointer(place).unwrap()),
            "{place}"
        );
    }
}

#[test]
fn pasted_lines_keep_their_fathers_and_groups_in_another_chart() {
    let scratch = Scratch::default();
    let elsewhere = Scratch::default();
    let child = json!({ "Name": "c", "father": 1, "notes": [tap(1, 5.0)] });
    let mut window = open(
        &scratch,
        json!([{ "Name": "a" }, { "Name": "b", "father": 0 }, child]),
    );
    window.run_from_palette("Rename Group");
    answer(&mut window, "Arms");
    window.click("1  b");
    window.hold(Modifiers::SHIFT);
    window.click("2  c");
    window.hold(Modifiers::NONE);
    let text = window.clipboard_after(Event::Copy);
    paste(&mut window, &text);
    assert_eq!(saved(&window, "father")[3..], [0, 3]);

    let mut other = open(
        &elsewhere,
        json!([{ "Name": "z", "father": -1, "Group": 0 }]),
    );
    paste(&mut other, &text);
    assert_eq!(saved(&other, "father"), [-1, -1, 1]);
    assert_eq!(saved(&other, "Group"), [0, 1, 1]);
    let reread = super::parse(other.text());
    assert_eq!(
        (reread.groups[1].name.as_str(), reread.lines[2].notes[0].x),
        ("Arms", 5.0)
    );
    other.clipboard_after(Event::Cut);
    assert_eq!(saved(&other, "Name"), ["z"]);
}

#[test]
fn the_inspector_shows_mixed_values_and_changes_all_selected_notes() {
    let scratch = Scratch::default();
    let mut window = open(
        &scratch,
        json!([{ "notes": [tap(1, 135.0), tap(2, 0.0), tap(3, 0.0)] }]),
    );
    window.press("Ctrl+A");
    assert_eq!(window.node("Position").value().as_deref(), Some("Mixed"));
    window.click("Position");
    answer(&mut window, "-50");
    enter(&mut window, "First beat", "4:1/2");
    assert_eq!(
        notes(&window, 0),
        [(4.5, 4.5, -50.0), (5.5, 5.5, -50.0), (6.5, 6.5, -50.0)]
    );
}

#[test]
fn a_fill_follows_its_easing_and_adds_nothing_until_accepted() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!([{ "notes": [tap(1, 0.0), tap(2, 640.0)] }]));
    window.press("Ctrl+A");
    window.press("Ctrl+F");
    enter(&mut window, "Notes per beat", "4");
    window.click("5 · Quad in");
    assert!(window.shows("Fill with 3 notes") && notes(&window, 0).len() == 2);
    window.click("Fill");
    assert_eq!(
        notes(&window, 0)[1..4],
        [(1.25, 1.25, 40.0), (1.5, 1.5, 160.0), (1.75, 1.75, 360.0)]
    );
}

#[test]
fn the_tree_reorders_groups_filters_and_hides_lines() {
    let scratch = Scratch::default();
    let line = |name, father| json!({ "Name": name, "father": father, "Group": 0 });
    let mut window = open(
        &scratch,
        json!([line("a", -1), line("b", 0), line("c", -1)]),
    );
    let row = |window: &Window, label| window.node(label).rect().center() - vec2(24.0, 6.0);
    window.drag(row(&window, "2  c"), row(&window, "0  a"));
    assert_eq!(
        (saved(&window, "Name"), saved(&window, "father")[2].clone()),
        (vec![json!("c"), json!("a"), json!("b")], json!(1))
    );
    window.hold(Modifiers::SHIFT);
    window.drag(row(&window, "1  a"), row(&window, "2  b"));
    window.drag(row(&window, "1  a"), row(&window, "0  c"));
    window.hold(Modifiers::NONE);
    assert_eq!(saved(&window, "father"), [-1, 0, 1]);

    window.click("Add Group…");
    answer(&mut window, "Arms");
    window.drag(row(&window, "1  a"), row(&window, "Arms"));
    assert_eq!(saved(&window, "Group"), [0, 1, 0]);
    window.run_from_palette("Delete Group");
    assert_eq!(saved(&window, "Group"), [0, 0, 0]);

    let shown = |window: &Window| -> Vec<bool> {
        window
            .model::<Chart>()
            .lines
            .iter()
            .map(|line| editor(window).is_line_shown(line.id()))
            .collect()
    };
    window.press("Shift+H");
    assert_eq!(shown(&window), [false, true, false]);
    window.press("Alt+H");
    window.move_to(row(&window, "0  c"));
    window.frames(1);
    window.click("Hide Line");
    assert_eq!(shown(&window), [false, true, true]);
    window.press("Ctrl+Shift+F");
    answer(&mut window, "B");
    assert!(window.shows("2  b") && !window.shows("0  c"));
}

#[test]
fn bookmarks_are_named_found_and_deleted() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!([{ "notes": [tap(40, 0.0)] }]));
    window.click("Overview");
    window.press("Ctrl+K");
    answer(&mut window, "Chorus");
    let bookmarks = &window.model::<Chart>().bookmarks;
    assert_eq!(
        (bookmarks[0].beat, bookmarks[0].name.as_str()),
        (Beat::whole(20), "Chorus")
    );
    window.press("Home");
    window.press("Ctrl+ArrowRight");
    assert!((editor(&window).player().seconds() - 10.0).abs() < 1e-6);
    window.press("Ctrl+Shift+K");
    assert!(window.model::<Chart>().bookmarks.is_empty());
}

#[test]
fn notes_placed_before_a_change_of_bpm_stay_on_their_beat_in_the_field_and_the_preview() {
    let scratch = Scratch::default();
    let layers = json!([{ "speedEvents": [event([0, 1], json!([2, 2]), 1)] }]);
    let mut window = open(&scratch, json!([{ "eventLayers": layers }]));
    press_at(&mut window, "Q", 0.0, 1.0);
    let rise = |window: &Window| at(window, 0.0, 0.0).y - at(window, 0.0, 1.0).y;
    let height = |window: &Window| editor(window).scene().notes[0].pose.position.y.round();
    let before = (rise(&window), height(&window));
    window.run_from_palette("Song, Offset and BPM");
    enter(&mut window, "BPM", "60");
    assert_eq!(
        (rise(&window), before.1, height(&window)),
        (before.0 * 2.0, 120.0, 240.0)
    );
    window.click_at(at(&window, 400.0, 0.5));
    window.click_at(at(&window, 0.0, 1.0));
    assert_eq!(editor(&window).state().objects().note_count(), 1);
}

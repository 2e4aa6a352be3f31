use std::path::PathBuf;

use egui::{Pos2, vec2};
use serde_json::json;
use trowel::chart::model::{Beat, Chart, Event, Lane, Property, Value};
use trowel::chart::ui::{ChartEditor, KIND};
use trowel::widgets::editor::Editor;

use super::{chart_json, event, note, real_charts, sample_text};
use crate::support::{Scratch, Window, difference, read};

fn open_sample(scratch: &Scratch) -> (Window, PathBuf) {
    let paths: Vec<PathBuf> = KIND
        .sample
        .iter()
        .map(|(name, bytes)| scratch.write(name, bytes))
        .collect();
    (Window::open(&[&paths[0]]), paths[0].clone())
}

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn point(window: &Window, property: Property, beat: f64, value: f64) -> Pos2 {
    editor(window).lane_point(property, beat, value).unwrap()
}

fn events(window: &Window, layer: usize, property: Property) -> &[Event] {
    window.model::<Chart>().lines[0].events(Lane::new(layer, property))
}

fn enter(window: &mut Window, field: &str, text: &str) {
    window.click(field);
    window.press("Ctrl+A");
    window.type_text(text);
    window.press("Enter");
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn every_real_chart_opens_plays_and_fits_in_view_without_changing() {
    for path in real_charts() {
        let mut window = Window::open(&[&path]);
        for key in ["F", "Space", "PageDown", "L", "Ctrl+Z"] {
            window.press(key);
        }
        assert!(
            editor(&window).player().transport.position() > 0.0,
            "{}",
            path.display()
        );
        assert_eq!(difference(&read(&path), &window.text()), ("", ""));
    }
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn changing_one_value_in_a_real_chart_changes_only_those_bytes() {
    let original = real_charts()
        .into_iter()
        .find(|path| path.ends_with("shuizi-v113.json"))
        .unwrap();
    let scratch = Scratch::default();
    let path = scratch.copy(&original);
    let mut window = Window::open(&[&path]);
    window.press("Period");
    enter(&mut window, "End value", "987.25");
    window.save();
    let before = read(&original);
    let after = read(&path);
    let (old, new) = difference(&before, &after);
    assert!(
        old.parse::<f64>().is_ok() && new == "987.25",
        "{old} became {new}"
    );

    window.press("Ctrl+Z");
    window.save();
    assert_eq!(difference(&before, &read(&path)), ("", ""));
}

#[test]
fn pointer_and_keyboard_edits_reach_the_preview_then_undo_and_save() {
    let scratch = Scratch::default();
    let (mut window, path) = open_sample(&scratch);
    window.click_at(editor(&window).ruler_point(3.0));
    assert!((editor(&window).player().seconds() - 1.5).abs() < 0.02);
    let screen = window.node("Game screen").rect();
    let height = editor(&window).scene().lines[0].pose.position.y;
    let picture = window.pixels(screen);

    let handle = point(&window, Property::MoveY, 3.0, -220.0);
    window.drag(handle, handle + vec2(1.0, -20.0));
    assert!(editor(&window).scene().lines[0].pose.position.y > height + 50.0);
    assert!(window.pixels(screen) != picture);
    assert_eq!(
        (
            events(&window, 0, Property::MoveY)[0].end_time,
            window.document().step_count()
        ),
        (Beat::whole(3), 1)
    );

    enter(&mut window, "End beat", "3:1/3");
    window.click("26 · Bounce out");
    window.save();
    let saved = super::parse(read(&path));
    let edited = &saved.lines[0].events(Lane::new(0, Property::MoveY))[0];
    assert_eq!((edited.easing, edited.end_time.0), (26, [3, 1, 3]));

    window.press("Delete");
    assert_eq!(
        events(&window, 0, Property::MoveY)[0].start_time,
        Beat::whole(4)
    );
    for _ in 0..5 {
        window.press("Ctrl+Z");
    }
    window.save();
    assert!(window.pixels(screen) == picture);
    assert_eq!(difference(sample_text(), &read(&path)), ("", ""));
}

#[test]
fn dragged_times_snap_to_the_grid_and_stop_at_the_next_event() {
    let scratch = Scratch::default();
    let (mut window, _) = open_sample(&scratch);
    let at = |window: &Window, beat| point(window, Property::MoveY, beat, -220.0);
    window.drag(at(&window, 3.0), at(&window, 2.3));
    let first = &events(&window, 0, Property::MoveY)[0];
    assert_eq!(
        (first.end_time.0, &first.end),
        ([2, 1, 4], &Value::Number(-220.0))
    );

    window.drag(at(&window, 2.25), at(&window, 9.0));
    assert_eq!(
        events(&window, 0, Property::MoveY)[0].end_time,
        Beat::whole(4)
    );
}

#[test]
fn escape_or_undo_in_the_middle_of_a_drag_leaves_nothing() {
    let scratch = Scratch::default();
    let (mut window, _) = open_sample(&scratch);
    for key in ["Escape", "Ctrl+Z"] {
        let body = point(&window, Property::Rotate, 2.0, -6.0);
        window.begin_drag(body, body + vec2(0.0, -20.0));
        assert!(window.text() != sample_text());
        window.press(key);
        window.move_to(body + vec2(120.0, 0.0));
        window.release_at(body + vec2(120.0, 0.0));
        assert_eq!(
            (
                difference(sample_text(), &window.text()),
                window.document().step_count()
            ),
            (("", ""), 0)
        );
    }
}

#[test]
fn events_are_added_by_double_click_and_by_key_also_to_a_layer_that_is_not_there() {
    let scratch = Scratch::default();
    let (mut window, _) = open_sample(&scratch);
    let gap = point(&window, Property::MoveY, 3.6, 0.0);
    window.click_at(gap);
    window.click_at(gap);
    let added = &events(&window, 0, Property::MoveY)[1];
    assert_eq!(
        (added.start_time.0, added.end_time.0, added.start.number()),
        ([3, 1, 2], [4, 0, 1], -220.0)
    );

    for key in ["L", "L", "L", "ArrowDown", "ArrowRight", "A"] {
        window.press(key);
    }
    assert_eq!(
        events(&window, 3, Property::Rotate)[1].start_time.0,
        [0, 1, 4]
    );
    window.press("A");
    assert!(window.shows("already has an event") && window.document().step_count() == 2);
}

#[test]
fn space_plays_on_the_silent_clock_and_the_offset_shifts_the_chart_against_the_song() {
    let scratch = Scratch::default();
    let (mut window, _) = open_sample(&scratch);
    assert_eq!(
        editor(&window).player().song_end().map(f64::round),
        Some(32.0)
    );
    let still = editor(&window).scene();
    window.press("Space");
    window.frames(30);
    window.press("Space");
    let paused = editor(&window).player().seconds();
    window.frames(5);
    assert!(
        paused >= 0.5
            && editor(&window).player().seconds() == paused
            && editor(&window).scene() != still
    );

    window.click("Song and BPM");
    enter(&mut window, "Offset (ms)", "250");
    assert_eq!(editor(&window).player().seconds(), paused - 0.25);
}

#[test]
fn a_song_that_is_missing_undecodable_or_outside_the_folder_is_a_problem_and_the_chart_still_plays()
{
    let scratch = Scratch::default();
    scratch.write("outside.ogg", trowel::audio::SAMPLE_MUSIC);
    scratch.write("chart/music/text.ogg", "not a sound");
    for (song, code) in [
        ("gone.ogg", "chart-asset-missing"),
        ("music/text.ogg", "audio-unsupported"),
        ("../outside.ogg", "chart-asset-outside"),
    ] {
        let mut window = Window::open(&[&scratch.write(
            "chart/a.json",
            sample_text().replace("first-light.ogg", song),
        )]);
        window.press("Space");
        assert_eq!(editor(&window).live_problems()[0].code, code);
        assert!(
            editor(&window).player().song_end().is_none()
                && editor(&window).player().seconds() > 0.0
        );
    }
}

#[test]
fn the_last_line_can_be_deleted_and_another_added() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("blank.json", KIND.blank)]);
    window.click("Delete Line");
    assert!(window.shows("has no lines"));
    window.click("Add Line");
    enter(&mut window, "Name", "判定线");
    assert!(window.shows("0  判定线"));
}

#[test]
fn absurd_numbers_are_drawn_without_a_hang_or_a_crash() {
    let wild = [
        event([-2_000_000_000, 2], json!([1e308, -1e308]), 24),
        event([2, 2_000_000_000], json!([-1e308, 1e308]), 1),
    ];
    let layer = json!({ "moveXEvents": wild, "rotateEvents": wild, "alphaEvents": wild, "speedEvents": wild });
    let shown = json!([{ "alphaEvents": [event([0, 1], json!([255, 255]), 1)] }]);
    let extended =
        json!({ "scaleYEvents": wild, "textEvents": [event([0, 1], json!(["a", "b"]), 1)] });
    let lines = json!([
        { "eventLayers": [layer, layer], "notes": [note(2, [0, 2_000_000_000])] },
        { "father": 0, "eventLayers": shown, "extended": { "scaleYEvents": wild } },
        { "eventLayers": shown, "extended": extended },
    ]);
    for bpm in [1e-300, 60.0, 1e300] {
        let scratch = Scratch::default();
        let mut source = chart_json(lines.clone());
        source["BPMList"][0]["bpm"] = json!(bpm);
        let mut window = Window::open(&[&scratch.write("wild.json", source.to_string())]);
        for key in [
            "Y",
            "4",
            "Period",
            "Space",
            "F",
            "2",
            "F",
            "ArrowRight",
            "Period",
            "Delete",
        ] {
            window.press(key);
        }
        assert_eq!(events(&window, 0, Property::MoveX).len(), 1);
    }
}

#[test]
fn the_lanes_and_the_preview_agree_after_the_bpm_is_changed() {
    let scratch = Scratch::default();
    let (mut window, _) = open_sample(&scratch);
    window.click("Song and BPM");
    enter(&mut window, "BPM", "60");
    window.click_at(editor(&window).ruler_point(2.0));
    assert!((editor(&window).player().seconds() - 2.0).abs() < 0.02);
    assert!(
        (editor(&window).scene().lines[0].pose.position.x - 120.0).abs() < 0.1,
        "the first X event ends here"
    );

    window.click("Add BPM at Playhead");
    assert_eq!(window.model::<Chart>().tempos[1].start_time, Beat::whole(2));
    window.click("Delete BPM");
    assert_eq!(difference(sample_text(), &window.text()), ("12", "6"));
}

#[test]
fn r_over_a_lane_adds_an_event_on_the_line_pointed_at_and_its_end_is_typed_over() {
    let scratch = Scratch::default();
    let (mut window, _) = open_sample(&scratch);
    window.move_to(point(&window, Property::MoveY, 3.5, 0.0) - vec2(1.0, 0.0));
    window.press("R");
    window.click("End beat");
    window.type_text("3.75");
    window.press("Enter");
    let added = &events(&window, 0, Property::MoveY)[1];
    assert_eq!(
        (added.start_time.0, added.end_time.0),
        ([3, 1, 2], [3, 3, 4])
    );
}

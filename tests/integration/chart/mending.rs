//! What an export rewrites so that Phira plays it as the preview does.

use serde_json::{Value, json};
use trowel::chart::edit::Edit;
use trowel::chart::model::{Beat, Chart, Control, Event, Lane, Property};
use trowel::chart::playback::Playback;
use trowel::chart::playback::scene::Scene;
use trowel::chart::{check, mending};
use trowel::document::Model;

use super::parcel::song;
use super::{chart_json, event, note, parse, sample_text};
use crate::support::{Scratch, trowel};

fn with(mut object: Value, more: Value) -> Value {
    object
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    object
}

fn steady(value: i32) -> Value {
    json!([event([0, 1], json!([value, value]), 1)])
}

/// A visible line with falling notes, more lists in its layer, and more keys of its own.
fn line(lists: Value, keys: Value) -> Value {
    let layer = with(
        json!({ "alphaEvents": steady(255), "speedEvents": steady(1) }),
        lists,
    );
    with(
        json!({ "eventLayers": [layer], "notes": [note(2, [3, 5]), note(1, [7, 7])] }),
        keys,
    )
}

fn needs_nothing(chart: &Chart) -> bool {
    matches!(mending::for_phira(chart).edit, Edit::Batch(edits) if edits.is_empty())
}

/// As it is saved and opened again. It must show what the original does, and need nothing more.
#[track_caller]
fn mended(original: &Chart) -> Chart {
    assert!(!needs_nothing(original));
    let mut chart = original.clone();
    chart.apply(mending::for_phira(original).edit);
    let mut chart = parse(chart.write().unwrap());
    chart.phira = original.phira.clone();
    assert!(needs_nothing(&chart));
    let playbacks = [original, &chart].map(Playback::new);
    for seconds in (0..200).map(|step| f64::from(step) * 0.05 + 1e-5) {
        let [before, after] = [0, 1].map(|side| Scene::at(&playbacks[side], seconds, 1.5));
        assert_eq!(
            (before.notes.len(), &before.lines[0].look),
            (after.notes.len(), &after.lines[0].look),
            "{seconds}"
        );
        let lines =
            [&before, &after].map(|scene| scene.lines[0].pose.position + scene.lines[0].scale);
        let notes = before
            .notes
            .iter()
            .zip(&after.notes)
            .map(|(before, after)| [before.pose.position, after.pose.position]);
        assert!(
            notes
                .chain([lines])
                .all(|[before, after]| before.distance(after) < 0.6),
            "{seconds}"
        );
    }
    chart
}

fn chart_of(line: Value) -> Chart {
    parse(chart_json(json!([line])))
}

fn events(chart: &Chart, property: Property) -> &[Event] {
    chart.lines[0].events(Lane::new(0, property))
}

fn speeding(events: Value) -> Chart {
    chart_of(line(json!({ "speedEvents": events }), json!({})))
}

fn bezier_speed(easing: i32) -> Value {
    with(
        event([0, 4], json!([0, 2]), easing),
        json!({ "bezier": 1, "bezierPoints": [0.9, 0.0, 0.1, 1.4] }),
    )
}

#[test]
fn a_chart_that_phira_plays_rightly_is_left_alone() {
    let eased = speeding(json!([event([0, 4], json!([0, 2]), 9)]));
    let late_but_steady = speeding(json!([event([2, 3], json!([1, 1]), 1)]));
    let mut flag_off = speeding(json!([bezier_speed(4)]));
    flag_off.phira.eases_speed = Some(false);
    for chart in [parse(sample_text()), eased, late_but_steady, flag_off] {
        assert!(needs_nothing(&chart) && mending::for_phira(&chart).losses.is_empty());
    }
}

#[test]
fn speeds_that_phira_crashes_on_or_misplays_become_straight() {
    let mut before_170 = speeding(json!([event([0, 4], json!([0, 2]), 8)]));
    before_170.meta.rpe_version = Some(160);
    let mut steep_at_its_end = speeding(json!([event([0, 4], json!([1, 2]), 19)]));
    steep_at_its_end.meta.rpe_version = Some(160);
    let turning_back = speeding(json!([
        event([0, 4], json!([2, -2]), 6),
        event([4, 5], json!([1, 1]), 1)
    ]));
    for original in [
        speeding(json!([bezier_speed(4)])),
        speeding(json!([bezier_speed(1)])),
        before_170,
        steep_at_its_end,
        turning_back,
    ] {
        let chart = mended(&original);
        let speeds = events(&chart, Property::Speed);
        assert!(
            speeds.len() < 100
                && speeds
                    .iter()
                    .all(|event| event.easing == 1 && event.details().bezier == 0)
        );
    }
}

#[test]
fn under_the_flag_for_eased_speed_a_late_an_overlapped_and_an_unnumbered_speed_are_spelt_out() {
    let mut original = speeding(json!([
        event([1, 3], json!([1, 2]), 0),
        event([2, 4], json!([0, 4]), 1)
    ]));
    original.phira.eases_speed = Some(true);
    let chart = mended(&original);
    let spelt = |event: &Event| {
        (
            [
                event.start_time.to_f64(),
                event.end_time.to_f64(),
                event.start.number(),
                event.end.number(),
            ],
            event.easing,
        )
    };
    assert_eq!(
        Vec::from_iter(events(&chart, Property::Speed).iter().map(spelt)),
        [
            ([0.0, 1.0, 1.0, 1.0], 1),
            ([1.0, 3.0, 1.0, 2.0], 1),
            ([3.0, 4.0, 2.0, 4.0], 1)
        ]
    );
}

#[test]
fn a_late_first_event_is_held_from_the_start_unless_phira_does_that_itself() {
    let jump = event([2, 2], json!([50, 50]), 1);
    let lists =
        json!({ "moveXEvents": [event([2, 3], json!([10, 300]), 1)], "moveYEvents": [jump] });
    let colours = json!({ "colorEvents": [event([2, 3], json!([[255, 0, 0], [0, 0, 0]]), 1)] });
    let chart = mended(&chart_of(line(lists, json!({ "extended": colours }))));
    let starts = [Property::MoveX, Property::MoveY, Property::Colour]
        .map(|property| events(&chart, property)[0].start_time);
    assert_eq!(starts, [0, 0, 2].map(Beat::whole));
}

#[test]
fn times_are_sorted_reduced_and_freed_of_the_bpm_factor() {
    let broken = with(
        event([0, 1], json!([0, 90]), 1),
        json!({ "endTime": [2, 1, 0] }),
    );
    let lists = json!({ "moveXEvents": [event([3, 5], json!([90, 0]), 4), broken] });
    let mut source = chart_json(json!([line(lists, json!({ "bpmfactor": 1.5 }))]));
    source["BPMList"] =
        json!([{ "bpm": 120, "startTime": [4, 0, 0] }, { "bpm": 60, "startTime": [0, 0, 1] }]);
    let chart = mended(&parse(source));
    let times = events(&chart, Property::MoveX)
        .iter()
        .map(|event| [event.start_time.0, event.end_time.0]);
    assert_eq!(
        Vec::from_iter(times),
        [[[0, 0, 1], [3, 0, 1]], [[5, 0, 1], [9, 1, 2]]]
    );
    assert_eq!(
        Vec::from_iter(chart.tempos.iter().map(|tempo| tempo.start_time.0)),
        [[0, 0, 1], [4, 0, 1]]
    );
    assert_eq!(chart.lines[0].settings.bpm_factor, 1.0);
}

#[test]
fn a_texture_gets_the_scale_events_that_it_lacks_and_a_gif_can_be_made_to_loop() {
    let original = chart_of(line(
        json!({}),
        json!({ "Texture": "a.gif", "extended": { "scaleXEvents": steady(3) } }),
    ));
    let chart = mended(&original);
    assert_eq!(
        [Property::ScaleX, Property::ScaleY].map(|axis| events(&chart, axis)[0].end.number()),
        [3.0, 1.0]
    );
    for code in ["chart-texture-unscaled", "chart-gif-still"] {
        let found = |chart: &Chart| {
            chart
                .check(None)
                .into_iter()
                .find(|problem| problem.code == code)
        };
        let mut fixed = original.clone();
        fixed.apply(check::fix(&original, &found(&original).unwrap()).unwrap());
        assert_eq!(found(&fixed), None);
    }
}

#[test]
fn text_that_overshoots_is_typed_in_steps_and_a_count_ends_on_its_number() {
    let texts = [
        event([0, 2], json!(["", "Overshooting"]), 20),
        event([3, 4], json!(["%P%0", "%P%7"]), 1),
    ];
    let chart = mended(&chart_of(line(
        json!({}),
        json!({ "extended": { "textEvents": texts } }),
    )));
    let texts = events(&chart, Property::Text);
    assert!(texts.iter().all(|event| event.easing == 1) && texts.last().unwrap().end.text() == "7");
}

#[test]
fn a_control_that_phira_would_ignore_or_run_backwards_gets_a_key_far_behind_the_line() {
    for (first, last, easing) in [(1.0, 2.0, 1), (0.5, 2.0, 1), (1.0, 1.0, 19)] {
        let keys =
            json!([{ "x": 300, "easing": easing, "y": last }, { "x": 0, "easing": 1, "y": first }]);
        let chart = mended(&chart_of(line(json!({}), json!({ "yControl": keys }))));
        let keys = chart.lines[0].controls[Control::Distance as usize]
            .iter()
            .map(|key| [key.distance, key.value]);
        assert_eq!(
            Vec::from_iter(keys),
            [[-9_999_999.0, first], [0.0, first], [300.0, last]]
        );
    }
}

#[test]
fn a_backward_note_is_turned_round_and_what_cannot_be_mended_is_listed() {
    let backward = |kind| with(note(kind, [3, 3]), json!({ "speed": -1 }));
    let raised = with(note(1, [6, 6]), json!({ "speed": 4, "yOffset": 50 }));
    let keys = json!({
        "isCover": 0,
        "notes": [backward(1), backward(3), raised],
        "anchor": [0, 0],
        "extended": { "textEvents": [event([0, 1], json!(["a", "a"]), 1)] },
        "skewControl": [{ "x": 0, "easing": 1, "skew": 20 }],
    });
    let original = chart_of(line(json!({}), keys));
    let chart = mended(&original);
    assert_eq!(
        (
            chart.lines[0].notes[0].speed,
            chart.lines[0].notes[0].is_in_front()
        ),
        (1.0, false)
    );
    let losses = mending::for_phira(&original).losses;
    let subjects = [
        "approach of 2 notes",
        "anchor of 1 line",
        "skew control of 1 line",
    ];
    assert!(
        losses.len() == 3
            && losses
                .iter()
                .zip(subjects)
                .all(|(loss, subject)| loss.contains(subject)),
        "{losses:?}"
    );
}

#[test]
fn an_exported_package_has_no_bezier_speed_for_phira_to_crash_on() {
    let scratch = Scratch::default();
    scratch.write("song.wav", song(10));
    let mut source = chart_json(json!([line(
        json!({ "speedEvents": [bezier_speed(4)] }),
        json!({})
    )]));
    source["META"]["song"] = json!("song.wav");
    let outcome = trowel(&[
        &"convert",
        &scratch.write("chart.json", source.to_string()),
        &scratch.path("out.pez"),
    ]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    let opened = trowel::formats::open(&scratch.path("out.pez")).unwrap();
    let speeds = events(opened.document.model().unwrap(), Property::Speed);
    assert!(speeds.len() > 1 && speeds.iter().all(|event| event.details().bezier == 0));
}

use std::sync::Arc;

use serde_json::{Value, json};
use trowel::chart::edit::Edit;
use trowel::chart::model::{Lane, Property, Tempo};
use trowel::chart::playback::scene::{Look, Scene};
use trowel::chart::playback::{Curve, Descent, Playback};
use trowel::document::Model;

use super::{chart_json, event, note, parse, round_speed, sample_text};
use crate::support::{corpus, files_below, read, trowel};

fn play(lines: Value) -> Playback {
    Playback::new(&parse(chart_json(lines)))
}

/// A line at the origin whose notes fall 120 units a second.
fn falling(mut line: Value) -> Playback {
    line["eventLayers"] = json!([{ "speedEvents": [round_speed([0, 1], 1.0)] }]);
    play(json!([line]))
}

fn note_heights(playback: &Playback, seconds: f64) -> Vec<f64> {
    Scene::at(playback, seconds, 1.5)
        .notes
        .iter()
        .map(|note| note.pose.position.y.round())
        .collect()
}

#[track_caller]
fn assert_near(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-4, "{got} is not {expected}");
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn sample_meets_every_value_that_the_players_agree_on() {
    let folder = corpus().join("rpe");
    for path in files_below(&folder.join("expected"), "json") {
        let expected: Value = serde_json::from_str(&read(&path)).unwrap();
        let times: Vec<String> = expected["times"]
            .as_array()
            .unwrap()
            .iter()
            .map(Value::to_string)
            .collect();
        let outcome = trowel(&[
            &"sample",
            &folder.join(expected["chart"].as_str().unwrap()),
            &"--at",
            &times.join(","),
        ]);
        let got: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
        let values = |all: &Value| {
            serde_json::from_value::<Vec<Vec<[Option<f64>; 7]>>>(all["lines"].clone())
                .unwrap()
                .concat()
                .concat()
        };
        assert_eq!(values(&got).len(), values(&expected).len());
        for (index, (got, expected)) in values(&got).into_iter().zip(values(&expected)).enumerate()
        {
            let is_met = expected.is_none_or(|expected| {
                (got.unwrap() - expected).abs() <= 0.02 + 1e-4 * expected.abs()
            });
            assert!(
                is_met,
                "{}, value {index}: {got:?} is not {expected:?}",
                path.display()
            );
        }
    }
}

#[test]
fn each_easing_number_has_its_own_curve() {
    // At a quarter of the way, worked out from the formulas. 23 and 29 are Phira's.
    let expected = [
        0.25, 0.3827, 0.0761, 0.4375, 0.0625, 0.1464, 0.125, 0.5781, 0.0156, 0.6836, 0.0039,
        0.0625, 0.03125, 0.7627, 0.0010, 0.8232, 0.0055, 0.6614, 0.0318, 0.8174, -0.0641, 0.0670,
        -0.0438, 0.9116, -0.0055, 0.4727, 0.0273, 0.1172, -0.0078, 0.25,
    ];
    for (number, value) in (1..).zip(expected) {
        assert_near(Curve::numbered(number).at(0.25), value);
    }
    assert_near(Curve::Bezier([0.25, 0.1, 0.25, 1.0]).at(0.5), 0.8024);
}

#[test]
fn the_floor_is_the_integral_of_the_speed_under_every_easing_and_version() {
    for (version, easing) in [150, 160, 170]
        .into_iter()
        .flat_map(|version| (1..=29).map(move |easing| (version, easing)))
    {
        let mut ramp = event([1, 3], json!([2, 10]), easing);
        ramp["easingLeft"] = json!(0.1);
        ramp["easingRight"] = json!(0.7);
        let mut source = chart_json(json!([{ "eventLayers": [{ "speedEvents": [ramp] }] }]));
        source["META"]["RPEVersion"] = json!(version);
        let playback = Playback::new(&parse(source));
        let line = &playback.lines()[0];
        let summed: f64 = (0..4000)
            .map(|step| line.sum(Property::Speed, (f64::from(step) + 0.5) / 1000.0) / 1000.0)
            .sum();
        assert!(
            (line.floor(4.0) - summed).abs() < 0.01 * summed.abs().max(1.0),
            "v{version}, easing {easing}"
        );
    }
    let floor = |version: i32| {
        let mut source = chart_json(
            json!([{ "eventLayers": [{ "speedEvents": [event([0, 1], json!([0, 12]), 9)] }] }]),
        );
        source["META"]["RPEVersion"] = json!(version);
        Playback::new(&parse(source)).lines()[0].floor(1.0)
    };
    for (version, area) in [(150, 6.0), (160, 4.0), (170, 3.0)] {
        assert_near(floor(version), area);
    }
}

#[test]
fn progress_is_even_in_seconds_across_a_change_of_bpm_and_bpm_factor_slows_a_line() {
    let layers = json!([{ "moveXEvents": [event([0, 4], json!([0, 300]), 1)] }, null, { "speedEvents": [] }]);
    let mut source =
        chart_json(json!([{ "eventLayers": layers }, { "eventLayers": layers, "bpmfactor": 2.0 }]));
    source["BPMList"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "bpm": 120, "startTime": [2, 0, 1] }));
    let poses = Playback::new(&parse(source)).poses(2.0, 1.0);
    assert_eq!([poses[0].position.x, poses[1].position.x], [200.0, 100.0]);
}

#[test]
fn a_child_is_carried_by_its_father_and_turns_with_it_only_if_asked() {
    let child = |turns| json!({ "father": 2, "rotateWithFather": turns, "eventLayers": [{ "moveXEvents": [event([0, 1], json!([100, 100]), 1)] }] });
    let father =
        json!({ "eventLayers": [{ "rotateEvents": [event([0, 1], json!([90, 90]), 1)] }] });
    let poses = play(json!([child(false), child(true), father])).poses(0.0, 1.0);
    assert_near(poses[0].position.y, -100.0);
    assert_eq!([poses[0].degrees, poses[1].degrees], [0.0, 90.0]);
}

#[test]
fn a_line_with_hundreds_of_layers_plays_their_sum() {
    let mut random = fastrand::Rng::with_seed(1);
    // Some events take no time, some stand still, and some overlap the one before.
    let mut any_event = || {
        let (start, easing) = (random.i32(0..30), random.i32(1..=29));
        let values = json!([random.i32(-3..3) * 20, random.i32(-3..3) * 20]);
        event([start, start + random.i32(0..12)], values, easing)
    };
    let layer = |_| {
        let [moves, speeds] = [(); 2].map(|()| [any_event(), any_event()]);
        json!({ "moveXEvents": moves, "speedEvents": speeds })
    };
    let layers = Vec::from_iter((0..200).map(layer));
    let together = play(json!([{ "eventLayers": layers }]));
    let alone = |layer: &Value| json!({ "eventLayers": [layer] });
    let apart = play(layers.iter().map(alone).collect());
    for step in -20..1000 {
        let seconds = f64::from(step) / 40.0;
        let measures = |playback: &Playback| {
            let lines = playback.lines().iter();
            lines.fold([0.0; 2], |[x, floor], line| {
                [
                    x + line.sum(Property::MoveX, seconds),
                    floor + line.floor(seconds),
                ]
            })
        };
        for (one, other) in measures(&together).into_iter().zip(measures(&apart)) {
            assert!((one - other).abs() < 1e-3, "{one} and {other} at {seconds}");
        }
    }
}

#[test]
fn a_descent_gives_every_line_of_any_family_tree_the_pose_that_the_preview_shows() {
    for seed in 0..10 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Mostly a chain, with forks, and with cycles that give it several roots.
        let line = |index: i32| {
            let father = index + [1, 1, 1, 1, 2, 2, 4, -1][random.usize(..8)];
            let turns = random.bool();
            let mut events = || [event([0, 4], json!([0, random.i32(-90..90)]), 2)];
            let layer = json!({ "moveXEvents": events(), "rotateEvents": events() });
            json!({ "father": father, "rotateWithFather": turns, "eventLayers": [layer] })
        };
        let playback = play((0..40).map(line).collect());
        let (mut descent, mut visited) = (Descent::of(&playback), Vec::new());
        while let Some(visit) = descent.advance() {
            visited.push(visit.line);
            for _ in 0..6 {
                let seconds = f64::from(random.u8(..8)) / 5.0;
                let shown = playback.poses(seconds, 1.0)[visit.line];
                assert_eq!(descent.pose(seconds), shown, "seed {seed}");
            }
        }
        visited.sort_unstable();
        assert_eq!(visited, Vec::from_iter(0..40));
    }
}

#[test]
fn text_is_typed_even_when_the_easing_overshoots_and_numbers_count() {
    let events = [
        event([0, 1], json!(["", "好😱 ok"]), 23),
        event([2, 4], json!(["%P%0", "%P%10"]), 1),
    ];
    let playback = play(json!([{ "extended": { "textEvents": events } }]));
    for (seconds, text) in [(0.2, ""), (0.47, "好😱"), (0.8, "好😱 ok"), (3.0, "5")] {
        assert_eq!(
            Scene::at(&playback, seconds, 1.5).lines[0].look,
            Look::Text(text.to_owned().into())
        );
    }
}

#[test]
fn controls_stored_far_to_near_apply_and_bring_distant_notes_into_view() {
    let keys = json!([{ "x": 240, "easing": 1, "y": 0.6 }, { "x": 0, "easing": 1, "y": 1.0 }]);
    let playback =
        falling(json!({ "yControl": keys, "notes": [note(1, [1, 1]), note(1, [100, 100])] }));
    assert_eq!(note_heights(&playback, 0.0), [96.0]);
    let squeezed =
        falling(json!({ "yControl": [{ "x": 0, "y": 0.1 }], "notes": [note(1, [30, 30])] }));
    assert_eq!(note_heights(&squeezed, 0.0), [360.0]);
}

#[test]
fn a_note_with_a_visible_time_behaves_the_same_after_seeking_back() {
    let mut brief = note(1, [3, 3]);
    brief["visibleTime"] = json!(1.0);
    let playback = falling(json!({ "notes": [brief] }));
    let heights = [1.0, 2.5, 3.0, 1.0, 2.5].map(|seconds| note_heights(&playback, seconds));
    assert_eq!(heights, [vec![], vec![60.0], vec![], vec![], vec![60.0]]);
}

#[test]
fn a_hold_rests_on_the_line_and_shrinks() {
    let scene = Scene::at(&falling(json!({ "notes": [note(2, [1, 3])] })), 2.0, 1.5);
    assert_eq!(
        (
            scene.notes[0].pose.position.y,
            scene.notes[0].length.round(),
            scene.notes[0].is_held
        ),
        (0.0, 120.0, true)
    );
}

#[test]
fn cover_hides_notes_behind_the_line_and_negative_alpha_hides_all() {
    let line = |cover: i32, alpha: i32| {
        let layer = json!({ "speedEvents": [event([0, 1], json!([-1, -1]), 1)], "alphaEvents": [event([0, 1], json!([alpha, alpha]), 1)] });
        note_heights(
            &play(
                json!([{ "isCover": cover, "eventLayers": [layer], "notes": [note(1, [1, 1])] }]),
            ),
            0.0,
        )
    };
    assert_eq!(
        [line(0, 0), line(1, 0), line(0, -1)],
        [vec![-120.0], vec![], vec![]]
    );
}

#[test]
fn notes_move_with_a_change_of_bpm() {
    let layer = json!({ "speedEvents": [round_speed([0, 1], 1.0)] });
    let mut chart = parse(chart_json(
        json!([{ "eventLayers": [layer], "notes": [note(1, [2, 2])] }]),
    ));
    let mut playback = Playback::new(&chart);
    chart.apply(Edit::tempos(vec![Tempo {
        bpm: 120.0,
        ..chart.tempos[0]
    }]));
    playback.update(&chart);
    assert_eq!(
        (
            note_heights(&playback, 0.0),
            playback.lines()[0].tempo.beat_at(1.0)
        ),
        (vec![120.0], 2.0)
    );
}

#[test]
fn an_edit_redoes_only_the_list_that_it_touched() {
    let mut chart = parse(sample_text());
    let before = Playback::new(&chart);
    let [x, y] = [Property::MoveX, Property::MoveY].map(|property| Lane::new(0, property));
    chart.apply(Edit::put_events(
        chart.lines[0].id(),
        x,
        chart.lines[0].events(x)[..1].to_vec(),
    ));
    let mut after = before.clone();
    after.update(&chart);
    let old = &before.lines()[0];
    let new = &after.lines()[0];
    assert_eq!(
        [x, y].map(|lane| Arc::ptr_eq(old.track(lane).unwrap(), new.track(lane).unwrap())),
        [false, true]
    );
    assert!(
        Arc::ptr_eq(&old.notes, &new.notes) && Arc::ptr_eq(&before.lines()[1], &after.lines()[1])
    );
}

#[test]
fn the_envelope_of_any_run_of_events_is_their_least_and_greatest_value() {
    let mut random = fastrand::Rng::with_seed(3);
    let values: Vec<i32> = (0..700).map(|_| random.i32(-9999..9999)).collect();
    let events: Vec<Value> = (0..)
        .zip(&values)
        .map(|(beat, value)| event([beat, beat + 1], json!([value, value]), 1))
        .collect();
    let playback = play(json!([{ "eventLayers": [{ "moveXEvents": events }] }]));
    let track = playback.lines()[0]
        .track(Lane::new(0, Property::MoveX))
        .unwrap();
    for _ in 0..300 {
        let start = random.usize(..700);
        let run = start..random.usize(start + 1..=700);
        let expected = [
            values[run.clone()].iter().min(),
            values[run.clone()].iter().max(),
        ];
        assert_eq!(
            track.extent(run),
            Some(expected.map(|value| f64::from(*value.unwrap())))
        );
    }
}

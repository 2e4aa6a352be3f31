//! Scripted play, against the edges of each of Phira's rules.

use glam::{DVec2, dvec2};
use serde_json::{Value, json};
use trowel::chart::judging::Judgement::{Bad, Good, Miss, Perfect};
use trowel::chart::judging::{Input, Judgement, Run, Tally};
use trowel::chart::playback::Playback;
use trowel::chart::playback::scene::{Scene, Streak};

use super::{chart_json, event, note, parse, round_speed};

const TAP: i32 = 1;
const HOLD: i32 = 2;
const FLICK: i32 = 3;
const DRAG: i32 = 4;
const EVERYTHING: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

type Script = Vec<(f64, Input)>;

fn at(mut note: Value, x: f64) -> Value {
    note["positionX"] = json!(x);
    note
}

/// At a time in milliseconds.
fn timed(kind: i32, milliseconds: i32) -> Value {
    let beat = [0, milliseconds, 1000];
    json!({ "type": kind, "startTime": beat, "endTime": beat, "positionX": 0 })
}

fn playback_of(notes: &[Value]) -> Playback {
    let layers = json!([{ "speedEvents": [round_speed([0, 99], 1.0)] }]);
    Playback::new(&parse(chart_json(
        json!([{ "notes": notes, "eventLayers": layers }]),
    )))
}

fn played(playback: &Playback, rate: f64, script: &[(f64, Input)]) -> Run {
    let mut run = Run::new(playback, EVERYTHING, 1.5, rate);
    let mut script = script.iter().peekable();
    for frame in 0..6 * 240 {
        let now = f64::from(frame) / 240.0;
        while let Some(&(seconds, input)) = script.next_if(|(seconds, _)| *seconds <= now) {
            run.input(seconds, input);
        }
        run.advance(now);
    }
    run
}

/// The final judgement of each note, in the chart's order.
fn judgements_in(playback: &Playback, run: &Run) -> Vec<Judgement> {
    let notes = playback
        .lines()
        .iter()
        .flat_map(|played| played.line.notes.iter());
    let last_mark = |id| run.marks().iter().rfind(|(marked, _)| *marked == id);
    let marks = notes.filter_map(|note| last_mark(note.origin.id));
    marks.map(|(_, mark)| mark.judgement).collect()
}

fn judged(notes: &[Value], script: Script) -> Vec<Judgement> {
    let playback = playback_of(notes);
    judgements_in(&playback, &played(&playback, 1.0, &script))
}

fn finger_down(finger: u64, place: DVec2, [from, to]: [f64; 2]) -> Script {
    vec![
        (from, Input::Touch { finger, place }),
        (to, Input::Lift { finger }),
    ]
}

fn tap(seconds: f64, x: f64) -> Script {
    finger_down(0, dvec2(x, 0.0), [seconds; 2])
}

fn key(seconds: f64) -> Script {
    vec![(seconds, Input::KeyDown(0)), (seconds, Input::KeyUp(0))]
}

/// A movement that ends at this time, in half screens a second.
fn swipe(seconds: f64, speed: f64) -> Script {
    let place = dvec2(0.0, speed * 0.01 * 450.0);
    let mut script = finger_down(0, DVec2::ZERO, [seconds - 0.01, seconds]);
    script.insert(1, (seconds, Input::Move { finger: 0, place }));
    script
}

#[track_caller]
fn assert_edges(note: Value, play: impl Fn(f64) -> Script, edges: &[(i32, Judgement)]) {
    for &(milliseconds, wanted) in edges {
        let script = play(1.0 + f64::from(milliseconds) / 1000.0);
        let found = judged(std::slice::from_ref(&note), script);
        assert_eq!(found, [wanted], "at {milliseconds} ms");
    }
}

#[test]
fn a_finger_on_a_tap_is_forgiven_for_being_late() {
    #[rustfmt::skip]
    let edges = [
        (-221, Miss), (-220, Bad), (-161, Bad), (-160, Good), (-81, Good), (-80, Perfect),
        (150, Perfect), (151, Good), (220, Good), (221, Miss),
    ];
    assert_edges(note(TAP, [1, 1]), |seconds| tap(seconds, 0.0), &edges);
}

#[test]
fn a_key_on_a_tap_is_not_forgiven() {
    #[rustfmt::skip]
    let edges = [
        (-221, Miss), (-220, Bad), (-161, Bad), (-160, Good), (-81, Good), (-80, Perfect),
        (80, Perfect), (81, Good), (160, Good), (161, Bad), (220, Bad), (221, Miss),
    ];
    assert_edges(note(TAP, [1, 1]), key, &edges);
}

#[test]
fn the_head_of_a_hold_is_never_bad() {
    #[rustfmt::skip]
    let by_finger = [
        (-161, Miss), (-160, Good), (-81, Good), (-80, Perfect),
        (150, Perfect), (151, Good), (220, Good), (221, Miss),
    ];
    let finger = |seconds| finger_down(0, DVec2::ZERO, [seconds, 3.0]);
    assert_edges(note(HOLD, [1, 3]), finger, &by_finger);
    let by_key = [
        (-161, Miss),
        (-160, Good),
        (80, Perfect),
        (160, Good),
        (161, Miss),
    ];
    let key = |seconds| vec![(seconds, Input::KeyDown(0))];
    assert_edges(note(HOLD, [1, 3]), key, &by_key);
}

#[test]
fn a_hold_survives_a_gap_of_50_ms_and_its_last_220_are_free() {
    let hold = [note(HOLD, [1, 3])];
    let with_gap = |gap: f64| {
        let first = finger_down(0, DVec2::ZERO, [1.0, 2.0]);
        let second = finger_down(1, dvec2(100.0, 300.0), [2.0 + gap, 3.0]);
        judged(&hold, [first, second].concat())
    };
    assert_eq!([with_gap(0.05), with_gap(0.051)], [[Perfect], [Miss]]);
    let let_go_at = |seconds| judged(&hold, finger_down(0, DVec2::ZERO, [1.0, seconds]));
    assert_eq!([let_go_at(2.73), let_go_at(2.729)], [[Perfect], [Miss]]);

    let mut run = Run::new(&playback_of(&hold), EVERYTHING, 1.5, 1.0);
    run.input(1.0, Input::KeyDown(0));
    run.advance(2.999);
    assert_eq!((run.tally().combo, run.take_unheard().len()), (0, 1));
    run.advance(3.0);
    assert_eq!((run.tally().combo, run.take_unheard().len()), (1, 0));
}

#[test]
fn a_drag_takes_any_finger_or_key_in_its_window_and_is_awarded_at_its_time() {
    let edges = [(-221, Miss), (-220, Perfect), (220, Perfect), (221, Miss)];
    assert_edges(note(DRAG, [1, 1]), |seconds| tap(seconds, 0.0), &edges);
    assert_edges(note(DRAG, [1, 1]), key, &edges);
    assert_edges(note(FLICK, [1, 1]), key, &edges);

    let mut run = Run::new(&playback_of(&[note(DRAG, [1, 1])]), EVERYTHING, 1.5, 1.0);
    run.input(0.8, Input::KeyDown(0));
    run.advance(0.999);
    assert_eq!(run.tally().combo, 0);
    run.advance(1.0);
    assert_eq!(run.tally().combo, 1);
}

#[test]
fn a_flick_needs_speed_and_one_movement_serves_one_note() {
    let flick = note(FLICK, [1, 1]);
    let edges = [(-161, Miss), (-160, Perfect), (220, Perfect), (221, Miss)];
    assert_edges(flick.clone(), |seconds| swipe(seconds, 5.0), &edges);
    assert_edges(
        flick.clone(),
        |seconds| swipe(seconds, 1.15),
        &[(0, Perfect)],
    );
    assert_edges(flick.clone(), |seconds| swipe(seconds, 1.13), &[(0, Miss)]);
    assert_edges(flick.clone(), |seconds| tap(seconds, 0.0), &[(0, Miss)]);

    let two = [flick, timed(FLICK, 1100)];
    assert_eq!(judged(&two, swipe(1.0, 5.0)), [Perfect, Miss]);
    let mut going_on = swipe(1.0, 5.0);
    let place = dvec2(0.0, 400.0);
    going_on[2] = (1.05, Input::Move { finger: 0, place });
    assert_eq!(judged(&two, going_on), [Perfect, Perfect]);
}

#[test]
fn only_the_distance_along_the_line_counts_and_judge_area_widens_it() {
    let mut wide = note(TAP, [1, 1]);
    wide["size"] = json!(5);
    let touched =
        |note: &Value, place| judged(std::slice::from_ref(note), finger_down(0, place, [1.0; 2]));
    assert_eq!(touched(&wide, dvec2(159.4, 440.0)), [Perfect]);
    assert_eq!(touched(&wide, dvec2(159.6, 0.0)), [Miss]);
    wide["judgeArea"] = json!(2);
    assert_eq!(touched(&wide, dvec2(-318.0, 0.0)), [Perfect]);
    assert_eq!(touched(&wide, dvec2(-320.0, 0.0)), [Miss]);

    // A quarter turn clockwise takes the note to the bottom of the screen.
    let layers = json!([{ "rotateEvents": [event([0, 9], json!([90, 90]), 1)] }]);
    let lines = json!([{ "notes": [at(note(TAP, [1, 1]), 300.0)], "eventLayers": layers }]);
    let playback = Playback::new(&parse(chart_json(lines)));
    for (place, wanted) in [(dvec2(600.0, -300.0), Perfect), (dvec2(300.0, 0.0), Miss)] {
        let run = played(&playback, 1.0, &finger_down(0, place, [1.0; 2]));
        assert_eq!(judgements_in(&playback, &run), [wanted]);
    }
}

#[test]
fn a_touch_takes_the_cheapest_note_and_a_drag_can_shield_a_tap() {
    // The nearer in time is so far along the line that it costs 0.14 s.
    let pair = [at(timed(TAP, 1000), 150.0), timed(TAP, 1100)];
    assert_eq!(judged(&pair, tap(1.0, 0.0)), [Miss, Good]);
    assert_eq!(judged(&pair, tap(1.0, 70.0)), [Perfect, Miss]);

    let behind_drag = |milliseconds| {
        judged(
            &[timed(DRAG, 1000), timed(TAP, milliseconds)],
            tap(1.0, 0.0),
        )
    };
    assert_eq!(behind_drag(1159), [Perfect, Good]);
    assert_eq!(behind_drag(1161), [Perfect, Miss]);
}

#[test]
fn a_chord_takes_a_key_for_each_note_and_a_repeating_key_is_one_press() {
    let chord = [note(TAP, [1, 1]), at(note(TAP, [1, 1]), 400.0)];
    let pressing = |keys: [u32; 2]| keys.map(|key| (1.0, Input::KeyDown(key))).to_vec();
    assert_eq!(judged(&chord, pressing([1, 2])), [Perfect, Perfect]);
    assert_eq!(judged(&chord, pressing([1, 1])), [Perfect, Miss]);
}

#[test]
fn windows_and_errors_are_in_real_time_at_any_speed() {
    let playback = playback_of(&[note(TAP, [1, 1])]);
    for (rate, early, wanted) in [
        (0.5, 0.04, Perfect),
        (0.5, 0.041, Good),
        (2.0, 0.16, Perfect),
        (2.0, 0.44, Bad),
    ] {
        let run = played(&playback, rate, &key(1.0 - early));
        let (_, mark) = run.marks()[0];
        assert_eq!(mark.judgement, wanted);
        assert!((mark.error_seconds.unwrap() + early / rate).abs() < 1e-9);
    }
}

#[test]
fn fakes_and_notes_outside_the_span_are_not_counted() {
    let mut fake = note(TAP, [2, 2]);
    fake["isFake"] = json!(1);
    let playback = playback_of(&[
        note(HOLD, [1, 3]),
        fake,
        note(TAP, [2, 2]),
        note(TAP, [4, 4]),
    ]);
    let total = |span| Run::new(&playback, span, 1.5, 1.0).tally().total;
    assert_eq!([total(EVERYTHING), total([2.0, 4.0])], [3, 1]);
}

#[test]
fn the_score_is_nine_tenths_accuracy_and_one_tenth_combo() {
    let tally_of = |judgements: &[Judgement]| {
        let mut tally = Tally::out_of(judgements.len());
        for &judgement in judgements {
            tally.add(judgement);
        }
        (tally.points(), tally.grade(), tally.streak())
    };
    assert_eq!(
        tally_of(&[Perfect; 3]),
        (1_000_000, "φ", Streak::AllPerfect)
    );
    assert_eq!(
        tally_of(&[Perfect, Good, Perfect]),
        (895_000, "A", Streak::FullCombo)
    );
    assert_eq!(tally_of(&[Good; 2]), (685_000, "F", Streak::FullCombo));
    let broken = [Perfect, Perfect, Perfect, Bad, Good, Miss, Perfect];
    assert_eq!(tally_of(&broken), (640_714, "F", Streak::Broken));
    let one_good_in = |count: usize| tally_of(&[vec![Good], vec![Perfect; count - 1]].concat()).1;
    assert_eq!([2, 3, 4, 7, 8].map(one_good_in), ["B", "A", "S", "S", "V"]);
}

#[test]
fn the_screen_shows_what_was_played_and_not_what_could_have_been() {
    let playback = playback_of(&[timed(TAP, 1000), timed(TAP, 2000), note(HOLD, [3, 5])]);
    let mut run = Run::new(&playback, EVERYTHING, 1.5, 1.0);
    let scene_at = |run: &mut Run, seconds| {
        run.advance(seconds);
        let mut scene = Scene::at(&playback, seconds, 1.5);
        run.show_in(&mut scene, 0.5);
        scene
    };
    run.input(0.9, Input::KeyDown(0));
    run.input(0.9, Input::KeyUp(0));
    let scene = scene_at(&mut run, 0.95);
    assert!(scene.notes.iter().all(|note| note.hit > 1.0));
    assert!(scene.hit_effects[0].is_good);
    assert_eq!((scene.points, scene.streak), (228_333, Streak::FullCombo));

    let scene = scene_at(&mut run, 2.11);
    let overdue = scene.notes.iter().find(|note| note.hit == 2.0).unwrap();
    assert!(overdue.pose.position.y < -10.0 && (overdue.opacity - 0.5).abs() < 1e-6);
    assert!(scene.hit_effects.is_empty());

    let scene = scene_at(&mut run, 4.0);
    assert_eq!((scene.notes.len(), scene.notes[0].opacity), (1, 0.5));
    assert_eq!((scene.score.combo, scene.streak), (0, Streak::Broken));
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn a_key_on_every_note_of_a_real_chart_scores_a_million() {
    for path in super::real_charts() {
        let playback = Playback::new(&parse(crate::support::read(&path)));
        let mut times = Vec::new();
        for played in playback.lines() {
            for timed in played.notes.timed() {
                let note = played.notes.note(timed);
                if note.fake == 0 && ![FLICK, DRAG].contains(&note.kind.number()) {
                    times.push(timed.hit);
                }
            }
        }
        times.sort_by(f64::total_cmp);
        let mut run = Run::new(&playback, EVERYTHING, 1.5, 1.0);
        run.input(-1e6, Input::KeyDown(u32::MAX));
        for (key, seconds) in (0..).zip(times) {
            run.input(seconds, Input::KeyDown(key));
        }
        run.advance(playback.last_note_end() + 1.0);
        let tally = run.tally();
        assert_eq!(tally.count(Perfect), tally.total, "{}", path.display());
    }
}

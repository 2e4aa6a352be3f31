//! Adding and deleting several lines, and editing their events together, without a window.

use fastrand::Rng;
use serde_json::{Value, json};
use trowel::chart::editing::batch::Subject;
use trowel::chart::editing::filter::Filter;
use trowel::chart::editing::selection::ListId;
use trowel::chart::editing::{Change, ChartState};
use trowel::chart::model::{self, Chart, Lane, Link, Property};
use trowel::chart::playback::Playback;
use trowel::document::{Action, AnyDocument, Document};

use super::batches::{state, text};
use super::{chart_json, event, note, real_charts};
use crate::support::read;

fn turning(events: &[([i32; 2], [i32; 2])]) -> Value {
    let events = events
        .iter()
        .map(|(beats, values)| event(*beats, json!(values), 1));
    json!({ "eventLayers": [{ "rotateEvents": Value::from_iter(events) }] })
}

/// For each line, the start beat, start value and end value of each rotation event.
fn turns(state: &ChartState) -> Vec<Vec<[f64; 3]>> {
    let lines = state.chart().lines.iter();
    let of_line = |line: &model::Line| {
        let events = line.events(Lane::new(0, Property::Rotate)).iter();
        Vec::from_iter(events.map(|event| {
            [
                event.start_time.to_f64(),
                event.start.number(),
                event.end.number(),
            ]
        }))
    };
    lines.map(|line| of_line(line)).collect()
}

#[test]
fn what_is_done_to_a_selected_event_is_done_to_its_match_on_each_selected_line() {
    let mut state = state(json!([
        turning(&[([2, 3], [0, 10])]),
        turning(&[([2, 4], [30, 60])]),
        turning(&[([1, 3], [5, 5])]),
        turning(&[([2, 3], [7, 7])]),
    ]));
    let ids: Vec<_> = state.chart().lines.iter().map(|line| line.id()).collect();
    state.mark_lines(ids[..3].iter().copied().collect());
    let lane = Lane::new(0, Property::Rotate);
    let first = state.chart().lines[0].events(lane)[0].origin.id;
    state
        .change_selection(|objects| objects.extend(ListId::Events { line: ids[0], lane }, [first]));
    assert_eq!(
        (state.objects().count(), state.edited_objects().count()),
        (1, 2)
    );
    let untouched = [vec![[1.0, 5.0, 5.0]], vec![[2.0, 7.0, 7.0]]];

    state.mirror(String::new()).unwrap();
    state.nudge_in_time(String::new(), 2).unwrap();
    assert_eq!(
        turns(&state)[..2],
        [[[2.5, 0.0, -10.0]], [[2.5, -30.0, -60.0]]]
    );
    for end in [1.0, 90.0] {
        let change = Change::events(move |_, event| event.end = model::Value::Number(end));
        state.change_selected(String::new(), Action::Preview(change));
    }
    state.finish_drag();
    assert_eq!(
        turns(&state)[..2],
        [[[2.5, 0.0, 90.0]], [[2.5, -30.0, 90.0]]]
    );
    assert_eq!(
        (state.objects().count(), state.document().step_count()),
        (1, 3)
    );

    state.delete_copied().unwrap();
    assert!(turns(&state)[..2].iter().all(Vec::is_empty) && turns(&state)[2..] == untouched);
    assert_eq!(state.companion_count(), 2);
    state.choose_line(1);
    assert_eq!(state.companion_count(), 0);
}

#[test]
fn pasted_events_keep_each_lines_distance_and_pass_over_a_line_with_no_room() {
    let mut state = state(json!([
        turning(&[([0, 1], [0, 10])]),
        turning(&[([0, 1], [40, 40])]),
        turning(&[([0, 9], [5, 5])]),
    ]));
    state.select_all();
    let clip = state.copy().unwrap();
    Filter::of_all(Subject::Lines).select(&mut state);
    assert!(state.paste(&clip, model::Beat::whole(4), false).is_ok());
    let all = turns(&state);
    assert_eq!(
        (all[0][1], all[1][1], all[2].len()),
        ([4.0, 0.0, 10.0], [4.0, 30.0, 40.0], 1)
    );
    assert_eq!(state.document().step_count(), 1);
}

#[test]
fn new_lines_turn_with_their_father_where_rpes_do_and_undo_forgets_that_they_were_selected() {
    for (version, turns) in [(170, true), (150, false)] {
        let mut chart = chart_json(json!([{}]));
        chart["META"]["RPEVersion"] = json!(version);
        let mut state = ChartState::new(Document::open(chart.to_string().into()).unwrap());
        state.add_blank_lines(3);
        let saved: Value = serde_json::from_str(&text(&state)).unwrap();
        assert_eq!(saved["judgeLineList"][3]["rotateWithFather"] == true, turns);
        assert_eq!(state.companion_count(), 2);
        state.document_mut().undo();
        state.catch_up();
        assert_eq!((state.companion_count(), state.chart().lines.len()), (0, 1));
    }
}

/// The farthest that a line which is left has moved, in chart units, and turned, in degrees.
fn greatest_stray(before: &Chart, after: &Chart) -> [f64; 2] {
    let [old, new] = [before, after].map(Playback::new);
    let old_indices = Vec::from_iter(
        after
            .lines
            .iter()
            .map(|line| before.line_index(line.id()).unwrap()),
    );
    let mut worst = [0.0_f64; 2];
    for step in 0..2000 {
        let seconds = (old.end() + 2.0) * (f64::from(step) + 0.37) / 2000.0;
        let old_poses = old.poses(seconds, 1.0);
        for (pose, &index) in new.poses(seconds, 1.0).iter().zip(&old_indices) {
            worst[0] = worst[0].max(pose.position.distance(old_poses[index].position));
            worst[1] = worst[1].max((pose.degrees - old_poses[index].degrees).abs());
        }
    }
    worst
}

#[test]
fn deleting_a_line_says_what_went_and_leaves_every_other_where_it_was_at_all_times() {
    let mut random = Rng::with_seed(5);
    for _ in 0..12 {
        let mut lines = Vec::new();
        for father in [-1, 0, 1, 1, 2] {
            let mut lane = |size: i32| {
                let mut one = |beats| {
                    let values = [random.i32(-size..size), random.i32(-size..size)];
                    event(beats, json!(values), random.i32(1..12))
                };
                json!([one([1, 3]), one([3, 4]), one([6, 9])])
            };
            let layers = [
                json!({ "moveXEvents": lane(300), "moveYEvents": lane(200), "rotateEvents": lane(90) }),
                json!({ "moveXEvents": lane(50) }),
            ];
            lines.push(json!({
                "father": father,
                "rotateWithFather": random.bool(),
                "eventLayers": layers,
                "notes": [note(1, [1, 1])],
            }));
        }
        let mut state = state(lines.into());
        let (before, original) = (state.chart().clone(), text(&state));
        state.choose_line(1);
        let account = state.delete_lines().unwrap();
        assert!(
            account.starts_with("Deleted line 1 with 1 note and 12 events. 2 child lines"),
            "{account}"
        );
        assert_eq!(
            state.chart().lines[1].settings.father,
            Link::To(before.lines[0].id())
        );
        let [distance, angle] = greatest_stray(&before, state.chart());
        assert!(
            distance < 1.0 && angle < 0.05,
            "{distance} units, {angle} degrees"
        );
        state.document_mut().undo();
        assert_eq!(text(&state), original);
    }
}

#[test]
fn the_child_of_a_father_that_never_moves_keeps_its_own_events() {
    let mut child = turning(&[([0, 4], [0, 90])]);
    child["father"] = json!(0);
    let mut state = state(json!([turning(&[([0, 1], [0, 0])]), child]));
    let before = state.chart().lines[1].layers.clone();
    state.delete_lines().unwrap();
    assert_eq!(state.chart().lines[0].layers, before);
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn deleting_the_father_of_most_lines_in_a_real_chart_moves_none_of_them() {
    let mut tried = 0;
    for path in real_charts() {
        let mut state = ChartState::new(Document::open(read(&path).into()).unwrap());
        let before = state.chart().clone();
        let fathers = before.ancestry().fathers;
        let children = |father: &usize| {
            fathers
                .iter()
                .filter(|other| **other == Some(*father))
                .count()
        };
        let Some(father) = fathers.iter().flatten().copied().max_by_key(children) else {
            continue;
        };
        state.choose_line(father);
        let account = state.delete_lines().unwrap();
        let [distance, angle] = greatest_stray(&before, state.chart());
        println!(
            "{}: {account} {distance} units, {angle} degrees",
            path.display()
        );
        assert!(distance < 1.0 && angle < 0.05);
        tried += 1;
    }
    assert!(tried > 0);
}

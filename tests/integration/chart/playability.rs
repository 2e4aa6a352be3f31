//! The checks for notes that are hard on a player, their fixes and their totals.

use serde_json::{Value, json};
use trowel::chart::check::{self, playability};
use trowel::chart::model::Chart;
use trowel::chart::playback::Playback;
use trowel::chart::ui::ChartEditor;
use trowel::document::{Model, Problem};

use super::{chart_json, event, parse, real_charts};
use crate::support::{Scratch, Window, read};

const TAP: i32 = 1;
const HOLD: i32 = 2;
const FLICK: i32 = 3;
const DRAG: i32 = 4;

fn beat(ms: i32) -> Value {
    json!([ms / 1000, ms % 1000, 1000])
}

fn note(kind: i32, ms: i32, x: i32) -> Value {
    json!({ "type": kind, "startTime": beat(ms), "endTime": beat(ms), "positionX": x })
}

fn hold(ms: [i32; 2], x: i32) -> Value {
    with(note(HOLD, ms[0], x), "endTime", beat(ms[1]))
}

fn with(mut object: Value, key: &str, value: impl Into<Value>) -> Value {
    object[key] = value.into();
    object
}

/// A line at this x, whose notes fall at a usual speed.
fn line(x: i32, notes: impl IntoIterator<Item = Value>) -> Value {
    let steady = |value: i32| json!([event([0, 1], json!([value, value]), 1)]);
    let layer =
        json!({ "alphaEvents": steady(255), "speedEvents": steady(10), "moveXEvents": steady(x) });
    json!({ "eventLayers": [layer], "notes": Vec::from_iter(notes) })
}

fn problems(chart: &Chart) -> Vec<Problem> {
    let is_about_play = |code: &str| {
        code == "chart-playability-totals"
            || playability::Hazard::ALL
                .iter()
                .any(|hazard| hazard.code() == code)
    };
    let mut problems = chart.check(None);
    problems.retain(|problem| is_about_play(problem.code));
    problems
}

#[test]
fn each_hazard_is_found_at_its_note_and_its_fix_mends_it_and_can_be_undone() {
    let tap = || note(TAP, 2000, 0);
    let one_line = |notes: [Value; 2]| json!([line(0, notes)]);
    let alone = |note: Value| json!([line(0, [note])]);
    let two_lines = |first: Value, second: Value| json!([line(100, [first]), line(0, [second])]);
    let cases = [
        (
            "chart-note-inside-hold",
            one_line([hold([1000, 3000], 10), tap()]),
        ),
        (
            "chart-note-inside-hold",
            two_lines(hold([1000, 3000], -100), hold([2000, 4000], 0)),
        ),
        (
            "chart-notes-stacked-across-lines",
            two_lines(note(TAP, 2000, -100), tap()),
        ),
        (
            "chart-near-duplicate",
            one_line([note(TAP, 1980, 0), tap()]),
        ),
        (
            "chart-near-duplicate",
            one_line([note(TAP, 2000, 5), tap()]),
        ),
        ("chart-near-double", two_lines(note(TAP, 1992, 200), tap())),
        ("chart-note-unseen", alone(with(tap(), "alpha", 0))),
        ("chart-note-unseen", alone(with(tap(), "visibleTime", 0.01))),
        ("chart-note-unseen", alone(with(tap(), "size", 0))),
        (
            "chart-tap-behind-drag-or-flick",
            one_line([note(FLICK, 1900, 50), tap()]),
        ),
        (
            "chart-tap-behind-drag-or-flick",
            two_lines(note(DRAG, 1900, -100), tap()),
        ),
    ];
    for (code, lines) in cases {
        let last_line = lines.as_array().unwrap().len() - 1;
        let source = chart_json(lines);
        let mut chart = parse(&source);
        let [problem] = &problems(&chart)[..] else {
            panic!("{source}: {:?}", problems(&chart))
        };
        let place = format!("line {last_line}, note at beat 2");
        assert_eq!((problem.code, problem.place.to_string()), (code, place));
        assert!(problem.fix.is_some());
        let undo = chart.apply(check::fix(&chart, problem).unwrap());
        assert_eq!(problems(&parse(chart.write().unwrap())), [], "{source}");
        assert!(check::fix(&chart, problem).is_none());
        chart.apply(undo);
        assert_eq!(chart.write().unwrap(), source.to_string());
    }
}

#[test]
fn a_note_hidden_by_its_line_is_found_and_has_no_fix() {
    let mut hidden = line(0, [note(TAP, 2000, 0)]);
    hidden["eventLayers"][0]["alphaEvents"] = json!([event([0, 1], json!([-1, -1]), 1)]);
    let found = problems(&parse(chart_json(json!([hidden]))));
    assert_eq!(
        Vec::from_iter(found.iter().map(|problem| (problem.code, &problem.fix))),
        [("chart-note-unseen", &None)]
    );
}

#[test]
fn what_charters_do_on_purpose_and_players_can_play_is_not_reported() {
    let tap = || note(TAP, 2000, 0);
    let fake = |note: Value| with(note, "isFake", 1);
    let cases = [
        (
            "a drag and a flick in a hold",
            vec![
                hold([1000, 3000], 0),
                note(DRAG, 1500, 0),
                note(FLICK, 2000, 0),
            ],
            vec![],
        ),
        (
            "a tap in a hold's free tail",
            vec![hold([1000, 2200], 0), tap()],
            vec![],
        ),
        (
            "a tap beside a hold",
            vec![hold([1000, 3000], 200), tap()],
            vec![],
        ),
        ("a fake on a tap", vec![tap()], vec![fake(tap())]),
        ("a drag on a tap", vec![tap()], vec![note(DRAG, 2000, 0)]),
        (
            "taps that meet from both sides",
            vec![tap()],
            vec![with(tap(), "above", 2)],
        ),
        ("a true double", vec![tap()], vec![note(TAP, 2000, 300)]),
        (
            "a fast roll",
            vec![tap(), note(TAP, 2020, 300), note(TAP, 2040, -300)],
            vec![],
        ),
        (
            "a hidden tap that a fake acts out",
            vec![with(tap(), "alpha", 0)],
            vec![fake(tap())],
        ),
        (
            "a tap that a flick protects",
            vec![note(FLICK, 1830, 0), tap()],
            vec![],
        ),
        (
            "a tap out of a flick's reach",
            vec![note(FLICK, 1900, 170), tap()],
            vec![],
        ),
        (
            "a tap after a slide",
            vec![note(DRAG, 1800, 50), note(DRAG, 1900, 0), tap()],
            vec![],
        ),
    ];
    for (name, first, second) in cases {
        let chart = parse(chart_json(json!([line(0, first), line(0, second)])));
        assert_eq!(problems(&chart), [], "{name}");
    }
}

/// Fourteen unseen taps a second apart, and then a tap inside a hold.
fn many_findings() -> Value {
    let unseen = (1..=14).map(|second| with(note(TAP, second * 1000, 0), "alpha", 0));
    let rest = [
        hold([20_000, 22_000], 0),
        note(TAP, 21_000, 0),
        note(FLICK, 30_000, 0),
    ];
    chart_json(json!([line(0, unseen.chain(rest))]))
}

#[test]
fn totals_come_first_and_the_tenth_problem_of_a_kind_stands_for_the_rest() {
    let mut chart = parse(many_findings());
    let found = problems(&chart);
    assert_eq!(
        found[0].message,
        "Playability in all. Notes inside a hold: 1. Notes that cannot be seen: 14."
    );
    assert!(found.len() == 12 && found[11].message.ends_with("(And 4 more after it.)"));
    chart.apply(check::fix(&chart, &found[11]).unwrap());
    assert!(problems(&chart)[0].message.ends_with("seen: 9."));
}

#[test]
fn the_inspector_shows_the_totals_and_steps_through_the_findings() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("chart.json", many_findings().to_string())]);
    window.run_from_palette("playability");
    window.wait_until("the notes are counted", |window| {
        window.shows("Tap 15, Drag 0, Hold 1, Flick 1")
    });
    window.frames(3);
    for seconds in [1.0, 2.0, 3.0] {
        window.click("Notes that cannot be seen 14");
        assert_eq!(window.editor::<ChartEditor>().player().seconds(), seconds);
    }
}

#[test]
fn a_heap_of_notes_at_one_moment_is_checked_in_one_pass() {
    let heap = |_| line(0, (0..5_000).map(|_| hold([1000, 9000], 0)));
    let chart = parse(chart_json((0..2).map(heap).collect()));
    // Only the first few of the second line have one of the first line among their neighbours.
    assert_eq!(playability::findings(&Playback::new(&chart)).len(), 32);
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn real_charts_have_few_findings() {
    for path in real_charts() {
        let findings = playability::findings(&Playback::new(&parse(read(&path))));
        assert!(
            findings.len() <= 5,
            "{}: {}",
            path.display(),
            findings.len()
        );
    }
}

//! The checker and its quick fixes.

use serde_json::{Value, json};
use trowel::chart::check;
use trowel::chart::model::{Chart, Property};
use trowel::chart::playback::Playback;
use trowel::chart::ui::KIND;
use trowel::document::{Model, Problem, Severity};

use super::parcel::{picture, song};
use super::{chart_json, event, note, parse, real_charts};
use crate::support::{Scratch, Window, read};

/// The tests' own terse charts lack keys that Phira needs.
fn faults(chart: &Chart) -> Vec<Problem> {
    chart
        .check(None)
        .into_iter()
        .filter(|problem| !problem.code.starts_with("chart-phira-"))
        .collect()
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

/// A visible line with these lists in its layer, and these notes.
fn line(lists: Value, notes: Value) -> Value {
    json!({ "eventLayers": [with(lists, "alphaEvents", json!([event([0, 1], json!([255, 255]), 1)]))], "notes": notes })
}

fn moving(events: Value) -> Value {
    line(json!({ "moveXEvents": events }), json!([]))
}

#[test]
fn each_fault_is_found_and_its_fix_mends_it_and_can_be_undone() {
    let slide = |beats, easing| event(beats, json!([0, 300]), easing);
    let tap = || note(1, [1, 1]);
    let playing = |notes: Value| line(json!({}), notes);
    let falling = |notes: Value| {
        line(
            json!({ "speedEvents": [event([0, 1], json!([1, 1]), 1)] }),
            notes,
        )
    };
    let control = json!([{ "x": 0, "size": 2, "easing": 1 }]);
    let cases = [
        (
            "chart-events-unsorted",
            moving(json!([slide([2, 3], 1), slide([0, 1], 1)])),
        ),
        (
            "chart-events-overlap",
            moving(json!([slide([0, 4], 5), slide([2, 6], 1)])),
        ),
        (
            "chart-event-reversed",
            moving(json!([slide([0, 1], 1), slide([3, 2], 1)])),
        ),
        (
            "chart-zero-denominator",
            moving(json!([with(slide([0, 1], 1), "endTime", json!([2, 1, 0]))])),
        ),
        ("chart-starts-late", moving(json!([slide([4, 5], 1)]))),
        ("chart-easing-disputed", moving(json!([slide([0, 1], 29)]))),
        (
            "chart-bezier-flag",
            moving(json!([with(slide([0, 1], 1), "bezier", json!(2))])),
        ),
        (
            "chart-speed-easing-zero",
            line(json!({ "speedEvents": [slide([0, 1], 0)] }), json!([])),
        ),
        ("chart-note-unknown-type", playing(json!([note(7, [1, 1])]))),
        (
            "chart-hold-without-length",
            playing(json!([note(2, [1, 1])])),
        ),
        (
            "chart-notes-stacked",
            playing(json!([tap(), note(4, [1, 1]), tap(), tap()])),
        ),
        (
            "chart-note-off-screen",
            playing(json!([with(tap(), "positionX", json!(900))])),
        ),
        (
            "chart-cover-negative-speed",
            // The second shows when to tap, or the first would also be reported as unseen.
            falling(json!([
                with(tap(), "speed", json!(-1)),
                with(tap(), "positionX", json!(300))
            ])),
        ),
        (
            "chart-notes-culled",
            with(
                falling(json!([with(tap(), "speed", json!(-1))])),
                "isCover",
                json!(0),
            ),
        ),
        (
            "chart-speed-misplayed",
            line(
                json!({ "speedEvents": [with(slide([0, 1], 4), "bezier", json!(1))] }),
                json!([]),
            ),
        ),
        (
            "chart-text-misplayed",
            json!({ "extended": { "textEvents": [event([0, 1], json!(["", "Overshooting"]), 20)] } }),
        ),
        (
            "chart-controls-misplayed",
            with(
                playing(json!([tap()])),
                "posControl",
                json!([{ "x": 0, "pos": 1 }, { "x": 99, "pos": 2 }]),
            ),
        ),
        (
            "chart-controls-disputed",
            with(playing(json!([tap()])), "sizeControl", control),
        ),
        (
            "chart-incline-disputed",
            with(
                playing(json!([tap()])),
                "extended",
                json!({ "inclineEvents": [event([0, 1], json!([9, 9]), 1)] }),
            ),
        ),
        (
            "chart-incline-frozen",
            with(
                playing(json!([tap()])),
                "extended",
                json!({ "inclineEvents": [slide([0, 1], 1)] }),
            ),
        ),
        (
            "chart-anchor-ignored",
            json!({ "anchor": [0, 0], "extended": { "textEvents": [event([0, 1], json!(["", ""]), 1)] } }),
        ),
        (
            "chart-bpm-factor-ignored",
            with(moving(json!([slide([0, 3], 5)])), "bpmfactor", json!(2)),
        ),
        ("chart-bad-bpm-factor", json!({ "bpmfactor": 0 })),
        ("chart-father-cycle", json!({ "father": 0 })),
        ("chart-bad-father", json!({ "father": 2_000_000_000 })),
        ("chart-bad-group", json!({ "Group": -4 })),
    ];
    let tempo = |bpm, beat: [i32; 3]| json!({ "bpm": bpm, "startTime": beat });
    let tempo_cases = [
        ("chart-no-bpm", json!([])),
        ("chart-bad-bpm", json!([tempo(-5, [0, 0, 1])])),
        ("chart-bpm-zero-denominator", json!([tempo(60, [0, 0, 0])])),
        (
            "chart-bpm-unsorted",
            json!([tempo(60, [4, 0, 1]), tempo(90, [0, 0, 1])]),
        ),
    ];
    let sources = cases.map(|(code, line)| (code, chart_json(json!([line]))));
    let tempo_sources =
        tempo_cases.map(|(code, list)| (code, with(chart_json(json!([])), "BPMList", list)));
    for (code, source) in sources.into_iter().chain(tempo_sources) {
        let mut chart = parse(&source);
        let [problem] = &faults(&chart)[..] else {
            panic!("{code}: {:?}", faults(&chart))
        };
        assert_eq!(
            (problem.code, problem.fix.is_some()),
            (code, check::fix(&chart, problem).is_some())
        );
        let Some(fix) = check::fix(&chart, problem) else {
            continue;
        };
        let curve = |chart: &Chart| {
            let playback = Playback::new(chart);
            let at = |step| {
                playback
                    .lines()
                    .first()
                    .map(|line| line.sum(Property::MoveX, f64::from(step) * 0.3).round())
            };
            (0..24).map(at).collect::<Vec<_>>()
        };
        let before = curve(&chart);
        let undo = chart.apply(fix);
        assert_eq!(faults(&parse(chart.write().unwrap())), [], "{code}");
        assert_eq!(
            curve(&chart),
            before,
            "the fix of {code} keeps what the preview plays"
        );
        chart.apply(undo);
        assert_eq!(chart.write().unwrap(), source.to_string(), "{code}");
    }
}

#[test]
fn what_no_player_could_see_is_not_reported() {
    let unseen =
        json!({ "eventLayers": [{ "moveXEvents": [event([4, 5], json!([0, 300]), 29)] }] });
    let slight = moving(json!([event([0, 1], json!([0, 20]), 23)]));
    let fakes = line(
        json!({}),
        json!([0, 1].map(|_| with(
            with(note(1, [1, 1]), "isFake", json!(1)),
            "positionX",
            json!(900)
        ))),
    );
    assert_eq!(
        faults(&parse(chart_json(json!([unseen, slight, fakes])))),
        []
    );
}

#[test]
fn one_fix_mends_every_spelling_that_phira_refuses_and_changes_no_content() {
    let source = "\u{feff} {\"BPMList\":[{\"bpm\":60,\"startTime\":[0.0,0,1]}],\"offset\":1e1,\"judgeLineList\":[{\"Name\":null,\
        \"eventLayers\":[{\"alphaEvents\":[],\"moveXEvents\":[],\"x\":[],\"speedEvents\":[]},null,{\"moveYEvents\":[]}],\
        \"notes\":[{\"startTime\":[2,-1,4],\"endTime\":[2,1,-4],\"positionX\":1.0,\"type\":1.0}]},{}]}";
    let mut chart = parse(source);
    let problems = chart.check(None);
    let expected = [
        "no-meta",
        "preamble",
        "fraction",
        "negative-beat",
        "missing-key",
        "empty-list",
    ];
    assert_eq!(
        problems
            .iter()
            .map(|problem| &problem.code["chart-phira-".len()..])
            .collect::<Vec<_>>(),
        expected
    );
    chart.apply(check::fix(&chart, &problems[0]).unwrap());
    let saved = chart.write().unwrap();
    assert_eq!(
        (parse(&saved).check(None), parse(&saved)),
        (vec![], parse(source))
    );
    let saved: Value = saved.parse().unwrap();
    assert_eq!(
        saved["judgeLineList"][0]["eventLayers"],
        json!([{ "x": [] }, null, {}])
    );
    assert_eq!(
        (
            &saved["META"]["offset"],
            &saved["judgeLineList"][0]["notes"][0]["endTime"]
        ),
        (&json!(10), &json!([1, 3, 4]))
    );
}

#[test]
fn missing_files_and_a_stale_extra_json_are_reported() {
    let scratch = Scratch::default();
    let source = KIND
        .blank
        .replace("line.png", "t.png")
        .replace("\"song\" : \"\"", "\"song\" : \"s.ogg\"");
    let found = |extra: &str| {
        scratch.write("extra.json", extra);
        parse(&source)
            .check(Some(&scratch.path("a.json")))
            .iter()
            .filter(|problem| problem.code != "chart-texture-unscaled")
            .map(|problem| (problem.code, problem.severity))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        found(r#"{"bpm": 120}"#),
        [
            ("chart-asset-missing", Severity::Warning),
            ("chart-asset-missing", Severity::Error)
        ]
    );
    scratch.write("s.ogg", song(1));
    scratch.write("t.png", picture(0));
    assert_eq!(
        found(r#"{"bpm": [{"time": [0, 0, 1], "bpm": 121}]}"#),
        [("chart-extra-bpm-stale", Severity::Warning)]
    );
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn real_charts_do_not_drown_in_problems() {
    for path in real_charts() {
        let problems = parse(read(&path)).check(Some(&path));
        assert!(
            problems.len() <= 10
                && problems
                    .iter()
                    .all(|problem| problem.severity != Severity::Error),
            "{problems:#?}"
        );
    }
}

#[test]
fn our_own_charts_have_no_problems() {
    let scratch = Scratch::default();
    let files: Vec<_> = KIND
        .sample
        .iter()
        .map(|(name, bytes)| scratch.write(name, bytes))
        .collect();
    for source in [read(&files[0]).as_str(), KIND.blank] {
        assert_eq!(parse(source).check(Some(&files[0])), []);
    }
}

#[test]
fn a_fix_is_one_click_and_one_undo_step_for_many_lines() {
    let scratch = Scratch::default();
    let source = chart_json(json!([-400, -200, 0, 200, 400].map(|x| {
        let tap = with(note(1, [1, 1]), "positionX", json!(x));
        line(json!({}), json!([tap, tap]))
    })))
    .to_string();
    scratch.write("a.wav", song(2));
    let mut window = Window::open(&[&scratch.write("a.json", &source)]);
    window.run_from_palette("show problems");
    window.click("Spell for Phira");
    window.settle();
    assert!(window.shows("5 notes are hidden under others just like them. (On 5 lines"));
    window.click("Delete the Doubles");
    window.settle();
    assert!(
        window
            .model::<Chart>()
            .lines
            .iter()
            .all(|line| line.notes.len() == 1)
            && window.app().problems().is_empty()
    );
    window.press("Ctrl+Z");
    window.press("Ctrl+Z");
    assert_eq!(window.text(), source);
}

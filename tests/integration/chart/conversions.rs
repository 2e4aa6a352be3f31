//! PEC and the official format.

use serde_json::{Value, json};
use trowel::chart::OFFICIAL;
use trowel::chart::model::{Chart, NoteKind, Property};
use trowel::chart::playback::Playback;
use trowel::document::{Export, Model, ObjectId};

use super::{chart_json, event, note, parse, sample_text};
use crate::support::{Scratch, Window, corpus, read, trowel};

/// Each line's real notes as seconds into the song, sorted.
fn hit_times(chart: &Chart) -> Vec<Vec<f64>> {
    let times = |played: &trowel::chart::playback::PlayedLine| {
        let notes = played.line.notes.iter().filter(|note| note.fake == 0);
        sorted(
            notes
                .map(|note| played.tempo.seconds(note.start_time) + chart.meta.offset_ms / 1000.0)
                .collect(),
        )
    };
    Playback::new(chart)
        .lines()
        .iter()
        .map(|played| times(played))
        .collect()
}

fn sorted(mut times: Vec<f64>) -> Vec<f64> {
    times.sort_by(f64::total_cmp);
    times
}

#[track_caller]
fn assert_within_a_millisecond(got: &[Vec<f64>], expected: &[Vec<f64>]) {
    assert_eq!(
        got.iter().map(Vec::len).collect::<Vec<_>>(),
        expected.iter().map(Vec::len).collect::<Vec<_>>()
    );
    let worst = got
        .concat()
        .iter()
        .zip(expected.concat())
        .map(|(a, b)| (a - b).abs())
        .fold(0.0, f64::max);
    assert!(worst <= 0.001, "a note moved by {worst} s");
}

fn numbers(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn official_hit_times(official: &Value) -> Vec<Vec<f64>> {
    let number = |value: &Value| value.as_f64().unwrap();
    let line = |line: &Value| {
        let notes = numbers(&line["notesAbove"]).chain(numbers(&line["notesBelow"]));
        sorted(
            notes
                .map(|note| {
                    number(&note["time"]) * 1.875 / number(&line["bpm"])
                        + number(&official["offset"])
                })
                .collect(),
        )
    };
    numbers(&official["judgeLineList"]).map(line).collect()
}

fn export(chart: &Chart) -> Export {
    chart.export(&OFFICIAL, None).unwrap().unwrap()
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn real_pec_and_official_charts_keep_every_hit_time_and_have_no_errors() {
    let folder = corpus().join("rpe");
    let pec = read(&folder.join("ourovoros.pec"));
    let mut expected = vec![Vec::new(); 30];
    for words in pec
        .lines()
        .filter(|row| row.starts_with('n'))
        .map(|row| row.split(' ').collect::<Vec<_>>())
    {
        if words.last().unwrap().trim() == "0" {
            expected[words[1].parse::<usize>().unwrap()]
                .push(words[2].parse::<f64>().unwrap() * 60.0 / 185.0);
        }
    }
    let official = read(&folder.join("spasmodic-official-v3.json"));
    let cases = [
        (&pec, expected.into_iter().map(sorted).collect()),
        (&official, official_hit_times(&official.parse().unwrap())),
    ];
    for (source, expected) in cases {
        let chart = parse(source);
        assert_within_a_millisecond(&hit_times(&chart), &expected);
        let problems = parse(chart.write().unwrap()).check(None);
        let unwanted = ["chart-events-", "chart-phira-", "chart-event-reversed"];
        assert!(
            !problems
                .iter()
                .any(|problem| unwanted.iter().any(|code| problem.code.starts_with(code))),
            "{problems:?}"
        );
    }
}

#[test]
fn pec_commands_mean_what_the_format_says() {
    let rows = "\u{feff}275\r\nbp 0 60\r\nbp 4 120\r\n\r\ncm 0 1 3 2048 0 5\r\ncp 0 0 1024 700\r\ncd 0 0 10\r\ncr 0 2 4 30 1\r\n\
        cr 0 3 5 50 1\r\nca 0 0 255\r\ncf 0 0 2 55\r\nca 0 5 -120\r\ncv 0 1 14\r\nn2 0 1.333 6 -1024 2 0 # 2 & 0.5\r\nn3 0 6 0 1 1\r\n";
    let chart = parse(rows);
    let playback = Playback::new(&chart);
    let at = |property, seconds| playback.lines()[0].sum(property, seconds);
    assert_eq!(chart.meta.offset_ms, 125.0);
    assert_eq!(
        [
            at(Property::MoveX, 0.5),
            at(Property::MoveX, 2.0),
            at(Property::MoveY, 9.0)
        ],
        [0.0, 168.75, -450.0]
    );
    assert_eq!(
        [at(Property::Rotate, 3.0), at(Property::Rotate, 4.25)],
        [20.0, 40.0],
        "an overlapping glide starts late"
    );
    assert_eq!(
        [at(Property::Alpha, 1.0), at(Property::Alpha, 5.0)],
        [155.0, 0.0]
    );
    assert_eq!(
        [0.5, 8.0].map(|seconds| (at(Property::Speed, seconds) * 1000.0).round()),
        [0.0, 8957.0]
    );
    let [flick, hold] = &chart.lines[0].notes[..] else {
        panic!()
    };
    assert_eq!(
        (hold.start_time.0, hold.x, hold.above, hold.speed, hold.size),
        ([1, 1, 3], -675.0, 0, 2.0, 0.5)
    );
    assert_eq!(
        (flick.kind, flick.fake, flick.visible_seconds),
        (NoteKind::Flick, 1, 1.0)
    );
}

#[test]
fn a_pec_fades_through_negative_alphas_as_in_phira() {
    let rows = "150\nbp 0 60\nca 0 0 -1\ncf 0 2 6 255\ncf 0 8 12 -1\nca 0 14 -2\nn1 0 20 0 1 0\n";
    let chart = parse(rows);
    for chart in [&chart, &parse(chart.write().unwrap())] {
        let playback = Playback::new(chart);
        let alphas = [1.0, 3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0]
            .map(|at| playback.lines()[0].sum(Property::Alpha, at));
        assert_eq!(
            alphas,
            [-1.0, 0.0, 127.5, 255.0, 127.5, 0.0, -1.0, 0.0],
            "only -1 hides the notes too"
        );
    }
}

#[test]
fn a_junk_easing_in_a_pec_is_linear_and_noted() {
    let chart = parse(
        "150\nbp 0 60\ncp 0 0 0 700\ncm 0 0 4 2048 700 1987654321\ncd 0 0 0\ncr 0 0 4 80 77\ncr 0 4 5 0 0\n",
    );
    let pose = Playback::new(&chart).poses(1.0, 1.0)[0];
    assert_eq!((pose.position.x, pose.degrees), (-337.5, 20.0));
    assert!(
        chart.lines[0]
            .lists()
            .flat_map(|(_, list)| &list.events)
            .all(|event| event.easing == 1)
    );
    assert!(
        chart
            .check(None)
            .iter()
            .any(|problem| problem.message.contains("the easing of 2 moves"))
    );
}

#[test]
fn the_objects_of_an_imported_pec_keep_the_ids_that_recovery_journals_name() {
    let chart = parse(
        "275\nbp 0 60\ncv 0 0 5\nca 0 0 -1\ncf 0 2 6 255\ncm 0 1 2 9 9 77\nn1 0 3 0 1 0\nn1 1 4 0 1 0\n",
    );
    let ids = chart.lines.iter().map(|line| line.notes[0].origin.id);
    assert_eq!(Vec::from_iter(ids), [13, 31].map(ObjectId::loaded));
}

#[test]
fn an_official_v1_chart_unpacks_positions_and_may_start_its_speed_late() {
    let line = |bpm: f64| {
        json!({
            "bpm": bpm,
            "notesAbove": [{ "type": 2, "time": 97, "positionX": 2, "speed": 1 }],
            "notesBelow": [{ "type": 3, "time": 64, "holdTime": 32, "positionX": 0, "speed": 2 }],
            "speedEvents": [{ "startTime": 32, "endTime": 1e9, "value": 2 }],
            "judgeLineMoveEvents": [{ "startTime": -999_999, "endTime": 64, "start": 880_130, "end": 880_130 }, { "startTime": 9, "endTime": 3 }],
            "judgeLineRotateEvents": [{ "startTime": -32, "endTime": 32, "start": 0, "end": 90 }],
        })
    };
    let official =
        json!({ "judgeLineList": [line(60.0), line(173.3)], "offset": 0.0304, "formatVersion": 1 });
    let chart = parse(&official);
    assert_within_a_millisecond(&hit_times(&chart), &official_hit_times(&official));
    let playback = Playback::new(&chart);
    let pose = playback.poses(0.0, 1.0)[0];
    assert_eq!(
        (
            pose.position.to_array(),
            pose.degrees,
            playback.lines()[0].floor(2.0)
        ),
        ([675.0, -225.0], -45.0, 18.0)
    );
    let [drag, hold] = &chart.lines[0].notes[..] else {
        panic!()
    };
    assert_eq!(
        (drag.kind, drag.x, hold.kind, hold.end_time.0, hold.above),
        (NoteKind::Drag, 151.875, NoteKind::Hold, [3, 0, 1], 0)
    );
}

#[test]
fn bad_pec_and_official_files_are_refused_with_place_and_cause() {
    let cases = [
        (
            "0\nbp 0 120\nn1 0 1 0 1",
            "line 3, column 11: This command needs more numbers",
        ),
        (
            "0\nbp 0 120\ncp 0 x 1 1",
            "line 3, column 6: “x” is not a number",
        ),
        ("0\nbp 0 120\nzz 1", "“zz” is not a PEC command"),
        ("0\nbp 0 120\n# 1", "must follow a note"),
        ("0\nbp 0 120\ncd 999999999 0 0", "limit of 4096"),
        (r#"{"formatVersion":2,"judgeLineList":[]}"#, "reads 1 and 3"),
        (
            r#"{"formatVersion":3,"judgeLineList":[{"bpm":0}]}"#,
            "column 37: This line's BPM is 0",
        ),
    ];
    for (source, cause) in cases {
        let message = Chart::parse(source.into()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_official_export_moves_and_times_everything_as_the_chart_does() {
    let mut two_tempos: Value = sample_text().parse().unwrap();
    two_tempos["BPMList"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "bpm": 171.3, "startTime": [9, 1, 3] }));
    assert_official_exports_play_alike([two_tempos.to_string()]);
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn an_official_export_of_a_real_chart_moves_and_times_everything_as_the_chart_does() {
    let folder = corpus().join("rpe");
    assert_official_exports_play_alike(
        ["fly-to-meteor-v130.json", "ike-v140.json"].map(|name| read(&folder.join(name))),
    );
}

fn assert_official_exports_play_alike(sources: impl IntoIterator<Item = String>) {
    for source in sources {
        let chart = parse(source);
        let official: Value = serde_json::from_slice(&export(&chart).bytes).unwrap();
        assert_within_a_millisecond(&official_hit_times(&official), &hit_times(&chart));
        for events in numbers(&official["judgeLineList"])
            .map(|line| line["judgeLineMoveEvents"].as_array().unwrap())
        {
            assert_eq!(
                (&events[0]["startTime"], &events.last().unwrap()["endTime"]),
                (&json!(-999_999.0), &json!(1e9))
            );
            assert!(
                events
                    .windows(2)
                    .all(|pair| pair[0]["endTime"] == pair[1]["startTime"])
            );
        }
        let before = Playback::new(&chart);
        let after = Playback::new(&parse(official));
        for seconds in (0..300).map(|step| f64::from(step) * 0.3719 + 0.013) {
            for (index, (original, baked)) in before
                .poses(seconds, 1.0)
                .into_iter()
                .zip(after.poses(seconds, 1.0))
                .enumerate()
            {
                let floors = [&before, &after]
                    .map(|playback| playback.lines()[index].floor(seconds) * 120.0);
                let errors = [
                    original.position.distance(baked.position),
                    (original.degrees - baked.degrees).abs() * 10.0,
                    (floors[0] - floors[1]).abs(),
                ];
                assert!(
                    errors.iter().all(|error| *error < 2.0),
                    "line {index} at {seconds} s: {errors:?}"
                );
            }
        }
    }
}

#[test]
fn an_official_export_lists_what_it_loses_and_nothing_else() {
    let mut notes = [1, 2, 3].map(|beat| note(1, [beat, beat]));
    let plain = parse(chart_json(json!([{ "notes": notes }])));
    assert_eq!(export(&plain).losses, Vec::<String>::new());
    notes[0]["isFake"] = json!(1);
    notes[1]["size"] = json!(2);
    notes[2]["size"] = json!(3);
    let text = json!({ "textEvents": [event([0, 1], json!(["a", "a"]), 1)] });
    let losses = export(&parse(chart_json(
        json!([{ "notes": notes }, { "extended": text }]),
    )))
    .losses;
    assert_eq!(
        losses,
        [
            "1 fake note",
            "the size of 2 notes",
            "the text, texture or HUD element of 1 line, which becomes invisible"
        ]
    );
}

#[test]
fn convert_takes_every_chart_to_every_chart_format_but_never_over_an_import_source() {
    let scratch = Scratch::default();
    scratch.write("song.wav", super::parcel::song(2));
    let pec = scratch.write("old.json", "150\nbp 0 120\nn1 0 3 0 1 0\n");
    let mut inputs = vec![pec.clone()];
    for round in 0..2 {
        for (index, input) in std::mem::take(&mut inputs).into_iter().enumerate() {
            for format in ["rpe", "pez", "phigros"] {
                let output = inputs.push_mut(scratch.path(&format!("{round}-{index}-{format}")));
                assert_eq!(
                    trowel(&[&"convert", &input, output, &"--to", &format]).code,
                    0
                );
                let opened = trowel::formats::open(output).unwrap();
                assert_eq!(
                    (
                        opened.format.id,
                        hit_times(opened.document.model().unwrap())
                    ),
                    (format, vec![vec![1.5]])
                );
            }
        }
    }
    assert_eq!(trowel(&[&"convert", &pec, &pec, &"--force"]).code, 2);
    assert!(read(&pec).starts_with("150"));
}

#[test]
fn an_import_opens_untitled_refuses_to_replace_its_source_and_exports_with_a_list_of_losses() {
    let scratch = Scratch::default();
    let source = scratch.write("old.json", "175\nbp 0 120\nn1 0 3 0 1 1\n");
    let mut window = Window::open(&[&source]);
    assert!(window.shows("old (imported).json tab, unsaved"));
    window.press("Ctrl+S");
    window.enter_path(&source);
    window.click("Replace");
    assert!(window.shows("was imported from") && read(&source).starts_with("175"));
    window.press("Ctrl+S");
    window.settle();
    window.press("Enter");
    window.settle();
    assert_eq!(
        parse(read(&scratch.path("old (imported).json"))),
        *window.model::<Chart>()
    );

    window.run_from_palette("export official");
    window.enter_path(&scratch.path("official.json"));
    window.frames(2);
    assert!(
        window.shows("1 fake note")
            && read(&scratch.path("official.json")).starts_with("{\"formatVersion\":3")
    );
}

#[test]
fn an_aac_file_converts_like_any_song() {
    let scratch = Scratch::default();
    let song = scratch.write("song.aac", include_bytes!("../audio/tone.aac"));
    let outcome = trowel(&[&"convert", &song, &scratch.path("new.pez")]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    let opened = trowel::formats::open(&scratch.path("new.pez")).unwrap();
    assert!(
        opened
            .document
            .model::<Chart>()
            .unwrap()
            .meta
            .song
            .ends_with(".aac")
    );
}

//! Whatever Phira would refuse is reported, and an export either mends it or is refused with the
//! cause.

use serde_json::{Value, json};
use trowel::chart::check;
use trowel::document::{Model, Severity};

use super::event;
use super::parcel::{
    Parcel, chart_at, codes_at, export, picture, playable_chart, problems_at, text, try_export,
    unzip_file,
};
use crate::support::{Scratch, Window, corpus, files_below, trowel};

/// The playable chart with one value of its line replaced.
fn with_line(path: &str, value: Value) -> Value {
    let mut chart = playable_chart();
    let place = path
        .split('/')
        .fold(&mut chart["judgeLineList"][0], |place, key| {
            match key.parse::<usize>() {
                Ok(index) => &mut place[index],
                Err(_) => &mut place[key],
            }
        });
    *place = value;
    chart
}

fn parcel(chart: impl ToString) -> Parcel {
    Parcel::of("chart.json", chart)
}

fn scaled_texture(name: &str) -> Value {
    let mut chart = with_line("Texture", json!(name));
    let scale = json!([event([0, 1], json!([1, 1]), 1)]);
    chart["judgeLineList"][0]["extended"] = json!({ "scaleXEvents": scale, "scaleYEvents": scale });
    chart
}

fn with_effect(shader: &str, vars: Value) -> Parcel {
    let effect = json!({ "start": [0, 0, 1], "end": [1, 0, 1], "shader": shader, "vars": vars });
    Parcel::playable().with(
        "extra.json",
        json!({ "bpm": 60, "effects": [effect] }).to_string(),
    )
}

fn with_shader(declarations: &str) -> Parcel {
    with_effect("/fx/a.glsl", json!({}))
        .with("fx/a.glsl", format!("{declarations}\nvoid main() {{}}\n"))
}

fn refused() -> Vec<(Parcel, &'static str, &'static str)> {
    let extra = |text: &str| Parcel::playable().with("extra.json", text);
    let mut songless = playable_chart();
    songless["META"]["song"] = json!("");
    let opus = include_bytes!("../audio/tone.opus");
    vec![
        (
            Parcel::playable().without("s.wav"),
            "chart-asset-missing",
            "s.wav",
        ),
        (parcel(songless), "chart-no-song", "no song"),
        (Parcel::playable().with("s.wav", opus), "audio-", "Opus"),
        (
            Parcel::playable().with("b.png", &picture(1)[..30]),
            "chart-picture-",
            "b.png",
        ),
        (
            parcel(with_line("notes/0/hitsound", json!("h.wav"))),
            "chart-asset-missing",
            "h.wav",
        ),
        (
            parcel(with_line("notes/0/hitsound", json!("h.wav"))).with("h.wav", "text"),
            "audio-",
            "h.wav",
        ),
        (
            parcel(scaled_texture("t.png")).with("t.png", "text"),
            "chart-picture-",
            "t.png",
        ),
        (
            parcel(with_line("attachUI", json!("timer"))),
            "chart-attached-ui-unknown",
            "line 0",
        ),
        (
            parcel(with_line("father", json!(4))),
            "chart-bad-father",
            "line 0",
        ),
        (
            extra("{\"bpm\": 60,\n\"effects\": [,]}"),
            "chart-extra-unreadable",
            "line 2",
        ),
        (
            extra(r#"{"effects": []}"#),
            "chart-extra-unreadable",
            "`bpm`",
        ),
        (
            extra(r#"{"bpm": 60, "videos": [{"path": "v.mp4"}]}"#),
            "chart-extra-missing-file",
            "v.mp4",
        ),
        (
            with_effect("noise", json!({ "power": [] })),
            "chart-extra-unreadable",
            "`power`",
        ),
        (
            with_effect("vignette", json!({ "color": [0, 0, 0, 300] })),
            "chart-extra-unreadable",
            "300",
        ),
        (
            with_effect("Noise", json!({})),
            "chart-extra-unknown-effect",
            "Noise",
        ),
        (
            with_effect("/gone.glsl", json!({})),
            "chart-extra-missing-file",
            "gone.glsl",
        ),
        (
            with_shader("#version 300 es"),
            "chart-shader-version",
            "fx/a.glsl: line 1",
        ),
        (
            with_shader("#version 100\nuniform vec3 c; // %1, 0, 0%"),
            "chart-shader-default",
            "fx/a.glsl: line 2",
        ),
    ]
}

#[test]
fn what_cannot_be_mended_is_reported_and_refuses_an_export() {
    for (parcel, code, cause) in refused() {
        let scratch = Scratch::default();
        let [loose, zipped] = parcel.both_ways(&scratch);
        assert_eq!(trowel(&[&"check", &zipped]).code, 1, "{code}");
        for path in [loose, zipped] {
            assert!(
                matches!(codes_at(&path)[..], [only] if only.starts_with(code)),
                "{code}: {:?}",
                codes_at(&path)
            );
            let (package, outcome) = try_export(&path);
            assert!(
                outcome.code == 1 && outcome.stderr.contains(cause),
                "{code}: {}",
                outcome.stderr
            );
            assert!(!package.exists());
        }
    }
}

#[test]
fn the_problems_panel_lists_what_check_does() {
    for (parcel, code, _) in refused().into_iter().take(7) {
        let scratch = Scratch::default();
        let path = parcel.zipped_in(&scratch);
        let window = Window::open(&[&path]);
        let listed: Vec<_> = window.app().problems().into_iter().cloned().collect();
        assert_eq!(listed, problems_at(&path), "{code}");
    }
}

fn mended() -> Vec<(Parcel, &'static str)> {
    let source = playable_chart().to_string();
    let colours =
        |colour: Value| json!({ "colorEvents": [event([0, 1], json!([colour, colour]), 1)] });
    let mut animated = scaled_texture("t.png");
    animated["judgeLineList"][0]["extended"]["gifEvents"] =
        json!([event([0, 1], json!([0, 1]), 1)]);
    let ramp = json!([{ "startTime": [0.0, 0, 1], "endTime": [1, 0, 1], "start": 0, "end": 1, "easingType": 1 }]);
    vec![
        (parcel(format!("\u{feff}{source}")), "chart-phira-preamble"),
        (
            parcel(with_line("notes/0/alpha", json!(10.0))),
            "chart-phira-fraction",
        ),
        (
            parcel(with_line("extended", colours(json!([1.0, 2, 3])))),
            "chart-phira-fraction",
        ),
        (
            parcel(with_line("notes/0/endTime", json!([2, -1, 1]))),
            "chart-phira-negative-beat",
        ),
        (
            parcel(source.replace("\"isFake\":0,", "")),
            "chart-phira-missing-key",
        ),
        (
            parcel(source.replace("\"offset\":0,", "")),
            "chart-phira-missing-key",
        ),
        (
            parcel(source.replace("\"type\":1,", "\"type\":2.0,\"type\":1,")),
            "chart-phira-repeated-key",
        ),
        (
            parcel(with_line("zOrder", Value::Null)),
            "chart-phira-missing-key",
        ),
        (
            parcel(with_line("posControl", json!([{ "x": 0, "easing": 1 }]))),
            "chart-phira-missing-key",
        ),
        (
            parcel(with_line("eventLayers", json!([{}, { "moveXEvents": [] }]))),
            "chart-phira-empty-list",
        ),
        (
            parcel(with_line("notes/0/alpha", json!(-1))),
            "chart-note-alpha-range",
        ),
        (
            parcel(with_line("notes/0/above", json!(-1))),
            "chart-flag-range",
        ),
        (
            parcel(with_line("notes/0/tint", json!([300, 0, 0]))),
            "chart-colour-range",
        ),
        (
            parcel(with_line("extended", colours(json!([300, 0, -1])))),
            "chart-colour-range",
        ),
        (
            parcel(with_line("notes/0/hitsound", json!(""))),
            "chart-hit-sound-blank",
        ),
        (
            parcel(with_line("attachUI", json!(""))),
            "chart-attached-ui-blank",
        ),
        (
            parcel(scaled_texture("img\\a.png")).with("img/a.png", picture(3)),
            "chart-name-backslash",
        ),
        (
            parcel(animated).with("t.png", picture(3)),
            "chart-gif-events-on-still",
        ),
        (
            Parcel::playable().with("info.txt", "#\nPicture: \n"),
            "chart-phira-info-blank",
        ),
        (
            Parcel::playable().with("info.yml", "format: pec\n"),
            "chart-phira-info-format",
        ),
        (
            with_effect("noise", json!({ "power": ramp })),
            "chart-extra-spelling",
        ),
        (
            with_shader("\u{feff}#version 100\nprecision lowp float;\nuniform vec2 c; // %1, 0%"),
            "chart-extra-spelling",
        ),
    ]
}

#[test]
fn what_can_be_mended_is_reported_and_mended_on_export_and_kept_on_saving() {
    for (parcel, code) in mended() {
        let scratch = Scratch::default();
        for path in parcel.both_ways(&scratch) {
            assert_eq!(codes_at(&path), [code]);
            assert_eq!(
                chart_at(&path).write_bytes().unwrap(),
                std::fs::read(&path).unwrap()
            );
            export(&path);
        }
    }
}

#[test]
fn a_quick_fix_leaves_a_package_that_has_nothing_to_report() {
    for (parcel, code) in mended()
        .into_iter()
        .filter(|(_, code)| *code != "chart-extra-spelling")
    {
        let scratch = Scratch::default();
        let path = parcel.zipped_in(&scratch);
        let mut chart = chart_at(&path);
        let undo = chart.apply(check::fix(&chart, &problems_at(&path)[0]).unwrap());
        assert_eq!(
            problems_at(&scratch.write("fixed.pez", chart.write_bytes().unwrap())),
            [],
            "{code}"
        );
        chart.apply(undo);
        assert_eq!(
            chart.write_bytes().unwrap(),
            std::fs::read(&path).unwrap(),
            "{code}"
        );
    }
}

#[test]
fn a_texture_in_a_subfolder_has_slashes_in_the_chart_and_in_the_zip() {
    let scratch = Scratch::default();
    let path = parcel(scaled_texture("img\\a.png"))
        .with("img/a.png", picture(3))
        .loose_in(&scratch);
    let files = unzip_file(&export(&path));
    assert!(
        files.contains_key("img/a.png") && text(&files["chart.json"]).contains("\"img/a.png\"")
    );
}

#[test]
fn a_real_note_past_the_end_of_the_song_is_reported_and_listed_as_lost() {
    let scratch = Scratch::default();
    for path in Parcel::playable()
        .with("info.yml", "offset: 1.5\n")
        .both_ways(&scratch)
    {
        assert_eq!(codes_at(&path), ["chart-note-after-song"]);
        assert!(
            try_export(&path)
                .1
                .stderr
                .contains("lost: line 0, note at beat 1")
        );
    }
    let fake = parcel(with_line("notes/0/isFake", json!(1))).with("info.yml", "offset: 1.5\n");
    assert_eq!(problems_at(&fake.zipped_in(&scratch)), []);
}

#[test]
fn a_problem_goes_once_its_file_is_supplied() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&Parcel::playable().without("s.wav").loose_in(&scratch)]);
    assert_eq!(window.app().problems().len(), 1);
    Parcel::playable().loose_in(&scratch);
    window.wait_until("the song is found", |window| {
        window.app().problems().is_empty()
    });
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn real_charts_export_with_their_offset_once_they_have_a_song() {
    let folder = corpus().join("rpe");
    let charts = [files_below(&folder, "json"), files_below(&folder, "pec")].concat();
    for original in charts.iter().filter(|path| path.parent() == Some(&folder)) {
        let scratch = Scratch::default();
        let path = scratch.copy(original);
        assert_eq!(
            try_export(&path).1.code,
            1,
            "{} has no song",
            path.display()
        );
        scratch.write("long.wav", super::parcel::song(400));
        scratch.write("info.txt", "#\nSong: long.wav\n");
        let (package, outcome) = try_export(&path);
        assert_eq!(outcome.code, 0, "{}", outcome.stderr);
        assert!(
            problems_at(&package)
                .iter()
                .all(|problem| problem.severity != Severity::Error)
        );
        assert_eq!(
            chart_at(&package).offset_seconds(),
            chart_at(&path).offset_seconds()
        );
    }
}

use serde_json::{Value, json};
use trowel::chart::assets::Assets;
use trowel::chart::model::Chart;
use trowel::chart::playback::Playback;
use trowel::chart::playback::scene::Scene;
use trowel::document::Model;

use super::{chart_json, event, parse, sample_text};
use crate::support::{Scratch, trowel};

fn codes(source: Value) -> Vec<&'static str> {
    let chart = parse(source);
    assert_eq!(
        Scene::at(&Playback::new(&chart), 1.0, 1.5).lines.len(),
        chart.lines.len(),
        "it still plays"
    );
    chart
        .check(None)
        .iter()
        .map(|problem| problem.code)
        .filter(|code| !code.starts_with("chart-phira-"))
        .collect()
}

#[test]
fn bad_tempos_beats_and_links_are_named_and_the_chart_still_plays() {
    for bpm in [0, -120] {
        let mut source = chart_json(json!([{}]));
        source["BPMList"][0]["bpm"] = json!(bpm);
        assert_eq!(codes(source), ["chart-bad-bpm"]);
    }
    let mut broken = event([0, 1], json!([0, 1]), 1);
    broken["endTime"] = json!([2, 1, 0]);
    assert_eq!(
        codes(chart_json(
            json!([{ "eventLayers": [{ "moveXEvents": [broken] }] }])
        )),
        ["chart-zero-denominator"]
    );
    let cycles = json!([{ "father": 1 }, { "father": 2 }, { "father": 1 }, { "father": 3 }]);
    assert_eq!(codes(chart_json(cycles)), ["chart-father-cycle"; 2]);
    let wild = json!([{ "father": 2_000_000_000, "Group": -4, "bpmfactor": 0 }]);
    assert_eq!(
        codes(chart_json(wild)),
        [
            "chart-bad-father",
            "chart-bad-group",
            "chart-bad-bpm-factor"
        ]
    );
}

#[test]
fn a_cut_or_mistyped_chart_is_refused_with_place_and_cause() {
    let refusal = |text: &str| Chart::parse(text.into()).unwrap_err();
    for length in (1..sample_text().len() - 2).step_by(1999) {
        assert_eq!(refusal(&sample_text()[..length]).code, "json-truncated");
    }
    let message = refusal(&sample_text().replacen("120.0", "\"fast\"", 1)).to_string();
    assert!(
        message.starts_with("line 4, column 18: In `bpm`"),
        "{message}"
    );
}

#[test]
fn sample_gives_no_values_when_they_could_not_be_right() {
    let scratch = Scratch::default();
    let cycle = scratch.write(
        "cycle.json",
        chart_json(json!([{ "father": 0 }])).to_string(),
    );
    let outcome = trowel(&[&"sample", &cycle, &"--at", &"-1,2"]);
    assert!(
        outcome.code == 1
            && outcome.stdout.is_empty()
            && outcome.stderr.contains("chart-father-cycle")
    );
    assert_eq!(
        trowel(&[
            &"sample",
            &scratch.write("good.json", sample_text()),
            &"--at",
            &"1,NaN"
        ])
        .code,
        2
    );
}

#[test]
fn only_files_within_the_charts_folder_are_given() {
    let scratch = Scratch::default();
    let chart = scratch.write("chart/a.json", "");
    let outside = scratch.write("song.ogg", "");
    let blank = <trowel::chart::model::Chart as trowel::document::Model>::parse(
        trowel::chart::ui::KIND.blank.into(),
    );
    let assets = Assets::of(&blank.unwrap(), Some(&chart));
    scratch.write("chart/music/a.ogg", "inside");
    let find = |name: &str| assets.read(name).map_err(|problem| problem.code);
    assert_eq!(find("music\\a.ogg"), Ok(b"inside".to_vec()));
    for name in [
        "../song.ogg",
        "..\\song.ogg",
        "x/../../song.ogg",
        outside.to_str().unwrap(),
    ] {
        assert_eq!(find(name), Err("chart-asset-outside"));
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, scratch.path("chart/link.ogg")).unwrap();
        assert_eq!(find("link.ogg"), Err("chart-asset-outside"));
    }
}

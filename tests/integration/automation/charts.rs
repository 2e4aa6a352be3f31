use serde_json::json;
use trowel::automation::EXAMPLES;

use super::{ask, edit, edit_json, try_edit};
use crate::readers::seed;
use crate::support::{Scratch, corpus, difference, files_below, read, trowel};

#[test]
fn setting_one_field_changes_only_its_bytes() {
    let edited = edit("rpe.json", "chart.lines[1].notes[1].positionX = 12.5");
    assert_eq!(difference(&seed("rpe.json"), &edited), ("-100.0", "12.5"));
    assert_eq!(
        ask(
            "rpe.json",
            "chart.lines[1].notes[1].endTime, chart.lines[2].notes, chart:seconds(2), chart:beat(1)"
        ),
        "3:1/4\t{}\t1.0\t2.0"
    );
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn reading_all_of_a_real_chart_changes_nothing() {
    let read_all = "for _, line in ipairs(chart.lines) do local _ = line.notes, line.eventLayers, line.extended, line.yControl, line.alphaControl end";
    let charts = files_below(&corpus().join("rpe"), "json");
    for path in charts.iter().filter(|path| {
        ["v113", "minified", "tiny", "v160"]
            .iter()
            .any(|word| path.to_string_lossy().contains(word))
    }) {
        let (scratch, is_chart) = (Scratch::default(), read(path).contains("judgeLineList"));
        let outcome = trowel(&[
            &"edit",
            path,
            &"-e",
            &read_all,
            &"-o",
            &scratch.path("out.json"),
            &"--force",
        ]);
        assert!(
            !is_chart || outcome.code == 0 && read(&scratch.path("out.json")) == read(path),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn notes_are_added_copied_moved_and_removed_with_their_unknown_keys() {
    let text = seed("rpe.json").replace(r#""type": 2,"#, r#""type": 2, "mine": 1E3,"#);
    let code = "local from, to = chart.lines[1].notes, chart.lines[2].notes
        local twin = copy(from[1])
        twin.startTime, twin.endTime = twin.startTime + 1 / 3, '4:1/2'
        table.insert(to, twin)
        table.insert(to, { startTime = 0.25 })
        table.insert(to, table.remove(from))";
    let (outcome, edited) = try_edit("a.json", &text, code);
    let lines = &serde_json::from_str::<serde_json::Value>(&edited).unwrap()["judgeLineList"];
    let times = lines[1]["notes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|note| json!([note["type"], note["startTime"], note["endTime"]]));
    let expected = json!([
        [1, [0, 1, 4], [0, 1, 4]],
        [2, [1, 0, 1], [3, 1, 4]],
        [2, [1, 1, 3], [4, 1, 2]]
    ]);
    assert_eq!(
        (json!(Vec::from_iter(times)), edited.matches("1E3").count()),
        (expected, 2),
        "{}",
        outcome.stderr
    );
    assert!(lines[0].get("notes").is_none());
}

#[test]
fn fathers_and_groups_follow_when_lines_and_groups_move() {
    let chart = edit_json(
        "rpe.json",
        "local first, second = chart.lines[1], chart.lines[2]
        local twin = copy(first)
        twin.Name, twin.father = 'twin', second
        chart.lines = { twin, second, first }
        chart:add_line { Name = 'new', father = 0, Group = 2 }
        table.insert(chart.judgeLineGroup, 1, 'C')",
    );
    let links = chart["judgeLineList"]
        .as_array()
        .unwrap()
        .iter()
        .map(|line| json!([line["Name"], line["father"], line["Group"]]));
    assert_eq!(
        json!(Vec::from_iter(links)),
        json!([["twin", 1, 2], [null, 2, 1], ["Việt", -1, 2], ["new", 0, 2]])
    );
    assert_eq!(
        chart["judgeLineList"][0]["notes"],
        chart["judgeLineList"][2]["notes"]
    );
}

#[test]
fn events_layers_controls_and_tempos_are_edited_and_the_editors_tools_work_on_lists() {
    let chart = edit_json(
        "rpe.json",
        "local line = chart.lines[2]
        chart:bake(line.eventLayers[1].rotateEvents, 2)
        local moves = chart.lines[1].eventLayers[1].moveXEvents
        chart:split(moves, 1)
        assert(#moves == 2 and math.abs(moves[1]['end'] - 300 * (ease(9, 0.75) - ease(9, 0.25)) / (1 - ease(9, 0.25))) < 0.01)
        line.eventLayers[2] = { alphaEvents = { { startTime = 0, endTime = 1, start = 0, ['end'] = 99.6 } } }
        line.extended.textEvents[1].start = '好'
        line.extended.paintEvents = {}
        line.attachUI = nil
        line.sizeControl = { { x = 0, size = 2 } }
        table.remove(chart.lines[1].eventLayers)
        table.insert(chart.BPMList, { startTime = 2, bpm = 60 })",
    );
    let (line, tempos) = (
        &chart["judgeLineList"][1],
        chart["BPMList"].as_array().unwrap(),
    );
    assert_eq!(
        line["eventLayers"][0]["rotateEvents"]
            .as_array()
            .unwrap()
            .len(),
        9
    );
    assert_eq!(
        [
            &line["eventLayers"][1]["alphaEvents"][0]["end"],
            &line["extended"]["textEvents"][0]["start"]
        ],
        [&json!(100), &json!("好")]
    );
    assert!(
        line.get("attachUI").is_none()
            && line["extended"].get("paintEvents").is_none()
            && line["sizeControl"][0]["size"] == 2.0
    );
    assert_eq!(
        Vec::from_iter(tempos.iter().map(|tempo| tempo["bpm"].as_f64().unwrap())),
        [120.0, 60.0, 90.5]
    );
    assert_eq!(
        chart["judgeLineList"][0]["eventLayers"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn the_line_path_example_takes_the_first_free_layer_and_never_a_fifth() {
    let (_, code) = EXAMPLES
        .iter()
        .find(|(name, _)| *name == "line-path.lua")
        .unwrap();
    let mut chart: serde_json::Value = serde_json::from_str(trowel::chart::ui::KIND.blank).unwrap();
    let layers = chart["judgeLineList"][0]["eventLayers"]
        .as_array_mut()
        .unwrap();
    layers.resize(5, serde_json::Value::Null);
    let mut text = chart.to_string();
    for layer in 1..4 {
        text = try_edit("a.json", &text, code).1;
        let saved: serde_json::Value = serde_json::from_str(&text).unwrap();
        let layers = saved["judgeLineList"][0]["eventLayers"].as_array().unwrap();
        assert!(layers[layer]["moveXEvents"].is_array() && layers[layer + 1].is_null());
        assert_eq!(layers.len(), 5);
    }
    let (outcome, after) = try_edit("a.json", &text, code);
    assert!(outcome.stderr.contains("all four layers") && after == text);
}

#[test]
fn a_feature_that_is_too_new_raises_the_version_and_the_examples_leave_no_problem() {
    let blank = trowel::chart::ui::KIND.blank;
    let tinted = try_edit(
        "a.json",
        blank,
        "chart.META.name = 'x' chart.lines[1].notes = { { startTime = 1, tint = { 1, 2, 3 } } }",
    )
    .1;
    let meta = &serde_json::from_str::<serde_json::Value>(&tinted).unwrap()["META"];
    assert_eq!(
        (&meta["RPEVersion"], &meta["name"]),
        (&json!(170), &json!("x"))
    );

    let scratch = Scratch::default();
    let path = scratch.write("a.json", blank);
    for (_, code) in EXAMPLES[..2].iter() {
        assert_eq!(trowel(&[&"edit", &path, &"-e", code]).stderr, "");
    }
    let sampled: serde_json::Value =
        serde_json::from_str(&trowel(&[&"sample", &path, &"--at", &"1"]).stdout).unwrap();
    assert!(
        (sampled["lines"][0][0][0].as_f64().unwrap() - 300.0).abs() < 1.0,
        "{sampled}"
    );
    assert_eq!(
        (
            read(&path).matches("positionX").count(),
            trowel(&[&"check", &path]).code
        ),
        (66, 0)
    );
}

/// Each line's events as `[linkgroup, end]`, after `code` has run on two lines that share the
/// groups 1 and 2. The file has group 2 out of step.
fn linked_after(code: &str) -> serde_json::Value {
    let event = |beat: i32, group: i32, end: i32| json!({ "startTime": [beat, 0, 1], "endTime": [beat + 1, 0, 1], "start": 0, "end": end, "linkgroup": group });
    let line = |odd| json!({ "eventLayers": [{ "moveXEvents": [event(0, 1, 10), event(1, 2, odd), event(2, 0, 30)] }, {}] });
    let chart = json!({ "BPMList": [{ "bpm": 60, "startTime": [0, 0, 1] }], "judgeLineList": [line(20), line(21)] });
    let code = format!(
        "local function moves(line) return chart.lines[line].eventLayers[1].moveXEvents end {code}"
    );
    let (outcome, text) = try_edit("a.json", &chart.to_string(), &code);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    let chart: serde_json::Value = serde_json::from_str(&text).unwrap();
    let pairs = |line: &serde_json::Value| -> serde_json::Value {
        let events = line["eventLayers"][0]["moveXEvents"].as_array().unwrap();
        events
            .iter()
            .map(|event| json!([event["linkgroup"], event["end"].as_f64().unwrap() as i32]))
            .collect()
    };
    chart["judgeLineList"]
        .as_array()
        .unwrap()
        .iter()
        .map(pairs)
        .collect()
}

#[test]
fn a_link_group_follows_the_event_that_a_script_changes() {
    let followed = json!([[[1, 15], [2, 20], [0, 30]], [[1, 15], [2, 21], [0, 30]]]);
    assert_eq!(linked_after("moves(2)[1]['end'] = 15"), followed);
    assert_eq!(
        linked_after("moves(1)[1]['end'] = 15 moves(2)[1]['end'] = 16"),
        followed
    );
    assert_eq!(
        linked_after("moves(1)[1]['end'] = 15 table.remove(chart.lines[2].eventLayers)"),
        followed
    );
    assert_eq!(
        linked_after("moves(1)[1]['end'] = 15 moves(1)[1].linkgroup = 0"),
        json!([[[0, 15], [2, 20], [0, 30]], [[1, 10], [2, 21], [0, 30]]])
    );
}

#[test]
fn an_event_that_a_script_links_takes_its_groups_values_and_a_changed_copy_leaves_it() {
    assert_eq!(
        linked_after("moves(1)[3].linkgroup = 1")[0],
        json!([[1, 10], [2, 20], [1, 10]])
    );
    let copy = "local copy = {} for key, value in pairs(moves(1)[1]) do copy[key] = value end
        copy.startTime, copy.endTime = 5, 6 table.insert(moves(1), copy)";
    assert_eq!(
        linked_after(&format!("{copy} copy['end'] = 99"))[0],
        json!([[1, 10], [2, 20], [0, 30], [0, 99]])
    );
    assert_eq!(
        linked_after(&format!("{copy} moves(2)[1]['end'] = 15"))[0],
        json!([[1, 15], [2, 20], [0, 30], [1, 15]])
    );
}

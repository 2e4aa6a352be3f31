//! Passages, pasting, beats and patterns in cases that can be checked by eye.

use serde_json::{Value, json};
use trowel::chart::editing::ChartState;
use trowel::chart::editing::clip::Clip;
use trowel::chart::editing::passages::{BeatShift, Passage, PassageChange, Span};
use trowel::chart::editing::pasting::{NotPasted, Pasting};
use trowel::chart::editing::patterns::Patterns;
use trowel::chart::editing::selection::ListId;
use trowel::chart::model::{Beat, Lane, Property};
use trowel::document::{AnyDocument, Document, Model};

use super::notes::answer;
use super::{chart_json, event, note, parse};
use crate::support::{Scratch, Window, read, trowel};

fn open(chart: Value) -> ChartState {
    ChartState::new(Document::open(chart.to_string().into()).unwrap())
}

fn span(start: i32, end: i32) -> Span {
    Span::between(Beat::whole(start), Beat::whole(end)).unwrap()
}

fn select(state: &mut ChartState, lines: &[usize], span: Span) {
    state.select_passage(Passage::on_lines(
        state.chart(),
        lines.iter().copied(),
        span,
    ));
}

/// Straight X events, each given as its two beats and its two values.
fn moving(events: &[[i32; 4]]) -> Value {
    let straight = |&[from, to, start, end]: &[i32; 4]| event([from, to], json!([start, end]), 1);
    json!({ "eventLayers": [{ "moveXEvents": Value::from_iter(events.iter().map(straight)) }] })
}

fn moves(state: &ChartState, line: usize) -> Vec<[i32; 4]> {
    let events = state.chart().lines[line]
        .events(Lane::new(0, Property::MoveX))
        .iter();
    let numbers = events.map(|event| {
        [
            event.start_time.to_f64(),
            event.end_time.to_f64(),
            event.start.number(),
            event.end.number(),
        ]
    });
    numbers
        .map(|numbers| numbers.map(|number| number.round() as i32))
        .collect()
}

/// Each note's start and end, by start.
fn notes(state: &ChartState, line: usize) -> Vec<[f64; 2]> {
    let mut notes = state.chart().lines[line].notes.to_vec();
    notes.sort_by_key(|note| note.start_time);
    notes
        .iter()
        .map(|note| [note.start_time.to_f64(), note.end_time.to_f64()])
        .collect()
}

fn taps(beats: &[i32]) -> Value {
    beats.iter().map(|&beat| note(1, [beat; 2])).collect()
}

#[test]
fn deleting_cuts_at_the_edges_and_leaves_the_line_where_it_was_going() {
    let mut state = open(chart_json(json!([moving(&[
        [0, 8, 0, 80],
        [10, 12, 80, 20]
    ])])));
    select(&mut state, &[0], span(4, 14));
    PassageChange::Delete.apply(&mut state).unwrap();
    assert_eq!(moves(&state, 0), [[0, 4, 0, 40], [14, 15, 20, 20]]);
}

#[test]
fn a_repeat_starts_from_the_value_that_the_passage_began_with() {
    let mut state = open(chart_json(json!([moving(&[[0, 1, 5, 5], [6, 8, 5, 90]])])));
    select(&mut state, &[0], span(4, 8));
    assert_eq!(PassageChange::Repeat(1).apply(&mut state).unwrap(), 0);
    assert_eq!(moves(&state, 0)[2..], [[8, 9, 5, 5], [10, 12, 5, 90]]);
    assert_eq!(state.selection().passage().unwrap().span, span(8, 12));
}

#[test]
fn a_hold_goes_whole_with_its_head() {
    let holds = json!([
        note(2, [2, 6]),
        note(2, [7, 10]),
        note(1, [4, 4]),
        note(1, [5, 5])
    ]);
    let chart = chart_json(json!([{ "notes": holds }]));
    let changed = |change: PassageChange| {
        let mut state = open(chart.clone());
        select(&mut state, &[0], span(4, 8));
        change.apply(&mut state).unwrap();
        notes(&state, 0)
    };
    assert_eq!(changed(PassageChange::Delete), [[2.0, 6.0]]);
    assert_eq!(
        changed(PassageChange::later_by(Beat::whole(8)))[3],
        [15.0, 18.0]
    );
    assert_eq!(
        changed(PassageChange::Reverse),
        [[2.0, 6.0], [4.0, 4.0], [7.0, 7.0], [7.0, 10.0]]
    );
    for (shift, expected) in [
        (
            BeatShift::Insert(span(5, 7)),
            vec![[2.0, 8.0], [4.0, 4.0], [7.0, 7.0], [9.0, 12.0]],
        ),
        (BeatShift::Remove(span(5, 8)), vec![[2.0, 5.0], [4.0, 4.0]]),
    ] {
        let mut state = open(chart.clone());
        shift.apply(&mut state).unwrap();
        assert_eq!(notes(&state, 0), expected);
    }
}

#[test]
fn mirroring_a_passage_leaves_the_rest_of_a_link_group_alone() {
    let mut line = moving(&[[0, 2, 0, 50], [4, 6, 0, 50]]);
    for index in 0..2 {
        line["eventLayers"][0]["moveXEvents"][index]["linkgroup"] = json!(3);
    }
    let mut state = open(chart_json(json!([line])));
    select(&mut state, &[0], span(0, 4));
    PassageChange::Mirror.apply(&mut state).unwrap();
    assert_eq!(moves(&state, 0), [[0, 2, 0, -50], [4, 6, 0, 50]]);
}

#[test]
fn what_cannot_be_done_is_refused_and_changes_nothing() {
    let mut state = open(chart_json(json!([{ "notes": taps(&[1, 2]) }])));
    select(&mut state, &[0], span(0, 4));
    let to_no_line = PassageChange::Move {
        beats: Beat::ZERO,
        lines: 1,
        is_copy: false,
    };
    for change in [
        PassageChange::later_by(Beat::whole(-1)),
        PassageChange::Repeat(u32::MAX),
        to_no_line,
    ] {
        assert!(change.apply(&mut state).is_err(), "{change:?}");
    }
    assert_eq!(state.document().step_count(), 0);
}

#[test]
fn a_duplicate_lands_in_time_with_the_music_and_without_the_start_up_events() {
    for (beats, first_copy) in [
        (&[4, 6, 11][..], 12.0),
        (&[4, 5], 6.0),
        (&[4, 8], 12.0),
        (&[4], 4.25),
    ] {
        let mut line = moving(&[[0, 1, 0, 0]]);
        line["notes"] = taps(beats);
        let mut state = open(chart_json(json!([line])));
        state.select_all();
        state.repeat(String::new(), 1).unwrap();
        assert_eq!(notes(&state, 0)[beats.len()], [first_copy; 2]);
        assert_eq!(moves(&state, 0).len(), 1);
    }
}

#[test]
fn a_paste_that_replaces_cuts_what_it_lands_on() {
    let (mut source, mut target) = (moving(&[[2, 4, 7, 9]]), moving(&[[0, 8, 0, 80]]));
    source["notes"] = taps(&[2, 4]);
    target["notes"] = taps(&[1, 3, 4, 5]);
    let mut state = open(chart_json(json!([source, target])));
    state.select_all();
    let clip = state.copy().unwrap();
    state.choose_line(1);
    let mut pasting = Pasting::default();
    assert!(matches!(
        pasting.apply(&clip, &mut state),
        Err(NotPasted::InTheWay(_))
    ));
    pasting.replaces = true;
    pasting.apply(&clip, &mut state).unwrap();
    assert_eq!(
        moves(&state, 1),
        [[0, 2, 0, 20], [2, 4, 7, 9], [4, 8, 40, 80]]
    );
    assert_eq!(notes(&state, 1), [1.0, 2.0, 4.0, 5.0].map(|beat| [beat; 2]));
    assert_eq!(state.document().step_count(), 1);
}

#[test]
fn events_pasted_into_another_chart_stay_linked_in_groups_that_are_free_there() {
    // Events of a group have its number as their value, so that a wrong link would show.
    let linked = |groups: &[i32], sign: i32| {
        let events = (0..).zip(groups).map(|(beat, group)| {
            let mut event = event([beat, beat + 1], json!([0, sign * group]), 1);
            event["linkgroup"] = json!(group);
            event
        });
        json!({ "eventLayers": [{ "moveXEvents": Value::from_iter(events) }] })
    };
    let mut source = open(chart_json(json!([linked(&[1, 3, 1, 0, 3, 2], 1)])));
    let whole_line = Clip::of_lines(source.chart(), &[source.chart().lines[0].id()]);
    let (first, lane) = (
        source.chart().lines[0].clone(),
        Lane::new(0, Property::MoveX),
    );
    let list = ListId::Events {
        line: first.id(),
        lane,
    };
    let ids = first.events(lane).iter().map(|event| event.origin.id);
    source.change_selection(|objects| objects.extend(list, ids));
    let objects = source.copy().unwrap();
    select(&mut source, &[0], span(0, 6));
    let passage = source.copy().unwrap();

    for (clip, line) in [(whole_line, 2), (objects, 1), (passage, 1)] {
        let through_text = Clip::from_text(&clip.to_text().unwrap()).unwrap();
        for clip in [clip, through_text] {
            let mut target = open(chart_json(json!([linked(&[1, 2, 4], -1), {}])));
            target.choose_line(1);
            Pasting::default().apply(&clip, &mut target).unwrap();
            let saved = parse(target.chart().write().unwrap());
            let groups = |line: usize| {
                let events = saved.lines[line].events(Lane::new(0, Property::MoveX));
                let group_and_end = events
                    .iter()
                    .map(|it| (it.link_group, it.end.number() as i32));
                Vec::from_iter(group_and_end)
            };
            assert_eq!(groups(0), [(1, -1), (2, -2), (4, -4)]);
            assert_eq!(
                groups(line)[..6],
                [(5, 1), (3, 3), (5, 1), (0, 0), (3, 3), (6, 2)]
            );
        }
    }
}

#[test]
fn a_pasted_passage_keeps_the_spacing_of_its_lines_and_brings_those_that_are_missing() {
    let lines = json!([{ "notes": taps(&[1]) }, {}, { "notes": taps(&[2]) }, {}]);
    let mut state = open(chart_json(lines));
    state.choose_line(2);
    select(&mut state, &[0, 2], span(0, 4));
    let clip = state.copy().unwrap();
    state.paste(&clip, Beat::whole(8), false).unwrap();
    assert_eq!(
        [notes(&state, 0)[1], notes(&state, 2)[1]],
        [[9.0; 2], [10.0; 2]]
    );

    let mut other = open(chart_json(json!([{}])));
    let text = clip.to_text().unwrap();
    other
        .paste(&Clip::from_text(&text).unwrap(), Beat::whole(4), false)
        .unwrap();
    assert_eq!(
        [notes(&other, 0), notes(&other, 1)],
        [[[5.0; 2]], [[6.0; 2]]]
    );
    assert_eq!(other.document().step_count(), 1);
    assert!(Clip::from_text(&text.replace("[-2,0]", "[0]")).is_none());
}

fn with_tempos() -> Value {
    let mut line = moving(&[[0, 1, 0, 0], [2, 10, 0, 80]]);
    line["notes"] = json!([note(1, [3, 3]), note(1, [12, 12]), note(2, [2, 9])]);
    let mut chart = chart_json(json!([line, line, line]));
    let tempo = |(beat, bpm): (i32, i32)| json!({ "bpm": bpm, "startTime": [beat, 0, 1] });
    chart["BPMList"] = [(0, 60), (4, 90), (6, 120), (12, 150)].map(tempo).into();
    chart
}

#[test]
fn the_bpm_list_follows_inserted_and_removed_beats() {
    for (shift, expected) in [
        (
            BeatShift::Insert(span(0, 2)),
            &[[0, 60], [6, 90], [8, 120], [14, 150]][..],
        ),
        (
            BeatShift::Insert(span(6, 8)),
            &[[0, 60], [4, 90], [8, 120], [14, 150]],
        ),
        (
            BeatShift::Remove(span(3, 8)),
            &[[0, 60], [3, 120], [7, 150]],
        ),
        (
            BeatShift::Remove(span(0, 4)),
            &[[0, 90], [2, 120], [8, 150]],
        ),
    ] {
        let mut state = open(with_tempos());
        shift.apply(&mut state).unwrap();
        let tempos = state.chart().tempos.iter();
        let found: Vec<_> = tempos
            .map(|tempo| [tempo.start_time.0[0], tempo.bpm as i32])
            .collect();
        assert_eq!(found, expected, "{shift:?}");
    }
}

#[test]
fn marked_lines_are_shifted_once_each() {
    let [alone, marked] = [0, 3].map(|count| {
        let mut state = open(with_tempos());
        state.mark_lines(
            state.chart().lines[..count]
                .iter()
                .map(|line| line.id())
                .collect(),
        );
        BeatShift::Insert(span(4, 8)).apply(&mut state).unwrap();
        state.chart().write().unwrap()
    });
    assert_eq!(alone, marked);
}

#[test]
fn a_script_shifts_beats_as_the_window_does_whichever_lists_it_has_read() {
    let mut state = open(with_tempos());
    for shift in [
        BeatShift::Insert(span(4, 8)),
        BeatShift::Remove(span(9, 11)),
    ] {
        shift.apply(&mut state).unwrap();
    }
    let scratch = Scratch::default();
    let path = scratch.write("chart.json", with_tempos().to_string());
    let code = "local late, layers = chart.lines[1].notes[2], chart.lines[1].eventLayers
        table.insert(chart.bookmarks, { startTime = 12, name = 'Drop' })
        chart:insert_beats(4, 4)
        local _ = chart.lines[2].notes, chart.lines[2].eventLayers
        chart:remove_beats('9', { 2, 0, 1 })
        chart:insert_beats(1, 0)
        print(late.startTime, chart.bookmarks[1].startTime, chart.lines[3].notes[2].startTime, chart:seconds(8))";
    let outcome = trowel(&[&"edit", &path, &"-e", &code]);
    assert_eq!(
        outcome.stdout.trim(),
        "14\t14\t14\t8.0",
        "{}",
        outcome.stderr
    );
    assert_eq!(parse(read(&path)), parse(state.chart().write().unwrap()));

    for (code, cause) in [
        ("chart:insert_beats(-1, 4)", "from 0 on"),
        ("chart:remove_beats(0, -4)", "not negative"),
        ("chart:insert_beats(4)", "nil is not a time"),
    ] {
        let outcome = trowel(&[&"edit", &path, &"-e", &code]);
        assert!(
            outcome.code == 1 && outcome.stderr.contains(cause),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn effects_and_their_bpm_list_follow_in_the_window_and_in_a_script() {
    let scratch = Scratch::default();
    let chart = with_tempos();
    let path = scratch.write("chart.json", chart.to_string());
    let tempos = chart["BPMList"].as_array().unwrap().iter();
    let tempos = tempos.map(|tempo| json!({ "bpm": tempo["bpm"], "time": tempo["startTime"] }));
    let effect = json!({ "shader": "noise", "start": [2, 0, 1], "end": [12, 0, 1] });
    let extra = json!({ "bpm": Value::from_iter(tempos), "effects": [effect] });
    let extra = scratch.write("extra.json", extra.to_string());
    let beats = || {
        let extra: Value = serde_json::from_str(&read(&extra)).unwrap();
        let effect = &extra["effects"][0];
        json!([
            effect["start"][0],
            effect["end"][0],
            extra["bpm"][3]["time"][0]
        ])
    };
    let code = "chart:insert_beats(5, 4) chart:remove_beats(0, 1)";
    let outcome = trowel(&[&"edit", &path, &"-e", &code]);
    assert_eq!(beats(), json!([1, 15, 15]), "{}", outcome.stderr);

    let mut window = Window::open(&[&path]);
    window.press("Ctrl+I");
    answer(&mut window, "8");
    window.save();
    assert_eq!(beats(), json!([9, 23, 23]));
}

#[test]
fn a_patterns_file_that_cannot_be_read_is_never_written_over() {
    let mut state = open(chart_json(json!([{ "notes": taps(&[1]) }])));
    state.select_all();
    let clip = state.copy().unwrap();
    for text in [
        "{\"version\": 2, \"patterns\": []}",
        "{\"version\": 1, \"patt",
    ] {
        let scratch = Scratch::default();
        let path = scratch.write("chart-patterns.json", text);
        let refusal = Patterns::in_state_folder(&scratch.path(""))
            .save("One", &clip)
            .unwrap_err();
        assert!(
            refusal.reason.contains("chart-patterns.json"),
            "{}",
            refusal.reason
        );
        assert_eq!(read(&path), text);
    }
}

#[test]
fn beats_inserted_at_the_start_leave_a_lanes_opening_event_where_it_is() {
    let mut state = open(chart_json(json!([
        moving(&[[0, 1, 5, 5], [2, 4, 5, 90]]),
        moving(&[[0, 2, 5, 90]]),
    ])));
    BeatShift::Insert(span(0, 4)).apply(&mut state).unwrap();
    assert_eq!(moves(&state, 0), [[0, 1, 5, 5], [6, 8, 5, 90]]);
    assert_eq!(moves(&state, 1), [[0, 1, 5, 5], [4, 6, 5, 90]]);
}

#[test]
fn a_change_counts_what_it_replaces_but_not_what_only_keeps_a_value() {
    let mut line = moving(&[[0, 1, 0, 0], [4, 6, 0, 90]]);
    line["notes"] = taps(&[5, 6, 13]);
    let mut state = open(chart_json(json!([line])));
    select(&mut state, &[0], span(4, 8));
    let onwards = PassageChange::later_by(Beat::whole(4));
    assert_eq!(onwards.apply(&mut state).unwrap(), 0);
    assert_eq!(onwards.apply(&mut state).unwrap(), 1);
    assert_eq!(notes(&state, 0), [[13.0; 2], [14.0; 2]]);
}

use fastrand::Rng;
use serde_json::json;
use trowel::chart::edit::Edit;
use trowel::chart::model::{
    Beat, Chart, Control, Event, Group, Lane, Line, LineSettings, Link, Meta, Note, NoteKind,
    Property, Tempo, Value,
};
use trowel::chart::playback::Playback;
use trowel::chart::playback::scene::Scene;
use trowel::document::json::Origin;
use trowel::document::list_edit::ListEdit;
use trowel::document::{Model, ObjectId};

use super::{chart_json, event, note, parse, real_charts, sample_text};
use crate::support::{Scratch, difference, read, trowel};

fn random_edit(chart: &Chart, random: &mut Rng) -> Edit {
    let Some(line) = random.choice(&chart.lines) else {
        return Edit::insert_lines(0, [Line::new(LineSettings::default())]);
    };
    let id = line.id();
    let beat = Beat::ratio(random.i128(0..400), random.i128(1..9));
    let number = random.f64() * 900.0 - 450.0;
    let property = random
        .choice([&Property::LAYERED[..], &Property::EXTENDED].concat())
        .unwrap();
    let filled = line
        .lists()
        .filter(|(_, list)| !list.events.is_empty())
        .map(|(lane, _)| lane)
        .collect::<Vec<_>>();
    let lane = random
        .choice(filled)
        .filter(|_| random.u8(..4) > 0)
        .unwrap_or(Lane::new(random.usize(..4), property));
    let value = match lane.property {
        Property::Colour => Value::Colour([random.i32(0..256), 0, 7]),
        Property::Text => Value::Text(format!("好\"{number}\n").into()),
        _ => Value::Number(number),
    };
    let share = random.choice([0.05, 0.5, 1.0]).unwrap();
    let mut events: Vec<Event> = line
        .events(lane)
        .iter()
        .filter(|_| random.f64() < share)
        .cloned()
        .collect();
    let mut notes: Vec<Note> = line
        .notes
        .iter()
        .filter(|_| random.f64() < share)
        .cloned()
        .collect();
    match random.u8(..15) {
        0 | 1 => Edit::put_events(
            id,
            lane,
            vec![Event::new(
                beat,
                beat + Beat::whole(1),
                value.clone(),
                value,
            )],
        ),
        2 => Edit::Events {
            line: id,
            lane,
            change: ListEdit::remove(events.iter().map(|event| event.origin.id).collect()),
        },
        3 => {
            for event in &mut events {
                event.start_time = event.start_time + beat;
                event.end_time = event.end_time + beat;
            }
            Edit::put_events(id, lane, events)
        }
        4 => {
            for event in &mut events {
                event.end = value.clone();
                event.easing = random.i32(1..30);
                event.change_details(|details| {
                    details.cut[0] = 0.25;
                    details.bezier = random.i32(0..2);
                });
            }
            Edit::put_events(id, lane, events)
        }
        5 => Edit::put_notes(
            id,
            vec![
                Note::new(NoteKind::Flick, beat, number),
                Note::new(NoteKind::Hold, beat, 0.0),
            ],
        ),
        6 => Edit::Notes {
            line: id,
            change: ListEdit::remove(notes.iter().map(|note| note.origin.id).collect()),
        },
        7 => {
            for note in &mut notes {
                note.start_time = note.start_time + beat;
                note.tint = Some([1, 2, 3]);
            }
            Edit::put_notes(id, notes)
        }
        8 => Edit::insert_lines(
            random.usize(..=chart.lines.len()),
            [Line::new(line.settings.clone())],
        ),
        9 => Edit::remove_lines(vec![id]),
        10 => {
            let mut order: Vec<ObjectId> = chart.lines.iter().map(|line| line.id()).collect();
            random.shuffle(&mut order);
            Edit::OrderLines(order)
        }
        11 => {
            let father = Link::To(random.choice(&chart.lines).unwrap().id());
            let settings = LineSettings {
                father,
                rotates_with_father: true,
                anchor: [0.0, number],
                ..line.settings.clone()
            };
            Edit::LineSettings {
                line: id,
                settings: settings.into(),
            }
        }
        12 => Edit::Batch(vec![
            Edit::Meta(
                Meta {
                    name: "Tiếng Việt".into(),
                    offset_ms: number.round(),
                    ..chart.meta.clone()
                }
                .into(),
            ),
            Edit::tempos(
                [
                    &chart.tempos[..],
                    &[Tempo {
                        origin: Origin::fresh(),
                        start_time: beat,
                        bpm: 133.3,
                    }],
                ]
                .concat(),
            ),
        ]),
        13 => Edit::Groups(
            [
                &[Group {
                    id: ObjectId::fresh(),
                    name: "New".into(),
                }],
                &chart.groups[..],
            ]
            .concat(),
        ),
        _ => {
            let control = random.choice(Control::ALL).unwrap();
            let mut keys = line.controls[control as usize].clone();
            keys.reverse();
            for key in &mut keys {
                key.value = random.f64();
            }
            Edit::Control {
                line: id,
                control,
                keys,
            }
        }
    }
}

fn survives_random_edits(original: &str, seed: u64) {
    let mut chart = parse(original);
    let mut random = Rng::with_seed(seed);
    let mut playback = Playback::new(&chart);
    let mut inverses = Vec::new();
    for _ in 0..40 {
        // As the recovery journal stores it.
        let edit = serde_json::to_string(&random_edit(&chart, &mut random)).unwrap();
        inverses.push(chart.apply(serde_json::from_str(&edit).unwrap()));
        playback.update(&chart);
    }
    let saved = chart.write().unwrap();
    assert!(
        saved != original && parse(&saved) == chart,
        "seed {seed}: the saved chart reads back as another"
    );
    let fresh = Playback::new(&chart);
    assert!(
        [1.0, 9.0, 40.0]
            .iter()
            .all(|&at| Scene::at(&playback, at, 1.5) == Scene::at(&fresh, at, 1.5)),
        "seed {seed}"
    );
    let redos: Vec<Edit> = inverses
        .into_iter()
        .rev()
        .map(|inverse| chart.apply(inverse))
        .collect();
    assert_eq!(
        difference(original, &chart.write().unwrap()),
        ("", ""),
        "seed {seed}"
    );
    for redo in redos.into_iter().rev() {
        chart.apply(redo);
    }
    assert_eq!(
        difference(&saved, &chart.write().unwrap()),
        ("", ""),
        "seed {seed}"
    );
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn random_edits_to_real_charts_reload_equal_and_undo_to_the_original_bytes() {
    for (path, seed) in real_charts().iter().zip(0..) {
        survives_random_edits(&read(path), seed);
    }
}

#[test]
fn random_edits_to_oddly_written_charts_reload_equal_and_undo_to_the_original_bytes() {
    let unsorted = [
        event([4, 5], json!([1, 2]), -669),
        event([0, 1], json!([0, -0.0]), 0),
        event([0, 0], json!([5, 6]), 3),
    ];
    let odd = json!({
        "RPEVersion": "81", "id": 7, "name": null, "offset": 12, "BPMList": [{ "startTime": [0, 0, 4], "bpm": 1e2 }],
        "judgeLineList": [
            { "eventLayers": [null, { "moveXEvents": unsorted, "speedEvents": [], "alphaEvents": null }], "mine": [1] },
            { "eventLayers": null, "extended": null, "notes": null, "attachUI": null, "father": 0, "numOfNotes": 9 },
            { "notes": [note(2, [3, 4]), note(7, [1, 1]), note(1, [0, 0])], "yControl": [{ "x": 9, "y": 0.5 }, { "x": 0 }] },
        ],
    });
    let windows = format!(
        "\u{feff}{}",
        sample_text().replace('\n', "\r\n").replace("   ", "\t")
    );
    for seed in 0..12 {
        survives_random_edits(&format!("{odd:#}"), seed);
    }
    survives_random_edits(&windows, 1);
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn convert_gives_the_same_bytes_for_every_real_chart() {
    let scratch = Scratch::default();
    for path in real_charts() {
        let outcome = trowel(&[&"convert", &path, &scratch.path("out.json"), &"--force"]);
        assert_eq!(outcome.code, 0, "{}", outcome.stderr);
        assert_eq!(
            difference(&read(&path), &read(&scratch.path("out.json"))),
            ("", "")
        );
    }
}

fn saved(chart: &Chart) -> serde_json::Value {
    serde_json::from_str(&chart.write().unwrap()).unwrap()
}

#[test]
fn fathers_and_groups_follow_when_lines_and_groups_move_or_go() {
    let mut source =
        chart_json(json!([{ "father": -1 }, { "father": 0, "Group": 1 }, { "father": 1 }]));
    source["judgeLineGroup"] = json!(["Default", "Wings"]);
    let mut chart = parse(source);
    let ids: Vec<ObjectId> = chart.lines.iter().map(|line| line.id()).collect();

    chart.apply(Edit::OrderLines(vec![ids[2], ids[0]]));
    chart.apply(Edit::Groups(chart.groups.iter().rev().cloned().collect()));
    let expected = json!([{ "father": 1, "Group": 1 }, { "father": 2, "Group": 0 }, { "father": -1, "Group": 1 }]);
    assert_eq!(saved(&chart)["judgeLineList"], expected);

    chart.apply(Edit::remove_lines(vec![ids[1]]));
    assert_eq!(saved(&chart)["judgeLineList"][0]["father"], -1);
}

#[test]
fn edited_lists_are_sorted_emptied_ones_are_left_out_and_the_note_count_follows() {
    let layer = json!({ "moveXEvents": [event([0, 1], json!([0, 1]), 1)] });
    let mut chart = parse(chart_json(
        json!([{ "eventLayers": [layer], "numOfNotes": 77, "notes": [note(1, [5, 5]), note(2, [6, 7])] }]),
    ));
    let line = chart.lines[0].id();
    let lane = Lane::new(0, Property::MoveX);

    chart.apply(Edit::Events {
        line,
        lane,
        change: ListEdit::remove(vec![chart.lines[0].events(lane)[0].origin.id]),
    });
    assert_eq!(
        saved(&chart)["judgeLineList"][0]["eventLayers"],
        json!([{}])
    );
    assert_eq!(saved(&chart)["judgeLineList"][0]["numOfNotes"], 77);

    let new = [(NoteKind::Hold, 0), (NoteKind::Drag, 9), (NoteKind::Tap, 1)];
    chart.apply(Edit::put_notes(
        line,
        new.map(|(kind, beat)| Note::new(kind, Beat::whole(beat), 0.0))
            .into(),
    ));
    let times: Vec<i32> = chart.lines[0]
        .notes
        .iter()
        .map(|note| note.start_time.0[0])
        .collect();
    assert_eq!(times, [1, 5, 9, 0, 6]);
    assert_eq!(saved(&chart)["judgeLineList"][0]["numOfNotes"], 3);
}

#[test]
fn a_new_line_is_written_as_rpe_writes_one() {
    let blank = trowel::chart::ui::KIND.blank;
    let mut chart = parse(blank);
    let line = Line::new(LineSettings::default());
    let lane = Lane::new(0, Property::MoveY);
    let low = Value::Number(-300.0);
    let mut lowered = line.events(lane)[0].clone();
    lowered.start = low.clone();
    lowered.end = low;
    let edits = [
        Edit::remove_lines(vec![chart.lines[0].id()]),
        Edit::insert_lines(0, [line.clone()]),
    ];
    chart.apply(Edit::Batch(
        [
            &edits[..],
            &[Edit::put_events(line.id(), lane, vec![lowered])],
        ]
        .concat(),
    ));
    assert_eq!(difference(blank, &chart.write().unwrap()), ("", ""));
}

#[test]
fn beats_stay_exact() {
    let third = Beat::parse("1/3").unwrap();
    assert_eq!((third + third + third).0, [1, 0, 1]);
    assert_eq!(Beat::parse("2.25").unwrap().0, [2, 1, 4]);
    assert_eq!(
        (Beat::parse("12:2/6").unwrap() - Beat([0, 1, 2])).to_string(),
        "11:5/6"
    );
    assert_eq!(
        ["1/0", "", "NaN", "1e99", "a/2"].map(Beat::parse),
        [None; 5]
    );
}

//! Batch edits and selecting by what things are, without a window.

use fastrand::Rng;
use serde_json::{Value, json};
use trowel::automation::reference;
use trowel::chart::editing::ChartState;
use trowel::chart::editing::batch::{Batch, Ends, Operation, Selected, Spread, Subject, Target};
use trowel::chart::editing::fields::{Datum, FieldKind, LINE_FIELDS, NOTE_FIELDS};
use trowel::chart::editing::filter::Filter;
use trowel::chart::model::{Beat, Lane, LineSettings, Note, NoteKind, Property};
use trowel::chart::playback::Playback;
use trowel::document::{AnyDocument, Document};
use trowel::i18n::has_message;

use super::{chart_json, event, note, parse};

pub(super) fn state(lines: Value) -> ChartState {
    ChartState::new(Document::open(chart_json(lines).to_string().into()).unwrap())
}

pub(super) fn text(state: &ChartState) -> String {
    trowel::document::Model::write(state.chart()).unwrap()
}

fn taps_at(beats: &[i32]) -> ChartState {
    let notes: Value = beats.iter().map(|&beat| note(1, [beat; 2])).collect();
    let mut state = state(json!([{ "notes": notes }]));
    state.select_all();
    state
}

fn batch(subject: Subject, label: &str, operation: Operation) -> Batch {
    Batch {
        target: subject.target(label).unwrap(),
        operation,
        is_added: false,
        starts_at_playhead: false,
    }
}

fn added(batch: Batch) -> Batch {
    Batch {
        is_added: true,
        ..batch
    }
}

fn apply(state: &mut ChartState, batch: &Batch) -> Result<bool, String> {
    let outcome = state.preview_batch(&Selected::of(state), batch);
    state.finish_drag();
    outcome.map_err(|refusal| refusal.reason)
}

fn ramp(ends: [f64; 2], easing: i32, spread: Spread) -> Operation {
    let ends = ends.map(Datum::Number);
    Operation::Ramp {
        ends,
        easing,
        spread,
    }
}

fn set(number: f64) -> Operation {
    Operation::Set(Datum::Number(number))
}

fn of_notes<T>(state: &ChartState, get: impl Fn(&Note) -> T) -> Vec<T> {
    state.chart().lines[0].notes.iter().map(get).collect()
}

#[test]
fn each_operation_gives_the_numbers_that_it_says() {
    let mut state = taps_at(&[0, 1, 4]);
    let x = |operation| batch(Subject::Notes, "chart-note-x", operation);
    let in_quad = 5;
    let cycle = Operation::Cycle([7.0, -7.0].map(Datum::Number).to_vec());
    for (batch, places) in [
        (x(set(10.0)), [10.0; 3]),
        (added(x(set(0.1))), [10.1; 3]),
        (x(Operation::Multiply(Datum::Number(3.0))), [30.3; 3]),
        (
            x(ramp([0.0, 400.0], 1, Spread::ByTime)),
            [0.0, 100.0, 400.0],
        ),
        (
            x(ramp([0.0, 400.0], 1, Spread::InOrder)),
            [0.0, 200.0, 400.0],
        ),
        (
            x(ramp([0.0, 400.0], in_quad, Spread::ByTime)),
            [0.0, 25.0, 400.0],
        ),
        (added(x(cycle)), [7.0, 18.0, 407.0]),
    ] {
        assert_eq!(apply(&mut state, &batch), Ok(true));
        assert_eq!(of_notes(&state, |note| note.x), places, "{batch:?}");
    }
    assert_eq!(apply(&mut state, &added(x(set(0.0)))), Ok(false));
    assert_eq!(state.document().step_count(), 7);

    let alpha = batch(
        Subject::Notes,
        "chart-note-alpha",
        ramp([-50.0, 301.0], 1, Spread::InOrder),
    );
    apply(&mut state, &alpha).unwrap();
    assert_eq!(of_notes(&state, |note| note.alpha), [0, 126, 255]);
}

#[test]
fn a_scatter_stays_in_range_and_depends_only_on_its_seed() {
    let scattered = |seed| {
        let mut state = taps_at(&Vec::from_iter(0..200));
        let ends = [-300.0, 300.0].map(Datum::Number);
        let scatter = batch(
            Subject::Notes,
            "chart-note-x",
            Operation::Scatter { ends, seed },
        );
        apply(&mut state, &scatter).unwrap();
        of_notes(&state, |note| note.x)
    };
    let first = scattered(1);
    assert!(first == scattered(1) && first != scattered(2));
    assert!(first.iter().all(|x| x.abs() <= 300.0));
    assert!((70..130).contains(&first.iter().filter(|x| **x < 0.0).count()));
}

#[test]
fn times_that_would_pass_the_start_or_collide_are_refused_with_the_cause() {
    let moves = [
        event([0, 1], json!([0, 1]), 1),
        event([2, 3], json!([1, 2]), 1),
    ];
    let mut state =
        state(json!([{ "notes": [note(2, [1, 2])], "eventLayers": [{ "moveXEvents": moves }] }]));
    state.select_all();
    let before = text(&state);
    let by = |beats| Operation::Set(Datum::Beats(Beat::whole(beats)));
    for (subject, label, beats, cause) in [
        (Subject::Notes, "chart-note-beat", -2, "before beat 0"),
        (Subject::Notes, "chart-note-length", -1, "no length"),
        (Subject::Events, "chart-end-beat", 2, "at beat 2"),
        (
            Subject::Events,
            "chart-start-beat",
            2,
            "end before they start",
        ),
    ] {
        let reason = apply(&mut state, &added(batch(subject, label, by(beats)))).unwrap_err();
        assert!(reason.contains(cause) && text(&state) == before, "{reason}");
    }
    let later = added(batch(Subject::Events, "chart-event-time", by(2)));
    assert_eq!(apply(&mut state, &later), Ok(true));
}

#[test]
fn a_ramp_of_both_values_joins_the_events_of_each_lane_end_to_end() {
    let events = [
        event([0, 1], json!([0, 0]), 1),
        event([1, 4], json!([0, 0]), 1),
    ];
    let mut state =
        state(json!([{ "eventLayers": [{ "moveXEvents": events, "alphaEvents": events }] }]));
    state.select_all();
    for (property, joint) in [(Property::MoveX, 25.25), (Property::Alpha, 25.0)] {
        let alphas = state.chart().lines[0].events(Lane::new(0, Property::Alpha));
        assert_eq!(alphas[1].end.number(), 0.0, "a batch keeps to its own lane");
        let both = Batch {
            target: Target::EventValues(property, Ends::Both),
            ..batch(
                Subject::Events,
                "chart-easing",
                ramp([0.0, 101.0], 1, Spread::ByTime),
            )
        };
        apply(&mut state, &both).unwrap();
        let events = state.chart().lines[0].events(Lane::new(0, property)).iter();
        let values: Vec<f64> = events
            .flat_map(|event| [event.start.number(), event.end.number()])
            .collect();
        assert_eq!(values, [0.0, joint, joint, 101.0]);
    }
}

#[test]
fn a_stance_changes_through_the_whole_chart_or_only_from_the_playhead() {
    let turns = [
        event([2, 6], json!([10, 50]), 5),
        event([8, 9], json!([50, 0]), 1),
    ];
    let lines = json!([{ "eventLayers": [{ "rotateEvents": turns }] }, {}]);
    let original = Playback::new(&parse(chart_json(lines.clone())));
    for (playhead, starts_at_playhead) in [
        (4.0, false),
        (0.0, true),
        (1.0, true),
        (2.0, true),
        (4.0, true),
        (7.0, true),
        (12.0, true),
    ] {
        let mut state = state(lines.clone());
        Filter::of_all(Subject::Lines).select(&mut state);
        state.player.go_to(playhead);
        let turn = Batch {
            target: Target::Stance(Property::Rotate),
            starts_at_playhead,
            ..batch(
                Subject::Lines,
                "chart-name",
                ramp([90.0, 180.0], 1, Spread::InOrder),
            )
        };
        apply(&mut state, &turn).unwrap();
        let after = Playback::new(state.chart());
        for (line, wanted) in [(0, 90.0), (1, 180.0)] {
            let at = |playback: &Playback, seconds| {
                playback.lines()[line].sum(Property::Rotate, seconds)
            };
            for seconds in (0..60).map(|quarter| f64::from(quarter) / 4.0) {
                let is_changed = !starts_at_playhead || seconds >= playhead;
                let shift = if is_changed {
                    wanted - at(&original, playhead)
                } else {
                    0.0
                };
                let error = at(&after, seconds) - at(&original, seconds) - shift;
                assert!(
                    error.abs() < 1e-3,
                    "line {line} at {seconds} s, from {playhead} s: {error}"
                );
            }
        }
    }
}

#[test]
fn any_batch_on_any_field_is_at_most_one_step_that_undo_takes_back_to_the_byte() {
    let mut random = Rng::with_seed(18);
    let moves = [
        event([0, 1], json!([0, 1]), 1),
        event([4, 6], json!([1, 2]), 7),
    ];
    let line = json!({
        "notes": [note(1, [1, 1]), note(2, [2, 3])],
        "eventLayers": [{ "moveXEvents": moves, "alphaEvents": moves }],
    });
    let all_selected = || {
        let mut state = state(json!([line, line]));
        Filter::of_all(Subject::Lines).select(&mut state);
        state.select_all();
        state
    };
    let mut changes = 0;
    for target in Selected::of(&all_selected()).targets() {
        for _ in 0..40 {
            let mut state = all_selected();
            let before = text(&state);
            let kind = random.u8(..6);
            let mut value = || match kind {
                0 => Datum::Beats(Beat::ratio(random.i128(-4..40), 4)),
                1 => Datum::Switch(random.bool()),
                2 => Datum::Colour(Some([random.i32(0..256); 3])),
                3 => Datum::Text(random.alphabetic().to_string()),
                _ => Datum::Number(*random.choice(&[0.0, -3.5, 20.0, 1e300]).unwrap()),
            };
            let ends = [value(), value()];
            let operation = match random.u8(..5) {
                0 => Operation::Set(ends[0].clone()),
                1 => Operation::Multiply(ends[0].clone()),
                2 => Operation::Ramp {
                    ends,
                    easing: random.i32(1..30),
                    spread: Spread::ByTime,
                },
                3 => Operation::Cycle(ends.to_vec()),
                _ => Operation::Scatter { ends, seed: 1 },
            };
            let batch = Batch {
                target,
                operation,
                is_added: random.bool(),
                starts_at_playhead: random.bool(),
            };
            let is_changed = apply(&mut state, &batch) == Ok(true);
            assert_eq!(
                state.document().step_count(),
                usize::from(is_changed),
                "{batch:?}"
            );
            assert!(parse(text(&state)) == *state.chart(), "{batch:?}");
            state.document_mut().undo();
            assert_eq!(text(&state), before, "{batch:?}");
            changes += usize::from(is_changed);
        }
    }
    assert!(changes > 150, "{changes}");
}

#[test]
fn notes_are_selected_by_kind_side_fakeness_lane_and_count() {
    let at = |kind, beat, x, above, fake| {
        let mut note = note(kind, [beat; 2]);
        note["positionX"] = json!(x);
        note["above"] = json!(above);
        note["isFake"] = json!(fake);
        note
    };
    let notes = [
        at(1, 0, -675, 1, 0),
        at(4, 1, 10, 2, 0),
        at(1, 2, 0, 1, 1),
        at(3, 3, 540, 1, 0),
        at(1, 4, 0, 2, 0),
    ];
    let mut state = state(json!([{ "notes": notes }]));
    let all = || Filter::of_all(Subject::Notes);
    for (filter, beats) in [
        (
            Filter {
                kinds: vec![NoteKind::Drag, NoteKind::Flick],
                ..all()
            },
            &[1, 3][..],
        ),
        (
            Filter {
                is_in_front: Some(false),
                ..all()
            },
            &[1, 4],
        ),
        (
            Filter {
                is_fake: Some(true),
                ..all()
            },
            &[2],
        ),
        (
            Filter {
                note_lanes: vec![1, 6],
                ..all()
            },
            &[0, 1, 2, 4],
        ),
        (
            Filter {
                is_within_selection: true,
                every: 2,
                first: 2,
                ..all()
            },
            &[1, 4],
        ),
    ] {
        assert_eq!(filter.select(&mut state), beats.len());
        let selected = state.objects().notes(state.chart());
        assert_eq!(
            Vec::from_iter(selected.map(|(_, note)| note.start_time.0[0])),
            beats
        );
    }
}

#[test]
fn every_described_field_has_a_label_keeps_what_it_is_set_to_and_is_in_the_reference() {
    for target in Subject::ALL.into_iter().flat_map(Subject::targets) {
        assert!(matches!(target, Target::Stance(_)) || has_message(&format!("{target:?}")));
    }
    let two = Datum::Number(2.0);
    for field in NOTE_FIELDS
        .iter()
        .filter(|field| matches!(field.kind, FieldKind::Number(_)))
    {
        let mut note = Note::new(NoteKind::Tap, Beat::ZERO, 0.0);
        (field.set)(&mut note, two.clone());
        let changed = NOTE_FIELDS
            .iter()
            .filter(|other| (other.get)(&note).as_ref() == Some(&two));
        assert_eq!(
            Vec::from_iter(changed.map(|other| other.label)),
            [field.label]
        );
    }
    for field in LINE_FIELDS.iter() {
        let mut settings = LineSettings::default();
        let value = (field.get)(&settings).unwrap();
        (field.set)(&mut settings, value);
        assert_eq!(settings, LineSettings::default(), "{}", field.label);
    }
    let help = |signature| {
        reference::members()
            .find(|member| member.signature == signature)
            .unwrap()
            .help
    };
    assert_eq!(help("note.size"), "Multiplies its width.");
    assert_eq!(help("line.zOrder"), "Higher is in front.");
    assert!(help("event.linkgroup").contains("that was changed. An event"));
}

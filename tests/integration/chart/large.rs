//! Long lists are patched rather than redone, which must never show.

use fastrand::Rng;
use serde_json::json;
use trowel::chart::edit::Edit;
use trowel::chart::model::{Beat, Chart, Event, Lane, Note, NoteKind, Property, Tempo, Value};
use trowel::chart::playback::scene::Scene;
use trowel::chart::playback::{Follower, Playback};
use trowel::document::Model;
use trowel::document::job::Waker;
use trowel::document::list_edit::ListEdit;

use super::{chart_json, parse};
use crate::support::eventually;

fn speed() -> Lane {
    Lane::new(0, Property::Speed)
}

fn random_event(random: &mut Rng, beats: i32) -> Event {
    let start = random.i32(0..beats);
    let [from, to] = [(); 2].map(|()| Value::Number(random.i32(-2..9).into()));
    Event::new(
        Beat::whole(start),
        Beat::whole(start + random.i32(0..3)),
        from,
        to,
    )
}

fn random_note(random: &mut Rng, beats: i32) -> Note {
    let kind = if random.u8(..5) == 0 {
        NoteKind::Hold
    } else {
        NoteKind::Tap
    };
    let mut note = Note::new(
        kind,
        Beat::whole(random.i32(0..beats)),
        random.i32(-600..600).into(),
    );
    note.end_time = note.start_time + Beat::whole(random.i32(0..9));
    note.fake = (random.u8(..9) == 0).into();
    note
}

/// One line, with a speed event for every other beat and two notes for each.
fn random_chart(random: &mut Rng, beats: i32) -> Chart {
    let mut chart = parse(chart_json(json!([{ "eventLayers": [{}] }])));
    let line = chart.lines[0].id();
    chart.apply(Edit::put_events(
        line,
        speed(),
        (0..beats / 2)
            .map(|_| random_event(random, beats))
            .collect(),
    ));
    chart.apply(Edit::put_notes(
        line,
        (0..beats * 2).map(|_| random_note(random, beats)).collect(),
    ));
    chart
}

/// Adds, replaces or removes up to three events or notes.
fn random_edit(chart: &Chart, random: &mut Rng, beats: i32) -> Edit {
    let line = &chart.lines[0];
    let removed = random.usize(..2);
    let put = random.usize(..3);
    if random.bool() {
        let old = |random: &mut Rng| {
            random
                .choice(line.notes.iter())
                .filter(|_| random.u8(..4) > 0)
                .map(|old| old.origin)
        };
        let remove = (0..removed)
            .filter_map(|_| old(random))
            .map(|origin| origin.id)
            .collect();
        let mut put: Vec<Note> = (0..put).map(|_| random_note(random, beats)).collect();
        for note in put.iter_mut().take(1) {
            note.origin = old(random).unwrap_or(note.origin);
        }
        return Edit::Notes {
            line: line.id(),
            change: ListEdit::Change { remove, put },
        };
    }
    let old = |random: &mut Rng| {
        random
            .choice(line.events(speed()))
            .filter(|_| random.u8(..4) > 0)
            .map(|old| old.origin)
    };
    let remove = (0..removed)
        .filter_map(|_| old(random))
        .map(|origin| origin.id)
        .collect();
    let mut put: Vec<Event> = (0..put).map(|_| random_event(random, beats)).collect();
    for event in put.iter_mut().take(1) {
        event.origin = old(random).unwrap_or(event.origin);
    }
    Edit::Events {
        line: line.id(),
        lane: speed(),
        change: ListEdit::Change { remove, put },
    }
}

#[track_caller]
fn assert_plays_as_new(playback: &Playback, chart: &Chart, seconds: f64) {
    let fresh = Playback::new(chart);
    let facts = |playback: &Playback| {
        let line = &playback.lines()[0];
        let scene = Scene::at(playback, seconds, 1.5);
        let notes: Vec<_> = line
            .notes
            .timed()
            .iter()
            .map(|timed| (line.notes.note(timed).origin.id, timed.end))
            .collect();
        let extent = line
            .track(speed())
            .map(|track| track.extent(track.index_at(seconds)..track.index_at(seconds + 9.0)));
        let shown: Vec<_> = scene.notes.iter().map(|note| note.id).collect();
        (
            notes,
            extent,
            line.floor(seconds),
            shown,
            scene.score,
            scene.hit_effects,
            playback.end(),
        )
    };
    assert!(facts(playback) == facts(&fresh));
    let [patched, fresh] = [playback, &fresh].map(|playback| playback.lines()[0].notes.floors());
    assert!(
        patched
            .zip(fresh)
            .all(|(a, b)| (0..2).all(|end| (a[end] - b[end]).abs() < 1e-9))
    );
}

#[test]
fn drags_and_undo_leave_lists_sorted_and_playing_as_if_freshly_opened() {
    for (seed, beats, rounds) in [(1, 2, 400), (2, 40, 300), (3, 1200, 40)] {
        let mut random = Rng::with_seed(seed);
        let mut chart = random_chart(&mut random, beats);
        let original = chart.clone();
        let mut playback = Playback::new(&chart);
        let mut inverses = Vec::new();
        let mut snapshot = (chart.clone(), chart.lines[0].notes.to_vec());
        for _ in 0..rounds {
            // A frame of a drag takes back the frame before.
            if let Some(inverse) = inverses.pop_if(|_| random.bool()) {
                chart.apply(inverse);
            }
            inverses.push(chart.apply(random_edit(&chart, &mut random, beats)));
            playback.update(&chart);
            assert_plays_as_new(&playback, &chart, random.f64() * f64::from(beats));
            assert!(
                chart.lines[0]
                    .notes
                    .is_sorted_by_key(|note| (note.is_hold(), note.start_time))
            );
            assert!(
                chart.lines[0]
                    .events(speed())
                    .is_sorted_by_key(|event| event.start_time)
            );
            if random.u8(..8) == 0 {
                assert!(
                    *snapshot.0.lines[0].notes == snapshot.1,
                    "a snapshot changed"
                );
                snapshot = (chart.clone(), chart.lines[0].notes.to_vec());
            }
        }
        for inverse in inverses.into_iter().rev() {
            chart.apply(inverse);
        }
        assert!(chart == original, "seed {seed}");
    }
}

#[test]
fn the_extent_of_a_long_list_follows_a_dragged_value() {
    let mut chart = parse(chart_json(json!([{ "eventLayers": [{}] }])));
    let line = chart.lines[0].id();
    let steady = |beat| {
        Event::new(
            Beat::whole(beat),
            Beat::whole(beat + 1),
            Value::Number(1.0),
            Value::Number(1.0),
        )
    };
    chart.apply(Edit::put_events(
        line,
        speed(),
        (0..5000).map(steady).collect(),
    ));
    let mut playback = Playback::new(&chart);
    for (place, value) in [(0, 9.0), (2500, 7.0), (4999, 8.0)] {
        for end in [1.0, value, 1.0] {
            let mut event = chart.lines[0].events(speed())[place].clone();
            event.end = Value::Number(end);
            chart.apply(Edit::put_events(line, speed(), vec![event]));
            playback.update(&chart);
            let track = playback.lines()[0].track(speed()).unwrap();
            assert_eq!(track.extent(0..5000), Some([1.0, end]));
        }
    }
}

#[test]
fn crowds_of_an_edited_list_have_the_values_and_times_of_their_events() {
    let mut random = Rng::with_seed(5);
    let mut chart = parse(chart_json(json!([{ "eventLayers": [{}] }])));
    let line = chart.lines[0].id();
    let mut at = |beat: i32| {
        let [from, to] = [(); 2].map(|()| Value::Number(random.i32(-9999..9999).into()));
        Event::new(Beat::whole(beat), Beat::whole(beat + 1), from, to)
    };
    // Events come one by one across several sizes at which the envelope gains a level.
    let beats = (0..300).map(|step| step * 37 % 300 * 2);
    let edits = Vec::from_iter(beats.map(|beat| Edit::put_events(line, speed(), vec![at(beat)])));
    let mut playback = Playback::new(&chart);
    let mut check = |chart: &Chart| {
        playback.update(chart);
        let Some(track) = playback.lines()[0].track(speed()) else {
            return;
        };
        let segments = track.segments();
        for seconds in [1.5, 20.0, 150.0] {
            let mut first = 0;
            while first + 1 < segments.len() {
                let span = [segments[first].start, segments[first].start + seconds];
                let Some(crowd) = track.crowd(first, span) else {
                    assert!(segments[first + 1].start > span[1]);
                    first += 1;
                    continue;
                };
                let events = segments[first..crowd.end]
                    .iter()
                    .map(|one| track.event(one));
                let values = events.flat_map(|event| [event.start.number(), event.end.number()]);
                let least = values.clone().fold(f64::MAX, f64::min);
                assert_eq!(crowd.values, [least, values.fold(f64::MIN, f64::max)]);
                assert_eq!(track.extent(first..crowd.end), Some(crowd.values));
                assert_eq!(crowd.until, segments[crowd.end].start);
                assert!(crowd.until <= span[1]);
                first = crowd.end;
            }
        }
    };
    let mut inverses = Vec::new();
    for edit in edits {
        inverses.push(chart.apply(edit));
        check(&chart);
    }
    for inverse in inverses.into_iter().rev() {
        chart.apply(inverse);
        check(&chart);
    }
}

#[test]
fn dragging_one_note_neither_copies_its_list_nor_lays_it_out_again() {
    let mut chart = random_chart(&mut Rng::with_seed(4), 200);
    let mut playback = Playback::new(&chart);
    let note = chart.lines[0].notes[100].clone();
    let addresses: Vec<_> = (0..6)
        .map(|frame| {
            let before = chart.lines[0].notes.clone();
            chart.apply(Edit::put_notes(
                chart.lines[0].id(),
                vec![Note {
                    x: frame.into(),
                    ..note.clone()
                }],
            ));
            let [front, back] = chart.lines[0].notes.same_ends_as(&before).unwrap();
            assert!(front + back > 390);
            playback.update(&chart);
            (
                chart.lines[0].notes.as_ptr(),
                playback.lines()[0].notes.timed().as_ptr(),
            )
        })
        .collect();
    assert_eq!(addresses[..4], addresses[2..], "two copies take turns");
}

#[test]
fn a_large_chart_is_timed_in_the_background_and_edits_meanwhile_are_kept() {
    let mut random = Rng::with_seed(5);
    let mut chart = random_chart(&mut random, 17_000);
    let mut playback = Follower::first_playback(&chart);
    let mut follower = Follower::default();
    for bpm in [90.0, 200.0] {
        follower.update(&mut playback, &chart, &Waker::none());
        chart.apply(Edit::tempos(vec![Tempo {
            bpm,
            ..chart.tempos[0]
        }]));
        chart.apply(Edit::put_notes(
            chart.lines[0].id(),
            vec![random_note(&mut random, 50)],
        ));
        Follower::follow(&mut playback, &chart);
        assert!(!playback.is_complete_for(&chart));
        eventually("the chart is timed", || {
            follower.update(&mut playback, &chart, &Waker::none());
            playback.is_complete_for(&chart).then_some(())
        });
        assert_plays_as_new(&playback, &chart, 10.0);
    }
}

#[test]
fn a_list_that_other_threads_let_go_of_late_is_still_not_copied_every_frame() {
    let mut chart = random_chart(&mut Rng::with_seed(6), 200);
    let note = chart.lines[0].notes[100].clone();
    let mut held = Vec::new();
    let addresses: Vec<_> = (0..9)
        .map(|frame| {
            held.insert(0, chart.lines[0].notes.clone());
            held.truncate(2);
            chart.apply(Edit::put_notes(
                chart.lines[0].id(),
                vec![Note {
                    x: frame.into(),
                    ..note.clone()
                }],
            ));
            assert!(
                chart.lines[0]
                    .notes
                    .same_ends_as(&held[held.len() - 1])
                    .is_some()
            );
            chart.lines[0].notes.as_ptr()
        })
        .collect();
    assert_eq!(addresses[..6], addresses[3..], "three copies take turns");
}

#[test]
fn a_note_at_the_end_of_a_long_chain_of_fathers_is_found_off_screen_as_the_chain_changes() {
    let line = |index: i32| {
        let layer = json!({ "moveXEvents": [super::event([0, 9], json!([20, 20]), 1)] });
        json!({ "father": index - 1, "eventLayers": [layer], "notes": [super::note(1, [1, 1])] })
    };
    let mut chart = parse(chart_json((0..40).map(line).collect()));
    let has_note_off_screen = |chart: &Chart| {
        let problems = chart.check(None);
        (problems.iter()).any(|problem| problem.code == "chart-note-off-screen")
    };
    // The last lines are 780 and 800 from the middle, and a note shows up to 765.
    assert!(has_note_off_screen(&chart));
    let [from, to] = [(); 2].map(|()| Value::Number(-40.0));
    let back = Event::new(Beat::ZERO, Beat::whole(9), from, to);
    let (first, lane) = (chart.lines[0].id(), Lane::new(1, Property::MoveX));
    chart.apply(Edit::put_events(first, lane, vec![back]));
    assert!(!has_note_off_screen(&chart));
}

//! Tapping notes in while the chart plays.

use egui::{Event, Key, Modifiers};
use serde_json::json;
use trowel::chart::model::{Chart, NoteKind};
use trowel::chart::ui::ChartEditor;

use super::chart_json;
use crate::support::{Scratch, Window};

fn strike(window: &mut Window, keys: &[Key], pressed: bool) {
    let event = |&key: &Key| Event::Key {
        key,
        physical_key: Some(key),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    window.frame_through_hook(keys.iter().map(event).collect());
}

fn play_until(window: &mut Window, seconds: f64) {
    while window.editor::<ChartEditor>().player().seconds() < seconds {
        window.frames(1);
    }
}

#[test]
fn keys_place_notes_on_the_grid_as_it_plays_and_a_take_is_one_undo_step() {
    let scratch = Scratch::default();
    let path = scratch.write("chart.json", chart_json(json!([{}])).to_string());
    let mut window = Window::open(&[&path]);
    let before = window.text();
    window.press("Alt+2");
    window.press("Shift+T");
    assert!(
        window
            .editor::<ChartEditor>()
            .player()
            .transport
            .is_playing()
    );
    for (keys, [down, up]) in [
        (&[Key::F, Key::J][..], [0.9, 1.0]),
        (&[Key::Q], [1.45, 2.0]),
        (&[Key::M], [2.4, 2.5]),
        (&[Key::G], [3.05, 4.0]),
    ] {
        play_until(&mut window, down);
        strike(&mut window, keys, true);
        play_until(&mut window, up);
        // The system repeats a key that stays down.
        strike(&mut window, keys, true);
        strike(&mut window, keys, false);
    }
    window.press("Space");
    window.frames(2);

    let notes = window.model::<Chart>().lines[0].notes.iter();
    let notes: Vec<_> = notes
        .map(|note| {
            (
                note.kind,
                note.start_time.to_f64(),
                note.end_time.to_f64(),
                note.x,
            )
        })
        .collect();
    let expected = [
        (NoteKind::Tap, 1.0, 1.0, -135.0),
        (NoteKind::Tap, 1.0, 1.0, 135.0),
        (NoteKind::Drag, 1.5, 1.5, -540.0),
        (NoteKind::Flick, 2.5, 2.5, 135.0),
        (NoteKind::Hold, 3.0, 4.0, 0.0),
    ];
    assert_eq!(notes, expected);
    assert_eq!(window.editor::<ChartEditor>().state().objects().count(), 5);
    assert_eq!(window.document().step_count(), 1);
    window.press("Ctrl+Z");
    assert_eq!(window.text(), before);
}

#[test]
fn escape_ends_the_tapping_and_gives_the_keys_back() {
    let scratch = Scratch::default();
    let path = scratch.write("chart.json", chart_json(json!([{}])).to_string());
    let mut window = Window::open(&[&path]);
    window.press("Shift+T");
    strike(&mut window, &[Key::Escape], true);
    strike(&mut window, &[Key::Escape], false);
    assert!(
        !window
            .editor::<ChartEditor>()
            .player()
            .transport
            .is_playing()
    );
    window.press("Q");
    let notes = &window.model::<Chart>().lines[0].notes;
    assert_eq!((notes.len(), notes[0].kind), (1, NoteKind::Tap));
}

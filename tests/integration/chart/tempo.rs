//! The dialog that finds the BPM and offset, and the song's picture.

use egui_kittest::kittest::Queryable;
use serde_json::json;
use trowel::audio::tempo::Grid;
use trowel::chart::model::Chart;

use super::sound::{RecordedWindow, samples, starts};
use super::{chart_json, note};
use crate::audio::music::{RATE, wav};
use crate::support::{Window, read};

/// Ten seconds, silent but for a knock on each beat from 1.9 s on. The first of each bar is the
/// loudest.
fn knocks(bpm: Option<f64>) -> Vec<u8> {
    let mut song = vec![0.0; 10 * RATE as usize];
    for (grid, beat) in bpm.iter().flat_map(|&bpm| {
        (4..24).map(move |beat| {
            (
                Grid {
                    bpm,
                    offset_seconds: 0.3,
                },
                beat,
            )
        })
    }) {
        let start = (grid.seconds_at(f64::from(beat)) * f64::from(RATE)) as usize;
        let level = 0.4 + f32::from(beat % 4 == 0) / 2.0;
        for age in 0..900 {
            song[start + age] = level * (age as f32 * 0.03).cos() * (-(age as f32) / 200.0).exp();
        }
    }
    wav(&song, RATE)
}

fn studio_with_knocks(bpm: Option<f64>) -> RecordedWindow {
    let mut chart = chart_json(json!([{ "notes": [note(1, [1, 1])] }]));
    chart["META"] = json!({ "RPEVersion": 170, "offset": 0, "song": "song.wav" });
    RecordedWindow::open(chart, &[("song.wav", &knocks(bpm))])
}

fn timing(window: &Window) -> (f64, f64) {
    (
        window.model::<Chart>().tempos[0].bpm,
        window.model::<Chart>().meta.offset_ms,
    )
}

#[test]
fn a_detected_tempo_is_heard_on_the_metronome_adjusted_and_applied_as_one_step() {
    let mut recorded = studio_with_knocks(Some(150.0));
    recorded.window.run_from_palette("Detect BPM");
    recorded.window.settle();
    assert!(recorded.window.shows("steady beat at 150 BPM"));
    recorded.window.press("Space");
    assert_eq!(starts(&recorded.hear(1.4)), samples([0.3, 0.7, 1.1]));
    assert_eq!(timing(&recorded.window), (60.0, 0.0));

    let window = &mut recorded.window;
    window.press("Space");
    for label in ["+1 beat", "Half", "−½", "Double", "Double", "+½"] {
        window.click(label);
    }
    window.press("Enter");
    assert_eq!(timing(window), (300.0, 400.0));
    window.press("Ctrl+Z");
    assert_eq!(window.text(), read(&recorded.scratch.path("chart.json")));
}

#[test]
fn a_song_with_no_beat_says_so_and_taps_set_the_tempo() {
    let RecordedWindow { window, .. } = &mut studio_with_knocks(None);
    window.run_from_palette("Detect BPM");
    window.settle();
    assert!(window.shows("no steady beat"));
    window.press("Escape");
    assert!(!window.shows("no steady beat") && timing(window) == (60.0, 0.0));

    window.run_from_palette("Tap Tempo");
    for tap in 0..5 {
        window.harness.input_mut().time = Some(100.0 + f64::from(tap) * 0.375);
        let key = |pressed| egui::Event::Key {
            key: egui::Key::T,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Default::default(),
        };
        window
            .harness
            .input_mut()
            .events
            .extend([key(true), key(false)]);
        window.frames(1);
    }
    window.click("Apply");
    assert_eq!(timing(window), (160.0, 0.0));
}

#[test]
fn detection_opens_by_itself_once_when_a_chart_with_no_notes_gets_its_song() {
    for (notes, opens) in [(json!([]), true), (json!([note(1, [1, 1])]), false)] {
        let RecordedWindow { window, .. } = &mut RecordedWindow::open(
            chart_json(json!([{ "notes": notes }])),
            &[("music/song.wav", &knocks(None))],
        );
        window.run_from_palette("Song, Offset");
        let field = window
            .harness
            .query_all_by_role_and_label(egui::accesskit::Role::TextInput, "Song")
            .last()
            .unwrap()
            .rect();
        window.click_at(field.center());
        window.type_text("music/song.wav");
        window.press("Enter");
        window.settle();
        assert_eq!(window.shows("no steady beat"), opens);
        window.press("Escape");
        window.run_from_palette("Reload Song");
        window.settle();
        assert!(
            !window.shows("no steady beat")
                && window.model::<Chart>().meta.song == "music/song.wav"
        );
    }
}

#[test]
fn the_spectrogram_takes_the_place_of_the_waveform() {
    let RecordedWindow { window, .. } = &mut studio_with_knocks(Some(150.0));
    let mut close_view = |command: &str| {
        window.run_from_palette(command);
        window.run_from_palette("Tap Tempo");
        window.settle();
        window.frames(10);
        let pixels = window.pixels(window.node("The beats over the song").rect().shrink(4.0));
        window.press("Escape");
        pixels
            .pixels()
            .filter(|pixel| pixel[0] > pixel[1].saturating_add(5))
            .count()
    };
    let waveform = close_view("Go to Start");
    let spectrogram = close_view("Show Spectrogram");
    assert!(
        spectrogram > waveform + 100,
        "{waveform} and {spectrogram} warm pixels"
    );
}

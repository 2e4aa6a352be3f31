//! The dialog that finds the BPM and offset, and the song's picture.

use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};
use trowel::audio::tempo::{Grid, Timing};
use trowel::chart::model::{Beat, Chart};

use super::sound::{RecordedWindow, samples, starts};
use super::{chart_json, note};
use crate::audio::band::{self, NO_DRUMS, ROCK};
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
    window.click("Apply");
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

/// The dialog, once it has listened to this song for a chart with these notes.
fn detected(song: &[u8], bpm: f64, offset_ms: i32, notes: Value) -> RecordedWindow {
    let mut chart = chart_json(json!([{ "notes": notes }]));
    chart["BPMList"][0]["bpm"] = json!(bpm);
    chart["META"] = json!({ "RPEVersion": 170, "offset": offset_ms, "song": "song.wav" });
    let mut recorded = RecordedWindow::open(chart, &[("song.wav", song)]);
    recorded.window.run_from_palette("Detect BPM");
    recorded.window.settle();
    recorded
}

fn from_400_ms(bpm: f64) -> Timing {
    Timing::from(Grid {
        bpm,
        offset_seconds: 0.4,
    })
}

#[test]
fn a_finished_chart_keeps_its_own_counting_and_enter_changes_nothing() {
    let notes = || json!([note(1, [20, 20])]);
    let RecordedWindow { window, .. } = &mut detected(&knocks(Some(150.0)), 300.0, 720, notes());
    assert!(window.shows("the chart's own tempo"));
    assert!(window.shows(
        "The chart has 300 BPM and an offset of 720 ms. Its notes would move by up to 20 ms."
    ));
    window.press("Enter");
    assert!(!window.shows("own tempo") && timing(window) == (300.0, 720.0));
    window.run_from_palette("Detect BPM");
    window.settle();
    window.click("Apply");
    assert_eq!(timing(window), (300.0, 700.0));

    let RecordedWindow { window, .. } = &mut detected(&knocks(Some(150.0)), 100.0, 300, notes());
    assert!(window.shows("steady beat at 150 BPM") && window.shows("move by up to 4.0 seconds"));
    window.press("Enter");
    assert_eq!(timing(window), (100.0, 300.0));
}

#[test]
fn sections_become_the_bpm_list_in_one_step_and_each_can_be_halved() {
    let mut truth = from_400_ms(150.0);
    truth.change_at(48.0, 180.0);
    let song = wav(&band::play(ROCK, &truth, 40.0, 1), RATE);
    let RecordedWindow {
        window, scratch, ..
    } = &mut detected(&song, 60.0, 0, json!([]));
    assert!(window.shows("found 2 sections"));
    window.click("180 from beat 48");
    window.click("Half");
    window.press("Enter");
    let tempos = window.model::<Chart>().tempos.iter();
    assert_eq!(
        Vec::from_iter(tempos.map(|tempo| (tempo.start_time, tempo.bpm))),
        [(Beat::ZERO, 150.0), (Beat::whole(48), 90.0)]
    );
    window.press("Ctrl+Z");
    assert_eq!(window.text(), read(&scratch.path("chart.json")));
}

#[test]
fn a_doubtful_result_says_so_and_a_runner_up_can_be_taken() {
    let song = wav(&band::play(NO_DRUMS, &from_400_ms(232.0), 24.0, 4), RATE);
    let RecordedWindow { window, .. } = &mut detected(&song, 60.0, 0, json!([]));
    assert!(window.shows("This result is doubtful") && window.shows("116 BPM"));
    window.click("232 BPM");
    window.press("Enter");
    assert_eq!(timing(window).0, 232.0);
}

#[test]
fn a_note_snaps_to_an_onset_off_the_grid_only_when_that_is_asked_for() {
    // At 60 BPM with this offset, the knock at 1.9 s is on beat 1:2/3.
    let mut chart = chart_json(json!([{}]));
    chart["META"] = json!({ "RPEVersion": 170, "offset": 233, "song": "song.wav" });
    let mut recorded = RecordedWindow::open(chart, &[("song.wav", &knocks(Some(150.0)))]);
    let window = &mut recorded.window;
    window.settle();
    for _ in 0..8 {
        window.press("ArrowRight");
    }
    let mut placed = |command: Option<&str>| {
        if let Some(command) = command {
            window.run_from_palette(command);
        }
        window.run_from_palette("Place Tap");
        let beat = window.model::<Chart>().lines[0].notes[0].start_time;
        window.press("Ctrl+Z");
        beat
    };
    assert_eq!(placed(None), Beat([1, 3, 4]));
    assert_eq!(placed(Some("Snap to Onsets")), Beat([1, 2, 3]));
}

//! What comes out of the real window's mixer, sample by sample.

use serde_json::{Value, json};
use trowel::audio::{Bus, Capture, KIT, Output, Song};
use trowel::chart::ui::ChartEditor;
use trowel::widgets::editor::Editor;

use super::chart_json;
use crate::audio::music::wav;
use crate::support::{Scratch, Window, eventually};

const RATE: f64 = 48_000.0;
/// That of every bus until the user changes it.
const VOLUME: f32 = 0.5625;

pub struct RecordedWindow {
    pub window: Window,
    capture: Capture,
    pub scratch: Scratch,
}

impl RecordedWindow {
    pub fn open(chart: Value, files: &[(&str, &[u8])]) -> Self {
        let scratch = Scratch::default();
        let capture = Capture::new(RATE as u32);
        for (name, bytes) in files {
            scratch.write(name, bytes);
        }
        let window = Window::open(&[&scratch.write("chart.json", chart.to_string())]);
        let mut recorded = Self {
            window,
            capture: capture.clone(),
            scratch,
        };
        recorded.editor().send_sound_to(Output::Capture(capture));
        recorded
    }

    pub fn editor(&mut self) -> &mut ChartEditor {
        self.window.harness.state_mut().editor_mut().unwrap()
    }

    /// With the clock stopped, or the window would give up on a device that stays quiet for so
    /// long.
    fn catch_up(&mut self) {
        let now = self.window.harness.ctx.input(|input| input.time);
        eventually("the hits are gathered", || {
            self.window.harness.input_mut().time = Some(now);
            self.window.frames(1);
            (!self.editor().player().is_busy()).then_some(())
        });
    }

    /// In batches of an awkward size, with the window standing still.
    pub fn hear(&mut self, seconds: f64) -> Vec<f32> {
        let batches =
            (0..(seconds * RATE) as usize / 441).flat_map(|_| self.capture.render(441).unwrap());
        batches.map(|frame| frame[0]).collect()
    }
}

/// The samples at which sound begins after silence.
pub fn starts(heard: &[f32]) -> Vec<usize> {
    let begins = |&at: &usize| {
        heard[at] != 0.0
            && heard[at.saturating_sub(8)..at]
                .iter()
                .all(|sample| *sample == 0.0)
    };
    (0..heard.len()).filter(begins).collect()
}

pub fn samples<const N: usize>(seconds: [f64; N]) -> [usize; N] {
    seconds.map(|seconds| (seconds * RATE).round() as usize)
}

#[track_caller]
fn assert_sounds(heard: &[f32], at: usize, sound: &Song) {
    let is_same = |(heard, wanted): (&f32, &[f32; 2])| (heard - wanted[0] * VOLUME).abs() < 1e-4;
    assert!(
        heard[at..at + sound.frames().len()]
            .iter()
            .zip(sound.frames())
            .all(is_same),
        "another sound at {at}"
    );
}

/// At sevenths of a second, which fall between samples.
fn note(kind: i32, sevenths: i32) -> Value {
    json!({ "type": kind, "startTime": [0, sevenths, 7], "endTime": [0, sevenths, 7], "positionX": 0 })
}

fn with(mut note: Value, key: &str, value: Value) -> Value {
    note[key] = value;
    note
}

#[test]
fn each_real_note_has_its_own_sound_on_its_exact_sample_with_no_song() {
    let hold = with(note(2, 7), "endTime", json!([1, 2, 7]));
    let lines = json!([
        { "notes": [note(1, 0), note(4, 1), note(3, 2), with(note(1, 5), "isFake", json!(1)), hold] },
        { "notes": [note(1, 0), note(4, 3)], "bpmfactor": 2.0 },
    ]);
    let mut chart = chart_json(lines);
    chart["META"]["offset"] = json!(33);
    let mut recorded = RecordedWindow::open(chart, &[]);
    recorded.window.press("Space");
    let heard = recorded.hear(1.5);
    let expected = samples([0.0, 1.0, 2.0, 6.0, 7.0].map(|sevenths| 0.033 + sevenths / 7.0));
    assert_eq!(starts(&heard), expected);
    for (at, sound) in expected
        .into_iter()
        .zip([&KIT.tap, &KIT.drag, &KIT.flick, &KIT.drag, &KIT.tap])
    {
        assert_sounds(&heard, at, sound);
    }
}

#[test]
fn hits_are_exact_after_a_seek_at_other_rates_and_across_a_loop_and_none_that_was_passed_sounds() {
    let notes: Vec<Value> = (0..100).map(|index| note(4, index * 2)).collect();
    let mut recorded = RecordedWindow::open(chart_json(json!([{ "notes": notes }])), &[]);
    recorded.window.press("Space");
    recorded.hear(0.2);
    for (keys, rate) in [
        ("", 1.0),
        ("F6", 0.75),
        ("F6 F6", 0.25),
        ("F7 F7 F7 F7 F7 F7", 2.0),
    ] {
        for key in keys.split_whitespace() {
            recorded.window.press(key);
            recorded.hear(0.01);
        }
        recorded.editor().player_mut().scrub_to(0.1);
        recorded.hear(0.1);
        recorded.editor().player_mut().scrub_to(19.9);
        recorded.window.frames(2);
        let expected = samples([20.0, 20.0 + 2.0 / 7.0].map(|seconds| (seconds - 19.9) / rate));
        assert_eq!(starts(&recorded.hear(0.6 / rate)), expected, "at {rate}x");
    }

    // There is a note on each end of the loop, and only that on its start may sound.
    recorded
        .editor()
        .player_mut()
        .set_loop_range(Some([4.0 / 7.0, 0.0]));
    recorded.window.press("Home");
    let heard = recorded.hear(1.7);
    let expected: [usize; 12] = samples(std::array::from_fn(|index| index as f64 / 7.0));
    assert_eq!(starts(&heard), expected);
    for at in expected {
        assert_sounds(&heard, at, &KIT.drag);
    }
}

#[test]
fn an_edit_while_playing_is_heard_without_a_break() {
    let mut recorded = RecordedWindow::open(
        chart_json(json!([{ "notes": [note(1, 2), note(1, 4), note(1, 6)] }])),
        &[],
    );
    recorded.window.press("Space");
    let mut heard = recorded.hear(0.3);
    recorded.window.run_from_palette("Delete Line");
    recorded.catch_up();
    heard.extend(recorded.hear(0.4));
    recorded.window.press("Ctrl+Z");
    recorded.catch_up();
    heard.extend(recorded.hear(0.4));
    assert_eq!(starts(&heard), samples([2.0 / 7.0, 6.0 / 7.0]));
}

#[test]
fn the_metronome_follows_the_bpm_list_and_marks_the_bar() {
    let mut chart = chart_json(json!([]));
    chart["BPMList"] =
        json!([{ "bpm": 240, "startTime": [0, 0, 1] }, { "bpm": 420, "startTime": [2, 0, 1] }]);
    let mut recorded = RecordedWindow::open(chart, &[]);
    recorded.window.click("Metronome");
    recorded.window.press("Space");
    let heard = recorded.hear(0.9);
    let expected = samples([0.0, 0.25, 0.5, 0.5 + 1.0 / 7.0, 0.5 + 2.0 / 7.0]);
    assert_eq!(starts(&heard), expected);
    assert_sounds(&heard, expected[3], &KIT.beat);
    assert_sounds(&heard, expected[4], &KIT.downbeat);
}

#[test]
fn a_note_plays_its_own_file_and_sounds_that_will_not_decode_are_named_and_stop_nothing() {
    let names = ["own.wav", "flick.mp3", "broken.ogg", "absent.wav"];
    let notes: Vec<Value> = (0..)
        .zip(names)
        .map(|(at, name)| with(note(1, at * 2), "hitsound", json!(name)))
        .collect();
    let mut chart = chart_json(json!([{ "notes": notes }]));
    chart["META"]["song"] = json!("song.mp3");
    let files: [(&str, &[u8]); 3] = [
        ("own.wav", &wav(&[0.5; 100], 48_000)),
        ("broken.ogg", b"no"),
        ("song.mp3", b"no"),
    ];
    let mut recorded = RecordedWindow::open(chart, &files);
    let problems: Vec<&str> = recorded
        .editor()
        .live_problems()
        .iter()
        .map(|problem| &*problem.message)
        .collect();
    assert!(
        problems.len() == 2
            && problems[0].contains("song.mp3")
            && problems[1].contains("broken.ogg"),
        "{problems:?}"
    );
    recorded.window.press("Space");
    let heard = recorded.hear(1.0);
    let recording = Song::from_frames(vec![[0.5; 2]; 100], 48_000);
    for (at, sound) in samples([0.0, 2.0 / 7.0, 4.0 / 7.0, 6.0 / 7.0])
        .into_iter()
        .zip([&recording, &KIT.flick, &KIT.tap, &KIT.tap])
    {
        assert_sounds(&heard, at, sound);
    }
}

#[test]
fn play_and_return_and_the_loop_work_from_the_keyboard() {
    let scratch = Scratch::default();
    let mut window =
        Window::open(&[&scratch.write("chart.json", chart_json(json!([{}])).to_string())]);
    let seconds = |window: &Window| window.editor::<ChartEditor>().player().seconds();
    let range = |window: &Window| window.editor::<ChartEditor>().player().loop_range();
    for key in ["ArrowRight", "Shift+Space"] {
        window.press(key);
    }
    window.frames(6);
    assert!(seconds(&window) > 0.3);
    window.press("Space");
    assert_eq!(seconds(&window), 0.25);

    for key in ["I", "ArrowRight", "O", "Space"] {
        window.press(key);
    }
    assert_eq!(range(&window), Some([0.25, 0.5]));
    window.frames(25);
    assert!((0.25..0.5).contains(&seconds(&window)));
    for key in ["Space", "Ctrl+L"] {
        window.press(key);
    }
    assert_eq!(range(&window), None);
    window.click("Loop");
    assert_eq!(range(&window), Some([0.25, 0.5]));
}

#[test]
fn speed_and_volume_are_set_in_the_popover_and_the_volume_outlasts_the_window() {
    let scratch = Scratch::default();
    let path = scratch.write("chart.json", chart_json(json!([{}])).to_string());
    let volume = |window: &Window| {
        window
            .editor::<ChartEditor>()
            .player()
            .transport
            .volume(Bus::Song)
    };
    let mut window = Window::with_state_in(&scratch.path("state"), &[&path]);
    window.click("Speed and Volume…");
    window.click("0.5×");
    assert_eq!(
        window.editor::<ChartEditor>().player().transport.rate(),
        0.5
    );
    window.press("Escape");

    window.run_from_palette("Speed and Volume");
    window.frames(2);
    for _ in 0..6 {
        window.press("Tab");
    }
    for _ in 0..3 {
        window.press("ArrowLeft");
    }
    window.settle();
    let lowered = volume(&window);
    assert!(lowered < VOLUME);
    drop(window);
    assert_eq!(
        volume(&Window::with_state_in(&scratch.path("state"), &[&path])),
        lowered
    );
}

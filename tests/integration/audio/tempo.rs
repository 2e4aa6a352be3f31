use serde_json::{Value, json};
use trowel::audio::tempo::{Detection, Doubt, Grid, Taps, Timing, detect};
use trowel::audio::{SAMPLE_MUSIC, Song};

use super::band::{self, BREAKBEAT, METRONOME, NO_DRUMS, OFF_BEAT_BASS, ROCK, SWING};
use super::music::{RATE, song, syncopated, wav};
use crate::support::{Scratch, trowel};

fn heard(samples: &[f32]) -> Option<Detection> {
    detect(&song(samples), None, &Default::default())
}

fn steady(detection: Option<Detection>) -> Grid {
    let timing = detection.expect("a beat").timing;
    assert_eq!(timing.sections().len(), 1, "{timing:?}");
    Grid {
        bpm: timing.sections()[0].bpm,
        offset_seconds: timing.offset_seconds,
    }
}

/// A first tempo from 0.4 s on, and then each of these from its beat.
fn timing(bpm: f64, changes: &[(f64, f64)]) -> Timing {
    let mut timing = Timing::from(Grid {
        bpm,
        offset_seconds: 0.4,
    });
    for &(beat, bpm) in changes {
        timing.change_at(beat, bpm);
    }
    timing
}

/// The farthest that a true beat is from a found one, in milliseconds.
fn worst_error_ms(found: &Timing, truth: &Timing, seconds: f64) -> f64 {
    let beats = (0..truth.beat_at(seconds) as u32).map(|beat| truth.seconds_at(beat.into()));
    let error = |time: f64| (found.seconds_at(found.beat_at(time).round()) - time).abs();
    beats.map(error).fold(0.0, f64::max) * 1000.0
}

/// How far the true beats at the two ends of three minutes are from the found ones, in
/// milliseconds.
fn errors_ms(found: Grid, truth: Grid) -> [f64; 2] {
    let first = found.beat_at(truth.offset_seconds).round();
    [0.0, truth.beat_at(180.0).floor()]
        .map(|beat| (found.seconds_at(first + beat) - truth.seconds_at(beat)) * 1000.0)
}

#[test]
fn the_grid_is_within_10_ms_at_both_ends_of_a_syncopated_track_with_a_quiet_intro() {
    let truth = Grid {
        bpm: 163.37,
        offset_seconds: 0.731,
    };
    let found = steady(heard(&syncopated(7001, truth, 180.0)));
    assert!(
        errors_ms(found, truth)
            .iter()
            .all(|error| error.abs() < 10.0),
        "{found:?}"
    );
}

/// Each track takes a few seconds. For more than one: `TROWEL_SEEDS=100..130 ./dev test many_tracks
/// -- --nocapture`.
#[test]
fn many_tracks_at_random_tempos() {
    let seeds = std::env::var("TROWEL_SEEDS").unwrap_or("0..1".into());
    let (first, last) = seeds.split_once("..").unwrap();
    let is_wrong = |seed: &u64| {
        let mut random = fastrand::Rng::with_seed(!seed);
        let bpm = 80.0 + random.f64() * 150.0;
        let truth = Grid {
            bpm: if random.bool() { bpm } else { bpm.round() },
            offset_seconds: random.f64() * 2.0,
        };
        let found = steady(heard(&syncopated(*seed, truth, 180.0)));
        let clicks = (truth.bpm / found.bpm).log2().round();
        let found = found.scaled(clicks.exp2());
        let errors = errors_ms(found, truth);
        let downbeat = found.beat_at(truth.offset_seconds).round().rem_euclid(4.0);
        println!(
            "{seed}: {:.4} as {} (doubled {clicks}x), downbeat {downbeat}, {errors:.1?} ms",
            truth.bpm, found.bpm
        );
        clicks.abs() > 1.0 || errors.iter().any(|error| error.abs() >= 10.0)
    };
    assert_eq!(
        (first.parse().unwrap()..last.parse().unwrap())
            .filter(is_wrong)
            .collect::<Vec<u64>>(),
        [0; 0]
    );
}

#[test]
fn the_sample_music_is_found_at_its_own_tempo_and_a_hint_picks_the_double() {
    let song = Song::decode("sample.ogg", SAMPLE_MUSIC, &Default::default()).unwrap();
    for (hint, bpm) in [(None, 120.0), (Some(231.0), 240.0)] {
        let found = steady(detect(&song, hint, &Default::default()));
        assert!(
            found.bpm == bpm && found.offset_seconds.abs() < 0.004,
            "{found:?}"
        );
    }
}

#[test]
fn with_no_snare_the_beat_is_on_the_kick_and_not_on_a_louder_hi_hat() {
    let mut random = fastrand::Rng::with_seed(4);
    let truth = Grid {
        bpm: 128.0,
        offset_seconds: 0.2,
    };
    let sample = |index: u32| {
        let beat = truth.beat_at(f64::from(index) / f64::from(RATE));
        let [kick, hat] =
            [beat, beat + 0.5].map(|beat| (beat.rem_euclid(1.0) * truth.beat_seconds()) as f32);
        (kick * 380.0).sin() * (-kick / 0.06).exp() * 0.3
            + (random.f32() - 0.5) * (-hat / 0.03).exp()
    };
    let found = steady(heard(&(0..15 * RATE).map(sample).collect::<Vec<f32>>()));
    let beat = found.beat_at(truth.seconds_at(16.0));
    assert!(
        (found.bpm - 128.0).abs() < 0.05 && (beat - beat.round()).abs() < 0.02,
        "{found:?}"
    );
}

#[test]
fn silence_noise_a_held_note_and_random_knocks_have_no_steady_beat() {
    let mut random = fastrand::Rng::with_seed(1);
    let length = 20 * RATE as usize;
    let noise: Vec<f32> = (0..length).map(|_| random.f32() - 0.5).collect();
    let note: Vec<f32> = (0..length)
        .map(|index| (index as f64 * 0.0311).sin() as f32)
        .collect();
    let mut level = 0.0;
    let knock = |sample: &f32| {
        level = if random.u32(..RATE / 4) == 0 {
            1.0
        } else {
            level * 0.998
        };
        sample * level
    };
    let knocks = noise.iter().map(knock).collect();
    for (index, samples) in [vec![0.0; length], vec![0.5; 3], noise, note, knocks]
        .iter()
        .enumerate()
    {
        assert_eq!(heard(samples), None, "case {index}");
    }
}

#[test]
fn each_style_is_found_at_its_own_tempo_from_60_to_320_bpm() {
    for (style, bpm) in [
        (ROCK, 60.0),
        (METRONOME, 75.0),
        (SWING, 96.5),
        (NO_DRUMS, 133.0),
        (OFF_BEAT_BASS, 145.0),
        (BREAKBEAT, 174.3),
        (ROCK, 256.0),
        (METRONOME, 320.0),
    ] {
        let truth = timing(bpm, &[]);
        let found = steady(heard(&band::play(style, &truth, 24.0, 1)));
        let error = worst_error_ms(&found.into(), &truth, 24.0);
        assert!(
            found.bpm == bpm && error < 8.0,
            "{} at {bpm}: {found:?}",
            style.name
        );
    }
}

#[test]
fn changes_of_tempo_are_found_on_their_beats() {
    let truth = timing(150.0, &[(48.0, 187.5), (112.0, 125.0)]);
    let detection = heard(&band::play(ROCK, &truth, 60.0, 2)).unwrap();
    assert_eq!(detection.timing.sections(), truth.sections());
    assert!(worst_error_ms(&detection.timing, &truth, 60.0) < 8.0);
    assert_eq!(detection.doubt, None);
}

#[test]
fn a_pause_that_puts_the_beats_out_of_step_is_bridged() {
    let part = band::play(ROCK, &timing(150.0, &[]), 20.0, 3);
    let found = heard(&[&part[..], &[0.0; 3000], &part].concat())
        .unwrap()
        .timing;
    let second_start = 20.4 + 3000.0 / f64::from(RATE);
    for time in [0.4 + 4.0, second_start + 12.0] {
        let nearest = found.seconds_at(found.beat_at(time).round());
        assert!((nearest - time).abs() < 0.008, "{found:?}");
    }
}

#[test]
fn a_tempo_that_could_be_its_double_is_doubtful_and_has_that_as_a_runner_up() {
    let detection = heard(&band::play(NO_DRUMS, &timing(232.0, &[]), 24.0, 4)).unwrap();
    assert_eq!(detection.doubt, Some(Doubt::HalfOrDouble));
    let mut bpms =
        [&detection.timing, &detection.runners_up[0]].map(|timing| timing.sections()[0].bpm);
    bpms.sort_by(f64::total_cmp);
    assert_eq!(bpms, [116.0, 232.0]);
}

#[test]
fn halving_a_section_and_moving_the_downbeat_leave_each_change_at_its_time() {
    let mut timing = timing(120.0, &[(8.0, 200.0), (18.0, 90.0)]);
    timing.scale(1, 0.5);
    timing.shift(1.0);
    let sections = timing
        .sections()
        .iter()
        .map(|section| (section.beat, section.bpm));
    assert_eq!(
        Vec::from_iter(sections),
        [(0.0, 120.0), (7.0, 100.0), (12.0, 90.0)]
    );
    let starts =
        |timing: &Timing| Vec::from_iter(timing.starts().map(|start| (start * 1000.0).round()));
    assert_eq!(starts(&timing), [900.0, 4400.0, 7400.0]);
    timing.shift(8.0);
    assert_eq!(starts(&timing), [5000.0, 7400.0]);
}

#[test]
fn the_command_prints_the_tempo_or_says_that_there_is_none() {
    let scratch = Scratch::default();
    let music = band::play(ROCK, &timing(150.0, &[(48.0, 180.0)]), 45.0, 5);
    let song = scratch.write("song.wav", wav(&music, RATE));
    let outcome = trowel(&[&"tempo", &song, &"--json"]);
    let result: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(
        (outcome.code, &result["bpm"], &result["is_sure"]),
        (0, &json!(180.0), &json!(true))
    );
    let offset = result["offset_ms"].as_i64().unwrap();
    assert!((offset - 400).abs() <= 3, "{offset}");
    let sections = json!([
        { "bpm": 150.0, "beat": 0.0, "start_ms": offset },
        { "bpm": 180.0, "beat": 48.0, "start_ms": offset + 19_200 },
    ]);
    assert_eq!(result["sections"], sections);

    let sample = trowel(&[&"tempo", &scratch.write("sample.ogg", SAMPLE_MUSIC)]);
    assert!(
        sample.stdout.starts_with("120 BPM, offset "),
        "{}",
        sample.stdout
    );

    let silence = scratch.write("silence.wav", wav(&[0.0; 50_000], RATE));
    let outcome = trowel(&[&"tempo", &silence, &"--json"]);
    let result: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(
        (outcome.code, &result["bpm"], &result["is_sure"]),
        (1, &Value::Null, &json!(false))
    );
    for unusable in [
        scratch.write("text.ogg", "not sound"),
        scratch.path("absent.ogg"),
    ] {
        let outcome = trowel(&[&"tempo", &unusable]);
        assert!(
            outcome.code == 2 && outcome.stderr.contains(".ogg"),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn any_sample_rate_and_any_level_can_be_listened_to() {
    let music = band::play(ROCK, &timing(150.0, &[]), 8.0, 6);
    for (rate, gain) in [(1_000, 1.0), (8_000, 1e38), (768_000, 1.0), (RATE, 1e-30)] {
        let frames = music
            .iter()
            .take(60 * rate as usize)
            .map(|sample| [sample * gain; 2]);
        let song = Song::from_frames(frames.collect(), rate);
        if let Some(detection) = detect(&song, None, &Default::default()) {
            assert!(detection.timing.offset_seconds.is_finite());
        }
    }
}

#[test]
fn uneven_taps_with_a_missed_beat_give_the_tempo_and_a_pause_starts_again() {
    let mut taps = Taps::default();
    let mut random = fastrand::Rng::with_seed(2);
    for beat in (0..24).filter(|beat| *beat != 9) {
        assert_eq!(taps.grid().is_some(), beat >= 4);
        taps.tap(3.5 + f64::from(beat) * 0.4 + (random.f64() - 0.5) * 0.04);
    }
    let grid = taps.grid().unwrap();
    assert!(
        (grid.bpm - 150.0).abs() < 0.4 && (grid.offset_seconds - 0.3).abs() < 0.03,
        "{grid:?}"
    );
    taps.tap(30.0);
    assert_eq!((taps.count(), taps.grid()), (1, None));
}

use trowel::audio::tempo::{Grid, Taps, Verdict, detect};
use trowel::audio::{SAMPLE_MUSIC, Song};

use super::music::{RATE, song, syncopated};

fn verdict(samples: &[f32]) -> Verdict {
    detect(&song(samples), None, &Default::default())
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
    let Verdict::Steady(found) = verdict(&syncopated(7001, truth, 180.0)) else {
        panic!("no steady beat")
    };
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
        let verdict = verdict(&syncopated(*seed, truth, 180.0));
        let Verdict::Steady(found) = verdict else {
            println!("{seed}: {truth:?} gave {verdict:?}");
            return true;
        };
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
        let Verdict::Steady(found) = detect(&song, hint, &Default::default()) else {
            panic!("no steady beat")
        };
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
    let Verdict::Steady(found) = verdict(&(0..15 * RATE).map(sample).collect::<Vec<f32>>()) else {
        panic!("no beat")
    };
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
        assert_eq!(verdict(samples), Verdict::NoSteadyBeat, "case {index}");
    }
}

#[test]
fn a_song_of_two_tempos_is_not_called_steady() {
    let part = |bpm| {
        syncopated(
            3,
            Grid {
                bpm,
                offset_seconds: -32.0 * 60.0 / bpm,
            },
            25.0,
        )
    };
    let verdict = verdict(&[part(150.0), part(137.0)].concat());
    assert!(
        matches!(verdict, Verdict::Changing(_) | Verdict::NoSteadyBeat),
        "{verdict:?}"
    );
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

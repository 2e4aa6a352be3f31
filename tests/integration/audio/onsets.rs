use trowel::audio::Onsets;
use trowel::audio::tempo::Grid;

use super::band::{self, ROCK};
use super::music::{RATE, song};

#[test]
fn the_strokes_of_music_that_is_always_at_full_scale_are_found_and_nothing_between_them() {
    let grid = Grid {
        bpm: 150.0,
        offset_seconds: 0.4,
    };
    let drone = |index: usize| (index as f32 * 0.02).sin() * 0.3;
    let music = band::play(ROCK, &grid.into(), 10.0, 1)
        .into_iter()
        .enumerate();
    let loud: Vec<f32> = music
        .map(|(index, sample)| (4.0 * (sample + drone(index))).tanh())
        .collect();
    let song = song(&loud);
    assert!(song.peaks(1.0..9.0, 200).all(|peak| peak.max > 0.6));

    let onsets = Onsets::of(&song, &Default::default());
    for beat in 1..20 {
        let seconds = grid.seconds_at(beat.into());
        assert!(onsets.nearest(seconds, 0.01).is_some(), "beat {beat}");
    }
    let is_stray = |seconds: &f64| grid.scaled(2.0).seconds_off_beat(*seconds) > 0.015;
    let strong = onsets
        .between(1.0..9.0)
        .iter()
        .filter(|onset| onset.strength > 0.3);
    let strays: Vec<f64> = strong.map(|onset| onset.seconds).filter(is_stray).collect();
    assert_eq!(strays, [0.0; 0]);
}

#[test]
fn silence_and_a_held_note_have_no_onsets() {
    let length = 4 * RATE as usize;
    let note = (0..length).map(|index| (index as f64 * 0.1).sin() as f32 * 0.5);
    for (samples, loudness) in [
        (vec![], 0.0),
        (vec![0.0; length], 0.0),
        (note.collect(), 1.0),
    ] {
        let onsets = Onsets::of(&song(&samples), &Default::default());
        assert_eq!(onsets.between(0.1..3.9), []);
        assert!((onsets.loudness(1.0..2.0) - loudness).abs() < 0.05);
    }
}

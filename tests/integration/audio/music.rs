//! Generated music whose beats are known.

use std::f32::consts::TAU;

use fastrand::Rng;
use trowel::audio::Song;
use trowel::audio::tempo::Grid;

pub const RATE: u32 = 22_050;

pub fn render(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Vec<f32> {
    let fade = |time: f32| ((seconds - time) / 0.01).min(1.0);
    (0..(seconds * RATE as f32) as usize)
        .map(|index| index as f32 / RATE as f32)
        .map(|t| sample(t) * fade(t))
        .collect()
}

pub fn song(samples: &[f32]) -> Song {
    Song::from_frames(samples.iter().map(|&sample| [sample; 2]).collect(), RATE)
}

/// Drums, bass and stabs over a pad. Most kicks, and all bass notes and stabs, are off the beat;
/// everything is played up to 3 ms early or late; the first eight bars have only the pad and a
/// faint off-beat hat, and so has a break.
pub fn syncopated(seed: u64, grid: Grid, seconds: f64) -> Vec<f32> {
    let mut random = Rng::with_seed(seed);
    let kick_hertz = 45.0 + random.f32() * 20.0;
    let bass_hertz = 50.0 + random.f32() * 40.0;
    let stab_hertz = 300.0 + random.f32() * 400.0;
    let mut noise = || random.f32() * 2.0 - 1.0;
    let kick = render(0.2, |t| {
        (TAU * (kick_hertz * t + 2.5 * (1.0 - (-t / 0.02).exp()))).sin() * (-t / 0.07).exp() * 0.5
    });
    let snare = render(0.15, |t| {
        (noise() * 0.25 + (TAU * 190.0 * t).sin() * 0.15) * (-t / 0.04).exp()
    });
    let hat = render(0.05, |t| noise() * 0.1 * (-t / 0.012).exp());
    let bass = render(0.16, |t| {
        ((t * bass_hertz).fract() - 0.5) * 0.3 * (t / 0.004).min(1.0)
    });
    let stab = render(0.14, |t| {
        [1.0, 1.26, 1.5]
            .map(|by| (TAU * stab_hertz * by * t).sin())
            .iter()
            .sum::<f32>()
            * 0.06
            * (t / 0.008).min(1.0)
            * (-t / 0.08).exp()
    });
    let pad = render(4.0, |t| {
        ((TAU * 220.0 * t).sin() + (TAU * 277.0 * t).sin()) * 0.015 * (TAU * t / 8.0).sin()
    });

    let mut samples: Vec<f32> = pad
        .iter()
        .copied()
        .cycle()
        .take((seconds * f64::from(RATE)) as usize)
        .collect();
    let kicks: [&[usize]; 5] = [
        &[0, 3, 6, 10],
        &[0, 6, 10],
        &[0, 7, 10, 13],
        &[0, 3, 8, 11, 14],
        &[0, 6, 8, 14],
    ];
    let mut kick_steps = kicks[0];
    let mut bass_steps = [0; 3];
    let mut stab_steps = [0; 2];
    let hat_spacing = random.usize(1..=2);
    let break_bar = random.usize(24..40);
    for bar in 0..(grid.beat_at(seconds) / 4.0).ceil() as usize {
        if bar % 8 == 0 {
            kick_steps = kicks[random.usize(..kicks.len())];
            let mut off_beat = || 4 * random.usize(..4) + random.usize(1..4);
            (bass_steps, stab_steps) = (
                bass_steps.map(|_| off_beat()),
                stab_steps.map(|_| off_beat()),
            );
        }
        let is_quiet = bar < 8 || (break_bar..break_bar + 4).contains(&bar);
        for step in 0..16 {
            let parts = [
                (&hat, if is_quiet { 0.1 } else { 1.0 }, step % 4 == 2),
                (&hat, 0.5, !is_quiet && step % hat_spacing == 0),
                (&kick, 1.0, !is_quiet && kick_steps.contains(&step)),
                (&snare, 1.0, !is_quiet && step % 8 == 4),
                (&snare, 0.4, !is_quiet && random.u8(..12) == 0),
                (&bass, 1.0, !is_quiet && bass_steps.contains(&step)),
                (&stab, 1.0, !is_quiet && stab_steps.contains(&step)),
            ];
            for (sound, level, _) in parts.into_iter().filter(|(.., is_played)| *is_played) {
                let time =
                    grid.seconds_at((bar * 16 + step) as f64 / 4.0) + (random.f64() - 0.5) * 0.006;
                let start = (time * f64::from(RATE)) as usize;
                let level = level * (0.7 + 0.3 * random.f32());
                for (sample, added) in samples.iter_mut().skip(start).zip(sound) {
                    *sample += added * level;
                }
            }
        }
    }
    samples
}

pub fn wav(samples: &[f32], rate: u32) -> Vec<u8> {
    let samples: Vec<i16> = samples
        .iter()
        .map(|sample| (sample * 32768.0) as i16)
        .collect();
    super::songs::wav(1, rate, samples.len() as u32 * 2, &samples)
}

//! Generated music in several styles, at any tempos.

use std::f32::consts::TAU;

use fastrand::Rng;
use trowel::audio::tempo::Timing;

use super::music::{RATE, render};

/// What each instrument plays in a bar. A character is a step: `x` is a stroke, `o` a soft one, and
/// `?` one that is played now and then.
#[derive(Clone, Copy)]
pub struct Style {
    pub name: &'static str,
    pub kick: &'static str,
    pub snare: &'static str,
    pub hat: &'static str,
    pub bass: &'static str,
    pub melody: &'static str,
}

pub const ROCK: Style = Style {
    name: "rock",
    kick: "x...x?..",
    snare: "..x...x.",
    hat: "xoxoxoxo",
    bass: "x..?x..?",
    melody: "????????",
};
pub const OFF_BEAT_BASS: Style = Style {
    name: "off-beat bass",
    kick: "x.x.x.x.",
    snare: "..o...o.",
    hat: ".x.x.x.x",
    bass: ".x.x.x.x",
    melody: "?.???.???.???.??",
};
pub const SWING: Style = Style {
    name: "swing",
    kick: "x.....x....?",
    snare: "...x.....x..",
    hat: "x.ox.ox.ox.o",
    bass: "x..x..x..x..",
    melody: "?.??.??.??.?",
};
pub const BREAKBEAT: Style = Style {
    name: "breakbeat",
    kick: "x.?.......x?....",
    snare: "....x..?.?..x...",
    hat: "x.x.x.x.x.x.x.x?",
    bass: "x.....x...x.....",
    melody: "?..?..?.?..?..?.",
};
pub const NO_DRUMS: Style = Style {
    name: "no drums",
    kick: ".",
    snare: ".",
    hat: ".",
    bass: "x.o.",
    melody: "x?x?x?x?",
};
pub const METRONOME: Style = Style {
    name: "metronome",
    kick: ".",
    snare: "xxxx",
    hat: ".",
    bass: ".",
    melody: ".",
};

/// Everything is played up to 3 ms early or late, over faint noise.
pub fn play(style: Style, timing: &Timing, seconds: f64, seed: u64) -> Vec<f32> {
    let mut random = Rng::with_seed(seed);
    let kick_hertz = 45.0 + random.f32() * 20.0;
    let mut noise = || random.f32() * 2.0 - 1.0;
    let kick = render(0.18, |t| {
        let phase = kick_hertz * t + 4.0 * (1.0 - (-t / 0.02).exp());
        (TAU * phase).sin() * (-t / 0.07).exp() * 0.5 + noise() * 0.1 * (-t / 0.002).exp()
    });
    let snare = render(0.15, |t| {
        (noise() * 0.3 + (TAU * 190.0 * t).sin() * 0.15) * (-t / 0.04).exp()
    });
    let mut last = 0.0;
    let hat = render(0.06, |t| {
        let next = noise();
        (next - std::mem::replace(&mut last, next)) * 0.08 * (-t / 0.015).exp()
    });
    let scale = [1.0, 1.125, 1.25, 1.5, 1.667];
    let bass = scale.map(|by| {
        render(0.16, |t| {
            let wave =
                (1..6).map(|partial| (TAU * 55.0 * by * t * partial as f32).sin() / partial as f32);
            wave.sum::<f32>() * 0.15 * (t / 0.004).min(1.0)
        })
    });
    let melody = scale.map(|by| {
        render(0.3, |t| {
            let phase = TAU * 440.0 * by * t;
            (phase + (phase * 2.0).sin()).sin() * 0.1 * (t / 0.004).min(1.0) * (-t / 0.1).exp()
        })
    });
    let length = (seconds * f64::from(RATE)) as usize;
    let mut samples: Vec<f32> = (0..length).map(|_| noise() * 0.001).collect();
    let parts: [(&str, &[Vec<f32>]); 5] = [
        (style.kick, &[kick]),
        (style.snare, &[snare]),
        (style.hat, &[hat]),
        (style.bass, &bass),
        (style.melody, &melody),
    ];
    for bar in 0..(timing.beat_at(seconds) / 4.0).ceil() as usize {
        for (steps, sounds) in parts {
            for (step, sign) in steps.chars().enumerate() {
                let level = match sign {
                    'x' => 1.0,
                    'o' => 0.5,
                    '?' if random.bool() => 0.7,
                    _ => continue,
                };
                let beat = 4.0 * (bar as f64 + step as f64 / steps.len() as f64);
                let time = timing.seconds_at(beat) + (random.f64() - 0.5) * 0.006;
                let rest = samples.iter_mut().skip((time * f64::from(RATE)) as usize);
                for (sample, added) in rest.zip(&sounds[random.usize(..sounds.len())]) {
                    *sample += added * level;
                }
            }
        }
    }
    samples
}

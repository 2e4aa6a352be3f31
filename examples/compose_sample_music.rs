//! Synthesises the sample chart's music: 16 bars of 4/4 at 120 BPM, with beat 0 at exactly 0 s.
//!
//! To regenerate it (`oggenc` is in the package `vorbis-tools`):
//!
//! ```text
//! cargo run --example compose_sample_music -- target/sample.wav
//! oggenc --quality 2.5 --serial 1 --output assets/samples/chart/first-light.ogg target/sample.wav
//! ```

use std::f32::consts::TAU;

const SAMPLE_RATE: u32 = 44_100;
const BEAT_SECONDS: f32 = 0.5;
const BARS: usize = 16;

/// MIDI notes: the bass, then the chord above it.
type Chord = (u8, [u8; 4]);
const C: Chord = (36, [55, 60, 62, 64]);
const E_MINOR: Chord = (40, [55, 59, 62, 64]);
const F: Chord = (41, [53, 57, 60, 64]);
const G: Chord = (43, [55, 59, 62, 67]);
const A_MINOR: Chord = (45, [55, 57, 60, 64]);
const CHORDS: [Chord; BARS] = [
    C, G, A_MINOR, F, C, G, A_MINOR, F, F, G, E_MINOR, A_MINOR, F, G, C, C,
];

/// Eighth notes: a MIDI note, or `HOLD` to let the one before ring on.
const HOLD: u8 = 0;
const MELODY: [[u8; 8]; BARS] = [
    [72, HOLD, HOLD, HOLD, 76, HOLD, HOLD, HOLD],
    [74, HOLD, HOLD, HOLD, 67, HOLD, HOLD, HOLD],
    [72, HOLD, 76, HOLD, 81, HOLD, 79, HOLD],
    [77, HOLD, 76, HOLD, 72, HOLD, 74, HOLD],
    [76, HOLD, HOLD, 79, HOLD, 76, 74, 72],
    [74, HOLD, HOLD, 71, HOLD, HOLD, 67, HOLD],
    [69, HOLD, 72, 76, HOLD, 79, 76, HOLD],
    [77, HOLD, 76, 72, HOLD, HOLD, 76, 79],
    [81, HOLD, HOLD, 84, HOLD, 81, 79, 77],
    [79, HOLD, HOLD, 83, HOLD, 86, 83, HOLD],
    [83, HOLD, 79, 76, HOLD, 79, 83, HOLD],
    [84, HOLD, 83, 81, HOLD, HOLD, 76, 79],
    [81, HOLD, HOLD, 77, HOLD, 81, 84, HOLD],
    [86, HOLD, HOLD, 83, HOLD, 79, 81, 83],
    [84, HOLD, 79, HOLD, 76, HOLD, 74, HOLD],
    [72, HOLD, HOLD, HOLD, HOLD, HOLD, HOLD, HOLD],
];

fn frame_at(beat: f32) -> usize {
    (f64::from(beat * BEAT_SECONDS) * f64::from(SAMPLE_RATE)).round() as usize
}

struct Track(Vec<[f32; 2]>);

impl Track {
    /// `voice` gives the sample at so many seconds into the note. `pan` goes from -1 (left) to 1.
    fn add(
        &mut self,
        beat: f32,
        beats: f32,
        gain: f32,
        pan: f32,
        mut voice: impl FnMut(f32) -> f32,
    ) {
        for (index, frame) in self
            .0
            .iter_mut()
            .skip(frame_at(beat))
            .take(frame_at(beats))
            .enumerate()
        {
            let seconds = index as f32 / SAMPLE_RATE as f32;
            let edges = (seconds / 0.002)
                .min((beats * BEAT_SECONDS - seconds) / 0.04)
                .clamp(0.0, 1.0);
            let sample = voice(seconds) * gain * edges;
            *frame = [
                frame[0] + sample * (1.0 - pan),
                frame[1] + sample * (1.0 + pan),
            ];
        }
    }
}

fn phase(note: u8, seconds: f32) -> f32 {
    TAU * 440.0 * ((f32::from(note) - 69.0) / 12.0).exp2() * seconds
}

/// A struck tone that starts bright and mellows. `ratio` sets its overtones; `decay` is per second.
fn struck(note: u8, ratio: f32, decay: f32) -> impl Fn(f32) -> f32 {
    move |t| {
        let brightness = 0.35 + 1.3 * (-9.0 * t).exp();
        (phase(note, t) + brightness * (ratio * phase(note, t)).sin()).sin() * (-decay * t).exp()
    }
}

fn pad(note: u8, detune: f32) -> impl Fn(f32) -> f32 {
    move |t| {
        (phase(note, t * detune).sin() + 0.25 * (2.0 * phase(note, t / detune)).sin())
            * (t / 0.25).min(1.0)
    }
}

fn kick(t: f32) -> f32 {
    (TAU * (48.0 * t + 3.2 * (1.0 - (-32.0 * t).exp()))).sin() * (-11.0 * t).exp()
}

fn snare() -> impl FnMut(f32) -> f32 {
    let mut hiss = cymbal(20.0);
    move |t| hiss(t) + 0.8 * (TAU * 190.0 * t).sin() * (-30.0 * t).exp()
}

fn cymbal(decay: f32) -> impl FnMut(f32) -> f32 {
    let (mut noise, mut low) = (fastrand::Rng::with_seed(1), 0.0);
    move |t| {
        let white = noise.f32() * 2.0 - 1.0;
        low += 0.35 * (white - low);
        (white - low) * (-decay * t).exp()
    }
}

fn add_drums(track: &mut Track, bar: usize) {
    let start = bar as f32 * 4.0;
    if matches!(bar, 4 | 8 | 12 | 15) {
        track.add(start, 4.0, 0.09, -0.3, cymbal(2.5));
    }
    for beat in 0..if bar == BARS - 1 { 1 } else { 4 } {
        let at = start + beat as f32;
        if beat % 2 == 0 || bar >= 8 {
            track.add(at, 0.8, 0.55, 0.0, kick);
        }
        if beat % 2 == 1 && bar >= 2 {
            track.add(at, 0.6, 0.2, 0.05, snare());
        }
        track.add(at, 0.2, 0.04, 0.4, cymbal(70.0));
        track.add(
            at + 0.5,
            0.4,
            0.07,
            0.4,
            cymbal(if bar >= 8 { 22.0 } else { 55.0 }),
        );
    }
    if matches!(bar, 3 | 7 | 14) {
        for (beat, gain) in [(3.25, 0.08), (3.5, 0.12), (3.75, 0.16)] {
            track.add(start + beat, 0.4, gain, -0.1, snare());
        }
    }
}

fn add_harmony(track: &mut Track, bar: usize) {
    let (start, (root, chord)) = (bar as f32 * 4.0, CHORDS[bar]);
    let bass_line: &[(f32, f32, u8)] = match bar {
        0 | 1 | 15 => &[(0.0, 4.0, 0)],
        _ => &[
            (0.0, 1.4, 0),
            (1.5, 0.5, 0),
            (2.0, 0.9, 0),
            (3.0, 0.45, 7),
            (3.5, 0.45, 12),
        ],
    };
    for &(beat, beats, interval) in bass_line {
        track.add(
            start + beat,
            beats,
            0.26,
            0.0,
            struck(root + interval, 1.0, 1.6),
        );
    }
    for (note, pan) in chord.into_iter().zip([-0.6, 0.5, -0.3, 0.7]) {
        track.add(start, 4.0, 0.03, -pan, pad(note, 1.0 + 0.002 * pan));
        for beat in if matches!(bar, 4..15) {
            &[0.0, 1.5, 3.0][..]
        } else {
            &[0.0]
        } {
            track.add(start + beat, 1.5, 0.05, pan, struck(note, 1.0, 3.5));
        }
    }
}

fn add_melody(track: &mut Track) {
    let eighths = MELODY.as_flattened();
    for (index, &note) in eighths
        .iter()
        .enumerate()
        .filter(|&(_, &note)| note != HOLD)
    {
        let beats = 0.7
            + 0.5
                * eighths[index + 1..]
                    .iter()
                    .take_while(|&&next| next == HOLD)
                    .count() as f32;
        // The note itself, then echoes from either side.
        for (delay, gain, pan) in [(0.0, 0.2, 0.0), (0.75, 0.04, -0.7), (1.5, 0.018, 0.7)] {
            track.add(
                index as f32 * 0.5 + delay,
                beats,
                gain,
                pan,
                struck(note, 2.0, 3.0),
            );
        }
    }
}

/// 16-bit stereo, brought to just under full scale and faded over the last second.
fn wav(frames: &[[f32; 2]]) -> Vec<u8> {
    let loudest = frames
        .as_flattened()
        .iter()
        .fold(0.0, |loudest: f32, sample| loudest.max(sample.abs()));
    let data_bytes = frames.len() as u32 * 4;
    let format =
        [16, 1 | 2 << 16, SAMPLE_RATE, SAMPLE_RATE * 4, 4 | 16 << 16].map(u32::to_le_bytes);
    let sizes = [36 + data_bytes, data_bytes].map(u32::to_le_bytes);
    let mut bytes = [
        &b"RIFF"[..],
        &sizes[0],
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &sizes[1],
    ]
    .concat();
    for (index, frame) in frames.iter().enumerate() {
        let gain = 0.85 / loudest * ((frames.len() - index) as f32 / SAMPLE_RATE as f32).min(1.0);
        bytes.extend(
            frame
                .iter()
                .flat_map(|sample| ((sample * gain * 32767.0) as i16).to_le_bytes()),
        );
    }
    bytes
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os()
        .nth(1)
        .ok_or("usage: compose_sample_music OUT.wav")?;
    let mut track = Track(vec![[0.0; 2]; frame_at(BARS as f32 * 4.0)]);
    for bar in 0..BARS {
        add_drums(&mut track, bar);
        add_harmony(&mut track, bar);
    }
    add_melody(&mut track);
    Ok(std::fs::write(path, wav(&track.0))?)
}

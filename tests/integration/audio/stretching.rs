use std::f64::consts::TAU;
use std::sync::Arc;

use trowel::audio::{Capture, Output, Transport};

use super::music::{RATE, song};

const DEVICE_RATE: f64 = 24_000.0;
const RATES: [f64; 5] = [0.25, 0.5, 0.75, 1.5, 2.0];

fn played(samples: &[f32], from: f64, rate: f64, song_seconds: f64) -> Vec<f32> {
    let capture = Capture::new(DEVICE_RATE as u32);
    let mut transport = Transport::new(Output::Capture(capture.clone()));
    transport.set_song(Some(Arc::new(song(samples))));
    transport.set_rate(rate);
    transport.seek(from);
    transport.play(0.0);
    capture
        .render((song_seconds / rate * DEVICE_RATE) as usize)
        .unwrap()
        .iter()
        .map(|frame| frame[0])
        .collect()
}

fn tone(hertz: f64, level: f64, seconds: u32) -> Vec<f32> {
    (0..seconds * RATE)
        .map(|index| ((TAU * hertz * f64::from(index) / f64::from(RATE)).sin() * level) as f32)
        .collect()
}

#[test]
fn a_note_keeps_its_pitch_and_its_level_at_every_rate() {
    for hertz in [55.0, 440.0, 1234.5] {
        let samples = tone(hertz, 0.5, 2);
        for rate in RATES {
            let heard = &played(&samples, 0.3, rate, 0.6 * rate)[200..];
            let rises: Vec<usize> = (1..heard.len())
                .filter(|&at| heard[at - 1] < 0.0 && heard[at] >= 0.0)
                .collect();
            let found =
                (rises.len() - 1) as f64 * DEVICE_RATE / (rises[rises.len() - 1] - rises[0]) as f64;
            let cents = 1200.0 * (found / hertz).log2();
            assert!(
                cents.abs() < 3.0,
                "{hertz} Hz is {cents} cents off at {rate}x"
            );
            assert!(
                heard
                    .chunks_exact(480)
                    .all(|part| part.iter().any(|sample| *sample > 0.47)),
                "a dip at {rate}x"
            );
        }
    }
}

#[test]
fn each_drum_is_heard_once_and_within_a_millisecond_of_where_its_hit_would_be() {
    let drums = [20.31, 20.4, 20.62, 20.75, 21.113];
    let mut samples = tone(220.0, 0.1, 22);
    for seconds in drums {
        let start = (seconds * f64::from(RATE)) as usize;
        for age in 0..400 {
            samples[start + age] += 0.8 * (age as f32 * 0.7).cos() * (-(age as f32) / 60.0).exp();
        }
    }
    for rate in RATES {
        let mut starts = Vec::new();
        let mut quiet_for = usize::MAX;
        for (index, sample) in played(&samples, 20.2, rate, 1.0).into_iter().enumerate() {
            if sample.abs() > 0.3 && quiet_for > 100 {
                starts.push(index as f64 / DEVICE_RATE);
            }
            quiet_for = if sample.abs() > 0.3 {
                0
            } else {
                quiet_for.saturating_add(1)
            };
        }
        let is_on_time = |(start, drum): (&f64, f64)| (start - (drum - 20.2) / rate).abs() < 0.001;
        assert!(
            starts.len() == drums.len() && starts.iter().zip(drums).all(is_on_time),
            "{starts:?} at {rate}x"
        );
    }
}

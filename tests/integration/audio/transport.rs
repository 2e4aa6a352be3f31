use std::sync::Arc;

use trowel::audio::{Capture, Clock, Output, Silence, Song, Transport};

const RATE: u32 = 8000;

/// One second in which each sample is its own time.
fn ramp() -> Option<Arc<Song>> {
    let frames = (0..RATE).map(|index| index as f32 / RATE as f32).map(|seconds| [seconds, -seconds]);
    Some(Arc::new(Song::from_frames(frames.collect(), RATE)))
}

fn captured(device_rate: u32) -> (Transport, Capture) {
    let capture = Capture::new(device_rate);
    let mut transport = Transport::new(Output::Capture(capture.clone()));
    transport.set_song(ramp());
    (transport, capture)
}

#[track_caller]
fn assert_plays(frames: &[[f32; 2]], expected: impl Fn(f32) -> f32) {
    for (index, &[left, right]) in frames.iter().enumerate() {
        assert!((left - expected(index as f32)).abs() < 1e-5 && right == -left, "frame {index} is {left}");
    }
}

#[test]
fn the_output_opens_at_the_first_play_and_the_song_starts_on_its_exact_sample() {
    let (mut transport, capture) = captured(RATE);
    transport.seek(-0.0125);
    assert!(capture.render(1).is_none());
    transport.play(0.0);
    let frames = capture.render(9000).unwrap();
    assert_plays(&frames, |index| if (100.0..8100.0).contains(&index) { (index - 100.0) / 8000.0 } else { 0.0 });
}

#[test]
fn seek_volume_and_pause_reach_a_device_of_another_rate() {
    let (mut transport, capture) = captured(20_000);
    transport.play(0.0);
    capture.render(500);
    transport.seek(0.5);
    assert_plays(&capture.render(1000).unwrap()[100..], |index| 0.505 + index / 20_000.0);
    transport.set_volume(0.5);
    assert_plays(&capture.render(1000).unwrap()[100..], |index| 0.5 * (0.555 + index / 20_000.0));
    transport.pause();
    let frames = capture.render(1000).unwrap();
    assert!(frames[0][0] > 0.29, "a sudden stop clicks");
    assert_plays(&frames[100..], |_| 0.0);
}

#[test]
fn the_playhead_moves_evenly_with_a_device_that_is_coarse_and_runs_fast() {
    let (mut transport, capture) = captured(RATE);
    transport.play(0.0);
    let (mut rendered, mut last) = (0.0, 0.0);
    for frame in 1..2400 {
        let now = f64::from(frame) / 120.0;
        while rendered <= now * 1.01 {
            capture.render(184);
            rendered += 0.023;
        }
        let position = transport.update(now);
        assert!((position - now * 1.01).abs() < 0.006, "{position} at {now}");
        assert!((0.8..1.2).contains(&((position - last) * 120.0)), "step from {last} to {position}");
        last = position;
    }
    assert_eq!(transport.clock(), Clock::Audio);
}

#[test]
fn a_device_that_stops_is_left_behind_and_rejoins_at_the_playhead() {
    let (mut transport, capture) = captured(RATE);
    transport.play(0.0);
    capture.render(80);
    let positions: Vec<f64> = (1..=80).map(|frame| transport.update(f64::from(frame) / 100.0)).collect();
    assert!(positions.is_sorted());
    assert_eq!(transport.clock(), Clock::Silent(Silence::Stalled));
    let playhead = transport.position() as f32;
    assert!(playhead > 0.75);
    assert_plays(&capture.render(200).unwrap()[40..], |index| playhead + (index + 40.0) / 8000.0);
    transport.update(0.81);
    assert_eq!(transport.clock(), Clock::Audio);
}

#[test]
fn with_no_song_or_no_output_the_playhead_runs_on_a_silent_clock() {
    let capture = Capture::new(RATE);
    let cases = [(Output::Capture(capture.clone()), None, Silence::NoSong), (Output::None, ramp(), Silence::TurnedOff)];
    for (output, song, silence) in cases {
        let mut transport = Transport::new(output);
        transport.set_song(song);
        transport.seek(-1.0);
        transport.play(10.0);
        assert_eq!([transport.update(10.5), transport.update(14.0)], [-0.5, 3.0]);
        assert_eq!(transport.clock(), Clock::Silent(silence));
        transport.pause();
        assert_eq!(transport.update(20.0), 3.0);
    }
    assert!(capture.render(1).is_none());
}

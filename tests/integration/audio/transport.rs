use std::sync::Arc;

use trowel::audio::{Bus, Capture, Clock, Output, Silence, Song, Transport};
use trowel::settings::SoundSettings;

const RATE: u32 = 8000;

/// One second in which each sample is its own time.
fn ramp() -> Option<Arc<Song>> {
    let frames = (0..RATE)
        .map(|index| index as f32 / RATE as f32)
        .map(|seconds| [seconds, -seconds]);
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
        assert!(
            (left - expected(index as f32)).abs() < 1e-5 && right == -left,
            "frame {index} is {left}"
        );
    }
}

#[test]
fn the_output_opens_at_the_first_play_and_the_song_starts_on_its_exact_sample() {
    let (mut transport, capture) = captured(RATE);
    transport.seek(-0.0125);
    assert!(capture.render(1).is_none());
    transport.play(0.0);
    let frames = capture.render(9000).unwrap();
    assert_plays(&frames, |index| {
        if (100.0..8100.0).contains(&index) {
            (index - 100.0) / 8000.0
        } else {
            0.0
        }
    });
}

#[test]
fn seek_volume_and_pause_reach_a_device_of_another_rate() {
    let (mut transport, capture) = captured(20_000);
    transport.play(0.0);
    capture.render(500);
    transport.seek(0.5);
    assert_plays(&capture.render(1000).unwrap()[100..], |index| {
        0.505 + index / 20_000.0
    });
    transport.set_volume(Bus::Song, 0.5);
    assert_plays(&capture.render(1000).unwrap()[100..], |index| {
        0.5 * (0.555 + index / 20_000.0)
    });
    transport.pause();
    let frames = capture.render(1000).unwrap();
    assert!(frames[0][0] > 0.29, "a sudden stop clicks");
    assert_plays(&frames[100..], |_| 0.0);
}

#[test]
fn the_playhead_moves_evenly_with_a_device_that_is_coarse_and_runs_fast() {
    for hertz in [60.0, 75.0, 120.0, 144.0, 165.0] {
        play_on_a_screen_of(hertz);
    }
}

fn play_on_a_screen_of(hertz: f64) {
    let (mut transport, capture) = captured(RATE);
    transport.play(0.0);
    let mut rendered = 0.0;
    let mut last = 0.0;
    for frame in 1..2400 {
        let now = f64::from(frame) / hertz;
        while rendered <= now * 1.01 {
            capture.render(184);
            rendered += 0.023;
        }
        let position = transport.update(now);
        assert!(
            (position - now * 1.01).abs() < 0.01,
            "{position} at {now}, {hertz} Hz"
        );
        assert!(
            (0.8..1.2).contains(&((position - last) * hertz)),
            "step from {last} to {position}"
        );
        last = position;
    }
    assert_eq!(transport.clock(), Clock::Audio);
}

#[test]
fn a_device_that_stops_is_left_behind_and_rejoins_at_the_playhead() {
    let (mut transport, capture) = captured(RATE);
    transport.play(0.0);
    capture.render(80);
    let positions: Vec<f64> = (1..=80)
        .map(|frame| transport.update(f64::from(frame) / 100.0))
        .collect();
    assert!(positions.is_sorted());
    assert_eq!(transport.clock(), Clock::Silent(Silence::Stalled));
    let playhead = transport.position() as f32;
    assert!(playhead > 0.75);
    assert_plays(&capture.render(200).unwrap()[40..], |index| {
        playhead + (index + 40.0) / 8000.0
    });
    transport.update(0.81);
    assert_eq!(transport.clock(), Clock::Audio);
}

#[test]
fn with_no_output_the_playhead_runs_on_a_silent_clock_at_its_rate_and_round_its_loop() {
    let mut transport = Transport::new(Output::None);
    transport.seek(-1.0);
    transport.play(10.0);
    assert_eq!(
        [transport.update(10.5), transport.update(14.0)],
        [-0.5, 3.0]
    );
    assert_eq!(transport.clock(), Clock::Silent(Silence::TurnedOff));
    transport.set_rate(0.5);
    transport.set_loop(Some([2.0, 4.0]));
    assert_eq!([transport.update(15.0), transport.update(17.0)], [3.5, 2.5]);
    transport.pause();
    assert_eq!(transport.update(20.0), 2.5);
}

#[test]
fn the_playhead_goes_round_a_loop_with_the_sound_at_any_rate() {
    for rate in [0.25, 1.0, 2.0] {
        let (mut transport, capture) = captured(RATE);
        transport.set_rate(rate);
        transport.set_loop(Some([0.2, 0.5]));
        transport.seek(0.2);
        transport.play(0.0);
        let mut rendered = 0.0;
        for frame in 1..480 {
            let now = f64::from(frame) / 120.0;
            while rendered <= now {
                capture.render(184);
                rendered += 0.023;
            }
            let position = transport.update(now);
            let error = (position - 0.2 - now * rate + 0.15).rem_euclid(0.3) - 0.15;
            assert!(
                (0.2..0.5).contains(&position) && error.abs() < 0.006 * rate,
                "{position} at {now}, {rate}x"
            );
        }
    }
}

#[test]
fn a_loop_repeats_its_samples_with_no_gap_and_no_click() {
    let (mut transport, capture) = captured(RATE);
    transport.set_loop(Some([0.25, 0.375]));
    transport.seek(0.25);
    transport.play(0.0);
    let frames = capture.render(5000).unwrap();
    for round in frames.chunks(1000) {
        assert_plays(&round[32..], |index| 0.25 + (index + 32.0) / 8000.0);
    }
    assert!(
        frames[100..]
            .windows(2)
            .all(|pair| (pair[1][0] - pair[0][0]).abs() < 0.005 && pair[0][0] > 0.24)
    );
}

#[test]
fn a_scrub_plays_a_moment_of_the_song_once_and_holds_playback() {
    let (mut transport, capture) = captured(RATE);
    transport.scrub(0.5, true);
    let frames = capture.render(1000).unwrap();
    assert_plays(&frames[40..500], |index| 0.5 + (index + 40.0) / 8000.0);
    assert_plays(&frames[600..], |_| 0.0);
    for (seconds, is_audible) in [(0.5, true), (0.6, false)] {
        transport.scrub(seconds, is_audible);
        assert_plays(&capture.render(200).unwrap(), |_| 0.0);
    }

    transport.play(0.0);
    for frame in 1..10 {
        transport.scrub(0.25, true);
        capture.render(80);
        assert_eq!(transport.update(f64::from(frame) / 100.0), 0.25);
    }
    transport.update(0.1);
    assert_plays(&capture.render(1000).unwrap()[40..], |index| {
        0.25 + (index + 40.0) / 8000.0
    });
}

#[test]
fn the_playhead_stays_behind_the_mixer_by_the_latency_of_the_device_and_the_settings() {
    let playhead_after_a_second = |latency_ms, reported_ms: i32| {
        let capture = Capture::new(RATE).reporting_latency(f64::from(reported_ms) / 1000.0);
        let mut transport = Transport::new(Output::Capture(capture.clone()));
        transport.follow_settings(&SoundSettings {
            device: None,
            latency_ms,
        });
        transport.play(0.0);
        for frame in 1..=100 {
            capture.render(RATE as usize / 100);
            transport.update(f64::from(frame) / 100.0);
        }
        transport.position()
    };
    for (latency_ms, reported_ms) in [(150, 0), (-60, 0), (20, 45)] {
        let lag = playhead_after_a_second(0, 0) - playhead_after_a_second(latency_ms, reported_ms);
        assert!(
            (lag - f64::from(latency_ms + reported_ms) / 1000.0).abs() < 0.002,
            "{lag}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_sound_card_is_reported_to_the_window_and_not_to_the_terminal() {
    use crate::support::{Scratch, confined, eventually, read};
    let scratch = Scratch::default();
    let [no_cards, terminal] = ["alsa.conf", "terminal"].map(|name| scratch.write(name, ""));
    let launcher = format!("ALSA_CONFIG_PATH={no_cards:?} exec 2>{terminal:?}");
    confined(&launcher, || {
        trowel::audio::Device::all();
        let mut transport = Transport::new(Output::Device(None));
        transport.play(0.0);
        eventually("the device is missed", || {
            transport.update(0.0);
            matches!(transport.clock(), Clock::Silent(Silence::NoDevice(_))).then_some(())
        });
    });
    assert_eq!(read(&terminal), "");
}

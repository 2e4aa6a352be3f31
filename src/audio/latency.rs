//! How long a device says that it takes to play what it is given.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use kira::backend::cpal::cpal;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

/// A device reports too little until its buffers have filled.
const LISTENED_FOR: Duration = Duration::from_millis(400);
const MOST_READINGS: usize = 1024;
/// More than this is a driver's mistake.
const MOST_SECONDS: f64 = 0.5;

/// kira drops the times that come with each request for sound, so a second stream with the same
/// settings plays a moment of silence to read them. Blocks. `None` if the device takes only one
/// stream, or says nothing that can be believed.
pub(super) fn reported_seconds(device: Option<cpal::Device>) -> Option<f64> {
    let device = device.or_else(|| cpal::default_host().default_output_device())?;
    let config = device.default_output_config().ok()?.config();
    let (sender, readings) = mpsc::sync_channel(MOST_READINGS);
    let fill = move |samples: &mut [f32], info: &cpal::OutputCallbackInfo| {
        samples.fill(0.0);
        let times = info.timestamp();
        let _ = sender.try_send(times.playback.saturating_duration_since(times.callback));
    };
    let stream = device
        .build_output_stream(config, fill, |_| {}, None)
        .ok()?;
    stream.play().ok()?;
    let deadline = Instant::now() + LISTENED_FOR;
    let next = || {
        let left = deadline.checked_duration_since(Instant::now())?;
        readings.recv_timeout(left).ok()
    };
    let mut delays: Vec<Duration> = std::iter::from_fn(next).collect();
    let mut settled = delays.split_off(delays.len() / 2);
    settled.sort();
    let median = settled.get(settled.len() / 2)?.as_secs_f64();
    (median <= MOST_SECONDS).then_some(median)
}

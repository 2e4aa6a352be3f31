//! A song's waveform beside decoding it alone, and what is worked out from a song.

use std::io::Cursor;
use std::time::Instant;

use fastrand::Rng;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;
use trowel::audio::{Onsets, Sketch, Song, Spectrogram, tempo};
use trowel::document::job::Cancellation;

use crate::inputs::song::{ogg, wav};
use crate::row::{Figure, Row, Run, number};
use crate::{Case, Size};

pub static CASES: &[Case] = &[Case {
    name: "sound",
    inputs: &["32 seconds", "5 minutes and 20"],
    run,
}];

fn decode_alone(bytes: &[u8]) -> Option<Vec<f32>> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader = probe
        .probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )
        .ok()?;
    let Some(CodecParameters::Audio(parameters)) =
        &reader.default_track(TrackType::Audio)?.codec_params
    else {
        return None;
    };
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &Default::default())
        .ok()?;
    let (mut all, mut samples) = (Vec::new(), Vec::<f32>::new());
    while let Ok(Some(packet)) = reader.next_packet() {
        decoder
            .decode(&packet)
            .ok()?
            .copy_to_vec_interleaved(&mut samples);
        all.extend_from_slice(&samples);
    }
    Some(all)
}

fn run(_: &mut Rng, size: Size) {
    let (repeats, cancellation) = (size.pick(1, 10), &Cancellation::default());
    let decode = |bytes: &[u8], sketch: &Sketch| {
        Song::decode_showing("", bytes, cancellation, sketch).expect("a song")
    };
    let ogg = ogg(repeats);
    let song = decode(&ogg, &Sketch::default());
    assert!(song.duration_seconds() > 31.0 * repeats as f64);

    for (format, bytes) in [("Ogg Vorbis", &ogg), ("WAV", &wav(&song))] {
        let pair = |_| {
            (
                Run::of(|| decode(bytes, &Sketch::default())),
                Run::of(|| decode_alone(bytes).expect("a song")),
            )
        };
        let (ours, peer) = (0..5).map(pair).unzip();
        let ours = Row::of_runs(&format!("Waveform of {format}"), ours);
        let peer = Row::of_runs(&format!("Peer: decode the {format} alone"), peer);
        let [own_time, peer_time] =
            [&ours, &peer].map(|row| row.figure(Figure::P50).unwrap_or_default());
        let finding = format!(
            "p50 is {}x the peer's, at most 1.3x",
            number(own_time / peer_time)
        );
        ours.when(size == Size::Large, |row| {
            row.judged(&finding, own_time <= 1.3 * peer_time)
        })
        .report();
        peer.report();
    }
    let first_part = |_| {
        let (sketch, began) = (Sketch::default(), Instant::now());
        std::thread::scope(|scope| {
            scope.spawn(|| decode(&ogg, &sketch));
            while sketch.duration_seconds() < 10.0 {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            began.elapsed()
        })
    };
    Row::of_times(
        "Until the first ten seconds of the Ogg can be drawn",
        (0..3).map(first_part).collect(),
    )
    .report();
    Row::timed("Detect the BPM", 3, || {
        tempo::detect(&song, None, cancellation)
    })
    .report();
    Row::timed("Onsets", 3, || Onsets::of(&song, cancellation)).report();
    Row::timed("Spectrogram", 3, || Spectrogram::of(&song, cancellation)).report();
}

use trowel::audio::{Peak, SAMPLE_MUSIC, Sketch, Song};
use trowel::document::Problem;
use trowel::document::job::Cancellation;

pub fn wav(channels: u32, sample_rate: u32, claimed_bytes: u32, samples: &[i16]) -> Vec<u8> {
    let format = [16, 1 | channels << 16, sample_rate, sample_rate * channels * 2, (channels * 2) | 16 << 16];
    let format = format.map(u32::to_le_bytes);
    let sizes = [claimed_bytes + 36, claimed_bytes].map(u32::to_le_bytes);
    let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    [&b"RIFF"[..], &sizes[0], b"WAVEfmt ", format.as_flattened(), b"data", &sizes[1], &data].concat()
}

fn decode(bytes: &[u8]) -> Result<Song, Problem> {
    Song::decode("song", bytes, &Cancellation::default())
}

#[test]
fn a_file_is_decoded_whatever_its_extension() {
    let bytes = wav(2, 8000, 8, &[16384, -16384, 0, 8192]);
    let song = Song::decode("歌.mp3", &bytes, &Cancellation::default()).unwrap();
    assert_eq!((song.sample_rate(), song.frames()), (8000, &[[0.5, -0.5], [0.0, 0.25]][..]));
    assert_eq!(decode(&wav(1, 8000, 2, &[16384])).unwrap().frames(), [[0.5, 0.5]]);
}

/// Half a second of silence with a 441 Hz tone at half scale from 0.25 s to 0.3 s, encoded by `lame` and `flac`.
const TONES: [&[u8]; 2] = [include_bytes!("tone.mp3"), include_bytes!("tone.flac")];

#[test]
fn mp3_and_flac_keep_their_length_and_timing() {
    for bytes in TONES {
        let song = decode(bytes).unwrap();
        assert_eq!(song.duration_seconds(), 0.5);
        let onset = song.frames().iter().position(|frame| frame[0] > 0.25).unwrap();
        assert!(onset.abs_diff(11_025) <= 2, "{onset}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_damaged_gives_what_it_holds() {
    let start = decode(&SAMPLE_MUSIC[..40_000]).unwrap();
    assert!((2.0..6.0).contains(&start.duration_seconds()));
    let mut random = fastrand::Rng::with_seed(3);
    for original in TONES.repeat(40) {
        let mut bytes = original[..random.usize(original.len() / 2..=original.len())].to_vec();
        let at = random.usize(..bytes.len());
        bytes[at] = random.u8(..);
        match decode(&bytes) {
            Ok(song) => assert!(song.frames().len() < 50_000),
            Err(problem) => assert!(problem.code.starts_with("audio-")),
        }
    }
}

#[test]
fn an_undecodable_file_is_a_problem_that_names_it() {
    let cases = [
        ("words.ogg", "not sound at all ".repeat(50).into_bytes(), "audio-unsupported"),
        ("hollow.wav", wav(2, 8000, 0, &[]), "audio-empty"),
        ("slow.wav", wav(1, 1, 2, &[1]), "audio-sample-rate"),
    ];
    for (name, bytes, code) in cases {
        let problem = Song::decode(name, &bytes, &Cancellation::default()).err().unwrap();
        assert_eq!(problem.code, code);
        assert!(problem.message.contains(name), "{problem}");
    }
}

#[test]
fn a_header_that_claims_gigabytes_gives_only_what_the_file_holds() {
    let song = decode(&wav(2, 8000, 4_000_000_000, &[100; 20_000])).unwrap();
    assert!((8_000..=10_000).contains(&song.frames().len()), "{}", song.frames().len());
}

#[test]
fn the_sample_music_lasts_32_seconds_and_strikes_on_its_beats() {
    let song = decode(SAMPLE_MUSIC).unwrap();
    assert_eq!(song.duration_seconds(), 32.0);
    for beat in (0..=60).step_by(2) {
        let at = f64::from(beat) * 0.5;
        let (before, after) = (song.peak(at - 0.03..at - 0.005), song.peak(at..at + 0.025));
        assert!(after.max - after.min > 1.5 * (before.max - before.min), "beat {beat}: {before:?} {after:?}");
    }
}

#[test]
fn a_peak_covers_its_stretch_and_little_more_at_every_zoom() {
    let mut random = fastrand::Rng::with_seed(5);
    // Widening ramps, so that a peak tells exactly how far its stretch reached.
    let song = Song::from_frames((0..100_003).map(|index| [index as f32, 200_000.0 + index as f32]).collect(), 1024);
    for _ in 0..2000 {
        let start = random.usize(..100_003);
        let longest = 2 << random.usize(..17);
        let end = (start + random.usize(1..longest)).min(100_003);
        let peak = song.peak(start as f64 / 1024.0..end as f64 / 1024.0);
        let (first, last, slack) = (peak.min as usize, peak.max as usize - 200_000, (end - start) / 4);
        assert!(first <= start && start - first <= slack && last + 1 >= end && last < end + slack, "{start}..{end}");
    }
    let columns: Vec<Peak> = song.peaks(-100.0..200.0, 3).collect();
    assert_eq!(columns, [Peak::default(), Peak { min: 0.0, max: 300_002.0 }, Peak::default()]);
}

#[test]
fn the_sketch_that_is_drawn_while_decoding_looks_like_the_song() {
    let sketch = Sketch::default();
    assert_eq!(sketch.peaks(0.0..1.0, 2), [Peak::default(); 2]);
    let song = Song::decode_showing("song", TONES[1], &Cancellation::default(), &sketch).unwrap();
    assert!((0.49..=0.5).contains(&sketch.duration_seconds()));
    assert_eq!(sketch.peaks(-0.2..0.8, 5), Vec::from_iter(song.peaks(-0.2..0.8, 5)));
    assert!(sketch.peaks(-0.2..0.8, 5)[2].max > 0.4);
}

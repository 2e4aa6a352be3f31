use trowel::audio::{Peak, SAMPLE_MUSIC, Sketch, Song, seconds_in_phira, song_extension};
use trowel::document::Problem;
use trowel::document::job::Cancellation;

pub fn wav(channels: u32, sample_rate: u32, claimed_bytes: u32, samples: &[i16]) -> Vec<u8> {
    let format = [
        16,
        1 | channels << 16,
        sample_rate,
        sample_rate * channels * 2,
        (channels * 2) | 16 << 16,
    ];
    let format = format.map(u32::to_le_bytes);
    let sizes = [claimed_bytes + 36, claimed_bytes].map(u32::to_le_bytes);
    let data: Vec<u8> = samples
        .iter()
        .flat_map(|sample| sample.to_le_bytes())
        .collect();
    [
        &b"RIFF"[..],
        &sizes[0],
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &sizes[1],
        &data,
    ]
    .concat()
}

fn decode(bytes: &[u8]) -> Result<Song, Problem> {
    Song::decode("song", bytes, &Cancellation::default())
}

#[test]
fn a_file_is_decoded_whatever_its_extension() {
    let bytes = wav(2, 8000, 8, &[16384, -16384, 0, 8192]);
    let song = Song::decode("歌.mp3", &bytes, &Cancellation::default()).unwrap();
    assert_eq!(
        (song.sample_rate(), song.frames()),
        (8000, &[[0.5, -0.5], [0.0, 0.25]][..])
    );
    assert_eq!(
        decode(&wav(1, 8000, 2, &[16384])).unwrap().frames(),
        [[0.5, 0.5]]
    );
}

/// Half a second of silence with a 441 Hz tone at half scale from 0.25 s to 0.3 s, encoded by
/// `lame` and `flac`.
const TONES: [&[u8]; 2] = [include_bytes!("tone.mp3"), include_bytes!("tone.flac")];

/// The same tone, encoded by FFmpeg.
const OGG: &[u8] = include_bytes!("tone.ogg");
const AAC: &[u8] = include_bytes!("tone.aac");

fn onset(song: &Song) -> Option<usize> {
    song.frames().iter().position(|frame| frame[0].abs() > 0.25)
}

/// An ID3 tag that holds a cover picture of this many bytes, followed by the sound.
fn with_cover(size: usize, sound: &[u8]) -> Vec<u8> {
    // A JPEG's markers begin as the frames of an MP3 do.
    let picture = [
        &b"\0image/jpeg\0\x03\0"[..],
        &b"\xFF\xE2\xFF\xD8".repeat(size / 4),
    ]
    .concat();
    let frame = [
        &b"APIC"[..],
        &(picture.len() as u32).to_be_bytes(),
        &[0, 0],
        &picture,
    ]
    .concat();
    let length = [21, 14, 7, 0].map(|shift| (frame.len() >> shift) as u8 & 0x7F);
    [&b"ID3\x03\0\0"[..], &length, &frame, sound].concat()
}

#[test]
fn every_format_has_the_length_and_timing_that_it_has_in_phira() {
    // The frames that Phira 0.8.2 decodes, and the first of them that is loud.
    let cases: [(&str, &[u8], usize, usize); 7] = [
        ("tagged.mp3", TONES[0], 24_192, 12_130),
        (
            "untagged.mp3",
            include_bytes!("tone-untagged.mp3"),
            24_192,
            12_139,
        ),
        (
            "cover.mp3",
            &with_cover(1_500_000, TONES[0]),
            24_192,
            12_130,
        ),
        ("tone.flac", TONES[1], 22_050, 11_025),
        ("tone.ogg", OGG, 22_080, 11_034),
        ("tone.aac", AAC, 23_552, 12_058),
        ("adpcm.wav", include_bytes!("tone-adpcm.wav"), 4_082, 2_004),
    ];
    for (name, bytes, frames, first_loud) in cases {
        let song = decode(bytes).unwrap();
        assert_eq!(
            (song.frames().len(), onset(&song)),
            (frames, Some(first_loud)),
            "{name}"
        );
        assert_eq!(seconds_in_phira(name, bytes), Ok(song.duration_seconds()));
        assert_eq!(song_extension(bytes), name.rsplit('.').next());
    }
    assert_eq!(song_extension(&with_cover(40, AAC)), Some("aac"));
}

#[test]
fn phira_hears_only_the_front_pair_while_a_sound_outside_a_chart_is_heard_as_recorded() {
    let as_recorded =
        |bytes| Song::decode_as_recorded("voice", bytes, &Cancellation::default()).unwrap();
    let surround = wav(3, 8000, 6, &[0, 8192, 16384]);
    assert_eq!(decode(&surround).unwrap().frames(), [[0.0, 0.25]]);
    assert_eq!(as_recorded(&surround).frames(), [[0.25, 0.375]]);
    let trimmed = as_recorded(TONES[0]);
    assert_eq!(
        (trimmed.duration_seconds(), onset(&trimmed)),
        (0.5, Some(11_025))
    );
}

#[test]
fn a_kind_of_sound_that_phira_refuses_is_taken_for_a_song_and_named() {
    let cases: [(&str, &[u8]); 3] = [
        ("Opus", include_bytes!("tone.opus")),
        ("M4A", b"\0\0\0\x1CftypM4A \0\0\x02\0"),
        ("AIFF", b"FORM\0\0\xAC\x72AIFFCOMM\0\0\0\x12"),
    ];
    for (kind, bytes) in cases {
        assert!(song_extension(bytes).is_some(), "{kind}");
        for problem in [
            decode(bytes).err().unwrap(),
            seconds_in_phira("song", bytes).unwrap_err(),
        ] {
            assert!(
                problem.message.contains(&format!("is {kind} sound")),
                "{problem}"
            );
        }
    }
    assert_eq!(song_extension(b"FORMAL  AIFF is a word of this text"), None);
}

#[test]
fn damage_that_trowel_plays_through_is_still_what_phira_refuses() {
    let mut damaged = AAC.to_vec();
    damaged[500..520].fill(0xAA);
    for (bytes, code) in [
        (damaged, "audio-undecodable"),
        ([OGG, SAMPLE_MUSIC].concat(), "audio-several-streams"),
    ] {
        assert!(decode(&bytes).unwrap().duration_seconds() > 0.45, "{code}");
        assert_eq!(seconds_in_phira("song", &bytes).unwrap_err().code, code);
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
        (
            "words.ogg",
            "not sound at all ".repeat(50).into_bytes(),
            "audio-unsupported",
        ),
        ("hollow.wav", wav(2, 8000, 0, &[]), "audio-empty"),
        ("slow.wav", wav(1, 1, 2, &[1]), "audio-sample-rate"),
    ];
    for (name, bytes, code) in cases {
        let problem = Song::decode(name, &bytes, &Cancellation::default())
            .err()
            .unwrap();
        assert_eq!(problem.code, code);
        assert!(problem.message.contains(name), "{problem}");
    }
}

#[test]
fn a_header_that_claims_gigabytes_gives_only_what_the_file_holds() {
    let song = decode(&wav(2, 8000, 4_000_000_000, &[100; 20_000])).unwrap();
    assert!(
        (8_000..=10_000).contains(&song.frames().len()),
        "{}",
        song.frames().len()
    );
}

#[test]
fn the_sample_music_lasts_32_seconds_and_strikes_on_its_beats() {
    let song = decode(SAMPLE_MUSIC).unwrap();
    assert_eq!(
        song.frames().len(),
        1_412_032,
        "Phira plays the last block whole"
    );
    for beat in (0..=60).step_by(2) {
        let at = f64::from(beat) * 0.5;
        let before = song.peak(at - 0.03..at - 0.005);
        let after = song.peak(at..at + 0.025);
        assert!(
            after.max - after.min > 1.5 * (before.max - before.min),
            "beat {beat}: {before:?} {after:?}"
        );
    }
}

#[test]
fn a_peak_covers_its_stretch_and_little_more_at_every_zoom() {
    let mut random = fastrand::Rng::with_seed(5);
    // Widening ramps, so that a peak tells exactly how far its stretch reached.
    let song = Song::from_frames(
        (0..100_003)
            .map(|index| [index as f32, 200_000.0 + index as f32])
            .collect(),
        1024,
    );
    for _ in 0..2000 {
        let start = random.usize(..100_003);
        let longest = 2 << random.usize(..17);
        let end = (start + random.usize(1..longest)).min(100_003);
        let peak = song.peak(start as f64 / 1024.0..end as f64 / 1024.0);
        let first = peak.min as usize;
        let last = peak.max as usize - 200_000;
        let slack = (end - start) / 4;
        assert!(
            first <= start && start - first <= slack && last + 1 >= end && last < end + slack,
            "{start}..{end}"
        );
    }
    let columns: Vec<Peak> = song.peaks(-100.0..200.0, 3).collect();
    assert_eq!(
        columns,
        [
            Peak::default(),
            Peak {
                min: 0.0,
                max: 300_002.0
            },
            Peak::default()
        ]
    );
}

#[test]
fn the_sketch_that_is_drawn_while_decoding_looks_like_the_song() {
    let sketch = Sketch::default();
    assert_eq!(sketch.peaks(0.0..1.0, 2), [Peak::default(); 2]);
    let song = Song::decode_showing("song", TONES[1], &Cancellation::default(), &sketch).unwrap();
    assert!((0.49..=0.5).contains(&sketch.duration_seconds()));
    assert_eq!(
        sketch.peaks(-0.2..0.8, 5),
        Vec::from_iter(song.peaks(-0.2..0.8, 5))
    );
    assert!(sketch.peaks(-0.2..0.8, 5)[2].max > 0.4);
}

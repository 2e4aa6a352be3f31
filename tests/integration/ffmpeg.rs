//! Finding FFmpeg, and decoding videos that the tests make with it.

use std::path::Path;

use trowel::ffmpeg::{Ffmpeg, FfmpegError, Frame, Video};

use crate::support::{Scratch, ffmpeg};

const FRAMES_PER_SECOND: f64 = 10.0;

/// Three seconds of grey, in which frame N has the brightness 8 N.
fn counting_video(scratch: &Scratch, name: &str, options: &str) -> Vec<u8> {
    let frames = (0..30).flat_map(|index| [index * 8; 32 * 16]);
    let raw = scratch.write("frames.raw", frames.collect::<Vec<u8>>());
    let path = scratch.path(name);
    let input = "-f rawvideo -pix_fmt gray -s 32x16 -r 10";
    ffmpeg(input, &raw, &format!("-pix_fmt yuv420p {options}"), &path);
    std::fs::read(path).unwrap()
}

fn open(bytes: &[u8]) -> Result<Video, FfmpegError> {
    Video::open(&Ffmpeg::find(None).unwrap(), bytes)
}

fn number_shown(frame: Result<Frame, FfmpegError>) -> u64 {
    (f64::from(frame.unwrap().rgba[0]) / 8.0).round() as u64
}

fn position(bytes: &[u8], wanted: &[u8]) -> usize {
    memchr::memmem::find(bytes, wanted).unwrap()
}

#[test]
fn a_video_decodes_from_any_frame_also_with_its_index_at_the_end() {
    let scratch = Scratch::default();
    for (name, options) in [
        ("a.mp4", "-c:v libx264 -qp 1 -g 12 -bf 2"),
        ("a.mkv", "-c:v libx264 -qp 1 -g 12"),
        ("a.avi", "-c:v mpeg4 -q:v 1 -g 12"),
    ] {
        let bytes = counting_video(&scratch, name, options);
        if name == "a.mp4" {
            assert!(position(&bytes, b"moov") > position(&bytes, b"mdat"));
        }
        let video = open(&bytes).unwrap();
        assert_eq!(video.size(), [32, 16]);
        assert!((video.duration_seconds() - 3.0).abs() < 1e-3, "{video:?}");
        assert!((video.frames_per_second() - FRAMES_PER_SECOND).abs() < 1e-3);
        let nearest = [-0.1, 0.0, 1.66, 2.99, 3.01].map(|seconds| video.frame_at(seconds));
        assert_eq!(nearest, [None, Some(0), Some(17), Some(29), None]);
        for start in [0, 17, 29] {
            let frames = video.frames_from(start, [64, 64]).unwrap();
            let shown: Vec<u64> = frames.map(number_shown).collect();
            assert_eq!(shown, (start..30).collect::<Vec<_>>(), "{name}");
        }
    }
}

#[test]
fn a_large_video_is_shrunk_to_fit_and_keeps_its_shape() {
    let video = open(&counting_video(&Scratch::default(), "a.mp4", "")).unwrap();
    let mut frames = video.frames_from(3, [16, 16]).unwrap();
    let frame = frames.next().unwrap().unwrap();
    assert_eq!((frame.index, frame.size), (3, [16, 8]));
    assert_eq!(frame.rgba.len(), 16 * 8 * 4);
    assert_eq!(frames.next_index(), 4);
}

#[test]
fn a_list_of_other_files_is_not_followed() {
    let scratch = Scratch::default();
    counting_video(&scratch, "other.ts", "-c:v libx264");
    let other = scratch.path("other.ts").display().to_string();
    let playlist =
        format!("#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\n{other}\n#EXT-X-ENDLIST\n");
    // Left to itself, FFmpeg does follow it.
    let unguarded = scratch.write("list.m3u8", &playlist);
    ffmpeg("", &unguarded, "-c copy", &scratch.path("followed.mkv"));

    let script = format!("ffconcat version 1.0\nfile '{other}'\n");
    for content in [&playlist, &script, "", "no video"] {
        assert_eq!(
            open(content.as_bytes()).unwrap_err(),
            FfmpegError::NotAVideo
        );
    }
}

/// Makes the track of a QuickTime file say that its data is in `target`, and blanks its own.
fn referring_to(mut movie: Vec<u8>, target: &Path) -> Vec<u8> {
    let length_at =
        |movie: &[u8], at: usize| u32::from_be_bytes(movie[at..at + 4].try_into().unwrap());
    let data = position(&movie, b"mdat") - 4;
    let data_end = data + length_at(&movie, data) as usize;
    movie[data + 8..data_end].fill(0);

    // A Macintosh alias record with no volume, whose only field is the absolute path.
    let mut path = target.to_str().unwrap().as_bytes().to_vec();
    path.resize(path.len().next_multiple_of(2), 0);
    let mut alias = vec![0; 150];
    alias.extend([0, 2]);
    alias.extend((path.len() as u16).to_be_bytes());
    alias.extend(path);
    alias.extend([255, 255, 0, 0]);

    let entry = position(&movie, b"dref") + 12;
    for container in [b"moov", b"trak", b"mdia", b"minf", b"dinf", b"dref"] {
        let at = position(&movie, container) - 4;
        let length = length_at(&movie, at) + alias.len() as u32;
        movie[at..at + 4].copy_from_slice(&length.to_be_bytes());
    }
    let length = (12 + alias.len() as u32).to_be_bytes();
    let replacement = [&length[..], b"alis", &[0; 4], &alias].concat();
    movie.splice(entry..entry + 12, replacement);
    movie
}

#[test]
fn a_track_that_refers_to_another_file_is_not_followed() {
    let scratch = Scratch::default();
    let movie = counting_video(&scratch, "other.mov", "-c:v libx264");
    let referring = referring_to(movie, &scratch.path("other.mov"));
    // When it is allowed to, FFmpeg does follow it.
    let allowed = "-enable_drefs 1 -use_absolute_path 1";
    let followed = scratch.path("followed.raw");
    let unguarded = scratch.write("referring.mov", &referring);
    ffmpeg(allowed, &unguarded, "-f rawvideo -pix_fmt gray", &followed);
    assert_eq!(followed.metadata().unwrap().len(), 30 * 32 * 16);

    assert!(open(&referring).is_err());
}

#[test]
fn the_settings_name_the_program_or_its_folder() {
    let scratch = Scratch::default();
    let name = format!("ffmpeg{}", std::env::consts::EXE_SUFFIX);
    let program = scratch.write(&format!("tools/bin/{name}"), "");
    for named in [&program, &scratch.path("tools/bin"), &scratch.path("tools")] {
        assert_eq!(Ffmpeg::find(Some(named)).unwrap().program(), program);
    }
    let not_a_program = Ffmpeg::find(Some(&program)).unwrap();
    let error = Video::open(&not_a_program, b"").unwrap_err();
    assert!(matches!(error, FfmpegError::NotStarted { .. }), "{error}");

    let error = Ffmpeg::find(Some(&scratch.path("gone"))).unwrap_err();
    assert!(error.to_string().contains("gone"), "{error}");
    assert!(FfmpegError::Missing.to_string().contains("PATH"));
}

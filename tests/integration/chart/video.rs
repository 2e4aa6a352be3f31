//! Exported videos, decoded again. They are tiny, so that they take little time.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use trowel::ffmpeg::{Ffmpeg, Frame, Video};

use super::{chart_json, event};
use crate::audio::music::wav;
use crate::support::{Outcome, Scratch, Window, command_state_folder, ffmpeg, read, trowel};

const RATE: f64 = 48_000.0;
const ORANGE: [u8; 4] = [230, 90, 20, 255];
const TINY: [&str; 4] = ["--size", "96x64", "--fps", "10"];

fn tenths(tenths: i32) -> Value {
    json!([0, tenths, 10])
}

/// With an offset of 0.2 s, and a song of two seconds that clicks at 0.6 s and at 1.5 s. At chart
/// times 0.1 s and 1.6 s an unseen note is hit, and orange fills the screen for a tenth of a
/// second.
fn write_chart(scratch: &Scratch) -> PathBuf {
    let mut samples = vec![0.0; 2 * RATE as usize];
    for seconds in [0.6, 1.5] {
        samples[(seconds * RATE) as usize..][..48].fill(0.9);
    }
    scratch.write("song.wav", wav(&samples, RATE as u32));
    let orange = RgbaImage::from_pixel(1400, 1000, Rgba(ORANGE));
    orange.save(scratch.path("orange.bmp")).unwrap();
    scratch.write("black.png", super::parcel::picture(0));
    // The steps lie between frames, so that rounding cannot decide on which side a frame is.
    let steps = [
        (0, 5, 0),
        (5, 15, 255),
        (15, 155, 0),
        (155, 165, 255),
        (165, 300, 0),
    ];
    let alpha = steps.map(|(from, to, alpha)| {
        json!({ "startTime": [0, from, 100], "endTime": [0, to, 100], "start": alpha, "end": alpha, "easingType": 1 })
    });
    let notes = [1, 16].map(|at| json!({ "type": 1, "startTime": tenths(at), "endTime": tenths(at), "positionX": 9000 }));
    let layers =
        json!([{ "alphaEvents": alpha, "moveXEvents": [event([0, 1], json!([0, 0]), 1)] }]);
    let mut chart =
        chart_json(json!([{ "Texture": "orange.bmp", "eventLayers": layers, "notes": notes }]));
    chart["META"] =
        json!({ "RPEVersion": 170, "offset": 200, "song": "song.wav", "background": "black.png" });
    scratch.write("chart.json", chart.to_string())
}

fn render(chart: &Path, output: &Path, options: &[&str]) -> Outcome {
    let mut arguments: Vec<&dyn AsRef<OsStr>> = vec![&"render", &chart, &"-o", &output];
    arguments.extend(options.iter().map(|option| option as &dyn AsRef<OsStr>));
    trowel(&arguments)
}

fn render_tiny(chart: &Path, output: &Path, options: &[&str]) -> Outcome {
    render(chart, output, &[&TINY, options].concat())
}

pub fn frames_of(path: &Path) -> Vec<Frame> {
    let video = Video::open(&Ffmpeg::find(None).unwrap(), &std::fs::read(path).unwrap()).unwrap();
    video
        .frames_from(0, [999; 2])
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

pub fn centre_of(frame: &Frame) -> [u8; 3] {
    let [width, height] = frame.size;
    let at = 4 * (height / 2 * width + width / 2) as usize;
    frame.rgba[at..at + 3].try_into().unwrap()
}

fn orange_frames(frames: &[Frame]) -> Vec<u64> {
    let is_orange = |frame: &&Frame| centre_of(frame)[0] > 128;
    frames
        .iter()
        .filter(is_orange)
        .map(|frame| frame.index)
        .collect()
}

/// The left channel.
pub fn sound_of(path: &Path) -> Vec<f32> {
    let raw = path.with_extension("raw");
    ffmpeg("", path, "-vn -ar 48000 -f f32le", &raw);
    let bytes = std::fs::read(raw).unwrap();
    let (frames, _) = bytes.as_chunks::<8>();
    frames
        .iter()
        .map(|frame| f32::from_le_bytes(frame[..4].try_into().unwrap()))
        .collect()
}

/// Each sound must begin within two samples of its time, which is all that AAC blurs it by.
#[track_caller]
fn assert_sounds_at(sound: &[f32], seconds: &[f64]) {
    let mut starts: Vec<usize> = Vec::new();
    for at in (0..sound.len()).filter(|&at| sound[at].abs() > 0.15) {
        if starts.last().is_none_or(|last| at > last + 4800) {
            starts.push(at);
        }
    }
    let is_near = |(start, seconds): (&usize, &f64)| (*start as f64 - seconds * RATE).abs() <= 2.0;
    assert!(
        starts.len() == seconds.len() && starts.iter().zip(seconds).all(is_near),
        "{starts:?}"
    );
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn picture_song_and_hits_agree_at_both_ends_and_the_colours_are_bt_709() {
    let scratch = Scratch::default();
    let output = scratch.path("out.mp4");
    let outcome = render_tiny(&write_chart(&scratch), &output, &[]);
    assert!(
        outcome.code == 0 && !outcome.stderr.contains("warning"),
        "{}",
        outcome.stderr
    );

    // From the song's start until the last hit effect has gone, half a second after its note.
    let frames = frames_of(&output);
    assert_eq!((frames.len(), frames[0].size), (23, [96, 64]));
    assert_eq!(orange_frames(&frames), [3, 18]);
    let sound = sound_of(&output);
    assert_sounds_at(&sound, &[0.3, 0.6, 1.5, 1.8]);
    assert!((sound.len() as f64 / RATE - 2.3).abs() < 0.025);

    // BT.709 gives this orange a luma of 114, and BT.601 one of 122.
    let planes = scratch.path("planes.raw");
    ffmpeg("", &output, "-an -f rawvideo", &planes);
    let luma = std::fs::read(planes).unwrap()[3 * 96 * 64 * 3 / 2 + 32 * 96 + 48];
    assert!(luma.abs_diff(114) <= 1, "{luma}");
    let shown = centre_of(&frames[3]);
    assert!(
        shown
            .iter()
            .zip(ORANGE)
            .all(|(shown, drawn)| shown.abs_diff(drawn) <= 4),
        "{shown:?}"
    );
    let bytes = std::fs::read(&output).unwrap();
    let find = |part: &[u8]| memchr::memmem::find(&bytes, part).unwrap();
    assert!(find(b"colrnclx\0\x01\0\x01\0\x01\0") > find(b"avc1"));
    assert!(find(b"mp4a") < find(b"mdat"), "the index comes first");
}

#[test]
fn a_part_begins_and_ends_where_it_was_asked_to() {
    let scratch = Scratch::default();
    let output = scratch.path("part.mp4");
    let outcome = render_tiny(
        &write_chart(&scratch),
        &output,
        &["--from", "1.2", "--to", "1.7"],
    );
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    let frames = frames_of(&output);
    assert_eq!((frames.len(), orange_frames(&frames)), (5, vec![4]));
    assert_sounds_at(&sound_of(&output), &[0.1, 0.4]);
}

#[test]
fn a_video_replaces_only_its_own_earlier_result_unless_it_is_forced() {
    let scratch = Scratch::default();
    let chart = write_chart(&scratch);
    let output = scratch.write("out.mp4", "somebody's film");
    let refused = render_tiny(&chart, &output, &["--to", "0"]);
    assert!(refused.code == 2 && refused.stderr.contains("--force"));
    assert_eq!(read(&output), "somebody's film");

    assert_eq!(
        render_tiny(&chart, &output, &["--to", "0", "--force"]).code,
        0
    );
    assert_eq!(render_tiny(&chart, &output, &["--to", "0.1"]).code, 0);
    assert_eq!(frames_of(&output).len(), 3);
    let versions = trowel::document::versions::Versions::in_state_folder(&command_state_folder());
    assert_eq!(versions.of(&output).len(), 1, "only the film is kept");
}

#[test]
fn what_makes_no_video_is_refused_with_the_reason() {
    let scratch = Scratch::default();
    let chart = write_chart(&scratch);
    let dialogue = scratch.write("talk.mortar", "node A {\n    text: \"Hi\"\n}\n");
    let before = names_in(&scratch.path(""));
    let cases: [(&Path, &str, &[&str], &str); 9] = [
        (&chart, "a.mp4", &["--size", "97x64"], "even numbers"),
        (&chart, "a.mp4", &["--size", "big"], "such as 1920x1080"),
        (&chart, "a.mp4", &["--fps", "0"], "from 1 to 240"),
        (&chart, "a.mp4", &["--from", "5"], "must be the later"),
        (&chart, "a.mp4", &["--to", "1e9"], "at most 3 hours"),
        (&chart, "a.mp4", &["--at", "1"], "--from and --to"),
        (&chart, "a.png", &["--fps", "30"], "ends in .mp4"),
        (&chart, "gone/a.mp4", &[], "gone"),
        (&dialogue, "a.mp4", &[], "Only a chart"),
    ];
    for (input, name, options, reason) in cases {
        let outcome = render(input, &scratch.path(name), options);
        assert!(
            outcome.code == 2 && outcome.stderr.contains(reason),
            "{options:?}: {}",
            outcome.stderr
        );
    }
    assert_eq!(names_in(&scratch.path("")), before);
}

#[test]
fn without_ffmpeg_the_message_says_how_to_get_it() {
    let scratch = Scratch::default();
    let mut command = crate::support::trowel_command();
    command
        .env("PATH", scratch.path(""))
        .arg("render")
        .arg(write_chart(&scratch));
    let outcome = command
        .arg("-o")
        .arg(scratch.path("a.mp4"))
        .output()
        .unwrap();
    let message = String::from_utf8(outcome.stderr).unwrap();
    // On macOS it is also looked for outside PATH.
    if !cfg!(target_os = "macos") {
        assert!(
            outcome.status.code() == Some(2) && message.contains("install ffmpeg"),
            "{message}"
        );
    }
}

/// Stands in for FFmpeg: it lists an encoder, writes a little of its output, and then runs `rest`.
#[cfg(unix)]
fn name_stand_in(scratch: &Scratch, state_folder: &Path, rest: &str) {
    use std::os::unix::fs::PermissionsExt;
    let script = format!(
        "#!/bin/sh\nfor last; do :; done\n[ \"$last\" = -encoders ] && echo libx264 && exit\n\
         echo half >\"${{last#file:}}\"\n{rest}\n"
    );
    let program = scratch.write("tools/ffmpeg", script);
    std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::create_dir_all(state_folder).unwrap();
    let settings = json!({ "version": 2, "ffmpeg": program });
    std::fs::write(state_folder.join("settings.json"), settings.to_string()).unwrap();
}

#[cfg(unix)]
#[test]
fn when_ffmpeg_fails_its_reason_is_given_and_nothing_changes() {
    let scratch = Scratch::default();
    let chart = write_chart(&scratch);
    let output = scratch.write("out.mp4", "the last film");
    name_stand_in(
        &scratch,
        &command_state_folder(),
        "echo 'No space left on device' >&2; exit 1",
    );
    let before = names_in(&scratch.path(""));
    let outcome = render_tiny(&chart, &output, &["--force"]);
    assert!(
        outcome.code == 2 && outcome.stderr.contains("No space left"),
        "{}",
        outcome.stderr
    );
    assert_eq!(
        (read(&output), names_in(&scratch.path(""))),
        ("the last film".to_owned(), before)
    );
}

fn type_into(window: &mut Window, label: &str, text: &str) {
    window.click(label);
    window.press("Ctrl+A");
    window.type_text(text);
    window.press("Enter");
}

fn export_tiny(window: &mut Window, output: &Path) {
    window.run_from_palette("Export Video");
    window.frames(2);
    for (label, text) in [
        ("Width", "96"),
        ("Height", "64"),
        ("Frames a second", "10"),
        ("From (s)", "1.2"),
    ] {
        type_into(window, label, text);
    }
    assert!(window.shows("in 9 frames"));
    window.click("Export…");
    window.enter_path(output);
}

#[test]
fn the_window_exports_in_the_background_also_once_the_tab_is_closed() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&write_chart(&scratch)]);
    let output = scratch.path("film.mp4");
    export_tiny(&mut window, &output);
    window.press("Ctrl+W");
    // The clock stands still, or the message could come and go between two looks.
    window.wait_until("it is exported", |window| {
        window.pass_time(0.0);
        window.shows("Exported film.mp4")
    });
    let frames = frames_of(&output);
    assert_eq!((frames.len(), orange_frames(&frames)), (9, vec![4]));
}

#[cfg(unix)]
#[test]
fn cancelling_ends_an_ffmpeg_that_takes_nothing_and_leaves_no_file() {
    let scratch = Scratch::default();
    let tools = Scratch::default();
    let pid_file = tools.path("pid");
    let rest = format!("echo $$ >'{}'; exec sleep 600", pid_file.display());
    name_stand_in(&tools, &tools.path("state"), &rest);
    let mut window = Window::with_state_in(&tools.path("state"), &[&write_chart(&scratch)]);
    let before = names_in(&scratch.path(""));
    export_tiny(&mut window, &scratch.path("film.mp4"));
    let has_started = || {
        std::fs::read_to_string(&pid_file)
            .ok()
            .filter(|pid| pid.ends_with('\n'))
    };
    let pid = crate::support::eventually("FFmpeg starts", has_started);
    window.frames(1);
    assert!(window.shows("Exporting film.mp4") && window.shows("%"));

    window.click("Cancel: Exporting film.mp4…");
    assert!(!window.shows("Exporting film.mp4"));
    let is_running = || {
        let mut probe = std::process::Command::new("sh");
        probe
            .args(["-c", "kill -0 $0", pid.trim()])
            .output()
            .unwrap()
            .status
            .success()
    };
    crate::support::eventually("FFmpeg has ended", || (!is_running()).then_some(()));
    assert_eq!(names_in(&scratch.path("")), before);
}

//! `.pez` and zip packages, and the files that a chart names.

use serde_json::json;
use trowel::audio::SAMPLE_MUSIC;
use trowel::chart::assets::Assets;
use trowel::chart::check;
use trowel::chart::edit::Edit;
use trowel::chart::model::{Chart, Meta};
use trowel::chart::ui::{ChartEditor, KIND};
use trowel::document::Model;
use trowel::document::bytes::LEAST_BYTES_ON_DISK;
use trowel::document::disk::Fingerprint;
use trowel::document::versions::Versions;
use trowel::document::writing::{Batch, Cause, Replacing};
use trowel::formats;

use super::parcel::{picture, song, text, unzip, unzip_file};
use super::{chart_json, event, note, parse};
use crate::support::{Scratch, Window, read, trowel};

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    super::parcel::zip(entries)
}

fn open(bytes: Vec<u8>) -> Chart {
    Chart::parse_binary(bytes.into()).unwrap()
}

fn replace_bytes(bytes: &mut [u8], from: &[u8], to: &[u8]) {
    let places: Vec<usize> = (0..bytes.len())
        .filter(|&at| bytes[at..].starts_with(from))
        .collect();
    for at in places {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
}

#[test]
fn an_edit_changes_the_chart_and_its_info_lines_and_undo_gives_the_same_zip() {
    let info = "#\r\nName: Differs\r\nChart: 1.json\r\nLevel: IN\r\nEditTime: 5\r\n";
    let yaml =
        "# mine\nchart: 1.json\nlevel: >\n  IN\n  13\ndifficulty: 13.5\noffset: 0.05\ntip: null\n";
    for top in ["", "Song/"] {
        let entries = [
            ("info.txt", info),
            ("1.json", KIND.blank),
            ("info.yml", yaml),
            ("extra.json", "{ }"),
        ];
        let names = entries.map(|(name, _)| format!("{top}{name}"));
        let original =
            zip(&[0, 1, 2, 3].map(|index| (names[index].as_str(), entries[index].1.as_bytes())));
        let mut chart = open(original.clone());
        assert_eq!(chart.offset_seconds(), 0.05);
        let undo = chart.apply(Edit::Meta(Box::new(Meta {
            level: "AT: \"16\"\nChart: x".into(),
            ..chart.meta.clone()
        })));

        let saved = chart.write_bytes().unwrap();
        let files = unzip(&saved);
        assert_eq!(
            text(&files[&names[0]]),
            info.replace("IN", "AT: \"16\" Chart: x")
        );
        assert_eq!(
            text(&files[&names[2]]),
            yaml.replace(">\n  IN\n  13", r#""AT: \"16\"\nChart: x""#)
        );
        assert_eq!((text(&files[&names[3]]), files.len()), ("{ }", 4));
        assert_eq!(open(saved), chart);

        chart.apply(undo);
        assert_eq!(chart.write_bytes().unwrap(), original);
    }
}

#[test]
fn a_large_package_is_saved_from_a_copy_on_disk_that_no_other_program_can_change() {
    let scratch = Scratch::default();
    let mut video = vec![0_u8; LEAST_BYTES_ON_DISK as usize + 12_345];
    fastrand::Rng::with_seed(1).fill(&mut video);
    let original = zip(&[("1.json", KIND.blank.as_bytes()), ("clip.mp4", &video[..])]);
    let path = scratch.write("large.pez", &original);
    let opened = formats::open(&path).unwrap();
    assert_eq!(opened.fingerprint, Fingerprint::of(&original));
    let edit = |chart: &mut Chart| {
        chart.apply(Edit::Meta(Box::new(Meta {
            level: "AT 16".into(),
            ..chart.meta.clone()
        })));
    };
    let mut chart = opened.document.model::<Chart>().unwrap().clone();
    let mut in_memory = open(original.clone());
    edit(&mut chart);
    edit(&mut in_memory);
    let versions = Versions::in_state_folder(&scratch.path("state"));
    let save = |replacing: Replacing| {
        let mut batch = Batch::new(&versions);
        let added = batch.add_document(&chart, Some(path.as_path()), &path, replacing)?;
        assert!(added.contents.body.shared().is_on_disk());
        batch.write()
    };

    // The same length, with one other byte near the end of the video.
    let mut changed = original.clone();
    changed[original.len() - 9_000] ^= 1;
    std::fs::write(&path, &changed).unwrap();
    let refusal = save(Replacing::Unchanged(opened.fingerprint)).unwrap_err();
    assert!(matches!(refusal.cause, Cause::ChangedOnDisk));

    assert_eq!(save(Replacing::Chosen).unwrap(), None);
    let saved = std::fs::read(&path).unwrap();
    assert!(unzip(&saved)["clip.mp4"] == video);
    assert_eq!(open(saved.clone()), in_memory);
    let kept = versions.of(&path);
    assert!(
        kept.iter()
            .map(|version| version.read().unwrap().0)
            .eq([saved, changed])
    );
}

#[test]
fn an_entry_that_escapes_is_named_never_read_and_can_be_removed() {
    let mut chart = open(zip(&[
        ("../evil.png", b"x"),
        ("/etc/evil", b"x"),
        ("a.json", KIND.blank.as_bytes()),
    ]));
    assert!(Assets::of(&chart, None).read("../evil.png").is_err());
    let problems: Vec<_> = chart
        .check(None)
        .into_iter()
        .filter(|problem| problem.code == "chart-entry-escapes")
        .collect();
    assert!(problems.len() == 2 && problems[0].message.contains("../evil.png"));
    chart.apply(check::fix(&chart, &problems[0]).unwrap());
    assert_eq!(
        unzip(&chart.write_bytes().unwrap())
            .into_keys()
            .collect::<Vec<_>>(),
        ["a.json"]
    );
}

#[test]
fn a_bad_package_is_refused_with_its_cause() {
    let good = zip(&[
        ("a.json", KIND.blank.as_bytes()),
        ("info.txt", b"#\nChart: a.json\n"),
    ]);
    let with_size = |size: u32| {
        let mut bytes = good.clone();
        replace_bytes(
            &mut bytes,
            &(KIND.blank.len() as u32).to_le_bytes(),
            &size.to_le_bytes(),
        );
        bytes
    };
    let cases = [
        (good[..good.len() / 2].to_vec(), "The package is damaged"),
        (with_size(4_000_000_000), "limit of 2 GB"),
        (with_size(10), "a.json"),
        (zip(&[("song.ogg", b"")]), "holds no chart"),
        (
            zip(&[("a.json", &KIND.blank.as_bytes()[..400])]),
            "In a.json of the package: line",
        ),
    ];
    for (bytes, cause) in cases {
        let message = Chart::parse_binary(bytes.into()).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_loose_chart_is_packed_with_its_files_in_a_spelling_that_phira_loads() {
    let scratch = Scratch::default();
    let layers =
        json!([{ "speedEvents": [event([0, 1], json!([1, 9]), 4)] }, { "moveXEvents": [] }]);
    let mut source = chart_json(
        json!([{ "Texture": "art\\t.png", "eventLayers": layers, "notes": [note(1, [1, 1])] }]),
    );
    source["META"] = json!({ "RPEVersion": 170, "id": "7", "name": "雨", "song": "s.ogg", "background": "gone.png", "offset": 5.0 });
    let path = scratch.write("c/a.json", format!("\u{feff}{source}"));
    let effect = |shader| json!({ "start": [0, 0, 1], "end": [1, 0, 1], "shader": shader });
    let extra = json!({ "bpm": 60, "effects": [effect("/f.glsl"), effect("glitch")] }).to_string();
    let named = [
        ("s.ogg", song(2)),
        ("art/t.png", picture(1)),
        ("extra.json", extra.into()),
        ("f.glsl", trowel::chart::shader::STARTER.into()),
    ];
    for (name, content) in named
        .into_iter()
        .chain(["private.txt", "private.png", "secret.png"].map(|name| (name, Vec::new())))
    {
        scratch.write(&format!("c/{name}"), content);
    }
    let package = scratch.path("a.pez");
    let outcome = trowel(&[&"convert", &path, &package]);
    assert!(
        outcome.code == 0 && outcome.stderr.contains("lost: “gone.png” is missing"),
        "{}",
        outcome.stderr
    );
    let files = unzip_file(&package);
    assert_eq!(
        files.keys().collect::<Vec<_>>(),
        [
            "7.json",
            "art/t.png",
            "black.png",
            "extra.json",
            "f.glsl",
            "info.txt",
            "info.yml",
            "s.ogg"
        ]
    );
    assert!(
        text(&files["info.txt"])
            .starts_with("#\nName: 雨\nPath: 7\nSong: s.ogg\nPicture: black.png\nChart: 7.json\n")
    );
    assert!(text(&files["info.yml"]).contains("useRpe170Speed: true"));
    let packed = parse(text(&files["7.json"]));
    assert!(
        packed
            .check(None)
            .iter()
            .all(|problem| !problem.code.starts_with("chart-phira"))
    );
    assert_eq!(packed.lines[0].notes, parse(source).lines[0].notes);

    assert_eq!(
        trowel(&[&"convert", &path, &package]).code,
        2,
        "a lossy result replaces a file only with --force"
    );
    assert_eq!(trowel(&[&"convert", &path, &package, &"--force"]).code, 0);
    assert_eq!(
        trowel(&[&"convert", &package, &scratch.path("b.pez")]).code,
        0
    );
    assert_eq!(
        std::fs::read(&package).unwrap(),
        std::fs::read(scratch.path("b.pez")).unwrap()
    );
    assert!(
        trowel(&[&"convert", &package, &scratch.path("b.json")])
            .stderr
            .contains("s.ogg")
    );
    assert_eq!(read(&scratch.path("b.json")), text(&files["7.json"]));
}

#[test]
fn a_pec_chart_in_a_zip_becomes_an_rpe_package_with_the_info_files_credits() {
    let info = b"#\nName: Old\nSong: m.mp3\nChart: c.pec\n";
    let chart = open(zip(&[
        ("info.txt", info),
        ("c.pec", b"175\nbp 0 120\nn1 0 1 0 1 0\n"),
        ("m.mp3", b""),
    ]));
    assert_eq!(
        (
            chart.imported_as().unwrap().id,
            chart.meta.name.as_str(),
            chart.meta.song.as_str()
        ),
        ("pez", "Old", "m.mp3")
    );
    let saved = chart.write_bytes().unwrap();
    assert_eq!(
        unzip(&saved).into_keys().collect::<Vec<_>>(),
        ["c.json", "info.txt", "m.mp3"]
    );
    assert!(open(saved.clone()).imported_as().is_none() && open(saved) == chart);
}

#[test]
fn a_song_becomes_a_package_that_gets_a_background_and_survives_a_crash() {
    let scratch = Scratch::default();
    let song = scratch.write("tune.ogg", SAMPLE_MUSIC);
    let picture = scratch.write("bg.png", "not checked");
    let state = scratch.path("state");
    let mut window = Window::with_state_in(&state, &[]);
    window.run_from_palette("new chart from song");
    window.enter_path(&song);
    assert_eq!(
        window
            .editor::<ChartEditor>()
            .player()
            .song_end()
            .map(f64::round),
        Some(32.0)
    );
    assert!(window.shows("steady beat at 120 BPM"));
    window.press("Escape");
    window.run_from_palette("choose background");
    window.enter_path(&picture);
    drop(window);

    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    window.press("Escape");
    window.press("Ctrl+S");
    window.settle();
    window.press("Enter");
    window.settle();
    let files = unzip_file(&scratch.path("tune.pez"));
    let meta = &window.model::<Chart>().meta;
    assert_eq!(
        (
            files[&meta.song].as_slice(),
            text(&files["bg.png"]),
            files.len()
        ),
        (SAMPLE_MUSIC, "not checked", 4)
    );
    assert!(text(&files["info.txt"]).contains("Picture: bg.png"));
    assert_eq!(std::fs::read(song).unwrap(), SAMPLE_MUSIC);
}

#[test]
fn a_chart_made_from_a_song_is_named_after_its_file() {
    let scratch = Scratch::default();
    let window = Window::open(&[&scratch.write("First Light.ogg", SAMPLE_MUSIC)]);
    assert_eq!(window.model::<Chart>().meta.name, "First Light");
}

#[test]
fn a_chart_made_from_a_song_joins_the_recent_files_once_saved_and_the_song_never() {
    let scratch = Scratch::default();
    let song = scratch.write("tune.ogg", SAMPLE_MUSIC);
    let mut window = Window::open(&[&song]);
    // This closes the dialog that detects the tempo.
    window.press("Escape");
    window.press("Ctrl+S");
    window.enter_path(&scratch.path("mine.pez"));
    window.press("Ctrl+W");
    window.settle();
    assert!(window.app().document().is_none());
    assert!(window.shows("mine.pez") && !window.shows("tune.ogg"));
}

#[test]
fn a_file_from_elsewhere_is_copied_beside_a_loose_chart_without_replacing_one() {
    let scratch = Scratch::default();
    let assets = Assets::of(
        &parse(KIND.blank),
        Some(&scratch.write("c/a.json", KIND.blank)),
    );
    let inside = scratch.write("c/art/t.png", "own");
    let other = scratch.write("t.png", "other");
    scratch.write("c/t.png", "precious");
    let names = [&inside, &other, &other].map(|file| assets.adopt(file).unwrap().0);
    assert_eq!(names, ["art/t.png", "t-2.png", "t-2.png"]);
    assert_eq!(
        (
            read(&scratch.path("c/t.png")),
            read(&scratch.path("c/t-2.png"))
        ),
        ("precious".into(), "other".into())
    );
}

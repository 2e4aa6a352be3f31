//! What a command or the window may replace, and what goes along with a document to another folder.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use trowel::document::versions::Versions;

use crate::support::{Scratch, Window, command_state_folder, read, trowel};

const LEVEL: &str =
    r#"{"levelauthor": "", "levelname": "a", "map": [[1, 10]], "players": [{"x": 0, "y": 0}]}"#;
const STORY: &str = "node Start {\n    text: \"Hello\"\n}\n";
const BOOKMARK: &str = "chart.bookmarks[1] = { startTime = 2, name = 'Chorus' }";

type Arguments<'a> = [&'a dyn AsRef<OsStr>];

#[track_caller]
fn assert_works(arguments: &Arguments) -> String {
    let outcome = trowel(arguments);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    outcome.stderr
}

#[track_caller]
fn assert_refused(arguments: &Arguments, file: &Path) {
    let before = fs::read(file).unwrap();
    let outcome = trowel(arguments);
    let is_explained =
        outcome.stderr.contains(file.to_str().unwrap()) && outcome.stderr.contains("--force");
    assert!(outcome.code == 2 && is_explained, "{}", outcome.stderr);
    assert!(fs::read(file).unwrap() == before);
}

/// The command leaves `file` alone until it is given `--force`, and then keeps it as an earlier
/// version.
#[track_caller]
fn assert_needs_force(arguments: &Arguments, file: &Path) {
    let before = fs::read(file).unwrap();
    assert_refused(arguments, file);
    assert_works(&[arguments, &[&"--force"]].concat());
    assert!(fs::read(file).unwrap() != before);
    assert!(
        Versions::in_state_folder(&command_state_folder()).of(file)[0]
            .read()
            .unwrap()
            .0
            == before
    );
}

/// A tenth of a second of silence, or more.
fn wav(tenths: u32) -> Vec<u8> {
    let bytes = tenths * 1600;
    let format = [16, 0x0001_0001, 8000, 16_000, 0x0010_0002u32]
        .map(u32::to_le_bytes)
        .concat();
    let head = [
        b"RIFF",
        &(bytes + 36).to_le_bytes()[..],
        b"WAVEfmt ",
        &format,
        b"data",
        &bytes.to_le_bytes(),
    ]
    .concat();
    [head, vec![0; bytes as usize]].concat()
}

/// In the folder `a`, with its song and a background in a folder of its own.
fn chart_in(scratch: &Scratch) -> PathBuf {
    let mut chart: Value = serde_json::from_str(trowel::chart::ui::KIND.blank).unwrap();
    chart["META"]["song"] = json!("song.wav");
    chart["META"]["background"] = json!("art/cover.png");
    let note = json!({ "type": 1, "startTime": [2, 0, 1], "endTime": [2, 0, 1], "positionX": 0.0 });
    chart["judgeLineList"][0]["notes"] = json!([note]);
    scratch.write("a/song.wav", wav(30));
    image::RgbaImage::new(4, 4)
        .save(scratch.write("a/art/cover.png", ""))
        .unwrap();
    scratch.write("a/chart.json", chart.to_string())
}

#[test]
fn convert_replaces_unrelated_work_only_with_force() {
    let scratch = Scratch::default();
    let chart = chart_in(&scratch);
    let song = scratch.path("a/song.wav");
    let package = scratch.path("done.pez");
    assert_works(&[&"convert", &chart, &package]);
    assert_needs_force(&[&"convert", &song, &package], &package);
    assert_needs_force(&[&"convert", &chart, &song, &"--to", &"rpe"], &song);
    assert_needs_force(
        &[&"convert", &scratch.write("level.json", LEVEL), &chart],
        &chart,
    );
}

#[test]
fn a_conversion_is_repeated_over_its_own_output_until_that_is_edited_by_hand() {
    let scratch = Scratch::default();
    let source = scratch.write("a.mortar", STORY);
    let compiled = scratch.path("a.mortared");
    let convert: &Arguments = &[&"convert", &source, &compiled];
    assert_works(convert);
    let first = read(&compiled);
    for greeting in ["Hello", "Welcome"] {
        scratch.write("a.mortar", STORY.replace("Hello", greeting));
        assert_works(convert);
        assert!(read(&compiled).contains(greeting));
    }
    // As version control would bring it back.
    scratch.write("a.mortared", &first);
    assert_works(convert);
    assert_eq!(
        scratch.path("").read_dir().unwrap().count(),
        2,
        "nothing of Trowel's lies beside the game's files"
    );

    scratch.write(
        "a.mortared",
        read(&compiled).replace("Welcome", "Welcome home"),
    );
    assert_needs_force(convert, &compiled);
    assert_works(convert);
}

#[test]
fn a_file_that_is_empty_or_up_to_date_needs_no_force_wherever_it_came_from() {
    let scratch = Scratch::default();
    let source = scratch.write("a.mortar", STORY);
    let empty = scratch.write("empty.mortared", "");
    assert_works(&[&"convert", &source, &empty]);
    let mut elsewhere: Value = serde_json::from_str(&read(&empty)).unwrap();
    elsewhere["metadata"]["generated_at"] = json!("2001-01-01T00:00:00Z");
    let compiled = scratch.write("a.mortared", elsewhere.to_string());
    assert_works(&[&"convert", &source, &compiled]);
    assert_works(&[
        &"convert",
        &scratch.write("a.json", LEVEL),
        &scratch.write("b.json", LEVEL),
    ]);
}

#[test]
fn render_replaces_its_own_picture_and_no_other() {
    let scratch = Scratch::default();
    let chart = chart_in(&scratch);
    let picture = scratch.path("a/still.png");
    let pictures = ["0", "0.9"].map(|seconds| {
        assert_works(&[&"render", &chart, &"-o", &picture, &"--at", &seconds]);
        fs::read(&picture).unwrap()
    });
    assert!(pictures[0] != pictures[1]);
    let background = scratch.path("a/art/cover.png");
    assert_refused(&[&"render", &chart, &"-o", &background], &background);

    assert_works(&[
        &"edit",
        &chart,
        &"-e",
        &"chart.META.background = 'still.png'",
    ]);
    assert_refused(&[&"render", &chart, &"-o", &picture], &picture);
    assert_needs_force(
        &[
            &"render",
            &scratch.write("level.json", LEVEL),
            &"-o",
            &picture,
        ],
        &picture,
    );
}

#[test]
fn edit_and_run_replace_their_own_output_and_no_other_file() {
    let scratch = Scratch::default();
    let level = scratch.write("a.json", LEVEL);
    let output = scratch.write("b.json", LEVEL.replace("10", "1"));
    assert_needs_force(
        &[
            &"edit",
            &level,
            &"-e",
            &"level.name = 'one'",
            &"-o",
            &output,
        ],
        &output,
    );
    assert_works(&[
        &"edit",
        &level,
        &"-e",
        &"level.name = 'two'",
        &"-o",
        &output,
    ]);
    assert!(read(&output).contains("two"));

    let script = scratch.write("game.lua", "return {}\n");
    let picture = scratch.write("hero.png", "a drawing");
    let state = scratch.path("state.json");
    let run: &Arguments = &[
        &"run",
        &script,
        &"--frames",
        &"1",
        &"--save-state",
        &state,
        &"--screenshot",
        &picture,
    ];
    assert_refused(run, &picture);
    assert!(!state.exists(), "the two outputs are written together");
    assert_needs_force(run, &picture);
    assert_works(run);
    assert_needs_force(
        &[&"run", &script, &"--frames", &"1", &"--save-state", &level],
        &level,
    );
}

#[track_caller]
fn assert_came_along(scratch: &Scratch, folder: &str) {
    for name in ["song.wav", "art/cover.png", "chart.json.trowel-data"] {
        let [original, copy] =
            ["a", folder].map(|folder| fs::read(scratch.path(folder).join(name)).ok());
        assert!(original.is_some() && original == copy, "{name}");
    }
}

#[test]
fn a_chart_that_a_command_writes_to_another_folder_takes_its_files_along() {
    let scratch = Scratch::default();
    let chart = chart_in(&scratch);
    assert_works(&[&"edit", &chart, &"-e", &BOOKMARK]);
    let [converted, edited] = ["b/chart.json", "c/chart.json"].map(|name| scratch.write(name, ""));
    assert!(assert_works(&[&"convert", &chart, &converted]).contains("copied along: song.wav"));
    assert_came_along(&scratch, "b");
    assert_works(&[
        &"edit",
        &chart,
        &"-e",
        &"chart.META.name = 'c'",
        &"-o",
        &edited,
    ]);
    assert_came_along(&scratch, "c");

    scratch.write("a/song.wav", wav(31));
    assert_works(&[&"convert", &chart, &converted]);
    assert_came_along(&scratch, "b");
    let other_song = scratch.write("b/song.wav", wav(5));
    assert_needs_force(&[&"convert", &chart, &converted], &other_song);

    // Work that is only in the side file counts too.
    assert_works(&[
        &"edit",
        &converted,
        &"-e",
        &"chart.bookmarks[1].name = 'Bridge'",
    ]);
    assert_refused(&[&"convert", &chart, &converted], &converted);
}

#[test]
fn save_as_takes_a_charts_files_along_or_saves_nothing() {
    let scratch = Scratch::default();
    let chart = chart_in(&scratch);
    assert_works(&[&"edit", &chart, &"-e", &BOOKMARK]);
    scratch.write("taken/song.wav", wav(5));
    fs::create_dir(scratch.path("free")).unwrap();
    let mut window = Window::open(&[&chart]);
    window.run_from_palette("Save As");
    window.enter_path(&scratch.path("taken/chart.json"));
    assert!(window.shows("song.wav: A different file of this name is already there"));
    assert_eq!(scratch.path("taken").read_dir().unwrap().count(), 1);

    window.run_from_palette("Save As");
    window.enter_path(&scratch.path("free/chart.json"));
    assert_came_along(&scratch, "free");
    assert!(window.shows("Copied along: "));
}

#[test]
fn the_files_that_other_documents_no_longer_find_are_named() {
    let scratch = Scratch::default();
    scratch.write("a/bell.wav", wav(1));
    scratch.write("a/rules.lua", "return {}\n");
    let story = format!(
        "fn ring(file: String)\nevent Ring {{\n    action: ring(\"bell.wav\")\n}}\n{STORY}"
    );
    let scene = json!({ "trowel_scene": 1, "entities": [{ "name": "a", "script": { "path": "rules.lua" } }] });
    let cases = [
        ("story.mortar", story, "bell.wav"),
        (
            "game.lua",
            "local rules = require(\"rules\")\n".to_owned(),
            "rules",
        ),
        ("game.scene", scene.to_string(), "rules.lua"),
    ];
    for (name, text, lost) in cases {
        let source = scratch.write(&format!("a/{name}"), text);
        let said = assert_works(&[
            &"convert",
            &source,
            &scratch.write(&format!("b/{name}"), ""),
        ]);
        assert_eq!(
            said.trim(),
            format!("not found from the new folder: {lost}")
        );
        assert_eq!(
            assert_works(&[
                &"convert",
                &source,
                &scratch.path(&format!("a/other-{name}"))
            ]),
            ""
        );
    }
    let mut window = Window::open(&[&scratch.path("a/story.mortar")]);
    window.run_from_palette("Save As");
    window.enter_path(&scratch.path("b/moved.mortar"));
    assert!(window.shows("not found from its new folder: bell.wav"));
}

#[test]
fn an_export_from_the_window_keeps_what_it_replaces_and_can_be_repeated_by_a_command() {
    let scratch = Scratch::default();
    let chart = chart_in(&scratch);
    let package = scratch.write("done.pez", "last week's");
    let mut window = Window::with_state_in(&command_state_folder(), &[&chart]);
    window.press("Ctrl+E");
    window.enter_path(&package);
    window.press("Enter");
    window.wait_until("it is exported", |window| window.shows("Exported done.pez"));
    let versions = Versions::in_state_folder(&command_state_folder());
    assert_eq!(versions.of(&package)[0].read().unwrap().0, b"last week's");
    assert_works(&[&"edit", &chart, &"-e", &"chart.META.name = 'Renamed'"]);
    assert_works(&[&"convert", &chart, &package]);
}

//! A downloaded folder that names, or links to, the user's files beside it.

use std::os::unix::fs::symlink;
use std::path::PathBuf;

use serde_json::{Value, json};
use trowel::dialogue::locale::Project;
use trowel::dialogue::locale::table::{Export, export};

use super::seed;
use crate::support::{Scratch, Window, read, trowel};

/// Each way for a file in `download` to name one in `private`, which exists.
fn ways_out(scratch: &Scratch, name: &str, content: &[u8]) -> [String; 5] {
    let (private, download) = (
        scratch.write(&format!("private/{name}"), content),
        scratch.path("download"),
    );
    std::fs::create_dir_all(&download).unwrap();
    symlink(&private, download.join(name)).unwrap();
    let _ = symlink("../private", download.join("linked"));
    let absolute = private.display().to_string();
    [
        format!("../private/{name}"),
        format!("..\\private\\{name}"),
        format!("linked/{name}"),
        name.to_owned(),
        absolute,
    ]
}

fn picture() -> &'static [u8] {
    trowel::script::ui::KIND
        .sample
        .iter()
        .find(|(name, _)| *name == "art/hero.png")
        .unwrap()
        .1
}

#[test]
fn a_chart_gets_no_song_picture_or_sound_from_outside_its_folder() {
    let scratch = Scratch::default();
    for way in ways_out(&scratch, "secret.png", picture()) {
        let mut chart: Value = serde_json::from_str(&seed("rpe.json")).unwrap();
        for pointer in ["/META/song", "/judgeLineList/0/Texture"] {
            *chart.pointer_mut(pointer).unwrap() = json!(way);
        }
        chart["META"]["background"] = json!(way);
        chart["judgeLineList"][0]["notes"][0]["hitsound"] = json!(way);
        let (path, package) = (
            scratch.write("download/chart.json", chart.to_string()),
            scratch.path("out.pez"),
        );
        assert!(
            trowel(&[&"check", &path])
                .stdout
                .contains("chart-asset-outside"),
            "{way}"
        );
        trowel(&[&"convert", &path, &package, &"--force"]);
        let packed = std::fs::read(package).unwrap_or_default();
        assert!(
            !packed
                .windows(picture().len())
                .any(|bytes| bytes == picture()),
            "{way}"
        );
    }
}

#[test]
fn a_scene_runs_no_script_and_shows_no_picture_from_outside_its_root() {
    let (scratch, script) = (Scratch::default(), b"print('ran') return {}");
    let run = |script: &str, texture: &str| {
        let entity = json!({ "transform": {}, "script": { "path": script }, "sprite": { "texture": texture } });
        let scene = scratch.write(
            "download/a.scene",
            json!({ "trowel_scene": 1, "entities": [entity] }).to_string(),
        );
        let output = scratch.write("out.png", "");
        let outcome = trowel(&[&"run", &scene, &"--frames", &"1", &"--screenshot", &output]);
        (
            outcome.stdout.contains(
                " ran
",
            ),
            std::fs::read(output).unwrap(),
        )
    };
    scratch.write("download/own.lua", script);
    scratch.write("download/own.png", picture());
    let (inside, absent) = (run("own.lua", "own.png"), run("own.lua", "absent.png"));
    assert!(inside.0 && inside.1 != absent.1);
    for (script, texture) in ways_out(&scratch, "secret.lua", script)
        .iter()
        .zip(ways_out(&scratch, "secret.png", picture()))
    {
        assert!(
            !run(script, "own.png").0 && run("own.lua", &texture) == absent,
            "{script}"
        );
    }
}

fn dialogue_with_link(scratch: &Scratch, link: &str, target: &str) -> PathBuf {
    let source = scratch.write("download/en/story.mortar", "node A { text: \"a\" }\n");
    scratch.write("private/story.mortar", "node A { text: \"secret\" }\n");
    symlink(scratch.path(target), scratch.path(link)).unwrap();
    source
}

#[test]
fn saving_a_dialogue_writes_through_no_link_that_came_with_it() {
    let scratch = Scratch::default();
    let source = dialogue_with_link(&scratch, "download/en/story.mortared", "private/planted");
    let side =
        r#"{"version": 1, "export": {"on_save": true}, "cards": {"Gone": {"x": 1, "y": 2}}}"#;
    symlink(
        scratch.write("private/side", side),
        scratch.path("download/en/story.mortar.trowel-data"),
    )
    .unwrap();
    let mut window = Window::open(&[&source]);
    window.press("Ctrl+Shift+S");
    window.enter_path(&source);
    window.click("Replace");
    window.wait_until("it refuses", |window| {
        window.shows("leads out of its folder")
    });
    assert!(
        !scratch.path("private/planted").exists() && read(&scratch.path("private/side")) == side
    );
}

#[test]
fn a_language_folder_that_is_a_link_out_is_not_read() {
    let scratch = Scratch::default();
    let source = dialogue_with_link(&scratch, "download/de", "private");
    let wanted = Export {
        table: &scratch.path("lines.csv"),
        first: None,
        may_replace: false,
    };
    let batch = trowel::document::writing::Batch::new(&scratch.versions());
    let refusal = export(
        &Project::around(&source),
        &wanted,
        batch,
        &Default::default(),
    )
    .unwrap_err();
    assert!(
        refusal.contains("leads out of its folder") && !scratch.path("lines.csv").exists(),
        "{refusal}"
    );
    assert_eq!(scratch.path("private").read_dir().unwrap().count(), 1);
}

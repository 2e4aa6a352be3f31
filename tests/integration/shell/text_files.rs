//! Text files that are none of the four editors' documents.

use serde_json::json;
use trowel::document::Place;
use trowel::script::ui::SceneEditor;

use crate::support::{Scratch, Window, read};

#[test]
fn any_text_file_opens_is_edited_and_keeps_its_other_bytes() {
    let scratch = Scratch::default();
    for (name, text) in [
        (
            "lang/en.json",
            "{\r\n\t\"map\": \"Map\", \"players\": \"Players\", \"nodes\": \"Nodes\"\r\n}\r\n",
        ),
        ("list.json", "[1, 2]"),
        (
            "README.md",
            "local M = {}\nfunction M:on_start() end\nreturn M\n",
        ),
        ("CMakeLists.txt", "\u{feff}project(game)\r\n"),
        ("LICENSE", "Free for all."),
        (".gitignore", ""),
    ] {
        let path = scratch.write(name, text);
        let mut window = Window::open(&[&path]);
        assert!(
            window.app().problems().is_empty() && !window.shows("mended"),
            "{name}"
        );
        window.node("Text of the file");
        window.press("Ctrl+End");
        window.type_text(" ");
        window.save();
        assert_eq!(read(&path), format!("{text} "));
    }
}

#[test]
fn broken_json_has_a_problem_at_its_place_and_survives_a_crash() {
    let scratch = Scratch::default();
    let path = scratch.write("de.json", "{\n  \"a\": \"b\"\n}");
    let mut window = Window::with_state_in(&scratch.path("state"), &[&path]);
    window.press("ArrowDown");
    window.type_text("?");
    window.settle();
    assert!(matches!(
        window.app().problems()[0].place,
        Place::Text { line: 2, .. }
    ));

    drop(window);
    let mut window = Window::restarted_with_recovery(&scratch.path("state"));
    window.click("Recover");
    window.settle();
    assert_eq!(window.text(), "{\n?  \"a\": \"b\"\n}");
}

#[test]
fn a_binary_file_is_refused_with_the_cause() {
    let scratch = Scratch::default();
    let window = Window::open(&[&scratch.write("data.bin", [1, 0, 0, 255, 7])]);
    assert!(window.shows("a binary file") && window.app().document().is_none());
}

#[test]
fn a_running_game_gets_a_language_file_as_it_is_typed() {
    let scratch = Scratch::default();
    let language = scratch.write("lang/en.json", r#"{"hi": "Hello"}"#);
    scratch.write(
        "greeter.lua",
        "return { on_update = function() njin.log(njin.tr('hi')) end }",
    );
    let entity = json!({"name": "greeter", "script": {"path": "greeter.lua"}});
    let scene = json!({"trowel_scene": 1, "languages": ["lang/en.json"], "entities": [entity]});
    let mut window = Window::open(&[&scratch.write("a.scene", scene.to_string())]);
    let says = |window: &Window, words: &str| {
        let editor = window
            .app()
            .game_editor::<SceneEditor>()
            .or(window.app().editor());
        let session = editor.unwrap().session();
        session.console.iter().any(|line| line.message == words)
    };
    window.wait_until("the game greets", |window| says(window, "Hello"));
    window.press("Ctrl+Shift+O");
    window.enter_path(&language);
    for keys in ["End", "ArrowLeft", "ArrowLeft"] {
        window.press(keys);
    }
    window.type_text(" there");
    window.wait_until("the game has the new words", |window| {
        says(window, "Hello there")
    });
    assert_eq!(read(&language), r#"{"hi": "Hello"}"#);
}

//! The first job of `docs/lua.md`, and the pictures of the pages on scripts and scenes.

use egui::{Event, Key, Modifiers};
use trowel::script::model::SceneFile;
use trowel::script::ui::{KIND, SceneEditor, ScriptEditor};

use super::pictures::{around, take_cropped, take_picture};
use super::{open_sample, root};
use crate::project::window::type_into;
use crate::support::{Scratch, Window, read, trowel};

pub fn wait_for_frames(window: &mut Window) {
    let count = |window: &Window| {
        let app = window.app();
        let of_scene = app
            .game_editor::<SceneEditor>()
            .or(app.editor())
            .map(SceneEditor::session);
        of_scene
            .or(app.editor().map(ScriptEditor::session))
            .unwrap()
            .frame_count()
    };
    window.wait_until("the game has run for a second", |window| count(window) > 60);
}

/// The blocks of Lua in the first job, as the reader would copy them.
fn code_of_first_job() -> Vec<String> {
    let page = read(&root().join("docs/lua.md")).replace("\r\n", "\n");
    let job = page.split("\n## ").nth(1).unwrap();
    let blocks = job.split("```lua\n").skip(1);
    blocks
        .map(|rest| {
            let lines = rest.split("```").next().unwrap().trim_end().lines();
            Vec::from_iter(lines.map(|line| line.strip_prefix("   ").unwrap_or(line))).join("\n")
        })
        .collect()
}

fn go_to_end_of(window: &mut Window, line_start: &str) {
    let text = window.text();
    let index = text
        .lines()
        .position(|line| line.trim_start().starts_with(line_start));
    window.press("Ctrl+G");
    window.type_text(&(index.unwrap() + 1).to_string());
    window.press("Enter");
    window.press("End");
}

fn paste_below(window: &mut Window, line_start: &str, code: &str) {
    go_to_end_of(window, line_start);
    window.press("Enter");
    window.send(Event::Paste(code.to_owned()));
    window.settle();
}

fn paste_above_return(window: &mut Window, code: &str) {
    go_to_end_of(window, "return M");
    window.press("Home");
    window.send(Event::Paste(format!("{code}\n\n")));
    window.settle();
}

fn score(window: &Window) -> u32 {
    let session = window.editor::<ScriptEditor>().session();
    let mut fields = session
        .inspection
        .chosen
        .iter()
        .flat_map(|entity| &entity.fields);
    let score = fields.find(|field| field.name == "score");
    score.map_or(0, |field| field.value.parse().unwrap())
}

#[test]
fn the_first_job_ends_with_an_exported_game_that_runs() {
    let scratch = Scratch::default();
    let [coin, drawing, catching, counter]: [String; 4] = code_of_first_job().try_into().unwrap();
    let mut window = Window::open(&[]);
    window.run_from_palette("New Project");
    window.type_text("Nothing");
    window.press("Enter");
    std::fs::create_dir(scratch.path("Catch")).unwrap();
    window.enter_path(&scratch.path("Catch/Catch.trowel"));

    window.press("Ctrl+N");
    window.settle();
    window.click("New Script");
    window.settle();
    window.press("Ctrl+S");
    window.enter_path(&scratch.path("Catch/catch.lua"));
    wait_for_frames(&mut window);

    paste_below(&mut window, "local SPEED", &coin);
    paste_below(&mut window, "njin.draw_circle", &drawing);
    take_picture(&mut window, "lua-first-coin");
    paste_above_return(&mut window, &catching);
    paste_above_return(&mut window, &counter);

    window.click_at(window.node("Game").rect().center());
    window.send(Event::Key {
        key: Key::ArrowRight,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    window.wait_until("the coin is caught", |window| score(window) > 0);
    window.press("Escape");
    let game = around(&window, &["Game"], 0.0);
    take_cropped(&mut window, "lua-first-score", game);

    window.save();
    window.run_from_palette("Save Stage as Scene");
    window.enter_path(&scratch.path("Catch/main.scene"));
    let background = window.model::<SceneFile>().scene().clear_color;
    assert!(background[..3].iter().all(|part| *part < 0.3));

    window.run_from_palette("Project Settings");
    window.settle();
    type_into(&mut window, "Start scene", "main.scene");
    window.run_from_palette("Export Project");
    window.settle();

    let exported = scratch.path("Catch/export/Catch.trowel");
    let script = read(&scratch.path("Catch/export/catch.lua"));
    assert!(script.contains("self.score") && script.contains("on_ui"));
    let checked = trowel(&[&"check", &exported, &"--json"]);
    assert_eq!(checked.stdout.trim(), "[]");
    let state = scratch.path("state.json");
    let run = trowel(&[
        &"run",
        &exported,
        &"--frames",
        &"10",
        &"--save-state",
        &state,
    ]);
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert!(read(&state).contains("player"));
}

#[test]
fn a_misspelt_factor_is_explained_before_the_engines_words() {
    let scratch = Scratch::default();
    let code = "return { on_update = function(self) self.step = vec2(1, 0) * SPEE end }";
    let mut window = Window::open(&[&scratch.write("a.lua", code)]);
    window.run_from_palette("Show Problems");
    window.wait_until("the error is listed", |window| {
        window.shows("a number, or a vector of the same size (stack index 2")
    });
}

#[test]
fn the_samples_can_be_pictured() {
    for (name, file) in [("lua", "scripts/runner.lua"), ("3d", "garden.scene")] {
        let scratch = Scratch::default();
        let mut window = open_sample(&scratch, &KIND, file);
        wait_for_frames(&mut window);
        take_picture(&mut window, name);
    }
}

#[test]
fn a_tiled_map_can_be_pictured() {
    let scratch = Scratch::default();
    for (name, bytes) in KIND.sample {
        scratch.write(&format!("sample/{name}"), bytes);
    }
    let scene = scratch.path("sample/cellar.scene");
    let map = scratch.path("sample/cellar.tmj");
    assert_eq!(trowel(&[&"convert", &scene, &map]).code, 0);
    take_picture(&mut Window::open(&[&map]), "njin-levels");
}

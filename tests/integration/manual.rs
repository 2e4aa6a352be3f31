//! The manual: its links lead somewhere, and its pictures can be taken. `TROWEL_BLESS=1` replaces
//! the pictures.

use std::path::Path;

use trowel::chart::ui::KIND as CHART;
use trowel::dialogue::ui::KIND as DIALOGUE;
use trowel::document::Severity;
use trowel::level::ui::KIND as LEVEL;
use trowel::script::ui::{KIND as SCRIPT, SceneEditor, ScriptEditor};
use trowel::widgets::editor::EditorKind;

use crate::project::window::go_to_file;
use crate::support::{Scratch, Window, confined, files_below, read};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn has_heading(page: &str, anchor: &str) -> bool {
    let anchor_of = |heading: &str| {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words.replace(
            |character: char| !character.is_alphanumeric() && character != '-',
            "",
        )
    };
    page.lines()
        .any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_and_the_readme_lists_every_page() {
    let (readme, pages) = (
        root().join("README.md"),
        files_below(&root().join("docs"), "md"),
    );
    for page in pages.iter().chain([&readme]) {
        let text = read(page);
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains(':'))
        {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if name.is_empty() {
                page.clone()
            } else {
                page.with_file_name(name)
            };
            let is_sound =
                target.exists() && (anchor.is_empty() || has_heading(&read(&target), anchor));
            assert!(is_sound, "{} links to {link}", page.display());
        }
    }
    let listed = read(&readme);
    for name in pages.iter().filter_map(|page| page.file_name()?.to_str()) {
        assert!(
            listed.contains(&format!("(docs/{name})")),
            "the README leaves out {name}"
        );
    }
}

fn take_picture(window: &mut Window, name: &str) {
    window.settle();
    window.send(egui::Event::PointerGone);
    window.frames(20);
    let problems = window.app().problems();
    assert!(
        problems
            .iter()
            .all(|problem| problem.severity != Severity::Error),
        "{name}: {problems:?}"
    );
    let (picture, path) = (
        window.screenshot(),
        root().join(format!("docs/pictures/{name}.png")),
    );
    if std::env::var_os("TROWEL_BLESS").is_some() {
        picture.save(&path).unwrap();
    }
    assert_eq!(
        image::image_dimensions(&path).unwrap(),
        picture.dimensions()
    );
}

fn open_sample(scratch: &Scratch, kind: &EditorKind, file: &str) -> Window {
    for (name, bytes) in kind.sample {
        scratch.write(&format!("sample/{name}"), bytes);
    }
    Window::with_state_in(
        &scratch.path("state"),
        &[&scratch.path(&format!("sample/{file}"))],
    )
}

fn wait_for_frames(window: &mut Window) {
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

#[test]
fn each_editor_can_be_pictured_with_its_sample() {
    let samples = [
        ("dialogue", &DIALOGUE, "en/lighthouse.mortar"),
        ("level", &LEVEL, "light-bridge.json"),
        ("chart", &CHART, "first-light.json"),
        ("lua", &SCRIPT, "scripts/runner.lua"),
        ("3d", &SCRIPT, "garden.scene"),
    ];
    for (name, kind, file) in samples {
        let scratch = Scratch::default();
        let mut window = open_sample(&scratch, kind, file);
        match name {
            "chart" => window.click("Position in the song"),
            "lua" | "3d" => wait_for_frames(&mut window),
            _ => {}
        }
        take_picture(&mut window, name);
    }
}

#[test]
fn a_pack_can_be_pictured() {
    let scratch = Scratch::default();
    let mut window = open_sample(&scratch, &LEVEL, "light-bridge.json");
    for command in ["Show Level Pack", "Sort by Difficulty"] {
        window.click(command);
        window.settle();
    }
    take_picture(&mut window, "level-pack");
}

#[test]
fn a_tiled_map_can_be_pictured() {
    let scratch = Scratch::default();
    for (name, bytes) in SCRIPT.sample {
        scratch.write(&format!("sample/{name}"), bytes);
    }
    let (scene, map) = (
        scratch.path("sample/cellar.scene"),
        scratch.path("sample/cellar.tmj"),
    );
    assert_eq!(crate::support::trowel(&[&"convert", &scene, &map]).code, 0);
    take_picture(&mut Window::open(&[&map]), "njin-levels");
}

#[test]
fn the_showcase_can_be_pictured() {
    let mut window = Window::open(&[]);
    window.click("Open the Showcase");
    window.settle();
    wait_for_frames(&mut window);
    go_to_file(&mut window, "yard.json");
    take_picture(&mut window, "project");
}

#[test]
fn the_settings_can_be_pictured() {
    confined("exec", || {
        let scratch = Scratch::default();
        let settings = r#"{"version": 1, "theme": "light", "language": "zh-CN", "shortcuts": {"open-folder": ["Ctrl+O"]}}"#;
        scratch.write("state/settings.json", settings);
        let mut window = open_sample(&scratch, &CHART, "first-light.json");
        window.press("Shift+F1");
        take_picture(&mut window, "settings");
    });
}

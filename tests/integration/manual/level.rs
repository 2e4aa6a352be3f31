//! The first job of `docs/level.md`, and the pictures of the level editor's pages.

use egui::Pos2;
use serde_json::{Value, json};
use trowel::level::Cell;
use trowel::level::ui::{KIND, LevelEditor};

use super::open_sample;
use super::pictures::{around, take_cropped, take_picture};
use crate::support::{Scratch, Window, read, trowel};

fn at(window: &Window, [column, row]: [i32; 2]) -> Pos2 {
    let editor = window.editor::<LevelEditor>();
    editor.position_of(Cell::new(column, row)).unwrap()
}

fn drag(window: &mut Window, from: [i32; 2], to: [i32; 2]) {
    window.drag(at(window, from), at(window, to));
    window.settle();
}

fn paint(window: &mut Window, tile: &str, from: [i32; 2], to: [i32; 2]) {
    window.click(tile);
    drag(window, from, to);
}

/// The top of the map, where the job is done, with its numbers of columns and rows.
fn picture_map(window: &mut Window, name: &str) {
    const RULER_POINTS: f32 = 16.0;
    let corner = around(window, &["Level map"], RULER_POINTS).min;
    let area = egui::Rect::from_min_max(corner, at(window, [11, 5]));
    take_cropped(window, name, area);
}

#[test]
fn the_first_job_ends_with_a_level_that_can_be_won() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[]);
    window.press("Ctrl+N");
    window.settle();
    window.click("New Level");
    window.settle();

    for (field, text) in [("Name", "Drawbridge"), ("Author", "Me")] {
        window.click(field);
        window.type_text(text);
        window.press("Enter");
    }

    window.press("R");
    drag(&mut window, [7, 1], [9, 3]);

    window.press("B");
    paint(&mut window, "Gem (2)", [8, 2], [8, 2]);
    assert!(window.shows("Unsolvable"));
    take_cropped(&mut window, "level-first-island", egui::Rect::EVERYTHING);

    paint(&mut window, "Hologram off (22)", [4, 2], [6, 2]);
    paint(&mut window, "Button or switch (9)", [1, 1], [1, 1]);

    window.press("C");
    drag(&mut window, [1, 1], [5, 2]);
    assert!(window.shows("Solved in 16 moves"));
    picture_map(&mut window, "level-first-wire");

    window.press("Space");
    let way = [
        ("Up", 1),
        ("Left", 1),
        ("Right", 1),
        ("Down", 1),
        ("Right", 6),
        ("Left", 5),
        ("Down", 1),
    ];
    for (direction, steps) in way {
        for _ in 0..steps {
            window.press(&format!("Arrow{direction}"));
        }
    }
    window.settle();
    assert!(window.shows("Won in 16 moves"));
    window.press("Space");

    let path = scratch.path("drawbridge.json");
    window.press("Ctrl+S");
    window.enter_path(&path);
    let level: Value = serde_json::from_str(&read(&path)).unwrap();
    assert_eq!(
        (&level["levelname"], &level["levelauthor"]),
        (&json!("Drawbridge"), &json!("Me"))
    );
    assert_eq!(trowel(&[&"solve", &path]).code, 0);
    let checked = trowel(&[&"check", &path, &"--json"]);
    assert_eq!(checked.stdout.trim(), "[]");
}

#[test]
fn a_sample_and_its_pack_can_be_pictured() {
    let scratch = Scratch::default();
    let mut window = open_sample(&scratch, &KIND, "light-bridge.json");
    take_picture(&mut window, "level");
    for command in ["Show Level Pack", "Sort by Difficulty"] {
        window.click(command);
        window.settle();
    }
    take_picture(&mut window, "level-pack");
}

//! The tools for a scene's tilemaps, and how their rows are saved.

use egui::{Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};

use super::scenes::{at, fill_in, open_in, saved, scene_of};
use crate::support::{Scratch, Window, difference};

const ROOM: [&str; 5] = [
    "0 0 0 0 0",
    "0 . 0 . 0",
    "0 . 0 . 0",
    "0 . 0 . 0",
    "0 0 0 0 0",
];

fn map_of(rows: &[&str]) -> Value {
    json!({"name": "map", "transform": {}, "collider": {"shape": "tiles"}, "tilemap": {"tileset": "trowel:tiles.png", "rows": rows}})
}

/// With tile 1 in hand.
fn painting(scratch: &Scratch, scene: &str) -> Window {
    let mut window = open_in(scratch, scene);
    window.press("B");
    window.click("Tile 1");
    window
}

fn cell(window: &Window, x: i16, y: i16) -> Pos2 {
    at(window, f32::from(x) * 16.0 + 8.0, f32::from(y) * 16.0 + 8.0)
}

fn rows(window: &Window) -> Value {
    saved(window, "map")["tilemap"]["rows"].clone()
}

#[test]
fn fill_stops_at_other_tiles_and_a_line_is_taken_back_by_escape() {
    let scratch = Scratch::default();
    let mut window = painting(&scratch, &scene_of(json!([map_of(&ROOM)])));
    window.press("G");
    window.click_at(cell(&window, 1, 2));
    let filled = json!([
        "0 0 0 0 0",
        "0 1 0 . 0",
        "0 1 0 . 0",
        "0 1 0 . 0",
        "0 0 0 0 0"
    ]);
    assert_eq!(rows(&window), filled);

    window.press("L");
    window.click("Tile 2");
    let (from, to) = (cell(&window, 0, 0), cell(&window, 4, 4));
    window.begin_drag(from, to);
    window.press("Escape");
    window.release_at(to);
    assert_eq!(rows(&window), filled);
    window.begin_drag(from, cell(&window, 4, 0));
    window.move_to(to);
    window.release_at(to);
    assert_eq!(
        rows(&window),
        json!([
            "2 0 0 0 0",
            "0 2 0 . 0",
            "0 1 2 . 0",
            "0 1 0 2 0",
            "0 0 0 0 2"
        ])
    );
    assert_eq!(window.document().step_count(), 2);
}

#[test]
fn a_stamp_from_the_tileset_repeats_and_one_from_the_map_flips() {
    let scratch = Scratch::default();
    let mut window = painting(&scratch, &scene_of(json!([map_of(&ROOM)])));
    let [first, last] = ["Tile 2", "Tile 3"].map(|label| window.node(label).rect().center());
    window.drag(first, last);
    window.press("U");
    window.drag(cell(&window, 0, 0), cell(&window, 4, 0));
    assert_eq!(rows(&window)[0], "2 3 2 3 2");

    window.hold(Modifiers::ALT);
    window.drag(cell(&window, 1, 0), cell(&window, 2, 1));
    window.hold(Modifiers::NONE);
    window.press("X");
    window.press("B");
    window.click_at(cell(&window, 3, 3));
    // The stamp's empty cell is a hole, which leaves the corner as it was.
    let expected = json!([
        "2  3  2  3  2",
        "0  .  0  .  0",
        "0  .  0  .  0",
        "0  .  0  2x 3x",
        "0  0  0  0x 0"
    ]);
    assert_eq!(rows(&window), expected);
}

#[test]
fn a_painted_map_is_saved_a_row_to_a_line_and_one_tile_changes_one_word() {
    let scratch = Scratch::default();
    let scene = format!(
        "{{\r\n\t\"trowel_scene\": 1,\r\n\t\"entities\": [\r\n\t\t{}\r\n\t]\r\n}}",
        map_of(&["0 0 0 0 0"])
    );
    let mut window = painting(&scratch, &scene);
    window.drag(cell(&window, 0, 1), cell(&window, 0, 2));
    let painted = window.text();
    assert!(
        painted.contains("[\r\n\t\t\t\"0 0 0 0 0\",\r\n\t\t\t\"1\",\r\n\t\t\t\"1\"\r\n\t\t]"),
        "{painted}"
    );
    window.save();
    window.click_at(cell(&window, 2, 0));
    assert_eq!(difference(&painted, &window.text()), ("0", "1"));
    window.press("Ctrl+Z");
    window.press("Ctrl+Z");
    assert_eq!(window.text(), scene);
}

#[test]
fn a_tileset_of_ones_own_starts_without_the_shapes_of_trowels() {
    let scratch = Scratch::default();
    image::RgbaImage::new(64, 16)
        .save(scratch.path("mine.png"))
        .unwrap();
    let mut window = open_in(&scratch, &scene_of(json!([])));
    window.press("A");
    window.click("Tilemap");
    window.settle();
    assert_eq!(
        saved(&window, "tilemap")["tilemap"]["shapes"]["2"],
        "slope_r"
    );
    // With these folded, the map's own fields are in view.
    for heading in ["Transform", "Collider"] {
        window.click(heading);
    }
    fill_in(&mut window, "tileset", "mine.png");
    assert_eq!(
        saved(&window, "tilemap")["tilemap"],
        json!({"tileset": "mine.png"})
    );
    window.press("Ctrl+Z");
    assert_eq!(
        saved(&window, "tilemap")["tilemap"]["shapes"]["4"],
        "one_way"
    );
}

#[test]
fn a_tile_is_given_its_shape_on_the_canvas_which_shows_it() {
    let scratch = Scratch::default();
    let mut map = map_of(&["0 2 3 . 4 4", "1 1 1 5 6 7"]);
    map["tilemap"]["shapes"] = json!({"3": "slope_l", "4": "one_way", "5": "slope_r_low", "6": "slope_r_high", "7": "none"});
    let mut window = open_in(&scratch, &scene_of(json!([map])));
    window.click_with(PointerButton::Secondary, cell(&window, 1, 0));
    window.click_at(
        window
            .harness
            .get_by_label_contains("Shape of Tile 2")
            .rect()
            .center(),
    );
    window.click("Up right");
    assert_eq!(saved(&window, "map")["tilemap"]["shapes"]["2"], "slope_r");
    window.click("Scene settings");
    window.settle();
    let area = egui::Rect::from_two_pos(at(&window, -2.0, -2.0), at(&window, 98.0, 34.0));
    window.assert_looks_like("scene-tile-shapes", area);
}

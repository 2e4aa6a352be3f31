//! Selecting, wiring and playing in the real window.

use egui::{Event, Modifiers, Pos2, vec2};
use serde_json::{Value, json};
use trowel::level::Cell;
use trowel::level::playback::Outcome;
use trowel::level::ui::LevelEditor;

use super::level_text;
use crate::support::{Scratch, Window, trowel};

pub(super) fn open(map: &str, more: &str) -> (Scratch, Window) {
    let scratch = Scratch::default();
    let window = Window::open(&[&scratch.write("a.json", level_text(map, more))]);
    (scratch, window)
}

pub(super) fn at(window: &Window, x: i32, y: i32) -> Pos2 {
    window
        .editor::<LevelEditor>()
        .position_of(Cell::new(x, y))
        .unwrap()
}

pub(super) fn drag(window: &mut Window, [x, y]: [i32; 2], [to_x, to_y]: [i32; 2]) {
    window.drag(at(window, x, y), at(window, to_x, to_y));
}

pub(super) fn json(window: &Window) -> Value {
    serde_json::from_str(&window.text()).unwrap()
}

pub(super) fn wait_for(window: &mut Window, text: &str) {
    window.wait_until(text, |window| window.shows(text));
}

const WIRED: &str = r#""data":[[null,{"actions":[{"type":"move","data":{"tid":0,"mx":3,"my":0}},{"type":"rotate_c","data":{"ax":2,"ay":1,"bx":3,"by":1}}],"group":null,"mine":1}]],"#;

#[test]
fn all_six_actions_are_made_by_dragging_and_changed_by_their_handles() {
    let (_scratch, mut window) = open("[[1,9,8,8,0],[5,5,13,0,1],[21,22,11,1,1]]", "");
    window.press("C");
    drag(&mut window, [1, 0], [3, 0]);
    window.click_at(at(&window, 3, 1));
    for target in [[0, 1], [2, 1], [1, 2], [4, 0]] {
        drag(&mut window, [1, 0], target);
    }
    drag(&mut window, [2, 2], [3, 2]);
    let corner = at(&window, 3, 2).lerp(at(&window, 4, 3), 0.5);
    window.drag(corner - vec2(1.0, 1.0), at(&window, 4, 2));
    let range = |kind: &str, [ax, ay, bx, by]: [i32; 4]| json!({"type": kind, "data": {"ax": ax, "ay": ay, "bx": bx, "by": by}});
    let actions = json!([
        {"type": "move", "data": {"tid": 1, "mx": 3, "my": 1}},
        range("rotate_c", [0, 1, 1, 1]),
        range("rotate_t", [2, 1, 2, 1]),
        range("hologram", [0, 2, 1, 2]),
        {"type": "replace", "data": {"tid": null, "nid": 1, "mx": 4, "my": 0}},
    ]);
    let data = &json(&window)["data"];
    assert_eq!(data[0][1], json!({"actions": actions, "group": null}));
    assert_eq!(
        data[2][2]["actions"],
        json!([{"type": "teleport", "data": {"mx": 3, "my": 2, "w": 2}}])
    );
    assert_eq!(window.document().step_count(), 7);
}

#[test]
fn a_moved_and_a_pasted_selection_keep_their_references() {
    let (_scratch, mut window) = open("[[1,9,8,0],[0,0,5,5],[0,0,0,0],[0,0,0,0]]", WIRED);
    let original = window.text();
    window.press("V");
    drag(&mut window, [2, 0], [3, 1]);
    drag(&mut window, [2, 0], [2, 2]);
    window.press("X");
    let moved = json(&window);
    assert_eq!(
        moved["map"],
        json!([[1, 9, 0, 0], [0, 0, 0, 0], [0, 0, 0, 8], [0, 0, 7, 7]])
    );
    assert_eq!(
        moved["data"][0][1]["actions"][0]["data"],
        json!({"tid": 0, "mx": 2, "my": 2})
    );
    assert_eq!(
        moved["data"][0][1]["actions"][1]["data"],
        json!({"ax": 2, "ay": 3, "bx": 3, "by": 3})
    );
    window.press("Ctrl+Z");
    assert_eq!(window.text(), original);

    drag(&mut window, [1, 0], [3, 1]);
    let copied = window.clipboard_after(Event::Copy);
    let (_other_scratch, other) = open("[[8,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]", "");
    for mut window in [window, other] {
        window.send(Event::Paste(copied.clone()));
        window.click_at(at(&window, 1, 2));
        let pasted = &json(&window)["data"][2][0];
        assert_eq!(
            (&pasted["actions"][0]["data"], &pasted["mine"]),
            (&json!({"tid": 1, "mx": 2, "my": 2}), &json!(1))
        );
        assert_eq!(window.document().steps_done(), 1);
    }
}

#[test]
fn paint_grow_to_the_left_paint_and_undo_all_gives_the_original_bytes() {
    let (_scratch, mut window) = open("[[1,9,8,0],[0,0,5,5]]", WIRED);
    let original = window.text();
    window.click_at(at(&window, 0, 1));
    let edge = at(&window, 0, 1).lerp(at(&window, -1, 1), 0.5) - vec2(3.0, 0.0);
    let cell = at(&window, 1, 0) - at(&window, 0, 0);
    window.drag(edge, edge - 2.0 * cell);
    window.click_at(at(&window, 0, 0));
    let grown = json(&window);
    assert_eq!(
        (&grown["map"], &grown["players"][0]["x"]),
        (&json!([[1, 0, 1, 9, 8, 0], [0, 0, 1, 0, 5, 5]]), &json!(2))
    );
    assert_eq!(grown["data"][0][3]["actions"][0]["data"]["mx"], 5);
    for _ in 0..3 {
        window.press("Ctrl+Z");
    }
    assert_eq!(window.text(), original);
}

#[test]
fn the_path_brush_turns_its_tiles_and_the_figures_cover_their_cells() {
    let blank = "[[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]";
    let (_scratch, mut window) = open(blank, "");
    for (id, top_rows) in [
        (4, json!([[5, 5, 6, 0, 0], [0, 7, 7, 0, 0]])),
        (12, json!([[13, 13, 16, 0, 0], [0, 13, 17, 0, 0]])),
    ] {
        window.click(&format!("{} ({id})", trowel::level::Layer::Map.name_of(id)));
        window.press("T");
        window.begin_drag(at(&window, 0, 0), at(&window, 2, 0));
        window.move_to(at(&window, 2, 1));
        window.move_to(at(&window, 1, 1));
        window.release_at(at(&window, 1, 1));
        assert_eq!(
            json(&window)["map"].as_array().unwrap()[..2],
            top_rows.as_array().unwrap()[..]
        );
        window.press("Ctrl+Z");
    }
    window.click("Gem (2)");
    window.press("O");
    window.hold(Modifiers::SHIFT);
    drag(&mut window, [0, 0], [4, 4]);
    window.hold(Modifiers::NONE);
    window.click("Empty field (1)");
    window.press("H");
    window.click_at(at(&window, 2, 2));
    assert_eq!(
        json(&window)["map"],
        json!([
            [1, 2, 2, 2, 1],
            [2, 1, 1, 1, 2],
            [2, 1, 1, 1, 2],
            [2, 1, 1, 1, 2],
            [1, 2, 2, 2, 1]
        ])
    );
}

#[test]
fn a_stamp_is_recalled_by_its_number_and_a_locked_layer_stays_as_it_is() {
    let (_scratch, mut window) = open(
        "[[1,0,0,0],[2,5,0,0],[0,0,0,0]]",
        r#""decoration":[[0],[1]],"#,
    );
    window.press("V");
    drag(&mut window, [0, 1], [1, 1]);
    for key in ["Ctrl+3", "B", "3", "X"] {
        window.press(key);
    }
    window.node("Lock Decoration").scroll_to_me();
    window.frames(10);
    window.click("Lock Decoration");
    drag(&mut window, [0, 2], [2, 2]);
    assert_eq!(
        (&json(&window)["map"][2], &json(&window)["decoration"]),
        (&json!([7, 2, 7, 2]), &json!([[0], [1]]))
    );
    window.click("Lock Map");
    window.press("B");
    window.click_at(at(&window, 3, 0));
    assert!(window.document().step_count() == 1 && window.shows("Map is locked"));
}

#[test]
fn the_map_is_painted_during_play_and_the_badge_follows_edits_and_rules() {
    let (scratch, mut window) = open(
        "[[1,2,0,10],[0,0,0,0],[0,23,0,0]]",
        r#""intro":[{"x":0,"y":0,"text":"Hi"}],"#,
    );
    wait_for(&mut window, "Unsolvable");
    wait_for(&mut window, "no player can ever get here");
    for key in ["Space", "ArrowRight", "ArrowRight"] {
        window.press(key);
    }
    assert!(window.shows("Moves: 1") && window.shows("Gems left: 0"));
    window.click_at(at(&window, 2, 0));
    for key in ["ArrowRight", "ArrowRight"] {
        window.press(key);
    }
    assert!(window.shows("Won in 3 moves, under Trowel's rules"));
    window.press("Backspace");
    assert_eq!(
        *window.editor::<LevelEditor>().session().unwrap().outcome(),
        Outcome::Played
    );
    window.press("Space");
    assert_eq!(json(&window)["map"][0], json!([1, 2, 1, 10]));

    wait_for(&mut window, "Solved in 3 moves");
    for _ in 0..3 {
        window.press("J");
    }
    assert!(window.shows("Won in 3 moves"));
    window.press("Escape");
    window.click("Gem (2)");
    window.click_at(at(&window, 3, 2));
    wait_for(&mut window, "Unsolvable");
    window.node("Playtest rules").scroll_to_me();
    window.frames(10);
    window.click("Playtest rules");
    window.frames(10);
    window.node("To win").scroll_to_me();
    window.frames(10);
    window.click("To win");
    window.click("all on goals");
    wait_for(&mut window, "Solved in 3 moves");
    window.save();
    assert_eq!(trowel(&[&"solve", &scratch.path("a.json")]).code, 0);
}

#[test]
fn the_preview_follows_the_playtest() {
    let (_scratch, mut window) = open("[[1,2,1,10]]", "");
    let mut preview_after = |key: &str| {
        window.press(key);
        window.frames(30);
        window.pixels(window.node("Level preview").rect())
    };
    let [start, moved, restarted] = ["Space", "ArrowRight", "Home"].map(&mut preview_after);
    assert!(moved != start && restarted == start);
}

#[test]
fn a_message_is_placed_and_typed_and_a_users_picture_takes_the_place_of_a_tile() {
    let (scratch, mut window) = open("[[1,2,10]]", "");
    window.press("M");
    window.click_at(at(&window, 2, 0));
    window.frames(3);
    window.type_text("Grüße");
    window.press("Enter");
    assert_eq!(
        json(&window)["intro"],
        json!([{"x": 2, "y": 0, "text": "Grüße"}])
    );

    std::fs::create_dir(scratch.path("tiles")).unwrap();
    image::RgbaImage::from_pixel(4, 4, image::Rgba([255, 0, 255, 255]))
        .save(scratch.path("tiles/2.png"))
        .unwrap();
    window.run_from_palette("your own tile images");
    window.enter_path(&scratch.path("tiles"));
    window.settle();
    let middle = egui::Rect::from_center_size(at(&window, 1, 0), vec2(2.0, 2.0));
    assert_eq!(window.pixels(middle).get_pixel(0, 0).0, [255, 0, 255, 255]);
}

#[test]
fn quick_fixes_mend_each_problem_that_has_one() {
    let actions = r#"[{"type":"move","data":{"tid":4,"mx":0,"my":0}},{"type":"teleport","data":{"mx":9,"my":0}},{"type":"replace"}]"#;
    let mut document = super::open(&format!(
        r#"{{"map":[[1,9,27,1]],"data":[[{{"actions":{actions}}}]]}}"#
    ));
    let mut fixed = std::collections::BTreeSet::new();
    while let Some(problem) = trowel::document::Model::check(document.model(), None)
        .into_iter()
        .next()
    {
        document.apply(
            problem.fix.clone().unwrap(),
            document.model().fix(&problem).unwrap(),
        );
        assert!(fixed.insert(problem.code), "{problem} is still there");
    }
    assert_eq!(fixed.len(), 9, "{fixed:?}");
}

#[test]
fn an_island_is_selected_whole_and_a_second_wire_to_one_bridge_is_refused() {
    let (_scratch, mut window) = open("[[1,9,22,22,10],[2,0,0,0,0],[0,0,1,1,0]]", "");
    window.press("C");
    drag(&mut window, [1, 0], [2, 0]);
    drag(&mut window, [1, 0], [3, 0]);
    wait_for(&mut window, "has that action already");
    assert_eq!(window.document().step_count(), 1);

    let place = at(&window, 0, 0);
    window.click("Hologram off (22)");
    assert_eq!(at(&window, 0, 0), place);
    window.press("Q");
    window.click_at(at(&window, 0, 1));
    window.press("Delete");
    assert_eq!(
        json(&window)["map"],
        json!([[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 1, 1, 0]])
    );
}

/// Unknown keys on a cell, an action and its data, then an unknown action, then a button that has
/// nothing else.
const UNUSUAL: &str = r#""data":[[{"actions":[{"type":"replace","data":{"nid":1,"mx":0,"my":0,"fade":0.50},"delay":2},
    {"type":"shake","data":{"times":[1,{"big":12345678901234567890}]}}],"group":null,"label":"门"},
    {"actions":[],"group":null,"label":"bare"}]],"intro":[{"x":1,"y":0,"text":"Hi","voice":"low"}],"#;

#[track_caller]
fn assert_has_unusual_cells(window: &Window, row: usize) {
    let level = json(window);
    let replace =
        json!({"type": "replace", "data": {"nid": 1, "mx": 0, "my": row, "fade": 0.5}, "delay": 2});
    let shake = json!({"type": "shake", "data": {"times": [1, {"big": 12345678901234567890u64}]}});
    let mut cell = level["data"][row][0].clone();
    cell["actions"][0]["data"]
        .as_object_mut()
        .unwrap()
        .retain(|_, value| !value.is_null());
    assert_eq!(
        cell,
        json!({"actions": [replace, shake], "group": null, "label": "门"})
    );
    assert_eq!(level["data"][row][1]["label"], "bare");
    assert_eq!(
        level["intro"],
        json!([{"x": 1, "y": row, "text": "Hi", "voice": "low"}])
    );
    assert!(window.text().contains("0.50"));
}

#[test]
fn unknown_keys_and_actions_are_pasted_from_level_to_level() {
    let (_scratch, mut window) = open("[[9,9],[0,0],[0,0]]", UNUSUAL);
    window.press("V");
    drag(&mut window, [1, 0], [0, 0]);
    // The second paste is of cells that the second level has only in memory.
    for row in [1, 2] {
        let copied = window.clipboard_after(Event::Copy);
        let (_other_scratch, mut other) = open("[[1,1],[1,1],[1,1]]", "");
        other.send(Event::Paste(copied));
        other.click_at(at(&other, 0, row));
        assert_has_unusual_cells(&other, row as usize);
        window = other;
    }
}

#[test]
fn a_stamp_keeps_its_unknown_keys_when_the_file_is_reloaded() {
    let (scratch, mut window) = open("[[9,9],[0,0],[0,0]]", UNUSUAL);
    window.press("V");
    drag(&mut window, [1, 0], [0, 0]);
    window.press("Ctrl+1");
    scratch.write("a.json", level_text("[[1,1],[1,1],[1,1]]", ""));
    window.wait_until("it is reloaded", |window| !window.text().contains("shake"));
    window.settle();
    window.press("1");
    window.click_at(at(&window, 0, 2));
    assert_has_unusual_cells(&window, 2);
}

//! Image snapshots of the level editor.

use egui::{Rect, vec2};
use trowel::level::Cell;
use trowel::level::ui::LevelEditor;

use super::level_text;
use crate::support::{Scratch, Window};

const MAP: &str = "[[1,9,8,0,1],[1,5,5,1,2],[1,3,1,1,10]]";
const WIRING: &str = r#""data":[[null,{"actions":[{"type":"move","data":{"tid":0,"mx":3,"my":0}},{"type":"rotate_c","data":{"ax":1,"ay":1,"bx":2,"by":1}}],"group":null}]],"#;

/// A small wired level, once the solver has answered.
fn wired_level() -> (Scratch, Window) {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level_text(MAP, WIRING))]);
    window.wait_until("the solver", |window| !window.shows("Solving"));
    (scratch, window)
}

/// The rectangle between the middles of two cells.
fn between(window: &Window, first: Cell, last: Cell) -> Rect {
    let editor = window.editor::<LevelEditor>();
    Rect::from_two_pos(
        editor.position_of(first).unwrap(),
        editor.position_of(last).unwrap(),
    )
}

fn around_the_map(window: &Window) -> Rect {
    between(window, Cell::new(0, 0), Cell::new(4, 2)).expand(40.0)
}

#[test]
fn a_selected_button_with_its_wires_and_handles_keeps_its_look() {
    let (_scratch, mut window) = wired_level();
    window.press("V");
    let button = Cell::new(1, 0);
    window.click_at(between(&window, button, button).center());
    window.assert_looks_like("level-wires", around_the_map(&window));
}

#[test]
fn the_solution_and_a_selected_region_keep_their_look() {
    let (_scratch, mut window) = wired_level();
    for key in ["W", "K", "V"] {
        window.press(key);
    }
    let region = between(&window, Cell::new(2, 2), Cell::new(3, 2));
    window.drag(region.min, region.max);
    window.assert_looks_like("level-solution", around_the_map(&window));
}

#[test]
fn the_palette_keeps_its_look() {
    let (_scratch, mut window) = wired_level();
    let gem = window.node("Gem (2)").rect();
    let corner = gem.min - vec2(2.0 * gem.width(), 0.0);
    let area = Rect::from_min_size(corner, gem.size() * vec2(6.0, 5.0));
    window.assert_looks_like("level-palette", area);
}

#[test]
fn players_are_numbered_and_a_lockout_shows_on_a_red_door() {
    let scratch = Scratch::default();
    let text = level_text("[[1,23,1,26,10],[1,0,26,0,0],[1,10,0,0,0]]", "")
        .replace(r#"{"x":0,"y":0}"#, r#"{"x":0,"y":0},{"x":0,"y":2}"#);
    let mut window = Window::open(&[&scratch.write("a.json", text)]);
    window.press("Shift+K");
    window.wait_until("the lock-out", |window| window.shows("Locks out: down"));
    window.assert_looks_like("level-players", around_the_map(&window));
}

//! Image snapshots of the script and scene editors.

use egui::{Rect, pos2, vec2};

use crate::support::{Scratch, Window};

const SCENE: &str = r#"{"trowel_scene": 1, "entities": [
  {"name": "hero", "transform": {"position": [64, 56]}, "sprite": {"texture": "trowel:tiles.png", "source": [0, 32, 16, 16]}},
  {"name": "lamp", "parent": "hero", "transform": {"position": [-30, -20]}, "light": {}},
  {"name": "map", "transform": {}, "tilemap": {"tileset": "trowel:tiles.png", "first_cell": [0, 4], "rows": ["0 0 0 0 0 0 0 0"]}}
]}"#;

const CODE: &str = "\
-- Walks to the right.
local M = {}

function M:on_update(dt)
  self.x = (self.x or 0) + 40 * dt
  njin.draw_rectt(self.x, \"far\")
end

return M
";

fn open_scene(selected: &str) -> (Scratch, Window) {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.scene", SCENE)]);
    window.click(selected);
    window.settle();
    (scratch, window)
}

#[test]
fn the_canvas_keeps_its_look() {
    let (_scratch, mut window) = open_scene("hero");
    let canvas = window.node("Scene canvas").rect();
    // With the list of entities to its left, and the tool bar above.
    let area = Rect::from_min_max(canvas.min - vec2(196.0, 32.0), canvas.max);
    window.assert_looks_like("scene-canvas", area);
}

#[test]
fn the_scene_inspector_keeps_its_look() {
    let (_scratch, mut window) = open_scene("lamp");
    let heading = window.node("Inspector").rect();
    let area = Rect::from_min_size(
        pos2(heading.left(), heading.bottom()),
        vec2(heading.width(), 256.0),
    );
    window.assert_looks_like("scene-inspector", area);
}

#[test]
fn lua_keeps_its_colours_and_its_marks() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.lua", CODE)]);
    window.settle();
    // The game takes the keys, so that no caret blinks.
    window.press("F6");
    window.settle();
    let corner = window.node("Lua code").rect().min;
    window.assert_looks_like(
        "script-code",
        Rect::from_min_size(corner, vec2(380.0, 190.0)),
    );
}

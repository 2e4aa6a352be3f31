//! Views that keep a picture between frames, or spread their work over several, end up showing what
//! they should.

use egui::{Event, Rect, Shape, vec2};
use image::RgbaImage;
use serde_json::json;
use trowel::dialogue::ui::DialogueEditor;
use trowel::level::Cell;
use trowel::level::ui::LevelEditor;
use trowel::script::ui::SceneEditor;

use crate::support::{Scratch, Window};

fn count_vertices(window: &Window) -> usize {
    let size = |shape: &Shape| match shape {
        Shape::Mesh(mesh) => mesh.vertices.len(),
        _ => 1,
    };
    let shapes = window.harness.output().shapes.iter();
    shapes.map(|clipped| size(&clipped.shape)).sum()
}

/// With the pointer out of the way.
fn look_at(window: &mut Window, area: Rect) -> RgbaImage {
    window.send(Event::PointerGone);
    window.settle();
    window.pixels(area)
}

#[test]
fn a_scene_with_many_tiles_in_view_draws_few_shapes_and_follows_edits() {
    let scratch = Scratch::default();
    let rows = vec!["1 ".repeat(120); 120];
    let map = json!({"tileset": "trowel:tiles.png", "rows": rows});
    let scene = json!({"trowel_scene": 1, "entities": [{"transform": {}, "tilemap": map}]});
    let mut window = Window::open(&[&scratch.write("map.scene", scene.to_string())]);
    window.press("E");
    window.settle();
    let [outside, from, to] = [-4.0, 40.0, 80.0].map(|cells| {
        let point = glam::Vec2::splat(cells * 16.0);
        window.editor::<SceneEditor>().position_of(point).unwrap()
    });
    let spot = |centre| Rect::from_center_size(centre, vec2(4.0, 4.0));
    let (ground, middle) = (
        look_at(&mut window, spot(outside)),
        spot(from.lerp(to, 0.5)),
    );
    let tiles = look_at(&mut window, middle);
    assert!(tiles.pixels().all(|pixel| pixel != ground.get_pixel(0, 0)));
    assert!(count_vertices(&window) < 120 * 120);

    window.hold(egui::Modifiers::SHIFT);
    window.drag(from, to);
    window.hold(egui::Modifiers::NONE);
    let erased = look_at(&mut window, middle);
    assert!(erased.pixels().all(|pixel| pixel == ground.get_pixel(0, 0)));
    window.press("Ctrl+Z");
    assert!(look_at(&mut window, middle) == tiles);
}

#[test]
fn a_stroke_on_a_level_seen_from_afar_looks_as_when_all_is_drawn_again() {
    let scratch = Scratch::default();
    let level = json!({"levelname": "", "map": vec![vec![1; 700]; 700], "players": []});
    let path = scratch.write("level.json", level.to_string());
    let mut window = Window::open(&[&path]);
    let ends = |window: &Window| {
        [Cell::new(200, 150), Cell::new(500, 550)]
            .map(|cell| window.editor::<LevelEditor>().position_of(cell).unwrap())
    };
    let [from, to] = ends(&window);
    let area = Rect::from_two_pos(from, to).expand(8.0);
    let before = look_at(&mut window, area);
    window.press("Period");
    window.press("R");
    window.drag(from, to);
    let painted = look_at(&mut window, area);
    assert!(painted != before);

    // Another zoom makes the whole picture again.
    window.send(Event::PointerMoved(area.center()));
    window.send(Event::Zoom(4.0));
    window.send(Event::Zoom(0.25));
    assert!(look_at(&mut window, area) == painted);
    window.press("Ctrl+Z");
    assert!(look_at(&mut window, area) == before);
}

#[test]
fn text_that_is_stretched_during_a_zoom_is_set_anew_when_that_ends() {
    let scratch = Scratch::default();
    let source = format!(
        "node Start {{\n{}}}\n",
        "    text: \"The keeper says\"\n".repeat(6)
    );
    let mut window = Window::open(&[&scratch.write("story.mortar", source)]);
    let graph = window.editor::<DialogueEditor>().viewport();
    // The size that each text was set at, and the height at which it shows.
    let lettering = |window: &Window| {
        let shapes = window.harness.output().shapes.iter();
        let mut texts = shapes.filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) if graph.contains(text.pos) => Some(text.galley.clone()),
            _ => None,
        });
        let galley = texts
            .find(|galley| galley.text() == "The keeper says")
            .unwrap();
        (galley.job.sections[0].format.font_id.size, galley.size().y)
    };
    window.move_to(graph.center());
    window.pass_time(1.0);
    window.send(Event::Zoom(1.05));
    let (set_at, height) = lettering(&window);
    for _ in 0..4 {
        window.send(Event::Zoom(1.05));
    }
    let gliding = lettering(&window);
    assert_eq!(gliding.0, set_at);
    assert!(gliding.1 > 1.2 * height);
    window.settle();
    assert!(lettering(&window).0 > 1.15 * set_at);
}

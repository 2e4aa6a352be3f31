//! Files that are dragged into a scene, frames that are picked on a sheet, and entities' scripts.

use egui::Pos2;
use serde_json::{Value, json};
use trowel::script::model::SceneFile;
use trowel::script::ui::ScriptEditor;

use super::scenes::{at, open_in, parsed, saved, scene_of};
use crate::support::{Scratch, Window, read};

fn with_files(entities: Value) -> (Scratch, Window) {
    let scratch = Scratch::default();
    scratch.write("walk.lua", "return {}");
    scratch.write("notes.txt", "");
    scratch.write("yard.tmx", r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"/>"#);
    scratch.write("de.json", r#"{"hello": "Hallo"}"#);
    let frames =
        [0, 16].map(|x| json!({"frame": {"x": x, "y": 0, "w": 16, "h": 16}, "duration": 100}));
    let sheet = json!({"frames": frames, "meta": {"image": "Bär.png", "frameTags": [{"name": "run", "to": 1}]}});
    scratch.write("bear.json", format!("\u{feff}{sheet}"));
    image::RgbaImage::new(64, 32)
        .save(scratch.path("Bär.png"))
        .unwrap();
    let window = open_in(&scratch, &scene_of(entities));
    (scratch, window)
}

fn middle(window: &Window, label: &str) -> Pos2 {
    window.node(label).rect().center()
}

fn drag_onto(window: &mut Window, label: &str, target: &str) {
    window.drag(middle(window, label), middle(window, target));
    window.settle();
}

fn posts() -> Value {
    json!([{"name": "left", "transform": {}, "collider": {}}, {"name": "right", "transform": {"position": [100, 100]}, "collider": {}}])
}

#[test]
fn a_picture_becomes_a_sprite_where_it_is_dropped_and_a_script_joins_that() {
    let (_scratch, mut window) = with_files(posts());
    window.drag(middle(&window, "Bär.png"), at(&window, 60.0, 30.0));
    window.settle();
    window.begin_drag(middle(&window, "walk.lua"), at(&window, 70.0, 35.0));
    window.frames(2);
    assert!(window.shows("Set script.path of"));
    window.release_at(at(&window, 70.0, 35.0));
    let expected = json!({"name": "Bär", "transform": {"position": [60, 30]}, "sprite": {"texture": "Bär.png"}, "script": {"path": "walk.lua"}});
    assert_eq!(
        (saved(&window, "Bär"), window.document().step_count()),
        (expected, 2)
    );
}

#[test]
fn each_kind_of_file_finds_its_place_in_the_list_or_is_refused_with_the_cause() {
    let (_scratch, mut window) = with_files(posts());
    drag_onto(&mut window, "bear.json", "left");
    let left = saved(&window, "left");
    assert_eq!(
        (&left["sprite"], &left["animator"]),
        (
            &json!({"texture": "Bär.png"}),
            &json!({"sheet": "bear.json", "start": "run"})
        )
    );
    drag_onto(&mut window, "de.json", "right");
    drag_onto(&mut window, "yard.tmx", "right");
    assert_eq!(parsed(&window.text())["level"], "yard.tmx");
    drag_onto(&mut window, "notes.txt", "right");
    assert!(window.shows("A scene has no use for"));
    assert_eq!(
        (
            &parsed(&window.text())["languages"],
            window.document().step_count()
        ),
        (&json!(["de.json"]), 3)
    );
}

#[test]
fn a_field_of_the_inspector_takes_a_file_of_its_kind() {
    let (_scratch, mut window) = with_files(json!([{"name": "hero", "script": {}}]));
    window.click("hero");
    drag_onto(&mut window, "Bär.png", "path");
    assert!(window.shows("only these kinds of file: "));
    drag_onto(&mut window, "walk.lua", "path");
    assert_eq!(
        saved(&window, "hero")["script"],
        json!({"path": "walk.lua"})
    );
}

/// With the entity selected, and these components folded so that the sheet is in view.
fn picking(entity: Value, folded: &[&str]) -> (Scratch, Window) {
    let (scratch, mut window) = with_files(json!([entity]));
    window.click("hero");
    for heading in folded {
        window.click(heading);
    }
    let (panel, steps) = (middle(&window, "Add Component"), egui::vec2(0.0, -140.0));
    window.move_to(panel);
    window.send(egui::Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: steps,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: egui::Modifiers::NONE,
    });
    window.frames(30);
    (scratch, window)
}

#[test]
fn a_sprites_frame_is_picked_on_its_picture() {
    let hero = json!({"name": "hero", "transform": {}, "sprite": {"texture": "Bär.png"}});
    let (_scratch, mut window) = picking(hero, &["Transform"]);
    window.click("Frame 2");
    assert_eq!(
        saved(&window, "hero")["sprite"]["source"],
        json!([32, 0, 16, 16])
    );
    drag_onto(&mut window, "Frame 6", "Frame 1");
    assert_eq!(
        saved(&window, "hero")["sprite"]["source"],
        json!([16, 0, 32, 32])
    );
    window.click("Show the Whole Picture");
    assert_eq!(
        saved(&window, "hero")["sprite"],
        json!({"texture": "Bär.png"})
    );
}

#[test]
fn a_clip_is_dragged_out_on_the_sheet() {
    let hero =
        json!({"name": "hero", "transform": {}, "sprite": {"texture": "Bär.png"}, "animator": {}});
    let (_scratch, mut window) = picking(hero, &["Transform", "Sprite"]);
    drag_onto(&mut window, "Frame 2", "Frame 1");
    window.click("New Clip");
    drag_onto(&mut window, "Frame 0", "Frame 3");
    let clips =
        json!([{"name": "idle", "from": 1, "to": 2}, {"name": "clip2", "from": 0, "to": 3}]);
    assert_eq!(
        saved(&window, "hero")["animator"],
        json!({"clips": clips, "start": "idle"})
    );
}

#[test]
fn a_script_that_is_missing_is_named_and_can_be_made() {
    let (scratch, mut window) =
        with_files(json!([{"name": "hero", "script": {"path": "gone.lua"}}]));
    window.click("hero");
    window.press("O");
    assert!(window.shows("New Script for Entity makes it"));
    window.press("Shift+O");
    window.settle();
    window.press("Enter");
    window.settle();
    assert!(read(&scratch.path("gone.lua")).contains("function M:on_update(dt)"));
    assert!(window.app().editor::<ScriptEditor>().is_some());
}

#[test]
fn new_scenes_bind_input_and_a_flat_one_is_dark() {
    for (command, is_flat) in [("New Scene", true), ("New 3D Scene", false)] {
        let mut window = Window::open(&[]);
        window.run_from_palette(command);
        let scene = window.model::<SceneFile>().scene();
        assert_eq!(
            scene
                .entities
                .iter()
                .all(|entity| entity.transform3d.is_none()),
            is_flat
        );
        assert!(scene.actions.contains_key("jump") && scene.axes.contains_key("move_x"));
        assert!(!is_flat || scene.clear_color[..3].iter().all(|part| *part < 0.3));
    }
}

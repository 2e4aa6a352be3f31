//! The scene editor in 3D.

use egui::{Modifiers, Pos2};
use glam::vec3;
use serde_json::{Value, json};
use trowel::document::{Document, Model};
use trowel::script::model::SceneFile;
use trowel::script::ui::SceneEditor;

use crate::support::{Scratch, Window};

const SCENE: &str = r#"{"trowel_scene": 1, "entities": [
  {"name": "floor", "transform3d": {"position": [0, -0.5, 0]}, "shape3d": {"kind": "box", "size": [8, 1, 8]}, "body3d": {"size": [8, 1, 8]}},
  {"name": "box", "transform3d": {"position": [1, 0.5, 0]}, "shape3d": {"kind": "box", "color": [1, 0, 0, 1]}, "script": {"path": "a.lua"}},
  {"name": "mesh", "navmesh": {}}
]}"#;

fn open(scene: &str) -> (Scratch, Window) {
    let scratch = Scratch::default();
    scratch.write(
        "a.lua",
        "return { on_update = function(self) self.x = njin.position3d(self.entity).x end }",
    );
    let window = Window::open(&[&scratch.write("a.scene", scene)]);
    (scratch, window)
}

fn at(window: &Window, x: f32, y: f32, z: f32) -> Pos2 {
    window
        .editor::<SceneEditor>()
        .position_of_3d(vec3(x, y, z))
        .unwrap()
}

fn entity(window: &Window, index: usize) -> Value {
    serde_json::from_str::<Value>(&window.text()).unwrap()["entities"][index].clone()
}

fn grip(window: &mut Window, axis: usize) -> Vec<Pos2> {
    window.settle();
    window
        .editor::<SceneEditor>()
        .grips()
        .into_iter()
        .find(|grip| grip.axis == Some(axis))
        .unwrap()
        .points
}

fn colour_at(window: &mut Window, at: Pos2) -> [u8; 4] {
    window.settle();
    window.pixels(egui::Rect::from_min_size(at, egui::Vec2::splat(2.0)))[(0, 0)].0
}

#[test]
fn an_entity_is_picked_and_then_moved_scaled_and_turned_by_its_handles() {
    let (_scratch, mut window) = open(SCENE);
    window.click_at(at(&window, 0.6, 1.0, 0.4));
    window.hold(Modifiers::SHIFT);
    window.drag(at(&window, 0.6, 1.0, 0.4), at(&window, 0.6, 1.0, 2.4));
    assert_eq!(
        entity(&window, 1)["transform3d"],
        json!({"position": [1, 0.5, 2]})
    );

    let tip = grip(&mut window, 0)[1];
    let metre = at(&window, 2.0, 0.5, 2.0) - at(&window, 1.0, 0.5, 2.0);
    window.drag(tip, tip - metre * 2.0);
    assert_eq!(
        (
            &entity(&window, 1)["transform3d"]["position"],
            window.document().step_count()
        ),
        (&json!([-1, 0.5, 2]), 2)
    );
    window.wait_until("the game has it", |window| {
        let session = window.editor::<SceneEditor>().session();
        session
            .inspection
            .chosen
            .as_ref()
            .is_some_and(|entity| entity.fields.iter().any(|field| field.value == "-1"))
    });

    window.hold(Modifiers::NONE);
    window.press("S");
    let tip = grip(&mut window, 1)[1];
    let centre = at(&window, -1.0, 0.5, 2.0);
    window.drag(tip, tip + (tip - centre));
    window.press("R");
    let ring = grip(&mut window, 1);
    window.drag(ring[4], centre + (ring[4] - centre).rot90());
    assert_eq!(
        entity(&window, 1)["transform3d"],
        json!({"position": [-1, 0.5, 2], "scale": [1, 2, 1], "rotation": [0, 90, 0]})
    );

    window.begin_drag(ring[4], ring[10]);
    window.press("Escape");
    window.release_at(ring[10]);
    for _ in 0..4 {
        window.press("Ctrl+Z");
    }
    assert_eq!(window.text(), SCENE);
}

#[test]
fn shift_adds_an_entity_and_both_move_by_a_handle_and_by_the_arrows() {
    let (_scratch, mut window) = open(SCENE);
    window.click_at(at(&window, -3.0, 0.0, 3.0));
    window.hold(Modifiers::SHIFT);
    window.click_at(at(&window, 0.6, 1.0, 0.4));
    let tip = grip(&mut window, 0)[1];
    let metre = at(&window, 2.0, 0.5, 0.0) - at(&window, 1.0, 0.5, 0.0);
    window.drag(tip, tip - metre * 2.2);
    window.hold(Modifiers::NONE);
    window.press("ArrowDown");
    let positions = [0, 1].map(|index| entity(&window, index)["transform3d"]["position"].clone());
    assert_eq!(json!(positions), json!([[-2, -0.5, 0.1], [-1, 0.5, 0.1]]));
}

#[test]
fn the_canvas_draws_the_scene_orbits_about_it_and_shows_the_navmesh() {
    let (_scratch, mut window) = open(SCENE);
    let corner = at(&window, 4.0, 0.0, 4.0);
    let floor = at(&window, -2.0, 0.0, 2.0);
    window.drag(floor, floor + egui::vec2(120.0, 20.0));
    assert!(at(&window, 4.0, 0.0, 4.0).distance(corner) > 40.0 && window.text() == SCENE);
    let top = at(&window, 1.0, 1.0, 0.0);
    let floor = at(&window, -2.3, 0.0, 1.6);
    assert!(matches!(
        (colour_at(&mut window, top), colour_at(&mut window, floor)),
        (
            [200..=255, ..60, ..60, _],
            [240..=255, 240..=255, 240..=255, _]
        )
    ));
    window.click("mesh");
    assert!(matches!(
        colour_at(&mut window, floor),
        [..210, _, 230..=255, _]
    ));
    window.click("box");
    window.press("F");
    assert!(at(&window, 1.0, 1.0, 0.0).distance(at(&window, 1.0, 0.0, 0.0)) > 100.0);
}

#[test]
fn an_empty_scene_becomes_a_3d_game_from_the_menu() {
    let (_scratch, mut window) = open(r#"{"trowel_scene": 1}"#);
    window.press("3");
    for preset in ["Ground", "Navmesh", "Navigating Character", "3D Camera"] {
        window.press("A");
        window.click(preset);
        window.settle();
    }
    assert_eq!(
        entity(&window, 2)["transform3d"],
        json!({"position": [0, 0, 0]})
    );
    window.wait_until("the game is drawn", |window| {
        !window.editor::<SceneEditor>().session().is_bare
    });
    assert!(
        window.model::<SceneFile>().check(None).is_empty()
            && window.editor::<SceneEditor>().session().findings.is_empty()
    );
}

#[test]
fn handles_follow_a_rename_and_what_cannot_work_is_warned_of() {
    let scene = json!({"trowel_scene": 1, "globals": {"m": {"$navmesh": "mesh"}, "a": {"$agent": "mesh"}}, "entities": [
        {"name": "mesh", "navmesh": {}},
        {"nav_agent": {"navmesh": "mesh", "radius": 1e30}, "camera3d": {"weather": "hail", "target": "nobody"}},
    ]});
    let mut document = Document::<SceneFile>::open(scene.to_string().as_str().into()).unwrap();
    document.apply(String::new(), document.model().renaming(0, "web"));
    assert_eq!(
        document.model().write().unwrap(),
        scene.to_string().replace("\"mesh\"", "\"web\"")
    );
    let codes: Vec<_> = document
        .model()
        .check(None)
        .iter()
        .map(|problem| problem.code)
        .collect();
    assert_eq!(
        codes,
        [
            "scene-no-agent",
            "scene-no-ground",
            "scene-needs",
            "scene-unknown-weather",
            "scene-unknown-entity",
            "scene-huge-number"
        ]
    );
}

#[test]
fn a_new_3d_scene_opens_in_the_3d_view_with_no_problems() {
    let mut window = Window::open(&[]);
    window.run_from_palette("New 3D Scene");
    window.settle();
    window.wait_until("it runs", |window| {
        window.editor::<SceneEditor>().session().frame_count() > 2
    });
    assert!(
        window.shows("navmesh") && window.app().problems().is_empty(),
        "{:?}",
        window.app().problems()
    );
    assert!(
        window
            .editor::<SceneEditor>()
            .position_of_3d(glam::Vec3::ZERO)
            .is_some()
    );
}

#[test]
fn a_corrupt_model_fails_the_check_and_is_no_problem_once_the_scene_stops_naming_it() {
    let scratch = Scratch::default();
    scratch.write("cut.glb", "glTF");
    let entity = r#"{"name": "a", "transform3d": {}, "model3d": {"model": "cut.glb"}}"#;
    let text = format!(r#"{{"trowel_scene": 1, "entities": [{entity}]}}"#);
    let scene = scratch.write("a.scene", &text);
    let outcome = crate::support::trowel(&[&"check", &scene]);
    assert!(
        outcome.code == 1 && outcome.stdout.contains("[unusable-file]"),
        "{}",
        outcome.stdout
    );

    let mut window = Window::open(&[&scene]);
    window.wait_until("it is reported", |window| {
        !window.app().problems().is_empty()
    });
    scratch.write("a.scene", text.replace("cut.glb", "trowel:gardener.glb"));
    window.wait_until("the problem goes", |window| {
        window.text().contains("gardener") && window.app().problems().is_empty()
    });
    window.frames(20);
    assert_eq!(
        window.app().problems(),
        Vec::<&trowel::document::Problem>::new()
    );
}

#[test]
fn a_script_that_is_attached_to_a_paused_game_draws_at_once() {
    let (scratch, mut window) = open(SCENE);
    scratch.write(
        "b.lua",
        "return { on_render = function() njin.draw_circle(vec2(50, 50), 40) end }",
    );
    window.wait_until("it runs", |window| {
        window.editor::<SceneEditor>().session().frame_count() > 2
    });
    window.press("Shift+F5");
    window.settle();
    assert!(window.editor::<SceneEditor>().session().is_bare);
    scratch.write("a.scene", SCENE.replace("a.lua", "b.lua"));
    window.wait_until("it is drawn", |window| {
        !window.editor::<SceneEditor>().session().is_bare
    });
}

#[test]
fn a_3d_entity_is_offered_3d_components_and_the_rest_in_a_submenu() {
    let (_scratch, mut window) = open(SCENE);
    for label in ["box", "Add Component"] {
        window.click(label);
    }
    assert!(window.shows("3D character") && !window.shows("Platformer body"));
    window.click("3D body");
    assert_eq!(entity(&window, 1)["body3d"], json!({}));
}

#[test]
fn a_missing_model_is_a_red_box_on_the_canvas() {
    let lost = r#"{"name": "lost", "transform3d": {"position": [-2, 0, 2]}, "model3d": {"model": "gone.glb"}}"#;
    let (_scratch, mut window) = open(&SCENE.replace(r#"{"name": "mesh", "navmesh": {}}"#, lost));
    window.settle();
    let around = egui::Rect::from_center_size(at(&window, -1.5, 1.0, 2.5), egui::Vec2::splat(12.0));
    assert!(
        window
            .pixels(around)
            .pixels()
            .any(|pixel| matches!(pixel.0, [200..=255, ..170, ..170, _]))
    );
}

//! Scene files, and their editor.

use egui::{Event, Modifiers, Pos2};
use glam::vec2;
use serde_json::{Value, json};
use trowel::document::json::Change;
use trowel::document::{AnyDocument, Document, Model, Place};
use trowel::script::model::SceneFile;
use trowel::script::model::edits::{in_entity, set};
use trowel::script::ui::SceneEditor;

use crate::support::{Scratch, Window, difference};

const SCENE: &str = "\u{feff}{\r\n\t\"trowel_scene\": 1.0, \"mine\": [1E3], \"globals\": {\"hero\": {\"$entity\": \"hero\"}},\r\n\t\"entities\": [\r\n\
    \t\t{\"name\": \"hero\", \"transform\": {\"position\": [40, 40.0]}, \"sprite\": {\"texture\": \"trowel:hero.png\", \"layer\": 2.0}, \"script\": {\"path\": \"a.lua\"}},\r\n\
    \t\t{\"name\": \"hat\", \"parent\": \"hero\", \"transform\": {\"position\": [0, -30]}},\r\n\
    \t\t{\"name\": \"map\", \"transform\": {}, \"tilemap\": {\"tileset\": \"trowel:tiles.png\", \"first_cell\": [0, 6], \"rows\": [\"0 0 0 0 0 0 0 0\"]}}\r\n\t]\r\n}";

pub(super) fn parsed(text: &str) -> Value {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap()
}

#[test]
fn random_edits_save_what_the_model_holds_and_undo_to_the_same_bytes() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut document = Document::<SceneFile>::open(SCENE.into()).unwrap();
        for _ in 0..8 {
            let file = document.model();
            let Some(index) = random.choice(0..file.scene().entities.len()) else {
                break;
            };
            let edit = match random.u8(..6) {
                0 => file.removal(index),
                1 => file.additions(
                    file.family(index)
                        .into_iter()
                        .map(|index| file.entity_nodes()[index].copied())
                        .collect(),
                ),
                2 => file.renaming(index, &file.free_name("名字")),
                3 => vec![Change::Remove(in_entity(
                    index,
                    [["sprite", "transform", "light"][random.usize(..3)]],
                ))],
                4 => vec![set(
                    in_entity(index, ["light", "color"]),
                    json!([0.5, 0, 1, 1]),
                )],
                _ => vec![set(
                    in_entity(index, ["transform", "rotation"]),
                    random.i8(..),
                )],
            };
            document.apply(String::new(), edit);
            let reread =
                SceneFile::parse(document.model().write().unwrap().as_str().into()).unwrap();
            assert_eq!(
                (reread.scene(), parsed(&reread.json())),
                (document.model().scene(), parsed(&document.model().json())),
                "seed {seed}"
            );
        }
        for _ in 0..8 {
            document.undo();
        }
        assert_eq!(document.model().write().unwrap(), SCENE, "seed {seed}");
    }
}

#[test]
fn bad_scenes_are_refused_or_warned_of_with_their_place() {
    let refusal = |from, to| {
        SceneFile::parse(SCENE.replace(from, to).as_str().into())
            .err()
            .unwrap()
    };
    let wrong = refusal("2.0", "\"top\"");
    assert!(
        wrong.message.starts_with("entities[0].sprite.layer: ")
            && matches!(wrong.place, Place::Text { line: 4, .. })
    );
    assert_eq!(refusal("1.0", "2").code, "scene-version");
    let odd = SCENE
        .replace(
            "\"parent\": \"hero\"",
            "\"parent\": \"hat\", \"platformer\": {\"gravty\": 1}",
        )
        .replace("0 0 0\"", "0 ?\"");
    let codes: Vec<_> = SceneFile::parse(odd.as_str().into())
        .unwrap()
        .check(None)
        .iter()
        .map(|problem| problem.code)
        .collect();
    assert_eq!(
        codes,
        [
            "scene-unknown-key",
            "scene-parent-loop",
            "scene-needs",
            "scene-unknown-key",
            "scene-bad-tile"
        ]
    );
}

fn open() -> (Scratch, Window) {
    let scratch = Scratch::default();
    scratch.write("a.lua", "return { on_update = function(self) self.x = njin.position(self.entity).x self.ticks = (self.ticks or 0) + 1 end }");
    let window = Window::open(&[&scratch.write("a.scene", SCENE)]);
    (scratch, window)
}

/// Opens this scene as `a.scene`, with the scratch folder in the file tree.
pub(super) fn open_in(scratch: &Scratch, scene: &str) -> Window {
    let file = scratch.write("a.scene", scene);
    let mut window = Window::open(&[file.parent().unwrap(), &file]);
    window.settle();
    window
}

pub(super) fn scene_of(entities: Value) -> String {
    json!({"trowel_scene": 1, "entities": entities}).to_string()
}

/// The entity of this name, as the file would hold it.
#[track_caller]
pub(super) fn saved(window: &Window, name: &str) -> Value {
    let scene = parsed(&window.text());
    let mut entities = scene["entities"].as_array().unwrap().iter();
    let found = entities.find(|entity| entity["name"] == name);
    found
        .unwrap_or_else(|| panic!("no {name} in {scene}"))
        .clone()
}

/// Replaces what the field with this label holds.
#[track_caller]
pub(super) fn fill_in(window: &mut Window, label: &str, text: &str) {
    window.click(label);
    window.frames(2);
    window.type_text(text);
    window.press("Enter");
}

pub(super) fn at(window: &Window, x: f32, y: f32) -> Pos2 {
    window
        .editor::<SceneEditor>()
        .position_of(vec2(x, y))
        .unwrap()
}

fn live_x(window: &Window) -> Option<String> {
    let session = window.editor::<SceneEditor>().session();
    Some(
        session
            .inspection
            .chosen
            .as_ref()?
            .fields
            .iter()
            .find(|field| field.name == "x")?
            .value
            .clone(),
    )
}

#[test]
fn handles_move_turn_and_scale_an_entity_in_the_running_game() {
    let (_scratch, mut window) = open();
    window.drag(at(&window, 50.0, 45.0), at(&window, 60.0, 45.0));
    assert_eq!(
        (
            difference(SCENE, &window.text()),
            window.document().step_count()
        ),
        (("4", "5"), 1)
    );
    window.wait_until("the game has it", |window| {
        live_x(window).as_deref() == Some("50")
    });
    window.settle();
    let centre = at(&window, 50.0, 40.0);
    window.drag(
        centre - egui::vec2(0.0, 56.0),
        centre - egui::vec2(0.0, 112.0),
    );
    window.settle();
    window.drag(
        centre + egui::vec2(56.0, 0.0),
        centre + egui::vec2(0.0, 70.0),
    );
    window.press("ArrowUp");
    assert_eq!(
        parsed(&window.text())["entities"][0]["transform"],
        json!({"position": [50, 39.0], "scale": 2, "rotation": 90})
    );
    window.settle();
    window.begin_drag(centre, centre + egui::vec2(40.0, 0.0));
    window.press("Escape");
    window.release_at(centre);
    for _ in 0..4 {
        window.press("Ctrl+Z");
    }
    assert_eq!(window.text(), SCENE);
}

#[test]
fn tiles_are_painted_erased_and_shaped() {
    let (_scratch, mut window) = open();
    window.press("B");
    window.click("Tile 2");
    window.press("X");
    window.drag(at(&window, 8.0, 88.0), at(&window, 40.0, 88.0));
    window.click("Shape");
    window.click("One-way");
    window.press("E");
    window.hold(Modifiers::SHIFT);
    window.drag(at(&window, 40.0, 88.0), at(&window, 100.0, 100.0));
    let expected = json!({"tileset": "trowel:tiles.png", "first_cell": [0, 5], "rows": ["2x 2x", "0  0  .  .  .  .  .  0"], "shapes": {"2": "one_way"}});
    assert_eq!(
        (
            &parsed(&window.text())["entities"][2]["tilemap"],
            window.document().step_count()
        ),
        (&expected, 3)
    );
}

#[test]
fn an_entity_takes_its_unknown_keys_to_another_scene() {
    let scratch = Scratch::default();
    let entity = json!({ "name": "crate", "mine": { "tags": ["a", 2] }, "transform": { "position": [4, 5], "snap": true } });
    let [from, into] =
        [("a.scene", json!([entity])), ("b.scene", json!([]))].map(|(name, entities)| {
            scratch.write(
                name,
                json!({ "trowel_scene": 1, "entities": entities }).to_string(),
            )
        });
    let mut window = Window::open(&[&from]);
    window.click("crate");
    let mut other = Window::open(&[&into]);
    other.send(Event::Paste(window.clipboard_after(Event::Copy)));
    assert_eq!(parsed(&other.text())["entities"], json!([entity]));
}

#[test]
fn entities_are_renamed_copied_added_and_deleted_with_their_references() {
    let (_scratch, mut window) = open();
    window.click_at(at(&window, 50.0, 45.0));
    window.click("name");
    window.frames(2);
    window.type_text("held");
    window.press("Enter");
    assert_eq!(window.text(), SCENE.replace(": \"hero\"", ": \"held\""));
    let copied = window.clipboard_after(Event::Copy);
    window.send(Event::Paste(copied));
    window.press("A");
    window.click("Light");
    window.click("Add Component");
    window.click("Collider");
    window.click("held");
    window.press("Delete");
    let scene = window.model::<SceneFile>().scene();
    let entities: Vec<_> = scene
        .entities
        .iter()
        .map(|entity| (&*entity.name, &*entity.parent, entity.collider.is_some()))
        .collect();
    assert_eq!(
        entities,
        [
            ("map", "", false),
            ("held2", "", false),
            ("hat2", "held2", false),
            ("light", "", true)
        ]
    );
}

#[test]
fn a_script_that_only_the_unsaved_scene_names_opens_in_that_scene() {
    let (scratch, mut window) = open();
    scratch.write("b.lua", "return {}");
    window.click("hat");
    for label in ["Add Component", "Script"] {
        window.click(label);
    }
    window.frames(20);
    window.click("path");
    window.frames(2);
    window.type_text("b.lua");
    window.press("Enter");
    window.press("O");
    window.wait_until("it runs there", |window| window.shows("Edit the Scene"));
}

#[test]
fn a_reference_inside_a_list_follows_a_rename_and_is_checked() {
    let scene = json!({"trowel_scene": 1, "globals": {"route": [{"stop": {"$entity": "a"}}, {"$entity": "lost"}]},
        "entities": [{"name": "a"}]});
    let mut document = Document::<SceneFile>::open(scene.to_string().as_str().into()).unwrap();
    document.apply(String::new(), document.model().renaming(0, "b"));
    assert_eq!(
        document.model().write().unwrap(),
        scene.to_string().replace("\"a\"", "\"b\"")
    );
    assert!(matches!(&document.model().check(None)[..], [only] if only.message.contains("lost")));
}

#[test]
fn the_canvas_menu_cuts_the_entity_under_the_pointer() {
    let (_scratch, mut window) = open();
    window.click_with(egui::PointerButton::Secondary, at(&window, 40.0, 40.0));
    window.click("Cut");
    window.frames(2);
    assert_eq!(window.model::<SceneFile>().scene().entities.len(), 1);
}

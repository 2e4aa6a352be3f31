//! Selecting several entities of a scene, and moving them about its tree.

use egui::{Modifiers, Pos2};
use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};
use trowel::document::{AnyDocument, Document, Model};
use trowel::script::model::{SceneFile, Slot};
use trowel::script::ui::SceneEditor;
use trowel::stage::assets::Assets;
use trowel::stage::files::Files;
use trowel::stage::world::{StaticScene, Transform};
use trowel::widgets::editor::Editor;

use super::scenes::{at, fill_in, open_in, saved, scene_of};
use crate::support::{Scratch, Window};

fn coin(name: &str, x: i32, y: i32) -> Value {
    json!({"name": name, "transform": {"position": [x, y]}, "sprite": {"texture": "trowel:tiles.png", "source": [0, 32, 16, 16]}})
}

fn three_coins() -> String {
    scene_of(json!([
        coin("one", 0, 0),
        coin("two", 60, 20),
        coin("three", 120, 80)
    ]))
}

/// Counted from 1, as edit scripts are given them.
fn selected(window: &Window) -> Value {
    window.editor::<SceneEditor>().selection_for_scripts()["entities"].clone()
}

/// The entities in the file's order, each child as `name<parent`.
fn tree(window: &Window) -> String {
    let entities = window.model::<SceneFile>().scene().entities.iter();
    let names = entities.map(|entity| format!("{}<{}", entity.name, entity.parent));
    let names: Vec<String> = names
        .map(|name| name.trim_end_matches('<').to_owned())
        .collect();
    names.join(" ")
}

/// A point of an entity's row, from 0 at its top to 1 at its bottom.
fn in_row(window: &Window, name: &str, height: f32) -> Pos2 {
    window.node(name).rect().lerp_inside([0.5, height])
}

#[test]
fn a_box_selects_several_which_move_together_and_go_with_backspace() {
    let scratch = Scratch::default();
    let mut window = open_in(&scratch, &three_coins());
    window.drag(at(&window, 90.0, 45.0), at(&window, 0.0, 0.0));
    assert_eq!(selected(&window), json!([1, 2]));

    window.drag(at(&window, 4.0, 4.0), at(&window, 14.0, 9.0));
    let positions =
        ["one", "two", "three"].map(|name| saved(&window, name)["transform"]["position"].clone());
    assert_eq!(json!(positions), json!([[10, 5], [70, 25], [120, 80]]));
    assert_eq!(window.document().step_count(), 1);

    window.press("Backspace");
    assert_eq!(tree(&window), "three");
    window.press("Ctrl+Z");
    assert_eq!(selected(&window), json!([1, 2]));
    window.press("Ctrl+Z");
    assert_eq!(window.text(), three_coins());
}

#[test]
fn escape_drops_a_box_and_keeps_the_selection() {
    let scratch = Scratch::default();
    let mut window = open_in(&scratch, &three_coins());
    window.click("three");
    let end = at(&window, 0.0, 0.0);
    window.begin_drag(at(&window, 40.0, 45.0), end);
    window.press("Escape");
    window.release_at(end);
    assert_eq!(selected(&window), json!([3]));
}

#[test]
fn shift_takes_a_range_of_the_list_and_ctrl_one_entity() {
    let scratch = Scratch::default();
    let mut window = open_in(&scratch, &three_coins());
    window.click("one");
    window.hold(Modifiers::SHIFT);
    window.click("three");
    assert_eq!(selected(&window), json!([1, 2, 3]));
    window.hold(Modifiers::COMMAND);
    window.click("two");
    assert_eq!(selected(&window), json!([1, 3]));
    window.click_at(at(&window, 4.0, 4.0));
    assert_eq!(selected(&window), json!([3]));
    window.hold(Modifiers::NONE);
    window.press("Ctrl+A");
    window.press("Ctrl+D");
    assert_eq!(tree(&window), "one two three one2 two2 three2");
    assert_eq!(selected(&window), json!([4, 5, 6]));
}

#[test]
fn the_inspector_sets_one_coordinate_of_all_and_leaves_each_its_other() {
    let scratch = Scratch::default();
    let mut window = open_in(&scratch, &three_coins());
    window.press("Ctrl+A");
    fill_in(&mut window, "position", "7");
    let positions =
        ["one", "two", "three"].map(|name| saved(&window, name)["transform"]["position"].clone());
    assert_eq!(json!(positions), json!([[0, 7], [60, 7], [120, 7]]));
    assert_eq!(window.document().step_count(), 1);
}

#[test]
fn a_row_is_dragged_between_rows_to_reorder_and_onto_one_to_reparent() {
    let scratch = Scratch::default();
    let mut window = open_in(&scratch, &three_coins());
    window.drag(in_row(&window, "three", 0.5), in_row(&window, "one", 0.1));
    assert_eq!(tree(&window), "three one two");
    window.drag(in_row(&window, "two", 0.5), in_row(&window, "three", 0.5));
    assert_eq!(tree(&window), "three two<three one");
    assert_eq!(
        saved(&window, "two")["transform"],
        json!({"position": [-60, -60]})
    );

    // Neither a drop below itself nor one after Escape changes anything.
    window.drag(in_row(&window, "three", 0.5), in_row(&window, "two", 0.5));
    let target = in_row(&window, "two", 0.5);
    window.begin_drag(in_row(&window, "one", 0.5), target);
    window.press("Escape");
    window.release_at(target);
    assert_eq!(window.document().step_count(), 2);

    window.drag(in_row(&window, "two", 0.5), in_row(&window, "one", 2.5));
    assert_eq!(
        (tree(&window), saved(&window, "two")),
        ("three one two".to_owned(), coin("two", 60, 20))
    );
    for _ in 0..3 {
        window.press("Ctrl+Z");
    }
    assert_eq!(window.text(), three_coins());
}

#[test]
fn keys_group_ungroup_reorder_and_rename() {
    let scratch = Scratch::default();
    let mut window = open_in(&scratch, &three_coins());
    window.drag(at(&window, 90.0, 45.0), at(&window, 0.0, 0.0));
    window.press("P");
    assert_eq!(tree(&window), "group one<group two<group three");
    assert_eq!(
        saved(&window, "one")["transform"],
        json!({"position": [-30, -10]})
    );
    window.press("N");
    window.frames(2);
    window.type_text("pair");
    window.press("Enter");
    window.press("Ctrl+ArrowDown");
    assert_eq!(tree(&window), "three pair one<pair two<pair");
    window.click("one");
    window.press("Shift+P");
    assert_eq!(tree(&window), "three pair two<pair one");
    assert_eq!(saved(&window, "one"), coin("one", 0, 0));
}

#[test]
fn an_entity_that_is_given_a_parent_in_the_inspector_stays_where_it_is() {
    let scratch = Scratch::default();
    let scene = scene_of(json!([
        {"name": "arm", "transform": {"position": [10, 20], "rotation": 90, "scale": 2}},
        {"name": "hand", "transform": {"position": [10, 60]}},
    ]));
    let mut window = open_in(&scratch, &scene);
    window.click("hand");
    window.click("parent");
    // The list at the left has a row of that name too.
    let offered = (window
        .harness
        .query_all_by_label("arm")
        .map(|node| node.rect().center()))
    .max_by(|first, second| first.x.total_cmp(&second.x));
    window.click_at(offered.unwrap());
    let expected = json!({"position": [20, 0], "rotation": -90, "scale": 0.5});
    assert_eq!(
        (tree(&window), &saved(&window, "hand")["transform"]),
        ("arm hand<arm".to_owned(), &expected)
    );
}

#[test]
fn the_entities_of_a_scene_follow_its_new_name_and_keep_it_from_being_removed() {
    let scratch = Scratch::default();
    let scene = json!({"trowel_scene": 1, "scenes": ["menu", "play"], "entities": [{"name": "hero", "scene": "play"}]});
    let mut window = open_in(&scratch, &scene.to_string());
    window.node("Remove scenes 2").scroll_to_me();
    window.frames(30);
    fill_in(&mut window, "2", "yard");
    let renamed = scene.to_string().replace("play", "yard");
    assert_eq!(window.text(), renamed);
    window.click("Remove scenes 2");
    window.frames(2);
    assert_eq!(window.text(), renamed);
    assert!(window.shows("Move or delete its entities first"));
}

/// Where the stage puts each entity, in the order of their names.
fn placed(file: &SceneFile) -> Vec<Transform> {
    let entities = &file.scene().entities;
    let world = StaticScene::new(
        file.scene(),
        "",
        Assets::new(Files::new(None), Default::default()),
    );
    let mut indices: Vec<usize> = (0..entities.len()).collect();
    indices.sort_by_key(|index| &entities[*index].name);
    indices
        .into_iter()
        .map(|index| world.transform(index).unwrap())
        .collect()
}

#[test]
fn random_arranging_moves_nothing_in_the_world_and_undoes_to_the_same_bytes() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let entities = (0..7).map(|number| {
            let position = [random.i8(..), random.i8(..)];
            let (rotation, scale) = (random.i8(..), [0.5, 1.0, 2.0][random.usize(..3)]);
            json!({"name": format!("e{number}"), "mine": number, "transform": {"position": position, "rotation": rotation, "scale": scale}})
        });
        let text = format!(
            "{:#}",
            json!({"trowel_scene": 1, "entities": entities.collect::<Value>()})
        );
        let mut document = Document::<SceneFile>::open(text.as_str().into()).unwrap();
        let before = placed(document.model());
        for _ in 0..8 {
            let (moved, other) = ([random.usize(..7), random.usize(..7)], random.usize(..7));
            let slot = [
                Slot::Before(other),
                Slot::After(other),
                Slot::Into(other),
                Slot::End,
            ][random.usize(..4)];
            if let Ok(changes) = document.model().arranging(&moved, slot) {
                document.apply(String::new(), changes);
            }
        }
        let reread = SceneFile::parse(document.model().write().unwrap().as_str().into()).unwrap();
        assert_eq!(reread.scene(), document.model().scene(), "seed {seed}");
        let after = placed(&reread);
        assert_eq!(after.len(), before.len(), "seed {seed}");
        for (was, is) in before.iter().zip(after) {
            let is_same = was.position.distance(is.position) < 0.05
                && (was.rotation - is.rotation).abs() < 0.01
                && (was.scale - is.scale).abs() < 0.01;
            assert!(is_same, "seed {seed}: {was:?} became {is:?}");
        }
        for _ in 0..8 {
            document.undo();
        }
        assert_eq!(document.model().write().unwrap(), text, "seed {seed}");
    }
}

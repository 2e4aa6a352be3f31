use glam::Vec2;
use serde_json::json;

use super::tiles::{Figure, TileStroke};
use super::{SceneState, Tool};
use crate::cells::Cell;
use crate::document::AnyDocument;
use crate::script::SCENE;

fn open() -> SceneState {
    let scene = json!({"trowel_scene": 1, "entities": [
        {"name": "hero", "transform": {}},
        {"name": "hat", "parent": "hero", "transform": {}},
        {"name": "map", "transform": {}, "tilemap": {}},
        {"name": "ball", "transform3d": {}},
    ]});
    let document = (SCENE.open)(scene.to_string().into()).unwrap();
    SceneState::new(document.into_typed().ok().unwrap())
}

#[test]
fn selecting_an_entity_turns_to_its_world() {
    let mut state = open();
    assert!(!state.is_spatial());
    state.select(Some(3));
    assert!(state.is_spatial());
    state.choose_tool(Tool::Paint);
    assert_eq!(state.selected_index(), Some(2));
    assert!(!state.is_spatial());
}

#[test]
fn a_pasted_child_belongs_to_the_pasted_parent() {
    let mut state = open();
    state.select(Some(0));
    let copied = state.copy().unwrap();
    state.paste(&copied);
    assert_eq!(state.selected().unwrap().entity.name, "hero2");
    assert_eq!(state.scene().entities[5].parent, "hero2");
    assert_eq!(state.scene().entities[1].parent, "hero");

    state.paste("no entities");
    assert_eq!(state.take_refusals().len(), 1);
}

#[test]
fn a_run_of_nudges_is_one_step() {
    let mut state = open();
    state.select(Some(0));
    state.nudge(Vec2::X);
    state.nudge(Vec2::X);
    assert_eq!(state.scene().entities[0].transform.unwrap().position.x, 2.0);
    assert_eq!(state.document.step_count(), 1);
}

#[test]
fn a_rectangle_that_shrinks_gives_its_cells_back() {
    let mut state = open();
    state.choose_tool(Tool::Paint);
    let figure = Figure::Rectangle { is_hollow: false };
    let mut stroke = TileStroke::begin(&mut state, Cell::new(0, 0), figure).unwrap();
    stroke.extend_to(&mut state, Cell::new(4, 4));
    stroke.extend_to(&mut state, Cell::new(1, 2));
    state.document.commit();
    let map = state.scene().entities[2].tilemap.as_ref().unwrap();
    assert_eq!(map.cells().len(), 6);
    assert_eq!(state.document.step_count(), 1);
}

#[test]
fn a_host_function_takes_no_name_that_a_script_could_not_call() {
    let mut state = open();
    state.add_host_function();
    state.rename_host_function("game.over");
    state.rename_host_function("game.end");
    assert_eq!(state.host_function().unwrap().0, "game.over");
}

#[test]
fn removing_an_entity_reads_none_of_the_others_again() {
    let mut state = open();
    let ball = state.scene().entities[3].clone();
    state.select(Some(0));
    state.delete_selected();
    assert!(std::sync::Arc::ptr_eq(&ball, &state.scene().entities[1]));
    state.document.undo();
    assert_eq!(state.scene(), open().scene());
}

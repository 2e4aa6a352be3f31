//! The editor's state and its operations, with no window.

use serde_json::json;
use trowel::document::AnyDocument;
use trowel::document::job::Waker;
use trowel::level::editing::{Combine, LevelState, Part, Selection, Tool};
use trowel::level::model::sides::Direction;
use trowel::level::{Area, Cell, Region};

use super::{level_text, open, saved, saved_json};

fn state_with(map: &str) -> LevelState {
    LevelState::new(open(&level_text(map, "")))
}

fn select_row(state: &mut LevelState, from_x: i32, to_x: i32, combine: Combine) {
    let area = Area::between(Cell::new(from_x, 0), Cell::new(to_x, 0));
    state.select_region(Region::rectangle(area), combine);
}

fn selected_columns(state: &LevelState) -> Option<[i32; 2]> {
    let bounds = state.selection().region()?.bounds;
    Some([bounds.first.x, bounds.last.x])
}

#[test]
fn a_region_grows_from_the_selected_cell_and_is_nothing_once_it_is_empty() {
    let mut state = state_with("[[1,1,1,1]]");
    state.select_at(Cell::new(1, 0));
    select_row(&mut state, 2, 3, Combine::Add);
    assert_eq!(selected_columns(&state), Some([1, 3]));
    select_row(&mut state, 0, 3, Combine::Remove);
    assert_eq!(*state.selection(), Selection::Nothing);
}

#[test]
fn an_arrow_moves_a_region_with_its_tiles_and_the_cursor_without() {
    let mut state = state_with("[[1,2,0]]");
    state.select(Selection::Cell(Cell::new(1, 0)));
    state.nudge_selection(Direction::Right);
    assert_eq!(*state.selection(), Selection::Cell(Cell::new(2, 0)));
    assert_eq!(state.document.steps_done(), 0);

    select_row(&mut state, 1, 1, Combine::Replace);
    state.nudge_selection(Direction::Right);
    assert_eq!(saved_json(&state.document)["map"], json!([[1, 0, 2]]));
    assert_eq!(selected_columns(&state), Some([2, 2]));
}

#[test]
fn a_region_that_is_moved_past_the_left_edge_grows_the_level_in_one_step() {
    let mut state = state_with("[[2,1]]");
    let original = saved(&state.document);
    select_row(&mut state, 0, 0, Combine::Replace);
    state.nudge_selection(Direction::Left);
    assert_eq!(saved_json(&state.document)["map"], json!([[2, 0, 1]]));
    assert_eq!(selected_columns(&state), Some([0, 0]));
    state.document.undo();
    assert_eq!(saved(&state.document), original);
}

#[test]
fn a_paste_is_put_down_once_and_is_then_selected() {
    let mut state = state_with("[[1,2,1,1]]");
    state.select_at(Cell::new(1, 0));
    let text = state.copy().unwrap();
    state.paste(&text);
    assert_eq!(state.tool(), Tool::Stamp);
    state.select_at(Cell::new(3, 0));
    state.paint_selection();
    assert_eq!(saved_json(&state.document)["map"], json!([[1, 2, 1, 2]]));
    assert_eq!(state.tool(), Tool::Select);
    assert_eq!(selected_columns(&state), Some([3, 3]));
}

#[test]
fn a_locked_player_is_not_deleted_and_a_deleted_one_is_not_selected() {
    let mut state = state_with("[[1]]");
    state.select_at(Cell::new(0, 0));
    state.layers.switches_mut(Part::Players).is_locked = true;
    state.delete_selection();
    assert_eq!(state.level().players.len(), 1);
    assert_eq!(state.take_notices().len(), 1);

    state.layers.switches_mut(Part::Players).is_locked = false;
    state.delete_selection();
    state.update(&Waker::none(), false);
    assert!(state.level().players.is_empty());
    assert_eq!(*state.selection(), Selection::Nothing);
}

#[test]
fn a_playtest_leaves_the_document_alone_and_escape_ends_it() {
    let mut state = state_with("[[1,1,1]]");
    state.begin_playing(None);
    state.steer(Direction::Right);
    assert_eq!(state.session().unwrap().state().players, [Cell::new(1, 0)]);
    assert_eq!(state.document.steps_done(), 0);
    state.back_out();
    assert!(state.session().is_none());
}

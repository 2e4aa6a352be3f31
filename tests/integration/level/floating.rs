//! Selections that float, and the wiring of what is moved, copied and painted over. No window.

use fastrand::Rng;
use serde_json::{Value, json};
use trowel::document::AnyDocument;
use trowel::document::job::Waker;
use trowel::level::editing::{Combine, LevelState, Selection, Tool};
use trowel::level::model::sides::Direction;
use trowel::level::{Area, Brush, Cell, Layer, Region, Shape, Transform};

use super::{level_text, open, problem_codes, random, saved, saved_json};
use crate::support::{Scratch, read, trowel};

fn state_of(map: &str, data: Value) -> LevelState {
    let more = if data.is_null() {
        String::new()
    } else {
        format!(r#""data":{data},"#)
    };
    let mut state = LevelState::new(open(&level_text(map, &more)));
    state.take_up(Tool::Select);
    state
}

fn area([left, top, right, bottom]: [i32; 4]) -> Area {
    Area::between(Cell::new(left, top), Cell::new(right, bottom))
}

fn select(state: &mut LevelState, corners: [i32; 4]) {
    state.select_region(Region::rectangle(area(corners)), Combine::Replace);
}

fn map(state: &LevelState) -> Value {
    saved_json(&state.document)["map"].take()
}

fn button(actions: Value) -> Value {
    json!({"actions": actions, "group": null})
}

fn holograms([ax, ay, bx, by]: [i32; 4]) -> Value {
    json!({"type": "hologram", "data": {"ax": ax, "ay": ay, "bx": bx, "by": by}})
}

fn moving(tid: i32, mx: i32, my: i32) -> Value {
    json!({"type": "move", "data": {"tid": tid, "mx": mx, "my": my}})
}

fn actions(state: &LevelState, x: usize, y: usize) -> Value {
    saved_json(&state.document)["data"][y][x]["actions"].take()
}

fn paste_at(state: &mut LevelState, text: &str, x: i32, y: i32) {
    state.paste(text);
    state.put_stamp(Cell::new(x, y), true).unwrap();
}

fn cut(state: &mut LevelState) -> String {
    let text = state.copy().unwrap();
    state.remove_copied();
    text
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Nudge(Direction),
    Drag(i32, i32),
    Reorient(Transform),
    ToggleOpaque,
}

impl Step {
    fn random(random: &mut Rng) -> Self {
        let orientations = [
            Transform::FLIP_ACROSS,
            Transform::FLIP_DOWN,
            Transform::CLOCKWISE,
            Transform::ANTICLOCKWISE,
        ];
        match random.u8(0..7) {
            0..3 => Self::Nudge(random.choice(Direction::ALL).unwrap()),
            3 => Self::Drag(random.i32(-9..10), random.i32(-9..10)),
            4 => Self::ToggleOpaque,
            _ => Self::Reorient(random.choice(orientations).unwrap()),
        }
    }

    fn reversed(self) -> Self {
        match self {
            Self::Nudge(direction) => Self::Nudge(direction.turned(2)),
            Self::Drag(right, down) => Self::Drag(-right, -down),
            Self::Reorient(orientation) => Self::Reorient(orientation.inverse()),
            Self::ToggleOpaque => self,
        }
    }

    fn take(self, state: &mut LevelState) {
        match self {
            Self::Nudge(direction) => state.nudge_selection(direction),
            Self::Drag(right, down) => state.move_selection(right, down),
            Self::Reorient(orientation) => state.reorient("level-step-move", orientation),
            Self::ToggleOpaque => state.toggle_opaque(),
        }
    }
}

#[test]
fn any_walk_of_a_selection_that_returns_to_its_start_leaves_the_same_bytes() {
    let mut changed_on_the_way = 0;
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let original = random::styled(&random::level(random), random);
        let mut state = LevelState::new(open(&original));
        state.take_up(Tool::Select);
        for _ in 0..random.u8(1..3) {
            let corners = [(); 4].map(|()| random.i32(0..6));
            state.select_region(Region::rectangle(area(corners)), Combine::Add);
        }
        let start = state.selection().region().unwrap().bounds;
        let out = Vec::from_iter((0..random.u8(1..12)).map(|_| Step::random(random)));
        for step in &out {
            step.take(&mut state);
            assert!(state.document.steps_done() <= 1, "seed {seed}");
        }
        changed_on_the_way += usize::from(saved(&state.document) != original);
        // It goes home by another way: it turns back where it is, and then moves.
        let mut home = Vec::from_iter(out.iter().rev().map(|step| step.reversed()));
        let (turns, mut moves): (Vec<_>, Vec<_>) = home
            .drain(..)
            .partition(|step| matches!(step, Step::Reorient(_)));
        random.shuffle(&mut moves);
        for step in turns.into_iter().chain(moves) {
            step.take(&mut state);
        }
        assert_eq!(saved(&state.document), original, "seed {seed}: {out:?}");
        assert_eq!(state.selection().region().unwrap().bounds, start);
        assert!(state.document.step_count() == 0 && !state.document.is_dirty());
    }
    assert!(changed_on_the_way > 200, "{changed_on_the_way}");
}

#[test]
fn a_walk_ends_as_one_move_there_would_and_is_one_undo_step() {
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let original = random::styled(&random::level(random), random);
        let corners = [(); 4].map(|()| random.i32(0..6));
        let [mut walked, mut jumped] = [(); 2].map(|()| LevelState::new(open(&original)));
        select(&mut walked, corners);
        select(&mut jumped, corners);
        let mut end = Cell::new(0, 0);
        for _ in 0..15 {
            let direction = random.choice(Direction::ALL).unwrap();
            walked.nudge_selection(direction);
            end = direction.step(end);
        }
        jumped.move_selection(end.x, end.y);
        assert_eq!(
            saved(&walked.document),
            saved(&jumped.document),
            "seed {seed}"
        );
        walked.document.undo();
        assert_eq!(saved(&walked.document), original, "seed {seed}");
    }
}

#[test]
fn undo_redo_and_escape_take_the_selection_with_them() {
    let mut state = state_of("[[1,2,3,10]]", Value::Null);
    state.select_at(Cell::new(1, 0));
    state.move_selection(1, 0);
    state.back_out();
    assert_eq!(map(&state), json!([[1, 2, 3, 10]]));
    assert_eq!(
        state.selection().region().unwrap().bounds,
        area([1, 0, 1, 0])
    );

    state.document.redo();
    state.update(&Waker::none(), false);
    state.move_selection(1, 0);
    assert_eq!(map(&state), json!([[1, 0, 3, 2]]), "it floats again");

    state.put_down();
    state.move_selection(1, 0);
    assert_eq!(map(&state), json!([[1, 0, 3, 0, 2]]));
    assert_eq!(state.document.steps_done(), 2);
}

#[test]
fn undo_takes_the_selection_back_also_after_it_was_put_down() {
    let mut state = state_of("[[1,2,3,10]]", Value::Null);
    let selected = |state: &mut LevelState| {
        state.update(&Waker::none(), false);
        state.selection().region().unwrap().bounds.first.x
    };
    state.select_at(Cell::new(1, 0));
    state.move_selection(1, 0);
    state.put_down();
    state.document.undo();
    assert_eq!(selected(&mut state), 1);
    state.document.redo();
    assert!(selected(&mut state) == 2 && !state.is_floating());
}

#[test]
fn a_field_beneath_a_moved_selection_is_said_to_be_covered() {
    let data = json!([[null, button(json!([moving(0, 4, 0)]))]]);
    let mut state = state_of("[[1,9,8,10,0]]", data);
    state.select_at(Cell::new(3, 0));
    state.move_selection(-1, 0);
    let problems = trowel::document::Model::check(state.level(), None);
    assert!(problems[0].message.starts_with("Other cells were put on"));
}

#[test]
fn deleting_or_cutting_what_floats_spares_what_is_beneath() {
    for is_cut in [false, true] {
        let mut state = state_of("[[1,5,0,3,10]]", Value::Null);
        select(&mut state, [1, 0, 2, 0]);
        state.move_selection(2, 0);
        state.reorient("level-step-move", Transform::FLIP_ACROSS);
        let text = state.copy().unwrap();
        if is_cut {
            state.remove_copied();
        } else {
            state.delete_selection();
        }
        assert_eq!(map(&state), json!([[1, 0, 0, 3, 10]]));
        paste_at(&mut state, &text, 1, 0);
        assert_eq!(map(&state), json!([[1, 0, 7, 3, 10]]));
    }
}

#[test]
fn a_paste_floats_and_is_opaque_or_lets_the_void_through() {
    let mut state = state_of("[[1,2,0,3,3,3]]", Value::Null);
    select(&mut state, [1, 0, 2, 0]);
    let text = state.copy().unwrap();
    paste_at(&mut state, &text, 3, 0);
    assert_eq!(map(&state), json!([[1, 2, 0, 2, 3, 3]]));
    state.toggle_opaque();
    assert_eq!(map(&state), json!([[1, 2, 0, 2, 0, 3]]));
    state.nudge_selection(Direction::Right);
    assert_eq!(map(&state), json!([[1, 2, 0, 3, 2, 0]]));
    assert_eq!(state.document.steps_done(), 1);
    state.back_out();
    assert_eq!(map(&state), json!([[1, 2, 0, 3, 3, 3]]));
    assert_eq!(*state.selection(), Selection::Nothing);
}

#[test]
fn wires_follow_a_moved_cell_and_the_first_paste_of_a_cut() {
    let wired = json!([[
        null,
        button(json!([moving(0, 5, 0), holograms([3, 0, 4, 0])]))
    ]]);
    let mut state = state_of("[[1,9,8,22,22,0],[8,0,0,0,0,0]]", wired);
    state.select_at(Cell::new(2, 0));
    state.move_selection(0, 1);
    assert_eq!(actions(&state, 1, 0)[0], moving(1, 5, 0));

    select(&mut state, [3, 0, 4, 0]);
    let text = cut(&mut state);
    paste_at(&mut state, &text, 3, 1);
    state.nudge_selection(Direction::Right);
    assert_eq!(actions(&state, 1, 0)[1], holograms([4, 1, 5, 1]));
    paste_at(&mut state, &text, 3, 0);
    assert_eq!(actions(&state, 1, 0)[1], holograms([4, 1, 5, 1]));

    // This paste makes the level grow at its left.
    state.select_at(Cell::new(2, 1));
    let text = cut(&mut state);
    paste_at(&mut state, &text, -1, 0);
    assert_eq!(
        actions(&state, 2, 0),
        json!([moving(0, 6, 0), holograms([5, 1, 6, 1])])
    );
    assert!(!problem_codes(state.level()).contains(&"level-missing-field"));
}

#[test]
fn the_wires_of_a_cut_hold_though_the_level_is_flipped_or_grows_before_the_paste() {
    let wired = json!([[null, button(json!([holograms([2, 0, 2, 0])]))]]);
    let mut state = state_of("[[1,9,22,1],[0,0,0,0]]", wired);
    state.select_at(Cell::new(1, 0));
    let text = cut(&mut state);
    state.reorient_level("level-step-move", Transform::FLIP_DOWN);
    state.document.undo();
    state.reorient_level("level-step-move", Transform::FLIP_ACROSS);
    paste_at(&mut state, &text, 0, 1);
    assert_eq!(actions(&state, 0, 1), json!([holograms([1, 0, 1, 0])]));

    state.select_at(Cell::new(1, 0));
    let text = cut(&mut state);
    let growth = trowel::level::Edit::Shift { right: 2, down: 0 };
    state.document.apply("grow".into(), growth);
    paste_at(&mut state, &text, 5, 1);
    assert_eq!(actions(&state, 2, 1), json!([holograms([5, 1, 5, 1])]));
}

#[test]
fn a_paste_with_an_impossible_orientation_is_refused() {
    let mut state = state_of("[[1,2],[3,10]]", Value::Null);
    select(&mut state, [0, 0, 1, 1]);
    let copied: Value = serde_json::from_str(&state.copy().unwrap()).unwrap();
    let [mut flattened, mut remote] = [copied.clone(), copied.clone()];
    flattened["orientation"]["axes"][1] = copied["orientation"]["axes"][0].clone();
    remote["orientation"]["offset"]["x"] = json!(i32::MIN);
    for (pasted, is_taken) in [(flattened, false), (remote, false), (copied, true)] {
        state.paste(&format!("{pasted:#}"));
        assert_eq!(state.tool() == Tool::Stamp, is_taken, "{pasted}");
    }
}

#[test]
fn a_cut_that_is_undone_is_pasted_as_a_copy() {
    let wired = json!([[null, button(json!([holograms([2, 0, 2, 0])]))]]);
    let mut state = state_of("[[1,9,22,0]]", wired);
    state.select_at(Cell::new(2, 0));
    let text = cut(&mut state);
    state.document.undo();
    paste_at(&mut state, &text, 3, 0);
    assert_eq!(actions(&state, 1, 0), json!([holograms([2, 0, 2, 0])]));
}

#[test]
fn a_range_keeps_each_of_its_tiles_when_only_some_are_moved() {
    let wired = || json!([[null, button(json!([holograms([2, 0, 5, 1])]))]]);
    let bridge = "[[1,9,22,22,22,0],[0,0,0,0,0,0],[0,0,0,0,0,0]]";
    let moved = |corners, down| {
        let mut state = state_of(bridge, wired());
        select(&mut state, corners);
        state.move_selection(0, down);
        actions(&state, 1, 0)
    };
    assert_eq!(moved([2, 0, 4, 0], 2), json!([holograms([2, 2, 4, 2])]));
    assert_eq!(moved([3, 0, 3, 0], 1), json!([holograms([2, 0, 5, 1])]));
    assert_eq!(
        moved([3, 0, 3, 0], 2),
        json!([holograms([2, 0, 5, 1]), holograms([3, 2, 3, 2])])
    );
}

#[test]
fn a_copy_acts_on_the_part_of_a_range_that_came_with_it() {
    let wired = json!([[null, button(json!([holograms([2, 0, 4, 0])]))]]);
    let mut state = state_of("[[1,9,22,22,22],[0,0,0,0,0]]", wired);
    select(&mut state, [1, 0, 3, 0]);
    let text = state.copy().unwrap();
    paste_at(&mut state, &text, 1, 1);
    assert_eq!(actions(&state, 0, 1), json!([holograms([1, 1, 2, 1])]));
    assert_eq!(actions(&state, 1, 0), json!([holograms([2, 0, 4, 0])]));
}

#[test]
fn a_stamp_aims_where_its_outside_target_is_now_and_not_at_all_in_another_level() {
    let wired = json!([[null, button(json!([holograms([3, 0, 3, 0])]))]]);
    let mut state = state_of("[[1,9,0,22],[0,0,0,0]]", wired);
    state.capture_stamp(area([1, 0, 1, 0]));
    let stamp = state.stamp_to_keep().unwrap();
    state.select_at(Cell::new(3, 0));
    state.move_selection(0, 1);
    let mut other = state_of("[[1,1,1,22],[0,0,0,0]]", Value::Null);
    for state in [&mut state, &mut other] {
        state.take_up_stamp(stamp.clone());
        state.put_stamp(Cell::new(0, 1), true);
        state.document.commit();
    }
    assert_eq!(actions(&state, 0, 1), json!([holograms([3, 1, 3, 1])]));
    assert_eq!(actions(&other, 0, 1), json!([]));
    assert!(other.take_notices()[0].contains("left out"));
}

#[test]
fn copied_switches_get_a_group_of_their_own_but_one_alone_joins_its_group() {
    let switch = |is_ready| json!({"actions": [], "group": [1, is_ready]});
    let mut state = state_of("[[1,9,9]]", json!([[null, switch(true), switch(false)]]));
    let groups = |state: &LevelState, y: usize| {
        [1, 2].map(|x| saved_json(&state.document)["data"][y][x]["group"].clone())
    };
    select(&mut state, [1, 0, 2, 0]);
    let pair = state.copy().unwrap();
    for y in [1, 2] {
        paste_at(&mut state, &pair, 1, y);
    }
    assert_eq!(groups(&state, 1), [json!([2, true]), json!([2, false])]);
    assert_eq!(groups(&state, 2), [json!([3, true]), json!([3, false])]);
    state.select_at(Cell::new(1, 0));
    let one = state.copy().unwrap();
    paste_at(&mut state, &one, 1, 3);
    assert_eq!(groups(&state, 3)[0], json!([1, true]));
}

#[test]
fn every_flip_and_turn_writes_the_lesser_corner_of_a_range_first() {
    for (orientation, cell, corners) in [
        (Transform::FLIP_ACROSS, [2, 0], [0, 0, 1, 1]),
        (Transform::FLIP_DOWN, [0, 1], [1, 0, 2, 1]),
        (Transform::CLOCKWISE, [1, 0], [0, 1, 1, 2]),
        (Transform::ANTICLOCKWISE, [0, 2], [0, 0, 1, 1]),
    ] {
        let wired = json!([[button(json!([holograms([1, 0, 2, 1])]))]]);
        let mut state = state_of("[[9,22,22],[1,22,22]]", wired);
        state.reorient("level-step-move", orientation);
        assert_eq!(
            actions(&state, cell[0], cell[1]),
            json!([holograms(corners)])
        );
    }
}

#[test]
fn painting_over_a_wired_button_in_any_way_leaves_no_trigger() {
    let wired = || json!([[null, button(json!([holograms([2, 0, 2, 0])]))]]);
    let cell = Cell::new(1, 0);
    for id in [0, 1, 2] {
        for shape in [
            Shape::Line(cell, cell),
            Shape::Rectangle(Area::of_cell(cell)),
            Shape::Flood(cell),
            Shape::Alike(cell),
            Shape::Region(Region::from_iter([cell]).into()),
        ] {
            let mut document = state_of("[[1,9,22]]", wired()).document;
            let original = saved(&document);
            let brush = Brush::new(Layer::Map, id);
            let edit = document.model().painting(brush, shape, None).unwrap();
            document.apply("paint".into(), edit);
            assert_eq!(saved_json(&document)["data"], json!([[null, null]]));
            document.undo();
            assert_eq!(saved(&document), original);
        }
    }
    let mut state = state_of("[[1,9,22]]", wired());
    state.stroke(Brush::new(Layer::Map, 11), cell, cell);
    assert_eq!(actions(&state, 1, 0), json!([holograms([2, 0, 2, 0])]));
}

#[test]
fn an_id_beyond_31_bits_is_kept_through_edits_and_read_by_scripts() {
    let text = level_text(
        "[[1,3221225473,4294967296,10]]",
        r#""decoration":[[0,[2,-3221225473]]],"#,
    );
    let mut state = LevelState::new(open(&text));
    assert_eq!(saved(&state.document), text);
    let alike = state
        .level()
        .region(Layer::Map, &Shape::Alike(Cell::new(1, 0)));
    assert_eq!(alike.cells().count(), 1);
    state.reorient_level("level-step-move", Transform::FLIP_ACROSS);
    assert_eq!(map(&state), json!([[10, 4294967296i64, 3221225473i64, 1]]));
    assert_eq!(
        saved_json(&state.document)["decoration"][0][2],
        json!([8, -3221225473i64])
    );

    let scratch = Scratch::default();
    let path = scratch.write("a.json", &text);
    let script = "assert(level:get(1, 0) == 3221225473) level:set(0, 0, 2)";
    let outcome = trowel(&[&"edit", &path, &"-e", &script]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    assert!(read(&path).contains("[[2,3221225473,4294967296,10]]"));
}

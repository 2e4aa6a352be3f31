//! The level editor, driven by pointer and keyboard.

use std::path::PathBuf;

use egui::{Event, Modifiers, PointerButton, Pos2, Shape as Painted};
use serde_json::json;
use trowel::level::ui::LevelEditor;
use trowel::level::{BLANK, SAMPLE};

use super::*;
use crate::support::{Scratch, Window, difference, read};

struct Session {
    window: Window,
    path: PathBuf,
    _scratch: Scratch,
}

impl Session {
    fn with(text: &str) -> Self {
        let scratch = Scratch::default();
        let path = scratch.write("level.json", text);
        Self {
            window: Window::open(&[&path]),
            path,
            _scratch: scratch,
        }
    }

    fn at(&self, x: i32, y: i32) -> Pos2 {
        self.window
            .editor::<LevelEditor>()
            .position_of(Cell::new(x, y))
            .unwrap()
    }

    fn click(&mut self, x: i32, y: i32) {
        self.window.click_at(self.at(x, y));
    }

    fn drag(&mut self, (x, y): (i32, i32), (to_x, to_y): (i32, i32)) {
        self.window.drag(self.at(x, y), self.at(to_x, to_y));
    }

    /// Replaces the content of an inspector field.
    fn enter(&mut self, label: &str, text: &str) {
        self.window.click(label);
        self.window.press("Ctrl+A");
        self.window.type_text(text);
        self.window.press("Enter");
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.window.text()).unwrap()
    }

    fn steps(&self) -> usize {
        self.window.document().steps_done()
    }

    fn save(&mut self) -> String {
        self.window.save();
        read(&self.path)
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn empty(width: usize, height: usize) -> String {
    level_text(&json!(vec![vec![0; width]; height]).to_string(), "")
}

#[test]
fn one_painted_tile_changes_the_preview_and_only_its_own_bytes_until_it_is_undone() {
    let mut session = Session::with(SAMPLE);
    let preview = session.window.node("Level preview").rect();
    let before = session.window.pixels(preview);

    session.window.click("Gem (2)");
    session.window.press("Period");
    session.click(3, 2);
    assert!(
        session.window.pixels(preview) != before,
        "the preview shows the new tile"
    );
    assert_eq!(difference(SAMPLE, &session.save()), ("1", "3"));

    session.window.press("Ctrl+Z");
    assert!(session.window.pixels(preview) == before);
    assert_eq!(session.save(), SAMPLE);
}

#[test]
fn a_stroke_that_arrives_in_one_frame_has_no_gaps_and_is_one_step() {
    let mut session = Session::with(&empty(4, 3));
    let [start, corner, end] = [session.at(0, 0), session.at(3, 0), session.at(3, 2)];
    session.window.move_to(start);
    let events = [
        button(start, true),
        Event::PointerMoved(corner),
        Event::PointerMoved(end),
        button(end, false),
    ];
    session.window.harness.input_mut().events.extend(events);
    session.window.frames(2);
    assert_eq!(
        session.json()["map"],
        json!([[1, 1, 1, 1], [0, 0, 0, 1], [0, 0, 0, 1]])
    );
    assert_eq!(session.steps(), 1);
}

#[test]
fn a_stroke_paints_nothing_while_the_pointer_is_outside_the_view() {
    let mut session = Session::with(&empty(4, 3));
    let beyond = session.window.node("Level map").rect().right() + 40.0;
    let [leaves, returns] = [0, 2].map(|y| egui::pos2(beyond, session.at(0, y).y));
    session.window.begin_drag(session.at(3, 0), leaves);
    session.window.move_to(returns);
    session.window.release_at(returns);
    let map = &session.window.model::<Level>().map;
    assert!(
        map.width() > 4
            && map
                .codes(1)
                .iter()
                .chain(map.codes(2))
                .all(|&code| code == 0)
    );
}

#[test]
fn rectangle_eraser_fill_and_picker_each_make_at_most_one_step() {
    let mut session = Session::with(&empty(4, 3));
    session.window.press("R");
    session.drag((3, 2), (1, 1));
    session.window.press("E");
    session.drag((2, 0), (2, 2));
    session.window.press("G");
    session.window.click("Gem (2)");
    session.click(0, 2);
    assert_eq!(
        session.json()["map"],
        json!([[2, 2, 2, 2], [2, 1, 2, 1], [2, 1, 2, 1]])
    );

    session.window.press("I");
    session.click(1, 1);
    session.click(3, 1);
    assert_eq!(
        session.window.editor::<LevelEditor>().brush(),
        Brush::new(Layer::Map, 1)
    );
    assert_eq!(
        session.steps(),
        3,
        "painting what is already there is no step"
    );
}

#[test]
fn escape_or_undo_in_the_middle_of_any_gesture_leaves_nothing() {
    let original = empty(4, 3);
    let mut session = Session::with(&original);
    for key in ["Escape", "Ctrl+Z"] {
        for (tool, x) in [("B", 1), ("R", 1), ("G", 1), ("P", 1), ("V", 0)] {
            session.window.press(tool);
            session
                .window
                .begin_drag(session.at(x, 0), session.at(2, 1));
            assert!(
                tool == "R" || session.window.text() != original,
                "{tool} shows its change at once"
            );
            session.window.press(key);
            session.window.move_to(session.at(3, 2));
            session.window.release_at(session.at(3, 2));
            assert_eq!(
                (
                    session.window.text(),
                    session.window.document().step_count()
                ),
                (original.clone(), 0),
                "{tool}"
            );
        }
    }
}

#[test]
fn players_are_placed_moved_given_a_key_and_removed() {
    let mut session = Session::with(&empty(4, 3));
    session.window.press("P");
    session.click(1, 1);
    session.drag((1, 1), (3, 1));
    session.window.press("ArrowDown");
    session.window.click("Inventory");
    session.window.click("Green key");
    assert_eq!(
        session.json()["players"],
        json!([{"x": 0, "y": 0}, {"x": 3, "y": 2, "inventory": "key_gren"}])
    );
    assert_eq!(session.steps(), 4);

    session.click(0, 0);
    session.window.press("Delete");
    assert_eq!(
        session.json()["players"],
        json!([{"x": 3, "y": 2, "inventory": "key_gren"}])
    );
}

#[test]
fn the_smallest_level_grows_by_painting_and_by_its_size_fields() {
    let mut session = Session::with(&empty(1, 1));
    session.click(1, 1);
    assert_eq!(session.json()["map"], json!([[0, 0], [0, 1]]));
    session.enter("Width", "3");
    session.enter("Height", "1");
    assert_eq!(session.json()["map"], json!([[0, 0, 0]]));
}

#[test]
fn a_map_that_is_typed_larger_than_the_view_is_brought_back_into_it() {
    let mut session = Session::with(&empty(8, 6));
    for (field, size, far_corner) in [("Width", "90", (89, 5)), ("Height", "200", (89, 199))] {
        session.enter(field, size);
        let view = session.window.node(&trowel::tr!("level-canvas")).rect();
        for (x, y) in [(0, 0), far_corner] {
            assert!(view.contains(session.at(x, y)), "{field}: {x}, {y}");
        }
    }
}

#[test]
fn typing_a_name_fires_no_tool_and_is_one_step() {
    let mut session = Session::with(BLANK);
    session.window.click("Name");
    session.window.press("D");
    session.window.type_text("Grün");
    session.window.type_text(" 关");
    assert_eq!(
        (difference(BLANK, &session.save()), session.steps()),
        (("", "Grün 关"), 1)
    );
    assert_eq!(
        session.window.editor::<LevelEditor>().brush().layer,
        Layer::Map
    );
}

#[test]
fn decorations_are_stacked_and_erased_without_touching_the_map() {
    let mut session = Session::with(&level_text("[[1,1]]", ""));
    session.window.click("Solar cell (1)");
    session.drag((0, 0), (1, 0));
    session.window.press("S");
    session.window.press("Period");
    session.click(1, 0);
    session.window.press("E");
    session.click(0, 0);
    assert_eq!(
        [&session.json()["decoration"], &session.json()["map"]],
        [&json!([[0, [1, 2]]]), &json!([[1, 1]])]
    );
}

#[test]
fn the_right_click_menu_acts_on_its_cell_and_closing_it_paints_nothing() {
    let mut session = Session::with(&empty(4, 3));
    session
        .window
        .click_with(PointerButton::Secondary, session.at(2, 1));
    session.click(0, 1);
    assert_eq!(session.steps(), 0);
    session
        .window
        .click_with(PointerButton::Secondary, session.at(2, 1));
    session.window.click("Add Player on Selected Cell");
    assert_eq!(
        (&session.json()["players"][1], session.steps()),
        (&json!({"x": 2, "y": 1}), 1)
    );
}

#[test]
fn a_tap_that_closes_a_menu_of_the_menu_bar_paints_nothing() {
    let mut session = Session::with(&empty(4, 3));
    session.window.click("File");
    let tap = session.at(3, 1);
    for steps in [0, 1] {
        session.window.move_to(tap);
        session
            .window
            .harness
            .input_mut()
            .events
            .extend([button(tap, true), button(tap, false)]);
        session.window.frames(2);
        assert_eq!(session.steps(), steps);
    }
}

#[test]
fn a_move_that_lost_its_field_is_listed_and_can_be_removed() {
    let mut session = Session::with(SAMPLE);
    session.window.press("E");
    session.click(6, 0);
    session.window.run_from_palette("Show Problems");
    session.window.settle();
    assert!(session.window.shows("was erased"));
    session.window.press("V");
    session.click(2, 3);
    session.window.click("Remove action");
    assert_eq!(session.window.model::<Level>().check(None), []);
}

#[test]
fn a_click_in_the_preview_moves_the_view_there() {
    let mut session = Session::with(SAMPLE);
    let preview = session.window.node("Level preview").rect();
    session.window.click_at(preview.max - egui::vec2(7.0, 7.0));
    let corner = session.at(13, 10).lerp(session.at(14, 11), 0.5);
    assert!(corner.distance(session.window.node("Level map").rect().center()) < 1.0);
}

#[test]
fn what_a_frame_draws_is_bounded_at_every_zoom_on_a_large_noisy_map() {
    let mut random = fastrand::Rng::with_seed(1);
    let rows: Vec<Vec<u8>> = (0..1024)
        .map(|_| {
            (0..1024)
                .map(|_| if random.u8(0..5) == 0 { 3 } else { 1 })
                .collect()
        })
        .collect();
    let mut session = Session::with(&level_text(&serde_json::to_string(&rows).unwrap(), ""));
    session.window.press("G");
    session.window.click("Gem (2)");
    session.window.move_to(session.at(512, 512));
    for _ in 0..20 {
        session.window.press("Plus");
        let shapes = &session.window.harness.output().shapes;
        let size = |shape: &Painted| {
            if let Painted::Mesh(mesh) = shape {
                mesh.vertices.len()
            } else {
                1
            }
        };
        assert!(
            shapes
                .iter()
                .map(|clipped| size(&clipped.shape))
                .sum::<usize>()
                < 100_000
        );
    }
    assert!(
        session.at(513, 512).x - session.at(512, 512).x > 100.0,
        "the keys zoomed all the way in"
    );
    assert_eq!(session.steps(), 0, "hovering fills nothing");
}

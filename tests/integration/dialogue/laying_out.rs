//! Where cards lie after edits, and the way that wires take between them.

use glam::Vec2;
use trowel::dialogue::board::Board;
use trowel::dialogue::board::wires::Obstacles;
use trowel::dialogue::editing::DialogueState;
use trowel::document::job::Waker;
use trowel::document::text::Splice;

use super::moving_rows::{click_row, enter};
use super::window::{editor, open, title};
use super::{ENGLISH, node};
use crate::support::{Scratch, Window, eventually};

fn board(window: &Window) -> &Board {
    editor(window).state().board()
}

fn places(board: &Board) -> Vec<Vec2> {
    board.cards.iter().map(|placed| placed.position).collect()
}

fn place(state: &DialogueState, name: &str) -> Vec2 {
    let card = state.board().card(node(state.outline(), name));
    card.unwrap().position
}

/// Types at the end of the source.
fn append(window: &mut Window, text: &str) {
    window.press("Ctrl+E");
    window.click("Mortar source");
    window.press("Ctrl+End");
    window.send(egui::Event::Paste(text.to_owned()));
    window.settle();
}

fn laid_out(source: &str) -> DialogueState {
    let mut state = DialogueState::new(super::open(source));
    eventually("the cards to be laid out", || {
        state.update(&Waker::none());
        (!state.is_arranging()).then_some(())
    });
    state
}

fn retype(state: &mut DialogueState, old: &str, new: &str) {
    let at = state
        .document()
        .snapshot()
        .text()
        .unwrap()
        .find(old)
        .unwrap();
    let splice = Splice::new(at..at + old.len(), new);
    state.document_mut().splice(String::new(), vec![splice]);
    state.catch_up();
}

/// Each wire that runs behind a card, as the names of its two ends and of that card.
fn wires_behind_cards(board: &Board) -> Vec<[&str; 3]> {
    let obstacles = Obstacles::of(board.cards.iter());
    let name = |index: usize| &*board.cards[index].card.node.name;
    let mut hidden = Vec::new();
    for edge in &board.edges {
        for curve in board.course(edge, &obstacles) {
            for point in (0..=200).map(|step| curve.at(step as f32 / 200.0)) {
                let behind = board.cards.iter().position(|placed| {
                    let [min, max] = [placed.position, placed.position + placed.size()];
                    point.cmpgt(min + 2.0).all() && point.cmplt(max - 2.0).all()
                });
                hidden.extend(behind.map(|card| [edge.from, edge.to, card].map(name)));
            }
        }
    }
    hidden.dedup();
    hidden
}

#[test]
fn cards_lie_where_they_did_on_reopening_after_typing_in_the_source() {
    let (_scratch, path, mut window) = open("a.mortar", ENGLISH);
    append(&mut window, "node Boat { text: \"Oars.\" } -> Shed\n");
    window.save();
    assert_eq!(window.document().step_count(), 1);
    let afresh = Board::arranged(editor(&window).state().outline());
    assert_ne!(places(&afresh), places(board(&window)));
    assert_eq!(
        places(board(&Window::open(&[&path]))),
        places(board(&window))
    );
}

#[test]
fn the_places_that_a_save_stored_come_back_after_a_crash() {
    let scratch = Scratch::default();
    let (state, path) = (scratch.path("state"), scratch.write("a.mortar", ENGLISH));
    let mut window = Window::with_state_in(&state, &[&path]);
    append(&mut window, "node Boat { text: \"Oars.\" } -> Shed\n");
    window.save();
    window.type_text("// Unsaved");
    assert!(window.document().is_dirty());
    let before = (places(board(&window)), window.document().snapshot().side());
    assert!(before.1.is_some());
    drop(window);

    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    let after = (places(board(&window)), window.document().snapshot().side());
    assert_eq!(after, before);
}

#[test]
fn typing_that_moves_no_card_makes_no_side_file() {
    let (scratch, _, mut window) = open("a.mortar", ENGLISH);
    append(&mut window, "let spare: Number = 1\n");
    window.save();
    assert!(window.text().contains("spare"));
    assert!(!scratch.path("a.mortar.trowel-data").exists());
}

#[test]
fn cards_that_were_laid_out_around_a_syntax_error_are_laid_out_again_once_it_is_mended() {
    let broken = "node Boat { text: \"Oars.\" }\nnode Start { text: \"Hello.\"";
    let (_scratch, _, mut window) = open("a.mortar", broken);
    append(&mut window, " } -> Boat\n");
    let state = editor(&window).state();
    assert!(place(state, "Start").x < place(state, "Boat").x);
    assert_eq!(
        places(state.board()),
        places(&Board::arranged(state.outline()))
    );
}

#[test]
fn a_node_that_is_inserted_outside_lies_where_it_will_on_reopening() {
    let (scratch, _, mut window) = open("a.mortar", ENGLISH);
    let inserted = ENGLISH.replace("-> Shed", "-> Path") + "node Path { text: \"Mud.\" } -> Shed\n";
    scratch.write("a.mortar", &inserted);
    window.wait_until("the tab follows", |window| window.text() == inserted);
    window.settle();
    let state = editor(&window).state();
    assert!(place(state, "Path").x < place(state, "Shed").x);
    assert_eq!(
        places(state.board()),
        places(&Board::arranged(state.outline()))
    );
}

#[test]
fn a_node_that_is_typed_before_its_wire_moves_beside_that() {
    let mut state = laid_out("node Start { text: \"Hello.\" }\n// more\n");
    retype(&mut state, "// more", "node Boat { text: \"Oars.\" }");
    retype(&mut state, "}\n", "} -> Boat\n");
    let gap = place(&state, "Boat").x - place(&state, "Start").x;
    assert_eq!(gap, 320.0);
}

#[test]
fn cards_that_a_growing_one_pushed_aside_come_back() {
    let mut state = laid_out(ENGLISH);
    let before = places(state.board());
    let rows = "text: \"More.\" ".repeat(20);
    for (old, new) in [("fuel = Fuel.oil", &*rows), ("fuel = Fuel.brandy", &rows)] {
        retype(&mut state, old, &format!("{new}{old}"));
    }
    assert_ne!(places(state.board()), before);
    retype(&mut state, &rows, "");
    retype(&mut state, &rows, "");
    assert_eq!(places(state.board()), before);
}

#[test]
fn a_node_that_is_inserted_or_split_off_lies_between_its_neighbours_and_hides_no_wire() {
    for (row, key, after) in [
        ("Search the shed", "W", "Shed"),
        ("Climb to the lamp", "W", "Lamp"),
        ("Nobody answers. It is up to you.", "S", "Lamp"),
        ("You hold up {flame}.", "S", "Dawn"),
    ] {
        let (_scratch, path, mut window) = open("a.mortar", ENGLISH);
        let before = places(board(&window));
        click_row(&mut window, row);
        enter(&mut window, key, "Between");
        let state = editor(&window).state();
        assert!(
            place(state, "Between").x + 320.0 <= place(state, after).x,
            "{row}"
        );
        assert_eq!(wires_behind_cards(board(&window)), [[""; 3]; 0], "{row}");
        window.save();
        let reopened = Window::open(&[&path]);
        assert_eq!(wires_behind_cards(board(&reopened)), [[""; 3]; 0], "{row}");
        window.press("Ctrl+Z");
        window.press("Ctrl+Z");
        assert_eq!(places(board(&window)), before, "{row}");
    }
}

#[test]
fn a_wire_goes_around_the_cards_in_its_way_when_its_end_is_dragged() {
    let source = "node Start { choice: [\"a\" -> A, \"far\" -> C] }\nnode A { text: \"a\" } -> B\n\
                  node B { text: \"b\" } -> C\nnode C { text: \"c\" } -> Start\n";
    for down in [-60.0, -20.0, 20.0, 60.0] {
        let (_scratch, _, mut window) = open("a.mortar", source);
        let from = title(&window, "C");
        window.drag(from, from + egui::vec2(8.0, down));
        assert!(window.document().is_dirty());
        assert_eq!(wires_behind_cards(board(&window)), [[""; 3]; 0], "{down}");
    }
}

#[test]
fn a_story_with_no_chapters_says_why_it_makes_no_groups() {
    let (_scratch, _, mut window) = open("a.mortar", ENGLISH);
    window.run_from_palette("Make Chapters into Groups");
    window.settle();
    assert!(window.shows("40 nodes or more, and this one has 5"));
    assert!(!window.document().is_dirty());
}

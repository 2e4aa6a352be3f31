//! The solver's findings in the window: during play, and in the list of solutions.

use trowel::level::model::sides::Direction;
use trowel::level::ui::LevelEditor;
use trowel::level::{Cell, Level};

use super::designing::{at, open, wait_for};
use super::findings::{TWO_WAYS, UPPER_WAY};
use crate::support::{Window, read, trowel};

/// The conveyor leads one way only, so the gem has to be collected before it.
const ONE_WAY: &str = "[[1,1,5,1,1,10],[2,0,0,0,0,0]]";

fn walk(window: &mut Window, way: &[Direction]) {
    for direction in way {
        window.press(&format!("Arrow{direction:?}"));
    }
}

fn player(window: &Window) -> Cell {
    window
        .editor::<LevelEditor>()
        .session()
        .unwrap()
        .state()
        .players[0]
}

fn click_row(window: &mut Window, label: &str) {
    wait_for(window, label);
    window.node(label).scroll_to_me();
    window.frames(10);
    window.click(label);
}

#[test]
fn play_says_which_move_locked_the_player_out_and_goes_back_to_before_it() {
    let (_scratch, mut window) = open(ONE_WAY, "");
    window.press("Space");
    wait_for(&mut window, "6 moves to win");
    walk(&mut window, &[Direction::Right; 3]);
    wait_for(&mut window, "Move 2 locked the players out");
    assert!(window.shows("Cannot be won now"));
    window.press("Shift+Backspace");
    assert!(player(&window) == Cell::new(1, 0) && window.shows("7 moves to win"));

    // An edit that opens a way back changes the verdict where the player stands.
    walk(&mut window, &[Direction::Right]);
    assert!(window.shows("Cannot be won now"));
    window.click_at(at(&window, 2, 0));
    wait_for(&mut window, "10 moves to win");
}

#[test]
fn a_hint_and_the_next_move_go_on_from_the_users_own_moves() {
    let (_scratch, mut window) = open(ONE_WAY, "");
    for key in ["Space", "ArrowRight", "Shift+J"] {
        window.press(key);
    }
    wait_for(&mut window, "Hint. Player 1: left");
    assert!(window.shows("Moves: 1"));
    window.press("J");
    assert!(!window.shows("Hint. Player"));
    for _ in 0..6 {
        window.press("J");
    }
    wait_for(&mut window, "Won in 8 moves");
}

#[test]
fn a_step_that_locks_out_is_listed_and_can_be_played_up_to() {
    let (_scratch, mut window) = open(ONE_WAY, "");
    window.press("Shift+K");
    click_row(&mut window, "Locks out: right from (1, 0)");
    for _ in 0..2 {
        window.press("J");
    }
    wait_for(&mut window, "Move 2 locked the players out");
}

#[test]
fn the_intended_solution_is_recorded_saved_beside_the_level_and_guarded() {
    let (scratch, mut window) = open(TWO_WAYS, "");
    let original = window.text();
    window.press("Shift+R");
    assert!(window.shows("Recording the intended solution"));
    walk(&mut window, &[Direction::Down]);
    window.press("Backspace");
    walk(&mut window, &UPPER_WAY);
    wait_for(&mut window, "This is the intended solution");
    window.press("Space");
    window.save();
    let side = read(&scratch.path("a.json.trowel-data"));
    assert!(
        read(&scratch.path("a.json")) == original && !side.contains("rules"),
        "{side}"
    );

    window.click_at(at(&window, 1, 2));
    wait_for(&mut window, "a shorter way wins");
    click_row(&mut window, "Intended");
    window.press("J");
    assert_eq!(player(&window), Cell::new(1, 0));
    click_row(&mut window, "Without Red door (2, 0)");
    window.press("J");
    assert!(window.shows("Take back 1"));
    for key in ["Backspace", "J"] {
        window.press(key);
    }
    assert_eq!(player(&window), Cell::new(0, 1));
    window.save();
    assert!(
        trowel(&[&"check", &scratch.path("a.json")])
            .stdout
            .contains("[level-shortcut]")
    );

    window.run_from_palette("Forget Intended Solution");
    assert!(window.model::<Level>().intended.is_empty());
    window.press("Ctrl+Z");
    assert_eq!(window.model::<Level>().intended.len(), UPPER_WAY.len());
}

#[test]
fn a_win_can_be_kept_afterwards_unless_an_edit_on_the_way_has_outdated_it() {
    let (_scratch, mut window) = open("[[1,1,1,10]]", "");
    window.press("Space");
    walk(&mut window, &[Direction::Right; 3]);
    window.press("Shift+R");
    assert_eq!(window.model::<Level>().intended.len(), 3);

    for key in ["Ctrl+Z", "Home", "Shift+R", "ArrowRight", "ArrowRight", "E"] {
        window.press(key);
    }
    window.click_at(at(&window, 1, 0));
    walk(&mut window, &[Direction::Right]);
    wait_for(&mut window, "Record them again");
    assert!(window.model::<Level>().intended.is_empty());
}

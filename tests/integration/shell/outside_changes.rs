use std::fs;

use super::{level, rename};
use crate::support::{Scratch, Window, read};

const CONFLICT: &str = "this tab has unsaved changes";

fn save_by_rename(scratch: &Scratch, content: &str) {
    fs::rename(scratch.write("a.tmp", content), scratch.path("a.json")).unwrap();
}

#[test]
fn a_clean_tab_follows_every_save_of_another_editor() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    for name in ["b", "c"] {
        save_by_rename(&scratch, &level(name));
        window.wait_until("the tab reloads", |window| window.text() == level(name));
    }
    assert!(!window.document().is_dirty());
}

#[test]
fn a_dirty_tab_asks_and_a_save_does_not_overwrite_unasked() {
    for (answer, expected) in [("Reload from Disk", "theirs"), ("Overwrite File", "mine")] {
        let scratch = Scratch::default();
        let path = scratch.write("a.json", level("a"));
        let mut window = Window::open(&[&path]);
        rename(&mut window, "mine");
        save_by_rename(&scratch, &level("theirs"));
        window.save();
        window.wait_until("it asks", |window| window.shows(CONFLICT));
        assert_eq!((window.text(), read(&path)), (level("mine"), level("theirs")));

        window.settle();
        window.click(answer);
        window.settle();
        assert_eq!((window.text(), read(&path)), (level(expected), level(expected)));
        assert!(!window.shows(CONFLICT) && !window.document().is_dirty());
        window.press("Ctrl+Z");
        assert_eq!(window.text(), level(if expected == "theirs" { "mine" } else { "a" }));
    }
}

#[test]
fn trowels_own_save_is_not_an_outside_change() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    rename(&mut window, "b");
    window.save();
    // Events come in order, so once this file shows, those of the save have been seen too.
    scratch.write("later.json", "");
    window.wait_until("the tree lists the later file", |window| window.shows("later.json"));
    window.settle();
    window.press("Ctrl+Z");
    assert_eq!((window.text(), window.document().step_count()), (level("a"), 1));
}

#[test]
fn a_broken_or_deleted_file_leaves_the_tab_its_content() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let mut window = Window::open(&[&path]);
    fs::write(&path, "").unwrap();
    window.wait_until("it says so", |window| window.shows("the new version cannot be opened"));
    fs::remove_file(&path).unwrap();
    window.wait_until("it says so", |window| window.shows("deleted or moved"));
    assert!(window.text() == level("a") && window.document().is_dirty());

    fs::write(&path, level("back")).unwrap();
    window.wait_until("the unedited tab reloads", |window| window.text() == level("back"));
    assert!(!window.shows("deleted or moved") && !window.document().is_dirty());
}

#[test]
fn a_change_in_the_middle_of_a_drag_waits_for_its_end() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    let field = window.node("Width").rect().center();
    window.begin_drag(field, field + egui::vec2(60.0, 0.0));
    assert!(window.document().is_mid_gesture());
    save_by_rename(&scratch, &level("theirs"));
    window.wait_until("the save is seen", |window| window.app().is_busy());
    window.release_at(field + egui::vec2(60.0, 0.0));
    window.wait_until("it asks", |window| window.shows(CONFLICT));
    assert_eq!(window.document().step_count(), 1);
}

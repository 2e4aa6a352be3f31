//! Dropping a window runs none of its closing code, which is what a crash does.

use super::{level, rename};
use crate::support::{Scratch, Window, read};

#[test]
fn work_comes_back_after_each_crash_with_its_history_and_the_file_untouched() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let state = scratch.path("state");
    rename(&mut Window::with_state_in(&state, &[&path]), "b");
    Window::restarted_with_recovery(&state).click("Ask Next Time");
    for _ in 0..2 {
        let mut window = Window::restarted_with_recovery(&state);
        window.press("Enter");
        window.settle();
        assert_eq!((window.text(), read(&path)), (level("b"), level("a")));
    }
    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    window.save();
    assert_eq!(read(&path), level("b"));
    window.press("Ctrl+Z");
    assert_eq!(window.text(), level("a"));
}

#[test]
fn recovered_work_does_not_overwrite_a_file_that_changed_since() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let state = scratch.path("state");
    rename(&mut Window::with_state_in(&state, &[&path]), "mine");
    scratch.write("a.json", level("theirs"));
    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    window.save();
    assert!(window.shows("Another program has changed this file"));
    assert_eq!(
        (window.text(), read(&path)),
        (level("mine"), level("theirs"))
    );
}

#[test]
fn an_untitled_document_is_recovered_and_dropped_work_is_not_offered_again() {
    let scratch = Scratch::default();
    let state = scratch.path("state");
    let mut window = Window::with_state_in(&state, &[]);
    window.click("New Level");
    rename(&mut window, "Größe");
    drop(window);

    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    assert!(window.text().contains("Größe"));
    window.press("Ctrl+Q");
    window.frames(10);
    window.click("Don't Save");
    assert_eq!(state.join("recovery").read_dir().unwrap().count(), 0);
}

#[test]
fn work_on_a_file_that_has_gone_comes_back_and_saves() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let state = scratch.path("state");
    rename(&mut Window::with_state_in(&state, &[&path]), "b");
    std::fs::remove_file(&path).unwrap();
    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    assert!(window.shows("deleted or moved"));
    window.save();
    assert_eq!(read(&path), level("b"));
}

#[test]
fn a_drag_that_is_still_under_way_comes_back() {
    let scratch = Scratch::default();
    let state = scratch.path("state");
    let mut window = Window::with_state_in(&state, &[&scratch.write("a.json", level("a"))]);
    let field = window.node("Width").rect().center();
    window.begin_drag(field, field + egui::vec2(60.0, 0.0));
    window.frames(60);
    let dragged = window.text();
    drop(window);
    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    assert!(dragged != level("a") && window.text() == dragged);
}

#[test]
fn two_windows_on_one_file_keep_their_own_work() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let state = scratch.path("state");
    let mut first = Window::with_state_in(&state, &[&path]);
    rename(&mut first, "first");
    let mut second = Window::with_state_in(&state, &[&path]);
    assert!(!second.shows("Recover unsaved work?"));
    rename(&mut second, "second");
    second.save();
    second.press("Ctrl+Q");
    drop(second);
    first.save();
    assert_eq!(read(&path), level("second"));

    drop(first);
    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    assert_eq!(window.text(), level("first"));
}

//! Dropping a window runs none of its closing code, which is what a crash does.

use super::{level, rename};
use crate::support::{Scratch, Window, read};

#[test]
fn work_comes_back_after_each_crash_with_its_history_and_the_file_untouched() {
    let scratch = Scratch::default();
    let (path, state) = (scratch.write("a.json", level("a")), scratch.path("state"));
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
    let (path, state) = (scratch.write("a.json", level("a")), scratch.path("state"));
    rename(&mut Window::with_state_in(&state, &[&path]), "mine");
    scratch.write("a.json", level("theirs"));
    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    window.save();
    assert!(window.shows("Another program has changed this file"));
    assert_eq!((window.text(), read(&path)), (level("mine"), level("theirs")));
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

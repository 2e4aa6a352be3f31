//! Files that do not parse.

use trowel::level::Level;

use super::level;
use crate::support::{Scratch, Window, read};

#[test]
fn broken_json_opens_as_text_at_the_error_and_in_its_editor_once_mended_and_saved() {
    let scratch = Scratch::default();
    let whole = format!("\u{feff}\r\n{}\r\n", level("好"));
    let path = scratch.write("a.json", whole.replace("1, 10", "1 10"));
    let mut window = Window::with_state_in(&scratch.path("state"), &[&path]);
    assert!(window.shows("until it is mended. line 2, column 53"));
    window.press("ArrowLeft");
    window.type_text(",");

    drop(window);
    let mut window = Window::restarted_with_recovery(&scratch.path("state"));
    window.click("Recover");
    window.settle();
    window.click("Save and Open");
    window.wait_until("the level opens", |window| {
        window
            .app()
            .document()
            .is_some_and(|document| document.model::<Level>().is_some())
    });
    assert_eq!(read(&path), whole);
}

#[test]
fn a_file_that_another_program_breaks_can_be_mended_and_follows_that_program_too() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    let broken = format!("<<<<<<< HEAD\n{}", level("b"));
    scratch.write("a.json", &broken);
    window.wait_until("it says so", |window| {
        window.shows("the new version cannot be opened")
    });
    window.settle();
    window.click("Open the New Version");
    window.settle();
    assert_eq!(window.text(), broken);
    scratch.write("a.json", level("b"));
    window.wait_until("the level opens", |window| {
        window
            .app()
            .document()
            .is_some_and(|document| document.model::<Level>().is_some())
    });
}

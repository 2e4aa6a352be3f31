//! The local history of saved versions.

use super::{level, rename};
use crate::support::{Scratch, Window, command_state_folder, files_below, read, trowel};

fn browse(window: &mut Window) {
    window.run_from_palette("Earlier Versions");
    window.settle();
}

#[test]
fn each_saved_version_and_the_one_before_the_first_is_compared_and_restored() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("first"));
    let state = scratch.path("state");
    let mut window = Window::with_state_in(&state, &[&path]);
    browse(&mut window);
    assert!(window.shows("There are none yet"));
    window.press("Escape");
    for name in ["second", "third"] {
        rename(&mut window, name);
        window.save();
    }
    browse(&mut window);
    assert!(window.shows("− \"third\"") && window.shows("+ \"second\""));
    window.press("ArrowDown");
    window.settle();
    window.press("Enter");
    assert_eq!(
        (window.text(), read(&path)),
        (level("first"), level("third"))
    );

    drop(window);
    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    assert_eq!(window.text(), level("first"));
    window.press("Ctrl+Z");
    assert_eq!(window.text(), level("third"));
}

#[test]
fn a_file_that_was_emptied_comes_back() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let mut window = Window::open(&[&path]);
    rename(&mut window, "b");
    window.save();
    window.press("Ctrl+W");
    scratch.write("a.json", "");
    window.press("Ctrl+Shift+T");
    window.settle();
    for button in ["Earlier Versions…", "Restore", "Overwrite File"] {
        window.click(button);
        window.settle();
    }
    assert_eq!(read(&path), level("b"));
}

#[test]
fn what_the_command_line_replaced_is_restored_in_the_window() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("before"));
    assert_eq!(
        trowel(&[&"edit", &path, &"-e", &"level.name = 'after'"]).code,
        0
    );
    let mut window = Window::with_state_in(&command_state_folder(), &[&path]);
    browse(&mut window);
    window.click("Restore");
    assert_eq!(
        (window.text(), read(&path)),
        (level("before"), level("after"))
    );
}

#[test]
fn a_picture_that_was_written_over_comes_back_as_a_copy() {
    let scratch = Scratch::default();
    let source = scratch.write("a.json", level("a"));
    let picture = scratch.path("art/a.png");
    scratch.write("art/a.png", "");
    image::RgbaImage::new(3, 3).save(&picture).unwrap();
    let painted = std::fs::read(&picture).unwrap();
    assert_eq!(
        trowel(&[&"render", &source, &"-o", &picture, &"--force"]).code,
        0
    );
    let mut window = Window::with_state_in(&command_state_folder(), &[&picture]);
    browse(&mut window);
    window.click("Save a Copy");
    window.settle();
    let copies: Vec<_> = files_below(&scratch.path("art"), "png")
        .into_iter()
        .filter(|file| *file != picture)
        .collect();
    assert_eq!(
        (copies.len(), std::fs::read(&copies[0]).unwrap()),
        (1, painted)
    );
    assert!(window.shows("Saved as a 2"));
}

//! The local history of saved versions.

use trowel::document::Contents;
use trowel::document::disk::Saved;
use trowel::document::versions::Versions;

use super::{level, rename};
use crate::support::{Scratch, Window, read};

fn browse(window: &mut Window) {
    window.run_from_palette("Earlier Versions");
    window.settle();
}

#[test]
fn each_saved_version_and_the_one_before_the_first_is_compared_and_restored() {
    let scratch = Scratch::default();
    let (path, state) = (scratch.write("a.json", level("first")), scratch.path("state"));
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
    assert_eq!((window.text(), read(&path)), (level("first"), level("third")));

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
fn the_history_is_bounded_for_a_file_and_in_all() {
    let (scratch, random) = (Scratch::default(), &mut fastrand::Rng::with_seed(1));
    let versions = Versions { root: scratch.path("versions"), max_bytes: 60_000 };
    let keep = |name: &str, bytes: Vec<u8>| {
        let written = Contents::of_bytes(bytes, Some(b"side".into()));
        versions
            .keep(name.as_ref(), &Saved { fingerprint: written.fingerprint(), written, replaced: None }, None)
            .unwrap();
    };
    (0..60).for_each(|number| keep("small", vec![number / 2 * 2, number]));
    let small = versions.of("small".as_ref());
    assert_eq!((small.len(), small[0].read().unwrap()), (50, (vec![58, 59], Some(b"side".into()))));

    (0..3).for_each(|_| keep("large", (0..40_000).map(|_| random.u8(..)).collect()));
    assert_eq!(["small", "large"].map(|name| versions.of(name.as_ref()).len()), [0, 2]);
}

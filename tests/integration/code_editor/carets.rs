//! Several carets at once.

use egui::{Event, ImeEvent, Modifiers};
use trowel::document::AnyDocument;

use super::driver::{Driver, assert_keys};

#[test]
fn carets_are_added_at_occurrences_in_rows_and_at_line_ends() {
    assert_keys(&[
        ("h|p hp2 hp hp", "Ctrl+D Ctrl+D", "|hp| hp2 |hp| hp"),
        ("|hp| hp2 hp", "Ctrl+D", "|hp| |hp|2 hp"),
        ("a b |a|", "Ctrl+D Ctrl+D", "|a| b |a|"),
        ("x |x x", "Ctrl+F2", "|x| |x| |x|"),
        ("|x x x", "Ctrl+D Ctrl+D Ctrl+D Ctrl+U", "|x| |x| x"),
        (
            "ab|c\n\n中文",
            "Ctrl+Alt+ArrowDown Ctrl+Alt+ArrowDown",
            "ab|c\n|\n中|文",
        ),
        ("ab\na|b", "Ctrl+Alt+ArrowUp Ctrl+Alt+ArrowUp", "a|b\na|b"),
        ("|a\r\nbb\r\n|c", "Alt+Shift+I", "a|\r\nbb|\r\nc"),
        ("a|\nb", "Ctrl+Alt+ArrowDown Escape", "a\nb|"),
    ]);
}

#[test]
fn every_key_acts_at_each_caret_and_carets_that_meet_become_one() {
    assert_keys(&[
        (
            "a|b\r\nab",
            "Ctrl+Alt+ArrowDown Enter",
            "a\r\n|b\r\na\r\n|b",
        ),
        ("a|b\nab", "Ctrl+Alt+ArrowDown Backspace Delete", "|\n|"),
        ("a|\na", "Ctrl+Alt+ArrowDown Backspace Backspace", "|"),
        (
            "|a b\nc d",
            "Ctrl+Alt+ArrowDown End Ctrl+Shift+ArrowLeft",
            "a |b|\nc |d|",
        ),
        ("a|\nb", "Ctrl+Alt+ArrowDown Ctrl+Slash", "-- a|\n-- b|"),
        ("a|\nb\nc", "Ctrl+Alt+ArrowDown Alt+ArrowDown", "c\na|\nb|"),
        ("a|\nb\nc", "Ctrl+Alt+ArrowDown Ctrl+Shift+K", "|c"),
        ("a|\nb", "Ctrl+Alt+ArrowDown Ctrl+Home", "|a\nb"),
    ]);
}

#[test]
fn typing_at_several_carets_is_one_step_and_undo_brings_them_back() {
    let mut driver = Driver::new("|hp = hp + 1");
    driver.press("Ctrl+F2").type_text("life");
    driver.send([Event::Ime(ImeEvent::Commit("值".into()))]);
    assert_eq!(driver.marked(), "life值| = life值| + 1");
    assert_eq!(driver.page().document.step_count(), 1);
    assert_eq!(driver.undo().marked(), "|hp| = |hp| + 1");
    assert_eq!(driver.redo().marked(), "life值| = life值| + 1");
}

#[test]
fn each_caret_gets_back_the_piece_that_it_copied() {
    let mut driver = Driver::new("|one 1\r\ntwo 2");
    driver.press("Ctrl+Alt+ArrowDown Ctrl+Shift+ArrowRight");
    assert_eq!(driver.send([Event::Cut]).clipboard, "one\r\ntwo");
    driver.press("End").send([Event::Paste("one\ntwo".into())]);
    assert_eq!(driver.marked(), " 1one|\r\n 2two|");
    assert_eq!(
        driver.send([Event::Paste("!".into())]).text(),
        " 1one!\r\n 2two!"
    );
}

#[test]
fn alt_click_adds_and_removes_a_caret_and_alt_drag_selects_a_rectangle() {
    let mut driver = Driver::new("a|bcd\nefgh\nijkl");
    let first = driver.caret_position();
    let last = driver.press("Ctrl+End ArrowLeft").caret_position();
    let alt_click = |driver: &mut Driver, at| {
        driver.button(at, true, Modifiers::ALT);
        driver.button(at, false, Modifiers::ALT).marked()
    };
    assert_eq!(alt_click(&mut driver, first), "a|bcd\nefgh\nijk|l");
    assert_eq!(alt_click(&mut driver, last), "a|bcd\nefgh\nijkl");
    driver.button(first, true, Modifiers::ALT);
    driver.button(last, false, Modifiers::ALT);
    assert_eq!(driver.marked(), "a|bc|d\ne|fg|h\ni|jk|l");
}

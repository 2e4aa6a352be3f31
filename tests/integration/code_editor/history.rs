use egui::Event;
use trowel::document::AnyDocument;
use trowel::document::text::Splice;

use super::driver::{Driver, numbered_lines};

#[test]
fn a_run_of_typing_is_one_step_and_the_caret_follows_undo_and_redo() {
    let mut driver = Driver::new("a|z");
    driver
        .type_text("one")
        .press("End")
        .type_text("two")
        .press("Backspace Backspace")
        .send([Event::Paste("!".into())]);
    assert_eq!(driver.page().document.step_count(), 4);
    assert_eq!(driver.undo().marked(), "aonezt|");
    assert_eq!(driver.undo().marked(), "aoneztwo|");
    assert_eq!(driver.undo().marked(), "aonez|");
    assert_eq!(driver.undo().marked(), "a|z");
    assert_eq!(driver.redo().marked(), "aone|z");
}

#[test]
fn undo_scrolls_back_to_its_change_even_at_the_very_start() {
    let mut driver = Driver::new(&numbered_lines(200));
    driver.type_text("new ").press("Ctrl+End").undo();
    assert_eq!(driver.code().caret(), 0);
    assert!(driver.find_drawn("line1").is_some());
}

#[test]
fn an_edit_from_another_panel_moves_the_caret_to_it() {
    let mut driver = Driver::new("|one two");
    driver
        .page()
        .document
        .apply("Rename".to_owned(), vec![Splice::new(4..7, "三")]);
    assert_eq!(driver.send([]).marked(), "one 三|");
}

#[test]
fn a_reload_keeps_the_view_and_the_caret_on_their_lines() {
    let lines = numbered_lines(200);
    let mut driver = Driver::new(&lines.replace("line100\n", "line|100\n"));
    let place = driver.caret_position();
    for text in [
        format!("new\nlines\n{lines}"),
        lines.clone(),
        lines.replace('\n', "\r\n"),
    ] {
        assert!(driver.reload(&text).marked().contains("line|100"));
        assert_eq!(driver.caret_position(), place);
    }
    assert_eq!(driver.reload("中").type_text("!").text(), "中!");
    assert!(driver.find_drawn("中").is_some());
}

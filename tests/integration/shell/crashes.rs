//! A panic in one editor.

use std::any::Any;

use trowel::document::Document;
use trowel::document::text::Splice;
use trowel::script::Script;
use trowel::script::ui::ScriptEditor;
use trowel::widgets::editor::Editor;

use super::{level, rename};
use crate::support::{Scratch, Window, read};

#[test]
fn the_other_tabs_live_on_and_the_work_can_be_saved_undone_and_taken_up_again() {
    let scratch = Scratch::default();
    let other = scratch.write("a.json", level("a"));
    let script = scratch.write("b.lua", "-- 好");
    let mut window = Window::with_state_in(&scratch.path("state"), &[&other, &script]);
    trowel::shell::crash::keep_reports_in(&scratch.path("state"));
    window.expects_crash = true;

    // No part of the window makes such an edit: it starts within a character, so its undo reaches
    // past the end.
    let editor: &mut ScriptEditor = window.harness.state_mut().editor_mut().unwrap();
    let document: &mut Document<Script> = (editor.document_mut() as &mut dyn Any)
        .downcast_mut()
        .unwrap();
    document.apply("Sound".into(), vec![Splice::new(0..0, "local a ")]);
    document.apply("Faulty".into(), vec![Splice::new(12..14, "")]);
    window.frames(3);
    window.press("Ctrl+Z");
    window.frames(3);
    assert!(window.shows("This editor has stopped"));
    assert_eq!(
        (&*window.text(), window.document().steps_done()),
        ("local a -- ", 2),
        "rebuilt from the journal"
    );

    window.press("Ctrl+Tab");
    rename(&mut window, "alive");
    window.save();
    window.press("Ctrl+Tab");
    window.click("Save");
    window.settle();
    assert_eq!(
        (read(&other), &*read(&script)),
        (level("alive"), "local a -- ")
    );

    window.click("Restart Editor");
    window.expects_crash = false;
    window.settle();
    window.click_at(egui::pos2(600.0, 400.0));
    window.type_text("again");
    assert_eq!(window.text(), "local a -- again");
    let reports = scratch
        .path("state/crashes")
        .read_dir()
        .unwrap()
        .map(|entry| read(&entry.unwrap().path()));
    assert!(reports.collect::<String>().contains("byte index 12"));
}

#[test]
fn a_panic_while_drawing_keeps_the_history_and_can_be_undone() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    window.expects_crash = true;
    // Under test, egui panics on a character that no font has.
    rename(&mut window, "c");
    window.type_text("\u{10FFFD}");
    window.frames(3);
    assert!(window.shows("This editor has stopped") && window.text() == level("c"));
    window.press("Ctrl+Z");
    window.click("Restart Editor");
    window.expects_crash = false;
    window.settle();
    rename(&mut window, "b");
    assert_eq!(
        (window.text(), window.document().step_count()),
        (level("b"), 1)
    );
}

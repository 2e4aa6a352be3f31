use std::fs;

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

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
        assert_eq!(
            (window.text(), read(&path)),
            (level("mine"), level("theirs"))
        );
        assert!(
            ["levelname", "− \"mine\"", "+ \"theirs\""]
                .iter()
                .all(|row| window.shows(row))
        );

        window.settle();
        window.click(answer);
        window.settle();
        assert_eq!(
            (window.text(), read(&path)),
            (level(expected), level(expected))
        );
        assert!(!window.shows(CONFLICT) && !window.document().is_dirty());
        window.press("Ctrl+Z");
        assert_eq!(
            window.text(),
            level(if expected == "theirs" { "mine" } else { "a" })
        );
    }
}

#[test]
fn trowels_own_save_is_not_an_outside_change() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    window.press("Ctrl+B");
    rename(&mut window, "b");
    window.save();
    // Events come in order, so once this file shows, those of the save have been seen too.
    scratch.write("later.json", "");
    window.wait_until("the tree lists the later file", |window| {
        window.shows("later.json")
    });
    window.settle();
    window.press("Ctrl+Z");
    assert_eq!(
        (window.text(), window.document().step_count()),
        (level("a"), 1)
    );
}

#[test]
fn a_broken_or_deleted_file_leaves_the_tab_its_content() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let mut window = Window::open(&[&path]);
    fs::write(&path, "").unwrap();
    window.wait_until("it says so", |window| {
        window.shows("the new version cannot be opened")
    });
    fs::remove_file(&path).unwrap();
    window.wait_until("it says so", |window| window.shows("deleted or moved"));
    assert!(window.text() == level("a") && window.document().is_dirty());

    fs::write(&path, level("back")).unwrap();
    window.wait_until("the unedited tab reloads", |window| {
        window.text() == level("back")
    });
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

#[test]
fn a_file_that_is_emptied_and_then_written_reloads_once() {
    let scratch = Scratch::default();
    let path = scratch.write("a.lua", "-- old");
    let mut window = Window::open(&[&path]);
    let version = window.document().version();
    scratch.write("a.lua", "");
    window.wait_until("the emptying is seen", |window| window.app().is_busy());
    window.pass_time(0.1);
    scratch.write("a.lua", "-- new");
    window.wait_until("the tab reloads", |window| window.text() == "-- new");
    assert_eq!(window.document().version(), version + 1);
}

fn type_at_line(window: &mut Window, line: usize, text: &str) {
    window.click_at(
        window
            .harness
            .get_by_role(Role::MultilineTextInput)
            .rect()
            .center(),
    );
    window.press("Ctrl+Home");
    for _ in 1..line {
        window.press("ArrowDown");
    }
    window.press("End");
    window.type_text(text);
}

#[test]
fn changes_to_other_lines_are_merged_around_the_caret_as_one_step() {
    let lua = "-- one\r\nlocal M = {}\r\n-- mine\r\nreturn M\r\n-- last\r\n";
    let mortar = "// one\nnode A {\n// mine\n}\n// last\n";
    for (name, base) in [("a.lua", lua), ("a.mortar", mortar)] {
        let scratch = Scratch::default();
        let path = scratch.write(name, base);
        let mut window = Window::open(&[&path]);
        if name.ends_with("mortar") {
            window.press("Ctrl+E");
        }
        type_at_line(&mut window, 3, " 好");
        let first_line = base.split_inclusive('\n').next().unwrap();
        let theirs = first_line.repeat(2) + &base.replace("last", "theirs");
        scratch.write(name, &theirs);
        window.wait_until("they are merged", |window| {
            window.text() == theirs.replace("mine", "mine 好")
        });
        window.type_text("!");
        assert_eq!(
            (window.text(), read(&path)),
            (theirs.replace("mine", "mine 好!"), theirs.clone())
        );
        for _ in 0..2 {
            window.press("Ctrl+Z");
        }
        assert_eq!(window.text(), base.replace("mine", "mine 好"));
        window.press("Ctrl+Y");
        window.save();
        assert_eq!(read(&path), theirs.replace("mine", "mine 好"));
    }
}

#[test]
fn changes_to_one_line_are_shown_and_overwriting_spares_a_version_that_was_not() {
    let scratch = Scratch::default();
    let path = scratch.write("a.lua", "-- a\n");
    let mut window = Window::open(&[&path]);
    type_at_line(&mut window, 1, " mine");
    scratch.write("a.lua", "-- a theirs\n");
    window.wait_until("it asks", |window| {
        window.shows("− -- a mine") && window.shows("+ -- a theirs")
    });
    window.settle();

    let button = window.node("Overwrite File").rect().center();
    window.move_to(button);
    window.button(button, egui::PointerButton::Primary, true);
    scratch.write("a.lua", "-- a newer\n");
    window.release_at(button);
    window.wait_until("it asks again", |window| window.shows("+ -- a newer"));
    assert_eq!(read(&path), "-- a newer\n");
}

#[test]
fn nothing_reloads_under_an_input_method() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.lua", "-- a\n\n-- b\n")]);
    window.press("Ctrl+B");
    type_at_line(&mut window, 1, "");
    window.send(egui::Event::Ime(egui::ImeEvent::Preedit {
        text: "hao".into(),
        active_range_chars: None,
    }));
    scratch.write("a.lua", "-- a\n\n-- c\n");
    scratch.write("later.json", "");
    window.wait_until("the tree lists the later file", |window| {
        window.shows("later.json")
    });
    window.pass_time(1.0);
    window.frames(20);
    assert_eq!(window.document().step_count(), 0);
    window.send(egui::Event::Ime(egui::ImeEvent::Commit("好".into())));
    window.wait_until("both are in", |window| window.text() == "-- a好\n\n-- c\n");
}

#[test]
fn a_tab_can_follow_its_file_or_its_folder_to_a_new_name() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.path(""), &scratch.write("old/a.json", level("a"))]);
    let renames = [
        ("old/a.json", "old/b.json", "old/b.json"),
        ("old", "new", "new/b.json"),
    ];
    for (from, to, file) in renames {
        rename(&mut window, file);
        fs::rename(scratch.path(from), scratch.path(to)).unwrap();
        window.wait_until("it says so", |window| window.shows("has been renamed to"));
        window.settle();
        window.click("Use the New Name");
        window.save();
        assert!(read(&scratch.path(file)) == level(file) && !scratch.path(from).exists());
    }
}

//! Opening, saving and closing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, ImeEvent, ViewportEvent, ViewportId};
use trowel::document::Severity;
use trowel::shell::kinds;
use trowel::tr;

use super::{level, rename};
use crate::support::{Scratch, Window, read};

#[test]
fn each_kinds_sample_and_new_document_open_from_the_welcome_page_without_errors() {
    for kind in kinds::all() {
        for button in [
            tr!("open-sample", kind = tr!(kind.name)),
            kind.new_command.label(),
        ] {
            let mut window = Window::open(&[]);
            if kind.new_from_file.is_some() && button == kind.new_command.label() {
                window.click("New");
            }
            window.click(&button);
            window.settle();
            assert!(
                window.shows(&kind.formats[0].name()) && !window.document().is_dirty(),
                "{button}"
            );
            let errors: Vec<_> = window
                .app()
                .problems()
                .into_iter()
                .filter(|problem| problem.severity == Severity::Error)
                .collect();
            assert!(errors.is_empty(), "{button}: {errors:?}");
        }
    }
}

#[test]
fn a_file_opens_by_typed_path_by_drop_and_from_the_tree_but_only_once() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            Err("only the path is used".into())
        }
    }
    let scratch = Scratch::default();
    let [typed, dropped, _] = ["关卡 ệ.json", "dropped.json", "inner/listed.json"]
        .map(|name| scratch.write(name, level(name)));
    let mut window = Window::open(&[]);
    window.press("Ctrl+O");
    window.enter_path(&scratch.path("absent.json"));
    assert!(window.shows("There is no file named absent.json"));
    window.enter_path(&typed);
    assert_eq!(window.text(), level("关卡 ệ.json"));

    window
        .harness
        .input_mut()
        .dropped_files
        .push(Arc::new(Dropped(dropped)));
    window.settle();
    assert_eq!(window.text(), level("dropped.json"));

    window.press("Ctrl+B");
    window.settle();
    for row in ["inner", "listed.json", "dropped.json"] {
        window.click(row);
        window.settle();
    }
    assert!(window.shows("listed.json tab"));
    window.press("Ctrl+W");
    assert!(!window.shows("dropped.json tab"), "it was open twice");
}

#[test]
fn a_bad_file_is_explained_in_its_own_tab_and_opens_once_it_is_mended() {
    let scratch = Scratch::default();
    let good = scratch.write("good.json", level("good"));
    let whole = level("x");
    let cases: [(&str, &[u8], &str); 2] = [
        ("empty.json", b"", "The file is empty"),
        (
            "picture.dat",
            b"\x89PNG",
            "line 1, column 1: The file is not UTF-8",
        ),
    ];
    for (name, bytes, message) in cases {
        let bad = scratch.write(name, bytes);
        let mut window = Window::open(&[&good, &bad]);
        assert!(
            window.shows(&format!("{name} could not be opened")) && window.shows(message),
            "{name}"
        );
        window.save();
        assert_eq!(std::fs::read(&bad).unwrap(), bytes);
        scratch.write(name, &whole);
        window.wait_until("the mended file opens", |window| {
            window.app().document().is_some()
        });
        window.press("Ctrl+Tab");
        assert_eq!(window.text(), level("good"));
    }
}

#[test]
fn save_touches_only_the_tab_in_front_and_save_all_the_rest() {
    let scratch = Scratch::default();
    let [a, b, c] = ["a", "b", "c"].map(|name| scratch.write(&format!("{name}.json"), level(name)));
    let mut window = Window::open(&[&a, &b, &c]);
    window.drag(
        window.node("c.json tab").rect().center(),
        window.node("a.json tab").rect().left_center(),
    );
    assert!(window.node("c.json tab").rect().left() < window.node("b.json tab").rect().left());
    for name in ["a", "b"] {
        window.click(&format!("{name}.json tab"));
        rename(&mut window, &name.repeat(2));
    }
    window.save();
    assert_eq!(
        [&a, &b, &c].map(|path| read(path)),
        ["a", "bb", "c"].map(level)
    );
    assert!(window.shows("a.json tab, unsaved") && !window.shows("b.json tab, unsaved"));

    window.type_text("!");
    window.press("Ctrl+Alt+S");
    window.settle();
    assert_eq!(
        [&a, &b, &c].map(|path| read(path)),
        ["aa", "bb!", "c"].map(level)
    );
}

#[test]
fn saving_includes_a_number_that_is_still_being_typed() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let mut window = Window::open(&[&path]);
    window.click_at(window.node("Width").rect().center());
    window.type_text("4");
    window.save();
    assert!(read(&path).contains("[[1, 1, 10, 0]]"), "{}", read(&path));
}

#[test]
fn save_as_asks_before_replacing_and_the_tab_follows_the_new_file() {
    let scratch = Scratch::default();
    let old = scratch.write("old.json", level("old"));
    let taken = scratch.write("taken.json", "precious");
    let mut window = Window::open(&[&old]);
    rename(&mut window, "new");
    window.press("Ctrl+Shift+S");
    window.enter_path(&scratch.path("taken"));
    assert!(window.shows("taken.json already exists") && read(&taken) == "precious");
    window.click("Replace");
    window.settle();
    assert_eq!((read(&old), read(&taken)), (level("old"), level("new")));
    assert!(window.shows("taken.json tab") && !window.document().is_dirty());
}

#[test]
fn closing_unsaved_work_asks_and_does_as_told() {
    for (answer, is_closed, on_disk) in [
        ("Cancel", false, "a"),
        ("Don't Save", true, "a"),
        ("Save", true, "b"),
    ] {
        let scratch = Scratch::default();
        let path = scratch.write("a.json", level("a"));
        let mut window = Window::open(&[&path]);
        rename(&mut window, "b");
        window.click("Close a.json");
        window.frames(10);
        window.click(answer);
        window.settle();
        assert_eq!(
            (!window.shows("a.json tab"), read(&path)),
            (is_closed, level(on_disk)),
            "{answer}"
        );
    }
}

fn press_the_windows_close_button(window: &mut Window) {
    window
        .harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    window.settle();
}

#[test]
fn quitting_waits_for_an_untitled_document_to_get_a_file() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[]);
    window.run_from_palette("new level");
    rename(&mut window, "first");
    press_the_windows_close_button(&mut window);
    window.press("Enter");
    window.settle();
    window.press("Escape");
    window.settle();
    assert!(!window.app().is_quitting() && window.document().is_dirty());

    window.press("Ctrl+Q");
    window.press("Enter");
    window.enter_path(&scratch.path("first.json"));
    assert!(window.app().is_quitting() && read(&scratch.path("first.json")).contains("\"first\""));
}

#[test]
fn a_failed_save_is_shown_keeps_the_tab_unsaved_and_stops_a_quit() {
    let scratch = Scratch::default();
    let path = scratch.write("a.json", level("a"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let mut window = Window::open(&[&path]);
    rename(&mut window, "b");
    window.press("Ctrl+Q");
    window.press("Enter");
    window.settle();
    assert!(window.shows("Not saved. The file is read-only."));
    assert!(
        window.document().is_dirty() && !window.app().is_quitting() && read(&path) == level("a")
    );
}

#[test]
fn composing_with_an_input_method_fires_no_shortcut_and_makes_no_step() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level(""))]);
    rename(&mut window, "");
    window.send(Event::Ime(ImeEvent::Preedit {
        text: "guan".into(),
        active_range_chars: None,
    }));
    window.press("Ctrl+W");
    assert_eq!(window.document().step_count(), 0);
    window.send(Event::Ime(ImeEvent::Commit("关".into())));
    assert_eq!(
        (window.text(), window.document().step_count()),
        (level("关"), 1)
    );
}

#[test]
fn the_history_panel_goes_back_and_forward_by_a_click() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    rename(&mut window, "b");
    window.click("Bottom Panel");
    window.click("History");
    window.click("As opened");
    assert_eq!(window.text(), level("a"));
    window.click("Rename level");
    assert_eq!(window.text(), level("b"));
}

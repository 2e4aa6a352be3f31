//! Translating in the window.

use super::languages::{Folder, texts};
use super::window::{editor, title};
use super::{CHINESE, ENGLISH};
use crate::support::{Scratch, Window, read};

pub fn languages_of(folder: &Folder, name: &str) -> Window {
    let mut window = Window::open(&[&folder.scratch.path(name)]);
    window.press("Ctrl+3");
    window.settle();
    window
}

/// Clicks the field of a language in the row of the source's line that reads like this.
pub fn click_cell(window: &mut Window, folder: &Folder, locale: &str, source: &str) {
    let story = folder.story();
    let line = story
        .source
        .all
        .iter()
        .find(|line| line.text == source)
        .unwrap();
    window.click(&format!("{locale} {}", line.id));
    window.press("Ctrl+A");
}

pub fn enter(window: &mut Window, text: &str) {
    window.type_text(text);
    window.press("Enter");
    window.settle();
}

#[test]
fn a_lone_dialogue_gets_a_second_language_which_is_typed_in_its_column() {
    let scratch = Scratch::default();
    let source = texts(&["Good day", "OK", "Good night"]);
    scratch.write("gate.mortared", super::compiled(&source));
    let mut window = Window::open(&[&scratch.write("gate.mortar", &source)]);
    window.run_from_palette("Add Language");
    window.settle();
    for locale in ["en", "de"] {
        enter(&mut window, locale);
    }
    assert!(!scratch.path("gate.mortared").exists() && scratch.path("en/gate.mortared").exists());
    let folder = Folder {
        source: scratch.path("en/gate.mortar"),
        table: scratch.path("lines.csv"),
        scratch,
    };
    window.click("Left to do (3)");
    click_cell(&mut window, &folder, "de", "Good day");
    for text in ["Guten Tag", "OK", "Gute Nacht"] {
        enter(&mut window, text);
    }
    assert!(window.shows("Every line is translated"));
    assert_eq!(folder.read("de/gate.mortar"), source);
    window.save();
    assert_eq!(
        folder.read("de/gate.mortar"),
        texts(&["Guten Tag", "OK", "Gute Nacht"])
    );
    assert_eq!(
        (read(&folder.source), folder.states()),
        (source, vec!["done"; 3])
    );

    window.press("Ctrl+Z");
    window.save();
    assert_eq!(
        folder.read("de/gate.mortar"),
        texts(&["Guten Tag", "OK", "Good night"])
    );
    assert_eq!(folder.states(), ["done", "done", "missing"]);
}

#[test]
fn a_reworded_source_shows_as_outdated_until_the_translation_is_confirmed() {
    let folder = Folder::with(&[
        ("en/s.mortar", &texts(&["Good day"])),
        ("de/s.mortar", &texts(&["Guten Tag"])),
    ]);
    let mut window = languages_of(&folder, "en/s.mortar");
    click_cell(&mut window, &folder, "en", "Good day");
    enter(&mut window, "Hello");
    assert!(window.shows("Outdated"));
    window.save();
    assert_eq!(folder.states(), ["outdated"]);
    window.click("Still Right");
    window.save();
    assert_eq!(
        (folder.states(), folder.read("de/s.mortar")),
        (vec!["done"], texts(&["Guten Tag"]))
    );
}

#[test]
fn a_rename_on_the_graph_is_one_step_and_reaches_the_translations_tab() {
    let folder = Folder::with(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", CHINESE)]);
    let mut window = Window::open(&[&folder.scratch.path("zh-Hans/a.mortar"), &folder.source]);
    window.click_at(title(&window, "Shed"));
    window.press("Enter");
    window.press("Ctrl+A");
    enter(&mut window, "Hut");
    assert_eq!(window.document().step_count(), 1);
    window.save();
    window.click("zh-Hans/a.mortar tab");
    window.wait_until("the tab follows", |window| {
        window.text() == CHINESE.replace("Shed", "Hut")
    });
}

#[test]
fn differences_are_brought_in_line_or_kept_from_either_tab() {
    let changed = CHINESE
        .replace("fuel = Fuel.oil", "fuel = Fuel.brandy")
        .replace("} -> Dawn", "}");
    for name in ["en/a.mortar", "zh-Hans/a.mortar"] {
        let folder = Folder::with(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", &changed)]);
        let mut window = languages_of(&folder, name);
        assert!(window.shows("2 differences from en"));
        window.click("Keep");
        window.settle();
        window.run_from_palette("Bring All in Line");
        window.settle();
        assert!(window.shows("No new differences from en, 1 kept"));
        window.press("Ctrl+Z");
        window.settle();
        assert!(window.shows("1 difference from en, 1 kept"));
        window.press("Ctrl+Shift+Z");
        window.save();
        assert_eq!(
            folder.read("zh-Hans/a.mortar"),
            CHINESE.replace("} -> Dawn", "}")
        );
        assert_eq!(folder.problems("zh-Hans/a.mortar"), []);
    }
}

#[test]
fn a_text_that_belongs_to_no_line_is_given_to_one() {
    let folder = Folder::with(&[
        ("en/s.mortar", &texts(&["One", "Two"])),
        ("de/s.mortar", &texts(&["Zwei"])),
    ]);
    let mut window = languages_of(&folder, "en/s.mortar");
    window.click("Use…");
    window.click("Zwei");
    window.settle();
    window.click("Bring in Line");
    window.save();
    assert_eq!(folder.read("de/s.mortar"), texts(&["One", "Zwei"]));
}

#[test]
fn the_preview_changes_its_language_and_keeps_its_place() {
    let folder = Folder::with(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", CHINESE)]);
    let mut window = Window::open(&[&folder.source]);
    window.press("2");
    let path = editor(&window).state().scene().path().to_vec();
    window.press("Shift+L");
    window.settle();
    let scene = editor(&window).state().scene();
    assert!(scene.page().unwrap().starts_with("渔网") && scene.path() == path);
    window.press("Shift+L");
    assert!(
        editor(&window)
            .state()
            .scene()
            .page()
            .unwrap()
            .starts_with("Nets")
    );
}

#[test]
fn an_import_shows_a_tick_for_each_line_and_undo_does_not_take_the_ids_away() {
    let folder = Folder::with(&[
        ("en/s.mortar", &texts(&["One", "Hi {name}", "Three"])),
        ("de/s.mortar", &texts(&["One", "Hi {name}", "Three"])),
    ]);
    let mut window = languages_of(&folder, "en/s.mortar");
    window.click("Export Lines…");
    window.enter_path(&folder.table);
    window.settle();
    assert_eq!(window.document().step_count(), 0);
    folder.fill(
        "de",
        &[("One", "Eins"), ("Hi {name}", "Hallo"), ("Three", "Drei")],
    );
    window.click("Import Lines…");
    window.enter_path(&folder.table);
    window.settle();
    assert!(window.shows("2 of 3 lines will change") && window.shows("Lacks {name}"));
    window.click(&format!(
        "de/s.mortar, {}, row 4",
        folder.column("line id")[2]
    ));
    window.click("Import 1 Line");
    window.wait_until("the line is in", |window| window.shows("Left to do (2)"));
    window.settle();
    assert_eq!(
        folder.read("de/s.mortar"),
        texts(&["Eins", "Hi {name}", "Three"])
    );
}

#[test]
fn translations_that_were_not_saved_come_back_after_a_crash() {
    let folder = Folder::with(&[
        ("en/s.mortar", &texts(&["One"])),
        ("de/s.mortar", &texts(&["One"])),
    ]);
    let state = Scratch::default();
    let mut window = Window::with_state_in(&state.path(""), &[&folder.source]);
    window.press("Ctrl+3");
    window.settle();
    click_cell(&mut window, &folder, "de", "One");
    enter(&mut window, "Eins");
    drop(window);
    let mut window = Window::restarted_with_recovery(&state.path(""));
    window.press("Enter");
    window.settle();
    window.save();
    assert_eq!(folder.read("de/s.mortar"), texts(&["Eins"]));
}

#[test]
fn save_all_loses_nothing_when_the_source_and_a_translation_both_have_edits() {
    save_both_with_tabs_in_order(["zh-Hans/a.mortar", "en/a.mortar"]);
    save_both_with_tabs_in_order(["en/a.mortar", "zh-Hans/a.mortar"]);
}

fn save_both_with_tabs_in_order(names: [&str; 2]) {
    let folder = Folder::with(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", CHINESE)]);
    let [first, second] = names.map(|name| folder.scratch.path(name));
    let mut window = Window::open(&[&first, &second]);
    window.click("en/a.mortar tab");
    window.settle();
    window.click_at(title(&window, "Shed"));
    window.press("Enter");
    window.press("Ctrl+A");
    enter(&mut window, "Hut");
    window.click("zh-Hans/a.mortar tab");
    window.press("Ctrl+3");
    window.settle();
    click_cell(&mut window, &folder, "zh-Hans", "Captain");
    enter(&mut window, "水手");
    let expected = CHINESE.replace("Shed", "Hut").replace("船长", "水手");
    window.run_from_palette("Save All");
    window.wait_until("the tab has both", |window| window.text() == expected);
    window.save();
    assert_eq!(folder.read("zh-Hans/a.mortar"), expected);
    assert_eq!(folder.problems("zh-Hans/a.mortar"), []);
}

#[test]
fn the_old_and_the_new_words_of_an_outdated_line_stand_apart() {
    let folder = Folder::exported(&[
        (
            "en/s.mortar",
            &texts(&["It costs 10 gold.", "Mara: No refunds."]),
        ),
        (
            "de/s.mortar",
            &texts(&["Es kostet 10 Gold.", "Mara: Nichts zurück."]),
        ),
    ]);
    let mut dialogue = folder.open();
    super::retype(&mut dialogue, "It costs 10 gold.", "It costs 12 gold.");
    super::retype(
        &mut dialogue,
        "Mara: No refunds.",
        "Mara: All sales are final.",
    );
    folder.save(&mut dialogue);
    let window = languages_of(&folder, "en/s.mortar");
    assert!(window.shows("It costs 10 12 gold."));
    assert!(window.shows("Mara: No refunds All sales are final."));
}

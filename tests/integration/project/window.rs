use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::{files_in, showcase, with_settings};
use crate::support::{Scratch, Window, read};

pub fn type_into(window: &mut Window, field: &str, text: &str) {
    window.click_at(
        window
            .harness
            .get_by_role_and_label(Role::TextInput, field)
            .rect()
            .center(),
    );
    window.press("Ctrl+A");
    window.type_text(text);
    window.settle();
}

fn click_row(window: &mut Window, text: &str) {
    window.click_at(
        window
            .harness
            .get_all_by_label_contains(text)
            .last()
            .unwrap()
            .rect()
            .center(),
    );
    window.settle();
}

pub fn go_to_file(window: &mut Window, name: &str) {
    window.press("Ctrl+Alt+O");
    window.settle();
    window.type_text(name);
    window.press("Enter");
    window.settle();
}

#[test]
fn a_new_project_is_set_up_saved_exported_and_comes_back_with_its_tabs() {
    let scratch = Scratch::default();
    scratch.write("documents/other.txt", "");
    let mut window = Window::open(&[]);
    window.click("New Project…");
    window.type_text("levels");
    window.press("Enter");
    window.enter_path(&scratch.path("documents/Puzzles.trowel"));
    type_into(&mut window, "Folder", "built");
    go_to_file(&mut window, "lev/thin");
    type_into(&mut window, "Name", "Dünnes Eis");
    window.run_from_palette("Export Project");
    window.settle();
    assert!(
        read(&scratch.path("documents/Puzzles/built/levels/thin-ice.json")).contains("Dünnes Eis")
    );
    let settings: serde_json::Value =
        serde_json::from_str(&read(&scratch.path("documents/Puzzles/Puzzles.trowel"))).unwrap();
    assert_eq!(
        settings,
        serde_json::json!({ "trowel_project": 1, "export": { "folder": "built" } })
    );

    window.run_from_palette("Close Project");
    window.settle();
    assert!(window.shows("Recent projects") && window.app().document().is_none());
    window.click("Puzzles.trowel");
    window.settle();
    assert!(window.text().contains("Dünnes Eis") && window.shows("Puzzles.trowel tab"));
}

#[test]
fn changing_project_closes_the_old_tabs_but_for_unsaved_ones() {
    let scratch = Scratch::default();
    let files = ["old/saved.md", "old/edited.md"].map(|name| scratch.write(name, "text"));
    scratch.write("other/readme.md", "");
    let project = scratch.write("new/New.trowel", r#"{"trowel_project": 1}"#);
    let mut window = Window::open(&[&files[0], &files[1], &scratch.path("other")]);
    window.type_text("more ");
    assert!(window.shows("saved.md tab"));
    window.press("Ctrl+Shift+O");
    window.enter_path(&project);
    assert!(window.shows("New.trowel tab") && !window.shows("saved.md tab"));
    assert!(window.shows("edited.md"));
}

#[test]
fn search_finds_words_in_every_kind_and_in_unsaved_tabs_and_replace_changes_only_words() {
    let scratch = Scratch::default();
    let project = showcase(&scratch);
    scratch.write(
        "game/words.mortar",
        "// slimes\nnode Slimes { text: \"Two SLIMES wait\" with events: [11, f()] }\nfn f()\n",
    );
    let mut window = Window::open(&[&project]);
    go_to_file(&mut window, "yard.json");
    type_into(&mut window, "Name", "Slimes $1");
    window.press("Ctrl+Shift+H");
    window.settle();
    window.type_text("slimes");
    window.settle();
    assert!(
        [
            "keeper.mortar, Start: ",
            "levels/yard.json: Slimes $1",
            "music/dance.json: The slimes'",
            "dancers.lua, line"
        ]
        .iter()
        .all(|row| window.shows(row))
    );
    click_row(&mut window, "keeper.mortar, Start: ");
    assert!(
        window
            .editor::<trowel::dialogue::ui::DialogueEditor>()
            .state()
            .selection()
            .part()
            .is_some_and(|selection| selection.element.is_some())
    );

    type_into(&mut window, "Replace with", "\"$1\" 好");
    window.click("Replace All…");
    window.settle();
    assert!(window.shows("Replace in 5 files?"));
    window.click("Replace");
    window.settle();
    assert_eq!(
        read(&scratch.path("game/words.mortar")),
        "// slimes\nnode Slimes { text: \"Two \\\"$1\\\" 好 wait\" with events: [11, f()] }\nfn f()\n"
    );
    assert!(
        read(&scratch.path("game/dialogue/keeper.mortar")).contains("The \\\"$1\\\" 好 have")
            && !window.document().is_dirty()
    );
    window.press("Ctrl+Z");
    assert!(window.text().contains("The slimes have"));
    window.click("yard.json tab, unsaved");
    assert!(
        window.text().contains(r#""\"$1\" 好 $1""#)
            && read(&scratch.path("game/levels/yard.json")).contains("The Dancing Yard")
    );
}

#[test]
fn one_list_has_every_files_problems_and_follows_the_disk() {
    let scratch = Scratch::default();
    showcase(&scratch);
    let mut window = Window::open(&[&with_settings(&scratch, r#""start_scene": "gone.scene""#)]);
    assert!(window.shows("Game.trowel: gone.scene is missing."));
    scratch.write("game/new/deep/a.lua", "local a = 1\nif then");
    window.wait_until("the new file's error shows", |window| {
        window.shows("new/deep/a.lua: line 2")
    });
    window.settle();
    click_row(&mut window, "new/deep/a.lua: line 2");
    assert!(window.app().status()[0].starts_with("line 2"));
    std::fs::rename(
        scratch.path("game/yard.scene"),
        scratch.path("game/gone.scene"),
    )
    .unwrap();
    window.wait_until("the scene is found", |window| {
        !window.shows("gone.scene is missing")
    });
}

#[test]
fn a_newer_project_is_named_and_left_alone() {
    let scratch = Scratch::default();
    let project = scratch.write("game/Next.trowel", r#"{"trowel_project": 7}"#);
    let mut window = Window::open(&[&project]);
    window.save();
    assert!(
        window.shows("Next.trowel could not be opened")
            && window.shows("newer Trowel (format version 7)")
    );
    assert_eq!(
        (files_in(&scratch, "game").len(), &*read(&project)),
        (1, r#"{"trowel_project": 7}"#)
    );
}

fn definition_of(window: &mut Window, word: &str) {
    window.click_at(
        window
            .harness
            .get_by_role(Role::MultilineTextInput)
            .rect()
            .center(),
    );
    window.press("Ctrl+Home");
    window.press("Ctrl+F");
    window.type_text(word);
    for keys in ["Escape", "ArrowRight", "ArrowLeft", "F12"] {
        window.press(keys);
    }
    window.settle();
}

#[test]
fn go_to_definition_leads_from_script_to_content_and_back() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&showcase(&scratch)]);
    go_to_file(&mut window, "keeper.lua");
    definition_of(&mut window, "\"dialogue/keeper");
    assert!(window.text().contains("node Start"));
    window.press("Ctrl+E");
    definition_of(&mut window, "fn open_gate");
    assert!(
        window.text().contains("function functions.open_gate")
            && window.app().status()[0].starts_with("line 21")
    );
    go_to_file(&mut window, "dancers.lua");
    definition_of(&mut window, "Mab");
    assert!(window.text().contains("judgeLineList"));
}

//! Checking a whole project: on all cores, and in the window again after a change.

use std::collections::BTreeMap;
use std::fs;

use trowel::document::job::Waker;
use trowel::document::project::Project;
use trowel::project::index::Index;

use crate::support::{Scratch, eventually, trowel};

const LEVEL: &str = r#"{"levelname": "", "map": [[1, 10]], "players": [{"x": 0, "y": 0}]}"#;
const STORY: &str = "node Start {\n    text: \"Hello\"\n}\n";

fn check_counts(index: &Index) -> BTreeMap<String, u64> {
    let entries = index.entries.iter();
    entries
        .map(|(path, entry)| (index.project.name_of(path), entry.check_count))
        .collect()
}

/// The files that have been checked since `change`, once `awaited` is among them.
fn checked_after(index: &mut Index, awaited: &str, change: impl FnOnce()) -> Vec<String> {
    let before = check_counts(index);
    change();
    eventually("the change is checked", || {
        index.update();
        let mut counts = check_counts(index);
        counts.retain(|name, count| *count > before.get(name).copied().unwrap_or(0));
        (counts.contains_key(awaited) && !index.is_busy()).then(|| counts.into_keys().collect())
    })
}

#[test]
fn a_change_has_only_the_files_that_it_concerns_checked_again() {
    let scratch = Scratch::default();
    let write = |name: &str, text: &str| drop(scratch.write(&format!("game/{name}"), text));
    write("levels/one.json", LEVEL);
    write("de/intro.mortar", STORY);
    write("en/intro.mortar", STORY);
    write("en/outro.mortar", STORY);
    write("main.lua", "print(best_score)\n");
    write("scores.lua", "print(1)\n");
    let root = Project::open(&scratch.path("game")).unwrap().root;
    let index = &mut Index::start(&root, &Waker::none());
    index.set_checking(true);
    assert_eq!(checked_after(index, "scores.lua", || {}).len(), 6);
    let has_problems = |index: &Index| !index.entries[&root.join("main.lua")].problems.is_empty();
    assert!(has_problems(index));

    let mut after_writing = |name, text| checked_after(index, name, || write(name, text));
    assert_eq!(after_writing("levels/two.json", LEVEL), ["levels/two.json"]);
    assert_eq!(
        after_writing("en/intro.mortar", "node Start {\n    text: \"Hi\"\n}\n"),
        ["de/intro.mortar", "en/intro.mortar"]
    );
    assert_eq!(
        after_writing("scores.lua", "_G.best_score = 0\n"),
        ["main.lua", "scores.lua"]
    );
    assert!(!has_problems(index));

    // Without English, another language is the source.
    let remove = || fs::remove_dir_all(root.join("en")).unwrap();
    assert_eq!(
        checked_after(index, "de/intro.mortar", remove),
        ["de/intro.mortar"]
    );
}

#[test]
fn a_script_is_checked_again_only_for_what_it_can_know_of() {
    let scratch = Scratch::default();
    let write = |name: &str, text: &str| drop(scratch.write(&format!("game/{name}"), text));
    let class = |member: &str| format!("local M = {{}}\nfunction M:{member}() end\nreturn M\n");
    write("alone.lua", &class("on_start"));
    write("caller.lua", "print(1)\n");
    write("door.lua", &class("on_opened"));
    write("main.lua", "require('tools').dig()\n");
    write("music.lua", "njin.sound_load('theme.ogg')\n");
    write("tools.lua", &class("dig"));
    let root = Project::open(&scratch.path("game")).unwrap().root;
    let index = &mut Index::start(&root, &Waker::none());
    index.set_checking(true);
    checked_after(index, "tools.lua", || {});
    let faulty = |index: &Index| -> Vec<String> {
        let entries = index.entries.iter();
        let faulty = entries.filter(|(_, entry)| !entry.problems.is_empty());
        faulty
            .map(|(path, _)| index.project.name_of(path))
            .collect()
    };
    assert_eq!(faulty(index), ["door.lua", "music.lua"]);

    let checked = checked_after(index, "alone.lua", || write("alone.lua", &class("rest")));
    assert_eq!(checked, ["alone.lua"]);

    let checked = checked_after(index, "tools.lua", || write("tools.lua", &class("shovel")));
    assert_eq!(checked, ["main.lua", "tools.lua"]);
    assert_eq!(faulty(index), ["door.lua", "main.lua", "music.lua"]);

    // A method that some script calls is no misspelt callback.
    let calling = "return function(door) door:on_opened() end\n";
    let checked = checked_after(index, "caller.lua", || write("caller.lua", calling));
    assert_eq!(checked, ["caller.lua", "door.lua"]);

    let checked = checked_after(index, "music.lua", || write("theme.ogg", ""));
    assert_eq!(checked, ["music.lua"]);
    assert_eq!(faulty(index), ["main.lua"]);
}

#[test]
fn a_folder_has_the_problems_of_its_files_in_their_order() {
    let scratch = Scratch::default();
    let mut one_by_one = String::new();
    for number in 0..12 {
        let (extension, text) = match number % 3 {
            0 => ("json", LEVEL.replace("10", "1")),
            1 => ("lua", format!("print(unknown{number})\n")),
            _ => (
                "mortar",
                format!("node Start {{ text: \"Hi\" }} -> Gone{number}\n"),
            ),
        };
        let file = scratch.write(&format!("game/{number:02}.{extension}"), text);
        let problems = trowel(&[&"check", &file]).stdout;
        assert!(!problems.is_empty(), "{number}");
        one_by_one += &problems;
    }
    assert_eq!(
        trowel(&[&"check", &scratch.path("game")]).stdout,
        one_by_one
    );
}

#[test]
fn a_text_that_is_added_to_a_language_ends_the_warning_in_a_script() {
    let scratch = Scratch::default();
    let write = |name: &str, text: &str| drop(scratch.write(&format!("game/{name}"), text));
    write("en.json", r#"{"bye": "Bye"}"#);
    write("main.lua", "print(njin.tr('hello'))");
    write(
        "main.scene",
        r#"{"trowel_scene": 1, "languages": ["en.json"], "run_at_start": ["main.lua"]}"#,
    );
    let root = Project::open(&scratch.path("game")).unwrap().root;
    let index = &mut Index::start(&root, &Waker::none());
    index.set_checking(true);
    let problem_count = |index: &Index| index.entries[&root.join("main.lua")].problems.len();
    checked_after(index, "main.lua", || {});
    assert_eq!(problem_count(index), 1);
    checked_after(index, "main.lua", || {
        write("en.json", r#"{"hello": "Hello"}"#);
    });
    assert_eq!(problem_count(index), 0);
}

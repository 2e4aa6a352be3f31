//! The file tree.

use egui::PointerButton;
use egui::accesskit::Toggled;
use egui_kittest::kittest::{NodeT, Queryable};

use super::{files_in, showcase};
use crate::support::{Scratch, Window, read, trowel};

pub fn from_menu(window: &mut Window, row: &str, command: &str) {
    window.click_with(PointerButton::Secondary, window.node(row).rect().center());
    window.click(command);
    window.settle();
}

pub fn enter(window: &mut Window, text: &str) {
    window.type_text(text);
    window.press("Enter");
    window.settle();
}

fn open(scratch: &Scratch, folders: &[&str]) -> Window {
    let mut window = Window::open(&[&showcase(scratch)]);
    for folder in folders {
        let row = window
            .harness
            .query_all_by_label(folder)
            .next()
            .unwrap()
            .rect();
        window.click_at(row.center());
        window.settle();
    }
    window
}

#[test]
fn a_rename_shows_and_then_updates_what_names_the_file_in_tabs_and_on_disk() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, &["scripts", "music"]);
    let renames = [
        (
            "yard.lua",
            "grounds",
            "scripts/hero.lua",
            "require(\"grounds\")",
        ),
        ("hero.lua", "Held 好", "yard.scene", "scripts/Held 好.lua"),
        (
            "first-light.ogg",
            "song",
            "music/dance.json",
            "\"song.ogg\"",
        ),
        (
            "music",
            "it's",
            "scripts/dancers.lua",
            "trowel.chart(\"it's/dance.json\")",
        ),
        ("yard.scene", "main", "Game.trowel", "main.scene"),
    ];
    for (row, name, referrer, expected) in renames {
        from_menu(&mut window, row, "Rename or Move File…");
        enter(&mut window, name);
        assert!(
            window.shows(referrer)
                && window.shows("afterwards")
                && !files_in(&scratch, "game").concat().contains(name),
            "{row}"
        );
        window.press("Enter");
        window.settle();
        assert!(
            read(&scratch.path(&format!("game/{referrer}"))).contains(expected),
            "{row}"
        );
        window.wait_until("the tree follows", |window| window.shows(name));
        window.settle();
    }
    assert!(
        window.shows("main.scene tab")
            && !window.document().is_dirty()
            && window.document().steps_done() == 1
    );
    let project = scratch.path("game/Game.trowel");
    assert_eq!(
        (
            trowel(&[&"check", &project]).stdout,
            trowel(&[&"run", &project, &"--frames", &"5"]).code
        ),
        (String::new(), 0)
    );
}

#[test]
fn a_dragged_file_takes_its_side_file_along_and_says_what_it_can_no_longer_reach() {
    let scratch = Scratch::default();
    scratch.write("side/dance.json.trowel-data", r#"{"version": 1}"#);
    let mut window = open(&scratch, &["music"]);
    std::fs::rename(
        scratch.path("side/dance.json.trowel-data"),
        scratch.path("game/music/dance.json.trowel-data"),
    )
    .unwrap();
    window.drag(
        window.node("dance.json").rect().center(),
        window.node("levels").rect().center(),
    );
    window.settle();
    assert!(window.shows("first-light.ogg, which it will no longer be able to reach"));
    window.click("Rename Only");
    window.settle();
    assert_eq!(
        files_in(&scratch, "game/levels"),
        ["dance.json", "dance.json.trowel-data", "yard.json"]
    );
    assert!(read(&scratch.path("game/scripts/dancers.lua")).contains("\"music/dance.json\""));
}

#[test]
fn files_and_folders_are_made_but_never_over_another_or_outside() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, &[]);
    from_menu(&mut window, "levels", "New Folder…");
    enter(&mut window, "world 2");
    from_menu(&mut window, "levels", "New File Here…");
    window.click("Level");
    for (name, refusal) in [
        ("levels/yard", "is there already"),
        ("../a", "outside the project"),
        ("a?", "cannot be empty"),
    ] {
        window.press("Ctrl+A");
        enter(&mut window, name);
        assert!(window.shows(refusal), "{name}");
    }
    window.press("Ctrl+A");
    enter(&mut window, "levels/world 2/关");
    assert_eq!(
        (
            read(&scratch.path("game/levels/world 2/关.json")),
            window.text()
        ),
        (
            trowel::level::BLANK.to_owned(),
            trowel::level::BLANK.to_owned()
        )
    );
}

#[test]
fn the_kind_of_a_new_file_follows_the_extension_that_is_typed() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, &[]);
    from_menu(&mut window, "levels", "New File Here…");
    window.click("Level");
    for (name, kind) in [
        ("util.lua", "Script"),
        ("notes.md", "Plain text"),
        ("cave.json", "Level"),
        ("cave", "Level"),
    ] {
        window.press("Ctrl+A");
        window.type_text(name);
        window.settle();
        let mark = window.node(kind).accesskit_node().toggled();
        assert_eq!(mark, Some(Toggled::True), "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_deleted_file_is_in_the_trash() {
    let home = Scratch::default();
    crate::support::confined(
        &format!("XDG_DATA_HOME='{}' exec", home.path("").display()),
        || {
            let scratch = Scratch::default();
            let mut window = open(&scratch, &["levels"]);
            from_menu(&mut window, "yard.json", "Move File to Trash…");
            window.press("Enter");
            window.settle();
            let trashed = std::path::Path::new(&std::env::var("XDG_DATA_HOME").unwrap())
                .join("Trash/files/yard.json");
            assert!(
                read(&trashed).contains("The Dancing Yard")
                    && files_in(&scratch, "game/levels").is_empty()
            );
        },
    );
}

#[test]
fn a_picture_is_shown_and_a_sound_played() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, &["art", "music"]);
    window.click("tiles.png");
    window.settle();
    let area = window.node("Picture").rect();
    assert!(
        window.shows("128 × 48 pixels")
            && window
                .pixels(area)
                .pixels()
                .any(|pixel| pixel[1] > 180 && pixel[0] < 120)
    );
    window.click("first-light.ogg");
    window.settle();
    window.press("Space");
    window.wait_until("it plays", |window| {
        window.shows("Pause (Space)") && !window.shows("0.00 of 32")
    });
    window.click("New Chart from This Song");
    window.settle();
    assert!(window.text().contains("judgeLineList"));
}

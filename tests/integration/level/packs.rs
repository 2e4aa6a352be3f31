//! A folder of levels: its order, its ratings, rearranging it and playing through it.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use egui::{PointerButton, Pos2, Rect, pos2};
use egui_kittest::kittest::Queryable;
use fastrand::Rng;
use serde_json::{Value, json};
use trowel::document::disk::file_name;
use trowel::document::file_order;
use trowel::document::job::Waker;
use trowel::level::pack::naming::{Pattern, renames_for, room_for_copy};
use trowel::level::pack::{Catalogue, levels_in};
use trowel::level::ui::LevelEditor;
use trowel::level::{Level, SAMPLES};
use trowel::project::moving::{Move, Moves};

use super::designing::{at, open};
use super::findings::{TWO_WAYS, UPPER_WAY};
use super::level_text;
use crate::support::{Scratch, Window, eventually, files_below, read};

/// A level that is won by this many steps to the right.
fn corridor(name: &str, moves: usize) -> String {
    let row = [vec![1; moves], vec![10]].concat();
    let text = level_text(&json!([row]).to_string(), "");
    text.replace(r#""levelname":"""#, &format!(r#""levelname":"{name}""#))
}

fn paths(stems: &str) -> Vec<PathBuf> {
    let path = |stem| Path::new("no-such-pack").join(format!("{stem}.json"));
    stems.split_whitespace().map(path).collect()
}

fn stems(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| file_name(&path.with_extension("")))).join(" ")
}

fn renamed(order: &[PathBuf], renames: Vec<(PathBuf, PathBuf)>) -> Vec<PathBuf> {
    let renames = HashMap::<_, _>::from_iter(renames);
    let new = order.iter().map(|path| renames.get(path).unwrap_or(path));
    new.cloned().collect()
}

#[test]
fn a_new_order_is_written_in_the_style_of_the_pack() {
    for (order, expected) in [
        ("a b c", "a b c"),
        ("b a c", "01-b 02-a 03-c"),
        ("02-b 01-a 03-c", "01-b 02-a 03-c"),
        ("30_c 10_a 20_b", "10_c 20_a 30_b"),
        ("level10 level2 level9", "level2 level9 level10"),
        ("2-1 1-1 1-2", "1-1 1-2 2-1"),
        ("w1-2-ice w1-1-sun", "w1-1-ice w1-2-sun"),
        ("level1 bonus level2", "level1 level2-bonus level3"),
        ("00-a new 01-b", "00-a 01-new 02-b"),
        ("ice-2 ice sun", "01-ice-2 02-ice 03-sun"),
        ("第2关-冰 第1关-火", "第1关-冰 第2关-火"),
    ] {
        let order = paths(order);
        assert_eq!(stems(&renamed(&order, renames_for(&order))), expected);
    }
}

#[test]
fn any_names_can_be_put_in_any_order() {
    const PARTS: [&str; 10] = ["a", "B", "level", "-", "0", "1", "07", "99", "冰", "."];
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let mut stem = |_| String::from_iter([(); 3].map(|()| random.choice(PARTS).unwrap()));
        let names = BTreeSet::from_iter((0..2 + seed % 6).map(&mut stem));
        let mut order = paths(&Vec::from_iter(names).join(" "));
        random.shuffle(&mut order);
        let new = renamed(&order, renames_for(&order));
        assert!(
            new.is_sorted_by(|one, other| file_order::compare(one, other).is_lt()),
            "{} gave {}",
            stems(&order),
            stems(&new)
        );
    }
}

#[test]
fn a_copy_or_a_new_level_takes_the_next_number() {
    for (pack, expected) in [
        ("a b", "a a-copy b"),
        ("01-a 02-b 05-c", "01-a 02-a-copy 03-b 05-c"),
        ("level1 level2", "level1 level2 level3"),
        ("1-1 1-2 2-1", "1-1 1-1-copy 1-2 2-1"),
    ] {
        let pack = paths(pack);
        let (renames, copy) = room_for_copy(&pack, 0, "copy");
        let mut new = renamed(&pack, renames);
        new.insert(1, copy);
        assert_eq!(stems(&new), expected);
    }
    for (pack, expected) in [
        ("", "01-thin-ice"),
        ("a b", "thin-ice"),
        ("08_a 09_b", "10_thin-ice"),
        ("level1 level2", "level3"),
    ] {
        assert_eq!(Pattern::after(&paths(pack)).stem_for("Thin Ice!"), expected);
    }
    for (file, expected) in [
        ("03-old-name-copy", "03-größe"),
        ("level3", "level3"),
        ("old-name-3", "old-name-3"),
    ] {
        let pattern = Pattern::of(&paths(file)[0], "Old Name");
        assert_eq!(pattern.stem_for("Größe"), expected);
    }
}

#[test]
fn files_trade_names_in_any_way_or_not_at_all() {
    for seed in 0..40 {
        let scratch = Scratch::default();
        let path = |number: usize| scratch.path(&format!("{number}.json"));
        let mut targets = Vec::from_iter(0..7);
        Rng::with_seed(seed).shuffle(&mut targets);
        let pairs = Vec::from_iter((0..5).zip(targets));
        let moves = pairs.iter().filter(|(from, to)| from != to);
        let mut moves = Moves(Vec::from_iter(moves.map(|&(from, to)| Move {
            from: path(from),
            to: path(to),
        })));
        for (from, _) in &pairs {
            scratch.write(&format!("{from}.json"), from.to_string());
            scratch.write(&format!("{from}.json.trowel-data"), from.to_string());
        }
        let must_fail = seed % 2 == 1;
        moves.0.extend(must_fail.then(|| Move {
            from: path(8),
            to: path(9),
        }));
        assert_eq!(moves.make().is_err(), must_fail);
        for (from, to) in pairs {
            let file = path(if must_fail { from } else { to });
            let side = file.with_added_extension("trowel-data");
            assert_eq!(
                [read(&file), read(&side)],
                [(); 2].map(|()| from.to_string())
            );
        }
        assert_eq!(files_below(&scratch.path(""), "json").len(), 5);
    }
}

fn lengths_in(scratch: &Scratch) -> Vec<Option<usize>> {
    let mut pack = Catalogue::new(scratch.path("pack"), &scratch.path("state"));
    eventually("the pack is rated", || {
        pack.update(&Waker::none(), HashMap::new);
        (!pack.is_busy()).then_some(())
    });
    let entries = pack.entries().iter();
    entries
        .map(|entry| pack.rating(entry).unwrap().ok()?.length)
        .collect()
}

#[test]
fn a_rating_is_kept_until_the_level_or_its_rules_change() {
    let scratch = Scratch::default();
    scratch.write("pack/level10.json", corridor("", 3));
    scratch.write("pack/level2.json", level_text("[[1,10,1,2]]", ""));
    scratch.write("pack/level3.json", &corridor("", 3)[..40]);
    scratch.write("pack/settings.json", r#"{"map": "forest"}"#);
    assert_eq!(lengths_in(&scratch), [Some(5), None, Some(3)]);

    // Only a rating that comes from this file can have such a length.
    let kept = &files_below(&scratch.path("state"), "json")[0];
    fs::write(
        kept,
        read(kept).replace(r#""length": 3"#, r#""length": 77"#),
    )
    .unwrap();
    fs::rename(
        scratch.path("pack/level10.json"),
        scratch.path("pack/x.json"),
    )
    .unwrap();
    assert_eq!(lengths_in(&scratch), [Some(5), None, Some(77)]);
    scratch.write("pack/x.json", corridor("", 4));
    let rules = r#"{"version":1,"rules":{"win":"all"}}"#;
    scratch.write("pack/level2.json.trowel-data", rules);
    assert_eq!(lengths_in(&scratch), [Some(1), None, Some(4)]);

    fs::write(kept, "{").unwrap();
    assert_eq!(lengths_in(&scratch), [Some(1), None, Some(4)]);
}

/// Levels named A, B and C, of 3, 1 and 2 moves, with the first one's tab behind the pack's.
fn open_pack(stems: [&str; 3]) -> (Scratch, Window) {
    let scratch = Scratch::default();
    for (stem, (name, moves)) in stems.into_iter().zip([("A", 3), ("B", 1), ("C", 2)]) {
        scratch.write(&format!("pack/{stem}.json"), corridor(name, moves));
    }
    let first = scratch.path(&format!("pack/{}.json", stems[0]));
    let mut window = Window::with_state_in(&scratch.path("state"), &[&first]);
    window.click("Show Level Pack");
    window.settle();
    (scratch, window)
}

/// Each file's name with the name of the level in it.
fn on_disk(scratch: &Scratch) -> String {
    let describe = |path: &PathBuf| {
        let level: Value = serde_json::from_str(&read(path)).unwrap();
        let name = level["levelname"].as_str().unwrap();
        format!("{}:{name}", file_name(&path.with_extension("")))
    };
    let levels = levels_in(&scratch.path("pack")).unwrap();
    Vec::from_iter(levels.iter().map(describe)).join(" ")
}

fn card(window: &Window, text: &str) -> Pos2 {
    window.harness.get_by_label_contains(text).rect().center()
}

fn press(window: &mut Window, keys: &str) {
    window.press(keys);
    window.settle();
}

#[test]
fn cards_follow_unsaved_edits_and_other_programs_and_come_back_at_the_next_start() {
    let (scratch, mut window) = open_pack(["a", "b", "c"]);
    assert!(window.shows("1. A, a.json, Solved in 3 moves, Very easy"));
    assert!(window.shows("3 levels, 3 solved in 6 moves"));
    press(&mut window, "Enter");
    window.press("E");
    window.click_at(at(&window, 1, 0));
    press(&mut window, "Ctrl+L");
    assert!(window.shows("1. A, a.json (unsaved), Unsolvable"));
    // The level's own history is out of reach from here.
    press(&mut window, "Ctrl+Z");
    assert!(window.shows("(unsaved), Unsolvable"));

    scratch.write("pack/b.json", &corridor("B", 1)[..40]);
    window.wait_until("the damage shows", |window| {
        window.shows("2. b, b.json, Cannot be read")
    });
    press(&mut window, "Ctrl+Alt+S");
    drop(window);
    let window = Window::with_state_in(&scratch.path("state"), &[]);
    assert!(window.shows("1. A, a.json, Unsolvable"));
}

#[test]
fn a_drag_renumbers_the_files_with_their_tabs_and_can_be_undone() {
    let (scratch, mut window) = open_pack(["level1", "level2", "level10"]);
    window.begin_drag(card(&window, "1. A"), card(&window, "2. B"));
    window.press("Escape");
    window.release_at(card(&window, "2. B"));
    window.settle();
    assert_eq!(on_disk(&scratch), "level1:A level2:B level10:C");

    window.drag(card(&window, "1. A"), card(&window, "3. C"));
    window.settle();
    assert_eq!(on_disk(&scratch), "level1:B level2:C level10:A");
    press(&mut window, "Ctrl+ArrowLeft");
    assert_eq!(on_disk(&scratch), "level1:B level2:A level10:C");
    window.click("level2.json tab");
    window.settle();
    assert_eq!(window.text(), corridor("A", 3));
    assert!(!window.document().is_dirty() && window.document().step_count() == 0);

    press(&mut window, "Ctrl+L");
    for (keys, expected) in [
        ("Ctrl+Z", "level1:B level2:C level10:A"),
        ("Ctrl+Z", "level1:A level2:B level10:C"),
        ("Ctrl+Y", "level1:B level2:C level10:A"),
    ] {
        press(&mut window, keys);
        assert_eq!(on_disk(&scratch), expected);
    }
}

#[test]
fn a_damaged_level_is_moved_without_a_question() {
    let (scratch, mut window) = open_pack(["level1", "level2", "level3"]);
    let damaged = &corridor("B", 1)[..40];
    scratch.write("pack/level2.json", damaged);
    press(&mut window, "Ctrl+ArrowRight");
    assert_eq!(read(&scratch.path("pack/level1.json")), damaged);
}

#[test]
fn a_script_that_names_the_levels_is_asked_about_and_follows() {
    let (scratch, mut window) = open_pack(["level1", "level2", "level3"]);
    let code = |first, second| format!("a = \"level{first}.json\"\nb = \"level{second}.json\"\n");
    let script = scratch.write("pack/main.lua", code(1, 2));
    press(&mut window, "Ctrl+ArrowRight");
    assert!(window.shows("Rename 2 files"));
    press(&mut window, "Escape");
    assert_eq!(on_disk(&scratch), "level1:A level2:B level3:C");
    for (keys, expected) in [("Ctrl+ArrowRight", code(2, 1)), ("Ctrl+Z", code(1, 2))] {
        press(&mut window, keys);
        press(&mut window, "Enter");
        assert_eq!(read(&script), expected);
    }
    assert_eq!(on_disk(&scratch), "level1:A level2:B level3:C");
}

#[test]
fn levels_are_duplicated_renamed_added_and_sorted_and_all_of_it_is_undone() {
    let (scratch, mut window) = open_pack(["01-a", "02-b", "03-c"]);
    let mut states = vec![on_disk(&scratch)];
    let mut expect = |window: &mut Window, expected: &str| {
        window.settle();
        assert_eq!(on_disk(&scratch), expected);
        states.push(expected.to_owned());
    };
    let enter = |window: &mut Window, keys: &str, name: &str| {
        press(window, keys);
        window.type_text(name);
        window.press("Enter");
    };
    enter(&mut window, "F2", "Open Tab");
    expect(&mut window, "01-open-tab:Open Tab 02-b:B 03-c:C");
    window.click_with(PointerButton::Secondary, card(&window, "2. B"));
    window.click("Duplicate Level");
    expect(
        &mut window,
        "01-open-tab:Open Tab 02-b:B 03-b-copy:B copy 04-c:C",
    );
    enter(&mut window, "F2", "冰");
    expect(&mut window, "01-open-tab:Open Tab 02-b:B 03-冰:冰 04-c:C");
    window.click("Sort by Difficulty");
    expect(&mut window, "01-b:B 02-冰:冰 03-c:C 04-open-tab:Open Tab");
    enter(&mut window, "N", "End");
    expect(
        &mut window,
        "01-b:B 02-冰:冰 03-c:C 04-open-tab:Open Tab 05-end:End",
    );

    for expected in states.iter().rev().skip(1) {
        press(&mut window, "Ctrl+Z");
        assert_eq!(on_disk(&scratch), *expected);
    }
    assert_eq!(read(&scratch.path("pack/01-a.json")), corridor("A", 3));
    for expected in &states[1..] {
        press(&mut window, "Ctrl+Y");
        assert_eq!(on_disk(&scratch), *expected);
    }
}

#[test]
fn no_level_is_lost_to_a_taken_name_or_to_undoing_a_copy_that_was_edited() {
    let (scratch, mut window) = open_pack(["a", "b", "c"]);
    for (name, refusal) in [("b", "there already"), ("../d", "cannot begin with")] {
        press(&mut window, "F2");
        window.press("Tab");
        window.press("Ctrl+A");
        window.type_text(name);
        press(&mut window, "Enter");
        assert!(window.shows(refusal));
        press(&mut window, "Escape");
    }
    press(&mut window, "Ctrl+D");
    scratch.write("pack/a-copy.json", corridor("Mine", 5));
    press(&mut window, "Ctrl+Z");
    assert!(window.shows("has been edited since"));
    assert_eq!(on_disk(&scratch), "a:A a-copy:Mine b:B c:C");
}

#[test]
fn a_pack_is_played_from_one_level_to_the_next() {
    let (_scratch, mut window) = open_pack(["a", "b", "c"]);
    press(&mut window, "Space");
    for (name, moves) in [("A", 3), ("B", 0), ("C", 2)] {
        assert_eq!(window.model::<Level>().name.as_deref(), Some(name));
        assert!(window.editor::<LevelEditor>().session().is_some());
        press(&mut window, "Enter");
        for _ in 0..moves {
            window.press("ArrowRight");
        }
        assert_eq!(window.shows("Enter goes"), moves > 0);
        press(&mut window, if moves > 0 { "Enter" } else { "PageDown" });
    }
    assert!(window.shows("You won 2 of 3 levels, in 5 moves") && window.shows("3. C"));
    let has_tab = ["a", "b", "c"].map(|stem| window.shows(&format!("{stem}.json tab")));
    assert_eq!(has_tab, [true, false, false]);
}

#[test]
fn the_file_tree_shows_a_folder_as_a_pack() {
    let scratch = Scratch::default();
    for (name, bytes) in SAMPLES {
        scratch.write(&format!("game/levels/{name}"), bytes);
    }
    scratch.write("game/scripts/hero.lua", "");
    let mut window = Window::open(&[&scratch.path("game")]);
    let scripts = window.node("scripts").rect().center();
    window.click_with(PointerButton::Secondary, scripts);
    assert!(window.shows("New Folder") && !window.shows("Show Level Pack"));
    window.press("Escape");
    let folder = window.node("levels").rect().center();
    window.click_with(PointerButton::Secondary, folder);
    window.click("Show Level Pack");
    window.settle();
    assert!(window.shows("8 levels, 8 solved"));
    window.send(egui::Event::PointerGone);
    let corner = window.node("Level pack").rect().min;
    window.assert_looks_like("level-pack", Rect::from_min_max(corner, pos2(640.0, 340.0)));
}

#[test]
fn a_card_warns_when_the_level_strays_from_its_intended_solution() {
    let (_scratch, mut window) = open(TWO_WAYS, "");
    window.press("Shift+R");
    for direction in UPPER_WAY {
        window.press(&format!("Arrow{direction:?}"));
    }
    press(&mut window, "Space");
    press(&mut window, "Ctrl+L");
    assert!(window.shows("1. No name, a.json") && !window.shows(", Shortcut"));
    for (tool, [x, y], warning) in [
        ("B", [1, 2], ", Shortcut"),
        ("E", [4, 1], ", Intended fails"),
    ] {
        press(&mut window, "Enter");
        window.press(tool);
        window.click_at(at(&window, x, y));
        press(&mut window, "Ctrl+L");
        assert!(window.shows(warning), "{warning}");
    }
}

#[test]
fn levels_before_the_start_of_a_play_through_do_not_count_as_lost() {
    let (_scratch, mut window) = open_pack(["a", "b", "c"]);
    for keys in ["End", "Space", "ArrowRight", "ArrowRight", "Enter"] {
        press(&mut window, keys);
    }
    assert!(window.shows("You won 1 of 1 level, in 2 moves"));
}

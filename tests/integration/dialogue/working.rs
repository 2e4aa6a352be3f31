//! A writer's whole jobs in the real window.

use egui::{Event, vec2};
use egui_kittest::kittest::Queryable;

use super::window::{editor, open, outline, row, title};
use super::{ENGLISH, compiled, node};
use crate::support::{Window, difference, read, trowel};

fn enter(window: &mut Window, key: &str, text: &str) {
    window.press(key);
    window.type_text(text);
    window.press("Enter");
}

fn pick(window: &mut Window, label: &str, name: &str) {
    window.click(label);
    window.type_text(name);
    window.press("Enter");
}

#[test]
fn a_branching_scene_is_written_from_the_keyboard() {
    let (_scratch, _, mut window) = open("a.mortar", "node Start {\n    text: \"Hi.\"\n}\n");
    window.press("ArrowDown");
    enter(&mut window, "O", "Left");
    enter(&mut window, "ArrowRight", "Cave");
    enter(&mut window, "T", "Dark.");
    window.press("I");
    window.press("ArrowLeft");
    enter(&mut window, "O", "Again");
    enter(&mut window, "C", "sta");
    let start = "node Start {\n    text: \"Hi.\"\n    choice: [\n        \"Left\" -> Cave,\n        \"Again\" -> Start\n    ]\n}\n";
    assert_eq!(
        window.text(),
        format!(
            "let flag: Bool = false\n\n{start}\nnode Cave {{\n    if flag {{\n        text: \"Dark.\"\n    }}\n}}\n"
        )
    );
}

#[test]
fn the_condition_builder_and_the_forms_write_the_language() {
    let source = "let coins: Number = 0\nlet met: Bool\n\nnode A {\n    if met { // known\n        text: \"a\"\n    }\n    choice: [\"go\" -> return]\n}\n";
    let (_scratch, _, mut window) = open("a.mortar", source);
    window.click_at(row(&window, "a").center());
    window.press("ArrowUp");
    pick(&mut window, "What is tested", "coi");
    window.click("Comparison");
    window.click(">=");
    window.click("+ Test");
    window.click("+ Otherwise");
    window.click_at(row(&window, "go").center());
    pick(&mut window, "Open when", "is_day");
    let node = "node A {\n    if coins >= 0 && met { // known\n        text: \"a\"\n    } else {\n        text: \"\"\n    }\n    choice: [\"go\" when is_day() -> return]\n}\n";
    assert_eq!(
        window.text(),
        format!("let coins: Number = 0\nlet met: Bool\n\nfn is_day() -> Bool\n\n{node}")
    );
}

#[test]
fn a_cue_and_a_duration_are_each_dragged_in_one_step() {
    for (name, original) in [("a.mortar", ENGLISH), ("a.mortared", &compiled(ENGLISH))] {
        let (_scratch, _, mut window) = open(name, original);
        window.click_at(title(&window, "Start"));
        window.press("ArrowDown");
        let marker = window.node("Cue 1").rect().center();
        window.drag(marker, marker + vec2(28.0, 0.0));
        assert_eq!(
            (
                difference(original, &window.text()),
                window.document().step_count()
            ),
            (("0", "4"), 1)
        );
        window.press("Ctrl+Z");

        window.press("Ctrl+F");
        window.type_text("wait");
        window.settle();
        window.press("Enter");
        window.frames(40);
        let end = window.node("End of step 2").rect().center();
        window.drag(end, end + vec2(40.0, 0.0));
        let text = window.text();
        let (old, new) = difference(original, &text);
        assert!(
            old == "4" && new > "4" && window.document().steps_done() == 1,
            "{old} {new}"
        );
    }
}

#[test]
fn the_side_file_is_written_once_something_is_arranged_and_follows_a_rename() {
    let (scratch, path, mut window) = open("a.mortar", ENGLISH);
    let file_count = || std::fs::read_dir(scratch.path("")).unwrap().count();
    window.click_at(title(&window, "Shed"));
    enter(&mut window, "F2", "Barn");
    window.save();
    assert_eq!(file_count(), 1);

    window.press("F");
    let [barn, kitchen] = ["Barn", "Kitchen"].map(|name| {
        editor(&window)
            .screen_rect(node(outline(&window), name), None)
            .unwrap()
    });
    window.drag(
        barn.union(kitchen).left_top() - vec2(8.0, 8.0),
        barn.union(kitchen).center_bottom(),
    );
    assert!(window.shows("2 nodes selected"));
    enter(&mut window, "Ctrl+G", "Outside");
    let places = |window: &Window| {
        editor(window)
            .state()
            .board()
            .cards
            .iter()
            .map(|placed| (placed.position, placed.colour))
            .collect::<Vec<_>>()
    };
    let before = places(&window);
    let grip = editor(&window)
        .screen_rect(node(outline(&window), "Barn"), None)
        .unwrap();
    let grip = grip.center_top() - vec2(0.0, grip.height() * 1.4);
    window.drag(grip, grip + vec2(0.0, 60.0));
    let moved: Vec<bool> = before
        .iter()
        .zip(places(&window))
        .map(|(old, new)| *old != new)
        .collect();
    assert_eq!(moved, [false, true, true, false, false]);
    window.press("Ctrl+Z");
    assert_eq!(places(&window), before);
    window.press("Ctrl+Shift+Z");
    window.click_at(title(&window, "Barn"));
    window.click("Teal");
    enter(&mut window, "F2", "Shed");
    window.save();
    assert_eq!((file_count(), read(&path)), (2, ENGLISH.to_owned()));
    assert_eq!(places(&Window::open(&[&path])), places(&window));
}

#[test]
fn nodes_are_duplicated_and_pasted_with_fresh_names() {
    let (_scratch, _, mut window) = open("a.mortar", ENGLISH);
    window.click_at(title(&window, "Shed"));
    window.press("Ctrl+D");
    window.send(Event::Paste("node Shed { text: \"x\" }".into()));
    assert_eq!(
        outline(&window)
            .nodes
            .iter()
            .skip(5)
            .map(|node| &*node.name)
            .collect::<Vec<_>>(),
        ["Shed2", "Shed3"]
    );
    assert_eq!(
        editor(&window).state().selection().part().unwrap().node,
        node(outline(&window), "Shed3")
    );
}

#[test]
fn the_source_pane_completes_the_names_that_fit() {
    let (_scratch, _, mut window) = open("a.mortar", "fn barn()\nnode Barnyard { }\nnode A { }");
    window.press("Ctrl+E");
    window.click("Mortar source");
    window.press("Ctrl+End");
    for character in " -> ba".chars() {
        window.type_text(&character.to_string());
    }
    window.press("Tab");
    assert!(
        window.text().ends_with("node A { } -> Barnyard"),
        "{}",
        window.text()
    );
}

#[test]
fn the_preview_fires_cues_takes_stand_ins_and_saves_a_playthrough_that_check_replays() {
    let (_scratch, path, mut window) = open("a.mortar", ENGLISH);
    window.press("R");
    assert!(window.shows("at 0  play_sound(\"wind.ogg\")"));
    window.click("Try the keeper's door");
    assert!(window.shows("Needs has_key()"));
    let variables = "Variables, and answers that the game would give";
    window.click(variables);
    window
        .harness
        .get_by_role_and_label(egui::Role::CheckBox, "has_key()")
        .click();
    window.frames(2);
    window.click(variables);
    window.press("1");
    for _ in 0..2 {
        window.press("Space");
    }
    assert!(window.shows("0.00 s  Thunder") && !window.shows("1.00 s  Shake"));
    window.wait_until("the timeline ends", |window| window.shows("1.00 s  Shake"));
    assert_eq!(
        editor(&window).state().scene().page(),
        Some("You hold up a roaring blue flame.")
    );
    window.run_from_palette("save this playthrough");
    window.save();
    assert_eq!(trowel(&[&"check", &path]).code, 0);
    std::fs::write(&path, ENGLISH.replace("Unlock it", "Open it")).unwrap();
    let checked = trowel(&[&"check", &path]);
    assert!(
        checked.code == 1 && checked.stdout.contains("\"Playthrough 1\" no longer plays"),
        "{}",
        checked.stdout
    );
}

#[test]
fn saving_compiles_but_asks_before_replacing_a_hand_edited_file() {
    let (scratch, path, mut window) = open("a.mortar", "node A { text: \"one\" }");
    let target = scratch.path("a.mortared");
    let retype = |window: &mut Window, old: &str| {
        window.click_at(row(window, old).center());
        enter(window, "Enter", "!");
        window.save();
        window.settle();
    };
    window.run_from_palette("compile on every save");
    retype(&mut window, "one");
    retype(&mut window, "one!");
    assert!(read(&target).contains("\"one!!\""));
    scratch.write("a.mortared", read(&target).replace("one!!", "by hand"));
    retype(&mut window, "one!!");
    window.click("Keep It");
    assert!(read(&target).contains("by hand"));
    retype(&mut window, "one!!!");
    window.click("Replace");
    window.settle();
    assert!(read(&target).contains("one!!!!"));

    let mut window = Window::open(&[&target]);
    window.click("Open the Source");
    window.settle();
    assert_eq!(window.text(), read(&path));
}

#[test]
fn play_prints_what_the_player_reads_and_render_draws_the_graph() {
    let scratch = crate::support::Scratch::default();
    let path = scratch.write("a.mortar", ENGLISH);
    let picture = scratch.path("a.png");
    let played = trowel(&[&"play", &path, &"--choose", &"3"]);
    assert!(
        played.stdout.ends_with(
            "> Try the keeper's door\n  1. Unlock it (Needs has_key())\n  2. Knock\n  3. Go home\n"
        ),
        "{}",
        played.stdout
    );
    assert_eq!(
        trowel(&[&"play", &path, &"--start", &"Dawn"]).stdout,
        "At dawn the sea turns gold, and the boat lies on the sand.\n"
    );
    for (option, value, cause) in [
        ("--choose", "3,1", "is closed"),
        ("--choose", "4", "1 to 3"),
        ("--choose", "1,1", "left over"),
        ("--start", "Z", "no node named Z"),
    ] {
        let refused = trowel(&[&"play", &path, &option, &value]);
        assert!(
            refused.code == 2 && refused.stderr.contains(cause),
            "{}",
            refused.stderr
        );
    }
    assert_eq!(trowel(&[&"render", &path, &"-o", &picture]).code, 0);
    let picture = image::open(picture).unwrap().into_rgba8();
    assert!(
        picture.width() > 900 && picture.pixels().filter(|pixel| pixel[0] > 180).count() > 2000
    );
}

#[test]
fn enter_ends_typing_in_the_inspector_and_shift_enter_breaks_the_line() {
    let source = "node A {\n    text: \"a\"\n}\n";
    let (_scratch, _, mut window) = open("a.mortar", source);
    window.click_at(row(&window, "a").center());
    let retype = |window: &mut Window| {
        let field = window
            .harness
            .get_by_role_and_label(egui::Role::MultilineTextInput, "Text");
        window.click_at(field.rect().center());
        window.press("Ctrl+A");
        window.type_text("one");
        window.press("Shift+Enter");
        window.type_text("two");
        window.press("Enter");
        window.frames(2);
        assert!(!window.harness.ctx.text_edit_focused());
    };
    retype(&mut window);
    assert_eq!(difference(source, &window.text()), ("a", "one\\ntwo"));

    window.run_from_palette("Add Branch to Node");
    retype(&mut window);
    assert_eq!(
        window.text().matches("\"one\\ntwo\"").count(),
        2,
        "{}",
        window.text()
    );
}

#[test]
fn what_is_typed_after_adding_an_otherwise_becomes_its_text() {
    let source = "let met: Bool\n\nnode A {\n    if met {\n        text: \"a\"\n    }\n}\n";
    for (name, original) in [("a.mortar", source), ("a.mortared", &compiled(source))] {
        let (_scratch, _, mut window) = open(name, original);
        window.click_at(row(&window, "a").center());
        window.press("ArrowUp");
        window.click("+ Otherwise");
        for character in "not at all".chars() {
            window.type_text(&character.to_string());
        }
        window.press("Enter");
        let elements = outline(&window).nodes[0].elements();
        let texts: Vec<_> = elements
            .iter()
            .filter_map(|found| found.element.text())
            .collect();
        assert_eq!(texts, ["a", "not at all"]);
        assert_eq!(outline(&window).nodes.len(), 1);
    }
}

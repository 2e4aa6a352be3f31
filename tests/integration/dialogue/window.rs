//! The editor in the real window.

use std::path::PathBuf;

use egui::{Pos2, vec2};
use trowel::dialogue::model::outline::{Outline, Target};
use trowel::dialogue::ui::DialogueEditor;

use super::{SAMPLE, compiled, corpus_files, find, is_too_old, node};
use crate::support::{Scratch, Window, difference, read};

pub fn open(name: &str, text: &str) -> (Scratch, PathBuf, Window) {
    let scratch = Scratch::default();
    let path = scratch.write(name, text);
    let window = Window::open(&[&path]);
    (scratch, path, window)
}

pub fn editor(window: &Window) -> &DialogueEditor {
    window.editor()
}

pub fn outline(window: &Window) -> &Outline {
    editor(window).state().outline()
}

pub fn row(window: &Window, text: &str) -> egui::Rect {
    let (node, element) = find(outline(window), text);
    editor(window).screen_rect(node, Some(element)).unwrap()
}

pub fn title(window: &Window, name: &str) -> Pos2 {
    editor(window)
        .screen_rect(node(outline(window), name), None)
        .unwrap()
        .center()
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn every_real_file_opens_with_all_its_cards_in_view() {
    let files = corpus_files();
    let paths: Vec<_> = files.iter().map(PathBuf::as_path).collect();
    let mut window = Window::open(&paths);
    for path in files.iter().rev() {
        window.settle();
        if is_too_old(path) {
            assert!(window.shows("older than 0.4"));
        } else {
            assert_eq!(window.text(), read(path), "{}", path.display());
            for problem in window.document().snapshot().problems(None).iter().take(1) {
                assert!(
                    problem.message.split('`').all(|part| window.shows(part)),
                    "{}: {problem}",
                    path.display()
                );
            }
            let editor = editor(&window);
            let outline = outline(&window);
            assert_eq!(editor.state().board().cards.len(), outline.nodes.len());
            for node in &outline.nodes {
                for row in [None, Some(node.id)] {
                    assert!(
                        editor
                            .viewport()
                            .contains_rect(editor.screen_rect(node.id, row).unwrap()),
                        "{}",
                        path.display()
                    );
                }
            }
            assert!(
                !outline.nodes.is_empty() || window.shows(&outline.definitions[0].name),
                "{}",
                path.display()
            );
        }
        window.press("Ctrl+W");
    }
}

#[test]
fn typing_on_a_card_shows_in_the_preview_and_changes_only_those_bytes() {
    for (name, original) in [("a.mortar", SAMPLE), ("a.mortared", &compiled(SAMPLE))] {
        let (_scratch, path, mut window) = open(name, original);
        let before = window.pixels(window.preview_rect());
        window.click_at(
            row(
                &window,
                "The lighthouse is dark, and a boat is out in the storm.",
            )
            .center(),
        );
        window.press("Enter");
        window.type_text(" Hurry");
        window.type_text("!");
        window.press("Enter");
        assert!(
            editor(&window)
                .state()
                .scene()
                .page()
                .unwrap()
                .ends_with("storm. Hurry!")
        );
        assert_ne!(window.pixels(window.preview_rect()), before);
        window.save();
        assert_eq!(difference(original, &read(&path)), ("", " Hurry!"));
        window.press("Ctrl+Z");
        window.save();
        assert_eq!(read(&path), original);
    }
}

#[test]
fn a_scene_is_built_with_pointer_and_keyboard_and_then_played() {
    let original = "node Start {\n    text: \"Hello.\"\n}\n";
    let (_scratch, path, mut window) = open("a.mortar", original);
    window.click_at(title(&window, "Start"));
    window.press("O");
    window.type_text("Go on");
    window.press("Enter");
    let port = row(&window, "Go on").right_center();
    window.drag(port, port + vec2(60.0, 90.0));
    window.type_text("Road");
    window.press("Enter");
    window.press("T");
    window.type_text("Dust.");
    window.press("Enter");
    window.save();
    let expected = "node Start {\n    text: \"Hello.\"\n    choice: [\n        \"Go on\" -> Road\n    ]\n}\n\nnode Road {\n    text: \"Dust.\"\n}\n";
    assert_eq!(read(&path), expected);

    let road = node(outline(&window), "Road");
    window.click("Go on");
    assert_eq!(
        (
            editor(&window).state().scene().page(),
            editor(&window).state().scene().node
        ),
        (Some("Dust."), Some(road))
    );
    window.press("F");
    window.drag(
        editor(&window)
            .screen_rect(road, Some(road))
            .unwrap()
            .right_center(),
        title(&window, "Start"),
    );
    assert_eq!(outline(&window).nodes[1].next, Target::Node("Start".into()));

    for _ in 0..window.document().steps_done() {
        window.press("Ctrl+Z");
    }
    window.save();
    assert_eq!(read(&path), original);
}

#[test]
fn a_dragged_card_stays_put_and_escape_takes_a_drag_back() {
    let (_scratch, _, mut window) = open("a.mortar", SAMPLE);
    let start = title(&window, "Shed");
    window.begin_drag(start, start + vec2(0.0, 80.0));
    window.press("Escape");
    window.release_at(start + vec2(0.0, 80.0));
    assert!(title(&window, "Shed").distance(start) < 0.1);
    window.drag(start, start + vec2(0.0, 80.0));
    assert!(title(&window, "Shed").distance(start + vec2(0.0, 80.0)) < 1.0);
    assert_eq!(
        (window.document().step_count(), window.text()),
        (1, SAMPLE.to_owned())
    );
}

#[test]
fn a_refused_name_is_explained() {
    let (_scratch, _, mut window) = open("a.mortar", SAMPLE);
    window.click_at(title(&window, "Shed"));
    window.press("F2");
    window.type_text("line");
    window.press("Enter");
    assert!(window.shows("reserved word"));
    assert_eq!(window.text(), SAMPLE);
}

#[test]
fn typing_in_the_source_neither_loses_nodes_nor_invents_them() {
    let (_scratch, _, mut window) = open(
        "a.mortar",
        "node A {\n  text: \"a\"\n}\nnode B {\n  text: \"b\"\n}",
    );
    let ids = |window: &Window| {
        editor(window)
            .state()
            .board()
            .cards
            .iter()
            .map(|placed| placed.id())
            .collect::<Vec<_>>()
    };
    let before = ids(&window);
    window.press("Ctrl+E");
    window.click("Mortar source");
    window.press("Ctrl+End");
    assert_eq!(
        editor(&window)
            .state()
            .selection()
            .part()
            .map(|selection| selection.node),
        Some(before[1])
    );
    for letter in " -> Attic".chars() {
        window.type_text(&letter.to_string());
        assert_eq!(ids(&window), before);
    }
    assert_eq!(outline(&window).nodes[1].next, Target::Node("Attic".into()));
    for keys in ["Ctrl+Home", "ArrowDown", "End", "Backspace"] {
        window.press(keys);
    }
    window.settle();
    assert!(window.text().contains("\"a\n"));
    assert_eq!(ids(&window), before);
    find(outline(&window), "b");
}

#[test]
fn the_preview_reports_an_endless_loop() {
    let (_scratch, _, window) = open("a.mortar", "node A { } -> A");
    assert!(window.shows("Endless loop"));
}

#[test]
fn a_file_of_constants_is_a_table_that_can_be_typed_in() {
    let (_scratch, _, mut window) = open("a.mortar", "pub const title: String = 'Ferry' // menu\n");
    window.click("title");
    window.press("End");
    window.type_text("man");
    assert_eq!(
        window.text(),
        "pub const title: String = 'Ferryman' // menu\n"
    );
}

#[test]
fn double_clicks_add_a_node_and_edit_a_text_of_two_lines() {
    let (_scratch, _, mut window) = open("a.mortar", "node A { text: \"a\" }\n");
    let double_click_and_type = |window: &mut Window, position: Pos2, text: &str| {
        // Long enough for the last click not to count towards these.
        window.frames(60);
        for _ in 0..2 {
            window.click_at(position);
        }
        window.type_text(text);
    };
    let position = row(&window, "a").center();
    double_click_and_type(&mut window, position, "b");
    window.press("Shift+Enter");
    window.type_text("c");
    window.press("Enter");
    double_click_and_type(&mut window, position + vec2(0.0, 120.0), "B");
    window.press("Enter");
    assert_eq!(
        window.text(),
        "node A { text: \"ab\\nc\" }\n\nnode B {\n}\n"
    );
}

#[test]
fn a_double_click_on_a_title_counts_over_slow_frames_but_not_over_a_pause() {
    let (_scratch, _, mut window) = open("a.mortar", "node A { text: \"a\" }\n");
    // `waits` are the seconds before each of the frames that follow the click.
    let click = |window: &mut Window, before: f64, waits: &[f64]| {
        let pos = title(window, "A");
        let button = |pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: egui::Modifiers::NONE,
        };
        window.later_frame_through_hook(before, vec![egui::Event::PointerMoved(pos), button(true)]);
        window.later_frame_through_hook(before.min(0.6), vec![button(false)]);
        for &seconds in waits {
            window.later_frame_through_hook(seconds, Vec::new());
        }
    };
    click(&mut window, 0.02, &[0.02; 3]);
    click(&mut window, 0.5, &[0.02; 3]);
    assert!(!window.harness.ctx.text_edit_focused());

    // The clicks before must not make a triple click of these.
    click(&mut window, 0.5, &[0.02]);
    click(&mut window, 1.5, &[0.02; 3]);
    window.press("Ctrl+A");
    window.type_text("B");
    window.press("Enter");
    assert_eq!(window.text(), "node B { text: \"a\" }\n");
}

#[test]
fn the_inspector_edits_retargets_reorders_and_removes_an_option() {
    let (_scratch, _, mut window) = open(
        "a.mortar",
        "node A { choice: [\"x\" -> return, \"y\" -> A] }",
    );
    window.click_at(row(&window, "x").center());
    window.click("Option");
    window.press("End");
    window.type_text("z");
    window.click("Leads to");
    window.click("Go on after the choice");
    window.click("Move Down");
    assert_eq!(
        window.text(),
        "node A { choice: [\"y\" -> A, \"xz\" -> break] }"
    );
    window.click("Delete");
    assert_eq!(window.text(), "node A { choice: [\"y\" -> A, ] }");
}

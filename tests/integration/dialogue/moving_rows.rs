//! Restructuring a story in the real window.

use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use trowel::dialogue::editing::Selection;
use trowel::dialogue::model::outline::Target;

use super::restructuring::FERRY;
use super::window::{editor, open, outline, row, title};
use super::{compiled, find, node};
use crate::support::{Window, read};

pub fn enter(window: &mut Window, key: &str, text: &str) {
    window.press(key);
    window.type_text(text);
    window.press("Enter");
}

pub fn click_row(window: &mut Window, text: &str) {
    // Or it would make a double click with the one before.
    window.pass_time(1.0);
    window.click_at(row(window, text).center());
}

fn click_row_holding(window: &mut Window, modifiers: Modifiers, text: &str) {
    window.hold(modifiers);
    click_row(window, text);
    window.hold(Modifiers::NONE);
}

fn below(window: &Window, text: &str) -> Pos2 {
    row(window, text).center_bottom() - vec2(0.0, 2.0)
}

/// The texts and options of a node.
fn words_of(window: &Window, name: &str) -> Vec<String> {
    let elements = outline(window).node_named(name).unwrap().elements();
    elements
        .iter()
        .filter_map(|found| found.element.text())
        .collect()
}

#[test]
fn selected_rows_are_dragged_to_another_card_in_one_step() {
    for (name, original) in [("a.mortar", FERRY), ("a.mortared", &compiled(FERRY))] {
        let (_scratch, _, mut window) = open(name, original);
        click_row(&mut window, "The ferry waits.");
        click_row_holding(&mut window, Modifiers::SHIFT, "You have {gold} coins.");
        click_row_holding(&mut window, Modifiers::COMMAND, "Leave");
        assert!(window.shows("3 rows selected"));
        let from = row(&window, "The ferry waits.").center();
        let to = below(&window, "The rope drops.");

        window.begin_drag(from, to);
        window.press("Escape");
        window.release_at(to);
        assert_eq!(window.text(), original);

        window.drag(from, to);
        assert_eq!(
            words_of(&window, "Boat"),
            [
                "The rope drops.",
                "The ferry waits.",
                "You have {gold} coins.",
                "Leave"
            ]
        );
        assert_eq!(editor(&window).state().selection().rows().len(), 3);
        window.press("Ctrl+Z");
        assert_eq!(window.text(), original);
    }
}

#[test]
fn a_row_is_dropped_inside_a_block_or_after_it_by_where_the_pointer_is() {
    let (_scratch, _, mut window) = open("a.mortar", FERRY);
    let from = row(&window, "The rope drops.").center();
    window.drag(from, below(&window, "Pay first."));
    assert!(
        window
            .text()
            .contains("first.\"\n        text: \"The rope drops.\"\n    }")
    );
    window.press("Ctrl+Z");
    let left = row(&window, "Pay first.").left_bottom() + vec2(8.0, -2.0);
    window.drag(row(&window, "The rope drops.").center(), left);
    assert!(
        window
            .text()
            .contains("first.\"\n    }\n    text: \"The rope drops.\"\n")
    );
}

#[test]
fn a_block_is_cut_and_pasted_and_prose_becomes_rows() {
    let (_scratch, _, mut window) = open("a.mortar", FERRY);
    click_row(&mut window, "Welcome back.");
    window.press("ArrowUp");
    let copied = editor(&window).state().copy().unwrap();
    window.send(Event::Cut);
    window.frames(2);
    assert!(!window.text().contains("warmly"));
    window.click_at(title(&window, "Boat"));
    window.send(Event::Paste(copied));
    assert!(window.text().contains(
        "drops.\"\n    if paid {\n        text: \"Welcome back.\" // warmly\n    } else {"
    ));
    window.send(Event::Paste("Mara: The event is over.\nTom: Good.".into()));
    assert_eq!(
        words_of(&window, "Boat")[3..],
        ["Mara: The event is over.", "Tom: Good."]
    );
    window.press("Alt+ArrowUp");
    assert_eq!(words_of(&window, "Boat")[1], "Mara: The event is over.");
}

#[test]
fn nodes_are_split_merged_inserted_and_bypassed_from_the_keyboard() {
    let (_scratch, _, mut window) = open("a.mortar", FERRY);
    click_row(&mut window, "Show pass");
    enter(&mut window, "S", "Toll");
    assert_eq!(
        words_of(&window, "Toll"),
        ["Show pass", "Talk", "Beg", "Leave"]
    );
    window.press("ArrowLeft");
    window.press("M");
    assert_eq!(window.text(), FERRY);

    window.press("F");
    window.click_at(title(&window, "Boat"));
    enter(&mut window, "W", "River");
    let river = outline(&window).node_named("River").unwrap();
    assert_eq!(river.next, Target::Node("Shore".into()));
    window.press("Ctrl+Delete");
    assert_eq!(window.text(), FERRY);
}

#[test]
fn a_wire_is_clicked_to_select_its_option() {
    let source = "node A {\n    choice: [\"go\" -> B]\n}\n\nnode B {\n}\n";
    let (_scratch, _, mut window) = open("a.mortar", source);
    let arrival = editor(&window).screen_rect(node(outline(&window), "B"), None);
    let middle = row(&window, "go")
        .right_center()
        .lerp(arrival.unwrap().left_center(), 0.45);
    window.click_with(PointerButton::Secondary, middle);
    window.click("Insert Node on Wire");
    assert!(
        window
            .text()
            .contains("\"go\" -> Node]\n}\n\nnode Node {\n} -> B")
    );
}

#[test]
fn a_comment_is_written_on_the_card_and_found() {
    let (_scratch, _, mut window) = open("a.mortar", FERRY);
    click_row(&mut window, "The rope drops.");
    enter(&mut window, "Slash", "Check the splash");
    assert!(
        window
            .text()
            .contains("{\n    // Check the splash\n    text: \"The rope")
    );
    assert_eq!(window.document().steps_done(), 1);
    window.click_at(title(&window, "Dock"));
    window.press("Ctrl+F");
    window.type_text("splash");
    window.settle();
    window.press("Enter");
    let (_, rope) = find(outline(&window), "The rope drops.");
    let selected = editor(&window).state().selection().part();
    assert_eq!(selected.unwrap().element, Some(rope));
}

#[test]
fn entry_nodes_last_and_what_they_do_not_reach_is_noted() {
    let (scratch, path, mut window) = open("a.mortar", FERRY);
    window.click_at(title(&window, "Boat"));
    window.press("E");
    window.save();
    let side = read(&scratch.path("a.mortar.trowel-data"));
    assert!(side.contains("\"version\": 2"), "{side}");
    let window = Window::open(&[&path]);
    let problems = window.document().snapshot().problems(None);
    let unreached = problems
        .iter()
        .filter(|found| found.code == "mortar-no-entry");
    assert_eq!(
        Vec::from_iter(unreached.map(|found| &found.message)),
        ["In Dock: No entry node leads here."]
    );
}

#[test]
fn a_placeholder_completes_as_it_is_typed() {
    let (_scratch, _, mut window) = open("a.mortar", FERRY);
    click_row(&mut window, "The rope drops.");
    enter(&mut window, "Enter", " {go");
    window.type_text(" or {");
    window.frames(2);
    window.click("paid");
    window.frames(2);
    window.type_text("!");
    window.press("Enter");
    assert!(
        window
            .text()
            .contains("text: $\"The rope drops. {gold} or {paid}!\""),
        "{}",
        window.text()
    );
}

#[test]
fn a_new_variable_is_named_and_made_a_number_with_nothing_left_over() {
    let (_scratch, _, mut window) = open("a.mortar", "node A {\n    text: \"a\"\n}\n");
    window.click_at(title(&window, "A"));
    window.press("A");
    window.click("Variable");
    window.type_text("gold");
    window.press("Enter");
    window.click("Type");
    window.click("Number");
    assert_eq!(
        window.text(),
        "let gold: Number = 0\n\nnode A {\n    text: \"a\"\n    gold = 0\n    text: \"\"\n}\n"
    );
    assert_eq!(window.document().steps_done(), 3);
}

#[test]
fn the_variable_of_a_new_condition_is_named_and_made_a_number() {
    let (_scratch, _, mut window) = open("a.mortar", "node A {\n    text: \"a\"\n}\n");
    click_row(&mut window, "a");
    window.press("I");
    window.click("What is tested");
    window.type_text("gold");
    window.press("Enter");
    window.click("More");
    window.click("Make the Variable a Number");
    assert_eq!(
        window.text(),
        "let gold: Number = 0\n\nnode A {\n    if gold > 0 {\n        text: \"a\"\n    }\n}\n"
    );
}

#[test]
fn enter_in_the_name_of_a_group_ends_the_typing_and_saves_no_line_break() {
    let (scratch, _, mut window) = open("a.mortar", FERRY);
    window.click_at(title(&window, "Boat"));
    enter(&mut window, "Ctrl+G", "Crossing");
    assert!(!window.harness.ctx.egui_wants_keyboard_input());

    window.click("Group");
    window.press("End");
    window.type_text(" over");
    window.press("Enter");
    assert!(!window.harness.ctx.egui_wants_keyboard_input());
    assert_eq!(*editor(&window).state().selection(), Selection::Patch(0));
    window.save();
    let side = read(&scratch.path("a.mortar.trowel-data"));
    assert!(side.contains("\"text\": \"Crossing over\","), "{side}");
    assert!(side.contains("\"version\": 1"), "{side}");
}

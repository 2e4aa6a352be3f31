//! Pictures that guard the look of the editor.

use egui::Rect;

use super::SAMPLE;
use super::window::{editor, open, row};
use crate::support::Window;

#[test]
fn the_graph_with_a_selected_row() {
    let (_scratch, _, mut window) = open("a.mortar", SAMPLE);
    window.click_at(row(&window, "Search the shed").center());
    window.settle();
    let editor = editor(&window);
    let mut cards = Rect::NOTHING;
    for node in &editor.state().outline().nodes {
        for row in [None, Some(node.id)] {
            cards = cards.union(editor.screen_rect(node.id, row).unwrap());
        }
    }
    let area = cards.expand(24.0).intersect(editor.viewport());
    window.assert_looks_like("dialogue-graph", area);
}

#[test]
fn the_tables_of_definitions() {
    let (_scratch, _, mut window) = open("a.mortar", SAMPLE);
    let tab = editor(&window).viewport();
    window.press("Ctrl+2");
    window.assert_looks_like("dialogue-definitions", tab.with_max_y(tab.top() + 400.0));
}

fn top_of_inspector(window: &Window) -> Rect {
    let heading = window.node("Inspector").rect();
    heading.with_max_y(heading.top() + 280.0)
}

#[test]
fn the_fields_of_a_text_with_a_cue() {
    let (_scratch, _, mut window) = open("a.mortar", SAMPLE);
    window.click_at(row(&window, "Ninety steps up, thunder rattles the glass.").center());
    window.settle();
    window.assert_looks_like("dialogue-inspector", top_of_inspector(&window));
}

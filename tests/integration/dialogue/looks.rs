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

/// Where a font lacks the letters, two words of one length are the same row of boxes. `./dev`
/// installs a font that has these.
#[test]
#[cfg(target_os = "linux")]
fn a_picture_takes_letters_that_the_shipped_fonts_lack_from_the_systems() {
    let scratch = crate::support::Scratch::default();
    let no_fonts = scratch.write("fonts.conf", "<fontconfig></fontconfig>");
    let are_alike = |font_settings: Option<&std::path::Path>| {
        let [first, second] = ["سلام", "كتاب"].map(|word| {
            let story = scratch.write("s.mortar", super::languages::texts(&[word]));
            let picture = scratch.path("s.png");
            let mut command = crate::support::trowel_command();
            command.arg("render").arg(story).arg("-o").arg(&picture);
            command.envs(font_settings.map(|path| ("FONTCONFIG_FILE", path)));
            let outcome = command.output().unwrap();
            assert!(outcome.status.success(), "{outcome:?}");
            image::open(picture).unwrap().into_rgba8()
        });
        first == second
    };
    assert!(are_alike(Some(&no_fonts)));
    assert!(!are_alike(None));
}

use egui::vec2;
use trowel::widgets::theme::LIGHT;

use super::level;
use crate::support::{Scratch, Window, read};

#[test]
fn tabs_splits_panel_sizes_and_theme_come_back_at_the_next_start() {
    let scratch = Scratch::default();
    let state = scratch.path("state");
    let [a, b, c] =
        ["a", "b", "c"].map(|name| scratch.write(&format!("work/{name}.json"), level(name)));
    let mut window = Window::with_state_in(&state, &[&a, &b, &c]);
    window.press("Ctrl+Backslash");
    window.click("a.json tab");
    window.run_from_palette("light theme");
    let edge = window.preview_rect().left_center();
    window.drag(edge, edge - vec2(60.0, 0.0));
    let places = |window: &Window| {
        ["a.json tab", "b.json tab", "c.json tab", "Preview"].map(|label| window.node(label).rect())
    };
    let before = places(&window);
    assert!(
        before[2].left() > before[1].right() + 20.0 && before[3].left() < edge.x - 50.0,
        "{before:?}"
    );
    window.press("Ctrl+Q");
    window.settle();

    let mut window = Window::with_state_in(&state, &[]);
    assert_eq!((places(&window), window.text()), (before, level("a")));
    assert_eq!(
        window.screenshot().get_pixel(640, 8).0,
        LIGHT.chrome.to_array()
    );
}

#[test]
fn dragging_a_tab_to_an_edge_splits_the_view() {
    let scratch = Scratch::default();
    let [a, b] = ["a", "b"].map(|name| scratch.write(&format!("{name}.json"), level(name)));
    let mut window = Window::open(&[&a, &b]);
    let start = window.node("b.json tab").rect().center();
    window.drag(start, egui::pos2(580.0, 550.0));
    window.settle();
    assert!(
        window.node("b.json tab").rect().top() > window.node("a.json tab").rect().bottom() + 100.0
    );
    assert!(!window.document().is_dirty());
}

#[test]
fn a_closed_file_is_on_the_welcome_page_and_can_be_reopened() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("Tiếng Việt ひらがな.json", level("a"))]);
    window.press("Ctrl+W");
    window.click("Tiếng Việt ひらがな.json");
    window.settle();
    window.press("Ctrl+W");
    assert!(window.app().document().is_none());
    window.press("Ctrl+Shift+T");
    window.settle();
    assert_eq!(window.text(), level("a"));
}

#[test]
fn a_newer_trowels_session_is_left_untouched() {
    let scratch = Scratch::default();
    let session = scratch.write("state/session.json", r#"{"version": 2, "theme": "sepia"}"#);
    let mut window = Window::with_state_in(
        &scratch.path("state"),
        &[&scratch.write("a.json", level("a"))],
    );
    assert!(window.shows("written by a newer Trowel"));
    window.press("Ctrl+Q");
    window.settle();
    assert_eq!(read(&session), r#"{"version": 2, "theme": "sepia"}"#);
}

#[test]
fn an_idle_window_asks_for_no_more_frames() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    window.frames(30);
    window.settle();
    assert!(window.harness.try_run().is_ok());
}

#[test]
fn panels_give_way_in_a_small_window_unless_they_are_asked_for() {
    let scratch = Scratch::default();
    scratch.write("b.json", level("b"));
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    window.press("Ctrl+B");
    window.press("Ctrl+J");
    let shown_at = |window: &mut Window, size| {
        window.harness.set_size(size);
        window.settle();
        [window.shows("b.json"), window.shows("No problems found")]
    };
    assert_eq!(shown_at(&mut window, vec2(640.0, 360.0)), [false, false]);
    window.press("Ctrl+B");
    assert_eq!(shown_at(&mut window, vec2(640.0, 360.0)), [true, false]);
    assert_eq!(shown_at(&mut window, vec2(1280.0, 720.0)), [true, true]);
}

#[test]
fn a_border_that_is_dragged_away_and_back_stays_there() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    let edge = window.preview_rect().left_center();
    for step in [-60.0, 60.0, -60.0] {
        let from = window.preview_rect().left_center();
        window.drag(from, from + vec2(step, 0.0));
    }
    assert!(
        window.harness.try_run().is_ok()
            && (window.preview_rect().left() - (edge.x - 60.0)).abs() < 4.0
    );
}

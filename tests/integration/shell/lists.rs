//! The list of problems, the command palette and toasts.

use egui_kittest::kittest::{NodeT, Queryable};

use super::level;
use crate::support::{Scratch, Window};

#[test]
fn a_click_on_a_long_problem_shows_all_of_it_with_its_code_in_quotes() {
    let scratch = Scratch::default();
    let item = "a very long name ".repeat(6);
    let text = level("a").replace(r#""y": 0"#, &format!(r#""y": 0, "inventory": "{item}""#));
    let mut window = Window::open(&[&scratch.write("a.json", text)]);
    let row = |window: &Window| {
        window
            .harness
            .get_by_label_contains("” is not a known inventory item")
            .rect()
    };
    let clipped = row(&window);
    window.click_at(clipped.center());
    assert!(row(&window).height() > clipped.height() + 10.0 && !window.shows("`"));
}

#[test]
fn the_palette_lists_a_disabled_command_last_and_does_not_run_it() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    window.press("Ctrl+P");
    window.type_text("close tab");
    let [enabled, disabled] = ["Close Tab", "Close Other Tabs"].map(|label| window.node(label));
    assert!(
        disabled.accesskit_node().is_disabled() && disabled.rect().top() > enabled.rect().top()
    );
    window.press("ArrowUp");
    window.press("Enter");
    assert!(window.shows("Close Other Tabs") && window.shows("a.json tab"));
}

#[test]
fn the_palette_runs_nothing_in_place_of_a_disabled_command_that_is_named_in_full() {
    let scratch = Scratch::default();
    let files = ["sound on.json", "a.json"].map(|name| scratch.write(name, level("a")));
    let mut window = Window::open(&[&files[0], &files[1]]);
    window.press("Ctrl+P");
    window.type_text("undo");
    let [named, by_chance] = ["Undo", "sound on.json"].map(|label| window.node(label).rect());
    assert!(named.top() < by_chance.top());
    window.press("Enter");
    assert!(window.node("Undo").accesskit_node().is_disabled());
}

#[test]
fn a_warning_goes_after_a_few_seconds() {
    let scratch = Scratch::default();
    scratch.write("state/settings.json", "{");
    let mut window = Window::with_state_in(&scratch.path("state"), &[]);
    window.pass_time(4.0);
    assert!(window.shows("settings.json"));
    window.pass_time(4.0);
    assert!(!window.shows("settings.json"));
}

//! The pictures of the pages on the window, projects and settings.

use trowel::chart::ui::KIND as CHART;

use super::open_sample;
use super::pictures::take_picture;
use super::script::wait_for_frames;
use crate::support::{Scratch, Window};

#[test]
fn the_showcase_can_be_pictured() {
    let mut window = Window::open(&[]);
    window.click("Open the Showcase");
    window.settle();
    wait_for_frames(&mut window);
    assert!(window.text().contains("levelname"), "the level is in front");
    take_picture(&mut window, "project");
}

#[test]
fn the_settings_can_be_pictured() {
    let scratch = Scratch::default();
    let settings = r#"{"version": 1, "theme": "light", "shortcuts": {"open-folder": ["Ctrl+O"]}}"#;
    scratch.write("state/settings.json", settings);
    let mut window = open_sample(&scratch, &CHART, "first-light.json");
    window.press("Shift+F1");
    take_picture(&mut window, "settings");
}

//! Image snapshots of the window around the editors.

use egui::{Rect, pos2};

use crate::support::Window;

#[test]
fn the_file_menu_keeps_its_look() {
    let mut window = Window::open(&[]);
    window.click("File");
    let area = Rect::from_min_max(pos2(0.0, 0.0), pos2(320.0, 400.0));
    window.assert_looks_like("shell-file-menu", area);
}

#[test]
fn the_settings_keep_their_look_in_the_light_theme() {
    let mut window = Window::open(&[]);
    window.run_from_palette("Light Theme");
    window.press("Ctrl+Comma");
    window.settle();
    let area = Rect::from_min_max(pos2(310.0, 80.0), pos2(970.0, 380.0));
    window.assert_looks_like("shell-settings", area);
}

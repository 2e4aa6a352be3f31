//! egui's keys as njin's.

use egui::Key;

use crate::stage::input::Buttons;

/// Empty for a key that njin lacks. egui does not tell the keypad from the main keys.
pub(super) fn button_of(key: Key) -> Buttons {
    Buttons::key(match key {
        Key::PageUp => "page_up",
        Key::PageDown => "page_down",
        Key::ShiftLeft => "left_shift",
        Key::ShiftRight => "right_shift",
        Key::ControlLeft => "left_control",
        Key::ControlRight => "right_control",
        Key::AltLeft => "left_alt",
        Key::AltRight => "right_alt",
        Key::Equals => "equal",
        Key::Plus => "kp_add",
        Key::Quote => "apostrophe",
        Key::Backtick => "grave",
        same_name => return Buttons::key(&same_name.name().to_ascii_lowercase()),
    })
}

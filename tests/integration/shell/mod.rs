//! The window around the editors. A level stands in for any document.

mod files;
mod layout;
mod monkey;
mod outside_changes;
mod recovery;

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use crate::support::Window;

fn level(name: &str) -> String {
    format!(r#"{{"levelauthor": "", "levelname": "{name}", "map": [[1, 1, 10]], "players": [{{"x": 0, "y": 0}}]}}"#)
}

/// Types a new name into the inspector, and leaves the caret there.
fn rename(window: &mut Window, name: &str) {
    window.click_at(window.harness.get_by_role_and_label(Role::TextInput, "Name").rect().center());
    window.press("Ctrl+A");
    window.type_text(name);
}

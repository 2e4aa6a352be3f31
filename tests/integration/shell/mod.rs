//! The window around the editors. A level stands in for any document.

mod accessibility;
mod crashes;
mod every_editor;
#[cfg(target_os = "linux")]
mod failed_saves;
mod fields;
mod files;
mod help;
mod input_order;
mod languages;
mod layout;
mod lists;
mod looks;
mod monkey;
mod operations;
mod outside_changes;
mod panels;
mod previews;
mod recovery;
pub mod settings;
mod system;
mod text_files;
mod unparsed;
mod versions;
mod welcome;

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use trowel::widgets::editor::EditorKind;

use crate::support::{Scratch, Window};

/// With the file of its sample to open.
static EDITORS: [(&EditorKind, &str); 5] = [
    (&trowel::dialogue::ui::KIND, "en/lighthouse.mortar"),
    (&trowel::level::ui::KIND, "light-bridge.json"),
    (&trowel::chart::ui::KIND, "first-light.json"),
    (&trowel::script::ui::KIND, "scripts/runner.lua"),
    (&trowel::script::ui::SCENE_KIND, "meadow.scene"),
];

fn open_sample(scratch: &Scratch, kind: &EditorKind, file: &str) -> Window {
    for (name, bytes) in kind.sample {
        scratch.write(name, bytes);
    }
    Window::with_state_in(&scratch.path(".state"), &[&scratch.path(file)])
}

fn level(name: &str) -> String {
    format!(
        r#"{{"levelauthor": "", "levelname": "{name}", "map": [[1, 1, 10]], "players": [{{"x": 0, "y": 0}}]}}"#
    )
}

/// Types a new name into the inspector, and leaves the caret there.
fn rename(window: &mut Window, name: &str) {
    window.click_at(
        window
            .harness
            .get_by_role_and_label(Role::TextInput, "Name")
            .rect()
            .center(),
    );
    window.press("Ctrl+A");
    window.type_text(name);
}

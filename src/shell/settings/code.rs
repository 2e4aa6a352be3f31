//! How code is shown and typed, and which other program edits it.

use egui::Ui;

use super::charts::{PathSetting, path_ui};
use super::general::{advice_ui, set};
use crate::settings::{CodeSettings, Settings};
use crate::tr;
use crate::widgets::property;

/// Gives the path that the user wants to pick, if any.
pub(super) fn ui(ui: &mut Ui, settings: &mut Settings) -> Option<PathSetting> {
    let code = &mut settings.code;
    let size = property::choice(
        ui,
        &tr!("settings-code-size"),
        &code.font_size,
        CodeSettings::FONT_SIZES,
        u8::to_string,
    );
    set(&mut code.font_size, size);
    let name = |uses_tabs: &bool| {
        tr!(if *uses_tabs {
            "settings-indent-tabs"
        } else {
            "settings-indent-spaces"
        })
    };
    let uses_tabs = property::choice(
        ui,
        &tr!("settings-indent"),
        &code.indents_with_tabs,
        [false, true],
        name,
    );
    set(&mut code.indents_with_tabs, uses_tabs);
    let width = property::choice(
        ui,
        &tr!("settings-indent-width"),
        &code.indent_width,
        CodeSettings::INDENT_WIDTHS,
        u8::to_string,
    );
    set(&mut code.indent_width, width);
    for (label, advice, is_on) in [
        (
            "settings-indent-as-file",
            "settings-indent-as-file-advice",
            &mut code.follows_files_indentation,
        ),
        ("settings-wrap", "settings-wrap-advice", &mut code.wraps),
        (
            "settings-close-pairs",
            "settings-close-pairs-advice",
            &mut code.closes_pairs,
        ),
    ] {
        let toggled = property::toggle(ui, &tr!(label), *is_on);
        set(is_on, toggled);
        advice_ui(ui, tr!(advice));
    }
    let asked = path_ui(
        ui,
        "settings-editor",
        &mut settings.external_editor,
        &[PathSetting::ExternalEditor],
        "settings-editor-reset",
    );
    advice_ui(ui, tr!("settings-editor-advice"));
    asked
}

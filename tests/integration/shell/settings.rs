use egui::accesskit::Role;
use egui::{Event, Theme};
use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};

use super::level;
use crate::support::{Scratch, Window, read};

fn open(scratch: &Scratch) -> Window {
    Window::with_state_in(
        &scratch.path("state"),
        &[&scratch.write("a.json", level("a"))],
    )
}

fn quit(mut window: Window, scratch: &Scratch) -> Value {
    window.press("Ctrl+Q");
    window.settle();
    serde_json::from_str(&read(&scratch.path("state/settings.json"))).unwrap()
}

pub fn choose(window: &mut Window, list: &str, option: &str) {
    window.click_at(
        window
            .harness
            .get_by_role_and_label(Role::ComboBox, list)
            .rect()
            .center(),
    );
    window.click(option);
}

fn search_shortcuts(window: &mut Window, query: &str) {
    window.press("Shift+F1");
    window.type_text(query);
}

#[test]
fn theme_size_and_latency_take_effect_at_once_and_are_kept() {
    let scratch = Scratch::default();
    let mut window = open(&scratch);
    window.press("Ctrl+Comma");
    choose(&mut window, "Theme", "Light");
    window.click_at(
        window
            .harness
            .get_by_role_and_label(Role::SpinButton, "Latency (ms)")
            .rect()
            .center(),
    );
    window.type_text("120");
    window.press("Enter");
    choose(&mut window, "Size", "80%");
    assert_eq!(
        (window.harness.ctx.theme(), window.harness.ctx.zoom_factor()),
        (Theme::Light, 0.8)
    );
    window.press("Escape");
    let sound = json!({"device": null, "latency_ms": 120});
    assert_eq!(
        quit(window, &scratch),
        json!({"version": 1, "theme": "light", "scale_steps": -2, "language": null, "sound": sound, "shortcuts": {}})
    );
}

#[test]
fn a_theme_and_size_kept_in_the_session_move_to_the_settings() {
    let scratch = Scratch::default();
    scratch.write(
        "state/session.json",
        r#"{"version": 1, "theme": "light", "scale_steps": 2}"#,
    );
    let settings = quit(open(&scratch), &scratch);
    assert_eq!(
        (&settings["theme"], &settings["scale_steps"]),
        (&json!("light"), &json!(2))
    );
}

#[test]
fn a_rebound_shortcut_replaces_the_old_one_in_the_next_run_too() {
    let scratch = Scratch::default();
    let mut window = open(&scratch);
    search_shortcuts(&mut window, "ctrl+w");
    assert!(!window.shows("Save All"));
    window.click("Change Ctrl+W for Close Tab");
    window.press("Ctrl+Alt+F4");
    window.press("Escape");
    assert_eq!(
        quit(window, &scratch)["shortcuts"],
        json!({"close-tab": ["Ctrl+Alt+F4"]})
    );

    let mut window = open(&scratch);
    window.press("Ctrl+W");
    assert!(window.app().document().is_some());
    window.press("Ctrl+Alt+F4");
    assert!(window.app().document().is_none());
}

#[test]
fn a_conflict_is_shown_the_users_choice_wins_and_a_reset_ends_it() {
    let scratch = Scratch::default();
    let mut window = open(&scratch);
    search_shortcuts(&mut window, "about");
    window.click("Add a shortcut for About Trowel");
    window.press("Ctrl+W");
    assert!(window.shows("Ctrl+W is also the shortcut of: Close Tab."));
    window.press("Escape");
    window.press("Ctrl+W");
    assert!(window.app().document().is_some() && window.shows(env!("CARGO_PKG_VERSION")));
    window.press("Escape");

    search_shortcuts(&mut window, "about");
    window.click("Reset the shortcuts of About Trowel");
    assert!(!window.shows("is also the shortcut of"));
    window.press("Escape");
    window.press("Ctrl+W");
    assert!(window.app().document().is_none());
}

#[test]
fn escape_ends_the_wait_for_keys_and_leaves_the_sheet_open() {
    let scratch = Scratch::default();
    let mut window = open(&scratch);
    search_shortcuts(&mut window, "close tab");
    window.click("Change Ctrl+W for Close Tab");
    window.press("Escape");
    assert!(window.shows("Change Ctrl+W for Close Tab"));
}

#[test]
fn the_code_editor_follows_a_rebinding() {
    let scratch = Scratch::default();
    scratch.write(
        "state/settings.json",
        r#"{"version": 1, "shortcuts": {"code-duplicate-lines": ["Ctrl+U"]}}"#,
    );
    let mut window =
        Window::with_state_in(&scratch.path("state"), &[&scratch.write("a.lua", "-- a\n")]);
    window.click_at(egui::pos2(600.0, 112.0));
    window.press("Ctrl+Home");
    window.press("Ctrl+Shift+D");
    window.press("Ctrl+U");
    assert_eq!(window.text(), "-- a\n-- a\n");
}

#[test]
fn settings_changed_elsewhere_are_read_when_the_window_comes_forward() {
    let scratch = Scratch::default();
    let mut window = open(&scratch);
    scratch.write(
        "state/settings.json",
        "\u{feff}{\r\n\t\"scale_steps\": 5.0, \"version\": 1e0}",
    );
    window.send(Event::WindowFocused(true));
    window.frames(2);
    assert_eq!(window.harness.ctx.zoom_factor(), 1.5);
}

#[test]
fn damaged_settings_are_reported_and_set_aside() {
    let scratch = Scratch::default();
    let damaged = r#"{"version": 1, "shortcuts": {"save": ["F2"],}}"#;
    scratch.write("state/settings.json", damaged);
    let mut window = open(&scratch);
    assert!(window.shows("The settings were not read from"));
    window.run_from_palette("light theme");
    assert_eq!(quit(window, &scratch)["theme"], "light");
    assert_eq!(read(&scratch.path("state/settings.damaged.json")), damaged);
}

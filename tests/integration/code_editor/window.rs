//! The code editor's commands and settings in the whole window.

use serde_json::{Value, json};

use crate::shell::settings::choose;
use crate::support::{Scratch, Window, read};

#[test]
fn completions_open_on_either_default_key_or_on_the_users_own() {
    let offers_completions = |settings: &str, keys: &str| {
        let scratch = Scratch::default();
        scratch.write("state/settings.json", settings);
        let script = scratch.write("a.lua", "njin.draw_rec");
        let mut window = Window::with_state_in(&scratch.path("state"), &[&script]);
        window.click("Lua code");
        window.press(keys);
        window.settle();
        window.press("Enter");
        window.text().starts_with("njin.draw_rect")
    };
    let defaults = r#"{"version": 1}"#;
    assert!(offers_completions(defaults, "Ctrl+Space"));
    assert!(offers_completions(defaults, "Alt+Slash"));
    let rebound = r#"{"version": 1, "shortcuts": {"code-complete": ["Alt+Z"]}}"#;
    assert!(offers_completions(rebound, "Alt+Z"));
    assert!(!offers_completions(rebound, "Ctrl+Space"));
}

#[test]
fn code_takes_typing_as_soon_as_it_is_opened_or_switched_to() {
    let scratch = Scratch::default();
    let files = ["a.lua", "b.lua"].map(|name| scratch.write(name, "return {}"));
    let mut window = Window::open(&[&files[0], &files[1]]);
    window.type_text("--b");
    assert_eq!(window.text(), "--breturn {}");
    window.press("Ctrl+Tab");
    window.settle();
    window.type_text("--a");
    assert_eq!(window.text(), "--areturn {}");
}

#[test]
fn the_code_settings_take_effect_at_once_and_are_kept() {
    let scratch = Scratch::default();
    let notes = scratch.write("notes.md", "");
    let mut window = Window::with_state_in(&scratch.path("state"), &[&notes]);
    window.press("Ctrl+Comma");
    window.click("Code");
    choose(&mut window, "Indent width", "2");
    window.press("Escape");
    window.click("Text of the file");
    window.press("Tab");
    assert_eq!(window.text(), "  ");
    window.save();
    window.press("Ctrl+Q");
    window.settle();
    let kept: Value = serde_json::from_str(&read(&scratch.path("state/settings.json"))).unwrap();
    assert_eq!(
        (&kept["version"], &kept["code"]["indent_width"]),
        (&json!(3), &json!(2))
    );
}

#[cfg(unix)]
#[test]
fn the_external_editor_gets_the_path_as_it_is_and_the_carets_line() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::default();
    let program = scratch.write(
        "bin/code",
        "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.got\"\n",
    );
    std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    let settings = json!({"version": 3, "external_editor": program});
    scratch.write("state/settings.json", settings.to_string());
    let file = scratch.write("my $notes; 好.md", "one\ntwo\n");
    let mut window = Window::with_state_in(&scratch.path("state"), &[&file]);
    window.press("ArrowDown");
    window.run_from_palette("Open in External Editor");
    let expected = format!(
        "--goto\n{}:2\n",
        dunce::canonicalize(file).unwrap().display()
    );
    window.wait_until("the editor has run", |_| {
        std::fs::read_to_string(scratch.path("bin/code.got")).is_ok_and(|got| got == expected)
    });

    std::fs::remove_file(program).unwrap();
    window.run_from_palette("Open in External Editor");
    assert!(window.shows("could not be started"));
}

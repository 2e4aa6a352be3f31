//! Format Document, with the real StyLua in its child process.

use trowel::script::ui::ScriptEditor;

use crate::support::{Scratch, Window};

fn formatted(scratch: &Scratch, code: &str) -> Window {
    let mut window = Window::open(&[&scratch.write("game/a.lua", code)]);
    window.click("Lua code");
    window.press("Alt+Shift+F");
    window.settle();
    window
}

#[test]
fn formatting_is_one_step_that_keeps_the_files_habits_the_caret_and_breakpoints() {
    let scratch = Scratch::default();
    let code = "\u{feff}local M={} local n=0xcbf29ce484222325\r\nfunction M.f(a,b)\r\n  return a+b..'好'\r\nend\r\nreturn M";
    let mut window = Window::open(&[&scratch.write("a.lua", code)]);
    window.click("Lua code");
    for keys in [
        "Ctrl+Home",
        "ArrowDown",
        "ArrowDown",
        "F9",
        "Home",
        "ArrowRight",
    ] {
        window.press(keys);
    }
    window.run_from_palette("Format Document");
    window.settle();
    let expected = "\u{feff}local M = {}\r\nlocal n = 0xcbf29ce484222325\r\nfunction M.f(a, b)\r\n  return a + b .. \"好\"\r\nend\r\nreturn M\r\n";
    assert_eq!(window.text(), expected);
    let editor = window.editor::<ScriptEditor>().code();
    assert!(expected[3..][..editor.caret()].ends_with("(a, b)\r\n  r"));
    assert_eq!(editor.breakpoints(), [(3, String::new())]);
    window.press("Ctrl+Z");
    assert_eq!(window.text(), code);
}

#[test]
fn a_stylua_toml_above_the_file_sets_the_style_and_a_bad_one_is_named() {
    let scratch = Scratch::default();
    scratch.write(
        "stylua.toml",
        "\u{feff}quote_style = \"ForceSingle\"\r\nindent_type = \"Tabs\"\r\n",
    );
    assert_eq!(
        formatted(&scratch, "do\n  f(\"a\")\nend\n").text(),
        "do\n\tf('a')\nend\n"
    );
    scratch.write("stylua.toml", "\ncolumn_width = \"wide\"");
    let window = formatted(&scratch, "f( )\n");
    assert!(window.shows("stylua.toml: line 2") && window.text() == "f( )\n");
}

#[test]
fn code_that_is_broken_or_tidy_is_left_alone_with_a_word() {
    let scratch = Scratch::default();
    let broken = formatted(&scratch, "f( )\nif x\n");
    assert!(broken.shows("Not formatted. line") && broken.document().step_count() == 0);
    let tidy = formatted(&scratch, "return {}\n");
    assert!(tidy.shows("formatted already") && tidy.document().step_count() == 0);
}

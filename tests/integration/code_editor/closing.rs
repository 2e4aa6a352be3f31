//! Brackets, quotes and `end`s that the editor types for the user.

use std::path::Path;

use egui::Event;

use super::driver::{Driver, key_events};
use crate::support::{files_below, read};

/// Each case is a marked text, what is typed, and the marked text that this must give.
#[track_caller]
fn assert_typing(cases: &[(&str, &str, &str)]) {
    for (before, typed, after) in cases {
        let marked = Driver::lua(before).type_text(typed).marked();
        assert_eq!(marked, *after, "{typed:?} on {before:?}");
    }
}

#[test]
fn a_bracket_or_quote_is_closed_only_where_that_is_wanted() {
    assert_typing(&[
        ("|", "f({\"", "f({\"|\"})"),
        ("|", "f({\"a\"})", "f({\"a\"})|"),
        ("|", "s = 'a\\'", "s = 'a\\'|'"),
        ("f|x", "(", "f(|x"),
        ("-- |", "it's (", "-- it's (|"),
        ("s = \"|\"", "'(", "s = \"'(|\""),
        ("f(a|)", ")", "f(a)|)"),
        ("|name|", "\"(", "\"(|name|)\""),
    ]);
    assert_eq!(
        Driver::lua("|").type_text("f(").press("Backspace").marked(),
        "f|"
    );
}

#[test]
fn enter_ends_a_block_that_nothing_ends_yet() {
    assert_typing(&[
        ("|", "if a then\n", "if a then\n    |\nend"),
        ("|", "f(function()\n", "f(function()\n    |\nend)"),
        (
            "x\r\n\tfor i = 1, 2 do|",
            "\n",
            "x\r\n\tfor i = 1, 2 do\r\n\t\t|\r\n\tend",
        ),
        (
            "do\n  if a then|\nend",
            "\n",
            "do\n  if a then\n    |\n  end\nend",
        ),
        ("if a then|\nend", "\n", "if a then\n    |\nend"),
        ("if a then|\n  b()\nend", "\n", "if a then\n  |\n  b()\nend"),
        ("if a then b() end|", "\n", "if a then b() end\n|"),
        ("if a then\nelse|\nend", "\n", "if a then\nelse\n    |\nend"),
        ("-- if a then|", "\n", "-- if a then\n|"),
    ]);
}

#[test]
fn typing_the_end_anyway_steps_over_it_unless_the_word_goes_on() {
    assert_typing(&[
        ("|", "do\nf()\nend", "do\n    f()\nend|"),
        ("|", "do\nending = 1", "do\n    ending = 1|\nend"),
        ("|", "t = {\na = 1,\n}", "t = {\n    a = 1,\n}|"),
        (
            "|",
            "f(function()\ng()\nend)",
            "f(function()\n    g()\nend)|",
        ),
    ]);
}

#[test]
fn the_setting_turns_it_all_off() {
    let mut driver = Driver::lua("|");
    driver.set(|settings| settings.closes_pairs = false);
    assert_eq!(
        driver.type_text("if f(\"\") then\n").marked(),
        "if f(\"\") then\n    |"
    );
}

#[test]
fn each_sample_script_typed_key_by_key_comes_out_with_nothing_doubled() {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/samples/script");
    let scripts = files_below(&samples, "lua");
    assert!(scripts.len() > 5);
    for path in scripts {
        let (code, mut driver) = (read(&path), Driver::lua(""));
        let keys = code.lines().flat_map(|line| {
            let signs = line.trim().chars().map(|sign| Event::Text(sign.into()));
            signs.chain(key_events("Enter"))
        });
        let typed = driver.send(keys).text();
        assert_eq!(words(&typed), words(&code), "{}", path.display());
    }
}

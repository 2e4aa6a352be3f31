//! Brackets, quotes and `end`s that the editor types for the user.

use super::driver::Driver;
use crate::support::{corpus, files_below, read};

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
#[ignore = "needs TROWEL_CORPUS"]
fn a_real_script_typed_key_by_key_comes_out_with_nothing_doubled() {
    let without_blanks = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let scripts = files_below(&corpus().join("lua"), "lua");
    let short_ones = scripts
        .iter()
        .filter(|path| path.metadata().unwrap().len() < 4000);
    let mut typed_count = 0;
    for path in short_ones {
        let Ok(code) = std::fs::read_to_string(path) else {
            continue;
        };
        if mlua::Lua::new().load(&code).into_function().is_err() {
            continue;
        }
        let mut driver = Driver::lua("");
        for line in read(path).lines() {
            let keys = line
                .trim()
                .chars()
                .map(|sign| egui::Event::Text(sign.into()));
            driver.send(keys.chain(super::driver::key_events("Enter")));
        }
        assert_eq!(
            without_blanks(&driver.text()),
            without_blanks(&code),
            "{}",
            path.display()
        );
        typed_count += 1;
    }
    assert!(typed_count > 5);
}

//! Source that the compiler or the runtime reads otherwise than it looks.

use trowel::document::Problem;

use super::window::{open as open_window, row};
use super::{compiled, open};
use crate::support::{Scratch, read, trowel};

fn problems(text: &str) -> Vec<Problem> {
    open(text).document().snapshot().problems(None)
}

#[test]
fn the_message_names_the_real_cause() {
    let in_node = |body: &str| format!("let gold: Number = 1\nnode Start {{\n  {body}\n}}\n");
    for (source, cause) in [
        (
            "/* a **/ node A { text: \"x\" } /* b */ node B { text: \"y\" }".to_owned(),
            "`**/`",
        ),
        ("/* a **/ node A { text: \"x\" }".to_owned(), "`**/`"),
        (in_node("text: “Hello”"), "“ does not open a string"),
        (in_node("text: \"他说\"你好\"。\""), "ends the string early"),
        (
            in_node("text: \"He said \"hi\" to me\""),
            "ends the string early",
        ),
        (
            in_node("choice: [ \"Pay\" when gold >= 10 -> return ]"),
            "one function or name",
        ),
        (
            in_node("choice: [ \"Pay\" when !gold -> return ]"),
            "one function or name",
        ),
    ] {
        let found = problems(&source);
        let is_named = found
            .first()
            .is_some_and(|first| first.message.contains(cause));
        assert!(is_named, "{source}\n{found:#?}");
    }
    assert_eq!(problems("/** a */ /* b */ node A { text: \"x\" }"), []);
}

#[test]
fn a_dialogue_that_would_lose_a_node_is_not_exported() {
    let scratch = Scratch::default();
    let path = scratch.write(
        "a.mortar",
        "/* a **/ node A {} /* b */ node B { text: \"y\" }",
    );
    assert_eq!(
        trowel(&[&"convert", &path, &scratch.path("a.mortared")]).code,
        1
    );
    assert!(!scratch.path("a.mortared").exists());
}

#[test]
fn a_bom_is_pointed_out_and_its_fix_removes_it() {
    let source = "node Start { text: \"Hello\" }\n";
    let (_scratch, path, mut window) = open_window("a.mortar", &format!("\u{feff}{source}"));
    window.run_from_palette("Show Problems");
    window.settle();
    assert!(window.shows("This file starts with") && !window.shows("In Start: "));
    window.click("Remove the BOM");
    window.save();
    assert_eq!(read(&path), source);
}

#[test]
fn a_comparison_typed_as_an_options_condition_is_answered_with_the_way_round() {
    let (_scratch, _, mut window) =
        open_window("a.mortar", "node Start { choice: [\"Pay\" -> return] }");
    window.click_at(row(&window, "Pay").center());
    window.click("Open when");
    window.type_text("gold >= 10");
    assert!(window.shows("such as can_pay()"));
}

#[test]
fn source_plays_and_is_explored_as_it_is_once_compiled() {
    let test = "if paid { text: \"Paid.\" } else { text: \"Unpaid.\" }";
    for body in [
        format!("text: \"Hi.\" paid = true }} -> Next node Next {{ {test}"),
        format!(
            "paid = true {test} text: \"Late.\" }} -> Next node Next {{ if !paid {{ text: \"No.\" }}"
        ),
        format!("if true {{ text: \"In.\" paid = true choice: [\"Go\" -> return] }} {test}"),
        format!("if true {{ paid = true }} text: \"So.\" {test}"),
    ] {
        let source = format!("let paid: Bool = false node Start {{ {body} }}");
        let scratch = Scratch::default();
        let play = |name, text: &str| trowel(&[&"play", &scratch.write(name, text)]).stdout;
        assert_eq!(
            play("a.mortar", &source),
            play("a.mortared", &compiled(&source)),
            "{source}"
        );
    }
    let source = format!(
        "let paid: Bool = false\nnode Start {{ paid = true }} -> Next\nnode Next {{ {test} }}"
    );
    let never = problems(&source)
        .into_iter()
        .find(|found| found.code == "mortar-unreachable");
    let trowel::document::Place::Text { bytes, .. } = never.unwrap().place else {
        panic!("a problem in source has a place there");
    };
    assert_eq!(&source[bytes], "text: \"Paid.\"");
}

#[test]
fn further_departures_of_the_runtime_are_reported() {
    let declared =
        "let a: Bool let b: Bool fn f() -> Number fn g(x: Bool) -> Bool event E { action: f() }";
    for (body, cause) in [
        ("run E with 2 line: \"x\"", "before a line"),
        ("run E with 2 if a { line: \"x\" }", "before a line"),
        ("} event F { action: g(b) } node B {", "the word \"b\""),
        ("if f() != undeclared { text: \"x\" }", "not declared"),
        ("if (a && b) == true { text: \"x\" }", "result of a test"),
        ("text: $\"{g(a)}\"", "the word \"a\""),
        (
            "text: \"x\" choice: [\"y\" when g(b) -> return]",
            "the word \"b\"",
        ),
    ] {
        let found = problems(&format!("{declared} node Start {{ {body} }}"));
        let mut of_runtime = found.iter().filter(|found| found.code == "mortar-runtime");
        assert!(
            of_runtime.any(|found| found.message.contains(cause)),
            "{body}\n{found:#?}"
        );
    }
}

#[test]
fn a_comparison_that_fails_in_the_runtime_too_is_not_reported() {
    let found = problems("fn f() -> Number node Start { if f() == undeclared { text: \"x\" } }");
    assert!(
        found.iter().all(|found| found.code != "mortar-runtime"),
        "{found:#?}"
    );
}

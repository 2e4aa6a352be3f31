//! Opening, checking and converting.

use serde_json::Value;
use trowel::document::{Place, Problem, Severity};

use super::{SAMPLE, compiled, content, corpus_files, is_too_old, open, saved};
use crate::support::{Scratch, read, trowel};

fn errors(text: &str) -> Vec<Problem> {
    let problems = open(text).document().snapshot().problems(None);
    problems
        .into_iter()
        .filter(|problem| problem.severity == Severity::Error)
        .collect()
}

fn line_of(problem: &Problem) -> usize {
    let Place::Text { line, .. } = problem.place else {
        panic!("{problem:?} has no place")
    };
    line
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn converting_a_real_file_to_its_own_format_gives_identical_bytes() {
    let scratch = Scratch::default();
    for path in corpus_files() {
        let output = scratch
            .path("out")
            .with_extension(path.extension().unwrap());
        let outcome = trowel(&[&"convert", &path, &output, &"--force"]);
        if is_too_old(&path) {
            assert!(
                outcome.code == 2 && outcome.stderr.contains("older than 0.4"),
                "{}",
                outcome.stderr
            );
        } else {
            assert_eq!(
                (outcome.code, read(&output)),
                (0, read(&path)),
                "{}",
                path.display()
            );
        }
    }
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn compiling_real_source_equals_the_official_output_or_fails_with_places() {
    for path in corpus_files()
        .into_iter()
        .filter(|path| path.extension().unwrap() == "mortar")
    {
        let scratch = Scratch::default();
        let output = scratch.path("out.mortared");
        let official = path.with_extension("mortared");
        let outcome = trowel(&[&"convert", &path, &output, &"--force"]);
        if official.exists() {
            let body = |text: String| {
                serde_json::from_str::<Value>(&text)
                    .map(|mut json| (json["metadata"].take(), json).1)
            };
            assert_eq!(outcome.code, 0, "{}", outcome.stderr);
            assert_eq!(
                body(read(&output)).unwrap(),
                body(read(&official)).unwrap(),
                "{}",
                path.display()
            );
        } else {
            assert_eq!((outcome.code, output.exists()), (1, false));
            let place = outcome
                .stderr
                .strip_prefix(&format!("{}:", path.display()))
                .unwrap();
            assert!(
                place.starts_with(|digit: char| digit.is_ascii_digit()),
                "{}",
                outcome.stderr
            );
        }
    }
}

#[test]
fn a_failed_compile_leaves_the_old_output_alone() {
    let scratch = Scratch::default();
    let input = scratch.write("a.mortar", "node A {\n} -> Gone");
    let output = scratch.write("a.mortared", "old");
    let outcome = trowel(&[&"convert", &input, &output]);
    assert_eq!((outcome.code, read(&output).as_str()), (1, "old"));
    assert!(
        outcome.stderr.contains("a.mortar:2:6: error") && outcome.stderr.contains("Gone"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_new_dialogue_has_no_problems() {
    assert_eq!(
        open(trowel::dialogue::ui::KIND.blank)
            .document()
            .snapshot()
            .problems(None),
        []
    );
}

#[test]
fn a_bom_and_crlf_change_nothing_and_survive() {
    let pretty =
        serde_json::to_string_pretty(&serde_json::from_str::<Value>(&compiled(SAMPLE)).unwrap())
            .unwrap();
    for clean in [SAMPLE, &pretty] {
        let variant = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        assert_eq!(
            content(&open(&variant).outline()),
            content(&open(clean).outline())
        );
        assert_eq!(
            (saved(&open(&variant)), errors(&variant)),
            (variant, vec![])
        );
    }
}

#[test]
fn empty_and_truncated_source_opens_with_an_error() {
    assert_eq!(errors(" \n"), [Problem::empty_file()]);
    for cut in [
        "node A {\n  text: \"a\"\n  text:",
        "node A {\n  text: \"a\"\n  text: \"b",
    ] {
        let problem = &errors(cut)[0];
        assert_eq!(
            (problem.code, line_of(problem)),
            ("mortar-syntax", 3),
            "{problem:?}"
        );
        assert_eq!(open(cut).outline().nodes.len(), 1);
    }
}

#[test]
fn input_that_would_crash_the_compiler_is_a_problem_with_a_place() {
    let nested =
        |open: &str, close: &str| format!("{}{}", open.repeat(20_000), close.repeat(20_000));
    let cases = [
        (r#"text: $"{f(",")}""#.to_owned(), "mortar-compiler-crash"),
        (
            "text: \"\"\"\n a\n\u{3000}b\n\"\"\"".to_owned(),
            "mortar-compiler-crash",
        ),
        (nested("if a { ", "}"), "mortar-too-deep"),
        (format!("if {} {{}}", nested("(", ")")), "mortar-too-deep"),
        (
            format!("choice: {}", nested("[\"a\" -> ", "]")),
            "mortar-too-deep",
        ),
        (
            format!("if {}a {{}}", "a && ".repeat(20_000)),
            "mortar-too-deep",
        ),
        (
            format!("if {}a {{}}", "!".repeat(20_000)),
            "mortar-too-deep",
        ),
    ];
    for (statement, code) in cases {
        let problems = errors(&format!("node A {{\n{statement}\n}}"));
        assert_eq!((problems[0].code, line_of(&problems[0])), (code, 2));
    }
    assert_eq!(
        errors(&format!(
            "node A {{ {} text: \"a\" {} }}",
            "if a { ".repeat(64),
            "}".repeat(64)
        )),
        []
    );
}

#[test]
fn compiled_json_is_checked_for_missing_targets_and_duplicates() {
    let json = compiled("node A { choice: [\"x\" -> B] } node B {} node C {}");
    let codes: Vec<_> = errors(&json.replace(r#""name":"B""#, r#""name":"C""#))
        .iter()
        .map(|found| found.code)
        .collect();
    assert_eq!(codes, ["mortar-missing-node", "mortar-duplicate-node"]);
}

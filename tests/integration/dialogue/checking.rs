//! What the checker finds beyond the compiler, and what it leaves alone.

use trowel::dialogue::check::explore;
use trowel::dialogue::model::names::Names;
use trowel::document::{Problem, Severity};

use super::{CHINESE, ENGLISH, compiled, corpus_files, is_too_old, open};
use crate::support::read;

fn problems(text: &str) -> Vec<Problem> {
    open(text).document().snapshot().problems(None)
}

/// Each case is a script, and a part of the message of its only problem with this code.
fn assert_finds(code: &str, cases: &[(&str, &str)]) {
    let declarations =
        "\nfn f() fn g(s: String) -> Bool event E { action: f() } timeline T { run E }";
    for (source, expected) in cases {
        let found = problems(&format!("{source}{declarations}"));
        let matching: Vec<_> = found
            .iter()
            .filter(|problem| problem.code == code)
            .collect();
        assert!(
            matches!(matching[..], [only] if only.message.contains(expected)),
            "{source}\n{found:#?}"
        );
    }
}

#[test]
fn the_samples_have_no_problems_in_either_format() {
    for text in [ENGLISH, CHINESE, &compiled(ENGLISH)] {
        assert_eq!(problems(text), []);
    }
}

#[test]
fn everything_that_the_compiler_discards_is_reported() {
    assert_finds(
        "mortar-discarded",
        &[
            (
                r#"node A { if x { choice: ["a" -> return] } }"#,
                "choices, runs and branches",
            ),
            (
                r#"node A { if x { text: "a" } else { run E } }"#,
                "choices, runs and branches",
            ),
            (r#"node A { if x { text: "a" with E } }"#, "cues"),
            (r#"node A { text: "a" n = 1 }"#, "No text follows"),
            (r#"node A { if x { text: "a" n = 1 } }"#, "No text follows"),
            (
                r#"node A { n = 1 if n == 1 { text: "a" } text: "b" }"#,
                "takes effect only",
            ),
            (
                r#"node A { if x { if y { line: "a" } } }"#,
                "inner condition",
            ),
            (r#"node A { text: "a" } -> break"#, "compiles to nothing"),
            (
                r#"event C { action: f().f() } node A { text: "a" run C text: "b" }"#,
                "only the first",
            ),
            (
                r#"node A { text: "a" with run E(1) }"#,
                "arguments of `with run`",
            ),
            ("timeline U { run E with 3 }", "in a timeline"),
            (
                r#"node A { if g(g("a")) { text: "a" } }"#,
                "argument of another",
            ),
        ],
    );
    assert_eq!(problems("node A { if x { n = 1 } }"), []);
}

#[test]
fn each_departure_of_the_runtime_is_reported() {
    assert_finds(
        "mortar-runtime",
        &[
            (
                r#"node A { text: "a" choice: ["a" -> break] text: "b" choice: ["b" -> return] }"#,
                "last choice",
            ),
            (
                r#"node A { choice: ["a" -> break] text: "b" }"#,
                "no text before",
            ),
            (r#"node A { run E text: "a" }"#, "never starts"),
            (r#"node A { text: "a" run E }"#, "closes the dialogue"),
            (
                r#"node A { text: "a" run E run T text: "b" }"#,
                "row of runs",
            ),
            ("timeline U { run T }", "inside a timeline"),
            (r#"node A { text: "a" run E with 1 } "#, "directly after"),
            (r#"node A { line: "a" with E }"#, "cues of a line"),
            (r#"node A { line: "a" run E line: "b" }"#, "on one page"),
            (
                r#"let b: Bool node A { text: "a" choice: ["a" when b -> return] }"#,
                "never a variable",
            ),
            (
                r#"node A { w: branch [b, "x"] text: $"{w}" }"#,
                "declared in a node",
            ),
            (
                r#"enum M { a } let w: branch<M> [a, "x"]"#,
                "not of an enum",
            ),
            (r#"node A { n = 1.5 text: "a" }"#, "fraction"),
            (
                r#"let b: Number node A { n = b text: "a" }"#,
                "not its value",
            ),
            (r#"node A { s = "7" text: "a" }"#, "as a number"),
            (
                r#"let y: Bool node A { if y { text: "a" } y = true text: "b" if y { text: "c" } }"#,
                "last result",
            ),
            (
                r#"node A { if !y { y = true text: "a" text: "b" } }"#,
                "again for each text",
            ),
            (
                r#"node A { if x { n = 1 } if y { text: "a" } }"#,
                "skips the next",
            ),
            (r#"node A { if g("a b") { text: "a" } }"#, "at its spaces"),
        ],
    );
}

#[test]
fn wrong_types_names_and_cues_are_reported_once_also_inside_if() {
    assert_finds(
        "mortar-type",
        &[
            (r#"let n: Number = "x""#, "needs a Number"),
            ("let m: Moood", "Moood is not"),
            (
                r#"enum M { a } let m: M node A { if m == M.b { text: "a" } }"#,
                "no variant named b",
            ),
            (
                r#"let n: Number node A { if n { text: "a" } }"#,
                "needs a Boolean",
            ),
            (
                r#"let s: String node A { if s > 1 { text: "a" } }"#,
                "needs a Number",
            ),
            (
                r#"const C: Number = 1 node A { C = 2 text: "a" }"#,
                "constant",
            ),
            (
                r#"let n: Number node A { if x { n = true text: "a" } }"#,
                "not a Boolean",
            ),
        ],
    );
    assert_finds(
        "mortar-missing-function",
        &[
            (r#"node A { if h() { text: "a" } }"#, "h"),
            (r#"node A { text: "a" with events: [0, h()] }"#, "h"),
        ],
    );
    assert_finds(
        "mortar-argument-count",
        &[(
            r#"node A { if g() { text: "a" } }"#,
            "takes 1 argument, not 0",
        )],
    );
    assert_finds(
        "mortar-missing-event",
        &[(r#"node A { text: "a" run Z text: "b" }"#, "Z")],
    );
    assert_finds("mortar-missing-node", &[("node A { } -> Z", "Z")]);
    assert_finds(
        "mortar-duplicate",
        &[
            ("let a: Bool const a: Bool = true", "a"),
            ("enum M { a a }", "a"),
        ],
    );
    assert_finds("mortar-duplicate-node", &[("node A { } node A { }", "A")]);
    assert_finds(
        "mortar-cue-past-end",
        &[(
            r#"node A { text: "中文" with events: [2, f() 2.5, f()] }"#,
            "at 2.5, past the 2",
        )],
    );
    assert_eq!(
        problems(r#"fn g() -> Bool node A { if g() { text: $"{from_the_game}" } }"#),
        []
    );
}

#[test]
fn exploring_finds_what_never_appears_dead_ends_and_loops() {
    assert_finds(
        "mortar-unreachable",
        &[
            (
                r#"let n: Number node A { n = 1 text: "a" } -> B node B { if n == 2 { text: "b" text: "c" } }"#,
                "never appears",
            ),
            (
                r#"let b: Bool node A { if b { if !b { text: "a" } } }"#,
                "never appears",
            ),
            (
                r#"node A { text: "a" choice: ["x" -> return] text: "b" }"#,
                "never appears",
            ),
            (
                r#"const OFF: Bool = false node A { text: "a" choice: ["x" when OFF -> return, "y" -> return] }"#,
                "never be chosen",
            ),
            (
                r#"node A { text: "a" choice: ["x" -> return] } -> B node B { text: "b" }"#,
                "lead to this node",
            ),
        ],
    );
    assert_finds(
        "mortar-dead-end",
        &[(
            r#"let b: Bool = true node A { b = false text: "a" choice: ["x" when b -> return] }"#,
            "every option",
        )],
    );
    assert_finds(
        "mortar-loop",
        &[
            (
                r#"node S { text: "s" choice: ["x" -> A, "y" -> return] } node A { text: "a" } -> B node B { text: "b" } -> A"#,
                "Endless loop",
            ),
            (
                r#"node A { text: "a" choice: ["again" -> A] }"#,
                "no choice leads to an end",
            ),
        ],
    );
    let only_the_game_sets = r#"let n: Number node A { if n > 3 { text: "a" } else { text: "b" } } node B { text: "b" }"#;
    assert_eq!(problems(only_the_game_sets), []);

    let flags: String = (0..30)
        .map(|n| format!("if g() {{ v{n} = true text: \"a\" }}\n"))
        .collect();
    let tests: String = (0..30)
        .map(|n| format!("if v{n} {{ text: \"b\" }}\n"))
        .collect();
    let too_many = problems(&format!("fn g() -> Bool node A {{ {flags} {tests} }}"));
    assert_eq!(
        too_many
            .iter()
            .map(|problem| problem.code)
            .collect::<Vec<_>>(),
        ["mortar-explore-budget"]
    );
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn real_game_scripts_get_no_errors() {
    let is_from_a_game = |path: &&std::path::PathBuf| {
        path.components()
            .any(|part| ["mod", "preset"].contains(&part.as_os_str().to_str().unwrap()))
    };
    for path in corpus_files()
        .iter()
        .filter(is_from_a_game)
        .filter(|path| !is_too_old(path))
    {
        let errors: Vec<_> = problems(&read(path))
            .into_iter()
            .filter(|problem| problem.severity == Severity::Error)
            .collect();
        assert_eq!(errors, [], "{}", path.display());
    }
}

#[test]
fn a_dead_end_is_reported_once_however_many_states_reach_it() {
    let stuck = |n| format!("node N{n} {{ text: \"n\" choice: [\"x\" when open -> return] }}\n");
    let ways: Vec<String> = (0..100).map(|n| format!("\"{n}\" -> N{n}")).collect();
    let source = format!(
        "let open: Bool = true let seen: Bool = false fn g() -> Bool
        node Start {{ open = false text: \"a\" if g() {{ seen = true text: \"b\" }} if seen {{ text: \"c\" }} choice: [{}] }}
        {}",
        ways.join(", "),
        (0..100).map(stuck).collect::<String>()
    );
    let outline = open(&source).outline();
    let found = explore::all_paths(&Names::of(&outline));
    assert_eq!(
        found
            .iter()
            .filter(|finding| finding.code == "mortar-dead-end")
            .count(),
        100
    );
}

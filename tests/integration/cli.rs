//! What `check` and `convert` do for every kind of file. Each editor's tests cover its own routes.

use crate::support::{Scratch, read, trowel};

const GOOD: &str =
    r#"{"levelauthor": "", "levelname": "", "map": [[1, 10]], "players": [{"x": 0, "y": 0}]}"#;
const NO_PLAYER: &str = r#"{"levelauthor": "", "levelname": "", "map": [[1, 10]], "players": []}"#;

#[test]
fn check_exits_with_0_for_fine_1_for_errors_and_2_for_unreadable() {
    let scratch = Scratch::default();
    for (content, code) in [(GOOD, 0), (NO_PLAYER, 1), (&GOOD[..45], 2), ("", 2)] {
        let path = scratch.write("a.json", content);
        let outcome = trowel(&[&"check", &path]);
        assert_eq!(
            (
                outcome.code,
                outcome.stdout.starts_with(path.to_str().unwrap())
            ),
            (code, code != 0),
            "{}",
            outcome.stdout
        );
    }
    assert_eq!(trowel(&[&"check"]).code, 2);
}

#[test]
fn check_prints_json_for_a_folder_and_passes_over_other_files() {
    let scratch = Scratch::default();
    scratch.write("good.json", GOOD);
    scratch.write("package.json", r#"{"name": "other"}"#);
    scratch.write("list.json", "[1, 2]");
    let cut = scratch.write("levels/cut.json", "{\"map\":\n[[1");
    let outcome = trowel(&[&"check", &scratch.path(""), &"--json"]);
    let expected = serde_json::json!([{
        "file": cut,
        "severity": "error",
        "code": "json-truncated",
        "message": "The file ends early: expected `,` or `]`.",
        "place": "line 2, column 4",
    }]);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&outcome.stdout).unwrap(),
        expected
    );
}

#[test]
fn kind_comes_from_content_whatever_the_name() {
    let scratch = Scratch::default();
    let output = scratch.path("out");
    for name in ["level.txt", "level.mortared", "level.lua"] {
        assert_eq!(
            trowel(&[
                &"convert",
                &scratch.write(name, GOOD),
                &output,
                &"--to",
                &"smilie"
            ])
            .code,
            0,
            "{name}"
        );
        assert_eq!(read(&output), GOOD);
    }
}

#[test]
fn convert_writes_nothing_when_it_cannot_give_a_right_result() {
    let scratch = Scratch::default();
    let (good, cut, output) = (
        scratch.write("a.json", GOOD),
        scratch.write("cut.json", &GOOD[..45]),
        scratch.write("b.json", "old"),
    );
    let cases: [(&[&dyn AsRef<std::ffi::OsStr>], &str); 4] = [
        (
            &[&"convert", &cut, &output],
            "cut.json:1:46: error: The file ends early",
        ),
        (
            &[&"convert", &scratch.path(""), &output],
            "This is a folder",
        ),
        (
            &[&"convert", &good, &output, &"--to", &"lua"],
            "cannot be converted",
        ),
        (&[&"convert", &good, &scratch.path("b.xyz")], "--to"),
    ];
    for (arguments, message) in cases {
        let outcome = trowel(arguments);
        assert!(
            outcome.code == 2 && outcome.stderr.contains(message),
            "{}",
            outcome.stderr
        );
    }
    assert!(read(&output) == "old" && !scratch.path("b.xyz").exists());
}

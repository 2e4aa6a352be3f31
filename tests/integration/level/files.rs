use trowel::level::{BLANK, MAX_SIDE, SAMPLE};

use super::*;
use crate::support::{Scratch, read, trowel};

const ODD: &str = r#"{ "map" : [[1.0, 29, 300, -4], [], [null,2e0] ], "own": {"a": [1E3]},
  "levelname": "Gr\u00fcn", "levelauthor": "关卡", "decoration": [[3, [3], [ ], [1,2]], null, [0], [0]],
  "data": [null, [null, {"group": [1, false], "note": "x", "actions": [{"data": {"z": 1}, "type": "own"}]}]],
  "players": [{"y": 0, "x": 0, "inventory": null, "hat": true}], "intro": null }"#;

#[test]
fn convert_gives_identical_bytes_in_every_layout() {
    let scratch = Scratch::default();
    let value: Value = serde_json::from_str(SAMPLE).unwrap();
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    for text in [
        SAMPLE,
        BLANK,
        ODD,
        &windows,
        &value.to_string(),
        &format!("{value:#}"),
    ] {
        let input = scratch.write("in.json", text);
        let output = scratch.path("out.json");
        let outcome = trowel(&[&"convert", &input, &output]);
        assert_eq!(outcome.code, 0, "{}", outcome.stderr);
        assert_eq!(read(&output), text);
    }
}

#[test]
fn an_edit_among_odd_spellings_changes_only_its_own_bytes() {
    let mut document = open(ODD);
    paint_tile(&mut document, 1, 0, 5);
    assert_eq!(saved(&document), ODD.replace("29", "5"));
}

#[test]
fn check_names_the_cell_and_fails_on_an_error() {
    let scratch = Scratch::default();
    let outcome = trowel(&[
        &"check",
        &scratch.write("level.json", level_text("[[1,9]]", "")),
        &"--json",
    ]);
    let rows: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(
        (outcome.code, &rows[0]["code"], &rows[0]["place"]),
        (1, &"level-no-group".into(), &"cell (1, 0)".into())
    );
}

#[test]
fn bad_input_names_file_place_and_cause_and_writes_nothing() {
    let scratch = Scratch::default();
    let too_wide = format!("[[{}0]]", "0,".repeat(MAX_SIDE as usize));
    let too_tall = format!("[{}[]]", "[],".repeat(MAX_SIDE as usize));
    let cases: [(Vec<u8>, &str); 8] = [
        (SAMPLE[..200].into(), "ends early"),
        (
            b"{\"map\":[[0]],\"levelname\":\"Gr\xfcn\"}".into(),
            "not UTF-8",
        ),
        (
            level_text(r#"[[1,"2"]]"#, "").into(),
            "In `map`: Expected a whole number",
        ),
        (
            level_text("[1,2]", "").into(),
            "In `map`: Expected an array",
        ),
        (level_text("[[1e99]]", "").into(), "out of range"),
        (
            level_text("[[9]]", r#""data":[[{"group":[1]}]],"#).into(),
            "In `group`: Expected 2 items",
        ),
        (level_text(&too_wide, "").into(), "at most 8192 by 8192"),
        (level_text(&too_tall, "").into(), "at most 8192 by 8192"),
    ];
    for (bytes, cause) in cases {
        let output = scratch.path("out.json");
        let outcome = trowel(&[&"convert", &scratch.write("bad.json", bytes), &output]);
        assert_eq!(outcome.code, 2, "{cause}");
        assert!(
            ["bad.json:", cause]
                .iter()
                .all(|part| outcome.stderr.contains(part)),
            "{}",
            outcome.stderr
        );
        assert!(!output.exists());
    }
}

#[test]
fn a_level_cut_anywhere_is_refused() {
    for length in (0..ODD.len()).filter(|&length| ODD.is_char_boundary(length)) {
        assert!(Level::parse(ODD[..length].into()).is_err(), "{length}");
    }
}

#[test]
fn a_map_cannot_be_grown_past_what_opens() {
    let mut document = open(&level_text("[[0]]", ""));
    document.apply(
        "grow".into(),
        Edit::Resize {
            width: usize::MAX,
            height: 0,
        },
    );
    let map = open(&saved(&document)).model().map.clone();
    assert_eq!((map.width(), map.height()), (MAX_SIDE as usize, 1));
}

//! Mortar as the engine's dialog JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Scratch, corpus, files_below, read, trowel};

/// Gives the file, and the list of what was lost.
fn export(source: &str) -> (Value, String) {
    let scratch = Scratch::default();
    let output = scratch.path("out.json");
    let outcome = trowel(&[
        &"convert",
        &scratch.write("in.mortar", source),
        &output,
        &"--to",
        &"njin-dialog",
    ]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    (
        serde_json::from_str(&read(&output)).unwrap(),
        outcome.stderr,
    )
}

#[test]
fn texts_choices_and_jumps_become_pages_with_nothing_lost() {
    let (dialog, lost) = export(
        r#"const town: String = "Ely"
        node Boat { line: "One." line: "Two." }
        node Start { text: $"Owl: Welcome to {town}."
            choice: [ "Sail" -> Boat, "Stay" -> break, "Leave" -> return ]
            text: "Bye." } -> Boat"#,
    );
    let expected = json!({"start": "Start", "nodes": [
        {"id": "Boat", "text": "One.\nTwo.", "next": null},
        {"id": "Start", "speaker": "Owl", "text": "Welcome to Ely.", "next": "Start.2", "choices": [
            {"text": "Sail", "next": "Boat"}, {"text": "Stay", "next": "Start.2"}, {"text": "Leave", "next": null}]},
        {"id": "Start.2", "text": "Bye.", "next": "Boat"},
    ]});
    assert_eq!((dialog, &*lost), (expected, ""));
}

#[test]
fn conditions_events_and_nested_options_are_carried_as_far_as_they_go_and_listed() {
    let (dialog, lost) = export(
        r#"let coins: Number = 3
        fn sfx(file: String)
        fn has_pass() -> Bool
        event Bell { action: sfx("bell.ogg") }
        node Start { text: $"{coins} left." with events: [ 2, sfx("a.ogg") ]
            run Bell
            if coins >= 3 { coins = 0 text: "Paid." } else { text: "@poor" }
            choice: [ "Talk" when has_pass() -> [ "Go" -> Empty, "Back" -> break ] ] }
        node Empty { } -> Start"#,
    );
    let expected = json!([
        {"id": "Start", "text": "{coins} left.", "event": "sfx(\"a.ogg\"); sfx(\"bell.ogg\")", "next": "Start.2"},
        {"id": "Start.2", "text": "Paid.", "if": "coins >= 3", "event": "coins = 0", "next": "Start.3"},
        {"id": "Start.3", "text": "@poor", "if": "!(coins >= 3)", "next": "Start.4"},
        {"id": "Start.4", "text": "", "choices": [{"text": "Talk", "if": "has_pass()", "next": "Start.5"}], "next": null},
        {"id": "Start.5", "text": "", "choices": [{"text": "Go", "next": "Start"}, {"text": "Back", "next": null}], "next": null},
    ]);
    assert_eq!(dialog["nodes"], expected);
    for words in [
        "{coins}",
        "must keep: coins",
        "conditions",
        "`event`",
        "indices",
        "Nested",
        "empty page",
        "start there: Empty",
        "with @",
    ] {
        assert!(lost.contains(words), "{words}: {lost}");
    }
}

#[test]
fn a_dialogue_with_an_error_is_not_exported() {
    let scratch = Scratch::default();
    let (input, output) = (
        scratch.write("in.mortar", "node A { text: \"a\" } -> Gone"),
        scratch.path("out.json"),
    );
    let outcome = trowel(&[&"convert", &input, &output, &"--to", &"njin-dialog"]);
    assert!(outcome.code == 1 && outcome.stderr.contains("Gone") && !output.exists());
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn every_link_in_an_exported_real_dialogue_leads_to_one_page() {
    let mut exported = 0;
    for file in files_below(&corpus().join("mortar"), "mortar") {
        let opened = trowel::formats::open(&file).unwrap();
        let target = &trowel::dialogue::NJIN_DIALOG;
        let Ok(export) =
            trowel::formats::convert(&*opened.document.snapshot(), opened.format, target, None)
        else {
            continue;
        };
        let dialog: Value = serde_json::from_slice(&export.bytes).unwrap();
        let pages = dialog["nodes"].as_array().unwrap();
        let ids: BTreeSet<&str> = pages
            .iter()
            .map(|page| page["id"].as_str().unwrap())
            .collect();
        assert_eq!(ids.len(), pages.len(), "{}", file.display());
        let answers = pages
            .iter()
            .filter_map(|page| page["choices"].as_array())
            .flatten();
        for next in pages
            .iter()
            .chain(answers)
            .filter_map(|from| from["next"].as_str())
        {
            assert!(ids.contains(next), "{}: {next}", file.display());
        }
        exported += 1;
    }
    // The official compiler refuses the other two as well.
    assert_eq!(exported, 28);
}

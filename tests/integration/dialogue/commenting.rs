//! Comments stay with their rows in every language, and reach the translators.

use trowel::dialogue::model::rows::Spot;
use trowel::dialogue::{Change, Dialogue, Restructuring};

use super::find;
use super::languages::{Folder, type_over};
use crate::support::Window;

const MARKET: &str = r#"node Start {
    text: "Stalls."
    // whispered
    text: "The moon is red."
    text: "Good luck."
    choice: [
        // the kind way
        "Yes" -> Alley,
        "No" -> Alley
    ]
}

node Alley {
    text: "A cat."
    choice: [
        "Pet it" -> return
    ]
}
"#;

/// The same story with one line translated, and this comment on it.
fn german(english: &str, comment: &str) -> String {
    let translated = english.replace("The moon is red.", "Der Mond ist rot.");
    translated.replace("whispered", comment)
}

fn market(comment: &str) -> Folder {
    Folder::exported(&[
        ("en/s.mortar", MARKET),
        ("de/s.mortar", &german(MARKET, comment)),
    ])
}

fn move_below(dialogue: &mut Dialogue, row: &str, above: &str) {
    let outline = dialogue.outline();
    let ((_, row), (node, above)) = (find(&outline, row), find(&outline, above));
    let change = Restructuring::MoveRows {
        rows: vec![row],
        node,
        spot: Spot::After(above),
    };
    dialogue.apply(&Change::Restructure(change), None).unwrap();
}

#[test]
fn a_translations_comment_moves_with_its_row_and_back() {
    for (row, above) in [
        ("The moon is red.", "A cat."),
        ("The moon is red.", "Good luck."),
        ("Stalls.", "The moon is red."),
        ("A cat.", "Stalls."),
        ("Yes", "Pet it"),
        ("Yes", "No"),
    ] {
        let folder = market("geflüstert");
        let mut dialogue = folder.open();
        move_below(&mut dialogue, row, above);
        folder.save(&mut dialogue);
        // The two languages may separate their options differently.
        let read = |name| folder.read(name).replace(',', "");
        assert_eq!(
            read("de/s.mortar"),
            german(&read("en/s.mortar"), "geflüstert"),
            "{row}"
        );
        dialogue.document_mut().undo();
        folder.save(&mut dialogue);
        assert_eq!(
            read("de/s.mortar"),
            german(MARKET, "geflüstert").replace(',', ""),
            "{row}"
        );
    }
}

#[test]
fn a_deleted_row_takes_along_a_copied_comment_but_not_the_translators_own() {
    let row = "    // whispered\n    text: \"The moon is red.\"\n";
    for (comment, left) in [("whispered", ""), ("geflüstert", "    // geflüstert\n")] {
        let folder = market(comment);
        let mut dialogue = folder.open();
        type_over(&mut dialogue, row, "");
        folder.save(&mut dialogue);
        assert_eq!(folder.read("de/s.mortar"), MARKET.replace(row, left));
        if left.is_empty() {
            dialogue.document_mut().undo();
            folder.save(&mut dialogue);
            assert_eq!(folder.read("de/s.mortar"), german(MARKET, comment));
        }
    }
}

#[test]
fn translators_see_the_writers_comments_in_the_table_and_in_the_window() {
    let folder = market("geflüstert");
    assert_eq!(
        folder.column("script comment"),
        ["", "whispered", "", "the kind way", "", "", ""]
    );
    folder.import();
    assert!(folder.story().notes.is_empty());
    let mut window = Window::open(&[&folder.source]);
    window.press("Ctrl+3");
    window.settle();
    assert!(window.shows("whispered"));
}

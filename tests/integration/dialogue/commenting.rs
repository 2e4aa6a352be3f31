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

#[test]
fn a_deleted_node_takes_its_comments_along_in_every_language() {
    let head = "// The whole story.\n\nnode Start {\n    text: \"Hello.\"\n}\n";
    let tail = "\n// The last one.\nnode End {\n    text: \"Bye.\"\n}\n";
    for above in [
        "// Optional.\n// Really.\n",
        "/* Optional,\n   really. */\n",
    ] {
        let source =
            format!("{head}\n{above}node Cat {{\n    text: \"A cat.\"\n}} // purrs\n{tail}");
        let folder = Folder::exported(&[("en/s.mortar", &source), ("de/s.mortar", &source)]);
        let mut dialogue = folder.open();
        let cat = super::node(&dialogue.outline(), "Cat");
        let copied = dialogue.copy(&[cat].into());
        assert!(
            copied.starts_with(above) && copied.ends_with("// purrs\n"),
            "{copied}"
        );
        dialogue.apply(&Change::RemoveAll(vec![cat]), None).unwrap();
        folder.save(&mut dialogue);
        for name in ["en/s.mortar", "de/s.mortar"] {
            assert_eq!(folder.read(name), [head, tail].concat());
        }
    }
}

#[test]
fn a_deleted_definition_takes_its_comment_along_but_not_the_heading_of_several() {
    let source = "// Money\nlet gold: Number = 1 // coins\nlet gems: Number = 1\n\n// Rings once\nfn bell()\n\nfn horn()\n";
    let rest = "// Money\nlet gems: Number = 1\n\nfn horn()\n";
    for newline in ["\n", "\r\n"] {
        let mut dialogue = super::open(&source.replace('\n', newline));
        let ids = [0, 2].map(|index| dialogue.outline().definitions[index].id);
        dialogue
            .apply(&Change::RemoveAll(ids.into()), None)
            .unwrap();
        assert_eq!(super::saved(&dialogue), rest.replace('\n', newline));
    }
}

#[test]
fn a_moved_row_keeps_the_commas_and_line_breaks_of_its_cues_in_every_language() {
    let story = |first: &str, second: &str| {
        format!(
            "fn bell()\nnode A {{\n    text: \"One.\"\n{first}}}\nnode B {{\n    text: \"Two.\"\n{second}}}\n"
        )
    };
    let english = "    text: \"Ding dong.\"\n    with events: [\n        0, bell(),\n        5, bell(),\n    ]\n";
    let german = "    text: \"Bim bam.\" with events: [0, bell(), 4, bell()]\n";
    let on_windows = |text: String| text.replace('\n', "\r\n");
    let folder = Folder::exported(&[
        ("en/s.mortar", &story(english, "")),
        ("de/s.mortar", &story(german, "")),
        ("fr/s.mortar", &on_windows(story(english, ""))),
    ]);
    let mut dialogue = folder.open();
    move_below(&mut dialogue, "Ding dong.", "Two.");
    folder.save(&mut dialogue);
    assert_eq!(folder.read("en/s.mortar"), story("", english));
    assert_eq!(folder.read("de/s.mortar"), story("", german));
    assert_eq!(folder.read("fr/s.mortar"), on_windows(story("", english)));
}

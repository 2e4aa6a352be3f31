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
fn a_deleted_row_takes_its_comment_along_and_brings_it_back() {
    let row = "    // whispered\n    text: \"The moon is red.\"\n";
    for comment in ["whispered", "geflüstert"] {
        let folder = market(comment);
        let mut dialogue = folder.open();
        type_over(&mut dialogue, row, "");
        folder.save(&mut dialogue);
        assert_eq!(folder.read("de/s.mortar"), MARKET.replace(row, ""));
        dialogue.document_mut().undo();
        folder.save(&mut dialogue);
        assert_eq!(folder.read("de/s.mortar"), german(MARKET, comment));
    }
}

/// Rows that are neither texts nor options.
const OTHER_ROWS: [&str; 5] = [
    "    gold = 5\n",
    "    run Bell\n",
    "    if rich {\n        text: \"Rich.\"\n    }\n",
    "    choice: [\n        \"Go\" -> return\n    ]\n",
    "    coin: branch [\n        rich, \"gold\"\n    ]\n",
];

/// A story that has these rows last in its two nodes.
fn with_rows(first: &str, second: &str) -> String {
    format!(
        "let gold: Number = 1\nlet rich: Bool = true\nfn bell()\nevent Bell {{\n    action: bell()\n}}\n\
        event Horn {{\n    action: bell()\n}}\n\
        node A {{\n    text: \"One.\"\n{first}}}\nnode B {{\n    text: \"Two.\"\n{second}}}\n"
    )
}

/// The source goes through these texts with a save after each. The translation has a comment of its
/// own wherever they have `// ours`.
#[track_caller]
fn assert_comments_follow(texts: &[String]) {
    let source = |text: &str| text.replace("    // ours\n", "").replace("// ours\n", "");
    let folder = Folder::exported(&[
        ("en/s.mortar", &source(&texts[0])),
        ("de/s.mortar", &texts[0]),
    ]);
    for pair in texts.windows(2) {
        let mut dialogue = folder.open();
        type_over(&mut dialogue, &source(&pair[0]), &source(&pair[1]));
        folder.save(&mut dialogue);
        let words = |text: &str| {
            Vec::from_iter(text.split_whitespace())
                .join(" ")
                .replace(',', "")
        };
        assert_eq!(words(&folder.read("de/s.mortar")), words(&pair[1]));
    }
}

#[test]
fn a_translators_comment_moves_goes_and_comes_back_with_any_row() {
    for row in OTHER_ROWS.map(|row| format!("    // ours\n{row}")) {
        let places = [(&*row, ""), ("", &*row), ("", ""), (&*row, "")];
        assert_comments_follow(&places.map(|(first, second)| with_rows(first, second)));
    }
}

#[test]
fn a_translators_comment_follows_a_row_that_is_edited_or_replaced_as_it_moves() {
    let [gold, bell] = ["gold = 5", "run Bell"].map(|row| format!("    // ours\n    {row}\n"));
    assert_comments_follow(&[
        with_rows(&gold, ""),
        with_rows(&gold.replace('5', "6"), ""),
        with_rows("", &gold.replace('5', "7")),
    ]);
    assert_comments_follow(&[with_rows(&bell, ""), with_rows("    run Horn\n", &bell)]);
}

#[test]
fn a_translators_comments_come_back_with_a_deleted_node() {
    let rest = with_rows("", "");
    let whole = format!("{rest}// ours\nnode C {{\n    // ours\n    text: \"Three.\"\n}}\n");
    assert_comments_follow(&[whole.clone(), rest, whole]);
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

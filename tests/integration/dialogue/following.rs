//! Translations follow what is done to their source, and what was done outside is listed.

use trowel::dialogue::Change;
use trowel::dialogue::locale::Project;
use trowel::dialogue::model::side::Entry;
use trowel::dialogue::model::symbols::{Kind, Symbol};
use trowel::dialogue::model::translating::{Decision, Ruling, Subject, Verdict};

use super::languages::{Folder, texts, type_over};
use super::{CHINESE, ENGLISH, compiled, content, node, open, retype, saved};
use crate::support::trowel;

const SHOP: &str = r#"let gold: Number = 3
pub const price: Number = 10
fn ring()

node Start {
    text: $"You have {gold} coins."
    with events: [
        9, ring()
    ]
    choice: [
        "Buy" -> Shop,
        "Leave" -> return
    ]
}

node Shop {
    gold = 0
    if gold >= price {
        text: "Sold."
    }
    text: "Goodbye."
}
"#;

const LADEN: &str = r#"let gold: Number = 3
pub const price: Number = 10
fn ring()

node Start {
    // Duzen!
    text: $"Du hast {gold} Taler."
    with events: [
        8, ring()
    ]
    choice: [
        "Kaufen" -> Shop,
        "Gehen" -> return
    ]
}

node Shop {
    gold = 0
    if gold >= price {
        text: "Verkauft."
    }
    text: "Ade."
}
"#;

fn shop() -> Folder {
    Folder::with(&[("en/s.mortar", SHOP), ("de/s.mortar", LADEN)])
}

fn rule(folder: &Folder, subject: Subject, after: Verdict) {
    let mut dialogue = folder.open();
    let ruling = Ruling {
        locale: "de".to_owned(),
        subject,
        before: Verdict::Undecided,
        after,
    };
    dialogue.edit_side(
        String::new(),
        vec![Entry::Decision(Decision::Difference(ruling))],
        None,
    );
    folder.save(&mut dialogue);
}

#[test]
fn the_samples_differ_only_in_their_words() {
    let folder = Folder::with(&[("en/a.mortar", ENGLISH), ("zh-Hans/a.mortar", CHINESE)]);
    assert_eq!(
        [
            folder.problems("en/a.mortar"),
            folder.problems("zh-Hans/a.mortar")
        ],
        [[], []]
    );
    folder.save(&mut folder.open());
    assert_eq!(folder.read("zh-Hans/a.mortar"), CHINESE);
}

#[test]
fn logic_typed_in_the_source_reaches_the_translation_and_undo_takes_it_back() {
    for (old, new) in [
        ("price: Number = 10", "price: Number = 25"),
        ("gold = 0", "gold = 7"),
        ("gold >= price", "gold < price"),
        ("-> return", "-> Shop"),
        ("-> Shop,", "when ring() -> Shop,"),
        ("fn ring()\n", "fn ring()\nfn knock()\n"),
        ("    gold = 0\n", ""),
    ] {
        let folder = shop();
        let mut dialogue = folder.open();
        type_over(&mut dialogue, old, new);
        folder.save(&mut dialogue);
        assert_eq!(folder.read("de/s.mortar"), LADEN.replace(old, new));
        assert_eq!(folder.problems("de/s.mortar"), []);
        dialogue.document_mut().undo();
        folder.save(&mut dialogue);
        assert_eq!(folder.read("de/s.mortar"), LADEN, "{old}");
    }
}

#[test]
fn a_rename_reaches_placeholders_and_outdates_nothing() {
    let folder = shop();
    let mut dialogue = folder.open();
    let (kind, name) = (Kind::Value, "gold".to_owned());
    let (node, store) = (node(&dialogue.outline(), "Shop"), "Store".to_owned());
    for change in [
        Change::RenameSymbol(Symbol { kind, name }, "purse".to_owned()),
        Change::Rename { node, name: store },
    ] {
        dialogue.apply(&change, None).unwrap();
    }
    folder.save(&mut dialogue);
    assert_eq!(
        folder.read("de/s.mortar"),
        LADEN.replace("gold", "purse").replace("Shop", "Store")
    );
    assert_eq!(folder.states(), ["done"; 5]);
}

#[test]
fn a_new_line_is_missing_and_a_reworded_one_outdated_until_it_is_as_it_was() {
    let folder = shop();
    let mut dialogue = folder.open();
    type_over(
        &mut dialogue,
        "\"Buy\" -> Shop,\n",
        "\"Buy\" -> Shop,\n        \"Haggle\" -> Shop,\n",
    );
    retype(&mut dialogue, "Goodbye.", "Come again!");
    folder.save(&mut dialogue);
    retype(&mut dialogue, "Haggle", "Bargain");
    folder.save(&mut dialogue);
    let option = "\"Kaufen\" -> Shop,\n";
    let expected = LADEN.replace(option, &format!("{option}        \"Bargain\" -> Shop,\n"));
    assert_eq!(folder.read("de/s.mortar"), expected);
    assert_eq!(
        folder.states(),
        ["done", "done", "missing", "done", "done", "outdated"]
    );
    let checked = trowel(&[&"check", &folder.scratch.path("de/s.mortar")]).stdout;
    assert!(
        checked.contains("translated from \"Goodbye.\", and the source now reads \"Come again!\"")
            && checked.contains("\"Bargain\" is not translated"),
        "{checked}"
    );
    retype(&mut dialogue, "Come again!", "Goodbye.");
    folder.save(&mut dialogue);
    assert_eq!(folder.states()[5], "done");
}

#[test]
fn a_row_that_is_cut_saved_and_pasted_elsewhere_keeps_its_translation_and_its_cues() {
    let folder = shop();
    let row =
        "    text: $\"You have {gold} coins.\"\n    with events: [\n        9, ring()\n    ]\n";
    let mut dialogue = folder.open();
    type_over(&mut dialogue, row, "");
    folder.save(&mut dialogue);
    assert!(!folder.read("de/s.mortar").contains("Taler"));
    let mut dialogue = folder.open();
    let last = "    text: \"Goodbye.\"\n";
    type_over(&mut dialogue, last, &format!("{last}{row}"));
    folder.save(&mut dialogue);
    let german = folder.read("de/s.mortar");
    let end = "\"Ade.\"\n    // Duzen!\n    text: $\"Du hast {gold} Taler.\"\n    with events: [\n        8, ring()\n    ]\n}\n";
    assert!(german.ends_with(end), "{german}");
    assert_eq!(folder.states(), ["done"; 5]);
}

#[test]
fn a_save_with_a_syntax_error_holds_the_translation_until_it_is_mended() {
    let folder = shop();
    let mut dialogue = folder.open();
    type_over(&mut dialogue, "gold = 0", "gold = 4");
    type_over(&mut dialogue, "\"Sold.\"", "\"Sold.");
    folder.save(&mut dialogue);
    assert_eq!(folder.read("de/s.mortar"), LADEN);
    let mut dialogue = folder.open();
    type_over(&mut dialogue, "\"Sold.", "\"Sold.\"");
    folder.save(&mut dialogue);
    assert_eq!(
        folder.read("de/s.mortar"),
        LADEN.replace("gold = 0", "gold = 4")
    );
}

#[test]
fn a_difference_made_outside_is_listed_and_can_be_brought_in_line_or_kept() {
    let folder = shop();
    folder.replace("en/s.mortar", "Number = 10", "Number = 25");
    folder.replace("de/s.mortar", "\"Gehen\" -> return", "\"Gehen\" -> Shop");
    let messages = |name| Vec::from_iter(folder.problems(name).into_iter().map(|(_, text)| text));
    let expected = [
        "In price, de has `pub const price: Number = 10` where en has `pub const price: Number = 25`.",
        "In Start, de has `\"Gehen\" -> Shop` where en has `\"Gehen\" -> return`.",
    ];
    assert_eq!(
        [messages("en/s.mortar"), messages("de/s.mortar")],
        [expected; 2]
    );
    rule(
        &folder,
        Subject::Definition("price".to_owned()),
        Verdict::BringInLine,
    );
    rule(&folder, Subject::Node("Start".to_owned()), Verdict::Keep);
    assert_eq!(folder.problems("de/s.mortar"), []);

    // The node goes on following, around what was kept.
    let mut dialogue = folder.open();
    let (node, name) = (node(&dialogue.outline(), "Shop"), "Store".to_owned());
    dialogue
        .apply(&Change::Rename { node, name }, None)
        .unwrap();
    type_over(&mut dialogue, "-> Store,", "-> Start,");
    folder.save(&mut dialogue);
    let german = folder.read("de/s.mortar");
    assert!(
        german.contains("\"Kaufen\" -> Start,\n        \"Gehen\" -> Store")
            && german.contains("= 25"),
        "{german}"
    );
    assert_eq!(folder.problems("de/s.mortar"), []);
    folder.replace("de/s.mortar", "\"Kaufen\" -> Start", "\"Kaufen\" -> return");
    assert_eq!(messages("de/s.mortar").len(), 1);
}

#[test]
fn lines_are_not_paired_by_position_where_the_counts_differ() {
    let folder = Folder::with(&[
        ("en/s.mortar", &texts(&["One", "Two", "Three"])),
        ("de/s.mortar", &texts(&["Eins", "Drei"])),
    ]);
    assert_eq!(folder.states(), ["missing"; 3]);
    let mut dialogue = folder.open();
    type_over(&mut dialogue, "    text: \"Three\"\n", "");
    folder.save(&mut dialogue);
    assert_eq!(folder.states(), ["missing"; 2]);
    assert_eq!(folder.read("de/s.mortar"), texts(&["Eins", "Drei"]));
}

#[test]
fn a_line_that_is_replaced_outside_does_not_inherit_a_translation() {
    let folder = Folder::exported(&[
        (
            "en/s.mortar",
            &texts(&["The ferry is late.", "Good night."]),
        ),
        (
            "de/s.mortar",
            &texts(&["Die Fähre kommt spät.", "Gute Nacht."]),
        ),
    ]);
    folder.scratch.write(
        "en/s.mortar",
        texts(&["The ferry is very late.", "Who are you?"]),
    );
    assert_eq!(folder.states(), ["outdated", "missing"]);
}

#[test]
fn compiled_files_follow_too() {
    let folder = Folder::with(&[
        ("en/s.mortared", &compiled(SHOP)),
        ("de/s.mortared", &compiled(LADEN)),
    ]);
    let mut dialogue = folder.open();
    let (node, name) = (node(&dialogue.outline(), "Shop"), "Store".to_owned());
    let (after, text) = (None, "Wait".to_owned());
    for change in [
        Change::Rename { node, name },
        Change::AddOption { node, after, text },
    ] {
        dialogue.apply(&change, None).unwrap();
    }
    folder.save(&mut dialogue);
    let expected = (LADEN.replace("Shop", "Store"))
        .replace("\"Ade.\"", "\"Ade.\" choice: [\"Wait\" -> return]");
    assert_eq!(
        content(&open(&folder.read("de/s.mortared")).outline()),
        content(&open(&compiled(&expected)).outline())
    );
}

#[test]
fn compile_on_every_save_covers_new_and_following_languages() {
    let folder = Folder::with(&[("en/s.mortar", SHOP)]);
    let side = r#"{"version": 1, "export": {"on_save": true}}"#;
    folder.scratch.write("en/s.mortar.trowel-data", side);
    folder.project().add_language("de", folder.batch()).unwrap();
    assert_eq!(folder.states(), ["missing"; 5]);
    let mut dialogue = folder.open();
    type_over(&mut dialogue, "Number = 10", "Number = 25");
    folder.save(&mut dialogue);
    assert_eq!(folder.read("de/s.mortar"), saved(&dialogue));
    assert!(folder.read("de/s.mortared").contains("25.0"));
}

#[test]
fn the_source_is_the_one_that_is_named_whichever_file_is_open() {
    let folder = shop();
    let source = || Project::around(&folder.scratch.path("de/s.mortar")).locales[0].clone();
    assert_eq!(source(), "en");
    folder.project().name_source("de", folder.batch()).unwrap();
    assert_eq!(source(), "de");
    folder
        .scratch
        .write("Game.trowel", "{\n  \"trowel_project\": 1\n}\n");
    folder.project().name_source("en", folder.batch()).unwrap();
    assert_eq!(source(), "en");
    assert!(
        folder
            .read("Game.trowel")
            .contains("\"source_locale\": \"en\"")
    );
}

#[test]
fn an_edit_script_on_the_command_line_reaches_the_translation() {
    let folder = shop();
    let lua = "dialogue:rename('Shop', 'Store')";
    let edited = trowel(&[&"edit", &folder.source, &"-e", &lua]);
    assert_eq!(edited.code, 0, "{}", edited.stderr);
    assert_eq!(folder.read("de/s.mortar"), LADEN.replace("Shop", "Store"));
}

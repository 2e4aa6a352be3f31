//! Moving, copying and removing rows, splitting and merging nodes, and comments, with no window.

use std::collections::BTreeMap;

use fastrand::Rng;
use trowel::dialogue::model::outline::{Element, Outline, Target};
use trowel::dialogue::model::rows::Spot;
use trowel::dialogue::model::symbols::{Kind, Symbol};
use trowel::dialogue::{Change, Dialogue, Restructuring};
use trowel::document::ObjectId;

use super::{compiled, content, corpus_files, find, is_too_old, node, open, retype, saved};
use crate::support::read;

pub const FERRY: &str = r#"let gold: Number = 3
let paid: Bool = false
fn sfx(file: String)
fn has_pass() -> Bool

// Where it all begins.
node Dock {
    text: 'The ferry waits.'
    // Said twice, for effect.
    text: $"You have {gold} coins."
    with events: [
        4, sfx("coin") // the purse
    ]
    if paid {
        text: "Welcome back." // warmly
    } else {
        text: "Pay first."
    }
    choice: [
        // The quick way.
        "Show pass" when has_pass() -> Boat,
        "Talk" -> [
            "Beg" -> Boat
        ],
        "Leave" -> return
    ]
}

node Boat {
    text: "The rope drops."
} -> Shore

// The far side.
node Shore {
    text: "You are across."
}
"#;

fn restructure(dialogue: &mut Dialogue, change: Restructuring) -> Result<(), String> {
    dialogue.apply(&Change::Restructure(change), None)
}

fn id(dialogue: &Dialogue, text: &str) -> ObjectId {
    let (_, element) = find(&dialogue.outline(), text);
    element
}

fn move_rows(
    dialogue: &mut Dialogue,
    rows: Vec<ObjectId>,
    to: &str,
    spot: Spot,
) -> Result<(), String> {
    let node = node(&dialogue.outline(), to);
    restructure(dialogue, Restructuring::MoveRows { rows, node, spot })
}

fn paste(dialogue: &mut Dialogue, text: &str, to: &str) {
    let change = Restructuring::PasteRows {
        rows: dialogue.rows_in(text).unwrap(),
        node: node(&dialogue.outline(), to),
        spot: Spot::End,
    };
    restructure(dialogue, change).unwrap();
}

#[track_caller]
fn assert_has(dialogue: &Dialogue, source: &str) {
    let text = saved(dialogue);
    assert!(text.contains(source), "{source}\nis not in\n{text}");
}

/// A text, an `if` and an option of the dock.
fn mixed_rows(dialogue: &Dialogue) -> Vec<ObjectId> {
    let condition = dialogue.outline().nodes[0].items[2].id;
    let [text, option] = ["You have {gold} coins.", "Show pass"].map(|text| id(dialogue, text));
    vec![option, condition, text]
}

const MIXED_IN_SHORE: &str = r#"    text: "You are across."
    // Said twice, for effect.
    text: $"You have {gold} coins."
    with events: [
        4, sfx("coin") // the purse
    ]
    if paid {
        text: "Welcome back." // warmly
    } else {
        text: "Pay first."
    }
    choice: [
        // The quick way.
        "Show pass" when has_pass() -> Boat
    ]
}
"#;

#[test]
fn rows_move_as_they_were_written_and_keep_their_ids() {
    for newline in ["\n", "\r\n"] {
        let original = FERRY.replace('\n', newline);
        let mut dialogue = open(&original);
        let rows = mixed_rows(&dialogue);
        let option = id(&dialogue, "Show pass");
        move_rows(&mut dialogue, rows, "Shore", Spot::End).unwrap();
        assert_has(&dialogue, &MIXED_IN_SHORE.replace('\n', newline));
        let left = "'The ferry waits.'\n    choice: [\n        \"Talk\"";
        assert_has(&dialogue, &left.replace('\n', newline));
        assert_eq!(id(&dialogue, "Show pass"), option);
        dialogue.document_mut().undo();
        assert_eq!(saved(&dialogue), original);
    }
}

#[test]
fn cut_rows_paste_into_any_file_with_all_that_they_need() {
    const OTHER: &str = "node Boat {\n}\n\nnode Shore {\n    text: \"You are across.\"\n}\n";
    for from in [FERRY.to_owned(), compiled(FERRY)] {
        let mut origin = open(&from);
        let rows = mixed_rows(&origin);
        let copied = origin.copy_rows(&rows);
        let mut moved = open(&from);
        move_rows(&mut moved, rows.clone(), "Shore", Spot::End).unwrap();
        restructure(&mut origin, Restructuring::RemoveRows(rows)).unwrap();
        assert!(!saved(&origin).contains("Said twice"));
        paste(&mut origin, &copied, "Shore");
        assert_eq!(content(&origin.outline()), content(&moved.outline()));

        for to in [OTHER.to_owned(), compiled(OTHER)] {
            let mut other = open(&to);
            paste(&mut other, &copied, "Shore");
            let text = saved(&other);
            for part in ["coin", "has_pass", "paid", "gold", "Pay first."] {
                assert!(text.contains(part), "{part} is not in {text}");
            }
            assert_eq!(other.outline().definitions.len(), 4);
            assert_eq!(other.document().steps_done(), 1);
            if from == FERRY && to == OTHER {
                assert_has(&other, MIXED_IN_SHORE);
            }
        }
    }
}

#[test]
fn unknown_keys_travel_with_a_compiled_row() {
    let json = compiled(FERRY).replacen("\"value\"", "\"mood\": 7, \"value\"", 3);
    let mut dialogue = open(&json);
    let row = id(&dialogue, "The ferry waits.");
    let copied = dialogue.copy_rows(&[row]);
    move_rows(&mut dialogue, vec![row], "Boat", Spot::End).unwrap();
    paste(&mut dialogue, &copied, "Shore");
    let json: serde_json::Value = serde_json::from_str(&saved(&dialogue)).unwrap();
    for node in [1, 2] {
        assert_eq!(json["nodes"][node]["content"][1]["mood"], 7);
    }
}

#[test]
fn emptied_lists_close_up_and_options_join_a_choice() {
    let mut dialogue = open(FERRY);
    let [beg, leave, pay, first] =
        ["Beg", "Leave", "Pay first.", "The ferry waits."].map(|text| id(&dialogue, text));
    move_rows(&mut dialogue, vec![beg], "Dock", Spot::After(leave)).unwrap();
    assert_has(
        &dialogue,
        "\"Talk\" -> return,\n        \"Leave\" -> return,\n        \"Beg\" -> Boat\n    ]",
    );
    move_rows(&mut dialogue, vec![pay], "Dock", Spot::Before(first)).unwrap();
    assert_has(
        &dialogue,
        "node Dock {\n    text: \"Pay first.\"\n    text: 'The",
    );
    assert_has(&dialogue, "// warmly\n    }\n    choice");
}

#[test]
fn a_move_that_would_lose_cues_is_refused() {
    let mut dialogue = open(FERRY);
    let [text, inside] = ["You have {gold} coins.", "Pay first."].map(|text| id(&dialogue, text));
    let refusal = move_rows(&mut dialogue, vec![text], "Dock", Spot::After(inside)).unwrap_err();
    assert!(refusal.contains("discards the cues"), "{refusal}");
    assert_eq!(saved(&dialogue), FERRY);
}

#[test]
fn prose_becomes_a_text_for_each_line() {
    let mut dialogue = open(FERRY);
    paste(
        &mut dialogue,
        "Mara: \"Well?\"\r\n\r\n  {gold} coins, {name}.\n",
        "Shore",
    );
    paste(&mut dialogue, "run away", "Shore");
    assert_has(
        &dialogue,
        "    text: \"Mara: \\\"Well?\\\"\"\n    text: $\"{gold} coins, {name}.\"\n    text: \"run away\"\n}",
    );
}

#[test]
fn a_split_is_taken_back_by_a_merge() {
    for original in [FERRY.to_owned(), compiled(FERRY)] {
        let mut dialogue = open(&original);
        let before = dialogue.outline();
        let (first, row) = find(&before, "Pay first.");
        let name = "Toll".to_owned();
        restructure(
            &mut dialogue,
            Restructuring::Split {
                node: first,
                row,
                name,
            },
        )
        .unwrap();
        let split = dialogue.outline();
        assert_eq!(split.nodes[0].next, Target::Node("Toll".into()));
        assert_eq!(split.nodes[0].items.len(), 2);
        assert_eq!(find(&split, "Pay first."), (split.nodes[1].id, row));
        let second = node(&split, "Toll");
        restructure(&mut dialogue, Restructuring::Merge { first, second }).unwrap();
        assert_eq!(content(&dialogue.outline()), content(&before));
        if original == FERRY {
            assert_eq!(saved(&dialogue), FERRY);
        }
    }
}

#[test]
fn a_merge_keeps_comments_and_never_changes_the_story() {
    let mut dialogue = open(FERRY);
    let [dock, boat, shore] = ["Dock", "Boat", "Shore"].map(|name| node(&dialogue.outline(), name));
    let mut merge =
        |first, second| restructure(&mut dialogue, Restructuring::Merge { first, second });
    assert!(merge(dock, boat).unwrap_err().contains("Dock also leads"));
    assert!(merge(boat, dock).unwrap_err().contains("does not go on"));
    merge(boat, shore).unwrap();
    let merged = "drops.\"\n    // The far side.\n    text: \"You are across.\"\n}\n";
    assert!(saved(&dialogue).ends_with(merged), "{}", saved(&dialogue));
}

#[test]
fn a_node_on_a_wire_is_inserted_and_bypassed_again() {
    for original in [FERRY.to_owned(), compiled(FERRY)] {
        let mut dialogue = open(&original);
        let (dock, exit) = find(&dialogue.outline(), "Beg");
        let name = "Plank".to_owned();
        restructure(
            &mut dialogue,
            Restructuring::InsertNode {
                node: dock,
                exit,
                name,
            },
        )
        .unwrap();
        let outline = dialogue.outline();
        assert_eq!(outline.nodes[1].next, Target::Node("Boat".into()));
        assert!(
            outline.nodes[0]
                .exits()
                .contains(&(exit, &Target::Node("Plank".into())))
        );
        let fork = restructure(&mut dialogue, Restructuring::Bypass(vec![dock]));
        assert!(fork.unwrap_err().contains("both Boat and Plank"));
        restructure(
            &mut dialogue,
            Restructuring::Bypass(vec![node(&outline, "Plank")]),
        )
        .unwrap();
        assert_eq!(saved(&dialogue), original);
    }
}

#[test]
fn comments_belong_to_rows_and_are_rewritten_where_they_stand() {
    let mut dialogue = open(FERRY);
    let outline = dialogue.outline();
    let dock = &outline.nodes[0];
    let [coins, welcome, leave] =
        ["You have {gold} coins.", "Welcome back.", "Leave"].map(|text| id(&dialogue, text));
    assert_eq!(dock.comment_on(dock.id), Some("Where it all begins."));
    assert_eq!(
        dock.comment_on(coins),
        Some("Said twice, for effect.\nthe purse")
    );
    for (element, text, written) in [
        (welcome, "coldly", "\"Welcome back.\" // coldly\n"),
        (
            leave,
            "a\n\nb */",
            "        // a\n        //\n        // b */\n        \"Leave\"",
        ),
        (dock.id, "One.\nTwo.", "Bool\n\n// One.\n// Two.\nnode Dock"),
        (dock.id, "", "Bool\n\nnode Dock"),
    ] {
        let change = Restructuring::SetComment {
            node: dock.id,
            element,
            text: text.into(),
        };
        restructure(&mut dialogue, change).unwrap();
        assert_has(&dialogue, written);
        let now = dialogue.outline();
        assert_eq!(now.nodes[0].comment_on(element).unwrap_or_default(), text);
    }
}

#[test]
fn typing_a_declared_name_in_braces_makes_a_live_placeholder() {
    let mut dialogue = open(FERRY);
    retype(&mut dialogue, "Pay first.", "Pay {price}.");
    assert_has(&dialogue, "text: \"Pay {price}.\"");
    retype(&mut dialogue, "Pay {price}.", "Pay {gold}.");
    assert_has(&dialogue, "text: $\"Pay {gold}.\"");

    // These braces were written so on purpose, for the game to fill.
    let mut dialogue = open(&FERRY.replace("Pay first.", "Pay {gold}"));
    retype(&mut dialogue, "Pay {gold}", "Pay {gold}!");
    assert_has(&dialogue, "text: \"Pay {gold}!\"");
}

#[test]
fn a_rename_leaves_the_comments_between_two_uses_in_place() {
    let source = "let at: Number = 1\nfn f()\nevent E { action: f() }\nnode A {\n    text: \"a\"\n    \
                  // one\n    run E with at\n\n    // two\n    at = 14; // three\n    text: \"b\"\n}\n";
    let mut dialogue = open(source);
    let symbol = Symbol {
        kind: Kind::Value,
        name: "at".into(),
    };
    dialogue
        .apply(&Change::RenameSymbol(symbol, "place".into()), None)
        .unwrap();
    assert_eq!(saved(&dialogue), source.replace(" at", " place"));
}

/// The words of each text and option that has any.
fn lines(outline: &Outline) -> BTreeMap<ObjectId, String> {
    let all = outline.nodes.iter().flat_map(|node| node.elements());
    all.filter_map(|found| Some((found.element.id(), found.element.text()?)))
        .filter(|(_, text)| !text.is_empty())
        .collect()
}

fn comment_lines(outline: &Outline) -> Vec<String> {
    let all = outline.nodes.iter().flat_map(|node| node.comments.values());
    let mut lines: Vec<String> = all.flat_map(|text| text.lines()).map(Into::into).collect();
    lines.sort();
    lines
}

fn shuffle(original: &str, seed: u64, steps: usize) -> usize {
    let mut random = Rng::with_seed(seed);
    let mut dialogue = open(original);
    let before = dialogue.outline();
    for step in 0..steps {
        let outline = dialogue.outline();
        let all: Vec<(ObjectId, Element)> = (outline.nodes.iter())
            .flat_map(|node| {
                node.elements()
                    .into_iter()
                    .map(|found| (node.id, found.element))
            })
            .collect();
        let Some(&(node, anchor)) = random.choice(&all) else {
            break;
        };
        let change = match random.u8(..8) {
            0 => Restructuring::Split {
                node,
                row: anchor.id(),
                name: format!("Part{step}"),
            },
            1 => Restructuring::Merge {
                first: node,
                second: outline.nodes[random.usize(..outline.nodes.len())].id,
            },
            _ => Restructuring::MoveRows {
                rows: (0..random.usize(1..4))
                    .filter_map(|_| random.choice(&all).map(|(_, element)| element.id()))
                    .collect(),
                node,
                spot: [
                    Spot::Before(anchor.id()),
                    Spot::After(anchor.id()),
                    Spot::End,
                ][random.usize(..3)],
            },
        };
        let previous = saved(&dialogue);
        let is_done = restructure(&mut dialogue, change.clone()).is_ok();
        let now = dialogue.outline();
        let text = saved(&dialogue);
        let context = format!("seed {seed}: {change:?}\n{previous}\nbecame\n{text}");
        assert!(is_done || text == previous, "{context}");
        assert_eq!(lines(&now), lines(&before), "{context}");
        let comments = comment_lines(&now);
        for comment in comment_lines(&before) {
            assert!(comments.contains(&comment), "{comment} is lost. {context}");
        }
        assert_eq!(content(&open(&text).outline()), content(&now), "{context}");
    }
    let done = dialogue.document().steps_done();
    for _ in 0..done {
        dialogue.document_mut().undo();
    }
    assert_eq!(saved(&dialogue), original);
    assert_eq!(lines(&dialogue.outline()), lines(&before));
    done
}

#[test]
fn random_restructuring_keeps_every_line_with_its_id_and_every_comment() {
    let flat = "node A { text: \"a\"; text: \"a\" choice: [\"x\" -> B, \"y\" -> break] } -> B\nnode B { text: \"b\" }";
    for original in [FERRY, &compiled(FERRY), flat] {
        let done: usize = (0..12).map(|seed| shuffle(original, seed, 20)).sum();
        assert!(done > 90, "only {done} changes were made");
    }
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn real_files_are_restructured_without_loss() {
    let files = corpus_files().into_iter().filter(|path| !is_too_old(path));
    let done: usize = files
        .zip(0..)
        .map(|(path, seed)| shuffle(&read(&path), seed, 8))
        .sum();
    assert!(done > 150, "only {done} changes were made");
}

//! What each change does to the file.

use trowel::dialogue::board::Board;
use trowel::dialogue::model::outline::Target;
use trowel::dialogue::{Change, Dialogue, Direction};

use super::{SAMPLE, compiled, content, find, node, open, retype, saved};

const STYLED: &str = "/* node Old {\nnode Older {} */\nnd First { // greeting\n\ttext: 'It\\'s me';\n\ttext: \"\"\"\n\t\tOne\n\t\t  Two\n\t\"\"\"\n} // done\n\nnode Second { text: \"Bye\" }\n";

#[test]
fn editing_a_text_keeps_its_quotes_and_every_other_byte() {
    let mut dialogue = open(STYLED);
    assert_eq!(dialogue.outline().nodes.len(), 2);
    retype(&mut dialogue, "Bye", "\"} node X {\\");
    retype(&mut dialogue, "It's me", "It's you");
    retype(&mut dialogue, "One\n  Two", "One\n  Two\nThree");
    let expected = STYLED
        .replace("Bye", "\\\"} node X {\\\\")
        .replace("s me", "s you")
        .replace("Two", "Two\n\t\tThree");
    assert_eq!(saved(&dialogue), expected);
}

#[test]
fn the_untouched_part_of_a_text_keeps_its_escapes() {
    let source = "node A { text: \"it\\'s C:\\dir\\n@\n\\q\" }";
    let mut dialogue = open(source);
    retype(
        &mut dialogue,
        "it's C:\\dir\n@\n\\q",
        "it's C:\\dir\nhere\n\\q",
    );
    assert_eq!(saved(&dialogue), source.replace('@', "here"));
}

#[test]
fn a_cue_stays_on_its_character_in_both_formats() {
    let source =
        "fn f()\nnode A { text: \"好😱 ok\" with events: [0, f() 1.0, f() 3, f() 4.2, f()] }";
    let expected =
        "fn f()\nnode A { text: \"好😱😱! ok\" with events: [0, f() 1.0, f() 5, f() 6.2, f()] }";
    let mut text = open(source);
    let mut json = open(&compiled(source));
    retype(&mut text, "好😱 ok", "好😱😱! ok");
    retype(&mut json, "好😱 ok", "好😱😱! ok");
    assert_eq!(saved(&text), expected);
    assert_eq!(
        content(&open(&saved(&json)).outline()),
        content(&open(&compiled(expected)).outline())
    );
}

#[test]
fn a_placeholder_typed_letter_by_letter_never_breaks_the_file_or_moves_a_cue() {
    let mut dialogue =
        open("fn f()\nfn g(a: String)\nnode A { text: $\"Hi !\" with events: [4, f()] }");
    let typed = "{g(\"x\")}";
    let mut old = "Hi !".to_owned();
    for length in 1..=typed.len() {
        let new = format!("Hi {}!", &typed[..length]);
        retype(
            &mut dialogue,
            &std::mem::replace(&mut old, new.clone()),
            &new,
        );
        compiled(&saved(&dialogue));
    }
    assert!(
        saved(&dialogue).ends_with("text: $\"Hi {g(\"x\")}!\" with events: [4, f()] }"),
        "{}",
        saved(&dialogue)
    );
}

#[test]
fn a_rename_is_followed_by_references_and_by_nothing_else() {
    let source = "fn f() -> Inn\n// -> Inn\nnode A {\n  text: \"-> Inn\"\n  choice: [\"a\" -> [\"b\" -> @]]\n  if x { choice: [\"c\" -> @] }\n} -> @\nnode @ {} -> @";
    let mut dialogue = open(&source.replace('@', "Inn"));
    let inn = node(&dialogue.outline(), "Inn");
    for (name, reason) in [
        ("A", "taken"),
        ("line", "reserved"),
        ("开始", "letters"),
        ("", "letters"),
        ("B {}", "letters"),
    ] {
        let refusal = dialogue
            .apply(
                &Change::Rename {
                    node: inn,
                    name: name.into(),
                },
                None,
            )
            .unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    dialogue
        .apply(
            &Change::Rename {
                node: inn,
                name: "Tavern".into(),
            },
            None,
        )
        .unwrap();
    assert_eq!(saved(&dialogue), source.replace('@', "Tavern"));
    assert_eq!(
        (
            node(&dialogue.outline(), "Tavern"),
            dialogue.document().step_count()
        ),
        (inn, 1)
    );
}

#[test]
fn new_source_is_written_in_the_style_of_the_file() {
    let mut dialogue = open("node A {\r\n\ttext: \"a\" // note\r\n} // end\r\n");
    let a = node(&dialogue.outline(), "A");
    for change in [
        Change::AddOption {
            node: a,
            after: None,
            text: "x".into(),
        },
        Change::AddOption {
            node: a,
            after: None,
            text: "y".into(),
        },
        Change::AddText {
            node: a,
            after: None,
            text: "b".into(),
        },
        Change::AddNode {
            name: "B".into(),
            from: Some((a, a)),
        },
    ] {
        dialogue.apply(&change, None).unwrap();
    }
    let expected = "node A {\n\ttext: \"a\" // note\n\ttext: \"b\"\n\tchoice: [\n\t\t\"x\" -> return,\n\t\t\"y\" -> return\n\t]\n} -> B // end\n\nnode B {\n}\n";
    assert_eq!(saved(&dialogue), expected.replace('\n', "\r\n"));
}

#[test]
fn a_moved_row_keeps_its_comments_and_its_identity() {
    let mut dialogue = open("node A {\n  // one\n  text: \"a\" // first\n  text: \"b\"\n}");
    let (node, element) = find(&dialogue.outline(), "a");
    dialogue
        .apply(
            &Change::Move {
                node,
                element,
                direction: Direction::Down,
            },
            None,
        )
        .unwrap();
    assert_eq!(
        saved(&dialogue),
        "node A {\n  text: \"b\"\n  // one\n  text: \"a\" // first\n}"
    );
    assert_eq!(find(&dialogue.outline(), "a"), (node, element));
}

#[test]
fn deleting_a_node_ends_what_led_to_it_and_undo_brings_back_its_identity() {
    for text in [SAMPLE, &compiled(SAMPLE)] {
        let mut dialogue = open(text);
        let lamp = node(&dialogue.outline(), "Lamp");
        dialogue
            .apply(&Change::RemoveAll(vec![lamp]), None)
            .unwrap();
        assert!(!saved(&dialogue).contains("Lamp"));
        assert_eq!(dialogue.outline().nodes[0].next, Target::End);
        dialogue.document_mut().undo();
        assert_eq!(
            (saved(&dialogue).as_str(), node(&dialogue.outline(), "Lamp")),
            (text, lamp)
        );
    }
}

#[test]
fn an_edit_reparses_only_its_neighbourhood_and_moves_no_distant_card() {
    let source: String = (0..200)
        .map(|n| format!("node N{n} {{\n  text: \"t{n}\"\n}} -> N{}\n", (n + 1) % 200))
        .collect();
    let mut dialogue = open(&source);
    let before = dialogue.outline();
    let mut board = Board::arranged(&before);
    let positions = |board: &Board| {
        board
            .cards
            .iter()
            .map(|placed| placed.position)
            .collect::<Vec<_>>()
    };
    let laid_out = positions(&board);
    retype(
        &mut dialogue,
        "t100",
        "a text that is long enough to need a second line on its card",
    );
    let after = dialogue.outline();
    let reparsed = before
        .nodes
        .iter()
        .zip(&after.nodes)
        .filter(|(old, new)| !std::sync::Arc::ptr_eq(old, new));
    assert_eq!(reparsed.count(), 3);
    assert!(board.follow(&after, glam::Vec2::ZERO));
    assert_eq!(positions(&board), laid_out);
}

#[test]
fn deleting_nodes_together_gives_the_text_of_deleting_them_one_by_one() {
    let crowded = "node A {}\n\n\nnode B {} node C {}; node D { text: \"d\" } -> A\r\n\r\n// On E.\n  node E {}\n\nnode F {}";
    for (text, seed) in [crowded, STYLED, SAMPLE, &compiled(SAMPLE)]
        .into_iter()
        .flat_map(|text| (0..30).map(move |seed| (text, seed)))
    {
        let mut together = open(text);
        let mut singly = open(text);
        let mut random = fastrand::Rng::with_seed(seed);
        let ids: Vec<_> = together
            .outline()
            .nodes
            .iter()
            .map(|node| node.id)
            .filter(|_| random.u8(..3) > 0)
            .collect();
        for &id in &ids {
            singly.apply(&Change::RemoveAll(vec![id]), None).unwrap();
        }
        together.apply(&Change::RemoveAll(ids), None).unwrap();
        assert_eq!(saved(&together), saved(&singly), "seed {seed}");
        let names = |dialogue: &Dialogue| {
            Vec::from_iter(
                dialogue
                    .outline()
                    .nodes
                    .iter()
                    .map(|declared| (declared.id, declared.name.clone())),
            )
        };
        assert_eq!(names(&together), names(&singly), "seed {seed}");
        together.document_mut().undo();
        assert_eq!(
            (saved(&together), names(&together)),
            (text.to_owned(), names(&open(text))),
            "seed {seed}"
        );
    }
}

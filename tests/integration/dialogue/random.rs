//! Seeded random edits, typing and graphs.

use fastrand::Rng;
use trowel::dialogue::board::Board;
use trowel::dialogue::board::atlas::Area;
use trowel::dialogue::model::condition::{Argument, Call, Condition, Value};
use trowel::dialogue::model::outline::{
    Cue, Element, Item, ItemKind, Node, Operand, Outline, Run, Speech, Target,
};
use trowel::dialogue::playback::Playthrough;
use trowel::dialogue::{Change, Dialogue, Direction, Revision};
use trowel::document::text::Splice;

use super::{SAMPLE, compiled, content, corpus_files, is_too_old, open, saved};
use crate::support::read;

fn random_text(rng: &mut Rng) -> String {
    let pieces = [
        "a",
        "好",
        "😱",
        " ",
        "\"",
        "'",
        "\\",
        "\n",
        "{",
        "}",
        "{x}",
        "//",
        "/*",
        "\"\"\"",
        "\nnode Z {",
    ];
    (0..rng.usize(0..6))
        .map(|_| pieces[rng.usize(..pieces.len())])
        .collect()
}

/// What a form might do to a node.
fn random_revision(rng: &mut Rng, outline: &Outline) -> Option<Change> {
    let mut node = Node::clone(rng.choice(&outline.nodes)?);
    let id = rng.choice(node.elements()).map(|found| found.element.id());
    let test = Condition::Name("flag".into());
    let call = Call {
        name: "f".into(),
        arguments: vec![Argument::Value(Value::Text(
            random_text(rng).replace('"', ""),
        ))],
    };
    match (
        rng.u8(..8),
        id.and_then(|id| node.item_mut(id))
            .map(|item| &mut item.kind),
    ) {
        (0, _) => node.insert(
            id,
            Item::new(ItemKind::Assign {
                name: "flag".into(),
                value: Operand::Value(Value::Bool(true)),
            }),
        ),
        (1, _) => node.insert(
            id,
            Item::new(ItemKind::Run(Run {
                name: "E".into(),
                ..Run::default()
            })),
        ),
        (2, Some(ItemKind::Speech(_))) => node.wrap(id?, test)?,
        (3, Some(ItemKind::Speech(speech))) => speech.is_line ^= true,
        (4, Some(ItemKind::Speech(speech))) => {
            speech.cues.pop()?;
        }
        (_, Some(ItemKind::Speech(speech))) => speech.cues.insert(
            0,
            Cue {
                index: Some(1.5),
                actions: vec![call],
                ..Cue::default()
            },
        ),
        (2 | 3, Some(ItemKind::If { .. })) => node.unwrap(id?)?,
        (4, Some(ItemKind::If { otherwise, .. })) => {
            otherwise.push(Item::new(ItemKind::Speech(Speech::plain("else"))));
        }
        (_, Some(ItemKind::If { condition, .. })) => {
            *condition = Condition::Binary(
                Condition::Not(condition.clone().into()).into(),
                "||".into(),
                test.into(),
            );
        }
        _ => node.option_mut(id?).map(|option| {
            option.condition = option.condition.is_none().then_some(Condition::Call(call));
        })?,
    }
    Some(Change::Revise(Revision {
        nodes: vec![node],
        ..Revision::new("paste")
    }))
}

fn random_change(rng: &mut Rng, outline: &Outline) -> Option<Change> {
    let text = random_text(rng);
    let name = outline.unused_name("Made");
    match rng.u8(..12) {
        0 => return Some(Change::AddNode { name, from: None }),
        1 => {
            return Some(Change::RenameSymbol(
                rng.choice(&outline.definitions)?.symbol(),
                format!("made{}", rng.u32(..)),
            ));
        }
        2..6 => return random_revision(rng, outline),
        _ => {}
    }
    let picked = rng.choice(&outline.nodes)?;
    let node = picked.id;
    let exit = rng.choice(picked.exits())?.0;
    let found = rng.choice(picked.elements()).map(|found| found.element);
    let option = found
        .filter(|found| matches!(found, Element::Choice(_)))
        .map(Element::id);
    let element = found.map(Element::id);
    Some(match rng.u8(..16) {
        0 => Change::RemoveAll(vec![node]),
        1 => Change::Rename { node, name },
        2 => Change::AddNode {
            name,
            from: Some((node, exit)),
        },
        3 => Change::Connect {
            node,
            exit,
            target: Target::Node(rng.choice(&outline.nodes)?.name.clone()),
        },
        4 => Change::Connect {
            node,
            exit,
            target: Target::End,
        },
        5 | 6 => Change::AddText {
            node,
            after: element.filter(|_| option.is_none()),
            text,
        },
        7 => Change::AddOption {
            node,
            after: option,
            text,
        },
        8 => Change::Nest {
            node,
            option: option?,
            text,
        },
        9 => Change::Remove {
            node,
            element: element?,
        },
        10 | 11 => Change::Move {
            node,
            element: element?,
            direction: *rng.choice(&[Direction::Up, Direction::Down])?,
        },
        12 => Change::SetInterpolated {
            node,
            item: element?,
            is_on: rng.bool(),
        },
        _ => Change::SetText {
            node,
            element: element?,
            text,
        },
    })
}

fn assert_no_overlap(board: &Board) {
    for (index, placed) in board.cards.iter().enumerate() {
        assert!(placed.position.is_finite());
        assert!(
            !board.cards[..index]
                .iter()
                .any(|other| other.overlaps(placed)),
            "{} overlaps",
            placed.card.node.name
        );
    }
}

fn wires(board: &Board) -> Vec<[usize; 3]> {
    let edges = board.edges.iter();
    edges.map(|edge| [edge.from, edge.row, edge.to]).collect()
}

/// It also leaves an atlas behind, for the next edit to keep or drop.
fn assert_atlas_is_current(board: &Board) {
    let around = |cards: &[usize]| Area::around(cards.iter().map(|&card| &board.cards[card]));
    let atlas = board.atlas();
    assert_eq!(
        atlas.cards,
        Vec::from_iter(board.cards.iter().map(Area::of))
    );
    let edges = board.edges.iter().map(|edge| around(&[edge.from, edge.to]));
    assert_eq!(atlas.edges, Vec::from_iter(edges));
    let chapters = board.chapters.iter().map(|chapter| around(&chapter.cards));
    assert_eq!(atlas.chapters, Vec::from_iter(chapters));
}

fn edit_at_random(original: &str, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut dialogue = open(original);
    let is_sound = |dialogue: &Dialogue| {
        let problems = dialogue.document().snapshot().problems(None);
        !problems
            .iter()
            .any(|problem| ["mortar-syntax", "mortar-missing-node"].contains(&problem.code))
    };
    let was_sound = is_sound(&dialogue);
    let mut board = Board::arranged(&dialogue.outline());
    while dialogue.document().step_count() < 25 {
        let Some(change) = random_change(&mut rng, &dialogue.outline()) else {
            continue;
        };
        let before = saved(&dialogue);
        if let Err(reason) = dialogue.apply(&change, None) {
            let is_form = matches!(change, Change::Revise(_) | Change::RenameSymbol(..));
            assert!(
                !(was_sound && is_form && reason.contains("cannot be made")),
                "seed {seed}, {change:?}:\n{before}"
            );
            continue;
        }
        let count = |text: &str| {
            open(text)
                .document()
                .snapshot()
                .problems(None)
                .iter()
                .filter(|problem| problem.code == "mortar-discarded")
                .count()
        };
        assert!(
            !was_sound || count(&saved(&dialogue)) <= count(&before),
            "seed {seed}, {change:?}:\n{before}\n{}",
            saved(&dialogue)
        );
        let text = saved(&dialogue);
        let outline = dialogue.outline();
        assert_eq!(
            content(&open(&text).outline()),
            content(&outline),
            "seed {seed}, {change:?}:\n{text}"
        );
        assert!(
            !was_sound || is_sound(&dialogue),
            "seed {seed}, {change:?}:\n{text}"
        );
        if let Change::SetText {
            node,
            element,
            text,
        } = &change
        {
            assert_eq!(
                outline
                    .node(*node)
                    .unwrap()
                    .locate(*element)
                    .unwrap()
                    .element
                    .text()
                    .as_ref(),
                Some(text)
            );
        }
        assert!(board.follow(&outline, glam::Vec2::ZERO));
        assert_no_overlap(&board);
        assert_atlas_is_current(&board);
        assert_eq!(
            wires(&board),
            wires(&Board::arranged(&outline)),
            "seed {seed}"
        );
    }
    for _ in 0..25 {
        dialogue.document_mut().undo();
    }
    assert_eq!(saved(&dialogue), original, "seed {seed}");
    assert_eq!(
        content(&dialogue.outline()),
        content(&open(original).outline())
    );
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn random_edits_of_real_files_reload_equal_and_undo_to_the_original_bytes() {
    for (seed, path) in corpus_files()
        .iter()
        .filter(|path| !is_too_old(path))
        .enumerate()
    {
        edit_at_random(&read(path), seed as u64);
    }
}

#[test]
fn random_edits_of_the_sample_reload_equal_and_undo_to_the_original_bytes() {
    let one_line = SAMPLE
        .lines()
        .skip(1)
        .collect::<String>()
        .replace("    ", " ");
    for seed in 0..12 {
        for text in [
            super::ENGLISH,
            &compiled(super::ENGLISH),
            SAMPLE,
            &SAMPLE.replace('\n', "\r\n"),
            &one_line,
            &compiled(SAMPLE),
        ] {
            edit_at_random(text, seed);
        }
    }
}

#[test]
fn random_typing_leaves_the_same_outline_as_reading_the_file_afresh() {
    let pieces = [
        "\"",
        "/*",
        "*/",
        "\"\"\"",
        "\n",
        "\nnode X {",
        "}",
        "[",
        "]",
        "->",
        "if ",
        "with ",
        "$\"",
        "好",
        "",
    ];
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut dialogue = open(SAMPLE);
        let mut board = Board::arranged(&dialogue.outline());
        for _ in 0..12 {
            let text = saved(&dialogue);
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let splice = Splice::new(
                start..text.floor_char_boundary(start + rng.usize(..4)),
                pieces[rng.usize(..pieces.len())],
            );
            let Dialogue::Source(document) = &mut dialogue else {
                unreachable!()
            };
            document.apply(
                String::new(),
                trowel::dialogue::format::Edit::Content(vec![splice]),
            );
            let text = saved(&dialogue);
            let outline = dialogue.outline();
            assert_eq!(
                content(&outline),
                content(&open(&text).outline()),
                "seed {seed}:\n{text}"
            );
            assert!(board.follow(&outline, glam::Vec2::ZERO));
            assert_eq!(
                wires(&board),
                wires(&Board::arranged(&outline)),
                "seed {seed}"
            );
            assert_atlas_is_current(&board);
            Playthrough::default().run(&outline);
            if let Some(change) = random_change(&mut rng, &outline) {
                let _ = dialogue.apply(&change, None);
            }
        }
    }
}

#[test]
fn graphs_with_cycles_and_many_entries_are_laid_out_without_overlap() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let count = rng.usize(1..120);
        let node = |index| {
            let options: String = (0..rng.usize(..3))
                .map(|_| format!("\"o\" -> N{} ", rng.usize(..count)))
                .collect();
            format!(
                "node N{index} {{ {} choice: [{options}] }}\n",
                "text: \"t\" ".repeat(rng.usize(..5))
            )
        };
        assert_no_overlap(&Board::arranged(
            &open(&(0..count).map(node).collect::<String>()).outline(),
        ));
    }
}

#[test]
fn a_long_chain_is_folded_to_fit_a_landscape_view() {
    let source: String = (0..60)
        .map(|n| format!("node N{n} {{ text: \"t\" }} -> N{}\n", n + 1))
        .collect();
    let board = Board::arranged(&open(&source).outline());
    assert_no_overlap(&board);
    let size = board
        .cards
        .iter()
        .map(|placed| placed.position + placed.size())
        .fold(glam::Vec2::ZERO, glam::Vec2::max);
    assert!((1.0..3.0).contains(&(size.x / size.y)), "{size}");
}

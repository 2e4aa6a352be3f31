use serde_json::json;
use trowel::document::AnyDocument;
use trowel::level::model::tiles::Tile;
use trowel::level::{Area, MAX_SIDE, SAMPLE};

use super::*;
use crate::support::difference;

/// The button at (4, 0) moves the floating field numbered `tid`, and replaces a tile if that has
/// map ID 1.
fn wired(map: &str, tid: i32) -> String {
    let moves = format!(r#"{{"type":"move","data":{{"tid":{tid},"mx":1,"my":0}}}}"#);
    let replaces = r#"{"type":"replace","data":{"tid":1,"nid":2,"mx":0,"my":0}}"#;
    level_text(
        map,
        &format!(
            r#""data":[[null,null,null,null,{{"actions":[{moves},{replaces}],"group":null}}]],"#
        ),
    )
}

fn tids(document: &Document<Level>) -> [Value; 2] {
    [0, 1]
        .map(|action| saved_json(document)["data"][0][4]["actions"][action]["data"]["tid"].clone())
}

#[test]
fn a_button_keeps_its_floating_field_when_another_is_painted_before_it() {
    let original = wired("[[0,0,8,0,9]]", 0);
    let mut document = open(&original);
    paint_tile(&mut document, 0, 0, 8);
    assert_eq!(tids(&document), [1, 1], "the second is a map ID and stays");
    paint_tile(&mut document, 1, 0, 8);
    assert_eq!(tids(&document), [2, 1]);
    document.undo();
    document.undo();
    assert_eq!(saved(&document), original);
}

#[test]
fn a_move_whose_field_is_erased_is_reported_and_hits_no_other() {
    let original = wired("[[0,0,8,8,9]]", 0);
    let mut document = open(&original);
    paint_tile(&mut document, 2, 0, 1);
    assert_eq!(tids(&document)[0], -1);
    assert_eq!(problem_codes(document.model()), ["level-missing-field"]);
    assert_eq!(
        problem_codes(open(&saved(&document)).model()),
        ["level-missing-field"]
    );

    paint_tile(&mut document, 2, 0, 8);
    assert_eq!(
        saved(&document),
        original,
        "painting the field back mends the move"
    );
}

#[test]
fn a_move_that_named_no_field_does_not_catch_one_painted_later() {
    let mut document = open(&wired("[[0,0,8,0,9]]", 2));
    paint_tile(&mut document, 0, 0, 8);
    assert_eq!(tids(&document)[0], 2);
    paint_tile(&mut document, 1, 0, 8);
    assert_eq!(tids(&document)[0], -1);
}

#[test]
fn cropping_renumbers_floating_fields() {
    let mut document = open(&wired("[[0,0,0,0,9,8],[8]]", 1));
    document.apply(
        "crop".into(),
        Edit::Resize {
            width: 5,
            height: 2,
        },
    );
    assert_eq!(saved_json(&document)["map"], json!([[0, 0, 0, 0, 9], [8]]));
    assert_eq!(tids(&document)[0], 0);
}

#[test]
fn a_painted_button_gets_its_group_in_the_same_step() {
    let original = level_text("[[1,1,1],[1,1,1]]", "");
    let mut document = open(&original);
    paint_tile(&mut document, 2, 1, 9);
    assert_eq!(
        saved_json(&document)["data"],
        json!([[null], [null, null, {"actions": [], "group": null}]])
    );
    assert!(problem_codes(document.model()).is_empty());
    document.undo();
    assert_eq!(saved(&document), original);
}

#[test]
fn painting_a_button_keeps_the_actions_and_the_switch_group_that_a_cell_has() {
    let data = r#""data":[[{"actions":[{"type":"own"}],"x":1},{"group":[2,true]}]],"#;
    let mut document = open(&level_text("[[1,1]]", data));
    paint(
        &mut document,
        Brush::new(Layer::Map, 9),
        Shape::Flood(Cell::new(0, 0)),
    );
    let expected =
        json!([[{"actions": [{"type": "own"}], "x": 1, "group": null}, {"group": [2, true]}]]);
    assert_eq!(saved_json(&document)["data"], expected);
}

#[test]
fn the_plain_paint_edit_that_journals_hold_leaves_actions_alone() {
    let original = wired("[[0,0,8,0,9]]", 0);
    let mut document = open(&original);
    paint_tile(&mut document, 4, 0, 1);
    assert_eq!(difference(&original, &saved(&document)), ("9", "1"));
    document.undo();
    assert_eq!(saved(&document), original);
}

#[test]
fn painting_past_the_edge_grows_a_rectangular_map_and_pads_no_ragged_one() {
    let mut blank = open(&level_text("[[0]]", ""));
    paint_tile(&mut blank, 2, 1, 1);
    assert_eq!(saved_json(&blank)["map"], json!([[0, 0, 0], [0, 0, 1]]));

    let mut ragged = open(&level_text("[[1],[1,1]]", ""));
    paint_tile(&mut ragged, 3, 1, 2);
    assert_eq!(saved_json(&ragged)["map"], json!([[1], [1, 1, 0, 2]]));
}

#[test]
fn erasing_past_the_edge_and_painting_out_of_bounds_change_nothing() {
    let original = level_text("[[1]]", "");
    let mut document = open(&original);
    for (x, y, id) in [
        (5, 5, 0),
        (-1, 0, 2),
        (0, -1, 9),
        (MAX_SIDE, 0, 2),
        (0, MAX_SIDE, 2),
    ] {
        assert!(
            !document
                .model()
                .is_changed_by(Brush::new(Layer::Map, id), &dot(x, y))
        );
        paint_tile(&mut document, x, y, id);
    }
    assert_eq!(saved(&document), original);
}

#[test]
fn paint_grow_paint_and_undo_all_gives_the_original_bytes() {
    let mut document = open(SAMPLE);
    paint_tile(&mut document, 0, 0, 8);
    document.apply(
        "grow".into(),
        Edit::Resize {
            width: 20,
            height: 15,
        },
    );
    paint_tile(&mut document, 19, 14, 9);
    assert!(problem_codes(document.model()).is_empty());
    for _ in 0..5 {
        document.undo();
    }
    assert_eq!(saved(&document), SAMPLE);
}

#[test]
fn decorations_stack_only_when_asked_and_keep_their_spelling() {
    let mut document = open(&level_text(
        "[[1]]",
        r#""decoration":[[0,3,[3],[1,2],[1,99]]],"#,
    ));
    let row = Shape::Rectangle(Area::of_size(5, 1));
    paint(
        &mut document,
        Brush {
            stacks: true,
            ..Brush::new(Layer::Decoration, 3)
        },
        row.clone(),
    );
    assert_eq!(
        saved_json(&document)["decoration"],
        json!([[3, 3, [3], [1, 2, 3], [1, 99, 3]]])
    );
    paint(
        &mut document,
        Brush {
            stacks: true,
            ..Brush::new(Layer::Decoration, 13)
        },
        dot(0, 0),
    );
    assert_eq!(saved_json(&document)["decoration"][0][0], json!([3, 13]));
    paint(&mut document, Brush::new(Layer::Decoration, 3), row);
    assert_eq!(
        saved_json(&document)["decoration"],
        json!([[3, 3, [3], 3, 3]])
    );
}

#[test]
fn a_fill_covers_what_a_cell_by_cell_search_reaches() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let row = |random: &mut fastrand::Rng| -> Vec<i32> {
            (0..random.usize(6..12))
                .map(|_| random.choice([0, 0, 0, 0, 1, 500, 500, 501]).unwrap())
                .collect()
        };
        let rows: Vec<_> = (0..9).map(|_| row(&mut random)).collect();
        let mut document = open(&level_text(&json!(rows).to_string(), ""));
        let before = document.model().map.clone();
        let start = Cell::new(random.i32(0..6), random.i32(0..9));
        let mut reached = Vec::new();
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            if before.area().contains(cell)
                && before.get(cell) == before.get(start)
                && !reached.contains(&cell)
            {
                reached.push(cell);
                pending.extend(
                    [(1, 0), (-1, 0), (0, 1), (0, -1)]
                        .map(|(right, down)| cell.offset(right, down)),
                );
            }
        }
        paint(
            &mut document,
            Brush::new(Layer::Map, 2),
            Shape::Flood(start),
        );
        for cell in before.area().cells() {
            let expected = if reached.contains(&cell) {
                Tile::Id(2)
            } else {
                before.get(cell)
            };
            assert_eq!(
                document.model().map.get(cell),
                expected,
                "{cell:?} of {rows:?} from {start:?}"
            );
        }
    }
}

#[test]
fn a_new_row_is_laid_out_like_the_others() {
    let original = SAMPLE.replace('\n', "\r\n");
    let mut document = open(&original);
    paint_tile(&mut document, 1, 11, 2);
    let row = "\r\n\t\t[ 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]";
    assert_eq!(
        difference(&original, &saved(&document)),
        ("", &*format!(",{row}"))
    );
}

#[test]
fn a_fill_crosses_the_words_of_a_wide_noisy_map_as_a_plain_search_does() {
    for seed in 0..10 {
        let mut random = fastrand::Rng::with_seed(seed);
        let walls = random.u8(1..40);
        let map: Vec<Vec<i32>> = (0..12)
            .map(|_| {
                (0..200)
                    .map(|_| i32::from(random.u8(..100) >= walls))
                    .collect()
            })
            .collect();
        let document = open(&level_text(&serde_json::json!(map).to_string(), ""));
        let level = document.model();
        let start = Cell::new(random.i32(0..200), 6);
        let mut expected = std::collections::HashSet::new();
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            if level.map.has(cell)
                && level.map.get(cell) == level.map.get(start)
                && expected.insert(cell)
            {
                waiting
                    .extend(trowel::level::model::sides::Direction::ALL.map(|way| way.step(cell)));
            }
        }
        assert_eq!(
            level
                .region(Layer::Map, &Shape::Flood(start))
                .cells()
                .collect::<std::collections::HashSet<_>>(),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn a_dot_paints_what_a_rectangle_of_one_cell_does() {
    let original = wired("[[0,1,8,9,9],[1],[1,1,1]]", 0);
    let [mut dotted, mut boxed] = [open(&original), open(&original)];
    for id in [9, 1, 9, 0] {
        for cell in Area::of_size(6, 4).cells() {
            paint_tile(&mut dotted, cell.x, cell.y, id);
            paint(
                &mut boxed,
                Brush::new(Layer::Map, id),
                Shape::Rectangle(Area::of_cell(cell)),
            );
            assert_eq!(saved(&dotted), saved(&boxed), "{id} at {cell:?}");
        }
    }
    for _ in 0..dotted.steps_done() {
        dotted.undo();
    }
    assert_eq!(saved(&dotted), original);
}

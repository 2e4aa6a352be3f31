//! Seeded random edits of generated levels.

use fastrand::Rng;
use serde_json::json;
use trowel::document::AnyDocument;
use trowel::document::json::Copying;
use trowel::document::json::Origin;
use trowel::document::list_edit::ListEdit;
use trowel::level::model::tiles::Tile;
use trowel::level::model::wiring::{Effect, Group, Trigger};
use trowel::level::{Area, Message, Player, Region, Taken, Transform};

use super::*;

fn pick(random: &mut Rng, options: Value) -> Value {
    random.choice(options.as_array().unwrap()).unwrap().clone()
}

fn list(random: &mut Rng, most: usize, item: &dyn Fn(&mut Rng) -> Value) -> Value {
    (0..random.usize(0..=most)).map(|_| item(random)).collect()
}

fn grid(random: &mut Rng, cell: &dyn Fn(&mut Rng) -> Value) -> Value {
    let width = random.bool().then(|| random.usize(1..7));
    list(random, 6, &|random| {
        (0..width.unwrap_or_else(|| random.usize(0..7)))
            .map(|_| cell(random))
            .collect()
    })
}

/// In random order, each `optional` member with an even chance.
fn object(random: &mut Rng, required: Value, optional: Value) -> Value {
    let mut members: Vec<_> = required.as_object().unwrap().clone().into_iter().collect();
    members.extend(
        optional
            .as_object()
            .unwrap()
            .clone()
            .into_iter()
            .filter(|_| random.bool()),
    );
    random.shuffle(&mut members);
    members.into_iter().collect()
}

fn action(random: &mut Rng) -> Value {
    let kind = pick(
        random,
        json!([
            "move", "move", "teleport", "rotate_c", "rotate_t", "hologram", "replace", "own"
        ]),
    );
    let numbers = json!({"tid": random.u8(0..5), "nid": 2, "mx": 1, "my": 2, "ax": 3, "ay": 1, "bx": 0, "by": 4});
    let data = object(random, numbers, json!({"w": 2, "h": null}));
    object(
        random,
        json!({"type": kind, "data": data}),
        json!({"note": "ü"}),
    )
}

pub(super) fn level(random: &mut Rng) -> Value {
    let trigger = |random: &mut Rng| {
        let members = json!({"actions": list(random, 3, &action), "group": pick(random, json!([null, [1, true]])), "k": 1});
        if random.u8(0..3) == 0 {
            object(random, json!({}), members)
        } else {
            Value::Null
        }
    };
    let player = |random: &mut Rng| {
        let more = json!({"inventory": pick(random, json!(["", null, "key_green"])), "hat": [1]});
        object(random, json!({"x": 0, "y": 1}), more)
    };
    let required = json!({"map": grid(random, &|random| pick(random, json!([0, 1, 1, 8, 8, 9, 30, 700, null])))});
    let optional = json!({
        "levelname": "Grün 关", "levelauthor": "", "own": {"deep": [1.5]},
        "decoration": grid(random, &|random| pick(random, json!([0, 0, 3, [3], [1, 2], [], [1, 2, 40]]))),
        "data": grid(random, &trigger),
        "players": list(random, 3, &player),
        "intro": list(random, 2, &|random| object(random, json!({"x": 1, "y": 0}), json!({"text": "a\nb"}))),
    });
    object(random, required, optional)
}

pub(super) fn styled(value: &Value, random: &mut Rng) -> String {
    let compact = value.to_string();
    let pretty = format!("{value:#}\n");
    match random.u8(0..7) {
        0 => compact,
        1 => compact.replace(',', ", ").replace(':', " : "),
        2 => compact.replace("],", "],\n\t").replace("1,", "1.0,"),
        3 => compact.replace('[', "[ ").replace('ü', "\\u00fc"),
        4 => pretty.replace("  ", "\t"),
        5 => format!("\u{feff}{}", pretty.replace('\n', "\r\n")),
        _ => pretty,
    }
}

fn trigger_edit(level: &Level, cell: Cell, random: &mut Rng) -> Edit {
    let triggers: Vec<_> = level.triggers_in(Area::LIMIT).collect();
    let Some(&(home, trigger)) = random.choice(&triggers) else {
        let group = Group::Switch {
            number: 3,
            is_ready: false,
        };
        return Edit::SetTrigger {
            cell,
            trigger: Some(Trigger {
                group,
                ..Trigger::button()
            }),
        };
    };
    let mut trigger = trigger.clone();
    match random.u8(0..5) {
        0 => {
            return Edit::SetTrigger {
                cell: home,
                trigger: None,
            };
        }
        1 => {
            return Edit::SetTrigger {
                cell,
                trigger: Some(trigger),
            };
        }
        2 => {
            trigger.group = random
                .choice([
                    Group::Button,
                    Group::Switch {
                        number: 7,
                        is_ready: true,
                    },
                ])
                .unwrap();
        }
        3 => trigger.actions.truncate(random.usize(0..2)),
        _ => random.shuffle(&mut trigger.actions),
    }
    if let Some(Effect::Teleport { to, .. } | Effect::Move { to, .. }) =
        trigger.actions.first_mut().map(|a| &mut a.effect)
    {
        *to = cell;
    }
    Edit::SetTrigger {
        cell: home,
        trigger: Some(trigger),
    }
}

fn edit(level: &Level, random: &mut Rng) -> Edit {
    let [a, b] = [(); 2].map(|()| Cell::new(random.i32(-1..8), random.i32(-1..8)));
    let players = |edit| Edit::Players(edit);
    let region = std::sync::Arc::new(Region::rectangle(Area::between(a, b)));
    let taken = Taken::ALL;
    let transform = Transform::CLOCKWISE.placing(
        region.bounds().unwrap_or(Area::of_size(1, 1)),
        Cell::new(1, 2),
    );
    match (random.u8(0..19), random.choice(&level.players).cloned()) {
        (0, _) => Edit::Resize {
            width: random.usize(1..9),
            height: random.usize(1..9),
        },
        (1, _) => Edit::SetName(Some("\"Việt\" \\".into())),
        (2, _) => Edit::add_player(level, a).0,
        (3, Some(player)) => players(ListEdit::remove(vec![player.origin.id])),
        (4, Some(player)) => players(ListEdit::put(vec![Player {
            inventory: Some("key_gren".into()),
            ..player.moved_to(a)
        }])),
        (5, Some(item)) => Edit::Group(vec![
            players(ListEdit::remove(vec![item.origin.id])),
            players(ListEdit::insert(0, item)),
        ]),
        (6, _) => {
            let item = Message {
                origin: Origin::fresh(),
                x: a.x,
                y: a.y,
                text: "好".into(),
            };
            Edit::Intro(ListEdit::insert(0, item))
        }
        (14, _) => Edit::Shift {
            right: a.x.min(2),
            down: b.x.min(2),
        },
        (15, _) => Edit::Reorient(level.as_a_whole(Transform::FLIP_DOWN)),
        (16, _) => Edit::Carry {
            region,
            taken,
            transform,
        },
        (17, _) if let Some(clip) = level.clip(&region, taken) => Edit::Put {
            clip: clip.renewed(Copying::WithinFile).into(),
            transform,
        },
        (18, _) => Edit::Clear { region, taken },
        (7 | 8, _) => trigger_edit(level, a, random),
        _ => {
            let layer = random
                .choice([Layer::Map, Layer::Map, Layer::Decoration])
                .unwrap();
            let brush = Brush {
                layer,
                id: random.choice([0, 1, 3, 8, 9, 900]).unwrap(),
                stacks: random.bool(),
            };
            let shape = random.choice([
                Shape::Line(a, b),
                Shape::Rectangle(Area::between(a, b)),
                Shape::Flood(a),
            ]);
            Edit::Paint {
                brush,
                shape: shape.unwrap(),
            }
        }
    }
}

/// Where the field of each `move` stands.
fn moved_fields(level: &Level) -> Vec<Option<Cell>> {
    let mut triggers: Vec<_> = level
        .triggers_in(Area::LIMIT)
        .map(|(_, trigger)| trigger.clone())
        .collect();
    triggers
        .iter_mut()
        .flat_map(Trigger::field_links)
        .map(|link| level.field(*link))
        .collect()
}

#[test]
fn random_edits_save_reload_equal_and_undo_to_the_original_bytes() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let original = styled(&level(random), random);
        let mut document = open(&original);
        let mut texts = vec![original];
        assert_eq!(saved(&document), texts[0], "seed {seed}");
        for _ in 0..10 {
            // By way of JSON, as in a recovery journal.
            let edit = serde_json::to_string(&edit(document.model(), random)).unwrap();
            document.apply("edit".into(), serde_json::from_str(&edit).unwrap());
            let text = saved(&document);
            let reloaded = open(&text);
            assert!(
                reloaded.model() == document.model(),
                "seed {seed}: {edit} gave {text}"
            );
            assert_eq!(
                moved_fields(reloaded.model()),
                moved_fields(document.model()),
                "seed {seed}: {edit}"
            );
            texts.push(text);
        }
        for text in texts.iter().rev().skip(1) {
            document.undo();
            assert_eq!(&saved(&document), text, "seed {seed}");
        }
        for _ in 0..10 {
            document.redo();
        }
        assert_eq!(saved(&document), texts[10], "seed {seed}");
    }
}

/// A shift copies whole rows and words at a time, and a flip goes cell by cell.
#[test]
fn a_shifted_part_of_a_wide_level_lands_as_one_that_is_flipped_twice() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut rows = |cells: Value| {
            list(random, 5, &|random| {
                list(random, 200, &|random| pick(random, cells.clone()))
            })
        };
        let [map, decoration, data] = [
            json!([0, 1, 1, 9, 700, null]),
            json!([0, 0, [1, 2], [1, 2, 40]]),
            json!([null, null, {"k": 1}]),
        ]
        .map(&mut rows);
        let text = level_text(
            &map.to_string(),
            &format!(r#""decoration":{decoration},"data":{data},"#),
        );
        let level = open(&text).model().clone();
        let mut area = || {
            Area::between(
                Cell::new(random.i32(-40..100), 0),
                Cell::new(random.i32(60..260), random.i32(0..5)),
            )
        };
        let mut region = Region::rectangle(area());
        region.remove(&if seed % 2 == 0 {
            Region::ellipse(area())
        } else {
            Region::default()
        });
        let Some(clip) = level.clip(&region, Taken::ALL) else {
            continue;
        };
        let corner = Cell::new(random.i32(0..150), random.i32(0..3));
        let shift = Transform::IDENTITY.placing(clip.bounds, corner);
        assert_eq!(
            region.transformed(shift),
            region.cells().map(|cell| shift.cell(cell)).collect(),
            "seed {seed}"
        );

        let mut shifted = level.clone();
        let mut flipped = level.clone();
        let mut aside = open(&level_text("[]", "")).model().clone();
        shifted.apply(Edit::Put {
            clip: clip.clone().into(),
            transform: shift,
        });
        let flip = Transform::FLIP_DOWN.placing(clip.bounds, clip.bounds.first);
        aside.apply(Edit::Put {
            clip: clip.into(),
            transform: flip,
        });
        let clip = aside.clip(&region.transformed(flip), Taken::ALL).unwrap();
        flipped.apply(Edit::Put {
            clip: clip.into(),
            transform: flip.then(shift),
        });
        assert!(
            (&shifted.map, &shifted.decoration, &shifted.data)
                == (&flipped.map, &flipped.decoration, &flipped.data),
            "seed {seed}"
        );
        for cell in Area::of_size(450, 9).cells() {
            let source = Some(shift.inverse().cell(cell)).filter(|source| region.contains(*source));
            let tile = source
                .map(|source| level.map.get(source))
                .filter(|tile| *tile != Tile::Id(0));
            assert_eq!(
                shifted.map.get(cell),
                tile.unwrap_or(level.map.get(cell)),
                "seed {seed}: {cell:?}"
            );
        }
    }
}

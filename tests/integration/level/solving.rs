//! The solver against its oracle, the samples, and solutions through turns, flips and moves.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};
use trowel::document::job::Cancellation;
use trowel::document::json::{Copying, UnknownKeys};
use trowel::document::{Document, Model};
use trowel::level::model::rules::{RotateConveyors, RotateTroughs, Rules};
use trowel::level::playback::session::Session;
use trowel::level::playback::solver::{DEFAULT_BUDGET_BYTES, Report, Search, Verdict};
use trowel::level::playback::{Move, Outcome};
use trowel::level::{Area, Cell, Edit, Level, Region, SAMPLES, Taken, Transform};

use super::{level_text, open, oracle, saved, saved_json};
use crate::support::{Scratch, trowel};

fn solve(level: &Level) -> Report {
    Search::new(level.clone(), DEFAULT_BUDGET_BYTES).run(&Cancellation::default())
}

fn wins(level: &Level, moves: impl IntoIterator<Item = Move>) -> bool {
    let mut session = Session::new(level.clone(), None);
    moves.into_iter().all(|step| session.play(step).is_some()) && *session.outcome() == Outcome::Won
}

fn random_level(random: &mut Rng) -> Value {
    let width = random.i32(3..6);
    let height = random.i32(2..5);
    let tile = |random: &mut Rng| {
        if random.u8(..5) < 2 {
            random.i32(0..=29)
        } else {
            *random.choice(&[0, 1, 1, 1, 1, 8, 9, 10]).unwrap()
        }
    };
    let mut map: Vec<Vec<i32>> = (0..height)
        .map(|_| (0..width).map(|_| tile(random)).collect())
        .collect();
    let action = |random: &mut Rng| {
        let ([x, other_x], [y, other_y]) = (
            [(); 2].map(|()| random.i32(0..width)),
            [(); 2].map(|()| random.i32(0..height)),
        );
        match *random
            .choice(&[
                "move", "teleport", "rotate_c", "rotate_t", "hologram", "replace",
            ])
            .unwrap()
        {
            "move" => json!({"type": "move", "data": {"tid": random.i32(0..2), "mx": x, "my": y}}),
            "teleport" => {
                json!({"type": "teleport", "data": {"mx": x, "my": y, "w": random.i32(1..3), "h": random.i32(1..3)}})
            }
            "replace" => {
                // No keys, or a player could gather them without end.
                let (wanted, new) = (
                    random.bool().then(|| tile(random)),
                    Some(tile(random)).filter(|id| !(23..=25).contains(id)),
                );
                json!({"type": "replace", "data": {"tid": wanted, "nid": new.unwrap_or(1), "mx": x, "my": y}})
            }
            kind => json!({"type": kind, "data": {"ax": x, "ay": y, "bx": other_x, "by": other_y}}),
        }
    };
    let mut wired = |id: &i32| {
        let group = (*id == 9 && random.bool()).then(|| json!([random.i32(0..2), random.bool()]));
        (*id == 9 || random.u8(..8) == 0).then(
            || json!({"actions": (0..random.usize(1..3)).map(|_| action(random)).collect::<Value>(), "group": group}),
        )
    };
    let data: Vec<Vec<_>> = map
        .iter()
        .map(|row| row.iter().map(&mut wired).collect())
        .collect();
    let players: Vec<Value> = (0..random.usize(1..3))
        .map(|x| json!({"x": x, "y": 0, "inventory": random.choice(["", "key_gren"])}))
        .collect();
    map[0][..players.len()].fill(1);
    json!({"levelauthor": "", "levelname": "", "map": map, "data": data, "players": players})
}

fn random_rules(random: &mut Rng) -> Rules {
    (0..random.usize(..6)).fold(Rules::default(), |rules, _| {
        let (_, values) = random.choice(rules.settings()).unwrap();
        random.choice(values).unwrap().0
    })
}

fn open_with(level: &Value, rules: Rules) -> Document<Level> {
    let mut document = open(&level.to_string());
    document.apply(String::new(), Edit::SetRules(rules));
    document
}

#[test]
fn the_solver_agrees_with_a_plain_search_on_random_levels_under_any_rules() {
    let mut solved = 0;
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let json = random_level(random);
        let rules = random_rules(random);
        let Some(expected) = oracle::search(&json, rules, 1500) else {
            continue;
        };
        let level = open_with(&json, rules).model().clone();
        let mut search = Search::new(level.clone(), DEFAULT_BUDGET_BYTES);
        let report = search.run(&Cancellation::default());
        let length = (report.verdict == Verdict::Solved).then_some(report.moves.len());
        assert_eq!(
            (length, report.verdict == Verdict::GaveUp),
            (expected.length, false),
            "seed {seed}, {rules:?}: {json}"
        );
        assert!(
            length.is_none() || wins(&level, report.moves),
            "seed {seed}"
        );
        let complete = search.run(&Cancellation::default());
        // It may see fewer states: it does not keep track of fields that no action names.
        assert!(
            complete.reached.is_some() && complete.state_count <= expected.state_count,
            "seed {seed}: {json}"
        );
        solved += usize::from(length.is_some());
    }
    assert!(solved > 60, "{solved}");
}

#[test]
fn the_samples_are_solvable_have_no_problems_and_use_every_tile_and_action() {
    let mut tiles = BTreeSet::new();
    let mut decorations = BTreeSet::from([0]);
    let mut actions = BTreeSet::new();
    for (name, bytes) in SAMPLES {
        let document = open(str::from_utf8(bytes).unwrap());
        let level = document.model();
        let report = solve(document.model());
        assert_eq!(
            (report.verdict, level.check(None)),
            (Verdict::Solved, Vec::new()),
            "{name}"
        );
        assert_eq!(
            oracle::search(&saved_json(&document), level.rules, 1 << 20)
                .unwrap()
                .length,
            Some(report.moves.len()),
            "{name}"
        );
        for cell in level.extent().cells() {
            tiles.insert(level.map.get(cell).top());
            decorations.extend(level.decoration.get(cell).ids());
        }
        actions.extend(level.effects().map(|effect| effect.type_name().to_owned()));
    }
    assert_eq!(
        (SAMPLES.len(), tiles, decorations, actions.len()),
        (8, (0..=30).collect(), (0..=13).collect(), 6)
    );
}

#[test]
fn after_a_turn_a_flip_or_growth_the_solution_transformed_likewise_still_wins() {
    let samples = SAMPLES
        .iter()
        .map(|(_, bytes)| serde_json::from_slice(bytes).unwrap());
    let mut tried = 0;
    let random = &mut Rng::with_seed(7);
    for json in samples.chain((0..300).map(|seed| random_level(&mut Rng::with_seed(seed)))) {
        let original = json.to_string();
        let mut document = open(&json.to_string());
        let report = solve(document.model());
        if report.verdict != Verdict::Solved {
            continue;
        }
        let mut seen_from_the_start = Transform::IDENTITY;
        for _ in 0..4 {
            let orientation = random
                .choice([
                    Transform::CLOCKWISE,
                    Transform::ANTICLOCKWISE,
                    Transform::FLIP_ACROSS,
                    Transform::FLIP_DOWN,
                ])
                .unwrap();
            let level = document.model();
            let [right, down] = [(); 2].map(|()| random.i32(0..3));
            // Teleports may reach one cell past the map.
            let all = Area {
                first: Cell::new(0, 0),
                last: level.extent().last.offset(1, 1),
            };
            let moved = orientation.placing(all, Cell::new(right, down));
            let region = Arc::new(Region::rectangle(all));
            let whole = level.as_a_whole(orientation);
            let (edit, transform) = match random.u8(..4) {
                0 => (
                    Edit::reframe(
                        level,
                        Area {
                            first: Cell::new(-right, -down),
                            ..level.map.area()
                        },
                    ),
                    Transform::IDENTITY.shifted(right, down),
                ),
                1 if level
                    .effects()
                    .all(|effect| effect.type_name() != "replace") =>
                {
                    (
                        Edit::Carry {
                            region,
                            taken: Taken::ALL,
                            transform: moved,
                        },
                        moved,
                    )
                }
                2 if level
                    .effects()
                    .all(|effect| effect.type_name() != "replace") =>
                {
                    let none = UnknownKeys::default();
                    let copying = if random.bool() {
                        Copying::WithinFile
                    } else {
                        Copying::ToOtherFile(&none)
                    };
                    let clip = level
                        .clip(&region, Taken::ALL)
                        .unwrap()
                        .renewed(copying)
                        .into();
                    (
                        Edit::Group(vec![
                            Edit::Clear {
                                region,
                                taken: Taken::ALL,
                            },
                            Edit::Put {
                                clip,
                                transform: moved,
                            },
                        ]),
                        moved,
                    )
                }
                _ => (Edit::Reorient(whole), whole),
            };
            document.apply(String::new(), edit);
            seen_from_the_start = seen_from_the_start.then(transform);

            // A flip changes the handedness of rotating actions, which the mirrored rule makes up
            // for.
            let rotate_t = if seen_from_the_start.is_mirroring() {
                RotateTroughs::Anticlockwise
            } else {
                RotateTroughs::Clockwise
            };
            let reloaded = open_with(
                &saved_json(&document),
                Rules {
                    rotate_t,
                    rotate_c: RotateConveyors::Reverse,
                    ..Rules::default()
                },
            );
            let likewise = report.moves.iter().map(|step| Move {
                direction: seen_from_the_start.direction(step.direction),
                picks: step
                    .picks
                    .iter()
                    .map(|&cell| seen_from_the_start.cell(cell))
                    .collect(),
                ..*step
            });
            assert!(
                wins(reloaded.model(), likewise),
                "{original}\n{seen_from_the_start:?}\n{}",
                saved(&document)
            );
            tried += 1;
        }
        for _ in 0..4 {
            trowel::document::AnyDocument::undo(&mut document);
        }
        assert_eq!(saved(&document), original);
    }
    assert!(tried > 150, "{tried}");
}

#[test]
fn a_search_gives_up_within_its_budget() {
    let gems = format!(
        "[{}]",
        vec![format!("[{}]", ["2"; 8].join(",")); 8].join(",")
    );
    let mut search = Search::new(open(&level_text(&gems, "")).model().clone(), 1 << 20);
    let report = search.run(&Cancellation::default());
    assert_eq!((report.verdict, report.reached), (Verdict::GaveUp, None));
    assert!(
        (1 << 19..=1 << 20).contains(&search.memory_bytes()),
        "{}",
        search.memory_bytes()
    );
}

#[test]
fn solve_prints_a_verdict_with_its_rules_and_render_draws_the_level() {
    let scratch = Scratch::default();
    let unknown = r#""data":[[null,{"actions":[{"type":"explode"}]}]],"#;
    let good = scratch.write("good.json", level_text("[[1,1,10]]", unknown));
    let bad = scratch.write("bad.json", level_text("[[1,0,10]]", ""));
    let solved = trowel(&[&"solve", &good, &"--json"]);
    let answer: Value = serde_json::from_str(&solved.stdout).unwrap();
    assert_eq!(
        (
            solved.code,
            &answer["verdict"],
            &answer["rules"]["void"],
            &answer["skipped_actions"]
        ),
        (0, &json!("solved"), &json!("blocks"), &json!(true))
    );
    assert_eq!(
        answer["moves"],
        json!(vec![
            json!({"player": 1, "direction": "right", "picks": []});
            2
        ])
    );
    let unsolved = trowel(&[&"solve", &bad]);
    assert!(
        unsolved.code == 1
            && unsolved.stdout.starts_with("Unsolvable under these rules")
            && unsolved.stdout.contains("Void: blocks")
    );

    assert_eq!(
        trowel(&[&"render", &bad, &"-o", &scratch.path("a.png")]).code,
        0
    );
    let picture = image::open(scratch.path("a.png")).unwrap().into_rgba8();
    assert!(
        picture.dimensions() == (96, 32) && picture.get_pixel(48, 16) != picture.get_pixel(80, 16)
    );
}

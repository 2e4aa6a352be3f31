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
use trowel::level::playback::solver::{
    self, DEFAULT_BUDGET_BYTES, Effort, Report, Search, Verdict,
};
use trowel::level::playback::{Move, Outcome};
use trowel::level::{Area, Cell, Edit, Level, Region, SAMPLES, Taken, Transform};

use super::generator::{Layout, Recipe, solvable_level};
use super::{level_text, open, oracle, saved, saved_json};
use crate::support::{Scratch, number_in, trowel};

fn solve(level: &Level) -> Report {
    solver::solve(level, Effort::FULL, &Cancellation::default())
}

/// Without the plain search, which would settle a small level before the others had their turn.
fn solve_in_stages(level: &Level) -> Report {
    let effort = Effort {
        plain_bytes: 0,
        ..Effort::FULL
    };
    solver::solve(level, effort, &Cancellation::default())
}

pub(super) fn wins(level: &Level, moves: impl IntoIterator<Item = Move>) -> bool {
    let mut session = Session::new(level.clone(), None);
    moves.into_iter().all(|step| session.play(step).is_some()) && *session.outcome() == Outcome::Won
}

pub(super) fn random_level(random: &mut Rng) -> Value {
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
    for seed in 0..number_in("TROWEL_LEVELS").unwrap_or(600) {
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
        let staged = solve_in_stages(&level);
        assert_eq!(
            (staged.verdict, staged.moves.len(), staged.is_shortest),
            (report.verdict, length.unwrap_or(0), length.is_some()),
            "seed {seed}, {rules:?}: {json}"
        );
        if let (Some(exact), Some(estimate)) = (complete.reached, staged.reached) {
            assert!(
                exact.cells().all(|cell| estimate.contains(cell)),
                "seed {seed}: {json}"
            );
        }
        solved += usize::from(length.is_some());
    }
    assert!(solved > 60, "{solved}");
}

#[test]
fn the_stages_find_the_plain_searchs_length_on_small_generated_levels() {
    let mut compared = 0;
    for seed in 0..number_in("TROWEL_LEVELS").unwrap_or(600) / 25 {
        let random = &mut Rng::with_seed(seed);
        let players = random.usize(1..=2);
        let recipe = Recipe {
            layout: Layout::Open,
            size: [[10, 8], [7, 6]][players - 1],
            gems: random.usize(1..=4),
            players,
        };
        let json = solvable_level(random, recipe);
        let level = open(&json.to_string()).model().clone();
        let plain = Search::new(level.clone(), 1 << 20).run(&Cancellation::default());
        let staged = solve_in_stages(&level);
        assert!(wins(&level, staged.moves.clone()), "seed {seed}: {json}");
        if plain.verdict == Verdict::Solved {
            let lengths = (staged.moves.len(), staged.is_shortest);
            assert_eq!(lengths, (plain.moves.len(), true), "seed {seed}: {json}");
            compared += 1;
        }
    }
    assert!(compared > 12, "{compared}");
}

/// Two players before a row of walls. Each has a gate, whose key or button lies somewhere before it.
fn gated_level(random: &mut Rng) -> Value {
    let (width, height) = (random.usize(5..9), random.usize(2..4));
    let mut map = vec![vec![1; width]; height];
    let mut data = vec![vec![Value::Null; width]; height];
    let put = |random: &mut Rng, map: &mut [Vec<i32>], before: usize, id: i32| {
        let cells = (1..before).flat_map(|x| (0..height).map(move |y| (x, y)));
        let free: Vec<_> = cells.filter(|&(x, y)| map[y][x] == 1).collect();
        random.choice(free).inspect(|&(x, y)| map[y][x] = id)
    };
    for x in (2..width - 1).step_by(2) {
        let y = random.usize(..height);
        for row in &mut map {
            row[x] = 0;
        }
        let gates = [(26, 23), (26, 23), (27, 24), (22, 9), (7, 9)];
        let (gate, opener) = random.choice(gates).unwrap();
        map[y][x] = gate;
        if let Some((column, row)) = put(random, &mut map, x, opener).filter(|_| opener == 9) {
            let kind = if gate == 22 { "hologram" } else { "rotate_c" };
            let action = json!({"type": kind, "data": {"ax": x, "ay": y, "bx": x, "by": y}});
            let group = random.bool().then(|| json!([x, true]));
            data[row][column] = json!({"actions": [action], "group": group});
        }
    }
    for id in [10, 10, 2, 2, random.i32(1..=28)] {
        put(random, &mut map, width, id);
    }
    let players = json!([{"x": 0, "y": 0}, {"x": 0, "y": 1}]);
    json!({"levelauthor": "", "levelname": "", "map": map, "data": data, "players": players})
}

#[test]
fn the_proof_for_two_players_finds_the_plain_searchs_length_behind_gates() {
    // Without a solution from the earlier stages, a bound that is too high cannot go unnoticed.
    let effort = Effort {
        plain_bytes: 0,
        finding: 0,
        shortening: 0,
        ..Effort::BRISK
    };
    let teleport = json!([{"type": "teleport", "data": {"mx": 2, "my": 1}}]);
    let switch = |is_ready: bool| json!([{"actions": teleport, "group": [1, is_ready]}]);
    let one_starts_on_void = json!({
        "levelauthor": "",
        "levelname": "",
        "map": [[2, 0, 1, 13, 1], [9, 0, 1, 1, 10], [9, 0, 1, 10, 1]],
        "data": [[null], switch(false), switch(true)],
        "players": [{"x": 1, "y": 0}, {"x": 0, "y": 1}],
    });
    let seeds = 0..number_in("TROWEL_LEVELS").unwrap_or(600) / 10;
    let gated = seeds.map(|seed| gated_level(&mut Rng::with_seed(seed)));
    let mut solved = 0;
    for json in gated.chain([one_starts_on_void]) {
        let level = open(&json.to_string()).model().clone();
        let plain = Search::new(level.clone(), DEFAULT_BUDGET_BYTES).run(&Cancellation::default());
        let staged = solver::solve(&level, effort, &Cancellation::default());
        assert_eq!(
            (staged.verdict, staged.moves.len(), staged.is_shortest),
            (plain.verdict, plain.moves.len(), plain.is_shortest),
            "{json}"
        );
        solved += usize::from(plain.is_shortest);
    }
    assert!(solved > 20, "{solved}");
}

#[test]
fn large_generated_levels_get_a_solution_that_is_not_called_shortest() {
    for seed in 0..3 {
        let random = &mut Rng::with_seed(seed);
        let recipe = Recipe {
            size: [20, 14],
            gems: 40,
            ..Recipe::random(random)
        };
        let json = solvable_level(random, recipe);
        let level = open(&json.to_string()).model().clone();
        let mut solver = solver::Solver::new(&level, Effort::GLANCE);
        solver.find(&Cancellation::default());
        let first_length = solver.report().moves.len();
        solver.shorten(&Cancellation::default());
        let report = solver.into_report();
        assert!(
            !report.is_shortest && report.moves.len() < first_length,
            "{json}"
        );
        assert!(wins(&level, report.moves), "{json}");
    }
}

#[test]
fn an_open_level_with_sixteen_gems_gets_its_proof() {
    let mut map = vec![vec![1; 20]; 14];
    let random = &mut Rng::with_seed(3);
    for (x, y) in (2..18).map(|x| (x, random.usize(..14))) {
        map[y][x] = 2;
    }
    map[13][19] = 10;
    let level = open(&level_text(&json!(map).to_string(), ""))
        .model()
        .clone();
    let report = solve(&level);
    assert!(report.is_shortest && wins(&level, report.moves));
}

#[test]
fn a_walled_off_gem_or_goal_is_unsolvable_without_a_search_however_many_gems_there_are() {
    for [walled_off, open_corner] in [[2, 10], [10, 2]] {
        let mut map = vec![vec![2; 40]; 30];
        map[0][39] = open_corner;
        map[28][39] = 0;
        map[29][38..].copy_from_slice(&[0, walled_off]);
        let report = solve_in_stages(open(&level_text(&json!(map).to_string(), "")).model());
        assert_eq!(
            (report.verdict, report.state_count),
            (Verdict::Unsolvable, 0)
        );
    }
}

#[test]
fn one_player_can_halt_another_on_a_belt_but_cannot_help_them_up_it() {
    let verdict_on = |map: &str| {
        let two = r#"{"x":0,"y":0},{"x":1,"y":1}"#;
        let text = level_text(map, "").replace(r#"{"x":0,"y":0}"#, two);
        let report = solve_in_stages(open(&text).model());
        (report.verdict, report.state_count > 0)
    };
    assert_eq!(
        verdict_on("[[1,1,7,7,10],[1,1,0,0,10]]"),
        (Verdict::Unsolvable, false)
    );
    // One stands at the end of the belt, and the other, halted there, steps off to the side.
    assert_eq!(
        verdict_on("[[1,0,2,0,0],[1,1,5,1,10],[0,0,0,0,10]]").0,
        Verdict::Solved
    );
}

#[test]
fn a_floating_field_that_the_solution_crosses_elsewhere_counts_as_reached() {
    let data = r#""data":[[null,{"actions":[{"type":"move","data":{"tid":0,"mx":2,"my":0}}],"group":null}]],"#;
    let document = open(&level_text("[[1,9,0,10],[0,0,0,0],[8,0,1,0]]", data));
    let mut plain = Search::new(document.model().clone(), 1 << 20);
    plain.run(&Cancellation::default());
    for report in [
        plain.run(&Cancellation::default()),
        solve_in_stages(document.model()),
    ] {
        let reached = report.reached.unwrap();
        assert!(reached.contains(Cell::new(0, 2)) && !reached.contains(Cell::new(2, 2)));
    }
}

#[test]
fn solve_takes_a_folder_in_the_packs_order_and_goes_on_past_a_damaged_level() {
    let scratch = Scratch::default();
    let second = scratch.write("pack/level10.json", level_text("[[1,0,10]]", ""));
    let first = scratch.write("pack/level2.json", level_text("[[1,1,10]]", ""));
    scratch.write("pack/settings.json", "{}");
    let folder = scratch.path("pack");
    let listed = trowel(&[&"solve", &folder, &"--json"]);
    let entries: Vec<Value> = serde_json::from_str(&listed.stdout).unwrap();
    let of_entry = |entry: &Value| json!([entry["file"], entry["verdict"], entry["is_shortest"]]);
    assert_eq!(
        (listed.code, entries.iter().map(of_entry).collect::<Value>()),
        (
            1,
            json!([[first, "solved", true], [second, "unsolvable", false]])
        )
    );
    assert_eq!(trowel(&[&"solve", &first, &first]).code, 0);

    scratch.write(
        "pack/level1.json",
        r#"{"levelname":"","levelauthor":"","map":[["#,
    );
    let table = trowel(&[&"solve", &folder]);
    let lines: Vec<&str> = table.stdout.lines().collect();
    let column = lines[0].find("Verdict").unwrap();
    let words = |line: &str| Vec::from_iter(line[column..].split_whitespace()).join(" ");
    assert_eq!(
        [words(lines[1]), words(lines[2])],
        ["Solved 2 proved Very easy", "Unsolvable - - -"]
    );
    assert!(
        table.code == 2 && table.stderr.contains("level1.json"),
        "{}",
        table.stderr
    );
    std::fs::create_dir(scratch.path("empty")).unwrap();
    assert_eq!(trowel(&[&"solve", &scratch.path("empty")]).code, 2);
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
        document.apply(
            String::new(),
            Edit::SetIntended(report.moves.clone().into()),
        );
        let mut is_copy = false;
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
            // A copy that is pasted is not the puzzle that was recorded.
            is_copy |=
                matches!(&edit, Edit::Group(edits) if matches!(edits[..], [Edit::Clear { .. }, _]));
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
                is_copy
                    || likewise
                        .clone()
                        .eq(document.model().intended.iter().cloned())
            );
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
        assert_eq!(*document.model().intended, report.moves);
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

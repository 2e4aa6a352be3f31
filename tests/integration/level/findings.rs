//! What the solver tells a designer, in `check` and in an export.

use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};
use trowel::document::job::Cancellation;
use trowel::document::{Document, Model};
use trowel::level::check::study::{Stage, Study};
use trowel::level::model::sides::Direction::{self, Down, Left, Right, Up};
use trowel::level::playback::rating::rate;
use trowel::level::playback::solver::{Effort, Search, Solver, Verdict};
use trowel::level::playback::{Move, Outcome, Puzzle, lockouts};
use trowel::level::{Edit, Level};

use super::solving::{random_level, wins};
use super::{level_text, open, paint_tile};
use crate::support::{Scratch, trowel};

/// A key and its door on the upper way, which is the longer, and a gap at (1, 2) in the lower.
pub(super) const TWO_WAYS: &str = "[[1,23,26,1,1],[1,0,0,0,1],[1,0,1,10,1]]";
pub(super) const UPPER_WAY: [Direction; 7] = [Right, Right, Right, Right, Down, Down, Left];

fn found_in(level: &Level) -> Vec<String> {
    let problems = level.check_alone(Path::new("a.json")).into_iter();
    let line = |problem: trowel::document::Problem| format!("{} {}", problem.code, problem.place);
    problems
        .map(line)
        .map(|line| line.trim().to_owned())
        .collect()
}

fn with_intended(map: &str, way: &[Direction]) -> Document<Level> {
    let mut document = open(&level_text(map, ""));
    let moves = way.iter().map(|&direction| Move::new(0, direction));
    document.apply(String::new(), Edit::SetIntended(Arc::new(moves.collect())));
    document
}

#[test]
fn a_level_with_no_goal_gets_from_check_what_a_search_finds() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let mut tile = || match random.i32(0..90) {
            id @ 0..=28 if id != 10 => id,
            29..=32 => 2,
            _ => 1,
        };
        let mut map = [(); 4].map(|()| [(); 5].map(|()| tile()));
        map[0][0] = 1;
        let document = open(&level_text(&json!(map).to_string(), ""));
        let level = document.model();
        let mut study = Study::new(level.clone(), Effort::BRISK);
        study.run(Stage::Find, &Cancellation::default());
        let expected = [level.check(None), study.findings().problems(level)].concat();
        assert_eq!(level.check_alone(Path::new("a.json")), expected, "{map:?}");
    }
}

#[test]
fn each_kind_of_thing_is_needless_exactly_when_the_level_can_be_won_without_it() {
    let wired = |action: Value| {
        format!(
            r#""data":{},"#,
            json!([[null, {"actions": [action], "group": null}]])
        )
    };
    let toggle = wired(json!({"type": "hologram", "data": {"ax": 2, "ay": 0, "bx": 2, "by": 0}}));
    let shift = wired(json!({"type": "move", "data": {"tid": 0, "mx": 2, "my": 0}}));
    let jump = wired(json!({"type": "teleport", "data": {"mx": 3, "my": 0}}));
    let cases: [(&str, &str, &[[i32; 2]]); 10] = [
        ("[[1,23,26,10]]", "", &[]),
        ("[[1,23,1,10]]", "", &[[1, 0]]),
        ("[[1,23,26,10],[1,1,1,1]]", "", &[[1, 0], [2, 0]]),
        ("[[1,9,22,10]]", &toggle, &[]),
        ("[[1,9,22,10],[0,1,1,1]]", &toggle, &[[1, 0]]),
        ("[[1,9,0,10],[0,0,0,0],[8,0,0,0]]", &shift, &[]),
        (
            "[[1,9,0,10],[1,0,0,1],[1,1,1,1],[0,0,0,8]]",
            &shift,
            &[[1, 0], [3, 3]],
        ),
        ("[[1,8,10]]", "", &[]),
        ("[[1,11,0,11,10]]", &jump, &[]),
        ("[[1,11,0,11,10],[1,1,1,1,1]]", &jump, &[[1, 0]]),
    ];
    for (map, data, cells) in cases {
        let expected = cells
            .iter()
            .map(|[x, y]| format!("level-needless cell ({x}, {y})"));
        assert_eq!(
            found_in(open(&level_text(map, data)).model()),
            Vec::from_iter(expected),
            "{map}"
        );
    }
}

#[test]
fn on_random_levels_each_needless_thing_has_its_solution_and_each_lockout_is_one() {
    let cancellation = &Cancellation::default();
    let (mut things, mut steps) = (0, 0);
    for seed in 0..300 {
        let json = random_level(&mut Rng::with_seed(seed));
        let level = open(&json.to_string()).model().clone();
        let mut study = Study::new(level.clone(), Effort::GLANCE);
        for stage in [Stage::Find, Stage::Needless] {
            study.run(stage, cancellation);
        }
        let findings = study.findings();
        let Some((best, needless)) = findings.best.zip(findings.needless) else {
            continue;
        };
        for (cell, solution) in needless.things {
            assert!(wins(&level, solution.moves.clone()), "seed {seed}: {json}");
            let mut without = open(&json.to_string());
            paint_tile(&mut without, cell.x, cell.y, 1);
            without.apply(
                String::new(),
                Edit::SetTrigger {
                    cell,
                    trigger: None,
                },
            );
            let is_avoided = !solution.paths.concat().contains(&cell)
                || json["map"][cell.y as usize][cell.x as usize] == 8;
            // It may then win before its last move.
            let without = Puzzle::new(without.model().clone());
            let still_wins = without.replay(&without.start(), &solution.moves).is_won();
            assert!(is_avoided || still_wins, "seed {seed}: {json}");
            things += 1;
        }
        let puzzle = Arc::new(Puzzle::new(level));
        let verdict_after = |moves: &[Move]| {
            let end = puzzle.replay(&puzzle.start(), moves).end;
            Search::starting_at(puzzle.clone(), end, 16 << 20)
                .run(cancellation)
                .verdict
        };
        for lockout in
            lockouts::along(&puzzle, &puzzle.start(), &best.moves, 20, cancellation).steps
        {
            let moves = &lockout.way.moves;
            assert_eq!(
                (
                    &lockout.way.outcome,
                    verdict_after(&moves[..moves.len() - 1]),
                    verdict_after(moves)
                ),
                (&Outcome::Played, Verdict::Solved, Verdict::Unsolvable),
                "seed {seed}: {json}"
            );
            steps += 1;
        }
    }
    assert!(things > 30 && steps > 5, "{things} {steps}");
}

#[test]
fn the_intended_solution_is_reported_when_it_breaks_and_when_a_shorter_way_skips_part_of_it() {
    let mut document = with_intended(TWO_WAYS, &UPPER_WAY);
    assert_eq!(found_in(document.model()), [""; 0]);
    paint_tile(&mut document, 1, 2, 1);
    let problems = document.model().check_alone(Path::new("a.json"));
    assert_eq!(problems[0].code, "level-shortcut");
    let message = &problems[0].message;
    assert!(
        message.contains("5 against the intended 7")
            && message.starts_with("Red key (1, 0), Red door (2, 0) can be skipped"),
        "{message}"
    );

    for (id, place, cause) in [
        (0, "(4, 0)", "At move 5, the way is blocked"),
        (3, "(4, 1)", "At move 5, a player is on a deadly field"),
    ] {
        paint_tile(&mut document, 4, 1, id);
        assert_eq!(
            found_in(document.model())[0],
            format!("level-intended-fails cell {place}")
        );
        assert!(
            document.model().check_alone(Path::new("a.json"))[0]
                .message
                .contains(cause)
        );
    }
}

#[test]
fn a_side_file_has_a_version_that_keeps_its_solution_from_the_first_release() {
    let version_of = |level: &Level| {
        let side: Value = serde_json::from_slice(&level.write_side().unwrap()).unwrap();
        side["version"].clone()
    };
    assert_eq!(version_of(with_intended(TWO_WAYS, &UPPER_WAY).model()), 2);
    let mut with_rules = open(&level_text(TWO_WAYS, "")).model().clone();
    with_rules.rules.win = trowel::level::model::rules::Win::All;
    assert_eq!(version_of(&with_rules), 1);
}

#[test]
fn a_few_wasted_moves_are_no_shortcut_but_a_hole_in_a_maze_is() {
    let wandering = with_intended("[[1,1,10],[1,1,1]]", &[Down, Right, Right, Up]);
    assert_eq!(found_in(wandering.model()), [""; 0]);
    let around = [[Right; 4].as_slice(), &[Down; 2], &[Left; 4]].concat();
    let holed = with_intended("[[1,1,1,1,1],[1,0,0,0,1],[10,1,1,1,1]]", &around);
    assert_eq!(found_in(holed.model()), ["level-shortcut cell (3, 0)"]);
}

#[test]
fn a_recorded_solution_settles_a_level_that_the_solver_gives_up_on() {
    let no_effort = Effort {
        plain_bytes: 0,
        finding: 0,
        proving: 0,
        ..Effort::GLANCE
    };
    for (way, verdict) in [(&[][..], Verdict::GaveUp), (&UPPER_WAY, Verdict::Solved)] {
        let mut solver = Solver::new(with_intended(TWO_WAYS, way).model(), no_effort);
        solver.find(&Cancellation::default());
        assert_eq!(solver.report().verdict, verdict);
    }
}

#[test]
fn things_and_traps_make_a_level_of_the_same_length_harder() {
    let points = |map: &str| {
        let rating = rate(open(&level_text(map, "")).model(), &Cancellation::default());
        rating.difficulty.unwrap().points
    };
    let maps = [
        "[[1,1,1,10]]",
        "[[1,23,26,10]]",
        "[[1,23,26,10],[24,0,0,0]]",
    ];
    assert_eq!(maps.map(points), [0, 4, 6]);
}

#[test]
fn check_and_export_warn_of_an_unsolvable_level_and_of_a_hidden_wire() {
    let scratch = Scratch::default();
    scratch.write("game/walled.json", level_text("[[1,10,0,2]]", ""));
    let hidden = r#""data":[[null,{"actions":[{"type":"hologram","data":{"ax":2,"ay":0,"bx":2,"by":0}}]}]],"#;
    scratch.write("game/hidden.json", level_text("[[1,1,22,10]]", hidden));
    let checked = trowel(&[&"check", &scratch.path("game"), &"--json"]);
    let rows: Vec<Value> = serde_json::from_str(&checked.stdout).unwrap();
    let listed: Value = rows
        .iter()
        .map(|row| json!([row["code"], row["severity"]]))
        .collect();
    let expected = json!([
        ["level-dead-wire", "warning"],
        ["level-unsolvable", "warning"],
        ["level-out-of-reach", "note"]
    ]);
    assert_eq!((checked.code, listed), (0, expected));
    assert!(
        rows.iter()
            .all(|row| row["message"].as_str().unwrap().contains("Trowel's rules"))
    );

    let exported = trowel(&[
        &"export",
        &scratch.path("game"),
        &"-o",
        &scratch.path("out"),
    ]);
    let is_named = |code: &str| exported.stderr.contains(code);
    assert!(
        is_named("[level-unsolvable]") && is_named("[level-dead-wire]"),
        "{}",
        exported.stderr
    );
    assert!(exported.code == 0 && scratch.path("out/walled.json").exists());
}

#[test]
fn a_button_or_a_switch_out_of_reach_is_reported_once_and_by_its_kind() {
    let data =
        r#""data":[[null,null,null,{"actions":[],"group":null},{"actions":[],"group":[1,true]}]],"#;
    let document = open(&level_text("[[1,10,0,9,9]]", data));
    let problems = document.model().check_alone(Path::new("a.json"));
    let found = problems
        .iter()
        .map(|problem| (problem.code, problem.message.split(':').next().unwrap()));
    assert_eq!(
        Vec::from_iter(found),
        ["Button", "Switch"].map(|name| ("level-out-of-reach", name))
    );
}

/// Two players need one aperture that bears only one of them, while seven more walk by themselves.
#[test]
fn the_solver_comes_to_an_end_when_many_players_can_take_turns_in_any_order() {
    let mut map = vec![vec![0, 1, 0], vec![1, 20, 10], vec![0, 10, 0]];
    let mut players = vec![json!({"x": 0, "y": 1}), json!({"x": 1, "y": 0})];
    for _ in 0..7 {
        players.push(json!({"x": 0, "y": map.len() + 1}));
        map.extend([vec![0], [vec![1; 12], vec![10]].concat()]);
    }
    let text = json!({"levelname": "", "levelauthor": "", "map": map, "players": players});
    let effort = Effort::with_memory(8 << 20);
    let mut solver = Solver::new(open(&text.to_string()).model(), effort);
    solver.finish(&Cancellation::default());
    assert_ne!(solver.report().verdict, Verdict::Solved);
}

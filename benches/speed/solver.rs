//! The solver on seeded levels, beside the breadth-first search that was all of it in 0.1.0. That
//! search in turn runs beside one over cloned levels, and both see every state.

#[path = "../../tests/integration/level/generator.rs"]
mod generator;
#[path = "../../tests/integration/level/oracle.rs"]
#[expect(
    clippy::unwrap_used,
    reason = "it is test code, and is given only generated levels"
)]
mod oracle;

use std::time::Duration;

use cpu_time::ProcessTime;
use fastrand::Rng;
use serde_json::{Value, json};
use trowel::document::Model;
use trowel::document::job::Cancellation;
use trowel::level::Level;
use trowel::level::playback::solver::{
    DEFAULT_BUDGET_BYTES, Effort, Search, Solver, Verdict, solve,
};

use self::generator::{Recipe, solvable_level};
use crate::row::{Figure, Row, Run, number};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "level/verdicts",
        inputs: &["20x14 to 40x30, up to 60 gems, one or two players"],
        run: verdicts,
    },
    Case {
        name: "level/proofs",
        inputs: &["20x14 to 40x30, 20 gems, one player", "two players"],
        run: proofs,
    },
    Case {
        name: "level/solver",
        inputs: &["every state", "with three more gems"],
        run,
    },
];

/// The plain search takes seconds to give up, so it gets only the first levels.
const LEVELS_FOR_THE_BASELINE: usize = 10;

fn seeded_levels(random: &mut Rng, count: usize, change: impl Fn(Recipe) -> Recipe) -> Vec<Level> {
    let level = |_| {
        let recipe = change(Recipe::random(random));
        Level::parse(solvable_level(random, recipe).to_string().into()).expect("a level")
    };
    (0..count).map(level).collect()
}

/// `answer` says whether it succeeded. Returns the row, and the share that did so within the time.
fn answering(
    work: &str,
    levels: &[Level],
    limit: Duration,
    answer: impl Fn(&Level) -> bool,
) -> (Row, f64) {
    let began = ProcessTime::now();
    let mut in_time = 0;
    let timed = |level: &Level| {
        let mut is_answered = false;
        let run = Run::of(|| is_answered = answer(level));
        in_time += u32::from(is_answered && run.time <= limit);
        run
    };
    let row = Row::of_runs(work, levels.iter().map(timed).collect());
    let count = levels.len() as f64;
    let cpu_ms = began.elapsed().as_secs_f64() * 1000.0 / count;
    let remark = format!(
        "{in_time} of {count} within {limit:?}; mean CPU time {} ms",
        number(cpu_ms)
    );
    (row.remark(remark), f64::from(in_time) / count)
}

fn report_baseline(levels: &[Level], limit: Duration) {
    let levels = &levels[..LEVELS_FOR_THE_BASELINE];
    let (row, _) = answering("Baseline: breadth-first search", levels, limit, |level| {
        let mut search = Search::new(level.clone(), DEFAULT_BUDGET_BYTES);
        search.run(&Cancellation::default()).verdict == Verdict::Solved
    });
    row.report();
}

fn verdicts(random: &mut Rng, _: Size) {
    let levels = seeded_levels(random, 200, |recipe| recipe);
    let limit = Duration::from_secs(1);
    let (row, share) = answering("Find a solution", &levels, limit, |level| {
        let mut solver = Solver::new(level, Effort::FULL);
        solver.find(&Cancellation::default());
        solver.report().verdict == Verdict::Solved
    });
    row.judged("at least 95%", share >= 0.95)
        .at_most(Figure::Memory, (DEFAULT_BUDGET_BYTES >> 20) as f64)
        .report();
    report_baseline(&levels, limit);
    let checking = |level: &Level| Run::of(|| level.check_alone("level.json".as_ref()));
    Row::of_runs(
        "`check`, with needless things",
        levels[..40].iter().map(checking).collect(),
    )
    .report();
}

fn proofs(random: &mut Rng, size: Size) {
    let levels = seeded_levels(random, 20, |recipe| Recipe {
        gems: 20,
        players: size.pick(1, 2),
        ..recipe
    });
    let limit = Duration::from_secs(5);
    let (row, share) = answering("Prove a solution shortest", &levels, limit, |level| {
        solve(level, Effort::FULL, &Cancellation::default()).is_shortest
    });
    row.judged("at least 95%", share >= 0.95)
        .at_most(Figure::Memory, (DEFAULT_BUDGET_BYTES >> 20) as f64)
        .report();
    report_baseline(&levels, limit);
}

/// Floor with holes, and each of `tiles` somewhere. A button toggles every hologram and reverses
/// every conveyor.
fn level(random: &mut Rng, [width, height]: [usize; 2], tiles: &[i32], players: usize) -> Value {
    let mut map: Vec<Vec<i32>> = (0..height)
        .map(|_| (0..width).map(|_| i32::from(random.u8(..8) > 0)).collect())
        .collect();
    for &id in tiles.iter() {
        map[random.usize(2..height)][random.usize(..width)] = id;
    }
    for row in map[..2].iter_mut() {
        row.fill(1);
    }
    let actions = ["hologram", "rotate_c"].map(
        |kind| json!({"type": kind, "data": {"ax": 0, "ay": 0, "bx": width - 1, "by": height - 1}}),
    );
    let data: Vec<Vec<_>> = map
        .iter()
        .map(|row| {
            row.iter()
                .map(|&id| (id == 9).then(|| json!({"actions": actions, "group": null})))
                .collect()
        })
        .collect();
    json!({"map": map, "data": data, "players": (0..players).map(|x| json!({"x": x, "y": 0})).collect::<Value>()})
}

fn run(random: &mut Rng, size: Size) {
    let gems = |count: usize| vec![2; count + size.pick(0, 3)];
    let machines = [18, 18, 19, 20, 4, 5, 6, 7, 12, 14, 21, 22, 9, 10];
    let levels = [
        (
            "Gems, 20x15",
            level(random, [20, 15], &[gems(5), vec![10]].concat(), 1),
        ),
        (
            "Two players, 10x7",
            level(
                random,
                [10, 7],
                &[gems(1), vec![10, 10, 23, 26]].concat(),
                2,
            ),
        ),
        (
            "Apertures and belts, 12x10",
            level(random, [12, 10], &[&gems(0)[..], &machines].concat(), 1),
        ),
    ];
    for (name, json) in levels {
        let (level, mut found) = (
            Level::parse(json.to_string().into()).expect("a level"),
            (0, None),
        );
        let ours = Row::timed(name, 3, || {
            let mut search = Search::new(level.clone(), 1 << 30);
            let length =
                Some(search.run(&Cancellation::default()).moves.len()).filter(|&length| length > 0);
            found = (search.run(&Cancellation::default()).state_count, length);
        });
        let peer = Row::timed(&format!("Baseline: {name}, by a plain search"), 1, || {
            let answer = oracle::search(&json, level.rules, usize::MAX).expect("no limit");
            assert_eq!((answer.state_count, answer.length), found);
        });
        let [own_time, peer_time] =
            [&ours, &peer].map(|row| row.figure(Figure::P50).unwrap_or_default());
        ours.remark(format!(
            "{} states, {}x the baseline's speed",
            found.0,
            number(peer_time / own_time)
        ))
        .report();
        peer.report();
    }
}

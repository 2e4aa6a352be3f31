//! The solver beside a plain breadth-first search over cloned levels. Both see every state of the
//! same levels.

#[path = "../../tests/integration/level/oracle.rs"]
#[expect(
    clippy::unwrap_used,
    reason = "it is test code, and is given only generated levels"
)]
mod oracle;

use fastrand::Rng;
use serde_json::{Value, json};
use trowel::document::Model;
use trowel::document::job::Cancellation;
use trowel::level::Level;
use trowel::level::playback::solver::Search;

use crate::row::{Figure, Row, number};
use crate::{Case, Size};

pub static CASES: &[Case] = &[Case {
    name: "level/solver",
    inputs: &["every state", "with three more gems"],
    run,
}];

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

//! The solver beside a plain breadth-first search over cloned levels: `cargo bench --bench solver`.
//! Both see every state of the same generated levels. `TROWEL_SEED` gives other levels.

#[path = "../tests/integration/level/oracle.rs"]
#[expect(clippy::unwrap_used, reason = "it is test code, and is given only generated levels")]
mod oracle;

use std::time::Instant;

use fastrand::Rng;
use peak_alloc::PeakAlloc;
use serde_json::{Value, json};
use trowel::document::Model;
use trowel::document::job::Cancellation;
use trowel::level::Level;
use trowel::level::play::solver::Search;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

/// Floor with holes, and each of `tiles` somewhere. A button toggles every hologram and reverses every conveyor.
fn level(random: &mut Rng, [width, height]: [usize; 2], tiles: &[i32], players: usize) -> Value {
    let mut map: Vec<Vec<i32>> =
        (0..height).map(|_| (0..width).map(|_| i32::from(random.u8(..8) > 0)).collect()).collect();
    tiles.iter().for_each(|&id| map[random.usize(2..height)][random.usize(..width)] = id);
    map[..2].iter_mut().for_each(|row| row.fill(1));
    let actions = ["hologram", "rotate_c"]
        .map(|kind| json!({"type": kind, "data": {"ax": 0, "ay": 0, "bx": width - 1, "by": height - 1}}));
    let data: Vec<Vec<_>> = map
        .iter()
        .map(|row| row.iter().map(|&id| (id == 9).then(|| json!({"actions": actions, "group": null}))).collect())
        .collect();
    json!({"map": map, "data": data, "players": (0..players).map(|x| json!({"x": x, "y": 0})).collect::<Value>()})
}

/// The number of states that `search` returns, its seconds, and the most bytes that it held.
fn measured(search: impl FnOnce() -> usize) -> [f64; 3] {
    MEMORY.reset_peak_usage();
    let (before, started) = (MEMORY.current_usage(), Instant::now());
    [search() as f64, started.elapsed().as_secs_f64(), (MEMORY.peak_usage() - before) as f64]
}

fn main() {
    let random = &mut Rng::with_seed(std::env::var("TROWEL_SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(1));
    let levels = [
        ("Ten gems, 20x15", level(random, [20, 15], &[2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 10], 1)),
        ("Two players, 16x12", level(random, [16, 12], &[2, 2, 10, 10, 23, 26], 2)),
        (
            "Apertures and belts, 16x12",
            level(random, [16, 12], &[18, 18, 19, 19, 20, 2, 2, 4, 5, 6, 7, 12, 14, 21, 22, 9, 10], 1),
        ),
    ];
    println!(
        "| Level | States | Solver: states/s | Plain | Ratio | Solver: bytes/state | Plain | Ratio |\n|---|---|---|---|---|---|---|---|"
    );
    for (name, json) in levels {
        let (level, mut lengths) = (Level::parse(json.to_string().into()).expect("a level"), Vec::new());
        let [states, seconds, bytes] = measured(|| {
            let mut search = Search::new(level.clone(), 1 << 30);
            let first = search.run(&Cancellation::default());
            lengths.push(Some(first.moves.len()).filter(|&length| length > 0));
            search.run(&Cancellation::default()).state_count
        });
        let [plain_states, plain_seconds, plain_bytes] = measured(|| {
            let answer = oracle::search(&json, level.rules, usize::MAX).expect("no limit");
            lengths.push(answer.length);
            answer.state_count
        });
        assert_eq!((states, lengths[0]), (plain_states, lengths[1]));
        let [speed, plain_speed, size, plain_size] =
            [states / seconds, states / plain_seconds, bytes / states, plain_bytes / states];
        println!(
            "| {name} | {states} | {speed:.0} | {plain_speed:.0} | {:.0}x | {size:.0} | {plain_size:.0} | 1/{:.0} |",
            speed / plain_speed,
            plain_size / size
        );
    }
}

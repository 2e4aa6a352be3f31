//! What the editors cost the UI thread on large documents: `cargo bench --bench frames [-- chart|dialogue|level|script]`.
//! `TROWEL_SEED` gives other inputs. `docs/performance.md` has the figures.

mod chart;
mod dialogue;
mod driver;
mod level;
mod script;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let seed = std::env::var("TROWEL_SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(1);
    println!("| Document | Work | Median ms | p99 ms |\n|---|---|---|---|");
    let benchmarks =
        [("chart", chart::run as fn(u64)), ("dialogue", dialogue::run), ("level", level::run), ("script", script::run)];
    for (name, run) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run(seed);
        }
    }
}

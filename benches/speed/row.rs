//! One piece of work at one size: its figures and its targets.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};

use crate::process::PeakMemory;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Figure {
    /// In milliseconds, like the next.
    P50,
    P99,
    /// In MiB.
    Memory,
}

impl Figure {
    pub const ALL: [Self; 3] = [Self::P50, Self::P99, Self::Memory];

    pub fn name(self) -> &'static str {
        ["p50", "p99", "memory"][self as usize]
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[must_use = "a row is in the table only once it is reported"]
pub struct Row {
    pub work: String,
    figures: [Option<f64>; 3],
    pub remarks: Vec<String>,
    /// The most that a figure may be, as a multiple of that on the usual input.
    pub most_growth: Option<(Figure, f64)>,
}

impl Row {
    pub fn untimed(work: &str) -> Self {
        Self {
            work: work.to_owned(),
            ..Self::default()
        }
    }

    /// With fewer than 100 times, p99 is the longest.
    pub fn of_times(work: &str, mut times: Vec<Duration>) -> Self {
        times.sort();
        let rank = |percent: usize| {
            times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1000.0
        };
        Self {
            figures: [Some(rank(50)), Some(rank(99)), None],
            ..Self::untimed(work)
        }
    }

    /// Of `count` times that `sample` gives, and the memory that taking them adds at its peak.
    pub fn sampled(work: &str, count: usize, sample: impl FnMut(usize) -> Duration) -> Self {
        let peak = PeakMemory::from_now();
        Self::of_times(work, (0..count).map(sample).collect()).with_memory(peak.added())
    }

    /// Wall time. Each run starts with the freed memory given back, as the first one does.
    pub fn timed<T>(work: &str, count: usize, mut run: impl FnMut() -> T) -> Self {
        Self::of_runs(work, (0..count).map(|_| Run::of(&mut run)).collect())
    }

    pub fn of_runs(work: &str, runs: Vec<Run>) -> Self {
        let memory = runs.iter().filter_map(|run| run.memory).reduce(f64::max);
        Self::of_times(work, runs.iter().map(|run| run.time).collect()).with_memory(memory)
    }

    /// CPU time of this thread, after one run to warm up.
    pub fn cpu_timed(work: &str, count: usize, mut run: impl FnMut()) -> Self {
        run();
        Self::sampled(work, count, |_| {
            let began = ThreadTime::now();
            run();
            began.elapsed()
        })
    }

    pub fn with_memory(mut self, mebibytes: Option<f64>) -> Self {
        self.figures[Figure::Memory as usize] = mebibytes;
        self
    }

    pub fn figure(&self, figure: Figure) -> Option<f64> {
        self.figures[figure as usize]
    }

    pub fn remark(mut self, remark: impl Into<String>) -> Self {
        self.remarks.push(remark.into());
        self
    }

    pub fn judged(self, finding: &str, is_met: bool) -> Self {
        self.remark(verdict(finding, is_met))
    }

    pub fn at_most(self, figure: Figure, limit: f64) -> Self {
        let Some(ours) = self.figure(figure) else {
            return self;
        };
        let unit = if let Figure::Memory = figure {
            "MiB"
        } else {
            "ms"
        };
        self.judged(
            &format!("{} at most {limit:.0} {unit}", figure.name()),
            ours <= limit,
        )
    }

    /// The peer's figure must be at least `times` this one's.
    pub fn better_than(self, peer: &Self, figure: Figure, times: f64) -> Self {
        let Some((ours, theirs)) = self.figure(figure).zip(peer.figure(figure)) else {
            return self;
        };
        let finding = format!(
            "peer's {} is {}x ours, at least {times}x",
            figure.name(),
            number(theirs / ours)
        );
        self.judged(&finding, theirs >= times * ours)
    }

    pub fn growing_at_most(self, figure: Figure, times: f64) -> Self {
        Self {
            most_growth: Some((figure, times)),
            ..self
        }
    }

    /// For targets that hold at only one size.
    pub fn when(self, applies: bool, targets: impl FnOnce(Self) -> Self) -> Self {
        if applies { targets(self) } else { self }
    }

    /// Hands it to the process that prints the table.
    pub fn report(&self) {
        println!("{}", serde_json::to_string(self).expect("plain data"));
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Run {
    pub time: Duration,
    /// In MiB.
    pub memory: Option<f64>,
}

impl Run {
    /// Dropping the result is not counted.
    pub fn of<T>(work: impl FnOnce() -> T) -> Self {
        let (peak, began) = (PeakMemory::from_now(), Instant::now());
        let _result = std::hint::black_box(work());
        Self {
            time: began.elapsed(),
            memory: peak.added(),
        }
    }
}

pub fn skip(work: &str, reason: &str) {
    Row::untimed(work)
        .remark(format!("skipped: {reason}"))
        .report();
}

pub fn verdict(finding: &str, is_met: bool) -> String {
    format!("{finding}: {}", if is_met { "met" } else { "**missed**" })
}

/// With two or three digits that count.
pub fn number(value: f64) -> String {
    let decimals = [10.0, 1.0, 0.1]
        .into_iter()
        .filter(|&limit| value < limit && value != 0.0)
        .count();
    format!("{value:.decimals$}")
}

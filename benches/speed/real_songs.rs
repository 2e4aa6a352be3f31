//! Tempo detection on real songs whose tempo is known.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cpu_time::ThreadTime;
use fastrand::Rng;
use serde::Deserialize;
use trowel::audio::Song;
use trowel::audio::tempo::{Detection, Grid, detect};

use crate::row::{Figure, Row, skip};
use crate::{Case, Size};

pub static CASES: &[Case] = &[Case {
    name: "sound/real",
    inputs: &["the songs in `TROWEL_SONGS`"],
    run,
}];

const WORK: &str = "Decode a song and detect its tempo, CPU time";
const BPM_TOLERANCE: f64 = 0.05;
const GRID_TOLERANCE_SECONDS: f64 = 0.025;

/// A row of `labels.tsv`. Beats fall at `phase_ms` and then every 60,000 / `bpm` milliseconds.
#[derive(Deserialize)]
struct Label {
    file: String,
    bpm: f64,
    phase_ms: f64,
}

struct Outcome {
    label: Label,
    song_seconds: f64,
    detection: Option<Detection>,
    time: Duration,
}

impl Outcome {
    fn of(folder: &Path, label: Label) -> Self {
        let bytes = fs::read(folder.join(&label.file)).expect("a song for each label");
        let began = ThreadTime::now();
        let song = Song::decode(&label.file, &bytes, &Default::default()).expect("a song");
        let detection = detect(&song, None, &Default::default());
        Self {
            time: began.elapsed(),
            label,
            song_seconds: song.duration_seconds(),
            detection,
        }
    }

    fn has_bpm_times(&self, factor: f64) -> bool {
        self.detection.as_ref().is_some_and(|found| {
            let bpm = found.timing.main_bpm(self.song_seconds);
            (bpm * factor - self.label.bpm).abs() <= BPM_TOLERANCE
        })
    }

    /// Whether the label's first and last beats are both on beats that were found.
    fn has_grid(&self) -> bool {
        let truth = Grid {
            bpm: self.label.bpm,
            offset_seconds: self.label.phase_ms / 1000.0,
        };
        let ends =
            [0.0, truth.beat_at(self.song_seconds).floor()].map(|beat| truth.seconds_at(beat));
        self.detection
            .as_ref()
            .is_some_and(|Detection { timing, .. }| {
                let error = |end: f64| timing.seconds_at(timing.beat_at(end).round()) - end;
                ends.into_iter()
                    .all(|end| error(end).abs() <= GRID_TOLERANCE_SECONDS)
            })
    }

    fn is_sure(&self) -> bool {
        self.detection
            .as_ref()
            .is_some_and(|found| found.doubt.is_none())
    }
}

fn run(_: &mut Rng, _: Size) {
    let Some(folder) = std::env::var_os("TROWEL_SONGS").map(PathBuf::from) else {
        return skip(WORK, "needs TROWEL_SONGS");
    };
    let outcomes: Vec<Outcome> = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .quoting(false)
        .from_path(folder.join("labels.tsv"))
        .expect("labels.tsv beside the songs")
        .into_deserialize()
        .map(|label| Outcome::of(&folder, label.expect("a file, a bpm and a phase_ms")))
        .collect();
    let times = outcomes.iter().map(|outcome| outcome.time).collect();
    Row::of_times(WORK, times)
        .at_most(Figure::P99, 1000.0)
        .report();

    let all = outcomes.len();
    let count = |is_counted: fn(&Outcome) -> bool| {
        outcomes
            .iter()
            .filter(|outcome| is_counted(outcome))
            .count()
    };
    let judge = |work: &str, right: usize, in_18: usize| {
        let finding = format!("{right} of {all}, at least {in_18} in 18");
        Row::untimed(work)
            .judged(&finding, right * 18 >= in_18 * all)
            .report();
    };
    judge(
        "The BPM is within 0.05",
        count(|outcome| outcome.has_bpm_times(1.0)),
        16,
    );
    judge(
        "The grid is within 25 ms at both ends",
        count(Outcome::has_grid),
        17,
    );
    let tell = |work: &str, songs: usize| {
        Row::untimed(work)
            .remark(format!("{songs} of {all}"))
            .report();
    };
    tell(
        "The BPM is right but for half or double",
        count(|outcome| {
            [0.5, 1.0, 2.0]
                .into_iter()
                .any(|by| outcome.has_bpm_times(by))
        }),
    );
    tell("It is sure", count(Outcome::is_sure));
    tell(
        "It is sure and wrong",
        count(|outcome| outcome.is_sure() && !(outcome.has_bpm_times(1.0) && outcome.has_grid())),
    );
}

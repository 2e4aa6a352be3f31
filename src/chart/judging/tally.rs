//! Judgements, and the combo, score and grade that come of them.

use crate::chart::playback::scene::Streak;

/// A Good counts for this much of a Perfect.
const GOOD_WORTH: f64 = 0.65;
const ACCURACY_POINTS: f64 = 900_000.0;
const COMBO_POINTS: f64 = 100_000.0;
/// The least score of each grade, the best first.
const GRADES: [(u32, &str); 6] = [
    (1_000_000, "φ"),
    (960_000, "V"),
    (920_000, "S"),
    (880_000, "A"),
    (820_000, "B"),
    (700_000, "C"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Perfect,
    Good,
    Bad,
    Miss,
}

impl Judgement {
    pub const ALL: [Self; 4] = [Self::Perfect, Self::Good, Self::Bad, Self::Miss];

    pub(crate) fn keeps_combo(self) -> bool {
        matches!(self, Self::Perfect | Self::Good)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counts: [usize; 4],
    pub combo: usize,
    pub best_combo: usize,
    /// How many notes there are to play.
    pub total: usize,
}

impl Tally {
    pub fn out_of(total: usize) -> Self {
        Self {
            total,
            ..Self::default()
        }
    }

    pub fn add(&mut self, judgement: Judgement) {
        self.counts[judgement as usize] += 1;
        self.combo = if judgement.keeps_combo() {
            self.combo + 1
        } else {
            0
        };
        self.best_combo = self.best_combo.max(self.combo);
    }

    pub fn count(&self, judgement: Judgement) -> usize {
        self.counts[judgement as usize]
    }

    pub fn judged(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The same play, as if the notes that were never reached did not exist.
    pub(crate) fn so_far(self) -> Self {
        Self {
            total: self.judged(),
            ..self
        }
    }

    /// From 0 to 1.
    pub(crate) fn accuracy(&self) -> f64 {
        let [perfect, good] = [Judgement::Perfect, Judgement::Good].map(|kind| self.count(kind));
        (perfect as f64 + GOOD_WORTH * good as f64) / self.total.max(1) as f64
    }

    pub fn points(&self) -> u32 {
        let combo_share = self.best_combo as f64 / self.total.max(1) as f64;
        (ACCURACY_POINTS * self.accuracy() + COMBO_POINTS * combo_share).round() as u32
    }

    pub fn grade(&self) -> &'static str {
        let earned = GRADES.iter().find(|(least, _)| self.points() >= *least);
        earned.map_or("F", |(_, grade)| grade)
    }

    pub fn streak(&self) -> Streak {
        if self.judged() == self.count(Judgement::Perfect) {
            Streak::AllPerfect
        } else if self.judged() == self.combo {
            Streak::FullCombo
        } else {
            Streak::Broken
        }
    }
}

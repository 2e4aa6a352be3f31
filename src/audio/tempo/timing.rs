//! The beats of a whole song, whose tempo may change.

use super::Grid;

/// A tempo that holds from a beat on: an entry of a BPM list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    pub beat: f64,
    pub bpm: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    /// The time of beat 0 in the song.
    pub offset_seconds: f64,
    /// In order. There is always one, and the first is at beat 0.
    sections: Vec<Section>,
}

impl From<Grid> for Timing {
    fn from(grid: Grid) -> Self {
        Self {
            offset_seconds: grid.offset_seconds,
            sections: vec![Section {
                beat: 0.0,
                bpm: grid.bpm,
            }],
        }
    }
}

impl Timing {
    /// With beat 0 on the song's first bar, at a whole millisecond as a chart stores it.
    pub(super) fn from_first_bar(grid: Grid) -> Self {
        let offset_seconds = grid.counted_from_first_bar().offset_seconds;
        Self::from(Grid {
            offset_seconds: whole_milliseconds(offset_seconds) / 1000.0,
            ..grid
        })
    }

    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// For each section, the grid that has its beats under their own numbers.
    fn grids(&self) -> impl Iterator<Item = Grid> {
        let first = Grid {
            bpm: self.sections[0].bpm,
            offset_seconds: self.offset_seconds,
        };
        self.sections.iter().scan(first, |grid, section| {
            *grid = grid.turned_about(grid.seconds_at(section.beat), section.bpm);
            Some(*grid)
        })
    }

    fn grid_of(&self, section: usize) -> Grid {
        let grid = self.grids().nth(section);
        grid.expect("the index is of a section")
    }

    pub(super) fn last_grid(&self) -> Grid {
        self.grid_of(self.sections.len() - 1)
    }

    /// When each section starts in the song.
    pub fn starts(&self) -> impl Iterator<Item = f64> {
        let sections = self.grids().zip(&self.sections);
        sections.map(|(grid, section)| grid.seconds_at(section.beat))
    }

    /// The index of the section at this time. The first also covers what comes before it.
    pub(crate) fn section_at(&self, seconds: f64) -> usize {
        let later = self.starts().skip(1);
        later.take_while(|start| *start <= seconds).count()
    }

    pub fn beat_at(&self, seconds: f64) -> f64 {
        self.grid_of(self.section_at(seconds)).beat_at(seconds)
    }

    pub fn seconds_at(&self, beat: f64) -> f64 {
        let later = &self.sections[1..];
        self.grid_of(later.partition_point(|section| section.beat <= beat))
            .seconds_at(beat)
    }

    /// The BPM of the longest section, in a song that ends then.
    pub fn main_bpm(&self, end_seconds: f64) -> f64 {
        let ends = self.starts().skip(1).chain([end_seconds]);
        let lengths = self.starts().zip(ends).map(|(start, end)| end - start);
        let longest = lengths
            .zip(&self.sections)
            .max_by(|(a, _), (b, _)| a.total_cmp(b));
        longest.map_or(self.sections[0].bpm, |(_, section)| section.bpm)
    }

    /// Adds a section after the last.
    pub fn change_at(&mut self, beat: f64, bpm: f64) {
        debug_assert!(self.sections.iter().all(|section| section.beat < beat));
        self.sections.push(Section { beat, bpm });
    }

    /// Later sections keep their beats, and so move in time.
    pub(crate) fn set_bpm(&mut self, section: usize, bpm: f64) {
        self.sections[section].bpm = bpm;
    }

    /// Counts one section faster or slower. Every section starts when it did.
    pub fn scale(&mut self, section: usize, factor: f64) {
        let (earlier, later) = self.sections.split_at_mut(section + 1);
        let scaled = &mut earlier[section];
        scaled.bpm *= factor;
        let length = later.first().map_or(0.0, |next| next.beat - scaled.beat);
        for section in later {
            section.beat += length * (factor - 1.0);
        }
    }

    /// Moves beat 0 this many beats later. The tempo still changes when it did.
    pub fn shift(&mut self, beats: f64) {
        self.offset_seconds = self.seconds_at(beats);
        let passed = self.sections[1..].partition_point(|section| section.beat <= beats);
        self.sections.drain(..passed);
        for section in &mut self.sections {
            section.beat -= beats;
        }
        self.sections[0].beat = 0.0;
    }
}

/// Adding zero turns -0 into 0.
pub fn whole_milliseconds(seconds: f64) -> f64 {
    (seconds * 1000.0).round() + 0.0
}

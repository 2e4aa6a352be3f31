use super::Grid;

/// A pause this long starts a new run.
const PATIENCE_SECONDS: f64 = 2.5;
const LEAST_TAPS: usize = 4;

/// A run of taps on the beat, as pairs of a beat and its time. The first is taken for a downbeat.
#[derive(Default)]
pub struct Taps(Vec<[f64; 2]>);

impl Taps {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn tap(&mut self, seconds: f64) {
        let last = self
            .0
            .last()
            .copied()
            .filter(|[_, last]| (0.0..PATIENCE_SECONDS).contains(&(seconds - last)));
        let Some([beat, last]) = last else {
            self.0 = vec![[0.0, seconds]];
            return;
        };
        // Once the tempo is known, a missed beat or a double tap does not spoil it.
        let beats = self
            .grid()
            .map_or(1.0, |grid| ((seconds - last) / grid.beat_seconds()).round());
        if beats > 0.0 && seconds > last {
            self.0.push([beat + beats, seconds]);
        }
    }

    /// To a tenth of a BPM, which is finer than anyone taps.
    pub fn grid(&self) -> Option<Grid> {
        let grid = Grid::through(&self.0).filter(|_| self.count() >= LEAST_TAPS)?;
        let middle = self.0[self.count() / 2][1];
        Some(
            grid.turned_about(middle, (grid.bpm * 10.0).round() / 10.0)
                .counted_from_first_bar(),
        )
    }
}

//! The lines of the beat grid and the changes of tempo, for every view that has a time axis.

use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, vec2};

use crate::audio::tempo::BEATS_PER_BAR;
use crate::chart::playback::TempoMap;
use crate::tr;
use crate::widgets::theme::{Hue, SMALL_TEXT_SIZE, Theme};

/// What is in view. Its lines thin out from the division to beats to powers of two of them.
pub(crate) struct BeatGrid {
    pub division: u32,
    /// At either end of the view, the earlier first.
    pub seconds: [f64; 2],
    /// In points, as are the gaps.
    pub length: f32,
    pub least_line_gap: f64,
    pub least_label_gap: f64,
}

/// The largest unit of time that begins at a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    Bar,
    Beat,
    /// The denominator of its fraction of a beat, in lowest terms.
    Part(u32),
}

pub(crate) struct GridLine {
    pub beat: f64,
    pub rank: Rank,
    pub is_labelled: bool,
}

impl GridLine {
    /// Each subdivision has the colour that rhythm games give it. Bars and beats also differ from
    /// them in weight, so the beat can be followed without telling colours apart.
    pub(crate) fn stroke(&self, theme: &Theme) -> Stroke {
        let tinted = |hue, opacity| Stroke::new(1.0, theme.hue(hue).gamma_multiply(opacity));
        match self.rank {
            Rank::Bar => Stroke::new(2.0, theme.text.gamma_multiply(0.6)),
            Rank::Beat => Stroke::new(1.0, theme.text.gamma_multiply(0.5)),
            Rank::Part(2) => tinted(Hue::Red, 0.42),
            Rank::Part(3) => tinted(Hue::Violet, 0.42),
            Rank::Part(4) => tinted(Hue::Blue, 0.36),
            Rank::Part(6) => tinted(Hue::Pink, 0.32),
            Rank::Part(8) => tinted(Hue::Yellow, 0.3),
            Rank::Part(12) => tinted(Hue::Orange, 0.28),
            Rank::Part(16) => tinted(Hue::Teal, 0.28),
            Rank::Part(_) => tinted(Hue::Green, 0.28),
        }
    }

    /// The colour of its number on a ruler.
    pub(crate) fn label_colour(&self, theme: &Theme) -> Color32 {
        if self.rank == Rank::Bar {
            theme.text_strong
        } else {
            theme.text_weak
        }
    }
}

impl BeatGrid {
    pub(crate) fn lines(&self, tempo: &TempoMap) -> Vec<GridLine> {
        let [first, last] = self.seconds.map(|seconds| tempo.beat_at(seconds));
        let beats_per_point = (last - first) / f64::from(self.length);
        let beats_apart = |points: f64| (points * beats_per_point).log2().ceil().exp2().max(1.0);
        let fits = |parts: &u32| {
            self.division.is_multiple_of(*parts)
                && f64::from(*parts) * beats_per_point * self.least_line_gap <= 1.0
        };
        let parts = (1..=self.division).rev().find(fits).unwrap_or(1);
        let stride = beats_apart(self.least_line_gap);
        let label_stride = beats_apart(self.least_label_gap);
        // When even bars are close together, a heavy line on each would hide what lies under them.
        let bar_stride = label_stride.max(BEATS_PER_BAR as f64);
        let first_step = (first * f64::from(parts) / stride).floor().max(0.0);
        let line = |step: u32| {
            let steps = (first_step + f64::from(step)) * stride;
            let beat = steps / f64::from(parts);
            let rank = match (steps % f64::from(parts)) as u32 {
                0 if beat % bar_stride == 0.0 => Rank::Bar,
                0 => Rank::Beat,
                numerator => Rank::Part(lowest_denominator(numerator, parts)),
            };
            GridLine {
                beat,
                rank,
                is_labelled: beat % label_stride == 0.0,
            }
        };
        let lines = (0..self.length as u32).map(line);
        lines.take_while(|line| line.beat <= last).collect()
    }

    /// The changes of tempo in view. One that follows another too closely to have a label of its
    /// own is left out.
    pub(crate) fn tempo_marks(&self, tempo: &TempoMap, least_gap: f32) -> Vec<TempoMark> {
        let [mut from, to] = self.seconds;
        let gap_seconds = (to - from) * f64::from(least_gap / self.length);
        let mut marks = Vec::new();
        while let Some((seconds, bpm)) = tempo.first_change_from(from)
            && seconds <= to
            && marks.len() <= (self.length / least_gap) as usize
        {
            marks.push(TempoMark { seconds, bpm });
            from = seconds + gap_seconds;
        }
        marks
    }
}

fn lowest_denominator(numerator: u32, denominator: u32) -> u32 {
    (1..denominator)
        .find(|candidate| (numerator * candidate).is_multiple_of(denominator))
        .unwrap_or(denominator)
}

/// Where an entry of the BPM list takes effect.
pub(crate) struct TempoMark {
    pub seconds: f64,
    pub bpm: f64,
}

impl TempoMark {
    /// Draws its `line` across the view, and its label with the corner `align` at the first end.
    pub(crate) fn paint(&self, painter: &Painter, theme: &Theme, line: [Pos2; 2], align: Align2) {
        painter.line_segment(line, Self::stroke(theme));
        self.paint_flag(painter, theme, line[0], align);
    }

    pub(crate) fn stroke(theme: &Theme) -> Stroke {
        Stroke::new(1.0, theme.hue(Hue::Green))
    }

    pub(crate) fn paint_flag(&self, painter: &Painter, theme: &Theme, corner: Pos2, align: Align2) {
        let bpm = ((self.bpm * 1000.0).round() / 1000.0).to_string();
        let text = painter.layout_no_wrap(
            tr!("chart-tempo-mark", bpm = bpm),
            FontId::proportional(SMALL_TEXT_SIZE),
            theme.text_on_hue,
        );
        let flag = align.anchor_size(corner, text.size() + vec2(8.0, 0.0));
        painter.rect_filled(flag, 2, Self::stroke(theme).color);
        painter.galley(flag.min + vec2(4.0, 0.0), text, theme.text_on_hue);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::model::{Beat, Tempo};
    use crate::widgets::theme::{DARK, LIGHT};

    fn grid(division: u32, seconds: f64) -> BeatGrid {
        BeatGrid {
            division,
            seconds: [0.0, seconds],
            length: 800.0,
            least_line_gap: 6.0,
            least_label_gap: 24.0,
        }
    }

    fn tempo(entries: &[(i32, f64)]) -> TempoMap {
        let entry = |&(beat, bpm): &(i32, f64)| Tempo::new(Beat::whole(beat), bpm);
        TempoMap::new(&entries.iter().map(entry).collect::<Vec<_>>())
    }

    #[test]
    fn a_line_has_the_rank_of_its_fraction_in_lowest_terms() {
        let lines = grid(12, 4.0).lines(&tempo(&[(0, 60.0)]));
        let parts = [12, 6, 4, 3, 12, 2, 12, 3, 4, 6, 12].map(Rank::Part);
        let ranks: Vec<Rank> = lines.iter().map(|line| line.rank).collect();
        assert_eq!(ranks[1..12], parts);
        assert_eq!(
            [ranks[0], ranks[12], ranks[48]],
            [Rank::Bar, Rank::Beat, Rank::Bar]
        );
    }

    #[test]
    fn every_line_stands_out_from_the_canvas_in_both_themes() {
        for theme in [&DARK, &LIGHT] {
            for line in grid(48, 2.0).lines(&tempo(&[(0, 60.0)])) {
                let drawn = theme.canvas.blend(line.stroke(theme).color);
                let contrast = (drawn.intensity() - theme.canvas.intensity()).abs();
                assert!(contrast > 0.12, "{:?}: {contrast}", line.rank);
            }
        }
    }

    #[test]
    fn changes_of_tempo_are_marked_where_their_labels_fit() {
        let tempo = tempo(&[(0, 60.0), (4, 120.0), (5, 240.0), (40, 90.0)]);
        let marked = |gap| -> Vec<_> {
            let marks = grid(4, 10.0).tempo_marks(&tempo, gap);
            marks.iter().map(|mark| (mark.seconds, mark.bpm)).collect()
        };
        assert_eq!(marked(16.0), [(0.0, 60.0), (4.0, 120.0), (4.5, 240.0)]);
        assert_eq!(marked(64.0), [(0.0, 60.0), (4.0, 120.0)]);
    }
}

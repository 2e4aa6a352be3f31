//! What the lanes lie over and under: the beat grid, the ruler, the waveform and the playhead.

use egui::{Align2, FontId, Mesh, Rect, RichText, Shape, Stroke, Ui, pos2, vec2};

use super::axis::TimeAxis;
use crate::chart::playback::{NoteTrack, TempoMap};
use crate::chart::player::Player;
use crate::chart::ui::preview::note_hue;
use crate::tr;
use crate::widgets::controls::paint_truncated;
use crate::widgets::theme::{self, SMALL_TEXT_SIZE, Theme};

const LEAST_LINE_GAP: f64 = 7.0;
const LEAST_LABEL_GAP: f64 = 36.0;

struct GridLine {
    x: f32,
    beat: f64,
    /// It falls on a beat, or on a labelled one when beats are all that is drawn.
    is_strong: bool,
    is_labelled: bool,
}

/// The lines in view. They thin out from the division to beats to powers of two of them.
pub struct Grid(Vec<GridLine>);

impl Grid {
    pub fn new(axis: &TimeAxis, tempo: &TempoMap, division: u32) -> Self {
        let [first, last] = axis.visible().map(|seconds| tempo.beat_at(seconds));
        let beats_per_point = (last - first) / f64::from(axis.span.span());
        let beats_apart = |points: f64| (points * beats_per_point).log2().ceil().exp2().max(1.0);
        let fits = |parts: &u32| {
            division.is_multiple_of(*parts) && f64::from(*parts) * beats_per_point * LEAST_LINE_GAP <= 1.0
        };
        let parts = f64::from((1..=division).rev().find(fits).unwrap_or(1));
        let (stride, label_stride) = (beats_apart(LEAST_LINE_GAP), beats_apart(LEAST_LABEL_GAP));
        let first_step = (first * parts / stride).floor().max(0.0);
        let beats = (0..axis.span.span() as u32).map(|step| (first_step + f64::from(step)) * stride / parts);
        let line = |beat: f64| {
            let is_labelled = beat % label_stride == 0.0;
            let is_strong = is_labelled || parts > 1.0 && beat.fract() == 0.0;
            GridLine { x: axis.x(tempo.seconds_at(beat)), beat, is_strong, is_labelled }
        };
        Self(beats.take_while(|beat| *beat <= last).map(line).collect())
    }

    pub fn paint_lines(&self, ui: &Ui, rect: Rect) {
        let (theme, painter) = (Theme::of(ui), ui.painter_at(rect));
        for line in &self.0 {
            painter.vline(line.x, rect.y_range(), (1.0, if line.is_strong { theme.grid_strong } else { theme.grid }));
        }
    }

    pub fn paint_ruler(&self, ui: &Ui, rect: Rect) {
        let (theme, painter) = (Theme::of(ui), ui.painter_at(rect));
        painter.rect_filled(rect, 0, theme.panel);
        let mut free_from = rect.left();
        for line in &self.0 {
            let height = if line.is_labelled { 12.0 } else { 4.0 };
            painter.vline(line.x, rect.bottom() - height..=rect.bottom(), (1.0, theme.border_strong));
            if line.is_labelled && line.x >= free_from {
                let label = painter.layout_no_wrap(
                    line.beat.to_string(),
                    FontId::proportional(SMALL_TEXT_SIZE),
                    theme.text_weak,
                );
                free_from = line.x + label.size().x + 8.0;
                if free_from <= rect.right() {
                    painter.galley(pos2(line.x + 4.0, rect.top() + 3.0), label, theme.text_weak);
                }
            }
        }
    }
}

pub fn paint_strip_headers(ui: &Ui, rect: Rect, ruler_height: f32) {
    let (ruler, waveform) = rect.shrink2(vec2(8.0, 0.0)).split_top_bottom_at_y(rect.top() + ruler_height);
    for (rect, label) in [(ruler, tr!("chart-beat")), (waveform, tr!("chart-song"))] {
        paint_truncated(ui, rect, Align2::LEFT_CENTER, RichText::new(label).small(), Theme::of(ui).text_weak);
    }
}

pub fn paint_waveform(ui: &Ui, rect: Rect, axis: &TimeAxis, player: &Player) {
    let theme = Theme::of(ui);
    let rect = rect.with_max_y(rect.bottom() - 8.0);
    let Some(song) = player.transport.song() else {
        let hint = RichText::new(tr!(if player.is_loading() { "chart-song-loading" } else { "chart-song-absent" }));
        paint_truncated(ui, rect.shrink(8.0), Align2::CENTER_CENTER, hint.small(), theme.text_weak);
        return;
    };
    let [start, end] = axis.visible().map(|seconds| player.song_seconds(seconds));
    let columns = (rect.width() * ui.pixels_per_point()) as usize;
    let (width, middle, reach) = (rect.width() / columns as f32, rect.center().y, rect.height() / 2.0 - 2.0);
    let mut mesh = Mesh::default();
    for (column, peak) in song.peaks(start..end, columns).enumerate() {
        let x = rect.left() + column as f32 * width;
        let heights = middle - peak.max.min(1.0) * reach - 0.5..=middle - peak.min.max(-1.0) * reach + 0.5;
        mesh.add_colored_rect(Rect::from_x_y_ranges(x..=x + width, heights), theme.text_weak.gamma_multiply(0.6));
    }
    ui.painter_at(rect).add(mesh);
}

/// A mark for each note of the line along the foot of `rect`, at most one every few points.
pub fn paint_notes(ui: &Ui, rect: Rect, axis: &TimeAxis, notes: &NoteTrack) {
    let painter = ui.painter_at(rect);
    let (mut rest, mut from) = (notes.timed(), rect.left() - 2.0);
    while let Some((timed, later)) = rest[rest.partition_point(|timed| axis.x(timed.hit) < from)..].split_first() {
        let x = axis.x(timed.hit);
        if x > rect.right() {
            break;
        }
        let mark = Rect::from_x_y_ranges(x - 1.5..=axis.x(timed.end) + 1.5, rect.bottom() - 8.0..=rect.bottom() - 2.0);
        painter.rect_filled(mark, 1, Theme::of(ui).hue(note_hue(notes.note(timed).kind)));
        (rest, from) = (later, x + 2.0);
    }
}

pub fn paint_playhead(ui: &Ui, rect: Rect, x: f32) {
    let (painter, colour) = (ui.painter_at(rect), theme::accent(ui));
    painter.vline(x, rect.y_range(), (1.5, colour));
    let head = vec![pos2(x - 5.0, rect.top()), pos2(x + 5.0, rect.top()), pos2(x, rect.top() + 7.0)];
    painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
}

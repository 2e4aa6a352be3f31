//! What the lanes lie over and under: the beat grid, the ruler, the loop, bookmarks and the
//! playhead.

use egui::emath::GuiRounding;
use egui::{Align2, FontId, Mesh, Rangef, Rect, RichText, Shape, Stroke, Ui, pos2, vec2};

use super::axis::TimeAxis;
use super::orientation::Orientation;
use crate::chart::editing::ChartState;
use crate::chart::editing::player::Player;
use crate::chart::model::{Beat, Bookmark};
use crate::chart::playback::{NoteTrack, TempoMap, partition_near};
use crate::chart::ui::beat_grid::{BeatGrid, GridLine, Rank, TempoMark};
use crate::chart::ui::colours::note_hue;
use crate::tr;
use crate::widgets::controls::{paint_canvas_advice, paint_truncated};
use crate::widgets::theme::{self, Hue, SMALL_TEXT_SIZE, Theme};

const LEAST_LINE_GAP: f64 = 7.0;
const LEAST_LABEL_GAP: f64 = 36.0;
const LEAST_TEMPO_GAP: f32 = 76.0;
/// More notes than this stand so close that their corners cannot be seen.
const MOST_ROUNDED_MARKS: usize = 200;

pub(crate) struct Grid {
    /// The lines in view, each with its x.
    lines: Vec<(f32, GridLine)>,
    tempo_marks: Vec<(f32, TempoMark)>,
}

impl Grid {
    pub(crate) fn new(axis: &TimeAxis, tempo: &TempoMap, division: u32) -> Self {
        let grid = BeatGrid {
            division,
            seconds: axis.visible(),
            length: axis.span.span(),
            least_line_gap: LEAST_LINE_GAP,
            least_label_gap: LEAST_LABEL_GAP,
        };
        let placed = |line: GridLine| (axis.x(tempo.seconds_at(line.beat)), line);
        let marks = grid.tempo_marks(tempo, LEAST_TEMPO_GAP).into_iter();
        Self {
            lines: grid.lines(tempo).into_iter().map(placed).collect(),
            tempo_marks: marks.map(|mark| (axis.x(mark.seconds), mark)).collect(),
        }
    }

    /// `rect` is on the flat plane.
    pub(crate) fn paint_lines(&self, ui: &Ui, rect: Rect, orientation: Orientation) {
        let theme = Theme::of(ui);
        let painter = ui.painter_at(orientation.window_rect(rect));
        for &(x, ref line) in &self.lines {
            let ends = [rect.top(), rect.bottom()].map(|y| orientation.window_point(pos2(x, y)));
            painter.line_segment(ends, line.stroke(theme));
        }
    }

    /// The labels stand below those of the bookmarks, which hang from the top of `rect`.
    pub(crate) fn paint_tempo_marks(&self, ui: &Ui, rect: Rect) {
        for &(x, ref mark) in &self.tempo_marks {
            let line = [pos2(x, rect.top() + 16.0), pos2(x, rect.bottom())];
            mark.paint(&ui.painter_at(rect), Theme::of(ui), line, Align2::LEFT_TOP);
        }
    }

    pub(crate) fn paint_ruler(&self, ui: &Ui, rect: Rect) {
        let theme = Theme::of(ui);
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, theme.panel);
        let mut free_from = rect.left();
        for &(x, ref line) in &self.lines {
            let height = match line.rank {
                Rank::Bar => 18.0,
                Rank::Beat => 10.0,
                Rank::Part(2) => 6.0,
                Rank::Part(_) => 3.0,
            };
            painter.vline(
                x,
                rect.bottom() - height..=rect.bottom(),
                line.stroke(theme),
            );
            if line.is_labelled && x >= free_from {
                let label = painter.layout_no_wrap(
                    line.beat.to_string(),
                    FontId::proportional(SMALL_TEXT_SIZE),
                    line.label_colour(theme),
                );
                free_from = x + label.size().x + 8.0;
                if free_from <= rect.right() {
                    painter.galley(pos2(x + 4.0, rect.top() + 3.0), label, theme.text_weak);
                }
            }
        }
    }
}

pub(crate) fn paint_strip_headers(ui: &Ui, rect: Rect, ruler_height: f32) {
    let (ruler, waveform) = rect
        .shrink2(vec2(8.0, 0.0))
        .split_top_bottom_at_y(rect.top() + ruler_height);
    for (rect, label) in [(ruler, tr!("chart-beat")), (waveform, tr!("chart-song"))] {
        paint_truncated(
            ui,
            rect,
            Align2::LEFT_CENTER,
            RichText::new(label).small(),
            Theme::of(ui).text_weak,
        );
    }
}

/// What lies over the `waveform`: why there is none, the loop and the bookmarks. The loop tints all
/// that is `below` the ruler.
pub(crate) fn paint_over_song(
    ui: &Ui,
    state: &ChartState,
    axis: &TimeAxis,
    waveform: Rect,
    below: Rect,
) {
    paint_song_hint(ui, waveform, &state.player);
    if let Some([start, end]) = state.player.loop_range() {
        paint_loop(ui, below, Rangef::new(axis.x(start), axis.x(end)));
    }
    paint_bookmarks(ui, waveform, &state.chart().bookmarks, |beat| {
        axis.x(state.playback().tempo().seconds(beat))
    });
}

/// Says why there is no waveform.
fn paint_song_hint(ui: &Ui, rect: Rect, player: &Player) {
    if player.transport.song().is_none() {
        // The first lines of a large chart are shown, disabled, before its song is looked for.
        let is_loading = player.is_loading() || !ui.is_enabled();
        let hint = tr!(if is_loading {
            "chart-song-loading"
        } else {
            "chart-song-absent"
        });
        // The first tempo's label is at the left.
        let left = (rect.left() + 72.0).min(rect.center().x);
        paint_canvas_advice(ui, rect.shrink(6.0).with_min_x(left), hint);
    }
}

/// A bar along the foot of the ruler, and a tint over all that is `below` it.
fn paint_loop(ui: &Ui, below: Rect, span: Rangef) {
    let painter = ui.painter_at(below.with_min_y(below.top() - 4.0));
    let colour = theme::accent(ui);
    painter.rect_filled(
        Rect::from_x_y_ranges(span, below.y_range()),
        0,
        colour.gamma_multiply(0.05),
    );
    painter.rect_filled(
        Rect::from_x_y_ranges(span, below.top() - 4.0..=below.top()),
        1,
        colour,
    );
    for x in [span.min, span.max] {
        painter.vline(x, below.y_range(), (1.0, colour.gamma_multiply(0.5)));
    }
}

/// A flag hanging from the top of `rect` for each bookmark, with its name where that fits before
/// the next.
fn paint_bookmarks(ui: &Ui, rect: Rect, bookmarks: &[Bookmark], x_of: impl Fn(Beat) -> f32) {
    let theme = Theme::of(ui);
    let painter = ui.painter_at(rect);
    let colour = theme.hue(Hue::Yellow);
    let mut rest = bookmarks;
    let mut from = rect.left();
    while let Some((bookmark, later)) =
        rest[rest.partition_point(|mark| x_of(mark.beat) < from)..].split_first()
    {
        let x = x_of(bookmark.beat);
        if x > rect.right() {
            break;
        }
        let until = later
            .first()
            .map_or(rect.right(), |next| x_of(next.beat).min(rect.right()));
        let mut flag = Rect::from_x_y_ranges(x..=x + 6.0, rect.top()..=rect.top() + 14.0);
        let place = painter.add(Shape::Noop);
        if until - x > 32.0 && !bookmark.name.is_empty() {
            let room = flag.with_min_x(x + 4.0).with_max_x(until - 8.0);
            let name = RichText::new(&bookmark.name).small();
            let (placed, _) =
                paint_truncated(ui, room, Align2::LEFT_CENTER, name, theme.text_on_hue);
            flag.max.x = placed.right() + 4.0;
        }
        painter.set(place, Shape::rect_filled(flag, 2, colour));
        painter.vline(x, rect.y_range(), (1.0, colour.gamma_multiply(0.6)));
        rest = later;
        from = x + 3.0;
    }
}

/// A mark for each note of the line along the foot of `rect`, at most one every few points.
pub(crate) fn paint_notes(ui: &Ui, rect: Rect, axis: &TimeAxis, notes: &NoteTrack) {
    let theme = Theme::of(ui);
    let mut marks = Vec::new();
    let mut rest = notes.timed();
    let (mut from, mut skipped) = (rect.left() - 2.0, 0);
    loop {
        // About as many notes lie under one mark as under the last.
        skipped = partition_near(rest, skipped, |timed| axis.x(timed.hit) < from);
        let next = rest[skipped..].split_first();
        let Some((timed, later)) = next.filter(|(timed, _)| axis.x(timed.hit) <= rect.right())
        else {
            break;
        };
        let x = axis.x(timed.hit);
        let mark = Rect::from_x_y_ranges(
            x - 1.5..=axis.x(timed.end) + 1.5,
            rect.bottom() - 8.0..=rect.bottom() - 2.0,
        );
        marks.push((mark, timed));
        rest = later;
        from = x + 2.0;
    }
    let painter = ui.painter_at(rect);
    let is_crowded = marks.len() > MOST_ROUNDED_MARKS;
    let mut plain = Mesh::default();
    for (mark, timed) in marks {
        let colour = theme.hue(note_hue(notes.note(timed).kind));
        if is_crowded {
            plain.add_colored_rect(mark.round_to_pixels(ui.pixels_per_point()), colour);
        } else {
            painter.rect_filled(mark, 1, colour);
        }
    }
    painter.add(plain);
}

/// `rect` is on the flat plane. Beside the notes it has no head, as theirs is on their ruler.
pub(crate) fn paint_playhead(ui: &Ui, rect: Rect, x: f32, orientation: Orientation) {
    let painter = ui.painter_at(orientation.window_rect(rect));
    let colour = theme::accent(ui);
    let ends = [rect.top(), rect.bottom()].map(|y| orientation.window_point(pos2(x, y)));
    painter.line_segment(ends, (1.5, colour));
    if orientation == Orientation::Rightward {
        let head = vec![
            pos2(x - 5.0, rect.top()),
            pos2(x + 5.0, rect.top()),
            pos2(x, rect.top() + 7.0),
        ];
        painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
    }
}

//! How the arrangement looks. In a row, a band is where the line can be seen, the marks along the
//! top are its notes, and the bar along the foot is where it moves.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Mesh, Rangef, Rect, RichText, Ui, pos2, vec2};

use super::gesture::Gesture;
use super::summary::Stretches;
use super::{Arrangement, RULER_HEIGHT, WAVEFORM_HEIGHT};
use crate::chart::editing::ChartState;
use crate::chart::editing::passages::Passage;
use crate::chart::playback::PlayedLine;
use crate::chart::ui::backdrop::{Backdrop, Direction};
use crate::chart::ui::colours::note_hue;
use crate::chart::ui::curves::{Orientation, ruler};
use crate::chart::ui::labels::{line_title, passage_text};
use crate::chart::ui::passage_ruler::paint_passage;
use crate::tr;
use crate::widgets::controls::paint_truncated;
use crate::widgets::theme::{self, Hue, SMALL_TEXT_SIZE, Theme};

/// Nothing in a row is drawn narrower than this, in points.
const FINEST: f32 = 2.0;

/// The three things that a row shows, each at a height of its own.
#[derive(Clone, Copy)]
enum Part {
    Visible,
    Notes,
    Moves,
}

impl Part {
    fn heights(self, row: Rangef) -> Rangef {
        let at = |share: f32| (row.min + row.span() * share).round();
        match self {
            Self::Visible => Rangef::new(at(0.08), at(0.92)),
            Self::Notes => Rangef::new(at(0.17), at(0.58)),
            Self::Moves => Rangef::new(at(0.7), at(0.84)),
        }
    }

    fn colour(self, theme: &Theme) -> Color32 {
        match self {
            Self::Visible => theme.text.gamma_multiply(0.17),
            Self::Notes => theme.hue(Hue::Blue),
            Self::Moves => theme.hue(Hue::Orange),
        }
    }
}

impl Arrangement {
    /// The ruler, the song and the key above the rows, and the playhead over them all.
    pub(super) fn paint_strip(
        &self,
        ui: &Ui,
        state: &ChartState,
        backdrop: &Backdrop,
        whole: Rect,
    ) {
        let theme = Theme::of(ui);
        let axis = &self.axis;
        let (headers, timed) = whole.split_left_right_at_x(axis.span.min);
        let (beats, below) = timed.split_top_bottom_at_y(timed.top() + RULER_HEIGHT);
        let waveform = below.with_max_y(below.top() + WAVEFORM_HEIGHT);
        let grid = ruler::Grid::new(axis, state.tempo(), state.grid.division);
        grid.paint_ruler(ui, beats);
        backdrop.paint(
            ui,
            &state.player,
            waveform,
            axis.visible(),
            Direction::Rightward,
        );
        ruler::paint_over_song(ui, state, axis, waveform, below);
        grid.paint_tempo_marks(ui, waveform);
        let heights = match self.passage_ruler.dragged_span() {
            Some(_) => timed.y_range(),
            None => beats.y_range(),
        };
        self.passage_ruler.paint(ui, state, timed, |[start, end]| {
            Rect::from_x_y_ranges(axis.x(start)..=axis.x(end), heights)
        });
        paint_key(ui, headers.with_max_y(waveform.bottom()));
        let border = (1.0, theme.border);
        ui.painter()
            .hline(whole.x_range(), waveform.bottom(), border);
        ui.painter().vline(headers.right(), whole.y_range(), border);
        let playhead = axis.x(state.player.seconds());
        ruler::paint_playhead(ui, timed, playhead, Orientation::Rightward);
    }

    pub(super) fn paint_rows(
        &self,
        ui: &mut Ui,
        state: &ChartState,
        room: Rect,
        rows: Range<usize>,
    ) {
        let theme = Theme::of(ui);
        let (headers, timed) = room.split_left_right_at_x(self.axis.span.min);
        ui.painter().rect_filled(headers, 0, theme.panel);
        // Under so many rows, a grid at full strength would hide the marks.
        let mut faint = ui.new_child(egui::UiBuilder::new().max_rect(timed));
        faint.multiply_opacity(0.2);
        ruler::Grid::new(&self.axis, state.tempo(), 1).paint_lines(
            &faint,
            timed,
            Orientation::Rightward,
        );
        let mut marks = Mesh::default();
        for (index, played) in rows
            .clone()
            .zip(state.playback().lines().iter().skip(rows.start))
        {
            let heights = self.heights(index..index + 1);
            paint_header(
                ui,
                state,
                Rect::from_x_y_ranges(headers.x_range(), heights),
                index,
            );
            ui.painter()
                .hline(room.x_range(), heights.max, (1.0, theme.border));
            self.add_marks(&mut marks, theme, played, heights);
        }
        ui.painter_at(timed).add(marks);
        let dragged = self.gesture.outcome(state);
        let selected = state.selection().passage();
        let is_moved = matches!(self.gesture, Gesture::Move { .. });
        let stays = selected.filter(|_| is_moved || dragged.is_none());
        for passage in stays.into_iter().chain(&dragged) {
            self.paint_passage(ui, state, passage, timed, rows.clone());
        }
        if let Some(passage) = dragged {
            paint_readout(ui, &passage, timed);
        }
    }

    fn add_marks(&self, marks: &mut Mesh, theme: &Theme, played: &PlayedLine, row: Rangef) {
        let axis = &self.axis;
        let [from, to] = axis.visible();
        let finest = (to - from) * f64::from(FINEST / axis.span.span());
        let mut add = |part: Part, stretches: &Stretches| {
            for [start, end] in stretches.within([from, to], finest) {
                let rect = Rect::from_x_y_ranges(axis.x(start)..=axis.x(end), part.heights(row));
                marks.add_colored_rect(rect, part.colour(theme));
            }
        };
        if let Some(summary) = self.summaries.get(played.line.id()) {
            add(Part::Visible, &summary.visible);
            add(Part::Moves, &summary.moves);
        }
        let heights = Part::Notes.heights(row);
        let all = played.notes.timed();
        // The note before the view may be a hold that reaches into it.
        let mut rest = &all[all
            .partition_point(|timed| timed.hit < from)
            .saturating_sub(1)..];
        while let Some((timed, later)) = rest.split_first()
            && timed.hit <= to
        {
            let colour = theme.hue(note_hue(played.notes.note(timed).kind));
            let x = axis.x(timed.hit).round();
            if timed.end > timed.hit {
                let tail = Rect::from_x_y_ranges(x..=axis.x(timed.end), heights.shrink(3.0));
                marks.add_colored_rect(tail, colour);
            }
            marks.add_colored_rect(Rect::from_x_y_ranges(x..=x + FINEST, heights), colour);
            rest = &later[later.partition_point(|next| next.hit < timed.hit + finest)..];
        }
    }

    /// One outline for each run of its lines.
    fn paint_passage(
        &self,
        ui: &Ui,
        state: &ChartState,
        passage: &Passage,
        clip: Rect,
        rows: Range<usize>,
    ) {
        let lines = &state.chart().lines;
        let near = rows.start.saturating_sub(1)..lines.len().min(rows.end + 1);
        let shown: Vec<usize> = near
            .filter(|index| passage.lines.contains(&lines[*index].id()))
            .collect();
        let [left, right] = [passage.span.start, passage.span.end]
            .map(|beat| self.axis.x(state.tempo().seconds(beat)));
        for run in shown.chunk_by(|a, b| a + 1 == *b) {
            let heights = self.heights(run[0]..run[0] + run.len());
            let rect = Rect::from_x_y_ranges(left..=right, heights);
            paint_passage(&ui.painter_at(clip), Theme::of(ui), rect);
        }
    }
}

fn paint_header(ui: &Ui, state: &ChartState, rect: Rect, index: usize) {
    let theme = Theme::of(ui);
    let line = &state.chart().lines[index];
    let is_selected = state.is_line_selected(line.id());
    if is_selected {
        ui.painter()
            .rect_filled(rect, 0, ui.visuals().selection.bg_fill);
    }
    if state.line().is_some_and(|current| current.index == index) {
        let edge = rect.with_max_x(rect.left() + 3.0);
        ui.painter().rect_filled(edge, 0, theme::accent(ui));
    }
    let mut room = rect.shrink2(vec2(8.0, 0.0));
    if !line.notes.is_empty() {
        let count = RichText::new(line.notes.len().to_string()).small();
        let (placed, _) = paint_truncated(ui, room, Align2::RIGHT_CENTER, count, theme.text_weak);
        room.max.x = placed.left() - 4.0;
    }
    let colour = match (state.visibility.is_shown(line.id()), is_selected) {
        (false, _) => theme.text_weak,
        (true, true) => theme.text_strong,
        (true, false) => theme.text,
    };
    paint_truncated(
        ui,
        room,
        Align2::LEFT_CENTER,
        line_title(index, line),
        colour,
    );
}

/// Says what the parts of a row stand for.
fn paint_key(ui: &Ui, rect: Rect) {
    let theme = Theme::of(ui);
    ui.painter().rect_filled(rect, 0, theme.panel);
    let entries = [
        (Part::Notes, "chart-arrangement-notes"),
        (Part::Moves, "chart-arrangement-moves"),
        (Part::Visible, "chart-arrangement-visible"),
    ];
    let inner = rect.shrink2(vec2(8.0, 3.0));
    let height = inner.height() / entries.len() as f32;
    for (place, (part, key)) in entries.into_iter().enumerate() {
        let corner = inner.min + vec2(0.0, place as f32 * height);
        let row = Rect::from_min_size(corner, vec2(inner.width(), height));
        let (count, size) = match part {
            Part::Notes => (3, vec2(FINEST, 9.0)),
            Part::Moves => (1, vec2(16.0, 3.0)),
            Part::Visible => (1, vec2(16.0, 12.0)),
        };
        for step in 0..count {
            let left = row.left_center() + vec2(step as f32 * 7.0, 0.0);
            let sample = Align2::LEFT_CENTER.anchor_size(left, size);
            ui.painter().rect_filled(sample, 0, part.colour(theme));
        }
        let room = row.with_min_x(row.left() + 24.0);
        let label = RichText::new(tr!(key)).small();
        paint_truncated(ui, room, Align2::LEFT_CENTER, label, theme.text_weak);
    }
}

/// Says beside the pointer what a drag has come to.
fn paint_readout(ui: &Ui, passage: &Passage, room: Rect) {
    let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) else {
        return;
    };
    let theme = Theme::of(ui);
    let painter = ui.painter_at(room);
    let font = FontId::proportional(SMALL_TEXT_SIZE);
    let text = painter.layout_no_wrap(passage_text(passage), font, theme.text_strong);
    let furthest = room.max - text.size() - vec2(8.0, 4.0);
    let corner = (pointer + vec2(14.0, 14.0))
        .min(furthest)
        .max(pos2(room.left() + 8.0, room.top() + 4.0));
    let plate = Rect::from_min_size(corner, text.size()).expand2(vec2(5.0, 2.0));
    let outline = (1.0, theme.border_strong);
    painter.rect(plate, 3, theme.raised, outline, egui::StrokeKind::Inside);
    painter.galley(corner, text, theme.text_strong);
}

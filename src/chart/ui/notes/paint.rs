//! Draws the note field. A note's kind shows in its shape as well as its colour.

use egui::{
    Align2, Color32, FontId, Mesh, Painter, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};

use super::NoteField;
use super::axis::{FieldAxis, NOTE_HEIGHT};
use super::gesture::Gesture;
use crate::chart::editing::ChartState;
use crate::chart::editing::fill::OpenFill;
use crate::chart::editing::grid::HALF_SCREEN;
use crate::chart::editing::picked::end_of;
use crate::chart::editing::selection::ListId;
use crate::chart::model::{Note, NoteKind};
use crate::chart::playback::{PlayedLine, TimedNote};
use crate::chart::ui::backdrop::{Backdrop, Direction};
use crate::chart::ui::beat_grid::{BeatGrid, TempoMark};
use crate::chart::ui::colours::note_hue;
use crate::chart::ui::upright::paint_selection_box;
use crate::tr;
use crate::widgets::theme::{self, Hue, SMALL_TEXT_SIZE, Theme};

/// With more in view, notes are plain bars.
const MOST_DETAILED: usize = 300;
/// With more in view, an even sample of them is drawn.
const MOST_DRAWN: usize = 2500;
const LEAST_LINE_GAP: f64 = 6.0;
const LEAST_LABEL_GAP: f64 = 24.0;
const LEAST_TEMPO_GAP: f32 = 16.0;

/// Every `stride`th of the notes that show in this stretch of time.
fn in_view(
    played: &PlayedLine,
    seconds: [f64; 2],
    stride: usize,
) -> impl Iterator<Item = (&TimedNote, &Note)> {
    let (earlier, within) = played.notes.between(seconds);
    // Counted from the start of the list, so that the sample holds still while scrolling.
    let skipped = played
        .notes
        .timed()
        .partition_point(|timed| timed.hit < seconds[0]);
    let sample = within
        .iter()
        .skip(skipped.next_multiple_of(stride) - skipped)
        .step_by(stride);
    earlier
        .take(MOST_DRAWN)
        .chain(sample)
        .map(|timed| (timed, played.notes.note(timed)))
}

fn count_in_view(played: &PlayedLine, seconds: [f64; 2]) -> usize {
    let (_, within) = played.notes.between(seconds);
    within.len()
}

fn stride_for(count: usize) -> usize {
    count.div_ceil(MOST_DRAWN).next_power_of_two()
}

struct NotePainter<'a> {
    painter: &'a Painter,
    theme: &'static Theme,
    axis: &'a FieldAxis,
    /// Notes drawn as plain bars.
    bars: Mesh,
}

impl NotePainter<'_> {
    fn bar(&mut self, note: &Note, seconds: [f64; 2], colour: Color32) {
        self.bars.add_colored_rect(
            self.axis.note_rect(note, seconds).shrink2(vec2(0.0, 2.0)),
            colour,
        );
    }

    fn flush(&mut self) {
        self.painter.add(std::mem::take(&mut self.bars));
    }

    fn colour(&self, note: &Note) -> Color32 {
        self.theme.hue(note_hue(note.kind))
    }

    /// A fake note is hollow, and one at the back has a mark under it.
    fn note(&self, note: &Note, seconds: [f64; 2], opacity: f32, is_selected: bool) {
        let whole = self.axis.note_rect(note, seconds);
        let colour = self.colour(note).gamma_multiply(opacity);
        let head = whole.with_min_y(whole.bottom() - NOTE_HEIGHT);
        if note.is_hold() {
            self.painter
                .rect_filled(whole.shrink2(vec2(1.0, 0.0)), 2, colour.gamma_multiply(0.3));
            self.painter
                .rect_filled(whole.with_max_y(whole.top() + 2.0), 1, colour);
        }
        let (body, radius) = if note.kind == NoteKind::Drag {
            (head.shrink2(vec2(0.0, 1.5)), 3)
        } else {
            (head, 2)
        };
        let (fill, outline) = if note.fake == 0 {
            (colour, Stroke::NONE)
        } else {
            (self.theme.canvas, Stroke::new(1.0, colour))
        };
        self.painter
            .rect(body, radius, fill, outline, StrokeKind::Inside);
        let wedge = |base: f32, rise: f32| {
            let x = head.center().x;
            let corners = vec![
                pos2(x - rise, base),
                pos2(x, base - rise),
                pos2(x + rise, base),
            ];
            self.painter
                .add(Shape::convex_polygon(corners, colour, Stroke::NONE));
        };
        if note.kind == NoteKind::Flick {
            wedge(head.top() + 0.5, 5.0);
        }
        if !note.is_in_front() {
            self.painter
                .circle_filled(head.center_bottom() + vec2(0.0, 4.0), 2.0, colour);
        }
        if is_selected {
            self.painter.rect_stroke(
                whole.expand(1.0),
                3,
                (1.5, self.theme.text_strong),
                StrokeKind::Outside,
            );
        }
    }
}

impl NoteField {
    pub(super) fn paint(&self, ui: &mut Ui, state: &ChartState, backdrop: &Backdrop, gutter: Rect) {
        let Some(played) = state.played_line() else {
            return;
        };
        let theme = Theme::of(ui);
        let axis = &self.axis;
        let painter = ui.painter_at(gutter.union(axis.rect));
        painter.rect_filled(gutter, 0, theme.panel);
        let mut faint = ui.new_child(egui::UiBuilder::new().max_rect(axis.rect));
        faint.multiply_opacity(0.22);
        let seconds = [axis.rect.bottom(), axis.rect.top()].map(|y| axis.seconds(y));
        backdrop.paint(&faint, &state.player, axis.rect, seconds, Direction::Upward);
        if let Some([from, to]) = state.player.loop_range() {
            let looped = Rect::from_x_y_ranges(gutter.x_range(), axis.y(to)..=axis.y(from));
            painter.rect_filled(looped, 0, ui.visuals().selection.bg_fill);
        }
        self.paint_grid(state, &painter, theme, gutter);
        let field = ui.painter_at(axis.rect);
        let mut notes = NotePainter {
            painter: &field,
            theme,
            axis,
            bars: Mesh::default(),
        };
        self.paint_other_lines(state, &mut notes);
        let playhead = axis.playhead_y();
        painter.hline(axis.rect.x_range(), playhead, (1.5, theme::accent(ui)));
        let tip = [vec2(-5.0, -4.0), vec2(1.0, 0.0), vec2(-5.0, 4.0)]
            .map(|by| pos2(gutter.right(), playhead) + by);
        painter.add(Shape::convex_polygon(
            tip.to_vec(),
            theme::accent(ui),
            Stroke::NONE,
        ));
        // The flags lie over the playhead, which rests just before the first in most charts.
        for mark in self
            .beat_grid(state)
            .tempo_marks(state.tempo(), LEAST_TEMPO_GAP)
        {
            let corner = pos2(axis.rect.right(), axis.y(mark.seconds));
            mark.paint_flag(&painter, theme, corner, Align2::RIGHT_TOP);
        }
        self.paint_current_line(state, &mut notes, played);
        self.paint_heavy_drag(state, &mut notes, played, theme::accent(ui));
        self.paint_proposals(state, ui, &notes);
        let hint = if self.tapping.is_some() {
            tr!("chart-tap-in-hint")
        } else if self.open_hold.is_some() {
            tr!("chart-hold-hint")
        } else if played.line.notes.is_empty() {
            tr!("chart-no-notes")
        } else {
            return;
        };
        let text = field.layout(
            hint,
            FontId::proportional(SMALL_TEXT_SIZE),
            theme.text_weak,
            axis.rect.width() - 32.0,
        );
        let place =
            Align2::CENTER_TOP.anchor_size(axis.rect.center_top() + vec2(0.0, 14.0), text.size());
        field.rect_filled(place.expand(6.0), theme::RADIUS, theme.raised);
        field.galley(place.min, text, theme.text_weak);
    }

    fn beat_grid(&self, state: &ChartState) -> BeatGrid {
        BeatGrid {
            division: state.grid.division,
            seconds: self.axis.visible(),
            length: self.axis.rect.height(),
            least_line_gap: LEAST_LINE_GAP,
            least_label_gap: LEAST_LABEL_GAP,
        }
    }

    fn paint_grid(&self, state: &ChartState, painter: &Painter, theme: &Theme, gutter: Rect) {
        let axis = &self.axis;
        let tempo = state.tempo();
        if let Some(gap) = state.grid.note_lane_gap()
            && axis.x(gap) - axis.x(0.0) >= 4.0
        {
            for lane in 0..state.grid.note_lanes {
                let x = axis.x(f64::from(lane) * gap - HALF_SCREEN);
                painter.vline(x, axis.rect.y_range(), (1.0, theme.grid_strong));
            }
        }
        for x in [-HALF_SCREEN, 0.0, HALF_SCREEN] {
            painter.vline(axis.x(x), axis.rect.y_range(), (1.0, theme.border_strong));
        }
        let grid = self.beat_grid(state);
        let font = FontId::proportional(SMALL_TEXT_SIZE);
        for line in grid.lines(tempo) {
            let y = axis.y(tempo.seconds_at(line.beat));
            painter.hline(axis.rect.x_range(), y, line.stroke(theme));
            if line.is_labelled && gutter.y_range().shrink(6.0).contains(y) {
                painter.text(
                    pos2(gutter.right() - 6.0, y),
                    Align2::RIGHT_CENTER,
                    line.beat,
                    font.clone(),
                    line.label_colour(theme),
                );
            }
        }
        for mark in grid.tempo_marks(tempo, LEAST_TEMPO_GAP) {
            painter.hline(
                axis.rect.x_range(),
                axis.y(mark.seconds),
                TempoMark::stroke(theme),
            );
        }
        let colour = theme.hue(Hue::Yellow);
        for bookmark in &state.chart().bookmarks {
            let y = axis.y(state.playback().tempo().seconds(bookmark.beat));
            if axis.rect.y_range().contains(y) {
                painter.hline(axis.rect.x_range(), y, (1.0, colour.gamma_multiply(0.6)));
                let name = painter.with_clip_rect(axis.rect);
                name.text(
                    pos2(axis.rect.left() + 4.0, y - 2.0),
                    Align2::LEFT_BOTTOM,
                    &bookmark.name,
                    font.clone(),
                    colour,
                );
            }
        }
    }

    fn paint_other_lines(&self, state: &ChartState, notes: &mut NotePainter) {
        let visible = self.axis.visible();
        let others = self.other_lines(state);
        let counts = others.clone().map(|played| count_in_view(played, visible));
        let stride = stride_for(counts.sum());
        let pointed = self
            .pointer
            .and_then(|pointer| self.other_note_at(state, pointer));
        let shown = others.flat_map(|played| {
            let line = played.line.id();
            in_view(played, visible, stride).map(move |(timed, note)| (line, timed, note))
        });
        for (line, timed, note) in shown.take(2 * MOST_DRAWN) {
            let id = note.origin.id;
            let colour = if state.objects().contains(ListId::Notes { line }, id) {
                notes.theme.text_strong.gamma_multiply(0.7)
            } else if pointed.is_some_and(|pointed| pointed.note == id) {
                notes.colour(note).gamma_multiply(0.7)
            } else {
                notes.colour(note).gamma_multiply(0.34)
            };
            if note.is_hold() {
                notes.bar(note, [timed.hit, timed.end], colour.gamma_multiply(0.3));
            }
            notes.bar(note, [timed.hit; 2], colour);
        }
        notes.flush();
    }

    fn paint_current_line(&self, state: &ChartState, notes: &mut NotePainter, played: &PlayedLine) {
        let visible = self.axis.visible();
        let list = ListId::Notes {
            line: played.line.id(),
        };
        let count = count_in_view(played, visible);
        let mut shown: Vec<_> = in_view(played, visible, stride_for(count)).collect();
        shown.sort_by_key(|(_, note)| !note.is_hold());
        let is_dense = shown.len() > MOST_DETAILED;
        for (timed, note) in shown {
            let seconds = [timed.hit, timed.end];
            let is_selected = state.objects().contains(list, note.origin.id);
            match (is_dense, is_selected) {
                (true, true) => notes.bar(note, seconds, notes.theme.text_strong),
                (true, false) => notes.bar(note, seconds, notes.colour(note)),
                (false, _) => notes.note(note, seconds, 1.0, is_selected),
            }
        }
        notes.flush();
    }

    /// Where a drag that the chart does not follow has taken the selected notes.
    fn paint_heavy_drag(
        &self,
        state: &ChartState,
        notes: &mut NotePainter,
        played: &PlayedLine,
        colour: Color32,
    ) {
        let Some(dragged) = state.dragged_objects() else {
            return;
        };
        let beats = self
            .axis
            .visible()
            .map(|seconds| played.tempo.beat_at(seconds));
        for note in dragged.notes_to_outline(played.line.id(), beats, MOST_DRAWN) {
            let seconds = [note.start_time, end_of(&note)].map(|beat| played.tempo.seconds(beat));
            notes.bar(&note, seconds, colour);
        }
        notes.flush();
    }

    /// The field's part of a selection box.
    pub(crate) fn paint_box(&self, ui: &Ui, rect: Rect) {
        paint_selection_box(ui, &ui.painter_at(self.axis.rect), rect);
    }

    /// What a release, a click or a key would add or change.
    fn paint_proposals(&self, state: &ChartState, ui: &Ui, notes: &NotePainter) {
        let Some(played) = state.played_line() else {
            return;
        };
        let axis = &self.axis;
        let tempo = &played.tempo;
        let times = |note: &Note| [note.start_time, end_of(note)].map(|beat| tempo.seconds(beat));
        let propose = |note: &Note| notes.note(note, times(note), 0.55, false);
        let filled = state.open_fill().map_or(&[][..], OpenFill::notes);
        let [from, to] = axis
            .visible()
            .map(|seconds| filled.partition_point(|note| times(note)[0] < seconds));
        filled[from..to]
            .iter()
            .step_by((to - from) / MOST_DETAILED + 1)
            .for_each(propose);
        match &self.gesture {
            Gesture::Draw(note) => propose(note),
            Gesture::Box { .. } => {
                if let Some(rect) = self.selection_box() {
                    self.paint_box(ui, rect);
                }
            }
            Gesture::Drag(_) => {}
            Gesture::Idle | Gesture::Menu(_) => {
                let Some(pointer) = self.pointer else {
                    return;
                };
                let spot = axis.spot(pointer);
                let is_free = self.note_at(state, pointer).is_none()
                    && self.other_note_at(state, pointer).is_none();
                let next =
                    state.note_on_grid(self.tool.unwrap_or(NoteKind::Tap), spot.x, spot.seconds);
                match self.hold_ending_at(state, spot.seconds) {
                    Some(hold) => propose(&hold),
                    None if is_free && self.tool.is_some() => propose(&next),
                    None if is_free => {
                        let outline = (1.0, notes.theme.text_weak);
                        notes.painter.rect_stroke(
                            axis.note_rect(&next, times(&next)),
                            2,
                            outline,
                            StrokeKind::Inside,
                        );
                    }
                    None => {}
                }
            }
        }
    }
}

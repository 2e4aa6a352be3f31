//! The arrangement: every line as a row on one axis of time, in which passages are selected and
//! moved.

mod bar;
mod gesture;
mod paint;
mod summary;

use std::ops::Range;

use egui::scroll_area::ScrollSource;
use egui::style::ScrollAnimation;
use egui::{
    Pos2, Rangef, Rect, Response, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use self::gesture::Gesture;
use self::summary::Summaries;
use super::backdrop::Backdrop;
use super::curves::{Scrubber, TimeAxis};
use super::labels::no_lines_ui;
use super::passage_ruler::PassageRuler;
use super::toolbar::pane_bar;
use crate::chart::editing::ChartState;
use crate::chart::editing::passages::{BAR, Passage, Span};
use crate::chart::model::Beat;
use crate::tr;
use crate::widgets::canvas::Navigation;
use crate::widgets::editor::Host;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

const HEADER_WIDTH: f32 = 132.0;
const RULER_HEIGHT: f32 = 22.0;
const WAVEFORM_HEIGHT: f32 = 32.0;
/// Times snap to the finest of the grid, beats and bars whose steps are this many points apart.
const LEAST_SNAP_GAP: f64 = 8.0;
/// At first the view shows this much of the chart, or all of a shorter one.
const FIRST_SECONDS: f64 = 48.0;

#[derive(Default)]
pub(crate) struct Arrangement {
    axis: TimeAxis,
    has_been_shown: bool,
    scrubber: Scrubber,
    passage_ruler: PassageRuler,
    gesture: Gesture,
    summaries: Summaries,
    /// The rows scroll to the current line whenever its index differs from this.
    scrolled_to: Option<usize>,
    /// The view shows the selected passage whenever its beats differ from these.
    shown_span: Option<Span>,
    /// Where the ruler and the first row began when last drawn. The row may be scrolled away.
    ruler_top: f32,
    rows_top: f32,
}

impl Arrangement {
    pub(crate) fn drop_drag(&mut self) {
        self.gesture = Gesture::Idle;
        self.scrubber.drop_drag();
        self.passage_ruler.drop_drag();
    }

    /// Once a frame, also while it is not shown.
    pub(crate) fn update(&mut self) {
        self.summaries.take_finished();
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.summaries.is_working()
    }

    /// Fits the seconds of the selection or, with none, the whole chart.
    pub(crate) fn frame(&mut self, selected: Option<[f64; 2]>, state: &ChartState) {
        self.axis
            .frame(selected.unwrap_or_else(|| state.whole_span()));
    }

    /// Where a time lies in the row of a line or, with none, on the ruler.
    pub(crate) fn point(&self, line: Option<usize>, seconds: f64) -> Pos2 {
        let y = line.map_or(self.ruler_top + RULER_HEIGHT / 2.0, |line| {
            self.heights(line..line + 1).center()
        });
        pos2(self.axis.x(seconds), y)
    }

    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        backdrop: &Backdrop,
    ) {
        pane_bar(ui, "arrangement tools", |ui| bar::ui(ui, state, host));
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0, Theme::of(ui).canvas);
        if state.line().is_none() {
            return no_lines_ui(ui);
        }
        let strip_height = RULER_HEIGHT + WAVEFORM_HEIGHT;
        if whole.width() < HEADER_WIDTH + 48.0 || whole.height() < strip_height + 16.0 {
            return;
        }
        let (strip, rows) = whole.split_top_bottom_at_y(whole.top() + strip_height);
        self.axis.span = Rangef::new(whole.left() + HEADER_WIDTH, whole.right());
        self.ruler_top = whole.top();
        if !std::mem::replace(&mut self.has_been_shown, true) {
            let [start, end] = state.whole_span();
            self.axis.frame([
                start,
                end.clamp(start + FIRST_SECONDS / 2.0, start + FIRST_SECONDS),
            ]);
            self.axis.show(state.player.seconds());
        }
        let is_idle = matches!(self.gesture, Gesture::Idle);
        self.scrubber
            .follow_playhead(&mut self.axis, state, is_idle);
        self.reveal_passage(state);
        self.ruler_ui(ui, state, host, strip.with_min_x(self.axis.span.min));
        let mut rows_ui = ui.new_child(UiBuilder::new().max_rect(rows));
        let scroll_bar_only = ScrollSource {
            scroll_bar: true,
            ..ScrollSource::NONE
        };
        ScrollArea::vertical()
            .auto_shrink(false)
            .scroll_source(scroll_bar_only)
            .show(&mut rows_ui, |ui| self.rows_ui(ui, state, host, rows));
        self.paint_strip(ui, state, backdrop, whole);
    }

    /// Scrolls to a passage that a command has put out of sight, as repeating it may.
    fn reveal_passage(&mut self, state: &ChartState) {
        let span = state.selection().passage().map(|passage| passage.span);
        if std::mem::replace(&mut self.shown_span, span) != span
            && let Some(span) = span
        {
            let [start, end] = [span.start, span.end].map(|beat| state.tempo().seconds(beat));
            let [first, last] = self.axis.visible();
            if end <= first || last <= start {
                self.axis.show(start);
            }
        }
    }

    fn ruler_ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host, rect: Rect) {
        let ruler = canvas(ui, rect, "chart-ruler");
        self.axis
            .navigate(Navigation::of(ui, &ruler), state.player.start());
        let axis = self.axis;
        let beat_at = |state: &ChartState, pointer: Pos2| snapped_beat(&axis, state, pointer.x);
        let on_all_lines = |state: &mut ChartState, span: Span| {
            let chart = state.chart();
            state.select_passage(Passage::on_lines(chart, 0..chart.lines.len(), span));
        };
        if !self
            .passage_ruler
            .handle(&ruler, state, host, beat_at, on_all_lines)
        {
            self.scrubber.handle(&ruler, &self.axis, state);
        }
    }

    /// `room` is the part of the window in which rows can be seen.
    fn rows_ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host, room: Rect) {
        let line_count = state.chart().lines.len();
        let height = line_count as f32 * ROW_HEIGHT;
        self.rows_top = ui.cursor().top();
        ui.set_min_height(height);
        let rows = canvas(ui, room.with_min_y(self.rows_top), "chart-arrangement");
        let mut navigation = Navigation::of(ui, &rows);
        // While all rows fit, the wheel has only time to move through.
        if height > room.height() {
            scroll_rows(ui, std::mem::take(&mut navigation.pan.y));
        }
        self.axis.navigate(navigation, state.player.start());
        self.handle_rows(ui, state, host, &rows, room);
        let current = state.line().map(|line| line.index);
        if std::mem::replace(&mut self.scrolled_to, current) != current
            && let Some(index) = current
        {
            let row = Rect::from_x_y_ranges(room.x_range(), self.heights(index..index + 1));
            ui.scroll_to_rect(row, None);
        }
        let in_view = self.row_at(room.top(), state)..self.row_at(room.bottom(), state) + 1;
        let lines = state.playback().lines();
        let shown = lines.get(in_view.clone()).unwrap_or_default();
        self.summaries.refresh(shown, host.waker);
        self.paint_rows(ui, state, room, in_view);
    }

    /// The nearest row.
    fn row_at(&self, y: f32, state: &ChartState) -> usize {
        let row = ((y - self.rows_top) / ROW_HEIGHT) as usize;
        row.min(state.chart().lines.len().saturating_sub(1))
    }

    fn heights(&self, rows: Range<usize>) -> Rangef {
        let [top, bottom] =
            [rows.start, rows.end].map(|row| self.rows_top + row as f32 * ROW_HEIGHT);
        Rangef::new(top, bottom)
    }
}

fn canvas(ui: &mut Ui, rect: Rect, name: &str) -> Response {
    let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!(name)));
    response
}

/// `ui` is inside the scroll area. A positive amount moves the rows down.
fn scroll_rows(ui: &Ui, points: f32) {
    if points != 0.0 {
        ui.scroll_with_delta_animation(vec2(0.0, points), ScrollAnimation::none());
    }
}

/// What times snap to. It does not depend on the tempo at the pointer, so it holds for a whole
/// drag.
fn snap_step(axis: &TimeAxis, state: &ChartState) -> Beat {
    let [first, last] = axis.visible().map(|seconds| state.tempo().beat_at(seconds));
    let least = (last - first) / f64::from(axis.span.span()) * LEAST_SNAP_GAP;
    let steps = [state.grid.step(), Beat::whole(1)];
    let fitting = steps.into_iter().find(|step| step.to_f64() >= least);
    fitting.unwrap_or(BAR)
}

fn snapped(beats: f64, step: Beat) -> Beat {
    Beat::nearest(beats / step.to_f64(), 1) * step
}

fn snapped_beat(axis: &TimeAxis, state: &ChartState, x: f32) -> Beat {
    let beats = state.tempo().beat_at(axis.seconds(axis.span.clamp(x)));
    snapped(beats.max(0.0), snap_step(axis, state))
}

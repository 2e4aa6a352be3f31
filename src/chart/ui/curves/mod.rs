//! The lanes of event curves for the current line and layer, under a ruler and the waveform.

mod axis;
mod drag;
mod gesture;
mod lane;
mod layers;
mod ruler;

use egui::{
    Align2, FontId, Pos2, Rangef, Rect, Role, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo, pos2,
    vec2,
};

use self::axis::{LaneView, TimeAxis};
use self::gesture::{Gesture, LastClick};
use self::lane::{LanePainter, SUM_STEP};
use self::ruler::Grid;
use super::backdrop::{Backdrop, Direction};
use super::labels::no_lines_ui;
use super::toolbar::pane_bar;
use crate::chart::editing::ChartState;
use crate::chart::model::{Beat, Lane, Property};
use crate::tr;
use crate::widgets::canvas::Navigation;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, SMALL_TEXT_SIZE, Theme};

const HEADER_WIDTH: f32 = 68.0;
const RULER_HEIGHT: f32 = 22.0;
const WAVEFORM_HEIGHT: f32 = 44.0;
/// Of a heavy drag, about this many events are outlined in each lane.
const MOST_OUTLINED: usize = 256;

/// One step of the grid in one lane.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub lane: Lane,
    pub beat: Beat,
}

#[derive(Default)]
pub(crate) struct Curves {
    axis: TimeAxis,
    pointed: Option<Cell>,
    gesture: Gesture,
    last_click: Option<LastClick>,
    /// Where the playhead was when last followed or drawn, in seconds.
    last_playhead: f64,
    /// How many of the playhead's jumps have been brought into view.
    shown_jumps: u64,
    /// For each lane, the sum of the layers across the view; empty unless another layer adds to it.
    sums: Vec<Vec<f64>>,
    /// The lanes and the top of the ruler, as last drawn.
    lanes: Vec<LaneView>,
    top: f32,
}

impl Curves {
    pub(crate) fn drop_drag(&mut self) {
        self.gesture = Gesture::Idle;
    }

    /// At the start of each frame, in which the lanes may not be drawn.
    pub(crate) fn forget_pointer(&mut self) {
        self.pointed = None;
    }

    pub(crate) fn pointed(&self) -> Option<Cell> {
        self.pointed
    }

    /// Fits the seconds of the selection or, with none, the whole chart.
    pub(crate) fn frame(&mut self, selected: Option<[f64; 2]>, state: &ChartState) {
        self.axis
            .frame(selected.unwrap_or_else(|| state.whole_span()));
    }

    /// Shows a playhead that has jumped. Scrolls with one that has played two thirds of the way
    /// across, unless the user is looking elsewhere.
    pub(crate) fn follow_playhead(&mut self, state: &ChartState) {
        let now = state.player.seconds();
        let before = std::mem::replace(&mut self.last_playhead, now);
        let is_playing = state.player.transport.is_playing();
        if self.shown_jumps != state.player.jumps() || is_playing && now < before {
            self.shown_jumps = state.player.jumps();
            return self.axis.show(now);
        }
        let span = self.axis.span;
        let was_at = self.axis.x(before);
        let rest = span.min + span.span() * 2.0 / 3.0;
        if is_playing
            && matches!(self.gesture, Gesture::Idle)
            && span.contains(was_at)
            && self.axis.x(now) > rest
        {
            self.axis.place(now, was_at.max(rest));
        }
    }

    pub(crate) fn point(&self, property: Property, seconds: f64, value: f64) -> Option<Pos2> {
        self.lanes
            .iter()
            .find(|view| view.lane.property == property)
            .map(|view| view.point(&self.axis, seconds, value))
    }

    pub(crate) fn ruler_point(&self, seconds: f64) -> Pos2 {
        pos2(self.axis.x(seconds), self.top + RULER_HEIGHT / 2.0)
    }

    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        backdrop: &Backdrop,
    ) {
        // A panel that was drawn earlier in this frame may have moved the playhead.
        if self.shown_jumps != state.player.jumps() {
            self.follow_playhead(state);
        }
        pane_bar(ui, "curve tools", |ui| layers::bar_ui(ui, state, host));
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0, Theme::of(ui).canvas);
        if state.line().is_none() {
            return no_lines_ui(ui);
        }
        if whole.width() < HEADER_WIDTH + 16.0
            || whole.height() < RULER_HEIGHT + WAVEFORM_HEIGHT + 16.0
        {
            return;
        }
        let (strip, lanes) =
            whole.split_top_bottom_at_y(whole.top() + RULER_HEIGHT + WAVEFORM_HEIGHT);
        let strip = strip.with_min_x(whole.left() + HEADER_WIDTH);
        self.axis.span = strip.x_range();
        self.top = whole.top();

        let scrubber = ui.allocate_rect(strip, Sense::CLICK | Sense::DRAG);
        scrubber.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-ruler")));
        let canvas = ui.allocate_rect(lanes, Sense::CLICK | Sense::DRAG);
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-lanes")));
        for response in [&scrubber, &canvas] {
            self.axis
                .navigate(Navigation::of(ui, response), state.player.start());
        }
        self.handle_ruler(ui, state, &scrubber);
        self.handle_lanes(ui, state, host, &canvas);
        self.last_playhead = state.player.seconds();
        self.lay_out_lanes(state, lanes.with_min_x(strip.left()));
        let mut faint = ui.new_child(UiBuilder::new().max_rect(lanes));
        faint.multiply_opacity(0.13);
        backdrop.paint(
            &faint,
            &state.player,
            lanes.with_min_x(strip.left()),
            self.axis.visible(),
            Direction::Rightward,
        );
        self.paint(ui, state, backdrop, whole);
        self.paint_gesture(ui, lanes.with_min_x(strip.left()));
    }

    fn lay_out_lanes(&mut self, state: &ChartState, area: Rect) {
        let Some(played) = state.played_line() else {
            return;
        };
        let lanes = state.lanes();
        let axis = &self.axis;
        let sums = |&lane: &Lane| -> Vec<f64> {
            let mut others = played
                .line
                .lists()
                .filter(|(other, _)| other.property == lane.property && *other != lane);
            let steps = if others.any(|(_, list)| !list.events.is_empty()) {
                area.width() / SUM_STEP + 2.0
            } else {
                0.0
            };
            let sum = |step: u16| {
                played.sum(
                    lane.property,
                    axis.seconds(area.left() + f32::from(step) * SUM_STEP),
                )
            };
            (0..steps as u16)
                .map(sum)
                .map(|sum| if sum.is_nan() { 0.0 } else { sum })
                .collect()
        };
        let sums: Vec<Vec<f64>> = lanes.iter().map(sums).collect();
        let edge =
            |index: usize| (area.top() + area.height() * index as f32 / lanes.len() as f32).round();
        let view = |(index, &lane)| {
            let rect = Rect::from_x_y_ranges(area.x_range(), edge(index)..=edge(index + 1));
            // The scale holds still under a drag, or the handle would run from the pointer.
            let held = self
                .lanes
                .get(index)
                .filter(|_| matches!(self.gesture, Gesture::Drag(_)));
            let fitted = || {
                LaneView::fitted(
                    lane,
                    rect,
                    played.track(lane).map(|track| &**track),
                    &sums[index],
                    axis,
                )
            };
            held.map_or_else(fitted, |held: &LaneView| LaneView {
                lane,
                rect,
                values: held.values,
            })
        };
        self.lanes = lanes.iter().enumerate().map(view).collect();
        self.sums = sums;
    }

    fn paint_gesture(&self, ui: &Ui, lanes: Rect) {
        let theme = Theme::of(ui);
        let painter = ui.painter_at(lanes);
        match (&self.gesture, ui.input(|input| input.pointer.latest_pos())) {
            (
                &Gesture::Box {
                    seconds,
                    y,
                    pointer,
                },
                _,
            ) => {
                let rect = Rect::from_two_pos(pos2(self.axis.x(seconds), y), pointer);
                painter.rect(
                    rect,
                    0,
                    theme::accent(ui).gamma_multiply(0.12),
                    (1.0, theme::accent(ui)),
                    StrokeKind::Inside,
                );
            }
            (Gesture::Drag(drag), Some(pointer)) => {
                let text = painter.layout_no_wrap(
                    drag.readout(),
                    FontId::proportional(SMALL_TEXT_SIZE),
                    theme.text_strong,
                );
                let room = Rect::from_min_max(
                    lanes.min + vec2(8.0, 20.0),
                    lanes.max - vec2(text.size().x + 8.0, 4.0),
                );
                let corner = (pointer + vec2(14.0, -10.0)).min(room.max).max(room.min);
                let rect = Align2::LEFT_BOTTOM.anchor_size(corner, text.size());
                painter.rect(
                    rect.expand2(vec2(5.0, 2.0)),
                    3,
                    theme.raised,
                    (1.0, theme.border_strong),
                    StrokeKind::Inside,
                );
                painter.galley(rect.min, text, theme.text_strong);
            }
            _ => {}
        }
    }

    fn paint(&self, ui: &Ui, state: &ChartState, backdrop: &Backdrop, whole: Rect) {
        let Some(played) = state.played_line() else {
            return;
        };
        let theme = Theme::of(ui);
        let axis = &self.axis;
        let (headers, timed) = whole.split_left_right_at_x(axis.span.min);
        let (ruler, below) = timed.split_top_bottom_at_y(timed.top() + RULER_HEIGHT);
        let waveform = below.with_max_y(below.top() + WAVEFORM_HEIGHT);
        ui.painter().rect_filled(headers, 0, theme.panel);
        let grid = Grid::new(axis, &played.tempo, state.grid.division);
        grid.paint_lines(ui, below);
        grid.paint_ruler(ui, ruler);
        backdrop.paint(
            ui,
            &state.player,
            waveform.with_max_y(waveform.bottom() - 8.0),
            axis.visible(),
            Direction::Rightward,
        );
        ruler::paint_song_hint(ui, waveform, &state.player);
        if let Some([start, end]) = state.player.loop_range() {
            ruler::paint_loop(ui, below, Rangef::new(axis.x(start), axis.x(end)));
        }
        ruler::paint_bookmarks(ui, waveform, &state.chart().bookmarks, |beat| {
            axis.x(state.playback().tempo().seconds(beat))
        });
        grid.paint_tempo_marks(ui, below);
        ruler::paint_notes(ui, waveform, axis, &played.notes);
        ruler::paint_strip_headers(ui, headers.with_max_y(waveform.bottom()), RULER_HEIGHT);
        for (view, sums) in self.lanes.iter().zip(&self.sums) {
            let painter = LanePainter::new(ui, view, axis, played, state.objects());
            let header = Rect::from_x_y_ranges(headers.x_range(), view.rect.y_range());
            painter.paint_header(header, state.player.seconds(), view.lane == state.lane);
            painter.paint_sum(sums);
            painter.paint(view.lane == state.lane);
            if let Some(dragged) = state.dragged_objects() {
                let beats = axis.visible().map(|seconds| played.tempo.beat_at(seconds));
                let events =
                    dragged.events_to_outline(played.line.id(), view.lane, beats, MOST_OUTLINED);
                painter.paint_outlines(&events);
            }
            ui.painter()
                .hline(whole.x_range(), view.rect.top(), (1.0, theme.border));
        }
        ui.painter()
            .vline(headers.right(), whole.y_range(), (1.0, theme.border));
        ruler::paint_playhead(ui, timed, axis.x(state.player.seconds()));
    }
}

//! Draws the lanes together, the strip above them, and what a gesture shows over them.

use egui::{Align2, FontId, Rect, StrokeKind, Ui, vec2};

use super::gesture::Gesture;
use super::lane::LanePainter;
use super::{Curves, RULER_HEIGHT, WAVEFORM_HEIGHT, header, ruler};
use crate::chart::editing::events::puts_of;
use crate::chart::editing::{ChartState, effects};
use crate::chart::model::Value;
use crate::chart::ui::backdrop::{Backdrop, Direction};
use crate::chart::ui::upright::paint_selection_box;
use crate::tr;
use crate::widgets::theme::{SMALL_TEXT_SIZE, Theme};
use crate::widgets::{controls, lessons};

/// Of a heavy drag, about this many events are outlined in each lane.
const MOST_OUTLINED: usize = 256;

impl Curves {
    /// The ruler and the song above lanes that run to the right, and the grid under both.
    pub(super) fn paint_strip(
        &self,
        ui: &Ui,
        state: &ChartState,
        backdrop: &Backdrop,
        whole: Rect,
    ) {
        let Some(played) = state.lane_owner() else {
            return;
        };
        let theme = Theme::of(ui);
        let axis = &self.axis;
        let (headers, timed) = whole.split_left_right_at_x(axis.span.min);
        let (ruler, below) = timed.split_top_bottom_at_y(timed.top() + RULER_HEIGHT);
        let waveform = below.with_max_y(below.top() + WAVEFORM_HEIGHT);
        ui.painter().rect_filled(headers, 0, theme.panel);
        let grid = ruler::Grid::new(axis, &played.tempo, state.grid.division);
        grid.paint_lines(ui, below, self.orientation);
        grid.paint_ruler(ui, ruler);
        backdrop.paint(
            ui,
            &state.player,
            waveform.with_max_y(waveform.bottom() - 8.0),
            axis.visible(),
            Direction::Rightward,
        );
        ruler::paint_over_song(ui, state, axis, waveform, below);
        grid.paint_tempo_marks(ui, below);
        if let Some(line) = state.played_line() {
            ruler::paint_notes(ui, waveform, axis, &line.notes);
        }
        ruler::paint_strip_headers(ui, headers.with_max_y(waveform.bottom()), RULER_HEIGHT);
        ui.painter()
            .vline(headers.right(), whole.y_range(), (1.0, theme.border));
    }

    /// `headers` and `area` are on the flat plane.
    pub(super) fn paint_lanes(&self, ui: &Ui, state: &ChartState, headers: Rect, area: Rect) {
        let Some(played) = state.lane_owner() else {
            return;
        };
        let theme = Theme::of(ui);
        let axis = &self.axis;
        let orientation = self.orientation;
        ui.painter()
            .rect_filled(orientation.window_rect(headers), 0, theme.panel);
        let current = state.lane_options.lanes_with(state.lane);
        let proposal = self.proposal(state);
        for (view, sums) in self.lanes.iter().zip(&self.sums) {
            let header = Rect::from_x_y_ranges(headers.x_range(), view.rect.y_range());
            let value = played
                .track(view.lane)
                .map(|track| track.value(state.player.seconds()));
            let resting = effects::resting_value(state, view.lane);
            let value = value.or(resting.clone());
            header::paint(ui, view, header, value, current.contains(&view.lane));
            let painter = LanePainter::new(ui, view, axis, played, state.objects());
            painter.paint_sum(sums);
            if let Some(Value::Number(number)) = resting {
                painter.paint_hold(f64::MIN, f64::MAX, number);
            }
            painter.paint();
            if let Some(dragged) = state.dragged_objects() {
                let beats = axis.visible().map(|seconds| played.tempo.beat_at(seconds));
                let events =
                    dragged.events_to_outline(played.line.id(), view.lane, beats, MOST_OUTLINED);
                painter.paint_outlines(&events);
            }
            for (line, lane, events) in state.held_back_edit().into_iter().flat_map(puts_of) {
                if (line, lane) == (played.line.id(), view.lane) {
                    let mut events = events.to_vec();
                    events.sort_by_key(|event| event.start_time);
                    painter.paint_outlines(&events);
                }
            }
            if let Some((lane, span)) = proposal
                && state.lane_options.lanes_with(lane).contains(&view.lane)
            {
                painter.paint_proposal(span);
            }
            let whole = Rect::from_x_y_ranges(headers.union(area).x_range(), view.rect.y_range());
            let edge = [whole.left_top(), whole.right_top()];
            ui.painter().line_segment(
                edge.map(|end| orientation.window_point(end)),
                (1.0, theme.border_strong),
            );
        }
    }

    /// Says how to fill the current lane, if it is empty. An upright lane is too narrow for this.
    pub(super) fn paint_empty_lane_hint(&self, ui: &Ui, state: &ChartState) {
        if let Some(played) = state.lane_owner()
            && played.track(state.lane).is_none()
            && let Some(view) = self.lanes.iter().find(|view| view.lane == state.lane)
            && !lessons::is_learnt(ui, "chart-empty-lane")
        {
            controls::paint_canvas_advice(ui, view.rect.shrink(8.0), tr!("chart-empty-lane"));
        }
    }

    /// The lanes' part of a selection box, which is given in the window.
    pub(crate) fn paint_box(&self, ui: &Ui, rect: Rect) {
        let lanes = self.lanes.iter().map(|view| view.rect);
        if let Some(area) = lanes.reduce(Rect::union) {
            paint_selection_box(ui, &ui.painter_at(self.orientation.window_rect(area)), rect);
        }
    }

    /// `room` is where the lanes are in the window.
    pub(super) fn paint_gesture(&self, ui: &Ui, state: &ChartState, room: Rect) {
        let theme = Theme::of(ui);
        let painter = ui.painter_at(room);
        if let Some(rect) = self.selection_box() {
            self.paint_box(ui, rect);
        }
        let readout = match (&self.gesture, self.proposal(state)) {
            (Gesture::Drag(drag), _) => drag.readout(),
            (_, Some((_, [start, end]))) => tr!(
                "chart-placing-readout",
                start = start.to_string(),
                end = end.to_string()
            ),
            (_, None) => return,
        };
        let Some(pointer) = ui.input(|input| input.pointer.latest_pos()) else {
            return;
        };
        let font = FontId::proportional(SMALL_TEXT_SIZE);
        let text = painter.layout(readout, font, theme.text_strong, room.width() - 16.0);
        let corners = Rect::from_min_max(
            room.min + vec2(8.0, text.size().y + 6.0),
            room.max - vec2(text.size().x + 8.0, 4.0),
        );
        let corner = (pointer + vec2(14.0, -10.0))
            .min(corners.max)
            .max(corners.min);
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
}

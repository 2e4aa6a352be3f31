//! The lanes of event curves for the current line and layer, under a ruler and the waveform.

mod axis;
mod drag;
mod gesture;
mod lane;
mod ruler;

use egui::{
    Align2, FontId, Pos2, Rangef, Rect, Role, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo, pos2,
    vec2,
};

use self::axis::{LaneView, TimeAxis};
use self::gesture::Gesture;
use self::lane::{LanePainter, SUM_STEP};
use self::ruler::Grid;
use super::ChartEditor;
use super::sound::{Direction, paint_backdrop};
use crate::chart::editing::events::puts_of;
use crate::chart::model::{Lane, Property};
use crate::chart::playback::PlayedLine;
use crate::tr;
use crate::widgets::canvas::Navigation;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, SMALL_TEXT_SIZE, Theme};
use crate::widgets::{controls, icons};

const HEADER_WIDTH: f32 = 68.0;
const RULER_HEIGHT: f32 = 22.0;
const WAVEFORM_HEIGHT: f32 = 44.0;

#[derive(Default)]
pub struct Curves {
    pub axis: TimeAxis,
    /// The lane and the grid cell under the pointer.
    pub pointed: Option<(Lane, crate::chart::model::Beat)>,
    gesture: Gesture,
    /// Where a Shift+click selects from, in seconds.
    last_click: Option<(Lane, f64)>,
    /// For each lane, the sum of the layers across the view; empty unless another layer adds to it.
    sums: Vec<Vec<f64>>,
    /// As last drawn.
    lanes: Vec<LaneView>,
    top: f32,
}

impl Curves {
    pub fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
    }

    /// Scrolls with a playhead that has come two thirds of the way across, unless the user is
    /// looking elsewhere.
    pub fn follow_playhead(&mut self, before: f64, now: f64) {
        let (span, was_at) = (self.axis.span, self.axis.x(before));
        let rest = span.min + span.span() * 2.0 / 3.0;
        if matches!(self.gesture, Gesture::Idle) && span.contains(was_at) && self.axis.x(now) > rest
        {
            self.axis.place(now, was_at.max(rest));
        }
    }

    pub fn point(&self, property: Property, seconds: f64, value: f64) -> Option<Pos2> {
        self.lanes
            .iter()
            .find(|view| view.lane.property == property)
            .map(|view| view.point(&self.axis, seconds, value))
    }

    pub fn ruler_point(&self, seconds: f64) -> Pos2 {
        pos2(self.axis.x(seconds), self.top + RULER_HEIGHT / 2.0)
    }
}

impl ChartEditor {
    /// The current line with all of its events, which the editor's playback lacks while a draft is
    /// held back.
    fn whole_line(&self) -> Option<&PlayedLine> {
        let playback = self
            .pending
            .held_back()
            .map_or(&self.playback, |(_, playback)| playback);
        self.line
            .and_then(|(_, index)| playback.lines().get(index))
            .map(|played| &**played)
    }

    pub(super) fn curves_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0, Theme::of(ui).canvas);
        if self.line.is_none() {
            return controls::empty_state(
                ui,
                icons::ICON_PLAYLIST_ADD.codepoint,
                &tr!("chart-no-lines"),
            );
        }
        if whole.width() < HEADER_WIDTH + 16.0
            || whole.height() < RULER_HEIGHT + WAVEFORM_HEIGHT + 16.0
        {
            return;
        }
        let (strip, lanes) =
            whole.split_top_bottom_at_y(whole.top() + RULER_HEIGHT + WAVEFORM_HEIGHT);
        let strip = strip.with_min_x(whole.left() + HEADER_WIDTH);
        (self.curves.axis.span, self.curves.top) = (strip.x_range(), whole.top());

        let scrubber = ui.allocate_rect(strip, Sense::CLICK | Sense::DRAG);
        scrubber.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-ruler")));
        let canvas = ui.allocate_rect(lanes, Sense::CLICK | Sense::DRAG);
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-lanes")));
        for response in [&scrubber, &canvas] {
            self.curves
                .axis
                .navigate(Navigation::of(ui, response), self.player.start());
        }
        self.ruler_input(ui, &scrubber);
        self.lanes_input(ui, host, &canvas);
        self.lay_out_lanes(lanes.with_min_x(strip.left()));
        let mut faint = ui.new_child(UiBuilder::new().max_rect(lanes));
        faint.multiply_opacity(0.13);
        paint_backdrop(
            self,
            &faint,
            lanes.with_min_x(strip.left()),
            self.curves.axis.visible(),
            Direction::Rightward,
        );
        self.paint_curves(ui, whole);
        self.paint_gesture(ui, lanes.with_min_x(strip.left()));
    }

    fn lay_out_lanes(&mut self, area: Rect) {
        let Some(played) = self.whole_line() else {
            return;
        };
        let (lanes, axis) = (self.lanes(), &self.curves.axis);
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
                .curves
                .lanes
                .get(index)
                .filter(|_| matches!(self.curves.gesture, Gesture::Drag(_)));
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
        self.curves.lanes = lanes.iter().enumerate().map(view).collect();
        self.curves.sums = sums;
    }

    fn paint_gesture(&self, ui: &Ui, lanes: Rect) {
        let (theme, painter) = (Theme::of(ui), ui.painter_at(lanes));
        match (
            &self.curves.gesture,
            ui.input(|input| input.pointer.latest_pos()),
        ) {
            (
                &Gesture::Box {
                    seconds,
                    y,
                    pointer,
                },
                _,
            ) => {
                let rect = Rect::from_two_pos(pos2(self.curves.axis.x(seconds), y), pointer);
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

    fn paint_curves(&self, ui: &Ui, whole: Rect) {
        let Some(played) = self.whole_line() else {
            return;
        };
        let (theme, axis) = (Theme::of(ui), &self.curves.axis);
        let (headers, timed) = whole.split_left_right_at_x(axis.span.min);
        let (ruler, below) = timed.split_top_bottom_at_y(timed.top() + RULER_HEIGHT);
        let waveform = below.with_max_y(below.top() + WAVEFORM_HEIGHT);
        ui.painter().rect_filled(headers, 0, theme.panel);
        let grid = Grid::new(axis, &played.tempo, self.division);
        grid.paint_lines(ui, below);
        grid.paint_ruler(ui, ruler);
        paint_backdrop(
            self,
            ui,
            waveform.with_max_y(waveform.bottom() - 8.0),
            axis.visible(),
            Direction::Rightward,
        );
        ruler::paint_song_hint(ui, waveform, &self.player);
        if let Some([start, end]) = self.loop_range() {
            ruler::paint_loop(ui, below, Rangef::new(axis.x(start), axis.x(end)));
        }
        ruler::paint_bookmarks(ui, waveform, &self.chart().bookmarks, |beat| {
            axis.x(self.playback.tempo().seconds(beat))
        });
        ruler::paint_notes(ui, waveform, axis, &played.notes);
        ruler::paint_strip_headers(ui, headers.with_max_y(waveform.bottom()), RULER_HEIGHT);
        for (view, sums) in self.curves.lanes.iter().zip(&self.curves.sums) {
            let painter = LanePainter::new(ui, view, axis, played, &self.selection);
            let header = Rect::from_x_y_ranges(headers.x_range(), view.rect.y_range());
            painter.paint_header(header, self.player.seconds(), view.lane == self.lane);
            painter.paint_sum(sums);
            painter.paint(view.lane == self.lane);
            let drafts = self
                .pending
                .held_back()
                .into_iter()
                .flat_map(|(edit, _)| puts_of(edit));
            for (.., events) in
                drafts.filter(|(line, lane, _)| (*line, *lane) == (played.line.id(), view.lane))
            {
                painter.paint_draft(events);
            }
            ui.painter()
                .hline(whole.x_range(), view.rect.top(), (1.0, theme.border));
        }
        ui.painter()
            .vline(headers.right(), whole.y_range(), (1.0, theme.border));
        ruler::paint_playhead(ui, timed, axis.x(self.player.seconds()));
    }
}

//! The lanes of event curves for the current line and layer, under a ruler and the waveform.

mod axis;
mod gesture;
mod lane;
mod ruler;

use egui::{Pos2, Rect, Role, Sense, Ui, WidgetInfo, pos2};

use self::axis::{LaneView, TimeAxis};
use self::gesture::Gesture;
use self::lane::LanePainter;
use self::ruler::Grid;
use super::ChartEditor;
use crate::chart::model::Property;
use crate::tr;
use crate::widgets::canvas::Navigation;
use crate::widgets::editor::Host;
use crate::widgets::theme::Theme;
use crate::widgets::{controls, icons};

const HEADER_WIDTH: f32 = 68.0;
const RULER_HEIGHT: f32 = 22.0;
const WAVEFORM_HEIGHT: f32 = 44.0;

#[derive(Default)]
pub struct Curves {
    pub axis: TimeAxis,
    gesture: Gesture,
    /// As last drawn.
    lanes: Vec<LaneView>,
    top: f32,
}

impl Curves {
    pub fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
    }

    /// Scrolls with a playhead that has come two thirds of the way across, unless the user is looking elsewhere.
    pub fn follow_playhead(&mut self, before: f64, now: f64) {
        let (span, was_at) = (self.axis.span, self.axis.x(before));
        let rest = span.min + span.span() * 2.0 / 3.0;
        if matches!(self.gesture, Gesture::Idle) && span.contains(was_at) && self.axis.x(now) > rest {
            self.axis.place(now, was_at.max(rest));
        }
    }

    pub fn point(&self, property: Property, seconds: f64, value: f64) -> Option<Pos2> {
        self.lanes.iter().find(|view| view.lane.property == property).map(|view| view.point(&self.axis, seconds, value))
    }

    pub fn ruler_point(&self, seconds: f64) -> Pos2 {
        pos2(self.axis.x(seconds), self.top + RULER_HEIGHT / 2.0)
    }
}

impl ChartEditor {
    pub(super) fn curves_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0, Theme::of(ui).canvas);
        if self.line.is_none() {
            return controls::empty_state(ui, icons::ICON_PLAYLIST_ADD.codepoint, &tr!("chart-no-lines"));
        }
        if whole.width() < HEADER_WIDTH + 16.0 || whole.height() < RULER_HEIGHT + WAVEFORM_HEIGHT + 16.0 {
            return;
        }
        let (strip, lanes) = whole.split_top_bottom_at_y(whole.top() + RULER_HEIGHT + WAVEFORM_HEIGHT);
        let strip = strip.with_min_x(whole.left() + HEADER_WIDTH);
        (self.curves.axis.span, self.curves.top) = (strip.x_range(), whole.top());

        let scrubber = ui.allocate_rect(strip, Sense::CLICK | Sense::DRAG);
        scrubber.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-ruler")));
        let canvas = ui.allocate_rect(lanes, Sense::CLICK | Sense::DRAG);
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-lanes")));
        for response in [&scrubber, &canvas] {
            self.curves.axis.navigate(Navigation::of(ui, response), self.player.start());
        }
        self.scrub(ui, &scrubber);
        self.lanes_input(ui, host, &canvas);
        self.lay_out_lanes(lanes.with_min_x(strip.left()));
        self.paint_curves(ui, whole);
    }

    fn lay_out_lanes(&mut self, area: Rect) {
        let Some(played) = self.played_line() else { return };
        let lanes = self.lanes();
        let edge = |index: usize| (area.top() + area.height() * index as f32 / lanes.len() as f32).round();
        let view = |(index, &lane)| {
            let rect = Rect::from_x_y_ranges(area.x_range(), edge(index)..=edge(index + 1));
            // The scale holds still under a drag, or the handle would run from the pointer.
            let held = self.curves.lanes.get(index).filter(|_| matches!(self.curves.gesture, Gesture::Drag(_)));
            let fitted = || LaneView::fitted(lane, rect, played.track(lane).map(|track| &**track), &self.curves.axis);
            held.map_or_else(fitted, |held: &LaneView| LaneView { lane, rect, values: held.values })
        };
        self.curves.lanes = lanes.iter().enumerate().map(view).collect();
    }

    fn paint_curves(&self, ui: &Ui, whole: Rect) {
        let Some(played) = self.played_line() else { return };
        let (theme, axis) = (Theme::of(ui), &self.curves.axis);
        let (headers, timed) = whole.split_left_right_at_x(axis.span.min);
        let (ruler, below) = timed.split_top_bottom_at_y(timed.top() + RULER_HEIGHT);
        let waveform = below.with_max_y(below.top() + WAVEFORM_HEIGHT);
        ui.painter().rect_filled(headers, 0, theme.panel);
        let grid = Grid::new(axis, &played.tempo, self.division);
        grid.paint_lines(ui, below);
        grid.paint_ruler(ui, ruler);
        ruler::paint_waveform(ui, waveform, axis, &self.player);
        ruler::paint_notes(ui, waveform, axis, &played.notes);
        ruler::paint_strip_headers(ui, headers.with_max_y(waveform.bottom()), RULER_HEIGHT);
        for view in &self.curves.lanes {
            let painter = LanePainter::new(ui, view, axis, played, &self.selection);
            let header = Rect::from_x_y_ranges(headers.x_range(), view.rect.y_range());
            painter.paint_header(header, self.player.seconds(), view.lane == self.lane);
            painter.paint(view.lane == self.lane);
            ui.painter().hline(whole.x_range(), view.rect.top(), (1.0, theme.border));
        }
        ui.painter().vline(headers.right(), whole.y_range(), (1.0, theme.border));
        ruler::paint_playhead(ui, timed, axis.x(self.player.seconds()));
    }
}

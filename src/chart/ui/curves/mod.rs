//! The lanes of event curves for the current line and layer. They lie under a ruler and the
//! waveform, or stand upright beside the notes.

mod axis;
mod drag;
mod entry;
mod gesture;
mod header;
mod labels;
mod lane;
mod layers;
mod orientation;
mod paint;
mod placing;
pub(super) mod ruler;
mod scrubber;
mod track;

use egui::{Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2};

use self::axis::{LaneView, usual_values};
pub(super) use self::axis::{Scroll, TimeAxis};
use self::entry::Entry;
use self::gesture::{Gesture, LastClick};
use self::lane::SUM_STEP;
pub(super) use self::orientation::Orientation;
pub(super) use self::scrubber::Scrubber;
use self::track::{Band, EffectTrack};
use super::backdrop::Backdrop;
use super::labels::no_lines_ui;
use super::passage_ruler::PassageRuler;
use super::toolbar::pane_bar;
use super::upright::RisingTime;
use crate::chart::editing::ChartState;
use crate::chart::editing::passages::select_span;
use crate::chart::editing::placing::OpenEvent;
use crate::chart::model::{Beat, Lane, Property};
use crate::tr;
use crate::widgets::canvas::Navigation;
use crate::widgets::editor::Host;
use crate::widgets::theme::Theme;

const HEADER_WIDTH: f32 = 68.0;
const UPRIGHT_HEADER_HEIGHT: f32 = 32.0;
const RULER_HEIGHT: f32 = 22.0;
const WAVEFORM_HEIGHT: f32 = 44.0;

/// One step of the grid in one lane.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub lane: Lane,
    pub beat: Beat,
}

#[derive(Default)]
pub(crate) struct Curves {
    orientation: Orientation,
    axis: TimeAxis,
    /// While the lanes are upright, the axis that they go back to.
    rightward_axis: Option<TimeAxis>,
    /// On the flat plane. `None` unless it is over the lanes.
    pointer: Option<Pos2>,
    gesture: Gesture,
    track: EffectTrack,
    /// Where that was last drawn, on the flat plane.
    track_rect: Option<Rect>,
    open_event: Option<OpenEvent>,
    entry: Option<Entry>,
    last_click: Option<LastClick>,
    scrubber: Scrubber,
    passage_ruler: PassageRuler,
    /// For each lane, the sum of the layers across the view; empty unless another layer adds to it.
    sums: Vec<Vec<f64>>,
    /// The lanes and the top of the ruler, as last drawn.
    lanes: Vec<LaneView>,
    top: f32,
}

impl Curves {
    pub(crate) fn drop_drag(&mut self) {
        self.gesture = Gesture::Idle;
        self.scrubber.drop_drag();
        self.passage_ruler.drop_drag();
        self.entry = None;
        self.track.drop_drag();
    }

    /// At the start of each frame, in which the lanes may not be drawn.
    pub(crate) fn forget_pointer(&mut self) {
        self.pointer = None;
        self.track.forget_pointer();
    }

    pub(crate) fn scroll(&self) -> Scroll {
        self.axis.scroll()
    }

    /// It stays there, even if the playhead has just jumped to somewhere out of view.
    pub(crate) fn scroll_to(&mut self, scroll: Scroll, state: &ChartState) {
        self.axis.scroll_to(scroll);
        self.scrubber.pass_over_jumps(state);
    }

    /// Fits the seconds of the selection or, with none, the whole chart.
    pub(crate) fn frame(&mut self, selected: Option<[f64; 2]>, state: &ChartState) {
        self.axis
            .frame(selected.unwrap_or_else(|| state.whole_span()));
    }

    pub(crate) fn follow_playhead(&mut self, state: &ChartState) {
        let is_idle = matches!(self.gesture, Gesture::Idle);
        self.scrubber
            .follow_playhead(&mut self.axis, state, is_idle);
    }

    pub(crate) fn point(&self, property: Property, seconds: f64, value: f64) -> Option<Pos2> {
        self.lanes
            .iter()
            .find(|view| view.lane.property == property)
            .map(|view| view.point(&self.axis, seconds, value))
            .map(|flat| self.orientation.window_point(flat))
    }

    pub(crate) fn ruler_point(&self, seconds: f64) -> Pos2 {
        pos2(self.axis.x(seconds), self.top + RULER_HEIGHT / 2.0)
    }

    /// The lanes under their own ruler, with time running to the right.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        backdrop: &Backdrop,
    ) {
        self.orientation = Orientation::Rightward;
        if let Some(axis) = self.rightward_axis.take() {
            self.axis = axis;
            self.axis.show(state.player.seconds());
        }
        // A panel that was drawn earlier in this frame may have moved the playhead.
        if self.scrubber.has_missed_a_jump(state) {
            self.follow_playhead(state);
        }
        let Some(whole) = self.begin_ui(ui, state, host) else {
            return;
        };
        let (strip, lanes) =
            whole.split_top_bottom_at_y(whole.top() + RULER_HEIGHT + WAVEFORM_HEIGHT);
        let (track, lanes) = self.split_off_track(state, lanes);
        let (headers, area) = lanes.split_left_right_at_x(whole.left() + HEADER_WIDTH);
        self.axis.span = area.x_range();
        self.top = whole.top();

        let scrubber = ui.allocate_rect(strip.with_min_x(area.left()), Sense::CLICK | Sense::DRAG);
        scrubber.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-ruler")));
        let canvas = lanes_canvas(ui, lanes);
        let on_track = self.handle_track(ui, state, host, track);
        for response in [&scrubber, &canvas].into_iter().chain(&on_track) {
            self.axis
                .navigate(Navigation::of(ui, response), state.player.start());
        }
        let axis = self.axis;
        let beat_at =
            |state: &ChartState, at: Pos2| state.snap(axis.seconds(axis.span.clamp(at.x)));
        if !self
            .passage_ruler
            .handle(&scrubber, state, host, beat_at, select_span)
        {
            self.scrubber.handle(&scrubber, &axis, state);
        }
        self.handle_lanes(ui, state, host, &canvas);
        self.scrubber.notice_playhead(state);
        self.lay_out_lanes(state, area);
        self.paint_strip(ui, state, backdrop, whole);
        self.paint_lanes(ui, state, headers, area);
        self.paint_track(ui, state, track, area);
        self.paint_passage(ui, state, whole.with_min_x(area.left()));
        let playhead = self.axis.x(state.player.seconds());
        ruler::paint_playhead(
            ui,
            whole.with_min_x(area.left()),
            playhead,
            self.orientation,
        );
        self.paint_empty_lane_hint(ui, state);
        self.overlay_ui(ui, state, area);
    }

    /// The lanes on the note field's axis of time. They cannot move that themselves, so they return
    /// what the user asks of it.
    pub(crate) fn upright_ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        time: RisingTime,
    ) -> Option<Navigation> {
        self.orientation = Orientation::Upward;
        self.rightward_axis.get_or_insert(self.axis);
        let whole = self.begin_ui(ui, state, host)?;
        let (track, flat) = self.split_off_track(state, self.orientation.flat_rect(whole));
        let (area, headers) = flat.split_left_right_at_x(flat.right() - UPRIGHT_HEADER_HEIGHT);
        self.axis = TimeAxis::rising(time, area.x_range());

        let canvas = lanes_canvas(ui, self.orientation.window_rect(flat));
        let on_track = self.handle_track(ui, state, host, track);
        let pointed = on_track
            .as_ref()
            .filter(|response| response.contains_pointer());
        let navigation = Navigation::of(ui, pointed.unwrap_or(&canvas));
        self.handle_lanes(ui, state, host, &canvas);
        self.lay_out_lanes(state, area);
        let grid = ruler::Grid::new(&self.axis, state.lane_tempo(), state.grid.division);
        grid.paint_lines(ui, area, self.orientation);
        self.paint_lanes(ui, state, headers, area);
        self.paint_track(ui, state, track, area);
        self.paint_passage(ui, state, area);
        let playhead = self.axis.x(time.playhead_seconds);
        ruler::paint_playhead(ui, area, playhead, self.orientation);
        self.overlay_ui(ui, state, area);
        Some(navigation)
    }

    /// Gives the track, which a chart with no effects lacks, and what is left for the lanes. Both
    /// are on the flat plane, and include their headers.
    fn split_off_track(&mut self, state: &ChartState, room: Rect) -> (Option<Rect>, Rect) {
        let height = self.track.lay_out(state).min(room.height() / 2.0);
        let (track, lanes) = room.split_top_bottom_at_y(room.top() + height);
        self.track_rect = (height > 0.0).then_some(track);
        (self.track_rect, lanes)
    }

    fn handle_track(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        track: Option<Rect>,
    ) -> Option<Response> {
        let band = Band::within(track?, &self.axis, self.orientation);
        Some(self.track.interact(ui, band, state, host))
    }

    fn paint_track(&self, ui: &Ui, state: &ChartState, track: Option<Rect>, lanes: Rect) {
        if let Some(track) = track {
            let band = Band::within(track, &self.axis, self.orientation);
            self.track.paint(ui, band, state);
            track::veil_outside(ui, state, lanes, band);
        }
    }

    pub(crate) fn clip_rect(&self, state: &ChartState, index: usize) -> Option<Rect> {
        let band = Band::within(self.track_rect?, &self.axis, self.orientation);
        let flat = self
            .track
            .clip_rect(band, state.playback().effects().get(index)?, state);
        Some(self.orientation.window_rect(flat))
    }

    /// Draws the bar and the ground. Returns the room below the bar, if lanes can be drawn there.
    fn begin_ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) -> Option<Rect> {
        self.end_lapsed_placing(ui, state);
        pane_bar(ui, "curve tools", |ui| layers::bar_ui(ui, state, host));
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0, Theme::of(ui).canvas);
        if state.line().is_none() {
            no_lines_ui(ui);
            return None;
        }
        let has_room = whole.width() >= HEADER_WIDTH + 16.0
            && whole.height() >= RULER_HEIGHT + WAVEFORM_HEIGHT + 16.0;
        has_room.then_some(whole)
    }

    /// `area` is on the flat plane.
    fn paint_passage(&self, ui: &Ui, state: &ChartState, area: Rect) {
        let clip = self.orientation.window_rect(area);
        self.passage_ruler.paint(ui, state, clip, |seconds| {
            let [left, right] = seconds.map(|seconds| self.axis.x(seconds));
            self.orientation
                .window_rect(Rect::from_x_y_ranges(left..=right, area.y_range()))
        });
    }

    /// What lies over the lanes, whose `area` is on the flat plane.
    fn overlay_ui(&mut self, ui: &mut Ui, state: &mut ChartState, area: Rect) {
        let room = self.orientation.window_rect(area);
        self.paint_gesture(ui, state, room);
        self.entry_ui(ui, state, room);
    }

    fn lay_out_lanes(&mut self, state: &ChartState, area: Rect) {
        let Some(played) = state.lane_owner() else {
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
                    usual_values(state, lane),
                    self.orientation,
                    rect,
                    played.track(lane).map(|track| &**track),
                    &sums[index],
                    axis,
                )
            };
            held.map_or_else(fitted, |held: &LaneView| LaneView {
                lane,
                rect,
                ..*held
            })
        };
        self.lanes = lanes.iter().enumerate().map(view).collect();
        self.sums = sums;
    }
}

fn lanes_canvas(ui: &mut Ui, rect: Rect) -> Response {
    let canvas = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-lanes")));
    canvas
}

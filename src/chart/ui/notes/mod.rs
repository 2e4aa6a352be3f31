//! The vertical field of the current line's notes.

mod axis;
mod commands;
mod gesture;
mod other_lines;
mod paint;
mod tapping;
mod timing_marks;
mod wheel;

use egui::{Context, Event, PointerButton, Pos2, Response, Role, Sense, Ui, WidgetInfo};

use self::axis::{FieldAxis, USUAL_ZOOM};
pub(crate) use self::commands::NoteCommand;
use self::gesture::{Gesture, OpenHold};
use self::tapping::Tapping;
use self::wheel::Wheel;
use super::backdrop::Backdrop;
use super::labels::no_lines_ui;
use super::passage_ruler::PassageRuler;
use super::toolbar::{count_field, pane_bar};
use super::upright::RisingTime;
use crate::chart::editing::ChartState;
use crate::chart::editing::grid::Grid;
use crate::chart::editing::passages::select_span;
use crate::chart::model::NoteKind;
use crate::tr;
use crate::widgets::canvas::Navigation;
use crate::widgets::controls;
use crate::widgets::editor::Host;
use crate::widgets::theme::Theme;

const GUTTER_WIDTH: f32 = 32.0;

pub(crate) struct NoteField {
    axis: FieldAxis,
    /// What a click on a free place adds. With none, it selects.
    tool: Option<NoteKind>,
    shows_other_lines: bool,
    gesture: Gesture,
    /// `None` unless the pointer is over the field.
    pointer: Option<Pos2>,
    open_hold: Option<OpenHold>,
    tapping: Option<Tapping>,
    wheel: Wheel,
    passage_ruler: PassageRuler,
}

impl Default for NoteField {
    fn default() -> Self {
        Self {
            axis: FieldAxis::default(),
            tool: None,
            shows_other_lines: true,
            gesture: Gesture::Idle,
            pointer: None,
            open_hold: None,
            tapping: None,
            wheel: Wheel::default(),
            passage_ruler: PassageRuler::default(),
        }
    }
}

impl NoteField {
    pub(crate) fn drop_drag(&mut self) {
        self.gesture = Gesture::Idle;
        self.passage_ruler.drop_drag();
    }

    /// Leaves a hold that was just placed at the length that it has.
    pub(crate) fn leave_hold(&mut self) {
        self.open_hold = None;
    }

    /// While notes are being tapped in, takes their keys before they become shortcuts.
    pub(crate) fn catch(&mut self, events: &mut Vec<Event>) {
        if let Some(tapping) = &mut self.tapping {
            tapping.catch(events);
        }
    }

    /// Once a frame, after the playhead has moved.
    pub(crate) fn update(&mut self, context: &Context, state: &mut ChartState) {
        if let Some(tapping) = self.tapping.take() {
            self.tapping = tapping.update(context, state);
        }
    }

    /// At the start of each frame, in which the field may not be drawn.
    pub(crate) fn forget_pointer(&mut self) {
        self.pointer = None;
    }

    /// Where times lie in the field as it was last drawn.
    pub(crate) fn rising_time(&self) -> RisingTime {
        RisingTime {
            playhead_seconds: self.axis.playhead_seconds,
            playhead_y: self.axis.playhead_y(),
            points_per_second: self.axis.points_per_second,
        }
    }

    pub(crate) fn pointed_seconds(&self) -> Option<f64> {
        self.pointer.map(|pointer| self.axis.seconds(pointer.y))
    }

    /// Where a place along the line and a time lie in the window.
    pub(crate) fn point(&self, x: f64, seconds: f64) -> Pos2 {
        self.axis.point(x, seconds)
    }

    /// In points a second.
    pub(crate) fn zoom(&self) -> f64 {
        self.axis.points_per_second
    }

    pub(crate) fn set_zoom(&mut self, points_per_second: f64) {
        self.axis.set_zoom(points_per_second);
    }

    /// Fits the seconds of the selection if any of it is on this axis, and otherwise goes back to
    /// the usual zoom.
    pub(crate) fn frame(&mut self, selected: Option<[f64; 2]>, state: &mut ChartState) {
        if let Some([start, end]) = selected
            && (state.objects().note_count() > 0
                || state.selection().passage().is_some()
                || state.has_upright_lanes())
        {
            // The field starts at the playhead, so that has to move.
            state.player.go_to(start);
            self.axis.fit(end - start);
        } else {
            self.axis.set_zoom(USUAL_ZOOM);
        }
    }

    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        backdrop: &Backdrop,
    ) {
        pane_bar(ui, "note tools", |ui| self.tools_ui(ui, state, host));
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0, Theme::of(ui).canvas);
        if state.line().is_none() {
            return no_lines_ui(ui);
        }
        if whole.width() < GUTTER_WIDTH + 16.0 || whole.height() < 16.0 {
            return;
        }
        let (gutter, field) = whole.split_left_right_at_x(whole.left() + GUTTER_WIDTH);
        self.axis.rect = field;
        self.axis.playhead_seconds = state.player.seconds();
        let ruler = ui.allocate_rect(gutter, Sense::CLICK | Sense::DRAG);
        ruler.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-note-ruler")));
        let canvas = ui.allocate_rect(field, Sense::CLICK | Sense::DRAG);
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-note-field")));
        let beat_at = |state: &ChartState, at: Pos2| state.snap(self.axis.seconds(at.y));
        let selects = self
            .passage_ruler
            .handle(&ruler, state, host, beat_at, select_span);
        self.navigate(ui, state, &ruler, &canvas, !selects);
        self.handle_pointer(ui, state, host, &canvas);
        self.paint(ui, state, backdrop, gutter);
        timing_marks::paint(ui, &self.axis, state);
        self.passage_ruler.paint(ui, state, whole, |[start, end]| {
            egui::Rect::from_x_y_ranges(whole.x_range(), self.axis.y(end)..=self.axis.y(start))
        });
        self.name_other_line(state, canvas);
    }

    fn tools_ui(&self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        controls::buttons_for(ui, host, NoteCommand::TOOLS, |tool| {
            self.command_state(tool, state)
        });
        ui.add(count_field(&mut state.grid.note_lanes).range(0..=Grid::MOST_NOTE_LANES))
            .accessible_name(tr!("chart-note-lanes"))
            .on_hover_text(tr!("chart-note-lanes-help"));
        controls::buttons_for(
            ui,
            host,
            &[NoteCommand::OtherLines, NoteCommand::TapIn],
            |command| self.command_state(command, state),
        );
    }

    /// The field stands still at the playhead, so scrolling it moves the playhead.
    fn navigate(
        &mut self,
        ui: &Ui,
        state: &mut ChartState,
        ruler: &Response,
        canvas: &Response,
        ruler_seeks: bool,
    ) {
        if ruler_seeks && ruler.dragged_by(PointerButton::Primary) {
            let by = f64::from(ruler.drag_delta().y) / self.axis.points_per_second;
            state.player.scrub_in_view(state.player.seconds() + by);
        }
        for response in [ruler, canvas] {
            self.navigate_by(ui, state, Navigation::of(ui, response));
        }
        if ruler_seeks
            && ruler.clicked()
            && let Some(pointer) = ruler.interact_pointer_pos()
        {
            state.go_to_beat(state.snap(self.axis.seconds(pointer.y)));
        }
        self.axis.playhead_seconds = state.player.seconds();
    }

    pub(crate) fn navigate_by(&mut self, ui: &Ui, state: &mut ChartState, navigation: Navigation) {
        let Navigation { pan, zoom, .. } = navigation;
        self.axis
            .set_zoom(self.axis.points_per_second * f64::from(zoom));
        if pan.y != 0.0 {
            let by = f64::from(pan.y) / self.axis.points_per_second;
            self.wheel.scroll(by, ui.input(|input| input.time), state);
        }
        if pan.y != 0.0 || zoom != 1.0 {
            // Upright lanes pass this on after the field has been drawn.
            ui.request_repaint();
        }
    }
}

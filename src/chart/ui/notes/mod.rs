//! The vertical field of the current line's notes.

mod axis;
pub mod commands;
mod gesture;
mod paint;

use egui::{DragValue, Pos2, Role, Sense, Ui, WidgetInfo};

use self::axis::{FieldAxis, Lanes, USUAL_ZOOM};
use self::gesture::{Gesture, OpenHold};
use super::ChartEditor;
use super::toolbar::pane_bar;
use crate::chart::model::{Note, NoteKind};
use crate::tr;
use crate::widgets::canvas::Navigation;
use crate::widgets::controls::{self, command_buttons};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::Theme;

const GUTTER_WIDTH: f32 = 32.0;

pub struct Field {
    axis: FieldAxis,
    lanes: Lanes,
    /// What a click on a free place adds. With none, it selects.
    tool: Option<NoteKind>,
    shows_other_lines: bool,
    gesture: Gesture,
    /// While it is over the field.
    pointer: Option<Pos2>,
    pub open_hold: Option<OpenHold>,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            axis: FieldAxis::default(),
            lanes: Lanes(11),
            tool: None,
            shows_other_lines: true,
            gesture: Gesture::Idle,
            pointer: None,
            open_hold: None,
        }
    }
}

impl Field {
    pub fn cancel_gesture(&mut self) {
        (self.gesture, self.open_hold) = (Gesture::Idle, None);
    }

    /// Changes a selected note as the drag under way, if any, changes it.
    pub fn apply_drag(&self, note: &mut Note) {
        if let Gesture::Drag(drag) = &self.gesture {
            drag.shift(note);
        }
    }

    pub fn forget_pointer(&mut self) {
        self.pointer = None;
    }

    /// How far a nudge moves a note sideways, in chart units.
    pub fn lane_gap(&self) -> f64 {
        self.lanes.gap().unwrap_or(5.0)
    }

    /// With no length, goes back to the usual zoom.
    pub fn fit(&mut self, seconds: Option<f64>) {
        match seconds {
            Some(seconds) => self.axis.fit(seconds),
            None => self.axis.set_zoom(USUAL_ZOOM),
        }
    }
}

impl ChartEditor {
    /// Where a place along the current line and a beat lie in the note field.
    pub fn field_point(&self, x: f64, beat: f64) -> Pos2 {
        self.field.axis.point(x, self.tempo().seconds_at(beat))
    }

    pub(super) fn notes_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        pane_bar(ui, "note tools", |ui| {
            command_buttons(ui, host, self, commands::TOOLS);
            let lanes = DragValue::new(&mut self.field.lanes.0)
                .range(0..=1351)
                .speed(0.1);
            ui.add(lanes)
                .accessible_name(tr!("chart-note-lanes"))
                .on_hover_text(tr!("chart-note-lanes-help"));
            command_buttons(ui, host, self, &[&commands::OTHER_LINES]);
        });
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 0, Theme::of(ui).canvas);
        if self.line.is_none() {
            return controls::empty_state(
                ui,
                icons::ICON_PLAYLIST_ADD.codepoint,
                &tr!("chart-no-lines"),
            );
        }
        if whole.width() < GUTTER_WIDTH + 16.0 || whole.height() < 16.0 {
            return;
        }
        let (gutter, field) = whole.split_left_right_at_x(whole.left() + GUTTER_WIDTH);
        self.field.axis.rect = field;
        self.field.axis.playhead_seconds = self.player.seconds();
        let ruler = ui.allocate_rect(gutter, Sense::CLICK | Sense::DRAG);
        ruler.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-note-ruler")));
        let canvas = ui.allocate_rect(field, Sense::CLICK | Sense::DRAG);
        canvas.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-note-field")));

        if ruler.dragged_by(egui::PointerButton::Primary) {
            self.scrub_in_view(
                self.player.seconds()
                    + f64::from(ruler.drag_delta().y) / self.field.axis.points_per_second,
            );
        }
        let mut scrolled = 0.0;
        for response in [&ruler, &canvas] {
            let Navigation { pan, zoom, .. } = Navigation::of(ui, response);
            self.field
                .axis
                .set_zoom(self.field.axis.points_per_second * f64::from(zoom));
            scrolled += pan.y;
        }
        if scrolled != 0.0 {
            self.go_to(
                self.player.seconds() + f64::from(scrolled) / self.field.axis.points_per_second,
            );
        } else if let Some(pointer) = ruler.interact_pointer_pos().filter(|_| ruler.clicked()) {
            self.go_to(
                self.tempo()
                    .seconds(self.snap(self.field.axis.seconds(pointer.y))),
            );
        }
        self.field.axis.playhead_seconds = self.player.seconds();
        self.field_input(ui, host, &canvas);
        self.paint_field(ui, gutter);
    }
}

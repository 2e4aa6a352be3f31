//! What the pointer does on the ruler and in the lanes.

use egui::{CursorIcon, PointerButton, Pos2, Response, Ui};

use super::axis::LaneView;
use super::lane::HANDLE_ROOM;
use crate::chart::model::{Beat, Chart, Event, Lane, Property, Value};
use crate::chart::selection::ListId;
use crate::chart::ui::ChartEditor;
use crate::chart::ui::commands::{DELETE, FRAME};
use crate::chart::ui::event_commands::ADD_EVENT;
use crate::document::{Action, ObjectId};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;

/// How near to a handle, in points, the pointer takes hold of it.
const GRIP: f32 = 7.0;

#[derive(Default)]
pub enum Gesture {
    #[default]
    Idle,
    Scrub,
    /// Only previewed. Release commits one undo step; Escape drops it.
    Drag(Box<Drag>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Start,
    End,
    Body,
}

struct Hit {
    line: ObjectId,
    view: LaneView,
    event: Event,
    part: Part,
}

pub struct Drag {
    hit: Hit,
    /// The chart before the drag, which every step of it is worked out from.
    before: Chart,
    pressed_at: Pos2,
    pressed_beat: f64,
    /// The first movement decides between time and value, so that changing one never disturbs the other.
    is_in_time: bool,
    /// How far time may shift either way: not over a neighbour, past the other end or before beat 0.
    least_shift: Beat,
    greatest_shift: Option<Beat>,
    /// In time and in value, as last previewed.
    shifts: (Beat, f64),
}

impl ChartEditor {
    pub(super) fn scrub(&mut self, ui: &Ui, response: &Response) {
        let (is_pressed, snaps) = ui.input(|input| (input.pointer.primary_pressed(), input.modifiers.shift));
        if is_pressed && response.is_pointer_button_down_on() || response.clicked() {
            self.curves.gesture = Gesture::Scrub;
        }
        if let Gesture::Scrub = self.curves.gesture {
            if let Some(pointer) = response.interact_pointer_pos() {
                let seconds = self.curves.axis.seconds(self.curves.axis.span.clamp(pointer.x));
                let seconds = if snaps { self.tempo().seconds(self.snap(seconds)) } else { seconds };
                self.player.seek(seconds.max(self.player.start()));
            }
            if !response.is_pointer_button_down_on() {
                self.curves.gesture = Gesture::Idle;
            }
        }
    }

    pub(super) fn lanes_input(&mut self, ui: &Ui, host: &mut Host, response: &Response) {
        let (pressed_at, modifiers) = ui.input(|input| (input.pointer.press_origin(), input.modifiers));
        if let Some(pointer) = response.interact_pointer_pos() {
            if response.clicked() || response.secondary_clicked() {
                self.click(host, response, pointer, modifiers.command || modifiers.shift);
            }
            if let Some(pressed_at) = pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary)) {
                self.begin_drag(pressed_at, pointer);
            }
            self.drag_to(pointer, modifiers.shift);
        }
        if let Gesture::Drag(drag) = &self.curves.gesture {
            ui.set_cursor_icon(if drag.is_in_time { CursorIcon::ResizeHorizontal } else { CursorIcon::ResizeVertical });
            if !response.dragged() {
                self.curves.gesture = Gesture::Idle;
                self.perform(String::new(), Action::Commit);
            }
        } else if let Some(hit) = response.hover_pos().and_then(|pointer| self.hit(pointer)) {
            ui.set_cursor_icon(if hit.part == Part::Body { CursorIcon::Grab } else { CursorIcon::Move });
        }
        response.context_menu(|ui| controls::command_menu_items(ui, host, self, &[&ADD_EVENT, &DELETE, &FRAME]));
    }

    fn view_at(&self, pointer: Pos2) -> Option<LaneView> {
        self.curves.lanes.iter().find(|view| view.rect.y_range().contains(pointer.y)).copied()
    }

    fn hit(&self, pointer: Pos2) -> Option<Hit> {
        let view = self.view_at(pointer).filter(|view| view.rect.contains(pointer))?;
        let (played, axis) = (self.played_line()?, &self.curves.axis);
        let (line, track) = (played.line.id(), played.track(view.lane)?);
        let index = track.index_at(axis.seconds(pointer.x));
        let nearby = track.segments().iter().skip(index.saturating_sub(1)).take(3);
        let candidates = nearby.flat_map(|segment| {
            let event = track.event(segment);
            let start = view.point(axis, segment.start, event.start.number());
            let end = view.point(axis, segment.end, event.end.number());
            let is_selected = self.selection.contains(ListId::Events { line, lane: view.lane }, event.origin.id);
            let outside = (start.x - pointer.x).max(pointer.x - end.x).max(0.0);
            // Handles come before bodies. Where two coincide the selected event's wins, then the one pointed into.
            let handle = |point: Pos2| {
                ((is_selected || end.x - start.x >= HANDLE_ROOM) && point.distance(pointer) <= GRIP)
                    .then(|| point.distance(pointer) + outside - if is_selected { GRIP } else { 0.0 })
            };
            let body = (outside <= 2.0).then_some(100.0 + outside);
            [(Part::Start, handle(start)), (Part::End, handle(end)), (Part::Body, body)]
                .into_iter()
                .filter_map(move |(part, rank)| Some((rank?, event, part)))
        });
        let (_, event, part) = candidates.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Hit { line, view, event: event.clone(), part })
    }

    fn click(&mut self, host: &mut Host, response: &Response, pointer: Pos2, extends: bool) {
        let Some(view) = self.view_at(pointer) else { return };
        self.lane = view.lane;
        let Some(Hit { line, event, .. }) = self.hit(pointer) else {
            if !extends {
                self.selection.clear();
            }
            // The grid cell that was pointed at, rather than the nearest line, which may belong to the next event.
            let beat = self.tempo().beat_at(self.curves.axis.seconds(pointer.x));
            let cell = Beat::nearest(beat - 0.499 / f64::from(self.division), self.division);
            if response.double_clicked() && view.rect.contains(pointer) {
                self.add_event(view.lane, cell, host);
            } else if response.secondary_clicked() && view.rect.contains(pointer) {
                // The menu adds at the playhead.
                self.go_to(self.tempo().seconds(cell));
            }
            return;
        };
        let list = ListId::Events { line, lane: view.lane };
        if extends {
            self.selection.toggle(list, event.origin.id);
        } else if !(response.secondary_clicked() && self.selection.contains(list, event.origin.id)) {
            self.select_event(line, view.lane, event.origin.id);
        }
    }

    fn begin_drag(&mut self, pressed_at: Pos2, pointer: Pos2) {
        let Some(hit) = self.hit(pressed_at) else { return };
        let (lane, event) = (hit.view.lane, &hit.event);
        if hit.part != Part::Body || !self.selection.contains(ListId::Events { line: hit.line, lane }, event.origin.id)
        {
            self.select_event(hit.line, lane, event.origin.id);
        }
        let others = self.played_line().map_or(&[][..], |played| played.line.events(lane)).iter();
        let others = others.filter(|other| other.origin.id != event.origin.id);
        let length = event.end_time - event.start_time;
        let slack = (length - Beat::ratio(1, self.division.into())).max(Beat::ZERO);
        let (least_shift, greatest_shift) = match hit.part {
            Part::Start => {
                let earlier = others.filter(|other| other.start_time <= event.start_time).map(|other| other.end_time);
                (earlier.fold(Beat::ZERO, Beat::max) - event.start_time, Some(slack))
            }
            Part::End => {
                let later = others.map(|other| other.start_time).filter(|start| *start > event.start_time);
                (Beat::ZERO - slack, later.min().map(|start| start - event.end_time))
            }
            Part::Body => {
                let first = self.selection.events(self.chart()).map(|(.., event)| event.start_time).min();
                (Beat::ZERO - first.unwrap_or(Beat::ZERO), None)
            }
        };
        let moved = pointer - pressed_at;
        self.curves.gesture = Gesture::Drag(Box::new(Drag {
            before: self.chart().clone(),
            pressed_at,
            pressed_beat: self.tempo().beat_at(self.curves.axis.seconds(pressed_at.x)),
            is_in_time: moved.x.abs() >= moved.y.abs() || !hit.view.is_numeric(),
            least_shift: least_shift.min(Beat::ZERO),
            greatest_shift: greatest_shift.map(|shift| shift.max(Beat::ZERO)),
            shifts: (Beat::ZERO, 0.0),
            hit,
        }));
    }

    fn drag_to(&mut self, pointer: Pos2, is_free: bool) {
        let beat = self.tempo().beat_at(self.curves.axis.seconds(pointer.x));
        let Gesture::Drag(drag) = &mut self.curves.gesture else { return };
        let time = if drag.is_in_time || is_free { drag.time_shift(beat, self.division) } else { Beat::ZERO };
        let value = if !drag.is_in_time || is_free { drag.value_shift(pointer.y) } else { 0.0 };
        if std::mem::replace(&mut drag.shifts, (time, value)) == (time, value) {
            return;
        }
        let action = if (time, value) == (Beat::ZERO, 0.0) {
            Action::Cancel
        } else {
            Action::Preview(self.selection.change_events(&drag.before, |lane, event| drag.shift(lane, event)))
        };
        self.perform(tr!("chart-step-drag-event"), action);
    }
}

impl Drag {
    /// That which brings the held end onto the grid.
    fn time_shift(&self, pointer_beat: f64, division: u32) -> Beat {
        let held = if self.hit.part == Part::End { self.hit.event.end_time } else { self.hit.event.start_time };
        let shift =
            (Beat::nearest(held.to_f64() + pointer_beat - self.pressed_beat, division) - held).max(self.least_shift);
        self.greatest_shift.map_or(shift, |greatest| shift.min(greatest))
    }

    /// In round steps of about a point's worth.
    fn value_shift(&self, pointer_y: f32) -> f64 {
        let per_point = self.hit.view.value_per_point();
        let step = 10_f64.powf(per_point.log10().floor());
        let step = if self.hit.view.lane.property == Property::Alpha { step.max(1.0) } else { step };
        (f64::from(self.pressed_at.y - pointer_y) * per_point / step).round() * step
    }

    fn shift(&self, lane: Lane, event: &mut Event) {
        let (time_shift, value_shift) = self.shifts;
        let ends =
            [(Part::Start, &mut event.start_time, &mut event.start), (Part::End, &mut event.end_time, &mut event.end)];
        for (_, time, value) in ends.into_iter().filter(|(part, ..)| [*part, Part::Body].contains(&self.hit.part)) {
            // Adding nothing would still respell a fraction that was not reduced.
            if time_shift != Beat::ZERO {
                *time = *time + time_shift;
            }
            if let Value::Number(number) = value
                && value_shift != 0.0
                && lane == self.hit.view.lane
            {
                *number = (((*number + value_shift) * 1e6).round() / 1e6).clamp(-1e15, 1e15);
            }
        }
    }
}

//! What the pointer does on the ruler and in the lanes.

use egui::{CursorIcon, Modifiers, PointerButton, Pos2, Rect, Response, Ui};

use super::axis::LaneView;
use super::drag::Drag;
use super::lane::has_handles;
use crate::chart::editing::events::{EventSubset, Part};
use crate::chart::editing::selection::ListId;
use crate::chart::model::{Beat, Event, Lane};
use crate::chart::ui::ChartEditor;
use crate::chart::ui::commands::{DELETE, FRAME};
use crate::chart::ui::event_commands::{ADD_EVENT, CLEAR_LAYER, REMOVE_LAYER, SELECT_LANE, TOOLS};
use crate::chart::ui::inspector::Page;
use crate::document::{Action, ObjectId};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Host};

/// How near to a handle or a curve, in points, the pointer takes hold of it.
const REACH: f32 = 7.0;

#[derive(Default)]
pub enum Gesture {
    #[default]
    Idle,
    Scrub,
    /// Sets the loop from this time to the pointer's.
    Loop(f64),
    /// Selects on release. It is anchored in time, so that the view can scroll under it.
    Box {
        seconds: f64,
        y: f32,
        pointer: Pos2,
    },
    /// Only previewed. Release commits one undo step; Escape drops it.
    Drag(Box<Drag>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grip {
    Part(Part),
    /// The first or second of a bezier.
    Handle(usize),
    /// Above or below the curve of an event that is not selected. A click selects it, but a drag
    /// makes a box.
    Beside,
}

impl Grip {
    pub fn part(self) -> Part {
        if let Self::Part(part) = self {
            part
        } else {
            Part::Body
        }
    }
}

pub struct Hit {
    pub line: ObjectId,
    pub view: LaneView,
    pub event: Event,
    pub ends: [Pos2; 2],
    pub grip: Grip,
}

impl Hit {
    fn list(&self) -> ListId {
        ListId::Events {
            line: self.line,
            lane: self.view.lane,
        }
    }
}

impl ChartEditor {
    pub(super) fn ruler_input(&mut self, ui: &Ui, response: &Response) {
        let (is_pressed, modifiers) =
            ui.input(|input| (input.pointer.primary_pressed(), input.modifiers));
        let axis = self.curves.axis;
        let seconds = response
            .interact_pointer_pos()
            .map(|pointer| axis.seconds(axis.span.clamp(pointer.x)));
        let snapped = seconds.map(|seconds| {
            self.tempo()
                .seconds(self.snap(seconds))
                .max(self.player.start())
        });
        let is_idle = matches!(self.curves.gesture, Gesture::Idle);
        if is_idle && (is_pressed && response.is_pointer_button_down_on() || response.clicked()) {
            self.curves.gesture = snapped
                .filter(|_| modifiers.shift)
                .map_or(Gesture::Scrub, Gesture::Loop);
        }
        match (&self.curves.gesture, seconds.zip(snapped)) {
            (Gesture::Scrub, Some((free, snapped))) => {
                self.scrub_to(if modifiers.command { snapped } else { free })
            }
            (&Gesture::Loop(anchor), Some((_, snapped))) => {
                self.set_loop_range(Some([anchor, snapped]))
            }
            _ => {}
        }
        if matches!(self.curves.gesture, Gesture::Scrub | Gesture::Loop(_))
            && !response.is_pointer_button_down_on()
        {
            self.curves.gesture = Gesture::Idle;
        }
    }

    pub(super) fn lanes_input(&mut self, ui: &Ui, host: &mut Host, response: &Response) {
        let (pressed_at, modifiers) =
            ui.input(|input| (input.pointer.press_origin(), input.modifiers));
        self.curves.pointed = response.hover_pos().and_then(|pointer| {
            self.view_at(pointer)
                .filter(|view| view.rect.contains(pointer))
                .map(|view| (view.lane, self.cell_at(pointer)))
        });
        if let Some(pointer) = response.interact_pointer_pos() {
            if response.clicked() || response.secondary_clicked() {
                self.click(host, response, pointer, modifiers);
            }
            if let Some(pressed_at) =
                pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary))
            {
                self.begin_drag(pressed_at, pointer, modifiers.command);
            }
            self.drag_to(pointer, modifiers.shift);
        }
        match &self.curves.gesture {
            Gesture::Drag(_) | Gesture::Box { .. } if !response.dragged() => {
                self.release(modifiers)
            }
            Gesture::Drag(drag) => ui.set_cursor_icon(drag.cursor()),
            Gesture::Box { .. } => ui.set_cursor_icon(CursorIcon::Crosshair),
            _ => match response
                .hover_pos()
                .and_then(|pointer| self.hit(pointer))
                .map(|hit| hit.grip)
            {
                None | Some(Grip::Beside) => {}
                Some(Grip::Part(Part::Body)) => ui.set_cursor_icon(CursorIcon::Grab),
                Some(_) => ui.set_cursor_icon(CursorIcon::Move),
            },
        }
        response.context_menu(|ui| {
            controls::command_menu_items(
                ui,
                host,
                self,
                &[&ADD_EVENT, &DELETE, &SELECT_LANE, &FRAME],
            );
            ui.separator();
            controls::command_menu_items(
                ui,
                host,
                self,
                &[
                    ClipboardCommand::Cut.command(),
                    ClipboardCommand::Copy.command(),
                    ClipboardCommand::Paste.command(),
                ],
            );
            ui.separator();
            controls::command_menu_items(ui, host, self, TOOLS);
            ui.separator();
            controls::command_menu_items(ui, host, self, &[&CLEAR_LAYER, &REMOVE_LAYER]);
        });
    }

    fn view_at(&self, pointer: Pos2) -> Option<LaneView> {
        self.curves
            .lanes
            .iter()
            .find(|view| view.rect.y_range().contains(pointer.y))
            .copied()
    }

    fn hit(&self, pointer: Pos2) -> Option<Hit> {
        let view = self
            .view_at(pointer)
            .filter(|view| view.rect.contains(pointer))?;
        let (played, axis) = (self.played_line()?, &self.curves.axis);
        let (line, track) = (played.line.id(), played.track(view.lane)?);
        let index = track.index_at(axis.seconds(pointer.x));
        let heights = [-REACH, 0.0, REACH]
            .map(|aside| view.y(track.number(axis.seconds(pointer.x + aside / 2.0))));
        let is_on_curve = heights.iter().any(|y| *y <= pointer.y + REACH)
            && heights.iter().any(|y| *y >= pointer.y - REACH);
        let nearby = track
            .segments()
            .iter()
            .skip(index.saturating_sub(1))
            .take(3);
        let candidates = nearby.flat_map(|segment| {
            let event = track.event(segment);
            let start = view.point(axis, segment.start, event.start.number());
            let end = view.point(axis, segment.end, event.end.number());
            let is_selected = self.selection.contains(
                ListId::Events {
                    line,
                    lane: view.lane,
                },
                event.origin.id,
            );
            let outside = (start.x - pointer.x).max(pointer.x - end.x).max(0.0);
            // Handles come before bodies. Where two coincide the selected event's wins, then the
            // one pointed into.
            let handle = |point: Pos2| {
                (has_handles(end.x - start.x, is_selected, &self.selection)
                    && point.distance(pointer) <= REACH)
                    .then(|| {
                        point.distance(pointer) + outside - if is_selected { REACH } else { 0.0 }
                    })
            };
            let bezier = view
                .bezier_handles(event, [start, end])
                .filter(|_| is_selected);
            let body = if is_selected || is_on_curve {
                Grip::Part(Part::Body)
            } else {
                Grip::Beside
            };
            [
                (Grip::Part(Part::Start), handle(start)),
                (Grip::Part(Part::End), handle(end)),
                (
                    Grip::Handle(0),
                    bezier.and_then(|handles| handle(handles[0])),
                ),
                (
                    Grip::Handle(1),
                    bezier.and_then(|handles| handle(handles[1])),
                ),
                (body, (outside <= 2.0).then_some(100.0 + outside)),
            ]
            .into_iter()
            .filter_map(move |(grip, rank)| Some((rank?, event, [start, end], grip)))
        });
        let (_, event, ends, grip) = candidates.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Hit {
            line,
            view,
            event: event.clone(),
            ends,
            grip,
        })
    }

    /// The grid cell that is pointed at, rather than the nearest line, which may belong to the next
    /// event. A pointer that is all but on a line means the cell that starts there.
    fn cell_at(&self, pointer: Pos2) -> Beat {
        let beat = self
            .tempo()
            .beat_at(self.curves.axis.seconds(pointer.x + 2.0));
        Beat::nearest(beat - 0.499 / f64::from(self.division), self.division)
    }

    fn click(&mut self, host: &mut Host, response: &Response, pointer: Pos2, modifiers: Modifiers) {
        let Some(view) = self.view_at(pointer) else {
            return;
        };
        let (seconds, is_in_lane) = (
            self.curves.axis.seconds(pointer.x),
            view.rect.contains(pointer),
        );
        self.lane = view.lane;
        let Some(hit) = self.hit(pointer) else {
            if !(modifiers.command || modifiers.shift || response.secondary_clicked()) {
                self.selection.clear();
            }
            let cell = self.cell_at(pointer);
            match (response.double_clicked(), is_in_lane) {
                (true, true) => self.add_event(view.lane, cell, host),
                (true, false) => self.select_spans(&[view.lane], [f64::MIN, f64::MAX]),
                // The menu adds and pastes at the playhead.
                (false, true) if response.secondary_clicked() => {
                    self.go_to(self.tempo().seconds(cell))
                }
                _ => {}
            }
            return;
        };
        let id = hit.event.origin.id;
        if response.secondary_clicked() {
            self.go_to(self.tempo().seconds(self.snap(seconds)));
        }
        match self
            .curves
            .last_click
            .filter(|_| modifiers.shift && !self.selection.is_empty())
        {
            Some((lane, from)) => {
                let mut lanes = self.lanes();
                lanes.retain(|other| (lane.min(view.lane)..=lane.max(view.lane)).contains(other));
                self.select_spans(&lanes, [from.min(seconds), from.max(seconds)]);
                self.selection.extend(hit.list(), [id]);
            }
            None if modifiers.command || modifiers.shift => self.selection.toggle(hit.list(), id),
            None if response.secondary_clicked() && self.selection.contains(hit.list(), id) => {}
            None => self.select_event(hit.line, view.lane, id),
        }
        (self.curves.last_click, self.page) = (Some((view.lane, seconds)), Page::Selection);
    }

    /// Adds the events of the current line's `lanes` that play within these times.
    pub(in crate::chart::ui) fn select_spans(&mut self, lanes: &[Lane], [from, to]: [f64; 2]) {
        for &lane in lanes {
            let Some(played) = self.played_line() else {
                return;
            };
            let Some(track) = played.track(lane) else {
                continue;
            };
            let near = track.segments()[track.index_at(from - 1e-9)..=track.index_at(to)].iter();
            let within = near.filter(|segment| segment.end >= from && segment.start <= to);
            let ids: Vec<ObjectId> = within
                .map(|segment| track.event(segment).origin.id)
                .collect();
            let list = ListId::Events {
                line: played.line.id(),
                lane,
            };
            self.selection.extend(list, ids);
        }
        if !self.selection.is_empty() {
            self.page = Page::Selection;
        }
    }

    fn begin_drag(&mut self, pressed_at: Pos2, pointer: Pos2, joins: bool) {
        let seconds = self.curves.axis.seconds(pressed_at.x);
        let Some(hit) = self.hit(pressed_at).filter(|hit| hit.grip != Grip::Beside) else {
            self.curves.gesture = Gesture::Box {
                seconds,
                y: pressed_at.y,
                pointer,
            };
            return;
        };
        if !self.selection.contains(hit.list(), hit.event.origin.id) {
            self.select_event(hit.line, hit.view.lane, hit.event.origin.id);
        }
        let lists = EventSubset::all(self.chart(), &self.playback, &self.selection);
        let lane = hit.view.lane;
        let mut drag = Drag::new(
            hit,
            &lists,
            [pressed_at, pointer],
            self.tempo().beat_at(seconds),
            self.division,
        );
        if let Some(played) = self.played_line().filter(|_| joins) {
            drag.join(played.line.events(lane), self.division);
        }
        self.curves.gesture = Gesture::Drag(Box::new(drag));
    }

    fn drag_to(&mut self, to: Pos2, is_free: bool) {
        let beat = self.tempo().beat_at(self.curves.axis.seconds(to.x));
        if let Gesture::Box { pointer, .. } = &mut self.curves.gesture {
            *pointer = to;
        } else if let Gesture::Drag(drag) = &mut self.curves.gesture
            && drag.move_to(to, beat, self.division, is_free)
        {
            let action = drag.edit(false).map_or(Action::Cancel, Action::Preview);
            self.perform(tr!("chart-step-drag-event"), action);
        }
    }

    fn release(&mut self, modifiers: Modifiers) {
        match std::mem::take(&mut self.curves.gesture) {
            Gesture::Drag(drag) => {
                if let Some(edit) = drag
                    .is_partly_previewed()
                    .then(|| drag.edit(true))
                    .flatten()
                {
                    self.perform(String::new(), Action::Cancel);
                    self.perform(tr!("chart-step-drag-event"), Action::Apply(edit));
                }
                self.perform(String::new(), Action::Commit);
            }
            Gesture::Box {
                seconds,
                y,
                pointer,
            } => {
                if !(modifiers.command || modifiers.shift) {
                    self.selection.clear();
                }
                let heights = Rect::from_two_pos(Pos2::new(0.0, y), pointer).y_range();
                let views = self
                    .curves
                    .lanes
                    .iter()
                    .filter(|view| view.rect.y_range().intersects(heights));
                let lanes: Vec<Lane> = views.map(|view| view.lane).collect();
                let other = self.curves.axis.seconds(pointer.x);
                self.select_spans(&lanes, [seconds.min(other), seconds.max(other)]);
            }
            _ => {}
        }
    }
}

//! What the pointer does in the lanes. Points are on the flat plane.

use egui::{CursorIcon, Modifiers, PointerButton, Pos2, Rect, Response, Ui};

use super::axis::LaneView;
use super::drag::Drag;
use super::entry::Entry;
use super::lane::has_handles;
use super::{Cell, Curves};
use crate::chart::editing::ChartState;
use crate::chart::editing::events::Part;
use crate::chart::editing::path::twin_in;
use crate::chart::editing::placing::add_event;
use crate::chart::editing::selection::ListId;
use crate::chart::model::{Beat, Event, Lane};
use crate::chart::ui::batch::BatchCommand;
use crate::chart::ui::commands::{EventCommand, SelectionCommand, ViewCommand, menu_items, report};
use crate::document::ObjectId;
use crate::widgets::editor::{ClipboardCommand, Host};

/// How near to a handle or a curve, in points, the pointer takes hold of it.
const REACH: f32 = 7.0;

#[derive(Default)]
pub(crate) enum Gesture {
    #[default]
    Idle,
    /// Selects on release. It is anchored in time, so that the view can scroll under it.
    Box { seconds: f64, y: f32, pointer: Pos2 },
    /// Only previewed. Release commits one undo step; Escape drops it.
    Drag(Box<Drag>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grip {
    Part(Part),
    /// The first or second handle of a bezier.
    Handle(usize),
    /// Above or below the curve of an event that is not selected. A click selects it, but a drag
    /// makes a box.
    Beside,
}

impl Grip {
    pub(crate) fn part(self) -> Part {
        if let Self::Part(part) = self {
            part
        } else {
            Part::Body
        }
    }
}

pub(crate) struct Hit {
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

/// Where a Shift+click selects from.
#[derive(Clone, Copy)]
pub(crate) struct LastClick {
    lane: Lane,
    seconds: f64,
}

impl Curves {
    pub(super) fn handle_lanes(
        &mut self,
        ui: &Ui,
        state: &mut ChartState,
        host: &mut Host,
        response: &Response,
    ) {
        let modifiers = ui.input(|input| input.modifiers);
        let orientation = self.orientation;
        let flat = |point: Pos2| orientation.flat_point(point);
        self.pointer = response.hover_pos().map(flat);
        if let Some(pointer) = response.interact_pointer_pos().map(flat) {
            if response.clicked() && self.open_event.is_some() {
                self.close_event(state, self.axis.seconds(pointer.x));
            } else if response.clicked() || response.secondary_clicked() {
                self.click(state, host, response, pointer, modifiers);
            }
            if response.drag_started_by(PointerButton::Primary)
                && let Some(pressed_at) = ui.input(|input| input.pointer.press_origin())
            {
                self.open_event = None;
                self.begin_drag(state, flat(pressed_at), pointer, modifiers.command);
            }
            self.drag_to(state, pointer, modifiers.shift);
        }
        match &self.gesture {
            Gesture::Drag(_) | Gesture::Box { .. } if !response.dragged() => {
                self.release(state, modifiers);
            }
            Gesture::Drag(drag) => ui.set_cursor_icon(drag.cursor()),
            Gesture::Box { .. } => ui.set_cursor_icon(CursorIcon::Crosshair),
            Gesture::Idle => {
                let hit = self.pointer.and_then(|pointer| self.hit(state, pointer));
                match hit.map(|hit| hit.grip) {
                    None | Some(Grip::Beside) => {}
                    Some(Grip::Part(Part::Body)) => ui.set_cursor_icon(CursorIcon::Grab),
                    Some(_) => ui.set_cursor_icon(CursorIcon::Move),
                }
            }
        }
        response.context_menu(|ui| menu_ui(ui, state, host));
    }

    /// The time under the pointer, if that is over the lanes or the track.
    pub(crate) fn pointed_seconds(&self) -> Option<f64> {
        let in_lanes = self.pointer.map(|pointer| self.axis.seconds(pointer.x));
        in_lanes.or(self.track.pointed_seconds())
    }

    /// The step of the grid under the pointer, if that is in a lane.
    pub(crate) fn pointed(&self, state: &ChartState) -> Option<Cell> {
        let pointer = self.pointer?;
        let view = self.view_at(pointer)?;
        view.rect.contains(pointer).then(|| Cell {
            lane: view.lane,
            beat: self.cell_at(state, pointer),
        })
    }

    /// The box that is being dragged out, in the window.
    pub(crate) fn selection_box(&self) -> Option<Rect> {
        let Gesture::Box {
            seconds,
            y,
            pointer,
        } = self.gesture
        else {
            return None;
        };
        let flat = Rect::from_two_pos(Pos2::new(self.axis.x(seconds), y), pointer);
        Some(self.orientation.window_rect(flat))
    }

    /// Adds the events that this box of the window touches to the selection.
    pub(crate) fn select_within(&self, state: &mut ChartState, rect: Rect) {
        let rect = self.orientation.flat_rect(rect);
        let is_touched = |view: &&LaneView| view.rect.y_range().intersects(rect.y_range());
        let lanes: Vec<Lane> = self
            .lanes
            .iter()
            .filter(is_touched)
            .map(|view| view.lane)
            .collect();
        let seconds = [rect.left(), rect.right()].map(|x| self.axis.seconds(x));
        state.select_events_within(&lanes, seconds);
    }

    fn view_at(&self, pointer: Pos2) -> Option<LaneView> {
        self.lanes
            .iter()
            .find(|view| view.rect.y_range().contains(pointer.y))
            .copied()
    }

    fn hit(&self, state: &ChartState, pointer: Pos2) -> Option<Hit> {
        let view = self
            .view_at(pointer)
            .filter(|view| view.rect.contains(pointer))?;
        let played = state.lane_owner()?;
        let axis = &self.axis;
        let line = played.line.id();
        let track = played.track(view.lane)?;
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
            let is_selected = state.objects().contains(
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
                (has_handles(end.x - start.x, is_selected, state.objects())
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
        let (_, event, ends, grip) = candidates.min_by(|(a, ..), (b, ..)| a.total_cmp(b))?;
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
    fn cell_at(&self, state: &ChartState, pointer: Pos2) -> Beat {
        let division = state.grid.division;
        let beat = state
            .lane_tempo()
            .beat_at(self.axis.seconds(pointer.x + 2.0));
        Beat::nearest(beat - 0.499 / f64::from(division), division)
    }

    fn click(
        &mut self,
        state: &mut ChartState,
        host: &mut Host,
        response: &Response,
        pointer: Pos2,
        modifiers: Modifiers,
    ) {
        let Some(view) = self.view_at(pointer) else {
            return;
        };
        let seconds = self.axis.seconds(pointer.x);
        let extends = modifiers.command || modifiers.shift;
        state.lane = view.lane;
        let Some(hit) = self.hit(state, pointer) else {
            if !extends && !response.secondary_clicked() {
                state.deselect_objects();
            }
            let cell = self.cell_at(state, pointer);
            let is_on_header = !view.rect.contains(pointer);
            if response.double_clicked() && is_on_header {
                state.select_lane(view.lane);
            } else if response.double_clicked() {
                report(host, add_event(state, view.lane, cell));
            } else if response.secondary_clicked() && !is_on_header {
                // The menu adds and pastes at the playhead.
                state.player.go_to(state.lane_tempo().seconds(cell));
            }
            return;
        };
        let id = hit.event.origin.id;
        if response.secondary_clicked() {
            state
                .player
                .go_to(state.lane_tempo().seconds(state.snap_in_lanes(seconds)));
        }
        if modifiers.shift
            && !state.objects().is_empty()
            && let Some(last) = self.last_click
        {
            let mut lanes = state.lanes();
            let [from, to] =
                [last.lane, view.lane].map(|end| lanes.iter().position(|lane| *lane == end));
            let (from, to) = (from.or(to).unwrap_or(0), to.unwrap_or(0));
            lanes.truncate(from.max(to) + 1);
            lanes.drain(..from.min(to));
            state.select_events_within(
                &lanes,
                [last.seconds.min(seconds), last.seconds.max(seconds)],
            );
            state.change_selection(|objects| objects.extend(hit.list(), [id]));
        } else if extends {
            toggle(state, &hit);
        } else if !(response.secondary_clicked() && state.objects().contains(hit.list(), id)) {
            state.select_event(hit.line, view.lane, id);
        }
        if response.double_clicked() && !extends {
            self.entry = Entry::of_selection(state);
        }
        self.last_click = Some(LastClick {
            lane: view.lane,
            seconds,
        });
    }

    /// With `joins`, a handle takes along the end of the neighbour that it touches.
    fn begin_drag(&mut self, state: &mut ChartState, pressed_at: Pos2, pointer: Pos2, joins: bool) {
        let seconds = self.axis.seconds(pressed_at.x);
        let Some(hit) = self
            .hit(state, pressed_at)
            .filter(|hit| hit.grip != Grip::Beside)
        else {
            self.gesture = Gesture::Box {
                seconds,
                y: pressed_at.y,
                pointer,
            };
            return;
        };
        let lane = hit.view.lane;
        if !state.objects().contains(hit.list(), hit.event.origin.id) {
            state.select_event(hit.line, lane, hit.event.origin.id);
        }
        let beat = state.lane_tempo().beat_at(seconds);
        let mut drag = Drag::new(hit, [pressed_at, pointer], beat, state);
        if joins {
            drag.join(state);
        }
        self.gesture = Gesture::Drag(Box::new(drag));
    }

    fn drag_to(&mut self, state: &mut ChartState, to: Pos2, is_free: bool) {
        match &mut self.gesture {
            Gesture::Box { pointer, .. } => *pointer = to,
            Gesture::Drag(drag) => {
                let beat = state.lane_tempo().beat_at(self.axis.seconds(to.x));
                drag.move_to(to, beat, is_free, state);
            }
            Gesture::Idle => {}
        }
    }

    fn release(&mut self, state: &mut ChartState, modifiers: Modifiers) {
        let selection_box = self.selection_box();
        match std::mem::take(&mut self.gesture) {
            Gesture::Drag(_) => state.finish_drag(),
            Gesture::Box { .. } => {
                if !(modifiers.command || modifiers.shift) {
                    state.deselect_objects();
                }
                if let Some(rect) = selection_box {
                    self.select_within(state, rect);
                }
            }
            Gesture::Idle => {}
        }
    }
}

/// Adds the event to the selection or takes it out. Its twin must leave with it, or that would
/// bring it back.
fn toggle(state: &mut ChartState, hit: &Hit) {
    let line = hit.line;
    let linked = state
        .lane_options
        .lanes_with(hit.view.lane)
        .into_iter()
        .nth(1);
    let twin = linked.and_then(|lane| {
        let twin = twin_in(state.lane_owner()?.line.events(lane), &hit.event)?;
        let list = ListId::Events { line, lane };
        let is_selected = state.objects().contains(list, twin.origin.id);
        is_selected.then_some((list, twin.origin.id))
    });
    state.change_selection(|objects| {
        for (list, id) in twin.into_iter().chain([(hit.list(), hit.event.origin.id)]) {
            objects.toggle(list, id);
        }
    });
}

fn menu_ui(ui: &mut Ui, state: &ChartState, host: &mut Host) {
    menu_items(ui, state, host, &[EventCommand::Add, EventCommand::TypeEnd]);
    menu_items(ui, state, host, &[SelectionCommand::Delete]);
    menu_items(ui, state, host, &[EventCommand::SelectLane]);
    menu_items(ui, state, host, BatchCommand::BOTH);
    menu_items(ui, state, host, &[EventCommand::LinkPath]);
    menu_items(ui, state, host, &[ViewCommand::Upright, ViewCommand::Frame]);
    ui.separator();
    let clipboard = [
        ClipboardCommand::Cut,
        ClipboardCommand::Copy,
        ClipboardCommand::Paste,
    ];
    menu_items(ui, state, host, &clipboard);
    menu_items(
        ui,
        state,
        host,
        &[
            SelectionCommand::PasteInPlace,
            SelectionCommand::PasteToReplace,
        ],
    );
    ui.separator();
    menu_items(ui, state, host, EventCommand::TOOLS);
    ui.separator();
    menu_items(
        ui,
        state,
        host,
        &[EventCommand::ClearLayer, EventCommand::RemoveLayer],
    );
}

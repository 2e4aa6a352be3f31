//! What the pointer and the placing keys do in the note field.

use egui::{CursorIcon, Modifiers, PointerButton, Pos2, Rect, Response, Ui, vec2};

use super::axis::{FieldAxis, NOTE_HEIGHT, Spot};
use super::{NoteCommand, NoteField};
use crate::chart::editing::picked::{end_of, tidy};
use crate::chart::editing::selection::ListId;
use crate::chart::editing::{Change, ChartState};
use crate::chart::model::{Beat, Note, NoteKind};
use crate::chart::ui::batch::BatchCommand;
use crate::chart::ui::commands::{SelectionCommand, menu_items};
use crate::commands::CommandState;
use crate::document::Action;
use crate::tr;
use crate::widgets::controls::{command_menu_item, menu_items_for};
use crate::widgets::editor::{ClipboardCommand, Host};

/// A drag changes time or place only once it has gone this many points that way, so that changing
/// one never disturbs the other.
const SLACK: f32 = 5.0;

pub(crate) enum Gesture {
    Idle,
    /// Selects on release.
    Box {
        anchor: Spot,
        corner: Pos2,
    },
    Drag(Box<Drag>),
    /// With a note tool; the note is added on release.
    Draw(Box<Note>),
    /// Where the context menu was opened.
    Menu(Spot),
}

/// A hold just placed by key, whose end the next press or click sets.
pub(crate) struct OpenHold {
    note: Note,
    /// The document's version once it was placed. Any other change to the chart closes it.
    version: u64,
}

/// The note under the pointer.
pub(crate) struct Hit<'a> {
    note: &'a Note,
    /// It is the end of a hold that is pointed at.
    is_end: bool,
}

/// A drag of the selected notes.
pub(crate) struct Drag {
    /// The note that was pressed, as it was then. It is the one that snaps to the grid.
    held: Note,
    pressed: Spot,
    /// The earliest start among the selected notes, which may not move before beat 0.
    first_start: Beat,
    movement: Movement,
}

#[derive(Clone, Copy, PartialEq)]
struct Movement {
    /// Only the ends of holds move.
    is_of_ends: bool,
    time: Beat,
    x: f64,
    /// A hold is not made shorter than this.
    shortest: Beat,
}

impl Movement {
    fn apply(self, note: &mut Note) {
        if self.x != 0.0 {
            note.x = tidy(note.x + self.x);
        }
        if self.time == Beat::ZERO {
            return;
        }
        if !self.is_of_ends {
            note.start_time = note.start_time + self.time;
            note.end_time = note.end_time + self.time;
        } else if note.is_hold() {
            let earliest = note.end_time.min(note.start_time + self.shortest);
            note.end_time = (note.end_time + self.time).max(earliest);
        }
    }
}

impl Drag {
    fn move_to(
        &mut self,
        pointer: Pos2,
        is_off_lanes: bool,
        axis: &FieldAxis,
        state: &mut ChartState,
    ) {
        let spot = axis.spot(pointer);
        let moved = (pointer - axis.point(self.pressed.x, self.pressed.seconds)).abs();
        let mut movement = Movement {
            time: Beat::ZERO,
            x: 0.0,
            ..self.movement
        };
        if moved.y >= SLACK {
            let snapped_shift = |held: Beat| {
                state.snap(state.tempo().seconds(held) + spot.seconds - self.pressed.seconds) - held
            };
            movement.time = if movement.is_of_ends {
                snapped_shift(end_of(&self.held))
            } else {
                let least = (Beat::ZERO - self.first_start).min(Beat::ZERO);
                snapped_shift(self.held.start_time).max(least)
            };
        }
        if moved.x >= SLACK && !movement.is_of_ends {
            let grid = if is_off_lanes {
                state.grid.without_note_lanes()
            } else {
                state.grid
            };
            movement.x = grid.snap_x(self.held.x + spot.x - self.pressed.x) - self.held.x;
        }
        if movement == self.movement {
            return;
        }
        self.movement = movement;
        if movement.time == Beat::ZERO && movement.x == 0.0 {
            state.rewind_drag();
        } else {
            let change = Change::notes(move |note| movement.apply(note));
            state.change_selected(tr!("chart-step-drag-notes"), Action::Preview(change));
        }
    }
}

impl NoteField {
    pub(super) fn handle_pointer(
        &mut self,
        ui: &Ui,
        state: &mut ChartState,
        host: &mut Host,
        response: &Response,
    ) {
        let modifiers = ui.input(|input| input.modifiers);
        self.pointer = response.hover_pos();
        self.open_hold
            .take_if(|hold| hold.version != state.version());
        if let Some(pointer) = response.interact_pointer_pos() {
            if response.clicked() || response.secondary_clicked() {
                self.click(state, pointer, response.secondary_clicked(), modifiers);
            }
            if response.drag_started_by(PointerButton::Primary)
                && let Some(pressed_at) = ui.input(|input| input.pointer.press_origin())
            {
                self.begin_drag(state, pressed_at, modifiers);
            }
            self.drag_to(state, pointer, modifiers.shift);
        }
        if !response.dragged() && !matches!(self.gesture, Gesture::Menu(_)) {
            self.release(state);
        }
        let is_on_end = match &self.gesture {
            Gesture::Drag(drag) => Some(drag.movement.is_of_ends),
            Gesture::Idle => self
                .pointer
                .and_then(|pointer| self.note_at(state, pointer))
                .map(|hit| hit.is_end),
            Gesture::Box { .. } | Gesture::Draw(_) | Gesture::Menu(_) => None,
        };
        match is_on_end {
            Some(true) => ui.set_cursor_icon(CursorIcon::ResizeVertical),
            Some(false) => ui.set_cursor_icon(CursorIcon::Move),
            None => {}
        }
        response.context_menu(|ui| self.menu_ui(ui, state, host));
    }

    fn menu_ui(&self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        if !state.objects().is_empty() {
            menu_items(
                ui,
                state,
                host,
                &[ClipboardCommand::Cut, ClipboardCommand::Copy],
            );
            menu_items(ui, state, host, SelectionCommand::CHANGES);
            menu_items(ui, state, host, BatchCommand::BOTH);
            return menu_items_for(ui, host, &[NoteCommand::Fill], |command| {
                self.command_state(command, state)
            });
        }
        for (command, kind) in NoteCommand::PLACERS {
            if command_menu_item(ui, command.command(), CommandState::Enabled).clicked()
                && let Gesture::Menu(spot) = self.gesture
            {
                state.add_note(state.note_on_grid(kind, spot.x, spot.seconds));
            }
        }
        ui.separator();
        menu_items(ui, state, host, &[ClipboardCommand::Paste]);
        menu_items(ui, state, host, SelectionCommand::PASTES);
        menu_items(ui, state, host, &[SelectionCommand::All]);
    }

    pub(super) fn note_at<'a>(&self, state: &'a ChartState, pointer: Pos2) -> Option<Hit<'a>> {
        let track = &state.played_line()?.notes;
        let axis = &self.axis;
        let (earlier, within) =
            track.between([NOTE_HEIGHT, -NOTE_HEIGHT].map(|by| axis.seconds(pointer.y + by)));
        let candidates = earlier.chain(within).filter_map(|timed| {
            let note = track.note(timed);
            let rect = axis.note_rect(note, [timed.hit, timed.end]);
            let [to_head, to_end] =
                [timed.hit, timed.end].map(|seconds| (axis.y(seconds) - pointer.y).abs());
            let is_end = note.is_hold() && to_end < to_head.min(NOTE_HEIGHT);
            // Heads and ends come before the body of a hold.
            let rank =
                to_head.min(to_end).min(NOTE_HEIGHT) * 8.0 + (rect.center().x - pointer.x).abs();
            rect.expand2(vec2(1.0, 3.0))
                .contains(pointer)
                .then_some((rank, Hit { note, is_end }))
        });
        let (_, hit) = candidates.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(hit)
    }

    /// Places a note at the pointer or, when that is elsewhere, in the middle of the line at the
    /// playhead.
    pub(super) fn place_by_key(&mut self, kind: NoteKind, state: &mut ChartState) {
        let seconds = state.player.seconds();
        self.axis.playhead_seconds = seconds;
        let spot = self
            .pointer
            .map_or(Spot { x: 0.0, seconds }, |pointer| self.axis.spot(pointer));
        if kind == NoteKind::Hold && self.close_hold(state, spot.seconds) {
            return;
        }
        let note = state.note_on_grid(kind, spot.x, spot.seconds);
        if state.add_note(note.clone()) && note.is_hold() {
            let version = state.version();
            self.open_hold = Some(OpenHold { note, version });
        }
    }

    /// The open hold as it would be if it ended at this time.
    pub(super) fn hold_ending_at(&self, state: &ChartState, seconds: f64) -> Option<Note> {
        let hold = self
            .open_hold
            .as_ref()
            .filter(|hold| hold.version == state.version())?;
        let line = state.line()?.id;
        let end_time = state.snap(seconds);
        let is_selected = state
            .objects()
            .contains(ListId::Notes { line }, hold.note.origin.id);
        (is_selected && end_time > hold.note.start_time).then(|| Note {
            end_time,
            ..hold.note.clone()
        })
    }

    /// Returns whether there was an open hold that could end at this time.
    fn close_hold(&mut self, state: &mut ChartState, seconds: f64) -> bool {
        let Some(hold) = self.hold_ending_at(state, seconds) else {
            return false;
        };
        self.open_hold = None;
        state.put_new_note(hold);
        true
    }

    fn click(
        &mut self,
        state: &mut ChartState,
        pointer: Pos2,
        is_secondary: bool,
        modifiers: Modifiers,
    ) {
        let Some(line) = state.line() else { return };
        let list = ListId::Notes { line: line.id };
        let spot = self.axis.spot(pointer);
        if is_secondary {
            self.gesture = Gesture::Menu(spot);
        } else if self.close_hold(state, spot.seconds) {
            return;
        }
        let extends = modifiers.command || modifiers.shift;
        if !is_secondary && let Some(other) = self.other_note_at(state, pointer) {
            return other.click(state, extends);
        }
        let pointed = self.note_at(state, pointer).map(|hit| hit.note.origin.id);
        match (pointed, self.tool) {
            (Some(id), _) if is_secondary && state.objects().contains(list, id) => {}
            (Some(id), _) if extends => state.change_selection(|objects| objects.toggle(list, id)),
            (Some(id), _) => state.select_note(line.id, id),
            (None, _) if extends => {}
            (None, Some(kind)) if !is_secondary => {
                state.add_note(state.note_on_grid(kind, spot.x, spot.seconds));
            }
            (None, _) => state.clear_selection(),
        }
    }

    fn begin_drag(&mut self, state: &mut ChartState, pressed_at: Pos2, modifiers: Modifiers) {
        let Some(line) = state.line() else { return };
        let pressed = self.axis.spot(pressed_at);
        let extends = modifiers.command || modifiers.shift;
        self.open_hold = None;
        let Some(Hit { note, is_end }) = self.note_at(state, pressed_at) else {
            if !extends {
                state.clear_selection();
            }
            self.gesture = match self.tool.filter(|_| !extends) {
                Some(kind) => {
                    Gesture::Draw(state.note_on_grid(kind, pressed.x, pressed.seconds).into())
                }
                None => Gesture::Box {
                    anchor: pressed,
                    corner: pressed_at,
                },
            };
            return;
        };
        let held = note.clone();
        if !state
            .objects()
            .contains(ListId::Notes { line: line.id }, held.origin.id)
        {
            state.select_note(line.id, held.origin.id);
        }
        let starts = state
            .objects()
            .notes(state.chart())
            .map(|(_, note)| note.start_time);
        self.gesture = Gesture::Drag(Box::new(Drag {
            held,
            pressed,
            first_start: starts.min().unwrap_or(Beat::ZERO),
            movement: Movement {
                is_of_ends: is_end,
                time: Beat::ZERO,
                x: 0.0,
                shortest: state.grid.step(),
            },
        }));
    }

    fn drag_to(&mut self, state: &mut ChartState, pointer: Pos2, is_off_lanes: bool) {
        let spot = self.axis.spot(pointer);
        match &mut self.gesture {
            Gesture::Box { corner, .. } => *corner = pointer,
            Gesture::Draw(note) if note.is_hold() => {
                note.end_time = state
                    .snap(spot.seconds)
                    .max(note.start_time + state.grid.step());
            }
            Gesture::Draw(note) => **note = state.note_on_grid(note.kind, spot.x, spot.seconds),
            Gesture::Drag(drag) => drag.move_to(pointer, is_off_lanes, &self.axis, state),
            Gesture::Idle | Gesture::Menu(_) => {}
        }
    }

    fn release(&mut self, state: &mut ChartState) {
        if let Some(rect) = self.selection_box() {
            self.select_within(state, rect);
        }
        match std::mem::replace(&mut self.gesture, Gesture::Idle) {
            Gesture::Drag(_) => state.finish_drag(),
            Gesture::Draw(note) => {
                state.add_note(*note);
            }
            Gesture::Box { .. } | Gesture::Idle | Gesture::Menu(_) => {}
        }
    }

    /// The box that is being dragged out.
    pub(crate) fn selection_box(&self) -> Option<Rect> {
        let Gesture::Box { anchor, corner } = self.gesture else {
            return None;
        };
        let anchor = self.axis.point(anchor.x, anchor.seconds);
        Some(Rect::from_two_pos(anchor, corner))
    }

    /// Adds the notes that this box touches to the selection.
    pub(crate) fn select_within(&self, state: &mut ChartState, rect: Rect) {
        let Some(played) = state.played_line() else {
            return;
        };
        let axis = &self.axis;
        let line = played.line.id();
        let across = rect.x_range();
        let reach = f64::from(NOTE_HEIGHT) / 2.0 / axis.points_per_second;
        let seconds = [
            axis.seconds(rect.bottom()) - reach,
            axis.seconds(rect.top()) + reach,
        ];
        let (earlier, within) = played.notes.between(seconds);
        let ids: Vec<_> = earlier
            .chain(within)
            .map(|timed| played.notes.note(timed))
            .filter(|note| axis.note_rect(note, [0.0; 2]).x_range().intersects(across))
            .map(|note| note.origin.id)
            .collect();
        state.change_selection(|objects| objects.extend(ListId::Notes { line }, ids));
    }
}

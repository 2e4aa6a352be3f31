//! What the pointer and the placing keys do in the note field.

use egui::{CursorIcon, Modifiers, PointerButton, Pos2, Rect, Response, Ui, vec2};

use super::axis::{Lanes, NOTE_HEIGHT};
use super::commands::{FILL, KINDS, PLACERS};
use crate::chart::edit::Edit;
use crate::chart::editing::picked::{Picked, end_of, set_kind, tidy};
use crate::chart::editing::selection::ListId;
use crate::chart::model::{Beat, Note, NoteKind};
use crate::chart::ui::inspector::Page;
use crate::chart::ui::{ChartEditor, arrange};
use crate::commands::CommandState;
use crate::document::{Action, AnyDocument, ObjectId};
use crate::tr;
use crate::widgets::controls::{command_menu_item, command_menu_items};
use crate::widgets::editor::{ClipboardCommand, Host};

/// A drag changes time or place only once it has gone this far that way, so that one never disturbs
/// the other.
const SLACK: f32 = 5.0;

/// A place along the line, in chart units, and a time in seconds. Unlike a point on the screen it
/// survives scrolling.
type Spot = (f64, f64);

pub enum Gesture {
    Idle,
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
pub struct OpenHold {
    note: Note,
    /// Any other change to the chart closes it.
    version: u64,
}

pub struct Drag {
    held: Note,
    holds_end: bool,
    pressed: Spot,
    /// The selected notes before the drag, which every step of it is worked out from.
    before: Picked,
    first_start: Beat,
    /// Whether the chart follows each step. If not, only the field does, until the release.
    pub is_live: bool,
    pub time_shift: Beat,
    x_shift: f64,
    step: Beat,
}

impl Drag {
    pub fn shift(&self, note: &mut Note) {
        if self.x_shift != 0.0 {
            note.x = tidy(note.x + self.x_shift);
        }
        if self.time_shift == Beat::ZERO {
            return;
        }
        if !self.holds_end {
            (note.start_time, note.end_time) = (
                note.start_time + self.time_shift,
                note.end_time + self.time_shift,
            );
        } else if note.is_hold() {
            note.end_time = (note.end_time + self.time_shift)
                .max(note.end_time.min(note.start_time + self.step));
        }
    }

    fn edit(&self) -> Option<Edit> {
        (self.time_shift != Beat::ZERO || self.x_shift != 0.0).then(|| {
            let mut picked = self.before.clone();
            picked.notes_mut().for_each(|note| self.shift(note));
            picked.into_edit()
        })
    }
}

impl ChartEditor {
    pub(super) fn field_input(&mut self, ui: &Ui, host: &mut Host, response: &Response) {
        let (pressed_at, modifiers) =
            ui.input(|input| (input.pointer.press_origin(), input.modifiers));
        self.field.pointer = response.hover_pos();
        let version = self.document.version();
        self.field.open_hold.take_if(|hold| hold.version != version);
        if let Some(pointer) = response.interact_pointer_pos() {
            if response.clicked() || response.secondary_clicked() {
                self.click_field(pointer, response.secondary_clicked(), modifiers);
            }
            if let Some(pressed_at) =
                pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary))
            {
                self.begin_field_drag(pressed_at, modifiers);
            }
            self.drag_field_to(pointer, modifiers.shift);
        }
        if !response.dragged() && !matches!(self.field.gesture, Gesture::Menu(_)) {
            self.end_field_drag();
        }
        let holds_end = match &self.field.gesture {
            Gesture::Drag(drag) => Some(drag.holds_end),
            Gesture::Idle => self
                .field
                .pointer
                .and_then(|pointer| self.note_at(pointer))
                .map(|(_, is_end)| is_end),
            _ => None,
        };
        if let Some(holds_end) = holds_end {
            ui.set_cursor_icon(if holds_end {
                CursorIcon::ResizeVertical
            } else {
                CursorIcon::Move
            });
        }
        response.context_menu(|ui| self.field_menu(ui, host));
    }

    fn field_menu(&mut self, ui: &mut Ui, host: &mut Host) {
        if !self.selection.is_empty() {
            command_menu_items(
                ui,
                host,
                self,
                &[
                    ClipboardCommand::Cut.command(),
                    ClipboardCommand::Copy.command(),
                ],
            );
            command_menu_items(ui, host, self, arrange::CHANGES);
            return command_menu_items(ui, host, self, &[&FILL]);
        }
        for (command, kind) in PLACERS.iter().zip(KINDS) {
            if command_menu_item(ui, command, CommandState::Enabled).clicked()
                && let Gesture::Menu(spot) = self.field.gesture
            {
                self.add_note(self.note_for(kind, spot));
            }
        }
        ui.separator();
        command_menu_items(
            ui,
            host,
            self,
            &[
                ClipboardCommand::Paste.command(),
                &arrange::PASTE_MIRRORED,
                &arrange::SELECT_ALL,
            ],
        );
    }

    pub(super) fn spot(&self, point: Pos2) -> Spot {
        (
            self.field.axis.units(point.x),
            self.field.axis.seconds(point.y),
        )
    }

    /// On the grid.
    pub(super) fn note_for(&self, kind: NoteKind, (x, seconds): Spot) -> Note {
        let mut note = Note::new(
            NoteKind::Tap,
            self.snap(seconds).max(Beat::ZERO),
            self.field.lanes.snap(x),
        );
        set_kind(&mut note, kind);
        note
    }

    /// With whether it is the end of a hold that is pointed at.
    pub(super) fn note_at(&self, pointer: Pos2) -> Option<(&Note, bool)> {
        let (track, axis) = (&self.played_line()?.notes, &self.field.axis);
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
                .then_some((rank, note, is_end))
        });
        candidates
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, note, is_end)| (note, is_end))
    }

    pub(in crate::chart::ui) fn pointed_seconds(&self) -> Option<f64> {
        self.field.pointer.map(|pointer| self.spot(pointer).1)
    }

    /// At the pointer or, when that is elsewhere, in the middle of the line at the playhead.
    pub(super) fn place_by_key(&mut self, kind: NoteKind) {
        self.field.axis.playhead_seconds = self.player.seconds();
        let spot = self
            .field
            .pointer
            .map_or((0.0, self.player.seconds()), |pointer| self.spot(pointer));
        if kind == NoteKind::Hold && self.close_hold(spot) {
            return;
        }
        let note = self.note_for(kind, spot);
        if self.add_note(note.clone()) && note.is_hold() {
            self.field.open_hold = Some(OpenHold {
                note,
                version: self.document.version(),
            });
        }
    }

    /// The open hold as it would be if it ended there.
    pub(super) fn hold_ending_at(&self, (_, seconds): Spot) -> Option<Note> {
        let hold = self
            .field
            .open_hold
            .as_ref()
            .filter(|hold| hold.version == self.document.version())?;
        let (line, end_time) = (self.line?.0, self.snap(seconds));
        let is_selected = self
            .selection
            .contains(ListId::Notes { line }, hold.note.origin.id);
        (is_selected && end_time > hold.note.start_time).then(|| Note {
            end_time,
            ..hold.note.clone()
        })
    }

    fn close_hold(&mut self, spot: Spot) -> bool {
        let Some((hold, (line, _))) = self.hold_ending_at(spot).zip(self.line) else {
            return false;
        };
        self.field.open_hold = None;
        self.put_note(line, hold);
        true
    }

    /// A note that is already there is selected instead, so that a key held down stacks nothing.
    fn add_note(&mut self, note: Note) -> bool {
        let Some(played) = self.played_line() else {
            return false;
        };
        let (line, hit) = (played.line.id(), played.tempo.seconds(note.start_time));
        let mut there = played
            .notes
            .between([hit; 2])
            .1
            .iter()
            .map(|timed| played.notes.note(timed));
        let twin = there
            .find(|other| (other.kind, other.x, other.above) == (note.kind, note.x, note.above));
        let (twin, id) = (twin.map(|twin| twin.origin.id), note.origin.id);
        if twin.is_none() {
            self.put_note(line, note);
        }
        self.select_note(line, twin.unwrap_or(id));
        twin.is_none()
    }

    /// Placing a hold and setting its end are one step.
    fn put_note(&mut self, line: ObjectId, note: Note) {
        let run = egui::Id::unique(note.origin.id).value();
        self.perform(
            tr!("chart-step-add-note"),
            Action::Merge(run, Edit::put_notes(line, vec![note])),
        );
    }

    fn click_field(&mut self, pointer: Pos2, is_secondary: bool, modifiers: Modifiers) {
        let Some((line, _)) = self.line else { return };
        let (list, spot) = (ListId::Notes { line }, self.spot(pointer));
        self.tree.marked.clear();
        if is_secondary {
            self.field.gesture = Gesture::Menu(spot);
        } else if self.close_hold(spot) {
            return;
        }
        let extends = modifiers.command || modifiers.shift;
        match (
            self.note_at(pointer).map(|(note, _)| note.origin.id),
            self.field.tool,
        ) {
            (Some(id), _) if is_secondary && self.selection.contains(list, id) => {}
            (Some(id), _) if extends => {
                self.selection.toggle(list, id);
                self.page = Page::Selection;
            }
            (Some(id), _) => self.select_note(line, id),
            (None, Some(kind)) if !is_secondary && !extends => {
                drop(self.add_note(self.note_for(kind, spot)))
            }
            (None, _) if !extends => self.selection.clear(),
            (None, _) => {}
        }
    }

    fn begin_field_drag(&mut self, pressed_at: Pos2, modifiers: Modifiers) {
        let Some((line, _)) = self.line else { return };
        let (pressed, extends) = (self.spot(pressed_at), modifiers.command || modifiers.shift);
        self.field.open_hold = None;
        self.tree.marked.clear();
        let Some((held, holds_end)) = self
            .note_at(pressed_at)
            .map(|(note, is_end)| (note.clone(), is_end))
        else {
            if !extends {
                self.selection.clear();
            }
            self.field.gesture = match self.field.tool.filter(|_| !extends) {
                Some(kind) => Gesture::Draw(self.note_for(kind, pressed).into()),
                None => Gesture::Box {
                    anchor: pressed,
                    corner: pressed_at,
                },
            };
            return;
        };
        if !self
            .selection
            .contains(ListId::Notes { line }, held.origin.id)
        {
            self.select_note(line, held.origin.id);
        }
        // The inspector shows the notes as they were before the drag, moved as far as it has gone.
        self.refresh_note_page();
        let before = Picked::notes_of(&self.selection, self.chart());
        self.field.gesture = Gesture::Drag(Box::new(Drag {
            first_start: before.span().map_or(Beat::ZERO, |[start, _]| start),
            is_live: self.can_preview_selection(),
            time_shift: Beat::ZERO,
            x_shift: 0.0,
            step: self.grid_step(),
            held,
            holds_end,
            pressed,
            before,
        }));
    }

    fn drag_field_to(&mut self, pointer: Pos2, is_off_lanes: bool) {
        let (axis, spot, step) = (self.field.axis, self.spot(pointer), self.grid_step());
        let mut gesture = std::mem::replace(&mut self.field.gesture, Gesture::Idle);
        let mut action = None;
        match &mut gesture {
            Gesture::Box { corner, .. } => *corner = pointer,
            Gesture::Draw(note) if note.is_hold() => {
                note.end_time = self.snap(spot.1).max(note.start_time + step)
            }
            Gesture::Draw(note) => **note = self.note_for(note.kind, spot),
            Gesture::Drag(drag) => {
                let moved = (pointer - axis.point(drag.pressed.0, drag.pressed.1)).abs();
                let held = if drag.holds_end {
                    end_of(&drag.held)
                } else {
                    drag.held.start_time
                };
                let time = self.snap(self.tempo().seconds(held) + spot.1 - drag.pressed.1) - held;
                let least = if drag.holds_end {
                    time
                } else {
                    (Beat::ZERO - drag.first_start).min(Beat::ZERO)
                };
                let lanes = if is_off_lanes {
                    Lanes(0)
                } else {
                    self.field.lanes
                };
                let x = lanes.snap(drag.held.x + spot.0 - drag.pressed.0) - drag.held.x;
                let shifts = (
                    if moved.y < SLACK {
                        Beat::ZERO
                    } else {
                        time.max(least)
                    },
                    if moved.x < SLACK || drag.holds_end {
                        0.0
                    } else {
                        x
                    },
                );
                if shifts != (drag.time_shift, drag.x_shift) {
                    (drag.time_shift, drag.x_shift) = shifts;
                    action = drag
                        .is_live
                        .then(|| drag.edit().map_or(Action::Cancel, Action::Preview));
                }
            }
            Gesture::Idle | Gesture::Menu(_) => {}
        }
        self.field.gesture = gesture;
        if let Some(action) = action {
            self.perform(tr!("chart-step-drag-notes"), action);
        }
    }

    fn end_field_drag(&mut self) {
        match std::mem::replace(&mut self.field.gesture, Gesture::Idle) {
            Gesture::Drag(drag) if drag.is_live => {
                self.perform(tr!("chart-step-drag-notes"), Action::Commit)
            }
            Gesture::Drag(drag) => {
                if let Some(edit) = drag.edit() {
                    self.perform(tr!("chart-step-drag-notes"), Action::Apply(edit));
                }
            }
            Gesture::Draw(note) => drop(self.add_note(*note)),
            Gesture::Box { anchor, corner } => self.select_box(anchor, corner),
            Gesture::Idle | Gesture::Menu(_) => {}
        }
    }

    fn select_box(&mut self, anchor: Spot, corner: Pos2) {
        let Some(played) = self.played_line() else {
            return;
        };
        let (axis, line, track) = (&self.field.axis, played.line.id(), &played.notes);
        let across = Rect::from_two_pos(axis.point(anchor.0, anchor.1), corner).x_range();
        let (other, reach) = (
            axis.seconds(corner.y),
            f64::from(NOTE_HEIGHT) / 2.0 / axis.points_per_second,
        );
        let (earlier, within) =
            track.between([anchor.1.min(other) - reach, anchor.1.max(other) + reach]);
        let notes = earlier.chain(within).map(|timed| track.note(timed));
        let inside =
            notes.filter(|note| axis.note_rect(note, [0.0; 2]).x_range().intersects(across));
        let ids: Vec<_> = inside.map(|note| note.origin.id).collect();
        self.selection.extend(ListId::Notes { line }, ids);
        if !self.selection.is_empty() {
            self.page = Page::Selection;
        }
    }
}

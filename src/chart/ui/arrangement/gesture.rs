//! What the pointer does among the rows. A drag is only outlined, and takes effect on release.

use egui::{CursorIcon, Modifiers, PointerButton, Pos2, Rangef, Rect, Response, Ui};

use super::{Arrangement, scroll_rows, snap_step, snapped, snapped_beat};
use crate::chart::editing::passages::{Passage, PassageChange, Span};
use crate::chart::editing::{ChartState, View};
use crate::chart::model::Beat;
use crate::chart::ui::commands::{change_passage, passage_menu_ui};
use crate::tr;
use crate::widgets::editor::Host;

/// How near to an edge of the passage, in points, the pointer takes hold of it.
const REACH: f32 = 5.0;
/// A drag that has left the view scrolls it by this many times as far, each second.
const SCROLL_RATE: f32 = 8.0;

#[derive(Default)]
pub(super) enum Gesture {
    #[default]
    Idle,
    /// Each pair is where the drag began and where it is.
    Select { rows: [usize; 2], beats: [Beat; 2] },
    /// The first beat is that of the edge which stays.
    Resize { beats: [Beat; 2] },
    Move {
        from_row: usize,
        from_beat: f64,
        rows: isize,
        beats: Beat,
        is_copy: bool,
    },
}

#[derive(Clone, Copy)]
enum Grip {
    Edge { other: Beat },
    Body,
}

impl Gesture {
    /// The passage that releasing the button would leave selected.
    pub(super) fn outcome(&self, state: &ChartState) -> Option<Passage> {
        let chart = state.chart();
        match *self {
            Self::Idle => None,
            Self::Select {
                rows: [a, b],
                beats: [from, to],
            } => Some(Passage::on_lines(
                chart,
                a.min(b)..=a.max(b),
                Span::between(from, to)?,
            )),
            Self::Resize { beats: [from, to] } => Some(Passage {
                lines: state.selection().passage()?.lines.clone(),
                span: Span::between(from, to)?,
            }),
            Self::Move { rows, beats, .. } => {
                let passage = state.selection().passage()?;
                let indices = passage.line_indices(chart).into_iter();
                let moved = indices.map(|index| index.saturating_add_signed(rows));
                Some(Passage::on_lines(chart, moved, passage.span.shifted(beats)))
            }
        }
    }
}

impl Arrangement {
    pub(super) fn handle_rows(
        &mut self,
        ui: &Ui,
        state: &mut ChartState,
        host: &mut Host,
        response: &Response,
        room: Rect,
    ) {
        let modifiers = ui.input(|input| input.modifiers);
        if let Some(pointer) = response.interact_pointer_pos() {
            if response.double_clicked() && !modifiers.any() {
                state.choose_line(self.row_at(pointer.y, state));
                state.view = Some(View::Both);
                state.player.bring_into_view();
            } else if response.clicked() {
                self.click(state, pointer, modifiers);
            } else if response.secondary_clicked() && self.grip(state, pointer).is_none() {
                self.click(state, pointer, Modifiers::NONE);
            }
            if response.drag_started_by(PointerButton::Primary)
                && let Some(pressed_at) = ui.input(|input| input.pointer.press_origin())
            {
                self.begin_drag(state, pressed_at);
            }
            self.drag_to(state, pointer, modifiers);
            self.scroll_towards(ui, state, pointer, room);
        }
        if !response.dragged() {
            self.release(state);
        }
        let hovered = response
            .hover_pos()
            .and_then(|pointer| self.grip(state, pointer));
        match (&self.gesture, hovered) {
            (Gesture::Move { is_copy: true, .. }, _) => ui.set_cursor_icon(CursorIcon::Copy),
            (Gesture::Move { .. }, _) => ui.set_cursor_icon(CursorIcon::Grabbing),
            (Gesture::Select { .. }, _) => ui.set_cursor_icon(CursorIcon::Crosshair),
            (Gesture::Resize { .. }, _) | (Gesture::Idle, Some(Grip::Edge { .. })) => {
                ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
            }
            (Gesture::Idle, Some(Grip::Body)) => ui.set_cursor_icon(CursorIcon::Grab),
            (Gesture::Idle, None) => {}
        }
        response.context_menu(|ui| passage_menu_ui(ui, state, host));
    }

    fn grip(&self, state: &ChartState, pointer: Pos2) -> Option<Grip> {
        let Passage { lines, span } = state.selection().passage()?;
        let row = self.row_at(pointer.y, state);
        let is_on_row = self.heights(row..row + 1).contains(pointer.y)
            && self.axis.span.contains(pointer.x)
            && lines.contains(&state.chart().lines[row].id());
        let [left, right] =
            [span.start, span.end].map(|beat| self.axis.x(state.tempo().seconds(beat)));
        // A narrow passage is still to be moved, so its edges are then held from outside.
        let inset = REACH.min((right - left) / 4.0);
        match pointer.x {
            x if !is_on_row || x < left - REACH || x > right + REACH => None,
            x if x < left + inset => Some(Grip::Edge { other: span.end }),
            x if x > right - inset => Some(Grip::Edge { other: span.start }),
            _ => Some(Grip::Body),
        }
    }

    /// A plain click says where a paste goes. Ctrl adds or drops a line, and Shift reaches to it.
    fn click(&self, state: &mut ChartState, pointer: Pos2, modifiers: Modifiers) {
        let row = self.row_at(pointer.y, state);
        let is_on_name = pointer.x < self.axis.span.min;
        let beat = snapped_beat(&self.axis, state, pointer.x);
        if modifiers.command {
            state.toggle_line_mark(state.chart().lines[row].id());
        } else if modifiers.shift {
            let current = state.line().map_or(row, |line| line.index);
            let rows = current.min(row)..=current.max(row);
            let anchor = match state.selection().passage() {
                Some(Passage { span, .. }) if beat <= span.start => span.end,
                Some(Passage { span, .. }) => span.start,
                None => state.snap(state.player.seconds()),
            };
            let lines = state.chart().lines[rows]
                .iter()
                .map(|line| line.id())
                .collect();
            match Span::between(anchor, beat).filter(|_| !is_on_name) {
                Some(span) => state.select_passage(Passage { lines, span }),
                None => state.mark_lines_keeping_time(lines),
            }
        } else {
            state.unmark_lines();
            state.clear_selection();
            state.choose_line(row);
            if !is_on_name {
                state.player.seek(state.tempo().seconds(beat));
            }
        }
    }

    fn begin_drag(&mut self, state: &ChartState, pressed_at: Pos2) {
        let row = self.row_at(pressed_at.y, state);
        self.gesture = match self.grip(state, pressed_at) {
            Some(Grip::Edge { other }) => Gesture::Resize { beats: [other; 2] },
            Some(Grip::Body) => Gesture::Move {
                from_row: row,
                from_beat: state.tempo().beat_at(self.axis.seconds(pressed_at.x)),
                rows: 0,
                beats: Beat::ZERO,
                is_copy: false,
            },
            None => Gesture::Select {
                rows: [row; 2],
                beats: [snapped_beat(&self.axis, state, pressed_at.x); 2],
            },
        };
    }

    fn drag_to(&mut self, state: &ChartState, pointer: Pos2, modifiers: Modifiers) {
        let row = self.row_at(pointer.y, state);
        let beat = snapped_beat(&self.axis, state, pointer.x);
        match &mut self.gesture {
            Gesture::Idle => {}
            Gesture::Select {
                rows: [_, to_row],
                beats: [_, to_beat],
            } => (*to_row, *to_beat) = (row, beat),
            Gesture::Resize {
                beats: [_, to_beat],
            } => *to_beat = beat,
            Gesture::Move {
                from_row,
                from_beat,
                rows,
                beats,
                is_copy,
            } => {
                let Some(passage) = state.selection().passage() else {
                    return;
                };
                let indices = passage.line_indices(state.chart());
                let above = indices.first().map_or(0, |first| *first);
                let below = indices
                    .last()
                    .map_or(0, |last| state.chart().lines.len() - 1 - last);
                *rows =
                    (row as isize - *from_row as isize).clamp(-(above as isize), below as isize);
                let by = state.tempo().beat_at(self.axis.seconds(pointer.x)) - *from_beat;
                let by = snapped(by, snap_step(&self.axis, state));
                *beats = by.max(Beat::ZERO - passage.span.start);
                *is_copy = modifiers.command || modifiers.alt;
            }
        }
    }

    fn scroll_towards(&mut self, ui: &Ui, state: &ChartState, pointer: Pos2, room: Rect) {
        if matches!(self.gesture, Gesture::Idle) {
            return;
        }
        let rate = SCROLL_RATE * ui.input(|input| input.stable_dt).min(0.1);
        let beyond = |range: Rangef, at: f32| (range.clamp(at) - at) * rate;
        let sideways = beyond(self.axis.span, pointer.x);
        let down = beyond(room.y_range(), pointer.y);
        self.axis.pan(sideways, state.player.start());
        scroll_rows(ui, down);
        if sideways != 0.0 || down != 0.0 {
            ui.request_repaint();
        }
    }

    fn release(&mut self, state: &mut ChartState) {
        let outcome = self.gesture.outcome(state);
        match (std::mem::take(&mut self.gesture), outcome) {
            (Gesture::Select { rows: [a, b], .. }, Some(passage)) => {
                // A copy is pasted from its current line down, so that is the top one.
                state.choose_line(a.min(b));
                state.select_passage(passage);
            }
            (Gesture::Resize { .. }, Some(passage)) => state.select_passage(passage),
            (
                Gesture::Move {
                    rows,
                    beats,
                    is_copy,
                    ..
                },
                Some(_),
            ) if rows != 0 || beats != Beat::ZERO => {
                let change = PassageChange::Move {
                    beats,
                    lines: rows,
                    is_copy,
                };
                change_passage(state, tr!("chart-moving-passage"), change);
            }
            _ => {}
        }
    }
}

//! The middle of the tab: the views that lay the chart out along time, and how they share their room.

use egui::{Frame, Rangef, Rect, Ui};

use super::arrangement::Arrangement;
use super::backdrop::Backdrop;
use super::commands::ViewCommand;
use super::curves::Curves;
use super::notes::NoteField;
use super::shader::ShaderPane;
use crate::chart::RPE;
use crate::chart::editing::{ChartState, View};
use crate::chart::model::Beat;
use crate::widgets::editor::Host;
use crate::widgets::panes::{Edge, Pane};

/// A tab at least this wide starts with both the notes and the curves in sight.
const ROOM_FOR_BOTH: f32 = 760.0;
const LEAST_PANE_WIDTH: f32 = 120.0;

/// This is layout and no panel, so the editor still routes each view's own commands to it.
#[derive(Default)]
pub(super) struct TimeViews {
    pub notes: NoteField,
    pub curves: Curves,
    pub arrangement: Arrangement,
    pub shader: ShaderPane,
    /// The song, behind all of them.
    pub backdrop: Backdrop,
}

impl TimeViews {
    pub fn choose_first_view(ui: &Ui, state: &mut ChartState) {
        let first_view = if ui.available_width() >= ROOM_FOR_BOTH {
            View::Both
        } else {
            View::Curves
        };
        state.view.get_or_insert(first_view);
    }

    pub fn drop_drags(&mut self) {
        self.arrangement.drop_drag();
        self.notes.drop_drag();
        self.curves.drop_drag();
        self.shader.drop_drag();
    }

    /// The beat under the pointer or, if that is elsewhere, at the playhead.
    pub fn pointed_beat(&self, state: &ChartState) -> Beat {
        if let Some(cell) = self.curves.pointed(state) {
            return cell.beat;
        }
        let seconds = self.notes.pointed_seconds();
        state.snap(seconds.unwrap_or(state.player.seconds()))
    }

    pub fn run(&mut self, command: ViewCommand, state: &mut ChartState) {
        // The arrangement and the lanes scroll apart, so the playhead is what they have in common.
        let is_arranging = state.view == Some(View::Arrangement);
        if command != ViewCommand::Frame && is_arranging != (command == ViewCommand::Arrangement) {
            state.player.bring_into_view();
        }
        // A shader's code takes the place of the notes.
        if matches!(
            command,
            ViewCommand::Notes | ViewCommand::Both | ViewCommand::NotesOrBoth
        ) {
            state.show_code(false);
        }
        match command {
            ViewCommand::Notes => state.view = Some(View::Notes),
            ViewCommand::Curves => state.view = Some(View::Curves),
            ViewCommand::Both => state.view = Some(View::Both),
            ViewCommand::Arrangement => state.view = Some(View::Arrangement),
            ViewCommand::Frame if state.view == Some(View::Arrangement) => {
                self.arrangement.frame(state.selected_seconds(), state);
            }
            ViewCommand::Upright => {
                state.lane_options.is_upright = !state.has_upright_lanes();
                state.view = Some(View::Both);
            }
            ViewCommand::NotesOrBoth => {
                let shows_both = state.view == Some(View::Both);
                state.view = Some(if shows_both { View::Notes } else { View::Both });
            }
            ViewCommand::ToSelectionStart | ViewCommand::ToSelectionEnd => {
                if let Some([start, end]) = state.selected_seconds() {
                    let is_start = command == ViewCommand::ToSelectionStart;
                    state.player.go_to(if is_start { start } else { end });
                }
            }
            ViewCommand::Frame => {
                let selected = state.selected_seconds();
                self.notes.frame(selected, state);
                self.curves.frame(selected, state);
            }
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        if state.view == Some(View::Arrangement) {
            return self.arrangement.ui(ui, state, host, &self.backdrop);
        }
        if self.shader.update(state, host) {
            left_pane(ui, "shader", 0.6).show(ui, |ui| self.shader.ui(ui, state));
            return self.curves.ui(ui, state, host, &self.backdrop);
        }
        if state.view == Some(View::Notes) {
            return self.notes.ui(ui, state, host, &self.backdrop);
        }
        if state.has_upright_lanes() {
            return self.upright_ui(ui, state, host);
        }
        if state.view == Some(View::Both) {
            self.notes_pane_ui(ui, state, host);
        }
        self.curves.ui(ui, state, host, &self.backdrop);
    }

    /// The note field at the left of the lanes. Returns the room that it takes.
    fn notes_pane_ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) -> Rect {
        left_pane(ui, "notes", 0.48)
            .show(ui, |ui| {
                self.notes.ui(ui, state, host, &self.backdrop);
            })
            .response
            .rect
    }

    /// The notes and the lanes as one view. The note field owns the axis of time, and a box that is
    /// begun in either panel selects in the other too.
    fn upright_ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        let note_box = self.notes.selection_box();
        let lane_box = self.curves.selection_box();
        let notes_pane = self.notes_pane_ui(ui, state, host);
        let time = self.notes.rising_time();
        if let Some(navigation) = self.curves.upright_ui(ui, state, host, time) {
            self.notes.navigate_by(ui, state, navigation);
        }
        match (note_box, self.notes.selection_box()) {
            (_, Some(rect)) => self.curves.paint_box(ui, rect),
            (Some(released), None) => self.curves.select_within(state, released),
            (None, None) => {}
        }
        match (lane_box, self.curves.selection_box()) {
            (_, Some(rect)) => self.notes.paint_box(ui, rect),
            (Some(released), None) if released.intersects(notes_pane) => {
                self.notes.select_within(state, released);
            }
            (_, None) => {}
        }
    }
}

/// A pane at the left of the lanes, which at first takes this share of their room.
fn left_pane(ui: &Ui, name: &'static str, share: f32) -> Pane<'static> {
    let room = ui.available_width();
    Pane {
        edge: Edge::Left,
        layout: RPE.id,
        name,
        natural_size: (room * share).max(216.0),
        range: Rangef::new(LEAST_PANE_WIDTH, room - LEAST_PANE_WIDTH),
        frame: Frame::new(),
    }
}

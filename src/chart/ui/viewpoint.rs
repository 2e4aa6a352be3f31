//! Where the user was in a chart, which comes back when it is opened again.

use serde::{Deserialize, Serialize};

use super::curves::{Curves, Scroll};
use super::notes::NoteField;
use crate::chart::editing::grid::Grid;
use crate::chart::editing::path::LaneOptions;
use crate::chart::editing::{ChartState, View};
use crate::chart::model::Lane;

/// It is stored in the session, so a new field needs a default.
#[derive(Serialize, Deserialize)]
pub(super) struct Viewpoint {
    /// The index of the current line.
    line: usize,
    lane: Lane,
    #[serde(default)]
    lane_options: LaneOptions,
    playhead_seconds: f64,
    loop_seconds: Option<[f64; 2]>,
    view: Option<View>,
    division: u32,
    note_lanes: u32,
    #[serde(default)]
    snaps_to_onsets: bool,
    note_points_per_second: f64,
    lanes: Scroll,
}

impl Viewpoint {
    pub(super) fn of(state: &ChartState, notes: &NoteField, curves: &Curves) -> Self {
        Self {
            line: state.line().map_or(0, |line| line.index),
            lane: state.lane_of_line(),
            lane_options: state.lane_options,
            playhead_seconds: state.player.seconds(),
            loop_seconds: state.player.loop_range(),
            view: state.view,
            division: state.grid.division,
            note_lanes: state.grid.note_lanes,
            snaps_to_onsets: state.grid.snaps_to_onsets,
            note_points_per_second: notes.zoom(),
            lanes: curves.scroll(),
        }
    }

    /// The chart may have changed since, and a line that is gone leaves the first one current.
    pub(super) fn restore(
        self,
        state: &mut ChartState,
        notes: &mut NoteField,
        curves: &mut Curves,
    ) {
        state.choose_line(self.line);
        state.lane = self.lane;
        state.lane_options = self.lane_options;
        state.player.go_to(self.playhead_seconds);
        state.player.set_loop_range(self.loop_seconds);
        state.view = self.view;
        state.grid.division = self.division.clamp(1, Grid::FINEST_DIVISION);
        state.grid.note_lanes = self.note_lanes.min(Grid::MOST_NOTE_LANES);
        state.grid.snaps_to_onsets = self.snaps_to_onsets;
        curves.scroll_to(self.lanes, state);
        notes.set_zoom(self.note_points_per_second);
    }
}

//! What all of the editor's panels share.

mod effect;
mod operating;
mod selecting;

use std::collections::BTreeMap;
use std::path::Path;

use super::drag::{Change, DraggedObjects};
use super::effects::OpenEffect;
use super::fill::{Fill, OpenFill};
use super::grid::Grid;
use super::hand_play::HandPlay;
use super::live_chart::{LiveChart, VersionQuestion};
use super::passages::Trail;
use super::pasting::BlockedPaste;
use super::path::LaneOptions;
use super::player::Player;
use super::selection::Selection;
use super::together::{Reach, Together};
use super::visibility::Visibility;
use crate::chart::assets::Assets;
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Event, Lane, Note, Property};
use crate::chart::playback::{Playback, PlayedLine, TempoMap};
use crate::document::job::Waker;
use crate::document::operation::{Agenda, Operable};
use crate::document::{Action, AnyDocument, Document, ObjectId};

/// The line whose notes and events are being edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CurrentLine {
    pub id: ObjectId,
    pub index: usize,
}

/// Which contents of the current line are in sight, or that all lines are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum View {
    Notes,
    Curves,
    Both,
    Arrangement,
}

/// What the user last turned to, and so what the inspector is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Selection,
    Line,
    Chart,
    Phira,
}

/// Why an operation changed nothing.
#[derive(Debug)]
pub struct Refusal {
    /// In the user's language.
    pub reason: String,
}

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self { reason }
    }
}

/// A selection and its current line, to come back to.
#[derive(Clone)]
pub(crate) struct KeptSelection {
    selection: Selection,
    line: Option<CurrentLine>,
    page: Page,
}

/// The private fields depend on one another, and change only through the methods in this folder. Any
/// value of the others is valid.
pub struct ChartState {
    live: LiveChart,
    /// The version of the document that the selection and the current line were checked against.
    checked_version: u64,
    /// The entry of the package that the selection and the current line belong to.
    open_chart: String,
    selection: Selection,
    selection_stamp: u64,
    /// Worked out from the selection, while it holds events of several lines that edit together.
    reach: Option<Reach>,
    line: Option<CurrentLine>,
    fill: Fill,
    open_fill: Option<OpenFill>,
    pub(super) trail: Trail,
    open_effect: Option<OpenEffect>,
    /// The length of each video that can be played, by its file.
    pub(crate) video_seconds: BTreeMap<String, f64>,
    pub player: Player,
    pub hand_play: HandPlay,
    /// Where a new event goes. The lanes show its layer.
    pub(crate) lane: Lane,
    pub(crate) lane_options: LaneOptions,
    pub(crate) grid: Grid,
    pub(crate) visibility: Visibility,
    /// `None` until the tab is first drawn, when it is chosen by the room that there is.
    pub(crate) view: Option<View>,
    pub(crate) page: Page,
    /// It waits for the user to say whether it may replace what is in its way.
    pub(crate) blocked_paste: Option<BlockedPaste>,
    agenda: Agenda<Self>,
}

/// The document, and changes to it.
impl ChartState {
    pub fn new(document: Document<Chart>) -> Self {
        Self::around(LiveChart::new(document))
    }

    fn around(live: LiveChart) -> Self {
        let chart = live.document.model();
        Self {
            checked_version: live.document.version(),
            open_chart: chart.surroundings.name.clone(),
            selection: Selection::Nothing,
            selection_stamp: 0,
            reach: None,
            line: line_at(chart, 0),
            fill: Fill::default(),
            open_fill: None,
            trail: Trail::default(),
            open_effect: None,
            video_seconds: BTreeMap::new(),
            player: Player::default(),
            hand_play: HandPlay::default(),
            lane: Lane::new(0, Property::MoveX),
            lane_options: LaneOptions::default(),
            grid: Grid::default(),
            visibility: Visibility::default(),
            view: None,
            page: Page::Line,
            blocked_paste: None,
            agenda: Agenda::default(),
            live,
        }
    }

    pub fn document(&self) -> &Document<Chart> {
        &self.live.document
    }

    /// For changes that are not edits, such as undo. Call [`Self::catch_up`] after one.
    pub fn document_mut(&mut self) -> &mut Document<Chart> {
        &mut self.live.document
    }

    pub fn chart(&self) -> &Chart {
        self.document().model()
    }

    /// Differs after every change to the chart.
    pub(crate) fn version(&self) -> u64 {
        self.document().version()
    }

    pub(crate) fn playback(&self) -> &Playback {
        self.live.playback()
    }

    /// Brings the playback, the selection and the current line up to date with the document.
    pub fn catch_up(&mut self) {
        if self.checked_version == self.version() {
            return;
        }
        self.checked_version = self.version();
        self.live.follow_document();
        let chart = self.live.document.model();
        if chart.package.is_some() && self.open_chart != chart.surroundings.name {
            // Every chart counts its ids from the same start, so the old ids would name objects of
            // the new one.
            self.open_chart.clone_from(&chart.surroundings.name);
            self.selection = Selection::Nothing;
            self.visibility = Visibility::default();
            self.line = None;
        }
        self.visibility.forget_missing(chart);
        // When the current line is gone, the one that took its place is current.
        let index = self
            .line
            .map_or(0, |line| chart.line_index(line.id).unwrap_or(line.index));
        self.line = line_at(chart, index.min(chart.lines.len().saturating_sub(1)));
        Trail::follow(self);
        if let Selection::Passage(passage) = &self.selection
            && !self
                .line
                .is_some_and(|line| passage.lines.contains(&line.id))
        {
            self.selection = Selection::Nothing;
        }
        self.follow_effect();
        let chart = self.live.document.model();
        if !self.is_dragging() {
            self.selection.forget_missing_lines(chart);
            self.selection
                .change_objects(|objects| objects.forget_missing(chart));
            self.selection_changed();
        }
    }

    /// Once a frame: takes up the timing of a large chart, which is worked out in the background.
    pub(crate) fn update_playback(&mut self, waker: &Waker) {
        self.live.update_playback(waker);
    }

    /// Once a frame: loads the sounds that the chart names. `path` is that of the document.
    pub(crate) fn update_sounds(&mut self, path: Option<&Path>, waker: &Waker) {
        let chart = self.live.document.model();
        self.player
            .follow(chart, self.live.playback(), Assets::of(chart, path), waker);
    }

    /// Linked events follow the change, and so do the other lines that are [edited
    /// together](super::together). One that needs a later `RPEVersion` waits for
    /// [`Self::answer_version_question`].
    pub(crate) fn perform(&mut self, label: String, action: Action<Edit>) {
        let is_preview = matches!(action, Action::Preview(_));
        let action = action.map(|edit| {
            let is_repeated = self.companion_count() > 0
                && self
                    .line
                    .is_some_and(|line| Together::would_repeat(&edit, line.id));
            if is_repeated && is_preview {
                // Each step of a drag is described from where it began.
                self.rewind_drag();
            }
            match self.together().filter(|_| is_repeated) {
                Some(together) => together.repeat(edit),
                None => edit,
            }
        });
        self.perform_on_named_lines(label, action);
    }

    /// Like [`Self::perform`], but it is not repeated on the other selected lines.
    pub(crate) fn perform_on_named_lines(&mut self, label: String, action: Action<Edit>) {
        self.live.perform(label, action);
        self.catch_up();
    }

    /// Makes one undo step.
    pub(crate) fn apply(&mut self, label: String, edit: Edit) {
        self.perform(label, Action::Apply(edit));
    }

    /// Does the same to each selected note, or to each selected event. A run of previews is a drag,
    /// which may be [heavy](super::drag).
    pub fn change_selected(&mut self, label: String, action: Action<Change>) {
        let reached = self.reach.as_ref().map(|reach| &reach.objects);
        let objects = reached.unwrap_or(self.selection.objects());
        let size = objects.count();
        match action {
            Action::Preview(change) => {
                self.live
                    .drag_objects(label, change, objects, self.selection_stamp);
                self.catch_up();
            }
            Action::Commit => self.finish_drag(),
            Action::Cancel => self.cancel_drag(),
            Action::Apply(_) | Action::Merge(..) => {
                self.operate(label.clone(), size, move |state| {
                    let (objects, chart) = (state.edited_objects(), state.chart());
                    let action = action.map(|change| change.edit(change.pick(objects, chart)));
                    state.perform_on_named_lines(label, action);
                });
            }
        }
    }

    /// One step of a drag that puts events of its own choosing. It may be [heavy](super::drag).
    pub(crate) fn drag_events(&mut self, label: String, edit: Edit) {
        self.live.allow_holding_back();
        self.perform(label, Action::Preview(edit));
    }

    /// What a heavy [`Self::drag_events`] will do on release, for the panels to outline.
    pub(crate) fn held_back_edit(&self) -> Option<&Edit> {
        self.live.held_back_edit()
    }

    /// Puts what is being dragged back where it began. The drag goes on.
    pub fn rewind_drag(&mut self) {
        self.live.rewind_drag();
        self.catch_up();
    }

    /// Whether a drag goes on although the document has nothing of it for now.
    pub(crate) fn is_drag_at_its_start(&self) -> bool {
        self.live.is_drag_at_its_start()
    }

    /// Makes one undo step of the drag, if it has changed anything.
    pub fn finish_drag(&mut self) {
        self.finish_drag_in_run(None);
    }

    /// With a `run`, the drag joins the last step of that run.
    pub(crate) fn finish_drag_in_run(&mut self, run: Option<u64>) {
        let Some(held_back) = self.live.held_back_drag() else {
            self.live.finish_drag(run);
            return self.catch_up();
        };
        let size = self.size_of_selected_lines().max(self.selection_size());
        self.operate(held_back.label.clone(), size, move |state| {
            state.live.finish_held_back_drag(held_back, run);
            state.catch_up();
        });
    }

    pub(crate) fn cancel_drag(&mut self) {
        self.perform(String::new(), Action::Cancel);
    }

    /// Leaves it to the caller to take back what the drag has done to the document.
    pub(crate) fn forget_drag(&mut self) {
        self.live.forget_drag();
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.live.is_dragging()
    }

    /// The selected objects, while they are being dragged.
    pub(crate) fn dragged_objects(&self) -> Option<&DraggedObjects> {
        self.live.dragged_objects()
    }

    /// The selected notes, without what a drag of them has done so far.
    pub(crate) fn notes_before_drag(&self) -> Vec<&Note> {
        match self.dragged_objects().and_then(DraggedObjects::before) {
            Some(before) if !before.notes.is_empty() => before.all_notes().collect(),
            Some(_) | None => self
                .objects()
                .notes(self.chart())
                .map(|(_, note)| note)
                .collect(),
        }
    }

    /// The same as [`Self::notes_before_drag`], for events. Each comes with its line and lane.
    pub(crate) fn events_before_drag(&self) -> Vec<(ObjectId, Lane, &Event)> {
        match self.dragged_objects().and_then(DraggedObjects::before) {
            Some(before) if !before.events.is_empty() => before.all_events().collect(),
            Some(_) | None => self.edited_objects().events(self.chart()).collect(),
        }
    }

    /// A selected note as it was before the drag under way, moved as far as that has gone.
    pub(crate) fn note_as_dragged(&self, note: &Note) -> Note {
        self.dragged_objects()
            .map_or_else(|| note.clone(), |dragged| dragged.moved_note(note))
    }

    /// The same as [`Self::note_as_dragged`], for an event.
    pub(crate) fn event_as_dragged(&self, lane: Lane, event: &Event) -> Event {
        self.live.event_as_dragged(lane, event)
    }

    pub(crate) fn version_question(&self) -> Option<&VersionQuestion> {
        self.live.version_question()
    }

    /// If the user agrees, raises the version and makes the edit that needed it.
    pub(crate) fn answer_version_question(&mut self, agrees: bool) {
        self.live.answer_version_question(agrees);
        self.catch_up();
    }
}

/// The current line.
impl ChartState {
    /// `None` only if the chart has no lines.
    pub(crate) fn line(&self) -> Option<CurrentLine> {
        self.line
    }

    pub(crate) fn played_line(&self) -> Option<&PlayedLine> {
        self.line.map(|line| &*self.playback().lines()[line.index])
    }

    /// The tempo of the current line, which may have a BPM factor.
    pub(crate) fn tempo(&self) -> &TempoMap {
        self.played_line()
            .map_or(self.playback().tempo(), |played| &played.tempo)
    }

    /// The current line's nearest beat on the grid, or on an onset if the user snaps to those.
    pub(crate) fn snap(&self, seconds: f64) -> Beat {
        self.snap_by(self.tempo(), seconds)
    }

    pub(crate) fn snap_by(&self, tempo: &TempoMap, seconds: f64) -> Beat {
        if self.grid.snaps_to_onsets
            && let Some(beat) = super::timing::beat_on_onset(self, tempo, seconds)
        {
            return beat;
        }
        Beat::nearest(tempo.beat_at(seconds), self.grid.division)
    }

    /// Going to another line drops the selection. Does nothing if there is no such line.
    pub fn choose_line(&mut self, index: usize) {
        self.close_effect();
        let line = line_at(self.chart(), index);
        if line.is_some() && line != self.line {
            self.line = line;
            self.selection = Selection::Nothing;
            self.selection_changed();
        }
        if self.page == Page::Selection && self.objects().is_empty() {
            self.page = Page::Line;
        }
    }
}

/// The notes that are proposed between two selected ones.
impl ChartState {
    /// The settings of the fill that is open, or else of the last one.
    pub(crate) fn fill(&self) -> Fill {
        self.fill
    }

    pub(crate) fn open_fill(&self) -> Option<&OpenFill> {
        self.open_fill.as_ref()
    }

    /// It stays open for as long as exactly two notes are selected.
    pub(crate) fn start_fill(&mut self, fill: Fill) {
        self.fill = fill;
        self.open_fill = OpenFill::between(self.objects(), self.chart(), fill);
    }

    pub(crate) fn close_fill(&mut self) -> Option<OpenFill> {
        self.open_fill.take()
    }
}

fn line_at(chart: &Chart, index: usize) -> Option<CurrentLine> {
    let id = chart.lines.get(index)?.id();
    Some(CurrentLine { id, index })
}

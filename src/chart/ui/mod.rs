//! The editor for Re:PhiEdit charts. [`ChartEditor`] holds what all panels share: the document, its
//! playback, the playhead, the selection and the current line. Each panel is a module that keeps
//! its own view and gesture.

mod arrange;
mod beat_grid;
mod commands;
mod curves;
mod event_commands;
mod event_dialogs;
mod files;
mod inspector;
mod line_list;
mod lines;
mod notes;
mod overview;
mod perform;
pub mod preview;
mod prompt;
mod sound;
mod surroundings;
mod toolbar;

use std::collections::HashSet;
use std::path::PathBuf;

use egui::{Context, Pos2, Ui};

use self::curves::Curves;
use self::inspector::Page;
use super::editing::player::Player;
use super::editing::selection::{ListId, Selection};
use super::model::{Beat, Chart, Lane, Property};
use super::playback::{Follower, Playback, PlayedLine, TempoMap};
use crate::audio::{self, Clock};
use crate::commands::{Command, CommandState};
use crate::document::{AnyDocument, Document, ObjectId, Place, Problem};
use crate::tr;
use crate::widgets::editor::{Editor, EditorKind, Host};
use crate::widgets::icons;
use crate::widgets::theme::Hue;

pub static KIND: EditorKind = EditorKind {
    formats: super::FORMATS,
    name: "chart-kind",
    summary: "chart-summary",
    icon: icons::ICON_TIMELINE.codepoint,
    accent: Hue::Pink,
    new_command: &commands::NEW,
    new_from_file: Some((&files::NEW_FROM_SONG, &super::SONG)),
    blank: super::convert::BLANK,
    menus: &[
        &commands::MENU,
        &arrange::MENU,
        &lines::MENU,
        &notes::commands::MENU,
        &event_commands::MENU,
        &sound::MENU,
        &preview::MENU,
    ],
    sample: &[
        (
            "first-light.json",
            include_bytes!("../../../assets/samples/chart/first-light.json"),
        ),
        ("first-light.ogg", audio::SAMPLE_MUSIC),
        (
            "first-light.png",
            include_bytes!("../../../assets/samples/chart/first-light.png"),
        ),
    ],
    side_fraction: 0.28,
    is_in_subfolder: |_| false,
    create: |document| {
        Box::new(ChartEditor::new(
            document
                .into_typed()
                .ok()
                .expect("the format opens a chart"),
        ))
    },
};

/// What the tab shows of the current line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    Notes,
    Curves,
    Both,
}

impl View {
    fn has_notes(self) -> bool {
        self != Self::Curves
    }
}

pub struct ChartEditor {
    document: Document<Chart>,
    /// Both are brought up to date by [`Self::catch_up`].
    playback: Playback,
    seen_version: u64,
    follower: Follower,
    pending: perform::Pending,
    player: Player,
    sound: sound::Sound,
    adoption: Option<files::Adoption>,
    surroundings: surroundings::SurroundingsWork,
    /// The entry of the package that the selection and the current line belong to.
    open_chart: String,
    preview: preview::Preview,
    selection: Selection,
    /// The current line, by id and by the index that it last had.
    line: Option<(ObjectId, usize)>,
    /// Where a new event goes. The lanes show its layer.
    lane: Lane,
    /// Steps of the grid in a beat.
    division: u32,
    curves: Curves,
    field: notes::Field,
    /// EventSubset by the room that there is, when the tab is first drawn.
    view: Option<View>,
    tree: line_list::Tree,
    overview: overview::Overview,
    clipboard: arrange::Clipboard,
    prompt: Option<prompt::Prompt>,
    tool_dialog: event_dialogs::ToolDialog,
    page: Page,
    selected_events: inspector::selected_events::SelectedEvents,
    note_page: inspector::note::NotePage,
    /// Asks the line list to scroll to the current line.
    wants_line_in_view: bool,
    hidden_lines: HashSet<ObjectId>,
    solo_lines: HashSet<ObjectId>,
}

impl ChartEditor {
    fn new(document: Document<Chart>) -> Self {
        Self {
            playback: Follower::first_playback(document.model()),
            follower: Follower::default(),
            pending: perform::Pending::default(),
            seen_version: document.version(),
            player: Player::default(),
            sound: sound::Sound::default(),
            adoption: None,
            surroundings: surroundings::SurroundingsWork::default(),
            open_chart: document.model().surroundings.name.clone(),
            preview: preview::Preview::default(),
            selection: Selection::default(),
            line: document.model().lines.first().map(|line| (line.id(), 0)),
            lane: Lane::new(0, Property::MoveX),
            division: 4,
            curves: Curves::default(),
            field: notes::Field::default(),
            view: None,
            tree: line_list::Tree::default(),
            overview: overview::Overview::default(),
            clipboard: arrange::Clipboard::default(),
            prompt: None,
            tool_dialog: event_dialogs::ToolDialog::default(),
            page: Page::Line,
            selected_events: inspector::selected_events::SelectedEvents::default(),
            note_page: inspector::note::NotePage::default(),
            wants_line_in_view: false,
            hidden_lines: HashSet::new(),
            solo_lines: HashSet::new(),
            document,
        }
    }

    pub fn chart(&self) -> &Chart {
        self.document.model()
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Where a beat and a value of a lane in view lie on the screen.
    pub fn lane_point(&self, property: Property, beat: f64, value: f64) -> Option<Pos2> {
        self.curves
            .point(property, self.tempo().seconds_at(beat), value)
    }

    /// Where a beat lies on the ruler.
    pub fn ruler_point(&self, beat: f64) -> Pos2 {
        self.curves.ruler_point(self.tempo().seconds_at(beat))
    }

    fn played_line(&self) -> Option<&PlayedLine> {
        self.line.map(|(_, index)| &*self.playback.lines()[index])
    }

    /// That of the current line.
    fn tempo(&self) -> &TempoMap {
        self.played_line()
            .map_or(self.playback.tempo(), |played| &played.tempo)
    }

    fn snap(&self, seconds: f64) -> Beat {
        Beat::nearest(self.tempo().beat_at(seconds), self.division)
    }

    /// Of the song or the chart, whichever is later.
    fn end_seconds(&self) -> f64 {
        self.player
            .song_end()
            .unwrap_or_default()
            .max(self.playback.end())
    }

    fn catch_up(&mut self) {
        if self.seen_version == self.document.version() {
            return;
        }
        self.seen_version = self.document.version();
        let chart = self.document.model();
        if chart.package.is_some() && self.open_chart != chart.surroundings.name {
            // Every chart counts its ids from the same start, so these would name objects of the
            // new one.
            self.open_chart.clone_from(&chart.surroundings.name);
            self.selection.clear();
            self.tree.marked.clear();
            self.hidden_lines.clear();
            self.solo_lines.clear();
            self.line = None;
        }
        Follower::follow(&mut self.playback, chart);
        if !self.document.is_mid_gesture() {
            self.selection.prune(chart);
        }
        // A solo on a line that is gone would hide all the others for good.
        self.solo_lines.retain(|id| chart.line_index(*id).is_some());
        // When the line is gone, the one that took its place is current.
        let index = self
            .line
            .map_or(0, |(id, index)| chart.line_index(id).unwrap_or(index));
        self.line = chart
            .lines
            .len()
            .checked_sub(1)
            .map(|last| index.min(last))
            .map(|at| (chart.lines[at].id(), at));
    }

    /// A drag is described from the chart as it was, so it ends before anything else may change
    /// that.
    fn settle(&mut self) {
        let open_hold = self.field.open_hold.take();
        self.cancel_gesture();
        self.field.open_hold = open_hold;
        self.document.cancel();
        self.catch_up();
    }

    fn choose_line(&mut self, index: usize) {
        let line = self.chart().lines.get(index).map(|line| (line.id(), index));
        if line.is_some() && line != self.line {
            self.line = line;
            self.selection.clear();
            self.tree.marked.clear();
            self.wants_line_in_view = true;
        }
        if self.page == Page::Selection && self.selection.is_empty() {
            self.page = Page::Line;
        }
    }

    fn select_event(&mut self, line: ObjectId, lane: Lane, event: ObjectId) {
        self.selection = Selection::of(ListId::Events { line, lane }, [event]);
        (self.lane, self.page) = (lane, Page::Selection);
    }

    /// Makes its line the current one.
    pub fn select_note(&mut self, line: ObjectId, note: ObjectId) {
        if let Some(index) = self.chart().line_index(line) {
            self.choose_line(index);
            self.selection = Selection::of(ListId::Notes { line }, [note]);
            self.page = Page::Selection;
        }
    }

    /// While any line is solo, only those are shown. This is a way of looking, and changes nothing
    /// in the chart.
    pub fn is_line_shown(&self, line: ObjectId) -> bool {
        if self.solo_lines.is_empty() {
            !self.hidden_lines.contains(&line)
        } else {
            self.solo_lines.contains(&line)
        }
    }

    fn show_playhead(&mut self) {
        self.curves.axis.show(self.player.seconds());
    }

    fn scrub_in_view(&mut self, seconds: f64) {
        self.scrub_to(seconds);
        self.show_playhead();
    }

    /// Moves the playhead and keeps it in view.
    fn go_to(&mut self, seconds: f64) {
        self.player.seek(seconds.max(self.player.start()));
        self.show_playhead();
    }
}

impl Editor for ChartEditor {
    fn document(&self) -> &dyn AnyDocument {
        &self.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        self.catch_up();
        self.update_surroundings(host);
        self.follower
            .update(&mut self.playback, self.document.model(), host.waker);
        self.update_files(host);
        self.update_sound(context, host);
        self.update_preview(host);
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.catch_up();
        self.field.forget_pointer();
        self.curves.pointed = None;
        self.prompt_ui(ui, host);
        if !self.selection.is_empty() {
            self.tree.marked.clear();
        }
        if self.preview.is_large {
            return self.large_preview_ui(ui, host);
        }
        self.toolbar_ui(ui, host);
        self.overview_ui(ui, host);
        self.line_list_ui(ui, host);
        self.views_ui(ui, host);
        self.event_dialogs_ui(ui, host);
        self.paint_screen();
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.catch_up();
        self.screen_ui(ui, host);
    }

    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.catch_up();
        self.pages_ui(ui, host);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        match command {
            _ if preview::COMMANDS.contains(&command) => self.preview_command_state(command),
            _ if files::COMMANDS.contains(&command) => self.file_command_state(command),
            _ if sound::MENU.contains(command) => self.sound_command_state(command),
            _ if event_commands::MENU.contains(command) => self.event_command_state(command),
            _ if notes::commands::MENU.contains(command) => self.note_command_state(command),
            _ if arrange::MENU.contains(command) => self.arrange_command_state(command),
            _ if lines::MENU.contains(command) => self.line_command_state(command),
            _ if overview::COMMANDS.contains(&command) => self.bookmark_command_state(command),
            _ => self.state_of(command),
        }
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        self.settle();
        match command {
            // As in RPE, where R makes a hold among the notes and an event among the events.
            _ if *command == notes::commands::PLACE_HOLD
                && let Some((lane, beat)) = self.curves.pointed =>
            {
                self.lane = lane;
                self.add_event(lane, beat, host);
            }
            _ if preview::COMMANDS.contains(&command) => self.run_preview_command(command),
            _ if files::COMMANDS.contains(&command) => self.run_file_command(command, host),
            _ if sound::MENU.contains(command) => self.run_sound_command(command, context),
            _ if event_commands::MENU.contains(command) => {
                self.show_curves();
                self.run_event_command(command, host);
            }
            _ if notes::commands::MENU.contains(command) => self.run_note_command(command),
            _ if arrange::MENU.contains(command) => {
                self.run_arrange_command(command, context, host)
            }
            _ if lines::MENU.contains(command) => self.run_line_command(command, context),
            _ if overview::COMMANDS.contains(&command) => self.run_bookmark_command(command),
            _ => self.run(command),
        }
    }

    fn can_copy(&self) -> bool {
        !(self.selection.is_empty() && self.tree.marked.is_empty())
    }

    fn copy(&self) -> Option<String> {
        self.copy_text()
    }

    fn delete_copied(&mut self, _: &mut Host) {
        self.settle();
        if self.selection.is_empty() {
            self.delete_lines()
        } else {
            self.delete_selection()
        }
    }

    fn paste(&mut self, text: &str, context: &Context, host: &mut Host) {
        self.settle();
        self.paste_text(text, context, host);
    }

    fn cancel_gesture(&mut self) {
        self.field.cancel_gesture();
        self.note_page.cancel_gesture();
        self.tree.is_dragging = false;
        self.preview.cancel_gesture();
        self.curves.cancel_gesture();
        self.forget_draft();
    }

    fn reveal(&mut self, place: &Place) {
        self.catch_up();
        self.page = Page::Chart;
        let Place::Object { id, .. } = *place else {
            return;
        };
        for (index, line) in self.chart().lines.clone().into_iter().enumerate() {
            let event = line.lists().find_map(|(lane, list)| {
                list.events
                    .iter()
                    .find(|event| event.origin.id == id)
                    .map(|event| (lane, event.start_time))
            });
            let note = line
                .notes
                .iter()
                .find(|note| note.origin.id == id)
                .map(|note| note.start_time);
            if line.id() == id || event.is_some() || note.is_some() {
                self.choose_line(index);
                self.page = Page::Line;
                if let Some((lane, _)) = event {
                    self.select_event(line.id(), lane, id);
                    self.show_curves();
                }
                if note.is_some() {
                    self.select_note(line.id(), id);
                    self.show_notes();
                }
                if let Some(beat) = event.map(|(_, beat)| beat).or(note) {
                    self.go_to(self.tempo().seconds(beat));
                }
                return;
            }
        }
    }

    fn fix(&mut self, problem: &Problem, _: &mut Host) {
        self.quick_fix(problem);
    }

    fn saved(&mut self, _: &mut Host) {
        self.surroundings.notice_folder_change();
    }

    fn folder_changed(&mut self) {
        self.surroundings.notice_folder_change();
        if self.chart().package.is_none() && !self.player.problems().is_empty() {
            self.player.forget_sounds();
        }
    }

    fn path_chosen(&mut self, command: &Command, path: PathBuf, host: &mut Host) {
        self.adopt_file(command, path, host);
    }

    fn selection_for_scripts(&self) -> serde_json::Value {
        let [notes, events] = self.selection.positions(self.chart());
        let line = self.line.map(|(_, index)| index + 1);
        serde_json::json!({ "notes": notes, "events": events, "line": line, "seconds": self.player.seconds() })
    }

    fn status(&self) -> Vec<String> {
        let seconds = self.player.seconds();
        let beat = format!("{:.2}", self.tempo().beat_at(seconds));
        let mut status = vec![tr!(
            "chart-status-time",
            time = clock_text(seconds),
            beat = beat
        )];
        if !self.selection.is_empty() {
            status.push(tr!("chart-status-selected", count = self.selection.len()));
        }
        if let Clock::Silent(_) = self.player.transport.clock() {
            status.push(tr!("chart-status-silent"));
        }
        status
    }

    fn live_problems(&self) -> &[Problem] {
        self.player.problems()
    }

    fn is_busy(&self) -> bool {
        self.adoption.is_some()
            || self.surroundings.is_busy()
            || self.is_sound_busy()
            || self.preview.is_loading()
            || !self.playback.is_complete_for(self.chart())
    }
}

/// Such as `1:02.500`.
fn clock_text(seconds: f64) -> String {
    let milliseconds = (seconds.abs() * 1000.0).round() as u64;
    let sign = if seconds < 0.0 && milliseconds > 0 {
        "-"
    } else {
        ""
    };
    format!(
        "{sign}{}:{:02}.{:03}",
        milliseconds / 60_000,
        milliseconds / 1000 % 60,
        milliseconds % 1000
    )
}

//! The editor for Re:PhiEdit charts. [`ChartEditor`] lays out the panels and routes commands to
//! them. Each panel keeps its own view and gesture, and is lent the [`ChartState`].

mod arrangement;
mod backdrop;
mod batch;
mod beat_grid;
mod chosen_pack;
mod clipboard;
mod colours;
mod commands;
mod curves;
mod dialogs;
mod hand_play;
mod inspector;
mod kind;
mod labels;
mod lines;
mod menus;
mod notes;
mod overview;
mod passage_ruler;
pub mod preview;
mod shader;
mod status;
mod surroundings;
mod time_views;
mod toolbar;
mod transport;
mod upright;
pub mod video;
mod viewpoint;

use std::path::PathBuf;

use egui::{Context, Pos2, Rect, Ui};
use glam::DVec2;

use self::batch::BatchDialog;
pub use self::chosen_pack::ChosenPack;
use self::commands::{EffectCommand, EventCommand, FileChooser, FileCommand, StateCommand, report};
use self::dialogs::{
    ArrangeDialog, BeatsDialog, EventToolDialog, Paster, PatternDialog, TempoFinder, VersionDialog,
};
use self::hand_play::HandPanel;
use self::inspector::Inspector;
pub use self::kind::KIND;
use self::lines::{LineCommand, LineList};
use self::menus::ChartCommand;
use self::notes::NoteCommand;
use self::overview::Overview;
use self::preview::{Preview, PreviewCommand};
use self::surroundings::Surroundings;
use self::time_views::TimeViews;
use self::transport::TransportBar;
use self::video::{VideoCommand, VideoDialog};
use self::viewpoint::Viewpoint;
use super::editing::clip::Clipboard;
use super::editing::pasting::Pasting;
use super::editing::player::Player;
use super::editing::{ChartState, Page, View};
use super::model::{Chart, Property};
use super::playback::scene::Scene;
use crate::audio::Output;
use crate::commands::{Command, CommandState};
use crate::document::operation::{AnyOperable, Operable};
use crate::document::{Action, AnyDocument, Document, ObjectId, Place, Problem};
use crate::widgets::code_editor::CodeEditor;
use crate::widgets::editor::{ClipboardCommand, Editor, Host};
use crate::widgets::theme::Hue;
use crate::widgets::{controls, lessons};

const ACCENT: Hue = Hue::Pink;

pub struct ChartEditor {
    state: ChartState,
    clipboard: Clipboard,
    paster: Paster,
    files: FileChooser,
    surroundings: Surroundings,
    transport: TransportBar,
    lines: LineList,
    views: TimeViews,
    overview: Overview,
    preview: Preview,
    hand_play: HandPanel,
    video_dialog: VideoDialog,
    inspector: Inspector,
    arrange_dialog: ArrangeDialog,
    batch_dialog: BatchDialog,
    beats_dialog: BeatsDialog,
    pattern_dialog: PatternDialog,
    event_tool_dialog: EventToolDialog,
    version_dialog: VersionDialog,
    tempo_finder: TempoFinder,
}

impl ChartEditor {
    fn new(document: Document<Chart>) -> Self {
        let state = ChartState::new(document);
        Self {
            clipboard: Clipboard::default(),
            paster: Paster::default(),
            files: FileChooser::default(),
            surroundings: Surroundings::default(),
            transport: TransportBar::default(),
            lines: LineList::new(&state),
            views: TimeViews::default(),
            overview: Overview::default(),
            preview: Preview::default(),
            hand_play: HandPanel::default(),
            video_dialog: VideoDialog::default(),
            inspector: Inspector::default(),
            arrange_dialog: ArrangeDialog::default(),
            batch_dialog: BatchDialog::default(),
            beats_dialog: BeatsDialog::default(),
            pattern_dialog: PatternDialog::default(),
            event_tool_dialog: EventToolDialog::default(),
            version_dialog: VersionDialog::default(),
            tempo_finder: TempoFinder::new(state.chart()),
            state,
        }
    }

    pub fn state(&self) -> &ChartState {
        &self.state
    }

    pub fn player(&self) -> &Player {
        &self.state.player
    }

    pub fn player_mut(&mut self) -> &mut Player {
        &mut self.state.player
    }

    /// Where the sound goes in place of the machine's own device.
    pub fn send_sound_to(&mut self, output: Output) {
        self.transport.connect(output, &mut self.state);
    }

    pub fn is_line_shown(&self, line: ObjectId) -> bool {
        self.state.visibility.is_shown(line)
    }

    /// What the preview shows.
    pub fn scene(&self) -> Scene {
        self.preview.scene(&self.state)
    }

    /// Where a place in the scene lies in the window.
    pub fn screen_point(&self, place: DVec2) -> Option<Pos2> {
        self.preview.point(place)
    }

    /// Where a place along the current line and a beat lie in the note field.
    pub fn field_point(&self, x: f64, beat: f64) -> Pos2 {
        self.views
            .notes
            .point(x, self.state.tempo().seconds_at(beat))
    }

    /// Where a beat and a value of a lane in view lie in the window.
    pub fn lane_point(&self, property: Property, beat: f64, value: f64) -> Option<Pos2> {
        let seconds = self.state.tempo().seconds_at(beat);
        self.views.curves.point(property, seconds, value)
    }

    /// Where one of the chart's effects lies on their track, by its place in the list.
    pub fn clip_rect(&self, index: usize) -> Option<Rect> {
        self.views.curves.clip_rect(&self.state, index)
    }

    /// Where a beat lies on the ruler.
    pub fn ruler_point(&self, beat: f64) -> Pos2 {
        self.views
            .curves
            .ruler_point(self.state.tempo().seconds_at(beat))
    }

    /// Where a beat lies in the arrangement: in the row of a line or, with none, on its ruler.
    pub fn arrangement_point(&self, line: Option<usize>, beat: f64) -> Pos2 {
        self.views
            .arrangement
            .point(line, self.state.tempo().seconds_at(beat))
    }

    fn drop_drags(&mut self) {
        self.views.drop_drags();
        self.lines.drop_drag();
        self.batch_dialog.close();
        self.preview.drop_drag();
    }

    /// A drag is described from the chart as it was, so it must end before anything else changes
    /// the chart.
    fn settle(&mut self) {
        self.drop_drags();
        self.state.cancel_drag();
    }

    fn tab_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let state = &mut self.state;
        TimeViews::choose_first_view(ui, state);
        controls::toolbar(ui, |ui| {
            self.transport.ui(ui, state, host);
            toolbar::tools_ui(ui, state, host);
        });
        self.overview.ui(ui, state, host);
        if state.view != Some(View::Arrangement) {
            self.lines.ui(ui, state, host, |ui, state, host| {
                self.surroundings.chart_switch_ui(ui, state, host);
            });
            batch::together_bar(ui, state, host);
        }
        self.views.ui(ui, state, host);
    }
}

impl Editor for ChartEditor {
    fn document(&self) -> &dyn AnyDocument {
        self.state.document()
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        self.state.document_mut()
    }

    fn operable(&mut self) -> Option<&mut dyn AnyOperable> {
        Some(&mut self.state)
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        self.state.catch_up();
        self.surroundings.follow_folder(&mut self.state, host);
        if let Some(name) = self.surroundings.take_ready_chart(&self.state, host) {
            self.settle();
            self.state.open_other_chart(name);
        }
        let state = &mut self.state;
        state.update_playback(host.waker);
        self.files.update(state, host);
        self.transport.update(context, state, host);
        let place_of = |point| self.preview.place(point).unwrap_or_default();
        self.hand_play.update(context, state, place_of);
        self.views.notes.update(context, state);
        self.views.curves.follow_playhead(state);
        self.views.arrangement.update();
        let song = state.player.transport.song();
        self.views.backdrop.follow(
            song.filter(|_| self.transport.shows_spectrogram()),
            host.waker,
        );
        self.tempo_finder
            .update(context, state, host, &self.views.backdrop);
        self.preview.update(state, host);
        self.preview.update_effects(context, state, host);
        self.views.shader.update(state, host);
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.state.catch_up();
        self.views.notes.forget_pointer();
        self.views.curves.forget_pointer();
        self.arrange_dialog.show(ui, &mut self.state);
        self.batch_dialog.show(ui, &mut self.state);
        self.beats_dialog.show(ui, &mut self.state);
        if let Some(clip) = self.pattern_dialog.show(ui, host) {
            let pasting = Pasting {
                beat: Some(self.state.snap(self.state.player.seconds())),
                ..Pasting::default()
            };
            Paster::paste(clip, pasting, &mut self.state);
        } else {
            // Not in the same frame, or the Enter that chose the pattern would answer this too.
            Paster::question_ui(ui, &mut self.state);
        }
        self.lines.dialog_ui(ui, &mut self.state);
        self.overview.dialog_ui(ui, &mut self.state);
        let aspect = self.preview.screen_aspect();
        self.hand_play.result_ui(ui, aspect, &mut self.state, host);
        self.video_dialog.show(ui, &self.state, host);
        if self.state.hand_play.run().is_some() {
            self.preview.hand_play_ui(ui, &mut self.state, |ui, state| {
                self.hand_play.bar_ui(ui, state);
            });
        } else if self.preview.is_large() {
            self.preview
                .large_ui(ui, &mut self.state, host, |ui, state, host| {
                    self.transport.ui(ui, state, host);
                });
        } else {
            self.tab_ui(ui, host);
        }
        self.version_dialog.show(ui, &mut self.state);
        self.event_tool_dialog.show(ui, &mut self.state);
        self.preview.picker_ui(ui, &mut self.state, host);
        self.preview.paint(ui, &self.state, host);
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.state.catch_up();
        self.preview.side_ui(ui, &mut self.state, host);
    }

    fn late_preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.preview_ui(ui, host);
        self.preview.paint(ui, &self.state, host);
    }

    fn enlarging_command(&self) -> Option<&'static Command> {
        Some(PreviewCommand::Large.command())
    }

    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.state.catch_up();
        self.inspector.ui(ui, &mut self.state, host);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        let state = &self.state;
        let Some(command) = ChartCommand::of(command) else {
            return CommandState::Disabled;
        };
        let is_hidden = self.preview.is_large() && !command.suits_large_preview();
        if is_hidden || state.hand_play.run().is_some() {
            return CommandState::Disabled;
        }
        match command {
            ChartCommand::View(command) => command.state(state),
            ChartCommand::Grid(command) => command.state(state),
            ChartCommand::Bookmarks(command) => command.state(state),
            ChartCommand::Pages(command) => command.state(state),
            ChartCommand::Files(command) => command.state(state),
            ChartCommand::Video(command) => command.state(state),
            ChartCommand::Hand(command) => command.state(state),
            ChartCommand::Selection(command) => command.state(state),
            ChartCommand::Batch(command) => command.state(state),
            ChartCommand::Passages(command) => command.state(state),
            ChartCommand::Lines(command) => command.state(state),
            ChartCommand::SeveralLines(command) => command.state(state),
            ChartCommand::Notes(command) => self.views.notes.command_state(command, state),
            ChartCommand::Events(command) => command.state(state),
            ChartCommand::Effects(command) => command.state(state),
            ChartCommand::Transport(command) => self.transport.command_state(command, state),
            ChartCommand::Playhead(command) => command.state(state),
            ChartCommand::Song(command) => command.state(state),
            ChartCommand::Preview(command) => self.preview.command_state(command, state),
        }
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        let Some(command) = ChartCommand::of(command) else {
            return;
        };
        self.settle();
        let state = &mut self.state;
        // The arrangement has lines where the other views have lanes, and no list of lines.
        let command = match command {
            other if state.view != Some(View::Arrangement) => other,
            ChartCommand::Events(EventCommand::PreviousLane) => {
                ChartCommand::Lines(LineCommand::Previous)
            }
            ChartCommand::Events(EventCommand::NextLane) => ChartCommand::Lines(LineCommand::Next),
            ChartCommand::Lines(LineCommand::Find) => {
                state.view = Some(View::Both);
                command
            }
            other => other,
        };
        // As in RPE, R makes a hold among the notes and an event among the events.
        let version = state.document().version();
        if command == ChartCommand::Notes(NoteCommand::PlaceHold)
            && let Some(result) = self.views.curves.place_by_key(state)
        {
            if state.document().version() != version {
                lessons::learn(context, "chart-empty-lane");
            }
            return report(host, result);
        }
        match command {
            ChartCommand::View(command) => self.views.run(command, state),
            ChartCommand::Grid(command) => command.run(state),
            ChartCommand::Bookmarks(command) => self.overview.run(command, state),
            ChartCommand::Pages(command) => self.inspector.run(command, state),
            ChartCommand::Files(command) => command.run(state, host, &mut self.surroundings),
            ChartCommand::Selection(command) => {
                command.run(
                    state,
                    context,
                    host,
                    &mut self.arrange_dialog,
                    &mut self.paster,
                );
            }
            ChartCommand::Passages(command) => {
                command.run(
                    state,
                    host,
                    &mut self.beats_dialog,
                    &mut self.pattern_dialog,
                );
            }
            ChartCommand::Batch(command) => self.batch_dialog.run(command, state),
            ChartCommand::Lines(command) => {
                self.lines.run(command, state, &self.clipboard);
            }
            ChartCommand::SeveralLines(command) => self.batch_dialog.run_on_lines(command, state),
            ChartCommand::Notes(command) => self.views.notes.run(command, state, context),
            ChartCommand::Events(command) => {
                let result =
                    command.run(state, &mut self.views.curves, &mut self.event_tool_dialog);
                report(host, result);
            }
            ChartCommand::Effects(command) => {
                let result = command.run(state, host, || self.preview.open_picker());
                report(host, result);
            }
            ChartCommand::Transport(command) => self.transport.run(command, state, context),
            ChartCommand::Playhead(command) => command.run(state, context),
            ChartCommand::Song(command) => command.run(state, context, &mut self.tempo_finder),
            ChartCommand::Preview(command) => self.preview.run(command, state, host),
            ChartCommand::Video(command) => self.video_dialog.run(command, host),
            ChartCommand::Hand(command) => {
                let aspect = self.preview.screen_aspect();
                self.hand_play.run(command, aspect, context, state, host);
            }
        }
    }

    fn take_raw_input(&mut self, events: &mut Vec<egui::Event>) {
        self.hand_play.catch(events, &self.state);
        self.views.notes.catch(events);
    }

    fn can_copy(&self) -> bool {
        !self.state.selection().is_empty() || self.state.is_effect_selected()
    }

    fn copy_selection(&mut self, command: ClipboardCommand, _: &Context) {
        let is_cut = command == ClipboardCommand::Cut && !self.preview.is_large();
        self.settle();
        clipboard::copy(&mut self.state, self.clipboard.clone(), command, is_cut);
    }

    fn paste(&mut self, text: String, context: &Context, host: &mut Host) {
        if self.preview.is_large() {
            return;
        }
        self.settle();
        let beat = self.views.pointed_beat(&self.state);
        let pasting = self.paster.take_request(context, beat);
        let pointed = self.views.curves.pointed_seconds();
        let clipboard = self.clipboard.clone();
        clipboard::paste(&mut self.state, clipboard, text, pasting, pointed, host);
    }

    fn code_editor(&mut self) -> Option<&mut CodeEditor> {
        self.views.shader.code_editor()
    }

    fn cancel_gesture(&mut self) {
        self.drop_drags();
        self.views.notes.leave_hold();
        self.views.curves.leave_event();
        self.state.forget_drag();
    }

    fn reveal(&mut self, place: &Place) {
        self.state.catch_up();
        if let Place::Object { id, .. } = *place {
            self.state.reveal(id);
        } else {
            self.state.page = Page::Chart;
        }
    }

    fn fix(&mut self, problem: &Problem, _: &mut Host) {
        let Some(label) = problem.fix.clone() else {
            return;
        };
        let (problem, size) = (problem.clone(), self.state.whole_size());
        self.state.operate(label.clone(), size, move |state| {
            if let Some(edit) = super::check::fix(state.chart(), &problem) {
                state.perform_on_named_lines(label, Action::Apply(edit));
            }
        });
    }

    fn saved(&mut self, _: &mut Host) {
        self.surroundings.notice_folder_change();
    }

    fn folder_changed(&mut self) {
        self.surroundings.notice_folder_change();
        if self.state.chart().package.is_none() && !self.state.player.problems().is_empty() {
            self.state.player.forget_sounds();
        }
    }

    fn path_chosen(&mut self, command: &Command, path: PathBuf, host: &mut Host) {
        let of_effect = || EffectCommand::of(command).and_then(EffectCommand::file_use);
        if let Some(purpose) = FileCommand::of(command)
            .and_then(FileCommand::file_use)
            .or_else(of_effect)
        {
            self.files.adopt(purpose, path, &self.state, host);
        } else if VideoCommand::of(command).is_some() {
            self.video_dialog.start(path, &self.state, host);
        }
    }

    fn viewpoint(&self) -> Option<serde_json::Value> {
        serde_json::to_value(Viewpoint::of(
            &self.state,
            &self.views.notes,
            &self.views.curves,
        ))
        .ok()
    }

    fn return_to(&mut self, viewpoint: serde_json::Value) {
        if let Ok(viewpoint) = serde_json::from_value::<Viewpoint>(viewpoint) {
            viewpoint.restore(
                &mut self.state,
                &mut self.views.notes,
                &mut self.views.curves,
            );
        }
    }

    fn selection_for_scripts(&self) -> serde_json::Value {
        let state = &self.state;
        let [notes, events] = state.objects().positions(state.chart());
        serde_json::json!({
            "notes": notes,
            "events": events,
            "line": state.line().map(|line| line.index + 1),
            "seconds": state.player.seconds(),
        })
    }

    fn status(&self) -> Vec<String> {
        status::of(&self.state)
    }

    fn live_problems(&self) -> &[Problem] {
        self.state.player.problems()
    }

    fn is_between_previews(&self) -> bool {
        self.state.is_drag_at_its_start()
    }

    fn is_busy(&self) -> bool {
        self.files.is_busy()
            || self.surroundings.is_busy()
            || self.state.player.is_busy()
            || self.state.player.is_finding_onsets()
            || self.views.backdrop.is_working()
            || self.views.arrangement.is_busy()
            || self.transport.is_busy()
            || self.tempo_finder.is_working()
            || self.preview.is_loading()
            || self.views.shader.is_busy()
            || !self.state.playback().is_complete_for(self.state.chart())
    }
}

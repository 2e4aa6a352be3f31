//! The chart menu, and what each of its commands does.

use egui::Context;

use super::ChartEditor;
use super::inspector::Page;
use crate::chart::model::{Beat, Lane, Property};
use crate::commands::{Command, CommandState, Menu};
use crate::widgets::editor::Host;
use crate::widgets::icons;

pub static NEW: Command = Command::new("chart-new", icons::ICON_TIMELINE.codepoint, &[]);
pub static PLAY: Command = Command::new("chart-play", icons::ICON_PLAY_ARROW.codepoint, &["Space"]);
pub static TO_START: Command = Command::new("chart-to-start", icons::ICON_SKIP_PREVIOUS.codepoint, &["Home"]);
pub static STEP_BACK: Command = Command::new("chart-step-back", icons::ICON_CHEVRON_LEFT.codepoint, &["ArrowLeft"]);
pub static STEP_ON: Command = Command::new("chart-step-on", icons::ICON_CHEVRON_RIGHT.codepoint, &["ArrowRight"]);
pub static RELOAD_SONG: Command = Command::new("chart-reload-song", icons::ICON_REFRESH.codepoint, &[]);
pub static ADD_EVENT: Command = Command::new("chart-add-event", icons::ICON_ADD.codepoint, &["A", "Insert"]);
pub static DELETE: Command = Command::new("chart-delete", icons::ICON_DELETE.codepoint, &["Delete", "Backspace"]);
pub static PREVIOUS_EVENT: Command = Command::new("chart-previous-event", "", &["Comma"]);
pub static NEXT_EVENT: Command = Command::new("chart-next-event", "", &["Period"]);
pub static PREVIOUS_LANE: Command = Command::new("chart-previous-lane", "", &["ArrowUp"]);
pub static NEXT_LANE: Command = Command::new("chart-next-lane", "", &["ArrowDown"]);
pub static NEXT_LAYER: Command = Command::new("chart-next-layer", icons::ICON_LAYERS.codepoint, &["L"]);
pub static ADD_LINE: Command = Command::new("chart-add-line", icons::ICON_PLAYLIST_ADD.codepoint, &[]);
pub static DELETE_LINE: Command = Command::new("chart-delete-line", icons::ICON_PLAYLIST_REMOVE.codepoint, &[]);
pub static RAISE_LINE: Command = Command::new("chart-raise-line", icons::ICON_ARROW_UPWARD.codepoint, &[]);
pub static LOWER_LINE: Command = Command::new("chart-lower-line", icons::ICON_ARROW_DOWNWARD.codepoint, &[]);
pub static PREVIOUS_LINE: Command = Command::new("chart-previous-line", "", &["PageUp"]);
pub static NEXT_LINE: Command = Command::new("chart-next-line", "", &["PageDown"]);
pub static FRAME: Command = Command::new("chart-frame", icons::ICON_FIT_SCREEN.codepoint, &["F"]);
pub static SETTINGS: Command = Command::new("chart-settings", icons::ICON_TUNE.codepoint, &[]);

pub static MENU: Menu = Menu {
    title: "chart-kind",
    sections: &[
        &[&PLAY, &TO_START, &STEP_BACK, &STEP_ON, &FRAME],
        &[&ADD_EVENT, &DELETE, &PREVIOUS_EVENT, &NEXT_EVENT, &PREVIOUS_LANE, &NEXT_LANE, &NEXT_LAYER],
        &[&ADD_LINE, &DELETE_LINE, &RAISE_LINE, &LOWER_LINE, &PREVIOUS_LINE, &NEXT_LINE],
        &[&SETTINGS, &RELOAD_SONG],
    ],
};

impl ChartEditor {
    pub(super) fn state_of(&self, command: &Command) -> CommandState {
        let is = |commands: &[&Command]| commands.contains(&command);
        let index = self.line.map(|(_, index)| index);
        CommandState::enabled_if(match () {
            () if is(&[&DELETE]) => !self.selection.is_empty(),
            () if is(&[&ADD_EVENT, &DELETE_LINE, &PREVIOUS_EVENT, &NEXT_EVENT]) => index.is_some(),
            () if is(&[&RAISE_LINE, &PREVIOUS_LINE]) => index.is_some_and(|index| index > 0),
            () if is(&[&LOWER_LINE, &NEXT_LINE]) => index.is_some_and(|index| index + 1 < self.chart().lines.len()),
            () if is(&[&RELOAD_SONG]) => !self.chart().meta.song.is_empty(),
            () => true,
        })
    }

    pub(super) fn run(&mut self, command: &Command, context: &Context, host: &mut Host) {
        let index = self.line.map_or(0, |(_, index)| index);
        match command {
            _ if *command == PLAY => self.play_or_pause(context.input(|input| input.time)),
            _ if *command == TO_START => self.go_to(self.player.start()),
            _ if *command == STEP_BACK => self.step(-1.0),
            _ if *command == STEP_ON => self.step(1.0),
            _ if *command == FRAME => self.frame(),
            _ if *command == ADD_EVENT => self.add_event(self.lane, self.snap(self.player.seconds()), host),
            _ if *command == DELETE => self.delete_selection(),
            _ if *command == PREVIOUS_EVENT => self.select_neighbour(-1),
            _ if *command == NEXT_EVENT => self.select_neighbour(1),
            _ if *command == PREVIOUS_LANE => self.shift_lane(-1),
            _ if *command == NEXT_LANE => self.shift_lane(1),
            _ if *command == NEXT_LAYER => {
                let next = self.lane.layer().map_or(0, |layer| layer + 1);
                self.choose_layer((next < self.layer_count()).then_some(next));
            }
            _ if *command == ADD_LINE => self.add_line(),
            _ if *command == DELETE_LINE => self.delete_line(),
            _ if *command == RAISE_LINE => self.swap_lines(index.saturating_sub(1)),
            _ if *command == LOWER_LINE => self.swap_lines(index),
            _ if *command == PREVIOUS_LINE => self.choose_line(index.saturating_sub(1)),
            _ if *command == NEXT_LINE => self.choose_line(index + 1),
            _ if *command == SETTINGS => self.page = Page::Chart,
            _ if *command == RELOAD_SONG => self.player.forget_song(),
            _ => {}
        }
        context.request_repaint();
    }

    fn play_or_pause(&mut self, now: f64) {
        if self.player.transport.is_playing() {
            return self.player.transport.pause();
        }
        if self.player.song_end().is_some() && self.player.seconds() >= self.end_seconds() {
            self.player.seek(self.player.start());
        }
        self.curves.axis.show(self.player.seconds());
        self.player.transport.play(now);
    }

    /// To the next line of the grid in this direction.
    fn step(&mut self, direction: f64) {
        let division = f64::from(self.division);
        let steps = (self.tempo().beat_at(self.player.seconds()) * division + direction * 0.501).round();
        self.go_to(self.tempo().seconds(Beat::nearest(steps / division, self.division)));
    }

    fn frame(&mut self) {
        let times = self.selection.events(self.chart()).map(|(.., event)| [event.start_time, event.end_time]);
        let selected = times.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let whole = [self.player.start(), self.end_seconds().max(4.0)];
        self.curves.axis.frame(selected.map_or(whole, |beats| beats.map(|beat| self.tempo().seconds(beat))));
    }

    /// RPE's four, and any more that the current line has.
    pub(super) fn layer_count(&self) -> usize {
        let used = self.played_line().and_then(|played| played.line.layers.iter().rposition(Option::is_some));
        used.map_or(0, |last| last + 1).max(4)
    }

    /// `None` is the extended events.
    pub(super) fn choose_layer(&mut self, layer: Option<usize>) {
        if layer != self.lane.layer() {
            let layered = if self.lane.property.is_extended() { Property::MoveX } else { self.lane.property };
            self.lane = layer.map_or(Lane::new(0, Property::ScaleX), |layer| Lane::new(layer, layered));
            self.selection.clear();
        }
    }

    /// Those of the current layer.
    pub(super) fn lanes(&self) -> Vec<Lane> {
        let properties: &[Property] =
            if self.lane.layer().is_some() { &Property::LAYERED } else { &Property::EXTENDED };
        properties.iter().map(|&property| Lane::new(self.lane.layer().unwrap_or(0), property)).collect()
    }

    fn shift_lane(&mut self, by: isize) {
        let lanes = self.lanes();
        let index = lanes.iter().position(|lane| *lane == self.lane).unwrap_or(0);
        self.lane = lanes[index.saturating_add_signed(by).min(lanes.len() - 1)];
    }
}

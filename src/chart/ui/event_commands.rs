//! The Events menu, and what each of its commands does.

use super::ChartEditor;
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Event, Lane, Property};
use crate::chart::selection::ListId;
use crate::commands::{Command, CommandState, Menu};
use crate::document::{Action, Severity};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::icons;

pub static ADD_EVENT: Command = Command::new("chart-add-event", icons::ICON_ADD.codepoint, &["A", "Insert"]);
pub static PREVIOUS_EVENT: Command = Command::new("chart-previous-event", "", &["Comma"]);
pub static NEXT_EVENT: Command = Command::new("chart-next-event", "", &["Period"]);
pub static PREVIOUS_LANE: Command = Command::new("chart-previous-lane", "", &["ArrowUp"]);
pub static NEXT_LANE: Command = Command::new("chart-next-lane", "", &["ArrowDown"]);
pub static NEXT_LAYER: Command = Command::new("chart-next-layer", icons::ICON_LAYERS.codepoint, &["L"]);

pub static MENU: Menu = Menu {
    title: "chart-events-menu",
    sections: &[&[&ADD_EVENT], &[&PREVIOUS_EVENT, &NEXT_EVENT, &PREVIOUS_LANE, &NEXT_LANE, &NEXT_LAYER]],
};

impl ChartEditor {
    pub(super) fn event_command_state(&self, _: &Command) -> CommandState {
        CommandState::enabled_if(self.line.is_some())
    }

    pub(super) fn run_event_command(&mut self, command: &Command, host: &mut Host) {
        match command {
            _ if *command == ADD_EVENT => self.add_event(self.lane, self.snap(self.player.seconds()), host),
            _ if *command == PREVIOUS_EVENT => self.select_neighbour(-1),
            _ if *command == NEXT_EVENT => self.select_neighbour(1),
            _ if *command == PREVIOUS_LANE => self.shift_lane(-1),
            _ if *command == NEXT_LANE => self.shift_lane(1),
            _ if *command == NEXT_LAYER => {
                let next = self.lane.layer().map_or(0, |layer| layer + 1);
                self.choose_layer((next < self.layer_count()).then_some(next));
            }
            _ => {}
        }
    }

    /// It holds the value that the lane has there, for a beat or until the next event.
    pub(super) fn add_event(&mut self, lane: Lane, start: Beat, host: &mut Host) {
        let Some(played) = self.played_line() else { return };
        let (line, start) = (played.line.id(), start.max(Beat::ZERO));
        let events = played.line.events(lane);
        if events.iter().any(|event| (event.start_time..event.end_time).contains(&start)) {
            let message = tr!("chart-no-room", property = lane.property.label(), beat = start.to_string());
            return host.toast(Severity::Note, message);
        }
        let later_starts = events.iter().map(|event| event.start_time).filter(|other| *other > start);
        let end = later_starts.fold(start + Beat::whole(1), Beat::min);
        let value =
            played.track(lane).map_or(lane.property.neutral(), |track| track.value(played.tempo.seconds(start)));
        let event = Event::new(start, end, value.clone(), value);
        let id = event.origin.id;
        self.perform(tr!("chart-step-add-event"), Action::Apply(Edit::put_events(line, lane, vec![event])));
        self.select_event(line, lane, id);
    }

    /// Selects the event beside the one selected in the current lane or, with none, the one at the playhead.
    pub(super) fn select_neighbour(&mut self, by: isize) {
        let Some(played) = self.played_line() else { return };
        let Some(track) = played.track(self.lane) else { return };
        let (line, lane, segments) = (played.line.id(), self.lane, track.segments());
        let id = |index: usize| track.event(&segments[index]).origin.id;
        let selected =
            (0..segments.len()).find(|&index| self.selection.contains(ListId::Events { line, lane }, id(index)));
        let beside = selected.map(|index| index.saturating_add_signed(by).min(segments.len() - 1));
        let index = beside.unwrap_or_else(|| track.index_at(self.player.seconds() + 1e-9));
        let (event, start) = (id(index), segments[index].start);
        self.select_event(line, lane, event);
        self.go_to(start);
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

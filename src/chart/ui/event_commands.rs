//! The Events menu, and what each of its commands does.

use super::ChartEditor;
use super::event_dialogs::Tool;
use super::inspector::Page;
use crate::chart::edit::Edit;
use crate::chart::editing::events::{EventSubset, Rewrite, number_for, puts_of, set_easing};
use crate::chart::editing::selection::ListId;
use crate::chart::model::{Beat, Event, Lane, Layer, Property, Value};
use crate::chart::playback::{EASINGS, easing_index};
use crate::commands::{Command, CommandState, Menu};
use crate::document::{Action, Severity};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::icons;

pub static ADD_EVENT: Command = Command::new(
    "chart-add-event",
    icons::ICON_ADD.codepoint,
    &["A", "Insert"],
);
pub static PREVIOUS_EVENT: Command = Command::new("chart-previous-event", "", &["Comma"]);
pub static NEXT_EVENT: Command = Command::new("chart-next-event", "", &["Period"]);
pub static PREVIOUS_LANE: Command = Command::new("chart-previous-lane", "", &["ArrowUp"]);
pub static NEXT_LANE: Command = Command::new("chart-next-lane", "", &["ArrowDown"]);
pub static NEXT_LAYER: Command =
    Command::new("chart-next-layer", icons::ICON_LAYERS.codepoint, &["L"]);
pub static SELECT_LANE: Command = Command::new(
    "chart-select-lane",
    icons::ICON_SELECT_ALL.codepoint,
    &["Shift+A"],
);
pub static SPLIT: Command = Command::new(
    "chart-split-events",
    icons::ICON_CALL_SPLIT.codepoint,
    &["K"],
);
pub static MERGE: Command = Command::new(
    "chart-merge-events",
    icons::ICON_CALL_MERGE.codepoint,
    &["J"],
);
pub static STICK: Command = Command::new(
    "chart-stick-events",
    icons::ICON_CONVERSION_PATH.codepoint,
    &["U"],
);
pub static BAKE: Command = Command::new(
    "chart-bake-events",
    icons::ICON_STAIRS.codepoint,
    &["Shift+K"],
);
pub static SIMPLIFY: Command = Command::new(
    "chart-simplify-events",
    icons::ICON_COMPRESS.codepoint,
    &["Shift+J"],
);
pub static CLONE: Command = Command::new(
    "chart-clone-events",
    icons::ICON_LIBRARY_ADD.codepoint,
    &["Shift+U"],
);
pub static NEXT_EASING: Command = Command::new("chart-next-easing", "", &["G"]);
pub static PREVIOUS_EASING: Command = Command::new("chart-previous-easing", "", &["Shift+G"]);
pub static CLEAR_LAYER: Command =
    Command::new("chart-clear-layer", icons::ICON_LAYERS_CLEAR.codepoint, &[]);
pub static REMOVE_LAYER: Command = Command::new("chart-remove-layer", "", &[]);

pub static TOOLS: &[&Command] = &[&SPLIT, &MERGE, &STICK, &BAKE, &SIMPLIFY, &CLONE];

pub static MENU: Menu = Menu {
    title: "chart-events-menu",
    groups: &[&[
        &[&ADD_EVENT],
        TOOLS,
        &[&NEXT_EASING, &PREVIOUS_EASING],
        &[
            &SELECT_LANE,
            &PREVIOUS_EVENT,
            &NEXT_EVENT,
            &PREVIOUS_LANE,
            &NEXT_LANE,
        ],
        &[&NEXT_LAYER, &CLEAR_LAYER, &REMOVE_LAYER],
    ]],
};

impl ChartEditor {
    pub(super) fn event_command_state(&self, command: &Command) -> CommandState {
        let Some(played) = self.played_line() else {
            return CommandState::Disabled;
        };
        let mut lists = played
            .line
            .lists()
            .filter(|(lane, _)| lane.layer() == self.lane.layer());
        CommandState::enabled_if(match command {
            _ if *command == CLEAR_LAYER => lists.any(|(_, list)| !list.events.is_empty()),
            _ if *command == REMOVE_LAYER => lists.next().is_some(),
            _ if *command == MERGE || *command == SIMPLIFY => self.selection.len() > 1,
            _ if [&STICK, &BAKE, &CLONE, &NEXT_EASING, &PREVIOUS_EASING].contains(&command) => {
                !self.selection.is_empty()
            }
            _ => true,
        })
    }

    pub(super) fn run_event_command(&mut self, command: &Command, host: &mut Host) {
        let chosen = || EventSubset::all(self.chart(), &self.playback, &self.selection);
        match command {
            _ if *command == ADD_EVENT => {
                self.add_event(self.lane, self.snap(self.player.seconds()), host)
            }
            _ if *command == SPLIT => self.split_events(host),
            _ if *command == MERGE => {
                let rewrites = chosen().iter().map(EventSubset::merge).collect();
                self.rewrite_events(
                    tr!("chart-step-merge-events"),
                    rewrites,
                    tr!("chart-merge-nothing"),
                    host,
                );
            }
            _ if *command == STICK => {
                let rewrites = chosen().iter().map(EventSubset::stick).collect();
                self.rewrite_events(
                    tr!("chart-step-stick-events"),
                    rewrites,
                    tr!("chart-stick-nothing"),
                    host,
                );
            }
            _ if *command == BAKE => self.tool_dialog.open(Tool::Bake),
            _ if *command == SIMPLIFY => self.tool_dialog.open(Tool::Simplify),
            _ if *command == CLONE => self.tool_dialog.open(Tool::Clone),
            _ if *command == NEXT_EASING => self.step_easing(1),
            _ if *command == PREVIOUS_EASING => self.step_easing(EASINGS.len() - 1),
            _ if *command == CLEAR_LAYER => self.empty_layer(tr!("chart-step-clear-layer"), true),
            _ if *command == REMOVE_LAYER => {
                self.empty_layer(tr!("chart-step-remove-layer"), false)
            }
            _ if *command == SELECT_LANE => self.select_spans(&[self.lane], [f64::MIN, f64::MAX]),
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

    /// Makes one step of them and selects what they leave. `if_nothing` is said when they change
    /// nothing.
    pub(super) fn rewrite_events(
        &mut self,
        label: String,
        rewrites: Vec<Rewrite>,
        if_nothing: String,
        host: &mut Host,
    ) {
        let Some(edit) = Rewrite::edit(rewrites) else {
            return host.toast(Severity::Note, if_nothing);
        };
        for (line, lane, events) in puts_of(&edit) {
            self.selection.extend(
                ListId::Events { line, lane },
                events.iter().map(|event| event.origin.id),
            );
        }
        self.page = Page::Selection;
        self.perform(label, Action::Apply(edit));
    }

    /// Those that are selected or, if none of them is at the playhead, the one in the current lane.
    fn split_events(&mut self, host: &mut Host) {
        let beat = self.snap(self.player.seconds());
        let selected = EventSubset::all(self.chart(), &self.playback, &self.selection);
        let mut rewrites: Vec<Rewrite> = selected.iter().map(|list| list.split(beat)).collect();
        if rewrites.iter().all(|rewrite| rewrite.put.is_empty()) {
            let lane = self
                .played_line()
                .and_then(|played| EventSubset::such_that(played, self.lane, |_| true));
            rewrites = lane.iter().map(|list| list.split(beat)).collect();
        }
        if rewrites.iter().any(|rewrite| !rewrite.put.is_empty()) {
            self.selection.clear();
        }
        let if_nothing = tr!("chart-split-nothing", beat = beat.to_string());
        self.rewrite_events(tr!("chart-step-split-events"), rewrites, if_nothing, host);
    }

    /// Gives every selected event the easing that is this many after the first one's.
    fn step_easing(&mut self, by: usize) {
        let Some((.., first)) = self.selection.events(self.chart()).next() else {
            return;
        };
        let easing = ((easing_index(first.easing) + by) % EASINGS.len()) as i32 + 1;
        let edit = self
            .selection
            .change_events(self.chart(), |_, event| set_easing(event, easing));
        self.perform(
            tr!("chart-step-change", field = tr!("chart-easing")),
            Action::Apply(edit),
        );
    }

    /// A layer that is not kept leaves a `null`, so that later ones keep their numbers.
    fn empty_layer(&mut self, label: String, is_kept: bool) {
        let Some(line) = self.played_line().map(|played| &played.line) else {
            return;
        };
        let (mut layers, mut extended) = (line.layers.clone(), line.extended.clone());
        let Some(layer) = self
            .lane
            .layer()
            .map_or(Some(&mut extended), |index| layers.get_mut(index))
        else {
            return;
        };
        *layer = layer.take().filter(|_| is_kept).map(|old| {
            let properties: Vec<Property> = old.lists.iter().map(|list| list.property).collect();
            Layer {
                origin: old.origin,
                ..Layer::empty(&properties)
            }
        });
        if self
            .lane
            .layer()
            .is_some_and(|index| index + 1 == layers.len())
        {
            layers.truncate(
                layers
                    .iter()
                    .rposition(Option::is_some)
                    .map_or(0, |last| last + 1),
            );
        }
        self.perform(
            label,
            Action::Apply(Edit::Layers {
                line: line.id(),
                layers,
                extended,
            }),
        );
    }

    /// It holds the value that the lane has there, for a beat or until the next event.
    pub(super) fn add_event(&mut self, lane: Lane, start: Beat, host: &mut Host) {
        let Some(played) = self.played_line() else {
            return;
        };
        let (line, start) = (played.line.id(), start.max(Beat::ZERO));
        let events = played.line.events(lane);
        if events
            .iter()
            .any(|event| (event.start_time..event.end_time).contains(&start))
        {
            let message = tr!(
                "chart-no-room",
                property = lane.property.label(),
                beat = start.to_string()
            );
            return host.toast(Severity::Note, message);
        }
        let later_starts = events
            .iter()
            .map(|event| event.start_time)
            .filter(|other| *other > start);
        let end = later_starts.fold(start + Beat::whole(1), Beat::min);
        let value = played.track(lane).map_or(lane.property.neutral(), |track| {
            track.value(played.tempo.seconds(start))
        });
        let value = if let Value::Number(number) = value {
            number_for(lane.property, number)
        } else {
            value
        };
        let event = Event::new(start, end, value.clone(), value);
        let id = event.origin.id;
        self.perform(
            tr!("chart-step-add-event"),
            Action::Apply(Edit::put_events(line, lane, vec![event])),
        );
        self.select_event(line, lane, id);
    }

    /// Selects the event beside the one selected in the current lane or, with none, the one at the
    /// playhead.
    pub(super) fn select_neighbour(&mut self, by: isize) {
        let Some(played) = self.played_line() else {
            return;
        };
        let Some(track) = played.track(self.lane) else {
            return;
        };
        let (line, lane, segments) = (played.line.id(), self.lane, track.segments());
        let id = |index: usize| track.event(&segments[index]).origin.id;
        let selected = (0..segments.len()).find(|&index| {
            self.selection
                .contains(ListId::Events { line, lane }, id(index))
        });
        let beside = selected.map(|index| index.saturating_add_signed(by).min(segments.len() - 1));
        let index = beside.unwrap_or_else(|| track.index_at(self.player.seconds() + 1e-9));
        let (event, start) = (id(index), segments[index].start);
        self.select_event(line, lane, event);
        self.go_to(start);
    }

    /// RPE's four, and any more that the current line has.
    pub(super) fn layer_count(&self) -> usize {
        let used = self
            .played_line()
            .and_then(|played| played.line.layers.iter().rposition(Option::is_some));
        used.map_or(0, |last| last + 1).max(4)
    }

    /// `None` is the extended events.
    pub(super) fn choose_layer(&mut self, layer: Option<usize>) {
        if layer != self.lane.layer() {
            let layered = if self.lane.property.is_extended() {
                Property::MoveX
            } else {
                self.lane.property
            };
            self.lane = layer.map_or(Lane::new(0, Property::ScaleX), |layer| {
                Lane::new(layer, layered)
            });
            self.selection.clear();
        }
    }

    /// Those of the current layer.
    pub(super) fn lanes(&self) -> Vec<Lane> {
        let properties: &[Property] = if self.lane.layer().is_some() {
            &Property::LAYERED
        } else {
            &Property::EXTENDED
        };
        properties
            .iter()
            .map(|&property| Lane::new(self.lane.layer().unwrap_or(0), property))
            .collect()
    }

    fn shift_lane(&mut self, by: isize) {
        let lanes = self.lanes();
        let index = lanes
            .iter()
            .position(|lane| *lane == self.lane)
            .unwrap_or(0);
        self.lane = lanes[index.saturating_add_signed(by).min(lanes.len() - 1)];
    }
}

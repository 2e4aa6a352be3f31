//! Selecting and rewriting the events of the current line, and moving between its lanes.

use super::events::{EventSubset, Links, Rewrite, puts_of, set_easing};
use super::picked::Picked;
use super::selection::{ListId, Objects};
use super::{Change, ChartState, Refusal, View};
use crate::chart::edit::Edit;
use crate::chart::model::{Lane, Layer, Property};
use crate::chart::playback::{EASINGS, easing_index};
use crate::document::{Action, ObjectId};
use crate::tr;

/// RPE shows this many layers, whether or not a line uses them.
const USUAL_LAYERS: usize = 4;

impl ChartState {
    /// Brings the lanes into sight, if they are not.
    pub(crate) fn show_curves(&mut self) {
        if matches!(self.view, Some(View::Notes | View::Arrangement)) {
            self.view = Some(View::Both);
        }
    }

    /// The lanes of the open effect or else of the current layer, from top to bottom.
    pub(crate) fn lanes(&self) -> Vec<Lane> {
        if let Some(open) = self.open_effect() {
            return open.lanes().to_vec();
        }
        let layer = self.lane.layer();
        let properties: &[Property] = match layer {
            Some(_) => &Property::LAYERED,
            None => &Property::EXTENDED,
        };
        properties
            .iter()
            .map(|&property| Lane::new(layer.unwrap_or(0), property))
            .collect()
    }

    /// Makes the lane this many below the current one current.
    pub(crate) fn step_lane(&mut self, by: isize) {
        let lanes = self.lanes();
        let current = lanes.iter().position(|lane| *lane == self.lane);
        let index = current.unwrap_or(0).saturating_add_signed(by);
        self.lane = lanes
            .get(index)
            .or(lanes.last())
            .copied()
            .unwrap_or(self.lane);
    }

    /// The usual layers, and any more that the current line has.
    pub(crate) fn layer_count(&self) -> usize {
        let last_used = self
            .played_line()
            .and_then(|played| played.line.layers.iter().rposition(Option::is_some));
        last_used.map_or(0, |last| last + 1).max(USUAL_LAYERS)
    }

    /// `None` is the extended events. The selection stays, so that it can span layers.
    pub(crate) fn choose_layer(&mut self, layer: Option<usize>) {
        self.close_effect();
        if layer == self.lane.layer() {
            return;
        }
        self.lane = match layer {
            None => Lane::new(0, Property::ScaleX),
            Some(layer) if self.lane.property.is_extended() => Lane::new(layer, Property::MoveX),
            Some(layer) => Lane::new(layer, self.lane.property),
        };
    }

    /// The extended events come after the last layer, and the first layer after them.
    pub(crate) fn choose_next_layer(&mut self) {
        if self.open_effect().is_some() {
            return self.close_effect();
        }
        let next = self.lane.layer().map_or(0, |layer| layer + 1);
        self.choose_layer((next < self.layer_count()).then_some(next));
    }

    /// Linking X and Y adds the twins of the selected events to the selection.
    pub(crate) fn switch_path_link(&mut self) {
        self.lane_options.links_x_and_y ^= true;
        self.change_selection(|_| {});
    }

    pub(crate) fn has_upright_lanes(&self) -> bool {
        self.lane_options.is_upright && self.view == Some(View::Both)
    }

    /// Makes its lane the current one.
    pub(crate) fn select_event(&mut self, line: ObjectId, lane: Lane, event: ObjectId) {
        self.select(Objects::of(ListId::Events { line, lane }, [event]));
        self.lane = lane;
    }

    /// Adds to the selection the events in these lanes of the current line that play within these
    /// seconds.
    pub(crate) fn select_events_within(&mut self, lanes: &[Lane], [from, to]: [f64; 2]) {
        for &lane in lanes {
            let Some(played) = self.lane_owner() else {
                return;
            };
            let Some(track) = played.track(lane) else {
                continue;
            };
            let ids: Vec<ObjectId> = track.segments()
                [track.index_at(from - 1e-9)..=track.index_at(to)]
                .iter()
                .filter(|segment| segment.end >= from && segment.start <= to)
                .map(|segment| track.event(segment).origin.id)
                .collect();
            let line = played.line.id();
            self.change_selection(|objects| objects.extend(ListId::Events { line, lane }, ids));
        }
    }

    /// Adds all events of this lane of the current line to the selection.
    pub(crate) fn select_lane(&mut self, lane: Lane) {
        self.select_events_within(&[lane], [f64::MIN, f64::MAX]);
    }

    /// Selects the event beside the one selected in the current lane or, with none, the one at the
    /// playhead.
    pub(crate) fn select_neighbour(&mut self, by: isize) {
        let Some(played) = self.lane_owner() else {
            return;
        };
        let line = played.line.id();
        let lane = self.lane;
        let Some(track) = played.track(lane) else {
            return;
        };
        let segments = track.segments();
        let id = |index: usize| track.event(&segments[index]).origin.id;
        let list = ListId::Events { line, lane };
        let selected = (0..segments.len()).find(|&index| self.objects().contains(list, id(index)));
        let index = match selected {
            Some(index) => index.saturating_add_signed(by).min(segments.len() - 1),
            None => track.index_at(self.player.seconds() + 1e-9),
        };
        let start = segments[index].start;
        self.select_event(line, lane, id(index));
        self.player.go_to(start);
    }

    /// The selected events, list by list.
    pub(crate) fn selected_events(&self) -> Vec<EventSubset<'_>> {
        EventSubset::all(self.chart(), self.playback(), self.edited_objects())
    }

    /// Splits the selected events at the playhead. If none of them is there, it splits the event in
    /// the current lane.
    pub(crate) fn split_events(&mut self) -> Result<(), Refusal> {
        let beat = self.snap_in_lanes(self.player.seconds());
        let selected = self.selected_events();
        let mut rewrites: Vec<Rewrite> = selected.iter().map(|list| list.split(beat)).collect();
        if rewrites.iter().all(|rewrite| rewrite.put.is_empty()) {
            let lanes = self.lane_options.lanes_with(self.lane);
            let lines = self.playback().lines().iter().map(|played| &**played);
            let selected = lines.filter(|played| self.is_line_selected(played.line.id()));
            // Only the one or the others have such lanes.
            rewrites = (selected.chain(self.played_effect()))
                .flat_map(|played| {
                    let whole = |lane: &Lane| EventSubset::such_that(played, *lane, |_| true);
                    lanes.iter().filter_map(whole)
                })
                .map(|list| list.split(beat))
                .collect();
        }
        let edit = Rewrite::edit(rewrites)
            .ok_or_else(|| tr!("chart-split-nothing", beat = beat.to_string()))?;
        self.deselect_objects();
        self.rewrite_events(tr!("chart-step-split-events"), edit);
        Ok(())
    }

    pub(crate) fn merge_events(&mut self) -> Result<(), Refusal> {
        let rewrites = self
            .selected_events()
            .iter()
            .map(EventSubset::merge)
            .collect();
        let edit = Rewrite::edit(rewrites).ok_or_else(|| tr!("chart-merge-nothing"))?;
        self.rewrite_events(tr!("chart-step-merge-events"), edit);
        Ok(())
    }

    /// Starts each selected event at the value that the one before it ends on.
    pub(crate) fn stick_events(&mut self) -> Result<(), Refusal> {
        let rewrites = self
            .selected_events()
            .iter()
            .map(EventSubset::stick)
            .collect();
        let edit = Rewrite::edit(rewrites).ok_or_else(|| tr!("chart-stick-nothing"))?;
        self.rewrite_events(tr!("chart-step-stick-events"), edit);
        Ok(())
    }

    /// Applies the edit, and adds the events that it puts to the selection.
    pub(crate) fn rewrite_events(&mut self, label: String, edit: Edit) {
        self.change_selection(|objects| {
            for (line, lane, events) in puts_of(&edit) {
                let ids = events.iter().map(|event| event.origin.id);
                objects.extend(ListId::Events { line, lane }, ids);
            }
        });
        self.apply(label, edit);
    }

    /// Gives every selected event the easing that is this many after the first one's.
    pub(crate) fn step_easing(&mut self, by: i32) {
        let Some((.., first)) = self.objects().events(self.chart()).next() else {
            return;
        };
        let easing = (easing_index(first.easing) as i32 + by).rem_euclid(EASINGS.len() as i32) + 1;
        let change = Change::events(move |_, event| set_easing(event, easing));
        let label = tr!("chart-step-change", field = tr!("chart-easing"));
        self.change_selected(label, Action::Apply(change));
    }

    /// The selected events take the values and easing of that link group. Group 0 is none.
    pub(crate) fn link_events(&mut self, group: i32) {
        let mut links = Links::of(self.chart());
        let mut picked = Picked::events_of(self.edited_objects(), self.chart());
        for list in &mut picked.events {
            for event in &mut list.events {
                links.join(group, list.line, list.lane, event);
            }
        }
        let label = tr!("chart-step-change", field = tr!("chart-link-group"));
        self.apply(label, picked.into_edit());
    }

    /// Deletes the events of the current layer, and keeps its empty lists.
    pub(crate) fn clear_layer(&mut self) {
        self.replace_layer(tr!("chart-step-clear-layer"), |old| {
            let properties: Vec<Property> = old.lists.iter().map(|list| list.property).collect();
            Some(Layer {
                origin: old.origin,
                ..Layer::empty(&properties)
            })
        });
    }

    /// It leaves a `null` in the file, so that later layers keep their numbers.
    pub(crate) fn remove_layer(&mut self) {
        self.replace_layer(tr!("chart-step-remove-layer"), |_| None);
    }

    fn replace_layer(&mut self, label: String, replace: impl FnOnce(Layer) -> Option<Layer>) {
        let Some(line) = self.played_line().map(|played| &played.line) else {
            return;
        };
        let mut layers = line.layers.clone();
        let mut extended = line.extended.clone();
        let layer = match self.lane.layer() {
            Some(index) => layers.get_mut(index),
            None => Some(&mut extended),
        };
        let Some(layer) = layer else { return };
        *layer = layer.take().and_then(replace);
        if self.lane.layer().map(|index| index + 1) == Some(layers.len()) {
            let last_used = layers.iter().rposition(Option::is_some);
            layers.truncate(last_used.map_or(0, |last| last + 1));
        }
        let edit = Edit::Layers {
            line: line.id(),
            layers,
            extended,
        };
        self.apply(label, edit);
    }
}

//! Adding an event, and then setting where it ends.

use super::events::{Part, Shift, TimeLimits, lead_in_from, number_for};
use super::selection::{ListId, Objects};
use super::{Change, ChartState, Refusal, effects};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Event, Lane, Property, Value};
use crate::chart::playback::{PlayedLine, SpeedRule, easing_index, is_neutral_until_it_starts};
use crate::document::Action;
use crate::document::list_edit::ListEdit;
use crate::tr;

/// An event that has just been added and is selected, whose other end is still to be chosen.
pub(crate) struct OpenEvent {
    lane: Lane,
    start: Beat,
    end: Beat,
    start_limits: TimeLimits,
    end_limits: TimeLimits,
    /// Names the undo step that added it, which setting its end joins.
    run: u64,
    /// The edits that take its lead-ins away again, should it reach back over them.
    lead_in_removals: Vec<Edit>,
    /// Any change to the chart or the selection closes it.
    selection_stamp: u64,
}

impl OpenEvent {
    /// Adds an event as [`add_event`] does.
    pub(crate) fn add(state: &mut ChartState, lane: Lane, start: Beat) -> Result<Self, Refusal> {
        let run = state.version();
        let [start, end] = put_event(state, lane, start)?;
        let selected = state.selected_events();
        let limits = |part| TimeLimits::of(&selected, part, state.grid.step());
        let [start_limits, end_limits] = [Part::Start, Part::End].map(limits);
        let lead_in_removals = add_lead_ins(state, run);
        Ok(Self {
            lane,
            start,
            end,
            start_limits,
            end_limits,
            run,
            lead_in_removals,
            selection_stamp: state.selection_stamp(),
        })
    }

    pub(crate) fn lane(&self) -> Lane {
        self.lane
    }

    pub(crate) fn run(&self) -> u64 {
        self.run
    }

    pub(crate) fn is_open(&self, state: &ChartState) -> bool {
        self.selection_stamp == state.selection_stamp()
    }

    /// The beats that it covers if its other end is at `beat`, which may be before its start. It
    /// stops short of its neighbours, and keeps its length if `beat` is the start itself.
    pub(crate) fn span_to(&self, beat: Beat) -> [Beat; 2] {
        let earlier = self.start + self.start_limits.clamp(beat - self.start);
        if beat > self.start {
            [
                self.start,
                self.end + self.end_limits.clamp(beat - self.end),
            ]
        } else if earlier < self.start {
            [earlier, self.start]
        } else {
            [self.start, self.end]
        }
    }

    pub(crate) fn close_at(self, beat: Beat, state: &mut ChartState) {
        let [start, end] = self.span_to(beat);
        if start < self.start {
            join_step(state, self.run, self.lead_in_removals);
        }
        let shifts = [
            (Part::Start, start - self.start),
            (Part::End, end - self.end),
        ];
        let change = Change::events(move |lane, event| {
            for (part, time) in shifts {
                Shift { time, value: 0.0 }.apply(part, lane.property, event);
            }
        });
        state.change_selected(tr!("chart-step-add-event"), Action::Merge(self.run, change));
        add_lead_ins(state, self.run);
    }
}

/// Adds an event to the current line and selects it. It holds the value that the lane has there,
/// for a beat or until the next event, and has the easing of the event before it. In a path it gets
/// a twin.
pub(crate) fn add_event(state: &mut ChartState, lane: Lane, start: Beat) -> Result<(), Refusal> {
    OpenEvent::add(state, lane, start).map(drop)
}

/// Phira runs the first curve of a lane backwards until it starts. So each new event that is the
/// first of its lane gets another before it, which holds its start value from beat 0, or from the
/// start of its effect. Returns the edits that remove those again.
fn add_lead_ins(state: &mut ChartState, run: u64) -> Vec<Edit> {
    let chart = state.chart();
    let (mut additions, mut removals) = (Vec::new(), Vec::new());
    for (line, lane, event) in state.edited_objects().events(chart) {
        let effect = lane.uniform().and_then(|_| chart.extra.effect(line));
        let (opening, runs_backwards) = match effect {
            Some(effect) => (effect.start, !effect.is_video()),
            None => (Beat::ZERO, !is_neutral_until_it_starts(lane.property)),
        };
        let mut others = chart.events(line, lane).iter();
        if runs_backwards
            && event.start_time > opening
            && others.all(|other| other.start_time >= event.start_time)
        {
            let hold = lead_in_from(opening, event);
            let change = ListEdit::remove(vec![hold.origin.id]);
            removals.push(Edit::Events { line, lane, change });
            additions.push(Edit::put_events(line, lane, vec![hold]));
        }
    }
    join_step(state, run, additions);
    removals
}

fn join_step(state: &mut ChartState, run: u64, edits: Vec<Edit>) {
    if !edits.is_empty() {
        let action = Action::Merge(run, Edit::Batch(edits));
        state.perform_on_named_lines(tr!("chart-step-add-event"), action);
    }
}

/// Returns the beats that the new event covers.
fn put_event(state: &mut ChartState, lane: Lane, start: Beat) -> Result<[Beat; 2], Refusal> {
    let played = state.lane_owner().ok_or_else(|| tr!("chart-no-lines"))?;
    let start = start.max(Beat::ZERO);
    let lanes = state.lane_options.lanes_with(lane);
    let mut end = start + Beat::whole(1);
    for &lane in &lanes {
        if is_taken(played, lane, start) {
            let property = lane.property.label();
            return Err(tr!(
                "chart-no-room",
                property = property,
                beat = start.to_string()
            )
            .into());
        }
        let starts = played
            .line
            .events(lane)
            .iter()
            .map(|event| event.start_time);
        end = starts.filter(|other| *other > start).fold(end, Beat::min);
    }
    // Before version 170 an easing on a speed would ask for the version to be raised.
    let can_ease = lane.property != Property::Speed
        || state.playback().speed_rule() == SpeedRule::FollowsCurve;
    let eased_like = event_before(played, lane, start).filter(|_| can_ease);
    let line = played.line.id();
    let mut added = Objects::default();
    let mut edits = Vec::new();
    for lane in lanes {
        let value =
            effects::resting_value(state, lane).unwrap_or_else(|| value_at(played, lane, start));
        let mut event = Event::new(start, end, value.clone(), value);
        if let Some(model) = eased_like {
            ease_like(model, &mut event);
        }
        added.extend(ListId::Events { line, lane }, [event.origin.id]);
        edits.push(Edit::put_events(line, lane, vec![event]));
    }
    let action = Action::Merge(state.version(), Edit::Batch(edits));
    state.perform(tr!("chart-step-add-event"), action);
    state.select(added);
    state.lane = lane;
    Ok([start, end])
}

/// Whether an event of the lane is under way at this beat, or starts there.
pub(crate) fn is_taken(played: &PlayedLine, lane: Lane, beat: Beat) -> bool {
    let mut events = played.line.events(lane).iter();
    events.any(|event| (event.start_time..event.end_time).contains(&beat))
}

/// The last event of the lane to have started before this beat.
pub(super) fn event_before(played: &PlayedLine, lane: Lane, beat: Beat) -> Option<&Event> {
    let track = played.track(lane)?;
    let index = track.index_at(played.tempo.seconds(beat) - 1e-9);
    Some(track.event(&track.segments()[index])).filter(|event| event.start_time < beat)
}

/// The cut is not taken over, since it only makes sense for the piece of a split.
pub(super) fn ease_like(model: &Event, event: &mut Event) {
    event.easing = easing_index(model.easing) as i32 + 1;
    if model.details().bezier != 0 {
        event.change_details(|details| {
            details.bezier = model.details().bezier;
            details.bezier_points = model.details().bezier_points;
        });
    }
}

fn value_at(played: &PlayedLine, lane: Lane, beat: Beat) -> Value {
    let value = played.track(lane).map_or(lane.property.neutral(), |track| {
        track.value(played.tempo.seconds(beat))
    });
    match value {
        Value::Number(number) => number_for(lane.property, number),
        other => other,
    }
}

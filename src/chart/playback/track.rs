//! One list of events, laid out in seconds.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::envelope::{Crowd, Envelope};
use super::sums::RunningSums;
use super::{Curve, TempoMap};
use crate::chart::model::{Chart, Event, EventList, NUMBER_MARK, Property, Rgb, Value};
use crate::document::json::Tracked;

/// What an easing on a speed event means, which changed twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeedRule {
    Linear,
    FollowsSlope,
    FollowsCurve,
}

impl SpeedRule {
    pub fn of(chart: &Chart) -> Self {
        match (chart.phira.eases_speed, chart.meta.played_version()) {
            // RPE 1.6.2 brought eased speed but still calls itself 160.
            (Some(false), _) | (None, ..160) => Self::Linear,
            (_, ..170) => Self::FollowsSlope,
            _ => Self::FollowsCurve,
        }
    }
}

/// An event's place in time, in chart seconds. `end` is never before `start`.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub start: f64,
    pub end: f64,
    /// When it comes to decide the value. That is its start, unless an earlier event is still
    /// running to its end then.
    pub takes_over: f64,
    index: usize,
}

impl Segment {
    pub(crate) fn is_overlapped(&self) -> bool {
        self.takes_over > self.start
    }

    fn progress(&self, seconds: f64) -> f64 {
        match seconds {
            _ if seconds < self.start => 0.0,
            _ if seconds >= self.end => 1.0,
            _ => (seconds - self.start) / (self.end - self.start),
        }
    }
}

#[derive(Clone)]
pub struct Track {
    pub(super) list: Tracked<EventList>,
    /// The segments, sorted by start.
    segments: Vec<Segment>,
    /// The list is by start too, and no two of its events overlap.
    is_in_order: bool,
    /// Only a track of speed events has one.
    speed_rule: Option<SpeedRule>,
    /// For speed, the integrals over the time that each segment decides.
    gains: RunningSums,
    integral_at_zero: f64,
    /// Made when the track is first drawn.
    envelope: OnceLock<Envelope>,
    /// Only a hint. Each frame asks near where the last did, and a search of all would miss the
    /// cache at every step.
    last_found: Arc<AtomicUsize>,
}

/// All of time, as a span of chart seconds.
pub(super) const ALWAYS: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

fn segments_of(list: &EventList, indices: Range<usize>, tempo: &TempoMap) -> Vec<Segment> {
    let segment = |(event, index): (&Event, usize)| {
        let start = tempo.seconds(event.start_time);
        Segment {
            start,
            end: tempo.seconds(event.end_time).max(start),
            takes_over: start,
            index,
        }
    };
    list.events[indices.clone()]
        .iter()
        .zip(indices)
        .map(segment)
        .collect()
}

impl Track {
    pub(crate) fn new(list: &Tracked<EventList>, tempo: &TempoMap, rule: SpeedRule) -> Self {
        let mut segments = segments_of(list, 0..list.events.len(), tempo);
        let is_in_order = segments.is_sorted_by(|earlier, later| earlier.end <= later.start);
        if !is_in_order {
            segments.sort_by(|a, b| a.start.total_cmp(&b.start));
            let mut latest_end = f64::NEG_INFINITY;
            for segment in &mut segments {
                segment.takes_over = segment.start.max(latest_end);
                latest_end = latest_end.max(segment.end);
            }
        }
        let mut track = Self {
            list: list.clone(),
            segments,
            is_in_order,
            speed_rule: (list.property == Property::Speed).then_some(rule),
            gains: RunningSums::default(),
            integral_at_zero: 0.0,
            envelope: OnceLock::new(),
            last_found: Arc::default(),
        };
        track.integrate(0..0, 0..list.events.len());
        track
    }

    /// Takes up an edited list, redoing only the events that changed if it is known which did.
    /// Returns the span of seconds outside which the value is as it was.
    pub(super) fn follow(
        &mut self,
        list: &Tracked<EventList>,
        tempo: &TempoMap,
        rule: SpeedRule,
    ) -> [f64; 2] {
        self.patch(list, tempo).unwrap_or_else(|| {
            *self = Self::new(list, tempo, rule);
            ALWAYS
        })
    }

    fn patch(&mut self, list: &Tracked<EventList>, tempo: &TempoMap) -> Option<[f64; 2]> {
        let [front, back] = list.same_ends_as(&self.list).filter(|_| self.is_in_order)?;
        let (old, new) = (
            front..self.segments.len() - back,
            front..list.events.len() - back,
        );
        let fresh = segments_of(list, new.clone(), tempo);
        let [before, after] =
            [front.checked_sub(1), Some(old.end)].map(|index| self.segments.get(index?).copied());
        if !before
            .iter()
            .chain(&fresh)
            .chain(&after)
            .is_sorted_by(|earlier, later| earlier.end <= later.start)
        {
            return None;
        }
        self.list = list.clone();
        self.segments.splice(old.clone(), fresh);
        if old.len() != new.len() {
            for (segment, index) in self.segments[new.end..].iter_mut().zip(new.end..) {
                segment.index = index;
            }
        }
        if let Some(mut envelope) = self.envelope.take() {
            envelope.splice(old.clone(), self.ends_of(new.clone()), &self.segments);
            self.envelope = envelope.into();
        }
        // The gain of the event before depends on when the next one starts.
        self.integrate(
            front.saturating_sub(1)..old.end,
            front.saturating_sub(1)..new.end,
        );
        Some([
            before.map_or(ALWAYS[0], |before| before.start),
            after.map_or(ALWAYS[1], |after| after.start),
        ])
    }

    /// Brings the integrals up to date after the segments `old` have become `new`.
    fn integrate(&mut self, old: Range<usize>, new: Range<usize>) {
        if self.speed_rule.is_none() {
            return;
        }
        let gain = |index: usize| {
            self.segments.get(index + 1).map_or(0.0, |next| {
                self.gained(&self.segments[index], next.takes_over)
            })
        };
        let gains: Vec<f64> = new.map(gain).collect();
        self.gains.splice(old, gains);
        self.integral_at_zero = self.integral(0.0);
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    pub fn event(&self, segment: &Segment) -> &Event {
        &self.list.events[segment.index]
    }

    /// The index of the segment that decides the value at this time: the last to have taken over,
    /// or else the first.
    pub fn index_at(&self, seconds: f64) -> usize {
        let guess = self.last_found.load(Ordering::Relaxed);
        let has_started = |segment: &Segment| segment.takes_over <= seconds;
        let index = partition_near(&self.segments, guess, has_started).saturating_sub(1);
        self.last_found.store(index, Ordering::Relaxed);
        index
    }

    /// Segments from `first` on that are all over within `span`, which begins when `first`
    /// does. They need not be all that are. `None` if not even the first is, or if it is the last.
    pub fn crowd(&self, first: usize, span: [f64; 2]) -> Option<Crowd> {
        self.envelope().crowd(first, span, &self.segments)
    }

    /// `None` while the property has its neutral value.
    fn segment_at(&self, seconds: f64) -> Option<&Segment> {
        let segment = self.segments.get(self.index_at(seconds))?;
        if seconds < segment.start && is_neutral_until_it_starts(self.list.property) {
            None
        } else {
            Some(segment)
        }
    }

    /// The value of a numeric property at a time.
    pub fn number(&self, seconds: f64) -> f64 {
        match self.segment_at(seconds) {
            Some(segment) => self.number_in(segment, segment.progress(seconds)),
            None => self.list.property.neutral().number(),
        }
    }

    pub fn number_in(&self, segment: &Segment, progress: f64) -> f64 {
        let event = self.event(segment);
        let (start, end) = (event.start.number(), event.end.number());
        let eased = match self.ramp(event) {
            Ramp::Curve(curve) => curve.at(progress),
            Ramp::Slope {
                curve,
                first,
                change,
            } => (curve.slope(progress) - first) / change,
        };
        if progress >= 1.0 {
            end
        } else {
            start + (end - start) * eased
        }
    }

    /// The value of any kind of property at a time.
    pub fn value(&self, seconds: f64) -> Value {
        let Some(segment) = self.segment_at(seconds) else {
            return self.list.property.neutral();
        };
        let (event, progress) = (self.event(segment), segment.progress(seconds));
        match self.list.property {
            Property::Colour => Value::Colour(mix(
                event.start.colour(),
                event.end.colour(),
                Curve::of(event).at(progress),
            )),
            Property::Text => Value::Text(text_between(event, progress).into()),
            Property::Variable(uniform) if !self.list.property.is_numeric() => uniform
                .kind
                .value(event.channels_at(Curve::of(event).at(progress))),
            _ => Value::Number(self.number_in(segment, progress)),
        }
    }

    /// The integral of a speed list from time 0.
    pub fn floor(&self, seconds: f64) -> f64 {
        self.integral(seconds) - self.integral_at_zero
    }

    fn integral(&self, seconds: f64) -> f64 {
        let index = self.index_at(seconds);
        self.segments.get(index).map_or(0.0, |segment| {
            self.gains.before(index) + self.gained(segment, seconds)
        })
    }

    /// The integral from when the segment takes over.
    fn gained(&self, segment: &Segment, seconds: f64) -> f64 {
        let hidden = if segment.is_overlapped() {
            self.gained_from_start(segment, segment.takes_over)
        } else {
            0.0
        };
        self.gained_from_start(segment, seconds) - hidden
    }

    /// The segment's end values hold on either side of it.
    fn gained_from_start(&self, segment: &Segment, seconds: f64) -> f64 {
        let event = self.event(segment);
        let (start, end, progress) = (
            event.start.number(),
            event.end.number(),
            segment.progress(seconds),
        );
        let area = match self.ramp(event) {
            Ramp::Curve(curve) => curve.area(progress),
            Ramp::Slope {
                curve,
                first,
                change,
            } => (curve.at(progress) - first * progress) / change,
        };
        let within = (segment.end - segment.start) * (start * progress + (end - start) * area);
        (seconds - segment.start).min(0.0) * start + within + (seconds - segment.end).max(0.0) * end
    }

    fn ramp(&self, event: &Event) -> Ramp {
        match (self.speed_rule, Curve::of(event)) {
            (Some(SpeedRule::Linear), _) | (_, Curve::Straight) => Ramp::Curve(Curve::Straight),
            (Some(SpeedRule::FollowsSlope), curve) => {
                let (first, last) = (curve.slope(0.0), curve.slope(1.0));
                let change = last - first;
                if change.abs() < 1e-4 {
                    Ramp::Curve(Curve::Straight)
                } else {
                    Ramp::Slope {
                        curve,
                        first,
                        change,
                    }
                }
            }
            (_, curve) => Ramp::Curve(curve),
        }
    }

    /// The least and greatest end value among these segments, in logarithmic time.
    pub fn extent(&self, indices: Range<usize>) -> Option<[f64; 2]> {
        self.envelope().extent(indices)
    }

    fn envelope(&self) -> &Envelope {
        let make = || Envelope::new(self.ends_of(0..self.segments.len()), &self.segments);
        self.envelope.get_or_init(make)
    }

    fn ends_of(&self, indices: Range<usize>) -> Vec<[f64; 2]> {
        let ends = |event: &Event| union([event.start.number(); 2], [event.end.number(); 2]);
        let segments = self.segments[indices].iter();
        segments.map(|segment| ends(self.event(segment))).collect()
    }
}

/// Whether the property is neutral before its first event. The others hold that event's start
/// value.
pub fn is_neutral_until_it_starts(property: Property) -> bool {
    matches!(
        property,
        Property::Colour | Property::Text | Property::Incline | Property::Paint | Property::Gif
    )
}

/// How a number gets from start to end.
enum Ramp {
    Curve(Curve),
    /// In step with the curve's slope, which begins at `first` and changes by `change` in all.
    Slope {
        curve: Curve,
        first: f64,
        change: f64,
    },
}

/// As [`slice::partition_point`]. It searches outward from `guess`, so a good one makes it quick.
pub(crate) fn partition_near<T>(
    items: &[T],
    guess: usize,
    is_before: impl Fn(&T) -> bool,
) -> usize {
    let count = items.len();
    let (mut low, mut high, mut reach) = (guess.min(count), guess.min(count), 2);
    while low > 0 && !is_before(&items[low - 1]) {
        (low, high, reach) = (low.saturating_sub(reach), low, reach * 4);
    }
    while items.get(high).is_some_and(&is_before) {
        (low, high, reach) = (high, (high + reach).min(count), reach * 4);
    }
    low + items[low..high].partition_point(is_before)
}

pub fn union(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

fn mix(start: Rgb, end: Rgb, share: f64) -> Rgb {
    [0, 1, 2].map(|channel| {
        let (start, end) = (f64::from(start[channel]), f64::from(end[channel]));
        (start + (end - start) * share).round().clamp(0.0, 255.0) as i32
    })
}

/// Counts between two `%P%` numbers, types or erases when one text begins the other, and otherwise
/// switches at the end.
fn text_between(event: &Event, progress: f64) -> String {
    let (start, end, share) = (
        event.start.text(),
        event.end.text(),
        Curve::of(event).at(progress),
    );
    let number = |text: &str| {
        text.contains(NUMBER_MARK)
            .then(|| text.replace(NUMBER_MARK, "").trim().parse::<f64>().ok())?
    };
    if let (Some(from), Some(to)) = (number(start), number(end)) {
        if share <= 0.0 || share >= 1.0 {
            return if share <= 0.0 { start } else { end }.replace(NUMBER_MARK, "");
        }
        let decimals = if from.fract() == 0.0 && to.fract() == 0.0 {
            0
        } else {
            3
        };
        return format!("{:.decimals$}", from + (to - from) * share);
    }
    if progress >= 1.0 {
        return end.replace(NUMBER_MARK, "");
    }
    let start = &if end.is_empty() {
        start.replace(NUMBER_MARK, "")
    } else {
        start.to_owned()
    };
    let longer = if start.len() > end.len() {
        start.as_str()
    } else {
        end
    };
    if longer.starts_with(start.as_str()) && longer.starts_with(end) {
        let (from, to) = (start.chars().count() as f64, end.chars().count() as f64);
        let count = from + (to - from) * share.clamp(0.0, 1.0);
        // Phira rounds down only when it adds to a text that is already there.
        let count = if 0.0 < from && from < to {
            count.floor()
        } else {
            count.round()
        };
        return longer.chars().take(count as usize).collect();
    }
    start.replace(NUMBER_MARK, "")
}

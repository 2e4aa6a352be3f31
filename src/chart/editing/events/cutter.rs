//! Cutting events that are in no chart, or whose chart has no playback at hand.

use super::{EventSubset, set_easing};
use crate::chart::model::{Beat, Chart, Event, EventList, Lane, Property, Tempo};
use crate::chart::playback::{SpeedRule, TempoMap, Track};
use crate::document::ObjectId;
use crate::document::json::Tracked;
use crate::document::list_edit::ListEdit;

/// What decides how an event plays between its ends. A line's BPM factor is no part of it, since
/// that slows all of an event alike.
pub struct Cutter {
    tempo: TempoMap,
    speed_rule: SpeedRule,
    /// The chart's version has no easings on speeds, whatever its events say.
    ignores_speed_easings: bool,
}

impl Cutter {
    pub fn of(chart: &Chart) -> Self {
        Self::at_tempos(chart, &chart.tempos)
    }

    pub(crate) fn at_tempos(chart: &Chart, tempos: &[Tempo]) -> Self {
        Self {
            tempo: TempoMap::new(tempos),
            speed_rule: SpeedRule::of(chart),
            ignores_speed_easings: chart.meta.played_version() < 160,
        }
    }

    /// New events that play what `event` does before `beat`, and from there on. Neither is empty.
    pub fn cut(&self, property: Property, event: &Event, beat: Beat) -> [Vec<Event>; 2] {
        self.with_subset(property, vec![event.clone()], |subset| {
            [[event.start_time, beat], [beat, event.end_time]].map(|span| subset.part(0, span))
        })
    }

    /// Events that play what these do, by start and with none overlapping another.
    pub(crate) fn untangle(&self, property: Property, mut events: Vec<Event>) -> Vec<Event> {
        let rewrite = self.with_subset(property, events.clone(), |subset| subset.trim_overlaps());
        let change = ListEdit::Change {
            remove: rewrite.remove,
            put: rewrite.put,
        };
        change.apply(&mut events);
        events
    }

    /// Takes away an easing that is not played, so that a copy does not seem to ask for one.
    pub(crate) fn drop_unplayed_easing(&self, property: Property, event: &mut Event) {
        if property == Property::Speed && self.ignores_speed_easings && event.easing > 1 {
            set_easing(event, Event::LINEAR);
            event.link_group = 0;
        }
    }

    fn with_subset<R>(
        &self,
        property: Property,
        events: Vec<Event>,
        work: impl FnOnce(&EventSubset) -> R,
    ) -> R {
        let indices = (0..events.len()).collect();
        let list = Tracked::new(EventList { property, events });
        work(&EventSubset {
            line: ObjectId::fresh(),
            lane: Lane::new(0, property),
            track: &Track::new(&list, &self.tempo, self.speed_rule),
            tempo: &self.tempo,
            indices,
        })
    }
}

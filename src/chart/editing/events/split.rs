//! Cutting events into pieces that play the same curve.

use super::{EventSubset, MOST_NEW_EVENTS, Rewrite, channels_at, distance, set_easing, value_of};
use crate::chart::model::{Beat, Event, NUMBER_MARK, Property, Value};
use crate::chart::playback::Curve;

/// How often a piece that no single event can play is halved.
const MOST_HALVINGS: u32 = 12;
const SAMPLES: u8 = 24;

impl EventSubset<'_> {
    /// Splits the event that plays at `beat`. That gives two, or a few more where two cannot keep
    /// the curve: a part that ends on the value it began with, or a bezier whose handles would
    /// leave the event.
    pub fn split(&self, beat: Beat) -> Rewrite {
        let index = self.track.index_at(self.tempo.seconds(beat));
        let event = self.event(index);
        let mut rewrite = self.replacing(Vec::new(), Vec::new());
        if self.indices.binary_search(&index).is_ok()
            && event.start_time < beat
            && beat < event.end_time
        {
            rewrite.put = [[event.start_time, beat], [beat, event.end_time]]
                .map(|span| self.part(index, span))
                .concat();
            rewrite.put[0].origin = event.origin;
            self.trim_followers(&[index], &mut rewrite);
        }
        rewrite
    }

    /// Starts each event that an earlier one overlaps where that one ends, keeping the part of its
    /// curve that is played.
    pub fn trim_overlaps(&self) -> Rewrite {
        let mut rewrite = self.replacing(Vec::new(), Vec::new());
        for &index in self
            .indices
            .iter()
            .filter(|&&index| self.segment(index).is_overlapped())
        {
            self.trim(index, &mut rewrite);
        }
        rewrite
    }

    /// The beat from which the event is played.
    pub(super) fn takeover(&self, index: usize) -> Beat {
        let segment = self.segment(index);
        if !segment.is_overlapped() {
            return self.event(index).start_time;
        }
        let first_waiting = self
            .track
            .segments()
            .partition_point(|other| other.takes_over < segment.takes_over);
        self.event(first_waiting.saturating_sub(1)).end_time
    }

    fn trim(&self, index: usize, rewrite: &mut Rewrite) {
        let event = self.event(index);
        let from = self.takeover(index);
        let next = self.track.segments().get(index + 1);
        if from < event.end_time {
            let mut rest = self.part(index, [from, event.end_time]);
            rest[0].origin = event.origin;
            rewrite.put.append(&mut rest);
        } else if next.is_some_and(|next| next.takes_over <= self.segment(index).takes_over) {
            rewrite.remove.push(event.origin.id);
        } else {
            // Nothing is left of it but a jump to its end value.
            let jump = rewrite.put.push_mut(event.clone());
            jump.start_time = from;
            jump.end_time = from;
        }
    }

    /// Trims the events that wait for those at `cut`, which ascend, to end. Otherwise they would
    /// come to lie among the pieces of those, and hide them.
    pub(super) fn trim_followers(&self, cut: &[usize], rewrite: &mut Rewrite) {
        for (place, &index) in cut.iter().enumerate() {
            let later = index + 1
                ..cut
                    .get(place + 1)
                    .copied()
                    .unwrap_or(self.track.segments().len());
            for follower in later.take_while(|&follower| self.segment(follower).is_overlapped()) {
                self.trim(follower, rewrite);
            }
        }
    }

    /// How many events [`Self::bake`] would make at most.
    pub(crate) fn baked_count(&self, division: u32) -> usize {
        let steps = |event: &Event| {
            ((event.end_time - event.start_time).to_f64() * f64::from(division)).ceil() + 1.0
        };
        self.events()
            .map(|event| steps(event).max(0.0))
            .sum::<f64>()
            .min(MOST_NEW_EVENTS as f64 + 1.0) as usize
    }

    /// Turns each event into straight ones, `division` to a beat, whose ends lie on its curve.
    pub fn bake(&self, division: u32) -> Rewrite {
        let mut rewrite = self.replacing(Vec::new(), Vec::new());
        if self.lane.property == Property::Text {
            return rewrite;
        }
        for &index in &self.indices {
            let event = self.event(index);
            let end = event.end_time;
            let mut from = self.takeover(index);
            if from >= end && self.segment(index).is_overlapped() {
                self.trim(index, &mut rewrite);
            }
            let put = &mut rewrite.put;
            let first = put.len();
            let mut step = (from.to_f64() * f64::from(division)).floor() as i128;
            while from < end {
                step += 1;
                let to = Beat::ratio(step, division.into()).min(end);
                if to > from {
                    let mut piece = self.piece(index, [from, to]);
                    set_easing(&mut piece, Event::LINEAR);
                    put.push(piece);
                    from = to;
                }
            }
            if let Some(piece) = put.get_mut(first) {
                piece.origin = event.origin;
            }
        }
        self.trim_followers(&self.indices, &mut rewrite);
        rewrite
    }

    /// New events that play what this one does over `span`.
    pub(super) fn part(&self, index: usize, span: [Beat; 2]) -> Vec<Event> {
        let mut pieces = Vec::new();
        self.push_pieces(index, span, MOST_HALVINGS, &mut pieces);
        pieces
    }

    fn push_pieces(
        &self,
        index: usize,
        [from, to]: [Beat; 2],
        halvings: u32,
        pieces: &mut Vec<Event>,
    ) {
        let shaped = self.piece(index, [from, to]);
        let mut straight = shaped.clone();
        set_easing(&mut straight, Event::LINEAR);
        let middle = (from + to) * Beat::ratio(1, 2);
        let follows_slope =
            self.lane.property == Property::Speed && !self.plays(index, self.event(index));
        // A speed that follows its easing's slope does so in any cut of it, unless that ends on the
        // slope it began with.
        let is_faithful = match follows_slope {
            true => !self.plays(index, &straight) && changes_slope(Curve::of(&shaped)),
            false => self.lane.property == Property::Text || self.plays(index, &shaped),
        };
        if is_faithful {
            pieces.push(shaped);
        } else if self.plays(index, &straight) || halvings == 0 || middle <= from || middle >= to {
            pieces.push(straight);
        } else {
            self.push_pieces(index, [from, middle], halvings - 1, pieces);
            self.push_pieces(index, [middle, to], halvings - 1, pieces);
        }
    }

    /// Whether `piece` follows the event for as long as it lasts.
    fn plays(&self, index: usize, piece: &Event) -> bool {
        let [from, to] = [piece.start_time, piece.end_time].map(|beat| self.progress(index, beat));
        let tolerance = match self.lane.property {
            property if property == Property::Alpha || property.is_colour() => 0.75,
            _ => {
                let event = self.event(index);
                distance(event.start.channels(), event.end.channels()) * 1e-6 + 1e-9
            }
        };
        let error = |share: f64| {
            distance(
                channels_at(piece, share),
                self.channels_at(index, from + (to - from) * share),
            )
        };
        // Values so large that the error is not a number cannot be improved on.
        !(1..SAMPLES).any(|sample| error(f64::from(sample) / f64::from(SAMPLES)) > tolerance)
    }

    fn progress(&self, index: usize, beat: Beat) -> f64 {
        let segment = self.segment(index);
        let progress = (self.tempo.seconds(beat) - segment.start) / (segment.end - segment.start);
        if progress.is_nan() {
            0.0
        } else {
            progress.clamp(0.0, 1.0)
        }
    }

    /// The event over `span`, with its easing cut to match.
    fn piece(&self, index: usize, span: [Beat; 2]) -> Event {
        let event = self.event(index);
        let property = self.lane.property;
        let [from, to] = span.map(|beat| self.progress(index, beat));
        let value = |beat: Beat, progress: f64| match property {
            _ if beat == event.start_time => event.start.clone(),
            _ if beat == event.end_time => event.end.clone(),
            Property::Text => {
                let shown = self.track.value(self.tempo.seconds(beat));
                let counts = [&event.start, &event.end]
                    .iter()
                    .all(|end| end.text().contains(NUMBER_MARK));
                if counts {
                    Value::Text(format!("{NUMBER_MARK}{}", shown.text()).into())
                } else {
                    shown
                }
            }
            _ => Some(self.channels_at(index, progress))
                .filter(|channels| channels[0].is_finite())
                .map_or(event.start.clone(), |channels| value_of(property, channels)),
        };
        let mut piece = event.clone();
        piece.origin = event.origin.copied();
        piece.link_group = 0;
        [piece.start_time, piece.end_time] = span;
        piece.start = value(span[0], from);
        piece.end = value(span[1], to);
        match Curve::of(event) {
            Curve::Straight => {}
            Curve::Eased {
                cut: [left, right], ..
            } => {
                let point = |progress: f64| {
                    if progress < 1.0 {
                        left + (right - left) * progress
                    } else {
                        right
                    }
                };
                piece.change_details(|details| details.cut = [point(from), point(to)]);
            }
            Curve::Bezier(points) => {
                piece.change_details(|details| {
                    details.bezier_points = bezier_between(points, from, to);
                });
            }
        }
        piece
    }
}

/// Whether the slopes at the two ends differ enough for those between to be worked out from them.
fn changes_slope(curve: Curve) -> bool {
    let change = |progress: f64| (curve.slope(progress) - curve.slope(0.0)).abs();
    (1..SAMPLES)
        .all(|sample| change(1.0) > 2e-4 + 0.05 * change(f64::from(sample) / f64::from(SAMPLES)))
}

/// The handles of the stretch of a bezier between two points of its progress, scaled to run from 0
/// to 1.
fn bezier_between([x1, y1, x2, y2]: [f64; 4], from: f64, to: f64) -> [f64; 4] {
    // With these heights a bezier's value is its own parameter.
    let [a, b] =
        [from, to].map(|progress| Curve::Bezier([x1, 1.0 / 3.0, x2, 2.0 / 3.0]).at(progress));
    let handles = |first: f64, second: f64| {
        let blossom = |[r, s, t]: [f64; 3]| {
            let mix = |low: f64, high: f64, share: f64| low + (high - low) * share;
            let [p, q, w] = [
                mix(0.0, first, r),
                mix(first, second, r),
                mix(second, 1.0, r),
            ];
            mix(mix(p, q, s), mix(q, w, s), t)
        };
        let [start, near, far, end] = [[a, a, a], [a, a, b], [a, b, b], [b, b, b]].map(blossom);
        [near, far].map(|handle| {
            Some((handle - start) / (end - start))
                .filter(|at| at.is_finite())
                .unwrap_or(0.5)
        })
    };
    let xs = handles(x1.clamp(0.0, 1.0), x2.clamp(0.0, 1.0));
    let ys = handles(y1, y2);
    [xs[0].clamp(0.0, 1.0), ys[0], xs[1].clamp(0.0, 1.0), ys[1]]
}

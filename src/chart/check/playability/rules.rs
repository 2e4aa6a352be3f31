//! What each hazard is. The times and distances follow from how Phira judges a touch.

use std::cell::OnceCell;

use glam::{DVec2, dvec2};

use super::strokes::{MOST_NEIGHBOURS, Stroke, Strokes, hit_within};
use super::{Finding, Hazard, PlacedNote, needs_touch};
use crate::chart::model::{Beat, Note, NoteKind};
use crate::chart::playback::scene::SCREEN;

/// Notes that are nearer than this look like one: an eighth of a note's width.
const SAME_PLACE: f64 = 22.0;
/// A finger on a hold covers what is this near.
const FINGER_RADIUS: f64 = 45.0;
/// Times that are nearer than this are the same.
const SAME_SECONDS: f64 = 0.000_5;
/// Notes that are nearer than this are heard and played as one: nobody taps twice so fast.
const TOGETHER_SECONDS: f64 = 0.03;
/// A hold may be let go this long before its end.
const FREE_TAIL_SECONDS: f64 = 0.22;
/// How long before its hit a note is looked for: from too short to react to, to a long wait.
const LEADS_SECONDS: [f64; 14] = [
    0.15, 0.08, 0.11, 0.2, 0.26, 0.34, 0.45, 0.6, 0.8, 1.1, 1.5, 2.2, 3.5, 6.0,
];
/// Another note that is hit this near in time tells the player when to tap.
const CUE_SECONDS: f64 = 0.05;
/// A new touch goes to the note that costs least: its error in time, this much more for a drag or
/// a flick, and [`DISTANCE_COST_SECONDS`] for each [`FREE_DISTANCE`] after the first.
const SWIPE_COST_SECONDS: f64 = 0.16;
const DISTANCE_COST_SECONDS: f64 = 0.2;
const FREE_DISTANCE: f64 = 89.0;
/// How far along its line a note takes a touch, before its `judgeArea`.
const REACH: f64 = 159.0;
/// A finger stays down for a drag or a flick that follows a nearby note this soon.
const SLIDE_SECONDS: f64 = 0.25;
const SLIDE_DISTANCE: f64 = 2.0 * REACH;

pub(super) fn find(hazard: Hazard, strokes: &Strokes) -> Vec<Finding> {
    let mut holds = Vec::new();
    let mut findings = Vec::new();
    for (index, stroke) in strokes.real.iter().enumerate() {
        let clash = match hazard {
            Hazard::InsideHold => inside_hold(strokes, stroke, &mut holds),
            Hazard::StackedAcrossLines => stacked_across_lines(strokes, index),
            Hazard::NearDuplicate => near_duplicate(strokes, index),
            Hazard::NearDouble => near_double(strokes, index),
            Hazard::Unseen => unseen(strokes, stroke),
            Hazard::TapBehindSwipe => tap_behind_swipe(strokes, index),
        };
        findings.extend(clash.map(|Clash { other, mended }| Finding {
            hazard,
            note: stroke.placed(),
            hit: stroke.hit(),
            gap_seconds: other.map_or(0.0, |other| stroke.hit() - other.hit()),
            other: other.map(|other| other.placed()),
            mended,
        }));
    }
    findings
}

struct Clash<'a> {
    other: Option<Stroke<'a>>,
    mended: Option<PlacedNote>,
}

impl<'a> Clash<'a> {
    fn with(other: &Stroke<'a>, mended: Option<PlacedNote>) -> Self {
        Self {
            other: Some(*other),
            mended,
        }
    }
}

/// The beat of `timed`'s hit as `stroke`'s line writes it, unless the lines count beats otherwise.
fn shared_beat(strokes: &Strokes, stroke: &Stroke, timed: &Stroke) -> Option<Beat> {
    let factor = |stroke: &Stroke| {
        strokes.playback.lines()[stroke.line]
            .line
            .settings
            .bpm_factor
    };
    (factor(stroke) == factor(timed)).then_some(timed.note.start_time)
}

/// A tap or a hold that starts under the finger that is on a hold, which lifting would break. Drags
/// and flicks there are hit by that finger. `holds` carries those that are still held from one
/// stroke to the next.
fn inside_hold<'a>(
    strokes: &Strokes<'a>,
    stroke: &Stroke<'a>,
    holds: &mut Vec<Stroke<'a>>,
) -> Option<Clash<'a>> {
    if !needs_touch(stroke.note) {
        return None;
    }
    holds.retain(|hold| hold.timed.end - FREE_TAIL_SECONDS > stroke.hit());
    let covers = |hold: &&Stroke| {
        let finger = || {
            strokes
                .pose_at(hold, stroke.hit())
                .place(dvec2(hold.note.x, 0.0))
        };
        stroke.hit() - hold.hit() > TOGETHER_SECONDS
            && finger().distance(stroke.target()) < FINGER_RADIUS
    };
    let clash = holds.iter().find(covers).map(|hold| {
        let end = shared_beat(strokes, hold, stroke);
        Clash::with(
            hold,
            end.map(|end| hold.changed(|note| note.end_time = end)),
        )
    });
    if stroke.note.is_hold() && holds.len() < MOST_NEIGHBOURS {
        holds.push(*stroke);
    }
    clash
}

/// Tells whether `stroke` and another note, which each need a touch, arrive at one spot from the same
/// way, so that they look like one. Two that meet from either side of a line are plainly two.
fn looks_like(strokes: &Strokes, stroke: &Stroke) -> impl Fn(&Stroke) -> bool {
    let places: [OnceCell<Option<DVec2>>; LEADS_SECONDS.len()] = Default::default();
    move |other: &Stroke| {
        let are_together = |(place, lead): (&OnceCell<Option<DVec2>>, f64)| {
            let place = (*place.get_or_init(|| strokes.seen_at(stroke, lead)))?;
            Some(place.distance(strokes.seen_at(other, lead)?) < SAME_PLACE)
        };
        needs_touch(stroke.note)
            && needs_touch(other.note)
            && stroke.target().distance(other.target()) < SAME_PLACE
            && places.iter().zip(LEADS_SECONDS).find_map(are_together) == Some(true)
    }
}

/// Making it fake keeps the picture, and asks for one finger.
fn twin_of<'a>(stroke: &Stroke, other: &Stroke<'a>) -> Clash<'a> {
    Clash::with(other, Some(stroke.changed(|note| note.fake = 1)))
}

fn stacked_across_lines<'a>(strokes: &Strokes<'a>, index: usize) -> Option<Clash<'a>> {
    let stroke = &strokes.real[index];
    let is_alike = looks_like(strokes, stroke);
    strokes
        .before(index, SAME_SECONDS)
        .find(|other| other.line != stroke.line && is_alike(other))
        .map(|other| twin_of(stroke, other))
}

/// One that is a hair from another, in time or along the line. Exact copies have their own rules.
fn near_duplicate<'a>(strokes: &Strokes<'a>, index: usize) -> Option<Clash<'a>> {
    let stroke = &strokes.real[index];
    let differs = |other: &Stroke| {
        stroke.hit() - other.hit() > SAME_SECONDS
            || other.line == stroke.line
                && ((other.note.x - stroke.note.x).abs() >= 1.0
                    || other.note.kind != stroke.note.kind)
    };
    let is_alike = looks_like(strokes, stroke);
    strokes
        .before(index, TOGETHER_SECONDS)
        .find(|other| differs(other) && is_alike(other))
        .map(|other| twin_of(stroke, other))
}

/// One that is played together with another elsewhere, but is not marked so, as the times differ.
fn near_double<'a>(strokes: &Strokes<'a>, index: usize) -> Option<Clash<'a>> {
    let stroke = &strokes.real[index];
    let is_struck = |stroke: &Stroke| stroke.note.kind != NoteKind::Drag;
    let other = strokes.before(index, TOGETHER_SECONDS).find(|other| {
        is_struck(stroke)
            && is_struck(other)
            && stroke.hit() - other.hit() > SAME_SECONDS
            && stroke.target().distance(other.target()) >= SAME_PLACE
    })?;
    // With a third note as near, they are a roll.
    let around = other.hit() - 2.0 * TOGETHER_SECONDS..stroke.hit() + 2.0 * TOGETHER_SECONDS;
    let is_apart = |third: &Stroke| {
        [stroke, other]
            .iter()
            .all(|one| (one.hit() - third.hit()).abs() > SAME_SECONDS)
    };
    if hit_within(&strokes.real, around).any(|third| is_struck(third) && is_apart(third)) {
        return None;
    }
    let aligned = |beat: Beat| {
        stroke.changed(|note| {
            note.start_time = beat;
            if !note.is_hold() {
                note.end_time = beat;
            }
        })
    };
    Some(Clash::with(
        other,
        shared_beat(strokes, stroke, other).map(aligned),
    ))
}

/// One that never shows in time, with no other note to stand in for it. Charts often hide a real
/// note and let a fake one act its part.
fn unseen<'a>(strokes: &Strokes<'a>, stroke: &Stroke<'a>) -> Option<Clash<'a>> {
    let shows = |stroke: &Stroke| {
        (LEADS_SECONDS.iter()).any(|&lead| strokes.seen_at(stroke, lead).is_some())
    };
    // Being hit off the screen has a rule of its own.
    if stroke.target().abs().cmpgt(SCREEN / 2.0).any() || shows(stroke) {
        return None;
    }
    let about = || stroke.hit() - CUE_SECONDS..stroke.hit() + CUE_SECONDS;
    let mut others = hit_within(&strokes.fake, about()).chain(hit_within(&strokes.real, about()));
    if others.any(shows) {
        return None;
    }
    let plain = Note::new(stroke.note.kind, stroke.note.start_time, stroke.note.x);
    let shown = stroke.changed(|note| {
        if note.alpha < 32 {
            note.alpha = plain.alpha;
        }
        if note.visible_seconds < LEADS_SECONDS[0] {
            note.visible_seconds = plain.visible_seconds;
        }
        if note.size.abs() < 0.05 {
            note.size = plain.size;
        }
    });
    Some(Clash {
        other: None,
        mended: Some(shown).filter(|shown| shown.note != *stroke.note),
    })
}

/// A finger that comes down for a drag or a flick is given to a tap close behind it. That is Good
/// at best from 80 ms ahead, and a finger lands some way before its own note.
fn tap_behind_swipe<'a>(strokes: &Strokes<'a>, index: usize) -> Option<Clash<'a>> {
    let stroke = &strokes.real[index];
    if !needs_touch(stroke.note) {
        return None;
    }
    let steals = |swipe: &Stroke| {
        let (gap, distance) = (
            stroke.hit() - swipe.hit(),
            stroke.distance_along(swipe.target()),
        );
        let cost = gap + DISTANCE_COST_SECONDS * (distance / FREE_DISTANCE - 1.0).max(0.0);
        gap > TOGETHER_SECONDS
            && cost < SWIPE_COST_SECONDS
            && distance < REACH * stroke.note.judge_area
    };
    let is_finger_down = |swipe: &Stroke| {
        let lately = swipe.hit() - SLIDE_SECONDS..swipe.hit() + SAME_SECONDS;
        hit_within(&strokes.real, lately).any(|other| {
            !std::ptr::eq(other.note, swipe.note)
                && other.target().distance(swipe.target()) < SLIDE_DISTANCE
        })
    };
    let swipe = strokes
        .before(index, SWIPE_COST_SECONDS)
        .find(|other| !needs_touch(other.note) && steals(other) && !is_finger_down(other))?;
    let is_tap = !stroke.note.is_hold();
    let dragged = is_tap.then(|| stroke.changed(|note| note.kind = NoteKind::Drag));
    Some(Clash::with(swipe, dragged))
}

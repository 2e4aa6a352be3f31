//! Rewrites what Phira would play otherwise than the preview does, without changing what the
//! preview shows.
//!
//! Each step gives the edits for one line, and none if the line needs nothing. The checker offers
//! them as quick fixes.

mod speed;
mod text;
mod timing;

pub use speed::{bake_speeds, is_speed_misplayed};
pub use text::{bake_texts, is_text_misplayed};
pub use timing::{remove_bpm_factor, sort_events};

use crate::chart::edit::Edit;
use crate::chart::editing::events::{lead_in, set_easing};
use crate::chart::editing::picked::set_side;
use crate::chart::model::{
    Beat, Chart, Control, ControlKey, Event, Lane, Line, LineSettings, Note, NoteKind, Property,
};
use crate::chart::playback::{Curve, Playback, PlayedLine, is_neutral_until_it_starts};
use crate::document::Model;
use crate::document::json::Origin;
use crate::document::list_edit::{ListEdit, Splice};
use crate::tr;

/// As far behind the line as RPE's last control key is before it.
const FARTHEST_KEY_DISTANCE: f64 = 9_999_999.0;

type Step<'a> = &'a dyn Fn(&Playback, &PlayedLine) -> Vec<Edit>;

pub struct Mending {
    /// An empty batch if the chart needs nothing.
    pub edit: Edit,
    /// What Phira still draws otherwise, each worded for a list of what an export does not carry.
    pub losses: Vec<String>,
}

/// What an export for Phira changes. It takes it that the export sets `useRpe170Speed` as
/// [`eases_speed`] says.
pub fn for_phira(chart: &Chart) -> Mending {
    let mut mended = chart.clone();
    let mut edits: Vec<Edit> = timing::mend_tempos(chart).into_iter().collect();
    mended.apply(Edit::Batch(edits.clone()));
    let mut playback = Playback::new(&mended);
    let eases_speed = eases_speed(chart);
    // Each step sees what those before it have made.
    let steps: [Step; 10] = [
        &|_, played| timing::reduce_beats(&played.line),
        &|_, played| sort_events(&played.line),
        &|playback, played| remove_bpm_factor(played, playback.tempo()),
        &|_, played| tame_curves(&played.line),
        &|_, played| hold_late_starts(&played.line, eases_speed),
        &|playback, played| bake_speeds(played, playback.speed_rule(), eases_speed),
        &|_, played| bake_texts(played),
        &|_, played| scale_texture(&played.line),
        &|_, played| extend_controls(&played.line),
        &|_, played| turn_backward_notes(&played.line),
    ];
    for step in steps {
        let changes: Vec<Edit> = playback
            .lines()
            .iter()
            .flat_map(|played| step(&playback, played))
            .collect();
        if !changes.is_empty() {
            mended.apply(Edit::Batch(changes.clone()));
            playback.update(&mended);
            edits.extend(changes);
        }
    }
    Mending {
        edit: Edit::Batch(edits),
        losses: losses(&playback),
    }
}

/// Whether Phira plays the exported chart with `useRpe170Speed`, which changes more than its
/// easings.
pub fn eases_speed(chart: &Chart) -> bool {
    chart
        .phira
        .eases_speed
        .unwrap_or_else(|| chart.has_eased_speed())
}

fn losses(playback: &Playback) -> Vec<String> {
    let lines = || playback.lines().iter().map(|played| &*played.line);
    let culled = (0..playback.lines().len())
        .map(|index| playback.notes_culled_in_phira(index).len())
        .sum();
    let anchored = lines().filter(|line| has_ignored_anchor(line)).count();
    let skewed = lines()
        .filter(|line| line.uses(Control::Skew) && !line.notes.is_empty())
        .count();
    let inclined = lines().filter(|line| has_frozen_incline(line)).count();
    let counts = [
        ("chart-loss-culled", culled),
        ("chart-loss-incline", inclined),
        ("chart-loss-anchor", anchored),
        ("chart-loss-skew", skewed),
    ];
    counts
        .into_iter()
        .filter(|(_, count)| *count > 0)
        .map(|(key, count)| tr!(key, count = count))
        .collect()
}

/// Phira never moves a line's incline on from where its list stands at beat 0, and gets no number
/// if that is a jump.
pub(crate) fn has_frozen_incline(line: &Line) -> bool {
    const NOTICEABLE_DEGREES: f64 = 1.0;
    let events = line.events(Lane::new(0, Property::Incline));
    let Some(first) = events.first().filter(|_| !line.notes.is_empty()) else {
        return false;
    };
    let starts_at_once = first.start_time == Beat::ZERO;
    let frozen = if starts_at_once {
        first.start.number()
    } else {
        0.0
    };
    let mut angles = events
        .iter()
        .flat_map(|event| [event.start.number(), event.end.number()]);
    starts_at_once && first.end_time == Beat::ZERO
        || angles.any(|angle| (angle - frozen).abs() > NOTICEABLE_DEGREES)
}

pub(crate) fn has_ignored_anchor(line: &Line) -> bool {
    let has_picture = line.settings.texture != LineSettings::PLAIN_TEXTURE
        || !line.events(Lane::new(0, Property::Text)).is_empty();
    has_picture
        && line.settings.hud_element().is_none()
        && line.settings.anchor != LineSettings::default().anchor
}

/// The edit that makes a list hold exactly these events in this order, unless it already does.
fn replace_events(line: &Line, lane: Lane, events: Vec<Event>) -> Option<Edit> {
    let before = line.events(lane);
    if before == events {
        return None;
    }
    let remove = before.iter().map(|event| event.origin.id).collect();
    let change = ListEdit::Splice(Splice {
        remove,
        insert: events.into_iter().enumerate().collect(),
    });
    Some(Edit::Events {
        line: line.id(),
        lane,
        change,
    })
}

/// The edits that put, in each list, what `changed` makes of its events.
fn change_events(line: &Line, changed: impl Fn(Lane, &Event) -> Option<Event>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (lane, list) in line.lists() {
        let events: Vec<Event> = list
            .events
            .iter()
            .filter_map(|event| changed(lane, event))
            .collect();
        if !events.is_empty() {
            edits.push(Edit::put_events(line.id(), lane, events));
        }
    }
    edits
}

fn change_notes(line: &Line, changed: impl Fn(&Note) -> Option<Note>) -> Option<Edit> {
    let notes: Vec<Note> = line.notes.iter().filter_map(changed).collect();
    if notes.is_empty() {
        None
    } else {
        Some(Edit::put_notes(line.id(), notes))
    }
}

/// Phira divides by zero on a cut that ends on the value it began with, and follows a bezier that
/// turns back in time.
fn tame_curves(line: &Line) -> Vec<Edit> {
    change_events(line, |lane, event| match Curve::of(event) {
        _ if lane.property == Property::Speed => None,
        Curve::Straight if (2..=29).contains(&event.easing) => {
            let mut straight = event.clone();
            set_easing(&mut straight, Event::LINEAR);
            Some(straight)
        }
        Curve::Bezier([x1, y1, x2, y2]) if [x1, x2].iter().any(|x| !(0.0..=1.0).contains(x)) => {
            let mut tamed = event.clone();
            tamed.change_details(|details| {
                details.bezier_points = [x1.clamp(0.0, 1.0), y1, x2.clamp(0.0, 1.0), y2];
            });
            Some(tamed)
        }
        _ => None,
    })
}

/// The first events before which Phira does not hold their start value. It runs their curves
/// backwards, which for some curves and for a jump gives no number at all. With `useRpe170Speed` it
/// starts every speed at 0.
pub(crate) fn late_starts(line: &Line, eases_speed: bool) -> impl Iterator<Item = (Lane, &Event)> {
    let firsts = line.lists().filter_map(|(lane, list)| {
        Some((
            lane,
            list.events.iter().min_by_key(|event| event.start_time)?,
        ))
    });
    firsts.filter(move |(lane, first)| {
        let is_ramp = first.start != first.end || first.end_time <= first.start_time;
        let strays = match lane.property {
            Property::Speed => is_ramp || eases_speed && first.start.number() != 0.0,
            property => {
                !is_neutral_until_it_starts(property)
                    && (is_ramp || Curve::of(first) != Curve::Straight)
            }
        };
        first.start_time > Beat::ZERO && strays
    })
}

fn hold_late_starts(line: &Line, eases_speed: bool) -> Vec<Edit> {
    let hold = |(lane, first)| Edit::put_events(line.id(), lane, vec![lead_in(first)]);
    late_starts(line, eases_speed).map(hold).collect()
}

/// Along an axis with no scale events, Phira draws each pixel of a texture half a screen wide.
pub(crate) fn scale_texture(line: &Line) -> Vec<Edit> {
    if line.settings.texture == LineSettings::PLAIN_TEXTURE || line.settings.hud_element().is_some()
    {
        return Vec::new();
    }
    let lanes = [Property::ScaleX, Property::ScaleY].map(|property| Lane::new(0, property));
    let unscaled = lanes
        .into_iter()
        .filter(|lane| line.events(*lane).is_empty());
    let steady = |lane: Lane| {
        Event::new(
            Beat::ZERO,
            Beat::whole(1),
            lane.property.neutral(),
            lane.property.neutral(),
        )
    };
    unscaled
        .map(|lane| Edit::put_events(line.id(), lane, vec![steady(lane)]))
        .collect()
}

/// Phira takes a control's keys in the file's order and runs the first curve backwards. It also
/// ignores a control of two keys that begins as RPE's default does. Sorting the keys and repeating
/// the first far behind mends all three.
pub(crate) fn extend_controls(line: &Line) -> Vec<Edit> {
    let can_be_behind = |note: &Note| {
        line.settings.cover != 1 || note.is_hold() || note.speed < 0.0 || note.y_offset < 0.0
    };
    let extend = |control: Control| {
        let stored = &line.controls[control as usize];
        let mut keys = stored.clone();
        keys.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let [first, second, ..] = &keys[..] else {
            return None;
        };
        let is_ignored =
            keys.len() == 2 && first.easing == Event::LINEAR && (first.value - 1.0).abs() < 1e-4;
        let is_flat = first.value == second.value
            && first.distance < second.distance
            && Curve::numbered(second.easing) == Curve::Straight;
        let is_passed = first.distance > 0.0
            || first.distance > -FARTHEST_KEY_DISTANCE && line.notes.iter().any(can_be_behind);
        if is_ignored || is_passed && !is_flat {
            let distance = first.distance.min(0.0) - FARTHEST_KEY_DISTANCE;
            keys.insert(
                0,
                ControlKey {
                    origin: Origin::fresh(),
                    distance,
                    easing: Event::LINEAR,
                    value: first.value,
                },
            );
        }
        if keys == *stored {
            None
        } else {
            Some(Edit::Control {
                line: line.id(),
                control,
                keys,
            })
        }
    };
    // Even between equal values, some easings give no number when they are run backwards.
    let is_eased = |key: &ControlKey| Curve::numbered(key.easing) != Curve::Straight;
    let is_played = |&control: &Control| {
        let has_effect = line.uses(control) || line.controls[control as usize].iter().any(is_eased);
        control != Control::Skew && has_effect && !line.notes.is_empty()
    };
    Control::ALL
        .into_iter()
        .filter(is_played)
        .filter_map(extend)
        .collect()
}

/// Phira culls a real note with a negative speed. One with the opposite speed on the other side
/// takes the same path, and looks the same unless it has an arrow, a cover or an incline to tell
/// by.
fn turn_backward_notes(line: &Line) -> Vec<Edit> {
    let inclines = line.events(Lane::new(0, Property::Incline));
    let is_level = inclines
        .iter()
        .all(|event| event.start.number() == 0.0 && event.end.number() == 0.0);
    if line.settings.cover == 1 || !is_level {
        return Vec::new();
    }
    let turned = change_notes(line, |note| {
        if note.speed >= 0.0
            || note.fake != 0
            || !matches!(note.kind, NoteKind::Tap | NoteKind::Drag)
        {
            return None;
        }
        let mut turned = Note {
            speed: -note.speed,
            ..note.clone()
        };
        set_side(&mut turned, !note.is_in_front());
        Some(turned)
    });
    turned.into_iter().collect()
}

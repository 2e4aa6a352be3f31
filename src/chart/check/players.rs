//! What Phira and PhiZone play differently, where someone playing would see it.

use super::{Rule, Spot, Subject};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Control, Event, Lane, LineSettings, Property};
use crate::document::Severity::{Note, Warning};

const IN_OUT_BACK: i32 = 23;
const IN_OUT_ELASTIC: i32 = 29;
/// Notes on an unseen line show where it is for about this long before they are hit.
const NOTE_LEAD_SECONDS: f64 = 2.0;

pub static RULES: &[Rule] = &[
    Rule { code: "chart-starts-late", severity: Warning, find: late_starts, fix: Some(hold_from_the_start) },
    Rule {
        code: "chart-easing-disputed",
        severity: Note,
        find: |subject| {
            subject.events_where(|lane, event| {
                // The most that the players differ by, as a share of the event's change.
                let share = match event.easing {
                    IN_OUT_BACK => 0.056,
                    IN_OUT_ELASTIC => 0.4,
                    _ => return false,
                };
                event.details().bezier == 0
                    && is_noticeable(lane, event, share)
                    && is_seen(subject, lane, [event.start_time, event.end_time])
            })
        },
        fix: None,
    },
    Rule {
        code: "chart-bezier-flag",
        severity: Warning,
        find: |subject| {
            subject.events_where(|_, event| !(0..=1).contains(&event.details().bezier) && event.start != event.end)
        },
        fix: Some(|subject, spots| {
            subject.change(spots, |event| event.change_details(|details| details.bezier = 1), |_| {})
        }),
    },
    Rule {
        code: "chart-speed-easing-zero",
        severity: Warning,
        find: |subject| {
            subject.events_where(|lane, event| {
                lane.property == Property::Speed && event.easing == 0 && event.start != event.end
            })
        },
        fix: Some(|subject, spots| subject.change(spots, |event| event.easing = Event::LINEAR, |_| {})),
    },
    Rule {
        code: "chart-speed-easing-disputed",
        severity: Warning,
        find: |subject| {
            let is_disputed =
                (160..170).contains(&subject.chart.meta.played_version()) && !subject.line.notes.is_empty();
            subject.events_where(|lane, event| is_disputed && lane.property == Property::Speed && event.is_eased())
        },
        fix: None,
    },
    Rule {
        code: "chart-bpm-factor-ignored",
        severity: Warning,
        find: |subject| {
            subject.line_if(subject.line.settings.bpm_factor > 0.0 && subject.line.settings.bpm_factor != 1.0)
        },
        fix: None,
    },
    Rule {
        code: "chart-cover-negative-speed",
        severity: Note,
        find: |subject| {
            subject.notes_where(|note| subject.line.settings.cover == 1 && note.speed < 0.0 && note.alpha > 0)
        },
        fix: None,
    },
    Rule {
        code: "chart-controls-disputed",
        severity: Note,
        find: |subject| {
            let line = subject.line;
            let has_other_speeds = || line.notes.iter().any(|note| note.speed != 1.0);
            let is_unsorted = |control: Control| !line.controls[control as usize].is_sorted_by_key(|key| key.distance);
            let differs = |control| {
                matches!(control, Control::Size | Control::Skew) || is_unsorted(control) || has_other_speeds()
            };
            subject.line_if(
                !line.notes.is_empty()
                    && Control::ALL.into_iter().any(|control| line.uses(control) && differs(control)),
            )
        },
        fix: None,
    },
    Rule {
        code: "chart-incline-disputed",
        severity: Note,
        find: |subject| {
            subject.events_where(|lane, event| {
                lane.property == Property::Incline
                    && !subject.line.notes.is_empty()
                    && event.start.number().abs().max(event.end.number().abs()) > 1.0
            })
        },
        fix: None,
    },
    Rule {
        code: "chart-anchor-ignored",
        severity: Note,
        find: |subject| {
            let settings = &subject.line.settings;
            let has_picture = settings.texture != LineSettings::PLAIN_TEXTURE
                || !subject.line.events(Lane::new(0, Property::Text)).is_empty();
            subject.line_if(has_picture && settings.anchor != LineSettings::default().anchor)
        },
        fix: None,
    },
];

/// Whether this share of the event's change is more than a player would overlook.
fn is_noticeable(lane: Lane, event: &Event, share: f64) -> bool {
    let threshold = match lane.property {
        Property::MoveX | Property::MoveY => 8.0,
        Property::Rotate | Property::Incline => 1.5,
        Property::Alpha => 24.0,
        Property::ScaleX | Property::ScaleY => 0.05,
        _ => return false,
    };
    (event.end.number() - event.start.number()).abs() * share > threshold
}

/// Whether the line, its notes or a line that hangs on it can show what `lane` does between these beats.
fn is_seen(subject: Subject, lane: Lane, beats: [Beat; 2]) -> bool {
    let played = &subject.playback.lines()[subject.index];
    let [start, end] = beats.map(|beat| played.tempo.seconds(beat));
    let is_drawn =
        (0..8).any(|step| played.sum(Property::Alpha, start + (end - start) * (f64::from(step) + 0.5) / 8.0) > 0.0);
    let has_notes = || {
        subject
            .line
            .notes
            .iter()
            .any(|note| (start..end + NOTE_LEAD_SECONDS).contains(&played.tempo.seconds(note.start_time)))
    };
    let has_children = || subject.playback.ancestry().fathers.contains(&Some(subject.index));
    is_drawn || lane.property == Property::Alpha || (!lane.property.is_extended() && (has_notes() || has_children()))
}

/// Before a list's first event, Phira runs that event's curve backwards where the others hold its start.
fn late_starts<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let firsts = subject
        .line
        .lists()
        .filter_map(|(lane, list)| Some((lane, list.events.iter().min_by_key(|event| event.start_time)?)));
    let differs = |&(lane, first): &(Lane, &Event)| {
        let (start, length) = (first.start_time.to_f64(), (first.end_time - first.start_time).to_f64());
        start > 0.0
            && length > 0.0
            && is_noticeable(lane, first, start / length)
            && is_seen(subject, lane, [Beat::ZERO, first.start_time])
    };
    firsts.filter(differs).map(|(lane, first)| Spot::Event(lane, first)).collect()
}

fn hold_from_the_start(subject: Subject, spots: &[Spot]) -> Edit {
    let edits = spots.iter().filter_map(|spot| {
        let Spot::Event(lane, first) = *spot else { return None };
        let held =
            Event::new(Beat::ZERO, first.start_time.min(Beat::whole(1)), first.start.clone(), first.start.clone());
        Some(Edit::put_events(subject.line.id(), lane, vec![held]))
    });
    Edit::Batch(edits.collect())
}

//! What Phira plays otherwise than the preview or than PhiZone, where someone playing would see it.

use super::{Rule, Spot, Subject};
use crate::chart::edit::Edit;
use crate::chart::editing::events::lead_in;
use crate::chart::mending;
use crate::chart::model::{Beat, Control, Event, Lane, Property, Value};
use crate::chart::playback::{Curve, PlayedLine};
use crate::document::Severity::{Note, Warning};

const IN_OUT_BACK: i32 = 23;
const IN_OUT_ELASTIC: i32 = 29;
/// Notes on an unseen line show where it is for about this long before they are hit.
const NOTE_LEAD_SECONDS: f64 = 2.0;

pub(crate) static RULES: &[Rule] = &[
    Rule {
        code: "chart-starts-late",
        severity: Warning,
        find: late_starts,
        fix: Some(hold_from_the_start),
    },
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
            subject.events_where(|_, event| {
                !(0..=1).contains(&event.details().bezier) && event.start != event.end
            })
        },
        fix: Some(|subject, spots| {
            subject.change(
                spots,
                |event| event.change_details(|details| details.bezier = 1),
                |_| {},
            )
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
        fix: Some(|subject, spots| {
            subject.change(spots, |event| event.easing = Event::LINEAR, |_| {})
        }),
    },
    Rule {
        code: "chart-speed-misplayed",
        severity: Warning,
        find: misplayed_speeds,
        fix: Some(bake_speeds),
    },
    Rule {
        code: "chart-bpm-factor-ignored",
        severity: Warning,
        find: |subject| {
            subject.line_if(
                subject.line.settings.bpm_factor > 0.0 && subject.line.settings.bpm_factor != 1.0,
            )
        },
        fix: Some(|subject, _| {
            Edit::Batch(mending::remove_bpm_factor(
                played(subject),
                subject.playback.tempo(),
            ))
        }),
    },
    Rule {
        code: "chart-texture-unscaled",
        severity: Warning,
        find: |subject| {
            subject
                .line_if(!mending::scale_texture(subject.line).is_empty() && is_ever_drawn(subject))
        },
        fix: Some(|subject, _| Edit::Batch(mending::scale_texture(subject.line))),
    },
    Rule {
        code: "chart-gif-still",
        severity: Note,
        find: still_gif,
        fix: Some(loop_gif),
    },
    Rule {
        code: "chart-text-misplayed",
        severity: Warning,
        find: |subject| {
            let Some(track) = played(subject).track(Lane::new(0, Property::Text)) else {
                return Vec::new();
            };
            subject.events_where(|lane, event| {
                lane.property == Property::Text && mending::is_text_misplayed(track, event)
            })
        },
        fix: Some(|subject, _| Edit::Batch(mending::bake_texts(played(subject)))),
    },
    Rule {
        code: "chart-controls-misplayed",
        severity: Warning,
        find: |subject| subject.line_if(!mending::extend_controls(subject.line).is_empty()),
        fix: Some(|subject, _| Edit::Batch(mending::extend_controls(subject.line))),
    },
    Rule {
        code: "chart-notes-culled",
        severity: Warning,
        find: |subject| {
            subject
                .playback
                .notes_culled_in_phira(subject.index)
                .into_iter()
                .map(Spot::Note)
                .collect()
        },
        fix: None,
    },
    Rule {
        code: "chart-cover-negative-speed",
        severity: Note,
        find: |subject| {
            subject.notes_where(|note| {
                subject.line.settings.cover == 1 && note.speed < 0.0 && note.alpha > 0
            })
        },
        fix: None,
    },
    Rule {
        code: "chart-controls-disputed",
        severity: Note,
        find: |subject| {
            let line = subject.line;
            let has_other_speeds = || line.notes.iter().any(|note| note.speed != 1.0);
            let differs =
                |control| matches!(control, Control::Size | Control::Skew) || has_other_speeds();
            subject.line_if(
                !line.notes.is_empty()
                    && Control::ALL
                        .into_iter()
                        .any(|control| line.uses(control) && differs(control)),
            )
        },
        fix: None,
    },
    Rule {
        code: "chart-incline-frozen",
        severity: Warning,
        find: |subject| subject.line_if(mending::has_frozen_incline(subject.line)),
        fix: None,
    },
    Rule {
        code: "chart-incline-disputed",
        severity: Note,
        find: |subject| {
            let tilts_notes =
                !subject.line.notes.is_empty() && !mending::has_frozen_incline(subject.line);
            subject.events_where(|lane, event| {
                lane.property == Property::Incline
                    && tilts_notes
                    && event.start.number().abs().max(event.end.number().abs()) > 1.0
            })
        },
        fix: None,
    },
    Rule {
        code: "chart-anchor-ignored",
        severity: Note,
        find: |subject| subject.line_if(mending::has_ignored_anchor(subject.line)),
        fix: None,
    },
];

fn played<'a>(subject: Subject<'a>) -> &'a PlayedLine {
    &subject.playback.lines()[subject.index]
}

fn is_ever_drawn(subject: Subject) -> bool {
    let is_opaque = |event: &Event| event.start.number().max(event.end.number()) > 0.0;
    subject
        .events()
        .any(|(lane, event)| lane.property == Property::Alpha && is_opaque(event))
}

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

/// Whether the line, its notes or a line that hangs on it can show what `lane` does between these
/// beats.
fn is_seen(subject: Subject, lane: Lane, beats: [Beat; 2]) -> bool {
    let played = played(subject);
    let [start, end] = beats.map(|beat| played.tempo.seconds(beat));
    let is_drawn = (0..8).any(|step| {
        played.sum(
            Property::Alpha,
            start + (end - start) * (f64::from(step) + 0.5) / 8.0,
        ) > 0.0
    });
    let has_notes = || {
        let notes = played.notes.timed();
        let next = notes.get(notes.partition_point(|note| note.hit < start));
        next.is_some_and(|note| note.hit < end + NOTE_LEAD_SECONDS)
    };
    let has_children = subject.playback.ancestry().has_children[subject.index];
    is_drawn
        || lane.property == Property::Alpha
        || (!lane.property.is_extended() && (has_children || has_notes()))
}

fn late_starts<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let eases_speed = subject.chart.phira.eases_speed == Some(true);
    let shows = |&(lane, first): &(Lane, &Event)| {
        let length = (first.end_time - first.start_time).to_f64();
        let is_far_off = match lane.property {
            Property::Speed => !subject.line.notes.is_empty(),
            _ => length <= 0.0 || is_noticeable(lane, first, first.start_time.to_f64() / length),
        };
        is_far_off && is_seen(subject, lane, [Beat::ZERO, first.start_time])
    };
    let firsts = mending::late_starts(subject.line, eases_speed);
    firsts
        .filter(shows)
        .map(|(lane, first)| Spot::Event(lane, first))
        .collect()
}

fn hold_from_the_start(subject: Subject, spots: &[Spot]) -> Edit {
    let edits = spots.iter().filter_map(|spot| {
        let Spot::Event(lane, first) = *spot else {
            return None;
        };
        Some(Edit::put_events(
            subject.line.id(),
            lane,
            vec![lead_in(first)],
        ))
    });
    Edit::Batch(edits.collect())
}

/// Easing 0 has a rule of its own, and other straight events play as they should unless they turn
/// the line back.
fn misplayed_speeds<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let rule = subject.playback.speed_rule();
    subject.events_where(|lane, event| {
        lane.property == Property::Speed
            && Curve::of(event) != Curve::Straight
            && mending::is_speed_misplayed(event, rule, true)
    })
}

fn bake_speeds(subject: Subject, _: &[Spot]) -> Edit {
    Edit::Batch(mending::bake_speeds(
        played(subject),
        subject.playback.speed_rule(),
        true,
    ))
}

fn still_gif<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let is_gif = subject
        .line
        .settings
        .texture
        .to_ascii_lowercase()
        .ends_with(".gif");
    subject.line_if(is_gif && subject.line.events(Lane::new(0, Property::Gif)).is_empty())
}

/// A GIF loops from where its last event leaves it.
fn loop_gif(subject: Subject, _: &[Spot]) -> Edit {
    let start = Event::new(
        Beat::ZERO,
        Beat::ratio(1, 32),
        Value::Number(0.0),
        Value::Number(0.0),
    );
    Edit::put_events(subject.line.id(), Lane::new(0, Property::Gif), vec![start])
}

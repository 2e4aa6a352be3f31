//! Values that Trowel reads and Phira refuses the whole chart over.

use super::structure::change_settings;
use super::{Rule, Spot, Subject};
use crate::chart::edit::Edit;
use crate::chart::model::{Control, ControlKey, Event, LineSettings, Note, Rgb, Value};
use crate::document::Severity::{Error, Warning};

/// Their fixes change nothing that the preview shows, so an export applies them.
pub(crate) static MENDED: &[Rule] = &[
    Rule {
        code: "chart-note-alpha-range",
        severity: Error,
        find: |subject| subject.notes_where(|note| u16::try_from(note.alpha).is_err()),
        fix: Some(|subject, spots| {
            subject.change(spots, |_| {}, |note| note.alpha = note.alpha.clamp(0, 255))
        }),
    },
    Rule {
        code: "chart-colour-range",
        severity: Error,
        find: colours_out_of_range,
        fix: Some(clamp_colours),
    },
    Rule {
        code: "chart-flag-range",
        severity: Error,
        find: flags_out_of_range,
        fix: Some(mend_flags),
    },
    Rule {
        code: "chart-hit-sound-blank",
        severity: Error,
        find: |subject| subject.notes_where(|note| note.hit_sound.as_deref() == Some("")),
        fix: Some(|subject, spots| subject.change(spots, |_| {}, |note| note.hit_sound = None)),
    },
    Rule {
        code: "chart-attached-ui-blank",
        severity: Error,
        find: |subject| subject.line_if(subject.line.settings.attached_ui.as_deref() == Some("")),
        fix: Some(|subject, _| change_settings(subject, |settings| settings.attached_ui = None)),
    },
    // Only a warning, since RPE writes these and Phira on Windows reads them.
    Rule {
        code: "chart-name-backslash",
        severity: Warning,
        find: backslashes,
        fix: Some(use_slashes),
    },
];

/// Only the author knows what was meant, so an export is refused.
pub(crate) static REFUSED: &[Rule] = &[
    Rule {
        code: "chart-attached-ui-unknown",
        severity: Error,
        find: |subject| {
            let is_unknown = |name: &str| !LineSettings::HUD_ELEMENTS.contains(&name);
            subject.line_if(subject.line.settings.hud_element().is_some_and(is_unknown))
        },
        fix: Some(|subject, _| change_settings(subject, |settings| settings.attached_ui = None)),
    },
    Rule {
        code: "chart-texture-blank",
        severity: Error,
        find: |subject| subject.line_if(subject.line.settings.texture.is_empty()),
        fix: Some(|subject, _| {
            change_settings(subject, |settings| {
                settings.texture = LineSettings::PLAIN_TEXTURE.to_owned();
            })
        }),
    },
];

fn is_byte(number: i32) -> bool {
    u8::try_from(number).is_ok()
}

fn colours_out_of_range<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let is_outside = |colour: Rgb| !colour.into_iter().all(is_byte);
    let mut spots = subject.events_where(|_, event| {
        is_outside(event.start.colour()) || is_outside(event.end.colour())
    });
    spots.extend(subject.notes_where(|note| {
        [note.tint, note.hit_effect_tint]
            .into_iter()
            .flatten()
            .any(is_outside)
    }));
    spots
}

fn clamp_colours(subject: Subject, spots: &[Spot]) -> Edit {
    let clamped = |colour: Rgb| colour.map(|channel| channel.clamp(0, 255));
    let change_event = |event: &mut Event| {
        event.start = Value::Colour(clamped(event.start.colour()));
        event.end = Value::Colour(clamped(event.end.colour()));
    };
    let change_note = |note: &mut Note| {
        note.tint = note.tint.map(clamped);
        note.hit_effect_tint = note.hit_effect_tint.map(clamped);
    };
    subject.change(spots, change_event, change_note)
}

/// Phira holds each of these in one byte.
fn flags_out_of_range<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let mut control_easings = subject.line.controls.iter().flatten().map(|key| key.easing);
    let mut spots =
        subject.line_if(!is_byte(subject.line.settings.cover) || !control_easings.all(is_byte));
    spots.extend(subject.notes_where(|note| !is_byte(note.above) || !is_byte(note.fake)));
    spots.extend(subject.events_where(|_, event| !is_byte(event.details().bezier)));
    spots
}

fn mend_flags(subject: Subject, spots: &[Spot]) -> Edit {
    let byte_or = |number: i32, plain: i32| if is_byte(number) { number } else { plain };
    let change_note = |note: &mut Note| {
        note.above = byte_or(note.above, 0);
        note.fake = byte_or(note.fake, 1);
    };
    let mut edits = vec![
        subject.change(
            spots,
            |event| event.change_details(|details| details.bezier = 1),
            change_note,
        ),
        change_settings(subject, |settings| {
            settings.cover = byte_or(settings.cover, 0);
        }),
    ];
    for (control, keys) in Control::ALL.into_iter().zip(&subject.line.controls) {
        let mended = |key: &ControlKey| ControlKey {
            easing: byte_or(key.easing, Event::LINEAR),
            ..key.clone()
        };
        edits.push(Edit::Control {
            line: subject.line.id(),
            control,
            keys: keys.iter().map(mended).collect(),
        });
    }
    Edit::Batch(edits)
}

fn backslashes<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let mut spots = subject.line_if(subject.line.settings.texture.contains('\\'));
    spots.extend(subject.notes_where(|note| {
        note.hit_sound
            .as_ref()
            .is_some_and(|name| name.contains('\\'))
    }));
    spots.extend(subject.events_where(|_, event| event.details().font.contains('\\')));
    spots
}

fn use_slashes(subject: Subject, spots: &[Spot]) -> Edit {
    let slashed = |name: &str| name.replace('\\', "/");
    Edit::Batch(vec![
        change_settings(subject, |settings| {
            settings.texture = slashed(&settings.texture);
        }),
        subject.change(
            spots,
            |event| event.change_details(|details| details.font = slashed(&details.font)),
            |note| note.hit_sound = note.hit_sound.as_deref().map(slashed),
        ),
    ])
}

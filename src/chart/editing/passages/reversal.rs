//! Playing notes and events backwards.

use super::Span;
use crate::chart::editing::picked::{Picked, end_of};
use crate::chart::model::{Beat, Event, NUMBER_MARK, Note, Property};
use crate::chart::playback::{Curve, EASINGS};
use crate::easing::Easing;

/// The first becomes the last, and all stay between the beats that they were between.
pub(in crate::chart::editing) fn reverse_picked(picked: &mut Picked) {
    let Some([start, end]) = picked.span() else {
        return;
    };
    let span = Span { start, end };
    for note in picked.notes_mut() {
        reflect_note(note, span);
    }
    for (lane, event) in picked.events_mut() {
        reverse_event(lane.property, event, span);
    }
}

/// Two kinds of note stay where they are, as they would leave the passage otherwise: one on its
/// first beat, and a hold that reaches past its end.
pub(super) fn reverse_note(note: &mut Note, span: Span) {
    if span.start < end_of(note) && end_of(note) <= span.end {
        reflect_note(note, span);
    }
}

fn reflect_note(note: &mut Note, span: Span) {
    [note.start_time, note.end_time] =
        [end_of(note), note.start_time].map(|beat| reflected(beat, span));
}

/// Every easing of RPE has its opposite, so the curve is kept exactly.
pub(super) fn reverse_event(property: Property, event: &mut Event, span: Span) {
    [event.start_time, event.end_time] =
        [event.end_time, event.start_time].map(|beat| reflected(beat, span));
    if event.start == event.end {
        return;
    }
    event.link_group = 0;
    if property == Property::Text && !changes_gradually(event) {
        event.end = event.start.clone();
        return;
    }
    std::mem::swap(&mut event.start, &mut event.end);
    match Curve::of(event) {
        Curve::Straight => {}
        Curve::Eased {
            index,
            cut: [left, right],
            ..
        } => {
            let opposite = match EASINGS[index] {
                Easing::In(family) => Easing::Out(family),
                Easing::Out(family) => Easing::In(family),
                symmetric => symmetric,
            };
            let index = EASINGS.iter().position(|easing| *easing == opposite);
            event.easing = index.map_or(event.easing, |index| index as i32 + 1);
            event.change_details(|details| details.cut = [1.0 - right, 1.0 - left]);
        }
        Curve::Bezier([x1, y1, x2, y2]) => event.change_details(|details| {
            details.bezier_points = [x2, y2, x1, y1].map(|share| 1.0 - share);
        }),
    }
}

/// Whether a text is counted, typed or erased. Any other shows its start until the event is over.
fn changes_gradually(event: &Event) -> bool {
    let (start, end) = (event.start.text(), event.end.text());
    start.starts_with(end)
        || end.starts_with(start)
        || start.contains(NUMBER_MARK) && end.contains(NUMBER_MARK)
}

fn reflected(beat: Beat, span: Span) -> Beat {
    span.start + (span.end - beat)
}

//! Whether a change to a list of events leaves room for all of them.

use std::collections::{HashMap, HashSet};

use crate::chart::model::{Beat, Event};
use crate::document::ObjectId;

/// The first beat at which an event that the change adds or moves would overlap another, or end
/// before it starts. Overlaps among events that stay where they are do not count.
pub fn first_clash(list: &[Event], remove: &[ObjectId], put: &[Event]) -> Option<Beat> {
    let span = |event: &Event| [event.start_time, event.end_time];
    let mut moved: HashMap<ObjectId, [Beat; 2]> = put
        .iter()
        .map(|event| (event.origin.id, span(event)))
        .collect();
    let removed: HashSet<&ObjectId> = remove.iter().collect();
    let mut staying = Vec::new();
    for event in list
        .iter()
        .filter(|event| !removed.contains(&event.origin.id))
    {
        if moved
            .get(&event.origin.id)
            .is_none_or(|new| *new == span(event))
        {
            moved.remove(&event.origin.id);
            staying.push(span(event));
        }
    }
    let first = moved.values().map(|[start, _]| *start).min()?;
    let last = moved.values().map(|[_, end]| *end).max()?;
    let near = staying
        .into_iter()
        .filter(|[start, end]| *end > first && *start < last);
    let mut all: Vec<([Beat; 2], bool)> = near
        .map(|span| (span, false))
        .chain(moved.into_values().map(|span| (span, true)))
        .collect();
    all.sort_unstable();
    let (mut latest_end, mut latest_moved_end) = (None, None);
    for ([start, end], is_moved) in all {
        let obstacle = if is_moved {
            latest_end
        } else {
            latest_moved_end
        };
        if obstacle > Some(start) || is_moved && end < start {
            return Some(start);
        }
        latest_end = latest_end.max(Some(end));
        if is_moved {
            latest_moved_end = latest_moved_end.max(Some(end));
        }
    }
    None
}

//! Link groups: events that share a number other than 0 have the same values and easing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::mem::{Discriminant, discriminant};

use super::{number_for, puts_of};
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Event, Lane, Line, Property, Value};
use crate::document::ObjectId;
use crate::document::list_edit::ListEdit;

/// A number cannot follow a colour or a text, so each kind of value has groups of its own.
type GroupKey = (i32, Discriminant<Value>);

fn key(event: &Event) -> GroupKey {
    (event.link_group, discriminant(&event.start))
}

/// The linked events of a chart as it was before an edit.
pub struct Links {
    groups: HashMap<GroupKey, Vec<(ObjectId, Lane, Event)>>,
    places: HashMap<ObjectId, (GroupKey, usize)>,
}

impl Links {
    pub fn of(chart: &Chart) -> Self {
        let mut links = Self {
            groups: HashMap::new(),
            places: HashMap::new(),
        };
        for line in &chart.lines {
            for (lane, list) in line.lists() {
                for event in list.events.iter().filter(|event| event.link_group != 0) {
                    let members = links.groups.entry(key(event)).or_default();
                    links
                        .places
                        .insert(event.origin.id, (key(event), members.len()));
                    members.push((line.id(), lane, event.clone()));
                }
            }
        }
        links
    }

    /// Whether [`Self::keep_in_step`] could have anything to do.
    pub(crate) fn concern(edit: &Edit) -> bool {
        puts_of(edit).any(|(.., events)| events.iter().any(|event| event.link_group != 0))
    }

    /// Puts the event in a group and gives it the group's values and easing. The first to join a
    /// new one sets them.
    pub fn join(&mut self, group: i32, line: ObjectId, lane: Lane, event: &mut Event) {
        event.link_group = group;
        if group != 0 {
            let members = self
                .groups
                .entry(key(event))
                .or_insert_with(|| vec![(line, lane, event.clone())]);
            follow(&members[0].2, lane.property, event);
        }
    }

    /// Adds to `edit` the change that it asks of the rest of each group. A newcomer that differs
    /// from its group, such as a mirrored copy, leaves the group instead.
    pub fn keep_in_step(&self, mut edit: Edit) -> Edit {
        let mut leaders = HashMap::new();
        for event in puts_of(&edit).flat_map(|(.., events)| events) {
            if self
                .member(event)
                .is_some_and(|before| shape(before) != shape(event))
            {
                leaders.entry(key(event)).or_insert_with(|| event.clone());
            }
        }
        let mut named = Vec::new();
        self.align(&mut edit, &leaders, &mut named);
        named.sort_unstable();
        let mut followers: BTreeMap<(ObjectId, Lane), Vec<Event>> = BTreeMap::new();
        for (group, leader) in &leaders {
            for (line, lane, member) in &self.groups[group] {
                if named.binary_search(&member.origin.id).is_err() {
                    let mut follower = member.clone();
                    follow(leader, lane.property, &mut follower);
                    followers.entry((*line, *lane)).or_default().push(follower);
                }
            }
        }
        // First, so that they cannot bring back a list that the edit itself takes away.
        let followers = followers
            .into_iter()
            .map(|((line, lane), events)| Edit::put_events(line, lane, events));
        Edit::Batch(followers.chain([edit]).collect())
    }

    /// The edits that bring each group of `after` back into step, where `after` is `before` with
    /// any changes at all.
    ///
    /// The first member whose values or easing changed leads its group. An event that was put into
    /// a group takes the group's values, while a new event that differs from its group, as a
    /// changed copy does, leaves it.
    pub(crate) fn restore_step(before: &Chart, after: &Chart) -> Vec<Edit> {
        let old = Self::of(before);
        let new = Self::of(after);
        let newcomers: HashSet<ObjectId> = new
            .places
            .keys()
            .filter(|id| !old.places.contains_key(id))
            .copied()
            .collect();
        let all_before = before
            .lines
            .iter()
            .flat_map(|line| line.lists())
            .flat_map(|(_, list)| &list.events);
        let were_unlinked: HashSet<ObjectId> = all_before
            .map(|event| event.origin.id)
            .filter(|id| newcomers.contains(id))
            .collect();
        let is_new = |event: &Event| {
            newcomers.contains(&event.origin.id) && !were_unlinked.contains(&event.origin.id)
        };

        let mut changed: BTreeMap<(ObjectId, Lane), Vec<Event>> = BTreeMap::new();
        for (group, members) in &new.groups {
            let events = || members.iter().map(|(.., event)| event);
            let leader = events().find(|event| {
                old.member(event)
                    .is_some_and(|was| shape(was) != shape(event))
            });
            let stayer = events().find(|event| old.member(event).is_some());
            let Some(model) = leader.or(stayer).or(events().next()) else {
                continue;
            };
            for (line, lane, event) in members {
                let mut in_step = event.clone();
                follow(model, lane.property, &mut in_step);
                // A group that the file already had out of step stays so until one of its members
                // is changed.
                if in_step == *event || leader.is_none() && old.member(event).is_some() {
                    continue;
                }
                let is_changed_copy = is_new(event)
                    && old
                        .groups
                        .get(group)
                        .is_some_and(|was| was.iter().all(|(.., was)| shape(was) != shape(event)));
                if is_changed_copy {
                    in_step = event.clone();
                    in_step.link_group = 0;
                }
                changed.entry((*line, *lane)).or_default().push(in_step);
            }
        }
        changed
            .into_iter()
            .map(|((line, lane), events)| Edit::put_events(line, lane, events))
            .collect()
    }

    /// The event as it was, if it was in the same group.
    fn member(&self, event: &Event) -> Option<&Event> {
        let (group, place) = self
            .places
            .get(&event.origin.id)
            .filter(|(group, _)| *group == key(event))?;
        Some(&self.groups[group][*place].2)
    }

    /// Brings the edit's own events into step, and lists those that it puts or removes.
    fn align(
        &self,
        edit: &mut Edit,
        leaders: &HashMap<GroupKey, Event>,
        named: &mut Vec<ObjectId>,
    ) {
        match edit {
            Edit::Batch(edits) => edits
                .iter_mut()
                .for_each(|edit| self.align(edit, leaders, named)),
            Edit::Events {
                lane,
                change: ListEdit::Change { remove, put },
                ..
            } => {
                named.extend(
                    remove
                        .iter()
                        .copied()
                        .chain(put.iter().map(|event| event.origin.id)),
                );
                for event in put {
                    if let Some(leader) = leaders.get(&key(event)) {
                        follow(leader, lane.property, event);
                    } else if let (None, Some(members)) =
                        (self.member(event), self.groups.get(&key(event)))
                    {
                        let mut in_step = event.clone();
                        follow(&members[0].2, lane.property, &mut in_step);
                        if in_step != *event {
                            event.link_group = 0;
                        }
                    }
                }
            }
            _ => {}
        }
    }
}

/// Keeps events from another chart linked to one another, and to nothing where they arrive. It has
/// a free number for each of their groups whose own is taken there.
#[derive(Default)]
pub(crate) struct Relinking(HashMap<i32, i32>);

impl Relinking {
    pub(crate) fn between(source: &Chart, target: &Chart) -> Self {
        let arriving = group_numbers(source);
        if arriving.is_empty() {
            return Self::default();
        }
        let taken = group_numbers(target);
        let free = (1..).filter(|number| !taken.contains(number) && !arriving.contains(number));
        Self(arriving.intersection(&taken).copied().zip(free).collect())
    }

    pub(crate) fn apply(&self, event: &mut Event) {
        if let Some(number) = self.0.get(&event.link_group) {
            event.link_group = *number;
        }
    }

    pub(crate) fn apply_to_line(&self, line: &mut Line) {
        if self.0.is_empty() {
            return;
        }
        for layer in line.layers.iter_mut().chain([&mut line.extended]).flatten() {
            for list in &mut layer.lists {
                for event in &mut list.edit().events {
                    self.apply(event);
                }
            }
        }
    }
}

fn group_numbers(chart: &Chart) -> BTreeSet<i32> {
    let lists = chart.lines.iter().flat_map(|line| line.lists());
    let events = lists.flat_map(|(_, list)| &list.events);
    let numbers = events.map(|event| event.link_group);
    numbers.filter(|number| *number != 0).collect()
}

fn shape(event: &Event) -> (&Value, &Value, i32, [f64; 2], i32, [f64; 4]) {
    let details = event.details();
    (
        &event.start,
        &event.end,
        event.easing,
        details.cut,
        details.bezier,
        details.bezier_points,
    )
}

fn follow(leader: &Event, property: Property, event: &mut Event) {
    let kept = |value: &Value| {
        if let Value::Number(number) = value {
            number_for(property, *number)
        } else {
            value.clone()
        }
    };
    event.start = kept(&leader.start);
    event.end = kept(&leader.end);
    event.easing = leader.easing;
    event.change_details(|details| {
        details.cut = leader.details().cut;
        if property != Property::Speed {
            details.bezier = leader.details().bezier;
            details.bezier_points = leader.details().bezier_points;
        }
    });
}

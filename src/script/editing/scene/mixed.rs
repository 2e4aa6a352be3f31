//! The fields in which the selected entities differ. The inspector asks about each of its fields in
//! every frame, so the entities are compared once, as wholes.

use foldhash::HashMap;

use crate::document::json::Node;

/// What differs at one place in the entities, and below it.
#[derive(Default)]
pub(super) struct Mixed {
    /// The values here are not even all objects, or all lists.
    is_wholly: bool,
    is_partly: bool,
    members: HashMap<String, Mixed>,
    items: Vec<Mixed>,
}

impl Mixed {
    /// What an entity leaves out counts as what `defaults` has there.
    pub fn among<'a>(mut entities: impl Iterator<Item = &'a Node>, defaults: &Node) -> Self {
        let (mut mixed, first) = (Self::default(), entities.next());
        for other in entities {
            mixed.compare(first, Some(other), Some(defaults));
        }
        mixed
    }

    /// Returns whether anything here is now known to differ.
    fn compare(
        &mut self,
        one: Option<&Node>,
        other: Option<&Node>,
        default: Option<&Node>,
    ) -> bool {
        match (one.or(default), other.or(default)) {
            _ if self.is_wholly => {}
            (Some(one @ Node::Object(_, ours)), Some(other @ Node::Object(_, theirs))) => {
                let only_theirs = theirs.iter().filter(|(key, _)| one.get(key).is_none());
                for (key, _) in ours.iter().chain(only_theirs) {
                    let member = match self.members.get_mut(key) {
                        Some(member) => member,
                        None => self.members.entry(key.clone()).or_default(),
                    };
                    let default = default.and_then(|default| default.get(key));
                    self.is_partly |= member.compare(one.get(key), other.get(key), default);
                }
            }
            (Some(Node::List(ours)), Some(Node::List(theirs))) => {
                let count = ours.len().max(theirs.len());
                self.items
                    .resize_with(count.max(self.items.len()), Self::default);
                for (index, item) in self.items[..count].iter_mut().enumerate() {
                    self.is_partly |= item.compare(ours.get(index), theirs.get(index), None);
                }
            }
            (one, other) => self.is_wholly = one != other,
        }
        self.is_wholly || self.is_partly
    }

    /// Of the value at these steps from an entity, or of that part of it.
    pub fn is_at(&self, steps: &[String], part: Option<usize>) -> bool {
        let below = match (steps, part) {
            _ if self.is_wholly => return true,
            ([step, ..], _) => {
                (self.members.get(step)).or_else(|| self.items.get(step.parse::<usize>().ok()?))
            }
            ([], Some(part)) => {
                return self
                    .items
                    .get(part)
                    .is_some_and(|item| item.is_at(&[], None));
            }
            ([], None) => return self.is_partly,
        };
        below.is_some_and(|below| below.is_at(&steps[1..], part))
    }
}

//! Taking rows out of a copy of a node, and putting them into one.
//!
//! Rows on their way are always items: options travel inside a choice, which dissolves if they
//! arrive in another.

use std::collections::HashSet;

use super::outline::{Choice, Item, ItemKind, Node, Target};
use super::revise::{each_item, list_holding};
use crate::document::ObjectId;

/// Where in a node rows arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// Above this item or option.
    Before(ObjectId),
    /// Below this item or option, and all that it holds.
    After(ObjectId),
    /// First in this `if`.
    Inside(ObjectId),
    /// Last in the node, though texts stay ahead of a choice that ends it.
    End,
}

impl Spot {
    pub fn anchor(self) -> Option<ObjectId> {
        match self {
            Self::Before(id) | Self::After(id) | Self::Inside(id) => Some(id),
            Self::End => None,
        }
    }
}

impl Item {
    pub(crate) fn options(&self) -> Option<&[Choice]> {
        match &self.kind {
            ItemKind::Choice(options) => Some(options),
            _ => None,
        }
    }

    fn is_empty_text(&self) -> bool {
        matches!(&self.kind, ItemKind::Speech(speech)
            if speech.wording.parts.is_empty() && speech.cues.is_empty())
    }
}

fn take_items(items: &mut Vec<Item>, ids: &HashSet<ObjectId>, taken: &mut Vec<Item>) {
    let mut follows_taken_assignment = false;
    for mut item in std::mem::take(items) {
        let has_all_options = item.options().is_some_and(|options| {
            !options.is_empty() && options.iter().all(|option| ids.contains(&option.id))
        });
        // An empty text after an assignment is only there to carry it.
        let is_taken = ids.contains(&item.id)
            || has_all_options
            || follows_taken_assignment && item.is_empty_text();
        follows_taken_assignment = is_taken && matches!(item.kind, ItemKind::Assign { .. });
        if is_taken {
            taken.push(item);
            continue;
        }
        match &mut item.kind {
            ItemKind::Choice(options) => {
                let mut chosen = Vec::new();
                take_options(options, ids, &mut chosen);
                if !chosen.is_empty() {
                    taken.push(Item::new(ItemKind::Choice(chosen)));
                }
            }
            ItemKind::If {
                then, otherwise, ..
            } => {
                take_items(then, ids, taken);
                take_items(otherwise, ids, taken);
            }
            _ => {}
        }
        items.push(item);
    }
}

fn take_options(options: &mut Vec<Choice>, ids: &HashSet<ObjectId>, taken: &mut Vec<Choice>) {
    for mut option in std::mem::take(options) {
        if ids.contains(&option.id) {
            taken.push(option);
            continue;
        }
        if !option.nested.is_empty() {
            take_options(&mut option.nested, ids, taken);
            option.target = Target::End;
        }
        options.push(option);
    }
}

fn options_holding(options: &mut Vec<Choice>, id: ObjectId) -> Option<(&mut Vec<Choice>, usize)> {
    match options.iter().position(|option| option.id == id) {
        Some(index) => Some((options, index)),
        None => options
            .iter_mut()
            .find_map(|option| options_holding(&mut option.nested, id)),
    }
}

/// Gives these items, and all that they hold, new ids. `renewed` is told the old id and the new.
pub(crate) fn renew_ids(items: &mut [Item], renewed: &mut dyn FnMut(ObjectId, ObjectId)) {
    fn in_options(options: &mut [Choice], renew: &mut dyn FnMut(&mut ObjectId)) {
        for option in options {
            renew(&mut option.id);
            in_options(&mut option.nested, renew);
        }
    }
    let mut renew = |id: &mut ObjectId| {
        let old = std::mem::replace(id, ObjectId::fresh());
        renewed(old, *id);
    };
    each_item(items, &mut |item| {
        renew(&mut item.id);
        if let ItemKind::Choice(options) = &mut item.kind {
            in_options(options, &mut renew);
        }
    });
}

impl Node {
    /// A node that only holds rows on their way.
    pub(crate) fn holding(items: Vec<Item>) -> Self {
        Self {
            items,
            ..Self::empty("Rows".to_owned())
        }
    }

    /// Removes these items and options, each with all that it holds, and gives them in the order of
    /// the script.
    pub(crate) fn take_rows(&mut self, ids: &HashSet<ObjectId>) -> Vec<Item> {
        let mut taken = Vec::new();
        take_items(&mut self.items, ids, &mut taken);
        taken
    }

    /// `None` if the node has no such spot.
    pub(crate) fn put_rows(&mut self, spot: Spot, rows: Vec<Item>) -> Option<()> {
        let last_option = |item: Option<&Item>| Some(item?.options()?.last()?.id);
        let (list, index) = match spot {
            Spot::End if let Some(last) = last_option(self.items.last()) => {
                return self.put_rows(Spot::After(last), rows);
            }
            Spot::End => {
                self.items.extend(rows);
                return Some(());
            }
            Spot::Inside(id) => match &mut self.item_mut(id)?.kind {
                ItemKind::If { then, .. } => (then, 0),
                _ => return None,
            },
            Spot::Before(id) | Spot::After(id) => {
                let offset = usize::from(spot == Spot::After(id));
                match list_holding(&mut self.items, id) {
                    Some((list, index)) => (list, index + offset),
                    None => return self.put_among_options(id, offset, rows),
                }
            }
        };
        // Options that arrive next to a choice join it, since the game plays only one in a node.
        let below = list.get(index).and_then(Item::options);
        let above = last_option(list[..index].last());
        if let Some(first) = below.and_then(<[Choice]>::first).map(|first| first.id)
            && last_option(rows.last()).is_some()
        {
            return self.put_among_options(first, 0, rows);
        }
        if let Some(last) = above.filter(|_| rows.iter().all(|row| row.options().is_some())) {
            return self.put_among_options(last, 1, rows);
        }
        list.splice(index..index, rows);
        Some(())
    }

    /// The options among `rows` go `offset` places after `option`, and the rest above its choice.
    fn put_among_options(
        &mut self,
        option: ObjectId,
        offset: usize,
        rows: Vec<Item>,
    ) -> Option<()> {
        let choice = self
            .ancestry(option)
            .into_iter()
            .find(|id| self.item_mut(*id).is_some())?;
        let (list, index) = list_holding(&mut self.items, choice)?;
        let ItemKind::Choice(options) = &mut list[index].kind else {
            return None;
        };
        let (options, at) = options_holding(options, option)?;
        let arriving = rows.iter().filter_map(Item::options).flatten().cloned();
        options.splice(at + offset..at + offset, arriving);
        let others = rows.into_iter().filter(|row| row.options().is_none());
        list.splice(index..index, others);
        Some(())
    }

    /// The element and whatever holds it, from the inside out, without the node.
    pub(crate) fn ancestry(&self, id: ObjectId) -> Vec<ObjectId> {
        let mut chain = Vec::new();
        let mut wanted = id;
        for found in self.elements().into_iter().rev() {
            if found.element.id() == wanted {
                chain.push(wanted);
                wanted = found.parent;
            }
        }
        chain
    }

    /// Whether a player can get past the last row, to where the node itself leads.
    pub(crate) fn can_reach_its_end(&self) -> bool {
        fn can_break(options: &[Choice]) -> bool {
            options.iter().any(|option| {
                option.nested.is_empty() && option.target == Target::Break
                    || can_break(&option.nested)
            })
        }
        let mut choices = self.items.iter().filter_map(Item::options);
        choices.all(|options| options.is_empty() || can_break(options))
    }

    pub fn comment_on(&self, id: ObjectId) -> Option<&str> {
        self.comments.get(&id).map(String::as_str)
    }
}

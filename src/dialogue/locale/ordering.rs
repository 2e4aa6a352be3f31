//! Carries the changes of one list of the source into the same list of a translation.

use std::collections::{HashMap, HashSet};

use super::identity::{gaps, grouped};

/// What an entry of a list is known by.
#[derive(Default)]
pub(super) struct Sign<'a> {
    /// The id of a line, which is known by nothing else.
    pub line: Option<&'a str>,
    /// The ids of the lines in it, its own included.
    pub holds: Vec<&'a str>,
    /// All that it says apart from its lines.
    pub exact: String,
    /// What it still has in common with itself after an edit, such as the variable that it sets.
    pub loose: String,
}

/// The same list in the source as it was, in the source as it is, and in the translation.
#[derive(Clone, Copy)]
pub(super) struct Three<T> {
    pub base: T,
    pub new: T,
    pub local: T,
}

/// One entry of the result, by its index in each list that has it.
pub(super) type Slot = Three<Option<usize>>;

/// The entries that a slot stands for.
pub(super) struct Entries<'a, T> {
    pub base: Option<&'a T>,
    pub new: &'a T,
    pub local: Option<&'a T>,
}

/// Gives the translation's entry instead if the source has none.
pub(super) fn entries<'a, T>(slot: Slot, lists: Three<&'a [T]>) -> Result<Entries<'a, T>, &'a T> {
    let local = slot.local.map(|index| &lists.local[index]);
    match slot.new {
        Some(new) => Ok(Entries {
            base: slot.base.map(|index| &lists.base[index]),
            new: &lists.new[new],
            local,
        }),
        None => Err(local.expect("a slot is made for an entry")),
    }
}

impl<'a, T> Entries<'a, T> {
    /// A list inside each of the entries.
    pub fn lists<U>(&self, list: impl Fn(&'a T) -> &'a [U]) -> Three<&'a [U]> {
        Three {
            // What the translation lacks altogether, it gets with all that is in it.
            base: self.local.and(self.base).map_or(&[], &list),
            new: list(self.new),
            local: self.local.map_or(&[], &list),
        }
    }

    /// The source's value if that has changed or is new, and else the translation's.
    pub fn field<U: PartialEq + Clone + 'a>(&self, field: impl Fn(&'a T) -> &'a U) -> U {
        let is_unchanged = self.base.map(&field) == Some(field(self.new));
        field(self.local.filter(|_| is_unchanged).unwrap_or(self.new)).clone()
    }

    pub fn parts<U>(&self, part: impl Fn(&'a T) -> Option<&'a U>) -> Option<Entries<'a, U>> {
        Some(Entries {
            base: self.base.and_then(&part),
            new: part(self.new)?,
            local: self.local.and_then(&part),
        })
    }
}

/// For each entry of `from`, its index in `to`.
struct Matching<'a, 'b> {
    from: &'a [Sign<'b>],
    to: &'a [Sign<'b>],
    found: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a, 'b> Matching<'a, 'b> {
    fn new(from: &'a [Sign<'b>], to: &'a [Sign<'b>]) -> Self {
        Self {
            from,
            to,
            found: vec![None; from.len()],
            is_taken: vec![false; to.len()],
        }
    }

    fn of(from: &'a [Sign<'b>], to: &'a [Sign<'b>]) -> Vec<Option<usize>> {
        let mut matching = Self::new(from, to);
        matching.by_lines();
        matching.in_order(|sign| &sign.exact);
        matching.anywhere(|sign| &sign.exact);
        matching.in_order(|sign| &sign.loose);
        matching.anywhere(|sign| &sign.loose);
        matching.found
    }

    fn pair(&mut self, from: usize, to: usize) {
        if self.found[from].is_none() && !std::mem::replace(&mut self.is_taken[to], true) {
            self.found[from] = Some(to);
        }
    }

    fn by_lines(&mut self) {
        let (from, to) = (self.from, self.to);
        let held = to.iter().enumerate();
        let holder: HashMap<&str, usize> = held
            .flat_map(|(index, sign)| sign.holds.iter().map(move |id| (*id, index)))
            .collect();
        for (index, sign) in from.iter().enumerate() {
            for &other in sign.holds.iter().filter_map(|id| holder.get(id)) {
                if to[other].line == sign.line && to[other].loose == sign.loose {
                    self.pair(index, other);
                }
            }
        }
    }

    /// Goes by the neighbours too, to tell apart entries that are the same.
    fn in_order(&mut self, key: impl Fn(&'a Sign<'b>) -> &'a String) {
        #[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
        enum Key<'a> {
            Matched(usize),
            Line(&'a str),
            Free(&'a str),
        }
        let free = |sign: &'a Sign<'b>| sign.line.map_or(Key::Free(key(sign)), Key::Line);
        let old = self.from.iter().zip(&self.found);
        let old = Vec::from_iter(old.map(|(sign, to)| to.map_or(free(sign), Key::Matched)));
        let new =
            Vec::from_iter(self.to.iter().enumerate().map(|(index, sign)| {
                match self.is_taken[index] {
                    true => Key::Matched(index),
                    false => free(sign),
                }
            }));
        gaps(&old, &new, |from, to| self.pair(from, to));
    }

    fn anywhere(&mut self, key: impl Fn(&'a Sign<'b>) -> &'a String) {
        let (from, to) = (self.from, self.to);
        let free = (0..to.len()).filter(|&at| !self.is_taken[at] && to[at].line.is_none());
        let offered = grouped(free, |at| key(&to[at]));
        let open =
            (0..from.len()).filter(|&at| self.found[at].is_none() && from[at].line.is_none());
        for (key, wanted) in grouped(open, |at| key(&from[at])) {
            for (&to, from) in offered.get(key).into_iter().flatten().zip(wanted) {
                self.pair(from, to);
            }
        }
    }
}

/// The translation's list, without what the source has lost, and with what the source has gained
/// or moved behind the same neighbour as there. `is_added` is asked about each entry of the source
/// that the translation lacks, and is told whether it lacked it before.
pub(super) fn merged_order(
    signs: &Three<Vec<Sign>>,
    is_added: impl Fn(&Sign, bool) -> bool,
) -> Vec<Slot> {
    let Three { base, new, local } = signs;
    let base_of_new = Matching::of(new, base);
    let own_of_base = Matching::of(base, local);
    let mut own_of_new = Matching::new(new, local);
    for (index, was) in base_of_new.iter().enumerate() {
        own_of_new.found[index] = was.and_then(|was| own_of_base[was]);
    }
    for &index in own_of_base.iter().flatten() {
        own_of_new.is_taken[index] = true;
    }
    // The translation may have gained the same thing by itself.
    own_of_new.by_lines();
    own_of_new.anywhere(|sign| &sign.exact);
    let is_known = own_of_new.is_taken;
    let own_of_new = own_of_new.found;

    let new_order = Vec::from_iter(base_of_new.iter().flatten().copied());
    let mut old_order = new_order.clone();
    old_order.sort_unstable();
    let mut unmoved = HashSet::new();
    gaps(&old_order, &new_order, |was, _| {
        unmoved.insert(old_order[was]);
    });

    let mut at_own: Vec<Vec<Slot>> = vec![Vec::new(); local.len()];
    for index in (0..local.len()).filter(|&index| !is_known[index]) {
        at_own[index].push(Slot {
            base: None,
            new: None,
            local: Some(index),
        });
    }
    let mut first = Vec::new();
    let mut anchor = None;
    // After entries that the translation lacks, the neighbour that follows is the better guide.
    let mut waiting: Option<Vec<Slot>> = None;
    for (index, sign) in new.iter().enumerate() {
        let slot = Slot {
            base: base_of_new[index],
            new: Some(index),
            local: own_of_new[index],
        };
        match slot.local {
            Some(place) if slot.base.is_some_and(|was| unmoved.contains(&was)) => {
                at_own[place].extend(waiting.take().into_iter().flatten().chain([slot]));
                anchor = Some(place);
            }
            None if !is_added(sign, slot.base.is_some()) => _ = waiting.get_or_insert_default(),
            _ => {
                let behind_anchor = anchor.map_or(&mut first, |place: usize| &mut at_own[place]);
                waiting.as_mut().unwrap_or(behind_anchor).push(slot);
            }
        }
    }
    let rest = at_own.into_iter().chain(waiting).flatten();
    first.into_iter().chain(rest).collect()
}

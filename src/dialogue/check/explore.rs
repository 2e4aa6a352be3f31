//! Plays every path, from every node that nothing leads to, to find what no player can meet and
//! where one gets stuck.
//!
//! A variable that the dialogue assigns starts with its declared value and is followed. Any other
//! is the game's to set, so it may be anything, as may the result of a call. Within one `if`, such
//! a variable has one value throughout.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::{Finding, departures};
use crate::dialogue::model::condition::{Condition, Value};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Choice, Element, Item, ItemKind, Operand, Target};
use crate::dialogue::playback::order::as_compiled;
use crate::dialogue::playback::truth::{Answer, Remembered, operands, truth};
use crate::document::{ObjectId, Severity};
use crate::tr;

/// How many items exploring may pass before it gives up. Each state counts separately.
const BUDGET: usize = 1_000_000;
/// How many combinations of values for the game's variables are tried for one `if`.
const MAX_COMBINATIONS: usize = 64;

#[derive(Clone, PartialEq, Eq)]
struct State {
    /// A hash of how `values` differs from the start. It follows each assignment, since hashing
    /// thousands of variables at every option would take longer than all the rest.
    digest: u64,
    /// Of each followed variable: an index into `Explorer::values`, or `None` for anything.
    values: Rc<[Option<usize>]>,
    /// What the runtime remembers: an index into `Explorer::conditions`, and the result.
    remembered: Option<(usize, bool)>,
}

impl State {
    fn assign(&mut self, variable: usize, value: Option<usize>) {
        let before = self.values[variable];
        if before != value {
            let hasher = foldhash::quality::FixedState::default();
            self.digest ^= hasher.hash_one((variable, before)) ^ hasher.hash_one((variable, value));
            Rc::make_mut(&mut self.values)[variable] = value;
        }
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.digest, self.remembered).hash(hasher);
    }
}

/// A node, entered in one state.
struct Visit {
    node: usize,
    state: State,
    can_stop: bool,
    asks: bool,
    next: Vec<usize>,
}

struct Explorer<'a> {
    names: &'a Names<'a>,
    followed: HashMap<&'a str, usize>,
    values: Vec<Value>,
    conditions: Vec<&'a Condition>,
    /// The values that the game's variables are supposed to have while one `if` is explored.
    supposed: Vec<(&'a str, Value)>,
    visits: Vec<Visit>,
    known: HashMap<(usize, State), usize>,
    /// Each visit still to be played, with its node. Going by node plays all its states while it is
    /// in the cache.
    waiting: BinaryHeap<Reverse<(usize, usize)>>,
    current: usize,
    work: usize,
    seen: HashSet<ObjectId>,
    reported: HashSet<(&'static str, ObjectId)>,
    found: Vec<Finding>,
}

fn index_in<T: PartialEq>(list: &mut Vec<T>, entry: T) -> usize {
    list.iter()
        .position(|known| *known == entry)
        .unwrap_or_else(|| {
            list.push(entry);
            list.len() - 1
        })
}

pub fn all_paths(names: &Names) -> Vec<Finding> {
    let nodes = &names.outline.nodes;
    let mut assigned = Vec::new();
    let mut tested = HashSet::new();
    let mut is_led_to = vec![false; nodes.len()];
    let mut targets: Vec<Vec<usize>> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        for element in node.elements().into_iter().map(|found| found.element) {
            match element {
                Element::Item(Item {
                    kind: ItemKind::Assign { name, value },
                    ..
                }) => {
                    assigned.push(name.as_str());
                    tested.extend(if let Operand::Name(source) = value {
                        Some(source.clone())
                    } else {
                        None
                    });
                }
                Element::Item(Item {
                    kind: ItemKind::If { condition, .. },
                    ..
                })
                | Element::Choice(Choice {
                    condition: Some(condition),
                    ..
                }) => {
                    tested.extend(operands(condition).iter().map(ToString::to_string));
                }
                _ => {}
            }
        }
        targets.push(
            node.exits()
                .into_iter()
                .filter_map(|(_, target)| names.node(target.node()?))
                .collect(),
        );
        for &target in targets[index].iter().filter(|&&target| target != index) {
            is_led_to[target] = true;
        }
    }
    assigned.retain(|name| tested.remove(*name));
    let mut values = Vec::new();
    let initial = assigned
        .iter()
        .map(|name| {
            names
                .initial(name)
                .map(|value| index_in(&mut values, value))
        })
        .collect();
    let start = State {
        digest: 0,
        values: initial,
        remembered: None,
    };
    let mut explorer = Explorer {
        names,
        followed: assigned.into_iter().zip(0..).collect(),
        values,
        conditions: Vec::new(),
        supposed: Vec::new(),
        visits: Vec::new(),
        known: HashMap::new(),
        waiting: BinaryHeap::new(),
        current: 0,
        work: 0,
        seen: HashSet::new(),
        reported: HashSet::new(),
        found: Vec::new(),
    };

    // A ring of nodes that nothing else leads to is entered at its first.
    let mut is_covered = vec![false; nodes.len()];
    let entries =
        (0..nodes.len()).filter(|&index| !is_led_to[index] || nodes[index].name == "Start");
    for (entry, is_sure) in entries
        .map(|index| (index, true))
        .chain((0..nodes.len()).map(|index| (index, false)))
    {
        if is_sure || !is_covered[entry] {
            explorer.enter(entry, start.clone());
            let mut waiting = vec![entry];
            while let Some(index) = waiting.pop() {
                if !std::mem::replace(&mut is_covered[index], true) {
                    waiting.extend(&targets[index]);
                }
            }
        }
    }
    while explorer.work < BUDGET
        && let Some(Reverse((node, visit))) = explorer.waiting.pop()
    {
        let node = &nodes[node];
        let state = explorer.visits[visit].state.clone();
        explorer.current = visit;
        explorer.seen.insert(node.id);
        for state in explorer.block(&node.items, vec![state], true) {
            explorer.leave(&node.next, state);
        }
    }
    if explorer.work >= BUDGET {
        explorer.report(
            Severity::Note,
            "mortar-explore-budget",
            tr!("dialogue-explore-budget", limit = BUDGET),
            nodes[0].id,
        );
    } else {
        explorer.report_unseen();
        explorer.report_traps();
    }
    explorer.found
}

impl<'a> Explorer<'a> {
    fn report(&mut self, severity: Severity, code: &'static str, message: String, at: ObjectId) {
        if self.reported.insert((code, at)) {
            self.found.push(Finding {
                severity,
                code,
                message,
                at,
            });
        }
    }

    fn enter(&mut self, node: usize, state: State) -> usize {
        *self.known.entry((node, state.clone())).or_insert_with(|| {
            self.waiting.push(Reverse((node, self.visits.len())));
            self.visits.push(Visit {
                node,
                state,
                can_stop: false,
                asks: false,
                next: Vec::new(),
            });
            self.visits.len() - 1
        })
    }

    fn leave(&mut self, target: &Target, state: State) {
        match target
            .node()
            .and_then(|name| self.names.node(name))
            .map(|node| self.enter(node, state))
        {
            Some(next) => self.visits[self.current].next.push(next),
            None => self.visits[self.current].can_stop = true,
        }
    }

    fn value_of(&self, name: &str, state: &State) -> Option<Value> {
        match self.followed.get(name) {
            Some(&variable) => state.values[variable].map(|value| self.values[value].clone()),
            None if self
                .names
                .values
                .get(name)
                .is_some_and(|declared| declared.is_constant) =>
            {
                self.names.initial(name)
            }
            None => self
                .supposed
                .iter()
                .find(|(supposed, _)| *supposed == name)
                .map(|(_, value)| value.clone()),
        }
    }

    fn holds(&self, condition: &Condition, state: &State) -> Option<bool> {
        truth(condition, &mut |operand, _| match operand {
            Condition::Name(name) => self
                .value_of(name, state)
                .map_or(Answer::Anything, Answer::Is),
            _ => Answer::Anything,
        })
    }

    /// The states in which play comes out of the end of the block.
    fn block(
        &mut self,
        items: &'a [Item],
        mut states: Vec<State>,
        is_outermost: bool,
    ) -> Vec<State> {
        let order = as_compiled(items, is_outermost);
        if order.len() < items.len() && !states.is_empty() {
            // What the compiler drops has a warning of its own.
            let kept = HashSet::<ObjectId>::from_iter(order.iter().map(|item| item.id));
            let dropped = items.iter().filter(|item| !kept.contains(&item.id));
            self.seen.extend(dropped.map(|item| item.id));
        }
        for item in order {
            if states.is_empty() || self.work >= BUDGET {
                return Vec::new();
            }
            self.seen.insert(item.id);
            self.work += states.len();
            match &item.kind {
                ItemKind::Assign { name, value }
                    if let Some(&variable) = self.followed.get(&**name) =>
                {
                    for state in &mut states {
                        let value = match value {
                            Operand::Value(value) => Some(value.clone()),
                            Operand::Name(other) if other.contains('.') => {
                                Some(Value::Text(other.clone()))
                            }
                            Operand::Name(other) => self.value_of(other, state),
                        };
                        let value = value.map(|value| index_in(&mut self.values, value));
                        state.assign(variable, value);
                    }
                }
                ItemKind::Choice(options) if !options.is_empty() => {
                    self.visits[self.current].asks = true;
                    states.retain(|state| self.choose(item.id, options, state));
                }
                ItemKind::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    let mut after = Vec::new();
                    for supposed in if is_outermost {
                        self.combinations(item)
                    } else {
                        vec![self.supposed.clone()]
                    } {
                        self.supposed = supposed;
                        let mut ways = [Vec::new(), Vec::new()];
                        for mut state in states.clone() {
                            let holds = self.holds(condition, &state);
                            if is_outermost {
                                self.remember(
                                    item.id,
                                    (condition, then, otherwise),
                                    holds,
                                    &mut state,
                                );
                            }
                            ways[0].extend((holds != Some(false)).then(|| state.clone()));
                            ways[1].extend((holds != Some(true)).then_some(state));
                        }
                        for (block, way) in [then, otherwise].into_iter().zip(ways) {
                            after.extend(self.block(block, way, false));
                        }
                    }
                    self.supposed.retain(|_| !is_outermost);
                    // Mostly both ways end in the same state, which needs no hashing to see.
                    after.dedup();
                    if after.len() > 2 {
                        let mut distinct = HashSet::new();
                        after.retain(|state| distinct.insert(state.clone()));
                    }
                    states = after;
                }
                _ => {}
            }
        }
        states
    }

    /// Follows the runtime's memory of the latest condition, as far as that tests only what the
    /// dialogue sets.
    fn remember(
        &mut self,
        at: ObjectId,
        (condition, then, otherwise): (&'a Condition, &[Item], &[Item]),
        holds: Option<bool>,
        state: &mut State,
    ) {
        let is_followed = |operand: &&Condition| matches!(operand, Condition::Name(name) if self.followed.contains_key(&**name));
        let Some(holds) = holds.filter(|_| operands(condition).iter().all(is_followed)) else {
            return state.remembered = None;
        };
        let mut memory = Remembered(
            state
                .remembered
                .map(|(known, result)| (self.conditions[known], result)),
        );
        if memory.misleads(condition, then, otherwise, holds) {
            let Finding {
                severity,
                code,
                message,
                ..
            } = departures::finding(
                tr!("dialogue-runtime-stale", condition = condition.to_string()),
                at,
            );
            self.report(severity, code, message, at);
        }
        state.remembered = memory
            .0
            .map(|(known, result)| (index_in(&mut self.conditions, known), result));
    }

    /// Every way to set the Booleans and enums that only the game sets and that this `if` tests.
    fn combinations(&self, item: &'a Item) -> Vec<Vec<(&'a str, Value)>> {
        let mut combinations = vec![Vec::<(&str, Value)>::new()];
        let mut waiting = vec![item];
        while let Some(item) = waiting.pop() {
            let ItemKind::If {
                condition,
                then,
                otherwise,
            } = &item.kind
            else {
                continue;
            };
            waiting.extend(then.iter().chain(otherwise));
            for operand in operands(condition) {
                let Condition::Name(name) = operand else {
                    continue;
                };
                let is_taken = self.followed.contains_key(&**name)
                    || combinations[0].iter().any(|(taken, _)| taken == name);
                let Some(declared) = self
                    .names
                    .values
                    .get(&**name)
                    .filter(|declared| !declared.is_constant && !is_taken)
                else {
                    continue;
                };
                let values: Vec<Value> = match declared.type_name {
                    "Boolean" => vec![Value::Bool(false), Value::Bool(true)],
                    other => self
                        .names
                        .members(other)
                        .into_iter()
                        .map(Value::Text)
                        .collect(),
                };
                if (1..=MAX_COMBINATIONS).contains(&(values.len() * combinations.len())) {
                    let with = |value: Value| {
                        combinations
                            .iter()
                            .map(move |rest| [rest, &[(name.as_str(), value.clone())][..]].concat())
                    };
                    combinations = values.into_iter().flat_map(with).collect();
                }
            }
        }
        combinations
    }

    /// Takes every option that may be open. Returns whether one of them goes on after the choice.
    fn choose(&mut self, list: ObjectId, options: &'a [Choice], state: &State) -> bool {
        let mut is_stuck = true;
        let mut goes_on = false;
        self.work += options.len();
        for option in options {
            if option
                .condition
                .as_ref()
                .is_some_and(|condition| self.holds(condition, state) == Some(false))
            {
                continue;
            }
            self.seen.insert(option.id);
            is_stuck = false;
            match &option.target {
                _ if !option.nested.is_empty() => {
                    goes_on |= self.choose(option.id, &option.nested, state);
                }
                Target::Break => goes_on = true,
                target => self.leave(target, state.clone()),
            }
        }
        if is_stuck {
            self.visits[self.current].can_stop = true;
            self.report(
                Severity::Error,
                "mortar-dead-end",
                tr!("dialogue-dead-end"),
                list,
            );
        }
        goes_on
    }

    /// Reports the first item of each stretch that is never reached.
    fn report_unseen(&mut self) {
        for (index, node) in self.names.outline.nodes.iter().enumerate() {
            let mut note = |key, at| {
                self.found.push(Finding {
                    severity: Severity::Warning,
                    code: "mortar-unreachable",
                    message: tr!(key),
                    at,
                });
            };
            if !self.seen.contains(&node.id) {
                if self.names.node(&node.name) == Some(index) {
                    note("dialogue-never-node", node.id);
                }
                continue;
            }
            for found in node.elements() {
                let id = found.element.id();
                match found.element {
                    _ if self.seen.contains(&id) || !self.seen.contains(&found.parent) => {}
                    Element::Choice(_) => note("dialogue-never-option", id),
                    Element::Item(Item {
                        kind: ItemKind::Branch { .. },
                        ..
                    }) => {}
                    Element::Item(_)
                        if found
                            .previous
                            .is_none_or(|previous| self.seen.contains(&previous)) =>
                    {
                        note("dialogue-never-item", id);
                    }
                    Element::Item(_) => {}
                }
            }
        }
    }

    /// Reports rings of visits from which no path leads to an end.
    fn report_traps(&mut self) {
        let mut sources = vec![Vec::new(); self.visits.len()];
        for (from, visit) in self.visits.iter().enumerate() {
            for &to in &visit.next {
                sources[to].push(from);
            }
        }
        let mut is_settled = vec![false; self.visits.len()];
        let settle = |is_settled: &mut [bool], mut waiting: Vec<usize>| {
            while let Some(visit) = waiting.pop() {
                if !std::mem::replace(&mut is_settled[visit], true) {
                    waiting.extend(&sources[visit]);
                }
            }
        };
        settle(
            &mut is_settled,
            (0..self.visits.len())
                .filter(|&visit| self.visits[visit].can_stop)
                .collect(),
        );
        // A ring with a choice in it may be a menu that the game closes, so those without one are
        // looked for first.
        let mut may_ask = is_settled.clone();
        settle(
            &mut may_ask,
            (0..self.visits.len())
                .filter(|&visit| self.visits[visit].asks)
                .collect(),
        );
        for (is_menu, mut is_settled) in [(false, may_ask), (true, is_settled)] {
            for first in 0..self.visits.len() {
                if is_settled[first] || is_menu && !self.visits[first].asks {
                    continue;
                }
                let mut passed = HashSet::new();
                let mut path = std::iter::successors(Some(first), |&visit| {
                    self.visits[visit].next.first().copied()
                });
                let ring = path.find(|&visit| !passed.insert(visit)).unwrap_or(first);
                settle(&mut is_settled, vec![ring]);
                let node = &self.names.outline.nodes[self.visits[ring].node];
                match is_menu {
                    true => self.report(
                        Severity::Note,
                        "mortar-loop",
                        tr!("dialogue-no-way-out", name = &node.name),
                        node.id,
                    ),
                    false => self.report(
                        Severity::Error,
                        "mortar-loop",
                        tr!("dialogue-play-loop", name = &node.name),
                        node.id,
                    ),
                }
            }
        }
    }
}

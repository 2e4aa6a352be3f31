//! Which switches can be pressed. A press frees all the others of its group, so a state keeps only
//! the one that was pressed last, and a press costs the same in a group of any size. The exception
//! is a switch that an action may replace: it misses the presses made while it is gone, and so has
//! a flag of its own.

use foldhash::HashMap;

use super::{Fact, Puzzle, State, index_of, is_about, key};
use crate::level::model::tiles::BUTTON;
use crate::level::model::wiring::Group;
use crate::level::model::{Area, Cell, Level, Region};

/// What a group's [`Fact::Pressed`] is when all its lasting switches can be pressed.
const NONE_LOCKED: i32 = -1;
/// Only a level's file can lock several at once.
const SEVERAL_LOCKED: i32 = -2;

#[derive(Clone, Copy)]
pub(super) struct Switch {
    pub cell: Cell,
    pub number: i32,
    pub is_ready_at_first: bool,
}

struct SwitchGroup {
    /// Of its [`Fact::Pressed`].
    key: u32,
    pressed_at_first: i32,
    lasting: Vec<Switch>,
    replaceable: Vec<Switch>,
}

/// By group number.
pub(super) struct Switches(HashMap<i32, SwitchGroup>);

impl Switch {
    fn own_flag(self, state: &State) -> bool {
        let flag = state.get(key(Fact::Ready, index_of(self.cell)));
        flag.map_or(self.is_ready_at_first, |flag| flag != 0)
    }
}

impl SwitchGroup {
    fn leaves_ready(&self, state: &State, switch: Switch) -> bool {
        let pressed = state.get(self.key);
        pressed.map_or(switch.is_ready_at_first, |at| at != index_of(switch.cell))
    }
}

impl Switches {
    pub fn new(level: &Level, replaced: &Region) -> Self {
        let mut groups = HashMap::default();
        for (cell, trigger) in level.triggers_in(Area::LIMIT) {
            let Group::Switch { number, is_ready } = trigger.group else {
                continue;
            };
            let group = groups.entry(number).or_insert_with(|| SwitchGroup {
                key: key(Fact::Pressed, index_of(cell)),
                pressed_at_first: NONE_LOCKED,
                lasting: Vec::new(),
                replaceable: Vec::new(),
            });
            let switch = Switch {
                cell,
                number,
                is_ready_at_first: is_ready,
            };
            if replaced.contains(cell) {
                group.replaceable.push(switch);
            } else if level.map.get(cell).top() == BUTTON {
                group.lasting.push(switch);
                group.pressed_at_first = match group.pressed_at_first {
                    unchanged if is_ready => unchanged,
                    NONE_LOCKED => index_of(cell),
                    _ => SEVERAL_LOCKED,
                };
            }
        }
        Self(groups)
    }

    /// The cell, group number and flag of each switch whose flag is no longer the file's.
    pub fn changed(&self, state: &State) -> impl Iterator<Item = (Cell, i32, bool)> {
        let flags = self.0.values().flat_map(move |group| {
            let lasting = group.lasting.iter();
            let replaceable = group.replaceable.iter();
            lasting
                .map(move |&switch| (switch, group.leaves_ready(state, switch)))
                .chain(replaceable.map(move |&switch| (switch, switch.own_flag(state))))
        });
        flags
            .filter(|(switch, is_ready)| switch.is_ready_at_first != *is_ready)
            .map(|(switch, is_ready)| (switch.cell, switch.number, is_ready))
    }

    /// Carries the presses over an edit, after which a group may begin on another cell.
    pub fn adopt(&self, earlier: &Self, state: &mut State) {
        let presses: Vec<_> = (earlier.0.iter())
            .filter_map(|(number, group)| Some((self.0.get(number)?, state.get(group.key)?)))
            .collect();
        state
            .changes
            .retain(|&(key, _)| !is_about(key, Fact::Pressed));
        for (group, pressed) in presses {
            state.set(group.key, pressed, group.pressed_at_first);
        }
    }
}

impl Puzzle {
    pub(super) fn is_ready(&self, state: &State, switch: Switch) -> bool {
        if self.replaced.contains(switch.cell) {
            switch.own_flag(state)
        } else {
            self.switches.0[&switch.number].leaves_ready(state, switch)
        }
    }

    pub(super) fn press(&self, state: &mut State, switch: Switch) {
        let group = &self.switches.0[&switch.number];
        let pressed = if self.replaced.contains(switch.cell) {
            NONE_LOCKED
        } else {
            index_of(switch.cell)
        };
        state.set(group.key, pressed, group.pressed_at_first);
        for other in &group.replaceable {
            if self.tile(state, other.cell) == BUTTON {
                state.set(
                    key(Fact::Ready, index_of(other.cell)),
                    (other.cell != switch.cell).into(),
                    other.is_ready_at_first.into(),
                );
            }
        }
    }
}

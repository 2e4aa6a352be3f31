//! Wires that can never do anything, and those that lie where no player can see them.

use std::collections::HashMap;

use crate::level::model::tiles::{
    APERTURES, BUTTON, DEATH, DOORS, FLOATING, FLOOR, GEM, HOLOGRAM_OFF, HOLOGRAM_ON, KEYS, NOTHING,
};
use crate::level::model::wiring::{Effect, Group, RangeKind, Trigger};
use crate::level::model::{Area, Cell, Edit, Layer, Level};
use crate::level::playback::Puzzle;
use crate::tr;

/// A teleport with a larger target is taken to have somewhere to land.
const MOST_LANDINGS_LOOKED_AT: usize = 1024;

pub(super) struct Wiring {
    puzzle: Puzzle,
    /// For each cell, the tiles that a `replace` or a `move` can put there.
    put_there: HashMap<Cell, Vec<i32>>,
    /// For each group of switches, whether one of them can be pressed at the start.
    has_ready_switch: HashMap<i32, bool>,
}

impl Wiring {
    pub fn of(level: &Level) -> Self {
        let mut put_there: HashMap<Cell, Vec<i32>> = HashMap::new();
        let mut put = |cell: Cell, id: i32| {
            let ids = put_there.entry(cell).or_default();
            if !ids.contains(&id) {
                ids.push(id);
            }
        };
        for effect in level.effects() {
            match *effect {
                Effect::Replace { id, at, .. } => put(at, id),
                Effect::Move { field, to } => {
                    if let Some(home) = level.field(field).filter(|&home| home != to) {
                        put(home, NOTHING);
                        put(to, FLOATING);
                    }
                }
                _ => {}
            }
        }
        let mut has_ready_switch = HashMap::new();
        for (_, trigger) in level.triggers_in(Area::LIMIT) {
            if let Group::Switch { number, is_ready } = trigger.group {
                *has_ready_switch.entry(number).or_default() |= is_ready;
            }
        }
        Self {
            puzzle: Puzzle::new(level.clone()),
            put_there,
            has_ready_switch,
        }
    }

    /// Every tile that the cell can ever hold, and perhaps a few more.
    fn possible_tiles(&self, cell: Cell) -> Vec<i32> {
        let level = self.puzzle.level();
        let mut ids = vec![level.map.get(cell).top()];
        ids.extend(self.put_there.get(&cell).into_iter().flatten());
        let mut next = 0;
        while let Some(&id) = ids.get(next) {
            next += 1;
            let changed = match RangeKind::acting_on(id) {
                Some(kind) => kind.changed(id, level.rules),
                None if id == *APERTURES.end() => NOTHING,
                None if APERTURES.contains(&id) => id + 1,
                None if id == GEM || KEYS.contains(&id) || DOORS.contains(&id) => FLOOR,
                None => id,
            };
            if !ids.contains(&changed) {
                ids.push(changed);
            }
        }
        ids
    }

    fn may_bear_a_player(&self, cell: Cell) -> bool {
        let bears = |id: i32| {
            [HOLOGRAM_ON, HOLOGRAM_OFF].contains(&id) || id != DEATH && !self.puzzle.is_void(id)
        };
        self.possible_tiles(cell).into_iter().any(bears)
    }

    /// Why none of the cell's actions should be there.
    fn fault_of_cell(&self, cell: Cell, trigger: &Trigger) -> Option<String> {
        let id = self.puzzle.level().map.get(cell).top();
        let is_known = |effect: &Effect| effect.target().is_some();
        if !trigger
            .actions
            .iter()
            .any(|action| is_known(&action.effect))
        {
            return None;
        }
        match trigger.group {
            _ if id == FLOOR => Some(tr!("level-dead-wire-hidden")),
            _ if !self.may_bear_a_player(cell) => Some(tr!("level-dead-wire-no-footing")),
            Group::Switch { number, .. } if id == BUTTON && !self.has_ready_switch[&number] => {
                Some(tr!("level-dead-wire-locked", group = number))
            }
            _ => None,
        }
    }

    /// Why this action of `cell` can never do anything.
    fn fault_of_action(&self, cell: Cell, effect: &Effect) -> Option<String> {
        let target = effect.target()?;
        let Cell { x, y } = target.first;
        match *effect {
            Effect::Range { kind, .. } if !self.puzzle.has_cells_in_range(kind, target) => {
                Some(tr!("level-dead-wire-range", name = effect.type_name()))
            }
            Effect::Move { to, .. } if !self.possible_tiles(to).contains(&NOTHING) => {
                let tile = Layer::Map.name_of(self.puzzle.level().map.get(to).top());
                Some(tr!("level-dead-wire-move", x = x, y = y, tile = tile))
            }
            Effect::Teleport { .. } => {
                let area = target.intersection(self.puzzle.level().map.area());
                let is_landing = |(index, landing): (usize, Cell)| {
                    let ids = self.possible_tiles(landing);
                    index >= MOST_LANDINGS_LOOKED_AT
                        || landing != cell && ids.into_iter().any(|id| !self.puzzle.is_void(id))
                };
                (!area.cells().enumerate().any(is_landing))
                    .then(|| tr!("level-dead-wire-teleport", x = x, y = y))
            }
            Effect::Replace { only_if, id, at } => {
                let is_changed = |old: i32| old != id && only_if.is_none_or(|wanted| wanted == old);
                (!self.possible_tiles(at).into_iter().any(is_changed))
                    .then(|| tr!("level-dead-wire-replace", x = x, y = y))
            }
            _ => None,
        }
    }

    pub fn faults(&self, cell: Cell, trigger: &Trigger) -> Vec<String> {
        if let Some(fault) = self.fault_of_cell(cell, trigger) {
            return vec![fault];
        }
        let effects = trigger.actions.iter().map(|action| &action.effect);
        let mut faults: Vec<String> = effects
            .filter_map(|effect| self.fault_of_action(cell, effect))
            .collect();
        faults.dedup();
        faults
    }

    /// Removes the actions that are at fault. `None` if there are none.
    pub fn removal(&self, cell: Cell) -> Option<Edit> {
        let level = self.puzzle.level();
        let mut trigger = level.data.get(cell)?;
        let count = trigger.actions.len();
        let is_all_dead = self.fault_of_cell(cell, &trigger).is_some();
        trigger.actions.retain(|action| {
            let is_known = action.effect.target().is_some();
            !(is_all_dead && is_known) && self.fault_of_action(cell, &action.effect).is_none()
        });
        let is_changed = trigger.actions.len() < count;
        let is_needed = !trigger.actions.is_empty() || level.map.get(cell).top() == BUTTON;
        is_changed.then(|| Edit::SetTrigger {
            cell,
            trigger: is_needed.then_some(trigger),
        })
    }
}

//! What becomes of the wiring when cells are painted over, moved or copied.
//!
//! The plain edits know little of wires, and must stay as they are for the journals that hold them.
//! What is worked out here goes into the same undo step, as edits of single triggers.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::tiles::{BUTTON, FLOOR, NOTHING, TELEPORTER};
use super::wiring::{Action, Effect, Group, RangeKind, Trigger};
use super::{Area, Brush, Cell, Clip, Edit, Layer, Level, Region, Shape, Transform};
use crate::document::ObjectId;
use crate::document::json::Copying;

/// The edit that puts a copy down, and what it could not bring along.
pub struct PlacedCopy {
    pub edit: Edit,
    /// How many actions were left out because their targets are not in this level.
    pub left_out: usize,
}

/// Whether a cell's actions go when its tile is painted over. They would otherwise still run, with
/// nothing on the map to show it.
fn loses_wiring(old_id: i32, new_id: i32) -> bool {
    let shows_wiring = |id| id == BUTTON || id == TELEPORTER;
    match new_id {
        NOTHING => true,
        FLOOR => old_id != FLOOR,
        _ => shows_wiring(old_id) && !shows_wiring(new_id),
    }
}

/// Whether a tile matters to an action whose target is an area.
fn acts_on(effect: &Effect, id: i32) -> bool {
    match *effect {
        Effect::Range { kind, .. } => RangeKind::acting_on(id) == Some(kind),
        Effect::Teleport { .. } => id != NOTHING,
        Effect::Move { .. } | Effect::Replace { .. } | Effect::Unknown { .. } => false,
    }
}

fn transformed(effect: &Effect, transform: Transform) -> Effect {
    let mut effect = effect.clone();
    transform.effect(&mut effect);
    effect
}

/// The action once for each of its new effects.
fn with_effects(action: &Action, effects: Vec<Effect>) -> Vec<Action> {
    let origins = [action.origin]
        .into_iter()
        .chain(std::iter::repeat_with(|| action.origin.copied()));
    let pairs = effects.into_iter().zip(origins);
    pairs
        .map(|(effect, origin)| Action { origin, effect })
        .collect()
}

impl Level {
    /// Paints, and sees to the wiring of the painted cells. `group` is what painted buttons become;
    /// without one, a switch stays a switch. `None` if nothing would change.
    pub fn painting(&self, brush: Brush, shape: Shape, group: Option<Group>) -> Option<Edit> {
        let wiring = match (brush.layer, group.filter(|_| brush.id == BUTTON)) {
            (Layer::Decoration, _) => Vec::new(),
            (Layer::Map, Some(group)) => self.regrouping(&shape, group),
            (Layer::Map, None) => {
                let wired = self.wired_cells_of(&shape).into_iter();
                wired
                    .filter(|&cell| loses_wiring(self.map.get(cell).top(), brush.id))
                    .map(|cell| Edit::SetTrigger {
                        cell,
                        trigger: None,
                    })
                    .collect()
            }
        };
        let tiles = self
            .is_changed_by(brush, &shape)
            .then_some(Edit::Paint { brush, shape });
        if wiring.is_empty() {
            tiles
        } else {
            Some(Edit::Group(tiles.into_iter().chain(wiring).collect()))
        }
    }

    fn wired_cells_of(&self, shape: &Shape) -> Vec<Cell> {
        let wired_in = |area| self.triggers_in(area).map(|(cell, _)| cell);
        match *shape {
            Shape::Line(from, to) => from
                .line_to(to)
                .filter(|&cell| self.data.spilled_at(cell).is_some())
                .collect(),
            Shape::Rectangle(area) => wired_in(area).collect(),
            Shape::Region(ref region) => wired_in(Area::LIMIT)
                .filter(|&cell| region.contains(cell))
                .collect(),
            Shape::Flood(start) | Shape::Alike(start) => {
                // Most fills are of tiles that nothing is wired on, and need not be worked out twice.
                let filled = LazyCell::new(|| self.region(Layer::Map, shape));
                let id = self.map.get(start).top();
                wired_in(Area::LIMIT)
                    .filter(|&cell| self.map.get(cell).top() == id && filled.contains(cell))
                    .collect()
            }
        }
    }

    fn regrouping(&self, shape: &Shape, group: Group) -> Vec<Edit> {
        // Painting makes a plain button of every cell that has no trigger yet.
        let cells = match group {
            Group::Switch { .. } => self.region(Layer::Map, shape).cells().collect(),
            Group::Button | Group::Absent => self.wired_cells_of(shape),
        };
        let regrouped = |cell: Cell| {
            let old = self.data.get(cell).unwrap_or_else(Trigger::button);
            (old.group != group).then_some(Edit::SetTrigger {
                cell,
                trigger: Some(Trigger { group, ..old }),
            })
        };
        cells.into_iter().filter_map(regrouped).collect()
    }

    /// How many switches each group has.
    fn group_sizes(&self) -> BTreeMap<i32, usize> {
        count_groups(self.triggers_in(Area::LIMIT).map(|(_, trigger)| trigger))
    }

    /// The least number from 1 that no group of switches has.
    pub fn unused_group(&self) -> i32 {
        let used = self.group_sizes();
        (1..).find(|number| !used.contains_key(number)).unwrap_or(0)
    }

    /// `effect`, aimed at these cells. A range is split where one rectangle would take in other
    /// tiles of its kind.
    fn aimed_at_cells(&self, effect: &Effect, cells: &Region) -> Vec<Effect> {
        let aimed = |area: Area| {
            let mut effect = effect.clone();
            effect.aim_at(area);
            effect
        };
        let Some(bounds) = cells.bounds() else {
            return Vec::new();
        };
        let is_stranger = |cell| !cells.contains(cell) && acts_on(effect, self.map.get(cell).top());
        if !matches!(effect, Effect::Range { .. }) || !bounds.cells().any(is_stranger) {
            return vec![aimed(bounds)];
        }
        let runs = cells.spans().flat_map(|(y, _)| {
            let at = move |x: usize| Cell::new(x as i32, y as i32);
            cells
                .runs(y)
                .map(move |run| Area::between(at(run.start), at(run.end - 1)))
        });
        runs.map(aimed).collect()
    }

    /// Makes the wires into `region` follow it. This level is `before`, with the contents of that
    /// region taken to where `transform` says.
    pub fn wires_following(&self, before: &Self, region: &Region, transform: Transform) -> Edit {
        let Some(bounds) = region.bounds() else {
            return Edit::Group(Vec::new());
        };
        let reaches_region = |effect: &Effect| effect.target().is_some_and(|to| to.meets(bounds));
        let mut old_effects = before.effects_by_id();
        old_effects.retain(|_, effect| reaches_region(effect));
        let followed = |action: &Action| {
            let old = old_effects.get(&action.origin.id)?;
            // One that was aimed elsewhere between a cut and its paste stays so.
            (action.effect == **old || action.effect == transformed(old, transform))
                .then(|| self.following(old, before, region, transform))?
        };
        let edits = self.triggers_in(Area::LIMIT).filter_map(|(cell, trigger)| {
            let actions = trigger.actions.iter().flat_map(|action| {
                let effects = followed(action).unwrap_or_else(|| vec![action.effect.clone()]);
                with_effects(action, effects)
            });
            changing_actions(cell, trigger, actions.collect())
        });
        Edit::Group(edits.collect())
    }

    fn following(
        &self,
        effect: &Effect,
        before: &Self,
        region: &Region,
        transform: Transform,
    ) -> Option<Vec<Effect>> {
        let target = effect.target()?;
        if region.covers(target) {
            return Some(vec![transformed(effect, transform)]);
        }
        let (moved, left): (Vec<Cell>, Vec<Cell>) = target
            .intersection(before.map.area())
            .cells()
            .filter(|&cell| acts_on(effect, before.map.get(cell).top()))
            .partition(|&cell| region.contains(cell));
        let landed = moved.iter().map(|&cell| transform.cell(cell));
        let mut effects = vec![effect.clone()];
        if left.is_empty() && !moved.is_empty() {
            effects = self.aimed_at_cells(effect, &landed.collect());
        } else if matches!(effect, Effect::Range { .. }) {
            // The range stays for the tiles that did, and those that have left it get their own.
            let outside = landed.filter(|&cell| !target.contains(cell));
            effects.extend(self.aimed_at_cells(effect, &outside.collect()));
        }
        Some(effects)
    }

    fn effects_by_id(&self) -> HashMap<ObjectId, &Effect> {
        self.triggers_in(Area::LIMIT)
            .flat_map(|(_, trigger)| &trigger.actions)
            .map(|action| (action.origin.id, &action.effect))
            .collect()
    }

    /// Puts down a copy that works by itself: its actions act on the copied tiles, and its switches
    /// have groups of their own. An action whose target was not copied aims where its original does
    /// now, and is left out if this level has no such original.
    pub fn copying(&self, clip: &Clip, copying: Copying, transform: Transform) -> PlacedCopy {
        let mut copy = clip.renewed(copying);
        self.give_own_groups(&mut copy, copying);
        let originals = LazyCell::new(|| self.effects_by_id());
        let mut left_out = 0;
        let mut corrections = Vec::new();
        for (place, trigger) in copy.contents.data.spilled_in(Area::LIMIT) {
            let Some((trigger, source)) = trigger.as_ref().zip(clip.contents.data.get(place))
            else {
                continue;
            };
            let is_known = |action: &&Action| action.effect.target().is_some();
            let mut sources = source.actions.iter().filter(is_known);
            let mut actions = Vec::new();
            for action in &trigger.actions {
                let Some(source) = is_known(&action).then(|| sources.next()).flatten() else {
                    actions.push(action.clone());
                    continue;
                };
                let as_original = || {
                    let original = copying
                        .is_within_file()
                        .then(|| originals.get(&source.origin.id))??;
                    Some(vec![Effect::clone(original)])
                };
                let effects = self
                    .aimed_at_copy(&action.effect, &copy, copying, transform)
                    .or_else(as_original);
                left_out += usize::from(effects.is_none());
                actions.extend(with_effects(action, effects.unwrap_or_default()));
            }
            let mut as_put = trigger.clone();
            super::clip::follow(&copy.region, transform)(&mut as_put);
            let cell = transform.cell(place.offset(copy.bounds.first.x, copy.bounds.first.y));
            corrections.extend(changing_actions(cell, &as_put, actions));
        }
        let put = Edit::Put {
            clip: copy.into(),
            transform,
        };
        PlacedCopy {
            edit: Edit::Group([put].into_iter().chain(corrections).collect()),
            left_out,
        }
    }

    /// `None` if what the action acts on is not in the copy.
    fn aimed_at_copy(
        &self,
        effect: &Effect,
        copy: &Clip,
        copying: Copying,
        transform: Transform,
    ) -> Option<Vec<Effect>> {
        let target = effect.target()?;
        let is_copied = match effect {
            // A copied field goes as far as its original, though the gap that it fills is seldom
            // selected with it.
            Effect::Move { field, .. } => {
                let has_field = field
                    .id
                    .is_some_and(|id| copy.contents.fields.contains_key(&id));
                has_field || copying.is_within_file() && copy.region.covers(target)
            }
            _ => copy.region.covers(target),
        };
        if is_copied {
            return Some(vec![transformed(effect, transform)]);
        }
        let landed: Region = target
            .intersection(copy.bounds)
            .cells()
            .filter(|&cell| acts_on(effect, copy.tile_at(Layer::Map, cell).top()))
            .map(|cell| transform.cell(cell))
            .collect();
        Some(self.aimed_at_cells(effect, &landed)).filter(|effects| !effects.is_empty())
    }

    /// One switch that is copied out of a larger group is meant as another member of that.
    fn give_own_groups(&self, copy: &mut Clip, copying: Copying) {
        let copied = copy.contents.data.spilled_in(Area::LIMIT);
        let copied = count_groups(copied.filter_map(|(_, trigger)| trigger.as_ref()));
        if copied.is_empty() {
            return;
        }
        let present = self.group_sizes();
        let taken: BTreeSet<i32> = present.keys().chain(copied.keys()).copied().collect();
        let needs_number = |number: &i32| {
            let is_one_more =
                |members| copying.is_within_file() && copied[number] == 1 && members > 1;
            present
                .get(number)
                .is_some_and(|&members| !is_one_more(members))
        };
        let new_numbers: BTreeMap<i32, i32> = copied
            .keys()
            .copied()
            .filter(needs_number)
            .zip((1..).filter(|number| !taken.contains(number)))
            .collect();
        copy.contents.data.change_triggers(|trigger| {
            if let Group::Switch { number, .. } = &mut trigger.group {
                *number = new_numbers.get(number).copied().unwrap_or(*number);
            }
        });
    }
}

fn count_groups<'a>(triggers: impl Iterator<Item = &'a Trigger>) -> BTreeMap<i32, usize> {
    let mut sizes = BTreeMap::new();
    for trigger in triggers {
        if let Group::Switch { number, .. } = trigger.group {
            *sizes.entry(number).or_default() += 1;
        }
    }
    sizes
}

/// `None` if the trigger has these actions already.
fn changing_actions(cell: Cell, trigger: &Trigger, actions: Vec<Action>) -> Option<Edit> {
    (actions != trigger.actions).then_some(Edit::SetTrigger {
        cell,
        trigger: Some(Trigger {
            origin: trigger.origin,
            actions,
            group: trigger.group,
        }),
    })
}

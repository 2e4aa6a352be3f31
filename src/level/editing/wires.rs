//! Adding actions to a cell, and changing them by their handles.

use super::{LevelState, Selection};
use crate::document::json::Origin;
use crate::level::model::sides::Direction;
use crate::level::model::tiles::{BUTTON, FLOATING, FLOOR, NOTHING, TELEPORTER};
use crate::level::model::wiring::{Action, Effect, FieldLink, Group, RangeKind, Trigger};
use crate::level::model::{Area, Cell, Edit, Level, Region};
use crate::tr;

/// The most cells that are looked at to fit a new range to the tiles that it is dropped on.
const MAX_FITTED: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WireKind {
    Move,
    Teleport,
    Range(RangeKind),
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grip {
    Target,
    /// A corner of the target. The cell is the opposite corner, which stays.
    Corner(Cell),
    /// The floating field that a `move` acts on.
    Field,
}

/// A point by which one action can be dragged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handle {
    pub cell: Cell,
    /// The index among the actions of that cell.
    pub action: usize,
    pub grip: Grip,
}

/// The area around the tiles of this kind that are joined to `start`.
fn fitted(level: &Level, kind: RangeKind, start: Cell) -> Area {
    let mut seen = Region::default();
    let mut waiting = vec![start];
    let mut area = Area::of_cell(start);
    for _ in 0..MAX_FITTED {
        let Some(cell) = waiting.pop() else { break };
        if RangeKind::acting_on(level.map.get(cell).top()) == Some(kind) && !seen.contains(cell) {
            seen.insert(cell);
            area = area.union(Area::of_cell(cell));
            waiting.extend(Direction::ALL.map(|way| way.step(cell)));
        }
    }
    area
}

impl WireKind {
    pub const ALL: [Self; 6] = [
        Self::Move,
        Self::Teleport,
        Self::Range(RangeKind::Conveyors),
        Self::Range(RangeKind::Troughs),
        Self::Range(RangeKind::Holograms),
        Self::Replace,
    ];

    /// A new effect of this kind, aimed at `to`. A `move` still lacks its field.
    pub(crate) fn effect_at(self, level: &Level, to: Cell) -> Effect {
        match self {
            Self::Move => Effect::Move {
                field: FieldLink::NONE,
                to,
            },
            Self::Teleport => Effect::Teleport {
                to,
                width: None,
                height: None,
            },
            Self::Range(kind) => {
                let Area { first: a, last: b } = fitted(level, kind, to);
                Effect::Range { kind, a, b }
            }
            Self::Replace => Effect::Replace {
                only_if: None,
                id: if level.map.get(to).top() == FLOOR {
                    NOTHING
                } else {
                    FLOOR
                },
                at: to,
            },
        }
    }

    pub fn label(self, level: &Level) -> String {
        self.effect_at(level, Cell::new(-1, -1)).label()
    }
}

impl LevelState {
    /// The chosen kind or, with none, the one that suits the two cells.
    pub(crate) fn wire_kind_for(&self, from: Cell, to: Cell) -> WireKind {
        self.wire_kind.unwrap_or(
            match [from, to].map(|cell| self.level().map.get(cell).top()) {
                [TELEPORTER, _] => WireKind::Teleport,
                [_, FLOATING] => WireKind::Move,
                [_, TELEPORTER] => WireKind::Teleport,
                [_, target] => {
                    RangeKind::acting_on(target).map_or(WireKind::Replace, WireKind::Range)
                }
            },
        )
    }

    /// Gives `from` an action that is aimed at `to`, unless it has just that one already. A `move`
    /// needs a third cell, and is added by [`Self::add_move`].
    pub(crate) fn add_wire(&mut self, kind: WireKind, from: Cell, to: Cell) {
        let effect = kind.effect_at(self.level(), to);
        let trigger = self.level().data.get(from);
        if trigger
            .is_some_and(|trigger| trigger.actions.iter().any(|action| action.effect == effect))
        {
            self.warn(tr!("level-wire-repeated"));
        } else {
            self.append_effect(from, effect, None);
        }
    }

    pub(crate) fn add_move(&mut self, from: Cell, field: Cell, to: Cell) {
        let (field, linking) = self.level().link_to(field);
        let to = self.level().map.area().nearest(to);
        self.append_effect(from, Effect::Move { field, to }, Some(linking));
    }

    /// Adds an action without a drag. It is aimed at the next cell, and a `move` takes the nearest
    /// floating field.
    pub(crate) fn add_default_action(&mut self, cell: Cell, kind: WireKind) {
        if kind != WireKind::Move {
            let beside = self.level().map.area().nearest(cell.offset(1, 0));
            self.append_effect(cell, kind.effect_at(self.level(), beside), None);
            return;
        }
        let distance = |field: &Cell| field.x.abs_diff(cell.x) + field.y.abs_diff(cell.y);
        let nearest = self.level().cells_with(FLOATING).min_by_key(distance);
        match nearest {
            Some(field) => self.add_move(cell, field, field.offset(1, 0)),
            None => self.warn(tr!("level-wire-needs-field")),
        }
    }

    /// `linking` is an edit that must come first, in the same undo step.
    fn append_effect(&mut self, cell: Cell, effect: Effect, linking: Option<Edit>) {
        let mut trigger = self.level().data.get(cell).unwrap_or_else(Trigger::button);
        if trigger.group == Group::Absent && self.level().map.get(cell).top() == BUTTON {
            trigger.group = Group::Button;
        }
        trigger.actions.push(Action {
            origin: Origin::fresh(),
            effect,
        });
        let mut edits = Vec::from_iter(linking);
        edits.push(Edit::SetTrigger {
            cell,
            trigger: Some(trigger),
        });
        self.document
            .apply(tr!("level-step-add-action"), Edit::Group(edits));
    }

    /// Shows the action as it is with its handle dragged from one cell to another, in place of any
    /// other preview.
    pub(crate) fn preview_handle(&mut self, handle: Handle, from: Cell, to: Cell) {
        self.document.cancel();
        let level = self.level();
        let Some(mut trigger) = level.data.get(handle.cell) else {
            return;
        };
        let Some(Action { effect, .. }) = trigger.actions.get_mut(handle.action) else {
            return;
        };
        let mut edits = Vec::new();
        let Some(target) = effect.target() else {
            return;
        };
        let moved = |cell: Cell| cell.offset(to.x - from.x, to.y - from.y);
        let aimed = match (handle.grip, &mut *effect) {
            (Grip::Field, Effect::Move { field, .. })
                if level.map.get(to).top() == FLOATING && level.field(*field) != Some(to) =>
            {
                let (link, linking) = level.link_to(to);
                *field = link;
                edits.push(linking);
                target
            }
            (Grip::Field, _) => target,
            (Grip::Corner(fixed), _) => Area::between(fixed, to),
            (Grip::Target, _) => Area::between(moved(target.first), moved(target.last)),
        };
        if aimed != target || !edits.is_empty() {
            effect.aim_at(aimed);
            edits.push(Edit::SetTrigger {
                cell: handle.cell,
                trigger: Some(trigger),
            });
            self.document
                .preview(tr!("level-step-action"), Edit::Group(edits));
        }
        self.select(Selection::Cell(handle.cell));
    }
}

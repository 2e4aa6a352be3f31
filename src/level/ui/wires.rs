//! Making actions by dragging, and the handles that change them.

use egui::Pos2;

use super::board::View;
use super::layers::Part;
use super::tools::{Gesture, Tool};
use super::{LevelEditor, Selection};
use crate::document::json::Origin;
use crate::level::sides::{CONVEYORS, Direction, TROUGHS};
use crate::level::tiles::{
    BUTTON, FLOATING, FLOOR, HOLOGRAM_OFF, HOLOGRAM_ON, NOTHING, TELEPORTER,
};
use crate::level::wiring::{Action, Effect, FieldLink, Group, RangeKind, Trigger};
use crate::level::{Area, Cell, Edit, Level, Region};
use crate::tr;

/// The most cells that are looked at to fit a new range to the tiles that it is dropped on.
const MAX_FITTED: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Move,
    Teleport,
    Range(RangeKind),
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Target,
    /// Of the target, with the corner that stays.
    Corner(Cell),
    Field,
}

#[derive(Clone, Copy, Debug)]
pub struct Handle {
    cell: Cell,
    action: usize,
    pub grip: Grip,
}

fn range_kind(id: i32) -> Option<RangeKind> {
    let holograms = [HOLOGRAM_ON, HOLOGRAM_OFF]
        .contains(&id)
        .then_some(RangeKind::Holograms);
    CONVEYORS
        .sides_of(id)
        .map(|_| RangeKind::Conveyors)
        .or(TROUGHS.sides_of(id).map(|_| RangeKind::Troughs))
        .or(holograms)
}

/// Around the tiles of this kind that are joined to `start`.
fn fitted(level: &Level, kind: RangeKind, start: Cell) -> Area {
    let (mut seen, mut waiting, mut area) = (Region::default(), vec![start], Area::of_cell(start));
    for _ in 0..MAX_FITTED {
        let Some(cell) = waiting.pop() else { break };
        if range_kind(level.map.get(cell).top()) == Some(kind) && !seen.contains(cell) {
            seen.insert(cell);
            area = area.union(Area::of_cell(cell));
            waiting.extend(Direction::ALL.map(|way| way.step(cell)));
        }
    }
    area
}

impl Kind {
    pub const ALL: [Self; 6] = [
        Self::Move,
        Self::Teleport,
        Self::Range(RangeKind::Conveyors),
        Self::Range(RangeKind::Troughs),
        Self::Range(RangeKind::Holograms),
        Self::Replace,
    ];

    /// A `move` still lacks its field.
    pub fn effect_at(self, level: &Level, to: Cell) -> Effect {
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

impl LevelEditor {
    /// The chosen kind or, with none, the one that suits the two cells.
    pub(super) fn wire_kind_for(&self, from: Cell, to: Cell) -> Kind {
        self.wire_kind.unwrap_or(
            match [from, to].map(|cell| self.level().map.get(cell).top()) {
                [TELEPORTER, _] => Kind::Teleport,
                [_, FLOATING] => Kind::Move,
                [_, TELEPORTER] => Kind::Teleport,
                [_, target] => range_kind(target).map_or(Kind::Replace, Kind::Range),
            },
        )
    }

    pub(super) fn add_action(&mut self, from: Cell, to: Cell) {
        match self.wire_kind_for(from, to) {
            Kind::Move if self.level().map.get(to).top() == FLOATING => {
                self.hold(Gesture::Aim { from, field: to })
            }
            Kind::Move => self.notices.push(tr!("level-wire-needs-field")),
            kind => {
                let (effect, trigger) = (
                    kind.effect_at(self.level(), to),
                    self.level().data.get(from),
                );
                if trigger
                    .is_some_and(|own| own.actions.iter().any(|action| action.effect == effect))
                {
                    return self.notices.push(tr!("level-wire-repeated"));
                }
                self.append_effect(from, effect, None)
            }
        }
    }

    pub(super) fn add_move(&mut self, from: Cell, field: Cell, to: Cell) {
        self.finish_gesture();
        let (field, linking) = self.level().link_to(field);
        self.append_effect(
            from,
            Effect::Move {
                field,
                to: self.level().map.area().nearest(to),
            },
            Some(linking),
        );
    }

    pub(super) fn append_effect(&mut self, cell: Cell, effect: Effect, first: Option<Edit>) {
        let mut trigger = self.level().data.get(cell).unwrap_or_else(Trigger::button);
        if trigger.group == Group::Absent && self.level().map.get(cell).top() == BUTTON {
            trigger.group = Group::Button;
        }
        trigger.actions.push(Action {
            origin: Origin::fresh(),
            effect,
        });
        self.document.apply(
            tr!("level-step-add-action"),
            Edit::Group(
                first
                    .into_iter()
                    .chain([Edit::SetTrigger {
                        cell,
                        trigger: Some(trigger),
                    }])
                    .collect(),
            ),
        );
    }

    /// Of the selected cell's actions, with their places on the screen.
    pub(super) fn handles(&self, view: View) -> Vec<(Handle, Pos2, Effect)> {
        let is_usable = matches!(self.tool, Tool::Select | Tool::Wire)
            && self.layers.is_open(Part::Wiring)
            && self.playing.is_none();
        let Some(cell) = self.selected_cell().filter(|_| is_usable) else {
            return Vec::new();
        };
        let actions = self
            .level()
            .data
            .get(cell)
            .map(|trigger| trigger.actions)
            .unwrap_or_default();
        let mut handles = Vec::new();
        for (action, Action { effect, .. }) in actions.into_iter().enumerate() {
            let Some(target) = effect.target() else {
                continue;
            };
            let rect = view.area_rect(target);
            let others = match effect {
                Effect::Move { field, .. } => Vec::from_iter(
                    self.level()
                        .field(field)
                        .map(|home| (Grip::Field, view.cell_rect(home).center())),
                ),
                Effect::Replace { .. } => Vec::new(),
                _ => vec![
                    (Grip::Corner(target.last), rect.min),
                    (Grip::Corner(target.first), rect.max),
                ],
            };
            let all = others.into_iter().chain([(Grip::Target, rect.center())]);
            handles.extend(
                all.map(|(grip, place)| (Handle { cell, action, grip }, place, effect.clone())),
            );
        }
        handles
    }

    pub(super) fn drag_handle(&mut self, handle: Handle, from: Cell, to: Cell) {
        self.document.cancel();
        self.gesture = Gesture::Handle {
            handle,
            from,
            at: to,
        };
        let (level, mut edits) = (self.level(), Vec::new());
        let Some(mut trigger) = level
            .data
            .get(handle.cell)
            .filter(|own| handle.action < own.actions.len())
        else {
            return;
        };
        let effect = &mut trigger.actions[handle.action].effect;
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
        self.selection = Some(Selection::Cell(handle.cell));
    }

    pub(super) fn wire_kind_ui(&mut self, ui: &mut egui::Ui) {
        let level = self.document.model();
        let name = |kind: Option<Kind>| {
            kind.map_or_else(|| tr!("level-wire-automatic"), |kind| kind.label(level))
        };
        let label = ui.weak(tr!("level-wire-kind")).id;
        let list = egui::ComboBox::from_id_salt("wire kind")
            .selected_text(name(self.wire_kind))
            .show_ui(ui, |ui| {
                [None]
                    .into_iter()
                    .chain(Kind::ALL.map(Some))
                    .for_each(|kind| {
                        _ = ui.selectable_value(&mut self.wire_kind, kind, name(kind))
                    });
            });
        list.response.labelled_by(label);
    }

    /// Which floating field is nearest, for a `move` that is added without a drag.
    pub(super) fn nearest_field(&self, to: Cell) -> Option<Cell> {
        self.level()
            .cells_with(FLOATING)
            .min_by_key(|own| own.x.abs_diff(to.x) + own.y.abs_diff(to.y))
    }
}

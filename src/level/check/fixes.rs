//! The quick fixes for what the checks find.

use super::dead_wires::Wiring;
use crate::document::list_edit::ListEdit;
use crate::document::{Place, Problem};
use crate::level::model::tiles::{BUTTON, DOORS, FLOOR, GOAL};
use crate::level::model::wiring::Effect;
use crate::level::model::{Area, Brush, Cell, Edit, Layer, Level, Shape};

fn paint(cell: Cell, id: i32) -> Edit {
    Edit::Paint {
        brush: Brush::new(Layer::Map, id),
        shape: Shape::Line(cell, cell),
    }
}

impl Level {
    /// `None` if the problem has gone since it was found.
    pub fn fix(&self, problem: &Problem) -> Option<Edit> {
        let map = self.map.area();
        let origin = Cell::new(0, 0);
        let is_free = |cell: &Cell| self.player_at(*cell).is_none();
        match (problem.code, &problem.place) {
            ("level-missing-key", _) => {
                let author = self
                    .author
                    .is_none()
                    .then(|| Edit::SetAuthor(Some(String::new())));
                let name = self
                    .name
                    .is_none()
                    .then(|| Edit::SetName(Some(String::new())));
                let map = (self.map.width() == 0).then_some(Edit::Resize {
                    width: 1,
                    height: 1,
                });
                Some(Edit::Group(
                    [author, name, map].into_iter().flatten().collect(),
                ))
            }
            ("level-no-player", _) => self
                .players
                .is_empty()
                .then(|| Edit::add_player(self, self.cells_with(FLOOR).next().unwrap_or(origin)).0),
            ("level-no-goal", _) => {
                let beside = Cell::new(self.map.width() as i32, 0);
                Some(paint(
                    self.cells_with(FLOOR)
                        .filter(is_free)
                        .last()
                        .unwrap_or(beside),
                    GOAL,
                ))
            }
            ("level-player-outside", &Place::Object { id, .. }) => self.player(id).map(|player| {
                Edit::Players(ListEdit::put(vec![
                    player.moved_to(map.nearest(player.cell())),
                ]))
            }),
            (code, &Place::Cell { x, y }) => self.fix_cell(code, Cell::new(x as i32, y as i32)),
            _ => None,
        }
    }

    fn fix_cell(&self, code: &str, cell: Cell) -> Option<Edit> {
        let map = self.map.area();
        let id = self.map.get(cell).top();
        match code {
            "level-no-group" => return (id == BUTTON).then(|| paint(cell, BUTTON)),
            "level-dead-wire" => return Wiring::of(self).removal(cell),
            "level-door-without-key" => {
                return DOORS.contains(&id).then(|| paint(cell, FLOOR));
            }
            _ => {}
        }
        let mut trigger = self.data.get(cell)?;
        trigger
            .actions
            .retain_mut(|action| match (code, &mut action.effect) {
                ("level-missing-field", Effect::Move { field, .. }) => self.field(*field).is_some(),
                ("level-malformed-action", effect @ Effect::Unknown { .. }) => {
                    !effect.has_known_type()
                }
                ("level-target-outside", effect) => {
                    let on_map = |area: Area| {
                        Some(Area::between(
                            map.nearest(area.first),
                            map.nearest(area.last),
                        ))
                        .filter(|inside| *inside != area)
                    };
                    if let Some(area) = effect.target().and_then(on_map) {
                        effect.aim_at(area);
                    }
                    true
                }
                _ => true,
            });
        Some(Edit::SetTrigger {
            cell,
            trigger: Some(trigger),
        })
    }
}

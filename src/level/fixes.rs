//! The quick fixes for what [`super::check`] finds.

use super::tiles::{BUTTON, FLOOR, GOAL};
use super::wiring::Effect;
use super::{Area, Brush, Cell, Edit, Layer, Level, ListEdit, Shape};
use crate::document::{Place, Problem};

fn paint(cell: Cell, id: i32) -> Edit {
    Edit::Paint {
        brush: Brush::new(Layer::Map, id),
        shape: Shape::Line(cell, cell),
    }
}

impl Level {
    /// `None` if the problem has gone since it was found.
    pub fn fix(&self, problem: &Problem) -> Option<Edit> {
        let (map, origin) = (self.map.area(), Cell::new(0, 0));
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
                Edit::Players(ListEdit::Set(player.moved_to(map.nearest(player.cell()))))
            }),
            (code, &Place::Cell { x, y }) => self.fix_cell(code, Cell::new(x as i32, y as i32)),
            _ => None,
        }
    }

    fn fix_cell(&self, code: &str, cell: Cell) -> Option<Edit> {
        let (map, id) = (self.map.area(), self.map.get(cell).top());
        match code {
            "level-no-group" => return (id == BUTTON).then(|| paint(cell, BUTTON)),
            "level-door-without-key" => {
                return super::tiles::DOORS
                    .contains(&id)
                    .then(|| paint(cell, FLOOR));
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
                        .filter(|own| *own != area)
                    };
                    effect
                        .target()
                        .and_then(on_map)
                        .into_iter()
                        .for_each(|area| effect.aim_at(area));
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

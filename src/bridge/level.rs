use std::collections::HashMap;

use glam::ivec2;
use mlua::{Lua, Table, UserData, UserDataMethods};

use super::{Content, Shared, answer};
use crate::document::AnyDocument;
use crate::level::{Area, Cell, Layer, Level};
use crate::stage::extension::StageAccess;
use crate::tr;

/// A tilemap that shows a layer.
struct Binding {
    entity: i64,
    layer: Layer,
    /// The game's tile for each id of the level. Any other id gets `otherwise`.
    tiles: HashMap<i32, i32>,
    otherwise: i32,
}

pub struct Ground {
    level: Level,
    bindings: Vec<Binding>,
}

impl Binding {
    fn tile(&self, level: &Level, cell: Cell) -> i32 {
        let id = level
            .extent()
            .contains(cell)
            .then(|| level.layer(self.layer).get(cell).top());
        id.map_or(-1, |id| {
            self.tiles.get(&id).copied().unwrap_or(self.otherwise)
        })
    }

    /// With `before`, only the cells that differ from that, so that what the game has done to the
    /// others stays.
    fn paint(
        &self,
        level: &Level,
        before: Option<&Level>,
        access: &StageAccess,
    ) -> Result<(), String> {
        let area: Area = before.map_or(level.extent(), |before| {
            before.extent().union(level.extent())
        });
        let differs = |cell: &Cell| {
            before.is_none_or(|before| self.tile(before, *cell) != self.tile(level, *cell))
        };
        access.set_tiles(
            self.entity,
            area.cells()
                .filter(differs)
                .map(|cell| (ivec2(cell.x, cell.y), self.tile(level, cell))),
        )
    }
}

impl Content for Ground {
    fn of(document: Box<dyn AnyDocument>) -> Option<Self> {
        Some(Self {
            level: document.model::<Level>()?.clone(),
            bindings: Vec::new(),
        })
    }

    fn replace(&mut self, newer: Self, access: &StageAccess) {
        self.bindings.retain(|binding| {
            binding
                .paint(&newer.level, Some(&self.level), access)
                .is_ok()
        });
        self.level = newer.level;
    }
}

pub struct Handle(pub Shared<Ground>, pub StageAccess);

impl Handle {
    /// No borrow may last while Lua allocates, which can run a script's finalizer.
    fn level(&self) -> Level {
        self.0.borrow().content.level.clone()
    }
}

fn layer(name: Option<String>) -> Result<Layer, String> {
    serde_json::from_value(name.unwrap_or_else(|| "map".to_owned()).into())
        .map_err(|_| tr!("bridge-bad-layer"))
}

fn at(lua: &Lua, cell: Cell) -> mlua::Result<Table> {
    lua.create_table_from([("x", cell.x), ("y", cell.y)])
}

impl UserData for Handle {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("version", |_, handle, ()| Ok(handle.0.borrow().version));
        methods.add_method("size", |_, handle, ()| {
            Ok(<(i32, i32)>::from(
                handle.0.borrow().content.level.extent().size(),
            ))
        });
        methods.add_method("get", |_, handle, (x, y, name)| {
            answer(layer(name).map(|layer| {
                handle
                    .0
                    .borrow()
                    .content
                    .level
                    .layer(layer)
                    .get(Cell::new(x, y))
                    .top()
            }))
        });
        methods.add_method("find", |lua, handle, (id, name): (i32, _)| {
            let level = handle.level();
            let Ok(grid) = layer(name).map(|layer| level.layer(layer)) else {
                return answer(Err(tr!("bridge-bad-layer")));
            };
            let list = lua.create_table()?;
            level
                .extent()
                .cells()
                .filter(|cell| grid.get(*cell).top() == id)
                .try_for_each(|cell| list.raw_push(at(lua, cell)?))?;
            answer(Ok(list))
        });
        methods.add_method("players", |lua, handle, ()| {
            handle
                .level()
                .players
                .iter()
                .map(|player| at(lua, player.cell()))
                .collect::<Result<Vec<_>, _>>()
        });
        methods.add_method("messages", |lua, handle, ()| {
            let table = |message: &crate::level::Message| {
                at(lua, message.cell())
                    .and_then(|table| table.set("text", &*message.text).map(|()| table))
            };
            handle
                .level()
                .intro
                .iter()
                .map(table)
                .collect::<Result<Vec<_>, _>>()
        });
        methods.add_method(
            "tilemap",
            |_, handle, (entity, tiles, otherwise, name): (_, _, Option<i32>, _)| {
                answer(layer(name).and_then(|layer| {
                    let (binding, ground) = (
                        Binding {
                            entity,
                            layer,
                            tiles,
                            otherwise: otherwise.unwrap_or(-1),
                        },
                        &mut handle.0.borrow_mut().content,
                    );
                    handle
                        .1
                        .unwatched(|| binding.paint(&ground.level, None, &handle.1))?;
                    ground.bindings.retain(|other| other.entity != entity);
                    ground.bindings.push(binding);
                    Ok(true)
                }))
            },
        );
    }
}

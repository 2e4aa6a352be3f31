//! 2D bodies, collision and tilemaps.

use glam::{IVec2, Vec2};

use super::arguments::{Arguments, Outcome};
use super::{Module, Vector, record};
use crate::stage::Entity;
use crate::stage::world::collision::Stance;
use crate::stage::world::tilemap::{EMPTY, TileShape};
use crate::stage::world::{Live, Store, World};
use crate::tr;

/// The component of the first argument. The engine does nothing if it is missing, so Trowel says
/// that it is.
pub(super) fn component<'a, S, T>(
    store: &'a mut Store<S, T>,
    arguments: &Arguments,
    name: &str,
) -> Outcome<Option<&'a mut Live<S, T>>> {
    let found = store.get_mut(&arguments.required(1)?);
    if found.is_none() {
        arguments.advise(tr!("script-no-component", component = name));
    }
    Ok(found)
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    bind_bodies(module)?;
    bind_collision(module)?;
    bind_tilemaps(module)
}

fn bind_bodies(module: &Module) -> mlua::Result<()> {
    module.bind_world("platformer_input", |world, it| {
        let body = component(&mut world.platformers, it, "platformer")?;
        let move_x = it.required(2)?;
        let Some(Live { state, .. }) = body else {
            return Ok(());
        };
        let jumps = it.optional(3).unwrap_or(false);
        state.move_x = move_x;
        state.is_jump_held = it.optional(4).unwrap_or(jumps);
        state.wants_jump |= jumps;
        state.wants_drop |= it.optional(5).unwrap_or(false);
        Ok(())
    })?;
    module.bind_world("platformer", |world, it| {
        Ok(world
            .platformers
            .get(&it.required(1)?)
            .map(|Live { state, .. }| {
                record! {
                    velocity = Vector::from(state.velocity),
                    grounded = state.ground.is_some(),
                    on_slope = state.ground.is_some_and(|ground| ground.is_slope()),
                    on_wall = state.wall,
                    facing = if state.faces_left { -1 } else { 1 },
                    jumped = state.has_jumped,
                    landed = state.has_landed,
                }
            }))
    })?;
    module.bind_world("platformer_set_velocity", |world, it| {
        let body = component(&mut world.platformers, it, "platformer")?;
        let velocity = it.required(2)?;
        if let Some(body) = body {
            body.state.velocity = velocity;
        }
        Ok(())
    })?;
    module.bind_world("topdown_input", |world, it| {
        let body = component(&mut world.topdowns, it, "topdown")?;
        let steering = it.required(2)?;
        let Some(Live { spec, state }) = body else {
            return Ok(());
        };
        state.steering = steering;
        state.wants_dash |= it.optional(3).unwrap_or(false);
        if state.wants_dash && spec.dash_speed <= 0.0 {
            it.advise(tr!("script-dash-off"));
        }
        Ok(())
    })?;
    module.bind_world("topdown", |world, it| {
        Ok(world
            .topdowns
            .get(&it.required(1)?)
            .map(|Live { state, .. }| {
                record! {
                    velocity = Vector::from(state.velocity),
                    facing = Vector::from(state.facing()),
                    moving = state.is_moving,
                    dashing = state.dash > 0.0,
                }
            }))
    })?;
    module.bind_world("topdown_set_velocity", |world, it| {
        let body = component(&mut world.topdowns, it, "topdown")?;
        let velocity = it.required(2)?;
        if let Some(body) = body {
            body.state.velocity = velocity;
        }
        Ok(())
    })
}

fn bind_collision(module: &Module) -> mlua::Result<()> {
    module.bind("collision_move", |lua, runtime, it| {
        let entity = it.required(1)?;
        let delta = it.required(2)?;
        let world = &mut runtime.world.borrow_mut();
        let Some(_) = world.entities.get(entity) else {
            return Ok(None);
        };
        let sweep = world
            .move_body(entity, delta, Stance::default())
            .unwrap_or_else(|| {
                super::warn(lua, runtime, &tr!("script-cannot-move", entity = entity.0));
                Default::default()
            });
        Ok(Some(record! {
            moved = Vector::from(sweep.moved),
            hit_x = sweep.other_x.is_some(),
            hit_y = sweep.other_y.is_some(),
            grounded = sweep.ground.is_some(),
            on_slope = sweep.ground.is_some_and(|ground| ground.is_slope()),
            other_x = sweep.other_x,
            other_y = sweep.other_y,
        }))
    })
}

fn bind_tilemaps(module: &Module) -> mlua::Result<()> {
    let cell = |it: &Arguments| {
        Ok::<_, String>(IVec2::new(
            it.required::<i64>(2)? as i32,
            it.required::<i64>(3)? as i32,
        ))
    };
    module.bind_world("tile_get", move |world, it| {
        let map = world.tilemaps.get(&it.required(1)?);
        let cell = cell(it)?;
        Ok(map.map_or(EMPTY, |map| map.tile(cell)))
    })?;
    module.bind_world("tile_set", move |world, it| {
        let map = component(&mut world.tilemaps, it, "tilemap")?;
        let cell = cell(it)?;
        let tile = it.required::<i64>(4)? as i32;
        map.map_or(Ok(()), |tilemap| tilemap.state.set(cell, tile))
    })?;
    fn cell_at(world: &World, map: Entity, point: Vec2) -> Option<IVec2> {
        Some(world.tilemaps.get(&map)?.spec.cell_at(
            world.entities.transform(map).unwrap_or_default().position,
            point,
        ))
    }
    module.bind_world("tile_cell", |world, it| {
        Ok(<(i32, i32)>::from(
            cell_at(world, it.required(1)?, it.required(2)?).unwrap_or_default(),
        ))
    })?;
    module.bind_world("tile_solid", |world, it| {
        let entity = it.required(1)?;
        let found = cell_at(world, entity, it.required(2)?).zip(world.tilemaps.get(&entity));
        Ok(found.is_some_and(|(cell, map)| map.spec.shape_of(map.tile(cell)) != TileShape::None))
    })
}

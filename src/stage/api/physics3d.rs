//! 3D bodies, rays and characters.

use glam::Vec3;

use super::arguments::{Arguments, Outcome};
use super::{Module, Vector, record};
use crate::stage::spatial::character::Walker;
use crate::stage::world::World;
use crate::tr;

fn walker<'a>(world: &'a mut World, it: &Arguments) -> Outcome<Option<&'a mut Walker>> {
    let entity = it.required(1)?;
    let found = world
        .solids
        .physics
        .as_mut()
        .and_then(|physics| physics.walkers.get_mut(&entity));
    if found.is_none() {
        it.advise(tr!("script-no-component", component = "character3d"));
    }
    Ok(found)
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind_world("raycast3d", |world, it| {
        let origin = it.vec3(1)?;
        let direction = it.vec3(2)?;
        let reach = it.optional(3).unwrap_or(1000.0);
        let cast = || {
            world
                .solids
                .physics
                .as_ref()
                .filter(|_| reach >= 0.0)?
                .raycast(origin?, direction?, reach)
        };
        Ok(cast().map(|hit| {
            record! {
                point = Vector::from(hit.point),
                normal = Vector::from(hit.normal),
                distance = hit.distance,
                body = hit.body,
                entity = hit.entity,
            }
        }))
    })?;
    module.bind_world("body_velocity", |world, it| {
        let entity = it.required(1)?;
        Ok(Vector::from(
            world
                .solids
                .physics
                .as_ref()
                .and_then(|physics| physics.velocity(entity))
                .unwrap_or_default(),
        ))
    })?;
    for (name, is_impulse) in [("body_set_velocity", false), ("body_impulse", true)] {
        module.bind_world(name, move |world, it| {
            let (entity, Some(given)) = (it.required(1)?, it.vec3(2)?) else {
                return Ok(());
            };
            let change = |velocity: Vec3, mass: f32| {
                if is_impulse {
                    velocity + given / mass
                } else {
                    given
                }
            };
            if !world
                .solids
                .physics
                .as_mut()
                .is_some_and(|physics| physics.accelerate(entity, change))
            {
                it.advise(tr!("script-no-dynamic-body"));
            }
            Ok(())
        })?;
    }
    module.bind_world("character_move", |world, it| {
        if let Some((walker, velocity)) = walker(world, it)?.zip(it.vec3(2)?) {
            walker.velocity = velocity;
        }
        Ok(())
    })?;
    module.bind_world("character_position", |world, it| {
        Ok(Vector::from(
            walker(world, it)?.map_or(Vec3::ZERO, |walker| walker.feet),
        ))
    })?;
    module.bind_world("character_grounded", |world, it| {
        Ok(walker(world, it)?.is_some_and(|walker| walker.is_grounded()))
    })
}

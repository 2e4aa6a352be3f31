//! Navmeshes and their agents.

use glam::Vec3;
use mlua::{Table, Value};

use super::arguments::{Arguments, Outcome};
use super::{Module, Vector};
use crate::stage::spatial::navigation::{AREA_COUNT, Agent, Baked, PLAIN_FILTER, Volume, Walking};
use crate::stage::world::World;
use crate::tr;

/// The search needs costs above 0, and sums them.
const COSTS: [f32; 2] = [1e-3, 1e6];

fn navmesh<'a>(world: &'a mut World, it: &Arguments) -> Outcome<Option<&'a mut Baked>> {
    let found = world.navmesh_mut(it.required(1)?);
    if found.is_none() {
        it.advise(tr!("script-no-navmesh"));
    }
    Ok(found)
}

type Steered<'a> = (&'a mut Agent, &'a mut Walking, Option<&'a Baked>);

fn agent<'a>(world: &'a mut World, it: &Arguments) -> Outcome<Option<Steered<'a>>> {
    let found = world.agent_mut(it.required(1)?);
    if found.is_none() {
        it.advise(tr!("script-no-agent"));
    }
    Ok(found)
}

/// Reads the number of an area or a filter.
fn numbered(it: &Arguments, number: i64) -> Option<u8> {
    let found = u8::try_from(number)
        .ok()
        .filter(|area| usize::from(*area) < AREA_COUNT);
    if found.is_none() {
        it.advise(tr!("script-area-range"));
    }
    found
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind_world("nav3d_path", |world, it| {
        let mesh = navmesh(world, it)?;
        let from = it.vec3(2)?;
        let to = it.vec3(3)?;
        let filter = numbered(it, it.optional(4).unwrap_or(0));
        let corners =
            mesh.and_then(|mesh| mesh.path(from?, to?, mesh.filter(filter.unwrap_or(0).into())));
        world.solids.asked_path = corners
            .iter()
            .flatten()
            .map(|corner| corner.point)
            .collect();
        Ok(corners.map(|all| {
            all.iter()
                .map(|corner| Vector::from(corner.point))
                .collect::<Vec<_>>()
        }))
    })?;
    module.bind("nav3d_set_filter", |_, runtime, it| {
        let index = numbered(it, it.required(2)?);
        let options = it.options(Some(it.required(3)?));
        let mut filter = PLAIN_FILTER;
        for (area, cost) in options
            .get::<Table>("cost")
            .iter()
            .flat_map(|table| table.pairs::<i64, f32>().flatten())
        {
            if let Some(area) = numbered(it, area) {
                filter[usize::from(area)] = Some(if cost.is_nan() {
                    COSTS[0]
                } else {
                    cost.clamp(COSTS[0], COSTS[1])
                });
            }
        }
        for area in options
            .get::<Table>("exclude")
            .iter()
            .flat_map(|table| table.sequence_values::<Value>().flatten())
        {
            if let Some(area) = area.as_integer().and_then(|area| numbered(it, area)) {
                filter[usize::from(area)] = None;
            }
        }
        if let Some((mesh, index)) = navmesh(&mut runtime.world.borrow_mut(), it)?.zip(index) {
            mesh.set_filter(index.into(), filter);
        }
        Ok(())
    })?;
    bind_agents(module)?;
    bind_volumes(module)
}

fn bind_agents(module: &Module) -> mlua::Result<()> {
    module.bind_world("nav3d_set_target", |world, it| {
        let (Some((spec, walking, Some(mesh))), Some(target)) = (agent(world, it)?, it.vec3(2)?)
        else {
            return Ok(false);
        };
        let on_mesh = mesh.nearest(target, mesh.filter(spec.filter.into()));
        Ok(on_mesh
            .map(|target| walking.set_target(Some(target)))
            .is_some())
    })?;
    module.bind_world("nav3d_stop", |world, it| {
        if let Some((_, walking, _)) = agent(world, it)? {
            walking.set_target(None);
        }
        Ok(())
    })?;
    module.bind_world("nav3d_position", |world, it| {
        Ok(Vector::from(
            agent(world, it)?.map_or(Vec3::ZERO, |(_, walking, _)| walking.position),
        ))
    })?;
    module.bind_world("nav3d_velocity", |world, it| {
        Ok(Vector::from(
            agent(world, it)?.map_or(Vec3::ZERO, |(_, walking, _)| walking.velocity),
        ))
    })?;
    module.bind_world("nav3d_arrived", |world, it| {
        Ok(agent(world, it)?.is_some_and(|(spec, walking, _)| walking.has_arrived(spec)))
    })?;
    module.bind_world("nav3d_agent_filter", |world, it| {
        if let Some(((spec, ..), filter)) = agent(world, it)?.zip(numbered(it, it.required(2)?)) {
            spec.filter = filter;
        }
        Ok(())
    })
}

/// Returns its id, or 0.
fn add(world: &mut World, it: &Arguments, volume: Option<Volume>) -> Outcome<i64> {
    let has_extent = |volume: &Volume| {
        volume.size.y > 0.0 && (volume.radius > 0.0 || volume.size.min_element() > 0.0)
    };
    let Some((mesh, volume)) =
        navmesh(world, it)?.zip(volume.filter(|volume| has_extent(volume) && !it.has_unusable()))
    else {
        return Ok(0);
    };
    Ok(mesh.add_volume(volume).unwrap_or(0))
}

fn bind_volumes(module: &Module) -> mlua::Result<()> {
    module.bind_world("nav3d_add_area", |world, it| {
        let centre = it.vec3(2)?;
        let size = it.vec3(3)?;
        let yaw = it.usable([it.required(4)?]);
        let area = numbered(it, it.required(5)?);
        let volume = || {
            Some(Volume {
                centre: centre?,
                size: size?,
                yaw: yaw?[0],
                radius: 0.0,
                area: Some(area?),
            })
        };
        add(world, it, volume())
    })?;
    module.bind("nav3d_add_obstacle", |_, runtime, it| {
        let options = it.options(Some(it.required(2)?));
        let mut volume = Volume {
            centre: Vec3::ZERO,
            size: Vec3::new(1.0, 2.0, 1.0),
            yaw: 0.0,
            radius: 0.0,
            area: None,
        };
        for (key, vector) in [("position", &mut volume.centre), ("size", &mut volume.size)] {
            *vector = options
                .get::<Vector<3>>(key)
                .and_then(|given| it.usable(given.0))
                .map_or(*vector, Vec3::from);
        }
        options.numbers([("yaw", &mut volume.yaw), ("radius", &mut volume.radius)]);
        add(&mut runtime.world.borrow_mut(), it, Some(volume))
    })?;
    module.bind_world("nav3d_move_obstacle", |world, it| {
        let id = it.required(2)?;
        let to = it.vec3(3)?;
        let yaw = it.usable([it.optional(4).unwrap_or(0.0)]);
        let (Some(mesh), Some(centre), Some([yaw])) = (navmesh(world, it)?, to, yaw) else {
            return Ok(false);
        };
        let old = mesh.volume(id).filter(|volume| volume.area.is_none());
        if let Some(old) = old.filter(|old| (old.centre, old.yaw) != (centre, yaw)) {
            mesh.set_volume(id, Some(Volume { centre, yaw, ..old }));
        }
        Ok(old.is_some())
    })?;
    for (name, is_area) in [
        ("nav3d_remove_area", true),
        ("nav3d_remove_obstacle", false),
    ] {
        module.bind_world(name, move |world, it| {
            let mesh = navmesh(world, it)?;
            let id = it.required(2)?;
            let mesh = mesh.filter(|mesh| {
                mesh.volume(id)
                    .is_some_and(|volume| volume.area.is_some() == is_area)
            });
            if let Some(mesh) = mesh {
                mesh.set_volume(id, None);
            }
            Ok(())
        })?;
    }
    Ok(())
}

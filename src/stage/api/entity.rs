//! Entities and their 2D and 3D transforms.

#![expect(
    unsafe_code,
    reason = "position and set_position have fast paths on Lua's C interface"
)]

use std::ffi::c_int;

use glam::Vec3;
use mlua::{IntoLua, ffi};

use super::arguments::Argument;
use super::{Module, Vector, quick};
use crate::stage::world::{Components, Transform, Transform3d};
use crate::stage::{Entity, Runtime};
use crate::tr;

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind_world("entity_create", |world, _| {
        world.create().ok_or_else(|| tr!("script-entity-limit"))
    })?;
    module.bind_world("entity_valid", |world, it| {
        Ok(world.entities.get(it.required(1)?).is_some())
    })?;
    module.bind("entity_destroy", |_, runtime, it| {
        it.required(1).map(|entity| runtime.destroy(entity))
    })?;

    fn flat(entity: &mut Components) -> &mut Transform {
        entity.transform.get_or_insert_default()
    }
    property(
        module,
        "position",
        None,
        |it| Some(Vector::from(it.transform?.position)),
        |it, to| flat(it).position = to.0.into(),
    )?;
    property(
        module,
        "rotation",
        Some(0.0),
        |it| Some(it.transform?.rotation),
        |it, to| flat(it).rotation = to,
    )?;
    property(
        module,
        "scale",
        Some(1.0),
        |it| Some(it.transform?.scale),
        |it, to| flat(it).scale = to,
    )?;

    type Part = fn(&mut Transform3d) -> &mut Vec3;
    let parts: [(&str, Part); 3] = [
        ("position3d", |it| &mut it.position),
        ("rotation3d", |it| &mut it.rotation),
        ("scale3d", |it| &mut it.scale),
    ];
    for (name, part) in parts {
        let get = move |it: &Components| Some(Vector::from(*part(&mut it.transform3d?)));
        property(module, name, None, get, move |it, to| {
            *part(it.transform3d.get_or_insert_default()) = to.0.into();
        })?;
    }
    quick::install(module, "position", quick_position)?;
    quick::install(module, "set_position", quick_set_position)
}

/// Nearly every script calls `position` and `set_position` for each entity in each frame.
unsafe fn shortcut(
    state: *mut ffi::lua_State,
    run: impl FnOnce(&Runtime, Entity) -> Option<c_int>,
) -> c_int {
    // SAFETY: as for `quick::run`.
    unsafe {
        let entity = quick::entity_on_stack(state, 1);
        quick::run(state, |runtime| run(runtime, entity?))
    }
}

unsafe extern "C-unwind" fn quick_position(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls it, and the borrow has ended before the push.
    unsafe {
        shortcut(state, |runtime, entity| {
            let position = runtime.world.borrow().entities.transform(entity)?.position;
            Some(Vector::from(position).push(state))
        })
    }
}

unsafe extern "C-unwind" fn quick_set_position(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls it.
    unsafe {
        shortcut(state, |runtime, entity| {
            runtime
                .world
                .borrow_mut()
                .entities
                .transform_mut(entity)?
                .position = Vector::on_stack(state, 2)?.0.into();
            Some(0)
        })
    }
}

/// Binds `name` and `set_name`. `if_missing` answers for an entity that is invalid or lacks the
/// component.
fn property<T: Argument + IntoLua + Copy + 'static>(
    module: &Module,
    name: &str,
    if_missing: Option<T>,
    get: impl Fn(&Components) -> Option<T> + Copy + 'static,
    set: impl Fn(&mut Components, T) + 'static,
) -> mlua::Result<()> {
    module.bind_world(name, move |world, it| {
        Ok(world
            .entities
            .get(it.required(1)?)
            .and_then(get)
            .or(if_missing))
    })?;
    module.bind_world(&format!("set_{name}"), move |world, it| {
        let entity = it.required(1)?;
        let value = it.required(2)?;
        if let Some(components) = world.entities.get_mut(entity) {
            set(components, value);
        }
        Ok(())
    })
}

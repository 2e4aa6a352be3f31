//! Entities and their 2D and 3D transforms.

use std::ffi::c_int;
use std::rc::Rc;

use mlua::{IntoLua, LightUserData, Value, ffi};

use super::arguments::Argument;
use super::{Module, Vector};
use crate::stage::world::{Components, Transform, Transform3d};
use crate::stage::{Entity, Runtime};
use crate::tr;

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind_world("entity_create", |world, _| world.create().ok_or_else(|| tr!("script-entity-limit")))?;
    module.bind_world("entity_valid", |world, it| Ok(world.entities.get(it.required(1)?).is_some()))?;
    module.bind("entity_destroy", |_, runtime, it| it.required(1).map(|entity| runtime.destroy(entity)))?;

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
    property(module, "rotation", Some(0.0), |it| Some(it.transform?.rotation), |it, to| flat(it).rotation = to)?;
    property(module, "scale", Some(1.0), |it| Some(it.transform?.scale), |it, to| flat(it).scale = to)?;

    fn solid(entity: &mut Components) -> &mut Transform3d {
        entity.transform3d.get_or_insert_default()
    }
    property(
        module,
        "position3d",
        None,
        |it| Some(Vector(it.transform3d?.position)),
        |it, to| solid(it).position = to.0,
    )?;
    property(
        module,
        "rotation3d",
        None,
        |it| Some(Vector(it.transform3d?.rotation)),
        |it, to| solid(it).rotation = to.0,
    )?;
    property(module, "scale3d", None, |it| Some(Vector(it.transform3d?.scale)), |it, to| solid(it).scale = to.0)?;

    [("position", quick_position as ffi::lua_CFunction), ("set_position", quick_set_position)].into_iter().try_for_each(
        |(name, quick)| {
            let upvalues =
                (module.table.raw_get::<Value>(name)?, LightUserData(Rc::as_ptr(module.runtime).cast_mut().cast()));
            // SAFETY: the first upvalue keeps the runtime alive.
            let closure: Value =
                unsafe { module.lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, quick, 2))? };
            module.table.raw_set(name, closure)
        },
    )
}

/// Nearly every script calls these two for each entity in each frame, so the usual case skips mlua. `quick` gives the
/// number of results, or `None` to leave the call to the function above.
unsafe fn shortcut(state: *mut ffi::lua_State, quick: impl FnOnce(&Runtime, Entity) -> Option<c_int>) -> c_int {
    // SAFETY: `bind` made the upvalues. Nothing here needs dropping when an error jumps over it.
    unsafe {
        let runtime = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(2)).cast::<Runtime>();
        let entity = (ffi::lua_isinteger(state, 1) != 0).then(|| Entity(ffi::lua_tointeger(state, 1)));
        entity.and_then(|entity| quick(runtime, entity)).unwrap_or_else(|| {
            ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
            ffi::lua_insert(state, 1);
            ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
            ffi::lua_gettop(state)
        })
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
            runtime.world.borrow_mut().entities.transform_mut(entity)?.position = Vector::on_stack(state, 2)?.0.into();
            Some(0)
        })
    }
}

/// Binds `name` and `set_name`. `if_missing` answers for an entity that is invalid or lacks the component.
fn property<T: Argument + IntoLua + Copy + 'static>(
    module: &Module,
    name: &str,
    if_missing: Option<T>,
    get: fn(&Components) -> Option<T>,
    set: fn(&mut Components, T),
) -> mlua::Result<()> {
    module.bind_world(name, move |world, it| Ok(world.entities.get(it.required(1)?).and_then(get).or(if_missing)))?;
    module.bind_world(&format!("set_{name}"), move |world, it| {
        let (entity, value) = (it.required(1)?, it.required(2)?);
        if let Some(components) = world.entities.get_mut(entity) {
            set(components, value);
        }
        Ok(())
    })
}

//! Asking what is at a place in 2D, or along a line.

#![expect(
    unsafe_code,
    reason = "overlap_rect and raycast2d have fast paths on Lua's C interface"
)]

use std::ffi::c_int;

use glam::{Vec2, vec2};
use mlua::ffi;

use super::vector::number;
use super::{Module, Vector, quick, record};
use crate::stage::Entity;
use crate::stage::world::collision::Bounds;

/// A fast path may own nothing on the heap while it fills a table, so it leaves an overlap with
/// more entities than this to the usual function.
const MOST_QUICK_OVERLAPS: usize = 64;

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind_world("overlap_rect", |world, it| {
        let corner = vec2(it.required(1)?, it.required(2)?);
        let size = vec2(it.required(3)?, it.required(4)?);
        Ok(world.overlapping(Bounds::between(corner, corner + size)))
    })?;
    module.bind_world("overlap_point", |world, it| {
        Ok(world.overlapping(Bounds::around(it.required(1)?, Vec2::ZERO)))
    })?;
    module.bind_world("raycast2d", |world, it| {
        Ok(world
            .raycast(it.required(1)?, it.required(2)?, it.optional(3))
            .map(|hit| {
                record! {
                    point = Vector::from(hit.point),
                    normal = Vector::from(hit.normal),
                    distance = hit.distance,
                    entity = hit.entity,
                }
            }))
    })?;
    quick::install(module, "overlap_rect", quick_overlap)?;
    quick::install(module, "raycast2d", quick_raycast)
}

unsafe extern "C-unwind" fn quick_overlap(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls it, and both the borrow and the list have ended before the first push.
    unsafe {
        quick::run(state, |runtime| {
            let corner = vec2(number(state, 1)?, number(state, 2)?);
            let size = vec2(number(state, 3)?, number(state, 4)?);
            let mut entities = [Entity(0); MOST_QUICK_OVERLAPS];
            let count = {
                let area = Bounds::between(corner, corner + size);
                let found = runtime.world.borrow().overlapping(area);
                entities.get_mut(..found.len())?.copy_from_slice(&found);
                found.len()
            };
            ffi::lua_createtable(state, count as c_int, 0);
            for (entity, index) in entities[..count].iter().zip(1..) {
                ffi::lua_pushinteger(state, entity.0);
                ffi::lua_rawseti(state, -2, index);
            }
            Some(1)
        })
    }
}

unsafe extern "C-unwind" fn quick_raycast(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls it, and the borrow has ended before the first push.
    unsafe {
        quick::run(state, |runtime| {
            let from = Vector::<2>::on_stack(state, 1)?.0.into();
            let to = Vector::<2>::on_stack(state, 2)?.0.into();
            let ignored = match ffi::lua_type(state, 3) {
                ffi::LUA_TNIL | ffi::LUA_TNONE => None,
                _ => Some(quick::entity_on_stack(state, 3)?),
            };
            let hit = runtime.world.borrow().raycast(from, to, ignored);
            let Some(hit) = hit else {
                ffi::lua_pushnil(state);
                return Some(1);
            };
            ffi::lua_createtable(state, 0, 4);
            for (key, vector) in [(c"point", hit.point), (c"normal", hit.normal)] {
                Vector::from(vector).push(state);
                ffi::lua_setfield(state, -2, key.as_ptr());
            }
            ffi::lua_pushnumber(state, hit.distance.into());
            ffi::lua_setfield(state, -2, c"distance".as_ptr());
            ffi::lua_pushinteger(state, hit.entity.0);
            ffi::lua_setfield(state, -2, c"entity".as_ptr());
            Some(1)
        })
    }
}

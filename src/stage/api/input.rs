//! Keys, the mouse, actions and axes.

use super::{Module, Vector};
use crate::stage::input::{Buttons, Phase};

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    for (suffix, phase) in [("pressed", Phase::Pressed), ("held", Phase::Held), ("released", Phase::Released)] {
        module.bind_world(&format!("key_{suffix}"), move |world, it| {
            Ok(world.input.is_any(Buttons::key(&it.required::<String>(1)?), phase))
        })?;
        module.bind_world(&format!("mouse_{suffix}"), move |world, it| {
            Ok(world.input.is_any(Buttons::mouse(&it.optional::<String>(1).unwrap_or_default()), phase))
        })?;
        module.bind_world(&format!("action_{suffix}"), move |world, it| {
            Ok(world.input.is_any(world.input.action(&it.required::<String>(1)?), phase))
        })?;
    }
    module.bind_world("axis", |world, it| Ok(world.input.axis(&it.required::<String>(1)?)))?;
    module.bind_world("mouse_pos", |world, _| Ok(Vector(world.input.pointer())))?;
    module.bind_world("mouse_delta", |world, _| Ok(Vector(world.input.pointer_delta())))?;
    module.bind_world("mouse_wheel", |world, _| Ok(world.input.wheel()))
}

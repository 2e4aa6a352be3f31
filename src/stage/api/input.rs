//! Keys, the mouse, actions and axes.

use super::arguments::{Arguments, Outcome};
use super::{Module, Vector};
use crate::stage::input::{Buttons, Phase};
use crate::tr;

/// The first argument. The engine takes an unknown name without a word.
fn name_in(
    arguments: &Arguments,
    if_unknown: &str,
    is_known: impl FnOnce(&str) -> bool,
) -> Outcome<String> {
    let name: String = arguments.required(1)?;
    if !is_known(&name) {
        arguments.advise(tr!(if_unknown, name = &name));
    }
    Ok(name)
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    for (suffix, phase) in [
        ("pressed", Phase::Pressed),
        ("held", Phase::Held),
        ("released", Phase::Released),
    ] {
        module.bind_world(&format!("key_{suffix}"), move |world, it| {
            let name = name_in(it, "script-unknown-key", |name| {
                !Buttons::key(name).is_empty()
            })?;
            Ok(world.input.is_any(Buttons::key(&name), phase))
        })?;
        module.bind_world(&format!("mouse_{suffix}"), move |world, it| {
            Ok(world.input.is_any(
                Buttons::mouse(&it.optional::<String>(1).unwrap_or_default()),
                phase,
            ))
        })?;
        module.bind_world(&format!("action_{suffix}"), move |world, it| {
            let name = name_in(it, "script-unknown-action", |name| {
                world.input.has_action(name)
            })?;
            Ok(world.input.is_any(world.input.action(&name), phase))
        })?;
    }
    module.bind_world("axis", |world, it| {
        Ok(world
            .input
            .axis(&name_in(it, "script-unknown-axis", |name| {
                world.input.has_axis(name)
            })?))
    })?;
    module.bind_world("mouse_pos", |world, _| {
        Ok(Vector::from(world.input.pointer().unwrap_or_default()))
    })?;
    module.bind_world("mouse_delta", |world, _| {
        Ok(Vector::from(world.input.pointer_delta()))
    })?;
    module.bind_world("mouse_wheel", |world, _| Ok(world.input.wheel()))
}

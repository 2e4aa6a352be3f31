//! Timers, tweens and scenes: what a script sets going.

use glam::Vec2;

use super::arguments::{Arguments, Callback};
use super::{Module, warn};
use crate::easing::Easing::{self, In, InOut, Linear, Out};
use crate::easing::Family::{Back, Bounce, Cubic, Elastic, Quad, Sine};
use crate::stage::Entity;
use crate::stage::scripts::Handler;
use crate::stage::timers::{Moved, Task};
use crate::tr;

pub const EASES: [(&str, Easing); 14] = [
    ("linear", Linear),
    ("in_quad", In(Quad)),
    ("out_quad", Out(Quad)),
    ("in_out_quad", InOut(Quad)),
    ("in_cubic", In(Cubic)),
    ("out_cubic", Out(Cubic)),
    ("in_out_cubic", InOut(Cubic)),
    ("in_sine", In(Sine)),
    ("out_sine", Out(Sine)),
    ("in_out_sine", InOut(Sine)),
    ("in_back", In(Back)),
    ("out_back", Out(Back)),
    ("out_bounce", Out(Bounce)),
    ("out_elastic", Out(Elastic)),
];

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    bind_timers(module)?;
    for (name, fades) in [("scene_set", false), ("scene_fade", true)] {
        module.bind_world(name, move |world, it| {
            let name: String = it.required(1)?;
            if !world.scenes.names.contains(&name) {
                it.advise(tr!("script-unknown-scene", name = &name));
            }
            Ok(world.scenes.request(name, fades))
        })?;
    }
    Ok(())
}

fn ease(arguments: &Arguments, position: usize) -> Easing {
    let named = arguments.optional::<String>(position).and_then(|name| {
        let found = EASES
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, easing)| *easing);
        if found.is_none() {
            arguments.advise(tr!("script-unknown-ease", name = name));
        }
        found
    });
    named.unwrap_or(Out(Quad))
}

fn bind_timers(module: &Module) -> mlua::Result<()> {
    let handler = |lua: &mlua::Lua, name, Callback(function)| {
        function
            .map(|function| Handler::new(lua, name, function))
            .transpose()
            .map_err(|error| error.to_string())
    };
    module.bind("after", move |lua, runtime, it| {
        let seconds = it.required(1)?;
        runtime.schedule(
            seconds,
            Task::Timer {
                calls_left: 1,
                handler: handler(lua, "njin.after", it.required(2)?)?,
            },
        )
    })?;
    module.bind("every", move |lua, runtime, it| {
        let seconds = it.required(1)?;
        let handler = handler(lua, "njin.every", it.required(2)?)?;
        match it.optional(3).unwrap_or(-1) {
            0 => Ok(0),
            calls_left => runtime.schedule(
                seconds,
                Task::Timer {
                    calls_left,
                    handler,
                },
            ),
        }
    })?;
    module.bind("tween_value", move |lua, runtime, it| {
        let ends = [it.required(1)?, it.required(2)?];
        let seconds = it.required(3)?;
        let handler = handler(lua, "njin.tween_value", it.required(4)?)?;
        runtime.schedule(
            seconds,
            Task::Value {
                ends,
                easing: ease(it, 5),
                handler,
            },
        )
    })?;
    for (name, what) in [
        ("tween_move", Moved::Position),
        ("tween_scale", Moved::Scale),
        ("tween_rotate", Moved::Rotation),
    ] {
        module.bind(name, move |lua, runtime, it| {
            let entity: Entity = it.required(1)?;
            let to = if what == Moved::Position {
                it.required(2)?
            } else {
                Vec2::splat(it.required(2)?)
            };
            let seconds = it.required(3)?;
            let easing = ease(it, 4);
            if runtime.world.borrow().entities.get(entity).is_none() {
                warn(
                    lua,
                    runtime,
                    &format!("njin.{name}: {} is not an entity", entity.0),
                );
                return Ok(0);
            }
            runtime.schedule(
                seconds,
                Task::Entity {
                    entity,
                    what,
                    from: None,
                    to,
                    easing,
                },
            )
        })?;
    }
    for (name, is_timer) in [("cancel", true), ("tween_cancel", false)] {
        module.bind(name, move |_, runtime, it| {
            it.required(1)
                .map(|id| runtime.timers.borrow_mut().cancel(id, is_timer))
        })?;
    }
    Ok(())
}

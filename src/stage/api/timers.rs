//! Timers, tweens, scenes and sound: what a script sets going.

use glam::Vec2;

use super::arguments::{Arguments, Callback, Outcome};
use super::{Module, warn};
use crate::easing::Easing::{self, In, InOut, Linear, Out};
use crate::easing::Family::{Back, Bounce, Cubic, Elastic, Quad, Sine};
use crate::stage::scripts::Handler;
use crate::stage::sound::Origin;
use crate::stage::timers::{Moved, Task};
use crate::stage::{Entity, Runtime};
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
/// In pixels from where the camera looks: at full volume, and silent.
const HEARING: [f32; 2] = [200.0, 1200.0];
const MOST_SOUNDS: usize = 1 << 20;

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    bind_timers(module)?;
    bind_sound(module)?;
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
        let found = EASES.iter().find(|(own, _)| *own == name).map(|(_, easing)| *easing);
        found.is_none().then(|| arguments.advise(tr!("script-unknown-ease", name = name)));
        found
    });
    named.unwrap_or(Out(Quad))
}

fn bind_timers(module: &Module) -> mlua::Result<()> {
    let handler = |lua: &mlua::Lua, name, Callback(function)| {
        function.map(|own| Handler::new(lua, name, own)).transpose().map_err(|error| error.to_string())
    };
    module.bind("after", move |lua, runtime, it| {
        let seconds = it.required(1)?;
        runtime.schedule(seconds, Task::Timer { calls_left: 1, handler: handler(lua, "njin.after", it.required(2)?)? })
    })?;
    module.bind("every", move |lua, runtime, it| {
        let (seconds, handler) = (it.required(1)?, handler(lua, "njin.every", it.required(2)?)?);
        match it.optional(3).unwrap_or(-1) {
            0 => Ok(0),
            calls_left => runtime.schedule(seconds, Task::Timer { calls_left, handler }),
        }
    })?;
    module.bind("tween_value", move |lua, runtime, it| {
        let (ends, seconds) = ([it.required(1)?, it.required(2)?], it.required(3)?);
        let handler = handler(lua, "njin.tween_value", it.required(4)?)?;
        runtime.schedule(seconds, Task::Value { ends, easing: ease(it, 5), handler })
    })?;
    for (name, what) in
        [("tween_move", Moved::Position), ("tween_scale", Moved::Scale), ("tween_rotate", Moved::Rotation)]
    {
        module.bind(name, move |lua, runtime, it| {
            let entity: Entity = it.required(1)?;
            let to = if what == Moved::Position { it.required(2)? } else { Vec2::splat(it.required(2)?) };
            let (seconds, easing) = (it.required(3)?, ease(it, 4));
            if runtime.world.borrow().entities.get(entity).is_none() {
                warn(lua, runtime, &format!("njin.{name}: {} is not an entity", entity.0));
                return Ok(0);
            }
            runtime.schedule(seconds, Task::Entity { entity, what, from: None, to, easing })
        })?;
    }
    for (name, is_timer) in [("cancel", true), ("tween_cancel", false)] {
        module.bind(name, move |_, runtime, it| {
            it.required(1).map(|id| runtime.timers.borrow_mut().cancel(id, is_timer))
        })?;
    }
    Ok(())
}

fn play(runtime: &Runtime, arguments: &Arguments, gain: f32, pan: f32) -> Outcome<()> {
    let id = arguments.required(1)?;
    (gain > 0.0).then(|| runtime.sound.borrow_mut().play(&runtime.world.borrow(), id, [gain, pan]));
    Ok(())
}

fn bind_sound(module: &Module) -> mlua::Result<()> {
    module.bind("sound_load", |lua, runtime, it| {
        let path: String = it.required(1)?;
        let has_extension = std::path::Path::new(&path).extension().is_some();
        let index = has_extension.then(|| runtime.world.borrow_mut().assets.load_sound(&path)).flatten();
        let loaded = &mut runtime.sound.borrow_mut().loaded;
        let Some(index) = index.filter(|_| loaded.len() < MOST_SOUNDS) else {
            warn(lua, runtime, &tr!("script-sound-not-loaded", path = path));
            return Ok(0);
        };
        loaded.push(index);
        Ok(loaded.len())
    })?;
    module.bind("sound_play", |_, runtime, it| play(runtime, it, 1.0, 0.0))?;
    module.bind("sound_play_at", |_, runtime, it| {
        let (view, screen) = (runtime.world.borrow().view(), runtime.world.borrow().screen());
        let (away, [near, far]) = (it.required::<i64>(1).and(it.required::<Vec2>(2))? - view.centre, HEARING);
        play(runtime, it, (far - away.length()) / (far - near), away.x * view.zoom / (screen.x / 2.0))
    })?;
    module.bind("sound_play3d", |_, runtime, it| {
        let (id, entity, world) = (it.required(1)?, it.probe(2), runtime.world.borrow());
        let position = entity.map_or_else(|| it.vec3(2), |own| Ok(world.place_of(own).map(|own| own.position)))?;
        position
            .into_iter()
            .for_each(|position| runtime.sound.borrow_mut().play_from(&world, id, Origin { entity, position }));
        Ok(())
    })?;
    module
        .bind("sound_stop", |_, runtime, it| it.required(1).map(|id| runtime.sound.borrow_mut().player.stop(Some(id))))
}

//! Loading and playing sounds.

use glam::Vec2;

use super::arguments::{Arguments, Outcome};
use super::{Module, warn};
use crate::stage::Runtime;
use crate::stage::sound::Origin;
use crate::tr;

/// In pixels from where the camera looks: at full volume, and silent.
const HEARING: [f32; 2] = [200.0, 1200.0];
const MOST_SOUNDS: usize = 1 << 20;

fn play(runtime: &Runtime, arguments: &Arguments, gain: f32, pan: f32) -> Outcome<()> {
    let id = arguments.required(1)?;
    if gain > 0.0 {
        runtime
            .sound
            .borrow_mut()
            .play(&runtime.world.borrow(), id, [gain, pan], None);
    }
    Ok(())
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind("sound_load", |lua, runtime, it| {
        let path: String = it.required(1)?;
        let has_extension = std::path::Path::new(&path).extension().is_some();
        let load = || runtime.world.borrow_mut().assets.load_sound(&path);
        // A song takes its time, once, and that is not the script's fault.
        let is_slow = runtime.world.borrow_mut().assets.is_unread_sound(&path);
        let index = match (has_extension, is_slow) {
            (false, _) => None,
            (true, true) => runtime.watchdog.unwatched(load),
            (true, false) => load(),
        };
        runtime.note_load(&path, index.is_some());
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
        let view = runtime.world.borrow().view();
        let screen = runtime.world.borrow().screen();
        let away = it.required::<i64>(1).and(it.required::<Vec2>(2))? - view.centre;
        let [near, far] = HEARING;
        play(
            runtime,
            it,
            (far - away.length()) / (far - near),
            away.x * view.zoom / (screen.x / 2.0),
        )
    })?;
    module.bind("sound_play3d", |_, runtime, it| {
        let id = it.required(1)?;
        let entity = it.probe(2);
        let world = runtime.world.borrow();
        let position = entity.map_or_else(
            || it.vec3(2),
            |found| Ok(world.place_of(found).map(|found| found.position)),
        )?;
        if let Some(position) = position {
            runtime
                .sound
                .borrow_mut()
                .play_from(&world, id, Origin { entity, position });
        }
        Ok(())
    })?;
    module.bind("sound_stop", |_, runtime, it| {
        it.required(1).map(|id| runtime.sound.borrow_mut().stop(id))
    })
}

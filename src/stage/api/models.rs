//! Models, their clips and bones, and the model component.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use mlua::{Table, Value};

use super::arguments::{Argument, Arguments, Options, Outcome};
use super::draw3d::draw;
use super::{Module, Vector, record, warn};
use crate::stage::spatial::Transform3d;
use crate::stage::spatial::model::{Model, Playhead, Pose};
use crate::stage::world::Live;
use crate::stage::{Entity, Runtime};
use crate::tr;

/// A clip or a bone.
enum Pick {
    Name(String),
    Index(i64),
}

impl Argument for Pick {
    const LUA_TYPE: &std::ffi::CStr = c"string";
    const WANTED: &str = "script-wants-name-or-index";

    fn read(value: &Value) -> Option<Self> {
        String::read(value)
            .map(Self::Name)
            .or_else(|| value.as_integer().map(Self::Index))
    }
}

impl Pick {
    fn index(&self, named: impl FnOnce(&str) -> Option<usize>) -> Option<usize> {
        match self {
            Self::Name(name) => named(name),
            Self::Index(index) => usize::try_from(*index).ok(),
        }
    }

    fn clip(&self, it: &Arguments, model: &Model) -> Option<usize> {
        self.index(|name| {
            let found = model.clip_named(name);
            if found.is_none() {
                it.advise(tr!("script-unknown-clip", name = name));
            }
            found
        })
    }
}

fn loaded(runtime: &Runtime, function: &str, id: i64) -> Outcome<Arc<Model>> {
    let model = runtime
        .world
        .borrow()
        .assets
        .model(id.wrapping_sub(1) as usize)
        .cloned();
    model.ok_or_else(|| format!("njin.{function}: {id} is not a loaded model"))
}

/// Binds a function whose first argument is a model.
fn bind_model<R: mlua::IntoLuaMulti>(
    module: &Module,
    name: &'static str,
    function: impl Fn(&Runtime, &Arguments, &Arc<Model>) -> Outcome<R> + 'static,
) -> mlua::Result<()> {
    module.bind(name, move |_, runtime, it| {
        function(runtime, it, &loaded(runtime, name, it.required(1)?)?)
    })
}

fn read_place(it: &Arguments, position: usize) -> Affine3A {
    if it.probe::<Vector<3>>(position).is_some() {
        return Affine3A::from_translation(it.point(position, Vec3::ZERO));
    }
    let table: Option<Table> = it.optional(position);
    if table.as_ref().is_some_and(|list| list.raw_len() > 0) {
        it.advise(tr!("script-transform-unnamed"));
    }
    let options = it.options(table);
    let mut place = Transform3d::default();
    options.points([
        ("position", &mut place.position),
        ("rotation", &mut place.rotation),
    ]);
    match options.probe::<f32>("scale") {
        Some(scale) => place.scale = it.usable([scale; 3]).map_or(Vec3::ONE, Vec3::from),
        None => options.points([("scale", &mut place.scale)]),
    }
    place.matrix()
}

fn read_pose(it: &Arguments, options: &Options, model: &Model) -> Pose {
    let playhead = |[clip, time, loops]: [&str; 3], mut seconds: f32| {
        options.numbers([(time, &mut seconds)]);
        let clip = options
            .get::<Pick>(clip)
            .and_then(|given| given.clip(it, model));
        Playhead {
            clip,
            seconds,
            loops: options.get(loops).unwrap_or(true),
        }
    };
    let first = playhead(["anim", "time", "loop"], 0.0);
    let mut pose = Pose {
        first,
        second: playhead(["blend_anim", "blend_time", "blend_loop"], first.seconds),
        ..Pose::default()
    };
    options.numbers([("blend", &mut pose.blend)]);
    if let Some(table) = options.get::<Table>("morphs") {
        let names = model.morph_names();
        for (name, weight) in table.pairs::<String, f32>().flatten() {
            match names.contains(name.as_str()) {
                true => pose
                    .morphs
                    .extend(it.usable([weight]).map(|_| (name, weight))),
                false => it.advise(tr!("script-unknown-morph", name = name)),
            }
        }
    }
    pose
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind("model_load", |lua, runtime, it| {
        let path: String = it.required(1)?;
        let load = || runtime.world.borrow_mut().assets.load_model(&path);
        // A large file takes its time, once, and that is not the script's fault.
        let is_slow = runtime.world.borrow_mut().assets.is_unread_model(&path);
        let index = if is_slow {
            runtime.watchdog.unwatched(load)
        } else {
            load()
        };
        runtime.note_load(&path, index.is_some());
        if index.is_none() {
            warn(lua, runtime, &tr!("script-model-not-loaded", path = path));
        }
        Ok(index.map(|index| index + 1))
    })?;
    module.bind("model_valid", |_, runtime, it| {
        Ok(loaded(runtime, "", it.required(1)?).is_ok())
    })?;
    bind_model(module, "draw_model", |runtime, it, model| {
        let place = read_place(it, 2);
        let options = it.options(it.optional(3));
        let mut tint = [1.0; 4];
        let pose = read_pose(it, &options, model);
        options.colour("tint", &mut tint);
        draw(runtime, it, |pass, _| {
            pass.add_model(model, place, &pose, tint)
        })
    })?;
    bind_model(module, "model_anim_count", |_, _, model| {
        Ok(model.clips.len())
    })?;
    bind_model(module, "model_morph_count", |_, _, model| {
        Ok(model.morph_names().len())
    })?;
    bind_model(module, "model_bone_count", |_, _, model| {
        Ok(model.bone_count())
    })?;
    bind_model(module, "model_anim_find", |_, it, model| {
        Ok(model.clip_named(&it.required::<String>(2)?))
    })?;
    bind_model(module, "model_bone_find", |_, it, model| {
        Ok(model.bone_named(&it.required::<String>(2)?))
    })?;
    bind_model(module, "model_anim_name", |_, it, model| {
        Ok(model
            .clips
            .get(it.required::<i64>(2)? as usize)
            .map(|clip| clip.name.clone())
            .unwrap_or_default())
    })?;
    bind_model(module, "model_anim_duration", |_, it, model| {
        let clip = it.optional::<Pick>(2);
        let clip = clip.and_then(|clip| clip.index(|name| model.clip_named(name)));
        Ok(clip
            .and_then(|index| model.clips.get(index))
            .map_or(0.0, |clip| clip.seconds))
    })?;
    bind_model(module, "model_bone_position", |_, it, model| {
        let bone = it.required::<Pick>(2)?.index(|name| model.bone_named(name));
        let place = read_place(it, 3);
        let pose = read_pose(it, &it.options(it.optional(4)), model);
        Ok(bone
            .and_then(|bone| model.bone_position(bone, &pose))
            .map(|at| Vector::from(place.transform_point3(at))))
    })?;
    bind_component(module)
}

fn bind_component(module: &Module) -> mlua::Result<()> {
    module.bind("model3d_set", |_, runtime, it| {
        let entity = it.required::<Entity>(1)?;
        let options = it.options(Some(it.required(2)?));
        let Live {
            mut spec,
            mut state,
        } = runtime
            .world
            .borrow()
            .solids
            .models
            .get(&entity)
            .cloned()
            .unwrap_or_default();
        if let Some(id) = options.get::<i64>("model") {
            state.model = loaded(runtime, "model3d_set", id).map(|_| Some(id as usize - 1))?;
        }
        let model = state
            .model
            .and_then(|index| runtime.world.borrow().assets.model(index).cloned());
        if let Some(pick) = options.get::<Pick>("anim") {
            state.clip = model.map_or_else(|| pick.index(|_| None), |model| pick.clip(it, &model));
            // By its name, it stays the same clip when the file changes.
            spec.anim = if let Pick::Name(name) = pick {
                name
            } else {
                String::new()
            };
        }
        options.numbers([("time", &mut spec.time), ("speed", &mut spec.speed)]);
        options.merge("loop", &mut spec.r#loop);
        options.merge("visible", &mut spec.visible);
        options.colour("tint", &mut spec.tint);
        let world = &mut runtime.world.borrow_mut();
        let components = world
            .entities
            .get_mut(entity)
            .ok_or_else(|| format!("njin.model3d_set: {} is not an entity", entity.0))?;
        components.transform3d.get_or_insert_default();
        world.solids.models.insert(entity, Live { spec, state });
        Ok(())
    })?;
    module.bind("model3d", |lua, runtime, it| {
        let entity = it.required(1)?;
        let found = {
            let world = runtime.world.borrow();
            world.solids.models.get(&entity).cloned().map(|look| (look, world.model_of(entity).cloned()))
        };
        let Some((look, model)) = found else { return Ok(None) };
        let fields = record! {
            anim = model.as_ref().and_then(|model| look.pose(model).first.clip).map_or(-1, |index| index as i64),
            model = model.and(look.state.model).map_or(0, |index| index + 1),
            time = look.spec.time,
            speed = look.spec.speed,
            visible = look.spec.visible,
        };
        // `loop` is a word of Rust's.
        let table =
            lua.convert::<Table>(fields).and_then(|table| table.raw_set("loop", look.spec.r#loop).map(|()| table));
        table.map(Some).map_err(|error| error.to_string())
    })
}

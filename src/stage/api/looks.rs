//! Sprites, animation, the camera, particles and lights.

use glam::Vec2;
use mlua::Table;

use super::Module;
use super::bodies::component;
use crate::stage::Entity;
use crate::stage::world::camera::Camera;
use crate::stage::world::light::LightKind;
use crate::stage::world::{Live, Transform};
use crate::tr;

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    [
        bind_sprites,
        bind_animation,
        bind_camera,
        bind_particles,
        bind_lights,
    ]
    .iter()
    .try_for_each(|bind| bind(module))
}

fn bind_sprites(module: &Module) -> mlua::Result<()> {
    module.bind_world("sprite_flip", |world, it| {
        if let (Some(Live { spec, .. }), flip_x) = (
            component(&mut world.sprites, it, "sprite")?,
            it.required(2)?,
        ) {
            spec.flip_x = flip_x;
            spec.flip_y = it.optional(3).unwrap_or(spec.flip_y);
        }
        Ok(())
    })?;
    module.bind_world("sprite_visible", |world, it| {
        let sprite = component(&mut world.sprites, it, "sprite")?;
        let is_visible = it.required(2)?;
        if let Some(sprite) = sprite {
            sprite.spec.visible = is_visible;
        }
        Ok(())
    })?;
    module.bind_world("sprite_tint", |world, it| {
        let sprite = component(&mut world.sprites, it, "sprite")?;
        let tint = [
            it.required(2)?,
            it.required(3)?,
            it.required(4)?,
            it.optional(5).unwrap_or(1.0),
        ];
        if let Some(sprite) = sprite {
            sprite.spec.tint = tint;
        }
        Ok(())
    })
}

fn bind_animation(module: &Module) -> mlua::Result<()> {
    module.bind_world("anim_play", |world, it| {
        let entity = it.required(1)?;
        let name = it.required::<String>(2)?;
        let exists = world.play_clip(entity, &name, it.optional(3).unwrap_or(false));
        if !exists && component(&mut world.animators, it, "animator")?.is_some() {
            it.advise(tr!("script-unknown-clip", name = name));
        }
        Ok(exists)
    })?;
    for (name, is_paused) in [("anim_stop", true), ("anim_resume", false)] {
        module.bind_world(name, move |world, it| {
            if let Some(animator) = component(&mut world.animators, it, "animator")? {
                animator.state.is_paused = is_paused;
            }
            Ok(())
        })?;
    }
    module.bind_world("anim_current", |world, it| {
        Ok(world
            .animators
            .get(&it.required(1)?)
            .map(|animator| animator.state.current.clone()))
    })?;
    for (name, is_trigger) in [("anim_set", false), ("anim_trigger", true)] {
        module.bind_world(name, move |world, it| {
            let animator = component(&mut world.animators, it, "animator")?;
            let name = it.required::<String>(2)?;
            match animator {
                Some(animator) if !animator.spec.has_parameter(&name) => {
                    it.advise(tr!("script-unknown-parameter", name = name));
                }
                Some(animator) if is_trigger => drop(animator.state.triggers.insert(name)),
                Some(animator) => {
                    let value = it
                        .probe::<bool>(3)
                        .map(f32::from)
                        .or_else(|| it.optional(3));
                    animator.state.parameters.extend(Some(name).zip(value));
                }
                None => {}
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn bind_camera(module: &Module) -> mlua::Result<()> {
    module.bind_world("camera_spawn", |world, it| {
        let entity = world
            .entities
            .create(false)
            .ok_or_else(|| tr!("script-entity-limit"))?;
        let spec = Camera {
            zoom: it.optional(1).unwrap_or(1.0),
            ..Camera::default()
        };
        let at = it.optional(2);
        if let Some(components) = world.entities.get_mut(entity) {
            components.transform = Some(Transform::at(at.unwrap_or(Vec2::ZERO)));
        }
        world.cameras.insert(
            entity,
            Live {
                spec,
                state: Default::default(),
            },
        );
        Ok(entity)
    })?;
    module.bind("camera_follow", |_, runtime, it| {
        let entity = it.required::<Entity>(1)?;
        let target = it.required(2)?;
        let Some(mut camera) = runtime
            .world
            .borrow()
            .cameras
            .get(&entity)
            .map(|camera| camera.spec.clone())
        else {
            return Ok(());
        };
        let options = it.options(it.optional(3));
        options.merge("offset", &mut camera.offset);
        options.merge("deadzone", &mut camera.deadzone);
        options.merge("lookahead", &mut camera.lookahead);
        options.merge("smoothing", &mut camera.smoothing);
        options.merge("pixel_snap", &mut camera.pixel_snap);
        if let Some(bounds) = options.get::<Table>("bounds") {
            if bounds.raw_len() > 0 {
                it.advise(tr!("script-bounds-unnamed"));
            }
            let bounds = it.options(Some(bounds));
            camera.bounds = ["x", "y", "w", "h"].map(|key| bounds.get(key).unwrap_or(0.0));
        }
        if let Some(live) = runtime.world.borrow_mut().cameras.get_mut(&entity) {
            live.spec = camera;
            live.state.target = Some(target);
        }
        Ok(())
    })
}

fn bind_particles(module: &Module) -> mlua::Result<()> {
    module.bind_world("particles_burst", |world, it| {
        component(&mut world.emitters, it, "emitter")?;
        world.burst(it.required(1)?, it.required(2)?);
        Ok(())
    })?;
    module.bind_world("particles_spawn", |world, it| {
        component(&mut world.emitters, it, "emitter")?;
        Ok(world.burst_from_copy(it.required(1)?, it.required(2)?, it.required(3)?))
    })
}

fn bind_lights(module: &Module) -> mlua::Result<()> {
    module.bind("lighting_set", |_, runtime, it| {
        let options = it.options(Some(it.required(1)?));
        let mut lighting = runtime.world.borrow().lighting.clone();
        lighting.enabled = options.get("enabled").unwrap_or(true);
        options.colour("ambient", &mut lighting.ambient);
        options.merge("exposure", &mut lighting.exposure);
        runtime.world.borrow_mut().lighting = lighting;
        Ok(())
    })?;
    module.bind("light2d_set", |_, runtime, it| {
        let entity = it.required::<Entity>(1)?;
        let options = it.options(Some(it.required(2)?));
        let mut light = runtime
            .world
            .borrow()
            .lights
            .get(&entity)
            .map(|light| light.spec.clone())
            .unwrap_or_default();
        light.kind = options
            .get::<String>("kind")
            .map_or(light.kind, |kind| match &*kind {
                "spot" => LightKind::Spot,
                "directional" => LightKind::Directional,
                _ => LightKind::Point,
            });
        options.colour("color", &mut light.color);
        for (key, number) in [
            ("temperature", &mut light.temperature),
            ("intensity", &mut light.intensity),
            ("radius", &mut light.radius),
            ("size", &mut light.size),
            ("angle", &mut light.angle),
            ("cone", &mut light.cone),
            ("softness", &mut light.softness),
            ("height", &mut light.height),
            ("elevation", &mut light.elevation),
        ] {
            options.merge(key, number);
        }
        options.merge("cast_shadows", &mut light.cast_shadows);
        options.merge("enabled", &mut light.enabled);
        let world = &mut runtime.world.borrow_mut();
        let components = world
            .entities
            .get_mut(entity)
            .ok_or_else(|| format!("njin.light2d_set: {} is not an entity", entity.0))?;
        components.transform.get_or_insert_default();
        world.lights.insert(
            entity,
            Live {
                spec: light,
                state: (),
            },
        );
        Ok(())
    })
}

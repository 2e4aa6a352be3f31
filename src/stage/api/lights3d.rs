//! The sun, lamps, the sky, effects and decals.

use glam::{Affine3A, Quat, Vec3};
use mlua::Table;

use super::arguments::{Arguments, Options, Outcome};
use super::draw3d::draw;
use super::{Module, Vector, record};
use crate::stage::draw::Colour;
use crate::stage::spatial::Transform3d;
use crate::stage::spatial::pass::{Decal, Effects, Lamp, LampKind, MOST_LAMPS, UndrawnLight};
use crate::stage::spatial::sky::{Sky, Weather};
use crate::tr;

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    [bind_lights, bind_sky, bind_effects, bind_decals]
        .iter()
        .try_for_each(|bind| bind(module))
}

fn merge_undrawn(options: &Options, light: &mut UndrawnLight) {
    const TONEMAPS: [&str; 5] = ["none", "linear", "aces", "agx", "neutral"];
    let name = options.get::<String>("tonemap").unwrap_or_default();
    let known = TONEMAPS.into_iter().find(|known| *known == name);
    light.tonemap = known.unwrap_or(light.tonemap);
    options.merge("hdr", &mut light.hdr);
    options.merge("auto_exposure", &mut light.auto_exposure);
    options.numbers([
        ("exposure", &mut light.exposure),
        ("shadow_cascades", &mut light.shadow_cascades),
        ("lights_max", &mut light.lights_max),
        ("source_shadows", &mut light.source_shadows),
        ("volume_density", &mut light.volume_density),
    ]);
}

fn bind_lights(module: &Module) -> mlua::Result<()> {
    module.bind("light3d_set", |_, runtime, it| {
        let options = it.options(Some(it.required(1)?));
        let mut light = runtime.world.borrow().studio.sunlight;
        options.points([("direction", &mut light.direction)]);
        for (key, colour) in [
            ("color", &mut light.color),
            ("ambient", &mut light.ambient),
            ("fog_color", &mut light.fog_color),
        ] {
            options.colour(key, colour);
        }
        options.merge("shadows", &mut light.shadows);
        options.numbers([
            ("shadow_range", &mut light.shadow_range),
            ("shadow_softness", &mut light.shadow_softness),
            ("fog_density", &mut light.fog_density),
        ]);
        if options.probe::<f32>("fog_density").is_some() {
            light.weather_fog = 0.0;
        }
        let mut undrawn = runtime.world.borrow().studio.undrawn_light;
        merge_undrawn(&options, &mut undrawn);
        let studio = &mut runtime.world.borrow_mut().studio;
        studio.sunlight = light;
        studio.undrawn_light = undrawn;
        Ok(())
    })?;
    module.bind_world("light3d_get", |world, _| {
        let light = world.studio.sunlight;
        let undrawn = world.studio.undrawn_light;
        let table = |colour: Colour| record! { r = colour[0], g = colour[1], b = colour[2], a = colour[3], };
        Ok(record! {
            direction = Vector::from(light.direction),
            color = table(light.color),
            ambient = table(light.ambient),
            shadows = light.shadows,
            shadow_range = light.shadow_range,
            fog_color = table(light.fog_color),
            fog_density = light.fog(),
            tonemap = undrawn.tonemap,
            exposure = undrawn.exposure,
            hdr = undrawn.hdr,
            auto_exposure = undrawn.auto_exposure,
            shadow_cascades = undrawn.shadow_cascades as i32,
            lights_max = undrawn.lights_max as i32,
            source_shadows = undrawn.source_shadows as i32,
            volume_density = undrawn.volume_density,
        })
    })?;
    module.bind("light3d_add", |_, runtime, it| {
        let options = it.options(Some(it.required(1)?));
        let mut lamp = Lamp::default();
        let mut position = Vec3::ZERO;
        lamp.kind = if options
            .get::<String>("kind")
            .is_some_and(|kind| kind == "spot")
        {
            LampKind::Spot
        } else {
            LampKind::Point
        };
        options.points([
            ("position", &mut position),
            ("direction", &mut lamp.direction),
        ]);
        options.colour("color", &mut lamp.color);
        let Lamp {
            intensity,
            radius,
            cone,
            softness,
            ..
        } = &mut lamp;
        options.numbers([
            ("intensity", intensity),
            ("radius", radius),
            ("cone", cone),
            ("softness", softness),
        ]);
        options.merge("shadows", &mut lamp.shadows);
        let takes_more = runtime.world.borrow().studio.undrawn_light.lights_max > MOST_LAMPS as f32;
        draw(runtime, it, |pass, _| {
            if !pass.add_lamp(position, lamp) {
                let key = if takes_more {
                    "script-lights-not-shown"
                } else {
                    "script-too-many-lights"
                };
                it.advise(tr!(key, limit = MOST_LAMPS));
            }
            0
        })
    })
}

fn weather_named(name: &str) -> Outcome<Weather> {
    Weather::named(name)
        .ok_or_else(|| format!("njin: unknown weather '{name}' (clear, overcast, rain, snow, fog)"))
}

fn read_sky(it: &Arguments, options: &Options) -> Outcome<Sky> {
    let mut sky = Sky::default();
    let Sky {
        hour,
        latitude,
        season,
        north,
        cloud_scale,
        sun_size,
        ..
    } = &mut sky;
    options.numbers([
        ("hour", hour),
        ("latitude", latitude),
        ("season", season),
        ("north", north),
    ]);
    options.numbers([("cloud_scale", cloud_scale), ("sun_size", sun_size)]);
    options.merge("stars", &mut sky.stars);
    if let Some(name) = options.probe::<String>("weather") {
        return Ok(Sky {
            weather: weather_named(&name)?,
            ..sky
        });
    }
    let given = it.options(options.get::<Table>("weather"));
    sky.weather = given
        .get::<String>("preset")
        .map_or(Ok(sky.weather), |name| weather_named(&name))?;
    let Weather {
        clouds,
        cloud_darkness,
        fog,
        rain,
        snow,
        wetness,
        wind,
        cover_auto,
    } = &mut sky.weather;
    given.numbers([
        ("clouds", clouds),
        ("cloud_darkness", cloud_darkness),
        ("fog", fog),
    ]);
    given.numbers([("rain", rain), ("snow", snow), ("wetness", wetness)]);
    given.merge("cover_auto", cover_auto);
    *wind = given.flat_point("wind", *wind);
    Ok(sky)
}

fn bind_sky(module: &Module) -> mlua::Result<()> {
    module.bind("draw_sky3d", |_, runtime, it| {
        let options = it.options(it.optional(1));
        let sky = read_sky(it, &options)?;
        let drives_light = options.get("drive_light").unwrap_or(true);
        let studio = &mut runtime.world.borrow_mut().studio;
        if studio.open.is_none() {
            it.advise(tr!("script-draw3d-outside"));
        }
        studio.draw_sky(sky, drives_light);
        Ok(())
    })?;
    module.bind("sky3d_sun_direction", |_, _, it| {
        Ok(Vector::from(
            read_sky(it, &it.options(it.optional(1)))?.to_sun(),
        ))
    })?;
    module.bind("weather3d_preset", |_, _, it| {
        let weather = weather_named(&it.required::<String>(1)?)?;
        Ok(record! {
            clouds = weather.clouds,
            cloud_darkness = weather.cloud_darkness,
            fog = weather.fog,
            rain = weather.rain,
            snow = weather.snow,
            wind = Vector::from(weather.wind),
            wetness = weather.wetness,
            cover_auto = weather.cover_auto,
        })
    })
}

fn bind_effects(module: &Module) -> mlua::Result<()> {
    module.bind("post3d_set", |_, runtime, it| {
        let options = it.options(Some(it.required(1)?));
        let mut effects = runtime.world.borrow().studio.effects;
        let Effects {
            ssao,
            ssao_radius,
            ssao_half,
            ssr,
            motion_blur,
            shafts,
            flare,
            taa,
            taa_sharpen,
        } = &mut effects;
        options.numbers([
            ("ssao", ssao),
            ("ssao_radius", ssao_radius),
            ("ssr", ssr),
            ("motion_blur", motion_blur),
        ]);
        options.numbers([
            ("shafts", shafts),
            ("flare", flare),
            ("taa_sharpen", taa_sharpen),
        ]);
        options.merge("ssao_half", ssao_half);
        options.merge("taa", taa);
        runtime.world.borrow_mut().studio.effects = effects;
        Ok(())
    })?;
    module.bind_world("post3d_off", |world, _| {
        Ok(_ = std::mem::take(&mut world.studio.effects))
    })
}

fn bind_decals(module: &Module) -> mlua::Result<()> {
    module.bind("decal3d_add", |_, runtime, it| {
        let options = it.options(Some(it.required(1)?));
        let mut normal = Vec3::ZERO;
        let mut place = Transform3d {
            scale: Vec3::new(1.0, 0.5, 1.0),
            ..Transform3d::default()
        };
        let Transform3d {
            position,
            rotation,
            scale,
        } = &mut place;
        options.points([
            ("position", position),
            ("rotation", rotation),
            ("size", scale),
            ("normal", &mut normal),
        ]);
        if it.has_unusable() {
            return Ok(None);
        }
        let turn = normal
            .try_normalize()
            .map_or(place.orientation(), |normal| {
                Quat::from_rotation_arc(Vec3::Y, normal)
            });
        let half = (place.scale.abs() / 2.0).max(Vec3::splat(1e-4));
        let place = Affine3A::from_scale_rotation_translation(half, turn, place.position);
        let mut decal = Decal {
            place,
            colour: [1.0; 4],
            paints: options.get("paint").unwrap_or(false),
        };
        options.colour("color", &mut decal.colour);
        let lifetime = options.get("lifetime").unwrap_or(0.0);
        let fade = options.get("fade").unwrap_or(1.0);
        Ok(Some(
            runtime
                .world
                .borrow_mut()
                .studio
                .add_decal(decal, lifetime, fade),
        ))
    })?;
    module.bind_world("decal3d_remove", |world, it| {
        it.required(1).map(|id| world.studio.remove_decal(Some(id)))
    })?;
    module.bind_world("decal3d_clear", |world, _| {
        world.studio.remove_decal(None);
        Ok(())
    })
}

//! 3D passes, primitives and materials.

#![expect(
    unsafe_code,
    reason = "draw_cube3d has a fast path on Lua's C interface"
)]

use std::ffi::c_int;

use glam::{Affine3A, Quat, Vec2, Vec3};
use mlua::ffi;

use super::arguments::{Arguments, Outcome, Tint};
use super::quick::{self, parts_on_stack};
use super::{Module, warn};
use crate::stage::Runtime;
use crate::stage::draw::{Colour, MAX_SHAPES, Space};
use crate::stage::spatial::lens::Lens;
use crate::stage::spatial::pass::Pass;
use crate::stage::spatial::shape::{Material, Shape, ShapeKind, Solid};
use crate::stage::spatial::{Transform3d, is_usable};
use crate::stage::world::{MOST_PASSES, World};
use crate::tr;

/// Of an orthographic camera that gives none, in metres.
const ORTHO_HEIGHT: f32 = 10.0;

/// `add` returns the weight of what it has added. Nothing is drawn with a number that cannot be
/// used.
pub(super) fn draw(
    runtime: &Runtime,
    it: &Arguments,
    add: impl FnOnce(&mut Pass, &Material) -> usize,
) -> Outcome<()> {
    let World {
        studio, drawing, ..
    } = &mut *runtime.world.borrow_mut();
    let fits = match &mut studio.open {
        _ if it.has_unusable() => true,
        Some(pass) => drawing.spend(0) && drawing.spend(add(pass, &studio.material)),
        None => {
            it.advise(tr!("script-draw3d-outside"));
            true
        }
    };
    fits.then_some(())
        .ok_or_else(|| tr!("script-draw-limit", limit = MAX_SHAPES))
}

fn bind_solid(
    module: &Module,
    name: &str,
    colour_at: usize,
    read: impl Fn(&Arguments) -> Outcome<(Solid, Affine3A)> + 'static,
) -> mlua::Result<()> {
    module.bind(name, move |_, runtime, it| {
        let (solid, place) = read(it)?;
        let colour = it
            .optional::<Tint>(colour_at)
            .and_then(|tint| it.usable(tint.or([1.0; 4])))
            .unwrap_or([1.0; 4]);
        draw(runtime, it, |pass, material| {
            pass.add_solid(solid, place, colour, material)
        })
    })
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    bind_passes(module)?;
    let centred = |it: &Arguments| Affine3A::from_translation(it.point(1, Vec3::ZERO));
    let radius = |it: &Arguments, position| {
        it.required(position)
            .map(|radius| it.usable([radius]).map_or(0.0, |[usable]| usable))
    };
    bind_solid(module, "draw_cube3d", 3, move |it| {
        Ok((Solid::cube(it.point(2, Vec3::ONE)), centred(it)))
    })?;
    bind_solid(module, "draw_sphere3d", 3, move |it| {
        Ok((
            Shape {
                radius: radius(it, 2)?,
                ..Shape::default()
            }
            .solid(),
            centred(it),
        ))
    })?;
    bind_solid(module, "draw_plane3d", 3, move |it| {
        let Vec2 { x, y } = it.flat_point(2, Vec2::ONE);
        Ok((
            Shape {
                kind: ShapeKind::Plane,
                size: Vec3::new(x, 0.0, y),
                ..Shape::default()
            }
            .solid(),
            centred(it),
        ))
    })?;
    for (name, kind, caps) in [
        ("draw_cylinder3d", ShapeKind::Cylinder, 0.0),
        ("draw_capsule3d", ShapeKind::Capsule, 2.0),
    ] {
        bind_solid(module, name, 4, move |it| {
            let from = it.point(1, Vec3::ZERO);
            let to = it.point(2, Vec3::Y);
            let radius = radius(it, 3)?;
            let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
            let shape = Shape {
                kind,
                radius,
                height: from.distance(to) + caps * radius,
                ..Shape::default()
            };
            Ok((
                shape.solid(),
                Affine3A::from_rotation_translation(turn, from.midpoint(to)),
            ))
        })?;
    }
    bind_solid(module, "draw_shape3d", 2, read_shape)?;
    module.bind("material3d_set", |_, runtime, it| {
        let options = it.options(it.optional(1));
        let mut material = Material::default();
        options.numbers([
            ("specular", &mut material.specular),
            ("shininess", &mut material.shininess),
            ("reflect", &mut material.reflect),
        ]);
        options.colour("emission", &mut material.emission);
        options.colour("rim", &mut material.rim);
        options.merge("unlit", &mut material.unlit);
        options.merge("cast_shadows", &mut material.cast_shadows);
        if [material.emission, material.rim]
            .iter()
            .any(|colour| colour[3] == 0.0 && *colour != [0.0; 4])
            && options.lacks_strength()
        {
            it.advise(tr!("script-no-strength"));
        }
        let studio = &mut runtime.world.borrow_mut().studio;
        studio.material = material;
        if studio.open.is_none() {
            it.advise(tr!("script-draw3d-outside"));
        }
        Ok(())
    })?;
    quick::install(module, "draw_cube3d", quick_cube)
}

impl super::arguments::Options<'_> {
    fn lacks_strength(&self) -> bool {
        ["emission", "rim"].iter().any(|key| {
            self.get::<Tint>(key)
                .is_some_and(|tint| tint.0[3].is_none())
        })
    }
}

fn bind_passes(module: &Module) -> mlua::Result<()> {
    module.bind("begin_3d", |lua, runtime, it| {
        let options = it.options(Some(it.required(1)?));
        let mut lens = Lens::default();
        let mut ortho_height = ORTHO_HEIGHT;
        options.points([
            ("position", &mut lens.position),
            ("target", &mut lens.target),
            ("up", &mut lens.up),
        ]);
        options.numbers([
            ("fovy", &mut lens.fovy),
            ("near", &mut lens.near),
            ("far", &mut lens.far),
            ("ortho_height", &mut ortho_height),
        ]);
        lens.ortho_height = options
            .get("ortho")
            .unwrap_or(false)
            .then_some(ortho_height);
        let has_entities = options.get("entities").unwrap_or(true);
        let refusal = match &mut *runtime.world.borrow_mut() {
            world if world.drawing.target != Some(Space::World) => tr!("script-pass-out-of-phase"),
            world if world.studio.open.is_some() => tr!("script-pass-nested"),
            world if world.drawing.passes.len() >= MOST_PASSES => {
                return Err(tr!("script-limit", what = "begin_3d", limit = MOST_PASSES));
            }
            world => {
                world.begin_pass(lens, has_entities);
                return Ok(());
            }
        };
        warn(lua, runtime, &refusal);
        Ok(())
    })?;
    module.bind_world("end_3d", |world, _| Ok(_ = world.end_pass()))
}

fn read_shape(it: &Arguments) -> Outcome<(Solid, Affine3A)> {
    let options = it.options(Some(it.required(1)?));
    let mut shape = Shape::default();
    let mut place = Transform3d::default();
    shape.kind = match options.get::<String>("kind").as_deref() {
        None | Some("sphere") => ShapeKind::Sphere,
        Some("box") => ShapeKind::Box,
        Some("capsule") => ShapeKind::Capsule,
        Some("cylinder") => ShapeKind::Cylinder,
        Some("torus") => ShapeKind::Torus,
        Some(other) => return Err(format!("njin.draw_shape3d: unknown kind '{other}'")),
    };
    options.points([
        ("position", &mut place.position),
        ("rotation", &mut place.rotation),
        ("size", &mut shape.size),
    ]);
    let Shape {
        radius,
        height,
        thickness,
        rounding,
        ..
    } = &mut shape;
    options.numbers([
        ("radius", radius),
        ("height", height),
        ("thickness", thickness),
        ("rounding", rounding),
    ]);
    Ok((shape.solid(), place.matrix()))
}

/// Whole worlds are made of cubes.
unsafe extern "C-unwind" fn quick_cube(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Lua calls it, and the world is borrowed only once the stack has been read.
    unsafe {
        quick::run(state, |runtime| {
            let centre = parts_on_stack(state, 1, [c"x", c"y", c"z"], 0.0)?;
            let size = parts_on_stack(state, 2, [c"x", c"y", c"z"], 1.0)?;
            let colour: Colour = parts_on_stack(state, 3, [c"r", c"g", c"b", c"a"], 1.0)?;
            let World {
                studio, drawing, ..
            } = &mut *runtime.world.borrow_mut();
            let is_plain =
                is_usable(&centre) && is_usable(&size) && is_usable(&colour) && drawing.spend(0);
            let pass = studio.open.as_mut().filter(|_| is_plain)?;
            let place = Affine3A::from_translation(centre.into());
            drawing.spend(pass.add_solid(
                Solid::cube(size.into()),
                place,
                colour,
                &studio.material,
            ));
            Some(0)
        })
    }
}

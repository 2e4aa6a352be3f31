//! Splines.

use glam::{Vec2, Vec3};
use mlua::{IntoLua, Lua, Table, Value};

use super::arguments::{Argument, Arguments, Outcome, Paint, Point};
use super::{Module, Vector};
use crate::stage::draw::{Drawn, Figure, MAX_SHAPES, Space};
use crate::stage::world::World;
use crate::stage::world::spline::{MOST_SAMPLES, Spline};
use crate::stage::{Entity, Runtime};
use crate::tr;

const DEBUG_LINES_A_SEGMENT: usize = 16;

/// A vec2 or a vec3, as the spline is.
struct Spot {
    point: Vec3,
    is_3d: bool,
}

impl Spot {
    fn on(spline: &Spline, point: Vec3) -> Self {
        Self {
            point,
            is_3d: spline.is_3d,
        }
    }
}

impl IntoLua for Spot {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        if self.is_3d {
            Vector::from(self.point).into_lua(lua)
        } else {
            Vector::from(self.point.truncate()).into_lua(lua)
        }
    }
}

fn with_spline<R>(
    runtime: &Runtime,
    it: &Arguments,
    name: &str,
    run: impl FnOnce(&Spline) -> Outcome<R>,
) -> Outcome<R> {
    let id = it.required(1)?;
    run(runtime
        .world
        .borrow()
        .splines
        .get(id)
        .ok_or_else(|| format!("njin.{name}: {id} is not a spline"))?)
}

/// Gives `spline` the points of that argument, and stores it.
fn put(
    runtime: &Runtime,
    list: &Table,
    name: &str,
    id: Option<i64>,
    mut spline: Spline,
) -> Outcome<i64> {
    let points: Vec<Point> = list
        .sequence_values()
        .flatten()
        .filter_map(|value| Point::read(&value))
        .collect();
    if points.len() < 2 {
        return Err(format!("njin.{name}: a spline needs at least 2 points"));
    }
    spline.is_3d |= id.is_none() && points[0].is_3d();
    let depth = Vec3::ONE.with_z(spline.is_3d.into());
    spline.points = points
        .iter()
        .map(|point| point.or(Vec3::ZERO) * depth)
        .collect();
    runtime
        .world
        .borrow_mut()
        .splines
        .put(id, spline)
        .ok_or_else(|| tr!("script-limit", what = name, limit = MOST_SAMPLES))
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind("spline_create", |_, runtime, it| {
        let points = it.required(1)?;
        let options = it.options(it.optional(2));
        let spline = Spline {
            is_bezier: options
                .get::<String>("kind")
                .is_some_and(|kind| kind == "bezier"),
            is_closed: options.get("closed").unwrap_or(false),
            alpha: options.get("alpha").unwrap_or(0.5),
            steps: options.get::<i64>("steps").unwrap_or(64).clamp(2, 1024) as usize,
            owner: options.get("owner"),
            ..Spline::default()
        };
        if let Some(Entity(owner)) = spline
            .owner
            .filter(|owner| runtime.world.borrow().entities.get(*owner).is_none())
        {
            return Err(format!(
                "njin.spline_create: owner {owner} is not an entity"
            ));
        }
        put(runtime, &points, "spline_create", None, spline)
    })?;
    module.bind("spline_set_points", |_, runtime, it| {
        let old = with_spline(
            runtime,
            it,
            "spline_set_points",
            |spline| Ok(spline.clone()),
        )?;
        put(
            runtime,
            &it.required(2)?,
            "spline_set_points",
            Some(it.required(1)?),
            old,
        )
        .map(drop)
    })?;
    module.bind_world("spline_destroy", |world, it| {
        it.required(1).map(|id| world.splines.remove(id))
    })?;
    module.bind_world("spline_valid", |world, it| {
        Ok(world.splines.get(it.required(1)?).is_some())
    })?;
    module.bind("spline_length", |_, runtime, it| {
        with_spline(runtime, it, "spline_length", |spline| Ok(spline.length()))
    })?;
    type Look = fn(&Spline, f32) -> Vec3;
    let looks: [(&str, Look); 3] = [
        ("spline_point", |spline, t| spline.at(t).point),
        ("spline_point_at", |spline, distance| {
            spline.at_distance(distance).point
        }),
        ("spline_tangent_at", |spline, distance| {
            spline.at_distance(distance).tangent
        }),
    ];
    for (name, look) in looks {
        module.bind(name, move |_, runtime, it| {
            with_spline(runtime, it, name, |spline| {
                Ok(Spot::on(spline, look(spline, it.required(2)?)))
            })
        })?;
    }
    module.bind("spline_nearest", |_, runtime, it| {
        let point = if with_spline(runtime, it, "spline_nearest", |spline| Ok(spline.is_3d))? {
            it.point(2, Vec3::ZERO)
        } else {
            it.flat_point(2, Vec2::ZERO).extend(0.0)
        };
        with_spline(runtime, it, "spline_nearest", |spline| {
            let distance = spline.nearest(point);
            Ok((
                distance,
                Spot::on(spline, spline.at_distance(distance).point),
            ))
        })
    })?;
    module.bind("spline_follow", |_, runtime, it| follow(runtime, it))?;
    module.bind("spline_draw_debug", |_, runtime, it| {
        draw_debug(runtime, it)
    })
}

fn follow(runtime: &Runtime, it: &Arguments) -> Outcome<Spot> {
    let length = with_spline(runtime, it, "spline_follow", |spline| Ok(spline.length()))?;
    let (table, seconds): (Table, f32) = (it.required(2)?, it.required(3)?);
    let follower = it.options(Some(table.clone()));
    let mut distance = follower.get("distance").unwrap_or(0.0);
    let mut speed = follower.get("speed").unwrap_or(1.0);
    let end = follower.get::<String>("end").unwrap_or_default();
    let mut is_finished = follower.get("finished") == Some(true);
    distance += if is_finished { 0.0 } else { speed * seconds };
    match &*end {
        "loop" if length > 0.0 => distance = f32::rem_euclid(distance, length),
        "ping_pong" if length > 0.0 => {
            let round = f32::rem_euclid(distance, 2.0 * length);
            (distance, speed) = if round > length {
                (2.0 * length - round, -speed)
            } else {
                (round, speed)
            };
        }
        _ => {
            is_finished |= speed > 0.0 && distance >= length || speed < 0.0 && distance <= 0.0;
            distance = distance.max(0.0).min(length);
        }
    }
    let end = if ["loop", "ping_pong"].contains(&&*end) {
        &end
    } else {
        "stop"
    };
    let written = [
        table.set("distance", distance),
        table.set("speed", speed),
        table.set("end", end),
        table.set("finished", is_finished),
    ];
    written
        .into_iter()
        .collect::<mlua::Result<()>>()
        .map_err(|error| error.to_string())?;
    with_spline(runtime, it, "spline_follow", |spline| {
        Ok(Spot::on(spline, spline.at_distance(distance).point))
    })
}

fn draw_debug(runtime: &Runtime, it: &Arguments) -> Outcome<()> {
    let colour = it
        .optional(2)
        .map_or([1.0, 0.8, 0.2, 1.0], |Paint(colour)| colour);
    let pixel = runtime.world.borrow().view().zoom.recip();
    let (curve, points, is_3d) = with_spline(runtime, it, "spline_draw_debug", |spline| {
        let steps = (spline.segment_count() * DEBUG_LINES_A_SEGMENT).min(MAX_SHAPES);
        let curve: Vec<Vec3> = (0..=steps)
            .map(|step| spline.at(step as f32 / DEBUG_LINES_A_SEGMENT as f32).point)
            .collect();
        Ok((curve, spline.points.clone(), spline.is_3d))
    })?;
    let World {
        drawing, studio, ..
    } = &mut *runtime.world.borrow_mut();
    if !is_3d {
        let line = |[from, to]: &[Vec3; 2]| Figure::Line {
            from: from.truncate(),
            to: to.truncate(),
            thickness: 2.0 * pixel,
        };
        let dots = points.iter().map(|point| Figure::Circle {
            centre: point.truncate(),
            radius: 4.0 * pixel,
        });
        let figures = curve.array_windows().map(line).chain(dots);
        for figure in figures {
            _ = drawing.push(Drawn {
                figure,
                colour,
                space: Space::World,
            });
        }
    } else if drawing.spend(curve.len() + 3 * points.len()) {
        studio.debug_lines.path(&curve, colour);
        for point in points.iter() {
            studio.debug_lines.cross(*point, 0.1, colour);
        }
    }
    Ok(())
}

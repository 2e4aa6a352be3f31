//! The 3D side of a scene at rest: what can be picked in it, and its picture.

use glam::{Affine3A, UVec2, Vec2, Vec3};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::Triangle;

use super::picture::SOLID_COLOUR;
use super::solids::Camera3d;
use super::{Entity, Overlays, StaticScene, Transform3d};
use crate::stage::draw::{Colour, DrawList};
use crate::stage::spatial::Aabb;
use crate::stage::spatial::lens::Lens;
use crate::stage::spatial::navigation::Baked;
use crate::stage::spatial::pass::{Guides, LampKind};

const REACH_COLOUR: Colour = [1.0, 0.85, 0.35, 0.8];
const MISSING_COLOUR: Colour = [1.0, 0.3, 0.3, 1.0];
const GRID_COLOUR: Colour = [0.55, 0.57, 0.62, 0.3];
/// How many lines the grid has on each side of the middle.
const GRID_LINES: i32 = 20;
/// The grid is enlarged by this about the eye. It looks the same, but any ground at its height
/// hides it.
const GRID_DISTANCE: f32 = 1.1;

/// How the editor looks at the scene.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub lens: Lens,
    /// In pixels.
    pub size: UVec2,
    pub overlays: Overlays,
    pub selected: Option<usize>,
    /// The colour behind a scene that has no sky.
    pub background: Colour,
}

fn circle(centre: Vec3, normal: Vec3, radius: f32) -> Vec<Vec3> {
    let (first, second) = normal.any_orthonormal_pair();
    let on_rim =
        |step: u8| Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 48.0) * radius;
    (0..=48)
        .map(on_rim)
        .map(|point| centre + first * point.x + second * point.y)
        .collect()
}

fn add_grid(lens: &Lens, guides: &mut Guides) {
    let step = 10f32
        .powf((lens.position.distance(lens.target) / 4.0).log10().floor())
        .max(0.1);
    let middle = (lens.target / step).round().with_y(0.0) * step;
    for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
        for centre in (-GRID_LINES..=GRID_LINES).map(|line| middle + across * line as f32 * step) {
            let ends = [-1.0, 1.0].map(|end| centre + along * end * GRID_LINES as f32 * step);
            guides.line(
                ends.map(|end| lens.position.lerp(end, GRID_DISTANCE)),
                GRID_COLOUR,
            );
        }
    }
}

impl StaticScene {
    fn placed(&self, index: usize) -> Option<(Entity, Transform3d)> {
        let entity = (*self.entities.get(index)?)?;
        Some((entity, self.world.place_of(entity)?))
    }

    /// In the world, which for a child is not what the file says.
    pub fn transform3d(&self, index: usize) -> Option<Transform3d> {
        self.placed(index).map(|(_, place)| place)
    }

    /// Whether it has a shape or a model to see.
    pub(crate) fn is_solid(&self, index: usize) -> bool {
        self.placed(index).is_some_and(|(entity, _)| {
            self.world.solids.shapes.contains_key(&entity) || self.world.model_of(entity).is_some()
        })
    }

    /// The box around what can be seen of the entity, in the entity's coordinates.
    fn local_bounds(&self, entity: Entity) -> Option<Aabb> {
        let shape =
            self.world.solids.shapes.get(&entity).map(|shape| {
                Aabb::from_half_extents(Vec3::ZERO, shape.spec.solid().half_extents())
            });
        let all: Vec<Vec3> = shape
            .into_iter()
            .chain(self.world.model_of(entity).and_then(|model| model.bounds))
            .flat_map(|aabb| [aabb.mins, aabb.maxs])
            .collect();
        (!all.is_empty()).then(|| Aabb::from_points(all))
    }

    /// Of the box around it, in the order of [`Aabb::vertices`]. What has no size has them all at
    /// its position.
    pub(crate) fn corners3d(&self, index: usize) -> Option<[Vec3; 8]> {
        let (entity, place) = self.placed(index)?;
        let corners = self
            .local_bounds(entity)
            .map_or([Vec3::ZERO; 8], |aabb| aabb.vertices());
        Some(corners.map(|corner| place.matrix().transform_point3(corner)))
    }

    /// The first shape or model that the ray meets, and how far along.
    pub fn pick(&self, ray: Ray) -> Option<(usize, f32)> {
        let hit = |index: usize| {
            let (entity, place) = self.placed(index)?;
            let inwards = Some(place.matrix().inverse()).filter(Affine3A::is_finite)?;
            let ray = Ray::new(
                inwards.transform_point3(ray.origin),
                inwards.transform_vector3(ray.dir),
            );
            self.local_bounds(entity)?
                .add_half_extents(Vec3::splat(1e-3))
                .cast_local_ray(&ray, f32::MAX, true)?;
            let mut nearest = f32::MAX;
            let mut meet = |[a, b, c]: [Vec3; 3]| {
                nearest = Triangle::new(a, b, c)
                    .cast_local_ray(&ray, nearest, true)
                    .unwrap_or(nearest);
            };
            self.world
                .solids
                .shapes
                .get(&entity)
                .into_iter()
                .flat_map(|shape| shape.spec.solid().triangles(Affine3A::IDENTITY))
                .for_each(&mut meet);
            if let Some(model) = self.world.model_of(entity) {
                model.visit_triangles(Affine3A::IDENTITY, &mut meet);
            }
            (nearest < f32::MAX).then_some((index, nearest))
        };
        (0..self.entities.len())
            .filter_map(hit)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    /// The names of those of its model.
    pub fn clips(&self, index: usize) -> Vec<String> {
        let model = self
            .placed(index)
            .and_then(|(entity, _)| self.world.model_of(entity));
        model
            .iter()
            .flat_map(|model| &model.clips)
            .map(|clip| clip.name.clone())
            .collect()
    }

    pub(crate) fn navmeshes(&self) -> Vec<Baked> {
        self.world
            .solids
            .navmeshes
            .values()
            .map(|navmesh| navmesh.state.value.clone())
            .collect()
    }

    /// Tiles that have not changed since those `earlier` are kept.
    pub fn bake(&mut self, earlier: Vec<Baked>) {
        for (navmesh, baked) in self.world.solids.navmeshes.values_mut().zip(earlier) {
            navmesh.state.value = baked;
        }
        self.world.bake_navmeshes();
    }

    /// What cannot be seen otherwise: a missing model, a body with no shape, a link, and how far a
    /// selected light or camera reaches.
    fn add_guides(&self, index: usize, is_selected: bool, guides: &mut Guides) -> Option<()> {
        let (entity, place) = self.placed(index)?;
        let solids = &self.world.solids;
        let centre = place.position;
        let turn = place.orientation();
        if solids.models.contains_key(&entity) && self.world.model_of(entity).is_none() {
            let corners =
                Aabb::from_half_extents(centre + Vec3::Y / 2.0, Vec3::splat(0.5)).vertices();
            let edges = Aabb::EDGES_VERTEX_IDS
                .into_iter()
                .chain([(0, 6), (1, 7), (2, 4), (3, 5)]);
            for (from, to) in edges {
                guides.line([corners[from], corners[to]], MISSING_COLOUR);
            }
        }
        if is_selected || !self.is_solid(index) {
            let model = self.world.model_of(entity).map(|model| &**model);
            solids
                .bodies
                .get(&entity)
                .inspect(|live| live.spec.outline(place, model, SOLID_COLOUR, guides));
            solids
                .characters
                .get(&entity)
                .inspect(|live| live.spec.outline(centre, SOLID_COLOUR, guides));
        }
        if let Some(end) = solids
            .nav_links
            .get(&entity)
            .map(|live| place.matrix().transform_point3(live.spec.to))
        {
            guides.line([centre, end], REACH_COLOUR);
            guides.cross(end, 0.15, REACH_COLOUR);
        }
        is_selected.then_some(())?;
        let mut cone = |rim: Vec<Vec3>, stride: usize| {
            for end in rim.iter().step_by(stride) {
                guides.line([centre, *end], REACH_COLOUR);
            }
            guides.path(&rim, REACH_COLOUR);
        };
        if let Some(lens) = self.world.lens_of(entity) {
            let [right, up] = lens.spread(self.aspect);
            cone(
                [right + up, right - up, -right - up, up - right, right + up]
                    .map(|offset| centre + lens.forward() + offset)
                    .into(),
                1,
            );
        }
        let lamp = &solids.lamps.get(&entity)?.spec;
        let way = turn * lamp.direction.normalize_or(Vec3::NEG_Y);
        let (wide, far) = (lamp.cone.to_radians() / 2.0).sin_cos();
        match lamp.kind {
            LampKind::Spot => cone(
                circle(centre + way * far * lamp.radius, way, wide * lamp.radius),
                12,
            ),
            LampKind::Point => {
                for axis in Vec3::AXES {
                    guides.path(&circle(centre, axis, lamp.radius), REACH_COLOUR);
                }
            }
        }
        Some(())
    }

    /// Under the sky of the scene's camera, if it has one.
    pub(crate) fn draw3d(&mut self, look: &Look) -> DrawList {
        let mut guides = Guides::default();
        add_grid(&look.lens, &mut guides);
        for index in 0..self.entities.len() {
            _ = self.add_guides(index, look.selected == Some(index), &mut guides);
        }
        let world = &mut self.world;
        let camera = world.camera3d().map_or_else(
            || Camera3d {
                sky: false,
                ..Camera3d::default()
            },
            |(look, _)| look.clone(),
        );
        world.clear_drawing();
        world.studio.debug_lines = guides;
        world.studio.sunlight.shadow_range = look.lens.position.distance(look.lens.target) * 2.0;
        world.draw_host_pass(&camera, look.lens);
        world.compose_guides(look.overlays);
        let mut drawing = DrawList::default();
        drawing.screen = look.size;
        drawing.clear_colour = look.background;
        drawing.passes = std::mem::take(&mut world.drawing.passes);
        drawing
    }
}

//! Recording a frame's 3D passes: what scripts draw, the components, decals and overlays.

use std::collections::VecDeque;

use glam::Vec3;

use super::picture::{SOLID_COLOUR, TRIGGER_COLOUR};
use super::solids::Camera3d;
use super::{Entity, Live, Overlays, World};
use crate::stage::draw::{Colour, MAX_SHAPES};
use crate::stage::spatial::lens::Lens;
use crate::stage::spatial::pass::{Decal, Effects, Guides, Lamp, Pass, Sunlight, UndrawnLight};
use crate::stage::spatial::physics::Motion;
use crate::stage::spatial::shape::Material;
use crate::stage::spatial::sky::{Sky, Weather};
use crate::tr;

pub(crate) const MOST_PASSES: usize = 16;
const MOST_DECALS: usize = 256;
const MOST_GUIDE_LINES: usize = 200_000;
const MOVING_COLOUR: Colour = [0.3, 0.7, 1.0, 0.9];
const PATH_COLOUR: Colour = [1.0, 0.25, 0.7, 1.0];
const ASKED_PATH_COLOUR: Colour = [1.0, 0.9, 0.2, 1.0];

struct Stain {
    id: i64,
    decal: Decal,
    /// In game seconds: those that are left, and the last of them in which it fades.
    left: f32,
    fade: f32,
}

/// What holds from one 3D call to the next.
#[derive(Default)]
pub(in crate::stage) struct Studio {
    pub open: Option<Pass>,
    pub material: Material,
    pub sunlight: Sunlight,
    pub undrawn_light: UndrawnLight,
    pub effects: Effects,
    /// The last 3D camera, from which sounds are heard.
    pub listener: Lens,
    /// Scripts may draw these at any time in a frame.
    pub debug_lines: Guides,
    stains: VecDeque<Stain>,
    last_stain: i64,
    game_seconds: f32,
}

impl Studio {
    /// A lifetime of 0 is for ever.
    pub(crate) fn add_decal(&mut self, decal: Decal, lifetime: f32, fade: f32) -> i64 {
        self.last_stain += 1;
        self.stains
            .drain(..(self.stains.len() + 1).saturating_sub(MOST_DECALS));
        let left = if lifetime > 0.0 {
            lifetime
        } else {
            f32::INFINITY
        };
        self.stains.push_back(Stain {
            id: self.last_stain,
            decal,
            left,
            fade: fade.min(left).max(1e-6),
        });
        self.last_stain
    }

    /// Removes every decal if `id` is `None`.
    pub(crate) fn remove_decal(&mut self, id: Option<i64>) {
        self.stains
            .retain(|stain| id.is_some_and(|id| stain.id != id));
    }

    pub(super) fn age(&mut self, seconds: f32) {
        // Clouds and rain jump once an hour, rather than stutter ever more.
        self.game_seconds = Some((self.game_seconds + seconds) % 3600.0)
            .filter(|number| number.is_finite())
            .unwrap_or(0.0);
        self.stains.retain_mut(|stain| {
            stain.left -= seconds;
            stain.left > 0.0
        });
    }

    pub(crate) fn draw_sky(&mut self, sky: Sky, drives_light: bool) {
        let Some(pass) = &mut self.open else { return };
        pass.sky = Some(sky);
        if drives_light {
            for light in [&mut pass.sunlight, &mut self.sunlight] {
                light.follow(&sky);
            }
        }
    }
}

impl Camera3d {
    pub fn sky(&self) -> Option<Sky> {
        let usual = Sky::default();
        self.sky.then(|| Sky {
            hour: self.hour,
            weather: Weather::named(&self.weather).unwrap_or(usual.weather),
            ..usual
        })
    }
}

impl World {
    pub(crate) fn begin_pass(&mut self, lens: Lens, has_entities: bool) {
        let studio = &mut self.studio;
        let frame = self.clock.frame_count;
        let sunlight = studio.sunlight;
        let seconds = studio.game_seconds;
        // A list that grew afresh in each frame would be moved about a dozen times.
        let earlier = self.drawing.earlier_passes.get(self.drawing.passes.len());
        let items = Vec::with_capacity(earlier.map_or(0, |earlier| earlier.items.len()));
        studio.open = Some(Pass {
            items,
            lens,
            earlier_lens: lens,
            sunlight,
            seconds,
            frame,
            has_entities,
            ..Pass::default()
        });
        studio.material = Material::default();
        studio.listener = lens;
    }

    /// Returns whether one was open.
    pub(crate) fn end_pass(&mut self) -> bool {
        let Some(mut pass) = self.studio.open.take() else {
            return false;
        };
        if pass.has_entities && !self.add_entities(&mut pass) {
            self.assets
                .advise(&tr!("script-draw-limit", limit = MAX_SHAPES));
        }
        let faded = |&Stain {
                         mut decal,
                         left,
                         fade,
                         ..
                     }: &Stain| {
            decal.colour[3] *= (left / fade).min(1.0);
            decal
        };
        pass.decals = self.studio.stains.iter().map(faded).collect();
        pass.effects = self.studio.effects;
        pass.shapes_below = self.drawing.shapes.len();
        let earlier = self.drawing.earlier_passes.get(self.drawing.passes.len());
        if let Some(earlier) = earlier.filter(|_| pass.effects.need_motion()) {
            pass.follow(earlier);
        }
        self.drawing.passes.push(pass);
        true
    }

    /// Returns whether there was room for all.
    fn add_entities(&mut self, pass: &mut Pass) -> bool {
        let placed = self
            .solids
            .lamps
            .iter()
            .filter_map(|(entity, live)| Some((self.place_of(*entity)?, &live.spec)));
        let mut lamps: Vec<_> = placed.collect();
        let distance = |position: Vec3| position.distance(pass.lens.position);
        lamps.sort_by(|a, b| distance(a.0.position).total_cmp(&distance(b.0.position)));
        for (place, lamp) in lamps {
            pass.add_lamp(
                place.position,
                Lamp {
                    direction: place.orientation() * lamp.direction,
                    ..lamp.clone()
                },
            );
        }
        let shapes = self
            .solids
            .shapes
            .iter()
            .filter_map(|(entity, live)| Some((self.place_of(*entity)?, &live.spec)));
        let visible = self
            .solids
            .models
            .iter()
            .filter(|(_, live)| live.spec.visible);
        let models = visible.filter_map(|(entity, live)| {
            Some((self.place_of(*entity)?, self.model_of(*entity)?, live))
        });
        let mut weight = 0;
        let room = self.drawing.room();
        let mut fits = |more: usize| {
            weight += more;
            weight <= room
        };
        let all_fit = { shapes }.all(|(place, live)| {
            fits(pass.add_solid(live.solid(), place.matrix(), live.color, &live.material))
        }) && { models }.all(|(place, model, live)| {
            fits(pass.add_model(model, place.matrix(), &live.pose(model), live.spec.tint))
        });
        self.drawing.spend(weight) && all_fit
    }

    /// The newest 3D camera, and its view.
    pub(super) fn camera3d(&self) -> Option<(&Camera3d, Lens)> {
        let (&entity, camera) = self.newest(&self.solids.cameras)?;
        Some((&camera.spec, self.lens_of(entity)?))
    }

    pub(super) fn lens_of(&self, camera: Entity) -> Option<Lens> {
        let spec = &self.solids.cameras.get(&camera)?.spec;
        let place = self.place_of(camera)?;
        let (target, up) = match self
            .named(&spec.target)
            .and_then(|target| self.place_of(target))
        {
            Some(target) => (target.position, Vec3::Y),
            None => (
                place.position + place.orientation() * Vec3::NEG_Z,
                place.orientation() * Vec3::Y,
            ),
        };
        Some(Lens {
            position: place.position,
            target,
            up,
            fovy: spec.fovy,
            ..Lens::default()
        })
    }

    pub(super) fn draw_host_pass(&mut self, camera: &Camera3d, lens: Lens) {
        self.begin_pass(lens, true);
        if let Some(sky) = camera.sky() {
            self.studio.draw_sky(sky, true);
        }
        if let Some(pass) = &mut self.studio.open {
            pass.sunlight.shadows |= camera.shadows;
        }
        self.end_pass();
    }

    /// After `on_render`. Returns whether a script had left its pass open.
    pub(crate) fn finish_passes(&mut self) -> bool {
        let was_open = self.end_pass();
        if let Some((camera, lens)) = self.camera3d().filter(|_| self.drawing.passes.is_empty()) {
            self.draw_host_pass(&camera.clone(), lens);
            self.drawing.passes[0].shapes_below = 0;
        }
        was_open
    }

    /// They go into the first pass that shows the entities.
    pub(super) fn compose_guides(&mut self, overlays: Overlays) {
        if self.drawing.passes.is_empty() {
            return;
        }
        let mut guides = self.studio.debug_lines.clone();
        for (&entity, Live { spec, .. }) in self.solids.bodies.iter().filter(|_| overlays.colliders)
        {
            let colour = if spec.motion == Motion::Static {
                SOLID_COLOUR
            } else {
                MOVING_COLOUR
            };
            if let Some(place) = self
                .place_of(entity)
                .filter(|_| guides.lines.len() < MOST_GUIDE_LINES)
            {
                let model = self.model_of(entity).map(|model| &**model);
                spec.outline(
                    place,
                    model,
                    if spec.sensor { TRIGGER_COLOUR } else { colour },
                    &mut guides,
                );
            }
        }
        for (&entity, Live { spec, .. }) in
            self.solids.characters.iter().filter(|_| overlays.colliders)
        {
            if let Some(place) = self.place_of(entity) {
                spec.outline(place.position, MOVING_COLOUR, &mut guides);
            }
        }
        for navmesh in self.solids.navmeshes.values().filter(|_| overlays.navmesh) {
            navmesh.state.value.outline(&mut guides);
        }
        let walked = self
            .solids
            .agents
            .values()
            .map(|agent| &agent.state.value)
            .map(|walking| {
                (
                    [walking.position]
                        .into_iter()
                        .chain(walking.corners.iter().map(|corner| corner.point))
                        .collect::<Vec<_>>(),
                    PATH_COLOUR,
                )
            });
        for (mut points, colour) in walked
            .chain([(self.solids.asked_path.clone(), ASKED_PATH_COLOUR)])
            .filter(|_| overlays.paths)
        {
            for point in &mut points {
                point.y += 0.12;
            }
            guides.path(&points, colour);
            for point in &points {
                guides.cross(*point, 0.1, colour);
            }
        }
        guides.lines.truncate(MOST_GUIDE_LINES);
        let index = self
            .drawing
            .passes
            .iter()
            .position(|pass| pass.has_entities)
            .unwrap_or(0);
        self.drawing.passes[index].guides = guides;
    }
}

//! The world's own part of a frame: tiles, sprites, particles and lights.

use glam::{Vec2, Vec4, vec2};
use serde::{Deserialize, Serialize};

use super::animation::{Shown, Sprite};
use super::collision::{Bounds, ColliderShape};
use super::particles::{Emitter, Swarm};
use super::static_map::PicturedMaps;
use super::tilemap::{Cells, Tilemap};
use super::{Entity, Live, Transform, World};
use crate::stage::draw::{Art, Colour, Drawn, Figure, Lit, Quad, Space, View};

pub(super) const SOLID_COLOUR: Colour = [0.1, 0.9, 0.4, 0.9];
const ONE_WAY_COLOUR: Colour = [0.2, 0.7, 1.0, 0.9];
pub(super) const TRIGGER_COLOUR: Colour = [1.0, 0.75, 0.1, 0.9];
const CAMERA_COLOUR: Colour = [1.0, 0.3, 0.8, 0.9];
const MOST_OUTLINES: usize = 20_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overlays {
    pub colliders: bool,
    pub camera: bool,
    pub navmesh: bool,
    pub paths: bool,
}

enum Look<'a> {
    Tilemap(&'a Live<Tilemap, Cells>),
    Sprite(&'a Live<Sprite, Shown>),
    Particles(&'a Live<Emitter, Swarm>),
}

/// A component that gives quads.
struct Source<'a> {
    /// Its layer; then maps before sprites before particles; and then the older before the newer.
    order: (i32, u8, u64),
    entity: Entity,
    transform: Transform,
    look: Look<'a>,
}

pub(super) fn corners_of(Bounds { min, max }: Bounds) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}

pub(super) fn bounds_of(corners: [Vec2; 4]) -> Bounds {
    Bounds::between(corners[0], corners[2]).union(Bounds::between(corners[1], corners[3]))
}

/// A picture that quads are cut from.
#[derive(Clone, Copy)]
pub(super) struct Cutter {
    /// [`Art::Missing`] if it could not be loaded.
    pub art: Art,
    pub size: Vec2,
}

impl Cutter {
    pub fn quad(
        self,
        corners: [Vec2; 4],
        source: [f32; 4],
        flips: [bool; 2],
        colour: Colour,
    ) -> Quad {
        let corner = Vec2::from_slice(&source);
        let size = Vec2::from_slice(&source[2..]);
        // A hair inside, so that no neighbour in the texture shows at an edge.
        let [from, to] = match self.art {
            Art::Missing => [Vec2::ZERO, Vec2::ONE],
            _ => [corner + 0.01, corner + size - 0.01].map(|end| end / self.size),
        };
        let flips = glam::BVec2::from(flips);
        Quad {
            art: self.art,
            corners,
            uv: [Vec2::select(flips, to, from), Vec2::select(flips, from, to)],
            colour,
            is_additive: false,
        }
    }
}

impl World {
    pub(super) fn cutter(&self, art: Art) -> Cutter {
        Cutter {
            art: if self.assets.has(art) {
                art
            } else {
                Art::Missing
            },
            size: self.assets.size_of(art),
        }
    }

    pub(super) fn sprite_quad(
        &self,
        Live { spec, state }: &Live<Sprite, Shown>,
        transform: Transform,
    ) -> Quad {
        let cutter = self.cutter(state.art);
        let chosen = state
            .frame
            .or(Some(spec.source))
            .filter(|source| source[2] > 0.0 && source[3] > 0.0);
        let source = chosen.unwrap_or([0.0, 0.0, cutter.size.x, cutter.size.y]);
        let size = Vec2::from_slice(&source[2..]);
        let local = corners_of(Bounds {
            min: -spec.origin * size,
            max: (1.0 - spec.origin) * size,
        });
        cutter.quad(
            local.map(|corner| transform.to_world(corner)),
            source,
            [spec.flip_x, spec.flip_y],
            spec.tint,
        )
    }

    /// Back to front.
    fn sources(&self) -> Vec<Source<'_>> {
        let maps = self.tilemaps.iter().filter(|(_, live)| live.spec.visible);
        let sprites = self.sprites.iter().filter(|(_, live)| live.spec.visible);
        let looks = (maps.map(|(entity, live)| (*entity, Look::Tilemap(live))))
            .chain(sprites.map(|(entity, live)| (*entity, Look::Sprite(live))))
            .chain((self.emitters.iter()).map(|(entity, live)| (*entity, Look::Particles(live))));
        let mut sources = Vec::with_capacity(self.sprites.len());
        sources.extend(looks.filter_map(|(entity, look)| {
            let components = self.entities.get(entity)?;
            let (layer, rank) = match look {
                Look::Tilemap(live) => (live.spec.layer, 0),
                Look::Sprite(live) => (live.spec.layer, 1),
                Look::Particles(live) => (live.spec.layer, 2),
            };
            Some(Source {
                order: (layer, rank, components.serial),
                entity,
                transform: components.transform?,
                look,
            })
        }));
        sources.sort_by_key(|source| source.order);
        sources
    }

    fn quads_of(&self, source: &Source, visible: Bounds, quads: &mut Vec<Quad>) {
        let transform = source.transform;
        let mut add = |quad: Quad| {
            if bounds_of(quad.corners).overlaps(visible) {
                quads.push(quad);
            }
        };
        match source.look {
            Look::Sprite(sprite) => add(self.sprite_quad(sprite, transform)),
            Look::Tilemap(map) => {
                let look = self.look_of_map(source.entity, transform.position);
                look.visit_quads(map, visible, add);
            }
            Look::Particles(Live { spec, state }) => {
                let cutter = self.cutter(state.art);
                for particle in &state.particles {
                    let age = (particle.age / particle.life).clamp(0.0, 1.0);
                    let size = spec.size_start + (spec.size_end - spec.size_start) * age;
                    let place = if spec.local_space {
                        transform.carry(particle.place)
                    } else {
                        particle.place
                    };
                    let corners = corners_of(Bounds::around(Vec2::ZERO, Vec2::splat(size / 2.0)));
                    let colour = Vec4::from(spec.color_start)
                        .lerp(spec.color_end.into(), age)
                        .into();
                    let source = [0.0, 0.0, cutter.size.x, cutter.size.y];
                    let quad = cutter.quad(
                        corners.map(|corner| place.to_world(corner)),
                        source,
                        [false; 2],
                        colour,
                    );
                    add(Quad {
                        is_additive: spec.additive,
                        ..quad
                    });
                }
            }
        }
    }

    /// Fills in all of the draw list but what scripts drew.
    pub fn compose(&mut self, view: View, overlays: Overlays) {
        self.compose_with(view, overlays, None);
    }

    /// With `pictured`, the tiles of the maps in it give way to their quad, if they have one, and no
    /// tile's collider is outlined.
    pub(super) fn compose_with(
        &mut self,
        view: View,
        overlays: Overlays,
        pictured: Option<&PicturedMaps>,
    ) {
        let visible = Bounds::around(view.centre, self.screen() / view.zoom / 2.0);
        let mut quads = std::mem::take(&mut self.drawing.quads);
        quads.clear();
        for source in self.sources() {
            match pictured
                .filter(|_| matches!(source.look, Look::Tilemap(_)))
                .and_then(|maps| maps.get(&source.entity))
            {
                Some(picture) => quads.extend(*picture),
                None => self.quads_of(&source, visible, &mut quads),
            }
        }

        let lit = self.lighting.enabled.then(|| self.lit(visible));
        let guides = self.guides(view, visible, overlays, pictured.is_none());
        self.compose_guides(overlays);
        let drawing = &mut self.drawing;
        drawing.view = view;
        drawing.quads = quads;
        drawing.lit = lit;
        drawing.guides = guides;
        drawing.images = self.assets.images();
        drawing.fonts = self.assets.fonts();
        drawing.darkness = self.scenes.darkness;
    }

    fn lit(&self, visible: Bounds) -> Lit {
        let placed = self.lights.iter().filter_map(|(entity, light)| {
            Some((self.entities.transform(*entity)?, light.spec.clone()))
        });
        let reach = |place: &Transform, radius| Bounds::around(place.position, Vec2::splat(radius));
        let is_far = |kind| kind == super::light::LightKind::Directional;
        let lights: Vec<_> = placed
            .filter(|(place, light)| {
                light.enabled
                    && (is_far(light.kind) || reach(place, light.radius).overlaps(visible))
            })
            .collect();
        let area = lights
            .iter()
            .map(|(place, _)| reach(place, 0.0))
            .fold(visible, Bounds::union);
        let mut occluders: Vec<Bounds> = Vec::new();
        for solid in self
            .colliders_in(area, |_, collider| collider.occluder)
            .iter()
            .filter(|solid| !solid.is_one_way)
        {
            // Tiles come row by row, and a run of them casts one shadow.
            let joins = |run: &&mut Bounds| {
                run.max == vec2(solid.bounds.min.x, solid.bounds.max.y)
                    && run.min.y == solid.bounds.min.y
            };
            match occluders.last_mut().filter(joins) {
                Some(run) => run.max = solid.bounds.max,
                None => occluders.push(solid.bounds),
            }
        }
        Lit {
            lighting: self.lighting.clone(),
            lights,
            occluders,
        }
    }

    fn guides(
        &self,
        view: View,
        visible: Bounds,
        overlays: Overlays,
        outlines_tiles: bool,
    ) -> Vec<Drawn> {
        let mut guides = Vec::new();
        let mut outline = |points: &[Vec2], colour| {
            let figure = Figure::Outline {
                points: points.to_vec(),
                thickness: 1.5 / view.zoom,
            };
            guides.push(Drawn {
                figure,
                colour,
                space: Space::World,
            });
        };
        let outlined = if overlays.colliders {
            self.colliders_in(visible, |_, collider| {
                outlines_tiles || collider.shape != ColliderShape::Tiles
            })
        } else {
            Vec::new()
        };
        for solid in outlined.into_iter().take(MOST_OUTLINES) {
            let colour = if self.colliders[&solid.entity].spec.trigger {
                TRIGGER_COLOUR
            } else {
                SOLID_COLOUR
            };
            let on_rim = |step: usize| {
                solid.bounds.centre()
                    + super::heading(step as f32 * 15.0) * solid.bounds.size() / 2.0
            };
            match solid.shape {
                ColliderShape::Circle => outline(&std::array::from_fn::<_, 24, _>(on_rim), colour),
                _ if solid.is_one_way => outline(&solid.corners()[..2], ONE_WAY_COLOUR),
                _ => outline(&solid.corners(), colour),
            }
        }
        for (entity, Live { spec, .. }) in self.cameras.iter().filter(|_| overlays.camera) {
            let centre = self
                .entities
                .transform(*entity)
                .unwrap_or_default()
                .position;
            let corner = Vec2::from_slice(&spec.bounds);
            let size = Vec2::from_slice(&spec.bounds[2..]);
            let dead_zone = Bounds::around(
                centre,
                (spec.deadzone / 2.0).max(Vec2::splat(3.0 / view.zoom)),
            );
            outline(&corners_of(dead_zone), CAMERA_COLOUR);
            if size.min_element() > 0.0 {
                outline(
                    &corners_of(Bounds::between(corner, corner + size)),
                    CAMERA_COLOUR,
                );
            }
        }
        guides
    }
}

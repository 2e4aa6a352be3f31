//! Navmeshes: baked by Recast in square tiles, so that an obstacle or an edit rebuilds only those
//! that it touches.

mod bake;
mod crowd;
mod polygon;
mod search;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

pub use self::crowd::{Agent, MOST_AGENTS, Neighbour, Walking};
use self::polygon::Polygon;
pub use self::search::Corner;
use super::mesh::Triangle;
use super::pass::{GuidePoint, Guides};
use crate::stage::draw::Colour;
use crate::stage::world::settings;
use crate::tr;

/// How many areas there are, and also how many filters.
pub(crate) const AREA_COUNT: usize = 16;
const TILE_CELLS: u16 = 48;
const MOST_TILES: usize = 1024;
/// Of triangles, each counted once for every tile that it reaches into.
const MOST_TRIANGLES: usize = 4 << 20;
const MOST_VOLUMES: usize = 1024;
/// Rebuilt for obstacles in one frame.
const TILES_A_FRAME: usize = 2;
/// How far from a point the mesh is looked for.
const SEARCH_REACH: Vec3 = Vec3::new(2.0, 4.0, 2.0);

settings! {
    Navmesh {
        agent_radius: f32 = 0.4 => METRES,
        agent_height: f32 = 1.8 => METRES,
        agent_climb: f32 = 0.4 => METRES,
        max_slope: f32 = 45.0 => DEGREES,
        cell_size: f32 = 0.15 => METRES,
        cell_height: f32 = 0.1 => METRES,
    }
}

settings! {
    /// A way across a gap, from where its entity is.
    NavLink {
        /// Relative to the entity.
        to: Vec3 = Vec3::X * 2.0 => METRES,
        two_way: bool = true,
    }
}

/// A link is crossed in an arc, by parts from 0 to 1.
fn along_link([from, to]: [Vec3; 2], part: f32) -> Vec3 {
    from.lerp(to, part) + Vec3::Y * part * (1.0 - part) * from.distance(to)
}

/// An upright prism.
#[derive(Clone, Copy, Debug)]
pub struct Volume {
    pub centre: Vec3,
    pub size: Vec3,
    pub yaw: f32,
    /// A volume with a radius above 0 is a cylinder.
    pub radius: f32,
    /// A volume with no area is an obstacle.
    pub area: Option<u8>,
}

impl Volume {
    fn footprint(&self) -> Vec<Vec2> {
        let half = self.size.xz().abs() / 2.0;
        let turn = Vec2::from_angle(-self.yaw.to_radians());
        let corners = match self.radius > 0.0 {
            true => (0..16u8)
                .map(|step| {
                    Vec2::from_angle(f32::from(step) * std::f32::consts::FRAC_PI_8) * self.radius
                })
                .collect(),
            false => vec![half, half.with_x(-half.x), -half, half.with_y(-half.y)],
        };
        corners
            .into_iter()
            .map(|corner| self.centre.xz() + turn.rotate(corner))
            .collect()
    }
}

/// What a metre of each area costs; `None` where one may not go.
pub type Filter = [Option<f32>; AREA_COUNT];
pub(crate) const PLAIN_FILTER: Filter = [Some(1.0); AREA_COUNT];

/// Ordered, so that a game runs the same each time.
type TileKey = (i32, i32);

#[derive(Clone, Default)]
struct Tile {
    ground: Arc<[Triangle]>,
    polygons: Arc<[Polygon]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct PolygonId(TileKey, usize);

#[derive(Clone, Default)]
pub struct Baked {
    spec: Navmesh,
    tiles: BTreeMap<TileKey, Tile>,
    /// Each from one point to another.
    links: Vec<[Vec3; 2]>,
    /// Later ones lie over earlier ones.
    volumes: BTreeMap<i64, Volume>,
    last_volume: i64,
    stale: VecDeque<TileKey>,
    filters: BTreeMap<usize, Filter>,
    /// Grows whenever paths may have changed.
    version: u64,
    /// Why some or all of it is missing.
    pub problem: Option<String>,
}

impl Baked {
    fn tile_side(&self) -> f32 {
        self.spec.cell_size * f32::from(TILE_CELLS)
    }

    fn tile_at(&self, point: Vec2) -> IVec2 {
        (point / self.tile_side()).floor().as_ivec2()
    }

    /// The first and the last tile whose baking takes in any of these points.
    fn tile_span(&self, points: impl Iterator<Item = Vec2>) -> [IVec2; 2] {
        let (low, high) = points.fold((Vec2::MAX, Vec2::MIN), |(low, high), point| {
            (low.min(point), high.max(point))
        });
        let margin = f32::from(bake::border_cells(&self.spec)) * self.spec.cell_size;
        [self.tile_at(low - margin), self.tile_at(high + margin)]
    }

    fn tiles_within(&self, [first, last]: [IVec2; 2]) -> impl Iterator<Item = (TileKey, &Tile)> {
        let columns = self
            .tiles
            .range((first.x, first.y)..=(last.x.max(first.x), last.y.max(first.y)));
        columns
            .filter(move |(key, _)| (first.y..=last.y).contains(&key.1))
            .map(|(key, tile)| (*key, tile))
    }

    fn polygon(&self, PolygonId(tile, index): PolygonId) -> &Polygon {
        &self.tiles[&tile].polygons[index]
    }

    /// Bakes the tiles whose ground has changed. Areas, obstacles and filters stay.
    pub(crate) fn set_ground(
        &mut self,
        spec: &Navmesh,
        ground: &[Triangle],
        links: Vec<[Vec3; 2]>,
    ) {
        let spec = Navmesh {
            cell_size: spec.cell_size.clamp(0.01, 100.0),
            cell_height: spec.cell_height.clamp(0.01, 100.0),
            ..*spec
        };
        let mut old = std::mem::take(&mut self.tiles);
        old.retain(|_, _| spec == self.spec);
        self.spec = spec;
        self.links = links;
        self.version += 1;
        self.problem = None;
        let (mut sorted, mut count) = (BTreeMap::<TileKey, Vec<Triangle>>::new(), 0);
        for triangle in ground {
            let [first, last] = self.tile_span(triangle.iter().map(|corner| corner.xz()));
            for key in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |z| (x, z))) {
                sorted.entry(key).or_default().push(*triangle);
                count += 1;
                if sorted.len() > MOST_TILES || count > MOST_TRIANGLES {
                    let side = (MOST_TILES.isqrt() - 2) as f32 * self.tile_side();
                    self.problem = Some(tr!(
                        "script-navmesh-too-large",
                        metres = side as u32,
                        triangles = MOST_TRIANGLES
                    ));
                    return;
                }
            }
        }
        for (key, ground) in sorted {
            let kept = old.remove(&key).filter(|tile| *tile.ground == *ground);
            self.stale
                .extend((kept.is_none() && !self.stale.contains(&key)).then_some(key));
            self.tiles.insert(
                key,
                kept.unwrap_or_else(|| Tile {
                    ground: ground.into(),
                    ..Tile::default()
                }),
            );
        }
        self.rebuild(usize::MAX);
    }

    /// A tile that fails is left empty.
    fn rebuild(&mut self, most: usize) {
        for key in self.stale.drain(..most.min(self.stale.len())) {
            let Some(tile) = self.tiles.get_mut(&key) else {
                continue;
            };
            let polygons = bake::tile(&self.spec, key, &tile.ground, &self.volumes);
            tile.polygons = polygons
                .map_err(|cause| self.problem = Some(tr!("script-navmesh-failed", cause = cause)))
                .unwrap_or_default()
                .into();
            self.version += 1;
        }
    }

    /// Takes in some of what obstacles have changed.
    pub fn catch_up(&mut self) {
        self.rebuild(TILES_A_FRAME);
    }

    pub fn volume(&self, id: i64) -> Option<Volume> {
        self.volumes.get(&id).copied()
    }

    /// Returns its id, unless there are too many.
    pub(crate) fn add_volume(&mut self, volume: Volume) -> Option<i64> {
        if self.volumes.len() >= MOST_VOLUMES {
            return None;
        }
        self.last_volume += 1;
        self.set_volume(self.last_volume, Some(volume));
        Some(self.last_volume)
    }

    /// An area counts at once, and an obstacle over the next frames.
    pub fn set_volume(&mut self, id: i64, new: Option<Volume>) {
        let old = self.volumes.remove(&id);
        self.volumes.extend(new.map(|new| (id, new)));
        for volume in old.iter().chain(&new) {
            let touched: Vec<_> = self
                .tiles_within(self.tile_span(volume.footprint().into_iter()))
                .map(|(key, _)| key)
                .collect();
            for key in touched {
                self.stale
                    .extend((!self.stale.contains(&key)).then_some(key));
            }
        }
        self.rebuild(if old.or(new).is_some_and(|volume| volume.area.is_some()) {
            usize::MAX
        } else {
            0
        });
    }

    pub fn filter(&self, index: usize) -> &Filter {
        self.filters.get(&index).unwrap_or(&PLAIN_FILTER)
    }

    pub(crate) fn set_filter(&mut self, index: usize, filter: Filter) {
        self.filters.insert(index, filter);
        self.version += 1;
    }

    pub fn outline(&self, guides: &mut Guides) {
        const HUES: [[f32; 3]; 5] = [
            [0.1, 0.65, 1.0],
            [1.0, 0.6, 0.1],
            [0.8, 0.35, 1.0],
            [1.0, 0.3, 0.35],
            [0.95, 0.9, 0.2],
        ];
        const OBSTACLE_COLOUR: Colour = [1.0, 0.3, 0.25, 1.0];
        let lift = Vec3::Y * self.spec.cell_height * 0.5;
        for polygon in self.tiles.values().flat_map(|tile| tile.polygons.iter()) {
            let hue = Vec3::from(
                HUES[if polygon.area == 0 {
                    0
                } else {
                    1 + usize::from(polygon.area - 1) % 4
                }],
            );
            let point = |corner: Vec3| GuidePoint {
                position: corner + lift,
                colour: hue.extend(0.32).into(),
            };
            guides
                .faces
                .extend(polygon.surface.iter().map(|corners| corners.map(point)));
            for (index, ends) in polygon.edges().enumerate() {
                let alpha = if polygon.sides[index] == polygon::Side::Wall {
                    1.0
                } else {
                    0.3
                };
                guides.line(ends.map(|end| end + lift), (hue * 0.7).extend(alpha).into());
            }
        }
        for &ends in &self.links {
            guides.path(
                &(0..=12u8)
                    .map(|step| along_link(ends, f32::from(step) / 12.0) + lift)
                    .collect::<Vec<_>>(),
                [1.0; 4],
            );
        }
        for volume in self.volumes.values().filter(|volume| volume.area.is_none()) {
            let footprint = volume.footprint();
            let at = |index: usize, up: f32| {
                footprint[index % footprint.len()]
                    .extend(volume.centre.y + up * volume.size.y)
                    .xzy()
            };
            for index in 0..footprint.len() {
                guides.path(
                    &[
                        at(index + 1, -0.5),
                        at(index, -0.5),
                        at(index, 0.5),
                        at(index + 1, 0.5),
                    ],
                    OBSTACLE_COLOUR,
                );
            }
        }
    }
}

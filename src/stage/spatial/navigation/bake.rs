//! From the triangles of one tile to the polygons that can be walked on.

use std::collections::BTreeMap;
use std::error::Error;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, ConvexVolume, DetailNavmesh, HeightfieldBuilder,
    PolygonNavmesh, RegionId,
};

use super::polygon::{Polygon, Side};
use super::{Navmesh, TILE_CELLS, TileKey, Volume};
use crate::document::job::guarded;
use crate::stage::spatial::mesh::Triangle;

const MOST_CORNERS: u16 = 6;
/// In cells: the smallest island that is kept, and the size below which regions are merged.
const SMALLEST_REGION: u16 = 16;
const MERGED_REGION: u16 = 400;
/// In cells, of how far an edge may stray from the outline.
const EDGE_ERROR: f32 = 1.1;

fn radius_cells(spec: &Navmesh) -> u16 {
    ((spec.agent_radius / spec.cell_size).ceil() as u16).min(TILE_CELLS)
}

/// A tile is baked with so much of its surroundings that its edges meet those of the next.
pub(crate) fn border_cells(spec: &Navmesh) -> u16 {
    radius_cells(spec) + 3
}

pub fn tile(
    spec: &Navmesh,
    key: TileKey,
    ground: &[Triangle],
    volumes: &BTreeMap<i64, Volume>,
) -> Result<Vec<Polygon>, String> {
    guarded(|| build(spec, key, ground, volumes))
        .map_err(|crash| crash.message)?
        .map_err(|error| error.to_string())
}

fn build(
    spec: &Navmesh,
    (x, z): TileKey,
    ground: &[Triangle],
    volumes: &BTreeMap<i64, Volume>,
) -> Result<Vec<Polygon>, Box<dyn Error>> {
    let &Navmesh {
        cell_size,
        cell_height,
        ..
    } = spec;
    let height = ((spec.agent_height / cell_height).ceil() as u16).clamp(3, 255);
    let climb = ((spec.agent_climb / cell_height + 0.01) as u16).min(255);
    let border = border_cells(spec);
    let corner = vec2(x as f32, z as f32) * f32::from(TILE_CELLS);
    let heights = ground.as_flattened().iter().map(|corner| corner.y);
    let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), height| {
        (low.min(height), high.max(height))
    });
    // Recast rounds heights up. A grid a hair above the whole steps keeps level ground on its own
    // step.
    let hair = cell_height * 0.01;
    let floor = ((low / cell_height).floor() - 2.0) * cell_height;
    let at = |cells: Vec2, height: f32| (cells * cell_size).extend(height).xzy();
    let aabb = Aabb3d {
        min: at(corner - f32::from(border), floor + hair),
        max: at(corner + f32::from(TILE_CELLS + border), high + cell_height),
    };

    let mut field = HeightfieldBuilder {
        aabb,
        cell_size,
        cell_height,
    }
    .build()?;
    let flattest_wall = spec.max_slope.clamp(0.0, 89.0).to_radians().cos() - 1e-4;
    for &[a, b, c] in ground {
        let is_floor = (b - a).cross(c - a).normalize_or_zero().y >= flattest_wall;
        let area = if is_floor {
            AreaType::DEFAULT_WALKABLE
        } else {
            AreaType::NOT_WALKABLE
        };
        field.rasterize_triangle([a, b, c].map(Into::into), area, 1)?;
    }
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_ledge_spans(height, climb);
    field.filter_walkable_low_height_spans(height);
    let mut field = field.into_compact(height, climb)?;

    let prism = |volume: &Volume, below: f32, area| {
        let half = volume.size.y.abs() / 2.0;
        ConvexVolume {
            vertices: volume.footprint(),
            min_y: volume.centre.y - half - below,
            max_y: volume.centre.y + half + cell_height,
            area,
        }
    };
    // Before the erosion, which pads them by the agent's radius.
    for obstacle in volumes.values().filter(|volume| volume.area.is_none()) {
        field.mark_convex_poly_area(&prism(
            obstacle,
            spec.agent_height - cell_height,
            AreaType::NOT_WALKABLE,
        ));
    }
    field.erode_walkable_area(radius_cells(spec));
    for (volume, area) in volumes
        .values()
        .filter_map(|volume| Some((volume, volume.area?)))
    {
        field.mark_convex_poly_area(&prism(
            volume,
            0.0,
            if area == 0 {
                AreaType::DEFAULT_WALKABLE
            } else {
                AreaType(area)
            },
        ));
    }
    field.build_distance_field();
    field.build_regions(border, SMALLEST_REGION, MERGED_REGION)?;
    let mesh = field
        .build_contours(EDGE_ERROR, 0, BuildContoursFlags::default())
        .into_polygon_mesh(MOST_CORNERS)?;
    let detail = DetailNavmesh::new(&mesh, &field, 6.0 * cell_size, cell_height)?;

    let polygon = |(index, corners): (usize, Vec<u16>)| {
        let place = |vertex: &u16| {
            let cells = mesh.vertices[usize::from(*vertex)].as_vec3();
            at(corner + cells.xz(), floor + cells.y * cell_height)
        };
        let side = |&beyond: &u16| match beyond {
            PolygonNavmesh::NO_CONNECTION => Side::Wall,
            _ if beyond & RegionId::BORDER_REGION.bits() == 0 => Side::Polygon(beyond.into()),
            _ => [
                Side::Tile(-1, 0),
                Side::Tile(0, 1),
                Side::Tile(1, 0),
                Side::Tile(0, -1),
            ][usize::from(beyond & 3)],
        };
        let submesh = &detail.meshes[index];
        // Recast lifts these by a step.
        let point = |vertex: u8| {
            detail.vertices[submesh.base_vertex_index as usize + usize::from(vertex)]
                - Vec3::Y * (cell_height + hair)
        };
        let triangles = &detail.triangles[submesh.base_triangle_index as usize..]
            [..submesh.triangle_count as usize];
        Polygon {
            sides: mesh.polygon_neighbors[index * usize::from(MOST_CORNERS)..][..corners.len()]
                .iter()
                .map(side)
                .collect(),
            corners: corners.iter().map(place).collect(),
            surface: triangles.iter().map(|corners| corners.map(point)).collect(),
            area: if mesh.areas[index] == AreaType::DEFAULT_WALKABLE {
                0
            } else {
                mesh.areas[index].0
            },
        }
    };
    Ok(mesh
        .polygons()
        .map(Iterator::collect)
        .enumerate()
        .map(polygon)
        .collect())
}

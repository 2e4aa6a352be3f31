//! Triangles, as shapes and models share them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// sRGB.
    pub colour: [u8; 4],
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self {
            position,
            normal,
            colour: [255; 4],
            ..Self::zeroed()
        }
    }
}

pub type Triangle = [Vec3; 3];

/// Counter-clockwise from outside. Every index is that of a vertex.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn placed(&self, place: impl Fn(&Vertex) -> Vec3) -> impl Iterator<Item = Triangle> {
        self.triangles
            .iter()
            .map(move |corners| corners.map(|index| place(&self.vertices[index as usize])))
    }

    /// Joins each row of vertices to the next.
    pub(crate) fn add_grid(&mut self, rows: &[Vec<Vertex>]) {
        let first = self.vertices.len();
        let width = rows[0].len();
        self.vertices.extend(rows.iter().flatten());
        for corner in (0..(rows.len() - 1) * width).filter(|corner| (corner + 1) % width != 0) {
            let [a, b, c, d] = [0, 1, width, width + 1].map(|step| (first + corner + step) as u32);
            self.triangles.extend([[a, c, b], [b, c, d]]);
        }
    }

    /// For a file that gives no normals: each triangle gets corners of its own, and so sharp edges.
    /// Returns the old index of each new vertex.
    pub(crate) fn shade_flat(&mut self) -> Vec<u32> {
        let sources: Vec<u32> = self.triangles.as_flattened().to_vec();
        let mut vertices: Vec<Vertex> = sources
            .iter()
            .map(|&index| self.vertices[index as usize])
            .collect();
        for (number, corners) in vertices.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let [a, b, c] = corners.map(|vertex| vertex.position);
            for vertex in corners.iter_mut() {
                vertex.normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            }
            self.triangles[number] = [0, 1, 2].map(|corner| 3 * number as u32 + corner);
        }
        self.vertices = vertices;
        sources
    }
}

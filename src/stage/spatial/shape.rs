//! The primitives. Each is a core with a rounding about it, so a few meshes serve all sizes: a
//! vertex lies at its position times the core, plus its normal times the rounding. A sphere is a
//! rounded point, a capsule a rounded line.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::LazyLock;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use serde::{Deserialize, Serialize};

use super::mesh::{Mesh, Triangle, Vertex};
use crate::stage::draw::Colour;
use crate::stage::world::settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShapeKind {
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Torus,
    Plane,
}

settings! {
    #[derive(Copy)]
    Material {
        specular: f32 = 0.25 => FINE_NUMBER,
        shininess: f32 = 32.0 => FINE_NUMBER,
        /// Alpha is the strength, as it is of `rim`.
        emission: Colour = [0.0; 4] => COLOUR,
        rim: Colour = [0.0; 4] => COLOUR,
        unlit: bool = false,
        cast_shadows: bool = true,
        reflect: f32 = 0.0 => FINE_NUMBER,
    }
}

settings! {
    Shape {
        kind: ShapeKind = ShapeKind::Sphere => one_of::<ShapeKind>(),
        /// Only a box and a plane use this.
        size: Vec3 = Vec3::ONE => METRES,
        radius: f32 = 0.5 => METRES,
        /// The whole height, along y.
        height: f32 = 1.0 => METRES,
        /// The radius of a torus's tube.
        thickness: f32 = 0.15 => METRES,
        /// How much the edges of a box or a cylinder are rounded.
        rounding: f32 = 0.0 => METRES,
        color: Colour = [1.0; 4] => COLOUR,
        material: Material = Material::default(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Form {
    Cube,
    Plane,
    RoundBox,
    Ball,
    Capsule,
    Cylinder,
    RoundCylinder,
    Torus,
}

/// How finely what is round is cut into triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Coarse,
    Medium,
    Fine,
}

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub form: Form,
    /// Half of the extent along each axis, without the rounding.
    pub core: Vec3,
    pub rounding: f32,
}

impl Solid {
    pub(crate) fn cube(size: Vec3) -> Self {
        Self {
            form: Form::Cube,
            core: size.abs() / 2.0,
            rounding: 0.0,
        }
    }

    pub(crate) fn half_extents(self) -> Vec3 {
        self.core + self.rounding
    }

    /// The radius of its widest curve.
    pub fn radius(self) -> f32 {
        self.rounding
            + if matches!(
                self.form,
                Form::Cylinder | Form::RoundCylinder | Form::Torus
            ) {
                self.core.x
            } else {
                0.0
            }
    }

    pub fn triangles(self, place: Affine3A) -> impl Iterator<Item = Triangle> {
        let at = move |vertex: &Vertex| {
            place.transform_point3(vertex.position * self.core + vertex.normal * self.rounding)
        };
        self.form.mesh(Detail::Medium).placed(at)
    }
}

impl Shape {
    pub fn solid(&self) -> Solid {
        let radius = self.radius.max(0.0);
        let half_height = self.height.max(0.0) / 2.0;
        let rounded =
            |sharp, round, half: Vec3| match self.rounding.max(0.0).min(half.min_element()) {
                0.0 => (sharp, half, 0.0),
                rounding => (round, half - rounding, rounding),
            };
        let (form, core, rounding) = match self.kind {
            ShapeKind::Box => rounded(Form::Cube, Form::RoundBox, self.size.abs() / 2.0),
            ShapeKind::Cylinder => rounded(
                Form::Cylinder,
                Form::RoundCylinder,
                vec3(radius, half_height, radius),
            ),
            ShapeKind::Sphere => (Form::Ball, Vec3::ZERO, radius),
            ShapeKind::Capsule => (
                Form::Capsule,
                Vec3::Y * (half_height - radius).max(0.0),
                radius,
            ),
            ShapeKind::Torus => (
                Form::Torus,
                vec3(radius, 0.0, radius),
                self.thickness.max(0.0),
            ),
            ShapeKind::Plane => (Form::Plane, self.size.abs().with_y(0.0) / 2.0, 0.0),
        };
        Solid {
            form,
            core,
            rounding,
        }
    }
}

impl Form {
    const ALL: [Self; 8] = [
        Self::Cube,
        Self::Plane,
        Self::RoundBox,
        Self::Ball,
        Self::Capsule,
        Self::Cylinder,
        Self::RoundCylinder,
        Self::Torus,
    ];

    pub fn mesh(self, detail: Detail) -> &'static Mesh {
        static MESHES: LazyLock<[[Mesh; 3]; 8]> =
            LazyLock::new(|| Form::ALL.map(|form| [3, 5, 9].map(|steps| form.build(steps))));
        &MESHES[self as usize][detail as usize]
    }

    /// `steps` are those of a quarter turn.
    fn build(self, steps: usize) -> Mesh {
        // A row of the outline: its point of the core, and its normal, each as a distance from the
        // axis and a height.
        let arc = |core: Vec2, quarter: usize| {
            (0..=steps).map(move |step| {
                (
                    core,
                    Vec2::from_angle(
                        FRAC_PI_2 * (1.0 - quarter as f32 - step as f32 / steps as f32),
                    ),
                )
            })
        };
        let top = (Vec2::Y, Vec2::Y);
        let bottom = (Vec2::NEG_Y, Vec2::NEG_Y);
        let upper = Vec2::ONE;
        let lower = vec2(1.0, -1.0);
        let rounded = || {
            [top]
                .into_iter()
                .chain(arc(upper, 0))
                .chain(arc(lower, 1))
                .chain([bottom])
                .collect()
        };
        let outlines: Vec<Vec<(Vec2, Vec2)>> = match self {
            Self::Cube => {
                return faces(&[
                    Vec3::X,
                    Vec3::NEG_X,
                    Vec3::Y,
                    Vec3::NEG_Y,
                    Vec3::Z,
                    Vec3::NEG_Z,
                ]);
            }
            Self::Plane => return faces(&[Vec3::Y]),
            Self::Ball => vec![
                arc(Vec2::ZERO, 0)
                    .chain(arc(Vec2::ZERO, 1).skip(1))
                    .collect(),
            ],
            Self::Capsule => vec![arc(Vec2::Y, 0).chain(arc(Vec2::NEG_Y, 1)).collect()],
            Self::Cylinder => {
                vec![
                    vec![top, (upper, Vec2::Y)],
                    vec![(upper, Vec2::X), (lower, Vec2::X)],
                    vec![(lower, Vec2::NEG_Y), bottom],
                ]
            }
            Self::RoundBox | Self::RoundCylinder => vec![rounded()],
            Self::Torus => vec![
                (0..4)
                    .flat_map(|quarter| arc(Vec2::X, quarter).skip(quarter.min(1)))
                    .collect(),
            ],
        };
        // The same for each column, seen from above.
        let corners = [
            vec2(1.0, 1.0),
            vec2(1.0, -1.0),
            vec2(-1.0, -1.0),
            vec2(-1.0, 1.0),
        ];
        let mut columns: Vec<(Vec2, Vec2)> = match self {
            Self::RoundBox => (0..4)
                .flat_map(|quarter| arc(corners[quarter], quarter))
                .collect(),
            _ => (0..4 * steps)
                .map(|step| Vec2::from_angle(-TAU * step as f32 / (4 * steps) as f32))
                .map(|way| (way, way))
                .collect(),
        };
        columns.push(columns[0]);
        let turned = |part: Vec2, way: Vec2| vec3(part.x * way.x, part.y, part.x * way.y);
        let row = |&(core, normal): &(Vec2, Vec2)| {
            columns
                .iter()
                .map(|&(corner, way)| Vertex::new(turned(core, corner), turned(normal, way)))
                .collect()
        };
        let mut mesh = Mesh::default();
        for outline in outlines.iter() {
            mesh.add_grid(&outline.iter().map(row).collect::<Vec<_>>());
        }
        mesh
    }
}

fn faces(normals: &[Vec3]) -> Mesh {
    let mut mesh = Mesh::default();
    for &normal in normals {
        let across = vec3(normal.y, normal.z, normal.x);
        let corner = |right: f32, up: f32| {
            Vertex::new(normal + across * right + normal.cross(across) * up, normal)
        };
        mesh.add_grid(&[1.0, -1.0].map(|up| vec![corner(-1.0, up), corner(1.0, up)]));
    }
    mesh
}

//! All that is drawn between one `begin_3d` and its `end_3d`, as plain data.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3, Vec4, vec3};
use serde::{Deserialize, Serialize};

use super::lens::Lens;
use super::mesh::Mesh;
use super::model::{Model, Opacity, Pose};
use super::shape::{Detail, Form, Material, Solid};
use super::sky::Sky;
use crate::stage::draw::Colour;
use crate::stage::world::settings;

pub(crate) const MOST_LAMPS: usize = 16;
pub(crate) const MOST_SHADOWED_LAMPS: usize = 4;
/// Below these parts of the picture's height, a curve's radius takes less detail.
const COARSE_BELOW: f32 = 0.025;
const MEDIUM_BELOW: f32 = 0.08;
/// So many triangles or joints weigh as much as one 2D shape, of which a frame has a limit.
const TRIANGLES_A_SHAPE: usize = 100;
const VECTORS_A_SHAPE: usize = 16;

/// What the engine keeps of the light and gives back to scripts, and the preview does not draw.
#[derive(Clone, Copy)]
pub struct UndrawnLight {
    pub tonemap: &'static str,
    pub exposure: f32,
    pub hdr: bool,
    pub auto_exposure: bool,
    pub shadow_cascades: f32,
    pub lights_max: f32,
    pub source_shadows: f32,
    pub volume_density: f32,
}

impl Default for UndrawnLight {
    fn default() -> Self {
        Self {
            tonemap: "none",
            exposure: 1.0,
            hdr: false,
            auto_exposure: false,
            shadow_cascades: 1.0,
            lights_max: MOST_LAMPS as f32,
            source_shadows: MOST_SHADOWED_LAMPS as f32,
            volume_density: 0.0,
        }
    }
}

/// The light that falls on everything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sunlight {
    /// The way that the light travels.
    pub direction: Vec3,
    pub color: Colour,
    pub ambient: Colour,
    pub shadows: bool,
    pub shadow_range: f32,
    pub shadow_softness: f32,
    pub fog_color: Colour,
    pub fog_density: f32,
    /// What the last sky raised the density to. Kept apart, so that the fog lifts when the weather
    /// clears.
    pub weather_fog: f32,
}

impl Default for Sunlight {
    fn default() -> Self {
        Self {
            direction: vec3(-0.4, -1.0, -0.3),
            color: [1.0; 4],
            ambient: [0.35, 0.35, 0.4, 1.0],
            shadows: false,
            shadow_range: 30.0,
            shadow_softness: 1.0,
            fog_color: [0.6, 0.65, 0.75, 1.0],
            fog_density: 0.0,
            weather_fog: 0.0,
        }
    }
}

impl Sunlight {
    pub fn follow(&mut self, sky: &Sky) {
        let daylight = sky.daylight();
        [self.color, self.ambient, self.fog_color] =
            [daylight.light, daylight.ambient, daylight.horizon]
                .map(|colour| colour.extend(1.0).into());
        self.direction = -daylight.to_light;
        self.weather_fog = sky.weather.fog;
    }

    pub fn fog(&self) -> f32 {
        self.fog_density.max(self.weather_fog)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LampKind {
    Point,
    Spot,
}

settings! {
    Lamp {
        kind: LampKind = LampKind::Point => one_of::<LampKind>(),
        direction: Vec3 = Vec3::NEG_Y => FINE_NUMBER,
        color: Colour = [1.0; 4] => COLOUR,
        intensity: f32 = 1.0 => FINE_NUMBER,
        radius: f32 = 10.0 => METRES,
        /// The full angle of a spot.
        cone: f32 = 60.0 => DEGREES,
        softness: f32 = 0.25 => FINE_NUMBER,
        shadows: bool = false,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effects {
    pub ssao: f32,
    pub ssao_radius: f32,
    pub ssao_half: bool,
    pub ssr: f32,
    pub motion_blur: f32,
    pub shafts: f32,
    pub flare: f32,
    pub taa: bool,
    pub taa_sharpen: f32,
}

impl Default for Effects {
    fn default() -> Self {
        let ssao_radius = 0.6;
        let ssao_half = true;
        let taa_sharpen = 0.25;
        Self {
            ssao: 0.0,
            ssao_radius,
            ssao_half,
            ssr: 0.0,
            motion_blur: 0.0,
            shafts: 0.0,
            flare: 0.0,
            taa: false,
            taa_sharpen,
        }
    }
}

impl Effects {
    pub(crate) fn need_motion(&self) -> bool {
        self.taa || self.motion_blur > 0.0
    }
}

/// A round spot, thrown along the y axis of a box.
#[derive(Clone, Copy, Debug)]
pub struct Decal {
    /// Places a cube that runs from -1 to 1.
    pub place: Affine3A,
    pub colour: Colour,
    /// Otherwise it multiplies.
    pub paints: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct GuidePoint {
    pub position: Vec3,
    pub colour: Colour,
}

/// Unlit lines and see-through faces, which explain the scene rather than belong to it.
#[derive(Clone, Debug, Default)]
pub struct Guides {
    pub lines: Vec<[GuidePoint; 2]>,
    pub faces: Vec<[GuidePoint; 3]>,
}

impl Guides {
    pub fn line(&mut self, ends: [Vec3; 2], colour: Colour) {
        self.lines
            .push(ends.map(|position| GuidePoint { position, colour }));
    }

    pub fn path(&mut self, points: &[Vec3], colour: Colour) {
        for ends in points.array_windows() {
            self.line(*ends, colour);
        }
    }

    pub fn cross(&mut self, centre: Vec3, radius: f32, colour: Colour) {
        for axis in &Vec3::AXES {
            self.line([centre - axis * radius, centre + axis * radius], colour);
        }
    }
}

/// One drawing of a mesh, as `surfaces.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    rows: [[f32; 4]; 3],
    core: Vec3,
    rounding: f32,
    colour: Colour,
    emission: Vec3,
    reflect: f32,
    rim: Vec3,
    /// Less alpha than this is a hole.
    cutoff: f32,
    /// The movement since the previous frame.
    moved: Vec3,
    is_unlit: f32,
    specular: f32,
    shininess: f32,
    /// Places in [`Pass::deforms`]: the first joint, then the first morph and the end of them.
    deforms: [u32; 3],
}

/// In [`Instance::deforms`], for a mesh with no skin.
const NO_JOINTS: u32 = u32::MAX;

pub fn rows_of(place: Affine3A) -> [[f32; 4]; 3] {
    let [first, second, third, _] = Mat4::from(place).transpose().to_cols_array_2d();
    [first, second, third]
}

impl Instance {
    fn new(place: Affine3A, colour: Colour, material: &Material) -> Self {
        let strong = |[red, green, blue, strength]: Colour| vec3(red, green, blue) * strength;
        Self {
            rows: rows_of(place),
            core: Vec3::ONE,
            colour,
            emission: strong(material.emission),
            reflect: material.reflect.clamp(0.0, 1.0),
            rim: strong(material.rim),
            is_unlit: material.unlit.into(),
            specular: material.specular,
            shininess: material.shininess.max(1.0),
            ..Self::zeroed()
        }
    }

    pub fn position(&self) -> Vec3 {
        self.rows.map(|row| row[3]).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Shape {
        form: Form,
        detail: Detail,
    },
    /// `model` is a place in [`Pass::models`].
    Part {
        model: usize,
        part: usize,
        is_deformed: bool,
    },
}

/// Items that agree in this are drawn in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Batch {
    pub is_translucent: bool,
    pub source: Source,
    pub is_two_sided: bool,
    pub casts_shadows: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub batch: Batch,
    pub instance: Instance,
}

#[derive(Clone, Default)]
pub struct Pass {
    pub lens: Lens,
    /// The lens of the previous frame.
    pub earlier_lens: Lens,
    pub sunlight: Sunlight,
    pub sky: Option<Sky>,
    pub lamps: Vec<(Vec3, Lamp)>,
    pub items: Vec<Item>,
    pub models: Vec<Arc<Model>>,
    /// Three rows for each joint; for each morph its weight, and where its offsets begin.
    pub deforms: Vec<[f32; 4]>,
    pub decals: Vec<Decal>,
    pub effects: Effects,
    /// The editor's overlays, and debug lines.
    pub guides: Guides,
    /// Game time, which moves clouds and rain.
    pub seconds: f32,
    pub frame: u64,
    /// How many of the frame's 2D shapes lie under it.
    pub shapes_below: usize,
    /// Components are drawn in it too.
    pub has_entities: bool,
}

impl Pass {
    pub fn mesh(&self, source: Source) -> &Mesh {
        match source {
            Source::Shape { form, detail } => form.mesh(detail),
            Source::Part { model, part, .. } => &self.models[model].parts[part].mesh,
        }
    }

    /// Returns its weight.
    fn add(
        &mut self,
        source: Source,
        place: Affine3A,
        instance: Instance,
        [is_translucent, is_two_sided, casts_shadows]: [bool; 3],
    ) -> usize {
        // A mirror image has its triangles the other way round.
        let is_two_sided = is_two_sided || place.matrix3.determinant() < 0.0;
        self.items.push(Item {
            batch: Batch {
                is_translucent,
                source,
                is_two_sided,
                casts_shadows,
            },
            instance,
        });
        1 + self.mesh(source).triangles.len() / TRIANGLES_A_SHAPE
    }

    /// Returns its weight, as does [`Self::add_model`].
    pub(crate) fn add_solid(
        &mut self,
        solid: Solid,
        place: Affine3A,
        colour: Colour,
        material: &Material,
    ) -> usize {
        let seen = || {
            solid.radius()
                * place
                    .matrix3
                    .x_axis
                    .length()
                    .max(place.matrix3.z_axis.length())
                / self.lens.height_at(place.translation.into())
        };
        let detail = match if solid.form > Form::Plane {
            seen()
        } else {
            0.0
        } {
            ..COARSE_BELOW => Detail::Coarse,
            COARSE_BELOW..MEDIUM_BELOW => Detail::Medium,
            _ => Detail::Fine,
        };
        let instance = Instance {
            core: solid.core,
            rounding: solid.rounding,
            ..Instance::new(place, colour, material)
        };
        let traits = [
            colour[3] < 1.0,
            false,
            material.cast_shadows && colour[3] >= 0.5,
        ];
        self.add(
            Source::Shape {
                form: solid.form,
                detail,
            },
            place,
            instance,
            traits,
        )
    }

    pub(crate) fn add_model(
        &mut self,
        model: &Arc<Model>,
        place: Affine3A,
        pose: &Pose,
        tint: Colour,
    ) -> usize {
        let slot = self
            .models
            .iter()
            .position(|known| Arc::ptr_eq(known, model))
            .unwrap_or_else(|| {
                self.models.push(model.clone());
                self.models.len() - 1
            });
        let posed = model.pose(pose);
        let vectors_before = self.deforms.len();
        let mut first_joints = vec![None; model.skins.len()];
        let mut weight = 0;
        for placement in &model.placements {
            let part = &model.parts[placement.part];
            let node = &model.nodes[placement.node];
            let first_joint = placement.skin.map_or(NO_JOINTS, |skin| {
                *first_joints[skin].get_or_insert_with(|| {
                    let first = self.deforms.len() as u32;
                    self.deforms.extend(
                        model.skins[skin]
                            .iter()
                            .flat_map(|joint| rows_of(posed.of_joint(joint))),
                    );
                    first
                })
            });
            let first_morph = self.deforms.len() as u32;
            let morphs = posed.weights[node.morphs.clone()]
                .iter()
                .take(part.morph_count())
                .enumerate();
            let morph = |(index, &weight): (usize, &f32)| {
                [weight, (index * part.mesh.vertices.len()) as f32, 0.0, 0.0]
            };
            self.deforms
                .extend(morphs.filter(|(_, weight)| **weight != 0.0).map(morph));
            let deforms = [first_joint, first_morph, self.deforms.len() as u32];

            let place = if placement.skin.is_some() {
                place
            } else {
                place * posed.nodes[placement.node]
            };
            let surface = &part.surface;
            let colour = Vec4::from(part.surface.colour) * Vec4::from(tint);
            let cutoff = if let Opacity::CutOut(cutoff) = surface.opacity {
                cutoff
            } else {
                0.0
            };
            let instance = Instance {
                deforms,
                cutoff,
                ..Instance::new(place, colour.into(), &surface.material)
            };
            let is_deformed = placement.skin.is_some() || deforms[1] < deforms[2];
            let traits = [
                surface.opacity == Opacity::Blended || tint[3] < 1.0,
                surface.is_two_sided,
                colour.w >= 0.5,
            ];
            weight += self.add(
                Source::Part {
                    model: slot,
                    part: placement.part,
                    is_deformed,
                },
                place,
                instance,
                traits,
            );
        }
        weight + (self.deforms.len() - vectors_before + model.nodes.len()) / VECTORS_A_SHAPE
    }

    /// Returns whether there was room for it.
    pub(crate) fn add_lamp(&mut self, position: Vec3, mut lamp: Lamp) -> bool {
        lamp.shadows &=
            self.lamps.iter().filter(|(_, lit)| lit.shadows).count() < MOST_SHADOWED_LAMPS;
        let has_room = self.lamps.len() < MOST_LAMPS;
        self.lamps.extend(has_room.then_some((position, lamp)));
        has_room
    }

    /// What a script draws has no identity, so an item counts as the one that had its turn and its
    /// colour before.
    pub fn follow(&mut self, earlier: &Self) {
        self.earlier_lens = earlier.lens;
        for (Item { instance, .. }, before) in self.items.iter_mut().zip(&earlier.items) {
            let moved = instance.position() - before.instance.position();
            let before = &before.instance;
            let is_same = (instance.colour, instance.core) == (before.colour, before.core);
            if is_same && moved.length() < 0.2 * self.lens.height_at(instance.position()) {
                instance.moved = moved;
            }
        }
    }
}

//! Models: meshes on a tree of nodes, with their skins, morphs and clips.

mod gltf;
mod obj;
mod picture;
mod pose;

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

pub use self::picture::Picture;
pub use self::pose::{Clip, Playhead, Pose};
use super::mesh::{Mesh, Triangle, Vertex};
use super::shape::Material;
use super::{Aabb, is_usable};
use crate::document::job::guarded;
use crate::stage::assets::Beside;
use crate::stage::draw::Colour;
use crate::tr;

pub(crate) const EXTENSIONS: &[&str] = &["glb", "gltf", "obj"];
/// Of what one model unpacks to, and of what drawing it once takes.
const MOST_MEGABYTES: usize = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Opacity {
    #[default]
    Opaque,
    /// There is a hole where alpha is below this.
    CutOut(f32),
    Blended,
}

#[derive(Clone)]
pub struct Surface {
    pub colour: Colour,
    pub material: Material,
    pub texture: Option<Arc<Picture>>,
    /// Multiplies the emission.
    pub glow: Option<Arc<Picture>>,
    pub opacity: Opacity,
    pub is_two_sided: bool,
    pub is_pixelated: bool,
    pub repeats: bool,
}

impl Default for Surface {
    fn default() -> Self {
        let colour = [1.0; 4];
        let material = Material::default();
        let opacity = Opacity::Opaque;
        Self {
            colour,
            material,
            texture: None,
            glow: None,
            opacity,
            is_two_sided: false,
            is_pixelated: false,
            repeats: true,
        }
    }
}

/// Triangles with one surface.
pub struct Part {
    pub mesh: Mesh,
    pub surface: Surface,
    /// For each morph and then each vertex, what is added to its position and to its normal.
    pub morph_offsets: Vec<[[f32; 4]; 2]>,
}

impl Part {
    pub(crate) fn morph_count(&self) -> usize {
        self.morph_offsets.len() / self.mesh.vertices.len().max(1)
    }
}

#[derive(Clone, Copy)]
struct Local {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
}

pub struct Node {
    name: String,
    /// It comes earlier in the list.
    parent: Option<usize>,
    rest: Local,
    /// Its share of the model's morphs.
    pub morphs: Range<usize>,
}

pub struct Placement {
    pub node: usize,
    pub part: usize,
    /// Every joint that the part names is in it.
    pub skin: Option<usize>,
}

pub struct Joint {
    node: usize,
    inverse_bind: Affine3A,
}

#[derive(Default)]
pub struct Model {
    pub nodes: Vec<Node>,
    pub parts: Vec<Part>,
    pub placements: Vec<Placement>,
    pub skins: Vec<Vec<Joint>>,
    pub clips: Vec<Clip>,
    /// Each with its weight at rest. Several meshes may have one of the same name.
    morphs: Vec<(String, f32)>,
    /// The nodes that some skin has as a joint.
    bones: Vec<usize>,
    /// The box around the model when no animation plays.
    pub bounds: Option<Aabb>,
}

/// Counts memory before it is taken, since a few bytes of a file can ask for any amount.
#[derive(Default)]
struct Budget {
    spent_bytes: usize,
}

impl Budget {
    fn spend<T>(&mut self, count: usize) -> Result<(), String> {
        self.spent_bytes = self
            .spent_bytes
            .saturating_add(count.saturating_mul(size_of::<T>()));
        let fits = self.spent_bytes <= MOST_MEGABYTES << 20;
        fits.then_some(())
            .ok_or_else(|| tr!("script-model-too-large", megabytes = MOST_MEGABYTES))
    }
}

impl Model {
    pub fn decode(bytes: Vec<u8>, beside: &mut Beside) -> Result<Self, String> {
        let read = match beside.extension().as_str() {
            "glb" | "gltf" => gltf::read,
            "obj" => obj::read,
            _ => return Err(tr!("script-not-a-model")),
        };
        // The readers trust some of a file's numbers.
        let budget = &mut Budget::default();
        let mut model =
            guarded(|| read(&bytes, beside, budget)).map_err(|_| tr!("script-model-damaged"))??;
        for placement in &model.placements {
            budget.spend::<Triangle>(model.parts[placement.part].mesh.triangles.len())?;
        }
        let mut bounds = Aabb::new_invalid();
        let mut is_sound = true;
        model.visit_triangles(Affine3A::IDENTITY, |corners| {
            is_sound &= is_usable(bytemuck::cast_slice(&corners));
            for corner in corners {
                bounds.take_point(corner);
            }
        });
        model.bounds = (!model.placements.is_empty()).then_some(bounds);
        is_sound
            .then_some(model)
            .ok_or_else(|| tr!("script-model-not-finite"))
    }

    /// Visits the triangles as they are with no animation and no morphs.
    pub(crate) fn visit_triangles(&self, place: Affine3A, mut visit: impl FnMut(Triangle)) {
        let posed = self.pose(&Pose::default());
        for Placement { node, part, skin } in &self.placements {
            let joints: Option<Vec<Affine3A>> = skin.map(|skin| {
                self.skins[skin]
                    .iter()
                    .map(|joint| place * posed.of_joint(joint))
                    .collect()
            });
            let rigid = place * posed.nodes[*node];
            let at = |vertex: &Vertex| match &joints {
                None => rigid.transform_point3(vertex.position),
                Some(joints) => (vertex.joints.iter().zip(vertex.weights))
                    .map(|(&joint, weight)| {
                        joints[usize::from(joint)].transform_point3(vertex.position) * weight
                    })
                    .sum(),
            };
            self.parts[*part].mesh.placed(at).for_each(&mut visit);
        }
    }

    pub(crate) fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name)
    }

    pub(crate) fn morph_names(&self) -> std::collections::BTreeSet<&str> {
        self.morphs.iter().map(|(name, _)| name.as_str()).collect()
    }

    pub(crate) fn bone_count(&self) -> usize {
        self.bones.len()
    }

    pub(crate) fn bone_named(&self, name: &str) -> Option<usize> {
        self.bones
            .iter()
            .position(|&node| self.nodes[node].name == name)
    }

    pub(crate) fn bone_position(&self, bone: usize, pose: &Pose) -> Option<Vec3> {
        self.bones
            .get(bone)
            .map(|&node| self.pose(pose).nodes[node].translation.into())
    }
}

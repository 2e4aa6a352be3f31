//! glTF 2, as text or binary. The library parses it; what a file refers to is fetched here, from
//! the asset root only.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use base64::Engine;
use glam::{Affine2, Affine3A, Mat4, Vec2, Vec3, Vec4};
use gltf::accessor::Accessor;
use gltf::animation::util::ReadOutputs;
use gltf::material::AlphaMode;
use gltf::mesh::{Mode, Semantic};
use gltf::texture::{MagFilter, WrappingMode};
use gltf::{Gltf, buffer, image};

use super::pose::{Interpolation, Property, Track, unit};
use super::{Budget, Clip, Joint, Local, Model, Node, Opacity, Part, Picture, Placement, Surface};
use crate::stage::assets::Beside;
use crate::stage::spatial::is_usable;
use crate::stage::spatial::mesh::{Mesh, Vertex};
use crate::tr;

/// The most placements of meshes, counted over all nodes.
const MOST_PLACEMENTS: usize = 100_000;

fn damaged() -> String {
    tr!("script-model-damaged")
}

fn fetch(uri: &str, beside: &mut Beside) -> Result<Vec<u8>, String> {
    match uri
        .strip_prefix("data:")
        .and_then(|rest| rest.split_once(";base64,"))
    {
        Some((_, text)) => base64::engine::general_purpose::STANDARD_NO_PAD
            .decode(text.trim_end_matches('='))
            .map_err(|_| damaged()),
        None => beside.bytes(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy()),
    }
}

/// The file's factors and vertex colours are linear, and the stage's colours are not.
fn srgb([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    Vec3::new(red, green, blue)
        .max(Vec3::ZERO)
        .powf(1.0 / 2.2)
        .extend(alpha)
        .into()
}

struct Reader<'a, 'b> {
    buffers: &'a [Cow<'a, [u8]>],
    beside: &'a mut Beside<'b>,
    budget: &'a mut Budget,
    pictures: HashMap<usize, Arc<Picture>>,
    /// For each node of the file, its place in the model.
    places: Vec<usize>,
    model: Model,
}

/// The library lists every fault that it finds, which for a compressed model is each of its parts.
fn parse(bytes: &[u8]) -> Result<Gltf, String> {
    Gltf::from_slice(bytes).map_err(|error| {
        let gltf::Error::Validation(faults) = &error else {
            return error.to_string();
        };
        let unchecked = Gltf::from_slice_without_validation(bytes).ok();
        let mut needed = unchecked.iter().flat_map(|file| file.extensions_required());
        match needed.find(|name| !gltf::json::extensions::ENABLED_EXTENSIONS.contains(name)) {
            Some("KHR_draco_mesh_compression") => tr!("script-model-draco"),
            Some(name) => tr!("script-model-extension", name = name),
            None => match faults.first() {
                Some((place, fault)) => format!("{place}: {fault}"),
                None => damaged(),
            },
        }
    })
}

pub(super) fn read(
    bytes: &[u8],
    beside: &mut Beside,
    budget: &mut Budget,
) -> Result<Model, String> {
    let file = parse(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))?;
    let mut buffers = Vec::new();
    for buffer in file.buffers() {
        buffers.push(match buffer.source() {
            buffer::Source::Bin => Cow::Borrowed(file.blob.as_deref().ok_or_else(damaged)?),
            buffer::Source::Uri(uri) => Cow::Owned(fetch(uri, beside)?),
        });
        budget.spend::<u8>(buffers[buffer.index()].len())?;
    }
    let mut reader = Reader {
        buffers: &buffers,
        beside,
        budget,
        pictures: HashMap::new(),
        places: Vec::new(),
        model: Model::default(),
    };
    let shown = reader.nodes(&file)?;
    file.skins().try_for_each(|skin| reader.skin(&skin))?;
    reader.meshes(&shown)?;
    file.animations()
        .try_for_each(|animation| reader.clip(&animation))?;
    let mut model = reader.model;
    let mut seen = HashSet::new();
    model.bones = model
        .skins
        .iter()
        .flatten()
        .map(|joint| joint.node)
        .filter(|node| seen.insert(*node))
        .collect();
    Ok(model)
}

impl<'a> Reader<'a, '_> {
    fn data(&self) -> impl Fn(gltf::Buffer) -> Option<&'a [u8]> + Clone + use<'a> {
        let buffers = self.buffers;
        move |buffer| buffers.get(buffer.index()).map(|bytes| &**bytes)
    }

    /// Returns how many elements it has, once there is room for them as `T`.
    fn admit<T>(&mut self, accessor: &Accessor) -> Result<usize, String> {
        self.budget.spend::<T>(accessor.count())?;
        Some(accessor.count())
            .filter(|count| *count > 0)
            .ok_or_else(damaged)
    }

    /// Lists the nodes, parents first. Returns those that the file's scene shows.
    fn nodes<'f>(&mut self, file: &'f Gltf) -> Result<Vec<gltf::Node<'f>>, String> {
        let children: HashSet<usize> = file
            .nodes()
            .flat_map(|node| node.children())
            .map(|node| node.index())
            .collect();
        let scene = file.default_scene().or_else(|| file.scenes().next());
        let in_scene: Option<HashSet<usize>> =
            scene.map(|scene| scene.nodes().map(|node| node.index()).collect());
        let is_shown = |node: &gltf::Node| {
            in_scene
                .as_ref()
                .is_none_or(|roots| roots.contains(&node.index()))
        };
        let roots = file
            .nodes()
            .filter(|node| !children.contains(&node.index()));
        let mut waiting: Vec<_> = roots.map(|node| (is_shown(&node), node, None)).collect();
        let mut places = vec![None; file.nodes().len()];
        let mut shown = Vec::new();
        while let Some((is_shown, node, parent)) = waiting.pop() {
            let place = self.model.nodes.len();
            if places[node.index()].replace(place).is_some() {
                return Err(damaged());
            }
            let (translation, rotation, scale) = node.transform().decomposed();
            let rest = Local {
                translation: translation.into(),
                rotation: unit(&rotation),
                scale: scale.into(),
            };
            let first_morph = self.model.morphs.len();
            node.mesh().map_or(Ok(()), |mesh| {
                self.morphs(&mesh, node.weights().or(mesh.weights()).unwrap_or_default())
            })?;
            let name = node.name().unwrap_or_default().to_owned();
            let morphs = first_morph..self.model.morphs.len();
            self.model.nodes.push(Node {
                name,
                parent,
                rest,
                morphs,
            });
            waiting.extend(node.children().map(|child| (is_shown, child, Some(place))));
            shown.extend(is_shown.then_some(node));
        }
        // A node that was never reached is its own forebear.
        self.places = places
            .into_iter()
            .collect::<Option<_>>()
            .ok_or_else(damaged)?;
        shown.sort_by_key(gltf::Node::index);
        Ok(shown)
    }

    fn morphs(&mut self, mesh: &gltf::Mesh, weights: &[f32]) -> Result<(), String> {
        let count = mesh
            .primitives()
            .next()
            .map_or(0, |primitive| primitive.morph_targets().len());
        let extras = mesh
            .extras()
            .as_ref()
            .filter(|_| count > 0)
            .map_or("", |extras| extras.get());
        self.budget.spend::<(String, f32)>(count + extras.len())?;
        let extras: serde_json::Value = serde_json::from_str(extras).unwrap_or_default();
        let name = |index: usize| {
            extras["targetNames"][index]
                .as_str()
                .map_or_else(|| index.to_string(), str::to_owned)
        };
        self.model.morphs.extend(
            (0..count).map(|index| (name(index), weights.get(index).copied().unwrap_or(0.0))),
        );
        Ok(())
    }

    fn skin(&mut self, skin: &gltf::Skin) -> Result<(), String> {
        let matrices = skin
            .reader(self.data())
            .read_inverse_bind_matrices()
            .into_iter()
            .flatten();
        let mut matrices =
            matrices.map(|columns| Affine3A::from_mat4(Mat4::from_cols_array_2d(&columns)));
        let joint = |node: gltf::Node| Joint {
            node: self.places[node.index()],
            inverse_bind: matrices.next().unwrap_or_default(),
        };
        let joints: Vec<Joint> = skin.joints().map(joint).collect();
        self.model.skins.push(joints);
        Ok(())
    }

    fn meshes(&mut self, nodes: &[gltf::Node]) -> Result<(), String> {
        // For each mesh, its parts and the highest joint of each.
        let mut known: HashMap<usize, Vec<(usize, Option<u16>)>> = HashMap::new();
        for (node, mesh) in nodes.iter().filter_map(|node| Some((node, node.mesh()?))) {
            if let std::collections::hash_map::Entry::Vacant(entry) = known.entry(mesh.index()) {
                let parts = entry.insert(Vec::new());
                for primitive in mesh.primitives() {
                    let Some(part) = self.part(&primitive)? else {
                        continue;
                    };
                    let joints = part.mesh.vertices.iter().flat_map(|vertex| vertex.joints);
                    parts.push((
                        self.model.parts.len(),
                        primitive.get(&Semantic::Weights(0)).and(joints.max()),
                    ));
                    self.model.parts.push(part);
                }
            }
            for &(part, last_joint) in &known[&mesh.index()] {
                let skin = last_joint.and(node.skin()).map(|skin| skin.index());
                if skin
                    .zip(last_joint)
                    .is_some_and(|(skin, last)| usize::from(last) >= self.model.skins[skin].len())
                {
                    return Err(damaged());
                }
                self.model.placements.push(Placement {
                    node: self.places[node.index()],
                    part,
                    skin,
                });
            }
            if self.model.placements.len() > MOST_PLACEMENTS {
                return Err(tr!("script-model-too-many-meshes", limit = MOST_PLACEMENTS));
            }
        }
        Ok(())
    }

    /// `None` for points and lines.
    fn part(&mut self, primitive: &gltf::Primitive) -> Result<Option<Part>, String> {
        let (Some(positions), reader) = (
            primitive.get(&Semantic::Positions),
            primitive.reader(self.data()),
        ) else {
            return Ok(None);
        };
        let count = self.admit::<Vertex>(&positions)?;
        let positions = reader.read_positions().ok_or_else(damaged)?.take(count);
        let mut vertices: Vec<Vertex> = positions
            .map(|at| Vertex::new(at.into(), Vec3::Y))
            .collect();
        fn fill<T>(
            vertices: &mut [Vertex],
            values: Option<impl Iterator<Item = T>>,
            set: impl Fn(&mut Vertex, T),
        ) {
            for (vertex, value) in vertices.iter_mut().zip(values.into_iter().flatten()) {
                set(vertex, value);
            }
        }
        let texture = primitive
            .material()
            .pbr_metallic_roughness()
            .base_color_texture();
        let mapping = texture
            .as_ref()
            .and_then(|info| info.texture_transform())
            .map_or(Affine2::IDENTITY, |transform| {
                Affine2::from_scale_angle_translation(
                    transform.scale().into(),
                    -transform.rotation(),
                    transform.offset().into(),
                )
            });
        let uvs = reader
            .read_tex_coords(texture.map_or(0, |info| info.tex_coord()))
            .map(|values| values.into_f32());
        fill(&mut vertices, uvs, |vertex, uv| {
            vertex.uv = mapping.transform_point2(Vec2::from(uv));
        });
        fill(&mut vertices, reader.read_normals(), |vertex, normal| {
            vertex.normal = normal.into();
        });
        fill(
            &mut vertices,
            reader.read_colors(0).map(|values| values.into_rgba_f32()),
            |vertex, colour| vertex.colour = srgb(colour).map(|part| (part * 255.0).round() as u8),
        );
        fill(
            &mut vertices,
            reader.read_joints(0).map(|values| values.into_u16()),
            |vertex, joints| vertex.joints = joints,
        );
        fill(
            &mut vertices,
            reader.read_weights(0).map(|values| values.into_f32()),
            |vertex, weights| {
                let sum: f32 = weights.iter().sum();
                vertex.weights = if sum > 0.0 {
                    Vec4::from(weights) / sum
                } else {
                    Vec4::X
                }
                .into();
            },
        );

        let indices: Vec<u32> = match primitive.indices() {
            Some(accessor) => {
                let count = self.admit::<[u32; 4]>(&accessor)?;
                reader
                    .read_indices()
                    .ok_or_else(damaged)?
                    .into_u32()
                    .take(count)
                    .collect()
            }
            None => (0..vertices.len() as u32).collect(),
        };
        let threes = indices.array_windows();
        let triangles: Vec<[u32; 3]> = match primitive.mode() {
            Mode::Triangles => indices.as_chunks().0.to_vec(),
            Mode::TriangleStrip => threes
                .enumerate()
                .map(|(number, &[a, b, c])| {
                    if number % 2 == 0 {
                        [a, b, c]
                    } else {
                        [b, a, c]
                    }
                })
                .collect(),
            Mode::TriangleFan => threes.map(|&[_, b, c]| [indices[0], b, c]).collect(),
            _ => Vec::new(),
        };
        if vertices.len() != count || indices.iter().any(|&index| index as usize >= count) {
            return Err(damaged());
        }
        let mut mesh = Mesh {
            vertices,
            triangles,
        };
        let sources = match reader.read_normals() {
            _ if mesh.triangles.is_empty() => return Ok(None),
            Some(_) => (0..count as u32).collect(),
            None => self
                .budget
                .spend::<[Vertex; 3]>(mesh.triangles.len())
                .map(|()| mesh.shade_flat())?,
        };

        let mut morph_offsets = Vec::new();
        for (positions, normals, _) in reader.read_morph_targets() {
            self.budget.spend::<[Vec4; 2]>(sources.len().max(count))?;
            let [positions, normals]: [Vec<[f32; 3]>; 2] = [positions, normals]
                .map(|values| values.into_iter().flatten().take(count).collect());
            let offset = |all: &[[f32; 3]], index: u32| {
                all.get(index as usize)
                    .map_or([0.0; 4], |&[x, y, z]| [x, y, z, 0.0])
            };
            morph_offsets.extend(
                sources
                    .iter()
                    .map(|&index| [offset(&positions, index), offset(&normals, index)]),
            );
        }
        Ok(Some(Part {
            mesh,
            surface: self.surface(&primitive.material())?,
            morph_offsets,
        }))
    }

    fn surface(&mut self, source: &gltf::Material) -> Result<Surface, String> {
        let base = source.pbr_metallic_roughness();
        let opacity = match source.alpha_mode() {
            AlphaMode::Opaque => Opacity::Opaque,
            AlphaMode::Mask => Opacity::CutOut(source.alpha_cutoff().unwrap_or(0.5)),
            AlphaMode::Blend => Opacity::Blended,
        };
        let mut surface = Surface {
            colour: srgb(base.base_color_factor()),
            is_two_sided: source.double_sided(),
            opacity,
            ..Surface::default()
        };
        let smoothness = 1.0 - base.roughness_factor().clamp(0.0, 1.0);
        surface.material.specular = 0.05 + 0.6 * smoothness;
        surface.material.shininess = 12.0 + 100.0 * smoothness * smoothness;
        surface.material.emission = srgb(Vec3::from(source.emissive_factor()).extend(1.0).into());
        surface.material.unlit = source.unlit();
        if let Some(texture) = base.base_color_texture().map(|info| info.texture()) {
            surface.texture = Some(self.picture(&texture.source())?);
            surface.is_pixelated = texture.sampler().mag_filter() == Some(MagFilter::Nearest);
            surface.repeats = texture.sampler().wrap_s() != WrappingMode::ClampToEdge;
        }
        surface.glow = source
            .emissive_texture()
            .map(|info| self.picture(&info.texture().source()))
            .transpose()?;
        Ok(surface)
    }

    fn picture(&mut self, image: &gltf::Image) -> Result<Arc<Picture>, String> {
        if let Some(known) = self.pictures.get(&image.index()) {
            return Ok(known.clone());
        }
        let inside = tr!("script-model-image", number = image.index());
        let (name, bytes) = match image.source() {
            image::Source::Uri { uri, .. } => (
                if uri.starts_with("data:") {
                    &inside
                } else {
                    uri
                },
                fetch(uri, self.beside),
            ),
            image::Source::View { view, .. } => {
                let bytes = self.data()(view.buffer())
                    .and_then(|all| all.get(view.offset()..)?.get(..view.length()));
                (&*inside, bytes.map(<[u8]>::to_vec).ok_or_else(damaged))
            }
        };
        let picture = Arc::new(Picture::read(name, bytes, self.beside, self.budget)?);
        Ok(self
            .pictures
            .entry(image.index())
            .or_insert(picture)
            .clone())
    }

    fn clip(&mut self, animation: &gltf::Animation) -> Result<(), String> {
        let mut tracks = Vec::new();
        for channel in animation.channels() {
            let sampler = channel.sampler();
            let reader = channel.reader(self.data());
            let node = self.places[channel.target().node().index()];
            let keys = self.admit::<f32>(&sampler.input())?;
            let outputs = self.admit::<Vec4>(&sampler.output())?;
            let times: Vec<f32> = reader
                .read_inputs()
                .ok_or_else(damaged)?
                .take(keys)
                .collect();
            let (property, width, values): (_, _, Vec<f32>) =
                match reader.read_outputs().ok_or_else(damaged)? {
                    ReadOutputs::Translations(all) => (
                        Property::Translation,
                        3,
                        all.take(outputs).flatten().collect(),
                    ),
                    ReadOutputs::Rotations(all) => (
                        Property::Rotation,
                        4,
                        all.into_f32().take(outputs).flatten().collect(),
                    ),
                    ReadOutputs::Scales(all) => {
                        (Property::Scale, 3, all.take(outputs).flatten().collect())
                    }
                    ReadOutputs::MorphTargetWeights(all) => (
                        Property::Weights,
                        self.model.nodes[node].morphs.len(),
                        all.into_f32().take(outputs).collect(),
                    ),
                };
            let interpolation = sampler.interpolation();
            let rows = times.len()
                * if interpolation == Interpolation::CubicSpline {
                    3
                } else {
                    1
                };
            if times.is_empty() || values.len() < rows * width {
                return Err(damaged());
            }
            if !is_usable(&times) || !is_usable(&values) {
                return Err(tr!("script-model-not-finite"));
            }
            tracks.push(Track {
                node,
                property,
                interpolation,
                times,
                values,
                width,
            });
        }
        let seconds = tracks
            .iter()
            .flat_map(|track| track.times.last())
            .fold(0.0, |longest, time| time.max(longest));
        self.model.clips.push(Clip {
            name: animation.name().unwrap_or_default().to_owned(),
            seconds,
            tracks,
        });
        Ok(())
    }
}

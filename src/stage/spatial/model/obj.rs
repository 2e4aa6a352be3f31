//! Wavefront OBJ, with its material files.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glam::{Quat, Vec3, vec2};

use super::{Budget, Local, Model, Node, Opacity, Part, Picture, Placement, Surface};
use crate::stage::assets::Beside;
use crate::stage::spatial::mesh::{Mesh, Vertex};
use crate::tr;

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes)
        .trim_start_matches('\u{feff}')
        .to_owned()
}

/// Its textures are then named from the model's folder, and no longer from its own.
fn read_materials(path: &Path, beside: &mut Beside) -> tobj::MTLLoadResult {
    let name = path.to_string_lossy().replace('\\', "/");
    let unusable = |cause: tobj::LoadError| {
        tr!(
            "script-unusable-file",
            path = &name,
            cause = cause.to_string()
        )
    };
    let read = beside
        .bytes(&name)
        .and_then(|bytes| tobj::load_mtl_buf(&mut text_of(&bytes).as_bytes()).map_err(unusable));
    let (mut materials, names) = read
        .inspect_err(|cause| beside.report(cause))
        .unwrap_or_default();
    for texture in materials
        .iter_mut()
        .filter_map(|material| material.diffuse_texture.as_mut())
    {
        // Options such as `-s 1 1 1` come before the name.
        let file = texture
            .rsplit(' ')
            .next()
            .filter(|_| texture.starts_with('-'))
            .unwrap_or(texture);
        *texture = format!(
            "{}{file}",
            &name[..name.rfind('/').map_or(0, |slash| slash + 1)]
        );
    }
    Ok((materials, names))
}

fn mesh_of(source: &tobj::Mesh) -> Mesh {
    let count = source.positions.len() / 3;
    let has_normals = source.normals.len() == 3 * count;
    let vertex = |index: usize| {
        let normal = if has_normals {
            Vec3::from_slice(&source.normals[3 * index..])
        } else {
            Vec3::Y
        };
        let mut vertex = Vertex::new(Vec3::from_slice(&source.positions[3 * index..]), normal);
        if let Some(&[u, v]) = source.texcoords.get(2 * index..2 * index + 2) {
            vertex.uv = vec2(u, 1.0 - v);
        }
        if let Some(&[red, green, blue]) = source.vertex_color.get(3 * index..3 * index + 3) {
            vertex.colour = [red, green, blue, 1.0].map(|part| (part * 255.0).round() as u8);
        }
        vertex
    };
    let mut mesh = Mesh {
        vertices: (0..count).map(vertex).collect(),
        triangles: source.indices.as_chunks().0.to_vec(),
    };
    if !has_normals {
        mesh.shade_flat();
    }
    mesh
}

pub(super) fn read(
    bytes: &[u8],
    beside: &mut Beside,
    budget: &mut Budget,
) -> Result<Model, String> {
    let options = tobj::LoadOptions {
        triangulate: true,
        single_index: true,
        ignore_points: true,
        ignore_lines: true,
    };
    let shared = RefCell::new(&mut *beside);
    let loaded = tobj::load_obj_buf(&mut text_of(bytes).as_bytes(), &options, |path| {
        read_materials(path, &mut shared.borrow_mut())
    });
    let (objects, materials) = loaded.map_err(|error| error.to_string())?;

    let mut surfaces = Vec::new();
    let mut pictures = HashMap::new();
    for source in materials.unwrap_or_default() {
        let [red, green, blue] = source.diffuse.unwrap_or([1.0; 3]);
        let alpha = source.dissolve.unwrap_or(1.0);
        let opacity = if alpha < 1.0 {
            Opacity::Blended
        } else {
            Opacity::Opaque
        };
        let mut surface = Surface {
            colour: [red, green, blue, alpha],
            opacity,
            ..Surface::default()
        };
        surface.material.emission = Vec3::from(source.emissive.unwrap_or_default())
            .extend(1.0)
            .into();
        surface.material.shininess = source
            .shininess
            .filter(|number| *number >= 1.0)
            .unwrap_or(surface.material.shininess);
        if let Some(path) = source.diffuse_texture {
            if !pictures.contains_key(&path) {
                pictures.insert(
                    path.clone(),
                    Arc::new(Picture::read(&path, beside.bytes(&path), beside, budget)?),
                );
            }
            surface.texture = pictures.get(&path).cloned();
        }
        surfaces.push(surface);
    }

    let rest = Local {
        translation: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        scale: Vec3::ONE,
    };
    let mut model = Model {
        nodes: vec![Node {
            name: String::new(),
            parent: None,
            rest,
            morphs: 0..0,
        }],
        ..Model::default()
    };
    for source in objects
        .iter()
        .map(|model| &model.mesh)
        .filter(|mesh| mesh.indices.len() >= 3)
    {
        budget.spend::<Vertex>(source.indices.len())?;
        let surface = source
            .material_id
            .and_then(|index| surfaces.get(index))
            .cloned()
            .unwrap_or_default();
        model.placements.push(Placement {
            node: 0,
            part: model.parts.len(),
            skin: None,
        });
        model.parts.push(Part {
            mesh: mesh_of(source),
            surface,
            morph_offsets: Vec::new(),
        });
    }
    if model.parts.is_empty() {
        Err(tr!("script-model-no-faces"))
    } else {
        Ok(model)
    }
}

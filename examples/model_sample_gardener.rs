//! Builds the 3D sample's character, a gardening robot with a skin, three clips and two morphs.
//!
//! `cargo run --example model_sample_gardener` writes `assets/samples/script/models/gardener.glb`.

use std::f32::consts::TAU;
use std::io::Cursor;

use glam::{Mat4, Vec3, vec3};
use serde_json::{Value, json};
use trowel::stage::spatial::Transform3d;
use trowel::stage::spatial::shape::{Detail, Shape, ShapeKind};

/// Each with its parent and its place at rest. The robot looks along +z.
const BONES: [(&str, usize, Vec3); 12] = [
    ("hips", 0, vec3(0.0, 0.72, 0.0)),
    ("chest", 0, vec3(0.0, 0.95, 0.0)),
    ("head", 1, vec3(0.0, 1.24, 0.0)),
    ("arm.L", 1, vec3(0.31, 1.13, 0.0)),
    ("forearm.L", 3, vec3(0.33, 0.9, 0.0)),
    ("arm.R", 1, vec3(-0.31, 1.13, 0.0)),
    ("forearm.R", 5, vec3(-0.33, 0.9, 0.0)),
    ("thigh.L", 0, vec3(0.12, 0.68, 0.0)),
    ("shin.L", 7, vec3(0.12, 0.38, 0.0)),
    ("thigh.R", 0, vec3(-0.12, 0.68, 0.0)),
    ("shin.R", 9, vec3(-0.12, 0.38, 0.0)),
    ("hand.R", 6, vec3(-0.33, 0.66, 0.0)),
];
const PALETTE: [[u8; 3]; 8] = [
    [226, 228, 222],
    [58, 118, 148],
    [72, 78, 90],
    [232, 196, 112],
    [204, 82, 62],
    [26, 34, 46],
    [150, 245, 235],
    [112, 74, 48],
];
const KEYS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Shell,
    Denim,
    Steel,
    Straw,
    Ribbon,
    Visor,
    Glow,
    Leather,
}

#[derive(Default)]
struct Skin {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<[f32; 2]>,
    joints: Vec<[u8; 4]>,
    weights: Vec<[u8; 4]>,
    indices: Vec<u16>,
}

impl Skin {
    fn add(&mut self, bone: usize, paint: Paint, centre: Vec3, shape: Shape) {
        let (solid, first) = (shape.solid(), self.positions.len() as u32);
        let mesh = solid.form.mesh(if solid.radius() < 0.15 {
            Detail::Coarse
        } else {
            Detail::Medium
        });
        for vertex in &mesh.vertices {
            let position = centre + vertex.position * solid.core + vertex.normal * solid.rounding;
            // The trunk bends between the hips and the chest.
            let on_hips = if bone == 1 {
                ((1.0 - position.y) / 0.25 * 255.0) as u8
            } else {
                0
            };
            self.positions.push(position);
            self.normals.push(vertex.normal);
            self.uvs
                .push([(f32::from(paint as u8) + 0.5) / PALETTE.len() as f32, 0.5]);
            self.joints.push([bone as u8, 0, 0, 0]);
            self.weights.push([255 - on_hips, on_hips, 0, 0]);
        }
        self.indices.extend(
            mesh.triangles
                .as_flattened()
                .iter()
                .map(|index| (first + index) as u16),
        );
    }
}

fn block(size: Vec3, rounding: f32) -> Shape {
    Shape {
        kind: ShapeKind::Box,
        size,
        rounding,
        ..Shape::default()
    }
}

fn round(kind: ShapeKind, radius: f32, height: f32) -> Shape {
    Shape {
        kind,
        radius,
        height,
        ..Shape::default()
    }
}

fn body() -> Skin {
    let mut skin = Skin::default();
    skin.add(
        0,
        Paint::Denim,
        vec3(0.0, 0.78, 0.0),
        block(vec3(0.47, 0.32, 0.35), 0.11),
    );
    skin.add(
        1,
        Paint::Shell,
        vec3(0.0, 1.02, 0.0),
        block(vec3(0.46, 0.42, 0.32), 0.12),
    );
    skin.add(
        1,
        Paint::Denim,
        vec3(0.0, 0.98, 0.15),
        block(vec3(0.24, 0.22, 0.05), 0.02),
    );
    skin.add(
        2,
        Paint::Steel,
        vec3(0.0, 1.25, 0.0),
        round(ShapeKind::Cylinder, 0.07, 0.12),
    );
    skin.add(
        2,
        Paint::Shell,
        vec3(0.0, 1.45, 0.0),
        block(vec3(0.46, 0.36, 0.38), 0.11),
    );
    skin.add(
        2,
        Paint::Visor,
        vec3(0.0, 1.44, 0.165),
        block(vec3(0.33, 0.21, 0.07), 0.033),
    );
    skin.add(
        2,
        Paint::Straw,
        vec3(0.0, 1.63, 0.0),
        round(ShapeKind::Cylinder, 0.37, 0.025),
    );
    skin.add(
        2,
        Paint::Straw,
        vec3(0.0, 1.7, 0.0),
        Shape {
            rounding: 0.05,
            ..round(ShapeKind::Cylinder, 0.18, 0.17)
        },
    );
    skin.add(
        2,
        Paint::Ribbon,
        vec3(0.0, 1.665, 0.0),
        round(ShapeKind::Cylinder, 0.19, 0.05),
    );
    for (side, arm, thigh) in [(1.0, 3, 7), (-1.0, 5, 9)] {
        skin.add(
            1,
            Paint::Denim,
            vec3(side * 0.11, 1.06, 0.0),
            block(vec3(0.05, 0.36, 0.34), 0.0),
        );
        skin.add(
            arm,
            Paint::Steel,
            vec3(side * 0.3, 1.13, 0.0),
            round(ShapeKind::Sphere, 0.085, 0.0),
        );
        skin.add(
            arm,
            Paint::Shell,
            vec3(side * 0.32, 1.01, 0.0),
            round(ShapeKind::Capsule, 0.06, 0.32),
        );
        skin.add(
            arm + 1,
            Paint::Steel,
            vec3(side * 0.33, 0.8, 0.0),
            round(ShapeKind::Capsule, 0.05, 0.3),
        );
        skin.add(
            arm + 1,
            Paint::Ribbon,
            vec3(side * 0.33, 0.66, 0.0),
            round(ShapeKind::Sphere, 0.075, 0.0),
        );
        skin.add(
            thigh,
            Paint::Denim,
            vec3(side * 0.12, 0.53, 0.0),
            round(ShapeKind::Capsule, 0.095, 0.46),
        );
        skin.add(
            thigh + 1,
            Paint::Steel,
            vec3(side * 0.12, 0.24, 0.0),
            round(ShapeKind::Capsule, 0.06, 0.38),
        );
        skin.add(
            thigh + 1,
            Paint::Leather,
            vec3(side * 0.12, 0.07, 0.04),
            block(vec3(0.17, 0.14, 0.29), 0.05),
        );
    }
    skin
}

const EYE_HEIGHT: f32 = 1.47;

fn face() -> Skin {
    let mut skin = Skin::default();
    for side in [1.0, -1.0] {
        skin.add(
            2,
            Paint::Glow,
            vec3(side * 0.075, EYE_HEIGHT, 0.185),
            round(ShapeKind::Capsule, 0.028, 0.085),
        );
    }
    for step in -3..=3 {
        skin.add(
            2,
            Paint::Glow,
            vec3(step as f32 * 0.016, 1.38, 0.2),
            block(vec3(0.017, 0.014, 0.01), 0.0),
        );
    }
    skin
}

/// The degrees by which a bone is turned, and how far the hips are lifted, when the clip is at this
/// angle of its round.
type Motion = fn(&str, f32) -> (Vec3, f32);

fn idle(bone: &str, phase: f32) -> (Vec3, f32) {
    let turn = match bone {
        "chest" => vec3(1.5 * phase.sin(), 0.0, 0.0),
        "head" => vec3(0.0, 14.0 * phase.sin(), 2.0 * phase.cos()),
        "arm.L" => vec3(0.0, 0.0, 6.0 + 2.0 * phase.sin()),
        "arm.R" => vec3(0.0, 0.0, -6.0 - 2.0 * phase.sin()),
        "forearm.L" | "forearm.R" => vec3(-10.0, 0.0, 0.0),
        _ => Vec3::ZERO,
    };
    (turn, 0.004 * (phase.cos() - 1.0))
}

fn walk(bone: &str, phase: f32) -> (Vec3, f32) {
    let side = if bone.ends_with(".R") { -1.0 } else { 1.0 };
    let (swing, lift) = (side * phase.sin(), (side * phase.cos()).max(0.0));
    let turn = match bone.split('.').next() {
        Some("hips") => vec3(0.0, -5.0 * swing, 0.0),
        Some("chest") => vec3(5.0, 11.0 * swing, 0.0),
        Some("head") => vec3(-3.0, -6.0 * swing, 0.0),
        Some("arm") => vec3(32.0 * swing, 0.0, 7.0 * side),
        Some("forearm") => vec3(-30.0 + 14.0 * swing, 0.0, 0.0),
        Some("thigh") => vec3(-30.0 * swing - 12.0 * lift, 0.0, 0.0),
        Some("shin") => vec3(6.0 + 52.0 * lift, 0.0, 0.0),
        _ => Vec3::ZERO,
    };
    (turn, 0.025 * ((2.0 * phase).cos() - 1.0))
}

fn wave(bone: &str, phase: f32) -> (Vec3, f32) {
    match bone {
        "arm.R" => (vec3(0.0, 0.0, -115.0), 0.0),
        "forearm.R" => (vec3(0.0, 0.0, -40.0 + 26.0 * (2.0 * phase).sin()), 0.0),
        "head" => (vec3(-4.0, 0.0, -7.0), 0.0),
        _ => idle(bone, phase),
    }
}

#[derive(Default)]
struct Glb {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

const BYTE: u32 = 5121;
const SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

impl Glb {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views
            .push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor<T: bytemuck::Pod>(
        &mut self,
        items: &[T],
        kind: &str,
        component: u32,
        mut rest: Value,
    ) -> usize {
        rest["bufferView"] = self.view(bytemuck::cast_slice(items)).into();
        rest["count"] = items.len().into();
        rest["type"] = kind.into();
        rest["componentType"] = component.into();
        self.accessors.push(rest);
        self.accessors.len() - 1
    }

    fn points(&mut self, points: &[Vec3]) -> usize {
        let [min, max] =
            [Vec3::min, Vec3::max].map(|further| points.iter().copied().reduce(further));
        self.accessor(points, "VEC3", FLOAT, json!({"min": min, "max": max}))
    }

    fn primitive(&mut self, skin: &Skin, material: usize) -> Value {
        let attributes = json!({
            "POSITION": self.points(&skin.positions),
            "NORMAL": self.points(&skin.normals),
            "TEXCOORD_0": self.accessor(&skin.uvs, "VEC2", FLOAT, json!({})),
            "JOINTS_0": self.accessor(&skin.joints, "VEC4", BYTE, json!({})),
            "WEIGHTS_0": self.accessor(&skin.weights, "VEC4", BYTE, json!({"normalized": true})),
        });
        json!({"attributes": attributes, "indices": self.accessor(&skin.indices, "SCALAR", SHORT, json!({})), "material": material})
    }

    fn clip(&mut self, name: &str, seconds: f32, motion: Motion) -> Value {
        let parts = (0..=KEYS).map(|key| key as f32 / KEYS as f32);
        let times: Vec<f32> = parts.clone().map(|part| part * seconds).collect();
        let input = self.accessor(
            &times,
            "SCALAR",
            FLOAT,
            json!({"min": [0], "max": [seconds]}),
        );
        let lifts: Vec<Vec3> = parts
            .clone()
            .map(|part| BONES[0].2 + Vec3::Y * motion("hips", part * TAU).1)
            .collect();
        let mut tracks = vec![(0, "translation", self.points(&lifts))];
        for (node, (bone, ..)) in BONES.iter().enumerate() {
            let turn = |part: f32| {
                Transform3d {
                    rotation: motion(bone, part * TAU).0,
                    ..Default::default()
                }
                .orientation()
            };
            tracks.push((
                node,
                "rotation",
                self.accessor(
                    &parts.clone().map(turn).collect::<Vec<_>>(),
                    "VEC4",
                    FLOAT,
                    json!({}),
                ),
            ));
        }
        let samplers: Value = tracks
            .iter()
            .map(|(.., output)| json!({"input": input, "output": output}))
            .collect();
        let channel = |((node, path, _), sampler): (&(usize, &str, usize), usize)| json!({"sampler": sampler, "target": {"node": node, "path": path}});
        json!({"name": name, "samplers": samplers, "channels": tracks.iter().zip(0..).map(channel).collect::<Value>()})
    }

    fn finish(self, mut document: Value) -> Vec<u8> {
        document["bufferViews"] = self.views.into();
        document["accessors"] = self.accessors.into();
        document["buffers"] = json!([{"byteLength": self.bytes.len()}]);
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let number = |count: usize| (count as u32).to_le_bytes();
        let length = number(28 + text.len() + self.bytes.len());
        [
            b"glTF",
            &number(2)[..],
            &length,
            &number(text.len()),
            b"JSON",
            &text,
            &number(self.bytes.len()),
            b"BIN\0",
            &self.bytes,
        ]
        .concat()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut glb, face) = (Glb::default(), face());
    let (body_part, mut face_part) = (glb.primitive(&body(), 0), glb.primitive(&face, 1));
    let blink = |at: &Vec3| {
        Vec3::Y
            * if at.y > 1.41 {
                (EYE_HEIGHT - at.y) * 0.85
            } else {
                0.0
            }
    };
    let smile = |at: &Vec3| {
        if at.y > 1.41 {
            Vec3::ZERO
        } else {
            vec3(at.x * 0.4, at.x * at.x * 11.0 - 0.012, 0.0)
        }
    };
    let morphs: [fn(&Vec3) -> Vec3; 2] = [blink, smile];
    face_part["targets"] = morphs
        .map(|morph| json!({"POSITION": glb.points(&face.positions.iter().map(morph).collect::<Vec<_>>())}))
        .into();

    let node = |(index, &(name, parent, place)): (usize, &(&str, usize, Vec3))| {
        let children: Vec<usize> = (1..BONES.len())
            .filter(|child| BONES[*child].1 == index)
            .collect();
        let mut node = json!({"name": name, "translation": if index == 0 { place } else { place - BONES[parent].2 }});
        if !children.is_empty() {
            node["children"] = children.into();
        }
        node
    };
    let meshes = [
        json!({"name": "body", "mesh": 0, "skin": 0}),
        json!({"name": "face", "mesh": 1, "skin": 0}),
    ];
    let nodes: Value = BONES.iter().enumerate().map(node).chain(meshes).collect();
    let binds = glb.accessor(
        &BONES.map(|(.., place)| Mat4::from_translation(-place)),
        "MAT4",
        FLOAT,
        json!({}),
    );
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::from_fn(PALETTE.len() as u32, 1, |x, _| PALETTE[x as usize].into())
        .write_to(&mut png, image::ImageFormat::Png)?;
    let painted =
        json!({"baseColorTexture": {"index": 0}, "metallicFactor": 0, "roughnessFactor": 0.75});
    let document = json!({
        "asset": {"version": "2.0", "generator": "Trowel"},
        "scene": 0,
        "scenes": [{"nodes": [0, BONES.len(), BONES.len() + 1]}],
        "nodes": nodes,
        "meshes": [{"primitives": [body_part]}, {"primitives": [face_part], "extras": {"targetNames": ["blink", "smile"]}}],
        "skins": [{"joints": (0..BONES.len()).collect::<Vec<_>>(), "inverseBindMatrices": binds}],
        "animations": [glb.clip("idle", 4.0, idle), glb.clip("walk", 0.8, walk), glb.clip("wave", 1.2, wave)],
        "materials": [
            {"pbrMetallicRoughness": painted},
            {"pbrMetallicRoughness": painted, "emissiveFactor": [0.7, 0.7, 0.7], "emissiveTexture": {"index": 0}},
        ],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"magFilter": 9728}],
        "images": [{"bufferView": glb.view(png.get_ref()), "mimeType": "image/png"}],
    });
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/assets/samples/script/models/gardener.glb"
    );
    Ok(std::fs::write(path, glb.finish(document))?)
}

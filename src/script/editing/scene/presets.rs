//! The ready-made entities that the Add menu offers.

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::script::model::edits::{snapped, spelled};
use crate::tr;

pub(super) const STARTER_TILES: &str = "trowel:tiles.png";

pub(crate) struct Preset {
    /// The name of what it adds, and the end of the Fluent key of its label.
    name: &'static str,
    pub is_spatial: bool,
    components: Value,
}

/// What the user is looking at, which decides where a new entity goes.
pub(crate) struct Viewpoint {
    /// The middle of the 2D canvas.
    pub centre: Vec2,
    /// The point that the 3D canvas turns about.
    pub target: Vec3,
    /// The surface in the middle of the 3D canvas, if there is one.
    pub surface: Option<Vec3>,
    /// The position of the 3D canvas's camera.
    pub eye: Vec3,
    /// That camera's rotation, in degrees.
    pub rotation: Vec3,
}

impl Preset {
    /// The first is the empty entity.
    pub fn all(is_spatial: bool) -> impl Iterator<Item = Self> {
        let presets = if is_spatial {
            spatial_presets()
        } else {
            flat_presets()
        };
        presets.into_iter().map(move |(name, components)| Self {
            name,
            is_spatial,
            components,
        })
    }

    pub fn label(&self) -> String {
        tr!(&format!("scene-preset-{}", self.name))
    }

    /// Whether it is the floor that a 3D scene is built on.
    pub(crate) fn is_ground(&self) -> bool {
        self.name == "ground"
    }

    fn has(&self, component: &str) -> bool {
        self.components.get(component).is_some()
    }

    pub(super) fn entity(&self, viewpoint: &Viewpoint) -> Value {
        let mut entity = json!({"name": self.name});
        let centre = viewpoint.centre.round();
        if !self.is_spatial {
            let at = if self.has("tilemap") {
                Vec2::ZERO
            } else {
                centre
            };
            entity["transform"] = json!({"position": [at.x, at.y]});
        } else if !self.has("navmesh") {
            entity["transform3d"] = self.transform3d(viewpoint);
        }
        for (key, component) in self.components.as_object().into_iter().flatten() {
            if key != "transform3d" {
                entity[key] = component.clone();
            }
        }
        if let Some(path) = entity.get_mut("path_mover") {
            path["points"] = json!([[centre.x, centre.y], [centre.x + 48.0, centre.y]]);
        }
        entity
    }

    /// Puts it on what is in the middle of the canvas. A camera takes the canvas's view.
    fn transform3d(&self, viewpoint: &Viewpoint) -> Value {
        let rounded = |vector: Vec3| spelled(vector.map(|part| snapped(part, 0.1)));
        if self.has("camera3d") {
            return json!({"position": rounded(viewpoint.eye), "rotation": rounded(viewpoint.rotation)});
        }
        let surface = viewpoint.surface.filter(|_| !self.is_ground());
        let ground = surface.unwrap_or(viewpoint.target.with_y(0.0));
        let mut transform = self
            .components
            .get("transform3d")
            .cloned()
            .unwrap_or(json!({}));
        let height = transform["position"][1].as_f64().unwrap_or_default() as f32;
        transform["position"] = rounded(ground + Vec3::Y * height);
        transform
    }
}

/// The shapes that the tiles of [`STARTER_TILES`] are drawn with.
pub(super) fn starter_shapes() -> Value {
    json!({"2": "slope_r", "3": "slope_l", "4": "one_way", "5": "slope_r_low", "6": "slope_r_high", "7": "none"})
}

fn flat_presets() -> Vec<(&'static str, Value)> {
    let tile =
        |x: u32, y: u32| json!({"texture": STARTER_TILES, "source": [x * 16, y * 16, 16, 16]});
    vec![
        ("entity", json!({})),
        ("sprite", json!({"sprite": tile(0, 2)})),
        (
            "tilemap",
            json!({"tilemap": {"tileset": STARTER_TILES, "shapes": starter_shapes()}, "collider": {"shape": "tiles"}}),
        ),
        ("wall", json!({"collider": {"size": [48, 16]}})),
        (
            "trigger",
            json!({"collider": {"size": [32, 32], "trigger": true}}),
        ),
        (
            "lift",
            json!({"sprite": tile(6, 2), "collider": {"size": [16, 6], "offset": [0, -5]}, "path_mover": {}}),
        ),
        ("emitter", json!({"emitter": {"rate": 30, "size_start": 4}})),
        ("light", json!({"light": {}})),
        ("camera", json!({"camera": {"zoom": 3}})),
    ]
}

/// The positions here are heights above the ground.
fn spatial_presets() -> Vec<(&'static str, Value)> {
    let above = |metres: f32| json!({"position": [0, metres, 0]});
    let grass = json!([0.42, 0.58, 0.36, 1]);
    let stone = json!([0.72, 0.7, 0.66, 1]);
    let toy = json!([0.9, 0.38, 0.3, 1]);
    let gardener = json!({"model": "trowel:gardener.glb", "anim": "idle"});
    vec![
        ("entity", json!({})),
        (
            "ground",
            json!({"transform3d": {"position": [0, -0.5, 0], "scale": [20, 1, 20]}, "shape3d": {"kind": "box", "color": grass}, "body3d": {}}),
        ),
        (
            "block",
            json!({"transform3d": above(0.5), "shape3d": {"kind": "box", "color": stone}, "body3d": {}}),
        ),
        (
            "ball",
            json!({"transform3d": above(2.0), "shape3d": {"color": toy}, "body3d": {"shape": "sphere", "motion": "dynamic"}}),
        ),
        ("model", json!({"model3d": gardener})),
        ("character", json!({"model3d": gardener, "character3d": {}})),
        ("lamp", json!({"transform3d": above(2.5), "light3d": {}})),
        ("camera3d", json!({"camera3d": {}})),
        ("navmesh", json!({"navmesh": {}})),
        (
            "agent",
            json!({"model3d": gardener, "character3d": {}, "nav_agent": {}}),
        ),
        ("link", json!({"nav_link": {}})),
    ]
}

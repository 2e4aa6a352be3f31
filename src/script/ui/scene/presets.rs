//! The menu that adds an entity.

use egui::{Popup, Ui};
use glam::Vec3;
use rapier3d::parry::query::Ray;
use serde_json::{Value, json};

use super::commands::ADD;
use super::gizmo::{snapped, spelled};
use super::{SceneEditor, Tool};
use crate::commands::CommandState;
use crate::tr;
use crate::widgets::controls;

/// In metres.
const DROP_HEIGHT: f32 = 2.5;

/// Each is also the name of what it adds.
fn flat_presets() -> Vec<(&'static str, Value)> {
    let tile =
        |x: u32, y: u32| json!({"texture": "trowel:tiles.png", "source": [x * 16, y * 16, 16, 16]});
    let shapes = json!({"2": "slope_r", "3": "slope_l", "4": "one_way", "5": "slope_r_low", "6": "slope_r_high", "7": "none"});
    vec![
        ("entity", json!({})),
        ("sprite", json!({"sprite": tile(0, 2)})),
        (
            "tilemap",
            json!({"tilemap": {"tileset": "trowel:tiles.png", "shapes": shapes}, "collider": {"shape": "tiles"}}),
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

/// A position is that above the ground.
fn spatial_presets() -> Vec<(&'static str, Value)> {
    let above = |metres: f32| json!({"position": [0, metres, 0]});
    let (grass, stone, toy) = (
        json!([0.42, 0.58, 0.36, 1]),
        json!([0.72, 0.7, 0.66, 1]),
        json!([0.9, 0.38, 0.3, 1]),
    );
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

impl SceneEditor {
    pub(super) fn add_menu_ui(&mut self, ui: &mut Ui) {
        let button = controls::command_icon_button(ui, &ADD, CommandState::Enabled);
        let is_asked = std::mem::take(&mut self.wants_add_menu);
        let menu = Popup::menu(&button);
        if is_asked {
            menu.open_memory(egui::SetOpenCommand::Bool(true))
        } else {
            menu
        }
        .show(|ui| {
            let is_spatial = self.space.is_shown;
            self.presets_ui(ui, is_spatial);
            ui.separator();
            ui.menu_button(
                tr!(if is_spatial {
                    "scene-presets-2d"
                } else {
                    "scene-presets-3d"
                }),
                |ui| self.presets_ui(ui, !is_spatial),
            );
        });
    }

    fn presets_ui(&mut self, ui: &mut Ui, is_spatial: bool) {
        for (name, parts) in if is_spatial {
            spatial_presets()
        } else {
            flat_presets()
        } {
            let row = ui.button(tr!(&format!("scene-preset-{name}")));
            (name == "entity" && ui.memory(|memory| memory.focused().is_none()))
                .then(|| row.request_focus());
            if row.clicked() {
                let mut entity = json!({"name": name});
                if is_spatial {
                    self.place_in_space(&mut entity, &parts)
                } else {
                    self.place_flat(&mut entity)
                }
                let others = parts
                    .as_object()
                    .into_iter()
                    .flatten()
                    .filter(|(key, _)| *key != "transform3d");
                others.for_each(|(key, part)| entity[key] = part.clone());
                self.add_preset(entity, is_spatial);
                ui.close();
            }
        }
    }

    fn place_flat(&self, entity: &mut Value) {
        let at = if entity["name"] == "tilemap" {
            egui::Pos2::ZERO
        } else {
            self.camera.centre.round()
        };
        entity["transform"] = json!({"position": [at.x, at.y]});
    }

    /// On what is in the middle of the canvas. A camera takes the canvas's own view.
    fn place_in_space(&self, entity: &mut Value, parts: &Value) {
        let (orbit, rounded) = (self.space.orbit, |vector: Vec3| {
            spelled(vector.map(|own| snapped(own, 0.1)))
        });
        let hit = self
            .viewport
            .zip(self.still.as_ref())
            .and_then(|(viewport, still)| {
                let ray = orbit.ray(viewport, viewport.center());
                // Seen from above, so that a hit on the side of a block puts the new one on top of
                // it.
                let reach = still.pick(ray)?.1;
                let from_above = Ray::new(
                    ray.point_at(reach + 0.1) + Vec3::Y * DROP_HEIGHT,
                    Vec3::NEG_Y,
                );
                let (hit, top) = (
                    ray.point_at(reach),
                    still.pick(from_above).map(|own| from_above.point_at(own.1)),
                );
                top.filter(|top| top.y > hit.y + 0.05).or(Some(hit))
            });
        let ground = hit
            .filter(|_| entity["name"] != "ground")
            .unwrap_or(orbit.target.with_y(0.0));
        let mut transform = parts.get("transform3d").cloned().unwrap_or(json!({}));
        transform["position"] = rounded(
            ground + Vec3::Y * transform["position"][1].as_f64().unwrap_or_default() as f32,
        );
        if parts.get("camera3d").is_some() {
            transform = json!({"position": rounded(orbit.lens().position), "rotation": rounded(Vec3::new(-orbit.pitch, orbit.yaw, 0.0))});
        }
        parts
            .get("navmesh")
            .is_none()
            .then(|| entity["transform3d"] = transform);
    }

    fn add_preset(&mut self, mut entity: Value, is_spatial: bool) {
        if let Some(path) = entity.get_mut("path_mover") {
            let at = self.camera.centre.round();
            path["points"] = json!([[at.x, at.y], [at.x + 48.0, at.y]]);
        }
        if !self.showing.is_empty() {
            entity["scene"] = self.showing.clone().into();
        }
        self.tool = if entity.get("tilemap").is_some() {
            Tool::Paint
        } else {
            Tool::Select
        };
        self.space.is_framed &= entity["name"] != "ground";
        self.add(ADD.label(), vec![entity.into()]);
        self.space.is_shown = is_spatial;
    }
}

//! Placed entities as objects, with their fields as properties.

use std::path::Path;

use glam::Vec2;
use serde_json::{Value, json};

use super::{Exporter, Placed, components_of, number, property};
use crate::document::Problem;
use crate::stage::scene::{Blueprint, REFERENCE_KEY};
use crate::stage::world::collision::{Collider, ColliderShape};
use crate::stage::world::{Transform, heading};

/// Whether the engine makes the same of a shape on a solid layer.
pub(super) fn is_plain_obstacle(entity: &Blueprint) -> bool {
    let is_plain = |collider: &Collider| {
        let Collider {
            shape,
            size,
            radius,
            offset,
            ..
        } = *collider;
        shape != ColliderShape::Tiles
            && *collider
                == Collider {
                    shape,
                    size,
                    radius,
                    offset,
                    ..Collider::default()
                }
    };
    entity.collider.as_ref().is_some_and(is_plain) && components_of(entity).len() == 1
}

/// What the host should register its builder under: `coin` for `coin3`.
fn type_of(entity: &Blueprint) -> String {
    let stem = entity
        .name
        .trim_end_matches(|letter: char| letter.is_ascii_digit() || " _-".contains(letter));
    let script = entity
        .script
        .as_ref()
        .and_then(|script| Path::new(&script.path).file_stem()?.to_str());
    if stem.is_empty() {
        script.unwrap_or_default()
    } else {
        stem
    }
    .to_owned()
}

impl Exporter<'_> {
    pub(super) fn object(&mut self, Placed { id, entity, at }: Placed) -> Result<Value, Problem> {
        let mut properties = self.fields_of(entity);
        let mut object = json!({"id": id, "name": entity.name, "type": type_of(entity), "visible": true,
            "width": 0, "height": 0, "rotation": number(at.rotation)});
        let mut anchor = at.position;
        let mut carried = vec!["script"];
        let path = entity
            .path_mover
            .as_ref()
            .filter(|path| path.points.len() > 1);
        if let Some(path) = path {
            let point = |point: &Vec2| {
                let local = Transform { scale: 1.0, ..at }.to_local(*point);
                json!({"x": number(local.x), "y": number(local.y)})
            };
            object[if path.r#loop { "polygon" } else { "polyline" }] =
                path.points.iter().map(point).collect();
            properties.extend(
                [("speed", path.speed), ("wait", path.wait)]
                    .map(|(name, value)| property(name, "float", number(value))),
            );
            carried.push("path_mover");
        } else if let Some(tile) = self.tile_showing(entity)?.filter(|_| at.scale > 0.0) {
            let size = self.grid * at.scale;
            anchor += heading(at.rotation).rotate(size * Vec2::new(-0.5, 0.5));
            object["gid"] = tile.into();
            object["width"] = number(size.x);
            object["height"] = number(size.y);
            object["visible"] = entity
                .sprite
                .as_ref()
                .is_some_and(|sprite| sprite.visible)
                .into();
            if entity
                .sprite
                .as_ref()
                .is_some_and(|sprite| sprite.tint == [1.0; 4])
            {
                carried.push("sprite");
            }
        } else {
            object["point"] = true.into();
        }
        if at.scale != 1.0 && object.get("gid").is_none() {
            self.losses.add("map-lost-scale", &entity.name);
        }
        let mut lost = components_of(entity);
        lost.retain(|component| !carried.contains(&&**component));
        if !lost.is_empty() {
            self.losses.add(
                "map-lost-components",
                format!("{} ({})", type_of(entity), lost.join(" ")),
            );
        }
        object["x"] = number(anchor.x);
        object["y"] = number(anchor.y);
        object["properties"] = properties.into();
        Ok(object)
    }

    /// Its script, and those fields of `self` that Tiled has a type for.
    fn fields_of(&mut self, entity: &Blueprint) -> Vec<Value> {
        let Some(script) = &entity.script else {
            return Vec::new();
        };
        let mut properties = Vec::new();
        for (name, text) in [("script", &script.path), ("save_id", &script.save_id)] {
            if !text.is_empty() && !script.fields.contains_key(name) {
                properties.push(property(name, "string", &**text));
            }
        }
        if !script.path.is_empty() {
            self.losses.add("map-lost-scripts", &script.path);
        }
        for (name, value) in &script.fields {
            let referred = value[REFERENCE_KEY]
                .as_str()
                .and_then(|name| self.ids.get(name));
            match value {
                Value::Bool(flag) => properties.push(property(name, "bool", *flag)),
                Value::String(text) => properties.push(property(name, "string", &**text)),
                Value::Number(number) => {
                    let is_whole = number
                        .as_f64()
                        .is_some_and(|number| number == f64::from(number as i32));
                    properties.push(property(
                        name,
                        if is_whole { "int" } else { "float" },
                        value.clone(),
                    ));
                }
                _ if let Some(&id) = referred => {
                    properties.push(property(name, "object", id));
                    self.losses
                        .add("map-lost-references", format!("{}.{name}", entity.name));
                }
                _ => self
                    .losses
                    .add("map-lost-fields", format!("{}.{name}", entity.name)),
            }
        }
        properties
    }
}

pub(super) fn obstacle(Placed { id, entity, at }: Placed) -> Option<Value> {
    let collider = entity.collider.as_ref()?;
    let bounds = collider.bounds(at);
    Some(json!({
        "id": id, "name": entity.name, "type": "", "visible": true, "rotation": 0,
        "x": number(bounds.min.x), "y": number(bounds.min.y),
        "width": number(bounds.size().x), "height": number(bounds.size().y),
        "ellipse": collider.shape == ColliderShape::Circle,
    }))
}

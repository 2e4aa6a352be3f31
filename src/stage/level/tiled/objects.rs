//! Where the engine puts an object of a Tiled map, and what it gives it.

use glam::{Vec2, vec2};

use super::{Inherited, MapReader, properties_of, schema};
use crate::stage::level::Object;
use crate::stage::world::lattice::Lattice;
use crate::stage::world::{Transform, heading};

impl MapReader<'_, '_> {
    /// `None` for one that the engine skips.
    pub(super) fn object(
        &mut self,
        stated: &schema::Object,
        layer: Inherited,
        draw_layer: i32,
    ) -> Option<Object> {
        let mut object = Object {
            id: stated.id.to_string(),
            name: stated.name.clone(),
            type_name: if stated.r#type.is_empty() {
                &stated.class
            } else {
                &stated.r#type
            }
            .clone(),
            size: vec2(stated.width, stated.height),
            is_ellipse: stated.ellipse,
            is_closed: stated.polygon.is_some(),
            properties: properties_of(&stated.properties),
            ..Object::default()
        };
        let points = stated.polygon.iter().chain(&stated.polyline).flatten();
        object.points = points.map(|point| vec2(point.x, point.y)).collect();
        if let Some(template) = &stated.template {
            self.reading.warn("map-object-template", template);
        }
        if stated.text.is_some() {
            self.reading.warn("map-object-text", object.label());
        }
        let tile = stated.gid as u32;
        let mut anchor = vec2(stated.x, stated.y);
        let mut to_centre = match () {
            // A tile stands on its bottom left corner.
            () if tile != 0 => object.size * vec2(0.5, -0.5),
            () if stated.point || !object.points.is_empty() => Vec2::ZERO,
            () => object.size / 2.0,
        };
        if let Some(Lattice::Isometric { cell }) = self.lattice {
            if stated.ellipse || stated.rotation != 0.0 {
                self.reading.warn("map-object-skipped", object.label());
                return None;
            }
            anchor = project(anchor, cell) + vec2(self.row_count * cell.x / 2.0, 0.0);
            to_centre = if tile != 0 {
                to_centre.with_x(0.0)
            } else {
                Vec2::ZERO
            };
            if tile == 0 {
                project_outline(&mut object, cell);
            }
        }
        object.transform = Transform {
            position: layer.offset + anchor + heading(stated.rotation).rotate(to_centre),
            rotation: stated.rotation,
            scale: 1.0,
        };
        if tile != 0 {
            self.give_tile(&mut object, tile);
        }
        if let Some(sprite) = &mut object.sprite {
            sprite.layer = draw_layer;
            sprite.visible = layer.is_visible && stated.visible != Some(false);
        }
        Some(object)
    }

    fn give_tile(&mut self, object: &mut Object, tile: u32) {
        object.sprite = self.tilesets.sprite(tile);
        if object.type_name.is_empty() && self.tilesets.is_described(tile) {
            self.reading.warn("map-object-inherits", object.label());
        }
        let Some(sprite) = &object.sprite else {
            return self.reading.warn("map-object-stray-tile", object.label());
        };
        let stretch = object.size / Vec2::from_slice(&sprite.source[2..]);
        if stretch.is_finite() && stretch.x > 0.0 {
            object.transform.scale = stretch.x;
            if (stretch.x - stretch.y).abs() > 0.01 {
                self.reading.warn("map-object-stretched", object.label());
            }
        }
    }
}

/// An isometric map counts both axes in cell heights, along the sides of its cells.
fn project(point: Vec2, cell: Vec2) -> Vec2 {
    vec2(point.x - point.y, point.x + point.y) / cell.y * cell / 2.0
}

/// A rectangle becomes the diamond that it covers.
fn project_outline(object: &mut Object, cell: Vec2) {
    if object.has_area() {
        object.points = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
            .map(|corner| corner * object.size)
            .into();
        object.is_closed = true;
    }
    for point in &mut object.points {
        *point = project(*point, cell);
    }
    let points = || object.points.iter().copied();
    if let Some((least, most)) = points().reduce(Vec2::min).zip(points().reduce(Vec2::max)) {
        object.size = most - least;
    }
}

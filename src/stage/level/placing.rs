//! The entities that a level gives in one scene. Each is a blueprint, so that it follows a change of
//! the level or of its template as the scene's own entities follow their edits.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::Vec2;
use serde_json::{Value, json};

use super::{Content, Layer, Level, OBJECT_FIELD, Object, is_solid_name};
use crate::document::{Place, Problem};
use crate::stage::roster::Roster;
use crate::stage::scene::{Blueprint, Scene};
use crate::stage::world::collision::{Collider, ColliderShape};
use crate::stage::world::{Entity, MOST_GENERATIONS, Transform, World};
use crate::tr;

/// A property of one of these names cannot become a field of `self`.
const TAKEN_FIELDS: [&str; 2] = ["entity", OBJECT_FIELD];
/// A layer with one of these in its name, such as `Wall_shadows`, is hardly meant to block.
const SCENERY_WORDS: [&str; 5] = ["shadow", "back", "bg", "deco", "paper"];

#[derive(Default)]
pub struct Placed {
    /// Each has a name of its own, and comes after its parent.
    pub blueprints: Vec<Arc<Blueprint>>,
    /// The other names by which a blueprint can be found, each with its index. Of two that are the same,
    /// the earlier counts: objects by name, then objects by type, and then tile layers.
    pub names: Vec<(String, usize)>,
    /// Those that depend on the scene.
    pub problems: Vec<Problem>,
}

impl Placed {
    /// What the world finds them by, once the blueprints have been made.
    pub(in crate::stage) fn entities_by_name(&self, world: &World) -> HashMap<String, Vec<Entity>> {
        let mut found: HashMap<String, Vec<Entity>> = HashMap::new();
        for (name, index) in &self.names {
            let entity = world.names.get(&self.blueprints[*index].name);
            found.entry(name.clone()).or_default().extend(entity);
        }
        found
    }
}

/// A template and all below it. Each comes after its parent, whose place in this list it holds.
type Family<'a> = Vec<(&'a Blueprint, Option<usize>)>;

struct Placer<'a> {
    scene: &'a Scene,
    placed: Placed,
    types: Vec<(String, usize)>,
    layer_names: Vec<(String, usize)>,
    /// How many blueprints have wanted each name.
    name_counts: HashMap<String, usize>,
    families: HashMap<&'a str, Family<'a>>,
    /// How many objects there are of each type that has no template.
    bare_types: BTreeMap<String, usize>,
}

pub fn place(level: &Level, scene: &Scene) -> Placed {
    let roster = Roster::of(scene);
    let mut placer = Placer {
        scene,
        placed: Placed::default(),
        types: Vec::new(),
        layer_names: Vec::new(),
        name_counts: HashMap::new(),
        families: families_in(scene, &roster),
        bare_types: BTreeMap::new(),
    };
    for layer in &level.layers {
        placer.add_layer(layer);
    }
    placer.finish(level)
}

fn families_in<'a>(scene: &'a Scene, roster: &'a Roster) -> HashMap<&'a str, Family<'a>> {
    let mut families = HashMap::new();
    for template in scene.entities.iter().filter(|entity| entity.template) {
        let mut family: Family = vec![(template, None)];
        let mut next = 0;
        // A name that is used twice can make a loop of parents.
        while next < family.len() && family.len() <= scene.entities.len() + MOST_GENERATIONS {
            let below = roster.children_of(&family[next].0.name).iter();
            let below = below.filter(|child| child.name != template.name);
            family.extend(below.map(|child| (&**child, Some(next))));
            next += 1;
        }
        families.entry(&*template.name).or_insert(family);
    }
    families.remove("");
    families
}

impl Placer<'_> {
    fn warn(&mut self, message: String) {
        let problem = Problem::warning("map-ignored", Place::WholeFile, message);
        // Objects of one kind tend to come in a row.
        if self.placed.problems.last() != Some(&problem) {
            self.placed.problems.push(problem);
        }
    }

    /// Gives it a name that no other has, and returns its index.
    fn add(&mut self, mut blueprint: Blueprint, name: String) -> usize {
        let count = self.name_counts.entry(name.clone()).or_default();
        *count += 1;
        blueprint.name = if *count == 1 {
            name
        } else {
            format!("{name} ({count})")
        };
        blueprint.template = false;
        blueprint.scene.clone_from(&self.scene.level_options.scene);
        let index = self.placed.blueprints.len();
        self.placed.blueprints.push(blueprint.into());
        index
    }

    fn draw_layer(&self, within_level: i32) -> i32 {
        within_level.saturating_add(self.scene.level_options.layer_base)
    }

    fn add_layer(&mut self, layer: &Layer) {
        let options = &self.scene.level_options;
        let is_solid = layer.is_solid(options);
        if options.solid_layers.is_empty() && is_solid_name(&layer.name) {
            let name = layer.name.to_ascii_lowercase();
            let is_scenery = SCENERY_WORDS.iter().any(|word| name.contains(word));
            match layer.solid {
                Some(false) => self.warn(tr!("map-solid-by-name", name = &layer.name)),
                None if is_scenery && !layer.tiles().is_empty() => {
                    self.warn(tr!("map-solid-scenery", name = &layer.name));
                }
                _ => {}
            }
        }
        let name = format!("{} #layer", layer.name);
        match &layer.content {
            Content::Tiles(all) => {
                for tiles in all {
                    let mut map = tiles.map.clone();
                    map.layer = self.draw_layer(map.layer);
                    let is_square = map.lattice().is_none();
                    if is_solid && !is_square {
                        self.warn(tr!("map-solid-not-square", name = &layer.name));
                    }
                    let blocks = is_solid && is_square && !tiles.is_only_looks;
                    let blueprint = Blueprint {
                        transform: Some(Transform::at(tiles.origin)),
                        collider: blocks.then(|| Collider {
                            shape: ColliderShape::Tiles,
                            ..Collider::default()
                        }),
                        tilemap: Some(map),
                        ..Blueprint::default()
                    };
                    let index = self.add(blueprint, name.clone());
                    self.layer_names.push((layer.name.clone(), index));
                }
            }
            Content::Objects(objects) => {
                for object in objects {
                    self.add_object(object, is_solid);
                }
            }
            Content::Picture(corner, sprite) => {
                let mut sprite = sprite.clone();
                sprite.layer = self.draw_layer(sprite.layer);
                let blueprint = Blueprint {
                    transform: Some(Transform::at(*corner)),
                    sprite: Some(sprite),
                    ..Blueprint::default()
                };
                let index = self.add(blueprint, name);
                self.layer_names.push((layer.name.clone(), index));
            }
        }
    }

    fn add_object(&mut self, object: &Object, is_solid: bool) {
        let family = self
            .families
            .get(&*object.type_name)
            .cloned()
            .unwrap_or_default();
        let mut blueprint = match family.first() {
            Some((template, _)) => self.made_from(template, object),
            None => self.bare(object, is_solid),
        };
        if blueprint.sprite.is_none() {
            blueprint.sprite.clone_from(&object.sprite);
            if let Some(sprite) = &mut blueprint.sprite {
                sprite.layer = self.draw_layer(sprite.layer);
            }
        }
        // Its own name is no part of this, so that renaming it in the editor keeps it alive.
        let root = self.add(blueprint, format!("{} #{}", object.type_name, object.id));
        self.placed.names.push((object.name.clone(), root));
        self.types.push((object.type_name.clone(), root));
        for (child, parent) in family.into_iter().skip(1) {
            let parent = &self.placed.blueprints[root + parent.unwrap_or_default()].name;
            let name = format!("{parent}/{}", child.name);
            let child = Blueprint {
                parent: parent.clone(),
                ..child.clone()
            };
            self.add(child, name);
        }
    }

    /// What the host's builder for the object's type would make.
    fn made_from(&mut self, template: &Blueprint, object: &Object) -> Blueprint {
        let mut blueprint = Blueprint {
            parent: String::new(),
            ..template.clone()
        };
        let turn_and_scale = Transform {
            position: Vec2::ZERO,
            ..template.transform.unwrap_or_default()
        };
        let transform = *blueprint
            .transform
            .insert(object.transform.carry(turn_and_scale));
        if let Some(script) = &mut blueprint.script {
            for (name, value) in &object.properties {
                if TAKEN_FIELDS.contains(&&**name) {
                    self.warn(tr!(
                        "map-field-taken",
                        name = object.label(),
                        property = name
                    ));
                } else if !value.is_null() {
                    script.fields.insert(name.clone(), as_plain_data(value));
                }
            }
            script
                .fields
                .insert(OBJECT_FIELD.to_owned(), description_of(object));
        }
        if let Some(collider) = blueprint.collider.as_mut().filter(|_| object.has_area()) {
            let size = object.size / transform.scale;
            if collider.size == Vec2::ZERO {
                collider.size = size;
            }
            if collider.radius == 0.0 {
                collider.radius = size.max_element() / 2.0;
            }
        }
        if let Some(path) = blueprint
            .path_mover
            .as_mut()
            .filter(|_| !object.points.is_empty())
        {
            let property = |name| object.properties.get(name);
            let number = |name| {
                property(name)
                    .and_then(Value::as_f64)
                    .map(|number| number as f32)
            };
            path.points = object
                .points
                .iter()
                .map(|point| object.transform.to_world(*point))
                .collect();
            path.speed = number("speed").unwrap_or(path.speed);
            path.wait = number("wait").unwrap_or(path.wait);
            path.r#loop = property("loop")
                .and_then(Value::as_bool)
                .unwrap_or(path.r#loop || object.is_closed);
        }
        blueprint
    }

    /// What the engine makes of an object that no builder is registered for.
    fn bare(&mut self, object: &Object, is_solid: bool) -> Blueprint {
        let blocks = is_solid && object.has_area();
        if is_solid && !object.points.is_empty() {
            self.warn(tr!("map-polygon-not-solid", name = object.label()));
        } else if blocks && !object.is_ellipse && object.transform.rotation % 180.0 != 0.0 {
            self.warn(tr!("map-collider-not-turned", name = object.label()));
        }
        if !object.type_name.is_empty() && !blocks {
            *self.bare_types.entry(object.type_name.clone()).or_default() += 1;
        }
        Blueprint {
            transform: Some(object.transform),
            collider: blocks.then(|| Collider {
                shape: if object.is_ellipse {
                    ColliderShape::Circle
                } else {
                    ColliderShape::Box
                },
                size: object.size,
                radius: object.size.max_element() / 2.0,
                ..Collider::default()
            }),
            ..Blueprint::default()
        }
    }

    fn finish(mut self, level: &Level) -> Placed {
        let scene = self.scene;
        for name in &scene.level_options.solid_layers {
            if level.layers.iter().all(|layer| layer.name != *name) {
                self.warn(tr!("map-no-such-layer", name = name));
            }
        }
        let is_same = |colour: [f32; 4]| {
            (0..3).all(|part| (colour[part] - scene.clear_color[part]).abs() < 0.01)
        };
        if level.background.is_some_and(|colour| !is_same(colour)) {
            let problem =
                Problem::warning("map-background", Place::WholeFile, tr!("map-background"));
            self.placed.problems.push(problem);
        }
        for (name, count) in self.bare_types {
            let is_entity = scene.named(&name).is_some();
            let key = if is_entity {
                "map-not-a-template"
            } else {
                "map-no-template"
            };
            let message = tr!(key, name = name, count = count);
            self.placed
                .problems
                .push(Problem::note("map-no-template", Place::WholeFile, message));
        }
        self.placed
            .names
            .extend(self.types.into_iter().chain(self.layer_names));
        self.placed.names.retain(|(name, _)| !name.is_empty());
        self.placed
    }
}

/// In a scene's values, a key that begins with `$` or `#` has a meaning. In a level it has none.
pub(super) fn as_plain_data(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(as_plain_data).collect(),
        Value::Object(members) => (members.iter())
            .map(|(key, member)| {
                let escape = if key.starts_with(['$', '#']) { "$" } else { "" };
                (format!("{escape}{key}"), as_plain_data(member))
            })
            .collect(),
        _ => value.clone(),
    }
}

fn description_of(object: &Object) -> Value {
    let vector = |vector: &Vec2| json!({"$vec2": vector});
    json!({
        "name": object.name,
        "type": object.type_name,
        "size": vector(&object.size),
        "points": object.points.iter().map(vector).collect::<Value>(),
        "ellipse": object.is_ellipse,
        "closed": object.is_closed,
    })
}

//! Reads the tree of a scene file alongside the descriptions of its fields.

use crate::document::json::Node;
use crate::stage::fields::{Field, Kind, Named};
use crate::stage::scene::REFERENCE_KEYS;

pub(crate) enum Found<'a> {
    /// A key that no field has.
    UnknownKey(&'a str),
    /// The name of something else in the scene, in a field of its own or inside a Lua value.
    Name(Named, &'a str),
    /// A path, or any other text that the user is free to choose.
    Text(&'a str),
    /// The lines of a host function.
    Code(&'a [Node]),
    /// What the user has called an entry of a table. It is found after all that the entry holds.
    EntryName(&'a str),
}

/// Goes through the scene's settings or through one entity, whichever `fields` describes. `visit`
/// is given each find with the path to it from `node`.
pub(crate) fn walk<'a>(
    node: &'a Node,
    fields: &'static [Field],
    visit: &mut dyn FnMut(&[String], Found<'a>),
) {
    Walker {
        path: Vec::new(),
        visit,
    }
    .enter(node, Kind::Group(fields));
}

struct Walker<'a, 'v> {
    path: Vec<String>,
    visit: &'v mut dyn FnMut(&[String], Found<'a>),
}

impl<'a> Walker<'a, '_> {
    fn enter(&mut self, node: &'a Node, kind: Kind) {
        match (kind, node) {
            (Kind::Name(named), Node::Text(name)) if !name.is_empty() => {
                (self.visit)(&self.path, Found::Name(named, name));
            }
            (Kind::Text | Kind::File(_) | Kind::Lua, Node::Text(text)) => {
                (self.visit)(&self.path, Found::Text(text));
            }
            (Kind::Code, Node::List(lines)) => (self.visit)(&self.path, Found::Code(lines)),
            (Kind::Group(fields) | Kind::Component(fields, _), Node::Object(_, members)) => {
                for (key, member) in members.iter() {
                    match Field::find(fields, key) {
                        Some(field) => self.step(key, member, field.kind),
                        None => (self.visit)(&self.path, Found::UnknownKey(key)),
                    }
                }
            }
            (Kind::Table { item, .. }, Node::Object(_, members)) => {
                for (key, member) in members.iter() {
                    self.step(key, member, *item);
                    (self.visit)(&self.path, Found::EntryName(key));
                }
            }
            (Kind::Lua, Node::Object(_, members)) => {
                for (key, member) in members.iter() {
                    let is_reference =
                        REFERENCE_KEYS.contains(&key.as_str()) && matches!(member, Node::Text(_));
                    let kind = if is_reference {
                        Kind::Name(Named::Entity)
                    } else {
                        Kind::Lua
                    };
                    self.step(key, member, kind);
                }
            }
            (Kind::List { item, .. }, Node::List(items)) => self.enter_each(items, *item),
            (Kind::Lua, Node::List(items)) => self.enter_each(items, Kind::Lua),
            _ => {}
        }
    }

    fn enter_each(&mut self, items: &'a [Node], kind: Kind) {
        for (index, item) in items.iter().enumerate() {
            self.step(&index.to_string(), item, kind);
        }
    }

    fn step(&mut self, key: &str, node: &'a Node, kind: Kind) {
        self.path.push(key.to_owned());
        self.enter(node, kind);
        self.path.pop();
    }
}

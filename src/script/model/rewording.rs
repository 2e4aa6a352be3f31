//! The texts of a scene that search finds and replace changes: names, paths, values and code, but
//! not the format's own keys and words, nor the rows of a map.

use std::collections::HashSet;

use super::edits::{in_entity, set};
use super::walk::{Found, walk};
use super::{HOST_FUNCTIONS, SceneFile};
use crate::document::json::{Change, Node};
use crate::stage::fields::{Field, Fields};
use crate::stage::scene::{Blueprint, Scene};
use crate::tr;

/// The part of a scene that a text is in.
#[derive(Clone, Copy)]
pub(crate) enum Holder<'a> {
    Settings,
    Entity(usize),
    HostFunction(&'a str),
}

type Reword<'a> = dyn FnMut(Holder, &mut String) + 'a;

struct Rewording<'a, 'r> {
    reword: &'a mut Reword<'r>,
    /// The scene as the changes so far leave it.
    root: Node,
    changes: Vec<Change>,
    /// A name that cannot be given, because it is empty or taken.
    clash: Option<String>,
}

impl Rewording<'_, '_> {
    fn make(&mut self, change: Change) {
        self.root.apply(change.clone());
        self.changes.push(change);
    }

    fn new_text(&mut self, holder: Holder, old: &str) -> Option<String> {
        let mut text = old.to_owned();
        (self.reword)(holder, &mut text);
        (text != old).then_some(text)
    }

    /// `node` lies at `base`.
    fn go_through(
        &mut self,
        holder: Holder,
        base: &[String],
        node: &Node,
        fields: &'static [Field],
    ) {
        walk(node, fields, &mut |steps, found| {
            let path = [base, steps].concat();
            match found {
                Found::Name(_, old) | Found::Text(old) => {
                    if let Some(new) = self.new_text(holder, old) {
                        self.make(set(path, new));
                    }
                }
                Found::Code(lines) => {
                    let name = steps.last().map_or("", String::as_str);
                    if let Some(new) = self.new_text(Holder::HostFunction(name), &joined(lines)) {
                        self.make(set(path, new.split('\n').collect::<Vec<_>>()));
                    }
                }
                Found::EntryName(old) if path == [HOST_FUNCTIONS] => {
                    self.rename_entry(Holder::HostFunction(old), &path, old);
                }
                Found::EntryName(old) => self.rename_entry(holder, &path, old),
                Found::UnknownKey(_) => {}
            }
        });
    }

    fn rename_entry(&mut self, holder: Holder, table: &[String], old: &str) {
        let Some(new) = self.new_text(holder, old) else {
            return;
        };
        let [from, to] = [old, new.as_str()].map(|name| [table, &[name.to_owned()]].concat());
        if new.is_empty() || self.root.at(&to).is_some() {
            self.clash = Some(new);
        } else if let Some(value) = self.root.at(&from).cloned() {
            self.make(Change::Remove(from));
            self.make(Change::Set(to, value));
        }
    }
}

fn joined(lines: &[Node]) -> String {
    let texts = lines.iter().map(|line| match line {
        Node::Text(text) => text.as_str(),
        _ => "",
    });
    texts.collect::<Vec<_>>().join("\n")
}

impl SceneFile {
    /// The changes that `reword` makes, which is given each text in turn. A name and the references
    /// to it are the same text, so they change alike.
    pub(crate) fn rewording(&self, reword: &mut Reword) -> Result<Vec<Change>, String> {
        let mut rewording = Rewording {
            reword,
            root: self.root().clone(),
            changes: Vec::new(),
            clash: None,
        };
        rewording.go_through(Holder::Settings, &[], self.root(), Scene::FIELDS);
        for (index, node) in self.entity_nodes().iter().enumerate() {
            let base = in_entity(index, []);
            rewording.go_through(Holder::Entity(index), &base, node, Blueprint::FIELDS);
        }
        match (rewording.clash).or_else(|| self.entity_clash_in(&rewording.root)) {
            Some(name) => Err(tr!("scene-replace-clash", name = name)),
            None => Ok(rewording.changes),
        }
    }

    /// A name that an entity has been given in `root` though it is empty or another's.
    fn entity_clash_in(&self, root: &Node) -> Option<String> {
        let names = (self.scene().entities.iter().enumerate()).filter_map(|(index, entity)| {
            match root.at(&in_entity(index, ["name"]))? {
                Node::Text(new) => Some((&entity.name, new)),
                _ => None,
            }
        });
        // Entities that shared a name before may go on sharing one.
        let pairs: HashSet<(&String, &String)> = names.filter(|(old, _)| !old.is_empty()).collect();
        let mut taken = HashSet::new();
        let mut new_names = pairs.into_iter().map(|(_, new)| new);
        new_names
            .find(|new| new.is_empty() || !taken.insert(*new))
            .cloned()
    }
}

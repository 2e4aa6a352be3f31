//! A scene as the tables of its own file.

use serde_json::{Value, json};

use crate::document::json::Change;
use crate::document::scripting::{Call, Subject};
use crate::document::{AnyDocument, Document};
use crate::script::model::SceneFile;
use crate::tr;

pub struct Edited(pub Document<SceneFile>);

fn is_same(old: &Value, new: &Value) -> bool {
    let mut changes = Vec::new();
    add_changes(&[], old, new, &mut changes);
    changes.is_empty()
}

fn add_changes(path: &[String], old: &Value, new: &Value, changes: &mut Vec<Change>) {
    let below = |step: &dyn ToString| [path, &[step.to_string()]].concat();
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            // Lua cannot tell a null from nothing.
            let gone = old
                .iter()
                .filter(|(key, value)| !value.is_null() && !new.contains_key(*key));
            changes.extend(gone.map(|(key, _)| Change::Remove(below(key))));
            for (key, value) in new.iter() {
                add_changes(
                    &below(key),
                    old.get(key).unwrap_or(&Value::Null),
                    value,
                    changes,
                );
            }
        }
        (Value::Array(_), Value::Object(new)) if new.is_empty() => {
            add_changes(path, old, &json!([]), changes);
        }
        (Value::Array(old), Value::Array(new)) => {
            let same_end = old
                .iter()
                .rev()
                .zip(new.iter().rev())
                .take_while(|(old, new)| is_same(old, new))
                .count();
            let [old, new] = [old, new].map(|items| &items[..items.len() - same_end]);
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                add_changes(&below(&index), old, new, changes);
            }
            changes.extend((new.len()..old.len()).map(|_| Change::Remove(below(&new.len()))));
            changes.extend(
                (old.len()..new.len())
                    .map(|index| Change::Insert(below(&index), new[index].clone().into())),
            );
        }
        _ if old == new || old.is_number() && old.as_f64() == new.as_f64() => {}
        _ => changes.push(Change::Set(path.to_vec(), new.clone().into())),
    }
}

impl Subject for Edited {
    fn ask(&self, call: &Call) -> Result<Value, String> {
        Ok(match call.method() {
            "methods" => json!({ "rename": "moves", "remove": "moves" }),
            _ => self.0.model().root().to_value(),
        })
    }

    fn change(&mut self, call: &Call) -> Result<Value, String> {
        let (file, mut changes) = (self.0.model(), Vec::new());
        let named = || {
            let name: String = call.get(0)?;
            file.scene()
                .entities
                .iter()
                .position(|entity| entity.name == name)
                .ok_or_else(|| tr!("edit-no-entity", name = name))
        };
        match call.method() {
            "rename" => changes = file.renaming(named()?, &call.get::<String>(1)?),
            "remove" => changes = file.removal(named()?),
            _ => add_changes(&[], &file.root().to_value(), call.value(0), &mut changes),
        }
        file.refusal(&changes).map_or(Ok(()), Err)?;
        if !changes.is_empty() {
            self.0.apply(String::new(), changes);
        }
        Ok(Value::Null)
    }

    fn finish(self: Box<Self>) -> Box<dyn AnyDocument> {
        Box::new(self.0)
    }
}

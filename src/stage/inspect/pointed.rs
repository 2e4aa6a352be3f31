//! The value of the name under the pointer. It is looked up, and no code of the game runs.

use mlua::{Function, Table, Value};
use serde::{Deserialize, Serialize};

use super::fields::{classes_of, pairs_of};
use crate::stage::debugger::Probe;
use crate::stage::scripts::Instance;
use crate::stage::{Runtime, SourceLine, sandbox};

/// One step from a table to a value in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Field(String),
    Number(i64),
    Variable(String),
}

/// An expression such as `self.enemies[index].speed`, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointed {
    pub place: SourceLine,
    pub variable: String,
    pub keys: Vec<Key>,
}

impl Pointed {
    /// `None` where it cannot be known, as for a local of a function that is not running, and for
    /// functions and the standard library, of which there is help to show.
    pub(super) fn value(
        &self,
        probe: &Probe,
        call: usize,
        entity: Option<&Instance>,
    ) -> mlua::Result<Option<Value>> {
        let variable = |name| self.variable(name, probe, call, entity);
        let mut value = variable(&self.variable)?;
        for key in &self.keys {
            let key = match key {
                Key::Field(name) => Some(probe.lua.pack(name.as_str())?),
                Key::Number(number) => Some(Value::Integer(*number)),
                Key::Variable(name) => variable(name)?,
            };
            value = value.zip(key).and_then(|(owner, key)| member(&owner, &key));
        }
        Ok(value.filter(|value| !value.is_function()))
    }

    fn is_here(&self, probe: &Probe, path: &str) -> bool {
        let files = &probe.runtime.world.borrow().assets.files;
        files.key(path) == files.key(&self.place.path)
    }

    /// In a call of the function that begins on this line, the chosen one before any other.
    fn in_call(&self, name: &str, first_line: usize, probe: &Probe, call: usize) -> Option<Value> {
        let is_its_call = |frame: &&Table| {
            frame
                .get("first_line")
                .is_ok_and(|line: usize| line == first_line)
                && (frame.get("path")).is_ok_and(|path: String| self.is_here(probe, &path))
        };
        let mut frames = probe.frames.get(call).into_iter().chain(&probe.frames);
        let (names, values) = probe.variables_of(frames.find(is_its_call)?).ok()?;
        names.iter().find(|known| *known == name)?;
        values.raw_get(name).ok()
    }

    fn is_method_of(&self, entity: &Instance, first_line: usize, probe: &Probe) -> bool {
        let is_it = |function: &Function| {
            let about = function.info();
            let path = about.source.as_deref().and_then(|it| it.strip_prefix('@'));
            about.line_defined == Some(first_line)
                && path.is_some_and(|path| self.is_here(probe, path))
        };
        classes_of(&entity.fields)
            .any(|class| pairs_of(&class).any(|(_, value)| value.as_function().is_some_and(is_it)))
    }

    fn variable(
        &self,
        name: &str,
        probe: &Probe,
        call: usize,
        entity: Option<&Instance>,
    ) -> mlua::Result<Option<Value>> {
        let file = probe.file_at(&self.place.path)?;
        let functions = file.iter();
        let around =
            functions.flat_map(|file| Runtime::functions_around(file, self.place.line, name));
        // Top-level code begins on line 0.
        for (first_line, declares) in around.chain([(0, false)]) {
            if let Some(value) = self.in_call(name, first_line, probe, call) {
                return Ok(Some(value));
            }
            if declares {
                let is_self = |entity: &&Instance| {
                    name == "self" && self.is_method_of(entity, first_line, probe)
                };
                let entity = entity.filter(is_self);
                return Ok(entity.map(|entity| Value::Table(entity.fields.clone())));
            }
        }
        let Some(file) = file else {
            return Ok(None);
        };
        let variable_of = sandbox::helper(probe.lua, "variable_of")?;
        if let Some(variable) = variable_of.call::<Option<Function>>((file, name))? {
            return variable.call(()).map(Some);
        }
        let standard: Table = sandbox::helpers(probe.lua)?.get("standard_globals")?;
        let global: Option<Value> = probe.lua.globals().raw_get(name)?;
        Ok(global.filter(|_| !standard.contains_key(name).unwrap_or(true)))
    }
}

fn member(owner: &Value, key: &Value) -> Option<Value> {
    match owner {
        Value::Table(table) => {
            let mut tables = std::iter::once(table.clone()).chain(classes_of(table));
            let found = tables.find_map(|table| table.raw_get::<Option<Value>>(key).ok()?);
            Some(found.unwrap_or_default())
        }
        // Scripts can give no userdata a metatable, so this is a vector's own code.
        Value::UserData(vector) => mlua::ObjectLike::get(vector, key).ok(),
        _ => None,
    }
}

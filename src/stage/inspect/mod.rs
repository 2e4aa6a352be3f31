//! A bounded picture of the running game, for the inspector.

mod fields;
mod pointed;

use std::collections::{BTreeSet, HashMap};

use mlua::{Function, Table, Value};
use serde::{Deserialize, Serialize};

pub use self::fields::{Field, FieldKind};
use self::fields::{MAX_LISTED_FIELDS, classes_of, pairs_of};
pub(super) use self::fields::{Reader, spell_out};
pub use self::pointed::{Key, Pointed};
use super::api::{Vector, format_number};
use super::debugger::{Probe, Scope};
use super::scripts::Instance;
use super::{Entity, RestartReason, Runtime, sandbox};

const MAX_ENTITIES: usize = 500;
const MAX_FILES: usize = 500;

/// A part of the inspector that lists Lua values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Section {
    Variables,
    Watches,
    Entity,
    Defaults,
    Globals,
    Files,
}

/// An expression whose value is always shown. This is also how it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Watch {
    pub expression: String,
    /// The file whose variables it sees while the game runs.
    pub path: String,
}

/// What the user is looking at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Questions {
    /// The number of the entity whose `self` is wanted, in place of the first.
    pub entity: Option<i64>,
    /// The index of the chosen call on the stack.
    pub call: usize,
    /// The rows whose tables are open, each by the names that lead to it.
    pub opened: BTreeSet<(Section, Vec<String>)>,
    pub watches: Vec<Watch>,
    pub pointed: Option<Pointed>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    /// The first of the scripted entities: each one's number, its name in the scene, and its
    /// script.
    pub entities: Vec<(i64, String, String)>,
    pub chosen: Option<EntityView>,
    /// Each is named by its expression.
    pub watches: Vec<Field>,
    /// Those that the game has made.
    pub globals: Vec<Field>,
    pub files: Vec<FileView>,
    /// What is under the pointer, if its value is known.
    pub pointed: Option<(Pointed, Field)>,
    pub restart_reasons: Vec<RestartReason>,
    /// The one of the game's scenes that it is in, if it has any.
    pub scene: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityView {
    pub number: i64,
    pub transform: Vec<Field>,
    pub fields: Vec<Field>,
    /// The values of its class, and of those that that inherits from.
    pub defaults: Vec<Field>,
}

/// A module, or another file that has run. Its rows are the fields of what it returned and its
/// variables, and their keys are whole expressions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileView {
    /// For [`Scope::File`].
    pub number: usize,
    pub row: Field,
}

pub(super) fn game(probe: &Probe, questions: &Questions) -> Inspection {
    let runtime = probe.runtime;
    let instances = runtime.instances();
    let names: HashMap<_, _> = (runtime.world.borrow().names.iter())
        .map(|(name, entity)| (*entity, name.clone()))
        .collect();
    let entities = instances.iter().take(MAX_ENTITIES).map(|instance| {
        let name = names.get(&instance.entity).cloned().unwrap_or_default();
        (instance.entity.0, name, instance.class.path.clone())
    });
    let chosen = (questions.entity)
        .and_then(|number| runtime.instance(Entity(number)))
        .or_else(|| instances.first().cloned());
    let chosen = chosen.as_deref();
    let pointed = questions.pointed.as_ref().and_then(|pointed| {
        let value = pointed.value(probe, questions.call, chosen).ok()??;
        let field =
            Reader::new(Section::Variables, &BTreeSet::new()).variable(&value, String::new());
        Some((pointed.clone(), field))
    });
    let scene = runtime.world.borrow().scenes.current.clone();
    Inspection {
        scene,
        entities: entities.collect(),
        chosen: chosen.map(|instance| entity(runtime, instance, questions)),
        globals: globals(probe, questions).unwrap_or_default(),
        files: files(probe, questions).unwrap_or_default(),
        pointed,
        restart_reasons: runtime.restart_reasons(probe.lua),
        watches: watches(probe, questions, chosen),
    }
}

fn is_data((key, value): &(Value, Value)) -> bool {
    let is_metamethod = (key.as_string()).is_some_and(|name| name.as_bytes().starts_with(b"__"));
    !value.is_function() && !is_metamethod
}

fn entity(runtime: &Runtime, instance: &Instance, questions: &Questions) -> EntityView {
    let fields = pairs_of(&instance.fields).take(MAX_LISTED_FIELDS).collect();
    let mut defaults: Vec<(Value, Value)> = Vec::new();
    for class in classes_of(&instance.fields) {
        for pair in pairs_of(&class).filter(is_data).take(MAX_LISTED_FIELDS) {
            if defaults.iter().all(|(key, _)| *key != pair.0) {
                defaults.push(pair);
            }
        }
    }
    EntityView {
        number: instance.entity.0,
        transform: transform(runtime, instance.entity),
        fields: Reader::new(Section::Entity, &questions.opened).rows(fields),
        defaults: Reader::new(Section::Defaults, &questions.opened).rows(defaults),
    }
}

fn transform(runtime: &Runtime, entity: Entity) -> Vec<Field> {
    let transform = runtime
        .world
        .borrow()
        .entities
        .transform(entity)
        .into_iter()
        .flat_map(|transform| {
            let [rotation, scale] =
                [transform.rotation, transform.scale].map(|part| format_number(part.into()));
            [
                ("position", Vector::from(transform.position).to_string()),
                ("rotation", rotation),
                ("scale", scale),
            ]
        });
    let solid = runtime
        .world
        .borrow()
        .entities
        .get(entity)
        .and_then(|components| components.transform3d);
    let solid = solid.into_iter().flat_map(|transform| {
        [
            ("position3d", transform.position),
            ("rotation3d", transform.rotation),
            ("scale3d", transform.scale),
        ]
    });
    // To the millimetre, since three numbers in full do not fit the inspector.
    let short = |vector: glam::Vec3| Vector::from((vector * 1e3).round() / 1e3 + 0.0).to_string();
    let transform = transform.chain(solid.map(|(name, vector)| (name, short(vector))));
    let field = |(name, value): (&str, _)| Field {
        name: name.to_owned(),
        value,
        kind: FieldKind::Number,
        key: None,
        is_literal: true,
    };
    transform.map(field).collect()
}

fn watches(probe: &Probe, questions: &Questions, chosen: Option<&Instance>) -> Vec<Field> {
    let _never_stops = probe.runtime.debugger.on_break.try_borrow_mut();
    let scope = match probe.frames.is_empty() {
        true => Scope::Entity(chosen.map_or(-1, |instance| instance.entity.0)),
        false => Scope::Frame(questions.call),
    };
    let row = |Watch { expression, path }: &Watch| {
        probe.runtime.watchdog.renew();
        let name = expression.clone();
        match probe.run(expression, scope, Some(path)) {
            Ok(mut results) => {
                let value = results.pop_front().unwrap_or_default();
                Reader::new(Section::Watches, &questions.opened).variable(&value, name)
            }
            Err(cause) => Field::plain(name, cause, FieldKind::Failure),
        }
    };
    let rows = questions.watches.iter().map(row).collect();
    probe.runtime.watchdog.renew();
    rows
}

fn globals(probe: &Probe, questions: &Questions) -> mlua::Result<Vec<Field>> {
    let standard: Table = sandbox::helpers(probe.lua)?.get("standard_globals")?;
    let globals = probe.lua.globals();
    let is_the_games = |(key, _): &(Value, Value)| !standard.contains_key(key).unwrap_or(true);
    let pairs = pairs_of(&globals).filter(is_the_games);
    let pairs = pairs.take(MAX_LISTED_FIELDS).collect();
    Ok(Reader::new(Section::Globals, &questions.opened).rows(pairs))
}

fn files(probe: &Probe, questions: &Questions) -> mlua::Result<Vec<FileView>> {
    let files: Table = sandbox::helpers(probe.lua)?.get("files")?;
    let mut views = Vec::new();
    for (number, file) in (1..).zip(files.sequence_values::<Table>().take(MAX_FILES)) {
        let file = file?;
        let module: Option<String> = file.get("module")?;
        let name = module.map_or_else(|| file.get("path"), Ok)?;
        let is_open = (questions.opened).contains(&(Section::Files, vec![name.clone()]));
        let fields = match is_open {
            true => rows_of_file(
                probe,
                &file,
                Reader::new(Section::Files, &questions.opened).below(&name),
            )?,
            false => Vec::new(),
        };
        let has_more = fields.is_empty();
        let row = Field {
            key: Some(String::new()),
            ..Field::plain(name, String::new(), FieldKind::Table { fields, has_more })
        };
        views.push(FileView { number, row });
    }
    views.sort_by(|a, b| a.row.name.cmp(&b.row.name));
    Ok(views)
}

fn rows_of_file(probe: &Probe, file: &Table, mut reader: Reader) -> mlua::Result<Vec<Field>> {
    let result: Value = sandbox::helper(probe.lua, "result_of")?.call(file)?;
    let mut rows = match &result {
        Value::Table(table) => {
            let pairs = pairs_of(table).filter(is_data).take(MAX_LISTED_FIELDS);
            let mut rows = reader.rows(pairs.collect());
            for key in rows.iter_mut().filter_map(|row| row.key.as_mut()) {
                key.insert_str(0, "_module");
            }
            rows
        }
        Value::Nil => Vec::new(),
        other => vec![reader.field("return".to_owned(), None, other)],
    };
    let variable_of = sandbox::helper(probe.lua, "variable_of")?;
    for name in file
        .get::<Table>("version")?
        .get::<Vec<String>>("variables")?
    {
        let variable: Function = variable_of.call((file, name.as_str()))?;
        let value: Value = variable.call(())?;
        let is_listed_above = value.is_table() && value == result;
        if !value.is_function() && !is_listed_above {
            // One that hides another of its name has a number, and cannot be spelt.
            let key = Some(name.clone()).filter(|name| !name.contains('#'));
            rows.push(reader.field(format!("local {name}"), key, &value));
        }
    }
    Ok(rows)
}

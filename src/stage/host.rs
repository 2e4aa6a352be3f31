//! Standing in for the game's C++ host: setting a scene up, following its edits, and the `host`
//! table.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Lua, Value};
use serde_json::Value as Json;

use super::api::{Module, Vector};
use super::log::Level;
use super::roster::Roster;
use super::scene::{
    AGENT_KEY, Attachment, Blueprint, NAVMESH_KEY, Scene, reference_in, references_in,
};
use super::scripts::Handler;
use super::{Entity, FaultKind, Runtime, sandbox, saved};
use crate::tr;

/// Begins the path that Lua's messages give for a host function.
pub const HOST_PATH_PREFIX: &str = "host ";

/// Tells apart blueprints that share a name, or have none.
type Key = (String, usize);
/// The second half of the key of a level's blueprint.
const FROM_LEVEL: usize = usize::MAX;

#[derive(Default)]
pub(super) struct Population {
    /// The entity of each blueprint that has been made. The game may have destroyed it since.
    made: BTreeMap<Key, (Entity, Arc<Blueprint>)>,
    /// What `host.spawn` has made, so that it follows edits of its template.
    copies: Vec<(Entity, Arc<Blueprint>)>,
}

fn keyed(scene: &Scene) -> impl Iterator<Item = (Key, &Arc<Blueprint>)> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    scene.entities.iter().map(move |blueprint| {
        let count = counts
            .entry(&blueprint.name)
            .and_modify(|count| *count += 1)
            .or_default();
        ((blueprint.name.clone(), *count), blueprint)
    })
}

/// An entity, and how it was described before and is now.
type Change = (Entity, Arc<Blueprint>, Arc<Blueprint>);

/// Where a template stands is nothing to its copies, which the game has placed.
fn as_if_never_moved(mut old: Arc<Blueprint>, new: &Blueprint) -> Arc<Blueprint> {
    if new.parent.is_empty() && old.parent.is_empty() {
        let old = Arc::make_mut(&mut old);
        if let Some((old, new)) = old.transform.as_mut().zip(new.transform) {
            old.position = new.position;
        }
        if let Some((old, new)) = old.transform3d.as_mut().zip(new.transform3d) {
            old.position = new.position;
        }
    }
    old
}

impl Runtime {
    fn helper(&self, lua: &Lua, name: &str) -> mlua::Result<Rc<Handler>> {
        Handler::new(lua, name, sandbox::helper(lua, name)?)
    }

    /// Changes only what differs from the scene before, so that the game runs on.
    pub fn set_scene(&self, lua: &Lua, scene: Scene) {
        self.roster.replace(Rc::new(Roster::of(&scene)));
        let old = self.scene.replace(Rc::new(scene));
        let scene = self.scene.borrow().clone();
        let current = {
            let world = &mut self.world.borrow_mut();
            world.set_up(&old, &scene);
            Some(world.scenes.current.clone()).filter(|name| scene.scenes.contains(name))
        };
        self.world.borrow_mut().scenes.current = current
            .or_else(|| scene.scenes.first().cloned())
            .unwrap_or_default();
        for name in old.host_functions.keys().chain(old.globals.keys()) {
            if !scene.host_functions.contains_key(name) && !scene.globals.contains_key(name) {
                self.set_global(lua, name, Ok(Value::Nil));
            }
        }
        for (name, lines) in scene
            .host_functions
            .iter()
            .filter(|(name, new)| old.host_functions.get(*name) != Some(new))
        {
            let path = format!("{HOST_PATH_PREFIX}{name}");
            self.sources.borrow_mut().note_path(&path);
            let code = lines.join("\n");
            let defined = self.helper(lua, "define").and_then(|define| {
                self.call::<Option<String>>(&define, (name.as_str(), path, code))
            });
            if let Some(error) =
                defined.map_or_else(Some, |message| message.map(mlua::Error::runtime))
            {
                self.report_load_error(FaultKind::Syntax, &error);
            }
        }
        self.populate(lua, &old);
    }

    pub(crate) fn switch_scene(&self, lua: &Lua, name: String) {
        let owned: Vec<_> = self
            .world
            .borrow()
            .entities
            .iter()
            .filter(|(_, components)| components.is_scene_owned)
            .map(|(entity, _)| *entity)
            .collect();
        for entity in owned {
            self.destroy(entity);
        }
        self.timers.borrow_mut().clear();
        self.level.borrow_mut().leave_scene();
        let message = format!("scene: {} -> {name}", self.world.borrow().scenes.current);
        self.world.borrow_mut().scenes.current = name;
        self.log.write(Level::Info, None, &message);
        self.repopulate(lua);
    }

    /// For when the present scene or its level has changed, but not the scene file.
    pub(super) fn repopulate(&self, lua: &Lua) {
        let scene = self.scene.borrow().clone();
        self.populate(lua, &scene);
    }

    /// Makes the entities that the present scene should have, and ends those that it should not.
    fn populate(&self, lua: &Lua, old: &Scene) {
        let scene = self.scene.borrow().clone();
        let roster = self.roster.borrow().clone();
        let current = self.world.borrow().scenes.current.clone();
        let mut gone = std::mem::take(&mut self.population.borrow_mut().made);
        let mut changes = Vec::new();
        let (level, is_another_level) = self.watchdog.unwatched(|| self.place_level());
        let of_old_level = gone.extract_if(.., |key, _| is_another_level && key.1 == FROM_LEVEL);
        for (_, (entity, _)) in of_old_level {
            self.destroy(entity);
        }
        let of_scene = keyed(&scene).filter(|(_, blueprint)| {
            roster
                .lineage(blueprint)
                .all(|blueprint| !blueprint.template && blueprint.is_in(&current))
        });
        let of_level = (level.blueprints.iter()).map(|new| ((new.name.clone(), FROM_LEVEL), new));
        for (key, new) in of_scene.chain(of_level) {
            let known = gone.remove(&key);
            let made = || {
                Some((
                    self.world
                        .borrow_mut()
                        .entities
                        .create(!new.scene.is_empty())?,
                    Arc::default(),
                ))
            };
            let Some((entity, before)) = known.or_else(made) else {
                break;
            };
            if let (name, 0 | FROM_LEVEL) = &key
                && !name.is_empty()
            {
                self.world.borrow_mut().names.insert(name.clone(), entity);
            }
            self.population
                .borrow_mut()
                .made
                .insert(key, (entity, new.clone()));
            changes.push((entity, before, new.clone()));
        }
        let level_names = level.entities_by_name(&self.world.borrow());
        self.world.borrow_mut().level_names = level_names;
        self.population
            .borrow_mut()
            .copies
            .retain_mut(|(entity, before)| {
                let new = roster.named(&before.name).filter(|new| *new != before);
                changes.extend(new.map(|new| {
                    let old = std::mem::replace(before, new.clone());
                    (*entity, as_if_never_moved(old, new), new.clone())
                }));
                self.world.borrow().entities.get(*entity).is_some()
            });
        changes.retain(|(entity, before, new)| {
            before != new && self.world.borrow().entities.get(*entity).is_some()
        });
        for (entity, before, new) in &changes {
            let world = &mut self.world.borrow_mut();
            // It may have to read a large model.
            self.watchdog
                .unwatched(|| world.build(*entity, before, new));
            if (&before.parent, before.transform, before.transform3d)
                != (&new.parent, new.transform, new.transform3d)
            {
                // The child of a spawned copy stays with that copy.
                let kept = world
                    .parent_of(*entity)
                    .filter(|_| before.parent == new.parent);
                let parent = kept.or_else(|| world.named(&new.parent));
                world.link(*entity, parent, new);
            }
        }
        for (entity, _) in gone.into_values() {
            self.destroy(entity);
        }
        self.world.borrow_mut().carry_children();
        self.watchdog
            .unwatched(|| self.world.borrow_mut().place_solids());

        // A reference is looked up again each time, as a new scene has new entities.
        let is_due = |(name, value): &(&String, &Json)| {
            old.globals.get(*name) != Some(value) || !references_in(value).is_empty()
        };
        for (name, value) in scene.globals.iter().filter(is_due) {
            self.set_global(lua, name, saved::read_value(lua, self, value));
        }
        for path in scene
            .run_at_start
            .iter()
            .filter(|path| !old.run_at_start.contains(path))
        {
            _ = self.run_plain_file(lua, path);
        }
        let born = changes
            .iter()
            .filter(|(_, before, new)| before.name != new.name);
        let mut born: HashSet<&str> = born.map(|(.., new)| &*new.name).collect();
        for (name, index) in &level.names {
            if born.contains(&*level.blueprints[*index].name) {
                born.insert(name);
            }
        }
        self.renew_references(lua, &born);
        for change in changes.iter() {
            self.follow_script(lua, change);
        }
    }

    /// Of scripts that run already, to the entities that have just been made under these names.
    fn renew_references(&self, lua: &Lua, names: &HashSet<&str>) {
        let made: Vec<_> = self
            .population
            .borrow()
            .made
            .values()
            .filter(|_| !names.is_empty())
            .cloned()
            .collect();
        for (entity, blueprint) in made {
            let Some((script, instance)) = blueprint.script.as_ref().zip(self.instance(entity))
            else {
                continue;
            };
            for (key, value) in &script.fields {
                if references_in(value)
                    .iter()
                    .any(|(_, name)| names.contains(name))
                {
                    let written = saved::read_value(lua, self, value)
                        .and_then(|converted| instance.fields.raw_set(&**key, converted));
                    written.unwrap_or_else(|error| self.report_error(&script.path, None, &error));
                }
            }
        }
    }

    fn set_global(&self, lua: &Lua, name: &str, value: mlua::Result<Value>) {
        let set = self
            .helper(lua, "set_global")
            .and_then(|set| self.call::<()>(&set, (name, value?)));
        set.unwrap_or_else(|error| self.report_error(name, None, &error));
    }

    fn follow_script(&self, lua: &Lua, (entity, before, new): &Change) {
        // Where a template names itself as the agent, a copy of it means the copy.
        let own_name = &new.name;
        let read = |value| match reference_in(value)
            .filter(|(key, name)| name == own_name && *key == AGENT_KEY)
        {
            Some((key, _)) => Ok(self
                .world
                .borrow()
                .handle_of(*entity, key)
                .map_or(Value::Nil, Value::Integer)),
            None => saved::read_value(lua, self, value),
        };
        let before = before
            .script
            .as_ref()
            .filter(|script| !script.path.is_empty());
        let Some(new) = new.script.as_ref().filter(|script| !script.path.is_empty()) else {
            if before.is_some() {
                self.detach(*entity);
            }
            return;
        };
        let fresh = Attachment::default();
        let before = before
            .filter(|script| script.path == new.path)
            .unwrap_or_else(|| {
                self.attach(lua, *entity, &new.path);
                &fresh
            });
        let Some(instance) = self.instance(*entity) else {
            return;
        };
        let mut changed = new
            .fields
            .iter()
            .filter(|(name, value)| before.fields.get(*name) != Some(value));
        let mut written = changed
            .try_for_each(|(name, value)| instance.fields.raw_set(name.as_str(), read(value)?));
        // The class's default shows through again.
        for name in before
            .fields
            .keys()
            .filter(|name| !new.fields.contains_key(*name))
        {
            written = written.and(instance.fields.raw_set(name.as_str(), Value::Nil));
        }
        if before.save_id != new.save_id {
            written = written.and(instance.fields.raw_set(
                "save_id",
                Some(new.save_id.as_str()).filter(|id| !id.is_empty()),
            ));
        }
        written.unwrap_or_else(|error| self.report_error(&new.path, None, &error));
    }

    /// Makes a copy of the blueprint of that name, and of all below it.
    fn spawn(
        &self,
        lua: &Lua,
        name: &str,
        (flat, spatial): (Option<glam::Vec2>, Option<Vector<3>>),
    ) -> Result<Entity, String> {
        let roster = self.roster.borrow().clone();
        let root = roster
            .named(name)
            .ok_or_else(|| tr!("script-no-template", name = name))?;
        let mut waiting = vec![(root, None)];
        let mut changes = Vec::<Change>::new();
        while let Some((blueprint, parent)) = waiting.pop() {
            let world = &mut self.world.borrow_mut();
            let entity = world.create().ok_or_else(|| tr!("script-entity-limit"))?;
            world.build(entity, &Blueprint::default(), blueprint);
            world.link(entity, parent, blueprint);
            if let Some(components) = world.entities.get_mut(entity).filter(|_| parent.is_none()) {
                if let Some(at) = flat {
                    components.transform.get_or_insert_default().position = at;
                }
                if let Some(at) = spatial {
                    components.transform3d.get_or_insert_default().position = at.0.into();
                }
            }
            world.carry_solid_child(entity);
            let children = roster.children_of(&blueprint.name).iter();
            let children = children.filter(|child| child.name != root.name);
            waiting.extend(children.map(|child| (child, Some(entity))));
            changes.push((entity, Arc::default(), blueprint.clone()));
        }
        self.world.borrow_mut().place_solids();
        let copies = changes
            .iter()
            .map(|(entity, _, blueprint)| (*entity, blueprint.clone()));
        self.remember_copies(copies);
        for change in changes.iter() {
            self.follow_script(lua, change);
        }
        Ok(changes[0].0)
    }

    fn remember_copies(&self, new: impl Iterator<Item = (Entity, Arc<Blueprint>)>) {
        let copies = &mut self.population.borrow_mut().copies;
        if copies.len() == copies.capacity() {
            copies.retain(|(entity, _)| self.world.borrow().entities.get(*entity).is_some());
            copies.reserve(copies.len());
        }
        copies.extend(new);
    }
}

/// The part of `host` that `host.lua` cannot write itself.
pub(super) fn bind(host: &Module) -> mlua::Result<()> {
    host.bind("attach", |lua, runtime, it| {
        let entity = it.required(1)?;
        let path = it.required::<String>(2)?;
        let is_valid = runtime.world.borrow().entities.get(entity).is_some();
        Ok(is_valid && runtime.attach(lua, entity, &path))
    })?;
    host.bind("detach", |_, runtime, it| {
        it.required(1).map(|entity| runtime.detach(entity))
    })?;
    host.bind("count", |_, runtime, _| Ok(runtime.loaded_instance_count()))?;
    host.bind("self_of", |_, runtime, it| {
        Ok(it
            .probe(1)
            .and_then(|entity| runtime.instance(entity))
            .filter(|instance| instance.class.is_loaded())
            .map(|instance| instance.fields.clone()))
    })?;
    host.bind("run_file", |lua, runtime, it| {
        Ok(runtime.run_plain_file(lua, &it.required::<String>(1)?))
    })?;
    host.bind("save_state", |lua, runtime, _| {
        saved::save(lua, runtime).map(|state| state.json)
    })?;
    host.bind("load_state", |lua, runtime, it| {
        saved::load(lua, runtime, &it.required::<String>(1)?)
            .map_err(|error| super::fault::message_of(&error))
    })?;
    host.bind("spawn", |lua, runtime, it| {
        let at = it
            .probe(2)
            .map_or_else(|| (it.optional(2), None), |solid| (None, Some(solid)));
        runtime.spawn(lua, &it.required::<String>(1)?, at)
    })?;
    for (name, key) in [("navmesh", NAVMESH_KEY), ("agent", AGENT_KEY)] {
        host.bind_world(name, move |world, it| {
            Ok(world.handle_of(it.required(1)?, key))
        })?;
    }
    host.bind_world("find", |world, it| {
        Ok(world.named(&it.required::<String>(1)?))
    })?;
    host.bind("set_language", |_, runtime, it| {
        let name: String = it.required(1)?;
        let is_named = |path: &String| {
            std::path::Path::new(path)
                .file_stem()
                .is_some_and(|stem| *stem == *name)
        };
        Ok(runtime
            .scene
            .borrow()
            .languages
            .iter()
            .position(is_named)
            .map(|index| runtime.language.set(index))
            .is_some())
    })?;
    // A call that the host makes is protected, and its error is logged.
    host.bind("protect", |lua, runtime, it| {
        let name = it.required::<String>(1)?;
        let function = it.values.get(1).and_then(Value::as_function);
        let Some(handler) = function.and_then(|found| Handler::new(lua, &name, found.clone()).ok())
        else {
            runtime
                .log
                .write(Level::Error, None, &format!("script: no function '{name}'"));
            return Ok((false, Value::Nil));
        };
        let arguments: mlua::MultiValue = it.values.iter().skip(2).cloned().collect();
        Ok(runtime
            .run_handler(&handler, arguments)
            .map_or((false, Value::Nil), |result| (true, result)))
    })
}

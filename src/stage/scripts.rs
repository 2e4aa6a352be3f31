//! Classes, the `self` of each entity, and the calling and reloading of them.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};

use super::log::Level;
use super::watchdog::Activity;
use super::{Entity, Fault, FaultKind, Runtime, SourceLine, fault, sandbox};
use crate::tr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callback {
    Start,
    FixedUpdate,
    Update,
    Render,
    Ui,
    Destroy,
    Reload,
    Load,
}

/// In the order of [`Callback`].
const CALLBACK_NAMES: [&str; 8] =
    ["on_start", "on_fixed_update", "on_update", "on_render", "on_ui", "on_destroy", "on_reload", "on_load"];

/// A function that the stage calls, and what to say if it fails.
struct Handler {
    function: Function,
    activity: Arc<Activity>,
}

impl Handler {
    fn new(name: &str, function: Function) -> Self {
        let info = function.info();
        let path = info.source.as_deref().and_then(|source| source.strip_prefix('@'));
        // Top-level code is defined at line 0.
        let line = info.line_defined.filter(|line| *line > 0);
        let defined_at = path.zip(line).map(|(path, line)| SourceLine { path: path.to_owned(), line });
        Self { function, activity: Arc::new(Activity { name: name.to_owned(), defined_at }) }
    }
}

pub(super) struct Class {
    pub path: String,
    /// Shared by every `self` of the class, so that a reload has only its `__index` to change.
    metatable: Table,
    /// As they were when the file loaded. Empty until it has.
    handlers: RefCell<Vec<Option<Rc<Handler>>>>,
}

impl Class {
    fn is_loaded(&self) -> bool {
        !self.handlers.borrow().is_empty()
    }

    fn handler(&self, callback: Callback) -> Option<Rc<Handler>> {
        self.handlers.borrow().get(callback as usize)?.clone()
    }
}

pub(super) struct Instance {
    pub entity: Entity,
    pub class: Rc<Class>,
    /// `self`.
    pub fields: Table,
    has_started: Cell<bool>,
    is_attached: Cell<bool>,
}

#[derive(Default)]
pub(super) struct Scripts {
    classes: HashMap<String, Rc<Class>>,
    instances: BTreeMap<Entity, Rc<Instance>>,
    /// Of every file that has been compiled, to know places by in Lua's messages.
    paths: Vec<String>,
    pub is_halted: bool,
}

impl Scripts {
    pub fn note_path(&mut self, path: &str) {
        if !self.paths.iter().any(|known| known == path) {
            self.paths.push(path.to_owned());
        }
    }
}

impl Runtime {
    /// A snapshot, in ascending entity number.
    pub fn instances(&self) -> Vec<Rc<Instance>> {
        self.scripts.borrow().instances.values().cloned().collect()
    }

    pub fn attach(&self, lua: &Lua, entity: Entity, path: &str, code: &str) {
        let instance = self.class(lua, path, code).and_then(|class| {
            let fields = lua.create_table_from([("entity", entity.0)])?;
            fields.set_metatable(Some(class.metatable.clone()))?;
            Ok(Instance { entity, class, fields, has_started: Cell::new(false), is_attached: Cell::new(true) })
        });
        match instance {
            Ok(instance) => drop(self.scripts.borrow_mut().instances.insert(entity, Rc::new(instance))),
            Err(error) => self.report_load_error(FaultKind::Runtime, &error),
        }
    }

    /// A file runs once for each spelling of its path.
    fn class(&self, lua: &Lua, path: &str, code: &str) -> mlua::Result<Rc<Class>> {
        if let Some(class) = self.scripts.borrow().classes.get(path) {
            return Ok(class.clone());
        }
        let class =
            Rc::new(Class { path: path.to_owned(), metatable: lua.create_table()?, handlers: RefCell::default() });
        self.scripts.borrow_mut().classes.insert(path.to_owned(), class.clone());
        self.load(lua, &class, code);
        Ok(class)
    }

    /// Leaves the class as it was, and logs why, unless all goes well.
    fn load(&self, lua: &Lua, class: &Class, code: &str) -> Option<()> {
        let path = &class.path;
        self.scripts.borrow_mut().note_path(path);
        let chunk =
            sandbox::compile(lua, path, code).map_err(|error| self.report_load_error(FaultKind::Syntax, &error));
        let top_level = Handler::new(path, chunk.ok()?);
        self.watchdog.begin(&top_level.activity);
        let Value::Table(table) = self.call(&top_level, ())? else {
            let cause = tr!("script-not-a-class");
            let last_line = SourceLine { path: path.clone(), line: code.trim_end().lines().count().max(1) };
            let fault = Fault { kind: FaultKind::Runtime, cause, stack: vec![last_line] };
            self.log.report(&format!("script: {path} must return a table ({})", tr!("script-class-hint")), fault);
            return None;
        };
        // Not a raw look-up, since inherited callbacks count.
        let look_up =
            |name| Ok(table.get::<Value>(name)?.as_function().map(|it| Rc::new(Handler::new(name, it.clone()))));
        let handlers = CALLBACK_NAMES.into_iter().map(look_up).collect::<mlua::Result<_>>();
        let installed = handlers.and_then(|handlers| class.metatable.raw_set("__index", &table).map(|()| handlers));
        class.handlers.replace(installed.map_err(|error| self.report_error(&top_level.activity, &error)).ok()?);
        Some(())
    }

    pub fn reload(&self, lua: &Lua, path: &str, code: &str) -> bool {
        let Some(class) = self.scripts.borrow().classes.get(path).cloned() else { return false };
        self.log.forget_said();
        let was_loaded = class.is_loaded();
        let mut went_well = self.load(lua, &class, code).is_some();
        if went_well {
            self.scripts.borrow_mut().is_halted = false;
        }
        if went_well && was_loaded {
            for instance in self.instances().iter().filter(|instance| Rc::ptr_eq(&instance.class, &class)) {
                went_well &= self.run(instance, Callback::Reload, None);
            }
        }
        let outcome = if went_well { "" } else { " (failed, old functions kept)" };
        self.log.write(Level::Info, None, &format!("hot reload: script {path}{outcome}"));
        went_well
    }

    pub fn run_pass(&self, callback: Callback, delta: Option<f32>) {
        for instance in self.instances() {
            let class = &instance.class;
            if !instance.has_started.get() {
                let starts = match callback {
                    Callback::Update => class.is_loaded(),
                    Callback::FixedUpdate => class.handler(callback).is_some(),
                    _ => false,
                };
                if !starts || self.scripts.borrow().is_halted {
                    continue;
                }
                instance.has_started.set(true);
                self.run(&instance, Callback::Start, None);
            }
            self.run(&instance, callback, delta);
        }
    }

    /// Calls a callback, if there is one, with a fresh allowance of time. Returns false if it failed.
    pub fn run(&self, instance: &Instance, callback: Callback, delta: Option<f32>) -> bool {
        let is_due = instance.is_attached.get() && !self.scripts.borrow().is_halted;
        let Some(handler) = instance.class.handler(callback).filter(|_| is_due) else { return true };
        self.watchdog.begin(&handler.activity);
        let outcome = match delta {
            Some(delta) => self.call::<()>(&handler, (&instance.fields, delta)),
            None => self.call(&handler, &instance.fields),
        };
        if outcome.is_none() && self.watchdog.has_expired() {
            self.scripts.borrow_mut().is_halted = true;
        }
        outcome.is_some()
    }

    /// Called from Lua, so `on_destroy` runs on its caller's time. The entity's components are still there for it.
    pub fn destroy(&self, entity: Entity) {
        let removed = self.scripts.borrow_mut().instances.remove(&entity);
        if let Some(instance) = removed {
            instance.is_attached.set(false);
            if let Some(handler) = instance.class.handler(Callback::Destroy) {
                self.call::<()>(&handler, &instance.fields);
            }
        }
        self.world.borrow_mut().entities.destroy(entity);
    }

    fn call<R: FromLuaMulti>(&self, handler: &Handler, arguments: impl IntoLuaMulti) -> Option<R> {
        handler.function.call(arguments).map_err(|error| self.report_error(&handler.activity, &error)).ok()
    }

    fn report_error(&self, activity: &Activity, error: &mlua::Error) {
        let kind = if self.watchdog.has_expired() { FaultKind::Stopped } else { FaultKind::Runtime };
        let mut text = fault::message_with_traceback(error);
        let mut fault = Fault::read(kind, &mut text, &self.scripts.borrow().paths);
        if let Some(place) = activity.defined_at.as_ref().filter(|_| fault.stack.is_empty()) {
            text.insert_str(0, &format!("{}:{}: ", place.path, place.line));
            fault.stack.push(place.clone());
        }
        let message = format!("script ({}: {text})", activity.name);
        if self.log.is_first_time(&message) {
            self.log.report(&message, fault);
        }
    }

    fn report_load_error(&self, kind: FaultKind, error: &mlua::Error) {
        let mut text = fault::message_of(error);
        let fault = Fault::read(kind, &mut text, &self.scripts.borrow().paths);
        self.log.report(&format!("script: {text}"), fault);
    }
}

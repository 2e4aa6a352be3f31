//! Classes, the `self` of each entity, and the calling of them.

#![expect(
    unsafe_code,
    reason = "the loop over callbacks uses Lua's C interface, for speed"
)]

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::ffi::c_int;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mlua::{
    FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, RegistryKey, Table, Value, Variadic,
    WeakLua, ffi,
};
use serde::{Deserialize, Serialize};

use super::reload::Role;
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
pub const CALLBACK_NAMES: [&str; 8] = [
    "on_start",
    "on_fixed_update",
    "on_update",
    "on_render",
    "on_ui",
    "on_destroy",
    "on_reload",
    "on_load",
];

/// A function that the stage calls, and what to say if it fails.
pub(super) struct Handler {
    lua: WeakLua,
    /// A reload puts the function's new version under the same key.
    key: RegistryKey,
    activity: Arc<Activity>,
}

impl Handler {
    pub fn new(lua: &Lua, name: &str, function: Function) -> mlua::Result<Rc<Self>> {
        let info = function.info();
        let path = info
            .source
            .as_deref()
            .and_then(|source| source.strip_prefix('@'));
        // Top-level code is defined at line 0.
        let line = info.line_defined.filter(|line| *line > 0);
        let defined_at = path.zip(line).map(|(path, line)| SourceLine {
            path: path.to_owned(),
            line,
        });
        let activity = Arc::new(Activity {
            name: name.to_owned(),
            defined_at,
        });
        Ok(Rc::new(Self {
            lua: lua.weak(),
            key: lua.create_registry_value(function)?,
            activity,
        }))
    }

    fn function(&self) -> mlua::Result<Function> {
        let lua = self.lua.try_upgrade();
        lua.ok_or(mlua::Error::CallbackDestructed)?
            .registry_value(&self.key)
    }
}

pub(super) struct Class {
    pub path: String,
    /// Shared by every `self` of the class, so that a reload has only its `__index` to change.
    metatable: Table,
    /// As they were when the file loaded. Empty until it has.
    handlers: RefCell<Vec<Option<Rc<Handler>>>>,
    /// The time spent in each callback since this was last read.
    spent: [Cell<Duration>; 8],
}

impl Class {
    pub fn is_loaded(&self) -> bool {
        !self.handlers.borrow().is_empty()
    }

    fn handler(&self, callback: Callback) -> Option<Rc<Handler>> {
        self.handlers.borrow().get(callback as usize)?.clone()
    }

    /// The number that the callback's code was given when its file was compiled.
    pub fn number_of(&self, callback: Callback) -> Option<usize> {
        let function = self.handler(callback)?.function().ok()?;
        function.info().last_line_defined
    }
}

pub(super) struct Instance {
    pub entity: Entity,
    pub class: Rc<Class>,
    /// `self`.
    pub fields: Table,
    key: RegistryKey,
    /// The date, as reloads count it, at which `on_start` was due.
    pub started_at: Cell<Option<usize>>,
    is_attached: Cell<bool>,
}

/// The time that all the entities of one script took in one callback.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub script: String,
    pub callback: String,
    pub spent: Duration,
}

#[derive(Default)]
pub(super) struct Scripts {
    pub classes: HashMap<String, Rc<Class>>,
    instances: BTreeMap<Entity, Rc<Instance>>,
    /// `instances` as a list, until they change.
    snapshot: Option<Rc<[Rc<Instance>]>>,
}

impl Runtime {
    /// A snapshot, in ascending entity number.
    pub(crate) fn instances(&self) -> Rc<[Rc<Instance>]> {
        let Scripts {
            instances,
            snapshot,
            ..
        } = &mut *self.scripts.borrow_mut();
        snapshot
            .get_or_insert_with(|| instances.values().cloned().collect())
            .clone()
    }

    /// How many entities have a script that has loaded.
    pub(crate) fn loaded_instance_count(&self) -> usize {
        let scripts = self.scripts.borrow();
        if scripts.classes.values().all(|class| class.is_loaded()) {
            return scripts.instances.len();
        }
        let instances = scripts.instances.values();
        instances.filter(|it| it.class.is_loaded()).count()
    }

    pub(crate) fn instance(&self, entity: Entity) -> Option<Rc<Instance>> {
        self.scripts.borrow().instances.get(&entity).cloned()
    }

    /// Returns whether the script has loaded. If it has not, the entity waits until the file is
    /// mended.
    pub fn attach(&self, lua: &Lua, entity: Entity, path: &str) -> bool {
        self.detach(entity);
        let instance = self.class(lua, path).and_then(|class| {
            let fields = lua.create_table_from([("entity", entity.0)])?;
            fields.set_metatable(Some(class.metatable.clone()))?;
            let key = lua.create_registry_value(&fields)?;
            Ok(Instance {
                entity,
                class,
                fields,
                key,
                started_at: Cell::new(None),
                is_attached: Cell::new(true),
            })
        });
        let Ok(instance) =
            instance.map_err(|error| self.report_load_error(FaultKind::Runtime, &error))
        else {
            return false;
        };
        let is_loaded = instance.class.is_loaded();
        let scripts = &mut *self.scripts.borrow_mut();
        scripts.instances.insert(entity, Rc::new(instance));
        scripts.snapshot = None;
        is_loaded
    }

    /// The entity's components are still there for `on_destroy`.
    pub fn detach(&self, entity: Entity) {
        let Some(instance) = self.scripts.borrow_mut().instances.remove(&entity) else {
            return;
        };
        self.scripts.borrow_mut().snapshot = None;
        instance.is_attached.set(false);
        if let Some(handler) = instance.class.handler(Callback::Destroy) {
            self.run_handler::<()>(&handler, &instance.fields);
        }
    }

    pub fn destroy(&self, entity: Entity) {
        let mut doomed = vec![entity];
        while let Some(entity) = doomed.pop() {
            self.detach(entity);
            doomed.extend(self.world.borrow_mut().destroy(entity));
        }
    }

    /// A file runs once for each spelling of its path.
    fn class(&self, lua: &Lua, path: &str) -> mlua::Result<Rc<Class>> {
        if let Some(class) = self.scripts.borrow().classes.get(path) {
            return Ok(class.clone());
        }
        let metatable = lua.create_table()?;
        let class = Rc::new(Class {
            path: path.to_owned(),
            metatable,
            handlers: RefCell::default(),
            spent: Default::default(),
        });
        self.scripts
            .borrow_mut()
            .classes
            .insert(path.to_owned(), class.clone());
        self.load_class(lua, &class, false);
        Ok(class)
    }

    /// Leaves the class as it was, and logs why, unless all goes well.
    pub(crate) fn load_class(&self, lua: &Lua, class: &Class, is_reload: bool) -> bool {
        let path = &class.path;
        self.run_file(
            lua,
            (&Role::Class, path),
            is_reload,
            &|result, last_line| {
                let Value::Table(table) = result else {
                    let stack = vec![SourceLine {
                        path: path.clone(),
                        line: last_line,
                    }];
                    let fault = Fault {
                        kind: FaultKind::Runtime,
                        cause: tr!("script-not-a-class"),
                        stack,
                    };
                    self.log.report(
                        &format!(
                            "script: {path} must return a table ({})",
                            tr!("script-class-hint")
                        ),
                        fault,
                    );
                    return Ok(false);
                };
                // Not a raw look-up, since inherited callbacks count.
                let look_up = |name| {
                    table
                        .get::<Value>(name)?
                        .as_function()
                        .map(|it| Handler::new(lua, name, it.clone()))
                        .transpose()
                };
                let handlers = CALLBACK_NAMES
                    .into_iter()
                    .map(look_up)
                    .collect::<mlua::Result<_>>()?;
                class.metatable.raw_set("__index", &table)?;
                class.handlers.replace(handlers);
                Ok(true)
            },
        )
    }

    /// Calls one callback of every entity. Those of one class that come in a row share one
    /// protected call.
    pub(crate) fn run_pass(&self, lua: &Lua, callback: Callback, delta: Option<f32>) {
        let is_due =
            |class: &Rc<Class>| class.handler(callback).is_some() || callback == Callback::Update;
        if !self.scripts.borrow().classes.values().any(is_due) {
            return;
        }
        for mut run in self
            .instances()
            .chunk_by(|a, b| Rc::ptr_eq(&a.class, &b.class))
        {
            let class = &run[0].class;
            let handler = class.handler(callback);
            let began = Instant::now();
            let starts = if callback == Callback::Update {
                class.is_loaded()
            } else {
                callback == Callback::FixedUpdate && handler.is_some()
            };
            while let Some(first) = run.first().filter(|_| !self.is_halted.get()) {
                if starts && first.started_at.get().is_none() {
                    first.started_at.set(Some(self.sources.borrow().date()));
                    self.is_starting.set(true);
                    self.run(first, Callback::Start);
                    self.is_starting.set(false);
                }
                let done = handler
                    .as_ref()
                    .map_or(1, |handler| self.call_in_a_row(lua, handler, run, delta));
                run = &run[done.max(1)..];
            }
            class.spent[callback as usize].update(|spent| spent + began.elapsed());
        }
    }

    /// Stops before an entity that has not started, and after one that fails. Returns how many it
    /// has dealt with.
    fn call_in_a_row(
        &self,
        lua: &Lua,
        handler: &Handler,
        instances: &[Rc<Instance>],
        delta: Option<f32>,
    ) -> usize {
        if self.debugger.stops_on_errors.get() {
            let first = &instances[0];
            if first.started_at.get().is_some() && first.is_attached.get() {
                let arguments = (&first.fields, Variadic::from_iter(delta));
                self.run_handler::<()>(handler, arguments);
            }
            return 1;
        }
        let done = Cell::new(0);
        self.watchdog.begin(&handler.activity);
        let call_all = |state| {
            while let Some(instance) = instances
                .get(done.get())
                .filter(|instance| instance.started_at.get().is_some() && !self.is_halted.get())
            {
                done.set(done.get() + 1);
                if instance.is_attached.get() {
                    self.watchdog.renew();
                    // SAFETY: both keys are alive, and an error jumps over nothing that needs
                    // dropping.
                    unsafe {
                        ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, handler.key.id().into());
                        ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, instance.key.id().into());
                        if let Some(delta) = delta {
                            ffi::lua_pushnumber(state, delta.into());
                        }
                        ffi::lua_call(state, 1 + c_int::from(delta.is_some()), 0);
                    }
                }
            }
        };
        // SAFETY: each call leaves the stack as it was.
        if let Err(error) = self.inside_lua(|| unsafe { lua.exec_raw::<()>((), call_all) }) {
            self.fail(&handler.activity, &error);
        }
        done.get()
    }

    /// Calls a callback, if there is one. Returns false if it failed.
    pub fn run(&self, instance: &Instance, callback: Callback) -> bool {
        let handler = instance
            .class
            .handler(callback)
            .filter(|_| instance.is_attached.get());
        handler.is_none_or(|handler| self.run_handler::<()>(&handler, &instance.fields).is_some())
    }

    /// `None` if it failed, or if the game is halted.
    pub(crate) fn run_handler<R: FromLuaMulti>(
        &self,
        handler: &Handler,
        arguments: impl IntoLuaMulti,
    ) -> Option<R> {
        let outcome =
            (!self.is_halted.get()).then(|| match self.debugger.stops_on_errors.get() {
                true => self.call_stopping(handler, arguments),
                false => self.call(handler, arguments),
            })?;
        outcome
            .map_err(|error| self.fail(&handler.activity, &error))
            .ok()
    }

    /// With a fresh allowance of time, unless a script is calling: then it runs on that script's
    /// time.
    pub fn call<R: FromLuaMulti>(
        &self,
        handler: &Handler,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<R> {
        self.call_for(handler, &handler.function()?, arguments)
    }

    fn call_for<R: FromLuaMulti>(
        &self,
        handler: &Handler,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<R> {
        if !self.is_in_lua.get() {
            self.watchdog.begin(&handler.activity);
        }
        self.inside_lua(|| function.call(arguments))
    }

    /// Like [`Self::call`], but an error first stops the game where it was raised.
    fn call_stopping<R: FromLuaMulti>(
        &self,
        handler: &Handler,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<R> {
        let function = handler.function()?;
        let lua = handler.lua.upgrade();
        let stopping = sandbox::helper(&lua, "call_stopping")?;
        let (went_well, mut results): (bool, MultiValue) =
            self.call_for(handler, &stopping, (function, arguments))?;
        if went_well {
            return R::from_lua_multi(results, &lua);
        }
        Err(match results.pop_front().unwrap_or_default() {
            Value::Error(error) => *error,
            problem => mlua::Error::runtime(problem.to_string()?),
        })
    }

    fn inside_lua<R>(&self, run: impl FnOnce() -> R) -> R {
        let was_in_lua = self.is_in_lua.replace(true);
        let result = run();
        self.is_in_lua.set(was_in_lua);
        result
    }

    /// For long work of our own, which is no runaway script.
    pub(crate) fn renew_time(&self) {
        if !self.is_in_lua.get() {
            self.watchdog.renew();
        }
    }

    fn fail(&self, activity: &Activity, error: &mlua::Error) {
        self.report_error(&activity.name, activity.defined_at.as_ref(), error);
        self.is_halted
            .update(|is_halted| is_halted || self.watchdog.has_expired());
    }

    pub(crate) fn report_error(
        &self,
        what: &str,
        defined_at: Option<&SourceLine>,
        error: &mlua::Error,
    ) {
        let kind = if self.watchdog.has_expired() {
            FaultKind::Stopped
        } else {
            FaultKind::Runtime
        };
        let mut text = fault::message_with_traceback(error);
        let mut fault = Fault::read(kind, &mut text, &self.sources.borrow().paths);
        if let Some(place) = defined_at.filter(|_| fault.stack.is_empty()) {
            text.insert_str(0, &format!("{}:{}: ", place.path, place.line));
            fault.stack.push(place.clone());
        }
        let message = format!("script ({what}: {text})");
        if self.log.is_first_time(&message) {
            self.log.report(&message, fault);
        }
    }

    pub(crate) fn report_load_error(&self, kind: FaultKind, error: &mlua::Error) {
        let mut text = fault::message_of(error);
        let fault = Fault::read(kind, &mut text, &self.sources.borrow().paths);
        self.log.report(&format!("script: {text}"), fault);
    }

    /// Since the last call, the costliest first. `on_start` counts towards the pass that it ran in.
    pub fn take_timings(&self) -> Vec<Timing> {
        let mut timings = Vec::new();
        for class in self.scripts.borrow().classes.values() {
            for ((name, spent), handler) in CALLBACK_NAMES
                .iter()
                .zip(&class.spent)
                .zip(&*class.handlers.borrow())
            {
                let timing = Timing {
                    script: class.path.clone(),
                    callback: (*name).to_owned(),
                    spent: spent.take(),
                };
                timings.extend((handler.is_some() && !timing.spent.is_zero()).then_some(timing));
            }
        }
        timings.sort_by_key(|timing| std::cmp::Reverse(timing.spent));
        timings
    }
}

#[cfg(test)]
mod tests {
    use super::Callback;
    use crate::stage::Stage;

    /// The log of one round of `on_ui`, in which one entity fails and another destroys a later one.
    fn log_of(call_each: impl FnOnce(&Stage)) -> Vec<String> {
        let code = "return { on_ui = function(self)
            if not is_tried then return end
            print(self.entity)
            if self.entity == 1 then error('no') end
            if self.entity == 2 then njin.entity_destroy(4) end
        end }";
        let entity = serde_json::json!({"script": {"path": "a.lua"}});
        let scene = serde_json::json!({"entities": vec![entity; 6]});
        let mut stage = Stage::new(Default::default()).unwrap();
        stage.set_draft("a.lua", Some(code));
        stage.set_scene(serde_json::from_value(scene).unwrap());
        stage.advance(0.1);
        stage.lua.globals().set("is_tried", true).unwrap();
        call_each(&stage);
        let lines = stage.log().take().into_iter();
        lines
            .map(|line| line.message.lines().take(1).collect())
            .collect()
    }

    #[test]
    fn calls_in_a_row_do_what_calls_one_by_one_do() {
        let in_a_row = log_of(|stage| stage.runtime.run_pass(&stage.lua, Callback::Ui, None));
        let one_by_one = log_of(|stage| {
            for instance in stage.runtime.instances().iter() {
                stage.runtime.run(instance, Callback::Ui);
            }
        });
        assert_eq!(in_a_row, one_by_one);
        assert_eq!(
            in_a_row.len(),
            6,
            "five entities and an error: {in_a_row:?}"
        );
    }
}

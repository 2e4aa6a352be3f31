//! Breakpoints, stepping, and the console. `debugger.lua` reads the stack.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;

use mlua::{Function, Lua, MultiValue, Table, Value};
use serde::{Deserialize, Serialize};

use super::inspect::{self, Field, Inspection, Questions, Reader, Section};
use super::log::Level;
use super::scripts::Handler;
use super::{Entity, Fault, FaultKind, Runtime, SourceLine, fault, sandbox};
use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakpoint {
    pub place: SourceLine,
    /// A Lua expression, or empty.
    pub condition: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resume {
    Continue,
    Into,
    Over,
    Out,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StackFrame {
    pub name: String,
    pub place: SourceLine,
    /// Its locals and upvalues.
    pub variables: Vec<Field>,
}

/// What names mean in code that the user types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    /// The globals, `host`, this entity's `self` and the variables of its script.
    Entity(i64),
    /// The variables of the loaded file with this number, and as `_module` what it returned.
    File(usize),
    /// One of the frames of a stopped game, the innermost being 0.
    Frame(usize),
}

pub type OnBreak = Box<dyn FnMut(&Probe) -> Resume>;

pub(super) struct Debugger {
    pub on_break: RefCell<OnBreak>,
    conditions: RefCell<HashMap<(String, usize), String>>,
    pub stops_on_errors: Cell<bool>,
    pub questions: RefCell<Questions>,
}

/// A way to look into the game, between two frames or at a breakpoint.
pub struct Probe<'a> {
    pub(super) lua: &'a Lua,
    pub(super) runtime: &'a Runtime,
    /// Innermost first, as `debugger.lua` describes them. Empty between frames.
    pub(super) frames: Vec<Table>,
    /// The error that the game has stopped at, without its place.
    pub error: Option<String>,
}

impl Debugger {
    pub fn new(on_break: OnBreak) -> Self {
        Self {
            on_break: RefCell::new(on_break),
            conditions: RefCell::default(),
            stops_on_errors: Cell::new(false),
            questions: RefCell::default(),
        }
    }
}

impl Probe<'_> {
    pub fn set_breakpoints(&self, breakpoints: &[Breakpoint]) {
        let key = |breakpoint: &Breakpoint| {
            (
                self.runtime
                    .world
                    .borrow()
                    .assets
                    .files
                    .key(&breakpoint.place.path),
                breakpoint.place.line,
            )
        };
        self.runtime.debugger.conditions.replace(
            breakpoints
                .iter()
                .map(|breakpoint| (key(breakpoint), breakpoint.condition.clone()))
                .collect(),
        );
        self.runtime
            .watchdog
            .break_on(breakpoints.iter().map(|breakpoint| breakpoint.place.line));
        let _ =
            sandbox::helper(self.lua, "refresh_hooks").and_then(|refresh| refresh.call::<()>(()));
    }

    /// Whether an error in a callback stops the game where it is raised, once for each place.
    pub fn stop_on_errors(&self, stops: bool) {
        self.runtime.debugger.stops_on_errors.set(stops);
    }

    /// Silences the game's sounds, or lets them go on from where its clock has got to.
    pub fn hold_sounds(&self, is_held: bool) {
        let world = self.runtime.world.borrow();
        self.runtime.sound.borrow_mut().hold(&world, is_held);
    }

    /// Keeps the sounds with a game that runs at `speed`, and has been advanced up to `now`.
    pub fn pace_sounds(&self, speed: f32, now: Instant) {
        let world = self.runtime.world.borrow();
        self.runtime
            .sound
            .borrow_mut()
            .keep_pace(&world, speed.into(), now);
    }

    /// Says what inspections are to answer from now on.
    pub fn ask(&self, questions: Questions) {
        self.runtime.debugger.questions.replace(questions);
    }

    pub fn inspect(&self) -> Inspection {
        let _watch = self.runtime.watchdog.keep_watching();
        let questions = self.runtime.debugger.questions.borrow().clone();
        inspect::game(self, &questions)
    }

    /// The names of a frame's variables, and a table of their values.
    pub(super) fn variables_of(&self, frame: &Table) -> mlua::Result<(Vec<String>, Table)> {
        sandbox::helper(self.lua, "variables_of")?.call(frame.get::<i64>("floor")?)
    }

    /// The loaded file at this path, as `loading.lua` describes it.
    pub(super) fn file_at(&self, path: &str) -> mlua::Result<Option<Table>> {
        let key = self.runtime.world.borrow().assets.files.key(path);
        sandbox::helper(self.lua, "file_at")?.call(key)
    }

    /// A step that has left the last callback of a frame lets the game run on.
    pub(super) fn end_stepping(&self) {
        if self.runtime.watchdog.break_on_every_line(false) {
            let _ = ["cancel_step", "refresh_hooks"].map(|name| {
                sandbox::helper(self.lua, name).and_then(|helper| helper.call::<()>(()))
            });
        }
    }

    pub fn stack(&self) -> Vec<StackFrame> {
        let opened = self.runtime.debugger.questions.borrow().opened.clone();
        let describe = |frame: &Table| -> mlua::Result<StackFrame> {
            let (names, values) = self.variables_of(frame)?;
            let variable = |name: String| {
                let value = values.raw_get(name.as_str())?;
                Ok(Reader::new(Section::Variables, &opened).variable(&value, name))
            };
            Ok(StackFrame {
                name: frame.get::<Option<String>>("name")?.unwrap_or_default(),
                place: SourceLine {
                    path: frame.get("path")?,
                    line: frame.get::<i64>("line")?.max(1) as usize,
                },
                variables: names
                    .into_iter()
                    .map(variable)
                    .collect::<mlua::Result<_>>()?,
            })
        };
        let mut stack: Vec<StackFrame> = self.frames.iter().flat_map(describe).collect();
        // Lua has no name for a function that the stage has called.
        if let Some(outermost) = stack.last_mut().filter(|call| call.name.is_empty()) {
            outermost.name = self.runtime.watchdog.activity_name();
        }
        stack
    }

    /// Runs an expression or a statement, and gives its results as text.
    pub fn evaluate(&self, code: &str, scope: Scope) -> Result<String, String> {
        let _watch = self.runtime.watchdog.keep_watching();
        self.runtime.unapplied.borrow_mut().has_been_changed = true;
        let results = self.run(code, scope, None)?;
        let spelt: Vec<_> = results.iter().map(inspect::spell_out).collect();
        Ok(spelt.join(", "))
    }

    /// The `where` of `debugger.lua`.
    fn describe_scope(&self, scope: Scope, file: Option<&str>) -> mlua::Result<Table> {
        let described = self.lua.create_table()?;
        match scope {
            Scope::Frame(index) => {
                let floor = self
                    .frames
                    .get(index)
                    .map(|frame| frame.get::<i64>("floor"));
                described.raw_set("floor", floor.transpose()?)?;
            }
            Scope::Entity(number) => {
                if let Some(instance) = self.runtime.instance(Entity(number)) {
                    described.raw_set("self", &instance.fields)?;
                    described.raw_set("class", self.file_at(&instance.class.path)?)?;
                }
            }
            Scope::File(number) => {
                let files: Table = sandbox::helpers(self.lua)?.get("files")?;
                described.raw_set("file", files.get::<Value>(number)?)?;
            }
        }
        if let Some(path) = file {
            described.raw_set("file", self.file_at(path)?)?;
        }
        Ok(described)
    }

    /// A watch names the file whose variables it sees, and can be nothing but an expression.
    pub(super) fn run(
        &self,
        code: &str,
        scope: Scope,
        watch_file: Option<&str>,
    ) -> Result<MultiValue, String> {
        let run = || {
            let evaluate = sandbox::helper(self.lua, "evaluate")?;
            let handler = Handler::new(self.lua, "console", evaluate)?;
            let scope = self.describe_scope(scope, watch_file)?;
            let arguments = (code, scope, watch_file.is_some());
            self.runtime.call::<(bool, MultiValue)>(&handler, arguments)
        };
        match run().map_err(|error| fault::message_of(&error))? {
            (true, results) => Ok(results),
            (false, problem) => Err(match problem.front() {
                Some(Value::String(text)) => text
                    .to_string_lossy()
                    .trim_start_matches("console:1: ")
                    .to_owned(),
                other => other.map(inspect::spell_out).unwrap_or_default(),
            }),
        }
    }

    pub fn log(&self) -> &super::log::Log {
        &self.runtime.log
    }
}

/// The two functions that `debugger.lua` is given.
pub(super) fn callbacks(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<(Function, Function)> {
    let shared = runtime.clone();
    let condition_at = lua.create_function(move |_, (path, line): (String, usize)| {
        let key = (shared.world.borrow().assets.files.key(&path), line);
        Ok(shared.debugger.conditions.borrow().get(&key).cloned())
    })?;
    let runtime = runtime.clone();
    let pause =
        lua.create_function(
            move |lua,
                  (frames, problem, raised): (
                Vec<Table>,
                Option<String>,
                Option<mlua::LuaString>,
            )| {
                // A coroutine that the console resumes can meet a breakpoint while the game stands at
                // another.
                let Ok(mut on_break) = runtime.debugger.on_break.try_borrow_mut() else {
                    return Ok(None);
                };
                if let Some(cause) = problem {
                    runtime.log.write(
                        Level::Warn,
                        None,
                        &tr!("script-condition-failed", cause = cause),
                    );
                }
                let error = raised.map(|message| {
                    let paths = &runtime.sources.borrow().paths;
                    Fault::read(FaultKind::Runtime, &mut message.to_string_lossy(), paths).cause
                });
                if error.is_some() {
                    // A callback that fails is called again in the next frame.
                    let (path, line): (String, i64) =
                        (frames[0].get("path")?, frames[0].get("line")?);
                    if !runtime.log.is_first_time(&format!("stop {path}:{line}")) {
                        return Ok(None);
                    }
                }
                let probe = Probe {
                    lua,
                    runtime: &runtime,
                    frames,
                    error,
                };
                let resume = runtime.watchdog.unwatched(|| on_break(&probe));
                runtime
                    .watchdog
                    .break_on_every_line(resume != Resume::Continue);
                sandbox::helper(lua, "refresh_hooks")?.call::<()>(())?;
                Ok(match resume {
                    Resume::Continue => None,
                    Resume::Into => Some("into"),
                    Resume::Over => Some("over"),
                    Resume::Out => Some("out"),
                })
            },
        )?;
    Ok((condition_at, pause))
}

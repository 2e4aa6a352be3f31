//! Breakpoints, stepping, and the console. `debugger.lua` reads the stack.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use mlua::{Function, Lua, MultiValue, Table, Value};
use serde::{Deserialize, Serialize};

use super::inspect::{self, Field};
use super::log::Level;
use super::scripts::Handler;
use super::{Entity, Runtime, SourceLine, fault, sandbox};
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
    /// The globals, `host`, and this entity's `self`.
    Entity(i64),
    /// One of the frames of a stopped game, the innermost being 0.
    Frame(usize),
}

pub type OnBreak = Box<dyn FnMut(&Probe) -> Resume>;

pub(super) struct Debugger {
    pub on_break: RefCell<OnBreak>,
    conditions: RefCell<HashMap<(String, usize), String>>,
}

/// A way to look into the game, between two frames or at a breakpoint.
pub struct Probe<'a> {
    pub(super) lua: &'a Lua,
    pub(super) runtime: &'a Runtime,
    /// Innermost first, as `debugger.lua` describes them. Empty between frames.
    pub(super) frames: Vec<Table>,
}

impl Debugger {
    pub fn new(on_break: OnBreak) -> Self {
        Self {
            on_break: RefCell::new(on_break),
            conditions: RefCell::default(),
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

    /// A step that has left the last callback of a frame lets the game run on.
    pub(super) fn end_stepping(&self) {
        if self.runtime.watchdog.break_on_every_line(false) {
            let _ = ["cancel_step", "refresh_hooks"].map(|name| {
                sandbox::helper(self.lua, name).and_then(|helper| helper.call::<()>(()))
            });
        }
    }

    pub fn stack(&self) -> Vec<StackFrame> {
        let describe = |frame: &Table| -> mlua::Result<StackFrame> {
            let (names, values): (Vec<String>, Table) =
                sandbox::helper(self.lua, "variables_of")?.call(frame.get::<i64>("floor")?)?;
            let variable =
                |name: String| Ok(inspect::variable(&values.raw_get(name.as_str())?, name));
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
        let (floor, fields) = match scope {
            Scope::Frame(index) => (
                self.frames
                    .get(index)
                    .and_then(|table| table.get::<i64>("floor").ok()),
                None,
            ),
            Scope::Entity(number) => (
                None,
                self.runtime
                    .instance(Entity(number))
                    .map(|instance| instance.fields.clone()),
            ),
        };
        let evaluate = sandbox::helper(self.lua, "evaluate")
            .and_then(|function| Handler::new(self.lua, "console", function));
        let outcome = evaluate.and_then(|handler| {
            self.runtime
                .call::<(bool, MultiValue)>(&handler, (code, floor, fields))
        });
        match outcome.map_err(|error| fault::message_of(&error))? {
            (true, results) => Ok(results
                .iter()
                .map(inspect::spell_out)
                .collect::<Vec<_>>()
                .join(", ")),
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
    let pause = lua.create_function(
        move |lua, (frames, problem): (Vec<Table>, Option<String>)| {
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
            let probe = Probe {
                lua,
                runtime: &runtime,
                frames,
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

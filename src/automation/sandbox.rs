//! Runs an edit script, with nothing in reach but its document.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, StdLib, Variadic};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{reference, scripting_of, values};
use crate::document::job::{Job, Waker};
use crate::document::scripting::{Call, Scripting, Subject};
use crate::document::{AnyDocument, Format};
use crate::script::edit_script;
use crate::tr;

const MEMORY_LIMIT_MB: usize = 512;
const TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Clone, Serialize, Deserialize)]
pub struct Script {
    /// What an error calls it.
    pub name: String,
    pub code: String,
    /// From [`crate::widgets::editor::Editor::selection_for_scripts`].
    #[serde(with = "crate::document::pipe::json_as_text")]
    pub selection: Value,
}

struct Running {
    subject: Box<dyn Subject>,
    calls: Vec<u8>,
}

/// Gives the calls for [`super::replay`]. After an error the process should end, since the script
/// may still be running.
pub fn run(
    format: &'static Format,
    document: Box<dyn AnyDocument>,
    script: Script,
    print: impl Fn(&str) + Send + 'static,
) -> Result<Vec<u8>, String> {
    let scripting = scripting_of(format)?;
    let global = scripting.global;
    if let Some(wanted) = edit_script::subject_of(&script.code).filter(|wanted| *wanted != global) {
        return Err(tr!(
            "edit-other-kind",
            name = script.name,
            wanted = wanted,
            found = global
        ));
    }
    let job = Job::spawn(&Waker::none(), move |_| {
        let subject = (scripting.subject)(document);
        let running = Rc::new(RefCell::new(Running {
            subject,
            calls: Vec::new(),
        }));
        execute(scripting, &script, &running, print).map_err(|error| describe(&error))?;
        Ok(std::mem::take(&mut running.borrow_mut().calls))
    });
    let ended = job
        .wait_at_most(TIME_LIMIT)
        .ok_or_else(|| tr!("script-time-limit", seconds = TIME_LIMIT.as_secs()))?;
    ended.map_err(|crash| crash.message)?
}

fn describe(error: &mlua::Error) -> String {
    match error {
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => message
            .split("\nstack traceback:")
            .next()
            .unwrap_or_default()
            .to_owned(),
        mlua::Error::MemoryError(_) => tr!("script-memory-limit", megabytes = MEMORY_LIMIT_MB),
        mlua::Error::CallbackError { cause, .. } => describe(cause),
        other => other.to_string(),
    }
}

fn execute(
    scripting: Scripting,
    script: &Script,
    running: &Rc<RefCell<Running>>,
    print: impl Fn(&str) + 'static,
) -> mlua::Result<()> {
    let libraries =
        StdLib::COROUTINE | StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8;
    let lua = Lua::new_with(libraries, LuaOptions::default())?;
    lua.set_memory_limit(MEMORY_LIMIT_MB << 20)?;
    lua.set_named_registry_value(values::LIST, lua.create_table_from([(values::LIST, true)])?)?;

    let host = lua.create_table()?;
    for (name, is_change) in [("ask", false), ("change", true)] {
        let running = running.clone();
        let function = move |lua: &Lua, (method, arguments): (String, Variadic<mlua::Value>)| {
            let arguments = arguments
                .iter()
                .map(values::from_lua)
                .collect::<Result<_, _>>();
            match arguments.and_then(|arguments| {
                running
                    .borrow_mut()
                    .perform(&Call::new(method, arguments), is_change)
            }) {
                Ok(answer) => Ok((values::to_lua(lua, &answer)?, None)),
                Err(refusal) => Ok((mlua::Value::Nil, Some(refusal))),
            }
        };
        host.set(name, lua.create_function(function)?)?;
    }
    let print = move |_: &Lua, line: mlua::LuaString| {
        print(&line.to_string_lossy());
        Ok(())
    };
    host.set("print", lua.create_function(print)?)?;
    // Asked for only once there is an error to place.
    let name = script.name.clone();
    let place = move |lua: &Lua, ()| {
        let frames = (1..).map_while(|level| {
            lua.inspect_stack(level, |frame| {
                frame.current_line().filter(|_| {
                    frame
                        .source()
                        .source
                        .is_some_and(|source| source.starts_with('@'))
                })
            })
        });
        Ok(frames
            .flatten()
            .next()
            .map(|line| format!("{name}:{line}: "))
            .unwrap_or_default())
    };
    host.set("place", lua.create_function(place)?)?;
    host.set("selection", values::to_lua(&lua, &script.selection)?)?;
    host.set(
        "members",
        lua.create_function(|_, owner: String| Ok(reference::member_names(&owner)))?,
    )?;
    host.set(
        "message",
        lua.create_function(|_, (key, name): (String, String)| Ok(tr!(&key, name = name)))?,
    )?;

    let load_builtin = |code: &str| lua.load(code).set_name("=trowel").into_function();
    let show: Function = load_builtin(include_str!("prelude.lua"))?.call(&host)?;
    let binding = scripting.binding.unwrap_or(include_str!("binding.lua"));
    let commit: Function = load_builtin(binding)?.call((&host, scripting.global))?;

    let compile = |code: &str| {
        lua.load(code)
            .set_name(format!("@{}", script.name))
            .set_mode(ChunkMode::Text)
            .into_function()
    };
    let code = script.code.strip_prefix('\u{feff}').unwrap_or(&script.code);
    // As at any Lua prompt, an expression shows its value.
    let results: mlua::MultiValue = compile(&format!("return {code}"))
        .or_else(|_| compile(code))?
        .call(())?;
    show.call::<()>(results)?;
    commit.call(())
}

impl Running {
    fn perform(&mut self, call: &Call, is_change: bool) -> Result<Value, String> {
        if !is_change {
            return self.subject.ask(call);
        }
        if self.calls.len() > MEMORY_LIMIT_MB << 20 {
            return Err(tr!("script-memory-limit", megabytes = MEMORY_LIMIT_MB));
        }
        let answer = self.subject.change(call)?;
        serde_json::to_writer(&mut self.calls, call).map_err(|error| error.to_string())?;
        Ok(answer)
    }
}

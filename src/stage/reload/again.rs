//! Runs a file again and takes its edits into the game, through the steps of `loading.lua`.

use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, Table, Value};

use super::chance::Chance;
use super::outline::SharedOutline;
use super::{Accept, Role};
use crate::stage::scripts::Handler;
use crate::stage::{FaultKind, Runtime, sandbox, watchdog};

impl Runtime {
    /// Calls a helper whose time and memory are not the game's.
    pub(super) fn own_work<R: FromLuaMulti>(
        &self,
        lua: &Lua,
        helper: &str,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<R> {
        self.watchdog.renew();
        // A limit of 0 is none.
        lua.set_memory_limit(0)?;
        let work = || sandbox::helper(lua, helper)?.call(arguments);
        let result = self
            .watchdog
            .unwatched(|| watchdog::without_hook(lua, work));
        sandbox::limit_memory(lua, lua.used_memory());
        result?
    }

    /// Runs top-level code with the chance that it first had, and leaves the game's as it is.
    fn run_top_level(&self, lua: &Lua, path: &str, helper: &str) -> mlua::Result<Value> {
        let present = Chance::now(lua, self)?;
        let first = self.sources.borrow().chances.get(&self.key(path)).cloned();
        first.map_or(Ok(()), |chance| chance.restore(lua, self))?;
        let result = self.call(
            &*Handler::new(lua, path, sandbox::helper(lua, helper)?)?,
            (),
        );
        present.restore(lua, self)?;
        result
    }

    /// Runs the old code, unseen and unheard, to learn what it does to the game as that now is.
    /// Returns whether it came to its end.
    fn rehearse(&self, lua: &Lua, path: &str) -> mlua::Result<bool> {
        let outcome = {
            let _never_stops = self.debugger.on_break.try_borrow_mut();
            self.log.muted(|| self.run_top_level(lua, path, "rehearse"))
        };
        self.own_work::<()>(lua, "end_rehearsal", ())?;
        Ok(outcome.is_ok())
    }

    /// For a file that has loaded before as `version`. If anything fails, the game stays as it was.
    pub(super) fn run_again(
        &self,
        lua: &Lua,
        (role, path): (&Role, &str),
        version: &Table,
        accept: Accept,
    ) -> mlua::Result<bool> {
        let compiled = self.compile_file(lua, path);
        let Ok((mut outline, last_line)) =
            compiled.map_err(|error| self.report_load_error(FaultKind::Syntax, &error))
        else {
            return Ok(false);
        };
        let earlier = SharedOutline::in_table(version);
        let edited = earlier.filter(|earlier| !earlier.has_text_of(&outline));
        let outline = edited.map(|earlier| {
            self.unapplied.borrow_mut().has_been_changed = true;
            outline.follow(&earlier);
            SharedOutline(Rc::new(outline))
        });

        let file = self.key(path);
        lua.expire_registry_values();
        self.own_work::<()>(lua, "prepare", (role.key(path), outline))?;
        let is_repeatable = self.rehearse(lua, path)?;
        let outcome = self.run_top_level(lua, path, "run_again");
        self.unapplied.borrow_mut().unrepeatable.remove(&file);
        let result = match outcome {
            Ok(result) => result,
            Err(error) => {
                self.report_error(path, None, &error);
                if !is_repeatable {
                    self.unapplied.borrow_mut().unrepeatable.insert(file);
                }
                return self.own_work(lua, "abandon", ()).map(|()| false);
            }
        };
        if *role == Role::Class && !result.is_table() {
            self.own_work::<()>(lua, "abandon", ())?;
            return accept(result, last_line);
        }

        let has_missed_a_change = self.sources.borrow_mut().left_behind.remove(&file);
        let now = self.sources.borrow().date();
        let (result, may_be_outdated) =
            self.own_work(lua, "take_edits", (now, has_missed_a_change))?;
        if may_be_outdated {
            self.unapplied.borrow_mut().seek_outdated();
        }
        accept(result, last_line)
    }
}

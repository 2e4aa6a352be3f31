//! Running files, knowing which has required which, and running them again when one changes.
//!
//! A file that runs again does not replace what it made before. Its edits are merged into that, by
//! the Lua in this folder, beginning at `loading.lua`.

mod again;
mod bytecode;
mod chance;
mod outline;
mod readers;
mod restart;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use mlua::{IntoLuaMulti, Lua, MultiValue, Table, Value};

use self::chance::Chance;
use self::outline::{FIRST_NUMBER, Outline, SharedOutline};
use self::readers::Readers;
pub use self::restart::RestartReason;
pub(super) use self::restart::Unapplied;
use super::log::Level;
use super::log::{RELOAD_FAILED, RELOADED};
use super::scripts::{Callback, Class, Handler};
use super::{FaultKind, Runtime, sandbox};

/// In the order in which they build on one another.
pub(super) const LUA_PARTS: [&str; 7] = [
    include_str!("objects.lua"),
    include_str!("heap.lua"),
    include_str!("pairing.lua"),
    include_str!("merge.lua"),
    include_str!("closures.lua"),
    include_str!("once.lua"),
    include_str!("loading.lua"),
];
/// A file runs again after each of its modules, and modules can come to require one another.
const MOST_RUNS: usize = 4;

/// What a file is run as.
#[derive(PartialEq)]
pub(super) enum Role {
    Class,
    /// By the name that it is required by.
    Module(String),
    /// For its effects.
    Plain,
}

impl Role {
    fn key(&self, path: &str) -> String {
        match self {
            Self::Class => format!("class {path}"),
            Self::Module(name) => format!("module {name}"),
            Self::Plain => format!("file {path}"),
        }
    }
}

/// Is given what a file returned and its last line, and says whether that will do.
pub(super) type Accept<'a> = &'a dyn Fn(Value, usize) -> mlua::Result<bool>;

#[derive(Default)]
pub(super) struct Sources {
    /// Of every file that has been compiled, to know places by in Lua's messages.
    pub paths: Vec<String>,
    /// A hash of each file's text when it was last read.
    versions: HashMap<String, u64>,
    /// The files whose top-level code is running.
    loading: Vec<String>,
    /// The names that each module was required by.
    modules: BTreeMap<String, BTreeSet<String>>,
    /// For the name of a module, the files whose top-level code has required it.
    dependants: HashMap<String, BTreeSet<String>>,
    /// Those that were run for their effects.
    pub plain_files: Vec<String>,
    failed: BTreeSet<String>,
    /// Files that should have followed the change of a module, and failed.
    left_behind: BTreeSet<String>,
    readers: Readers,
    /// As it was when each file first began to run.
    chances: HashMap<String, Chance>,
    /// How many functions have been compiled.
    function_count: usize,
}

/// What became of one file in a reload.
struct Outcome {
    file: String,
    went_well: bool,
    /// Those that have new code, and had loaded before.
    classes: Vec<Rc<Class>>,
}

impl Sources {
    /// Later than the number of any function so far, and earlier than that of the next file's.
    pub(crate) fn date(&self) -> usize {
        FIRST_NUMBER + self.function_count
    }

    pub(crate) fn loading_now(&self) -> Option<String> {
        self.loading.last().cloned()
    }

    pub(crate) fn note_path(&mut self, path: &str) {
        if !self.paths.iter().any(|known| known == path) {
            self.paths.push(path.to_owned());
        }
    }

    pub(crate) fn note_required(&mut self, name: String) {
        if let Some(file) = self.loading_now() {
            self.dependants.entry(name).or_default().insert(file);
        }
    }
}

impl Runtime {
    fn key(&self, path: &str) -> String {
        self.world.borrow().assets.files.key(path)
    }

    fn note_version(&self, path: &str, text: &str) {
        let hash = xxhash_rust::xxh3::xxh3_64(text.as_bytes());
        (self.sources.borrow_mut().versions).insert(self.key(path), hash);
    }

    /// Gives also the number of the last line.
    fn compile_file(&self, lua: &Lua, path: &str) -> mlua::Result<(Outline, usize)> {
        let text = self.world.borrow_mut().assets.files.text(path);
        let code =
            text.map_err(|cause| mlua::Error::runtime(format!("cannot read {path} ({cause})")))?;
        sandbox::advise_of_bom(self, path);
        self.sources.borrow_mut().note_path(path);
        self.note_version(path, &code);
        let first_number = self.sources.borrow().date();
        let outline = Outline::compile(lua, path, &code, first_number)?;
        self.sources.borrow_mut().function_count += outline.names.len();
        Ok((outline, code.trim_end().lines().count().max(1)))
    }

    pub(crate) fn begin_loading(&self, lua: &Lua, path: &str) {
        let (file, chance) = (self.key(path), Chance::now(lua, self));
        let sources = &mut *self.sources.borrow_mut();
        if let Ok(chance) = chance {
            sources.chances.entry(file.clone()).or_insert(chance);
        }
        sources.loading.push(file);
    }

    pub(crate) fn end_loading(&self, went_well: bool) {
        let sources = &mut *self.sources.borrow_mut();
        match sources.loading.pop() {
            Some(file) if went_well => drop(sources.failed.remove(&file)),
            Some(file) => drop(sources.failed.insert(file)),
            None => {}
        }
    }

    /// The first argument of `run_first` in `loading.lua`.
    fn how_to_run(&self, lua: &Lua, role: &Role, path: &str) -> mlua::Result<Table> {
        let how = lua.create_table_from([("key", role.key(path)), ("path", self.key(path))])?;
        match role {
            Role::Class => how.raw_set("is_class", true)?,
            Role::Module(name) => how.raw_set("module", name.as_str())?,
            Role::Plain => {}
        }
        Ok(how)
    }

    fn run_first(&self, lua: &Lua, role: &Role, path: &str, accept: Accept) -> mlua::Result<bool> {
        let compiled = self.compile_file(lua, path);
        let Ok((outline, last_line)) =
            compiled.map_err(|error| self.report_load_error(FaultKind::Syntax, &error))
        else {
            return Ok(false);
        };
        let handler = Handler::new(lua, path, sandbox::helper(lua, "run_first")?)?;
        let how = self.how_to_run(lua, role, path)?;
        let arguments = (how, SharedOutline(Rc::new(outline)));
        let result = match role {
            Role::Module(name) => {
                let result: Value =
                    self.call(&handler, (arguments.0, arguments.1, &**name, path))?;
                sandbox::helper(lua, "set_module")?.call::<()>((&**name, &result))?;
                result
            }
            Role::Class | Role::Plain => self.call(&handler, arguments)?,
        };
        accept(result, last_line)
    }

    /// Merges the file into what it made before if `merges` and it has run before. Returns whether
    /// all went well; if not, the log says why.
    pub(super) fn run_file(
        &self,
        lua: &Lua,
        (role, path): (&Role, &str),
        merges: bool,
        accept: Accept,
    ) -> bool {
        let depth = self.sources.borrow().loading.len();
        self.begin_loading(lua, path);
        let run = || {
            let version_of = sandbox::helper(lua, "version_of")?;
            match version_of.call::<Option<Table>>(role.key(path))? {
                Some(version) if merges => self.run_again(lua, (role, path), &version, accept),
                _ if merges => {
                    // What it does now would be no part of the copy that a reload works on.
                    self.own_work::<()>(lua, "end_reload", ())?;
                    self.run_first(lua, role, path, accept)
                }
                _ => self.run_first(lua, role, path, accept),
            }
        };
        let went_well = run().map_err(|error| self.report_error(path, None, &error)) == Ok(true);
        // A time limit leaves the modules that it was loading no chance to end.
        while self.sources.borrow().loading.len() > depth + 1 {
            self.end_loading(false);
        }
        self.end_loading(went_well);
        if !went_well && !self.is_in_lua.get() {
            self.forget_runs(lua);
        }
        went_well
    }

    fn forget_runs(&self, lua: &Lua) {
        self.watchdog.renew();
        self.sources.borrow_mut().loading.clear();
        let _ = sandbox::helpers(lua).and_then(|helpers| helpers.raw_set("run", Value::Nil));
    }

    pub(crate) fn run_plain_file(&self, lua: &Lua, path: &str) -> bool {
        if !self
            .sources
            .borrow()
            .plain_files
            .iter()
            .any(|known| known == path)
        {
            self.sources.borrow_mut().plain_files.push(path.to_owned());
        }
        self.run_file(lua, (&Role::Plain, path), false, &|_, _| Ok(true))
    }

    /// A searcher for `require`: gives a path and what `run_first` needs to run it, or says where it looked.
    pub(crate) fn find_module(&self, lua: &Lua, name: &str) -> mlua::Result<MultiValue> {
        let found = self.world.borrow_mut().assets.files.module(name);
        let path = &match found {
            Ok(path) => path,
            Err(tried) => {
                return tried
                    .map(|path| format!("no script '{path}'"))
                    .join("\n\t")
                    .into_lua_multi(lua);
            }
        };
        self.sources
            .borrow_mut()
            .modules
            .entry(self.key(path))
            .or_default()
            .insert(name.to_owned());
        let outline = SharedOutline(Rc::new(self.compile_file(lua, path)?.0));
        let how = self.how_to_run(lua, &Role::Module(name.to_owned()), path)?;
        (path.as_str(), how, outline).into_lua_multi(lua)
    }

    pub(crate) fn has_failed_files(&self) -> bool {
        !self.sources.borrow().failed.is_empty()
    }

    pub(crate) fn is_as_last_read(&self, path: &str) -> bool {
        let known = self.sources.borrow().versions.get(&self.key(path)).copied();
        let now = || self.world.borrow_mut().assets.files.text(path).ok();
        // A file that has gone is skipped, as in the engine.
        known.is_some_and(|known| {
            now().is_none_or(|text| xxhash_rust::xxh3::xxh3_64(text.as_bytes()) == known)
        })
    }

    /// Runs the file again, or those that have read it; then all that required them, and all that
    /// had failed to load. Returns whether that went well.
    pub fn reload(&self, lua: &Lua, path: &str) -> bool {
        self.forget_runs(lua);
        let changed = self.key(path);
        let mut waiting = vec![changed.clone()];
        waiting.extend(self.readers_after_change(&changed));
        let mut retries = self.sources.borrow().failed.clone();
        let mut runs: HashMap<String, usize> = HashMap::new();
        let mut outcomes = Vec::new();
        let mut followers = BTreeSet::new();
        // The copy of the heap lives until the end, so collecting meanwhile would only go through it.
        // Lua still collects when a script reaches its limit.
        let was_collecting = lua.gc_is_running();
        lua.gc_stop();
        while let Some(file) = (!waiting.is_empty())
            .then(|| waiting.remove(0))
            .or_else(|| retries.pop_first())
        {
            retries.remove(&file);
            *runs.entry(file.clone()).or_default() += 1;
            let (outcome, dependants) = self.reload_one(lua, &file);
            outcomes.extend(outcome);
            waiting.retain(|file| !dependants.contains(file));
            followers.extend(dependants.iter().cloned());
            let has_runs_left = |file: &String| runs.get(file).is_none_or(|runs| *runs < MOST_RUNS);
            waiting.extend(dependants.into_iter().filter(has_runs_left));
        }
        followers.retain(|file| self.sources.borrow().failed.contains(file));
        self.sources.borrow_mut().left_behind.extend(followers);

        let ended = self.own_work(lua, "end_reload", ());
        if was_collecting {
            lua.gc_restart();
            // The copy counts as old, so only a full collection frees it, and a paused game would
            // never set one off. It fails only for lack of stack.
            let _ = lua.gc_collect();
        }
        sandbox::limit_memory(lua, 0);
        let mut went_well = true;
        for outcome in outcomes {
            went_well &= self.announce(outcome);
        }
        let found = ended.and_then(|()| self.watchdog.unwatched(|| self.find_unapplied(lua)));
        found.unwrap_or_else(|error| self.report_error(path, None, &error));
        went_well
    }

    /// Calls `on_reload`, and writes the engine's line. Returns whether all went well.
    fn announce(&self, outcome: Outcome) -> bool {
        let mut went_well = outcome.went_well;
        for instance in self.instances().iter() {
            let is_its_class = |class| Rc::ptr_eq(&instance.class, class);
            if outcome.classes.iter().any(is_its_class) {
                went_well &= self.run(instance, Callback::Reload);
            }
        }
        let ending = if went_well { "" } else { RELOAD_FAILED };
        let message = format!("{RELOADED}script {}{ending}", outcome.file);
        self.log.write(Level::Info, None, &message);
        went_well
    }

    /// Runs the file in each of its roles, if it has any. Gives also the files that must now follow.
    fn reload_one(&self, lua: &Lua, file: &str) -> (Option<Outcome>, BTreeSet<String>) {
        let names = self.sources.borrow().modules.get(file).cloned();
        let mut classes: Vec<_> = self.scripts.borrow().classes.values().cloned().collect();
        classes.retain(|class| self.key(&class.path) == file);
        let mut plain = self.sources.borrow().plain_files.clone();
        plain.retain(|path| self.key(path) == file);

        let run = |role, path: &str| {
            self.resume_if(self.run_file(lua, (&role, path), true, &|_, _| Ok(true)))
        };
        let mut successes = Vec::new();
        let mut dependants = BTreeSet::new();
        for name in names.unwrap_or_default() {
            let went_well = run(Role::Module(name.clone()), file);
            let sources = self.sources.borrow();
            let requiring = sources.dependants.get(&name).filter(|_| went_well);
            dependants.extend(requiring.into_iter().flatten().cloned());
            successes.push(went_well);
        }
        classes.retain(|class| {
            let was_loaded = class.is_loaded();
            let went_well = self.resume_if(self.load_class(lua, class, true));
            successes.push(went_well);
            went_well && was_loaded
        });
        successes.extend(plain.iter().map(|path| run(Role::Plain, path)));
        let outcome = (!successes.is_empty()).then(|| Outcome {
            file: file.to_owned(),
            went_well: !successes.contains(&false),
            classes,
        });
        (outcome, dependants)
    }

    /// The functions of a loaded file that a line is in, the innermost first. Each is given as
    /// its first line, and whether it declares a variable of this name.
    pub(super) fn functions_around(file: &Table, line: usize, name: &str) -> Vec<(usize, bool)> {
        let version = file.get("version").ok();
        let Some(outline) = version.as_ref().and_then(SharedOutline::in_table) else {
            return Vec::new();
        };
        let describe = |index: usize| {
            let prototype = &outline.chunk.prototypes[index];
            let declares = prototype.locals.iter().any(|local| local.name == name);
            (prototype.lines[0], declares)
        };
        outline.around(line).map(describe).collect()
    }

    /// New code sets a halted game going again.
    fn resume_if(&self, has_new_code: bool) -> bool {
        self.is_halted
            .update(|is_halted| is_halted && !has_new_code);
        has_new_code
    }
}

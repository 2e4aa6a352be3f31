//! Running files, knowing which has required which, and running them again when one changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Value};

use super::log::Level;
use super::log::{RELOAD_FAILED, RELOADED};
use super::scripts::{Callback, Handler};
use super::{FaultKind, Runtime, sandbox};

#[derive(Default)]
pub(super) struct Sources {
    /// Of every file that has been compiled, to know places by in Lua's messages.
    pub paths: Vec<String>,
    /// A hash of each file's text when it was last read.
    versions: HashMap<String, u64>,
    /// The files whose top-level code is running, each with the latest timer from before it began.
    loading: Vec<(String, i64)>,
    /// The names that each module was required by.
    modules: BTreeMap<String, BTreeSet<String>>,
    /// For the name of a module, the files whose top-level code has required it.
    dependants: HashMap<String, BTreeSet<String>>,
    /// Those that were run for their effects.
    pub plain_files: Vec<String>,
    failed: BTreeSet<String>,
}

impl Sources {
    pub(crate) fn loading_now(&self) -> Option<String> {
        self.loading.last().map(|(file, _)| file.clone())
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

    /// Gives the function and the number of the last line.
    fn compile_file(&self, lua: &Lua, path: &str) -> mlua::Result<(Function, usize)> {
        let text = self.world.borrow_mut().assets.files.text(path);
        let code =
            text.map_err(|cause| mlua::Error::runtime(format!("cannot read {path} ({cause})")))?;
        self.sources.borrow_mut().note_path(path);
        self.sources
            .borrow_mut()
            .versions
            .insert(self.key(path), xxhash_rust::xxh3::xxh3_64(code.as_bytes()));
        Ok((
            sandbox::compile(lua, path, &code)?,
            code.trim_end().lines().count().max(1),
        ))
    }

    pub(crate) fn begin_loading(&self, path: &str) {
        self.sources
            .borrow_mut()
            .loading
            .push((self.key(path), self.timers.borrow().last_id));
    }

    /// The timers of whichever version of the file is not kept end here, so that they never pile
    /// up.
    pub(crate) fn end_loading(&self, went_well: bool) {
        let sources = &mut *self.sources.borrow_mut();
        let timers = &mut self.timers.borrow_mut();
        let Some((file, last_before)) = sources.loading.pop() else {
            return;
        };
        if went_well {
            timers.cancel_from(&file, ..=last_before);
            sources.failed.remove(&file);
        } else {
            timers.cancel_from(&file, last_before + 1..);
            sources.failed.insert(file);
        }
    }

    /// `accept` gets what the file returned and its last line. Returns whether all went well; if
    /// not, the log says why.
    pub(crate) fn run_file(
        &self,
        lua: &Lua,
        path: &str,
        accept: impl FnOnce(Value, usize) -> mlua::Result<bool>,
    ) -> bool {
        self.begin_loading(path);
        let compiled = self
            .compile_file(lua, path)
            .map_err(|error| self.report_load_error(FaultKind::Syntax, &error));
        let went_well = compiled.is_ok_and(|(chunk, last_line)| {
            let accepted = Handler::new(lua, path, chunk)
                .and_then(|handler| accept(self.call(&handler, ())?, last_line));
            accepted.map_err(|error| self.report_error(path, None, &error)) == Ok(true)
        });
        self.end_loading(went_well);
        went_well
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
        self.run_file(lua, path, |_, _| Ok(true))
    }

    /// A searcher for `require`: gives a chunk and its path, or says where it looked.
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
        (self.compile_file(lua, path)?.0, path.as_str()).into_lua_multi(lua)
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

    /// Runs the file again, then all that required it and all that had failed to load. Returns
    /// whether that went well.
    pub fn reload(&self, lua: &Lua, path: &str) -> bool {
        let mut waiting = vec![self.key(path)];
        let mut went_well = true;
        let mut retries = self.sources.borrow().failed.clone();
        let mut runs: HashMap<String, usize> = HashMap::new();
        while let Some(file) = (!waiting.is_empty())
            .then(|| waiting.remove(0))
            .or_else(|| retries.pop_first())
        {
            retries.remove(&file);
            // A file runs again after each of its modules, and modules can come to require one
            // another.
            *runs.entry(file.clone()).or_default() += 1;
            let (was_good, dependants) = self.reload_one(lua, &file);
            went_well &= was_good;
            waiting.retain(|file| !dependants.contains(file));
            waiting.extend(
                dependants
                    .into_iter()
                    .filter(|file| runs.get(file).is_none_or(|count| *count < 4)),
            );
        }
        went_well
    }

    /// Gives also the files that must now follow.
    fn reload_one(&self, lua: &Lua, file: &str) -> (bool, BTreeSet<String>) {
        let names = self
            .sources
            .borrow()
            .modules
            .get(file)
            .cloned()
            .unwrap_or_default();
        let classes = self
            .scripts
            .borrow()
            .classes
            .values()
            .filter(|class| self.key(&class.path) == file)
            .cloned()
            .collect::<Vec<_>>();
        let plain = self
            .sources
            .borrow()
            .plain_files
            .iter()
            .filter(|name| self.key(name) == file)
            .cloned()
            .collect::<Vec<_>>();
        let mut outcomes = Vec::new();
        let mut dependants = BTreeSet::new();
        for name in names {
            let swap = sandbox::helper(lua, "reload_module");
            let swapped = swap
                .and_then(|swap| self.call::<()>(&*Handler::new(lua, file, swap)?, name.as_str()));
            let went_well = swapped
                .map_err(|error| self.report_module_error(file, &error))
                .is_ok();
            dependants.extend(
                self.sources
                    .borrow()
                    .dependants
                    .get(&name)
                    .filter(|_| went_well)
                    .cloned()
                    .unwrap_or_default(),
            );
            outcomes.push(self.resume_if(went_well));
        }
        for class in classes {
            let was_loaded = class.is_loaded();
            let mut went_well = self.resume_if(self.load_class(lua, &class));
            if went_well && was_loaded {
                for instance in self
                    .instances()
                    .iter()
                    .filter(|instance| Rc::ptr_eq(&instance.class, &class))
                {
                    went_well &= self.run(instance, Callback::Reload);
                }
            }
            outcomes.push(went_well);
        }
        outcomes.extend(
            plain
                .iter()
                .map(|path| self.resume_if(self.run_plain_file(lua, path))),
        );
        let went_well = !outcomes.contains(&false);
        if !outcomes.is_empty() {
            let outcome = if went_well { "" } else { RELOAD_FAILED };
            self.log.write(
                Level::Info,
                None,
                &format!("{RELOADED}script {file}{outcome}"),
            );
        }
        (went_well, dependants)
    }

    /// New code sets a halted game going again.
    fn resume_if(&self, has_new_code: bool) -> bool {
        self.is_halted
            .update(|is_halted| is_halted && !has_new_code);
        has_new_code
    }

    fn report_module_error(&self, file: &str, error: &mlua::Error) {
        match error {
            mlua::Error::CallbackError { cause, .. }
                if matches!(**cause, mlua::Error::SyntaxError { .. }) =>
            {
                self.report_load_error(FaultKind::Syntax, error);
            }
            _ => self.report_error(file, None, error),
        }
    }
}

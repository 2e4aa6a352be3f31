//! Which level a running game has, and what its host functions can do about that.

use std::sync::Arc;

use mlua::{Lua, Value};

use super::Level;
use super::placing::{self, Placed};
use crate::document::{Problem, Severity};
use crate::stage::api::{Module, Vector};
use crate::stage::log::Advice;
use crate::stage::{Runtime, saved};

#[derive(Clone, Default, PartialEq)]
struct Source {
    /// Empty for no level.
    path: String,
    /// Of one level in an LDtk project.
    name: String,
}

#[derive(Default)]
pub(in crate::stage) struct Hosted {
    /// By `host.load_level`. It is loaded when the next frame begins.
    requested: Option<Source>,
    /// It takes the place of the scene file's level, until the game leaves the present scene.
    chosen: Option<Source>,
    /// What the entities were last made from.
    source: Source,
    level: Option<Arc<Level>>,
    /// Those that depend on the scene.
    problems: Vec<Problem>,
}

impl Hosted {
    pub fn leave_scene(&mut self) {
        if self.chosen.take().is_some() {
            self.source = Source::default();
        }
    }
}

impl Runtime {
    fn level_at(&self, source: &Source) -> Option<Arc<Level>> {
        if source.path.is_empty() {
            return None;
        }
        let kept = self
            .world
            .borrow_mut()
            .assets
            .level(&source.path, &source.name);
        let found = kept.level.iter().flat_map(|level| &level.problems);
        self.report_level(&source.path, kept.failure.iter().chain(found));
        kept.level
    }

    fn report_level<'a>(&self, path: &str, problems: impl Iterator<Item = &'a Problem>) {
        for problem in problems {
            let advice = match problem.severity {
                Severity::Error => Advice::File,
                Severity::Warning => Advice::Quirk,
                Severity::Note => continue,
            };
            self.log
                .advise(advice, None, &super::of_file(problem.clone(), path).message);
        }
    }

    /// The entities that the level should have now, and whether they are of another level than
    /// before, so that none of the old may stay.
    pub(in crate::stage) fn place_level(&self) -> (Placed, bool) {
        let scene = self.scene.borrow().clone();
        let stated = || Source {
            path: scene
                .level_in(&self.world.borrow().scenes.current)
                .to_owned(),
            name: scene.level_options.name.clone(),
        };
        let source = self.level.borrow().chosen.clone().unwrap_or_else(stated);
        let level = self.level_at(&source);
        let placed = level
            .as_ref()
            .map(|level| placing::place(level, &scene))
            .unwrap_or_default();
        self.report_level(&source.path, placed.problems.iter());
        let hosted = &mut *self.level.borrow_mut();
        let is_another = hosted.source != source;
        hosted.source = source;
        hosted.level = level;
        hosted.problems.clone_from(&placed.problems);
        (placed, is_another)
    }

    /// After a file has been reloaded: takes up the level if that has changed, and reports what is
    /// wrong with it again.
    pub(in crate::stage) fn follow_level(&self, lua: &Lua) {
        let source = self.level.borrow().source.clone();
        let now = self.level_at(&source);
        if now.as_ref().map(Arc::as_ptr) == self.level.borrow().level.as_ref().map(Arc::as_ptr) {
            return self.report_level(&source.path, self.level.borrow().problems.iter());
        }
        self.repopulate(lua);
    }

    pub(in crate::stage) fn load_requested_level(&self, lua: &Lua) {
        let Some(source) = self.level.borrow_mut().requested.take() else {
            return;
        };
        // Asking for the present level begins it afresh.
        self.level.replace(Hosted {
            chosen: Some(source),
            ..Hosted::default()
        });
        self.repopulate(lua);
    }
}

pub(in crate::stage) fn bind(host: &Module) -> mlua::Result<()> {
    host.bind("load_level", |_, runtime, it| {
        let path: String = it.required(1)?;
        let source = Source {
            path: runtime.world.borrow().assets.files.key(&path),
            name: it.optional(2).unwrap_or_default(),
        };
        let load = || runtime.level_at(&source).is_some();
        // Leaving the watch renews the script's time, so an endless loop must not do that.
        let is_slow =
            (runtime.world.borrow_mut().assets).is_unread_level(&source.path, &source.name);
        let is_sound = if is_slow {
            runtime.watchdog.unwatched(load)
        } else {
            load()
        };
        if is_sound {
            runtime.level.borrow_mut().requested = Some(source);
        }
        Ok(is_sound)
    })?;
    host.bind("level_path", |_, runtime, _| {
        Ok(runtime.level.borrow().source.path.clone())
    })?;
    host.bind("level_size", |_, runtime, _| {
        let size = runtime
            .level
            .borrow()
            .level
            .as_ref()
            .map(|level| level.size);
        Ok(Vector::from(size.unwrap_or_default()))
    })?;
    host.bind("level_property", |lua, runtime, it| {
        let name: String = it.required(1)?;
        let level = runtime.level.borrow().level.clone();
        match level.as_ref().and_then(|level| level.properties.get(&name)) {
            Some(value) => saved::read_value(lua, runtime, &placing::as_plain_data(value))
                .map_err(|error| error.to_string()),
            None => Ok(Value::Nil),
        }
    })
}

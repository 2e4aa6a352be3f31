//! Where Lua modules that are no part of njin plug into the stage.

use std::path::PathBuf;
use std::rc::Rc;

use glam::IVec2;
use mlua::{IntoLuaMulti, Lua};

use super::log::Advice;
use super::{Entity, Runtime, sandbox, saved};
use crate::tr;

pub trait Extension {
    /// Called before any script runs.
    fn install(&self, lua: &Lua, access: &StageAccess) -> mlua::Result<()>;
    /// A file that the game uses, or its unsaved text, may have changed.
    fn reload(&self, key: &str, access: &StageAccess);
}

/// What an [`Extension`] may do with the stage that it is plugged into.
#[derive(Clone)]
pub struct StageAccess(pub(super) Rc<Runtime>);

impl StageAccess {
    /// One spelling for all the ways to name a file.
    pub fn key(&self, path: &str) -> String {
        self.0.world.borrow().assets.files.key(path)
    }

    pub fn exists(&self, path: &str) -> bool {
        self.0.world.borrow_mut().assets.files.exists(path)
    }

    /// Lets scripts load `bytes` as if they were the file at `path`.
    pub(crate) fn set_unpacked(&self, path: &str, bytes: Vec<u8>) {
        let assets = &mut self.0.world.borrow_mut().assets;
        if assets.files.set_unpacked(path, bytes) {
            assets.reload(path);
        }
    }

    /// Where a file within the asset root really is.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        self.0.world.borrow().assets.files.on_disk(&self.key(path))
    }

    /// Reads a file within the asset root, or its unsaved text in a tab. The game is told from now
    /// on when it changes.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.world.borrow_mut().assets.files.bytes(path)
    }

    /// Does work whose time does not count against the script's limit.
    pub(crate) fn unwatched<R>(&self, work: impl FnOnce() -> R) -> R {
        self.0.watchdog.unwatched(work)
    }

    /// Makes a sound that is playing keep to a clock of the extension's. That is `seconds_in` into
    /// the sound, and has just moved on by `step` seconds if there is one.
    pub(crate) fn lead_song(&self, sound: i64, seconds_in: f64, step: Option<f64>) {
        let clock = &self.0.world.borrow().clock;
        (self.0.sound.borrow_mut()).lead(clock, sound, seconds_in, step);
    }

    pub fn warn(&self, message: &str) {
        self.0.log.advise(Advice::File, None, message);
    }

    /// A negative tile empties its cell.
    pub(crate) fn set_tiles(
        &self,
        entity: i64,
        mut tiles: impl Iterator<Item = (IVec2, i32)>,
    ) -> Result<(), String> {
        let world = &mut *self.0.world.borrow_mut();
        let cells = &mut world
            .tilemaps
            .get_mut(&Entity(entity))
            .ok_or_else(|| tr!("bridge-no-tilemap"))?
            .state;
        tiles.try_for_each(|(cell, tile)| cells.set(cell, tile))
    }

    /// The Lua function `once(name, action, manner)`, with which an action that top-level code calls
    /// is not repeated when its file runs again.
    pub(crate) fn once(lua: &Lua) -> mlua::Result<mlua::Function> {
        sandbox::helper(lua, "once")
    }

    /// Lets the extension's objects be part of the saved state. `describe(table)` gives JSON text
    /// for one of them, and `revive(text, fields, old)` makes it again.
    pub(crate) fn save_objects_with(
        lua: &Lua,
        (describe, revive): (mlua::Function, mlua::Function),
    ) -> mlua::Result<()> {
        let helpers = sandbox::helpers(lua)?;
        helpers.raw_set(saved::DESCRIBE_OBJECT, describe)?;
        helpers.raw_set(saved::REVIVE_OBJECT, revive)
    }

    /// Runs Lua in which no error is ever placed and no step stops.
    pub(crate) fn run_own(lua: &Lua, code: &str, arguments: impl IntoLuaMulti) -> mlua::Result<()> {
        sandbox::run_own(lua, code, arguments)
    }
}

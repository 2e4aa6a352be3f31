//! The world that scripts run in: njin's Lua module, frame order and log, without the engine.
//!
//! [`Stage`] is a plain type. The window keeps one in a child [`process`], since some Lua cannot be interrupted.

mod api;
pub mod draw;
mod fault;
pub mod input;
mod inspect;
pub mod log;
pub mod process;
pub mod render;
mod sandbox;
mod saved;
mod scripts;
mod watchdog;
mod world;

use std::cell::{Ref, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use mlua::Lua;

pub use fault::{Fault, FaultKind, SourceLine};
pub use inspect::{EntityView, Field, FieldKind};
pub use sandbox::{file_inside, find_syntax_error};
pub use saved::SavedState;
pub use world::{Entity, FIXED_STEP_SECONDS};

use draw::{DrawList, Space};
use input::InputEvent;
use log::{Level, Log};
use scripts::{Callback, Scripts};
use watchdog::Watchdog;
use world::{Transform, World};

/// The screen of a lone script, in pixels.
pub const SCREEN_SIZE: [u32; 2] = [1280, 720];
pub const CALLBACK_TIME_LIMIT: Duration = Duration::from_secs(2);

/// The folder that a script may load from: the parent of a `scripts` folder above it, or else its own folder.
pub fn asset_root_of(script: &Path) -> PathBuf {
    let script = crate::document::disk::resolve(script);
    let scripts_folder = script.ancestors().skip(1).find(|folder| folder.ends_with("scripts"));
    scripts_folder.unwrap_or(&script).parent().unwrap_or(&script).to_owned()
}

pub struct Setup {
    /// With none, `require` finds no files.
    pub asset_root: Option<PathBuf>,
    /// Of both `njin.random` and `math.random`.
    pub seed: u64,
    pub time_limit: Duration,
    pub log: Log,
    /// Called on another thread, once the log says why, when Lua has run past its time and cannot be interrupted.
    /// The stage's own thread is lost by then, so all that is left is to end the process.
    pub on_stuck: Box<dyn FnOnce() + Send>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            asset_root: None,
            seed: 1,
            time_limit: CALLBACK_TIME_LIMIT,
            log: Log::default(),
            on_stuck: Box::new(|| {}),
        }
    }
}

/// What the stage shares with the functions that scripts call. Any allocation in Lua can run a script's finalizer,
/// which may call back, so no borrow is held across one.
struct Runtime {
    world: RefCell<World>,
    scripts: RefCell<Scripts>,
    log: Log,
    watchdog: Watchdog,
}

pub struct Stage {
    // Dropped first: closing the state runs scripts, which need the watchdog.
    lua: Lua,
    runtime: Rc<Runtime>,
}

impl Stage {
    pub fn new(setup: Setup) -> mlua::Result<Self> {
        let runtime = Rc::new(Runtime {
            world: RefCell::new(World::new(setup.seed)),
            scripts: RefCell::default(),
            watchdog: Watchdog::start(setup.time_limit, setup.log.clone(), setup.on_stuck)?,
            log: setup.log,
        });
        let lua = sandbox::create(&runtime, setup.asset_root, setup.seed)?;
        api::install(&lua, &runtime)?;
        Ok(Self { lua, runtime })
    }

    /// Attaches a script to a new entity in the middle of the screen. If the code does not load, the entity waits
    /// for a [`Self::reload`] that does. `path` names the script in messages and in saved state.
    pub fn spawn_script(&mut self, path: &str, code: &str) -> Option<Entity> {
        let _watch = self.runtime.watchdog.watch();
        let entity = {
            let entities = &mut self.runtime.world.borrow_mut().entities;
            let entity = entities.create()?;
            let position = SCREEN_SIZE.map(|length| length as f32 / 2.0);
            entities.get_mut(entity)?.transform = Some(Transform { position, ..Transform::default() });
            entity
        };
        self.runtime.attach(&self.lua, entity, path, code);
        Some(entity)
    }

    /// Swaps in new code for the class of that path, keeping every `self`. Returns whether it went without an error.
    pub fn reload(&mut self, path: &str, code: &str) -> bool {
        let _watch = self.runtime.watchdog.watch();
        self.runtime.reload(&self.lua, path, code)
    }

    /// Takes effect in the next frame.
    pub fn feed(&mut self, event: InputEvent) {
        self.runtime.world.borrow_mut().input.feed(event);
    }

    /// Runs one frame in the engine's order.
    pub fn advance(&mut self, real_seconds: f32) {
        if self.is_halted() {
            return;
        }
        let runtime = &self.runtime;
        let watch = runtime.watchdog.watch();
        let (fixed_steps, frame_delta) = {
            let world = &mut *runtime.world.borrow_mut();
            world.input.sample();
            let fixed_steps = world.clock.begin_frame(real_seconds);
            runtime.log.set_time(world.clock.elapsed);
            (fixed_steps, world.clock.delta)
        };
        let fixed = std::iter::repeat_n((Callback::FixedUpdate, FIXED_STEP_SECONDS), fixed_steps);
        for (callback, delta) in fixed.chain([(Callback::Update, frame_delta)]) {
            runtime.world.borrow_mut().clock.delta = delta;
            runtime.run_pass(callback, Some(delta));
        }
        drop(watch);
        self.redraw();
    }

    /// Runs only the drawing callbacks, so that a paused game shows new code or loaded state.
    pub fn redraw(&mut self) {
        if self.is_halted() {
            return;
        }
        let _watch = self.runtime.watchdog.watch();
        self.runtime.world.borrow_mut().drawing = DrawList::default();
        for (callback, space) in [(Callback::Render, Space::World), (Callback::Ui, Space::Screen)] {
            self.runtime.world.borrow_mut().drawing.target = Some(space);
            self.runtime.run_pass(callback, None);
        }
        self.runtime.world.borrow_mut().drawing.target = None;
    }

    /// A callback ran out of time. No frame runs until new code loads, as each would take as long again.
    pub fn is_halted(&self) -> bool {
        self.runtime.scripts.borrow().is_halted
    }

    /// What the last frame drew.
    pub fn drawing(&self) -> Ref<'_, DrawList> {
        Ref::map(self.runtime.world.borrow(), |world| &world.drawing)
    }

    pub fn log(&self) -> &Log {
        &self.runtime.log
    }

    pub fn frame_count(&self) -> u64 {
        self.runtime.world.borrow().clock.frame_count
    }

    /// The scripted entities with their `self` tables. Runs none of their code.
    pub fn inspect(&self) -> Vec<EntityView> {
        let _watch = self.runtime.watchdog.watch();
        inspect::entities(&self.runtime)
    }

    pub fn save_state(&self) -> Result<SavedState, String> {
        let _watch = self.runtime.watchdog.watch();
        saved::save(&self.runtime)
    }

    /// Returns how many entities were restored.
    pub fn load_state(&mut self, json: &str) -> usize {
        let _watch = self.runtime.watchdog.watch();
        saved::load(&self.lua, &self.runtime, json).unwrap_or_else(|error| {
            self.runtime.log.write(Level::Error, None, &format!("script_load_state: {error}"));
            0
        })
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // The watch ends with the watchdog itself, after the state has closed and its finalizers have run.
        std::mem::forget(self.runtime.watchdog.watch());
    }
}

//! The world that scripts run in: njin's Lua module, frame order and log, without the engine.
//!
//! [`Stage`] is a plain type. The window keeps one in a child [`process`], since some Lua cannot be
//! interrupted.

mod api;
pub mod assets;
pub mod debugger;
pub mod draw;
pub mod extension;
mod fault;
pub mod fields;
pub mod files;
mod host;
pub mod input;
mod inspect;
mod interrupt;
pub mod level;
pub mod log;
pub mod process;
pub mod reference;
mod reload;
pub mod render;
pub(crate) mod roster;
mod sandbox;
mod saved;
pub mod scene;
mod scripts;
mod sound;
pub mod spatial;
mod timers;
mod watchdog;
pub mod world;

use std::cell::{Cell, Ref, RefCell};
use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use glam::UVec2;
use mlua::Lua;

pub use self::api::EASES;
use self::assets::Assets;
use self::debugger::{Debugger, OnBreak, Probe, Resume};
use self::draw::{DrawList, Space};
use self::extension::{Extension, StageAccess};
pub use self::fault::{Fault, FaultKind, SourceLine};
use self::files::Files;
pub use self::files::{asset_root_of, file_inside};
pub use self::host::HOST_PATH_PREFIX;
use self::input::InputEvent;
pub use self::inspect::{
    EntityView, Field, FieldKind, FileView, Inspection, Key, Pointed, Questions, Section, Watch,
};
use self::log::{Level, Log, RELOADED};
pub use self::reload::RestartReason;
use self::roster::Roster;
pub use self::sandbox::{find_syntax_error, standard_names};
pub use self::saved::SavedState;
use self::scene::Scene;
pub use self::scripts::{CALLBACK_NAMES, Timing};
use self::scripts::{Callback, Scripts};
use self::sound::Sound;
use self::watchdog::Watchdog;
pub use self::world::{Entity, FIXED_STEP_SECONDS};
use self::world::{Overlays, World};
use crate::audio::Output;
use crate::tr;

/// In pixels, unless the scene says otherwise.
pub const SCREEN_SIZE: UVec2 = UVec2::new(1280, 720);
pub(crate) const CALLBACK_TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct Setup {
    /// With none, the game has only the texts that it is given.
    pub asset_root: Option<PathBuf>,
    pub allows_io: bool,
    /// Seeds both `njin.random` and `math.random`.
    pub seed: u64,
    pub time_limit: Duration,
    /// The clock of the time limit. It is called on another thread, and returns after that long.
    pub wait: Box<dyn FnMut(Duration) + Send>,
    pub log: Log,
    pub sound: Output,
    /// Called on another thread, once the log says why, when Lua has run past its time and cannot
    /// be interrupted. The stage's own thread is lost by then, so all that is left is to end the
    /// process.
    pub on_stuck: Box<dyn FnOnce() + Send>,
    /// The game stands at a breakpoint until this returns.
    pub on_break: OnBreak,
    pub extension: Option<Box<dyn Extension>>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            asset_root: None,
            allows_io: false,
            seed: 1,
            time_limit: CALLBACK_TIME_LIMIT,
            wait: Box::new(std::thread::sleep),
            log: Log::default(),
            sound: Output::None,
            on_stuck: Box::new(|| {}),
            on_break: Box::new(|_| Resume::Continue),
            extension: None,
        }
    }
}

/// What the stage shares with the functions that scripts call. Any allocation in Lua can run a
/// script's finalizer, which may call back, so no borrow is held across one.
struct Runtime {
    world: RefCell<World>,
    scene: RefCell<Rc<Scene>>,
    roster: RefCell<Rc<Roster>>,
    population: RefCell<host::Population>,
    level: RefCell<level::hosting::Hosted>,
    scripts: RefCell<Scripts>,
    sources: RefCell<reload::Sources>,
    unapplied: RefCell<reload::Unapplied>,
    timers: RefCell<timers::Timers>,
    sound: RefCell<Sound>,
    /// An index into the scene's languages.
    language: Cell<usize>,
    is_halted: Cell<bool>,
    is_in_lua: Cell<bool>,
    /// An `on_start` is running.
    is_starting: Cell<bool>,
    debugger: Debugger,
    log: Log,
    watchdog: Watchdog,
}

pub struct Stage {
    // Dropped first: closing the state runs scripts, which need the watchdog.
    lua: Lua,
    runtime: Rc<Runtime>,
    extension: Option<Box<dyn Extension>>,
}

impl Stage {
    pub fn new(setup: Setup) -> mlua::Result<Self> {
        let assets = Assets::new(Files::new(setup.asset_root.as_deref()), setup.log.clone());
        let runtime = Rc::new(Runtime {
            world: RefCell::new(World::new(setup.seed, assets)),
            scene: RefCell::default(),
            roster: RefCell::default(),
            population: RefCell::default(),
            level: RefCell::default(),
            scripts: RefCell::default(),
            sources: RefCell::default(),
            unapplied: RefCell::default(),
            timers: RefCell::default(),
            sound: RefCell::new(Sound::new(setup.sound)),
            language: Cell::new(0),
            is_halted: Cell::new(false),
            is_in_lua: Cell::new(false),
            is_starting: Cell::new(false),
            debugger: Debugger::new(setup.on_break),
            watchdog: Watchdog::start(
                setup.time_limit,
                setup.wait,
                setup.log.clone(),
                setup.on_stuck,
            )?,
            log: setup.log,
        });
        let stage = Self {
            lua: sandbox::create(&runtime, setup.seed, setup.allows_io)?,
            runtime,
            extension: setup.extension,
        };
        stage.extension.iter().try_for_each(|extension| {
            extension.install(&stage.lua, &StageAccess(stage.runtime.clone()))
        })?;
        Ok(stage)
    }

    /// Before the first [`Self::set_scene`]: the one of its `scenes` that the game begins in.
    pub fn start_in(&mut self, scene: &str) {
        self.runtime.world.borrow_mut().scenes.current = scene.to_owned();
    }

    /// Sets the game up or, once it runs, changes what differs from the scene before.
    pub fn set_scene(&mut self, scene: Scene) {
        let old = self.runtime.scene.borrow().clone();
        let kept: HashSet<&str> = scene.named_files().map(|(_, path)| path).collect();
        for (_, path) in old.named_files().filter(|(_, path)| !kept.contains(path)) {
            self.runtime
                .world
                .borrow_mut()
                .assets
                .forget_if_unloaded(path);
        }
        self.runtime.unapplied.borrow_mut().has_been_changed |=
            self.frame_count() > 0 && *old != scene;
        self.forget_problems();
        let _watch = self.runtime.watchdog.watch();
        let had_failed = self.runtime.has_failed_files();
        self.runtime.set_scene(&self.lua, scene);
        if had_failed {
            // What they lacked may be there now.
            self.runtime.reload(&self.lua, "");
        }
    }

    /// This text takes the place of the file from now on; with none, the file counts again. Nothing
    /// is reloaded.
    pub fn set_draft(&mut self, path: &str, text: Option<&str>) {
        self.runtime
            .world
            .borrow_mut()
            .assets
            .files
            .set_draft(path, text);
    }

    /// Whether the game uses this file, and has not yet read it as it now is.
    pub fn is_behind(&self, path: &str) -> bool {
        let is_used = { self.runtime.world.borrow().assets.files.is_used(path) };
        is_used && !self.runtime.is_as_last_read(path)
    }

    /// Takes up a changed script, module, picture or sound, keeping every `self`. Returns whether
    /// all went well.
    pub fn reload(&mut self, path: &str) -> bool {
        if self.runtime.world.borrow_mut().assets.reload(path) {
            self.runtime
                .log
                .write(Level::Info, None, &format!("{RELOADED}{path}"));
        }
        self.forget_problems();
        let _watch = self.runtime.watchdog.watch();
        let access = StageAccess(self.runtime.clone());
        if let Some(extension) = &self.extension {
            extension.reload(&access.key(path), &access);
        }
        self.runtime.follow_level(&self.lua);
        self.runtime.reload(&self.lua, path)
    }

    /// Whatever is still wrong is then reported again.
    fn forget_problems(&self) {
        self.runtime.log.forget_said();
        self.runtime.world.borrow_mut().assets.retry_unloaded();
    }

    /// The files that the game has asked for, by their paths in the asset root.
    pub fn used_files(&self) -> Ref<'_, std::collections::BTreeSet<String>> {
        Ref::map(self.runtime.world.borrow(), |world| {
            world.assets.files.used()
        })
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
        let lua = &self.lua;
        let runtime = &self.runtime;
        let world = || runtime.world.borrow_mut();
        let _watch = runtime.watchdog.watch();
        let fixed_steps = world().clock.begin_frame(real_seconds);
        runtime.log.set_time(world().clock.elapsed);
        let next_scene = world().scenes.begin_frame(real_seconds);
        if let Some(name) = next_scene {
            runtime.switch_scene(lua, name);
        }
        runtime.load_requested_level(lua);
        let (frame_delta, fixed_step) = world().take_input(real_seconds);

        for _ in 0..fixed_steps {
            world().clock.delta = fixed_step;
            runtime
                .watchdog
                .unwatched(|| world().step_bodies(fixed_step));
            runtime.run_pass(lua, Callback::FixedUpdate, Some(fixed_step));
            runtime
                .watchdog
                .unwatched(|| world().step_physics(fixed_step));
        }
        world().clock.delta = frame_delta;
        runtime.tick_timers(frame_delta);
        runtime.run_pass(lua, Callback::Update, Some(frame_delta));
        let spent = runtime.watchdog.unwatched(|| world().settle(frame_delta));
        for entity in spent {
            runtime.destroy(entity);
        }
        self.run_drawing();
        runtime.sound.borrow_mut().follow(&world());
        self.probe().end_stepping();
        lua.expire_registry_values();
    }

    /// Runs only the drawing callbacks, so that a paused game shows new code or loaded state.
    pub fn redraw(&mut self) {
        let _watch = self.runtime.watchdog.watch();
        if !self.is_halted() {
            self.runtime.world.borrow_mut().clear_drawing();
            self.runtime
                .watchdog
                .unwatched(|| self.runtime.world.borrow_mut().settle_at_rest());
            self.run_drawing();
        }
    }

    fn run_drawing(&self) {
        let world = || self.runtime.world.borrow_mut();
        for (callback, space) in [
            (Callback::Render, Space::World),
            (Callback::Ui, Space::Screen),
        ] {
            world().drawing.target = Some(space);
            self.runtime.run_pass(&self.lua, callback, None);
            if space == Space::World && self.runtime.watchdog.unwatched(|| world().finish_passes())
            {
                self.runtime
                    .log
                    .write(Level::Warn, None, &tr!("script-pass-left-open"));
            }
        }
        world().drawing.target = None;
        world().finish_panels();
    }

    /// A callback ran out of time. No frame runs until new code loads, as each would take as long
    /// again.
    pub fn is_halted(&self) -> bool {
        self.runtime.is_halted.get()
    }

    /// The picture of the game as it stands.
    pub fn drawing(&self, overlays: Overlays) -> Ref<'_, DrawList> {
        let view = self.runtime.world.borrow().view();
        self.runtime.world.borrow_mut().compose(view, overlays);
        Ref::map(self.runtime.world.borrow(), |world| &world.drawing)
    }

    /// The top and the bottom of the caret on screen, while a text field of the game is typed in.
    pub(crate) fn caret(&self) -> Option<[glam::Vec2; 2]> {
        self.runtime.world.borrow().panels.caret()
    }

    pub fn log(&self) -> &Log {
        &self.runtime.log
    }

    pub fn frame_count(&self) -> u64 {
        self.runtime.world.borrow().clock.frame_count
    }

    /// The scripted entities, and the `self` of the one with this number or else of the first. Runs
    /// no code but the watches that have been asked for.
    pub fn inspect(&self, wanted: Option<i64>) -> Inspection {
        self.runtime.debugger.questions.borrow_mut().entity = wanted;
        self.probe().inspect()
    }

    /// The time in each script and callback since the last call.
    pub fn take_timings(&self) -> Vec<Timing> {
        self.runtime.take_timings()
    }

    pub fn probe(&self) -> Probe<'_> {
        Probe {
            lua: &self.lua,
            runtime: &self.runtime,
            frames: Vec::new(),
            error: None,
        }
    }

    pub fn save_state(&self) -> Result<SavedState, String> {
        let _watch = self.runtime.watchdog.watch();
        saved::save(&self.lua, &self.runtime)
    }

    /// Returns how many entities were restored.
    pub fn load_state(&mut self, json: &str) -> usize {
        self.runtime.unapplied.borrow_mut().has_been_changed = true;
        let _watch = self.runtime.watchdog.watch();
        saved::load(&self.lua, &self.runtime, json).unwrap_or_else(|error| {
            self.runtime
                .log
                .write(Level::Error, None, &format!("script_load_state: {error}"));
            0
        })
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.runtime.watchdog.watch_closing();
    }
}

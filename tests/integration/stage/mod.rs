mod bodies;
mod classes;
mod debugger;
mod functions;
mod host;
mod keeping;
mod looks;
mod menus;
mod process;
mod reloading;
pub mod restarting;
mod run;
mod sandbox;
mod saved;
mod spatial;
mod splines;
mod timers;

use serde_json::{Value, json};
use trowel::script::model::Starter;
use trowel::stage::debugger::Scope;
use trowel::stage::input::{Buttons, InputEvent};
use trowel::stage::log::LogLine;
use trowel::stage::scene::Scene;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};

/// A class whose first line is `body`.
pub fn class(body: &str) -> String {
    format!("local M = {{}} {body}\nreturn M\n")
}

const SCRIPT: &str = "scripts/game.lua";

struct Game(Stage);

impl Game {
    fn with(setup: Setup, body: &str) -> Self {
        let mut scene = Scene::clone(Starter::Empty.scene(SCRIPT).scene());
        // Light and shade are easiest to measure on white.
        scene.clear_color = [1.0; 4];
        Self::staged(setup, scene, body)
    }

    fn staged(setup: Setup, scene: Scene, body: &str) -> Self {
        let mut stage = Stage::new(setup).unwrap();
        stage.set_draft(SCRIPT, Some(&class(body)));
        stage.set_scene(scene);
        Self(stage)
    }

    /// Entities with no script, numbered from 0, for [`Self::ask`] to work on.
    fn of(entities: Value) -> Self {
        Self::in_scene(json!({ "entities": entities }), "")
    }

    fn in_scene(scene: Value, body: &str) -> Self {
        Self::staged(
            Setup::default(),
            serde_json::from_value(scene).unwrap(),
            body,
        )
    }

    /// What the console answers.
    fn ask(&self, code: &str) -> String {
        self.0
            .probe()
            .evaluate(code, Scope::Entity(0))
            .unwrap_or_else(|cause| format!("raised: {cause}"))
    }

    fn run(&self, code: &str) {
        assert_eq!(self.ask(&format!("do {code} end")), "");
    }

    fn number(&self, code: &str) -> f32 {
        self.ask(code)
            .parse()
            .unwrap_or_else(|_| panic!("`{code}` gave {}", self.ask(code)))
    }

    /// Runs the frame of the press and that of the release.
    fn tap(&mut self, names: &str) -> Vec<String> {
        self.0.feed(InputEvent::Down(Buttons::named(names)));
        self.0.feed(InputEvent::Up(Buttons::named(names)));
        self.frames(2)
    }

    fn change(&mut self, path: &str, code: &str) -> bool {
        self.0.set_draft(path, Some(code));
        self.0.reload(path)
    }

    fn new(body: &str) -> Self {
        Self::with(Setup::default(), body)
    }

    fn reload(&mut self, body: &str) -> bool {
        self.change(SCRIPT, &class(body))
    }

    fn lines(&self) -> Vec<LogLine> {
        self.0.log().take()
    }

    fn advice(&self) -> String {
        self.lines()
            .into_iter()
            .filter(|line| line.advice.is_some())
            .map(|line| line.message + "\n")
            .collect()
    }

    /// What the engine would have logged.
    fn messages(&self) -> Vec<String> {
        self.lines()
            .into_iter()
            .filter(|line| line.advice.is_none())
            .map(|line| line.message.replace('\t', " "))
            .collect()
    }

    /// Runs frames, and gives all that was logged since the last look.
    fn frames(&mut self, count: usize) -> Vec<String> {
        for _ in 0..count {
            self.0.advance(FIXED_STEP_SECONDS);
        }
        self.messages()
    }
}

/// What Lua prints for these expressions.
fn shown(expressions: &str) -> String {
    printed(&format!("print({expressions})"))
}

/// What top-level code prints, with a bar between lines.
fn printed(code: &str) -> String {
    Game::new(code).messages().join(" | ")
}

/// The message that a statement raises.
fn raised(statement: &str) -> String {
    let text = shown(&format!("pcall(function() {statement} end)"));
    text.strip_prefix("false ")
        .unwrap_or_else(|| panic!("`{statement}` gave: {text}"))
        .to_owned()
}

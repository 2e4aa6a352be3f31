mod classes;
mod functions;
mod process;
mod run;
mod sandbox;
mod saved;

use trowel::stage::log::LogLine;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};

/// A class whose first line is `body`.
pub fn class(body: &str) -> String {
    format!("local M = {{}} {body}\nreturn M\n")
}

struct Game(Stage);

impl Game {
    fn with(setup: Setup, body: &str) -> Self {
        let mut stage = Stage::new(setup).unwrap();
        stage.spawn_script("scripts/game.lua", &class(body));
        Self(stage)
    }

    fn new(body: &str) -> Self {
        Self::with(Setup::default(), body)
    }

    fn reload(&mut self, body: &str) -> bool {
        self.0.reload("scripts/game.lua", &class(body))
    }

    fn lines(&self) -> Vec<LogLine> {
        self.0.log().take()
    }

    fn messages(&self) -> Vec<String> {
        self.lines().into_iter().map(|line| line.message.replace('\t', " ")).collect()
    }

    /// Runs frames, and gives all that was logged since the last look.
    fn frames(&mut self, count: usize) -> Vec<String> {
        (0..count).for_each(|_| self.0.advance(FIXED_STEP_SECONDS));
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
    text.strip_prefix("false ").unwrap_or_else(|| panic!("`{statement}` gave: {text}")).to_owned()
}

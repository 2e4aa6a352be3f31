//! What a script's tab and a scene's tab hold, and every operation on it. Nothing here draws.

mod analysing;
mod expression;
mod game;
mod marks;
mod navigating;
mod open_games;
pub(crate) mod scene;
mod script;

pub(crate) use self::expression::Expression;
pub(crate) use self::game::GameState;
pub(crate) use self::navigating::{Destination, Jumps, Stop};
pub(crate) use self::open_games::{OpenGames, TabContext};
pub(crate) use self::scene::SceneState;
pub(crate) use self::script::ScriptState;

//! A script and a scene as values, and the edits that change a scene.

pub mod edits;
mod scene;
mod script;
mod starter;
pub(crate) mod walk;

pub use self::scene::{ENTITIES, FORMAT_KEY, SceneFile};
pub use self::script::Script;
pub use self::starter::Starter;

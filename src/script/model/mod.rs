//! A script and a scene as values, and the edits that change a scene.

mod arranging;
pub mod edits;
pub(crate) mod hierarchy;
pub(crate) mod renaming;
pub(crate) mod rewording;
mod scene;
mod script;
mod starter;
pub(crate) mod tiles;
pub(crate) mod walk;

pub use self::arranging::Slot;
pub use self::scene::{ENTITIES, FORMAT_KEY, HOST_FUNCTIONS, SceneFile};
pub use self::script::Script;
pub use self::starter::Starter;

//! What the chart editor's panels share, and every operation on it. Nothing here draws.
//!
//! [`ChartState`] keeps the document, its playback, the selection and the current line in step.
//! The other operations on it are grouped by what they act on, and can do only what a panel can.

mod arranging;
pub mod batch;
mod bookmarks;
pub mod clip;
pub(crate) mod drag;
pub(crate) mod effects;
mod event_editing;
pub mod events;
pub mod fields;
pub mod files;
pub(crate) mod fill;
pub mod filter;
pub(crate) mod grid;
pub mod hand_play;
pub mod keyframe;
pub(crate) mod line_removal;
pub(crate) mod line_tree;
mod lines;
mod live_chart;
mod note_editing;
pub mod passages;
pub mod pasting;
pub(crate) mod path;
pub mod patterns;
pub(crate) mod picked;
pub(crate) mod placing;
pub mod player;
pub(crate) mod playhead;
pub(crate) mod score;
pub mod selection;
mod state;
pub(crate) mod take;
pub(crate) mod timing;
pub(crate) mod together;
pub mod version;
pub(crate) mod visibility;

pub use self::drag::Change;
pub use self::state::{ChartState, CurrentLine, Refusal};
pub(crate) use self::state::{KeptSelection, Page, View};

//! What `extra.json` adds to the preview: shaders over the picture, and videos under it.
//!
//! A frame is first [recorded](Shot::record) as meshes, and then [developed](Darkroom::develop) on
//! a graphics device that is not the window's. `render` and a video do both in a row. The window
//! leaves the second to a thread, so that no shader can hold it up.

mod darkroom;
mod filters;
mod fonts;
mod live;
mod picker;
mod videos;
mod worker;

pub(super) use self::darkroom::{Darkroom, Shot};
pub(super) use self::fonts::ChartFonts;
pub(super) use self::live::LiveEffects;
pub(super) use self::videos::{Patience, VideoFrame, Videos};

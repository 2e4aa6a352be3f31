//! A picture of the preview's, as a texture.

use std::cell::RefCell;
use std::sync::Arc;

use egui::{Context, ImageData, TextureHandle, TextureId, TextureOptions};

/// The window and the frames that go through effects each have an egui context, and a texture
/// belongs to one. It is made for each when it is first drawn there.
#[derive(Clone, Default)]
pub(crate) struct Texture {
    made: RefCell<Vec<Made>>,
}

#[derive(Clone)]
struct Made {
    /// The address of the context's textures, which the handle keeps alive.
    owner: usize,
    handle: TextureHandle,
}

impl Texture {
    pub(crate) fn id<I: Into<ImageData>>(
        &self,
        context: &Context,
        image: impl FnOnce() -> I,
    ) -> TextureId {
        let owner = Arc::as_ptr(&context.tex_manager()).addr();
        let mut made = self.made.borrow_mut();
        if let Some(known) = made.iter().find(|known| known.owner == owner) {
            return known.handle.id();
        }
        let handle = context.load_texture("chart picture", image(), TextureOptions::LINEAR);
        made.push_mut(Made { owner, handle }).handle.id()
    }
}

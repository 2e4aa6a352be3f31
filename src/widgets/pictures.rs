//! The interface's own pictures, as textures.

use egui::{ColorImage, Context, Id, TextureFilter, TextureHandle, TextureOptions};

/// `None` if the bytes are no picture.
pub fn load(context: &Context, bytes: &[u8]) -> Option<TextureHandle> {
    let picture = image::load_from_memory(bytes).ok()?.into_rgba8();
    let size = [picture.width() as usize, picture.height() as usize];
    let pixels = ColorImage::from_rgba_unmultiplied(size, &picture);
    let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
    Some(context.load_texture("picture", pixels, options))
}

/// One that is built into the program. It is decoded once.
pub fn built_in(context: &Context, bytes: &'static [u8]) -> Option<TextureHandle> {
    let id = Id::unique(("picture", bytes.as_ptr().addr()));
    context.data(|data| data.get_temp(id)).or_else(|| {
        let texture = load(context, bytes)?;
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    })
}

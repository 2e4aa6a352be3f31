//! Pictures as egui takes them, and the interface's own as textures.

use egui::{ColorImage, Context, Id, TextureFilter, TextureHandle, TextureOptions};
use image::RgbaImage;

/// For a picture whose alpha is not premultiplied, as it comes from a file.
pub(crate) fn color_image(picture: &RgbaImage) -> ColorImage {
    let size = [picture.width() as usize, picture.height() as usize];
    ColorImage::from_rgba_unmultiplied(size, picture)
}

/// `None` if the bytes are no picture.
pub fn load(context: &Context, bytes: &[u8]) -> Option<TextureHandle> {
    let picture = image::load_from_memory(bytes).ok()?.into_rgba8();
    let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
    Some(context.load_texture("picture", color_image(&picture), options))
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

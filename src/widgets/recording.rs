//! A picture that is laid out and not yet drawn, so that another thread can draw it.

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, Context, Pos2, RawInput, Rect, TextureId, Ui, vec2};
use xxhash_rust::xxh3::Xxh3;

use super::offscreen::Target;

/// Every device that wgpu runs on by default takes textures of this many pixels a side.
pub(crate) const USUAL_TEXTURE_SIDE: u32 = 8192;

/// It holds only the textures that are new since its context's last recording.
pub struct Recording {
    pub(super) target: Target,
    pub(super) meshes: Vec<ClippedPrimitive>,
    pub(super) new_textures: Vec<(TextureId, ImageDelta)>,
    pub(super) freed_textures: Vec<TextureId>,
}

impl Recording {
    /// Runs `content` over the whole target. `max_side` is that of the device's textures.
    pub fn of(
        context: &Context,
        target: Target,
        max_side: u32,
        content: impl FnMut(&mut Ui),
    ) -> Self {
        let [width, height] = target.size;
        let size = vec2(width as f32, height as f32) / target.pixels_per_point;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            max_texture_side: Some(max_side.min(USUAL_TEXTURE_SIDE) as usize),
            ..RawInput::default()
        };
        input
            .viewports
            .entry(input.viewport_id)
            .or_default()
            .native_pixels_per_point = Some(target.pixels_per_point);
        let mut output = context.run_ui(input, content);
        let mut new_textures = Vec::new();
        for (id, changes) in output.textures_delta.set.drain() {
            new_textures.extend(changes.into_iter().map(|change| (id, change)));
        }
        let shapes = std::mem::take(&mut output.shapes);
        Self {
            target,
            meshes: context.tessellate(shapes, target.pixels_per_point),
            new_textures,
            freed_textures: std::mem::take(&mut output.textures_delta.free)
                .into_iter()
                .collect(),
        }
    }

    /// Is the same for two recordings that look alike. `None` if it changes any texture.
    pub fn fingerprint(&self) -> Option<u64> {
        if !self.new_textures.is_empty() || !self.freed_textures.is_empty() {
            return None;
        }
        let mut hasher = Xxh3::new();
        for clipped in &self.meshes {
            if let Primitive::Mesh(mesh) = &clipped.primitive {
                let (TextureId::Managed(texture) | TextureId::User(texture)) = mesh.texture_id;
                hasher.update(&texture.to_le_bytes());
                hasher.update(bytemuck::bytes_of(&clipped.clip_rect));
                hasher.update(bytemuck::cast_slice(&mesh.vertices));
            }
        }
        Some(hasher.digest())
    }
}

//! Tints any set of cells, at a cost that depends on the view and not on the set.

use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions};

use super::view::{View, world_rect};
use crate::document::ObjectId;
use crate::level::model::{Area, Cell};

const MOST_TEXELS: f32 = 60_000.0;

/// Which cells a picture shows.
#[derive(Clone, Copy, PartialEq)]
pub struct Sampling {
    pub area: Area,
    /// How many cells each way share a texel.
    pub step: usize,
}

impl Sampling {
    /// For the part of `area` that is in view, if any is.
    pub fn of(view: View, area: Area, most_texels: f32) -> Option<Self> {
        let visible = view.visible().intersection(area).intersection(Area::LIMIT);
        let cells = (visible.rows().len() * visible.columns().len()) as f32;
        let step = view
            .cell_size()
            .recip()
            .max((cells / most_texels).sqrt())
            .ceil() as usize;
        // Sampling the same cells wherever the view is keeps a noisy map from flickering while it is
        // panned.
        let aligned = |coordinate: i32| coordinate - coordinate % step as i32;
        let first = Cell::new(aligned(visible.first.x), aligned(visible.first.y));
        (cells > 0.0).then_some(Self {
            area: Area { first, ..visible },
            step,
        })
    }

    /// In texels.
    pub(super) fn size(self) -> [usize; 2] {
        [self.area.columns(), self.area.rows()].map(|cells| cells.len().div_ceil(self.step))
    }

    pub(super) fn paint(
        self,
        painter: &Painter,
        view: View,
        texture: &TextureHandle,
        tint: Color32,
    ) {
        let covered = world_rect(self.area).size() / (texture.size_vec2() * self.step as f32);
        let uv = Rect::from_min_size(Pos2::ZERO, covered);
        painter.image(texture.id(), view.area_rect(self.area), uv, tint);
    }
}

struct Drawn {
    texture: TextureHandle,
    id: ObjectId,
    sampling: Sampling,
}

/// The picture of a set, kept for as long as the set and its sampling stay the same.
#[derive(Default)]
pub struct Mask(Option<Drawn>);

impl Mask {
    /// `id` names the set, all of which lies in `area`.
    pub fn tint(
        &mut self,
        painter: &Painter,
        view: View,
        (id, area): (ObjectId, Area),
        tint: Color32,
        contains: impl Fn(Cell) -> bool,
    ) {
        let Some(sampling) = Sampling::of(view, area, MOST_TEXELS) else {
            return;
        };
        let Sampling { area, step } = sampling;
        (self.0).take_if(|drawn| drawn.id != id || drawn.sampling != sampling);
        let drawn = self.0.get_or_insert_with(|| {
            let mut image = ColorImage::filled(sampling.size(), Color32::TRANSPARENT);
            for (texels, y) in image
                .pixels
                .chunks_mut(image.size[0])
                .zip(area.rows().step_by(step))
            {
                for (texel, x) in texels.iter_mut().zip(area.columns().step_by(step)) {
                    *texel = if contains(Cell::new(x as i32, y as i32)) {
                        Color32::WHITE
                    } else {
                        Color32::TRANSPARENT
                    };
                }
            }
            Drawn {
                texture: (painter.ctx()).load_texture(
                    "level cells",
                    image,
                    TextureOptions::NEAREST,
                ),
                id,
                sampling,
            }
        });
        sampling.paint(painter, view, &drawn.texture, tint);
    }
}

//! Tints any set of cells, at a cost that depends on the view and not on the set.

use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions};

use super::board::{View, world_rect};
use crate::document::ObjectId;
use crate::level::{Area, Cell};

const MOST_TEXELS: f32 = 60_000.0;

/// The part of `area` that is in view, and how many cells each way share a texel.
pub fn sampling(view: View, area: Area, most_texels: f32) -> Option<(Area, usize)> {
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
    (cells > 0.0).then(|| {
        (
            Area {
                first: Cell::new(aligned(visible.first.x), aligned(visible.first.y)),
                ..visible
            },
            step,
        )
    })
}

/// A picture of some cells, kept for as long as `K` and the sampling stay the same.
pub struct Picture<K>(Option<(TextureHandle, (K, Area, usize))>);

impl<K> Default for Picture<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq> Picture<K> {
    pub fn paint(
        &mut self,
        painter: &Painter,
        view: View,
        key: (K, Area, usize),
        tint: Color32,
        draw: impl FnOnce(&mut ColorImage),
    ) {
        let (area, step) = (key.1, key.2);
        self.0.take_if(|(_, kept)| *kept != key);
        let (texture, _) = self.0.get_or_insert_with(|| {
            let mut image = ColorImage::filled(
                [
                    area.columns().len().div_ceil(step),
                    area.rows().len().div_ceil(step),
                ],
                Color32::TRANSPARENT,
            );
            draw(&mut image);
            (
                painter
                    .ctx()
                    .load_texture("level cells", image, TextureOptions::NEAREST),
                key,
            )
        });
        let covered = world_rect(area).size() / (texture.size_vec2() * step as f32);
        painter.image(
            texture.id(),
            view.area_rect(area),
            Rect::from_min_size(Pos2::ZERO, covered),
            tint,
        );
    }
}

pub type Mask = Picture<ObjectId>;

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
        let Some((area, step)) = sampling(view, area, MOST_TEXELS) else {
            return;
        };
        self.paint(painter, view, (id, area, step), tint, |image| {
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
        });
    }
}

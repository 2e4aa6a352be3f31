//! The level from afar, with one colour for a cell or for a square of them. An edit draws only its
//! own rows again.

use std::ops::Range;

use egui::{Color32, ColorImage, Painter, TextureHandle, TextureOptions};

use super::art::Sprite;
use super::mask::Sampling;
use super::sprites;
use super::view::View;
use crate::document::json::Tracked;
use crate::level::model::grid::{Packed, Row, SPILLED};
use crate::level::model::tiles::Tile;
use crate::level::model::{Layer, Level};

const MOST_TEXELS: f32 = 400_000.0;

/// The rows of one layer that the rows of texels show. A clone tells whether its row was edited.
type Sources = Vec<Option<Tracked<Row<Tile>>>>;

#[derive(Default)]
pub(super) struct Overview(Option<Drawn>);

struct Drawn {
    texture: TextureHandle,
    sampling: Sampling,
    /// From the bottom up.
    layers: Vec<(Layer, Sources)>,
}

impl Overview {
    /// The first of `layers` is drawn on top.
    pub fn paint(
        &mut self,
        painter: &Painter,
        view: View,
        level: &Level,
        layers: impl DoubleEndedIterator<Item = Layer>,
    ) {
        let Some(sampling) = Sampling::of(view, level.extent(), MOST_TEXELS * view.patience) else {
            return;
        };
        let sampled_rows = || sampling.area.rows().step_by(sampling.step);
        let layers = Vec::from_iter(layers.rev());
        self.0.take_if(|drawn| {
            drawn.sampling != sampling || !drawn.layers.iter().map(|(layer, _)| layer).eq(&layers)
        });
        let drawn = self.0.get_or_insert_with(|| {
            let sources_of = |&layer: &Layer| -> (Layer, Sources) {
                let rows = &level.layer(layer).rows;
                (
                    layer,
                    sampled_rows().map(|y| rows.get(y).cloned()).collect(),
                )
            };
            let layers = Vec::from_iter(layers.iter().map(sources_of));
            let image = draw(&layers, sampling, 0..sampling.size()[1]);
            Drawn {
                texture: (painter.ctx()).load_texture(
                    "level cells",
                    image,
                    TextureOptions::NEAREST,
                ),
                sampling,
                layers,
            }
        });
        let mut edited: Option<Range<usize>> = None;
        for (layer, sources) in &mut drawn.layers {
            let rows = &level.layer(*layer).rows;
            for (index, (source, y)) in sources.iter_mut().zip(sampled_rows()).enumerate() {
                let is_same = match (&*source, rows.get(y)) {
                    (Some(was), Some(row)) => was.is_shared_with(row),
                    (was, row) => was.is_none() && row.is_none(),
                };
                if !is_same {
                    *source = rows.get(y).cloned();
                    let span = edited.get_or_insert(index..index);
                    *span = span.start.min(index)..span.end.max(index + 1);
                }
            }
        }
        if let Some(rows) = edited {
            let (top, image) = (rows.start, draw(&drawn.layers, sampling, rows));
            (drawn.texture).set_partial([0, top], image, TextureOptions::NEAREST);
        }
        sampling.paint(painter, view, &drawn.texture, Color32::WHITE);
    }
}

/// These rows of texels.
fn draw(layers: &[(Layer, Sources)], sampling: Sampling, rows: Range<usize>) -> ColorImage {
    let [width, _] = sampling.size();
    let mut image = ColorImage::filled([width, rows.len()], Color32::TRANSPARENT);
    let first_column = sampling.area.columns().start;
    for (layer, sources) in layers {
        let tints: [Color32; 256] = std::array::from_fn(|code| {
            let sprite = match code as u8 {
                SPILLED => Sprite::Numbered(*layer),
                code => Sprite::of(*layer, Tile::from_code(code).top()),
            };
            sprites::colour(sprite.tint())
        });
        for (texels, source) in image.pixels.chunks_mut(width).zip(&sources[rows.clone()]) {
            let codes = source
                .as_ref()
                .and_then(|row| row.codes().get(first_column..));
            let codes = codes.unwrap_or_default().iter().step_by(sampling.step);
            for (texel, &code) in texels.iter_mut().zip(codes) {
                *texel =
                    std::hint::select_unpredictable(code == 0, *texel, tints[usize::from(code)]);
            }
        }
    }
    image
}

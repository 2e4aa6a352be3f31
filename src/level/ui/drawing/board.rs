//! Draws the level as the player would see it, at a cost that depends on the view and not on the
//! level.

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Painter, Rect, Vec2};

use super::add_grouped;
use super::art::Sprite;
use super::mask::{Picture, Sampling};
use super::sprites::{self, Sprites};
use super::view::View;
use crate::level::editing::{Scene, SceneVersion};
use crate::level::model::grid::{Packed, SPILLED};
use crate::level::model::tiles::{NOTHING, Tile};
use crate::level::model::{Area, Layer, Level, Taken};

const MOST_OVERVIEW_TEXELS: f32 = 400_000.0;
/// In points, so that players can be found from any distance.
pub(crate) const SMALLEST_PLAYER: f32 = 10.0;

#[derive(Default)]
pub struct Board {
    overview: Picture<(SceneVersion, Taken)>,
}

impl Board {
    pub fn paint(
        &mut self,
        painter: &Painter,
        view: View,
        sprites: &mut Sprites,
        Scene { level, version }: Scene,
        shown: Taken,
    ) {
        let layers = [
            (Layer::Map, shown.map),
            (Layer::Decoration, shown.decoration),
        ]
        .into_iter()
        .filter_map(|(layer, is_shown)| is_shown.then_some(layer));
        if view.shows_sprites() {
            for layer in layers {
                paint_layer(painter, view, sprites, level, layer, view.visible());
            }
        } else if let Some(sampling) =
            Sampling::of(view, level.extent(), MOST_OVERVIEW_TEXELS * view.patience)
        {
            let draw = |image: &mut ColorImage| {
                for layer in layers.rev() {
                    draw_overview(image, level, layer, sampling);
                }
            };
            self.overview.paint(
                painter,
                view,
                (version, shown),
                sampling,
                Color32::WHITE,
                draw,
            );
        }
        if shown.players {
            paint_players(painter, view, sprites, level);
        }
    }
}

/// One texel for each square of `step` by `step` cells.
fn draw_overview(
    image: &mut ColorImage,
    level: &Level,
    layer: Layer,
    Sampling { area, step }: Sampling,
) {
    let tints: [Color32; 256] = std::array::from_fn(|code| {
        let sprite = match code as u8 {
            SPILLED => Sprite::Numbered(layer),
            code => Sprite::of(layer, Tile::from_code(code).top()),
        };
        sprites::colour(sprite.tint())
    });
    for (texels, y) in image
        .pixels
        .chunks_mut(image.size[0])
        .zip(area.rows().step_by(step))
    {
        let codes = level
            .layer(layer)
            .codes(y)
            .get(area.columns().start..)
            .unwrap_or_default();
        for (texel, &code) in texels.iter_mut().zip(codes.iter().step_by(step)) {
            *texel = std::hint::select_unpredictable(code == 0, *texel, tints[usize::from(code)]);
        }
    }
}

fn paint_layer(
    painter: &Painter,
    view: View,
    sprites: &mut Sprites,
    level: &Level,
    layer: Layer,
    area: Area,
) {
    let grid = level.layer(layer);
    let pixels_per_point = painter.pixels_per_point();
    let mut batch = sprites.batch(painter, view.cell_size());
    for cell in area.intersection(grid.area()).cells() {
        for &id in grid.get(cell).ids().iter().filter(|&&id| id != NOTHING) {
            let rect = view.cell_rect(cell).round_to_pixels(pixels_per_point);
            add_grouped(&mut batch, rect, layer, id, || {
                Some(level.data.get(cell)?.group)
            });
        }
    }
    batch.paint();
}

fn paint_players(painter: &Painter, view: View, sprites: &mut Sprites, level: &Level) {
    let side = view.cell_size().max(SMALLEST_PLAYER);
    let visible = view.visible();
    let mut batch = sprites.batch(painter, side);
    for player in level
        .players
        .iter()
        .filter(|player| visible.contains(player.cell()))
    {
        let rect =
            Rect::from_center_size(view.cell_rect(player.cell()).center(), Vec2::splat(side));
        let rect = rect.round_to_pixels(painter.pixels_per_point());
        batch.add(rect, Sprite::Player);
        if let Some(key) = player.key() {
            batch.add(rect, Sprite::Carried(key));
        }
    }
    batch.paint();
}

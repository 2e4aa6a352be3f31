//! Draws the level as the player would see it, at a cost that depends on the view and not on the
//! level.

use egui::emath::GuiRounding;
use egui::{Painter, Rect, Vec2};

use super::add_grouped;
use super::art::Sprite;
use super::overview::Overview;
use super::sprites::Sprites;
use super::view::View;
use crate::level::model::tiles::NOTHING;
use crate::level::model::{Area, Layer, Level, Taken};

/// In points, so that players can be found from any distance.
pub(crate) const SMALLEST_PLAYER: f32 = 10.0;

#[derive(Default)]
pub struct Board {
    overview: Overview,
}

impl Board {
    pub fn paint(
        &mut self,
        painter: &Painter,
        view: View,
        sprites: &mut Sprites,
        level: &Level,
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
        } else {
            self.overview.paint(painter, view, level, layers);
        }
        if shown.players {
            paint_players(painter, view, sprites, level);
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

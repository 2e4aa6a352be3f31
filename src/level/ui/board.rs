//! Draws the level as the player would see it, at a cost that depends on the view and not on the
//! level.

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Painter, Pos2, Rect, Vec2, pos2};

use super::mask::{Picture, sampling};
use super::sprites::{self, Sprites};
use crate::level::art::Sprite;
use crate::level::grid::{Packed, SPILLED};
use crate::level::tiles::{BUTTON, NOTHING, Tile};
use crate::level::wiring::Group;
use crate::level::{Area, Cell, Layer, Level, MAX_SIDE, Taken};
use crate::widgets::canvas::Camera;

/// In points. A smaller cell is drawn as one colour.
const SMALLEST_SPRITE: f32 = 6.0;
const MOST_SPRITES: f32 = 30_000.0;
const MOST_OVERVIEW_TEXELS: f32 = 400_000.0;
/// In points, so that players can be found from any distance.
pub const SMALLEST_PLAYER: f32 = 10.0;

pub fn world_rect(area: Area) -> Rect {
    let corner = |cell: Cell| pos2(cell.x as f32, cell.y as f32);
    Rect::from_min_max(corner(area.first), corner(area.last) + Vec2::splat(1.0))
}

/// A camera and the rectangle of the screen that it fills.
#[derive(Clone, Copy)]
pub struct View {
    camera: Camera,
    pub viewport: Rect,
    /// How many times the work of a frame it may take.
    patience: f32,
}

impl View {
    pub fn new(camera: Camera, viewport: Rect) -> Self {
        Self {
            camera,
            viewport,
            patience: 1.0,
        }
    }

    /// For a picture that is drawn once, and so can have all the detail.
    pub fn unhurried(self) -> Self {
        Self {
            patience: 100.0,
            ..self
        }
    }

    /// In points.
    pub fn cell_size(self) -> f32 {
        self.camera.zoom
    }

    pub fn area_rect(self, area: Area) -> Rect {
        self.camera.rect_to_screen(self.viewport, world_rect(area))
    }

    pub fn cell_rect(self, cell: Cell) -> Rect {
        self.area_rect(Area::of_cell(cell))
    }

    /// Never much further out than a layer can reach, however far the view has been panned.
    pub fn cell_at(self, position: Pos2) -> Cell {
        let world = self.camera.to_world(self.viewport, position).floor();
        let limited = |coordinate: f32| (coordinate as i32).clamp(-MAX_SIDE, 2 * MAX_SIDE);
        Cell::new(limited(world.x), limited(world.y))
    }

    pub fn visible(self) -> Area {
        Area::between(
            self.cell_at(self.viewport.min),
            self.cell_at(self.viewport.max),
        )
    }

    pub fn shows_sprites(self) -> bool {
        self.cell_size() >= SMALLEST_SPRITE
            && self.viewport.area() / self.cell_size().powi(2) <= MOST_SPRITES * self.patience
    }
}

#[derive(Default)]
pub struct Board {
    overview: Picture<(u64, Taken)>,
}

impl Board {
    /// The level comes with a number that changes whenever it does.
    pub fn paint(
        &mut self,
        painter: &Painter,
        view: View,
        sprites: &mut Sprites,
        (level, version): (&Level, u64),
        shown: Taken,
    ) {
        let layers = [
            (Layer::Map, shown.map),
            (Layer::Decoration, shown.decoration),
        ]
        .into_iter()
        .filter(|own| own.1)
        .map(|own| own.0);
        if view.shows_sprites() {
            layers.for_each(|layer| {
                paint_layer(painter, view, sprites, level, layer, view.visible())
            });
        } else if let Some((area, step)) =
            sampling(view, level.extent(), MOST_OVERVIEW_TEXELS * view.patience)
        {
            let draw = |image: &mut ColorImage| {
                layers
                    .rev()
                    .for_each(|layer| draw_overview(image, level, layer, area, step))
            };
            self.overview.paint(
                painter,
                view,
                ((version, shown), area, step),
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
fn draw_overview(image: &mut ColorImage, level: &Level, layer: Layer, area: Area, step: usize) {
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
    let (grid, pixels_per_point) = (level.layer(layer), painter.pixels_per_point());
    let mut batch = sprites.batch(painter, view.cell_size());
    for cell in area.intersection(grid.area()).cells() {
        for &id in grid.get(cell).ids().iter().filter(|&&id| id != NOTHING) {
            let rect = view.cell_rect(cell).round_to_pixels(pixels_per_point);
            let trigger = ((layer, id) == (Layer::Map, BUTTON))
                .then(|| level.data.get(cell))
                .flatten();
            match trigger.map(|trigger| trigger.group) {
                Some(Group::Switch { is_ready, .. }) => {
                    batch.add(rect, Sprite::Switch { is_ready })
                }
                _ => batch.add_tile(rect, layer, id),
            }
        }
    }
    batch.paint();
}

fn paint_players(painter: &Painter, view: View, sprites: &mut Sprites, level: &Level) {
    let (side, visible) = (view.cell_size().max(SMALLEST_PLAYER), view.visible());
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

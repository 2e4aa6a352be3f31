//! Draws the level as the player would see it, at a cost that depends on the view and not on the level.

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2};

use super::sprites::{self, Sprites};
use crate::level::art::Sprite;
use crate::level::grid::{Packed, SPILLED};
use crate::level::tiles::{BUTTON, NOTHING, Tile};
use crate::level::wiring::Group;
use crate::level::{Area, Cell, Layer, Level, MAX_SIDE};
use crate::widgets::canvas::Camera;

/// In points. A smaller cell is drawn as one colour.
const SMALLEST_SPRITE: f32 = 6.0;
const MOST_SPRITES: f32 = 30_000.0;
const MOST_OVERVIEW_TEXELS: f32 = 400_000.0;
/// In points, so that players can be found from any distance.
const SMALLEST_PLAYER: f32 = 10.0;

pub fn world_rect(area: Area) -> Rect {
    let corner = |cell: Cell| pos2(cell.x as f32, cell.y as f32);
    Rect::from_min_max(corner(area.first), corner(area.last) + Vec2::splat(1.0))
}

/// A camera and the rectangle of the screen that it fills.
#[derive(Clone, Copy)]
pub struct View {
    camera: Camera,
    pub viewport: Rect,
}

impl View {
    pub fn new(camera: Camera, viewport: Rect) -> Self {
        Self { camera, viewport }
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
        Area::between(self.cell_at(self.viewport.min), self.cell_at(self.viewport.max))
    }

    pub fn shows_sprites(self) -> bool {
        self.cell_size() >= SMALLEST_SPRITE && self.viewport.area() / self.cell_size().powi(2) <= MOST_SPRITES
    }
}

/// A picture of the visible cells, with one texel for each square of `step` by `step` of them.
struct Overview {
    texture: TextureHandle,
    version: u64,
    area: Area,
    step: usize,
}

#[derive(Default)]
pub struct Board {
    overview: Option<Overview>,
}

impl Board {
    /// `version` is the document's.
    pub fn paint(&mut self, painter: &Painter, view: View, sprites: &mut Sprites, level: &Level, version: u64) {
        let area = view.visible().intersection(level.extent());
        if view.shows_sprites() {
            for layer in [Layer::Map, Layer::Decoration] {
                paint_layer(painter, view, sprites, level, layer, area);
            }
        } else if !area.rows().is_empty() && !area.columns().is_empty() {
            self.paint_overview(painter, view, level, version, area);
        }
        paint_players(painter, view, sprites, level);
    }

    fn paint_overview(&mut self, painter: &Painter, view: View, level: &Level, version: u64, visible: Area) {
        let cells = (visible.rows().len() * visible.columns().len()) as f32;
        let step = view.cell_size().recip().max((cells / MOST_OVERVIEW_TEXELS).sqrt()).ceil() as usize;
        // Sampling the same cells wherever the view is keeps a noisy map from flickering while it is panned.
        let aligned = |coordinate: i32| coordinate - coordinate % step as i32;
        let area = Area { first: Cell::new(aligned(visible.first.x), aligned(visible.first.y)), ..visible };
        let overview = match self.overview.take() {
            Some(kept) if (kept.version, kept.area, kept.step) == (version, area, step) => kept,
            _ => {
                let image = overview_image(level, area, step);
                let texture = painter.ctx().load_texture("level overview", image, TextureOptions::NEAREST);
                Overview { texture, version, area, step }
            }
        };
        let covered = world_rect(area).size() / (overview.texture.size_vec2() * step as f32);
        let used = Rect::from_min_size(Pos2::ZERO, covered);
        painter.image(overview.texture.id(), view.area_rect(area), used, Color32::WHITE);
        self.overview = Some(overview);
    }
}

fn overview_image(level: &Level, area: Area, step: usize) -> ColorImage {
    let size = [area.columns().len().div_ceil(step), area.rows().len().div_ceil(step)];
    let mut image = ColorImage::filled(size, Color32::TRANSPARENT);
    for layer in [Layer::Decoration, Layer::Map] {
        let tints: [Color32; 256] = std::array::from_fn(|code| {
            let sprite = match code as u8 {
                SPILLED => Sprite::Numbered(layer),
                code => Sprite::of(layer, Tile::from_code(code).top()),
            };
            sprites::colour(sprite.tint())
        });
        for (texels, y) in image.pixels.chunks_mut(size[0]).zip(area.rows().step_by(step)) {
            let codes = level.layer(layer).codes(y).get(area.columns().start..).unwrap_or_default();
            for (texel, &code) in texels.iter_mut().zip(codes.iter().step_by(step)) {
                if code != 0 {
                    *texel = tints[usize::from(code)];
                }
            }
        }
    }
    image
}

fn paint_layer(painter: &Painter, view: View, sprites: &mut Sprites, level: &Level, layer: Layer, area: Area) {
    let (grid, pixels_per_point) = (level.layer(layer), painter.pixels_per_point());
    let mut batch = sprites.batch(painter, view.cell_size());
    for cell in area.intersection(grid.area()).cells() {
        for &id in grid.get(cell).ids().iter().filter(|&&id| id != NOTHING) {
            let rect = view.cell_rect(cell).round_to_pixels(pixels_per_point);
            let trigger = ((layer, id) == (Layer::Map, BUTTON)).then(|| level.data.get(cell)).flatten();
            match trigger.map(|trigger| trigger.group) {
                Some(Group::Switch { is_ready, .. }) => batch.add(rect, Sprite::Switch { is_ready }),
                _ => batch.add_tile(rect, layer, id),
            }
        }
    }
    batch.paint();
}

fn paint_players(painter: &Painter, view: View, sprites: &mut Sprites, level: &Level) {
    let (side, visible) = (view.cell_size().max(SMALLEST_PLAYER), view.visible());
    let mut batch = sprites.batch(painter, side);
    for player in level.players.iter().filter(|player| visible.contains(player.cell())) {
        let rect = Rect::from_center_size(view.cell_rect(player.cell()).center(), Vec2::splat(side));
        let rect = rect.round_to_pixels(painter.pixels_per_point());
        batch.add(rect, Sprite::Player);
        if let Some(key) = player.key() {
            batch.add(rect, Sprite::Carried(key));
        }
    }
    batch.paint();
}

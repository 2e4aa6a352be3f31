//! Draws the tile set sharply at any size: small sprites from a sheet made for exactly that many
//! pixels, large ones as shapes.

use egui::epaint::{TessellationOptions, Tessellator, Vertex};
use egui::{
    Align2, Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, Shape, TextureHandle,
    TextureOptions,
};
use egui::{pos2, vec2};
use foldhash::HashMap;

use super::art::{Colour, Figure, Sprite};
use crate::level::model::Layer;
use crate::level::model::tiles::OUTSIZED;
use crate::widgets::fonts;

/// In pixels. Above this so few cells are in view that shapes are cheap enough.
const LARGEST_ON_SHEET: usize = 40;
/// There are fewer sprites than a sheet has slots.
const SLOTS_A_SIDE: usize = 8;
/// In points; a number is unreadable in a smaller cell.
const SMALLEST_NUMBERED: f32 = 14.0;

pub fn colour(colour: Colour) -> Color32 {
    let [red, green, blue, alpha] = colour.to_be_bytes();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

struct Sheet {
    texture: TextureHandle,
    /// A sprite is drawn into the sheet when it is first needed.
    slots: HashMap<Sprite, Rect>,
}

#[derive(Default)]
pub struct Sprites {
    /// One sheet for each size of sprite, by its side in pixels.
    sheets: HashMap<usize, Sheet>,
    /// The user's pictures, which take the place of ours.
    pub custom: HashMap<Subject, TextureHandle>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Tile(Layer, i32),
    Player,
}

impl Sprites {
    /// For sprites that are `side` points wide.
    pub fn batch<'a>(&'a mut self, painter: &'a Painter, side: f32) -> Batch<'a> {
        let pixels = (side * painter.pixels_per_point()).round().max(1.0) as usize;
        let sheet = (pixels <= LARGEST_ON_SHEET).then(|| {
            self.sheets
                .entry(pixels)
                .or_insert_with(|| Sheet::new(painter.ctx(), pixels))
        });
        Batch {
            painter,
            side,
            pixels,
            sheet,
            placed: Vec::new(),
            numbers: Vec::new(),
            custom: &self.custom,
            custom_meshes: Vec::new(),
        }
    }
}

impl Sheet {
    fn new(context: &Context, pixels: usize) -> Self {
        let blank = ColorImage::filled([pixels * SLOTS_A_SIDE; 2], Color32::TRANSPARENT);
        Self {
            texture: context.load_texture("level sprites", blank, TextureOptions::NEAREST),
            slots: HashMap::default(),
        }
    }

    fn slot(&mut self, sprite: Sprite, pixels: usize) -> Rect {
        let column = self.slots.len() % SLOTS_A_SIDE;
        let row = self.slots.len() / SLOTS_A_SIDE;
        *self.slots.entry(sprite).or_insert_with(|| {
            let image = ColorImage::from_rgba_premultiplied(
                [pixels; 2],
                sprite.pixels(pixels).as_flattened(),
            );
            self.texture.set_partial(
                [column * pixels, row * pixels],
                image,
                TextureOptions::NEAREST,
            );
            Rect::from_min_size(pos2(column as f32, row as f32), vec2(1.0, 1.0))
                / SLOTS_A_SIDE as f32
        })
    }
}

/// Sprites of one size, gathered into one mesh.
pub struct Batch<'a> {
    painter: &'a Painter,
    side: f32,
    pixels: usize,
    sheet: Option<&'a mut Sheet>,
    placed: Vec<(Rect, Sprite)>,
    numbers: Vec<(Pos2, i32)>,
    custom: &'a HashMap<Subject, TextureHandle>,
    /// A mesh for each of the user's pictures.
    custom_meshes: Vec<Mesh>,
}

impl Batch<'_> {
    /// Returns whether the user has a picture for it.
    fn add_own(&mut self, rect: Rect, subject: Subject) -> bool {
        let Some(texture) = self.custom.get(&subject).map(TextureHandle::id) else {
            return false;
        };
        let mesh = match self
            .custom_meshes
            .iter()
            .position(|mesh| mesh.texture_id == texture)
        {
            Some(index) => &mut self.custom_meshes[index],
            None => self.custom_meshes.push_mut(Mesh::with_texture(texture)),
        };
        mesh.add_rect_with_uv(
            rect,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        true
    }

    pub fn add(&mut self, rect: Rect, sprite: Sprite) {
        if !(sprite == Sprite::Player && self.add_own(rect, Subject::Player)) {
            self.placed.push((rect, sprite));
        }
    }

    /// Made in one go, as a mesh that grows bit by bit spends half of its time being moved.
    fn mesh(&mut self) -> Mesh {
        if let Some(sheet) = &mut self.sheet {
            let mut mesh = Mesh::with_texture(sheet.texture.id());
            mesh.reserve_vertices(4 * self.placed.len());
            mesh.reserve_triangles(2 * self.placed.len());
            for &(rect, sprite) in &self.placed {
                mesh.add_rect_with_uv(rect, sheet.slot(sprite, self.pixels), Color32::WHITE);
            }
            return mesh;
        }
        let mut mesh = Mesh::default();
        let mut shapes = HashMap::default();
        for &(_, sprite) in &self.placed {
            shapes
                .entry(sprite)
                .or_insert_with(|| tessellate(sprite, self.side, self.painter));
        }
        let placed = || {
            self.placed
                .iter()
                .map(|(rect, sprite)| (rect, &shapes[sprite]))
        };
        mesh.vertices
            .reserve(placed().map(|(_, shape)| shape.vertices.len()).sum());
        mesh.indices
            .reserve(placed().map(|(_, shape)| shape.indices.len()).sum());
        for (rect, shape) in placed() {
            // Cells are snapped to pixels, so one may be a pixel wider than the next.
            let first = mesh.vertices.len() as u32;
            let stretch = rect.size() / self.side;
            let moved = |vertex: &Vertex| Vertex {
                pos: rect.min + vertex.pos.to_vec2() * stretch,
                ..*vertex
            };
            mesh.vertices.extend(shape.vertices.iter().map(moved));
            mesh.indices
                .extend(shape.indices.iter().map(|index| first + index));
        }
        mesh
    }

    pub(crate) fn add_tile(&mut self, rect: Rect, layer: Layer, id: i32) {
        if self.add_own(rect, Subject::Tile(layer, id)) {
            return;
        }
        let sprite = Sprite::of(layer, id);
        self.add(rect, sprite);
        if sprite == Sprite::Numbered(layer) && self.side >= SMALLEST_NUMBERED {
            self.numbers.push((rect.center(), id));
        }
    }

    pub fn paint(self) {
        self.paint_faded(1.0);
    }

    pub(crate) fn paint_faded(mut self, opacity: f32) {
        let mesh = self.mesh();
        let mut painter = self.painter.clone();
        painter.multiply_opacity(opacity);
        painter.extend(
            self.custom_meshes
                .into_iter()
                .chain([mesh])
                .map(Shape::mesh),
        );
        for (centre, id) in self.numbers {
            let text = match id {
                OUTSIZED => "…".to_owned(),
                id => id.to_string(),
            };
            let size = (self.side * (1.3 / text.chars().count() as f32).min(0.45))
                .round()
                .clamp(1.0, 64.0);
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                text,
                fonts::strong(size),
                Color32::WHITE,
            );
        }
    }
}

fn tessellate(sprite: Sprite, side: f32, painter: &Painter) -> Mesh {
    let options = TessellationOptions {
        prerasterized_discs: false,
        round_rects_to_pixels: false,
        coarse_tessellation_culling: false,
        ..Default::default()
    };
    let mut tessellator = Tessellator::new(painter.pixels_per_point(), options, [1, 1], Vec::new());
    let place = |point: glam::Vec2| pos2(point.x, point.y) * side;
    let mut mesh = Mesh::default();
    for (figure, fill) in sprite.drawing() {
        let fill = colour(fill);
        let shape = match figure {
            Figure::Box { min, max, radius } => Shape::rect_filled(
                Rect::from_min_max(place(min), place(max)),
                radius * side,
                fill,
            ),
            Figure::Disc { centre, radius } => {
                Shape::circle_filled(place(centre), radius * side, fill)
            }
            // egui strokes a circle on the outside.
            Figure::Ring {
                centre,
                radius,
                width,
            } => Shape::circle_stroke(
                place(centre),
                (radius - width / 2.0) * side,
                (width * side, fill),
            ),
            Figure::Polygon(corners) => Shape::convex_polygon(
                corners.into_iter().map(place).collect(),
                fill,
                egui::Stroke::NONE,
            ),
            Figure::Line { points, width } => Shape::line(
                points.into_iter().map(place).collect(),
                (width * side, fill),
            ),
        };
        tessellator.tessellate_shape(shape, &mut mesh);
    }
    mesh
}

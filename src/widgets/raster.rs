//! Drawing egui shapes into pixels with no graphics device. For one large picture that is mostly
//! sprites, that is much quicker than starting a device, and holds the pixels once and not thrice.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::{ImageDelta, Primitive, TessellationOptions, Tessellator, Vertex};
use egui::{
    Color32, ColorImage, ImageData, Mesh, Pos2, Rect, Shape, TextureFilter, TextureId, Ui, Vec2,
};
use foldhash::HashMap;
use glam::Vec4;
use image::RgbaImage;

use super::offscreen::{Target, new_context};
use super::recording::{Recording, USUAL_TEXTURE_SIDE};

/// Red, green, blue and alpha, premultiplied.
type Pixel = [u8; 4];

/// Runs `content` over the whole target, as [`super::offscreen::Offscreen::render`] does. Paint
/// callbacks are left out.
pub fn render(target: Target, content: impl FnMut(&mut Ui)) -> RgbaImage {
    let recording = Recording::of(&new_context(), target, USUAL_TEXTURE_SIDE, content);
    let mut textures = HashMap::<TextureId, Texture>::default();
    for (id, change) in recording.new_textures {
        textures.entry(id).or_default().update(change);
    }
    let [width, height] = target.size;
    let bytes = (target.background.to_array()).repeat(width as usize * height as usize);
    let mut picture = RgbaImage::from_raw(width, height, bytes).unwrap_or_default();
    let whole = Rect::from_min_size(Pos2::ZERO, Vec2::new(width as f32, height as f32));
    for clipped in recording.meshes {
        if let Primitive::Mesh(mut mesh) = clipped.primitive
            && let Some(texture) = textures.get(&mesh.texture_id)
        {
            for vertex in &mut mesh.vertices {
                vertex.pos *= target.pixels_per_point;
            }
            let mut canvas = Canvas {
                pixels: picture.as_chunks_mut::<4>().0,
                width: width as usize,
                clip: (clipped.clip_rect * target.pixels_per_point).intersect(whole),
                texture,
            };
            canvas.draw_mesh(&mesh);
        }
    }
    picture
}

/// Shapes without text, on nothing. `size` is in pixels.
pub fn image_of(shapes: Vec<Shape>, size: [usize; 2], pixels_per_point: f32) -> ColorImage {
    let options = TessellationOptions {
        prerasterized_discs: false,
        ..Default::default()
    };
    let mut mesh = Mesh::default();
    Tessellator::new(pixels_per_point, options, [1, 1], Vec::new())
        .tessellate_shape(Shape::Vec(shapes), &mut mesh);
    for vertex in &mut mesh.vertices {
        vertex.pos *= pixels_per_point;
    }
    let mut image = ColorImage::filled(size, Color32::TRANSPARENT);
    let white = Texture::sharp(ColorImage::filled([1, 1], Color32::WHITE));
    Canvas::over(&mut image, &white).draw_mesh(&mesh);
    image
}

/// An image that is copied into others, whole or in parts.
pub struct Stamp {
    texture: Texture,
    texel_columns: Vec<usize>,
}

impl Stamp {
    pub fn new(image: ColorImage) -> Self {
        Self {
            texture: Texture::sharp(image),
            texel_columns: Vec::new(),
        }
    }

    /// Stretches the part at `uv` over `rect`, which is in pixels.
    pub fn press(&mut self, picture: &mut ColorImage, rect: Rect, uv: Rect) {
        Canvas::over(picture, &self.texture).draw_sprite(rect, uv, &mut self.texel_columns);
    }
}

#[derive(Default)]
struct Texture {
    image: Arc<ColorImage>,
    is_smooth: bool,
}

impl Texture {
    fn sharp(image: ColorImage) -> Self {
        Self {
            image: Arc::new(image),
            is_smooth: false,
        }
    }

    fn update(&mut self, change: ImageDelta) {
        let ImageData::Color(patch) = change.image;
        self.is_smooth = change.options.magnification == TextureFilter::Linear;
        let Some([left, top]) = change.pos else {
            self.image = patch;
            return;
        };
        let image = Arc::make_mut(&mut self.image);
        let width = image.width();
        for (y, row) in patch.pixels.chunks(patch.width().max(1)).enumerate() {
            image.pixels[(top + y) * width + left..][..row.len()].copy_from_slice(row);
        }
    }

    /// The column (for axis 0) or the row of texels at this distance from the texture's corner.
    fn index(&self, axis: usize, texels: f32) -> usize {
        (texels as usize).min(self.image.size[axis] - 1)
    }

    /// The colour at a point, with channels up to 255.
    fn sample(&self, uv: Pos2) -> Vec4 {
        let texel = |x: f32, y: f32| channels_of(self.image[(self.index(0, x), self.index(1, y))]);
        let x = uv.x * self.image.width() as f32;
        let y = uv.y * self.image.height() as f32;
        if !self.is_smooth {
            return texel(x, y);
        }
        let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
        let along = |row: f32| texel(left, row).lerp(texel(left + 1.0, row), x - 0.5 - left);
        along(top).lerp(along(top + 1.0), y - 0.5 - top)
    }
}

/// The picture, as one mesh draws on it. Positions are in pixels.
struct Canvas<'a> {
    pixels: &'a mut [Pixel],
    width: usize,
    clip: Rect,
    texture: &'a Texture,
}

impl<'a> Canvas<'a> {
    fn over(picture: &'a mut ColorImage, texture: &'a Texture) -> Self {
        let [width, height] = picture.size;
        Self {
            pixels: bytemuck::cast_slice_mut(&mut picture.pixels[..]),
            width,
            clip: Rect::from_min_size(Pos2::ZERO, Vec2::new(width as f32, height as f32)),
            texture,
        }
    }

    fn draw_mesh(&mut self, mesh: &Mesh) {
        let mut rest = &mesh.indices[..];
        let mut texel_columns = Vec::new();
        while let [a, b, c, ..] = *rest {
            match sprite_at_start_of(rest, &mesh.vertices) {
                Some((rect, uv)) if !self.texture.is_smooth => {
                    self.draw_sprite(rect, uv, &mut texel_columns);
                    rest = &rest[6..];
                }
                _ => {
                    self.draw_triangle([a, b, c].map(|index| mesh.vertices[index as usize]));
                    rest = &rest[3..];
                }
            }
        }
    }

    /// The columns (for axis 0) or the rows whose middles lie from `start` to just before `end`, so
    /// that shapes which share an edge share no pixel.
    fn covered(&self, axis: usize, start: f32, end: f32) -> Range<usize> {
        let first_from = |edge: f32| (edge - 0.5).ceil() as usize;
        let end = first_from(end.min(self.clip.max[axis]));
        first_from(start.max(self.clip.min[axis])).min(end)..end
    }

    /// `texel_columns` is only lent so that each sprite need not allocate.
    fn draw_sprite(&mut self, rect: Rect, uv: Rect, texel_columns: &mut Vec<usize>) {
        let texture = self.texture;
        let texel_along = |axis: usize| {
            let side = texture.image.size[axis] as f32;
            let (first_pixel, first_texel) = (rect.min[axis], uv.min[axis] * side);
            let step = uv.size()[axis] * side / rect.size()[axis];
            move |pixel: usize| {
                texture.index(
                    axis,
                    first_texel + (pixel as f32 + 0.5 - first_pixel) * step,
                )
            }
        };
        let columns = self.covered(0, rect.left(), rect.right());
        texel_columns.clear();
        texel_columns.extend(columns.clone().map(texel_along(0)));
        let texel_row = texel_along(1);
        let texels: &[Pixel] = bytemuck::cast_slice(&texture.image.pixels);
        for y in self.covered(1, rect.top(), rect.bottom()) {
            let source = &texels[texel_row(y) * texture.image.width()..];
            let row = &mut self.pixels[y * self.width..][columns.clone()];
            for (pixel, &column) in row.iter_mut().zip(&*texel_columns) {
                blend(pixel, source[column]);
            }
        }
    }

    fn draw_triangle(&mut self, mut corners: [Vertex; 3]) {
        corners.sort_by(|one, other| one.pos.y.total_cmp(&other.pos.y));
        let [top, middle, bottom] = corners;
        let cross = |one: Vec2, other: Vec2| one.x * other.y - one.y * other.x;
        let (to_middle, to_bottom) = (middle.pos - top.pos, bottom.pos - top.pos);
        let double_area = cross(to_middle, to_bottom);
        if double_area == 0.0 {
            return;
        }
        let texture = self.texture;
        let tints = corners.map(|corner| channels_of(corner.color) / 255.0);
        let colour_at = |point: Pos2| -> Pixel {
            let of_middle = cross(point - top.pos, to_bottom) / double_area;
            let of_bottom = cross(to_middle, point - top.pos) / double_area;
            let uv = top.uv + (middle.uv - top.uv) * of_middle + (bottom.uv - top.uv) * of_bottom;
            let tint =
                tints[0] + (tints[1] - tints[0]) * of_middle + (tints[2] - tints[0]) * of_bottom;
            (tint * texture.sample(uv) + 0.5)
                .to_array()
                .map(|channel| channel as u8)
        };
        let is_like_top = |corner: &Vertex| corner.color == top.color && corner.uv == top.uv;
        let flat_colour = corners.iter().all(is_like_top).then(|| colour_at(top.pos));

        for y in self.covered(1, top.pos.y, bottom.pos.y) {
            let height = y as f32 + 0.5;
            let crossing = |from: Pos2, to: Pos2| {
                from.x + (to.x - from.x) * (height - from.y) / (to.y - from.y)
            };
            let long = crossing(top.pos, bottom.pos);
            let short = if height < middle.pos.y {
                crossing(top.pos, middle.pos)
            } else {
                crossing(middle.pos, bottom.pos)
            };
            let columns = self.covered(0, long.min(short), long.max(short));
            let row = &mut self.pixels[y * self.width..][columns.clone()];
            if let Some(colour) = flat_colour {
                for pixel in row {
                    blend(pixel, colour);
                }
            } else {
                for (pixel, x) in row.iter_mut().zip(columns) {
                    blend(pixel, colour_at(Pos2::new(x as f32 + 0.5, height)));
                }
            }
        }
    }
}

/// If the first two triangles make an upright, untinted image: where it lies, and which part of the
/// texture it shows.
fn sprite_at_start_of(indices: &[u32], vertices: &[Vertex]) -> Option<(Rect, Rect)> {
    let &[a, b, c, second_c, second_b, d] = indices.first_chunk::<6>()?;
    let corners = [a, b, c, d].map(|index| vertices[index as usize]);
    let rect = Rect::from_min_max(corners[0].pos, corners[3].pos);
    let uv = Rect::from_min_max(corners[0].uv, corners[3].uv);
    let is_sprite = (b, c) == (second_b, second_c)
        && rect.is_positive()
        && (corners[1].pos, corners[1].uv) == (rect.right_top(), uv.right_top())
        && (corners[2].pos, corners[2].uv) == (rect.left_bottom(), uv.left_bottom())
        && corners.iter().all(|corner| corner.color == Color32::WHITE);
    is_sprite.then_some((rect, uv))
}

fn channels_of(colour: Color32) -> Vec4 {
    Vec4::from_array(colour.to_array().map(f32::from))
}

/// In gamma space, as egui blends.
#[inline]
fn blend(lower: &mut Pixel, upper: Pixel) {
    match upper {
        [_, _, _, u8::MAX] => *lower = upper,
        [0, 0, 0, 0] => {}
        [red, green, blue, alpha] => {
            let share_left = u16::from(u8::MAX - alpha);
            let over = |upper: u8, lower: u8| {
                upper.saturating_add(((u16::from(lower) * share_left + 127) / 255) as u8)
            };
            *lower = [
                over(red, lower[0]),
                over(green, lower[1]),
                over(blue, lower[2]),
                over(alpha, lower[3]),
            ];
        }
    }
}

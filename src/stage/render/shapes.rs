//! Quads and figures as egui shapes, for the game's picture and the scene editor's canvas alike.

use std::collections::HashMap;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Context, FontId, Mesh, Painter, Pos2, Rect, Shape, TextureHandle,
    TextureId, TextureOptions, pos2,
};
use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};

use super::text;
use crate::stage::assets::placeholder;
use crate::stage::draw::{Art, Colour, DrawList, Drawn, Figure, Space};
use crate::widgets::pictures::color_image;

/// Larger text is stretched, so that no size can overflow the glyph atlas.
const MAX_GLYPH_PIXELS: f32 = 192.0;
/// Far off any screen, and still small enough to square.
const MAX_COORDINATE: f32 = 1e7;

pub fn colour(parts: Colour) -> Color32 {
    let [red, green, blue, alpha] = parts.map(|part| (part * 255.0 + 0.5) as u8);
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// What is held here belongs to one egui context.
#[derive(Default)]
pub struct Textures(HashMap<Art, (Option<Arc<RgbaImage>>, TextureHandle)>);

/// `image` is what was loaded for it, if anything was.
pub(crate) fn pixels_of(art: Art, image: Option<&RgbaImage>) -> ColorImage {
    let disc = |x, y| {
        Rgba([
            255,
            255,
            255,
            ((32.0 - vec2(x as f32, y as f32).distance(Vec2::splat(31.5))) * 128.0) as u8,
        ])
    };
    match (image, art) {
        (Some(image), _) => color_image(image),
        (None, Art::Plain) => ColorImage::filled([64; 2], Color32::WHITE),
        (None, Art::Disc) => color_image(&RgbaImage::from_fn(64, 64, disc)),
        (None, _) => color_image(&placeholder()),
    }
}

impl Textures {
    /// Takes the textures for [`Art::Map`], in the order of their numbers.
    pub(crate) fn set_maps(&mut self, textures: Vec<TextureHandle>) {
        self.0.retain(|art, _| !matches!(art, Art::Map(_)));
        let numbered = textures.into_iter().enumerate();
        (self.0).extend(numbered.map(|(number, texture)| (Art::Map(number), (None, texture))));
    }

    pub fn id(
        &mut self,
        context: &Context,
        images: &[Option<Arc<RgbaImage>>],
        art: Art,
    ) -> TextureId {
        let image = if let Art::Image(index) = art {
            images.get(index).cloned().flatten()
        } else {
            None
        };
        let address = |image: &Option<Arc<RgbaImage>>| image.as_ref().map(Arc::as_ptr);
        if let Some((_, texture)) = self
            .0
            .get(&art)
            .filter(|(known, _)| address(known) == address(&image))
        {
            return texture.id();
        }
        let most = context.input(|input| input.max_texture_side) as u32;
        let fitting =
            (image.as_deref()).filter(|picture| picture.width().max(picture.height()) <= most);
        let pixels = pixels_of(art, fitting);
        let texture = context.load_texture(
            "game",
            pixels,
            if art == Art::Disc {
                TextureOptions::LINEAR
            } else {
                TextureOptions::NEAREST
            },
        );
        self.0
            .entry(art)
            .insert_entry((image, texture))
            .get()
            .1
            .id()
    }
}

fn to_screen(screen: Rect, drawing: &DrawList, space: Space) -> TSTransform {
    let centre = egui::Vec2::from(drawing.view.centre.to_array());
    let zoom = drawing.view.zoom;
    match space {
        Space::World => TSTransform::new(screen.center().to_vec2() - centre * zoom, zoom),
        Space::Screen => TSTransform::from_translation(screen.min.to_vec2()),
    }
}

/// The tiles, sprites and particles, through the camera.
pub fn paint_world(painter: &Painter, screen: Rect, drawing: &DrawList, textures: &mut Textures) {
    let transform = to_screen(screen, drawing, Space::World);
    for run in drawing.quads.chunk_by(|a, b| a.art == b.art) {
        let mut mesh = Mesh::with_texture(textures.id(painter.ctx(), &drawing.images, run[0].art));
        mesh.reserve_vertices(4 * run.len());
        mesh.reserve_triangles(2 * run.len());
        for quad in run {
            let first = mesh.vertices.len() as u32;
            let [from, to] = quad.uv;
            let color = if quad.is_additive {
                colour(quad.colour).additive()
            } else {
                colour(quad.colour)
            };
            let uvs = [
                pos2(from.x, from.y),
                pos2(to.x, from.y),
                pos2(to.x, to.y),
                pos2(from.x, to.y),
            ];
            let corners = quad.corners.into_iter().zip(uvs);
            mesh.vertices.extend(corners.map(|(at, uv)| Vertex {
                pos: transform * pos2(at.x, at.y),
                uv,
                color,
            }));
            mesh.indices
                .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
        painter.add(mesh);
    }
}

pub(super) fn paint_figures(
    painter: &Painter,
    screen: Rect,
    drawing: &DrawList,
    figures: &[Drawn],
    space: Space,
) {
    let transform = to_screen(screen, drawing, space);
    let figures = figures.iter().filter(|drawn| drawn.space == space);
    let shapes: Vec<Shape> = figures
        .filter_map(|drawn| shape(painter, drawing, transform, drawn))
        .collect();
    painter.extend(shapes);
}

fn coordinate(value: f32) -> Option<f32> {
    value
        .is_finite()
        .then(|| value.clamp(-MAX_COORDINATE, MAX_COORDINATE))
}

/// `None` for a figure with no size, or with a number that is not finite.
fn shape(
    painter: &Painter,
    drawing: &DrawList,
    transform: TSTransform,
    drawn: &Drawn,
) -> Option<Shape> {
    let colour = colour(drawn.colour);
    let point = |at: Vec2| {
        Some(transform * pos2(at.x, at.y))
            .and_then(|at| Some(pos2(coordinate(at.x)?, coordinate(at.y)?)))
    };
    let extent = |value: f32| coordinate(value * transform.scaling).filter(|value| *value > 0.0);
    let rect =
        |min, max| Some(Rect::from_min_max(point(min)?, point(max)?)).filter(Rect::is_positive);
    Some(match drawn.figure {
        Figure::Rect { top_left, size } => {
            Shape::rect_filled(rect(top_left, top_left + size)?, 0, colour)
        }
        Figure::Rounded { bounds, radius } => {
            Shape::rect_filled(rect(bounds.min, bounds.max)?, radius, colour)
        }
        Figure::Circle { centre, radius } => {
            Shape::circle_filled(point(centre)?, extent(radius)?, colour)
        }
        Figure::Line {
            from,
            to,
            thickness,
        } => Shape::line_segment([point(from)?, point(to)?], (extent(thickness)?, colour)),
        Figure::Outline {
            ref points,
            thickness,
        } => {
            let mut points: Vec<Pos2> =
                points.iter().map(|at| point(*at)).collect::<Option<_>>()?;
            points.push(points[0]);
            let stroke = (extent(thickness)?, colour);
            Shape::Vec(
                points
                    .windows(2)
                    .map(|ends| Shape::line_segment([ends[0], ends[1]], stroke))
                    .collect(),
            )
        }
        Figure::Text {
            ref text,
            top_left,
            line_height,
            font,
        } => {
            let family = text::family(&drawing.fonts, font);
            let scale = painter.pixels_per_point();
            let size =
                extent(line_height)? / painter.fonts_mut(|fonts| text::line_ems(fonts, &family));
            // Whole pixels, or text that grows smoothly would be rasterised anew in every frame.
            let glyph_size = (size * scale).round().clamp(1.0, MAX_GLYPH_PIXELS) / scale;
            let galley =
                painter.layout_no_wrap(text.clone(), FontId::new(glyph_size, family), colour);
            let mut shape = Shape::galley(Pos2::ZERO, galley, colour);
            shape.transform(TSTransform::new(
                point(top_left)?.to_vec2(),
                size / glyph_size,
            ));
            shape
        }
    })
}

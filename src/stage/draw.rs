//! What one frame shows, as plain data.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::SCREEN_SIZE;
use super::spatial::pass::Pass;
use super::world::Transform;
use super::world::collision::Bounds;
use super::world::light::{Light, Lighting};

/// sRGB and straight alpha, each from 0 to 1.
pub type Colour = [f32; 4];

/// This list lives outside Lua's memory limit, so it has its own. Each byte of text counts as a
/// shape.
pub(super) const MAX_SHAPES: usize = 250_000;

/// In pixels, +y down.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Rect {
        top_left: Vec2,
        size: Vec2,
    },
    Rounded {
        bounds: Bounds,
        radius: f32,
    },
    Circle {
        centre: Vec2,
        radius: f32,
    },
    Line {
        from: Vec2,
        to: Vec2,
        thickness: f32,
    },
    Outline {
        points: Vec<Vec2>,
        thickness: f32,
    },
    /// `font` counts from 1 in [`DrawList::fonts`]; 0 is the engine's own.
    Text {
        text: String,
        top_left: Vec2,
        line_height: f32,
        font: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    World,
    Screen,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drawn {
    pub figure: Figure,
    pub colour: Colour,
    pub space: Space,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Art {
    #[default]
    Plain,
    Disc,
    /// Stands in for a picture that could not be loaded.
    Missing,
    /// An index into [`DrawList::images`].
    Image(usize),
    /// One of the pictures that an editor draws whole maps with, by its number.
    Map(usize),
}

/// A tile, a sprite or a particle, in the world.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub art: Art,
    /// Clockwise from the top left.
    pub corners: [Vec2; 4],
    /// At the top left and the bottom right, from 0 to 1.
    pub uv: [Vec2; 2],
    pub colour: Colour,
    pub is_additive: bool,
}

impl Quad {
    /// All of a picture, stretched over a box.
    pub(crate) fn upright(art: Art, Bounds { min, max }: Bounds, colour: Colour) -> Self {
        Self {
            art,
            corners: [min, min.with_x(max.x), max, max.with_x(min.x)],
            uv: [Vec2::ZERO, Vec2::ONE],
            colour,
            is_additive: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The point of the world in the middle of the screen.
    pub centre: Vec2,
    pub zoom: f32,
}

pub struct Lit {
    pub lighting: Lighting,
    pub lights: Vec<(Transform, Light)>,
    pub occluders: Vec<Bounds>,
}

/// Every list is back to front.
pub struct DrawList {
    pub screen: UVec2,
    /// It is drawn at its own size, and enlarged without smoothing.
    pub is_pixelated: bool,
    pub clear_colour: Colour,
    pub view: View,
    pub quads: Vec<Quad>,
    /// What scripts drew.
    pub shapes: Vec<Drawn>,
    pub passes: Vec<Pass>,
    /// Those of the frame before, by which motion is told.
    pub(super) earlier_passes: Vec<Pass>,
    pub lit: Option<Lit>,
    /// The editor's overlays, which are never lit.
    pub guides: Vec<Drawn>,
    /// How dark the fade between scenes is, from 0 to 1.
    pub darkness: f32,
    pub images: Vec<Option<Arc<RgbaImage>>>,
    pub fonts: Vec<Option<Arc<Vec<u8>>>>,
    /// `None` outside the drawing callbacks.
    pub(super) target: Option<Space>,
    weight: usize,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            screen: SCREEN_SIZE,
            is_pixelated: false,
            clear_colour: [1.0; 4],
            view: View {
                centre: SCREEN_SIZE.as_vec2() / 2.0,
                zoom: 1.0,
            },
            quads: Vec::new(),
            shapes: Vec::new(),
            passes: Vec::new(),
            earlier_passes: Vec::new(),
            lit: None,
            guides: Vec::new(),
            darkness: 0.0,
            images: Vec::new(),
            fonts: Vec::new(),
            target: None,
            weight: 0,
        }
    }
}

impl DrawList {
    pub fn is_bare(&self) -> bool {
        self.shapes.is_empty()
            && self.passes.is_empty()
            && self.quads.is_empty()
            && self.guides.is_empty()
            && self.lit.is_none()
            && self.darkness == 0.0
    }

    pub(super) fn clear_shapes(&mut self) {
        self.shapes.clear();
        self.earlier_passes = std::mem::take(&mut self.passes);
        self.weight = 0;
    }

    pub(super) fn room(&self) -> usize {
        MAX_SHAPES.saturating_sub(self.weight)
    }

    /// Counts what has been drawn in 3D as so many shapes. Returns whether that is within the
    /// limit.
    pub(super) fn spend(&mut self, weight: usize) -> bool {
        self.weight += weight;
        self.weight <= MAX_SHAPES
    }

    /// Returns false if the list is full.
    pub(super) fn push(&mut self, drawn: Drawn) -> bool {
        let weight = if let Figure::Text { text, .. } = &drawn.figure {
            text.len().max(1)
        } else {
            1
        };
        let fits = self.weight + weight <= MAX_SHAPES;
        if fits {
            self.weight += weight;
            self.shapes.push(drawn);
        }
        fits
    }
}

//! What scripts drew in one frame, as plain data.

/// sRGB and straight alpha, each from 0 to 1.
pub type Colour = [f32; 4];

pub const CLEAR_COLOUR: Colour = [1.0; 4];

/// This list lives outside Lua's memory limit, so it has its own. Each byte of text counts as a shape.
pub(super) const MAX_SHAPES: usize = 250_000;

/// In pixels, +y down.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Rect { top_left: [f32; 2], size: [f32; 2] },
    Circle { centre: [f32; 2], radius: f32 },
    Line { from: [f32; 2], to: [f32; 2], thickness: f32 },
    Text { text: String, top_left: [f32; 2], line_height: f32 },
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

#[derive(Default)]
pub struct DrawList {
    /// Back to front.
    pub shapes: Vec<Drawn>,
    /// `None` outside the drawing callbacks.
    pub(super) target: Option<Space>,
    weight: usize,
}

impl DrawList {
    /// Returns false if the list is full.
    pub(super) fn push(&mut self, drawn: Drawn) -> bool {
        let weight = if let Figure::Text { text, .. } = &drawn.figure { text.len().max(1) } else { 1 };
        let fits = self.weight + weight <= MAX_SHAPES;
        if fits {
            self.weight += weight;
            self.shapes.push(drawn);
        }
        fits
    }
}

//! What the note field and upright lanes have in common: one axis of time, and one selection box.

use egui::{Painter, Rect, StrokeKind, Ui};

/// Where times lie in a view in which they run upwards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RisingTime {
    pub playhead_seconds: f64,
    pub playhead_y: f32,
    pub points_per_second: f64,
}

/// A box that runs over two panels is painted by each, up to its edge.
pub(crate) fn paint_selection_box(ui: &Ui, painter: &Painter, rect: Rect) {
    let look = ui.visuals().selection;
    painter.rect(
        rect,
        0,
        look.bg_fill.gamma_multiply(0.5),
        look.stroke,
        StrokeKind::Inside,
    );
}

//! How the shape of a tile is drawn and named, on the canvas and on the tileset.

use egui::{Color32, Painter, Rect, Shape, pos2, vec2};

use crate::stage::fields::words_of;
use crate::stage::world::TileOutline;
use crate::stage::world::tilemap::TileShape;
use crate::tr;
use crate::widgets::theme::DARK;

const SOLID: Color32 = Color32::from_rgb(255, 255, 255);
const ONE_WAY: Color32 = Color32::from_rgb(110, 205, 255);
/// For a map that has no collider.
const IDLE: Color32 = Color32::from_gray(150);

/// Each shape, in the order of the file's words.
pub(super) fn all_shapes() -> impl Iterator<Item = TileShape> {
    let words = words_of::<TileShape>().into_iter();
    words.filter_map(|word| serde_json::from_value(word.into()).ok())
}

pub(super) fn name_of(shape: TileShape) -> String {
    let word = serde_json::to_value(shape).unwrap_or_default();
    tr!(&format!(
        "scene-shape-{}",
        word.as_str().unwrap_or_default()
    ))
}

/// The edges that a body can meet. A one-way tile has a dashed top, with an arrow that points the
/// way through.
pub(super) fn lines_of(rect: Rect, outline: TileOutline, blocks: bool) -> Vec<Shape> {
    let colour = match (blocks, outline.is_one_way) {
        (false, _) => IDLE,
        (true, true) => ONE_WAY,
        (true, false) => SOLID,
    };
    // A dark edge keeps the lines readable over any art.
    let strokes = [(3.0, DARK.canvas.gamma_multiply(0.6)), (1.25, colour)];
    let [left, right] = (outline.heights).map(|height| rect.bottom() - height * rect.height());
    let corners = [
        pos2(rect.left(), left),
        pos2(rect.right(), right),
        rect.right_bottom(),
        rect.left_bottom(),
    ];
    let mut lines = Vec::new();
    if outline.is_one_way {
        let arm = (rect.width() / 5.0).min(6.0);
        let tip = rect.center_top() + vec2(0.0, rect.height() * 0.45);
        let arrow = vec![tip + vec2(-arm, arm), tip, tip + vec2(arm, arm)];
        let dash = rect.width() / 4.0;
        for stroke in strokes {
            lines.extend(Shape::dashed_line(&corners[..2], stroke, dash, dash));
            lines.push(Shape::line(arrow.clone(), stroke));
        }
        return lines;
    }
    for stroke in strokes {
        for side in (0..4).filter(|side| outline.open_sides[*side]) {
            lines.push(Shape::line_segment(
                [corners[side], corners[(side + 1) % 4]],
                stroke,
            ));
        }
    }
    lines
}

/// Marks a tile of the tileset unless it is solid, as tiles are at first. One with no collision
/// gets a struck-out ring.
pub(super) fn paint_mark(painter: &Painter, rect: Rect, shape: TileShape) {
    match shape {
        TileShape::Solid => {}
        TileShape::None => {
            let centre = rect.right_top() + vec2(-6.0, 6.0);
            painter.circle(centre, 4.0, DARK.canvas, (1.0, SOLID));
            painter.line_segment(
                [centre + vec2(-3.0, 3.0), centre + vec2(3.0, -3.0)],
                (1.0, SOLID),
            );
        }
        _ => painter.extend(lines_of(rect.shrink(1.5), TileOutline::alone(shape), true)),
    }
}

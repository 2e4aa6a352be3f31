//! What helps to find a line in the preview: its number, and an outline while it cannot be seen.

use egui::{Align2, Color32, FontId, Rect, Shape, vec2};
use glam::{DVec2, dvec2};

use super::canvas::Canvas;
use crate::chart::editing::ChartState;
use crate::chart::playback::Pose;
use crate::chart::playback::scene::{LineSprite, Look, Scene};
use crate::widgets::theme::{DARK, SMALL_TEXT_SIZE};

/// A line that is fainter than this is as good as invisible.
const FAINTEST_OPACITY: f64 = 0.15;
/// How far the outline reaches each way, in chart units: across any screen.
const OUTLINE_REACH: f64 = 2400.0;
/// Lines often stand on one spot. Their numbers then go in a row, of at most this many.
const MOST_IN_A_ROW: usize = 6;
const MOST_NUMBERS: usize = 100;

fn is_invisible(line: &LineSprite) -> bool {
    let has_no_shape = match &line.look {
        Look::Text(text) => text.trim().is_empty(),
        Look::Attached { .. } | Look::Paint(_) => true,
        Look::Plain(_) | Look::Texture(..) => false,
    };
    has_no_shape || line.opacity < FAINTEST_OPACITY || line.scale.abs().min_element() < 1e-3
}

pub(super) fn outline_if_invisible(canvas: &Canvas, line: &LineSprite, colour: Color32) {
    if is_invisible(line) {
        outline(canvas, line.pose, colour);
    }
}

/// Dashes where a line with this pose would lie.
pub(super) fn outline(canvas: &Canvas, pose: Pose, colour: Color32) {
    let ends =
        [-OUTLINE_REACH, OUTLINE_REACH].map(|x| canvas.view.point(pose.place(dvec2(x, 0.0))));
    // Far from the screen, the points are clamped and the dashes would be countless.
    if ends[0].distance(ends[1]) <= canvas.view.length(2.1 * OUTLINE_REACH) {
        let dashes = Shape::dashed_line(&ends, (1.0, colour), 6.0, 5.0);
        canvas.painter.extend(dashes);
    }
}

/// Numbers the current line, then those that can be seen, then the rest, as far as there is room.
pub(super) fn number_lines(state: &ChartState, canvas: &Canvas, scene: &Scene, accent: Color32) {
    let current = state.line().map(|line| line.id);
    let screen = canvas.view.rect;
    let anchor_of = |line: &LineSprite| canvas.view.point(line.pose.place(DVec2::ZERO));
    let mut lines: Vec<&LineSprite> = scene.lines.iter().collect();
    lines.retain(|line| screen.expand(1.0).contains(anchor_of(line)));
    lines.sort_by_key(|line| (Some(line.id) != current, is_invisible(line)));
    let mut taken: Vec<Rect> = Vec::new();
    for line in lines.into_iter().take(MOST_NUMBERS) {
        let Some(index) = state.chart().line_index(line.id) else {
            continue;
        };
        let (fill, colour) = if Some(line.id) == current {
            (accent, DARK.text_on_hue)
        } else if is_invisible(line) {
            (DARK.chrome.gamma_multiply(0.5), DARK.text_weak)
        } else {
            (DARK.control, DARK.text_strong)
        };
        let font = FontId::proportional(SMALL_TEXT_SIZE);
        let text = canvas
            .painter
            .layout_no_wrap(index.to_string(), font, colour);
        let size = text.size() + vec2(6.0, 0.0);
        let wanted = anchor_of(line) + vec2(0.0, 8.0 + size.y / 2.0);
        let centre = screen.shrink2(size / 2.0).clamp(wanted);
        let mut label = Align2::CENTER_CENTER.anchor_size(centre, size);
        let in_the_way = |label: Rect| taken.iter().find(|other| other.intersects(label));
        for _ in 1..MOST_IN_A_ROW {
            if let Some(other) = in_the_way(label) {
                label = label.translate(vec2(other.right() + 2.0 - label.left(), 0.0));
            }
        }
        if in_the_way(label).is_none() && screen.expand(1.0).contains_rect(label) {
            canvas.painter.rect_filled(label, 2, fill);
            canvas
                .painter
                .galley(label.min + vec2(3.0, 0.0), text, colour);
            taken.push(label);
        }
    }
}

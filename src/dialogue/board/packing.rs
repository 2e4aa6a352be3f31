//! Sets the parts of a graph side by side, in their order, to fill a view.

use glam::{Vec2, vec2};

use super::card::WIDTH;

/// The shape of view to fill: width over height.
pub(super) const ASPECT: f32 = 1.6;
/// The outline takes some of the width beside a story that has chapters.
const CHAPTERS_ASPECT: f32 = 1.3;

/// The corner for each of these boxes, set like words on a landscape page.
pub(super) fn in_rows(sizes: &[Vec2]) -> Vec<Vec2> {
    let area: f32 = sizes.iter().map(|size| size.element_product()).sum();
    let widths = sizes.iter().map(|size| size.x);
    in_rows_within(
        sizes,
        widths.fold((area * ASPECT).sqrt() + WIDTH / 2.0, f32::max),
    )
}

/// As [`in_rows`], for boxes so large that it matters where the rows break: of several widths, it
/// takes the one that can be seen closest.
pub(super) fn in_best_rows(sizes: &[Vec2]) -> Vec<Vec2> {
    let area: f32 = sizes.iter().map(|size| size.element_product()).sum();
    let tries =
        (6..=15).map(|tenths| in_rows_within(sizes, (area * ASPECT).sqrt() * tenths as f32 / 10.0));
    let distance = |corners: &Vec<Vec2>| {
        let ends = corners
            .iter()
            .zip(sizes)
            .map(|(corner, size)| corner + size);
        (ends.fold(Vec2::ZERO, Vec2::max) / vec2(CHAPTERS_ASPECT, 1.0)).max_element()
    };
    tries
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or_default()
}

fn in_rows_within(sizes: &[Vec2], width: f32) -> Vec<Vec2> {
    let mut next = Vec2::ZERO;
    let mut bottom = 0.0_f32;
    let corners = sizes.iter().map(|size| {
        if next.x + size.x > width {
            next = vec2(0.0, bottom);
        }
        let corner = next;
        bottom = bottom.max(corner.y + size.y);
        next.x += size.x;
        corner
    });
    corners.collect()
}

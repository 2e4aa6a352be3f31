//! Figures without smoothed edges, for when there are too many in view to smooth each.

use egui::{Color32, Mesh, Pos2, Rect, Stroke};

pub fn reserve_rects(mesh: &mut Mesh, count: usize) {
    mesh.reserve_vertices(4 * count);
    mesh.reserve_triangles(2 * count);
}

pub fn add_line(mesh: &mut Mesh, [from, to]: [Pos2; 2], stroke: Stroke) {
    let across = (to - from).normalized().rot90() * stroke.width / 2.0;
    let first = mesh.vertices.len() as u32;
    for corner in [from - across, from + across, to - across, to + across] {
        mesh.colored_vertex(corner, stroke.color);
    }
    mesh.indices
        .extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
}

pub fn add_triangle(mesh: &mut Mesh, corners: [Pos2; 3], colour: Color32) {
    let first = mesh.vertices.len() as u32;
    for corner in corners {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(first, first + 1, first + 2);
}

/// A line along the inside of the rectangle.
pub fn add_frame(mesh: &mut Mesh, rect: Rect, stroke: Stroke) {
    let width = stroke.width;
    for edge in [
        rect.with_max_y(rect.top() + width),
        rect.with_min_y(rect.bottom() - width),
        rect.with_max_x(rect.left() + width),
        rect.with_min_x(rect.right() - width),
    ] {
        mesh.add_colored_rect(edge, stroke.color);
    }
}

//! One action of a trigger, as it lies on the screen.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::overlay::hue_of;
use super::view::View;
use crate::level::model::wiring::{Effect, RangeKind};
use crate::level::model::{Cell, Level};
use crate::widgets::rough;
use crate::widgets::theme::{Hue, Theme};

pub(super) struct Wire {
    start: Pos2,
    /// The floating field that it moves, from which its arrow then starts.
    field: Option<Pos2>,
    target: Option<Target>,
    stroke: Stroke,
    pub is_bold: bool,
}

#[derive(Clone, Copy)]
struct Target {
    rect: Rect,
    tint: Color32,
    /// Of the arrow that points at it.
    tip: Pos2,
}

impl Wire {
    pub fn new(
        view: View,
        theme: &Theme,
        level: &Level,
        cell: Cell,
        effect: &Effect,
        is_bold: bool,
    ) -> Self {
        let start = view.cell_rect(cell).center();
        let mut stroke = Stroke::new(if is_bold { 2.5 } else { 1.5 }, theme.hue(hue_of(effect)));
        let mut field = None;
        if let Effect::Move { field: link, .. } = *effect {
            field = level.field(link).map(|cell| view.cell_rect(cell).center());
            if field.is_none() {
                stroke.color = theme.hue(Hue::Red);
            }
        }
        // The tint has the colour of holograms, so it would make those that are off look lit.
        let tint = match effect {
            Effect::Range {
                kind: RangeKind::Holograms,
                ..
            } => Color32::TRANSPARENT,
            _ => stroke.color.gamma_multiply(0.12),
        };
        // A file may aim at a cell two billion away, which no renderer draws well.
        let drawable = view.viewport.expand(1e5);
        let target = effect.target().map(|area| {
            let rect = view.area_rect(area);
            let rect = Rect::from_min_max(drawable.clamp(rect.min), drawable.clamp(rect.max));
            let inner = rect.shrink(view.cell_size().min(rect.size().min_elem()) * 0.35);
            let tip = inner.clamp(field.unwrap_or(start));
            Target { rect, tint, tip }
        });
        Self {
            start,
            field,
            target,
            stroke,
            is_bold,
        }
    }

    /// A rectangle that holds all of it.
    pub fn reach(&self) -> Rect {
        let line = Rect::from_two_pos(self.start, self.field.unwrap_or(self.start));
        let whole = self.target.map_or(line, |target| line.union(target.rect));
        whole.expand(head_length(self.stroke))
    }

    pub fn paint(&self, painter: &Painter, theme: &Theme) {
        let Self { start, stroke, .. } = *self;
        if let Some(field) = self.field {
            paint_cased(painter, [start, field], stroke, theme.canvas);
        }
        if let Some(Target { rect, tint, tip }) = self.target {
            painter.rect(rect, 3.0, tint, stroke, StrokeKind::Inside);
            paint_arrow(
                painter,
                self.field.unwrap_or(start),
                tip,
                stroke,
                theme.canvas,
            );
        }
        painter.circle(start, 1.0 + stroke.width, stroke.color, (1.0, theme.canvas));
    }

    pub fn add_roughly(&self, mesh: &mut Mesh, theme: &Theme) {
        let Self { start, stroke, .. } = *self;
        let add_cased = |mesh: &mut Mesh, ends: [Pos2; 2]| {
            rough::add_line(mesh, ends, casing_of(stroke, theme.canvas));
            rough::add_line(mesh, ends, stroke);
        };
        if let Some(field) = self.field {
            add_cased(mesh, [start, field]);
        }
        if let Some(Target { rect, tint, tip }) = self.target {
            mesh.add_colored_rect(rect, tint);
            rough::add_frame(mesh, rect, stroke);
            if let Some((shaft, head)) = arrow(self.field.unwrap_or(start), tip, stroke) {
                add_cased(mesh, shaft);
                rough::add_triangle(mesh, head, stroke.color);
            }
        }
        let dot = Rect::from_center_size(start, Vec2::splat(1.0 + 2.0 * stroke.width));
        mesh.add_colored_rect(dot, stroke.color);
    }
}

fn casing_of(stroke: Stroke, casing: Color32) -> Stroke {
    Stroke::new(stroke.width + 2.0, casing.gamma_multiply(0.6))
}

/// A line with a dark edge, so that it shows on any tile.
fn paint_cased(painter: &Painter, ends: [Pos2; 2], stroke: Stroke, casing: Color32) {
    painter.line(ends.into(), casing_of(stroke, casing));
    painter.line(ends.into(), stroke);
}

fn head_length(stroke: Stroke) -> f32 {
    5.0 + 2.0 * stroke.width
}

/// The ends of its shaft and the corners of its head, if there is room for that.
fn arrow(from: Pos2, tip: Pos2, stroke: Stroke) -> Option<([Pos2; 2], [Pos2; 3])> {
    let along = (tip - from).normalized() * head_length(stroke);
    let (base, across) = (tip - along, along.rot90() * 0.5);
    (from.distance(tip) > head_length(stroke))
        .then_some(([from, base], [tip, base - across, base + across]))
}

pub(crate) fn paint_arrow(
    painter: &Painter,
    from: Pos2,
    tip: Pos2,
    stroke: Stroke,
    casing: Color32,
) {
    if let Some((shaft, head)) = arrow(from, tip, stroke) {
        paint_cased(painter, shaft, stroke, casing);
        painter.add(Shape::convex_polygon(
            head.into(),
            stroke.color,
            Stroke::NONE,
        ));
    }
}

//! Finding entities on the 2D canvas, and marking them: markers, outlines and handles.

use egui::{Painter, Rect, StrokeKind, Ui};
use glam::Vec2;

use super::REACH;
use super::flat_lens::FlatLens;
use super::marker::{MOST_MARKERS, paint_marker};
use crate::script::editing::SceneState;
use crate::script::editing::scene::dragging::Handle;
use crate::script::editing::scene::{Selected, Tool};
use crate::stage::world::collision::Bounds;
use crate::stage::world::heading;
use crate::widgets::theme::{self, DARK};

/// From an entity to the handles that turn and scale it, in points.
const HANDLE_DISTANCE: f32 = 56.0;

/// A handle of the selected entity, and where in the world it is.
#[derive(Clone, Copy)]
struct PlacedHandle {
    handle: Handle,
    point: Vec2,
}

/// The box around what can be seen of an entity or, if nothing can, around its marker.
pub(super) fn extent_of(lens: FlatLens, state: &SceneState, index: usize) -> Option<Bounds> {
    state.extents().of_entity(index).or_else(|| {
        let position = state.world()?.transform(index)?.position;
        Some(Bounds::around(position, Vec2::splat(lens.pixels_in(REACH))))
    })
}

/// The smallest entity at this point, since a large one can be hit elsewhere.
pub(super) fn entity_at(lens: FlatLens, state: &SceneState, point: Vec2) -> Option<usize> {
    let area_if_hit = |index| {
        let bounds = extent_of(lens, state, index)?;
        (bounds.contains(point)).then(|| (index, bounds.size().element_product()))
    };
    let hits = (0..state.scene().entities.len())
        .rev()
        .filter_map(area_if_hit);
    let (index, _) = hits.min_by(|(_, first), (_, second)| first.total_cmp(second))?;
    Some(index)
}

/// The entities that a box touches. A map lies under everything, so it counts only if it is wholly
/// inside.
pub(super) fn entities_in(lens: FlatLens, state: &SceneState, area: Bounds) -> Vec<usize> {
    let entities = &state.scene().entities;
    let is_caught = |index: &usize| match extent_of(lens, state, *index) {
        Some(bounds) if entities[*index].tilemap.is_some() => {
            area.contains(bounds.min) && area.contains(bounds.max)
        }
        Some(bounds) => bounds.overlaps(area),
        None => false,
    };
    (0..entities.len()).filter(is_caught).collect()
}

/// The handles of the entity that leads the selection. The one that moves it comes first.
fn handles(lens: FlatLens, state: &SceneState) -> Vec<PlacedHandle> {
    let mut handles = Vec::new();
    if state.tool() == Tool::Select
        && let Some(Selected { index, entity }) = state.selected()
        && let Some(placed) = state.world().and_then(|world| world.transform(index))
    {
        let mut add = |handle, point| handles.push(PlacedHandle { handle, point });
        let arm =
            |degrees: f32| heading(placed.rotation + degrees) * lens.pixels_in(HANDLE_DISTANCE);
        add(Handle::Move, placed.position);
        if entity.tilemap.is_none() {
            add(Handle::Turn, placed.position + arm(0.0));
            add(Handle::Scale, placed.position + arm(-90.0));
        }
        let points = entity.path_mover.iter().flat_map(|path| &path.points);
        for (number, &point) in points.enumerate() {
            add(Handle::Point(number), point);
        }
    }
    handles
}

pub(super) fn handle_at(lens: FlatLens, state: &SceneState, point: Vec2) -> Option<Handle> {
    let is_near = |placed: &PlacedHandle| placed.point.distance(point) <= lens.pixels_in(REACH);
    Some(handles(lens, state).into_iter().find(is_near)?.handle)
}

/// Marks the entities that have nothing to see.
pub(super) fn paint_markers(painter: &Painter, lens: FlatLens, state: &SceneState) {
    let Some(world) = state.world() else { return };
    let entities = &state.scene().entities;
    let in_view = (0..entities.len())
        .filter(|&index| entities[index].sprite.is_none() && entities[index].tilemap.is_none())
        .filter_map(|index| Some((index, lens.position_of(world.transform(index)?.position))))
        .filter(|(_, at)| painter.clip_rect().contains(*at));
    for (index, at) in in_view.take(MOST_MARKERS) {
        if let Some(bounds) = state.extents().of_entity(index) {
            let fill = DARK.raised.gamma_multiply(0.2);
            painter.rect(
                lens.on_screen(bounds),
                0,
                fill,
                (1.0, DARK.text_weak),
                StrokeKind::Inside,
            );
        }
        paint_marker(painter, at, &entities[index]);
    }
}

/// Outlines these entities, as if they were moved by `shift`.
pub(super) fn paint_outlines(
    ui: &Ui,
    lens: FlatLens,
    state: &SceneState,
    indices: &[usize],
    width: f32,
    shift: Vec2,
) {
    let painter = ui.painter_at(lens.viewport);
    let shift = egui::vec2(shift.x, shift.y) * lens.camera.zoom;
    let rects = (indices.iter())
        .filter_map(|index| {
            Some(
                lens.on_screen(extent_of(lens, state, *index)?)
                    .translate(shift),
            )
        })
        .filter(|rect| rect.intersects(lens.viewport));
    let (shadow, accent) = (DARK.canvas.gamma_multiply(0.5), theme::accent(ui));
    for rect in rects {
        if indices.len() <= MOST_MARKERS {
            painter.rect_stroke(rect, 0, (width + 2.0, shadow), StrokeKind::Middle);
        }
        painter.rect_stroke(rect, 0, (width, accent), StrokeKind::Middle);
    }
}

pub(super) fn paint_handles(ui: &Ui, painter: &Painter, lens: FlatLens, state: &SceneState) {
    let accent = theme::accent(ui);
    let edge = egui::Stroke::new(1.5, DARK.canvas);
    let handles = handles(lens, state);
    for (index, &PlacedHandle { handle, point }) in handles.iter().enumerate().rev() {
        // The points of a path are joined to one another, and all else to the entity.
        let joined = if matches!(handle, Handle::Point(1..)) {
            index - 1
        } else {
            0
        };
        let at = lens.position_of(point);
        painter.line_segment([lens.position_of(handles[joined].point), at], (1.5, accent));
        match handle {
            Handle::Scale => {
                let square = Rect::from_center_size(at, egui::Vec2::splat(11.0));
                painter.rect(square, 1, accent, edge, StrokeKind::Middle)
            }
            Handle::Turn => painter.circle(at, 6.0, accent, edge),
            Handle::Move | Handle::Point(_) => painter.circle(at, 4.0, DARK.text_strong, edge),
        };
    }
}

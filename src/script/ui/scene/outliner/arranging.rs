//! Dragging entities in the list: between two rows to reorder them, or onto a row to make them its
//! children.

use std::ops::RangeInclusive;

use egui::style::ScrollAnimation;
use egui::{DragAndDrop, Rect, Ui, pos2, vec2};

use super::{INDENT, Layout};
use crate::script::editing::SceneState;
use crate::script::model::Slot;
use crate::script::ui::scene::drops::{entities_over, paint_target, show_outlook};
use crate::tr;
use crate::widgets::theme::{self, ROW_HEIGHT};

/// The part of a row's height that means "onto it", where the rest means "beside it".
const MIDDLE: RangeInclusive<f32> = 0.25..=0.75;
/// At the very edge of the list, in points a second.
const SCROLL_SPEED: f32 = 600.0;

/// Lets a drag reach the rows that are out of view.
pub(super) fn scroll_near_edges(ui: &Ui, view: Rect) {
    let pointer = ui.input(|input| input.pointer.hover_pos());
    let Some(at) = pointer.filter(|at| view.contains(*at) && DragAndDrop::has_any_payload(ui))
    else {
        return;
    };
    let nearness = |edge: f32| (1.0 - (at.y - edge).abs() / ROW_HEIGHT).max(0.0);
    let speed = (nearness(view.top()) - nearness(view.bottom())) * SCROLL_SPEED;
    if speed != 0.0 {
        let step = vec2(0.0, speed * ui.input(|input| input.stable_dt).min(0.1));
        ui.scroll_with_delta_animation(step, ScrollAnimation::none());
        ui.request_repaint();
    }
}

/// The slot at this height, and its mark: a row, or a rectangle with no height between two.
fn slot_at(layout: &Layout, y: f32) -> (Slot, Rect) {
    let gap_above = |line: usize, depth: usize| {
        let rect = layout.rect_of(line);
        let start = pos2(rect.left() + 6.0 + INDENT * depth as f32, rect.top());
        Rect::from_min_max(start, rect.right_top())
    };
    let line = layout.line_at(y);
    let Some(row) = layout.entity_in(line) else {
        let count = (0..line)
            .take_while(|line| layout.entity_in(*line).is_some())
            .count();
        return (Slot::End, gap_above(count, 0));
    };
    let rect = layout.rect_of(line);
    let part = (y - rect.top()) / ROW_HEIGHT;
    match layout.entity_in(line + 1) {
        _ if MIDDLE.contains(&part) => (Slot::Into(row.index), rect),
        _ if part < 0.5 => (Slot::Before(row.index), gap_above(line, row.depth)),
        Some(child) if child.depth > row.depth => {
            (Slot::Before(child.index), gap_above(line + 1, child.depth))
        }
        _ => (Slot::After(row.index), gap_above(line + 1, row.depth)),
    }
}

pub(super) fn ui(ui: &Ui, view: Rect, state: &mut SceneState, layout: &Layout) {
    let Some(held) = entities_over(ui, view, state) else {
        return;
    };
    let (slot, mark) = slot_at(layout, held.at.y);
    let (file, dragged) = (state.file(), &held.payload[..]);
    let parent = file.parent_in(slot);
    // Letting go on what is being dragged is a change of mind, and so it is not refused aloud.
    if parent.is_some_and(|parent| {
        (dragged.iter()).any(|index| file.hierarchy().is_in_family(parent, *index))
    }) {
        return show_outlook(ui, held.at, Err(&tr!("scene-own-parent")));
    }
    if held.is_released {
        return state.arrange(dragged, slot);
    }
    let outlook = match parent {
        Some(parent) => tr!(
            "scene-drop-below",
            name = &file.scene().entities[parent].name
        ),
        None => tr!("scene-drop-top"),
    };
    show_outlook(ui, held.at, Ok(&outlook));
    if let Slot::Into(_) = slot {
        paint_target(ui, mark);
    } else {
        let accent = theme::accent(ui);
        ui.painter()
            .hline(mark.x_range(), mark.top(), (2.0, accent));
        ui.painter().circle_filled(mark.min, 3.0, accent);
    }
}

//! What the pointer can take hold of before any tool acts: the handles of the selected cell's
//! actions, and the map's border.

use egui::{Color32, CursorIcon, Painter, Pos2, Rangef, Rect, StrokeKind, Vec2, vec2};

use crate::level::editing::{Grip, Handle, LevelState, Part, Tool};
use crate::level::model::sides::Direction;
use crate::level::model::wiring::Effect;
use crate::level::ui::drawing::overlay;
use crate::level::ui::drawing::view::View;
use crate::widgets::theme::{Hue, Theme};

/// How far the pointer may be from a handle, or outside the map's border, in points.
const REACH: f32 = 7.0;

pub(super) enum Grab {
    Handle(Handle),
    /// The left or right side, and the top or bottom. A corner has both.
    Border([Option<Direction>; 2]),
}

struct PlacedHandle {
    handle: Handle,
    position: Pos2,
    hue: Hue,
}

fn handles(view: View, state: &LevelState) -> Vec<PlacedHandle> {
    let is_usable = matches!(state.tool(), Tool::Select | Tool::Wire)
        && state.layers.is_open(Part::Wiring)
        && !state.is_playing();
    let Some(cell) = state.selected_cell().filter(|_| is_usable) else {
        return Vec::new();
    };
    let actions = state
        .level()
        .data
        .get(cell)
        .map(|trigger| trigger.actions)
        .unwrap_or_default();
    let mut handles = Vec::new();
    for (action, effect) in actions.iter().map(|action| &action.effect).enumerate() {
        let Some(target) = effect.target() else {
            continue;
        };
        let rect = view.area_rect(target);
        let hue = overlay::hue_of(effect);
        let mut add = |grip, position| {
            handles.push(PlacedHandle {
                handle: Handle { cell, action, grip },
                position,
                hue,
            });
        };
        match *effect {
            Effect::Move { field, .. } => {
                if let Some(home) = state.level().field(field) {
                    add(Grip::Field, view.cell_rect(home).center());
                }
            }
            Effect::Teleport { .. } | Effect::Range { .. } => {
                add(Grip::Corner(target.last), rect.min);
                add(Grip::Corner(target.first), rect.max);
            }
            Effect::Replace { .. } | Effect::Unknown { .. } => {}
        }
        add(Grip::Target, rect.center());
    }
    handles
}

pub(super) fn grab_at(pointer: Pos2, view: View, state: &LevelState) -> Option<Grab> {
    let distance = |placed: &PlacedHandle| placed.position.distance(pointer);
    let in_reach = handles(view, state)
        .into_iter()
        .filter(|placed| distance(placed) <= REACH);
    if let Some(nearest) = in_reach.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        return Some(Grab::Handle(nearest.handle));
    }
    let map = view.area_rect(state.level().map.area());
    let beyond = |at: f32, range: Rangef, [less, more]: [Direction; 2]| {
        (at < range.min)
            .then_some(less)
            .or((at > range.max).then_some(more))
    };
    let sides = [
        beyond(
            pointer.x,
            map.x_range(),
            [Direction::Left, Direction::Right],
        ),
        beyond(pointer.y, map.y_range(), [Direction::Up, Direction::Down]),
    ];
    let is_on_border =
        sides != [None; 2] && map.is_positive() && map.expand(REACH).contains(pointer);
    (is_on_border && state.layers.is_open(Part::Map)).then_some(Grab::Border(sides))
}

pub(super) fn resize_icon(sides: [Option<Direction>; 2]) -> CursorIcon {
    match sides {
        [_, None] => CursorIcon::ResizeHorizontal,
        [None, _] => CursorIcon::ResizeVertical,
        [Some(Direction::Left), Some(Direction::Up)]
        | [Some(Direction::Right), Some(Direction::Down)] => CursorIcon::ResizeNwSe,
        _ => CursorIcon::ResizeNeSw,
    }
}

pub(super) fn paint_handles(painter: &Painter, view: View, theme: &Theme, state: &LevelState) {
    for PlacedHandle {
        handle,
        position,
        hue,
    } in handles(view, state)
    {
        let radius = if matches!(handle.grip, Grip::Corner(_)) {
            1.0
        } else {
            5.0
        };
        let rect = Rect::from_center_size(position, Vec2::splat(9.0));
        painter.rect(
            rect,
            radius,
            Color32::WHITE,
            (2.0, theme.hue(hue)),
            StrokeKind::Middle,
        );
    }
}

/// A bar in the middle of each side, as a sign that the border can be dragged.
pub(super) fn paint_border_grips(painter: &Painter, map: Rect, theme: &Theme) {
    if !map.is_positive() {
        return;
    }
    for side in [
        map.center_top(),
        map.center_bottom(),
        map.left_center(),
        map.right_center(),
    ] {
        let outwards = (side - map.center()).normalized();
        let size = outwards.abs().yx() * 20.0 + vec2(4.0, 4.0);
        painter.rect_filled(
            Rect::from_center_size(side + outwards * 4.0, size),
            2.0,
            theme.border_strong,
        );
    }
}

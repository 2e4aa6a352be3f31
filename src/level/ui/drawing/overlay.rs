//! Wiring, intro messages, outlines and labels, drawn over the map.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::view::View;
use super::wire::{Wire, paint_arrow};
use crate::level::model::wiring::Effect;
use crate::level::model::{Area, Cell, Level};
use crate::widgets::fonts;
use crate::widgets::theme::{DARK, Hue, RADIUS, SMALL_TEXT_SIZE, Theme};

/// With more than these in the level, only the wires that start in view are drawn, and no more than
/// this many.
const MOST_TRIGGERS: usize = 1000;
const MOST_SMOOTH_WIRES: usize = 200;
/// In points; messages are not marked on smaller cells.
const SMALLEST_MARKED: f32 = 12.0;
/// In points; switches and players are not numbered on smaller cells.
const SMALLEST_NUMBERED: f32 = 16.0;

pub(crate) fn hue_of(effect: &Effect) -> Hue {
    match effect {
        Effect::Move { .. } => Hue::Orange,
        Effect::Teleport { .. } => Hue::Violet,
        Effect::Range { .. } => Hue::Teal,
        Effect::Replace { .. } => Hue::Pink,
        Effect::Unknown { .. } => Hue::Yellow,
    }
}

/// The cells `in_focus` have their wires drawn boldly.
pub(crate) fn paint_wiring(
    painter: &Painter,
    view: View,
    theme: &Theme,
    level: &Level,
    in_focus: [Option<Cell>; 2],
) {
    let is_crowded = level.triggers_in(Area::LIMIT).nth(MOST_TRIGGERS).is_some();
    if !is_crowded || view.shows_sprites() {
        let area = if is_crowded {
            view.visible()
        } else {
            Area::LIMIT
        };
        let mut wires = Vec::new();
        for (cell, trigger) in level.triggers_in(area).take(MOST_TRIGGERS) {
            let is_bold = in_focus.contains(&Some(cell));
            let effects = trigger.actions.iter().map(|action| &action.effect);
            let all = effects.map(|effect| Wire::new(view, theme, level, cell, effect, is_bold));
            wires.extend(all.filter(|wire| wire.reach().intersects(view.viewport)));
        }
        if wires.len() > MOST_SMOOTH_WIRES {
            let mut mesh = Mesh::default();
            for wire in wires.extract_if(.., |wire| !wire.is_bold) {
                wire.add_roughly(&mut mesh, theme);
            }
            painter.add(mesh);
        }
        for wire in wires {
            wire.paint(painter, theme);
        }
    }
}

/// The cells `in_focus` have their messages spelt out.
pub(crate) fn paint_messages(
    painter: &Painter,
    view: View,
    theme: &Theme,
    level: &Level,
    in_focus: [Option<Cell>; 2],
) {
    let visible = view.visible();
    let messages = level
        .intro
        .iter()
        .zip(1..)
        .filter(|(message, _)| visible.contains(message.cell()));
    for (message, number) in messages
        .clone()
        .filter(|_| view.cell_size() >= SMALLEST_MARKED)
    {
        let galley =
            painter.layout_no_wrap(format!("{number}"), fonts::strong(9.0), theme.text_on_hue);
        let bubble = Rect::from_min_size(
            view.cell_rect(message.cell()).min,
            vec2(galley.size().x + 8.0, 13.0),
        );
        painter.rect_filled(
            bubble,
            egui::CornerRadius { se: 0, ..6.into() },
            theme.hue(Hue::Blue),
        );
        painter.galley(
            bubble.center() - galley.size() / 2.0,
            galley,
            theme.text_on_hue,
        );
    }
    let said_at = |cell: Cell| {
        let texts = messages
            .clone()
            .filter(|(message, _)| message.cell() == cell && !message.text.is_empty());
        let text = texts
            .map(|(message, _)| message.text.as_str())
            .collect::<Vec<_>>()
            .join("\n");
        (!text.is_empty()).then_some((cell, text))
    };
    if let Some((cell, text)) = in_focus.into_iter().flatten().find_map(said_at) {
        paint_label(painter, theme, view.cell_rect(cell).center_top(), text);
    }
}

/// A number on a small plate in one corner of a cell.
pub(crate) fn paint_number(
    painter: &Painter,
    cell: Rect,
    corner: Align2,
    number: String,
    plate: Color32,
    ink: Color32,
) {
    if cell.width() < SMALLEST_NUMBERED || !painter.clip_rect().intersects(cell) {
        return;
    }
    let galley = painter.layout_no_wrap(number, fonts::strong(9.0), ink);
    let size = vec2((galley.size().x + 4.0).max(11.0), 11.0);
    let badge = corner.align_size_within_rect(size, cell.expand2(vec2(1.0, 2.0)));
    painter.rect_filled(badge, 3.0, plate);
    painter.galley(badge.center() - galley.size() / 2.0, galley, ink);
}

/// Hints and the inspector name players by number, and they all look alike. One alone needs none.
pub(crate) fn paint_player_numbers(painter: &Painter, players: &[Rect]) {
    if players.len() < 2 {
        return;
    }
    for (index, &rect) in players.iter().enumerate() {
        let number = (index + 1).to_string();
        paint_number(
            painter,
            rect,
            Align2::LEFT_BOTTOM,
            number,
            DARK.canvas,
            Color32::WHITE,
        );
    }
}

/// A card of text above `anchor`, pushed into view where it must be.
pub(crate) fn paint_label(painter: &Painter, theme: &Theme, anchor: Pos2, text: String) {
    paint_label_beside(
        painter,
        theme,
        Rect::from_pos(anchor),
        Align2::CENTER_BOTTOM,
        text,
    );
}

/// A card of text next to `subject`. `side` is the side of the card that faces it.
pub(crate) fn paint_label_beside(
    painter: &Painter,
    theme: &Theme,
    subject: Rect,
    side: Align2,
    text: String,
) {
    let galley = painter.layout(
        text,
        FontId::proportional(SMALL_TEXT_SIZE + 1.0),
        theme.text,
        220.0,
    );
    let padding = vec2(8.0, 4.0);
    let room = painter.clip_rect().shrink(4.0);
    let wanted = side.anchor_size(
        side.flipped().pos_in_rect(&subject.expand(6.0)),
        galley.size() + 2.0 * padding,
    );
    let card = Rect::from_min_size(
        wanted.min.min(room.max - wanted.size()).max(room.min),
        wanted.size(),
    );
    painter.rect(
        card,
        RADIUS,
        theme.raised,
        (1.0, theme.border_strong),
        StrokeKind::Inside,
    );
    painter.galley(card.min + padding, galley, theme.text);
}

/// A wire that is being dragged, with `label` above its target.
pub(crate) fn paint_new_wire(
    painter: &Painter,
    view: View,
    theme: &Theme,
    from: Cell,
    effect: &Effect,
    label: String,
) {
    let Some(rect) = effect.target().map(|target| view.area_rect(target)) else {
        return;
    };
    let stroke = Stroke::new(2.5, theme.hue(hue_of(effect)));
    painter.rect(
        rect,
        3.0,
        stroke.color.gamma_multiply(0.12),
        stroke,
        StrokeKind::Inside,
    );
    paint_arrow(
        painter,
        view.cell_rect(from).center(),
        rect.center(),
        stroke,
        theme.canvas,
    );
    paint_label(painter, theme, rect.center_top(), label);
}

/// A frame around the area, with a dark edge so that it shows on any tile.
pub(crate) fn paint_outline(
    painter: &Painter,
    view: View,
    theme: &Theme,
    area: Area,
    stroke: Stroke,
) {
    let rect = view.area_rect(area).intersect(view.viewport.expand(8.0));
    painter.rect_stroke(
        rect,
        2.0,
        (stroke.width + 2.0, theme.canvas),
        StrokeKind::Outside,
    );
    painter.rect_stroke(rect.expand(1.0), 2.0, stroke, StrokeKind::Outside);
}

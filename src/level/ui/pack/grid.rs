//! Lays the cards out in rows, and lets them be selected and dragged into another order.

use std::collections::HashMap;
use std::ops::Range;

use egui::{
    CursorIcon, Key, Modifiers, PointerButton, Pos2, Rect, Response, Role, ScrollArea, Sense, Ui,
    Vec2, WidgetInfo, vec2,
};

use super::card::{self, Card};
use crate::level::pack::{Catalogue, ContentKey};
use crate::level::ui::drawing::board::Board;
use crate::level::ui::drawing::sprites::Sprites;
use crate::tr;
use crate::widgets::theme;

const GAP: f32 = 12.0;
const NARROWEST_CARD: f32 = 176.0;
/// A drag that comes this near the top or the bottom scrolls the cards.
const SCROLLING_EDGE: f32 = 32.0;
const SCROLLED_POINTS_A_SECOND: f32 = 600.0;

pub(super) enum GridEvent {
    /// The selected level.
    Open,
    /// `to` is the index that the level is to have.
    Move { from: usize, to: usize },
}

#[derive(Clone, Copy)]
struct Places {
    origin: Pos2,
    card: Vec2,
    columns: usize,
    count: usize,
}

impl Places {
    fn new(room: Rect, count: usize) -> Self {
        let width = room.width() - GAP;
        let columns = ((width / (NARROWEST_CARD + GAP)) as usize).max(1);
        Self {
            origin: room.min + Vec2::splat(GAP),
            card: card::size((width / columns as f32 - GAP).floor().max(GAP)),
            columns,
            count,
        }
    }

    fn pitch(self) -> Vec2 {
        self.card + Vec2::splat(GAP)
    }

    fn height(self) -> f32 {
        GAP + self.count.div_ceil(self.columns) as f32 * self.pitch().y
    }

    fn rect(self, index: usize) -> Rect {
        let place = vec2((index % self.columns) as f32, (index / self.columns) as f32);
        Rect::from_min_size(self.origin + place * self.pitch(), self.card)
    }

    fn row_at(self, y: f32) -> usize {
        ((y - self.origin.y + GAP / 2.0) / self.pitch().y) as usize
    }

    fn within(self, clip: Rect) -> Range<usize> {
        let end = (self.row_at(clip.bottom()) + 1) * self.columns;
        self.row_at(clip.top()) * self.columns..end.min(self.count)
    }

    fn nearest(self, pointer: Pos2) -> usize {
        let column = ((pointer.x - self.origin.x + GAP / 2.0) / self.pitch().x) as usize;
        let index = self.row_at(pointer.y) * self.columns + column.min(self.columns - 1);
        index.min(self.count - 1)
    }

    fn card_at(self, pointer: Pos2) -> Option<usize> {
        Some(self.nearest(pointer)).filter(|&index| self.rect(index).contains(pointer))
    }
}

#[derive(Default)]
pub(super) struct Grid {
    /// Whether the selected card is being dragged.
    is_dragging: bool,
    /// The selection as it was last brought into view, and how many columns there were.
    revealed: Option<(usize, usize)>,
    /// The pictures of the cards in view.
    boards: HashMap<ContentKey, Board>,
}

impl Grid {
    /// For a pack that has a level. The response is for a context menu.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        catalogue: &mut Catalogue,
        sprites: &mut Sprites,
        has_keyboard: bool,
    ) -> (Response, Option<GridEvent>) {
        let least_height = ui.available_height();
        let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let places = Places::new(ui.available_rect_before_wrap(), catalogue.entries().len());
            let size = vec2(ui.available_width(), places.height().max(least_height));
            let (_, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
            // Like the map, it has the keys while no control does.
            response
                .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("level-pack-kind")));
            if has_keyboard && !self.is_dragging {
                follow_keys(ui, catalogue, places);
            }
            let event = self.follow_pointer(ui, &response, catalogue, places);
            let selected = catalogue.selected().map(|index| (index, places.columns));
            if std::mem::replace(&mut self.revealed, selected) != selected
                && let Some((index, _)) = selected
            {
                ui.scroll_to_rect(places.rect(index).expand(GAP), None);
            }
            self.cards_ui(ui, catalogue, sprites, places);
            if self.is_dragging {
                drag_ui(ui, catalogue, places);
            }
            (response, event)
        });
        shown.inner
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        catalogue: &mut Catalogue,
        places: Places,
    ) -> Option<GridEvent> {
        let (origin, pointer) = ui.input(|input| {
            let pointer = &input.pointer;
            (pointer.press_origin(), pointer.interact_pos())
        });
        let is_click = response.clicked() || response.secondary_clicked();
        let begins_drag = response.drag_started_by(PointerButton::Primary);
        let pressed = origin.or(pointer).and_then(|at| places.card_at(at));
        if let Some(index) = pressed.filter(|_| is_click || begins_drag) {
            let was_selected = catalogue.selected() == Some(index);
            catalogue.select(index);
            // Scrolling now would move the cards from under the pointer.
            self.revealed = Some((index, places.columns));
            self.is_dragging = begins_drag;
            ui.request_repaint();
            if was_selected && (response.double_clicked() || response.triple_clicked()) {
                return Some(GridEvent::Open);
            }
        }
        self.is_dragging &= !ui.input(|input| input.key_pressed(Key::Escape));
        let is_down = ui.input(|input| input.pointer.primary_down());
        if is_down || !std::mem::take(&mut self.is_dragging) {
            return None;
        }
        let pointer = pointer.filter(|&pointer| ui.clip_rect().contains(pointer))?;
        ui.request_repaint();
        Some(GridEvent::Move {
            from: catalogue.selected()?,
            to: places.nearest(pointer),
        })
    }

    fn cards_ui(&mut self, ui: &Ui, catalogue: &Catalogue, sprites: &mut Sprites, places: Places) {
        let mut earlier = std::mem::take(&mut self.boards);
        for index in places.within(ui.clip_rect()) {
            let entry = &catalogue.entries()[index];
            let is_selected = catalogue.selected() == Some(index);
            let card = Card {
                entry,
                rating: catalogue.rating(entry),
                place: index + 1,
                is_selected,
                is_in_hand: is_selected && self.is_dragging,
            };
            let board = entry.content.as_ref().ok().map(|content| {
                let kept = || earlier.remove(&content.key).unwrap_or_default();
                self.boards.entry(content.key).or_insert_with(kept)
            });
            card.ui(ui, places.rect(index), board, sprites);
        }
    }
}

fn follow_keys(ui: &Ui, catalogue: &mut Catalogue, places: Places) {
    let index = catalogue.selected().unwrap_or_default();
    let columns = places.columns;
    for (key, target) in [
        (Key::ArrowLeft, index.saturating_sub(1)),
        (Key::ArrowRight, index + 1),
        (Key::ArrowUp, index.checked_sub(columns).unwrap_or(index)),
        (Key::ArrowDown, index + columns),
        (Key::Home, 0),
        (Key::End, places.count),
    ] {
        if ui
            .input_mut(|input| input.modifiers.is_none() && input.consume_key(Modifiers::NONE, key))
        {
            catalogue.select(target);
            ui.request_repaint();
        }
    }
}

/// The card under the pointer gives up its place. A bar shows on which side of it the level lands.
fn drag_ui(ui: &Ui, catalogue: &Catalogue, places: Places) {
    ui.set_cursor_icon(CursorIcon::Grabbing);
    let pointer = ui.input(|input| input.pointer.interact_pos());
    let Some((pointer, from)) = pointer.zip(catalogue.selected()) else {
        return;
    };
    let clip = ui.clip_rect();
    let to = places.nearest(pointer);
    if to != from && clip.contains(pointer) {
        let target = places.rect(to).expand2(vec2(GAP / 2.0, 0.0));
        let x = if to < from {
            target.left()
        } else {
            target.right()
        };
        ui.painter()
            .vline(x, target.y_range(), (3.0, theme::accent(ui)));
        card::paint_tag(ui, pointer, &catalogue.entries()[from], to + 1);
    }
    let calm = clip.y_range().shrink(SCROLLING_EDGE);
    let direction = f32::from(pointer.y < calm.min) - f32::from(pointer.y > calm.max);
    if direction != 0.0 {
        let seconds = ui.input(|input| input.stable_dt.min(0.1));
        let delta = vec2(0.0, direction * SCROLLED_POINTS_A_SECOND * seconds);
        ui.scroll_with_delta_animation(delta, egui::style::ScrollAnimation::none());
        ui.request_repaint();
    }
}

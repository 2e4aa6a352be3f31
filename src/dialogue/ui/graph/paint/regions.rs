//! Draws chapters and folded groups, and the names that can be read from any distance.

use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::{Canvas, Marks, TITLE_ZOOM, bounds, patch_bounds, rect_of};
use crate::dialogue::board::Board;
use crate::dialogue::board::card::GROUP_TITLE_HEIGHT;
use crate::dialogue::model::side::{Patch, PatchKind};
use crate::dialogue::ui::graph::folds::Fold;
use crate::dialogue::ui::look;
use crate::tr;
use crate::widgets::{fonts, icons};

/// From a chapter's cards to its frame, in world units.
const CHAPTER_MARGIN: f32 = 56.0;
/// In screen points.
const LABEL_HEIGHT: f32 = 20.0;
const MAX_LABEL_WIDTH: f32 = 200.0;

/// A name that is drawn over the cards, at the same size whatever the zoom.
pub(super) struct Label {
    /// The screen rectangle that it names. The label stays in view for as long as that does.
    pub area: Rect,
    pub text: String,
    pub colour: Color32,
    /// It has the switch that folds a group.
    pub has_switch: bool,
}

/// The world rectangle that holds the name of an open group. From afar it reaches above the group.
pub(in crate::dialogue::ui::graph) fn title_strip(group: Rect, zoom: f32) -> Rect {
    let bottom = group.top() + GROUP_TITLE_HEIGHT;
    let height = GROUP_TITLE_HEIGHT.max(LABEL_HEIGHT / zoom);
    group.with_min_y(bottom - height).with_max_y(bottom)
}

impl Canvas {
    /// Draws a frame behind each chapter in view that is in no group, and gives their labels.
    pub(super) fn chapters(&self, board: &Board, marks: &Marks, view: Rect) -> Vec<Label> {
        let mut labels = Vec::new();
        for (chapter, area) in board.chapters.iter().zip(&board.atlas().chapters) {
            let area = rect_of(*area);
            let is_grouped = || {
                let first = bounds(&board.cards[chapter.cards[0]]).center();
                let mut groups = marks
                    .patches
                    .iter()
                    .filter(|patch| patch.kind == PatchKind::Group);
                groups.any(|group| {
                    let group = patch_bounds(group);
                    group.contains(first) && 2.0 * group.area() > area.area()
                })
            };
            let frame = area.expand(CHAPTER_MARGIN);
            if !frame.intersects(view) || is_grouped() {
                continue;
            }
            let frame = self.camera.rect_to_screen(self.viewport, frame);
            self.painter.rect(
                frame,
                4.0,
                self.theme.text_weak.gamma_multiply(0.05),
                (1.0, self.theme.border),
                StrokeKind::Outside,
            );
            labels.push(Label {
                area: frame.with_min_y(frame.top() - LABEL_HEIGHT),
                text: chapter.label(),
                colour: self.theme.text_strong,
                has_switch: false,
            });
        }
        labels
    }

    pub(super) fn group_label(&self, group: &Patch) -> Label {
        let area = patch_bounds(group);
        let area = area.union(title_strip(area, self.camera.zoom));
        let colour = group.look.colour;
        Label {
            area: self.camera.rect_to_screen(self.viewport, area),
            text: group.text.replace('\n', " "),
            colour: colour.map_or(self.theme.text_strong, |chosen| {
                look::colour(chosen, self.theme)
            }),
            has_switch: true,
        }
    }

    pub(super) fn tile(&self, fold: &Fold, group: &Patch, board: &Board, is_selected: bool) {
        let theme = self.theme;
        let rect = self.camera.rect_to_screen(self.viewport, fold.tile);
        let colour = group.look.colour;
        let hue = colour.map_or(theme.text_weak, |chosen| look::colour(chosen, theme));
        let outline = if is_selected {
            Stroke::new(2.0, self.accent)
        } else {
            Stroke::new(1.0, hue)
        };
        let fill = theme.raised.lerp_to_gamma(hue, 0.15);
        for layer in [4.0, 0.0] {
            let sheet = rect.translate(Vec2::splat(layer));
            self.painter
                .rect(sheet, 4.0, fill, outline, StrokeKind::Outside);
        }
        if rect.height() < LABEL_HEIGHT {
            return;
        }
        self.painter.text(
            rect.min + Vec2::splat(LABEL_HEIGHT / 2.0),
            Align2::CENTER_CENTER,
            icons::ICON_KEYBOARD_ARROW_RIGHT.codepoint,
            fonts::icon(16.0),
            theme.text_strong,
        );
        let line = Rect::from_min_size(rect.min, vec2(rect.width() - 4.0, LABEL_HEIGHT))
            .with_min_x(rect.left() + LABEL_HEIGHT);
        self.text(line, &group.text, fonts::strong(12.0), theme.text_strong, 1);
        let line = line.translate(vec2(0.0, LABEL_HEIGHT - 2.0));
        if line.bottom() <= rect.bottom() {
            let inside = board
                .cards
                .iter()
                .filter(|placed| fold.area.contains(bounds(placed).center()));
            let count = tr!("dialogue-status-nodes", count = inside.count());
            self.text(line, &count, FontId::proportional(11.0), theme.text_weak, 1);
        }
    }

    /// From too far away for cards to have titles, those that the user is concerned with have
    /// these.
    pub(super) fn node_labels(&self, board: &Board, marks: &Marks) -> Vec<Label> {
        let parts = [marks.hovered, marks.selection.part()];
        let shown = parts
            .into_iter()
            .flatten()
            .filter(|_| self.camera.zoom < TITLE_ZOOM);
        let labels = shown.filter_map(|part| {
            let placed = board.card(part.node)?;
            let card = self.camera.rect_to_screen(self.viewport, bounds(placed));
            let area = Rect::from_min_size(card.right_top(), vec2(1.0, LABEL_HEIGHT));
            self.viewport.intersects(card).then(|| Label {
                area: area.translate(vec2(4.0, 0.0)),
                text: placed.card.node.name.clone(),
                colour: self.accent,
                has_switch: false,
            })
        });
        labels.collect()
    }

    /// One that would cover an earlier one is left out.
    pub(super) fn labels(&self, labels: Vec<Label>) {
        let mut taken: Vec<Rect> = Vec::new();
        for label in labels {
            let seen = label.area.intersect(self.viewport.shrink(4.0));
            if seen.is_negative() || seen.height() < LABEL_HEIGHT - 1.0 {
                continue;
            }
            let has_switch = label.has_switch && seen.min == label.area.min;
            let inset = if has_switch { LABEL_HEIGHT } else { 6.0 };
            let room = Rect::from_min_size(Pos2::ZERO, vec2(MAX_LABEL_WIDTH, LABEL_HEIGHT));
            let (origin, galley) =
                self.lay_out(room, &label.text, fonts::strong(12.0), label.colour, 1);
            let pill =
                Rect::from_min_size(seen.min, vec2(inset + galley.size().x + 6.0, LABEL_HEIGHT));
            let pill = pill.translate(vec2((self.viewport.right() - pill.right()).min(0.0), 0.0));
            if taken.iter().any(|other| other.intersects(pill)) {
                continue;
            }
            taken.push(pill);
            self.painter
                .rect_filled(pill, 4.0, self.theme.canvas.gamma_multiply(0.9));
            if has_switch {
                self.painter.text(
                    pill.min + Vec2::splat(LABEL_HEIGHT / 2.0),
                    Align2::CENTER_CENTER,
                    icons::ICON_KEYBOARD_ARROW_DOWN.codepoint,
                    fonts::icon(16.0),
                    label.colour,
                );
            }
            self.painter
                .galley(pill.min + vec2(inset, origin.y), galley, label.colour);
        }
    }
}

//! Draws one card, as a plain block from afar and with its rows and ports from close by.

use egui::{Align2, CornerRadius, FontId, Mesh, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::{Canvas, DETAIL_ZOOM, Marks, add_line, bounds};
use crate::dialogue::board::card::{
    HEADER_HEIGHT, LINE_HEIGHT, ROW_PADDING, Row, RowKind, TEXT_INSET, WIDTH,
};
use crate::dialogue::board::{Edge, Placed};
use crate::dialogue::editing::NodePart;
use crate::dialogue::model::outline::Target;
use crate::dialogue::ui::look;
use crate::tr;
use crate::widgets::theme::Hue;
use crate::widgets::{fonts, icons};

impl Canvas {
    /// A card from too far away to read.
    pub(super) fn block(&self, placed: &Placed, marks: &Marks, mesh: &mut Mesh) {
        let sets = [
            (marks.faults, self.theme.hue(Hue::Red)),
            (marks.found, self.theme.hue(Hue::Yellow)),
            (marks.path, self.theme.hue(Hue::Green)),
        ];
        let marked = if marks.selection.has_node(placed.id()) {
            Some(self.accent)
        } else {
            let found = sets
                .into_iter()
                .find(|(set, _)| !set.is_empty() && set.contains(&placed.id()));
            found.map(|(_, colour)| colour)
        };
        let fill = marked
            .or(placed.colour.map(|chosen| look::colour(chosen, self.theme)))
            .unwrap_or(self.theme.border_strong);
        mesh.add_colored_rect(
            self.camera
                .rect_to_screen(self.viewport, bounds(placed))
                .expand(if marked.is_some() { 1.0 } else { 0.3 }),
            fill,
        );
    }

    pub(super) fn card(&self, placed: &Placed, edges: &[Edge], marks: &Marks, small: &mut Mesh) {
        let theme = self.theme;
        let zoom = self.camera.zoom;
        let id = placed.id();
        let rect = self.camera.rect_to_screen(self.viewport, bounds(placed));
        let is_here = |mark: Option<NodePart>| mark.is_some_and(|mark| mark.node == id);
        let has_fault = !marks.faults.is_empty()
            && placed
                .card
                .rows
                .iter()
                .any(|row| marks.faults.contains(&row.id));
        let badge = match (has_fault, is_here(marks.playing)) {
            (true, _) => Some((icons::ICON_ERROR.codepoint, theme.hue(Hue::Red))),
            (false, true) => Some((icons::ICON_PLAY_ARROW.codepoint, theme.hue(Hue::Green))),
            (false, false) => None,
        };
        let outline = match badge {
            _ if marks.selection.has_node(id) => Stroke::new(2.0, self.accent),
            _ if marks.found.contains(&id) => Stroke::new(2.0, theme.hue(Hue::Yellow)),
            Some((_, colour)) => Stroke::new(1.25, colour),
            None if marks.path.contains(&id) => {
                Stroke::new(1.0, theme.hue(Hue::Green).gamma_multiply(0.6))
            }
            None if is_here(marks.hovered) => Stroke::new(1.0, theme.text_weak),
            None => Stroke::new(1.0, theme.border_strong),
        };
        let radius = (6.0 * zoom).max(2.0) as u8;
        let is_detailed = zoom >= DETAIL_ZOOM;
        let header_height = (HEADER_HEIGHT * zoom)
            .max(if is_detailed { 0.0 } else { 16.0 })
            .min(rect.height());
        let header = rect.with_max_y(rect.top() + header_height);
        let tint = match placed.colour {
            Some(chosen) => theme
                .raised
                .lerp_to_gamma(look::colour(chosen, theme), 0.45),
            None => theme
                .raised
                .lerp_to_gamma(badge.map_or(self.accent, |(_, colour)| colour), 0.16),
        };
        self.painter
            .rect(rect, radius, theme.raised, outline, StrokeKind::Outside);
        self.painter.rect_filled(
            header,
            CornerRadius {
                nw: radius,
                ne: radius,
                sw: 0,
                se: 0,
            },
            tint,
        );
        let size = self
            .font_size(13.0)
            .max(10.0)
            .min(header_height.floor() - 1.0)
            .max(6.0);
        let mut title = header.shrink2(vec2((10.0 * zoom).max(3.0), 0.0));
        if let Some((icon, colour)) = badge {
            self.painter.text(
                title.right_center(),
                Align2::RIGHT_CENTER,
                icon,
                fonts::icon(size + 2.0),
                colour,
            );
            title.max.x -= size + 2.0;
        }
        self.text(
            title,
            &placed.card.node.name,
            fonts::strong(size),
            theme.text_strong,
            1,
        );
        for (index, row) in placed.card.rows.iter().enumerate() {
            let area = Rect::from_min_size(
                rect.min + vec2(0.0, row.top * zoom),
                vec2(WIDTH, row.height()) * zoom,
            );
            if is_detailed && area.intersects(self.viewport.expand(8.0)) {
                self.row(row, area, marks);
                self.port(row, area, edges.iter().any(|edge| edge.row == index));
            } else if !is_detailed && area.top() > header.bottom() {
                let length = (row.text.len() as f32 * 6.0).min(row.text_width());
                let left = area.left() + (12.0 + row.indent) * zoom;
                let (_, colour) = look::row_icon(row.kind, theme);
                let stroke = Stroke::new(6.0 * zoom, colour.gamma_multiply(0.4));
                add_line(
                    small,
                    [left, left + length * zoom].map(|x| pos2(x, area.center().y)),
                    stroke,
                );
            }
        }
    }

    fn row(&self, row: &Row, area: Rect, marks: &Marks) {
        let theme = self.theme;
        let zoom = self.camera.zoom;
        let is_here =
            |mark: Option<NodePart>| mark.is_some_and(|mark| mark.element == Some(row.id));
        let fills = [
            (marks.selection.part(), self.accent.gamma_multiply(0.22)),
            (marks.hovered, theme.hover.gamma_multiply(0.7)),
            (marks.playing, theme.hue(Hue::Green).gamma_multiply(0.10)),
        ];
        if let Some((_, fill)) = fills.into_iter().find(|(mark, _)| is_here(*mark)) {
            self.painter.rect_filled(area, 0.0, fill);
        }
        let (icon, hue) = match row.kind {
            _ if marks.warned.contains(&row.id) => {
                (icons::ICON_WARNING.codepoint, theme.hue(Hue::Yellow))
            }
            RowKind::Next if row.target == Some(Target::End) => {
                (icons::ICON_STOP.codepoint, theme.text_weak)
            }
            kind => look::row_icon(kind, theme),
        };
        let corner = area.min + vec2(TEXT_INSET + row.indent, ROW_PADDING) * zoom;
        let icon_centre = corner + vec2(-12.0, LINE_HEIGHT / 2.0) * zoom;
        self.painter.text(
            icon_centre,
            Align2::CENTER_CENTER,
            icon,
            fonts::icon(self.font_size(13.0)),
            hue,
        );
        let body = Rect::from_min_size(
            corner,
            vec2(row.text_width(), row.lines as f32 * LINE_HEIGHT) * zoom,
        );
        let prose = FontId::proportional(self.font_size(12.0));
        let code = FontId::monospace(self.font_size(10.5));
        match row.kind {
            _ if row.text.is_empty() => {
                self.text(body, &tr!("dialogue-row-empty"), prose, theme.text_weak, 1);
            }
            RowKind::Text | RowKind::Line => {
                let (origin, galley) = self.lay_out(body, &row.text, prose, theme.text, row.lines);
                for &cue in &row.cues {
                    let cursor = egui::text::CCursor {
                        prefer_next_row: true,
                        ..egui::text::CCursor::new(cue)
                    };
                    let top = origin
                        + galley.pos_from_cursor(cursor).min.to_vec2()
                        + vec2(0.0, 2.0 * zoom);
                    let corners = [vec2(-3.0, -4.0), vec2(3.0, -4.0), vec2(0.0, 1.0)]
                        .map(|corner| top + corner * zoom);
                    self.painter.add(Shape::convex_polygon(
                        corners.into(),
                        theme.hue(Hue::Pink),
                        Stroke::NONE,
                    ));
                }
                self.painter.galley(origin, galley, theme.text);
            }
            RowKind::Choice => self.text(body, &row.text, prose, theme.text_strong, row.lines),
            RowKind::Next => {
                self.painter
                    .hline(area.x_range(), area.top(), (1.0, theme.border));
                // This is translated here, since cards outlast a change of language.
                let end = (row.target == Some(Target::End)).then(|| tr!("dialogue-row-end"));
                self.text(
                    body,
                    end.as_ref().unwrap_or(&row.text),
                    prose,
                    theme.text_weak,
                    1,
                );
            }
            _ => self.text(body, &row.text, code.clone(), hue, row.lines),
        }
        if let Some(note) = &row.note {
            let line =
                Rect::from_min_size(body.left_bottom(), vec2(body.width(), LINE_HEIGHT * zoom));
            let colour = theme.hue(if row.kind == RowKind::Choice {
                Hue::Orange
            } else {
                Hue::Pink
            });
            self.text(line, note, code, colour, 1);
        }
    }

    fn port(&self, row: &Row, area: Rect, is_connected: bool) {
        let Some(target) = &row.target else { return };
        let theme = self.theme;
        let zoom = self.camera.zoom;
        let centre = pos2(area.right(), area.top() + (row.port_y() - row.top) * zoom);
        let (_, row_colour) = look::row_icon(row.kind, theme);
        let (colour, icon) = match target {
            Target::Node(_) if is_connected => (row_colour, None),
            Target::Node(_) => (theme.hue(Hue::Red), Some(icons::ICON_LINK_OFF)),
            Target::Break => (theme.text_weak, Some(icons::ICON_ARROW_DOWNWARD)),
            Target::End => (
                theme.text_weak,
                (row.kind == RowKind::Choice).then_some(icons::ICON_STOP),
            ),
        };
        let fill = if is_connected { colour } else { theme.raised };
        self.painter
            .circle(centre, (4.0 * zoom).max(2.5), fill, (1.25, colour));
        if let Some(icon) = icon {
            let font = fonts::icon(self.font_size(12.0));
            self.painter.text(
                centre - vec2(14.0 * zoom, 0.0),
                Align2::CENTER_CENTER,
                icon.codepoint,
                font,
                colour,
            );
        }
    }
}

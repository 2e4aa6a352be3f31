//! Draws one card, as a plain block from afar and with its rows and ports from close by.

use std::collections::HashSet;

use egui::{
    Align2, Color32, CornerRadius, FontId, Mesh, Rect, Shape, Stroke, StrokeKind, TextFormat, pos2,
    vec2,
};

use super::{
    Canvas, DETAIL_ZOOM, Lettering, MAX_NAMED_BLOCKS, Marks, NAME_ZOOM, abridged, add_line,
    area_of, bounds, rect_of, reserve_rects,
};
use crate::dialogue::board::card::{
    HEADER_HEIGHT, LINE_HEIGHT, ROW_PADDING, Row, RowKind, TEXT_INSET, WIDTH,
};
use crate::dialogue::board::{Board, Placed};
use crate::dialogue::editing::NodePart;
use crate::dialogue::model::outline::Target;
use crate::dialogue::model::speakers::split_opening;
use crate::dialogue::ui::look;
use crate::dialogue::ui::prose::{Ink, Prose, speaker_colour};
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::theme::Hue;
use crate::widgets::{fonts, icons};

/// Room beyond that which a row was measured for, since kerning may widen a line a little.
const SPARE_WIDTH: f32 = 2.0;

/// For a text, the name of its speaker, which is empty if it names none.
fn speaker_in<'a>(row: &'a Row, marks: &Marks) -> Option<&'a str> {
    let opening = split_opening(&row.text).map(|(name, _)| name);
    let name = opening.filter(|name| marks.survey.speaker(name).is_some());
    matches!(row.kind, RowKind::Text | RowKind::Line).then(|| name.unwrap_or(""))
}

fn is_filtered_out(row: &Row, marks: &Marks) -> bool {
    let wanted = marks.speaker;
    wanted.is_some_and(|speaker| speaker_in(row, marks) != Some(&speaker.name))
}

/// How a block stands out from the others.
#[derive(Clone, Copy)]
enum BlockMark {
    Plain,
    Dimmed,
    Coloured(Color32),
}

impl Canvas {
    /// Adds the cards in `view` to `mesh`, from too far away to read. Gives those that get a name.
    pub(super) fn blocks<'a>(
        &self,
        board: &'a Board,
        view: Rect,
        marks: &Marks,
        mesh: &mut Mesh,
    ) -> Vec<&'a Placed> {
        let (theme, view) = (self.theme, area_of(view));
        let has_names = self.camera.zoom >= NAME_ZOOM;
        let areas = &board.atlas().cards;
        reserve_rects(mesh, areas.iter().filter(|area| area.meets(view)).count());
        let mut named = Vec::new();
        let all = board.cards.iter().zip(areas);
        for ((placed, &area), mark) in all.zip(self.block_marks(board, marks)) {
            if !area.meets(view) || self.folds.hiding(placed).is_some() {
                continue;
            }
            let (fill, margin) = match (mark, placed.colour) {
                (BlockMark::Coloured(colour), _) => (colour, 1.0),
                (_, Some(chosen)) => (look::colour(chosen, theme), 0.3),
                (_, None) => (theme.border_strong, 0.3),
            };
            // A name must be readable on it.
            let fill = match has_names {
                true => fill.lerp_to_gamma(theme.raised, 0.45),
                false => fill,
            };
            let fill = match mark {
                BlockMark::Dimmed => fill.gamma_multiply(0.4),
                BlockMark::Plain | BlockMark::Coloured(_) => fill,
            };
            let rect = self.camera.rect_to_screen(self.viewport, rect_of(area));
            mesh.add_colored_rect(rect.expand(margin), fill);
            if has_names && named.len() < MAX_NAMED_BLOCKS {
                named.push(placed);
            }
        }
        named
    }

    /// For each card. Most sets are far smaller than the board, so it goes through those.
    fn block_marks(&self, board: &Board, marks: &Marks) -> Vec<BlockMark> {
        let mut all = vec![BlockMark::Plain; board.cards.len()];
        let mut put = |nodes: &HashSet<ObjectId>, mark: BlockMark| {
            for index in nodes.iter().filter_map(|node| board.index_of(*node)) {
                all[index] = mark;
            }
        };
        // Each goes over those before it.
        put(&marks.survey.unreached, BlockMark::Dimmed);
        put(marks.path, BlockMark::Coloured(self.theme.hue(Hue::Green)));
        put(
            marks.found,
            BlockMark::Coloured(self.theme.hue(Hue::Yellow)),
        );
        put(marks.faults, BlockMark::Coloured(self.theme.hue(Hue::Red)));
        if let Some(speaker) = marks.speaker {
            let colour = speaker_colour(speaker, self.theme);
            put(&speaker.nodes, BlockMark::Coloured(colour));
        }
        put(&marks.selection.nodes(), BlockMark::Coloured(self.accent));
        all
    }

    /// The name on a block, over as many lines as that has room for.
    pub(super) fn block_name(&self, placed: &Placed) {
        const LINE: f32 = 10.0;
        let rect = self.camera.rect_to_screen(self.viewport, bounds(placed));
        let lines = ((rect.height() / LINE) as usize).min(3);
        if lines == 0 {
            return;
        }
        // Spaces let it break between its words.
        let mut words = String::new();
        for letter in placed.short_name().chars() {
            if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
                words.push(' ');
            }
            words.push(if letter == '_' { ' ' } else { letter });
        }
        let area = Rect::from_min_size(
            rect.min + vec2(1.5, 0.5),
            vec2(rect.width() - 2.0, lines as f32 * LINE),
        );
        self.text(
            area,
            &words,
            FontId::proportional(8.5),
            self.theme.text_strong,
            lines,
        );
    }

    pub(super) fn card(
        &self,
        placed: &Placed,
        marks: &Marks,
        lettering: &mut Lettering,
        small: &mut Mesh,
    ) {
        let theme = self.theme;
        let zoom = self.camera.zoom;
        let id = placed.id();
        let rect = self.camera.rect_to_screen(self.viewport, bounds(placed));
        let is_here = |mark: Option<NodePart>| mark.is_some_and(|mark| mark.node == id);
        let is_faulty = |id: &_| marks.faults.contains(id);
        let has_fault = !marks.faults.is_empty()
            && (is_faulty(&id) || placed.card.rows.iter().any(|row| is_faulty(&row.id)));
        let is_unreached = marks.survey.unreached.contains(&id);
        let reach = look::reach_icon(marks.side.is_entry(id), is_unreached, theme);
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
        for (icon, colour) in badge.into_iter().chain(reach) {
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
            if is_detailed {
                &placed.card.node.name
            } else {
                placed.short_name()
            },
            fonts::strong(size),
            if is_unreached {
                theme.text_weak
            } else {
                theme.text_strong
            },
            1,
        );
        let whole = marks.whole_board;
        let edges = whole
            .index_of(id)
            .map_or(&[][..], |at| whole.edges_from(at));
        // The indent of the selected row that holds those that follow.
        let mut selected_block = None;
        for (index, row) in placed.card.rows.iter().enumerate() {
            selected_block = selected_block.filter(|indent| row.indent > *indent);
            if selected_block.is_none() && marks.rows.contains(&row.id) {
                selected_block = Some(row.indent);
            }
            let area = Rect::from_min_size(
                rect.min + vec2(0.0, row.top * zoom),
                vec2(WIDTH, row.height()) * zoom,
            );
            if !area.intersects(self.viewport.expand(8.0)) {
                continue;
            }
            if is_detailed && let Some(set_at) = lettering.zoom_for((id, index), row, zoom) {
                let unstretched = Rect::from_min_size(area.min, vec2(WIDTH, row.height()) * set_at);
                self.stretched(set_at, area.min, |canvas| {
                    canvas.row(row, unstretched, selected_block.is_some(), marks);
                });
                if is_filtered_out(row, marks) {
                    self.painter
                        .rect_filled(area, 0.0, theme.raised.gamma_multiply(0.7));
                }
                self.port(row, area, edges.iter().any(|edge| edge.row == index));
            } else if area.center().y > header.bottom() + 2.0 {
                let length = (row.text.len() as f32 * 6.0).min(row.text_width());
                let left = area.left() + (12.0 + row.indent) * zoom;
                let (_, colour) = look::row_icon(row.kind, theme);
                let speaker = speaker_in(row, marks).and_then(|name| marks.survey.speaker(name));
                let colour = speaker.map_or(colour, |speaker| speaker_colour(speaker, theme));
                let strength = if is_filtered_out(row, marks) {
                    0.1
                } else {
                    0.4
                };
                let stroke = Stroke::new(6.0 * zoom, colour.gamma_multiply(strength));
                add_line(
                    small,
                    [left, left + length * zoom].map(|x| pos2(x, area.center().y)),
                    stroke,
                );
            }
        }
    }

    fn row(&self, row: &Row, area: Rect, is_selected: bool, marks: &Marks) {
        let theme = self.theme;
        let zoom = self.camera.zoom;
        let is_here =
            |mark: Option<NodePart>| mark.is_some_and(|mark| mark.element == Some(row.id));
        let fills = [
            (is_selected, self.accent.gamma_multiply(0.22)),
            (is_here(marks.hovered), theme.hover.gamma_multiply(0.7)),
            (
                is_here(marks.playing),
                theme.hue(Hue::Green).gamma_multiply(0.10),
            ),
        ];
        if let Some((_, fill)) = fills.into_iter().find(|(is_so, _)| *is_so) {
            self.painter.rect_filled(area, 0.0, fill);
        }
        let (icon, hue) = match row.kind {
            kind if kind != RowKind::Comment && marks.warned.contains(&row.id) => {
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
        let prose = FontId::proportional(self.font_size(12.0));
        let code = FontId::monospace(self.font_size(10.5));
        // Font sizes go in steps, and the width with them, so that lines break alike at any zoom.
        let width = (row.text_width() + SPARE_WIDTH) * prose.size / 12.0;
        let body = Rect::from_min_size(corner, vec2(width, row.lines as f32 * LINE_HEIGHT * zoom));
        match row.kind {
            RowKind::Comment => {
                let format = TextFormat {
                    italics: true,
                    ..TextFormat::simple(prose, theme.text_weak)
                };
                let job = egui::text::LayoutJob::single_section(abridged(&row.text).into(), format);
                let (origin, galley) = self.lay_out_job(body, job, row.lines);
                self.painter.galley(origin, galley, theme.text_weak);
            }
            _ if row.text.is_empty() => {
                self.text(body, &tr!("dialogue-row-empty"), prose, theme.text_weak, 1);
            }
            RowKind::Text | RowKind::Line | RowKind::Choice => self.words(row, body, prose, marks),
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

    /// The words of a text or an option, with a mark above each cue.
    fn words(&self, row: &Row, body: Rect, font: FontId, marks: &Marks) {
        let theme = self.theme;
        let zoom = self.camera.zoom;
        let is_spoken = row.kind != RowKind::Choice;
        let colour = if is_spoken {
            theme.text
        } else {
            theme.text_strong
        };
        let ink = Ink {
            survey: marks.survey,
            misspelt: marks.misspelt,
            theme,
        };
        let prose = Prose {
            text: abridged(&row.text),
            placeholders: &row.placeholders,
            is_spoken,
            caret: None,
        };
        let job = ink.job(&prose, &TextFormat::simple(font, colour));
        let (origin, galley) = self.lay_out_job(body, job, row.lines);
        for &cue in &row.cues {
            let cursor = egui::text::CCursor {
                prefer_next_row: true,
                ..egui::text::CCursor::new(cue)
            };
            let top = origin + galley.pos_from_cursor(cursor).min.to_vec2() + vec2(0.0, 2.0 * zoom);
            let corners = [vec2(-3.0, -4.0), vec2(3.0, -4.0), vec2(0.0, 1.0)]
                .map(|corner| top + corner * zoom);
            self.painter.add(Shape::convex_polygon(
                corners.into(),
                theme.hue(Hue::Pink),
                Stroke::NONE,
            ));
        }
        self.painter.galley(origin, galley, colour);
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

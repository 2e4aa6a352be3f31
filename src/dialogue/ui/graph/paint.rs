//! Draws the cards and edges that are in view, with less detail the further out the camera is.

use std::collections::HashSet;

use egui::epaint::CubicBezierShape;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, CornerRadius, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind,
    Ui, pos2, vec2,
};

use crate::dialogue::board::card::{
    HEADER_HEIGHT, LINE_HEIGHT, ROW_PADDING, Row, RowKind, TEXT_INSET, WIDTH,
};
use crate::dialogue::board::{Board, Edge, Placed};
use crate::dialogue::editing::{NodePart, Selection};
use crate::dialogue::model::outline::Target;
use crate::dialogue::model::side::{Patch, PatchKind, Side};
use crate::dialogue::ui::look;
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::theme::{self, Hue, Theme};
use crate::widgets::{fonts, icons};

/// From this zoom on, cards show their rows and ports.
pub(super) const DETAIL_ZOOM: f32 = 0.55;
/// Below this zoom, cards are plain blocks and edges straight lines.
const TITLE_ZOOM: f32 = 0.2;

/// Below this zoom, edges would only hide the cards.
const EDGE_ZOOM: f32 = 0.02;
/// Edges from cards that are out of view, beyond which more of them would be only a haze.
const MAX_PASSING_EDGES: usize = 200;
/// More than the longest row can show.
const MAX_CHARACTERS: usize = 400;

pub(super) struct Marks<'a> {
    pub selection: &'a Selection,
    pub hovered: Option<NodePart>,
    pub playing: Option<NodePart>,
    /// The nodes that the preview has entered, and the ways out that it has taken.
    pub path: &'a HashSet<ObjectId>,
    pub exits: &'a [ObjectId],
    /// The nodes that the search has found.
    pub found: &'a HashSet<ObjectId>,
    /// The nodes, items and options that have an error.
    pub faults: &'a HashSet<ObjectId>,
    /// The items and options that have a warning.
    pub warned: &'a HashSet<ObjectId>,
}

pub(super) struct Canvas {
    painter: Painter,
    camera: Camera,
    viewport: Rect,
    theme: &'static Theme,
    accent: Color32,
}

fn point(world: glam::Vec2) -> Pos2 {
    pos2(world.x, world.y)
}

pub(super) fn bounds(placed: &Placed) -> Rect {
    Rect::from_min_size(point(placed.position), vec2(WIDTH, placed.size().y))
}

/// The world rectangle of one of a card's rows, or else of its title.
pub(super) fn row_bounds(placed: &Placed, row: Option<ObjectId>) -> Rect {
    let row = row.and_then(|id| placed.card.row(id));
    let (top, height) = row.map_or((0.0, HEADER_HEIGHT), |row| (row.top, row.height()));
    Rect::from_min_size(bounds(placed).min + vec2(0.0, top), vec2(WIDTH, height))
}

pub(super) fn patch_bounds(patch: &Patch) -> Rect {
    Rect::from_min_size(
        pos2(patch.look.x as f32, patch.look.y as f32),
        vec2(patch.width as f32, patch.height as f32),
    )
}

pub(super) fn everything(board: &Board, side: &Side) -> Rect {
    let lanes = board
        .edges
        .iter()
        .flat_map(|edge| board.lanes_of(edge))
        .map(|lane| Rect::from_pos(point(*lane)));
    let patches = side.patches.iter().map(|patch| patch_bounds(patch));
    board
        .cards
        .iter()
        .map(bounds)
        .chain(lanes)
        .chain(patches)
        .fold(Rect::NOTHING, Rect::union)
}

/// A line as two triangles, for when there are too many to smooth each.
fn add_line(mesh: &mut Mesh, [from, to]: [Pos2; 2], stroke: Stroke) {
    let across = (to - from).normalized().rot90() * stroke.width / 2.0;
    let first = mesh.vertices.len() as u32;
    for corner in [from - across, from + across, to - across, to + across] {
        mesh.colored_vertex(corner, stroke.color);
    }
    mesh.indices
        .extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
}

impl Canvas {
    pub fn new(ui: &Ui, camera: Camera, viewport: Rect) -> Self {
        Self {
            painter: ui.painter_at(viewport),
            camera,
            viewport,
            theme: Theme::of(ui),
            accent: theme::accent(ui),
        }
    }

    pub fn board(&self, board: &Board, side: &Side, marks: &Marks) {
        self.grid();
        let view = self.camera.visible(self.viewport).expand(64.0);
        let patches = |kind: PatchKind| {
            let in_view =
                side.patches.iter().enumerate().filter(|(_, patch)| {
                    patch.kind == kind && patch_bounds(patch).intersects(view)
                });
            for (index, patch) in in_view {
                self.patch(patch, marks.selection.patch() == Some(index));
            }
        };
        patches(PatchKind::Group);
        if self.camera.zoom >= EDGE_ZOOM {
            self.edges(board, view, marks);
        }
        // Whatever is too small for its edges to be seen goes into one mesh.
        let mut small = Mesh::default();
        for (index, placed) in board
            .cards
            .iter()
            .enumerate()
            .filter(|(_, placed)| bounds(placed).intersects(view))
        {
            if self.camera.zoom < TITLE_ZOOM {
                self.block(placed, marks, &mut small);
                continue;
            }
            let first = board.edges.partition_point(|edge| edge.from < index);
            let count = board.edges[first..]
                .iter()
                .take_while(|edge| edge.from == index)
                .count();
            self.card(
                placed,
                &board.edges[first..first + count],
                marks,
                &mut small,
            );
        }
        self.painter.add(small);
        patches(PatchKind::Note);
    }

    fn edges(&self, board: &Board, view: Rect, marks: &Marks) {
        let selected = marks
            .selection
            .part()
            .and_then(|part| Some((board.index_of(part.node)?, part.element)));
        let played: HashSet<usize> = marks
            .path
            .iter()
            .filter_map(|node| board.index_of(*node))
            .collect();
        let plain = Stroke::new(1.25, self.theme.text_weak.gamma_multiply(0.7));
        let mut in_front = Vec::new();
        let mut passing = 0;
        let mut straight = Mesh::default();
        for edge in &board.edges {
            let from = &board.cards[edge.from];
            if !bounds(from).intersects(view) {
                let mut reach = bounds(from).union(bounds(&board.cards[edge.to]));
                if passing == MAX_PASSING_EDGES
                    || !reach.expand2(vec2(0.0, view.height())).intersects(view)
                {
                    continue;
                }
                for &lane in board.lanes_of(edge) {
                    reach.extend_with(point(lane));
                }
                if !reach.intersects(view) {
                    continue;
                }
                passing += 1;
            }
            let exit = || from.card.rows[edge.row].id;
            let is_played = || played.contains(&edge.from) && marks.exits.contains(&exit());
            match selected {
                Some((card, Some(row))) if card == edge.from && row == exit() => {
                    in_front.push((edge, self.accent));
                }
                Some((card, None)) if card == edge.from || card == edge.to => {
                    in_front.push((edge, self.accent));
                }
                _ if played.len() > 1 && is_played() => {
                    in_front.push((edge, self.theme.hue(Hue::Green)));
                }
                _ if self.camera.zoom < TITLE_ZOOM => add_line(
                    &mut straight,
                    self.ends(board, edge),
                    Stroke::new(1.0, plain.color.gamma_multiply(0.5)),
                ),
                _ => self.edge(board, edge, plain),
            }
        }
        self.painter.add(straight);
        for (edge, colour) in in_front {
            self.edge(board, edge, Stroke::new(2.0, colour));
        }
    }

    fn patch(&self, patch: &Patch, is_selected: bool) {
        let theme = self.theme;
        let zoom = self.camera.zoom;
        let is_note = patch.kind == PatchKind::Note;
        let rect = self
            .camera
            .rect_to_screen(self.viewport, patch_bounds(patch));
        let hue = patch
            .look
            .colour
            .map_or(theme.text_weak, |chosen| look::colour(chosen, theme));
        let fill = if is_note {
            theme.raised.lerp_to_gamma(hue, 0.25)
        } else {
            hue.gamma_multiply(0.08)
        };
        let outline = if is_selected {
            Stroke::new(2.0, self.accent)
        } else {
            Stroke::new(1.0, hue.gamma_multiply(0.5))
        };
        self.painter
            .rect(rect, 6.0 * zoom, fill, outline, StrokeKind::Outside);
        let inner = rect.shrink2(vec2(10.0, 6.0) * zoom);
        if is_note && zoom >= TITLE_ZOOM {
            let lines = ((inner.height() / (LINE_HEIGHT * zoom)) as usize).max(1);
            self.text(
                inner.with_max_y(inner.top() + lines as f32 * LINE_HEIGHT * zoom),
                &patch.text,
                FontId::proportional(self.font_size(12.0)),
                theme.text_strong,
                lines,
            );
        } else if !is_note && rect.width() > 32.0 {
            let size = self.font_size(15.0).max(11.0);
            self.text(
                inner.with_max_y(inner.top() + size + 4.0),
                &patch.text,
                fonts::strong(size),
                hue,
                1,
            );
        }
        for reach in [4.0, 8.0].into_iter().filter(|_| zoom >= TITLE_ZOOM) {
            self.painter.line_segment(
                [
                    rect.max - vec2(reach + 3.0, 3.0),
                    rect.max - vec2(3.0, reach + 3.0),
                ],
                outline,
            );
        }
    }

    /// `from` is in the world, and `pointer` on the screen.
    pub fn selection_box(&self, from: Pos2, pointer: Pos2) {
        self.painter.rect(
            Rect::from_two_pos(self.screen(from), pointer),
            0.0,
            self.accent.gamma_multiply(0.1),
            (1.0, self.accent),
            StrokeKind::Inside,
        );
    }

    /// The connection that is being dragged out of a port.
    pub fn wire(&self, board: &Board, node: ObjectId, exit: ObjectId, pointer: Pos2) {
        if let Some((placed, row)) = board
            .card(node)
            .and_then(|placed| Some((placed, placed.card.row(exit)?)))
        {
            let port = self.screen(point(placed.position) + vec2(WIDTH, row.port_y()));
            self.curve((port, 1.0), (pointer, 1.0), Stroke::new(2.0, self.accent));
            self.painter.circle_filled(pointer, 4.0, self.accent);
        }
    }

    fn screen(&self, world: Pos2) -> Pos2 {
        self.camera.to_screen(self.viewport, world)
    }

    /// In half points, so that zooming does not fill the font atlas with sizes.
    fn font_size(&self, size: f32) -> f32 {
        (size * self.camera.zoom * 2.0).floor() / 2.0
    }

    fn grid(&self) {
        let step = 24.0 * self.camera.zoom / self.camera.zoom.log2().floor().exp2();
        let origin = self.screen(Pos2::ZERO);
        let lines = |from: f32, to: f32, origin: f32| {
            let first = from + (origin - from).rem_euclid(step);
            (0..=((to - from) / step) as usize).map(move |index| first + index as f32 * step)
        };
        let mut dots = Mesh::default();
        for x in lines(self.viewport.left(), self.viewport.right(), origin.x) {
            for y in lines(self.viewport.top(), self.viewport.bottom(), origin.y) {
                dots.add_colored_rect(
                    Rect::from_min_size(pos2(x, y).round(), vec2(1.0, 1.0)),
                    self.theme.grid_strong,
                );
            }
        }
        self.painter.add(dots);
    }

    /// Each end is a screen point and a heading: 1 to the right, -1 to the left.
    fn curve(&self, (from, leaving): (Pos2, f32), (to, arriving): (Pos2, f32), stroke: Stroke) {
        let zoom = self.camera.zoom;
        let pull = if leaving == arriving {
            ((to.x - from.x).abs() / 2.0).clamp(24.0 * zoom, 160.0 * zoom)
        } else {
            36.0 * zoom
        };
        let points = [
            from,
            from + vec2(pull * leaving, 0.0),
            to - vec2(pull * arriving, 0.0),
            to,
        ];
        let reach = Rect::from_points(&points);
        if !reach.intersects(self.viewport) {
            return;
        }
        // egui would flatten all of a long curve finely, though little of it is in view.
        let curve =
            CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
        let steps = (reach.size().length().sqrt() as usize).clamp(6, 24);
        self.painter.line(
            (0..=steps)
                .map(|step| curve.sample(step as f32 / steps as f32))
                .collect(),
            stroke,
        );
    }

    fn straight(&self, ends: [Pos2; 2], stroke: Stroke) {
        if Rect::from_points(&ends).intersects(self.viewport) {
            self.painter.line_segment(ends, stroke);
        }
    }

    fn ends(&self, board: &Board, edge: &Edge) -> [Pos2; 2] {
        [
            point(board.port(edge)),
            point(board.cards[edge.to].position) + vec2(0.0, HEADER_HEIGHT / 2.0),
        ]
        .map(|end| self.screen(end))
    }

    fn edge(&self, board: &Board, edge: &Edge, stroke: Stroke) {
        let (from, to, [start, end]) = (
            &board.cards[edge.from],
            &board.cards[edge.to],
            self.ends(board, edge),
        );
        if self.camera.zoom < TITLE_ZOOM {
            self.painter.line_segment(
                [start, end],
                Stroke {
                    width: stroke.width / 2.0,
                    ..stroke
                },
            );
            return;
        }
        let is_backward = end.x < start.x;
        let mut stretches: Vec<(Pos2, Pos2)> = Vec::new();
        for &lane in board.lanes_of(edge) {
            let left = point(lane);
            let right = point(lane) + vec2(WIDTH, 0.0);
            stretches.push(if is_backward {
                (right, left)
            } else {
                (left, right)
            });
        }
        if is_backward && stretches.is_empty() && to.position.x < from.position.x + WIDTH / 2.0 {
            // With no lanes, it goes back over the top of both cards.
            let y = from.position.y.min(to.position.y) - 14.0;
            stretches.push((pos2(from.position.x + WIDTH, y), pos2(to.position.x, y)));
        }
        let heading = if is_backward { -1.0 } else { 1.0 };
        let mut last = (start, 1.0);
        for (entry, exit) in stretches {
            let (reached, _) = last;
            match self.screen(entry) {
                level if (level.y - reached.y).abs() < 0.5 => {
                    self.straight([reached, level], stroke);
                }
                entry => self.curve(last, (entry, heading), stroke),
            }
            self.straight([self.screen(entry), self.screen(exit)], stroke);
            last = (self.screen(exit), heading);
        }
        let size = (8.0 * self.camera.zoom).clamp(4.0, 10.0);
        self.curve(last, (end - vec2(size, 0.0), 1.0), stroke);
        let head = vec![
            end,
            end + vec2(-size, size / 2.0),
            end + vec2(-size, -size / 2.0),
        ];
        self.painter.add(Shape::convex_polygon(
            head,
            stroke.color.to_opaque(),
            Stroke::NONE,
        ));
    }

    /// A card from too far away to read.
    fn block(&self, placed: &Placed, marks: &Marks, mesh: &mut Mesh) {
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

    fn card(&self, placed: &Placed, edges: &[Edge], marks: &Marks, small: &mut Mesh) {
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

    /// Wrapped to at most `lines` lines, and cut with an ellipsis beyond that.
    fn text(&self, area: Rect, text: &str, font: FontId, colour: Color32, lines: usize) {
        let (origin, galley) = self.lay_out(area, text, font, colour, lines);
        self.painter.galley(origin, galley, colour);
    }

    fn lay_out(
        &self,
        area: Rect,
        text: &str,
        font: FontId,
        colour: Color32,
        lines: usize,
    ) -> (Pos2, std::sync::Arc<egui::Galley>) {
        // In steps, so that a zoom finds most texts laid out already.
        let width = (area.width() / 4.0).round() * 4.0;
        let mut job = LayoutJob::simple(
            text.chars().take(MAX_CHARACTERS).collect(),
            font,
            colour,
            width,
        );
        job.wrap = TextWrapping {
            max_width: width,
            max_rows: lines,
            break_anywhere: lines == 1,
            ..job.wrap
        };
        let galley = self.painter.layout_job(job);
        let spare =
            area.height() / lines as f32 - galley.size().y / galley.rows.len().max(1) as f32;
        (area.min + vec2(0.0, spare / 2.0), galley)
    }
}

//! Draws the cards and edges that are in view, with less detail the further out the camera is.

mod card;

use std::collections::HashSet;

use egui::epaint::CubicBezierShape;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::dialogue::board::card::{HEADER_HEIGHT, LINE_HEIGHT, WIDTH};
use crate::dialogue::board::{Board, Edge, Placed};
use crate::dialogue::editing::{NodePart, Selection};
use crate::dialogue::model::side::{Patch, PatchKind, Side};
use crate::dialogue::ui::look;
use crate::document::ObjectId;
use crate::widgets::canvas::Camera;
use crate::widgets::fonts;
use crate::widgets::theme::{self, Hue, Theme};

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

//! The wires between cards: the way that each takes, drawing them, and finding one at a point.

use std::collections::HashSet;

use egui::epaint::CubicBezierShape;
use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::{Canvas, Marks, TITLE_ZOOM, add_line, point};
use crate::dialogue::board::card::{HEADER_HEIGHT, WIDTH};
use crate::dialogue::board::{Board, Edge};
use crate::document::ObjectId;
use crate::widgets::theme::Hue;

/// Edges from cards that are out of view, beyond which more of them would be only a haze.
const MAX_PASSING_EDGES: usize = 200;
/// How near a click must come to a wire, in screen points.
const WIRE_REACH: f32 = 5.0;

/// Takes the pieces of a wire that come into a rectangle of the screen, each as a line of points.
struct Pen<'a> {
    within: Rect,
    zoom: f32,
    take: &'a mut dyn FnMut(Vec<Pos2>),
}

/// A screen point, and which way the wire runs there: 1 to the right, -1 to the left.
#[derive(Clone, Copy)]
struct Bearing {
    at: Pos2,
    heading: f32,
}

impl Bearing {
    fn rightward(at: Pos2) -> Self {
        Self { at, heading: 1.0 }
    }
}

impl Pen<'_> {
    fn straight(&mut self, ends: [Pos2; 2]) {
        if Rect::from_points(&ends).intersects(self.within) {
            (self.take)(ends.into());
        }
    }

    fn curve(&mut self, from: Bearing, to: Bearing) {
        let pull = if from.heading == to.heading {
            ((to.at.x - from.at.x).abs() / 2.0).clamp(24.0 * self.zoom, 160.0 * self.zoom)
        } else {
            36.0 * self.zoom
        };
        let points = [
            from.at,
            from.at + vec2(pull * from.heading, 0.0),
            to.at - vec2(pull * to.heading, 0.0),
            to.at,
        ];
        let reach = Rect::from_points(&points);
        if !reach.intersects(self.within) {
            return;
        }
        // egui would flatten all of a long curve finely, though little of it is in view.
        let curve =
            CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE);
        let steps = (reach.size().length().sqrt() as usize).clamp(6, 24);
        let samples = (0..=steps).map(|step| curve.sample(step as f32 / steps as f32));
        (self.take)(samples.collect());
    }
}

fn distance_to_segment(point: Pos2, from: Pos2, to: Pos2) -> f32 {
    let along = (point - from).dot(to - from) / (to - from).length_sq().max(f32::EPSILON);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

impl Canvas {
    pub(super) fn edges(&self, board: &Board, view: Rect, marks: &Marks) {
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
        let places = board.cards.iter().map(|placed| self.folds.place_of(placed));
        let places: Vec<Rect> = places.collect();
        let mut in_front = Vec::new();
        let mut passing = 0;
        let mut straight = Mesh::default();
        for edge in &board.edges {
            let from = places[edge.from];
            if edge.from != edge.to && from == places[edge.to] {
                continue;
            }
            if !from.intersects(view) {
                let mut reach = from.union(places[edge.to]);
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
            let exit = || board.cards[edge.from].card.rows[edge.row].id;
            let is_played = || played.contains(&edge.from) && marks.exits.contains(&exit());
            // A wire that only passes by, on its way between two chapters, should not cut across
            // what is being read.
            let is_far = edge.is_between_chapters && self.camera.zoom >= TITLE_ZOOM;
            let faint = Stroke::new(1.0, plain.color.gamma_multiply(0.5));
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
                _ if self.camera.zoom < TITLE_ZOOM => {
                    if let Some(ends) = self.ends(board, edge) {
                        add_line(&mut straight, ends, faint);
                    }
                }
                _ if is_far && !from.intersects(view) && !places[edge.to].intersects(view) => {}
                _ => self.edge(board, edge, if is_far { faint } else { plain }),
            }
        }
        self.painter.add(straight);
        for (edge, colour) in in_front {
            self.edge(board, edge, Stroke::new(2.0, colour));
        }
    }

    /// The connection that is being dragged out of a port.
    pub(crate) fn wire(&self, board: &Board, node: ObjectId, exit: ObjectId, pointer: Pos2) {
        if let Some((placed, row)) = board
            .card(node)
            .and_then(|placed| Some((placed, placed.card.row(exit)?)))
        {
            let port = self.screen(point(placed.position) + vec2(WIDTH, row.port_y()));
            let mut pen = Pen {
                within: self.viewport,
                zoom: self.camera.zoom,
                take: &mut |line| _ = self.painter.line(line, (2.0, self.accent)),
            };
            pen.curve(Bearing::rightward(port), Bearing::rightward(pointer));
            self.painter.circle_filled(pointer, 4.0, self.accent);
        }
    }

    /// The wire that passes nearest to this screen point, if one is within reach.
    pub(crate) fn edge_at<'a>(&self, board: &'a Board, pointer: Pos2) -> Option<&'a Edge> {
        if self.camera.zoom < TITLE_ZOOM {
            return None;
        }
        let mut nearest = None;
        let mut least = WIRE_REACH;
        for edge in &board.edges {
            let mut measure = |line: Vec<Pos2>| {
                for ends in line.windows(2) {
                    let distance = distance_to_segment(pointer, ends[0], ends[1]);
                    if distance < least {
                        least = distance;
                        nearest = Some(edge);
                    }
                }
            };
            let mut pen = Pen {
                within: Rect::from_center_size(pointer, Vec2::splat(2.0 * WIRE_REACH)),
                zoom: self.camera.zoom,
                take: &mut measure,
            };
            self.trace(board, edge, &mut pen);
        }
        nearest
    }

    /// `None` if both are in one folded group.
    fn ends(&self, board: &Board, edge: &Edge) -> Option<[Pos2; 2]> {
        let to = &board.cards[edge.to];
        let [leaving, arriving] = [&board.cards[edge.from], to].map(|card| self.folds.hiding(card));
        if leaving
            .zip(arriving)
            .is_some_and(|(a, b)| a.group == b.group)
        {
            return None;
        }
        let title = point(to.position) + vec2(0.0, HEADER_HEIGHT / 2.0);
        let ends = [
            leaving.map_or(point(board.port(edge)), |fold| fold.tile.right_center()),
            arriving.map_or(title, |fold| fold.tile.left_center()),
        ];
        Some(ends.map(|end| self.screen(end)))
    }

    fn arrowhead_size(&self) -> f32 {
        (8.0 * self.camera.zoom).clamp(4.0, 10.0)
    }

    /// Gives the tip of the arrow, which is left for the caller to draw.
    fn trace(&self, board: &Board, edge: &Edge, pen: &mut Pen) -> Option<Pos2> {
        let [from, to] = [edge.from, edge.to].map(|index| &board.cards[index]);
        let [start, end] = self.ends(board, edge)?;
        let is_backward = end.x < start.x;
        let is_direct = edge.is_between_chapters
            || [from, to]
                .iter()
                .any(|placed| self.folds.hiding(placed).is_some());
        let mut stretches: Vec<[Pos2; 2]> = Vec::new();
        for &lane in board.lanes_of(edge).iter().filter(|_| !is_direct) {
            let left = point(lane);
            let right = point(lane) + vec2(WIDTH, 0.0);
            stretches.push(if is_backward {
                [right, left]
            } else {
                [left, right]
            });
        }
        if is_backward
            && !is_direct
            && stretches.is_empty()
            && to.position.x < from.position.x + WIDTH / 2.0
        {
            // With no lanes, it goes back over the top of both cards.
            let y = from.position.y.min(to.position.y) - 14.0;
            stretches.push([pos2(from.position.x + WIDTH, y), pos2(to.position.x, y)]);
        }
        let heading = if is_backward { -1.0 } else { 1.0 };
        let mut last = Bearing::rightward(start);
        for stretch in stretches {
            let [entry, exit] = stretch.map(|world| self.screen(world));
            if (entry.y - last.at.y).abs() < 0.5 {
                pen.straight([last.at, entry]);
            } else {
                pen.curve(last, Bearing { at: entry, heading });
            }
            pen.straight([entry, exit]);
            last = Bearing { at: exit, heading };
        }
        pen.curve(
            last,
            Bearing::rightward(end - vec2(self.arrowhead_size(), 0.0)),
        );
        Some(end)
    }

    fn edge(&self, board: &Board, edge: &Edge, stroke: Stroke) {
        if self.camera.zoom < TITLE_ZOOM {
            if let Some(ends) = self.ends(board, edge) {
                self.painter
                    .line_segment(ends, (stroke.width / 2.0, stroke.color));
            }
            return;
        }
        let mut pen = Pen {
            within: self.viewport,
            zoom: self.camera.zoom,
            take: &mut |line| _ = self.painter.line(line, stroke),
        };
        let Some(tip) = self.trace(board, edge, &mut pen) else {
            return;
        };
        let size = self.arrowhead_size();
        let head = vec![
            tip,
            tip + vec2(-size, size / 2.0),
            tip + vec2(-size, -size / 2.0),
        ];
        self.painter.add(Shape::convex_polygon(
            head,
            stroke.color.to_opaque(),
            Stroke::NONE,
        ));
    }
}

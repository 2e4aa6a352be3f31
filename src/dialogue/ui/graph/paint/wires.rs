//! Draws the wires between cards, and finds the one at a point.

use std::collections::HashSet;

use egui::{Mesh, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{Canvas, Marks, TITLE_ZOOM, add_line, area_of, cards_in, point, rect_of};
use crate::dialogue::board::card::WIDTH;
use crate::dialogue::board::wires::{Curve, MAX_AVOIDING_LENGTH, Obstacles};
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
    take: &'a mut dyn FnMut(Vec<Pos2>),
}

fn world(point: Pos2) -> glam::Vec2 {
    glam::vec2(point.x, point.y)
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
        let atlas = board.atlas();
        let place = |index: usize| self.folds.standing_for(rect_of(atlas.cards[index]));
        let obstacles = self.obstacles(board, view);
        let mut in_front = Vec::new();
        let mut passing = 0;
        let mut straight = Mesh::default();
        // Lanes may lie this far above or below the cards that they join.
        let near = view.expand2(vec2(0.0, view.height()));
        // A fold takes the ends of a wire elsewhere.
        let worth_a_look = area_of(match self.folds.is_empty() {
            true => near,
            false => Rect::EVERYTHING,
        });
        let all = board.edges.iter().zip(&atlas.edges);
        for (edge, _) in all.filter(|(_, ends)| ends.meets(worth_a_look)) {
            let from = place(edge.from);
            if edge.from != edge.to && from == place(edge.to) {
                continue;
            }
            if !from.intersects(view) {
                let mut reach = from.union(place(edge.to));
                if passing == MAX_PASSING_EDGES || !reach.intersects(near) {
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
                        add_line(&mut straight, ends.map(|end| self.screen(end)), faint);
                    }
                }
                _ if is_far && !from.intersects(view) && !place(edge.to).intersects(view) => {}
                _ => self.edge(board, edge, &obstacles, if is_far { faint } else { plain }),
            }
        }
        self.painter.add(straight);
        for (edge, colour) in in_front {
            self.edge(board, edge, &obstacles, Stroke::new(2.0, colour));
        }
    }

    /// The connection that is being dragged out of a port.
    pub(crate) fn wire(&self, board: &Board, node: ObjectId, exit: ObjectId, pointer: Pos2) {
        if let Some((placed, row)) = board
            .card(node)
            .and_then(|placed| Some((placed, placed.card.row(exit)?)))
        {
            let port = placed.position + glam::vec2(WIDTH, row.port_y());
            let mut pen = Pen {
                within: self.viewport,
                take: &mut |line| _ = self.painter.line(line, (2.0, self.accent)),
            };
            let goal = world(self.camera.to_world(self.viewport, pointer));
            self.draw(&Curve::direct(port, goal), &mut pen);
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
        let spot = Rect::from_pos(self.camera.to_world(self.viewport, pointer));
        let obstacles = self.obstacles(board, spot);
        let may_pass = |edge: &&Edge| {
            let ends = [edge.from, edge.to].map(|index| self.folds.place_of(&board.cards[index]));
            let reach = ends[0]
                .union(ends[1])
                .expand2(vec2(WIDTH, MAX_AVOIDING_LENGTH));
            reach.intersects(spot)
        };
        for edge in board.edges.iter().filter(may_pass) {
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
                take: &mut measure,
            };
            self.trace(board, edge, &obstacles, &mut pen);
        }
        nearest
    }

    /// The cards that a wire through this rectangle of the world may have to go around.
    fn obstacles(&self, board: &Board, view: Rect) -> Obstacles {
        let near = view.expand(MAX_AVOIDING_LENGTH);
        if self.camera.zoom < TITLE_ZOOM {
            // From this far, wires are straight.
            return Obstacles::of(std::iter::empty());
        }
        let cards = cards_in(board, near);
        Obstacles::of(cards.filter(|placed| self.folds.hiding(placed).is_none()))
    }

    fn draw(&self, curve: &Curve, pen: &mut Pen) {
        let reach = Rect::from_points(&curve.0.map(|at| self.screen(point(at))));
        if !reach.intersects(pen.within) {
            return;
        }
        // egui would flatten all of a long curve finely, though little of it is in view.
        let steps = match curve.is_straight() {
            true => 1,
            false => (reach.size().length().sqrt() as usize).clamp(6, 24),
        };
        let samples = (0..=steps).map(|step| curve.at(step as f32 / steps as f32));
        (pen.take)(samples.map(|at| self.screen(point(at))).collect());
    }

    /// In the world. `None` if both are in one folded group.
    fn ends(&self, board: &Board, edge: &Edge) -> Option<[Pos2; 2]> {
        let to = &board.cards[edge.to];
        let [leaving, arriving] = [&board.cards[edge.from], to].map(|card| self.folds.hiding(card));
        if leaving
            .zip(arriving)
            .is_some_and(|(a, b)| a.group == b.group)
        {
            return None;
        }
        Some([
            leaving.map_or(point(board.port(edge)), |fold| fold.tile.right_center()),
            arriving.map_or(point(board.goal(edge)), |fold| fold.tile.left_center()),
        ])
    }

    fn arrowhead_size(&self) -> f32 {
        (8.0 * self.camera.zoom).clamp(4.0, 10.0)
    }

    /// Gives the tip of the arrow, which is left for the caller to draw.
    fn trace(
        &self,
        board: &Board,
        edge: &Edge,
        obstacles: &Obstacles,
        pen: &mut Pen,
    ) -> Option<Pos2> {
        let [start, end] = self.ends(board, edge)?;
        let is_folded = |index: usize| self.folds.hiding(&board.cards[index]).is_some();
        let mut curves = match is_folded(edge.from) || is_folded(edge.to) {
            true => vec![Curve::direct(world(start), world(end))],
            false => board.course(edge, obstacles),
        };
        for point in &mut curves.last_mut()?.0[2..] {
            point.x -= self.arrowhead_size() / self.camera.zoom;
        }
        for curve in &curves {
            self.draw(curve, pen);
        }
        Some(self.screen(end))
    }

    fn edge(&self, board: &Board, edge: &Edge, obstacles: &Obstacles, stroke: Stroke) {
        if self.camera.zoom < TITLE_ZOOM {
            if let Some(ends) = self.ends(board, edge) {
                let ends = ends.map(|end| self.screen(end));
                self.painter
                    .line_segment(ends, (stroke.width / 2.0, stroke.color));
            }
            return;
        }
        let mut pen = Pen {
            within: self.viewport,
            take: &mut |line| _ = self.painter.line(line, stroke),
        };
        let Some(tip) = self.trace(board, edge, obstacles, &mut pen) else {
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

//! The course of a wire. It takes the lanes that the layout left for it. Where it has none, or a
//! card has come to lie on them, it goes around the cards in its way.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::card::{HEADER_HEIGHT, WIDTH};
use super::{Board, Edge, Placed};

/// A longer wire avoids no cards, so that a frame need look no further than this beyond the view.
pub(crate) const MAX_AVOIDING_LENGTH: f32 = 5000.0;
/// How many cards one wire goes around.
const MAX_DETOURS: usize = 24;
/// A wire keeps this far from a card. It fits between two that are stacked.
const CLEARANCE: f32 = 10.0;
/// Less than the smallest card is high, so that no card is missed between two points of a wire.
const PROBE_STEP: f32 = 16.0;

/// A cubic Bézier curve.
#[derive(Clone, Copy)]
pub struct Curve(pub [Vec2; 4]);

/// A point, and which way the wire runs there: 1 to the right, -1 to the left.
#[derive(Clone, Copy)]
struct Bearing {
    at: Vec2,
    heading: f32,
}

impl Bearing {
    fn rightward(at: Vec2) -> Self {
        Self { at, heading: 1.0 }
    }

    /// Where a wire enters and leaves a lane that runs along these `x` at `y`.
    fn lane(x: &Range<f32>, y: f32, heading: f32) -> [Self; 2] {
        let ends = match heading > 0.0 {
            true => [x.start, x.end],
            false => [x.end, x.start],
        };
        ends.map(|x| Self {
            at: vec2(x, y),
            heading,
        })
    }
}

impl Curve {
    /// From a port straight to its goal.
    pub(crate) fn direct(start: Vec2, end: Vec2) -> Self {
        Self::between(Bearing::rightward(start), Bearing::rightward(end))
    }

    fn between(from: Bearing, to: Bearing) -> Self {
        let span = to.at - from.at;
        let pull = if from.heading != to.heading {
            36.0
        } else if span.y.abs() < 0.5 && span.x * from.heading >= 0.0 {
            0.0
        } else {
            (span.x.abs() / 2.0).clamp(24.0, 160.0)
        };
        Self([
            from.at,
            from.at + vec2(pull * from.heading, 0.0),
            to.at - vec2(pull * to.heading, 0.0),
            to.at,
        ])
    }

    pub(crate) fn is_straight(&self) -> bool {
        self.0[0] == self.0[1]
    }

    /// `share` runs from 0 to 1.
    pub fn at(&self, share: f32) -> Vec2 {
        let [a, b, c, d] = self.0;
        let middle = b.lerp(c, share);
        let [early, late] = [
            a.lerp(b, share).lerp(middle, share),
            middle.lerp(c.lerp(d, share), share),
        ];
        early.lerp(late, share)
    }
}

/// The rectangle of a card.
#[derive(Clone, Copy)]
struct Block {
    min: Vec2,
    max: Vec2,
}

impl Block {
    fn across(&self) -> Range<f32> {
        self.min.x..self.max.x
    }

    /// A wire begins and ends on the edge of a card, so that does not count.
    fn meets(&self, min: Vec2, max: Vec2) -> bool {
        (self.min + 1.0).cmplt(max).all() && min.cmplt(self.max - 1.0).all()
    }
}

/// The cards that wires keep clear of, from left to right.
pub struct Obstacles(Vec<Block>);

impl Obstacles {
    pub fn of<'a>(cards: impl Iterator<Item = &'a Placed>) -> Self {
        let mut blocks = Vec::from_iter(cards.map(|placed| Block {
            min: placed.position,
            max: placed.position + placed.size(),
        }));
        blocks.sort_unstable_by(|a, b| a.min.x.total_cmp(&b.min.x));
        Self(blocks)
    }

    fn in_strip(&self, x: &Range<f32>) -> &[Block] {
        let first = self.0.partition_point(|block| block.max.x <= x.start);
        let count = self.0[first..].partition_point(|block| block.min.x < x.end);
        &self.0[first..first + count]
    }

    /// Of the cards that `counts`, the first that the curve runs into, and at which height.
    fn first_met(&self, curve: &Curve, counts: impl Fn(&Block) -> bool) -> Option<(Block, f32)> {
        let min = curve.0.into_iter().fold(Vec2::MAX, Vec2::min);
        let max = curve.0.into_iter().fold(Vec2::MIN, Vec2::max);
        let strip = self.in_strip(&(min.x..max.x)).iter();
        let near = Vec::from_iter(strip.filter(|block| block.meets(min, max) && counts(block)));
        if near.is_empty() {
            return None;
        }
        let steps = (1.5 * min.distance(max) / PROBE_STEP).ceil().max(1.0) as usize;
        (0..=steps).find_map(|step| {
            let point = curve.at(step as f32 / steps as f32);
            let block = near.iter().find(|block| block.meets(point, point))?;
            Some((**block, point.y))
        })
    }

    /// The height nearest to `wanted` at which a wire can run along these `x`.
    fn free_height(&self, x: &Range<f32>, wanted: f32) -> f32 {
        let strip = self.in_strip(x).iter();
        let mut taken =
            Vec::from_iter(strip.map(|block| block.min.y - CLEARANCE..block.max.y + CLEARANCE));
        taken.sort_unstable_by(|a, b| a.start.total_cmp(&b.start));
        let mut stack = f32::MIN..f32::MIN;
        for next in taken {
            if next.start > stack.end {
                if next.start > wanted {
                    break;
                }
                stack.start = next.start;
            }
            stack.end = stack.end.max(next.end);
        }
        if !stack.contains(&wanted) {
            wanted
        } else if wanted - stack.start <= stack.end - wanted {
            stack.start
        } else {
            stack.end
        }
    }
}

/// A wire as far as it has been drawn.
struct Course<'a> {
    obstacles: &'a Obstacles,
    curves: Vec<Curve>,
    last: Bearing,
    detours_left: usize,
}

impl Course<'_> {
    fn join(&mut self, to: Bearing) {
        self.curves.push(Curve::between(self.last, to));
        self.last = to;
    }

    fn take_lane(&mut self, [entry, exit]: [Bearing; 2]) {
        self.go_to(entry);
        self.join(exit);
    }

    /// Goes over or under each card that is in the way and lies wholly between the two points.
    fn go_to(&mut self, to: Bearing) {
        while self.detours_left > 0 {
            let from = self.last;
            let room = from.at.x.min(to.at.x) + CLEARANCE..from.at.x.max(to.at.x) - CLEARANCE;
            let is_between = |block: &Block| room.start <= block.min.x && block.max.x <= room.end;
            let met = self
                .obstacles
                .first_met(&Curve::between(from, to), is_between);
            let Some((block, height)) = met else {
                break;
            };
            self.detours_left -= 1;
            let free = |wanted| self.obstacles.free_height(&block.across(), wanted);
            let stays_level = free(from.at.y) == from.at.y;
            let y = if stays_level { from.at.y } else { free(height) };
            self.take_lane(Bearing::lane(&block.across(), y, from.heading));
        }
        self.join(to);
    }

    /// Turns around past the card `from`, and runs back to above the card `to`.
    fn go_back(&mut self, from: &Placed, to: &Placed) {
        let across = |placed: &Placed| placed.position.x..placed.position.x + WIDTH;
        let obstacles = self.obstacles;
        let lane =
            |x: Range<f32>, wanted| Bearing::lane(&x, obstacles.free_height(&x, wanted), -1.0);
        let above_goal = to.position.y - CLEARANCE;
        if across(to).end + 2.0 * CLEARANCE > from.position.x {
            return self.take_lane(lane(to.position.x..across(from).end, above_goal));
        }
        let beside_start = from.position.y - CLEARANCE..from.position.y + from.height + CLEARANCE;
        let wanted = above_goal.clamp(beside_start.start, beside_start.end);
        self.take_lane(lane(across(from), wanted));
        self.take_lane(lane(across(to), above_goal));
    }
}

impl Board {
    /// Where an edge ends.
    pub(crate) fn goal(&self, edge: &Edge) -> Vec2 {
        self.cards[edge.to].position + vec2(0.0, HEADER_HEIGHT / 2.0)
    }

    /// The pieces of a wire, from its port to its goal.
    pub fn course(&self, edge: &Edge, obstacles: &Obstacles) -> Vec<Curve> {
        let (start, end) = (self.port(edge), self.goal(edge));
        if edge.is_between_chapters {
            return vec![Curve::direct(start, end)];
        }
        let is_avoiding = (end - start).abs().max_element() <= MAX_AVOIDING_LENGTH;
        let is_backward = end.x < start.x;
        let heading = if is_backward { -1.0 } else { 1.0 };
        let begin = |detours_left| Course {
            obstacles,
            curves: Vec::new(),
            last: Bearing::rightward(start),
            detours_left,
        };
        let lanes = self.lanes_of(edge);
        if !lanes.is_empty() {
            let mut course = begin(0);
            for lane in lanes {
                course.take_lane(Bearing::lane(&(lane.x..lane.x + WIDTH), lane.y, heading));
            }
            course.join(Bearing::rightward(end));
            let is_blocked = |curve| obstacles.first_met(curve, |_| true).is_some();
            if !is_avoiding || !course.curves.iter().any(is_blocked) {
                return course.curves;
            }
        }
        let mut course = begin(if is_avoiding { MAX_DETOURS } else { 0 });
        if is_backward {
            course.go_back(&self.cards[edge.from], &self.cards[edge.to]);
        }
        course.go_to(Bearing::rightward(end));
        course.curves
    }
}

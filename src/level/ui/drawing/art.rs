//! The tile set, as figures in a cell that runs from (0, 0) to (1, 1). It is the level's own look,
//! so unlike the window's colours it is the same in both themes.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec4, vec2};

use crate::level::model::Layer;

/// `0xRRGGBBAA`, not premultiplied.
pub type Colour = u32;

pub(crate) const SPACE: Colour = 0x0d1020ff;
const INK: Colour = 0x1a1f2eff;
const WHITE: Colour = 0xf4f7fbff;
const SLAB: Colour = 0x66738fff;
const SLAB_EDGE: Colour = 0x444e66ff;
const MACHINE: Colour = 0x323a50ff;
const MACHINE_EDGE: Colour = 0x242a3cff;
const RED: Colour = 0xf25c5cff;
const GREEN: Colour = 0x4ed683ff;
const BLUE: Colour = 0x55a4ffff;
const YELLOW: Colour = 0xffd23fff;
const CYAN: Colour = 0x3fd4e8ff;
const VIOLET: Colour = 0xb48cffff;
const ORANGE: Colour = 0xff9a3dff;
/// Beams stand on no tile, so they must show on a light background too.
const INNER_BEAM: Colour = 0x1cb0c9ff;
const OUTER_BEAM: Colour = 0x9a6cf5ff;
const KEY_COLOURS: [Colour; 3] = [RED, GREEN, BLUE];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    Tile(i32),
    Decoration(i32),
    Switch {
        is_ready: bool,
    },
    /// The part of a switch that shows its state, without the floor beneath.
    Lever {
        is_ready: bool,
    },
    Player,
    /// The key in a player's hand, by its index in `Player::KEYS`.
    Carried(usize),
    /// Has no picture; its number is written on it.
    Numbered(Layer),
}

#[derive(Clone, Debug)]
pub enum Figure {
    Box {
        min: Vec2,
        max: Vec2,
        radius: f32,
    },
    Disc {
        centre: Vec2,
        radius: f32,
    },
    Ring {
        centre: Vec2,
        radius: f32,
        width: f32,
    },
    /// Convex, and clockwise on the screen.
    Polygon(Vec<Vec2>),
    Line {
        points: Vec<Vec2>,
        width: f32,
    },
}

pub type Drawing = Vec<(Figure, Colour)>;

impl Sprite {
    pub fn of(layer: Layer, id: i32) -> Self {
        match (layer, id) {
            (Layer::Map, 0..=28) => Self::Tile(id),
            (Layer::Decoration, 0..=13) => Self::Decoration(id),
            _ => Self::Numbered(layer),
        }
    }

    pub fn drawing(self) -> Drawing {
        match self {
            Self::Tile(id) => tile(id),
            Self::Decoration(id) => decoration(id),
            Self::Switch { is_ready } => on_floor(lever(is_ready)),
            Self::Lever { is_ready } => lever(is_ready).into(),
            Self::Player => vec![
                (disc(0.5, 0.5, 0.39), INK),
                (disc(0.5, 0.5, 0.35), YELLOW),
                (rounded(0.345, 0.33, 0.425, 0.48, 0.04), INK),
                (rounded(0.575, 0.33, 0.655, 0.48, 0.04), INK),
                (
                    Figure::Line {
                        points: arc(vec2(0.5, 0.5), 0.21, 0.07, 0.36).collect(),
                        width: 0.06,
                    },
                    INK,
                ),
            ],
            Self::Carried(index) => {
                let badge = [(disc(0.5, 0.5, 0.5), INK)].into_iter().chain(key(index));
                badge
                    .map(|(figure, colour)| {
                        (figure.mapped(0.46, |point| point * 0.46 + 0.54), colour)
                    })
                    .collect()
            }
            Self::Numbered(Layer::Map) => slab(0x5a4668ff, 0x3d2f48ff),
            Self::Numbered(Layer::Decoration) => {
                vec![(rounded(0.14, 0.24, 0.86, 0.76, 0.1), 0x2c5a66e0)]
            }
        }
    }

    /// One colour that stands for the sprite when a cell is too small for its picture.
    pub fn tint(self) -> Colour {
        match self {
            Self::Tile(0) | Self::Decoration(0) => 0,
            Self::Tile(1) => SLAB,
            Self::Tile(2) => 0xff7ac8ff,
            Self::Tile(3) => 0x9c2a38ff,
            Self::Tile(4..=7) => 0xb39638ff,
            Self::Tile(8) => 0xc9d6eeff,
            Self::Tile(9) | Self::Switch { .. } | Self::Lever { .. } => ORANGE,
            Self::Tile(10) => WHITE,
            Self::Tile(11) => VIOLET,
            Self::Tile(12..=17) => 0x3f8f94ff,
            Self::Tile(id @ 18..=20) => [GREEN, YELLOW, RED][id as usize - 18],
            Self::Tile(21) => CYAN,
            Self::Tile(22) | Self::Decoration(2..) => 0x1f5f70ff,
            Self::Tile(id) => KEY_COLOURS[(id - 23).rem_euclid(3) as usize],
            Self::Decoration(_) => 0x2b4fa8ff,
            Self::Player | Self::Carried(_) => YELLOW,
            Self::Numbered(_) => 0x5a4668ff,
        }
    }

    /// `side` by `side` premultiplied RGBA pixels.
    pub fn pixels(self, side: usize) -> Vec<[u8; 4]> {
        let mut pixels = vec![Vec4::ZERO; side * side];
        for (figure, colour) in self.drawing() {
            let straight = Vec4::from(
                colour
                    .to_be_bytes()
                    .map(|channel| f32::from(channel) / 255.0),
            );
            let ink = straight.with_w(1.0) * straight.w;
            for (y, row) in pixels.chunks_mut(side).enumerate() {
                let mut x = 0;
                while x < side {
                    let distance = figure.distance((vec2(x as f32, y as f32) + 0.5) / side as f32)
                        * side as f32;
                    let coverage = (0.5 - distance).clamp(0.0, 1.0);
                    // The outline is no nearer than this, so all pixels until then are alike.
                    let alike = ((distance.abs() + 0.5) as usize).clamp(1, side - x);
                    for pixel in &mut row[x..x + alike] {
                        *pixel = ink * coverage + *pixel * (1.0 - ink.w * coverage);
                    }
                    x += alike;
                }
            }
        }
        pixels
            .into_iter()
            .map(|pixel| {
                pixel
                    .to_array()
                    .map(|channel| (channel * 255.0 + 0.5) as u8)
            })
            .collect()
    }
}

impl Figure {
    /// The distance to the outline, which is negative inside the figure.
    fn distance(&self, point: Vec2) -> f32 {
        match *self {
            Self::Box { min, max, radius } => {
                let beyond = (point - min.midpoint(max)).abs() - (max - min) / 2.0 + radius;
                beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
            }
            Self::Disc { centre, radius } => point.distance(centre) - radius,
            Self::Ring {
                centre,
                radius,
                width,
            } => (point.distance(centre) - radius).abs() - width / 2.0,
            Self::Polygon(ref corners) => {
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                edges
                    .map(|(&a, &b)| (point - a).perp_dot((b - a).normalize()))
                    .fold(f32::MIN, f32::max)
            }
            Self::Line { ref points, width } => {
                let to_segment = |ends: &[Vec2]| {
                    let along = ends[1] - ends[0];
                    let offset = point - ends[0];
                    offset.distance(
                        along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0),
                    )
                };
                points.windows(2).map(to_segment).fold(f32::MAX, f32::min) - width / 2.0
            }
        }
    }

    /// `place` must be a similarity that enlarges by `scale`.
    fn mapped(self, scale: f32, place: impl Fn(Vec2) -> Vec2) -> Self {
        match self {
            Self::Box { min, max, radius } => {
                let a = place(min);
                let b = place(max);
                Self::Box {
                    min: a.min(b),
                    max: a.max(b),
                    radius: radius * scale,
                }
            }
            Self::Disc { centre, radius } => Self::Disc {
                centre: place(centre),
                radius: radius * scale,
            },
            Self::Ring {
                centre,
                radius,
                width,
            } => Self::Ring {
                centre: place(centre),
                radius: radius * scale,
                width: width * scale,
            },
            Self::Polygon(corners) => Self::Polygon(corners.into_iter().map(place).collect()),
            Self::Line { points, width } => Self::Line {
                points: points.into_iter().map(place).collect(),
                width: width * scale,
            },
        }
    }
}

fn rounded(left: f32, top: f32, right: f32, bottom: f32, radius: f32) -> Figure {
    Figure::Box {
        min: vec2(left, top),
        max: vec2(right, bottom),
        radius,
    }
}

fn disc(x: f32, y: f32, radius: f32) -> Figure {
    Figure::Disc {
        centre: vec2(x, y),
        radius,
    }
}

fn ring(radius: f32, width: f32) -> Figure {
    Figure::Ring {
        centre: Vec2::splat(0.5),
        radius,
        width,
    }
}

fn polygon(corners: &[(f32, f32)]) -> Figure {
    Figure::Polygon(corners.iter().copied().map(Vec2::from).collect())
}

fn line(points: &[(f32, f32)], width: f32) -> Figure {
    Figure::Line {
        points: points.iter().copied().map(Vec2::from).collect(),
        width,
    }
}

/// `start` and `sweep` are in turns, clockwise from the right.
fn arc(centre: Vec2, radius: f32, start: f32, sweep: f32) -> impl Iterator<Item = Vec2> {
    (0..=12u8).map(move |step| {
        centre + radius * Vec2::from_angle((start + sweep * f32::from(step) / 12.0) * TAU)
    })
}

/// A quarter circle from the middle of the top edge to the middle of the right one, with ends
/// square to the edges.
fn bend(width: f32) -> Figure {
    let points = [vec2(1.0, 0.5)]
        .into_iter()
        .chain(arc(vec2(0.98, 0.02), 0.48, 0.25, 0.25))
        .chain([vec2(0.5, 0.0)]);
    Figure::Line {
        points: points.collect(),
        width,
    }
}

fn turned(quarters: i32, figures: impl IntoIterator<Item = (Figure, Colour)>) -> Drawing {
    let turn = Vec2::from_angle(quarters as f32 * FRAC_PI_2);
    let place = |point: Vec2| turn.rotate(point - 0.5) + 0.5;
    figures
        .into_iter()
        .map(|(figure, colour)| (figure.mapped(1.0, place), colour))
        .collect()
}

const fn faded(colour: Colour, alpha: u8) -> Colour {
    colour & !0xff | alpha as u32
}

fn slab(top: Colour, edge: Colour) -> Drawing {
    vec![
        (rounded(0.03, 0.03, 0.97, 0.97, 0.11), edge),
        (rounded(0.03, 0.03, 0.97, 0.9, 0.11), top),
    ]
}

fn on_floor(figures: impl IntoIterator<Item = (Figure, Colour)>) -> Drawing {
    slab(SLAB, SLAB_EDGE).into_iter().chain(figures).collect()
}

fn on_machine(figures: impl IntoIterator<Item = (Figure, Colour)>) -> Drawing {
    slab(MACHINE, MACHINE_EDGE)
        .into_iter()
        .chain(figures)
        .collect()
}

/// A key and its door share a shape as well as a colour: a circle, a diamond or a square.
fn lock_mark(index: usize, x: f32, y: f32, size: f32) -> Figure {
    match index {
        0 => disc(x, y, size),
        1 => polygon(&[
            (x, y - size * 1.2),
            (x + size * 1.2, y),
            (x, y + size * 1.2),
            (x - size * 1.2, y),
        ]),
        _ => rounded(
            x - size * 0.9,
            y - size * 0.9,
            x + size * 0.9,
            y + size * 0.9,
            size * 0.2,
        ),
    }
}

fn key(index: usize) -> Drawing {
    let colour = KEY_COLOURS[index % 3];
    vec![
        (rounded(0.4, 0.43, 0.84, 0.53, 0.02), colour),
        (rounded(0.61, 0.48, 0.69, 0.64, 0.02), colour),
        (rounded(0.76, 0.48, 0.84, 0.68, 0.02), colour),
        (lock_mark(index, 0.33, 0.48, 0.17), colour),
        (disc(0.33, 0.49, 0.06), INK),
    ]
}

fn tile(id: i32) -> Drawing {
    match id {
        1 => on_floor([]),
        2 => on_floor([
            (
                polygon(&[
                    (0.33, 0.2),
                    (0.67, 0.2),
                    (0.83, 0.41),
                    (0.5, 0.8),
                    (0.17, 0.41),
                ]),
                0xe0449fff,
            ),
            (
                polygon(&[(0.33, 0.2), (0.67, 0.2), (0.83, 0.41), (0.17, 0.41)]),
                0xff9ad5ff,
            ),
            (
                polygon(&[(0.37, 0.41), (0.63, 0.41), (0.5, 0.8)]),
                0xff72c2ff,
            ),
            (
                polygon(&[(0.5, 0.2), (0.63, 0.41), (0.37, 0.41)]),
                0xffdcf1ff,
            ),
        ]),
        3 => {
            let skull = [
                (rounded(0.24, 0.18, 0.76, 0.64, 0.22), WHITE),
                (rounded(0.35, 0.55, 0.65, 0.78, 0.05), WHITE),
                (disc(0.39, 0.44, 0.075), INK),
                (disc(0.61, 0.44, 0.075), INK),
                (rounded(0.43, 0.66, 0.465, 0.78, 0.0), INK),
                (rounded(0.535, 0.66, 0.57, 0.78, 0.0), INK),
            ];
            slab(0x9c2a38ff, 0x671b27ff)
                .into_iter()
                .chain(skull)
                .collect()
        }
        4..=7 => {
            let chevron = |y: f32| line(&[(0.31, y + 0.17), (0.5, y), (0.69, y + 0.17)], 0.09);
            let belt = (rounded(0.17, 0.08, 0.83, 0.92, 0.06), INK);
            on_machine(turned(
                id - 4,
                [belt, (chevron(0.24), YELLOW), (chevron(0.53), 0xb39638ff)],
            ))
        }
        8 => vec![
            (polygon(&[(0.2, 0.7), (0.4, 0.7), (0.3, 0.97)]), CYAN),
            (polygon(&[(0.6, 0.7), (0.8, 0.7), (0.7, 0.97)]), CYAN),
            (rounded(0.07, 0.06, 0.93, 0.78, 0.18), 0x8496bbff),
            (rounded(0.07, 0.06, 0.93, 0.69, 0.18), 0xc9d6eeff),
            (
                polygon(&[(0.5, 0.21), (0.67, 0.38), (0.5, 0.55), (0.33, 0.38)]),
                0x8496bbff,
            ),
        ],
        9 => on_floor([
            (disc(0.5, 0.48, 0.31), INK),
            (disc(0.5, 0.5, 0.24), 0xb85f14ff),
            (disc(0.5, 0.45, 0.23), ORANGE),
        ]),
        10 => {
            let corner = |index: u8| {
                vec2(0.16, 0.13) + vec2(f32::from(index % 4), f32::from(index / 4)) * 0.17
            };
            let dark = (0..16)
                .filter(|index| (index + index / 4) % 2 == 0)
                .map(corner);
            let squares = dark.map(|min| {
                (
                    Figure::Box {
                        min,
                        max: min + 0.17,
                        radius: 0.0,
                    },
                    INK,
                )
            });
            slab(WHITE, 0xa9b3c7ff).into_iter().chain(squares).collect()
        }
        11 => on_machine([
            (ring(0.32, 0.06), 0x7d5cd6ff),
            (ring(0.2, 0.06), VIOLET),
            (disc(0.5, 0.5, 0.085), WHITE),
        ]),
        12..=17 => {
            let path = |width| {
                if id < 14 {
                    line(&[(0.5, 0.0), (0.5, 1.0)], width)
                } else {
                    bend(width)
                }
            };
            let quarters = if id < 14 { id - 12 } else { id - 14 };
            on_machine(turned(
                quarters,
                [
                    (path(0.62), 0x6cc7c4ff),
                    (path(0.46), 0x1f5961ff),
                    (path(0.2), 0x2b747cff),
                ],
            ))
        }
        18..=20 => {
            // The hole widens as the aperture wears, so that colour is not the only sign.
            let (colour, hole) = [(GREEN, 0.08), (YELLOW, 0.16), (RED, 0.25)][id as usize - 18];
            let spoke = |blade: u8| Vec2::from_angle(f32::from(blade) * TAU / 6.0);
            let seam = |blade| Figure::Line {
                points: vec![spoke(blade) * hole + 0.5, spoke(blade + 1) * 0.37 + 0.5],
                width: 0.035,
            };
            let opening = Figure::Polygon(
                (0..6)
                    .map(|blade| spoke(blade) * hole * 1.15 + 0.5)
                    .collect(),
            );
            let seams = (0..6).map(|blade| (seam(blade), MACHINE));
            on_machine(
                [(disc(0.5, 0.5, 0.37), colour)]
                    .into_iter()
                    .chain(seams)
                    .chain([(opening, SPACE)]),
            )
        }
        21 => {
            let scan_lines = [0.24, 0.4, 0.56, 0.72]
                .map(|y| (rounded(0.16, y, 0.84, y + 0.05, 0.02), 0xbdf6ffff));
            let plate = [
                (rounded(0.04, 0.04, 0.96, 0.96, 0.11), CYAN),
                (rounded(0.09, 0.09, 0.91, 0.91, 0.07), 0x1f8ba0ff),
            ];
            plate.into_iter().chain(scan_lines).collect()
        }
        22 => {
            let corner = || {
                (
                    line(&[(0.09, 0.33), (0.09, 0.09), (0.33, 0.09)], 0.06),
                    0x2aa5b8ff,
                )
            };
            let corners = (0..4).flat_map(|quarters| turned(quarters, [corner()]));
            [(rounded(0.06, 0.06, 0.94, 0.94, 0.04), faded(CYAN, 0x20))]
                .into_iter()
                .chain(corners)
                .collect()
        }
        23..=25 => on_floor(
            [(disc(0.5, 0.48, 0.4), MACHINE)]
                .into_iter()
                .chain(key(id as usize - 23)),
        ),
        26..=28 => {
            let index = id as usize - 26;
            on_machine([
                (rounded(0.13, 0.09, 0.87, 0.7, 0.3), KEY_COLOURS[index]),
                (rounded(0.13, 0.42, 0.87, 0.9, 0.03), KEY_COLOURS[index]),
                (lock_mark(index, 0.5, 0.43, 0.125), INK),
                (rounded(0.455, 0.48, 0.545, 0.74, 0.02), INK),
            ])
        }
        _ => Vec::new(),
    }
}

fn decoration(id: i32) -> Drawing {
    let beam = |path: &dyn Fn(f32) -> Figure, colour| {
        [(path(0.24), faded(colour, 0x48)), (path(0.08), colour)]
    };
    let corner = |width| line(&[(0.5, 0.0), (0.5, 0.5), (1.0, 0.5)], width);
    match id {
        1 => {
            let corner = |index: u8| {
                vec2(0.175, 0.225)
                    + vec2(f32::from(index % 3) * 0.225, f32::from(index / 3) * 0.285)
            };
            let panes = (0..6).map(corner).map(|min| Figure::Box {
                min,
                max: min + vec2(0.2, 0.26),
                radius: 0.02,
            });
            let frame = (rounded(0.13, 0.18, 0.87, 0.815, 0.05), 0xa9b8d8ff);
            [frame]
                .into_iter()
                .chain(panes.map(|pane| (pane, 0x2b4fa8ff)))
                .collect()
        }
        // The "inside" beams turn clockwise from ┐ and ┤; the "outside" ones from └.
        2 | 4 | 6 | 8 => turned(
            id / 2 + 1,
            beam(&corner, INNER_BEAM)
                .into_iter()
                .chain([(disc(0.5, 0.5, 0.1), INNER_BEAM)]),
        ),
        3 | 5 | 7 | 9 => {
            let trunk = beam(&|width| line(&[(0.5, 0.0), (0.5, 1.0)], width), INNER_BEAM);
            let branch = beam(&|width| line(&[(0.0, 0.5), (0.42, 0.5)], width), INNER_BEAM);
            turned(
                id / 2 - 1,
                trunk
                    .into_iter()
                    .chain(branch)
                    .chain([(disc(0.5, 0.5, 0.1), INNER_BEAM)]),
            )
        }
        10..=13 => turned(id - 10, beam(&bend, OUTER_BEAM)),
        _ => Vec::new(),
    }
}

fn lever(is_ready: bool) -> [(Figure, Colour); 2] {
    let (knob, colour) = if is_ready {
        (0.64, GREEN)
    } else {
        (0.36, 0x99a3b8ff)
    };
    [
        (rounded(0.17, 0.32, 0.83, 0.68, 0.18), INK),
        (disc(knob, 0.5, 0.135), colour),
    ]
}

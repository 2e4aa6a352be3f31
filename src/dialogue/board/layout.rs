//! Layered layout, left to right. Edges leave a card at their ports, in the order that the writer
//! gave them, and an edge that passes a column gets a lane of its own there, so that it runs
//! between cards instead of behind them.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};
use glam::{Vec2, vec2};

use super::card::{HEADER_HEIGHT, WIDTH};
use super::chapters::Chapter;
use super::packing::{ASPECT, in_best_rows, in_rows};

pub(crate) const COLUMN_GAP: f32 = 72.0;
pub(crate) const CARD_GAP: f32 = 24.0;
const LANE_HEIGHT: f32 = 12.0;
const GROUP_GAP: f32 = 48.0;
/// Leaves room for a chapter's name, even from far away.
const CHAPTER_GAP: Vec2 = vec2(280.0, 440.0);
/// Cards may follow their ports this far down, or as far as the tallest column reaches.
const LEAST_BAND_HEIGHT: f32 = 700.0;
/// A column is broken into several only if it is taller than this.
const LEAST_COLUMN_LIMIT: f32 = 1600.0;
const MIN_BAND_COLUMNS: usize = 3;
/// An edge across more columns than this gets no lanes, which keeps the work in step with the
/// number of edges.
const MAX_LANES: usize = 16;

pub struct Graph {
    pub heights: Vec<f32>,
    /// For each card, in order: the card that a port leads to, and the port's distance from the
    /// top.
    pub edges: Vec<Vec<(usize, f32)>>,
}

#[derive(Default)]
pub struct Layout {
    /// The top left corner of each card.
    pub positions: Vec<Vec2>,
    /// For a pair of cards: the left end of each lane that their edges take, in the order of
    /// travel.
    pub lanes: HashMap<(usize, usize), Vec<Vec2>>,
}

/// A card or a lane in a column.
struct Slot {
    /// Its height, including the gap below it.
    height: f32,
    /// The slots that it would like to be level with, each with the wanted offset from that slot's
    /// top.
    pulls: Vec<(usize, f32)>,
    position: Vec2,
}

/// Lays out each chapter by itself, and sets them in rows in the order of play.
pub(super) fn arrange_chapters(graph: &Graph, chapters: &[Chapter]) -> Layout {
    let parts = chapters.iter().map(|Chapter { cards, .. }| {
        let inner = |&(to, port): &(usize, f32)| Some((cards.binary_search(&to).ok()?, port));
        let edges = cards
            .iter()
            .map(|&card| graph.edges[card].iter().filter_map(inner).collect());
        let part = arrange(&Graph {
            heights: cards.iter().map(|&card| graph.heights[card]).collect(),
            edges: edges.collect(),
        });
        let corners = (part.positions.iter().zip(cards))
            .map(|(position, &card)| position + vec2(WIDTH, graph.heights[card]));
        let size = corners.fold(Vec2::ZERO, Vec2::max) + CHAPTER_GAP;
        (part, size)
    });
    let (parts, sizes): (Vec<Layout>, Vec<Vec2>) = parts.unzip();
    let mut whole = Layout {
        positions: vec![Vec2::ZERO; graph.heights.len()],
        lanes: HashMap::new(),
    };
    for ((part, corner), chapter) in parts.into_iter().zip(in_best_rows(&sizes)).zip(chapters) {
        let corner = corner.round();
        for (position, &card) in part.positions.into_iter().zip(&chapter.cards) {
            whole.positions[card] = position + corner;
        }
        for ((from, to), lanes) in part.lanes {
            let lanes = lanes.into_iter().map(|lane| lane + corner).collect();
            whole
                .lanes
                .insert((chapter.cards[from], chapter.cards[to]), lanes);
        }
    }
    whole
}

pub(crate) fn arrange(graph: &Graph) -> Layout {
    let groups = groups_of(graph);
    let columns = with_tall_columns_broken(graph, &groups, columns_of(graph));
    let card = |height: &f32| Slot {
        height: height + CARD_GAP,
        pulls: Vec::new(),
        position: Vec2::ZERO,
    };
    let mut slots: Vec<Slot> = graph.heights.iter().map(card).collect();
    let mut places: Vec<(usize, usize)> = groups
        .iter()
        .copied()
        .zip(columns.iter().copied())
        .collect();
    let mut lanes: HashMap<(usize, usize), Vec<usize>> = HashMap::new();
    // All that returns to one card shares a lane in each column, by that card and the column.
    let mut ways_back: HashMap<[usize; 2], usize> = HashMap::new();
    for (from, edges) in graph.edges.iter().enumerate() {
        // A chain stays level, instead of stepping down by a card's height each time.
        let is_chain = edges.iter().all(|edge| edge.0 == edges[0].0);
        for &(to, port) in edges {
            let port = if is_chain { HEADER_HEIGHT / 2.0 } else { port };
            let is_forward = columns[to] > columns[from];
            let passed = if is_forward {
                columns[from] + 1..columns[to]
            } else {
                columns[to]..columns[from] + 1
            };
            if lanes.contains_key(&(from, to)) {
                continue;
            }
            let mut pull = if is_forward {
                (from, port)
            } else {
                (to, -LANE_HEIGHT)
            };
            let mut taken = Vec::new();
            for column in passed.clone().filter(|_| passed.len() <= MAX_LANES) {
                let lane = if is_forward {
                    slots.len()
                } else {
                    *ways_back.entry([to, column]).or_insert(slots.len())
                };
                taken.push(lane);
                if lane < slots.len() {
                    pull = (lane, 0.0);
                    continue;
                }
                slots.push(Slot {
                    height: LANE_HEIGHT,
                    pulls: vec![pull],
                    position: Vec2::ZERO,
                });
                places.push((groups[from], column));
                pull = (slots.len() - 1, 0.0);
            }
            if is_forward {
                slots[to].pulls.push((pull.0, pull.1 - HEADER_HEIGHT / 2.0));
            } else {
                taken.reverse();
            }
            lanes.insert((from, to), taken);
        }
    }
    let mut order: Vec<usize> = (0..slots.len()).collect();
    order.sort_by_key(|&slot| places[slot]);
    let members: Vec<&[usize]> = order
        .chunk_by(|a, b| places[*a].0 == places[*b].0)
        .collect();
    let mut band_tops = HashMap::new();
    for group in &members {
        let columns: Vec<&[usize]> = group.chunk_by(|a, b| places[*a] == places[*b]).collect();
        let heights = columns.iter().map(|column| column_height(&slots, column));
        let floor = heights.fold(LEAST_BAND_HEIGHT, f32::max);
        for column in &columns {
            let (_, number) = places[column[0]];
            stack(
                &mut slots,
                column,
                number as f32 * (WIDTH + COLUMN_GAP),
                floor,
            );
        }
        let folds = fold(&mut slots, &columns, graph.heights.len());
        band_tops.extend(folds.into_iter().map(|(first, top)| (places[first], top)));
    }
    pack(&mut slots, &members);
    let route = |(from, to): (usize, usize), taken: Vec<usize>| match band_tops.get(&places[to]) {
        Some(&top) if columns[to] == columns[from] + 1 => {
            let y = slots[top].position.y - CARD_GAP;
            vec![
                vec2(slots[from].position.x, y),
                vec2(slots[to].position.x, y),
            ]
        }
        _ => taken.into_iter().map(|slot| slots[slot].position).collect(),
    };
    Layout {
        lanes: lanes
            .into_iter()
            .map(|(pair, taken)| (pair, route(pair, taken)))
            .collect(),
        positions: slots[..graph.heights.len()]
            .iter()
            .map(|slot| slot.position)
            .collect(),
    }
}

fn column_height(slots: &[Slot], column: &[usize]) -> f32 {
    column.iter().map(|&slot| slots[slot].height).sum()
}

/// Deals the cards of a very tall column, such as those that a hub leads to, into several.
fn with_tall_columns_broken(
    graph: &Graph,
    groups: &[usize],
    mut columns: Vec<usize>,
) -> Vec<usize> {
    let pitch = |card: &usize| graph.heights[*card] + CARD_GAP;
    let mut members: BTreeMap<usize, BTreeMap<usize, Vec<usize>>> = BTreeMap::new();
    for (card, (&group, &column)) in groups.iter().zip(&columns).enumerate() {
        members
            .entry(group)
            .or_default()
            .entry(column)
            .or_default()
            .push(card);
    }
    for group in members.values() {
        let all = group.values().flatten().map(pitch);
        let square = (all.clone().sum::<f32>() * (WIDTH + COLUMN_GAP) / ASPECT).sqrt();
        let limit = all.fold(square.max(LEAST_COLUMN_LIMIT), f32::max);
        let mut first = 0;
        for cards in group.values() {
            let count = (cards.iter().map(pitch).sum::<f32>() / limit).ceil() as usize;
            for (index, &card) in cards.iter().enumerate() {
                columns[card] = first + index % count;
            }
            first += count;
        }
    }
    columns
}

/// Breaks a long, thin group into bands, like lines of text, at places that no lane crosses. Slots
/// from `card_count` on are lanes. Gives a slot of the first column, and the topmost slot, of each
/// band after the first.
fn fold(slots: &mut [Slot], columns: &[&[usize]], card_count: usize) -> Vec<(usize, usize)> {
    let pitch = WIDTH + COLUMN_GAP;
    let height_of = |column: &&[usize]| column_height(slots, column) + CARD_GAP;
    let area = columns.iter().map(height_of).sum::<f32>() * pitch;
    let per_band = (((area * ASPECT).sqrt() / pitch).ceil() as usize).max(MIN_BAND_COLUMNS);
    let has_lane = |column: &[usize]| column.iter().any(|&slot| slot >= card_count);
    let mut folds = Vec::new();
    let mut start = 0;
    let mut floor = 0.0;
    while start < columns.len() && columns.len() > per_band + 1 {
        let is_waist = |end: &usize| !has_lane(columns[end - 1]) && !has_lane(columns[*end]);
        let end = (start + per_band..columns.len())
            .find(is_waist)
            .unwrap_or(columns.len());
        let band = columns[start..end].concat();
        let highest = band
            .iter()
            .copied()
            .min_by(|&a, &b| slots[a].position.y.total_cmp(&slots[b].position.y));
        let top = highest.unwrap_or(band[0]);
        let shift = vec2(-(start as f32) * pitch, floor - slots[top].position.y);
        for &slot in &band {
            slots[slot].position += shift;
            floor = floor.max(slots[slot].position.y + slots[slot].height + CARD_GAP);
        }
        folds.extend((start > 0).then_some((band[0], top)));
        start = end;
    }
    folds
}

/// The longest path to each card, with the edges that close a cycle left out.
fn columns_of(graph: &Graph) -> Vec<usize> {
    let count = graph.heights.len();
    let mut is_seen = vec![false; count];
    let mut finished = Vec::new();
    for root in 0..count {
        let mut path = if std::mem::replace(&mut is_seen[root], true) {
            Vec::new()
        } else {
            vec![(root, 0)]
        };
        while let Some((card, edge)) = path.pop() {
            let Some(&(to, _)) = graph.edges[card].get(edge) else {
                finished.push(card);
                continue;
            };
            path.push((card, edge + 1));
            if !std::mem::replace(&mut is_seen[to], true) {
                path.push((to, 0));
            }
        }
    }
    let mut columns = vec![0; count];
    let mut is_done = vec![false; count];
    for &card in finished.iter().rev() {
        is_done[card] = true;
        for &(to, _) in graph.edges[card].iter().filter(|(to, _)| !is_done[*to]) {
            columns[to] = columns[to].max(columns[card] + 1);
        }
    }
    columns
}

/// For each card, the first card of those that it is connected with.
fn groups_of(graph: &Graph) -> Vec<usize> {
    fn root(parents: &mut [usize], mut card: usize) -> usize {
        while parents[card] != card {
            parents[card] = parents[parents[card]];
            card = parents[card];
        }
        card
    }
    let mut parents: Vec<usize> = (0..graph.heights.len()).collect();
    for (from, edges) in graph.edges.iter().enumerate() {
        for &(to, _) in edges {
            let a = root(&mut parents, from);
            let b = root(&mut parents, to);
            parents[a.max(b)] = a.min(b);
        }
    }
    (0..parents.len())
        .map(|card| root(&mut parents, card))
        .collect()
}

/// Puts each slot of a column as near as it can be to what pulls it: slots that would overlap move
/// as one block. None reaches below `floor`, or a long story would drift down from port to port.
fn stack(slots: &mut [Slot], column: &[usize], x: f32, floor: f32) {
    let mut wishes: Vec<(usize, f32)> = Vec::new();
    // Cards come first in `column`, and a lane may be pulled by a card beside it.
    for &slot in column {
        let pulls = &slots[slot].pulls;
        let sum: f32 = pulls
            .iter()
            .map(|&(other, offset)| slots[other].position.y + offset)
            .sum();
        let wish = if pulls.is_empty() {
            wishes.len() as f32 * 2.0 * LANE_HEIGHT
        } else {
            sum / pulls.len() as f32
        };
        slots[slot].position.y = wish;
        wishes.push((slot, wish));
    }
    wishes.sort_by(|a, b| a.1.total_cmp(&b.1));
    // Each block: how many slots, its top, its height.
    let mut blocks: Vec<(usize, f32, f32)> = Vec::new();
    for &(slot, wish) in &wishes {
        let mut count = 1;
        let mut top = wish;
        let mut height = slots[slot].height;
        while let Some((above, above_top, above_height)) =
            blocks.pop_if(|block| block.1 + block.2 > top)
        {
            top = (above_top * above as f32 + (top - above_height) * count as f32)
                / (above + count) as f32;
            count += above;
            height += above_height;
        }
        blocks.push((count, top, height));
    }
    let mut remaining = wishes.iter();
    for (count, mut top, _) in blocks {
        for &(slot, _) in remaining.by_ref().take(count) {
            slots[slot].position = vec2(x, top);
            top += slots[slot].height;
        }
    }
    let mut top = -floor / 4.0;
    for &(slot, _) in &wishes {
        slots[slot].position.y = slots[slot].position.y.max(top);
        top = slots[slot].position.y + slots[slot].height;
    }
    let mut bottom = floor;
    for &(slot, _) in wishes.iter().rev() {
        bottom = slots[slot].position.y.min(bottom - slots[slot].height);
        slots[slot].position.y = bottom;
    }
}

/// Sets unconnected groups side by side in rows, to fill a landscape view.
fn pack(slots: &mut [Slot], groups: &[&[usize]]) {
    let bounds = |group: &&[usize]| {
        group
            .iter()
            .map(|&slot| &slots[slot])
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), slot| {
                (
                    min.min(slot.position),
                    max.max(slot.position + vec2(WIDTH + GROUP_GAP, slot.height + CARD_GAP)),
                )
            })
    };
    let boxes: Vec<(Vec2, Vec2)> = groups.iter().map(bounds).collect();
    let sizes: Vec<Vec2> = boxes.iter().map(|(min, max)| max - min).collect();
    for ((group, (min, _)), corner) in groups.iter().zip(boxes).zip(in_rows(&sizes)) {
        for &slot in *group {
            slots[slot].position += corner - min;
        }
    }
}

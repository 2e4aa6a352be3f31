//! One card between those that lead to it and those that it leads to.

use std::collections::HashSet;

use glam::vec2;

use super::card::WIDTH;
use super::layout::{CARD_GAP, COLUMN_GAP};
use super::{Board, Edge, Placed};
use crate::document::ObjectId;

/// Neighbours go on in a further column once theirs is about this tall.
const LEAST_COLUMN_HEIGHT: f32 = 1600.0;

impl Board {
    /// A board of its own, only to be looked at, with `node` as its first card.
    pub(crate) fn around(&self, node: ObjectId) -> Option<Self> {
        let centre = self.index_of(node)?;
        let mut seen = HashSet::from([centre]);
        let leaving = self.edges.iter().filter(|edge| edge.from == centre);
        let after: Vec<usize> = leaving
            .map(|edge| edge.to)
            .filter(|&to| seen.insert(to))
            .collect();
        let arriving = self.edges.iter().filter(|edge| edge.to == centre);
        let before: Vec<usize> = arriving
            .map(|edge| edge.from)
            .filter(|&from| seen.insert(from))
            .collect();

        let placed_at = |index: usize, position| Placed {
            position,
            laid_out: glam::Vec2::NAN,
            repeated_bytes: 0,
            ..self.cards[index].clone()
        };
        let middle = self.cards[centre].height;
        let mut cards = vec![placed_at(centre, vec2(0.0, -middle / 2.0))];
        for (side, direction) in [(before, -1.0), (after, 1.0)] {
            let pitch = |index: &usize| self.cards[*index].height + CARD_GAP;
            let total: f32 = side.iter().map(pitch).sum();
            let limit = (total * WIDTH).sqrt().max(LEAST_COLUMN_HEIGHT).max(middle);
            let per_column = side
                .len()
                .div_ceil((total / limit).ceil().max(1.0) as usize);
            for (number, column) in side.chunks(per_column.max(1)).enumerate() {
                let x = direction * (number + 1) as f32 * (WIDTH + COLUMN_GAP);
                let mut y = (CARD_GAP - column.iter().map(pitch).sum::<f32>()) / 2.0;
                for index in column {
                    cards.push(placed_at(*index, vec2(x, y.round())));
                    y += pitch(index);
                }
            }
        }
        let mut board = Self {
            indices: cards.iter().map(Placed::id).zip(0..).collect(),
            cards: cards.into(),
            ..Self::default()
        };
        let touching = self
            .edges
            .iter()
            .filter(|edge| edge.from == centre || edge.to == centre);
        let edges = touching.filter_map(|edge| {
            Some(Edge {
                from: board.index_of(self.cards[edge.from].id())?,
                to: board.index_of(self.cards[edge.to].id())?,
                row: edge.row,
                is_between_chapters: false,
                lanes: None,
            })
        });
        board.edges = edges.collect();
        board.edges.sort_by_key(|edge| edge.from);
        Some(board)
    }
}

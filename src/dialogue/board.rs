//! The cards of a dialogue and where they lie. Once laid out, a card moves only when it is dragged or is in the way.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, vec2};

use super::card::{Card, HEADER_HEIGHT, WIDTH};
use super::layout::{CARD_GAP, COLUMN_GAP, Graph, Layout, arrange};
use super::outline::Outline;
use crate::document::ObjectId;

/// When more new nodes than this appear at once, as on a paste or a reload, all are laid out afresh.
const MAX_PLACED_BY_HAND: usize = 12;

#[derive(Clone, Default)]
pub struct Board {
    /// In the order of the outline.
    pub cards: Vec<Placed>,
    pub edges: Vec<Edge>,
    indices: HashMap<ObjectId, usize>,
    /// Where cards that have gone were, for when they come back.
    vacated: HashMap<ObjectId, Vec2>,
    lanes: HashMap<(ObjectId, ObjectId), Arc<[Vec2]>>,
}

#[derive(Clone)]
pub struct Placed {
    pub card: Arc<Card>,
    /// The top left corner.
    pub position: Vec2,
}

#[derive(Clone)]
pub struct Edge {
    /// Indices of cards.
    pub from: usize,
    pub to: usize,
    /// An index into the rows of `from`.
    pub row: usize,
    /// The left end of each lane on the way; none once either card has been dragged.
    pub lanes: Option<Arc<[Vec2]>>,
}

impl Placed {
    pub fn id(&self) -> ObjectId {
        self.card.node.id
    }

    pub fn size(&self) -> Vec2 {
        vec2(WIDTH, self.card.height)
    }

    /// Whether one can take the other's place with no change to any edge, as while a text is typed.
    fn links_like(&self, other: &Self) -> bool {
        let (own, other) = (&self.card, &other.card);
        Arc::ptr_eq(own, other)
            || (own.node.id, &own.node.name) == (other.node.id, &other.node.name)
                && own.rows.iter().map(|row| &row.target).eq(other.rows.iter().map(|row| &row.target))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.position.cmplt(other.position + other.size()).all()
            && other.position.cmplt(self.position + self.size()).all()
    }
}

impl Board {
    /// Lays everything out. For a background job.
    pub fn arranged(outline: &Outline) -> Self {
        let cards = outline.nodes.iter().map(|node| Placed { card: Card::new(node).into(), position: Vec2::ZERO });
        let mut board = Self { cards: cards.collect(), ..Self::default() };
        board.link(outline);
        let heights = board.cards.iter().map(|placed| placed.card.height).collect();
        let mut graph = Graph { heights, edges: vec![Vec::new(); board.cards.len()] };
        for edge in &board.edges {
            graph.edges[edge.from].push((edge.to, board.cards[edge.from].card.rows[edge.row].port_y()));
        }
        let Layout { positions, lanes } = arrange(&graph);
        board.cards.iter_mut().zip(positions).for_each(|(placed, position)| placed.position = position);
        let id = |index: usize| board.cards[index].id();
        board.lanes = lanes.into_iter().map(|((from, to), lanes)| ((id(from), id(to)), lanes.into())).collect();
        board.link(outline);
        board
    }

    pub fn index_of(&self, node: ObjectId) -> Option<usize> {
        self.indices.get(&node).copied()
    }

    pub fn card(&self, node: ObjectId) -> Option<&Placed> {
        self.index_of(node).map(|index| &self.cards[index])
    }

    /// Catches up with an edit. A new node goes beside one that leads to it, or else near `spot`. Returns false,
    /// having changed nothing, if so much is new that [`Self::arranged`] should take over.
    pub fn follow(&mut self, outline: &Outline, spot: Vec2) -> bool {
        let is_same = |placed: &&Placed, index: usize| Arc::ptr_eq(&placed.card.node, &outline.nodes[index]);
        let mut by_name: Option<HashMap<&str, &Placed>> = None;
        let (mut cards, mut new, mut grown) = (Vec::new(), Vec::new(), Vec::new());
        for (index, node) in outline.nodes.iter().enumerate() {
            let in_place = self.cards.get(index).filter(|placed| is_same(placed, index));
            let by_id = in_place.or_else(|| self.card(node.id));
            if let Some(placed) = by_id.filter(|placed| is_same(placed, index)) {
                cards.push(placed.clone());
                continue;
            }
            // A reload gives out ids afresh, and then only the name tells which card is which.
            let old = by_id.filter(|placed| placed.card.node.name == node.name).or_else(|| {
                let names = || self.cards.iter().map(|placed| (placed.card.node.name.as_str(), placed)).collect();
                by_name.get_or_insert_with(names).get(node.name.as_str()).copied().or(by_id)
            });
            let card = Arc::new(Card::new(node));
            let position = old.map(|placed| placed.position).or(self.vacated.get(&node.id).copied());
            match (position, old) {
                (None, _) => new.push(index),
                (_, Some(old)) if old.id() == node.id && old.card.height >= card.height => {}
                _ => grown.push(index),
            }
            cards.push(Placed { card, position: position.unwrap_or(Vec2::NAN) });
        }
        if new.len() > MAX_PLACED_BY_HAND {
            return false;
        }
        let previous = std::mem::replace(&mut self.cards, cards);
        if previous.len() != self.cards.len() || previous.iter().zip(&self.cards).any(|(old, new)| !old.links_like(new))
        {
            self.link(outline);
            let gone = previous.iter().filter(|placed| !self.indices.contains_key(&placed.id()));
            self.vacated.extend(gone.map(|placed| (placed.id(), placed.position)));
        }
        for index in new {
            let mut ports = self.edges.iter().filter(|edge| edge.to == index).map(|edge| self.port(edge));
            let beside = ports.find(|port| port.is_finite()).map(|port| port + vec2(COLUMN_GAP, -HEADER_HEIGHT / 2.0));
            self.settle(index, beside.unwrap_or(spot));
        }
        grown.into_iter().for_each(|index| self.make_room(index));
        true
    }

    /// Where an edge starts.
    pub fn port(&self, edge: &Edge) -> Vec2 {
        let from = &self.cards[edge.from];
        from.position + vec2(WIDTH, from.card.rows[edge.row].port_y())
    }

    pub fn move_card(&mut self, index: usize, position: Vec2) {
        self.cards[index].position = position;
        for edge in self.edges.iter_mut().filter(|edge| edge.from == index || edge.to == index) {
            edge.lanes = None;
            self.lanes.remove(&(self.cards[edge.from].id(), self.cards[edge.to].id()));
        }
    }

    /// Puts a card at `position`, or as far below it as it takes to be clear of the others.
    pub fn settle(&mut self, index: usize, position: Vec2) {
        self.move_card(index, position);
        for other in self.top_to_bottom().into_iter().filter(|&other| other != index) {
            if self.cards[other].overlaps(&self.cards[index]) {
                self.cards[index].position.y = self.cards[other].position.y + self.cards[other].card.height + CARD_GAP;
            }
        }
    }

    /// Pushes down the cards that this one has grown into, and those that they then meet.
    fn make_room(&mut self, index: usize) {
        let meets = |(other, placed): (usize, &Placed)| other != index && placed.overlaps(&self.cards[index]);
        if !self.cards.iter().enumerate().any(meets) {
            return;
        }
        let mut pushing = vec![index];
        for other in self.top_to_bottom().into_iter().filter(|&other| other != index) {
            let before = self.cards[other].position;
            while let Some(&pusher) = pushing.iter().find(|&&pusher| self.cards[pusher].overlaps(&self.cards[other])) {
                self.cards[other].position.y =
                    self.cards[pusher].position.y + self.cards[pusher].card.height + CARD_GAP;
            }
            if self.cards[other].position != before {
                pushing.push(other);
            }
        }
    }

    fn top_to_bottom(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.cards.len()).collect();
        order.sort_by(|&a, &b| self.cards[a].position.y.total_cmp(&self.cards[b].position.y));
        order
    }

    fn link(&mut self, outline: &Outline) {
        self.indices = self.cards.iter().enumerate().map(|(index, placed)| (placed.id(), index)).collect();
        let by_name = outline.indices_by_name();
        self.edges.clear();
        for (from, placed) in self.cards.iter().enumerate() {
            for (row, content) in placed.card.rows.iter().enumerate() {
                if let Some(&to) = content.target.as_ref().and_then(|target| by_name.get(target.node()?)) {
                    let lanes = self.lanes.get(&(placed.id(), self.cards[to].id())).cloned();
                    self.edges.push(Edge { from, to, row, lanes });
                }
            }
        }
    }
}

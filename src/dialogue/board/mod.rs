//! The cards of a dialogue and where they lie. Once laid out, a card moves only when it is dragged
//! or is in the way.

pub mod atlas;
pub mod card;
pub mod chapters;
pub mod layout;
mod neighbourhood;
pub(crate) mod opening;
mod packing;
pub mod wires;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Vec2, vec2};
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use self::atlas::Cards;
use self::card::{Card, HEADER_HEIGHT, WIDTH};
use self::chapters::Chapter;
use self::layout::{CARD_GAP, COLUMN_GAP, Graph, Layout, arrange, arrange_chapters};
use crate::dialogue::model::names::NodeIndex;
use crate::dialogue::model::outline::{Node, Outline};
use crate::dialogue::model::side::{Colour, Entry, Look, PerNode};
use crate::document::ObjectId;
use crate::document::operation::measured;
use crate::document::shared_list::SharedList;

/// When more new nodes than this appear at once, as on a paste or a reload, all are laid out
/// afresh.
const MAX_PLACED_BY_HAND: usize = 12;

#[derive(Clone, Default)]
pub struct Board {
    /// In the order of the outline.
    pub cards: Cards,
    /// In the order of the cards that they leave.
    pub edges: Vec<Edge>,
    /// In the order of play. A short story has none.
    pub chapters: Arc<[Chapter]>,
    /// The nodes that the cards show.
    nodes: SharedList<Arc<Node>>,
    indices: HashMap<ObjectId, usize>,
    by_name: NodeIndex,
    /// Where cards that have gone were, for when they come back.
    vacated: HashMap<ObjectId, Vec2>,
    lanes: HashMap<(ObjectId, ObjectId), Arc<[Vec2]>>,
    /// The side file's cards as last taken up.
    looks: PerNode<Look>,
    /// No card has come or moved since [`Self::take_has_moved`].
    is_undisturbed: bool,
    /// A fresh layout might differ from this one, after an edit since [`Self::take_is_reshaped`].
    is_reshaped: bool,
    /// Its [`Self::shape`] when it was laid out.
    shape_as_arranged: u64,
    /// Grows whenever the cards' names, their order or where they lead may have changed.
    pub(crate) link_count: u64,
}

#[derive(Clone)]
pub struct Placed {
    pub card: Arc<Card>,
    /// Copied from the card, because a pass over all cards would miss the cache for each.
    id: ObjectId,
    height: f32,
    node_address: usize,
    /// The bytes at the start of its name that its chapter's title says already.
    repeated_bytes: usize,
    /// The top left corner.
    pub position: Vec2,
    pub colour: Option<Colour>,
    /// Where it lies while the side file has no place for it.
    home: Vec2,
    /// Where the layout put it. Lanes hold only while it is there.
    laid_out: Vec2,
    /// Where it was before a growing card pushed it aside, unless its place has been stored since.
    pushed_from: Option<Vec2>,
    /// Nothing led to it when it appeared, and its place has not been stored since.
    is_adrift: bool,
    /// What the side file had for it when that was last taken up, if it is known.
    stored: Option<Look>,
}

#[derive(Clone)]
pub struct Edge {
    /// `from` and `to` are indices into the cards.
    pub from: usize,
    pub to: usize,
    /// An index into the rows of `from`.
    pub row: usize,
    pub is_between_chapters: bool,
    lanes: Option<Arc<[Vec2]>>,
}

impl Placed {
    fn new(card: Arc<Card>, position: Vec2) -> Self {
        Self {
            id: card.node.id,
            height: card.height,
            node_address: Arc::as_ptr(&card.node).addr(),
            repeated_bytes: 0,
            card,
            position,
            colour: None,
            home: position,
            laid_out: Vec2::NAN,
            pushed_from: None,
            is_adrift: false,
            stored: None,
        }
    }

    fn with_card(&self, card: Arc<Card>) -> Self {
        Self {
            colour: self.colour,
            home: self.home,
            laid_out: self.laid_out,
            pushed_from: self.pushed_from,
            is_adrift: self.is_adrift,
            repeated_bytes: self.repeated_bytes,
            stored: self.stored.filter(|_| card.node.id == self.id),
            ..Self::new(card, self.position)
        }
    }

    fn shows(&self, node: &Arc<Node>) -> bool {
        self.node_address == Arc::as_ptr(node).addr()
    }

    pub fn id(&self) -> ObjectId {
        self.id
    }

    pub fn size(&self) -> Vec2 {
        vec2(WIDTH, self.height)
    }

    /// Its name where there is little room and its chapter is known: `Gate` for `HarbourGate`.
    pub(crate) fn short_name(&self) -> &str {
        let name = &self.card.node.name;
        name.get(self.repeated_bytes..).unwrap_or(name)
    }

    pub(crate) fn centre(&self) -> Vec2 {
        self.position + self.size() / 2.0
    }

    /// Whether one can take the other's place with no change to any edge, as while a text is typed.
    fn links_like(&self, other: &Self) -> bool {
        let card = &self.card;
        let other = &other.card;
        Arc::ptr_eq(card, other)
            || (card.node.id, &card.node.name) == (other.node.id, &other.node.name)
                && card
                    .rows
                    .iter()
                    .map(|row| &row.target)
                    .eq(other.rows.iter().map(|row| &row.target))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.position.cmplt(other.position + other.size()).all()
            && other.position.cmplt(self.position + self.size()).all()
    }
}

impl Board {
    /// Lays everything out. For a background job.
    pub fn arranged(outline: &Outline) -> Self {
        let cards = outline
            .nodes
            .iter()
            .map(|node| Placed::new(Card::new(node).into(), Vec2::ZERO));
        let mut board = Self {
            cards: Vec::from_iter(cards).into(),
            nodes: outline.nodes.clone(),
            ..Self::default()
        };
        board.link();
        let heights = board.cards.iter().map(|placed| placed.height).collect();
        let mut graph = Graph {
            heights,
            edges: vec![Vec::new(); board.cards.len()],
        };
        for edge in &board.edges {
            graph.edges[edge.from]
                .push((edge.to, board.cards[edge.from].card.rows[edge.row].port_y()));
        }
        let Layout { positions, lanes } = if board.chapters.is_empty() {
            arrange(&graph)
        } else {
            arrange_chapters(&graph, &board.chapters)
        };
        for (placed, position) in board.cards.iter_mut().zip(positions) {
            placed.position = position.round();
            placed.home = placed.position;
            placed.laid_out = placed.position;
        }
        let id = |index: usize| board.cards[index].id();
        board.lanes = lanes
            .into_iter()
            .map(|((from, to), lanes)| ((id(from), id(to)), lanes.into()))
            .collect();
        for edge in &mut board.edges {
            let ends = (board.cards[edge.from].id(), board.cards[edge.to].id());
            edge.lanes = board.lanes.get(&ends).cloned();
        }
        board.shape_as_arranged = board.shape(&board.cards);
        board
    }

    /// A fingerprint of all that the layout goes by.
    fn shape(&self, cards: &[Placed]) -> u64 {
        let heights = Vec::from_iter(cards.iter().map(|placed| placed.height.to_bits()));
        let edges = Vec::from_iter(self.edges.iter().map(|edge| [edge.from, edge.row, edge.to]));
        let chapters = Vec::from_iter(self.chapters.iter().map(|chapter| &chapter.cards));
        Xxh3DefaultBuilder.hash_one((heights, edges, chapters))
    }

    /// Whether a fresh layout would put every card where it is.
    pub(crate) fn lies_as_arranged(&self) -> bool {
        let mut cards = self.cards.iter();
        cards.all(|placed| placed.position == placed.laid_out)
            && self.shape(&self.cards) == self.shape_as_arranged
    }

    /// As [`Self::arranged`], but with each card that the side file has a place for in that place.
    pub(crate) fn as_stored(outline: &Outline, looks: &PerNode<Look>) -> Self {
        let mut board = Self::arranged(outline);
        board.follow_looks(looks);
        let (stored, new): (Vec<usize>, Vec<usize>) =
            (0..board.cards.len()).partition(|&index| looks.get(board.cards[index].id()).is_some());
        if stored.is_empty() {
            return board;
        }
        let bottom = stored
            .iter()
            .map(|&index| board.cards[index].position.y + board.cards[index].height)
            .fold(f32::MIN, f32::max);
        let top = new
            .iter()
            .map(|&index| board.cards[index].position.y)
            .fold(f32::MAX, f32::min);
        for &index in &new {
            let placed = &mut board.cards[index];
            placed.position.y += (bottom - top + COLUMN_GAP).round();
            placed.home = placed.position;
        }
        for &index in new.iter().filter(|_| new.len() <= MAX_PLACED_BY_HAND) {
            board.settle_beside_source(index, board.cards[index].position);
        }
        board
    }

    /// As [`Self::arranged`], with the colours of the side file.
    pub(crate) fn rearranged(outline: &Outline, looks: &PerNode<Look>) -> Self {
        let mut board = Self::arranged(outline);
        board.follow_looks(looks);
        for placed in board.cards.iter_mut() {
            placed.position = placed.laid_out;
        }
        board
    }

    /// Takes up what has changed in the side file.
    pub(crate) fn follow_looks(&mut self, looks: &PerNode<Look>) {
        for index in looks
            .changed_since(&self.looks)
            .into_iter()
            .filter_map(|node| self.indices.get(&node))
        {
            self.is_undisturbed = false;
            let placed = &mut self.cards[*index];
            let look = looks.get(placed.id());
            placed.position = look.map_or(placed.home, |look| vec2(look.x as f32, look.y as f32));
            placed.colour = look.and_then(|look| look.colour);
            placed.pushed_from = None;
            placed.stored = look.copied();
        }
        self.looks = looks.clone();
    }

    /// What makes the side file hold every card as it now lies.
    pub fn entries(&self, looks: &PerNode<Look>) -> Vec<Entry> {
        let is_followed = looks.changed_since(&self.looks).is_empty();
        let entry = |placed: &Placed| {
            let look = Look {
                x: placed.position.x.round() as i32,
                y: placed.position.y.round() as i32,
                colour: placed.colour,
            };
            let is_stored =
                is_followed && placed.stored == Some(look) || looks.get(placed.id()) == Some(&look);
            (!is_stored).then(|| Entry::Card(placed.id(), Some(look)))
        };
        self.cards.iter().filter_map(entry).collect()
    }

    /// The side file has each card's place now, so none goes back to where it was or looks for a
    /// better one.
    pub(crate) fn fix_places(&mut self) {
        for placed in self.cards.iter_mut() {
            placed.pushed_from = None;
            placed.is_adrift = false;
        }
    }

    /// The left end of each lane that an edge takes.
    pub(crate) fn lanes_of<'a>(&self, edge: &'a Edge) -> &'a [Vec2] {
        let is_in_place = |index: usize| self.cards[index].position == self.cards[index].laid_out;
        edge.lanes
            .as_deref()
            .filter(|_| is_in_place(edge.from) && is_in_place(edge.to))
            .unwrap_or_default()
    }

    pub(crate) fn edges_from(&self, card: usize) -> &[Edge] {
        &self.edges[self.edge_indices_from(card)]
    }

    fn edge_indices_from(&self, card: usize) -> Range<usize> {
        let first = self.edges.partition_point(|edge| edge.from < card);
        first..first + self.edges[first..].partition_point(|edge| edge.from == card)
    }

    pub(crate) fn index_of(&self, node: ObjectId) -> Option<usize> {
        self.indices.get(&node).copied()
    }

    pub fn card(&self, node: ObjectId) -> Option<&Placed> {
        self.index_of(node).map(|index| &self.cards[index])
    }

    /// Catches up with an edit. A new node goes beside one that leads to it, or else near `spot`.
    /// Returns false, having changed nothing, if so much is new that [`Self::arranged`] should take
    /// over.
    pub fn follow(&mut self, outline: &Outline, spot: Vec2) -> bool {
        if self.follow_in_place(outline) {
            return true;
        }
        self.is_undisturbed = false;
        let is_same = |placed: &&Placed, index: usize| placed.shows(&outline.nodes[index]);
        let mut by_name: Option<HashMap<&str, &Placed>> = None;
        let (mut cards, mut new, mut grown) = (Vec::new(), Vec::new(), Vec::new());
        for (index, node) in measured(0.5, &outline.nodes).enumerate() {
            let in_place = self
                .cards
                .get(index)
                .filter(|placed| is_same(placed, index));
            let by_id = in_place.or_else(|| self.card(node.id));
            if let Some(placed) = by_id.filter(|placed| is_same(placed, index)) {
                cards.push(placed.clone());
                continue;
            }
            // A reload gives out ids afresh, and then only the name tells which card is which.
            let old = by_id
                .filter(|placed| placed.card.node.name == node.name)
                .or_else(|| {
                    let names = || {
                        self.cards
                            .iter()
                            .map(|placed| (placed.card.node.name.as_str(), placed))
                            .collect()
                    };
                    by_name
                        .get_or_insert_with(names)
                        .get(node.name.as_str())
                        .copied()
                        .or(by_id)
                });
            let card = Arc::new(Card::new(node));
            let position = old
                .map(|placed| placed.position)
                .or(self.vacated.get(&node.id).copied());
            match (position, old) {
                (None, _) if new.len() == MAX_PLACED_BY_HAND => return false,
                (None, _) => new.push(index),
                (_, Some(old)) if old.id() == node.id && old.height >= card.height => {}
                _ => grown.push(index),
            }
            let colour = self.looks.get(node.id).and_then(|look| look.colour);
            let fresh = || Placed {
                colour,
                ..Placed::new(card.clone(), position.unwrap_or(Vec2::NAN))
            };
            cards.push(old.map_or_else(fresh, |old| old.with_card(card.clone())));
        }

        let previous = std::mem::replace(&mut self.cards, cards.into());
        self.nodes = outline.nodes.clone();
        let old_shape = self.shape(&previous);
        if previous.len() != self.cards.len()
            || previous
                .iter()
                .zip(self.cards.iter())
                .any(|(old, new)| !old.links_like(new))
        {
            self.link();
            let gone = previous
                .iter()
                .filter(|placed| !self.indices.contains_key(&placed.id()));
            self.vacated
                .extend(gone.map(|placed| (placed.id(), placed.position)));
        }
        self.is_reshaped |= self.shape(&self.cards) != old_shape;
        self.return_pushed_cards();
        self.moor_cards_adrift();
        for index in new {
            self.cards[index].is_adrift = self.place_beside_source(index).is_none();
            self.settle_beside_source(index, spot);
        }
        // Undoing a deletion or reloading may bring thousands, few of which are in anything's way.
        let crowded = (grown.len() > MAX_PLACED_BY_HAND).then(|| self.crowded());
        grown.retain(|index| crowded.as_ref().is_none_or(|crowded| crowded[*index]));
        for index in grown {
            self.make_room(index);
        }
        true
    }

    /// For an edit of a few nodes that leaves their names as they are, such as a keystroke.
    fn follow_in_place(&mut self, outline: &Outline) -> bool {
        if self.cards.len() != outline.nodes.len() {
            return false;
        }
        let touched = outline.nodes.touched_since(&self.nodes);
        let changed = touched.filter(|&index| !self.cards[index].shows(&outline.nodes[index]));
        let changed = Vec::from_iter(changed.take(MAX_PLACED_BY_HAND));
        let is_another = |&index: &usize| {
            let (old, new) = (&self.cards[index].card.node, &outline.nodes[index]);
            (old.id, &old.name) != (new.id, &new.name)
        };
        if changed.len() == MAX_PLACED_BY_HAND || changed.iter().any(is_another) {
            return false;
        }
        self.nodes = outline.nodes.clone();
        let (mut grown, mut is_any_resized, mut leads_elsewhere) = (Vec::new(), false, false);
        for index in changed {
            let old = &self.cards[index];
            let new = old.with_card(Card::new(&outline.nodes[index]).into());
            is_any_resized |= new.height != old.height;
            grown.extend((new.height > old.height).then_some(index));
            self.cards.replace(index, new);
            leads_elsewhere |= self.link_again(index);
        }
        self.is_reshaped |= is_any_resized;
        if leads_elsewhere {
            self.link_count += 1;
            self.find_chapters();
        }
        if is_any_resized {
            self.return_pushed_cards();
        }
        if leads_elsewhere {
            self.moor_cards_adrift();
        }
        for index in grown {
            self.make_room(index);
        }
        true
    }

    /// Whether a card may have come or moved since this was last asked.
    pub(crate) fn take_has_moved(&mut self) -> bool {
        !std::mem::replace(&mut self.is_undisturbed, true)
    }

    pub(crate) fn take_is_reshaped(&mut self) -> bool {
        std::mem::take(&mut self.is_reshaped)
    }

    /// Where an edge starts.
    pub fn port(&self, edge: &Edge) -> Vec2 {
        let from = &self.cards[edge.from];
        from.position + vec2(WIDTH, from.card.rows[edge.row].port_y())
    }

    /// Level with the first port that leads to this card.
    fn place_beside_source(&self, index: usize) -> Option<Vec2> {
        let mut ports = self
            .edges
            .iter()
            .filter(|edge| edge.to == index && edge.from != index)
            .map(|edge| self.port(edge));
        ports
            .find(|port| port.is_finite())
            .map(|port| port + vec2(COLUMN_GAP, -HEADER_HEIGHT / 2.0))
    }

    fn settle_beside_source(&mut self, index: usize, otherwise: Vec2) {
        self.settle(index, self.place_beside_source(index).unwrap_or(otherwise));
    }

    /// In source, a node is often typed before the wire to it, or while that cannot be read.
    fn moor_cards_adrift(&mut self) {
        for index in 0..self.cards.len() {
            if self.cards[index].is_adrift
                && let Some(place) = self.place_beside_source(index)
            {
                self.cards[index].is_adrift = false;
                self.settle(index, place);
            }
        }
    }

    /// Puts the cards that were pushed aside back, where there is room again. A card grows and
    /// shrinks a great deal while a quote in its source is open.
    fn return_pushed_cards(&mut self) {
        let all = 0..self.cards.len();
        let mut pushed =
            Vec::from_iter(all.filter_map(|at| Some((at, self.cards[at].pushed_from?))));
        pushed.sort_by(|(_, a), (_, b)| a.y.total_cmp(&b.y));
        for (index, position) in pushed {
            let back = Placed {
                position,
                home: position,
                pushed_from: None,
                ..self.cards[index].clone()
            };
            let mut others = self.cards.iter().filter(|other| other.id != back.id);
            if !others.any(|other| other.overlaps(&back)) {
                self.cards[index] = back;
                self.is_undisturbed = false;
            }
        }
    }

    /// Puts a card at `position`, or as far below it as it takes to be clear of the others.
    pub fn settle(&mut self, index: usize, position: Vec2) {
        self.cards[index].position = position.round();
        self.cards[index].pushed_from = None;
        self.is_undisturbed = false;
        for other in self
            .top_to_bottom()
            .into_iter()
            .filter(|&other| other != index)
        {
            if self.cards[other].overlaps(&self.cards[index]) {
                self.cards[index].position.y =
                    self.cards[other].position.y + self.cards[other].height + CARD_GAP;
            }
        }
        self.cards[index].home = self.cards[index].position;
    }

    /// Pushes down the cards that this one has grown into, and those that they then meet.
    fn make_room(&mut self, index: usize) {
        let meets = |(other, placed): (usize, &Placed)| {
            other != index && placed.overlaps(&self.cards[index])
        };
        if !self.cards.iter().enumerate().any(meets) {
            return;
        }
        self.is_undisturbed = false;
        // `reach` covers all that push, so that most cards are ruled out by one test.
        let mut pushing = vec![index];
        let grown = &self.cards[index];
        let mut reach = [grown.position, grown.position + grown.size()];
        // Only the first few from the top are looked at, so the rest are never sorted.
        let lower = self.cards.iter().enumerate().filter(|&(other, placed)| {
            other != index && placed.position.y + placed.height > grown.position.y
        });
        let mut waiting = BinaryHeap::from_iter(
            lower.map(|(other, placed)| Reverse((placed.position.y.floor() as i64, other))),
        );
        while let Some(Reverse((_, other))) = waiting.pop() {
            let before = self.cards[other].position;
            if before.y >= reach[1].y {
                break;
            } else if before.x >= reach[1].x || before.x + WIDTH <= reach[0].x {
                continue;
            }
            while let Some(&pusher) = pushing
                .iter()
                .find(|&&pusher| self.cards[pusher].overlaps(&self.cards[other]))
            {
                self.cards[other].position.y =
                    self.cards[pusher].position.y + self.cards[pusher].height + CARD_GAP;
            }
            if self.cards[other].position != before {
                self.cards[other].pushed_from.get_or_insert(before);
                self.cards[other].home = self.cards[other].position;
                let pushed = &self.cards[other];
                reach = [
                    reach[0].min(pushed.position),
                    reach[1].max(pushed.position + pushed.size()),
                ];
                pushing.push(other);
            }
        }
    }

    /// For each card, whether it overlaps another.
    fn crowded(&self) -> Vec<bool> {
        // A card lies across at most two strips of its own width.
        let strips = |index: usize| {
            [0.0, 1.0].map(|next| {
                (
                    (self.cards[index].position.x / WIDTH + next).floor() as i64,
                    index,
                )
            })
        };
        let mut entries: Vec<(i64, usize)> =
            self.top_to_bottom().into_iter().flat_map(strips).collect();
        entries.sort_by_key(|(strip, _)| *strip);
        let mut crowded = vec![false; self.cards.len()];
        for (at, &(strip, index)) in entries.iter().enumerate() {
            let placed = &self.cards[index];
            let is_level = |&&(other_strip, other): &&(i64, usize)| {
                other_strip == strip
                    && self.cards[other].position.y < placed.position.y + placed.height
            };
            for &(_, other) in entries[at + 1..]
                .iter()
                .take_while(is_level)
                .filter(|(_, other)| placed.overlaps(&self.cards[*other]))
            {
                crowded[index] = true;
                crowded[other] = true;
            }
        }
        crowded
    }

    fn top_to_bottom(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.cards.len()).collect();
        order.sort_unstable_by(|&a, &b| {
            self.cards[a]
                .position
                .y
                .total_cmp(&self.cards[b].position.y)
        });
        order
    }

    fn link(&mut self) {
        self.link_count += 1;
        self.indices = self.cards.iter().map(Placed::id).zip(0..).collect();
        self.by_name = NodeIndex::of(&self.nodes);
        let edges = (0..self.cards.len()).flat_map(|from| self.find_edges(from));
        self.edges = edges.collect();
        self.find_chapters();
    }

    /// Brings the edges that leave one card up to date. Returns whether they lead to other cards
    /// than before.
    fn link_again(&mut self, from: usize) -> bool {
        let old = self.edge_indices_from(from);
        let new = Vec::from_iter(self.find_edges(from));
        let is_to_same =
            (new.iter().map(|edge| edge.to)).eq(self.edges[old.clone()].iter().map(|edge| edge.to));
        if is_to_same {
            for (edge, new) in self.edges[old].iter_mut().zip(new) {
                self.is_reshaped |= edge.row != new.row;
                edge.row = new.row;
            }
        } else {
            self.edges.splice(old, new);
            self.cards.drop_atlas();
            self.is_reshaped = true;
        }
        !is_to_same
    }

    fn find_edges(&self, from: usize) -> impl Iterator<Item = Edge> {
        let placed = &self.cards[from];
        let rows = placed.card.rows.iter().enumerate();
        rows.filter_map(move |(row, content)| {
            let name = content.target.as_ref()?.node()?;
            let to = self.by_name.find(name, &self.nodes)?;
            Some(Edge {
                from,
                to,
                row,
                is_between_chapters: false,
                lanes: self.lanes.get(&(placed.id(), self.cards[to].id())).cloned(),
            })
        })
    }

    fn find_chapters(&mut self) {
        let names: Vec<&str> = self
            .cards
            .iter()
            .map(|placed| &*placed.card.node.name)
            .collect();
        let mut targets = vec![Vec::new(); names.len()];
        for edge in &self.edges {
            targets[edge.from].push(edge.to);
        }
        self.chapters = chapters::find(&names, &targets).into();
        let mut chapter_of = vec![0; names.len()];
        for placed in self.cards.iter_mut() {
            placed.repeated_bytes = 0;
        }
        for (number, chapter) in self.chapters.iter().enumerate() {
            for &card in &chapter.cards {
                chapter_of[card] = number;
                let placed = &mut self.cards[card];
                placed.repeated_bytes = chapter.repeated_in(&placed.card.node.name);
            }
        }
        for edge in &mut self.edges {
            edge.is_between_chapters = chapter_of[edge.from] != chapter_of[edge.to];
        }
    }
}

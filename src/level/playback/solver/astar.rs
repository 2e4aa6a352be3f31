//! A* for a shortest solution on one board. A place is a world and where the players stand. The
//! edges between places, each a walk and perhaps one move more, are found once and serve every set
//! of gems.

use hashbrown::HashTable;

use super::board::{Board, Spot};
use super::bound::Bound;
use super::effort::Meter;
use super::interner::{Interner, hash_of};
use super::walker::{Gait, Walker};
use crate::level::model::rules::Win;
use crate::level::playback::{Move, State};

pub(super) enum Ending {
    Shortest(Vec<Move>),
    NoneShorter,
    GaveUp,
}

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    length: u32,
    /// Those that it collects at its end.
    gems: u64,
    /// Those that could be collected on the way at no cost. While one is left, going there first is
    /// at least as good.
    gems_passed: u64,
    /// It is of use only while its gem is left.
    is_for_gem: bool,
    /// The two players have each other's numbers in the place that it leads to.
    swaps_players: bool,
}

struct Place {
    world: u32,
    /// The player who has to move next. One who has only picked up a gem has changed nothing for
    /// the other, who might as well have moved before or may move after.
    mover: Option<u8>,
    is_won: bool,
    /// A range of the edges, once they are known.
    edges: Option<(u32, u32)>,
}

#[derive(Clone, Copy)]
struct Node {
    gems_left: u64,
    place: u32,
    length: u32,
    parent: u32,
    /// The index of the edge from the parent among the edges of its place.
    edge: u32,
}

impl Node {
    fn hash(&self) -> u64 {
        hash_of(&[
            self.place,
            self.gems_left as u32,
            (self.gems_left >> 32) as u32,
        ])
    }
}

/// The places that have been come upon.
struct Places<'a> {
    board: &'a Board,
    worlds: Interner,
    numbers: Interner,
    list: Vec<Place>,
    /// Where the players stand, place after place.
    spots: Vec<Spot>,
    /// Kept only so that it need not be allocated each time.
    swapped: State,
}

impl Places<'_> {
    fn number_of(&mut self, state: &State, world: u32, mover: Option<u8>) -> u32 {
        let number = self.numbers.number_of(&(world, &state.players, mover));
        if number as usize == self.list.len() {
            let is_apart = |(index, cell)| !state.players[..index].contains(cell);
            let may_overlap = self.board.puzzle.level.rules.win == Win::GemsAndOne;
            self.list.push(Place {
                world,
                mover,
                // Ghosts can share a goal, which players cannot.
                is_won: self.board.puzzle.is_won(state)
                    && (may_overlap
                        || self.board.starts_overlapping
                        || state.players.iter().enumerate().all(is_apart)),
                edges: None,
            });
            self.spots
                .extend(state.players.iter().map(|&cell| self.board.spot(cell)));
        }
        number
    }

    /// Two players with the same keys can stand in for each other, so only one order of them is a
    /// place. Also returns whether that is the other order.
    fn number_in_order(&mut self, state: &State, world: u32, mover: Option<u8>) -> (u32, bool) {
        let board = self.board;
        if let [first, second] = state.players[..]
            && board.spot(first) > board.spot(second)
            && board.puzzle.keys(state, 0) == board.puzzle.keys(state, 1)
        {
            self.swapped.reset_to(state);
            let mut swapped = std::mem::take(&mut self.swapped);
            swapped.players.swap(0, 1);
            let number = self.number_of(&swapped, world, mover.map(|mover| 1 - mover));
            self.swapped = swapped;
            return (number, true);
        }
        (self.number_of(state, world, mover), false)
    }

    fn spots_of(&self, place: u32) -> &[Spot] {
        let count = self.board.player_count();
        &self.spots[place as usize * count..][..count]
    }

    fn state_of(&self, place: u32) -> State {
        State {
            players: self
                .spots_of(place)
                .iter()
                .map(|&spot| self.board.cell(spot))
                .collect(),
            changes: self.worlds.get(self.list[place as usize].world),
        }
    }
}

/// How an edge is walked: by whom, to where, and the move after that.
type Way = (usize, Spot, Option<Move>);

pub(super) struct AStar<'a> {
    board: &'a Board,
    gait: Gait,
    walker: Walker<'a>,
    places: Places<'a>,
    edges: Vec<Edge>,
    nodes: Vec<Node>,
    numbers: HashTable<u32>,
    /// For each bound on the whole length, the nodes that wait, each with its length at the time.
    waiting: Vec<Vec<(u32, u32)>>,
    waiting_count: usize,
    /// No solution on this board is shorter.
    least_length: u32,
}

impl<'a> AStar<'a> {
    /// The board has at most 64 gems.
    pub fn new(board: &'a Board, gait: Gait) -> Self {
        Self {
            board,
            gait,
            walker: Walker::new(board),
            places: Places {
                board,
                worlds: Interner::default(),
                numbers: Interner::default(),
                list: Vec::new(),
                spots: Vec::new(),
                swapped: State::default(),
            },
            edges: Vec::new(),
            nodes: Vec::new(),
            numbers: HashTable::new(),
            waiting: Vec::new(),
            waiting_count: 0,
            least_length: 0,
        }
    }

    pub fn state_count(&self) -> usize {
        self.nodes.len()
    }

    /// With room for the growth of the table, whose old and new forms exist side by side.
    fn memory_bytes(&self) -> usize {
        let places = &self.places;
        size_of_val(&self.nodes[..])
            + size_of_val(&self.edges[..])
            + size_of_val(&places.list[..])
            + size_of_val(&places.spots[..])
            + places.worlds.memory_bytes()
            + places.numbers.memory_bytes()
            + 3 * self.numbers.allocation_size()
            + 12 * self.waiting_count
    }

    /// Looks only for solutions of fewer moves than `known_length`.
    pub fn run(
        &mut self,
        bound: &Bound,
        mut known_length: u32,
        memory_bytes: usize,
        meter: &mut Meter,
    ) -> Ending {
        let board = self.board;
        let world = self.places.worlds.number_of(&board.start.changes);
        let start = Node {
            gems_left: board.gems.iter().fold(0, |all, _| all << 1 | 1),
            place: self.places.number_of(&board.start, world, None),
            length: 0,
            parent: 0,
            edge: 0,
        };
        self.offer(start, 0);
        let mut winning = None;
        let mut expanded = 0_usize;
        while self.least_length < known_length && self.waiting_count > 0 {
            let Some((number, length)) = self.waiting[self.least_length as usize].pop() else {
                self.waiting[self.least_length as usize] = Vec::new();
                self.least_length += 1;
                continue;
            };
            self.waiting_count -= 1;
            let node = self.nodes[number as usize];
            if node.length != length {
                continue;
            }
            expanded += 1;
            let is_full = expanded.is_multiple_of(64)
                && self.memory_bytes() + bound.memory_bytes() > memory_bytes;
            let edges = self.edges_of(node.place, meter);
            if is_full || meter.is_spent() || self.walker.is_cut_short {
                return Ending::GaveUp;
            }
            meter.add(10 + edges.len() / 4);
            for (index, edge) in edges.enumerate() {
                let edge = self.edges[edge];
                if edge.gems_passed & node.gems_left != 0
                    || edge.is_for_gem && edge.gems & node.gems_left == 0
                {
                    continue;
                }
                let next = Node {
                    gems_left: node.gems_left & !edge.gems,
                    place: edge.to,
                    length: node.length + edge.length,
                    parent: number,
                    edge: index as u32,
                };
                let place = &self.places.list[edge.to as usize];
                if next.gems_left == 0 && place.is_won {
                    if next.length < known_length {
                        (winning, known_length) = (Some(next), next.length);
                    }
                    continue;
                }
                let left = bound.moves_left(self.places.spots_of(edge.to), next.gems_left);
                meter.add(6 * board.player_count().pow(2));
                if next.length + left < known_length {
                    self.offer(next, (next.length + left).max(self.least_length));
                    meter.add(12);
                }
            }
        }
        // A table of the bound that was cut short may have ruled out too much.
        if meter.is_spent() {
            return Ending::GaveUp;
        }
        winning.map_or(Ending::NoneShorter, |won| {
            Ending::Shortest(self.moves_to(won, meter))
        })
    }

    /// Keeps the node unless it has been reached in as few moves before.
    fn offer(&mut self, node: Node, least_length: u32) {
        let nodes = &mut self.nodes;
        let is_same = |&known: &u32| {
            let known = &nodes[known as usize];
            (known.place, known.gems_left) == (node.place, node.gems_left)
        };
        let number = match self.numbers.find(node.hash(), is_same) {
            Some(&known) if nodes[known as usize].length <= node.length => return,
            Some(&known) => {
                nodes[known as usize] = node;
                known
            }
            None => {
                let number = nodes.len() as u32;
                nodes.push(node);
                self.numbers
                    .insert_unique(node.hash(), number, |&known| nodes[known as usize].hash());
                number
            }
        };
        let bucket = least_length as usize;
        self.waiting
            .resize(self.waiting.len().max(bucket + 1), Vec::new());
        self.waiting[bucket].push((number, node.length));
        self.waiting_count += 1;
    }

    fn edges_of(&mut self, place: u32, meter: &mut Meter) -> std::ops::Range<usize> {
        let (first, end) = self.places.list[place as usize].edges.unwrap_or_else(|| {
            let first = self.edges.len() as u32;
            let found = self.find_edges(place, meter);
            self.edges.extend(found.into_iter().map(|(edge, _)| edge));
            (first, self.edges.len() as u32)
        });
        self.places.list[place as usize].edges = Some((first, end));
        first as usize..end as usize
    }

    fn find_edges(&mut self, place: u32, meter: &mut Meter) -> Vec<(Edge, Way)> {
        let Self {
            board,
            gait,
            walker,
            places,
            ..
        } = self;
        let Place { world, mover, .. } = places.list[place as usize];
        let state = places.state_of(place);
        let takes_turns = *gait == Gait::Ghostly && board.puzzle.level.rules.win != Win::GemsAndOne;
        let mut edges: Vec<(Edge, Way)> = Vec::new();
        walker.look_at(&state, meter);
        for player in (0..board.player_count())
            .filter(|&player| mover.is_none_or(|mover| usize::from(mover) == player))
        {
            walker.walk(
                &state,
                (player, *gait),
                meter,
                |_| false,
                |exit| {
                    let is_same = exit.state.changes == state.changes;
                    let world = if is_same {
                        world
                    } else {
                        places.worlds.number_of(&exit.state.changes)
                    };
                    let gems = exit
                        .trace
                        .cells
                        .iter()
                        .filter_map(|&cell| board.squares[board.spot(cell)].gem);
                    let (to, swaps_players) = places.number_in_order(exit.state, world, None);
                    let edge = Edge {
                        to,
                        swaps_players,
                        length: exit.length,
                        gems: gems.fold(0, |all, gem| all | 1 << gem),
                        gems_passed: exit.gems_passed,
                        is_for_gem: false,
                    };
                    edges.push((edge, (player, exit.from, Some(exit.step.clone()))));
                },
            );
            let mut there = state.clone();
            for &spot in &walker.reached[1..] {
                let is_in_the_way = *gait == Gait::Ghostly && board.squares[spot].is_arrival;
                let is_for_gem = !walker.is_goal(spot) && !is_in_the_way;
                let Some(visit) = walker
                    .visit(spot)
                    .filter(|_| !is_for_gem || walker.gem_bits[spot] != 0)
                else {
                    continue;
                };
                there.players[player] = board.cell(spot);
                let mover = (is_for_gem && takes_turns).then_some(player as u8);
                let (to, swaps_players) = places.number_in_order(&there, world, mover);
                let edge = Edge {
                    to,
                    swaps_players,
                    length: visit.length,
                    gems: walker.gem_bits[spot],
                    gems_passed: visit.gems_passed,
                    is_for_gem,
                };
                edges.push((edge, (player, spot, None)));
            }
        }
        meter.add(edges.len() * (15 + state.changes.len() / 2));
        // A button can be entered from four sides, and only the nearest counts.
        edges.sort_by_key(|(edge, _)| (edge.to, edge.gems, edge.length));
        edges.dedup_by(|(later, _), (first, _)| {
            let is_same = (later.to, later.gems, later.is_for_gem)
                == (first.to, first.gems, first.is_for_gem);
            if is_same && later.length == first.length {
                first.gems_passed |= later.gems_passed;
            }
            is_same
        });
        edges
    }

    fn moves_to(&mut self, won: Node, meter: &Meter) -> Vec<Move> {
        let meter = &mut meter.without_limit();
        let mut legs: Vec<Vec<Move>> = Vec::new();
        let mut node = won;
        while node.length > 0 {
            let parent = self.nodes[node.parent as usize];
            let (edge, (player, walk_to, then)) = self
                .find_edges(parent.place, meter)
                .swap_remove(node.edge as usize);
            let state = self.places.state_of(parent.place);
            self.walker.walk(
                &state,
                (player, self.gait),
                meter,
                |spot| spot == walk_to,
                |_| {},
            );
            let mut moves = self.walker.moves_to(walk_to);
            moves.extend(then);
            if edge.swaps_players {
                for later in legs.iter_mut().flatten() {
                    later.player = 1 - later.player;
                }
            }
            legs.push(moves);
            node = parent;
        }
        legs.into_iter().rev().flatten().collect()
    }
}

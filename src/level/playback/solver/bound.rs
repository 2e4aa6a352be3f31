//! A lower bound on the moves that are left: the shortest tour through the gems and on to a goal,
//! by distances that ignore whatever is in the way for now. The tours of all sets of gems are worked
//! out beforehand, by the method of Held and Karp.

use super::board::{Board, Spot, members};
use super::effort::Meter;
use super::landmarks::Landmark;
use super::outlook::{Distance, Distances, FAR};
use super::pair_tours::PairTours;
use crate::level::model::rules::Win;

/// The most gems that a table is made for. It doubles with each.
pub(super) const MOST_STOPS: usize = 20;

/// A distance from each stop.
type Row = [Distance; MOST_STOPS];

/// The gems that the tours go through, which may be only some of the level's.
struct Stops {
    /// For each stop, how far it is from each spot.
    distances: Vec<Vec<Distance>>,
    /// For each stop, how far it is from each other one.
    between: Vec<Row>,
    to_goal: Row,
    /// For each spot, the stop on it.
    at: Vec<Option<u8>>,
}

/// For each set of stops, the shortest way from each stop through that set and to the end.
struct Tours(Vec<Row>);

impl Tours {
    /// `ending` is what it costs, from each stop, to leave this set to someone else.
    fn new(stops: &Stops, count: usize, ending: impl Fn(usize) -> Row, meter: &mut Meter) -> Self {
        let mut rows: Vec<Row> = Vec::with_capacity(1 << count);
        for set in 0..1_usize << count {
            let mut row = ending(set);
            // Once the work is spent, nothing is looked up any more.
            for next in members(if meter.is_spent() { 0 } else { set as u64 }) {
                let rest = rows[set ^ 1 << next][next];
                for (best, first) in row.iter_mut().zip(&stops.between[next]) {
                    *best = (*best).min(first.saturating_add(rest));
                }
            }
            meter.add(count / 2);
            rows.push(row);
        }
        Self(rows)
    }

    /// `ending` is what it costs from this spot to collect nothing more.
    #[inline]
    fn from(
        &self,
        stops: &Stops,
        spot: Spot,
        set: usize,
        ending: impl FnOnce() -> Distance,
    ) -> Distance {
        if let Some(stop) = stops.at[spot] {
            return self.0[set][usize::from(stop)];
        }
        let by =
            |next: usize| stops.distances[next][spot].saturating_add(self.0[set ^ 1 << next][next]);
        members(set as u64).map(by).fold(ending(), Distance::min)
    }
}

pub(super) struct Bound {
    stops: Stops,
    /// For each byte of a set of gems and each value of it, the stops among those gems.
    stops_of_byte: Vec<[u32; 256]>,
    to_goal: Vec<Distance>,
    is_one_enough: bool,
    /// For a lone player.
    alone: Tours,
    /// For one of two players, where the other may begin at any gem.
    shared: Option<Tours>,
    /// For both of two players, over fewer gems and the landmarks.
    pair: Option<PairTours>,
}

impl Bound {
    /// The board has at most 64 gems and landmarks. In a set of them the landmarks come last.
    pub fn new(
        board: &Board,
        landmarks: &[Landmark],
        most_stops: usize,
        memory_bytes: usize,
        meter: &mut Meter,
    ) -> Self {
        let is_one_enough = board.puzzle.level.rules.win == Win::GemsAndOne;
        let is_pair = board.player_count() == 2 && !is_one_enough;
        // Two players have two such tables, and their search needs more of the memory.
        let table_bytes = memory_bytes / if is_pair { 6 } else { 1 };
        let fitting = (table_bytes / size_of::<Row>()).max(1).ilog2() as usize;
        let count = board.gems.len().min(most_stops).min(fitting);
        let distances = Distances::new(board);
        let to_goal = distances.to_goals(meter);

        // Each stop is the gem that is farthest from the stops so far, the goals and the players.
        let mut stops = Stops {
            distances: Vec::new(),
            between: Vec::new(),
            to_goal: [0; MOST_STOPS],
            at: vec![None; board.squares.len()],
        };
        let to_players = distances.to(
            board.start.players.iter().map(|&cell| board.spot(cell)),
            meter,
        );
        let mut gaps: Vec<Distance> = board
            .gems
            .iter()
            .map(|&spot| to_goal[spot].min(to_players[spot]))
            .collect();
        let mut stops_of_byte = vec![[0; 256]; board.gems.len().div_ceil(8)];
        let mut chosen = Vec::new();
        for stop in 0..count {
            let gem = (0..gaps.len()).max_by_key(|&gem| gaps[gem]).unwrap_or(0);
            let spot = board.gems[gem];
            let table = distances.to([spot], meter);
            for (gap, &other) in gaps.iter_mut().zip(&board.gems) {
                *gap = table[other].min(*gap);
            }
            gaps[gem] = -1;
            for (byte, set) in stops_of_byte[gem / 8].iter_mut().enumerate() {
                *set |= (byte as u32 >> (gem % 8) & 1) << stop;
            }
            stops.distances.push(table);
            stops.to_goal[stop] = to_goal[spot];
            stops.at[spot] = Some(stop as u8);
            chosen.push(gem);
        }
        let from_stops = |table: &Vec<Distance>| {
            std::array::from_fn(|stop| chosen.get(stop).map_or(FAR, |&gem| table[board.gems[gem]]))
        };
        stops.between = stops.distances.iter().map(from_stops).collect();

        let has_tours = board.player_count() == 1 || is_pair;
        let to_the_end = |set| {
            if set == 0 {
                stops.to_goal
            } else {
                [FAR; MOST_STOPS]
            }
        };
        let alone = Tours::new(&stops, if has_tours { count } else { 0 }, to_the_end, meter);
        let shared = is_pair.then(|| {
            let ending = |set: usize| {
                let tours = members(set as u64).map(|first| alone.0[set ^ 1 << first][first]);
                let other = tours.min().unwrap_or(0);
                stops.to_goal.map(|to_goal| to_goal.saturating_add(other))
            };
            Tours::new(&stops, count, ending, meter)
        });
        let pair = is_pair.then(|| {
            // A round with few stops is meant to be quick, so this table is kept as small.
            let bytes = (memory_bytes / 3).min((4 * size_of::<Row>()) << most_stops);
            PairTours::new(board, landmarks, &chosen, bytes, meter)
        });
        Self {
            stops,
            stops_of_byte,
            to_goal,
            is_one_enough,
            alone,
            shared,
            pair,
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let tables = [&self.alone].into_iter().chain(&self.shared);
        let rows: usize = tables.map(|tours| tours.0.len()).sum();
        rows * size_of::<Row>() + self.pair.as_ref().map_or(0, PairTours::memory_bytes)
    }

    #[inline]
    pub fn moves_left(&self, players: &[Spot], gems: u64) -> u32 {
        let bytes = self.stops_of_byte.iter().zip(gems.to_le_bytes());
        let set = bytes.fold(0, |set, (stops, byte)| set | stops[usize::from(byte)]) as usize;
        let least = match *players {
            [spot] => self.alone_from(spot, set),
            [first, second] if !self.is_one_enough => {
                let pair = self.pair.as_ref();
                let least = pair.map_or(0, |pair| pair.moves_left([first, second], gems));
                least.max(self.for_two([first, second], set))
            }
            _ => self.for_many(players, set),
        };
        least as u32
    }

    #[inline]
    fn alone_from(&self, spot: Spot, set: usize) -> Distance {
        let ending = || if set == 0 { self.to_goal[spot] } else { FAR };
        self.alone.from(&self.stops, spot, set, ending)
    }

    fn for_two(&self, spots: [Spot; 2], set: usize) -> Distance {
        let mut least = 0;
        if let Some(shared) = &self.shared {
            for (mover, other) in [(spots[0], spots[1]), (spots[1], spots[0])] {
                let ending = || self.to_goal[mover].saturating_add(self.alone_from(other, set));
                least = least.max(shared.from(&self.stops, mover, set, ending));
            }
        }
        least
    }

    /// Someone has to reach each gem, and the goals have to be reached.
    fn for_many(&self, players: &[Spot], set: usize) -> Distance {
        let nearest =
            |table: &[Distance]| players.iter().map(|&spot| table[spot]).min().unwrap_or(0);
        let to_goals = if self.is_one_enough {
            nearest(&self.to_goal)
        } else {
            let each = players.iter().map(|&spot| self.to_goal[spot]);
            each.fold(0, Distance::saturating_add)
        };
        let to_gems = members(set as u64).map(|stop| nearest(&self.stops.distances[stop]));
        to_gems.fold(to_goals, Distance::max)
    }
}

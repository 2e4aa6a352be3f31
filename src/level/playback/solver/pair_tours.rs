//! A lower bound for two players: the fewest moves in which they can share out some stops and end
//! on different goals, if no stop is visited before the landmarks that it lies behind. That order
//! rules out most sets of stops, so the more a level is locked up, the more stops fit in the table.
//!
//! The bound passes through optional gates for free and does not know who carries a key, which is
//! why some levels for two get no proof.

use foldhash::{HashMap, HashSet};

use super::board::{Board, Spot, members};
use super::effort::Meter;
use super::landmarks::Landmark;
use super::outlook::{Distance, Distances, FAR};
use crate::level::model::tiles::GOAL;

const MOST_STOPS: usize = 30;
/// The two places to end at are numbered after the stops, and are in every set.
const ENDS: u32 = 0b11 << MOST_STOPS;

/// A distance for each stop and each end.
type Row = [Distance; MOST_STOPS + 2];
const NO_WAY: Row = [FAR; MOST_STOPS + 2];

pub(super) struct PairTours {
    /// For each stop, its bit in a set of gems.
    bits: Vec<usize>,
    /// For each spot, how far the stops and ends are from it.
    distances: Vec<Row>,
    /// For each set that can be left, where its rows begin.
    first_rows: HashMap<u32, u32>,
    /// A row for each member of a set, which one player is about to visit. It has the moves that
    /// are left, by the member that the other is about to visit.
    rows: Vec<Row>,
}

fn members_of(set: u32) -> impl Iterator<Item = usize> {
    members(set.into())
}

/// The stops of a set that wait for no other. `before` has, for each stop, those that it waits for.
fn open_stops(set: u32, before: &[u32]) -> impl Iterator<Item = usize> {
    members_of(set & !ENDS).filter(move |&stop| before[stop] & set == 0)
}

/// The sets that can be left of the first `count` stops, smallest first. `None` if they would take
/// more than `most_rows`.
fn sets_left(
    count: usize,
    before: &[u32],
    most_rows: usize,
    meter: &mut Meter,
) -> Option<Vec<u32>> {
    let mut sets = vec![((1 << count) - 1) | ENDS];
    let mut seen = HashSet::default();
    let (mut next, mut rows) = (0, 0);
    while let Some(&set) = sets.get(next) {
        next += 1;
        rows += set.count_ones() as usize;
        meter.add(count / 2);
        if rows > most_rows {
            return None;
        }
        let smaller = open_stops(set, before).map(|stop| set ^ 1 << stop);
        sets.extend(smaller.filter(|&set| seen.insert(set)));
    }
    sets.reverse();
    Some(sets)
}

impl PairTours {
    /// In a set of gems, the landmarks follow the board's gems. `gems` are the indices of those
    /// that may become stops, the most telling first.
    pub fn new(
        board: &Board,
        landmarks: &[Landmark],
        gems: &[usize],
        memory_bytes: usize,
        meter: &mut Meter,
    ) -> Self {
        let of_landmarks =
            (landmarks.iter().zip(board.gems.len()..)).map(|(landmark, bit)| (landmark.spot, bit));
        let of_gems = gems.iter().map(|&gem| (board.gems[gem], gem));
        let (spots, mut bits): (Vec<Spot>, Vec<usize>) =
            of_landmarks.chain(of_gems).take(MOST_STOPS).unzip();
        let waits_for = |&spot: &Spot| {
            let all = landmarks.iter().take(MOST_STOPS).enumerate();
            all.filter(|(_, landmark)| landmark.spot != spot && landmark.is_behind[spot])
                .fold(0, |set, (stop, _)| set | 1 << stop)
        };
        let before: Vec<u32> = spots.iter().map(waits_for).collect();

        let most_rows = memory_bytes / size_of::<Row>();
        let (mut count, mut sets) = (0, vec![ENDS]);
        while count < spots.len()
            && let Some(more) = sets_left(count + 1, &before, most_rows, meter)
        {
            (count, sets) = (count + 1, more);
        }
        bits.truncate(count);

        let mut tours = Self {
            bits,
            distances: distances_to(board, &spots[..count], meter),
            first_rows: HashMap::default(),
            rows: Vec::with_capacity(sets.iter().map(|set| set.count_ones() as usize).sum()),
        };
        for set in sets {
            // A set that is missing bounds nothing.
            if meter.is_spent() {
                break;
            }
            tours.add_rows(set, &spots, &before);
            meter.add((set.count_ones() as usize).pow(2));
        }
        tours
    }

    /// The smaller sets have their rows already.
    fn add_rows(&mut self, set: u32, spots: &[Spot], before: &[u32]) {
        let mut table = [NO_WAY; MOST_STOPS + 2];
        if set == ENDS {
            table[MOST_STOPS][MOST_STOPS + 1] = 0;
            table[MOST_STOPS + 1][MOST_STOPS] = 0;
        }
        for stop in open_stops(set, before) {
            let rest = set ^ 1 << stop;
            let row = self.row_from(spots[stop], rest, self.first_rows[&rest]);
            for other in members_of(rest) {
                let least = row[other].min(table[stop][other]);
                (table[stop][other], table[other][stop]) = (least, least);
            }
        }
        self.first_rows.insert(set, self.rows.len() as u32);
        self.rows.extend(members_of(set).map(|stop| table[stop]));
    }

    /// The moves that are left with one player on `spot`, by what the other is about to visit.
    #[inline]
    fn row_from(&self, spot: Spot, set: u32, first_row: u32) -> Row {
        let mut best = NO_WAY;
        for (next, row) in members_of(set).zip(&self.rows[first_row as usize..]) {
            let first = self.distances[spot][next];
            for (best, rest) in best.iter_mut().zip(row) {
                *best = (*best).min(first.saturating_add(*rest));
            }
        }
        best
    }

    #[inline]
    pub fn moves_left(&self, [first, second]: [Spot; 2], gems: u64) -> Distance {
        let stops = self.bits.iter().enumerate();
        let set = stops.fold(ENDS, |set, (stop, bit)| {
            set | ((gems >> bit) as u32 & 1) << stop
        });
        let Some(&first_row) = self.first_rows.get(&set) else {
            return 0;
        };
        let row = self.row_from(first, set, first_row);
        let ways = row.iter().zip(&self.distances[second]);
        ways.fold(FAR, |least, (rest, way)| {
            least.min(way.saturating_add(*rest))
        })
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.rows[..])
            + size_of_val(&self.distances[..])
            + 10 * self.first_rows.capacity()
    }
}

/// With just two goals each is one end. Otherwise both ends are whichever goal is nearest.
fn distances_to(board: &Board, stops: &[Spot], meter: &mut Meter) -> Vec<Row> {
    let may_be_goal = |&spot: &Spot| board.squares[spot].may_be.has(GOAL);
    let goals: Vec<Spot> = board.spots().filter(may_be_goal).collect();
    let ends = match goals.len() {
        2 if !board.starts_overlapping => [&goals[..1], &goals[1..]],
        _ => [&goals[..]; 2],
    };
    let distances = Distances::new(board);
    let mut rows = vec![NO_WAY; board.squares.len()];
    for (stop, targets) in (stops.chunks(1).enumerate()).chain((MOST_STOPS..).zip(ends)) {
        let table = distances.to(targets.iter().copied(), meter);
        for (row, distance) in rows.iter_mut().zip(table) {
            row[stop] = distance;
        }
    }
    rows
}

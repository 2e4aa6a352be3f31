//! What the players could reach if all went their way: no aperture wears out, no key is used up,
//! and a cell that an action can change takes whichever tile suits. What is out of reach even so is
//! out of reach for good, and the way to the rest shows which keys and buttons are likely to help.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::board::{ALL_SIDES, Board, Gems, Spot};
use super::effort::Meter;
use crate::level::model::rules::{Keys, Troughs, Win};
use crate::level::model::sides::{CONVEYORS, Direction, Sides, TROUGHS};
use crate::level::model::tiles::{DOORS, GEM, GOAL, KEYS};
use crate::level::playback::State;

/// In moves.
pub(super) type Distance = i16;
/// No way, or one too long to count.
pub(super) const FAR: Distance = Distance::MAX;

/// In which directions of travel a cell can be entered and left.
#[derive(Clone, Copy, Default)]
struct Ways {
    entering: Sides,
    leaving: Sides,
    /// Leaving may be a forced step, which is no move.
    forced: Sides,
}

fn opposites(sides: Sides) -> Sides {
    (sides << 2 | sides >> 2) & ALL_SIDES
}

impl Ways {
    fn of_tile(board: &Board, spot: Spot, id: i32) -> Self {
        let square = &board.squares[spot];
        let mut ways = Self {
            entering: ALL_SIDES,
            leaving: ALL_SIDES,
            forced: 0,
        };
        if board.is_barred(id, square.wire.is_some()) {
            ways.entering = 0;
        } else if let Some(open) = TROUGHS.sides_of(id) {
            let slides = board.puzzle.level.rules.troughs == Troughs::Slide;
            ways.entering = opposites(open);
            ways.leaving = open;
            ways.forced = if slides { open } else { 0 };
        } else if let Some(along) = CONVEYORS.sides_of(id) {
            ways.forced = along;
            if square.halting_sides & along == 0 {
                ways.leaving = along;
            }
            // Whoever steps on against the belt is put back on the cell that they have just freed.
            if square.walled_sides & along == 0
                && square.wire.is_none()
                && !board.starts_overlapping
            {
                ways.entering &= !opposites(along);
            }
        }
        ways
    }

    fn at_best(board: &Board, spot: Spot) -> Self {
        let each = board.squares[spot]
            .may_be
            .ids()
            .map(|id| Self::of_tile(board, spot, id));
        each.fold(Self::default(), |all, ways| Self {
            entering: all.entering | ways.entering,
            leaving: all.leaving | ways.leaving,
            forced: all.forced | ways.forced,
        })
    }
}

/// Lower bounds on the moves between cells, whatever state the level is in.
pub(super) struct Distances<'a> {
    board: &'a Board,
    ways: Vec<Ways>,
    /// For each spot, the patches that are jumped to and hold it.
    landings: Vec<Vec<u32>>,
    /// For each patch, the spots that jump to it.
    take_offs: Vec<Vec<Spot>>,
}

impl<'a> Distances<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut take_offs = vec![Vec::new(); board.patches.len()];
        for (spot, square) in board.squares.iter().enumerate() {
            for &patch in &square.jumps {
                take_offs[patch as usize].push(spot);
            }
        }
        let mut landings = vec![Vec::new(); board.squares.len()];
        for (patch, spots) in board.patches.iter().enumerate() {
            for &spot in spots.iter().filter(|_| !take_offs[patch].is_empty()) {
                landings[spot].push(patch as u32);
            }
        }
        let spots = 0..board.squares.len();
        Self {
            board,
            ways: spots.map(|spot| Ways::at_best(board, spot)).collect(),
            landings,
            take_offs,
        }
    }

    pub fn to_goals(&self, meter: &mut Meter) -> Vec<Distance> {
        let is_goal = |&spot: &Spot| self.board.squares[spot].may_be.has(GOAL);
        self.to(self.board.spots().filter(is_goal), meter)
    }

    /// For each spot, how far the nearest target is. Only with no way at all is that [`FAR`].
    pub fn to(&self, targets: impl IntoIterator<Item = Spot>, meter: &mut Meter) -> Vec<Distance> {
        let mut distances = vec![FAR; self.ways.len()];
        let mut is_jumped_to = vec![false; self.take_offs.len()];
        let mut waiting: VecDeque<_> = targets.into_iter().map(|spot| (spot, 0)).collect();
        while let Some((to, distance)) = waiting.pop_front() {
            if distances[to] != FAR {
                continue;
            }
            distances[to] = distance;
            if self.ways[to].entering == 0 {
                continue;
            }
            for &patch in &self.landings[to] {
                if !std::mem::replace(&mut is_jumped_to[patch as usize], true) {
                    for &from in &self.take_offs[patch as usize] {
                        waiting.push_front((from, distance));
                    }
                }
            }
            for (back, from) in Direction::ALL.into_iter().zip(self.board.around(to)) {
                let side = back.opposite().side();
                let ways = self.ways[from];
                if distances[from] != FAR || ways.leaving & self.ways[to].entering & side == 0 {
                    continue;
                }
                if ways.forced & side == 0 {
                    waiting.push_back((from, (distance + 1).min(FAR - 1)));
                } else {
                    waiting.push_front((from, distance));
                }
            }
        }
        meter.add(3 * distances.len());
        distances
    }
}

/// What one look has found out about a square.
#[derive(Clone, Copy, Default)]
struct Seen {
    is_reached: bool,
    /// An action that changes it can be set off.
    is_woken: bool,
    is_helpful: bool,
    from: Option<u32>,
    /// The button or key without which it could not have been entered or left.
    opener: Option<u32>,
    /// From where a jump has failed to land on it so far.
    jumped_from: Option<u32>,
}

pub(super) struct Outlook<'a> {
    board: &'a Board,
    /// A spot that nobody is to come to.
    pub avoided: Option<Spot>,
    best_ways: Vec<Ways>,
    /// For each square, as its tile is now or, once it is woken, at best.
    ways: Vec<Ways>,
    /// The tiles that `first_ways` and `is_event` are for.
    tiles: Vec<u8>,
    first_ways: Vec<Ways>,
    /// Passing the square changes something.
    is_event: Vec<bool>,
    seen: Vec<Seen>,
    /// Those that are reached with the fewest events, and those that take one more.
    frontier: [VecDeque<Spot>; 2],
    is_patch_used: Vec<bool>,
    /// For each colour, where a key of it is to be had. A held key is at its player.
    keys: [Option<Spot>; 3],
    /// The keys that lie within reach of a player whose hand is full, until a door empties it.
    keys_in_sight: Vec<(usize, Spot)>,
    has_free_hand: bool,
    /// For each colour, the doors that wait for a key, each with the spot before it.
    doors: [Vec<(Spot, Spot)>; 3],
    /// For each group, its locked switches that were reached, or `None` once one has been pressed.
    groups: HashMap<i32, Result<Spot, Vec<Spot>>>,
    goals: Vec<Spot>,
    /// The spots that may hold a gem which is not among the board's.
    wired_gems: Vec<Spot>,
}

impl<'a> Outlook<'a> {
    pub fn new(board: &'a Board) -> Self {
        let count = board.squares.len();
        let needs_gems = board.puzzle.level.rules.win != Win::All;
        let may_be = |id| {
            board
                .spots()
                .filter(move |&spot| board.squares[spot].may_be.has(id))
        };
        Self {
            board,
            avoided: None,
            best_ways: (0..count).map(|spot| Ways::at_best(board, spot)).collect(),
            ways: Vec::new(),
            tiles: vec![u8::MAX; count],
            first_ways: vec![Ways::default(); count],
            is_event: vec![false; count],
            seen: vec![Seen::default(); count],
            frontier: Default::default(),
            is_patch_used: vec![false; board.patches.len()],
            keys: [None; 3],
            keys_in_sight: Vec::new(),
            has_free_hand: false,
            doors: Default::default(),
            groups: HashMap::default(),
            goals: may_be(GOAL).collect(),
            wired_gems: may_be(GEM).filter(|_| needs_gems).collect(),
        }
    }

    pub fn is_reached(&self, spot: Spot) -> bool {
        self.seen[spot].is_reached
    }

    /// Whether the hopeful way to win leads over this spot.
    pub fn is_helpful(&self, spot: Spot) -> bool {
        self.seen[spot].is_helpful
    }

    /// How many keys, doors, buttons and apertures lie on the hopeful way to win. `None` if there
    /// is certainly no way. `tiles` are those of `state`.
    pub fn look(
        &mut self,
        state: &State,
        tiles: &[u8],
        gems: &Gems,
        meter: &mut Meter,
    ) -> Option<usize> {
        let board = self.board;
        meter.add(2 * tiles.len());
        self.begin(state, tiles);
        loop {
            while let Some(spot) = self.frontier[0].pop_front() {
                self.go_on_from(spot, state);
            }
            self.frontier.swap(0, 1);
            if self.frontier[0].is_empty() {
                break;
            }
        }

        let has = |spot: Spot, id: i32| i32::from(tiles[spot]) == id;
        let is_left = |&spot: &Spot| gems.lies_on(&board.squares[spot]);
        let mut needed: Vec<Spot> = board.gems.iter().copied().filter(is_left).collect();
        for &spot in self.wired_gems.iter().filter(|&&spot| has(spot, GEM)) {
            let seen = self.seen[spot];
            let remover = seen.opener.filter(|_| seen.is_woken && !seen.is_reached);
            needed.push(remover.map_or(spot, |button| button as Spot));
        }
        let is_open = |&spot: &Spot| {
            self.seen[spot].is_reached && (has(spot, GOAL) || self.seen[spot].is_woken)
        };
        let goals: Vec<Spot> = self.goals.iter().copied().filter(is_open).collect();
        let goals_needed = match board.puzzle.level.rules.win {
            Win::GemsAndOne => 1,
            _ if board.starts_overlapping => 1,
            Win::GemsAndAll | Win::All => board.player_count(),
        };
        if goals.len() < goals_needed || !needed.iter().all(|&spot| self.is_reached(spot)) {
            return None;
        }
        if goals_needed > 1 {
            for &cell in &state.players {
                self.way_to_goal(board.spot(cell), &goals, meter)?;
            }
        }
        needed.extend(goals);
        Some(self.mark_helpful(needed))
    }

    fn begin(&mut self, state: &State, tiles: &[u8]) {
        let board = self.board;
        for (spot, (known, &tile)) in self.tiles.iter_mut().zip(tiles).enumerate() {
            if std::mem::replace(known, tile) != tile {
                let id = i32::from(tile);
                self.first_ways[spot] = Ways::of_tile(board, spot, id);
                self.is_event[spot] = board.wears(id)
                    || id == GEM
                    || KEYS.contains(&id)
                    || DOORS.contains(&id)
                    || board.squares[spot].wire.is_some();
            }
        }
        self.ways.clone_from(&self.first_ways);
        self.seen.fill(Seen::default());
        self.is_patch_used.fill(false);
        self.keys = [None; 3];
        self.keys_in_sight.clear();
        self.doors.iter_mut().for_each(Vec::clear);
        self.groups.clear();
        self.has_free_hand = board.puzzle.level.rules.keys == Keys::Many;
        for (player, &cell) in state.players.iter().enumerate() {
            let spot = board.spot(cell);
            let held = board.puzzle.keys(state, player);
            self.has_free_hand |= held == [0; 3];
            for colour in (0..3).filter(|&colour| held[colour] > 0) {
                self.keys[colour] = Some(spot);
            }
            self.seen[spot].is_reached = true;
            self.frontier[0].push_back(spot);
        }
    }

    #[inline]
    fn go_on_from(&mut self, spot: Spot, state: &State) {
        let board = self.board;
        let square = &board.squares[spot];
        if self.is_event[spot] || self.seen[spot].is_woken {
            self.set_off(spot, state);
        }
        for &patch in &square.jumps {
            if !std::mem::replace(&mut self.is_patch_used[patch as usize], true) {
                for &to in &board.patches[patch as usize] {
                    self.seen[to].jumped_from = Some(spot as u32);
                    if self.ways[to].entering != 0 {
                        self.enter(spot, to);
                    }
                }
            }
        }
        let leaving = self.ways[spot].leaving;
        for (index, to) in board.around(spot).into_iter().enumerate() {
            if leaving & self.ways[to].entering & 1 << index != 0 {
                self.enter(spot, to);
            }
        }
    }

    #[inline]
    fn enter(&mut self, from: Spot, to: Spot) {
        if self.seen[to].is_reached || self.avoided == Some(to) {
            return;
        }
        let id = i32::from(self.tiles[to]);
        if DOORS.contains(&id) && !self.seen[to].is_woken {
            let colour = (id - DOORS.start()) as usize;
            let Some(key) = self.keys[colour] else {
                return self.doors[colour].push((from, to));
            };
            self.seen[to].opener = Some(key as u32);
        }
        self.seen[to].is_reached = true;
        self.seen[to].from = Some(from as u32);
        self.frontier[usize::from(self.is_event[to])].push_back(to);
    }

    /// Takes a key, uses one or presses a button, as the square allows.
    fn set_off(&mut self, spot: Spot, state: &State) {
        let board = self.board;
        let may_be = board.squares[spot].may_be;
        let (tile, is_woken) = (i32::from(self.tiles[spot]), self.seen[spot].is_woken);
        let has = |id: i32| id == tile || is_woken && may_be.has(id);
        self.has_free_hand |= DOORS.into_iter().any(has);
        let keys = KEYS.enumerate().filter(|&(_, id)| has(id));
        self.keys_in_sight
            .extend(keys.map(|(colour, _)| (colour, spot)));
        if self.has_free_hand {
            while let Some((colour, key)) = self.keys_in_sight.pop() {
                self.keys[colour].get_or_insert(key);
                for (from, door) in std::mem::take(&mut self.doors[colour]) {
                    self.enter(from, door);
                }
            }
        }

        let Some(wire) = board.wire_at(spot) else {
            return;
        };
        let Some(switch) = wire.switch else {
            return self.fire(spot);
        };
        let group = self.groups.entry(switch.number).or_insert(Err(Vec::new()));
        match group {
            Ok(_) => self.fire(spot),
            Err(locked) if !board.is_armed(state, spot, wire) => locked.push(spot),
            Err(locked) => {
                let freed = std::mem::take(locked);
                *group = Ok(spot);
                self.fire(spot);
                for other in freed {
                    self.seen[other].opener.get_or_insert(spot as u32);
                    self.fire(other);
                }
            }
        }
    }

    fn fire(&mut self, button: Spot) {
        let board = self.board;
        for &patch in board.wire_at(button).iter().flat_map(|wire| &wire.changes) {
            if std::mem::replace(&mut self.is_patch_used[patch as usize], true) {
                continue;
            }
            for &spot in &board.patches[patch as usize] {
                self.wake(spot, button);
            }
        }
    }

    fn wake(&mut self, spot: Spot, button: Spot) {
        if std::mem::replace(&mut self.seen[spot].is_woken, true) {
            return;
        }
        self.ways[spot] = self.best_ways[spot];
        // A cell that was reached as it is needs the button only if it leads somewhere new.
        if !self.seen[spot].is_reached || self.ways[spot].leaving != self.first_ways[spot].leaving {
            self.seen[spot].opener = Some(button as u32);
        }
        for near in self.board.around(spot).into_iter().chain([spot]) {
            if self.seen[near].is_reached {
                self.frontier[1].push_back(near);
            }
        }
        if let Some(from) = self.seen[spot]
            .jumped_from
            .filter(|_| self.ways[spot].entering != 0)
        {
            self.enter(from as Spot, spot);
        }
    }

    /// `None` if this one player can reach none of the goals.
    fn way_to_goal(&self, start: Spot, goals: &[Spot], meter: &mut Meter) -> Option<()> {
        let board = self.board;
        let mut is_seen = vec![false; self.seen.len()];
        let mut is_jumped_to = vec![false; board.patches.len()];
        let mut waiting = vec![start];
        while let Some(spot) = waiting.pop() {
            if !self.seen[spot].is_reached || std::mem::replace(&mut is_seen[spot], true) {
                continue;
            }
            if goals.binary_search(&spot).is_ok() {
                return Some(());
            }
            meter.add(2);
            for &patch in &board.squares[spot].jumps {
                if !std::mem::replace(&mut is_jumped_to[patch as usize], true) {
                    waiting.extend(&board.patches[patch as usize]);
                }
            }
            for (index, to) in board.around(spot).into_iter().enumerate() {
                if !is_seen[to]
                    && self.ways[spot].leaving & self.ways[to].entering & 1 << index != 0
                {
                    waiting.push(to);
                }
            }
        }
        None
    }

    /// Goes back from what is needed to the players, and counts the events on the way.
    fn mark_helpful(&mut self, mut needed: Vec<Spot>) -> usize {
        let mut events = 0;
        while let Some(spot) = needed.pop() {
            let seen = &mut self.seen[spot];
            if !std::mem::replace(&mut seen.is_helpful, true) {
                events += usize::from(self.is_event[spot] && seen.from.is_some());
                needed.extend(
                    seen.from
                        .into_iter()
                        .chain(seen.opener)
                        .map(|spot| spot as Spot),
                );
            }
        }
        events
    }
}

//! Where one player can walk while nothing else changes, and the moves that lead out of that.
//!
//! A step from plain floor to plain floor is made here. Every other one is played by the rules.

use super::board::{Board, Spot, meaning_of};
use super::effort::Meter;
use crate::level::model::sides::{CONVEYORS, Direction, TROUGHS};
use crate::level::model::tiles::{DEATH, DOORS, FLOATING, GEM, GOAL, KEYS};
use crate::level::playback::moves::{Bodies, Trace, Trial};
use crate::level::playback::{Fact, Move, Outcome, State};

/// The work of a move that is played by the rules, and of each cell that it passes.
pub(super) const WORK_OF_A_MOVE: usize = 6;

/// Which moves count as walking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    /// Those that change nothing. For a lone player this loses no solution.
    Alone,
    /// Those that would be the same whatever the other players did first.
    Together,
    /// Like `Together`, but through the other players as well as against them.
    Ghostly,
    /// None.
    Stepwise,
    /// Like `Alone`, and over apertures. Such a walk has to be checked by playing it.
    Wearing,
    /// Like `Wearing`, and over buttons.
    Heedless,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Footing {
    Barred,
    Plain,
    /// Plain for now, but an action can change it.
    Unsettled,
    Aperture,
    Button,
    /// A conveyor or a trough that always does the same.
    Ride,
    Other,
}

impl Gait {
    /// The footings that it takes for plain floor, a bit each.
    fn plain_footings(self) -> u8 {
        let bit = |footing: Footing| 1 << footing as u8;
        match self {
            Self::Stepwise => 0,
            Self::Together | Self::Ghostly => bit(Footing::Plain),
            Self::Alone => bit(Footing::Plain) | bit(Footing::Unsettled),
            Self::Wearing => Self::Alone.plain_footings() | bit(Footing::Aperture),
            Self::Heedless => Self::Wearing.plain_footings() | bit(Footing::Button),
        }
    }
}

/// A move that ends a walk.
pub(super) struct Exit<'a> {
    pub from: Spot,
    pub step: &'a Move,
    pub state: &'a State,
    pub trace: &'a Trace,
    /// The moves up to and including it.
    pub length: u32,
    /// See [`Visit::gems_passed`].
    pub gems_passed: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    /// The visit is of the latest walk if this is its number.
    walk: u32,
    pub length: u32,
    from: u32,
    /// An index into the rides, if the last move was one.
    ride: Option<u32>,
    /// Of the first 64 gems, those that lie before this cell on any shortest way to it.
    pub gems_passed: u64,
}

/// A move that was played by the rules and counts as walking.
struct Ride {
    from: Spot,
    to: Spot,
    step: Move,
}

pub(super) struct Walker<'a> {
    pub board: &'a Board,
    /// The tile of each square in the state that was last looked at.
    pub tiles: Vec<u8>,
    footings: Vec<Footing>,
    /// The squares whose tiles differ from the level's.
    changed: Vec<Spot>,
    /// For each square, the bit of its gem if that is among the first 64.
    pub gem_bits: Vec<u64>,
    visits: Vec<Visit>,
    walk: u32,
    player: usize,
    plain_footings: u8,
    /// The spots of the latest walk, nearest first.
    pub reached: Vec<Spot>,
    rides: Vec<Ride>,
    /// For each square, the latest walk in which the start could be reached from it.
    leads_back: Vec<u32>,
    trial: Trial,
    /// Some move could not be followed to its end.
    pub is_cut_short: bool,
}

fn footing(board: &Board, spot: Spot, id: i32) -> Footing {
    let wire = board.wire_at(spot);
    if board.is_barred(id, wire.is_some()) {
        return Footing::Barred;
    }
    let is_ride = CONVEYORS.sides_of(id).or(TROUGHS.sides_of(id)).is_some();
    let is_item = id == GEM || KEYS.contains(&id) || DOORS.contains(&id);
    match wire {
        _ if is_item || board.puzzle.is_void(id) => Footing::Other,
        Some(wire) if wire.has_teleport || is_ride => Footing::Other,
        Some(_) => Footing::Button,
        None if board.wears(id) => Footing::Aperture,
        None => match (is_ride, board.is_unsettled(spot)) {
            (true, true) => Footing::Other,
            (true, false) => Footing::Ride,
            (false, true) => Footing::Unsettled,
            (false, false) => Footing::Plain,
        },
    }
}

impl<'a> Walker<'a> {
    pub fn new(board: &'a Board) -> Self {
        let squares = || board.squares.iter();
        let gem_bit = |gem: u32| 1_u64.checked_shl(gem);
        Self {
            board,
            tiles: squares().map(|square| square.tile as u8).collect(),
            footings: (squares().enumerate())
                .map(|(spot, square)| footing(board, spot, square.tile))
                .collect(),
            changed: Vec::new(),
            gem_bits: squares()
                .map(|square| square.gem.and_then(gem_bit).unwrap_or(0))
                .collect(),
            visits: vec![Visit::default(); board.squares.len()],
            walk: 0,
            player: 0,
            plain_footings: 0,
            reached: Vec::new(),
            rides: Vec::new(),
            leads_back: vec![0; board.squares.len()],
            trial: Trial::default(),
            is_cut_short: false,
        }
    }

    /// Takes up the tiles of a state. Walks are made on those of the state last looked at.
    pub fn look_at(&mut self, state: &State, meter: &mut Meter) {
        let board = self.board;
        let restored = std::mem::take(&mut self.changed);
        let now = state
            .changed(Fact::Tile)
            .filter(|&(cell, _)| board.has(cell));
        let now = now.map(|(cell, id)| (board.spot(cell), meaning_of(id)));
        let restored = restored
            .into_iter()
            .map(|spot| (spot, board.squares[spot].tile));
        for (spot, id) in restored.chain(now) {
            self.tiles[spot] = id as u8;
            self.footings[spot] = footing(board, spot, id);
            self.changed
                .extend((id != board.squares[spot].tile).then_some(spot));
        }
        meter.add(4 * state.changes.len());
    }

    pub fn is_goal(&self, spot: Spot) -> bool {
        i32::from(self.tiles[spot]) == GOAL
    }

    /// `None` for a spot that the latest walk did not reach.
    #[inline]
    pub fn visit(&self, spot: Spot) -> Option<&Visit> {
        Some(&self.visits[spot]).filter(|visit| visit.walk == self.walk)
    }

    #[inline]
    fn is_plain(&self, spot: Spot) -> bool {
        self.plain_footings >> self.footings[spot] as u8 & 1 == 1
    }

    /// Goes everywhere that the player can walk to, nearest first, until `is_enough` holds for a
    /// spot. Returns that spot.
    pub fn walk(
        &mut self,
        state: &State,
        (player, gait): (usize, Gait),
        meter: &mut Meter,
        mut is_enough: impl FnMut(Spot) -> bool,
        mut on_exit: impl FnMut(Exit),
    ) -> Option<Spot> {
        let board = self.board;
        let others = || {
            let all = state.players.iter().enumerate();
            all.filter(move |&(index, _)| index != player)
                .map(|(_, &cell)| board.spot(cell))
        };
        let is_doomed = |spot: Spot| {
            let id = i32::from(self.tiles[spot]);
            id == DEATH || board.puzzle.is_void(id)
        };
        // A player who starts on void makes every move of the others lose, unless it saves them.
        let gait = if others().any(is_doomed) {
            Gait::Stepwise
        } else {
            gait
        };
        let occupied: Vec<_> = others()
            .filter(|_| gait != Gait::Ghostly)
            .map(|spot| (spot, self.footings[spot]))
            .collect();
        for &(spot, _) in &occupied {
            self.footings[spot] = Footing::Barred;
        }
        self.walk += 1;
        self.player = player;
        self.plain_footings = gait.plain_footings();
        self.rides.clear();
        self.reached.clear();
        let start = board.spot(state.players[player]);
        self.reached.push(start);
        self.visits[start] = Visit {
            walk: self.walk,
            ..Visit::default()
        };

        // Coming back to the start can collect a gem or win, which standing there does not.
        let is_return_a_move = self.is_goal(start) || board.squares[start].gem.is_some();
        let mut standing = state.clone();
        let mut next = 0;
        let mut found = None;
        while let Some(&from) = self.reached.get(next) {
            if is_enough(from) {
                found = Some(from);
                break;
            }
            next += 1;
            let is_from_plain = self.is_plain(from);
            for (direction, to) in Direction::ALL.into_iter().zip(board.around(from)) {
                if is_from_plain && self.is_plain(to) && !(to == start && is_return_a_move) {
                    self.arrive(from, to, None);
                } else if self.footings[to] != Footing::Barred && !meter.is_spent() {
                    standing.players[player] = board.cell(from);
                    self.play(&standing, direction, gait, meter, &mut on_exit);
                }
            }
        }
        meter.add(2 * next);
        self.is_cut_short |= meter.is_spent();
        for (spot, footing) in occupied {
            self.footings[spot] = footing;
        }
        found
    }

    #[inline]
    fn gems_passed_leaving(&self, spot: Spot) -> u64 {
        let visit = &self.visits[spot];
        visit.gems_passed
            | if visit.length == 0 {
                0
            } else {
                self.gem_bits[spot]
            }
    }

    #[inline]
    fn arrive(&mut self, from: Spot, to: Spot, ride: Option<u32>) {
        let length = self.visits[from].length + 1;
        let known = self.visits[to];
        if known.walk != self.walk {
            self.visits[to] = Visit {
                walk: self.walk,
                length,
                from: from as u32,
                ride,
                gems_passed: self.gems_passed_leaving(from),
            };
            self.reached.push(to);
        } else if known.length == length {
            self.visits[to].gems_passed |= self.gems_passed_leaving(from);
        }
    }

    /// Plays a step by the rules, and takes each of its endings as a ride or an exit.
    fn play(
        &mut self,
        standing: &State,
        direction: Direction,
        gait: Gait,
        meter: &mut Meter,
        on_exit: &mut impl FnMut(Exit),
    ) {
        let (board, player) = (self.board, self.player);
        let from = board.spot(standing.players[player]);
        let mut trial = std::mem::take(&mut self.trial);
        let mut bodies = if gait == Gait::Ghostly {
            Bodies::Ghosts
        } else {
            Bodies::Solid
        };
        let mut is_second_try = false;
        loop {
            let mut meets_another = false;
            let step = (player, direction);
            trial.each_ending(
                &board.puzzle,
                standing,
                step,
                bodies,
                |step, outcome, state, trace| {
                    meter
                        .add(WORK_OF_A_MOVE * (1 + trace.cells.len()) + standing.changes.len() / 8);
                    meets_another |=
                        bodies == Bodies::Ghosts && self.may_meet_another(standing, trace);
                    self.is_cut_short |= matches!(outcome, Outcome::Endless | Outcome::Choose(_));
                    if !outcome.is_survived() {
                        return true;
                    }
                    if !is_second_try && self.is_walking(gait, standing, state, trace) {
                        let to = board.spot(state.players[player]);
                        self.arrive(from, to, Some(self.rides.len() as u32));
                        let step = step.clone();
                        self.rides.push(Ride { from, to, step });
                        let is_marked = self.is_goal(to) || board.squares[to].gem.is_some();
                        if to != self.reached[0] || !is_marked {
                            return true;
                        }
                    }
                    on_exit(Exit {
                        from,
                        step,
                        state,
                        trace,
                        length: self.visits[from].length + 1,
                        gems_passed: self.gems_passed_leaving(from),
                    });
                    true
                },
            );
            // Being halted by another player can help, so a ghost may also choose to be.
            if !meets_another {
                break;
            }
            (bodies, is_second_try) = (Bodies::Solid, true);
        }
        self.trial = trial;
    }

    fn may_meet_another(&self, standing: &State, trace: &Trace) -> bool {
        let mut others =
            (standing.players.iter().enumerate()).filter(|&(index, _)| index != self.player);
        others.any(|(_, cell)| {
            trace.cells.contains(cell) || i32::from(self.tiles[self.board.spot(*cell)]) == FLOATING
        })
    }

    fn is_walking(&self, gait: Gait, before: &State, after: &State, trace: &Trace) -> bool {
        let board = self.board;
        let spots = || trace.cells.iter().map(|&cell| board.spot(cell));
        let is_settled = |spot: Spot| matches!(self.footings[spot], Footing::Plain | Footing::Ride);
        let from = board.spot(before.players[self.player]);
        let is_allowed = match gait {
            Gait::Stepwise => false,
            Gait::Together => is_settled(from) && spots().all(is_settled),
            // Stepping off a button or a key is like stepping off floor. Stepping off void is not,
            // as it lets the other player move.
            Gait::Ghostly => {
                let is_firm = !board.squares[from].is_wired_to
                    && board.ride_sides(from) == 0
                    && !board.is_barred(self.tiles[from].into(), false);
                (is_settled(from) || is_firm) && spots().all(is_settled)
            }
            Gait::Alone | Gait::Wearing | Gait::Heedless => true,
        };
        let has_stayed =
            |index: usize| index == self.player || before.players[index] == after.players[index];
        is_allowed
            && before.changes == after.changes
            && (0..before.players.len()).all(has_stayed)
            && spots()
                .rev()
                .skip(1)
                .all(|spot| board.squares[spot].gem.is_none())
    }

    /// The moves of a shortest way to a spot that the latest walk reached.
    pub fn moves_to(&self, mut spot: Spot) -> Vec<Move> {
        let mut moves = Vec::new();
        while self.visits[spot].length > 0 {
            let Visit { from, ride, .. } = self.visits[spot];
            let [before, after] = [from as Spot, spot].map(|spot| self.board.cell(spot));
            moves.extend(match ride {
                Some(ride) => Some(self.rides[ride as usize].step.clone()),
                None => Direction::between(before, after).map(|direction| Move {
                    player: self.player,
                    direction,
                    picks: Vec::new(),
                }),
            });
            spot = from as Spot;
        }
        moves.reverse();
        moves
    }

    /// The spots of the latest walk from which the player can walk back to where it began.
    pub fn round_trips(&mut self, meter: &mut Meter) -> Vec<Spot> {
        let mut rides: Vec<(Spot, Spot)> =
            self.rides.iter().map(|ride| (ride.to, ride.from)).collect();
        rides.sort_unstable();
        let mut is_ride_end = vec![
            false;
            if rides.is_empty() {
                0
            } else {
                self.tiles.len()
            }
        ];
        for &(to, _) in &rides {
            is_ride_end[to] = true;
        }
        let mut spots = vec![self.reached[0]];
        self.leads_back[spots[0]] = self.walk;
        let mut next = 0;
        while let Some(&to) = spots.get(next) {
            next += 1;
            let is_plain = self.is_plain(to);
            let ridden = match is_ride_end.get(to) {
                Some(true) => &rides[rides.partition_point(|&(end, _)| end < to)..],
                _ => &[],
            };
            for &(_, from) in ridden.iter().take_while(|&&(end, _)| end == to) {
                if std::mem::replace(&mut self.leads_back[from], self.walk) != self.walk {
                    spots.push(from);
                }
            }
            for from in self.board.around(to) {
                let is_new = self.leads_back[from] != self.walk;
                if is_plain && is_new && self.is_plain(from) && self.visit(from).is_some() {
                    self.leads_back[from] = self.walk;
                    spots.push(from);
                }
            }
        }
        meter.add(spots.len() + rides.len());
        spots
    }

    /// Only after [`Self::round_trips`].
    pub fn leads_back(&self, spot: Spot) -> bool {
        self.leads_back[spot] == self.walk
    }
}

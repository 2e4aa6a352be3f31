//! Seeded levels that are solvable by construction. A map is laid out with no gems or goals, an
//! aimless explorer plays it, and the gems and goals are then put where the explorer has been. The
//! explorer knows nothing of how the solver works, and no level is left out for being hard to solve.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use serde_json::{Value, json};
use trowel::document::Model;
use trowel::level::model::sides::Direction;
use trowel::level::playback::session::Session;
use trowel::level::playback::{Move, Outcome};
use trowel::level::{Cell, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Rooms joined by passages, most with a door, a belt, apertures or a bridge in them.
    Rooms,
    /// One field with holes and walls, and everything scattered over it.
    Open,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub layout: Layout,
    pub size: [i32; 2],
    pub gems: usize,
    pub players: usize,
}

impl Recipe {
    /// From 20x14 to 40x30, with up to 60 gems and one or two players.
    pub fn random(random: &mut Rng) -> Self {
        Self {
            layout: if random.bool() {
                Layout::Rooms
            } else {
                Layout::Open
            },
            size: [random.i32(20..=40), random.i32(14..=30)],
            gems: random.usize(1..=60),
            players: random.usize(1..=2),
        }
    }
}

struct Draft<'a> {
    random: &'a mut Rng,
    map: Vec<Vec<i32>>,
    data: Vec<Vec<Value>>,
    players: Vec<Cell>,
    groups: i32,
}

fn range(kind: &str, cells: &[Cell]) -> Value {
    let (a, b) = (cells[0], cells[cells.len() - 1]);
    json!({"type": kind, "data": {"ax": a.x, "ay": a.y, "bx": b.x, "by": b.y}})
}

impl Draft<'_> {
    fn at(&self, cell: Cell) -> Option<i32> {
        self.map.get(cell.y as usize)?.get(cell.x as usize).copied()
    }

    fn set(&mut self, cell: Cell, id: i32) {
        if self.at(cell).is_some() {
            self.map[cell.y as usize][cell.x as usize] = id;
        }
    }

    fn set_all(&mut self, cells: &[Cell], id: i32) {
        for &cell in cells {
            self.set(cell, id);
        }
    }

    /// Puts a tile on one of these cells that is plain floor.
    fn put(&mut self, among: &[Cell], id: i32) -> Option<Cell> {
        let is_free = |cell: &Cell| self.at(*cell) == Some(1) && !self.players.contains(cell);
        let free: Vec<Cell> = among.iter().copied().filter(is_free).collect();
        let cell = self.random.choice(free)?;
        self.set(cell, id);
        Some(cell)
    }

    fn wire(&mut self, among: &[Cell], id: i32, action: &Value, group: Value) {
        if let Some(cell) = self.put(among, id) {
            self.data[cell.y as usize][cell.x as usize] =
                json!({"actions": [action], "group": group});
        }
    }

    /// A button, a switch that works once, or a pair of switches that free each other.
    fn control(&mut self, among: &[Cell], action: &Value) {
        self.groups += 1;
        match self.random.u8(..3) {
            0 => self.wire(among, 9, action, Value::Null),
            kind => {
                self.wire(among, 9, action, json!([self.groups, true]));
                if kind == 2 {
                    self.wire(among, 9, action, json!([self.groups, false]));
                }
            }
        }
    }

    fn belt(&mut self, cells: &[Cell], direction: Direction) {
        self.set_all(cells, 4 + direction as i32);
    }

    fn rooms(&mut self, [width, height]: [i32; 2], players: usize) {
        let [columns, rows] = [width / 6, height / 5];
        let corner = |room: Cell| Cell::new(room.x * width / columns, room.y * height / rows);
        let floor_of = |room: Cell| -> Vec<Cell> {
            let (first, end) = (corner(room), corner(room.offset(1, 1)).offset(-2, -2));
            (first.y..end.y)
                .flat_map(|y| (first.x..end.x).map(move |x| Cell::new(x, y)))
                .collect()
        };
        let first = Cell::new(self.random.i32(0..columns), self.random.i32(0..rows));
        let mut joined = vec![first];
        let mut behind = floor_of(first);
        self.set_all(&behind, 1);
        self.players = behind[..players].to_vec();
        let mut passages = HashSet::new();
        while joined.len() < (columns * rows) as usize {
            let from = joined[self.random.usize(..joined.len())];
            let direction = Direction::ALL[self.random.usize(..4)];
            let to = direction.step(from);
            let is_new = !joined.contains(&to);
            let is_inside = (0..columns).contains(&to.x) && (0..rows).contains(&to.y);
            // Now and then a passage closes a loop.
            if !is_inside
                || !is_new && self.random.u8(..8) > 0
                || passages.contains(&(to, from))
                || !passages.insert((from, to))
            {
                continue;
            }
            let floor = floor_of(to);
            let mut cell = corner(from).offset(self.random.i32(0..4), self.random.i32(0..3));
            let near = floor_of(from);
            while near.contains(&cell) {
                cell = direction.step(cell);
            }
            self.passage([cell, direction.step(cell)], direction, &behind);
            if is_new {
                for &cell in &floor {
                    let id = match self.random.u8(..40) {
                        0..2 => 0,
                        2 => 3,
                        3 => self.random.i32(18..=20),
                        _ => 1,
                    };
                    self.set(cell, id);
                }
                self.set(direction.step(direction.step(cell)), 1);
                joined.push(to);
                behind.extend(floor);
            }
        }
    }

    /// `behind` is the floor of the rooms so far, where what opens the passage is put.
    fn passage(&mut self, cells: [Cell; 2], direction: Direction, behind: &[Cell]) {
        self.set_all(&cells, 1);
        match self.random.u8(..14) {
            0..3 => {
                let colour = self.random.i32(0..3);
                self.set(cells[0], 26 + colour);
                self.put(behind, 23 + colour);
            }
            3..5 => {
                self.set_all(&cells, 22);
                self.control(behind, &range("hologram", &cells));
            }
            5 => self.belt(&cells, direction),
            6 => {
                self.belt(&cells, direction.turned(2));
                self.control(behind, &range("rotate_c", &cells));
            }
            7..9 => {
                let id = self.random.i32(18..=19);
                self.set_all(&cells, id);
            }
            9 => self.set_all(&cells, 12 + direction as i32 % 2),
            _ => {}
        }
    }

    fn line(&mut self, all: &[Cell], longest: usize) -> (Vec<Cell>, Direction) {
        let direction = Direction::ALL[self.random.usize(..4)];
        let first = all[self.random.usize(..all.len())];
        let cells = std::iter::successors(Some(first), |&cell| Some(direction.step(cell)));
        let cells = cells.take(self.random.usize(2..=longest));
        (
            cells.take_while(|&cell| self.at(cell).is_some()).collect(),
            direction,
        )
    }

    fn open(&mut self, [width, height]: [i32; 2], players: usize) {
        let all: Vec<Cell> = (0..height)
            .flat_map(|y| (0..width).map(move |x| Cell::new(x, y)))
            .collect();
        let holes = self.random.u8(5..20);
        for &cell in &all {
            let id = i32::from(self.random.u8(..100) >= holes);
            self.set(cell, id);
        }
        let per = |cells: usize| all.len() / cells;
        for _ in 0..per(60) {
            let (wall, _) = self.line(&all, 10);
            self.set_all(&wall, 0);
        }
        for _ in 0..per(80) {
            let (cells, direction) = self.line(&all, 5);
            self.belt(&cells, direction);
            if self.random.u8(..5) == 0 {
                self.control(&all, &range("rotate_c", &cells));
            }
        }
        for _ in 0..per(250) {
            let (cells, _) = self.line(&all, 4);
            let id = self.random.i32(21..=22);
            self.set_all(&cells, id);
            self.control(&all, &range("hologram", &cells));
        }
        for _ in 0..per(40) {
            let id = self.random.i32(18..=20);
            self.put(&all, id);
        }
        for _ in 0..per(100) {
            self.put(&all, 3);
        }
        // A door is put where it closes a gap.
        let is_gap = |&cell: &Cell| {
            let [up, right, down, left] =
                Direction::ALL.map(|way| self.at(way.step(cell)).unwrap_or(0) == 0);
            up == down && right == left && up != right
        };
        let gaps: Vec<Cell> = all.iter().copied().filter(is_gap).collect();
        for _ in 0..per(200) {
            let colour = self.random.i32(0..3);
            self.put(&gaps, 26 + colour);
            self.put(&all, 23 + colour);
        }
        if let Some(to) = self.put(&all, 1).filter(|_| self.random.u8(..3) == 0) {
            let action = json!({"type": "teleport", "data": {"mx": to.x, "my": to.y}});
            self.wire(&all, 11, &action, Value::Null);
        }
        for _ in 0..players {
            let start = self.put(&all, 1);
            self.players.extend(start);
        }
    }

    fn json(&self) -> Value {
        let players = self
            .players
            .iter()
            .map(|cell| json!({"x": cell.x, "y": cell.y}));
        json!({"levelauthor": "", "levelname": "", "map": self.map, "data": self.data, "players": players.collect::<Value>()})
    }

    /// Plays by always stepping to the neighbour that has been tried least, and goes back some way
    /// when nothing new turns up. Returns the cells that were come to and where the players end.
    fn explore(&mut self, level: Level) -> (Vec<Cell>, Vec<Cell>) {
        let area = self.map.len() * self.map[0].len();
        let mut session = Session::new(level, None);
        let mut tries: HashMap<(usize, Cell), u32> = HashMap::new();
        // Each cell with the number of moves after which it was first come to.
        let mut found: Vec<(Cell, usize)> = Vec::new();
        let mut known = HashSet::new();
        let mut best = (Vec::new(), Vec::new());
        let (mut player, mut idle) = (0, 0);
        for _ in 0..60 * area {
            if self.random.u8(..30) == 0 {
                player = self.random.usize(..self.players.len());
            }
            let here = session.state().players[player];
            let mut ways = Direction::ALL;
            self.random.shuffle(&mut ways);
            ways.sort_by_key(|way| tries.get(&(player, way.step(here))).copied());
            *tries.entry((player, ways[0].step(here))).or_default() += 1;
            idle += 1;
            let step = Move::new(player, ways[0]);
            if session.play(step).is_some() {
                let players = session.state().players.clone();
                if *session.outcome() != Outcome::Played {
                    session.undo();
                } else if known.insert(players[player]) {
                    found.push((players[player], session.moves().len()));
                    idle = 0;
                    if found.len() > best.0.len()
                        && players.iter().all(|&cell| self.at(cell) == Some(1))
                    {
                        best = (found.iter().map(|&(cell, _)| cell).collect(), players);
                    }
                }
            }
            if idle > 3 * area {
                let kept = self.random.usize(found.len() / 3..=found.len());
                let moves = found
                    .get(kept)
                    .map_or(session.moves().len(), |&(_, moves)| moves - 1);
                for (cell, _) in found.drain(kept..) {
                    known.remove(&cell);
                }
                while session.moves().len() > moves {
                    session.undo();
                }
                tries.clear();
                idle = 0;
            }
        }
        best
    }
}

pub fn solvable_level(random: &mut Rng, recipe: Recipe) -> Value {
    let [width, height] = recipe.size.map(|side| side as usize);
    loop {
        let mut draft = Draft {
            random,
            map: vec![vec![0; width]; height],
            data: vec![vec![Value::Null; width]; height],
            players: Vec::new(),
            groups: 0,
        };
        match recipe.layout {
            Layout::Rooms => draft.rooms(recipe.size, recipe.players),
            Layout::Open => draft.open(recipe.size, recipe.players),
        }
        let level = Level::parse(draft.json().to_string().into()).expect("a level");
        let (visited, ends) = draft.explore(level);
        // A map of which the explorer saw little would make a small puzzle.
        let ground = draft.map.iter().flatten().filter(|&&id| id != 0).count();
        if visited.len() * 2 < ground {
            continue;
        }
        for cell in ends {
            draft.set(cell, 10);
        }
        if (0..recipe.gems).all(|_| draft.put(&visited, 2).is_some()) {
            return draft.json();
        }
    }
}

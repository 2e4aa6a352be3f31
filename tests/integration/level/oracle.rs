//! The playtest rules once more, as plainly as they can be written, under a breadth-first search
//! that clones the level for each move. It reads the saved JSON and shares no code with the solver,
//! which it checks and is measured against.

use std::collections::{HashSet, VecDeque};

use serde_json::Value;
use trowel::level::model::rules::{
    Apertures, Holograms, Keys, RotateConveyors, RotateTroughs, Rules, Troughs, Void, Win,
};

type Place = (i64, i64);

/// Up, right, down, left.
const STEPS: [Place; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

#[derive(Clone, PartialEq, Eq, Hash)]
struct World {
    map: Vec<Vec<i32>>,
    fields: Vec<Option<Place>>,
    /// For each of `Game::wired`.
    is_ready: Vec<bool>,
    players: Vec<(Place, [u8; 3])>,
}

struct Wired {
    place: Place,
    group: Option<i64>,
    /// The type, and `tid nid mx my w h ax ay bx by`.
    actions: Vec<(String, [Option<i64>; 10])>,
}

struct Game {
    wired: Vec<Wired>,
    rules: Rules,
}

pub struct Answer {
    /// Of a shortest solution.
    pub length: Option<usize>,
    pub state_count: usize,
}

fn trough_ends(id: i32) -> Option<[usize; 2]> {
    [[0, 2], [1, 3], [0, 1], [1, 2], [2, 3], [0, 3]]
        .get((id - 12) as usize)
        .copied()
}

impl World {
    fn at(&self, (x, y): Place) -> i32 {
        self.map
            .get(y as usize)
            .and_then(|row| row.get(x as usize))
            .copied()
            .unwrap_or(0)
    }

    fn cell(&mut self, (x, y): Place) -> Option<&mut i32> {
        self.map.get_mut(y as usize)?.get_mut(x as usize)
    }
}

impl Game {
    fn is_void(&self, id: i32) -> bool {
        !(1..=28).contains(&id)
            || id == 22 && self.rules.holograms == Holograms::OnIsFloor
            || id == 20 && self.rules.apertures == Apertures::TwoVisits
    }

    fn is_taken(&self, world: &World, place: Place) -> bool {
        world.players.iter().any(|player| player.0 == place)
            || world.at(place) == 21 && self.rules.holograms == Holograms::OnBlocks
    }

    fn can_step(&self, world: &World, player: usize, way: usize) -> bool {
        let (from, keys) = world.players[player];
        let to = (from.0 + STEPS[way].0, from.1 + STEPS[way].1);
        let id = world.at(to);
        let is_open = |id, side| trough_ends(id).is_none_or(|ends| ends.contains(&side));
        let is_locked = (26..=28).contains(&id) && keys[id as usize - 26] == 0;
        let is_barred = self.is_void(id) && self.rules.void == Void::Blocks
            || self.is_taken(world, to)
            || is_locked;
        !is_barred && is_open(world.at(from), way) && is_open(id, (way + 2) % 4)
    }

    /// `None` if that loses.
    fn go(&self, mut world: World, player: usize, to: Place) -> Option<World> {
        let (from, mut keys) = world.players[player];
        if let Some(id @ 18..=20) = world
            .cell(from)
            .filter(|_| self.rules.apertures != Apertures::Floor)
        {
            *id = [19, 20, 0][*id as usize - 18];
        }
        match world.cell(to) {
            Some(3) => return None,
            Some(id @ 2) => *id = 1,
            Some(id @ 23..=25) if self.rules.keys == Keys::Many || keys == [0; 3] => {
                keys[std::mem::replace(id, 1) as usize - 23] += 1;
            }
            Some(id @ 26..=28) => keys[std::mem::replace(id, 1) as usize - 26] -= 1,
            _ => {}
        }
        world.players[player] = (to, keys);
        Some(world)
    }

    /// Each way that it can come out, with whether the player was teleported.
    fn act(
        &self,
        mut world: World,
        player: usize,
        (kind, values): &(String, [Option<i64>; 10]),
    ) -> Vec<(World, bool)> {
        let [tid, nid, mx, my, w, h, ax, ay, bx, by] = *values;
        let target = (mx.unwrap_or(0), my.unwrap_or(0));
        match (
            kind.as_str(),
            [ax, ay, bx, by].map(Option::unwrap_or_default),
        ) {
            ("teleport", _) => {
                let all = (0..h.unwrap_or(1))
                    .flat_map(|y| (0..w.unwrap_or(1)).map(move |x| (target.0 + x, target.1 + y)));
                let is_free = |&place: &Place| {
                    !self.is_void(world.at(place))
                        && !(26..=28).contains(&world.at(place))
                        && !self.is_taken(&world, place)
                };
                let free: Vec<Place> = all.filter(is_free).collect();
                if !free.is_empty() {
                    return free
                        .into_iter()
                        .filter_map(|to| Some((self.go(world.clone(), player, to)?, true)))
                        .collect();
                }
            }
            ("move", _) => {
                let number = tid.unwrap_or(-1) as usize;
                if let Some(from) = world
                    .fields
                    .get(number)
                    .copied()
                    .flatten()
                    .filter(|_| world.cell(target) == Some(&mut 0))
                {
                    *world.cell(from).unwrap() = 0;
                    *world.cell(target).unwrap() = 8;
                    world.fields[number] = Some(target);
                    for player in world.players.iter_mut().filter(|player| player.0 == from) {
                        player.0 = target;
                    }
                }
            }
            ("replace", _) => {
                if let Some(id) = world
                    .cell(target)
                    .filter(|id| tid.is_none_or(|wanted| wanted == i64::from(**id)))
                {
                    *id = nid.unwrap() as i32;
                    for field in &mut world.fields {
                        _ = field.take_if(|place| *place == target);
                    }
                }
            }
            (kind, [ax, ay, bx, by]) => {
                for place in (ay.min(by)..=ay.max(by))
                    .flat_map(|y| (ax.min(bx)..=ax.max(bx)).map(move |x| (x, y)))
                {
                    let Some(id) = world.cell(place) else {
                        continue;
                    };
                    *id = match (kind, *id) {
                        ("rotate_c", 4..=7) => {
                            4 + (*id - 4
                                + if self.rules.rotate_c == RotateConveyors::Reverse {
                                    2
                                } else {
                                    1
                                })
                                % 4
                        }
                        ("rotate_t", 12..=13) => 25 - *id,
                        ("rotate_t", 14..=17) => {
                            14 + (*id - 14
                                + if self.rules.rotate_t == RotateTroughs::Clockwise {
                                    1
                                } else {
                                    3
                                })
                                % 4
                        }
                        ("hologram", 21..=22) => 43 - *id,
                        _ => *id,
                    };
                }
            }
        }
        vec![(world, false)]
    }

    /// Adds each end of a move that is not lost. The step must be possible.
    fn step(
        &self,
        world: &World,
        player: usize,
        way: usize,
        ride: &[(World, usize)],
        ends: &mut Vec<World>,
    ) {
        let to = (
            world.players[player].0.0 + STEPS[way].0,
            world.players[player].0.1 + STEPS[way].1,
        );
        let Some(mut world) = self.go(world.clone(), player, to) else {
            return;
        };
        let mut here = self.wired.iter().position(|wired| wired.place == to);
        if let Some((index, group)) = here
            .and_then(|index| Some((index, self.wired[index].group?)))
            .filter(|_| world.at(to) == 9)
        {
            here = here.filter(|_| world.is_ready[index]);
            for (other, wired) in self.wired.iter().enumerate().filter(|_| here.is_some()) {
                if wired.group == Some(group) && world.at(wired.place) == 9 {
                    world.is_ready[other] = other != index;
                }
            }
        }
        let mut worlds = vec![(world, false)];
        for action in here.iter().flat_map(|&index| &self.wired[index].actions) {
            let next = |(world, had): (World, bool)| {
                self.act(world, player, action)
                    .into_iter()
                    .map(move |(world, has)| (world, had || has))
            };
            worlds = worlds.into_iter().flat_map(next).collect();
        }
        for (world, has_teleported) in worlds {
            if world
                .players
                .iter()
                .any(|player| world.at(player.0) == 3 || self.is_void(world.at(player.0)))
            {
                continue;
            }
            let id = world.at(world.players[player].0);
            let behind = (way + 2) % 4;
            let forced = match trough_ends(id) {
                Some([a, b])
                    if self.rules.troughs == Troughs::Slide
                        && !has_teleported
                        && [a, b].contains(&behind) =>
                {
                    Some(a + b - behind)
                }
                _ => (4..=7).contains(&id).then(|| id as usize - 4),
            };
            match forced {
                Some(way)
                    if ride
                        .iter()
                        .any(|(seen, seen_way)| (seen, *seen_way) == (&world, way)) => {}
                Some(way) if self.can_step(&world, player, way) => self.step(
                    &world,
                    player,
                    way,
                    &[ride, &[(world.clone(), way)]].concat(),
                    ends,
                ),
                _ => ends.push(world),
            }
        }
    }

    fn is_won(&self, world: &World) -> bool {
        let on_goal = world
            .players
            .iter()
            .filter(|player| world.at(player.0) == 10)
            .count();
        let has_arrived = on_goal
            >= if self.rules.win == Win::GemsAndOne {
                1
            } else {
                world.players.len()
            };
        has_arrived
            && (self.rules.win == Win::All || !world.map.iter().flatten().any(|&id| id == 2))
    }
}

/// Sees every state. `None` if there are more than `most_states`.
/// The map must be rectangular, and hold the target of every `move`.
pub fn search(level: &Value, rules: Rules, most_states: usize) -> Option<Answer> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let cells = |grid: &Value| -> Vec<(Place, Value)> {
        list(grid)
            .iter()
            .zip(0..)
            .flat_map(|(row, y)| {
                list(row)
                    .into_iter()
                    .zip(0..)
                    .map(move |(cell, x)| ((x, y), cell))
            })
            .collect()
    };
    let data: Vec<_> = cells(&level["data"])
        .into_iter()
        .filter(|(_, cell)| cell.is_object())
        .collect();
    let action = |object: &Value| {
        (
            object["type"].as_str().unwrap().to_owned(),
            ["tid", "nid", "mx", "my", "w", "h", "ax", "ay", "bx", "by"]
                .map(|key| object["data"][key].as_i64()),
        )
    };
    let wired = data.iter().map(|(place, cell)| Wired {
        place: *place,
        group: cell["group"][0].as_i64(),
        actions: list(&cell["actions"]).iter().map(action).collect(),
    });
    let game = Game {
        wired: wired.collect(),
        rules,
    };
    let player = |object: &Value| {
        let keys =
            ["key_red", "key_gren", "key_blue"].map(|key| u8::from(object["inventory"] == key));
        (
            (object["x"].as_i64().unwrap(), object["y"].as_i64().unwrap()),
            keys,
        )
    };
    let start = World {
        map: list(&level["map"])
            .iter()
            .map(|row| {
                list(row)
                    .iter()
                    .map(|id| id.as_i64().unwrap() as i32)
                    .collect()
            })
            .collect(),
        fields: cells(&level["map"])
            .into_iter()
            .filter(|(_, id)| id == 8)
            .map(|(place, _)| Some(place))
            .collect(),
        is_ready: data
            .iter()
            .map(|(_, cell)| cell["group"][1] == true)
            .collect(),
        players: list(&level["players"]).iter().map(player).collect(),
    };

    let mut seen = HashSet::from([start.clone()]);
    let mut waiting = VecDeque::from([(start, 0)]);
    let mut length = None;
    while let Some((world, moves)) = waiting.pop_front() {
        let mut ends = Vec::new();
        for (player, way) in
            (0..world.players.len()).flat_map(|player| (0..4).map(move |way| (player, way)))
        {
            if game.can_step(&world, player, way) {
                game.step(&world, player, way, &[], &mut ends);
            }
        }
        for end in ends {
            if game.is_won(&end) {
                length = length.or(Some(moves + 1));
            } else if !seen.contains(&end) {
                seen.insert(end.clone());
                waiting.push_back((end, moves + 1));
            }
        }
        if seen.len() > most_states {
            return None;
        }
    }
    Some(Answer {
        length,
        state_count: seen.len(),
    })
}

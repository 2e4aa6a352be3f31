//! The keys and buttons that every solution comes to, and what cannot be reached before them. The
//! proof counts them among the gems, so that its bound knows of the detours.

use super::board::{Board, Gems, Spot};
use super::effort::Meter;
use super::outlook::Outlook;
use super::walker::Walker;
use crate::level::model::tiles::{DOORS, KEYS};

/// How many keys, doors and buttons are tried. Each costs a flood of the map.
const MOST_TRIED: usize = 64;

pub(super) struct Landmark {
    pub spot: Spot,
    /// For each spot, whether nobody can come to it before somebody has come to the landmark.
    pub is_behind: Vec<bool>,
}

/// None of them is on a gem of the board.
pub(super) fn landmarks(board: &Board, meter: &mut Meter) -> Vec<Landmark> {
    let mut walker = Walker::new(board);
    walker.look_at(&board.start, meter);
    let tile = |spot: Spot| i32::from(walker.tiles[spot]);
    let is_worth_trying = |&spot: &Spot| {
        let square = &board.squares[spot];
        let is_item = KEYS.contains(&tile(spot)) || DOORS.contains(&tile(spot));
        (is_item || square.wire.is_some()) && !square.is_wired_to && square.gem.is_none()
    };
    let mut outlook = Outlook::new(board);
    let gems = Gems::all_of(board);
    let (mut doors, mut found) = (Vec::new(), Vec::new());
    for spot in board.spots().filter(is_worth_trying).take(MOST_TRIED) {
        if meter.is_spent() {
            break;
        }
        outlook.avoided = Some(spot);
        let hope = outlook.look(&board.start, &walker.tiles, &gems, meter);
        if hope.is_none() {
            let spots = 0..board.squares.len();
            let is_behind = spots.map(|spot| !outlook.is_reached(spot)).collect();
            let is_door = DOORS.contains(&tile(spot));
            if is_door { &mut doors } else { &mut found }.push(Landmark { spot, is_behind });
        }
    }

    // The outlook lets one key open every door of its colour. But where there is no key to spare,
    // each is needed, and what lies behind all those doors lies behind all those keys.
    for (colour, (key, door)) in KEYS.zip(DOORS).enumerate() {
        let doors: Vec<_> = doors.iter().filter(|it| tile(it.spot) == door).collect();
        let may_be_key = |&spot: &Spot| board.squares[spot].may_be.has(key);
        let keys: Vec<Spot> = board.spots().filter(may_be_key).collect();
        let held = |player| board.puzzle.keys(&board.start, player)[colour] as usize;
        let held: usize = (0..board.player_count()).map(held).sum();
        if keys.len() + held != doors.len() || !keys.iter().all(is_worth_trying) {
            continue;
        }
        for spot in keys {
            if found.iter().all(|known| known.spot != spot) {
                let is_behind = (0..board.squares.len())
                    .map(|spot| doors.iter().all(|door| door.is_behind[spot]))
                    .collect();
                found.push(Landmark { spot, is_behind });
            }
        }
    }
    found
}

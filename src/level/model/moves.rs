//! Moves, and how the intended solution follows changes of the level's frame.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::sides::Direction;
use super::tiles::GOAL;
use super::{Cell, Level, Region, Transform};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// An index into `players`.
    pub player: usize,
    pub direction: Direction,
    /// Where the player lands, for each teleport on the way that leaves a choice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<Cell>,
}

impl Move {
    pub fn new(player: usize, direction: Direction) -> Self {
        Self {
            player,
            direction,
            picks: Vec::new(),
        }
    }
}

impl Level {
    /// For when the whole level is moved, turned or flipped.
    pub(super) fn transform_intended(&mut self, transform: Transform) {
        for step in Arc::make_mut(&mut self.intended) {
            step.direction = transform.direction(step.direction);
            for pick in &mut step.picks {
                *pick = transform.cell(*pick);
            }
        }
    }

    /// For when `region` is about to be moved. If it holds every player and goal, it is taken to be
    /// the whole puzzle. Otherwise only the landing cells in it follow.
    pub(super) fn carry_intended(&mut self, region: &Region, transform: Transform) {
        if self.intended.is_empty() {
            return;
        }
        let players = self.players.iter().map(|player| player.cell());
        let is_whole = (players.chain(self.cells_with(GOAL))).all(|cell| region.contains(cell));
        if is_whole {
            return self.transform_intended(transform);
        }
        let moves = Arc::make_mut(&mut self.intended).iter_mut();
        for pick in moves.flat_map(|step| &mut step.picks) {
            if region.contains(*pick) {
                *pick = transform.cell(*pick);
            }
        }
    }
}

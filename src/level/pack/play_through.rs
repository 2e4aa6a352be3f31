//! Playing a pack's levels one after another. Each is played in its own tab, where it can be mended.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::catalogue::Catalogue;
use crate::tr;

pub(crate) struct PlayThrough {
    /// Those that can be played, each with its place in the pack, from 1.
    levels: Vec<(PathBuf, usize)>,
    pack_size: usize,
    index: usize,
    /// The earliest level that has been shown. Those before it do not count as lost.
    first_index: usize,
    /// How many moves each win took, by the level's index.
    wins: BTreeMap<usize, usize>,
}

/// A play-through on its way from one tab to the next. The window has one of these.
#[derive(Default)]
pub(crate) struct Handover(pub Option<PlayThrough>);

impl PlayThrough {
    /// Begins with the first level from `start` on that has a player, if there is one.
    pub(crate) fn new(catalogue: &Catalogue, start: usize) -> Option<Self> {
        let entries = catalogue.entries().iter().zip(1..);
        let playable = entries.filter(|(entry, _)| {
            let level = entry.level();
            level.is_some_and(|level| !level.players.is_empty())
        });
        let levels = Vec::from_iter(playable.map(|(entry, place)| (entry.path.clone(), place)));
        let index = levels.iter().position(|&(_, place)| place > start)?;
        Some(Self {
            index,
            first_index: index,
            levels,
            pack_size: catalogue.entries().len(),
            wins: BTreeMap::new(),
        })
    }

    pub(crate) fn current(&self) -> &Path {
        &self.levels[self.index].0
    }

    pub(crate) fn is_at_first(&self) -> bool {
        self.index == 0
    }

    pub(crate) fn is_at_last(&self) -> bool {
        self.index + 1 == self.levels.len()
    }

    pub(crate) fn note_win(&mut self, moves: usize) {
        self.wins.insert(self.index, moves);
    }

    /// Returns false, and stays, at an end of the pack.
    pub(crate) fn go(&mut self, step: isize) -> bool {
        let next = self.index.checked_add_signed(step);
        let next = next.filter(|&next| next < self.levels.len());
        self.index = next.unwrap_or(self.index);
        self.first_index = self.first_index.min(self.index);
        next.is_some()
    }

    /// Where in the pack the player is, and how to go on.
    pub(crate) fn hint(&self, is_won: bool) -> String {
        let key = match (is_won, self.is_at_last()) {
            (false, _) => "level-pack-playing",
            (true, false) => "level-pack-won",
            (true, true) => "level-pack-won-last",
        };
        let place = self.levels[self.index].1;
        tr!(key, place = place, count = self.pack_size)
    }

    pub(crate) fn summary(&self) -> String {
        tr!(
            "level-pack-played",
            won = self.wins.len(),
            count = self.levels.len() - self.first_index,
            moves = self.wins.values().sum::<usize>()
        )
    }
}

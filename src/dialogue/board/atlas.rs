//! Where everything on a board lies, packed tightly. A frame tests each card and each wire against
//! the view, and the cards themselves are too large to go through that often.

use std::ops::{Deref, Index, IndexMut};
use std::slice::SliceIndex;
use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::{Board, Placed};

/// A rectangle in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    const NOTHING: Self = Self {
        min: Vec2::INFINITY,
        max: Vec2::NEG_INFINITY,
    };

    pub fn of(placed: &Placed) -> Self {
        Self {
            min: placed.position,
            max: placed.position + placed.size(),
        }
    }

    /// The smallest that holds these cards.
    pub fn around<'a>(cards: impl Iterator<Item = &'a Placed>) -> Self {
        cards.map(Self::of).fold(Self::NOTHING, Self::union)
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// It has no branches, which a pass over thousands of scattered areas would mispredict.
    pub fn meets(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).bitmask() == 0b11
    }

    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }
}

/// Each list has an entry for each of the board's.
pub struct Atlas {
    pub cards: Vec<Area>,
    /// Around the two cards that it joins.
    pub edges: Vec<Area>,
    pub chapters: Vec<Area>,
    /// A drag changes the atlas in every frame, and does not ask for this.
    whole: OnceLock<Area>,
}

/// A board's cards. Whatever may change one of them drops the atlas.
#[derive(Clone, Default)]
pub struct Cards {
    all: Vec<Placed>,
    atlas: OnceLock<Arc<Atlas>>,
}

impl Cards {
    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Placed> {
        self.atlas.take();
        self.all.iter_mut()
    }

    /// Keeps the atlas if the new card looks like the old one from afar, as after most keystrokes.
    pub(super) fn replace(&mut self, index: usize, new: Placed) {
        let old = &self.all[index];
        if (Area::of(old), old.colour) != (Area::of(&new), new.colour) {
            self.atlas.take();
        }
        self.all[index] = new;
    }

    /// After a change to the edges or the chapters.
    pub(super) fn drop_atlas(&mut self) {
        self.atlas.take();
    }
}

impl From<Vec<Placed>> for Cards {
    fn from(all: Vec<Placed>) -> Self {
        Self {
            all,
            atlas: OnceLock::new(),
        }
    }
}

impl Deref for Cards {
    type Target = [Placed];

    fn deref(&self) -> &[Placed] {
        &self.all
    }
}

impl<I: SliceIndex<[Placed]>> Index<I> for Cards {
    type Output = I::Output;

    fn index(&self, index: I) -> &I::Output {
        &self.all[index]
    }
}

impl<I: SliceIndex<[Placed]>> IndexMut<I> for Cards {
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        self.atlas.take();
        &mut self.all[index]
    }
}

impl Board {
    /// Gives the same `Arc` until a card changes its place, size or colour, or a wire its ends.
    pub fn atlas(&self) -> &Arc<Atlas> {
        self.cards.atlas.get_or_init(|| {
            let cards = Vec::from_iter(self.cards.iter().map(Area::of));
            let edges = self.edges.iter();
            let edges = Vec::from_iter(edges.map(|edge| cards[edge.from].union(cards[edge.to])));
            let chapters = Vec::from_iter(self.chapters.iter().map(|chapter| {
                let members = chapter.cards.iter().map(|&index| cards[index]);
                members.fold(Area::NOTHING, Area::union)
            }));
            Arc::new(Atlas {
                cards,
                edges,
                chapters,
                whole: OnceLock::new(),
            })
        })
    }

    /// Around all cards and the lanes of their wires.
    pub fn whole_area(&self) -> Area {
        let atlas = self.atlas();
        *atlas.whole.get_or_init(|| {
            let lanes = self.edges.iter().flat_map(|edge| self.lanes_of(edge));
            let lanes = lanes.map(|&at| Area { min: at, max: at });
            let all = atlas.cards.iter().copied().chain(lanes);
            all.fold(Area::NOTHING, Area::union)
        })
    }
}

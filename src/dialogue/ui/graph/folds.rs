//! Folded groups. Each is drawn as one tile, which stands in for all that lies inside it.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, vec2};

use super::paint::{bounds, patch_bounds};
use crate::dialogue::board::Placed;
use crate::dialogue::model::side::Patch;

const TILE: Vec2 = vec2(248.0, 56.0);
/// From afar a tile grows to this size on the screen, so that it can be read and clicked.
const LEAST_TILE_POINTS: Vec2 = vec2(112.0, 40.0);

/// A tile may outgrow a small group up to this size, in world units.
const LEAST_ROOM: Vec2 = vec2(1800.0, 640.0);

#[derive(Default)]
pub(super) struct Folds(Vec<Fold>);

/// Rectangles are in the world.
pub(super) struct Fold {
    /// An index into the patches.
    pub group: usize,
    pub area: Rect,
    pub tile: Rect,
}

impl Folds {
    /// A group that holds the card `selected` stands open, so that no selected row is unseen.
    pub fn new(patches: &[Arc<Patch>], selected: Option<&Placed>, zoom: f32) -> Self {
        let all = patches.iter().enumerate();
        let folds = all
            .filter(|(_, patch)| patch.is_folded)
            .map(|(group, patch)| {
                let area = patch_bounds(patch);
                let size = TILE
                    .max(LEAST_TILE_POINTS / zoom)
                    .min(area.size().max(LEAST_ROOM));
                Fold {
                    group,
                    area,
                    tile: Rect::from_min_size(area.min, size),
                }
            });
        let inside = selected.map(|placed| bounds(placed).center());
        let mut folds: Vec<Fold> = folds
            .filter(|fold| inside.is_none_or(|point| !fold.area.contains(point)))
            .collect();
        folds.sort_by(|a, b| b.area.area().total_cmp(&a.area.area()));
        Self(folds)
    }

    /// The outermost that holds this point.
    fn at(&self, point: Pos2) -> Option<&Fold> {
        self.0.iter().find(|fold| fold.area.contains(point))
    }

    pub(crate) fn hiding(&self, placed: &Placed) -> Option<&Fold> {
        self.at(bounds(placed).center())
    }

    /// Where a card is, or else the tile that stands in for it.
    pub(crate) fn place_of(&self, placed: &Placed) -> Rect {
        self.standing_for(bounds(placed))
    }

    /// As [`Self::place_of`], for the bounds of a card.
    pub(crate) fn standing_for(&self, card: Rect) -> Rect {
        self.at(card.center()).map_or(card, |fold| fold.tile)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn of_group(&self, index: usize) -> Option<&Fold> {
        self.0.iter().find(|fold| fold.group == index)
    }

    /// Where a group or a note is, unless it is inside a folded group.
    pub(crate) fn patch_place(&self, index: usize, patch: &Patch) -> Option<Rect> {
        let area = patch_bounds(patch);
        match self.0.iter().find(|fold| fold.area.contains_rect(area)) {
            Some(fold) => (fold.group == index).then_some(fold.tile),
            None => Some(area),
        }
    }
}

//! The selection while it floats: moved, turned or pasted, and not yet put down.
//!
//! The document holds it as one ordinary undo step. Each further move takes that step back and makes
//! it anew from the level as it was, so nothing is harmed on the way. Saving, checks, play, scripts
//! and recovery therefore see what is on the screen, and need not know that it floats.

use std::sync::Arc;

use super::stamps::Copied;
use super::{CellSet, LevelState, Selection};
use crate::document::operation::Operable;
use crate::document::{AnyDocument, StateId};
use crate::level::model::{Cell, Clip, Edit, Region, Taken, Transform};
use crate::tr;

/// What floats.
#[derive(Clone)]
pub(super) enum Piece {
    /// Cells of the level, which leave a gap where they were.
    Lifted {
        cells: CellSet,
        taken: Taken,
        clip: Arc<Clip>,
    },
    Pasted(Arc<Copied>),
}

impl Piece {
    fn clip(&self) -> &Arc<Clip> {
        match self {
            Self::Lifted { clip, .. } => clip,
            Self::Pasted(copied) => &copied.clip,
        }
    }

    /// What is selected while the piece is not laid anywhere.
    fn selection_at_rest(&self) -> Selection {
        match self {
            Self::Lifted { cells, .. } => Selection::Region(cells.clone()),
            Self::Pasted(_) => Selection::Nothing,
        }
    }
}

#[derive(Clone)]
pub(super) struct Floating {
    pub piece: Piece,
    /// Takes the piece to where it lies, in the coordinates that the level had before it grew.
    pub transform: Transform,
    /// How many columns and rows the level has gained at its left and top to hold the piece.
    growth: Cell,
    landed: Selection,
    /// The state of the document with the piece laid.
    state: StateId,
    /// Whether the selection and the view show it laid. Undo and redo change that.
    is_shown_laid: bool,
    /// It floats no longer, and is kept only so that undo can take the selection back with it.
    is_put_down: bool,
}

impl Floating {
    fn in_grown_level(&self) -> Transform {
        self.transform.shifted(self.growth.x, self.growth.y)
    }
}

impl LevelState {
    /// Any other edit puts the selection down, for as long as that edit is not undone.
    pub(super) fn floating(&self) -> Option<&Floating> {
        let floating = self.floating.as_ref()?;
        (!floating.is_put_down && floating.state == self.document.state()).then_some(floating)
    }

    pub fn is_floating(&self) -> bool {
        self.floating().is_some()
    }

    /// Leaves the selection where it is. From now on it is part of the level.
    pub fn put_down(&mut self) {
        if let Some(floating) = &mut self.floating {
            floating.is_put_down = true;
        }
    }

    /// Takes a floating selection back to where it came from. Redo brings it out again.
    pub fn put_back(&mut self) {
        if self.is_floating() {
            self.document.cancel();
            self.document.undo();
            self.follow_undo_of_floating();
        }
    }

    /// Takes the floating piece off the level, and leaves no step behind.
    pub(super) fn take_back_floating(&mut self) -> Option<Floating> {
        self.floating()?;
        self.document.retract();
        self.follow_undo_of_floating();
        self.floating.take()
    }

    /// Keeps the selection and the view on the piece when its step is undone or redone.
    pub(super) fn follow_undo_of_floating(&mut self) {
        let Some(floating) = &mut self.floating else {
            return;
        };
        let is_laid = self.document.holds(floating.state);
        if std::mem::replace(&mut floating.is_shown_laid, is_laid) == is_laid {
            return;
        }
        let (selection, sign) = if is_laid {
            (floating.landed.clone(), 1)
        } else {
            (floating.piece.selection_at_rest(), -1)
        };
        let growth = floating.growth;
        self.keep_view_on_cells(sign * growth.x, sign * growth.y);
        self.selection = selection;
    }

    /// What a drag of the selection would move, and the transform that gives its present place.
    pub(crate) fn carried_clip(&self) -> Option<(Arc<Clip>, Transform)> {
        match self.floating() {
            Some(floating) => Some((floating.piece.clip().clone(), floating.in_grown_level())),
            None => Some((self.selected_clip()?.into(), Transform::IDENTITY)),
        }
    }

    /// It may be a large operation, which has then not been done when this returns.
    pub fn move_selection(&mut self, right: i32, down: i32) {
        let step = "level-step-move";
        self.operate(tr!(step), self.selection_size(), move |state| {
            state.carry(step, Transform::IDENTITY.shifted(right, down));
        });
    }

    /// Moves, flips or turns the selected cells, lifting them if they do not float yet. `step` is
    /// the Fluent key that names a new undo step.
    pub(super) fn carry(&mut self, step: &str, movement: Transform) {
        self.follow_undo_of_floating();
        let Some(cells) = self.selected_cells() else {
            return;
        };
        if !self.has_room_for(movement.area(cells.bounds)) {
            return;
        }
        if let Some(floating) = self.take_back_floating() {
            let Cell { x, y } = floating.growth;
            let transform = floating.in_grown_level().then(movement).shifted(-x, -y);
            self.lay("level-step-move", floating.piece, transform);
        } else if let Some(clip) = self.selected_clip() {
            let piece = Piece::Lifted {
                cells,
                taken: self.layers.open(),
                clip: clip.into(),
            };
            self.lay(step, piece, movement);
        }
    }

    /// Whether the void in a paste, a stamp or a moved selection replaces what it lands on.
    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// A floating selection changes at once.
    pub fn toggle_opaque(&mut self) {
        self.is_opaque ^= true;
        if self.is_floating() {
            self.move_selection(0, 0);
        }
    }

    /// Makes the undo step that puts `piece` where `transform` says, and leaves it floating there.
    /// Returns how the level's cells moved to make room.
    pub(super) fn lay(
        &mut self,
        step: &str,
        piece: Piece,
        transform: Transform,
    ) -> Option<Transform> {
        let is_lifted = matches!(piece, Piece::Lifted { .. });
        if is_lifted && transform == Transform::IDENTITY {
            return None;
        }
        let step = if is_lifted { step } else { "paste" };
        let clip = piece.clip().clone();
        self.document.commit();
        let shift = self.make_room(step, transform.area(clip.bounds))?;
        let placing = transform.then(shift);
        let landed = clip.region.transformed(placing);
        let mut is_of_cut = false;
        match &piece {
            Piece::Lifted { taken, .. } => {
                let region = clip.region.transformed(shift);
                self.move_cells(step, region, *taken, shift.inverse().then(placing));
                self.warn_of_unknown_actions();
            }
            Piece::Pasted(copied) => {
                is_of_cut = self.put_cut(step, copied, placing);
                if !is_of_cut {
                    self.put_copy(step, copied, placing);
                }
            }
        }
        self.document.commit();
        if is_of_cut {
            self.stamps.note_cut_pasted(self.document.state());
        }
        self.warn_of_handedness(placing, placing.area(clip.bounds));
        self.selection = Selection::of_region(landed);
        self.floating = Some(Floating {
            piece,
            transform,
            growth: shift.cell(Cell::new(0, 0)),
            landed: self.selection.clone(),
            state: self.document.state(),
            is_shown_laid: true,
            is_put_down: false,
        });
        Some(shift)
    }

    fn move_cells(&mut self, step: &str, region: Region, taken: Taken, transform: Transform) {
        let before = self.level().clone();
        let region = Arc::new(region);
        self.clear_if_opaque(step, taken, || {
            let mut covered = region.transformed(transform);
            covered.remove(&region);
            covered
        });
        let carrying = Edit::Carry {
            region: region.clone(),
            taken,
            transform,
        };
        self.document.extend(tr!(step), carrying);
        if taken.map {
            let wires = self.level().wires_following(&before, &region, transform);
            self.document.extend(tr!(step), wires);
        }
    }

    /// Players and messages stay, as they do under any tile.
    pub(super) fn clear_if_opaque(
        &mut self,
        step: &str,
        taken: Taken,
        covered: impl FnOnce() -> Region,
    ) {
        if self.is_opaque {
            let clearing = Edit::Clear {
                region: covered().into(),
                taken: taken.tiles_only(),
            };
            self.document.extend(tr!(step), clearing);
        }
    }
}

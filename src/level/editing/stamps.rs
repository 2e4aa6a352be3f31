//! Stamps and the clipboard. What is pasted becomes a stamp that is put down once, and then floats.

use std::cell::RefCell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::floating::Piece;
use super::{LevelState, Selection, Tool};
use crate::document::disk::Fingerprint;
use crate::document::json::{Copying, UnknownKeys};
use crate::document::{AnyDocument, ObjectId, StateId};
use crate::level::model::{Area, Cell, Clip, Edit, Level, Region, Taken, Transform};
use crate::tr;

/// Cells that can be put down in any level. The clipboard and the kept stamps hold this as JSON.
#[derive(Clone, Serialize, Deserialize)]
pub struct Copied {
    /// The reading of the file that the cells come from.
    smilie_source: ObjectId,
    pub(crate) clip: Arc<Clip>,
    #[serde(default)]
    unknown_keys: UnknownKeys,
    /// How the clip is flipped or turned when it is taken up.
    #[serde(default)]
    pub(crate) orientation: Transform,
    /// Tells the cells of a cut from any other copy.
    #[serde(default = "ObjectId::fresh")]
    id: ObjectId,
}

impl Copied {
    fn of(level: &Level, clip: Arc<Clip>) -> Self {
        Self {
            smilie_source: level.source_id,
            unknown_keys: clip.unknown_keys(&level.file),
            clip,
            orientation: Transform::IDENTITY,
            id: ObjectId::fresh(),
        }
    }

    /// For one that was read from the clipboard or from a file.
    pub(super) fn is_sound(&self) -> bool {
        self.clip.is_sound() && self.orientation.is_sound()
    }

    fn turned_to(&self, orientation: Transform) -> Self {
        Self {
            orientation,
            ..self.clone()
        }
    }

    /// The width and height that it covers, once turned.
    pub fn size(&self) -> [i32; 2] {
        self.orientation.area(self.clip.bounds).size()
    }

    /// Takes the clip to where it has its middle on this cell.
    pub(crate) fn transform_at(&self, cell: Cell) -> Transform {
        let [width, height] = self.size();
        self.orientation.placing(
            self.clip.bounds,
            cell.offset(-(width - 1) / 2, -(height - 1) / 2),
        )
    }

    pub(crate) fn landing_at(&self, cell: Cell) -> Area {
        self.transform_at(cell).area(self.clip.bounds)
    }
}

/// What the stamp tool holds.
#[derive(Clone)]
struct Held {
    copied: Arc<Copied>,
    is_paste: bool,
}

/// Cells that were cut. Their first paste is the second half of a move, and their wires follow.
#[derive(Clone)]
struct Cut {
    copied: ObjectId,
    /// The level as it was before the cut.
    source: Arc<Level>,
    taken: Taken,
    state_when_cut: StateId,
    state_when_pasted: Option<StateId>,
}

#[derive(Clone, Default)]
pub(super) struct Stamps {
    held: Option<Held>,
    /// The latest copy and the fingerprint of its text, so that pasting it back takes no parsing.
    last_copied: RefCell<Option<(Fingerprint, Arc<Copied>)>>,
    cut: Option<Cut>,
}

impl Stamps {
    pub(super) fn reorient_held(&mut self, orientation: Transform) {
        if let Some(Held { copied, .. }) = &mut self.held {
            *copied = copied
                .turned_to(copied.orientation.then(orientation))
                .into();
        }
    }

    pub(super) fn note_cut_pasted(&mut self, state: StateId) {
        if let Some(cut) = &mut self.cut {
            cut.state_when_pasted = Some(state);
        }
    }

    fn read_copied(&self, text: &str) -> Option<Arc<Copied>> {
        match &*self.last_copied.borrow() {
            Some((known, copied)) if *known == Fingerprint::of(text.as_bytes()) => {
                Some(copied.clone())
            }
            _ => serde_json::from_str(text)
                .ok()
                .filter(|copied: &Arc<Copied>| copied.is_sound()),
        }
    }
}

impl LevelState {
    fn held(&self) -> Option<&Held> {
        self.stamps
            .held
            .as_ref()
            .filter(|_| self.tool == Tool::Stamp)
    }

    pub(crate) fn stamp_in_hand(&self) -> Option<&Arc<Copied>> {
        Some(&self.held()?.copied)
    }

    pub(crate) fn is_pasting(&self) -> bool {
        self.held().is_some_and(|held| held.is_paste)
    }

    fn hold(&mut self, copied: Arc<Copied>, is_paste: bool) {
        if is_paste || self.selection.region().is_some() {
            self.select(Selection::Nothing);
        }
        if self.tool != Tool::Stamp {
            self.tool_before_stamp = self.tool;
        }
        self.stamps.held = Some(Held { copied, is_paste });
        self.tool = Tool::Stamp;
        self.last_painted = None;
    }

    pub fn take_up_stamp(&mut self, copied: Arc<Copied>) {
        self.hold(copied, false);
    }

    /// Takes up the tiles and the wiring of this area as a stamp. A level has few players, so they
    /// are not repeated with it.
    pub fn capture_stamp(&mut self, area: Area) {
        let taken = self.layers.shown().tiles_only();
        if let Some(clip) = self.level().clip(&Region::rectangle(area), taken) {
            self.take_up_stamp(Copied::of(self.level(), clip.into()).into());
        }
    }

    /// Of a floating selection, only what floats: not what shows through it.
    fn copied_selection(&self) -> Option<Copied> {
        let Some(floating) = self.floating() else {
            return Some(Copied::of(self.level(), self.selected_clip()?.into()));
        };
        Some(match &floating.piece {
            Piece::Lifted { clip, .. } => {
                Copied::of(self.level(), clip.clone()).turned_to(floating.transform)
            }
            Piece::Pasted(copied) => copied.turned_to(floating.transform),
        })
    }

    /// What there is to keep as a stamp: the selection, or else the stamp in hand.
    pub fn stamp_to_keep(&self) -> Option<Arc<Copied>> {
        let selected = self.copied_selection().map(Arc::new);
        selected.or_else(|| self.stamp_in_hand().cloned())
    }

    /// The selection as text for the clipboard.
    pub fn copy(&self) -> Option<String> {
        let copied = self.copied_selection()?;
        let text = serde_json::to_string(&copied).ok()?;
        let fingerprint = Fingerprint::of(text.as_bytes());
        self.stamps
            .last_copied
            .replace(Some((fingerprint, copied.into())));
        Some(text)
    }

    /// The second half of a cut, after [`Self::copy`].
    pub fn remove_copied(&mut self) {
        self.take_back_floating();
        if !self.has_selection() {
            return;
        }
        let source = Arc::new(self.level().clone());
        self.clear_selected_cells();
        let last_copied = self.stamps.last_copied.get_mut().as_ref();
        self.stamps.cut = last_copied.map(|(_, copied)| Cut {
            copied: copied.id,
            source,
            taken: self.layers.open(),
            state_when_cut: self.document.state(),
            state_when_pasted: None,
        });
    }

    /// Takes up the clipboard's text as the stamp in hand. The level does not change yet.
    pub fn paste(&mut self, text: &str) {
        let Some(copied) = self.stamps.read_copied(text) else {
            self.warn(tr!("level-nothing-to-paste"));
            return;
        };
        if copied
            .clip
            .effects()
            .any(|effect| effect.target().is_none())
        {
            self.warn(tr!("level-unknown-pasted"));
        }
        self.hold(copied, true);
    }

    /// Puts the stamp down with its middle on `cell`. A paste is an undo step, and a stamp is part
    /// of the one under way. Only the first stamp of a drag warns that it is a mirror image. Returns
    /// how the level's cells moved to make room, or `None` if nothing was put down.
    pub fn put_stamp(&mut self, cell: Cell, is_first: bool) -> Option<Transform> {
        let Held { copied, is_paste } = self.held()?.clone();
        let transform = copied.transform_at(cell);
        if is_paste {
            let shift = self.lay("paste", Piece::Pasted(copied), transform)?;
            self.tool = Tool::Select;
            return Some(shift);
        }
        let step = "level-step-stamp";
        let shift = self.make_room(step, copied.landing_at(cell))?;
        self.put_copy(step, &copied, transform.then(shift));
        self.last_painted = Some(shift.cell(cell));
        if is_first {
            self.warn_of_handedness(transform, shift.area(copied.landing_at(cell)));
        }
        Some(shift)
    }

    pub(super) fn put_copy(&mut self, step: &str, copied: &Copied, transform: Transform) {
        let copying = if copied.smilie_source == self.level().source_id {
            Copying::WithinFile
        } else {
            Copying::ToOtherFile(&copied.unknown_keys)
        };
        let taken = self.layers.open();
        let clip = Clip::clone(&copied.clip).only(taken);
        let placed = self.level().copying(&clip, copying, transform);
        self.clear_if_opaque(step, taken, || clip.region.transformed(transform));
        self.document.extend(tr!(step), placed.edit);
        if placed.left_out > 0 {
            self.warn(tr!("level-actions-left-out", count = placed.left_out));
        }
    }

    /// Puts the cells of a cut back into their level, unless they are there already. The level may
    /// have grown, been flipped or been turned meanwhile. Returns whether it did.
    pub(super) fn put_cut(&mut self, step: &str, copied: &Copied, transform: Transform) -> bool {
        let is_waiting = |cut: &&Cut| {
            let is_done = |state| self.document.holds(state);
            cut.copied == copied.id
                && cut.source.source_id == self.level().source_id
                && is_done(cut.state_when_cut)
                && !cut.state_when_pasted.is_some_and(is_done)
        };
        let Some(cut) = self.stamps.cut.as_ref().filter(is_waiting) else {
            return false;
        };
        let cut_layers = cut.taken;
        let Some((source, reframing)) = cut.source.framed_like(self.level(), copied.clip.bounds)
        else {
            return false;
        };
        let region = copied.clip.region.transformed(reframing);
        let transform = reframing.inverse().then(transform);
        let Some(clip) = source.clip(&region, cut_layers) else {
            return false;
        };
        let taken = self.layers.open();
        self.clear_if_opaque(step, taken, || region.transformed(transform));
        let clip = clip.only(taken).into();
        self.document
            .extend(tr!(step), Edit::Put { clip, transform });
        if taken.map && cut_layers.map {
            let wires = self.level().wires_following(&source, &region, transform);
            self.document.extend(tr!(step), wires);
        }
        true
    }
}

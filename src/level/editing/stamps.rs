//! Stamps and the clipboard. What is pasted becomes a stamp that is put down once.

use std::cell::RefCell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{LevelState, Selection, Tool};
use crate::document::ObjectId;
use crate::document::disk::Fingerprint;
use crate::document::json::{Copying, JsonFile, UnknownKeys};
use crate::level::model::{Area, Cell, Clip, Edit, Level, Transform};
use crate::tr;

/// One for each number key.
pub(crate) const STAMP_SLOTS: usize = 9;

/// What the stamp tool holds.
#[derive(Clone)]
pub(crate) struct Stamp {
    pub clip: Arc<Clip>,
    orientation: Transform,
    /// A paste is put down once, and is then selected.
    is_paste: bool,
}

impl Stamp {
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

/// What the clipboard's text holds.
#[derive(Clone, Serialize, Deserialize)]
struct Copied {
    smilie_source: ObjectId,
    clip: Clip,
    #[serde(default)]
    unknown_keys: UnknownKeys,
}

pub(super) struct Stamps {
    held: Option<Stamp>,
    kept: [Option<Arc<Clip>>; STAMP_SLOTS],
    /// The latest copy and the fingerprint of its text, so that pasting it back takes no parsing.
    last_copied: RefCell<Option<(Fingerprint, Copied)>>,
    /// The reading of the file whose bytes the clips refer to.
    source_id: ObjectId,
    source: JsonFile,
}

impl Stamps {
    pub fn new(level: &Level) -> Self {
        Self {
            held: None,
            kept: Default::default(),
            last_copied: RefCell::default(),
            source_id: level.source_id,
            source: level.file.clone(),
        }
    }

    fn clips_mut(&mut self) -> impl Iterator<Item = &mut Arc<Clip>> {
        let held = self.held.as_mut().map(|stamp| &mut stamp.clip);
        self.kept.iter_mut().flatten().chain(held)
    }

    /// After a reload the clips refer to bytes that are gone, so they are made to carry their
    /// unknown keys, as if they came from another file.
    pub(crate) fn follow_reload(&mut self, level: &Level) {
        if self.source_id == level.source_id {
            return;
        }
        self.source_id = level.source_id;
        let old_source = std::mem::replace(&mut self.source, level.file.clone());
        for clip in self.clips_mut() {
            *clip = clip
                .renewed(Copying::ToOtherFile(&clip.unknown_keys(&old_source)))
                .into();
        }
    }

    pub(crate) fn follow_shift(&mut self, right: i32, down: i32) {
        for clip in self.clips_mut() {
            Arc::make_mut(clip).follow_shift(right, down);
        }
    }

    pub(crate) fn reorient_held(&mut self, orientation: Transform) {
        if let Some(stamp) = &mut self.held {
            stamp.orientation = stamp.orientation.then(orientation);
        }
    }

    fn read_copied(&self, text: &str) -> Option<Copied> {
        match &*self.last_copied.borrow() {
            Some((known, copied)) if *known == Fingerprint::of(text.as_bytes()) => {
                Some(copied.clone())
            }
            _ => serde_json::from_str(text)
                .ok()
                .filter(|copied: &Copied| copied.clip.is_sound()),
        }
    }
}

impl LevelState {
    pub(crate) fn stamp_in_hand(&self) -> Option<&Stamp> {
        self.stamps
            .held
            .as_ref()
            .filter(|_| self.tool == Tool::Stamp)
    }

    pub(crate) fn kept_stamp(&self, slot: usize) -> Option<&Clip> {
        self.stamps.kept[slot].as_deref()
    }

    fn take_up_stamp(&mut self, clip: Arc<Clip>, is_paste: bool) {
        self.stamps.held = Some(Stamp {
            clip,
            orientation: Transform::IDENTITY,
            is_paste,
        });
        self.tool = Tool::Stamp;
    }

    /// The selection as text for the clipboard.
    pub fn copy(&self) -> Option<String> {
        let clip = self.selected_clip()?;
        let unknown_keys = clip.unknown_keys(&self.level().file);
        let copied = Copied {
            smilie_source: self.level().source_id,
            clip,
            unknown_keys,
        };
        let text = serde_json::to_string(&copied).ok()?;
        self.stamps
            .last_copied
            .replace(Some((Fingerprint::of(text.as_bytes()), copied)));
        Some(text)
    }

    /// Takes up the clipboard's text as the stamp in hand. The level does not change yet.
    pub fn paste(&mut self, text: &str) {
        let Some(Copied {
            smilie_source,
            mut clip,
            unknown_keys,
        }) = self.stamps.read_copied(text)
        else {
            self.warn(tr!("level-nothing-to-paste"));
            return;
        };
        if smilie_source != self.level().source_id {
            clip = clip.renewed(Copying::ToOtherFile(&unknown_keys));
        }
        if clip.effects().any(|effect| effect.target().is_none()) {
            self.warn(tr!("level-unknown-pasted"));
        }
        self.select(Selection::Nothing);
        self.take_up_stamp(clip.into(), true);
    }

    /// Keeps the selection as the stamp in this slot, and takes that up.
    pub(crate) fn keep_stamp(&mut self, slot: usize) {
        self.stamps.kept[slot] = self.selected_clip().map(Arc::new);
        self.recall_stamp(slot);
    }

    /// The first empty slot, or the last one if all are full.
    pub(crate) fn free_stamp_slot(&self) -> usize {
        self.stamps
            .kept
            .iter()
            .position(Option::is_none)
            .unwrap_or(STAMP_SLOTS - 1)
    }

    pub(crate) fn recall_stamp(&mut self, slot: usize) {
        match self.stamps.kept[slot].clone() {
            Some(clip) => self.take_up_stamp(clip, false),
            None => self.warn(tr!("level-no-stamp", number = slot + 1)),
        }
        if self.selection.region().is_some() {
            self.select(Selection::Nothing);
        }
    }

    /// Puts the stamp down with its middle on `cell`, as part of the undo step under way. Only the
    /// first stamp of a drag warns that it is a mirror image. Returns how the level's cells moved
    /// to make room, or `None` if nothing was put down.
    pub(crate) fn put_stamp(&mut self, cell: Cell, is_first: bool) -> Option<Transform> {
        let stamp = self.stamps.held.as_ref()?;
        let step = if stamp.is_paste {
            "paste"
        } else {
            "level-step-stamp"
        };
        let landing = stamp.landing_at(cell);
        let shift = self.make_room(step, landing)?;
        // Making room may have changed the clip, so it is read again.
        let stamp = self.stamps.held.clone()?;
        let transform = stamp.transform_at(shift.cell(cell));
        let clip = stamp
            .clip
            .renewed(Copying::WithinFile)
            .only(self.layers.open());
        self.document.extend(
            tr!(step),
            Edit::Put {
                clip: clip.into(),
                transform,
            },
        );
        if is_first {
            self.warn_of_handedness(transform, shift.area(landing));
        }
        if stamp.is_paste {
            self.select(Selection::of_region(
                stamp.clip.region.transformed(transform),
            ));
            self.stamps.held = None;
            self.tool = Tool::Select;
        }
        Some(shift)
    }
}

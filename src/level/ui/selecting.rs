//! Selected regions and what is done with them: moving, flipping, turning, the clipboard and
//! stamps. Also resizing.

use std::sync::Arc;

use egui::Modifiers;
use serde::{Deserialize, Serialize};

use super::board::world_rect;
use super::layers::Layers;
use super::tools::{Gesture, Tool};
use super::{LevelEditor, Selection};
use crate::document::ObjectId;
use crate::document::disk::Fingerprint;
use crate::document::json::{Copying, UnknownKeys};
use crate::level::play::rules::RotateConveyors;
use crate::level::wiring::{Effect, RangeKind};
use crate::level::{Area, Cell, Clip, Edit, MAX_SIDE, Region, Transform};
use crate::tr;

#[derive(Clone)]
pub struct Selected {
    pub cells: Arc<Region>,
    pub bounds: Area,
    /// Differs between any two regions.
    pub id: ObjectId,
}

impl Selected {
    pub fn of(cells: Region) -> Option<Self> {
        Some(Self {
            bounds: cells.bounds()?,
            cells: cells.into(),
            id: ObjectId::fresh(),
        })
    }
}

/// What the stamp tool holds.
#[derive(Clone)]
pub struct Stamp {
    pub clip: Arc<Clip>,
    orientation: Transform,
    /// A paste is put down once, and is then selected.
    is_paste: bool,
}

impl Stamp {
    /// With its middle on this cell.
    pub fn transform_at(&self, cell: Cell) -> Transform {
        let [width, height] = self.orientation.area(self.clip.bounds).size();
        self.orientation.placing(
            self.clip.bounds,
            cell.offset(-(width - 1) / 2, -(height - 1) / 2),
        )
    }
}

/// The clipboard's text.
#[derive(Clone, Serialize, Deserialize)]
pub struct Copied {
    smilie_source: ObjectId,
    clip: Clip,
    #[serde(default)]
    unknown_keys: UnknownKeys,
}

impl LevelEditor {
    pub(super) fn select(&mut self, selection: Option<Selection>) {
        (self.selection, self.region) = (selection, None);
    }

    pub(super) fn select_at(&mut self, cell: Cell) {
        let player = self
            .level()
            .player_at(cell)
            .map(|player| Selection::Player(player.origin.id));
        self.select(player.or(Area::LIMIT.contains(cell).then_some(Selection::Cell(cell))));
    }

    /// Shift adds to the selected region, and Ctrl takes from it.
    pub(super) fn combine_region(&mut self, new: Region, modifiers: Modifiers) {
        let mut region = self
            .selected_cells()
            .map(|own| Region::clone(&own.cells))
            .unwrap_or_default();
        match () {
            () if modifiers.command => region.remove(&new),
            () if modifiers.shift => region.add(&new),
            () => region = new,
        }
        (self.selection, self.region) = (None, Selected::of(region));
    }

    /// The region, or else the one selected cell.
    fn selected_cells(&self) -> Option<Selected> {
        self.region
            .clone()
            .or_else(|| Selected::of(self.selected_cell().into_iter().collect()))
    }

    fn selected_clip(&self) -> Option<Clip> {
        self.level().clip(
            &self.selected_cells()?.cells,
            self.layers.those(Layers::is_open),
        )
    }

    pub(super) fn begin_carrying(&mut self, from: Cell) {
        if let Some(clip) = self.selected_clip() {
            self.hold(Gesture::Carry {
                clip: clip.into(),
                from,
                at: from,
            });
        }
    }

    pub(super) fn clear_selection(&mut self) {
        if let Some(Selected { cells: region, .. }) = self.selected_cells() {
            self.document.apply(
                tr!("level-step-erase"),
                Edit::Clear {
                    region,
                    taken: self.layers.those(Layers::is_open),
                },
            );
        }
    }

    /// Grows the level at its left and top until it holds `landing`, as part of the step under way.
    /// Returns by how much, or `None` if it would pass the limit.
    fn make_room(&mut self, label: &str, landing: Area) -> Option<Transform> {
        let all = self
            .level()
            .extent()
            .union(self.level().data.area())
            .union(landing);
        if all.size().into_iter().any(|side| side > MAX_SIDE) {
            self.notices.push(tr!("level-too-large", limit = MAX_SIDE));
            return None;
        }
        let (right, down) = (-all.first.x.min(0), -all.first.y.min(0));
        if (right, down) != (0, 0) {
            self.document
                .extend(tr!(label), Edit::Shift { right, down });
            self.follow_shift(right, down);
        }
        Some(Transform::IDENTITY.shifted(right, down))
    }

    /// Keeps the view, the selection and the stamps on the cells that they were on.
    fn follow_shift(&mut self, right: i32, down: i32) {
        self.camera.centre += egui::vec2(right as f32, down as f32);
        self.region = self.region.take().and_then(|own| {
            Selected::of(
                own.cells
                    .transformed(Transform::IDENTITY.shifted(right, down)),
            )
        });
        if let Some(Selection::Cell(cell)) = &mut self.selection {
            *cell = cell.offset(right, down);
        }
        for clip in self
            .stamps
            .iter_mut()
            .flatten()
            .chain(self.stamp.as_mut().map(|own| &mut own.clip))
        {
            Arc::make_mut(clip).follow_shift(right, down);
        }
        self.warn_of_unknown_actions();
    }

    fn warn_of_unknown_actions(&mut self) {
        if self
            .level()
            .effects()
            .any(|effect| effect.target().is_none())
        {
            self.notices.push(tr!("level-unknown-not-moved"));
        }
    }

    fn warn_of_handedness(&mut self, transform: Transform, landing: Area) {
        let quarter_turns = self.level().rules.rotate_c == RotateConveyors::Clockwise;
        let rotates = |effect: &Effect| matches!(effect, Effect::Range { kind, a, .. } if landing.contains(*a) && (*kind == RangeKind::Troughs || *kind == RangeKind::Conveyors && quarter_turns));
        if transform.is_mirroring() && self.level().effects().any(rotates) {
            self.notices.push(tr!("level-handedness"));
        }
    }

    pub(super) fn resize(&mut self, area: Area) {
        if area != self.level().map.area() && area.first.x.max(area.first.y) < MAX_SIDE {
            let all = self.level().extent().union(self.level().data.area());
            if (Area {
                first: area.first,
                last: all.last,
            })
            .size()
            .into_iter()
            .any(|side| side > MAX_SIDE)
            {
                return self.notices.push(tr!("level-too-large", limit = MAX_SIDE));
            }
            let before = world_rect(self.level().map.area());
            let was_in_view = self
                .viewport
                .is_some_and(|own| self.camera.visible(own).contains_rect(before));
            self.document
                .apply(tr!("level-step-resize"), Edit::reframe(self.level(), area));
            if area.first != Cell::new(0, 0) {
                self.follow_shift(-area.first.x, -area.first.y);
            }
            // A border dragged out of the view is brought back in.
            let in_view = self.viewport.map(|viewport| self.camera.visible(viewport));
            if was_in_view
                && in_view
                    .is_some_and(|own| !own.contains_rect(world_rect(self.level().map.area())))
            {
                self.frame_level();
            }
        }
    }

    pub(super) fn carry(&mut self, label: &str, transform: Transform) {
        let Some(landing) = self.region.as_ref().map(|own| transform.area(own.bounds)) else {
            return;
        };
        let Some((shift, region)) = self
            .make_room(label, landing)
            .and_then(|shift| Some((shift, self.region.clone()?.cells)))
        else {
            return;
        };
        let transform = shift.inverse().then(transform).then(shift);
        self.region = Selected::of(region.transformed(transform));
        self.document.extend(
            tr!(label),
            Edit::Carry {
                region,
                taken: self.layers.those(Layers::is_open),
                transform,
            },
        );
        self.document.commit();
        self.warn_of_handedness(transform, shift.area(landing));
        self.warn_of_unknown_actions();
    }

    /// Flips or turns the stamp in hand, or else the selected region, or else the whole level.
    pub(super) fn reorient(&mut self, label: &str, orientation: Transform) {
        match (
            self.stamp.as_mut().filter(|_| self.tool == Tool::Stamp),
            &self.region,
        ) {
            (Some(stamp), _) => stamp.orientation = stamp.orientation.then(orientation),
            (None, Some(Selected { bounds, .. })) => {
                // About its middle. Division towards zero brings it back to the same place after
                // two turns.
                let ([width, height], [new_width, new_height]) =
                    (bounds.size(), orientation.area(*bounds).size());
                self.carry(
                    label,
                    orientation.placing(
                        *bounds,
                        bounds
                            .first
                            .offset((width - new_width) / 2, (height - new_height) / 2),
                    ),
                );
            }
            (None, None) => {
                let transform = self.level().as_a_whole(orientation);
                self.document.apply(tr!(label), Edit::Reorient(transform));
                self.selection
                    .take_if(|own| matches!(own, Selection::Cell(_)));
                self.frame_level();
                self.warn_of_handedness(transform, Area::LIMIT);
                self.warn_of_unknown_actions();
            }
        }
    }

    pub(super) fn copied_text(&self) -> Option<String> {
        let clip = self.selected_clip()?;
        let unknown_keys = clip.unknown_keys(&self.level().file);
        let copied = Copied {
            smilie_source: self.level().source_id,
            clip,
            unknown_keys,
        };
        let text = serde_json::to_string(&copied).ok()?;
        self.last_copied
            .replace(Some((Fingerprint::of(text.as_bytes()), copied)));
        Some(text)
    }

    pub(super) fn take_up_pasted(&mut self, text: &str) {
        let own = self
            .last_copied
            .get_mut()
            .clone()
            .filter(|(known, _)| *known == Fingerprint::of(text.as_bytes()));
        let parse = || {
            serde_json::from_str(text)
                .ok()
                .filter(|own: &Copied| own.clip.is_sound())
        };
        let Some(Copied {
            smilie_source,
            mut clip,
            unknown_keys,
        }) = own.map(|(_, copied)| copied).or_else(parse)
        else {
            return self.notices.push(tr!("level-nothing-to-paste"));
        };
        if smilie_source != self.level().source_id {
            clip = clip.renewed(Copying::ToOtherFile(&unknown_keys));
        }
        if clip.effects().any(|effect| effect.target().is_none()) {
            self.notices.push(tr!("level-unknown-pasted"));
        }
        self.select(None);
        (self.stamp, self.tool) = (
            Some(Stamp {
                clip: clip.into(),
                orientation: Transform::IDENTITY,
                is_paste: true,
            }),
            Tool::Stamp,
        );
    }

    /// After a reload, the stamps refer to bytes that are gone.
    pub(super) fn follow_source(&mut self) {
        if std::mem::replace(&mut self.source_id, self.document.model().source_id) != self.source_id
        {
            let old_source =
                std::mem::replace(&mut self.source, self.document.model().file.clone());
            for clip in self
                .stamps
                .iter_mut()
                .flatten()
                .chain(self.stamp.as_mut().map(|stamp| &mut stamp.clip))
            {
                *clip = clip
                    .renewed(Copying::ToOtherFile(&clip.unknown_keys(&old_source)))
                    .into();
            }
        }
    }

    pub(super) fn keep_stamp(&mut self, slot: usize) {
        self.stamps[slot] = self.selected_clip().map(Arc::new);
        self.recall_stamp(slot);
    }

    pub(super) fn recall_stamp(&mut self, slot: usize) {
        match self.stamps[slot].clone() {
            Some(clip) => {
                (self.stamp, self.tool) = (
                    Some(Stamp {
                        clip,
                        orientation: Transform::IDENTITY,
                        is_paste: false,
                    }),
                    Tool::Stamp,
                )
            }
            None => self.notices.push(tr!("level-no-stamp", number = slot + 1)),
        }
        self.region = None;
    }

    pub(super) fn put_stamp(&mut self, first: Cell, cell: Cell) {
        let label = if self.stamp.as_ref().is_some_and(|own| own.is_paste) {
            "paste"
        } else {
            "level-step-stamp"
        };
        let Some(landing) = self
            .stamp
            .as_ref()
            .map(|own| own.transform_at(cell).area(own.clip.bounds))
        else {
            return;
        };
        let Some((shift, stamp)) = self
            .make_room(label, landing)
            .and_then(|shift| Some((shift, self.stamp.clone()?)))
        else {
            return;
        };
        let transform = stamp.transform_at(shift.cell(cell));
        let clip = stamp
            .clip
            .renewed(Copying::WithinFile)
            .only(self.layers.those(Layers::is_open));
        self.document.extend(
            tr!(label),
            Edit::Put {
                clip: clip.into(),
                transform,
            },
        );
        self.gesture = Gesture::Stamp {
            first: shift.cell(first),
            last: shift.cell(cell),
        };
        if first == cell {
            self.warn_of_handedness(transform, shift.area(landing));
        }
        if stamp.is_paste {
            (self.region, self.selection) =
                (Selected::of(stamp.clip.region.transformed(transform)), None);
            (self.stamp, self.tool) = (None, Tool::Select);
        }
    }

    pub(super) fn repeat_stamp(&mut self, first: Cell, last: Cell, pointer: Cell) {
        let Some(stamp) = &self.stamp else { return };
        let [width, height] = stamp.orientation.area(stamp.clip.bounds).size();
        let snapped = |away: i32, side: i32| (away + side / 2).div_euclid(side) * side;
        let cell = first.offset(
            snapped(pointer.x - first.x, width),
            snapped(pointer.y - first.y, height),
        );
        if cell != last
            && Area::LIMIT.contains(stamp.transform_at(cell).area(stamp.clip.bounds).first)
        {
            self.put_stamp(first, cell);
        }
    }
}

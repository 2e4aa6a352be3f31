//! Changes to the level as a whole: growing, cropping, flipping and turning it.

use super::{LevelState, Selection, ViewRequest};
use crate::level::model::rules::RotateConveyors;
use crate::level::model::wiring::{Effect, RangeKind};
use crate::level::model::{Area, Cell, Edit, MAX_SIDE, Transform};
use crate::tr;

impl LevelState {
    /// The cells of every layer, the wiring included.
    fn area_of_all_layers(&self) -> Area {
        self.level().extent().union(self.level().data.area())
    }

    /// Whether a level may be this large. If it may not, the user is told.
    fn may_grow_to(&mut self, area: Area) -> bool {
        let fits = area.size().into_iter().all(|side| side <= MAX_SIDE);
        if !fits {
            self.warn(tr!("level-too-large", limit = MAX_SIDE));
        }
        fits
    }

    /// Whether the level may grow to hold `landing`. If it may not, the user is told.
    pub(super) fn has_room_for(&mut self, landing: Area) -> bool {
        self.may_grow_to(self.area_of_all_layers().union(landing))
    }

    /// Grows the level at its left and top until it holds `landing`, as part of the undo step under
    /// way. Returns how its cells have moved, or `None` if it would pass the limit.
    pub(super) fn make_room(&mut self, step: &str, landing: Area) -> Option<Transform> {
        if !self.has_room_for(landing) {
            return None;
        }
        let right = -landing.first.x.min(0);
        let down = -landing.first.y.min(0);
        if right != 0 || down != 0 {
            self.document.extend(tr!(step), Edit::Shift { right, down });
            self.follow_shift(right, down);
        }
        Some(Transform::IDENTITY.shifted(right, down))
    }

    /// For when all of the level's cells have moved by this much.
    pub(super) fn keep_view_on_cells(&mut self, right: i32, down: i32) {
        self.request_view(ViewRequest::Follow { right, down });
        self.last_painted = self.last_painted.map(|cell| cell.offset(right, down));
    }

    /// Keeps the view and the selection on the cells that they were on.
    fn follow_shift(&mut self, right: i32, down: i32) {
        self.keep_view_on_cells(right, down);
        self.floating = None;
        self.selection
            .follow_shift(Transform::IDENTITY.shifted(right, down));
        self.warn_of_unknown_actions();
    }

    /// Grows or crops the map to `area`, which is in the map's present coordinates.
    pub fn resize(&mut self, area: Area) {
        if area == self.level().map.area() || area.first.x.max(area.first.y) >= MAX_SIDE {
            return;
        }
        if !self.may_grow_to(Area {
            first: area.first,
            last: self.area_of_all_layers().last,
        }) {
            return;
        }
        self.document
            .apply(tr!("level-step-resize"), Edit::reframe(self.level(), area));
        if area.first != Cell::new(0, 0) {
            self.follow_shift(-area.first.x, -area.first.y);
        }
    }

    /// `step` is the Fluent key that names the undo step.
    pub fn reorient_level(&mut self, step: &str, orientation: Transform) {
        let transform = self.level().as_a_whole(orientation);
        self.document.apply(tr!(step), Edit::Reorient(transform));
        self.select(Selection::Nothing);
        self.last_painted = None;
        self.request_view(ViewRequest::FrameLevel);
        self.warn_of_handedness(transform, Area::LIMIT);
        self.warn_of_unknown_actions();
    }

    /// The coordinates in an action of an unknown type cannot be moved with the rest.
    pub(super) fn warn_of_unknown_actions(&mut self) {
        if self
            .level()
            .effects()
            .any(|effect| effect.target().is_none())
        {
            self.warn(tr!("level-unknown-not-moved"));
        }
    }

    /// An action that turns tiles a quarter turn goes the same way round in a mirror image, so the
    /// mirrored puzzle plays differently.
    pub(super) fn warn_of_handedness(&mut self, transform: Transform, landing: Area) {
        let conveyors_turn = self.level().rules.rotate_c == RotateConveyors::Clockwise;
        let turns_tiles = |effect: &Effect| match *effect {
            Effect::Range { kind, a, .. } if landing.contains(a) => {
                kind == RangeKind::Troughs || kind == RangeKind::Conveyors && conveyors_turn
            }
            _ => false,
        };
        if transform.is_mirroring() && self.level().effects().any(turns_tiles) {
            self.warn(tr!("level-handedness"));
        }
    }
}

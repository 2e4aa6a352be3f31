//! Hiding and locking the five parts of a level.

use super::LevelState;
use crate::level::model::{Layer, Taken};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Map,
    Decoration,
    Wiring,
    Players,
    Intro,
}

impl Part {
    pub(crate) const ALL: [Self; 5] = [
        Self::Map,
        Self::Decoration,
        Self::Wiring,
        Self::Players,
        Self::Intro,
    ];

    pub(crate) fn name(self) -> String {
        match self {
            Self::Map => tr!("level-layer-map"),
            Self::Decoration => tr!("level-layer-decoration"),
            Self::Wiring => tr!("level-layer-wiring"),
            Self::Players => tr!("level-section-players"),
            Self::Intro => tr!("level-section-intro"),
        }
    }
}

impl From<Layer> for Part {
    fn from(layer: Layer) -> Self {
        match layer {
            Layer::Map => Self::Map,
            Layer::Decoration => Self::Decoration,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Switches {
    pub is_hidden: bool,
    pub is_locked: bool,
}

#[derive(Clone, Default)]
pub struct Layers {
    switches: [Switches; Part::ALL.len()],
}

impl Layers {
    pub fn switches_mut(&mut self, part: Part) -> &mut Switches {
        &mut self.switches[part as usize]
    }

    pub(crate) fn is_shown(&self, part: Part) -> bool {
        !self.switches[part as usize].is_hidden
    }

    /// Whether the part may be changed. A hidden part counts as locked.
    pub(crate) fn is_open(&self, part: Part) -> bool {
        self.is_shown(part) && !self.switches[part as usize].is_locked
    }

    pub(crate) fn shown(&self) -> Taken {
        parts_where(|part| self.is_shown(part))
    }

    pub(super) fn open(&self) -> Taken {
        parts_where(|part| self.is_open(part))
    }
}

fn parts_where(is_taken: impl Fn(Part) -> bool) -> Taken {
    Taken {
        map: is_taken(Part::Map),
        decoration: is_taken(Part::Decoration),
        players: is_taken(Part::Players),
        intro: is_taken(Part::Intro),
    }
}

impl LevelState {
    /// Whether the part may be changed. If it may not, the user is told why.
    pub(crate) fn may_change(&mut self, part: Part) -> bool {
        if !self.layers.is_shown(part) {
            self.warn(tr!("level-layer-hidden", layer = part.name()));
        } else if !self.layers.is_open(part) {
            self.warn(tr!("level-layer-locked", layer = part.name()));
        }
        self.layers.is_open(part)
    }
}

//! Hiding and locking the five parts of a level.

use egui::{Align, Layout, Ui};

use super::LevelEditor;
use crate::level::{Layer, Taken};
use crate::tr;
use crate::widgets::{controls, icons};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Map,
    Decoration,
    Wiring,
    Players,
    Intro,
}

const NAMES: [&str; 5] = [
    "level-layer-map",
    "level-layer-decoration",
    "level-layer-wiring",
    "level-section-players",
    "level-section-intro",
];

impl From<Layer> for Part {
    fn from(layer: Layer) -> Self {
        if layer == Layer::Map {
            Self::Map
        } else {
            Self::Decoration
        }
    }
}

#[derive(Default)]
pub struct Layers {
    hidden: [bool; 5],
    locked: [bool; 5],
}

impl Layers {
    pub fn is_shown(&self, part: Part) -> bool {
        !self.hidden[part as usize]
    }

    pub fn toggle(&mut self, part: Part) {
        self.hidden[part as usize] ^= true;
    }

    /// What cannot be seen is not changed either.
    pub fn is_open(&self, part: Part) -> bool {
        self.is_shown(part) && !self.locked[part as usize]
    }

    pub fn those(&self, is_it: fn(&Self, Part) -> bool) -> Taken {
        let [map, decoration, players, intro] =
            [Part::Map, Part::Decoration, Part::Players, Part::Intro].map(|part| is_it(self, part));
        Taken {
            map,
            decoration,
            players,
            intro,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        controls::section_heading(ui, &tr!("level-section-layers"));
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        for ((name, is_hidden), is_locked) in NAMES
            .iter()
            .map(|key| tr!(key))
            .zip(&mut self.hidden)
            .zip(&mut self.locked)
        {
            ui.horizontal(|ui| {
                ui.label(if *is_hidden {
                    egui::RichText::new(&name).weak()
                } else {
                    (&name).into()
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let lock = if *is_locked {
                        icons::ICON_LOCK
                    } else {
                        icons::ICON_LOCK_OPEN
                    };
                    controls::icon_switch(
                        ui,
                        lock.codepoint,
                        &tr!("level-lock", layer = &name),
                        is_locked,
                    );
                    let eye = if *is_hidden {
                        icons::ICON_VISIBILITY_OFF
                    } else {
                        icons::ICON_VISIBILITY
                    };
                    controls::icon_switch(
                        ui,
                        eye.codepoint,
                        &tr!("level-hide", layer = &name),
                        is_hidden,
                    );
                });
            });
        }
    }
}

impl LevelEditor {
    /// Says why not, if not.
    pub(super) fn may_change(&mut self, part: Part) -> bool {
        let key = if self.layers.is_shown(part) {
            "level-layer-locked"
        } else {
            "level-layer-hidden"
        };
        self.notices.extend(
            (!self.layers.is_open(part)).then(|| tr!(key, layer = tr!(NAMES[part as usize]))),
        );
        self.layers.is_open(part)
    }
}

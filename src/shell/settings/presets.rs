//! Sets of shortcuts for users who come from another program.
//!
//! Choosing one writes its keys into the user's own shortcuts. So each can then be changed like any
//! other, and the settings need no record of the choice.

use egui::Ui;

use crate::settings::Rebindings;
use crate::tr;
use crate::widgets::property;

/// Commands by their ids, each with the shortcuts that take the place of its own.
type Keys = &'static [(&'static str, &'static [&'static str])];

/// Re:PhiEdit's keys where they differ from Trowel's, and then new keys for the commands that they
/// displace.
const RPE_KEYS: Keys = &[
    ("chart-play", &["Space", "I"]),
    ("chart-play-and-return", &["T", "Shift+Space"]),
    ("chart-stop-and-go-back", &["O"]),
    ("chart-stop-here", &["P"]),
    ("chart-play-from-start", &["OpenBracket"]),
    ("chart-full-speed", &["Ctrl+J"]),
    ("chart-three-quarter-speed", &["Ctrl+K"]),
    ("chart-half-speed", &["Ctrl+L"]),
    ("chart-notes-or-both", &["Alt+N"]),
    ("chart-paste-mirrored", &["Ctrl+B"]),
    ("chart-mirror", &["A", "X"]),
    ("chart-flip-side", &["S", "Shift+X"]),
    ("chart-to-selection-start", &["Alt+F"]),
    ("chart-to-selection-end", &["Alt+G"]),
    ("chart-nudge-later", &["ArrowUp"]),
    ("chart-nudge-earlier", &["ArrowDown"]),
    ("chart-nudge-left", &["ArrowLeft"]),
    ("chart-nudge-right", &["ArrowRight"]),
    // Displaced.
    ("chart-previous-lane", &["Alt+ArrowUp"]),
    ("chart-next-lane", &["Alt+ArrowDown"]),
    ("chart-step-back", &["Alt+ArrowLeft"]),
    ("chart-step-on", &["Alt+ArrowRight"]),
    ("chart-grid-coarser", &["Minus"]),
    ("chart-add-event", &["Insert"]),
    ("chart-loop-from", &["Alt+Shift+I"]),
    ("chart-loop-to", &["Alt+Shift+O"]),
    ("chart-loop", &["Ctrl+Alt+L"]),
    ("chart-bookmark", &["Ctrl+Alt+K"]),
    ("show-files", &["Ctrl+Shift+B"]),
    ("show-bottom", &["Ctrl+Shift+J"]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Preset {
    Trowel,
    Rpe,
}

impl Preset {
    const ALL: [Self; 2] = [Self::Trowel, Self::Rpe];

    fn keys(self) -> Keys {
        match self {
            Self::Trowel => &[],
            Self::Rpe => RPE_KEYS,
        }
    }

    fn name(self) -> String {
        tr!(match self {
            Self::Trowel => "shortcuts-preset-trowel",
            Self::Rpe => "shortcuts-preset-rpe",
        })
    }

    /// The ids of the commands that have this preset's keys.
    fn in_force(self, rebindings: &Rebindings) -> Vec<&'static str> {
        let has = |id: &str, keys: &[&str]| rebindings.get(id).is_some_and(|bound| bound == keys);
        let bound = self.keys().iter().filter(|(id, keys)| has(id, keys));
        bound.map(|(id, _)| *id).collect()
    }

    /// A preset counts as chosen while most of its keys are in force.
    fn chosen(rebindings: &Rebindings) -> Self {
        let is_chosen = |preset: &Self| 2 * preset.in_force(rebindings).len() > preset.keys().len();
        Self::ALL
            .into_iter()
            .find(is_chosen)
            .unwrap_or(Self::Trowel)
    }

    /// The shortcuts that the user set by hand stay.
    fn choose(self, rebindings: &mut Rebindings) {
        for id in Self::chosen(rebindings).in_force(rebindings) {
            rebindings.remove(id);
        }
        for (id, keys) in self.keys() {
            let keys = keys.iter().map(|&text| text.to_owned());
            rebindings.entry((*id).to_owned()).or_insert(keys.collect());
        }
    }
}

pub(super) fn choice_ui(ui: &mut Ui, rebindings: &mut Rebindings) {
    let chosen = Preset::chosen(rebindings);
    property::row(ui, &tr!("shortcuts-preset"), |ui, _| {
        for preset in Preset::ALL {
            if ui
                .selectable_label(preset == chosen, preset.name())
                .clicked()
            {
                preset.choose(rebindings);
            }
        }
    });
}

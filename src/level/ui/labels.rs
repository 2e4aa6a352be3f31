//! How tiles, cells and verdicts are named to the user.

use egui::Color32;

use crate::level::model::tiles::OUTSIZED;
use crate::level::model::wiring::Group;
use crate::level::model::{Cell, Layer};
use crate::level::playback::solver::Verdict;
use crate::tr;
use crate::widgets::icons;
use crate::widgets::theme::{Hue, Theme};

/// Such as "Gem (2)".
pub(super) fn tile_label(layer: Layer, id: impl Into<i64>) -> String {
    let id: i64 = id.into();
    let name = layer.name_of(id.try_into().unwrap_or(OUTSIZED));
    tr!("level-tile-label", name = name, id = id.to_string())
}

/// A switch is named by its state, since it has the ID of a button.
pub(super) fn brush_label(layer: Layer, id: i32, group: Option<Group>) -> String {
    match group {
        Some(Group::Switch { is_ready: true, .. }) => tr!("level-switch-ready"),
        Some(Group::Switch { .. }) => tr!("level-switch-waiting"),
        _ => tile_label(layer, id),
    }
}

/// `None` while the solver is at work.
pub(super) fn verdict_icon(verdict: Option<Verdict>, theme: &Theme) -> (&'static str, Color32) {
    let (icon, colour) = match verdict {
        Some(Verdict::Solved) => (icons::ICON_CHECK_CIRCLE, theme.hue(Hue::Green)),
        Some(Verdict::Unsolvable) => (icons::ICON_CANCEL, theme.hue(Hue::Red)),
        Some(Verdict::GaveUp) => (icons::ICON_HELP, theme.hue(Hue::Yellow)),
        None => (icons::ICON_HOURGLASS_TOP, theme.text_weak),
    };
    (icon.codepoint, colour)
}

pub(super) fn coordinates(cell: Cell) -> String {
    tr!("level-coordinates", x = cell.x, y = cell.y)
}

//! The badge that stands on the canvas for an entity that has nothing to see.

use egui::{Align2, Painter, Pos2};

use super::REACH;
use crate::script::ui::scene::icon::icon_of;
use crate::stage::scene::Blueprint;
use crate::widgets::fonts;
use crate::widgets::theme::DARK;

pub(super) const MOST_MARKERS: usize = 500;

pub(super) fn paint_marker(painter: &Painter, at: Pos2, entity: &Blueprint) {
    painter.circle(
        at,
        REACH,
        DARK.raised.gamma_multiply(0.9),
        (1.0, DARK.border_strong),
    );
    let colour = if entity.template {
        DARK.text_weak
    } else {
        DARK.text
    };
    painter.text(
        at,
        Align2::CENTER_CENTER,
        icon_of(entity),
        fonts::icon(13.0),
        colour,
    );
}

//! The state and the group of each switch, drawn over the wires so that those cannot hide them.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, Painter, Stroke};

use super::art::Sprite;
use super::overlay;
use super::sprites::Sprites;
use super::view::View;
use crate::level::model::tiles::BUTTON;
use crate::level::model::wiring::Group;
use crate::level::model::{Area, Cell, Level};
use crate::widgets::theme::{Hue, Theme};

const MOST_DRAWN: usize = 1000;

fn colour_of(number: i32, theme: &Theme) -> Color32 {
    const HUES: [Hue; 5] = [Hue::Orange, Hue::Yellow, Hue::Pink, Hue::Teal, Hue::Violet];
    theme.hue(HUES[number.rem_euclid(HUES.len() as i32) as usize])
}

/// A switch on one of the cells `in_focus` has its whole group outlined.
pub(crate) fn paint_switches(
    painter: &Painter,
    view: View,
    theme: &Theme,
    sprites: &mut Sprites,
    level: &Level,
    in_focus: [Option<Cell>; 2],
) {
    if !view.shows_sprites() {
        return;
    }
    let switches = level
        .triggers_in(view.visible())
        .filter_map(|(cell, trigger)| match trigger.group {
            Group::Switch { number, is_ready } if level.map.get(cell).top() == BUTTON => {
                Some((cell, number, is_ready))
            }
            _ => None,
        });
    let switches = Vec::from_iter(switches.take(MOST_DRAWN));
    let rect_of = |cell| {
        view.cell_rect(cell)
            .round_to_pixels(painter.pixels_per_point())
    };
    let mut batch = sprites.batch(painter, view.cell_size());
    for &(cell, _, is_ready) in &switches {
        if level.player_at(cell).is_none() {
            batch.add(rect_of(cell), Sprite::Lever { is_ready });
        }
    }
    batch.paint();
    let groups_in_focus = in_focus.map(|focus| {
        let switch = switches.iter().find(|(cell, ..)| Some(*cell) == focus);
        switch.map(|&(_, number, _)| number)
    });
    for &(cell, number, _) in &switches {
        if groups_in_focus.contains(&Some(number)) {
            let stroke = Stroke::new(1.5, colour_of(number, theme));
            overlay::paint_outline(painter, view, theme, Area::of_cell(cell), stroke);
        }
        overlay::paint_number(
            painter,
            rect_of(cell),
            Align2::RIGHT_TOP,
            number.to_string(),
            colour_of(number, theme),
            theme.text_on_hue,
        );
    }
}

//! What the solver found, drawn over the map.

use egui::{Painter, Stroke, vec2};

use crate::level::editing::LevelState;
use crate::level::model::Cell;
use crate::level::model::tiles::{DEATH, DOORS, FLOOR, HOLOGRAM_OFF};
use crate::level::ui::drawing::mask::Mask;
use crate::level::ui::drawing::overlay;
use crate::level::ui::drawing::view::View;
use crate::widgets::theme::{DARK, Hue, Theme};

/// The most moves of a solution that are drawn at once, and the most steps of each.
const MOST_MOVES_DRAWN: usize = 600;

/// Shades the ground that no player can get to, and rings what lies on it.
pub(super) fn paint_unreached(
    painter: &Painter,
    view: View,
    theme: &Theme,
    state: &LevelState,
    mask: &mut Mask,
) {
    let level = state.level();
    let Some(findings) = state.solver.findings() else {
        return;
    };
    let Some(reached) = &findings.report.reached else {
        return;
    };
    if state.is_playing() || level.players.is_empty() {
        return;
    }
    let is_ground = |cell: Cell| {
        let code = level
            .map
            .codes(cell.y as usize)
            .get(cell.x as usize)
            .map_or(0, |&code| i32::from(code));
        (FLOOR..=*DOORS.end()).contains(&code) && code != DEATH && code != HOLOGRAM_OFF
    };
    let shade = theme.canvas.gamma_multiply(0.55);
    mask.tint(
        painter,
        view,
        (findings.id, level.map.area()),
        shade,
        |cell| is_ground(cell) && !reached.contains(cell),
    );
    let radius = (view.cell_size() * 0.45).max(4.0);
    for &cell in &findings.out_of_reach {
        if view.visible().contains(cell) {
            painter.circle_stroke(
                view.cell_rect(cell).center(),
                radius,
                (1.5, theme.hue(Hue::Red)),
            );
        }
    }
}

/// Arrows for the moves of the solution that the playtest has not made yet.
pub(super) fn paint_solution(painter: &Painter, view: View, state: &LevelState) {
    let Some(report) = state
        .solver
        .report()
        .filter(|_| state.solver.shows_solution)
    else {
        return;
    };
    let following = state
        .session()
        .filter(|session| report.moves.starts_with(session.moves()));
    let done = following.map_or(0, |session| session.moves().len());
    let paths = report.paths.iter().skip(done).enumerate();
    let in_view = paths.filter(|(_, path)| view.visible().contains(path[0]));
    for (moves_ahead, path) in in_view.take(MOST_MOVES_DRAWN) {
        // The arrows go from white towards blue, as the conveyors and wires have the warm colours.
        let blueness = 0.6 * moves_ahead as f32 / report.paths.len() as f32;
        let stroke = Stroke::new(
            2.0,
            DARK.text_strong
                .lerp_to_gamma(DARK.hue(Hue::Blue), blueness),
        );
        for step in path.windows(2).take(MOST_MOVES_DRAWN) {
            let [from, to] = [step[0], step[1]].map(|cell| view.cell_rect(cell).center());
            let along = (to - from).normalized() * view.cell_size();
            // Each step keeps to its right, so that the way there and the way back both show.
            let aside = vec2(-along.y, along.x) * 0.14;
            overlay::paint_arrow(
                painter,
                from + aside + along * 0.15,
                to + aside - along * 0.15,
                stroke,
                DARK.canvas,
            );
        }
    }
}

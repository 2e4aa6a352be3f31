//! What the solver found, drawn over the map.

use egui::{Color32, Painter, Shape, Stroke, vec2};

use crate::level::editing::{LevelState, Way};
use crate::level::model::Cell;
use crate::level::model::sides::Direction;
use crate::level::model::tiles::{DEATH, DOORS, FLOOR, HOLOGRAM_OFF};
use crate::level::ui::drawing::mask::Mask;
use crate::level::ui::drawing::view::View;
use crate::widgets::theme::{DARK, Hue, Theme};

/// The most moves of a solution that are drawn at once, and the most steps of each.
const MOST_MOVES_DRAWN: usize = 600;
/// In cells. Each step keeps to its right, so that the way there and the way back both show.
const ASIDE: f32 = 0.17;

/// Shades the ground that no player can get to, and rings what lies on it.
pub(super) fn paint_unreached(
    painter: &Painter,
    view: View,
    theme: &Theme,
    state: &LevelState,
    mask: &mut Mask,
) {
    let level = state.level();
    let Some((findings, id)) = state.solver.findings().zip(state.solver.findings_id()) else {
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
    mask.tint(painter, view, (id, level.map.area()), shade, |cell| {
        is_ground(cell) && !reached.contains(cell)
    });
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

/// The chosen way, the steps that lock a player out, and the hint. The tiles are dark in both themes,
/// so these take the dark theme's colours.
pub(super) fn paint_ways(painter: &Painter, view: View, state: &LevelState) {
    if state.solver.shows_solution {
        paint_way_ahead(painter, view, state);
    }
    for lockout in state.lockouts().iter().flat_map(|lockouts| &lockouts.steps) {
        paint_no_entry(painter, view, lockout.from, lockout.direction);
    }
    if let Some(playtest) = state.playtest()
        && let Some(number) = playtest.forecast.fatal_move()
    {
        let step = &playtest.session().moves()[number - 1];
        let from = playtest.session().states()[number - 1].players[step.player];
        paint_no_entry(painter, view, from, step.direction);
    }
    if let Some((_, path)) = state.hint() {
        paint_path(painter, view, path, DARK.hue(Hue::Yellow), 0.0);
        paint_ring(painter, view, path[path.len() - 1], DARK.hue(Hue::Yellow));
    }
}

/// Arrows for the moves that the playtest has not made yet, and rings around what they do without.
fn paint_way_ahead(painter: &Painter, view: View, state: &LevelState) {
    let Some((way, made)) = state.way_ahead() else {
        return;
    };
    let ahead = way.moves.iter().zip(&way.paths).skip(made);
    let in_view = ahead.filter(|(_, path)| view.visible().contains(path[0]));
    for (step, path) in in_view.take(MOST_MOVES_DRAWN) {
        let colour = [Color32::WHITE, DARK.hue(Hue::Teal), DARK.hue(Hue::Pink)][step.player % 3];
        paint_path(painter, view, path, colour, ASIDE);
    }
    let shortcut = state
        .solver
        .findings()
        .and_then(|findings| findings.shortcut.as_ref());
    let marked = match (state.solver.way(), shortcut) {
        (Way::Without(cell), _) => vec![cell],
        (Way::Shortcut, Some(shortcut)) => shortcut.skipped.clone(),
        _ => Vec::new(),
    };
    for cell in marked
        .into_iter()
        .filter(|&cell| view.visible().contains(cell))
    {
        paint_ring(painter, view, cell, DARK.hue(Hue::Yellow));
    }
}

fn paint_ring(painter: &Painter, view: View, cell: Cell, colour: Color32) {
    let (centre, radius) = (
        view.cell_rect(cell).center(),
        (view.cell_size() * 0.55).max(5.0),
    );
    painter.circle_stroke(centre, radius - 1.0, (4.5, Color32::BLACK));
    painter.circle_stroke(centre, radius, (2.5, colour));
}

/// An arrow for each step, with a black edge so that it shows on any tile. `aside` is in cells.
fn paint_path(painter: &Painter, view: View, path: &[Cell], colour: Color32, aside: f32) {
    let size = view.cell_size();
    let width = (size * 0.09).clamp(1.5, 5.0);
    let head = (size * 0.3).clamp(3.0, 16.0);
    for step in path.windows(2).take(MOST_MOVES_DRAWN) {
        let [from, to] = [step[0], step[1]].map(|cell| view.cell_rect(cell).center());
        let along = (to - from).normalized();
        let right = vec2(-along.y, along.x);
        let tail = from + (right * aside + along * 0.12) * size;
        let tip = to + (right * aside - along * 0.12) * size;
        let base = tip - along * head;
        // A teleport crosses other cells without visiting them.
        let is_walked = Direction::between(step[0], step[1]).is_some();
        let width = if is_walked { width } else { width / 2.0 };
        painter.line_segment([tail - along, base], (width + 2.0, Color32::BLACK));
        let corners = vec![tip, base + right * head * 0.55, base - right * head * 0.55];
        painter.add(Shape::convex_polygon(
            corners,
            colour,
            (1.0, Color32::BLACK),
        ));
        painter.line_segment([tail, base + along], (width, colour));
    }
}

/// A red arrow out of the cell, with a cross on the edge that must not be passed.
fn paint_no_entry(painter: &Painter, view: View, from: Cell, direction: Direction) {
    if !view.visible().contains(from) {
        return;
    }
    let red = DARK.hue(Hue::Red);
    let path = [from, direction.step(from)];
    paint_path(painter, view, &path, red, ASIDE);
    let [start, end] = path.map(|cell| view.cell_rect(cell).center());
    let (centre, radius) = (
        start.lerp(end, 0.4) - (end - start).rot90() * ASIDE,
        (view.cell_size() * 0.18).clamp(3.0, 10.0),
    );
    // The white rim sets it off from a red door, which is where it is most often found.
    painter.circle(centre, radius, red, (1.5, Color32::WHITE));
    for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|arm| arm * radius * 0.45) {
        painter.line_segment(
            [centre - arm, centre + arm],
            Stroke::new(radius * 0.3, Color32::BLACK),
        );
    }
}

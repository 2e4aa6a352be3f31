//! A playtest, drawn over the map.

use egui::{Align2, Painter, StrokeKind, Ui};

use crate::level::editing::{LevelState, Playtest};
use crate::level::model::{Area, Cell};
use crate::level::playback::Outcome;
use crate::level::ui::drawing::sprites::Sprites;
use crate::level::ui::drawing::view::View;
use crate::level::ui::drawing::{overlay, paint_playing_players};
use crate::tr;
use crate::widgets::theme::{self, Hue, Theme};

/// Also advances the playtest's animations, which therefore wait while the map is hidden.
pub(super) fn ui(
    ui: &Ui,
    painter: &Painter,
    view: View,
    playtest: &mut Playtest,
    sprites: &mut Sprites,
) {
    let accent = theme::accent(ui);
    let session = playtest.session();
    paint_playing_players(ui, painter, view, sprites, playtest);
    for (index, &cell) in session.choices().iter().enumerate() {
        if view.visible().contains(cell) {
            let width = if index == playtest.choice() { 3.0 } else { 1.0 };
            painter.rect(
                view.cell_rect(cell),
                3.0,
                accent.gamma_multiply(0.25),
                (width, accent),
                StrokeKind::Inside,
            );
        }
    }
    if let Some(message) = playtest.intro_message() {
        let at = message.cell();
        // The card goes below its cell if it would hide a player above.
        let is_above =
            |player: &Cell| Area::between(at.offset(-4, -2), at.offset(4, -1)).contains(*player);
        let side = if session.state().players.iter().any(is_above) {
            Align2::CENTER_TOP
        } else {
            Align2::CENTER_BOTTOM
        };
        overlay::paint_label_beside(
            painter,
            Theme::of(ui),
            view.cell_rect(at),
            side,
            message.text.clone(),
        );
    }
    let frame = match playtest.forecast.is_hopeless() {
        true => (3.0, Theme::of(ui).hue(Hue::Red)),
        false => (2.0, accent),
    };
    painter.rect_stroke(view.viewport, 0.0, frame, StrokeKind::Inside);
    if playtest.is_animating() {
        playtest.advance(ui.input(|input| input.stable_dt.min(0.1)));
        ui.request_repaint();
    }
}

/// What the bar beneath the map says during play.
pub(super) fn banner(state: &LevelState) -> Option<String> {
    let playtest = state.playtest()?;
    let session = playtest.session();
    let moves = session.moves().len();
    if !session.choices().is_empty() {
        return Some(tr!("level-play-choose"));
    }
    Some(match session.outcome() {
        Outcome::Won => {
            let intended = match session.moves() == &state.level().intended[..] {
                true => Some(tr!("level-play-is-intended")),
                false => session
                    .is_from_the_start()
                    .then(|| tr!("level-play-keep-intended")),
            };
            let won = tr!("level-play-won", count = moves);
            Vec::from_iter([won].into_iter().chain(intended)).join("\n")
        }
        Outcome::Lost(cause) => tr!("level-play-lost", cause = tr!(cause)),
        Outcome::Endless => tr!("level-play-lost", cause = tr!("level-lost-loop")),
        Outcome::Played | Outcome::Blocked | Outcome::Choose(_) => {
            let gems = session.puzzle().gems_left(session.state());
            let mut status = vec![tr!("level-play-status", moves = moves, gems = gems)];
            status.extend(state.is_recording().then(|| tr!("level-play-recording")));
            format!("{}\n{}", status.join("     "), advice(state, playtest))
        }
    })
}

fn advice(state: &LevelState, playtest: &Playtest) -> String {
    if let Some(number) = playtest.forecast.fatal_move() {
        tr!("level-play-locked-out", number = number)
    } else if playtest.forecast.is_hopeless() {
        tr!("level-play-hopeless")
    } else if let Some((step, _)) = state.hint() {
        let direction = format!("{:?}", step.direction);
        let step = tr!(
            "solve-move",
            player = step.player + 1,
            direction = direction
        );
        tr!("level-play-hint", step = step)
    } else if playtest.session().state().players.len() > 1 {
        tr!("level-play-keys-many")
    } else {
        tr!("level-play-keys")
    }
}

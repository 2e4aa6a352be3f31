//! Playing the level on the map itself, where it can still be painted.

use egui::{Align2, Painter, Pos2, Rect, StrokeKind, Ui, Vec2};

use super::board::{SMALLEST_PLAYER, View};
use super::sprites::Sprites;
use super::{LevelEditor, commands, overlay};
use crate::commands::Command;
use crate::document::{AnyDocument, Document};
use crate::level::art::Sprite;
use crate::level::play::session::Session;
use crate::level::play::{Move, Outcome};
use crate::level::sides::Direction;
use crate::level::{Area, Cell, Level};
use crate::tr;
use crate::widgets::theme::{self, Theme};

const SECONDS_A_CELL: f32 = 0.09;
/// A long ride is shown faster, so that play never has to wait.
const LONGEST_MOVE_SECONDS: f32 = 0.8;
const SECONDS_A_MESSAGE: f32 = 3.0;

pub struct Playing {
    pub session: Session,
    /// The level as it looks now, and a number that changes with it.
    scene: (Level, u64),
    /// Of the document.
    version: u64,
    player: usize,
    /// The cells of the latest move, and the seconds since it was made.
    gliding: Option<(Vec<Cell>, f32)>,
    /// Until the first move.
    intro_seconds: f32,
    /// Among the cells that a teleport offers.
    choice: usize,
}

impl Playing {
    fn redraw(&mut self) {
        // Counted down, so that no document's version is ever the same.
        self.scene = (
            self.session.puzzle().scene(self.session.state()),
            self.scene.1.wrapping_sub(1),
        );
        self.player = self
            .player
            .min(self.session.state().players.len().saturating_sub(1));
    }

    fn show(&mut self, path: Option<Vec<Cell>>) {
        (self.gliding, self.intro_seconds, self.choice) =
            (path.map(|path| (path, 0.0)), f32::INFINITY, 0);
        self.redraw();
    }

    fn glide_point(&self, view: View) -> Option<Pos2> {
        let (path, seconds) = self.gliding.as_ref()?;
        let steps = seconds / SECONDS_A_CELL.min(LONGEST_MOVE_SECONDS / path.len() as f32);
        let (&from, &to) = (path.get(steps as usize)?, path.get(steps as usize + 1)?);
        let progress = if Direction::between(from, to).is_some() {
            steps.fract()
        } else {
            steps.fract().round()
        };
        Some(
            view.cell_rect(from)
                .center()
                .lerp(view.cell_rect(to).center(), progress),
        )
    }

    pub fn paint_players(&self, ui: &Ui, painter: &Painter, view: View, sprites: &mut Sprites) {
        let (side, gliding_at) = (
            view.cell_size().max(SMALLEST_PLAYER),
            self.glide_point(view),
        );
        let (state, puzzle, mut batch) = (
            self.session.state(),
            self.session.puzzle(),
            sprites.batch(painter, side),
        );
        for (player, &cell) in state.players.iter().enumerate() {
            let centre = gliding_at
                .filter(|_| player == self.player)
                .unwrap_or(view.cell_rect(cell).center());
            let rect = Rect::from_center_size(centre, Vec2::splat(side));
            if player == self.player && state.players.len() > 1 {
                painter.circle_stroke(centre, side * 0.5, (2.5, theme::accent(ui)));
            }
            batch.add(rect, Sprite::Player);
            let held = puzzle
                .keys(state, player)
                .into_iter()
                .enumerate()
                .filter(|(_, count)| *count > 0);
            held.enumerate().for_each(|(place, (colour, _))| {
                batch.add(
                    rect.translate(Vec2::X * side * -0.2 * place as f32),
                    Sprite::Carried(colour),
                )
            });
        }
        batch.paint_faded(
            if matches!(self.session.outcome(), Outcome::Lost(_)) && gliding_at.is_none() {
                0.45
            } else {
                1.0
            },
        );
    }

    fn banner(&self) -> String {
        let (session, count) = (&self.session, self.session.moves().len());
        match session.outcome() {
            _ if !session.choices().is_empty() => tr!("level-play-choose"),
            Outcome::Won => tr!("level-play-won", count = count),
            Outcome::Lost(cause) => tr!("level-play-lost", cause = tr!(cause)),
            Outcome::Endless => tr!("level-play-lost", cause = tr!("level-lost-loop")),
            _ => {
                let keys = if session.state().players.len() > 1 {
                    "level-play-keys-many"
                } else {
                    "level-play-keys"
                };
                format!(
                    "{}\n{}",
                    tr!(
                        "level-play-status",
                        moves = count,
                        gems = session.puzzle().gems_left(session.state())
                    ),
                    tr!(keys)
                )
            }
        }
    }
}

/// What a board draws, with a number that changes with it. In play it lacks the players, who move
/// between cells.
pub fn shown_level<'a>(
    document: &'a Document<Level>,
    playing: Option<&'a Playing>,
) -> (&'a Level, u64) {
    playing.map_or((document.model(), document.version()), |playing| {
        (&playing.scene.0, playing.scene.1)
    })
}

impl LevelEditor {
    pub fn session(&self) -> Option<&Session> {
        self.playing.as_ref().map(|playing| &playing.session)
    }

    pub(super) fn begin_playing(&mut self, from: Option<Cell>) {
        if self.level().players.is_empty() {
            return self.notices.push(tr!("level-no-players"));
        }
        let (session, scene) = (
            Session::new(self.level().clone(), from),
            (self.level().clone(), u64::MAX),
        );
        let intro_seconds = if from.is_some() { f32::INFINITY } else { 0.0 };
        let playing = Playing {
            session,
            scene,
            version: self.document.version(),
            player: 0,
            gliding: None,
            intro_seconds,
            choice: 0,
        };
        self.playing.insert(playing).redraw();
        // The scenes of an earlier playtest had the same numbers.
        (self.board, self.preview_board) = Default::default();
        self.select(None);
    }

    pub(super) fn follow_edits(&mut self) {
        if let Some(playing) = self
            .playing
            .as_mut()
            .filter(|own| own.version != self.document.version())
        {
            playing.version = self.document.version();
            playing.session.follow(self.document.model().clone());
            playing.redraw();
        }
    }

    /// Makes the next move of the solution. Moves of the user's own are never thrown away for it.
    pub(super) fn step_through_solution(&mut self) {
        let Some(solution) = self.solving.report().map(|report| report.moves.clone()) else {
            return;
        };
        match self
            .session()
            .filter(|own| own.is_from_the_start() || !own.moves().is_empty())
        {
            None => self.begin_playing(None),
            Some(own) => {
                let shared = own
                    .moves()
                    .iter()
                    .zip(&solution)
                    .take_while(|(a, b)| a == b && own.is_from_the_start());
                if let count @ 1.. = own.moves().len() - shared.count() {
                    return self.notices.push(tr!("level-off-solution", count = count));
                }
            }
        }
        if let Some(next) = self
            .session()
            .and_then(|own| solution.get(own.moves().len()))
        {
            self.make_move(next.clone());
        }
    }

    fn make_move(&mut self, own: Move) {
        let Some(playing) = &mut self.playing else {
            return;
        };
        playing.player = own.player;
        let path = playing.session.play(own);
        let end = path.as_ref().and_then(|path| path.last().copied());
        playing.show(path);
        end.into_iter().for_each(|cell| self.scroll_to(cell));
    }

    /// Returns whether the command meant something in play.
    pub(super) fn run_in_play(&mut self, command: &Command) -> bool {
        let Some(playing) = &mut self.playing else {
            return false;
        };
        let (player, choices) = (playing.player, playing.session.choices().len());
        match commands::direction_of(command) {
            Some(Direction::Right | Direction::Down) if choices > 0 => {
                playing.choice = (playing.choice + 1) % choices
            }
            Some(_) if choices > 0 => playing.choice = (playing.choice + choices - 1) % choices,
            Some(direction) => self.make_move(Move {
                player,
                direction,
                picks: Vec::new(),
            }),
            None if *command == commands::CONFIRM && choices > 0 => {
                let path = playing
                    .session
                    .pick(playing.session.choices()[playing.choice.min(choices - 1)]);
                playing.show(path);
            }
            None if *command == commands::CONFIRM => {
                playing.intro_seconds =
                    ((playing.intro_seconds / SECONDS_A_MESSAGE).floor() + 1.0) * SECONDS_A_MESSAGE;
            }
            None if *command == commands::NEXT_PLAYER => {
                (playing.player, playing.gliding) = (
                    (player + 1) % playing.session.state().players.len().max(1),
                    None,
                );
            }
            None if *command == commands::UNDO_MOVE => {
                playing.session.undo();
                playing.show(None);
            }
            None if *command == commands::RESTART => {
                playing.session.rewind(0);
                playing.show(None);
                playing.intro_seconds = 0.0;
            }
            None => return false,
        }
        true
    }

    /// Returns whether the click picked a player, or where a teleport leads.
    pub(super) fn click_in_play(&mut self, cell: Cell) -> bool {
        let Some(playing) = &mut self.playing else {
            return false;
        };
        if !playing.session.choices().is_empty() {
            let path = playing.session.pick(cell);
            playing.show(path);
            return true;
        }
        let clicked = playing
            .session
            .state()
            .players
            .iter()
            .position(|own| *own == cell);
        clicked
            .map(|player| (playing.player, playing.gliding) = (player, None))
            .is_some()
    }

    pub(super) fn paint_play(&mut self, ui: &Ui, painter: &Painter, view: View) {
        let Some(playing) = &mut self.playing else {
            return;
        };
        let (theme, accent, is_gliding) = (
            Theme::of(ui),
            theme::accent(ui),
            playing.glide_point(view).is_some(),
        );
        playing.paint_players(ui, painter, view, &mut self.sprites);
        let (state, puzzle) = (playing.session.state(), playing.session.puzzle());
        for (index, &cell) in playing
            .session
            .choices()
            .iter()
            .enumerate()
            .filter(|(_, cell)| view.visible().contains(**cell))
        {
            let width = if index == playing.choice { 3.0 } else { 1.0 };
            painter.rect(
                view.area_rect(Area::of_cell(cell)),
                3.0,
                accent.gamma_multiply(0.25),
                (width, accent),
                StrokeKind::Inside,
            );
        }
        let message = puzzle
            .level()
            .intro
            .iter()
            .filter(|own| !own.text.is_empty())
            .nth((playing.intro_seconds / SECONDS_A_MESSAGE) as usize);
        if let Some(message) = message {
            let (at, rect) = (message.cell(), view.cell_rect(message.cell()));
            let is_above = |player: &Cell| {
                Area::between(at.offset(-4, -2), at.offset(4, -1)).contains(*player)
            };
            let side = if state.players.iter().any(is_above) {
                Align2::CENTER_TOP
            } else {
                Align2::CENTER_BOTTOM
            };
            overlay::paint_label_beside(painter, theme, rect, side, message.text.clone());
        }
        painter.rect_stroke(view.viewport, 0.0, (2.0, accent), StrokeKind::Inside);
        overlay::banner_ui(ui, view, &playing.banner());
        if is_gliding || message.is_some() {
            let seconds = ui.input(|input| input.stable_dt.min(0.1));
            playing.intro_seconds += seconds;
            playing
                .gliding
                .iter_mut()
                .for_each(|(_, elapsed)| *elapsed += seconds);
            ui.request_repaint();
        }
    }
}

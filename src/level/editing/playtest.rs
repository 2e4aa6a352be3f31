//! Playing the level on the map itself, where it can still be painted.

use super::forecast::Forecast;
use super::solver::BackgroundSolver;
use super::{LevelState, Selection, ViewRequest};
use crate::document::job::Waker;
use crate::document::{AnyDocument, ObjectId};
use crate::level::model::sides::Direction;
use crate::level::model::{Cell, Level, Message};
use crate::level::playback::Move;
use crate::level::playback::session::Session;
use crate::tr;

const SECONDS_A_CELL: f32 = 0.09;
/// A long ride is shown faster, so that play never has to wait.
const LONGEST_MOVE_SECONDS: f32 = 0.8;
const SECONDS_A_MESSAGE: f32 = 3.0;

/// The latest move, which is shown a cell at a time.
struct Glide {
    path: Vec<Cell>,
    elapsed_seconds: f32,
}

/// Where the moving player is drawn: `progress`, from 0 to 1, of the way between two cells.
pub(crate) struct Between {
    pub from: Cell,
    pub to: Cell,
    pub progress: f32,
}

pub(crate) struct Playtest {
    session: Session,
    /// The level as the moves so far have left it.
    scene: Level,
    scene_id: ObjectId,
    /// The version of the document that the session is playing.
    document_version: u64,
    /// The index of the player whom the arrow keys move.
    player: usize,
    glide: Option<Glide>,
    /// How long the intro has been showing. The first move ends it by making this infinite.
    intro_seconds: f32,
    /// The index of the highlighted one among the cells that a teleport offers.
    choice: usize,
    pub forecast: Forecast,
    /// Until the next move.
    pub(super) wants_hint: bool,
    /// How many moves of the best solution are to be made once it is known.
    pub(super) steps_wanted: usize,
    /// A win will be kept as the intended solution.
    pub(super) is_recording: bool,
}

impl Playtest {
    fn new(level: Level, document_version: u64, from: Option<Cell>) -> Self {
        let session = Session::new(level, from);
        Self {
            scene: session.puzzle().scene(session.state()),
            scene_id: ObjectId::fresh(),
            session,
            document_version,
            player: 0,
            glide: None,
            intro_seconds: if from.is_some() { f32::INFINITY } else { 0.0 },
            choice: 0,
            forecast: Forecast::default(),
            wants_hint: false,
            steps_wanted: 0,
            is_recording: false,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn player(&self) -> usize {
        self.player
    }

    pub fn choice(&self) -> usize {
        self.choice
    }

    fn update_scene(&mut self) {
        let state = self.session.state();
        self.scene = self.session.puzzle().scene(state);
        self.scene_id = ObjectId::fresh();
        self.player = self.player.min(state.players.len().saturating_sub(1));
        self.forecast.follow(&self.session);
    }

    pub(super) fn update_forecast(&mut self, solver: &BackgroundSolver, waker: &Waker) {
        if solver.is_off {
            self.forecast = Forecast::default();
        } else {
            self.forecast
                .update(&self.session, self.scene_id, solver, waker);
        }
    }

    /// Shows the session's new state, with the player gliding along `path` if there is one.
    fn show(&mut self, path: Option<Vec<Cell>>) {
        self.glide = path.map(|path| Glide {
            path,
            elapsed_seconds: 0.0,
        });
        self.intro_seconds = f32::INFINITY;
        self.choice = 0;
        self.wants_hint = false;
        self.steps_wanted = 0;
        self.update_scene();
    }

    /// `None` once the player has arrived.
    pub(crate) fn gliding_between(&self) -> Option<Between> {
        let Glide {
            path,
            elapsed_seconds,
        } = self.glide.as_ref()?;
        let steps = elapsed_seconds / SECONDS_A_CELL.min(LONGEST_MOVE_SECONDS / path.len() as f32);
        let from = *path.get(steps as usize)?;
        let to = *path.get(steps as usize + 1)?;
        // A teleport jumps.
        let is_walked = Direction::between(from, to).is_some();
        let progress = if is_walked {
            steps.fract()
        } else {
            steps.fract().round()
        };
        Some(Between { from, to, progress })
    }

    pub(crate) fn intro_message(&self) -> Option<&Message> {
        let messages = &self.session.puzzle().level().intro;
        let index = (self.intro_seconds / SECONDS_A_MESSAGE) as usize;
        messages
            .iter()
            .filter(|message| !message.text.is_empty())
            .nth(index)
    }

    pub(crate) fn is_animating(&self) -> bool {
        self.gliding_between().is_some() || self.intro_message().is_some()
    }

    pub fn advance(&mut self, seconds: f32) {
        self.intro_seconds += seconds;
        if let Some(glide) = &mut self.glide {
            glide.elapsed_seconds += seconds;
        }
    }

    /// Takes the highlighted cell of a teleport or, with none waiting, skips to the next message.
    pub(crate) fn confirm(&mut self) {
        let choices = self.session.choices();
        match choices.get(self.choice).or(choices.last()) {
            Some(&cell) => self.teleport_to(cell),
            None => {
                let next = (self.intro_seconds / SECONDS_A_MESSAGE).floor() + 1.0;
                self.intro_seconds = next * SECONDS_A_MESSAGE;
            }
        }
    }

    fn teleport_to(&mut self, cell: Cell) {
        let path = self.session.pick(cell);
        self.show(path);
    }

    fn control(&mut self, player: usize) {
        self.player = player;
        self.glide = None;
    }

    pub(crate) fn control_next_player(&mut self) {
        self.control((self.player + 1) % self.session.state().players.len().max(1));
    }

    pub(crate) fn undo_move(&mut self) {
        self.session.undo();
        self.show(None);
    }

    pub(super) fn rewind(&mut self, moves_kept: usize) {
        self.session.rewind(moves_kept);
        self.show(None);
    }

    pub fn restart(&mut self) {
        self.rewind(0);
        self.intro_seconds = 0.0;
    }

    /// A click picks where a teleport leads, or a player to control. Returns whether it did either.
    pub fn click(&mut self, cell: Cell) -> bool {
        if !self.session.choices().is_empty() {
            self.teleport_to(cell);
            return true;
        }
        let clicked = self
            .session
            .state()
            .players
            .iter()
            .position(|&at| at == cell);
        if let Some(player) = clicked {
            self.control(player);
        }
        clicked.is_some()
    }
}

impl LevelState {
    pub(crate) fn playtest(&self) -> Option<&Playtest> {
        self.playtest.as_ref()
    }

    pub(crate) fn playtest_mut(&mut self) -> Option<&mut Playtest> {
        self.playtest.as_mut()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playtest.is_some()
    }

    pub fn session(&self) -> Option<&Session> {
        self.playtest.as_ref().map(Playtest::session)
    }

    /// The level as it should be drawn now. In play it lacks the players, who move between cells.
    pub(crate) fn scene(&self) -> &Level {
        match &self.playtest {
            Some(playtest) => &playtest.scene,
            None => self.level(),
        }
    }

    /// `from` is where the first player starts, in place of their usual cell.
    pub fn begin_playing(&mut self, from: Option<Cell>) {
        if self.level().players.is_empty() {
            self.warn(tr!("level-no-players"));
            return;
        }
        self.playtest = Some(Playtest::new(
            self.level().clone(),
            self.document.version(),
            from,
        ));
        self.select(Selection::Nothing);
    }

    pub(crate) fn stop_playing(&mut self) {
        self.playtest = None;
    }

    /// Lets the playtest take up any edits to the level.
    pub(crate) fn update_playtest(&mut self) {
        if let Some(playtest) = &mut self.playtest
            && playtest.document_version != self.document.version()
        {
            playtest.document_version = self.document.version();
            playtest.session.follow(self.document.model().clone());
            playtest.forecast = Forecast::default();
            playtest.update_scene();
        }
    }

    /// What an arrow key does in play: it moves the player, or goes through the cells that a
    /// teleport offers.
    pub fn steer(&mut self, direction: Direction) {
        let Some(playtest) = &mut self.playtest else {
            return;
        };
        let choices = playtest.session.choices().len();
        if choices == 0 {
            let player = playtest.player;
            self.make_move(Move::new(player, direction));
        } else {
            let step = match direction {
                Direction::Right | Direction::Down => 1,
                Direction::Left | Direction::Up => choices - 1,
            };
            playtest.choice = (playtest.choice + step) % choices;
        }
    }

    pub(super) fn make_move(&mut self, next: Move) {
        let Some(playtest) = &mut self.playtest else {
            return;
        };
        playtest.player = next.player;
        let path = playtest.session.play(next);
        let end = path.as_ref().and_then(|path| path.last().copied());
        playtest.show(path);
        if let Some(cell) = end {
            self.request_view(ViewRequest::Show(cell));
        }
    }
}

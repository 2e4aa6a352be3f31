//! Where play meets the solver: hints, stepping through a way, and recording the intended solution.

use std::sync::Arc;

use super::forecast::Prospect;
use super::{LevelState, Playtest, Way};
use crate::document::AnyDocument;
use crate::document::job::Waker;
use crate::level::model::{Cell, Edit, Move};
use crate::level::playback::lockouts::Lockouts;
use crate::level::playback::session::Session;
use crate::level::playback::{Outcome, Replay};
use crate::tr;

/// How many of the session's moves would have to be taken back to be on this way.
fn moves_astray(session: &Session, way: &Replay) -> usize {
    let pairs = session.moves().iter().zip(&way.moves);
    let shared = pairs.take_while(|(made, right)| made == right).count();
    session.moves().len() - shared
}

impl LevelState {
    /// The verdict from where the players stand.
    pub(crate) fn prospect(&self) -> Option<&Prospect> {
        self.playtest()?.forecast.here()
    }

    /// The way that is drawn and stepped through, and how many of its moves have been made. In play
    /// the best solution is the one from where the players stand.
    pub(crate) fn way_ahead(&self) -> Option<(&Replay, usize)> {
        let way = self.solver.way();
        match self.session() {
            Some(_) if way == Way::Best => self.prospect()?.solution(),
            session => {
                let replay = self.solver.replay_of(way)?;
                let following = session.filter(|session| {
                    session.is_from_the_start() && moves_astray(session, replay) == 0
                });
                Some((replay, following.map_or(0, |session| session.moves().len())))
            }
        }
    }

    /// The steps that lock a player out, if they are shown.
    pub(crate) fn lockouts(&self) -> Option<&Lockouts> {
        match self.playtest() {
            Some(playtest) => playtest.forecast.lockouts(),
            None => self.solver.lockouts(),
        }
    }

    /// The next move towards a win and the cells that it passes, if a hint has been asked for.
    pub(crate) fn hint(&self) -> Option<(&Move, &[Cell])> {
        self.playtest().filter(|playtest| playtest.wants_hint)?;
        let (way, made) = self.prospect()?.solution()?;
        Some((way.moves.get(made)?, way.paths.get(made)?))
    }

    pub(crate) fn ask_for_hint(&mut self) {
        if !self.is_playing() {
            self.begin_playing(None);
        }
        if let Some(playtest) = &mut self.playtest {
            playtest.wants_hint = true;
        }
    }

    /// Makes the next move of the chosen way. The user's moves are never thrown away for it: the
    /// best solution goes on from them, and for any other way they are told how many to take back.
    pub(crate) fn step_through_solution(&mut self) {
        let way = self.solver.way();
        let is_elsewhere = |session: &Session| {
            way != Way::Best && !session.is_from_the_start() && session.moves().is_empty()
        };
        if self.session().is_none_or(is_elsewhere) {
            self.begin_playing(None);
        }
        let Some(playtest) = &mut self.playtest else {
            return;
        };
        let session = playtest.session();
        if way == Way::Best {
            playtest.steps_wanted += usize::from(*session.outcome() == Outcome::Played);
            return self.take_wanted_steps();
        }
        let Some(replay) = self.solver.replay_of(way) else {
            return;
        };
        let strayed = match session.is_from_the_start() {
            true => moves_astray(session, replay),
            false => session.moves().len(),
        };
        if strayed > 0 {
            self.warn(tr!("level-off-solution", count = strayed));
        } else if let Some(next) = replay.moves.get(session.moves().len()).cloned() {
            self.make_move(next);
        }
    }

    /// A step that is asked for before the solver has answered waits for it.
    fn take_wanted_steps(&mut self) {
        if self.prospect().is_none() {
            return;
        }
        let wanted = self
            .playtest_mut()
            .map(|playtest| std::mem::take(&mut playtest.steps_wanted));
        for _ in 0..wanted.unwrap_or(0) {
            let Some(prospect) = self.prospect() else {
                return;
            };
            match prospect
                .solution()
                .and_then(|(way, made)| way.moves.get(made))
                .cloned()
            {
                Some(next) => self.make_move(next),
                None => return self.warn(tr!("level-no-next-move")),
            }
        }
    }

    /// Takes back the move that locked the players out, and all after it.
    pub(crate) fn go_back_to_winnable(&mut self) {
        if let Some(playtest) = &mut self.playtest
            && let Some(number) = playtest.forecast.fatal_move()
        {
            playtest.rewind(number - 1);
        }
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.playtest()
            .is_some_and(|playtest| playtest.is_recording)
    }

    /// Play goes on if it began at the start, and is kept as the intended solution once it is won.
    pub(crate) fn toggle_recording(&mut self) {
        let is_recording = !self.is_recording();
        let is_kept = self.session().is_some_and(|session| {
            session.is_won() && session.moves() == &self.level().intended[..]
        });
        if is_kept || !self.session().is_some_and(Session::is_from_the_start) {
            self.begin_playing(None);
        }
        if let Some(playtest) = &mut self.playtest {
            playtest.is_recording = is_recording;
        }
        self.finish_recording();
    }

    fn finish_recording(&mut self) {
        let is_done =
            |playtest: &&mut Playtest| playtest.is_recording && playtest.session().is_won();
        let Some(playtest) = self.playtest.as_mut().filter(is_done) else {
            return;
        };
        playtest.is_recording = false;
        let (puzzle, moves) = (playtest.session().puzzle(), playtest.session().moves());
        let replay = puzzle.replay(&puzzle.start(), moves);
        if !replay.is_won() {
            self.warn(tr!("level-recording-outdated"));
        } else if replay.moves != *self.level().intended {
            let edit = Edit::SetIntended(Arc::new(replay.moves));
            self.document.apply(tr!("level-step-intended"), edit);
        }
    }

    pub(crate) fn forget_intended(&mut self) {
        let edit = Edit::SetIntended(Arc::default());
        self.document.apply(tr!("level-step-forget-intended"), edit);
    }

    pub(super) fn update_guidance(&mut self, waker: &Waker) {
        if let Some(playtest) = &mut self.playtest {
            playtest.update_forecast(&self.solver, waker);
        }
        if !self.document.is_mid_gesture() {
            let version = self.document.version();
            self.take_wanted_steps();
            self.finish_recording();
            if version != self.document.version() {
                waker.wake();
            }
        }
    }
}

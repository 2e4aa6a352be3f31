//! The solver's verdict during play, from where the players stand.

use std::collections::HashMap;
use std::sync::Arc;

use super::solver::BackgroundSolver;
use crate::document::ObjectId;
use crate::document::job::{Job, Waker};
use crate::level::playback::lockouts::{self, Lockouts};
use crate::level::playback::session::Session;
use crate::level::playback::solver::{Effort, Solver, Verdict};
use crate::level::playback::{Outcome, Replay, State};
use crate::tr;

/// How many of the steps around the players are tried for whether they lock them out.
const MOST_LOCKOUT_SEARCHES: usize = 60;

/// How things stand at one moment of play.
#[derive(Clone)]
pub(crate) struct Prospect {
    pub verdict: Verdict,
    is_shortest: bool,
    /// A solution that leads through this moment, and how many of its moves lie before it.
    solution: Option<(Arc<Replay>, usize)>,
}

impl Prospect {
    pub fn solution(&self) -> Option<(&Replay, usize)> {
        self.solution.as_ref().map(|(way, made)| (&**way, *made))
    }

    pub fn summary(&self) -> String {
        let count = self
            .solution()
            .map_or(0, |(way, made)| way.moves.len() - made);
        match self.verdict {
            Verdict::Solved if self.is_shortest => tr!("level-moves-to-win", count = count),
            Verdict::Solved => tr!("level-moves-to-win-at-most", count = count),
            Verdict::Unsolvable => tr!("level-cannot-be-won"),
            Verdict::GaveUp => tr!("level-gave-up"),
        }
    }
}

/// It holds for one version of the level, and is begun anew after an edit.
#[derive(Default)]
pub(crate) struct Forecast {
    known: HashMap<State, Prospect>,
    /// The search that is running, and the state that it is about.
    job: Option<(State, Job<Prospect>)>,
    /// The scene and the findings that the fields below are for.
    looked_at: Option<(ObjectId, Option<ObjectId>)>,
    here: Option<Prospect>,
    /// The number, from 1, of the move before which the level could still be won.
    fatal_move: Option<usize>,
    lockouts_are_for: Option<ObjectId>,
    lockout_job: Option<Job<Lockouts>>,
    /// Those of the last scene stay until the next are known, so that they do not flicker.
    lockouts: Option<Lockouts>,
}

impl Forecast {
    /// `None` while the solver works, and once play has been won or lost.
    pub fn here(&self) -> Option<&Prospect> {
        self.here.as_ref()
    }

    pub fn is_hopeless(&self) -> bool {
        self.here()
            .is_some_and(|here| here.verdict == Verdict::Unsolvable)
    }

    pub fn fatal_move(&self) -> Option<usize> {
        self.fatal_move
    }

    pub fn lockouts(&self) -> Option<&Lockouts> {
        self.lockouts.as_ref()
    }

    /// Takes up a move that has been made or taken back, as far as that needs no search.
    pub(super) fn follow(&mut self, session: &Session) {
        let is_running = *session.outcome() == Outcome::Played;
        if is_running && !self.known.contains_key(session.state()) {
            let inferred = self.inferred(session);
            self.known
                .extend(inferred.map(|prospect| (session.state().clone(), prospect)));
        }
        self.here = self
            .known
            .get(session.state())
            .filter(|_| is_running)
            .cloned();
        self.fatal_move = None;
        if self.is_hopeless()
            && let (Some(last_hope), first_hopeless) = self.bracket(session)
            && last_hope + 1 == first_hopeless
            && self.known[&session.states()[last_hope]].verdict == Verdict::Solved
        {
            self.fatal_move = Some(first_hopeless);
        }
    }

    /// A move along a solution leaves the rest of it, and no move leads out of a hopeless state.
    fn inferred(&self, session: &Session) -> Option<Prospect> {
        let step = session.moves().last()?;
        let before = &session.states()[session.moves().len() - 1];
        let earlier = self.known.get(before)?;
        let prospect = match &earlier.solution {
            Some((way, made)) if way.moves.get(*made) == Some(step) => Prospect {
                solution: Some((way.clone(), made + 1)),
                ..*earlier
            },
            None if earlier.verdict == Verdict::Unsolvable => earlier.clone(),
            _ => return None,
        };
        // After an edit, the moves so far need not lead from one state to the next any more.
        let replay = session.puzzle().replay(before, std::slice::from_ref(step));
        (replay.end == *session.state()).then_some(prospect)
    }

    /// Going back from the present, which must be hopeless: the first state that is known not to be,
    /// and the last before that which is known to be. Both are indices into the session's states.
    fn bracket(&self, session: &Session) -> (Option<usize>, usize) {
        let mut first_hopeless = session.moves().len();
        for (index, state) in session.states().iter().enumerate().rev() {
            match self.known.get(state).map(|prospect| prospect.verdict) {
                Some(Verdict::Unsolvable) => first_hopeless = index,
                Some(Verdict::Solved | Verdict::GaveUp) => return (Some(index), first_hopeless),
                None => {}
            }
        }
        (None, first_hopeless)
    }

    /// The present state or, once that is known to be hopeless, the one that halves the moves among
    /// which the fatal one must be.
    fn next_question<'a>(&self, session: &'a Session) -> Option<&'a State> {
        if self.here.is_none() {
            return (*session.outcome() == Outcome::Played).then(|| session.state());
        }
        let (last_hope, end) = self.is_hopeless().then(|| self.bracket(session))?;
        let first = last_hope.map_or(0, |index| index + 1);
        (first < end).then(|| &session.states()[(first + end) / 2])
    }

    /// `scene` changes whenever the session's state does.
    pub(super) fn update(
        &mut self,
        session: &Session,
        scene: ObjectId,
        solver: &BackgroundSolver,
        waker: &Waker,
    ) {
        let mut has_news = false;
        if let Some(result) = self.job.as_ref().and_then(|(_, job)| job.poll())
            && let Some((state, _)) = self.job.take()
        {
            let crashed = Prospect {
                verdict: Verdict::GaveUp,
                is_shortest: false,
                solution: None,
            };
            self.known.entry(state).or_insert(result.unwrap_or(crashed));
            has_news = true;
        }
        let looking_at = (scene, solver.findings_id());
        if self.looked_at.replace(looking_at) != Some(looking_at) || has_news {
            if let Some(findings) = solver.findings() {
                let at_start = Prospect {
                    verdict: findings.report.verdict,
                    is_shortest: findings.report.is_shortest,
                    solution: findings.best.clone().map(|best| (best, 0)),
                };
                self.known.insert(session.puzzle().start(), at_start);
            }
            self.follow(session);
            self.ask(session, waker);
        }
        self.update_lockouts(session, scene, solver.shows_lockouts, waker);
    }

    fn ask(&mut self, session: &Session, waker: &Waker) {
        let question = self.next_question(session);
        if question == self.job.as_ref().map(|(state, _)| state) {
            return;
        }
        self.job = question.map(|state| {
            let (puzzle, start) = (session.puzzle().clone(), state.clone());
            let job = Job::spawn(waker, move |cancellation| {
                let mut solver = Solver::starting_at(puzzle.clone(), start.clone(), Effort::PROMPT);
                solver.finish(cancellation);
                let report = solver.report();
                let solution = || (Arc::new(puzzle.replay(&start, &report.moves)), 0);
                Prospect {
                    verdict: report.verdict,
                    is_shortest: report.is_shortest,
                    solution: (report.verdict == Verdict::Solved).then(solution),
                }
            });
            (state.clone(), job)
        });
    }

    fn update_lockouts(
        &mut self,
        session: &Session,
        scene: ObjectId,
        is_wanted: bool,
        waker: &Waker,
    ) {
        if let Some(result) = Job::take_finished(&mut self.lockout_job) {
            self.lockouts = result.ok();
        }
        if !is_wanted || self.is_hopeless() || *session.outcome() != Outcome::Played {
            (self.lockouts_are_for, self.lockout_job, self.lockouts) = (None, None, None);
        } else if self
            .here()
            .is_some_and(|here| here.verdict == Verdict::Solved)
            && self.lockouts_are_for.replace(scene) != Some(scene)
        {
            let (puzzle, state) = (session.puzzle().clone(), session.state().clone());
            self.lockout_job = Some(Job::spawn(waker, move |cancellation| {
                lockouts::along(&puzzle, &state, &[], MOST_LOCKOUT_SEARCHES, cancellation)
            }));
        }
    }
}

//! Visits every line after its father, so that a child's pose costs one step from its father's and
//! not a walk down from the eldest line.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Playback, Pose};

/// The pose of a line with fewer ancestors is quicker to work out than to look up.
const LEAST_REMEMBERED_DEPTH: usize = 3;

/// Its poses are exactly those of [`Playback::poses`], on a 3:2 screen.
pub struct Descent<'a> {
    playback: &'a Playback,
    /// The largest family comes first and is visited last, so few fathers wait at any one time.
    children: Vec<Vec<usize>>,
    /// The next is at the end.
    waiting: Vec<Visit>,
    /// The line being visited and all that it hangs on, the eldest first.
    path: Vec<Generation>,
    /// By the bits of a time: the poses that later lines may start from, the eldest first.
    known: RefCell<HashMap<u64, Vec<(Visit, Pose)>>>,
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub line: usize,
    /// How many ancestors it has.
    pub depth: usize,
}

struct Generation {
    line: usize,
    children_left: usize,
}

impl<'a> Descent<'a> {
    pub fn of(playback: &'a Playback) -> Self {
        let ancestry = playback.ancestry();
        let mut children = vec![Vec::new(); ancestry.fathers.len()];
        let mut family_sizes = vec![1_usize; ancestry.fathers.len()];
        let mut waiting = Vec::new();
        for &line in ancestry.order.iter().rev() {
            if let Some(father) = ancestry.fathers[line] {
                children[father].push(line);
                family_sizes[father] += family_sizes[line];
            } else {
                waiting.push(Visit { line, depth: 0 });
            }
        }
        for siblings in &mut children {
            siblings.sort_by_key(|&line: &usize| Reverse(family_sizes[line]));
        }
        Self {
            playback,
            children,
            waiting,
            path: Vec::new(),
            known: RefCell::default(),
        }
    }

    /// Moves on to the next line. A line's descendants all come straight after it.
    pub fn advance(&mut self) -> Option<Visit> {
        let visit = self.waiting.pop()?;
        self.path.truncate(visit.depth);
        match self.path.last_mut() {
            Some(father) => father.children_left -= 1,
            None => self.known = RefCell::default(),
        }
        let (children, depth) = (&self.children[visit.line], visit.depth + 1);
        self.waiting
            .extend(children.iter().map(|&line| Visit { line, depth }));
        self.path.push(Generation {
            line: visit.line,
            children_left: children.len(),
        });
        Some(visit)
    }

    /// Of the line being visited.
    pub fn pose(&self, seconds: f64) -> Pose {
        let lines = self.playback.lines();
        let step = |father: Pose, generation: &Generation| {
            lines[generation.line].pose_under(father, seconds, 1.0)
        };
        if self.path.len() <= LEAST_REMEMBERED_DEPTH {
            return self.path.iter().fold(Pose::default(), step);
        }
        let mut by_time = self.known.borrow_mut();
        let known = by_time.entry(seconds.to_bits()).or_default();
        while known
            .last()
            .is_some_and(|(visit, _)| !self.leads_through(*visit))
        {
            known.pop();
        }
        let (first, mut pose) = known.last().map_or((0, Pose::default()), |(visit, pose)| {
            (visit.depth + 1, *pose)
        });
        let is_worth_keeping =
            |depth: usize| self.path[depth].children_left > 0 || depth + 1 == self.path.len();
        known.pop_if(|(visit, _)| !is_worth_keeping(visit.depth));
        for (generation, depth) in self.path[first..].iter().zip(first..) {
            pose = step(pose, generation);
            if is_worth_keeping(depth) {
                let line = generation.line;
                known.push((Visit { line, depth }, pose));
            }
        }
        pose
    }

    fn leads_through(&self, visit: Visit) -> bool {
        self.path
            .get(visit.depth)
            .is_some_and(|generation| generation.line == visit.line)
    }
}

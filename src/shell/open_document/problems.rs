//! A document's problems as one list. It is asked for in each frame, so nothing here visits them all.

use crate::document::{Problem, Severity};

/// Only so many of the check's problems are compared with those that running has found.
const MOST_COMPARED: usize = 200;

/// What running and checking have found, the most severe first. A syntax error is found by both, and
/// listed once.
pub struct Problems<'a> {
    /// Each of the two is in order of severity.
    few: Vec<&'a Problem>,
    checked: &'a [Problem],
}

impl<'a> Problems<'a> {
    /// `checked` must be in order of severity.
    pub(super) fn new(
        live: &'a [Problem],
        of_side: Option<&'a Problem>,
        checked: &'a [Problem],
    ) -> Self {
        let is_new = |problem: &&Problem| {
            let mut others = checked.iter().take(MOST_COMPARED);
            !others.any(|other| (other.code, &other.message) == (problem.code, &problem.message))
        };
        let mut few = Vec::from_iter(live.iter().filter(is_new).chain(of_side));
        few.sort_by_key(|problem| problem.severity);
        Self { few, checked }
    }

    fn of_severity(&self, severity: Severity) -> (&[&'a Problem], &'a [Problem]) {
        fn part<T>(all: &[T], severity: Severity, of: impl Fn(&T) -> Severity) -> &[T] {
            let rest = &all[all.partition_point(|item| of(item) < severity)..];
            &rest[..rest.partition_point(|item| of(item) == severity)]
        }
        (
            part(&self.few, severity, |problem| problem.severity),
            part(self.checked, severity, |problem| problem.severity),
        )
    }

    pub fn total(&self) -> usize {
        self.few.len() + self.checked.len()
    }

    pub fn count(&self, severity: Severity) -> usize {
        let (few, checked) = self.of_severity(severity);
        few.len() + checked.len()
    }

    /// `index` must be less than [`Self::total`].
    pub fn at(&self, mut index: usize) -> &'a Problem {
        let mut severity = Severity::Error;
        for next in [Severity::Warning, Severity::Note] {
            let Some(beyond) = index.checked_sub(self.count(severity)) else {
                break;
            };
            (index, severity) = (beyond, next);
        }
        let (few, checked) = self.of_severity(severity);
        match few.get(index) {
            Some(&problem) => problem,
            None => &checked[index - few.len()],
        }
    }
}

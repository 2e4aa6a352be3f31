//! The breakpoints and watches of a tab's file, and of the rest of its game.

use std::cell::{Ref, RefMut};
use std::path::PathBuf;

use super::GameState;
use crate::script::playback::debugging::{Debugging, KeptBreakpoint, Marks};
use crate::stage::SourceLine;
use crate::stage::Watch;
use crate::stage::debugger::Breakpoint;

impl GameState {
    pub(crate) fn debugging(&self) -> Ref<'_, Debugging> {
        self.debugging.borrow()
    }

    pub(crate) fn debugging_mut(&mut self) -> RefMut<'_, Debugging> {
        self.debugging.borrow_mut()
    }

    fn change_own_marks(&mut self, change: impl FnOnce(&mut Marks)) {
        let file = self.marked_as();
        self.debugging_mut().change(&file, change);
    }

    /// For each file of the game that has marks and whose path `is_meant`.
    fn change_marks(&mut self, is_meant: impl Fn(&str) -> bool, change: impl Fn(&mut Marks)) {
        let files: Vec<PathBuf> = (self.game().marked_files(&self.debugging()).into_iter())
            .filter(|marked| is_meant(&marked.path))
            .map(|marked| marked.file.to_owned())
            .collect();
        for file in files {
            self.debugging_mut().change(&file, &change);
        }
    }

    pub(crate) fn own_breakpoints(&self) -> Vec<KeptBreakpoint> {
        let debugging = self.debugging();
        let marks = debugging.files().get(&self.marked_as());
        marks.map_or_else(Vec::new, |marks| marks.breakpoints.clone())
    }

    pub(crate) fn set_own_breakpoints(&mut self, breakpoints: Vec<KeptBreakpoint>) {
        self.change_own_marks(|marks| marks.breakpoints = breakpoints);
    }

    /// All that the game may stop at, those of the tab's own file first.
    pub(crate) fn breakpoints(&self) -> Vec<Breakpoint> {
        let mut all = Vec::new();
        for marked in self.game().marked_files(&self.debugging()) {
            all.extend(marked.marks.breakpoints.iter().map(|kept| Breakpoint {
                place: SourceLine {
                    path: marked.path.clone(),
                    line: kept.line,
                },
                condition: kept.condition.clone(),
            }));
        }
        all.sort_by_key(|breakpoint| breakpoint.place.path != self.setting().path);
        all
    }

    /// With no condition, not even an empty one, the breakpoint is removed.
    pub(crate) fn change_breakpoint(&mut self, place: &SourceLine, condition: Option<&str>) {
        let change = |marks: &mut Marks| {
            let breakpoints = &mut marks.breakpoints;
            let index = breakpoints.iter().position(|kept| kept.line == place.line);
            match (index, condition) {
                (Some(index), Some(condition)) => breakpoints[index].condition = condition.into(),
                (Some(index), None) => drop(breakpoints.remove(index)),
                (None, _) => {}
            }
        };
        self.change_marks(|path| path == place.path, change);
    }

    pub(crate) fn remove_breakpoints(&mut self) {
        self.change_marks(|_| true, |marks| marks.breakpoints.clear());
    }

    pub(crate) fn watches(&self) -> Vec<Watch> {
        self.game().watches(&self.debugging())
    }

    /// It sees the variables of the tab's own file.
    pub(crate) fn add_watch(&mut self, expression: &str) {
        let expression = expression.trim().to_owned();
        self.change_own_marks(|marks| {
            if !expression.is_empty() && !marks.watches.contains(&expression) {
                marks.watches.push(expression);
            }
        });
    }

    /// An empty expression removes it.
    pub(crate) fn change_watch(&mut self, watch: &Watch, expression: &str) {
        let expression = expression.trim();
        let change = |marks: &mut Marks| {
            let watches = &mut marks.watches;
            let is_new = !expression.is_empty() && !watches.iter().any(|known| known == expression);
            match watches.iter().position(|known| *known == watch.expression) {
                Some(index) if is_new => watches[index] = expression.to_owned(),
                Some(index) if expression != watch.expression => drop(watches.remove(index)),
                _ => {}
            }
        };
        self.change_marks(|path| path == watch.path, change);
    }
}

//! The closing brackets, quotes and `end`s that the editor has typed for the user. Typing one of
//! them anyway steps over it, so code comes out the same whether or not one relies on them.

use super::selections::Selections;
use super::shift::Shift;

#[derive(Clone, Copy)]
pub struct Closer {
    /// The last byte of what it closes, such as the opening bracket.
    pub opener: usize,
    /// Its own first byte.
    pub start: usize,
}

impl Closer {
    pub fn map(self, moved: impl Fn(usize) -> usize) -> Self {
        Self {
            opener: moved(self.opener),
            start: moved(self.start),
        }
    }
}

#[derive(Clone, Default)]
pub struct Closers {
    /// Those that a caret is still inside, in the order of the text.
    pending: Vec<Closer>,
    /// For each caret, the text that typing `end` has just stepped over, or nothing. It comes back
    /// if the word goes on, as in `ending`.
    pub stepped_over: Vec<String>,
}

impl Closers {
    pub fn add(&mut self, closers: Vec<Closer>) {
        self.pending.extend(closers);
        self.pending.sort_by_key(|closer| closer.start);
    }

    pub fn starts_at(&self, byte: usize) -> bool {
        let found = self
            .pending
            .binary_search_by_key(&byte, |closer| closer.start);
        found.is_ok()
    }

    pub fn shift(&mut self, shift: &Shift) {
        self.pending.retain(|closer| !shift.removes(closer.start));
        for closer in &mut self.pending {
            *closer = closer.map(|at| shift.after(at));
        }
    }

    /// Once the caret has left a pair, its closer is text like any other.
    pub fn forget_those_left(&mut self, selections: &Selections) {
        self.stepped_over.clear();
        self.pending.retain(|closer| {
            closer.opener < closer.start
                && !selections
                    .touching(closer.opener + 1..closer.start)
                    .is_empty()
        });
    }
}

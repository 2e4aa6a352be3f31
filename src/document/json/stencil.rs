//! Writes a long run of new objects that differ only in a few numbers.
//!
//! Laying an object out after its sibling takes far longer than spelling its numbers. So the first
//! of the run is written in full, and the rest reuse all of its text but the numbers.

use std::cell::{Cell, RefCell};

use super::{Old, Span, ToJson, Writer};

/// Serves the items of one array.
#[derive(Default)]
pub struct Stencil(RefCell<Option<Pattern>>);

struct Pattern {
    /// The sibling whose layout it has.
    template: Option<Span>,
    /// In the order of the text: what comes before a number, which number it is, and what that
    /// stands in for.
    holes: Vec<(String, usize, Option<Old>)>,
    end: String,
}

/// A number that notes where it is written.
pub struct Hole<'a> {
    number: &'a dyn ToJson,
    bytes: Cell<[usize; 2]>,
    old: Cell<Option<Old>>,
}

impl ToJson for Hole<'_> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let start = out.text.len();
        self.number.write(out, old);
        self.bytes.set([start, out.text.len()]);
        self.old.set(old);
    }
}

impl Stencil {
    /// Gives the text that `in_full` would. That must write an object with a blank origin, which
    /// holds each of the numbers and is otherwise the same in every call.
    pub fn write<const N: usize>(
        &self,
        out: &mut Writer,
        old: Option<Old>,
        numbers: [&dyn ToJson; N],
        in_full: impl FnOnce(&mut Writer, &[Hole; N]),
    ) {
        let template = old.map(|old| old.span);
        let mut known = self.0.borrow_mut();
        if let Some(pattern) = known.as_ref().filter(|known| known.template == template) {
            for (before, index, old) in &pattern.holes {
                out.raw(before);
                numbers[*index].write(out, *old);
            }
            return out.raw(&pattern.end);
        }
        let holes = numbers.map(|number| Hole {
            number,
            bytes: Cell::default(),
            old: Cell::default(),
        });
        let start = out.text.len();
        out.in_one_piece(|out| in_full(out, &holes));
        // A survey writes nothing, and a trial writes the object alone, without its margin.
        if out.survey.is_none() && start > 0 {
            *known = Some(Pattern::cut_from(&out.text, start, &holes, template));
        }
    }
}

impl Pattern {
    /// The object is all of `text` from `start` on.
    fn cut_from(text: &str, start: usize, holes: &[Hole], template: Option<Span>) -> Self {
        let mut order = Vec::from_iter(0..holes.len());
        order.sort_by_key(|&index| holes[index].bytes.get());
        let (mut done, mut cut) = (start, Vec::new());
        for index in order {
            let [from, to] = holes[index].bytes.get();
            cut.push((text[done..from].to_owned(), index, holes[index].old.get()));
            done = to;
        }
        Self {
            template,
            holes: cut,
            end: text[done..].to_owned(),
        }
    }
}

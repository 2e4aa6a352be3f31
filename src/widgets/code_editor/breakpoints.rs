//! The lines at which a program is to stop. They move with the text.

use ropey::Rope;

use super::motion::Navigate;

#[derive(Clone)]
struct Breakpoint {
    /// Any byte on its line.
    byte: usize,
    condition: String,
}

impl Breakpoint {
    fn line(&self, rope: &Rope) -> usize {
        rope.byte_to_line(rope.snap(self.byte))
    }
}

#[derive(Clone, Default)]
pub struct Breakpoints(Vec<Breakpoint>);

impl Breakpoints {
    /// The line of each, from 0 and in order, with its condition.
    pub fn list(&self, rope: &Rope) -> Vec<(usize, String)> {
        let entry = |breakpoint: &Breakpoint| (breakpoint.line(rope), breakpoint.condition.clone());
        let mut all: Vec<_> = self.0.iter().map(entry).collect();
        all.sort_by_key(|(line, _)| *line);
        all.dedup_by_key(|(line, _)| *line);
        all
    }

    /// `None` if the line has no breakpoint.
    pub fn condition_at(&self, rope: &Rope, line: usize) -> Option<&str> {
        let bytes = rope.line_range(line);
        let is_here =
            |breakpoint: &&Breakpoint| (bytes.start..=bytes.end).contains(&breakpoint.byte);
        Some(&self.0.iter().find(is_here)?.condition)
    }

    /// An empty condition always stops the program, and `None` removes the line's breakpoint.
    pub fn set(&mut self, rope: &Rope, line: usize, condition: Option<String>) {
        self.0.retain(|breakpoint| breakpoint.line(rope) != line);
        if let Some(condition) = condition {
            let byte = rope.indentation(line.min(rope.len_lines() - 1)).end;
            self.0.push(Breakpoint { byte, condition });
        }
    }

    pub fn shift(&mut self, moved: impl Fn(usize) -> usize) {
        for breakpoint in &mut self.0 {
            breakpoint.byte = moved(breakpoint.byte);
        }
    }
}

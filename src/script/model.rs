//! A script as a document.

use std::path::Path;

use crate::document::text::{Splice, Text};
use crate::document::{Model, Place, Problem, Source};
use crate::stage::{self, Fault, FaultKind};

#[derive(Clone)]
pub struct Script {
    pub text: Text,
}

impl Script {
    /// What Lua is given: the text without its BOM.
    pub fn code(&self) -> String {
        self.text.rope().to_string()
    }

    /// The code on a line, counted from 1, without its indentation.
    pub fn place_of_line(&self, line: usize) -> Place {
        self.place_on_line(line, None)
    }

    /// Narrowed to `token` if that stands on the line exactly once.
    fn place_on_line(&self, line: usize, token: Option<&str>) -> Place {
        let rope = self.text.rope();
        let index = line.saturating_sub(1).min(rope.len_lines() - 1);
        let content = rope.line(index).to_string();
        let marked = token.filter(|token| content.matches(token).count() == 1).unwrap_or(content.trim());
        let start = rope.line_to_byte(index) + content.find(marked).unwrap_or_default();
        self.text.place(start..start + marked.len())
    }

    /// `line` is the line of this script that is to blame, if any is.
    pub fn problem(&self, fault: &Fault, line: Option<usize>) -> Problem {
        let code = match fault.kind {
            FaultKind::Syntax => "lua-syntax",
            FaultKind::Runtime => "lua-runtime",
            FaultKind::Stopped => "lua-time-limit",
        };
        let token = fault.cause.rsplit_once(" near '").and_then(|(_, quoted)| quoted.strip_suffix('\''));
        let place = line.map_or(Place::WholeFile, |line| self.place_on_line(line, token));
        Problem::error(code, place, fault.cause.lines().map(str::trim).collect::<Vec<_>>().join(" "))
    }
}

impl Model for Script {
    type Edit = Vec<Splice>;

    fn parse(source: Source) -> Result<Self, Problem> {
        Ok(Self { text: Text::new(&source) })
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        self.text.apply(edit)
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.text.write())
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        if self.text.is_blank() {
            return vec![Problem::empty_file()];
        }
        let fault = stage::find_syntax_error(&self.code());
        fault.iter().map(|fault| self.problem(fault, fault.stack.first().map(|place| place.line))).collect()
    }
}

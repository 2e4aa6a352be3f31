//! A script as a document.

use crate::document::text::Text;
use crate::document::{Place, Problem};

#[derive(Clone)]
pub struct Script {
    pub text: Text,
}

impl AsRef<Text> for Script {
    fn as_ref(&self) -> &Text {
        &self.text
    }
}

impl Script {
    /// What Lua is given: the text without its BOM.
    pub fn code(&self) -> String {
        self.text.rope().to_string()
    }

    /// The code on a line, counted from 1, without its indentation.
    pub(crate) fn place_of_line(&self, line: usize) -> Place {
        self.place_on_line(line, None)
    }

    /// Narrowed to `token` if that stands on the line exactly once.
    fn place_on_line(&self, line: usize, token: Option<&str>) -> Place {
        let rope = self.text.rope();
        let index = line.saturating_sub(1).min(rope.len_lines() - 1);
        let content = rope.line(index).to_string();
        let marked = token
            .filter(|token| content.matches(token).count() == 1)
            .unwrap_or(content.trim());
        let start = rope.line_to_byte(index) + content.find(marked).unwrap_or_default();
        self.text.place(start..start + marked.len())
    }

    /// `line` is the line of this script that is to blame, if any is.
    pub fn error(&self, code: &'static str, cause: &str, line: Option<usize>) -> Problem {
        let token = cause
            .rsplit_once(" near '")
            .and_then(|(_, quoted)| quoted.strip_suffix('\''));
        let place = line.map_or(Place::WholeFile, |line| self.place_on_line(line, token));
        Problem::error(
            code,
            place,
            cause.lines().map(str::trim).collect::<Vec<_>>().join(" "),
        )
    }
}

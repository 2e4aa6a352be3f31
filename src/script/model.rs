//! A script as a document.

use std::path::Path;

use super::analysis::{Analysis, Fix, Lint, Surroundings};
use super::setting::Setting;
use crate::document::text::{Splice, Text};
use crate::document::{Model, Place, Problem, Source};
use crate::stage;
use crate::stage::files::Files;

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

    pub fn warning(&self, lint: &Lint) -> Problem {
        let warning = Problem::warning(
            lint.code,
            self.text.place(lint.bytes.clone()),
            lint.message.clone(),
        );
        Problem {
            fix: lint.fix.as_ref().map(Fix::label),
            ..warning
        }
    }
}

impl Model for Script {
    type Edit = Vec<Splice>;

    fn parse(source: Source) -> Result<Self, Problem> {
        Ok(Self {
            text: Text::new(&source),
        })
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        self.text.apply(edit)
    }

    fn text_edit(splices: Vec<Splice>) -> Option<Self::Edit> {
        Some(splices)
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.text.write())
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        if self.text.is_blank() {
            return vec![Problem::empty_file()];
        }
        let fault = stage::find_syntax_error(&self.code());
        fault
            .iter()
            .map(|fault| {
                self.error(
                    "lua-syntax",
                    &fault.cause,
                    fault.stack.first().map(|place| place.line),
                )
            })
            .collect()
    }

    /// In the window, lints go by the stage that the user has chosen and by unsaved tabs.
    fn check_alone(&self, path: &Path) -> Vec<Problem> {
        let (setting, code) = (
            Setting::of_script(path, &Default::default(), &Default::default()),
            self.code(),
        );
        let scene = setting
            .load(&code)
            .map(|file| file.scene().clone())
            .unwrap_or_default();
        let surroundings = Surroundings {
            scene,
            files: Files::new(setting.root.as_deref()),
            allows_io: false,
        };
        let lints = Analysis::of(&code, &setting.path, surroundings)
            .into_iter()
            .flat_map(|own| own.lints);
        self.check(None)
            .into_iter()
            .chain(lints.map(|lint| self.warning(&lint)))
            .collect()
    }
}

//! Going from a name to its definition and its uses, coming back, and renaming it.

use std::ops::Range;
use std::path::PathBuf;

use super::ScriptState;
use crate::document::operation::Operable;
use crate::document::spot::{Rewriting, RewrittenFile, Spot};
use crate::document::text::Splice;
use crate::script::check::analysis::{Analysis, Definition, Occurrences, Renaming, help};

const MOST_STOPS: usize = 50;

/// Where Go to Definition leads, if the editor has to take the user there.
pub(crate) enum Destination {
    Bytes(Range<usize>),
    Spot(PathBuf, Spot),
    File(PathBuf),
    /// A name that another file of the project may define.
    Name(String),
}

/// A place that the user has jumped from.
#[derive(PartialEq)]
pub(crate) struct Stop {
    /// `None` in an untitled script.
    pub file: Option<PathBuf>,
    pub spot: Spot,
}

/// The jumps in all the scripts of a window.
#[derive(Default)]
pub(crate) struct Jumps {
    behind: Vec<Stop>,
    ahead: Vec<Stop>,
}

impl Jumps {
    pub fn can_go_back(&self) -> bool {
        !self.behind.is_empty()
    }

    pub fn can_go_forward(&self) -> bool {
        !self.ahead.is_empty()
    }

    pub fn leave(&mut self, here: Stop) {
        self.ahead.clear();
        if self.behind.last() != Some(&here) {
            self.behind.push(here);
        }
        if self.behind.len() > MOST_STOPS {
            self.behind.remove(0);
        }
    }

    pub fn back(&mut self, here: Stop) -> Option<Stop> {
        step(&mut self.behind, &mut self.ahead, here)
    }

    pub fn forward(&mut self, here: Stop) -> Option<Stop> {
        step(&mut self.ahead, &mut self.behind, here)
    }
}

/// Passes over the stops that cannot be reached from here, or would not move the caret.
fn step(from: &mut Vec<Stop>, to: &mut Vec<Stop>, here: Stop) -> Option<Stop> {
    let is_reachable = |stop: &Stop| {
        stop.file
            .as_ref()
            .map_or(here.file.is_none(), |file| file.exists())
    };
    let stop =
        std::iter::from_fn(|| from.pop()).find(|stop| is_reachable(stop) && *stop != here)?;
    to.push(here);
    Some(stop)
}

fn splices_for(occurrences: &Occurrences, name: &str) -> Vec<Splice> {
    let last_first = occurrences.bytes.iter().rev();
    last_first
        .map(|bytes| Splice::new(bytes.clone(), name))
        .collect()
}

impl ScriptState {
    /// A host function is opened at the next update, and gives `None`.
    pub(crate) fn go_to_definition(&mut self, byte: usize) -> Option<Destination> {
        match self
            .current_analysis()
            .and_then(|analysis| analysis.definition_at(byte))
        {
            Some(Definition::Here(bytes)) => Some(Destination::Bytes(bytes)),
            Some(Definition::Elsewhere(path, spot)) => {
                Some(Destination::Spot(self.game.setting().file_at(&path)?, spot))
            }
            Some(Definition::Hosted(line)) => {
                self.game.go_to(line);
                None
            }
            None => {
                let rope = self.text().rope();
                let line = rope.try_byte_to_line(byte).ok()?;
                let text = rope.line(line).to_string();
                let at = byte - rope.line_to_byte(line);
                let quoted = help::around(&text, at, |character| !"\"'".contains(character));
                Some(match self.game.setting().file_at(quoted) {
                    Some(file) => Destination::File(file),
                    None => {
                        Destination::Name(help::around(&text, at, help::is_word_part).to_owned())
                    }
                })
            }
        }
    }

    /// Where the name at this byte is used. An untitled script has no file.
    pub(crate) fn references_at(
        &self,
        analysis: &Analysis,
        byte: usize,
    ) -> Vec<(Option<PathBuf>, Spot)> {
        let in_file = |Occurrences { path, code, bytes }| {
            let file = self.game.setting().file_at(&path);
            bytes.into_iter().map(move |bytes| {
                (
                    file.clone(),
                    Spot {
                        text: code.clone(),
                        bytes,
                    },
                )
            })
        };
        analysis
            .references_at(byte)
            .into_iter()
            .flat_map(in_file)
            .collect()
    }

    /// Renames at once if that is certain and stays within this script, and otherwise gives the
    /// edits for the user to review. `title` names the undo step.
    pub(crate) fn rename(
        &mut self,
        renaming: Renaming,
        new_name: &str,
        title: String,
    ) -> Option<Rewriting> {
        let setting = self.game.setting();
        if let [only] = &renaming.files[..]
            && only.path == setting.path
            && *self.text().rope() == *only.code
            && (renaming.doubts.is_empty() || setting.root.is_none())
        {
            let splices = splices_for(only, new_name);
            self.document
                .operate(title.clone(), splices.len(), |document| {
                    document.apply(title, splices);
                });
            return None;
        }
        let root = setting.root.clone()?;
        let file_at = |path: &str| setting.file_at(path).unwrap_or_else(|| root.join(path));
        let rewritten = |occurrences: &Occurrences| RewrittenFile {
            path: file_at(&occurrences.path),
            text: occurrences.code.clone(),
            splices: splices_for(occurrences, new_name),
        };
        Some(Rewriting {
            title,
            files: renaming.files.iter().map(rewritten).collect(),
            remarks: renaming
                .doubts
                .into_iter()
                .map(|(path, doubt)| (file_at(&path), doubt))
                .collect(),
        })
    }
}

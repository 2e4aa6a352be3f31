//! Finds the lines that were moved to another file while the table was out.
//!
//! An id holds only within one file, so such a line is known by its words: it is the one line
//! elsewhere that reads as the row did at the export, and that has no row of its own.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::reading::Record;
use super::{fingerprint, key_of};
use crate::dialogue::locale::Story;
use crate::dialogue::locale::lines::Line;

/// A line, after the index of its file among the stories.
type Destination<'a> = (usize, &'a Line);

#[derive(Default)]
pub(super) struct Moves<'a> {
    /// The rows whose file does not have their line, each with what to say if no other has it.
    pub lost: Vec<(&'a Record, String)>,
    /// The ids of the lines that have a row, by the index of their file.
    paired: HashMap<usize, HashSet<String>>,
}

impl<'a> Moves<'a> {
    pub fn note_lost(&mut self, record: &'a Record, why: String) {
        self.lost.push((record, why));
    }

    pub fn note_paired(&mut self, story: usize, line: &Line) {
        let ids = self.paired.entry(story).or_default();
        ids.insert(line.id.clone());
    }

    /// Where the line of each lost row is now. `source` is the language that the stories are written
    /// in.
    pub fn destinations<'s>(
        &self,
        stories: &'s [(PathBuf, Story)],
        source: &str,
    ) -> Vec<Option<Destination<'s>>> {
        let mut by_words = HashMap::<String, Vec<Destination<'s>>>::new();
        let mut by_words_and_id = HashMap::<(String, String), Vec<Destination<'s>>>::new();
        for (index, (_, story)) in stories.iter().enumerate() {
            let paired = self.paired.get(&index);
            for line in &story.source.all {
                if paired.is_none_or(|ids| !ids.contains(&line.id)) {
                    let words = fingerprint(&line.text);
                    let same = by_words_and_id.entry((words.clone(), line.id.clone()));
                    same.or_default().push((index, line));
                    by_words.entry(words).or_default().push((index, line));
                }
            }
        }
        // A table of several sheets may have several rows for one line.
        let mut lost_lines = HashMap::<&str, HashSet<(&str, &str)>>::new();
        for (record, _) in &self.lost {
            if let Some(words) = record.exported(source) {
                let lines = lost_lines.entry(words).or_default();
                lines.insert((&*record.file, &*record.id));
            }
        }
        let destination_of = |record: &Record| {
            let words = record.exported(source)?;
            // A node that moves whole mostly keeps its ids, which tell lines with the same words apart.
            let candidates = match by_words_and_id.get(&(words.to_owned(), record.id.clone())) {
                Some(same) => same,
                None if !record.id.is_empty() && lost_lines[words].len() == 1 => {
                    by_words.get(words)?
                }
                None => return None,
            };
            match candidates[..] {
                [only] if key_of(&stories[only.0].0) != record.file.to_lowercase() => Some(only),
                _ => None,
            }
        };
        let lost = self.lost.iter();
        lost.map(|(record, _)| destination_of(record)).collect()
    }
}

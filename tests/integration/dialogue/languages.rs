//! A folder of languages for the tests that translate it.

use std::path::{Path, PathBuf};

use trowel::dialogue::Dialogue;
use trowel::dialogue::locale::table::{Export, Import, Watch, export};
use trowel::dialogue::locale::{Project, Story};
use trowel::document::text::Splice;
use trowel::document::writing::{Batch, Replacing};
use trowel::formats;

use crate::support::{Scratch, read};

pub struct Folder {
    pub scratch: Scratch,
    /// The first file, which is the source's.
    pub source: PathBuf,
    pub table: PathBuf,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Scratch::default();
        for (name, text) in files {
            scratch.write(name, text);
        }
        Self {
            source: scratch.path(files[0].0),
            table: scratch.path("lines.csv"),
            scratch,
        }
    }

    pub fn exported(files: &[(&str, &str)]) -> Self {
        let folder = Self::with(files);
        folder.export();
        folder
    }

    pub fn project(&self) -> Project {
        Project::around(&self.source)
    }

    pub fn batch(&self) -> Batch {
        Batch::new(&self.scratch.versions())
    }

    pub fn export(&self) -> usize {
        let wanted = Export {
            table: &self.table,
            first: None,
            may_replace: true,
        };
        export(&self.project(), &wanted, self.batch(), &Watch::default()).unwrap()
    }

    pub fn plan(&self) -> Import {
        Import::plan(&self.project(), &self.table, &Watch::default()).unwrap()
    }

    pub fn import(&self) -> Import {
        let import = self.plan();
        import.apply(self.batch()).unwrap();
        import
    }

    pub fn read(&self, name: &str) -> String {
        read(&self.scratch.path(name))
    }

    /// An edit made outside Trowel.
    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{text}");
        self.scratch.write(name, text.replace(old, new));
    }

    pub fn cells(&self) -> Vec<Vec<String>> {
        let mut reader = csv::ReaderBuilder::new();
        let mut reader = reader.has_headers(false).from_path(&self.table).unwrap();
        let cells = |record: csv::StringRecord| record.iter().map(str::to_owned).collect();
        reader
            .records()
            .map(|record| cells(record.unwrap()))
            .collect()
    }

    pub fn store(&self, rows: &[Vec<String>], separator: u8) {
        let mut writer = csv::WriterBuilder::new();
        let writer = writer.delimiter(separator).flexible(true);
        let mut writer = writer.from_writer(Vec::from("\u{feff}"));
        for row in rows {
            writer.write_record(row).unwrap();
        }
        std::fs::write(&self.table, writer.into_inner().unwrap()).unwrap();
    }

    /// Writes in the rows whose source reads like the first of each pair. A column that is not
    /// there is added.
    pub fn fill(&self, heading: &str, cells: &[(&str, &str)]) {
        let mut rows = self.cells();
        let column = rows[0]
            .iter()
            .position(|cell| cell == heading)
            .unwrap_or(rows[0].len());
        for row in &mut rows {
            row.resize(row.len().max(column + 1), String::new());
        }
        heading.clone_into(&mut rows[0][column]);
        for (source, text) in cells {
            let row = rows.iter_mut().find(|row| row[5] == *source).unwrap();
            row[column] = (*text).to_owned();
        }
        self.store(&rows, b',');
    }

    pub fn column(&self, heading: &str) -> Vec<String> {
        let rows = self.cells();
        let column = rows[0].iter().position(|cell| cell == heading).unwrap();
        rows[1..].iter().map(|row| row[column].clone()).collect()
    }

    pub fn story(&self) -> Story {
        let project = self.project();
        Story::read(&project, &project.own_file).unwrap()
    }

    /// For each line of the source, its state in the first translation.
    pub fn states(&self) -> Vec<&'static str> {
        let story = self.story();
        let state = |line| story.translations[0].state(line).word();
        story.source.all.iter().map(state).collect()
    }

    pub fn open(&self) -> Dialogue {
        open_file(&self.source)
    }

    pub fn save(&self, dialogue: &mut Dialogue) {
        let document = dialogue.document_mut();
        let (snapshot, state) = document.begin_save();
        let (mut batch, path) = (self.batch(), &self.source);
        batch
            .add_document(&*snapshot, Some(path), path, Replacing::Chosen)
            .unwrap();
        batch.add_linked_to(&*snapshot, path).unwrap();
        drop(batch.commit().unwrap());
        document.mark_saved(Some(state));
    }

    /// The codes and messages that `check` has about the languages of a file.
    pub fn problems(&self, name: &str) -> Vec<(&'static str, String)> {
        let path = self.scratch.path(name);
        let problems = open_file(&path).document().snapshot().problems_alone(&path);
        let of_languages = problems.into_iter().filter(|problem| {
            problem.code.contains("language") || problem.code.contains("translation")
        });
        of_languages
            .map(|problem| (problem.code, problem.message))
            .collect()
    }
}

pub fn open_file(path: &Path) -> Dialogue {
    Dialogue::new(formats::open(path).unwrap().document).unwrap()
}

/// Types over the first place where the source reads `old`, touching only what differs.
#[track_caller]
pub fn type_over(dialogue: &mut Dialogue, old: &str, new: &str) {
    let text = super::saved(dialogue);
    let at = text
        .find(old)
        .unwrap_or_else(|| panic!("no `{old}` in {text}"));
    let head = old
        .bytes()
        .zip(new.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let tails = old[head..].bytes().rev().zip(new[head..].bytes().rev());
    let tail = tails.take_while(|(a, b)| a == b).count();
    let splice = Splice::new(
        at + head..at + old.len() - tail,
        &new[head..new.len() - tail],
    );
    dialogue.document_mut().splice(String::new(), vec![splice]);
}

/// A node `Start` with these texts.
pub fn texts(all: &[&str]) -> String {
    let texts = all.iter().map(|text| format!("    text: \"{text}\"\n"));
    format!("node Start {{\n{}}}\n", String::from_iter(texts))
}

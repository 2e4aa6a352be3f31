//! Taking a table back in. All of it is worked out in memory first, so that it can be shown before
//! a file is touched.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::doubts::Doubts;
use super::reading::{Record, Text, read};
use super::{NOTES, file_name, fingerprint, fingerprint_of_notes};
use crate::dialogue::locale::ledger::{self, Notes};
use crate::dialogue::locale::lines::Line;
use crate::dialogue::locale::renames::Renames;
use crate::dialogue::locale::{Language, Project, State, Story, in_file, write};
use crate::dialogue::model::translating::{Decisions, Retranslation, Translation};
use crate::document::disk;
use crate::document::writing::Batch;
use crate::tr;

pub struct Import {
    /// In the order of the files and of the table.
    pub offers: Vec<Offer>,
    /// What was written in the table and has no line to go to, a sentence each.
    pub left_out: Vec<String>,
    /// Anything else that the user should know.
    pub remarks: Vec<String>,
    /// How many lines have new notes.
    pub noted: usize,
    project: Project,
    stories: Vec<(PathBuf, Story)>,
}

/// One line in one language that the table would change.
pub struct Offer {
    /// The path of the file, starting with its language's folder.
    pub file: String,
    pub id: String,
    /// The row's number, as a spreadsheet shows it.
    pub row: usize,
    /// What the source reads now.
    pub source: String,
    pub old: String,
    pub new: String,
    /// Why it starts unticked.
    pub doubts: Vec<String>,
    /// What will need a look afterwards.
    pub remarks: Vec<String>,
    pub is_ticked: bool,
    story: usize,
    language: usize,
    /// What the source read in the table, if it has changed since.
    old_source: Option<String>,
}

/// One row, with the line that it is for.
struct Paired<'a> {
    record: &'a Record,
    line: &'a Line,
    /// Whether the source has changed since the export.
    is_stale: bool,
    /// Whether its cells seem to have been sorted or shifted apart.
    is_torn: bool,
}

impl Import {
    pub fn plan(project: &Project, path: &Path) -> Result<Self, String> {
        let bytes = disk::read_bytes(path).map_err(|problem| in_file(path, problem))?;
        let table = read(&bytes).map_err(|cause| in_file(path, cause))?;
        let mut project = project.clone();
        let mut by_file = BTreeMap::<String, Vec<&Record>>::new();
        for record in &table.records {
            for text in &record.texts {
                if text.locale.is_empty() == project.has_languages() {
                    return Err(in_file(path, tr!("locale-other-project")));
                }
            }
            by_file
                .entry(record.file.to_lowercase())
                .or_default()
                .push(record);
        }
        if let Some(first) = table.records.first().and_then(Record::first_locale) {
            project.suggest_source_unless_english(first);
        }
        for text in table.records.iter().flat_map(|record| &record.texts) {
            if !text.cell.text.is_empty() && project.index_of(&text.locale).is_none() {
                project.locales.push(text.locale.clone());
            }
        }
        let mut import = Self {
            offers: Vec::new(),
            left_out: Vec::new(),
            remarks: Vec::new(),
            noted: 0,
            stories: Vec::new(),
            project,
        };
        let doubts = Doubts::about(&table);
        for file in import.project.files() {
            if let Some(records) = by_file.remove(&file_name(&file).to_lowercase()) {
                import.take_file(file, &records, &doubts);
            }
        }
        let mut strays = Vec::from_iter(by_file.into_values().flatten());
        strays.sort_by_key(|record| record.number);
        for record in strays.into_iter().filter(|record| has_edits(record)) {
            let key = if record.id.is_empty() {
                "locale-no-id"
            } else {
                "locale-unknown-file"
            };
            import
                .left_out
                .push(tr!(key, row = record.number, file = &record.file));
        }
        // A translator may have deleted the other languages, or have renamed their own.
        let absent = table
            .absent
            .iter()
            .map(|locale| tr!("locale-column-absent", name = locale));
        match import.offers.is_empty() && import.noted > 0 {
            true => import.left_out.extend(absent),
            false => import.remarks.extend(absent),
        }
        Ok(import)
    }

    fn take_file(&mut self, file: PathBuf, records: &[&Record], doubts: &Doubts) {
        let source = self.project.locales[0].clone();
        let source_of = |record: &'_ Record| Some(record.text(&source)?.cell.text.clone());
        let mut ids = HashSet::from([""]);
        let recalled = records
            .iter()
            .filter(|record| ids.insert(&record.id))
            .filter_map(|record| {
                let is_defined = record.id.split('.').next() == Some(&record.node);
                Some(ledger::Record {
                    id: record.id.clone(),
                    home: if is_defined {
                        format!("={}", record.id)
                    } else {
                        record.node.clone()
                    },
                    text: source_of(record)?,
                    ..ledger::Record::default()
                })
            });
        let mut story = match Story::read_recalling(&self.project, &file, recalled.collect()) {
            Ok(story) => story,
            Err(cause) => return self.left_out.push(cause),
        };
        let lines = LineFinder::new(&story, records);
        let mut notes = Vec::new();
        for &record in records {
            let in_table = source_of(record);
            let Some(line) = lines.find(record, in_table.as_deref()) else {
                if has_edits(record) {
                    let row = record.number;
                    self.left_out
                        .push(match in_table.filter(|text| !text.is_empty()) {
                            _ if record.id.is_empty() => tr!("locale-no-id", row = row),
                            Some(text) => tr!("locale-line-gone", row = row, text = text),
                            None => tr!("locale-unknown-id", row = row, id = &record.id),
                        });
                }
                continue;
            };
            let exported = record.exported(&source).map(str::to_owned);
            let exported = exported.or(in_table.as_deref().map(fingerprint));
            let is_stale = exported.is_some_and(|exported| exported != fingerprint(&line.text));
            let is_of_another = |text: &str| lines.is_of_another(line, text);
            let row = Paired {
                record,
                line,
                is_stale,
                is_torn: record
                    .text(&source)
                    .is_some_and(|text| doubts.has_moved(record, text))
                    || is_stale && in_table.as_deref().is_some_and(is_of_another),
            };
            for text in &record.texts {
                self.offer(&story, &file, &row, text, doubts);
            }
            let known = story.notes.get(&line.id).cloned().unwrap_or_default();
            let merged = merged_notes(&known, record);
            notes.extend((merged != known).then(|| (line.id.clone(), merged)));
        }
        self.noted += notes.len();
        story.notes.extend(notes);
        story.notes.retain(|_, notes| !notes.is_empty());
        self.stories.push((file, story));
    }

    fn offer(&mut self, story: &Story, file: &Path, row: &Paired, text: &Text, doubts: &Doubts) {
        let Paired { record, line, .. } = *row;
        let Some(index) = self.project.index_of(&text.locale) else {
            return;
        };
        let language = index.checked_sub(1).map(|index| &story.translations[index]);
        let old = language.map_or(&*line.text, |language| language.text_for(line));
        let new = &*text.cell.text;
        let exported = record.exported(&text.locale);
        // With no fingerprint, a source that differs may be old and a translation that is the same
        // as the source may be a mere copy. Nothing is lost by leaving them.
        let may_be_unedited = language.is_none() || new == line.text && line.word_count() > 1;
        let is_edited = record.is_edited(text)
            && fingerprint(new) != fingerprint(old)
            && !(exported.is_none() && may_be_unedited);
        let is_outdated = |language: &&Language| matches!(language.state(line), State::Outdated(_));
        let is_confirmed = text.is_marked_done
            && !row.is_stale
            && new == old
            && language.filter(is_outdated).is_some();
        if !is_edited && !is_confirmed {
            return;
        }
        let file = file_name(&Path::new(&self.project.locales[index]).join(file));
        if let Some(fault) = language.and_then(|language| language.fault.as_ref()) {
            let row = record.number;
            return self
                .left_out
                .push(tr!("locale-row-unwritable", row = row, cause = fault));
        }
        let has_conflict =
            is_edited && !old.is_empty() && exported.is_some_and(|was| was != fingerprint(old));
        let doubts = [
            has_conflict.then(|| tr!("locale-doubt-conflict")),
            (row.is_torn || doubts.has_moved(record, text)).then(|| tr!("locale-doubt-moved")),
            doubts.of_cell(text, old, &line.text),
        ];
        let doubts = Vec::from_iter(doubts.into_iter().flatten());
        let cues = language.and_then(|language| language.lines.get(&line.id));
        let has_placed_cue =
            (cues.unwrap_or(line).cues.iter()).any(|cue| cue.index.is_none_or(|index| index > 0.0));
        let is_stale = row.is_stale && language.is_some();
        let remarks = [
            is_stale.then(|| tr!("locale-import-outdated")),
            (is_edited && has_placed_cue).then(|| tr!("locale-cues-need-places")),
            (!is_edited).then(|| tr!("locale-import-confirmed")),
        ];
        let in_table = record.text(&self.project.locales[0]);
        self.offers.push(Offer {
            file,
            id: line.id.clone(),
            row: record.number,
            source: line.text.clone(),
            old: old.to_owned(),
            new: new.to_owned(),
            is_ticked: doubts.is_empty(),
            doubts,
            remarks: remarks.into_iter().flatten().collect(),
            story: self.stories.len(),
            language: index,
            old_source: is_stale.then(|| {
                in_table
                    .map(|text| text.cell.text.clone())
                    .unwrap_or_default()
            }),
        });
    }

    pub fn ticked(&self) -> impl Iterator<Item = &Offer> {
        self.offers.iter().filter(|offer| offer.is_ticked)
    }

    pub(super) fn give_notes_to(self, stories: &mut [(PathBuf, Story)]) {
        let mut read = HashMap::<_, _>::from_iter(self.stories);
        for (file, story) in stories {
            if let Some(noted) = read.remove(file) {
                story.notes = noted.notes;
            }
        }
    }

    /// Takes in the ticked lines and the notes. It changes no file if any cannot be written, or has
    /// changed since the plan was made.
    pub fn apply(&self, batch: Batch) -> Result<(), String> {
        let ticked = Vec::from_iter(self.ticked());
        if ticked.is_empty() && self.noted == 0 {
            return Ok(());
        }
        let by_story = ticked.chunk_by(|a, b| a.story == b.story);
        let by_story = HashMap::<_, _>::from_iter(by_story.map(|offers| (offers[0].story, offers)));
        let mut files = Vec::from_iter(self.project.pinning()?);
        for (index, (_, story)) in self.stories.iter().enumerate() {
            let mut story = story.clone();
            let mut decisions = Decisions::default();
            if let Some(offers) = by_story.get(&index) {
                let of_source = offers.iter().filter(|offer| offer.language == 0);
                let source =
                    story.reworded(&of_source.map(|offer| (&*offer.id, &*offer.new)).collect());
                let translated = offers.iter().filter(|offer| offer.language > 0);
                let lines = translated.filter_map(|offer| {
                    Some(self.retranslation(offer, source.get(&offer.id)?).into())
                });
                decisions.lines = lines.collect();
                story.follow(source, &Renames::default(), &decisions);
            }
            files.extend(story.files(|locale| decisions.concern(locale))?);
        }
        write(batch, files)
    }

    fn retranslation(&self, offer: &Offer, source: &Line) -> Retranslation {
        Retranslation {
            locale: self.project.locales[offer.language].clone(),
            line: offer.id.clone(),
            spot: source.spot(),
            before: None,
            after: Some(Translation {
                text: offer.new.clone(),
                from: offer.old_source.as_ref().unwrap_or(&source.text).clone(),
            }),
        }
    }
}

fn has_edits(record: &Record) -> bool {
    record.texts.iter().any(|text| record.is_edited(text))
}

/// Finds the line that a row is for.
struct LineFinder<'a> {
    story: &'a Story,
    by_lower_id: HashMap<String, Vec<&'a Line>>,
    by_words: HashMap<&'a str, Vec<&'a Line>>,
    known_ids: HashSet<&'a str>,
    ids_in_table: HashSet<&'a str>,
}

impl<'a> LineFinder<'a> {
    fn new(story: &'a Story, records: &[&'a Record]) -> Self {
        let mut finder = Self {
            story,
            by_lower_id: HashMap::new(),
            by_words: HashMap::new(),
            known_ids: story.known_ids().collect(),
            ids_in_table: records.iter().map(|record| &*record.id).collect(),
        };
        for line in &story.source.all {
            finder
                .by_lower_id
                .entry(line.id.to_lowercase())
                .or_default()
                .push(line);
            finder.by_words.entry(&line.text).or_default().push(line);
        }
        finder
    }

    /// An id that the source has never known was lost, and then only the very same words will do.
    fn find(&self, record: &Record, source: Option<&str>) -> Option<&'a Line> {
        if self.known_ids.contains(&*record.id) {
            return self.story.source.get(&record.id);
        }
        let by_id = self.by_lower_id.get(&record.id.to_lowercase());
        match by_id.or_else(|| self.by_words.get(source?))?[..] {
            [only] if !self.ids_in_table.contains(&*only.id) => Some(only),
            _ => None,
        }
    }

    /// Whether another line than `line` reads like this.
    fn is_of_another(&self, line: &Line, text: &str) -> bool {
        text != line.text && self.by_words.contains_key(text)
    }
}

/// The notes of a line once this row is in. If they have changed on both sides, both are kept.
fn merged_notes(known: &Notes, record: &Record) -> Notes {
    let exported = record.exported(NOTES).map(str::to_owned);
    let exported = exported.unwrap_or_else(|| fingerprint_of_notes(&Notes::new()));
    let mut notes = known.clone();
    if fingerprint_of_notes(&record.notes) == exported {
        return notes;
    }
    let is_as_exported = fingerprint_of_notes(known) == exported;
    for (heading, written) in &record.notes {
        let note = notes.entry(heading.clone()).or_default();
        if is_as_exported || written.contains(&**note) {
            note.clone_from(written);
        } else if !note.contains(written) {
            note.extend(["\n", written]);
        }
    }
    notes.retain(|_, note| !note.is_empty());
    notes
}

//! Taking a table back in. All of it is worked out in memory first, so that it can be shown before
//! a file is touched.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::doubts::Doubts;
use super::moved::Moves;
use super::reading::{Record, Text, read};
use super::{NOTES, Watch, file_name, fingerprint, fingerprint_of_notes, key_of};
use crate::dialogue::locale::ledger;
use crate::dialogue::locale::lines::{Line, Lines};
use crate::dialogue::locale::{Draft, Language, Project, State, Story, in_file, write};
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::translating::{Decisions, Notes, Renoting, Retranslation, Translation};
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
    notes: Vec<Renoting>,
    project: Project,
    stories: Vec<(PathBuf, Story)>,
}

/// An import as an edit of an open dialogue, which can be undone and is written by its save.
pub struct Imported {
    /// What the document itself is to say, if the table has lines for it.
    pub(crate) outline: Option<Arc<Outline>>,
    pub(crate) decisions: Decisions,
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
    /// The index of the line's file among the stories.
    story: usize,
    line: &'a Line,
    /// Whether the line is in another file than at the export.
    is_from_other_file: bool,
    /// Whether the source has changed since the export.
    is_stale: bool,
    /// Whether its cells seem to have been sorted or shifted apart.
    is_torn: bool,
}

impl Import {
    pub fn plan(project: &Project, path: &Path, watch: &Watch) -> Result<Self, String> {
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
            if !text.cell.text.is_empty() {
                project.include(&text.locale);
            }
        }
        let mut import = Self {
            offers: Vec::new(),
            left_out: Vec::new(),
            remarks: Vec::new(),
            notes: Vec::new(),
            stories: Vec::new(),
            project,
        };
        let doubts = Doubts::about(&table);
        let files = import.project.files();
        let count = files.len();
        follow_renamed_files(&import.project, &files, &mut by_file);
        let (mut moves, mut unnamed) = (Moves::default(), Vec::new());
        for (index, file) in files.into_iter().enumerate() {
            watch.reach(index, count)?;
            match by_file.remove(&key_of(&file)) {
                Some(records) => import.take_file(file, &records, &doubts, &mut moves),
                None => unnamed.push(file),
            }
        }
        let mut strays = Vec::from_iter(by_file.into_values().flatten());
        strays.sort_by_key(|record| record.number);
        for record in strays {
            let key = if record.id.is_empty() {
                "locale-no-id"
            } else {
                "locale-unknown-file"
            };
            moves.note_lost(record, tr!(key, row = record.number, file = &record.file));
        }
        import.take_moved_rows(&moves, unnamed, &doubts);
        // A translator may have deleted the other languages, or have renamed their own.
        let absent = table
            .absent
            .iter()
            .map(|locale| tr!("locale-column-absent", name = locale));
        match import.offers.is_empty() && import.noted() > 0 {
            true => import.left_out.extend(absent),
            false => import.remarks.extend(absent),
        }
        Ok(import)
    }

    fn take_file<'a>(
        &mut self,
        file: PathBuf,
        records: &[&'a Record],
        doubts: &Doubts,
        moves: &mut Moves<'a>,
    ) {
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
        let story = match Story::read_recalling(&self.project, &file, recalled.collect()) {
            Ok(story) => story,
            Err(cause) => return self.left_out.push(cause),
        };
        let lines = LineFinder::new(&story, records);
        for &record in records {
            let in_table = source_of(record);
            let Some(line) = lines.find(record, in_table.as_deref()) else {
                let row = record.number;
                let why = match in_table.filter(|text| !text.is_empty()) {
                    _ if record.id.is_empty() => tr!("locale-no-id", row = row),
                    Some(text) => tr!("locale-line-gone", row = row, text = text),
                    None => tr!("locale-unknown-id", row = row, id = &record.id),
                };
                moves.note_lost(record, why);
                continue;
            };
            moves.note_paired(self.stories.len(), line);
            let exported = record.exported(&source).map(str::to_owned);
            let exported = exported.or(in_table.as_deref().map(fingerprint));
            let is_stale = exported.is_some_and(|exported| exported != fingerprint(&line.text));
            let is_of_another = |text: &str| lines.is_of_another(line, text);
            let row = Paired {
                record,
                story: self.stories.len(),
                line,
                is_from_other_file: false,
                is_stale,
                is_torn: record
                    .text(&source)
                    .is_some_and(|text| doubts.has_moved(record, text))
                    || is_stale && in_table.as_deref().is_some_and(is_of_another),
            };
            self.take_row(&story, &file, &row, doubts);
        }
        self.stories.push((file, story));
    }

    /// Looks in the other files for the lines that are no longer in their own, and lists the rest as
    /// left out. `unnamed` are the files that have no rows in the table.
    fn take_moved_rows(&mut self, moves: &Moves, unnamed: Vec<PathBuf>, doubts: &Doubts) {
        let has_new_notes = |record: &Record| !merged_notes(&Notes::new(), record).is_empty();
        let mut lost = moves.lost.iter();
        if !lost.any(|(record, _)| has_edits(record) || has_new_notes(record)) {
            return;
        }
        let mut stories = std::mem::take(&mut self.stories);
        for file in unnamed {
            if let Ok(story) = Story::read(&self.project, &file) {
                stories.push((file, story));
            }
        }
        let source = self.project.locales[0].clone();
        let destinations = moves.destinations(&stories, &source);
        for (&(record, ref why), destination) in moves.lost.iter().zip(destinations) {
            let Some((index, line)) = destination else {
                self.left_out.extend(has_edits(record).then(|| why.clone()));
                continue;
            };
            let row = Paired {
                record,
                story: index,
                line,
                is_from_other_file: true,
                is_stale: false,
                is_torn: (record.text(&source)).is_some_and(|text| doubts.has_moved(record, text)),
            };
            let (file, story) = &stories[index];
            self.take_row(story, file, &row, doubts);
        }
        self.offers.sort_by_key(|offer| offer.story);
        self.stories = stories;
    }

    fn take_row(&mut self, story: &Story, file: &Path, row: &Paired, doubts: &Doubts) {
        let Paired { record, line, .. } = *row;
        for text in &record.texts {
            self.offer(story, file, row, text, doubts);
        }
        let known = story.notes.get(&line.id).cloned().unwrap_or_default();
        let merged = merged_notes(&known, record);
        self.notes.extend((merged != known).then(|| Renoting {
            file: Some(file.to_owned()),
            line: line.id.clone(),
            spot: line.spot(),
            before: known,
            after: merged,
        }));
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
        let has_several_words = || line.text.unicode_words().nth(1).is_some();
        let may_be_unedited = language.is_none() || new == line.text && has_several_words();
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
        // A single word, such as "Yes", may be another line that only reads the same.
        let may_be_another = row.is_from_other_file && line.id != record.id && !has_several_words();
        let found_here = || tr!("locale-import-other-file", file = &record.file);
        let doubts = [
            may_be_another.then(found_here),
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
            (row.is_from_other_file && !may_be_another).then(found_here),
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
            story: row.story,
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

    /// How many lines have new notes.
    pub fn noted(&self) -> usize {
        self.notes.len()
    }

    pub(super) fn give_notes_to(self, stories: &mut [(PathBuf, Story)]) {
        let by_file = stories.iter_mut().map(|(file, story)| (&*file, story));
        let mut by_file = HashMap::<_, _>::from_iter(by_file);
        for notes in self.notes {
            let Some(story) = notes.file.and_then(|file| by_file.get_mut(&file)) else {
                continue;
            };
            match notes.after.is_empty() {
                true => story.notes.remove(&notes.line),
                false => story.notes.insert(notes.line, notes.after),
            };
        }
    }

    /// The ticked lines and the notes, each with its file.
    fn decisions(&self) -> Decisions {
        let of_source = self.ticked().filter(|offer| offer.language == 0);
        let of_source = of_source.map(|offer| ((offer.story, &offer.id), &offer.new));
        let reworded = HashMap::<_, _>::from_iter(of_source);
        let lines = self.ticked().filter_map(|offer| {
            let (file, story) = &self.stories[offer.story];
            let source = story.source.get(&offer.id)?;
            let new_source = reworded.get(&(offer.story, &offer.id)).copied();
            let from = offer.old_source.as_ref().or(new_source);
            Some(Arc::new(Retranslation {
                file: Some(file.clone()),
                locale: self.project.locales[offer.language].clone(),
                line: offer.id.clone(),
                spot: source.spot(),
                before: match offer.language.checked_sub(1) {
                    Some(index) => story.translations[index].translation(&offer.id),
                    None => Some(source.as_translation("")),
                },
                after: Some(Translation {
                    text: offer.new.clone(),
                    from: from.unwrap_or(&source.text).clone(),
                    ..Translation::default()
                }),
            }))
        });
        Decisions {
            lines: lines.collect(),
            notes: self.notes.iter().cloned().map(Arc::new).collect(),
            rulings: Vec::new(),
        }
    }

    /// Takes in the ticked lines and the notes. It changes no file if any cannot be written, or has
    /// changed since the plan was made.
    pub fn apply(&self, batch: Batch) -> Result<(), String> {
        let decisions = self.decisions();
        if decisions.is_empty() {
            return Ok(());
        }
        let (_, mut by_file) = decisions.by_file();
        let mut files = Vec::from_iter(self.project.pinning()?);
        for (file, story) in &self.stories {
            let mut story = story.clone();
            let decisions = by_file.remove(&**file).unwrap_or_default();
            if !decisions.is_empty() {
                story.decide(&decisions);
            }
            files.extend(story.files(|locale| decisions.concern(locale))?);
        }
        write(batch, files)
    }

    /// The same as an edit of `draft`, the project's own file as it was last saved. This writes only
    /// the ids by which that edit names the lines.
    pub fn as_edit(&self, draft: &Draft, batch: Batch, watch: &Watch) -> Result<Imported, String> {
        let mut files = Vec::from_iter(self.project.pinning()?);
        for (index, (_, story)) in self.stories.iter().enumerate() {
            watch.reach(index, self.stories.len())?;
            story.require_unchanged()?;
            files.extend(story.files(|_| false)?);
        }
        write(batch, files)?;

        let mut decisions = self.decisions();
        let lines = (decisions.lines.iter_mut()).map(|line| &mut Arc::make_mut(line).file);
        let notes = (decisions.notes.iter_mut()).map(|notes| &mut Arc::make_mut(notes).file);
        for file in lines.chain(notes) {
            file.take_if(|file| *file == self.project.own_file);
        }
        let (here, _) = decisions.by_file();
        let locales = &self.project.locales;
        let open = self.project.own_index();
        let mut outline = None;
        if here.concern(&locales[0]) || here.concern(&locales[open]) {
            let mut story = Story::drafted(&self.project, draft)?;
            for language in &mut story.translations {
                language.is_open = false;
            }
            story.decide(&here);
            outline = Some(match open.checked_sub(1) {
                Some(index) => story.translations[index].lines.outline.clone(),
                None => story.source.outline,
            });
        }
        // An open source holds its new words itself. A translation still has to be told their state.
        (decisions.lines)
            .retain(|line| open > 0 || line.file.is_some() || line.locale != locales[0]);
        Ok(Imported { outline, decisions })
    }
}

/// Gives the rows of a file that is no longer there to the one file that the table does not name
/// and that has most of their lines, with the same ids and words.
fn follow_renamed_files(
    project: &Project,
    files: &[PathBuf],
    by_file: &mut BTreeMap<String, Vec<&Record>>,
) {
    let present = HashSet::<_>::from_iter(files.iter().map(|file| key_of(file)));
    let gone = by_file.keys().filter(|name| !present.contains(*name));
    let gone = Vec::from_iter(gone.cloned());
    let unnamed =
        (files.iter()).filter(|file| !gone.is_empty() && !by_file.contains_key(&key_of(file)));
    let mut unnamed = Vec::from_iter(
        unnamed.filter_map(|file| Some((key_of(file), Story::read(project, file).ok()?.source))),
    );
    for name in gone {
        let records = &by_file[&name];
        let has_most = |lines: &Lines| {
            let found = records.iter().filter(|record| {
                let both = lines.get(&record.id).zip(record.text(&project.locales[0]));
                both.is_some_and(|(line, in_table)| line.text == in_table.cell.text)
            });
            2 * found.count() > records.len()
        };
        let heirs = Vec::from_iter((0..unnamed.len()).filter(|&at| has_most(&unnamed[at].1)));
        if let [heir] = heirs[..]
            && let Some(records) = by_file.remove(&name)
        {
            by_file.insert(unnamed.swap_remove(heir).0, records);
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

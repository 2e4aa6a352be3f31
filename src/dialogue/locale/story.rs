//! One dialogue in all its languages.
//!
//! The files on disk are the state that the translations last followed. Whatever an open source
//! says beyond that is worked into them here: in memory for the window and the checks, and into
//! their files with each save. Undoing a change therefore undoes it in every language.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::identity::{Replaced, name_the_rest, recall};
use super::language::{Language, Revised, Wishes};
use super::ledger::{Ledger, MAX_GONE, Record};
use super::lines::{self, Line, Lines};
use super::renames::Renames;
use super::version::{Body, Lead, Version};
use super::{Project, in_file};
use crate::dialogue::file::source::Script;
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::Side;
use crate::dialogue::model::symbols::{Kind, Symbol};
use crate::dialogue::model::translating::{Decisions, Notes, Spot, Subject, Verdict};
use crate::dialogue::model::wording::Wording;
use crate::document::Model;
use crate::document::writing::LinkedFile;
use crate::tr;

/// An open dialogue, which counts in place of its file.
#[derive(Clone)]
pub struct Draft {
    pub(crate) body: Body,
    pub(crate) outline: Arc<Outline>,
    pub(crate) side: Side,
    /// What it was when it was opened and at its latest saves, the last first.
    pub(crate) saved: Vec<Arc<Outline>>,
}

#[derive(Clone)]
pub struct Story {
    pub source: Lines,
    /// In the order of [`Project::locales`], after the source.
    pub translations: Vec<Language>,
    /// By the id of their line.
    pub notes: BTreeMap<String, Notes>,
    pub(super) source_locale: String,
    version: Version,
    /// The lines that the source has lost.
    gone: Vec<Record>,
    /// See [`Lead::former_entries`].
    former_entries: HashSet<String>,
    is_source_open: bool,
}

/// Gives each line of `outline` its id, and lists the records that are left over.
fn identified(outline: Arc<Outline>, records: &[Record]) -> (Lines, Vec<Record>) {
    let mut all = lines::of_outline(&outline);
    let recalled = recall(&all, records, Replaced::MayBeNew);
    for (line, record) in all.iter_mut().zip(recalled) {
        line.id = record.map(|at| records[at].id.clone()).unwrap_or_default();
    }
    name_the_rest(&mut all, records, "");
    let lines = Lines::new(outline, all);
    let left = records.iter().filter(|record| !lines.has(&record.id));
    let gone = left.take(MAX_GONE).map(|record| Record {
        is_gone: true,
        spot: None,
        ..record.clone()
    });
    let gone = gone.collect();
    (lines, gone)
}

impl Draft {
    /// Whether saving it at `path` may rewrite the dialogue at `other`.
    pub(crate) fn rewrites(&self, path: &Path, other: &Path) -> bool {
        let project = Project::around(path);
        let (here, others) = self.side.decisions.by_file();
        let files = others
            .iter()
            .map(|(file, decisions)| (*file, decisions, false));
        let is_source = project.own_index() == 0;
        let mut files = files.chain([(&*project.own_file, &here, is_source)]);
        files.any(|(file, decisions, is_followed)| {
            let is_followed = is_followed || decisions.concern(&project.locales[0]);
            let mut locales = project.locales.iter().enumerate();
            locales.any(|(index, locale)| {
                project.path(index, file) == other && (is_followed || decisions.concern(locale))
            })
        })
    }

    /// The earlier state of this document that has the lines of the file.
    fn state_like(&self, file: &Lines) -> &Arc<Outline> {
        let words = |line: &Line| (line.home.clone(), line.text.clone());
        let is_like = |saved: &&Arc<Outline>| {
            (lines::of_outline(saved).iter().map(words)).eq(file.all.iter().map(words))
        };
        let found = self.saved.iter().find(is_like);
        found.or(self.saved.first()).unwrap_or(&self.outline)
    }

    /// Notes in the records of the file's lines where this document had them, and under which name
    /// their nodes go now.
    fn point_out(&self, file: &Lines, records: &mut [Record]) -> Renames {
        let saved = self.state_like(file);
        let lines = lines::of_outline(saved);
        for (line, record) in lines
            .iter()
            .zip(recall(&lines, records, Replaced::MayBeNew))
        {
            if let Some(record) = record.map(|at| &mut records[at]) {
                record.spot = (record.text == line.text).then(|| line.spot());
            }
        }
        let renames = Renames::in_document(saved, &self.outline).possible_in(&file.outline);
        let renamed = renames.applied_to(file);
        for record in records {
            if let Some(line) = renamed.get(&record.id) {
                record.home.clone_from(&line.home);
            }
        }
        renames
    }
}

impl Story {
    /// The files as they are. `lost_ids` is for a source that has no ids of its own.
    pub(super) fn read_recalling(
        project: &Project,
        file: &Path,
        lost_ids: Vec<Record>,
    ) -> Result<Self, String> {
        let version = project.version(0, file)?;
        let Some(body) = &version.body else {
            return Err(tr!("locale-no-source-file", source = &project.locales[0]));
        };
        if let Some(problem) = body.syntax_error() {
            return Err(in_file(version.path(), problem));
        }
        Ok(Self::around_source(project, file, version, lost_ids))
    }

    pub fn read(project: &Project, file: &Path) -> Result<Self, String> {
        Self::read_recalling(project, file, Vec::new())
    }

    fn around_source(project: &Project, file: &Path, version: Version, lost: Vec<Record>) -> Self {
        let source_locale = project.locales[0].clone();
        let others = project.locales.iter().enumerate().skip(1);
        let mut translations = Vec::from_iter(
            others.map(|(index, locale)| Language::new(locale, project.version(index, file))),
        );
        let own_records = Some(version.ledger.lines.clone());
        let mut ledgers = (translations.iter()).filter_map(|found| found.version.as_ref());
        let of_a_translation = ledgers
            .find(|translation| translation.ledger.source == source_locale)
            .map(|translation| Vec::from_iter(translation.ledger.lines.iter().map(as_source)));
        let records = [own_records, of_a_translation, Some(lost)]
            .into_iter()
            .flatten();
        let records = (records.into_iter().find(|found| !found.is_empty())).unwrap_or_default();
        let (source, gone) = identified(version.outline.clone(), &records);
        let last_seen = records.iter().map(|record| (&*record.id, &*record.text));
        let last_seen = last_seen.collect();
        for language in &mut translations {
            let Some(version) = &language.version else {
                continue;
            };
            let error = version.body.as_ref().and_then(Body::syntax_error);
            language.fault = error.map(|problem| in_file(version.path(), problem));
            let mut ledger = version.ledger.clone();
            // What was translated from another language is taken to be up to date.
            if !ledger.source.is_empty() && ledger.source != source_locale {
                for record in ledger
                    .lines
                    .iter_mut()
                    .filter(|record| record.from.is_some())
                {
                    record.from = source.get(&record.id).map(|line| line.text.clone());
                }
            }
            language.pair(version.outline.clone(), &ledger, &source, &last_seen);
        }
        Self {
            source,
            translations,
            notes: version.ledger.notes.clone(),
            source_locale,
            version,
            gone,
            former_entries: HashSet::new(),
            is_source_open: false,
        }
    }

    /// As it will be once `draft`, the project's own file, is saved.
    pub(crate) fn drafted(project: &Project, draft: &Draft) -> Result<Self, String> {
        let file = &project.own_file;
        if let Some(problem) = draft.body.syntax_error() {
            return Err(tr!("locale-mend-first", problem = problem.to_string()));
        }
        let (decisions, _) = draft.side.decisions.by_file();
        if let Some(index) = project.own_index().checked_sub(1) {
            let mut story = Self::read(project, file)?;
            story.open_translation(index, draft);
            story.decide(&decisions);
            return Ok(story);
        }
        let mut version = project.version(0, file)?;
        if let Some(body) = last_followed(&version) {
            version.with_body(body);
        } else {
            version.body = Some(draft.body.clone());
            version.outline = draft.outline.clone();
        }
        let mut story = Self::around_source(project, file, version, Vec::new());
        let mut records = story.ledger().lines;
        let renames = draft.point_out(&story.source, &mut records);
        let (source, gone) = identified(draft.outline.clone(), &records);
        let renames = renames.with_those_told_by_lines(&story.source, &source);
        story.gone = gone;
        story.is_source_open = true;
        let renamed = story.version.entry_names().into_iter().map(|name| {
            let kind = Kind::Node;
            let node = Symbol { kind, name };
            renames.get(&node).cloned().unwrap_or(node.name)
        });
        story.former_entries = renamed.collect();
        story.version.body = Some(draft.body.clone());
        story.version.outline = draft.outline.clone();
        story.version.side = Some(draft.side.clone());
        story.follow(source, &renames, &decisions);
        Ok(story)
    }

    fn open_translation(&mut self, index: usize, draft: &Draft) {
        let language = &mut self.translations[index];
        let mut ledger = language.ledger(&self.source_locale);
        draft.point_out(&language.lines, &mut ledger.lines);
        // Whoever types in the window has the source as it is now before them.
        language.pair(
            draft.outline.clone(),
            &ledger,
            &self.source,
            &HashMap::new(),
        );
        language.is_open = true;
        if let Some(version) = &mut language.version {
            version.body = Some(draft.body.clone());
            language.fault = None;
        }
    }

    /// Carries out decisions that may also give the source other words.
    pub(super) fn decide(&mut self, decisions: &Decisions) {
        let all = decisions.lines.iter();
        let of_source = all.filter(|wish| wish.locale == self.source_locale);
        let words = of_source.filter_map(|wish| {
            let (line, new) = self.source.get(&wish.line).zip(wish.after.as_ref())?;
            let said = line.edited(Wording::from_typed(&new.text, line.is_interpolated));
            Some((line.spot(), said.with_cues_at(&new.cues)))
        });
        let source = self.source.saying(&words.collect());
        self.follow(source, &Renames::default(), decisions);
    }

    /// Makes `new` the source, and has the translations follow it and the decisions.
    pub(super) fn follow(&mut self, new: Lines, renames: &Renames, decisions: &Decisions) {
        let old = std::mem::replace(&mut self.source, new);
        let base = renames.applied_to(&old);
        let mut wishes = HashMap::<&str, Wishes>::new();
        for wish in &decisions.lines {
            if let Some(id) = meant_line(&wish.line, wish.spot, &old, &self.source) {
                let lines = &mut wishes.entry(&wish.locale).or_default().lines;
                lines.insert(id.to_owned(), wish.after.clone());
            }
        }
        for notes in &decisions.notes {
            if let Some(id) = meant_line(&notes.line, notes.spot, &old, &self.source) {
                self.notes.insert(id.to_owned(), notes.after.clone());
            }
        }
        self.notes.retain(|_, notes| !notes.is_empty());
        for ruling in &decisions.rulings {
            let verdicts = &mut wishes.entry(&ruling.locale).or_default().verdicts;
            verdicts.insert(renames.of_subject(&ruling.subject), ruling.after);
        }
        for language in &mut self.translations {
            let wishes = wishes.remove(&*language.locale).unwrap_or_default();
            let is_wanted = wishes.lines.values().any(Option::is_some)
                || wishes.verdicts.get(&Subject::WholeFile) == Some(&Verdict::BringInLine);
            let mut source = Revised {
                old: &old,
                renames,
                base: &base,
                new: &self.source,
            };
            let (no_renames, on_disk) = (Renames::default(), &self.version.outline);
            let copied;
            if !language.has_file() && is_wanted {
                copied = self.source.revised(Outline::clone(on_disk));
                language.start_as_copy(&self.version, &copied);
                (source.old, source.base, source.renames) = (&copied, &copied, &no_renames);
            }
            if language.has_file() && language.fault.is_none() {
                language.follow(&source, &wishes);
            }
        }
    }

    fn ledger(&self) -> Ledger {
        let live = self.source.all.iter().map(Record::of);
        let lines = Vec::from_iter(live.chain(self.gone.iter().cloned()));
        Ledger {
            lines,
            notes: self.notes.clone(),
            ..Ledger::default()
        }
    }

    /// The ids of the source's lines, and of those that it has lost.
    pub(super) fn known_ids(&self) -> impl Iterator<Item = &str> {
        let gone = self.gone.iter().map(|record| &*record.id);
        self.source.all.iter().map(|line| &*line.id).chain(gone)
    }

    /// Refuses if the file of any language has changed since it was read.
    pub(super) fn require_unchanged(&self) -> Result<(), String> {
        let translated = self.translations.iter().flat_map(|found| &found.version);
        translated
            .chain([&self.version])
            .try_for_each(Version::require_unchanged)
    }

    /// Whether anybody has begun to translate it.
    pub(super) fn is_translated(&self) -> bool {
        self.version.has_ledger() || self.translations.iter().any(Language::has_file)
    }

    /// All that has to be written, apart from the open document. A translation that cannot be
    /// changed stays behind, unless `is_essential` says that the user's own work is in it.
    pub(super) fn files(
        &self,
        is_essential: impl Fn(&str) -> bool,
    ) -> Result<Vec<LinkedFile>, String> {
        let lead = Lead {
            source: &self.version,
            former_entries: &self.former_entries,
        };
        let mut files = Vec::from_iter(self.version.ledger_file(&self.ledger())?);
        if !self.is_source_open {
            files.extend(self.version.files_saying(&self.source.outline, None)?);
        }
        for language in &self.translations {
            let version = language.version.as_ref().filter(|_| language.has_file());
            let changed = match (&language.fault, version) {
                (Some(fault), _) => Err(fault.clone()),
                (None, Some(version)) if !language.is_open => {
                    version.files_saying(&language.lines.outline, Some(&lead))
                }
                (None, _) => Ok(Vec::new()),
            };
            let keeps_ids = match changed {
                Ok(changed) => {
                    files.extend(changed);
                    true
                }
                Err(cause) if is_essential(&language.locale) => return Err(cause),
                // Its lines have to be paired now, before the source moves on without it.
                Err(_) => language.fault.is_some() && !version.is_some_and(Version::has_ledger),
            };
            if let Some(version) = version.filter(|_| keeps_ids) {
                files.extend(version.ledger_file(&language.ledger(&self.source_locale))?);
            }
        }
        Ok(files)
    }
}

/// What a translation's record tells of the source's line.
fn as_source(record: &Record) -> Record {
    Record {
        text: record.from.as_ref().unwrap_or(&record.text).clone(),
        from: None,
        cues: Vec::new(),
        ..record.clone()
    }
}

/// The source as it last was without a syntax error, if that is known.
fn last_followed(version: &Version) -> Option<Body> {
    let sound = version
        .body
        .clone()
        .filter(|body| body.syntax_error().is_none());
    let kept = || Script::parse(version.ledger.followed.as_deref()?.into()).ok();
    sound.or_else(|| kept().map(Body::Source))
}

/// The line that a decision was made for.
fn meant_line<'a>(id: &'a str, spot: Spot, old: &Lines, new: &'a Lines) -> Option<&'a str> {
    if new.has(id) || old.has(id) {
        return Some(id);
    }
    let unsaved = new.at(spot).filter(|line| !old.has(&line.id));
    unsaved.map(|line| &*line.id)
}

/// The files that are written together with `draft`, the dialogue at `path`.
pub(crate) fn saved_with(draft: &Draft, path: &Path) -> Result<Vec<LinkedFile>, String> {
    let mut project = Project::around(path);
    let all = draft.side.decisions.lines.iter();
    for line in all.filter(|line| line.after.is_some()) {
        project.include(&line.locale);
    }
    let (here, others) = draft.side.decisions.by_file();
    let mut files = in_other_languages(draft, &here, &project)?;
    for (file, decisions) in others {
        if project.path(0, file).exists() {
            let mut story = Story::read(&project, file)
                .map_err(|cause| tr!("locale-not-saved", cause = cause))?;
            story.decide(&decisions);
            files.extend(story.files(|locale| decisions.concern(locale))?);
        }
    }
    Ok(files)
}

/// Of the files that are written together with `draft`, those of the same dialogue.
fn in_other_languages(
    draft: &Draft,
    decisions: &Decisions,
    project: &Project,
) -> Result<Vec<LinkedFile>, String> {
    if !project.keeps_ids() {
        return Ok(Vec::new());
    }
    match Story::drafted(project, draft) {
        Ok(story) if story.is_translated() => {
            let mut files = story.files(|locale| decisions.concern(locale))?;
            files.extend(project.pinning()?);
            Ok(files)
        }
        Ok(_) => Ok(Vec::new()),
        Err(cause) if !decisions.is_empty() => Err(tr!("locale-not-saved", cause = cause)),
        // The translations follow at the first save that they can, from where they are now.
        Err(_) => {
            let version = project.version(0, &project.own_file).ok();
            let has_file = |locale| project.path(locale, &project.own_file).exists();
            let is_followed = project.own_index() == 0 && (1..project.locales.len()).any(has_file);
            let Some(version) = version.filter(|_| is_followed) else {
                return Ok(Vec::new());
            };
            let followed = last_followed(&version).and_then(|body| body.text().ok());
            let ledger = Ledger {
                followed,
                ..version.ledger.clone()
            };
            Ok(Vec::from_iter(version.ledger_file(&ledger)?))
        }
    }
}

//! One translation of a dialogue: which of its lines is which, how far each has got, and how it
//! follows the source.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::differences::{self, Difference};
use super::identity::{Replaced, grouped, name_the_rest, recall};
use super::ledger::{GoneComment, Kept, Ledger, MAX_GONE, Record};
use super::lines::{self, Line, Lines, Said};
use super::renames::{Renames, subject_of};
use super::version::Version;
use super::{comments, merge, pairing};
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::translating::{Spot, Subject, Translation, Verdict};
use crate::dialogue::model::wording::Wording;

/// The id of a line that only a translation has starts with this.
const OWN_MARK: &str = "~";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    Missing,
    /// With what the source read when it was translated, or nothing if that is not known.
    Outdated(String),
    Done,
}

impl State {
    /// How the table spells it, and the end of its Fluent key.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Outdated(_) => "outdated",
            Self::Done => "done",
        }
    }
}

/// What has happened to the source since the translations last followed it.
pub(super) struct Revised<'a> {
    pub old: &'a Lines,
    pub renames: &'a Renames,
    /// `old` under its new names.
    pub base: &'a Lines,
    pub new: &'a Lines,
}

/// What the user wants of one translation.
#[derive(Default)]
pub(super) struct Wishes {
    /// By the id of the line. `None` takes its translation away.
    pub lines: HashMap<String, Option<Translation>>,
    pub verdicts: HashMap<Subject, Verdict>,
}

#[derive(Clone)]
pub struct Language {
    pub locale: String,
    pub lines: Lines,
    /// Why it can neither be changed nor follow the source.
    pub fault: Option<String>,
    /// `None` if its files could not be read.
    pub(super) version: Option<Version>,
    /// It is the open document, which only its own tab changes.
    pub(super) is_open: bool,
    /// For each line that is translated, what the source read at the time.
    origins: HashMap<String, String>,
    gone: Vec<Record>,
    gone_comments: Vec<GoneComment>,
    kept: Vec<Kept>,
}

impl Language {
    pub(super) fn new(locale: &str, version: Result<Version, String>) -> Self {
        Self {
            locale: locale.to_owned(),
            lines: Lines::default(),
            fault: version.as_ref().err().cloned(),
            version: version.ok(),
            is_open: false,
            origins: HashMap::new(),
            gone: Vec::new(),
            gone_comments: Vec::new(),
            kept: Vec::new(),
        }
    }

    pub(crate) fn has_file(&self) -> bool {
        (self.version.as_ref()).is_some_and(|version| version.body.is_some())
    }

    /// Finds the id and the state of each line of `outline`. `last_seen` is what each line of the
    /// source read when `ledger` was written.
    pub(super) fn pair(
        &mut self,
        outline: Arc<Outline>,
        ledger: &Ledger,
        source: &Lines,
        last_seen: &HashMap<&str, &str>,
    ) {
        let records = &ledger.lines;
        let mut all = lines::of_outline(&outline);
        let recalled = recall(&all, records, Replaced::IsTranslated);
        for (line, record) in all.iter_mut().zip(&recalled) {
            line.id = record.map(|at| records[at].id.clone()).unwrap_or_default();
        }
        pair_by_name_or_words(&mut all, source);
        let is_new = Vec::from_iter(all.iter().map(|line| line.id.is_empty()));
        name_the_rest(&mut all, records, OWN_MARK);
        self.lines = Lines::new(outline.clone(), all);
        // Lines that were seen before and left unpaired are not paired because a count now fits.
        let new_lines = self
            .lines
            .all
            .iter()
            .zip(is_new)
            .filter(|(_, is_new)| *is_new);
        let new_ids = HashSet::<&str>::from_iter(new_lines.map(|(line, _)| &*line.id));
        let is_sure = |stretch: &Vec<pairing::Counterparts>| {
            let ids = || stretch.iter().map(|pair| &*pair.translated.id);
            ids().all(|id| id.starts_with(OWN_MARK)) && ids().any(|id| new_ids.contains(id))
        };
        let stretches = pairing::counterparts(source, &self.lines).into_iter();
        let paired = stretches.filter(is_sure).flatten();
        let ids = paired.map(|pair| (pair.translated.id.clone(), pair.source.id.clone()));
        self.lines = relabelled(&self.lines, &ids.collect());

        let by_id = HashMap::<_, _>::from_iter(records.iter().map(|found| (&*found.id, found)));
        self.origins.clear();
        for line in &self.lines.all {
            let record = by_id
                .get(&*line.id)
                .filter(|record| record.text == line.text);
            let origin = match record.filter(|_| !ledger.source.is_empty()) {
                Some(record) => record.from.as_deref(),
                None => {
                    let now = source.get(&line.id).map(|source| &*source.text);
                    let then = last_seen.get(&*line.id).copied().or(now);
                    then.filter(|then| *then != line.text && now != Some(&line.text))
                }
            };
            let origin = origin.map(|origin| (line.id.clone(), origin.to_owned()));
            self.origins.extend(origin);
        }
        let gone = records.iter().filter(|record| !self.lines.has(&record.id));
        self.gone = Vec::from_iter(gone.filter(|record| record.from.is_some()).cloned());
        self.gone_comments.clone_from(&ledger.gone_comments);
        self.kept.clone_from(&ledger.kept);
    }

    pub fn state(&self, source: &Line) -> State {
        match (self.lines.get(&source.id), self.origins.get(&source.id)) {
            (Some(_), Some(origin)) if *origin == source.text => State::Done,
            (Some(_), Some(origin)) => State::Outdated(origin.clone()),
            (Some(copy), None) if copy.text == source.text && !source.has_words() => State::Done,
            _ => State::Missing,
        }
    }

    /// Its words for a line of the source. They are empty while that is missing.
    pub fn text_for(&self, source: &Line) -> &str {
        let line = self.lines.get(&source.id);
        let line = line.filter(|_| self.state(source) != State::Missing);
        line.map_or("", |line| &line.text)
    }

    pub fn translation(&self, id: &str) -> Option<Translation> {
        Some(self.lines.get(id)?.as_translation(self.origins.get(id)?))
    }

    /// The node and the words of each translation whose line has gone, the latest first.
    pub(super) fn former_translations(&self) -> impl Iterator<Item = (&str, &str)> {
        self.gone
            .iter()
            .map(|record| (&*record.home, &*record.text))
    }

    pub fn differences(&self, source: &Lines) -> Vec<Difference> {
        match self.has_file() {
            _ if self.fault.is_some() => Vec::new(),
            true => differences::between(source, &self.lines, &self.kept),
            false => vec![Difference::of_missing_file()],
        }
    }

    pub(super) fn ledger(&self, source: &str) -> Ledger {
        let live = self.lines.all.iter().map(|line| Record {
            from: self.origins.get(&line.id).cloned(),
            ..Record::of(line)
        });
        let gone = self.gone.iter().take(MAX_GONE).map(|record| Record {
            is_gone: true,
            ..record.clone()
        });
        Ledger {
            source: source.to_owned(),
            lines: live.chain(gone).collect(),
            kept: self.kept.clone(),
            gone_comments: self.gone_comments.iter().take(MAX_GONE).cloned().collect(),
            ..Ledger::default()
        }
    }

    /// Makes it a copy of the source, with nothing translated.
    pub(super) fn start_as_copy(&mut self, source: &Version, lines: &Lines) {
        if let Some(version) = &mut self.version {
            version.body.clone_from(&source.body);
            version.outline = source.outline.clone();
            version.side.clone_from(&source.side);
            self.lines = lines.clone();
        }
    }

    /// Takes the source's changes and the user's wishes.
    pub(super) fn follow(&mut self, source: &Revised, wishes: &Wishes) {
        let was_kept = match self.kept.is_empty() {
            true => Vec::new(),
            false => self.differences(source.old),
        };
        if self.is_open {
            self.confirm(wishes);
        } else {
            self.follow_origins(source);
            self.restructure(source, wishes);
        }
        // A difference that is meant stays so through the source's changes, such as a new name.
        let was_kept = was_kept.iter().filter(|difference| difference.is_kept);
        let mut meant =
            HashSet::<_>::from_iter(was_kept.map(|kept| source.renames.of_subject(&kept.subject)));
        for (subject, verdict) in &wishes.verdicts {
            match verdict {
                Verdict::Keep => meant.insert(subject.clone()),
                Verdict::Undecided | Verdict::BringInLine => meant.remove(subject),
            };
        }
        self.kept.clear();
        if !meant.is_empty() {
            let differences = self.differences(source.new).into_iter();
            let kept = differences.filter(|difference| meant.contains(&difference.subject));
            self.kept = kept.map(|difference| difference.as_kept()).collect();
        }
    }

    /// In the open document, a wish can only say what its words were translated from.
    fn confirm(&mut self, wishes: &Wishes) {
        for (id, wish) in &wishes.lines {
            match (wish, self.lines.get(id)) {
                (Some(wish), Some(line)) if wish.text == line.text => {
                    self.origins.insert(id.clone(), wish.from.clone());
                }
                (None, _) => _ = self.origins.remove(id),
                (Some(_), _) => {}
            }
        }
    }

    /// A new name in a placeholder is no reason to translate a line again.
    fn follow_origins(&mut self, source: &Revised) {
        for (id, origin) in &mut self.origins {
            if let Some((old, renamed)) = source.old.get(id).zip(source.base.get(id))
                && old.text == *origin
            {
                origin.clone_from(&renamed.text);
            }
        }
    }

    fn restructure(&mut self, source: &Revised, wishes: &Wishes) {
        // Where the source was renamed outside, this works under the source's names for a while.
        let lag = Renames::default().with_those_told_by_lines(&self.lines, source.old);
        let local = lag.applied_to(&self.lines);
        let local = source
            .renames
            .possible_in(&local.outline)
            .applied_to(&local);
        let local = relabelled(&local, &adoptions(&local, source, wishes));
        let translated = wishes.lines.iter().filter(|(_, wish)| wish.is_some());
        let wanted = translated.map(|(id, _)| &**id).filter(|id| !local.has(id));
        let wanted = HashSet::<&str>::from_iter(wanted);
        let pasted = wanted.iter().filter_map(|id| {
            let comment = &wishes.lines.get(*id)?.as_ref()?.comment;
            (!comment.is_empty()).then(|| comments::of_pasted_line(id, comment))
        });
        self.gone_comments.splice(0..0, pasted);
        let mut merged = merge::following(
            source.base,
            source.new,
            &local,
            &wanted,
            &mut self.gone_comments,
        );
        let is_brought = |subject: &Subject| {
            [subject, &Subject::WholeFile]
                .iter()
                .any(|subject| wishes.verdicts.get(subject) == Some(&Verdict::BringInLine))
        };
        if wishes.verdicts.keys().any(is_brought) {
            merged = merge::in_line(source.new, &merged, &is_brought);
        }
        let merged = merged.saying(&self.words_for(&merged, &local, source.new, wishes));
        self.retire(&local, &merged, wishes);
        let back = lag
            .reversed(|name| source.renames.get(name).is_none() && !is_brought(&subject_of(name)));
        self.lines = back.possible_in(&merged.outline).applied_to(&merged);
    }

    /// What the lines of `merged` are to say, where that is not what they do.
    fn words_for(
        &mut self,
        merged: &Lines,
        local: &Lines,
        source: &Lines,
        wishes: &Wishes,
    ) -> HashMap<Spot, Said> {
        let gone = HashMap::<_, _>::from_iter(self.gone.iter().map(|found| (&*found.id, found)));
        let mut words = HashMap::new();
        for line in &merged.all {
            let Some(model) = source.get(&line.id) else {
                continue;
            };
            let worded = |text: &str| {
                let has_braces = text.contains('{');
                Wording::from_typed(
                    text,
                    line.is_interpolated || model.is_interpolated && has_braces,
                )
            };
            let was_translated = self.origins.contains_key(&line.id);
            let said = match (wishes.lines.get(&line.id), local.get(&line.id)) {
                (Some(Some(wish)), _) => {
                    self.origins.insert(line.id.clone(), wish.from.clone());
                    let said = match was_translated {
                        true => line.edited(worded(&wish.text)),
                        false => line.translated(worded(&wish.text)),
                    };
                    said.with_cues_at(&wish.cues)
                }
                (None, Some(local)) if was_translated => line.translated(worded(&local.text)),
                (None, None)
                    if let Some(record) = gone.get(&*line.id)
                        && let Some(from) = &record.from =>
                {
                    self.origins.insert(line.id.clone(), from.clone());
                    line.translated(worded(&record.text))
                        .with_cues_at(&record.cues)
                }
                (Some(None) | None, _) => {
                    self.origins.remove(&line.id);
                    line.translated(model.wording())
                        .with_cues_at(&model.cue_positions())
                }
            };
            if said.wording != line.wording() {
                words.insert(line.spot(), said);
            }
        }
        words
    }

    /// Remembers the translations of the lines that have gone.
    fn retire(&mut self, local: &Lines, merged: &Lines, wishes: &Wishes) {
        let mut gone = Vec::new();
        for line in local.all.iter().filter(|line| !merged.has(&line.id)) {
            let mut record = Record {
                from: (self.origins.remove(&line.id))
                    .or_else(|| line.id.starts_with(OWN_MARK).then(String::new)),
                ..Record::of_gone(line)
            };
            if let Some(Some(wish)) = wishes.lines.get(&line.id) {
                record.text.clone_from(&wish.text);
                record.from = Some(wish.from.clone());
            }
            gone.extend(record.from.is_some().then_some(record));
        }
        self.gone.retain(|record| !merged.has(&record.id));
        self.gone.splice(0..0, gone);
    }
}

fn relabelled(lines: &Lines, new_ids: &HashMap<String, String>) -> Lines {
    let all = lines.all.iter().map(|line| Line {
        id: new_ids.get(&line.id).unwrap_or(&line.id).clone(),
        ..line.clone()
    });
    Lines::new(lines.outline.clone(), all.collect())
}

/// A constant or a case is the source's of that name, and a line without an id is the source's with
/// the same words in the same node.
fn pair_by_name_or_words(all: &mut [Line], source: &Lines) {
    let defined = source.all.iter().rev().filter(|line| line.is_defined());
    let mut named = HashMap::<_, _>::from_iter(defined.map(|line| (&*line.home, &line.id)));
    let by_name = Vec::from_iter(all.iter().map(|line| named.remove(&*line.home)));
    let claimed = HashSet::<&String>::from_iter(by_name.iter().flatten().copied());
    for (line, id) in all.iter_mut().zip(by_name) {
        if id.is_some() || claimed.contains(&line.id) {
            line.id = id.cloned().unwrap_or_default();
        }
    }
    let held = HashSet::<&str>::from_iter(all.iter().map(|line| &*line.id));
    let key = |line: &Line| (line.home.clone(), line.text.clone());
    let free = (0..source.all.len()).filter(|&at| !held.contains(&*source.all[at].id));
    let offered = grouped(free, |at| key(&source.all[at]));
    let open = (0..all.len()).filter(|&at| all[at].id.is_empty());
    for (key, local) in grouped(open, |at| key(&all[at])) {
        let found = offered.get(&key).filter(|found| found.len() == local.len());
        for (&found, local) in found.into_iter().flatten().zip(local) {
            all[local].id.clone_from(&source.all[found].id);
        }
    }
}

/// For each line that the source lacks, the line that it becomes: one that is given its words, or
/// is translated and belongs in its place.
fn adoptions(local: &Lines, source: &Revised, wishes: &Wishes) -> HashMap<String, String> {
    let is_stray = |line: &Line| !source.new.has(&line.id) && !source.base.has(&line.id);
    let strays = (0..local.all.len()).filter(|&at| is_stray(&local.all[at]));
    let mut by_words = grouped(strays, |at| (&*local.all[at].owner, &*local.all[at].text));
    let mut adoptions = HashMap::new();
    let mut unplaced = HashSet::new();
    for line in source.new.all.iter().filter(|line| !local.has(&line.id)) {
        let Some(Some(wish)) = wishes.lines.get(&line.id) else {
            continue;
        };
        let found = by_words.get_mut(&(&*line.owner, &*wish.text));
        match found.filter(|found| !found.is_empty()) {
            Some(found) => {
                _ = adoptions.insert(local.all[found.remove(0)].id.clone(), line.id.clone());
            }
            None => _ = unplaced.insert(&line.id),
        }
    }
    if !unplaced.is_empty() {
        for pair in pairing::counterparts(source.new, local)
            .into_iter()
            .flatten()
        {
            if unplaced.contains(&pair.source.id) && is_stray(pair.translated) {
                let adoption = adoptions.entry(pair.translated.id.clone());
                adoption.or_insert_with(|| pair.source.id.clone());
            }
        }
    }
    adoptions
}

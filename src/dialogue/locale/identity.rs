//! Knowing a line again after its file has changed, so that it keeps its id.
//!
//! No edit has to say what it did to the ids. A row that is moved, or cut and pasted, keeps its id
//! because it keeps its words: anywhere in the file, and also if it was saved in between. A row
//! that is reworded keeps it through its `ObjectId`. Only for a row that is reworded *and* moved
//! before a save must the move keep the `ObjectId`. In source, it does so if the row's text is
//! removed before it is inserted.
//!
//! After an edit made outside there are only the words to go by. A line that cannot be told by
//! them is a new one, since a missing translation does less harm than a wrong one.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use similar::DiffTag;
use unicode_segmentation::UnicodeSegmentation;
use xxhash_rust::xxh3::xxh3_64;

use super::ledger::Record;
use super::lines::Line;
use crate::document::alignment::align;

/// Among more pairs of changed lines than this, none is compared by its words.
const MAX_PAIRS_COMPARED: usize = 2500;

/// What a line is that has other words in the place of an old one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Replaced {
    /// In the source it may be any new line, unless the words are alike.
    MayBeNew,
    /// In a translation it is that line, translated.
    IsTranslated,
}

/// The indices on both sides between two that match.
pub(super) struct Gap {
    pub old: Vec<usize>,
    pub new: Vec<usize>,
}

/// The stretches in which two sequences differ. `same` gets each pair of indices at which they
/// agree.
pub(super) fn gaps<T: Hash + Ord>(
    old: &[T],
    new: &[T],
    mut same: impl FnMut(usize, usize),
) -> Vec<Gap> {
    let mut gaps = Vec::<Gap>::new();
    let mut is_open = false;
    for run in align(old, new, None) {
        if run.tag() == DiffTag::Equal {
            is_open = false;
            for (old, new) in run.old_range().zip(run.new_range()) {
                same(old, new);
            }
        } else if let Some(gap) = gaps.last_mut().filter(|_| is_open) {
            gap.old.extend(run.old_range());
            gap.new.extend(run.new_range());
        } else {
            is_open = true;
            gaps.push(Gap {
                old: run.old_range().collect(),
                new: run.new_range().collect(),
            });
        }
    }
    gaps
}

/// The indices, gathered by their keys.
pub(super) fn grouped<K: Hash + Eq>(
    indices: impl IntoIterator<Item = usize>,
    key: impl Fn(usize) -> K,
) -> HashMap<K, Vec<usize>> {
    let mut groups = HashMap::<K, Vec<usize>>::new();
    for index in indices {
        groups.entry(key(index)).or_default().push(index);
    }
    groups
}

/// What a line is compared by within its node.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Key<'a> {
    Matched(usize),
    Words(&'a str),
}

struct Recall<'a> {
    lines: &'a [Line],
    records: &'a [Record],
    record_of: Vec<Option<usize>>,
    is_taken: Vec<bool>,
    /// The present name of each node that was renamed outside.
    renamed: HashMap<&'a str, &'a str>,
}

/// For each line, the index of its record.
pub(super) fn recall(lines: &[Line], records: &[Record], replaced: Replaced) -> Vec<Option<usize>> {
    let mut recall = Recall {
        lines,
        records,
        record_of: vec![None; lines.len()],
        is_taken: vec![false; records.len()],
        renamed: HashMap::new(),
    };
    recall.by_spot(|line, record| line.text == record.text);
    recall.find_renamed_nodes();
    recall.by_name();
    recall.changed_stretches();
    recall.by_words_in_node(false);
    if replaced == Replaced::IsTranslated {
        recall.by_spot(|line, _| !line.is_defined());
        recall.by_place();
    }
    recall.by_words_anywhere(false);
    recall.by_words_in_node(true);
    recall.by_spot(|line, _| !line.is_defined());
    recall.by_words_anywhere(true);
    recall.by_likeness();
    recall.record_of
}

impl<'a> Recall<'a> {
    fn pair(&mut self, record: usize, line: usize) {
        if self.record_of[line].is_none() && !std::mem::replace(&mut self.is_taken[record], true) {
            self.record_of[line] = Some(record);
        }
    }

    fn free_lines(&self) -> Vec<usize> {
        Vec::from_iter((0..self.lines.len()).filter(|&line| self.record_of[line].is_none()))
    }

    /// Of lines that are gone, the one that went last comes first.
    fn free_records(&self, is_gone: bool) -> Vec<usize> {
        let is_free = |&at: &usize| !self.is_taken[at] && self.records[at].is_gone == is_gone;
        (0..self.records.len()).filter(is_free).collect()
    }

    fn home_of(&self, record: usize) -> &'a str {
        let home = &*self.records[record].home;
        self.renamed.get(home).copied().unwrap_or(home)
    }

    fn by_spot(&mut self, is_same: impl Fn(&Line, &Record) -> bool) {
        let at_spot: HashMap<_, _> = (self.records.iter().enumerate())
            .filter_map(|(index, record)| Some((record.spot?, index)))
            .collect();
        for (index, line) in self.lines.iter().enumerate() {
            if let Some(&record) = at_spot.get(&line.spot())
                && is_same(line, &self.records[record])
            {
                self.pair(record, index);
            }
        }
    }

    /// A node that has gone is a new one if most of its words are there.
    fn find_renamed_nodes(&mut self) {
        let (lines, records) = (self.lines, self.records);
        let live = (0..records.len()).filter(|&record| !records[record].is_gone);
        let old = grouped(live, |record| &*records[record].home);
        let present: HashSet<&str> = lines.iter().map(|line| &*line.home).collect();
        let in_new_nodes = (0..lines.len())
            .filter(|&line| !lines[line].is_defined() && !old.contains_key(&*lines[line].home));
        let by_words = grouped(in_new_nodes, |line| &*lines[line].text);
        for (home, members) in old.iter().filter(|(home, _)| !present.contains(*home)) {
            let found = members.iter().filter_map(|&record| {
                match by_words.get(&*records[record].text)?[..] {
                    [only] => Some(only),
                    _ => None,
                }
            });
            let votes = grouped(found, |line| &*lines[line].home);
            let best = votes
                .iter()
                .max_by_key(|(name, votes)| (votes.len(), **name));
            if let Some((name, _)) = best.filter(|(_, votes)| votes.len() * 2 >= members.len()) {
                self.renamed.insert(home, name);
            }
        }
    }

    /// A constant or a case is the same for as long as it has the same name.
    fn by_name(&mut self) {
        let (lines, records) = (self.lines, self.records);
        for is_gone in [false, true] {
            let named = grouped(self.free_records(is_gone), |record| &*records[record].home);
            for (index, line) in lines.iter().enumerate() {
                if let Some(found) = named.get(&*line.home).filter(|_| line.is_defined()) {
                    self.pair(found[0], index);
                }
            }
        }
    }

    /// Pairs what is unchanged in each node, and gives the free records and lines in between.
    fn changed_stretches(&mut self) -> Vec<Gap> {
        let (lines, records) = (self.lines, self.records);
        let live = (0..records.len()).filter(|&record| !records[record].is_gone);
        let old_nodes = grouped(live, |record| self.home_of(record));
        let mut found = Vec::new();
        for (home, new) in grouped(0..lines.len(), |line| &*lines[line].home) {
            let has_free_line = new.iter().any(|&line| self.record_of[line].is_none());
            let Some(old) = old_nodes.get(home).filter(|_| has_free_line) else {
                continue;
            };
            let old_keys = Vec::from_iter(old.iter().map(|&record| match self.is_taken[record] {
                true => Key::Matched(record),
                false => Key::Words(&records[record].text),
            }));
            let new_keys = Vec::from_iter(new.iter().map(|&line| {
                self.record_of[line].map_or(Key::Words(&lines[line].text), Key::Matched)
            }));
            for gap in gaps(&old_keys, &new_keys, |was, is| self.pair(old[was], new[is])) {
                let old = gap.old.iter().map(|&at| old[at]);
                let new = gap.new.iter().map(|&at| new[at]);
                found.push(Gap {
                    old: old.filter(|&record| !self.is_taken[record]).collect(),
                    new: new.filter(|&line| self.record_of[line].is_none()).collect(),
                });
            }
        }
        found
    }

    fn by_words_in_node(&mut self, is_gone: bool) {
        let (lines, records) = (self.lines, self.records);
        let old = grouped(self.free_records(is_gone), |record| {
            (self.home_of(record), &*records[record].text)
        });
        let key = |line: usize| (&*lines[line].home, &*lines[line].text);
        for (key, new) in grouped(self.free_lines(), key) {
            for (&record, line) in old.get(&key).into_iter().flatten().zip(new) {
                self.pair(record, line);
            }
        }
    }

    /// Several lines with the same words are told apart only if they have moved together.
    fn by_words_anywhere(&mut self, is_gone: bool) {
        let (lines, records) = (self.lines, self.records);
        let old = grouped(self.free_records(is_gone), |record| &*records[record].text);
        for (words, new) in grouped(self.free_lines(), |line| &*lines[line].text) {
            let Some(old) = old.get(words).filter(|_| !words.is_empty()) else {
                continue;
            };
            let are_together = old.len() == new.len()
                && old
                    .iter()
                    .all(|&at| records[at].home == records[old[0]].home)
                && new.iter().all(|&at| lines[at].home == lines[new[0]].home);
            if are_together {
                for (&record, line) in old.iter().zip(new) {
                    self.pair(record, line);
                }
            }
        }
    }

    fn by_place(&mut self) {
        for gap in self.changed_stretches() {
            let pairs = || gap.old.iter().copied().zip(gap.new.iter().copied());
            // A record with a spot is of an open document, where nothing has to be guessed.
            let fits = |(record, line): (usize, usize)| {
                let record = &self.records[record];
                record.spot.is_none()
                    && record.kind.is_none_or(|kind| kind == self.lines[line].kind)
            };
            if gap.old.len() == gap.new.len() && pairs().all(fits) {
                for (record, line) in pairs() {
                    self.pair(record, line);
                }
            }
        }
    }

    /// Between the same neighbours, a line is an old one if it is like that and like no other.
    fn by_likeness(&mut self) {
        for gap in self.changed_stretches() {
            if gap.old.len() * gap.new.len() > MAX_PAIRS_COMPARED {
                continue;
            }
            let pairs =
                (gap.old.iter()).flat_map(|&old| gap.new.iter().map(move |&new| (old, new)));
            let alike = Vec::from_iter(pairs.filter(|&(record, line)| {
                let (record, line) = (&self.records[record], &self.lines[line]);
                !line.is_defined()
                    && record.kind.is_none_or(|kind| kind == line.kind)
                    && are_alike(&record.text, &line.text)
            }));
            for &(record, line) in &alike {
                let rivals = alike
                    .iter()
                    .filter(|(old, new)| *old == record || *new == line);
                if rivals.count() == 1 {
                    self.pair(record, line);
                }
            }
        }
    }
}

/// Whether one reads like a revision of the other.
fn are_alike(old: &str, new: &str) -> bool {
    let words = |text: &str| Vec::from_iter(text.unicode_words().map(str::to_lowercase));
    let (old, new) = (words(old), words(new));
    if let ([old], [new]) = (&old[..], &new[..]) {
        let is_word = |word: &str| word.len() < 40 && word.chars().all(char::is_alphabetic);
        return old == new
            || is_word(old) && is_word(new) && strsim::normalized_levenshtein(old, new) >= 0.8;
    }
    let mut shared = 0;
    gaps(&old, &new, |_, _| shared += 1);
    shared * 2 > old.len().min(new.len()) && shared * 3 >= old.len().max(new.len())
}

/// Gives an id to each line that has none. It depends only on the line's node and words, so ids
/// that were lost come out the same again. `mark` sets apart the lines that no source has.
pub(super) fn name_the_rest(lines: &mut [Line], records: &[Record], mark: &str) {
    let known = lines.iter().map(|line| &line.id);
    let mut taken: HashSet<String> = known
        .chain(records.iter().map(|record| &record.id))
        .cloned()
        .collect();
    // Where counting goes on, so that a thousand lines with the same words do not each start anew.
    let mut salts = HashMap::<(String, String), u32>::new();
    for line in lines.iter_mut().filter(|line| line.id.is_empty()) {
        let name = format!("{mark}{}", line.home.trim_start_matches('='));
        if line.is_defined() && taken.insert(name.clone()) {
            line.id = name;
            continue;
        }
        let salt = salts.entry((name.clone(), line.text.clone())).or_default();
        while line.id.is_empty() {
            let hash = xxh3_64(format!("{salt}{}", line.text).as_bytes()) >> 40;
            let id = format!("{name}-{hash:06x}");
            *salt += 1;
            if taken.insert(id.clone()) {
                line.id = id;
            }
        }
    }
}

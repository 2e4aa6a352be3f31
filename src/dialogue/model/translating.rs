//! What the user has decided about the other languages of a dialogue, and has not yet saved.
//!
//! It is part of the open document, so it is undone and recovered with it. A save writes it into
//! the files of those languages and empties it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::document::ObjectId;

/// Where a line is in an open document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spot {
    /// An item, an option or a definition.
    pub element: ObjectId,
    /// The index of the case, if the element is a branch.
    pub case: Option<usize>,
}

/// One line in one language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Translation {
    pub text: String,
    /// What the source read when this was translated.
    pub from: String,
    /// The positions of its cues. Without any, they follow from the words that it replaces.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cues: Vec<Option<f64>>,
    /// For a pasted line, the translator's comment on the row that it was copied from.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

/// What translators have written beside one line, by the heading of its column.
pub type Notes = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retranslation {
    /// Below a language's folder. `None` for the open dialogue; an import reaches others too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
    /// An import may also reword the source, where that is not the open document.
    pub locale: String,
    /// Empty for a line that has just been pasted, which only its spot tells.
    pub line: String,
    /// The source's line. One that has never been saved gets another id as it is typed.
    pub spot: Spot,
    /// `None` for a line that is not translated.
    pub before: Option<Translation>,
    pub after: Option<Translation>,
}

/// A change to the notes on one line, which is named as in a [`Retranslation`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Renoting {
    pub file: Option<PathBuf>,
    pub line: String,
    pub spot: Spot,
    pub before: Notes,
    pub after: Notes,
}

/// What is to become of a difference from the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Undecided,
    Keep,
    BringInLine,
}

/// The part of a dialogue that a difference is in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    WholeFile,
    Node(String),
    Definition(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub locale: String,
    pub subject: Subject,
    pub before: Verdict,
    pub after: Verdict,
}

/// An edit. Each says what it replaces, so that it can still be undone once it has been saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Line(Box<Retranslation>),
    Lines(Vec<Retranslation>),
    Notes(Vec<Renoting>),
    Difference(Ruling),
}

/// In each entry, `before` is what the files hold.
#[derive(Clone, Default)]
pub struct Decisions {
    pub lines: Vec<Arc<Retranslation>>,
    pub notes: Vec<Arc<Renoting>>,
    pub rulings: Vec<Arc<Ruling>>,
}

impl Decisions {
    /// Those about the open dialogue's lines.
    pub(crate) fn own_lines(&self) -> impl Iterator<Item = &Retranslation> {
        let all = self.lines.iter().map(|line| &**line);
        all.filter(|line| line.file.is_none())
    }

    pub(crate) fn line(&self, locale: &str, line: &str) -> Option<&Retranslation> {
        self.own_lines()
            .find(|known| known.line == line && known.locale == locale)
    }

    pub(crate) fn concern(&self, locale: &str) -> bool {
        self.lines.iter().any(|line| line.locale == locale)
            || self.rulings.iter().any(|ruling| ruling.locale == locale)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.notes.is_empty() && self.rulings.is_empty()
    }

    /// Those about the open dialogue, and those about each other file.
    pub(crate) fn by_file(&self) -> (Self, BTreeMap<&Path, Self>) {
        let mut all = BTreeMap::<Option<&Path>, Self>::new();
        for line in &self.lines {
            let of_file = all.entry(line.file.as_deref()).or_default();
            of_file.lines.push(line.clone());
        }
        for notes in &self.notes {
            let of_file = all.entry(notes.file.as_deref()).or_default();
            of_file.notes.push(notes.clone());
        }
        let here = Self {
            rulings: self.rulings.clone(),
            ..all.remove(&None).unwrap_or_default()
        };
        let others = all.into_iter();
        let others = others.filter_map(|(file, decisions)| Some((file?, decisions)));
        (here, others.collect())
    }
}

/// What an entry of [`Decisions`] is about.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    file: Option<&'a Path>,
    locale: &'a str,
    about: About<'a>,
}

#[derive(PartialEq, Eq, Hash)]
enum About<'a> {
    Line(&'a str),
    PastedLine(Spot),
    Difference(&'a Subject),
}

impl<'a> Key<'a> {
    fn of_line(file: Option<&'a Path>, locale: &'a str, line: &'a str, spot: Spot) -> Self {
        let about = match line {
            "" => About::PastedLine(spot),
            id => About::Line(id),
        };
        Self {
            file,
            locale,
            about,
        }
    }
}

/// An entry of [`Decisions`], which puts one value in the place of another.
trait Replacement: Clone {
    type Value: Clone + PartialEq;

    /// A later entry with the same key takes its place.
    fn key(&self) -> Key<'_>;

    fn before_and_after(&mut self) -> [&mut Self::Value; 2];
}

impl Replacement for Retranslation {
    type Value = Option<Translation>;

    fn key(&self) -> Key<'_> {
        Key::of_line(self.file.as_deref(), &self.locale, &self.line, self.spot)
    }

    fn before_and_after(&mut self) -> [&mut Self::Value; 2] {
        [&mut self.before, &mut self.after]
    }
}

impl Replacement for Renoting {
    type Value = Notes;

    fn key(&self) -> Key<'_> {
        Key::of_line(self.file.as_deref(), "", &self.line, self.spot)
    }

    fn before_and_after(&mut self) -> [&mut Self::Value; 2] {
        [&mut self.before, &mut self.after]
    }
}

impl Replacement for Ruling {
    type Value = Verdict;

    fn key(&self) -> Key<'_> {
        Key {
            file: None,
            locale: &self.locale,
            about: About::Difference(&self.subject),
        }
    }

    fn before_and_after(&mut self) -> [&mut Self::Value; 2] {
        [&mut self.before, &mut self.after]
    }
}

/// Adds `new` to `known`, where an entry that leads back to what the files hold cancels out. It
/// leaves in `new` the entries that take this back.
fn take_in<T: Replacement>(known: &mut Vec<Arc<T>>, new: &mut [T]) {
    let mut arriving = new.to_vec();
    let indices = HashMap::<_, usize>::from_iter(new.iter().map(T::key).zip(0..));
    known.retain(|earlier| {
        let Some(&index) = indices.get(&earlier.key()) else {
            return true;
        };
        let mut earlier = T::clone(earlier);
        let [in_files, _] = earlier.before_and_after();
        let [before, _] = arriving[index].before_and_after();
        std::mem::swap(before, in_files);
        false
    });
    for mut entry in arriving {
        let [before, after] = entry.before_and_after();
        if before != after {
            known.push(Arc::new(entry));
        }
    }
    for entry in new {
        let [before, after] = entry.before_and_after();
        std::mem::swap(before, after);
    }
}

impl Decision {
    /// Returns the decision that takes this one back.
    pub(crate) fn apply(mut self, decisions: &mut Decisions) -> Self {
        match &mut self {
            Self::Line(line) => take_in(&mut decisions.lines, std::slice::from_mut(&mut **line)),
            Self::Lines(lines) => take_in(&mut decisions.lines, lines),
            Self::Notes(notes) => take_in(&mut decisions.notes, notes),
            Self::Difference(ruling) => {
                take_in(&mut decisions.rulings, std::slice::from_mut(ruling));
            }
        }
        self
    }
}

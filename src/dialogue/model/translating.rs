//! What the user has decided about the other languages of a dialogue, and has not yet saved.
//!
//! It is part of the open document, so it is undone and recovered with it. A save writes it into
//! the files of those languages and empties it.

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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Translation {
    pub text: String,
    /// What the source read when this was translated.
    pub from: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retranslation {
    pub locale: String,
    pub line: String,
    /// The source's line. One that has never been saved gets another id as it is typed.
    pub spot: Spot,
    /// `None` for a line that is not translated.
    pub before: Option<Translation>,
    pub after: Option<Translation>,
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
    Line(Retranslation),
    Difference(Ruling),
}

/// In each entry, `before` is what the files hold.
#[derive(Clone, Default)]
pub struct Decisions {
    pub lines: Vec<Arc<Retranslation>>,
    pub rulings: Vec<Arc<Ruling>>,
}

impl Decisions {
    pub(crate) fn line(&self, locale: &str, line: &str) -> Option<&Retranslation> {
        let is_meant = |known: &&Arc<Retranslation>| known.line == line && known.locale == locale;
        self.lines.iter().find(is_meant).map(|known| &**known)
    }

    pub(crate) fn concern(&self, locale: &str) -> bool {
        self.lines.iter().any(|line| line.locale == locale)
            || self.rulings.iter().any(|ruling| ruling.locale == locale)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.rulings.is_empty()
    }
}

impl Decision {
    /// Returns the decision that takes this one back.
    pub(crate) fn apply(self, decisions: &mut Decisions) -> Self {
        match self {
            Self::Line(mut new) => {
                let is_same = |known: &mut Arc<Retranslation>| {
                    known.line == new.line && known.locale == new.locale
                };
                let earlier = decisions.lines.extract_if(.., is_same).next();
                let before = earlier.map_or(new.before.clone(), |earlier| earlier.before.clone());
                if before != new.after {
                    decisions.lines.push(Arc::new(Retranslation {
                        before,
                        ..new.clone()
                    }));
                }
                std::mem::swap(&mut new.before, &mut new.after);
                Self::Line(new)
            }
            Self::Difference(mut new) => {
                let is_same = |known: &mut Arc<Ruling>| {
                    known.subject == new.subject && known.locale == new.locale
                };
                let earlier = decisions.rulings.extract_if(.., is_same).next();
                let before = earlier.map_or(new.before, |earlier| earlier.before);
                if before != new.after {
                    decisions.rulings.push(Arc::new(Ruling {
                        before,
                        ..new.clone()
                    }));
                }
                std::mem::swap(&mut new.before, &mut new.after);
                Self::Difference(new)
            }
        }
    }
}

//! The file beside a dialogue that holds the ids of its lines and, in a translation, their state.
//!
//! It is apart from the side file so that it is no part of the document: undoing, reloading and
//! restoring leave it alone, and writing it disturbs no open tab.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::lines::{Kind, Line};
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::Side;
use crate::dialogue::model::translating::{Notes, Spot, Subject};
use crate::document::stored::{self, ReadError};

const VERSION: u32 = 1;
/// How many lines that have gone are remembered, for when they are pasted or undone.
pub(super) const MAX_GONE: usize = 5000;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Ledger {
    /// The language that [`Record::from`] is in. Empty if that was never recorded.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub source: String,
    /// In the order of the script, and then those that have gone, the latest first.
    pub lines: Vec<Record>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Kept>,
    /// The latest first. Only a translation has any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gone_comments: Vec<GoneComment>,
    /// By the id of their line. Only the source has any.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub notes: BTreeMap<String, Notes>,
    /// The source as the translations last followed it, while its file has a syntax error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub followed: Option<String>,
}

/// A line as it was last seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    pub id: String,
    /// See [`Line::home`].
    #[serde(rename = "in")]
    pub home: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    pub text: String,
    /// What the source read when this was translated. `None` for a mere copy of the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(rename = "gone", skip_serializing_if = "std::ops::Not::not")]
    pub is_gone: bool,
    /// The positions of its cues, once it has gone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cues: Vec<Option<f64>>,
    /// Where it is in the open document.
    #[serde(skip)]
    pub spot: Option<Spot>,
}

/// A translator's comment on a row or a node that has gone.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct GoneComment {
    /// What that is recognised by if it comes back.
    #[serde(rename = "on")]
    pub names: Vec<String>,
    pub text: String,
}

/// A difference from the source that is meant.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Kept {
    pub subject: Subject,
    /// Of what differs, so that a further difference there is listed again.
    pub fingerprint: String,
}

impl Record {
    pub fn of(line: &Line) -> Self {
        Self {
            id: line.id.clone(),
            home: line.home.clone(),
            kind: Some(line.kind),
            text: line.text.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn of_gone(line: &Line) -> Self {
        Self {
            is_gone: true,
            cues: line.cue_positions(),
            ..Self::of(line)
        }
    }
}

impl Ledger {
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        let mut ledger: Self = stored::parse(bytes, VERSION)?;
        // A merge in version control may leave a line in twice.
        let mut seen = std::collections::HashSet::new();
        (ledger.lines).retain(|record| !record.id.is_empty() && seen.insert(record.id.clone()));
        Ok(ledger)
    }

    /// The first release kept the ids in the side file.
    pub(crate) fn from_side(side: &Side, outline: &Outline) -> Self {
        let names = outline
            .nodes
            .iter()
            .map(|node| (node.id, node.name.clone()));
        let by_node = side.lines.by_names(&Vec::from_iter(names));
        let records = by_node.iter().flat_map(|(node, lines)| {
            lines.iter().map(|line| Record {
                id: line.id.clone(),
                home: node.clone(),
                text: line.text.clone(),
                ..Record::default()
            })
        });
        Self {
            lines: records.collect(),
            ..Self::default()
        }
    }

    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>, String> {
        stored::to_bytes(VERSION, self).map_err(|error| error.to_string())
    }
}

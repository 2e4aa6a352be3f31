//! What a chart remembers about the folder or package around it. [`crate::chart::surroundings`]
//! finds it out and writes it back.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Field, Info, InfoKind, PhiraSettings};
use crate::document::{Problem, Source};

#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// The name of the chart's file or entry.
    pub name: String,
    /// The file that a loose chart was converted from. Until the chart is saved, that file's folder
    /// is its own.
    pub source: Option<PathBuf>,
    /// The fields that the file's `META` holds as text.
    pub(in crate::chart) stated_fields: BTreeSet<Field>,
    /// What the file's `META` says, for each field in which something from outside stands in for
    /// that.
    pub(in crate::chart) replaced: BTreeMap<Field, String>,
    /// What the user has changed and the info files must follow, each with the value that it had
    /// before.
    pub(in crate::chart) edited_fields: BTreeMap<Field, String>,
    pub(in crate::chart) edited_settings: Map<String, Value>,
    pub found: Arc<Found>,
}

impl Surroundings {
    pub(in crate::chart) fn stating(stated_fields: BTreeSet<Field>) -> Self {
        Self {
            stated_fields,
            ..Self::default()
        }
    }
}

/// The result of one look around the chart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    pub chart_name: String,
    /// The info file that Phira reads.
    pub info_file: Option<InfoKind>,
    /// Why that cannot be read.
    pub info_problem: Option<Problem>,
    /// What the info files say of this chart.
    pub info: Info,
    pub settings: PhiraSettings,
    /// The chart that Phira plays here, if it is not this one.
    pub played_instead: Option<String>,
    /// The folder's info file is about a chart of another song, so none of it holds for this one.
    pub is_unrelated: bool,
    /// What plays, where `META` says something else.
    pub(in crate::chart) stand_ins: BTreeMap<Field, String>,
    /// The files that were taken for their extension alone, each with the missing one that was
    /// named, if any was.
    pub guessed: BTreeMap<Field, Option<String>>,
    /// `extra.json` and the shaders, by name, each with its text or the reason that it has none.
    pub(in crate::chart) extra_files: BTreeMap<String, Result<Source, Problem>>,
}

impl Found {
    pub(in crate::chart) fn extra_file(&self, name: &str) -> Option<&Source> {
        self.extra_files.get(name)?.as_ref().ok()
    }
}

//! Reading the translations of a file and setting their lines side by side. This runs in the
//! background.

use std::path::Path;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use crate::dialogue::locale::Project;
use crate::dialogue::locale::lines::{self, Line, Row};
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::Side;
use crate::tr;

pub(super) struct Comparison {
    pub project: Project,
    pub rows: Vec<ComparedRow>,
    /// For each language; `None` where it lacks the file.
    pub word_counts: Vec<Option<usize>>,
}

pub(super) struct ComparedRow {
    pub row: Row,
    /// For each language.
    pub faults: Vec<Option<String>>,
    /// Of the longest text.
    pub extent: Extent,
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Extent {
    /// In narrow characters.
    pub width: usize,
    pub line_breaks: usize,
}

impl ComparedRow {
    pub fn is_flagged(&self) -> bool {
        self.faults.iter().any(Option::is_some)
    }
}

/// `outline` and `side` are those of the open file, which may differ from what is at `path`.
pub(super) fn compare(
    path: &Path,
    outline: Arc<Outline>,
    side: Side,
) -> Result<Comparison, String> {
    let project = Project::around(path);
    let mut versions = vec![Some((outline, side))];
    for locale in 1..project.locales.len() {
        let version = project.version(locale, &project.own_file)?;
        versions.push(
            version.map(|version| (version.dialogue.outline(), version.dialogue.side().clone())),
        );
    }
    let rows = lines::compare(&versions);
    let mut word_counts = Vec::new();
    let mut nodes = Vec::new();
    for (column, version) in versions.iter().enumerate() {
        let lines = rows.iter().filter_map(|row| row.lines[column].as_ref());
        word_counts.push(version.as_ref().map(|_| lines.map(Line::word_count).sum()));
        nodes.push(
            version
                .as_ref()
                .map(|(outline, _)| outline.indices_by_name())
                .unwrap_or_default(),
        );
    }
    let compared = rows.into_iter().map(|row| {
        let is_in_node = row.any_line().element != row.any_line().declaration;
        let faults = (0..versions.len()).map(|column| {
            if is_in_node && !nodes[column].contains_key(&*row.owner) {
                Some(tr!("locale-node-missing"))
            } else {
                row.fault(column)
            }
        });
        let texts = row.lines.iter().flatten().map(Line::text);
        let extents = texts.map(|text| Extent {
            width: text.width(),
            line_breaks: text.matches('\n').count(),
        });
        ComparedRow {
            faults: faults.collect(),
            extent: extents.max().unwrap_or_default(),
            row,
        }
    });
    Ok(Comparison {
        rows: compared.collect(),
        project,
        word_counts,
    })
}

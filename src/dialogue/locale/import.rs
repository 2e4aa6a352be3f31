//! Taking a table back in. All of it is worked out in memory first, so that it can be shown before
//! a file is touched.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::lines::{Kind, Row, placeholder_fault};
use super::table::{self, Record, fingerprint};
use super::{Project, Version, in_file, rows_of, write};
use crate::dialogue::model::outline::{Item, Node};
use crate::dialogue::model::wording::Wording;
use crate::dialogue::{Change, Revision};
use crate::document::versions::Versions;
use crate::document::writing::Batch;
use crate::document::{Source, disk};
use crate::tr;

#[derive(Default)]
pub struct Import {
    pub changes: Vec<Changed>,
    /// The rows that are left out or need a look, a sentence each.
    pub notices: Vec<String>,
    edited: Vec<Version>,
}

pub struct Changed {
    /// The path of the file, starting with its language's folder.
    pub file: String,
    pub id: String,
    pub old: String,
    pub new: String,
    pub flags: Vec<String>,
}

impl Import {
    pub fn plan(project: &Project, table: &Path) -> Result<Self, String> {
        let source: Source = disk::read_source(table).map_err(|problem| in_file(table, problem))?;
        let read = table::read(source.without_bom()).map_err(|cause| in_file(table, cause))?;
        if read
            .locales
            .iter()
            .any(|locale| locale.is_empty() == project.has_languages())
        {
            return Err(in_file(table, tr!("locale-other-project")));
        }
        // The table's first language is the one that it was translated from.
        let on_disk = |name: &String| {
            project
                .locales
                .iter()
                .find(|locale| locale.eq_ignore_ascii_case(name))
                .unwrap_or(name)
                .clone()
        };
        let files = project.files();
        let project = Project {
            locales: read.locales.iter().map(on_disk).collect(),
            ..project.clone()
        };
        let mut by_file: HashMap<String, Vec<&Record>> = HashMap::new();
        for record in &read.records {
            by_file
                .entry(record.file.to_lowercase())
                .or_default()
                .push(record);
        }

        let notices = read
            .absent
            .iter()
            .map(|locale| tr!("locale-column-absent", name = locale))
            .collect();
        let mut import = Self {
            notices,
            ..Self::default()
        };
        for file in files {
            if let Some(records) = by_file.remove(&table::file_name(&file).to_lowercase()) {
                import.take_file(&project, &file, &records)?;
            }
        }
        let mut strays: Vec<&Record> = by_file.into_values().flatten().collect();
        strays.sort_by_key(|record| record.number);
        import.notices.extend(strays.iter().map(|record| {
            tr!(
                "locale-unknown-file",
                row = record.number,
                file = &record.file
            )
        }));
        Ok(import)
    }

    fn take_file(
        &mut self,
        project: &Project,
        file: &Path,
        records: &[&Record],
    ) -> Result<(), String> {
        let mut versions = project.versions(file)?;
        let rows = rows_of(&versions);
        let by_id: HashMap<String, &Row> = rows
            .iter()
            .map(|row| (row.id.to_lowercase(), row))
            .collect();
        let exact: HashMap<&str, &Row> = rows.iter().map(|row| (&*row.id, row)).collect();
        let text_of = |row: &Row, column: usize| {
            row.lines[column]
                .as_ref()
                .map(|line| line.text())
                .unwrap_or_default()
        };
        let mut wanted: Vec<Vec<Changed>> = project.locales.iter().map(|_| Vec::new()).collect();
        for record in records {
            let Some(row) = exact
                .get(&*record.id)
                .or_else(|| by_id.get(&record.id.to_lowercase()))
            else {
                self.notices.push(tr!(
                    "locale-unknown-id",
                    row = record.number,
                    id = &record.id
                ));
                continue;
            };
            let (source_cell, source_check) = &record.cells[0];
            let is_stale = fingerprint(&text_of(row, 0))
                != source_check
                    .clone()
                    .unwrap_or_else(|| fingerprint(source_cell));
            let mut is_flagged = false;
            for (column, (new, exported)) in record.cells.iter().enumerate() {
                let old = text_of(row, column);
                let [is_now, in_cell] = [&old, new].map(|text| fingerprint(text));
                // With no fingerprint, a source that differs may be old or corrected; nothing is
                // lost by leaving it.
                let is_unedited = exported
                    .as_ref()
                    .map_or(column == 0, |exported| *exported == in_cell);
                if new.is_empty() || is_unedited || is_now == in_cell {
                    continue;
                }
                let file = table::file_name(&Path::new(&project.locales[column]).join(file));
                if exported
                    .as_ref()
                    .is_some_and(|exported| *exported != is_now)
                {
                    self.notices.push(tr!(
                        "locale-conflict",
                        row = record.number,
                        file = file,
                        text = old
                    ));
                    continue;
                }
                let has_placed_cue = |column: usize| {
                    row.lines[column].as_ref().map(|line| {
                        line.cues
                            .iter()
                            .any(|cue| cue.index.is_none_or(|index| index > 0.0))
                    })
                };
                let flags = [
                    is_stale.then(|| tr!("locale-source-changed", text = text_of(row, 0))),
                    has_placed_cue(column)
                        .or(has_placed_cue(0))
                        .unwrap_or(false)
                        .then(|| tr!("locale-cues-need-places")),
                    placeholder_fault(&text_of(row, 0), new),
                ];
                is_flagged = true;
                wanted[column].push(Changed {
                    file,
                    id: row.id.clone(),
                    old,
                    new: new.clone(),
                    flags: flags.into_iter().flatten().collect(),
                });
            }
            if is_stale && !is_flagged {
                self.notices.push(tr!(
                    "locale-row-stale",
                    row = record.number,
                    text = text_of(row, 0)
                ));
            }
        }

        let mut is_edited = vec![false; versions.len()];
        for (column, changes) in wanted
            .into_iter()
            .enumerate()
            .filter(|(_, changes)| !changes.is_empty())
        {
            let path = project.path(column, file);
            if versions[column].is_none() {
                let model = versions
                    .iter()
                    .flatten()
                    .next()
                    .map(|version| version.path.clone())
                    .unwrap_or_default();
                versions[column] = Some(Version {
                    path: path.clone(),
                    fingerprint: None,
                    ..Version::open(&model)?
                });
            }
            let made = translate(&mut versions, column, changes, &mut self.notices)
                .map_err(|cause| in_file(&path, cause))?;
            is_edited[column] = !made.is_empty();
            self.changes.extend(made);
        }
        self.edited.extend(
            versions
                .into_iter()
                .zip(is_edited)
                .filter_map(|(version, is_edited)| version.filter(|_| is_edited)),
        );
        Ok(())
    }

    pub fn file_count(&self) -> usize {
        self.edited.len()
    }

    /// Changes no file if any cannot be written, or has changed since the plan was made.
    pub fn apply(&self, history: &Versions) -> Result<(), String> {
        let mut batch = Batch::new(history).making_folders();
        self.edited
            .iter()
            .try_for_each(|version| version.add_to(&mut batch))?;
        write(batch)
    }
}

/// Makes the changes in one language, and returns those that could be made.
fn translate(
    versions: &mut [Option<Version>],
    column: usize,
    mut changes: Vec<Changed>,
    notices: &mut Vec<String>,
) -> Result<Vec<Changed>, String> {
    let rows = rows_of(versions);
    let ids: HashSet<&str> = changes.iter().map(|change| &*change.id).collect();
    add_missing(versions, column, &rows, &ids)?;
    let mut rows = rows_of(versions);
    let Some(version) = &mut versions[column] else {
        return Ok(Vec::new());
    };
    let outline = version.dialogue.outline();
    let mut revision = Revision::new("locale-import");
    let index_of: HashMap<String, usize> = rows
        .iter()
        .enumerate()
        .map(|(index, row)| (row.id.clone(), index))
        .collect();
    changes.retain(|change| {
        let made = index_of.get(&change.id).and_then(|&index| {
            let row = &mut rows[index];
            let is_interpolated = row
                .lines
                .iter()
                .flatten()
                .any(|line| line.wording.is_interpolated);
            let line = row.lines[column].as_mut()?;
            let wording = Wording::from_typed(&change.new, is_interpolated);
            line.reword(wording.clone(), &outline, &mut revision)
                .map(|()| line.wording = wording)
        });
        notices.extend(
            made.is_none()
                .then(|| tr!("locale-no-place", file = &change.file, id = &change.id)),
        );
        made.is_some()
    });
    version.dialogue.apply(&Change::Revise(revision), Some(0))?;
    version.remember_ids(&rows, column);
    Ok(changes)
}

/// Copies from the first language the nodes and constants that this one lacks, and the texts
/// outside any `if`.
fn add_missing(
    versions: &mut [Option<Version>],
    column: usize,
    rows: &[Row],
    ids: &HashSet<&str>,
) -> Result<(), String> {
    let Ok([Some(source), Some(version)]) = versions.get_disjoint_mut([0, column]) else {
        return Ok(());
    };
    version.remember_ids(rows, column);
    let model = source.dialogue.outline();
    let outline = version.dialogue.outline();
    let mut revision = Revision::new("locale-import");
    let mut nodes = HashSet::new();
    let paired = rows
        .iter()
        .filter_map(|row| row.lines[0].as_ref().zip(row.lines[column].as_ref()));
    let mut partners: HashMap<_, _> = paired
        .map(|(source, translated)| (source.element, translated.element))
        .collect();
    for row in rows {
        let Some(line) = &row.lines[0] else { continue };
        let own_node = outline
            .node_named(&row.owner)
            .filter(|_| line.element != line.declaration);
        match (&row.lines[column], own_node) {
            _ if !ids.contains(&*row.id) => {}
            (None, None) => match model.definition(line.declaration) {
                Some(definition) if definition.symbol().is_declared(&outline) => {}
                Some(definition)
                    if revision
                        .definitions
                        .iter()
                        .any(|added| added.name == definition.name) => {}
                Some(definition) => revision.definitions.push(definition.copied()),
                None => {
                    nodes.insert(line.declaration);
                }
            },
            (None, Some(node)) if line.kind == Kind::Text => {
                let items = model
                    .node(line.declaration)
                    .map_or(&[][..], |node: &std::sync::Arc<Node>| &node.items);
                let Some((at, copy)) = items
                    .iter()
                    .position(|item| item.id == line.element)
                    .zip(revision.node_mut(&outline, node.id))
                else {
                    continue;
                };
                // The new text goes beside the translation of one of its neighbours.
                let partner = |at: usize| {
                    copy.items.iter().position(|item| {
                        Some(&item.id) == items.get(at).and_then(|of| partners.get(&of.id))
                    })
                };
                let place = at
                    .checked_sub(1)
                    .map_or(Some(0), |before| partner(before).map(|index| index + 1))
                    .or_else(|| partner(at + 1));
                if let Some(place) = place {
                    partners.insert(
                        line.element,
                        copy.items
                            .insert_mut(place, Item::new(items[at].kind.clone()))
                            .id,
                    );
                }
            }
            _ => {}
        }
    }
    version.dialogue.apply(&Change::Revise(revision), None)?;
    // What those nodes lead to comes along, or the file would no longer compile.
    let mut waiting: Vec<_> = nodes.iter().filter_map(|id| model.node(*id)).collect();
    while let Some(node) = waiting.pop() {
        let targets = node
            .exits()
            .into_iter()
            .filter_map(|(_, target)| model.node_named(target.node()?));
        waiting.extend(targets.filter(|target| {
            outline.node_named(&target.name).is_none() && nodes.insert(target.id)
        }));
    }
    match version.dialogue.pasting(&source.dialogue.copy(&nodes)) {
        Some(paste) => version.dialogue.apply(&paste, None),
        None => Ok(()),
    }
}

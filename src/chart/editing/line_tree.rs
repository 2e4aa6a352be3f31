//! A chart's lines by group and father, and the edits that rearrange them.

use std::collections::HashSet;

use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Group, LineSettings, Link};
use crate::document::ObjectId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Row {
    Group {
        index: usize,
        line_count: usize,
    },
    /// `depth` counts the fathers above it in its own group.
    Line {
        index: usize,
        depth: usize,
    },
}

impl Row {
    pub fn line(self) -> Option<usize> {
        if let Self::Line { index, .. } = self {
            Some(index)
        } else {
            None
        }
    }
}

/// The index of each line's group. A line whose group does not exist counts as in the first.
pub(crate) fn group_indices(chart: &Chart) -> Vec<usize> {
    let known = |[_, group]: [i32; 2]| {
        usize::try_from(group)
            .ok()
            .filter(|group| *group < chart.groups.len())
    };
    chart
        .link_indices()
        .into_iter()
        .map(|links| known(links).unwrap_or(0))
        .collect()
}

/// Whether `filter` is the line's number or part of its name.
pub fn matches(filter: &str, index: usize, settings: &LineSettings) -> bool {
    let filter = filter.trim().to_lowercase();
    filter == index.to_string() || settings.name.to_lowercase().contains(&filter)
}

/// Top to bottom. A filter looks into folded groups, and leaves out those with no match.
pub fn rows(chart: &Chart, filter: &str, folded: &HashSet<ObjectId>) -> Vec<Row> {
    let groups = group_indices(chart);
    let is_filtered = !filter.trim().is_empty();
    let is_listed = |index: usize| {
        !is_filtered
            || matches(filter, index, &chart.lines[index].settings)
            || chart
                .groups
                .get(groups[index])
                .is_some_and(|group| group.name.to_lowercase() == filter.trim().to_lowercase())
    };
    let mut children = vec![Vec::new(); chart.lines.len()];
    let mut roots = vec![Vec::new(); chart.groups.len().max(1)];
    for (index, father) in chart
        .ancestry()
        .fathers
        .into_iter()
        .enumerate()
        .filter(|(index, _)| is_listed(*index))
    {
        match father.filter(|&father| groups[father] == groups[index] && is_listed(father)) {
            Some(father) => children[father].push(index),
            None => roots[groups[index]].push(index),
        }
    }
    let mut rows = Vec::new();
    for (index, roots) in roots
        .into_iter()
        .enumerate()
        .filter(|(_, roots)| !(is_filtered && roots.is_empty()))
    {
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|line| (line, 0)).collect();
        let mut lines = Vec::new();
        while let Some((index, depth)) = waiting.pop() {
            lines.push(Row::Line { index, depth });
            waiting.extend(
                children[index]
                    .iter()
                    .rev()
                    .map(|&child| (child, depth + 1)),
            );
        }
        let group = chart.groups.get(index);
        rows.extend(group.map(|_| Row::Group {
            index,
            line_count: lines.len(),
        }));
        if is_filtered || group.is_none_or(|group| !folded.contains(&group.id)) {
            rows.append(&mut lines);
        }
    }
    rows
}

/// A chart with no list of groups has all its lines in the one that RPE starts with.
pub(crate) fn groups_or_default(chart: &Chart) -> Vec<Group> {
    let default = || {
        vec![Group {
            id: ObjectId::fresh(),
            name: "Default".to_owned(),
        }]
    };
    if chart.groups.is_empty() {
        default()
    } else {
        chart.groups.clone()
    }
}

pub(crate) fn change_settings(
    chart: &Chart,
    lines: &[ObjectId],
    change: impl Fn(&mut LineSettings),
) -> Edit {
    let edits = chart
        .lines
        .iter()
        .filter(|line| lines.contains(&line.id()))
        .map(|line| {
            let mut settings = Box::new(line.settings.clone());
            change(&mut settings);
            Edit::LineSettings {
                line: line.id(),
                settings,
            }
        });
    Edit::Batch(edits.collect())
}

/// Puts `lines` beside the line at `target`, in its group.
pub(crate) fn move_beside(
    chart: &Chart,
    lines: &[ObjectId],
    target: usize,
    is_after: bool,
) -> Edit {
    let ids = chart.lines.iter().map(|line| line.id());
    let cut = target + usize::from(is_after);
    let stays = |id: &ObjectId| !lines.contains(id);
    let moved = ids.clone().filter(|id| !stays(id));
    let order = ids
        .clone()
        .take(cut)
        .filter(stays)
        .chain(moved)
        .chain(ids.skip(cut).filter(stays));
    let group = chart.lines[target].settings.group;
    Edit::Batch(vec![
        Edit::OrderLines(order.collect()),
        change_settings(chart, lines, |line| line.group = group),
    ])
}

/// `None` if that would make a line its own ancestor.
pub(crate) fn hang_on(chart: &Chart, lines: &[ObjectId], father: usize) -> Option<Edit> {
    let ancestry = chart.ancestry();
    let loops = lines
        .iter()
        .filter_map(|id| chart.line_index(*id))
        .any(|line| ancestry.descends_from(father, line));
    (!loops).then(|| {
        change_settings(chart, lines, |line| {
            line.father = Link::To(chart.lines[father].id());
        })
    })
}

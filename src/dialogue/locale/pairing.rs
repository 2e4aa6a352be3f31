//! Which line of a translation is which of the source, where no id says so.

use std::collections::HashSet;

use super::identity::{gaps, grouped};
use super::lines::{Kind, Line, Lines};
use crate::dialogue::model::outline::{Choice, Item, ItemKind, Node};
use crate::dialogue::model::translating::Spot;
use crate::document::ObjectId;

/// A node as a row of things to line up with another's.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Landmark<'a> {
    Statement(String),
    Line(&'a str),
}

struct Walk<'a> {
    lines: &'a Lines,
    landmarks: Vec<Landmark<'a>>,
    /// For each landmark that is a line: that line and, for an option, where it leads.
    found: Vec<Option<Found<'a>>>,
}

#[derive(Clone, Copy)]
struct Found<'a> {
    line: &'a Line,
    leads_to: &'a str,
}

impl<'a> Walk<'a> {
    fn of(node: &'a Node, lines: &'a Lines) -> Self {
        let mut walk = Self {
            lines,
            landmarks: Vec::new(),
            found: Vec::new(),
        };
        walk.items(&node.items);
        walk
    }

    fn statement(&mut self, words: String) {
        self.landmarks.push(Landmark::Statement(words));
        self.found.push(None);
    }

    fn line(&mut self, element: ObjectId, case: Option<usize>, leads_to: &'a str) {
        if let Some(line) = self.lines.at(Spot { element, case }) {
            self.landmarks.push(Landmark::Line(&line.id));
            self.found.push(Some(Found { line, leads_to }));
        }
    }

    fn items(&mut self, items: &'a [Item]) {
        for item in items {
            match &item.kind {
                ItemKind::Speech(_) => self.line(item.id, None, ""),
                ItemKind::Choice(options) => self.options(options),
                ItemKind::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    self.statement(format!("if {condition}"));
                    self.items(then);
                    self.statement(format!("else {condition}"));
                    self.items(otherwise);
                    self.statement(format!("end {condition}"));
                }
                ItemKind::Branch { branch, .. } => {
                    for (index, case) in branch.cases.iter().enumerate() {
                        self.line(item.id, Some(index), &case.name);
                    }
                }
                ItemKind::Assign { name, .. } => self.statement(format!("{name} =")),
                ItemKind::Run(run) => self.statement(format!("run {}", run.name)),
                ItemKind::Unknown(_) => {}
            }
        }
    }

    fn options(&mut self, options: &'a [Choice]) {
        self.statement("[".to_owned());
        for option in options {
            self.line(option.id, None, option.target.word());
            if !option.nested.is_empty() {
                self.options(&option.nested);
            }
        }
        self.statement("]".to_owned());
    }

    /// The lines at these landmarks that `other` has no line for.
    fn unpaired(&self, indices: &[usize], other: &Lines) -> Vec<Found<'a>> {
        let found = indices.iter().filter_map(|&index| self.found[index]);
        found.filter(|found| !other.has(&found.line.id)).collect()
    }
}

/// A line of the source, and one of a translation that has another id and is in the same place.
pub(super) struct Counterparts<'a> {
    pub source: &'a Line,
    pub translated: &'a Line,
}

/// For each stretch of a node in which the two have lines that the other lacks, the lines whose
/// place leaves no doubt.
pub(super) fn counterparts<'a>(source: &'a Lines, local: &'a Lines) -> Vec<Vec<Counterparts<'a>>> {
    let unpaired = local.all.iter().filter(|line| !source.has(&line.id));
    let open: HashSet<ObjectId> = unpaired.map(|line| line.declaration).collect();
    let source_nodes = source.outline.indices_by_name();
    let mut stretches = Vec::new();
    for node in &local.outline.nodes {
        let Some(&index) = (source_nodes.get(&*node.name)).filter(|_| open.contains(&node.id))
        else {
            continue;
        };
        let model = Walk::of(&source.outline.nodes[index], source);
        let walk = Walk::of(node, local);
        for gap in gaps(&model.landmarks, &walk.landmarks, |_, _| {}) {
            let wanted = model.unpaired(&gap.old, local);
            stretches.push(paired(&wanted, &walk.unpaired(&gap.new, source)));
        }
    }
    stretches
}

fn paired<'a>(source: &[Found<'a>], local: &[Found<'a>]) -> Vec<Counterparts<'a>> {
    let pair = |(source, local): (&Found<'a>, &Found<'a>)| Counterparts {
        source: source.line,
        translated: local.line,
    };
    let ways = |found: &[Found<'a>]| {
        let leading = (0..found.len()).filter(|&at| found[at].line.kind != Kind::Text);
        grouped(leading, |at| found[at].leads_to)
    };
    let (source_ways, own_ways) = (ways(source), ways(local));
    let mut by_way = Vec::new();
    for (way, wanted) in &source_ways {
        if let Some(found) = own_ways
            .get(way)
            .filter(|local| local.len() == wanted.len())
        {
            let both = wanted.iter().zip(found);
            by_way.extend(both.map(|(&wanted, &found)| pair((&source[wanted], &local[found]))));
        }
    }
    let has_same_kinds = source.len() == local.len()
        && (source.iter().zip(local)).all(|(source, local)| source.line.kind == local.line.kind);
    // Options that lead to the same places may be in any order. Otherwise one was retargeted.
    if has_same_kinds && by_way.len() < source.len() {
        source.iter().zip(local).map(pair).collect()
    } else {
        by_way
    }
}

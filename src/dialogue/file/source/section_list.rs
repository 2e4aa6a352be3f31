//! The sections of a whole file, kept so that an edit or a clone need not look into each.

use std::ops::Range;
use std::sync::Arc;

use super::sections::Section;
use crate::dialogue::file::nearby::find_near_last;
use crate::dialogue::model::outline::{Definition, Node, Outline};
use crate::document::ObjectId;
use crate::document::shared_list::SharedList;

/// Together the sections are the whole text.
#[derive(Clone, Default)]
pub(super) struct SectionList {
    sections: SharedList<Arc<Section>>,
    /// One for each section, here and below. Every edit moves the later starts, so they lie apart
    /// from the rest, where that is quick.
    starts: Vec<usize>,
    entries: Vec<Entry>,
    /// How many of the sections are open.
    open_count: usize,
    /// Those of all sections.
    nodes: SharedList<Arc<Node>>,
    definitions: SharedList<Arc<Definition>>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// How many nodes the sections before it have, and how many definitions.
    declared_before: [usize; 2],
    /// What it declares, if that is just one thing.
    only: Option<ObjectId>,
    is_open: bool,
}

fn declared_in(section: &Section) -> impl Iterator<Item = ObjectId> {
    let nodes = section.nodes.iter().map(|node| node.id);
    nodes.chain(section.definitions.iter().map(|definition| definition.id))
}

impl SectionList {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// With the byte at which it starts, here and below.
    pub fn at(&self, index: usize) -> (&usize, &Arc<Section>) {
        (&self.starts[index], &self.sections[index])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&usize, &Arc<Section>)> {
        self.starts.iter().zip(&self.sections)
    }

    pub fn declaring(&self, id: ObjectId) -> Option<(&usize, &Arc<Section>)> {
        let has_it = |index: usize| match self.entries[index].only {
            Some(only) => only == id,
            None => declared_in(&self.sections[index]).any(|declared| declared == id),
        };
        find_near_last(self.len(), has_it).map(|index| self.at(index))
    }

    pub fn start_of(&self, index: usize) -> Option<usize> {
        self.starts.get(index).copied()
    }

    pub fn index_at(&self, byte: usize) -> usize {
        let after = self.starts.partition_point(|&start| start <= byte);
        after.saturating_sub(1)
    }

    /// The first that leaves a string or a comment open, or else `limit`.
    pub fn first_open(&self, limit: usize) -> usize {
        if self.open_count == 0 {
            return limit;
        }
        let mut earlier = self.entries[..limit].iter();
        earlier.position(|entry| entry.is_open).unwrap_or(limit)
    }

    pub fn ends_open(&self) -> bool {
        self.entries.last().is_some_and(|last| last.is_open)
    }

    pub fn outline(&self) -> Outline {
        Outline {
            nodes: self.nodes.clone(),
            definitions: self.definitions.iter().cloned().collect(),
            node_variables: Vec::new(),
        }
    }

    /// `shifted` gives the new start of each section after `old`.
    pub fn splice(
        &mut self,
        old: Range<usize>,
        new: Vec<(usize, Arc<Section>)>,
        shifted: impl Fn(usize) -> usize,
    ) {
        let [first, old_end] = [old.start, old.end].map(|index| match self.entries.get(index) {
            Some(entry) => entry.declared_before,
            None => [self.nodes.len(), self.definitions.len()],
        });
        let nodes = new.iter().flat_map(|(_, section)| &section.nodes);
        self.nodes.splice(first[0]..old_end[0], nodes.cloned());
        let definitions = new.iter().flat_map(|(_, section)| &section.definitions);
        self.definitions
            .splice(first[1]..old_end[1], definitions.cloned());

        let mut new_end = first;
        let mut entries = Vec::with_capacity(new.len());
        for (_, section) in &new {
            let mut declared = declared_in(section);
            entries.push(Entry {
                declared_before: new_end,
                only: declared.next().filter(|_| declared.next().is_none()),
                is_open: section.is_open,
            });
            new_end[0] += section.nodes.len();
            new_end[1] += section.definitions.len();
            self.open_count += usize::from(section.is_open);
        }
        if new_end != old_end {
            for entry in &mut self.entries[old.end..] {
                let before = entry.declared_before;
                entry.declared_before =
                    [0, 1].map(|kind| before[kind] - old_end[kind] + new_end[kind]);
            }
        }
        let replaced = self.entries.splice(old.clone(), entries);
        self.open_count -= replaced.filter(|entry| entry.is_open).count();
        for start in &mut self.starts[old.end..] {
            *start = shifted(*start);
        }
        self.starts
            .splice(old.clone(), new.iter().map(|(start, _)| *start));
        let sections = new.into_iter().map(|(_, section)| section);
        self.sections.splice(old, sections);
    }
}

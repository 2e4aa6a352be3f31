//! The sections of a whole file, kept so that an edit or a clone need not look into each.

use std::ops::Range;
use std::sync::Arc;

use super::sections::Section;
use crate::dialogue::model::outline::{Definition, Node, Outline};
use crate::document::ObjectId;
use crate::document::shared_list::SharedList;

/// Together the sections are the whole text.
#[derive(Clone, Default)]
pub(super) struct SectionList {
    sections: SharedList<Arc<Section>>,
    /// One for each section.
    entries: Vec<Entry>,
    /// Those of all sections.
    nodes: SharedList<Arc<Node>>,
    definitions: SharedList<Arc<Definition>>,
}

#[derive(Clone, Copy)]
struct Entry {
    start: usize,
    node_count: u32,
    definition_count: u32,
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
        (&self.entries[index].start, &self.sections[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = (&usize, &Arc<Section>)> {
        let starts = self.entries.iter().map(|entry| &entry.start);
        starts.zip(&self.sections)
    }

    pub fn declaring(&self, id: ObjectId) -> Option<(&usize, &Arc<Section>)> {
        let has_it = |&index: &usize| match self.entries[index].only {
            Some(only) => only == id,
            None => declared_in(&self.sections[index]).any(|declared| declared == id),
        };
        (0..self.len()).find(has_it).map(|index| self.at(index))
    }

    pub fn start_of(&self, index: usize) -> Option<usize> {
        self.entries.get(index).map(|entry| entry.start)
    }

    pub fn index_at(&self, byte: usize) -> usize {
        let after = self.entries.partition_point(|entry| entry.start <= byte);
        after.saturating_sub(1)
    }

    /// The first that leaves a string or a comment open, or else `limit`.
    pub fn first_open(&self, limit: usize) -> usize {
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
        let span = |count: fn(&Entry) -> u32| {
            let total = |entries: &[Entry]| entries.iter().map(count).sum::<u32>() as usize;
            let first = total(&self.entries[..old.start]);
            first..first + total(&self.entries[old.clone()])
        };
        let old_nodes = span(|entry| entry.node_count);
        let old_definitions = span(|entry| entry.definition_count);
        let nodes = new.iter().flat_map(|(_, section)| &section.nodes);
        self.nodes.splice(old_nodes, nodes.cloned());
        let definitions = new.iter().flat_map(|(_, section)| &section.definitions);
        self.definitions
            .splice(old_definitions, definitions.cloned());
        for entry in &mut self.entries[old.end..] {
            entry.start = shifted(entry.start);
        }
        let entries = new.iter().map(|(start, section)| {
            let mut declared = declared_in(section);
            Entry {
                start: *start,
                node_count: section.nodes.len() as u32,
                definition_count: section.definitions.len() as u32,
                only: declared.next().filter(|_| declared.next().is_none()),
                is_open: section.is_open,
            }
        });
        self.entries.splice(old.clone(), entries);
        let sections = new.into_iter().map(|(_, section)| section);
        self.sections.splice(old, sections);
    }
}

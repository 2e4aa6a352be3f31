//! Mortar source. The text is the document; the outline is parsed from it, a few declarations at a
//! time.

mod comments;
mod cue_lists;
mod edits;
mod identities;
mod parser;
mod rearranging;
mod respell;
mod section_list;
mod sections;

use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use self::identities::Identities;
pub(crate) use self::rearranging::Spellings;
use self::section_list::SectionList;

use crate::dialogue::file::compiler;
use crate::dialogue::model::content::{Content, Extents};
use crate::dialogue::model::outline::Outline;
use crate::document::operation::measured;
use crate::document::text::{Splice, Text};
use crate::document::{Model, ObjectId, Problem, Source};
use crate::tr;

pub(crate) const BOM_CODE: &str = "mortar-bom";

#[derive(Clone)]
pub struct Script {
    text: Text,
    /// There is at least one.
    sections: SectionList,
    identities: Identities,
    /// Worked out once for each state of the text, since one change may revise thousands of nodes.
    indent_step: OnceLock<String>,
}

/// Where one node, item, option or definition is, in bytes from the start of its section.
#[derive(Clone, Debug, Default)]
struct Extent {
    whole: Range<usize>,
    /// A node's name, or the string of a text or an option.
    value: Range<usize>,
    /// What follows `->`.
    target: Option<Range<usize>>,
    /// Between a node's braces, if both are there.
    body: Option<Range<usize>>,
    /// The number of each cue that a text places itself.
    cues: Vec<Range<usize>>,
    /// Between the brackets of each block or list of options that it holds.
    blocks: Vec<Range<usize>>,
    /// The comments that are about it, in their order.
    comments: Vec<Range<usize>>,
}

impl Extent {
    fn shifted(&self, by: usize) -> Self {
        let shift = |range: &Range<usize>| range.start + by..range.end + by;
        Self {
            whole: shift(&self.whole),
            value: shift(&self.value),
            target: self.target.as_ref().map(shift),
            body: self.body.as_ref().map(shift),
            cues: self.cues.iter().map(shift).collect(),
            blocks: self.blocks.iter().map(shift).collect(),
            comments: self.comments.iter().map(shift).collect(),
        }
    }
}

#[derive(Clone, Debug)]
struct Mark {
    id: ObjectId,
    kind: Kind,
    /// Of the name or the source, to know the thing again when it is moved or brought back.
    fingerprint: u64,
    extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Node,
    Item,
    Choice,
    Definition,
}

pub(crate) fn looks_like_mortar(text: &str) -> bool {
    text.lines().take(500).any(|line| {
        let mut words = line.split_whitespace();
        match (words.next(), words.next()) {
            (Some("node" | "nd"), Some(_)) => line.contains('{') && !line.contains('='),
            (Some("pub"), Some("const")) => line.contains(": String"),
            _ => false,
        }
    })
}

impl Script {
    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn outline(&self) -> Outline {
        Content::outline(self)
    }

    /// The bytes of `element`, which is in the node or definition `declaration`, or is that itself.
    pub(crate) fn bytes_of(
        &self,
        declaration: ObjectId,
        element: ObjectId,
    ) -> Option<Range<usize>> {
        Some(self.extent(declaration, element)?.whole)
    }

    /// The node at this byte, and the innermost item or option there.
    pub fn at(&self, byte: usize) -> Option<(ObjectId, Option<ObjectId>)> {
        let (start, section) = self.sections.at(self.sections.index_at(byte));
        let holds = |mark: &&Mark| {
            (mark.extent.whole.start..=mark.extent.whole.end).contains(&(byte - start))
        };
        let node = section
            .marks
            .iter()
            .filter(holds)
            .find(|mark| mark.kind == Kind::Node)?;
        // Marks are made as things end, so the innermost comes first.
        let element = section
            .marks
            .iter()
            .filter(holds)
            .find(|mark| matches!(mark.kind, Kind::Item | Kind::Choice));
        Some((node.id, element.map(|mark| mark.id)))
    }

    fn extent(&self, declaration: ObjectId, element: ObjectId) -> Option<Extent> {
        let (start, section) = self.sections.declaring(declaration)?;
        section
            .marks
            .iter()
            .find(|mark| mark.id == element)
            .map(|mark| mark.extent.shifted(*start))
    }

    /// The end of the last item or option that ends before `byte`.
    fn previous_end(&self, byte: usize) -> usize {
        let (start, section) = self.sections.at(self.sections.index_at(byte));
        section
            .marks
            .iter()
            .map(|mark| start + mark.extent.whole.end)
            .filter(|&end| end <= byte)
            .max()
            .unwrap_or(*start)
    }

    /// Catches up with the text, in which `removed` has become `length` bytes.
    fn reparse(&mut self, removed: Range<usize>, length: usize) {
        let shifted = |byte: usize| byte + length - removed.len();
        // The neighbours too: the edit may have made or unmade the keyword that starts a section.
        let near = self.sections.index_at(removed.start).saturating_sub(1);
        let first = self.sections.first_open(near);
        let (&start, _) = self.sections.at(first);
        let mut end = (self.sections.index_at(removed.end) + 2).min(self.sections.len());
        let source = loop {
            let end_byte = self
                .sections
                .start_of(end)
                .map_or(self.text.rope().len_bytes(), shifted);
            let source = self.text.rope().byte_slice(start..end_byte).to_string();
            if end == self.sections.len() || sections::is_self_contained(&source) {
                break source;
            }
            end = self.sections.len();
        };
        // Backwards, so that rows that read the same take their ids up again in the same order.
        for (section_start, section) in
            measured(0.1, (first..end).rev()).map(|index| self.sections.at(index))
        {
            for mark in section.marks.iter().rev() {
                let old = section_start + mark.extent.whole.start;
                // What has only its first word replaced, as `text` by `line`, is still the same
                // thing.
                let is_reworded = old == removed.start && length > 0 && !removed.is_empty();
                let is_kept = old < removed.start
                    || is_reworded && removed.end < section_start + mark.extent.whole.end;
                let new = if is_kept {
                    Some(old)
                } else {
                    (old >= removed.end).then(|| shifted(old))
                };
                self.identities.release(mark, new);
            }
        }
        let parsed = sections::parse(&source, start, &mut self.identities);
        self.sections.splice(first..end, parsed, shifted);
        self.identities.retire_unclaimed();
    }
}

impl Content for Script {
    const IS_SOURCE: bool = true;

    fn outline(&self) -> Outline {
        self.sections.outline()
    }

    fn extents(&self) -> Extents {
        let marks = self
            .sections
            .iter()
            .flat_map(|(start, section)| section.marks.iter().map(move |mark| (start, mark)));
        marks
            .map(|(start, mark)| {
                (
                    mark.id,
                    start + mark.extent.whole.start..start + mark.extent.whole.end,
                )
            })
            .collect()
    }

    fn text(&self) -> Option<&Text> {
        Some(&self.text)
    }
}

impl Model for Script {
    type Edit = Vec<Splice>;

    /// Never refuses: broken source opens, so that it can be mended.
    fn parse(source: Source) -> Result<Self, Problem> {
        let mut identities = Identities::default();
        let parsed = sections::parse(source.without_bom(), 0, &mut identities);
        let mut sections = SectionList::default();
        sections.splice(0..0, parsed, |start| start);
        Ok(Self {
            text: Text::new(&source),
            sections,
            identities,
            indent_step: OnceLock::new(),
        })
    }

    fn apply(&mut self, splices: Self::Edit) -> Self::Edit {
        self.indent_step.take();
        let mut inverses = Vec::new();
        for splice in measured(0.6, splices) {
            let removed = splice.bytes.clone();
            let length = splice.text.len();
            inverses.extend(self.text.apply(vec![splice]));
            self.reparse(removed, length);
        }
        inverses.reverse();
        inverses
    }

    fn text_edit(splices: Vec<Splice>) -> Option<Self::Edit> {
        Some(splices)
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.text.write())
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        let mut problems = compiler::problems(&self.text);
        if self.text.has_bom() {
            let bom = Problem::warning(BOM_CODE, self.text.place(0..0), tr!("dialogue-bom"));
            problems.push(bom.with_fix(tr!("dialogue-bom-fix")));
        }
        for (start, section) in self.sections.iter() {
            let nodes = section.marks.iter().filter(|mark| mark.kind == Kind::Node);
            for bytes in nodes.filter_map(|mark| mark.extent.shifted(*start).target) {
                let word = self.text.rope().byte_slice(bytes.clone()).to_string();
                if word == "return" || word == "break" {
                    let message = tr!("dialogue-lost-ending", word = word);
                    problems.push(Problem::note(
                        "mortar-discarded",
                        self.text.place(bytes),
                        message,
                    ));
                }
            }
        }
        problems
    }
}

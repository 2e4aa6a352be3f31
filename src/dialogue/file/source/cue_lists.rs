//! Gives the cues of a text that has been printed afresh the commas and the line breaks that their
//! author wrote.

use std::collections::HashMap;
use std::ops::Range;

use super::Script;
use super::rearranging::reindented;
use crate::dialogue::file::printer::Printed;
use crate::dialogue::model::outline::{Cue, Element, Item, ItemKind};
use crate::document::Model;
use crate::document::text::Splice;

/// All that follows the string of a text that has cues.
struct CueList {
    /// What the cues do, which is the same wherever they are placed.
    deeds: String,
    bytes: Range<usize>,
    /// The bytes of each position.
    numbers: Vec<Range<usize>>,
    /// That of the text's own line.
    indent: String,
    is_as_printed: bool,
}

fn deeds(cues: &[Cue]) -> String {
    let unplaced = cues.iter().map(|cue| Cue {
        index: cue.index.map(|_| 0.0),
        ..cue.clone()
    });
    format!("{:?}", Vec::from_iter(unplaced))
}

impl Script {
    /// In the order of the file.
    fn cue_lists(&self) -> Vec<CueList> {
        let mut lists = Vec::new();
        for (start, section) in self.sections.iter() {
            let marks = section.marks.iter().map(|mark| (mark.id, &mark.extent));
            let extents = HashMap::<_, _>::from_iter(marks);
            for found in section.nodes.iter().flat_map(|node| node.elements()) {
                if let Element::Item(Item {
                    id,
                    kind: ItemKind::Speech(speech),
                }) = found.element
                    && !speech.cues.is_empty()
                    && let Some(extent) = extents.get(id).map(|extent| extent.shifted(*start))
                {
                    let bytes = extent.value.end..extent.whole.end;
                    let indent = self.indent_at(extent.whole.start);
                    let written = reindented(&self.slice(bytes.clone()), &indent, "", "\n");
                    let printed = Printed::element(found.element).text;
                    lists.push(CueList {
                        deeds: deeds(&speech.cues),
                        bytes,
                        numbers: extent.cues,
                        indent,
                        is_as_printed: printed
                            .replace('\t', self.indent_step())
                            .ends_with(&written),
                    });
                }
            }
        }
        lists
    }

    /// Where cues stand as they are printed, writes them as the first of `models` does that has the
    /// same cues.
    pub(crate) fn spell_cues_like(&mut self, models: &[&Self]) {
        let mut printed = self.cue_lists();
        printed.retain(|list| list.is_as_printed);
        if printed.is_empty() {
            return;
        }
        let mut spellings = HashMap::new();
        for &model in models {
            let mut lists = model.cue_lists();
            // A model that has these cues as they are printed gives no reason to change them.
            lists.sort_by_key(|list| !list.is_as_printed);
            for list in lists {
                spellings.entry(list.deeds.clone()).or_insert((model, list));
            }
        }
        let splices = printed.iter().rev().filter_map(|list| {
            let (model, wanted) = spellings.get(&list.deeds)?;
            let mut source = model.slice(wanted.bytes.clone());
            let first = wanted.bytes.start;
            for (old, new) in wanted.numbers.iter().zip(&list.numbers).rev() {
                source.replace_range(old.start - first..old.end - first, &self.slice(new.clone()));
            }
            let source = reindented(&source, &wanted.indent, &list.indent, self.text.newline());
            (!wanted.is_as_printed).then(|| Splice::new(list.bytes.clone(), source))
        });
        let splices = splices.collect();
        self.apply(splices);
    }
}

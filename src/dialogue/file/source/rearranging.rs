//! Moves rows as the text that their author wrote, with the comments that are about them.
//!
//! All that leaves is removed before anything arrives, so that a row takes up its id again.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use mortar_compiler::tokenize;

use super::comments::line_comment;
use super::{Extent, Script};
use crate::dialogue::file::editable::{Editable, Rearrangement};
use crate::dialogue::file::printer::Printed;
use crate::dialogue::model::outline::{Choice, Element, Item, ItemKind, Node, Outline};
use crate::document::text::Splice;
use crate::document::{Model, ObjectId};

/// An item or an option as it is written.
#[derive(Clone, Debug, Default)]
pub struct Spelling {
    /// It begins with the comments above it. Its lines are indented as if it stood at the margin.
    source: String,
    /// A `;` and a comment that follow it on its last line.
    semicolon: bool,
    beside: String,
}

pub(crate) type Spellings = HashMap<ObjectId, Spelling>;

/// The items of a block, or the options of a list.
struct List<'a> {
    holder: ObjectId,
    /// 1 for the `else` of an `if`.
    block: usize,
    entries: Vec<Element<'a>>,
}

fn items(items: &[Item]) -> Vec<Element<'_>> {
    items.iter().map(Element::Item).collect()
}

fn options(options: &[Choice]) -> Vec<Element<'_>> {
    options.iter().map(Element::Choice).collect()
}

/// The node's own list, and those inside the elements that stay where they are.
fn lists<'a>(node: &'a Node, stays: &dyn Fn(ObjectId) -> bool) -> Vec<List<'a>> {
    let mut found = vec![List {
        holder: node.id,
        block: 0,
        entries: items(&node.items),
    }];
    let mut next = 0;
    while let Some(list) = found.get(next) {
        for entry in list.entries.clone() {
            let blocks = match entry {
                _ if !stays(entry.id()) => Vec::new(),
                Element::Choice(option) => vec![options(&option.nested)],
                Element::Item(item) => match &item.kind {
                    ItemKind::Choice(all) => vec![options(all)],
                    ItemKind::If {
                        then, otherwise, ..
                    } => vec![items(then), items(otherwise)],
                    _ => Vec::new(),
                },
            };
            found.extend(blocks.into_iter().zip(0..).map(|(entries, block)| List {
                holder: entry.id(),
                block,
                entries,
            }));
        }
        next += 1;
    }
    found
}

/// Gives the lines after the first the indent `to` in place of `from`. The lines of a string stay
/// as they are, since their indent may be a part of what it says.
pub(super) fn reindented(source: &str, from: &str, to: &str, newline: &str) -> String {
    let mut result = String::new();
    let mut end = 0;
    for token in tokenize(source) {
        let gap = &source[end..token.start];
        match gap.rsplit_once('\n') {
            Some((_, indent)) => {
                result += &newline.repeat(gap.matches('\n').count());
                result.extend([to, indent.strip_prefix(from).unwrap_or_default()]);
            }
            None => result += gap,
        }
        result += source[token.start..token.end].trim_end_matches('\r');
        end = token.end;
    }
    result
}

/// From the first comment above a thing to the end of the one beside it.
fn with_comments(extent: &Extent) -> Range<usize> {
    let all = extent.comments.iter();
    all.fold(extent.whole.clone(), |all, comment| {
        all.start.min(comment.start)..all.end.max(comment.end)
    })
}

/// Whatever is known of how the arriving rows are to be written.
struct Writer<'a> {
    spellings: Spellings,
    inherited: &'a HashMap<ObjectId, String>,
    step: &'a str,
}

impl Writer<'_> {
    fn spelling(&self, element: Element) -> Spelling {
        let mut spelling = match (self.spellings.get(&element.id()), element) {
            (Some(written), _) => written.clone(),
            (None, Element::Item(item)) if let Some(all) = item.options() => {
                let lines = self.lines(&options(all), true, false);
                let inner = reindented(&format!("[\n{}", lines.join("\n")), "", self.step, "\n");
                Spelling {
                    source: format!("choice: {inner}\n]"),
                    ..Spelling::default()
                }
            }
            (None, _) => Spelling {
                source: Printed::element(element).text.replace('\t', self.step),
                ..Spelling::default()
            },
        };
        if let Some(comment) = self.inherited.get(&element.id()) {
            let above: String = comment
                .lines()
                .map(|line| line_comment(line) + "\n")
                .collect();
            spelling.source.insert_str(0, &above);
        }
        spelling
    }

    /// Each entry with its separator and the comment beside it.
    fn lines(&self, entries: &[Element], has_commas: bool, ends_in_comma: bool) -> Vec<String> {
        let written = entries.iter().enumerate().map(|(index, &entry)| {
            let spelling = self.spelling(entry);
            let separator = match entry {
                Element::Item(_) if spelling.semicolon => ";",
                Element::Choice(_)
                    if has_commas && (ends_in_comma || index + 1 < entries.len()) =>
                {
                    ","
                }
                Element::Item(_) | Element::Choice(_) => "",
            };
            spelling.source + separator + &spelling.beside
        });
        written.collect()
    }
}

impl Script {
    /// Applies `splices`, and adds them to the edit that is being planned.
    pub(super) fn extend(&mut self, edit: &mut Vec<Splice>, splices: Vec<Splice>) {
        edit.extend(splices.iter().cloned());
        self.apply(splices);
    }

    fn extents_in(&self, node: ObjectId) -> HashMap<ObjectId, Extent> {
        let found = self.sections.declaring(node).into_iter();
        let marks = found.flat_map(|(start, section)| {
            let all = section.marks.iter();
            all.map(|mark| (mark.id, mark.extent.shifted(*start)))
        });
        marks.collect()
    }

    /// How each item and option of this node is written.
    pub(crate) fn spellings_in(&self, node: ObjectId) -> Spellings {
        let spelt = self.extents_in(node).into_iter().map(|(id, extent)| {
            let all = with_comments(&extent);
            let separator = self.separator_at(extent.whole.end);
            let source = self.slice(all.start..extent.whole.end);
            let beside = self.slice(extent.whole.end..all.end);
            let spelling = Spelling {
                source: reindented(&source, &self.indent_at(all.start), "", "\n"),
                semicolon: separator.contains(';'),
                beside: beside.trim_start_matches([',', ';']).to_owned(),
            };
            (id, spelling)
        });
        spelt.collect()
    }

    /// These rows of those nodes as statements, for the clipboard.
    pub(crate) fn source_of_rows(&self, nodes: &[ObjectId], rows: &[Item]) -> String {
        let all = nodes.iter().flat_map(|&node| self.spellings_in(node));
        let writer = Writer {
            spellings: all.collect(),
            inherited: &HashMap::new(),
            step: self.indent_step(),
        };
        writer.lines(&items(rows), true, false).join("\n")
    }

    /// `None` unless each node then says what it is meant to.
    pub(crate) fn rearranged(
        &self,
        outline: &Outline,
        plan: &Rearrangement,
        brought: Spellings,
    ) -> Option<Vec<Splice>> {
        let ids_in = |node: &Node| -> HashSet<ObjectId> {
            let all = node.elements().into_iter();
            all.map(|found| found.element.id()).collect()
        };
        let mut writer = Writer {
            spellings: brought,
            inherited: &plan.inherited_comments,
            step: self.indent_step(),
        };
        let mut revised = Vec::new();
        for new in &plan.nodes {
            let old = outline.node(new.id)?;
            writer.spellings.extend(self.spellings_in(new.id));
            let staying = &(&ids_in(old) & &ids_in(new)) - &plan.moved;
            revised.push((old, new, staying));
        }
        let mut trial = self.clone();
        let mut edit = Vec::new();
        for (old, _, staying) in &revised {
            trial.remove_leaving(&mut edit, old, staying)?;
        }
        for (old, new, staying) in &revised {
            let arrivals = trial.arrivals(new, staying, &writer)?;
            trial.extend(&mut edit, arrivals);
            let tidying = trial.tidying(old, new, staying)?;
            trial.extend(&mut edit, tidying);
            trial.is_sound(new).then_some(())?;
        }
        Some(edit)
    }

    fn remove_leaving(
        &mut self,
        edit: &mut Vec<Splice>,
        old: &Node,
        staying: &HashSet<ObjectId>,
    ) -> Option<()> {
        let extents = self.extents_in(old.id);
        let mut leaving = Vec::new();
        for list in lists(old, &|id| staying.contains(&id)) {
            let are_both_staying =
                |a: &Element, b: &Element| staying.contains(&a.id()) == staying.contains(&b.id());
            for run in list.entries.chunk_by(are_both_staying) {
                if !staying.contains(&run[0].id()) {
                    let first = with_comments(extents.get(&run[0].id())?);
                    let last = with_comments(extents.get(&run.last()?.id())?);
                    leaving.push(first.start..last.end);
                }
            }
        }
        leaving.sort_by_key(|bytes| Reverse(bytes.start));
        for bytes in leaving {
            let removal = Splice::new(self.row_removal(bytes), "");
            self.extend(edit, vec![removal]);
        }
        Some(())
    }

    /// The rows' lines, and a blank line that would be left doubled or at the edge of its block.
    fn row_removal(&self, rows: Range<usize>) -> Range<usize> {
        let bytes = self.deletion(rows);
        if bytes.start == 0 || !self.before(bytes.start).is_empty() {
            return bytes;
        }
        let above = self.before(bytes.start - 1);
        let below = self.after(bytes.end);
        if above.trim().is_empty() && below.trim_start().starts_with(['}', ']']) {
            bytes.start - above.len() - 1..bytes.end
        } else if below.trim().is_empty()
            && (above.trim().is_empty() || above.trim_end().ends_with(['{', '[']))
        {
            bytes.start..bytes.end + below.len()
        } else {
            bytes
        }
    }

    fn arrivals(
        &self,
        new: &Node,
        staying: &HashSet<ObjectId>,
        writer: &Writer,
    ) -> Option<Vec<Splice>> {
        let extents = self.extents_in(new.id);
        let stays = |entry: &Element| staying.contains(&entry.id());
        let mut splices = Vec::new();
        for list in lists(new, &|id| staying.contains(&id)) {
            if list.entries.iter().all(stays) {
                continue;
            }
            let holder = extents.get(&list.holder)?;
            let block = holder.blocks.get(list.block)?.clone();
            let kept = list.entries.iter().filter(|entry| stays(entry));
            let kept: Vec<&Extent> = kept
                .map(|entry| extents.get(&entry.id()))
                .collect::<Option<_>>()?;
            let has_comma = |extent: &Extent| self.separator_at(extent.whole.end).contains(',');
            let has_commas = matches!(list.entries[0], Element::Choice(_))
                && (kept.len() < 2 || kept.iter().any(|extent| has_comma(extent)));
            let indent = match kept
                .first()
                .filter(|first| self.starts_line(first.whole.start))
            {
                Some(first) => self.indent_at(first.whole.start),
                None => self.indent_at(holder.whole.start) + self.indent_step(),
            };
            let mut above: Option<&Extent> = None;
            let mut left = list.entries.len();
            for run in list.entries.chunk_by(|a, b| stays(a) == stays(b)) {
                left -= run.len();
                if stays(&run[0]) {
                    above = extents.get(&run.last()?.id());
                    continue;
                }
                let end = above.map_or(block.start, |above| {
                    let separator = self.separator_at(above.whole.end);
                    with_comments(above)
                        .end
                        .max(above.whole.end + separator.len())
                });
                let lines = writer.lines(run, has_commas, left > 0 || above.is_some_and(has_comma));
                let following = if left > 0 {
                    indent.clone()
                } else {
                    self.indent_at(holder.whole.start)
                };
                let is_empty = kept.is_empty() && self.slice(block.clone()).trim().is_empty();
                let is_flat = !self.slice(block.clone()).contains('\n') && !is_empty;
                splices.push(self.insertion(end, &lines, is_flat, &indent, &following));
                if let Some(above) = above.filter(|above| has_commas && !has_comma(above)) {
                    splices.push(Splice::new(above.whole.end..above.whole.end, ","));
                }
            }
        }
        // The sort is stable, so a comma is inserted after the rows that it is to precede.
        splices.sort_by_key(|splice| Reverse(splice.bytes.start));
        Some(splices)
    }

    /// Writes `lines` after the byte `end`. `following` is the indent for whatever else is on that
    /// line, should it have to go below them.
    fn insertion(
        &self,
        end: usize,
        lines: &[String],
        is_flat: bool,
        indent: &str,
        following: &str,
    ) -> Splice {
        let fits_a_line = |line: &String| !line.contains('\n') && !line.contains("//");
        if is_flat && lines.iter().all(fits_a_line) {
            let is_crowded = !self.after(end).starts_with([' ', '}', ']']);
            let gap = if is_crowded { " " } else { "" };
            return Splice::new(end..end, format!(" {}{gap}", lines.join(" ")));
        }
        let newline = self.text.newline();
        let text: String = lines
            .iter()
            .map(|line| format!("{newline}{indent}{}", reindented(line, "", indent, newline)))
            .collect();
        match self.trailing_comment(end) {
            Some(comment) => Splice::new(comment.end..comment.end, text),
            None => {
                let rest = self.after(end);
                let spaces = rest.len() - rest.trim_start_matches(' ').len();
                Splice::new(end..end + spaces, text + newline + following)
            }
        }
    }

    /// Makes each way out lead where it should, and removes an `else` that has been emptied.
    fn tidying(&self, old: &Node, new: &Node, staying: &HashSet<ObjectId>) -> Option<Vec<Splice>> {
        let was: HashMap<ObjectId, _> = old.exits().into_iter().collect();
        let mut edits = Vec::new();
        for (exit, target) in new.exits() {
            if (exit == new.id || staying.contains(&exit)) && was.get(&exit) != Some(&target) {
                edits.push(self.set_target(new.id, exit, target)?);
            }
        }
        let extents = self.extents_in(new.id);
        for list in lists(old, &|id| staying.contains(&id)) {
            if list.block == 1
                && !list.entries.is_empty()
                && let Some(extent) = extents.get(&list.holder)
                && let [then, otherwise] = &extent.blocks[..]
                && self.slice(otherwise.clone()).trim().is_empty()
            {
                edits.push(vec![Splice::new(then.end + 1..extent.whole.end, "")]);
            }
        }
        Some(Self::join(edits))
    }
}

//! Graph edits as splices that leave every other byte alone and write new source in the style of
//! its neighbours.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;
use std::ops::Range;

use super::respell::{Layout, comments, respell, says};
use super::{Extent, Kind, Mark, Script};
use crate::dialogue::file::editable::{Editable, Slot};
use crate::dialogue::file::printer::Printed;
use crate::dialogue::model::outline::{Definition, Node, Target};
use crate::dialogue::model::strings::{self, quoted};
use crate::dialogue::model::wording::Wording;
use crate::document::ObjectId;
use crate::document::operation::{measured, stop_if_cancelled};
use crate::document::text::Splice;

const SPACES: [char; 2] = [' ', '\t'];

impl Script {
    pub(super) fn slice(&self, bytes: Range<usize>) -> String {
        self.text.rope().byte_slice(bytes).to_string()
    }

    /// The part of its line that comes before `byte`.
    pub(super) fn before(&self, byte: usize) -> String {
        let rope = self.text.rope();
        self.slice(rope.line_to_byte(rope.byte_to_line(byte))..byte)
    }

    /// The rest of the line from `byte`, line ending included.
    pub(super) fn after(&self, byte: usize) -> String {
        let rope = self.text.rope();
        self.slice(byte..rope.line_to_byte(rope.byte_to_line(byte) + 1))
    }

    pub(super) fn indent_at(&self, byte: usize) -> String {
        self.before(byte)
            .chars()
            .take_while(|character| SPACES.contains(character))
            .collect()
    }

    pub(super) fn starts_line(&self, byte: usize) -> bool {
        self.before(byte).trim().is_empty()
    }

    /// One level of indentation in this file.
    pub(super) fn indent_step(&self) -> &str {
        self.indent_step.get_or_init(|| {
            let lines = self.text.rope().lines().take(2000).map(String::from);
            let statements =
                lines.filter(|line| line.trim_start().starts_with(char::is_alphabetic));
            let indents = statements
                .map(|line| line[..line.len() - line.trim_start_matches(SPACES).len()].to_owned());
            indents
                .filter(|indent| !indent.is_empty())
                .min_by_key(String::len)
                .unwrap_or_else(|| "    ".to_owned())
        })
    }

    /// The separator that directly follows `byte`, or nothing.
    pub(super) fn separator_at(&self, byte: usize) -> String {
        self.after(byte)
            .chars()
            .take_while(|character| [',', ';'].contains(character))
            .collect()
    }

    /// If only separators and a `//` comment follow `byte` on its line: the comment and the spaces
    /// before it.
    pub(super) fn trailing_comment(&self, byte: usize) -> Option<Range<usize>> {
        let rest = self.after(byte);
        let separator = self.separator_at(byte).len();
        let comment = rest[separator..].trim_end_matches(['\r', '\n']);
        let is_comment = comment.trim().is_empty() || comment.trim_start().starts_with("//");
        is_comment.then(|| byte + separator..byte + separator + comment.len())
    }

    /// The start of the `//` lines directly above the statement at `byte`, which begins its line.
    fn leading_comments(&self, mut byte: usize, floor: usize) -> usize {
        while let Some(above) = (byte - self.before(byte).len()).checked_sub(1) {
            let line = self.before(above);
            let start = above - line.trim_start().len();
            // A line that ends a block comment or a string may only look like a comment.
            if !line.trim_start().starts_with("//") || line.contains("*/") || start < floor {
                break;
            }
            byte = start;
        }
        byte
    }

    /// `between` separates the two if the sibling has no separator after it to copy.
    fn insert_after(&self, sibling: Range<usize>, new: &str, between: &str) -> Vec<Splice> {
        let separator = self.separator_at(sibling.end);
        let (at, gap) = match self
            .trailing_comment(sibling.end)
            .filter(|_| self.starts_line(sibling.start))
        {
            Some(comment) => (
                comment.end,
                self.text.newline().to_owned() + &self.indent_at(sibling.start),
            ),
            None => (sibling.end + separator.len(), " ".to_owned()),
        };
        let mut splices = vec![Splice::new(at..at, format!("{gap}{new}{separator}"))];
        if separator.is_empty() && !between.is_empty() {
            splices.push(Splice::new(sibling.end..sibling.end, between));
        }
        splices
    }

    /// Adds a statement, given as lines, at the end of a node.
    fn append(&self, node: ObjectId, lines: &[String]) -> Option<Vec<Splice>> {
        let extent = self.extent(node, node)?;
        let body = extent.body?;
        let inner = self.slice(body.clone());
        let newline = self.text.newline();
        let margin = self.indent_at(extent.whole.start);
        let end = body.start + inner.trim_end().len();
        if !inner.contains('\n') && end > body.start {
            let words: Vec<&str> = lines.iter().map(|line| line.trim_start()).collect();
            return Some(vec![Splice::new(end..end, format!(" {}", words.join(" ")))]);
        }
        let first = body.end - inner.trim_start().len();
        let has_own_line = end > body.start && self.starts_line(first);
        let indent = if has_own_line {
            self.indent_at(first)
        } else {
            margin.clone() + self.indent_step()
        };
        let mut text: String = lines
            .iter()
            .flat_map(|line| [newline, &indent, line])
            .collect();
        if !inner.contains('\n') {
            text.extend([newline, &margin]);
            return Some(vec![Splice::new(body, text)]);
        }
        let at = self
            .trailing_comment(end)
            .map_or(end, |comment| comment.end);
        Some(vec![Splice::new(at..at, text)])
    }

    /// The range to delete for these bytes: their whole line, if nothing else is on it.
    pub(super) fn deletion(&self, bytes: Range<usize>) -> Range<usize> {
        let end = bytes.end + self.separator_at(bytes.end).len();
        let before = self.before(bytes.start);
        let after = self.after(end);
        match (before.trim().is_empty(), after.trim().is_empty()) {
            (true, true) => bytes.start - before.len()..end + after.len(),
            (false, true) => {
                bytes.start - (before.len() - before.trim_end_matches(SPACES).len())..end
            }
            (_, false) => bytes.start..end + after.len() - after.trim_start_matches(SPACES).len(),
        }
    }

    fn set_string(&self, bytes: Range<usize>, wording: &Wording) -> Splice {
        Splice::new(bytes.clone(), strings::write(wording, &self.slice(bytes)))
    }
}

impl Script {
    /// These declarations, the definitions first, each with the comments above and beside it. A node
    /// in `names` gets the name given there, and a jump to a name in `targets` leads to the one
    /// given there.
    pub(crate) fn source_of(
        &self,
        ids: &HashSet<ObjectId>,
        names: &HashMap<ObjectId, String>,
        targets: &HashMap<String, String>,
    ) -> String {
        let mut pieces = Vec::new();
        for (start, section) in measured(0.2, self.sections.iter()) {
            let is_wanted = |mark: &&Mark| {
                matches!(mark.kind, Kind::Node | Kind::Definition) && ids.contains(&mark.id)
            };
            for mark in section.marks.iter().filter(is_wanted) {
                let Extent { whole, value, .. } = mark.extent.shifted(*start);
                let node = section
                    .nodes
                    .iter()
                    .find(|node| node.id == mark.id)
                    .filter(|_| !targets.is_empty());
                let jumps =
                    node.into_iter()
                        .flat_map(|node| node.exits())
                        .filter_map(|(exit, target)| {
                            let new = targets.get(target.node()?)?.as_str();
                            let exit = section.marks.iter().find(|other| other.id == exit)?;
                            Some((exit.extent.shifted(*start).target?, new))
                        });
                let mut changes = Vec::from_iter(
                    jumps.chain(names.get(&mark.id).map(|name| (value, name.as_str()))),
                );
                changes.sort_by_key(|(bytes, _)| Reverse(bytes.start));
                let commented = self.with_own_comments(whole);
                let first = commented.start;
                let mut piece = self.slice(commented);
                for (bytes, new) in changes {
                    piece.replace_range(bytes.start - first..bytes.end - first, new);
                }
                pieces.push((mark.kind == Kind::Node, piece));
            }
        }
        pieces.sort_by_key(|(is_node, _)| *is_node);
        Vec::from_iter(pieces.into_iter().map(|(_, piece)| piece)).join("\n\n")
    }

    /// What goes with the declaration in these bytes: its lines, and one of the blank lines around
    /// it.
    fn removal(&self, declaration: Range<usize>) -> Range<usize> {
        let mut bytes = self.deletion(declaration);
        let has_blank_above = bytes.start > 0
            && self.before(bytes.start).is_empty()
            && self.starts_line(bytes.start - 1);
        let below = self.after(bytes.end);
        if has_blank_above && below.trim().is_empty() {
            bytes.start -= self.before(bytes.start - 1).len() + 1;
        } else if bytes.start == 0 && below.trim().is_empty() {
            bytes.end += below.len();
        }
        bytes
    }

    /// A declaration with the comments that go when it does. One above a run of definitions is
    /// taken for the heading of them all, and stays.
    fn leaving_with(&self, kind: Kind, whole: Range<usize>) -> Range<usize> {
        let commented = self.with_own_comments(whole.clone());
        let below = self.after(commented.end + self.after(commented.end).len());
        if kind == Kind::Definition && below.trim_start().starts_with(char::is_alphabetic) {
            whole.start..commented.end
        } else {
            commented
        }
    }

    fn respelled(&self, id: ObjectId, old: &Printed, new: &Printed) -> Option<Vec<Splice>> {
        let bytes = self.bytes_of(id, id)?;
        let layout = Layout {
            newline: self.text.newline(),
            margin: self.indent_at(bytes.start),
            step: self.indent_step().to_owned(),
        };
        let source = self.slice(bytes.clone());
        let (start, section) = self.sections.at(self.sections.index_at(bytes.start));
        let owner_at = |byte: usize| {
            let innermost = section
                .marks
                .iter()
                .find(|mark| mark.extent.whole.contains(&(bytes.start + byte - start)));
            innermost.map_or(id, |mark| mark.id)
        };
        let splices = respell(&source, &owner_at, old, new, &layout)
            .filter(|_| says(&source, old))?
            .into_iter();
        Some(
            splices
                .map(|splice| {
                    Splice::new(
                        bytes.start + splice.bytes.start..bytes.start + splice.bytes.end,
                        splice.text,
                    )
                })
                .collect(),
        )
    }

    /// Whether the source of the node with this id is sound, and says what `node` says.
    pub(crate) fn is_sound(&self, node: &Node) -> bool {
        self.bytes_of(node.id, node.id)
            .is_some_and(|bytes| says(&self.slice(bytes), &Printed::node(node)))
    }

    fn in_own_style(&self, printed: &Printed) -> Option<String> {
        let text = printed.text.replace('\t', self.indent_step());
        says(&text, printed).then_some(text)
    }
}

impl Editable for Script {
    fn append_source(&self, source: &str) -> Option<Self::Edit> {
        let end = self.text.rope().len_bytes();
        let newline = self.text.newline();
        let breaks = match end {
            0 => 0,
            _ if !self.before(end).is_empty() => 2,
            _ => usize::from(!self.starts_line(end - 1)),
        };
        let is_open = self.sections.ends_open();
        let text = newline.repeat(breaks)
            + &source
                .lines()
                .flat_map(|line| [line, newline])
                .collect::<String>();
        (!is_open).then(|| vec![Splice::new(end..end, text)])
    }

    fn add_nodes(&self, nodes: &[&Node]) -> Option<Self::Edit> {
        let sources: Option<Vec<String>> = measured(0.4, nodes)
            .map(|node| self.in_own_style(&Printed::node(node)))
            .collect();
        self.append_source(&sources?.join("\n\n"))
    }

    fn add_node_after(&self, above: ObjectId, new: &Node) -> Option<Self::Edit> {
        let end = self.bytes_of(above, above)?.end;
        let at = self
            .trailing_comment(end)
            .map_or(end, |comment| comment.end);
        let source = self.in_own_style(&Printed::node(new))?;
        let gap = if self.after(at).trim().is_empty() {
            ""
        } else {
            "\n"
        };
        let text = format!("\n\n{source}{gap}").replace('\n', self.text.newline());
        Some(vec![Splice::new(at..at, text)])
    }

    fn add_nodes_before(&self, nodes: &[&Node], next: ObjectId) -> Option<Self::Edit> {
        let at = self.with_own_comments(self.bytes_of(next, next)?).start;
        let sources =
            (nodes.iter()).map(|node| Some(self.in_own_style(&Printed::node(node))? + "\n\n"));
        let text = sources.collect::<Option<String>>()?;
        Some(vec![Splice::new(
            at..at,
            text.replace('\n', self.text.newline()),
        )])
    }

    /// Its comments are gathered at its top.
    fn replace_node(&self, new: &Node) -> Option<Self::Edit> {
        let bytes = self.bytes_of(new.id, new.id)?;
        let old = self.slice(bytes.clone());
        let printed = self.in_own_style(&Printed::node(new))?;
        let newline = self.text.newline();
        let (head, body) = printed.split_once('\n')?;
        let kept = comments(&old).into_iter();
        let kept =
            String::from_iter(kept.flat_map(|comment| [self.indent_step(), comment, newline]));
        let text = [head, newline, &kept, &body.replace('\n', newline)].concat();
        // The node keeps its id only while its first byte stays.
        Some(vec![Splice::new(bytes.start + 1..bytes.end, &text[1..])])
    }

    fn revise_node(&self, old: &Node, new: &Node) -> Option<Self::Edit> {
        self.respelled(old.id, &Printed::node(old), &Printed::node(new))
    }

    /// Adds it after the last definition of its kind, or else above the first node.
    fn add_definition(&self, new: &Definition) -> Option<Self::Edit> {
        let outline = self.outline();
        let newline = self.text.newline();
        let source = self.in_own_style(&Printed::definition(new))?;
        let sibling = outline
            .definitions
            .iter()
            .rfind(|definition| discriminant(&definition.kind) == discriminant(&new.kind));
        let text = source.replace('\n', newline);
        match (sibling, outline.nodes.first()) {
            (Some(sibling), _) => {
                let gap = if source.contains('\n') { newline } else { "" };
                Some(self.insert_after(
                    self.bytes_of(sibling.id, sibling.id)?,
                    &format!("{gap}{text}"),
                    "",
                ))
            }
            (None, Some(node)) => {
                let at = self
                    .with_own_comments(self.bytes_of(node.id, node.id)?)
                    .start;
                Some(vec![Splice::new(at..at, text + newline + newline)])
            }
            (None, None) => self.append_source(&source),
        }
    }

    fn revise_definition(&self, old: &Definition, new: &Definition) -> Option<Self::Edit> {
        self.respelled(old.id, &Printed::definition(old), &Printed::definition(new))
    }

    fn remove_declarations(&self, ids: &HashSet<ObjectId>) -> Option<Self::Edit> {
        let marks = self
            .sections
            .iter()
            .flat_map(|(start, section)| section.marks.iter().map(move |mark| (start, mark)));
        let named = marks.filter(|(_, mark)| {
            matches!(mark.kind, Kind::Node | Kind::Definition) && ids.contains(&mark.id)
        });
        // One after another, since neighbours may both lay claim to the blank line between them.
        // Only the text is needed.
        let mut trial = Self {
            text: self.text.clone(),
            sections: Default::default(),
            identities: Default::default(),
            indent_step: Default::default(),
        };
        let mut splices = Vec::<Splice>::new();
        let mut removed = 0;
        for (start, mark) in named {
            stop_if_cancelled();
            let whole = self.leaving_with(mark.kind, mark.extent.shifted(*start).whole);
            let bytes = trial.removal(whole.start.checked_sub(removed)?..whole.end - removed);
            trial.text.apply(vec![Splice::new(bytes.clone(), "")]);
            removed += bytes.len();
            // A run of neighbours is one splice, and so is parsed again only once.
            match splices
                .last_mut()
                .filter(|last| (bytes.start..=bytes.end).contains(&last.bytes.start))
            {
                Some(last) => last.bytes = bytes.start..bytes.end + last.bytes.len(),
                None => splices.push(Splice::new(bytes, "")),
            }
        }
        Some(splices).filter(|splices| !splices.is_empty() || ids.is_empty())
    }

    fn set_name(&self, node: ObjectId, name: &str) -> Option<Self::Edit> {
        Some(vec![Splice::new(self.extent(node, node)?.value, name)])
    }

    fn set_target(&self, node: ObjectId, exit: ObjectId, target: &Target) -> Option<Self::Edit> {
        let extent = self.extent(node, exit)?;
        let splice = match (extent.target, target.node()) {
            (Some(old), None) if exit == node => Splice::new(extent.body?.end + 1..old.end, ""),
            (Some(old), _) => Splice::new(old, target.word()),
            (None, name) => {
                let at = extent.body?.end + 1;
                let is_crowded = self
                    .after(at)
                    .starts_with(|next: char| next.is_alphanumeric());
                Splice::new(
                    at..at,
                    format!(" -> {}{}", name?, if is_crowded { " " } else { "" }),
                )
            }
        };
        Some(vec![splice])
    }

    fn add_text(&self, node: ObjectId, slot: Slot, text: &str) -> Option<Self::Edit> {
        let statement = format!("text: {}", quoted(text));
        match slot {
            Slot::After(item) => {
                Some(self.insert_after(self.bytes_of(node, item)?, &statement, ""))
            }
            Slot::Before(item) => {
                let start = self.bytes_of(node, item)?.start;
                if !self.starts_line(start) {
                    return Some(vec![Splice::new(start..start, statement + " ")]);
                }
                let at = self.leading_comments(start, self.previous_end(start));
                Some(vec![Splice::new(
                    at..at,
                    statement + self.text.newline() + &self.indent_at(start),
                )])
            }
            Slot::Last => self.append(node, &[statement]),
        }
    }

    fn add_choice(&self, node: ObjectId, text: &str) -> Option<Self::Edit> {
        let option = format!("{}{} -> return", self.indent_step(), quoted(text));
        self.append(node, &["choice: [".to_owned(), option, "]".to_owned()])
    }

    fn add_option(&self, node: ObjectId, after: ObjectId, text: &str) -> Option<Self::Edit> {
        Some(self.insert_after(
            self.bytes_of(node, after)?,
            &format!("{} -> return", quoted(text)),
            ",",
        ))
    }

    fn nest(&self, node: ObjectId, option: ObjectId, text: &str) -> Option<Self::Edit> {
        let extent = self.extent(node, option)?;
        let old = extent.target?;
        let inner = format!("{} -> {}", quoted(text), self.slice(old.clone()));
        let break_line = self.text.newline().to_owned() + &self.indent_at(extent.whole.start);
        let list = match self.starts_line(extent.whole.start) {
            true => format!("[{break_line}{}{inner}{break_line}]", self.indent_step()),
            false => format!("[ {inner} ]"),
        };
        Some(vec![Splice::new(old, list)])
    }

    fn set_speech(
        &self,
        node: ObjectId,
        item: ObjectId,
        old: &Wording,
        new: &Wording,
    ) -> Option<Self::Edit> {
        let extent = self.extent(node, item)?;
        let moved = old.cue_mover(new);
        let cues = extent.cues.into_iter().rev().filter_map(|bytes| {
            let index: f64 = self.slice(bytes.clone()).parse().ok()?;
            (moved(index) != index).then(|| Splice::new(bytes, moved(index).to_string()))
        });
        Some(cues.chain([self.set_string(extent.value, new)]).collect())
    }

    fn set_option_text(&self, node: ObjectId, option: ObjectId, text: &str) -> Option<Self::Edit> {
        let bytes = self.extent(node, option)?.value;
        let Splice { text: literal, .. } = self.set_string(bytes.clone(), &Wording::plain(text));
        // An option starts at its opening quote, and keeps its id only while that byte stays.
        let kept = usize::from(self.slice(bytes.clone()).chars().next() == literal.chars().next());
        Some(vec![Splice::new(
            bytes.start + kept..bytes.end,
            &literal[kept..],
        )])
    }

    fn remove(&self, node: ObjectId, element: ObjectId) -> Option<Self::Edit> {
        Some(vec![Splice::new(
            self.deletion(self.bytes_of(node, element)?),
            "",
        )])
    }

    /// Each of the two takes along the comments above it and beside it.
    fn swap(&self, node: ObjectId, first: ObjectId, second: ObjectId) -> Option<Self::Edit> {
        let mut upper = self.bytes_of(node, first)?;
        let mut lower = self.bytes_of(node, second)?;
        let comments = self
            .trailing_comment(upper.end)
            .zip(self.trailing_comment(lower.end));
        if self.starts_line(upper.start) && self.starts_line(lower.start) {
            upper.start = self.leading_comments(upper.start, self.previous_end(upper.start));
            lower.start = self.leading_comments(lower.start, upper.end);
        }
        let (upper_comment, lower_comment) =
            comments.unwrap_or((upper.end..upper.end, lower.end..lower.end));
        let mut gap = self.slice(upper_comment.end..lower.start);
        if gap.is_empty() {
            gap.push(' ');
        }
        let ends_in_a_word = self
            .after(lower_comment.end)
            .starts_with(|next: char| next.is_alphanumeric());
        let swapped = [
            self.slice(lower.clone()),
            self.slice(upper.end..upper_comment.start),
            self.slice(lower_comment.clone()),
            gap,
            self.slice(upper.clone()),
            self.slice(lower.end..lower_comment.start),
            self.slice(upper_comment),
            if ends_in_a_word { " " } else { "" }.to_owned(),
        ];
        Some(vec![Splice::new(
            upper.start..lower_comment.end,
            swapped.concat(),
        )])
    }

    fn chain(edit: &mut Self::Edit, then: Self::Edit) {
        edit.extend(then);
    }

    fn join(edits: Vec<Self::Edit>) -> Self::Edit {
        // Last in the file first, so that each leaves the places of the rest as they were planned.
        let mut splices: Vec<Splice> = edits.into_iter().rev().flatten().collect();
        splices.sort_by_key(|splice| Reverse(splice.bytes.start));
        splices
    }
}

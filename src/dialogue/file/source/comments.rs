//! Which node, item or option each comment is about, and changing what it says.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use mortar_compiler::{Token, TokenInfo, tokenize};

use super::sections::Section;
use super::{Kind, Script};
use crate::document::ObjectId;
use crate::document::text::Splice;

/// A comment is about what ends before it on its line, or else about what comes next, or else
/// about whatever it stands in. `tokens` are those that mean something.
pub(super) fn attach(
    section: &mut Section,
    source: &str,
    comments: Vec<Range<usize>>,
    tokens: &[TokenInfo],
) {
    if comments.is_empty() || section.nodes.is_empty() {
        return;
    }
    let marks = &mut section.marks;
    let by = |edge: fn(&Range<usize>) -> usize| -> HashMap<usize, usize> {
        let edges = marks.iter().map(|mark| edge(&mark.extent.whole));
        edges.zip(0..).collect()
    };
    let starting = by(|whole| whole.start);
    let ending = by(|whole| whole.end);
    for comment in comments {
        let next = tokens.partition_point(|token| token.start < comment.start);
        let beside = tokens[..next]
            .last()
            .filter(|token| !source[token.end..comment.start].contains('\n'))
            .and_then(|token| ending.get(&token.end));
        // A blank line sets a heading of the file apart from the node below it.
        let below = || {
            let token = tokens.get(next)?;
            let index = starting.get(&token.start)?;
            let between = source[comment.end..token.start].split('\n');
            let mut whole_lines = between.skip(1).collect::<Vec<_>>();
            whole_lines.pop();
            let is_apart = whole_lines.iter().any(|line| line.trim().is_empty());
            (marks[*index].kind != Kind::Node || !is_apart).then_some(index)
        };
        let around = || {
            let first = marks.partition_point(|mark| mark.extent.whole.end <= comment.start);
            (first..marks.len()).find(|&index| marks[index].extent.whole.start <= comment.start)
        };
        if let Some(owner) = beside.or_else(below).copied().or_else(around) {
            marks[owner].extent.comments.push(comment);
        }
    }
    // Marks are made as things end, so those of a node come just before its own.
    let mut nodes = section.nodes.iter_mut();
    for declaration in marks.split_inclusive(|mark| mark.kind == Kind::Node) {
        let Some(node) = nodes.next() else { break };
        let commented = declaration
            .iter()
            .filter(|mark| mark.kind != Kind::Definition && !mark.extent.comments.is_empty());
        let words = commented.map(|mark| {
            let all = mark.extent.comments.iter();
            let lines: Vec<String> = all.map(|bytes| words_of(&source[bytes.clone()])).collect();
            (mark.id, lines.join("\n"))
        });
        Arc::make_mut(node).comments = words.collect();
    }
}

pub(super) fn is_comment(token: &Token) -> bool {
    matches!(
        token,
        Token::SingleLineComment(_) | Token::MultiLineComment(_)
    )
}

/// What a comment says, without its marks.
fn words_of(comment: &str) -> String {
    if let Some(inner) = comment.strip_prefix("/*") {
        let lines = inner.trim_end_matches('/').trim_matches('*').trim().lines();
        let lines: Vec<&str> = lines
            .map(|line| line.trim().trim_start_matches("* "))
            .collect();
        return lines.join("\n");
    }
    let words = comment.trim_start_matches('/');
    words.strip_prefix(' ').unwrap_or(words).to_owned()
}

pub(super) fn line_comment(words: &str) -> String {
    if words.is_empty() {
        "//".to_owned()
    } else {
        format!("// {words}")
    }
}

impl Script {
    /// The bytes of a node or a definition, with the comments directly above it and beside it.
    pub(super) fn with_own_comments(&self, whole: Range<usize>) -> Range<usize> {
        // A block comment above a declaration is in the section before that.
        let index = self.sections.index_at(whole.start);
        let near = (index.saturating_sub(1)..=index).map(|index| self.sections.at(index));
        let ends = near.flat_map(|(start, section)| {
            let marks = section.marks.iter();
            marks.map(move |mark| start + mark.extent.whole.end)
        });
        let floor = ends.filter(|&end| end <= whole.start).max();
        let floor = floor.unwrap_or(*self.sections.at(index.saturating_sub(1)).0);
        let above = self.slice(floor..whole.start);
        let mut start = whole.start;
        for token in tokenize(&above).iter().rev() {
            let is_apart = above[token.end..start - floor].matches('\n').count() > 1;
            if is_apart || !is_comment(&token.token) || !self.starts_line(floor + token.start) {
                break;
            }
            start = floor + token.start;
        }
        let rest = self.after(whole.end);
        let tokens = tokenize(&rest);
        let end = match tokens.last() {
            Some(last) if tokens.iter().all(|info| is_comment(&info.token)) => {
                whole.end + rest[..last.end].trim_end().len()
            }
            _ => whole.end,
        };
        start..end
    }

    /// Changed lines are rewritten where they stand. If their number changes, all of the comment
    /// goes above what it is about.
    pub(crate) fn set_comment(
        &self,
        node: ObjectId,
        element: ObjectId,
        text: &str,
    ) -> Option<Vec<Splice>> {
        let extent = self.extent(node, element)?;
        let text = text.replace('\r', "");
        let lines: Vec<&str> = text.split('\n').filter(|_| !text.is_empty()).collect();
        let old = &extent.comments;
        let is_line = |bytes: &Range<usize>| self.slice(bytes.clone()).starts_with("//");
        if old.len() == lines.len() && old.iter().all(is_line) {
            let changed = old.iter().zip(lines).rev();
            let splices = changed
                .filter(|(bytes, line)| words_of(&self.slice((*bytes).clone())) != *line)
                .map(|(bytes, line)| Splice::new(bytes.clone(), line_comment(line)));
            return Some(splices.collect());
        }
        let mut trial = self.clone();
        let mut edit = Vec::new();
        for bytes in old.iter().rev() {
            let removal = Splice::new(trial.deletion(bytes.clone()), "");
            trial.extend(&mut edit, vec![removal]);
        }
        let start = trial.bytes_of(node, element)?.start;
        let line_break = self.text.newline().to_owned() + &trial.indent_at(start);
        let mut written: String = lines
            .iter()
            .map(|line| line_comment(line) + &line_break)
            .collect();
        if !lines.is_empty() {
            if !trial.starts_line(start) {
                written.insert_str(0, &line_break);
            }
            edit.push(Splice::new(start..start, written));
        }
        Some(edit)
    }
}

//! Cuts source at the lines that start a declaration. Each piece is read alone, so an edit costs
//! only its own piece, and a quote left open cannot swallow the rest of the file.

use std::ops::Range;
use std::sync::Arc;

use mortar_compiler::{Token, TokenInfo, tokenize};

use super::identities::Identities;
use super::{Mark, parser};
use crate::dialogue::model::outline::{Definition, Node};
use crate::document::operation::measured;

/// How many lines that look like declarations a plainly quoted string is believed to hold.
const MAX_CUTS_IN_A_STRING: usize = 8;

#[derive(Default)]
pub(super) struct Section {
    pub nodes: Vec<Arc<Node>>,
    pub definitions: Vec<Arc<Definition>>,
    pub marks: Vec<Mark>,
    /// It leaves a string or a comment open, which an edit further on may close.
    pub is_open: bool,
}

/// `source` starts at byte `offset` of the file. Gives at least one section.
pub(super) fn parse(
    source: &str,
    offset: usize,
    identities: &mut Identities,
) -> Vec<(usize, Arc<Section>)> {
    let mut sections = Vec::new();
    cut(source, |bytes, tokens, is_open| {
        let start = offset + bytes.start;
        let section = parser::parse(&source[bytes], tokens, start, identities);
        sections.push((start, Arc::new(Section { is_open, ..section })));
    });
    sections
}

/// Whether what follows `source` cannot change how it is read.
pub(super) fn is_self_contained(source: &str) -> bool {
    let mut is_closed = true;
    cut(source, |_, _, is_open| is_closed &= !is_open);
    is_closed
}

fn cut<'a>(source: &'a str, mut piece: impl FnMut(Range<usize>, Vec<TokenInfo<'a>>, bool)) {
    let line_starts = memchr::memchr_iter(b'\n', source.as_bytes()).map(|newline| newline + 1);
    let cuts: Vec<usize> = line_starts
        .filter(|&at| starts_declaration(&source[at..]))
        .map(|at| above_comments(source, at))
        .filter(|&at| at > 0)
        .chain([source.len()])
        .collect();
    let last_comment_end = source.rfind("*/");
    let mut start = 0;
    let mut index = 0;
    for next in measured(0.4, 0..cuts.len()) {
        // The last piece may have reached past this cut.
        if next < index {
            continue;
        }
        let mut tokens = tokenize(&source[start..cuts[index]]);
        let mut end = index;
        let mut attempts = 0;
        let mut open = opener(&source[start..], &tokens);
        let mut is_open = open.is_some();
        while let Some(at) = open.map(|at| start + at) {
            let closer = match &source[at..] {
                rest if rest.starts_with("/*") => last_comment_end
                    .filter(|&last| last >= cuts[end])
                    .map(|_| "*/"),
                rest if rest.starts_with("\"\"\"") => Some("\"\"\""),
                _ => Some(""),
            };
            let Some(found) = closer.and_then(|closer| source[cuts[end]..].find(closer)) else {
                break;
            };
            let closed_at = cuts[end] + found;
            end = cuts.partition_point(|&cut| cut <= closed_at);
            attempts += 1;
            if end == cuts.len() || attempts > MAX_CUTS_IN_A_STRING {
                break;
            }
            let longer = tokenize(&source[start..cuts[end]]);
            open = opener(&source[start..], &longer);
            if open.is_none() {
                tokens = longer;
                index = end;
                is_open = false;
            }
        }
        piece(start..cuts[index], tokens, is_open);
        start = cuts[index];
        index += 1;
    }
}

/// The start of the `//` lines directly above the line at `start`, which belong to its section.
fn above_comments(source: &str, start: usize) -> usize {
    let lines = source[..start].split_inclusive('\n').rev();
    let comments = lines.take_while(|line| line.trim_start().starts_with("//"));
    start - comments.map(str::len).sum::<usize>()
}

/// Where the first string or comment that does not end begins.
fn opener(source: &str, tokens: &[TokenInfo]) -> Option<usize> {
    let opens = |token: &&TokenInfo| {
        ["\"", "'", "$\"", "/*"]
            .iter()
            .any(|mark| source[token.start..].starts_with(mark))
    };
    tokens
        .iter()
        .filter(|token| token.token == Token::Error)
        .find(opens)
        .map(|token| token.start)
}

fn starts_declaration(rest: &str) -> bool {
    let line = rest.trim_start_matches([' ', '\t']);
    let length = line.bytes().take_while(u8::is_ascii_lowercase).count();
    let (word, after) = line.split_at(length);
    let keywords = [
        "node", "nd", "fn", "function", "let", "const", "pub", "public", "enum", "timeline", "tl",
    ];
    after.starts_with([' ', '\t']) && keywords.contains(&word)
}

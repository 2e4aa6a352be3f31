//! Makes half-typed code compile by leaving out as little as it can. Every byte keeps its place.

use std::ops::Range;

use super::help::{bytes_around, is_word_part};
use crate::stage::{Fault, find_syntax_error};

const MOST_BROKEN_LINES: usize = 4;
/// How much text may be compiled in all while a repair is sought.
const MOST_COMPILED_BYTES: usize = 64 << 20;
/// What may take the place of a line: nothing, or the opening that the lines below it go on with.
const FILLERS: [&str; 6] = ["", "do", "if''then", "_={", "_({", "_(function()"];
/// Failing those, the end of a call or a table that the lines above it begin.
const CLOSERS: [&str; 3] = ["0)", "}", "})"];

pub(super) struct Mended {
    pub code: String,
    /// The bytes that are not the file's own.
    pub gaps: Vec<Range<usize>>,
}

type Patch = (Range<usize>, &'static str);

impl Mended {
    fn patched(&self, (bytes, filler): Patch) -> Self {
        let mut code = self.code.clone();
        let blank = " ".repeat(bytes.len() - filler.len());
        code.replace_range(bytes.clone(), &[filler, &blank].concat());
        Self {
            code,
            gaps: [&self.gaps[..], &[bytes]].concat(),
        }
    }
}

/// `edited_at` is where the user last typed. `None` if no repair was found.
pub(super) fn mend(code: &str, edited_at: Option<usize>) -> Option<Mended> {
    let edited_at = edited_at.filter(|at| code.is_char_boundary(*at));
    let mut mended = Mended {
        code: code.to_owned(),
        gaps: Vec::new(),
    };
    // Lua would join a name that ends its line with a dot to whatever begins the next.
    if let Some(at) = edited_at
        && code[..at].ends_with(['.', ':'])
        && !code[..at]
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.contains("--"))
        && code[at..]
            .trim_start_matches([' ', '\t'])
            .starts_with(['\r', '\n'])
        && let Some(sound) = typed_name_patches(code, at)
            .map(|patch| mended.patched(patch))
            .find(|tried| find_syntax_error(&tried.code).is_none())
    {
        return Some(sound);
    }
    let Some(mut fault) = find_syntax_error(code) else {
        return Some(mended);
    };
    let mut tries_left = MOST_COMPILED_BYTES / code.len().max(1);
    for _ in 0..MOST_BROKEN_LINES {
        let mut furthest: Option<(Mended, Fault)> = None;
        for patch in patches(&mended.code, &fault, edited_at) {
            tries_left = tries_left.checked_sub(1)?;
            let tried = mended.patched(patch);
            let Some(next) = find_syntax_error(&tried.code) else {
                return Some(tried);
            };
            if line_of(&next) > line_of(furthest.as_ref().map_or(&fault, |(_, best)| best)) {
                furthest = Some((tried, next));
            }
        }
        (mended, fault) = furthest?;
    }
    None
}

fn line_of(fault: &Fault) -> usize {
    fault.stack.first().map_or(0, |place| place.line)
}

/// Leaves out the dotted name that is being typed, as a statement or as a value.
fn typed_name_patches(code: &str, at: usize) -> impl Iterator<Item = Patch> + use<> {
    let name = bytes_around(code, at, |sign| {
        is_word_part(sign) || sign == '.' || sign == ':'
    });
    let patches = ["", "0"].map(|filler| (name.clone(), filler));
    patches.into_iter().filter(|(bytes, _)| !bytes.is_empty())
}

/// The likeliest first.
fn patches(code: &str, fault: &Fault, edited_at: Option<usize>) -> Vec<Patch> {
    let mut line_start = 0;
    let lines: Vec<Range<usize>> = (code.split_inclusive('\n'))
        .map(|line| {
            let start = line_start;
            line_start += line.len();
            start..start + line.trim_end().len()
        })
        .collect();
    let edited = edited_at.map(|at| {
        lines
            .partition_point(|line| line.start <= at)
            .saturating_sub(1)
    });
    // Lua notices a line that stops short only on the next.
    let up_to_fault = (0..line_of(fault).min(lines.len())).rev();
    let near_fault = up_to_fault
        .filter(|line| !is_idle(&code[lines[*line].clone()]))
        .take(3);
    let opened = fault.cause.split_once("at line ").and_then(|(_, rest)| {
        let number = rest.split(|sign: char| !sign.is_ascii_digit()).next()?;
        number.parse::<usize>().ok()?.checked_sub(1)
    });
    let unclosed = opened
        .and_then(|first| unclosed_block(code, lines.get(first..)?).map(|index| first + index));
    let mut suspects = Vec::new();
    for line in edited
        .into_iter()
        .chain(unclosed)
        .chain(near_fault)
        .chain(opened)
    {
        if line < lines.len() && !suspects.contains(&line) {
            suspects.push(line);
        }
    }
    let filled = |fillers: &[&'static str]| -> Vec<Patch> {
        let in_line = |line: &usize| {
            fillers
                .iter()
                .map(|filler| (lines[*line].clone(), *filler))
                .collect::<Vec<_>>()
        };
        suspects.iter().flat_map(in_line).collect()
    };
    let of_lines = filled(&FILLERS).into_iter().chain(filled(&CLOSERS));
    (edited_at
        .into_iter()
        .flat_map(|at| typed_name_patches(code, at)))
    .chain(of_lines.filter(|(bytes, filler)| bytes.len() >= filler.len().max(1)))
    .collect()
}

/// Whether a line is blank or only a comment.
fn is_idle(line: &str) -> bool {
    line.is_empty() || line.trim_start().starts_with("--")
}

/// The first of these lines that opens a block which, by its indentation, is never closed.
fn unclosed_block(code: &str, lines: &[Range<usize>]) -> Option<usize> {
    // Each with its index and its indentation.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (index, bytes) in lines.iter().enumerate() {
        let line = &code[bytes.clone()];
        if is_idle(line) {
            continue;
        }
        let indentation = line.len() - line.trim_start().len();
        let words: Vec<&str> = line
            .split(|sign| !is_word_part(sign))
            .filter(|word| !word.is_empty())
            .collect();
        let closes = matches!(words.first(), Some(&("end" | "else" | "elseif" | "until")));
        if let Some((opener, depth)) = open.pop_if(|(_, depth)| indentation <= *depth)
            && (indentation < depth || !closes)
        {
            return Some(opener);
        }
        let opens = matches!(words.last(), Some(&("then" | "do" | "else" | "repeat")))
            || words.contains(&"function") && !words.contains(&"end");
        if opens {
            open.push((index, indentation));
        }
    }
    open.pop().map(|(opener, _)| opener)
}

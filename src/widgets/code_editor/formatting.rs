//! Formatting in the background, as the smallest edit that gives the formatter's text. Carets,
//! breakpoints, folds and the view therefore stay with their code.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use similar::DiffOp;

use super::buffer::Buffer;
use super::motion::{Class, class_of};
use super::shift::Shift;
use crate::document::alignment::align;
use crate::document::job::{Cancellation, Job};
use crate::document::text::Splice;
use crate::document::{Problem, Severity};
use crate::tr;
use crate::widgets::editor::Host;

/// Past this the edit is still right, but larger than it need be.
const TIME_TO_COMPARE: Duration = Duration::from_secs(2);

pub struct Unformatted<'a> {
    /// Its lines end in LF, and so must the result's.
    pub code: &'a str,
    /// `None` while the document is untitled.
    pub file: Option<&'a Path>,
    /// One level of indentation, for a project that prescribes none.
    pub indent_unit: &'a str,
    /// The `trowel` binary.
    pub executable: &'a Path,
}

/// Runs on a background thread.
pub type Formatter = fn(&Unformatted, &Cancellation) -> Result<String, Problem>;

#[derive(Default)]
pub enum Formatting {
    #[default]
    Idle,
    Wanted,
    /// With the buffer's revision that it is for.
    Running(u64, Job<Result<Vec<Splice>, Problem>>),
    Ready(u64, Vec<Splice>),
}

impl Formatting {
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::Idle)
    }

    /// Starts the work and takes in its result. Returns a problem that stopped it.
    pub fn advance(&mut self, buffer: &mut Buffer, host: &mut Host) -> Option<Problem> {
        match std::mem::take(self) {
            Self::Wanted => *self = Self::Running(buffer.revision, start(buffer, host)?),
            Self::Running(revision, _) if revision != buffer.revision => {
                host.toast(Severity::Note, tr!("code-format-overtaken"));
            }
            Self::Running(revision, job) => match job.poll().map(Result::flatten) {
                None => *self = Self::Running(revision, job),
                Some(Ok(splices)) if splices.is_empty() => {
                    host.toast(Severity::Note, tr!("code-format-unneeded"));
                }
                Some(Ok(splices)) => {
                    *self = Self::Ready(revision, splices);
                    host.waker.wake();
                }
                Some(Err(problem)) => return Some(problem),
            },
            waiting @ (Self::Idle | Self::Ready(..)) => *self = waiting,
        }
        None
    }

    /// For when the buffer is known to equal the document.
    pub fn apply(&mut self, buffer: &mut Buffer) {
        match std::mem::take(self) {
            Self::Ready(revision, splices) if revision == buffer.revision => {
                buffer.operate(splices.len(), |buffer| reformat(buffer, splices));
            }
            Self::Ready(..) => {}
            waiting @ (Self::Idle | Self::Wanted | Self::Running(..)) => *self = waiting,
        }
    }
}

fn reformat(buffer: &mut Buffer, splices: Vec<Splice>) {
    // A caret just after a word stays there, although a space may now follow it.
    let shift = Shift::new(&splices);
    let rope = buffer.rope();
    let follows_blank = |at: usize| at == 0 || rope.byte(at - 1).is_ascii_whitespace();
    let moved = |at| {
        if follows_blank(at) {
            shift.after(at)
        } else {
            shift.before(at)
        }
    };
    let selections = buffer.selections().map(|selection| selection.map(moved));
    buffer.edit_and_select(splices, &selections, None);
    buffer.reveal = None;
}

fn start(buffer: &mut Buffer, host: &Host) -> Option<Job<Result<Vec<Splice>, Problem>>> {
    let format = buffer.syntax.rules().formatter?;
    let (text, indent_unit) = (buffer.text().clone(), buffer.indent_unit());
    let file = host.path.map(Path::to_owned);
    let executable = host.environment.executable.clone();
    Some(Job::spawn(host.waker, move |cancellation| {
        let old = String::from(text.rope());
        let unformatted = Unformatted {
            code: &old.replace("\r\n", "\n"),
            file: file.as_deref(),
            indent_unit: &indent_unit,
            executable: &executable,
        };
        let new = format(&unformatted, cancellation)?.replace('\n', text.newline());
        Ok(splices_between(&old, &new))
    }))
}

/// The bytes of each word, and of each other sign that is not a blank.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    let mut is_in_word = false;
    for (start, sign) in text.char_indices() {
        let (class, end) = (class_of(sign), start + sign.len_utf8());
        match (class, pieces.last_mut()) {
            (Class::Blank | Class::LineEnd, _) => {}
            (Class::Word, Some(word)) if is_in_word => word.end = end,
            (Class::Word | Class::Other, _) => pieces.push(start..end),
        }
        is_in_word = class == Class::Word;
    }
    pieces
}

/// A formatter keeps nearly all words and signs, so those are matched, and only what lies between
/// them is replaced. A comparison of lines would find nothing in common after re-indenting.
fn splices_between(old: &str, new: &str) -> Vec<Splice> {
    let (old_pieces, new_pieces) = (pieces(old), pieces(new));
    let [old_words, new_words] = [(old, &old_pieces), (new, &new_pieces)].map(|(text, pieces)| {
        let words = pieces.iter().map(|bytes| &text[bytes.clone()]);
        // A change of quotes throughout the file would make the comparison slow.
        Vec::from_iter(words.map(|word| if word == "'" { "\"" } else { word }))
    });
    let deadline = Some(Instant::now() + TIME_TO_COMPARE);
    let runs = align(&old_words, &new_words, deadline);
    let kept_runs = runs
        .iter()
        .filter(|run| matches!(run, DiffOp::Equal { .. }));
    let kept = kept_runs.flat_map(|run| run.old_range().zip(run.new_range()));
    let kept = kept.map(|(from, to)| (old_pieces[from].clone(), new_pieces[to].clone()));
    let ends = (old.len()..old.len(), new.len()..new.len());

    let mut splices = Vec::new();
    let (mut old_at, mut new_at) = (0, 0);
    for (from, to) in kept.chain([ends]) {
        splices.extend(Splice::between(
            &old[old_at..from.start],
            &new[new_at..to.start],
            old_at,
        ));
        splices.extend(Splice::between(
            &old[from.clone()],
            &new[to.clone()],
            from.start,
        ));
        (old_at, new_at) = (from.end, to.end);
    }
    splices
}

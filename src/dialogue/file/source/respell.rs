//! Makes a declaration say something else while touching as little of its source as possible.
//!
//! The declaration is printed as it is and as it should be. The words that differ between the two
//! prints are then changed in the author's text, whose comments, aliases and spacing stay. The
//! result is read back before it is used.

use std::collections::HashMap;
use std::ops::Range;

use mortar_compiler::{ParseHandler, Token, tokenize};
use similar::DiffTag;

use super::comments::is_comment;
use super::identities::Identities;
use super::sections;
use crate::dialogue::file::printer::Printed;
use crate::dialogue::model::strings;
use crate::dialogue::model::wording::sole_token;
use crate::document::ObjectId;
use crate::document::alignment::align;
use crate::document::job::guarded;
use crate::document::text::Splice;

const SEPARATORS: [char; 2] = [',', ';'];

/// How the lines around a declaration are laid out.
pub(super) struct Layout {
    pub newline: &'static str,
    pub margin: String,
    pub step: String,
}

/// A text as the tokens that mean something, and the gaps between them.
struct Words<'a> {
    text: &'a str,
    /// What each token means, which is the same however it is spelled.
    meanings: Vec<String>,
    bytes: Vec<Range<usize>>,
}

impl<'a> Words<'a> {
    fn of(text: &'a str) -> Self {
        let words = tokenize(text).into_iter().filter_map(|info| {
            let meaning = match (strings::read(&info.token), &info.token) {
                (Some(wording), _) => format!("{wording:?}"),
                (_, Token::Number(_)) => format!("{:?}", info.text.parse::<f64>()),
                (
                    _,
                    Token::SingleLineComment(_)
                    | Token::MultiLineComment(_)
                    | Token::Comma
                    | Token::Semicolon,
                ) => {
                    return None;
                }
                (_, other) => format!("{other:?}"),
            };
            Some((meaning, info.start..info.end))
        });
        let (meanings, bytes) = words.unzip();
        Self {
            text,
            meanings,
            bytes,
        }
    }

    fn word(&self, index: usize) -> &'a str {
        &self.text[self.bytes[index].clone()]
    }

    fn gap_bytes(&self, before: usize) -> Range<usize> {
        let start = before
            .checked_sub(1)
            .map_or(0, |previous| self.bytes[previous].end);
        start
            ..self
                .bytes
                .get(before)
                .map_or(self.text.len(), |word| word.start)
    }

    fn gap(&self, before: usize) -> &'a str {
        &self.text[self.gap_bytes(before)]
    }
}

pub(super) fn comments(text: &str) -> Vec<&str> {
    tokenize(text)
        .into_iter()
        .filter(|info| is_comment(&info.token))
        .map(|info| info.text.trim_end())
        .collect()
}

/// Whether `source` is sound Mortar that says what `wanted` says.
pub(super) fn says(source: &str, wanted: &Printed) -> bool {
    let read = sections::parse(source, 0, &mut Identities::default());
    let printed = read.iter().flat_map(|(_, section)| {
        let nodes = section.nodes.iter().map(|node| Printed::node(node).text);
        nodes.chain(
            section
                .definitions
                .iter()
                .map(|definition| Printed::definition(definition).text),
        )
    });
    // Our own parser goes first: it stops at the depth that would overflow the compiler's stack.
    printed.eq([wanted.text.clone()])
        && guarded(|| ParseHandler::parse_source_code(source, false).is_ok()).unwrap_or(false)
}

/// Splices within `source`, the last first. `None` if no sound source with the same comments comes
/// of it.
pub(super) fn respell(
    source: &str,
    owner_at: &dyn Fn(usize) -> ObjectId,
    old: &Printed,
    new: &Printed,
    layout: &Layout,
) -> Option<Vec<Splice>> {
    let [source, before, after] = [source, &old.text, &new.text].map(Words::of);
    let owned = |words: &Words, owner_at: &dyn Fn(usize) -> ObjectId| -> Vec<(ObjectId, String)> {
        words
            .bytes
            .iter()
            .map(|bytes| owner_at(bytes.start))
            .zip(words.meanings.clone())
            .collect()
    };
    let mut old_words = owned(&before, &|at| old.owner_at(at));
    let new_words = owned(&after, &|at| new.owner_at(at));
    let mut in_source = vec![None; before.bytes.len()];
    for run in align(&old_words, &owned(&source, owner_at), None) {
        let pairs = run
            .old_range()
            .zip(run.new_range())
            .filter(|_| run.tag() == DiffTag::Equal);
        for (printed, written) in pairs {
            in_source[printed] = Some(written);
        }
    }
    let respelling = Respelling {
        source,
        before,
        after,
        in_source,
        layout,
    };
    let is_sound = |splices: &Vec<Splice>| {
        let mut result = respelling.source.text.to_owned();
        for splice in splices {
            result.replace_range(splice.bytes.clone(), &splice.text);
        }
        comments(&result).len() == comments(respelling.source.text).len() && says(&result, new)
    };
    respelling
        .splices(&old_words, &new_words, false)
        .filter(is_sound)
        .or_else(|| {
            // The author's words are too far from the print, as in `with event { }`: write each
            // changed item afresh.
            let [was, is] = [&old_words, &new_words].map(|words| {
                let mut by_owner: HashMap<ObjectId, String> = HashMap::new();
                for (owner, meaning) in words {
                    by_owner.entry(*owner).or_default().push_str(meaning);
                }
                by_owner
            });
            for (_, word) in old_words
                .iter_mut()
                .filter(|(owner, _)| was.get(owner) != is.get(owner))
            {
                word.clear();
            }
            respelling
                .splices(&old_words, &new_words, true)
                .filter(is_sound)
        })
}

struct Respelling<'a> {
    source: Words<'a>,
    before: Words<'a>,
    after: Words<'a>,
    /// For each word of `before`, the one in `source` that it stands for.
    in_source: Vec<Option<usize>>,
    layout: &'a Layout,
}

impl Respelling<'_> {
    fn splices(
        &self,
        old: &[(ObjectId, String)],
        new: &[(ObjectId, String)],
        is_wide: bool,
    ) -> Option<Vec<Splice>> {
        let mut splices = Vec::new();
        for run in align(old, new, None) {
            let old = run.old_range();
            let new = run.new_range();
            if run.tag() != DiffTag::Equal {
                for (old, new) in self.pieces(old, new, is_wide) {
                    let written = self.written(old.clone(), self.after.gap(new.start), is_wide)?;
                    let bytes = self.source.gap_bytes(written.start).start
                        ..self.source.gap_bytes(written.end).end;
                    splices.push(self.narrowed(bytes, &self.replacement(written, old, new)));
                }
                continue;
            }
            for (old, new) in old.zip(new).skip(1) {
                let was = self.before.gap(old);
                let is = self.after.gap(new);
                if let Some(at) = self.in_source[old].filter(|_| was != is) {
                    splices.push(self.narrowed(
                        self.source.gap_bytes(at),
                        &self.carried(self.source.gap(at), was, is),
                    ));
                }
            }
        }
        splices.retain(|splice| !splice.bytes.is_empty() || !splice.text.is_empty());
        splices.reverse();
        splices
            .windows(2)
            .all(|pair| pair[1].bytes.end <= pair[0].bytes.start)
            .then_some(splices)
    }

    /// Cuts changed words apart where each has one that takes its place, as when a name ends one
    /// statement and begins the next. What the author wrote between them then stays where it is.
    fn pieces(
        &self,
        old: Range<usize>,
        new: Range<usize>,
        is_wide: bool,
    ) -> Vec<(Range<usize>, Range<usize>)> {
        let pairs = old.clone().zip(new.clone());
        let is_word_for_word = !is_wide
            && old.len() == new.len()
            && pairs.clone().all(|(old, _)| self.in_source[old].is_some())
            && (pairs.clone().skip(1))
                .all(|(old, new)| self.before.gap(old) == self.after.gap(new));
        if is_word_for_word {
            pairs
                .map(|(old, new)| (old..old + 1, new..new + 1))
                .collect()
        } else {
            vec![(old, new)]
        }
    }

    /// The author's words for those of the old print. A wide range takes all that lies between
    /// their neighbours.
    fn written(&self, old: Range<usize>, new_gap: &str, is_wide: bool) -> Option<Range<usize>> {
        let start = old
            .start
            .checked_sub(1)
            .map_or(Some(0), |previous| Some(self.in_source[previous]? + 1));
        let end = self
            .in_source
            .get(old.end)
            .copied()
            .unwrap_or(Some(self.source.bytes.len()));
        match () {
            () if old.is_empty() => {
                let at = if new_gap.contains('\n') {
                    end.or(start)
                } else {
                    start.or(end)
                }?;
                Some(at..at)
            }
            () if is_wide => Some(start?..end?),
            () => Some(self.in_source[old.start]?..self.in_source[old.end - 1]? + 1),
        }
    }

    /// Leaves out the start and the end that stay the same, so that what begins there keeps its id.
    fn narrowed(&self, bytes: Range<usize>, text: &str) -> Splice {
        let old = &self.source.text[bytes.clone()];
        let same = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs
                .take_while(|(old, new)| old == new)
                .map(|(same, _)| same.len_utf8())
                .sum()
        };
        let head = same(&mut old.chars().zip(text.chars()));
        let tail = same(&mut old[head..].chars().rev().zip(text[head..].chars().rev()));
        Splice::new(
            bytes.start + head..bytes.end - tail,
            &text[head..text.len() - tail],
        )
    }

    /// What takes the place of the `written` words and of the gaps on both sides of them.
    fn replacement(&self, written: Range<usize>, old: Range<usize>, new: Range<usize>) -> String {
        let sides = |words: &Words<'_>, range: &Range<usize>| {
            [range.start, range.end].map(|at| words.gap(at).to_owned())
        };
        let ([lead, trail], [old_lead, old_trail]) =
            (sides(&self.source, &written), sides(&self.before, &old));
        let [new_lead, new_trail] = sides(&self.after, &new);
        let is_joined =
            |written: &str, printed: &str| printed.contains('\n') && !written.contains('\n');
        let is_flat = is_joined(&lead, &old_lead)
            || is_joined(&trail, &old_trail)
            || is_joined(self.source.text, self.before.text);
        let gap = |printed: &str| self.laid_out(printed, is_flat);
        let words: String = new
            .clone()
            .map(|at| if at > new.start { gap(self.after.gap(at)) } else { String::new() } + &self.spelling(at, &written))
            .collect();

        if written.is_empty() {
            // A comment beside the previous entry stays there, and those above the next stay above
            // that.
            let line_end = lead
                .find(['\r', '\n'])
                .filter(|_| new_lead.contains('\n') && new_trail.contains('\n'));
            return match line_end.map(|at| lead.split_at(at)) {
                Some((beside, above)) => {
                    let has_separator = beside.starts_with(SEPARATORS);
                    let comma = |is_wanted: bool| {
                        if is_wanted && self.source.text.contains(',') {
                            ","
                        } else {
                            ""
                        }
                    };
                    let first = comma(new_lead.starts_with(',') && !has_separator);
                    let last = comma(
                        new_trail.starts_with(',')
                            || has_separator && new_lead == old_lead.replace(',', ""),
                    );
                    let line = gap(new_lead.trim_start_matches(','));
                    [
                        first,
                        beside,
                        &line,
                        &words,
                        last,
                        &self.carried(above, &old_trail, &new_trail),
                    ]
                    .concat()
                }
                None if new_lead == old_lead && new_trail != old_trail => {
                    lead + &words + &gap(&new_trail)
                }
                None => gap(&new_lead) + &words + &self.carried(&trail, &old_trail, &new_trail),
            };
        }

        let inside = &self.source.text
            [self.source.bytes[written.start].start..self.source.bytes[written.end - 1].end];
        let line = self.laid_out(
            if old_lead.contains('\n') {
                old_lead.trim_start_matches(',')
            } else {
                "\n"
            },
            false,
        );
        if new.is_empty() {
            let kept = if lead.contains('\n') {
                lead.trim_end()
            } else {
                lead.trim_end_matches([',', ';', ' '])
            };
            let orphans: String = comments(inside)
                .iter()
                .flat_map(|comment| [&line, *comment])
                .collect();
            let has_comment = !orphans.is_empty() || !comments(kept).is_empty();
            let trail = if kept.is_empty() && new_trail.starts_with(',') {
                &trail
            } else {
                trail.trim_start_matches(SEPARATORS)
            };
            let is_own_line =
                has_comment && !trail.trim_start_matches(' ').starts_with(['\r', '\n']);
            let trail = if is_own_line {
                line.clone() + trail.trim_start()
            } else {
                trail.to_owned()
            };
            return [
                kept,
                &orphans,
                &self.carried(&trail, &old_trail, &new_trail),
            ]
            .concat();
        }
        let orphans: String = comments(inside)
            .iter()
            .flat_map(|comment| [*comment, &line])
            .collect();
        [
            self.carried(&lead, &old_lead, &new_lead),
            orphans,
            words,
            self.carried(&trail, &old_trail, &new_trail),
        ]
        .concat()
    }

    /// A word of the new print: as the author spells it elsewhere or, for a string, in the style of
    /// the one it replaces.
    fn spelling(&self, at: usize, written: &Range<usize>) -> String {
        let nearest_first = written.clone().chain(0..self.source.bytes.len());
        let mut same =
            nearest_first.filter(|&index| self.source.meanings[index] == self.after.meanings[at]);
        let wording = |word| strings::read(&sole_token(word)?);
        let old_string = written
            .clone()
            .map(|index| self.source.word(index))
            .find(|word| wording(word).is_some());
        match (same.next(), wording(self.after.word(at)).zip(old_string)) {
            (Some(index), _) => self.source.word(index).to_owned(),
            (None, Some((new, old))) => strings::write(&new, old),
            (None, None) => self.after.word(at).to_owned(),
        }
    }

    /// White space from the printer, rewritten in this file's layout.
    fn laid_out(&self, printed: &str, is_flat: bool) -> String {
        let Layout {
            newline,
            margin,
            step,
        } = self.layout;
        match printed.split_once('\n') {
            None => printed.to_owned(),
            Some((separator, _)) if is_flat => format!("{separator} "),
            Some((separator, tabs)) => {
                format!("{separator}{newline}{margin}{}", step.repeat(tabs.len()))
            }
        }
    }

    /// The author's gap, for a place where the print had `old` and now has `new`.
    fn carried(&self, written: &str, old: &str, new: &str) -> String {
        let depth = |printed: &str| printed.split_once('\n').map(|(_, tabs)| tabs.len());
        let (Some(was), Some(is)) = (depth(old), depth(new)) else {
            let is_kept = old == new || !comments(written).is_empty();
            return if is_kept {
                written.to_owned()
            } else {
                self.laid_out(new, !self.source.text.contains('\n'))
            };
        };
        let less = self.layout.step.repeat(was.saturating_sub(is));
        let more = self.layout.step.repeat(is.saturating_sub(was));
        let count = written.split('\n').count();
        let lines = written
            .split('\n')
            .enumerate()
            .map(|(index, line)| match index {
                _ if index == 0 || (index + 1 < count && line.trim().is_empty()) => line.to_owned(),
                _ => more.clone() + line.strip_prefix(&less).unwrap_or(line),
            });
        lines.collect::<Vec<_>>().join("\n")
    }
}

//! Text that is read from the right, such as Arabic and Hebrew, within code that is read from the left.
//!
//! A run of such text keeps the columns that the grid gives it, so nothing around it moves. Only
//! inside those columns does it leave the grid. egui joins and orders the letters of one word, but
//! not the words of a line, so those are placed here. Quotes, brackets and operators end a run, and
//! so the code around it is always shown in the order in which it is read.
//!
//! A caret before the run stands at its left and one after it at its right, as for any other word.
//! Those in between go from right to left. So each place on screen is one place in the text.

use std::ops::Range;
use std::sync::Arc;

use egui::{Color32, Context, FontId, Galley, Rangef};
use unicode_segmentation::UnicodeSegmentation;

/// In a longer row, finding the runs would take more than reading what is in view.
pub const MOST_ROW_BYTES: usize = 4096;
/// These belong to a run if it goes on after them.
const BETWEEN_WORDS: &str = " \u{a0},.:;!?-–—…\u{200f}";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Letter,
    /// A number is read from the left, also inside a run.
    Digit,
    BetweenWords,
    Other,
}

fn class_of(character: char) -> Class {
    match character {
        _ if character.is_numeric() => Class::Digit,
        '\u{590}'..='\u{8ff}'
        | '\u{fb1d}'..='\u{fdff}'
        | '\u{fe70}'..='\u{fefc}'
        | '\u{10800}'..='\u{10fff}'
        | '\u{1e800}'..='\u{1efff}' => Class::Letter,
        _ if BETWEEN_WORDS.contains(character) => Class::BetweenWords,
        _ => Class::Other,
    }
}

fn graphemes(text: &str) -> impl Iterator<Item = (Range<usize>, Class)> {
    text.grapheme_indices(true).map(|(start, grapheme)| {
        let class = grapheme.chars().next().map_or(Class::Other, class_of);
        (start..start + grapheme.len(), class)
    })
}

/// The bytes of each run, in order. One begins with a letter, and ends with a letter or a digit.
pub fn runs_in(text: &str) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    if !(text.chars())
        .any(|character| character >= '\u{590}' && class_of(character) == Class::Letter)
    {
        return runs;
    }
    let mut is_open = false;
    for (bytes, class) in graphemes(text) {
        match (class, runs.last_mut().filter(|_| is_open)) {
            (Class::Letter | Class::Digit, Some(run)) => run.end = bytes.end,
            (Class::Letter, None) => {
                runs.push(bytes);
                is_open = true;
            }
            (Class::Other, _) => is_open = false,
            (Class::Digit | Class::BetweenWords, _) => {}
        }
    }
    runs
}

/// The words and numbers of a run, and each sign between them.
fn pieces_of(text: &str) -> Vec<(Range<usize>, Class)> {
    let mut pieces: Vec<(Range<usize>, Class)> = Vec::new();
    for (bytes, class) in graphemes(text) {
        // As in 1.5 or 12:30.
        let is_within_number = matches!(&text[bytes.clone()], "." | "," | ":" | "٫" | "٬")
            && text[bytes.end..].starts_with(char::is_numeric);
        match pieces.last_mut() {
            Some((last, Class::Digit)) if class == Class::Digit || is_within_number => {
                last.end = bytes.end;
            }
            Some((last, Class::Letter)) if class == Class::Letter => last.end = bytes.end,
            _ => pieces.push((bytes, class)),
        }
    }
    pieces
}

/// What egui shapes at once.
struct Piece {
    galley: Arc<Galley>,
    is_number: bool,
    /// The first byte in the run and the width of each grapheme, in the order of the text.
    letters: Vec<(usize, f32)>,
}

/// The width of each grapheme of a word. `None` if its glyphs do not stand from right to left, as
/// when they come from several fonts.
fn letter_widths(galley: &Galley) -> Option<Vec<f32>> {
    let glyphs = galley.rows.first()?.glyphs.iter().rev();
    let mut glyphs = glyphs.filter(|glyph| glyph.advance_width > 0.0).peekable();
    let mut widths: Vec<f32> = Vec::new();
    for letter in galley.text().graphemes(true) {
        let width = match glyphs.next_if(|glyph| letter.starts_with(glyph.chr)) {
            Some(glyph) => glyph.advance_width,
            // It shares a ligature with the letter before it, as alef does after lam.
            None => {
                let earlier = widths.last_mut()?;
                *earlier /= 2.0;
                *earlier
            }
        };
        widths.push(width);
    }
    glyphs.next().is_none().then_some(widths)
}

fn shape(context: &Context, text: &str, font: &FontId) -> Vec<Piece> {
    let lay_out = |text: &str| {
        context.fonts_mut(|fonts| {
            fonts.layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER)
        })
    };
    let mut pieces = Vec::new();
    for (bytes, class) in pieces_of(text) {
        let (first, word) = (bytes.start, &text[bytes]);
        let galley = lay_out(word);
        let letters = Vec::from_iter(word.grapheme_indices(true));
        let widths = match class {
            Class::Letter => letter_widths(&galley),
            _ => Some(vec![galley.size().x / letters.len() as f32; letters.len()]),
        };
        if let Some(widths) = widths {
            let starts = letters.iter().map(|(at, _)| first + at);
            pieces.push(Piece {
                galley,
                is_number: class == Class::Digit,
                letters: starts.zip(widths).collect(),
            });
            continue;
        }
        // Its letters are then not joined, but still in the right order.
        pieces.extend(letters.into_iter().map(|(at, letter)| {
            let galley = lay_out(letter);
            Piece {
                letters: vec![(first + at, galley.size().x)],
                is_number: false,
                galley,
            }
        }));
    }
    pieces
}

fn width_of<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> f32 {
    let letters = pieces.into_iter().flat_map(|piece| &piece.letters);
    letters.map(|(_, width)| width).sum()
}

/// A grapheme on screen.
struct Letter {
    start: usize,
    extent: Rangef,
    /// Where a caret before it stands.
    caret_x: f32,
}

/// A run on screen.
pub struct Run {
    pub bytes: Range<usize>,
    /// Its columns.
    pub extent: Rangef,
    /// Each with its first byte and its left edge.
    pub galleys: Vec<(usize, f32, Arc<Galley>)>,
    letters: Vec<Letter>,
}

impl Run {
    /// `text` begins at the byte `start`. Room to spare widens its spaces, and if it is too wide it
    /// gets a smaller font.
    pub fn placed(
        context: &Context,
        font: &FontId,
        text: &str,
        start: usize,
        extent: Rangef,
    ) -> Self {
        let mut pieces = shape(context, text, font);
        let fitting_share = extent.span() / width_of(&pieces);
        if fitting_share < 1.0 {
            let size = (font.size * fitting_share).floor().max(1.0);
            pieces = shape(context, text, &FontId::new(size, font.family.clone()));
        }
        let is_space = |piece: &Piece| piece.galley.text() == " ";
        let space_count = pieces.iter().filter(|piece| is_space(piece)).count();
        let spare = extent.span() - width_of(&pieces);
        let mut right = extent.max - if space_count == 0 { spare / 2.0 } else { 0.0 };
        let (mut galleys, mut letters) = (Vec::new(), Vec::new());
        for mut piece in pieces {
            if is_space(&piece) {
                piece.letters[0].1 += spare / space_count as f32;
            }
            let left = right - width_of([&piece]);
            let mut passed = 0.0;
            for (index, &(at, width)) in piece.letters.iter().enumerate() {
                let extent = if piece.is_number {
                    Rangef::new(left + passed, left + passed + width)
                } else {
                    Rangef::new(right - passed - width, right - passed)
                };
                let caret_x = match (index, piece.is_number) {
                    (0, _) => right,
                    (_, true) => extent.min,
                    (_, false) => extent.max,
                };
                letters.push(Letter {
                    start: start + at,
                    extent,
                    caret_x,
                });
                passed += width;
            }
            galleys.push((start + piece.letters[0].0, left, piece.galley));
            right = left;
        }
        Self {
            bytes: start..start + text.len(),
            extent,
            galleys,
            letters,
        }
    }

    /// Whether the place lies between two of its letters.
    pub fn surrounds(&self, byte: usize) -> bool {
        self.bytes.start < byte && byte < self.bytes.end
    }

    /// `None` unless it [surrounds](Self::surrounds) the caret.
    pub fn caret_x(&self, caret: usize) -> Option<f32> {
        let letters = self.surrounds(caret).then_some(&self.letters)?;
        Some(
            letters
                .iter()
                .rfind(|letter| letter.start <= caret)?
                .caret_x,
        )
    }

    /// The place whose caret stands nearest.
    pub fn caret_near(&self, x: f32) -> usize {
        let ends = [
            (self.bytes.start, self.extent.min),
            (self.bytes.end, self.extent.max),
        ];
        let inner = self.letters.iter().skip(1);
        let places = inner
            .map(|letter| (letter.start, letter.caret_x))
            .chain(ends);
        let nearest =
            places.min_by(|(_, one), (_, other)| (one - x).abs().total_cmp(&(other - x).abs()));
        nearest.map_or(self.bytes.start, |(byte, _)| byte)
    }

    /// The first byte of the letter there.
    pub fn byte_under(&self, x: f32) -> Option<usize> {
        let letter = self
            .letters
            .iter()
            .find(|letter| letter.extent.contains(x))?;
        Some(letter.start)
    }

    /// Where its letters among these bytes are, from the left. A number may leave a gap.
    pub fn extents_of(&self, bytes: &Range<usize>) -> Vec<Rangef> {
        let letters = self
            .letters
            .iter()
            .filter(|letter| bytes.contains(&letter.start));
        let mut extents = Vec::from_iter(letters.map(|letter| letter.extent));
        extents.sort_by(|one, other| one.min.total_cmp(&other.min));
        extents.dedup_by(|later, earlier| {
            let is_joined = later.min - earlier.max < 0.5;
            if is_joined {
                earlier.max = later.max;
            }
            is_joined
        });
        extents
    }
}

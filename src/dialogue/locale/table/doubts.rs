//! Signs that a cell is not what its translator wrote, or not in the row that it was written for.

use std::collections::{HashMap, HashSet};

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};

use super::fingerprint;
use super::reading::{Record, Table, Text};
use crate::dialogue::locale::lines::placeholder_fault;
use crate::dialogue::model::wording::Wording;
use crate::tr;

/// What a spreadsheet leaves of a text that it took for a formula.
const FORMULA_ERRORS: [&str; 8] = [
    "#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A", "#NUM!", "#ERROR!", "Err:5",
];

/// What only the table as a whole shows.
pub(super) struct Doubts {
    is_workbook: bool,
    narrow_encoding: Option<&'static Encoding>,
    /// A cell that nobody edited comes out as exported only in another encoding.
    is_misread: bool,
    /// For each language, the fingerprints of the exported texts that their cells no longer hold.
    moved_out: HashMap<String, HashSet<String>>,
}

fn reread(text: &str, as_read: &'static Encoding, meant: &'static Encoding) -> Option<String> {
    let (bytes, _, is_lossy) = as_read.encode(text);
    let meant = meant.decode_without_bom_handling_and_without_replacement(&bytes)?;
    (!is_lossy && !text.is_ascii()).then(|| meant.into_owned())
}

/// Programs trim cells, pad them, and exchange one kind of space for another.
fn has_other_spaces(new: &str, old: &str, source: &str) -> bool {
    let visible =
        |text: &str| text.replace(|found: char| found.is_whitespace() || found == '\0', "");
    let lines = |text: &str| text.trim().matches('\n').count();
    let is_padded = |text: &str| text.starts_with(' ');
    let words = |text: &str| text.split_whitespace().count();
    new != old
        && visible(new) == visible(old)
        && (lines(new), words(new)) == (lines(old), words(old))
        || is_padded(new) && !is_padded(old) && !is_padded(source)
}

impl Doubts {
    pub fn about(table: &Table) -> Self {
        let mut doubts = Self {
            narrow_encoding: table.narrow_encoding,
            is_workbook: table.is_workbook,
            is_misread: false,
            moved_out: HashMap::new(),
        };
        for record in &table.records {
            for text in &record.texts {
                let now = fingerprint(&text.cell.text);
                let exported = record.exported(&text.locale);
                let Some(exported) = exported.filter(|exported| **exported != now) else {
                    continue;
                };
                let moved_out = doubts.moved_out.entry(text.locale.clone()).or_default();
                moved_out.insert(exported.to_owned());
                let others = [
                    WINDOWS_1252,
                    WINDOWS_1250,
                    WINDOWS_1251,
                    GBK,
                    BIG5,
                    SHIFT_JIS,
                    EUC_KR,
                ];
                doubts.is_misread |= table.narrow_encoding.is_some_and(|as_read| {
                    let meant = others
                        .iter()
                        .filter_map(|meant| reread(&text.cell.text, as_read, meant));
                    meant
                        .into_iter()
                        .any(|meant| fingerprint(&meant) == exported)
                });
            }
        }
        doubts
    }

    /// Whether the cell holds what was exported in another row, which has lost it.
    pub(crate) fn has_moved(&self, record: &Record, text: &Text) -> bool {
        let moved_out = self.moved_out.get(&text.locale);
        record.is_edited(text)
            && moved_out.is_some_and(|all| all.contains(&fingerprint(&text.cell.text)))
    }

    /// Why `text` should not replace `old` unseen. `source` is the line that it translates.
    pub fn of_cell(&self, text: &Text, old: &str, source: &str) -> Option<String> {
        let new = &*text.cell.text;
        let is_error = FORMULA_ERRORS.iter().any(|error| new.starts_with(error));
        // In a CSV, nothing but its looks tells a number or a date from a text.
        let has_digit = |text: &str| text.contains(|character: char| character.is_ascii_digit());
        let letters = |text: &str| text.matches(char::is_alphabetic).count();
        let is_numeric = !self.is_workbook
            && new.is_ascii()
            && has_digit(new)
            && letters(new) <= 3
            && (!has_digit(source) || letters(source) == 0);
        let is_garbled = new.contains('\u{fffd}')
            || reread(new, WINDOWS_1252, UTF_8).is_some()
            || self.is_misread && !new.is_ascii();
        let key = match () {
            () if is_error || (text.cell.is_converted || is_numeric) && new != source => {
                "locale-doubt-converted"
            }
            () if is_garbled => "locale-doubt-garbled",
            () if self.has_lost_letters(new, old, source) => "locale-doubt-lost-letters",
            () if has_other_spaces(new, old, source) => "locale-doubt-spaces",
            () => return placeholder_fault(source, new),
        };
        Some(tr!(key))
    }

    /// An encoding that lacks a character writes `?` for it, or the letter without its accent.
    fn has_lost_letters(&self, new: &str, old: &str, source: &str) -> bool {
        let marks = |text: &str| text.matches(['?', '？']).count();
        let has_letters = |text: &str| {
            let characters = Wording::from_typed(text, true).counted();
            characters.into_iter().any(char::is_alphabetic)
        };
        let is_narrow = self.narrow_encoding.is_some();
        let is_flattened = |(old, new): (char, char)| {
            old == new || !old.is_ascii() && (new == '?' || is_narrow && new.is_ascii())
        };
        let is_old_flattened = old.chars().count() == new.chars().count()
            && old.chars().zip(new.chars()).all(is_flattened)
            && (is_narrow || marks(new) > marks(old));
        let characters = Vec::from_iter(new.chars());
        let is_in_a_word = |pair: &[char]| pair[0] == '?' && pair[1].is_lowercase();
        new != old && is_old_flattened
            || marks(new) > marks(old).max(marks(source))
                && (is_narrow
                    || has_letters(source) && !has_letters(new)
                    || characters.windows(2).any(is_in_a_word))
    }
}

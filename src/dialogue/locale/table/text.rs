//! A table as CSV.

use encoding_rs::{Encoding, UTF_8};

use super::{CHECK, Cell, ID, NODE, Row, Sheet};
use crate::document::encoding::{self, Decoded};

/// Whether a spreadsheet would take it for a formula, or rewrite it as a number, a date or a truth
/// value.
fn is_at_risk(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_numeric = text.contains(|character: char| character.is_ascii_digit())
        && text
            .chars()
            .filter(|character| character.is_alphabetic())
            .count()
            <= 3;
    text.starts_with(['\t', '\r'])
        || text
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || is_numeric && text.is_ascii()
        || is_truth_value(text)
}

fn is_truth_value(text: &str) -> bool {
    ["true", "false"]
        .iter()
        .any(|word| text.trim().eq_ignore_ascii_case(word))
}

/// Whether an id or a node's name, which has no spaces and begins with a letter, could be read as a
/// date, as `May1` is, or as a truth value. Months are spelt in the spreadsheet's language.
fn is_name_at_risk(name: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec mrz mai okt dez ene abr \
        ago dic fev avr gen mag giu lug set ott out mei mrt maj";
    let mut words = name.split(|character: char| !character.is_ascii_alphabetic());
    let first = words.next().unwrap_or_default();
    let is_month = |month: &str| month.eq_ignore_ascii_case(first);
    MONTHS.split_whitespace().any(is_month) || is_truth_value(name)
}

fn guarded(text: &str, is_name: bool) -> String {
    let is_word = is_name && text.starts_with(|first: char| first.is_ascii_alphabetic());
    if is_at_risk(text) && (!is_word || is_name_at_risk(text)) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Some spreadsheets drop the mark by themselves.
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| is_at_risk(text))
        .unwrap_or(cell)
}

pub(super) fn write(rows: &[Vec<String>]) -> Result<Vec<u8>, String> {
    // Without the BOM, Excel reads UTF-8 as the system's old code page. Quotes keep a `;` or a tab
    // inside its cell.
    let mut out = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(Vec::from("\u{feff}"));
    let headings = rows.first().into_iter().flatten();
    let are_names = Vec::from_iter(headings.map(|heading| [ID, NODE, CHECK].contains(&&**heading)));
    for row in rows {
        let cells = row.iter().zip(&are_names);
        let cells = cells.map(|(cell, &is_name)| guarded(cell, is_name));
        out.write_record(cells).map_err(|error| error.to_string())?;
    }
    out.into_inner().map_err(|error| error.to_string())
}

/// The table with the first separator under which it `has_headings`, and its encoding unless that
/// surely holds every character.
pub(super) fn read(
    bytes: &[u8],
    has_headings: impl Fn(&Sheet) -> bool,
) -> (Option<Sheet>, Option<&'static Encoding>) {
    let decoded = Decoded::new(bytes, encoding::detect(bytes));
    let sheet_with = |separator| {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(decoded.text.as_bytes());
        let rows = reader
            .records()
            .flatten()
            .zip(1..)
            .map(|(record, number)| Row {
                number,
                cells: (record.iter().map(Cell::text)).collect(),
            });
        rows.collect()
    };
    let is_unicode = decoded.has_bom || decoded.encoding == UTF_8 && !bytes.is_ascii();
    (
        [b',', b';', b'\t']
            .into_iter()
            .map(sheet_with)
            .find(has_headings),
        (!is_unicode).then_some(decoded.encoding),
    )
}

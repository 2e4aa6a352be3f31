//! A table as CSV.

use encoding_rs::{Encoding, UTF_8};

use super::{Cell, Row, Sheet};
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
        || ["true", "false"]
            .iter()
            .any(|word| text.trim().eq_ignore_ascii_case(word))
}

fn guarded(text: &str) -> String {
    if is_at_risk(text) {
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
    for row in rows {
        let cells = row.iter().map(|cell| guarded(cell));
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

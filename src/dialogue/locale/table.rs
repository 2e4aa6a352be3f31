//! The CSV that goes to translators and voice actors, and comes back from their spreadsheets.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::is_locale;
use super::lines::{Kind, Row};
use crate::tr;

const ID: &str = "line id";
const FILE: &str = "file";
/// A fingerprint of each text as it was exported, which tells an edited cell from a script that has
/// moved on.
const CHECK: &str = "check";
/// The column of a file that is in no language's folder.
const TEXT: &str = "text";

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
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| is_at_risk(text))
        .unwrap_or(cell)
}

/// Spreadsheets change the line endings inside a cell.
pub fn fingerprint(text: &str) -> String {
    format!(
        "{:08x}",
        xxh3_64(text.replace("\r\n", "\n").as_bytes()) >> 32
    )
}

pub fn file_name(file: &Path) -> String {
    file.iter()
        .map(|part| part.to_string_lossy())
        .collect::<Vec<_>>()
        .join("/")
}

fn heading(locale: &str) -> &str {
    if locale.is_empty() { TEXT } else { locale }
}

pub(super) fn write(locales: &[String], sheets: &[(PathBuf, Vec<Row>)]) -> csv::Result<Vec<u8>> {
    // Without the BOM, Excel reads UTF-8 as the system's old code page. Quotes keep a `;` or a tab
    // inside its cell.
    let mut style = csv::WriterBuilder::new();
    let mut out = style
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(Vec::from("\u{feff}"));
    let headings = locales.iter().map(|locale| heading(locale));
    out.write_record(
        [ID, FILE, "node", "kind", "when"]
            .into_iter()
            .chain(headings.clone())
            .chain(["cues", CHECK]),
    )?;
    for (file, row) in sheets
        .iter()
        .flat_map(|(file, rows)| rows.iter().map(move |row| (file, row)))
    {
        let line = row.any_line();
        let kind = match line.kind {
            Kind::Text => "text",
            Kind::Option => "option",
            Kind::Constant => "constant",
            Kind::Case(_) => "case",
        };
        let texts: Vec<String> = row
            .lines
            .iter()
            .map(|line| line.as_ref().map(|line| line.text()).unwrap_or_default())
            .collect();
        let cues = line.cues.iter().map(|cue| {
            cue.index
                .map_or_else(|| cue.to_string(), |index| format!("{cue} at {index}"))
        });
        let check = headings
            .clone()
            .zip(&texts)
            .map(|(locale, text)| format!("{locale}:{}", fingerprint(text)));
        let tail = [
            cues.collect::<Vec<_>>().join(" | "),
            check.collect::<Vec<_>>().join(" "),
        ];
        let head = [
            row.id.clone(),
            file_name(file),
            row.owner.clone(),
            kind.to_owned(),
            line.when.clone(),
        ];
        out.write_record(
            head.iter()
                .chain(&texts)
                .chain(&tail)
                .map(|cell| guarded(cell)),
        )?;
    }
    out.into_inner().map_err(|error| error.into_error().into())
}

/// A table as it was read.
pub struct Table {
    /// The languages, as the headings spell them. Empty for the column `text`.
    pub locales: Vec<String>,
    pub records: Vec<Record>,
    /// The languages that were exported but have no column now.
    pub absent: Vec<String>,
}

pub struct Record {
    /// The row's number, as a spreadsheet shows it.
    pub number: usize,
    pub file: String,
    pub id: String,
    /// For each of the table's languages: the text, and its fingerprint when it was exported.
    pub cells: Vec<(String, Option<String>)>,
}

pub fn read(text: &str) -> Result<Table, String> {
    let rows_with = |separator| {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let rows: Vec<csv::StringRecord> = reader.records().flatten().collect();
        let column = |row: &csv::StringRecord, name: &str| {
            row.iter()
                .position(|cell| cell.trim().eq_ignore_ascii_case(name))
        };
        let (at, columns) = rows.iter().enumerate().find_map(|(at, row)| {
            Some((
                at,
                (column(row, ID)?, column(row, FILE)?, column(row, CHECK)),
            ))
        })?;
        Some((rows, at, columns))
    };
    let found = [b',', b';', b'\t'].into_iter().find_map(rows_with);
    let (rows, first, (id, file, check)) =
        found.ok_or_else(|| tr!("locale-no-headings", id = ID, file = FILE))?;
    let headings = rows[first].iter().map(str::trim).enumerate();
    let columns: Vec<_> = headings
        .filter(|(_, name)| is_locale(name) || name.eq_ignore_ascii_case(TEXT))
        .collect();
    for (index, (_, name)) in columns.iter().enumerate() {
        if columns[..index]
            .iter()
            .any(|(_, earlier)| earlier.eq_ignore_ascii_case(name))
        {
            return Err(tr!("locale-column-twice", name = *name));
        }
    }
    if columns.is_empty() {
        return Err(tr!("locale-no-languages"));
    }

    let mut records = Vec::<Record>::new();
    let mut seen = HashMap::new();
    for (index, row) in rows
        .iter()
        .enumerate()
        .skip(first + 1)
        .filter(|(_, row)| row.iter().any(|cell| !cell.trim().is_empty()))
    {
        let number = index + 1;
        let cell = |column: usize| unguarded(row.get(column).unwrap_or_default());
        // A quote that is never closed swallows the rest of the table, and a bare separator shifts
        // the cells after it.
        let has_check = |column: usize| {
            row.get(column)
                .is_some_and(|cell| cell.trim().is_empty() || cell.contains(':'))
        };
        let is_whole =
            row.len() >= rows[first].len() && row.iter().skip(rows[first].len()).all(str::is_empty);
        if !cell(id).trim().is_empty()
            && check.is_some_and(|check| {
                !(is_whole || has_check(check) && row.len() <= rows[first].len())
            })
        {
            return Err(tr!(
                "locale-row-broken",
                row = number,
                found = row.len(),
                expected = rows[first].len()
            ));
        }
        let exported = |locale: &str| {
            let mut pairs = cell(check?)
                .split_whitespace()
                .filter_map(|pair| pair.split_once(':'));
            pairs
                .find(|(name, _)| name.eq_ignore_ascii_case(locale))
                .map(|(_, fingerprint)| fingerprint.to_lowercase())
        };
        let cells = columns
            .iter()
            .map(|&(column, locale)| (cell(column).replace("\r\n", "\n"), exported(locale)))
            .collect();
        let record = Record {
            number,
            file: cell(file).trim().replace('\\', "/"),
            id: cell(id).trim().to_owned(),
            cells,
        };
        match seen
            .get(&(record.file.clone(), record.id.clone()))
            .map(|&earlier: &usize| &records[earlier])
        {
            Some(earlier) if earlier.cells == record.cells => {}
            Some(earlier) if !record.id.is_empty() => {
                return Err(tr!(
                    "locale-row-twice",
                    row = number,
                    earlier = earlier.number,
                    id = &record.id
                ));
            }
            _ => {
                seen.insert((record.file.clone(), record.id.clone()), records.len());
                records.push(record);
            }
        }
    }
    let locales = columns.iter().map(|(_, name)| {
        if is_locale(name) {
            (*name).to_owned()
        } else {
            String::new()
        }
    });
    let checks = rows[first + 1..]
        .iter()
        .filter_map(|row| row.get(check?))
        .find(|cell| cell.contains(':'));
    let exported = checks
        .unwrap_or_default()
        .split_whitespace()
        .filter_map(|pair| Some(pair.split_once(':')?.0));
    let absent = exported.filter(|locale| {
        columns
            .iter()
            .all(|(_, name)| !name.eq_ignore_ascii_case(locale))
    });
    Ok(Table {
        locales: locales.collect(),
        records,
        absent: absent.map(str::to_owned).collect(),
    })
}

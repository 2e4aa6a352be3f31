//! Finds the lines in what a spreadsheet has saved.

use std::collections::HashMap;

use encoding_rs::Encoding;

use super::{
    CHECK, CONTEXT, Cell, FILE, ID, NODE, NOTES, PLACE, Row, STATE, Sheet, TEXT, UNGUARDED,
    fingerprint, text, workbook,
};
use crate::dialogue::locale::{State, is_locale};
use crate::dialogue::model::translating::Notes;
use crate::tr;

#[derive(Default)]
pub struct Table {
    pub(super) records: Vec<Record>,
    pub(super) is_workbook: bool,
    /// The languages that were exported but have no column now.
    pub(super) absent: Vec<String>,
    /// The encoding of a CSV that may have lost characters on being saved.
    pub(super) narrow_encoding: Option<&'static Encoding>,
}

pub(super) struct Record {
    /// The row's number, as a spreadsheet shows it.
    pub number: usize,
    pub file: String,
    pub id: String,
    pub node: String,
    pub texts: Vec<Text>,
    /// With an empty one for each column that has none in this row.
    pub notes: Notes,
    /// The fingerprints at the export, each with its language or with `notes`.
    checks: Vec<(String, String)>,
}

/// One line in one language.
#[derive(PartialEq)]
pub(super) struct Text {
    /// As the heading spells it. Empty for the column `text`.
    pub locale: String,
    pub cell: Cell,
    pub is_marked_done: bool,
}

pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    a.replace('_', "-")
        .eq_ignore_ascii_case(&b.replace('_', "-"))
}

impl Record {
    pub fn exported(&self, name: &str) -> Option<&str> {
        let mut checks = self.checks.iter();
        let found = checks.find(|(known, _)| is_same_name(known, super::heading(name)));
        found.map(|(_, fingerprint)| &**fingerprint)
    }

    /// The language that it was translated from.
    pub(crate) fn first_locale(&self) -> Option<&str> {
        let of_check = self.checks.first().map(|(name, _)| &**name);
        of_check.or(self.texts.first().map(|text| &*text.locale))
    }

    pub fn text(&self, locale: &str) -> Option<&Text> {
        self.texts
            .iter()
            .find(|text| is_same_name(&text.locale, locale))
    }

    /// Whether somebody may have written in that cell.
    pub(crate) fn is_edited(&self, text: &Text) -> bool {
        !text.cell.text.trim().is_empty()
            && self.exported(&text.locale) != Some(&fingerprint(&text.cell.text))
    }
}

/// Where each thing is in the rows of one sheet.
struct Columns {
    count: usize,
    id: usize,
    file: usize,
    node: Option<usize>,
    check: Option<usize>,
    languages: Vec<LanguageColumn>,
    notes: Vec<(usize, String)>,
}

struct LanguageColumn {
    locale: String,
    text: usize,
    state: Option<usize>,
}

impl Row {
    fn column(&self, heading: &str) -> Option<usize> {
        (self.cells.iter()).position(|cell| is_same_name(cell.text.trim(), heading))
    }

    fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }
}

fn heading_row(sheet: &Sheet) -> Option<usize> {
    (sheet.iter()).position(|row| row.column(ID).is_some() && row.column(FILE).is_some())
}

impl Columns {
    fn of(headings: &Row, rows: &[Row]) -> Result<Self, String> {
        let mut columns = Self {
            count: headings.cells.len(),
            id: headings.column(ID).unwrap_or_default(),
            file: headings.column(FILE).unwrap_or_default(),
            node: headings.column(NODE),
            check: headings.column(CHECK),
            languages: Vec::new(),
            notes: Vec::new(),
        };
        for (index, cell) in headings.cells.iter().enumerate() {
            let name = cell.text.trim();
            let lower = name.to_ascii_lowercase();
            let is_ours = [ID, FILE, CHECK]
                .iter()
                .chain(&PLACE)
                .chain(&CONTEXT)
                .any(|ours| *ours == lower)
                || lower.strip_suffix(STATE).is_some_and(is_locale);
            // A column that numbers the rows may well be headed "ID" or "No".
            let only_counts = || {
                let mut cells = rows.iter().map(|row| row.text(index).trim());
                rows.len() > 1 && cells.all(|cell| cell.parse::<u32>().is_ok())
            };
            if is_ours || name.is_empty() {
                continue;
            }
            if headings.column(name) != Some(index) {
                return Err(tr!("locale-column-twice", name = name));
            }
            if lower == TEXT || is_locale(name) && !only_counts() {
                columns.languages.push(LanguageColumn {
                    locale: if lower == TEXT { "" } else { name }.to_owned(),
                    text: index,
                    state: headings.column(&format!("{name}{STATE}")),
                });
            } else {
                let heading = if lower == NOTES { NOTES } else { name };
                columns.notes.push((index, heading.to_owned()));
            }
        }
        match columns.languages.is_empty() {
            true => Err(tr!("locale-no-languages")),
            false => Ok(columns),
        }
    }

    /// In a CSV, a quote that is never closed swallows the rest of the table, and a bare separator
    /// shifts the cells after it.
    fn is_broken(&self, row: &Row) -> bool {
        let Some(check) = self.check.filter(|_| !row.text(self.id).trim().is_empty()) else {
            return false;
        };
        let has_check = (row.cells.get(check))
            .is_some_and(|cell| cell.text.trim().is_empty() || cell.text.contains(':'));
        let mut beyond = row.cells.iter().skip(self.count);
        row.cells.len() != self.count && !has_check || beyond.any(|cell| cell.text.contains(':'))
    }

    fn record(&self, row: &Row) -> Record {
        let is_guarded = !self
            .check
            .is_some_and(|check| row.text(check).contains(UNGUARDED));
        let written = |column: usize| match is_guarded {
            true => text::unguarded(row.text(column)),
            false => row.text(column),
        };
        let text = |column: Option<usize>| column.map_or("", |column| written(column).trim());
        let pairs = text(self.check).split_whitespace();
        let checks = pairs.filter(|pair| *pair != UNGUARDED).filter_map(|pair| {
            let (name, fingerprint) = pair.split_once(':')?;
            Some((name.to_owned(), fingerprint.to_lowercase()))
        });
        let texts = self.languages.iter().map(|language| Text {
            locale: language.locale.clone(),
            cell: Cell {
                text: written(language.text).to_owned(),
                ..row.cells.get(language.text).cloned().unwrap_or_default()
            },
            is_marked_done: text(language.state).eq_ignore_ascii_case(State::Done.word()),
        });
        let notes = self.notes.iter();
        let notes =
            notes.map(|(column, heading)| (heading.clone(), text(Some(*column)).to_owned()));
        Record {
            number: row.number,
            file: text(Some(self.file)).replace('\\', "/"),
            id: text(Some(self.id)).to_owned(),
            node: text(self.node).to_owned(),
            texts: texts.collect(),
            notes: notes.collect(),
            checks: checks.collect(),
        }
    }
}

/// A workbook, with any number of sheets of lines, or a CSV in any encoding.
pub fn read(bytes: &[u8]) -> Result<Table, String> {
    let is_workbook = workbook::is_workbook(bytes);
    let mut table = Table {
        is_workbook,
        ..Table::default()
    };
    let sheets = if is_workbook {
        workbook::read(bytes)?
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(tr!("locale-workbook-old"));
    } else {
        let (sheet, encoding) = text::read(bytes, |sheet| heading_row(sheet).is_some());
        table.narrow_encoding = encoding;
        Vec::from_iter(sheet)
    };
    let sheets = sheets
        .iter()
        .filter_map(|sheet| sheet[heading_row(sheet)?..].split_first());
    let sheets = Vec::from_iter(sheets);
    if sheets.is_empty() {
        return Err(tr!("locale-no-headings", id = ID, file = FILE));
    }
    let mut seen = HashMap::<(String, String, Vec<String>), usize>::new();
    for (headings, rows) in sheets {
        let columns = Columns::of(headings, rows)?;
        let locales = Vec::from_iter(columns.languages.iter().map(|found| found.locale.clone()));
        let is_line = |row: &&Row| {
            row.column(ID) != Some(columns.id)
                && row.cells.iter().any(|cell| !cell.text.trim().is_empty())
        };
        for row in rows.iter().filter(is_line) {
            if !is_workbook && columns.is_broken(row) {
                let (found, expected) = (row.cells.len(), columns.count);
                let row = row.number;
                return Err(tr!(
                    "locale-row-broken",
                    row = row,
                    found = found,
                    expected = expected
                ));
            }
            let record = columns.record(row);
            let key = (record.file.clone(), record.id.clone(), locales.clone());
            match seen.get(&key).map(|&earlier| &table.records[earlier]) {
                Some(earlier) if earlier.texts == record.texts => {}
                Some(earlier) if !record.id.is_empty() => {
                    let (row, earlier) = (record.number, earlier.number);
                    return Err(tr!(
                        "locale-row-twice",
                        row = row,
                        earlier = earlier,
                        id = &record.id
                    ));
                }
                _ => {
                    seen.insert(key, table.records.len());
                    table.records.push(record);
                }
            }
        }
    }
    let checks = table.records.iter().map(|record| &record.checks);
    let exported = checks.into_iter().find(|checks| !checks.is_empty());
    let absent = exported
        .into_iter()
        .flatten()
        .map(|(name, _)| name)
        .filter(|name| {
            is_locale(name) && (table.records.iter()).all(|record| record.text(name).is_none())
        });
    table.absent = absent.cloned().collect();
    Ok(table)
}

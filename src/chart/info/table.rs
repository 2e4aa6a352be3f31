//! `info.csv`: a header, then a row for each chart. Phira plays the last.

use std::ops::Range;

use super::{Info, PlainChange, Target, key_named, plain_names, push_line};
use crate::chart::model::Field;
use crate::tr;

/// Spreadsheets write the second where the comma is the decimal sign.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

#[derive(Clone, Default)]
struct Row {
    cells: Vec<String>,
    /// Where the row is in the text, without its line ending.
    bytes: Range<usize>,
}

struct Table {
    separator: u8,
    header: Row,
    /// The rows below the header that hold anything. There is at least one.
    rows: Vec<Row>,
    /// Phira takes the very first row for the header and the very last for the chart, with commas.
    is_misspelt: bool,
}

fn rows_of(text: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut rows = Vec::new();
    let mut start = 0;
    // Valid text in memory gives a flexible reader nothing to fail on.
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let content = text[start..end].trim_start_matches(['\r', '\n']);
        let content_start = end - content.len();
        let bytes = content_start..content_start + content.trim_end_matches(['\r', '\n']).len();
        rows.push(Row {
            cells: record.iter().map(str::to_owned).collect(),
            bytes,
        });
        start = end;
    }
    rows
}

impl Table {
    fn read(text: &str) -> Option<Self> {
        let known_names = |row: &Row| {
            row.cells
                .iter()
                .filter(|cell| key_named(cell).is_some())
                .count()
        };
        let readings = SEPARATORS
            .into_iter()
            .rev()
            .map(|separator| (separator, rows_of(text, separator)));
        let (separator, all) =
            readings.max_by_key(|(_, rows)| rows.iter().map(known_names).max())?;
        let (header_index, header) = all
            .iter()
            .enumerate()
            .rev()
            .max_by_key(|(_, row)| known_names(row))?;
        let has_content = |row: &&Row| row.cells.iter().any(|cell| !cell.trim().is_empty());
        let rows: Vec<Row> = all[header_index + 1..]
            .iter()
            .filter(has_content)
            .cloned()
            .collect();
        let is_misspelt =
            separator != b',' || header_index > 0 || rows.last()?.bytes != all.last()?.bytes;
        Some(Self {
            separator,
            header: header.clone(),
            rows,
            is_misspelt,
        })
    }

    /// Of two columns for one key, the later counts.
    fn column(&self, key: &str) -> Option<usize> {
        self.header
            .cells
            .iter()
            .rposition(|name| key_named(name) == Some(key))
    }

    fn row_naming(&self, chart: &str) -> Option<&Row> {
        let column = self.column(Field::Chart.key())?;
        self.rows.iter().rfind(|row| {
            row.cells
                .get(column)
                .is_some_and(|cell| cell.trim() == chart)
        })
    }

    fn last_row(&self) -> &Row {
        &self.rows[self.rows.len() - 1]
    }

    fn line(&self, cells: &[String]) -> String {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .from_writer(Vec::new());
        let bytes = writer
            .write_record(cells)
            .ok()
            .and_then(|()| writer.into_inner().ok());
        String::from_utf8_lossy(&bytes.unwrap_or_default())
            .trim_end_matches('\n')
            .to_owned()
    }
}

/// The row that names `chart`, or else the last.
pub fn parse(text: &str, chart: Option<&str>) -> Result<Info, String> {
    let table = Table::read(text).ok_or_else(|| tr!("chart-info-no-rows"))?;
    let row = chart
        .and_then(|chart| table.row_naming(chart))
        .unwrap_or(table.last_row());
    let mut info = Info {
        is_misspelt: table.is_misspelt,
        ..Info::default()
    };
    for (name, value) in table
        .header
        .cells
        .iter()
        .zip(&row.cells)
        .filter(|(_, value)| !value.trim().is_empty())
    {
        info.set_plain(name, value)?;
    }
    Ok(info)
}

/// Rewrites the target's row, and the header if that gains a column.
pub fn update(text: &mut String, target: Target, changes: &[PlainChange]) {
    let Some(mut table) = Table::read(text) else {
        return;
    };
    let old_row = table
        .row_naming(target.name)
        .or((!target.displaces_another).then(|| table.last_row()))
        .cloned();
    let old_header = table.header.clone();
    let mut cells = old_row.clone().unwrap_or_default().cells;
    for change in changes {
        if change.is_added && table.column(change.key).is_none() {
            table
                .header
                .cells
                .push(plain_names(change.key)[0].to_owned());
        }
        let is_different =
            |column: &usize| cells.get(*column).map_or("", String::as_str) != change.value;
        if let Some(column) = table.column(change.key).filter(is_different) {
            cells.resize(cells.len().max(table.header.cells.len()), String::new());
            cells[column].clone_from(&change.value);
        }
    }
    let line = table.line(&cells);
    let names_the_chart = changes
        .iter()
        .any(|change| change.key == Field::Chart.key());
    match old_row {
        Some(row) if target.is_played && names_the_chart && row.bytes != table.last_row().bytes => {
            let next_line =
                text.len() - text[row.bytes.end..].trim_start_matches(['\r', '\n']).len();
            text.replace_range(row.bytes.start..next_line, "");
            push_line(text, &line);
        }
        Some(row) if row.cells != cells => text.replace_range(row.bytes, &line),
        None if target.is_played => push_line(text, &line),
        Some(_) | None => {}
    }
    if table.header.cells != old_header.cells {
        text.replace_range(old_header.bytes, &table.line(&table.header.cells));
    }
}

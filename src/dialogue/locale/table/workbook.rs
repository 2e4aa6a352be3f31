//! A table as an `.xlsx` workbook.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{
    Color, ConditionalFormatCell, ConditionalFormatCellRule, Format, FormatAlign, Workbook,
    XlsxError,
};

use super::{Cell, Row, Sheet};
use crate::dialogue::locale::State;
use crate::tr;

const MAX_UNPACKED_BYTES: u128 = 2 << 30;
/// Cells further to the right are ignored, so that one stray cell cannot make every row huge.
const MAX_COLUMNS: usize = 256;

/// What a column is for, which decides how it looks.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// To be written in.
    Words,
    State,
    Context,
    /// Only for the import.
    Check,
}

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The first row holds the headings.
pub(super) fn write(rows: &[Vec<String>], columns: &[Purpose]) -> Result<Vec<u8>, String> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    // The format `@` keeps what is typed as text, however much it looks like a formula or a date.
    let words = (Format::new().set_num_format("@").set_text_wrap()).set_align(FormatAlign::Top);
    let context = words.clone().set_font_color(Color::RGB(0x626a79));
    let heading = words
        .clone()
        .set_bold()
        .set_background_color(Color::RGB(0xe9ebef));
    let left = Format::new().set_background_color(Color::RGB(0xffe9b3));
    let last_row = rows.len() as u32 - 1;
    for (purpose, column) in columns.iter().zip(0..) {
        let (width, format) = match purpose {
            Purpose::Words => (48, &words),
            Purpose::State => (12, &context),
            Purpose::Context | Purpose::Check => (16, &context),
        };
        let mut lay_out = || -> Result<(), XlsxError> {
            sheet.set_column_width(column, width)?;
            sheet.set_column_format(column, format)?;
            if matches!(purpose, Purpose::Check) {
                sheet.set_column_hidden(column)?;
            }
            if matches!(purpose, Purpose::State) && last_row > 0 {
                let rule = ConditionalFormatCellRule::NotEqualTo(State::Done.word());
                let marked = ConditionalFormatCell::new()
                    .set_rule(rule)
                    .set_format(&left);
                sheet.add_conditional_format(1, column, last_row, column, &marked)?;
            }
            Ok(())
        };
        lay_out().map_err(|error| error.to_string())?;
        for (cells, row) in rows.iter().zip(0..) {
            let format = if row == 0 { &heading } else { format };
            let written =
                sheet.write_string_with_format(row, column, &cells[column as usize], format);
            written.map_err(|error| {
                tr!(
                    "locale-cell-refused",
                    id = &cells[0],
                    cause = error.to_string()
                )
            })?;
        }
    }
    let finished = (sheet.set_name("Lines"))
        .and_then(|sheet| sheet.set_freeze_panes(1, 0))
        .and_then(|sheet| sheet.autofilter(0, 0, last_row, columns.len() as u16 - 1));
    (finished.map(drop))
        .and_then(|()| workbook.save_to_buffer())
        .map_err(|error| error.to_string())
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let damaged = |cause: String| tr!("locale-workbook-damaged", cause = cause);
    let zip =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(error.to_string()))?;
    if zip.decompressed_size() > Some(MAX_UNPACKED_BYTES) {
        return Err(tr!("locale-workbook-too-large"));
    }
    sheets(bytes).map_err(|error| damaged(error.to_string()))
}

fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, calamine::XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let mut reader = match workbook.worksheet_cells_reader(&name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
            reader => reader?,
        };
        let mut sheet = Sheet::new();
        while let Some(found) = reader.next_cell()? {
            let (row, column) = found.get_position();
            let (number, column) = (row as usize + 1, column as usize);
            let cell = match Data::from(found.get_value().clone()) {
                Data::Empty => continue,
                Data::String(text) => Cell::text(&text),
                other => Cell {
                    text: other.to_string(),
                    is_converted: true,
                },
            };
            if sheet.last().is_none_or(|last| last.number != number) {
                let cells = Vec::new();
                sheet.push(Row { number, cells });
            }
            if let Some(row) = sheet.last_mut().filter(|_| column < MAX_COLUMNS) {
                row.cells
                    .resize(row.cells.len().max(column + 1), Cell::default());
                row.cells[column] = cell;
            }
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

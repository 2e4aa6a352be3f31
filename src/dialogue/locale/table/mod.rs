//! The table that goes to translators and voice actors, and comes back from their spreadsheets.

mod doubts;
mod export;
mod import;
mod moved;
mod reading;
mod text;
mod workbook;

use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

pub use self::export::{Export, export};
pub use self::import::{Import, Imported, Offer};
pub use self::reading::read;
use crate::dialogue::model::translating::Notes;
use crate::document::job::Cancellation;
use crate::document::progress::Progress;
use crate::tr;

/// The extensions of the two formats, the usual one first.
pub(crate) const EXTENSIONS: [&str; 2] = ["xlsx", "csv"];

const ID: &str = "line id";
const FILE: &str = "file";
const NODE: &str = "node";
/// The columns that follow the file and come before the languages.
const PLACE: [&str; 3] = [NODE, "kind", "when"];
/// The columns between the languages and the notes.
const CONTEXT: [&str; 4] = ["speaker", "source was", "cues", "script comment"];
const NOTES: &str = "notes";
/// A fingerprint of each text as it was exported, which tells an edited cell from a script that has
/// moved on.
const CHECK: &str = "check";
/// Among the checks of a row that was written into a workbook, where no text gets a `'` to guard
/// it. A spreadsheet may save either kind of table as the other.
const UNGUARDED: &str = "as:typed";
/// The column of a file that is in no language's folder.
const TEXT: &str = "text";
/// After a language, this heads the column of its lines' states.
const STATE: &str = " state";

/// Whoever waits for an export or an import, and may call it off before anything is written.
#[derive(Default)]
pub struct Watch {
    pub progress: Progress,
    pub cancellation: Cancellation,
}

impl Watch {
    /// Reports that `done` of `all` steps are done, and fails if the work is to stop.
    fn reach(&self, done: usize, all: usize) -> Result<(), String> {
        self.progress.report(done as f64 / all.max(1) as f64);
        match self.cancellation.is_requested() {
            true => Err(tr!("locale-cancelled")),
            false => Ok(()),
        }
    }
}

type Sheet = Vec<Row>;

struct Row {
    /// As a spreadsheet shows it.
    number: usize,
    cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Cell {
    text: String,
    /// The spreadsheet holds it as a number, a date, a truth value or an error.
    is_converted: bool,
}

impl Cell {
    fn text(text: &str) -> Self {
        Self {
            text: text.replace("\r\n", "\n"),
            is_converted: false,
        }
    }
}

/// Spreadsheets change the line endings inside a cell.
fn fingerprint(text: &str) -> String {
    format!(
        "{:08x}",
        xxh3_64(text.replace("\r\n", "\n").as_bytes()) >> 32
    )
}

fn fingerprint_of_notes(notes: &Notes) -> String {
    let written = notes.iter().filter(|(_, note)| !note.is_empty());
    fingerprint(&String::from_iter(
        written.flat_map(|(heading, note)| [heading, "\0", note, "\0"]),
    ))
}

fn file_name(file: &Path) -> String {
    Vec::from_iter(file.iter().map(|part| part.to_string_lossy())).join("/")
}

/// A spreadsheet may have changed the case of a file's name.
fn key_of(file: &Path) -> String {
    file_name(file).to_lowercase()
}

fn heading(locale: &str) -> &str {
    if locale.is_empty() { TEXT } else { locale }
}

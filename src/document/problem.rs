use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::ObjectId;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn label(self) -> String {
        match self {
            Self::Error => tr!("severity-error"),
            Self::Warning => tr!("severity-warning"),
            Self::Note => tr!("severity-note"),
        }
    }
}

/// Where a problem is. The editor of that document can jump to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    WholeFile,
    /// `line` and `column` count from 1, the column in characters. `bytes` leaves out a BOM.
    Text {
        line: usize,
        column: usize,
        bytes: Range<usize>,
    },
    /// Counted from 0, as in the file.
    Cell {
        x: i64,
        y: i64,
    },
    /// `description` is what the user reads, such as "line 3, note 12".
    Object {
        id: ObjectId,
        description: String,
    },
}

impl Place {
    pub fn object(id: ObjectId, description: &str) -> Self {
        Self::Object {
            id,
            description: description.to_owned(),
        }
    }

    /// The fields of the document itself, such as its name. No object has this id, so an editor
    /// that is asked to reveal it shows its page for the whole document.
    pub(crate) fn of_document_fields() -> Self {
        Self::object(ObjectId::loaded(u64::MAX), "")
    }

    /// Costs a pass over the text before the place; a rope has [`super::text::Text::place`].
    pub fn in_text(text: &str, bytes: Range<usize>) -> Self {
        let body = text.strip_prefix(super::source::BOM).unwrap_or(text);
        let skipped = text.len() - body.len();
        let bytes = bytes.start.saturating_sub(skipped)..bytes.end.saturating_sub(skipped);
        let before = &body[..body.floor_char_boundary(bytes.start)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1;
        Self::Text {
            line,
            column: before[line_start..].chars().count() + 1,
            bytes,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WholeFile => Ok(()),
            Self::Text { line, column, .. } => {
                f.write_str(&tr!("place-text", line = line, column = column))
            }
            Self::Cell { x, y } => f.write_str(&tr!("place-cell", x = x, y = y)),
            Self::Object { description, .. } => f.write_str(description),
        }
    }
}

/// Something wrong with a document, or the reason that it cannot be read or written. Whoever shows
/// it adds the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    /// Stable and in kebab case, for scripts that read `trowel check --json`.
    pub code: &'static str,
    pub message: String,
    pub place: Place,
    /// What the quick fix does, such as "Sort the events". The editor works out the edit when it is
    /// chosen.
    pub fix: Option<String>,
}

impl Problem {
    pub fn error(code: &'static str, place: Place, message: String) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message,
            place,
            fix: None,
        }
    }

    pub fn warning(code: &'static str, place: Place, message: String) -> Self {
        Self {
            severity: Severity::Warning,
            code,
            message,
            place,
            fix: None,
        }
    }

    pub fn note(code: &'static str, place: Place, message: String) -> Self {
        Self {
            severity: Severity::Note,
            code,
            message,
            place,
            fix: None,
        }
    }

    pub(crate) fn with_fix(self, label: String) -> Self {
        Self {
            fix: Some(label),
            ..self
        }
    }

    /// For a problem in another file that the document needs. Its place goes into its message.
    pub fn within(self, file: &str) -> Self {
        Self {
            message: format!("{file}: {self}"),
            place: Place::WholeFile,
            ..self
        }
    }

    pub fn empty_file() -> Self {
        Self::error("file-empty", Place::WholeFile, tr!("file-empty"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::WholeFile => f.write_str(&self.message),
            _ => write!(f, "{}: {}", self.place, self.message),
        }
    }
}

impl std::error::Error for Problem {}

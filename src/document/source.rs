use std::ops::Deref;
use std::sync::Arc;

use super::{Place, Problem};
use crate::tr;

pub(super) const BOM: &str = "\u{feff}";

/// The whole text of a file as it was read, BOM included. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source(Arc<String>);

impl Source {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Problem> {
        String::from_utf8(bytes).map(Self::from).map_err(|error| {
            let at = error.utf8_error().valid_up_to();
            let place = Place::in_text(&String::from_utf8_lossy(&error.as_bytes()[..at]), at..at);
            let byte = format!("{:02X}", error.as_bytes()[at]);
            Problem::error("file-not-utf8", place, tr!("file-not-utf8", byte = byte))
        })
    }

    pub fn without_bom(&self) -> &str {
        self.strip_prefix(BOM).unwrap_or(self)
    }
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        Self(Arc::new(text))
    }
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Deref for Source {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// The line ending of the first line, which new lines then use.
pub(crate) fn newline_of(text: &str) -> &'static str {
    match text.find('\n') {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

//! What the info file of a folder or package says about a chart.

use std::collections::BTreeMap;

use super::{Field, PhiraSettings};

/// In the order in which Phira looks for them. It reads only the first that it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InfoKind {
    Yaml,
    Text,
    Table,
}

impl InfoKind {
    pub const ALL: [Self; 3] = [Self::Yaml, Self::Text, Self::Table];

    pub fn file_name(self) -> &'static str {
        match self {
            Self::Yaml => "info.yml",
            Self::Text => "info.txt",
            Self::Table => "info.csv",
        }
    }

    pub(crate) fn is_file_name(name: &str) -> bool {
        Self::ALL.iter().any(|kind| kind.file_name() == name)
    }
}

/// What one info file says of one chart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    pub texts: BTreeMap<Field, String>,
    pub settings: PhiraSettings,
    /// Tells Phira how to read the chart, whatever its content.
    pub format: Option<String>,
    pub unlock_video: Option<String>,
    /// Trowel has understood something that Phira refuses or passes over, such as a key in lower
    /// case.
    pub is_misspelt: bool,
}

impl Info {
    /// `None` for a blank one too.
    pub fn text(&self, field: Field) -> Option<&str> {
        self.texts
            .get(&field)
            .map(String::as_str)
            .filter(|text| !text.is_empty())
    }
}

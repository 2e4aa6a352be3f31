//! Tells other programs' JSON from a document of ours, even a damaged one.
//!
//! A file that the user names opens as the format that it most resembles. One that is merely found
//! in a folder needs better evidence, as settings, saved games and other tools' files use keys such
//! as `map` and `nodes` too.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::document::json::{JsonError, Reader, ValueKind};
use crate::document::{Problem, disk};
use crate::formats::{self, Opened};

/// At the top level, each of these is proof enough.
const TELLING_KEYS: [&str; 4] = ["judgeLineList", "BPMList", "trowel_scene", "trowel_project"];
const LEVEL_KEYS: [&str; 7] = [
    "levelname",
    "levelauthor",
    "map",
    "decoration",
    "data",
    "players",
    "intro",
];

/// Opens a file that was found in a folder. `None` if it is no document of ours.
pub(crate) fn open_found(path: &Path) -> Result<Option<Opened>, Problem> {
    if !super::is_document(path) {
        return Ok(None);
    }
    let bytes = disk::read_shared(path)?;
    if is_foreign(path, &bytes) {
        return Ok(None);
    }
    let contents = formats::contents_of(bytes, disk::read_side(&disk::resolve(path)))?;
    match formats::open_contents(path, contents) {
        Err(problem) if problem.code == "unknown-kind" => Ok(None),
        opened => opened.map(Some),
    }
}

pub(crate) fn is_foreign(path: &Path, bytes: &[u8]) -> bool {
    let has_shared_extension = disk::path_has_extension(path, &["json", "scene"]);
    // Checking the text is several times as quick as mending it.
    let text = || str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
    has_shared_extension && !is_ours(&text())
}

/// Whether this is the JSON of one of our documents, or what is left of it.
pub(crate) fn is_ours(text: &str) -> bool {
    static TRACE: LazyLock<Regex> = LazyLock::new(|| {
        let keys = TELLING_KEYS.join("|");
        Regex::new(&format!(
            r#""(?:{keys}|RPEVersion|levelname|levelauthor)"\s*:"#
        ))
        .expect("the pattern is sound")
    });
    // No program keeps such a file, and it may well be a document that a crash has emptied.
    if text
        .chars()
        .all(|character| character.is_whitespace() || matches!(character, '\0' | '\u{feff}'))
    {
        return true;
    }
    let mut root = Root::default();
    let mut reader = Reader::new(text);
    let scan = match reader.peek() {
        Ok(ValueKind::Object) => reader
            .object(|reader, key| root.note(reader, key))
            .map(drop),
        _ => reader.skip().map(drop),
    };
    if root.is_ours() {
        return true;
    }
    match scan.map_err(|error| error.into_problem(text)) {
        Ok(()) => false,
        // The damage, such as the markers of a merge, hides whatever follows it from the reader.
        Err(damage) => {
            TRACE.is_match(text) || damage.code == "json-truncated" && root.keys.is_empty()
        }
    }
}

/// What has been seen of a file's top level.
#[derive(Default)]
struct Root {
    keys: BTreeSet<String>,
    is_map_a_grid: bool,
    has_compilers_stamp: bool,
}

impl Root {
    fn note(&mut self, reader: &mut Reader, key: &str) -> Result<(), JsonError> {
        self.keys.insert(key.to_owned());
        if self.is_proven() {
            // The value that follows may be most of a large file.
            return Err(JsonError::new(reader.offset(), "detected", String::new()));
        }
        match (key, reader.peek()?) {
            ("map", ValueKind::Array) => {
                self.is_map_a_grid = true;
                reader.array(|reader| {
                    self.is_map_a_grid &= reader.peek()? == ValueKind::Array;
                    reader.skip().map(drop)
                })?;
            }
            ("metadata", ValueKind::Object) => {
                reader.object(|_, key| {
                    self.has_compilers_stamp |= key == "generated_at";
                    Ok(())
                })?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether no later key can change the verdict.
    fn is_proven(&self) -> bool {
        let has = |key: &str| self.keys.contains(key);
        let level_keys = ["levelname", "levelauthor", "map"].into_iter();
        TELLING_KEYS.into_iter().any(has)
            || level_keys.filter(|key| has(key)).count() > 1
            || self.has_compilers_stamp && has("nodes")
    }

    fn is_ours(&self) -> bool {
        let is_of_level = |key: &String| LEVEL_KEYS.contains(&key.as_str());
        self.is_proven() || self.is_map_a_grid && self.keys.iter().all(is_of_level)
    }
}

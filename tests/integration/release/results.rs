//! What a document amounts to, in the form in which each release's own results are kept.

use std::io::{Cursor, Read};

use serde_json::{Map, Value, json};
use trowel::document::AnyDocument;
use trowel::document::disk::Fingerprint;

/// The content at each point of the history, earliest first.
pub fn history(document: &mut dyn AnyDocument) -> Vec<Value> {
    let current = document.steps_done();
    while document.steps_done() > 0 {
        document.undo();
    }
    let mut points = Vec::new();
    for done in 0..=document.step_count() {
        let step = done.checked_sub(1).map(|index| document.step_label(index));
        points.push(
            json!({ "step": step, "is_current": done == current, "content": content(document) }),
        );
        document.redo();
    }
    while document.steps_done() > current {
        document.undo();
    }
    points
}

/// What saving it would write.
pub fn content(document: &dyn AnyDocument) -> Value {
    let snapshot = document.snapshot();
    json!({ "file": meaning(&snapshot.bytes().unwrap()), "side": snapshot.side().map(|side| meaning(&side)) })
}

/// JSON counts by its values and a zip by its entries, so that a later release may lay them out
/// otherwise.
fn meaning(bytes: &[u8]) -> Value {
    if let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) {
        let mut entries = Map::new();
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index).unwrap();
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes).unwrap();
            entries.insert(
                String::from_utf8_lossy(entry.name_raw()).into_owned(),
                meaning(&bytes),
            );
        }
        return json!({ "entries": entries });
    }
    match str::from_utf8(bytes) {
        Ok(text) => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
        Err(_) => json!({ "hash": format!("{:016x}", Fingerprint::of(bytes).value()) }),
    }
}

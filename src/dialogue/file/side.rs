//! The side file, which names nodes where [`Side`] has their ids.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::{
    ExportSettings, LineId, Look, Patch, PerNode, SavedPlaythrough, Side,
};
use crate::document::ObjectId;
use crate::document::stored::{self, ReadError};

/// Version 2 adds entry nodes and folded groups, which an earlier Trowel would drop on saving. A
/// file that has neither is still written as version 1.
const VERSION: u32 = 2;

/// What each node is called in the file: its name, or `Name#2` for the second of that name.
fn keys(outline: &Outline) -> Vec<(ObjectId, String)> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let keyed = outline.nodes.iter().map(|node| {
        let count = counts
            .entry(&node.name)
            .and_modify(|count| *count += 1)
            .or_insert(1);
        (
            node.id,
            if *count == 1 {
                node.name.clone()
            } else {
                format!("{}#{count}", node.name)
            },
        )
    });
    keyed.collect()
}

/// Sorted by name, so that an edit changes only its own lines.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct File {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    cards: BTreeMap<String, Look>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    patches: Vec<Arc<Patch>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    playthroughs: Vec<SavedPlaythrough>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    lines: BTreeMap<String, Arc<[LineId]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    export: Option<ExportSettings>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entries: Vec<String>,
}

pub(crate) fn read(bytes: &[u8], outline: &Outline) -> Result<Side, ReadError> {
    let file: File = stored::parse(bytes, VERSION)?;
    let keys = keys(outline);
    let playthroughs = file.playthroughs.into_iter().map(|saved| {
        let start_id = outline.node_named(&saved.start).map(|node| node.id);
        Arc::new(SavedPlaythrough { start_id, ..saved })
    });
    Ok(Side {
        cards: PerNode::from_names(file.cards, &keys),
        patches: file.patches,
        playthroughs: playthroughs.collect(),
        lines: PerNode::from_names(file.lines, &keys),
        export: file.export.unwrap_or_default(),
        entries: PerNode::from_names(
            file.entries.into_iter().map(|name| (name, ())).collect(),
            &keys,
        ),
        decisions: Default::default(),
    })
}

/// Gives `None` if there is nothing to keep.
pub(crate) fn write(side: &Side, outline: &Outline) -> Option<Vec<u8>> {
    let keys = keys(outline);
    let playthroughs = side.playthroughs.iter().map(|saved| {
        let start = saved
            .start_node(outline)
            .map_or(&saved.start, |node| &node.name);
        SavedPlaythrough {
            start: start.clone(),
            start_id: None,
            ..(**saved).clone()
        }
    });
    let file = File {
        cards: side.cards.by_names(&keys),
        patches: side.patches.clone(),
        playthroughs: playthroughs.collect(),
        lines: side.lines.by_names(&keys),
        export: Some(side.export.clone()).filter(|export| *export != ExportSettings::default()),
        entries: side.entries.by_names(&keys).into_keys().collect(),
    };
    if file == File::default() {
        return None;
    }
    let is_plain = file.entries.is_empty() && file.patches.iter().all(|patch| !patch.is_folded);
    stored::to_bytes(if is_plain { 1 } else { VERSION }, &file).ok()
}

/// A side file with nothing in it, for a writer that can replace the file but not remove it.
pub(crate) fn blank() -> Option<Vec<u8>> {
    stored::to_bytes(1, &File::default()).ok()
}

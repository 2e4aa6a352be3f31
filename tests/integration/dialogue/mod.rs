//! Mortar dialogue.

mod across_files;
mod checking;
mod commenting;
mod converting;
mod editing;
mod files;
mod following;
mod languages;
mod laying_out;
mod localising;
mod looks;
mod misreading;
mod moving_rows;
mod playing;
mod random;
mod restructuring;
mod revising;
mod state;
mod translating;
mod translating_at_random;
mod wayfinding;
mod window;
mod working;
mod writers;

use std::path::{Path, PathBuf};

use trowel::dialogue::file::compiler;
use trowel::dialogue::file::source::Script;
use trowel::dialogue::model::outline::Outline;
use trowel::dialogue::{Change, Dialogue};
use trowel::document::{Model, ObjectId};
use trowel::formats;

use crate::support::{corpus, files_below};

/// A short story, with some constructs that the reference runtime plays differently.
const SAMPLE: &str = include_str!("lighthouse.mortar");
const ENGLISH: &str = include_str!("../../../assets/samples/dialogue/en/lighthouse.mortar");
const CHINESE: &str = include_str!("../../../assets/samples/dialogue/zh-Hans/lighthouse.mortar");

/// JSON opens as compiled Mortar, anything else as source.
fn open(text: &str) -> Dialogue {
    let format = formats::detect(Path::new("story.mortar"), &text.into()).unwrap();
    Dialogue::new((format.open)(text.into()).unwrap()).unwrap()
}

fn saved(dialogue: &Dialogue) -> String {
    dialogue.document().snapshot().text().unwrap()
}

fn compiled(source: &str) -> String {
    let compilation = compiler::compile(Script::parse(source.into()).unwrap().text());
    compilation
        .json
        .unwrap_or_else(|| panic!("{:?}", compilation.problems))
}

fn node(outline: &Outline, name: &str) -> ObjectId {
    outline
        .node_named(name)
        .unwrap_or_else(|| panic!("no node is named {name}"))
        .id
}

/// The node and the id of the text or option that reads like this.
pub fn find(outline: &Outline, text: &str) -> (ObjectId, ObjectId) {
    let found = outline.nodes.iter().find_map(|node| {
        let located = node
            .elements()
            .into_iter()
            .find(|found| found.element.text().as_deref() == Some(text))?;
        Some((node.id, located.element.id()))
    });
    found.unwrap_or_else(|| panic!("nothing reads `{text}`"))
}

fn retype(dialogue: &mut Dialogue, old: &str, new: &str) {
    let (node, element) = find(&dialogue.outline(), old);
    dialogue
        .apply(
            &Change::SetText {
                node,
                element,
                text: new.into(),
            },
            None,
        )
        .unwrap();
}

/// All that an outline says, without its ids.
fn content(outline: &Outline) -> String {
    let mut bare = outline.clone();
    let mut comments = Vec::new();
    for node in bare.nodes.iter_mut() {
        // They are kept in the order of their ids, which is not that of the script.
        let mut by_id = std::mem::take(&mut std::sync::Arc::make_mut(node).comments);
        let ids = node.elements().into_iter().map(|found| found.element.id());
        comments.extend(ids.chain([node.id]).map(|id| by_id.remove(&id)));
    }
    let described = format!("{bare:?} {comments:?}");
    described
        .split("ObjectId(")
        .map(|piece| piece.trim_start_matches(|digit: char| digit.is_ascii_digit()))
        .collect()
}

fn is_too_old(path: &Path) -> bool {
    path.to_string_lossy().ends_with("v0.1.0.mortared")
}

/// Every real file of both formats.
fn corpus_files() -> Vec<PathBuf> {
    let folder = corpus().join("mortar");
    [
        files_below(&folder, "mortar"),
        files_below(&folder, "mortared"),
    ]
    .concat()
}

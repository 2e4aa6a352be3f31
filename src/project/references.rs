//! How the names in a document lead to files.

use std::path::{Component, Path, PathBuf};

use crate::document::AnyDocument;
pub use crate::document::abilities::{Base, VisitReference};
use crate::formats;
pub(crate) use crate::stage::files::relative_name;

/// Gives the document back with any changes as undo steps.
pub(crate) fn visit(
    document: Box<dyn AnyDocument>,
    visit: &mut VisitReference,
) -> Box<dyn AnyDocument> {
    (formats::abilities_of(&*document).visit_references)(document, visit)
}

/// The file that a name means, among those for which `exists` holds.
pub fn resolve(
    base: Base,
    name: &str,
    document: &Path,
    exists: impl Fn(&Path) -> bool,
    asset_root: &Path,
) -> Option<PathBuf> {
    let folder = document.parent()?;
    let (name, stem) = (name.replace('\\', "/"), name.replace('.', "/"));
    let candidates = match base {
        Base::OwnFolder => vec![folder.join(name)],
        Base::Relative => vec![without_dots(&folder.join(name))],
        Base::DialogueFolder => vec![folder.join(&name), folder.join("assets").join(name)],
        Base::AssetRoot => vec![asset_root.join(name)],
        Base::Module => [
            format!("{stem}.lua"),
            format!("{stem}/init.lua"),
            format!("scripts/{stem}.lua"),
        ]
        .map(|candidate| asset_root.join(candidate))
        .into(),
    };
    candidates
        .into_iter()
        .find(|path| path != folder && exists(path))
}

/// How a document would name `target`. `None` if it cannot reach it.
pub(crate) fn name_for(
    base: Base,
    target: &Path,
    document: &Path,
    asset_root: &Path,
) -> Option<String> {
    let below = |folder: &Path| crate::stage::files::path_within(folder, target);
    match base {
        Base::OwnFolder => below(document.parent()?),
        Base::Relative => relative_name(document.parent()?, target),
        Base::DialogueFolder => {
            below(&document.parent()?.join("assets")).or_else(|| below(document.parent()?))
        }
        Base::AssetRoot => below(asset_root),
        Base::Module => {
            let path = below(&asset_root.join("scripts")).or_else(|| below(asset_root))?;
            let stem = path
                .strip_suffix("/init.lua")
                .or(path.strip_suffix(".lua"))?;
            (!stem.contains('.')).then(|| stem.replace('/', "."))
        }
    }
}

/// By the names alone, since the path may be one that a file is yet to have.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

//! Where each kind of document names other files.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::texts::in_text;
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Lane, LineSettings, Property};
use crate::dialogue::compiled::Compiled;
use crate::dialogue::side::{self, WithSide};
use crate::document::json::{Change, Node};
use crate::document::project::ProjectFile;
use crate::document::{AnyDocument, Document, Model};
use crate::script::Script;
use crate::script::scene::SceneFile;

/// What a name is relative to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    OwnFolder,
    /// The file's own folder, which a name may leave by `..`.
    Relative,
    /// Or the `assets` in it.
    DialogueFolder,
    AssetRoot,
    /// With dots, as `require` takes it.
    Module,
}

/// Given each string that may name a file, it may change that.
pub type Visit<'a> = dyn FnMut(Base, &mut String) + 'a;

/// Gives the document back with any changes as undo steps.
pub fn visit(document: Box<dyn AnyDocument>, visit: &mut Visit) -> Box<dyn AnyDocument> {
    let is_lua = document.model::<Script>().is_some();
    (document.into_typed().map(|chart| in_chart(chart, visit)))
        .or_else(|other| {
            other
                .into_typed()
                .map(|own| in_json(own, SceneFile::root, Base::AssetRoot, visit))
        })
        .or_else(|other| {
            other
                .into_typed()
                .map(|own| in_json(own, ProjectFile::root, Base::OwnFolder, visit))
        })
        .or_else(|other| {
            other
                .into_typed()
                .map(|compiled| in_compiled(compiled, visit))
        })
        .unwrap_or_else(|other| in_text(other, &mut |text| in_literals(text, is_lua, visit)))
}

/// One with an escape in it is left alone.
fn in_literals(text: &mut String, is_lua: bool, visit: &mut Visit) {
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(\brequire\s*\(?\s*)?("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"#)
            .expect("the pattern is sound")
    });
    let rewrite = |found: &Captures| {
        let (call, literal) = (found.get(1).map_or("", |own| own.as_str()), &found[2]);
        let (quote, mut name) = (&literal[..1], literal[1..literal.len() - 1].to_owned());
        if !name.contains('\\') {
            visit(
                if !is_lua {
                    Base::DialogueFolder
                } else if call.is_empty() {
                    Base::AssetRoot
                } else {
                    Base::Module
                },
                &mut name,
            );
            name = name
                .replace('\\', "\\\\")
                .replace(quote, &format!("\\{quote}"))
                .replace('\n', "\\n")
                .replace('\r', "\\r");
        }
        format!("{call}{quote}{name}{quote}")
    };
    *text = LITERAL.replace_all(text, rewrite).into_owned();
}

fn in_json<M: Model<Edit = Vec<Change>>>(
    mut document: Document<M>,
    root: fn(&M) -> &Node,
    base: Base,
    visit: &mut Visit,
) -> Box<dyn AnyDocument> {
    let (mut changes, mut waiting) = (
        Vec::new(),
        vec![(Vec::<String>::new(), root(document.model()))],
    );
    while let Some((path, node)) = waiting.pop() {
        let below = |step: String| [&path[..], &[step]].concat();
        match node {
            Node::List(items) => waiting.extend(
                items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| (below(index.to_string()), item)),
            ),
            Node::Object(_, members) => waiting.extend(
                members
                    .iter()
                    .map(|(key, member)| (below(key.clone()), member)),
            ),
            Node::Text(old)
                if path.first().is_some_and(|key| key != "locales")
                    && path != ["export", "charts"] =>
            {
                let mut name = old.clone();
                visit(base, &mut name);
                changes.extend((name != *old).then(|| Change::Set(path.clone(), Node::Text(name))));
            }
            _ => {}
        }
    }
    (!changes.is_empty()).then(|| document.apply(String::new(), changes));
    Box::new(document)
}

fn in_compiled(
    mut document: Document<WithSide<Compiled>>,
    visit: &mut Visit,
) -> Box<dyn AnyDocument> {
    let steps = document.model().revise_arguments(&mut |argument| {
        // Without its quotes, a string that has no extension cannot be told from the name of a
        // variable.
        if argument.contains('.') {
            visit(Base::DialogueFolder, argument);
        }
    });
    if !steps.is_empty() {
        document.apply(String::new(), side::Edit::Content(steps));
    }
    Box::new(document)
}

fn in_chart(mut document: Document<Chart>, visit: &mut Visit) -> Box<dyn AnyDocument> {
    let chart = document.model();
    if chart.package.is_some() {
        return Box::new(document);
    }
    let mut renamed = |name: &str| {
        let mut new = name.to_owned();
        visit(Base::OwnFolder, &mut new);
        (new != name).then_some(new)
    };
    let (mut meta, mut edits) = (chart.meta.clone(), Vec::new());
    for name in [&mut meta.song, &mut meta.background] {
        renamed(name).into_iter().for_each(|new| *name = new);
    }
    edits.extend((meta != chart.meta).then(|| Edit::Meta(meta.into())));
    for line in &chart.lines {
        let (id, lane) = (line.id(), Lane::new(0, Property::Text));
        let texture = renamed(&line.settings.texture)
            .filter(|_| line.settings.texture != LineSettings::PLAIN_TEXTURE);
        edits.extend(texture.map(|texture| {
            Edit::LineSettings {
                line: id,
                settings: LineSettings {
                    texture,
                    ..line.settings.clone()
                }
                .into(),
            }
        }));
        let notes = line.notes.iter().filter_map(|note| {
            let hit_sound = Some(renamed(note.hit_sound.as_ref()?)?);
            Some(crate::chart::model::Note {
                hit_sound,
                ..note.clone()
            })
        });
        edits.extend(
            Some(Vec::from_iter(notes))
                .filter(|own| !own.is_empty())
                .map(|notes| Edit::put_notes(id, notes)),
        );
        let events = line.events(lane).iter().filter_map(|event| {
            let (font, mut event) = (renamed(&event.details().font)?, event.clone());
            event.change_details(|details| details.font = font);
            Some(event)
        });
        edits.extend(
            Some(Vec::from_iter(events))
                .filter(|own| !own.is_empty())
                .map(|events| Edit::put_events(id, lane, events)),
        );
    }
    (!edits.is_empty()).then(|| document.apply(String::new(), Edit::Batch(edits)));
    Box::new(document)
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
        .map(|own| asset_root.join(own))
        .into(),
    };
    candidates
        .into_iter()
        .find(|path| path != folder && exists(path))
}

/// How a document would name `target`. `None` if it cannot reach it.
pub fn name_for(base: Base, target: &Path, document: &Path, asset_root: &Path) -> Option<String> {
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

/// The way from `folder` to `target`, with `/`. `None` if they are on different drives.
pub fn relative_name(folder: &Path, target: &Path) -> Option<String> {
    folder
        .ancestors()
        .enumerate()
        .find_map(|(steps_up, above)| {
            Some("../".repeat(steps_up) + &crate::stage::files::path_within(above, target)?)
        })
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

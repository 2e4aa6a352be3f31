//! One level of a pack, as it is read from its file or taken from its tab.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::{is_level, json_files_in};
use crate::document::disk::{self, Fingerprint};
use crate::document::job::Cancellation;
use crate::document::project::{Project, Settings};
use crate::document::{Model, Problem, Source};
use crate::level::model::{Area, Level, Region};

/// The same for two levels that have the same text, side file and rules.
pub type ContentKey = Fingerprint;

#[derive(Clone)]
pub struct Content {
    pub level: Level,
    pub key: ContentKey,
    /// The level without the void around it. `None` if it holds nothing.
    pub filled: Option<Area>,
}

impl Content {
    fn of(level: Level) -> Result<Self, Problem> {
        // The project's rules are in neither file.
        let rules = serde_json::to_vec(&level.rules).ok();
        let key = Fingerprint::of(level.write()?.as_bytes())
            .with_side(level.write_side().as_deref())
            .with_side(rules.as_deref());
        let filled = filled_area(&level);
        Ok(Self { level, key, filled })
    }
}

fn filled_area(level: &Level) -> Option<Area> {
    let layers = [&level.map, &level.decoration].map(Region::filled);
    layers.iter().filter_map(Region::bounds).reduce(Area::union)
}

pub struct Entry {
    pub path: PathBuf,
    pub content: Result<Content, Problem>,
    /// Whether it is shown as its tab has it, and not as its file does.
    pub is_unsaved: bool,
}

impl Entry {
    pub fn level(&self) -> Option<&Level> {
        Some(&self.content.as_ref().ok()?.level)
    }

    /// The level's own name, which may be empty.
    pub fn name(&self) -> &str {
        let name = self.level().and_then(|level| level.name.as_deref());
        name.unwrap_or_default()
    }
}

fn parse(path: &Path, bytes: Vec<u8>, settings: Option<&Settings>) -> Result<Level, Problem> {
    let mut level = Level::parse(Source::from_bytes(bytes)?)?;
    if let Some(side) = disk::read_side(path) {
        // A damaged side file counts as none, and the level's own tab reports it.
        let _ = level.read_side(&side);
    }
    level.inherit(&|| settings.cloned());
    Ok(level)
}

/// The same files as [`super::levels_in`] gives. `drafts` count in place of their files.
pub(super) fn read_all(
    folder: &Path,
    mut drafts: HashMap<PathBuf, Level>,
    cancellation: &Cancellation,
) -> io::Result<Vec<Entry>> {
    let paths = json_files_in(folder)?;
    let project = paths.first().and_then(|path| Project::around(path));
    let settings = project.map(|project| project.settings);
    let read = |path: PathBuf| {
        let bytes = disk::read_bytes(&path).ok().filter(|it| is_level(it))?;
        let draft = drafts.remove(&path);
        let is_unsaved = draft.is_some();
        let level = draft.map_or_else(|| parse(&path, bytes, settings.as_ref()), Ok);
        Some(Entry {
            path,
            content: level.and_then(Content::of),
            is_unsaved,
        })
    };
    let wanted = paths
        .into_iter()
        .take_while(|_| !cancellation.is_requested());
    Ok(wanted.filter_map(read).collect())
}

//! What is wrong with a Tiled or LDtk level, alone or as a scene uses it.

use std::collections::BTreeSet;
use std::path::Path;

use super::known_levels;
use crate::document::{ObjectId, Place, Problem, Severity};
use crate::stage::assets::Assets;
use crate::stage::files::Files;
use crate::stage::level::{self, Content, Level, placing};
use crate::stage::log::Log;
use crate::stage::scene::Scene;

#[derive(Default)]
pub(crate) struct Findings {
    pub problems: Vec<Problem>,
    /// Those by which the scene may refer to the level's objects and layers.
    pub names: Vec<String>,
}

/// `loaded` is the level that `scene` names.
fn findings_in(loaded: &Result<Level, Problem>, scene: &Scene) -> Findings {
    let level = match loaded {
        Ok(level) => level,
        Err(problem) => {
            return Findings {
                problems: vec![problem.clone()],
                names: Vec::new(),
            };
        }
    };
    let placed = placing::place(level, scene);
    Findings {
        problems: [level.problems.clone(), placed.problems].concat(),
        names: placed.names.into_iter().map(|(name, _)| name).collect(),
    }
}

/// Of the level at `path` or, in an LDtk project, of all its levels.
pub(crate) fn of_level_file(mut files: Files, path: &str) -> Vec<Problem> {
    let no_scene = Scene::default();
    let is_ldtk = level::is_ldtk(path);
    let problems_in = |loaded: &Result<Level, Problem>| {
        let mut problems = findings_in(loaded, &no_scene).problems;
        // Templates are a scene's business.
        problems.retain(|problem| problem.severity != Severity::Note);
        // LDtk gives every level a colour, so this warning could never be heeded there.
        problems.retain(|problem| !(is_ldtk && problem.code == "map-background"));
        problems
    };
    let first = Level::load(&mut files, path, "").level;
    let later = if is_ldtk {
        level::read_later_levels(&mut files, path)
    } else {
        Vec::new()
    };
    let of_first = problems_in(&first);
    let mut problems = of_first.clone();
    for ((name, loaded), number) in later.iter().zip(1..) {
        let mut found = problems_in(loaded);
        found.retain(|problem| !of_first.contains(problem));
        problems.extend(found.into_iter().map(|problem| Problem {
            place: Place::object(ObjectId::loaded(number), name),
            ..problem
        }));
    }
    let all = std::iter::once(&first).chain(later.iter().map(|(_, loaded)| loaded));
    problems.extend(unusable_pictures(all.flatten(), files));
    problems
}

/// A level that is missing altogether is found with the scene's other files.
pub(crate) fn of_scene(scene: &Scene, root: Option<&Path>) -> Findings {
    let mut files = Files::new(root);
    if scene.level.is_empty() || !files.exists(&scene.level) {
        return Findings::default();
    }
    let loaded = known_levels::load(&mut files, &scene.level, &scene.level_options.name);
    let mut findings = findings_in(&loaded, scene);
    for problem in &mut findings.problems {
        *problem = level::of_file(problem.clone(), &scene.level);
    }
    findings
}

/// The pictures that are there and do not decode.
fn unusable_pictures<'a>(levels: impl Iterator<Item = &'a Level>, files: Files) -> Vec<Problem> {
    let mut pictures = BTreeSet::new();
    for level in levels {
        pictures.extend(level.maps().map(|map| &map.tileset));
        pictures.extend(
            level
                .objects()
                .filter_map(|object| Some(&object.sprite.as_ref()?.texture)),
        );
        for layer in &level.layers {
            if let Content::Picture(_, sprite) = &layer.content {
                pictures.insert(&sprite.texture);
            }
        }
    }
    let log = Log::default();
    let mut assets = Assets::new(files, log.clone());
    for path in pictures {
        assets.picture_size(path);
    }
    let lines = log.take().into_iter();
    lines
        .map(|line| Problem::error("unusable-file", Place::WholeFile, line.message))
        .collect()
}

//! What is wrong with a Tiled or LDtk level, alone or as a scene uses it.

use std::collections::BTreeSet;
use std::path::Path;

use crate::document::{Place, Problem};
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

/// The level is the one that `scene` names.
pub(crate) fn of_level(scene: &Scene, files: &mut Files) -> (Findings, Option<Level>) {
    let level = match Level::load(files, &scene.level, &scene.level_options.name).level {
        Ok(level) => level,
        Err(problem) => {
            return (
                Findings {
                    problems: vec![problem],
                    names: Vec::new(),
                },
                None,
            );
        }
    };
    let placed = placing::place(&level, scene);
    let findings = Findings {
        problems: [level.problems.clone(), placed.problems].concat(),
        names: placed.names.into_iter().map(|(name, _)| name).collect(),
    };
    (findings, Some(level))
}

/// A level that is missing altogether is found with the scene's other files.
pub(crate) fn of_scene(scene: &Scene, root: Option<&Path>) -> Findings {
    let mut files = Files::new(root);
    if scene.level.is_empty() || !files.exists(&scene.level) {
        return Findings::default();
    }
    let (mut findings, _) = of_level(scene, &mut files);
    for problem in &mut findings.problems {
        *problem = level::of_file(problem.clone(), &scene.level);
    }
    findings
}

/// The pictures that are there and do not decode.
pub(crate) fn unusable_pictures<'a>(
    levels: impl Iterator<Item = &'a Level>,
    files: Files,
) -> Vec<Problem> {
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

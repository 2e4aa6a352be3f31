//! The stages that a script gets while no scene file names it.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::SceneFile;
use super::edits::{in_entity, path, set};

use crate::document::json::Change;
use crate::stage::reference;
use crate::stage::scene::Scene;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Starter {
    Platformer,
    TopDown,
    Spatial,
    Playground,
    Empty,
}

fn read(text: &str) -> SceneFile {
    SceneFile::read(text.into()).expect("the starter stages are sound")
}

/// The names that stand between a dot and an opening bracket, outside comments.
fn members_called_in(code: &str) -> foldhash::HashSet<&str> {
    let comment = memchr::memmem::Finder::new("--");
    let mut names = foldhash::HashSet::default();
    for line in code.lines() {
        let line = &line[..comment.find(line.as_bytes()).unwrap_or(line.len())];
        for bracket in memchr::memchr_iter(b'(', line.as_bytes()) {
            let called = line[..bracket].trim_end();
            let before =
                called.trim_end_matches(|sign: char| sign.is_ascii_alphanumeric() || sign == '_');
            if before.ends_with('.') {
                names.insert(&called[before.len()..]);
            }
        }
    }
    names
}

impl Starter {
    pub const ALL: [Self; 5] = [
        Self::Platformer,
        Self::TopDown,
        Self::Spatial,
        Self::Playground,
        Self::Empty,
    ];

    /// The stage that suits the code, judged by the njin functions that it calls.
    pub fn fitting(code: &str) -> Self {
        let called = members_called_in(code).into_iter();
        let known = Vec::from_iter(called.filter_map(|name| reference::njin().function(name)));
        let uses = |starts: &[&str]| {
            known
                .iter()
                .any(|function| starts.iter().any(|start| function.name.starts_with(start)))
        };
        if uses(&["platformer"]) {
            Self::Platformer
        } else if uses(&["topdown"]) {
            Self::TopDown
        } else if uses(&["character_", "body_", "nav3d_", "raycast3d"]) {
            Self::Playground
        } else if known
            .iter()
            .any(|function| function.group.starts_with("3D"))
        {
            Self::Spatial
        } else if uses(&["sprite_", "anim_", "collision_", "tile_", "particles_"]) {
            Self::TopDown
        } else {
            Self::Empty
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Platformer => tr!("script-starter-platformer"),
            Self::TopDown => tr!("script-starter-topdown"),
            Self::Spatial => tr!("script-starter-spatial"),
            Self::Playground => tr!("script-starter-playground"),
            Self::Empty => tr!("script-starter-empty"),
        }
    }

    /// What the stage offers to any script. It is read only once.
    pub(crate) fn without_script(self) -> Arc<Scene> {
        static SCENES: [OnceLock<Arc<Scene>>; Starter::ALL.len()] =
            [const { OnceLock::new() }; Starter::ALL.len()];
        let read = || self.scene("").scene().clone();
        SCENES[self as usize].get_or_init(read).clone()
    }

    /// The stage, with the script at this path on its first entity.
    pub fn scene(self, script: &str) -> SceneFile {
        let empty = read(include_str!("../../../assets/stages/empty.scene"));
        let mut scene = match self {
            Self::Platformer => read(include_str!("../../../assets/stages/platformer.scene")),
            Self::TopDown => read(include_str!("../../../assets/stages/topdown.scene")),
            Self::Playground => read(include_str!("../../../assets/stages/playground.scene")),
            Self::Spatial | Self::Empty => empty.clone(),
        };
        let mut changes: Vec<Change> = vec![set(in_entity(0, ["script", "path"]), script)];
        changes.extend(
            ["actions", "axes"]
                .iter()
                .filter_map(|key| Some(set(path([key]), empty.root().get(key)?.to_value()))),
        );
        if self == Self::Spatial {
            changes.push(set(in_entity(0, ["transform3d"]), json!({})));
        }
        scene.change(changes);
        scene
    }
}

//! The stages that a script gets while no scene file names it.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::SceneFile;
use super::edits::{in_entity, path, set};
use crate::document::Model;
use crate::document::json::Change;
use crate::stage::reference;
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
    SceneFile::parse(text.into()).expect("the starter stages are sound")
}

impl Starter {
    pub const ALL: [Self; 5] = [
        Self::Platformer,
        Self::TopDown,
        Self::Spatial,
        Self::Playground,
        Self::Empty,
    ];

    /// By the njin functions that the code names.
    pub fn fitting(code: &str) -> Self {
        let lines = code
            .lines()
            .map(|line| line.split("--").next().unwrap_or_default());
        let members = lines.flat_map(|line| line.split('.').skip(1));
        let called =
            members.filter_map(|rest| rest.split_once('(').map(|(name, _)| name.trim_end()));
        let names: std::collections::HashSet<&str> = called.collect();
        let known: Vec<_> = reference::njin()
            .functions
            .iter()
            .filter(|own| names.contains(own.name))
            .collect();
        let uses = |starts: &[&str]| {
            known
                .iter()
                .any(|own| starts.iter().any(|start| own.name.starts_with(start)))
        };
        match () {
            () if uses(&["platformer"]) => Self::Platformer,
            () if uses(&["topdown"]) => Self::TopDown,
            () if uses(&["character_", "body_", "nav3d_", "raycast3d"]) => Self::Playground,
            () if known.iter().any(|own| own.group.starts_with("3D")) => Self::Spatial,
            () if uses(&["sprite_", "anim_", "collision_", "tile_", "particles_"]) => Self::TopDown,
            () => Self::Empty,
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

    /// With the script at this path on its first entity.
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
                .filter_map(|key| Some(set(path([key]), empty.root.get(key)?.to_value()))),
        );
        changes
            .extend((self == Self::Spatial).then(|| set(in_entity(0, ["transform3d"]), json!({}))));
        scene.apply(changes);
        scene
    }
}

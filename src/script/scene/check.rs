//! What in a scene would not work as it reads.

use std::collections::HashSet;
use std::path::Path;

use serde_json::Value;

use super::{ENTITIES, FORMAT_KEY, SceneFile};
use crate::document::json::Node;
use crate::document::{Place, Problem};
use crate::stage;
use crate::stage::assets::Assets;
use crate::stage::files::Files;
use crate::stage::input::Buttons;
use crate::stage::log::{Advice, Log};
use crate::stage::scene::{
    AGENT_KEY, Blueprint, MAX_SCREEN_SIDE, NAVMESH_KEY, Scene, is_3d, references_in,
};
use crate::stage::spatial::is_usable;
use crate::stage::spatial::physics::{BodyShape, Motion};
use crate::stage::spatial::sky::Weather;
use crate::stage::world::collision::ColliderShape;
use crate::stage::world::tilemap::parse_tile;
use crate::tr;

/// Each Fluent key is also the problem's code.
type Finding = (&'static str, String);

fn place_of(file: &SceneFile, index: usize) -> Place {
    let description = tr!(
        "scene-place-entity",
        number = index + 1,
        name = &file.scene.entities[index].name
    );
    file.id_of(index)
        .map_or(Place::WholeFile, |id| Place::Object { id, description })
}

fn unknown_keys(node: &Node, known: &Value, found: &mut Vec<Finding>) {
    match node {
        Node::Object(_, members) => {
            for (key, inner) in members
                .iter()
                .filter(|(key, _)| ![FORMAT_KEY, ENTITIES].contains(&&**key))
            {
                match known.get(key) {
                    Some(known) => unknown_keys(inner, known, found),
                    None => found.push(("scene-unknown-key", key.clone())),
                }
            }
        }
        Node::List(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, own)| unknown_keys(own, &known[index], found)),
        _ => {}
    }
}

fn has_huge_number(node: &Node) -> bool {
    match node {
        Node::Object(_, members) => members.iter().any(|(_, inner)| has_huge_number(inner)),
        Node::List(items) => items.iter().any(has_huge_number),
        Node::Number(number) => !is_usable(&[*number as f32]),
        _ => false,
    }
}

fn references<'a>(values: impl Iterator<Item = &'a Value>) -> impl Iterator<Item = &'a str> {
    values.flat_map(references_in).map(|(_, name)| name)
}

/// Of references to handles that their entities do not have.
fn missing_handles<'a>(scene: &Scene, values: impl Iterator<Item = &'a Value>) -> Vec<Finding> {
    let finding = |(steps, name): (Vec<String>, &str)| match (
        steps.last()?.as_str(),
        &**scene.named(name)?,
    ) {
        (NAVMESH_KEY, Blueprint { navmesh: None, .. }) => {
            Some(("scene-no-navmesh", name.to_owned()))
        }
        (
            AGENT_KEY,
            Blueprint {
                nav_agent: None, ..
            },
        ) => Some(("scene-no-agent", name.to_owned())),
        _ => None,
    };
    values.flat_map(references_in).filter_map(finding).collect()
}

fn of_3d(scene: &Scene, own: &Blueprint) -> Vec<Finding> {
    let fields = own.script.iter().flat_map(|script| script.fields.values());
    let mut found = missing_handles(scene, fields);
    let mut note =
        |is_so: bool, code, name: &str| found.extend(is_so.then(|| (code, name.to_owned())));
    note(
        own.needs_transform3d() && own.transform3d.is_none(),
        "scene-needs",
        "transform3d",
    );
    note(
        own.body3d
            .as_ref()
            .is_some_and(|body| body.shape == BodyShape::Mesh)
            && own.model3d.is_none(),
        "scene-needs",
        "model3d",
    );
    note(
        own.body3d.is_some() && own.character3d.is_some(),
        "scene-body-and-character",
        "",
    );
    own.camera3d.iter().for_each(|own| {
        note(
            Weather::named(&own.weather).is_none(),
            "scene-unknown-weather",
            &own.weather,
        )
    });
    let is_ground = |other: &Blueprint| {
        other
            .body3d
            .as_ref()
            .is_some_and(|body| body.motion == Motion::Static && !body.sensor)
    };
    note(
        own.navmesh.is_some() && !scene.entities.iter().any(|other| is_ground(other)),
        "scene-no-ground",
        "",
    );
    if let Some(name) = own.nav_agent.as_ref().map(|agent| &agent.navmesh) {
        let has_mesh = scene
            .entities
            .iter()
            .any(|other| other.navmesh.is_some() && (name.is_empty() || other.name == *name));
        note(
            !has_mesh,
            if name.is_empty() {
                "scene-agent-adrift"
            } else {
                "scene-no-navmesh"
            },
            name,
        );
    }
    found
}

fn of_entity(scene: &Scene, own: &Blueprint, names: &HashSet<&str>) -> Vec<Finding> {
    let mut found = of_3d(scene, own);
    let targets = own
        .camera
        .iter()
        .map(|own| &*own.target)
        .chain(own.camera3d.iter().map(|own| &*own.target));
    let mut note =
        |is_so: bool, code, name: &str| found.extend(is_so.then(|| (code, name.to_owned())));
    let fields = own
        .script
        .iter()
        .flat_map(|script| references(script.fields.values()));
    for name in fields.chain([&*own.parent]).chain(targets) {
        note(
            !name.is_empty() && !names.contains(name),
            "scene-unknown-entity",
            name,
        );
    }
    note(
        !own.scene.is_empty() && !scene.scenes.contains(&own.scene),
        "scene-unknown-scene",
        &own.scene,
    );
    note(
        !own.name.is_empty()
            && scene
                .lineage(own)
                .skip(1)
                .any(|above| above.name == own.name),
        "scene-parent-loop",
        &own.name,
    );
    let shape = own.collider.as_ref().map(|collider| collider.shape);
    let has_body = own.platformer.is_some() || own.topdown.is_some();
    note(
        has_body && shape.is_none_or(|shape| shape == ColliderShape::Tiles),
        "scene-needs",
        "collider",
    );
    note(
        own.animator.is_some() && own.sprite.is_none(),
        "scene-needs",
        "sprite",
    );
    note(
        shape == Some(ColliderShape::Tiles) && own.tilemap.is_none(),
        "scene-needs",
        "tilemap",
    );
    let is_placed = own.sprite.is_some()
        || own.tilemap.is_some()
        || own.light.is_some()
        || own.camera.is_some();
    note(
        (is_placed || shape.is_some()) && own.transform.is_none(),
        "scene-needs",
        "transform",
    );
    let words = own
        .tilemap
        .iter()
        .flat_map(|map| &map.rows)
        .flat_map(|row| row.split_whitespace());
    words
        .filter(|word| parse_tile(word).is_none())
        .take(1)
        .for_each(|word| note(true, "scene-bad-tile", word));
    for animator in own.animator.iter() {
        for name in animator
            .transitions
            .iter()
            .flat_map(|own| [&own.from, &own.to])
            .filter(|name| !name.is_empty())
        {
            note(
                animator.states.iter().all(|state| state.name != *name),
                "scene-unknown-state",
                name,
            );
        }
    }
    found
}

fn of_whole(scene: &Scene, names: &HashSet<&str>) -> Vec<Finding> {
    let mut found = missing_handles(scene, scene.globals.values());
    let buttons = scene
        .actions
        .values()
        .chain(scene.axes.values())
        .flat_map(|names| names.split_whitespace());
    found.extend(
        buttons
            .filter(|name| Buttons::named(name).is_empty())
            .map(|name| ("scene-unknown-button", name.to_owned())),
    );
    let unpaired = scene
        .axes
        .iter()
        .filter(|(_, keys)| keys.split_whitespace().count() % 2 == 1);
    found.extend(unpaired.map(|(name, _)| ("scene-unpaired-axis", name.clone())));
    let strays = references(scene.globals.values()).filter(|name| !names.contains(name));
    found.extend(strays.map(|name| ("scene-unknown-entity", name.to_owned())));
    found.extend(
        (scene.screen != scene.screen_size())
            .then(|| ("scene-screen-limit", MAX_SCREEN_SIDE.to_string())),
    );
    found
}

pub(super) fn problems(file: &SceneFile) -> Vec<Problem> {
    let scene = &*file.scene;
    let names: HashSet<&str> = scene.entities.iter().map(|own| &*own.name).collect();
    let report = |place: Place| {
        move |(code, name): Finding| Problem::warning(code, place.clone(), tr!(code, name = name))
    };
    let mut found = of_whole(scene, &names);
    let settings = serde_json::to_value(Scene {
        entities: Vec::new(),
        ..scene.clone()
    });
    unknown_keys(&file.root, &settings.unwrap_or_default(), &mut found);
    let mut problems: Vec<Problem> = found.into_iter().map(report(Place::WholeFile)).collect();
    for (name, lines) in &scene.host_functions {
        problems.extend(
            stage::find_syntax_error(&format!("return {}", lines.join("\n"))).map(|fault| {
                Problem::error(
                    "lua-syntax",
                    Place::WholeFile,
                    tr!("scene-host-syntax", name = name, cause = fault.cause),
                )
            }),
        );
    }
    let mut seen = HashSet::new();
    for (index, (own, node)) in scene.entities.iter().zip(file.entity_nodes()).enumerate() {
        let mut found = of_entity(scene, own, &names);
        found.extend(
            (!own.name.is_empty() && !seen.insert(&own.name))
                .then(|| ("scene-name-twice", own.name.clone())),
        );
        if let Node::Object(_, members) = node {
            let spatial = members.iter().filter(|(key, _)| is_3d(key));
            found.extend(
                spatial
                    .filter(|(_, inner)| has_huge_number(inner))
                    .map(|(key, _)| ("scene-huge-number", key.clone())),
            );
        }
        unknown_keys(
            node,
            &serde_json::to_value(own).unwrap_or_default(),
            &mut found,
        );
        problems.extend(found.into_iter().map(report(place_of(file, index))));
    }
    problems
}

/// In the window, the running game reports these.
pub(super) fn missing_files(file: &SceneFile, root: &Path) -> Vec<Problem> {
    let log = Log::default();
    let mut assets = Assets::new(Files::new(Some(root)), log.clone());
    let mut problems = Vec::new();
    for (index, path) in file.scene.named_files() {
        let place = index.map_or(Place::WholeFile, |index| place_of(file, index));
        let model = index.and_then(|index| file.scene.entities[index].model3d.as_ref());
        if !assets.files.exists(path) {
            problems.push(Problem::error(
                "missing-file",
                place,
                tr!("script-missing-file", path = path),
            ));
        } else if model.is_some_and(|own| own.model == path) {
            assets.find_model(path);
            let faults = log
                .take()
                .into_iter()
                .filter(|line| line.advice == Some(Advice::File));
            problems.extend(
                faults.map(|line| Problem::error("unusable-file", place.clone(), line.message)),
            );
        }
    }
    problems
}

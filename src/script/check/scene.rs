//! What in a scene would not work as it reads.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use serde_json::Value;

use crate::document::json::Node;
use crate::document::{Place, Problem};
use crate::script::model::walk::{Found, walk};
use crate::script::model::{FORMAT_KEY, HOST_FUNCTIONS, SceneFile};
use crate::stage;
use crate::stage::assets::Assets;
use crate::stage::fields::{Field, Fields, Named};
use crate::stage::files::Files;
use crate::stage::input::Buttons;
use crate::stage::log::{Advice, Log};
use crate::stage::roster::Roster;
use crate::stage::scene::{
    AGENT_KEY, Blueprint, MAX_SCREEN_SIDE, NAVMESH_KEY, Scene, is_3d, references_in,
};
use crate::stage::spatial::is_usable;
use crate::stage::spatial::physics::{BodyShape, Motion};
use crate::stage::spatial::sky::Weather;
use crate::stage::world::collision::ColliderShape;
use crate::stage::world::tilemap::parse_tile;
use crate::tr;

/// What is wrong with the scene's settings or with one entity.
#[derive(Default)]
struct Findings(Vec<Finding>);

struct Finding {
    /// The problem's code, which is also the Fluent key of its message.
    code: &'static str,
    name: String,
}

impl Findings {
    fn add(&mut self, code: &'static str, name: &str) {
        self.0.push(Finding {
            code,
            name: name.to_owned(),
        });
    }

    fn into_problems(self, place: Place) -> impl Iterator<Item = Problem> {
        self.0.into_iter().map(move |Finding { code, name }| {
            Problem::warning(code, place.clone(), tr!(code, name = name))
        })
    }
}

pub(crate) fn place_of(file: &SceneFile, index: usize) -> Place {
    let description = tr!(
        "scene-place-entity",
        number = index + 1,
        name = &file.scene().entities[index].name
    );
    file.id_of(index)
        .map_or(Place::WholeFile, |id| Place::Object { id, description })
}

/// Host functions have no ids, so the place is told from the others by its description.
pub(crate) fn place_of_host_function(file: &SceneFile, name: &str) -> Place {
    let table = file.root().get(HOST_FUNCTIONS).and_then(Node::origin);
    table.map_or(Place::WholeFile, |table| Place::object(table.id, name))
}

pub(crate) fn host_syntax_error(code: &str) -> Option<stage::Fault> {
    stage::find_syntax_error(&format!("return {code}"))
}

fn find_unknown_keys(node: &Node, fields: &'static [Field], findings: &mut Findings) {
    walk(node, fields, &mut |_, found| {
        if let Found::UnknownKey(key) = found
            && key != FORMAT_KEY
        {
            findings.add("scene-unknown-key", key);
        }
    });
}

/// Finds the names of entities and of scenes that there are not.
fn find_unknown_names(
    node: &Node,
    fields: &'static [Field],
    scene: &Scene,
    entity_names: &HashSet<&str>,
    findings: &mut Findings,
) {
    walk(node, fields, &mut |_, found| match found {
        Found::Name(Named::Entity, name) if !entity_names.contains(name) => {
            findings.add("scene-unknown-entity", name);
        }
        Found::Name(Named::Scene, name) if scene.scenes.iter().all(|known| known != name) => {
            findings.add("scene-unknown-scene", name);
        }
        _ => {}
    });
}

fn has_huge_number(node: &Node) -> bool {
    match node {
        Node::Object(_, members) => members.iter().any(|(_, inner)| has_huge_number(inner)),
        Node::List(items) => items.iter().any(has_huge_number),
        Node::Number(number) => !is_usable(&[*number as f32]),
        _ => false,
    }
}

/// Finds references to the navmesh or the agent of an entity that has none.
fn find_missing_handles(
    roster: &Roster,
    values: &BTreeMap<String, Value>,
    findings: &mut Findings,
) {
    for (steps, name) in values.values().flat_map(references_in) {
        let Some(entity) = roster.named(name) else {
            continue;
        };
        match steps.last().map(String::as_str) {
            Some(NAVMESH_KEY) if entity.navmesh.is_none() => findings.add("scene-no-navmesh", name),
            Some(AGENT_KEY) if entity.nav_agent.is_none() => findings.add("scene-no-agent", name),
            _ => {}
        }
    }
}

fn check_3d_components(
    scene: &Scene,
    roster: &Roster,
    entity: &Blueprint,
    findings: &mut Findings,
) {
    if entity.needs_transform3d() && entity.transform3d.is_none() {
        findings.add("scene-needs", "transform3d");
    }
    // The engine links only 2D transforms, and destroys a child whose parent has none.
    if let Some(parent) = roster.named(&entity.parent) {
        if entity.transform3d.is_some() {
            findings.add("scene-parent-3d", &parent.name);
        } else if parent.transform.is_none() {
            findings.add("scene-parent-unplaced", &parent.name);
        }
    }
    if let Some(body) = &entity.body3d {
        if body.shape == BodyShape::Mesh && entity.model3d.is_none() {
            findings.add("scene-needs", "model3d");
        }
        if entity.character3d.is_some() {
            findings.add("scene-body-and-character", "");
        }
    }
    if let Some(camera) = &entity.camera3d
        && Weather::named(&camera.weather).is_none()
    {
        findings.add("scene-unknown-weather", &camera.weather);
    }
    let mut bodies = scene
        .entities
        .iter()
        .filter_map(|other| other.body3d.as_ref());
    if entity.navmesh.is_some() && !bodies.any(|body| body.motion == Motion::Static && !body.sensor)
    {
        findings.add("scene-no-ground", "");
    }
    if let Some(agent) = &entity.nav_agent {
        let name = &agent.navmesh;
        let has_mesh = scene
            .entities
            .iter()
            .any(|other| other.navmesh.is_some() && (name.is_empty() || other.name == *name));
        if !has_mesh && name.is_empty() {
            findings.add("scene-agent-adrift", name);
        } else if !has_mesh {
            findings.add("scene-no-navmesh", name);
        }
    }
}

fn check_2d_components(entity: &Blueprint, findings: &mut Findings) {
    let shape = entity.collider.as_ref().map(|collider| collider.shape);
    let has_body = entity.platformer.is_some() || entity.topdown.is_some();
    if has_body && shape.is_none_or(|shape| shape == ColliderShape::Tiles) {
        findings.add("scene-needs", "collider");
    }
    if entity.animator.is_some() && entity.sprite.is_none() {
        findings.add("scene-needs", "sprite");
    }
    if shape == Some(ColliderShape::Tiles) && entity.tilemap.is_none() {
        findings.add("scene-needs", "tilemap");
    }
    let is_placed = entity.sprite.is_some()
        || entity.tilemap.is_some()
        || entity.light.is_some()
        || entity.camera.is_some()
        || shape.is_some();
    if is_placed && entity.transform.is_none() {
        findings.add("scene-needs", "transform");
    }
    if let Some(map) = &entity.tilemap {
        let mut words = map.rows.iter().flat_map(|row| row.split_whitespace());
        if let Some(word) = words.find(|word| parse_tile(word).is_none()) {
            findings.add("scene-bad-tile", word);
        }
    }
    if let Some(animator) = &entity.animator {
        let transitions = animator.transitions.iter();
        for name in transitions.flat_map(|transition| [&transition.from, &transition.to]) {
            if !name.is_empty() && animator.states.iter().all(|state| state.name != *name) {
                findings.add("scene-unknown-state", name);
            }
        }
    }
}

fn check_settings(file: &SceneFile, roster: &Roster, entity_names: &HashSet<&str>) -> Findings {
    let scene = file.scene();
    let mut findings = Findings::default();
    find_missing_handles(roster, &scene.globals, &mut findings);
    let bindings = scene.actions.values().chain(scene.axes.values());
    for button in bindings.flat_map(|buttons| buttons.split_whitespace()) {
        if Buttons::named(button).is_empty() {
            findings.add("scene-unknown-button", button);
        }
    }
    for (axis, keys) in &scene.axes {
        if keys.split_whitespace().count() % 2 == 1 {
            findings.add("scene-unpaired-axis", axis);
        }
    }
    find_unknown_names(
        file.root(),
        Scene::FIELDS,
        scene,
        entity_names,
        &mut findings,
    );
    if scene.screen != scene.screen_size() {
        findings.add("scene-screen-limit", &MAX_SCREEN_SIDE.to_string());
    }
    find_unknown_keys(file.root(), Scene::FIELDS, &mut findings);
    findings
}

/// `level_names` are those of the objects and layers in its level.
pub(crate) fn problems(file: &SceneFile, level_names: &[String]) -> Vec<Problem> {
    let scene = file.scene();
    let roster = &Roster::of(scene);
    let own_names = scene.entities.iter().map(|entity| &entity.name);
    let entity_names: HashSet<&str> = own_names.chain(level_names).map(String::as_str).collect();
    let mut problems: Vec<Problem> = check_settings(file, roster, &entity_names)
        .into_problems(Place::WholeFile)
        .collect();
    for (name, lines) in &scene.host_functions {
        if let Some(fault) = host_syntax_error(&lines.join("\n")) {
            let line = fault.stack.first().map_or(1, |place| place.line);
            let message = tr!("scene-host-syntax", line = line, cause = fault.cause);
            problems.push(Problem::error(
                "lua-syntax",
                place_of_host_function(file, name),
                message,
            ));
        }
    }
    let mut seen = HashSet::new();
    for (index, (entity, node)) in scene.entities.iter().zip(file.entity_nodes()).enumerate() {
        let mut findings = Findings::default();
        if let Some(script) = &entity.script {
            find_missing_handles(roster, &script.fields, &mut findings);
        }
        check_3d_components(scene, roster, entity, &mut findings);
        find_unknown_names(node, Blueprint::FIELDS, scene, &entity_names, &mut findings);
        let name = &entity.name;
        if !name.is_empty()
            && roster
                .lineage(entity)
                .skip(1)
                .any(|above| above.name == *name)
        {
            findings.add("scene-parent-loop", name);
        }
        check_2d_components(entity, &mut findings);
        if !name.is_empty() && !seen.insert(name) {
            findings.add("scene-name-twice", name);
        }
        if let Node::Object(_, members) = node {
            for (key, component) in members.iter() {
                if is_3d(key) && has_huge_number(component) {
                    findings.add("scene-huge-number", key);
                }
            }
        }
        find_unknown_keys(node, Blueprint::FIELDS, &mut findings);
        problems.extend(findings.into_problems(place_of(file, index)));
    }
    problems
}

/// Files that the scene names and that are absent or unusable. In the window, the running game
/// reports these instead.
pub(crate) fn missing_files(file: &SceneFile, root: &Path) -> Vec<Problem> {
    let log = Log::default();
    let mut assets = Assets::new(Files::new(Some(root)), log.clone());
    let mut problems = Vec::new();
    for (index, path) in file.scene().named_files() {
        let place = index.map_or(Place::WholeFile, |index| place_of(file, index));
        let look = index.and_then(|index| file.scene().entities[index].model3d.as_ref());
        if !assets.files.exists(path) {
            problems.push(Problem::error(
                "missing-file",
                place,
                tr!("script-missing-file", path = path),
            ));
        } else if look.is_some_and(|look| look.model == path) {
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

//! What the compiler misses. These checks read the outline, so they serve source and compiled files
//! alike.

pub mod departures;
pub mod discards;
pub mod explore;
mod meaning;
pub(super) mod reach;
mod sounds;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::dialogue::model::content::{Content, Extents};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Definition, Node, Outline};
use crate::dialogue::model::side::Side;
use crate::dialogue::model::symbols::{self, Kind};
use crate::document::{ObjectId, Place, Problem, Severity};
use crate::tr;

pub(crate) const DIFFERENCE_CODE: &str = "mortar-language-differs";

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    /// A node, an item, an option or a definition.
    pub at: ObjectId,
}

/// `further` is asked only if the syntax is sound.
pub fn all<M: Content>(
    content: &M,
    side: &Side,
    path: Option<&Path>,
    further: impl FnOnce() -> Vec<Finding>,
) -> Vec<Problem> {
    let (outline, extents) = (content.outline(), content.extents());
    let mut problems = find(content, (&outline, &extents), side, path, further);
    name_nodes(&mut problems, &outline, &extents);
    problems
}

/// A line number means little on a graph, so each problem in a node of source says which that is.
fn name_nodes(problems: &mut [Problem], outline: &Outline, extents: &Extents) {
    if problems.is_empty() {
        return;
    }
    let nodes: Vec<_> = (outline.nodes.iter())
        .filter_map(|node| Some((extents.get(&node.id)?, &node.name)))
        .collect();
    // A difference between languages names its node itself.
    for problem in problems
        .iter_mut()
        .filter(|problem| problem.code != DIFFERENCE_CODE)
    {
        // What concerns the whole file is placed before its first byte.
        if let Place::Text { bytes, .. } = &problem.place
            && bytes.end > 0
            && let Some((extent, name)) =
                nodes.get(nodes.partition_point(|(extent, _)| extent.end <= bytes.start))
            && extent.contains(&bytes.start)
        {
            problem.message = tr!(
                "dialogue-problem-in",
                node = *name,
                problem = &problem.message
            );
        }
    }
}

fn find<M: Content>(
    content: &M,
    (outline, extents): (&Outline, &Extents),
    side: &Side,
    path: Option<&Path>,
    further: impl FnOnce() -> Vec<Finding>,
) -> Vec<Problem> {
    let mut problems = content.check(path);
    // What did not parse is missing from the outline, so anything found there might not be so.
    if problems.iter().any(is_about_syntax) {
        return problems;
    }
    let names = Names::of(outline);
    let mut findings = meaning::of(&names);
    findings.extend(
        outline
            .nodes
            .iter()
            .flat_map(|node| discards::in_node(node, M::IS_SOURCE))
            .map(|lost| lost.finding()),
    );
    findings.extend(discards::in_definitions(&names));
    findings.extend(reach::findings(&names, side));
    findings.extend(
        path.into_iter()
            .flat_map(|path| sounds::missing(outline, path)),
    );
    findings.extend(
        outline
            .nodes
            .iter()
            .flat_map(|node| departures::in_node(node, &names)),
    );
    findings.extend(
        outline
            .definitions
            .iter()
            .flat_map(|definition| departures::in_definition(definition, &names)),
    );
    findings.extend(explore::all_paths(&names));
    findings.extend(further());

    if let Some(text) = content.text().filter(|_| {
        problems
            .iter()
            .any(|problem| problem.code == "mortar-unused-function")
    }) {
        // The compiler does not look inside `if`.
        let used = used_functions(&names);
        problems.retain(|problem| match &problem.place {
            Place::Text { bytes, .. } if problem.code == "mortar-unused-function" => !text
                .rope()
                .get_byte_slice(bytes.clone())
                .is_some_and(|name| used.contains(&name.to_string())),
            _ => true,
        });
    }
    let mut reported: Vec<(&str, usize)> = problems
        .iter()
        .map(|problem| (problem.code, start_of(problem)))
        .collect();
    reported.sort_unstable();
    let owners = if content.text().is_none() && !findings.is_empty() {
        owners(outline)
    } else {
        HashMap::new()
    };
    let place = |id: ObjectId| match (content.text().zip(extents.get(&id)), owners.get(&id)) {
        (Some((text, bytes)), _) => {
            let line_end = text
                .rope()
                .line_to_byte(text.rope().byte_to_line(bytes.start) + 1);
            text.place(bytes.start..bytes.end.min(line_end))
        }
        (None, Some(description)) => Place::Object {
            id,
            description: description.clone(),
        },
        (None, None) => Place::WholeFile,
    };
    for Finding {
        severity,
        code,
        message,
        at,
    } in findings
    {
        let is_reported = extents.get(&at).is_some_and(|bytes| {
            let next = reported.get(reported.partition_point(|entry| *entry < (code, bytes.start)));
            next.is_some_and(|&(next_code, start)| {
                next_code == code && start < bytes.end && code != discards::CODE
            })
        });
        if !is_reported {
            problems.push(Problem {
                severity,
                code,
                message,
                place: place(at),
                fix: None,
            });
        }
    }
    for saved in &side.playthroughs {
        if let Some((reason, node)) = saved.failure(&names) {
            let message = tr!("dialogue-saved-fails", name = &saved.name, reason = reason);
            let in_node = |node: &Node| Place::Object {
                id: node.id,
                description: tr!("dialogue-place-node", name = &node.name),
            };
            let place = match node.and_then(|id| outline.node(id)) {
                Some(node) if content.text().is_none() => in_node(node),
                node => node.map_or(Place::WholeFile, |node| place(node.id)),
            };
            problems.push(Problem::error("mortar-playthrough", place, message));
        }
    }
    problems.sort_by_key(|problem| (problem.severity, start_of(problem)));
    problems.dedup();
    problems
}

pub(super) fn is_about_syntax(problem: &Problem) -> bool {
    [
        "mortar-syntax",
        "mortar-swallowed",
        "mortar-too-deep",
        "file-empty",
    ]
    .contains(&problem.code)
}

fn start_of(problem: &Problem) -> usize {
    if let Place::Text { bytes, .. } = &problem.place {
        bytes.start
    } else {
        0
    }
}

/// What a user calls the declaration that holds each thing.
fn owners(outline: &Outline) -> HashMap<ObjectId, String> {
    let mut owners: HashMap<_, _> = outline
        .definitions
        .iter()
        .map(|definition| (definition.id, definition.name.clone()))
        .collect();
    for node in &outline.nodes {
        let description = tr!("dialogue-place-node", name = &node.name);
        let inner = node.elements().into_iter().map(|found| found.element.id());
        owners.extend(
            inner
                .chain(node.variables.iter().map(|variable| variable.id))
                .chain([node.id])
                .map(|id| (id, description.clone())),
        );
    }
    owners
}

fn used_functions(names: &Names) -> HashSet<String> {
    let mut used = HashSet::new();
    let note = &mut |_, kind: &Kind, name: &mut String| {
        if *kind == Kind::Function {
            used.insert(name.clone());
        }
    };
    for node in &names.outline.nodes {
        symbols::in_node(&mut Node::clone(node), names, note);
    }
    for definition in &names.outline.definitions {
        symbols::in_definition(&mut Definition::clone(definition), names, note);
    }
    used
}

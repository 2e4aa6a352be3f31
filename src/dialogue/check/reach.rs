//! The nodes that no entry node leads to. A game may start at any node, so nothing is reported
//! until the writer has marked where it does.

use super::Finding;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::side::Side;
use crate::document::{ObjectId, Severity};
use crate::tr;

pub(crate) fn unreached(names: &Names, side: &Side) -> Vec<ObjectId> {
    let nodes = &names.outline.nodes;
    let mut is_reached: Vec<bool> = nodes.iter().map(|node| side.is_entry(node.id)).collect();
    let mut waiting: Vec<usize> = (0..nodes.len()).filter(|&at| is_reached[at]).collect();
    if waiting.is_empty() {
        return Vec::new();
    }
    while let Some(index) = waiting.pop() {
        let node = &nodes[index];
        for (exit, target) in node.exits() {
            if let Some(next) = target.node().and_then(|name| names.node(name))
                && (exit != node.id || node.can_reach_its_end())
                && !std::mem::replace(&mut is_reached[next], true)
            {
                waiting.push(next);
            }
        }
    }
    let all = nodes.iter().zip(is_reached);
    all.filter(|(_, is_reached)| !is_reached)
        .map(|(node, _)| node.id)
        .collect()
}

pub(super) fn findings(names: &Names, side: &Side) -> impl Iterator<Item = Finding> {
    unreached(names, side).into_iter().map(|at| Finding {
        severity: Severity::Note,
        code: "mortar-no-entry",
        message: tr!("dialogue-unreached"),
        at,
    })
}

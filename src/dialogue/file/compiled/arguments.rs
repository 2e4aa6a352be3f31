//! The strings that a compiled dialogue hands to the game, such as the names of sounds.

use serde_json::Value;

use super::schema::{Choice, Kept, Node};
use super::{Compiled, Step};

type Visit<'a> = dyn FnMut(&mut String) + 'a;

impl Compiled {
    /// Gives `visit` each argument and each value of a variable, and returns the steps that make
    /// its changes.
    pub(crate) fn revise_arguments(&self, visit: &mut Visit) -> Vec<Step> {
        let mut steps = Vec::new();
        for stored in &self.stored {
            let mut revised = stored.clone();
            in_node(revised.edit(), visit);
            if *revised != **stored {
                steps.push(Step::ReplaceNode(revised));
            }
        }
        for stored in self.lists.iter().flat_map(|list| list.stored.iter()) {
            let mut revised = stored.clone();
            in_kept(&mut revised, visit);
            if revised != *stored {
                steps.push(Step::ReplaceDefinition(revised));
            }
        }
        steps
    }
}

fn in_node(node: &mut Node, visit: &mut Visit) {
    for kept in node
        .branches
        .iter_mut()
        .chain(&mut node.variables)
        .flatten()
    {
        in_kept(kept, visit);
    }
    for item in &mut node.content {
        let assigned = item
            .assignments
            .iter_mut()
            .flatten()
            .filter_map(|assignment| assignment.value.as_mut());
        for argument in item.arguments.iter_mut().flatten().chain(assigned) {
            in_argument(argument, visit);
        }
        let actions = item
            .events
            .iter_mut()
            .flatten()
            .flat_map(|event| &mut event.actions);
        for kept in actions.chain(&mut item.condition) {
            in_kept(kept, visit);
        }
        for part in item.parts.iter_mut().flatten() {
            for argument in part.arguments.iter_mut().flatten() {
                in_argument(argument, visit);
            }
            if let Some(cases) = &mut part.cases {
                in_kept(cases, visit);
            }
        }
        in_options(&mut item.options, visit);
    }
}

fn in_options(options: &mut Option<Vec<Choice>>, visit: &mut Visit) {
    for option in options.iter_mut().flatten() {
        if let Some(condition) = &mut option.condition {
            in_kept(condition, visit);
        }
        in_options(&mut option.nested, visit);
    }
}

fn in_kept(kept: &mut Kept, visit: &mut Visit) {
    let mut value = kept.value.clone();
    in_json(&mut value, false, visit);
    if value != kept.value {
        *kept.edit() = value;
    }
}

fn in_json(json: &mut Value, is_argument: bool, visit: &mut Visit) {
    match json {
        Value::String(text) if is_argument => in_argument(text, visit),
        Value::Array(items) => {
            for item in items {
                in_json(item, is_argument, visit);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                in_json(member, key == "args" || key == "value", visit);
            }
        }
        _ => {}
    }
}

/// The compiler keeps a string's quotes in some places and drops them in others.
fn in_argument(argument: &mut String, visit: &mut Visit) {
    match argument
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(quoted) => {
            let mut text = quoted.to_owned();
            visit(&mut text);
            *argument = format!("\"{text}\"");
        }
        None => visit(argument),
    }
}

//! Where the reference runtime, `bevy_mortar_bond` 0.4, does not follow the flow that the language
//! intends.

use super::Finding;
use crate::dialogue::model::condition::{Argument, Call, Condition, Value};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{
    Branch, Definition, DefinitionKind, Element, Item, ItemKind, Node, Operand, Target,
    TimelineStep,
};
use crate::dialogue::model::wording::{Part, call_of};
use crate::dialogue::playback::truth::operands;
use crate::document::{ObjectId, Severity};
use crate::tr;

pub(super) fn finding(message: String, at: ObjectId) -> Finding {
    Finding {
        severity: Severity::Warning,
        code: "mortar-runtime",
        message,
        at,
    }
}

/// Whether the compiler makes a text of it, or of something in it.
fn speaks(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Speech(_) | ItemKind::If { .. })
}

fn is_choice(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Choice(_))
}

fn is_plain_run(item: &Item) -> bool {
    matches!(&item.kind, ItemKind::Run(run) if run.index.is_none())
}

fn names_an_enum(branch: &Branch, names: &Names) -> bool {
    branch
        .selector
        .as_deref()
        .is_some_and(|name| names.enums.contains_key(name) && !names.values.contains_key(name))
}

/// Whether the first thing that it says is a line, which shares its page.
fn opens_with_line(item: &Item) -> bool {
    match &item.kind {
        ItemKind::Speech(speech) => speech.is_line,
        ItemKind::If { then, .. } => {
            let first = then.iter().find(|item| speaks(item));
            first.is_some_and(opens_with_line)
        }
        _ => false,
    }
}

/// The first variable or constant that is given to a function, which gets only its name.
fn variable_passed_in(call: &Call, names: &Names) -> Option<String> {
    call.arguments.iter().find_map(|argument| match argument {
        Argument::Name(name) if names.values.contains_key(&**name) => Some(name.clone()),
        _ => None,
    })
}

fn variable_passed_by(element: Element, names: &Names) -> Option<String> {
    let in_call = |call: &Call| variable_passed_in(call, names);
    let in_condition = |condition: &Condition| {
        let mut calls = operands(condition)
            .into_iter()
            .filter_map(|operand| names.call_in(operand));
        calls.find_map(|call| in_call(&call))
    };
    let in_placeholder = |part: &Part| {
        let Part::Placeholder(inner) = part else {
            return None;
        };
        let (_, arguments) = call_of(inner)?;
        arguments
            .into_iter()
            .find(|name| names.values.contains_key(name))
            .map(str::to_owned)
    };
    match element {
        Element::Choice(option) => in_condition(option.condition.as_ref()?),
        Element::Item(item) => match &item.kind {
            ItemKind::If { condition, .. } => in_condition(condition),
            ItemKind::Speech(speech) => (speech.wording.parts.iter().find_map(in_placeholder))
                .or_else(|| {
                    speech
                        .cues
                        .iter()
                        .flat_map(|cue| &cue.actions)
                        .find_map(in_call)
                }),
            _ => None,
        },
    }
}

/// The Fluent key for a comparison in this condition that the runtime gets wrong.
fn misjudged_comparison(condition: &Condition, names: &Names) -> Option<&'static str> {
    match condition {
        Condition::Not(inner) => misjudged_comparison(inner, names),
        Condition::Binary(left, operator, right) if operator == "&&" || operator == "||" => {
            misjudged_comparison(left, names).or_else(|| misjudged_comparison(right, names))
        }
        Condition::Binary(left, operator, right) => {
            let has = |is_it: &dyn Fn(&Condition) -> bool| is_it(left) || is_it(right);
            let is_undeclared = |side: &Condition| matches!(side, Condition::Name(name) if !names.values.contains_key(&**name));
            if has(&|side| matches!(side, Condition::Not(_) | Condition::Binary(..))) {
                Some("dialogue-runtime-compares-test")
            } else {
                // Any other test of a name that nobody has set fails in the runtime too.
                let has_call = has(&|side| matches!(side, Condition::Call(_)));
                (operator == "!=" && has_call && has(&is_undeclared))
                    .then_some("dialogue-runtime-compares-undeclared")
            }
        }
        Condition::Literal(_) | Condition::Name(_) | Condition::Call(_) => None,
    }
}

pub(crate) fn in_node(node: &Node, names: &Names) -> Vec<Finding> {
    let mut found = Vec::new();
    let flow: Vec<&Item> = node
        .items
        .iter()
        .filter(|item| speaks(item) || is_choice(item) || matches!(item.kind, ItemKind::Run(_)))
        .collect();
    for (index, item) in flow.iter().enumerate() {
        let before = &flow[..index];
        let after = &flow[index + 1..];
        let has = |items: &[&Item], is_it: fn(&Item) -> bool| items.iter().any(|item| is_it(item));
        let mut note = |is_so: bool, key| found.extend(is_so.then(|| finding(tr!(key), item.id)));
        let is_line = |item: Option<&&Item>| {
            item.is_some_and(
                |item| matches!(&item.kind, ItemKind::Speech(speech) if speech.is_line),
            )
        };
        let parts_lines = is_line(before.iter().rfind(|item| speaks(item)))
            && is_line(after.iter().find(|item| speaks(item)));
        match &item.kind {
            ItemKind::Choice(_) => {
                note(has(after, is_choice), "dialogue-runtime-earlier-choice");
                note(
                    !has(before, speaks) && has(after, speaks),
                    "dialogue-runtime-choice-first",
                );
                note(parts_lines, "dialogue-runtime-lines-joined");
            }
            ItemKind::Run(run) if run.index.is_some() => {
                note(
                    !after.first().is_some_and(|next| speaks(next)),
                    "dialogue-runtime-index-without-text",
                );
                note(
                    after.first().is_some_and(|next| opens_with_line(next)),
                    "dialogue-runtime-index-before-line",
                );
            }
            ItemKind::Run(run) => {
                let follows_text = before
                    .iter()
                    .rfind(|item| speaks(item) || is_choice(item))
                    .is_some_and(|last| speaks(last));
                let is_last =
                    node.next == Target::End && !has(&flow, is_choice) && !has(after, speaks);
                note(!follows_text, "dialogue-runtime-run-without-text");
                note(follows_text && is_last, "dialogue-runtime-run-at-end");
                let is_in_a_row = before
                    .last()
                    .into_iter()
                    .chain(after.first())
                    .any(|item| is_plain_run(item));
                let is_timeline = names.timelines.contains_key(&*run.name)
                    && (run.is_timeline || !names.events.contains_key(&*run.name));
                note(
                    is_in_a_row && is_timeline,
                    "dialogue-runtime-timeline-in-row",
                );
                note(parts_lines, "dialogue-runtime-lines-joined");
            }
            ItemKind::If {
                then, otherwise, ..
            } => {
                let is_silent = |item: &Item| matches!(&item.kind, ItemKind::Speech(speech) if speech.wording.parts.is_empty());
                let last_block = if otherwise.is_empty() {
                    then
                } else {
                    otherwise
                };
                let only_assigns = match &last_block[..] {
                    [
                        ..,
                        Item {
                            kind: ItemKind::Assign { .. },
                            ..
                        },
                        last,
                    ] if is_silent(last) => true,
                    all => {
                        !all.is_empty()
                            && all
                                .iter()
                                .all(|item| matches!(item.kind, ItemKind::Assign { .. }))
                    }
                };
                let next_text = after.iter().find(|item| speaks(item));
                note(
                    only_assigns
                        && next_text.is_some_and(|next| matches!(next.kind, ItemKind::If { .. })),
                    "dialogue-runtime-skips-next",
                );
            }
            _ => {}
        }
    }
    for element in node.elements().into_iter().map(|found| found.element) {
        if let Some(name) = variable_passed_by(element, names) {
            let message = tr!("dialogue-runtime-passes-name", name = name);
            found.push(finding(message, element.id()));
        }
        let mut note =
            |is_so: bool, key| found.extend(is_so.then(|| finding(tr!(key), element.id())));
        match element {
            Element::Choice(option) => {
                let is_variable = matches!(&option.condition, Some(Condition::Name(name)) if names.values.contains_key(&**name));
                note(is_variable, "dialogue-runtime-when-variable");
            }
            Element::Item(item) => match &item.kind {
                ItemKind::Speech(speech) => note(
                    speech.is_line && !speech.cues.is_empty(),
                    "dialogue-runtime-line-cues",
                ),
                ItemKind::Branch { .. } => note(true, "dialogue-runtime-node-branch"),
                ItemKind::Assign {
                    value: Operand::Name(other),
                    ..
                } => {
                    note(
                        names.values.contains_key(&**other),
                        "dialogue-runtime-assigns-name",
                    );
                }
                ItemKind::Assign {
                    value: Operand::Value(Value::Number(number)),
                    ..
                } => {
                    note(number.fract() != 0.0, "dialogue-runtime-assigns-fraction");
                }
                ItemKind::Assign {
                    value: Operand::Value(Value::Text(text)),
                    ..
                } => {
                    note(
                        Value::spelled(text).is_some() && !text.contains('.'),
                        "dialogue-runtime-assigns-spelling",
                    );
                }
                ItemKind::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    if let Some(key) = misjudged_comparison(condition, names) {
                        note(true, key);
                    }
                    let tested = operands(condition);
                    let has_space = |argument: &Argument| matches!(argument, Argument::Value(Value::Text(text)) if text.contains(char::is_whitespace));
                    let is_split = |operand: &&Condition| matches!(operand, Condition::Call(call) if call.arguments.iter().any(has_space));
                    note(
                        tested.iter().any(is_split),
                        "dialogue-runtime-split-argument",
                    );
                    let changes_it = |item: &Item| matches!(&item.kind, ItemKind::Assign { name, .. } if tested.contains(&&Condition::Name(name.clone())));
                    let texts_after = then
                        .iter()
                        .skip_while(|item| !changes_it(item))
                        .filter(|item| speaks(item))
                        .count();
                    let is_retested =
                        matches!(condition, Condition::Not(_)) && then.iter().any(changes_it);
                    note(
                        is_retested && (texts_after > 1 || !otherwise.is_empty()),
                        "dialogue-runtime-retested",
                    );
                }
                _ => {}
            },
        }
    }
    found
}

pub(crate) fn in_definition(definition: &Definition, names: &Names) -> Option<Finding> {
    let runs_timeline = |step: &TimelineStep| matches!(step, TimelineStep::Run(run) if names.timelines.contains_key(&*run.name) && !names.events.contains_key(&*run.name));
    let calls: Vec<&Call> = match &definition.kind {
        DefinitionKind::Event(event) => event.actions.iter().collect(),
        DefinitionKind::Branch(branch) => {
            let cues = branch.cases.iter().flat_map(|case| &case.cues);
            cues.flat_map(|cue| &cue.actions).collect()
        }
        _ => Vec::new(),
    };
    if let Some(name) = calls
        .iter()
        .find_map(|call| variable_passed_in(call, names))
    {
        let message = tr!("dialogue-runtime-passes-name", name = name);
        return Some(finding(message, definition.id));
    }
    let key = match &definition.kind {
        DefinitionKind::Branch(branch) if names_an_enum(branch, names) => {
            "dialogue-runtime-enum-selector"
        }
        DefinitionKind::Timeline(steps) if steps.iter().any(runs_timeline) => {
            "dialogue-runtime-nested-timeline"
        }
        _ => return None,
    };
    Some(finding(tr!(key), definition.id))
}

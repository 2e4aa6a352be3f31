//! Where the reference runtime, `bevy_mortar_bond` 0.4, does not follow the flow that the language
//! intends.

use super::Finding;
use crate::dialogue::model::condition::{Argument, Condition, Value};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{
    Branch, Definition, DefinitionKind, Element, Item, ItemKind, Node, Operand, Target,
    TimelineStep,
};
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

//! Source that compiles cleanly and loses its meaning on the way.

use std::borrow::Cow;

use super::Finding;
use crate::dialogue::model::condition::{Argument, Condition};
use crate::dialogue::model::content::Content;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{
    Choice, Cue, DefinitionKind, Element, Item, ItemKind, Node, TimelineStep,
};
use crate::dialogue::playback::truth::operands;
use crate::document::{ObjectId, Severity};
use crate::tr;

pub(crate) const CODE: &str = "mortar-discarded";
const NO_TEXT_TO_RIDE_ON: &str = "dialogue-lost-assignment";
const RIDES_TOO_FAR: &str = "dialogue-late-assignment";

/// Something that the source says and the compiled file will not.
#[derive(Clone, Copy, PartialEq)]
pub struct Lost {
    /// The Fluent key of the message.
    key: &'static str,
    at: ObjectId,
}

impl Lost {
    fn new(key: &'static str, at: ObjectId) -> Self {
        Self { key, at }
    }

    pub fn finding(self) -> Finding {
        Finding {
            severity: Severity::Warning,
            code: CODE,
            message: tr!(self.key),
            at: self.at,
        }
    }
}

pub(crate) fn in_node(node: &Node, is_source: bool) -> Vec<Lost> {
    let mut lost = Vec::new();
    in_block(&node.items, 0, is_source, &mut lost);
    lost
}

fn has_nested_call(arguments: &[Argument]) -> bool {
    arguments
        .iter()
        .any(|argument| matches!(argument, Argument::Call(_)))
}

fn tests_nested_call(condition: &Condition) -> bool {
    operands(condition)
        .iter()
        .any(|operand| matches!(operand, Condition::Call(call) if has_nested_call(&call.arguments)))
}

fn in_block(items: &[Item], depth: usize, is_source: bool, lost: &mut Vec<Lost>) {
    let is_speech = |item: &Item| matches!(item.kind, ItemKind::Speech(_));
    for (index, item) in items.iter().enumerate() {
        let mut note = |is_so: bool, key| lost.extend(is_so.then_some(Lost::new(key, item.id)));
        note(
            depth > 0 && item.needs_outermost_block(),
            "dialogue-lost-in-if",
        );
        match &item.kind {
            ItemKind::Speech(speech) if is_source => {
                note(depth > 0 && !speech.cues.is_empty(), "dialogue-lost-cues");
                note(depth > 1 && speech.is_line, "dialogue-lost-outer-condition");
                let is_run = |cue: &Cue| {
                    cue.index_variable.is_some() || cue.event.is_some() && cue.index.is_some()
                };
                note(
                    speech.cues.len() > 1 && speech.cues.iter().any(is_run),
                    "dialogue-cue-not-alone",
                );
                let events = speech.cues.iter().filter_map(|cue| cue.event.as_ref());
                note(
                    events.into_iter().any(|event| !event.arguments.is_empty()),
                    "dialogue-lost-arguments",
                );
            }
            ItemKind::Assign { .. } if is_source => {
                let rest = &items[index + 1..];
                let is_barrier =
                    |item: &Item| matches!(item.kind, ItemKind::If { .. } | ItemKind::Choice(_));
                // An `if` with no text of its own gets an empty one at its end.
                let is_carried =
                    rest.iter().any(is_speech) || depth > 0 && !items.iter().any(is_speech);
                note(!is_carried, NO_TEXT_TO_RIDE_ON);
                note(
                    is_carried
                        && rest
                            .iter()
                            .take_while(|item| !is_speech(item))
                            .any(is_barrier),
                    RIDES_TOO_FAR,
                );
            }
            ItemKind::Run(run) => {
                note(has_nested_call(&run.arguments), "dialogue-lost-nested-call");
            }
            ItemKind::Choice(options) => in_options(options, lost),
            ItemKind::If {
                condition,
                then,
                otherwise,
            } => {
                note(tests_nested_call(condition), "dialogue-lost-nested-call");
                for block in &[then, otherwise] {
                    in_block(block, depth + 1, is_source, lost);
                }
            }
            _ => {}
        }
    }
}

fn in_options(options: &[Choice], lost: &mut Vec<Lost>) {
    for option in options {
        lost.extend(
            option
                .condition
                .iter()
                .filter(|test| tests_nested_call(test))
                .map(|_| Lost::new("dialogue-lost-nested-call", option.id)),
        );
        in_options(&option.nested, lost);
    }
}

pub(super) fn in_definitions(names: &Names) -> Vec<Finding> {
    let is_run = |name: &str| {
        let in_node = |node: &Node| {
            let runs_it = |element| matches!(element, Element::Item(Item { kind: ItemKind::Run(run), .. }) if run.name == name);
            node.elements()
                .into_iter()
                .any(|found| runs_it(found.element))
        };
        let mut steps = names.timelines.values().copied().flatten();
        steps.any(|step| matches!(step, TimelineStep::Run(run) if run.name == name))
            || names.outline.nodes.iter().any(|node| in_node(node))
    };
    let mut lost = Vec::new();
    for definition in &names.outline.definitions {
        let mut note =
            |is_so: bool, key| lost.extend(is_so.then(|| Lost::new(key, definition.id).finding()));
        match &definition.kind {
            DefinitionKind::Event(event) => {
                note(
                    event.actions.len() > 1 && is_run(&definition.name),
                    "dialogue-lost-chain",
                );
                note(
                    event
                        .actions
                        .iter()
                        .any(|action| has_nested_call(&action.arguments)),
                    "dialogue-lost-nested-call",
                );
            }
            DefinitionKind::Timeline(steps) => {
                for step in steps {
                    let TimelineStep::Run(run) = step else {
                        continue;
                    };
                    note(run.index.is_some(), "dialogue-lost-timeline-index");
                    note(has_nested_call(&run.arguments), "dialogue-lost-nested-call");
                }
            }
            DefinitionKind::Branch(branch) => {
                let mut actions = branch
                    .cases
                    .iter()
                    .flat_map(|case| &case.cues)
                    .flat_map(|cue| &cue.actions);
                note(
                    actions.any(|action| has_nested_call(&action.arguments)),
                    "dialogue-lost-nested-call",
                );
            }
            _ => {}
        }
    }
    lost
}

/// `new`, mended so that it loses nothing that `old` did not. If it cannot be, what it would lose.
pub(in crate::dialogue) fn avoided<'a, M: Content>(
    old: Option<&Node>,
    new: &'a Node,
) -> Result<Cow<'a, Node>, String> {
    let known = old
        .map(|old| in_node(old, M::IS_SOURCE))
        .unwrap_or_default();
    let fresh = |node: &Node| {
        in_node(node, M::IS_SOURCE)
            .into_iter()
            .filter(|lost| !known.contains(lost))
            .collect::<Vec<_>>()
    };
    let mut lost = fresh(new);
    if lost.is_empty() {
        return Ok(Cow::Borrowed(new));
    }
    let mut mended = new.clone();
    // A block that gets its first text no longer gets the compiler's empty one, so it may take a
    // second round.
    for _ in 0..2 {
        lost.retain(|lost| [NO_TEXT_TO_RIDE_ON, RIDES_TOO_FAR].contains(&lost.key));
        mended.carry(&lost.iter().map(|lost| lost.at).collect::<Vec<_>>());
        lost = fresh(&mended);
    }
    let count = |all: &[Lost], key| all.iter().filter(|lost| lost.key == key).count();
    let now = in_node(&mended, M::IS_SOURCE);
    match lost
        .iter()
        .find(|lost| count(&now, lost.key) > count(&known, lost.key))
    {
        Some(lost) => Err(tr!("dialogue-would-be-lost", loss = tr!(lost.key))),
        None => Ok(Cow::Owned(mended)),
    }
}

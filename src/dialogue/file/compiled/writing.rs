//! Stores an outline as compiled JSON. Whatever still reads the same stays as it is stored, unknown
//! keys included.

use serde_json::{Value as Json, json};

use super::reading;
use super::schema::{self, Kept};
use crate::dialogue::model::condition::{Argument, Call, Condition, Value, member_of};
use crate::dialogue::model::outline::{
    Branch, Case, Choice, Cue, Definition, DefinitionKind, Index, Item, ItemKind, Node, Operand,
    Speech, Target, TimelineStep,
};
use crate::dialogue::model::wording::{Part, Wording, call_of};
use crate::document::ObjectId;
use crate::document::json::Origin;

/// For each new entry, the old one that it was: an equal one, or else one that nothing else is
/// equal to, in its place.
fn aligned<T: PartialEq>(old: &[T], new: &[T]) -> Vec<Option<usize>> {
    let mut free: Vec<usize> = (0..old.len()).collect();
    let mut take = |is_it: &dyn Fn(usize) -> bool| {
        free.iter()
            .position(|&at| is_it(at))
            .map(|at| free.remove(at))
    };
    let mut found: Vec<_> = (0..new.len())
        .map(|index| take(&|at| at == index && old[at] == new[index]))
        .collect();
    for index in 0..new.len() {
        found[index] = found[index].or_else(|| take(&|at| old[at] == new[index]));
    }
    found
        .into_iter()
        .enumerate()
        .map(|(index, same)| same.or_else(|| take(&|at| at == index)))
        .collect()
}

/// Changes in `stored` what differs between `old`, which is how we would have written it, and
/// `new`.
fn merge(stored: &mut Json, old: &Json, new: Json) {
    match (&mut *stored, old, new) {
        (_, old, new) if *old == new => {}
        (Json::Object(stored), Json::Object(old), Json::Object(new)) => {
            stored.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
            for (key, value) in new {
                match old.get(&key) {
                    Some(same) if *same == value => {}
                    was => merge(
                        stored.entry(key).or_insert(Json::Null),
                        was.unwrap_or(&Json::Null),
                        value,
                    ),
                }
            }
        }
        (Json::Array(stored), Json::Array(old), Json::Array(new)) if stored.len() == old.len() => {
            let entries = aligned(old, &new).into_iter().zip(new).map(|(was, entry)| {
                let Some(was) = was else { return entry };
                let mut kept = stored[was].take();
                merge(&mut kept, &old[was], entry);
                kept
            });
            *stored = entries.collect();
        }
        (_, _, new) => *stored = new,
    }
}

fn merged(stored: Option<Kept>, old: Json, new: Json) -> Kept {
    match stored {
        Some(kept) if old == new => kept,
        Some(mut kept) => {
            merge(kept.edit(), &old, new);
            kept
        }
        None => Kept::new(new),
    }
}

/// Drops the members that are `null`, as the compiler does.
fn sparse(mut object: Json) -> Json {
    if let Some(members) = object.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    object
}

fn unless_empty<T>(list: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(list)).filter(|list| !list.is_empty())
}

fn bare(argument: &Argument) -> String {
    match argument {
        Argument::Value(value) => value.to_string(),
        other => other.to_string(),
    }
}

fn marked(argument: &Argument) -> String {
    match argument {
        Argument::Value(Value::Text(text)) => format!("\"{text}\""),
        other => other.to_string(),
    }
}

fn call(call: &Call, spell: fn(&Argument) -> String) -> Json {
    sparse(json!({ "type": call.name, "args": unless_empty(call.arguments.iter().map(spell)) }))
}

fn condition(test: &Condition) -> Json {
    let leaf = |kind: &str, value: String| json!({ "type": kind, "value": value });
    match test {
        Condition::Binary(left, operator, right) => {
            json!({ "type": "binary", "operator": operator, "left": condition(left), "right": condition(right) })
        }
        Condition::Not(inner) => {
            json!({ "type": "unary", "operator": "!", "operand": condition(inner) })
        }
        Condition::Call(Call { name, arguments }) => {
            let joined = unless_empty(arguments.iter().map(marked))
                .map(|list| leaf("literal", list.join(" ")));
            sparse(
                json!({ "type": "func_call", "right": joined, "operand": leaf("identifier", name.clone()) }),
            )
        }
        Condition::Name(_) | Condition::Literal(Value::Number(_)) => {
            leaf("identifier", test.to_string())
        }
        Condition::Literal(Value::Text(text)) if member_of(text).is_some() => {
            leaf("enum_member", text.clone())
        }
        Condition::Literal(value) => leaf("literal", value.to_string()),
    }
}

fn cases(cases: &[Case]) -> Json {
    let event = |cue: &Cue| {
        let actions: Json = cue
            .actions
            .iter()
            .map(|action| call(action, bare))
            .collect();
        sparse(
            json!({ "index": cue.index.unwrap_or_default(), "index_variable": cue.index_variable, "actions": actions }),
        )
    };
    let case = |case: &Case| {
        sparse(
            json!({ "condition": case.name, "text": case.text, "events": unless_empty(case.cues.iter().map(event)) }),
        )
    };
    cases.iter().map(case).collect()
}

fn node_branch(name: &str, branch: &Branch) -> Json {
    sparse(json!({ "name": name, "enum_type": branch.selector, "cases": cases(&branch.cases) }))
}

/// The top-level list that holds a definition of this kind.
pub(super) fn list_for(kind: &DefinitionKind) -> &'static str {
    match kind {
        DefinitionKind::Variable { .. } | DefinitionKind::Branch(_) => "variables",
        DefinitionKind::Constant { .. } => "constants",
        DefinitionKind::Enum(_) => "enums",
        DefinitionKind::Function(_) => "functions",
        DefinitionKind::Event(_) => "events",
        DefinitionKind::Timeline(_) => "timelines",
    }
}

fn definition_json(Definition { name, kind, .. }: &Definition) -> Json {
    sparse(match kind {
        DefinitionKind::Variable { type_name, value } => {
            json!({ "name": name, "type": type_name, "value": value.as_ref().map(Value::to_json) })
        }
        DefinitionKind::Constant {
            type_name,
            value,
            is_public,
        } => {
            json!({ "name": name, "type": type_name, "value": value.to_json(), "public": is_public })
        }
        DefinitionKind::Branch(branch) => {
            json!({ "name": name, "type": "Branch", "value": { "cases": cases(&branch.cases), "enum_type": branch.selector } })
        }
        DefinitionKind::Enum(variants) => json!({ "name": name, "variants": variants }),
        DefinitionKind::Function(function) => {
            let parameters = function
                .parameters
                .iter()
                .map(|parameter| json!({ "name": parameter.name, "type": parameter.type_name }));
            json!({ "name": name, "params": unless_empty(parameters), "return": function.returns })
        }
        DefinitionKind::Event(event) => {
            let action = event.actions.first().map(|action| call(action, marked));
            json!({ "name": name, "index": event.index, "action": action, "duration": event.duration_seconds })
        }
        DefinitionKind::Timeline(steps) => {
            let statements = steps.iter().map(|step| match step {
                TimelineStep::Wait { seconds } => json!({ "type": "wait", "duration": seconds }),
                TimelineStep::Run(run) => sparse(json!({
                    "type": "run",
                    "event_name": run.name,
                    "args": unless_empty(run.arguments.iter().map(marked)),
                    "ignore_duration": run.ignores_duration.then_some(true),
                })),
            });
            json!({ "name": name, "statements": statements.collect::<Json>() })
        }
    })
}

pub(super) fn definition(stored: Option<&Kept>, new: &Definition) -> Kept {
    let old = stored.and_then(|stored| reading::definition(list_for(&new.kind), stored));
    merged(
        stored.cloned(),
        old.as_ref().map(definition_json).unwrap_or_default(),
        definition_json(new),
    )
}

/// Keeps an empty list or a `null` that was there.
fn store<T>(list: &mut Option<Vec<T>>, entries: impl IntoIterator<Item = T>) {
    let entries = unless_empty(entries);
    if entries.is_some() || list.as_ref().is_some_and(|old| !old.is_empty()) {
        *list = entries;
    }
}

/// As [`node`], where `new` may hold rows that were stored in `donors`.
pub(super) fn node_with(stored: &mut schema::Node, new: &Node, donors: &[&schema::Node]) {
    for donor in donors {
        stored.content.extend(donor.content.iter().cloned());
        for (list, lent) in [
            (&mut stored.branches, &donor.branches),
            (&mut stored.variables, &donor.variables),
        ] {
            for entry in lent.iter().flatten() {
                list.get_or_insert_default().push(entry.clone());
            }
        }
    }
    node(stored, new);
}

pub(super) fn node(stored: &mut schema::Node, new: &Node) {
    let old = stored.clone();
    let by_id = |list: &Option<Vec<Kept>>, id| {
        list.iter()
            .flatten()
            .find(|kept| kept.id() == Some(id))
            .cloned()
    };
    stored.name.clone_from(&new.name);
    if reading::node(&old).next != new.next {
        stored.next = new.next.node().map(str::to_owned);
    }
    store(
        &mut stored.variables,
        new.variables
            .iter()
            .map(|variable| definition(by_id(&old.variables, variable.id).as_ref(), variable)),
    );
    let branches = new.items.iter().filter_map(|item| {
        let ItemKind::Branch { name, branch } = &item.kind else {
            return None;
        };
        let kept = by_id(&old.branches, item.id);
        let was = kept.as_ref().map(|kept| {
            node_branch(
                &reading::string(&kept.value["name"]),
                &reading::branch(&kept.value),
            )
        });
        Some(merged(
            kept,
            was.unwrap_or_default(),
            node_branch(name, branch),
        ))
    });
    store(&mut stored.branches, branches);
    let mut content = Content {
        old: &old.content,
        entries: Vec::new(),
    };
    content.block(&new.items, None);
    stored.content = content.entries;
}

/// The items of a node, flattened as the compiler does it.
struct Content<'a> {
    old: &'a [schema::Item],
    entries: Vec<schema::Item>,
}

impl Content<'_> {
    fn block(&mut self, items: &[Item], test: Option<&Condition>) {
        let mut waiting = Vec::new();
        for Item { id, kind } in items {
            match kind {
                ItemKind::Assign { name, value } => waiting.push(self.assignment(*id, name, value)),
                ItemKind::Branch { .. } => {}
                ItemKind::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    self.carry(&mut waiting, test);
                    let first = self.entries.len();
                    for (block, inner) in [
                        (then, condition.clone()),
                        (otherwise, Condition::Not(condition.clone().into())),
                    ] {
                        let both = test.map(|outer| {
                            Condition::Binary(
                                outer.clone().into(),
                                "&&".into(),
                                inner.clone().into(),
                            )
                        });
                        self.block(block, Some(&both.unwrap_or(inner)));
                    }
                    self.name_block(first, *id);
                }
                _ => {
                    if !matches!(kind, ItemKind::Speech(_)) {
                        self.carry(&mut waiting, test);
                    }
                    self.push(*id, kind, &mut waiting, test);
                }
            }
        }
        self.carry(&mut waiting, test);
    }

    /// A block is known by the condition on its first entry, which may now be another entry.
    fn name_block(&mut self, first: usize, id: ObjectId) {
        let is_known = self
            .old
            .iter()
            .any(|entry| entry.condition.as_ref().and_then(Kept::id) == Some(id));
        let origins = self.entries[first..]
            .iter_mut()
            .filter_map(|entry| entry.condition.as_mut()?.origin.as_mut());
        for (index, origin) in origins.enumerate().filter(|_| is_known) {
            if index == 0 {
                origin.id = id;
            } else if origin.id == id {
                *origin = Origin::copied(*origin);
            }
        }
    }

    /// Assignments are stored on the text that follows them, so those that have none get an empty
    /// one.
    fn carry(&mut self, waiting: &mut Vec<schema::Assignment>, test: Option<&Condition>) {
        if !waiting.is_empty() {
            self.push(
                ObjectId::fresh(),
                &ItemKind::Speech(Speech::plain("")),
                waiting,
                test,
            );
        }
    }

    fn assignment(&self, id: ObjectId, name: &str, value: &Operand) -> schema::Assignment {
        let mut all = self
            .old
            .iter()
            .flat_map(|entry| entry.assignments.iter().flatten());
        let fresh = || schema::Assignment {
            kind: Some("assignment".to_owned()),
            ..schema::Assignment::default()
        };
        let mut stored = all
            .find(|assignment| assignment.origin.id == id)
            .cloned()
            .unwrap_or_else(fresh);
        stored.name = Some(name.to_owned());
        if stored.value.as_deref().map(reading::operand).as_ref() != Some(value) {
            stored.value = Some(match value {
                Operand::Value(value) => value.to_string(),
                Operand::Name(name) => name.clone(),
            });
        }
        stored
    }

    fn push(
        &mut self,
        id: ObjectId,
        kind: &ItemKind,
        waiting: &mut Vec<schema::Assignment>,
        test: Option<&Condition>,
    ) {
        let mut entry = self
            .old
            .iter()
            .find(|entry| entry.origin.id == id)
            .cloned()
            .unwrap_or_default();
        store(&mut entry.assignments, waiting.drain(..));
        let was = entry
            .condition
            .as_ref()
            .map(|kept| condition(&reading::condition(&kept.value)))
            .unwrap_or_default();
        entry.condition = test.map(|test| merged(entry.condition.take(), was, condition(test)));
        match (reading::item(&entry).kind, kind) {
            (old, new) if old == *new => {}
            (old, ItemKind::Speech(new)) => {
                speech(
                    &mut entry,
                    if let ItemKind::Speech(old) = &old {
                        Some(old)
                    } else {
                        None
                    },
                    new,
                );
            }
            (_, ItemKind::Choice(list)) => {
                entry.kind = "choice".to_owned();
                entry.options = Some(options(self.old, list));
            }
            (_, ItemKind::Run(run)) => {
                entry.kind = if run.is_timeline {
                    "run_timeline"
                } else {
                    "run_event"
                }
                .to_owned();
                entry.name = Some(run.name.clone());
                if !entry
                    .arguments
                    .iter()
                    .flatten()
                    .map(|argument| reading::marked(argument))
                    .eq(run.arguments.clone())
                {
                    entry.arguments = unless_empty(run.arguments.iter().map(marked));
                }
                let json = |index: &Index| {
                    let kind = if matches!(index, Index::Value(_)) {
                        "value"
                    } else {
                        "variable"
                    };
                    json!({ "type": kind, "value": index.to_string() })
                };
                let was = entry
                    .index
                    .as_ref()
                    .map(|kept| json(&reading::index(&kept.value)))
                    .unwrap_or_default();
                entry.index = run
                    .index
                    .as_ref()
                    .map(|index| merged(entry.index.take(), was, json(index)));
                if run.ignores_duration != (entry.ignores_duration == Some(true)) {
                    entry.ignores_duration = run.ignores_duration.then_some(true);
                }
            }
            (_, ItemKind::Unknown(kind)) => entry.kind.clone_from(kind),
            _ => {}
        }
        self.entries.push(entry);
    }
}

fn speech(entry: &mut schema::Item, old: Option<&Speech>, new: &Speech) {
    entry.kind = if new.is_line { "line" } else { "text" }.to_owned();
    if old.map(|old| &old.wording) != Some(&new.wording) {
        wording(entry, &new.wording);
    }
    for (name, branch) in &new.branches {
        for part in entry
            .parts
            .iter_mut()
            .flatten()
            .filter(|part| reading::placeholder(part) == name)
        {
            let was = part
                .cases
                .as_ref()
                .map(|kept| cases(&reading::cases(&kept.value)))
                .unwrap_or_default();
            part.cases = Some(merged(part.cases.take(), was, cases(&branch.cases)));
            part.selector.clone_from(&branch.selector);
        }
    }
    let old_cues = old.map_or(&[][..], |old| &old.cues);
    let stored = entry.events.clone().unwrap_or_default();
    let events = aligned(old_cues, &new.cues)
        .into_iter()
        .zip(&new.cues)
        .map(|(was, cue)| {
            let event = was.map(|was| stored[was].clone()).unwrap_or_default();
            let old_actions = was.map_or(&[][..], |was| &old_cues[was].actions);
            let actions = aligned(old_actions, &cue.actions)
                .into_iter()
                .zip(&cue.actions)
                .map(|(was, action)| {
                    let old = was
                        .map(|was| call(&old_actions[was], bare))
                        .unwrap_or_default();
                    merged(
                        was.map(|was| event.actions[was].clone()),
                        old,
                        call(action, bare),
                    )
                });
            let index = cue.index.unwrap_or_default();
            let index_variable = cue.index_variable.clone();
            schema::Event {
                index,
                index_variable,
                actions: actions.collect(),
                origin: event.origin,
            }
        });
    store(&mut entry.events, events);
}

pub(super) fn wording(entry: &mut schema::Item, new: &Wording) {
    let mut unused = entry.parts.take().unwrap_or_default();
    let mut reuse = |part: &Part| match unused
        .iter()
        .position(|stored| reading::part(stored) == *part)
    {
        Some(index) => unused.remove(index),
        None => new_part(part),
    };
    let parts: Vec<_> = new.parts.iter().map(&mut reuse).collect();
    entry.value = Some(parts.iter().map(|part| part.content.as_str()).collect());
    entry.parts = new.is_interpolated.then_some(parts);
}

fn new_part(part: &Part) -> schema::Part {
    let of = |kind: &str, content| schema::Part {
        kind: kind.to_owned(),
        content,
        ..schema::Part::default()
    };
    match part {
        Part::Literal(text) => of("text", text.clone()),
        Part::Placeholder(inner) => match call_of(inner) {
            Some((name, arguments)) => schema::Part {
                function: Some(name.to_owned()),
                arguments: unless_empty(arguments.into_iter().map(str::to_owned)),
                ..of("expression", format!("{{{name}}}"))
            },
            None => of("placeholder", format!("{{{}}}", inner.trim())),
        },
    }
}

fn stored_option(list: &Option<Vec<schema::Choice>>, id: ObjectId) -> Option<&schema::Choice> {
    list.iter().flatten().find_map(|option| {
        if option.origin.id == id {
            Some(option)
        } else {
            stored_option(&option.nested, id)
        }
    })
}

/// An option may have been in any list of `stored`.
fn options(stored: &[schema::Item], new: &[Choice]) -> Vec<schema::Choice> {
    let test = |test: &Condition| match test {
        Condition::Call(called) => call(called, bare),
        other => json!({ "type": other.to_string() }),
    };
    let option = |new: &Choice| {
        let kept = stored
            .iter()
            .find_map(|entry| stored_option(&entry.options, new.id));
        let old = kept.map(reading::option);
        let mut written = kept.cloned().unwrap_or_default();
        written.text.clone_from(&new.text);
        let was = old
            .as_ref()
            .and_then(|old| old.condition.as_ref())
            .map(test)
            .unwrap_or_default();
        written.condition = new
            .condition
            .as_ref()
            .map(|new| merged(written.condition.take(), was, test(new)));
        if old.is_none_or(|old| {
            (&old.target, old.nested.is_empty()) != (&new.target, new.nested.is_empty())
        }) {
            let target = Some(&new.target).filter(|_| new.nested.is_empty());
            written.next = target.and_then(Target::node).map(str::to_owned);
            written.action = target
                .filter(|_| written.next.is_none())
                .map(|target| target.word().to_owned());
        }
        let nested = options(stored, &new.nested);
        store(&mut written.nested, nested);
        written
    };
    new.iter().map(option).collect()
}

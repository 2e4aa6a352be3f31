//! The outline of compiled JSON.

use mortar_compiler::Token;
use serde_json::Value as Json;

use super::schema::{self, Kept};
use crate::dialogue::model::condition::{Argument, Call, Condition, Value};
use crate::dialogue::model::outline::{
    Branch, Case, Choice, Cue, Definition, DefinitionKind, Event, Function, Index, Item, ItemKind,
    Node, Operand, Parameter, Run, Speech, Target, TimelineStep,
};
use crate::dialogue::model::wording::{Part, Wording, sole_token};

/// The compiler repeats the condition of a block on each of its texts; here they become one block
/// again.
pub(super) fn node(stored: &schema::Node) -> Node {
    let branches = stored.branches.iter().flatten().filter_map(|entry| {
        let kind = ItemKind::Branch {
            name: string(&entry.value["name"]),
            branch: branch(&entry.value),
        };
        Some(Item {
            id: entry.origin?.id,
            kind,
        })
    });
    let mut items: Vec<Item> = branches.collect();
    for entry in &stored.content {
        let entry_items = assignments(entry).chain([item(entry)]);
        let Some((origin, test)) = entry
            .condition
            .as_ref()
            .and_then(|kept| Some((kept.origin?, condition(&kept.value))))
        else {
            items.extend(entry_items);
            continue;
        };
        match items.last_mut().map(|last| &mut last.kind) {
            Some(ItemKind::If {
                condition,
                then,
                otherwise,
            }) if *condition == test && otherwise.is_empty() => {
                then.extend(entry_items);
            }
            Some(ItemKind::If {
                condition,
                otherwise,
                ..
            }) if matches!(&test, Condition::Not(inner) if **inner == *condition) => {
                otherwise.extend(entry_items);
            }
            _ => {
                let kind = ItemKind::If {
                    condition: test,
                    then: entry_items.collect(),
                    otherwise: Vec::new(),
                };
                items.push(Item {
                    id: origin.id,
                    kind,
                });
            }
        }
    }
    let next = stored
        .next
        .as_deref()
        .map(Target::named)
        .filter(|next| *next != Target::Break)
        .unwrap_or(Target::End);
    let variables = stored
        .variables
        .iter()
        .flatten()
        .filter_map(|entry| definition("variables", entry));
    Node {
        id: stored.origin.id,
        name: stored.name.clone(),
        items,
        next,
        variables: variables.map(Into::into).collect(),
        comments: Default::default(),
    }
}

fn assignments(entry: &schema::Item) -> impl Iterator<Item = Item> {
    entry.assignments.iter().flatten().map(|assignment| {
        let value = operand(assignment.value.as_deref().unwrap_or_default());
        let kind = ItemKind::Assign {
            name: assignment.name.clone().unwrap_or_default(),
            value,
        };
        Item {
            id: assignment.origin.id,
            kind,
        }
    })
}

pub(super) fn operand(spelling: &str) -> Operand {
    Value::spelled(spelling).map_or_else(|| Operand::Name(spelling.to_owned()), Operand::Value)
}

pub(super) fn item(entry: &schema::Item) -> Item {
    let kind = match entry.kind.as_str() {
        "text" | "line" => {
            let cues = entry.events.iter().flatten().map(|event| Cue {
                index: Some(event.index),
                index_variable: event.index_variable.clone(),
                event: None,
                actions: event
                    .actions
                    .iter()
                    .map(|action| call(&action.value, bare))
                    .collect(),
            });
            let branches = entry.parts.iter().flatten().filter_map(|stored| {
                let cases = cases(&stored.cases.as_ref()?.value);
                Some((
                    placeholder(stored).to_owned(),
                    Branch {
                        selector: stored.selector.clone(),
                        cases,
                    },
                ))
            });
            let is_line = entry.kind == "line";
            let wording = wording(entry);
            ItemKind::Speech(Speech {
                is_line,
                wording,
                cues: cues.collect(),
                branches: branches.collect(),
            })
        }
        "choice" => ItemKind::Choice(options(&entry.options)),
        "run_event" | "run_timeline" => ItemKind::Run(Run {
            name: entry.name.clone().unwrap_or_default(),
            arguments: entry
                .arguments
                .iter()
                .flatten()
                .map(|spelling| marked(spelling))
                .collect(),
            index: entry.index.as_ref().map(|kept| index(&kept.value)),
            ignores_duration: entry.ignores_duration == Some(true),
            is_timeline: entry.kind == "run_timeline",
        }),
        other => ItemKind::Unknown(other.to_owned()),
    };
    Item {
        id: entry.origin.id,
        kind,
    }
}

fn wording(entry: &schema::Item) -> Wording {
    match &entry.parts {
        Some(parts) => Wording {
            is_interpolated: true,
            parts: parts.iter().map(part).collect(),
        },
        None => Wording::plain(entry.value.as_deref().unwrap_or_default()),
    }
}

pub(super) fn part(stored: &schema::Part) -> Part {
    match (stored.kind.as_str(), &stored.function) {
        ("text", _) => Part::Literal(stored.content.clone()),
        (_, Some(name)) => Part::Placeholder(format!(
            "{name}({})",
            stored.arguments.as_deref().unwrap_or_default().join(", ")
        )),
        _ => Part::Placeholder(placeholder(stored).to_owned()),
    }
}

pub(super) fn placeholder(stored: &schema::Part) -> &str {
    stored.content.trim_start_matches('{').trim_end_matches('}')
}

fn options(stored: &Option<Vec<schema::Choice>>) -> Vec<Choice> {
    stored.iter().flatten().map(option).collect()
}

pub(super) fn option(option: &schema::Choice) -> Choice {
    Choice {
        id: option.origin.id,
        text: option.text.clone(),
        // Whether `when f` named a variable or a function is lost in compiling; playback tries
        // both.
        condition: option
            .condition
            .as_ref()
            .map(|kept| match list(&kept.value["args"]) {
                [] => Condition::Name(string(&kept.value["type"])),
                _ => Condition::Call(call(&kept.value, bare)),
            }),
        target: option
            .action
            .as_deref()
            .or(option.next.as_deref())
            .map_or(Target::End, Target::named),
        nested: options(&option.nested),
    }
}

pub(super) fn string(json: &Json) -> String {
    json.as_str().unwrap_or_default().to_owned()
}

fn list(json: &Json) -> &[Json] {
    json.as_array().map(Vec::as_slice).unwrap_or_default()
}

/// An argument where the compiler leaves the quote marks off strings, so that a name cannot be told
/// from one.
fn bare(spelling: &str) -> Argument {
    let text = || Value::Text(unquoted(spelling).unwrap_or(spelling).to_owned());
    Argument::Value(Value::spelled(spelling).unwrap_or_else(text))
}

/// An argument where the compiler puts quote marks around strings.
pub(super) fn marked(spelling: &str) -> Argument {
    match sole_token(spelling) {
        Some(Token::Identifier(name)) => Argument::Name(name.to_owned()),
        _ => bare(spelling),
    }
}

fn unquoted(spelling: &str) -> Option<&str> {
    spelling.strip_prefix('"')?.strip_suffix('"')
}

fn arguments(json: &Json, read: fn(&str) -> Argument) -> Vec<Argument> {
    list(&json["args"])
        .iter()
        .map(|argument| read(&string(argument)))
        .collect()
}

fn call(json: &Json, read: fn(&str) -> Argument) -> Call {
    Call {
        name: string(&json["type"]),
        arguments: arguments(json, read),
    }
}

/// The arguments of a call in a condition, which are stored with a space between them.
fn joined_arguments(joined: &str) -> Vec<Argument> {
    let mut is_quoted = false;
    let parts = joined.split(|character| {
        is_quoted ^= character == '"';
        character == ' ' && !is_quoted
    });
    parts.filter(|part| !part.is_empty()).map(marked).collect()
}

pub(super) fn index(json: &Json) -> Index {
    let spelling = string(&json["value"]);
    match Value::spelled(&spelling) {
        Some(Value::Number(index)) if json["type"] != "variable" => Index::Value(index),
        _ => Index::Variable(spelling),
    }
}

pub(super) fn condition(json: &Json) -> Condition {
    let inner = |key: &str| Box::new(condition(&json[key]));
    let spelling = string(&json["value"]);
    match json["type"].as_str() {
        Some("binary") => {
            Condition::Binary(inner("left"), string(&json["operator"]), inner("right"))
        }
        Some("unary") => Condition::Not(inner("operand")),
        Some("func_call") => Condition::Call(Call {
            name: string(&json["operand"]["value"]),
            arguments: joined_arguments(&string(&json["right"]["value"])),
        }),
        Some("identifier") => {
            Value::spelled(&spelling).map_or(Condition::Name(spelling), Condition::Literal)
        }
        _ => Condition::Literal(Value::spelled(&spelling).unwrap_or(Value::Text(spelling))),
    }
}

pub(super) fn branch(json: &Json) -> Branch {
    Branch {
        selector: json["enum_type"].as_str().map(str::to_owned),
        cases: cases(&json["cases"]),
    }
}

pub(super) fn cases(json: &Json) -> Vec<Case> {
    let cue = |event: &Json| Cue {
        index: Some(event["index"].as_f64().unwrap_or_default()),
        index_variable: event["index_variable"].as_str().map(str::to_owned),
        event: None,
        actions: list(&event["actions"])
            .iter()
            .map(|action| call(action, bare))
            .collect(),
    };
    let case = |case: &Json| Case {
        name: string(&case["condition"]),
        text: string(&case["text"]),
        cues: list(&case["events"]).iter().map(cue).collect(),
    };
    list(json).iter().map(case).collect()
}

fn timeline_step(json: &Json) -> TimelineStep {
    if json["type"] == "wait" {
        return TimelineStep::Wait {
            seconds: json["duration"].as_f64().unwrap_or_default(),
        };
    }
    let name = string(&json["event_name"]);
    let ignores_duration = json["ignore_duration"] == true;
    TimelineStep::Run(Run {
        name,
        arguments: arguments(json, marked),
        ignores_duration,
        ..Run::default()
    })
}

/// `key` names the top-level list that holds `entry`.
pub(super) fn definition(key: &str, entry: &Kept) -> Option<Definition> {
    let json = &entry.value;
    let kind = match key {
        "variables" if json["type"] == "Branch" => DefinitionKind::Branch(branch(&json["value"])),
        "variables" => DefinitionKind::Variable {
            type_name: string(&json["type"]),
            value: Value::from_json(&json["value"]),
        },
        "constants" => DefinitionKind::Constant {
            type_name: string(&json["type"]),
            value: Value::from_json(&json["value"]).unwrap_or(Value::Text(String::new())),
            is_public: json["public"] == true,
        },
        "enums" => DefinitionKind::Enum(list(&json["variants"]).iter().map(string).collect()),
        "functions" => {
            let parameter = |json: &Json| Parameter {
                name: string(&json["name"]),
                type_name: string(&json["type"]),
            };
            let parameters = list(&json["params"]).iter().map(parameter).collect();
            DefinitionKind::Function(Function {
                parameters,
                returns: json["return"].as_str().map(str::to_owned),
            })
        }
        "events" => DefinitionKind::Event(Event {
            index: json["index"].as_f64(),
            actions: vec![call(&json["action"], marked)],
            duration_seconds: json["duration"].as_f64(),
        }),
        _ => DefinitionKind::Timeline(
            list(&json["statements"])
                .iter()
                .map(timeline_step)
                .collect(),
        ),
    };
    Some(Definition {
        id: entry.origin?.id,
        name: string(&json["name"]),
        kind,
    })
}

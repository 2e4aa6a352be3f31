//! The outline of compiled JSON.

use serde_json::Value as Json;

use super::schema::{self, Kept};
use crate::dialogue::condition::{Condition, Value};
use crate::dialogue::outline::{
    Branch, Choice, Cue, Definition, DefinitionKind, Item, ItemKind, Node, Operand, Speech, Target,
};
use crate::dialogue::wording::{Part, Wording};

/// The compiler repeats the condition of a block on each of its texts; here they become one block again.
pub(super) fn node(stored: &schema::Node) -> Node {
    let branches = stored.branches.iter().flatten().filter_map(|entry| {
        let kind = ItemKind::Branch { name: string(&entry.value["name"]), branch: branch(&entry.value) };
        Some(Item { id: entry.origin?.id, kind })
    });
    let mut items: Vec<Item> = branches.collect();
    for entry in &stored.content {
        let own = assignments(entry).chain([item(entry)]);
        let Some((origin, test)) =
            entry.condition.as_ref().and_then(|kept| Some((kept.origin?, condition(&kept.value))))
        else {
            items.extend(own);
            continue;
        };
        match items.last_mut().map(|last| &mut last.kind) {
            Some(ItemKind::If { condition, then, otherwise }) if *condition == test && otherwise.is_empty() => {
                then.extend(own);
            }
            Some(ItemKind::If { condition, otherwise, .. }) if matches!(&test, Condition::Not(inner) if **inner == *condition) =>
            {
                otherwise.extend(own);
            }
            _ => {
                let kind = ItemKind::If { condition: test, then: own.collect(), otherwise: Vec::new() };
                items.push(Item { id: origin.id, kind });
            }
        }
    }
    let next = stored.next.as_deref().map(Target::named).filter(|next| *next != Target::Break).unwrap_or(Target::End);
    Node { id: stored.origin.id, name: stored.name.clone(), items, next }
}

fn assignments(entry: &schema::Item) -> impl Iterator<Item = Item> {
    entry.assignments.iter().flatten().map(|assignment| {
        let spelling = assignment.value.clone().unwrap_or_default();
        let value = Value::spelled(&spelling).map_or(Operand::Name(spelling), Operand::Value);
        let kind = ItemKind::Assign { name: assignment.name.clone().unwrap_or_default(), value };
        Item { id: assignment.origin.id, kind }
    })
}

fn item(entry: &schema::Item) -> Item {
    let kind = match entry.kind.as_str() {
        "text" | "line" => {
            let cues = entry.events.iter().flatten().map(|event| Cue {
                index: event.index_variable.is_none().then_some(event.index),
                action: event.actions.iter().map(|action| call(&action.value)).collect::<Vec<_>>().join("."),
            });
            ItemKind::Speech(Speech { is_line: entry.kind == "line", wording: wording(entry), cues: cues.collect() })
        }
        "choice" => ItemKind::Choice(options(&entry.options)),
        "run_event" | "run_timeline" => ItemKind::Run(entry.name.clone().unwrap_or_default()),
        other => ItemKind::Unknown(other.to_owned()),
    };
    Item { id: entry.origin.id, kind }
}

fn wording(entry: &schema::Item) -> Wording {
    match &entry.parts {
        Some(parts) => Wording { is_interpolated: true, parts: parts.iter().map(part).collect() },
        None => Wording::plain(entry.value.as_deref().unwrap_or_default()),
    }
}

pub(super) fn part(stored: &schema::Part) -> Part {
    match (stored.kind.as_str(), &stored.function) {
        ("text", _) => Part::Literal(stored.content.clone()),
        (_, Some(name)) => {
            Part::Placeholder(format!("{name}({})", stored.arguments.as_deref().unwrap_or_default().join(", ")))
        }
        _ => Part::Placeholder(stored.content.trim_start_matches('{').trim_end_matches('}').to_owned()),
    }
}

fn options(stored: &Option<Vec<schema::Choice>>) -> Vec<Choice> {
    let option = |option: &schema::Choice| Choice {
        id: option.origin.id,
        text: option.text.clone(),
        // Whether `when f` named a variable or a function is lost in compiling; playback tries both.
        condition: option.condition.as_ref().map(|kept| match list(&kept.value["args"]) {
            [] => Condition::Name(string(&kept.value["type"])),
            _ => Condition::Call(call(&kept.value)),
        }),
        target: option.action.as_deref().or(option.next.as_deref()).map_or(Target::End, Target::named),
        nested: options(&option.nested),
    };
    stored.iter().flatten().map(option).collect()
}

fn string(json: &Json) -> String {
    json.as_str().unwrap_or_default().to_owned()
}

fn list(json: &Json) -> &[Json] {
    json.as_array().map(Vec::as_slice).unwrap_or_default()
}

fn call(json: &Json) -> String {
    format!("{}({})", string(&json["type"]), list(&json["args"]).iter().map(string).collect::<Vec<_>>().join(", "))
}

fn condition(json: &Json) -> Condition {
    let (inner, spelling) = (|key: &str| Box::new(condition(&json[key])), string(&json["value"]));
    match json["type"].as_str() {
        Some("binary") => Condition::Binary(inner("left"), string(&json["operator"]), inner("right")),
        Some("unary") => Condition::Not(inner("operand")),
        Some("func_call") => {
            Condition::Call(format!("{}({})", string(&json["operand"]["value"]), string(&json["right"]["value"])))
        }
        Some("identifier") => Value::spelled(&spelling).map_or(Condition::Name(spelling), Condition::Literal),
        _ => Condition::Literal(Value::spelled(&spelling).unwrap_or(Value::Text(spelling))),
    }
}

fn branch(json: &Json) -> Branch {
    let cases = list(&json["cases"]).iter().map(|case| (string(&case["condition"]), string(&case["text"])));
    Branch { selector: json["enum_type"].as_str().map(str::to_owned), cases: cases.collect() }
}

fn value(json: &Json) -> Option<Value> {
    let text = json.as_str().map(|text| Value::Text(text.to_owned()));
    text.or(json.as_bool().map(Value::Bool)).or(json.as_f64().map(Value::Number))
}

pub(super) fn constant(stored: &schema::Constant) -> Definition {
    let kind = DefinitionKind::Constant(value(&stored.value.value).unwrap_or(Value::Text(String::new())));
    Definition { id: stored.origin.id, name: stored.name.clone(), kind }
}

/// `key` names the top-level list that holds `entry`.
pub(super) fn definition(key: &str, entry: &Kept) -> Option<Definition> {
    let json = &entry.value;
    let kind = match key {
        "variables" if json["type"] == "Branch" => DefinitionKind::Branch(branch(&json["value"])),
        "variables" => DefinitionKind::Variable { type_name: string(&json["type"]), value: value(&json["value"]) },
        "enums" => DefinitionKind::Enum(list(&json["variants"]).iter().map(string).collect()),
        "functions" => DefinitionKind::Function,
        "events" => DefinitionKind::Event,
        _ => DefinitionKind::Timeline,
    };
    Some(Definition { id: entry.origin?.id, name: string(&json["name"]), kind })
}

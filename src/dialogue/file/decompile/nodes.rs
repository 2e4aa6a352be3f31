//! Nodes and their statements. Conditions that the compiler copied onto every text become `if`
//! blocks again.

use serde_json::Value;

use super::calls::{Strings, arguments_of, inside_quotes};
use super::printer::*;
use crate::dialogue::model::condition::member_of;
use crate::tr;

/// An item, and the part of its condition that the blocks around it do not already give.
type Guarded<'a> = (&'a Value, Option<&'a Value>);

fn is_speech(item: &Value) -> bool {
    matches!(text(&item["type"]), "text" | "line")
}

/// Takes from the front the items that belong in a block for which `is_head` holds.
fn take_block<'a>(
    items: &mut &[Guarded<'a>],
    is_head: impl Fn(&Value) -> bool,
) -> Vec<Guarded<'a>> {
    let inside = items
        .iter()
        .map_while(|&(item, condition)| match condition? {
            whole if is_head(whole) => Some((item, None)),
            // A `line` in nested blocks would keep only the innermost condition.
            both if both["operator"] == "&&"
                && is_head(&both["left"])
                && item["type"] == "text" =>
            {
                Some((item, Some(&both["right"])))
            }
            _ => None,
        });
    let inside: Vec<_> = inside.collect();
    *items = &items[inside.len()..];
    inside
}

impl<'a> Printer<'a> {
    pub fn node(&mut self, node: &'a Value) -> String {
        let branches = list(&node["branches"]).iter();
        let mut statements: Vec<_> = branches
            .map(|branch| format!("{}: {}", name(text(&branch["name"])), self.branch(branch)))
            .collect();
        let guarded = |item: &'a Value| {
            (
                item,
                item.get("condition")
                    .filter(|test| is_speech(item) && !test.is_null()),
            )
        };
        statements.extend(
            self.statements(
                &list(&node["content"])
                    .iter()
                    .map(guarded)
                    .collect::<Vec<_>>(),
                false,
            ),
        );
        let next = node["next"]
            .as_str()
            .map(|next| format!(" -> {}", target(next)))
            .unwrap_or_default();
        block(
            &format!("node {} {{", name(text(&node["name"]))),
            &statements,
            "",
            &format!("}}{next}\n"),
        )
    }

    pub fn branch(&mut self, branch: &Value) -> String {
        let cases = list(&branch["cases"]).iter().map(|case| {
            let head = format!(
                "{}, {}",
                name(text(&case["condition"])),
                quoted(text(&case["text"]))
            );
            match &case["events"] {
                Value::Null => head,
                events => block(&format!("{head}, events: ["), &self.cues(events), "", "]"),
            }
        });
        let selector = branch["enum_type"]
            .as_str()
            .map(|selector| format!("<{}>", name(selector)))
            .unwrap_or_default();
        block(
            &format!("branch{selector} ["),
            &cases.collect::<Vec<_>>(),
            "",
            "]",
        )
    }

    fn statements(&mut self, mut items: &[Guarded<'a>], is_in_if: bool) -> Vec<String> {
        let mut statements = Vec::new();
        let is_alone_in_if = is_in_if && items.len() == 1;
        while let Some(&(item, condition)) = items.first() {
            let Some(condition) = condition else {
                self.item(item, is_in_if, is_alone_in_if, &mut statements);
                items = &items[1..];
                continue;
            };
            let then = take_block(&mut items, |head| head == condition);
            let otherwise = take_block(&mut items, |head| {
                head["type"] == "unary" && head["operand"] == *condition
            });
            let head = format!("if {} {{", self.condition(condition, 0));
            let mut whole = block(&head, &self.statements(&then, true), "", "}");
            if !otherwise.is_empty() {
                whole += &block(" else {", &self.statements(&otherwise, true), "", "}");
            }
            statements.push(whole);
        }
        statements
    }

    fn item(
        &mut self,
        item: &'a Value,
        is_in_if: bool,
        is_alone_in_if: bool,
        statements: &mut Vec<String>,
    ) {
        match text(&item["type"]) {
            keyword @ ("text" | "line") => {
                let assignments = list(&item["pre_statements"]);
                statements.extend(
                    assignments
                        .iter()
                        .map(|assignment| self.assignment(assignment)),
                );
                let literal = self.literal(item);
                // The compiler makes this empty text itself, to carry the assignments.
                if !(is_alone_in_if
                    && keyword == "text"
                    && literal == "\"\""
                    && !assignments.is_empty())
                {
                    statements.push(format!("{keyword}: {literal}"));
                }
                match self.with(&item["events"]) {
                    Some(with) if is_in_if => {
                        statements.push(format!("// {}", tr!("decompile-cues-in-if")));
                        statements.extend(with.lines().map(|line| format!("// {line}")));
                    }
                    with => statements.extend(with),
                }
            }
            "run_event" | "run_timeline" => {
                let index = item["index_override"]
                    .get("value")
                    .map(spelling)
                    .map(|index| match () {
                        () if item["index_override"]["type"] == "variable" => {
                            format!(" with {}", name(&index))
                        }
                        () => format!(
                            " with {}",
                            amount(&index.parse::<f64>().unwrap_or_default().into())
                        ),
                    });
                statements.push(self.run(text(&item["name"]), item) + &index.unwrap_or_default());
            }
            "choice" => statements.push(self.options("choice: [", &item["options"])),
            _ => statements.push(format!("// {item}")),
        }
    }

    pub fn run(&self, event: &str, statement: &Value) -> String {
        let arguments = arguments_of(statement);
        let arguments: Vec<_> = arguments
            .iter()
            .map(|stored| self.argument(stored, None, Strings::InQuotes))
            .collect();
        let list = if arguments.is_empty() {
            String::new()
        } else {
            format!("({})", arguments.join(", "))
        };
        format!("run {}{list}", name(event))
    }

    fn assignment(&self, assignment: &Value) -> String {
        let variable = text(&assignment["var_name"]);
        let value = spelling(&assignment["value"]);
        let is_string = self.variables.get(variable) == Some(&"String");
        let value = match () {
            () if self.variables.contains_key(&*value) => name(&value),
            () if !is_string && (is_exact_literal(&value) || member_of(&value).is_some()) => value,
            () if self.is_variant(&value) && !is_string => member(&value),
            () => quoted(&value),
        };
        format!("{} = {value}", name(variable))
    }

    pub(crate) fn is_variant(&self, word: &str) -> bool {
        let is_enum = |owner: &str| {
            list(&self.file["enums"])
                .iter()
                .any(|declared| declared["name"] == owner)
        };
        word.split_once('.')
            .is_some_and(|(owner, _)| is_enum(owner))
    }

    fn literal(&mut self, item: &Value) -> String {
        let value = text(&item["value"]);
        let Some(parts) = item["interpolated_parts"]
            .as_array()
            .filter(|parts| !parts.is_empty() || value.is_empty())
        else {
            return quoted(value);
        };
        let parts = parts.iter().map(|part| {
            let content = text(&part["content"]);
            let inner = content.trim_start_matches('{').trim_end_matches('}');
            match text(&part["type"]) {
                "text" => escaped(content).replace('{', "\\{").replace('}', "\\}"),
                "expression" => {
                    let function = part["function_name"].as_str().unwrap_or(inner);
                    // In here the compiler undoes no escapes and splits at every comma.
                    let arguments: Vec<_> = arguments_of(part)
                        .iter()
                        .map(|stored| stored.replace(',', " "))
                        .collect();
                    self.calls
                        .entry(name(function))
                        .or_insert((arguments.len(), false));
                    format!("{{{}({})}}", name(function), arguments.join(", "))
                }
                _ if self.variables.contains_key(inner) || inner.contains(['"', '(', '{', '}']) => {
                    format!("{{{}}}", name(inner))
                }
                _ => format!("{{{inner}}}"),
            }
        });
        format!("$\"{}\"", parts.collect::<String>())
    }

    fn with(&mut self, events: &'a Value) -> Option<String> {
        if let [only] = list(events)
            && let Some(variable) = only["index_variable"].as_str()
            && let Some(event) = self.event_for(list(&only["actions"]))
        {
            return Some(format!("with run {event} with {}", name(variable)));
        }
        let cues = self.cues(events);
        (!cues.is_empty()).then(|| block("with events: [", &cues, "", "]"))
    }

    /// Only a named event can take its index from a variable. This finds one with these actions, or
    /// makes one.
    fn event_for(&mut self, actions: &'a [Value]) -> Option<String> {
        let first = actions.first()?;
        let bare = |stored: &String| inside_quotes(stored).unwrap_or(stored).to_owned();
        let starts_alike = |event: &&Value| {
            event["action"]["type"] == first["type"]
                && arguments_of(&event["action"])
                    .iter()
                    .map(bare)
                    .eq(arguments_of(first))
        };
        let declared = list(&self.file["events"]);
        let name_of = |event: &Value| name(text(&event["name"]));
        let made = (1..).map(|number| format!("Cue{number}"));
        let made = made.filter(|made| declared.iter().all(|event| name_of(event) != *made));
        let mut candidates = declared
            .iter()
            .filter(starts_alike)
            .map(name_of)
            .chain(made);
        let event = candidates
            .find(|event| self.chains.get(event).is_none_or(|chain| *chain == actions))?;
        self.chains.insert(event.clone(), actions);
        Some(event)
    }

    fn options(&mut self, open: &str, options: &Value) -> String {
        let options = list(options).iter().map(|option| {
            let mut head = quoted(text(&option["text"]));
            if option["condition"].is_object() {
                head += &format!(" when {}", self.test(&option["condition"]));
            }
            // In the order in which the game looks at them, should an option have several.
            match (
                option["action"].as_str(),
                &option["choice"],
                option["next"].as_str(),
            ) {
                (Some(action @ ("return" | "break")), ..) => format!("{head} -> {action}"),
                (_, nested @ Value::Array(_), _) => self.options(&format!("{head} -> ["), nested),
                (.., next) => format!("{head} -> {}", target(next.unwrap_or("return"))),
            }
        });
        block(open, &options.collect::<Vec<_>>(), ",", "]")
    }
}

fn target(word: &str) -> String {
    if matches!(word, "return" | "break") {
        word.to_owned()
    } else {
        name(word)
    }
}

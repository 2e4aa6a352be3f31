//! The file as a whole, and every declaration other than a node.

use serde_json::Value;

use super::calls::{Strings, arguments_of};
use super::printer::*;
use crate::dialogue::model::condition::member_of;
use crate::tr;

fn type_name(stored: &str) -> String {
    match stored {
        "Boolean" | "Bool" => "Bool".to_owned(),
        "String" | "Number" => stored.to_owned(),
        _ => name(stored),
    }
}

impl Printer<'_> {
    pub fn file(mut self) -> String {
        let file = self.file;
        // Nodes first: they decide which events and functions have to be made up.
        let mut nodes: Vec<_> = list(&file["nodes"])
            .iter()
            .map(|node| self.node(node))
            .collect();
        nodes.extend(
            self.mends
                .nodes
                .iter()
                .map(|node| format!("// {}\nnode {node} {{}}\n", tr!("decompile-made-node"))),
        );
        let variables: String = variables_of(file)
            .map(|variable| self.variable("let", variable))
            .collect();
        let constants = list(&file["constants"]).iter().map(|constant| {
            self.variable(
                if constant["public"] == true {
                    "pub const"
                } else {
                    "const"
                },
                constant,
            )
        });
        let constants: String = constants.collect();
        let events = self.events();
        let enums = list(&file["enums"]).iter().map(|declared| {
            let variants: Vec<_> = list(&declared["variants"])
                .iter()
                .map(|variant| name(text(variant)))
                .collect();
            block(
                &format!("enum {} {{", name(text(&declared["name"]))),
                &variants,
                "",
                "}\n",
            )
        });
        let timelines = list(&file["timelines"])
            .iter()
            .map(|timeline| self.timeline(timeline));
        let sections = enums
            .chain([variables, constants, self.functions()])
            .chain(events)
            .chain(timelines)
            .chain(nodes);
        let sections: Vec<_> = sections.filter(|section| !section.is_empty()).collect();
        if sections.is_empty() {
            format!("// {}\n", tr!("decompile-nothing"))
        } else {
            sections.join("\n")
        }
    }

    fn variable(&mut self, keyword: &str, variable: &Value) -> String {
        let head = format!("{keyword} {}", name(text(&variable["name"])));
        let stored_type = text(&variable["type"]);
        let value = match &variable["value"] {
            Value::Null => return format!("{head}: {}\n", type_name(stored_type)),
            branch @ Value::Object(_) => return format!("{head}: {}\n", self.branch(branch)),
            Value::String(word)
                if stored_type != "String"
                    && (member_of(word).is_some() || self.is_variant(word)) =>
            {
                member(word)
            }
            Value::Bool(flag) => flag.to_string(),
            number if number.as_f64().is_some_and(|number| number >= 0.0) => amount(number),
            other => quoted(&spelling(other)),
        };
        format!("{head}: {} = {value}\n", type_name(stored_type))
    }

    fn functions(&self) -> String {
        let declared = list(&self.file["functions"]).iter().map(|function| {
            let spelled = name(text(&function["name"]));
            let parameters = list(&function["params"]).iter().map(|parameter| {
                format!(
                    "{}: {}",
                    name(text(&parameter["name"])),
                    type_name(self.parameter_type(&spelled, parameter))
                )
            });
            let result = function["return"]
                .as_str()
                .map(|result| format!(" -> {}", type_name(result)));
            format!(
                "fn {spelled}({}){}\n",
                parameters.collect::<Vec<_>>().join(", "),
                result.unwrap_or_default()
            )
        });
        let made = self.mends.functions.iter().map(|function| {
            let (count, is_test) = self.calls.get(function).copied().unwrap_or_default();
            let parameters: Vec<_> = (1..=count)
                .map(|number| format!("argument{number}: String"))
                .collect();
            format!(
                "fn {function}({}){}\n",
                parameters.join(", "),
                if is_test { " -> Bool" } else { "" }
            )
        });
        declared.chain(made).collect()
    }

    fn events(&mut self) -> Vec<String> {
        let mut chains = std::mem::take(&mut self.chains);
        let mut events = Vec::new();
        for event in list(&self.file["events"]) {
            let spelled = name(text(&event["name"]));
            let mut action = self.call(
                text(&event["action"]["type"]),
                &arguments_of(&event["action"]),
                Strings::InQuotes,
            );
            if let Some([_, rest @ ..]) = chains.remove(&spelled).filter(|chain| chain.len() > 1) {
                action += &format!(".{}", self.chain(rest));
            }
            let field = |key: &str| {
                event[key]
                    .is_number()
                    .then(|| format!("{key}: {}", amount(&event[key])))
            };
            let fields = [
                field("index"),
                Some(format!("action: {action}")),
                field("duration"),
            ];
            events.push(block(
                &format!("event {spelled} {{"),
                &Vec::from_iter(fields.into_iter().flatten()),
                "",
                "}\n",
            ));
        }
        for (event, chain) in chains {
            events.push(block(
                &format!("event {event} {{"),
                &[format!("action: {}", self.chain(chain))],
                "",
                "}\n",
            ));
        }
        events
    }

    fn timeline(&self, timeline: &Value) -> String {
        let steps = list(&timeline["statements"])
            .iter()
            .map(|step| match text(&step["type"]) {
                "wait" => format!("wait {}", amount(&step["duration"])),
                "run" if step["ignore_duration"] == true => {
                    format!("now {}", self.run(text(&step["event_name"]), step))
                }
                "run" => self.run(text(&step["event_name"]), step),
                _ => format!("// {step}"),
            });
        block(
            &format!("timeline {} {{", name(text(&timeline["name"]))),
            &steps.collect::<Vec<_>>(),
            "",
            "}\n",
        )
    }
}

//! Calls, their arguments, and conditions.

use serde_json::Value;

use super::printer::*;
use crate::dialogue::model::condition::is_name;

/// The compiler stores a string argument in one of two ways, by where the call stands.
#[derive(Clone, Copy)]
pub(super) enum Strings {
    Bare,
    InQuotes,
}

pub(super) fn arguments_of(call: &Value) -> Vec<String> {
    list(&call["args"]).iter().map(spelling).collect()
}

pub(super) fn inside_quotes(argument: &str) -> Option<&str> {
    argument.strip_prefix('"')?.strip_suffix('"')
}

impl Printer<'_> {
    pub fn call(&mut self, function: &str, arguments: &[String], strings: Strings) -> String {
        let spelled = name(function);
        self.calls
            .entry(spelled.clone())
            .or_insert((arguments.len(), false));
        let parameters = self
            .functions
            .get(function)
            .map(|declared| list(&declared["params"]))
            .unwrap_or_default();
        let arguments = arguments.iter().enumerate().map(|(index, argument)| {
            let declared = parameters
                .get(index)
                .map(|parameter| self.parameter_type(&spelled, parameter));
            let invented = self.mends.functions.contains(&spelled).then_some("String");
            self.argument(argument, declared.or(invented), strings)
        });
        format!("{spelled}({})", arguments.collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn parameter_type<'v>(&self, function: &str, parameter: &'v Value) -> &'v str {
        let key = (function.to_owned(), name(text(&parameter["name"])));
        if self.mends.string_parameters.contains(&key) {
            "String"
        } else {
            text(&parameter["type"])
        }
    }

    pub fn argument(&self, argument: &str, wanted: Option<&str>, strings: Strings) -> String {
        if self.variables.contains_key(argument) {
            return name(argument);
        }
        match strings {
            Strings::Bare if wanted == Some("String") => quoted(argument),
            Strings::Bare
                if is_exact_literal(argument) || (wanted.is_some() && is_name(argument)) =>
            {
                argument.to_owned()
            }
            Strings::Bare => quoted(argument),
            Strings::InQuotes => {
                // All that the compiler keeps of a nested call.
                let nested = argument
                    .strip_suffix("(...)")
                    .or(argument.strip_suffix("()"));
                let is_literal =
                    is_exact_literal(argument) && (wanted != Some("String") || !self.is_mending());
                match (
                    inside_quotes(argument),
                    nested.filter(|function| is_name(function)),
                ) {
                    (Some(string), _) => quoted(string),
                    (None, Some(function)) => format!("{function}()"),
                    _ if is_literal || is_name(argument) => argument.to_owned(),
                    _ => quoted(argument),
                }
            }
        }
    }

    /// Until the compiler objects, a literal of the wrong type is written as it is: not every call
    /// is checked.
    fn is_mending(&self) -> bool {
        !self.mends.string_parameters.is_empty() || !self.mends.functions.is_empty()
    }

    pub fn chain(&mut self, actions: &[Value]) -> String {
        let calls = actions
            .iter()
            .map(|action| self.call(text(&action["type"]), &arguments_of(action), Strings::Bare));
        calls.collect::<Vec<_>>().join(".")
    }

    pub fn cues(&mut self, events: &Value) -> Vec<String> {
        let with_actions = list(events)
            .iter()
            .filter(|event| !list(&event["actions"]).is_empty());
        with_actions
            .map(|event| {
                format!(
                    "{}, {}",
                    amount(&event["index"]),
                    self.chain(list(&event["actions"]))
                )
            })
            .collect()
    }

    /// What follows `when`.
    pub fn test(&mut self, condition: &Value) -> String {
        let function = text(&condition["type"]);
        let arguments = arguments_of(condition);
        let gives_boolean =
            |declared: &&Value| matches!(text(&declared["return"]), "Boolean" | "Bool");
        if arguments.is_empty() && !self.functions.get(function).is_some_and(gives_boolean) {
            return name(function);
        }
        self.calls
            .entry(name(function))
            .or_insert((arguments.len(), true));
        self.call(function, &arguments, Strings::Bare)
    }

    /// Prints a condition, in parentheses if it binds less tightly than `least`.
    pub fn condition(&mut self, condition: &Value, least: u8) -> String {
        let value = spelling(&condition["value"]);
        match text(&condition["type"]) {
            "binary" => {
                let operator = text(&condition["operator"]);
                let tightness = ["||", "&&"]
                    .iter()
                    .position(|loose| *loose == operator)
                    .unwrap_or(2) as u8;
                let left = self.condition(&condition["left"], tightness);
                let whole = format!(
                    "{left} {operator} {}",
                    self.condition(&condition["right"], tightness + 1)
                );
                if tightness < least {
                    format!("({whole})")
                } else {
                    whole
                }
            }
            "unary" => format!("!{}", self.condition(&condition["operand"], u8::MAX)),
            "func_call" => {
                let arguments = split_arguments(text(&condition["right"]["value"]));
                self.call(
                    text(&condition["operand"]["value"]),
                    &arguments,
                    Strings::InQuotes,
                )
            }
            _ if is_number(&value) || is_exact_literal(&value) => value,
            "enum_member" => member(&value),
            _ => name(&value),
        }
    }
}

/// The arguments of a call in a condition are stored joined by spaces, with nothing escaped.
fn split_arguments(mut joined: &str) -> Vec<String> {
    let mut arguments = Vec::new();
    while !joined.is_empty() {
        let end = match joined.strip_prefix('"') {
            Some(rest) => rest.find("\" ").map(|quote| quote + 2),
            None => joined.find(' '),
        };
        arguments.push(joined[..end.unwrap_or(joined.len())].to_owned());
        joined = end.map_or("", |end| &joined[end + 1..]);
    }
    arguments
}

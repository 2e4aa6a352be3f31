//! Values, and the conditions that test them.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Bool(bool),
    Number(f64),
    /// A string, or an enum member as `Enum.member`.
    Text(String),
}

impl Value {
    /// Compiled files keep only the spelling of an operand.
    pub(crate) fn spelled(text: &str) -> Option<Self> {
        let is_numeral = text
            .trim_start_matches('-')
            .starts_with(|first: char| first.is_ascii_digit());
        let number = text.parse().ok().filter(|_| is_numeral).map(Self::Number);
        text.parse().ok().map(Self::Bool).or(number)
    }

    pub fn from_json(json: &Json) -> Option<Self> {
        let text = json.as_str().map(|text| Self::Text(text.to_owned()));
        text.or(json.as_bool().map(Self::Bool))
            .or(json.as_f64().map(Self::Number))
    }

    pub(crate) fn to_json(&self) -> Json {
        match self {
            Self::Bool(value) => (*value).into(),
            Self::Number(value) => (*value).into(),
            Self::Text(value) => value.as_str().into(),
        }
    }
}

/// The enum and the variant, if the text has the shape `Enum.member`.
pub(crate) fn member_of(text: &str) -> Option<(&str, &str)> {
    text.split_once('.')
        .filter(|(owner, variant)| [owner, variant].iter().all(|word| is_name(word)))
}

pub(crate) fn is_name(word: &str) -> bool {
    matches!(
        super::wording::sole_token(word),
        Some(mortar_compiler::Token::Identifier(_))
    )
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Argument {
    Value(Value),
    /// The game receives the name, not the value of a variable.
    Name(String),
    Call(Call),
}

/// Writes the call as source spells it.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}({})",
            self.name,
            self.arguments
                .iter()
                .map(Argument::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        )
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(Value::Text(text)) => f.write_str(&super::strings::quoted(text)),
            Self::Value(value) => value.fmt(f),
            Self::Name(name) => name.fmt(f),
            Self::Call(call) => call.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Literal(Value),
    Name(String),
    /// Only the game knows its result.
    Call(Call),
    Not(Box<Self>),
    Binary(Box<Self>, String, Box<Self>),
}

/// An operator with a higher number binds tighter.
pub(crate) fn precedence(operator: &str) -> Option<u8> {
    match operator {
        "||" => Some(1),
        "&&" => Some(2),
        "==" | "!=" | "<" | "<=" | ">" | ">=" => Some(3),
        _ => None,
    }
}

impl Condition {
    fn write_within(&self, f: &mut fmt::Formatter<'_>, outer: u8) -> fmt::Result {
        match self {
            Self::Literal(value) => write!(f, "{value}"),
            Self::Name(name) => f.write_str(name),
            Self::Call(call) => write!(f, "{call}"),
            Self::Not(inner) => f
                .write_str("!")
                .and_then(|()| inner.write_within(f, u8::MAX)),
            Self::Binary(left, operator, right) => {
                let binding = precedence(operator).unwrap_or_default();
                let (open, close) = if binding < outer {
                    ("(", ")")
                } else {
                    ("", "")
                };
                f.write_str(open)?;
                left.write_within(f, binding)?;
                write!(f, " {operator} ")?;
                right.write_within(f, binding + 1)?;
                f.write_str(close)
            }
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_within(f, 0)
    }
}

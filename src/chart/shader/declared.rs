//! The uniforms of a shader that `extra.json` can set, and their defaults.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::limits::MOST_BYTES;
use super::tokens::{Declaration, statements, tokens};
use crate::chart::model::{Uniform, UniformKind, Value};
use crate::document::{Place, Problem};
use crate::tr;

pub const MOST_UNIFORMS: usize = 64;
/// The player sets these itself.
const GIVEN: [&str; 3] = ["time", "screenSize", "UVScale"];

/// A uniform with a comment after it that holds a value between percent signs.
static DEFAULT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\buniform\s+(?<type>\w+)\s+(?<name>\w+);\s+/{2}\s+%(?<value>[^%]+)%")
        .expect("the pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declared {
    pub uniform: Uniform,
    /// As the shader gets it, so a colour's channels are from 0 to 1.
    pub default: [f64; 4],
}

impl Declared {
    /// What the file's numbers are divided by on their way to the shader.
    pub fn scale(&self) -> f64 {
        match self.uniform.kind {
            UniformKind::Number | UniformKind::Pair => 1.0,
            UniformKind::Colour => 255.0,
        }
    }

    /// As `extra.json` would state it.
    pub(crate) fn default_value(&self) -> Value {
        let channels = self.default.map(|channel| channel * self.scale());
        self.uniform.kind.value(channels)
    }
}

fn kind_named(type_name: &str) -> Option<UniformKind> {
    match type_name {
        "float" => Some(UniformKind::Number),
        "vec2" => Some(UniformKind::Pair),
        "vec4" => Some(UniformKind::Colour),
        _ => None,
    }
}

/// `None` if Phira refuses it.
fn default_in(found: &Captures) -> Option<[f64; 4]> {
    let kind = kind_named(&found["type"])?;
    // Phira takes spaces round a number only in a list.
    let number = |text: &str| match kind {
        UniformKind::Number => text.parse::<f64>().ok(),
        UniformKind::Pair | UniformKind::Colour => text.trim().parse().ok(),
    };
    let numbers: Vec<f64> = found["value"]
        .split(',')
        .map(number)
        .collect::<Option<_>>()?;
    let channel = |index: usize| {
        let number = numbers.get(index).copied();
        number.filter(|number| number.is_finite()).unwrap_or(0.0)
    };
    (numbers.len() == kind.channel_count()).then(|| std::array::from_fn(channel))
}

/// In the shader's order. It need not compile.
pub fn declared_in(text: &str) -> Vec<Declared> {
    let text = &text[..text.floor_char_boundary(MOST_BYTES)];
    let defaults: HashMap<&str, [f64; 4]> = DEFAULT
        .captures_iter(text)
        .filter_map(|found| Some((found.name("name")?.as_str(), default_in(&found)?)))
        .collect();
    let tokens = tokens(text);
    let mut declared: Vec<Declared> = Vec::new();
    for declaration in statements(&tokens).into_iter().filter_map(Declaration::of) {
        let kind = kind_named(declaration.type_name.text);
        let Some(kind) = kind.filter(|_| declaration.storage == Some("uniform")) else {
            continue;
        };
        for declarator in declaration.declarators {
            if let [name] = declarator
                && !GIVEN.contains(&name.text)
                && declared.len() < MOST_UNIFORMS
                && declared
                    .iter()
                    .all(|other| other.uniform.name() != name.text)
            {
                declared.push(Declared {
                    uniform: Uniform::new(name.text, kind),
                    default: defaults.get(name.text).copied().unwrap_or_default(),
                });
            }
        }
    }
    declared
}

/// The defaults over which Phira refuses the chart.
pub(super) fn default_problems(text: &str) -> Vec<Problem> {
    let problem = |found: Captures| {
        let message = tr!(
            "chart-shader-default",
            name = &found["name"],
            kind = &found["type"]
        );
        let place = Place::in_text(text, found.get_match().range());
        Problem::error("chart-shader-default", place, message)
    };
    DEFAULT
        .captures_iter(text)
        .filter(|found| default_in(found).is_none())
        .take(MOST_UNIFORMS)
        .map(problem)
        .collect()
}

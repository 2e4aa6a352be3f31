//! How the inspector spells the value of a global or of a script's field: as Lua would, but with
//! `@name` for an entity, and `agent(name)` or `navmesh(name)` for its handles.

use serde_json::{Value, json};

use crate::stage::scene::{REFERENCE_KEY, REFERENCE_KEYS, reference_in};

const VECTORS: [&str; 2] = ["vec2", "vec3"];

pub(super) fn spell(value: &Value) -> String {
    for function in VECTORS {
        if let Some(Value::Array(parts)) = value.get(format!("${function}")) {
            let parts: Vec<String> = parts.iter().map(Value::to_string).collect();
            return format!("{function}({})", parts.join(", "));
        }
    }
    match reference_in(value) {
        Some((REFERENCE_KEY, name)) => format!("@{name}"),
        Some((key, name)) => format!("{}({name})", &key[1..]),
        None => value.to_string(),
    }
}

/// What is neither a vector, a reference nor JSON is taken as a text.
pub(super) fn read(typed: &str) -> Value {
    let argument_of = |function: &str| {
        typed
            .strip_prefix(function)?
            .strip_prefix('(')?
            .strip_suffix(')')
    };
    let vector = |function: &str| {
        let parts = argument_of(function)?.split(',');
        let numbers: Option<Vec<f64>> = parts.map(|part| part.trim().parse().ok()).collect();
        Some(json!({ format!("${function}"): numbers? }))
    };
    let handle = |key: &str| Some(json!({ key: argument_of(&key[1..])?.trim() }));
    VECTORS
        .into_iter()
        .find_map(vector)
        .or_else(|| Some(json!({ REFERENCE_KEY: typed.strip_prefix('@')? })))
        .or_else(|| REFERENCE_KEYS.into_iter().find_map(handle))
        .or_else(|| serde_json::from_str(typed).ok())
        .unwrap_or_else(|| typed.into())
}

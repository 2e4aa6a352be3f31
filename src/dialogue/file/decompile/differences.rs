//! How two compiled files differ, a sentence for each place.

use serde_json::Value;

use super::printer::{list, text};
use crate::tr;

const LONGEST_QUOTE: usize = 120;

/// Leaves out `metadata`, which differs after every compilation.
pub(super) fn between(old: &Value, new: &Value) -> Vec<String> {
    let mut found = Vec::new();
    compare(old, new, &mut Vec::new(), &mut found);
    found
}

/// The compiler leaves such a key out, and the game reads its absence as this.
fn is_as_good_as_absent(value: &Value, key: Option<&String>) -> bool {
    let is_switch = key.is_some_and(|key| key == "ignore_duration" || key == "public");
    value.is_null() || value.as_array().is_some_and(Vec::is_empty) || (is_switch && *value == false)
}

fn compare(old: &Value, new: &Value, path: &mut Vec<String>, found: &mut Vec<String>) {
    let mut descend = |step: String, old: &Value, new: &Value| {
        path.push(step);
        compare(old, new, path, found);
        path.pop();
    };
    match (old, new) {
        _ if old == new
            || old
                .as_f64()
                .is_some_and(|number| Some(number) == new.as_f64()) => {}
        (Value::Object(before), Value::Object(after)) => {
            let is_root = before.contains_key("nodes");
            let keys = before
                .keys()
                .chain(after.keys().filter(|key| !before.contains_key(*key)));
            for key in keys.filter(|key| !is_root || *key != "metadata") {
                descend(key.clone(), &old[key], &new[key]);
            }
        }
        (Value::Array(_), Value::Array(_) | Value::Null) | (Value::Null, Value::Array(_)) => {
            let before = list(old);
            let mut after = list(new);
            for (index, item) in before.iter().enumerate() {
                // An entry that could not be written must not make all that follow it look changed.
                let is_dropped = before.len() - index > after.len()
                    && after.first().is_none_or(|next| !is_alike(item, next));
                let counterpart = if is_dropped {
                    None
                } else {
                    after.split_off_first()
                };
                descend(
                    label(index, item),
                    item,
                    counterpart.unwrap_or(&Value::Null),
                );
            }
            for (index, item) in after.iter().enumerate() {
                descend(label(before.len() + index, item), &Value::Null, item);
            }
        }
        _ => {
            let place = path.join(" › ");
            match (
                is_as_good_as_absent(old, path.last()),
                is_as_good_as_absent(new, path.last()),
            ) {
                (true, true) => {}
                (false, true) => {
                    found.push(tr!("decompile-dropped", place = place, old = quote(old)));
                }
                (true, false) => {
                    found.push(tr!("decompile-added", place = place, new = quote(new)));
                }
                _ => found.push(tr!(
                    "decompile-changed",
                    place = place,
                    old = quote(old),
                    new = quote(new)
                )),
            }
        }
    }
}

fn is_alike(old: &Value, new: &Value) -> bool {
    let is_run = |item: &Value| text(&item["type"]).starts_with("run_");
    (old["type"] == new["type"] || (is_run(old) && is_run(new)))
        && list(&old["actions"]).is_empty() == list(&new["actions"]).is_empty()
}

fn label(index: usize, item: &Value) -> String {
    item["name"]
        .as_str()
        .map_or_else(|| (index + 1).to_string(), str::to_owned)
}

fn quote(value: &Value) -> String {
    let json = value.to_string();
    match json.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &json[..end]),
        None => json,
    }
}

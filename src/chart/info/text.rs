//! `info.txt`: a line that holds only `#`, then a `Key: value` to each line.

use super::{Info, PlainChange, key_named, plain_names, push_line};
use crate::chart::model::Field;

/// A Chinese input method types the full-width colon.
fn name_and_value(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once([':', '：'])?;
    Some((name, value.strip_prefix(' ').unwrap_or(value)))
}

pub fn parse(text: &str) -> Result<Info, String> {
    let mut lines = text
        .split(['\r', '\n'])
        .filter(|line| !line.is_empty())
        .peekable();
    let has_lone_returns = text.lines().any(|line| line.contains('\r'));
    let mut info = Info {
        is_misspelt: lines.next_if_eq(&"#").is_none() || has_lone_returns,
        ..Info::default()
    };
    for line in lines {
        let pair = name_and_value(line);
        info.is_misspelt |= pair.is_none_or(|(name, _)| !line[name.len()..].starts_with(": "));
        if let Some((name, value)) = pair {
            info.set_plain(name, value)?;
        }
    }
    Ok(info)
}

pub fn set(
    text: &mut String,
    PlainChange {
        key,
        value,
        is_added,
    }: &PlainChange,
) {
    // Phira takes a blank file name for a file that exists, and then looks for no other.
    let is_removed = value.is_empty()
        && Field::ALL
            .into_iter()
            .any(|field| field.is_file() && field.key() == *key);
    let mut is_present = false;
    let mut result = String::new();
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    for line in text.split_inclusive(line_end) {
        let content = line.trim_end_matches(['\r', '\n']);
        let Some((name, old)) =
            name_and_value(content).filter(|(name, _)| key_named(name) == Some(key))
        else {
            result.push_str(line);
            continue;
        };
        is_present = true;
        if is_removed {
            continue;
        }
        if old == value {
            result.push_str(line);
        } else {
            result.extend([name, ": ", value, &line[content.len()..]]);
        }
    }
    if *is_added && !is_present {
        push_line(&mut result, &format!("{}: {value}", plain_names(key)[0]));
    }
    *text = result;
}

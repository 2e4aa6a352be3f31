//! The descriptions of a scene's fields, against the code that reads those fields.

use serde_json::{Map, Value, json};
use trowel::stage::fields::{Field, Fields, Kind};
use trowel::stage::scene::{Blueprint, Scene};

/// A value that fills every list, table and component. Each file that it names is also put in
/// `files`.
fn example(kind: Kind, files: &mut Vec<String>) -> Option<Value> {
    Some(match kind {
        Kind::Group(fields) | Kind::Component(fields, _) => group(fields, files),
        Kind::Entities => json!([group(Blueprint::FIELDS, files)]),
        Kind::List { item, blank } => {
            let blank: Value = serde_json::from_str(blank).unwrap();
            [blank].into_iter().chain(example(*item, files)).collect()
        }
        Kind::Table { blank, .. } => json!({"name": serde_json::from_str::<Value>(blank).unwrap()}),
        Kind::Word(words) => json!(words().last().unwrap()),
        Kind::Flag => json!(true),
        Kind::Text | Kind::Name(_) => json!("text"),
        Kind::Colour => json!([1, 1, 1, 1]),
        Kind::Bits => json!(u32::MAX),
        Kind::File(_) => {
            files.push(format!("file {}", files.len()));
            json!(files.last())
        }
        Kind::Number { .. } | Kind::Whole { .. } | Kind::Lua | Kind::Code | Kind::Painted => {
            return None;
        }
    })
}

fn group(fields: &[Field], files: &mut Vec<String>) -> Value {
    let members = fields
        .iter()
        .filter_map(|field| Some((field.key().to_owned(), example(field.kind, files)?)));
    members.collect::<Map<_, _>>().into()
}

#[test]
fn what_the_descriptions_offer_can_be_read_and_every_described_file_is_known_to_the_stage() {
    let mut described = Vec::new();
    let scene: Scene = serde_json::from_value(group(Scene::FIELDS, &mut described)).unwrap();
    let mut named: Vec<&str> = scene.named_files().map(|(_, path)| path).collect();
    named.sort_unstable();
    described.sort();
    assert_eq!(named, described);
}

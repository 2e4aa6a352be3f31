//! Changes made through forms, renaming, and the clipboard.

use std::collections::HashSet;

use trowel::dialogue::file::decompile::say_the_same;
use trowel::dialogue::model::condition::{Call, Condition, Value};
use trowel::dialogue::model::outline::{
    Cue, Definition, DefinitionKind, Item, ItemKind, Node, Operand, Run, Speech, TimelineStep,
};
use trowel::dialogue::model::symbols::{Kind, Symbol};
use trowel::dialogue::{Change, Dialogue, Direction, Revision};

use super::{ENGLISH, compiled, find, node, open, saved};
use crate::support::difference;

fn revise(dialogue: &mut Dialogue, change: impl FnOnce(&mut Node)) -> Result<(), String> {
    let mut node = Node::clone(&dialogue.outline().nodes[0]);
    change(&mut node);
    dialogue.apply(
        &Change::Revise(Revision {
            nodes: vec![node],
            ..Revision::new("paste")
        }),
        None,
    )
}

fn revised(source: &str, change: impl FnOnce(&mut Node)) -> String {
    let mut dialogue = open(source);
    revise(&mut dialogue, change).unwrap();
    saved(&dialogue)
}

fn speech(node: &mut Node, index: usize) -> &mut Speech {
    let ItemKind::Speech(speech) = &mut node.items[index].kind else {
        panic!("no text")
    };
    speech
}

fn cue(index: f64, name: &str) -> Cue {
    Cue {
        index: Some(index),
        actions: vec![Call {
            name: name.into(),
            arguments: Vec::new(),
        }],
        ..Cue::default()
    }
}

fn assignment() -> Item {
    Item::new(ItemKind::Assign {
        name: "n".into(),
        value: Operand::Value(Value::Number(1.0)),
    })
}

#[test]
fn a_condition_goes_around_a_text_in_the_authors_layout_and_comes_off_again() {
    let source = "nd A {\r\n\t// why\r\n\ttext: 'a' // beside\r\n\r\n\ttext: \"b\";\r\n}\r\n";
    let mut dialogue = open(source);
    let ids = |dialogue: &Dialogue| ["a", "b"].map(|text| find(&dialogue.outline(), text));
    let before = ids(&dialogue);
    revise(&mut dialogue, |node| {
        node.wrap(node.items[0].id, Condition::Name("x".into()))
            .unwrap();
    })
    .unwrap();
    assert_eq!(
        saved(&dialogue),
        "nd A {\r\n\tif x {\r\n\t\t// why\r\n\t\ttext: 'a' // beside\r\n\t}\r\n\r\n\ttext: \"b\";\r\n}\r\n"
    );
    assert_eq!(ids(&dialogue), before);
    revise(&mut dialogue, |node| node.unwrap(node.items[0].id).unwrap()).unwrap();
    assert_eq!(saved(&dialogue), source);
}

#[test]
fn cues_are_added_moved_and_removed_in_each_way_of_writing_them() {
    let add = |node: &mut Node| speech(node, 0).cues.push(cue(2.5, "g"));
    for (source, expected) in [
        (
            "node A {\n  text: \"abc\"\n}",
            "node A {\n  text: \"abc\"\n  with events: [\n    2.5, g()\n  ]\n}",
        ),
        (
            "node A { text: \"abc\" }",
            "node A { text: \"abc\" with events: [ 2.5, g() ] }",
        ),
        (
            "node A {\n  text: \"abc\"\n  with events: [\n    0, f() // first\n  ]\n}",
            "node A {\n  text: \"abc\"\n  with events: [\n    0, f() // first\n    2.5, g()\n  ]\n}",
        ),
        (
            "node A { text: \"abc\" with event { 0, f() } }",
            "node A { text: \"abc\" with events: [ 0, f() 2.5, g() ] }",
        ),
    ] {
        assert_eq!(revised(source, add), expected);
    }
    let source = "node A {\n  text: \"abc\"\n  with event { 1.0 f() }\n}";
    assert_eq!(
        difference(
            source,
            &revised(source, |node| speech(node, 0).cues[0].index = Some(2.0))
        ),
        ("1.0", "2")
    );
    let source = "node A {\n  text: \"abc\"\n  with events: [\n    // loud\n    0, f()\n  ]\n}";
    assert_eq!(
        revised(source, |node| speech(node, 0).cues.clear()),
        "node A {\n  text: \"abc\"\n  // loud\n}"
    );
}

#[test]
fn nothing_that_the_compiler_would_discard_is_written() {
    let source = "node A {\n    text: \"a\"\n    choice: [\"x\" -> return]\n}";
    let with_carrier = revised(source, |node| node.insert(None, assignment()));
    assert_eq!(
        difference(source, &with_carrier),
        ("", "n = 1\n    text: \"\"\n    ")
    );
    assert!(compiled(&with_carrier).contains("pre_statements"));

    let mut dialogue = open(&with_carrier);
    let (node, element) = find(&dialogue.outline(), "");
    assert!(
        dialogue
            .apply(&Change::Remove { node, element }, None)
            .unwrap_err()
            .contains("has to stay")
    );

    let mut dialogue = open("node A { n = 1 text: \"a\" }");
    let (node, element) = find(&dialogue.outline(), "a");
    dialogue
        .apply(&Change::Remove { node, element }, None)
        .unwrap();
    assert_eq!(saved(&dialogue), "node A { n = 1 text: \"\" }");

    let source = "node A { text: \"a\" with events: [0, f()] if x { text: \"b\" } }";
    let mut dialogue = open(source);
    let (node, element) = find(&dialogue.outline(), "a");
    assert!(
        dialogue
            .apply(
                &Change::Move {
                    node,
                    element,
                    direction: Direction::Down
                },
                None
            )
            .unwrap_err()
            .contains("discards the cues")
    );
    assert_eq!(saved(&dialogue), source);
    let inner = find(&dialogue.outline(), "b").1;
    revise(&mut dialogue, |node| {
        node.insert(
            Some(inner),
            Item::new(ItemKind::Run(Run {
                name: "E".into(),
                ..Run::default()
            })),
        );
    })
    .unwrap();
    assert!(saved(&dialogue).ends_with("{ text: \"b\" } run E }"));
}

#[test]
fn a_compiled_file_takes_what_source_cannot_say_and_keeps_unknown_keys() {
    let json = r#"{"metadata":{},"nodes":[{"name":"A","content":[{"type":"text","value":"a","speaker":"Ann","condition":{"type":"identifier","value":"x","note":1}}]}],"functions":[]}"#;
    let result = revised(json, |node| {
        let ItemKind::If {
            condition, then, ..
        } = &mut node.items[0].kind
        else {
            panic!()
        };
        *condition = Condition::Name("y".into());
        let ItemKind::Speech(speech) = &mut then[0].kind else {
            panic!()
        };
        speech.cues.push(cue(1.0, "f"));
        node.items.push(Item::new(ItemKind::Run(Run {
            name: "T".into(),
            ignores_duration: true,
            is_timeline: true,
            ..Run::default()
        })));
        node.variables.push(
            Definition::new(
                "v".into(),
                DefinitionKind::Variable {
                    type_name: "Number".into(),
                    value: None,
                },
            )
            .into(),
        );
    });
    let expected = serde_json::json!({"name":"A","variables":[{"name":"v","type":"Number"}],"content":[
        {"type":"text","value":"a","speaker":"Ann","condition":{"type":"identifier","value":"y","note":1},"events":[{"index":1.0,"actions":[{"type":"f"}]}]},
        {"type":"run_timeline","name":"T","ignore_duration":true}]});
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&result).unwrap()["nodes"][0],
        expected
    );
    mortar_compiler::Deserializer::from_json(&result.replace(
        "\"metadata\":{}",
        r#""metadata":{"version":"0.5.3","generated_at":"2026-01-01T00:00:00Z"}"#,
    ))
    .unwrap();
}

#[test]
fn every_kind_of_name_is_renamed_everywhere_and_alike_in_both_formats() {
    for (kind, old, uses) in [
        (Kind::Value, "fuel", 4),
        (Kind::Value, "flame", 1),
        (Kind::Enum, "Fuel", 4),
        (Kind::Variant("Fuel".into()), "brandy", 2),
        (Kind::Function, "play_sound", 2),
        (Kind::Function, "has_key", 1),
        (Kind::Event, "Thunder", 1),
        (Kind::Event, "Storm", 1),
        (Kind::Node, "Lamp", 4),
    ] {
        let symbol = Symbol {
            kind,
            name: old.into(),
        };
        let new = format!("{old}9");
        let [source, json] = [ENGLISH, &compiled(ENGLISH)].map(|text| {
            let mut dialogue = open(text);
            assert_eq!(symbol.uses(&dialogue.outline()).len(), uses, "{old}");
            dialogue
                .apply(&Change::RenameSymbol(symbol.clone(), new.clone()), None)
                .unwrap();
            assert_eq!(symbol.uses(&dialogue.outline()), [], "{old}");
            assert_eq!(dialogue.document().snapshot().problems(None), [], "{old}");
            saved(&dialogue)
        });
        assert_eq!(source.replace(&new, old), ENGLISH);
        assert!(source.contains("borrow his brandy."));
        assert!(say_the_same(&compiled(&source), &json), "{old}");
    }
    let taken = Change::RenameSymbol(
        Symbol {
            kind: Kind::Value,
            name: "fuel".into(),
        },
        "sailor".into(),
    );
    assert!(
        open(ENGLISH)
            .apply(&taken, None)
            .unwrap_err()
            .contains("taken")
    );
}

#[test]
fn definitions_are_added_and_changed_alike_in_both_formats() {
    let [source, json] = [ENGLISH, &compiled(ENGLISH)].map(|text| {
        let mut dialogue = open(text);
        let mut revision = Revision::new("paste");
        for old in &dialogue.outline().definitions {
            let mut new = Definition::clone(old);
            match &mut new.kind {
                DefinitionKind::Enum(variants) => variants.push("wax".into()),
                DefinitionKind::Timeline(steps) => {
                    steps.insert(1, TimelineStep::Wait { seconds: 2.0 });
                }
                DefinitionKind::Event(event) => event.index = Some(3.0),
                DefinitionKind::Branch(branch) => {
                    branch.cases[1].cues.push(cue(2.0, "shake_screen"));
                }
                _ => continue,
            }
            revision.definitions.push(new);
        }
        revision.definitions.push(Definition::new(
            "n".into(),
            DefinitionKind::Variable {
                type_name: "Number".into(),
                value: Some(Value::Number(2.0)),
            },
        ));
        dialogue.apply(&Change::Revise(revision), None).unwrap();
        let result = saved(&dialogue);
        dialogue.document_mut().undo();
        assert_eq!(saved(&dialogue), text);
        result
    });
    assert!(
        source.contains("enum Fuel { none, oil, brandy, wax }"),
        "{source}"
    );
    assert!(
        source.contains("    run Thunder\n    wait 2\n    wait 0.4\n")
            && source.contains("Fuel.none\nlet n: Number = 2\n"),
        "{source}"
    );
    let by_name = |json: &str| {
        let mut file: serde_json::Value = serde_json::from_str(json).unwrap();
        file["variables"]
            .as_array_mut()
            .unwrap()
            .sort_by_key(|variable| variable["name"].to_string());
        file.to_string()
    };
    assert!(say_the_same(&by_name(&compiled(&source)), &by_name(&json)));
}

#[test]
fn nodes_are_pasted_between_any_two_formats_with_the_definitions_that_they_need() {
    let (commented, target) = (
        ENGLISH.replace("node Lamp", "// The top.\nnode Lamp"),
        "node Dawn { text: \"mine\" }\n",
    );
    for from in [&commented, &compiled(ENGLISH)] {
        for into in [target, &compiled(target)] {
            let source = open(from);
            let mut dialogue = open(into);
            let text = source.copy(&HashSet::from(
                ["Lamp", "Dawn"].map(|name| node(&source.outline(), name)),
            ));
            dialogue
                .apply(&dialogue.pasting(&text).unwrap(), None)
                .unwrap();
            let outline = dialogue.outline();
            assert_eq!(
                outline
                    .nodes
                    .iter()
                    .map(|node| &*node.name)
                    .collect::<Vec<_>>(),
                ["Dawn", "Lamp", "Dawn2"]
            );
            assert_eq!(outline.nodes[1].next.node(), Some("Dawn2"));
            assert!(
                !outline
                    .definitions
                    .iter()
                    .any(|definition| definition.name == "has_key")
            );
            assert_eq!(dialogue.document().snapshot().problems(None), []);
            assert_eq!(
                saved(&dialogue).contains("// The top."),
                *from == commented && into == target
            );
        }
    }
    assert!(open(target).pasting("Just some words.").is_none());
}

#[test]
fn a_compiled_node_takes_its_unknown_keys_and_items_to_another_compiled_file() {
    use serde_json::json;
    let option = json!({ "text": "Again", "next": "Start", "icon": "loop" });
    let test = json!({ "type": "identifier", "value": "seen", "weight": 2 });
    let content = json!([
        { "type": "text", "value": "Hi", "condition": test, "speaker": "Ann" },
        { "type": "shake", "power": [1, 2.5] },
        { "type": "choice", "options": [option] },
    ]);
    let variable = json!({ "name": "seen", "type": "Boolean", "value": false, "slot": 3 });
    let start = json!({ "name": "Start", "content": content, "music": "calm" });
    let source =
        open(&json!({ "nodes": [start], "functions": [], "variables": [variable] }).to_string());
    let target = compiled("node Start { text: \"mine\" }");
    let mut dialogue = open(&target);
    let text = source.copy(&HashSet::from([node(&source.outline(), "Start")]));
    for _ in 0..2 {
        dialogue
            .apply(&dialogue.pasting(&text).unwrap(), None)
            .unwrap();
    }
    let file: serde_json::Value = serde_json::from_str(&saved(&dialogue)).unwrap();
    for (index, name) in [(1, "Start2"), (2, "Start3")] {
        let renamed: serde_json::Value =
            serde_json::from_str(&start.to_string().replace("Start", name)).unwrap();
        assert_eq!(file["nodes"][index], renamed);
    }
    assert_eq!(file["variables"], json!([variable]));
    for _ in 0..2 {
        dialogue.document_mut().undo();
    }
    assert_eq!(saved(&dialogue), target);
}
